#include "dxbc/chunk_io.h"
#include "dxbc/root_private.h"

struct header
{
    uint32_t version, parameter_count, parameters, sampler_count, samplers, flags;
};

struct parameter_record
{
    uint32_t type, visibility, contents;
};

static void write_placement(struct buffer *out, const struct root_clause *clause, enum dxbc_root_version version)
{
    buffer_u32(out, clause->fields[FIELD_REGISTER]);
    buffer_u32(out, clause->fields[FIELD_SPACE]);
    if (clause->kind == ROOT_CONSTANTS)
        buffer_u32(out, clause->fields[FIELD_CONSTANT_COUNT]);
    else if (version != DXBC_ROOT_1_0)
        buffer_u32(out, clause->fields[FIELD_FLAGS]);
}

static void write_table(struct chunk_writer *chunk, const struct root_clause *table, enum dxbc_root_version version)
{
    buffer_u32(chunk->out, table->range_count);
    buffer_u32(chunk->out, chunk_position(chunk) + sizeof(uint32_t));
    for (const struct root_clause *range = table + 1; range <= table + table->range_count; ++range)
    {
        buffer_u32(chunk->out, range->type);
        buffer_u32(chunk->out, range->fields[FIELD_DESCRIPTOR_COUNT]);
        write_placement(chunk->out, range, version);
        buffer_u32(chunk->out, range->fields[FIELD_OFFSET]);
    }
}

void dxbc_write_root_signature(struct dxbc_writer *writer, const struct dxbc_root_signature *signature)
{
    struct header header = {.version = signature->version, .parameters = sizeof(header), .flags = signature->flags};
    const struct root_clause *clauses = signature->clauses.items;
    struct chunk_writer chunk;

    for (uint32_t i = 0; i < signature->clauses.count; ++i)
    {
        header.parameter_count += clauses[i].kind < ROOT_RANGE;
        header.sampler_count += clauses[i].kind == ROOT_STATIC_SAMPLER;
    }
    dxbc_begin_chunk(writer, DXBC_RTS0);
    chunk = chunk_writer_make(writer->out);
    chunk_reserve(&chunk, sizeof(header) + header.parameter_count * sizeof(struct parameter_record));

    for (uint32_t i = 0, offset = header.parameters; i < signature->clauses.count; ++i)
    {
        struct parameter_record record = {clauses[i].kind, clauses[i].fields[FIELD_VISIBILITY], chunk_position(&chunk)};

        if (clauses[i].kind >= ROOT_RANGE)
            continue;
        chunk_patch(&chunk, offset, &record, sizeof(record));
        offset += sizeof(record);
        if (clauses[i].kind == ROOT_TABLE)
            write_table(&chunk, &clauses[i], signature->version);
        else
            write_placement(writer->out, &clauses[i], signature->version);
    }
    header.samplers = chunk_position(&chunk);
    for (uint32_t i = 0; i < signature->clauses.count; ++i)
    {
        if (clauses[i].kind == ROOT_STATIC_SAMPLER)
            chunk_add(&chunk, clauses[i].fields, (FIELD_VISIBILITY + 1) * sizeof(uint32_t));
    }
    chunk_patch(&chunk, 0, &header, sizeof(header));
}
