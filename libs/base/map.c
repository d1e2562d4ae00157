#include "base/map.h"

#define FIRST_CAPACITY 32

struct map_entry
{
    uint32_t key_low, key_high, value;
};

static struct map_entry *find(const struct map *map, uint32_t low, uint32_t high)
{
    for (uint32_t at = hash_mix(hash_mix(0, low), high);; ++at)
    {
        struct map_entry *entry = &map->entries[at & (map->capacity - 1)];

        if (!entry->value || (entry->key_low == low && entry->key_high == high))
            return entry;
    }
}

static void grow(struct map *map)
{
    const struct map old = *map;

    map->capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    map->entries = ARENA_ZEROED(map->arena, struct map_entry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; ++i)
    {
        if (old.entries[i].value)
            *find(map, old.entries[i].key_low, old.entries[i].key_high) = old.entries[i];
    }
}

uint32_t map_get(const struct map *map, uint64_t key)
{
    return map->count ? find(map, (uint32_t)key, (uint32_t)(key >> 32))->value : 0;
}

uint32_t *map_slot(struct map *map, uint64_t key)
{
    struct map_entry *entry;

    if (map->count * 2 >= map->capacity)
        grow(map);
    entry = find(map, (uint32_t)key, (uint32_t)(key >> 32));
    if (!entry->value)
    {
        *entry = (struct map_entry){(uint32_t)key, (uint32_t)(key >> 32), 0};
        ++map->count;
    }
    return &entry->value;
}
