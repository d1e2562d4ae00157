/* #pragma. As in FXC, a known one that is malformed is ignored in silence. */

#include "hlsl/preproc/preproc_private.h"

static bool take(struct preproc *preproc, uint8_t kind, struct token *token)
{
    scan_token(preproc, &preproc->cursor, token);
    return token->kind == kind;
}

static bool obey_pack_matrix(struct preproc *preproc)
{
    enum preproc_matrix_order order;
    struct token token;

    if (!take(preproc, '(', &token))
        return false;
    if (take(preproc, TOKEN_NAME, &token) && token_spells(&token, "row_major"))
        order = PREPROC_ORDER_ROW_MAJOR;
    else if (token_spells(&token, "column_major"))
        order = PREPROC_ORDER_COLUMN_MAJOR;
    else
        return false;
    if (!take(preproc, ')', &token) || !take(preproc, TOKEN_LINE_END, &token))
        return false;
    preproc->matrix_order = order;
    return true;
}

static bool read_treatment(struct preproc *preproc, enum diag_treatment *treatment)
{
    static const char *const words[] = {
            [DIAG_DEFAULT] = "default", [DIAG_DISABLED] = "disable", [DIAG_PROMOTED] = "error", [DIAG_ONCE] = "once"};
    struct token token;

    /* A number is a warning level, and every level is shown. */
    *treatment = DIAG_DEFAULT;
    if (take(preproc, TOKEN_INTEGER, &token))
        return true;
    for (; *treatment < COUNT_OF(words); ++*treatment)
    {
        if (token_spells(&token, words[*treatment]))
            return true;
    }
    return false;
}

/* Reads "(treatment : code code; treatment : code)". */
static bool read_warnings(struct preproc *preproc, bool apply)
{
    enum diag_treatment treatment;
    struct token token;

    if (!take(preproc, '(', &token))
        return false;
    do
    {
        if (!read_treatment(preproc, &treatment) || !take(preproc, ':', &token)
                || !take(preproc, TOKEN_INTEGER, &token))
            return false;
        do
        {
            unsigned int suffix;
            uint32_t code;

            if (!integer_value(&token, &code, &suffix) && apply)
                diag_treat(preproc->diagnostics, code, treatment);
        } while (take(preproc, TOKEN_INTEGER, &token));
    } while (token.kind == ';');
    return token.kind == ')' && take(preproc, TOKEN_LINE_END, &token);
}

static bool obey_warning(struct preproc *preproc)
{
    char *start = preproc->cursor.at;

    if (!read_warnings(preproc, false))
        return false;
    preproc->cursor.at = start;
    return read_warnings(preproc, true);
}

static bool read_number(struct preproc *preproc, double *value)
{
    unsigned int suffix;
    struct token token;
    bool negative = take(preproc, '-', &token);

    if (negative)
        scan_token(preproc, &preproc->cursor, &token);
    if (token.kind == TOKEN_FLOAT)
        *value = token_float(preproc->diagnostics, &token, &suffix);
    else if (token.kind == TOKEN_INTEGER)
        *value = (double)token_integer(preproc->diagnostics, &token, &suffix);
    else
        return false;
    *value = negative ? -*value : *value;
    return true;
}

static bool obey_def(struct preproc *preproc, source_span span)
{
    struct preproc_constant constant = {.span = span};
    struct token token, profile, reg;

    if (!take(preproc, '(', &token) || !take(preproc, TOKEN_NAME, &profile) || !take(preproc, ',', &token)
            || !take(preproc, TOKEN_NAME, &reg))
        return false;
    for (size_t i = 0; i < COUNT_OF(constant.values); ++i)
    {
        if (!take(preproc, ',', &token) || !read_number(preproc, &constant.values[i]))
            return false;
    }
    if (!take(preproc, ')', &token) || !take(preproc, TOKEN_LINE_END, &token))
        return false;
    constant.profile = profile.name;
    constant.reg = reg.name;
    VECTOR_PUSH(preproc->arena, preproc->constants, constant);
    return true;
}

static void obey_message(struct preproc *preproc)
{
    struct buffer text = {.arena = preproc->arena};
    struct token token;

    if (!take(preproc, '(', &token))
        return;
    for (next_expanded(preproc, &token); token.kind == TOKEN_STRING; next_expanded(preproc, &token))
        token_string(&token, &text);
    if (token.kind == ')' && text.count)
        buffer_printf(&preproc->diagnostics->text, "%s\n", buffer_string(&text));
}

void obey_pragma(struct preproc *preproc)
{
    char *start = preproc->cursor.at;
    struct token word;

    if (!take(preproc, TOKEN_NAME, &word))
        return;
    if (token_spells(&word, "pack_matrix"))
    {
        if (obey_pack_matrix(preproc))
            print_pragma(preproc, start, false);
    }
    else if (token_spells(&word, "warning") || token_spells(&word, "def"))
    {
        if (token_spells(&word, "def") ? obey_def(preproc, word.span) : obey_warning(preproc))
            print_pragma(preproc, start, true);
    }
    else if (token_spells(&word, "message"))
    {
        obey_message(preproc);
    }
    else if (!token_spells(&word, "ruledisable"))
    {
        diag_warning(preproc->diagnostics, word.span, X_UNKNOWN_PRAGMA, "'#pragma %s' is unknown, and is ignored",
                word.name->text);
        skip_plain_line(&preproc->cursor);
    }
}

enum preproc_matrix_order preproc_matrix_order(const struct preproc *preproc)
{
    return preproc->matrix_order;
}

const struct preproc_constant *preproc_constants(const struct preproc *preproc, uint32_t *count)
{
    *count = preproc->constants.count;
    return preproc->constants.items;
}
