#include "base/float_text.h"
#include "base/integer_text.h"

#define DECIMALS 6
#define DECIMALS_SCALE 1000000
#define LIMB_DIGITS 9
#define LIMB_SCALE 1000000000
#define MAX_LIMBS 35 /* The largest double has 309 digits. */

/* Prints value * 2^shift. */
static void print_whole(struct buffer *buffer, uint64_t value, unsigned int shift)
{
    uint32_t limbs[MAX_LIMBS];
    unsigned int count = 0;

    if (!shift && value <= UINT32_MAX)
    {
        buffer_unsigned(buffer, (uint32_t)value);
        return;
    }
    do
        limbs[count++] = (uint32_t)(value % LIMB_SCALE);
    while (value /= LIMB_SCALE);
    while (shift)
    {
        unsigned int step = min_u32(shift, 29);
        uint64_t carry = 0;

        for (unsigned int i = 0; i < count; ++i, carry /= LIMB_SCALE)
        {
            carry += (uint64_t)limbs[i] << step;
            limbs[i] = (uint32_t)(carry % LIMB_SCALE);
        }
        if (carry)
            limbs[count++] = (uint32_t)carry;
        shift -= step;
    }
    buffer_unsigned(buffer, limbs[--count]);
    while (count)
        buffer_digits(buffer, limbs[--count], LIMB_DIGITS, '0');
}

/* Rounds fraction / 2^shift, which is below 1, to millionths. Two million is 15625 * 2^7. */
static uint32_t millionths(uint64_t fraction, unsigned int shift)
{
    uint64_t halves = 0;

    if (shift < 39)
        halves = fraction * 15625 << 7 >> shift;
    else if (shift - 39 < 64)
        halves = ((fraction >> 32) * 15625 + ((fraction & UINT32_MAX) * 15625 >> 32)) >> (shift - 39);
    return (uint32_t)((halves + 1) / 2);
}

static void print_bits(struct buffer *buffer, uint64_t bits, unsigned int mantissa_bits, unsigned int exponent_bits)
{
    uint32_t max_exponent = (1u << exponent_bits) - 1, exponent = bits >> mantissa_bits & max_exponent, decimals = 0;
    uint64_t leading_one = (uint64_t)1 << mantissa_bits, mantissa = bits & (leading_one - 1);
    bool negative = bits >> (mantissa_bits + exponent_bits);
    int power = (int)max_u32(exponent, 1) - (int)(max_exponent / 2 + mantissa_bits);

    if (negative)
        buffer_char(buffer, '-');
    if (exponent == max_exponent)
    {
        buffer_text(buffer, !mantissa ? "1.#INF00" : negative ? "1.#IND00" : "1.#QNAN0");
        return;
    }
    if (exponent)
        mantissa |= leading_one;
    if (power < 0)
    {
        unsigned int shift = (unsigned int)-power;
        uint64_t whole = shift < 64 ? mantissa >> shift : 0;

        decimals = millionths(whole ? mantissa - (whole << shift) : mantissa, shift);
        mantissa = whole + decimals / DECIMALS_SCALE;
        power = 0;
    }
    print_whole(buffer, mantissa, (unsigned int)power);
    buffer_char(buffer, '.');
    buffer_digits(buffer, decimals % DECIMALS_SCALE, DECIMALS, '0');
}

void buffer_float_bits(struct buffer *buffer, uint32_t bits)
{
    print_bits(buffer, bits, 23, 8);
}

void buffer_double_bits(struct buffer *buffer, uint64_t bits)
{
    print_bits(buffer, bits, 52, 11);
}
