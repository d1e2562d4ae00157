/* A hash map from 64-bit keys to non-zero 32-bit values. */

#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

/* Set "arena" and zero the rest. */
struct map
{
    struct arena *arena;
    struct map_entry *entries;
    uint32_t count, capacity;
};

/* Returns 0 for an absent key. */
uint32_t map_get(const struct map *map, uint64_t key);

/* Where the key's value is kept, which is 0 for a new key. The address holds until the next call. */
uint32_t *map_slot(struct map *map, uint64_t key);

#endif /* BASE_MAP_H */
