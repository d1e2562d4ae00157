#include "harness.h"

static void test_arithmetic_is_selected_and_narrowed(void)
{
    const char *found = run_passes(FLATTEN,
            VARIABLES FLOATS "%4 = flt bool %2.x, %2.y\n"
                             "if %4\n"
                             "%5 = fsin float2 %2.zw\n"
                             "else\n"
                             "end_if\n"
                             "%6 = phi float2 %5, %2.xy\n"
                             "store #1 %3, %6.y\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = flt bool %2.x, %2.y\n"
            "    %5 = fsin float %2.w\n"
            "    %6 = select float %4, %5, %2.y\n"
            "    store #1 %3, %6\n");
}

static void test_a_discard_takes_the_condition(void)
{
    const char *found = run_passes(FLATTEN,
            VARIABLES FLOATS "%4 = flt bool %2.x, %2.y\n"
                             "if %4\n"
                             "%5 = fsin float2 %2.zw\n"
                             "discard bool(-1)\n"
                             "else\n"
                             "end_if\n"
                             "%6 = phi float2 %5, %2.xy\n"
                             "store #1 %3, %6.y\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = flt bool %2.x, %2.y\n"
            "    %5 = fsin float %2.w\n"
            "    discard %4\n"
            "    %6 = select float %4, %5, %2.y\n"
            "    store #1 %3, %6\n");
}

static void test_the_branch_attribute_keeps_the_if(void)
{
    const char *found = run_passes(FLATTEN,
            VARIABLES FLOATS "%4 = flt bool %2.x, %2.y\n"
                             "if #1 %4\n"
                             "%5 = fsin float2 %2.zw\n"
                             "else\n"
                             "end_if\n"
                             "%6 = phi float2 %5, %2.xy\n"
                             "store #1 %3, %6.y\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = flt bool %2.x, %2.y\n"
            "    if #1 %4\n"
            "        %5 = fsin float %2.w\n"
            "    else\n"
            "    end_if\n"
            "    %6 = phi float %5, %2.y\n"
            "    store #1 %3, %6\n");
}

static void test_a_store_keeps_the_if(void)
{
    const char *found = run_passes(FLATTEN,
            VARIABLES FLOATS "%4 = flt bool %2.x, %2.y\n"
                             "if %4\n"
                             "%5 = fsin float2 %2.zw\n"
                             "store #2 %3, %5.x\n"
                             "else\n"
                             "end_if\n"
                             "%6 = phi float2 %5, %2.xy\n"
                             "store #1 %3, %6.y\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = flt bool %2.x, %2.y\n"
            "    if %4\n"
            "        %5 = fsin float2 %2.zw\n"
            "        store #2 %3, %5.x\n"
            "    else\n"
            "    end_if\n"
            "    %6 = phi float %5.y, %2.y\n"
            "    store #1 %3, %6\n");
}

int main(void)
{
    test_arithmetic_is_selected_and_narrowed();
    test_a_discard_takes_the_condition();
    test_the_branch_attribute_keeps_the_if();
    test_a_store_keeps_the_if();
    return finish();
}
