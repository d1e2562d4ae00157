#include <stdio.h>

#include "base/buffer.h"

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    int length;

    va_copy(again, arguments);
    length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length <= 0)
        return;
    vsnprintf(buffer_extend(buffer, (size_t)length + 1), (size_t)length + 1, format, arguments);
    --buffer->count;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_string(struct buffer *buffer)
{
    buffer_char(buffer, 0);
    --buffer->count;
    return buffer->items;
}

const char *arena_printf(struct arena *arena, const char *format, ...)
{
    struct buffer buffer = {.arena = arena};
    va_list arguments;

    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    return buffer_string(&buffer);
}
