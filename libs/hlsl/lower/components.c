/* Values as flat lists of components, which is how initialisers, constructors and casts see them. */

#include "hlsl/lower/lowerer.h"

struct component *split_value(struct lowerer *l, struct value value, const struct abi_type *type, struct component *out)
{
    if (type->class == ABI_OBJECT)
        *out++ = (struct component){NULL, type, value.rows[0]};
    for (unsigned int row = 0; abi_is_numeric(type) && row < type->rows; ++row)
    {
        for (unsigned int column = 0; column < type->columns; ++column)
            *out++ = (struct component){NULL, type, gen_extract(&l->builder, value.rows[row], column)};
    }
    for (uint32_t i = 0; abi_is_aggregate(type) && i < type->count; ++i)
    {
        const struct abi_type *whole = path_type(l, value.rows[0]);
        gen_value path = type->class == ABI_STRUCT
                ? gen_field(&l->builder, value.rows[0], whole, i)
                : gen_step(&l->builder, GEN_OP_ELEMENT, value.rows[0], gen_int(&l->builder, i), whole->element, 0);

        out = split_value(l, load_value(l, path, path_type(l, path)), path_type(l, path), out);
    }
    return out;
}

static struct component *add_components(struct lowerer *l, const struct expr *expr, struct component *out)
{
    const struct abi_type *type = expr->type;

    if (expr->kind != EXPR_LITERAL)
        return split_value(l, lower_expr(l, expr), type, out);
    for (uint32_t i = 0; i < type->component_count; ++i)
        *out++ = (struct component){expr, type, GEN_NONE};
    return out;
}

struct component *lower_components(struct lowerer *l, const struct expr *expr)
{
    uint32_t count = expr->type->component_count,
             found = expr->kind == EXPR_CAST ? expr->a->type->component_count : count;
    struct component *components = ARENA_ARRAY(l->unit->arena, struct component, max_u32(count, found)),
                     *end = components;

    if (expr->kind == EXPR_CONSTRUCT)
    {
        for (const struct expr *item = expr->a; item; item = item->next)
            end = add_components(l, item, end);
        return components;
    }
    end = add_components(l, expr->kind == EXPR_CAST && abi_is_aggregate(expr->type) ? expr->a : expr, components);
    while (end < components + count)
        *end++ = components[0];
    return components;
}

static gen_value assemble_row(struct lowerer *l, const struct abi_type *type, const struct component *components)
{
    gen_value scalars[4] = {0};
    bool alike = true;

    for (unsigned int i = 0; i < type->columns; ++i)
    {
        if (!abi_is_numeric(components[i].type))
            hlsl_error(l->unit, l->builder.span, X_CANNOT_CONVERT, "%s cannot be part of %s",
                    type_name(l->unit, components[i].type), type_name(l->unit, type));
        alike &= !components[i].literal && components[i].type->scalar == components[0].type->scalar;
    }
    for (unsigned int i = 0; i < type->columns; ++i)
    {
        if (components[i].literal)
            scalars[i] = lower_literal(l, components[i].literal, type->scalar, 1);
        else
            scalars[i] = alike ? components[i].value
                               : convert_scalars(l, components[i].value, components[i].type->scalar, type->scalar);
    }
    return convert_scalars(l, gen_vector(&l->builder, scalars, type->columns),
            alike ? components[0].type->scalar : type->scalar, type->scalar);
}

struct value assemble(
        struct lowerer *l, const struct abi_type *type, const struct component *components, gen_value path)
{
    struct value value = {{0}};

    if (type->class == ABI_OBJECT)
    {
        /* Casting a number to a struct leaves its objects unset. */
        if (components->type->class != ABI_OBJECT)
            return one_row(gen_undefined(&l->builder, GEN_POINTER, 1, 0));
        if (conversion_cost(components->type, type) == CANNOT_CONVERT)
            check_conversion(l->unit, components->type, type, l->builder.span);
        return one_row(components->value);
    }
    if (abi_is_numeric(type))
    {
        for (unsigned int row = 0; row < type->rows; ++row)
            value.rows[row] = assemble_row(l, type, components + (size_t)row * type->columns);
        return value;
    }

    if (!path)
        path = new_temporary(l, type, NULL);
    for (uint32_t i = 0; i < type->count; ++i)
    {
        gen_value part = type->class == ABI_STRUCT
                ? gen_field(&l->builder, path, type, i)
                : gen_step(&l->builder, GEN_OP_ELEMENT, path, gen_int(&l->builder, i), type->element, 0);
        const struct abi_type *part_type = path_type(l, part);

        value = assemble(l, part_type, components, part);
        if (!abi_is_aggregate(part_type))
            store_value(l, part, part_type, value);
        components += part_type->component_count;
    }
    return one_row(path);
}

void store_zeros(struct lowerer *l, gen_value path, const struct abi_type *type)
{
    for (uint32_t leaf = 0; leaf < type->leaf_count; ++leaf)
    {
        const struct abi_type *part = abi_leaf_type(type, leaf);

        if (abi_is_numeric(part))
            gen_store(&l->builder, gen_leaf(&l->builder, path, type, leaf), gen_all_lanes(part->columns),
                    gen_splat(&l->builder, gen_type_of(part), 0, part->columns));
    }
}
