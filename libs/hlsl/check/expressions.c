/* Operators, assignments and constructors. Operators on literals fold here, in double precision, as in FXC. */

#include "hlsl/parse/parser.h"

struct expr *new_expr(struct hlsl_unit *unit, enum expr_kind kind, const struct abi_type *type, source_span span)
{
    struct expr *expr = ARENA_ARRAY(unit->arena, struct expr, 1);

    ++unit->expr_count;
    *expr = (struct expr){.kind = kind, .flags = EXPR_IS_CONSTANT, .span = span, .type = type};
    return expr;
}

struct expr *adopt(struct hlsl_unit *unit, struct expr *parent, struct expr *operand)
{
    if (operand->depth >= parent->depth)
    {
        if (operand->depth >= HLSL_MAX_DEPTH)
            hlsl_error(unit, parent->span, X_SYNTAX, "this expression is nested more than %u deep", HLSL_MAX_DEPTH);
        parent->depth = operand->depth + 1;
    }
    if (UNLIKELY(operand->kind == EXPR_LEVELS) && parent->kind != EXPR_INDEX && parent->kind != EXPR_LEVELS)
        hlsl_error(unit, operand->span, X_NOT_NUMERIC, "this needs two indices: a level or a sample, and a position");
    parent->flags = (parent->flags & (operand->flags | EXPR_HAS_EFFECT)) | (operand->flags & EXPR_HAS_EFFECT);
    return operand;
}

struct expr *make_literal(struct hlsl_unit *unit, enum abi_scalar scalar, gen_bits bits, source_span span)
{
    struct expr *expr = new_expr(unit, EXPR_LITERAL, abi_scalar_type(scalar), span);

    expr->bits = bits;
    return expr;
}

static struct expr *refer_to(struct hlsl_unit *unit, struct variable *variable, source_span span)
{
    struct expr *expr = new_expr(unit, EXPR_VARIABLE, variable->type, span);
    const struct expr *initialiser = variable->initialiser;

    expr->variable = variable;
    variable->is_written |= variable->is_initialising;
    if (!(variable->modifiers & MODIFIER_CONST) || !initialiser || !(initialiser->flags & EXPR_IS_CONSTANT)
            || (variable->kind != VARIABLE_LOCAL && variable->kind != VARIABLE_STATIC))
    {
        if (UNLIKELY(variable->frame != unit->frame) && variable->frame)
            hlsl_error(unit, span, X_LOCAL_IN_STATIC,
                    "the local variable '%s' cannot be used by a static's initialiser or by a method",
                    variable->name->text);
        expr->flags = 0;
        return expr;
    }
    /* Evaluating a constant evaluates those that it names. */
    expr->depth = initialiser->depth;
    if (expr->depth > HLSL_MAX_DEPTH / 4)
    {
        evaluate_components(unit, expr);
        expr->depth = 0;
    }
    return expr;
}

struct expr *make_reference(struct hlsl_unit *unit, struct word word, source_span span)
{
    const struct symbol *symbol = word.symbol;

    if (symbol && symbol->kind == SYMBOL_VARIABLE)
        return refer_to(unit, symbol->variable, span);
    if (symbol && symbol->kind == SYMBOL_FIELD && unit->function && unit->function->owner)
        return make_field(unit, refer_to(unit, unit->function->parameters, span), symbol->field, span);
    if (unit->state_depth)
        return make_state_constant(unit, span);
    if (symbol)
        hlsl_error(unit, span, X_NOT_A_FUNCTION, "'%s' is not a variable here", word.name->text);
    if (is_followed_by_name(unit, span))
        hlsl_error(unit, span, X_SYNTAX, "'%s' is not a known type", word.name->text);
    hlsl_error(unit, span, X_UNDECLARED, "'%s' is not declared", word.name->text);
}

enum gen_op operator_op(enum operator_kind kind, enum abi_scalar scalar, bool *swap)
{
    /* For floating point, signed and unsigned. Subtraction negates its second operand first. */
    static const uint8_t ops[][3] = {
#define OPS(real, with_sign, without) {GEN_OP_##real, GEN_OP_##with_sign, GEN_OP_##without}
            [OPERATOR_ADD] = OPS(FADD, IADD, IADD),
            [OPERATOR_SUBTRACT] = OPS(FADD, IADD, IADD),
            [OPERATOR_MULTIPLY] = OPS(FMUL, IMUL, IMUL),
            [OPERATOR_DIVIDE] = OPS(FDIV, IDIV, UDIV),
            [OPERATOR_MODULO] = OPS(FMOD, IMOD, UMOD),
            [OPERATOR_SHIFT_LEFT] = OPS(NOP, SHL, SHL),
            [OPERATOR_SHIFT_RIGHT] = OPS(NOP, ISHR, USHR),
            [OPERATOR_BIT_AND] = OPS(NOP, AND, AND),
            [OPERATOR_BIT_OR] = OPS(NOP, OR, OR),
            [OPERATOR_BIT_XOR] = OPS(NOP, XOR, XOR),
            [OPERATOR_LESS] = OPS(FLT, ILT, ULT),
            [OPERATOR_GREATER] = OPS(FLT, ILT, ULT),
            [OPERATOR_LESS_EQUAL] = OPS(FGE, IGE, UGE),
            [OPERATOR_GREATER_EQUAL] = OPS(FGE, IGE, UGE),
            [OPERATOR_EQUAL] = OPS(FEQ, IEQ, IEQ),
            [OPERATOR_NOT_EQUAL] = OPS(FNE, INE, INE),
            [OPERATOR_AND] = OPS(NOP, AND, AND),
            [OPERATOR_OR] = OPS(NOP, OR, OR),
            [OPERATOR_NEGATE] = OPS(FNEG, INEG, INEG),
            [OPERATOR_NOT] = OPS(NOP, NOT, NOT),
            [OPERATOR_BIT_NOT] = OPS(NOP, NOT, NOT),
#undef OPS
    };

    *swap = kind == OPERATOR_GREATER || kind == OPERATOR_LESS_EQUAL;
    return ops[kind][abi_is_float(scalar) ? 0 : 1 + abi_is_unsigned(scalar)];
}

static struct expr *fold_literals(struct hlsl_unit *unit, enum operator_kind op, const struct expr *a,
        const struct expr *b, const struct abi_type *type, source_span span)
{
    enum abi_scalar scalar = a->type->scalar;
    enum gen_type kind = abi_is_float(scalar) ? GEN_DOUBLE : GEN_INT;
    gen_bits x = a->bits, y = b->bits, result;
    struct expr *literal;
    enum gen_op folded;
    bool swap;

    if (op == OPERATOR_SUBTRACT)
        y = gen_evaluate(operator_op(OPERATOR_NEGATE, scalar, &swap), kind, y, 0, 0);
    folded = operator_op(op, scalar, &swap);
    result = gen_evaluate(folded, kind, swap ? y : x, swap ? x : y, 0);
    if (abi_is_float(type->scalar) && type->scalar != ABI_DOUBLE && type->scalar != ABI_LITERAL_FLOAT)
        result = gen_from_real(GEN_DOUBLE, (float)gen_to_real(GEN_DOUBLE, result));
    literal = make_literal(unit, type->scalar, result, span);
    literal->type = type;
    return literal;
}

static void require_numeric(struct hlsl_unit *unit, const struct expr *operand)
{
    if (!abi_is_numeric(operand->type))
        hlsl_error(unit, operand->span, X_NOT_NUMERIC, "an operator needs a scalar, vector or matrix, not %s",
                type_name(unit, operand->type));
}

static void require_integer(struct hlsl_unit *unit, enum abi_scalar scalar, source_span span)
{
    if (abi_is_float(scalar))
        hlsl_error(
                unit, span, X_INTEGER_REQUIRED, "operators on bits need int or uint, not %s", abi_scalar_name(scalar));
}

struct expr *make_unary(struct hlsl_unit *unit, enum operator_kind op, struct expr *operand, source_span span)
{
    enum abi_scalar scalar = operand->type->scalar;
    struct expr *expr;

    require_numeric(unit, operand);
    if (op == OPERATOR_BIT_NOT)
        require_integer(unit, scalar, span);
    if (op == OPERATOR_PLUS)
        return operand;
    if (op == OPERATOR_NEGATE && scalar == ABI_UINT)
        hlsl_warning(unit, span, X_NEGATED_UNSIGNED, "the negation of a uint is a uint, so it is never negative");
    operand = convert(unit, operand,
            abi_with_scalar(operand->type,
                    op == OPERATOR_NOT           ? ABI_BOOL
                            : scalar == ABI_BOOL ? ABI_INT
                                                 : scalar));
    if (operand->kind == EXPR_LITERAL)
        return fold_literals(unit, op, operand, operand, operand->type, span);
    expr = new_expr(unit, EXPR_UNARY, operand->type, span);
    expr->op = op;
    expr->a = adopt(unit, expr, operand);
    return expr;
}

static const struct abi_type *require_shape(
        struct hlsl_unit *unit, const struct abi_type *a, const struct abi_type *b, source_span span)
{
    const struct abi_type *shape = a == b ? a : common_shape(a, b);

    if (!shape)
        hlsl_error(unit, span, X_TYPE_MISMATCH, "%s and %s have no shape in common", type_name(unit, a),
                type_name(unit, b));
    return shape;
}

/* The type to which an operator converts both its operands. */
static const struct abi_type *operand_type(
        struct hlsl_unit *unit, enum operator_kind op, const struct expr *a, const struct expr *b, source_span span)
{
    enum abi_scalar scalar;

    require_numeric(unit, a);
    require_numeric(unit, b);
    scalar = common_scalar(a->type->scalar, b->type->scalar);
    if (op >= OPERATOR_SHIFT_LEFT && op <= OPERATOR_BIT_XOR)
        require_integer(unit, scalar, span);
    if (op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT)
        scalar = a->type->scalar;
    if (op >= OPERATOR_AND)
        scalar = ABI_BOOL;
    else if (scalar == ABI_BOOL && op != OPERATOR_EQUAL && op != OPERATOR_NOT_EQUAL)
        scalar = ABI_INT;
    if (op == OPERATOR_MODULO && scalar == ABI_DOUBLE)
        hlsl_error(unit, span, X_DOUBLE_MODULO, "%% does not work on double; cast to float first");
    return abi_with_scalar(require_shape(unit, a->type, b->type, span), scalar);
}

struct expr *make_binary(
        struct hlsl_unit *unit, enum operator_kind op, struct expr *a, struct expr *b, source_span span)
{
    const struct abi_type *operands = operand_type(unit, op, a, b, span);
    const struct abi_type *type = op >= OPERATOR_LESS ? abi_with_scalar(operands, ABI_BOOL) : operands;
    struct expr *expr;

    if (op >= OPERATOR_LESS && operands->scalar == ABI_UINT
            && (a->type->scalar == ABI_INT || b->type->scalar == ABI_INT))
        hlsl_warning(unit, span, X_MIXED_SIGNS, "an int is compared with a uint, so both count as unsigned");
    a = convert_for(unit, a, operands, span);
    b = convert_for(unit, b, operands, span);
    /* A division by zero is left for lowering to report. */
    if (a->kind == EXPR_LITERAL && b->kind == EXPR_LITERAL
            && (b->bits || (op != OPERATOR_DIVIDE && op != OPERATOR_MODULO)))
        return fold_literals(unit, op, a, b, type, span);
    expr = new_expr(unit, EXPR_BINARY, type, span);
    expr->op = op;
    expr->a = adopt(unit, expr, a);
    expr->b = adopt(unit, expr, b);
    return expr;
}

struct expr *make_conditional(
        struct hlsl_unit *unit, struct expr *condition, struct expr *a, struct expr *b, source_span span)
{
    const struct abi_type *type = a->type, *test = abi_scalar_type(ABI_BOOL);
    struct expr *expr;

    require_numeric(unit, condition);
    if (abi_is_numeric(a->type) && abi_is_numeric(b->type))
    {
        type = require_shape(unit, a->type, b->type, span);
        if (condition->type->component_count > 1)
        {
            if (type->component_count == 1)
                type = condition->type;
            if (type->rows != condition->type->rows || type->columns != condition->type->columns)
                hlsl_error(unit, span, X_TYPE_MISMATCH, "the condition is %s, but the choices are %s",
                        type_name(unit, condition->type), type_name(unit, type));
            test = abi_with_scalar(type, ABI_BOOL);
        }
        type = abi_with_scalar(type, common_scalar(a->type->scalar, b->type->scalar));
    }
    else if (abi_is_aggregate(type) || !abi_types_match(a->type, b->type, false)
            || condition->type->component_count > 1)
    {
        hlsl_error(unit, span, X_TYPE_MISMATCH, "the choices are %s and %s, which a %s cannot choose between",
                type_name(unit, a->type), type_name(unit, b->type), type_name(unit, condition->type));
    }
    expr = new_expr(unit, EXPR_CONDITIONAL, type, span);
    expr->a = adopt(unit, expr, convert(unit, condition, test));
    expr->b = adopt(unit, expr, type->class == ABI_VOID ? a : convert(unit, a, type));
    expr->c = adopt(unit, expr, type->class == ABI_VOID ? b : convert(unit, b, type));
    if (expr->a->kind == EXPR_LITERAL && expr->b->kind == EXPR_LITERAL && expr->c->kind == EXPR_LITERAL)
        return expr->a->bits ? expr->b : expr->c;
    return expr;
}

struct expr *make_comma(struct hlsl_unit *unit, struct expr *a, struct expr *b, source_span span)
{
    struct expr *expr = new_expr(unit, EXPR_COMMA, b->type, span);

    expr->a = adopt(unit, expr, a);
    expr->b = adopt(unit, expr, b);
    return expr;
}

/* The target that an assignment, or a chain such as "(a = b) = c", stores to, if it can be evaluated again. */
static struct expr *assigned_target(const struct expr *expr)
{
    if (expr->kind == EXPR_COMMA)
        expr = expr->b;
    return expr->kind == EXPR_ASSIGN && !(expr->a->flags & EXPR_HAS_EFFECT) ? expr->a : NULL;
}

struct expr *make_assignment(
        struct hlsl_unit *unit, enum operator_kind op, struct expr *target, struct expr *value, source_span span)
{
    struct expr *inner = op ? NULL : assigned_target(target), *expr;
    const struct abi_type *type = target->type;

    if (UNLIKELY(inner))
        return make_comma(unit, target, make_assignment(unit, op, inner, value, span), span);
    expr = new_expr(unit, EXPR_ASSIGN, type, span);
    mark_written(unit, target);
    if (op)
    {
        if (type->scalar == ABI_BOOL && abi_is_numeric(type))
            hlsl_error(unit, span, X_TYPE_MISMATCH, "%s can only be assigned with a plain '='", type_name(unit, type));
        type = operand_type(unit, op, target, value, span);
        if (type->component_count != target->type->component_count)
            check_conversion(unit, type, target->type, span);
    }
    expr->op = op;
    expr->flags = EXPR_HAS_EFFECT;
    expr->a = adopt(unit, expr, target);
    expr->b = adopt(unit, expr, convert_for(unit, value, type, span));
    return expr;
}

struct expr *make_increment(
        struct hlsl_unit *unit, enum operator_kind op, struct expr *target, bool is_postfix, source_span span)
{
    struct expr *expr = make_assignment(unit, op, target, make_literal(unit, ABI_LITERAL_INT, 1, span), span);

    if (is_postfix)
        expr->kind = EXPR_POSTFIX;
    return expr;
}

static uint32_t count_components(const struct expr *items)
{
    uint32_t count = 0;

    for (; items; items = items->next)
        count = min_u32(count + items->type->component_count, 2 * ABI_MAX_COMPONENTS);
    return count;
}

static struct expr *construct(struct hlsl_unit *unit, const struct abi_type *type, struct expr *items, source_span span)
{
    struct expr *expr = new_expr(unit, EXPR_CONSTRUCT, type, span), **link = &expr->a;
    const struct abi_type *base = abi_without_arrays(type);

    for (struct expr *item = items, *next; item; item = next)
    {
        next = item->next;
        if (item->kind == EXPR_EFFECT_VALUE)
            item = make_literal(unit, ABI_LITERAL_INT, 0, item->span);
        if (item->type->class == ABI_VOID || (item->type->flags & ABI_HAS_OBJECTS && !(type->flags & ABI_HAS_OBJECTS)))
            hlsl_error(unit, item->span, X_CANNOT_CONVERT, "%s cannot be part of %s", type_name(unit, item->type),
                    type_name(unit, type));
        if (abi_is_numeric(base) && abi_is_numeric(item->type) && item->type->scalar != base->scalar)
            item = make_cast(unit, item, abi_with_scalar(item->type, base->scalar), item->span);
        *link = adopt(unit, expr, item);
        link = &item->next;
    }
    *link = NULL;
    return expr;
}

struct expr *make_constructor(
        struct hlsl_unit *unit, const struct abi_type *type, struct expr *arguments, source_span span)
{
    if (!abi_is_numeric(type))
        hlsl_error(unit, span, X_CONSTRUCTOR_TYPE, "%s has no constructor; only scalars, vectors and matrices do",
                type_name(unit, type));
    if (count_components(arguments) != type->component_count)
        hlsl_error(unit, span, X_CONSTRUCTOR_ARGUMENTS, "%s needs %u components, but is given %u",
                type_name(unit, type), type->component_count, count_components(arguments));
    if (type->class == ABI_SCALAR && arguments->type->class == ABI_SCALAR)
        return make_cast(unit, arguments, type, span);
    return construct(unit, type, arguments, span);
}

struct expr *make_aggregate(struct hlsl_unit *unit, const struct abi_type *type, struct expr *items, source_span span)
{
    uint32_t count = count_components(items);
    bool lacks_size = type->class == ABI_ARRAY && !type->count;

    if (lacks_size && !type->element->component_count)
        hlsl_error(unit, span, X_ARRAY_SIZE, "an array of empty structs cannot take its size from a list");
    if (lacks_size)
        type = checked_array_type(unit, type->element, max_u32(count / type->component_count, 1), span);
    if (count != type->component_count)
        hlsl_error(unit, span, lacks_size ? X_IMPLICIT_SIZE_MISMATCH : X_CANNOT_CONVERT,
                "%s needs %u components, but the list has %u", type_name(unit, type), type->component_count, count);
    return construct(unit, type, items, span);
}
