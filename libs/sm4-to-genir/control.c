/* Flow control, whose nesting flow.c has checked, and the instructions that have only effects. */

#include "sm4-to-genir/lifter.h"

static void open_construct(struct lifter *l, enum gen_op op, gen_value operand)
{
    gen_open(&l->builder, op, operand, GEN_KEEP);
    ++l->depth;
    l->has_default[l->depth] = false;
    l->continue_counts[l->depth] = l->targets[l->instr - l->program->instrs.items];
    if (l->continue_counts[l->depth])
        gen_open(&l->builder, GEN_OP_BLOCK, GEN_NONE, 0);
    if (l->continue_counts[l->depth] > MAX_NESTED_JUMPS)
        gen_open(&l->builder, GEN_OP_LOOP, GEN_NONE, GEN_KEEP);
}

/* A case that has code must end with a jump, even if nothing reaches that. */
static void end_case(struct lifter *l, bool may_be_empty)
{
    enum sm4_op before = l->instr[-1].op;

    if (before == SM4_OP_SWITCH || before == SM4_OP_BREAK
            || (may_be_empty && (before == SM4_OP_CASE || before == SM4_OP_DEFAULT)))
        return;
    gen_jump(&l->builder, GEN_OP_BREAK);
}

static void close_construct(struct lifter *l)
{
    if (l->instr->op == SM4_OP_ENDSWITCH)
    {
        end_case(l, false);
        if (!l->has_default[l->depth])
        {
            gen_case(&l->builder, GEN_NONE);
            gen_jump(&l->builder, GEN_OP_BREAK);
        }
    }
    /* The end of the body continues too, so that only a break comes to what follows the inner loop. */
    if (l->continue_counts[l->depth] > MAX_NESTED_JUMPS)
    {
        gen_jump(&l->builder, GEN_OP_LEAVE);
        gen_close(&l->builder);
        gen_jump(&l->builder, GEN_OP_BREAK);
    }
    if (l->continue_counts[l->depth--])
        gen_close(&l->builder);
    gen_close(&l->builder);
}

static void lift_jump(struct lifter *l, gen_value condition)
{
    struct gen_builder *builder = &l->builder;

    if (condition)
        gen_open(builder, GEN_OP_IF, condition, GEN_KEEP);
    switch (l->instr->op)
    {
        case SM4_OP_BREAK:
        case SM4_OP_BREAKC: gen_jump(builder, GEN_OP_BREAK); break;
        case SM4_OP_CONTINUE:
        case SM4_OP_CONTINUEC: gen_jump(builder, GEN_OP_LEAVE); break;
        case SM4_OP_RET:
        case SM4_OP_RETC: gen_jump(builder, GEN_OP_RETURN); break;
        default: gen_build(builder, GEN_OP_CALL, GEN_VOID, 0, l->targets[l->instr - l->program->instrs.items], NULL, 0);
    }
    if (condition)
        gen_close(builder);
}

static void lift_flow(struct lifter *l)
{
    const struct sm4_instr *instr = l->instr;
    gen_value operand = sm4_op_has_any(instr->op, SM4_TESTS) ? read_condition(l)
            : instr->op == SM4_OP_SWITCH                     ? read_value(l, instr->operands, 1, GEN_INT)
                                                             : GEN_NONE;

    store_live_temps(l);
    switch (instr->op)
    {
        case SM4_OP_IF: open_construct(l, GEN_OP_IF, operand); break;
        case SM4_OP_LOOP: open_construct(l, GEN_OP_LOOP, operand); break;
        case SM4_OP_SWITCH: open_construct(l, GEN_OP_SWITCH, operand); break;
        case SM4_OP_ELSE: gen_else(&l->builder); break;
        case SM4_OP_CASE:
        case SM4_OP_DEFAULT:
            end_case(l, true);
            l->has_default[l->depth] |= instr->op == SM4_OP_DEFAULT;
            gen_case(&l->builder,
                    instr->op == SM4_OP_CASE ? gen_int(&l->builder, instr->operands->values[0]) : GEN_NONE);
            break;
        case SM4_OP_ENDIF:
        case SM4_OP_ENDLOOP:
        case SM4_OP_ENDSWITCH: close_construct(l); break;
        default: lift_jump(l, operand);
    }
}

static void lift_stream_op(struct lifter *l, bool emits, bool cuts)
{
    const struct sm4_operand *operand = l->instr->operands;
    uint32_t stream = l->instr->operand_count ? operand->index[0] : 0;
    gen_value path;

    require_stages(l, 1 << SM4_GEOMETRY);
    if (stream >= MAX_STREAMS || !l->stream_variables[stream]
            || (l->instr->operand_count && operand->file != SM4_STREAM))
        refuse(l, "the stream is not declared");
    path = gen_variable(&l->builder, l->stream_variables[stream]);
    if (emits)
    {
        store_outputs(l, ABI_OUTPUTS, stream);
        gen_build(&l->builder, GEN_OP_EMIT, GEN_VOID, 0, 0, &path, 1);
    }
    if (cuts)
        gen_build(&l->builder, GEN_OP_CUT, GEN_VOID, 0, 0, &path, 1);
}

/* A fence on UAVs for the group becomes one for the device. */
static void lift_sync(struct lifter *l)
{
    uint32_t controls = l->instr->controls;
    unsigned int kinds = (controls & SM4_SYNC_THREADS ? GEN_BARRIER_THREADS : 0)
            | (controls & SM4_SYNC_SHARED ? GEN_BARRIER_SHARED : 0)
            | (controls & (SM4_SYNC_UAV_GROUP | SM4_SYNC_UAV_GLOBAL) ? GEN_BARRIER_DEVICE : 0);

    if (kinds != GEN_BARRIER_DEVICE)
        require_stages(l, 1 << SM4_COMPUTE);
    if (kinds)
        gen_build(&l->builder, GEN_OP_BARRIER, GEN_VOID, 0, kinds, NULL, 0);
}

/* Moves on to after the next conversion of a format, and returns the type that it shows. */
static enum gen_type next_conversion(const char **format)
{
    const char *at = *format;

    while (*at && (at[0] != '%' || at[1] == '%'))
        at += at[0] == '%' ? 2 : 1;
    at += *at != 0;
    at += strspn(at, "+- #.0123456789hl");
    *format = at + (*at != 0);
    return *at && strchr("aefg", ascii_lower(*at)) ? GEN_FLOAT : GEN_INT;
}

static void lift_message(struct lifter *l)
{
    const struct sm4_instr *instr = l->instr;
    const char *text = arena_string(l->arena, (const char *)(instr->words + SM4_MESSAGE_HEADER_WORDS), instr->words[2]);
    gen_value *values = ARENA_ARRAY(l->arena, gen_value, instr->operand_count);

    VECTOR_PUSH(l->arena, l->module->messages, text);
    for (unsigned int i = 0; i < instr->operand_count; ++i)
        values[i] = read_value(l, &instr->operands[i], 1, next_conversion(&text));
    gen_build(&l->builder, GEN_OP_MESSAGE, GEN_VOID, 0,
            2 * (l->module->messages.count - 1) + (instr->words[0] == SM4_MESSAGE_ERRORF), values,
            instr->operand_count);
}

void lift_control(struct lifter *l)
{
    gen_value condition;

    switch (l->instr->op)
    {
        case SM4_OP_NOP:
        case SM4_OP_LABEL:
        case SM4_OP_DEBUG_BREAK: break;
        case SM4_OP_DISCARD:
            require_stages(l, 1 << SM4_PIXEL);
            condition = read_condition(l);
            gen_build(&l->builder, GEN_OP_DISCARD, GEN_VOID, 0, 0, &condition, 1);
            break;
        case SM4_OP_EMIT:
        case SM4_OP_EMIT_STREAM: lift_stream_op(l, true, false); break;
        case SM4_OP_CUT:
        case SM4_OP_CUT_STREAM: lift_stream_op(l, false, true); break;
        case SM4_OP_EMIT_THEN_CUT:
        case SM4_OP_EMIT_THEN_CUT_STREAM: lift_stream_op(l, true, true); break;
        case SM4_OP_SYNC: lift_sync(l); break;
        case SM4_OP_CUSTOM_DATA: lift_message(l); break;
        case SM4_OP_ABORT: gen_build(&l->builder, GEN_OP_ABORT, GEN_VOID, 0, 0, NULL, 0); break;
        default:
            if (!ends_block(l->instr))
                refuse(l, "the interface is not declared");
            lift_flow(l);
    }
}
