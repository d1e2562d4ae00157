#include "assembly.h"
#include "sm4ir/disassemble.h"

/* Through the tokens, so that all four translations take part. */
static const char *relist(const char *text, uint32_t flags, struct sm4_region *region)
{
    struct buffer code = {.arena = &arena}, out = {.arena = &arena};
    const struct sm4_program *program = assemble(text);
    struct sm4_program read = {.arena = &arena};

    if (!program)
        return buffer_string(&diagnostics.text);
    sm4_write(program, &code);
    if (!sm4_read(&read, code.items, code.count))
        return "unreadable";
    sm4_disassemble(&read, flags, region, &out);
    return buffer_string(&out);
}

#define CHECK_UNCHANGED(text) CHECK_TEXT(relist(text, 0, NULL), text)

static void test_declarations(void)
{
    CHECK_UNCHANGED("ps_5_0\n"
                    "dcl_globalFlags refactoringAllowed | enableRawAndStructuredBuffers | forceEarlyDepthStencil\n"
                    "dcl_immediateConstantBuffer { { 1.500000, 0, -7, 0x00012345},\n"
                    "                              { -0.000000, 1, 2, 0x7f800000} }\n"
                    "dcl_constantbuffer CB2[40], dynamicIndexed\n"
                    "dcl_sampler s3, mode_comparison\n"
                    "dcl_resource_texture2dmsarray(8) (unorm,unorm,unorm,unorm) t1\n"
                    "dcl_resource_buffer (double,<continued>,<unused>,<unused>) t2\n"
                    "dcl_resource_structured t3, 20\n"
                    "dcl_uav_typed_texture3d_glc_rov (sint,sint,sint,sint) u1\n"
                    "dcl_uav_structured_opc u2, 8\n"
                    "dcl_function_body fb1\n"
                    "dcl_function_table ft0 = {fb0, fb1}\n"
                    "dcl_interface_dynamicindexed fp0[3][2] = {ft0}\n"
                    "dcl_input_ps linear noperspective sample v0.xz {min16f}\n"
                    "dcl_input_ps_sgv constant v1.x, is_front_face\n"
                    "dcl_input vCoverage\n"
                    "dcl_output oDepthLE\n"
                    "dcl_indexableTemp x0[9], 4\n"
                    "dcl_indexrange v0.xy 2\n");
    CHECK_UNCHANGED("cs_5_1\n"
                    "dcl_globalFlagsnone\n"
                    "dcl_constantbuffer CB0[4:7][2], immediateIndexed, space=1\n"
                    "dcl_resource_raw T1[2:*], space=9\n"
                    "dcl_tgsm_structured g0, 16, 64\n"
                    "dcl_thread_group 8, 4, 2\n");
    CHECK_UNCHANGED("gs_4_0\ndcl_input_siv v[3][0].xyzw, position\ndcl_inputprimitive patch32 \n"
                    "dcl_outputtopology linestrip \ndcl_maxout 6\n");
    CHECK_UNCHANGED("hs_5_0\nhs_decls \ndcl_input_control_point_count 3\ndcl_tessellator_domain domain_tri\n"
                    "dcl_hs_max_tessfactor l(9.000000)\nhs_fork_phase \n"
                    "dcl_output_siv o0.x, finalTriInsideTessFactor\n");
}

static void test_instructions(void)
{
    CHECK_UNCHANGED(
            "ps_5_1\n"
            "dcl_temps 2\n"
            "loop \n"
            "  if_nz CB0[1][r0.y + -2].w\n"
            "    breakc_z vPrim\n"
            "  else \n"
            "    printf \"a \"%d\"\\n\", r0.x, l(2.000000)\n"
            "  endif \n"
            "endloop \n"
            "mad_sat [precise(xw)] r0.xw, -|r1.wzyx|, l(1.#INF00), l(0.500000, -2.000000, 0.000000, 1.#QNAN0)\n"
            "movc r0.x {min16f}, r1.x, l(1,2.000000,-3,0x00002711) {def32 as min16f}, r1.y {min16f}\n"
            "ishl r0.x, r1.x {min16i as def32}, r1.y {min16u}\n"
            "dadd r0.xy, r1.xyxy, d(0.250000l, -8.000000l)\n"
            "sample_c_lz_aoffimmi(-8,7,0) r0.x, v0.xyxx, T1[r1.x + 0].xxxx { nonuniform }, S0[0], l(0.000000)\n"
            "resinfo_indexable(texture2d)(float,float,float,float)_uint r0.xy, l(0), T0[0].xyzw\n"
            "ld_structured_indexable(structured_buffer, stride=12)(mixed,mixed,mixed,mixed) r0.x, l(0), l(8), g1.xxxx\n"
            "imul null, r0.x, r0.x, l(-10000)\n"
            "sync_sat_ugroup_g_t\n"
            "fcall fp1[r0.x + 0][2]\n"
            "ret \n");
}

/* A mnemonic that is the start of another must not be taken for it. */
static void test_every_mnemonic(void)
{
    for (unsigned int op = 0; op < SM4_OP_COUNT; ++op)
    {
        struct buffer text = {.arena = &arena};
        const struct sm4_program *program;

        if (!sm4_ops[op].mnemonic || sm4_op_has_any(op, SM4_DECLARES | SM4_OPENS | SM4_CLOSES) || op == SM4_OP_LABEL
                || op == SM4_OP_FCALL)
            continue;
        buffer_printf(&text, "cs_5_0\nloop\nswitch v0.x\n%s%s", sm4_ops[op].mnemonic,
                sm4_op_has_any(op, SM4_TESTS) ? "_z" : "");
        for (unsigned int i = 0; i < sm4_ops[op].operand_count; ++i)
            buffer_text(&text, i ? ", v0.x" : " v0.x");
        buffer_text(&text, "\nendswitch\nendloop");
        program = assemble(buffer_string(&text));
        CHECK(program && program->instrs.items[2].op == op);
    }
}

#define SMALL "vs_4_0\ndcl_output o0.x\nmov o0.x, l(0.1)\nret\n"

static void test_flags(void)
{
    const char *margins = "      0x00000000: vs_4_0\n"
                          "      0x00000008: dcl_output o0.x\n"
                          "   0  0x00000014: mov o0.x, l(0x3dcccccd)\n"
                          "   1  0x00000028: ret \n";
    uint32_t flags = SM4_TEXT_NUMBERS | SM4_TEXT_OFFSETS | SM4_TEXT_HEX_LITERALS;
    struct sm4_region region = {.start = 9, .count = 1};

    CHECK_TEXT(relist(SMALL, flags, NULL), margins);
    CHECK_TEXT(relist(margins, flags, NULL), margins);
    CHECK_TEXT(relist(SMALL, SM4_TEXT_NUMBERS, &region), "   0: mov o0.x, l(0.100000)\n");
    CHECK(region.end == 0x28);
    CHECK(strstr(relist("ps_4_0\nprintf \"<b>&\"", SM4_TEXT_HTML, NULL), "\"&lt;b&gt;&amp;\"</font>"));
}

static void test_hand_written(void)
{
    CHECK_TEXT(relist("\xef\xbb\xbf// \xe9\r\nps_4_0 // a\r\n\r\ndcl_temps 1\r\n\tadd "
                      "r0,v1.xy,l(1,-2.5e1,.5,0x40000000)\r\n"
                      "iadd r0.x , cb0[r0.x-1].x , l( 1.0 )",
                       0, NULL),
            "ps_4_0\ndcl_temps 1\nadd r0.xyzw, v1.xyyy, l(1.000000, -25.000000, 0.500000, 2.000000)\n"
            "iadd r0.x, cb0[r0.x + -1].x, l(0x3f800000)\n");
}

static void test_errors(void)
{
    static const char *const cases[][2] = {
            {"", "a(1,1): error X2001"},
            {"ps_3_0", "a(1,1-6): error X2001"},
            {"ps_4_0\nmove o0, v0", "a(2,1-4): error X2000: unknown instruction 'move'"},
            {"ps_4_0\nmov_z o0, v0", "no such suffix"},
            {"ps_4_0\nif v0.x", "expected '_z' or '_nz'"},
            {"ps_4_0\nadd o0, v0", "'add' takes 3 operands"},
            {"ps_4_0\nmov o0, v0, v1", "a(2,11): error X2000: expected the end"},
            {"ps_4_0\nmov l(1), v0", "expected a register"},
            {"ps_4_0\nmov o0.yx, v0", "in the order xyzw"},
            {"ps_4_0\nmov o0, l(1, 2)", "one value or four"},
            {"ps_4_0\nmov o0, l(4294967296)", "larger than"},
            {"ps_4_0\nmov o0, cb0.x", "takes 2 indices"},
            {"ps_4_0\nmov o0, v[v0.xy]", "one lane"},
            {"ps_4_0\ndcl_temps 1\nmov r1, v0", "a(3,5-6): error X2000: this is not one of the 1 registers"},
            {"ps_4_0\nloop\nendif", "a(3,1-5): error X2000: 'endif' does not belong"},
            {"ps_4_0\nswitch v0.x\ncontinue", "'continue' does not belong"},
            {"ps_4_0\nloop\nret", "a(2,1-4): error X2000: this block is never closed"},
            {"ps_4_0\ndcl_sampler t0, mode_default", "starts with 's'"},
            {"ps_4_0\nld_aoffimmi(8,0,0) o0, v0, t0", "larger than 7"},
            {"ps_4_0\nprintf \"a", "no closing quote"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); ++i)
    {
        const char *message = relist(cases[i][0], 0, NULL);

        CHECK_TEXT(strstr(message, cases[i][1]) ? cases[i][1] : message, cases[i][1]);
    }
}

int main(void)
{
    test_declarations();
    test_instructions();
    test_every_mnemonic();
    test_flags();
    test_hand_written();
    test_errors();
    arena_release(&arena);
    return unit_report();
}
