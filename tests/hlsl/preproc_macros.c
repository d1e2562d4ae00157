#include "preproc_job.h"

static void drain(void)
{
    struct token token;
    uint32_t count = 0;

    for (preproc_next(job.preproc, &token); token.kind != TOKEN_END; preproc_next(job.preproc, &token))
        ++count;
    buffer_printf(&job.outcome, "%u ", count);
}

static void test_definitions(void)
{
    static const struct preproc_define defines[] = {{"A", "1"}, {"", "x"}, {"E", NULL}, {"A", "2 + B"}, {"B", "b//c"}};
    struct preproc_input input = input_of("A E");

    CHECK_TOKENS("#define A 1 /* x\n */ + \\\n B // y\n#define B (2)\nA\n#undef B\nA", "1 + ( 2 ) 1 + B");
    CHECK_TOKENS("#define S \"//\" '\"' z\nS", "\"//\" '\"' z");
    CHECK_TOKENS("D3DX DIRECT3D D3DX_VERSION __FILE__\n__LINE__", "0xa2f \"f\" 2");
    CHECK_TOKENS("#define __LINE__ x\n#undef __FILE__\n__LINE__ __FILE__", "x \"f\"");
    CHECK_TOKENS("#define F(a) a+1.0\n#define F(b) b + 1.00\n#define F(b) a\nF(1)", "a f(3):X1519");
    CHECK_TOKENS("#define n::A 1\n#define B 2\nn::A n::B ::B B::n B", "1 n :: B :: B B :: n 2");
    CHECK_TOKENS("#define F() 1", "f(1):X1500");
    CHECK_TOKENS("#define F(...) 1", "f(1):X1500");
    CHECK_TOKENS("#define F(a, a) 1", "f(1):X1511");
    CHECK_TOKENS("#define::A 1", "f(1):X1504");
    CHECK_TOKENS("#define defined", "f(1):X1500");

    input.defines = defines;
    input.define_count = COUNT_OF(defines);
    CHECK_TEXT(run_job(&input, list_tokens), "2 + b f(1):X1519");
}

static void test_arguments(void)
{
    CHECK_TOKENS("#define F(a, b) b a\nF((1, 2), [3, {4, 5}])", "[ 3 , { 4 , 5 } ] ( 1 , 2 )");
    CHECK_TOKENS("#define F(a) <a>\nF \t(F(\n1)) F\n(2) F/**/(3) F", "< < 1 > > F ( 2 ) F ( 3 ) F");
    CHECK_TOKENS("#define F(a) <a>\n#define G F\n#define OPEN F(\nG(1) OPEN 2)", "< 1 > < 2 >");
    CHECK_TOKENS("#define PAIR 1, 2\n#define F(a, b) b a\nF(PAIR)", "2 1");
    CHECK_TOKENS("#define F(a) a\nF(\n#if F(0)\nno\n#else\nyes\n#endif\n)", "yes");
    CHECK_TOKENS("#define F(a) a __LINE__\nF(\n__LINE__\n)", "3 4");
    CHECK_TOKENS("#define F(a, b) a\n\nF(1)", "f(3):X1516");
    CHECK_TOKENS("#define F(a, b) a\nF(1, )", "f(2):X1516");
    CHECK_TOKENS("#define F(a) a\nF((1)\n", "f(2):X1515");
}

static void test_operators(void)
{
    CHECK_TOKENS("#define N 4\n#define J(a, b) a##b\nJ(float, N) J(+, =) J(p q, r s) J(1, x)", "float4 += p qr s 1 x");
    CHECK_TOKENS("#define AB done\n#define J(a) A ## a 1##a##5 Texture##2D\nJ(B) J(e)",
            "done 1 B5 Texture2D Ae 1e5 Texture2D");
    CHECK_TOKENS(
            "#define N 4\n#define Q(a) #a\nQ( x+y  \"\\n\" ) Q(N) Q(-N.)", "\"x+y \\\"\\\\n\\\"\" \"4\" \"- 4 .\"");
    CHECK_TOKENS("#define P p ## q\n#define F(a) x a\nF(P) F(## y) F(y ##) F(a ## ## b)", "x pq xy x y ## x ab");
    CHECK_TOKENS("#define C(a) #@a\nC(x)", "'x'");
    CHECK_TOKENS("#define A x ## y #z\nA", "x ## y # z");
}

static void test_cycles(void)
{
    CHECK_TOKENS("#define A (A + 1)\n#define B A b\nA B", "A B");
    CHECK_TOKENS("#define F(x) G(x)\n#define G(x) F\nF(1)\n#undef G\nF(1)", "F ( 1 ) G ( 1 )");
    CHECK_TOKENS("#define F(x) <x>\nF(1)\n#define x F\nF(1)", "< 1 > F ( 1 )");
    CHECK_TOKENS("#define A A\n#ifdef A\na\n#elif !defined A\nb\n#endif\n#define A 1\nA", "b 1 f(7):X1519");
    CHECK_TOKENS("#define A 1\n#define B A A\n#define C B A B\nC", "1 1 1 1 1");
}

static void test_limits(void)
{
    static struct arena arena;
    struct buffer chain = {.arena = &arena}, nest = {.arena = &arena}, doubling = {.arena = &arena};

    for (unsigned int i = 0; i < 20000; ++i)
        buffer_printf(&chain, "#define M%u M%u x\n", i, i + 1);
    buffer_text(&chain, "M0");
    CHECK_TEXT(run_source(buffer_string(&chain), drain), "20001");

    buffer_text(&nest, "#define F(x) x\n");
    for (unsigned int i = 0; i < 40001; ++i)
        buffer_text(&nest, i < 20000 ? "F(" : i == 20000 ? "x" : ")");
    CHECK_TEXT(run_source(buffer_string(&nest), drain), "1");

    for (unsigned int i = 0; i < 40; ++i)
        buffer_printf(&doubling, "#define M%u M%u M%u\n", i, i + 1, i + 1);
    buffer_text(&doubling, "M0");
    CHECK_TEXT(run_source(buffer_string(&doubling), drain), "f(41):");
    CHECK_TEXT(run_source("#define J(a, b) a##b\n#define AB J(A, B)\nAB", drain), "f(3):");
}

int main(void)
{
    test_definitions();
    test_arguments();
    test_operators();
    test_cycles();
    test_limits();
    return unit_report();
}
