/* Blocks come in powers of two and return to a bounded pool, since touching fresh pages costs more than compiling a
 * typical shader does. */

#include <stdatomic.h>
#include <stdlib.h>

#include "base/arena.h"

#define BLOCK_SIZE ((size_t)128 << 10)
#define POOL_CLASS_COUNT 6
#define POOL_LIMIT ((size_t)16 << 20)

struct arena_block
{
    struct arena_block *next;
    size_t size; /* With this header. */
};

static struct
{
    atomic_flag busy;
    size_t total;
    struct arena_block *blocks[POOL_CLASS_COUNT];
} pool = {.busy = ATOMIC_FLAG_INIT};

/* A thread that finds the pool busy uses the C library instead, so none ever waits. */
static bool try_lock_pool(void)
{
    return !atomic_flag_test_and_set_explicit(&pool.busy, memory_order_acquire);
}

static void unlock_pool(void)
{
    atomic_flag_clear_explicit(&pool.busy, memory_order_release);
}

static unsigned int size_class(size_t size)
{
    unsigned int index = 0;

    while (index < POOL_CLASS_COUNT && BLOCK_SIZE << index < size)
        ++index;
    return index;
}

static struct arena_block *take_block(size_t size)
{
    unsigned int index = size_class(size);
    struct arena_block *block = NULL;

#ifdef DECANT_CHECKED
    /* One exact block per allocation lets the address sanitizer see overruns. */
    index = POOL_CLASS_COUNT;
#endif
    if (index < POOL_CLASS_COUNT)
    {
        size = BLOCK_SIZE << index;
        if (try_lock_pool())
        {
            if ((block = pool.blocks[index]))
            {
                pool.blocks[index] = block->next;
                pool.total -= size;
            }
            unlock_pool();
        }
    }
    if (!block && (block = malloc(size)))
        block->size = size;
    return block;
}

static void return_block(struct arena_block *block)
{
    unsigned int index = size_class(block->size);

    if (index < POOL_CLASS_COUNT && block->size == BLOCK_SIZE << index && try_lock_pool())
    {
        if (pool.total + block->size <= POOL_LIMIT)
        {
            block->next = pool.blocks[index];
            pool.blocks[index] = block;
            pool.total += block->size;
            block = NULL;
        }
        unlock_pool();
    }
    free(block);
}

void arena_drain_pool(void)
{
    if (!try_lock_pool())
        return;
    for (unsigned int i = 0; i < POOL_CLASS_COUNT; ++i)
    {
        for (struct arena_block *block; (block = pool.blocks[i]); free(block))
            pool.blocks[i] = block->next;
    }
    pool.total = 0;
    unlock_pool();
}

void arena_abandon(struct arena *arena, enum abandon_reason reason)
{
    longjmp(arena->abandon, (int)reason);
}

void *arena_alloc_in_new_block(struct arena *arena, size_t size)
{
    struct arena_block *block;
    size_t used, room;

    if (size > ARENA_LIMIT || arena->total > ARENA_LIMIT - size || !(block = take_block(sizeof(*block) + size)))
        arena_abandon(arena, ABANDON_OUT_OF_MEMORY);
    block->next = arena->blocks;
    arena->blocks = block;
    arena->total += block->size;

    used = (sizeof(*block) + size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    room = block->size > used ? (block->size - used) & ~(size_t)(ARENA_ALIGNMENT - 1) : 0;
    if (room > (size_t)(arena->end - arena->next))
    {
        arena->next = (char *)block + used;
        arena->end = arena->next + room;
    }
    return block + 1;
}

void arena_release(struct arena *arena)
{
    for (struct arena_block *block; (block = arena->blocks); return_block(block))
        arena->blocks = block->next;
    arena->next = arena->end = NULL;
    arena->total = 0;
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);

    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);

    if (length)
        memcpy(copy, text, length);
    copy[length] = 0;
    return copy;
}
