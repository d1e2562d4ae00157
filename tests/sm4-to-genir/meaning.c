/* With constant operands the code folds away, which shows what each instruction was taken to mean. */

#include "harness.h"

/* Whether the code leaves these constants in r0.xy. */
static bool gives(const char *code, uint32_t x, uint32_t y)
{
    char text[1024];
    const struct gen_function *function;
    const char *found;
    gen_bits bits[2];

    snprintf(text, sizeof(text), COMPUTE "%s\nstore_raw u0.xy, l(0), r0.xyxx\nret\n", code);
    found = lifted(text);
    function = module.entry_points[ABI_MAIN_PHASE];
    if (strstr(found, "function main") && VECTOR_LAST(function->instrs).op == GEN_OP_STORE
            && gen_lane_bits(function, VECTOR_LAST(function->instrs).src[1], 0, &bits[0])
            && gen_lane_bits(function, VECTOR_LAST(function->instrs).src[1], 1, &bits[1]) && bits[0] == x
            && bits[1] == y)
        return true;
    printf("%s\nshould give %#x, %#x:\n%s\n", code, x, y, found);
    return false;
}

static bool pair_gives(const char *mnemonic, uint32_t a, uint32_t b, uint64_t first, uint64_t second)
{
    char code[128];

    snprintf(code, sizeof(code), "%s r0.x, r0.y, l(0x%08x), l(0x%08x)", mnemonic, a, b);
    return gives(code, (uint32_t)first, (uint32_t)second);
}

static void test_two_results(void)
{
    static const uint32_t values[] = {0, 1, 7, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0x9abcdef1, 0xffffffff};
    bool all = true;

    for (size_t i = 0; i < COUNT_OF(values) * COUNT_OF(values); ++i)
    {
        uint32_t a = values[i / COUNT_OF(values)], b = values[i % COUNT_OF(values)];
        uint64_t product = (uint64_t)a * b, signed_product = (uint64_t)((int64_t)(int32_t)a * (int32_t)b);

        all &= pair_gives("umul", a, b, product >> 32, product);
        all &= pair_gives("imul", a, b, signed_product >> 32, signed_product);
        all &= pair_gives("uaddc", a, b, a + b, ((uint64_t)a + b) >> 32);
        all &= pair_gives("usubb", a, b, a - b, a < b);
        all &= pair_gives("udiv", a, b, b ? a / b : UINT32_MAX, b ? a % b : UINT32_MAX);
    }
    CHECK(all);
    CHECK(gives("mov r0.xy, l(1, 2, 0, 0)\nswapc r0.x, r0.y, l(5), r0.x, r0.y", 2, 1));
    CHECK(gives("mov r0.xy, l(1, 2, 0, 0)\nswapc r0.x, r0.y, l(0), r0.x, r0.y", 1, 2));
    CHECK(gives("mov r0.x, l(0)\nsincos r0.x, r0.y, r0.x", 0, 0x3f800000));
}

/* Bit by bit. A field that would end past the top ends there. */
static bool fields_hold(uint32_t width, uint32_t offset, uint32_t value)
{
    uint32_t first = offset % 32, count = min_u32(width % 32, 32 - first), field = 0, inserted = 0x55555555;
    char extracts[160], inserts[160];

    for (uint32_t i = 0; i < count; ++i)
    {
        field |= (value >> (first + i) & 1) << i;
        inserted = (inserted & ~(1u << (first + i))) | (value >> i & 1) << (first + i);
    }
    snprintf(extracts, sizeof(extracts),
            "mov r1.xyz, l(%u, %u, 0x%08x, 0)\nubfe r0.x, r1.x, r1.y, r1.z\nibfe r0.y, r1.x, r1.y, r1.z", width, offset,
            value);
    snprintf(inserts, sizeof(inserts), "bfi r0.xy, l(%u), l(%u), l(0x%08x), l(0x55555555)", width, offset, value);
    return gives(extracts, field, count && field >> (count - 1) ? field | UINT32_MAX << count : field)
            && gives(inserts, inserted, inserted);
}

static void test_bits(void)
{
    static const uint32_t sizes[] = {0, 1, 5, 16, 27, 31, 32, 37};
    bool all = true;

    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(sizes); ++i)
        all &= fields_hold(sizes[i / COUNT_OF(sizes)], sizes[i % COUNT_OF(sizes)], 0x9e3779b1);
    CHECK(all);
    CHECK(gives("ishl r0.x, l(1), l(33)\nishr r0.y, l(-8), l(34)", 2, -2u));
    CHECK(gives("firstbit_hi r0.x, l(1)\nfirstbit_shi r0.y, l(-1)", 31, UINT32_MAX));
    CHECK(gives("lt r1.xy, l(1.0, 3.0, 0, 0), l(2.0)\nand r0.xy, r1.xyxx, l(7, 7, 0, 0)", 7, 0));
    CHECK(gives("lt r1.x, l(1.0), l(2.0)\niadd r0.x, -r1.x, l(1)\nxor r0.y, r1.x, l(1)", 2, -2u));
}

static void test_floats(void)
{
    CHECK(gives("mov_sat r0.xy, l(0x7fc00000, 2.0, 0, 0)", 0, 0x3f800000));
    CHECK(gives("mov r1.x, l(2.0)\nmovc r0.xy, l(0x80000000, 0, 0, 0), -r1.xxxx, l(1)", 0xc0000000, 1));
    CHECK(gives("min r0.x, l(0x7fc00000), l(2.0)\nftou r0.y, l(-1.0)", 0x40000000, 0));
    CHECK(gives("dadd r1.xyzw, d(1.000000l, 2.000000l), d(0.500000l, 4.000000l)\ndmov r0.xy, -r1.zwzw", 0, 0xc0180000));
    CHECK(gives("dlt r0.xy, d(1.000000l, 5.000000l), d(2.000000l, 4.000000l)", UINT32_MAX, 0));
    CHECK(gives("itod r1.xyzw, l(3, -4, 0, 0)\ndtof r0.xy, r1.zwxy", 0xc0800000, 0x40400000));
}

static void test_out_of_range(void)
{
    CHECK(gives("mov r1.x, l(-1)\nmov r0.x, cb0[r1.x + 0].x\nmov r0.y, cb0[2].x", 0, 0));
    CHECK(gives("dcl_immediateConstantBuffer { { 1, 2, 3, 4} }\nmov r0.x, icb[0].z\nmov r0.y, icb[1].z", 3, 0));
    CHECK(gives("dcl_indexableTemp x0[1], 4\nmov x0[0].xyzw, l(1, 2, 3, 4)\nmov x0[1].xyzw, l(9, 9, 9, 9)\n"
                "mov r0.x, x0[0].y\nmov r0.y, x0[1].x",
            2, 0));
    CHECK(gives("dcl_tgsm_structured g0, 4, 2\nimm_atomic_iadd r0.x, g0, l(2, 0, 0, 0), l(1)\nmov r0.y, r3.w", 0, 0));
}

int main(void)
{
    test_two_results();
    test_bits();
    test_floats();
    test_out_of_range();
    return finish();
}
