/* Code that is inconsistent or damaged gets an error with its offset. */

#include "harness.h"

#define REFUSED(code, message) CHECK_TEXT(lifted(COMPUTE code), "error: at byte " message "\n")

static void test_messages(void)
{
    REFUSED("mov r0.x, cb1[0].x\n", "104: mov: the resource, sampler or buffer 1 is not declared");
    REFUSED("nop\nmov r0.x, x0[0].x\n", "108: mov: x0 is not declared");
    REFUSED("mov r0.x, vThreadID.x\n", "104: mov: an input or output is not declared");
    REFUSED("dcl_input v0.x\n", "104: dcl_input: a register has 1 indices where it needs 2");
    REFUSED("ld_structured r0.x, l(0), l(0), u0.xxxx\n", "104: ld_structured: the resource is of the wrong kind");
    REFUSED("discard_nz l(1)\n", "104: discard: cs_5_0 has no such instruction");
    REFUSED("call label0\nret\n", "104: call: the label is not defined");
    REFUSED("call label0\nret\nlabel label0\ncall label0\nret\n", "132: call: the subroutine calls itself");
    REFUSED("switch l(0)\ncase l(0)\nnop\ncase l(1)\nbreak\nendswitch\n",
            "132: case: the case before this one has code and falls through");
    REFUSED("dcl_uav_raw u0\n", "104: dcl_uav_raw: u0 is declared twice");
    REFUSED("dcl_tgsm_structured g0, 16, 268435457\n", "104: dcl_tgsm_structured: shared memory exceeds 32768 bytes");
    REFUSED("dcl_function_body fb0\n", "104: dcl_function_body: class linkage is not supported in bytecode");
    CHECK_TEXT(lifted("cs_5_0\nret\n"), "error: at byte 44: the code declares no valid thread group\n");
    CHECK_TEXT(lifted("vs_4_0\ndcl_output o0.x\nret\n"),
            "error: at byte 52: dcl_output: register 0 is not in the signature\n");
    CHECK_TEXT(lifted("vs_4_0\ndcl_temps 1\nrcp r0.x, r0.x\n"),
            "error: at byte 60: rcp: vs_4_0 has no such instruction\n");
}

static void test_calls_that_multiply(void)
{
    char text[2048] = COMPUTE "call label0\nret\nlabel label30\nret\n";

    for (unsigned int i = 0; i < 30; ++i)
        snprintf(text + strlen(text), sizeof(text) - strlen(text), "label label%u\ncall label%u\ncall label%u\nret\n",
                i, i + 1, i + 1);
    CHECK(strstr(lifted(text), "call: with its calls inlined, the code has over 1048576 instructions"));
}

static const char victim[] =
        COMPUTE "dcl_resource_texture2d (float,float,float,float) t0\n"
                "dcl_sampler s0, mode_default\n"
                "dcl_tgsm_structured g0, 12, 4\n"
                "dcl_indexableTemp x0[2], 4\n"
                "dcl_input vThreadID.xy\n"
                "mov r0.xy, vThreadID.xyxx\n"
                "loop\n"
                "switch r0.x\ncase l(1)\ncontinuec_z r0.y\nbreak\ndefault\nretc_nz r0.y\nbreak\nendswitch\n"
                "if_z cb0[r0.x + 1].y\nbreak\nelse\ncall label0\nendif\n"
                "imm_atomic_iadd r0.y, g0, r0.xyxx, x0[r0.y + 0].x\n"
                "endloop\n"
                "store_raw u0.xy, r0.x, r1.xyxx\n"
                "ret\n"
                "label label0\n"
                "sample_l r1.xy, r0.xyxx, t0.xyzw, s0, l(0.0)\n"
                "dadd x0[1].xy, r1.xyxy, r0.xyxy\n"
                "ret\n";

/* Whatever is accepted must be valid genir. */
static void test_every_flipped_bit(void)
{
    struct dxbc_container container = assemble(victim);
    uint32_t first = (uint32_t)(dxbc_find_code(&container).data - container.data), accepted = 0, unlocated = 0;
    static char data[1024];

    if (!CHECK(container.size <= sizeof(data) && !lift(&container)))
        return;
    container.data = memcpy(data, container.data, container.size);
    for (uint32_t bit = 8 * first; bit < 8 * container.size; ++bit)
    {
        const char *problem;

        arena_release(&arena);
        diag_init(&diagnostics, &arena);
        data[bit / 8] = (char)(data[bit / 8] ^ 1 << bit % 8);
        accepted += !(problem = lift(&container));
        if (problem && !strstr(problem, "error: at byte "))
            unlocated += printf("bit %u: %s\n", bit, problem) != 0;
        data[bit / 8] = (char)(data[bit / 8] ^ 1 << bit % 8);
    }
    CHECK(!unlocated);
    CHECK(accepted > 500 && accepted < 8 * (container.size - first) - 500);
}

int main(void)
{
    test_messages();
    test_calls_that_multiply();
    test_every_flipped_bit();
    return finish();
}
