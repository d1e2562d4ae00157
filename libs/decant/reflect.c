/* Copies a container's metadata into one block of the public structures. An application may keep thousands of these,
 * so the block has the exact size. */

#include <stdlib.h>

#include "decant/bytecode.h"
#include "decant_reflection.h"
#include "dxbc/metadata.h"
#include "sm4ir/statistics.h"

#define FEATURE_LEVEL(major, minor) ((major) << 12 | (minor) << 8)

struct request
{
    struct decant_bytes code;
    struct decant_reflection **reflection;
};

struct reflector
{
    struct arena *arena;
    struct dxbc_container container;
    struct dxbc_metadata metadata;

    VECTOR(const struct dxbc_type *) types;
    struct map type_numbers; /* By address: the position in "types", plus one. */
    uint32_t variable_count, member_count, interface_count;

    char *next; /* The part of the block that is still free. */
    struct dxbc_chunk chunk; /* The chunk whose names are being placed, and its copy. */
    const char *chunk_copy;
    struct decant_type *public_types;
};

static void number_type(struct reflector *reflector, const struct dxbc_type *type)
{
    uint32_t *number;

    if (!type || *(number = map_slot(&reflector->type_numbers, (uintptr_t)type)))
        return;
    VECTOR_PUSH(reflector->arena, reflector->types, type);
    *number = reflector->types.count;
}

static void count_items(struct reflector *reflector)
{
    const struct dxbc_rdef *rdef = &reflector->metadata.rdef;

    for (uint32_t i = 0; i < rdef->buffer_count; ++i)
    {
        reflector->variable_count += rdef->buffers[i].variable_count;
        for (uint32_t j = 0; j < rdef->buffers[i].variable_count; ++j)
            number_type(reflector, rdef->buffers[i].variables[j].type);
    }
    for (uint32_t i = 0; i < reflector->types.count; ++i)
    {
        const struct dxbc_type *type = reflector->types.items[i];

        reflector->member_count += type->member_count;
        reflector->interface_count += type->interface_count;
        for (uint32_t j = 0; j < type->member_count; ++j)
            number_type(reflector, type->members[j].type);
        for (uint32_t j = 0; j < type->interface_count; ++j)
            number_type(reflector, type->interfaces[j]);
        number_type(reflector, type->base_class);
        number_type(reflector, type->pointee);
    }
}

static uint64_t padded(uint32_t size)
{
    return ((uint64_t)size + sizeof(void *) - 1) & ~(uint64_t)(sizeof(void *) - 1);
}

static uint64_t block_size(const struct reflector *reflector)
{
    const struct dxbc_metadata *metadata = &reflector->metadata;
    uint64_t size = sizeof(struct decant_reflection) + padded(dxbc_find(&reflector->container, DXBC_RDEF).size)
            + (uint64_t)metadata->rdef.binding_count * sizeof(struct decant_binding)
            + (uint64_t)metadata->rdef.buffer_count * sizeof(struct decant_buffer)
            + (uint64_t)reflector->variable_count * sizeof(struct decant_variable)
            + (uint64_t)reflector->types.count * sizeof(struct decant_type)
            + (uint64_t)reflector->member_count * sizeof(struct decant_member)
            + (uint64_t)reflector->interface_count * sizeof(struct decant_type *);

    for (enum dxbc_signature_kind kind = 0; kind < DXBC_SIGNATURE_KINDS; ++kind)
        size += padded(dxbc_find_signature(&reflector->container, kind).size)
                + (uint64_t)metadata->signatures[kind].count * sizeof(struct decant_element);
    return size;
}

static void *take(struct reflector *reflector, size_t size)
{
    reflector->next += size;
    return reflector->next - size;
}

#define TAKE(reflector, type, count) ((type *)take(reflector, (count) * sizeof(type)))

static void copy_chunk(struct reflector *reflector, struct dxbc_chunk chunk)
{
    reflector->chunk = chunk;
    if (chunk.data)
        reflector->chunk_copy = memcpy(take(reflector, (size_t)padded(chunk.size)), chunk.data, chunk.size);
}

static const void *in_copy(const struct reflector *reflector, const void *original)
{
    return original ? reflector->chunk_copy + ((const char *)original - reflector->chunk.data) : NULL;
}

static const struct decant_type *public_type(const struct reflector *reflector, const struct dxbc_type *type)
{
    return type ? &reflector->public_types[map_get(&reflector->type_numbers, (uintptr_t)type) - 1] : NULL;
}

static struct decant_signature copy_signature(struct reflector *reflector, enum dxbc_signature_kind kind)
{
    const struct dxbc_signature *signature = &reflector->metadata.signatures[kind];
    struct decant_element *elements = TAKE(reflector, struct decant_element, signature->count);

    copy_chunk(reflector, dxbc_find_signature(&reflector->container, kind));
    for (uint32_t i = 0; i < signature->count; ++i)
    {
        const struct dxbc_element *element = &signature->elements[i];

        elements[i] = (struct decant_element){in_copy(reflector, element->name), element->semantic_index,
                element->register_index, element->stream, element->system_value, element->component_type,
                element->precision, element->mask, element->usage};
    }
    return (struct decant_signature){elements, signature->count};
}

static void copy_types(struct reflector *reflector, struct decant_reflection *reflection)
{
    const struct decant_type **interface = TAKE(reflector, const struct decant_type *, reflector->interface_count);
    struct decant_member *member = TAKE(reflector, struct decant_member, reflector->member_count);

    reflection->members = member;
    reflection->member_count = reflector->member_count;
    reflection->types = reflector->public_types = TAKE(reflector, struct decant_type, reflector->types.count);
    reflection->type_count = reflector->types.count;
    for (uint32_t i = 0; i < reflector->types.count; ++i)
    {
        const struct dxbc_type *type = reflector->types.items[i];

        reflector->public_types[i] = (struct decant_type){in_copy(reflector, type->name), type->type_class,
                type->base_type, type->rows, type->columns, type->elements, type->member_count, type->interface_count,
                member, interface, public_type(reflector, type->base_class), public_type(reflector, type->pointee)};
        for (uint32_t j = 0; j < type->member_count; ++j)
            *member++ = (struct decant_member){in_copy(reflector, type->members[j].name),
                    public_type(reflector, type->members[j].type), type->members[j].offset};
        for (uint32_t j = 0; j < type->interface_count; ++j)
            *interface++ = public_type(reflector, type->interfaces[j]);
    }
}

static void copy_buffers(struct reflector *reflector, struct decant_reflection *reflection)
{
    const struct dxbc_rdef *rdef = &reflector->metadata.rdef;
    struct decant_buffer *buffers = TAKE(reflector, struct decant_buffer, rdef->buffer_count);
    struct decant_variable *next = TAKE(reflector, struct decant_variable, reflector->variable_count);

    reflection->buffers = buffers;
    reflection->buffer_count = rdef->buffer_count;
    reflection->variables = next;
    reflection->variable_count = reflector->variable_count;
    for (uint32_t i = 0; i < rdef->buffer_count; ++i)
    {
        const struct dxbc_buffer *buffer = &rdef->buffers[i];

        buffers[i] = (struct decant_buffer){in_copy(reflector, buffer->name), buffer->type, buffer->flags, buffer->size,
                buffer->variable_count, next};
        for (uint32_t j = 0; j < buffer->variable_count; ++j)
        {
            const struct dxbc_variable *variable = &buffer->variables[j];

            *next++ = (struct decant_variable){in_copy(reflector, variable->name),
                    public_type(reflector, variable->type), variable->offset, variable->size, variable->flags,
                    variable->first_texture, variable->texture_count, variable->first_sampler, variable->sampler_count,
                    in_copy(reflector, variable->default_value)};
        }
    }
}

static void copy_rdef(struct reflector *reflector, struct decant_reflection *reflection)
{
    const struct dxbc_rdef *rdef = &reflector->metadata.rdef;
    struct decant_binding *bindings = TAKE(reflector, struct decant_binding, rdef->binding_count);

    copy_chunk(reflector, dxbc_find(&reflector->container, DXBC_RDEF));
    reflection->creator = in_copy(reflector, rdef->creator);
    reflection->compile_flags = rdef->compile_flags;
    reflection->interface_slots = rdef->interface_slots;
    reflection->bindings = bindings;
    reflection->binding_count = rdef->binding_count;
    for (uint32_t i = 0; i < rdef->binding_count; ++i)
    {
        const struct dxbc_binding *binding = &rdef->bindings[i];

        bindings[i] = (struct decant_binding){in_copy(reflector, binding->name), binding->type, binding->flags,
                binding->return_type, binding->dimension, binding->samples, binding->slot, binding->space,
                binding->range_id, binding->count};
    }
    copy_types(reflector, reflection);
    copy_buffers(reflector, reflection);
}

static uint32_t feature_level(const struct reflector *reflector, const struct sm4_program *program)
{
    struct dxbc_chunk level_9 = dxbc_find(&reflector->container, DXBC_AON9);
    uint32_t offset;

    /* Its fourth word is the offset of a Direct3D 9 shader, whose minor version is 1 for level 9.3. */
    if (level_9.size >= 4 * sizeof(uint32_t) && (offset = dxbc_u32(level_9.data + 3 * sizeof(uint32_t))) < level_9.size)
        return level_9.data[offset] ? FEATURE_LEVEL(9, 3) : FEATURE_LEVEL(9, 1);
    if (program->major < 5)
        return FEATURE_LEVEL(10, program->minor);
    return reflector->metadata.features & SM4_FEATURE_64_UAVS ? FEATURE_LEVEL(11, 1) : FEATURE_LEVEL(11, 0);
}

static void describe_program(
        const struct reflector *reflector, const struct sm4_program *program, struct decant_reflection *reflection)
{
    struct dxbc_chunk statistics = dxbc_find(&reflector->container, DXBC_STAT);
    uint32_t flags = sm4_global_flags(program);

    static_assert(sizeof(struct decant_statistics) == sizeof(struct sm4_statistics), "Both are the STAT chunk.");
    if (statistics.data)
        memcpy(&reflection->statistics, statistics.data, min_u32(statistics.size, sizeof(reflection->statistics)));
    reflection->stage = (enum decant_stage)program->stage;
    reflection->major_version = program->major;
    reflection->minor_version = program->minor;
    reflection->feature_level = feature_level(reflector, program);
    reflection->required_features = sm4_shown_features(reflector->metadata.features, flags);
    for (uint32_t i = 0; i < program->instrs.count; ++i)
    {
        if (program->instrs.items[i].op == SM4_OP_DCL_THREAD_GROUP)
            memcpy(reflection->thread_group, program->instrs.items[i].words, sizeof(reflection->thread_group));
    }
}

static void reflect(struct job *job, const void *arguments)
{
    const struct request *request = arguments;
    struct reflector reflector = {
            .arena = &job->arena, .container = bytecode_open(job, request->code), .type_numbers.arena = &job->arena};
    struct dxbc_chunk code = dxbc_find_code(&reflector.container);
    struct sm4_program program = {.arena = &job->arena};
    struct decant_reflection *reflection;
    uint64_t size;

    if (!code.data)
        job_fail(job, DECANT_INVALID_ARGUMENT);
    if (!sm4_read_declarations(&program, code.data, code.size) || program.stage >= SM4_STAGE_COUNT
            || !dxbc_read_metadata(&job->arena, &reflector.container, program.stage == SM4_PIXEL, &reflector.metadata))
        bytecode_damaged(job);
    count_items(&reflector);

    /* Nothing abandons the job after this allocation. */
    if ((size = block_size(&reflector)) > ARENA_LIMIT || !(reflector.next = malloc((size_t)size)))
        arena_abandon(&job->arena, ABANDON_OUT_OF_MEMORY);
    *request->reflection = reflection = TAKE(&reflector, struct decant_reflection, 1);
    *reflection = (struct decant_reflection){0};
    describe_program(&reflector, &program, reflection);
    reflection->inputs = copy_signature(&reflector, DXBC_INPUTS);
    reflection->outputs = copy_signature(&reflector, DXBC_OUTPUTS);
    reflection->patch_constants = copy_signature(&reflector, DXBC_PATCH_CONSTANTS);
    copy_rdef(&reflector, reflection);
}

enum decant_status decant_reflect(struct decant_bytes code, struct decant_reflection **reflection)
{
    if (!reflection)
        return DECANT_INVALID_ARGUMENT;
    *reflection = NULL;
    return job_run(reflect, &(struct request){code, reflection}, NULL);
}
