/* The builtins that read or change something: textures, buffers, streams, atomics and barriers. */

#include "hlsl/lower/lowerer.h"

static gen_value build_texture_op(struct lowerer *l, enum gen_op op, const struct abi_type *result, unsigned int lanes,
        uint32_t imm, const gen_value *operands)
{
    return gen_build(&l->builder, op, gen_type_of(result), lanes, imm, operands, GEN_TEX_OPERAND_COUNT);
}

/* Textures give 32-bit lanes of one type, whatever their element. */
static struct value read_texel(struct lowerer *l, enum gen_op op, const struct abi_type *type, uint32_t imm,
        const gen_value *operands, gen_value *raw)
{
    const struct abi_type *leaf = abi_leaf_type(type, 0);
    enum abi_scalar scalar = leaf->scalar == ABI_BOOL || leaf->scalar == ABI_DOUBLE ? ABI_UINT : leaf->scalar;
    const struct abi_type *lanes = abi_vector_type(scalar, max_u32(type->packed_size / 4, 1));
    struct gen_builder *builder = &l->builder;
    gen_value value = *raw = build_texture_op(l, op, lanes, lanes->columns, imm, operands), low;

    if (leaf->scalar != ABI_DOUBLE)
        return convert_value(l, one_row(value), lanes, type);
    low = gen_swizzle(builder, value, 0x8, lanes->columns / 2);
    value = gen_binary(builder, GEN_OP_AS_DOUBLE, low, gen_swizzle(builder, value, 0xd, lanes->columns / 2));
    return convert_value(l, one_row(value), abi_vector_type(ABI_DOUBLE, lanes->columns / 2), type);
}

static gen_value append_lane(struct gen_builder *builder, gen_value vector, gen_value scalar)
{
    gen_value scalars[4] = {0};

    for (unsigned int i = 0; i < gen_lanes(vector); ++i)
        scalars[i] = gen_reswizzle(vector, i, 1);
    scalars[gen_lanes(vector)] = scalar;
    return gen_vector(builder, scalars, gen_lanes(vector) + 1);
}

struct value lower_texel(struct lowerer *l, const struct expr *index)
{
    const struct expr *texture = index->a, *level = texture->kind == EXPR_LEVELS ? texture->b : NULL;
    gen_value operands[GEN_TEX_OPERAND_COUNT] = {lower_row(l, level ? texture->a : texture)}, raw;
    gen_value which = level ? lower_row(l, level) : gen_int(&l->builder, 0);

    operands[GEN_TEX_COORDINATE] = lower_row(l, index->b);
    l->builder.span = index->span;
    if (is_multisampled(texture->type))
        operands[GEN_TEX_ARGUMENT] = which;
    else if (has_levels(texture->type))
        operands[GEN_TEX_COORDINATE] = append_lane(&l->builder, operands[GEN_TEX_COORDINATE], which);
    return read_texel(l, GEN_OP_FETCH, index->type, 0, operands, &raw);
}

static void put_status(struct lowerer *l, const struct expr *output, gen_value access)
{
    if (!output)
        return;
    require_model(l, 50, "a status argument");
    put_output(l, output, one_row(gen_build(&l->builder, GEN_OP_STATUS, GEN_INT, 1, 0, &access, 1)));
}

/* The arguments come in the order of the operands, apart from the offset, which follows the required ones. Returns the
 * status argument. */
static const struct expr *sort_operands(
        const struct expr *call, const gen_value *values, gen_value *operands, gen_value *offsets)
{
    const char *signature = call->call.builtin->signature;
    enum gen_texture_operand next = GEN_TEX_ARGUMENT;
    struct parameter parameter = {0};

    operands[GEN_TEX_RESOURCE] = values[0];
    next_parameter(&signature, &parameter);
    for (unsigned int i = 1; next_parameter(&signature, &parameter); ++i)
    {
        if (parameter.is_output)
            return call->call.arguments[i];
        if (parameter.shape == '-')
            operands[GEN_TEX_SAMPLER] = values[i];
        else if (!operands[GEN_TEX_COORDINATE])
            operands[GEN_TEX_COORDINATE] = values[i];
        else if (parameter.shape == 'o')
            *offsets++ = values[i];
        else
            operands[parameter.is_optional ? GEN_TEX_CLAMP : next++] = values[i];
    }
    return NULL;
}

static struct value lower_sample(struct lowerer *l, const struct expr *call, const gen_value *values)
{
    const struct builtin *builtin = call->call.builtin;
    const struct abi_type *element = abi_leaf_type(call->call.arguments[0]->type->element, 0);
    gen_value operands[GEN_TEX_OPERAND_COUNT] = {0}, offsets[4] = {0}, lanes[4] = {0}, raw = GEN_NONE;
    const struct expr *status = sort_operands(call, values, operands, offsets);
    struct value result;

    if (builtin->op < GEN_OP_GATHER && (!abi_is_float(element->scalar) || element->scalar == ABI_DOUBLE))
        refuse_if_reached(l, X_SAMPLING_INTEGERS,
                arena_printf(l->unit->arena, "%s needs a texture of floats, not of %s", builtin->name,
                        type_name(l->unit, element)));
    if (operands[GEN_TEX_CLAMP])
        require_model(l, 50, "a clamp argument");
    for (unsigned int i = 0; i < (builtin->kind == BUILTIN_GATHER_FOUR ? 4 : 1); ++i)
    {
        operands[GEN_TEX_OFFSET] = offsets[i];
        result = read_texel(l, builtin->op, call->type, builtin->imm, operands, &raw);
        lanes[i] = gen_reswizzle(result.rows[0], i, 1);
    }
    put_status(l, status, raw);
    return builtin->kind == BUILTIN_GATHER_FOUR ? one_row(gen_vector(&l->builder, lanes, 4)) : result;
}

/* Direct3D 9 has no 1D textures, so those are one row of a 2D one. */
static struct value lower_old_sample(struct lowerer *l, const struct expr *call, gen_value *values)
{
    const struct builtin *builtin = call->call.builtin;
    struct gen_builder *builder = &l->builder;
    unsigned int count = builtin->name[3] == '1' ? 1 : abi_coordinate_count(builtin->imm);
    gen_value operands[GEN_TEX_OPERAND_COUNT] = {
            values[0], values[0], gen_swizzle(builder, values[1], GEN_IDENTITY, count), 0, values[2], values[3]};

    if (!is_compatible_mode(l->unit))
        refuse_if_reached(l, X_OLD_INTRINSIC,
                arena_printf(l->unit->arena, "%s belongs to Direct3D 9; %s has it only with the compatibility flag",
                        builtin->name, l->unit->shader->profile->name));
    if (builtin->kind == BUILTIN_OLD_PROJECT)
        operands[GEN_TEX_COORDINATE] = gen_binary(
                builder, GEN_OP_FDIV, operands[GEN_TEX_COORDINATE], gen_swizzle(builder, values[1], 0xff, count));
    if (builtin->op == GEN_OP_SAMPLE_BIAS || builtin->op == GEN_OP_SAMPLE_LEVEL)
        operands[GEN_TEX_ARGUMENT] = gen_extract(builder, values[1], 3);
    if (count == 1)
        operands[GEN_TEX_COORDINATE] = append_lane(
                builder, operands[GEN_TEX_COORDINATE], gen_number(builder, operands[GEN_TEX_COORDINATE], 0.5));
    return one_row(build_texture_op(
            l, builtin->op, call->type, 4, (uint32_t)builtin->imm << GEN_TEX_DIMENSION_SHIFT, operands));
}

static void lower_dimensions(struct lowerer *l, const struct expr *call, const gen_value *values)
{
    const struct abi_type *type = call->call.arguments[0]->type;
    struct expr *const *outputs = call->call.arguments + 2;
    unsigned int count = size_lane_count(type->dimension);
    gen_value operands[GEN_TEX_OPERAND_COUNT] = {values[0]}, size, last = GEN_NONE;

    if (type->dimension > ABI_BUFFER)
        operands[GEN_TEX_ARGUMENT] = values[1] ? values[1] : gen_int(&l->builder, 0);
    size = build_texture_op(l, GEN_OP_SIZE, outputs[0]->type, 4, 0, operands);
    operands[GEN_TEX_ARGUMENT] = GEN_NONE;
    if (is_multisampled(type))
        last = type->count ? convert_scalars(l, gen_int(&l->builder, type->count), ABI_UINT, outputs[0]->type->scalar)
                           : build_texture_op(l, GEN_OP_SAMPLE_COUNT, outputs[0]->type, 1, 0, operands);
    else if (abi_is_structured(type))
        last = gen_int(&l->builder, type->element->packed_size);
    else if (values[1])
        last = gen_extract(&l->builder, size, 3);

    for (unsigned int i = 0; i < count; ++i)
        put_output(l, outputs[i], one_row(gen_extract(&l->builder, size, i)));
    if (last)
        put_output(l, outputs[count], one_row(last));
}

static void lower_atomic(struct lowerer *l, const struct expr *call)
{
    struct expr *const *arguments = call->call.arguments;
    enum gen_atomic kind = call->call.builtin->imm;
    bool compares = kind == GEN_ATOMIC_COMPARE_EXCHANGE;
    const struct abi_type *type = (*arguments)->type;
    gen_value operands[3] = {0}, old;
    struct place place;

    if (l->unit->shader->profile->model < call->call.builtin->model)
        refuse_if_reached(l, X_NO_ATOMICS, "atomic operations need shader model 5");
    if (abi_is_raw(type))
    {
        operands[0] = lower_row(l, *arguments++);
        type = arguments[1]->type;
        operands[0] = gen_step(&l->builder, GEN_OP_ITEM, operands[0], lower_row(l, *arguments), type, 0);
    }
    else
    {
        const struct variable *root = root_variable(*arguments);

        if (type->class != ABI_SCALAR
                || (type->scalar != ABI_INT && type->scalar != ABI_UINT
                        && (type->scalar != ABI_FLOAT || kind != GEN_ATOMIC_EXCHANGE)))
            hlsl_error(l->unit, call->span, X_ATOMIC_TYPE, "an atomic operation needs a scalar int or uint, not %s",
                    type_name(l->unit, type));
        lower_place(l, *arguments, &place);
        if ((root && root->kind != VARIABLE_SHARED) || !(operands[0] = scalar_path(l, &place)))
            hlsl_error(
                    l->unit, call->span, X_BAD_ATOMIC_TARGET, "an atomic operation needs a UAV or groupshared memory");
    }

    /* The comparand comes first in the source and last here. */
    operands[1 + compares] = lower_row(l, *++arguments);
    if (compares)
        operands[1] = lower_row(l, *++arguments);
    if ((kind == GEN_ATOMIC_IMIN || kind == GEN_ATOMIC_IMAX) && abi_is_unsigned((*arguments)->type->scalar))
        kind += GEN_ATOMIC_UMIN - GEN_ATOMIC_IMIN;
    if (abi_is_float(type->scalar))
        operands[1] = gen_unary(&l->builder, GEN_OP_AS_INT, operands[1]);
    l->builder.span = call->span;
    old = gen_build(&l->builder, GEN_OP_ATOMIC, GEN_INT, 1, kind, operands, 3);
    if (++arguments < call->call.arguments + call->call.count)
        put_output(l, *arguments,
                one_row(abi_is_float(type->scalar) ? gen_unary(&l->builder, GEN_OP_AS_FLOAT, old) : old));
}

static void lower_message(struct lowerer *l, const struct expr *call)
{
    struct gen_module *module = l->unit->module;
    VECTOR(gen_value) operands = {0};

    for (uint32_t i = 1; i < call->call.count; ++i)
    {
        const struct abi_type *type = call->call.arguments[i]->type;
        struct value value = lower_expr(l, call->call.arguments[i]);

        for (uint32_t cell = 0; cell < type->component_count; ++cell)
            VECTOR_PUSH(module->arena, operands,
                    convert_scalars(l, gen_extract(&l->builder, value.rows[cell / type->columns], cell % type->columns),
                            type->scalar, type->scalar == ABI_DOUBLE ? ABI_FLOAT : type->scalar));
    }
    VECTOR_PUSH(module->arena, module->messages, call->call.arguments[0]->text);
    gen_build(&l->builder, GEN_OP_MESSAGE, GEN_VOID, 0, 2 * (module->messages.count - 1) + call->call.builtin->imm,
            operands.items, operands.count);
}

/* The item that a counter reserves. */
static gen_value counted_item(struct lowerer *l, gen_value buffer, const struct abi_type *type, bool decrements)
{
    return gen_step(&l->builder, GEN_OP_ITEM, buffer,
            gen_build(&l->builder, GEN_OP_COUNTER, GEN_INT, 1, decrements, &buffer, 1), type, 0);
}

/* A struct or an array is a path, and this one's contents may change. */
static struct value load_now(struct lowerer *l, gen_value path, const struct abi_type *type)
{
    gen_value copy;

    if (!abi_is_aggregate(type))
        return load_value(l, path, type);
    store_value(l, copy = new_temporary(l, type, NULL), type, one_row(path));
    return one_row(copy);
}

/* FXC's Load() reads every matrix in rows, although its operator [] obeys the declared order. */
static const struct abi_type *stored_in_rows(struct arena *arena, const struct abi_type *type)
{
    const struct abi_type *element;
    struct abi_field *fields;
    struct abi_type *copy;

    if (type->class == ABI_MATRIX)
        return abi_matrix_type(type->scalar, type->rows, type->columns, ABI_ROW_MAJOR);
    if (type->class == ABI_ARRAY && (element = stored_in_rows(arena, type->element)) != type->element)
        return abi_array_type(arena, element, type->count);
    if (type->class != ABI_STRUCT || !type->leaf_count)
        return type;
    copy = arena_copy(arena, type, sizeof(*type));
    fields = arena_copy(arena, type->fields, type->count * sizeof(*fields));
    for (uint32_t i = 0; i < type->count; ++i)
        fields[i].type = stored_in_rows(arena, fields[i].type);
    abi_struct_type(copy, fields, type->count);
    return copy;
}

static void lower_append(struct lowerer *l, const struct expr *call)
{
    const struct abi_type *type = call->call.arguments[0]->type;
    gen_value object = lower_row(l, call->call.arguments[0]);
    struct value value = lower_expr(l, call->call.arguments[1]);

    l->builder.span = call->span;
    if (!abi_is_stream(type))
    {
        store_value(l, counted_item(l, object, type->element, false), type->element, value);
        return;
    }
    store_value(l, gen_step(&l->builder, GEN_OP_ITEM, object, GEN_NONE, type->element, 0), type->element, value);
    gen_build(&l->builder, GEN_OP_EMIT, GEN_VOID, 0, 0, &object, 1);
}

static NOINLINE struct value lower_with_values(struct lowerer *l, const struct expr *call, gen_value *values)
{
    const struct builtin *builtin = call->call.builtin;
    const struct abi_type *type = call->type;
    gen_value path, operands[GEN_TEX_OPERAND_COUNT] = {0};
    struct value result = {{0}};

    switch (builtin->kind)
    {
        case BUILTIN_DIRECT:
            if (builtin->op == GEN_OP_BARRIER && builtin->imm != GEN_BARRIER_DEVICE
                    && l->unit->shader->profile->stage != ABI_COMPUTE)
                refuse_if_reached(l, X_NO_BARRIERS, "only compute shaders have groups of threads to synchronise");
            return one_row(gen_build(&l->builder, builtin->op, gen_ops[builtin->op].result_type, type->columns,
                    builtin->imm, values, call->call.count));
        case BUILTIN_OLD_SAMPLE:
        case BUILTIN_OLD_PROJECT: return lower_old_sample(l, call, values);
        case BUILTIN_DIMENSIONS: lower_dimensions(l, call, values); break;
        case BUILTIN_OBJECT_LENGTH:
            operands[GEN_TEX_RESOURCE] = values[0];
            if (call->call.arguments[0]->type->dimension > ABI_BUFFER)
                operands[GEN_TEX_ARGUMENT] = gen_int(&l->builder, 0);
            return one_row(gen_swizzle(
                    &l->builder, build_texture_op(l, GEN_OP_SIZE, type, 4, 0, operands), GEN_IDENTITY, type->columns));
        case BUILTIN_CONSUME: return load_now(l, counted_item(l, values[0], type, true), type);
        case BUILTIN_LOAD:
            type = stored_in_rows(l->unit->arena, type);
            path = gen_step(&l->builder, GEN_OP_ITEM, values[0], values[1], type, 0);
            result = load_now(l, path, abi_is_aggregate(type) ? call->type : type);
            if (call->call.arguments[2])
            {
                const struct abi_type *first = abi_leaf_type(type, 0);

                put_status(
                        l, call->call.arguments[2], load_value(l, gen_leaf(&l->builder, path, type, 0), first).rows[0]);
            }
            break;
        case BUILTIN_STORE:
            type = call->call.arguments[2]->type;
            store_value(l, gen_step(&l->builder, GEN_OP_ITEM, values[0], values[1], type, 0), type, one_row(values[2]));
            break;
        case BUILTIN_SAMPLE_QUERY:
            operands[GEN_TEX_RESOURCE] = builtin->objects ? *values++ : GEN_NONE;
            operands[GEN_TEX_ARGUMENT] = *values;
            return one_row(build_texture_op(l, builtin->op, type, type->columns, 0, operands));
        default: return lower_sample(l, call, values);
    }
    return result;
}

struct value lower_impure_builtin(struct lowerer *l, const struct expr *call)
{
    gen_value values[BUILTIN_MAX_ARGUMENTS] = {0};

    switch (call->call.builtin->kind)
    {
        case BUILTIN_ATOMIC: lower_atomic(l, call); break;
        case BUILTIN_MESSAGE: lower_message(l, call); break;
        case BUILTIN_SOURCE_MARK: break; /* A hint to a debugger. */
        case BUILTIN_APPEND: lower_append(l, call); break;
        default:
            for (uint32_t i = 0; i < call->call.count; ++i)
            {
                if (call->call.arguments[i] && call->call.arguments[i]->kind != EXPR_OUTPUT)
                    values[i] = lower_row(l, call->call.arguments[i]);
            }
            l->builder.span = call->span;
            return lower_with_values(l, call, values);
    }
    return one_row(GEN_NONE);
}
