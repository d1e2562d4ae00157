/* Operations on lanes. Where SPIR-V leaves a result undefined and Direct3D does not, code makes up the difference. */

#include "genir-to-spirv/converter.h"

#define FLOAT_2_TO_31 0x4f000000
#define FLOAT_2_TO_32 0x4f800000
#define FLOAT_2_TO_24 0x4b800000
#define FLOAT_2_TO_MINUS_24 0x33800000
#define FLOAT_INFINITY 0x7f800000
#define FLOAT_SIGN 0x80000000
#define SMALLEST_NORMAL_HALF 0x38800000
#define LARGEST_HALF 0x477fe000
#define HALF_PRECISION_MASK 0xffffe000

/* The operations that are one instruction: of the core, of the core for bools, or of GLSL.std.450. */
static const struct
{
    uint16_t core, logical, glsl;
} direct_ops[GEN_OP_FDOT + 1] = {
#define CORE(name, op) [GEN_OP_##name] = {.core = SpvOp##op}
#define BITS(name, op, for_bools) [GEN_OP_##name] = {.core = SpvOp##op, .logical = SpvOpLogical##for_bools}
#define GLSL(name, op) [GEN_OP_##name] = {.glsl = GLSLstd450##op}
        CORE(FADD, FAdd),
        CORE(FMUL, FMul),
        GLSL(FMAD, Fma),
        CORE(FDIV, FDiv),
        CORE(FNEG, FNegate),
        GLSL(FABS, FAbs),
        GLSL(FMIN, NMin),
        GLSL(FMAX, NMax),
        GLSL(FRSQ, InverseSqrt),
        GLSL(FSQRT, Sqrt),
        GLSL(FEXP2, Exp2),
        GLSL(FLOG2, Log2),
        GLSL(FSIN, Sin),
        GLSL(FCOS, Cos),
        GLSL(FFRAC, Fract),
        GLSL(FFLOOR, Floor),
        GLSL(FCEIL, Ceil),
        GLSL(FTRUNC, Trunc),
        GLSL(FROUND, RoundEven),
        CORE(FEQ, FOrdEqual),
        CORE(FNE, FUnordNotEqual),
        CORE(FLT, FOrdLessThan),
        CORE(FGE, FOrdGreaterThanEqual),
        BITS(IEQ, IEqual, Equal),
        BITS(INE, INotEqual, NotEqual),
        CORE(ILT, SLessThan),
        CORE(IGE, SGreaterThanEqual),
        CORE(ULT, ULessThan),
        CORE(UGE, UGreaterThanEqual),
        CORE(IADD, IAdd),
        CORE(IMUL, IMul),
        CORE(INEG, SNegate),
        GLSL(IMIN, SMin),
        GLSL(IMAX, SMax),
        GLSL(UMIN, UMin),
        GLSL(UMAX, UMax),
        CORE(UDIV, UDiv),
        CORE(UMOD, UMod),
        BITS(AND, BitwiseAnd, And),
        BITS(OR, BitwiseOr, Or),
        BITS(XOR, BitwiseXor, NotEqual),
        BITS(NOT, Not, Not),
        CORE(SHL, ShiftLeftLogical),
        CORE(ISHR, ShiftRightArithmetic),
        CORE(USHR, ShiftRightLogical),
        CORE(COUNT_BITS, BitCount),
        CORE(REVERSE_BITS, BitReverse),
        GLSL(LOWEST_BIT, FindILsb),
        GLSL(LEADING_ZEROS, FindUMsb),
        GLSL(LEADING_SIGNS, FindSMsb),
        CORE(SELECT, Select),
        CORE(I2F, ConvertSToF),
        CORE(U2F, ConvertUToF),
        CORE(I2D, ConvertSToF),
        CORE(U2D, ConvertUToF),
        CORE(F2D, FConvert),
        CORE(D2F, FConvert),
        CORE(DDX, DPdxCoarse),
        CORE(DDY, DPdyCoarse),
        CORE(DDX_FINE, DPdxFine),
        CORE(DDY_FINE, DPdyFine),
        CORE(FDOT, Dot),
#undef CORE
#undef BITS
#undef GLSL
};

/* The live lanes of one instruction. */
struct operation
{
    const struct gen_instr *instr;
    unsigned int mask, width;
    enum scalar from; /* The type of the last operand. */
    spv_id type, src[3];
};

static spv_id splat(struct converter *c, const struct operation *o, enum scalar scalar, uint32_t bits)
{
    return constant_splat(c, scalar, bits, o->width);
}

static spv_id compare(struct converter *c, const struct operation *o, SpvOp op, spv_id value, uint32_t bits)
{
    return EMIT_SHARED(c, op, vector_type(c, AS_BOOL, o->width), value, splat(c, o, o->from, bits));
}

static spv_id emit_direct(struct converter *c, const struct operation *o)
{
    enum gen_op op = o->instr->op;
    uint32_t count = o->instr->inline_count;

    if (direct_ops[op].glsl)
        return spv_define(&c->builder, SPV_CODE, SpvOpExtInst, o->type,
                (const uint32_t[]){glsl_import(c), direct_ops[op].glsl, o->src[0], o->src[1], o->src[2]}, 2 + count);
    return spv_define(&c->builder, SPV_CODE,
            o->from == AS_BOOL && direct_ops[op].logical ? direct_ops[op].logical : direct_ops[op].core, o->type,
            o->src, count);
}

/* Division by zero gives all ones. */
static spv_id emit_division(struct converter *c, struct operation *o)
{
    spv_id divisor = o->src[1], quotient;

    if (gen_int_range(c->function, o->instr->src[1]).low > 0)
        return emit_direct(c, o);
    o->src[1] = EMIT_SHARED(c, SpvOpExtInst, o->type, glsl_import(c), GLSLstd450UMax, divisor, splat(c, o, AS_UINT, 1));
    quotient = emit_direct(c, o);
    return EMIT(c, SpvOpSelect, o->type, compare(c, o, SpvOpIEqual, divisor, 0), splat(c, o, AS_UINT, UINT32_MAX),
            quotient);
}

/* Only five bits of a count matter. */
static spv_id emit_shift(struct converter *c, struct operation *o)
{
    if (gen_int_range(c->function, o->instr->src[1]).possible_bits > 31)
        o->src[1] = EMIT_SHARED(c, SpvOpBitwiseAnd, o->type, o->src[1], splat(c, o, AS_UINT, 31));
    return emit_direct(c, o);
}

/* SPIR-V counts from the lowest bit. Both give all ones for no bit. */
static spv_id emit_leading(struct converter *c, const struct operation *o)
{
    spv_id place = emit_direct(c, o), last = splat(c, o, AS_UINT, 31);
    spv_id count = EMIT(c, SpvOpBitwiseXor, o->type, place, last);

    return EMIT(c, SpvOpBitwiseOr, o->type, count, EMIT(c, SpvOpShiftRightArithmetic, o->type, place, last));
}

/* The conversion saturates, and NaN gives 0. */
static spv_id emit_to_integer(struct converter *c, const struct operation *o)
{
    bool is_signed = o->instr->op == GEN_OP_F2I;
    uint32_t limit = is_signed ? FLOAT_2_TO_31 : FLOAT_2_TO_32;
    spv_id real = vector_type(c, o->from, o->width), value = o->src[0], result;

    result = EMIT_GLSL(c, GLSLstd450NMax, real, value, splat(c, o, o->from, is_signed ? FLOAT_SIGN | limit : 0));
    result = EMIT(c, is_signed ? SpvOpConvertFToS : SpvOpConvertFToU, o->type, result);
    if (o->from == AS_DOUBLE || !(gen_real_range(c->function, o->instr->src[0]).high < gen_to_real(GEN_FLOAT, limit)))
        result = EMIT(c, SpvOpSelect, o->type, compare(c, o, SpvOpFOrdGreaterThanEqual, value, limit),
                splat(c, o, AS_UINT, is_signed ? INT32_MAX : UINT32_MAX), result);
    if (!is_signed)
        return result;
    return EMIT(c, SpvOpSelect, o->type, EMIT(c, SpvOpIsNan, vector_type(c, AS_BOOL, o->width), value),
            splat(c, o, AS_UINT, 0), result);
}

/* Direct3D rounds towards zero and Vulkan as it likes, so this gives a float that a half holds exactly. */
static spv_id truncate_to_half(struct converter *c, const struct operation *o)
{
    spv_id real = vector_type(c, AS_FLOAT, o->width), value = o->src[0], normal, tiny, finite;
    spv_id size = EMIT_GLSL(c, GLSLstd450FAbs, real, value);

    normal = EMIT(c, SpvOpBitcast, o->type, value);
    normal = EMIT(c, SpvOpBitwiseAnd, o->type, normal, splat(c, o, AS_UINT, HALF_PRECISION_MASK));
    normal = EMIT_GLSL(c, GLSLstd450FClamp, real, EMIT(c, SpvOpBitcast, real, normal),
            splat(c, o, AS_FLOAT, FLOAT_SIGN | LARGEST_HALF), splat(c, o, AS_FLOAT, LARGEST_HALF));
    tiny = EMIT_GLSL(c, GLSLstd450Trunc, real, EMIT(c, SpvOpFMul, real, value, splat(c, o, AS_FLOAT, FLOAT_2_TO_24)));
    tiny = EMIT(c, SpvOpFMul, real, tiny, splat(c, o, AS_FLOAT, FLOAT_2_TO_MINUS_24));
    finite = EMIT(c, SpvOpSelect, real, compare(c, o, SpvOpFOrdLessThan, size, SMALLEST_NORMAL_HALF), tiny, normal);
    return EMIT(c, SpvOpSelect, real, compare(c, o, SpvOpFOrdLessThan, size, FLOAT_INFINITY), finite, value);
}

static spv_id emit_msad(struct converter *c, const struct operation *o)
{
    spv_id sum = o->src[2], eight = number(c, 8);

    for (uint32_t shift = 0; shift < 32; shift += 8)
    {
        spv_id reference = EMIT(c, SpvOpBitFieldUExtract, o->type, o->src[0], number(c, shift), eight);
        spv_id part = EMIT(c, SpvOpBitFieldUExtract, o->type, o->src[1], number(c, shift), eight);

        part = EMIT_GLSL(c, GLSLstd450SAbs, o->type, EMIT(c, SpvOpISub, o->type, reference, part));
        part = EMIT(c, SpvOpSelect, o->type, compare(c, o, SpvOpIEqual, reference, 0), reference, part);
        sum = EMIT(c, SpvOpIAdd, o->type, sum, part);
    }
    return sum;
}

spv_id extend_sign(struct converter *c, spv_id value, unsigned int width, unsigned int bits)
{
    return EMIT(c, SpvOpBitFieldSExtract, vector_type(c, AS_SINT, width), value, number(c, 0), number(c, bits));
}

static spv_id emit_vector_op(struct converter *c, struct operation *o)
{
    spv_id result;

    switch (o->instr->op)
    {
        case GEN_OP_FSAT:
            return EMIT_GLSL(
                    c, GLSLstd450NClamp, o->type, o->src[0], splat(c, o, o->from, 0), splat(c, o, o->from, FLOAT_ONE));
        case GEN_OP_FRCP: return EMIT(c, SpvOpFDiv, o->type, splat(c, o, o->from, FLOAT_ONE), o->src[0]);
        case GEN_OP_UDIV:
        case GEN_OP_UMOD: return emit_division(c, o);
        case GEN_OP_SHL:
        case GEN_OP_ISHR:
        case GEN_OP_USHR: return emit_shift(c, o);
        case GEN_OP_LEADING_ZEROS:
        case GEN_OP_LEADING_SIGNS: return emit_leading(c, o);
        case GEN_OP_MSAD: return emit_msad(c, o);
        case GEN_OP_F2I:
        case GEN_OP_F2U: return emit_to_integer(c, o);
        case GEN_OP_DDX:
        case GEN_OP_DDY:
        case GEN_OP_DDX_FINE:
        case GEN_OP_DDY_FINE:
            require_in_profile(c, stage_of(c) == ABI_PIXEL, "gradients");
            spv_require(&c->builder, SpvCapabilityDerivativeControl);
            return emit_direct(c, o);
        default: break;
    }
    result = o->instr->op == GEN_OP_FDOT && gen_lanes(o->instr->src[0]) == 1
            ? EMIT(c, SpvOpFMul, o->type, o->src[0], o->src[1])
            : emit_direct(c, o);
    if (c->module->exact && (o->instr->op <= GEN_OP_FDIV || o->instr->op == GEN_OP_FDOT))
        DECORATE(c, result, SpvDecorationNoContraction);
    return result;
}

/* For the instructions that SPIR-V has only for scalars. */
static struct lane repack(struct converter *c, const struct gen_instr *instr, struct lane value, unsigned int i)
{
    struct lane pair[2] = {value, constant_lane(0)};

    switch (instr->op)
    {
        case GEN_OP_F2H:
            return scalar_lane(
                    EMIT_GLSL(c, GLSLstd450PackHalf2x16, vector_type(c, AS_UINT, 1), join_lanes(c, AS_FLOAT, pair, 2)),
                    AS_UINT);
        case GEN_OP_H2F:
            spread(pair, 3,
                    EMIT_GLSL(
                            c, GLSLstd450UnpackHalf2x16, vector_type(c, AS_FLOAT, 2), join_lanes(c, AS_UINT, pair, 1)),
                    AS_FLOAT);
            return pair[0];
        case GEN_OP_AS_DOUBLE: pair[1] = lane_of(c, instr->src[1], i); return pack_double(c, pair);
        default: unpack_double(c, value, pair); return pair[instr->op == GEN_OP_HIGH_WORD];
    }
}

/* SPIR-V multiplies a vector by a scalar without spreading it. Returns 0 if neither operand is one. */
static spv_id emit_scaling(struct converter *c, const struct operation *o)
{
    for (unsigned int side = 0; side < 2; ++side)
    {
        gen_value factor = o->instr->src[side];
        unsigned int read = gen_read_mask(factor, o->mask);
        spv_id vector;

        if (read & (read - 1) || instr_of(c, factor)->op == GEN_OP_CONST)
            continue;
        vector = read_masked(c, o->instr->src[!side], o->mask, o->from);
        return EMIT(c, SpvOpVectorTimesScalar, o->type, vector, read_masked(c, factor, o->mask & -o->mask, o->from));
    }
    return 0;
}

void emit_arithmetic(struct converter *c, gen_ref ref)
{
    const struct gen_instr *instr = &c->function->instrs.items[ref];
    struct operation o = {.instr = instr, .mask = c->live[ref], .width = gen_lane_count(c->live[ref])};
    bool repacks = instr->op >= GEN_OP_F2H && instr->op <= GEN_OP_HIGH_WORD;
    struct lane *lanes = c->values[ref];
    spv_id result = 0;

    o.from = instr_of(c, instr->src[instr->inline_count - 1])->type;
    if (!repacks || instr->op == GEN_OP_F2H)
    {
        o.type = vector_type(c, instr->type, o.width);
        if (instr->op == GEN_OP_FMUL && o.width > 1 && !c->module->exact)
            result = emit_scaling(c, &o);
        for (unsigned int i = 0; !result && i < instr->inline_count; ++i)
            o.src[i] = read_masked(c, instr->src[i],
                    instr->op == GEN_OP_FDOT ? gen_all_lanes(gen_lanes(instr->src[i])) : o.mask,
                    instr->op == GEN_OP_SELECT && !i ? AS_BOOL : o.from);
        if (!result)
            result = repacks ? truncate_to_half(c, &o) : emit_vector_op(c, &o);
        spread(lanes, o.mask, result, repacks ? AS_FLOAT : instr->type);
    }
    for (unsigned int mask = repacks ? o.mask : 0; mask; mask &= mask - 1)
    {
        unsigned int i = lowest_bit(mask);

        lanes[i] = repack(c, instr, result ? lanes[i] : lane_of(c, instr->src[0], i), i);
    }
}
