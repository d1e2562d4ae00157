/* The types, flow control and bindings that lifting gives. */

#include "harness.h"

#define HAS(text, part) unit_check(strstr(text, part), __FILE__, __LINE__, text)
#define LACKS(text, part) unit_check(strstr(text, "function main") && !strstr(text, part), __FILE__, __LINE__, text)

static void test_types_across_blocks(void)
{
    /* r0 holds a float, an int and a bool, and its first lane then becomes an int. */
    const char *text = lifted(COMPUTE "mov r0.xyz, l(0, 0, 0, 0)\n"
                                      "loop\n"
                                      "breakc_nz r0.z\n"
                                      "add r0.x, r0.x, l(0.5)\n"
                                      "iadd r0.y, r0.y, l(1)\n"
                                      "lt r1.x, cb0[0].x, r0.x\n"
                                      "or r0.z, r0.z, r1.x\n"
                                      "endloop\n"
                                      "ftou r0.x, r0.x\n"
                                      "if_nz r0.y\n"
                                      "iadd r0.x, r0.x, l(3)\n"
                                      "endif\n"
                                      "store_raw u0.x, l(0), r0.x\n"
                                      "ret\n");

    HAS(text, "phi float ");
    HAS(text, "phi int ");
    HAS(text, "phi bool ");
    LACKS(text, "as_");
    LACKS(text, "select");

    /* A lane that is a condition on one path and a number on the other keeps all its bits. */
    text = lifted(COMPUTE
            "lt r0.x, cb0[0].x, l(1.0)\nif_nz cb0[0].y\nmov r0.x, l(5)\nendif\nstore_raw u0.x, l(0), r0.x\nret\n");
    HAS(text, "phi int ");
    LACKS(text, "phi bool");
}

static void test_code_is_kept(void)
{
    const char *text = lifted(COMPUTE "mul r0.x, cb0[0].x, l(0.0)\n"
                                      "div r0.y, cb0[0].y, l(3.0)\n"
                                      "mad r0.z, cb0[0].x, cb0[0].y, cb0[0].z\n"
                                      "mov r0.w, l(0)\n"
                                      "loop\niadd r0.w, r0.w, l(1)\nieq r1.x, r0.w, l(2)\nbreakc_nz r1.x\nendloop\n"
                                      "store_raw u0.xyzw, l(0), r0.xyzw\nret\n");

    HAS(text, "fmul");
    HAS(text, "fdiv");
    HAS(text, "fmad");
    HAS(text, "end_loop");
    CHECK(!module.exact);
    lifted(COMPUTE "add [precise(x)] r0.x, cb0[0].x, cb0[0].y\nret\n");
    CHECK(module.exact);

    /* The two may be one buffer. */
    text = lifted(COMPUTE "dcl_uav_raw u1\nstore_raw u0.x, l(0), l(1)\nstore_raw u1.x, l(0), l(2)\n"
                          "ld_raw r0.x, l(0), u0.xxxx\nstore_raw u1.x, l(4), r0.x\nret\n");
    HAS(text, "load");

    /* HLSL would refuse the barrier and the index. */
    text = lifted(COMPUTE "dcl_input vThreadID.x\nif_nz vThreadID.x\nsync_g_t\nendif\n"
                          "store_raw u0.x, l(0), cb0[r2.x + 0].x\nret\n");
    HAS(text, "barrier");
    CHECK(!diagnostics.text.count);
}

static void test_subroutines(void)
{
    const char *text = lifted(
            COMPUTE "mov r0.x, l(1)\ncall label1\ncallc_z l(1), label1\ncall label0\nstore_raw u0.x, l(0), r0.x\nret\n"
                    "label label0\ncall label1\nretc_nz r0.x\nmov r0.x, l(0)\nret\n"
                    "label label1\nimad r0.x, r0.x, l(10), l(2)\nret\n");

    HAS(text, "int(122)");
}

static void test_ranges(void)
{
    const struct abi_binding *const *bindings;

    HAS(lifted("cs_5_1\n"
               "dcl_constantbuffer CB0[2:5][3], immediateIndexed, space=7\n"
               "dcl_resource_texture2d (uint,uint,uint,uint) T1[9:*], space=1\n"
               "dcl_resource_raw T0[4:4], space=2\n"
               "dcl_uav_structured_opc U0[1:1], 24, space=0\n"
               "dcl_temps 1\ndcl_thread_group 1, 1, 1\n"
               "mov r0.x, CB0[3][2].x\nld r0.xyzw, l(0, 0, 0, 0), T1[r0.x + 9].xyzw\n"
               "store_structured U0[1].xyz, l(0), l(12), r0.xyzx\nret\n"),
            "store #7");
    bindings = (const struct abi_binding *const *)shader.bindings.items;
    if (!CHECK(shader.bindings.count == 4))
        return;
    CHECK(bindings[0]->id == 1 && bindings[0]->slot == 9 && bindings[0]->space == 1 && !bindings[0]->count);
    CHECK(bindings[1]->id == 0 && bindings[1]->slot == 4 && abi_is_raw(bindings[1]->type));
    CHECK(bindings[2]->has_counter && bindings[2]->type->element->packed_size == 24);
    CHECK(bindings[3]->slot == 2 && bindings[3]->count == 4 && bindings[3]->space == 7
            && bindings[3]->buffer->size == 48);
    CHECK_TEXT(bindings[3]->buffer->name, "b0");
}

int main(void)
{
    test_types_across_blocks();
    test_code_is_kept();
    test_subroutines();
    test_ranges();
    return finish();
}
