/* The preprocessor: source text in, tokens out, in one scan. */

#ifndef HLSL_PREPROC_PREPROC_H
#define HLSL_PREPROC_PREPROC_H

#include "base/diagnostics.h"
#include "base/names.h"

/* A one-character punctuator is its own character code. */
enum token_kind
{
    TOKEN_END = 0,
    TOKEN_NAME = 128,
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_STRING,
    TOKEN_INCREMENT,
    TOKEN_DECREMENT,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_SCOPE,
    TOKEN_ADD_ASSIGN,
    TOKEN_SUBTRACT_ASSIGN,
    TOKEN_MULTIPLY_ASSIGN,
    TOKEN_DIVIDE_ASSIGN,
    TOKEN_MODULO_ASSIGN,
    TOKEN_AND_ASSIGN,
    TOKEN_OR_ASSIGN,
    TOKEN_XOR_ASSIGN,
    TOKEN_SHIFT_LEFT_ASSIGN,
    TOKEN_SHIFT_RIGHT_ASSIGN,
    TOKEN_INVALID, /* Text that is no token. Only the parser objects to it. */
    TOKEN_KIND_COUNT,
};

struct token
{
    uint8_t kind;
    uint8_t flags; /* The preprocessor's own. */
    source_span span; /* For a token from a macro, that of the outermost invocation. */
    uint32_t length;
    union
    {
        struct name *name; /* TOKEN_NAME */
        const char *text; /* Any other: the spelling, not terminated, which lives as long as the arena. */
    };
};

enum literal_suffix
{
    SUFFIX_UNSIGNED = 1, /* u */
    SUFFIX_LONG = 2, /* l */
    SUFFIX_FLOAT = 4, /* f */
    SUFFIX_HALF = 8, /* h */
};

/* The values of literal tokens. Character constants are TOKEN_INTEGER. An integer has 32 bits: a larger one is cut
 * if it has a suffix, and is an error if not. */
uint64_t token_integer(struct diagnostics *diagnostics, const struct token *token, unsigned int *suffix);
double token_float(struct diagnostics *diagnostics, const struct token *token, unsigned int *suffix);
/* Appends the characters between the quotes, with escapes replaced. */
void token_string(const struct token *token, struct buffer *text);

struct preproc_define
{
    const char *name, *value;
};

struct preproc_file
{
    const void *data;
    size_t size;
};

/* The callbacks may not abandon the job. */
struct preproc_includer
{
    /* "parent" is the data of the including file, NULL for the main source. */
    bool (*open)(void *context, const char *name, bool system, const void *parent, struct preproc_file *file);
    void (*close)(void *context, const struct preproc_file *file);
    void *context;
};

struct preproc_input
{
    const char *name;
    struct preproc_file file;
    const struct preproc_define *defines;
    size_t define_count;
    const struct preproc_includer *includer; /* May be NULL. */
};

enum preproc_matrix_order
{
    PREPROC_ORDER_UNSET,
    PREPROC_ORDER_ROW_MAJOR,
    PREPROC_ORDER_COLUMN_MAJOR,
};

struct preproc;

/* Reads nothing yet, so that the caller holds the result before anything can need closing. */
struct preproc *preproc_create(struct diagnostics *diagnostics, struct name_table *names);
void preproc_start(struct preproc *preproc, const struct preproc_input *input);

/* The next token, with directives obeyed and macros expanded. TOKEN_END repeats. */
void preproc_next(struct preproc *preproc, struct token *token);

/* What the last "#pragma pack_matrix" so far asked for. */
enum preproc_matrix_order preproc_matrix_order(const struct preproc *preproc);

/* "#pragma def(profile, register, x, y, z, w)". */
struct preproc_constant
{
    source_span span;
    const struct name *profile, *reg;
    double values[4];
};

/* Those so far, in source order. */
const struct preproc_constant *preproc_constants(const struct preproc *preproc, uint32_t *count);

/* Instead of preproc_next(): the whole output as text, laid out as D3DPreprocess does. Of the errors, only #error,
 * a failed #include, an empty condition and a passed limit abandon the job. */
void preproc_print(struct preproc *preproc, struct buffer *text);

/* Closes the included files that are still open, innermost first. Call it after an abandoned job too. */
void preproc_close(struct preproc *preproc);

#endif /* HLSL_PREPROC_PREPROC_H */
