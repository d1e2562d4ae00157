/* The spellings of tokens. Flex only matches, at the place that scan.c gives it. */

%top{
#include "hlsl/preproc/preproc_private.h"
}

%option reentrant prefix="hlsl_scan_" 8bit full ecs never-interactive nodefault nounistd warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree

%{
#define YY_DECL static inline __attribute__((always_inline)) int match(yyscan_t yyscanner)
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, __builtin_unreachable())
#define YY_INPUT(buffer, result, size) ((result) = 0)

/* Flex's own version ends the token with a NUL, but the text must stay whole. */
#undef YY_DO_BEFORE_ACTION
#define YY_DO_BEFORE_ACTION yyg->yytext_ptr = yy_bp, yyg->yy_c_buf_p = yy_cp, yyg->yy_hold_char = *yy_cp
%}

NAME            [A-Za-z_][A-Za-z0-9_]*
SCOPE_STEP      "::"[A-Za-z0-9_]+
EXPONENT        [eE][+-]?[0-9]+
FLOAT           ([0-9]+"."[0-9]*|"."[0-9]+){EXPONENT}?|[0-9]+{EXPONENT}|"1.#"(INF|IND|QNAN|SNAN)
INTEGER         [1-9][0-9]*|0[0-7]*|0x[0-9A-Fa-f]+
INTEGER_SUFFIX  [uU][lL]?|[lL][uU]?|[uU]?[iI]64
CHARACTER       [^\\\n\0]|\\[^\n\0]|\\[0-7]{1,3}|\\x[0-9A-Fa-f]+
STRING_START    \"([^"\\\n\0]|\\[^\0]|\\\r\n)*

%%

{NAME}                          return TOKEN_NAME;
[-+*/%&|^~!<>=?:;,.(){}\[\]]    return *yytext;
{FLOAT}[fFhHlL]?                return TOKEN_FLOAT;
{INTEGER}{INTEGER_SUFFIX}?      |
'{CHARACTER}'                   return TOKEN_INTEGER;
{STRING_START}\"                return TOKEN_STRING;
{STRING_START}                  return OPEN_STRING;
{NAME}{SCOPE_STEP}+             |
"::"{NAME}{SCOPE_STEP}*         return TOKEN_QUALIFIED;

"++"    return TOKEN_INCREMENT;
"--"    return TOKEN_DECREMENT;
"&&"    return TOKEN_AND;
"||"    return TOKEN_OR;
"=="    return TOKEN_EQUAL;
"!="    return TOKEN_NOT_EQUAL;
"<="    return TOKEN_LESS_EQUAL;
">="    return TOKEN_GREATER_EQUAL;
"<<"    return TOKEN_SHIFT_LEFT;
">>"    return TOKEN_SHIFT_RIGHT;
"::"    return TOKEN_SCOPE;
"+="    return TOKEN_ADD_ASSIGN;
"-="    return TOKEN_SUBTRACT_ASSIGN;
"*="    return TOKEN_MULTIPLY_ASSIGN;
"/="    return TOKEN_DIVIDE_ASSIGN;
"%="    return TOKEN_MODULO_ASSIGN;
"&="    return TOKEN_AND_ASSIGN;
"|="    return TOKEN_OR_ASSIGN;
"^="    return TOKEN_XOR_ASSIGN;
"<<="   return TOKEN_SHIFT_LEFT_ASSIGN;
">>="   return TOKEN_SHIFT_RIGHT_ASSIGN;
"#"     return TOKEN_HASH;
"#@"    return TOKEN_HASH_AT;
"##"    return TOKEN_PASTE;

"..."|"->"|[\x80-\xff]+|.|\n    return TOKEN_INVALID;

%%

/* scan_create_flex() gives flex all the memory that it will use. */
void *yyalloc(yy_size_t size, yyscan_t scanner)
{
    (void)size, (void)scanner;
    return NULL;
}

void *yyrealloc(void *memory, yy_size_t size, yyscan_t scanner)
{
    (void)memory;
    return yyalloc(size, scanner);
}

void yyfree(void *memory, yyscan_t scanner)
{
    (void)memory, (void)scanner;
}

struct flex
{
    struct yyguts_t guts;
    struct yy_buffer_state buffer, *stack;
};

void *scan_create_flex(struct arena *arena)
{
    struct flex *flex = ARENA_NEW(arena, struct flex);

    /* With its buffer's end above every text, flex takes a NUL for a character, which no token holds. */
    flex->buffer.yy_ch_buf = (char *)UINTPTR_MAX;
    flex->stack = &flex->buffer;
    flex->guts.yy_buffer_stack = &flex->stack;
    flex->guts.yy_init = flex->guts.yy_start = 1;
    return flex;
}

int scan_match(void *flex, char **at)
{
    struct yyguts_t *guts = flex;
    int kind;

    guts->yy_c_buf_p = *at;
    guts->yy_hold_char = **at;
    kind = match(guts);
    *at = guts->yy_c_buf_p;
    return kind;
}
