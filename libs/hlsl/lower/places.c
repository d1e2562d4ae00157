/* Assignment targets. A store to a view becomes a store of some cells of what it views. */

#include "hlsl/lower/lowerer.h"

#define ONE_BITS 0x3f800000

struct value pick_cells(struct lowerer *l, struct value value, const struct expr *expr)
{
    const uint8_t *cells = expr->part.cells;
    unsigned int count = expr->type->columns, swizzle = 0, rows = 0;
    gen_value scalars[4] = {0};

    for (unsigned int i = 0; i < count; ++i)
    {
        swizzle |= (cells[i] & 3u) << 2 * i;
        rows |= (cells[i] ^ cells[0]) >> 2;
        scalars[i] = gen_reswizzle(value.rows[cells[i] >> 2], cells[i] & 3, 1);
    }
    return one_row(rows ? gen_vector(&l->builder, scalars, count)
                        : gen_swizzle(&l->builder, value.rows[cells[0] >> 2], swizzle, count));
}

/* A row of the identity matrix, or zeros past its end, as in FXC. */
static gen_value unit_vector(struct lowerer *l, gen_value index, unsigned int lanes)
{
    static const uint32_t identity[4][4] = {{ONE_BITS}, {0, ONE_BITS}, {0, 0, ONE_BITS}, {0, 0, 0, ONE_BITS}};
    const struct abi_type *row = abi_vector_type(ABI_FLOAT, 4);
    struct hlsl_unit *unit = l->unit;
    gen_value path;

    if (!unit->identity_table)
    {
        unit->identity_table =
                gen_add_variable(unit->module, GEN_TABLE, abi_array_type(unit->arena, row, 4), "identity", 0);
        unit->module->variables.items[unit->identity_table].table = identity;
    }
    path = gen_step(&l->builder, GEN_OP_ELEMENT, gen_variable(&l->builder, unit->identity_table), index, row, 0);
    return gen_pick(&l->builder, gen_load(&l->builder, path, GEN_FLOAT, 4), gen_all_lanes(lanes));
}

static struct value pick_by_product(struct lowerer *l, struct value value, const struct abi_type *type, gen_value index)
{
    gen_value rows[5] = {unit_vector(l, index, type->class == ABI_MATRIX ? type->rows : type->columns)};

    memcpy(rows + 1, value.rows, sizeof(value.rows));
    return one_row(
            type->class == ABI_MATRIX ? gen_product(&l->builder, rows, 1, 0) : gen_dot(&l->builder, rows[0], rows[1]));
}

/* Floats take a product with a unit vector. For the rest, the bits of the index choose between halves. */
struct value pick_dynamic(struct lowerer *l, struct value value, const struct abi_type *type, gen_value index)
{
    unsigned int count = type->class == ABI_MATRIX ? type->rows : type->columns;
    struct gen_builder *builder = &l->builder;
    gen_value *choices = value.rows, whole = value.rows[0], odd, high;

    if (count > 1 && gen_type_of(type) == GEN_FLOAT && !builder->module->exact && !builder->module->keeps_terms)
        return pick_by_product(l, value, type, index);
    for (unsigned int i = 0; type->class != ABI_MATRIX && i < count; ++i)
        choices[i] = gen_extract(builder, whole, i);
    if (count == 1)
        return value;
    if (count == 2)
        return one_row(gen_select(builder, gen_with(builder, GEN_OP_INE, index, 0), choices[1], choices[0]));
    odd = gen_with(builder, GEN_OP_INE, gen_with(builder, GEN_OP_AND, index, 1), 0);
    high = gen_with(builder, GEN_OP_INE, gen_with(builder, GEN_OP_AND, index, 2), 0);
    return one_row(gen_select(builder, high, count == 3 ? choices[2] : gen_select(builder, odd, choices[3], choices[2]),
            gen_select(builder, odd, choices[1], choices[0])));
}

/* Other threads may write the rest of it, so a store must not read it back. */
static bool is_shared(const struct expr *expr)
{
    const struct variable *root = root_variable(expr);

    return !root || root->kind == VARIABLE_SHARED;
}

static void lower_indexed_place(
        struct lowerer *l, const struct expr *expr, const struct place *whole, struct place *place)
{
    gen_value index = lower_subscript(l, expr);
    const struct abi_type *type = whole->type;

    if (type->class == ABI_ARRAY && whole->view)
        hlsl_error(l->unit, expr->span, X_NOT_WRITABLE, "an element of a cast cannot be assigned to");
    if (type->class == ABI_ARRAY || (!whole->view && is_shared(expr) && type->order != ABI_COLUMN_MAJOR))
        *place = (struct place){abi_element_type(type), NULL, NULL,
                gen_step(&l->builder, GEN_OP_ELEMENT, whole->path, index, abi_element_type(type), 0)};
    else
        *place = (struct place){expr->type, expr, whole, index};
    l->builder.span = expr->span;
    if (place->view && !is_shared(expr) && subscript_count(type) > 1)
        add_note(l,
                (struct gen_note){GEN_IF_NOT_CONSTANT, false, X_DYNAMIC_TARGET,
                        "a vector or matrix can only be assigned to at an index that is known when compiling"},
                index);
}

void lower_place(struct lowerer *l, const struct expr *expr, struct place *place)
{
    struct place *whole;
    gen_value path;

    if (expr->kind == EXPR_VARIABLE || (expr->kind == EXPR_INDEX && expr->a->type->class == ABI_OBJECT))
    {
        if (expr->kind == EXPR_VARIABLE)
        {
            path = variable_path(l, expr->variable);
        }
        else
        {
            path = lower_row(l, expr->a);
            path = gen_step(&l->builder, GEN_OP_ITEM, path, lower_row(l, expr->b), expr->type, 0);
        }
        *place = (struct place){path_type(l, path), NULL, NULL, path};
        return;
    }

    whole = ARENA_ARRAY(l->unit->arena, struct place, 1);
    lower_place(l, expr->kind == EXPR_FIELD || expr->kind == EXPR_CELLS ? expr->part.base : expr->a, whole);
    if (expr->kind == EXPR_INDEX)
    {
        lower_indexed_place(l, expr, whole, place);
    }
    else if (expr->kind == EXPR_CAST && expr->type->class == ABI_STRUCT && !whole->view
            && (whole->type->owner == expr->type->owner || conversion_cost(whole->type, expr->type) == RESHAPING_COST))
    {
        /* The fields of a base come first. */
        *place = (struct place){expr->type, NULL, NULL, whole->path};
    }
    else if (expr->kind != EXPR_FIELD)
    {
        *place = (struct place){expr->type, expr, whole, GEN_NONE};
    }
    else
    {
        if (whole->view)
            hlsl_error(l->unit, expr->span, X_NOT_WRITABLE, "a field of a cast cannot be assigned to");
        path = gen_step(&l->builder, GEN_OP_FIELD, whole->path, expr->part.field, expr->type, 0);
        *place = (struct place){expr->type, NULL, NULL, path};
    }
}

struct value load_place(struct lowerer *l, const struct place *place)
{
    struct value whole;

    if (!place->view)
        return load_value(l, place->path, place->type);
    whole = load_place(l, place->whole);
    if (place->view->kind == EXPR_CELLS)
        return pick_cells(l, whole, place->view);
    if (place->view->kind == EXPR_CAST)
        return convert_value(l, whole, place->whole->type, place->type);
    return pick_dynamic(l, whole, place->whole->type, place->path);
}

static void store_cells(struct lowerer *l, const struct place *place, const gen_value *cells, unsigned int mask);

static void store_cells_to_memory(
        struct lowerer *l, const struct place *place, const gen_value *cells, unsigned int mask)
{
    bool by_columns = place->type->order == ABI_COLUMN_MAJOR;

    for (uint32_t leaf = 0; leaf < place->type->leaf_count; ++leaf)
    {
        unsigned int lanes = 0, count = 0;
        gen_value scalars[4] = {0};

        for (unsigned int lane = 0; lane < 4; ++lane)
        {
            unsigned int cell = by_columns ? 4 * lane + leaf : 4 * leaf + lane;

            if (!(mask >> cell & 1))
                continue;
            lanes |= 1u << lane;
            scalars[count++] = cells[cell];
        }
        if (count)
            gen_store(&l->builder, gen_leaf(&l->builder, place->path, place->type, leaf), lanes,
                    gen_vector(&l->builder, scalars, count));
    }
}

/* Every row or lane is rewritten, with its old value unless the index names it. */
static void store_cells_dynamically(
        struct lowerer *l, const struct place *place, const gen_value *cells, unsigned int mask)
{
    const struct abi_type *type = place->whole->type;
    struct value old = load_place(l, place->whole);
    struct gen_builder *builder = &l->builder;
    gen_value outer[16] = {0}, scalars[4] = {0}, fresh, test;
    unsigned int lanes = type->class == ABI_MATRIX ? mask & 0xf : gen_all_lanes(type->columns), count = 0,
                 outer_mask = 0;

    for (unsigned int rest = lanes; rest; rest &= rest - 1)
        scalars[count++] = cells[type->class == ABI_MATRIX ? lowest_bit(rest) : 0];
    fresh = gen_vector(builder, scalars, count);
    for (unsigned int row = 0; row < type->rows; ++row)
    {
        if (type->class == ABI_MATRIX)
            test = gen_with(builder, GEN_OP_IEQ, place->path, row);
        else
            test = gen_binary(builder, GEN_OP_IEQ, gen_swizzle(builder, place->path, 0, count),
                    gen_constant(builder, GEN_INT, (gen_bits[]){0, 1, 2, 3}, count));
        test = gen_select(builder, test, fresh, gen_pick(builder, old.rows[row], lanes));
        for (unsigned int rest = lanes, taken = 0; rest; rest &= rest - 1)
            outer[4 * row + lowest_bit(rest)] = gen_reswizzle(test, taken++, 1);
        outer_mask |= lanes << 4 * row;
    }
    store_cells(l, place->whole, outer, outer_mask);
}

static void store_cells(struct lowerer *l, const struct place *place, const gen_value *cells, unsigned int mask)
{
    const struct abi_type *type = place->type, *whole;
    gen_value outer[16] = {0};
    unsigned int outer_mask = 0;

    if (!place->view)
    {
        store_cells_to_memory(l, place, cells, mask);
        return;
    }
    if (place->view->kind == EXPR_INDEX)
    {
        store_cells_dynamically(l, place, cells, mask);
        return;
    }

    if (!abi_is_numeric(whole = place->whole->type))
        hlsl_error(l->unit, place->view->span, X_NOT_WRITABLE, "part of this cast cannot be assigned to");
    for (; mask; mask &= mask - 1)
    {
        unsigned int cell = lowest_bit(mask), flat = (cell >> 2) * type->columns + (cell & 3), target = cell;

        if (place->view->kind == EXPR_CELLS)
            target = place->view->part.cells[cell];
        else if (type->class != ABI_MATRIX || whole->class != ABI_MATRIX)
            target = 4 * (flat / whole->columns) + flat % whole->columns;
        outer[target] = convert_scalars(l, cells[cell], type->scalar, whole->scalar);
        outer_mask |= 1u << target;
    }
    store_cells(l, place->whole, outer, outer_mask);
}

/* The cast keeps the leading components, so the others keep their values. */
static NOINLINE void store_through_flattening(struct lowerer *l, const struct place *place, struct value value)
{
    const struct abi_type *whole = place->whole->type;
    struct component *components = ARENA_ARRAY(l->unit->arena, struct component, whole->component_count);

    split_value(l, load_place(l, place->whole), whole, components);
    split_value(l, value, place->type, components);
    store_place(l, place->whole, assemble(l, whole, components, GEN_NONE));
}

void store_place(struct lowerer *l, const struct place *place, struct value value)
{
    const struct abi_type *type = place->type;
    gen_value cells[16] = {0};
    unsigned int mask = 0;

    if (!place->view)
    {
        store_value(l, place->path, type, value);
        return;
    }
    if (!abi_is_numeric(type) || !abi_is_numeric(place->whole->type))
    {
        store_through_flattening(l, place, value);
        return;
    }
    for (unsigned int row = 0; row < type->rows; ++row)
    {
        for (unsigned int column = 0; column < type->columns; ++column)
            cells[4 * row + column] = gen_reswizzle(value.rows[row], column, 1);
        mask |= gen_all_lanes(type->columns) << 4 * row;
    }
    store_cells(l, place, cells, mask);
}

void assign(struct lowerer *l, const struct expr *target, struct value value, const struct abi_type *type)
{
    struct place place;

    lower_place(l, target, &place);
    store_place(l, &place, convert_value(l, value, type, target->type));
}

gen_value scalar_path(struct lowerer *l, const struct place *place)
{
    const struct abi_type *stored;
    unsigned int cell = 0;
    gen_value path;

    for (; place->view; place = place->whole)
    {
        if (place->view->kind != EXPR_CELLS)
            return GEN_NONE;
        cell = place->view->part.cells[cell];
    }
    stored = place->type;
    if (stored->component_count == 1)
        return gen_leaf(&l->builder, place->path, stored, 0);
    if (stored->order == ABI_COLUMN_MAJOR)
        cell = (cell & 3) << 2 | cell >> 2;
    path = gen_leaf(&l->builder, place->path, stored, cell >> 2);
    return gen_step(
            &l->builder, GEN_OP_ELEMENT, path, gen_int(&l->builder, cell & 3), abi_scalar_type(stored->scalar), 0);
}
