/* The chunks of a compiled shader, root signatures among them. What is expected is what FXC gives, without its PDB. */

#include "summary.h"

#define COMPATIBLE DECANT_ENABLE_BACKWARDS_COMPATIBILITY
#define RETURN(value) "float4 main() : SV_Target { return " value "; }"

static const struct example containers[] = {
        {"ps_4_0", 0, "min16float a; " RETURN("a"), "RDEF ISG1 OSG1 SHEX SFI0 STAT"},
        {"ps_5_0", 0, "uint4 a; " RETURN("msad4(a.x, a.yz, a)"), "RDEF ISGN OSGN SHEX SFI0 STAT"},
        {"vs_4_0", 0, "uint main() : SV_ViewportArrayIndex { return 0; }", "RDEF ISGN OSGN SHDR SFI0 STAT"},
        {"ps_5_0", DECANT_DEBUG | DECANT_DEBUG_NAME_FOR_SOURCE, "[RootSignature(\"\")] " RETURN("0"),
                "RDEF ISGN OSGN SHEX STAT RTS0 ILDN"},
        {"ps_5_1", 0, "float a; [RootSignature(\"CBV(b0)\")] " RETURN("a"), "RDEF ISGN OSGN SHEX STAT RTS0"},
        {"ps_5_1", 0, "float a; [RootSignature(\"CBV(b1)\")] " RETURN("a"), "X4614"},
        {"ps_5_1", 0, "[RootSignature(\"CBV(t0)\")] " RETURN("0"), "X4617"},
        {"ps_4_0", 0, "[RootSignature(\"\")] " RETURN("0"), "X4615"},
        {"ps_5_1", DECANT_AVOID_FLOW_CONTROL, "float a; " RETURN("0"), "X3722"},
        {"ps_5_1", COMPATIBLE, "float a; " RETURN("0"), "X3723"},
        {"rootsig_1_1", 0, "#define FIRST \"CBV(b0),\"\n#define main FIRST \"SRV(t0)\"\n", "RTS0"},
        {"rootsig_1_0", 0, "float other;", "X3004"},
        {"rootsig_1_0", 0, "#define main \"\"\nnonsense here", "X3000"},
};

static void sum_up_chunks(struct summary *summary, struct decant_bytes code, const struct decant_reflection *shader)
{
    struct decant_result list;

    (void)shader;
    decant_list_chunks(code, &list);
    for (size_t i = 0; i < list.size / sizeof(struct decant_chunk); ++i)
        add_words(summary, " %.4s", ((const struct decant_chunk *)list.data)[i].tag);
    decant_result_release(&list);
}

/* The attribute and the target give the same root signature, in both versions. */
static void test_root_signature_forms(const char *profile, uint32_t effect_flags)
{
    struct decant_source source = describe("ps_5_1", 0, "[RootSignature(\"SRV(t3)\")] " RETURN("0"));
    struct decant_result shader, part, alone;

    source.effect_flags = effect_flags;
    CHECK(compile(source, &shader) == DECANT_OK);
    CHECK(compile(describe(profile, 0, "#define main \"SRV(t3)\"\n"), &alone) == DECANT_OK);
    decant_get_part((struct decant_bytes){shader.data, shader.size}, DECANT_PART_ROOT_SIGNATURE, &part);
    CHECK(part.size && part.size == alone.size && !memcmp(part.data, alone.data, part.size));
    decant_result_release(&shader);
    decant_result_release(&part);
    decant_result_release(&alone);
}

int main(void)
{
    CHECK_EXAMPLES(containers, sum_up_chunks);
    test_root_signature_forms("rootsig_1_1", 0);
    test_root_signature_forms("rootsig_1_0", 0x10);
    return unit_report();
}
