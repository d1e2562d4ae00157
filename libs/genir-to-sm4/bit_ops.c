/* The operations on bits that model 4 lacks, made of those that it has. */

#include "genir-to-sm4/bit_ops.h"

/* The lower half of each group of 2, 4, 8, 16 and 32 bits. */
static const uint32_t lower_halves[] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};

/* Counting adds the halves of each group, and reversing swaps them. */
static gen_value combine_halves(struct gen_builder *builder, gen_value x, bool counts)
{
    for (unsigned int i = 0; i < COUNT_OF(lower_halves); ++i)
    {
        gen_value upper = gen_with(builder, GEN_OP_AND, gen_with(builder, GEN_OP_USHR, x, 1u << i), lower_halves[i]);
        gen_value lower = gen_with(builder, GEN_OP_AND, x, lower_halves[i]);

        x = gen_add(builder, upper, counts ? lower : gen_with(builder, GEN_OP_SHL, lower, 1u << i));
    }
    return x;
}

/* It is the exponent of a float. Clearing the next bit keeps the conversion from rounding up to another. */
static gen_value highest_position(struct gen_builder *builder, gen_value x)
{
    gen_value sparse =
            gen_binary(builder, GEN_OP_AND, x, gen_unary(builder, GEN_OP_NOT, gen_with(builder, GEN_OP_USHR, x, 1)));
    gen_value bits = gen_unary(builder, GEN_OP_AS_INT, gen_unary(builder, GEN_OP_U2F, sparse));

    return gen_with(builder, GEN_OP_IADD, gen_with(builder, GEN_OP_USHR, bits, 23), -127);
}

gen_value sm4_expand_bit_op(struct gen_builder *builder, enum gen_op op, gen_value x)
{
    gen_value position, condition;

    if (op == GEN_OP_COUNT_BITS || op == GEN_OP_REVERSE_BITS)
        return combine_halves(builder, x, op == GEN_OP_COUNT_BITS);
    if (op == GEN_OP_LOWEST_BIT)
        x = gen_binary(builder, GEN_OP_AND, x, gen_unary(builder, GEN_OP_INEG, x));
    else if (op == GEN_OP_LEADING_SIGNS)
        x = gen_binary(builder, GEN_OP_XOR, x, gen_with(builder, GEN_OP_ISHR, x, 31));
    position = highest_position(builder, x);
    if (op != GEN_OP_LOWEST_BIT)
        position = gen_with(builder, GEN_OP_XOR, position, 31);
    condition = gen_with(builder, GEN_OP_INE, x, 0);
    return gen_select(builder, condition, position, gen_number(builder, x, -1));
}
