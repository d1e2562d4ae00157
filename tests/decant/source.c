/* The source description: its size, its checks and its callbacks. */

#include <fenv.h>

#include "../unit.h"
#include "decant.h"

struct calls
{
    unsigned int opened, closed, named, in_callers_rounding;
};

static bool open_include(void *context, const char *name, bool system, const void *parent, struct decant_bytes *file)
{
    struct calls *calls = context;
    const char *text = !strcmp(name, "outer") ? "#include <inner>\n" : "#error stop\n";

    CHECK(system == !!parent);
    ++calls->opened;
    calls->in_callers_rounding += fegetround() == FE_UPWARD;
    *file = (struct decant_bytes){text, strlen(text)};
    return true;
}

static void close_include(void *context, const void *data)
{
    struct calls *calls = context;

    CHECK(*(const char *)data == '#');
    ++calls->closed;
    calls->in_callers_rounding += fegetround() == FE_UPWARD;
}

static const char *display_name(void *context)
{
    ++((struct calls *)context)->named;
    return "shown";
}

static enum decant_status preprocess(const char *text, struct calls *calls, struct decant_result *result)
{
    const struct decant_source source = {sizeof(source), .name = "given", .code = {text, strlen(text)},
            .context = calls, .open_include = open_include, .close_include = close_include,
            .display_name = display_name};

    *calls = (struct calls){0};
    return decant_preprocess(&source, result);
}

static void test_callbacks(void)
{
    struct decant_result result;
    struct calls calls;

    fesetround(FE_UPWARD);
    CHECK(preprocess("#include \"outer\"\n", &calls, &result) == DECANT_FAILED);
    CHECK(calls.opened == 2 && calls.closed == 2 && calls.in_callers_rounding == 4 && fegetround() == FE_UPWARD);
    CHECK(!strncmp(result.messages, "inner(1,", 8));
    decant_result_release(&result);
    fesetround(FE_TONEAREST);

    CHECK(preprocess("#define A 1\n#define A 2\n#error stop\n", &calls, &result) == DECANT_FAILED);
    CHECK(calls.named == 1 && strstr(result.messages, "shown(2,") && strstr(result.messages, "shown(3,"));
    decant_result_release(&result);
}

static void test_sizes(void)
{
    static const struct decant_define define = {"A", "replaced"};
    struct decant_source source = {sizeof(source), .code = {"A", 1}, .defines = &define, .define_count = 1};
    struct decant_result result;

    CHECK(decant_preprocess(&source, &result) == DECANT_OK && strstr(result.data, "replaced"));
    decant_result_release(&result);

    source.struct_size = offsetof(struct decant_source, defines);
    CHECK(decant_preprocess(&source, &result) == DECANT_OK && !strstr(result.data, "replaced"));
    decant_result_release(&result);

    source.struct_size = 0;
    CHECK(decant_preprocess(&source, NULL) == DECANT_INVALID_ARGUMENT);
    source.struct_size = sizeof(source) + 8;
    CHECK(decant_preprocess(&source, NULL) == DECANT_INVALID_ARGUMENT);
    CHECK(decant_preprocess(NULL, NULL) == DECANT_INVALID_ARGUMENT);
}

static void test_refusals(void)
{
    struct decant_target target = {.struct_size = sizeof(target), .format = DECANT_FORMAT_DXBC};
    struct decant_source source = {sizeof(source), .entry_point = "main", .profile = "ps_4_0"};

    CHECK(decant_compile(&source, NULL, NULL) == DECANT_INVALID_ARGUMENT);
    source.flags = 1u << 16;
    CHECK(decant_compile(&source, &target, NULL) == DECANT_INVALID_CALL);
    source.secondary_flags = 8;
    CHECK(decant_compile(&source, &target, NULL) == DECANT_INVALID_ARGUMENT);
    target.format = DECANT_FORMAT_HLSL;
    CHECK(decant_compile(&source, &target, NULL) == DECANT_NOT_IMPLEMENTED);
}

int main(void)
{
    test_callbacks();
    test_sizes();
    test_refusals();
    return unit_report();
}
