/* Which types convert to which, and how well. */

#include "abi/linkage.h"
#include "hlsl/parse/parser.h"

/* Each outweighs any likely number of those before it. */
enum
{
    COST_OTHER_TYPE = 1,
    COST_BROADCAST = 1 << 2,
    COST_WIDEN = 1 << 6,
    COST_TO_SIGNED = 1 << 10,
    COST_TO_UNSIGNED = 1 << 14,
    COST_NARROW = 1 << 18,
    COST_CHANGE_KIND = 1 << 22,
    COST_TRUNCATE = 1 << 26,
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
    if (from == ABI_LITERAL_FLOAT)
        return to >= ABI_HALF ? 0 : abi_is_float(to) ? COST_CHANGE_KIND : COST_NARROW;
    if (from == ABI_LITERAL_INT)
        return to == ABI_INT || to == ABI_UINT ? 0 : to == ABI_BOOL ? COST_NARROW : COST_CHANGE_KIND;
    if (to < from)
        return from == ABI_UINT && to == ABI_INT
                ? COST_TO_SIGNED
                : COST_NARROW + (from == ABI_INT && to == ABI_MIN16UINT) * COST_TO_UNSIGNED;
    if (to == ABI_HALF)
        return COST_CHANGE_KIND + COST_NARROW;
    if (from == ABI_BOOL || abi_is_float(from) != abi_is_float(to))
        return COST_CHANGE_KIND;
    if (abi_is_unsigned(from) == abi_is_unsigned(to))
        return COST_WIDEN;
    return from >= ABI_MIN16UINT ? COST_TO_UNSIGNED : COST_CHANGE_KIND;
}

static bool derives_from(const struct record *record, const struct record *base)
{
    if (base->is_interface)
        return abi_implements(&record->type, &base->type);
    while (record && record != base)
        record = record->base;
    return record != NULL;
}

/* The scalar, vector, matrix or object that holds a component. "*left" receives the count from there to its end. */
static const struct abi_type *part_at(const struct abi_type *type, uint32_t component, uint32_t *left)
{
    while (abi_is_aggregate(type))
    {
        const struct abi_field *field = type->fields;

        if (type->class == ABI_ARRAY)
        {
            type = type->element;
            component %= type->component_count;
            continue;
        }
        for (; component >= field->type->component_count; ++field)
            component -= field->type->component_count;
        type = field->type;
    }
    *left = type->component_count - component;
    return type;
}

static bool have_same_components(const struct abi_type *a, const struct abi_type *b)
{
    if (a->component_count != b->component_count)
        return false;
    for (uint32_t i = 0, a_left, b_left; i < a->component_count; i += min_u32(a_left, b_left))
    {
        const struct abi_type *first = part_at(a, i, &a_left), *second = part_at(b, i, &b_left);

        if (abi_is_numeric(first) && abi_is_numeric(second) ? first->scalar != second->scalar
                                                            : !abi_types_match(first, second, false))
            return false;
    }
    return true;
}

static uint32_t object_cost(const struct abi_type *from, const struct abi_type *to)
{
    if (from->object == ABI_SAMPLER && to->object == ABI_SAMPLER && (!from->dimension || !to->dimension))
        return COST_WIDEN;
    if (from == &null_type || (from == &state_block_type && to->object <= ABI_COMPARISON_SAMPLER))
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
        return cost;
    }
    if (abi_types_match(from, to, false))
        return from->class == ABI_VOID ? CANNOT_CONVERT : 0;
    if (from->owner && to->owner && derives_from(from->owner, to->owner))
        return RESHAPING_COST;
    if (from->class == ABI_OBJECT && to->class == ABI_OBJECT)
        return object_cost(from, to);
    return abi_is_aggregate(from) && abi_is_aggregate(to) && have_same_components(from, to) ? COST_OTHER_TYPE
                                                                                            : CANNOT_CONVERT;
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

static bool loses_precision(enum abi_scalar from, enum abi_scalar to)
{
    return from >= ABI_FLOAT && (from == ABI_DOUBLE ? to == ABI_FLOAT : to == ABI_MIN16FLOAT || to == ABI_MIN10FLOAT);
}

struct expr *convert_for(struct hlsl_unit *unit, struct expr *expr, const struct abi_type *type, source_span span)
{
    const struct abi_type *from = expr->type;

    if (from == type && from->class != ABI_VOID)
        return expr;
    if (from->class != ABI_SCALAR || !abi_is_numeric(type))
    {
        check_conversion(unit, from, type, span);
        if (abi_types_match(from, type, false))
            return expr;
    }
    if (UNLIKELY(loses_precision(from->scalar, type->scalar)) && expr->kind != EXPR_LITERAL)
        hlsl_warning(unit, span, X_PRECISION_LOST, "%s loses precision as it becomes %s", type_name(unit, from),
                type_name(unit, type));
    return build_cast(unit, expr, type, expr->span);
}

struct expr *make_cast(struct hlsl_unit *unit, struct expr *expr, const struct abi_type *type, source_span span)
{
    const struct abi_type *from = expr->type;
    bool allowed = conversion_cost(from, type) != CANNOT_CONVERT || (from == type && type->class == ABI_VOID);

    if (!allowed && (abi_is_aggregate(from) || abi_is_aggregate(type)) && from->class < ABI_OBJECT
            && type->class < ABI_OBJECT)
    {
        if ((type->class == ABI_MATRIX && type->rows > 1)
                || (from->class == ABI_MATRIX && from->component_count > 1 && !is_linear(from)))
            allowed = from->component_count == type->component_count;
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
        return b->component_count == 1 && (a->component_count > 1 || b->class != ABI_SCALAR) ? a : b;
    if (a->class == ABI_MATRIX && b->class == ABI_MATRIX)
        return shapes_convert(a, b) ? b : shapes_convert(b, a) ? a : NULL;
    if (a->component_count <= b->component_count)
        return shapes_convert(b, a) ? a : NULL;
    return shapes_convert(a, b) ? b : NULL;
}
