/* Gives each used object and buffer its register, as FXC does: requested registers first, then in order of
 * declaration, each into the lowest gap that holds it whole. */

#include <stdlib.h>

#include "abi/codes.h"
#include "abi/shader.h"

#define UNBOUNDED UINT32_MAX

/* The registers of one class that one declaration takes. */
struct claim
{
    const char *name;
    source_span span;
    struct abi_request request;
    struct abi_binding *bindings; /* Those of other classes too. */
    const struct abi_type *type; /* NULL for a cbuffer or tbuffer. */
    uint32_t size, order, first_used;
    bool used;
};

struct range
{
    uint32_t space, first, end;
    const struct claim *owner;
};

struct allocator
{
    struct abi_shader *shader;
    enum abi_register_class class;
    VECTOR(struct claim) claims;
    VECTOR(struct range) taken; /* Sorted. */
};

static const char class_letters[] = "stub";

static bool is_buffer_template(const struct abi_type *type)
{
    return type->object == ABI_CONSTANT_BUFFER || type->object == ABI_TEXTURE_BUFFER;
}

/* A sampler counts among the textures when "samplers_too", for Direct3D 9's intrinsics. */
static uint32_t count_objects(const struct abi_type *type, enum abi_register_class class, bool samplers_too)
{
    uint32_t count = 0;

    if (is_buffer_template(type))
        return class == (type->object == ABI_CONSTANT_BUFFER ? ABI_BUFFER_REGISTER : ABI_TEXTURE_REGISTER);
    if (type->class == ABI_ARRAY)
        return count_objects(type->element, class, samplers_too) * max_u32(type->count, 1);
    if (type->class == ABI_OBJECT)
        return abi_register_class(type) == class || (samplers_too && type->object == ABI_SAMPLER);
    for (uint32_t i = 0; type->flags & ABI_HAS_OBJECTS && i < type->count; ++i)
        count += count_objects(type->fields[i].type, class, samplers_too);
    return count;
}

static uint32_t count_objects_before(
        const struct abi_type *type, uint32_t leaf, enum abi_register_class class, bool samplers_too)
{
    uint32_t count = 0;

    while (leaf && abi_is_aggregate(type))
    {
        if (type->class == ABI_ARRAY)
        {
            type = type->element;
            count += leaf / type->leaf_count * count_objects(type, class, samplers_too);
            leaf %= type->leaf_count;
        }
        else
        {
            const struct abi_field *field = abi_field_of_leaf(type, leaf);

            for (const struct abi_field *earlier = type->fields; earlier != field; ++earlier)
                count += count_objects(earlier->type, class, samplers_too);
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

static struct abi_binding *add_binding(struct abi_shader *shader, enum abi_register_class class)
{
    struct abi_binding *binding = ARENA_NEW(shader->arena, struct abi_binding);

    binding->class = class;
    binding->count = 1;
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
        binding = add_binding(shader, class);
        binding->uniform = uniform;
        binding->buffer = is_buffer_template(type) ? uniform->buffer : NULL;
        binding->type = type;
        binding->dimension = type->dimension;
        binding->leaf = first;
        binding->array_index = array_index - *element;
        binding->first_used = *element;
        if (shader->profile->model >= 51 && run != type)
            binding->count = run->count ? run->leaf_count / type->leaf_count : 0;
        binding->next = uniform->bindings;
        uniform->bindings = binding;
        *known = shader->bindings.count;
    }
    binding = shader->unsorted_bindings[*known - 1];
    binding->first_used = min_u32(binding->first_used, *element);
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

static bool samples_through_sampler(const struct allocator *allocator, const struct abi_binding *binding)
{
    for (; allocator->class == ABI_TEXTURE_REGISTER && binding; binding = binding->next)
    {
        if (binding->class == ABI_TEXTURE_REGISTER && binding->type && binding->type->object == ABI_SAMPLER)
            return true;
    }
    return false;
}

static void claim_for_uniform(struct allocator *allocator, struct abi_uniform *uniform)
{
    struct claim claim = {uniform->name, uniform->span, uniform->requests[allocator->class], uniform->bindings,
            uniform->type, .order = uniform->order, .first_used = UINT32_MAX};
    bool samplers_too = samples_through_sampler(allocator, uniform->bindings);

    for (const struct abi_binding *binding = uniform->bindings; binding; binding = binding->next)
    {
        if (binding->class != allocator->class)
            continue;
        claim.used = true;
        claim.first_used = min_u32(claim.first_used, binding->first_used);
    }
    if (samplers_too && !claim.request.has_slot)
        claim.request = uniform->requests[ABI_SAMPLER_REGISTER];
    if (!claim.used && !claim.request.has_slot)
        return;
    claim.size = count_objects(uniform->type, allocator->class, samplers_too);
    if (uniform->type->class == ABI_ARRAY && !uniform->type->count)
        claim.size = UNBOUNDED;
    if (claim.size)
        VECTOR_PUSH(allocator->shader->arena, allocator->claims, claim);
}

static void claim_for_buffer(struct allocator *allocator, const struct abi_buffer *buffer)
{
    if (buffer->is_template || (!buffer->binding && !buffer->request.has_slot)
            || allocator->class != (buffer->is_texture ? ABI_TEXTURE_REGISTER : ABI_BUFFER_REGISTER))
        return;
    VECTOR_PUSH(allocator->shader->arena, allocator->claims,
            {buffer->name, buffer->span, buffer->request, buffer->binding, NULL, 1, buffer->order, 0, buffer->binding});
}

static int compare_claims(const void *a, const void *b)
{
    const struct claim *first = a, *second = b;

    if (first->request.has_slot != second->request.has_slot)
        return first->request.has_slot ? -1 : 1;
    if ((first->size == UNBOUNDED) != (second->size == UNBOUNDED))
        return first->size == UNBOUNDED ? 1 : -1;
    if (first->first_used != second->first_used && !first->request.has_slot)
        return first->first_used < second->first_used ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static uint32_t end_of(uint32_t first, uint32_t size)
{
    return size > UNBOUNDED - first ? UNBOUNDED : first + size;
}

static void take(struct allocator *allocator, const struct claim *claim, uint32_t first)
{
    struct range range = {claim->request.space, first, end_of(first, claim->size), claim};
    struct range *at = VECTOR_ADD(allocator->shader->arena, allocator->taken);

    for (; at != allocator->taken.items
            && (at[-1].space > range.space || (at[-1].space == range.space && at[-1].first > first));
            --at)
        *at = at[-1];
    *at = range;
}

static void check_overlaps(const struct allocator *allocator)
{
    const struct range *previous = NULL;

    for (uint32_t i = 0; i < allocator->taken.count; ++i)
    {
        const struct range *range = &allocator->taken.items[i];

        if (!range->owner->used)
            continue;
        if (previous && previous->space == range->space && range->first < previous->end)
            diag_error(allocator->shader->diagnostics,
                    (range->owner->order > previous->owner->order ? range : previous)->owner->span,
                    previous->owner->type || allocator->class != ABI_BUFFER_REGISTER ? X_REGISTER_OVERLAP
                                                                                     : X_BUFFER_OVERLAP,
                    "'%s' and '%s' both ask for register %c%u", previous->owner->name, range->owner->name,
                    class_letters[allocator->class], range->first);
        previous = range;
    }
}

static uint32_t find_gap(const struct allocator *allocator, const struct claim *claim, uint32_t first)
{
    for (uint32_t i = 0; i < allocator->taken.count; ++i)
    {
        const struct range *range = &allocator->taken.items[i];

        if (range->space == claim->request.space && range->end > first && range->first < end_of(first, claim->size))
            first = range->end;
    }
    return first;
}

static uint32_t slot_limit(const struct allocator *allocator)
{
    static const uint8_t limits[] = {16, 128, 64, 14};
    const struct abi_profile *profile = allocator->shader->profile;

    if (profile->model >= 51)
        return UNBOUNDED;
    if (allocator->class == ABI_UAV_REGISTER && profile->model < 50)
        return profile->stage == ABI_COMPUTE;
    return limits[allocator->class];
}

/* A pixel shader's UAVs share their slots with its render targets. */
static uint32_t first_free_slot(const struct allocator *allocator)
{
    const struct abi_signature *outputs = &allocator->shader->signatures[ABI_OUTPUTS];
    uint32_t first = 0;

    if (allocator->class != ABI_UAV_REGISTER || allocator->shader->profile->model >= 51)
        return 0;
    for (uint32_t i = 0; i < outputs->elements.count; ++i)
    {
        if (outputs->elements.items[i].system_value == ABI_SV_TARGET)
            first = max_u32(first, outputs->elements.items[i].index + 1);
    }
    return first;
}

static void place_bindings(const struct allocator *allocator, const struct claim *claim, uint32_t first)
{
    static const diag_code too_many[] = {X_TOO_MANY_SAMPLERS, X_TOO_MANY_TEXTURES, X_TOO_MANY_UAVS, X_TOO_MANY_BUFFERS};
    bool samplers_too = samples_through_sampler(allocator, claim->bindings);
    struct abi_shader *shader = allocator->shader;
    char letter = class_letters[allocator->class];

    for (struct abi_binding *binding = claim->bindings; binding; binding = binding->next)
    {
        if (binding->class != allocator->class)
            continue;
        binding->slot = claim->type
                ? end_of(first, count_objects_before(claim->type, binding->leaf, allocator->class, samplers_too))
                : first;
        binding->space = claim->request.space;
        binding->user_placed = claim->request.has_slot;
        if (binding->slot >= slot_limit(allocator))
            diag_error(shader->diagnostics, claim->span,
                    claim->request.has_slot && allocator->class != ABI_BUFFER_REGISTER ? X_REGISTER_OUT_OF_RANGE
                                                                                       : too_many[allocator->class],
                    "'%s' needs register %c%u, but %s has %u such registers", claim->name, letter, binding->slot,
                    shader->profile->name, slot_limit(allocator));
        if (binding->slot < first_free_slot(allocator))
            diag_error(shader->diagnostics, claim->span, X_REGISTER_OUT_OF_RANGE,
                    "'%s' asks for u%u, which a render target takes; UAVs start at u%u here", claim->name,
                    binding->slot, first_free_slot(allocator));
    }
}

static void assign_class(struct abi_shader *shader, enum abi_register_class class)
{
    struct allocator allocator = {.shader = shader, .class = class};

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

    for (uint32_t i = 0; i < allocator.claims.count; ++i)
    {
        const struct claim *claim = &allocator.claims.items[i];
        uint32_t first = claim->request.slot;

        if (!claim->used && shader->profile->model >= 51)
            continue;
        if (!claim->request.has_slot)
            first = find_gap(&allocator, claim, first_free_slot(&allocator));
        take(&allocator, claim, first);
        place_bindings(&allocator, claim, first);
    }
    check_overlaps(&allocator);
}

static int compare_bindings(const void *a, const void *b)
{
    const struct abi_binding *first = *(struct abi_binding *const *)a, *second = *(struct abi_binding *const *)b;

    if (first->class != second->class)
        return first->class < second->class ? -1 : 1;
    if (first->space != second->space)
        return first->space < second->space ? -1 : 1;
    return first->slot < second->slot ? -1 : first->slot > second->slot;
}

void abi_assign_slots(struct abi_shader *shader)
{
    uint32_t counts[ABI_REGISTER_CLASS_COUNT] = {0};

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

    shader->bindings.items =
            arena_copy(shader->arena, shader->bindings.items, shader->bindings.count * sizeof(struct abi_binding *));
    shader->bindings.capacity = shader->bindings.count;
    if (shader->bindings.count > 1)
        qsort(shader->bindings.items, shader->bindings.count, sizeof(struct abi_binding *), compare_bindings);
    for (uint32_t i = 0; i < shader->bindings.count; ++i)
        shader->bindings.items[i]->id = counts[shader->bindings.items[i]->class]++;
}

const char *abi_binding_name(struct abi_shader *shader, const struct abi_binding *binding)
{
    struct buffer text = {.arena = shader->arena};
    const struct abi_type *type;
    uint32_t leaf = binding->leaf;

    if (!binding->uniform)
        return binding->buffer->name;
    if ((type = binding->uniform->type) == binding->type)
        return binding->uniform->name;

    buffer_text(&text, binding->uniform->name);
    while (type != binding->type && (shader->profile->model == 50 || abi_without_arrays(type) != binding->type))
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

            buffer_printf(&text, ".%s", field->name->text);
            leaf -= field->first_leaf;
            type = field->type;
        }
    }
    return buffer_string(&text);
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
