/* Finds the lanes of genir values, and joins them into operands with as few instructions as it can. */

#include "genir-to-spirv/converter.h"

struct lane lane_of(struct converter *c, gen_value value, unsigned int i)
{
    for (;;)
    {
        const struct gen_instr *def = instr_of(c, value);
        unsigned int lane = gen_lane(value, i);

        if (def->op == GEN_OP_VEC)
            value = def->src[lane], i = 0;
        else if (def->op == GEN_OP_AS_INT || def->op == GEN_OP_AS_FLOAT)
            value = def->src[0], i = lane;
        else if (def->op != GEN_OP_CONST)
            return c->values[gen_def(value)][lane];
        else if (def->type == GEN_DOUBLE)
            return scalar_lane(constant_double(c, (uint64_t)def->bits[1] << 32 | def->bits[0]), AS_DOUBLE);
        else
            return constant_lane(def->bits[lane]);
    }
}

/* In memory and between stages, true is all ones, and any bits count as true. */
static spv_id cast(struct converter *c, spv_id id, enum scalar from, enum scalar to, unsigned int width)
{
    spv_id type;

    if (from == to)
        return id;
    type = vector_type(c, to, width);
    if (from == AS_BOOL)
        return EMIT_SHARED(
                c, SpvOpSelect, type, id, constant_splat(c, to, UINT32_MAX, width), constant_splat(c, to, 0, width));
    if (to == AS_BOOL)
        return EMIT_SHARED(
                c, SpvOpINotEqual, type, cast(c, id, from, AS_UINT, width), constant_splat(c, AS_UINT, 0, width));
    return EMIT_SHARED(c, SpvOpBitcast, type, id);
}

static spv_id extract(struct converter *c, struct lane lane, enum scalar scalar)
{
    if (!lane.width)
        return constant_vector(c, scalar, &lane.id, 1);
    if (lane.width > 1)
        lane.id = EMIT_SHARED(c, SpvOpCompositeExtract, vector_type(c, lane.scalar, 1), lane.id, lane.component);
    return cast(c, lane.id, lane.scalar, scalar, 1);
}

/* Whether the lanes start with all of one vector, in order. */
static bool starts_whole(const struct lane *lanes, unsigned int count)
{
    unsigned int i = 0;

    while (i < count && i < lanes->width && lanes[i].width && lanes[i].id == lanes->id && lanes[i].component == i)
        ++i;
    return i && i == lanes->width;
}

/* Returns 0 unless the lanes come from at most two vectors, of which the constants make one. */
static spv_id shuffle(struct converter *c, enum scalar scalar, const struct lane *lanes, unsigned int count)
{
    const struct lane *first = lanes, *second = NULL;
    uint32_t operands[6], bits[4] = {0};

    while (!first->width)
        ++first;
    for (unsigned int i = 0; i < count; ++i)
    {
        const struct lane *lane = &lanes[i];

        if (lane->width == 1)
            return 0;
        operands[2 + i] = lane->width ? lane->component : i;
        if (lane->width && lane->id == first->id)
            continue;
        if (second && (second->width != lane->width || (lane->width && lane->id != second->id)))
            return 0;
        second = lane;
        operands[2 + i] += first->width;
        bits[i] = lane->id;
    }
    for (unsigned int i = 0; second && !second->width && i < count; ++i)
        bits[i] = lanes[i].width ? second->id : bits[i];
    operands[0] = first->id;
    operands[1] = !second ? first->id : second->width ? second->id : constant_vector(c, scalar, bits, count);
    return spv_share(&c->builder, SPV_CODE, SpvOpVectorShuffle, vector_type(c, scalar, count), operands, 2 + count);
}

/* All lanes but the constants are of the type. */
static spv_id join_alike(struct converter *c, enum scalar scalar, const struct lane *lanes, unsigned int count)
{
    unsigned int part_count = 0;
    spv_id parts[4], id;

    if (lanes->width == count && starts_whole(lanes, count))
        return lanes->id;
    if ((id = shuffle(c, scalar, lanes, count)))
        return id;
    for (unsigned int i = 0; i < count;)
    {
        bool is_whole = starts_whole(lanes + i, count - i);

        parts[part_count++] = is_whole ? lanes[i].id : extract(c, lanes[i], scalar);
        i += is_whole ? lanes[i].width : 1;
    }
    return spv_share(&c->builder, SPV_CODE, SpvOpCompositeConstruct, vector_type(c, scalar, count), parts, part_count);
}

spv_id join_lanes(struct converter *c, enum scalar scalar, const struct lane *lanes, unsigned int count)
{
    unsigned int scalars = 0;
    struct lane alike[4];
    uint32_t bits[4];

    if (count == 1)
        return extract(c, *lanes, scalar);
    for (unsigned int i = 0; i < count; ++i)
    {
        scalars |= lanes[i].width ? 1u << lanes[i].scalar : 0;
        bits[i] = lanes[i].id;
    }
    if (!scalars)
        return constant_vector(c, scalar, bits, count);
    if (!(scalars & (scalars - 1)) && (scalars != 1u << AS_BOOL || scalar == AS_BOOL))
        return cast(c, join_alike(c, lowest_bit(scalars), lanes, count), lowest_bit(scalars), scalar, count);
    for (unsigned int i = 0; i < count; ++i)
    {
        alike[i] = lanes[i];
        alike[i].scalar = (uint8_t)scalar;
        if (lanes[i].width)
            alike[i].id = cast(c, lanes[i].id, lanes[i].scalar, scalar, lanes[i].width);
    }
    return join_alike(c, scalar, alike, count);
}

spv_id read_masked(struct converter *c, gen_value value, unsigned int mask, enum scalar scalar)
{
    unsigned int count = 0;
    struct lane lanes[4];

    do
        lanes[count++] = lane_of(c, value, lowest_bit(mask));
    while (mask &= mask - 1);
    return join_lanes(c, scalar, lanes, count);
}

spv_id read_first(struct converter *c, gen_value value, unsigned int count, enum scalar scalar)
{
    struct lane lanes[4] = {{0}};

    for (unsigned int i = 0; i < count && i < gen_lanes(value); ++i)
        lanes[i] = lane_of(c, value, i);
    return join_lanes(c, scalar, lanes, count);
}

void spread(struct lane *lanes, unsigned int mask, spv_id id, enum scalar scalar)
{
    struct lane lane = {id, (uint8_t)scalar, (uint8_t)gen_lane_count(mask), 0};

    for (; mask; mask &= mask - 1, ++lane.component)
        lanes[lowest_bit(mask)] = lane;
}

struct sum sum_of(struct converter *c, gen_value index)
{
    struct lane lane = lane_of(c, index, 0);

    return lane.width ? (struct sum){extract(c, lane, AS_UINT), 0} : (struct sum){0, lane.id};
}

spv_id emit_sum(struct converter *c, struct sum sum)
{
    if (!sum.dynamic)
        return number(c, sum.constant);
    return sum.constant ? EMIT_SHARED(c, SpvOpIAdd, vector_type(c, AS_UINT, 1), sum.dynamic, number(c, sum.constant))
                        : sum.dynamic;
}

struct lane pack_double(struct converter *c, const struct lane words[2])
{
    return scalar_lane(
            EMIT_GLSL(c, GLSLstd450PackDouble2x32, vector_type(c, AS_DOUBLE, 1), join_lanes(c, AS_UINT, words, 2)),
            AS_DOUBLE);
}

void unpack_double(struct converter *c, struct lane value, struct lane words[2])
{
    spread(words, 3,
            EMIT_SHARED(c, SpvOpExtInst, vector_type(c, AS_UINT, 2), glsl_import(c), GLSLstd450UnpackDouble2x32,
                    extract(c, value, AS_DOUBLE)),
            AS_UINT);
}
