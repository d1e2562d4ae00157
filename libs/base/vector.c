#include "base/vector.h"

#define FIRST_CAPACITY 8

void *vector_grow(struct arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    size_t grown = *capacity ? (size_t)*capacity * 2 : FIRST_CAPACITY;
    void *moved;

    if (grown < needed)
        grown = needed;
    moved = arena_array(arena, grown, item_size);
    if (*capacity)
        memcpy(moved, items, *capacity * item_size);
    *capacity = (uint32_t)grown;
    return moved;
}
