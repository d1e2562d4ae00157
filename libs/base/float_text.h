/* Floating-point numbers as "%f" prints them in a Direct3D listing, whatever the locale, the C library and the state
 * of the floating-point unit: every digit exact, a tie rounded away from zero, and 1.#INF00, 1.#QNAN0 or -1.#IND00
 * for what is not a number. */

#ifndef BASE_FLOAT_TEXT_H
#define BASE_FLOAT_TEXT_H

#include "base/buffer.h"

void buffer_float_bits(struct buffer *buffer, uint32_t bits);
void buffer_double_bits(struct buffer *buffer, uint64_t bits);

#endif /* BASE_FLOAT_TEXT_H */
