/* What the files behind gen_alu() share. A rule returns GEN_NONE where it does not apply. Any constant operand of a
 * commutative operation comes second. */

#ifndef GENIR_FOLD_H
#define GENIR_FOLD_H

#include "genir/builder.h"

gen_value gen_fold_float(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b, gen_value c);
gen_value gen_fold_int(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b);
gen_value gen_fold_select(struct gen_builder *builder, gen_value condition, gen_value a, gen_value b);
gen_value gen_expand(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b);

static inline enum gen_op op_of(const struct gen_builder *builder, gen_value value)
{
    return gen_at(builder, value)->op;
}

static inline bool is_constant(const struct gen_builder *builder, gen_value value)
{
    return op_of(builder, value) == GEN_OP_CONST;
}

/* An operand of the per-lane operation that makes "value", in the lanes of "value". */
static inline gen_value operand_of(struct gen_builder *builder, gen_value value, unsigned int i)
{
    return gen_swizzle(builder, gen_at(builder, value)->src[i], value & 0xff, gen_lanes(value));
}

/* Whether "value" is "op" with a constant second operand. */
static inline bool has_constant(const struct gen_builder *builder, gen_value value, enum gen_op op)
{
    return op_of(builder, value) == op && is_constant(builder, gen_at(builder, value)->src[1]);
}

static inline bool is_bits(const struct gen_builder *builder, gen_value value, uint32_t expected)
{
    uint32_t bits;

    return gen_is_splat(builder->function, value, &bits) && bits == expected;
}

static inline bool is_float(const struct gen_builder *builder, gen_value value, float expected)
{
    uint32_t bits;

    return gen_is_splat(builder->function, value, &bits) && gen_to_real(GEN_FLOAT, bits) == expected;
}

/* Reading an undefined value is an error, which folding must not hide. */
static inline bool may_drop(const struct gen_builder *builder, gen_value value)
{
    return op_of(builder, value) != GEN_OP_UNDEF;
}

#endif /* GENIR_FOLD_H */
