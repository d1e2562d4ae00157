#include "dxbc/chunk_io.h"

#define PADDING ((char)0xab)

void chunk_reader_init(struct chunk_reader *reader, struct arena *arena, struct dxbc_chunk chunk)
{
    uint32_t strings_end = chunk.size;

    while (strings_end && chunk.data[strings_end - 1])
        --strings_end;
    *reader = (struct chunk_reader){arena, chunk.data, chunk.size, strings_end, chunk.size, false};
}

uint32_t chunk_table(struct chunk_reader *reader, uint32_t offset, uint32_t count, uint32_t record_size)
{
    uint64_t size = (uint64_t)count * record_size;

    reader->malformed |= size > reader->table_bytes_left;
    if (!count || !chunk_holds(reader, offset, size))
        return 0;
    reader->table_bytes_left -= (uint32_t)size;
    return count;
}

uint32_t chunk_align(struct chunk_writer *writer)
{
    while (chunk_position(writer) % sizeof(uint32_t))
        buffer_char(writer->out, PADDING);
    return chunk_position(writer);
}

uint32_t chunk_reserve(struct chunk_writer *writer, size_t size)
{
    uint32_t offset = chunk_align(writer);

    buffer_extend(writer->out, size);
    return offset;
}

uint32_t chunk_add(struct chunk_writer *writer, const void *data, size_t size)
{
    uint32_t offset = chunk_align(writer);

    buffer_append(writer->out, data, size);
    return offset;
}

static uint32_t share(struct chunk_writer *writer, const char *data, uint32_t size, bool aligned)
{
    uint32_t hash = 0, i = 0;

    for (; i + sizeof(uint32_t) <= size; i += sizeof(uint32_t))
        hash = hash_mix(hash, dxbc_u32(data + i));
    for (; i < size; ++i)
        hash = hash_mix(hash, (uint8_t)data[i]);

    /* Other bytes with the same hash take the next key. */
    for (;; hash += 2)
    {
        uint32_t *offset = map_slot(&writer->shared, (uint64_t)size << 32 | (hash & ~1u) | aligned);

        if (!*offset)
        {
            *offset = aligned ? chunk_align(writer) : chunk_position(writer);
            buffer_append(writer->out, data, size);
            return *offset;
        }
        if (!size || !memcmp(writer->out->items + writer->start + *offset, data, size))
            return *offset;
    }
}

uint32_t chunk_share(struct chunk_writer *writer, const void *data, uint32_t size)
{
    return share(writer, data, size, true);
}

uint32_t chunk_share_string(struct chunk_writer *writer, const char *text)
{
    return share(writer, text, (uint32_t)strlen(text) + 1, false);
}
