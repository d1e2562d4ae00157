/* The code and the line of the first message about a source. Each pair is FXC's. */

#include <stdlib.h>

#include "../unit.h"
#include "decant.h"

#define CHECK_MESSAGE(globals, body, expected) CHECK_TEXT(first_message(globals, body), expected)

static enum decant_status last_status;

static enum decant_status compile(const char *text, struct decant_result *result)
{
    const struct decant_target target = {.struct_size = sizeof(target), .format = DECANT_FORMAT_DXBC};
    const struct decant_source source = {
            sizeof(source), .name = "s", .code = {text, strlen(text)}, .entry_point = "main", .profile = "ps_5_0"};

    return decant_compile(&source, &target, result);
}

/* The globals are on line 1, the function on line 2, and its body on line 3. */
static const char *first_message(const char *globals, const char *body)
{
    static char text[16384], summary[64];
    struct decant_result result;
    const char *kind;

    snprintf(text, sizeof(text), "%s\nfloat4 main(float4 v : V, int4 i : I, uint4 u : U) : SV_Target {\n%s }", globals,
            body);
    last_status = compile(text, &result);
    summary[0] = 0;
    if (result.messages && (kind = strstr(result.messages, "): ")))
        snprintf(summary, sizeof(summary), "%ld %.*s", strtol(result.messages + 2, NULL, 10),
                (int)strcspn(kind + 3, ":"), kind + 3);
    decant_result_release(&result);
    return summary;
}

static void test_warnings(void)
{
    CHECK_MESSAGE("", "float2 a = 1 +\nv; return a.x;", "3 warning X3206");
    CHECK_MESSAGE("const float a = 1;", "return a;", "1 warning X3207");
    CHECK_MESSAGE("", "for (int k = 0; k < 2; ++k); for (int k = 0; k < 2; ++k); return k;", "3 warning X3078");
    CHECK_MESSAGE("", "return i.x < u.x;", "3 warning X3203");
    CHECK_MESSAGE("", "return i.x == 0xff;", "3 warning X3203");
    CHECK_MESSAGE("", "return -u.x;", "3 warning X3092");
    CHECK_MESSAGE("", "min16float a = v.x; return a;", "3 warning X3205");
    CHECK_MESSAGE("", "return i.x % 3;", "3 warning X3556");
    CHECK_MESSAGE("", "return pow(v.x, 2.2);", "3 warning X3571");
    CHECK_MESSAGE("", "return v.x / 0;", "3 warning X4008");
    CHECK_MESSAGE("", "float4 a; a.x = 1; return a;", "2 warning X3578");
    CHECK(last_status == DECANT_OK);
}

static void test_silence(void)
{
    CHECK_MESSAGE("", "return u.x < 1 + 2 || u.y < (i.x ? 1 : 2);", "");
    CHECK_MESSAGE("", "int a = 8; return a / 2;", "");
    CHECK_MESSAGE("", "return pow(v.x, 3) + pow(abs(v.x), v.y) + pow(v.x * v.x, v.y) + pow(saturate(v.x), 2.2);", "");
    CHECK_MESSAGE("int halve(int a) { return a / 2; }", "return 0;", "");
}

static void test_errors(void)
{
    CHECK_MESSAGE("struct s { float a; } float4 f();", "return 0;", "1 error X3003");
    CHECK_MESSAGE("", "float v = 1; return v;", "3 error X3036");
    CHECK_MESSAGE("float a; float b = a;", "return b;", "1 error X3011");
    CHECK_MESSAGE("", "float a[]; return 0;", "3 error X3074");
    CHECK_MESSAGE("", "float a[][2] = {1, 2, 3}; return 0;", "3 error X3075");
    CHECK_MESSAGE("", "float min = min(v.x, v.y); return min;", "3 error X3005");
    CHECK_MESSAGE("", "static float a = v.x; return a;", "3 error X3691");
    CHECK_MESSAGE("", "switch (i.x) { case 0: break;\ncase 0: break; } return v;", "3 error X3532");
    CHECK_MESSAGE("", "for (;;) switch (i.x) { case 0: continue; default: return v; }", "3 error X3708");
    CHECK_MESSAGE("void f(out float a) {}", "float b; f(b); return 0;", "1 error X3508");
    CHECK_MESSAGE("RWBuffer<float> b : register(u1);", "[flatten] if (v.x) b[0] = 1; return v;", "3 error X3705");
    CHECK_MESSAGE("", "return u.x / 0;", "3 error X4010");
    CHECK_MESSAGE("", "GroupMemoryBarrier(); return v;", "3 error X3664");
    CHECK_MESSAGE("", "v[i.x] = 1; return v;", "3 error X3500");
    CHECK(last_status == DECANT_FAILED);
    CHECK_MESSAGE("float f(float a) { return f(a); }", "return f(1);", "1 error X3500");
    CHECK(last_status == DECANT_NOT_IMPLEMENTED);
    CHECK_MESSAGE("", "return noise(v.x);", "3 error X4532");
    CHECK(last_status == DECANT_NOT_IMPLEMENTED);
}

static const char *repeat(const char *start, const char *part, unsigned int count, const char *end)
{
    static char text[8192];
    int length = snprintf(text, sizeof(text), "%s", start);

    while (count--)
        length += snprintf(text + length, sizeof(text) - (size_t)length, "%s", part);
    snprintf(text + length, sizeof(text) - (size_t)length, "%s", end);
    return text;
}

/* These are Decant's own. */
static void test_limits(void)
{
    CHECK_MESSAGE("", repeat("v", ".yxwz", 128, " = 1; return v;"), "");
    CHECK_MESSAGE("", repeat("v", ".yxwz", 129, " = 1; return v;"), "3 error X3000");
    CHECK_MESSAGE("", repeat("", "while (v.x++) ", 129, "; return v;"), "3 error X3000");
    CHECK_MESSAGE("", repeat("return v", " * v", 1001, ";"), "3 error X3000");
}

int main(void)
{
    test_warnings();
    test_silence();
    test_errors();
    test_limits();
    return unit_report();
}
