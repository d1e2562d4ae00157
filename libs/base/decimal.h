/* Decimal numbers, read without the C library, whose answer follows the application's locale. */

#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

#include "base/util.h"

/* Reads unsigned digits with an optional point and exponent, and ignores whatever follows them. The result is the
 * nearest double, with ties to even, or infinity. */
double decimal_to_double(const char *text, size_t length);

#endif /* BASE_DECIMAL_H */
