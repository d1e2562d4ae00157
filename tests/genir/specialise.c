#include "harness.h"

static void test_a_variable_becomes_a_phi(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES "@5 = local float\n"
                      "@6 = local int\n" FLOATS "%4 = variable @5\n"
                      "store #1 %4, %2.x\n"
                      "%5 = flt bool %2.y, %2.z\n"
                      "if %5\n"
                      "store #1 %4, %2.w\n"
                      "end_if\n"
                      "%6 = load float %4\n"
                      "store #1 %3, %6\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = flt bool %2.y, %2.z\n"
            "    if %4\n"
            "    else\n"
            "    end_if\n"
            "    %5 = phi float %2.w, %2.x\n"
            "    store #1 %3, %5\n");
}

static void test_a_dead_arm_is_skipped(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES FLOATS "if bool(0)\n"
                             "store #1 %3, %2.x\n"
                             "else\n"
                             "store #1 %3, %2.y\n"
                             "end_if\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    store #1 %3, %2.y\n");
}

static void test_an_early_return_becomes_an_else(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES "@5 = local float\n"
                      "@6 = local int\n"
                      "function callee\n"
                      "%1 = parameter pointer float\n"
                      "%2 = parameter float\n"
                      "%3 = flt bool %2, float(0)\n"
                      "if %3\n"
                      "store #1 %1, float(7)\n"
                      "return\n"
                      "end_if\n"
                      "%4 = fsqrt float %2\n"
                      "store #1 %1, %4\n" FLOATS "%4 = variable @5\n"
                      "call #0 %4, %2.x\n"
                      "%5 = load float %4\n"
                      "store #1 %3, %5\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = flt bool %2.x, float(0)\n"
            "    if %4\n"
            "    else\n"
            "        %5 = fsqrt float %2.x\n"
            "    end_if\n"
            "    %6 = phi float float(7), %5\n"
            "    store #1 %3, %6\n");
}

static void test_a_loop_of_plain_arithmetic_is_unrolled(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES "@5 = local float\n"
                      "@6 = local int\n" FLOATS "%4 = variable @5\n"
                      "%5 = variable @6\n"
                      "store #1 %4, %2.x\n"
                      "store #1 %5, int(0)\n"
                      "loop\n"
                      "%6 = load int %5\n"
                      "%7 = ige bool %6, int(3)\n"
                      "if %7\n"
                      "break\n"
                      "end_if\n"
                      "%8 = load float %4\n"
                      "%9 = fmul float %8, %2.y\n"
                      "%10 = ffrac float %9\n"
                      "store #1 %4, %10\n"
                      "%11 = iadd int %6, int(1)\n"
                      "store #1 %5, %11\n"
                      "end_loop\n"
                      "%12 = load float %4\n"
                      "store #1 %3, %12\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = fmul float %2.x, %2.y\n"
            "    %5 = ffrac float %4\n"
            "    %6 = fmul float %2.y, %5\n"
            "    %7 = ffrac float %6\n"
            "    %8 = fmul float %2.y, %7\n"
            "    %9 = ffrac float %8\n"
            "    store #1 %3, %9\n");
}

static void test_the_loop_attribute_keeps_it_rolled(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES "@5 = local float\n"
                      "@6 = local int\n" FLOATS "%4 = variable @5\n"
                      "%5 = variable @6\n"
                      "store #1 %4, %2.x\n"
                      "store #1 %5, int(0)\n"
                      "loop #1\n"
                      "%6 = load int %5\n"
                      "%7 = ige bool %6, int(3)\n"
                      "if %7\n"
                      "break\n"
                      "end_if\n"
                      "%8 = load float %4\n"
                      "%9 = fmul float %8, %2.y\n"
                      "%10 = ffrac float %9\n"
                      "store #1 %4, %10\n"
                      "%11 = iadd int %6, int(1)\n"
                      "store #1 %5, %11\n"
                      "end_loop\n"
                      "%12 = load float %4\n"
                      "store #1 %3, %12\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    loop #1\n"
            "        %4 = phi float %2.x, %8\n"
            "        %5 = phi int int(0), %9\n"
            "        %6 = ige bool %5, int(3)\n"
            "        if %6\n"
            "            break\n"
            "        else\n"
            "        end_if\n"
            "        %7 = fmul float %2.y, %4\n"
            "        %8 = ffrac float %7\n"
            "        %9 = iadd int %5, int(1)\n"
            "    end_loop\n"
            "    %10 = phi float %4\n"
            "    store #1 %3, %10\n");
}

static void test_a_constant_array_is_read_from_a_table(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES "@5 = local [2]int\n" INTS "%4 = variable @5\n"
                      "%5 = element %4, int(0)\n"
                      "store #1 %5, int(10)\n"
                      "%6 = element %4, int(1)\n"
                      "store #1 %6, int(20)\n"
                      "%7 = element %4, %2.x\n"
                      "%8 = load int %7\n"
                      "store #1 %3, %8\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load int4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = variable @3\n"
            "    %5 = element %4, %2.x\n"
            "    %6 = load int %5\n"
            "    store #1 %3, %6\n");
}

static void test_recursion_is_refused(void)
{
    const char *found = run_passes(SPECIALISE,
            "function main\n"
            "call #0\n");

    CHECK_TEXT(found, "error X3500: 'main' calls itself, directly or through other functions\n");
}

static void test_writing_back_stores_only_what_changed(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES "@5 = uniform object(7, 0, {int, int})\n" INTS "%4 = variable @5\n"
                      "%5 = item %4, %2.x\n"
                      "%6 = field #0 %5\n"
                      "%7 = field #1 %5\n"
                      "%8 = load int %6\n"
                      "%9 = load int %7\n"
                      "%10 = iadd int %8, %9\n"
                      "store #1 %6, %10\n"
                      "store #1 %7, %9\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load int4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = item %3, %2.x\n"
            "    %5 = field #0 %4\n"
            "    %6 = field #1 %4\n"
            "    %7 = load int %5\n"
            "    %8 = load int %6\n"
            "    %9 = iadd int %7, %8\n"
            "    store #1 %5, %9\n");
}

int main(void)
{
    test_a_variable_becomes_a_phi();
    test_a_dead_arm_is_skipped();
    test_an_early_return_becomes_an_else();
    test_a_loop_of_plain_arithmetic_is_unrolled();
    test_the_loop_attribute_keeps_it_rolled();
    test_a_constant_array_is_read_from_a_table();
    test_recursion_is_refused();
    test_writing_back_stores_only_what_changed();
    return finish();
}
