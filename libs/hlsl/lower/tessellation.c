/* The Process*TessFactors() intrinsics, which round factors as the hull shader's partitioning will. */

#include "hlsl/lower/lowerer.h"

/* Numbered as in the bytecode. */
enum partitioning
{
    PARTITIONING_INTEGER = 1,
    PARTITIONING_POWER_OF_TWO,
    PARTITIONING_ODD,
    PARTITIONING_EVEN,
};

#define MANTISSA 0x007fffff
#define EXPONENT 0x7f800000
#define ZWZW 0xee

static gen_value clamp_factors(struct gen_builder *builder, enum partitioning partitioning, gen_value factors)
{
    factors = gen_with(builder, GEN_OP_FMAX, factors, partitioning == PARTITIONING_EVEN ? 2 : 1);
    return gen_with(builder, GEN_OP_FMIN, factors, partitioning == PARTITIONING_ODD ? 63 : 64);
}

static gen_value round_factors(struct gen_builder *builder, enum partitioning partitioning, gen_value factors)
{
    gen_value bits;

    if (partitioning != PARTITIONING_POWER_OF_TWO)
        return partitioning == PARTITIONING_INTEGER ? gen_unary(builder, GEN_OP_FCEIL, factors) : factors;
    bits = gen_with(builder, GEN_OP_IADD, gen_unary(builder, GEN_OP_AS_INT, factors), MANTISSA);
    return gen_unary(builder, GEN_OP_AS_FLOAT, gen_with(builder, GEN_OP_AND, bits, EXPONENT));
}

/* Reduces all edges to one lane, or with "per_axis" each pair of opposite edges. FADD gives the average. */
static gen_value reduce_edges(struct gen_builder *builder, enum gen_op op, gen_value edges, bool per_axis)
{
    gen_value result = per_axis
            ? gen_binary(builder, op, gen_reswizzle(edges, GEN_IDENTITY, 2), gen_reswizzle(edges, ZWZW, 2))
            : gen_reduce(builder, op, edges);

    return op == GEN_OP_FADD ? gen_with(builder, GEN_OP_FMUL, result, 1.0 / (per_axis ? 2 : gen_lanes(edges))) : result;
}

static gen_value replace_below_three(struct gen_builder *builder, gen_value factors, gen_value replacement)
{
    gen_value is_below = gen_with(builder, GEN_OP_FLT, factors, 3);

    return gen_select(builder, is_below, gen_with(builder, GEN_OP_FMIN, replacement, 3), factors);
}

void lower_tess_factors(struct lowerer *l, const struct expr *call, const struct value *arguments)
{
    enum partitioning partitioning = l->unit->shader->partitioning;
    struct expr *const *outputs = call->call.arguments + 2;
    enum gen_op op = call->call.builtin->op;
    struct gen_builder *builder = &l->builder;
    gen_value edges = arguments[0].rows[0], scale = arguments[1].rows[0], inside;
    bool per_axis = gen_lanes(scale) == 2;

    if (!partitioning)
        refuse_if_reached(l, X_NOT_IN_PROFILE, "only a hull shader can process tessellation factors");
    for (unsigned int i = 0; i < (op ? 1 : 2); ++i)
        put_output(l, outputs[i],
                one_row(round_factors(
                        builder, partitioning, clamp_factors(builder, partitioning, arguments[i].rows[0]))));
    if (!op)
        return;

    edges = gen_with(builder, GEN_OP_FMAX, edges, 1);
    scale = gen_unary(builder, GEN_OP_FSAT, scale);
    inside = clamp_factors(
            builder, partitioning, gen_multiply(builder, reduce_edges(builder, op, edges, per_axis), scale));
    /* The first odd step, from 1 to 3, is taken along with the edges. */
    if (partitioning == PARTITIONING_ODD)
        inside = replace_below_three(
                builder, inside, reduce_edges(builder, op == GEN_OP_FMAX ? op : GEN_OP_FADD, edges, per_axis));
    if (partitioning == PARTITIONING_ODD && per_axis)
        inside = replace_below_three(
                builder, inside, gen_swizzle(builder, gen_reduce(builder, GEN_OP_FMAX, inside), 0, 2));
    inside = gen_swizzle(builder, inside, per_axis ? GEN_IDENTITY : 0, outputs[1]->type->columns);
    put_output(l, outputs[1], one_row(round_factors(builder, partitioning, inside)));
    put_output(l, outputs[2], one_row(inside));
}
