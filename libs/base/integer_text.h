/* Integers and table columns as text, for code that prints too much to pay for a format string. */

#ifndef BASE_INTEGER_TEXT_H
#define BASE_INTEGER_TEXT_H

#include "base/buffer.h"

static inline void buffer_repeat(struct buffer *buffer, char c, size_t count)
{
    if (count)
        memset(buffer_extend(buffer, count), c, count);
}

/* At least "width" characters, with "fill" before the digits. */
void buffer_digits(struct buffer *buffer, uint32_t value, unsigned int width, char fill);

static inline void buffer_unsigned(struct buffer *buffer, uint32_t value)
{
    if (value < 10)
        buffer_char(buffer, (char)('0' + value));
    else
        buffer_digits(buffer, value, 0, ' ');
}

void buffer_signed(struct buffer *buffer, int32_t value);

/* "0x" and eight digits. */
void buffer_hex(struct buffer *buffer, uint32_t value, bool capitals);

/* These widen the text from offset "start" on to at least "width" characters. */
void buffer_align_left(struct buffer *buffer, uint32_t start, uint32_t width);
void buffer_align_right(struct buffer *buffer, uint32_t start, uint32_t width);

#endif /* BASE_INTEGER_TEXT_H */
