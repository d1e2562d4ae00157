/* The stream of tokens. An expansion goes onto a stack and is read again, so nothing recurses. As in FXC, arguments are
 * expanded as they are read, and a comma or bracket from a macro counts like any other. */

#include "hlsl/preproc/preproc_private.h"

void next_unexpanded(struct preproc *preproc, struct token *token)
{
    if (preproc->pending.count)
        *token = preproc->pending.items[--preproc->pending.count];
    else
        scan_token(preproc, &preproc->cursor, token);
}

/* In the source, only spaces and tabs may stand between a macro's name and its '('. */
static bool take_open_parenthesis(struct preproc *preproc)
{
    char *at = preproc->cursor.at;

    if (preproc->pending.count)
    {
        if (VECTOR_LAST(preproc->pending).kind != '(')
            return false;
        --preproc->pending.count;
        return true;
    }
    while (*at == ' ' || *at == '\t')
        ++at;
    if (*at != '(')
        return false;
    preproc->cursor.at = at + 1;
    return true;
}

static void start_argument(struct preproc *preproc)
{
    VECTOR_PUSH(preproc->arena, preproc->argument_starts, preproc->arguments.count);
}

/* Returns false if the name stands for itself. */
static bool start_macro(struct preproc *preproc, const struct token *name)
{
    struct macro *macro = name->name->macro;

    if (name->flags & TOKEN_FINAL || !macro_prepare(preproc, macro, name->span))
        return false;
    if (!macro->parameter_count)
    {
        substitute_macro(preproc, macro, name->span, NULL);
        return true;
    }
    if (!take_open_parenthesis(preproc))
        return false;
    VECTOR_PUSH(preproc->arena, preproc->invocations, {*name, macro, preproc->argument_starts.count, 0});
    start_argument(preproc);
    return true;
}

/* Forgets the invocation at "index" and those inside it. */
static void drop_invocations(struct preproc *preproc, uint32_t index)
{
    preproc->argument_starts.count = preproc->invocations.items[index].first_argument;
    preproc->arguments.count = preproc->argument_starts.items[preproc->argument_starts.count];
    preproc->invocations.count = index;
}

/* All that remains of a faulty invocation is its name. */
static void push_name_alone(struct preproc *preproc, const struct invocation *invocation)
{
    VECTOR_PUSH(preproc->arena, preproc->pending, invocation->name);
    VECTOR_LAST(preproc->pending).flags |= TOKEN_FINAL;
}

static bool check_arguments(
        struct preproc *preproc, const struct invocation *invocation, const uint32_t *starts, uint32_t count)
{
    const struct token *name = &invocation->name;
    uint32_t expected = invocation->macro->parameter_count;

    if (count != expected)
    {
        preproc_error(preproc, name->span, X_ARGUMENT_COUNT, "macro '%s' takes %u argument%s, but is given %u",
                name->name->text, expected, expected == 1 ? "" : "s", count);
        return false;
    }
    for (uint32_t i = 0; i < count; ++i)
    {
        if (starts[i] == starts[i + 1])
        {
            preproc_error(preproc, name->span, X_ARGUMENT_COUNT, "macro '%s' is given nothing for its parameter '%s'",
                    name->name->text, invocation->macro->parameters[i]->text);
            return false;
        }
    }
    return true;
}

static void finish_invocation(struct preproc *preproc, const struct invocation *invocation)
{
    uint32_t count = preproc->argument_starts.count - invocation->first_argument;
    const uint32_t *starts;

    start_argument(preproc);
    starts = preproc->argument_starts.items + invocation->first_argument;
    if (check_arguments(preproc, invocation, starts, count))
        substitute_macro(preproc, invocation->macro, invocation->name.span, starts);
    else
        push_name_alone(preproc, invocation);
    drop_invocations(preproc, preproc->invocations.count - 1);
}

/* Returns whether the token ends the innermost invocation. Any closing bracket matches any opening one. */
static bool collect_argument(struct preproc *preproc, const struct token *token)
{
    struct invocation *invocation = &VECTOR_LAST(preproc->invocations);

    if (token->kind == '(' || token->kind == '[' || token->kind == '{')
    {
        ++invocation->open_brackets;
    }
    else if (token->kind == ')' || token->kind == ']' || token->kind == '}')
    {
        if (!invocation->open_brackets)
        {
            finish_invocation(preproc, invocation);
            return true;
        }
        --invocation->open_brackets;
    }
    else if (token->kind == ',' && !invocation->open_brackets)
    {
        start_argument(preproc);
        return false;
    }
    VECTOR_PUSH(preproc->arena, preproc->arguments, *token);
    return false;
}

static void abandon_invocations(struct preproc *preproc, uint32_t index)
{
    const struct invocation *invocation = &preproc->invocations.items[index];

    preproc_error(preproc, invocation->name.span, X_OPEN_INVOCATION,
            "expected ')' to close the arguments of macro '%s', but found the end of the file",
            invocation->name.name->text);
    push_name_alone(preproc, invocation);
    drop_invocations(preproc, index);
}

/* A space follows every expansion, which shows if the tokens are quoted. Returns whether this one is part of any. */
static bool next_after(struct preproc *preproc, struct token *token, bool after_expansion)
{
    bool in_expansion = preproc->pending.count;

    next_unexpanded(preproc, token);
    if (after_expansion && !in_expansion)
        token->flags |= TOKEN_SPACED;
    return in_expansion;
}

/* Reads on from "token" until it is a token of the output. */
static void expand(struct preproc *preproc, struct token *token)
{
    /* A directive among a macro's arguments leaves that invocation alone. */
    const uint32_t outer_invocations = preproc->invocations.count;

    for (bool expanded = false;; expanded = next_after(preproc, token, expanded))
    {
        bool collecting = preproc->invocations.count > outer_invocations;

        if (token_is_name(token) && token->name->macro && start_macro(preproc, token))
        {
            expanded = true;
        }
        else if (token->kind == TOKEN_DIRECTIVE)
        {
            obey_directive(preproc);
        }
        else if (token->kind == TOKEN_TEXT_END && preproc_end_file(preproc))
        {
            continue;
        }
        else if (!collecting)
        {
            break;
        }
        else if (token->kind == TOKEN_LINE_END && *preproc->cursor.at)
        {
            ++preproc->cursor.at;
        }
        else if (token->kind == TOKEN_LINE_END || token->kind == TOKEN_TEXT_END)
        {
            abandon_invocations(preproc, outer_invocations);
        }
        else
        {
            expanded |= collect_argument(preproc, token);
        }
    }
}

void next_expanded(struct preproc *preproc, struct token *token)
{
    next_unexpanded(preproc, token);
    expand(preproc, token);
}

static void push_part(struct preproc *preproc, const struct token *whole, uint32_t start, uint32_t end)
{
    struct token part = {.kind = TOKEN_SCOPE, .flags = TOKEN_FINAL, .span = whole->span, .length = end - start};
    const char *text = whole->name->text + start;

    if (*text == ':')
    {
        part.text = text;
    }
    else
    {
        part.kind = TOKEN_NAME;
        part.name = name_intern(preproc->names, text, part.length);
    }
    VECTOR_PUSH(preproc->arena, preproc->pending, part);
}

static void split_qualified_name(struct preproc *preproc, struct token *token)
{
    const char *text = token->name->text;

    for (uint32_t end = token->length, start = end; end; end = start)
    {
        while (start && (text[start - 1] == ':') == (text[end - 1] == ':'))
            --start;
        push_part(preproc, token, start, end);
    }
    next_unexpanded(preproc, token);
}

static NOINLINE void finish_token(struct preproc *preproc, struct token *token)
{
    expand(preproc, token);
    if (token->kind == TOKEN_QUALIFIED)
        split_qualified_name(preproc, token);
    else if (token->kind == TOKEN_TEXT_END)
        token->kind = TOKEN_END;
    else if (token->kind >= TOKEN_KIND_COUNT)
        token->kind = TOKEN_INVALID;
}

void preproc_next(struct preproc *preproc, struct token *token)
{
    next_unexpanded(preproc, token);
    if (token->kind == TOKEN_NAME ? token->name->macro != NULL : token->kind >= TOKEN_KIND_COUNT)
        finish_token(preproc, token);
}
