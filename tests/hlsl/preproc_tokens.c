#include <math.h>

#include "preproc_job.h"

static struct token first;
static unsigned int suffix;
static double number;

static void read_literal(void)
{
    preproc_next(job.preproc, &first);
    if (first.kind == TOKEN_INTEGER)
        number = (double)token_integer(&job.diagnostics, &first, &suffix);
    else if (first.kind == TOKEN_FLOAT)
        number = token_float(&job.diagnostics, &first, &suffix);
    else if (first.kind == TOKEN_STRING)
        token_string(&first, &job.outcome);
}

static bool is_literal(const char *source, enum token_kind kind, double value, unsigned int expected_suffix)
{
    return !*run_source(source, read_literal) && first.kind == kind && first.length == strlen(source)
            && (isnan(value) ? isnan(number) : number == value) && suffix == expected_suffix;
}

static void list_places(void)
{
    struct token token;

    for (preproc_next(job.preproc, &token); token.kind != TOKEN_END; preproc_next(job.preproc, &token))
    {
        struct source_position at = source_map_locate(&job.diagnostics.sources, token.span);

        buffer_printf(&job.outcome, "%u:%u-%u ", at.line, at.column, at.last_column);
    }
}

static void list_kinds(void)
{
    struct token token;

    for (preproc_next(job.preproc, &token); token.kind != TOKEN_END; preproc_next(job.preproc, &token))
        buffer_char(&job.outcome, token.kind == TOKEN_NAME ? 'n' : token.kind == TOKEN_INVALID ? '?' : '.');
    preproc_next(job.preproc, &token);
    CHECK(token.kind == TOKEN_END);
}

static void test_splitting(void)
{
    CHECK_TOKENS("", "");
    CHECK_TOKENS("a+++b<<=c>>d&&=e", "a ++ + b <<= c >> d && = e");
    CHECK_TOKENS("0.5.xx 2.f.y 3.zz 4..w 7f 2e+ 0x 0X2 078", "0.5 . xx 2.f . y 3. zz 4. . w 7 f 2 e + 0 x 0 X2 07 8");
    CHECK_TOKENS("0xe+1 2.#INF 1.#INF0", "0xe + 1 2. # INF 1.#INF 0");
    CHECK_TOKENS("a::b::c ::d e ::", "a :: b :: c :: d e ::");
    CHECK_TEXT(run_source("a::b @ $ # ## \x1a \xc3\xa9 'xy' ;", list_kinds), "n.n???????n?.");
    CHECK_TOKENS("asm { ps.1.1 ; don't\n mul_x2 r0, 1-t0 }", "asm { ps .1 .1 ; don ' t mul_x2 r0 , 1 - t0 }");
}

static void test_blanks(void)
{
    static const char nuls[] = "a /* \0 */ b // \0 x\nc\0d";
    struct preproc_input input = {.name = "f", .file = {nuls, sizeof(nuls)}};

    CHECK_TOKENS("a/**/b/*/ x */c/***/d//x\ne/ /f//", "a b c d e / / f");
    CHECK_TOKENS("a // x \\\r\n y \\\n z\r\nb // \\ \nc", "a b c");
    CHECK_TOKENS("a\\\nb\\\r\nc \\ \n", "a b c \\");
    CHECK_TOKENS("\t\v\f                                   \r\n                a", "a");
    CHECK_TOKENS("\xef\xbb\xbf#define A 1\nA /* \x83\x5c */", "1");
    CHECK_TOKENS("a /* b\n\n", "a f(3):X1001");
    CHECK_TOKENS("\n\"a\nb\"", "f(2):X1005");
    CHECK_TOKENS("\"a", "f(1):X1006");
    CHECK_TEXT(run_job(&input, list_tokens), "a b c");
    CHECK_TEXT(run_source("ab\r\n  1.5 \\\n+=\n#define LONG(x) x y\n LONG(\nz)", list_places),
            "1:1-2 2:3-5 3:1-2 5:2-5 5:2-5");
}

static void test_literals(void)
{
    CHECK(is_literal("0", TOKEN_INTEGER, 0, 0));
    CHECK(is_literal("0u", TOKEN_INTEGER, 0, SUFFIX_UNSIGNED));
    CHECK(is_literal("4294967295", TOKEN_INTEGER, 4294967295.0, 0));
    CHECK(is_literal("4294967298L", TOKEN_INTEGER, 2, SUFFIX_LONG));
    CHECK(is_literal("0x1fFlU", TOKEN_INTEGER, 511, SUFFIX_UNSIGNED | SUFFIX_LONG));
    CHECK(is_literal("0755", TOKEN_INTEGER, 493, 0));
    CHECK(is_literal("'z'", TOKEN_INTEGER, 122, 0));
    CHECK(is_literal("'\\t'", TOKEN_INTEGER, 9, 0));
    CHECK(is_literal("'\\''", TOKEN_INTEGER, 39, 0));
    CHECK(is_literal("'\\377'", TOKEN_INTEGER, 255, 0));
    CHECK(is_literal("'\\x20'", TOKEN_INTEGER, 32, 0));
    CHECK_TEXT(run_source("4294967296", read_literal), "f(1):X3000");
    CHECK_TEXT(run_source("1ui64", read_literal), "f(1):X3000");
    CHECK_TEXT(run_source("0x10000000000000000u", read_literal), "f(1):X1002");
    CHECK_TEXT(run_source("18446744073709551616", read_literal), "f(1):X1004");

    CHECK(is_literal("09.", TOKEN_FLOAT, 9, 0));
    CHECK(is_literal(".1F", TOKEN_FLOAT, 0.1, SUFFIX_FLOAT));
    CHECK(is_literal("25e-1h", TOKEN_FLOAT, 2.5, SUFFIX_HALF));
    CHECK(is_literal("1.E+2l", TOKEN_FLOAT, 100, SUFFIX_LONG));
    CHECK(is_literal("1.#INF", TOKEN_FLOAT, INFINITY, 0));
    CHECK(is_literal("1.#INFf", TOKEN_FLOAT, INFINITY, SUFFIX_FLOAT));
    CHECK(is_literal("1.#QNAN", TOKEN_FLOAT, NAN, 0) && !signbit(number));
    CHECK(is_literal("1.#IND", TOKEN_FLOAT, NAN, 0) && signbit(number));

    CHECK_TEXT(run_source("\"a\\tb\\\"\\\\\\x41\\1021\\q\\\r\nc//\"", read_literal), "a\tb\"\\AB1qc//");
}

int main(void)
{
    test_splitting();
    test_blanks();
    test_literals();
    return unit_report();
}
