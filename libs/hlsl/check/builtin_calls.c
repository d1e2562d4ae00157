/* Checks calls to intrinsics and to the methods of objects against their signatures. */

#include "hlsl/builtins.h"
#include "hlsl/parse/parser.h"

struct matcher
{
    struct hlsl_unit *unit;
    const struct builtin *builtin;
    const struct abi_type *object;
    source_span span;
    /* The parameters in order, each with its argument or NULL. */
    struct parameter parameters[BUILTIN_MAX_ARGUMENTS], result;
    struct expr *arguments[BUILTIN_MAX_ARGUMENTS];
    unsigned int count;
    /* What the arguments have in common. */
    enum abi_scalar scalar;
    const struct abi_type *shape;
};

static unsigned int offset_lane_count(enum abi_dimension dimension)
{
    return dimension == ABI_BUFFER || dimension >= ABI_CUBE
            ? 0
            : abi_coordinate_count(dimension) - abi_is_layered(dimension);
}

static bool pair_arguments(struct matcher *matcher, struct expr *argument)
{
    const char *signature = matcher->builtin->signature;
    struct parameter parameter = {0};

    next_parameter(&signature, &matcher->result);
    for (matcher->count = 0; next_parameter(&signature, &parameter); ++matcher->count)
    {
        bool is_absent = parameter.shape == 'o' && !offset_lane_count(matcher->object->dimension);

        if (!argument && !parameter.is_optional)
            return false;
        matcher->parameters[matcher->count] = parameter;
        matcher->arguments[matcher->count] = is_absent ? NULL : argument;
        if (argument && !is_absent)
            argument = argument->next;
    }
    return !argument;
}

/* Unlike an operator, an intrinsic broadcasts only scalars, and never mixes vectors with matrices. */
static const struct abi_type *smaller_shape(const struct abi_type *a, const struct abi_type *b)
{
    if (a->class == ABI_SCALAR || b->class == ABI_SCALAR)
        return a->class == ABI_SCALAR ? b : a;
    if (a->class != b->class)
        return NULL;
    if (a->class == ABI_VECTOR)
        return a->columns < b->columns ? a : b;
    return abi_matrix_type(ABI_BOOL, min_u32(a->rows, b->rows), min_u32(a->columns, b->columns), ABI_ORDER_DEFAULT);
}

static bool find_common_type(struct matcher *matcher)
{
    matcher->scalar = ABI_BOOL;
    matcher->shape = abi_scalar_type(ABI_BOOL);
    for (unsigned int i = 0; i < matcher->count; ++i)
    {
        const struct parameter *parameter = &matcher->parameters[i];
        const struct abi_type *type = matcher->arguments[i] ? matcher->arguments[i]->type : NULL;

        if (!type || parameter->kind == 'S' || parameter->kind == 'C' || parameter->kind == 'e'
                || parameter->kind == 's')
            continue;
        if (!abi_is_numeric(type))
            return false;
        if (parameter->is_output)
            continue;
        if (parameter->kind > 'b')
            matcher->scalar = i && matcher->scalar ? common_scalar(matcher->scalar, type->scalar) : type->scalar;
        if (parameter->kind == 'a')
            matcher->scalar = type->scalar;
        if (parameter->shape != '*' && parameter->shape != 'v')
            continue;
        if ((parameter->shape == 'v' && type->class == ABI_MATRIX)
                || !(matcher->shape = smaller_shape(matcher->shape, type)))
            return false;
    }
    if (matcher->builtin->kind == BUILTIN_DETERMINANT && matcher->shape->class == ABI_MATRIX)
        matcher->shape = smaller_shape(matcher->shape,
                abi_matrix_type(ABI_BOOL, matcher->shape->columns, matcher->shape->rows, ABI_ORDER_DEFAULT));
    /* An atomic works in the type of its target, unless the value is unsigned. */
    if (matcher->count && matcher->parameters[0].kind == '&'
            && (matcher->scalar != ABI_UINT || matcher->arguments[0]->type->scalar != ABI_INT))
        matcher->scalar = matcher->arguments[0]->type->scalar;
    return true;
}

static enum abi_scalar scalar_of_kind(const struct matcher *matcher, char kind)
{
    enum abi_scalar common = matcher->scalar;

    switch (kind)
    {
        case 'f': return abi_is_float(common) && common != ABI_DOUBLE ? common : ABI_FLOAT;
        case 'r': return abi_is_float(common) ? common : ABI_FLOAT;
        case 'n': return common == ABI_BOOL ? ABI_INT : common;
        case 'i':
            if (matcher->parameters[0].kind == '&')
                return common;
            return common == ABI_INT || common == ABI_LITERAL_INT ? ABI_INT : ABI_UINT;
        case 'b': return ABI_BOOL;
        case 'F': return ABI_FLOAT;
        case 'I': return ABI_INT;
        case 'U': return ABI_UINT;
        case 'D': return ABI_DOUBLE;
        case 'e': return abi_leaf_type(matcher->object->element, 0)->scalar;
        default: return common;
    }
}

/* NULL where the argument keeps its own. */
static const struct abi_type *type_of(const struct matcher *matcher, const struct parameter *parameter)
{
    enum abi_dimension dimension = matcher->object ? matcher->object->dimension : ABI_NO_DIMENSION;
    unsigned int lanes;

    switch (parameter->shape)
    {
        case '-':
            return parameter->kind == 'e' ? matcher->object->element : parameter->kind == '-' ? &abi_void_type : NULL;
        case '*':
        case 'v': return abi_with_scalar(matcher->shape, scalar_of_kind(matcher, parameter->kind));
        case 'c': lanes = abi_coordinate_count(dimension); break;
        case 'l': lanes = abi_coordinate_count(dimension) + (dimension != ABI_BUFFER); break;
        case 'g': lanes = abi_coordinate_count(dimension) - abi_is_layered(dimension); break;
        case 'o': lanes = offset_lane_count(dimension); break;
        default: lanes = (unsigned int)(parameter->shape - '0');
    }
    return abi_vector_type(scalar_of_kind(matcher, parameter->kind), lanes > 1 ? lanes : 0);
}

static bool accepts(const struct matcher *matcher, const struct parameter *parameter, const struct abi_type *found)
{
    const struct abi_type *wanted;
    enum abi_dimension dimension = matcher->builtin->imm;

    switch (parameter->kind)
    {
        case 'S':
            return found->object == ABI_SAMPLER
                    && (matcher->object || !found->dimension || found->dimension == dimension
                            || (found->dimension == ABI_1D && dimension == ABI_2D));
        case 'C': return found->object == ABI_COMPARISON_SAMPLER;
        case 's': return found->object == ABI_STRING;
        case 'a':
            return matcher->builtin->kind != BUILTIN_REINTERPRET
                    || (found->scalar != ABI_DOUBLE && found->scalar != ABI_BOOL
                            && !abi_is_minimum_precision(found->scalar));
        default:
            if (!(wanted = type_of(matcher, parameter)))
                return true;
            if (!matcher->object && parameter->shape >= '0' && parameter->shape <= '4' && found->class != ABI_SCALAR
                    && (found->class == ABI_MATRIX || parameter->shape == '0' || found->columns < wanted->columns))
                return false;
            return (parameter->is_output ? conversion_cost(wanted, found) : conversion_cost(found, wanted))
                    != CANNOT_CONVERT;
    }
}

static bool match(struct matcher *matcher, struct expr *arguments)
{
    if (!pair_arguments(matcher, arguments) || !find_common_type(matcher))
        return false;
    for (unsigned int i = 0; i < matcher->count; ++i)
    {
        if (matcher->arguments[i] && !accepts(matcher, &matcher->parameters[i], matcher->arguments[i]->type))
            return false;
    }
    if (matcher->builtin->kind == BUILTIN_DETERMINANT || matcher->builtin->kind == BUILTIN_TRANSPOSE)
        return matcher->arguments[0]->type->class != ABI_VECTOR;
    return matcher->builtin->op != GEN_OP_FMAD || matcher->scalar == ABI_DOUBLE;
}

static struct expr *begin_call(struct hlsl_unit *unit, const struct builtin *builtin, const struct abi_type *type,
        struct expr *object, uint32_t count, source_span span)
{
    struct expr *expr = new_expr(unit, EXPR_BUILTIN, type, span);

    if (builtin->kind >= BUILTIN_DIRECT || type->class == ABI_VOID)
        expr->flags = type->class == ABI_VOID || builtin->kind == BUILTIN_CONSUME || builtin->op == GEN_OP_COUNTER
                ? EXPR_HAS_EFFECT
                : 0;
    expr->call.builtin = builtin;
    expr->call.arguments = ARENA_ARRAY(unit->arena, struct expr *, count + 1);
    if (object)
        expr->call.arguments[expr->call.count++] = adopt(unit, expr, object);
    return expr;
}

static void add_argument(struct hlsl_unit *unit, struct expr *call, struct expr *argument)
{
    call->call.arguments[call->call.count++] = argument ? adopt(unit, call, argument) : NULL;
}

static void add_output(struct hlsl_unit *unit, struct expr *call, struct expr *argument, const struct abi_type *type)
{
    struct expr *output = new_expr(unit, EXPR_OUTPUT, type, argument->span);

    mark_written(unit, argument);
    check_conversion(unit, type, argument->type, argument->span);
    output->flags = EXPR_HAS_EFFECT;
    output->a = adopt(unit, output, argument);
    add_argument(unit, call, output);
}

/* A vector is a row on the left and a column on the right. The inner sizes shrink to match. */
static struct expr *build_product(const struct matcher *matcher)
{
    const struct abi_type *left = matcher->arguments[0]->type, *right = matcher->arguments[1]->type, *result;
    enum abi_scalar scalar = scalar_of_kind(matcher, 'n');
    unsigned int inner = min_u32(left->columns, right->class == ABI_MATRIX ? right->rows : right->columns);
    struct hlsl_unit *unit = matcher->unit;
    struct expr *expr;

    if (left->class == ABI_SCALAR || right->class == ABI_SCALAR)
        return make_binary(unit, OPERATOR_MULTIPLY, matcher->arguments[0], matcher->arguments[1], matcher->span);
    if (left->class == ABI_MATRIX && right->class == ABI_MATRIX)
        result = abi_matrix_type(scalar, left->rows, right->columns, ABI_ORDER_DEFAULT);
    else
        result = abi_vector_type(scalar,
                left->class == ABI_MATRIX            ? left->rows
                        : right->class == ABI_MATRIX ? right->columns
                                                     : 0);
    left = left->class == ABI_MATRIX ? abi_matrix_type(scalar, left->rows, inner, 0) : abi_vector_type(scalar, inner);
    right = right->class == ABI_MATRIX ? abi_matrix_type(scalar, inner, right->columns, 0)
                                       : abi_vector_type(scalar, inner);

    expr = begin_call(unit, matcher->builtin, result, NULL, 2, matcher->span);
    add_argument(unit, expr, convert(unit, matcher->arguments[0], left));
    add_argument(unit, expr, convert(unit, matcher->arguments[1], right));
    return expr;
}

static struct expr *build(const struct matcher *matcher, struct expr *object)
{
    const struct abi_type *result = type_of(matcher, &matcher->result);
    struct hlsl_unit *unit = matcher->unit;
    struct expr *expr;

    if (matcher->builtin->kind == BUILTIN_MUL)
        return build_product(matcher);
    /* The render target's count of samples is the one result that is a vector of one. */
    if (matcher->builtin->kind == BUILTIN_SAMPLE_QUERY && result->class == ABI_SCALAR)
        result = abi_vector_type(result->scalar, 1);
    if (matcher->builtin->kind == BUILTIN_TRANSPOSE)
    {
        result = matcher->arguments[0]->type;
        if (result->class != ABI_SCALAR)
            result = abi_matrix_type(result->scalar, result->columns, result->rows, ABI_ORDER_DEFAULT);
    }

    expr = begin_call(unit, matcher->builtin, result, object, matcher->count, matcher->span);
    for (unsigned int i = 0; i < matcher->count; ++i)
    {
        const struct parameter *parameter = &matcher->parameters[i];
        struct expr *argument = matcher->arguments[i];
        const struct abi_type *type = argument ? type_of(matcher, parameter) : NULL;

        if (argument && parameter->kind == '&')
            mark_written(unit, argument);
        if (argument && parameter->is_output)
            add_output(unit, expr, argument, type);
        else
            add_argument(unit, expr, type ? convert_for(unit, argument, type, matcher->span) : argument);
    }
    return expr;
}

static struct expr *build_message(
        struct hlsl_unit *unit, const struct builtin *builtin, struct expr *arguments, source_span span)
{
    struct expr *expr;
    uint32_t count = 0;

    for (const struct expr *argument = arguments; argument; argument = argument->next)
    {
        if (count++ ? !abi_is_numeric(argument->type) : argument->kind != EXPR_STRING)
            return NULL;
    }
    expr = count ? begin_call(unit, builtin, &abi_void_type, NULL, count, span) : NULL;
    for (; arguments; arguments = arguments->next)
        add_argument(unit, expr, arguments);
    return expr;
}

struct expr *make_intrinsic_call(struct hlsl_unit *unit, struct name *name, struct expr *arguments, source_span span)
{
    struct matcher matcher;
    uint32_t count;

    matcher.unit = unit;
    matcher.object = NULL;
    matcher.span = span;
    matcher.result.is_optional = false;
    for (matcher.builtin = find_intrinsic(name->text, &count); count--; ++matcher.builtin)
    {
        if (matcher.builtin->kind == BUILTIN_MESSAGE)
            return build_message(unit, matcher.builtin, arguments, span);
        if (match(&matcher, arguments))
            return build(&matcher, NULL);
    }
    return NULL;
}

/* The arguments are the object, the level or NULL, and the outputs. */
static struct expr *build_dimensions(struct hlsl_unit *unit, const struct builtin *builtin, struct expr *object,
        struct expr *arguments, source_span span)
{
    const struct abi_type *type = object->type;
    unsigned int count = 0,
                 plain = size_lane_count(type->dimension) + (is_multisampled(type) || abi_is_structured(type));
    enum abi_scalar scalar = type->dimension > ABI_BUFFER ? ABI_FLOAT : ABI_UINT;
    struct expr *expr, *level = NULL;

    for (const struct expr *argument = arguments; argument; argument = argument->next, ++count)
    {
        if (!abi_is_numeric(argument->type))
            return NULL;
    }
    if (has_levels(type) && count == plain + 2)
        level = arguments, arguments = arguments->next;
    else if (count != plain)
        return NULL;
    for (const struct expr *argument = arguments; argument; argument = argument->next)
        scalar = abi_is_float(argument->type->scalar) ? scalar : ABI_UINT;

    expr = begin_call(unit, builtin, &abi_void_type, object, count + 1, span);
    add_argument(unit, expr, level ? convert(unit, level, abi_scalar_type(ABI_UINT)) : NULL);
    for (; arguments; arguments = arguments->next)
        add_output(unit, expr, arguments, abi_scalar_type(scalar));
    return expr;
}

struct expr *make_object_length(struct hlsl_unit *unit, struct expr *object, source_span span)
{
    static const struct builtin length = {"Length", "", BUILTIN_OBJECT_LENGTH, GEN_OP_SIZE, 0, 40, 0, 0};
    const struct abi_type *type = object->type;
    unsigned int count = size_lane_count(type->dimension);

    if (!is_indexable_object(type))
        return NULL;
    return begin_call(unit, &length, abi_vector_type(ABI_UINT, count > 1 ? count : 0), object, 0, span);
}

struct expr *make_object_call(
        struct hlsl_unit *unit, struct expr *object, struct name *name, struct expr *arguments, source_span span)
{
    const struct abi_type *type = object->type;
    uint32_t count,
            wanted = 1u << type->object | (type->dimension ? 1u << (BUILTIN_DIMENSION_SHIFT + type->dimension) : 0);
    struct matcher matcher = {.unit = unit, .object = type, .span = span};
    bool exists = false;

    for (matcher.builtin = find_method(name->text, &count); count--; ++matcher.builtin)
    {
        if ((matcher.builtin->objects & wanted) != wanted)
            continue;
        exists = true;
        if (matcher.builtin->kind == BUILTIN_DIMENSIONS)
            return build_dimensions(unit, matcher.builtin, object, arguments, span);
        if (match(&matcher, arguments))
            return build(&matcher, object);
    }
    if (!exists)
        hlsl_error(unit, span, X_NO_SUCH_METHOD, "%s has no method '%s'", type_name(unit, type), name->text);
    return NULL;
}
