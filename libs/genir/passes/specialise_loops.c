/* Rolls or unrolls each loop. By default a loop is first built rolled; what it then holds decides whether to go back
 * and try unrolling. */

#include "abi/codes.h"
#include "genir/passes/specialiser.h"

/* FXC's limits. */
#define MAX_FORCED_ITERATIONS 1023
#define MAX_CHOSEN_ITERATIONS 254
/* How many instructions it is worth to keep an array out of memory. */
#define ARRAY_ALLOWANCE 400
/* The elements of a larger array stay in memory through a loop that writes to it. */
#define MAX_ARRAY_PHIS 256

struct checkpoint
{
    uint32_t instr_count, log_mark, missing_constants, dynamic_stores, stray_indices;
    gen_ref region;
    /* Of the innermost real scope, to which a return in an unrolled loop adds breaks. */
    struct exit_states *exits;
    uint32_t break_count;
};

struct unrolling
{
    uint32_t max_iterations, max_cost;
    bool stop_at_limit; /* Rather than fail. */
    bool allow_exits; /* Ones that are decided at run time. */
    uint32_t iterations_in_bounds; /* After a failure, if it was due to an index. */
};

static struct checkpoint take_checkpoint(const struct specialiser *s)
{
    const struct scope *scope = &VECTOR_LAST(s->scopes);

    while (!scope->exits && scope->left_by != GEN_OP_RETURN)
        --scope;
    return (struct checkpoint){s->builder.function->instrs.count, s->log.count, s->missing_constants, s->dynamic_stores,
            s->stray_indices, s->builder.region, scope->exits, scope->exits ? scope->exits->break_count : 0};
}

static void go_back(struct specialiser *s, const struct checkpoint *checkpoint)
{
    gen_roll_back(&s->builder, checkpoint->instr_count, checkpoint->region);
    undo_slots(s, checkpoint->log_mark);
    if (checkpoint->exits)
    {
        checkpoint->exits->break_count = checkpoint->break_count;
        checkpoint->exits->values.count = checkpoint->break_count * checkpoint->exits->slots.count;
    }
    s->missing_constants = checkpoint->missing_constants;
    s->dynamic_stores = checkpoint->dynamic_stores;
    s->stray_indices = checkpoint->stray_indices;
    s->varying.count = min_u32(s->varying.count, checkpoint->instr_count);
}

static uint32_t cost_from(const struct specialiser *s, gen_ref first)
{
    uint32_t cost = 0;

    for (gen_ref ref = first; ref < s->builder.function->instrs.count; ++ref)
    {
        enum gen_op op = s->builder.function->instrs.items[ref].op;

        /* An if around a break is one instruction. */
        cost += !gen_op_is(op, GEN_FREE) && op != GEN_OP_ELSE && op != GEN_OP_BREAK && op != GEN_OP_NOT;
    }
    return cost;
}

/* Shaders that forget to clear a sum work with FXC, which starts it at zero. */
static gen_value zero_undefined_lanes(struct gen_builder *builder, gen_value value)
{
    for (unsigned int i = 0; i < gen_lanes(value) && gen_value_type(builder, value) != GEN_POINTER; ++i)
    {
        if (gen_at(builder, gen_scalar(builder->function, value, i))->op == GEN_OP_UNDEF)
            value = gen_insert(builder, value, 1u << i, gen_splat(builder, gen_value_type(builder, value), 0, 1));
    }
    return value;
}

static gen_value build_header_phi(
        struct specialiser *s, gen_ref loop, uint32_t slot, unsigned int mask, gen_value initial)
{
    unsigned int lanes = gen_lane_count(mask);
    gen_value operands[2] = {gen_reswizzle(initial, gen_mask_swizzle(mask), lanes)};
    gen_value phi = gen_phi(&s->builder, loop, gen_value_type(&s->builder, initial), lanes, operands, 2);

    set_slot(s, slot, gen_insert(&s->builder, initial, mask, phi));
    return phi;
}

/* Returns the loop. */
static gen_ref roll(struct specialiser *s, struct frame *frame, gen_ref ref, unsigned int flags)
{
    const struct gen_instr *source = &frame->function->instrs.items[ref];
    struct gen_builder *builder = &s->builder;
    struct exit_states exits = {0};
    uint32_t log_mark;
    gen_value *phis;
    gen_ref loop;
    bool repeats;

    prepare_exits(s, frame, ref, &exits);
    phis = ARENA_ZEROED(s->arena, gen_value, exits.slots.count);
    for (uint32_t i = 0; i < exits.slots.count; ++i)
    {
        struct change *written = &exits.slots.items[i];
        const struct slot *slot = &s->slots.items[written->slot];

        if (slot->array && s->module->variables.items[slot->array].type->leaf_count > MAX_ARRAY_PHIS)
            set_slot(s, written->slot, IN_MEMORY);
        if (written->value && slot->value != IN_MEMORY)
        {
            phis[i] = read_slot(s, written->slot);
            written->value &= gen_all_lanes(gen_lanes(phis[i]));
            if (gen_at(builder, phis[i])->op <= GEN_OP_VEC && written->value)
                phis[i] = gen_insert(builder, phis[i], written->value,
                        zero_undefined_lanes(builder, gen_pick(builder, phis[i], written->value)));
        }
    }

    log_mark = s->log.count;
    builder->span = source->span;
    loop = gen_open(builder, GEN_OP_LOOP, GEN_NONE, flags);
    for (uint32_t i = 0; i < exits.slots.count; ++i)
    {
        if (phis[i] && exits.slots.items[i].value)
            phis[i] = build_header_phi(s, loop, exits.slots.items[i].slot, exits.slots.items[i].value, phis[i]);
        else
            phis[i] = GEN_NONE;
    }
    enter_scope(s, GEN_OP_BREAK, &exits);
    repeats = leave_scope(s, replay(s, frame, ref + 1, source->imm)) != JUMPS;

    for (uint32_t i = 0; i < exits.slots.count; ++i)
    {
        gen_value next;

        if (!phis[i])
            continue;
        next = repeats ? gen_pick(builder, read_slot(s, exits.slots.items[i].slot), exits.slots.items[i].value)
                       : phis[i];
        gen_at(builder, phis[i])->src[1] = next;
    }
    undo_slots(s, log_mark);
    merge_exits(s, &exits, gen_close(builder));
    return loop;
}

/* After a failure the caller goes back. */
static bool unroll(struct specialiser *s, struct frame *frame, gen_ref ref, struct unrolling *limits, enum flow *flow)
{
    uint32_t open_count = s->open_ifs.count, cost = 0;
    bool finished = false;

    enter_scope(s, GEN_OP_BREAK, NULL);
    *flow = FLOWS;
    for (uint32_t iteration = 0; cost <= limits->max_cost; ++iteration)
    {
        gen_ref first = s->builder.function->instrs.count;
        uint32_t stray_indices = s->stray_indices;

        if (iteration == limits->max_iterations + !limits->stop_at_limit)
        {
            finished = limits->stop_at_limit;
            break;
        }
        *flow = replay(s, frame, ref + 1, frame->function->instrs.items[ref].imm);
        if (s->open_ifs.count > open_count && !limits->allow_exits)
            break;
        if (s->open_ifs.count > open_count && s->stray_indices != stray_indices && iteration
                && !limits->iterations_in_bounds)
        {
            limits->iterations_in_bounds = iteration;
            break;
        }
        if (limits->max_cost != UINT32_MAX)
            cost += cost_from(s, first);
        if (*flow != FLOWS)
        {
            finished = cost <= limits->max_cost;
            break;
        }
    }
    *flow = leave_scope(s, *flow);
    return finished;
}

static bool has_gradient_under_varying_exit(struct specialiser *s, gen_ref loop)
{
    const struct gen_function *function = s->builder.function;
    gen_ref gradient = loop, first = s->varying.count;

    while (gradient < function->instrs.count && !gen_op_is(function->instrs.items[gradient].op, GEN_GRADIENT))
        ++gradient;
    if (gradient == function->instrs.count)
        return false;
    first = min_u32(first, loop);
    s->varying.count = 0;
    VECTOR_RESERVE(s->arena, s->varying, function->instrs.count);
    s->varying.count = function->instrs.count;
    gen_find_varying(s->module, function, first, s->varying.items);
    s->builder.span = function->instrs.items[gradient].span;
    return s->varying.items[function->instrs.items[loop].imm];
}

/* Arithmetic alone, apart from the one test that ends the loop. */
static bool is_simple(const struct specialiser *s, gen_ref loop)
{
    const struct gen_instr *instrs = s->builder.function->instrs.items;
    gen_ref ref = loop;

    if (instrs[loop].control.break_count != 1)
        return false;
    while (instrs[ref].op != GEN_OP_BREAK)
        ++ref;
    for (gen_ref other = loop + 1; other < instrs[loop].imm; ++other)
    {
        const struct gen_instr *instr = &instrs[other];
        bool is_test =
                other + 3 >= ref && other <= ref + 2 && (instr->type == GEN_BOOL || gen_op_is(instr->op, GEN_CONTROL));

        if (instr->op == GEN_OP_LOAD && instr->imm && gen_at(&s->builder, instr->src[0])->flags & GEN_IN_RESOURCE)
            return false;
        if (!is_test && !gen_op_is(instr->op, GEN_FREE | GEN_SIMPLE))
            return false;
    }
    return true;
}

static bool unroll_or_go_back(struct specialiser *s, struct frame *frame, gen_ref ref, struct unrolling *limits,
        const struct checkpoint *checkpoint, enum flow *flow)
{
    go_back(s, checkpoint);
    if (unroll(s, frame, ref, limits, flow))
        return true;
    go_back(s, checkpoint);
    if (!limits->iterations_in_bounds || limits->iterations_in_bounds == limits->max_iterations)
        return false;

    /* Like FXC, take it that a loop of unknown length ends before it indexes out of bounds. */
    limits->max_iterations = limits->iterations_in_bounds;
    limits->stop_at_limit = true;
    return unroll_or_go_back(s, frame, ref, limits, checkpoint, flow);
}

/* Looks at the loop that was just built rolled, and returns whether it has been replaced by its iterations. */
static bool reconsider(struct specialiser *s, struct frame *frame, gen_ref ref, gen_ref loop,
        const struct checkpoint *checkpoint, enum flow *flow)
{
    struct unrolling forced = {MAX_FORCED_ITERATIONS, UINT32_MAX, false, true, 0};
    struct unrolling chosen = {MAX_CHOSEN_ITERATIONS, UINT32_MAX, false, false, 0};
    uint32_t flags = s->module->shader->flags;
    bool has_dynamic_store = s->dynamic_stores != checkpoint->dynamic_stores;
    uint64_t key = (uint64_t)(uintptr_t)&frame->function->instrs.items[ref];

    if (s->missing_constants != checkpoint->missing_constants)
    {
        if (unroll_or_go_back(s, frame, ref, &forced, checkpoint, flow))
            return true;
    }
    else if (has_gradient_under_varying_exit(s, loop))
    {
        source_span gradient = s->builder.span;

        if (unroll_or_go_back(s, frame, ref, &forced, checkpoint, flow))
        {
            diag_warning(s->module->shader->diagnostics, gradient, X_GRADIENT_FORCES_UNROLL,
                    "this needs gradients, but pixels leave its loop at different times, so the loop is unrolled");
            return true;
        }
    }
    else
    {
        if (map_get(&s->rolled_loops, key) || flags & (ABI_FLAG_SKIP_OPTIMIZATION | ABI_FLAG_PREFER_FLOW_CONTROL))
            return false;
        if (!is_simple(s, loop) && !(flags & ABI_FLAG_AVOID_FLOW_CONTROL))
            chosen.max_cost = cost_from(s, loop) + (has_dynamic_store ? ARRAY_ALLOWANCE : 0);
        if (unroll_or_go_back(s, frame, ref, &chosen, checkpoint, flow))
        {
            if (s->dynamic_stores == checkpoint->dynamic_stores || !has_dynamic_store)
                return true;
            go_back(s, checkpoint);
        }
        *map_slot(&s->rolled_loops, key) = true;
    }
    roll(s, frame, ref, 0);
    return false;
}

enum flow replay_loop(struct specialiser *s, struct frame *frame, gen_ref ref)
{
    const struct gen_instr *source = &frame->function->instrs.items[ref];
    const struct checkpoint checkpoint = take_checkpoint(s);
    enum flow flow = FLOWS;
    gen_ref loop;

    if (source->flags & GEN_DISSOLVE)
    {
        struct unrolling limits = {MAX_FORCED_ITERATIONS, UINT32_MAX, false, true, 0};

        if (source->control.src)
            limits.stop_at_limit = gen_is_splat(frame->function, source->control.src, &limits.max_iterations);
        if (unroll_or_go_back(s, frame, ref, &limits, &checkpoint, &flow))
            return follow_exits(s, flow);
        /* Unrolling an outer loop may yet fix its bounds. If not, the flag on the rolled loop is an error. */
        ++s->missing_constants;
    }
    loop = roll(s, frame, ref, source->flags);
    if (source->flags || !reconsider(s, frame, ref, loop, &checkpoint, &flow))
        flow = FLOWS;
    return follow_exits(s, flow);
}
