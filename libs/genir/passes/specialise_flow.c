/* Branches, switches and jumps.
 *
 * Inlining and unrolling leave jumps without a target. Such a jump sets the exit slot of each scope that it leaves, and
 * the rest of the scope goes into the else arm of an if, which stays open until the scope ends. */

#include "genir/passes/specialiser.h"

void enter_scope(struct specialiser *s, enum gen_op left_by, struct exit_states *exits)
{
    uint32_t slot = exits ? 0 : s->variable_slot_count + s->scopes.count;

    while (s->slots.count <= slot)
        VECTOR_PUSH(s->arena, s->slots, {0});
    if (slot)
        set_slot(s, slot, gen_bool(&s->builder, false));
    VECTOR_PUSH(s->arena, s->scopes, {left_by, slot, s->open_ifs.count, exits});
}

enum flow leave_scope(struct specialiser *s, enum flow flow)
{
    flow = close_ifs(s, VECTOR_LAST(s->scopes).open_if_count, flow);
    if (VECTOR_LAST(s->scopes).exit_slot)
        set_slot(s, VECTOR_LAST(s->scopes).exit_slot, GEN_NONE);
    --s->scopes.count;
    return flow == JUMPS ? JUMPS : FLOWS;
}

/* Moves what an arm changed to s->changes, once for each slot, and undoes it. */
static void collect_changes(struct specialiser *s, uint32_t log_mark)
{
    ++s->stamp;
    for (uint32_t i = log_mark; i < s->log.count; ++i)
    {
        struct slot *slot = &s->slots.items[s->log.items[i].slot];

        if (slot->stamp != s->stamp && slot->value != s->log.items[i].value)
        {
            slot->scratch = s->changes.count;
            VECTOR_PUSH(s->arena, s->changes, {s->log.items[i].slot, slot->value});
        }
        else if (slot->stamp != s->stamp)
        {
            slot->scratch = 0;
        }
        slot->stamp = s->stamp;
    }
    undo_slots(s, log_mark);
}

static void begin_else(struct specialiser *s, uint32_t log_mark)
{
    /* Change 0 stands for none. */
    if (!s->changes.count)
        VECTOR_PUSH(s->arena, s->changes, {0, GEN_NONE});
    VECTOR_PUSH(s->arena, s->open_ifs, {log_mark, s->changes.count});
    collect_changes(s, log_mark);
    gen_else(&s->builder);
}

static void merge_slot(struct specialiser *s, gen_ref end, uint32_t slot, gen_value *values, uint32_t count)
{
    bool all_equal = true;

    for (uint32_t i = 0; i < count; ++i)
    {
        if (values[i] == IN_MEMORY)
        {
            set_slot(s, slot, IN_MEMORY);
            return;
        }
        all_equal &= values[i] == values[0];
    }
    set_slot(s, slot,
            all_equal && gen_in_scope(&s->builder, values[0]) ? values[0] : gen_merge(&s->builder, end, values, count));
}

static void close_if(struct specialiser *s, bool else_jumps)
{
    struct open_if open = s->open_ifs.items[--s->open_ifs.count];
    uint32_t else_first = s->changes.count;
    gen_ref end = gen_close(&s->builder);

    if (else_jumps)
        undo_slots(s, open.log_mark);
    collect_changes(s, open.log_mark);
    for (uint32_t i = open.first_change; i < s->changes.count; ++i)
    {
        struct change change = s->changes.items[i];
        struct slot *slot = &s->slots.items[change.slot];
        gen_value values[2] = {slot->value, else_jumps ? GEN_NONE : slot->value};

        if (!change.slot)
            continue;
        values[i >= else_first] = change.value;
        if (i < else_first && slot->stamp == s->stamp && slot->scratch)
        {
            values[1] = s->changes.items[slot->scratch].value;
            s->changes.items[slot->scratch].slot = 0;
        }
        merge_slot(s, end, change.slot, values, 2);
    }
    s->changes.count = open.first_change;
}

enum flow close_ifs(struct specialiser *s, uint32_t count, enum flow flow)
{
    for (; s->open_ifs.count > count; flow = FLOWS)
        close_if(s, flow == JUMPS);
    return flow;
}

static enum flow build_break(struct specialiser *s, struct exit_states *exits)
{
    for (uint32_t i = 0; i < exits->slots.count; ++i)
        VECTOR_PUSH(s->arena, exits->values, s->slots.items[exits->slots.items[i].slot].value);
    ++exits->break_count;
    gen_jump(&s->builder, GEN_OP_BREAK);
    return JUMPS;
}

enum flow replay_jump(struct specialiser *s, enum gen_op op)
{
    struct exit_states *exits = NULL;
    struct scope *target = &VECTOR_LAST(s->scopes), *innermost = target;

    for (;; --target)
    {
        if (target->exits && !exits)
        {
            exits = target->exits;
            innermost = target;
        }
        if (target->left_by == op)
            break;
    }
    for (; target <= innermost; ++target)
    {
        if (target->exit_slot)
            set_slot(s, target->exit_slot, gen_bool(&s->builder, true));
    }
    return exits ? build_break(s, exits) : SKIPS;
}

static void clear_exit_slots(struct specialiser *s)
{
    for (const struct scope *scope = &VECTOR_LAST(s->scopes);; --scope)
    {
        if (scope->exit_slot)
            set_slot(s, scope->exit_slot, gen_bool(&s->builder, false));
        if (scope->left_by == GEN_OP_RETURN)
            break;
    }
}

enum flow follow_exits(struct specialiser *s, enum flow flow)
{
    struct exit_states *exits = VECTOR_LAST(s->scopes).exits;
    const struct scope *scope = &VECTOR_LAST(s->scopes);
    uint32_t log_mark = s->log.count, bits;
    gen_value left;

    if (flow == JUMPS)
        return JUMPS;
    while (!scope->exit_slot)
        --scope;
    left = s->slots.items[scope->exit_slot].value;
    if (gen_is_splat(s->builder.function, left, &bits))
        return !bits ? FLOWS : exits ? build_break(s, exits) : SKIPS;

    gen_open(&s->builder, GEN_OP_IF, left, 0);
    set_slot(s, scope->exit_slot, gen_bool(&s->builder, true));
    if (exits)
    {
        build_break(s, exits);
        gen_close(&s->builder);
    }
    else
    {
        begin_else(s, log_mark);
    }
    clear_exit_slots(s);
    return FLOWS;
}

static bool ends_in_jump(const struct gen_instr *instrs, gen_ref end)
{
    return instrs[end - 1].op == GEN_OP_BREAK || instrs[end - 1].op >= GEN_OP_LEAVE;
}

enum flow replay_if(struct specialiser *s, struct frame *frame, gen_ref ref)
{
    const struct gen_instr *instrs = frame->function->instrs.items;
    gen_ref arms[2] = {ref, instrs[ref].imm}, first, second;
    gen_value condition = replayed(s, frame, instrs[ref].control.src);
    uint32_t bits, log_mark = s->log.count, open_count = s->open_ifs.count;
    enum flow flow;
    bool swap;

    if (gen_is_splat(s->builder.function, condition, &bits))
        return replay(s, frame, arms[!bits] + 1, instrs[arms[!bits]].imm);

    /* The arm that jumps comes first, so that what follows the if can join the other. */
    swap = !ends_in_jump(instrs, arms[1]) && ends_in_jump(instrs, instrs[arms[1]].imm);
    first = arms[swap], second = arms[!swap];
    gen_open(&s->builder, GEN_OP_IF, swap ? gen_unary(&s->builder, GEN_OP_NOT, condition) : condition,
            instrs[ref].flags);
    flow = close_ifs(s, open_count, replay(s, frame, first + 1, instrs[first].imm));
    if (flow == JUMPS)
    {
        gen_close(&s->builder);
        undo_slots(s, log_mark);
        return replay(s, frame, second + 1, instrs[second].imm);
    }

    if (flow == FLOWS && VECTOR_LAST(s->scopes).exit_slot
            && gen_is_splat(s->builder.function, s->slots.items[VECTOR_LAST(s->scopes).exit_slot].value, &bits) && bits)
        flow = SKIPS;
    begin_else(s, log_mark);
    if (flow == SKIPS)
        return replay(s, frame, second + 1, instrs[second].imm);
    flow = replay(s, frame, second + 1, instrs[second].imm);
    return follow_exits(s, close_ifs(s, open_count, flow));
}

void prepare_exits(struct specialiser *s, struct frame *frame, gen_ref ref, struct exit_states *exits)
{
    find_written_slots(s, frame, ref, frame->function->instrs.items[ref].control.partner, exits);
    for (const struct scope *scope = &VECTOR_LAST(s->scopes);; --scope)
    {
        if (scope->exit_slot)
            VECTOR_PUSH(s->arena, exits->slots, {scope->exit_slot, 0});
        if (scope->left_by == GEN_OP_RETURN)
            break;
    }
}

void merge_exits(struct specialiser *s, const struct exit_states *exits, gen_ref end)
{
    gen_value *values = ARENA_ARRAY(s->arena, gen_value, exits->break_count);

    for (uint32_t i = 0; exits->break_count && i < exits->slots.count; ++i)
    {
        for (uint32_t edge = 0; edge < exits->break_count; ++edge)
            values[edge] = exits->values.items[edge * exits->slots.count + i];
        merge_slot(s, end, exits->slots.items[i].slot, values, exits->break_count);
    }
}

static enum flow replay_chosen_case(struct specialiser *s, struct frame *frame, gen_ref ref, uint32_t selector)
{
    const struct gen_instr *instrs = frame->function->instrs.items;
    enum flow flow = FLOWS;
    gen_ref chosen = 0;
    uint32_t bits;

    for (gen_ref arm = instrs[ref].imm; instrs[arm].op == GEN_OP_CASE; arm = instrs[arm].imm)
    {
        if (instrs[arm].control.src ? gen_is_splat(frame->function, instrs[arm].control.src, &bits) && bits == selector
                                    : !chosen)
            chosen = arm;
    }
    enter_scope(s, GEN_OP_BREAK, NULL);
    for (; instrs[chosen].op == GEN_OP_CASE && flow == FLOWS; chosen = instrs[chosen].imm)
        flow = replay(s, frame, chosen + 1, instrs[chosen].imm);
    return follow_exits(s, leave_scope(s, flow));
}

enum flow replay_switch(struct specialiser *s, struct frame *frame, gen_ref ref)
{
    const struct gen_instr *instrs = frame->function->instrs.items;
    gen_value selector = replayed(s, frame, instrs[ref].control.src);
    uint32_t bits, log_mark = s->log.count;
    struct exit_states exits = {0};

    if (gen_is_splat(s->builder.function, selector, &bits))
        return replay_chosen_case(s, frame, ref, bits);

    prepare_exits(s, frame, ref, &exits);
    gen_open(&s->builder, GEN_OP_SWITCH, selector, instrs[ref].flags);
    enter_scope(s, GEN_OP_BREAK, &exits);
    for (gen_ref arm = instrs[ref].imm; instrs[arm].op == GEN_OP_CASE; arm = instrs[arm].imm)
    {
        gen_case(&s->builder, replayed(s, frame, instrs[arm].control.src));
        replay(s, frame, arm + 1, instrs[arm].imm);
        undo_slots(s, log_mark);
    }
    leave_scope(s, FLOWS);
    merge_exits(s, &exits, gen_close(&s->builder));
    return follow_exits(s, FLOWS);
}
