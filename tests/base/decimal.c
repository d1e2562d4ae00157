/* The GNU C library rounds correctly, and this program runs in the "C" locale. */

#include <math.h>
#include <stdlib.h>

#include "../unit.h"
#include "base/decimal.h"

static uint64_t random_bits(void)
{
    static uint64_t state = 1;

    state = state * 6364136223846793005u + 1442695040888963407u;
    return state ^ state >> 32;
}

static bool reads_like_strtod(const char *text)
{
    bool same = decimal_to_double(text, strlen(text)) == strtod(text, NULL);

    if (!same)
        printf("misread: %s\n", text);
    return same;
}

static bool reads_random_digits(void)
{
    char text[64];
    size_t length = 2 + random_bits() % 30;

    for (size_t i = 0; i < length; ++i)
        text[i] = (char)('0' + random_bits() % 10);
    text[random_bits() % length] = '.';
    text[length] = 0;
    if (random_bits() & 1)
        (void)snprintf(text + length, sizeof(text) - length, "e%d", (int)(random_bits() % 700) - 360);
    return reads_like_strtod(text);
}

/* The point halfway between two neighbouring doubles, and a number that exceeds it in the 900th digit. */
static bool breaks_tie(uint64_t bits)
{
    char text[1024];
    double low;

    memcpy(&low, &bits, sizeof(low));
    (void)snprintf(text, sizeof(text), "%.900Le", ((long double)low + nextafter(low, INFINITY)) / 2);
    if (!reads_like_strtod(text))
        return false;
    text[901] = '1';
    return reads_like_strtod(text);
}

int main(void)
{
    static const char *const edges[] = {"0", "0.0e999999999999", "1.", ".5", "0.1", "1e22", "1e23", "1E+2",
            "9007199254740993", "0.100000001490116119384765625", "1.7976931348623157e308", "1.7976931348623159e308",
            "1e309", "1e999999999999", "2.2250738585072011e-308", "4.9e-324", "2.4703282292062327e-324",
            "2.4703282292062328e-324", "1e-400", "1.5f", "2e", "3e-", "1.5.5"};
    bool random_digits = true, ties = true;

    for (size_t i = 0; i < COUNT_OF(edges); ++i)
        CHECK(reads_like_strtod(edges[i]));
    CHECK(decimal_to_double("1.25e3", 3) == 1.2);

    for (unsigned int i = 0; i < 50000; ++i)
        random_digits &= reads_random_digits();
    for (unsigned int i = 0; i < 2000; ++i)
        ties &= breaks_tie((random_bits() % 0x7fefffffffffffff) >> (i % 4 ? 0 : i / 4 % 64));
    CHECK(random_digits);
    CHECK(ties);
    return unit_report();
}
