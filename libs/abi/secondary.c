/* Lines a shader's UAVs up with those of the secondary code. They are matched by name. */

#include "abi/bindings.h"
#include "abi/codes.h"
#include "abi/secondary.h"

#define NOWHERE UINT32_MAX

static uint32_t count_uavs(const struct abi_type *type)
{
    return abi_count_objects(type, ABI_UAV_REGISTER);
}

static uint32_t position_of(const struct abi_type *type, uint32_t leaf)
{
    return abi_count_objects_before(type, leaf, ABI_UAV_REGISTER);
}

static uint32_t hash_name(const char *name)
{
    uint32_t hash = 0;

    for (; *name; ++name)
        hash = hash_mix(hash, (uint8_t)*name);
    return hash;
}

/* The slot of "names" that holds the uniform's index plus one, or else the empty slot for it. */
static uint32_t *find_name(const struct abi_shader *shader, struct map *names, const char *name)
{
    for (uint64_t key = hash_name(name);; key += (uint64_t)1 << 32)
    {
        uint32_t *slot = map_slot(names, key + 1);

        if (!*slot || !strcmp(shader->uniforms.items[*slot - 1]->name, name))
            return slot;
    }
}

static const struct abi_field *find_field(const struct abi_type *type, const char *name, size_t length)
{
    for (uint32_t i = 0; type->class == ABI_STRUCT && i < type->count; ++i)
    {
        if (!strncmp(type->fields[i].name->text, name, length) && !type->fields[i].name->text[length])
            return &type->fields[i];
    }
    return NULL;
}

/* Follows the indices and fields of an entry's name, and returns the type that they lead to or NULL. */
static const struct abi_type *follow(const struct abi_type *type, const char *path, uint32_t *leaf)
{
    for (*leaf = 0; *path;)
    {
        const struct abi_field *field;
        uint32_t index = 0;
        size_t length;

        if (*path++ == '.')
        {
            if (!(field = find_field(type, path, length = strcspn(path, ".["))))
                return NULL;
            *leaf += field->first_leaf;
            type = field->type;
            path += length;
            continue;
        }
        for (; *path >= '0' && *path <= '9' && index < ABI_MAX_COMPONENTS; ++path)
            index = index * 10 + (uint32_t)(*path - '0');
        if (*path != ']' || type->class != ABI_ARRAY || (type->count && index >= type->count))
            return NULL;
        *leaf += index * type->element->leaf_count;
        type = type->element;
        ++path;
    }
    return type;
}

static uint32_t locate(const struct abi_template_uav *uav, const char *path)
{
    uint32_t leaf;
    const struct abi_type *type = follow(uav->uniform->type, path, &leaf);

    /* In model 5.1 and in model 4, a whole array is one entry. */
    if (!type || abi_register_class(abi_without_arrays(type)) != ABI_UAV_REGISTER
            || (type->class == ABI_ARRAY ? uav->count == 1 && type->leaf_count != 1 : uav->count != 1))
        return NOWHERE;
    return position_of(uav->uniform->type, leaf);
}

static void keep(struct abi_shader *shader, struct abi_uniform *uniform)
{
    for (uint32_t leaf = 0, element; leaf < uniform->type->leaf_count; ++leaf)
    {
        enum abi_register_class class = abi_register_class(abi_leaf_type(uniform->type, leaf));
        uint32_t known = shader->bindings.count;
        struct abi_binding *binding;

        if (class == ABI_NO_REGISTER)
            continue;
        binding = abi_use_object(shader, uniform, leaf, class, &element);
        binding->unused |= shader->bindings.count != known;
    }
    uniform->is_kept = true;
}

static uint32_t element_size(const struct abi_type *object)
{
    return object->element ? object->element->packed_size : 4;
}

static const struct abi_type *placeholder_type(struct arena *arena, const struct abi_template_uav *uav)
{
    static const uint8_t scalars[] = {[ABI_RETURN_UNORM] = ABI_FLOAT,
            [ABI_RETURN_SNORM] = ABI_FLOAT,
            [ABI_RETURN_INT] = ABI_INT,
            [ABI_RETURN_UINT] = ABI_UINT,
            [ABI_RETURN_FLOAT] = ABI_FLOAT,
            [ABI_RETURN_MIXED] = ABI_UINT,
            [ABI_RETURN_DOUBLE] = ABI_DOUBLE};
    struct abi_type *type = abi_object_type(arena, uav->object, uav->dimension, NULL, NULL);

    if (abi_is_structured(type))
    {
        type->element = abi_array_type(arena, abi_scalar_type(ABI_UINT), uav->stride / 4);
    }
    else if (uav->object == ABI_RW_TEXTURE)
    {
        type->element = abi_vector_type(scalars[uav->return_type], uav->components);
        type->flags |= uav->return_type == ABI_RETURN_UNORM ? ABI_UNORM
                : uav->return_type == ABI_RETURN_SNORM      ? ABI_SNORM
                                                            : 0;
    }
    return type;
}

static struct abi_uniform *add_placeholder(struct abi_shader *shader, const struct abi_template_uav *uav)
{
    struct abi_uniform *uniform = abi_add_uniform(shader, uav->name, placeholder_type(shader->arena, uav), 0, NULL);

    uniform->is_placeholder = true;
    keep(shader, uniform);
    uniform->bindings->has_counter = uav->has_counter;
    return uniform;
}

static void pin(struct abi_shader *shader, const struct abi_template_uav *uav)
{
    struct abi_uniform *uniform = uav->uniform;
    struct abi_request *own = &uniform->requests[ABI_UAV_REGISTER];
    struct abi_request pinned = {true, uav->slot - uav->position, uav->space};

    if (uav->position > uav->slot)
        diag_error(shader->diagnostics, uniform->span, X_TEMPLATE_TYPE,
                "the secondary code has '%s' at u%u, but '%s' is %s here, which cannot put it there", uav->name,
                uav->slot, uniform->name, abi_type_name(shader->arena, uniform->type));
    if (own->has_slot && (own->slot != pinned.slot || own->space != pinned.space))
        diag_error(shader->diagnostics, uniform->span, X_TWO_REGISTERS,
                "'%s' asks for u%u%s, but the secondary code has it at u%u", uniform->name, own->slot,
                own->space != pinned.space ? " of another space" : "", pinned.slot);
    *own = pinned;
    uniform->is_pinned = true;
}

static void match_uniform(struct abi_shader *shader, struct abi_template_uav *uav, const char *path)
{
    struct abi_uniform *uniform = uav->uniform;
    uint32_t leaf;
    const struct abi_type *type = strchr(path, '[') ? uniform->type : follow(uniform->type, path, &leaf);

    if (uav->stride && type && abi_register_class(type) == ABI_UAV_REGISTER && element_size(type) != uav->stride)
        diag_error(shader->diagnostics, uniform->span, X_TEMPLATE_TYPE,
                "the elements of '%s' have %u bytes here, but %u in the secondary code, where it is u%u", uav->name,
                element_size(type), uav->stride, uav->slot);
    uav->position = locate(uav, path);
}

void abi_merge_template(
        struct abi_shader *shader, struct abi_template *secondary, abi_is_static *is_static, void *context)
{
    struct map names = {.arena = shader->arena};

    for (uint32_t i = 0; secondary->count && i < shader->uniforms.count; ++i)
        *find_name(shader, &names, shader->uniforms.items[i]->name) = i + 1;

    for (struct abi_template_uav *uav = secondary->uavs; uav != secondary->uavs + secondary->count; ++uav)
    {
        size_t length = strcspn(uav->name, ".[");
        const char *name = arena_string(shader->arena, uav->name, length);
        uint32_t *known = find_name(shader, &names, name);

        if (shader->profile->model < 51)
            uav->space = 0;
        if (*known && !shader->uniforms.items[*known - 1]->is_kept)
            keep(shader, shader->uniforms.items[*known - 1]);
        if (*known ? !count_uavs(shader->uniforms.items[*known - 1]->type) : is_static(context, name))
            continue;
        if (*known)
        {
            uav->uniform = shader->uniforms.items[*known - 1];
            match_uniform(shader, uav, uav->name + length);
        }
        else if (uav->name[length] || uav->count != 1)
        {
            diag_error(shader->diagnostics, 0, X_TEMPLATE_ARRAY,
                    "the secondary code has '%s' at u%u; an array or a struct must be declared in the source too",
                    uav->name, uav->slot);
        }
        else
        {
            uav->uniform = add_placeholder(shader, uav);
            *known = shader->uniforms.count;
        }
    }
    for (uint32_t i = 0; secondary->flags & ABI_PRESERVE_SLOTS && i < secondary->count; ++i)
    {
        if (secondary->uavs[i].uniform && !secondary->uavs[i].uniform->is_pinned)
            pin(shader, &secondary->uavs[i]);
    }
}

/* What differs between a UAV and the template's in the same slot, or NULL. */
static const char *find_difference(const struct abi_binding *binding, const struct abi_template_uav *uav)
{
    const struct abi_type *type = binding->type;

    if (uav->uniform != binding->uniform || uav->position == NOWHERE
            || uav->slot - uav->position != binding->slot - position_of(binding->uniform->type, binding->leaf))
        return "name";
    if (type->object != uav->object)
        return "kind";
    if (type->object == ABI_RW_STRUCTURED && binding->has_counter != uav->has_counter)
        return "use of a counter";
    if (abi_is_structured(type) && element_size(type) != uav->stride)
        return "stride";
    if (type->object == ABI_RW_TEXTURE && binding->dimension != uav->dimension)
        return "dimension";
    return type->object == ABI_RW_TEXTURE && abi_return_type(binding) != uav->return_type ? "element type" : NULL;
}

static void check_binding(
        struct abi_shader *shader, const struct abi_template *secondary, const struct abi_binding *binding)
{
    bool is_covered = false;

    for (const struct abi_template_uav *uav = secondary->uavs; uav != secondary->uavs + secondary->count; ++uav)
    {
        const char *difference;

        if (uav->space != binding->space || uav->slot >= abi_range_end(binding->slot, binding->count)
                || binding->slot >= abi_range_end(uav->slot, uav->count))
            continue;
        if ((difference = find_difference(binding, uav)))
            diag_error(shader->diagnostics, binding->uniform->span, X_TEMPLATE_CONFLICT,
                    "'%s' at u%u and the secondary code's '%s' at u%u differ in their %s",
                    abi_binding_name(shader, binding), binding->slot, uav->name, uav->slot, difference);
        is_covered = true;
    }
    if (!is_covered && !binding->unused && secondary->flags & ABI_REQUIRE_MATCH)
        diag_error(shader->diagnostics, binding->uniform->span, X_NOT_IN_TEMPLATE,
                "'%s' takes u%u, where the secondary code has no UAV", abi_binding_name(shader, binding),
                binding->slot);
}

void abi_check_template(struct abi_shader *shader, const struct abi_template *secondary)
{
    for (uint32_t i = 0; secondary->flags != ABI_MERGE_UAVS && i < shader->bindings.count; ++i)
    {
        if (shader->bindings.items[i]->class == ABI_UAV_REGISTER)
            check_binding(shader, secondary, shader->bindings.items[i]);
    }
    if (shader->has_slot_clash)
        arena_abandon(shader->arena, ABANDON_ERROR);
}
