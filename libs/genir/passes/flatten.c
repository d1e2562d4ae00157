/* Runs both arms of an if and selects between their results, where FXC would: when they hold only a little
 * arithmetic, or when the source asks. */

#include "abi/codes.h"
#include "genir/passes.h"

#define MAX_FLATTENED_COST 56
/* Direct3D allows 64 levels of flow control. Beyond this one, whatever can be flattened is. */
#define DEEP_NESTING 48

struct summary
{
    uint32_t cost;
    bool is_slow; /* It reads memory or branches. */
    bool must_branch; /* It has effects or loops. */
};

static void add_instr(const struct gen_module *module, const struct gen_function *function,
        const struct gen_instr *instr, struct summary *summary)
{
    summary->cost += !gen_op_is(instr->op, GEN_FREE);
    summary->must_branch |= instr->op != GEN_OP_DISCARD && gen_op_is(instr->op, GEN_EFFECT | GEN_CONTROL);
    summary->is_slow |= gen_op_is(instr->op, GEN_TEXTURE);
    if (instr->op == GEN_OP_LOAD)
    {
        const struct gen_instr *path = gen_instr_of(function, instr->src[0]);

        summary->is_slow |= instr->imm || (path->flags & GEN_IN_RESOURCE)
                || (path->flags & GEN_DYNAMIC && module->variables.items[path->imm].storage != GEN_TABLE);
    }
}

static bool should_flatten(
        const struct gen_module *module, const struct gen_instr *branch, const struct summary *arms, uint32_t depth)
{
    uint32_t flags = module->shader->flags;

    if (arms->must_branch)
        return false;
    if (depth > DEEP_NESTING || branch->flags & GEN_DISSOLVE)
        return true;
    if (branch->flags & GEN_KEEP || flags & (ABI_FLAG_PREFER_FLOW_CONTROL | ABI_FLAG_SKIP_OPTIMIZATION))
        return false;
    return flags & ABI_FLAG_AVOID_FLOW_CONTROL || (!arms->is_slow && arms->cost <= MAX_FLATTENED_COST);
}

/* Marks the chosen ifs. Returns NULL if rebuilding would change nothing. */
static bool *choose(const struct gen_module *module, const struct gen_function *function, const uint8_t *live)
{
    const struct gen_instr *instrs = function->instrs.items;
    VECTOR(struct summary) open = {0};
    bool *chosen = NULL;

    for (gen_ref ref = 1; ref < function->instrs.count; ++ref)
    {
        const struct gen_instr *instr = &instrs[ref];
        struct summary arms;

        if (!live[ref] || instr->op == GEN_OP_ELSE)
            continue;
        if (!chosen && (instr->op == GEN_OP_IF || instr->op == GEN_OP_PHI))
            chosen = ARENA_ZEROED(module->arena, bool, function->instrs.count);
        if (instr->op == GEN_OP_IF)
            VECTOR_PUSH(module->arena, open, {0});
        else if (open.count && instr->op != GEN_OP_END_IF)
            add_instr(module, function, instr, &VECTOR_LAST(open));
        if (instr->op != GEN_OP_END_IF || !open.count)
            continue;

        arms = open.items[--open.count];
        chosen[instr->control.partner] = should_flatten(module, &instrs[instr->control.partner], &arms, open.count);
        if (open.count)
        {
            VECTOR_LAST(open).cost += arms.cost + 1;
            VECTOR_LAST(open).is_slow |= arms.is_slow || !chosen[instr->control.partner];
            VECTOR_LAST(open).must_branch |= arms.must_branch;
        }
    }
    return chosen;
}

struct arm
{
    gen_value condition;
    gen_value all; /* That this arm and those around it are taken. Built when a discard first needs it. */
    bool is_else;
};

struct flattener
{
    struct gen_rewriter rewriter;
    VECTOR(struct arm) arms; /* The flattened ones around the current instruction. */
};

static gen_value arms_taken(struct flattener *flattener)
{
    struct gen_builder *builder = &flattener->rewriter.builder;
    gen_value all = gen_bool(builder, true);

    for (uint32_t i = 0; i < flattener->arms.count; ++i)
    {
        gen_value condition = flattener->arms.items[i].condition;

        if (!flattener->arms.items[i].all || !gen_in_scope(builder, flattener->arms.items[i].all))
            flattener->arms.items[i].all = gen_binary(builder, GEN_OP_AND, all,
                    flattener->arms.items[i].is_else ? gen_unary(builder, GEN_OP_NOT, condition) : condition);
        all = flattener->arms.items[i].all;
    }
    return all;
}

/* Returns false for an instruction that flattening does not change. */
static bool flatten_instr(struct flattener *flattener, const bool *chosen, gen_ref ref)
{
    struct gen_rewriter *rewriter = &flattener->rewriter;
    const struct gen_instr *instrs = rewriter->old.instrs.items, *instr = &instrs[ref];
    struct gen_builder *builder = &rewriter->builder;
    gen_value condition;

    builder->span = instr->span;
    if (instr->op == GEN_OP_IF && chosen[ref])
    {
        rewriter->map[ref] = gen_rewritten(rewriter, instr->control.src, 1);
        VECTOR_PUSH(builder->module->arena, flattener->arms, {rewriter->map[ref], GEN_NONE, false});
    }
    else if (instr->op == GEN_OP_ELSE && chosen[instr->control.partner])
    {
        gen_rewrite_edge(rewriter, instr->imm, 0);
        VECTOR_LAST(flattener->arms).is_else = true;
        VECTOR_LAST(flattener->arms).all = GEN_NONE;
    }
    else if (instr->op == GEN_OP_END_IF && chosen[instr->control.partner])
    {
        gen_rewrite_edge(rewriter, ref, 1);
        --flattener->arms.count;
    }
    else if (instr->op == GEN_OP_PHI && instrs[instr->imm].op == GEN_OP_END_IF
            && chosen[instrs[instr->imm].control.partner])
    {
        condition = rewriter->map[instrs[instr->imm].control.partner];
        gen_replace(
                rewriter, ref, gen_select(builder, condition, rewriter->incoming[ref][0], rewriter->incoming[ref][1]));
    }
    else if (instr->op == GEN_OP_DISCARD)
    {
        condition = gen_binary(builder, GEN_OP_AND, arms_taken(flattener), gen_rewritten(rewriter, instr->src[0], 1));
        gen_build(builder, GEN_OP_DISCARD, GEN_VOID, 0, 0, &condition, 1);
    }
    else
    {
        return false;
    }
    return true;
}

bool gen_flatten(struct gen_module *module, struct gen_function *function, const uint8_t *live)
{
    const bool *chosen = module->is_lifted ? NULL : choose(module, function, live);
    struct flattener flattener = {0};

    if (!chosen)
        return false;
    gen_rewrite_begin(&flattener.rewriter, module, function, live);
    for (gen_ref ref = 1; ref < flattener.rewriter.old.instrs.count; ++ref)
    {
        if (live[ref] && !flatten_instr(&flattener, chosen, ref))
            gen_rewrite(&flattener.rewriter, ref);
    }
    return true;
}
