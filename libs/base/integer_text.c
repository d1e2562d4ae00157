#include "base/integer_text.h"

void buffer_digits(struct buffer *buffer, uint32_t value, unsigned int width, char fill)
{
    unsigned int length = 1;
    char *start, *next;

    for (uint32_t rest = value; rest >= 10; rest /= 10)
        ++length;
    length = max_u32(length, width);
    start = buffer_extend(buffer, length);
    next = start + length;
    do
        *--next = (char)('0' + value % 10);
    while (value /= 10);
    while (next > start)
        *--next = fill;
}

void buffer_signed(struct buffer *buffer, int32_t value)
{
    if (value < 0)
        buffer_char(buffer, '-');
    buffer_unsigned(buffer, value < 0 ? 0u - (uint32_t)value : (uint32_t)value);
}

void buffer_hex(struct buffer *buffer, uint32_t value, bool capitals)
{
    const char *digits = capitals ? "0123456789ABCDEF" : "0123456789abcdef";
    char *text = buffer_extend(buffer, 10);

    text[0] = '0';
    text[1] = 'x';
    for (unsigned int i = 9; i >= 2; --i, value >>= 4)
        text[i] = digits[value & 0xf];
}

void buffer_align_left(struct buffer *buffer, uint32_t start, uint32_t width)
{
    buffer_repeat(buffer, ' ', width - min_u32(buffer->count - start, width));
}

void buffer_align_right(struct buffer *buffer, uint32_t start, uint32_t width)
{
    uint32_t length = buffer->count - start;

    if (length >= width)
        return;
    buffer_extend(buffer, width - length);
    memmove(buffer->items + start + width - length, buffer->items + start, length);
    memset(buffer->items + start, ' ', width - length);
}
