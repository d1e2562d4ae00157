/* Converting, loading and storing whole values. */

#include "hlsl/lower/lowerer.h"

gen_bits literal_bits(const struct expr *literal, enum abi_scalar scalar)
{
    gen_bits bits = literal->type->scalar == scalar ? literal->bits
                                                    : convert_literal(literal->bits, literal->type->scalar, scalar);

    if (scalar == ABI_DOUBLE)
        return bits;
    return abi_is_float(scalar) ? gen_from_real(GEN_FLOAT, gen_to_real(GEN_DOUBLE, bits)) : (uint32_t)bits;
}

gen_value lower_literal(struct lowerer *l, const struct expr *literal, enum abi_scalar scalar, unsigned int lanes)
{
    return gen_splat(&l->builder, gen_type_of(abi_scalar_type(scalar)), literal_bits(literal, scalar), lanes);
}

gen_value convert_scalars(struct lowerer *l, gen_value value, enum abi_scalar from, enum abi_scalar to)
{
    enum gen_type source = gen_type_of(abi_scalar_type(from)), target = gen_type_of(abi_scalar_type(to));
    struct gen_builder *builder = &l->builder;
    gen_value zero;

    if (source == target)
        return value;
    if (target == GEN_BOOL)
        return gen_with(builder, source == GEN_INT ? GEN_OP_INE : GEN_OP_FNE, value, 0);
    if (source == GEN_BOOL)
    {
        zero = gen_splat(builder, target, 0, gen_lanes(value));
        return gen_select(builder, value, gen_number(builder, zero, 1), zero);
    }
    if (target == GEN_INT)
        return gen_unary(builder, abi_is_unsigned(to) ? GEN_OP_F2U : GEN_OP_F2I, value);
    if (source == GEN_INT)
        return gen_unary(builder, (target == GEN_FLOAT ? GEN_OP_I2F : GEN_OP_I2D) + abi_is_unsigned(from), value);
    return gen_unary(builder, target == GEN_FLOAT ? GEN_OP_D2F : GEN_OP_F2D, value);
}

struct value convert_value(
        struct lowerer *l, struct value value, const struct abi_type *from, const struct abi_type *to)
{
    struct component few[16], *components = few;
    struct value result = {{0}};

    if (abi_is_numeric(from) && abi_is_numeric(to)
            && (from->component_count == 1 || (from->rows >= to->rows && from->columns >= to->columns)))
    {
        for (unsigned int row = 0; row < to->rows; ++row)
        {
            gen_value part = from->component_count == 1
                    ? gen_swizzle(&l->builder, value.rows[0], 0, to->columns)
                    : gen_swizzle(&l->builder, value.rows[row], GEN_IDENTITY, to->columns);

            result.rows[row] = convert_scalars(l, part, from->scalar, to->scalar);
        }
        return result;
    }
    if (from->class == ABI_VECTOR && to->class == ABI_MATRIX && to->columns == 1 && to->rows < from->columns)
        refuse_if_reached(l, X_CANNOT_CONVERT, "a vector cannot be truncated to a column; name its components first");
    if (to->object == ABI_INTERFACE && from->class == ABI_STRUCT)
        return one_row(refer_to_object(l, value.rows[0], from));
    if (to->class >= ABI_OBJECT || abi_types_match(from, to, false))
        return value;

    if (max_u32(from->component_count, to->component_count) > COUNT_OF(few))
        components = ARENA_ARRAY(l->unit->arena, struct component, max_u32(from->component_count, to->component_count));
    split_value(l, value, from, components);
    for (uint32_t i = from->component_count; i < to->component_count; ++i)
        components[i] = components[0];
    return assemble(l, to, components, GEN_NONE);
}

struct value transpose(struct lowerer *l, struct value value, unsigned int rows)
{
    struct value result = {{0}};

    for (unsigned int column = 0; column < gen_lanes(value.rows[0]); ++column)
    {
        gen_value scalars[4] = {0};

        for (unsigned int row = 0; row < rows; ++row)
            scalars[row] = gen_reswizzle(value.rows[row], column, 1);
        result.rows[column] = gen_vector(&l->builder, scalars, rows);
    }
    return result;
}

gen_value new_temporary(struct lowerer *l, const struct abi_type *type, const struct variable *variable)
{
    uint32_t index = gen_add_variable(l->unit->module, GEN_LOCAL, type, variable ? variable->name->text : "a result",
            variable ? variable->span : l->builder.span);

    VECTOR_PUSH(l->unit->arena, l->builder.function->locals, index);
    return gen_variable(&l->builder, index);
}

const struct abi_type *path_type(const struct lowerer *l, gen_value path)
{
    return gen_at(&l->builder, path)->path.type;
}

struct value load_value(struct lowerer *l, gen_value path, const struct abi_type *type)
{
    struct value value = {{0}};

    if (abi_is_aggregate(type))
        return one_row(path);
    if (type->class != ABI_MATRIX)
        return one_row(gen_load(&l->builder, path, gen_type_of(type), max_u32(type->columns, 1)));
    for (uint32_t leaf = 0; leaf < type->leaf_count; ++leaf)
        value.rows[leaf] = load_value(l, gen_leaf(&l->builder, path, type, leaf), abi_element_type(type)).rows[0];
    return type->order == ABI_COLUMN_MAJOR ? transpose(l, value, type->leaf_count) : value;
}

void store_value(struct lowerer *l, gen_value path, const struct abi_type *type, struct value value)
{
    struct gen_builder *builder = &l->builder;

    if (type->class == ABI_MATRIX)
    {
        if (type->order == ABI_COLUMN_MAJOR)
            value = transpose(l, value, type->rows);
        for (uint32_t leaf = 0; leaf < type->leaf_count; ++leaf)
            gen_store(builder, gen_leaf(builder, path, type, leaf), gen_all_lanes(gen_lanes(value.rows[0])),
                    value.rows[leaf]);
    }
    else if (!abi_is_aggregate(type))
    {
        gen_store(builder, path, gen_all_lanes(gen_lanes(value.rows[0])), value.rows[0]);
    }
    for (uint32_t i = 0; abi_is_aggregate(type) && i < type->count; ++i)
    {
        enum gen_op op = type->class == ABI_STRUCT ? GEN_OP_FIELD : GEN_OP_ELEMENT;
        const struct abi_type *whole = path_type(l, value.rows[0]);
        const struct abi_type *to = op == GEN_OP_FIELD ? type->fields[i].type : type->element;
        const struct abi_type *from = op == GEN_OP_FIELD ? whole->fields[i].type : whole->element;
        gen_value index = op == GEN_OP_FIELD ? i : gen_int(builder, i);
        struct value part = load_value(l, gen_step(builder, op, value.rows[0], index, from, 0), from);

        store_value(l, gen_step(builder, op, path, index, to, 0), to, part);
    }
}

void add_note(struct lowerer *l, struct gen_note note, gen_value operand)
{
    struct gen_module *module = l->unit->module;

    VECTOR_PUSH(module->arena, module->notes, note);
    gen_build(&l->builder, GEN_OP_NOTE, GEN_VOID, 0, module->notes.count, &operand, 1);
}
