/* Constant expressions. They are lowered like any other, into a function that nothing calls, and the builder folds
 * them. */

#include "hlsl/lower/lowerer.h"

static struct lowerer *evaluator_of(struct hlsl_unit *unit)
{
    if (!unit->evaluator)
    {
        struct lowerer *l = unit->evaluator = ARENA_NEW(unit->arena, struct lowerer);

        l->unit = unit;
        l->is_evaluating = true;
        gen_builder_init(&l->builder, unit->module, ARENA_NEW(unit->arena, struct gen_function), 30);
        l->builder.specialised = true;
    }
    return unit->evaluator;
}

/* Converts each component to its place in "type". Returns NULL on meeting one that is not constant. */
static gen_bits *read_bits(
        struct lowerer *l, const struct abi_type *type, const struct component **component, gen_bits *out)
{
    for (uint32_t i = 0; abi_is_aggregate(type) && out && i < type->count; ++i)
        out = read_bits(l, type->class == ABI_STRUCT ? type->fields[i].type : type->element, component, out);
    for (uint32_t i = 0; !abi_is_aggregate(type) && i < type->component_count; ++i, ++*component)
    {
        const struct component *part = *component;

        if (type->class == ABI_OBJECT || !abi_is_numeric(part->type))
            return NULL;
        if (part->literal)
            *out++ = literal_bits(part->literal, type->scalar);
        else if (!gen_lane_bits(l->builder.function, convert_scalars(l, part->value, part->type->scalar, type->scalar),
                         0, out++))
            return NULL;
    }
    return out;
}

const gen_bits *evaluate_components(struct hlsl_unit *unit, const struct expr *expr)
{
    const struct component *components;
    struct lowerer *l;
    gen_bits *bits;

    if (!(expr->flags & EXPR_IS_CONSTANT) || expr->type->flags & ABI_HAS_OBJECTS || expr->type->class == ABI_VOID)
        return NULL;
    l = evaluator_of(unit);
    components = lower_components(l, expr);
    bits = ARENA_ARRAY(unit->arena, gen_bits, expr->type->component_count);
    return read_bits(l, expr->type, &components, bits) ? bits : NULL;
}

bool evaluate_number(struct hlsl_unit *unit, const struct expr *expr, double *number)
{
    enum abi_scalar scalar = expr->type->scalar;
    const gen_bits *bits;

    if (!abi_is_numeric(expr->type) || expr->type->component_count != 1)
        return false;
    if (expr->kind == EXPR_LITERAL)
        *number = gen_to_real(GEN_DOUBLE, convert_literal(expr->bits, scalar, ABI_DOUBLE));
    else if (!(bits = evaluate_components(unit, expr)))
        return false;
    else if (abi_is_float(scalar))
        *number = gen_to_real(gen_type_of(expr->type), *bits);
    else
        *number = gen_to_real(
                GEN_DOUBLE, convert_literal(*bits, scalar == ABI_LITERAL_INT ? ABI_INT : scalar, ABI_DOUBLE));
    return true;
}

const gen_bits *constant_of(struct hlsl_unit *unit, struct variable *variable)
{
    if (variable->is_written || !variable->initialiser
            || (variable->kind != VARIABLE_LOCAL && variable->kind != VARIABLE_STATIC)
            || (abi_is_aggregate(variable->type) && variable->type->flags & ABI_HAS_DOUBLES))
        return NULL;
    if (!variable->was_evaluated)
    {
        variable->was_evaluated = true;
        variable->constant = evaluate_components(unit, variable->initialiser);
    }
    return variable->constant;
}

/* Lays out a default value as in a constant buffer, or with "by_leaf" four words to a leaf. */
static const gen_bits *lay_out(const struct abi_type *type, const gen_bits *bits, uint32_t *words, bool by_leaf)
{
    bool by_columns = type->order == ABI_COLUMN_MAJOR;
    size_t width = type->scalar == ABI_DOUBLE ? 2 : 1;

    for (size_t i = 0; type->class == ABI_STRUCT && i < type->count; ++i)
        bits = lay_out(type->fields[i].type, bits,
                words + (by_leaf ? 4 * type->fields[i].first_leaf : type->fields[i].buffer_offset / 4), by_leaf);
    for (size_t i = 0; type->class == ABI_ARRAY && i < type->count; ++i)
        bits = lay_out(type->element, bits,
                words + i * (by_leaf ? 4 * type->element->leaf_count : abi_buffer_stride(type) / 4), by_leaf);
    for (size_t i = 0; abi_is_numeric(type) && i < type->component_count; ++i)
    {
        /* FXC stores a default matrix as if its components had been given column by column. */
        size_t row = by_leaf ? i / type->columns : i % type->rows,
               column = by_leaf ? i % type->columns : i / type->rows;
        size_t leaf = by_columns ? column : row, lane = by_columns ? row : column;

        memcpy(words + leaf * (leaf ? abi_buffer_stride(type) / 4 : 0) + lane * width, bits++, 4 * width);
    }
    return bits;
}

uint32_t add_table(struct lowerer *l, const struct variable *variable)
{
    struct gen_module *module = l->unit->module;
    uint32_t index = gen_add_variable(module, GEN_TABLE, variable->type, variable->name->text, variable->span);
    uint32_t *words = ARENA_ZEROED(module->arena, uint32_t, (size_t)4 * variable->type->leaf_count);

    lay_out(variable->type, variable->constant, words, true);
    module->variables.items[index].table = (const uint32_t(*)[4])words;
    return index;
}

void hlsl_set_default_values(struct hlsl_unit *unit)
{
    for (const struct variable *variable = unit->globals; variable; variable = variable->next)
    {
        struct abi_uniform *uniform = variable->uniform;
        const gen_bits *bits;
        uint32_t *words;

        if (!uniform || !variable->initialiser || !uniform->buffer || !uniform->buffer->binding
                || !(bits = evaluate_components(unit, variable->initialiser)))
            continue;
        uniform->default_value = words = ARENA_ZEROED(unit->arena, uint32_t, uniform->type->buffer_size / 4);
        lay_out(uniform->type, bits, words, false);
    }
}
