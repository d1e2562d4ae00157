/* Growable arrays in an arena. A zeroed vector is empty. Growth moves the items: hold indices, not pointers. */

#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "base/arena.h"

#define VECTOR(type) \
    struct \
    { \
        type *items; \
        uint32_t count, capacity; \
    }

void *vector_grow(struct arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size);

/* Makes room for "extra" more items. */
#define VECTOR_RESERVE(arena, vector, extra) \
    ((void)(UNLIKELY((vector).capacity - (vector).count < (extra)) \
            && ((vector).items = vector_grow(arena, (vector).items, &(vector).capacity, \
                        (size_t)(vector).count + (extra), sizeof(__typeof__(*(vector).items))))))

/* Adds an uninitialised item and yields its address. */
#define VECTOR_ADD(arena, vector) (VECTOR_RESERVE(arena, vector, 1), &(vector).items[(vector).count++])

/* The item is evaluated before the vector grows, so it may be computed from the vector. */
#define VECTOR_PUSH(arena, vector, ...) \
    do \
    { \
        __typeof__(*(vector).items) pushed_item = __VA_ARGS__; \
        *VECTOR_ADD(arena, vector) = pushed_item; \
    } while (0)

#define VECTOR_LAST(vector) ((vector).items[(vector).count - 1])

#endif /* BASE_VECTOR_H */
