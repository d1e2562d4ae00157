#include "sm4ir/statistics.h"
#include "assembly.h"

static struct sm4_statistics count(const char *text, size_t expected_size)
{
    struct sm4_statistics statistics;

    CHECK(sm4_count_statistics(assemble(text), &statistics) == expected_size);
    return statistics;
}

static void test_counts(void)
{
    struct sm4_statistics s = count("ps_4_1\n"
                                    "dcl_immediateConstantBuffer { { 1, 2, 3, 4} }\n"
                                    "dcl_input_ps linear sample v0.x\n"
                                    "dcl_output o0.x\n"
                                    "dcl_temps 2\n"
                                    "dcl_indexableTemp x0[5], 4\n"
                                    "mov r0.x, v0.x\n"
                                    "mov r0.x, -v0.x\n"
                                    "mov x0[0].x, v0.x\n"
                                    "frc r0.x, v0.x\n"
                                    "sincos r0.x, r1.x, v0.x\n"
                                    "sample_l r0, v0, t0, s0, l(0)\n"
                                    "if_nz cb0[0].x\n"
                                    "retc_z r0.x\n"
                                    "endif\n"
                                    "ret\n",
            29 * sizeof(uint32_t));

    CHECK(s.instructions == 10 && s.temps == 2 && s.definitions == 1 && s.declarations == 2 && s.per_sample);
    CHECK(s.movs == 1 && s.array_instructions == 1 && s.temp_array_size == 5);
    CHECK(s.float_instructions == 2 && s.conversions == 1);
    CHECK(s.loads == 1 && !s.samples && s.static_flow == 2 && s.dynamic_flow == 1);

    s = count("hs_5_0\nhs_decls\ndcl_input_control_point_count 4\ndcl_output_control_point_count 3\n"
              "hs_fork_phase\ndcl_output o0.x\ndcl_output o1.x\ndcl_temps 3\nret\n"
              "hs_join_phase\ndcl_output o2.x\ndcl_temps 1\nret\n",
            37 * sizeof(uint32_t));
    CHECK(s.instructions == 2 && s.temps == 3 && s.declarations == 2 && s.control_points == 3
            && s.input_primitive == 11);
}

static void test_features(void)
{
    CHECK(sm4_required_features(assemble("ps_5_0\ndcl_uav_raw u7\n")) == 0);
    CHECK(sm4_required_features(assemble("ps_5_1\ndcl_uav_raw U0[9:9], space=0\n")) == 0);
    CHECK(sm4_required_features(assemble("vs_5_0\ndcl_uav_raw u8\n")) == 0xc);
    CHECK(sm4_required_features(assemble("ps_5_0\ndcl_globalFlags enableDoublePrecisionFloatOps\n"
                                         "dcl_output oStencilRef\ncheck_access_fully_mapped o0.x, v0.x\n"))
            == 0x301);
    CHECK(sm4_shown_features(SM4_FEATURE_RAW_AND_STRUCTURED, 0) == 0
            && sm4_shown_features(0, SM4_EARLY_DEPTH_STENCIL) == 2);
    CHECK(sm4_needs_debug_layer(assemble("ps_4_0\nabort\n")) && !sm4_needs_debug_layer(assemble("ps_4_0\nret\n")));
}

int main(void)
{
    test_counts();
    test_features();
    arena_release(&arena);
    return unit_report();
}
