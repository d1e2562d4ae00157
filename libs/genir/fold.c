/* The folding that all per-lane operations share: constants, canonical order, and lanes that fold on their own. */

#include "genir/fold.h"

/* Rules build through the builder, so they chain. This bounds the work for one operation. */
#define MAX_FOLD_DEPTH 6

struct operation
{
    enum gen_op op;
    enum gen_type type; /* Of the last operand. */
    unsigned int count, lanes;
    gen_value src[3];
};

static enum gen_type result_type(const struct operation *operation)
{
    enum gen_type type = gen_ops[operation->op].result_type;

    return type == GEN_ANY ? operation->type : type;
}

static unsigned int constant_lanes(const struct gen_builder *builder, gen_value value)
{
    const struct gen_instr *instr = gen_at(builder, value);
    unsigned int mask = 0;

    if (instr->op != GEN_OP_VEC)
        return instr->op == GEN_OP_CONST ? gen_all_lanes(gen_lanes(value)) : 0;
    for (unsigned int i = 0; i < gen_lanes(value); ++i)
        mask |= (unsigned int)is_constant(builder, instr->src[gen_lane(value, i)]) << i;
    return mask;
}

static gen_value evaluate(struct gen_builder *builder, const struct operation *operation)
{
    gen_bits results[4] = {0};

    for (unsigned int lane = 0; lane < operation->lanes; ++lane)
    {
        gen_bits bits[3] = {0};

        for (unsigned int i = 0; i < operation->count; ++i)
            gen_lane_bits(builder->function, operation->src[i], lane, &bits[i]);
        results[lane] = gen_evaluate(operation->op, operation->type, bits[0], bits[1], bits[2]);
    }
    return gen_constant(builder, result_type(operation), results, operation->lanes);
}

static unsigned int lanes_equal_to(const struct gen_builder *builder, gen_value value, gen_bits expected)
{
    unsigned int mask = 0;
    gen_bits bits;

    for (unsigned int i = 0; i < gen_lanes(value); ++i)
        mask |= (unsigned int)(gen_lane_bits(builder->function, value, i, &bits) && bits == expected) << i;
    return mask;
}

/* The lanes that need no instruction: those that become constants, and those that copy an operand where the
 * constant would otherwise have to be gathered into a vector. */
static unsigned int free_lanes(
        const struct gen_builder *builder, const struct operation *operation, const unsigned int *constant)
{
    unsigned int mask = constant[0] & constant[1] & constant[2];

    if (operation->op == GEN_OP_SELECT)
    {
        for (unsigned int i = 0; i < operation->lanes; ++i)
            mask |= (unsigned int)(gen_scalar(builder->function, operation->src[1], i)
                            == gen_scalar(builder->function, operation->src[2], i))
                    << i;
        return mask | constant[0];
    }
    if (operation->type == GEN_DOUBLE || (operation->type == GEN_FLOAT && gen_keeps_floats(builder->module)))
        return mask;
    for (unsigned int i = 0; i < 2; ++i)
    {
        gen_value value = operation->src[i];
        bool gathered =
                op_of(builder, operation->src[0]) == GEN_OP_VEC || op_of(builder, operation->src[1]) == GEN_OP_VEC;

        if (!constant[i])
            continue;
        switch (operation->op)
        {
            case GEN_OP_FMUL:
                if (gathered)
                    mask |= lanes_equal_to(builder, value, gen_from_real(GEN_FLOAT, 1));
                mask |= lanes_equal_to(builder, value, 0);
                break;
            case GEN_OP_IMUL:
            case GEN_OP_AND: mask |= lanes_equal_to(builder, value, 0); break;
            case GEN_OP_FADD:
            case GEN_OP_IADD:
            case GEN_OP_OR: mask |= gathered ? lanes_equal_to(builder, value, 0) : 0; break;
            default: break;
        }
    }
    return mask;
}

static gen_value build_lanes(struct gen_builder *builder, const struct operation *operation, unsigned int mask)
{
    gen_value src[3] = {GEN_NONE};

    for (unsigned int i = 0; i < operation->count; ++i)
        src[i] = gen_pick(builder, operation->src[i], mask);
    return gen_alu(builder, operation->op, src[0], src[1], src[2]);
}

static gen_value split_lanes(struct gen_builder *builder, const struct operation *operation, unsigned int single)
{
    unsigned int rest = gen_all_lanes(operation->lanes) & ~single;
    gen_value scalars[4] = {0}, together = rest ? build_lanes(builder, operation, rest) : GEN_NONE;

    for (unsigned int i = 0, taken = 0; i < operation->lanes; ++i)
        scalars[i] = single >> i & 1 ? build_lanes(builder, operation, 1u << i) : gen_reswizzle(together, taken++, 1);
    return gen_vector(builder, scalars, operation->lanes);
}

/* An operation on constants and one choice between constants is a choice between constants. */
static gen_value fold_into_select(struct gen_builder *builder, const struct operation *operation)
{
    gen_value choice = operation->src[0], arms[2];
    unsigned int at = 0;

    if (operation->count == 2 && is_constant(builder, choice))
        choice = operation->src[at = 1];
    if (!has_constant(builder, choice, GEN_OP_SELECT) || !is_constant(builder, gen_at(builder, choice)->src[2])
            || operation->count == 3 || (operation->count == 2 && !is_constant(builder, operation->src[1 - at]))
            || gen_op_is(operation->op, GEN_GRADIENT))
        return GEN_NONE;
    for (unsigned int i = 0; i < 2; ++i)
    {
        struct operation arm = *operation;

        arm.src[at] = operand_of(builder, choice, 1 + i);
        arms[i] = evaluate(builder, &arm);
    }
    return gen_alu(builder, GEN_OP_SELECT, operand_of(builder, choice, 0), arms[0], arms[1]);
}

static gen_value apply_rules(struct gen_builder *builder, const struct operation *operation)
{
    const gen_value *src = operation->src;
    gen_value result;

    if (operation->op == GEN_OP_SELECT)
        return gen_fold_select(builder, src[0], src[1], src[2]);
    if ((result = fold_into_select(builder, operation)))
        return result;
    if (operation->type == GEN_DOUBLE)
        return GEN_NONE;
    if (operation->type == GEN_FLOAT)
        return gen_fold_float(builder, operation->op, src[0], src[1], src[2]);
    return gen_fold_int(builder, operation->op, src[0], src[1]);
}

/* Computes each distinct lane once, in sorted order, so that swizzled forms of one operation share it. */
static gen_value emit(struct gen_builder *builder, struct operation *operation)
{
    unsigned int keys[4], sorted[4], count = 0, swizzle = 0, picks = 0;
    gen_value *src = operation->src;

    if (operation->lanes == 1 || (src[0] & 0xff) == (GEN_IDENTITY & ((1u << 2 * operation->lanes) - 1)))
        return gen_build(builder, operation->op, result_type(operation), operation->lanes, 0, src, operation->count);

    for (unsigned int lane = 0; lane < operation->lanes; ++lane)
    {
        unsigned int at = 0;

        keys[lane] = gen_lane(src[0], lane) << 4 | gen_lane(src[1], lane) << 2 | gen_lane(src[2], lane);
        while (at < count && keys[sorted[at]] < keys[lane])
            ++at;
        if (at < count && keys[sorted[at]] == keys[lane])
            continue;
        for (unsigned int i = count++; i > at; --i)
            sorted[i] = sorted[i - 1];
        sorted[at] = lane;
    }
    for (unsigned int at = 0; at < count; ++at)
    {
        picks |= sorted[at] << 2 * at;
        for (unsigned int lane = 0; lane < operation->lanes; ++lane)
            swizzle |= keys[lane] == keys[sorted[at]] ? at << 2 * lane : 0;
    }
    for (unsigned int i = 0; i < operation->count; ++i)
        src[i] = gen_swizzle(builder, src[i], picks, count);
    return gen_make_value(
            gen_def(gen_build(builder, operation->op, result_type(operation), count, 0, src, operation->count)),
            operation->lanes, swizzle);
}

static bool has_terms(const struct operation *operation)
{
    enum gen_op op = operation->op;

    return op == GEN_OP_FADD || op == GEN_OP_FMUL || op == GEN_OP_IADD || op == GEN_OP_IMUL
            || (op == GEN_OP_AND && operation->type == GEN_INT);
}

gen_value gen_alu(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b, gen_value c)
{
    struct operation operation = {op, GEN_VOID, gen_ops[op].src_count, gen_lanes(a), {a, b, c}};
    unsigned int all = gen_all_lanes(operation.lanes), constant[3] = {all, all, all}, any_constant = 0, single;
    gen_value result = GEN_NONE;

    operation.type = gen_value_type(builder, operation.src[operation.count - 1]);
    for (unsigned int i = 0; i < operation.count; ++i)
    {
        assert(gen_lanes(operation.src[i]) == operation.lanes);
        any_constant |= constant[i] = constant_lanes(builder, operation.src[i]);
    }
    if ((constant[0] & constant[1] & constant[2]) == all)
        return evaluate(builder, &operation);

    if (gen_op_is(op, GEN_COMMUTATIVE) && constant[1] != all && (constant[0] == all || a > b))
    {
        unsigned int first = constant[0];

        operation.src[0] = b, operation.src[1] = a;
        constant[0] = constant[1], constant[1] = first;
    }

    if (builder->specialised && gen_op_is(op, GEN_UNSPECIALISED))
        return gen_expand(builder, op, a, b);
    if (builder->fold_depth < MAX_FOLD_DEPTH && !(UNLIKELY(builder->module->keeps_terms) && has_terms(&operation)))
    {
        ++builder->fold_depth;
        result = apply_rules(builder, &operation);
        if (!result && operation.lanes > 1 && (any_constant || op == GEN_OP_SELECT)
                && (single = free_lanes(builder, &operation, constant)))
            result = split_lanes(builder, &operation, single);
        --builder->fold_depth;
    }
    return result ? result : emit(builder, &operation);
}

gen_value gen_select(struct gen_builder *builder, gen_value condition, gen_value if_true, gen_value if_false)
{
    if (gen_lanes(condition) == 1)
        condition = gen_swizzle(builder, condition, 0, gen_lanes(if_true));
    return gen_alu(builder, GEN_OP_SELECT, condition, if_true, if_false);
}

gen_value gen_add(struct gen_builder *builder, gen_value a, gen_value b)
{
    return gen_binary(builder, gen_value_type(builder, a) == GEN_INT ? GEN_OP_IADD : GEN_OP_FADD, a, b);
}

gen_value gen_subtract(struct gen_builder *builder, gen_value a, gen_value b)
{
    return gen_add(
            builder, a, gen_unary(builder, gen_value_type(builder, a) == GEN_INT ? GEN_OP_INEG : GEN_OP_FNEG, b));
}

gen_value gen_multiply(struct gen_builder *builder, gen_value a, gen_value b)
{
    return gen_binary(builder, gen_value_type(builder, a) == GEN_INT ? GEN_OP_IMUL : GEN_OP_FMUL, a, b);
}

gen_value gen_reduce(struct gen_builder *builder, enum gen_op op, gen_value value)
{
    gen_value result;

    if (gen_lanes(value) == 4)
        value = gen_binary(builder, op, gen_pick(builder, value, 0x3), gen_pick(builder, value, 0xc));
    result = gen_extract(builder, value, 0);
    for (unsigned int i = 1; i < gen_lanes(value); ++i)
        result = gen_binary(builder, op, result, gen_extract(builder, value, i));
    return result;
}

gen_value gen_dot(struct gen_builder *builder, gen_value a, gen_value b)
{
    unsigned int all = gen_all_lanes(gen_lanes(a)), needed = all;
    gen_value result;

    if (gen_value_type(builder, a) != GEN_FLOAT || gen_lanes(a) == 1
            || (constant_lanes(builder, a) & constant_lanes(builder, b)) == all)
    {
        result = gen_multiply(builder, gen_extract(builder, a, 0), gen_extract(builder, b, 0));
        for (unsigned int i = 1; i < gen_lanes(a); ++i)
            result = gen_add(
                    builder, result, gen_multiply(builder, gen_extract(builder, a, i), gen_extract(builder, b, i)));
        return result;
    }

    if (!gen_keeps_floats(builder->module) && (op_of(builder, a) <= GEN_OP_VEC || op_of(builder, b) <= GEN_OP_VEC))
        needed &= ~lanes_equal_to(builder, a, 0) & ~lanes_equal_to(builder, b, 0);
    if (!needed)
        return gen_splat(builder, GEN_FLOAT, 0, 1);
    if (needed != all)
        return gen_dot(builder, gen_pick(builder, a, needed), gen_pick(builder, b, needed));
    return gen_build(builder, GEN_OP_FDOT, GEN_FLOAT, 1, 0, (gen_value[]){min_u32(a, b), max_u32(a, b)}, 2);
}
