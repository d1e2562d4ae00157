/* Arithmetic on 32 bits, and moves. */

#include "sm4-to-genir/lifter.h"

/* The instructions that are one operation. */
static const uint8_t plain_ops[SM4_OP_COUNT] = {
/* clang-format off */
#define OP(from, to) [SM4_OP_##from] = GEN_OP_##to
    OP(ADD, FADD), OP(MUL, FMUL), OP(MAD, FMAD), OP(DIV, FDIV), OP(MIN, FMIN), OP(MAX, FMAX), OP(RCP, FRCP),
    OP(RSQ, FRSQ), OP(SQRT, FSQRT), OP(EXP, FEXP2), OP(LOG, FLOG2), OP(FRC, FFRAC),
    OP(ROUND_NE, FROUND), OP(ROUND_NI, FFLOOR), OP(ROUND_PI, FCEIL), OP(ROUND_Z, FTRUNC),
    OP(EQ, FEQ), OP(NE, FNE), OP(LT, FLT), OP(GE, FGE), OP(ILT, ILT), OP(IGE, IGE), OP(ULT, ULT), OP(UGE, UGE),
    OP(IEQ, IEQ), OP(INE, INE), OP(IADD, IADD), OP(INEG, INEG), OP(IMIN, IMIN), OP(IMAX, IMAX), OP(UMIN, UMIN),
    OP(UMAX, UMAX), OP(ISHL, SHL), OP(ISHR, ISHR), OP(USHR, USHR), OP(COUNTBITS, COUNT_BITS), OP(BFREV, REVERSE_BITS),
    OP(FIRSTBIT_LO, LOWEST_BIT), OP(FIRSTBIT_HI, LEADING_ZEROS), OP(FIRSTBIT_SHI, LEADING_SIGNS), OP(MSAD, MSAD),
    OP(ITOF, I2F), OP(UTOF, U2F), OP(FTOI, F2I), OP(FTOU, F2U), OP(F32TOF16, F2H), OP(F16TOF32, H2F),
    OP(DERIV_RTX, DDX), OP(DERIV_RTX_COARSE, DDX), OP(DERIV_RTX_FINE, DDX_FINE),
    OP(DERIV_RTY, DDY), OP(DERIV_RTY_COARSE, DDY), OP(DERIV_RTY_FINE, DDY_FINE),
#undef OP
        /* clang-format on */
};

/* From operand "first" on, each in the type that the instruction takes. */
static void read_sources(struct lifter *l, unsigned int first, unsigned int mask, gen_value *values)
{
    const struct sm4_instr *instr = l->instr;

    for (unsigned int i = first; i < instr->operand_count; ++i)
        *values++ =
                read_value(l, &instr->operands[i], mask, sm4_ops[instr->op].operands[i] == 'f' ? GEN_FLOAT : GEN_INT);
}

/* The modifiers of a move are those of floats. */
static void read_moved(struct lifter *l, const struct sm4_operand *operand, unsigned int mask, gen_value *scalars)
{
    if (has_modifiers(operand) || l->instr->controls & SM4_SATURATE)
        split(l, read_value(l, operand, mask, GEN_FLOAT), scalars);
    else
        read_lanes(l, operand, mask, scalars);
}

static void lift_move(struct lifter *l, unsigned int mask)
{
    const struct sm4_operand *operands = l->instr->operands;
    gen_value scalars[4];

    if (l->instr->controls & SM4_SATURATE)
    {
        write_result(l, operands, read_value(l, &operands[1], mask, GEN_FLOAT));
        return;
    }
    read_moved(l, &operands[1], mask, scalars);
    write_lanes(l, operands, scalars);
}

/* Three operands: the condition, and what is chosen if it is true and if it is false, unless "swap". */
static gen_value choose(struct lifter *l, const struct sm4_operand *operands, unsigned int mask, bool swap)
{
    gen_value condition = read_value(l, operands, mask, GEN_BOOL), scalars[8] = {0}, first;
    unsigned int count = gen_lane_count(mask);
    enum gen_type type;

    read_moved(l, &operands[1 + swap], mask, scalars);
    read_moved(l, &operands[2 - swap], mask, scalars + count);
    type = l->instr->controls & SM4_SATURATE ? GEN_FLOAT : common_type(l, scalars, 2 * count);
    first = join(l, scalars, count, type);
    return ternary(l, GEN_OP_SELECT, condition, first, join(l, scalars + count, count, type));
}

static gen_value combine_bits(struct lifter *l, enum gen_op op, unsigned int mask)
{
    const struct sm4_operand *sources = l->instr->operands + 1;
    unsigned int count = gen_lane_count(mask), source_count = gen_ops[op].src_count;
    gen_value scalars[8] = {0}, first;
    enum gen_type type;

    for (unsigned int i = 0; i < source_count; ++i)
    {
        if (has_modifiers(&sources[i]))
            split(l, read_value(l, &sources[i], mask, GEN_INT), &scalars[(size_t)i * count]);
        else
            read_lanes(l, &sources[i], mask, &scalars[(size_t)i * count]);
    }
    type = common_type(l, scalars, source_count * count) == GEN_BOOL ? GEN_BOOL : GEN_INT;

    /* Masking with a condition chooses between a value and zero. */
    for (size_t i = 0; op == GEN_OP_AND && type != GEN_BOOL && i < 2; ++i)
    {
        const gen_value *other = &scalars[(1 - i) * count];
        gen_value value;

        if (common_type(l, &scalars[i * count], count) != GEN_BOOL)
            continue;
        first = join(l, &scalars[i * count], count, GEN_BOOL);
        value = join(l, other, count, common_type(l, other, count));
        return ternary(l, GEN_OP_SELECT, first, value, gen_splat(&l->builder, type_of(l, value), 0, count));
    }
    first = join(l, scalars, count, type);
    return binary(l, op, first, source_count == 2 ? join(l, scalars + count, count, type) : GEN_NONE);
}

static gen_value low_ones(struct lifter *l, gen_value width)
{
    return with_int(l, GEN_OP_IADD, binary(l, GEN_OP_SHL, int_like(l, width, 1), width), UINT32_MAX);
}

/* The field is moved to the top, and back with its sign. One that would end past the top ends there. */
static gen_value extract_signed(struct lifter *l, gen_value width, gen_value offset, gen_value value)
{
    gen_value end, above, field, is_empty;

    width = with_int(l, GEN_OP_AND, width, 31);
    offset = with_int(l, GEN_OP_AND, offset, 31);
    end = with_int(l, GEN_OP_UMIN, binary(l, GEN_OP_IADD, width, offset), 32);
    above = with_int(l, GEN_OP_IADD, unary(l, GEN_OP_INEG, end), 32);
    field = binary(l, GEN_OP_SHL, value, above);
    field = binary(l, GEN_OP_ISHR, field, binary(l, GEN_OP_IADD, above, offset));
    is_empty = with_int(l, GEN_OP_IEQ, width, 0);
    return ternary(l, GEN_OP_SELECT, is_empty, int_like(l, value, 0), field);
}

static gen_value lift_compound(struct lifter *l, unsigned int mask)
{
    gen_value v[4] = {0}, part, field;

    read_sources(l, 1, mask, v);
    switch (l->instr->op)
    {
        case SM4_OP_UBFE:
            part = binary(l, GEN_OP_USHR, v[2], v[1]);
            return binary(l, GEN_OP_AND, part, low_ones(l, v[0]));
        case SM4_OP_IBFE: return extract_signed(l, v[0], v[1], v[2]);
        case SM4_OP_BFI:
            field = binary(l, GEN_OP_SHL, low_ones(l, v[0]), v[1]);
            part = binary(l, GEN_OP_AND, binary(l, GEN_OP_SHL, v[2], v[1]), field);
            return binary(l, GEN_OP_OR, part, binary(l, GEN_OP_AND, v[3], unary(l, GEN_OP_NOT, field)));
        default: return binary(l, GEN_OP_IADD, binary(l, GEN_OP_IMUL, v[0], v[1]), v[2]);
    }
}

/* By halves of 16 bits. With ISHR for "shift", the high halves and the product are signed. */
static gen_value high_product(struct lifter *l, enum gen_op shift, gen_value a, gen_value b)
{
    gen_value a_low = with_int(l, GEN_OP_AND, a, 0xffff), a_high = with_int(l, shift, a, 16);
    gen_value b_low = with_int(l, GEN_OP_AND, b, 0xffff), b_high = with_int(l, shift, b, 16);
    gen_value carry = with_int(l, GEN_OP_USHR, binary(l, GEN_OP_IMUL, a_low, b_low), 16);
    gen_value first = binary(l, GEN_OP_IADD, binary(l, GEN_OP_IMUL, a_high, b_low), carry);
    gen_value rest = with_int(l, GEN_OP_AND, first, 0xffff);
    gen_value second = binary(l, GEN_OP_IADD, binary(l, GEN_OP_IMUL, a_low, b_high), rest);
    gen_value sum = binary(l, GEN_OP_IMUL, a_high, b_high);

    sum = binary(l, GEN_OP_IADD, sum, with_int(l, shift, first, 16));
    return binary(l, GEN_OP_IADD, sum, with_int(l, shift, second, 16));
}

static gen_value one_if_below(struct lifter *l, gen_value a, gen_value b)
{
    return with_int(l, GEN_OP_AND, reinterpret(l, binary(l, GEN_OP_ULT, a, b), GEN_INT), 1);
}

static gen_value one_of_two_results(struct lifter *l, bool is_second, unsigned int mask)
{
    gen_value v[2] = {0}, sum;

    if (l->instr->op == SM4_OP_SWAPC)
        return choose(l, &l->instr->operands[2], mask, !is_second);
    read_sources(l, 2, mask, v);
    switch (l->instr->op)
    {
        case SM4_OP_SINCOS: return unary(l, is_second ? GEN_OP_FCOS : GEN_OP_FSIN, v[0]);
        case SM4_OP_UDIV: return binary(l, is_second ? GEN_OP_UMOD : GEN_OP_UDIV, v[0], v[1]);
        case SM4_OP_UADDC:
            sum = binary(l, GEN_OP_IADD, v[0], v[1]);
            return is_second ? one_if_below(l, sum, v[0]) : sum;
        case SM4_OP_USUBB:
            return is_second ? one_if_below(l, v[0], v[1]) : binary(l, GEN_OP_IADD, v[0], unary(l, GEN_OP_INEG, v[1]));
        default:
            return is_second ? binary(l, GEN_OP_IMUL, v[0], v[1])
                             : high_product(l, l->instr->op == SM4_OP_IMUL ? GEN_OP_ISHR : GEN_OP_USHR, v[0], v[1]);
    }
}

static void lift_two_results(struct lifter *l)
{
    const struct sm4_operand *operands = l->instr->operands;
    gen_value results[2];

    for (unsigned int i = 0; i < 2; ++i)
        results[i] =
                destination_mask(&operands[i]) ? one_of_two_results(l, i, destination_mask(&operands[i])) : GEN_NONE;
    for (unsigned int i = 0; i < 2; ++i)
    {
        if (results[i])
            write_result(l, &operands[i], results[i]);
    }
}

/* Returns GEN_NONE for an instruction of another kind. */
static gen_value compute(struct lifter *l, unsigned int mask)
{
    enum sm4_op op = l->instr->op;
    gen_value v[3] = {0};

    if (plain_ops[op])
    {
        if (gen_op_is(plain_ops[op], GEN_GRADIENT))
            require_stages(l, 1 << SM4_PIXEL);
        read_sources(l, 1, mask, v);
        return ternary(l, plain_ops[op], v[0], v[1], v[2]);
    }
    switch (op)
    {
        case SM4_OP_DP2:
        case SM4_OP_DP3:
        case SM4_OP_DP4:
            read_sources(l, 1, gen_all_lanes(2 + op - SM4_OP_DP2), v);
            return binary(l, GEN_OP_FDOT, v[0], v[1]);
        case SM4_OP_MOVC: return choose(l, &l->instr->operands[1], mask, false);
        case SM4_OP_AND: return combine_bits(l, GEN_OP_AND, mask);
        case SM4_OP_OR: return combine_bits(l, GEN_OP_OR, mask);
        case SM4_OP_XOR: return combine_bits(l, GEN_OP_XOR, mask);
        case SM4_OP_NOT: return combine_bits(l, GEN_OP_NOT, mask);
        case SM4_OP_IMAD:
        case SM4_OP_UMAD:
        case SM4_OP_UBFE:
        case SM4_OP_IBFE:
        case SM4_OP_BFI: return lift_compound(l, mask);
        case SM4_OP_CHECK_ACCESS: read_sources(l, 1, 1, v); return unary(l, GEN_OP_IS_MAPPED, v[0]);
        default: return GEN_NONE;
    }
}

bool lift_arithmetic(struct lifter *l)
{
    const struct sm4_instr *instr = l->instr;
    unsigned int mask;
    gen_value result;

    if (!instr->operand_count)
        return false;
    /* What has no destination is still checked. */
    mask = max_u32(destination_mask(instr->operands), 1);
    switch (instr->op)
    {
        case SM4_OP_MOV: lift_move(l, mask); return true;
        case SM4_OP_SINCOS:
        case SM4_OP_UDIV:
        case SM4_OP_IMUL:
        case SM4_OP_UMUL:
        case SM4_OP_UADDC:
        case SM4_OP_USUBB:
        case SM4_OP_SWAPC: lift_two_results(l); return true;
        default:
            if ((result = compute(l, mask)))
                write_result(l, instr->operands, result);
            return result;
    }
}
