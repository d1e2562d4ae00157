#ifndef HLSL_PREPROC_PREPROC_PRIVATE_H
#define HLSL_PREPROC_PREPROC_PRIVATE_H

#include "hlsl/preproc/preproc.h"

#define MAX_INCLUDE_DEPTH 32
#define MAX_INCLUDE_COUNT 65536
#define MAX_MACRO_PARAMETERS 256
/* After this many errors, preproc_print() gives up. */
#define MAX_PRINT_ERRORS 1000
/* The tokens that all of a job's macros may yield. A character that is pasted or quoted counts as one. */
#define MAX_EXPANSION (1u << 22)

enum preproc_code
{
    X_OPEN_COMMENT = 1001,
    X_HEX_TOO_LARGE = 1002,
    X_OCTAL_TOO_LARGE = 1003,
    X_DECIMAL_TOO_LARGE = 1004,
    X_STRING_PAST_LINE = 1005,
    X_STRING_PAST_FILE = 1006,
    X_DIRECTIVE_SYNTAX = 1500,
    X_OPEN_CONDITIONAL = 1502,
    X_CONDITION_DIVIDES_BY_ZERO = 1503,
    X_UNKNOWN_DIRECTIVE = 1504,
    X_NO_INCLUDER = 1505,
    X_INCLUDES_TOO_DEEP = 1506,
    X_INCLUDE_FAILED = 1507,
    X_STRAY_ELIF = 1508,
    X_STRAY_ELSE = 1509,
    X_STRAY_ENDIF = 1510,
    X_REPEATED_PARAMETER = 1511,
    X_ELIF_AFTER_ELSE = 1513,
    X_ELSE_AFTER_ELSE = 1514,
    X_OPEN_INVOCATION = 1515,
    X_ARGUMENT_COUNT = 1516,
    X_MACRO_WITHOUT_VALUE = 1518,
    X_MACRO_REDEFINED = 1519,
    X_INTEGER_SYNTAX = 3000,
    X_UNKNOWN_PRAGMA = 3568,
};

/* The kinds that preproc_next() never returns. */
enum
{
    TOKEN_QUALIFIED = TOKEN_KIND_COUNT, /* "a::b" or "::b", which is one name to macros. Has "name". */
    TOKEN_PARAMETER, /* In a macro's body. Has "name", and the parameter's index in place of a span. */
    TOKEN_HASH,
    TOKEN_HASH_AT,
    TOKEN_PASTE,
    TOKEN_DIRECTIVE, /* A '#' that starts a line. */
    TOKEN_LINE_END, /* Only from a cursor with "one_line", which stays before it. */
    TOKEN_TEXT_END,
    OPEN_STRING,
};

enum token_flag
{
    TOKEN_SPACED = 1, /* White space precedes it. */
    TOKEN_FINAL = 2, /* Part of a qualified name, and so no macro. */
};

/* A place in a text from scan_copy_text(). */
struct cursor
{
    char *at;
    const char *end;
    uint32_t bias; /* Added to an address, gives its offset in the source map. */
    source_span origin; /* If set, the text is not in the source map, and its errors are reported here. */
    bool one_line;
};

enum macro_kind
{
    MACRO_TEXT,
    MACRO_LINE,
    MACRO_FILE,
};

enum macro_cycle
{
    CYCLE_NONE,
    CYCLE_SEARCHING,
    CYCLE_FOUND,
};

struct macro
{
    struct cursor body; /* Scanned into "tokens" on first use, after which "at" is NULL. */
    const struct token *tokens;
    struct name **parameters;
    uint32_t token_count, parameter_count; /* Only a macro with parameters is like a function. */
    uint32_t generation; /* That for which "cycle" holds. */
    uint8_t kind, cycle;
};

/* A macro whose arguments are being read. */
struct invocation
{
    struct token name;
    struct macro *macro;
    uint32_t first_argument; /* In "argument_starts". */
    uint32_t open_brackets;
};

struct conditional
{
    source_span span;
    bool taken, after_else;
};

struct inclusion
{
    struct inclusion *parent;
    struct preproc_file file;
    struct cursor resume;
    uint32_t depth, outer_conditionals;
};

struct cycle_step
{
    struct macro *macro;
    uint32_t next_token;
};

struct preproc
{
    struct cursor cursor;
    VECTOR(struct token) pending; /* Read before the cursor, from last to first. */
    void *flex;
    struct name_table *names;
    struct arena *arena;
    struct diagnostics *diagnostics;

    VECTOR(struct invocation) invocations;
    VECTOR(struct token) arguments;
    VECTOR(uint32_t) argument_starts;
    VECTOR(struct token) scratch;
    VECTOR(struct cycle_step) cycle_path;
    struct buffer spelling;
    uint32_t generation; /* Changes with every #define and #undef. */
    uint32_t expansion;

    VECTOR(struct conditional) conditionals;
    struct inclusion *inclusion; /* NULL in the main source. */
    const struct preproc_includer *includer;
    uint32_t include_count;

    enum preproc_matrix_order matrix_order;
    VECTOR(struct preproc_constant) constants;
    struct printer *printer; /* Set while preproc_print() runs. */
    uint32_t error_count;
};

static inline bool token_is_name(const struct token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_QUALIFIED;
}

static inline const char *token_spelling(const struct token *token)
{
    return token_is_name(token) || token->kind == TOKEN_PARAMETER ? token->name->text : token->text;
}

static inline bool token_spells(const struct token *token, const char *word)
{
    return token->kind == TOKEN_NAME && !strcmp(token->name->text, word);
}

static inline source_span cursor_span(const struct cursor *cursor, const char *at, size_t length)
{
    return cursor->origin ? cursor->origin : span_make((uint32_t)(uintptr_t)at + cursor->bias, (uint32_t)length);
}

/* preproc.c */

/* Returns only while preproc_print() runs. */
void preproc_error(struct preproc *preproc, source_span span, diag_code code, const char *format, ...) PRINTF_LIKE(4);
/* Reports a syntax error in a directive, like preproc_error(). */
void preproc_unexpected(struct preproc *preproc, const struct token *found, const char *expected);
void preproc_include(struct preproc *preproc, const char *name, bool system, source_span span);
/* Goes back to the including file. Returns false at the end of the main source. */
bool preproc_end_file(struct preproc *preproc);

/* scanner.l */

void *scan_create_flex(struct arena *arena);
/* Returns the kind of the token at "*at", or OPEN_STRING, and moves past it. */
int scan_match(void *flex, char **at);

/* scan.c */

void scan_token(struct preproc *preproc, struct cursor *cursor, struct token *token);

/* skip.c */

/* A cursor at the start of a copy of "text", with the margins that scanning needs. */
struct cursor scan_copy_text(struct arena *arena, const void *text, size_t length);
/* Moves to the next token or end, past white space and comments. Returns whether that starts a line. */
bool skip_blanks(struct preproc *preproc, struct cursor *cursor);
/* Moves to the end of the line, past the comments and strings that start on it. */
void skip_line(struct preproc *preproc, struct cursor *cursor);
/* The same, but takes comments and strings for plain text. */
void skip_plain_line(struct cursor *cursor);

/* literals.c */

/* Returns the code of the error that the literal is, or 0, and its low 32 bits either way. */
diag_code integer_value(const struct token *token, uint32_t *value, unsigned int *suffix);
void append_escaped(struct buffer *text, const char *characters, size_t length);

/* macros.c */

void macros_predefine(struct preproc *preproc);
/* "body" is left at the end of its line. */
void macro_define(struct preproc *preproc, struct name *name, struct name *const *parameters, uint32_t parameter_count,
        struct cursor *body);
void macro_undefine(struct preproc *preproc, struct name *name);
/* As in FXC, a macro that leads to a cycle is not. */
bool macro_is_defined(struct preproc *preproc, const struct token *name);
/* Readies the macro's tokens. Returns false if it leads to a cycle of macros. */
bool macro_prepare(struct preproc *preproc, struct macro *macro, source_span use);

/* expand.c */

void next_unexpanded(struct preproc *preproc, struct token *token);
/* Like preproc_next(), but leaves qualified names whole and '#' as it is. */
void next_expanded(struct preproc *preproc, struct token *token);

/* substitute.c */

void count_expansion(struct preproc *preproc, size_t amount, source_span span);
/* Pushes onto "pending" what a macro stands for. "starts" holds one more index into "arguments" than there are
 * parameters. */
void substitute_macro(struct preproc *preproc, const struct macro *macro, source_span span, const uint32_t *starts);

/* directives.c */

/* The cursor follows a '#'. */
void obey_directive(struct preproc *preproc);

/* condition.c */

/* Reads the expression of an #if or #elif. A faulty one counts as true. */
bool evaluate_condition(struct preproc *preproc);

/* pragmas.c */

void obey_pragma(struct preproc *preproc);

/* print.c */

/* Passes a pragma on to the printed text, if there is any. "start" follows the word "pragma". */
void print_pragma(struct preproc *preproc, char *start, bool at_top);
void append_file_name(struct preproc *preproc, struct buffer *text, const char *name);

#endif /* HLSL_PREPROC_PREPROC_PRIVATE_H */
