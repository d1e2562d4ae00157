/* The expected tokens are worked out from the bit fields of Microsoft's format description. */

#include <stdlib.h>

#include "../unit.h"
#include "sm4ir/program.h"

static struct arena arena;

/* clang-format off */
static const uint32_t tokens[] = {
        0x00010050, 19,
        0x02000068, 2, /* dcl_temps 2 */
        0x0f002032, /* mad_sat */
        0x00100032, 1, /* r1.xy */
        0x86208e46, 0x000000c1, 3, 4, 0x0010001a, 0, /* -|cb3[r0.y + 4].xyzw| */
        0x00004001, 0x3f800000, /* l(1.0) */
        0x8090900a, 0x00004001, 0x0010000a, 0, /* icb[r0.x + 0].x {min16f} */
};
/* clang-format on */

static struct buffer write_program(const struct sm4_program *program)
{
    struct buffer out = {.arena = &arena};

    sm4_write(program, &out);
    return out;
}

static bool round_trips(const void *data, size_t size)
{
    struct sm4_program program = {.arena = &arena};
    struct buffer out;

    if (!sm4_read(&program, data, size))
        return false;
    out = write_program(&program);
    return out.count == size && !memcmp(out.items, data, size);
}

static void test_writer(void)
{
    struct sm4_program program = {.arena = &arena, .stage = SM4_VERTEX, .major = 5};
    struct sm4_operand *operands;
    struct buffer out;

    sm4_add(&program, SM4_OP_DCL_TEMPS, 0, 1)->words[0] = 2;
    operands = sm4_add(&program, SM4_OP_MAD, SM4_SATURATE, 0)->operands;
    operands[0] = sm4_register(SM4_TEMP, 1, SM4_MASK, 0x3);
    operands[1] = sm4_register_2d(SM4_CONSTANT_BUFFER, 3, 4, SM4_SWIZZLE, SM4_XYZW);
    operands[1].modifiers = SM4_NEGATE | SM4_ABS;
    sm4_set_relative(&arena, &operands[1], 1, sm4_register(SM4_TEMP, 0, SM4_SELECT, 1));
    operands[2] = sm4_scalar_immediate(0x3f800000);
    operands[3] = sm4_register(SM4_IMMEDIATE_BUFFER, 0, SM4_SELECT, 0);
    operands[3].precision = SM4_MIN16_FLOAT;
    sm4_set_relative(&arena, &operands[3], 0, sm4_register(SM4_TEMP, 0, SM4_SELECT, 0));

    out = write_program(&program);
    CHECK(out.count == sizeof(tokens) && !memcmp(out.items, tokens, sizeof(tokens)));
    CHECK(sm4_instr_length(&program.instrs.items[1]) == 15);
    CHECK(round_trips(tokens, sizeof(tokens)));
}

static void test_redundant_encodings(void)
{
    /* A modifier token that says nothing, a written zero offset, a spare token, and a length token. */
    static const uint32_t redundant[] = {
            0x50, 17, 0x0a000036, 0x801000f2, 1, 0, 0x00d01e46, 0, 0x0010000a, 0, 0xabc, 0xdef, 0x80000091, 5, 0, 1, 7};

    CHECK(round_trips(redundant, sizeof(redundant)));
}

static void test_long_table(void)
{
    struct sm4_program program = {.arena = &arena, .major = 5};
    struct sm4_instr *table = sm4_add(&program, SM4_OP_DCL_FUNCTION_TABLE, 0, 202);
    struct buffer out;

    memset(table->words, 0, 202 * sizeof(uint32_t));
    table->words[1] = 200;
    out = write_program(&program);
    CHECK(sm4_instr_length(table) == 204 && out.count == 206 * sizeof(uint32_t));
    CHECK(round_trips(out.items, out.count));
}

static bool reads(uint32_t first, uint32_t second, uint32_t third)
{
    const uint32_t code[] = {0x50, 5, first, second, third};

    return sm4_read(&(struct sm4_program){.arena = &arena}, code, sizeof(code));
}

static void test_malformed(void)
{
    unsigned int accepted = 0;

    CHECK(reads(0x02000068, 1, 0x0100003e));
    CHECK(!reads(0x0000003e, 0, 0)); /* No length. */
    CHECK(!reads(0x0400003e, 0, 0)); /* Past the end. */
    CHECK(!reads(0x030007ff, 0, 0)); /* No such opcode. */
    CHECK(!reads(0x03000036, 0x001000f2, 0)); /* No source. */
    CHECK(!reads(0x0300009b, 1, 1)); /* Two of three sizes. */
    CHECK(!reads(0x03000091, 0, 1)); /* A table without its body. */
    CHECK(!reads(0x00000035, 1, 0)); /* Custom data shorter than its header. */
    for (size_t size = 0; size < sizeof(tokens); ++size)
        accepted += sm4_read(&(struct sm4_program){.arena = &arena}, arena_copy(&arena, tokens, size), size);
    CHECK(!accepted);
}

int main(void)
{
    if (setjmp(arena.abandon))
        abort();
    test_writer();
    test_redundant_encodings();
    test_long_table();
    test_malformed();
    arena_release(&arena);
    return unit_report();
}
