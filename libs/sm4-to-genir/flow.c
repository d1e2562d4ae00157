/* Divides the code into routines and blocks, checks its nesting, and finds the edges between the blocks. */

#include "sm4-to-genir/lifter.h"

#define MAX_CALL_DEPTH 32
#define MAX_PHASE_INSTANCES (4 * MAX_SIGNAL_REGISTERS)
#define MAX_INLINED_SIZE (1u << 20)
#define BEING_VISITED UINT8_MAX

struct construct
{
    const struct sm4_instr *opener;
    uint32_t block; /* The one that an if or a switch ends, or the first of a loop. */
    uint32_t exits; /* The edges to its end. */
    bool is_reached, has_alternative;
};

struct call
{
    uint32_t instr, phase_number;
};

struct finder
{
    struct lifter *l;
    struct construct open[MAX_NESTING];
    uint32_t depth;
    uint32_t block, returns;
    bool is_reached, has_code;
    uint32_t phase_number;
    struct map labels, cases;
    VECTOR(struct call) calls;
};

bool ends_block(const struct sm4_instr *instr)
{
    return sm4_op_has_any(instr->op, SM4_OPENS | SM4_CLOSES)
            || (instr->op >= SM4_OP_BREAK && instr->op <= SM4_OP_CONTINUEC) || instr->op == SM4_OP_DEFAULT
            || instr->op == SM4_OP_RET || instr->op == SM4_OP_RETC;
}

static uint32_t add_edge(struct lifter *l, uint32_t from, uint32_t list)
{
    VECTOR_PUSH(l->arena, l->edges, {from, list});
    return l->edges.count - 1;
}

static uint32_t leave(struct finder *f, uint32_t list)
{
    return f->is_reached ? add_edge(f->l, f->block, list) : list;
}

static void begin_block(struct finder *f, uint32_t edges)
{
    f->block = f->l->last_edges.count;
    f->is_reached = edges;
    VECTOR_PUSH(f->l->arena, f->l->last_edges, edges);
}

/* The edge from the start of an if or a switch. */
static uint32_t enter_arm(struct finder *f, const struct construct *construct, uint32_t list)
{
    return construct->is_reached ? add_edge(f->l, construct->block, list) : list;
}

static struct construct *innermost(struct finder *f, enum sm4_op op)
{
    if (!f->depth || f->open[f->depth - 1].opener->op != op)
        refuse(f->l, "this is not directly within %s", sm4_ops[op].mnemonic);
    return &f->open[f->depth - 1];
}

static struct construct *jump_target(struct finder *f, bool takes_switch)
{
    for (uint32_t i = f->depth; i--;)
    {
        if (f->open[i].opener->op == SM4_OP_LOOP || (takes_switch && f->open[i].opener->op == SM4_OP_SWITCH))
            return &f->open[i];
    }
    refuse(f->l, "this is not within a loop");
}

static bool is_case(const struct sm4_instr *instr)
{
    return instr->op == SM4_OP_CASE || instr->op == SM4_OP_DEFAULT;
}

static void follow_case(struct finder *f, const struct sm4_instr *instr)
{
    struct construct *construct = innermost(f, SM4_OP_SWITCH);
    bool is_repeated = construct->has_alternative;

    if (f->is_reached && !is_case(instr - 1))
        refuse(f->l, "the case before this one has code and falls through");
    if (instr->op == SM4_OP_CASE)
    {
        uint32_t *seen = map_slot(&f->cases, (uint64_t)construct->block << 32 | instr->operands->values[0]);

        if (instr->operands->file != SM4_IMMEDIATE)
            refuse(f->l, "the value is not a constant");
        is_repeated = *seen;
        *seen = true;
    }
    if (is_repeated)
        refuse(f->l, "the switch has this case already");
    construct->has_alternative |= instr->op == SM4_OP_DEFAULT;
    begin_block(f, enter_arm(f, construct, 0));
}

static void open_construct(struct finder *f, const struct sm4_instr *instr)
{
    struct lifter *l = f->l;

    if (f->depth == MAX_NESTING)
        refuse(l, "flow control is nested more than %u deep", MAX_NESTING);
    if (instr->op == SM4_OP_SWITCH && instr != &VECTOR_LAST(l->program->instrs) && !is_case(instr + 1)
            && instr[1].op != SM4_OP_ENDSWITCH)
        refuse(l, "code comes before the first case");
    f->open[f->depth++] = (struct construct){
            instr, instr->op == SM4_OP_LOOP ? l->last_edges.count : f->block, 0, f->is_reached, false};
    begin_block(f, instr->op == SM4_OP_SWITCH ? 0 : leave(f, 0));
}

static void repeat(struct finder *f, const struct construct *loop)
{
    f->l->last_edges.items[loop->block] = leave(f, f->l->last_edges.items[loop->block]);
}

static void follow(struct finder *f, const struct sm4_instr *instr)
{
    struct lifter *l = f->l;
    struct construct *construct;

    switch (instr->op)
    {
        case SM4_OP_IF:
        case SM4_OP_LOOP:
        case SM4_OP_SWITCH: open_construct(f, instr); return;
        case SM4_OP_CASE:
        case SM4_OP_DEFAULT: follow_case(f, instr); return;
        case SM4_OP_ELSE:
            if ((construct = innermost(f, SM4_OP_IF))->has_alternative)
                refuse(l, "the if has an else already");
            construct->has_alternative = true;
            construct->exits = leave(f, 0);
            begin_block(f, enter_arm(f, construct, 0));
            return;
        case SM4_OP_ENDIF:
        case SM4_OP_ENDSWITCH:
            construct = innermost(f, instr->op == SM4_OP_ENDIF ? SM4_OP_IF : SM4_OP_SWITCH);
            begin_block(f,
                    leave(f,
                            construct->has_alternative ? construct->exits : enter_arm(f, construct, construct->exits)));
            --f->depth;
            return;
        case SM4_OP_ENDLOOP:
            repeat(f, construct = innermost(f, SM4_OP_LOOP));
            begin_block(f, construct->exits);
            --f->depth;
            return;
        case SM4_OP_BREAK:
        case SM4_OP_BREAKC:
            construct = jump_target(f, true);
            construct->exits = leave(f, construct->exits);
            break;
        case SM4_OP_CONTINUE:
        case SM4_OP_CONTINUEC:
            repeat(f, construct = jump_target(f, false));
            ++l->targets[construct->opener - l->program->instrs.items];
            break;
        case SM4_OP_RET:
        case SM4_OP_RETC:
            f->returns = leave(f, f->returns);
            ++VECTOR_LAST(l->routines).return_count;
            break;
        default:
            VECTOR_PUSH(l->arena, f->calls, {(uint32_t)(instr - l->program->instrs.items), f->phase_number});
            begin_block(f, instr->op == SM4_OP_CALLC ? leave(f, 0) : 0);
            f->is_reached = true;
            return;
    }
    begin_block(f, sm4_op_has_any(instr->op, SM4_TESTS) ? leave(f, 0) : 0);
}

static uint32_t *label_slot(struct finder *f, const struct sm4_instr *instr, uint32_t phase_number)
{
    const struct sm4_operand *label = &instr->operands[instr->operand_count - 1];

    if (label->file != SM4_LABEL || label->index_count != 1 || label->relative_mask)
        refuse(f->l, "the operand is not a label");
    return map_slot(&f->labels, (uint64_t)phase_number << 32 | label->index[0]);
}

static void end_routine(struct finder *f, uint32_t end)
{
    struct lifter *l = f->l;

    if (f->depth)
    {
        l->instr = f->open[f->depth - 1].opener;
        refuse(l, "this is never closed");
    }
    if (!l->routines.count)
        return;
    begin_block(f, leave(f, f->returns));
    VECTOR_LAST(l->routines).end = end;
    VECTOR_LAST(l->routines).exit_block = f->block;
}

static void begin_routine(struct finder *f, uint32_t first)
{
    end_routine(f, first);
    begin_block(f, 0);
    f->is_reached = true;
    f->returns = 0;
    VECTOR_PUSH(f->l->arena, f->l->routines,
            {.first = first, .entry_block = f->block, .instance_count = 1, .first_call = f->calls.count});
}

static void begin_subroutine(struct finder *f, uint32_t first)
{
    uint32_t *routine = label_slot(f, f->l->instr, f->phase_number);

    if (*routine)
        refuse(f->l, "the label is defined twice");
    *routine = f->l->routines.count;
    begin_routine(f, first);
}

static void note_declaration(struct finder *f, const struct sm4_instr *instr, uint32_t at)
{
    struct lifter *l = f->l;

    if (instr->op >= SM4_OP_DCL_FUNCTION_BODY && instr->op <= SM4_OP_DCL_INTERFACE)
    {
        l->diagnostics->is_unsupported = true;
        refuse(l, "class linkage is not supported in bytecode");
    }
    if (sm4_op_has_any(instr->op, SM4_PHASE))
    {
        require_stages(l, 1 << SM4_HULL);
        if ((instr->op == SM4_OP_HS_DECLS && at) || (instr->op == SM4_OP_HS_CONTROL_POINT_PHASE && l->routines.count))
            refuse(l, "the phases are out of order");
        if (instr->op != SM4_OP_HS_DECLS)
            begin_routine(f, at);
        ++f->phase_number;
        f->has_code = false;
    }
    else if (f->has_code && instr->op != SM4_OP_CUSTOM_DATA)
    {
        refuse(l, "a declaration follows code");
    }
    else if (instr->op == SM4_OP_DCL_TEMPS)
    {
        if (instr->words[0] > MAX_TEMPS)
            refuse(l, "%u registers are more than the limit of %u", instr->words[0], MAX_TEMPS);
        l->max_temp_count = max_u32(l->max_temp_count, instr->words[0]);
    }
    else if (instr->op == SM4_OP_DCL_FORK_INSTANCES || instr->op == SM4_OP_DCL_JOIN_INSTANCES)
    {
        if (!l->routines.count || instr->words[0] > MAX_PHASE_INSTANCES
                || l->program->instrs.items[VECTOR_LAST(l->routines).first].op == SM4_OP_HS_CONTROL_POINT_PHASE)
            refuse(l, "only a fork or join phase has instances, and at most %u", MAX_PHASE_INSTANCES);
        VECTOR_LAST(l->routines).instance_count = max_u32(instr->words[0], 1);
    }
}

/* Returns one more than the depth of the routine's calls. */
static unsigned int measure_calls(struct finder *f, uint32_t index, unsigned int depth)
{
    struct lifter *l = f->l;
    struct routine *routine = &l->routines.items[index];
    uint32_t end = index + 1 < l->routines.count ? routine[1].first_call : f->calls.count;
    unsigned int height = 0;

    if (routine->height == BEING_VISITED)
        refuse(l, "the subroutine calls itself");
    if (depth + routine->height > MAX_CALL_DEPTH + 1)
        refuse(l, "calls are nested more than %u deep", MAX_CALL_DEPTH);
    if (routine->height)
        return routine->height;
    routine->height = BEING_VISITED;
    routine->size = routine->end - routine->first;
    for (uint32_t i = routine->first_call; i < end; ++i)
    {
        uint32_t at = f->calls.items[i].instr;

        l->instr = &l->program->instrs.items[at];
        height = max_u32(height, measure_calls(f, l->targets[at], depth + 1));
        l->instr = &l->program->instrs.items[at];
        if ((routine->size += l->routines.items[l->targets[at]].size) > MAX_INLINED_SIZE)
            refuse(l, "with its calls inlined, the code has over %u instructions", MAX_INLINED_SIZE);
    }
    return routine->height = (uint8_t)(height + 1);
}

static void link_calls(struct finder *f)
{
    struct lifter *l = f->l;

    for (uint32_t i = 0; i < f->calls.count; ++i)
    {
        uint32_t at = f->calls.items[i].instr, block = l->blocks[at], *edges = l->last_edges.items;
        const struct routine *callee;

        l->instr = &l->program->instrs.items[at];
        if (!(l->targets[at] = *label_slot(f, l->instr, f->calls.items[i].phase_number)))
            refuse(l, "the label is not defined");
        callee = &l->routines.items[l->targets[at]];
        edges[callee->entry_block] = add_edge(l, block, edges[callee->entry_block]);
        edges[block + 1] = add_edge(l, callee->exit_block, edges[block + 1]);
    }
    for (uint32_t i = 0; f->calls.count && i < l->routines.count; ++i)
        measure_calls(f, i, 0);
}

void find_flow(struct lifter *l)
{
    struct finder f = {.l = l, .labels.arena = l->arena, .cases.arena = l->arena};
    uint32_t count = l->program->instrs.count;

    l->blocks = ARENA_ARRAY(l->arena, uint32_t, count);
    l->targets = ARENA_ZEROED(l->arena, uint32_t, count);
    /* Edge 0 ends a list, and block 0 holds the declarations. */
    add_edge(l, 0, 0);
    begin_block(&f, 0);
    for (uint32_t i = 0; i < count; ++i)
    {
        const struct sm4_instr *instr = l->instr = &l->program->instrs.items[i];

        if (sm4_op_has_any(instr->op, SM4_DECLARES) && !sm4_is_message(instr))
        {
            note_declaration(&f, instr, i);
            l->blocks[i] = f.block;
            continue;
        }
        if (!l->routines.count && (l->program->stage == SM4_HULL || instr->op == SM4_OP_LABEL))
            refuse(l, "this comes before the main program or the first phase");
        if (!l->routines.count)
            begin_routine(&f, i);
        if (instr->op == SM4_OP_LABEL)
            begin_subroutine(&f, i);
        f.has_code = true;
        l->blocks[i] = f.block;
        if (ends_block(instr))
            follow(&f, instr);
    }
    if (!l->routines.count)
        begin_routine(&f, count);
    end_routine(&f, count);
    link_calls(&f);
}
