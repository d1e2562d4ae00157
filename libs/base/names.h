/* Interned names: one record per spelling, so that comparing names and finding their meaning follow a pointer. */

#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/arena.h"

struct name
{
    /* For the table's users. All start as zero. */
    void *macro;
    void *symbol;
    uint32_t tag;

    uint32_t hash, length;
    char text[]; /* Terminated. */
};

/* Set "arena" and zero the rest. */
struct name_table
{
    struct arena *arena;
    struct name **slots;
    uint32_t count, capacity;
};

struct name *name_intern(struct name_table *table, const char *text, size_t length);

#endif /* BASE_NAMES_H */
