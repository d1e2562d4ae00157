#include <stdlib.h>

#include "../unit.h"
#include "dxbc/checksum.h"

static struct arena arena;

/* The sizes lie around those at which the ending takes a block of its own. The first word of each digest, of the
 * bytes 0, 1, 2 and so on, comes from a separate implementation. */
static void test_checksum(void)
{
    static const uint32_t cases[][3] = {
            {0, 0xf6600d14, 0xd44f8016},
            {55, 0x53552e84, 0x6c109e88},
            {56, 0x96ccf900, 0x8266825d},
            {63, 0x28d40044, 0xc407e600},
            {64, 0x6cb02ef4, 0x45fd2bbf},
            {200, 0x9621004f, 0x994241b5},
    };
    uint8_t data[200];

    for (size_t i = 0; i < sizeof(data); ++i)
        data[i] = (uint8_t)i;
    for (size_t i = 0; i < COUNT_OF(cases); ++i)
    {
        struct dxbc_checksum checksum;
        uint32_t retail[4], debug[4];

        dxbc_checksum_begin(&checksum, data, cases[i][0]);
        dxbc_checksum_end(&checksum, DXBC_CHECKSUM_RETAIL, retail);
        dxbc_checksum_end(&checksum, DXBC_CHECKSUM_DEBUG, debug);
        CHECK(retail[0] == cases[i][1] && debug[0] == cases[i][2]);
    }
}

static struct buffer build(enum dxbc_checksum_kind kind)
{
    struct buffer out = {.arena = &arena};
    struct dxbc_writer writer;

    dxbc_begin(&writer, &out, 2);
    dxbc_add_chunk(&writer, DXBC_PRIV, "odd", 3);
    dxbc_begin_chunk(&writer, DXBC_SFI0);
    buffer_u32(&out, 0x21);
    dxbc_end(&writer, kind);
    return out;
}

static void test_chunks(void)
{
    struct buffer out = build(DXBC_CHECKSUM_DEBUG);
    struct dxbc_container container;

    CHECK(dxbc_read(&container, out.items, out.count) == DXBC_VALID && out.count == 32 + 8 + 11 + 12);
    CHECK(container.chunk_count == 2 && container.checksum_kind == DXBC_CHECKSUM_DEBUG);
    CHECK(dxbc_find(&container, DXBC_PRIV).size == 3 && !memcmp(dxbc_chunk_at(&container, 0).data, "odd", 3));
    CHECK(dxbc_features(&container) == 0x21 && !dxbc_find_code(&container).data);
}

/* Changes one word, and gives the container the checksum that goes with it. */
static enum dxbc_status read_changed(size_t offset, uint32_t value)
{
    struct buffer out = build(DXBC_CHECKSUM_RETAIL);
    struct dxbc_container container;
    struct dxbc_checksum checksum;

    memcpy(out.items + offset, &value, sizeof(value));
    dxbc_checksum_begin(&checksum, out.items + 20, out.count - 20);
    dxbc_checksum_end(&checksum, DXBC_CHECKSUM_RETAIL, out.items + 4);
    return dxbc_read(&container, arena_copy(&arena, out.items, out.count), out.count);
}

static void test_damage(void)
{
    struct buffer out = build(DXBC_CHECKSUM_RETAIL);
    struct dxbc_container container;

    CHECK(dxbc_read(&container, NULL, 0) == DXBC_NOT_A_CONTAINER);
    CHECK(dxbc_read(&container, out.items, out.count - 1) == DXBC_NOT_A_CONTAINER);
    out.items[out.count - 1] ^= 1;
    CHECK(dxbc_read(&container, out.items, out.count) == DXBC_WRONG_CHECKSUM);

    CHECK(read_changed(59, 0) == DXBC_VALID);
    CHECK(read_changed(28, 0x40000000) == DXBC_DAMAGED);
    CHECK(read_changed(32, 56) == DXBC_DAMAGED);
    CHECK(read_changed(32, UINT32_MAX) == DXBC_DAMAGED);
    CHECK(read_changed(44, UINT32_MAX - 4) == DXBC_DAMAGED);
}

int main(void)
{
    if (setjmp(arena.abandon))
        abort();
    test_checksum();
    test_chunks();
    test_damage();
    arena_release(&arena);
    return unit_report();
}
