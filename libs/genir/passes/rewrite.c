/* Rebuilding a function drops its dead lanes and folds it again. */

#include "genir/passes.h"

void gen_rewrite_begin(
        struct gen_rewriter *rewriter, struct gen_module *module, struct gen_function *function, const uint8_t *live)
{
    rewriter->old = *function;
    rewriter->live = live;
    rewriter->map = ARENA_ARRAY(module->arena, gen_value, function->instrs.count);
    rewriter->incoming = ARENA_ZEROED(module->arena, gen_value *, function->instrs.count);
    gen_builder_init(&rewriter->builder, module, function, function->instrs.count);
    rewriter->builder.specialised = true;
}

gen_value gen_rewritten(struct gen_rewriter *rewriter, gen_value value, unsigned int mask)
{
    const struct gen_instr *def = gen_instr_of(&rewriter->old, value);

    if (!value)
        return GEN_NONE;
    mask &= gen_all_lanes(gen_lanes(value));
    value = gen_reswizzle(value, gen_mask_swizzle(mask), gen_lane_count(mask));
    /* A constant may stand after the edge that uses it. */
    return gen_swizzle(&rewriter->builder,
            def->op <= GEN_OP_UNDEF ? gen_share(&rewriter->builder, def) : rewriter->map[gen_def(value)], value & 0xff,
            gen_lanes(value));
}

void gen_replace(struct gen_rewriter *rewriter, gen_ref ref, gen_value value)
{
    unsigned int swizzle = 0;

    for (unsigned int lane = 0, taken = 0; lane < 4; ++lane)
    {
        if (rewriter->live[ref] >> lane & 1)
            swizzle |= taken++ << 2 * lane;
    }
    rewriter->map[ref] = gen_reswizzle(value, swizzle, 4);
}

void gen_rewrite_edge(struct gen_rewriter *rewriter, gen_ref owner, uint32_t edge)
{
    const struct gen_instr *instrs = rewriter->old.instrs.items;

    for (gen_ref phi = instrs[owner].control.next_phi; phi; phi = instrs[phi].control.next_phi)
    {
        if (!rewriter->live[phi])
            continue;
        if (!rewriter->incoming[phi])
            rewriter->incoming[phi] =
                    ARENA_ZEROED(rewriter->builder.module->arena, gen_value, gen_src_count(&instrs[phi]));
        rewriter->incoming[phi][edge] = gen_rewritten(rewriter, gen_srcs(&instrs[phi])[edge], rewriter->live[phi]);
    }
}

static bool is_invariant(const struct gen_rewriter *rewriter, gen_ref phi)
{
    const struct gen_instr *instr = &rewriter->old.instrs.items[phi];

    return instr->src[1] == gen_make_value(phi, instr->lanes, GEN_IDENTITY) || instr->src[1] == instr->src[0];
}

static void rewrite_phi(struct gen_rewriter *rewriter, gen_ref ref)
{
    const struct gen_instr *phi = &rewriter->old.instrs.items[ref];
    gen_value *incoming = rewriter->incoming[ref];
    gen_ref owner = rewriter->map[phi->imm];

    if (rewriter->old.instrs.items[phi->imm].op != GEN_OP_LOOP)
        gen_replace(rewriter, ref, gen_merge(&rewriter->builder, owner, incoming, gen_src_count(phi)));
    else if (is_invariant(rewriter, ref))
        gen_replace(rewriter, ref, incoming[0]);
    else
        gen_replace(rewriter, ref, gen_phi(&rewriter->builder, owner, phi->type, gen_lanes(incoming[0]), incoming, 2));
}

static void close_header_phis(struct gen_rewriter *rewriter, gen_ref loop)
{
    const struct gen_instr *instrs = rewriter->old.instrs.items;

    gen_rewrite_edge(rewriter, loop, 1);
    for (gen_ref phi = instrs[loop].control.next_phi; phi; phi = instrs[phi].control.next_phi)
    {
        if (rewriter->live[phi] && !is_invariant(rewriter, phi))
            gen_at(&rewriter->builder, rewriter->map[phi])->src[1] = rewriter->incoming[phi][1];
    }
}

/* The map holds plain references for control instructions. */
static void rewrite_control(struct gen_rewriter *rewriter, gen_ref ref)
{
    const struct gen_instr *instrs = rewriter->old.instrs.items, *instr = &instrs[ref];
    gen_value operand = gen_rewritten(rewriter, instr->control.src, 1);
    struct gen_builder *builder = &rewriter->builder;

    switch (instr->op)
    {
        case GEN_OP_LOOP: gen_rewrite_edge(rewriter, ref, 0); /* fall through */
        case GEN_OP_IF:
        case GEN_OP_SWITCH: rewriter->map[ref] = gen_open(builder, instr->op, operand, instr->flags); return;
        case GEN_OP_ELSE:
            gen_rewrite_edge(rewriter, instr->imm, 0);
            gen_else(builder);
            return;
        case GEN_OP_CASE: gen_case(builder, operand); return;
        case GEN_OP_BREAK:
            gen_rewrite_edge(rewriter, instrs[instr->control.partner].control.partner, instr->imm);
            gen_jump(builder, GEN_OP_BREAK);
            return;
        case GEN_OP_END_IF: gen_rewrite_edge(rewriter, ref, 1); break;
        case GEN_OP_END_LOOP: close_header_phis(rewriter, instr->control.partner); break;
        default: break;
    }
    rewriter->map[ref] = gen_close(builder);
}

static gen_value rewrite_whole(struct gen_rewriter *rewriter, const struct gen_instr *instr)
{
    struct gen_builder *builder = &rewriter->builder;
    uint32_t count = gen_src_count(instr);
    gen_value few[8] = {0}, *srcs = count > COUNT_OF(few) ? ARENA_ARRAY(builder->module->arena, gen_value, count) : few;

    for (uint32_t i = 0; i < count; ++i)
        srcs[i] = gen_rewritten(rewriter, gen_srcs(instr)[i], 0xf);
    switch (instr->op)
    {
        case GEN_OP_VARIABLE: return gen_variable(builder, instr->imm);
        case GEN_OP_FIELD: srcs[1] = instr->path.index; /* fall through */
        case GEN_OP_ELEMENT:
        case GEN_OP_ITEM: return gen_step(builder, instr->op, srcs[0], srcs[1], instr->path.type, instr->flags);
        case GEN_OP_LOAD: return gen_load(builder, srcs[0], instr->type, instr->lanes);
        case GEN_OP_STORE: gen_store(builder, srcs[0], instr->imm, srcs[1]); return GEN_NONE;
        case GEN_OP_FDOT: return gen_dot(builder, srcs[0], srcs[1]);
        default: return gen_build(builder, instr->op, instr->type, instr->lanes, instr->imm, srcs, count);
    }
}

void gen_rewrite(struct gen_rewriter *rewriter, gen_ref ref)
{
    const struct gen_instr *instr = &rewriter->old.instrs.items[ref];
    unsigned int live = rewriter->live[ref], count = 0;
    gen_value srcs[4] = {0};

    rewriter->builder.span = instr->span;
    if (instr->op <= GEN_OP_UNDEF)
        return;
    if (gen_op_is(instr->op, GEN_PER_LANE))
    {
        for (unsigned int i = 0; i < instr->inline_count; ++i)
            srcs[i] = gen_rewritten(rewriter, instr->src[i], live);
        gen_replace(rewriter, ref, gen_alu(&rewriter->builder, instr->op, srcs[0], srcs[1], srcs[2]));
    }
    else if (instr->op == GEN_OP_VEC)
    {
        for (; live; live &= live - 1)
            srcs[count++] = gen_rewritten(rewriter, instr->src[lowest_bit(live)], 1);
        gen_replace(rewriter, ref, gen_vector(&rewriter->builder, srcs, count));
    }
    else if (instr->op == GEN_OP_PHI)
    {
        rewrite_phi(rewriter, ref);
    }
    else if (gen_op_is(instr->op, GEN_CONTROL))
    {
        rewrite_control(rewriter, ref);
    }
    else
    {
        rewriter->map[ref] = rewrite_whole(rewriter, instr);
    }
}
