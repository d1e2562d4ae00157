/* The objects within a uniform, and the records of those that are used. */

#include "abi/bindings.h"
#include "abi/codes.h"

#define MAX_STRIDE 2048

static bool is_buffer_template(const struct abi_type *type)
{
    return type->object == ABI_CONSTANT_BUFFER || type->object == ABI_TEXTURE_BUFFER;
}

uint32_t abi_count_objects(const struct abi_type *type, enum abi_register_class class)
{
    uint32_t count = 0;

    if (is_buffer_template(type))
        return class == (type->object == ABI_CONSTANT_BUFFER ? ABI_BUFFER_REGISTER : ABI_TEXTURE_REGISTER);
    if (type->class == ABI_ARRAY)
        return abi_count_objects(type->element, class) * max_u32(type->count, 1);
    if (type->class == ABI_OBJECT)
        return abi_register_class(type) == class;
    for (uint32_t i = 0; type->flags & ABI_HAS_OBJECTS && i < type->count; ++i)
        count += abi_count_objects(type->fields[i].type, class);
    return count;
}

uint32_t abi_count_objects_before(const struct abi_type *type, uint32_t leaf, enum abi_register_class class)
{
    uint32_t count = 0;

    while (leaf && abi_is_aggregate(type))
    {
        if (type->class == ABI_ARRAY)
        {
            type = type->element;
            count += leaf / type->leaf_count * abi_count_objects(type, class);
            leaf %= type->leaf_count;
        }
        else
        {
            const struct abi_field *field = abi_field_of_leaf(type, leaf);

            for (const struct abi_field *earlier = type->fields; earlier != field; ++earlier)
                count += abi_count_objects(earlier->type, class);
            leaf -= field->first_leaf;
            type = field->type;
        }
    }
    return count;
}

/* The object at "leaf", and the innermost run of arrays around it: its first leaf and its type. */
static const struct abi_type *find_run(const struct abi_type *type, uint32_t leaf, uint32_t *first)
{
    *first = leaf;
    for (;;)
    {
        const struct abi_type *base = abi_without_arrays(type);
        const struct abi_field *field;

        if (base->class != ABI_STRUCT || is_buffer_template(base))
            break;
        leaf %= base->leaf_count;
        field = abi_field_of_leaf(base, leaf);
        leaf -= field->first_leaf;
        type = field->type;
    }
    *first -= leaf;
    return type;
}

static void check_object(
        const struct abi_shader *shader, const struct abi_uniform *uniform, const struct abi_type *type)
{
    const struct abi_profile *profile = shader->profile;
    bool is_multisampled = type->dimension == ABI_2DMS || type->dimension == ABI_2DMS_ARRAY;

    if (abi_is_structured(type) && type->element->packed_size > MAX_STRIDE)
        diag_error(shader->diagnostics, uniform->span, X_STRIDE_TOO_LARGE,
                "the elements of '%s' have %u bytes, but a structured buffer's may have %u", uniform->name,
                type->element->packed_size, MAX_STRIDE);
    if (profile->model < 50 && profile->stage == ABI_COMPUTE && type->object == ABI_RW_TEXTURE)
        diag_error(shader->diagnostics, uniform->span, X_TYPED_UAV_PROFILE,
                "'%s' is a typed UAV, but %s has only raw and structured ones", uniform->name, profile->name);
    if (profile->model < 41 && (type->dimension == ABI_CUBE_ARRAY || (is_multisampled && !type->count)))
        diag_error(shader->diagnostics, uniform->span, X_TEXTURE_PROFILE, "'%s' is %s, which needs shader model 4.1",
                uniform->name, is_multisampled ? "a multisampled texture without a count" : "an array of cubes");
}

static struct abi_binding *add_binding(struct abi_shader *shader, enum abi_register_class class)
{
    struct abi_binding *binding = ARENA_NEW(shader->arena, struct abi_binding);

    binding->class = class;
    binding->count = 1;
    binding->id = shader->bindings.count;
    VECTOR_PUSH(shader->arena, shader->bindings, binding);
    shader->unsorted_bindings = shader->bindings.items;
    return binding;
}

struct abi_binding *abi_use_object(struct abi_shader *shader, struct abi_uniform *uniform, uint32_t leaf,
        enum abi_register_class class, uint32_t *element)
{
    uint32_t first, *known;
    const struct abi_type *run = find_run(uniform->type, leaf, &first), *type = abi_without_arrays(run);
    struct abi_binding *binding;
    uint32_t array_index = (leaf - first) / type->leaf_count;

    if (shader->profile->model < 51)
        first = leaf;
    *element = (leaf - first) / type->leaf_count;
    for (binding = uniform->bindings; binding && uniform->type == type; binding = binding->next)
    {
        if (binding->class == class)
            return binding;
    }

    known = uniform->type == type
            ? &(uint32_t){0}
            : map_slot(&shader->binding_map, (uint64_t)(uniform->order * 4 + class) << 32 | first);
    if (!*known)
    {
        check_object(shader, uniform, type);
        binding = add_binding(shader, class);
        binding->uniform = uniform;
        binding->buffer = is_buffer_template(type) ? uniform->buffer : NULL;
        binding->type = type;
        binding->dimension = type->dimension;
        binding->leaf = first;
        binding->array_index = array_index - *element;
        if (shader->profile->model >= 51 && run != type)
            binding->count = run->count ? run->leaf_count / type->leaf_count : 0;
        binding->next = uniform->bindings;
        uniform->bindings = binding;
        *known = shader->bindings.count;
    }
    binding = shader->unsorted_bindings[*known - 1];
    binding->starts_used |= !*element;
    return binding;
}

struct abi_binding *abi_use_buffer(struct abi_shader *shader, struct abi_buffer *buffer)
{
    if (!buffer->binding)
    {
        buffer->binding = add_binding(shader, buffer->is_texture ? ABI_TEXTURE_REGISTER : ABI_BUFFER_REGISTER);
        buffer->binding->buffer = buffer;
    }
    return buffer->binding;
}

static const char *name_of(struct abi_shader *shader, const struct abi_binding *binding, bool with_last_indices)
{
    struct buffer text = {.arena = shader->arena};
    const struct abi_type *type;
    uint32_t leaf = binding->leaf;

    if (!binding->uniform)
        return binding->buffer->name;
    if ((type = binding->uniform->type) == binding->type)
        return binding->uniform->name;

    buffer_text(&text, binding->uniform->name);
    while (type != binding->type && (with_last_indices || abi_without_arrays(type) != binding->type))
    {
        if (type->class == ABI_ARRAY)
        {
            type = type->element;
            buffer_printf(&text, "[%u]", leaf / type->leaf_count);
            leaf %= type->leaf_count;
        }
        else
        {
            const struct abi_field *field = abi_field_of_leaf(type, leaf);

            for (const struct abi_type *base = type->base; base && leaf < base->leaf_count; base = base->base)
                buffer_text(&text, ".$super");
            buffer_printf(&text, ".%s", field->name->text);
            leaf -= field->first_leaf;
            type = field->type;
        }
    }
    return buffer_string(&text);
}

const char *abi_binding_name(struct abi_shader *shader, const struct abi_binding *binding)
{
    return name_of(shader, binding, shader->profile->model == 50);
}

const char *abi_object_name(struct abi_shader *shader, const struct abi_binding *binding)
{
    return name_of(shader, binding, true);
}

enum abi_return_type abi_return_type(const struct abi_binding *binding)
{
    enum abi_scalar scalar;

    if (binding->buffer || !binding->dimension)
        return ABI_RETURN_MIXED;
    if (!binding->type->element)
        return ABI_RETURN_FLOAT;
    if (binding->type->flags & (ABI_UNORM | ABI_SNORM))
        return binding->type->flags & ABI_UNORM ? ABI_RETURN_UNORM : ABI_RETURN_SNORM;
    if ((scalar = abi_leaf_type(binding->type->element, 0)->scalar) == ABI_DOUBLE)
        return ABI_RETURN_DOUBLE;
    return abi_is_float(scalar)                             ? ABI_RETURN_FLOAT
            : abi_is_unsigned(scalar) || scalar == ABI_BOOL ? ABI_RETURN_UINT
                                                            : ABI_RETURN_INT;
}

void abi_find_slots(const struct abi_uniform *uniform, enum abi_register_class class, uint32_t *first, uint32_t *count)
{
    uint32_t end = 0;

    *first = UINT32_MAX;
    for (const struct abi_binding *binding = uniform ? uniform->bindings : NULL; binding; binding = binding->next)
    {
        if (binding->class != class || binding->buffer)
            continue;
        *first = min_u32(*first, binding->slot);
        end = max_u32(end, binding->slot + binding->count);
    }
    *count = end ? end - *first : 0;
}
