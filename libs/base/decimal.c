/* A short number is one division of exact operands. Any other is scaled as a long integer. */

#include <float.h>

#include "base/decimal.h"

/* A point halfway between two doubles has at most 768 digits, so later ones can only break a tie. */
#define MAX_DIGITS 780
#define MAX_LIMBS 96
#define MAX_EXPONENT 100000000
#define FRACTION_BITS (DBL_MANT_DIG - 1)
#define LOWEST_BIT_EXPONENT (DBL_MIN_EXP - DBL_MANT_DIG)
#define INFINITY_BITS ((uint64_t)0x7ff << FRACTION_BITS)

struct long_number
{
    uint32_t limbs[MAX_LIMBS]; /* The lowest first. The highest in use is not 0. */
    uint32_t count;
    bool inexact; /* The true value is a little higher. */
};

static void multiply_add(struct long_number *number, uint32_t factor, uint32_t addend)
{
    uint64_t carry = addend;

    for (uint32_t i = 0; i < number->count; ++i, carry >>= 32)
    {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
    }
    if (carry)
        number->limbs[number->count++] = (uint32_t)carry;
}

static void divide(struct long_number *number, uint32_t divisor)
{
    uint32_t remainder = 0;

    for (uint32_t i = number->count; i--;)
    {
        uint64_t dividend = (uint64_t)remainder << 32 | number->limbs[i];

        number->limbs[i] = (uint32_t)(dividend / divisor);
        remainder = (uint32_t)dividend - number->limbs[i] * divisor;
    }
    number->count -= !number->limbs[number->count - 1];
    number->inexact |= remainder != 0;
}

/* The bits of the double nearest to number * 2^exponent. The number has at least three limbs. */
static uint64_t round_to_double(const struct long_number *number, int exponent)
{
    const uint32_t *top = &number->limbs[number->count - 1];
    unsigned int spare = 31 - highest_bit(*top);
    uint64_t lower = (uint64_t)top[-2] << spare, leading = ((uint64_t)top[0] << 32 | top[-1]) << spare | lower >> 32;
    bool inexact = number->inexact || (uint32_t)lower;
    int dropped = 64 - DBL_MANT_DIG;
    uint64_t halves;

    for (const uint32_t *limb = number->limbs; limb < top - 2; ++limb)
        inexact |= *limb != 0;
    exponent += (int)(32 * (number->count - 2) - spare);
    if (exponent + dropped < LOWEST_BIT_EXPONENT)
        dropped = LOWEST_BIT_EXPONENT - exponent;
    if (dropped > 64)
        return 0;

    halves = leading >> (dropped - 1);
    inexact |= halves << (dropped - 1) != leading;
    /* The leading bit, and a carry out of the fraction, add to the exponent field. */
    leading = ((uint64_t)(exponent + dropped - LOWEST_BIT_EXPONENT) << FRACTION_BITS) + (halves >> 1)
            + ((halves & 1) && (inexact || (halves & 2)));
    return leading < INFINITY_BITS ? leading : INFINITY_BITS;
}

/* The bits of the double nearest to number * 10^exponent. */
static uint64_t scale(struct long_number *number, int exponent)
{
    /* Enough that three limbs outlast the divisions: a factor of 5 has under 7/3 bits. */
    uint32_t wanted = 4 + (exponent < 0 ? (uint32_t)-exponent * 7 / 3 / 32 : 0);
    uint32_t added = wanted > number->count ? wanted - number->count : 0;

    memmove(number->limbs + added, number->limbs, number->count * sizeof(*number->limbs));
    memset(number->limbs, 0, added * sizeof(*number->limbs));
    number->count += added;

    for (int left = exponent < 0 ? -exponent : exponent; left;)
    {
        uint32_t factor = 1;

        for (; left && factor <= UINT32_MAX / 5; --left)
            factor *= 5;
        if (exponent < 0)
            divide(number, factor);
        else
            multiply_add(number, factor, 0);
    }
    return round_to_double(number, exponent - 32 * (int)added);
}

static int read_exponent(const char *text, const char *end)
{
    int value = 0;
    bool negative;

    if (end - text < 2 || ascii_lower(*text++) != 'e')
        return 0;
    negative = *text == '-';
    for (text += negative || *text == '+'; text < end && *text >= '0' && *text <= '9'; ++text)
        value = value < MAX_EXPONENT ? value * 10 + (*text - '0') : value;
    return negative ? -value : value;
}

double decimal_to_double(const char *text, size_t length)
{
    static const double powers_of_ten[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13,
            1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const char *end = text + length;
    uint32_t group = 0, group_scale = 1;
    int digit_count = 0, exponent = 0;
    struct long_number number;
    bool after_point = false;
    uint64_t bits;
    double result;

    number.count = 0;
    number.inexact = false;
    for (; text < end; ++text)
    {
        uint32_t digit = (uint32_t)(*text - '0');

        if (digit > 9)
        {
            if (*text != '.' || after_point)
                break;
            after_point = true;
            continue;
        }
        exponent -= after_point;
        if (digit_count == MAX_DIGITS)
        {
            ++exponent;
            number.inexact |= digit != 0;
        }
        else if (digit || digit_count)
        {
            if (group_scale > UINT32_MAX / 10)
            {
                multiply_add(&number, group_scale, group);
                group = 0;
                group_scale = 1;
            }
            group = group * 10 + digit;
            group_scale *= 10;
            ++digit_count;
        }
    }
    exponent += read_exponent(text, end);

    if (!digit_count || digit_count + exponent < DBL_MIN_10_EXP - DBL_DIG - 3)
        return 0;
    /* The x87 unit would round twice, or to the application's precision. */
    if (FLT_EVAL_METHOD == 0 && digit_count <= DBL_DIG && exponent <= 0 && -exponent < (int)COUNT_OF(powers_of_ten))
        return ((number.count ? (double)number.limbs[0] * group_scale : 0) + (int32_t)group) / powers_of_ten[-exponent];

    multiply_add(&number, group_scale, group);
    bits = digit_count + exponent > DBL_MAX_10_EXP + 1 ? INFINITY_BITS : scale(&number, exponent);
    memcpy(&result, &bits, sizeof(result));
    return result;
}
