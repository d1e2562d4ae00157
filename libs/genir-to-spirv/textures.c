/* Sampling, fetches and queries. */

#include "genir-to-spirv/converter.h"

#define MAX_SAMPLES 16
#define SAMPLE_COUNT_CONSTANT 0
#define GATHER_OFFSET_BITS 6

struct image_operands
{
    uint32_t words[12], count;
    uint32_t mask; /* The index of the mask, or 0 while there is none. */
};

static void add_operand(struct image_operands *operands, uint32_t word)
{
    operands->words[operands->count++] = word;
}

/* They must come in the order of their bits. */
static void add_optional(struct image_operands *operands, SpvImageOperandsMask bit, spv_id id)
{
    if (!operands->mask)
        operands->words[operands->mask = operands->count++] = 0;
    operands->words[operands->mask] |= bit;
    add_operand(operands, id);
}

static SpvOp sparse_form(SpvOp op)
{
    if (op == SpvOpImageRead)
        return SpvOpImageSparseRead;
    return op + (SpvOpImageSparseSampleImplicitLod - SpvOpImageSampleImplicitLod);
}

/* A status is all ones if everything was mapped. Vulkan's own code has no such value that is known. */
spv_id emit_image_read(struct converter *c, gen_ref ref, const struct resource *resource, SpvOp op, unsigned int width,
        const uint32_t *operands, uint32_t count)
{
    spv_id type = vector_type(c, resource->scalar, width), code, pair;

    if (!map_get(&c->statuses, status_key(c->function, ref)) || resource->binding->dimension == ABI_BUFFER)
        return spv_define(&c->builder, SPV_CODE, op, type, operands, count);
    spv_require(&c->builder, SpvCapabilitySparseResidency);
    code = vector_type(c, AS_UINT, 1);
    pair = spv_define(
            &c->builder, SPV_CODE, sparse_form(op), GLOBAL(c, SpvOpTypeStruct, 0, code, type), operands, count);
    code = EMIT(c, SpvOpCompositeExtract, code, pair, 0);
    *map_slot(&c->statuses, status_key(c->function, ref)) =
            EMIT(c, SpvOpImageSparseTexelsResident, vector_type(c, AS_BOOL, 1), code);
    return EMIT(c, SpvOpCompositeExtract, type, pair, 1);
}

static void add_offset(
        struct converter *c, const struct gen_instr *instr, unsigned int width, struct image_operands *operands)
{
    gen_value offset = instr->many.src[GEN_TEX_OFFSET];
    bool is_immediate = true;
    uint32_t bits[4] = {0};

    for (unsigned int i = 0; offset && i < width && i < gen_lanes(offset); ++i)
    {
        struct lane lane = lane_of(c, offset, i);

        bits[i] = lane.id;
        is_immediate &= !lane.width && lane.id + 8 < 16;
    }
    if (is_immediate)
    {
        if (bits[0] | bits[1] | bits[2])
            add_optional(operands, SpvImageOperandsConstOffsetMask, constant_vector(c, AS_SINT, bits, width));
        return;
    }
    if ((instr->op != GEN_OP_GATHER && instr->op != GEN_OP_GATHER_COMPARE) || c->shader->profile->model < 50)
        CONVERSION_ERROR(c, X_OFFSET_NOT_CONSTANT, "a texel offset must be a constant from -8 to 7");
    spv_require(&c->builder, SpvCapabilityImageGatherExtended);
    add_optional(operands, SpvImageOperandsOffsetMask,
            extend_sign(c, read_first(c, offset, width, AS_SINT), width, GATHER_OFFSET_BITS));
}

static spv_id combine(struct converter *c, struct object texture, gen_value sampler_path)
{
    struct object sampler = find_object(c, sampler_path, ABI_SAMPLER_REGISTER);
    spv_id image = load_object(c, texture), combined;

    combined = EMIT(c, SpvOpSampledImage, GLOBAL(c, SpvOpTypeSampledImage, 0, texture.resource->type), image,
            load_object(c, sampler));
    if (texture.is_non_uniform || sampler.is_non_uniform)
        DECORATE(c, combined, SpvDecorationNonUniform);
    return combined;
}

static void fill_lanes(struct lane *lanes, struct lane lane)
{
    for (unsigned int i = 0; i < 4; ++i)
        lanes[i] = lane;
}

static void emit_sample(struct converter *c, gen_ref ref, struct object texture)
{
    static const uint8_t ops[] = {SpvOpImageSampleImplicitLod, SpvOpImageSampleImplicitLod, SpvOpImageSampleExplicitLod,
            SpvOpImageSampleExplicitLod, SpvOpImageSampleDrefImplicitLod, SpvOpImageSampleDrefExplicitLod,
            SpvOpImageGather, SpvOpImageDrefGather};
    const struct gen_instr *instr = &c->function->instrs.items[ref];
    const gen_value *src = instr->many.src;
    enum abi_dimension dimension = texture.resource->binding->dimension;
    unsigned int count = abi_coordinate_count(dimension), axes = count - abi_is_layered(dimension);
    bool is_scalar = instr->op == GEN_OP_COMPARE || instr->op == GEN_OP_COMPARE_LEVEL0;
    spv_id coordinate = read_first(c, src[GEN_TEX_COORDINATE], instr->op == GEN_OP_LEVEL ? axes : count, AS_FLOAT),
           result;
    spv_id argument = src[GEN_TEX_ARGUMENT]
            ? read_first(c, src[GEN_TEX_ARGUMENT], instr->op == GEN_OP_SAMPLE_GRAD ? axes : 1, AS_FLOAT)
            : 0;
    struct image_operands operands = {{combine(c, texture, src[GEN_TEX_SAMPLER]), coordinate}, 2, 0};
    uint32_t clamp;

    require_in_profile(c, !gen_op_is(instr->op, GEN_GRADIENT) || stage_of(c) == ABI_PIXEL,
            "gradients, which this way of sampling needs");
    switch (instr->op)
    {
        case GEN_OP_SAMPLE: break;
        case GEN_OP_SAMPLE_BIAS: add_optional(&operands, SpvImageOperandsBiasMask, argument); break;
        case GEN_OP_SAMPLE_LEVEL: add_optional(&operands, SpvImageOperandsLodMask, argument); break;
        case GEN_OP_SAMPLE_GRAD:
            add_optional(&operands, SpvImageOperandsGradMask, argument);
            add_operand(&operands, read_first(c, src[GEN_TEX_GRADIENT_Y], axes, AS_FLOAT));
            break;
        case GEN_OP_GATHER: add_operand(&operands, number(c, GEN_TEX_CHANNEL(instr->imm))); break;
        case GEN_OP_LEVEL:
            spv_require(&c->builder, SpvCapabilityImageQuery);
            result = EMIT(c, SpvOpImageQueryLod, vector_type(c, AS_FLOAT, 2), operands.words[0], coordinate);
            fill_lanes(c->values[ref], (struct lane){result, AS_FLOAT, 2, instr->imm & 1});
            return;
        default: add_operand(&operands, argument);
    }
    if (instr->op == GEN_OP_COMPARE_LEVEL0)
        add_optional(&operands, SpvImageOperandsLodMask, constant_splat(c, AS_FLOAT, 0, 1));
    add_offset(c, instr, axes, &operands);
    if (src[GEN_TEX_CLAMP] && (!gen_is_splat(c->function, src[GEN_TEX_CLAMP], &clamp) || clamp))
    {
        spv_require(&c->builder, SpvCapabilityMinLod);
        add_optional(&operands, SpvImageOperandsMinLodMask, read_first(c, src[GEN_TEX_CLAMP], 1, AS_FLOAT));
    }

    result = emit_image_read(c, ref, texture.resource, ops[instr->op - GEN_OP_SAMPLE], is_scalar ? 1 : 4,
            operands.words, operands.count);
    if (is_scalar)
        fill_lanes(c->values[ref], scalar_lane(result, texture.resource->scalar));
    else
        spread(c->values[ref], 0xf, result, texture.resource->scalar);
}

static bool is_multisampled(const struct resource *resource)
{
    return resource->binding->dimension == ABI_2DMS || resource->binding->dimension == ABI_2DMS_ARRAY;
}

static bool has_levels(const struct resource *resource)
{
    return resource->descriptor == SPV_SAMPLED_IMAGE && !is_multisampled(resource);
}

static void emit_fetch(struct converter *c, gen_ref ref, struct object texture)
{
    const struct gen_instr *instr = &c->function->instrs.items[ref];
    gen_value coordinate = instr->many.src[GEN_TEX_COORDINATE], sample = instr->many.src[GEN_TEX_ARGUMENT];
    struct resource *resource = texture.resource;
    unsigned int count = abi_coordinate_count(resource->binding->dimension);
    bool is_uav = resource->binding->class == ABI_UAV_REGISTER;
    struct image_operands operands = {{load_object(c, texture)}, 1, 0};

    add_operand(&operands, read_first(c, coordinate, count, AS_UINT));
    if (has_levels(resource))
        add_optional(&operands, SpvImageOperandsLodMask,
                read_masked(c, coordinate, 1u << (gen_lanes(coordinate) - 1), AS_UINT));
    add_offset(c, instr, count - abi_is_layered(resource->binding->dimension), &operands);
    if (is_multisampled(resource))
        add_optional(&operands, SpvImageOperandsSampleMask, sample ? read_first(c, sample, 1, AS_UINT) : number(c, 0));
    resource->is_read = true;
    spread(c->values[ref], 0xf,
            emit_image_read(
                    c, ref, resource, is_uav ? SpvOpImageRead : SpvOpImageFetch, 4, operands.words, operands.count),
            resource->scalar);
}

/* A level that the texture lacks has the size 0. */
static spv_id size_of_level(struct converter *c, spv_id image, gen_value level, unsigned int width)
{
    struct sum index = level ? sum_of(c, level) : (struct sum){0};
    spv_id type = vector_type(c, AS_UINT, width),
           size = EMIT(c, SpvOpImageQuerySizeLod, type, image, emit_sum(c, index));
    struct lane exists[4];

    if (!index.dynamic && !index.constant)
        return size;
    fill_lanes(exists,
            scalar_lane(EMIT(c, SpvOpULessThan, vector_type(c, AS_BOOL, 1), emit_sum(c, index),
                                EMIT_SHARED(c, SpvOpImageQueryLevels, vector_type(c, AS_UINT, 1), image)),
                    AS_BOOL));
    return EMIT(
            c, SpvOpSelect, type, join_lanes(c, AS_BOOL, exists, width), size, constant_splat(c, AS_UINT, 0, width));
}

static void query_size(struct converter *c, gen_ref ref, struct object object, struct lane *lanes)
{
    const struct resource *resource = object.resource;
    enum abi_dimension dimension = resource->binding->dimension;
    unsigned int width = abi_coordinate_count(dimension) - (dimension >= ABI_CUBE);
    spv_id type = vector_type(c, AS_UINT, 1), size, image;

    if (resource->descriptor == SPV_STORAGE_BUFFER)
    {
        size = EMIT(c, SpvOpArrayLength, type, object_pointer(c, object, resource->type, NULL, 0), 0);
        if (abi_is_raw(resource->binding->type))
            size = EMIT(c, SpvOpShiftLeftLogical, type, size, number(c, 2));
        fill_lanes(lanes, scalar_lane(size, AS_UINT));
        return;
    }
    spv_require(&c->builder, SpvCapabilityImageQuery);
    image = load_object(c, object);
    if (c->live[ref] & gen_all_lanes(width) || dimension == ABI_BUFFER)
        spread(lanes, gen_all_lanes(width),
                has_levels(resource)
                        ? size_of_level(c, image, c->function->instrs.items[ref].many.src[GEN_TEX_ARGUMENT], width)
                        : EMIT(c, SpvOpImageQuerySize, vector_type(c, AS_UINT, width), image),
                AS_UINT);
    if (dimension == ABI_BUFFER)
        fill_lanes(lanes, lanes[0]);
    else if (c->live[ref] & 8)
        lanes[3] = has_levels(resource) ? scalar_lane(EMIT_SHARED(c, SpvOpImageQueryLevels, type, image), AS_UINT)
                                        : constant_lane(1);
}

/* A shader cannot ask Vulkan about the render target, so the application says. */
static spv_id query_sample_count(struct converter *c, struct object texture)
{
    spv_id type = vector_type(c, AS_UINT, 1);

    if (texture.resource && !is_multisampled(texture.resource))
        return number(c, 1);
    if (texture.resource)
    {
        spv_require(&c->builder, SpvCapabilityImageQuery);
        return EMIT_SHARED(c, SpvOpImageQuerySamples, type, load_object(c, texture));
    }
    if (!c->sample_count)
    {
        c->sample_count = spv_define(&c->builder, SPV_GLOBALS, SpvOpSpecConstant, type, SPV_WORDS(1));
        DECORATE(c, c->sample_count, SpvDecorationSpecId, SAMPLE_COUNT_CONSTANT);
        add_name(c, c->sample_count, "render_target_sample_count");
    }
    return c->sample_count;
}

/* The standard patterns of both APIs, in sixteenths of a pixel from its centre. That of n samples starts at n. */
static spv_id sample_positions(struct converter *c)
{
    static const int8_t positions[2 * MAX_SAMPLES][2] = {{0, 0}, {0, 0}, {4, 4}, {-4, -4}, {-2, -6}, {6, -2}, {-6, 2},
            {2, 6}, {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7}, {1, 1}, {-1, -3}, {-3, 2},
            {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5}, {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7},
            {-7, -8}};
    spv_id items[COUNT_OF(positions)], type;

    if (c->sample_positions)
        return c->sample_positions;
    for (size_t i = 0; i < COUNT_OF(positions); ++i)
        items[i] = constant_vector(c, AS_FLOAT,
                (const uint32_t[]){(uint32_t)gen_from_real(GEN_FLOAT, positions[i][0] / 16.0),
                        (uint32_t)gen_from_real(GEN_FLOAT, positions[i][1] / 16.0)},
                2);
    type = array_of(c, vector_type(c, AS_FLOAT, 2), COUNT_OF(items), 0);
    return c->sample_positions = add_variable(c, SpvStorageClassPrivate, type, "sample_positions",
                   spv_share(&c->builder, SPV_GLOBALS, SpvOpConstantComposite, type, items, COUNT_OF(items)));
}

static spv_id query_sample_position(struct converter *c, struct object texture, gen_value sample)
{
    spv_id uint = vector_type(c, AS_UINT, 1), pair = vector_type(c, AS_FLOAT, 2);
    spv_id count = EMIT_GLSL(c, GLSLstd450UMin, uint, query_sample_count(c, texture), number(c, MAX_SAMPLES));
    spv_id index = read_first(c, sample, 1, AS_UINT);
    spv_id exists = EMIT(c, SpvOpULessThan, vector_type(c, AS_BOOL, 1), index, count);

    index = EMIT(c, SpvOpSelect, uint, exists, EMIT(c, SpvOpIAdd, uint, index, count), number(c, 0));
    return EMIT(c, SpvOpLoad, pair,
            EMIT(c, SpvOpAccessChain, pointer_type(c, SpvStorageClassPrivate, pair), sample_positions(c), index));
}

static void emit_query(struct converter *c, gen_ref ref, struct object texture)
{
    const struct gen_instr *instr = &c->function->instrs.items[ref];
    struct lane *lanes = c->values[ref], live[4];
    unsigned int count = 0;

    if (instr->op == GEN_OP_SAMPLE_POSITION)
    {
        spread(lanes, 3, query_sample_position(c, texture, instr->many.src[GEN_TEX_ARGUMENT]), AS_FLOAT);
        return;
    }
    if (instr->op == GEN_OP_SIZE)
        query_size(c, ref, texture, lanes);
    else
        fill_lanes(lanes, scalar_lane(query_sample_count(c, texture), AS_UINT));
    if (instr->type != GEN_FLOAT)
        return;
    for (unsigned int mask = c->live[ref]; mask; mask &= mask - 1)
        live[count++] = lanes[lowest_bit(mask)];
    spread(lanes, c->live[ref],
            EMIT(c, SpvOpConvertUToF, vector_type(c, AS_FLOAT, count), join_lanes(c, AS_UINT, live, count)), AS_FLOAT);
}

void emit_texture(struct converter *c, gen_ref ref)
{
    const struct gen_instr *instr = &c->function->instrs.items[ref];
    gen_value path = instr->many.src[GEN_TEX_RESOURCE];
    struct object texture = {0};

    if (path)
        texture = find_object(c, path, instr->imm >> GEN_TEX_DIMENSION_SHIFT ? ABI_TEXTURE_REGISTER : ABI_NO_REGISTER);
    if (instr->op >= GEN_OP_SIZE)
        emit_query(c, ref, texture);
    else if (instr->op == GEN_OP_FETCH)
        emit_fetch(c, ref, texture);
    else
        emit_sample(c, ref, texture);
}

void emit_status(struct converter *c, gen_ref ref)
{
    const struct gen_instr *instr = &c->function->instrs.items[ref];
    spv_id status;

    if (instr->op == GEN_OP_IS_MAPPED)
    {
        c->values[ref][0] = scalar_lane(read_first(c, instr->src[0], 1, AS_BOOL), AS_BOOL);
    }
    else if ((status = map_get(&c->statuses, status_key(c->function, gen_def(instr->src[0])))) != STATUS_WANTED)
    {
        c->values[ref][0] = scalar_lane(status, AS_BOOL);
    }
    else
    {
        diag_warning(c->shader->diagnostics, c->span, 0, "Vulkan has no status for a buffer, so it counts as mapped");
        c->values[ref][0] = constant_lane(UINT32_MAX);
    }
}
