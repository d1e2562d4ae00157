#include "hlsl/lower/lowerer.h"

static gen_value apply_operator(
        struct lowerer *l, enum operator_kind kind, enum abi_scalar scalar, gen_value a, gen_value b)
{
    bool swap;
    enum gen_op op = operator_op(kind, scalar, &swap);

    if (kind == OPERATOR_SUBTRACT)
        return gen_subtract(&l->builder, a, b);
    return gen_binary(&l->builder, op, swap ? b : a, swap ? a : b);
}

static NOINLINE struct value apply_to_matrices(
        struct lowerer *l, enum operator_kind kind, unsigned int count, const struct value *a, const struct value *b)
{
    struct value result = {{0}};
    gen_value rows[8];
    bool swap;
    enum gen_op op = operator_op(kind == OPERATOR_SUBTRACT ? OPERATOR_NEGATE : kind, ABI_FLOAT, &swap);

    memcpy(rows, a->rows, sizeof(a->rows));
    memcpy(rows + count, b->rows, sizeof(b->rows));
    for (unsigned int row = 0; row < count; ++row)
        result.rows[row] = gen_elementwise(&l->builder, op, rows, count, row);
    return result;
}

static NOINLINE void check_division(
        struct lowerer *l, const struct expr *expr, enum abi_scalar scalar, gen_value a, gen_value b)
{
    bool is_literal = expr->b->kind == EXPR_LITERAL;

    if (abi_is_float(scalar))
    {
        if (is_literal && !expr->b->bits && expr->op == OPERATOR_DIVIDE)
            add_note(
                    l, (struct gen_note){GEN_ALWAYS, true, X_FLOAT_DIVISION_BY_ZERO, "this divides by zero"}, GEN_NONE);
        return;
    }
    if (!is_literal || !expr->b->bits)
        add_note(l, (struct gen_note){GEN_IF_ZERO, false, X_DIVISION_BY_ZERO, "this divides an integer by zero"}, b);
    if (abi_is_unsigned(scalar))
        return;
    for (unsigned int i = 0; i < 2u - is_literal; ++i)
        add_note(l,
                abi_is_minimum_precision(scalar)
                        ? (struct gen_note){GEN_IF_NOT_CONSTANT, false, X_SIGNED_MINIMUM_DIVISION,
                                "signed integers of minimum precision cannot be divided; cast to int"}
                        : (struct gen_note){GEN_IF_NOT_CONSTANT, true, X_SLOW_DIVISION,
                                "dividing signed integers is slow; use uint if neither can be negative"},
                i ? b : a);
}

static struct value apply_to_rows(
        struct lowerer *l, const struct expr *expr, const struct abi_type *type, struct value a, struct value b)
{
    l->builder.span = expr->span;
    if (expr->op == OPERATOR_DIVIDE || expr->op == OPERATOR_MODULO)
        check_division(l, expr, type->scalar, a.rows[0], b.rows[0]);
    if (expr->op == OPERATOR_MULTIPLY && expr->b->kind == EXPR_LITERAL && !expr->b->bits && type->class == ABI_SCALAR)
        add_note(l,
                (struct gen_note){
                        GEN_IF_UNDEFINED, false, X_UNINITIALIZED, "this multiplies a variable that has no value yet"},
                a.rows[0]);
    if (type->rows > 1 && expr->op <= OPERATOR_DIVIDE && gen_type_of(type) == GEN_FLOAT)
        return apply_to_matrices(l, expr->op, type->rows, &a, &b);
    for (unsigned int row = 0; row < type->rows; ++row)
        a.rows[row] = apply_operator(l, expr->op, type->scalar, a.rows[row], b.rows[row]);
    return a;
}

static NOINLINE struct value lower_assignment(struct lowerer *l, const struct expr *expr)
{
    const struct abi_type *type = expr->b->type;
    struct value value, old;
    struct place place;

    lower_place(l, expr->a, &place);
    for (const struct place *part = &place; part->view; part = part->whole)
    {
        if (!abi_is_numeric(part->type) || !abi_is_numeric(part->whole->type)
                || gen_type_of(part->type) == gen_type_of(part->whole->type))
            continue;
        l->builder.span = part->view->span;
        refuse_if_reached(l, X_OUTPUT_CAST, "a cast that converts numbers cannot be assigned to");
    }
    if (abi_is_aggregate(type) && (expr->b->kind == EXPR_CAST || expr->b->kind == EXPR_CONSTRUCT) && !place.view)
        return assemble(l, place.type, lower_components(l, expr->b), place.path);

    value = lower_expr(l, expr->b);
    old = value;
    if (expr->op)
    {
        /* FXC reads "a += b" as "a = a + b", with the second "a" evaluated last. */
        old = (expr->a->flags | expr->b->flags) & EXPR_HAS_EFFECT ? lower_expr(l, expr->a) : load_place(l, &place);
        value = apply_to_rows(l, expr, type, convert_value(l, old, expr->type, type), value);
        value = convert_value(l, value, type, expr->type);
    }
    l->builder.span = expr->span;
    store_place(l, &place, value);
    return expr->kind == EXPR_POSTFIX ? old : value;
}

/* Both choices are always evaluated. */
static NOINLINE struct value lower_conditional(struct lowerer *l, const struct expr *expr)
{
    const struct abi_type *type = expr->type;
    struct value condition = lower_expr(l, expr->a), a, b;

    a = lower_expr(l, expr->b);
    b = lower_expr(l, expr->c);
    l->builder.span = expr->span;
    for (unsigned int row = 0; type->class != ABI_VOID && row < row_count(type); ++row)
        a.rows[row] =
                gen_select(&l->builder, condition.rows[row < expr->a->type->rows ? row : 0], a.rows[row], b.rows[row]);
    return a;
}

gen_value lower_subscript(struct lowerer *l, const struct expr *expr)
{
    const struct abi_type *type = expr->a->type;
    uint32_t count = subscript_count(type);

    if (expr->b->kind != EXPR_LITERAL && abi_is_numeric(type))
    {
        gen_value index = lower_row(l, expr->b);

        add_note(l, (struct gen_note){.condition = GEN_IF_NOT_ZERO}, gen_with(&l->builder, GEN_OP_UGE, index, count));
        return index;
    }
    if (expr->b->kind != EXPR_LITERAL || !count || (uint32_t)expr->b->bits < count || type->flags & ABI_HAS_OBJECTS)
        return lower_row(l, expr->b);
    l->builder.span = expr->span;
    refuse_if_reached(l, X_INDEX_OUT_OF_BOUNDS,
            arena_printf(l->unit->arena, "index %d is outside %s", (int32_t)expr->b->bits, type_name(l->unit, type)));
    return gen_undefined(&l->builder, GEN_INT, 1, 0);
}

static NOINLINE struct value lower_index(struct lowerer *l, const struct expr *expr)
{
    const struct abi_type *type = expr->a->type, *element;
    struct value base;
    gen_value index;

    if (type->object == ABI_TEXTURE)
        return lower_texel(l, expr);
    index = lower_subscript(l, expr);
    base = lower_expr(l, expr->a);
    l->builder.span = expr->span;
    if (abi_is_numeric(type))
        return pick_dynamic(l, base, type, index);
    element = type->class == ABI_ARRAY ? path_type(l, base.rows[0])->element : type->element;
    return load_value(l,
            gen_step(&l->builder, type->class == ABI_ARRAY ? GEN_OP_ELEMENT : GEN_OP_ITEM, base.rows[0], index, element,
                    0),
            element);
}

/* The common case of a vector made of scalars and vectors. */
static NOINLINE struct value lower_constructor(struct lowerer *l, const struct expr *expr)
{
    gen_value scalars[4] = {0};
    unsigned int count = 0;
    bool is_plain = expr->type->class <= ABI_VECTOR;

    for (const struct expr *item = expr->a; item && is_plain; item = item->next)
        is_plain = item->type->class <= ABI_VECTOR;
    if (!is_plain)
        return assemble(l, expr->type, lower_components(l, expr), GEN_NONE);
    for (const struct expr *item = expr->a; item; item = item->next)
    {
        gen_value part = lower_row(l, item);

        for (unsigned int i = 0; i < item->type->columns; ++i)
            scalars[count++] = gen_reswizzle(part, i, 1);
    }
    return one_row(gen_vector(&l->builder, scalars, count));
}

struct value lower_expr(struct lowerer *l, const struct expr *expr)
{
    struct value a = {{0}};

    switch (expr->kind)
    {
        case EXPR_LITERAL:
            a.rows[0] = lower_literal(l, expr, expr->type->scalar, expr->type->columns);
            return (struct value){{a.rows[0], a.rows[0], a.rows[0], a.rows[0]}};
        case EXPR_VARIABLE: l->builder.span = expr->span; return read_variable(l, expr->variable);
        case EXPR_UNARY: return apply_to_rows(l, expr, expr->type, lower_expr(l, expr->a), a);
        case EXPR_BINARY:
            a = lower_expr(l, expr->a);
            return apply_to_rows(l, expr, expr->a->type, a, lower_expr(l, expr->b));
        case EXPR_CONDITIONAL: return lower_conditional(l, expr);
        case EXPR_COMMA: lower_expr(l, expr->a); return lower_expr(l, expr->b);
        case EXPR_ASSIGN:
        case EXPR_POSTFIX: return lower_assignment(l, expr);
        case EXPR_CAST:
            if (abi_is_aggregate(expr->type))
                return assemble(l, expr->type, lower_components(l, expr), GEN_NONE);
            return convert_value(l, lower_expr(l, expr->a), expr->a->type, expr->type);
        case EXPR_CONSTRUCT: return lower_constructor(l, expr);
        case EXPR_CELLS: return pick_cells(l, lower_expr(l, expr->part.base), expr);
        case EXPR_FIELD:
            return load_value(l,
                    gen_step(&l->builder, GEN_OP_FIELD, lower_row(l, expr->part.base), expr->part.field, expr->type, 0),
                    expr->type);
        case EXPR_INDEX: return lower_index(l, expr);
        case EXPR_CALL: return lower_call(l, expr);
        case EXPR_BUILTIN: return lower_builtin(l, expr);
        default: return one_row(gen_undefined(&l->builder, GEN_POINTER, 1, 0)); /* Nothing that a shader can use. */
    }
}

void lower_into(struct lowerer *l, gen_value path, const struct abi_type *type, const struct expr *expr)
{
    if (abi_is_aggregate(type) && (expr->kind == EXPR_CAST || expr->kind == EXPR_CONSTRUCT))
        assemble(l, type, lower_components(l, expr), path);
    else
        store_value(l, path, type, lower_expr(l, expr));
}
