/* Finds the slots that a loop or a switch may change, before it is replayed. */

#include "genir/passes/specialiser.h"

static const struct write_list *function_writes(struct specialiser *s, uint32_t index);

/* Returns false for a path that leads to no slot. "*exact" is cleared by a dynamic index. */
static bool locate(const struct specialiser *s, const struct gen_function *function, gen_value path,
        struct write *write, bool *exact)
{
    const struct gen_instr *step = gen_instr_of(function, path);
    const struct abi_type *above;
    uint32_t index;

    switch (step->op)
    {
        case GEN_OP_VARIABLE: write->first = s->first_slots[step->imm]; break;
        case GEN_OP_PARAMETER: write->parameter = gen_def(path); break;
        case GEN_OP_FIELD:
        case GEN_OP_ELEMENT:
            if (!locate(s, function, step->path.parent, write, exact))
                return false;
            above = gen_instr_of(function, step->path.parent)->path.type;
            if (*exact && step->op == GEN_OP_FIELD)
                write->first += above->fields[step->path.index].first_leaf;
            else if (*exact && gen_is_splat(function, step->path.index, &index)
                    && (uint64_t)index * step->path.type->leaf_count < above->leaf_count)
                write->first += index * step->path.type->leaf_count;
            else
                return *exact = false, true;
            break;
        default: return false;
    }
    write->count = step->path.type->leaf_count;
    return write->first || write->parameter;
}

static void add_write(struct specialiser *s, const struct gen_function *function, gen_value path,
        const struct write *within, struct write_list *writes)
{
    struct write write = {.lanes = within->lanes};
    bool exact = true;

    if (!locate(s, function, path, &write, &exact))
        return;
    if (exact)
    {
        write.first += within->first;
        write.count = within->count;
    }
    else
    {
        write.lanes = 0xf;
    }
    VECTOR_PUSH(s->arena, writes->list, write);
}

static void collect(struct specialiser *s, const struct gen_function *function, gen_ref first, gen_ref end,
        struct write_list *writes)
{
    for (const struct gen_instr *instr = &function->instrs.items[first]; instr < &function->instrs.items[end]; ++instr)
    {
        const struct write_list *callee;

        if (instr->op == GEN_OP_STORE)
            add_write(s, function, instr->src[0], &(struct write){.count = 1, .lanes = (uint8_t)instr->imm}, writes);
        if (instr->op != GEN_OP_CALL)
            continue;
        callee = function_writes(s, instr->imm);
        for (uint32_t i = 0; i < callee->list.count; ++i)
        {
            const struct write *write = &callee->list.items[i];

            if (write->parameter)
                add_write(s, function, gen_srcs(instr)[write->parameter - 1], write, writes);
            else
                VECTOR_PUSH(s->arena, writes->list, *write);
        }
    }
}

static const struct write_list *function_writes(struct specialiser *s, uint32_t index)
{
    const struct gen_function *function = s->module->functions.items[index];
    struct map seen = {.arena = s->arena};
    struct write_list all = {0}, *kept;

    if (s->frames[index].writes)
        return s->frames[index].writes;
    /* Set first, so that recursion ends here and is reported when it is replayed. */
    kept = s->frames[index].writes = ARENA_NEW(s->arena, struct write_list);
    descend(s);
    collect(s, function, 1, function->instrs.count, &all);
    --s->depth;

    for (uint32_t i = 0; i < all.list.count; ++i)
    {
        const struct write *write = &all.list.items[i];
        uint32_t *known;

        if (!write->parameter && s->module->variables.items[s->slots.items[write->first].variable].storage == GEN_LOCAL)
            continue;
        known = map_slot(&seen, (uint64_t)write->parameter << 44 | (uint64_t)write->count << 22 | write->first);
        if (!*known)
        {
            VECTOR_PUSH(s->arena, kept->list, *write);
            *known = kept->list.count;
        }
        kept->list.items[*known - 1].lanes |= write->lanes;
    }
    return kept;
}

void find_written_slots(
        struct specialiser *s, struct frame *frame, gen_ref first, gen_ref end, struct exit_states *exits)
{
    struct write_list writes = {0};

    collect(s, frame->function, first, end, &writes);
    ++s->stamp;
    for (uint32_t i = 0; i < writes.list.count; ++i)
    {
        struct write write = writes.list.items[i];

        if (write.parameter)
        {
            const struct entry *argument = &frame->map[write.parameter];

            if (!argument->slot)
                continue;
            write.first = argument->slot + (argument->spread ? 0 : write.first);
            write.count = argument->spread ? argument->spread : write.count;
        }
        for (uint32_t slot = write.first; slot < write.first + write.count; ++slot)
        {
            struct slot *state = &s->slots.items[slot];

            if (state->stamp != s->stamp)
            {
                state->stamp = s->stamp;
                state->scratch = exits->slots.count;
                VECTOR_PUSH(s->arena, exits->slots, {slot, 0});
            }
            exits->slots.items[state->scratch].value |= write.lanes;
        }
    }
}
