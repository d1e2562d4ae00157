/* Bounds on values, found on demand by looking a few instructions back. They take no account of NaN. */

#include <math.h>

#include "genir/genir.h"

#define MAX_DEPTH 5

static const struct gen_real_range any_real = {-INFINITY, INFINITY}, non_negative = {0, INFINITY};
static const struct gen_int_range any_int = {INT32_MIN, INT32_MAX, UINT32_MAX};

static struct gen_int_range int_range(const struct gen_function *function, gen_value value, unsigned int depth);

static float smaller(float a, float b)
{
    return a < b ? a : b;
}

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static struct gen_real_range join_reals(struct gen_real_range a, struct gen_real_range b)
{
    return (struct gen_real_range){smaller(a.low, b.low), larger(a.high, b.high)};
}

static struct gen_real_range multiply_reals(struct gen_real_range a, struct gen_real_range b)
{
    float products[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    struct gen_real_range range = {INFINITY, -INFINITY};

    for (unsigned int i = 0; i < COUNT_OF(products); ++i)
    {
        float product = isnan(products[i]) ? 0 : products[i];

        range = join_reals(range, (struct gen_real_range){product, product});
    }
    return range;
}

static struct gen_real_range real_range(const struct gen_function *function, gen_value value, unsigned int depth)
{
    const struct gen_instr *instr = gen_instr_of(function, value);
    struct gen_real_range a = {INFINITY, -INFINITY}, b;
    struct gen_int_range whole;

#define SOURCE(i) real_range(function, gen_reswizzle(instr->src[i], value & 0xff, gen_lanes(value)), depth - 1)
    if (!depth || instr->type != GEN_FLOAT)
        return any_real;
    switch (instr->op)
    {
        case GEN_OP_CONST:
            for (unsigned int i = 0; i < gen_lanes(value); ++i)
            {
                float lane = (float)gen_to_real(GEN_FLOAT, instr->bits[gen_lane(value, i)]);

                a = isnan(lane) ? any_real : join_reals(a, (struct gen_real_range){lane, lane});
            }
            return a;
        case GEN_OP_VEC:
            for (unsigned int i = 0; i < gen_lanes(value); ++i)
                a = join_reals(a, real_range(function, instr->src[gen_lane(value, i)], depth - 1));
            return a;
        case GEN_OP_FSAT:
        case GEN_OP_FFRAC: return (struct gen_real_range){0, 1};
        case GEN_OP_FSIN:
        case GEN_OP_FCOS: return (struct gen_real_range){-1, 1};
        case GEN_OP_FEXP2: return non_negative;
        case GEN_OP_FDOT: return instr->src[0] == instr->src[1] ? non_negative : any_real;
        case GEN_OP_FSQRT:
        case GEN_OP_FRSQ: return SOURCE(0).low >= 0 ? non_negative : any_real;
        case GEN_OP_FNEG: a = SOURCE(0); return (struct gen_real_range){-a.high, -a.low};
        case GEN_OP_FABS: a = SOURCE(0); return (struct gen_real_range){0, larger(-a.low, a.high)};
        case GEN_OP_SELECT: return join_reals(SOURCE(1), SOURCE(2));
        case GEN_OP_FMIN:
            a = SOURCE(0), b = SOURCE(1);
            return (struct gen_real_range){smaller(a.low, b.low), smaller(a.high, b.high)};
        case GEN_OP_FMAX:
            a = SOURCE(0), b = SOURCE(1);
            return (struct gen_real_range){larger(a.low, b.low), larger(a.high, b.high)};
        case GEN_OP_FADD:
            a = SOURCE(0);
            if (a.low == -INFINITY && a.high == INFINITY)
                return a;
            b = SOURCE(1);
            b = (struct gen_real_range){a.low + b.low, a.high + b.high};
            return b.low <= b.high ? b : any_real;
        case GEN_OP_FMUL:
            a = SOURCE(0);
            if (instr->src[0] == instr->src[1])
                return (struct gen_real_range){0, multiply_reals(a, a).high};
            return a.low == -INFINITY && a.high == INFINITY ? a : multiply_reals(a, SOURCE(1));
        case GEN_OP_I2F:
        case GEN_OP_U2F:
            whole = int_range(function, instr->src[0], depth - 1);
            if (instr->op == GEN_OP_U2F && whole.low < 0)
                return non_negative;
            return (struct gen_real_range){(float)whole.low, (float)whole.high};
        default: return any_real;
    }
#undef SOURCE
}

static struct gen_int_range between(int64_t low, int64_t high)
{
    if (low < INT32_MIN || high > INT32_MAX)
        return any_int;
    return (struct gen_int_range){(int32_t)low, (int32_t)high,
            low < 0        ? UINT32_MAX
                    : high ? (2u << highest_bit((uint32_t)high)) - 1
                           : 0};
}

static struct gen_int_range within_bits(uint32_t bits)
{
    return (struct gen_int_range){bits >> 31 ? INT32_MIN : 0, (int32_t)(bits & INT32_MAX), bits};
}

static int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static int32_t greatest(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static struct gen_int_range join_ints(struct gen_int_range a, struct gen_int_range b)
{
    return (struct gen_int_range){least(a.low, b.low), greatest(a.high, b.high), a.possible_bits | b.possible_bits};
}

static struct gen_int_range combine_ints(enum gen_op op, struct gen_int_range a, struct gen_int_range b)
{
    bool both_natural = a.low >= 0 && b.low >= 0, constant = b.low == b.high;

    switch (op)
    {
        case GEN_OP_IADD: return between((int64_t)a.low + b.low, (int64_t)a.high + b.high);
        case GEN_OP_IMUL: return both_natural ? between((int64_t)a.low * b.low, (int64_t)a.high * b.high) : any_int;
        case GEN_OP_IMIN: return between(least(a.low, b.low), least(a.high, b.high));
        case GEN_OP_IMAX: return between(greatest(a.low, b.low), greatest(a.high, b.high));
        case GEN_OP_UMIN:
            if (both_natural)
                return between(least(a.low, b.low), least(a.high, b.high));
            return a.low >= 0 ? between(0, a.high) : b.low >= 0 ? between(0, b.high) : any_int;
        case GEN_OP_UMOD: return b.low > 0 ? between(0, b.high - 1) : any_int;
        case GEN_OP_UDIV: return b.low > 0 ? between(0, (a.low < 0 ? UINT32_MAX : (uint32_t)a.high) / b.low) : any_int;
        case GEN_OP_AND: return within_bits(a.possible_bits & b.possible_bits);
        case GEN_OP_OR:
        case GEN_OP_XOR: return within_bits(a.possible_bits | b.possible_bits);
        case GEN_OP_SHL: return constant ? within_bits(a.possible_bits << (b.low & 31)) : any_int;
        case GEN_OP_ISHR: return constant ? between(a.low >> (b.low & 31), a.high >> (b.low & 31)) : any_int;
        default: return constant ? within_bits(a.possible_bits >> (b.low & 31)) : any_int;
    }
}

static struct gen_int_range int_range(const struct gen_function *function, gen_value value, unsigned int depth)
{
    const struct gen_instr *instr = gen_instr_of(function, value);
    struct gen_int_range range = {INT32_MAX, INT32_MIN, 0};
    struct gen_real_range real;

#define SOURCE(i) int_range(function, gen_reswizzle(instr->src[i], value & 0xff, gen_lanes(value)), depth - 1)
    if (!depth)
        return any_int;
    switch (instr->op)
    {
        case GEN_OP_CONST:
            for (unsigned int i = 0; i < gen_lanes(value); ++i)
            {
                uint32_t bits = instr->bits[gen_lane(value, i)];

                range = join_ints(range, (struct gen_int_range){(int32_t)bits, (int32_t)bits, bits});
            }
            return range;
        case GEN_OP_VEC:
            for (unsigned int i = 0; i < gen_lanes(value); ++i)
                range = join_ints(range, int_range(function, instr->src[gen_lane(value, i)], depth - 1));
            return range;
        case GEN_OP_LOAD:
            for (unsigned int i = 0; i < gen_lanes(value); ++i)
            {
                uint32_t limit = gen_lane(value, i) < 3 ? instr->load.limits[gen_lane(value, i)] : 0;

                if (!limit)
                    return any_int;
                range = join_ints(range, between(0, limit - 1));
            }
            return range;
        case GEN_OP_SELECT: return join_ints(SOURCE(1), SOURCE(2));
        case GEN_OP_INEG: range = SOURCE(0); return between(-(int64_t)range.high, -(int64_t)range.low);
        case GEN_OP_F2H: return within_bits(0xffff);
        case GEN_OP_COUNT_BITS: return between(0, 32);
        case GEN_OP_F2I:
        case GEN_OP_F2U:
            /* NaN becomes 0. */
            real = real_range(function, instr->src[0], depth - 1);
            if (instr->op == GEN_OP_F2U && !(real.high < 0x1p31f))
                return any_int;
            return between(instr->op == GEN_OP_F2U || real.low > 0 ? 0
                            : real.low > -0x1p31f                  ? (int32_t)real.low
                                                                   : INT32_MIN,
                    real.high < 0                 ? 0
                            : real.high < 0x1p31f ? (int32_t)real.high
                                                  : INT32_MAX);
        case GEN_OP_IADD:
        case GEN_OP_IMUL:
        case GEN_OP_IMIN:
        case GEN_OP_IMAX:
        case GEN_OP_UMIN:
        case GEN_OP_UMOD:
        case GEN_OP_UDIV:
        case GEN_OP_AND:
        case GEN_OP_OR:
        case GEN_OP_XOR:
        case GEN_OP_SHL:
        case GEN_OP_ISHR:
        case GEN_OP_USHR: return combine_ints(instr->op, SOURCE(0), SOURCE(1));
        default: return any_int;
    }
#undef SOURCE
}

struct gen_real_range gen_real_range(const struct gen_function *function, gen_value value)
{
    return real_range(function, value, MAX_DEPTH);
}

struct gen_int_range gen_int_range(const struct gen_function *function, gen_value value)
{
    return int_range(function, value, MAX_DEPTH);
}
