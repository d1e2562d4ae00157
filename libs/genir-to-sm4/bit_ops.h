#ifndef GENIR_TO_SM4_BIT_OPS_H
#define GENIR_TO_SM4_BIT_OPS_H

#include "genir/builder.h"

static inline bool sm4_is_bit_op(enum gen_op op)
{
    return op >= GEN_OP_COUNT_BITS && op <= GEN_OP_LEADING_SIGNS;
}

gen_value sm4_expand_bit_op(struct gen_builder *builder, enum gen_op op, gen_value x);

#endif /* GENIR_TO_SM4_BIT_OPS_H */
