/* The intrinsics that only compute. */

#include "hlsl/lower/lowerer.h"

#define YZX 0x09
#define ZXY 0x12
#define INFINITY_BITS 0x7f800000

void require_model(struct lowerer *l, unsigned int model, const char *what)
{
    if (l->unit->shader->profile->model < model)
        refuse_if_reached(l, X_NOT_IN_PROFILE,
                arena_printf(l->unit->arena, "%s needs shader model %u.%u, but this is %s", what, model / 10,
                        model % 10, l->unit->shader->profile->name));
}

void put_output(struct lowerer *l, const struct expr *output, struct value value)
{
    if (output)
        assign(l, output->a, value, output->type);
}

static gen_value broadcast(struct gen_builder *builder, gen_value scalar, gen_value model)
{
    return gen_swizzle(builder, scalar, 0, gen_lanes(model));
}

static gen_value extreme(struct gen_builder *builder, enum gen_op op, enum abi_scalar scalar, gen_value a, gen_value b)
{
    if (!abi_is_float(scalar))
        op = (abi_is_unsigned(scalar) ? GEN_OP_UMIN : GEN_OP_IMIN) + (op == GEN_OP_FMAX);
    return gen_binary(builder, op, a, b);
}

static gen_value length(struct gen_builder *builder, gen_value v)
{
    return gen_lanes(v) == 1 ? gen_unary(builder, GEN_OP_FABS, v)
                             : gen_unary(builder, GEN_OP_FSQRT, gen_dot(builder, v, v));
}

static gen_value cross(struct gen_builder *builder, gen_value a, gen_value b)
{
    gen_value second = gen_multiply(builder, gen_swizzle(builder, a, ZXY, 3), gen_swizzle(builder, b, YZX, 3));

    return gen_subtract(
            builder, gen_multiply(builder, gen_swizzle(builder, a, YZX, 3), gen_swizzle(builder, b, ZXY, 3)), second);
}

/* Expands along the first row. */
static gen_value determinant(struct gen_builder *builder, const gen_value *rows, unsigned int size)
{
    gen_value cofactors[4] = {0};

    if (size == 1)
        return rows[0];
    if (size == 3)
        return gen_dot(builder, rows[0], cross(builder, rows[1], rows[2]));
    for (unsigned int column = 0; column < size; ++column)
    {
        gen_value minor[3] = {0};

        for (unsigned int row = 1; row < size; ++row)
            minor[row - 1] = gen_pick(builder, rows[row], gen_all_lanes(size) & ~(1u << column));
        cofactors[column] = determinant(builder, minor, size - 1);
    }
    if (size == 2)
        return gen_subtract(builder, gen_multiply(builder, gen_extract(builder, rows[0], 0), cofactors[0]),
                gen_multiply(builder, gen_extract(builder, rows[0], 1), cofactors[1]));
    for (unsigned int column = 1; column < size; column += 2)
        cofactors[column] = gen_unary(builder, GEN_OP_FNEG, cofactors[column]);
    return gen_dot(builder, rows[0], gen_vector(builder, cofactors, size));
}

static gen_value hyperbolic(struct gen_builder *builder, enum gen_op op, gen_value x)
{
    gen_value scaled = gen_with(builder, GEN_OP_FMUL, x, 1.44269504), rising = gen_unary(builder, GEN_OP_FEXP2, scaled);
    gen_value falling = gen_unary(builder, GEN_OP_FEXP2, gen_unary(builder, GEN_OP_FNEG, scaled));
    gen_value difference = gen_subtract(builder, rising, falling), sum = gen_add(builder, rising, falling);

    if (op == GEN_OP_FDIV)
        return gen_binary(builder, op, difference, sum);
    return gen_with(builder, GEN_OP_FMUL, op == GEN_OP_FSIN ? difference : sum, 0.5);
}

static gen_value lit(struct gen_builder *builder, gen_value diffuse, gen_value specular, gen_value power)
{
    gen_value one = gen_number(builder, diffuse, 1),
              lanes[4] = {one, gen_with(builder, GEN_OP_FMAX, diffuse, 0), 0, one};
    gen_value is_lit = gen_with(builder, GEN_OP_FGE, diffuse, 0);

    is_lit = gen_binary(builder, GEN_OP_AND, is_lit, gen_with(builder, GEN_OP_FGE, specular, 0));
    lanes[2] = gen_binary(builder, GEN_OP_FPOW, specular, power);
    lanes[2] = gen_select(builder, is_lit, lanes[2], gen_number(builder, one, 0));
    return gen_vector(builder, lanes, 4);
}

static gen_value refract(struct gen_builder *builder, gen_value ray, gen_value normal, gen_value ratio)
{
    gen_value cosine = gen_dot(builder, ray, normal), one = gen_number(builder, ratio, 1);
    gen_value sine_squared = gen_subtract(builder, one, gen_multiply(builder, cosine, cosine));
    gen_value k = gen_subtract(builder, one, gen_multiply(builder, gen_multiply(builder, ratio, ratio), sine_squared));
    gen_value root = gen_unary(builder, GEN_OP_FSQRT, k),
              along = gen_add(builder, gen_multiply(builder, ratio, cosine), root);
    gen_value bent = gen_multiply(builder, broadcast(builder, along, ray), normal),
              passes = gen_with(builder, GEN_OP_FGE, k, 0);

    bent = gen_subtract(builder, gen_multiply(builder, broadcast(builder, ratio, ray), ray), bent);
    return gen_select(builder, passes, bent, gen_number(builder, ray, 0));
}

static gen_value sign(struct gen_builder *builder, enum abi_scalar scalar, gen_value x)
{
    gen_value zero = gen_splat(builder, GEN_INT, 0, gen_lanes(x)), one = gen_number(builder, zero, 1), positive,
              negative;

    if (!abi_is_float(scalar))
        return abi_is_unsigned(scalar) ? gen_binary(builder, GEN_OP_UMIN, x, one)
                                       : gen_binary(builder, GEN_OP_IMIN, gen_with(builder, GEN_OP_IMAX, x, -1), one);
    positive = gen_select(builder, gen_binary(builder, GEN_OP_FLT, gen_number(builder, x, 0), x), one, zero);
    negative = gen_with(builder, GEN_OP_FLT, x, 0);
    return gen_add(builder, positive, gen_select(builder, negative, gen_number(builder, zero, -1), zero));
}

static gen_value smoothstep(struct gen_builder *builder, gen_value low, gen_value high, gen_value x)
{
    gen_value width = gen_subtract(builder, high, low);
    gen_value t =
            gen_unary(builder, GEN_OP_FSAT, gen_binary(builder, GEN_OP_FDIV, gen_subtract(builder, x, low), width));
    gen_value factor = gen_with(builder, GEN_OP_FADD, gen_with(builder, GEN_OP_FMUL, t, -2), 3);

    return gen_multiply(builder, gen_multiply(builder, t, t), factor);
}

/* Like FXC's, the mantissa has no sign. */
static gen_value split_exponent(struct gen_builder *builder, gen_value x, gen_value *exponent)
{
    gen_value bits = gen_unary(builder, GEN_OP_AS_INT, x), is_nonzero = gen_with(builder, GEN_OP_FNE, x, 0),
              zero = gen_number(builder, x, 0);
    gen_value biased = gen_with(builder, GEN_OP_AND, gen_with(builder, GEN_OP_USHR, bits, 23), 0xff);
    gen_value mantissa = gen_with(builder, GEN_OP_OR, gen_with(builder, GEN_OP_AND, bits, 0x7fffff), 0x3f000000);

    *exponent = gen_select(
            builder, is_nonzero, gen_unary(builder, GEN_OP_I2F, gen_with(builder, GEN_OP_IADD, biased, -126)), zero);
    return gen_select(builder, is_nonzero, gen_unary(builder, GEN_OP_AS_FLOAT, mantissa), zero);
}

static gen_value first_bit_high(struct gen_builder *builder, enum abi_scalar scalar, gen_value x)
{
    gen_value leading = gen_unary(builder, abi_is_unsigned(scalar) ? GEN_OP_LEADING_ZEROS : GEN_OP_LEADING_SIGNS, x);
    gen_value none = gen_number(builder, x, -1), position = gen_subtract(builder, gen_number(builder, x, 31), leading);

    if (abi_is_unsigned(scalar))
        return gen_select(builder, gen_with(builder, GEN_OP_INE, x, 0), position, none);
    return gen_select(builder, gen_binary(builder, GEN_OP_IEQ, leading, none), none, position);
}

static gen_value sum_differences(struct gen_builder *builder, gen_value reference, gen_value source, gen_value sums)
{
    gen_value low = gen_extract(builder, source, 0), windows[4] = {low};

    for (unsigned int i = 1; i < 4; ++i)
    {
        windows[i] = gen_with(builder, GEN_OP_USHR, low, 8 * i);
        windows[i] = gen_binary(builder, GEN_OP_OR, windows[i],
                gen_with(builder, GEN_OP_SHL, gen_extract(builder, source, 1), 32 - 8 * i));
    }
    low = gen_vector(builder, windows, 4);
    return gen_alu(builder, GEN_OP_MSAD, broadcast(builder, reference, sums), low, sums);
}

/* No call has two arguments that build instructions: C leaves their order open, and the output must not depend on
 * which compiler built this one. */
static gen_value lower_geometry(
        struct gen_builder *builder, enum builtin_kind kind, gen_value a, gen_value b, gen_value c)
{
    gen_value t, lanes[4] = {0};

    switch (kind)
    {
        case BUILTIN_CROSS: return cross(builder, a, b);
        case BUILTIN_DISTANCE: return length(builder, gen_subtract(builder, a, b));
        case BUILTIN_DOT: return gen_dot(builder, a, b);
        case BUILTIN_LENGTH: return length(builder, a);
        case BUILTIN_LIT: return lit(builder, a, b, c);
        case BUILTIN_REFRACT: return refract(builder, a, b, c);
        case BUILTIN_NORMALIZE:
            return gen_multiply(
                    builder, a, broadcast(builder, gen_unary(builder, GEN_OP_FRSQ, gen_dot(builder, a, a)), a));
        case BUILTIN_REFLECT:
            t = gen_with(builder, GEN_OP_FMUL, gen_dot(builder, a, b), -2);
            return gen_add(builder, a, gen_multiply(builder, b, broadcast(builder, t, b)));
        case BUILTIN_FACE_FORWARD:
            t = gen_with(builder, GEN_OP_FGE, gen_dot(builder, b, c), 0);
            return gen_select(builder, t, gen_unary(builder, GEN_OP_FNEG, a), a);
        case BUILTIN_DST:
            lanes[0] = gen_number(builder, gen_reswizzle(a, 0, 1), 1);
            lanes[1] = gen_reswizzle(gen_multiply(builder, a, b), 1, 1);
            lanes[2] = gen_reswizzle(a, 2, 1);
            lanes[3] = gen_reswizzle(b, 3, 1);
            return gen_vector(builder, lanes, 4);
        case BUILTIN_COLOR_TO_BYTES:
            return gen_unary(
                    builder, GEN_OP_F2I, gen_with(builder, GEN_OP_FMUL, gen_swizzle(builder, a, 0xc6, 4), 255.001953));
        default: return sum_differences(builder, a, b, c);
    }
}

/* "outputs" receives what goes to the output parameters. */
static gen_value lower_row_of(
        struct gen_builder *builder, const struct expr *call, gen_value a, gen_value b, gen_value c, gen_value *outputs)
{
    const struct builtin *builtin = call->call.builtin;
    enum abi_scalar scalar = call->call.arguments[0]->type->scalar;
    gen_value t;

    switch (builtin->kind)
    {
        case BUILTIN_OP: return gen_alu(builder, builtin->op, a, b, c);
        case BUILTIN_SCALED_RESULT:
            return gen_with(
                    builder, GEN_OP_FMUL, builtin->op ? gen_unary(builder, builtin->op, a) : a, builtin->factor);
        case BUILTIN_SCALED_ARGUMENT:
            return gen_unary(builder, builtin->op, gen_with(builder, GEN_OP_FMUL, a, builtin->factor));
        case BUILTIN_ABS:
            if (abi_is_float(scalar))
                return gen_unary(builder, GEN_OP_FABS, a);
            return abi_is_unsigned(scalar) ? a
                                           : gen_binary(builder, GEN_OP_IMAX, a, gen_unary(builder, GEN_OP_INEG, a));
        case BUILTIN_REINTERPRET:
            if (abi_is_float(scalar) == abi_is_float(call->type->scalar))
                return a;
            return gen_unary(builder, abi_is_float(scalar) ? GEN_OP_AS_INT : GEN_OP_AS_FLOAT, a);
        case BUILTIN_SPLIT_DOUBLE:
            outputs[0] = gen_unary(builder, GEN_OP_LOW_WORD, a);
            outputs[1] = gen_unary(builder, GEN_OP_HIGH_WORD, a);
            return GEN_NONE;
        case BUILTIN_SINCOS:
            outputs[0] = gen_unary(builder, GEN_OP_FSIN, a);
            outputs[1] = gen_unary(builder, GEN_OP_FCOS, a);
            return GEN_NONE;
        case BUILTIN_FREXP: return split_exponent(builder, a, outputs);
        case BUILTIN_MODF: return gen_subtract(builder, a, outputs[0] = gen_unary(builder, GEN_OP_FTRUNC, a));
        case BUILTIN_ATAN: return gen_with(builder, GEN_OP_FATAN2, a, 1);
        case BUILTIN_CLAMP:
            return extreme(builder, GEN_OP_FMIN, scalar, extreme(builder, GEN_OP_FMAX, scalar, a, b), c);
        case BUILTIN_EXTREME: return extreme(builder, builtin->op, scalar, a, b);
        case BUILTIN_FIRST_BIT_HIGH: return first_bit_high(builder, scalar, a);
        case BUILTIN_FWIDTH:
            t = gen_unary(builder, GEN_OP_FABS, gen_unary(builder, GEN_OP_DDX, a));
            return gen_add(builder, t, gen_unary(builder, GEN_OP_FABS, gen_unary(builder, GEN_OP_DDY, a)));
        case BUILTIN_HYPERBOLIC: return hyperbolic(builder, builtin->op, a);
        case BUILTIN_CLASSIFY:
            if (builtin->op == GEN_OP_FNE)
                return gen_binary(builder, GEN_OP_FNE, a, a);
            return gen_with(builder, builtin->op,
                    gen_with(builder, GEN_OP_AND, gen_unary(builder, GEN_OP_AS_INT, a), INT32_MAX), INFINITY_BITS);
        case BUILTIN_LDEXP: return gen_multiply(builder, a, gen_unary(builder, GEN_OP_FEXP2, b));
        case BUILTIN_LERP: return gen_add(builder, a, gen_multiply(builder, c, gen_subtract(builder, b, a)));
        case BUILTIN_MAD:
            return abi_is_float(scalar) && scalar != ABI_DOUBLE ? gen_alu(builder, GEN_OP_FMAD, a, b, c)
                                                                : gen_add(builder, gen_multiply(builder, a, b), c);
        case BUILTIN_NON_UNIFORM: builder->module->has_non_uniform_index = true; return a;
        case BUILTIN_SIGN: return sign(builder, scalar, a);
        case BUILTIN_SMOOTHSTEP: return smoothstep(builder, a, b, c);
        case BUILTIN_STEP:
            t = gen_binary(builder, GEN_OP_FGE, b, a);
            c = gen_number(builder, a, 1);
            return gen_select(builder, t, c, gen_number(builder, a, 0));
        case BUILTIN_TAN:
            t = gen_unary(builder, GEN_OP_FSIN, a);
            return gen_binary(builder, GEN_OP_FDIV, t, gen_unary(builder, GEN_OP_FCOS, a));
        default: return lower_geometry(builder, builtin->kind, a, b, c);
    }
}

static struct value multiply(struct lowerer *l, const struct expr *call, const struct value *arguments)
{
    const struct abi_type *left = call->call.arguments[0]->type, *right = call->call.arguments[1]->type;
    struct value result = {{0}};
    gen_value rows[8] = {0};

    if (left->class != ABI_MATRIX && right->class != ABI_MATRIX)
        return one_row(gen_dot(&l->builder, arguments[0].rows[0], arguments[1].rows[0]));
    memcpy(rows, arguments[0].rows, sizeof(arguments[0].rows));
    for (unsigned int i = 0; i < left->columns; ++i)
        rows[left->rows + i] =
                right->class == ABI_MATRIX ? arguments[1].rows[i] : gen_extract(&l->builder, arguments[1].rows[0], i);
    if (right->class != ABI_MATRIX)
        return one_row(gen_product(&l->builder, rows, left->rows, GEN_PRODUCT_COLUMN));
    for (unsigned int row = 0; row < left->rows; ++row)
        result.rows[row] = gen_product(&l->builder, rows, left->rows, row);
    return result;
}

static gen_value reduce_rows(struct gen_builder *builder, enum gen_op op, const struct value *value, unsigned int rows)
{
    gen_value all = value->rows[0];

    for (unsigned int row = 1; row < rows; ++row)
        all = gen_binary(builder, op, all, value->rows[row]);
    return gen_reduce(builder, op, all);
}

static void check_power(struct lowerer *l, gen_value base, gen_value exponent)
{
    gen_value lanes[2] = {gen_reswizzle(base, 0, 1), gen_reswizzle(exponent, 0, 1)};

    add_note(l,
            (struct gen_note){GEN_IF_RISKY_POWER, true, X_NEGATIVE_POWER,
                    "pow() has no value for a negative base; use abs() or max() if there can be one"},
            gen_vector(&l->builder, lanes, 2));
}

static NOINLINE struct value compute(
        struct lowerer *l, const struct expr *call, struct value *arguments, unsigned int input_count)
{
    const struct builtin *builtin = call->call.builtin;
    unsigned int rows = call->call.arguments[0]->type->rows;
    struct value result = {{0}}, outputs[2] = {{{0}}};
    struct gen_builder *builder = &l->builder;

    switch (builtin->kind)
    {
        case BUILTIN_NOISE:
            refuse_if_reached(l, X_NOT_IN_PROFILE, "only texture shaders have noise()");
            return one_row(gen_undefined(builder, GEN_FLOAT, 1, 0));
        case BUILTIN_OP:
            if (builtin->op == GEN_OP_FPOW)
                check_power(l, arguments[0].rows[0], arguments[1].rows[0]);
            break;
        case BUILTIN_MUL: return multiply(l, call, arguments);
        case BUILTIN_TRANSPOSE: return transpose(l, arguments[0], rows);
        case BUILTIN_DETERMINANT: return one_row(determinant(builder, arguments[0].rows, rows));
        case BUILTIN_REDUCE: return one_row(reduce_rows(builder, builtin->op, &arguments[0], rows));
        case BUILTIN_TESS_FACTORS: lower_tess_factors(l, call, arguments); return result;
        case BUILTIN_CLIP:
            for (unsigned int row = 0; row < rows; ++row)
                result.rows[row] = gen_with(builder, GEN_OP_FLT, arguments[0].rows[row], 0);
            gen_build(builder, GEN_OP_DISCARD, GEN_VOID, 0, 0,
                    &(gen_value){reduce_rows(builder, GEN_OP_OR, &result, rows)}, 1);
            return result;
        default: break;
    }
    for (unsigned int row = 0; row < rows; ++row)
    {
        gen_value parts[2] = {0};

        result.rows[row] = lower_row_of(
                builder, call, arguments[0].rows[row], arguments[1].rows[row], arguments[2].rows[row], parts);
        outputs[0].rows[row] = parts[0];
        outputs[1].rows[row] = parts[1];
    }
    for (unsigned int i = input_count; i < call->call.count; ++i)
        put_output(l, call->call.arguments[i], outputs[i - input_count]);
    return result;
}

struct value lower_builtin(struct lowerer *l, const struct expr *call)
{
    struct value arguments[3] = {{{0}}};
    unsigned int count = 0;

    l->builder.span = call->span;
    if (call->call.builtin->kind != BUILTIN_ATOMIC)
        require_model(l, call->call.builtin->model, call->call.builtin->name);
    if (call->call.builtin->kind >= BUILTIN_DIRECT)
        return lower_impure_builtin(l, call);
    for (; count < call->call.count && call->call.arguments[count]->kind != EXPR_OUTPUT; ++count)
        arguments[count] = lower_expr(l, call->call.arguments[count]);
    l->builder.span = call->span;
    return compute(l, call, arguments, count);
}
