#include "../unit.h"
#include "spirvir/builder.h"

static struct arena arena;

static const char *body_of(const struct spv_module *module)
{
    struct buffer text = {.arena = &arena};

    spv_print(module, &text);
    return strchr(strstr(buffer_string(&text), "Bound"), '\n') + 1;
}

static void test_sharing(void)
{
    struct spv_builder b;
    spv_id type, outer, inner, constants[2000];
    bool are_same = true;

    spv_init_builder(&b, &arena, 0);
    type = spv_share(&b, SPV_GLOBALS, SpvOpTypeInt, 0, SPV_WORDS(32, 0));
    CHECK(spv_share(&b, SPV_GLOBALS, SpvOpTypeInt, 0, SPV_WORDS(32, 0)) == type);
    CHECK(spv_share(&b, SPV_GLOBALS, SpvOpTypeInt, 0, SPV_WORDS(32, 1)) != type);

    outer = spv_share(&b, SPV_CODE, SpvOpNot, type, SPV_WORDS(1));
    spv_open_scope(&b);
    CHECK(spv_share(&b, SPV_CODE, SpvOpNot, type, SPV_WORDS(1)) == outer);
    inner = spv_share(&b, SPV_CODE, SpvOpNot, type, SPV_WORDS(2));
    for (uint32_t i = 0; i < COUNT_OF(constants); ++i)
        constants[i] = spv_share(&b, SPV_GLOBALS, SpvOpConstant, type, &i, 1);
    spv_close_scope(&b);
    CHECK(spv_share(&b, SPV_CODE, SpvOpNot, type, SPV_WORDS(2)) != inner);
    for (uint32_t i = 0; i < COUNT_OF(constants); ++i)
        are_same &= spv_share(&b, SPV_GLOBALS, SpvOpConstant, type, &i, 1) == constants[i];
    CHECK(are_same);
}

static void build_sample(struct spv_builder *b)
{
    spv_id real;

    spv_init_builder(b, &arena, 0);
    spv_require(b, SpvCapabilityDrawParameters);
    spv_require(b, SpvCapabilityShaderNonUniform);
    spv_require(b, SpvCapabilityRuntimeDescriptorArray);
    spv_require(b, SpvCapabilityShaderNonUniform);
    real = spv_define(b, SPV_GLOBALS, SpvOpTypeFloat, 0, SPV_WORDS(32));
    spv_define(b, SPV_GLOBALS, SpvOpConstant, real, SPV_WORDS(0x3fc00000));
    spv_define(b, SPV_GLOBALS, SpvOpConstant, real, SPV_WORDS(0xff800000));
    spv_add_text(b, SPV_NAMES, SpvOpName, "a\"bc", &real, 1);
    spv_add(b, SPV_ANNOTATIONS, SpvOpDecorate, SPV_WORDS(2, SpvDecorationBuiltIn, SpvBuiltInFragDepth));
    spv_define(b, SPV_CODE, SpvOpImageFetch, real, SPV_WORDS(2, 3, 0xa, 2, 3));
    spv_add(b, SPV_CODE, SpvOpSwitch, SPV_WORDS(2, 3, 7, 4));
    spv_add(b, SPV_CODE, 0xfff0, SPV_WORDS(9));
}

static void test_text(void)
{
    struct spv_builder b;

    build_sample(&b);
    CHECK_TEXT(body_of(&b.module),
            "         OpCapability DrawParameters\n"
            "         OpCapability ShaderNonUniform\n"
            "         OpCapability RuntimeDescriptorArray\n"
            "         OpExtension \"SPV_EXT_descriptor_indexing\"\n"
            "         OpName %1 \"a\\\"bc\"\n"
            "         OpDecorate %2 BuiltIn FragDepth\n"
            "    %1 = OpTypeFloat 32\n"
            "    %2 = OpConstant %1 1.5\n"
            "    %3 = OpConstant %1 -0x1.000000p+128\n"
            "    %4 = OpImageFetch %1 %2 %3 Lod|ConstOffset %2 %3\n"
            "         OpSwitch %2 %3 7 %4\n"
            "         !196592 !9\n");
}

static void test_reading(void)
{
    struct buffer first = {.arena = &arena}, second = {.arena = &arena};
    struct spv_module module;
    struct spv_builder b;
    size_t offset;

    build_sample(&b);
    spv_write(&b.module, &first);
    CHECK(!spv_read(&arena, first.items, first.count, &module, &offset));
    spv_write(&module, &second);
    CHECK(first.count == second.count && !memcmp(first.items, second.items, first.count));
    CHECK(spv_read(&arena, first.items, first.count - 4, &module, &offset) && offset == first.count - 8);
    CHECK(spv_read(&arena, first.items, 8, &module, &offset) && !offset);

    /* The sanitizers watch over the text of damaged modules. */
    for (uint32_t at = 0; at < first.count * 8; ++at)
    {
        first.items[at / 8] ^= (char)(1 << at % 8);
        if (!spv_read(&arena, first.items, first.count, &module, &offset))
            body_of(&module);
        first.items[at / 8] ^= (char)(1 << at % 8);
    }
}

int main(void)
{
    if (setjmp(arena.abandon))
        return 1;
    test_sharing();
    test_text();
    test_reading();
    arena_release(&arena);
    return unit_report();
}
