/* A name points at its innermost symbol, which points at the one that it hides. */

#include "hlsl/parse/parser.h"

static void show(struct symbol *symbol)
{
    symbol->shadowed = symbol->name->symbol;
    symbol->name->symbol = symbol;
}

void open_scope(struct hlsl_unit *unit)
{
    struct scope *scope = ARENA_ARRAY(unit->arena, struct scope, 1);

    *scope = (struct scope){
            .kind = SCOPE_LOCAL, .parent = unit->scope, .outer = unit->scope, .prefix = unit->scope->prefix};
    unit->scope = scope;
}

void enter_members(struct hlsl_unit *unit, struct scope *scope)
{
    scope->outer = unit->scope;
    unit->scope = scope;
    for (struct symbol *symbol = scope->symbols; symbol; symbol = symbol->next)
        show(symbol);
}

void close_scope(struct hlsl_unit *unit)
{
    for (struct symbol *symbol = unit->scope->symbols; symbol; symbol = symbol->next)
        symbol->name->symbol = symbol->shadowed;
    unit->scope = unit->scope->outer;
}

static void check_hiding(struct hlsl_unit *unit, const struct symbol *symbol, source_span span)
{
    const char *name = symbol->name->text;

    if (symbol->scope == unit->scope)
        hlsl_error(unit, span,
                symbol->kind == SYMBOL_VARIABLE && symbol->variable->kind == VARIABLE_PARAMETER ? X_PARAMETER_REDEFINED
                                                                                                : X_REDEFINITION,
                "'%s' is already declared in this scope", name);
    if (symbol->scope)
        return;
    /* Other spellings of the caseless names are free. */
    if (symbol->type->class == ABI_OBJECT && !strcmp(name, symbol->type->name)
            && find_keyword(name)->kind == KEYWORD_OBJECT)
        hlsl_error(unit, span, X_SYNTAX, "'%s' is a keyword, so it cannot be a name", name);
    if (unit->scope == &unit->global_scope && find_numeric_type(name))
        hlsl_error(unit, span, X_REDEFINITION, "'%s' is a built-in type; is a ';' missing before it?", name);
}

struct symbol *add_symbol(struct hlsl_unit *unit, enum symbol_kind kind, struct name *name, source_span span)
{
    struct symbol *symbol = name->symbol;

    if (UNLIKELY(symbol))
        check_hiding(unit, symbol, span);
    symbol = ARENA_ARRAY(unit->arena, struct symbol, 1);
    *symbol = (struct symbol){.kind = kind, .name = name, .scope = unit->scope, .next = unit->scope->symbols};
    show(unit->scope->symbols = symbol);
    return symbol;
}

void open_namespace(struct hlsl_unit *unit, struct word word, source_span span)
{
    struct symbol *symbol = word.symbol;

    if (!symbol || symbol->kind != SYMBOL_NAMESPACE || symbol->scope != unit->scope)
    {
        symbol = add_symbol(unit, SYMBOL_NAMESPACE, word.name, span);
        symbol->members = ARENA_NEW(unit->arena, struct scope);
        symbol->members->parent = unit->scope;
        symbol->members->prefix = arena_printf(unit->arena, "%s%s::", unit->scope->prefix, word.name->text);
    }
    enter_members(unit, symbol->members);
}

struct symbol *find_member(const struct scope *scope, const struct name *name)
{
    struct symbol *symbol = scope->symbols;

    while (symbol && symbol->name != name)
        symbol = symbol->next;
    return symbol;
}

struct scope *members_of(const struct symbol *symbol)
{
    if (symbol->kind == SYMBOL_NAMESPACE)
        return symbol->members;
    return symbol->kind == SYMBOL_TYPE && symbol->type->owner ? &((struct record *)symbol->type->owner)->scope : NULL;
}
