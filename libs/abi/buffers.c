/* Uniforms, and their places in constant buffers. */

#include <stdlib.h>

#include "abi/codes.h"
#include "abi/shader.h"

void abi_init_shader(
        struct abi_shader *shader, struct diagnostics *diagnostics, const struct abi_profile *profile, uint32_t flags)
{
    *shader = (struct abi_shader){
            .arena = diagnostics->arena, .diagnostics = diagnostics, .profile = profile, .flags = flags};
    shader->binding_map.arena = shader->arena;
}

struct abi_buffer *abi_add_buffer(struct abi_shader *shader, const char *name, source_span span)
{
    struct abi_buffer *buffer = ARENA_NEW(shader->arena, struct abi_buffer);

    buffer->name = name;
    buffer->span = span;
    buffer->order = shader->declaration_count++;
    VECTOR_PUSH(shader->arena, shader->buffers, buffer);
    return buffer;
}

struct abi_uniform *abi_add_uniform(struct abi_shader *shader, const char *name, const struct abi_type *type,
        source_span span, struct abi_buffer *buffer)
{
    struct abi_uniform *uniform = ARENA_NEW(shader->arena, struct abi_uniform);

    uniform->name = name;
    uniform->type = type;
    uniform->span = span;
    uniform->order = shader->declaration_count++;
    VECTOR_PUSH(shader->arena, shader->uniforms, uniform);
    if (type->flags & ABI_HAS_NUMBERS)
    {
        uniform->buffer = buffer;
        uniform->follows_gap = buffer->has_gap;
        buffer->has_gap = false;
        VECTOR_PUSH(shader->arena, buffer->variables, uniform);
    }
    return uniform;
}

static int compare_offsets(const void *a, const void *b)
{
    const struct abi_uniform *first = *(struct abi_uniform *const *)a, *second = *(struct abi_uniform *const *)b;

    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

/* Word by word, since a variable may lie in the padding of another. */
static void occupy(struct abi_shader *shader, const struct abi_uniform **owners, const struct abi_uniform *uniform,
        const struct abi_type *type)
{
    uint32_t parts = type->class == ABI_MATRIX ? type->leaf_count : type->class == ABI_ARRAY ? type->count : 0;

    for (uint32_t i = 0; type->class == ABI_STRUCT && i < type->count; ++i)
        occupy(shader, owners + type->fields[i].buffer_offset / 4, uniform, type->fields[i].type);
    for (size_t i = 0; i < parts; ++i)
        occupy(shader, owners + i * abi_buffer_stride(type) / 4, uniform, abi_element_type(type));
    for (uint32_t word = 0; type->class <= ABI_VECTOR && word < type->buffer_size / 4; ++word)
    {
        if (owners[word])
            diag_error(shader->diagnostics, uniform->span, X_OFFSET_OVERLAP, "'%s' overlaps '%s' in '%s'",
                    uniform->name, owners[word]->name, uniform->buffer->name);
        owners[word] = uniform;
    }
}

/* Returns the end of the variables that have offsets of their own. */
static uint32_t check_requested_offsets(struct abi_shader *shader, struct abi_buffer *buffer)
{
    VECTOR(struct abi_uniform *) placed = {0};
    uint32_t end = 0, used_end = 0, count;
    bool may_overlap = false;

    for (uint32_t i = 0; i < buffer->variables.count; ++i)
    {
        if (buffer->variables.items[i]->has_offset)
            VECTOR_PUSH(shader->arena, placed, buffer->variables.items[i]);
    }
    if (!(count = placed.count))
        return 0;

    /* $Globals lists them first. */
    for (uint32_t i = 0; i < buffer->variables.count; ++i)
    {
        if (!buffer->variables.items[i]->has_offset)
            VECTOR_PUSH(shader->arena, placed, buffer->variables.items[i]);
    }
    memcpy(buffer->variables.items, placed.items, placed.count * sizeof(struct abi_uniform *));

    qsort(placed.items, count, sizeof(struct abi_uniform *), compare_offsets);
    for (uint32_t i = 0; i < count; ++i)
    {
        const struct abi_uniform *uniform = placed.items[i];

        end = max_u32(end, uniform->offset + uniform->type->buffer_size);
        /* FXC overlooks an array that is indexed at run time. */
        if (uniform->is_indexed)
            continue;
        if (i && uniform->offset == placed.items[i - 1]->offset && !placed.items[i - 1]->is_indexed)
            diag_error(shader->diagnostics, uniform->span, X_OFFSET_OVERLAP, "'%s' and '%s' both start at byte %u",
                    placed.items[i - 1]->name, uniform->name, uniform->offset);
        if (!uniform->used)
            continue;
        may_overlap |= uniform->offset < used_end;
        used_end = max_u32(used_end, uniform->offset + uniform->type->buffer_size);
    }
    if (may_overlap)
    {
        const struct abi_uniform **owners = ARENA_ZEROED(shader->arena, const struct abi_uniform *, used_end / 4);

        for (uint32_t i = 0; i < count; ++i)
        {
            if (placed.items[i]->used && !placed.items[i]->is_indexed)
                occupy(shader, owners + placed.items[i]->offset / 4, placed.items[i], placed.items[i]->type);
        }
    }
    return end;
}

void abi_lay_out_buffer(struct abi_shader *shader, struct abi_buffer *buffer)
{
    uint32_t end = check_requested_offsets(shader, buffer);

    for (uint32_t i = 0; i < buffer->variables.count; ++i)
    {
        struct abi_uniform *uniform = buffer->variables.items[i];
        const struct abi_type *type = buffer->is_template ? abi_without_arrays(uniform->type) : uniform->type;

        if (!uniform->has_offset)
        {
            uniform->offset = abi_place_behind(i ? buffer->variables.items[i - 1]->type : NULL, type,
                    uniform->follows_gap ? align_up(end, 16) : end);
            end = uniform->offset + type->buffer_size;
        }
        if (end > (buffer->is_texture || buffer->is_implicit ? ABI_MAX_COMPONENTS : ABI_MAX_BUFFER_REGISTERS) * 16)
            diag_error(shader->diagnostics, uniform->span, X_BUFFER_TOO_LARGE,
                    "'%s' ends at byte %u of '%s', but a constant buffer holds %u", uniform->name, end, buffer->name,
                    ABI_MAX_BUFFER_REGISTERS * 16);
    }
    buffer->size = align_up(end, 16);
}
