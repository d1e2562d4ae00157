/* Building regions, jumps and phis. */

#include "genir/builder.h"

static struct gen_instr *instr_at(const struct gen_builder *builder, gen_ref ref)
{
    return &builder->function->instrs.items[ref];
}

static gen_ref append_control(struct gen_builder *builder, enum gen_op op, gen_value operand, gen_ref opener)
{
    struct gen_instr instr = {.op = op, .inline_count = gen_ops[op].src_count};

    instr.control.src = operand;
    instr.control.partner = opener;
    return gen_append(builder, &instr);
}

gen_ref gen_open(struct gen_builder *builder, enum gen_op op, gen_value operand, unsigned int flags)
{
    gen_ref ref = append_control(builder, op, operand, 0);

    instr_at(builder, ref)->flags = flags;
    /* A store later in the loop comes before the loads of the next iteration. */
    if (op == GEN_OP_LOOP)
        builder->fence_at = ++builder->module->clock;
    return builder->region = ref;
}

static gen_ref opener_of(const struct gen_builder *builder, gen_ref region)
{
    const struct gen_instr *instr = instr_at(builder, region);

    return instr->op == GEN_OP_ELSE || instr->op == GEN_OP_CASE ? instr->control.partner : region;
}

static gen_ref close_region(struct gen_builder *builder, enum gen_op op, gen_value operand)
{
    gen_ref region = builder->region, opener = opener_of(builder, region), ref;

    builder->region = instr_at(builder, region)->region;
    ref = append_control(builder, op, operand, opener);
    instr_at(builder, region)->imm = instr_at(builder, opener)->control.partner = ref;
    return ref;
}

void gen_else(struct gen_builder *builder)
{
    builder->region = close_region(builder, GEN_OP_ELSE, GEN_NONE);
}

void gen_case(struct gen_builder *builder, gen_value constant)
{
    builder->region = close_region(builder, GEN_OP_CASE, constant);
}

gen_ref gen_close(struct gen_builder *builder)
{
    switch (instr_at(builder, builder->region)->op)
    {
        case GEN_OP_IF: gen_else(builder); return close_region(builder, GEN_OP_END_IF, GEN_NONE);
        case GEN_OP_ELSE: return close_region(builder, GEN_OP_END_IF, GEN_NONE);
        case GEN_OP_LOOP: return close_region(builder, GEN_OP_END_LOOP, GEN_NONE);
        case GEN_OP_BLOCK: return close_region(builder, GEN_OP_END_BLOCK, GEN_NONE);
        default: return close_region(builder, GEN_OP_END_SWITCH, GEN_NONE);
    }
}

void gen_jump(struct gen_builder *builder, enum gen_op op)
{
    gen_ref target = op == GEN_OP_RETURN ? 0 : builder->region, ref;

    for (; target; target = instr_at(builder, target)->region)
    {
        enum gen_op holder = instr_at(builder, target)->op;

        if (op == GEN_OP_LEAVE ? holder == GEN_OP_BLOCK : holder == GEN_OP_LOOP || holder == GEN_OP_CASE)
            break;
    }
    target = opener_of(builder, target);
    ref = append_control(builder, op, GEN_NONE, target);
    instr_at(builder, ref)->imm = instr_at(builder, target)->control.break_count++;
}

gen_value gen_phi(struct gen_builder *builder, gen_ref owner, enum gen_type type, unsigned int lanes,
        const gen_value *values, uint32_t count)
{
    struct gen_instr instr = {.op = GEN_OP_PHI, .type = type, .lanes = (uint8_t)lanes, .imm = owner};
    gen_ref ref;

    gen_set_srcs(builder, &instr, values, count);
    instr.control.next_phi = instr_at(builder, owner)->control.next_phi;
    ref = gen_append(builder, &instr);
    instr_at(builder, owner)->control.next_phi = ref;
    return gen_make_value(ref, lanes, GEN_IDENTITY);
}

static bool same_scalar(const struct gen_builder *builder, gen_value a, gen_value b)
{
    gen_bits first, second;

    return a == b
            || (gen_lane_bits(builder->function, a, 0, &first) && gen_lane_bits(builder->function, b, 0, &second)
                    && first == second);
}

/* What one lane is on every edge that defines it, if that can be used after the merge. */
static gen_value common_lane(
        const struct gen_builder *builder, const gen_value *values, uint32_t count, unsigned int lane)
{
    gen_value common = GEN_NONE, undefined = GEN_NONE;

    for (uint32_t i = 0; i < count; ++i)
    {
        gen_value scalar;

        if (!values[i])
            continue;
        scalar = gen_scalar(builder->function, values[i], lane);
        if (gen_at(builder, scalar)->op == GEN_OP_UNDEF)
            undefined = scalar;
        else if (common && !same_scalar(builder, common, scalar))
            return GEN_NONE;
        else
            common = scalar;
    }
    if (!common)
        return undefined;
    return gen_in_scope(builder, common) ? common : GEN_NONE;
}

gen_value gen_merge(struct gen_builder *builder, gen_ref end, gen_value *values, uint32_t count)
{
    gen_value model = GEN_NONE, scalars[4] = {0}, phi;
    unsigned int lanes, differing = 0, phi_lanes;
    uint32_t then_bits, else_bits;
    enum gen_type type;

    for (uint32_t i = 0; i < count && !model; ++i)
        model = values[i];
    if (!model)
        return GEN_NONE;
    lanes = gen_lanes(model);
    type = gen_value_type(builder, model);

    for (unsigned int i = 0; i < lanes; ++i)
    {
        if (!(scalars[i] = common_lane(builder, values, count, i)))
            differing |= 1u << i;
    }
    if (!differing)
        return gen_vector(builder, scalars, lanes);

    if (type == GEN_BOOL && instr_at(builder, end)->op == GEN_OP_END_IF
            && gen_is_splat(builder->function, values[0], &then_bits)
            && gen_is_splat(builder->function, values[1], &else_bits))
        return gen_select(
                builder, instr_at(builder, instr_at(builder, end)->control.partner)->control.src, values[0], values[1]);

    phi_lanes = gen_lane_count(differing);
    for (uint32_t i = 0; i < count; ++i)
        values[i] = values[i] ? gen_reswizzle(values[i], gen_mask_swizzle(differing), phi_lanes)
                              : gen_undefined(builder, type, phi_lanes, 0);
    phi = gen_phi(builder, end, type, phi_lanes, values, count);
    for (unsigned int i = 0, taken = 0; i < lanes; ++i)
    {
        if (!scalars[i])
            scalars[i] = gen_reswizzle(phi, taken++, 1);
    }
    return gen_vector(builder, scalars, lanes);
}
