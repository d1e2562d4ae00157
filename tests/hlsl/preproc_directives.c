#include "preproc_job.h"

static const char *const files[][2] = {
        {"outer.h", "\xef\xbb\xbf#include <dir\\inner.h>\nouter __LINE__"},
        {"dir\\inner.h", "#define INNER 7\n__FILE__"},
        {"open.h", "#if 1\n"},
        {"close.h", "#endif\n"},
        {"self.h", "#include \"self.h\""},
        {"null.h", NULL},
};
static unsigned int open_files;

static const char *name_of(const void *data)
{
    for (size_t i = 0; data && i < COUNT_OF(files); ++i)
    {
        if (files[i][1] == data)
            return files[i][0];
    }
    return "main";
}

static bool open_file(void *context, const char *name, bool system, const void *parent, struct preproc_file *file)
{
    if (context)
        buffer_printf(context, "[%s%s from %s] ", system ? "system " : "", name, name_of(parent));
    for (size_t i = 0; i < COUNT_OF(files); ++i)
    {
        if (strcmp(files[i][0], name) != 0)
            continue;
        *file = (struct preproc_file){files[i][1], files[i][1] ? strlen(files[i][1]) : 0};
        open_files += file->data != NULL;
        return true;
    }
    return false;
}

static void close_file(void *context, const struct preproc_file *file)
{
    if (context)
        buffer_printf(context, "[close %s] ", name_of(file->data));
    --open_files;
}

static const char *run_with_files(const char *source, bool logged, void (*work)(void))
{
    struct preproc_includer includer = {open_file, close_file, logged ? &job.outcome : NULL};
    struct preproc_input input = input_of(source);
    const char *outcome;

    input.includer = &includer;
    outcome = run_job(&input, work);
    CHECK(!open_files);
    return outcome;
}

static void print(void)
{
    preproc_print(job.preproc, &job.outcome);
}

#define CHECK_HOLDS(condition) CHECK_TOKENS("#define TWO 2\n#if " condition "\nyes\n#else\nno\n#endif", "yes")

static void test_conditions(void)
{
    CHECK_HOLDS("1 + TWO * 3 == 7 && (1 + TWO) * 3 == 9 && 9 - 4 - 3 == TWO && 12 / TWO / 3 == TWO");
    CHECK_HOLDS("-1 > 0 && -1 == 0xffffffff && - -3 == +3 && !0 == 1 && !5 == 0");
    CHECK_HOLDS("(1 | 3 ^ 6 & 5) == 7 && 1 <= 1 && 1 >= 1 && 1 < 2 && 1 != 2 && (1 || 0 && 0)");
    CHECK_HOLDS("(1 ? 5 : 0 ? 6 : 7) == 5 && (1 ? (0 ? 5 : 6) : 7) == 6 && (0 || 0 ? 1 : 2 + 1) == 3");
    CHECK_HOLDS("defined TWO && defined(D3DX) && !defined(__LINE__) && !OTHER && !true && 'a' == 97");
    CHECK_HOLDS("((((((((((((((((((((1)))))))))))))))))))) /* a\n b */ + \\\n 1");
    CHECK_TOKENS("#define HAS(x) x > 1\n#define D defined(HAS)\n#if HAS(2) && D\nyes\n#endif", "yes");

    CHECK_TOKENS("#if 1 << 1\n#endif", "f(1):X1500");
    CHECK_TOKENS("#if (1\n#endif", "f(1):X1500");
    CHECK_TOKENS("#if 1 ? 2\n#endif", "f(1):X1500");
    CHECK_TOKENS("#if 1 ? 2 ? 3 : 4 : 5\n#endif", "f(1):X1500");
    CHECK_TOKENS("#if 1.0\n#endif", "f(1):X1500");
    CHECK_TOKENS("#if 1\n#elif 0 && 1 / 0\n#endif", "f(2):X1503");
    CHECK_TOKENS("#define E\n#if E\n#endif", "f(2):X1518");
    CHECK_TOKENS("#define F(x) x\n#if F == 1\n#endif", "f(2):X1518");
}

static void test_conditionals(void)
{
    CHECK_TOKENS("#ifdef A\na\n#elif 0\nb\n#elif 1\nc\n#elif 1\nd\n#else\ne\n#endif\n#ifndef A\nf\n#endif", "c f");
    CHECK_TOKENS("#if 0\n#if (\n#else\n#endif\n#what\n#error \"\nit's @\n /**/ # /**/ else x\na\n#endif", "a");
    CHECK_TOKENS("#if 0\n/*\n#endif */ \"/*\" '\"' x \\\n#endif\nx #endif\n// \\\n#endif\n#endif\na", "a");
    CHECK_TOKENS("#if 1\na\n", "a f(3):X1502");
    CHECK_TOKENS("#if 0\na", "f(2):X1502");
    CHECK_TOKENS("#elif 1", "f(1):X1508");
    CHECK_TOKENS("#else", "f(1):X1509");
    CHECK_TOKENS("#endif", "f(1):X1510");
    CHECK_TOKENS("#if 1\n#else\n#elif 1\n#endif", "f(3):X1513");
    CHECK_TOKENS("#if 0\n#else\n#else\n#endif", "f(3):X1514");
    CHECK_TOKENS("#if 1\n#endif A", "f(2):X1500");
}

static void test_includes(void)
{
    CHECK_TEXT(run_with_files("#include \"outer.h\" // x\nINNER __LINE__", true, list_tokens),
            "[outer.h from main] [system dir\\inner.h from outer.h] \"dir\\\\inner.h\" [close dir\\inner.h] outer 2 "
            "[close outer.h] 7 2");
    CHECK_TEXT(run_with_files("#include <null.h>\na", true, list_tokens), "[system null.h from main] a");
    CHECK_TEXT(run_with_files("#include <absent.h>", false, list_tokens), "f(1):X1507");
    CHECK_TEXT(run_with_files("#include <open.h>\n#endif", false, list_tokens), "open.h(2):X1502");
    CHECK_TEXT(run_with_files("#if 1\n#include <close.h>", false, list_tokens), "close.h(1):X1510");
    CHECK_TEXT(run_with_files("#include <self.h>", false, list_tokens), "self.h(1):X1506");
    CHECK_TOKENS("#include \"a.h\"", "f(1):X1505");
    CHECK_TOKENS("#define A \"a.h\"\n#include A", "f(2):X1500");
}

static void test_other_directives(void)
{
    const struct preproc_constant *constants;
    uint32_t count;

    CHECK_TOKENS("#line 0\n__LINE__\n#line 7 \"g\"\n\n__FILE__\n#version 3", "0 \"g\" g(9):X1504");
    CHECK_TOKENS("#\n", "f(1):X1500");
    CHECK_TOKENS("#error it's \\\r\nover\r\n", "f(1):");
    CHECK_TEXT(buffer_string(&job.diagnostics.text), "f(1,2-6): error: it's over\n");

    CHECK_TOKENS("#pragma once\n#pragma\n#pragma warning(push)\na", "a f(1):X3568");
    CHECK_TOKENS("#pragma warning(disable : 1 3568; once : 2)\n#pragma x\n#pragma warning(default : 3568)\n#pragma y",
            "f(4):X3568");
    CHECK_TOKENS("#pragma warning(disable : 3568;)\n#pragma x", "f(2):X3568");
    CHECK_TOKENS("#pragma warning(error : 3568)\n#pragma x\na", "f(2):X3568");
    run_source("#define B \"b\"\n#pragma message(\"a\" B)", list_tokens);
    CHECK_TEXT(buffer_string(&job.diagnostics.text), "ab\n");

    CHECK_TOKENS("#pragma pack_matrix(row_major)\n#pragma pack_matrix(column_major) x", "");
    CHECK(preproc_matrix_order(job.preproc) == PREPROC_ORDER_ROW_MAJOR);
    CHECK_TOKENS("#pragma def(vs, c3, 1, -2.5, 0, 4)\n#pragma def(vs, c4, 1)", "");
    constants = preproc_constants(job.preproc, &count);
    CHECK(count == 1 && !strcmp(constants->reg->text, "c3") && constants->values[1] == -2.5);
}

static void test_printing(void)
{
    CHECK_TEXT(run_source("", print), "");
    CHECK_TEXT(run_source("a::b{\nc.d/**/;\n\n}\n\n\ne", print),
            "#line 1 \"f\"\na::b { \n    c . d ; \n\n} \n\n#line 7\ne \n");
    CHECK_TEXT(run_source("a\n#pragma pack_matrix( row_major )\nb\n#pragma warning(once:1 2)", print),
            "#pragma warning(once:1 2)\n#line 1 \"f\"\na \n#pragma pack_matrix(row_major)\nb \n");
    CHECK_TEXT(run_with_files("#include <dir\\inner.h>\na", false, print),
            "#line 1 \"f\"\n\n#line 2 \"dir\\\\inner.h\"\n\"dir\\\\inner.h\" \n\n#line 2 \"f\"\na \n");
    CHECK_TEXT(run_source("#define F(a) a\n#endif x\nF(1, 2) b F(c", print),
            "#line 1 \"f\"\n\n\nF b F \nf(2):X1510 f(3):X1516 f(3):X1515");
}

int main(void)
{
    test_conditions();
    test_conditionals();
    test_includes();
    test_other_directives();
    test_printing();
    return unit_report();
}
