#include "harness.h"

static void test_a_loop_prints_as_it_was_written(void)
{
    const char *found = run_passes(0,
            VARIABLES INTS "loop\n"
                           "%4 = phi int2 int(0, -1), %6\n"
                           "%5 = ilt bool %2.x, %4.y\n"
                           "if %5\n"
                           "break\n"
                           "else\n"
                           "end_if\n"
                           "%6 = iadd int2 %4.yx, %2.zz\n"
                           "end_loop\n"
                           "%7 = phi int %4.x\n"
                           "store #8 %3, %7\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load int4 %1\n"
            "    %3 = variable @2\n"
            "    loop\n"
            "        %4 = phi int2 int(0, -1), %6\n"
            "        %5 = ilt bool %2.x, %4.y\n"
            "        if %5\n"
            "            break\n"
            "        else\n"
            "        end_if\n"
            "        %6 = iadd int2 %4.yx, %2.zz\n"
            "    end_loop\n"
            "    %7 = phi int %4.x\n"
            "    store #8 %3, %7\n");
}

static void test_a_phi_that_feeds_only_itself_is_dead(void)
{
    const char *found = run_passes(0,
            VARIABLES INTS "loop\n"
                           "%4 = phi int int(0), %5\n"
                           "%5 = iadd int %4, int(1)\n"
                           "break\n"
                           "end_loop\n"
                           "store #1 %3, %2.x\n");

    CHECK_TEXT(found,
            "    %1 = variable @1\n"
            "    %2 = load int4 %1\n"
            "    %3 = variable @2\n"
            "    store #1 %3, %2.x\n");
}

static void test_a_syntax_error_is_located(void)
{
    const char *found = run_passes(0,
            "function main\n"
            "%1 = frobnicate float\n");

    CHECK_TEXT(found, "test(2,6): error: expected an operation\n");
}

static void test_the_validator_finds_a_value_out_of_scope(void)
{
    const char *found = run_passes(0,
            VARIABLES FLOATS "%4 = flt bool %2.x, %2.y\n"
                             "if %4\n"
                             "%5 = fsin float %2.z\n"
                             "end_if\n"
                             "store #1 %3, %5\n");

    CHECK_TEXT(found, "main: instruction 9, store: an operand is out of scope");
}

static void test_the_validator_finds_a_wrong_type(void)
{
    const char *found = run_passes(0, VARIABLES FLOATS "%4 = iadd int %2.x, int(1)\n");

    CHECK_TEXT(found, "main: instruction 5, iadd: an operand has the wrong type");
}

static void test_the_validator_finds_a_missing_edge(void)
{
    const char *found = run_passes(0,
            VARIABLES FLOATS "%4 = flt bool %2.x, %2.y\n"
                             "if %4\n"
                             "end_if\n"
                             "%5 = phi float %2.x\n");

    CHECK_TEXT(found, "main: instruction 6, else: a phi does not match its edges");
}

int main(void)
{
    test_a_loop_prints_as_it_was_written();
    test_a_phi_that_feeds_only_itself_is_dead();
    test_a_syntax_error_is_located();
    test_the_validator_finds_a_value_out_of_scope();
    test_the_validator_finds_a_wrong_type();
    test_the_validator_finds_a_missing_edge();
    return finish();
}
