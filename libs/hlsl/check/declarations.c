/* Variables, typedefs and buffers. */

#include "hlsl/parse/parser.h"

#define TYPE_MODIFIERS (MODIFIER_CONST | MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR | MODIFIER_UNORM | MODIFIER_SNORM)

struct declarator *new_declarator(struct hlsl_unit *unit, struct word word, struct array_size *sizes, source_span span)
{
    struct declarator *declarator = ARENA_ARRAY(unit->arena, struct declarator, 1);

    *declarator = (struct declarator){.word = word, .span = span, .sizes = sizes};
    return declarator;
}

struct declarator *add_semantic(struct hlsl_unit *unit, struct declarator *declarator, const struct name *name)
{
    if (declarator->is_annotated)
        hlsl_error(unit, unit->token.span, X_SYNTAX, "the semantic '%s' belongs before the annotations", name->text);
    declarator->semantic = name->text;
    return declarator;
}

struct declaration *begin_declaration(struct hlsl_unit *unit, struct specifier specifier)
{
    struct declaration *declaration = ARENA_ARRAY(unit->arena, struct declaration, 1);

    *declaration = (struct declaration){.specifier = specifier};
    return declaration;
}

struct variable *new_variable(struct hlsl_unit *unit, enum variable_kind kind, const struct specifier *specifier,
        const struct declarator *declarator)
{
    struct variable *variable = ARENA_ARRAY(unit->arena, struct variable, 1);
    const struct abi_type *type = array_type(unit, specifier->type, declarator->sizes);

    if (type->class == ABI_VOID)
        hlsl_error(unit, declarator->span, X_VOID_VARIABLE, "'%s' cannot be void", declarator->word.name->text);
    /* A matrix that only this function sees is kept in rows, as expressions have it. */
    if (type->class != ABI_MATRIX || kind == VARIABLE_PARAMETER || kind >= VARIABLE_UNIFORM)
        type = with_default_order(unit, type);
    else
        type = abi_with_scalar(type, type->scalar);
    *variable = (struct variable){.name = declarator->word.name,
            .type = type,
            .span = declarator->span,
            .modifiers = specifier->modifiers,
            .frame = kind <= VARIABLE_PARAMETER ? unit->frame : 0,
            .kind = kind,
            .semantic = declarator->semantic};
    unit->module->exact |= (specifier->modifiers & MODIFIER_PRECISE) != 0;
    return variable;
}

static void declare_alias(
        struct hlsl_unit *unit, const struct specifier *specifier, const struct declarator *declarator)
{
    const struct abi_type *type = array_type(unit, specifier->type, declarator->sizes);
    struct symbol *symbol;

    if (specifier->modifiers & ~(TYPE_MODIFIERS | MODIFIER_TYPEDEF | MODIFIER_PRECISE) || declarator->semantic
            || declarator->reservations)
        hlsl_error(unit, declarator->span, X_SYNTAX, "the typedef '%s' cannot have a storage class or a semantic",
                declarator->word.name->text);
    if (type->class == ABI_ARRAY && !type->count)
        hlsl_error(
                unit, declarator->span, X_IMPLICIT_SIZE, "the typedef '%s' needs a size", declarator->word.name->text);
    /* Only a lone matrix leaves its order open for a later pragma. */
    if (preproc_matrix_order(unit->preproc) || type->class == ABI_ARRAY)
        type = with_default_order(unit, type);
    /* Reflection shows the alias. */
    if (abi_is_numeric(type) || (type->class == ABI_STRUCT && ((struct record *)type->owner)->is_complete))
    {
        struct abi_type *named = arena_copy(unit->arena, type, sizeof(*type));

        named->name = *unit->scope->prefix
                ? arena_printf(unit->arena, "%s%s", unit->scope->prefix, declarator->word.name->text)
                : declarator->word.name->text;
        type = named;
    }
    symbol = add_symbol(unit, SYMBOL_TYPE, declarator->word.name, declarator->span);
    symbol->type = type;
    symbol->modifiers = specifier->modifiers & TYPE_MODIFIERS;
}

static enum variable_kind choose_kind(struct hlsl_unit *unit, uint32_t modifiers, const struct declarator *declarator)
{
    static const struct
    {
        uint32_t modifier;
        diag_code code;
        const char *name;
    } not_local[] = {{MODIFIER_EXTERN, X_BAD_EXTERN, "extern"}, {MODIFIER_UNIFORM, X_BAD_UNIFORM, "uniform"},
            {MODIFIER_SHARED, X_LOCAL_SHARED, "shared"}, {MODIFIER_GROUPSHARED, X_BAD_SHARED, "groupshared"}};
    const char *name = declarator->word.name->text;

    if (modifiers & (MODIFIER_IN | MODIFIER_OUT | MODIFIER_INLINE | MODIFIER_PRIMITIVE))
        hlsl_error(unit, declarator->span, modifiers & MODIFIER_INLINE ? X_BAD_INLINE : X_SYNTAX,
                "the variable '%s' cannot be in, out or inline, or name a primitive", name);
    if (unit->scope->kind == SCOPE_LOCAL)
    {
        for (size_t i = 0; modifiers && i < COUNT_OF(not_local); ++i)
        {
            if (modifiers & not_local[i].modifier)
                hlsl_error(unit, declarator->span, not_local[i].code, "the local variable '%s' cannot be %s", name,
                        not_local[i].name);
        }
        if (declarator->semantic || declarator->reservations)
            hlsl_error(
                    unit, declarator->span, X_LOCAL_SEMANTIC, "the local variable '%s' cannot have a semantic", name);
        return modifiers & MODIFIER_STATIC ? VARIABLE_STATIC : VARIABLE_LOCAL;
    }
    if (unit->scope->kind == SCOPE_ANNOTATIONS)
        return VARIABLE_ANNOTATION;
    if (modifiers & MODIFIER_VOLATILE && !(modifiers & (MODIFIER_STATIC | MODIFIER_GROUPSHARED)))
        hlsl_error(unit, declarator->span, X_BAD_VOLATILE, "the uniform '%s' cannot be volatile", name);
    if (modifiers & MODIFIER_STATIC && modifiers & (MODIFIER_EXTERN | MODIFIER_UNIFORM))
        hlsl_error(unit, declarator->span, X_BAD_STATIC, "'%s' cannot be both static and uniform or extern", name);
    if (modifiers & MODIFIER_GROUPSHARED)
        return unit->shader->profile->stage == ABI_COMPUTE ? VARIABLE_SHARED : VARIABLE_STATIC;
    return modifiers & MODIFIER_STATIC ? VARIABLE_STATIC : VARIABLE_UNIFORM;
}

/* A loop's variable belongs to the scope around the loop, where it may replace an earlier declaration. */
static void add_variable_symbol(struct hlsl_unit *unit, struct variable *variable)
{
    struct symbol *symbol = variable->name->symbol;

    variable->is_loop_variable = unit->is_in_loop_head;
    if (!symbol || symbol->scope != unit->scope || symbol->kind != SYMBOL_VARIABLE || !variable->is_loop_variable)
        symbol = add_symbol(unit, SYMBOL_VARIABLE, variable->name, variable->span);
    else
        hlsl_warning(unit, variable->span, X_LOOP_VARIABLE_CONFLICT,
                "this loop's '%s' replaces the earlier one, after the loop too", variable->name->text);
    symbol->variable = variable;
}

struct declaration *declare(
        struct hlsl_unit *unit, struct declaration *declaration, const struct declarator *declarator)
{
    const struct specifier *specifier = &declaration->specifier;
    struct variable *variable = declaration->variable = NULL;

    declaration->declarator = declarator;
    if (UNLIKELY(declarator->is_annotated) && unit->scope->kind != SCOPE_GLOBAL
            && !(specifier->modifiers & MODIFIER_STATIC))
        hlsl_error(unit, declarator->span, X_MISPLACED_ANNOTATION, "'%s' is not global, so it cannot have annotations",
                declarator->word.name->text);
    if (specifier->modifiers & MODIFIER_TYPEDEF)
    {
        declare_alias(unit, specifier, declarator);
    }
    else if (unit->scope->kind == SCOPE_RECORD && !(specifier->modifiers & MODIFIER_STATIC))
    {
        add_field(unit, specifier, declarator);
    }
    else if (is_qualified(unit, declarator->word, declarator->span) && declarator->word.symbol->kind == SYMBOL_VARIABLE)
    {
        /* The definition of a static member. */
        declaration->variable = declarator->word.symbol->variable;
        declaration->declarator = NULL;
    }
    else
    {
        variable = new_variable(unit, choose_kind(unit, specifier->modifiers, declarator), specifier, declarator);
        variable->is_initialising = true;
        unit->frame = variable->frame;
        add_variable_symbol(unit, declaration->variable = variable);
    }
    return declaration;
}

struct expr *checked_initialiser(struct hlsl_unit *unit, struct variable *variable, struct expr *expr, bool is_list)
{
    bool lacks_size = variable->type->class == ABI_ARRAY && !variable->type->count;

    if (is_list || (expr && lacks_size))
    {
        expr = make_aggregate(unit, variable->type, expr, variable->span);
        variable->type = expr->type;
        return expr;
    }
    if (lacks_size
            && !(variable->kind == VARIABLE_UNIFORM
                    && (variable->type->flags & ABI_HAS_OBJECTS || abi_without_arrays(variable->type)->object)
                    && abi_without_arrays(variable->type)->object != ABI_STRING))
        hlsl_error(unit, variable->span,
                variable->kind == VARIABLE_PARAMETER ? X_IMPLICIT_SIZE : X_IMPLICIT_SIZE_NO_VALUE,
                "the array '%s' needs a size or an initialiser", variable->name->text);
    return expr ? convert_for(unit, expr, variable->type, span_join(variable->span, expr->span)) : NULL;
}

void require_constant_default(struct hlsl_unit *unit, const struct variable *variable)
{
    if (variable->initialiser && !(variable->initialiser->flags & EXPR_IS_CONSTANT))
        hlsl_error(unit, variable->span, X_INITIALIZER_NOT_CONSTANT, "the default of '%s' must be a constant%s",
                variable->name->text,
                variable->kind == VARIABLE_UNIFORM ? "; a static variable may start with any value" : "");
}

/* Only an effect gives a global object a value. To a shader it is a uniform like any other. */
static void drop_effect_value(struct hlsl_unit *unit, struct variable *variable, bool has_states)
{
    if (has_states && variable->kind == VARIABLE_STATIC)
        variable->kind = VARIABLE_UNIFORM;
    if (variable->kind != VARIABLE_UNIFORM)
        return;
    require_constant_default(unit, variable);
    variable->initialiser = NULL;
}

struct declaration *initialise(struct hlsl_unit *unit, struct declaration *declaration, struct expr *expr, bool is_list)
{
    struct variable *variable = declaration->variable;
    struct statement *statement;

    if (!variable && (expr || is_list))
        hlsl_error(unit, declaration->declarator->span, X_BAD_INITIALIZER, "'%s' cannot have an initialiser",
                declaration->declarator->word.name->text);
    if (!variable)
        return declaration;

    variable->is_initialising = false;
    unit->frame = unit->function ? unit->function->frame : 0;
    variable->initialiser = checked_initialiser(unit, variable, expr, is_list);
    if (UNLIKELY(variable->kind == VARIABLE_ANNOTATION))
    {
        check_annotation(unit, variable);
        return declaration;
    }
    if (expr && abi_without_arrays(variable->type)->class == ABI_OBJECT)
        drop_effect_value(unit, variable, expr->type == &state_block_type);
    if (!declaration->declarator)
        return declaration;

    if (variable->modifiers & MODIFIER_STATIC && !variable->initialiser && unit->scope->kind != SCOPE_RECORD
            && variable->type->flags & ABI_HAS_OBJECTS && variable->type->flags & ABI_HAS_NUMBERS)
        hlsl_error(unit, variable->span, X_BAD_STATIC,
                "the static '%s' mixes objects with numbers, so it needs a value", variable->name->text);
    if (variable->kind == VARIABLE_LOCAL)
    {
        if ((variable->modifiers & MODIFIER_CONST || is_patch(variable->type)) && !variable->initialiser)
            hlsl_error(unit, variable->span, X_MISSING_INITIALIZER, "the constant '%s' needs a value",
                    variable->name->text);
        statement = make_statement(unit, STATEMENT_DECLARATION, NULL, variable->span);
        statement->variable = variable;
        declaration->statements = append_statements(declaration->statements, one_statement(statement));
        return declaration;
    }
    if (variable->kind == VARIABLE_UNIFORM && variable->initialiser)
    {
        if (variable->modifiers & MODIFIER_CONST && !is_compatible_mode(unit))
            hlsl_warning(unit, variable->span, X_CONST_UNIFORM_DEFAULT,
                    "'%s' is a uniform, which the application must set; a constant is static const",
                    variable->name->text);
        require_constant_default(unit, variable);
    }
    if (variable->kind == VARIABLE_UNIFORM)
        declare_uniform(unit, variable,
                *unit->scope->prefix ? arena_printf(unit->arena, "%s%s", unit->scope->prefix, variable->name->text)
                                     : variable->name->text,
                unit->buffer ? unit->buffer : unit->globals_buffer, declaration->declarator->reservations);
    *unit->globals_end = variable;
    unit->globals_end = &variable->next;
    return declaration;
}

void begin_buffer(struct hlsl_unit *unit, bool is_texture, const struct declarator *declarator)
{
    struct abi_buffer *outer = unit->buffer;

    const char *name = declarator->word.name->text;

    if (declarator->sizes)
        hlsl_error(unit, declarator->span, X_SYNTAX, "the buffer '%s' cannot be an array", name);
    unit->buffer = abi_add_buffer(unit->shader,
            *unit->scope->prefix ? arena_printf(unit->arena, "%s%s", unit->scope->prefix, name) : name,
            declarator->span);
    unit->buffer->is_texture = is_texture;
    unit->buffer->outer = outer;
    reserve_buffer(unit, unit->buffer, declarator->reservations);
}
