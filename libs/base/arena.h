/* The memory of one job, freed at once, and the one way to abandon that job. */

#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <setjmp.h>

#include "base/util.h"

/* What setjmp(arena->abandon) returns. */
enum abandon_reason
{
    ABANDON_OUT_OF_MEMORY = 1,
    ABANDON_ERROR, /* The diagnostics say which. */
};

/* Zero it, then call setjmp(arena->abandon) before the first allocation. No allocation returns failure. */
struct arena
{
    char *next, *end;
    struct arena_block *blocks;
    size_t total;
    jmp_buf abandon;
};

#define ARENA_ALIGNMENT 8
/* A job that needs more than this runs out of memory. */
#define ARENA_LIMIT ((size_t)1 << 30)

_Noreturn void arena_abandon(struct arena *arena, enum abandon_reason reason);
void arena_release(struct arena *arena);

/* Frees the empty blocks that are kept for later jobs. */
void arena_drain_pool(void);

void *arena_alloc_in_new_block(struct arena *arena, size_t size);

static inline void *arena_alloc(struct arena *arena, size_t size)
{
    char *memory = arena->next;

#ifndef DECANT_CHECKED
    /* The room left is a multiple of the alignment, so the rounded size fits too. */
    if (LIKELY(size < (size_t)(arena->end - memory)))
    {
        arena->next = memory + ((size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1));
        return memory;
    }
#endif
    memory = arena_alloc_in_new_block(arena, size);
    return memory;
}

static inline void *arena_array(struct arena *arena, size_t count, size_t item_size)
{
    if (UNLIKELY(count > ARENA_LIMIT / item_size))
        arena_abandon(arena, ABANDON_OUT_OF_MEMORY);
    return arena_alloc(arena, count * item_size);
}

static inline void *arena_zeroed(struct arena *arena, size_t count, size_t item_size)
{
    return memset(arena_array(arena, count, item_size), 0, count * item_size);
}

void *arena_copy(struct arena *arena, const void *data, size_t size);

/* Copies "length" characters and adds a terminator. */
char *arena_string(struct arena *arena, const char *text, size_t length);

#define ARENA_ARRAY(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))
#define ARENA_ZEROED(arena, type, count) ((type *)arena_zeroed(arena, count, sizeof(type)))
#define ARENA_NEW(arena, type) ARENA_ZEROED(arena, type, 1)

#endif /* BASE_ARENA_H */
