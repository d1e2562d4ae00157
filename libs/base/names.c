#include "base/names.h"

#define FIRST_CAPACITY 512

static uint32_t load_u32(const char *text)
{
    uint32_t word;

    memcpy(&word, text, sizeof(word));
    return word;
}

static uint32_t hash_text(const char *text, size_t length)
{
    uint32_t hash = (uint32_t)length;

    if (length < 4)
    {
        for (size_t i = 0; i < length; ++i)
            hash = hash << 8 | (uint8_t)text[i];
        return hash_mix(0, hash);
    }
    for (size_t i = 0; i + 4 < length; i += 4)
        hash = hash_mix(hash, load_u32(text + i));
    return hash_mix(hash_mix(hash, load_u32(text + length - 4)), 0);
}

/* Names are short, and a call to memcmp() costs more than the whole comparison. */
static bool same_text(const char *a, const char *b, size_t length)
{
    if (length < 4)
        return !length || (a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1]);
    for (size_t i = 0; i + 4 < length; i += 4)
    {
        if (load_u32(a + i) != load_u32(b + i))
            return false;
    }
    return load_u32(a + length - 4) == load_u32(b + length - 4);
}

static NOINLINE void grow(struct name_table *table)
{
    uint32_t capacity = table->capacity ? table->capacity * 4 : FIRST_CAPACITY;
    struct name **slots = ARENA_ZEROED(table->arena, struct name *, capacity);

    for (uint32_t i = 0; i < table->capacity; ++i)
    {
        struct name *name = table->slots[i];
        uint32_t at;

        if (!name)
            continue;
        for (at = name->hash & (capacity - 1); slots[at];)
            at = (at + 1) & (capacity - 1);
        slots[at] = name;
    }
    table->slots = slots;
    table->capacity = capacity;
}

struct name *name_intern(struct name_table *table, const char *text, size_t length)
{
    uint32_t hash = hash_text(text, length), at;
    struct name *name;

    if (UNLIKELY(table->count * 2 >= table->capacity))
        grow(table);
    for (at = hash & (table->capacity - 1); (name = table->slots[at]); at = (at + 1) & (table->capacity - 1))
    {
        if (name->hash == hash && name->length == length && same_text(name->text, text, length))
            return name;
    }

    name = arena_alloc(table->arena, sizeof(*name) + length + 1);
    *name = (struct name){.hash = hash, .length = (uint32_t)length};
    memcpy(name->text, text, length);
    name->text[length] = 0;
    ++table->count;
    return table->slots[at] = name;
}
