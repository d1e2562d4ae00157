/* Fields, swizzles and indices, and which of them can be assigned to. */

#include "hlsl/builtins.h"
#include "hlsl/parse/parser.h"

struct expr *make_field(struct hlsl_unit *unit, struct expr *base, uint32_t field, source_span span)
{
    struct expr *expr =
            new_expr(unit, EXPR_FIELD, ((struct record *)base->type->owner)->fields.items[field].type, span);

    expr->part.base = adopt(unit, expr, base);
    expr->part.field = field;
    return expr;
}

static struct expr *make_cells(
        struct hlsl_unit *unit, struct expr *base, const uint8_t *cells, const struct abi_type *type, source_span span)
{
    struct expr *expr;

    if (base->kind == EXPR_LITERAL)
        return make_cast(unit, make_literal(unit, base->type->scalar, base->bits, span), type, span);
    expr = new_expr(unit, EXPR_CELLS, type, span);
    expr->part.base = adopt(unit, expr, base);
    memcpy(expr->part.cells, cells, sizeof(expr->part.cells));
    return expr;
}

/* These return the number of cells, or 0 for an invalid swizzle. */
static unsigned int read_vector_swizzle(const struct abi_type *type, const struct name *name, uint8_t *cells)
{
    const char *letters = name->text[0] >= 'w' ? "xyzw" : "rgba";

    for (unsigned int i = 0; name->length <= 4 && i < name->length; ++i)
    {
        for (cells[i] = 0; cells[i] < type->columns && letters[cells[i]] != name->text[i];)
            ++cells[i];
        if (cells[i] == type->columns)
            return 0;
    }
    return name->length <= 4 ? name->length : 0;
}

static unsigned int read_matrix_swizzle(const struct abi_type *type, const struct name *name, uint8_t *cells)
{
    bool from_zero = name->text[0] && name->text[1] == 'm';
    unsigned int count = 0;

    for (const char *at = name->text; *at; at += 3 + from_zero)
    {
        unsigned int row, column;

        if (count == 4 || at[0] != '_' || (at[1] == 'm') != from_zero
                || (row = (unsigned int)(at[1 + from_zero] - '1' + from_zero)) >= type->rows
                || (column = (unsigned int)(at[2 + from_zero] - '1' + from_zero)) >= type->columns)
            return 0;
        cells[count++] = (uint8_t)(4 * row + column);
    }
    return count;
}

static struct expr *make_record_member(struct hlsl_unit *unit, struct expr *base, struct name *name, source_span span)
{
    const struct record *record = base->type->owner;
    struct symbol *symbol;

    for (uint32_t i = record->fields.count; i--;)
    {
        if (record->fields.items[i].name == name)
            return make_field(unit, base, i, span);
    }
    symbol = find_member(&record->scope, name);
    return symbol && symbol->kind == SYMBOL_VARIABLE ? make_reference(unit, (struct word){name, symbol}, span) : NULL;
}

struct expr *make_member(struct hlsl_unit *unit, struct expr *base, struct name *name, source_span span)
{
    const struct abi_type *type = base->type;
    struct expr *expr = NULL;
    uint8_t cells[4] = {0};
    unsigned int count;

    if (abi_is_numeric(type))
    {
        if ((count = (type->class == ABI_MATRIX ? read_matrix_swizzle : read_vector_swizzle)(type, name, cells)))
            expr = make_cells(unit, base, cells, abi_vector_type(type->scalar, count > 1 ? count : 0), span);
    }
    else if (type->class == ABI_STRUCT)
    {
        expr = make_record_member(unit, base, name, span);
    }

    else if (type->object == ABI_TEXTURE && base->kind != EXPR_LEVELS && type->dimension != ABI_BUFFER
            && type->dimension < ABI_CUBE && !strcmp(name->text, is_multisampled(type) ? "sample" : "mips"))
    {
        expr = new_expr(unit, EXPR_LEVELS, type, span);
        expr->a = adopt(unit, expr, base);
    }
    if (!expr && !strcmp(name->text, "Length") && type->class != ABI_MATRIX)
        expr = subscript_count(type) ? make_literal(unit, ABI_UINT, subscript_count(type), span)
                                     : make_object_length(unit, base, span);
    if (!expr)
        hlsl_error(unit, span, X_INVALID_SUBSCRIPT, "%s has no member '%s'", type_name(unit, type), name->text);
    return expr;
}

static struct expr *index_object(struct hlsl_unit *unit, struct expr *base, struct expr *index, source_span span)
{
    const struct abi_type *type = base->type;
    unsigned int count = abi_coordinate_count(type->dimension);
    struct expr *expr;

    if (base->kind == EXPR_LEVELS && !base->b)
    {
        base->b = adopt(unit, base, convert(unit, index, abi_scalar_type(ABI_UINT)));
        return base;
    }
    if (!is_indexable_object(type))
        hlsl_error(unit, span, X_NOT_INDEXABLE, "%s cannot be indexed", type_name(unit, type));
    if (index->type->class != (count > 1 ? ABI_VECTOR : ABI_SCALAR) || index->type->columns != count)
        hlsl_error(unit, index->span, X_BAD_INDEX, "an index into %s has %u component(s), but this is %s",
                type_name(unit, type), count, type_name(unit, index->type));
    expr = new_expr(unit, EXPR_INDEX, type->element, span);
    expr->flags = 0;
    expr->a = adopt(unit, expr, base);
    expr->b = adopt(unit, expr, convert(unit, index, abi_vector_type(ABI_UINT, count > 1 ? count : 0)));
    return expr;
}

struct expr *make_index(struct hlsl_unit *unit, struct expr *base, struct expr *index, source_span span)
{
    const struct abi_type *type = base->type, *element;
    struct expr *expr;

    if (type->class == ABI_OBJECT)
        return index_object(unit, base, index, span);
    if (type->class == ABI_STRUCT || type->class == ABI_VOID || type->class == ABI_SCALAR)
        hlsl_error(unit, span, X_NOT_INDEXABLE, "%s cannot be indexed", type_name(unit, type));
    if (index->type->class != ABI_SCALAR)
        hlsl_error(unit, index->span, X_BAD_INDEX, "an index must be a scalar, not %s", type_name(unit, index->type));
    index = convert(unit, index, abi_scalar_type(abi_is_unsigned(index->type->scalar) ? ABI_UINT : ABI_INT));

    element = type->class == ABI_ARRAY ? type->element
                                       : abi_vector_type(type->scalar, type->class == ABI_MATRIX ? type->columns : 0);
    if (index->kind == EXPR_LITERAL && type->class != ABI_ARRAY && (uint32_t)index->bits < subscript_count(type))
    {
        uint8_t first = (uint8_t)(type->class == ABI_MATRIX ? 4 * index->bits : index->bits);

        return make_cells(unit, base, (uint8_t[]){first, first + 1, first + 2, first + 3}, element, span);
    }
    expr = new_expr(unit, EXPR_INDEX, element, span);
    expr->a = adopt(unit, expr, base);
    expr->b = adopt(unit, expr, index);
    return expr;
}

/* What "expr" is a part of, or NULL. */
static const struct expr *whole_of(const struct expr *expr)
{
    if (expr->kind == EXPR_CELLS || expr->kind == EXPR_FIELD)
        return expr->part.base;
    return expr->kind == EXPR_CAST || (expr->kind == EXPR_INDEX && expr->a->type->class != ABI_OBJECT) ? expr->a : NULL;
}

struct variable *root_variable(const struct expr *expr)
{
    while (expr && expr->kind != EXPR_VARIABLE)
        expr = whole_of(expr);
    return expr ? expr->variable : NULL;
}

static bool repeats_a_cell(const struct expr *expr)
{
    unsigned int seen = 0;

    for (unsigned int i = 0; i < expr->type->columns; ++i)
    {
        if (seen >> expr->part.cells[i] & 1)
            return true;
        seen |= 1u << expr->part.cells[i];
    }
    return false;
}

void mark_written(struct hlsl_unit *unit, const struct expr *target)
{
    const struct expr *expr = target;
    struct variable *variable;
    uint32_t depth = 0;

    for (const struct expr *whole; (whole = whole_of(expr)); expr = whole)
    {
        if (++depth > HLSL_MAX_COSTLY_DEPTH)
            hlsl_error(unit, target->span, X_SYNTAX, "this target is nested more than %u deep", HLSL_MAX_COSTLY_DEPTH);
        if (expr->kind == EXPR_CELLS && repeats_a_cell(expr))
            hlsl_error(unit, target->span, X_NOT_WRITABLE, "a swizzle that repeats a component cannot be assigned to");
        if (expr->kind == EXPR_CAST && expr->type->component_count > whole->type->component_count)
            hlsl_error(unit, target->span, X_NOT_WRITABLE, "a cast to a larger type cannot be assigned to");
    }
    if (expr->kind == EXPR_INDEX)
    {
        if (abi_register_class(expr->a->type) != ABI_UAV_REGISTER)
            hlsl_error(unit, target->span, X_NOT_WRITABLE, "%s is read-only", type_name(unit, expr->a->type));
        return;
    }
    if (expr->kind != EXPR_VARIABLE)
        hlsl_error(unit, target->span, X_NOT_WRITABLE, "this is a value, not a variable, so it cannot be assigned to");

    variable = expr->variable;
    if (variable->modifiers & MODIFIER_CONST || is_patch(variable->type)
            || (variable->kind == VARIABLE_LOCAL && variable->type->object >= ABI_CONSTANT_BUFFER
                    && !is_compatible_mode(unit) && target != expr))
        hlsl_error(unit, target->span, X_NOT_WRITABLE, "'%s' is const", variable->name->text);
    if (variable->kind == VARIABLE_UNIFORM && !is_compatible_mode(unit))
        hlsl_error(unit, target->span, X_NOT_WRITABLE,
                "'%s' is a uniform, so it is read-only; make it static, or use the compatibility flag",
                variable->name->text);
    variable->is_written = true;
}
