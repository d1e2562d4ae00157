#include "dxbc/rdef_records.h"

struct rdef_writer
{
    struct chunk_writer chunk;
    struct record_sizes sizes;
    struct map offsets; /* Of the types and member tables so far, by address. */
};

static uint32_t write_type(struct rdef_writer *writer, const struct dxbc_type *type);

static uint32_t write_members(struct rdef_writer *writer, const struct dxbc_type *type)
{
    struct member_record *records;
    uint32_t offset;

    if (!type->member_count)
        return chunk_share(&writer->chunk, NULL, 0);
    if ((offset = map_get(&writer->offsets, (uintptr_t)type->members)))
        return offset;
    records = ARENA_ARRAY(writer->offsets.arena, struct member_record, type->member_count);
    for (uint32_t i = 0; i < type->member_count; ++i)
    {
        records[i].name = chunk_share_string(&writer->chunk, type->members[i].name);
        records[i].type = write_type(writer, type->members[i].type);
        records[i].offset = type->members[i].offset;
    }
    offset = chunk_add(&writer->chunk, records, type->member_count * sizeof(*records));
    return *map_slot(&writer->offsets, (uintptr_t)type->members) = offset;
}

static void write_relatives(struct rdef_writer *writer, const struct dxbc_type *type, struct type_record *record)
{
    if (type->name)
        record->name = chunk_share_string(&writer->chunk, type->name);
    if (type->pointee)
        record->pointee = write_type(writer, type->pointee);
    if ((record->interface_count = type->interface_count))
    {
        uint32_t *offsets = ARENA_ARRAY(writer->offsets.arena, uint32_t, type->interface_count);

        for (uint32_t i = 0; i < type->interface_count; ++i)
            offsets[i] = write_type(writer, type->interfaces[i]);
        record->interfaces = chunk_share(&writer->chunk, offsets, type->interface_count * sizeof(*offsets));
    }
    if (type->base_class)
        record->base_class = write_type(writer, type->base_class);
}

static uint32_t write_type(struct rdef_writer *writer, const struct dxbc_type *type)
{
    struct type_record record = {.type_class = type->type_class,
            .base_type = type->base_type,
            .rows = type->rows,
            .columns = type->columns,
            .elements = type->elements,
            .member_count = type->member_count};
    uint32_t offset = map_get(&writer->offsets, (uintptr_t)type);

    if (offset)
        return offset;
    if (writer->sizes.type == sizeof(record))
        write_relatives(writer, type, &record);
    if (type->type_class == DXBC_CLASS_STRUCT || type->type_class == DXBC_CLASS_INTERFACE)
        record.members = write_members(writer, type);
    offset = chunk_add(&writer->chunk, &record, writer->sizes.type);
    return *map_slot(&writer->offsets, (uintptr_t)type) = offset;
}

static uint32_t write_variables(struct rdef_writer *writer, const struct dxbc_buffer *buffer)
{
    uint32_t size = writer->sizes.variable, table;

    table = chunk_reserve(&writer->chunk, (size_t)buffer->variable_count * size);
    for (uint32_t i = 0; i < buffer->variable_count; ++i)
    {
        const struct dxbc_variable *variable = &buffer->variables[i];
        struct variable_record record = {chunk_share_string(&writer->chunk, variable->name), variable->offset,
                variable->size, variable->flags, 0, 0, variable->first_texture, variable->texture_count,
                variable->first_sampler, variable->sampler_count};

        record.type = write_type(writer, variable->type);
        if (variable->default_value)
            record.default_value = chunk_share(&writer->chunk, variable->default_value, variable->size);
        chunk_patch(&writer->chunk, table + i * size, &record, size);
    }
    return table;
}

static uint32_t write_buffers(struct rdef_writer *writer, const struct dxbc_rdef *rdef)
{
    uint32_t table = chunk_reserve(&writer->chunk, rdef->buffer_count * sizeof(struct buffer_record));

    for (uint32_t i = 0; i < rdef->buffer_count; ++i)
    {
        const struct dxbc_buffer *buffer = &rdef->buffers[i];
        struct buffer_record record = {chunk_share_string(&writer->chunk, buffer->name), buffer->variable_count, 0,
                buffer->size, buffer->flags, buffer->type};

        record.variables = write_variables(writer, buffer);
        chunk_patch(&writer->chunk, table + i * sizeof(record), &record, sizeof(record));
    }
    return table;
}

static uint32_t write_bindings(struct rdef_writer *writer, const struct dxbc_rdef *rdef)
{
    uint32_t size = writer->sizes.binding, table = chunk_reserve(&writer->chunk, (size_t)rdef->binding_count * size);

    for (uint32_t i = 0; i < rdef->binding_count; ++i)
    {
        const struct dxbc_binding *binding = &rdef->bindings[i];
        struct binding_record record = {chunk_share_string(&writer->chunk, binding->name), binding->type,
                binding->return_type, binding->dimension, binding->samples, binding->slot, binding->count,
                binding->flags, binding->space, binding->range_id};

        chunk_patch(&writer->chunk, table + i * size, &record, size);
    }
    return table;
}

void dxbc_write_rdef(struct dxbc_writer *container, const struct dxbc_rdef *rdef)
{
    struct header_record header = {.buffer_count = rdef->buffer_count,
            .binding_count = rdef->binding_count,
            .minor = rdef->minor,
            .major = rdef->major,
            .program_type = rdef->program_type,
            .compile_flags = rdef->compile_flags,
            .magic = rdef->minor ? RDEF_MAGIC_5_1 : RDEF_MAGIC_5_0,
            .sizes = rdef_record_sizes(rdef->major, rdef->minor),
            .interface_slots = rdef->interface_slots};
    struct rdef_writer writer;

    dxbc_begin_chunk(container, DXBC_RDEF);
    writer = (struct rdef_writer){chunk_writer_make(container->out), header.sizes, {.arena = container->out->arena}};
    chunk_reserve(&writer.chunk, header.sizes.header);
    header.bindings = write_bindings(&writer, rdef);
    if (rdef->buffer_count)
        header.buffers = write_buffers(&writer, rdef);
    header.creator = chunk_share_string(&writer.chunk, rdef->creator);
    chunk_align(&writer.chunk);
    chunk_patch(&writer.chunk, 0, &header, header.sizes.header);
}
