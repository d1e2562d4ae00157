/* Which types convert to which, and how well. */

#include "hlsl/parse/parser.h"

/* Each outweighs any number of those before it. */
enum
{
    COST_LITERAL = 1,
    COST_WIDEN = 1 << 4,
    COST_NARROW = 1 << 8,
    COST_CHANGE_KIND = 1 << 12,
    COST_RESHAPE = RESHAPING_COST,
    COST_BROADCAST = 1 << 20,
    COST_TRUNCATE = 1 << 24,
};

static bool is_linear(const struct abi_type *type)
{
    return type->rows == 1 || type->columns == 1;
}

static bool shapes_convert(const struct abi_type *from, const struct abi_type *to)
{
    if (from->component_count == 1 || to->component_count == 1)
        return true;
    if (from->class == ABI_MATRIX && to->class == ABI_MATRIX)
        return from->rows >= to->rows && from->columns >= to->columns;
    return from->component_count == to->component_count
            || (is_linear(from) && is_linear(to) && from->component_count > to->component_count);
}

static uint32_t scalar_cost(enum abi_scalar from, enum abi_scalar to)
{
    if (from == to)
        return 0;
    if (from == ABI_LITERAL_FLOAT && abi_is_float(to))
        return to == ABI_FLOAT ? 0 : COST_LITERAL;
    if (from == ABI_LITERAL_INT && !abi_is_float(to) && to != ABI_BOOL)
        return to == ABI_INT ? 0 : COST_LITERAL;
    if (abi_is_float(from) != abi_is_float(to) || from == ABI_BOOL || to == ABI_BOOL)
        return COST_CHANGE_KIND + (to == ABI_FLOAT || to == ABI_INT ? 0 : COST_LITERAL) + (to == ABI_BOOL) * COST_WIDEN;
    return to > from ? COST_WIDEN + (to == ABI_DOUBLE) : COST_NARROW + (from - to);
}

static bool derives_from(const struct record *record, const struct record *base)
{
    for (; record; record = record->base)
    {
        for (uint32_t i = 0; i < record->interfaces.count; ++i)
        {
            if (record->interfaces.items[i] == base)
                return true;
        }
        if (record == base)
            return true;
    }
    return false;
}

static bool have_same_fields(const struct abi_type *a, const struct abi_type *b)
{
    for (uint32_t i = 0; a->count == b->count && i < a->count; ++i)
    {
        if (conversion_cost(a->fields[i].type, b->fields[i].type) >= COST_BROADCAST)
            return false;
    }
    return a->count == b->count;
}

static uint32_t object_cost(const struct abi_type *from, const struct abi_type *to)
{
    if (from->object == ABI_SAMPLER && to->object == ABI_SAMPLER && (!from->dimension || !to->dimension))
        return COST_WIDEN;
    if (from->object == ABI_TEXTURE && to->object == ABI_EFFECT_OBJECT)
        return COST_WIDEN;
    return CANNOT_CONVERT;
}

uint32_t conversion_cost(const struct abi_type *from, const struct abi_type *to)
{
    if (abi_is_numeric(from) && abi_is_numeric(to))
    {
        uint32_t cost = scalar_cost(from->scalar, to->scalar);

        if (!shapes_convert(from, to))
            return CANNOT_CONVERT;
        if (from->component_count != to->component_count)
            return cost + (from->component_count == 1 ? COST_BROADCAST : COST_TRUNCATE);
        return cost + (from->class != to->class) * (from->component_count == 1 ? COST_LITERAL : COST_RESHAPE);
    }
    if (abi_types_match(from, to, false))
        return from->class == ABI_VOID ? CANNOT_CONVERT : 0;
    if (from->owner && to->owner && derives_from(from->owner, to->owner))
        return COST_RESHAPE;
    if (from->class == ABI_OBJECT && to->class == ABI_OBJECT)
        return object_cost(from, to);
    if (from->class >= ABI_OBJECT || to->class >= ABI_OBJECT || (from->flags | to->flags) & ABI_HAS_OBJECTS)
        return CANNOT_CONVERT;
    if (from->class == ABI_STRUCT || to->class == ABI_STRUCT)
        return from->class == to->class && have_same_fields(from, to) ? COST_TRUNCATE : CANNOT_CONVERT;
    if (from->component_count == to->component_count)
        return COST_RESHAPE;
    if (from->component_count == 1 && abi_is_numeric(from))
        return COST_BROADCAST;
    return from->class == ABI_ARRAY && abi_types_match(from->element, to, false) ? COST_TRUNCATE : CANNOT_CONVERT;
}

gen_bits convert_literal(gen_bits bits, enum abi_scalar from, enum abi_scalar to)
{
    double real;

    if (from == ABI_BOOL)
        bits &= 1;
    if (abi_is_float(from))
        real = gen_to_real(GEN_DOUBLE, bits);
    else
        real = abi_is_unsigned(from) ? (double)(uint32_t)bits : (int32_t)bits;

    if (to == ABI_BOOL)
        return real != 0 ? UINT32_MAX : 0;
    if (abi_is_float(to))
        return gen_from_real(GEN_DOUBLE, to == ABI_DOUBLE || to == ABI_LITERAL_FLOAT ? real : (float)real);
    if (abi_is_float(from))
        return gen_evaluate(abi_is_unsigned(to) ? GEN_OP_F2U : GEN_OP_F2I, GEN_DOUBLE, bits, 0, 0);
    return (uint32_t)bits;
}

static struct expr *build_cast(struct hlsl_unit *unit, struct expr *expr, const struct abi_type *type, source_span span)
{
    struct expr *cast;

    /* A literal of any numeric shape stands for that value in every component. */
    if (expr->kind == EXPR_LITERAL && abi_is_numeric(type))
    {
        cast = make_literal(unit, type->scalar, convert_literal(expr->bits, expr->type->scalar, type->scalar), span);
        cast->type = type;
        return cast;
    }
    cast = new_expr(unit, EXPR_CAST, type, span);
    cast->a = adopt(unit, cast, expr);
    return cast;
}

void check_conversion(struct hlsl_unit *unit, const struct abi_type *from, const struct abi_type *to, source_span span)
{
    if (conversion_cost(from, to) == CANNOT_CONVERT)
        hlsl_error(unit, span, X_CANNOT_CONVERT, "%s does not convert to %s%s", type_name(unit, from),
                type_name(unit, to),
                abi_is_numeric(from) && abi_is_numeric(to) ? ": it has too few components" : " without a cast");
    if (from->component_count > to->component_count && abi_is_numeric(from))
        hlsl_warning(unit, span, X_TRUNCATION, "%s is cut down to %s", type_name(unit, from), type_name(unit, to));
}

struct expr *convert(struct hlsl_unit *unit, struct expr *expr, const struct abi_type *type)
{
    const struct abi_type *from = expr->type;

    if (from == type && from->class != ABI_VOID)
        return expr;
    if (from->class != ABI_SCALAR || !abi_is_numeric(type))
    {
        check_conversion(unit, from, type, expr->span);
        if (abi_types_match(from, type, false))
            return expr;
    }
    return build_cast(unit, expr, type, expr->span);
}

struct expr *make_cast(struct hlsl_unit *unit, struct expr *expr, const struct abi_type *type, source_span span)
{
    const struct abi_type *from = expr->type;
    bool allowed = conversion_cost(from, type) != CANNOT_CONVERT || type->class == ABI_VOID;

    if (!allowed && (abi_is_aggregate(from) || abi_is_aggregate(type)) && from->class < ABI_OBJECT
            && type->class < ABI_OBJECT)
    {
        if (type->class == ABI_MATRIX || (from->class == ABI_MATRIX && from->component_count > 1 && !is_linear(from)))
            allowed = from->component_count == type->component_count
                    || (abi_is_aggregate(from) && from->component_count > type->component_count);
        else
            allowed = from->component_count >= type->component_count
                    || (from->component_count == 1 && abi_is_numeric(from));
    }
    if (!allowed || (type->class == ABI_ARRAY && !type->count))
        hlsl_error(
                unit, span, X_CANNOT_CONVERT, "%s cannot be cast to %s", type_name(unit, from), type_name(unit, type));
    return build_cast(unit, expr, with_default_order(unit, type), span);
}

enum abi_scalar common_scalar(enum abi_scalar a, enum abi_scalar b)
{
    enum abi_scalar higher = a > b ? a : b, lower = a > b ? b : a;

    if (higher == ABI_LITERAL_FLOAT && lower != ABI_LITERAL_FLOAT && lower != ABI_LITERAL_INT)
        return ABI_FLOAT;
    return higher == ABI_LITERAL_INT && lower == ABI_BOOL ? ABI_INT : higher;
}

const struct abi_type *common_shape(const struct abi_type *a, const struct abi_type *b)
{
    if (a->component_count == 1 || b->component_count == 1)
        return b->component_count == 1 && (a->component_count > 1 || a->class != ABI_SCALAR) ? a : b;
    if (a->class == ABI_MATRIX && b->class == ABI_MATRIX)
        return shapes_convert(a, b) ? b : shapes_convert(b, a) ? a : NULL;
    if (a->component_count <= b->component_count)
        return shapes_convert(b, a) ? a : NULL;
    return shapes_convert(a, b) ? b : NULL;
}
