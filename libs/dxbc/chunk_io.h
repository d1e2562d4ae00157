/* What the readers and writers of chunks that are linked by offsets have in common. Private to the library. */

#ifndef DXBC_CHUNK_IO_H
#define DXBC_CHUNK_IO_H

#include "base/map.h"
#include "dxbc/container.h"

/* Reading out of bounds gives zeros or an empty string, and marks the chunk as malformed. */
struct chunk_reader
{
    struct arena *arena;
    const char *data;
    uint32_t size;
    uint32_t strings_end; /* A string that starts before this ends within the chunk. */
    uint32_t table_bytes_left; /* Tables may not overlap so much that reading them takes quadratic time. */
    bool malformed;
};

void chunk_reader_init(struct chunk_reader *reader, struct arena *arena, struct dxbc_chunk chunk);

static inline bool chunk_holds(struct chunk_reader *reader, uint32_t offset, uint64_t size)
{
    reader->malformed |= offset + size > reader->size;
    return !reader->malformed;
}

static inline void chunk_read(struct chunk_reader *reader, uint32_t offset, void *record, uint32_t size)
{
    if (chunk_holds(reader, offset, size))
        memcpy(record, reader->data + offset, size);
    else
        memset(record, 0, size);
}

static inline const char *chunk_string(struct chunk_reader *reader, uint32_t offset)
{
    if (offset < reader->strings_end)
        return reader->data + offset;
    reader->malformed = true;
    return "";
}

/* Returns "count", or 0 if the chunk does not hold that many records at the offset. */
uint32_t chunk_table(struct chunk_reader *reader, uint32_t offset, uint32_t count, uint32_t record_size);

/* Offsets count from where the buffer ended at first. */
struct chunk_writer
{
    struct buffer *out;
    uint32_t start;
    struct map shared;
};

static inline struct chunk_writer chunk_writer_make(struct buffer *out)
{
    return (struct chunk_writer){out, out->count, {.arena = out->arena}};
}

static inline uint32_t chunk_position(const struct chunk_writer *writer)
{
    return writer->out->count - writer->start;
}

/* Pads to a multiple of four bytes, and returns the position. */
uint32_t chunk_align(struct chunk_writer *writer);

/* Adds aligned room for chunk_patch() to fill. */
uint32_t chunk_reserve(struct chunk_writer *writer, size_t size);
uint32_t chunk_add(struct chunk_writer *writer, const void *data, size_t size);

static inline void chunk_patch(struct chunk_writer *writer, uint32_t offset, const void *data, size_t size)
{
    memcpy(writer->out->items + writer->start + offset, data, size);
}

/* These add nothing if they added the same bytes before. Neither may add the chunk's first item. */
uint32_t chunk_share(struct chunk_writer *writer, const void *data, uint32_t size);
uint32_t chunk_share_string(struct chunk_writer *writer, const char *text);

#endif /* DXBC_CHUNK_IO_H */
