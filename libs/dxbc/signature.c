#include "dxbc/signature.h"
#include "dxbc/chunk_io.h"

struct header
{
    uint32_t count, offset;
};

/* The older tags leave out the last field, or the first and the last. */
struct record
{
    uint32_t stream, name, semantic_index, system_value, component_type, register_index;
    uint8_t mask, usage, padding[2];
    uint32_t precision;
};

struct record_part
{
    uint32_t start, size;
};

static struct record_part stored_part(uint32_t tag)
{
    uint32_t start = offsetof(struct record, name), end = offsetof(struct record, precision);

    if (tag == DXBC_ISG1 || tag == DXBC_OSG1 || tag == DXBC_PSG1)
        return (struct record_part){0, sizeof(struct record)};
    return tag == DXBC_OSG5 ? (struct record_part){0, end} : (struct record_part){start, end - start};
}

struct dxbc_chunk dxbc_find_signature(const struct dxbc_container *container, enum dxbc_signature_kind kind)
{
    static const uint32_t tags[DXBC_SIGNATURE_KINDS][3] = {
            [DXBC_INPUTS] = {DXBC_ISG1, DXBC_ISGN},
            [DXBC_OUTPUTS] = {DXBC_OSG1, DXBC_OSG5, DXBC_OSGN},
            [DXBC_PATCH_CONSTANTS] = {DXBC_PSG1, DXBC_PCSG},
    };
    struct dxbc_chunk chunk = {0};

    for (unsigned int i = 0; i < COUNT_OF(tags[kind]) && tags[kind][i] && !chunk.data; ++i)
        chunk = dxbc_find(container, tags[kind][i]);
    return chunk;
}

bool dxbc_read_signature(struct arena *arena, struct dxbc_chunk chunk, struct dxbc_signature *signature)
{
    struct record_part part = stored_part(chunk.tag);
    struct chunk_reader reader;
    struct header header;

    *signature = (struct dxbc_signature){.tag = chunk.tag};
    if (!chunk.data)
        return true;
    chunk_reader_init(&reader, arena, chunk);
    chunk_read(&reader, 0, &header, sizeof(header));
    signature->count = chunk_table(&reader, header.offset, header.count, part.size);
    signature->elements = ARENA_ARRAY(arena, struct dxbc_element, signature->count);
    for (uint32_t i = 0; i < signature->count; ++i)
    {
        struct record record = {0};

        chunk_read(&reader, header.offset + i * part.size, (char *)&record + part.start, part.size);
        signature->elements[i] = (struct dxbc_element){chunk_string(&reader, record.name), record.semantic_index,
                record.system_value, record.component_type, record.register_index, record.mask, record.usage,
                record.stream, record.precision};
    }
    return !reader.malformed;
}

void dxbc_write_signature(struct dxbc_writer *writer, const struct dxbc_signature *signature)
{
    struct header header = {signature->count, sizeof(header)};
    struct record_part part = stored_part(signature->tag);
    struct chunk_writer chunk;

    dxbc_begin_chunk(writer, signature->tag);
    chunk = chunk_writer_make(writer->out);
    chunk_add(&chunk, &header, sizeof(header));
    chunk_reserve(&chunk, (size_t)signature->count * part.size);
    for (uint32_t i = 0; i < signature->count; ++i)
    {
        const struct dxbc_element *element = &signature->elements[i];
        struct record record = {element->stream, chunk_share_string(&chunk, element->name), element->semantic_index,
                element->system_value, element->component_type, element->register_index, element->mask, element->usage,
                {0}, element->precision};

        chunk_patch(&chunk, header.offset + i * part.size, (char *)&record + part.start, part.size);
    }
    chunk_align(&chunk);
}
