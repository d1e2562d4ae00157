/* Algebraic rules for integers, booleans and choices. */

#include "genir/fold.h"

static bool is_inverse(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    return (op_of(builder, a) == op && operand_of(builder, a, 0) == b)
            || (op_of(builder, b) == op && operand_of(builder, b, 0) == a);
}

static bool is_power_of_two(const struct gen_builder *builder, gen_value value)
{
    for (unsigned int i = 0; is_constant(builder, value) && i < gen_lanes(value); ++i)
    {
        uint32_t bits = gen_at(builder, value)->bits[gen_lane(value, i)];

        if (!bits || bits & (bits - 1))
            return false;
    }
    return is_constant(builder, value);
}

/* (a op 2) op 3 */
static gen_value regroup(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    if (!is_constant(builder, b) || !has_constant(builder, a, op))
        return GEN_NONE;
    return gen_binary(builder, op, operand_of(builder, a, 0), gen_binary(builder, op, operand_of(builder, a, 1), b));
}

static gen_value fold_add(struct gen_builder *builder, gen_value a, gen_value b)
{
    if (is_bits(builder, b, 0))
        return a;
    if (is_inverse(builder, GEN_OP_INEG, a, b))
        return gen_number(builder, a, 0);
    for (unsigned int i = 0; i < 4; ++i)
    {
        gen_value sum = i & 2 ? b : a, term = i & 2 ? a : b;

        if (op_of(builder, sum) == GEN_OP_IADD && op_of(builder, term) == GEN_OP_INEG
                && operand_of(builder, sum, i & 1) == operand_of(builder, term, 0))
            return operand_of(builder, sum, !(i & 1));
    }
    return regroup(builder, GEN_OP_IADD, a, b);
}

static gen_value fold_multiply(struct gen_builder *builder, gen_value a, gen_value b)
{
    if (is_bits(builder, b, 0) && may_drop(builder, a))
        return b;
    if (is_bits(builder, b, 1))
        return a;
    if (is_bits(builder, b, UINT32_MAX))
        return gen_unary(builder, GEN_OP_INEG, a);
    if (is_constant(builder, b) && has_constant(builder, a, GEN_OP_SHL))
        return gen_multiply(
                builder, operand_of(builder, a, 0), gen_binary(builder, GEN_OP_SHL, b, operand_of(builder, a, 1)));
    if (is_power_of_two(builder, b) && !has_constant(builder, a, GEN_OP_IMUL))
        return gen_binary(builder, GEN_OP_SHL, a, gen_unary(builder, GEN_OP_LOWEST_BIT, b));
    return regroup(builder, GEN_OP_IMUL, a, b);
}

static gen_value fold_shift(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    uint32_t outer, inner, possible;

    /* Only five bits of the count matter. */
    if (has_constant(builder, b, GEN_OP_AND) && is_bits(builder, operand_of(builder, b, 1), 31))
        return gen_binary(builder, op, a, operand_of(builder, b, 0));
    if (is_bits(builder, a, 0))
        return a;
    if (!gen_is_splat(builder->function, b, &outer))
        return GEN_NONE;
    if (!(outer &= 31))
        return a;
    possible = gen_int_range(builder->function, a).possible_bits;
    if (!gen_evaluate(op, GEN_INT, possible, outer, 0))
        return gen_number(builder, a, 0);
    if (op == GEN_OP_SHL && has_constant(builder, a, GEN_OP_IMUL))
        return gen_multiply(builder, operand_of(builder, a, 0), gen_binary(builder, op, operand_of(builder, a, 1), b));
    if (!(has_constant(builder, a, op) || (op == GEN_OP_SHL && has_constant(builder, a, GEN_OP_USHR)))
            || !gen_is_splat(builder->function, operand_of(builder, a, 1), &inner))
        return GEN_NONE;
    if (op_of(builder, a) == op)
        return gen_with(builder, op, operand_of(builder, a, 0), min_u32(outer + (inner & 31), 31));
    return inner == outer ? gen_with(builder, GEN_OP_AND, operand_of(builder, a, 0), UINT32_MAX << outer) : GEN_NONE;
}

static gen_value fold_logic(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    uint32_t bits;

    if (a == b)
        return op == GEN_OP_XOR ? gen_number(builder, a, 0) : a;
    if (is_inverse(builder, GEN_OP_NOT, a, b))
        return gen_number(builder, a, op == GEN_OP_AND ? 0 : -1);
    if (!gen_is_splat(builder->function, b, &bits))
        return regroup(builder, op, a, b);
    if (!bits)
        return op == GEN_OP_AND ? b : a;
    if (bits == UINT32_MAX)
        return op == GEN_OP_AND ? a : op == GEN_OP_OR ? b : gen_unary(builder, GEN_OP_NOT, a);
    if (op == GEN_OP_AND)
    {
        uint32_t possible = gen_int_range(builder->function, a).possible_bits;

        if (!(possible & bits))
            return gen_number(builder, a, 0);
        if (!(possible & ~bits))
            return a;
    }
    return regroup(builder, op, a, b);
}

static gen_value fold_not(struct gen_builder *builder, gen_value a)
{
    /* FXC overlooks NaN where the source negates a comparison. The negations that passes make must not. */
    bool heeds_nan = builder->specialised || builder->module->exact || builder->module->is_lifted;
    enum gen_op op = op_of(builder, a);

    if (op == GEN_OP_NOT)
        return operand_of(builder, a, 0);
    /* Comparisons stand in pairs of opposites. With NaN, less and greater-or-equal are both false. */
    if (op < GEN_OP_FEQ || op > GEN_OP_UGE || ((op == GEN_OP_FLT || op == GEN_OP_FGE) && heeds_nan))
        return GEN_NONE;
    return gen_binary(
            builder, GEN_OP_FEQ + ((op - GEN_OP_FEQ) ^ 1), operand_of(builder, a, 0), operand_of(builder, a, 1));
}

/* Whether the ranges settle a comparison, as its result for "a < b" and for "a != b". */
static gen_value fold_comparison(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    bool is_equality = op <= GEN_OP_INE, holds_if_less = op == GEN_OP_INE || op == GEN_OP_ILT || op == GEN_OP_ULT;
    struct gen_int_range first, second;
    bool holds;

    if (gen_value_type(builder, a) == GEN_BOOL)
    {
        if (!is_bits(builder, b, 0) && !is_bits(builder, b, UINT32_MAX))
            return GEN_NONE;
        return is_bits(builder, b, 0) == (op == GEN_OP_INE) ? a : gen_unary(builder, GEN_OP_NOT, a);
    }
    if (a == b || (op >= GEN_OP_ULT && is_bits(builder, b, 0)))
        return gen_splat(builder, GEN_BOOL, holds_if_less ? 0 : UINT32_MAX, gen_lanes(a));
    if (op == GEN_OP_ULT && is_bits(builder, a, 0))
        return gen_binary(builder, GEN_OP_INE, b, a);
    if (op == GEN_OP_UGE && is_bits(builder, a, 0))
        return gen_binary(builder, GEN_OP_IEQ, b, a);
    if (!is_constant(builder, a) && !is_constant(builder, b))
        return GEN_NONE;

    first = gen_int_range(builder->function, a);
    second = gen_int_range(builder->function, b);
    if (op >= GEN_OP_ULT && (first.low < 0 || second.low < 0))
        return GEN_NONE;
    if (first.high < second.low || (is_equality && first.low > second.high))
        holds = holds_if_less;
    else if (!is_equality && first.low >= second.high)
        holds = !holds_if_less;
    else
        return GEN_NONE;
    return gen_splat(builder, GEN_BOOL, holds ? UINT32_MAX : 0, gen_lanes(a));
}

static gen_value fold_extreme(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    bool is_min = op == GEN_OP_IMIN || op == GEN_OP_UMIN;
    struct gen_int_range first = gen_int_range(builder->function, a), second = gen_int_range(builder->function, b);

    if (a == b)
        return a;
    if (op >= GEN_OP_UMIN && is_bits(builder, b, 0))
        return is_min ? b : a;
    if (op >= GEN_OP_UMIN && (first.low < 0 || second.low < 0))
        return regroup(builder, op, a, b);
    if (first.high <= second.low)
        return is_min ? a : b;
    if (first.low >= second.high)
        return is_min ? b : a;
    return regroup(builder, op, a, b);
}

gen_value gen_fold_int(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    switch (op)
    {
        case GEN_OP_IADD: return fold_add(builder, a, b);
        case GEN_OP_IMUL: return fold_multiply(builder, a, b);
        case GEN_OP_INEG: return op_of(builder, a) == op ? operand_of(builder, a, 0) : GEN_NONE;
        case GEN_OP_AS_FLOAT: return op_of(builder, a) == GEN_OP_AS_INT ? operand_of(builder, a, 0) : GEN_NONE;
        case GEN_OP_NOT: return fold_not(builder, a);
        case GEN_OP_AND:
        case GEN_OP_OR:
        case GEN_OP_XOR: return fold_logic(builder, op, a, b);
        case GEN_OP_SHL:
        case GEN_OP_ISHR:
        case GEN_OP_USHR: return fold_shift(builder, op, a, b);
        case GEN_OP_IMIN:
        case GEN_OP_IMAX:
        case GEN_OP_UMIN:
        case GEN_OP_UMAX: return fold_extreme(builder, op, a, b);
        case GEN_OP_UDIV:
            if (!is_power_of_two(builder, b))
                return GEN_NONE;
            return gen_binary(builder, GEN_OP_USHR, a, gen_unary(builder, GEN_OP_LOWEST_BIT, b));
        case GEN_OP_UMOD:
            return is_power_of_two(builder, b)
                    ? gen_binary(builder, GEN_OP_AND, a, gen_with(builder, GEN_OP_IADD, b, -1))
                    : GEN_NONE;
        case GEN_OP_I2F:
            if (gen_keeps_floats(builder->module) || op_of(builder, a) != GEN_OP_F2I
                    || gen_value_type(builder, gen_at(builder, a)->src[0]) != GEN_FLOAT)
                return GEN_NONE;
            return gen_unary(builder, GEN_OP_FTRUNC, operand_of(builder, a, 0));
        default: return op >= GEN_OP_IEQ && op <= GEN_OP_UGE ? fold_comparison(builder, op, a, b) : GEN_NONE;
    }
}

/* a < b ? a : b */
static gen_value find_extreme(struct gen_builder *builder, gen_value condition, gen_value a, gen_value b)
{
    enum gen_op op = op_of(builder, condition);
    gen_value left, right;
    enum gen_op min;

    if (op == GEN_OP_ILT || op == GEN_OP_IGE)
        min = GEN_OP_IMIN;
    else if (op == GEN_OP_ULT || op == GEN_OP_UGE)
        min = GEN_OP_UMIN;
    else if ((op == GEN_OP_FLT || op == GEN_OP_FGE) && !gen_keeps_floats(builder->module))
        min = GEN_OP_FMIN;
    else
        return GEN_NONE;
    left = operand_of(builder, condition, 0);
    right = operand_of(builder, condition, 1);
    if (!(left == a && right == b) && !(left == b && right == a))
        return GEN_NONE;
    return gen_binary(builder, min + ((left == a) == ((op - GEN_OP_FEQ) & 1)), a, b);
}

gen_value gen_fold_select(struct gen_builder *builder, gen_value condition, gen_value a, gen_value b)
{
    uint32_t bits;

    if (gen_is_splat(builder->function, condition, &bits))
        return bits ? a : b;
    if (a == b || op_of(builder, b) == GEN_OP_UNDEF)
        return a;
    if (op_of(builder, a) == GEN_OP_UNDEF)
        return b;
    if (op_of(builder, condition) == GEN_OP_NOT)
        return gen_alu(builder, GEN_OP_SELECT, operand_of(builder, condition, 0), b, a);
    if (op_of(builder, a) == GEN_OP_SELECT && operand_of(builder, a, 0) == condition)
        return gen_alu(builder, GEN_OP_SELECT, condition, operand_of(builder, a, 1), b);
    if (op_of(builder, b) == GEN_OP_SELECT && operand_of(builder, b, 0) == condition)
        return gen_alu(builder, GEN_OP_SELECT, condition, a, operand_of(builder, b, 2));

    if (gen_value_type(builder, a) != GEN_BOOL)
        return find_extreme(builder, condition, a, b);
    if (is_bits(builder, a, UINT32_MAX) || a == condition)
        return gen_binary(builder, GEN_OP_OR, condition, b);
    if (is_bits(builder, b, 0) || b == condition)
        return gen_binary(builder, GEN_OP_AND, condition, a);
    if (is_bits(builder, a, 0) && is_bits(builder, b, UINT32_MAX))
        return gen_unary(builder, GEN_OP_NOT, condition);
    return GEN_NONE;
}
