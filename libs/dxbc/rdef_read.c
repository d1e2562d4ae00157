#include "dxbc/rdef_records.h"

/* Users of the types walk them recursively and visit a shared one each time that it occurs. Both limits are far
 * above what fits in a shader's buffers. */
#define MAX_TYPE_DEPTH 128
#define MAX_VISITS (1u << 22)

/* A type or a table of members. Its depth is 0 while it is being read. */
struct node
{
    const void *item;
    uint32_t depth, visits;
};

struct rdef_reader
{
    struct chunk_reader chunk;
    struct record_sizes sizes;
    struct map node_numbers; /* By member count and offset. */
    VECTOR(struct node) nodes;
    unsigned int depth;
};

static const struct dxbc_type no_type;

static const void *read_node(struct rdef_reader *reader, uint32_t offset, uint32_t member_count, struct node *parent);

static const struct dxbc_type *read_type_at(struct rdef_reader *reader, uint32_t offset, struct node *parent)
{
    const struct dxbc_type *type = read_node(reader, offset, 0, parent);

    return type ? type : &no_type;
}

static void read_members(struct rdef_reader *reader, uint32_t offset, uint32_t count, struct node *node)
{
    struct dxbc_member *members;

    count = chunk_table(&reader->chunk, offset, count, reader->sizes.member);
    node->item = members = ARENA_ARRAY(reader->chunk.arena, struct dxbc_member, count);
    for (uint32_t i = 0; i < count; ++i)
    {
        struct member_record record;

        chunk_read(&reader->chunk, offset + i * reader->sizes.member, &record, sizeof(record));
        members[i] = (struct dxbc_member){
                chunk_string(&reader->chunk, record.name), read_type_at(reader, record.type, node), record.offset};
    }
}

static void read_type(struct rdef_reader *reader, uint32_t offset, struct node *node)
{
    struct dxbc_type *type = ARENA_ARRAY(reader->chunk.arena, struct dxbc_type, 1);
    struct type_record record = {0};

    chunk_read(&reader->chunk, offset, &record, reader->sizes.type);
    *type = (struct dxbc_type){.type_class = record.type_class,
            .base_type = record.base_type,
            .rows = record.rows,
            .columns = record.columns,
            .elements = record.elements,
            .member_count = record.member_count,
            .name = record.name ? chunk_string(&reader->chunk, record.name) : NULL};
    node->item = type;
    if (record.member_count)
        type->members = read_node(reader, record.members, record.member_count, node);
    if (record.pointee)
        type->pointee = read_type_at(reader, record.pointee, node);
    if (record.base_class)
    {
        /* It is the first member too, and is visited as that. */
        uint32_t visits = node->visits;

        type->base_class = read_type_at(reader, record.base_class, node);
        node->visits = visits;
    }
    if (record.interface_count)
    {
        uint32_t count = chunk_table(&reader->chunk, record.interfaces, record.interface_count, sizeof(uint32_t));
        const struct dxbc_type **interfaces = ARENA_ARRAY(reader->chunk.arena, const struct dxbc_type *, count);

        for (uint32_t i = 0; i < count; ++i)
            interfaces[i] =
                    read_type_at(reader, dxbc_u32(reader->chunk.data + record.interfaces + i * sizeof(uint32_t)), node);
        type->interface_count = count;
        type->interfaces = interfaces;
    }
}

/* Reads a table of members, or a type if their count is 0. */
static const void *read_node(struct rdef_reader *reader, uint32_t offset, uint32_t member_count, struct node *parent)
{
    uint32_t *slot = map_slot(&reader->node_numbers, (uint64_t)member_count << 32 | offset), number = *slot;
    struct node node = {.depth = 1, .visits = 1};

    if (number)
    {
        node = reader->nodes.items[number - 1];
    }
    else if (reader->depth < MAX_TYPE_DEPTH && !reader->chunk.malformed)
    {
        VECTOR_PUSH(reader->chunk.arena, reader->nodes, (struct node){0});
        *slot = number = reader->nodes.count;
        ++reader->depth;
        if (member_count)
            read_members(reader, offset, member_count, &node);
        else
            read_type(reader, offset, &node);
        --reader->depth;
        reader->nodes.items[number - 1] = node;
    }
    parent->depth = max_u32(parent->depth, node.depth + 1);
    parent->visits = min_u32(parent->visits + node.visits, MAX_VISITS);
    reader->chunk.malformed |= !node.item || node.depth > MAX_TYPE_DEPTH || parent->visits == MAX_VISITS;
    return node.item;
}

static void read_buffer(struct rdef_reader *reader, uint32_t offset, struct dxbc_buffer *buffer, struct node *root)
{
    struct chunk_reader *chunk = &reader->chunk;
    struct buffer_record head;
    uint32_t count;

    chunk_read(chunk, offset, &head, sizeof(head));
    count = chunk_table(chunk, head.variables, head.variable_count, reader->sizes.variable);
    *buffer = (struct dxbc_buffer){chunk_string(chunk, head.name), head.type, head.size, head.flags, count,
            ARENA_ARRAY(chunk->arena, struct dxbc_variable, count)};
    for (uint32_t i = 0; i < count; ++i)
    {
        struct variable_record record = {.first_texture = DXBC_NO_SLOT, .first_sampler = DXBC_NO_SLOT};
        bool has_default;

        chunk_read(chunk, head.variables + i * reader->sizes.variable, &record, reader->sizes.variable);
        has_default = record.default_value && chunk_holds(chunk, record.default_value, record.size);
        buffer->variables[i] = (struct dxbc_variable){chunk_string(chunk, record.name), record.offset, record.size,
                record.flags, read_type_at(reader, record.type, root),
                has_default ? chunk->data + record.default_value : NULL, record.first_texture, record.texture_count,
                record.first_sampler, record.sampler_count};
    }
}

static void read_binding(struct rdef_reader *reader, uint32_t offset, struct dxbc_binding *binding)
{
    struct binding_record record = {0};

    chunk_read(&reader->chunk, offset, &record, reader->sizes.binding);
    *binding = (struct dxbc_binding){chunk_string(&reader->chunk, record.name), record.type, record.return_type,
            record.dimension, record.samples, record.slot, record.count, record.flags, record.space,
            reader->sizes.binding == sizeof(record) ? record.range_id : record.slot};
}

bool dxbc_read_rdef(struct arena *arena, struct dxbc_chunk chunk, struct dxbc_rdef *rdef)
{
    struct rdef_reader reader = {.node_numbers.arena = arena};
    struct header_record header = {0};
    struct node root = {0};

    *rdef = (struct dxbc_rdef){0};
    if (!chunk.data)
        return true;
    chunk_reader_init(&reader.chunk, arena, chunk);
    chunk_read(&reader.chunk, 0, &header, offsetof(struct header_record, magic));
    reader.sizes = rdef_record_sizes(header.major, header.minor);
    chunk_read(&reader.chunk, 0, &header, reader.sizes.header);
    *rdef = (struct dxbc_rdef){.program_type = header.program_type,
            .major = header.major,
            .minor = header.minor,
            .compile_flags = header.compile_flags,
            .creator = chunk_string(&reader.chunk, header.creator),
            .interface_slots = header.interface_slots};

    rdef->binding_count = chunk_table(&reader.chunk, header.bindings, header.binding_count, reader.sizes.binding);
    rdef->bindings = ARENA_ARRAY(arena, struct dxbc_binding, rdef->binding_count);
    for (uint32_t i = 0; i < rdef->binding_count; ++i)
        read_binding(&reader, header.bindings + i * reader.sizes.binding, &rdef->bindings[i]);

    rdef->buffer_count = chunk_table(&reader.chunk, header.buffers, header.buffer_count, reader.sizes.buffer);
    rdef->buffers = ARENA_ARRAY(arena, struct dxbc_buffer, rdef->buffer_count);
    for (uint32_t i = 0; i < rdef->buffer_count; ++i)
        read_buffer(&reader, header.buffers + i * reader.sizes.buffer, &rdef->buffers[i], &root);
    return !reader.chunk.malformed;
}

char dxbc_register_letter(uint32_t binding_type)
{
    switch (binding_type)
    {
        case DXBC_BIND_CBUFFER: return 'b';
        case DXBC_BIND_SAMPLER: return 's';
        case DXBC_BIND_TBUFFER:
        case DXBC_BIND_TEXTURE:
        case DXBC_BIND_STRUCTURED:
        case DXBC_BIND_RAW: return 't';
        default: return 'u';
    }
}
