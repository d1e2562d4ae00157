#include "dxbc/root_signature.h"
#include "../unit.h"

static struct arena arena;
static struct diagnostics diagnostics;

static const struct dxbc_root_signature *parse(const char *text, enum dxbc_root_version version)
{
    if (setjmp(arena.abandon))
        return NULL;
    diag_init(&diagnostics, &arena);
    return dxbc_parse_root_signature(&diagnostics, 0, 0, text, version);
}

static bool writes(const char *text, enum dxbc_root_version version, const uint32_t *words, size_t size)
{
    const struct dxbc_root_signature *signature = parse(text, version);
    struct buffer out = {.arena = &arena};
    struct dxbc_writer writer;

    if (!signature)
        return false;
    dxbc_begin(&writer, &out, 1);
    dxbc_write_root_signature(&writer, signature);
    return out.count - writer.chunk_start == size && !memcmp(out.items + writer.chunk_start, words, size);
}

static void test_chunk(void)
{
    /* clang-format off */
    static const uint32_t empty[] = {2, 0, 24, 0, 24, 0};
    static const uint32_t old[] = {
            1, 2, 24, 0, 84, 0,
            0, 0, 48, 3, 0, 76,
            1, 56, 3, 2, 4, 0, UINT32_MAX,
            9, 0,
    };
    static const uint32_t full[] = {
            2, 3, 24, 1, 140, 0x41,
            1, 1, 60, 0, 5, 72, 4, 0, 128,
            2, 0, 7,
            2, 80, 2, 1, 0, 0, 0, UINT32_MAX, 0, UINT32_MAX, 3, 6, 3, 8,
            1, 0, 8,
            0x94, 1, 5, 1, 0xbfc00000, 16, 5, 2, 0, 0x40800000, 2, 0, 0,
    };
    /* clang-format on */

    CHECK(writes("", DXBC_ROOT_1_1, empty, sizeof(empty)));
    CHECK(writes("descriptortable(sampler(s4, NUMDESCRIPTORS = 2)), SRV(t9),", DXBC_ROOT_1_0, old, sizeof(old)));
    CHECK(writes("RootConstants(b2, num32BitConstants=7, visibility=SHADER_VISIBILITY_VERTEX),"
                 "StaticSampler(s2, filter=FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT, maxLOD=4, mipLODBias=-1.5f,"
                 "    addressV=TEXTURE_ADDRESS_MIRROR_ONCE, comparisonFunc=COMPARISON_GREATER),"
                 "DescriptorTable(CBV(b0), visibility=SHADER_VISIBILITY_PIXEL,"
                 "    SRV(t3, space=6, numDescriptors=unbounded, offset=8, flags=DESCRIPTORS_VOLATILE|DATA_VOLATILE)),"
                 "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | ALLOW_STREAM_OUTPUT), UAV(u1, flags=DATA_STATIC)",
            DXBC_ROOT_1_1, full, sizeof(full)));
}

static void test_errors(void)
{
    static const struct
    {
        const char *text;
        diag_code code;
    } cases[] = {
            {"CBV(b0", 4612},
            {"CBV(b0) CBV(b1)", 4612},
            {"CBV(b0, space=1, space=1)", 4612},
            {"CBV(b4294967296)", 4612},
            {"CBV(b0, numDescriptors=1)", 4612},
            {"CBV(b0, flags=DESCRIPTORS_VOLATILE)", 4612},
            {"StaticSampler(s0, maxLOD=1e39)", 4612},
            {"StaticSampler(s0, filter=FILTER_)", 4612},
            {"DescriptorTable()", 4612},
            {"RootFlags(0), RootFlags(0)", 4613},
            {"CBV(b0, space=4294967280)", 4614},
            {"CBV(b0, flags=DATA_STATIC | DATA_VOLATILE)", 4614},
            {"CBV(b0, visibility=SHADER_VISIBILITY_HULL), RootConstants(b0, num32BitConstants=1)", 4614},
            {"DescriptorTable(SRV(t0, numDescriptors=4)), SRV(t3)", 4614},
            {"DescriptorTable(SRV(t0), Sampler(s0))", 4614},
            {"DescriptorTable(SRV(t0, numDescriptors=0))", 4614},
            {"DescriptorTable(SRV(t0, numDescriptors=unbounded), UAV(u0))", 4614},
            {"DescriptorTable(SRV(t4294967295, numDescriptors=2))", 4614},
            {"StaticSampler(s0, mipLODBias=16)", 4614},
            {"RootConstants(b0)", 4616},
            {"UAV(space=1)", 4616},
            {"UAV(t0)", 4617},
            {"CBV(b0, visibility=SHADER_VISIBILITY_HULL), CBV(b0, visibility=SHADER_VISIBILITY_PIXEL)", 0},
            {"DescriptorTable(SRV(t0, numDescriptors=4)), SRV(t4), SRV(t3, space=1), UAV(u3)", 0},
    };

    for (size_t i = 0; i < COUNT_OF(cases); ++i)
    {
        parse(cases[i].text, DXBC_ROOT_1_1);
        unit_check(diagnostics.error_code == cases[i].code, __FILE__, __LINE__, cases[i].text);
    }
    CHECK(!parse("CBV(b0, flags=0)", DXBC_ROOT_1_0) && diagnostics.error_code == 4619);
    CHECK(!parse("DescriptorTable(CBV(b0, flags=0))", DXBC_ROOT_1_0) && diagnostics.error_code == 4620);
}

/* Of a pixel shader's one binding, which starts at register 2. */
static bool covers(const char *text, enum dxbc_binding_type type, uint32_t count)
{
    struct dxbc_binding binding = {.name = "x", .type = type, .slot = 2, .count = count};
    struct dxbc_rdef rdef = {.program_type = DXBC_PIXEL_PROGRAM, .binding_count = 1, .bindings = &binding};

    return !dxbc_check_root_coverage(&arena, parse(text, DXBC_ROOT_1_1), &rdef);
}

static void test_coverage(void)
{
    CHECK(covers("CBV(b0), CBV(b1), CBV(b2), CBV(b3), SRV(t2)", DXBC_BIND_CBUFFER, 1));
    CHECK(!covers("", DXBC_BIND_CBUFFER, 1));
    CHECK(!covers("CBV(b1), CBV(b3), CBV(b2, space=1), SRV(t2)", DXBC_BIND_CBUFFER, 1));
    CHECK(!covers("CBV(b2, visibility=SHADER_VISIBILITY_VERTEX)", DXBC_BIND_CBUFFER, 1));
    CHECK(!covers("CBV(b2), RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS)", DXBC_BIND_CBUFFER, 1));
    CHECK(covers("CBV(b2), RootFlags(DENY_VERTEX_SHADER_ROOT_ACCESS)", DXBC_BIND_CBUFFER, 1));
    CHECK(covers("StaticSampler(s2)", DXBC_BIND_SAMPLER, 1));

    CHECK(covers("DescriptorTable(SRV(t1, numDescriptors=3))", DXBC_BIND_TEXTURE, 2));
    CHECK(!covers("DescriptorTable(SRV(t2), SRV(t3))", DXBC_BIND_TEXTURE, 2));
    CHECK(covers("DescriptorTable(SRV(t2))", DXBC_BIND_TEXTURE, 0));
    CHECK(covers("SRV(t2)", DXBC_BIND_RAW, 1) && !covers("SRV(t2)", DXBC_BIND_TEXTURE, 1));
    CHECK(covers("UAV(u2)", DXBC_BIND_UAV_STRUCTURED, 1) && !covers("UAV(u2)", DXBC_BIND_UAV_COUNTED, 1));
}

int main(void)
{
    test_chunk();
    test_errors();
    test_coverage();
    arena_release(&arena);
    return unit_report();
}
