#include <stdlib.h>

#include "dxbc/root_private.h"

#define FIRST_RESERVED_SPACE 0xfffffff0
#define MAX_ANISOTROPY 16
#define MIN_LOD_BIAS (-16.0f)
#define MAX_LOD_BIAS 15.99f
#define DATA_FLAGS (DATA_VOLATILE | DATA_STATIC_WHILE_SET | DATA_STATIC)

/* One past the last register, or the offset in a table, which overflows 32 bits for an unbounded range. */
#define UNBOUNDED_END ((uint64_t)UINT32_MAX + 1)

static uint64_t range_end(const struct root_clause *clause, uint64_t first)
{
    uint32_t count = clause->fields[FIELD_DESCRIPTOR_COUNT];

    return count == ROOT_UNBOUNDED ? UNBOUNDED_END : first + count;
}

static const char *check_clause(const struct root_clause *clause)
{
    uint32_t flags = clause->fields[FIELD_FLAGS], data_flags = flags & DATA_FLAGS;
    float bias;

    memcpy(&bias, &clause->fields[FIELD_LOD_BIAS], sizeof(bias));
    if (clause->fields[FIELD_SPACE] >= FIRST_RESERVED_SPACE)
        return "its register space is reserved for the system";
    if (!clause->fields[FIELD_DESCRIPTOR_COUNT])
        return "numDescriptors is 0";
    if (range_end(clause, clause->fields[FIELD_REGISTER]) > UNBOUNDED_END)
        return "its last register is beyond 4294967295";
    if (data_flags & (data_flags - 1))
        return "it has more than one DATA_ flag";
    if (data_flags && clause->type == RANGE_SAMPLER)
        return "a sampler has no data for a DATA_ flag to describe";
    if (flags & DESCRIPTORS_VOLATILE && flags & DATA_STATIC)
        return "DATA_STATIC does not go with DESCRIPTORS_VOLATILE";
    if (clause->fields[FIELD_MAX_ANISOTROPY] > MAX_ANISOTROPY)
        return "maxAnisotropy is above 16";
    return bias < MIN_LOD_BIAS || bias > MAX_LOD_BIAS ? "mipLODBias is not between -16 and 15.99" : NULL;
}

/* "next_offset" is where an appended range would start. */
static const char *check_range(const struct root_clause *range, uint64_t *next_offset)
{
    const struct root_clause *previous = range - 1;
    bool is_first = previous->kind == ROOT_TABLE;
    uint64_t offset = range->fields[FIELD_OFFSET];

    if (!is_first && (previous->type == RANGE_SAMPLER) != (range->type == RANGE_SAMPLER))
        return "a table holds either samplers or other descriptors, not both";
    if (offset == ROOT_APPEND)
        offset = is_first ? 0 : *next_offset;
    if (offset == UNBOUNDED_END)
        return "it follows an unbounded range, so it needs an offset";
    *next_offset = range_end(range, offset);
    return *next_offset > UNBOUNDED_END ? "it ends beyond offset 4294967295" : NULL;
}

static const char *describe(struct arena *arena, const struct root_clause *clause, const char *fault)
{
    return arena_printf(arena, "%c%u in space %u: %s", ROOT_REGISTER_LETTERS[clause->type],
            clause->fields[FIELD_REGISTER], clause->fields[FIELD_SPACE], fault);
}

static uint64_t register_file(const struct root_clause *clause)
{
    return (uint64_t)clause->type << 32 | clause->fields[FIELD_SPACE];
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_starts(const void *a, const void *b)
{
    const struct root_clause *first = *(const struct root_clause *const *)a,
                             *second = *(const struct root_clause *const *)b;
    int order = compare_numbers(register_file(first), register_file(second));

    return order ? order : compare_numbers(first->fields[FIELD_REGISTER], second->fields[FIELD_REGISTER]);
}

static bool is_visible(const struct root_clause *clause, enum root_visibility stage)
{
    return clause->fields[FIELD_VISIBILITY] == VISIBLE_TO_ALL || clause->fields[FIELD_VISIBILITY] == stage;
}

static const struct root_clause *find_overlap(const struct dxbc_root_signature *signature, enum root_visibility stage)
{
    const struct root_clause *previous = NULL;

    for (uint32_t i = 0; i < signature->by_register.count; ++i)
    {
        const struct root_clause *clause = signature->by_register.items[i];

        if (!is_visible(clause, stage))
            continue;
        if (previous && register_file(previous) == register_file(clause)
                && range_end(previous, previous->fields[FIELD_REGISTER]) > clause->fields[FIELD_REGISTER])
            return clause;
        previous = clause;
    }
    return NULL;
}

const char *dxbc_validate_root_signature(struct arena *arena, struct dxbc_root_signature *signature)
{
    uint64_t next_offset = 0;

    for (uint32_t i = 0; i < signature->clauses.count; ++i)
    {
        const struct root_clause *clause = &signature->clauses.items[i];
        const char *fault = check_clause(clause);

        if (fault || (clause->kind == ROOT_RANGE && (fault = check_range(clause, &next_offset))))
            return describe(arena, clause, fault);
        if (clause->kind != ROOT_TABLE)
            VECTOR_PUSH(arena, signature->by_register, clause);
    }
    if (signature->by_register.count)
        qsort(signature->by_register.items, signature->by_register.count, sizeof(void *), compare_starts);
    for (enum root_visibility stage = VISIBLE_TO_VERTEX; stage < VISIBILITY_COUNT; ++stage)
    {
        const struct root_clause *clause = find_overlap(signature, stage);

        if (clause)
            return describe(arena, clause, "one shader would see this register twice");
    }
    return NULL;
}

static enum root_visibility stage_of(const struct dxbc_rdef *rdef)
{
    switch (rdef->program_type)
    {
        case DXBC_VERTEX_PROGRAM: return VISIBLE_TO_VERTEX;
        case DXBC_HULL_PROGRAM: return VISIBLE_TO_HULL;
        case DXBC_DOMAIN_PROGRAM: return VISIBLE_TO_DOMAIN;
        case DXBC_GEOMETRY_PROGRAM: return VISIBLE_TO_GEOMETRY;
        case DXBC_PIXEL_PROGRAM: return VISIBLE_TO_PIXEL;
        default: return VISIBLE_TO_ALL;
    }
}

/* For bsearch(): whether the key's register lies before, in or after a clause's registers. */
static int compare_with_range(const void *key, const void *item)
{
    const struct root_clause *wanted = *(const struct root_clause *const *)key,
                             *clause = *(const struct root_clause *const *)item;
    int order = compare_starts(key, item);

    return order > 0 && register_file(wanted) == register_file(clause)
            ? wanted->fields[FIELD_REGISTER] >= range_end(clause, clause->fields[FIELD_REGISTER])
            : order;
}

/* "visible" is sorted and has no overlaps. */
static const char *check_binding(const struct dxbc_binding *binding, const struct root_clause **visible, size_t count)
{
    const char *letters = ROOT_REGISTER_LETTERS;
    const struct root_clause wanted = {.type = strchr(letters, dxbc_register_letter(binding->type)) - letters,
            .fields = {[FIELD_REGISTER] = binding->slot, [FIELD_SPACE] = binding->space}};
    const struct root_clause *key = &wanted,
                             **found = bsearch(&key, visible, count, sizeof(void *), compare_with_range);

    if (!found || (uint64_t)binding->slot + binding->count > range_end(*found, (*found)->fields[FIELD_REGISTER]))
        return "has no single parameter or range for it that this stage can see";
    if ((*found)->kind != ROOT_SRV && (*found)->kind != ROOT_UAV)
        return NULL;
    if (binding->type == DXBC_BIND_TBUFFER || binding->type == DXBC_BIND_TEXTURE
            || binding->type == DXBC_BIND_UAV_TYPED)
        return "gives it a root descriptor, which can only be a raw or structured buffer";
    return binding->type >= DXBC_BIND_UAV_APPEND ? "gives it a root descriptor, which has no counter" : NULL;
}

const char *dxbc_check_root_coverage(
        struct arena *arena, const struct dxbc_root_signature *signature, const struct dxbc_rdef *rdef)
{
    const struct root_clause **visible = ARENA_ARRAY(arena, const struct root_clause *, signature->by_register.count);
    enum root_visibility stage = stage_of(rdef);
    /* The bit of each stage's DENY flag is its visibility. */
    bool is_denied = stage != VISIBLE_TO_ALL && signature->flags >> stage & 1;
    size_t count = 0;

    for (uint32_t i = 0; i < signature->by_register.count; ++i)
    {
        if (is_visible(signature->by_register.items[i], stage))
            visible[count++] = signature->by_register.items[i];
    }
    for (uint32_t i = 0; i < rdef->binding_count; ++i)
    {
        const struct dxbc_binding *binding = &rdef->bindings[i];
        const char *fault = is_denied ? "denies this stage access" : check_binding(binding, visible, count);

        if (fault)
            return arena_printf(arena, "the shader uses '%s' at %c%u in space %u, but the root signature %s",
                    binding->name, dxbc_register_letter(binding->type), binding->slot, binding->space, fault);
    }
    return NULL;
}
