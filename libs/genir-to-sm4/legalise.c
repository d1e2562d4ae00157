/* Spells out address arithmetic, so that it is folded and shared, and replaces what the profile lacks. */

#include "genir-to-sm4/bit_ops.h"
#include "genir-to-sm4/machine.h"

static bool is_dynamic_step(const struct gen_function *function, const struct gen_instr *step)
{
    return step->op == GEN_OP_ELEMENT && gen_instr_of(function, step->path.index)->op != GEN_OP_CONST;
}

/* The nearest dynamic index above a step that adds to the same part of the address. */
static const struct gen_instr *earlier_index(
        const struct gen_module *module, const struct gen_function *function, gen_value path, bool is_outer)
{
    for (const struct gen_instr *step = gen_instr_of(function, path);
            step->op == GEN_OP_FIELD || step->op == GEN_OP_ELEMENT; step = gen_instr_of(function, step->path.parent))
    {
        if (is_dynamic_step(function, step) && lay_out_step(module, function, step).is_outer == is_outer)
            return step;
    }
    return NULL;
}

static bool is_input(const struct gen_module *module, const struct gen_instr *path)
{
    return module->variables.items[path->imm].storage == GEN_INPUT;
}

static bool is_in_instance(const struct gen_module *module, const struct gen_instr *path)
{
    return module->variables.items[path->imm].storage == GEN_INSTANCES && !(path->flags & GEN_IN_RESOURCE);
}

static bool needs_rewriting(
        const struct gen_module *module, const struct gen_function *function, const struct gen_instr *instr)
{
    struct step_layout layout;

    if (instr->op == GEN_OP_F2H || instr->op == GEN_OP_H2F || sm4_is_bit_op(instr->op))
        return module->shader->profile->model < 50;
    if (!is_dynamic_step(function, instr))
        return false;
    layout = lay_out_step(module, function, instr);
    return layout.index_scale != 1 || ((is_input(module, instr) || is_in_instance(module, instr)) && !layout.is_outer)
            || earlier_index(module, function, instr->path.parent, layout.is_outer);
}

static gen_value scale_index(struct gen_rewriter *rewriter, const struct gen_instr *step)
{
    struct gen_builder *builder = &rewriter->builder;
    struct step_layout layout = lay_out_step(builder->module, &rewriter->old, step);
    gen_value parent = gen_rewritten(rewriter, step->path.parent, 1),
              index = gen_rewritten(rewriter, step->path.index, 1);
    const struct gen_instr *earlier = earlier_index(builder->module, builder->function, parent, layout.is_outer);

    if (gen_at(builder, index)->op == GEN_OP_CONST)
        return gen_step(builder, GEN_OP_ELEMENT, parent, index, step->path.type, 0);
    index = gen_with(builder, GEN_OP_IMUL, index, layout.index_scale);
    if (earlier)
        index = gen_add(builder, index, earlier->path.index);
    else if (is_in_instance(builder->module, step))
        index = gen_add(builder, index,
                gen_extract(builder, earlier_index(builder->module, builder->function, parent, true)->path.index,
                        INSTANCE_OFFSET));
    return gen_step(builder, GEN_OP_ELEMENT, parent, index, step->path.type, GEN_SCALED);
}

static gen_value with_index(
        struct gen_builder *builder, gen_value path, const struct gen_instr *replaced, gen_value index)
{
    const struct gen_instr *step = gen_at(builder, path);

    if (step->path.parent == replaced->path.parent)
        return gen_step(builder, step->op, step->path.parent, index, step->path.type, 0);
    return gen_step(builder, step->op, with_index(builder, step->path.parent, replaced, index), step->path.index,
            step->path.type, 0);
}

/* A load of an input, which may be interpolated again. */
struct input_read
{
    const struct gen_instr *load, *evaluation;
    gen_value argument;
};

static gen_value read_element(struct gen_builder *builder, gen_value path, const struct input_read *read)
{
    const struct gen_instr *at = read->evaluation;
    gen_value srcs[2] = {gen_load(builder, path, read->load->type, read->load->lanes), read->argument};

    if (!at)
        return srcs[0];
    srcs[0] = gen_swizzle(builder, srcs[0], at->src[0] & 0xff, at->lanes);
    return gen_build(builder, at->op, at->type, at->lanes, at->imm, srcs, at->inline_count);
}

/* The elements of an input array may lie in any registers, so each is read and one is chosen. */
static gen_value load_input(struct gen_builder *builder, gen_value path, const struct input_read *read)
{
    const struct gen_instr *step = earlier_index(builder->module, builder->function, path, false);
    gen_value value = GEN_NONE;

    if (!step)
        return read_element(builder, path, read);
    for (uint32_t i = 0; i < gen_at(builder, step->path.parent)->path.type->count; ++i)
    {
        gen_value element = load_input(builder, with_index(builder, path, step, gen_int(builder, i)), read);

        value = value ? gen_select(builder, gen_with(builder, GEN_OP_IEQ, step->path.index, i), element, value)
                      : element;
    }
    return value;
}

/* Multiplying by a power of two moves the exponent. A subnormal half is its bits times 2 to the -24. */
static gen_value half_to_float(struct gen_builder *builder, gen_value half)
{
    gen_value magnitude = gen_with(builder, GEN_OP_AND, half, 0x7fff),
              shifted = gen_with(builder, GEN_OP_SHL, magnitude, 13);
    gen_value tiny = gen_unary(
            builder, GEN_OP_AS_INT, gen_with(builder, GEN_OP_FMUL, gen_unary(builder, GEN_OP_U2F, magnitude), 0x1p-24));
    gen_value normal = gen_with(builder, GEN_OP_IADD, shifted, 0x38000000),
              special = gen_with(builder, GEN_OP_IADD, shifted, 0x70000000);
    gen_value bits = gen_select(builder, gen_with(builder, GEN_OP_UGE, magnitude, 0x7c00), special, normal);

    bits = gen_select(builder, gen_with(builder, GEN_OP_ULT, magnitude, 0x400), tiny, bits);
    return gen_unary(builder, GEN_OP_AS_FLOAT,
            gen_binary(builder, GEN_OP_OR, bits,
                    gen_with(builder, GEN_OP_SHL, gen_with(builder, GEN_OP_AND, half, 0x8000), 16)));
}

static gen_value float_to_half(struct gen_builder *builder, gen_value value)
{
    gen_value bits = gen_unary(builder, GEN_OP_AS_INT, value),
              magnitude = gen_with(builder, GEN_OP_AND, bits, INT32_MAX);
    gen_value tiny = gen_unary(
            builder, GEN_OP_F2U, gen_with(builder, GEN_OP_FMUL, gen_unary(builder, GEN_OP_FABS, value), 0x1p24));
    gen_value half = gen_with(builder, GEN_OP_UMIN,
            gen_with(builder, GEN_OP_USHR, gen_with(builder, GEN_OP_IADD, magnitude, -0x38000000), 13), 0x7bff);
    gen_value special = gen_with(builder, GEN_OP_IADD,
            gen_with(builder, GEN_OP_UMIN, gen_with(builder, GEN_OP_AND, bits, 0x7fffff), 0x3ff), 0x7c00);

    half = gen_select(builder, gen_with(builder, GEN_OP_ULT, magnitude, 0x38800000), tiny, half);
    half = gen_select(builder, gen_with(builder, GEN_OP_UGE, magnitude, 0x7f800000), special, half);
    return gen_binary(
            builder, GEN_OP_OR, half, gen_with(builder, GEN_OP_AND, gen_with(builder, GEN_OP_USHR, bits, 16), 0x8000));
}

static void legalise_instr(struct gen_rewriter *rewriter, gen_ref ref)
{
    const struct gen_instr *instr = &rewriter->old.instrs.items[ref];
    struct gen_builder *builder = &rewriter->builder;
    struct input_read read = {instr, NULL, GEN_NONE};

    builder->span = instr->span;
    if (instr->op >= GEN_OP_AT_CENTROID && instr->op <= GEN_OP_AT_OFFSET)
        read = (struct input_read){gen_instr_of(&rewriter->old, instr->src[0]), instr,
                instr->src[1] ? gen_rewritten(rewriter, instr->src[1], gen_all_lanes(gen_lanes(instr->src[1])))
                              : GEN_NONE};
    if (read.load->op == GEN_OP_LOAD && is_input(builder->module, gen_instr_of(&rewriter->old, read.load->src[0])))
        rewriter->map[ref] = load_input(builder, gen_rewritten(rewriter, read.load->src[0], 1), &read);
    else if (!needs_rewriting(builder->module, &rewriter->old, instr)
            || (instr->op == GEN_OP_ELEMENT && is_input(builder->module, instr)))
        gen_rewrite(rewriter, ref);
    else if (instr->op == GEN_OP_ELEMENT)
        rewriter->map[ref] = scale_index(rewriter, instr);
    else if (sm4_is_bit_op(instr->op))
        gen_replace(rewriter, ref,
                sm4_expand_bit_op(builder, instr->op, gen_rewritten(rewriter, instr->src[0], rewriter->live[ref])));
    else
        gen_replace(rewriter, ref,
                (instr->op == GEN_OP_H2F ? half_to_float : float_to_half)(
                        builder, gen_rewritten(rewriter, instr->src[0], rewriter->live[ref])));
}

bool sm4_legalise(struct gen_module *module, struct gen_function *function, const uint8_t *live)
{
    struct gen_rewriter rewriter;
    gen_ref ref = 1;

    while (ref < function->instrs.count
            && !(live[ref] && needs_rewriting(module, function, &function->instrs.items[ref])))
        ++ref;
    if (ref == function->instrs.count)
        return false;
    gen_rewrite_begin(&rewriter, module, function, live);
    for (ref = 1; ref < rewriter.old.instrs.count; ++ref)
    {
        if (live[ref])
            legalise_instr(&rewriter, ref);
    }
    return true;
}
