#include "../unit.h"
#include "base/buffer.h"
#include "base/map.h"
#include "base/names.h"

static struct arena arena;

static void test_vector_keeps_items_as_it_grows(void)
{
    VECTOR(uint32_t) squares = {0};

    for (uint32_t i = 0; i < 1000; ++i)
        VECTOR_PUSH(&arena, squares, i ? VECTOR_LAST(squares) + 2 * i - 1 : 0);
    CHECK(squares.count == 1000 && squares.items[12] == 144 && squares.items[999] == 999 * 999);
}

static void test_map(void)
{
    struct map map = {.arena = &arena};

    CHECK(!map_get(&map, 0));
    for (uint32_t i = 0; i < 1000; ++i)
        *map_slot(&map, (uint64_t)i << 32) = i + 1;
    CHECK(map_get(&map, 0) == 1 && map_get(&map, (uint64_t)999 << 32) == 1000 && !map_get(&map, 999));
}

static void test_names_are_unique(void)
{
    struct name_table table = {.arena = &arena};
    struct name *first = name_intern(&table, "position", 8);

    for (unsigned int i = 0; i < 2000; ++i)
    {
        const char *text = arena_printf(&arena, "n%u", i);

        name_intern(&table, text, strlen(text));
    }
    CHECK(table.count == 2001);
    CHECK(name_intern(&table, "positions", 8) == first);
    CHECK_TEXT(name_intern(&table, "positions", 9)->text, "positions");
}

static void test_a_huge_request_abandons_the_job(void)
{
    switch (setjmp(arena.abandon))
    {
        case 0: CHECK(!ARENA_ARRAY(&arena, uint64_t, SIZE_MAX / 4)); break;
        case ABANDON_OUT_OF_MEMORY: CHECK(arena.total < ARENA_LIMIT); break;
        default: CHECK(!"another reason");
    }
}

int main(void)
{
    test_vector_keeps_items_as_it_grows();
    test_map();
    test_names_are_unique();
    test_a_huge_request_abandons_the_job();
    arena_release(&arena);
    return unit_report();
}
