/* Secondary code. Outside "defects", what is expected is what FXC gives. */

#include "summary.h"

#define MERGE DECANT_MERGE_UAV_SLOTS
#define PIN (MERGE | DECANT_PRESERVE_TEMPLATE_SLOTS)
#define MATCH (PIN | DECANT_REQUIRE_TEMPLATE_MATCH)

#define RAW "RWByteAddressBuffer "
#define RUN(body) " [numthreads(1, 1, 1)] void main() { " body " }"
#define A_AT_2 RAW "a : register(u2);" RUN("a.Store(0, 1);")
#define ONLY_C RAW "c;" RUN("c.Store(0, 1);")
#define WITH_TEXTURE "Buffer<uint> t; " RAW "a;" RUN("a.Store(0, t[0]);")
#define ARRAY(declarator) RAW declarator ";" RUN("a[1].Store(0, 1);")
#define IN_SPACE RAW "a : register(u1, space3);" RUN("a.Store(0, 1);")
#define TYPED "RWTexture1D<unorm float2> a : register(u2);" RUN("a[0] = 1;")
#define COUNTED "RWStructuredBuffer<uint2> a;" RUN("a[a.IncrementCounter()] = 1;")

struct merge
{
    uint32_t flags;
    const char *secondary, *source, *expected;
};

static const struct merge rules[] = {
        {MERGE, A_AT_2, ONLY_C, "c=u0 a=u1+unused"},
        {PIN, A_AT_2, ONLY_C, "c=u0 a=u2+fixed+unused"},
        {MATCH, A_AT_2, ONLY_C, "X3700"},
        {MATCH & ~MERGE, A_AT_2, ONLY_C, "c=u0"},
        {MERGE, A_AT_2, RAW "a, c;" RUN("c.Store(0, 1);"), "a=u0+unused c=u1"},
        {MATCH, A_AT_2, RAW "c, a;" RUN("a.Store(0, 1);"), "a=u2+fixed"},
        {MERGE | DECANT_REQUIRE_TEMPLATE_MATCH, A_AT_2, RAW "a;" RUN("a.Store(0, 1);"), "X3700"},
        /* A global of another kind takes the name. */
        {PIN, A_AT_2, "static float a; " ONLY_C, "c=u0"},
        {PIN, A_AT_2, "Buffer a; " ONLY_C, "a=t0+unused c=u0"},
        {PIN, A_AT_2, RAW "a : register(u1);" RUN(""), "X4017"},
        {PIN, A_AT_2, RAW "c : register(u2);" RUN("c.Store(0, 1);"), "X4500 X3698"},
        {PIN, A_AT_2, "RWBuffer<uint> a;" RUN("a[0] = 1;"), "X3698"},
        {PIN, TYPED, "RWTexture1D<float2> a;" RUN("a[0] = 1;"), "X3698"},
        {PIN, COUNTED, "RWStructuredBuffer<uint2> a;" RUN("a[0] = 1;"), "X3698"},
        {MERGE, COUNTED, "RWStructuredBuffer<uint> a;" RUN(""), "X3697"},
        {PIN, ARRAY("a[2] : register(u3)"), ARRAY("a[3]"), "a[0]=u3+fixed+unused a[1]=u4+fixed a[2]=u5+fixed+unused"},
        {PIN, ARRAY("a[2] : register(u3)"), RAW "a;" RUN(""), "X3697"},
        {MERGE, ARRAY("a[2]"), ONLY_C, "X3699"},
        {PIN, "struct { " RAW "x, y; } s : register(u3);" RUN("s.y.Store(0, 1);"),
                "struct { " RAW "y, x; } s;" RUN("s.y.Store(0, 1);"), "s.y=u4+fixed s.x=u5+fixed+unused"},
};

/* FXC fails or misplaces each of these. */
static const struct merge defects[] = {
        {MATCH, WITH_TEXTURE, WITH_TEXTURE, "t=t0 a=u0+fixed"},
        {PIN, "Texture2D t : register(t1); SamplerState s; " RAW "a;" RUN("a.Store(0, t.SampleLevel(s, 0, 0).x);"),
                RAW "a;" RUN("a.Store(0, 1);"), "a=u0+fixed"},
        {PIN, "cbuffer k : register(b1) { uint x; } " RAW "a;" RUN("a.Store(0, x);"), ONLY_C, "a=u0+fixed+unused c=u1"},
        {PIN, TYPED, ONLY_C, "c=u0 a=u2+fixed+unused"},
        {MATCH, ARRAY("a[2]"), RAW "c; " ARRAY("a[2]"), "a[0]=u0+fixed+unused a[1]=u1+fixed"},
        {PIN, A_AT_2, "void a() {} " ONLY_C, "c=u0 a=u2+fixed+unused"},
        {PIN, A_AT_2, "struct a { float x; }; " ONLY_C, "c=u0 a=u2+fixed+unused"},
        {PIN, A_AT_2, RAW "c;" RUN(RAW "a = c; a.Store(0, 1);"), "c=u0 a=u2+fixed+unused"},
        {MATCH, "namespace n { " RAW "a : register(u2); }" RUN("n::a.Store(0, 1);"),
                "namespace n { " RAW "a; }" RUN("n::a.Store(0, 1);"), "n::a=u2+fixed"},
        {MATCH, "[numthreads(1, 1, 1)] void main(uniform " RAW "a : register(u2)) { a.Store(0, 1); }",
                "[numthreads(1, 1, 1)] void main(uniform " RAW "a) { a.Store(0, 1); }", "$a=u2+fixed"},
};

static const struct merge defects_of_model_5_1[] = {
        {MATCH, RAW "a : register(u3), b;" RUN("a.Store(0, 1); b.Store(0, 1);"),
                RAW "a, b;" RUN("a.Store(0, 1); b.Store(0, 1);"), "b=u0 a=u3"},
        {PIN, A_AT_2, ONLY_C, "c=u0 a=u2+unused"},
        {MATCH, ARRAY("a[2] : register(u3)"), ARRAY("a[2]"), "a=u3*2"},
        {MATCH, IN_SPACE, IN_SPACE, "a=u1@3"},
};

static struct decant_source with_secondary(
        const char *profile, const char *text, uint32_t flags, const struct decant_result *secondary)
{
    struct decant_source source = describe(profile, 0, text);

    source.secondary_flags = flags;
    source.secondary_code = (struct decant_bytes){secondary->data, secondary->size};
    return source;
}

static void check_merges(const char *profile, const struct merge *merges, size_t count)
{
    for (const struct merge *merge = merges; merge != merges + count; ++merge)
    {
        struct decant_result secondary;
        struct summary summary;

        CHECK(compile(describe(profile, 0, merge->secondary), &secondary) == DECANT_OK);
        summary = sum_up(with_secondary(profile, merge->source, merge->flags, &secondary), sum_up_bindings);
        CHECK_TEXT(summary.text, merge->expected);
        decant_result_release(&secondary);
    }
}

/* A placeholder describes its UAV well enough for the original to match it. */
static void test_placeholder(const char *text)
{
    struct decant_result original, merged, again;

    compile(describe("cs_5_0", 0, text), &original);
    CHECK(compile(with_secondary("cs_5_0", ONLY_C, PIN, &original), &merged) == DECANT_OK);
    CHECK(compile(with_secondary("cs_5_0", text, MATCH, &merged), &again) == DECANT_OK);
    decant_result_release(&original);
    decant_result_release(&merged);
    decant_result_release(&again);
}

static void test_failures(void)
{
    struct decant_result secondary, result;

    compile(describe("cs_5_0", 0, A_AT_2), &secondary);
    CHECK(compile(with_secondary("cs_5_0", "RWBuffer<uint> a;" RUN(""), PIN, &secondary), &result)
            == DECANT_INVALID_ARGUMENT);
    CHECK_TEXT(result.messages,
            "<memory>(1,16): error X3698: 'a' at u2 and the secondary code's 'a' at u2 differ in their kind\n");
    decant_result_release(&result);

    --secondary.size;
    CHECK(compile(with_secondary("cs_5_0", ONLY_C, MATCH & ~MERGE, &secondary), &result) == DECANT_INVALID_CALL);
    decant_result_release(&result);
    decant_result_release(&secondary);
}

int main(void)
{
    check_merges("cs_5_0", rules, COUNT_OF(rules));
    check_merges("cs_5_0", defects, COUNT_OF(defects));
    check_merges("cs_5_1", defects_of_model_5_1, COUNT_OF(defects_of_model_5_1));
    test_placeholder(TYPED);
    test_placeholder(COUNTED);
    test_placeholder("AppendStructuredBuffer<float3> a;" RUN("a.Append(1);"));
    test_failures();
    return unit_report();
}
