/* Marks, lane by lane, what the effects of a function depend on. Marking starts from those roots, so a phi that feeds
 * only itself stays dead, and so do the stores to an array that nothing loads. */

#include "genir/passes.h"

struct marker
{
    const struct gen_module *module;
    const struct gen_instr *instrs;
    uint8_t *live;
    /* The sweep runs backwards and has reached "cursor". What is marked behind it waits in "pending". */
    gen_ref cursor;
    VECTOR(gen_ref) pending;
    /* Lists of what becomes live with something else: an array's stores, a loop's or a switch's breaks. */
    gen_ref *last_store, *next;
};

static void mark(struct marker *marker, gen_ref ref, unsigned int mask)
{
    if (!(mask & ~marker->live[ref]))
        return;
    marker->live[ref] |= mask;
    if (ref >= marker->cursor)
        VECTOR_PUSH(marker->module->arena, marker->pending, ref);
}

static void mark_list(struct marker *marker, gen_ref *head)
{
    for (gen_ref ref = *head; ref; ref = marker->next[ref])
        mark(marker, ref, 1);
    *head = 0;
}

static void mark_sources(struct marker *marker, gen_ref ref)
{
    const struct gen_instr *instr = &marker->instrs[ref];
    unsigned int live = marker->live[ref],
                 mask = instr->op == GEN_OP_PHI || gen_op_is(instr->op, GEN_PER_LANE) ? live : 0xf;
    const gen_value *srcs = gen_srcs(instr);

    mark(marker, instr->region, 1);
    for (uint32_t i = 0, count = gen_src_count(instr); i < count; ++i)
    {
        if (instr->op != GEN_OP_VEC || live >> i & 1)
            mark(marker, gen_def(srcs[i]), gen_read_mask(srcs[i], mask));
    }

    if (instr->op == GEN_OP_PHI)
        mark(marker, instr->imm, 1);
    else if (instr->op == GEN_OP_LOAD && gen_op_is(marker->instrs[gen_def(srcs[0])].op, GEN_PATH))
        mark_list(marker, &marker->last_store[marker->instrs[gen_def(srcs[0])].imm]);
    if (!gen_op_is(instr->op, GEN_CONTROL))
        return;
    /* A construct lives or dies whole. */
    mark(marker, instr->control.partner, 1);
    if (instr->op != GEN_OP_BREAK)
        mark(marker, instr->imm, 1);
    if (instr->op == GEN_OP_LOOP || instr->op == GEN_OP_SWITCH)
        mark_list(marker, &marker->next[ref]);
}

static void find_roots(struct marker *marker, uint32_t count)
{
    for (gen_ref ref = 1; ref < count; ++ref)
    {
        const struct gen_instr *instr = &marker->instrs[ref], *path;
        gen_ref *head = NULL;

        if (!gen_op_is(instr->op, GEN_EFFECT | GEN_CONTROL))
            continue;
        if (instr->op == GEN_OP_BREAK)
            head = &marker->next[instr->control.partner];
        else if (instr->op == GEN_OP_STORE && gen_op_is((path = &marker->instrs[gen_def(instr->src[0])])->op, GEN_PATH)
                && marker->module->variables.items[path->imm].storage != GEN_UNIFORM
                && marker->module->variables.items[path->imm].storage != GEN_OUTPUT)
            head = &marker->last_store[path->imm];

        marker->live[ref] = !head && gen_op_is(instr->op, GEN_EFFECT);
        marker->next[ref] = head ? *head : 0;
        if (head)
            *head = ref;
    }
}

uint8_t *gen_find_live_lanes(const struct gen_module *module, const struct gen_function *function)
{
    struct marker marker = {
            .module = module,
            .instrs = function->instrs.items,
            .live = ARENA_ZEROED(module->arena, uint8_t, function->instrs.count),
            .last_store = ARENA_ZEROED(module->arena, gen_ref, module->variables.count),
            .next = ARENA_ARRAY(module->arena, gen_ref, function->instrs.count),
    };

    find_roots(&marker, function->instrs.count);
    marker.live[0] = 0xf;
    for (marker.cursor = function->instrs.count - 1; marker.cursor; --marker.cursor)
    {
        if (!marker.live[marker.cursor])
            continue;
        mark_sources(&marker, marker.cursor);
        while (marker.pending.count)
            mark_sources(&marker, marker.pending.items[--marker.pending.count]);
    }
    marker.live[0] = 0;
    return marker.live;
}
