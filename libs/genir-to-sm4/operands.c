/* Values as operands. Constants, inputs, uniforms, swizzles, signs and reinterpretations need no instruction. */

#include "genir-to-sm4/selector.h"

cell_id cell_of(struct selector *s, gen_ref ref, unsigned int lane)
{
    const struct gen_instr *instr = &s->function->instrs.items[ref];
    struct selection *selection = &s->selections[ref];

    if (instr->type != GEN_DOUBLE)
        return (selection->cells ? selection->cells : (selection->cells = add_cells(s->phase, instr->lanes))) + lane;
    for (unsigned int i = selection->cells ? instr->lanes : 0; i < instr->lanes; ++i)
    {
        cell_id pair = add_cells(s->phase, 2);

        cell_at(s->phase, pair)->is_double = true;
        selection->cells = i ? selection->cells : pair;
    }
    return selection->cells + 2 * lane;
}

static bool is_splat_of(const struct selector *s, gen_value value, uint32_t expected)
{
    uint32_t bits;

    return gen_is_splat(s->function, value, &bits) && bits == expected;
}

gen_value peel(const struct selector *s, gen_value value, enum modifiers *accepted, uint8_t *modifiers)
{
    for (;; value = source_of(s, value, 0))
    {
        const struct gen_instr *def = def_of(s, value);

        switch (def->op)
        {
            case GEN_OP_FNEG:
            case GEN_OP_FABS:
                if (*accepted != FLOAT_MODIFIERS)
                    return value;
                if (!(*modifiers & SM4_ABS))
                    *modifiers ^= def->op == GEN_OP_FNEG ? SM4_NEGATE : SM4_ABS;
                break;
            case GEN_OP_INEG:
                if (*accepted != INT_MODIFIERS)
                    return value;
                *modifiers ^= SM4_NEGATE;
                break;
            case GEN_OP_SELECT:
                /* True is all ones, which is also minus one. */
                if (def->type != GEN_INT || !is_splat_of(s, def->src[2], 0))
                    return value;
                if (*accepted == INT_MODIFIERS && is_splat_of(s, def->src[1], 1))
                    *modifiers ^= SM4_NEGATE;
                else if (!is_splat_of(s, def->src[1], UINT32_MAX))
                    return value;
                /* fall through */
            case GEN_OP_AS_INT:
            case GEN_OP_AS_FLOAT: *accepted = NO_MODIFIERS; break;
            default: return value;
        }
    }
}

static struct source trace_half(struct selector *s, gen_value scalar, unsigned int half)
{
    const struct gen_instr *def = def_of(s, scalar = gen_scalar(s->function, scalar, 0));
    const struct place *place;
    unsigned int lane = gen_lane(scalar, 0);

    if (def->op <= GEN_OP_UNDEF)
        return (struct source){&immediate_place, def->bits[half], 0};
    /* The third and fourth doubles are in the next register. */
    if (def->op == GEN_OP_LOAD && (place = place_of_load(s, gen_def(scalar))))
    {
        unsigned int word = s->selections[gen_def(scalar)].first_lane + 2 * lane + half;

        return (struct source){place + word / 4, word % 4, 0};
    }
    return (struct source){NULL, cell_of(s, gen_def(scalar), lane) + half, 0};
}

/* "kind" is how the instruction reads the modifiers that are already found. */
static struct source trace_from(
        struct selector *s, gen_value scalar, enum modifiers accepted, uint8_t modifiers, enum modifiers kind)
{
    const struct gen_instr *def;
    const struct place *place;
    uint32_t bits;

    while ((def = def_of(s, scalar = peel(s, scalar, &accepted, &modifiers)))->op == GEN_OP_VEC)
        scalar = def->src[gen_lane(scalar, 0)];
    if (def->op <= GEN_OP_UNDEF)
    {
        bits = def->bits[gen_lane(scalar, 0)];
        if (modifiers & SM4_ABS)
            bits &= INT32_MAX;
        if (modifiers & SM4_NEGATE)
            bits = kind == INT_MODIFIERS ? -bits : bits ^ 0x80000000;
        return (struct source){&immediate_place, bits, 0};
    }
    if (def->op == GEN_OP_LOAD && (place = place_of_load(s, gen_def(scalar))))
        return (struct source){place, s->selections[gen_def(scalar)].first_lane + gen_lane(scalar, 0), modifiers};
    if (def->op == GEN_OP_STATUS)
    {
        uint32_t *cell = map_slot(&s->status_cells, gen_def(def->src[0]));

        return (struct source){NULL, *cell ? *cell : (*cell = add_cells(s->phase, 1)), modifiers};
    }
    return (struct source){NULL, cell_of(s, gen_def(scalar), gen_lane(scalar, 0)), modifiers};
}

struct source trace(struct selector *s, gen_value scalar, enum modifiers accepted)
{
    return trace_from(s, scalar, accepted, 0, accepted);
}

struct source read_source(struct selector *s, gen_value scalar, enum modifiers accepted)
{
    struct source source = trace(s, scalar, accepted);

    if (!source.place)
        ++cell_at(s->phase, source.lane)->use_count;
    return source;
}

struct operand read_operand(struct selector *s, gen_value value, enum modifiers accepted, enum form form)
{
    struct operand operand = {.count = (uint8_t)gen_lanes(value), .form = form};
    enum modifiers kind = accepted;
    uint8_t outer = 0;

    value = peel(s, value, &accepted, &outer);
    for (unsigned int i = 0; i < operand.count; ++i)
    {
        struct source source;

        /* The lanes of anything but a vector or a constant are side by side. */
        if (i && def_of(s, value)->op > GEN_OP_VEC && def_of(s, value)->op != GEN_OP_STATUS)
        {
            operand.lanes[i] = operand.lanes[0] - gen_lane(value, 0) + gen_lane(value, i);
            continue;
        }
        source = trace_from(s, gen_reswizzle(value, i, 1), accepted, outer, kind);
        if (i
                && (source.modifiers != operand.modifiers || !same_place(source.place, operand.place)
                        || (!source.place
                                && cell_at(s->phase, source.lane)->group
                                        != cell_at(s->phase, operand.lanes[0])->group)))
        {
            /* They must be gathered, where the vector stands. */
            operand.place = NULL;
            operand.modifiers = outer;
            for (i = 0; i < operand.count; ++i)
                operand.lanes[i] = cell_of(s, gen_def(value), gen_lane(value, i));
            break;
        }
        operand.place = source.place;
        operand.modifiers = source.modifiers;
        operand.lanes[i] = source.lane;
    }
    for (unsigned int i = 0; !operand.place && i < operand.count; ++i)
        ++cell_at(s->phase, operand.lanes[i])->use_count;
    return operand;
}

struct operand read_double(struct selector *s, gen_value scalar, enum modifiers accepted)
{
    struct operand operand = {.count = 2, .form = FORM_DOUBLE};

    while (def_of(s, scalar = peel(s, scalar, &accepted, &operand.modifiers))->op == GEN_OP_VEC)
        scalar = gen_scalar(s->function, scalar, 0);
    for (unsigned int half = 0; half < 2; ++half)
    {
        struct source source = trace_half(s, scalar, half);

        operand.place = source.place;
        operand.lanes[half] = source.lane;
        if (!source.place)
            ++cell_at(s->phase, source.lane)->use_count;
    }
    return operand;
}

gen_value strip_condition(const struct selector *s, gen_value condition, bool *is_inverted)
{
    for (;; condition = source_of(s, condition, 0))
    {
        const struct gen_instr *def = def_of(s, condition);

        if (def->type != GEN_BOOL
                || (def->op != GEN_OP_NOT
                        && ((def->op != GEN_OP_INE && def->op != GEN_OP_IEQ) || !is_splat_of(s, def->src[1], 0))))
            return condition;
        *is_inverted ^= def->op != GEN_OP_INE;
    }
}

cell_id read_as_cell(struct selector *s, gen_value scalar)
{
    enum modifiers accepted = NO_MODIFIERS;
    uint8_t modifiers = 0;
    cell_id cell;

    while (def_of(s, scalar = peel(s, scalar, &accepted, &modifiers))->op == GEN_OP_VEC)
        scalar = gen_scalar(s->function, scalar, 0);
    cell = cell_of(s, gen_def(scalar), gen_lane(scalar, 0));
    /* Any number of instructions may come to use the place that it indexes. */
    cell_at(s->phase, cell)->use_count += 2;
    return cell;
}
