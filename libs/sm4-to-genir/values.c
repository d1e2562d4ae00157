/* Arithmetic without folding, and the casts between the types that one register may hold. */

#include "sm4-to-genir/lifter.h"

gen_value ternary(struct lifter *l, enum gen_op op, gen_value a, gen_value b, gen_value c)
{
    const struct gen_op_info *info = &gen_ops[op];
    const struct gen_instr instr = {.op = op,
            .type = info->result_type == GEN_ANY ? type_of(l, b ? b : a) : info->result_type,
            .lanes = (uint8_t)(op == GEN_OP_FDOT ? 1 : gen_lanes(a)),
            .inline_count = info->src_count,
            .src = {a, b, c}};

    return gen_make_value(gen_append(&l->builder, &instr), instr.lanes, GEN_IDENTITY);
}

gen_value binary(struct lifter *l, enum gen_op op, gen_value a, gen_value b)
{
    return ternary(l, op, a, b, GEN_NONE);
}

gen_value unary(struct lifter *l, enum gen_op op, gen_value a)
{
    return ternary(l, op, a, GEN_NONE, GEN_NONE);
}

gen_value with_int(struct lifter *l, enum gen_op op, gen_value a, uint32_t b)
{
    return binary(l, op, a, int_like(l, a, b));
}

gen_value reinterpret(struct lifter *l, gen_value value, enum gen_type type)
{
    const struct gen_instr *instr = gen_at(&l->builder, value);
    gen_bits bits[4];

    if (instr->type == type)
        return value;
    if (instr->op == GEN_OP_CONST)
    {
        for (unsigned int i = 0; i < gen_lanes(value); ++i)
        {
            bits[i] = instr->bits[gen_lane(value, i)];
            bits[i] = type == GEN_BOOL && bits[i] ? UINT32_MAX : bits[i];
        }
        return gen_constant(&l->builder, type, bits, gen_lanes(value));
    }
    if (instr->type == GEN_FLOAT)
    {
        value = unary(l, GEN_OP_AS_INT, value);
    }
    else if (instr->type == GEN_BOOL)
    {
        gen_value ones = int_like(l, value, UINT32_MAX);

        value = ternary(l, GEN_OP_SELECT, value, ones, int_like(l, value, 0));
    }
    if (type == GEN_INT)
        return value;
    return type == GEN_FLOAT ? unary(l, GEN_OP_AS_FLOAT, value) : with_int(l, GEN_OP_INE, value, 0);
}

/* The lanes that need the same cast share it. */
static NOINLINE gen_value gather(struct lifter *l, const gen_value *scalars, unsigned int count, enum gen_type type)
{
    gen_value cast[4] = {0};

    for (unsigned int i = 0; i < count; ++i)
    {
        unsigned int swizzle = 0, lanes = 0;
        gen_value part;

        if (cast[i] || type_of(l, scalars[i]) == type)
        {
            cast[i] = cast[i] ? cast[i] : scalars[i];
            continue;
        }
        for (unsigned int j = i; j < count; ++j)
        {
            if (gen_def(scalars[j]) == gen_def(scalars[i]))
                swizzle |= gen_lane(scalars[j], 0) << 2 * lanes++;
        }
        part = reinterpret(l, gen_make_value(gen_def(scalars[i]), lanes, swizzle), type);
        for (unsigned int j = i, taken = 0; j < count; ++j)
        {
            if (gen_def(scalars[j]) == gen_def(scalars[i]))
                cast[j] = lane_of(part, taken++);
        }
    }
    return gen_vector(&l->builder, cast, count);
}

gen_value join(struct lifter *l, const gen_value *scalars, unsigned int count, enum gen_type type)
{
    unsigned int swizzle = gen_lane(scalars[0], 0);

    for (unsigned int i = 1; i < count; ++i)
    {
        if (gen_def(scalars[i]) != gen_def(scalars[0]))
            return gather(l, scalars, count, type);
        swizzle |= gen_lane(scalars[i], 0) << 2 * i;
    }
    return reinterpret(l, gen_make_value(gen_def(scalars[0]), count, swizzle), type);
}

void split(const struct lifter *l, gen_value value, gen_value *scalars)
{
    for (unsigned int i = 0; i < gen_lanes(value); ++i)
        scalars[i] = gen_scalar(l->builder.function, value, i);
}

enum gen_type common_type(const struct lifter *l, const gen_value *scalars, unsigned int count)
{
    enum gen_type loaded = GEN_VOID;
    bool has_bool = false, has_number = false;

    for (unsigned int i = 0; i < count; ++i)
    {
        const struct gen_instr *instr = gen_at(&l->builder, scalars[i]);
        uint32_t bits = instr->bits[gen_lane(scalars[i], 0)];

        /* Buffers have one type for all that they hold, so theirs says little. */
        if (instr->op == GEN_OP_CONST)
            has_number |= bits && bits != UINT32_MAX;
        else if (instr->type == GEN_BOOL)
            has_bool = true;
        else if (instr->op == GEN_OP_LOAD
                && l->module->variables.items[gen_at(&l->builder, instr->src[0])->imm].uniform)
            loaded = instr->type;
        else
            return instr->type;
    }
    return loaded ? loaded : has_bool && !has_number ? GEN_BOOL : GEN_INT;
}

gen_value element_of(struct lifter *l, gen_value array, gen_value index)
{
    return gen_step(
            &l->builder, GEN_OP_ELEMENT, array, index, abi_element_type(gen_at(&l->builder, array)->path.type), 0);
}

gen_value load_leaf(struct lifter *l, gen_value path)
{
    const struct abi_type *type = gen_at(&l->builder, path)->path.type;

    return gen_load(&l->builder, path, gen_type_of(type), type->columns);
}
