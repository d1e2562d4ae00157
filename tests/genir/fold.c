#include "harness.h"

static void test_constants_are_regrouped(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES FLOATS "%4 = fmul float4 %2, float(2, 2, 2, 2)\n"
                             "%5 = fdiv float4 %4, float(8, 8, 4, 4)\n"
                             "store #15 %3, %5\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = fmul float4 %2, float(0.25, 0.25, 0.5, 0.5)\n"
            "    store #15 %3, %4\n");
}

static void test_a_product_with_zero_drops_its_operand(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES FLOATS "%4 = fmul float2 %2.xy, float(0, 3)\n"
                             "store #3 %3, %4\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = fmul float %2.y, float(3)\n"
            "    %5 = vec float2 float(0), %4\n"
            "    store #3 %3, %5\n");
}

static void test_exact_mode_keeps_that_product(void)
{
    const char *found = run_passes(SPECIALISE | EXACT,
            VARIABLES FLOATS "%4 = fmul float %2.x, float(0)\n"
                             "store #1 %3, %4\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = fmul float %2.x, float(0)\n"
            "    store #1 %3, %4\n");
}

static void test_swizzled_forms_share_one_operation(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES FLOATS "%4 = fadd float2 %2.xy, %2.zw\n"
                             "%5 = fadd float2 %2.yx, %2.wz\n"
                             "%6 = fmul float2 %4, %5\n"
                             "store #3 %3, %6\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = fadd float2 %2.xy, %2.zw\n"
            "    %5 = fmul float2 %4, %4.yx\n"
            "    store #3 %3, %5.yx\n");
}

static void test_a_sum_of_products_is_a_dot_product(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES FLOATS "%4 = fmul float2 %2.xy, %2.zw\n"
                             "%5 = fadd float %4.x, %4.y\n"
                             "store #1 %3, %5\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = fdot float %2.xy, %2.zw\n"
            "    store #1 %3, %4\n");
}

static void test_a_clamp_to_one_saturates(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES FLOATS "%4 = fmax float %2.x, float(0)\n"
                             "%5 = fmin float %4, float(1)\n"
                             "store #1 %3, %5\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = fsat float %2.x\n"
            "    store #1 %3, %4\n");
}

static void test_ranges_settle_a_comparison(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES FLOATS "%4 = fsat float %2.x\n"
                             "%5 = flt bool float(2), %4\n"
                             "%6 = select float %5, %2.y, %2.z\n"
                             "store #1 %3, %6\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load float4 %1\n"
            "    %3 = variable @2\n"
            "    store #1 %3, %2.z\n");
}

static void test_known_bits_settle_a_mask(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES INTS "%4 = shl int %2.x, int(1)\n"
                           "%5 = and int %4, int(1)\n"
                           "store #1 %3, %5\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    store #1 %1, int(0)\n");
}

static void test_division_by_a_power_of_two_shifts(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES INTS "%4 = udiv int2 %2.xy, int(4, 16)\n"
                           "store #3 %3, %4\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load int4 %1\n"
            "    %3 = variable @2\n"
            "    %4 = ushr int2 %2.xy, int(2, 4)\n"
            "    store #3 %3, %4\n");
}

static void test_constants_follow_direct3d(void)
{
    const char *found = run_passes(SPECIALISE,
            VARIABLES INTS "%4 = udiv int int(1), int(0)\n"
                           "%5 = shl int int(1), int(33)\n"
                           "%6 = f2i int float(0x7fc00000)\n"
                           "%7 = f2h int float(-1.5)\n"
                           "%8 = vec int4 %4, %5, %6, %7\n"
                           "store #15 %3, %8\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    store #15 %1, int(-1, 2, 0, 48640)\n");
}

int main(void)
{
    test_constants_are_regrouped();
    test_a_product_with_zero_drops_its_operand();
    test_exact_mode_keeps_that_product();
    test_swizzled_forms_share_one_operation();
    test_a_sum_of_products_is_a_dot_product();
    test_a_clamp_to_one_saturates();
    test_ranges_settle_a_comparison();
    test_known_bits_settle_a_mask();
    test_division_by_a_power_of_two_shifts();
    test_constants_follow_direct3d();
    return finish();
}
