#include <fenv.h>

#include "../unit.h"
#include "decant/job.h"

static void succeed_with_warning(struct job *job, const void *text)
{
    diag_warning(&job->diagnostics, 0, 1, "odd");
    buffer_text(&job->output, text);
}

static void fail_with_code(struct job *job, const void *code)
{
    buffer_text(&job->output, "half");
    diag_error(&job->diagnostics, 0, *(const diag_code *)code, "wrong");
}

static void fail_silently(struct job *job, const void *status)
{
    job_fail(job, *(const enum decant_status *)status);
}

static void exhaust_memory(struct job *job, const void *size)
{
    arena_alloc(&job->arena, *(const size_t *)size);
}

static void test_results(void)
{
    struct decant_result result;

    CHECK(job_run(succeed_with_warning, "text", &result) == DECANT_OK && result.size == 4);
    CHECK_TEXT(result.data, "text");
    CHECK_TEXT(result.messages, "warning X1: odd\n");
    decant_result_release(&result);
    CHECK(!result.data && !result.size && !result.messages);

    CHECK(job_run(succeed_with_warning, "", &result) == DECANT_OK && result.data && !result.size);
    decant_result_release(&result);

    CHECK(job_run(fail_with_code, &(diag_code){3000}, &result) == DECANT_FAILED && !result.data && !result.size);
    CHECK_TEXT(result.messages, "error X3000: wrong\n");
    decant_result_release(&result);

    CHECK(job_run(fail_with_code, &(diag_code){1500}, NULL) == DECANT_INVALID_DATA);
    CHECK(job_run(fail_with_code, &(diag_code){1507}, NULL) == DECANT_FAILED);
    CHECK(job_run(fail_silently, &(enum decant_status){DECANT_INVALID_CALL}, &result) == DECANT_INVALID_CALL);
    CHECK(!result.messages);
    CHECK(job_run(exhaust_memory, &(size_t){ARENA_LIMIT + 1}, &result) == DECANT_OUT_OF_MEMORY && !result.data);
}

/* Both units round to nearest here, and both raise a flag. */
static void divide(struct job *job, const void *abandon)
{
    volatile long double long_one = 1, long_third = long_one / 3;
    volatile float one = 1, third = one / 3;

    CHECK(third == 1.0f / 3 && long_third == 1.0L / 3);
    if (*(const bool *)abandon)
        job_fail(job, DECANT_FAILED);
}

static void test_float_state(bool abandon)
{
    volatile float one = 1;

    fesetround(FE_DOWNWARD);
    feclearexcept(FE_ALL_EXCEPT);
    feraiseexcept(FE_DIVBYZERO);
    job_run(divide, &abandon, NULL);
    CHECK(fetestexcept(FE_ALL_EXCEPT) == FE_DIVBYZERO);
    CHECK(fegetround() == FE_DOWNWARD && one / 3 < 1.0f / 3);
    fesetenv(FE_DFL_ENV);
}

int main(void)
{
    test_results();
    test_float_state(false);
    test_float_state(true);
    return unit_report();
}
