/* Where the fields of the tokens lie. Private to the reader and the writer. */

#ifndef SM4IR_TOKENS_H
#define SM4IR_TOKENS_H

#include "sm4ir/program.h"

#define TOKEN_EXTENDED 0x80000000u

#define OPCODE_MASK 0x7ff
#define CONTROLS_SHIFT 11
#define CONTROLS_MASK 0x1fff
#define LENGTH_SHIFT 24
#define LENGTH_MAX 0x7f

#define EXTENSION_TYPE_MASK 0x3f
#define EXTENSION_SHIFT 6
#define EXTENSION_OFFSET_SHIFT(axis) (9 + 4 * (axis))
#define EXTENSION_STRIDE_SHIFT 11

enum extension_type
{
    EXTENSION_OFFSET = 1,
    EXTENSION_DIMENSION,
    EXTENSION_RETURN_TYPE,
};

#define OPERAND_LANES_SHIFT 4
#define OPERAND_FILE_SHIFT 12
#define OPERAND_INDEX_COUNT_SHIFT 20
#define OPERAND_INDEX_FORM_SHIFT(position) (22 + 3 * (position))

enum index_form
{
    INDEX_CONSTANT = 0,
    INDEX_RELATIVE = 2,
    INDEX_SUM = 3,
};

/* An index may come from a register that is indexed itself. Direct3D allows one such level. */
#define MAX_INDEX_DEPTH 8

#define MODIFIER_TOKEN 1
#define MODIFIER_PRECISION_SHIFT 14
#define MODIFIER_NON_UNIFORM (1u << 17)

/* Only these can outgrow the length field. Their extension token is the length. */
static inline bool op_may_be_long(unsigned int op)
{
    return op == SM4_OP_DCL_FUNCTION_TABLE || op == SM4_OP_DCL_INTERFACE;
}

static inline unsigned int immediate_word_count(const struct sm4_operand *operand)
{
    if (operand->shape == SM4_SCALAR)
        return operand->file == SM4_IMMEDIATE64 ? 2 : 1;
    return 4;
}

static inline bool is_immediate(const struct sm4_operand *operand)
{
    return operand->file == SM4_IMMEDIATE || operand->file == SM4_IMMEDIATE64;
}

#endif /* SM4IR_TOKENS_H */
