/* The next token of a text. Flex takes a dependent table look-up for each character, so the two commonest kinds of
 * token, plain names and separators, are recognised before it is asked. */

#include "hlsl/preproc/block.h"
#include "hlsl/preproc/preproc_private.h"

enum first_character
{
    FIRST_OTHER,
    FIRST_LETTER,
    FIRST_SEPARATOR, /* A token whatever follows. */
    FIRST_OPERATOR, /* A token if a space follows. */
    FIRST_DOT, /* A token if a letter follows. */
    FIRST_BLANK, /* May start white space or a comment, or end the text. */
};

static const uint8_t first_characters[256] = {
        [0 ... ' '] = FIRST_BLANK,
        ['/'] = FIRST_BLANK,
        ['\\'] = FIRST_BLANK,
        ['a' ... 'z'] = FIRST_LETTER,
        ['A' ... 'Z'] = FIRST_LETTER,
        ['_'] = FIRST_LETTER,
        ['('] = FIRST_SEPARATOR,
        [')'] = FIRST_SEPARATOR,
        ['['] = FIRST_SEPARATOR,
        [']'] = FIRST_SEPARATOR,
        ['{'] = FIRST_SEPARATOR,
        ['}'] = FIRST_SEPARATOR,
        [','] = FIRST_SEPARATOR,
        [';'] = FIRST_SEPARATOR,
        ['='] = FIRST_OPERATOR,
        ['*'] = FIRST_OPERATOR,
        ['+'] = FIRST_OPERATOR,
        ['-'] = FIRST_OPERATOR,
        [':'] = FIRST_OPERATOR,
        ['.'] = FIRST_DOT,
};

static inline enum first_character classify(const char *at)
{
    return first_characters[(uint8_t)*at];
}

static NOINLINE void report_open_string(struct preproc *preproc, const struct cursor *cursor, const char *start)
{
    bool line_ends = *cursor->at == '\n';

    preproc_error(preproc, cursor_span(cursor, start, 1), line_ends ? X_STRING_PAST_LINE : X_STRING_PAST_FILE,
            "expected '\"' to close this string, but found the end of the %s", line_ends ? "line" : "file");
}

static inline void take_token(struct cursor *cursor, struct token *token, int kind, char *start, char *end)
{
    token->kind = (uint8_t)kind;
    token->length = (uint32_t)(end - start);
    token->span = span_make((uint32_t)(uintptr_t)start + cursor->bias, token->length);
    token->text = start;
    cursor->at = end;
}

static NOINLINE void match_token(struct preproc *preproc, struct cursor *cursor, struct token *token, char *start)
{
    char *end = start;
    int kind = scan_match(preproc->flex, &end);

    take_token(cursor, token, kind, start, end);
    if (token_is_name(token))
    {
        token->name = name_intern(preproc->names, start, token->length);
    }
    else if (UNLIKELY(kind == OPEN_STRING))
    {
        token->kind = TOKEN_INVALID;
        report_open_string(preproc, cursor, start);
    }
}

static inline __attribute__((always_inline)) void scan_at(
        struct preproc *preproc, struct cursor *cursor, struct token *token, char *start, enum first_character first)
{
    char *end = first == FIRST_LETTER ? pass_name_characters(start) : start;

    if (first == FIRST_LETTER && LIKELY(memcmp(end, "::", 2) != 0))
    {
        take_token(cursor, token, TOKEN_NAME, start, end);
        token->name = name_intern(preproc->names, start, (size_t)(end - start));
    }
    else if (first == FIRST_SEPARATOR || (first == FIRST_OPERATOR && start[1] == ' ')
            || (first == FIRST_DOT && classify(start + 1) == FIRST_LETTER))
    {
        take_token(cursor, token, *start, start, start + 1);
    }
    else
    {
        match_token(preproc, cursor, token, start);
    }
}

static NOINLINE void scan_after_blanks(struct preproc *preproc, struct cursor *cursor, struct token *token)
{
    const char *before = cursor->at;
    bool starts_line = skip_blanks(preproc, cursor);
    char *start = cursor->at;

    token->flags = start != before ? TOKEN_SPACED : 0;
    if (UNLIKELY(!*start || *start == '\n'))
        take_token(cursor, token, cursor->one_line ? TOKEN_LINE_END : TOKEN_TEXT_END, start, start);
    else if (*start == '#' && starts_line)
        take_token(cursor, token, TOKEN_DIRECTIVE, start, start + 1);
    else
        scan_at(preproc, cursor, token, start, classify(start));
}

void scan_token(struct preproc *preproc, struct cursor *cursor, struct token *token)
{
    char *start = cursor->at;
    enum first_character first = classify(start);
    uint8_t flags = 0;

    if (first == FIRST_BLANK)
    {
        if (*start != ' ' || (first = classify(++start)) == FIRST_BLANK)
        {
            scan_after_blanks(preproc, cursor, token);
            return;
        }
        flags = TOKEN_SPACED;
    }
    token->flags = flags;
    scan_at(preproc, cursor, token, start, first);
}
