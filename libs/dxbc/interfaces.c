#include "dxbc/interfaces.h"
#include "dxbc/chunk_io.h"

struct header
{
    uint32_t instance_count, type_count, range_count, slot_count;
    uint32_t instances, types, ranges;
    uint32_t magic;
    uint16_t header_size, record_size;
};

struct range_record
{
    uint32_t span, class_count, types, tables;
};

struct type_record
{
    uint32_t name;
    uint16_t reserved, buffer_stride, texture_count, sampler_count;
};

struct instance_record
{
    uint32_t name;
    uint16_t type, count, buffer, buffer_offset, texture, sampler;
};

static void *read_table(struct chunk_reader *reader, uint32_t offset, uint32_t count, uint32_t record_size)
{
    count = chunk_table(reader, offset, count, record_size);
    return count ? arena_copy(reader->arena, reader->data + offset, (size_t)count * record_size) : NULL;
}

bool dxbc_read_interfaces(struct arena *arena, struct dxbc_chunk chunk, struct dxbc_interfaces *interfaces)
{
    const struct instance_record *instances;
    const struct range_record *ranges;
    const struct type_record *types;
    struct chunk_reader reader;
    struct header header;

    *interfaces = (struct dxbc_interfaces){0};
    if (!chunk.data)
        return true;
    chunk_reader_init(&reader, arena, chunk);
    chunk_read(&reader, 0, &header, offsetof(struct header, magic));
    types = read_table(&reader, header.types, header.type_count, sizeof(*types));
    instances = read_table(&reader, header.instances, header.instance_count, sizeof(*instances));
    ranges = read_table(&reader, header.ranges, header.range_count, sizeof(*ranges));
    if (reader.malformed)
        return false;

    *interfaces = (struct dxbc_interfaces){header.type_count, header.instance_count, header.range_count,
            ARENA_ARRAY(arena, struct dxbc_class_type, header.type_count),
            ARENA_ARRAY(arena, struct dxbc_class_instance, header.instance_count),
            ARENA_ARRAY(arena, struct dxbc_interface_slots, header.range_count)};
    for (uint32_t i = 0; i < header.type_count; ++i)
        interfaces->types[i] = (struct dxbc_class_type){chunk_string(&reader, types[i].name), types[i].buffer_stride,
                types[i].texture_count, types[i].sampler_count};
    for (uint32_t i = 0; i < header.instance_count; ++i)
        interfaces->instances[i] = (struct dxbc_class_instance){chunk_string(&reader, instances[i].name),
                instances[i].type, instances[i].count, instances[i].buffer, instances[i].buffer_offset,
                instances[i].texture, instances[i].sampler};
    for (uint32_t i = 0; i < header.range_count; ++i)
        interfaces->ranges[i] = (struct dxbc_interface_slots){ranges[i].span, ranges[i].class_count,
                read_table(&reader, ranges[i].types, ranges[i].class_count, sizeof(uint16_t)),
                read_table(&reader, ranges[i].tables, ranges[i].class_count, sizeof(uint32_t))};
    return !reader.malformed;
}

uint32_t dxbc_interface_slot_count(const struct dxbc_interfaces *interfaces)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < interfaces->range_count; ++i)
        count += interfaces->ranges[i].span;
    return count;
}

static uint32_t write_name(struct chunk_writer *chunk, const char *name)
{
    return chunk_add(chunk, name, strlen(name) + 1);
}

void dxbc_write_interfaces(struct dxbc_writer *writer, const struct dxbc_interfaces *interfaces)
{
    /* The last three fields never vary. */
    struct header header = {interfaces->instance_count, interfaces->type_count, interfaces->range_count,
            dxbc_interface_slot_count(interfaces), 0, 0, 0, DXBC_OSGN, 32, 16};
    struct chunk_writer chunk;

    dxbc_begin_chunk(writer, DXBC_IFCE);
    chunk = chunk_writer_make(writer->out);
    chunk_reserve(&chunk, sizeof(header));
    header.ranges = chunk_reserve(&chunk, header.range_count * sizeof(struct range_record));
    header.types = chunk_reserve(&chunk, header.type_count * sizeof(struct type_record));
    header.instances = chunk_reserve(&chunk, header.instance_count * sizeof(struct instance_record));
    chunk_patch(&chunk, 0, &header, sizeof(header));

    for (uint32_t i = 0; i < header.range_count; ++i)
    {
        const struct dxbc_interface_slots *range = &interfaces->ranges[i];
        struct range_record record = {range->span, range->class_count, 0, 0};

        record.types = chunk_add(&chunk, range->types, range->class_count * sizeof(*range->types));
        record.tables = chunk_add(&chunk, range->tables, range->class_count * sizeof(*range->tables));
        chunk_patch(&chunk, header.ranges + i * sizeof(record), &record, sizeof(record));
    }
    for (uint32_t i = 0; i < header.instance_count; ++i)
    {
        const struct dxbc_class_instance *instance = &interfaces->instances[i];
        struct instance_record record = {write_name(&chunk, instance->name), instance->type, instance->count,
                instance->buffer, instance->buffer_offset, instance->texture, instance->sampler};

        chunk_patch(&chunk, header.instances + i * sizeof(record), &record, sizeof(record));
    }
    for (uint32_t i = 0; i < header.type_count; ++i)
    {
        const struct dxbc_class_type *type = &interfaces->types[i];
        struct type_record record = {
                write_name(&chunk, type->name), 0, type->buffer_stride, type->texture_count, type->sampler_count};

        chunk_patch(&chunk, header.types + i * sizeof(record), &record, sizeof(record));
    }
    chunk_align(&chunk);
}
