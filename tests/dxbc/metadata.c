#include <stdlib.h>

#include "../unit.h"
#include "dxbc/metadata.h"

static struct arena arena;
static struct buffer out;
static struct dxbc_writer writer;

static struct dxbc_writer *begin(void)
{
    out = (struct buffer){.arena = &arena};
    dxbc_begin(&writer, &out, 1);
    return &writer;
}

/* The chunk gets memory of its exact size, so that the sanitizer sees a read past its end. */
static struct dxbc_chunk end(void)
{
    struct dxbc_container container;
    struct dxbc_chunk chunk;

    dxbc_end(&writer, DXBC_CHECKSUM_RETAIL);
    CHECK(dxbc_read(&container, out.items, out.count) == DXBC_VALID);
    chunk = dxbc_chunk_at(&container, 0);
    chunk.data = arena_copy(&arena, chunk.data, chunk.size);
    return chunk;
}

static void test_signature(uint32_t tag, uint32_t record_size)
{
    struct dxbc_element elements[] = {
            {"UV", 0, 0, DXBC_COMPONENT_FLOAT, 0, 0x3, 0x1, 2, 1},
            {"UV", 1, 0, DXBC_COMPONENT_UINT, 1, 0xc, 0x8, 0, 0},
    };
    struct dxbc_signature read;
    struct dxbc_chunk chunk;

    dxbc_write_signature(begin(), &(struct dxbc_signature){tag, 2, elements});
    chunk = end();
    CHECK(chunk.size == 8 + 2 * record_size + 4 && !memcmp(chunk.data + chunk.size - 4, "UV\0\xab", 4));
    CHECK(dxbc_read_signature(&arena, chunk, &read) && read.count == 2);
    CHECK(read.elements[1].semantic_index == 1 && read.elements[1].mask == 0xc && read.elements[1].usage == 0x8);
    CHECK(read.elements[0].stream == (record_size > 24 ? 2 : 0) && read.elements[0].precision == (record_size > 28));
    chunk.size -= 2;
    CHECK(!dxbc_read_signature(&arena, chunk, &read));
}

static struct dxbc_chunk write_rdef(uint8_t major, uint8_t minor, const struct dxbc_type *type)
{
    static const uint32_t value[] = {1, 2};
    struct dxbc_variable variables[] = {
            {"a", 0, 8, DXBC_VARIABLE_USED, type, value, 3, 1, DXBC_NO_SLOT, 0},
            {"b", 16, 8, 0, type, value, DXBC_NO_SLOT, 0, DXBC_NO_SLOT, 0},
    };
    struct dxbc_buffer buffer = {"block", DXBC_CBUFFER, 32, 0, 2, variables};
    struct dxbc_binding binding = {.name = "block", .slot = 4, .count = 1, .space = 5, .range_id = 6};

    dxbc_write_rdef(
            begin(), &(struct dxbc_rdef){DXBC_PIXEL_PROGRAM, major, minor, 0x100, "me", 0, 1, 1, &binding, &buffer});
    return end();
}

static const struct dxbc_type scalar = {DXBC_CLASS_SCALAR, DXBC_FLOAT, 1, 1, .name = "float"};

static void test_rdef(uint8_t major, uint8_t minor, uint32_t size)
{
    const struct dxbc_member members[] = {{"a", &scalar, 0}, {"y", &scalar, 4}};
    const struct dxbc_type pair = {DXBC_CLASS_STRUCT, DXBC_VOID, 1, 2, 0, 2, members, .name = "pair"};
    struct dxbc_chunk chunk = write_rdef(major, minor, &pair), again;
    const struct dxbc_variable *variables;
    struct dxbc_rdef read;

    CHECK(chunk.size == size);
    CHECK(dxbc_read_rdef(&arena, chunk, &read));
    variables = read.buffers[0].variables;
    CHECK(read.bindings[0].name == read.buffers[0].name && variables[0].name == variables[1].type->members[0].name);
    CHECK(variables[0].type == variables[1].type && variables[0].default_value == variables[1].default_value);
    CHECK(variables[0].type->members[1].offset == 4 && dxbc_u32(variables[1].default_value) == 1);
    CHECK(major < 5 ? !variables[0].type->name && variables[0].first_texture == DXBC_NO_SLOT
                    : !strcmp(variables[0].type->name, "pair") && variables[0].first_texture == 3);
    CHECK(major == 5 && minor ? read.bindings[0].space == 5 && read.bindings[0].range_id == 6
                              : !read.bindings[0].space && read.bindings[0].range_id == 4);

    dxbc_write_rdef(begin(), &read);
    again = end();
    CHECK(again.size == chunk.size && !memcmp(again.data, chunk.data, chunk.size));
}

/* Each level has "width" members of the level below. */
static bool reads_nested(unsigned int depth, uint16_t width)
{
    const struct dxbc_type *type = &scalar;
    struct dxbc_rdef read;

    while (depth--)
    {
        struct dxbc_member *members = ARENA_ARRAY(&arena, struct dxbc_member, width);
        struct dxbc_type level = {DXBC_CLASS_STRUCT, .member_count = width, .members = members};

        for (unsigned int i = 0; i < width; ++i)
            members[i] = (struct dxbc_member){"m", type, 0};
        type = arena_copy(&arena, &level, sizeof(level));
    }
    return dxbc_read_rdef(&arena, write_rdef(5, 0, type), &read);
}

static void test_type_limits(void)
{
    const struct dxbc_member member = {"m", &scalar, 0x12345678};
    struct dxbc_chunk chunk =
            write_rdef(4, 0, &(struct dxbc_type){DXBC_CLASS_STRUCT, .member_count = 1, .members = &member});
    struct dxbc_rdef read;
    uint32_t offset = 0, outer;

    CHECK(reads_nested(60, 1) && !reads_nested(70, 1));
    CHECK(reads_nested(14, 2) && !reads_nested(40, 2));

    /* Makes the struct, which follows its member, that member's type. */
    while (dxbc_u32(chunk.data + offset) != member.offset)
        offset += sizeof(uint32_t);
    outer = offset + sizeof(uint32_t);
    CHECK(dxbc_read_rdef(&arena, chunk, &read));
    memcpy((char *)chunk.data + offset - sizeof(uint32_t), &outer, sizeof(outer));
    CHECK(!dxbc_read_rdef(&arena, chunk, &read));
}

static void test_interfaces(void)
{
    struct dxbc_class_type type = {"Lamp", 2, 1, 0};
    struct dxbc_class_instance instance = {"lamps", 0, 3, 1, 5, 7, DXBC_INSTANCE_NO_SLOT};
    struct dxbc_interface_slots range = {4, 1, &(uint16_t){0}, &(uint32_t){9}};
    struct dxbc_interfaces read;
    struct dxbc_chunk chunk;

    dxbc_write_interfaces(begin(), &(struct dxbc_interfaces){1, 1, 1, &type, &instance, &range});
    chunk = end();
    CHECK(dxbc_read_interfaces(&arena, chunk, &read) && dxbc_interface_slot_count(&read) == 4);
    CHECK_TEXT(read.types[0].name, "Lamp");
    CHECK(read.types[0].buffer_stride == 2 && read.instances[0].buffer_offset == 5 && read.ranges[0].tables[0] == 9);
    chunk.size = 80;
    CHECK(!dxbc_read_interfaces(&arena, chunk, &read));
}

int main(void)
{
    if (setjmp(arena.abandon))
        abort();
    test_signature(DXBC_ISGN, 24);
    test_signature(DXBC_OSG5, 28);
    test_signature(DXBC_PSG1, 32);
    test_rdef(4, 1, 220);
    test_rdef(5, 0, 336);
    test_rdef(5, 1, 344);
    test_type_limits();
    test_interfaces();
    arena_release(&arena);
    return unit_report();
}
