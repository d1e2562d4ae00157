/* Macro definitions. A body stays text until the macro is used. */

#include "hlsl/preproc/block.h"
#include "hlsl/preproc/preproc_private.h"

void macros_predefine(struct preproc *preproc)
{
    static const struct token version = {.kind = TOKEN_INTEGER, .flags = TOKEN_SPACED, .length = 5, .text = "0xa2f"};
    static const struct
    {
        const char *name;
        uint8_t length, kind;
        const struct token *value;
    } predefined[] = {
            {"D3DX", 4, MACRO_TEXT, NULL},
            {"D3DX_VERSION", 12, MACRO_TEXT, &version},
            {"DIRECT3D", 8, MACRO_TEXT, NULL},
            {"__FILE__", 8, MACRO_FILE, NULL},
            {"__LINE__", 8, MACRO_LINE, NULL},
    };
    struct macro *macros = ARENA_ARRAY(preproc->arena, struct macro, COUNT_OF(predefined));

    for (size_t i = 0; i < COUNT_OF(predefined); ++i)
    {
        const struct token *value = predefined[i].value;

        macros[i] = (struct macro){.kind = predefined[i].kind, .tokens = value, .token_count = value != NULL};
        name_intern(preproc->names, predefined[i].name, predefined[i].length)->macro = &macros[i];
    }
    preproc->generation = 1;
}

/* In a body, "2D" is one token, which is good only for pasting. */
static void join_number_and_letters(struct macro *macro, struct token *number)
{
    macro->body.at = pass_name_characters(macro->body.at);
    if (macro->body.at == number->text + number->length)
        return;
    number->kind = TOKEN_INVALID;
    number->length = (uint32_t)(macro->body.at - number->text);
}

static void mark_parameter(const struct macro *macro, struct token *token)
{
    for (uint32_t i = 0; i < macro->parameter_count; ++i)
    {
        if (macro->parameters[i] == token->name)
        {
            token->kind = TOKEN_PARAMETER;
            token->span = i;
            return;
        }
    }
}

static void scan_body(struct preproc *preproc, struct macro *macro)
{
    if (!macro->body.at)
        return;
    for (preproc->scratch.count = 0;;)
    {
        struct token *token = VECTOR_ADD(preproc->arena, preproc->scratch);

        scan_token(preproc, &macro->body, token);
        if (token->kind == TOKEN_LINE_END)
            break;
        token->flags = TOKEN_SPACED;
        if (token_is_name(token))
            mark_parameter(macro, token);
        else if (token->kind == TOKEN_INTEGER || token->kind == TOKEN_FLOAT)
            join_number_and_letters(macro, token);
    }
    macro->body.at = NULL;
    macro->token_count = preproc->scratch.count - 1;
    macro->tokens = arena_copy(preproc->arena, preproc->scratch.items, macro->token_count * sizeof(struct token));
}

static bool same_token(struct preproc *preproc, const struct token *a, const struct token *b)
{
    unsigned int a_suffix, b_suffix;

    if (a->kind != b->kind)
        return false;
    if (a->kind == TOKEN_PARAMETER)
        return a->span == b->span;
    if (a->length == b->length && !memcmp(token_spelling(a), token_spelling(b), a->length))
        return true;
    return a->kind == TOKEN_FLOAT
            && token_float(preproc->diagnostics, a, &a_suffix) == token_float(preproc->diagnostics, b, &b_suffix)
            && a_suffix == b_suffix;
}

static bool same_macro(struct preproc *preproc, struct macro *a, struct macro *b)
{
    scan_body(preproc, a);
    scan_body(preproc, b);
    if (a->parameter_count != b->parameter_count || a->token_count != b->token_count)
        return false;
    for (uint32_t i = 0; i < a->token_count; ++i)
    {
        if (!same_token(preproc, &a->tokens[i], &b->tokens[i]))
            return false;
    }
    return true;
}

static bool has_definition(const struct name *name)
{
    const struct macro *macro = name->macro;

    return macro && macro->kind == MACRO_TEXT;
}

void macro_define(struct preproc *preproc, struct name *name, struct name *const *parameters, uint32_t parameter_count,
        struct cursor *body)
{
    struct macro *macro = ARENA_ARRAY(preproc->arena, struct macro, 1);

    *macro = (struct macro){.body = *body, .parameter_count = parameter_count};
    if (parameter_count)
        macro->parameters = arena_copy(preproc->arena, parameters, parameter_count * sizeof(struct name *));
    skip_line(preproc, body);

    if (has_definition(name) && !same_macro(preproc, name->macro, macro))
        diag_warning(preproc->diagnostics, cursor_span(body, body->at, 1), X_MACRO_REDEFINED,
                "macro '%s' is defined again with another meaning, which replaces the first", name->text);
    name->macro = macro;
    ++preproc->generation;
}

void macro_undefine(struct preproc *preproc, struct name *name)
{
    if (!has_definition(name))
        return;
    name->macro = NULL;
    ++preproc->generation;
}

static void enter_macro(struct preproc *preproc, struct macro *macro, source_span use)
{
    scan_body(preproc, macro);
    count_expansion(preproc, macro->token_count, use);
    macro->generation = preproc->generation;
    macro->cycle = CYCLE_SEARCHING;
    VECTOR_PUSH(preproc->arena, preproc->cycle_path, {macro, 0});
}

/* FXC never expands a macro from which the names in the bodies lead to a cycle, be they parameters, pasted, or not
 * followed by arguments. So an expansion needs no record of the macros that it came through. */
static NOINLINE void search_for_cycle(struct preproc *preproc, struct macro *root, source_span use)
{
    enter_macro(preproc, root, use);
    while (preproc->cycle_path.count)
    {
        struct cycle_step *step = &VECTOR_LAST(preproc->cycle_path);
        const struct token *token;
        struct macro *named;

        if (step->next_token == step->macro->token_count)
        {
            step->macro->cycle = CYCLE_NONE;
            --preproc->cycle_path.count;
            continue;
        }
        token = &step->macro->tokens[step->next_token++];
        if (!(token_is_name(token) || token->kind == TOKEN_PARAMETER) || !(named = token->name->macro))
            continue;
        if (named->generation != preproc->generation)
            enter_macro(preproc, named, use);
        else if (named->cycle != CYCLE_NONE)
            break;
    }
    while (preproc->cycle_path.count)
        preproc->cycle_path.items[--preproc->cycle_path.count].macro->cycle = CYCLE_FOUND;
}

bool macro_prepare(struct preproc *preproc, struct macro *macro, source_span use)
{
    if (macro->generation != preproc->generation)
        search_for_cycle(preproc, macro, use);
    return macro->cycle == CYCLE_NONE;
}

bool macro_is_defined(struct preproc *preproc, const struct token *name)
{
    return has_definition(name->name) && macro_prepare(preproc, name->name->macro, name->span);
}
