#include <math.h>

#include "genir/maths.h"
#include "genir/ops.h"

#define PI 3.14159265358979323846
#define LN2 0.69314718055994530942
/* From here on, every double is an integer. */
#define NO_FRACTION 0x1p52

double gen_round(double x)
{
    double magnitude = fabs(x);

    return magnitude < NO_FRACTION ? copysign(magnitude + NO_FRACTION - NO_FRACTION, x) : x;
}

double gen_floor(double x)
{
    double nearest = gen_round(x);

    return nearest > x ? nearest - 1 : nearest;
}

double gen_trunc(double x)
{
    return copysign(gen_floor(fabs(x)), x);
}

double gen_exp2(double x)
{
    double whole = gen_round(x), rest = (x - whole) * LN2, sum = 1;

    if (!(fabs(x) < 1022))
        return x < 0 ? 0 : x * INFINITY;
    for (int i = 14; i; --i)
        sum = 1 + sum * rest / i;
    return sum * gen_to_real(GEN_DOUBLE, (gen_bits)((int)whole + 1023) << 52);
}

double gen_log2(double x)
{
    gen_bits bits = gen_from_real(GEN_DOUBLE, x);
    double mantissa = gen_to_real(GEN_DOUBLE, (bits & (((gen_bits)1 << 52) - 1)) | (gen_bits)1023 << 52);
    double ratio, sum = 0;
    int exponent = (int)(bits >> 52) - 1023;

    if (!(x > 0 && x < INFINITY))
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    if (mantissa > 1.4142135623730951)
    {
        mantissa /= 2;
        ++exponent;
    }
    ratio = (mantissa - 1) / (mantissa + 1);
    for (int i = 23; i > 0; i -= 2)
        sum = 1.0 / i + sum * ratio * ratio;
    return exponent + 2 * ratio * sum / LN2;
}

double gen_pow(double x, double y)
{
    double result = 1;

    if (y != gen_round(y) || fabs(y) > 1024)
        return gen_exp2(y * gen_log2(x));
    for (int count = (int)fabs(y); count; count /= 2)
    {
        if (count & 1)
            result *= x;
        x *= x;
    }
    return y < 0 ? 1 / result : result;
}

/* The sine of "x" plus some quarter turns. */
static double sine(double x, int quarters)
{
    /* A quarter turn in two parts, of which the first multiplies exactly. */
    const double high = 1.57079632673412561417, low = 6.07710050650619224932e-11;
    double turns = gen_round(x * (2 / PI)), rest = x - turns * high - turns * low, sum = 1;

    if (!(fabs(x) < NO_FRACTION))
        return x - x;
    quarters += (int)(turns - 4 * gen_floor(turns / 4));
    for (int i = 19 - (quarters & 1); i > 1; i -= 2)
        sum = 1 - sum * rest * rest / (i * (i - 1));
    if (!(quarters & 1))
        sum *= rest;
    return quarters & 2 ? -sum : sum;
}

double gen_sin(double x)
{
    return sine(x, 0);
}

double gen_cos(double x)
{
    return sine(x, 1);
}

double gen_atan2(double y, double x)
{
    bool steep = fabs(y) > fabs(x);
    double slope = steep ? fabs(x / y) : y == 0 ? 0 : fabs(y / x), angle = 0;

    /* Halving the angle twice makes the series short. */
    for (int i = 0; i < 2; ++i)
        slope /= 1 + sqrt(1 + slope * slope);
    for (int i = 25; i > 0; i -= 2)
        angle = 1.0 / i - angle * slope * slope;
    angle *= 4 * slope;
    if (steep)
        angle = PI / 2 - angle;
    return copysign(x < 0 ? PI - angle : angle, y);
}
