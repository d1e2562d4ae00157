/* Calls to the source's own functions and methods. */

#include "hlsl/builtins.h"
#include "hlsl/parse/parser.h"

const char *describe_arguments(struct hlsl_unit *unit, const struct expr *arguments)
{
    struct buffer text = {.arena = unit->arena};

    for (const struct expr *argument = arguments; argument; argument = argument->next)
        buffer_printf(&text, "%s%s", argument == arguments ? "" : ", ", type_name(unit, argument->type));
    return buffer_string(&text);
}

static const struct variable *written_parameters(const struct function *function)
{
    return function->owner ? function->parameters->next : function->parameters;
}

static const struct variable *first_with(const struct variable *parameter, uint32_t modifiers)
{
    while (parameter && ~parameter->modifiers & modifiers)
        parameter = parameter->next;
    return parameter;
}

/* Only the parameters that have all of "modifiers" take an argument. */
static uint64_t call_cost(const struct function *function, const struct expr *argument, uint32_t modifiers)
{
    const struct variable *parameter = first_with(written_parameters(function), modifiers);
    uint64_t total = 0;

    for (; parameter && argument; parameter = first_with(parameter->next, modifiers), argument = argument->next)
    {
        uint32_t in = parameter->modifiers & MODIFIER_IN ? conversion_cost(argument->type, parameter->type) : 0;
        uint32_t out = parameter->modifiers & MODIFIER_OUT ? conversion_cost(parameter->type, argument->type) : 0;

        if (in == CANNOT_CONVERT || out == CANNOT_CONVERT)
            return UINT64_MAX;
        total += parameter->modifiers & MODIFIER_IN ? in : out;
    }
    return argument || (parameter && !parameter->initialiser) ? UINT64_MAX : total;
}

struct choice
{
    struct function *function;
    uint64_t cost;
    bool is_ambiguous;
};

static struct choice choose_overload(struct function *overloads, const struct expr *arguments, uint32_t modifiers)
{
    struct choice choice = {NULL, UINT64_MAX, false};

    for (struct function *function = overloads; function; function = function->next_overload)
    {
        uint64_t cost = call_cost(function, arguments, modifiers);

        if (cost < choice.cost)
            choice = (struct choice){function, cost, false};
        else if (cost == choice.cost && choice.function && function->owner == choice.function->owner)
            choice.is_ambiguous = true;
    }
    return choice;
}

/* Looks outwards for the first scope that has a function to take the arguments. */
static struct choice choose_function(const struct symbol *symbol, const struct expr *arguments, uint32_t modifiers)
{
    struct choice choice = {NULL, UINT64_MAX, false};

    for (; symbol && !choice.function; symbol = symbol->shadowed)
    {
        if (symbol->kind == SYMBOL_FUNCTION)
            choice = choose_overload(symbol->function, arguments, modifiers);
    }
    return choice;
}

static void refuse_ambiguity(
        struct hlsl_unit *unit, struct choice choice, const struct expr *arguments, source_span span)
{
    if (choice.is_ambiguous)
        hlsl_error(unit, span, X_AMBIGUOUS_CALL, "several overloads of '%s' fit (%s) equally well",
                choice.function->name->text, describe_arguments(unit, arguments));
}

void check_uniform_arguments(struct hlsl_unit *unit, struct word word, const struct expr *arguments, source_span span)
{
    struct choice choice = choose_function(word.symbol, arguments, MODIFIER_UNIFORM);

    if (!word.symbol)
        hlsl_error(unit, span, X_UNDECLARED, "the function '%s' is not declared", word.name->text);
    if (!choice.function)
        hlsl_error(unit, span, X_NO_OVERLOAD, "no function '%s' has uniform parameters that take (%s)", word.name->text,
                describe_arguments(unit, arguments));
    refuse_ambiguity(unit, choice, arguments, span);
}

static struct expr *call(
        struct hlsl_unit *unit, struct choice choice, struct expr *object, struct expr *arguments, source_span span)
{
    struct function *function = choice.function;
    struct expr *expr = new_expr(unit, EXPR_CALL, function->return_type, span), **slot;
    struct variable *root;

    refuse_ambiguity(unit, choice, arguments, span);
    expr->flags = EXPR_HAS_EFFECT;
    expr->call.function = function;
    expr->call.count = function->parameter_count;
    expr->call.arguments = slot = ARENA_ARRAY(unit->arena, struct expr *, function->parameter_count);
    if (function->owner)
    {
        if (!object)
            hlsl_error(unit, span, X_NO_OVERLOAD, "the method '%s' needs an object", function->name->text);
        if ((!function->body || function->parameters->is_written) && (root = root_variable(object))
                && root->kind != VARIABLE_UNIFORM && !(root->modifiers & MODIFIER_CONST))
            root->is_written = true;
        *slot++ = adopt(unit, expr, object);
    }

    for (const struct variable *parameter = written_parameters(function); parameter; parameter = parameter->next)
    {
        struct expr *argument = arguments ? arguments : parameter->initialiser;

        arguments = arguments ? arguments->next : NULL;
        /* Objects of a stream are never assigned, whatever their parameters say. */
        if (parameter->modifiers & MODIFIER_OUT && !abi_is_stream(parameter->type))
        {
            mark_written(unit, argument);
            if (abi_is_numeric(parameter->type) && parameter->type->component_count != argument->type->component_count)
                hlsl_error(unit, argument->span, X_CANNOT_CONVERT, "the output '%s' is %s, but its argument is %s",
                        parameter->name->text, type_name(unit, parameter->type), type_name(unit, argument->type));
        }
        else
        {
            argument = convert_for(unit, argument, parameter->type, span);
        }
        *slot++ = adopt(unit, expr, argument);
    }
    return expr;
}

static _Noreturn void report_no_overload(
        struct hlsl_unit *unit, const struct name *name, const struct expr *arguments, source_span span)
{
    hlsl_error(unit, span, X_NO_OVERLOAD, "no overload of '%s' takes (%s)", name->text,
            describe_arguments(unit, arguments));
}

/* A lone function that takes this many arguments explains the mismatch best. */
static void explain_mismatch(struct hlsl_unit *unit, const struct function *function, const struct expr *arguments)
{
    const struct variable *parameter = written_parameters(function);
    const struct expr *argument = arguments;

    while (parameter && argument)
        parameter = parameter->next, argument = argument->next;
    if (function->next_overload || argument || (parameter && !parameter->initialiser))
        return;
    for (parameter = written_parameters(function); arguments; parameter = parameter->next, arguments = arguments->next)
    {
        if (parameter->modifiers & MODIFIER_IN)
            check_conversion(unit, arguments->type, parameter->type, arguments->span);
        if (parameter->modifiers & MODIFIER_OUT)
            check_conversion(unit, parameter->type, arguments->type, arguments->span);
    }
}

struct expr *make_call(struct hlsl_unit *unit, struct word word, struct expr *arguments, source_span span)
{
    struct choice choice = choose_function(word.symbol, arguments, 0);
    const struct symbol *symbol = word.symbol;
    struct expr *expr, *object = NULL;
    uint32_t intrinsic_count;

    if (symbol && symbol->kind == SYMBOL_VARIABLE)
        hlsl_error(unit, span, X_NOT_A_FUNCTION, "'%s' is a variable here, not a function", word.name->text);
    /* A function of the source that can take the arguments at all hides the intrinsic. */
    if (!choice.function && (expr = make_intrinsic_call(unit, word.name, arguments, span)))
        return expr;
    if (choice.function)
    {
        if (choice.function->owner && unit->function && unit->function->owner)
            object = make_reference(
                    unit, (struct word){NULL, &(struct symbol){.variable = unit->function->parameters}}, span);
        return call(unit, choice, object, arguments, span);
    }

    if (!strcmp(word.name->text, "BindInterfaces"))
        return make_bound_shader(unit, arguments, span);
    find_intrinsic(word.name->text, &intrinsic_count);
    if (!intrinsic_count && !word.symbol)
        hlsl_error(unit, span, X_UNDECLARED, "the function '%s' is not declared", word.name->text);
    if (!intrinsic_count && word.symbol->kind != SYMBOL_FUNCTION)
        hlsl_error(unit, span, X_NOT_A_FUNCTION, "'%s' is not a function", word.name->text);
    if (!intrinsic_count)
        explain_mismatch(unit, word.symbol->function, arguments);
    report_no_overload(unit, word.name, arguments, span);
}

struct expr *make_method_call(
        struct hlsl_unit *unit, struct expr *object, struct name *name, struct expr *arguments, source_span span)
{
    const struct record *record = object->type->owner;
    const struct symbol *symbol = record ? find_member(&record->scope, name) : NULL;
    struct choice choice;
    struct expr *expr;

    if (object->type->class != ABI_OBJECT && !record)
        hlsl_error(unit, span, X_NO_METHODS, "%s has no methods", type_name(unit, object->type));
    if (!record)
    {
        if ((expr = make_object_call(unit, object, name, arguments, span)))
            return expr;
        report_no_overload(unit, name, arguments, span);
    }
    if (!symbol || symbol->kind != SYMBOL_FUNCTION)
        hlsl_error(unit, span, X_NO_SUCH_METHOD, "%s has no method '%s'", type_name(unit, object->type), name->text);
    if (!(choice = choose_overload(symbol->function, arguments, 0)).function)
        report_no_overload(unit, name, arguments, span);
    return call(unit, choice, object, arguments, span);
}
