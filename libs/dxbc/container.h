/* The DXBC container: a header with a checksum, then tagged chunks. */

#ifndef DXBC_CONTAINER_H
#define DXBC_CONTAINER_H

#include "base/buffer.h"

#define DXBC_TAG(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

enum dxbc_tag
{
    DXBC_MAGIC = DXBC_TAG('D', 'X', 'B', 'C'),
    DXBC_AON9 = DXBC_TAG('A', 'o', 'n', '9'),
    DXBC_FX10 = DXBC_TAG('F', 'X', '1', '0'),
    DXBC_IFCE = DXBC_TAG('I', 'F', 'C', 'E'),
    DXBC_ILDN = DXBC_TAG('I', 'L', 'D', 'N'),
    DXBC_ISG1 = DXBC_TAG('I', 'S', 'G', '1'),
    DXBC_ISGN = DXBC_TAG('I', 'S', 'G', 'N'),
    DXBC_LIBH = DXBC_TAG('L', 'I', 'B', 'H'),
    DXBC_OSG1 = DXBC_TAG('O', 'S', 'G', '1'),
    DXBC_OSG5 = DXBC_TAG('O', 'S', 'G', '5'),
    DXBC_OSGN = DXBC_TAG('O', 'S', 'G', 'N'),
    DXBC_PCSG = DXBC_TAG('P', 'C', 'S', 'G'),
    DXBC_PRIV = DXBC_TAG('P', 'R', 'I', 'V'),
    DXBC_PSG1 = DXBC_TAG('P', 'S', 'G', '1'),
    DXBC_RDEF = DXBC_TAG('R', 'D', 'E', 'F'),
    DXBC_RTS0 = DXBC_TAG('R', 'T', 'S', '0'),
    DXBC_SDBG = DXBC_TAG('S', 'D', 'B', 'G'),
    DXBC_SFI0 = DXBC_TAG('S', 'F', 'I', '0'),
    DXBC_SHDR = DXBC_TAG('S', 'H', 'D', 'R'),
    DXBC_SHEX = DXBC_TAG('S', 'H', 'E', 'X'),
    DXBC_SPDB = DXBC_TAG('S', 'P', 'D', 'B'),
    DXBC_STAT = DXBC_TAG('S', 'T', 'A', 'T'),
    DXBC_XNAP = DXBC_TAG('X', 'N', 'A', 'P'),
    DXBC_XNAS = DXBC_TAG('X', 'N', 'A', 'S'),
};

/* A shader that calls printf, errorf or abort has a checksum that only the debug layer accepts. */
enum dxbc_checksum_kind
{
    DXBC_CHECKSUM_RETAIL,
    DXBC_CHECKSUM_DEBUG,
};

struct dxbc_chunk
{
    uint32_t tag, size;
    const char *data; /* Not aligned. NULL for an absent chunk. */
};

/* Refers to the bytes that it was read from. */
struct dxbc_container
{
    const char *data;
    uint32_t size, chunk_count;
    enum dxbc_checksum_kind checksum_kind;
    uint32_t damage_offset; /* Of the field that made it DXBC_DAMAGED. */
};

enum dxbc_status
{
    DXBC_VALID,
    DXBC_NOT_A_CONTAINER, /* Or not exactly one. */
    DXBC_WRONG_CHECKSUM,
    DXBC_DAMAGED, /* A chunk lies outside it. */
};

static inline uint32_t dxbc_u32(const void *data)
{
    uint32_t value;

    memcpy(&value, data, sizeof(value));
    return value;
}

enum dxbc_status dxbc_read(struct dxbc_container *container, const void *data, size_t size);
struct dxbc_chunk dxbc_chunk_at(const struct dxbc_container *container, uint32_t position);

/* The first chunk with the tag. */
struct dxbc_chunk dxbc_find(const struct dxbc_container *container, uint32_t tag);

/* SHEX or SHDR. */
struct dxbc_chunk dxbc_find_code(const struct dxbc_container *container);

/* The flags of SFI0, or 0. */
uint64_t dxbc_features(const struct dxbc_container *container);

struct dxbc_writer
{
    struct buffer *out;
    uint32_t start, chunk_start, chunks_begun;
};

/* Appends a container of exactly "chunk_count" chunks to "out". A chunk holds whatever is appended to "out" between
 * its dxbc_begin_chunk() and the next, or dxbc_end(). */
void dxbc_begin(struct dxbc_writer *writer, struct buffer *out, uint32_t chunk_count);
void dxbc_begin_chunk(struct dxbc_writer *writer, uint32_t tag);
void dxbc_add_chunk(struct dxbc_writer *writer, uint32_t tag, const void *data, size_t size);
void dxbc_end(struct dxbc_writer *writer, enum dxbc_checksum_kind kind);

#endif /* DXBC_CONTAINER_H */
