#include "sm4ir/ops.h"

const struct sm4_op_info sm4_ops[SM4_OP_COUNT] = {
#define OP(name, opcode, mnemonic, operands, word_count, op_class, properties) \
    [opcode] = {mnemonic, operands, sizeof(operands) - 1, word_count, SM4_CLASS_##op_class, properties},
        SM4_OPS(OP)
#undef OP
};
