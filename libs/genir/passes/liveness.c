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
    gen_ref *last_load; /* By variable, while the roots are found. */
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
    else if ((instr->op == GEN_OP_LOAD || instr->op == GEN_OP_ATOMIC)
            && gen_op_is(marker->instrs[gen_def(srcs[0])].op, GEN_PATH))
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

static bool overwrites(const struct gen_instr *store, const struct gen_instr *previous)
{
    return store->src[0] == previous->src[0] && !(previous->imm & ~store->imm);
}

static void add_store(struct marker *marker, gen_ref ref, gen_ref last_observer)
{
    const struct gen_instr *store = &marker->instrs[ref], *path = &marker->instrs[gen_def(store->src[0])];
    uint32_t variable = gen_op_is(path->op, GEN_PATH) ? path->imm : 0;
    enum gen_storage storage = marker->module->variables.items[variable].storage;
    gen_ref previous = marker->last_store[variable];

    if (previous > last_observer && previous > marker->last_load[variable]
            && overwrites(store, &marker->instrs[previous]))
    {
        marker->live[previous] = 0;
        previous = marker->next[previous];
    }
    marker->live[ref] = storage != GEN_ARRAY && storage != GEN_SHARED;
    marker->next[ref] = previous;
    marker->last_store[variable] = ref;
}

static void find_roots(struct marker *marker, uint32_t count)
{
    bool may_alias = marker->module->shader->flags & ABI_FLAG_RESOURCES_MAY_ALIAS;
    gen_ref last_observer = 0;

    for (gen_ref ref = 1; ref < count; ++ref)
    {
        const struct gen_instr *instr = &marker->instrs[ref], *path;

        if (instr->op == GEN_OP_LOAD && instr->imm)
        {
            path = &marker->instrs[gen_def(instr->src[0])];
            marker->last_load[gen_op_is(path->op, GEN_PATH) ? path->imm : 0] = ref;
            last_observer = may_alias ? ref : last_observer;
        }
        else if (instr->op == GEN_OP_STORE)
        {
            add_store(marker, ref, last_observer);
        }
        else if (gen_op_is(instr->op, GEN_EFFECT | GEN_CONTROL))
        {
            last_observer = ref;
            marker->live[ref] = gen_op_is(instr->op, GEN_EFFECT);
            marker->next[ref] = instr->op == GEN_OP_BREAK ? marker->next[instr->control.partner] : 0;
            if (instr->op == GEN_OP_BREAK)
                marker->next[instr->control.partner] = ref;
        }
    }
}

uint8_t *gen_find_live_lanes(const struct gen_module *module, const struct gen_function *function)
{
    struct marker marker = {
            .module = module,
            .instrs = function->instrs.items,
            .live = ARENA_ZEROED(module->arena, uint8_t, function->instrs.count),
            .last_store = ARENA_ZEROED(module->arena, gen_ref, module->variables.count),
            .last_load = ARENA_ZEROED(module->arena, gen_ref, module->variables.count),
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
