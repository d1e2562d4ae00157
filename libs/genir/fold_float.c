/* Algebraic rules for single precision. Like FXC's, the inexact ones assume finite values and ignore rounding. */

#include <math.h>

#include "genir/fold.h"

static bool is_negation(struct gen_builder *builder, gen_value a, gen_value b)
{
    return (op_of(builder, a) == GEN_OP_FNEG && operand_of(builder, a, 0) == b)
            || (op_of(builder, b) == GEN_OP_FNEG && operand_of(builder, b, 0) == a);
}

static bool is_whole(const struct gen_builder *builder, gen_value value)
{
    enum gen_op op = op_of(builder, value);

    return (op >= GEN_OP_FFLOOR && op <= GEN_OP_FROUND) || op == GEN_OP_I2F || op == GEN_OP_U2F;
}

/* Regrouping must not overflow or vanish where the original order would not. */
static bool is_moderate(const struct gen_builder *builder, gen_value constant)
{
    for (unsigned int i = 0; i < gen_lanes(constant); ++i)
    {
        double magnitude = fabs(gen_to_real(GEN_FLOAT, gen_at(builder, constant)->bits[gen_lane(constant, i)]));

        if (!(magnitude >= 0x1p-100 && magnitude <= 0x1p100))
            return false;
    }
    return true;
}

/* (a + b) - a */
static gen_value cancel_term(struct gen_builder *builder, gen_value sum, gen_value term)
{
    if (op_of(builder, sum) != GEN_OP_FADD)
        return GEN_NONE;
    for (unsigned int i = 0; i < 2; ++i)
    {
        gen_value part = gen_at(builder, sum)->src[i];

        if ((op_of(builder, part) == GEN_OP_FNEG || op_of(builder, term) == GEN_OP_FNEG)
                && is_negation(builder, operand_of(builder, sum, i), term))
            return operand_of(builder, sum, 1 - i);
    }
    return GEN_NONE;
}

/* A scalar product or dot product, as its two vectors. */
static bool find_factors(struct gen_builder *builder, gen_value value, gen_value *factors)
{
    const struct gen_instr *instr = gen_at(builder, value);

    if (instr->op != GEN_OP_FDOT && instr->op != GEN_OP_FMUL)
        return false;
    for (unsigned int i = 0; i < 2; ++i)
        factors[i] = instr->op == GEN_OP_FDOT ? instr->src[i] : operand_of(builder, value, i);
    return true;
}

static bool can_concatenate(const struct gen_builder *builder, gen_value a, gen_value b)
{
    return gen_def(a) == gen_def(b) || (is_constant(builder, a) && is_constant(builder, b));
}

static gen_value concatenate(struct gen_builder *builder, gen_value a, gen_value b)
{
    gen_value scalars[4] = {0};
    unsigned int count = 0;

    for (unsigned int i = 0; i < gen_lanes(a); ++i)
        scalars[count++] = gen_reswizzle(a, i, 1);
    for (unsigned int i = 0; i < gen_lanes(b); ++i)
        scalars[count++] = gen_reswizzle(b, i, 1);
    return gen_vector(builder, scalars, count);
}

/* a.x * b.x + a.y * b.y */
static gen_value find_dot_product(struct gen_builder *builder, gen_value a, gen_value b)
{
    gen_value first[2], second[2];

    if (!find_factors(builder, a, first) || !find_factors(builder, b, second)
            || gen_lanes(first[0]) + gen_lanes(second[0]) > 4)
        return GEN_NONE;
    for (unsigned int i = 0; i < 2; ++i)
    {
        if (can_concatenate(builder, first[0], second[i]) && can_concatenate(builder, first[1], second[1 - i]))
            return gen_dot(
                    builder, concatenate(builder, first[0], second[i]), concatenate(builder, first[1], second[1 - i]));
    }
    return GEN_NONE;
}

/* a * 2 + a * 3, and a * 2 + a */
static gen_value collect_multiples(struct gen_builder *builder, gen_value a, gen_value b)
{
    gen_value base, factor;

    if (!has_constant(builder, a, GEN_OP_FMUL))
        return GEN_NONE;
    base = operand_of(builder, a, 0);
    if (base == b)
        factor = gen_number(builder, a, 1);
    else if (has_constant(builder, b, GEN_OP_FMUL) && operand_of(builder, b, 0) == base)
        factor = operand_of(builder, b, 1);
    else
        return GEN_NONE;
    return gen_multiply(builder, base, gen_add(builder, operand_of(builder, a, 1), factor));
}

static gen_value fold_add(struct gen_builder *builder, gen_value a, gen_value b)
{
    gen_value result;

    if (is_constant(builder, b))
    {
        if (is_float(builder, b, 0))
            return a;
        if (has_constant(builder, a, GEN_OP_FADD))
            return gen_add(builder, operand_of(builder, a, 0), gen_add(builder, operand_of(builder, a, 1), b));
        if (op_of(builder, a) == GEN_OP_FNEG
                && has_constant(builder, (result = operand_of(builder, a, 0)), GEN_OP_FADD))
            return gen_subtract(
                    builder, gen_subtract(builder, b, operand_of(builder, result, 1)), operand_of(builder, result, 0));
        return GEN_NONE;
    }
    if (is_negation(builder, a, b) && may_drop(builder, a) && may_drop(builder, b))
        return gen_number(builder, a, 0);
    if ((result = cancel_term(builder, a, b)) || (result = cancel_term(builder, b, a))
            || (result = collect_multiples(builder, a, b)) || (result = collect_multiples(builder, b, a)))
        return result;
    if (a == b)
        return gen_with(builder, GEN_OP_FMUL, a, 2);
    return gen_lanes(a) == 1 ? find_dot_product(builder, a, b) : GEN_NONE;
}

static gen_value fold_multiply(struct gen_builder *builder, gen_value a, gen_value b)
{
    gen_value factor;

    if (is_constant(builder, b))
    {
        if (is_float(builder, b, 0) && may_drop(builder, a))
            return gen_number(builder, a, 0);
        if (is_float(builder, b, 1))
            return a;
        if (is_float(builder, b, -1))
            return gen_unary(builder, GEN_OP_FNEG, a);
        if (op_of(builder, a) == GEN_OP_FNEG)
            return gen_multiply(builder, operand_of(builder, a, 0), gen_unary(builder, GEN_OP_FNEG, b));
        if (has_constant(builder, a, GEN_OP_FMUL)
                && is_moderate(builder, factor = gen_multiply(builder, operand_of(builder, a, 1), b)))
            return gen_multiply(builder, operand_of(builder, a, 0), factor);
        if (op_of(builder, a) == GEN_OP_FDIV && is_constant(builder, gen_at(builder, a)->src[0])
                && is_moderate(builder, factor = gen_multiply(builder, operand_of(builder, a, 0), b)))
            return gen_binary(builder, GEN_OP_FDIV, factor, operand_of(builder, a, 1));
        return GEN_NONE;
    }
    if (op_of(builder, a) == GEN_OP_FNEG && op_of(builder, b) == GEN_OP_FNEG)
        return gen_multiply(builder, operand_of(builder, a, 0), operand_of(builder, b, 0));
    if (a == b && op_of(builder, a) == GEN_OP_FABS)
        return gen_multiply(builder, operand_of(builder, a, 0), operand_of(builder, a, 0));
    return GEN_NONE;
}

static gen_value fold_divide(struct gen_builder *builder, gen_value a, gen_value b)
{
    if (is_constant(builder, b) && is_moderate(builder, b))
        return gen_multiply(builder, a, gen_unary(builder, GEN_OP_FRCP, b));
    if (is_float(builder, a, 0) && may_drop(builder, b))
        return a;
    if (a == b && may_drop(builder, a))
        return gen_number(builder, a, 1);
    if (is_float(builder, a, 1) && op_of(builder, b) == GEN_OP_FSQRT)
        return gen_unary(builder, GEN_OP_FRSQ, operand_of(builder, b, 0));
    if (is_float(builder, a, 1) && op_of(builder, b) == GEN_OP_FRSQ)
        return gen_unary(builder, GEN_OP_FSQRT, operand_of(builder, b, 0));
    return GEN_NONE;
}

static gen_value fold_extreme(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    bool is_min = op == GEN_OP_FMIN;
    struct gen_real_range first, second;

    if (a == b)
        return a;
    if (!is_min && is_negation(builder, a, b))
        return gen_unary(builder, GEN_OP_FABS, a);
    if (!is_constant(builder, b))
        return GEN_NONE;
    first = gen_real_range(builder->function, a);
    second = gen_real_range(builder->function, b);
    if (first.high <= second.low)
        return is_min ? a : b;
    if (first.low >= second.high)
        return is_min ? b : a;
    if (is_min ? is_float(builder, b, 1) && first.low >= 0 : is_float(builder, b, 0) && first.high <= 1)
        return gen_unary(builder, GEN_OP_FSAT, a);
    if (has_constant(builder, a, op))
        return gen_binary(
                builder, op, operand_of(builder, a, 0), gen_binary(builder, op, operand_of(builder, a, 1), b));
    return GEN_NONE;
}

static gen_value fold_saturate(struct gen_builder *builder, gen_value a)
{
    struct gen_real_range range;

    if (has_constant(builder, a, GEN_OP_FMAX) && gen_real_range(builder->function, operand_of(builder, a, 1)).high <= 0)
        return gen_unary(builder, GEN_OP_FSAT, operand_of(builder, a, 0));
    if (has_constant(builder, a, GEN_OP_FMIN) && gen_real_range(builder->function, operand_of(builder, a, 1)).low >= 1)
        return gen_unary(builder, GEN_OP_FSAT, operand_of(builder, a, 0));
    range = gen_real_range(builder->function, a);
    return range.low >= 0 && range.high <= 1 ? a : GEN_NONE;
}

static gen_value fold_comparison(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    struct gen_real_range first, second;
    bool holds;

    /* Saturating or clamping to a number leaves no NaN. */
    if (a == b && op == GEN_OP_FNE
            && (op_of(builder, a) == GEN_OP_FSAT || has_constant(builder, a, GEN_OP_FMIN)
                    || has_constant(builder, a, GEN_OP_FMAX)))
        return gen_splat(builder, GEN_BOOL, 0, gen_lanes(a));
    if (!is_constant(builder, a) && !is_constant(builder, b))
        return GEN_NONE;
    first = gen_real_range(builder->function, a);
    second = gen_real_range(builder->function, b);
    if (first.high < second.low)
        holds = op == GEN_OP_FLT || op == GEN_OP_FNE;
    else if (first.low > second.high || (first.low == second.high && op >= GEN_OP_FLT && isfinite(first.low)))
        holds = op == GEN_OP_FGE || op == GEN_OP_FNE;
    else
        return GEN_NONE;
    return gen_splat(builder, GEN_BOOL, holds ? UINT32_MAX : 0, gen_lanes(a));
}

static gen_value fold_inexactly(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b, gen_value c)
{
    switch (op)
    {
        case GEN_OP_FADD: return fold_add(builder, a, b);
        case GEN_OP_FMUL: return fold_multiply(builder, a, b);
        case GEN_OP_FMAD: return gen_add(builder, gen_multiply(builder, a, b), c);
        case GEN_OP_FDIV: return fold_divide(builder, a, b);
        case GEN_OP_FRCP:
            return op_of(builder, a) == GEN_OP_FSQRT ? fold_divide(builder, gen_number(builder, a, 1), a) : GEN_NONE;
        case GEN_OP_FMIN:
        case GEN_OP_FMAX: return fold_extreme(builder, op, a, b);
        case GEN_OP_FSAT: return fold_saturate(builder, a);
        case GEN_OP_FABS: return gen_real_range(builder->function, a).low >= 0 ? a : GEN_NONE;
        case GEN_OP_FLOG2: return op_of(builder, a) == GEN_OP_FEXP2 ? operand_of(builder, a, 0) : GEN_NONE;
        case GEN_OP_FFRAC: return is_whole(builder, a) ? gen_number(builder, a, 0) : GEN_NONE;
        case GEN_OP_FEQ:
        case GEN_OP_FNE:
        case GEN_OP_FLT:
        case GEN_OP_FGE: return fold_comparison(builder, op, a, b);
        default: return GEN_NONE;
    }
}

gen_value gen_fold_float(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b, gen_value c)
{
    enum gen_op inner = op_of(builder, a);

    switch (op)
    {
        case GEN_OP_FNEG: return inner == op ? operand_of(builder, a, 0) : GEN_NONE;
        case GEN_OP_AS_INT: return inner == GEN_OP_AS_FLOAT ? operand_of(builder, a, 0) : GEN_NONE;
        case GEN_OP_FFLOOR:
        case GEN_OP_FCEIL:
        case GEN_OP_FTRUNC:
        case GEN_OP_FROUND: return is_whole(builder, a) ? a : GEN_NONE;
        case GEN_OP_FABS:
            if (inner == GEN_OP_FNEG || inner == GEN_OP_FABS)
                return gen_unary(builder, op, operand_of(builder, a, 0));
            break;
        case GEN_OP_F2I:
        case GEN_OP_F2U:
            if (inner == GEN_OP_FTRUNC || (inner == GEN_OP_FFLOOR && op == GEN_OP_F2U))
                return gen_unary(builder, op, operand_of(builder, a, 0));
            if (!gen_keeps_floats(builder->module) && inner == (op == GEN_OP_F2I ? GEN_OP_I2F : GEN_OP_U2F))
                return operand_of(builder, a, 0);
            break;
        default: break;
    }
    return gen_keeps_floats(builder->module) ? GEN_NONE : fold_inexactly(builder, op, a, b, c);
}
