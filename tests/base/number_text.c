#include <stdlib.h>

#include "../unit.h"
#include "base/float_text.h"
#include "base/integer_text.h"

static struct arena arena;

static const char *float_text(uint32_t bits)
{
    struct buffer buffer = {.arena = &arena};

    buffer_float_bits(&buffer, bits);
    return buffer_string(&buffer);
}

static const char *double_text(uint64_t bits)
{
    struct buffer buffer = {.arena = &arena};

    buffer_double_bits(&buffer, bits);
    return buffer_string(&buffer);
}

static void test_special_values(void)
{
    CHECK_TEXT(float_text(0), "0.000000");
    CHECK_TEXT(float_text(0x80000001), "-0.000000");
    CHECK_TEXT(float_text(0x3c000000), "0.007813");
    CHECK_TEXT(float_text(0x3f7fffff), "1.000000");
    CHECK_TEXT(float_text(0x7f7fffff), "340282346638528859811704183484516925440.000000");
    CHECK_TEXT(float_text(0xff800000), "-1.#INF00");
    CHECK_TEXT(float_text(0x7fc00000), "1.#QNAN0");
    CHECK_TEXT(double_text(UINT64_MAX), "-1.#IND00");
}

/* The C library rounds a tie to even, but a random double is next to never one. */
static void test_against_printf(void)
{
    uint64_t bits = 1;
    unsigned int wrong = 0;

    for (uint64_t i = 0; i < 20000; ++i)
    {
        uint64_t exponent = i < 2047 ? i : 990 + i % 60;
        char expected[400];
        double value;

        bits = bits * 6364136223846793005u + 1442695040888963407u;
        bits = (bits & ~((uint64_t)0x7ff << 52)) | exponent << 52;
        if (exponent > 1060 && exponent < 1075)
            bits &= ~(uint64_t)0xfff;
        memcpy(&value, &bits, sizeof(value));
        snprintf(expected, sizeof(expected), "%f", value);
        wrong += strcmp(double_text(bits), expected) != 0;
    }
    CHECK(!wrong);
}

static void test_integers(void)
{
    struct buffer buffer = {.arena = &arena};

    buffer_signed(&buffer, INT32_MIN);
    buffer_digits(&buffer, 42, 4, ' ');
    buffer_digits(&buffer, UINT32_MAX, 4, ' ');
    buffer_hex(&buffer, 0xab, true);
    CHECK_TEXT(buffer_string(&buffer), "-2147483648  4242949672950x000000AB");

    buffer.count = 0;
    buffer_text(&buffer, "[ab");
    buffer_align_right(&buffer, 1, 4);
    buffer_align_left(&buffer, 1, 6);
    buffer_align_left(&buffer, 1, 2);
    CHECK_TEXT(buffer_string(&buffer), "[  ab  ");
}

int main(void)
{
    if (setjmp(arena.abandon))
        abort();
    test_special_values();
    test_against_printf();
    test_integers();
    arena_release(&arena);
    return unit_report();
}
