/* The one evaluator of constants. Where C leaves a result undefined, Direct3D's rule holds. */

#include <math.h>

#include "genir/maths.h"
#include "genir/ops.h"

static gen_bits truth(bool value)
{
    return value ? UINT32_MAX : 0;
}

static double evaluate_real(enum gen_op op, enum gen_type type, double a, double b, double c)
{
    switch (op)
    {
        case GEN_OP_FADD: return a + b;
        case GEN_OP_FMUL: return a * b;
        case GEN_OP_FMAD: return gen_to_real(type, gen_from_real(type, a * b)) + c;
        case GEN_OP_FDIV: return a / b;
        case GEN_OP_FSAT: return a > 0 ? (a < 1 ? a : 1) : 0;
        case GEN_OP_FMIN: return a < b || isnan(b) ? a : b;
        case GEN_OP_FMAX: return a >= b || isnan(b) ? a : b;
        case GEN_OP_FRCP: return 1 / a;
        case GEN_OP_FRSQ: return 1 / sqrt(a);
        case GEN_OP_FSQRT: return sqrt(a);
        case GEN_OP_FEXP2: return gen_exp2(a);
        case GEN_OP_FLOG2: return gen_log2(a);
        case GEN_OP_FPOW: return gen_pow(a, b);
        case GEN_OP_FSIN: return gen_sin(a);
        case GEN_OP_FCOS: return gen_cos(a);
        case GEN_OP_FASIN: return gen_atan2(a, sqrt(1 - a * a));
        case GEN_OP_FACOS: return gen_atan2(sqrt(1 - a * a), a);
        case GEN_OP_FATAN2: return gen_atan2(a, b);
        case GEN_OP_FMOD: c = gen_to_real(type, gen_from_real(type, a / b)); return (c - gen_trunc(c)) * b;
        case GEN_OP_FFRAC: return a - gen_floor(a);
        case GEN_OP_FFLOOR: return gen_floor(a);
        case GEN_OP_FCEIL: return -gen_floor(-a);
        case GEN_OP_FTRUNC: return gen_trunc(a);
        case GEN_OP_FROUND: return gen_round(a);
        default: return 0; /* The gradient of a constant. */
    }
}

/* Rounds towards zero, as Direct3D does. */
static uint32_t float_to_half(uint32_t bits)
{
    uint32_t sign = bits >> 16 & 0x8000, magnitude = bits & 0x7fffffff, shift = 126 - (magnitude >> 23);

    if (magnitude >= 0x7f800000)
        return sign | (magnitude > 0x7f800000 ? 0x7fff : 0x7c00);
    if (magnitude > 0x477fe000)
        return sign | 0x7bff;
    if (magnitude >= 0x38800000)
        return sign | (magnitude - 0x38000000) >> 13;
    return shift > 24 ? sign : sign | ((magnitude & 0x7fffff) | 0x800000) >> shift;
}

static uint32_t half_to_float(uint32_t bits)
{
    uint32_t sign = (bits & 0x8000) << 16, magnitude = bits & 0x7fff;

    if (magnitude < 0x400)
        return sign | (uint32_t)gen_from_real(GEN_FLOAT, magnitude * 0x1p-24);
    return sign | ((magnitude << 13) + (magnitude >= 0x7c00 ? 0x70000000 : 0x38000000));
}

static uint32_t reverse_bits(uint32_t bits)
{
    uint32_t reversed = 0;

    for (unsigned int i = 0; i < 32; ++i)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

static uint32_t sum_differences(uint32_t reference, uint32_t source, uint32_t sum)
{
    for (; reference; reference >>= 8, source >>= 8)
    {
        if (reference & 0xff)
            sum += max_u32(reference & 0xff, source & 0xff) - min_u32(reference & 0xff, source & 0xff);
    }
    return sum;
}

static uint32_t magnitude(uint32_t value)
{
    return (int32_t)value < 0 ? -value : value;
}

static uint32_t evaluate_int(enum gen_op op, uint32_t a, uint32_t b, uint32_t c)
{
    switch (op)
    {
        case GEN_OP_IADD: return a + b;
        case GEN_OP_IMUL: return a * b;
        case GEN_OP_INEG: return -a;
        case GEN_OP_IMIN: return (int32_t)a < (int32_t)b ? a : b;
        case GEN_OP_IMAX: return (int32_t)a > (int32_t)b ? a : b;
        case GEN_OP_UMIN: return min_u32(a, b);
        case GEN_OP_UMAX: return max_u32(a, b);
        case GEN_OP_UDIV: return b ? a / b : UINT32_MAX;
        case GEN_OP_UMOD: return b ? a % b : UINT32_MAX;
        case GEN_OP_IDIV: return evaluate_int(GEN_OP_UDIV, magnitude(a), magnitude(b), 0) * ((a ^ b) >> 31 ? -1u : 1);
        case GEN_OP_IMOD: return evaluate_int(GEN_OP_UMOD, magnitude(a), magnitude(b), 0) * (a >> 31 ? -1u : 1);
        case GEN_OP_AND: return a & b;
        case GEN_OP_OR: return a | b;
        case GEN_OP_XOR: return a ^ b;
        case GEN_OP_NOT: return ~a;
        case GEN_OP_SHL: return a << (b & 31);
        case GEN_OP_ISHR: return (uint32_t)((int32_t)a >> (b & 31));
        case GEN_OP_USHR: return a >> (b & 31);
        case GEN_OP_COUNT_BITS: return (uint32_t)__builtin_popcount(a);
        case GEN_OP_REVERSE_BITS: return reverse_bits(a);
        case GEN_OP_LOWEST_BIT: return a ? lowest_bit(a) : UINT32_MAX;
        case GEN_OP_LEADING_ZEROS: return a ? 31 - highest_bit(a) : UINT32_MAX;
        case GEN_OP_LEADING_SIGNS: return evaluate_int(GEN_OP_LEADING_ZEROS, a >> 31 ? ~a : a, 0, 0);
        case GEN_OP_MSAD: return sum_differences(a, b, c);
        case GEN_OP_F2H: return float_to_half(a);
        case GEN_OP_H2F: return half_to_float(a);
        default: return a; /* The same bits as another type. */
    }
}

/* Processors disagree on the sign and payload of a NaN that they make. */
static gen_bits real_result(enum gen_type type, double value)
{
    if (isnan(value))
        return type == GEN_DOUBLE ? 0xfff8000000000000 : 0xffc00000;
    return gen_from_real(type, value);
}

gen_bits gen_evaluate(enum gen_op op, enum gen_type type, gen_bits a, gen_bits b, gen_bits c)
{
    gen_bits sign = (gen_bits)1 << (type == GEN_DOUBLE ? 63 : 31);
    double x = gen_to_real(type, a), y = gen_to_real(type, b);

    switch (op)
    {
        case GEN_OP_SELECT: return a ? b : c;
        case GEN_OP_FNEG: return a ^ sign;
        case GEN_OP_FABS: return a & ~sign;
        case GEN_OP_FEQ: return truth(x == y);
        case GEN_OP_FNE: return truth(x != y);
        case GEN_OP_FLT: return truth(x < y);
        case GEN_OP_FGE: return truth(x >= y);
        case GEN_OP_IEQ: return truth(a == b);
        case GEN_OP_INE: return truth(a != b);
        case GEN_OP_ILT: return truth((int32_t)a < (int32_t)b);
        case GEN_OP_IGE: return truth((int32_t)a >= (int32_t)b);
        case GEN_OP_ULT: return truth(a < b);
        case GEN_OP_UGE: return truth(a >= b);
        case GEN_OP_I2F:
        case GEN_OP_I2D: return gen_from_real(gen_ops[op].result_type, (int32_t)a);
        case GEN_OP_U2F:
        case GEN_OP_U2D: return gen_from_real(gen_ops[op].result_type, (uint32_t)a);
        case GEN_OP_F2D:
        case GEN_OP_D2F: return real_result(gen_ops[op].result_type, x);
        case GEN_OP_F2I:
            return (uint32_t)(x >= 0x1p31 ? INT32_MAX : x <= -0x1p31 ? INT32_MIN : isnan(x) ? 0 : (int32_t)x);
        case GEN_OP_F2U: return x >= 0x1p32 ? UINT32_MAX : x > 0 ? (uint32_t)x : 0;
        case GEN_OP_AS_DOUBLE: return b << 32 | a;
        case GEN_OP_HIGH_WORD: return a >> 32;
        default: break;
    }
    if (gen_ops[op].src_type == GEN_REAL || gen_op_is(op, GEN_GRADIENT))
        return real_result(type, evaluate_real(op, type, x, y, gen_to_real(type, c)));
    return evaluate_int(op, (uint32_t)a, (uint32_t)b, (uint32_t)c);
}
