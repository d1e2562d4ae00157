/* Arithmetic on doubles, each of which is two lanes of a register. */

#include "sm4-to-genir/lifter.h"

static const uint8_t double_ops[SM4_OP_COUNT] = {
/* clang-format off */
#define OP(from, to) [SM4_OP_##from] = GEN_OP_##to
    OP(DADD, FADD), OP(DMUL, FMUL), OP(DFMA, FMAD), OP(DDIV, FDIV), OP(DRCP, FRCP), OP(DMIN, FMIN), OP(DMAX, FMAX),
    OP(DEQ, FEQ), OP(DNE, FNE), OP(DLT, FLT), OP(DGE, FGE), OP(DMOVC, SELECT),
    OP(DTOF, D2F), OP(DTOI, F2I), OP(DTOU, F2U), OP(FTOD, F2D), OP(ITOD, I2D), OP(UTOD, U2D),
#undef OP
        /* clang-format on */
};

static gen_value read_double(struct lifter *l, const struct sm4_operand *operand, unsigned int half)
{
    const struct gen_instr *low, *high;
    gen_value words[2], value;

    read_lanes(l, operand, 3u << 2 * half, words);
    low = gen_at(&l->builder, words[0]), high = gen_at(&l->builder, words[1]);
    if (low->op == GEN_OP_LOW_WORD && high->op == GEN_OP_HIGH_WORD && low->src[0] == high->src[0])
        return apply_modifiers(l, operand, low->src[0]);
    value = reinterpret(l, words[0], GEN_INT);
    return apply_modifiers(l, operand, binary(l, GEN_OP_AS_DOUBLE, value, reinterpret(l, words[1], GEN_INT)));
}

/* For the first or the second double of the sources, or the first or second lane of those that are narrower. */
static gen_value compute_half(struct lifter *l, unsigned int half)
{
    const struct sm4_instr *instr = l->instr;
    gen_value v[3] = {0}, result;

    for (unsigned int i = 1; i < instr->operand_count; ++i)
    {
        char letter = sm4_ops[instr->op].operands[i];

        v[i - 1] = letter == 'd' ? read_double(l, &instr->operands[i], half)
                                 : read_value(l, &instr->operands[i], 1u << half,
                                         letter == 'f'           ? GEN_FLOAT
                                                 : letter == 'b' ? GEN_BOOL
                                                                 : GEN_INT);
    }
    result = instr->op == SM4_OP_DMOV ? v[0] : ternary(l, double_ops[instr->op], v[0], v[1], v[2]);
    return instr->controls & SM4_SATURATE && type_of(l, result) >= GEN_FLOAT ? unary(l, GEN_OP_FSAT, result) : result;
}

bool lift_double(struct lifter *l)
{
    const struct sm4_instr *instr = l->instr;
    unsigned int mask, count = 0;
    gen_value scalars[4] = {0};
    bool gives_doubles;

    if (!double_ops[instr->op] && instr->op != SM4_OP_DMOV)
        return false;
    mask = destination_mask(instr->operands);
    gives_doubles = sm4_ops[instr->op].operands[0] == 'D';
    if (gives_doubles ? (mask ^ mask >> 1) & 5 : gen_lane_count(mask) > 2)
        refuse(l, "the write mask does not suit doubles");
    for (unsigned int half = 0; half < 2; ++half)
    {
        gen_value result;

        if (gives_doubles ? !(mask >> 2 * half & 1) : half >= gen_lane_count(mask))
            continue;
        result = compute_half(l, half);
        scalars[count++] = gives_doubles ? unary(l, GEN_OP_LOW_WORD, result) : result;
        if (gives_doubles)
            scalars[count++] = unary(l, GEN_OP_HIGH_WORD, result);
    }
    write_lanes(l, instr->operands, scalars);
    return true;
}
