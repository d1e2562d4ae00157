/* The lines that start with '#', and the text that conditionals leave out. */

#include "hlsl/preproc/block.h"
#include "hlsl/preproc/preproc_private.h"

/* DIRECTIVE(name, spelling) */
#define DIRECTIVES(DIRECTIVE) \
    DIRECTIVE(DEFINE, "define") \
    DIRECTIVE(ENDIF, "endif") \
    DIRECTIVE(IF, "if") \
    DIRECTIVE(IFDEF, "ifdef") \
    DIRECTIVE(IFNDEF, "ifndef") \
    DIRECTIVE(ELSE, "else") \
    DIRECTIVE(ELIF, "elif") \
    DIRECTIVE(LINE, "line") \
    DIRECTIVE(INCLUDE, "include") \
    DIRECTIVE(UNDEF, "undef") \
    DIRECTIVE(PRAGMA, "pragma") \
    DIRECTIVE(ERROR, "error")

enum directive
{
#define DIRECTIVE(name, spelling) DIRECTIVE_##name,
    DIRECTIVES(DIRECTIVE)
#undef DIRECTIVE
    DIRECTIVE_UNKNOWN,
};

/* Reads the word after a '#'. The cursor stays before one that is unknown. */
static enum directive read_directive(struct preproc *preproc, source_span *span)
{
    struct cursor *cursor = &preproc->cursor;
    size_t length;
    char *word;

    cursor->one_line = true;
    skip_blanks(preproc, cursor);
    word = cursor->at;
    cursor->at = pass_name_characters(word);
    /* The start of a qualified name is no directive. */
    length = memcmp(cursor->at, "::", 2) ? (size_t)(cursor->at - word) : 0;
    *span = cursor_span(cursor, word, length);

#define DIRECTIVE(name, spelling) \
    if (length == sizeof(spelling) - 1 && !memcmp(word, spelling, sizeof(spelling) - 1)) \
        return DIRECTIVE_##name;
    DIRECTIVES(DIRECTIVE)
#undef DIRECTIVE
    cursor->at = word;
    return DIRECTIVE_UNKNOWN;
}

static void expect_line_end(struct preproc *preproc)
{
    struct token token;

    scan_token(preproc, &preproc->cursor, &token);
    if (token.kind != TOKEN_LINE_END)
        preproc_unexpected(preproc, &token, "the end of the line");
}

static bool read_name(struct preproc *preproc, struct token *token, const char *expected)
{
    scan_token(preproc, &preproc->cursor, token);
    if (token_is_name(token) && !(token->length == strlen("defined") && token_spells(token, "defined")))
        return true;
    preproc_unexpected(preproc, token, expected);
    return false;
}

/* Returns 0 after an error. */
static uint32_t read_parameters(struct preproc *preproc, struct name **parameters)
{
    uint32_t count = 0;
    struct token token;

    do
    {
        if (!read_name(preproc, &token, "the name of a parameter"))
            return 0;
        if (count == MAX_MACRO_PARAMETERS)
            diag_error(
                    preproc->diagnostics, token.span, 0, "the macro has more than the limit of %u parameters", count);
        for (uint32_t i = 0; i < count; ++i)
        {
            if (parameters[i] == token.name)
                preproc_error(preproc, token.span, X_REPEATED_PARAMETER, "the macro already has a parameter named '%s'",
                        token.name->text);
        }
        parameters[count++] = token.name;
        scan_token(preproc, &preproc->cursor, &token);
    } while (token.kind == ',');

    if (token.kind == ')')
        return count;
    preproc_unexpected(preproc, &token, "',' or ')'");
    return 0;
}

static void obey_define(struct preproc *preproc)
{
    struct name *parameters[MAX_MACRO_PARAMETERS];
    uint32_t parameter_count = 0;
    struct token token;

    if (!read_name(preproc, &token, "the name of a macro"))
        return;
    if (*preproc->cursor.at == '(')
    {
        ++preproc->cursor.at;
        if (!(parameter_count = read_parameters(preproc, parameters)))
            return;
    }
    macro_define(preproc, token.name, parameter_count ? parameters : NULL, parameter_count, &preproc->cursor);
}

/* Reads the rest of a line that holds just a macro's name. Returns false if there is none. */
static bool read_lone_name(struct preproc *preproc, struct token *name)
{
    if (!read_name(preproc, name, "the name of a macro"))
        return false;
    expect_line_end(preproc);
    return true;
}

static void obey_line(struct preproc *preproc)
{
    struct cursor *cursor = &preproc->cursor;
    const char *name = NULL;
    unsigned int suffix;
    struct token token;
    uint32_t line;

    scan_token(preproc, cursor, &token);
    if (token.kind != TOKEN_INTEGER || integer_value(&token, &line, &suffix))
    {
        preproc_unexpected(preproc, &token, "a line number");
        return;
    }
    skip_blanks(preproc, cursor);
    if (*cursor->at == '"')
    {
        size_t length = strcspn(cursor->at + 1, "\"\n");

        if (cursor->at[1 + length] == '"')
        {
            name = arena_string(preproc->arena, cursor->at + 1, length);
            cursor->at += length + 2;
        }
    }
    expect_line_end(preproc);
    if (*cursor->at == '\n')
        source_map_renumber(
                &preproc->diagnostics->sources, span_offset(cursor_span(cursor, cursor->at + 1, 0)), line, name);
}

static _Noreturn void obey_error(struct preproc *preproc, source_span span)
{
    struct buffer text = {.arena = preproc->arena};
    const char *at = preproc->cursor.at;

    skip_plain_line(&preproc->cursor);
    for (at += strspn(at, " \t"); at < preproc->cursor.at; ++at)
    {
        if (*at == '\n')
            --text.count;
        else if (*at != '\r')
            buffer_char(&text, *at);
    }
    diag_error(preproc->diagnostics, span, 0, "%s", buffer_string(&text));
}

/* Drops whatever an error left of the line. */
static void finish_line(struct preproc *preproc)
{
    preproc->pending.count = 0;
    if (*preproc->cursor.at != '\n')
        skip_line(preproc, &preproc->cursor);
    preproc->cursor.one_line = false;
}

static void obey_include(struct preproc *preproc)
{
    struct cursor *cursor = &preproc->cursor;
    struct token token;
    size_t length;
    char *open;

    skip_blanks(preproc, cursor);
    open = cursor->at;
    if (*open != '"' && *open != '<')
    {
        scan_token(preproc, cursor, &token);
        preproc_unexpected(preproc, &token, "a file name in quotes or angle brackets");
        finish_line(preproc);
        return;
    }
    length = strcspn(open + 1, *open == '"' ? "\"\n" : ">\n");
    cursor->at += 1 + length;
    if (!*cursor->at || *cursor->at == '\n')
        diag_error(preproc->diagnostics, cursor_span(cursor, open, 1), X_STRING_PAST_LINE,
                "expected '%c' to close this file name, but found the end of the line", *open == '"' ? '"' : '>');
    ++cursor->at;
    expect_line_end(preproc);
    finish_line(preproc);
    preproc_include(preproc, arena_string(preproc->arena, open + 1, length), *open == '<',
            cursor_span(cursor, open, length + 2));
}

/* The conditional that an #elif, #else or #endif continues, or NULL after an error. */
static struct conditional *find_conditional(struct preproc *preproc, enum directive directive, source_span span)
{
    const char *word = directive == DIRECTIVE_ELIF ? "elif" : directive == DIRECTIVE_ELSE ? "else" : "endif";
    diag_code code = directive == DIRECTIVE_ELIF ? X_STRAY_ELIF
            : directive == DIRECTIVE_ELSE        ? X_STRAY_ELSE
                                                 : X_STRAY_ENDIF;
    struct conditional *conditional;

    if (preproc->conditionals.count == (preproc->inclusion ? preproc->inclusion->outer_conditionals : 0))
    {
        preproc_error(preproc, span, code, "found #%s, but no #if is open in this file", word);
        return NULL;
    }
    conditional = &VECTOR_LAST(preproc->conditionals);
    if (conditional->after_else && directive != DIRECTIVE_ENDIF)
    {
        preproc_error(preproc, span, directive == DIRECTIVE_ELIF ? X_ELIF_AFTER_ELSE : X_ELSE_AFTER_ELSE,
                "expected #endif after #else, but found #%s", word);
        return NULL;
    }
    conditional->after_else = directive == DIRECTIVE_ELSE;
    return conditional;
}

/* Returns whether the arm that an #elif or #else starts is the one to read. FXC evaluates even a needless #elif. */
static bool choose_arm(struct preproc *preproc, struct conditional *conditional, enum directive directive)
{
    bool chosen = (directive == DIRECTIVE_ELSE || evaluate_condition(preproc)) && !conditional->taken;

    conditional->taken |= chosen;
    return chosen;
}

/* Returns whether the directive ends the skipping that began with "depth" conditionals open. */
static bool obey_skipped_directive(struct preproc *preproc, uint32_t depth)
{
    bool outermost = preproc->conditionals.count == depth;
    source_span span;
    enum directive directive = read_directive(preproc, &span);
    struct conditional *conditional;

    switch (directive)
    {
        case DIRECTIVE_IF:
        case DIRECTIVE_IFDEF:
        case DIRECTIVE_IFNDEF: VECTOR_PUSH(preproc->arena, preproc->conditionals, {.span = span}); break;
        case DIRECTIVE_ENDIF: --preproc->conditionals.count; return outermost;
        case DIRECTIVE_ELIF:
        case DIRECTIVE_ELSE:
            if ((conditional = find_conditional(preproc, directive, span)) && outermost)
                return choose_arm(preproc, conditional, directive);
            break;
        default: break;
    }
    skip_plain_line(&preproc->cursor);
    return false;
}

/* Passes the arms of the innermost conditional, up to one that is chosen or to its #endif. */
static void skip_arms(struct preproc *preproc)
{
    struct cursor *cursor = &preproc->cursor;
    uint32_t depth = preproc->conditionals.count;

    for (;;)
    {
        finish_line(preproc);
        skip_blanks(preproc, cursor);
        if (!*cursor->at)
            return;
        if (*cursor->at != '#')
            continue;
        ++cursor->at;
        if (obey_skipped_directive(preproc, depth))
            return;
    }
}

static void open_conditional(struct preproc *preproc, source_span span, bool holds)
{
    VECTOR_PUSH(preproc->arena, preproc->conditionals, {.span = span, .taken = holds});
    if (!holds)
        skip_arms(preproc);
}

static void end_arm(struct preproc *preproc, enum directive directive, source_span span)
{
    struct conditional *conditional = find_conditional(preproc, directive, span);

    if (!conditional)
        return;
    if (directive != DIRECTIVE_ELIF)
        expect_line_end(preproc);
    if (directive == DIRECTIVE_ENDIF)
        --preproc->conditionals.count;
    else if (!choose_arm(preproc, conditional, directive))
        skip_arms(preproc);
}

static void report_unknown_directive(struct preproc *preproc)
{
    struct token token;

    scan_token(preproc, &preproc->cursor, &token);
    if (token_is_name(&token))
        preproc_error(preproc, token.span, X_UNKNOWN_DIRECTIVE, "'#%s' is not a directive of HLSL", token.name->text);
    else
        preproc_unexpected(preproc, &token, "the name of a directive");
}

void obey_directive(struct preproc *preproc)
{
    source_span span;
    enum directive directive = read_directive(preproc, &span);
    struct token name;

    switch (directive)
    {
        case DIRECTIVE_DEFINE: obey_define(preproc); break;
        case DIRECTIVE_UNDEF:
            if (read_lone_name(preproc, &name))
                macro_undefine(preproc, name.name);
            break;
        case DIRECTIVE_IF: open_conditional(preproc, span, evaluate_condition(preproc)); break;
        case DIRECTIVE_IFDEF:
        case DIRECTIVE_IFNDEF:
            open_conditional(preproc, span,
                    !read_lone_name(preproc, &name)
                            || macro_is_defined(preproc, &name) == (directive == DIRECTIVE_IFDEF));
            break;
        case DIRECTIVE_ELIF:
        case DIRECTIVE_ELSE:
        case DIRECTIVE_ENDIF: end_arm(preproc, directive, span); break;
        case DIRECTIVE_LINE: obey_line(preproc); break;
        case DIRECTIVE_INCLUDE: obey_include(preproc); return;
        case DIRECTIVE_PRAGMA: obey_pragma(preproc); break;
        case DIRECTIVE_ERROR: obey_error(preproc, span);
        case DIRECTIVE_UNKNOWN: report_unknown_directive(preproc); break;
    }
    finish_line(preproc);
}
