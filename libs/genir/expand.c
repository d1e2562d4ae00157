/* Operations that stay whole until their operands are known, so that constants fold exactly and pick the cheapest
 * form. The approximations are as coarse as FXC's, since programs see their results. */

#include "genir/fold.h"

#define PI 3.14159265358979323846

static gen_value polynomial(struct gen_builder *builder, gen_value x, const float *coefficients, unsigned int count)
{
    gen_value sum = gen_number(builder, x, coefficients[0]);

    for (unsigned int i = 1; i < count; ++i)
        sum = gen_with(builder, GEN_OP_FADD, gen_multiply(builder, sum, x), coefficients[i]);
    return sum;
}

static gen_value is_negative(struct gen_builder *builder, gen_value x)
{
    return gen_with(builder, gen_value_type(builder, x) == GEN_INT ? GEN_OP_ILT : GEN_OP_FLT, x, 0);
}

static gen_value negate_if(struct gen_builder *builder, gen_value condition, gen_value x)
{
    enum gen_op negate = gen_value_type(builder, x) == GEN_INT ? GEN_OP_INEG : GEN_OP_FNEG;

    return gen_select(builder, condition, gen_unary(builder, negate, x), x);
}

static gen_value reflect_if(struct gen_builder *builder, gen_value condition, double whole, gen_value angle)
{
    return gen_select(builder, condition, gen_subtract(builder, gen_number(builder, angle, whole), angle), angle);
}

/* Abramowitz and Stegun, 4.4.45. */
static gen_value expand_acos(struct gen_builder *builder, gen_value x, bool as_sine)
{
    static const float coefficients[] = {-0.0187293f, 0.0742610f, -0.2121144f, 1.5707288f};
    gen_value magnitude = gen_unary(builder, GEN_OP_FABS, x);
    gen_value root = gen_unary(builder, GEN_OP_FSQRT, gen_subtract(builder, gen_number(builder, x, 1), magnitude));
    gen_value angle = gen_multiply(builder, polynomial(builder, magnitude, coefficients, COUNT_OF(coefficients)), root);

    if (!as_sine)
        return reflect_if(builder, is_negative(builder, x), PI, angle);
    return negate_if(builder, is_negative(builder, x), gen_subtract(builder, gen_number(builder, x, PI / 2), angle));
}

/* Abramowitz and Stegun, 4.4.47. */
static gen_value expand_atan2(struct gen_builder *builder, gen_value y, gen_value x)
{
    static const float coefficients[] = {0.0208351f, -0.0851330f, 0.1801410f, -0.3302995f, 0.9998660f};
    gen_value rise = gen_unary(builder, GEN_OP_FABS, y), run = gen_unary(builder, GEN_OP_FABS, x);
    gen_value slope = gen_binary(builder, GEN_OP_FDIV, gen_binary(builder, GEN_OP_FMIN, rise, run),
            gen_binary(builder, GEN_OP_FMAX, rise, run));
    gen_value angle = gen_multiply(builder, slope,
            polynomial(builder, gen_multiply(builder, slope, slope), coefficients, COUNT_OF(coefficients)));

    angle = reflect_if(builder, gen_binary(builder, GEN_OP_FLT, run, rise), PI / 2, angle);
    angle = reflect_if(builder, is_negative(builder, x), PI, angle);
    return negate_if(builder, is_negative(builder, y), angle);
}

static gen_value expand_pow(struct gen_builder *builder, gen_value x, gen_value y)
{
    uint32_t bits, count;
    double exponent;
    gen_value result;

    if (!gen_is_splat(builder->function, y, &bits))
        return gen_unary(builder, GEN_OP_FEXP2, gen_multiply(builder, gen_unary(builder, GEN_OP_FLOG2, x), y));
    exponent = gen_to_real(GEN_FLOAT, bits);
    if (exponent == 0)
        return gen_number(builder, x, 1);
    if (exponent == 0.5 || exponent == -0.5)
        return gen_unary(builder, exponent > 0 ? GEN_OP_FSQRT : GEN_OP_FRSQ, x);
    if (exponent == -1)
        return gen_binary(builder, GEN_OP_FDIV, gen_number(builder, x, 1), x);

    /* A whole exponent gives a negative base a result, so it is multiplied out wherever FXC might do so. */
    count = exponent > 0 && exponent <= 1024 ? (uint32_t)exponent : 0;
    if (count != exponent
            || highest_bit(count) + (unsigned int)__builtin_popcount(count) - 1 > (gen_lanes(x) > 1 ? 8 : 3))
        return gen_unary(builder, GEN_OP_FEXP2, gen_multiply(builder, gen_unary(builder, GEN_OP_FLOG2, x), y));
    result = x;
    for (unsigned int bit = highest_bit(count); bit--;)
    {
        result = gen_multiply(builder, result, result);
        if (count >> bit & 1)
            result = gen_multiply(builder, result, x);
    }
    return result;
}

/* Subtracting the whole part would be shorter, but fused with the division's product it can come out just below 0. */
static gen_value expand_fmod(struct gen_builder *builder, gen_value x, gen_value y)
{
    gen_value quotient = gen_binary(builder, GEN_OP_FDIV, x, y);
    gen_value fraction = gen_unary(builder, GEN_OP_FFRAC, gen_unary(builder, GEN_OP_FABS, quotient));

    return gen_multiply(builder, negate_if(builder, is_negative(builder, quotient), fraction), y);
}

static gen_value expand_signed_division(struct gen_builder *builder, bool is_remainder, gen_value a, gen_value b)
{
    gen_value result = gen_binary(builder, is_remainder ? GEN_OP_UMOD : GEN_OP_UDIV,
            gen_binary(builder, GEN_OP_IMAX, a, gen_unary(builder, GEN_OP_INEG, a)),
            gen_binary(builder, GEN_OP_IMAX, b, gen_unary(builder, GEN_OP_INEG, b)));

    if (!is_remainder && gen_int_range(builder->function, b).low < 0)
        a = gen_binary(builder, GEN_OP_XOR, a, b);
    return negate_if(builder, is_negative(builder, a), result);
}

gen_value gen_expand(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    switch (op)
    {
        case GEN_OP_FPOW: return expand_pow(builder, a, b);
        case GEN_OP_FASIN:
        case GEN_OP_FACOS: return expand_acos(builder, a, op == GEN_OP_FASIN);
        case GEN_OP_FATAN2: return expand_atan2(builder, a, b);
        case GEN_OP_FMOD: return expand_fmod(builder, a, b);
        default: return expand_signed_division(builder, op == GEN_OP_IMOD, a, b);
    }
}
