/* Function declarations, their overloads and their attributes. */

#include "hlsl/parse/parser.h"

#define MAX_CONTROL_POINTS 32

static void append_parameter(struct hlsl_unit *unit, struct variable *parameter)
{
    *unit->parameters_end = parameter;
    unit->parameters_end = &parameter->next;
    ++unit->function->parameter_count;
    add_symbol(unit, SYMBOL_VARIABLE, parameter->name, parameter->span)->variable = parameter;
}

/* A definition such as "S::f" sees the members of S, and of what holds S. */
static void reenter(struct hlsl_unit *unit, struct scope *scope, const struct scope *current)
{
    for (const struct scope *open = current; open; open = open->parent)
    {
        if (open == scope)
            return;
    }
    reenter(unit, scope->parent, current);
    enter_members(unit, scope);
}

static void enter_function(struct hlsl_unit *unit, struct function *function)
{
    function->outer = unit->function;
    function->scope_around = unit->scope;
    function->outer_expr_count = unit->expr_count;
    unit->function = function;
    unit->frame = function->frame;
    unit->expr_count = 0;
}

void begin_function(struct hlsl_unit *unit, struct specifier specifier, struct word word, source_span span)
{
    struct function *function = ARENA_NEW(unit->arena, struct function);
    bool is_static = specifier.modifiers & MODIFIER_STATIC;

    if (unit->function && unit->scope->kind != SCOPE_RECORD)
        hlsl_error(unit, span, X_SYNTAX, "the function '%s' is declared within another", word.name->text);
    if (specifier.modifiers & (MODIFIER_EXTERN | MODIFIER_UNIFORM))
        hlsl_error(unit, span, specifier.modifiers & MODIFIER_EXTERN ? X_BAD_EXTERN : X_BAD_UNIFORM,
                "the function '%s' cannot be extern or uniform", word.name->text);
    function->name = word.name;
    function->span = span;
    function->return_type = with_default_order(unit, specifier.type);
    function->modifiers = specifier.modifiers;
    unit->module->exact |= (specifier.modifiers & MODIFIER_PRECISE) != 0;
    function->frame = ++unit->frame_count;
    enter_function(unit, function);
    unit->parameters_end = &function->parameters;
    if (is_qualified(unit, word, span))
    {
        reenter(unit, word.symbol->scope, unit->scope);
        is_static = word.symbol->kind == SYMBOL_FUNCTION && !word.symbol->function->owner;
    }
    function->owner = is_static ? NULL : unit->scope->record;

    open_scope(unit);
    if (function->owner)
    {
        const struct declarator this = {.word.name = name_intern(unit->names, "this", 4), .span = span};

        append_parameter(unit,
                new_variable(
                        unit, VARIABLE_PARAMETER, &(struct specifier){&function->owner->type, MODIFIER_IN}, &this));
    }
}

void add_parameter(struct hlsl_unit *unit, struct specifier specifier, const struct declarator *declarator,
        struct expr *initialiser, bool is_list)
{
    const char *name = declarator->word.name->text;
    struct variable *parameter;

    if (specifier.modifiers & (MODIFIER_STATIC | MODIFIER_EXTERN | MODIFIER_SHARED | MODIFIER_GROUPSHARED))
        hlsl_error(unit, declarator->span, X_SYNTAX, "the parameter '%s' cannot have a storage class", name);
    if (specifier.modifiers & MODIFIER_OUT
            && (specifier.modifiers & MODIFIER_UNIFORM
                    || (specifier.modifiers & (MODIFIER_CONST | MODIFIER_IN)) == MODIFIER_CONST))
        hlsl_error(unit, declarator->span, specifier.modifiers & MODIFIER_UNIFORM ? X_UNIFORM_OUTPUT : X_CONST_OUTPUT,
                "the output '%s' cannot be const or uniform", name);
    if (!(specifier.modifiers & MODIFIER_OUT))
        specifier.modifiers |= MODIFIER_IN;
    parameter = new_variable(unit, VARIABLE_PARAMETER, &specifier, declarator);
    if (is_patch(parameter->type) && parameter->type->count > MAX_CONTROL_POINTS)
        hlsl_error(unit, declarator->span, X_ARRAY_SIZE, "the patch '%s' has more than %u control points", name,
                MAX_CONTROL_POINTS);
    parameter->initialiser = checked_initialiser(unit, parameter, initialiser, is_list);
    if (parameter->initialiser && abi_without_arrays(parameter->type)->class == ABI_OBJECT)
        hlsl_error(unit, declarator->span, X_BAD_INITIALIZER, "the object '%s' cannot have a default", name);
    require_constant_default(unit, parameter);
    parameter->reservations = declarator->reservations;
    if (parameter->initialiser && specifier.modifiers & MODIFIER_OUT)
        hlsl_error(unit, declarator->span, X_BAD_INITIALIZER, "the output '%s' cannot have a default", name);
    append_parameter(unit, parameter);
}

static bool same_parameters(const struct function *a, const struct function *b)
{
    const struct variable *first = a->parameters, *second = b->parameters;

    for (; first && second; first = first->next, second = second->next)
    {
        if (!abi_types_match(first->type, second->type, false))
            return false;
    }
    return first == second;
}

/* Calls so far point at the earlier declaration, so that one stays, and takes over the new parameters. */
static void redeclare(struct hlsl_unit *unit, struct function *earlier, bool has_body)
{
    struct function *function = unit->function;
    struct variable *parameter = function->parameters;
    bool is_repeated = has_body && (earlier->body || earlier->is_deferred);

    if (is_repeated || !abi_types_match(earlier->return_type, function->return_type, false))
        hlsl_error(unit, function->span, is_repeated ? X_REDEFINITION : X_RETURN_TYPE_DIFFERS,
                "'%s' is already %s with these parameters", function->name->text,
                is_repeated ? "defined" : "declared to return another type");
    function->is_redeclared = true;
    if (!has_body)
        return;
    for (const struct variable *old = earlier->parameters; old; old = old->next, parameter = parameter->next)
    {
        if ((old->modifiers ^ parameter->modifiers) & (MODIFIER_IN | MODIFIER_OUT))
            hlsl_error(unit, parameter->span, X_REDEFINITION, "'%s' differs from its declaration in being in or out",
                    parameter->name->text);
        if (parameter->initialiser)
            hlsl_error(unit, parameter->span, X_LATE_DEFAULT, "the default of '%s' belongs in the first declaration",
                    parameter->name->text);
        parameter->initialiser = old->initialiser;
    }
    function->next_overload = earlier->next_overload;
    function->attributes = earlier->attributes;
    function->modifiers = earlier->modifiers;
    function->return_type = earlier->return_type;
    if (!function->semantic)
        function->semantic = earlier->semantic;
    *earlier = *function;
    unit->function = earlier;
}

static struct symbol *find_overloads(struct hlsl_unit *unit, struct scope *scope)
{
    struct function *function = unit->function;
    struct symbol *symbol = function->name->symbol, *hiding = NULL, *added;
    struct scope *parameters = unit->scope;

    if (symbol && symbol->scope == parameters)
        symbol = (hiding = symbol)->shadowed;
    if (symbol && symbol->scope == scope && symbol->kind == SYMBOL_FUNCTION)
        return symbol;

    /* The symbol belongs outside the parameters, of which one may have its name. */
    function->name->symbol = symbol;
    unit->scope = scope;
    added = add_symbol(unit, SYMBOL_FUNCTION, function->name, function->span);
    unit->scope = parameters;
    if (symbol && symbol->kind == SYMBOL_FUNCTION && scope->record && symbol->scope && symbol->scope->record)
        added->function = symbol->function;
    if (hiding)
    {
        hiding->shadowed = added;
        function->name->symbol = hiding;
    }
    return added;
}

static void add_overload(struct hlsl_unit *unit, const struct declarator *suffixes, bool has_body)
{
    struct function *function = unit->function;
    struct symbol *symbol = find_overloads(unit, unit->scope->parent);
    bool has_default = false;

    function->semantic = suffixes->semantic;
    if (function->semantic && function->return_type->class == ABI_VOID)
        hlsl_error(unit, function->span, X_VOID_SEMANTIC, "'%s' returns nothing, so it cannot have a semantic",
                function->name->text);
    for (struct function *earlier = symbol->function; earlier; earlier = earlier->next_overload)
    {
        if (same_parameters(earlier, function))
        {
            redeclare(unit, earlier, has_body);
            return;
        }
    }
    for (const struct variable *parameter = function->parameters; parameter; parameter = parameter->next)
    {
        if (has_default && !parameter->initialiser)
            hlsl_error(unit, parameter->span, X_MISSING_DEFAULT,
                    "'%s' follows a parameter with a default, so it needs one", parameter->name->text);
        has_default |= parameter->initialiser != NULL;
    }
    function->next_overload = symbol->function;
    symbol->function = function;
}

void declare_function(struct hlsl_unit *unit, const struct declarator *suffixes, bool has_body)
{
    struct record *record = unit->function->scope_around->record;
    struct deferred_body body = {.parameters = unit->scope};

    if (has_body && unit->function->return_type->object >= ABI_CONSTANT_BUFFER)
        hlsl_error(unit, unit->function->span, X_CANNOT_CONVERT, "'%s' cannot return a buffer; return its struct",
                unit->function->name->text);
    add_overload(unit, suffixes, has_body);
    if (!has_body || !record)
        return;
    if (unit->scope->parent != &record->scope)
        hlsl_error(unit, unit->function->span, X_SYNTAX, "'%s' cannot be defined in this struct",
                unit->function->name->text);
    body.function = unit->function;
    body.function->is_deferred = true;
    take_block(unit, &body);
    VECTOR_PUSH(unit->arena, record->bodies, body);
}

void resume_method(struct hlsl_unit *unit, struct record *record)
{
    const struct deferred_body *body;

    if (record->parsed_body_count == record->bodies.count)
        syntax_error(unit, "';' or a name");
    body = &record->bodies.items[record->parsed_body_count++];
    body->function->is_deferred = false;
    enter_function(unit, body->function);
    enter_members(unit, &record->scope);
    enter_members(unit, body->parameters);
}

struct function *end_function(struct hlsl_unit *unit, struct statement *body)
{
    struct function *function = unit->function;

    if (body && !function->is_deferred)
    {
        function->body = body;
        function->size_hint = unit->expr_count + 8;
    }
    while (unit->scope != function->scope_around)
        close_scope(unit);
    unit->function = function->outer;
    unit->frame = function->outer ? function->outer->frame : 0;
    unit->expr_count = function->outer_expr_count;
    return function;
}

struct attribute *make_attribute(struct hlsl_unit *unit, struct name *name, struct expr *arguments, source_span span)
{
    struct attribute *attribute = ARENA_ARRAY(unit->arena, struct attribute, 1);

    *attribute = (struct attribute){name, span, arguments, NULL};
    return attribute;
}

struct attribute *join_attributes(struct hlsl_unit *unit, struct attribute *earlier, struct attribute *attribute)
{
    uint32_t count = 0;

    for (const struct attribute *other = earlier; other; other = other->next)
    {
        if (other->name == attribute->name)
            hlsl_error(unit, attribute->span, X_CONFLICTING_ATTRIBUTES, "[%s] is given twice", attribute->name->text);
        if (++count == HLSL_MAX_DEPTH)
            hlsl_error(unit, attribute->span, X_SYNTAX, "there are more than %u attributes here", HLSL_MAX_DEPTH);
    }
    attribute->next = earlier;
    return attribute;
}
