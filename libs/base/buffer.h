/* A growing run of bytes or text in an arena. */

#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stdarg.h>

#include "base/vector.h"

/* Set "arena" and zero the rest. */
struct buffer
{
    struct arena *arena;
    char *items;
    uint32_t count, capacity;
};

/* Adds "size" uninitialised bytes, whose address holds until the buffer next grows. */
static inline void *buffer_extend(struct buffer *buffer, size_t size)
{
    if (UNLIKELY(size >= buffer->capacity - buffer->count))
    {
        if (size > ARENA_LIMIT)
            arena_abandon(buffer->arena, ABANDON_OUT_OF_MEMORY);
        buffer->items = vector_grow(buffer->arena, buffer->items, &buffer->capacity, buffer->count + size + 120, 1);
    }
    buffer->count += (uint32_t)size;
    return buffer->items + buffer->count - size;
}

static inline void buffer_append(struct buffer *buffer, const void *data, size_t size)
{
    if (size)
        memcpy(buffer_extend(buffer, size), data, size);
}

static inline void buffer_u32(struct buffer *buffer, uint32_t value)
{
    buffer_append(buffer, &value, sizeof(value));
}

static inline void buffer_char(struct buffer *buffer, char c)
{
    buffer_append(buffer, &c, 1);
}

static inline void buffer_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

/* Not for floating point, whose form would follow the application's locale. */
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments);

/* Ends the contents with a NUL that is not counted. */
const char *buffer_string(struct buffer *buffer);

const char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);

#endif /* BASE_BUFFER_H */
