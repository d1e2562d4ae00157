/* The tokens that one use of a macro stands for. As in FXC, '#' and '##' work on arguments that are already expanded,
 * and are operators only in a macro with parameters. */

#include "hlsl/preproc/preproc_private.h"

struct token_run
{
    const struct token *first, *end;
};

void count_expansion(struct preproc *preproc, size_t amount, source_span span)
{
    if (UNLIKELY(amount > MAX_EXPANSION - preproc->expansion))
        diag_error(preproc->diagnostics, span, 0, "macros expand to more than the limit of %u tokens", MAX_EXPANSION);
    preproc->expansion += (uint32_t)amount;
}

static struct token_run operand_tokens(const struct preproc *preproc, const struct token *token, const uint32_t *starts)
{
    const struct token *arguments = preproc->arguments.items;

    if (token->kind != TOKEN_PARAMETER)
        return (struct token_run){token, token + 1};
    return (struct token_run){arguments + starts[token->span], arguments + starts[token->span + 1]};
}

static void spell_tokens(struct preproc *preproc, struct token_run run, bool quoted, source_span span)
{
    struct buffer *text = &preproc->spelling;

    for (const struct token *token = run.first; token < run.end; ++token)
    {
        count_expansion(preproc, token->length, span);
        if (token > run.first && token->flags & TOKEN_SPACED)
            buffer_char(text, ' ');
        if (quoted && token->kind != TOKEN_INVALID)
            append_escaped(text, token_spelling(token), token->length);
        else
            buffer_append(text, token_spelling(token), token->length);
    }
}

/* Scans the text in "spelling", and pushes its tokens first to last. */
static void push_spelling(struct preproc *preproc, source_span span)
{
    struct cursor cursor = scan_copy_text(preproc->arena, preproc->spelling.items, preproc->spelling.count);
    struct token token;

    cursor.origin = span;
    cursor.one_line = true;
    for (uint8_t spaced = TOKEN_SPACED; scan_token(preproc, &cursor, &token), token.kind != TOKEN_LINE_END; spaced = 0)
    {
        token.span = span;
        token.flags |= spaced;
        VECTOR_PUSH(preproc->arena, preproc->pending, token);
    }
    preproc->spelling.count = 0;
}

/* Returns whether there is a '##' among them. */
static bool push_run(struct preproc *preproc, struct token_run run, source_span span)
{
    uint32_t count = (uint32_t)(run.end - run.first);
    struct token *pushed;
    bool pastes = false;

    count_expansion(preproc, count, span);
    VECTOR_RESERVE(preproc->arena, preproc->pending, count);
    pushed = preproc->pending.items + preproc->pending.count;
    preproc->pending.count += count;
    for (uint32_t i = 0; i < count; ++i)
    {
        pushed[i] = run.first[i];
        pushed[i].span = span;
        pastes |= pushed[i].kind == TOKEN_PASTE;
    }
    pushed->flags |= TOKEN_SPACED;
    return pastes;
}

/* Joins the neighbours of each '##' among the tokens that were pushed from "first" on, an argument's too. */
static NOINLINE void paste_tokens(struct preproc *preproc, uint32_t first, source_span span)
{
    uint32_t count = preproc->pending.count - first;
    const struct token *end;

    preproc->scratch.count = 0;
    VECTOR_RESERVE(preproc->arena, preproc->scratch, count);
    memcpy(preproc->scratch.items, preproc->pending.items + first, count * sizeof(struct token));
    preproc->pending.count = first;
    end = preproc->scratch.items + count;

    for (const struct token *token = preproc->scratch.items; token < end; ++token)
    {
        if (token + 2 >= end || token[1].kind != TOKEN_PASTE)
        {
            VECTOR_PUSH(preproc->arena, preproc->pending, *token);
            continue;
        }
        spell_tokens(preproc, (struct token_run){token, token + 1}, false, span);
        while (token + 2 < end && token[1].kind == TOKEN_PASTE)
        {
            for (token += 2; token->kind == TOKEN_PASTE && token + 1 < end;)
                ++token;
            spell_tokens(preproc, (struct token_run){token, token + 1}, false, span);
        }
        push_spelling(preproc, span);
    }
}

static void push_with_arguments(
        struct preproc *preproc, const struct macro *macro, source_span span, const uint32_t *starts)
{
    uint32_t first = preproc->pending.count;
    bool pastes = false;

    for (const struct token *token = macro->tokens, *end = token + macro->token_count; token < end; ++token)
    {
        if ((token->kind == TOKEN_HASH || token->kind == TOKEN_HASH_AT) && token + 1 < end)
        {
            char quote = token->kind == TOKEN_HASH ? '"' : '\'';

            buffer_char(&preproc->spelling, quote);
            spell_tokens(preproc, operand_tokens(preproc, ++token, starts), true, span);
            buffer_char(&preproc->spelling, quote);
            push_spelling(preproc, span);
        }
        else
        {
            pastes |= push_run(preproc, operand_tokens(preproc, token, starts), span);
        }
    }
    if (pastes)
        paste_tokens(preproc, first, span);
}

static void push_position(struct preproc *preproc, enum macro_kind kind, source_span span)
{
    struct source_position position =
            source_map_locate(&preproc->diagnostics->sources, cursor_span(&preproc->cursor, preproc->cursor.at, 1));

    if (kind == MACRO_LINE)
        buffer_printf(&preproc->spelling, "%u", position.line);
    else
        append_file_name(preproc, &preproc->spelling, position.name);
    count_expansion(preproc, preproc->spelling.count, span);
    push_spelling(preproc, span);
}

void substitute_macro(struct preproc *preproc, const struct macro *macro, source_span span, const uint32_t *starts)
{
    uint32_t first = preproc->pending.count;

    if (first)
        VECTOR_LAST(preproc->pending).flags |= TOKEN_SPACED;
    if (macro->kind != MACRO_TEXT)
        push_position(preproc, macro->kind, span);
    else if (!macro->token_count)
        return;
    else if (macro->parameter_count)
        push_with_arguments(preproc, macro, span, starts);
    else
        push_run(preproc, (struct token_run){macro->tokens, macro->tokens + macro->token_count}, span);

    for (uint32_t end = preproc->pending.count; first + 1 < end; ++first, --end)
    {
        struct token *tokens = preproc->pending.items, swapped = tokens[first];

        tokens[first] = tokens[end - 1];
        tokens[end - 1] = swapped;
    }
}
