/* D3DPreprocess, macros from the caller, and the names in messages. */

#include "utils.h"

static void test_text(void)
{
    struct outcome o = preprocess("#define TWICE(x) x + x\nTWICE(a.b) // comment\n", NULL, NULL, NULL);
    const char *text = blob_text(o.output);

    ok(strstr(text, "a . b + a . b \n") && strstr(text, "<memory>"), "Got \"%s\".\n", text);
    ok(o.output && ID3D10Blob_GetBufferSize(o.output) == strlen(text) + 1, "The terminator is not counted.\n");
    check_tokens(o, "a.b+a.b");

    check_outcome(preprocess("#if 1\n", NULL, NULL, NULL), S_OK, "error X1502: ");
    check_tokens(preprocess("", NULL, NULL, NULL), "");
    o.hr = D3DPreprocess("one two", 3, NULL, NULL, NULL, &o.output, &o.messages);
    check_tokens(o, "one");
}

static void test_defines(void)
{
    static const D3D_SHADER_MACRO defines[] = {
            {"A", "1"}, {"EMPTY", NULL}, {"", "skipped"}, {"B", "A + 2"}, {NULL, "end"}, {"C", "3"}, {NULL, NULL}};
    static const D3D_SHADER_MACRO repeated[] = {{"A", "1"}, {"A", "2"}, {NULL, NULL}};

    check_tokens(preprocess("A [EMPTY] B C", NULL, defines, NULL), "1[]1+2C");
    check_outcome(preprocess("A", NULL, repeated, NULL), S_OK, "warning X1519: ");
}

static void test_names(void)
{
    struct outcome o = preprocess("__FILE__", "folder/shader.hlsl", NULL, NULL);

    ok(strstr(blob_text(o.output), "shader.hlsl\" ") && strstr(blob_text(o.output), ":\\"), "Got \"%s\".\n",
            blob_text(o.output));
    check_outcome(o, S_OK, NULL);

    check_outcome(preprocess("\n#error stop\n", "a/../b/c.hlsl", NULL, NULL), E_FAIL, absolute("b\\c.hlsl(2,"));
    check_outcome(preprocess("#error stop\n", "Q:\\x.hlsl", NULL, NULL), E_FAIL, "Q:\\x.hlsl(1,");
    check_outcome(preprocess("#error stop\n", NULL, NULL, NULL), E_FAIL, absolute("<memory>(1,"));

    o = preprocess("#line 40 \"c.hlsl\"\n#error stop\n", "c.hlsl", NULL, NULL);
    ok(!strncmp(blob_text(o.messages), "c.hlsl(40,", 10), "Got \"%s\".\n", blob_text(o.messages));
    check_outcome(o, E_FAIL, "): error: stop");
}

START_TEST(preprocess)
{
    test_text();
    test_defines();
    test_names();
}
