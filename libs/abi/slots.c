/* Gives each used object and buffer its register, as FXC does: requested registers first, then the rest by turn and in
 * order of declaration, each into the lowest gap that holds it whole. */

#include <stdlib.h>

#include "abi/bindings.h"
#include "abi/codes.h"

enum turn
{
    REQUESTED,
    LARGEST_FIRST, /* Before model 5.1: samplers, and the textures that Direct3D 9's samplers stand for. */
    EARLY_TBUFFER,
    ORDINARY,
    LATE, /* From model 5.1 on: arrays whose first element is unused, then tbuffers. */
};

/* The registers of one class that one declaration takes. */
struct claim
{
    const char *name;
    source_span span;
    struct abi_request request;
    struct abi_binding *bindings; /* Those of other classes too. */
    const struct abi_type *type; /* NULL for a cbuffer or tbuffer. */
    uint32_t size; /* 0 if unbounded. */
    uint32_t order;
    uint8_t turn;
    bool used;
    uint32_t sampler_textures; /* Those of Direct3D 9's samplers, which come before the declared ones. */
};

struct range
{
    uint32_t space, first, end;
};

struct allocator
{
    struct abi_shader *shader;
    enum abi_register_class class;
    uint32_t lowest, limit;
    VECTOR(struct claim) claims;
    VECTOR(struct range) taken; /* Sorted by space and first slot. */
};

static const char class_letters[] = "stub";

static void add_claim(struct allocator *allocator, struct claim claim)
{
    if (claim.request.has_slot)
        claim.turn = REQUESTED;
    if (claim.used || (claim.request.has_slot && allocator->shader->profile->model < 51))
        VECTOR_PUSH(allocator->shader->arena, allocator->claims, claim);
}

static void check_sampler_request(const struct allocator *allocator, const struct abi_uniform *uniform)
{
    if ((uniform->requests[ABI_TEXTURE_REGISTER].has_slot || (uniform->has_offset && !uniform->buffer))
            && !uniform->requests[ABI_SAMPLER_REGISTER].has_slot)
        diag_error(allocator->shader->diagnostics, uniform->span, X_REGISTER_OUT_OF_RANGE,
                "'%s' asks for a place of another kind, so it must ask for an s register too", uniform->name);
}

static void claim_for_uniform(struct allocator *allocator, struct abi_uniform *uniform)
{
    enum abi_register_class class = allocator->class;
    struct claim claim = {uniform->name, uniform->span, uniform->requests[class], uniform->bindings, uniform->type,
            .order = uniform->order, .turn = ORDINARY};
    bool has_ranges = allocator->shader->profile->model >= 51;

    for (const struct abi_binding *binding = uniform->bindings; binding; binding = binding->next)
    {
        if (binding->class != class)
            continue;
        claim.used = true;
        if (class == ABI_TEXTURE_REGISTER && binding->type->object == ABI_SAMPLER)
        {
            /* The list ends with the first use. */
            claim.order = binding->id;
            claim.sampler_textures = max_u32(claim.sampler_textures,
                    claim.request.has_slot
                            ? abi_count_objects(uniform->type, ABI_SAMPLER_REGISTER)
                            : abi_count_objects_before(uniform->type, binding->leaf, ABI_SAMPLER_REGISTER) + 1);
        }
        if (has_ranges && !binding->buffer && !binding->starts_used && !binding->is_indexed)
            claim.turn = LATE;
    }
    if (claim.used && class == ABI_SAMPLER_REGISTER)
        check_sampler_request(allocator, uniform);
    if (!(claim.size = claim.sampler_textures + abi_count_objects(uniform->type, class)))
        return;
    if (class == ABI_TEXTURE_REGISTER && uniform->buffer && uniform->buffer->is_template)
        claim.turn = LATE;
    if (!has_ranges && (class == ABI_SAMPLER_REGISTER || claim.sampler_textures))
        claim.turn = LARGEST_FIRST;
    if (uniform->type->class == ABI_ARRAY && !uniform->type->count)
        claim.size = 0;
    add_claim(allocator, claim);
}

static void claim_for_buffer(struct allocator *allocator, const struct abi_buffer *buffer)
{
    enum turn tbuffer_turn = allocator->shader->profile->model < 51 ? EARLY_TBUFFER : LATE;

    if (!buffer->is_template && allocator->class == (buffer->is_texture ? ABI_TEXTURE_REGISTER : ABI_BUFFER_REGISTER))
        add_claim(allocator,
                (struct claim){buffer->name, buffer->span, buffer->request, buffer->binding, .size = 1,
                        .order = buffer->order + (buffer->is_texture ? allocator->shader->declaration_count : 0),
                        .turn = buffer->is_texture ? tbuffer_turn : ORDINARY, .used = buffer->binding});
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_claims(const void *a, const void *b)
{
    const struct claim *first = a, *second = b;

    if (first->turn != second->turn)
        return compare_numbers(first->turn, second->turn);
    if (first->request.space != second->request.space)
        return compare_numbers(first->request.space, second->request.space);
    if (first->turn == REQUESTED && first->request.slot != second->request.slot)
        return compare_numbers(first->request.slot, second->request.slot);
    if (first->turn == LARGEST_FIRST && first->size != second->size)
        return compare_numbers(second->size, first->size);
    return compare_numbers(first->order, second->order);
}

/* A range grows rather than gain a neighbour, which keeps the list short. */
static void take(struct allocator *allocator, struct range range)
{
    uint32_t at = allocator->taken.count;
    struct range *ranges = allocator->taken.items;

    while (at
            && (ranges[at - 1].space > range.space
                    || (ranges[at - 1].space == range.space && ranges[at - 1].first > range.first)))
        --at;
    if (at && ranges[at - 1].space == range.space && ranges[at - 1].end >= range.first)
    {
        ranges[at - 1].end = max_u32(ranges[at - 1].end, range.end);
        return;
    }
    VECTOR_RESERVE(allocator->shader->arena, allocator->taken, 1);
    ranges = allocator->taken.items;
    memmove(ranges + at + 1, ranges + at, (allocator->taken.count++ - at) * sizeof(*ranges));
    ranges[at] = range;
}

static uint32_t find_gap(const struct allocator *allocator, const struct claim *claim, uint32_t size)
{
    uint32_t first = allocator->lowest;

    for (uint32_t i = 0; i < allocator->taken.count; ++i)
    {
        const struct range *range = &allocator->taken.items[i];

        if (range->space != claim->request.space || range->end <= first)
            continue;
        if (range->first >= abi_range_end(first, size))
            break;
        first = range->end;
    }
    return first;
}

static uint32_t slot_limit(const struct abi_profile *profile, enum abi_register_class class)
{
    static const uint8_t limits[] = {16, 128, 64, 14};

    if (profile->model >= 51)
        return UINT32_MAX;
    if (class == ABI_UAV_REGISTER && profile->model < 50)
        return profile->stage == ABI_COMPUTE;
    return limits[class];
}

/* A pixel shader's UAVs share their slots with its render targets. */
static uint32_t first_free_slot(const struct abi_shader *shader, enum abi_register_class class)
{
    const struct abi_signature *outputs = &shader->signatures[ABI_OUTPUTS];
    uint32_t first = 0;

    for (uint32_t i = 0; class == ABI_UAV_REGISTER && shader->profile->model < 51 && i < outputs->elements.count; ++i)
    {
        if (outputs->elements.items[i].system_value == ABI_SV_TARGET)
            first = max_u32(first, outputs->elements.items[i].index + 1);
    }
    return first;
}

static void check_slot(const struct allocator *allocator, const struct claim *claim, uint32_t slot)
{
    static const diag_code too_many[] = {X_TOO_MANY_SAMPLERS, X_TOO_MANY_TEXTURES, X_TOO_MANY_UAVS, X_TOO_MANY_BUFFERS};
    struct abi_shader *shader = allocator->shader;
    char letter = class_letters[allocator->class];

    if (slot == UINT32_MAX)
        diag_error(shader->diagnostics, 0, X_RANGE_OVERFLOW,
                "no %c register is left for '%s' behind an unbounded array; give it a space of its own", letter,
                claim->name);
    if (slot >= allocator->limit)
        diag_error(shader->diagnostics, allocator->class == ABI_BUFFER_REGISTER ? 0 : claim->span,
                claim->turn == REQUESTED && allocator->class != ABI_BUFFER_REGISTER ? X_REGISTER_OUT_OF_RANGE
                                                                                    : too_many[allocator->class],
                "'%s' needs register %c%u, but %s has %u such registers", claim->name, letter, slot,
                shader->profile->name, allocator->limit);
    if (slot < allocator->lowest)
        diag_error(shader->diagnostics, claim->span, X_REGISTER_OUT_OF_RANGE,
                "'%s' asks for u%u, which a render target takes; UAVs start at u%u here", claim->name, slot,
                allocator->lowest);
}

static void place(struct allocator *allocator, const struct claim *claim)
{
    uint32_t used_size = 0, size, first;

    for (struct abi_binding *binding = claim->bindings; binding; binding = binding->next)
    {
        if (binding->class != allocator->class)
            continue;
        if (!claim->type)
            binding->slot = 0;
        else if (binding->type->object == ABI_SAMPLER)
            binding->slot = abi_count_objects_before(claim->type, binding->leaf, ABI_SAMPLER_REGISTER);
        else
            binding->slot =
                    claim->sampler_textures + abi_count_objects_before(claim->type, binding->leaf, allocator->class);
        used_size = max_u32(used_size, binding->slot + 1);
    }
    size = claim->turn == LARGEST_FIRST ? used_size : claim->size;
    first = claim->turn == REQUESTED ? claim->request.slot : find_gap(allocator, claim, size);
    take(allocator, (struct range){claim->request.space, first, abi_range_end(first, size)});

    for (struct abi_binding *binding = claim->bindings; binding; binding = binding->next)
    {
        if (binding->class != allocator->class)
            continue;
        binding->slot = binding->slot ? abi_range_end(first, binding->slot) : first;
        binding->space = claim->request.space;
        binding->user_placed = claim->turn == REQUESTED && (allocator->shader->profile->model < 51 || !claim->type);
        check_slot(allocator, claim, binding->slot);
    }
}

static void assign_class(struct abi_shader *shader, enum abi_register_class class)
{
    struct allocator allocator = {.shader = shader,
            .class = class,
            .lowest = first_free_slot(shader, class),
            .limit = slot_limit(shader->profile, class)};
    const struct claim *last = NULL;

    for (uint32_t i = 0; i < shader->buffers.count; ++i)
        claim_for_buffer(&allocator, shader->buffers.items[i]);
    for (uint32_t i = 0; i < shader->uniforms.count; ++i)
    {
        struct abi_uniform *uniform = shader->uniforms.items[i];

        if (uniform->bindings || uniform->requests[class].has_slot)
            claim_for_uniform(&allocator, uniform);
    }
    if (allocator.claims.count > 1)
        qsort(allocator.claims.items, allocator.claims.count, sizeof(struct claim), compare_claims);

    /* FXC's sort is not stable, and leaves the first of the late claims at the end. */
    for (uint32_t i = 0; i < allocator.claims.count; ++i)
    {
        if (allocator.claims.items[i].turn == LATE && !last)
            last = &allocator.claims.items[i];
        else
            place(&allocator, &allocator.claims.items[i]);
    }
    if (last)
        place(&allocator, last);
}

static uint32_t order_of(const struct abi_binding *binding)
{
    return binding->uniform ? binding->uniform->order : binding->buffer->order;
}

static int compare_bindings(const void *a, const void *b)
{
    const struct abi_binding *first = *(struct abi_binding *const *)a, *second = *(struct abi_binding *const *)b;

    if (first->class != second->class)
        return compare_numbers(first->class, second->class);
    if (first->space != second->space)
        return compare_numbers(first->space, second->space);
    return first->slot != second->slot ? compare_numbers(first->slot, second->slot)
                                       : compare_numbers(order_of(first), order_of(second));
}

/* A clash with the secondary code's slots is explained further by the check that follows. */
static void check_overlap(struct abi_shader *shader, const struct abi_binding *a, const struct abi_binding *b)
{
    const struct abi_binding *later = order_of(a) > order_of(b) ? a : b;
    source_span span = later->uniform ? later->uniform->span : later->buffer->span;
    diag_code code = a->class == ABI_BUFFER_REGISTER ? X_BUFFER_OVERLAP : X_REGISTER_OVERLAP;
    const char *text;

    if (a->class != b->class || a->space != b->space || b->slot >= abi_range_end(a->slot, a->count))
        return;
    text = arena_printf(shader->arena, "'%s' and '%s' both ask for register %c%u", abi_binding_name(shader, a),
            abi_binding_name(shader, b), class_letters[a->class], b->slot);
    if (shader->profile->model >= 51)
        code = X_RANGE_OVERLAP, span = 0;
    if (a->class == ABI_UAV_REGISTER && (a->uniform->is_pinned || b->uniform->is_pinned))
    {
        diag_error_and_continue(shader->diagnostics, span, code, text);
        shader->has_slot_clash = true;
        return;
    }
    diag_error(shader->diagnostics, span, code, "%s", text);
}

void abi_assign_slots(struct abi_shader *shader)
{
    uint32_t counts[ABI_REGISTER_CLASS_COUNT] = {0};
    struct abi_binding **sorted;

    for (uint32_t i = 0; i < shader->bindings.count; ++i)
    {
        struct abi_binding *binding = shader->bindings.items[i];

        ++counts[binding->class];
        if (binding->buffer && !binding->buffer->size)
            abi_lay_out_buffer(shader, binding->buffer);
    }
    for (unsigned int class = 0; class < ABI_REGISTER_CLASS_COUNT; ++class)
    {
        if (counts[class])
            assign_class(shader, class);
        counts[class] = 0;
    }

    sorted = shader->bindings.items =
            arena_copy(shader->arena, shader->bindings.items, shader->bindings.count * sizeof(struct abi_binding *));
    shader->bindings.capacity = shader->bindings.count;
    if (shader->bindings.count > 1)
        qsort(sorted, shader->bindings.count, sizeof(struct abi_binding *), compare_bindings);
    for (uint32_t i = 0; i < shader->bindings.count; ++i)
    {
        sorted[i]->id = counts[sorted[i]->class]++;
        if (i)
            check_overlap(shader, sorted[i - 1], sorted[i]);
    }
}
