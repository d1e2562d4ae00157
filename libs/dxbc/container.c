#include "dxbc/checksum.h"

#define CONTAINER_VERSION 1
#define CHUNK_HEADER_SIZE 8

struct header
{
    uint32_t magic;
    char checksum[DXBC_CHECKSUM_SIZE];
    uint32_t version, size, chunk_count;
};

#define CHECKED_FROM offsetof(struct header, version)

static size_t table_entry(uint32_t position)
{
    return sizeof(struct header) + position * sizeof(uint32_t);
}

static bool find_checksum_kind(struct dxbc_container *container, const struct header *header)
{
    struct dxbc_checksum checksum;
    char digest[DXBC_CHECKSUM_SIZE];

    dxbc_checksum_begin(&checksum, container->data + CHECKED_FROM, container->size - CHECKED_FROM);
    for (enum dxbc_checksum_kind kind = DXBC_CHECKSUM_RETAIL; kind <= DXBC_CHECKSUM_DEBUG; ++kind)
    {
        container->checksum_kind = kind;
        dxbc_checksum_end(&checksum, kind, digest);
        if (!memcmp(digest, header->checksum, sizeof(digest)))
            return true;
    }
    return false;
}

enum dxbc_status dxbc_read(struct dxbc_container *container, const void *data, size_t size)
{
    struct header header;

    if (!data || size < sizeof(header))
        return DXBC_NOT_A_CONTAINER;
    memcpy(&header, data, sizeof(header));
    if (header.magic != DXBC_MAGIC || header.size != size)
        return DXBC_NOT_A_CONTAINER;
    *container = (struct dxbc_container){.data = data, .size = header.size, .chunk_count = header.chunk_count};
    if (!find_checksum_kind(container, &header))
        return DXBC_WRONG_CHECKSUM;

    container->damage_offset = header.version != CONTAINER_VERSION ? offsetof(struct header, version)
                                                                   : offsetof(struct header, chunk_count);
    if (header.version != CONTAINER_VERSION || header.chunk_count > (size - sizeof(header)) / sizeof(uint32_t))
        return DXBC_DAMAGED;
    for (uint32_t i = 0; i < header.chunk_count; ++i)
    {
        uint32_t offset = dxbc_u32(container->data + table_entry(i));

        container->damage_offset = offset > size - CHUNK_HEADER_SIZE ? (uint32_t)table_entry(i) : offset + 4;
        if (offset > size - CHUNK_HEADER_SIZE || dxbc_chunk_at(container, i).size > size - CHUNK_HEADER_SIZE - offset)
            return DXBC_DAMAGED;
    }
    return DXBC_VALID;
}

struct dxbc_chunk dxbc_chunk_at(const struct dxbc_container *container, uint32_t position)
{
    const char *start = container->data + dxbc_u32(container->data + table_entry(position));

    return (struct dxbc_chunk){dxbc_u32(start), dxbc_u32(start + sizeof(uint32_t)), start + CHUNK_HEADER_SIZE};
}

struct dxbc_chunk dxbc_find(const struct dxbc_container *container, uint32_t tag)
{
    for (uint32_t i = 0; i < container->chunk_count; ++i)
    {
        struct dxbc_chunk chunk = dxbc_chunk_at(container, i);

        if (chunk.tag == tag)
            return chunk;
    }
    return (struct dxbc_chunk){0};
}

struct dxbc_chunk dxbc_find_code(const struct dxbc_container *container)
{
    struct dxbc_chunk chunk = dxbc_find(container, DXBC_SHEX);

    return chunk.data ? chunk : dxbc_find(container, DXBC_SHDR);
}

uint64_t dxbc_features(const struct dxbc_container *container)
{
    struct dxbc_chunk chunk = dxbc_find(container, DXBC_SFI0);
    uint64_t features = 0;

    if (chunk.data)
        memcpy(&features, chunk.data, min_u32(chunk.size, sizeof(features)));
    return features;
}

static void patch_u32(struct buffer *out, size_t offset, uint32_t value)
{
    memcpy(out->items + offset, &value, sizeof(value));
}

void dxbc_begin(struct dxbc_writer *writer, struct buffer *out, uint32_t chunk_count)
{
    struct header header = {.magic = DXBC_MAGIC, .version = CONTAINER_VERSION, .chunk_count = chunk_count};

    *writer = (struct dxbc_writer){.out = out, .start = out->count};
    memcpy(buffer_extend(out, table_entry(chunk_count)), &header, sizeof(header));
}

static void end_chunk(const struct dxbc_writer *writer)
{
    if (writer->chunks_begun)
        patch_u32(writer->out, writer->chunk_start - sizeof(uint32_t), writer->out->count - writer->chunk_start);
}

void dxbc_begin_chunk(struct dxbc_writer *writer, uint32_t tag)
{
    struct buffer *out = writer->out;

    end_chunk(writer);
    patch_u32(out, writer->start + table_entry(writer->chunks_begun++), out->count - writer->start);
    memcpy(buffer_extend(out, CHUNK_HEADER_SIZE), &tag, sizeof(tag));
    writer->chunk_start = out->count;
}

void dxbc_add_chunk(struct dxbc_writer *writer, uint32_t tag, const void *data, size_t size)
{
    dxbc_begin_chunk(writer, tag);
    buffer_append(writer->out, data, size);
}

void dxbc_end(struct dxbc_writer *writer, enum dxbc_checksum_kind kind)
{
    char *start = writer->out->items + writer->start;
    uint32_t size = writer->out->count - writer->start;
    struct dxbc_checksum checksum;

    assert(writer->chunks_begun == dxbc_u32(start + offsetof(struct header, chunk_count)));
    end_chunk(writer);
    patch_u32(writer->out, writer->start + offsetof(struct header, size), size);
    dxbc_checksum_begin(&checksum, start + CHECKED_FROM, size - CHECKED_FROM);
    dxbc_checksum_end(&checksum, kind, start + offsetof(struct header, checksum));
}
