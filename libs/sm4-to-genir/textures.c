/* Sampling, fetches, queries and attribute evaluation. */

#include "sm4-to-genir/lifter.h"

/* What follows the destinations, a letter for each operand: c coordinate, o offset, t resource, s sampler, a scalar
 * argument, x and y gradients, l clamp. */
static const struct texture_form
{
    uint8_t op;
    char operands[7];
} forms[SM4_OP_COUNT] = {
/* clang-format off */
#define FORM(from, to, operands) [SM4_OP_##from] = {GEN_OP_##to, operands}
    FORM(SAMPLE, SAMPLE, "cts"),                    FORM(SAMPLE_CL_S, SAMPLE, "ctsl"),
    FORM(SAMPLE_B, SAMPLE_BIAS, "ctsa"),            FORM(SAMPLE_B_CL_S, SAMPLE_BIAS, "ctsal"),
    FORM(SAMPLE_L, SAMPLE_LEVEL, "ctsa"),           FORM(SAMPLE_L_S, SAMPLE_LEVEL, "ctsa"),
    FORM(SAMPLE_D, SAMPLE_GRAD, "ctsxy"),           FORM(SAMPLE_D_CL_S, SAMPLE_GRAD, "ctsxyl"),
    FORM(SAMPLE_C, COMPARE, "ctsa"),                FORM(SAMPLE_C_CL_S, COMPARE, "ctsal"),
    FORM(SAMPLE_C_LZ, COMPARE_LEVEL0, "ctsa"),      FORM(SAMPLE_C_LZ_S, COMPARE_LEVEL0, "ctsa"),
    FORM(GATHER4, GATHER, "cts"),                   FORM(GATHER4_S, GATHER, "cts"),
    FORM(GATHER4_PO, GATHER, "cots"),               FORM(GATHER4_PO_S, GATHER, "cots"),
    FORM(GATHER4_C, GATHER_COMPARE, "ctsa"),        FORM(GATHER4_C_S, GATHER_COMPARE, "ctsa"),
    FORM(GATHER4_PO_C, GATHER_COMPARE, "cotsa"),    FORM(GATHER4_PO_C_S, GATHER_COMPARE, "cotsa"),
    FORM(LD, FETCH, "ct"),                          FORM(LD_S, FETCH, "ct"),
    FORM(LD_MS, FETCH, "cta"),                      FORM(LD_MS_S, FETCH, "cta"),
    FORM(LOD, LEVEL, "cts"),                        FORM(RESINFO, SIZE, "at"),
    FORM(BUFINFO, SIZE, "t"),                       FORM(SAMPLE_INFO, SAMPLE_COUNT, "t"),
    FORM(SAMPLE_POS, SAMPLE_POSITION, "ta"),
#undef FORM
        /* clang-format on */
};

#define BIT(dimension) (1u << ABI_##dimension)
#define MULTISAMPLED (BIT(2DMS) | BIT(2DMS_ARRAY))
#define CUBES (BIT(CUBE) | BIT(CUBE_ARRAY))
#define GATHERED (BIT(2D) | BIT(2D_ARRAY) | CUBES)
#define WITH_LEVELS (BIT(1D) | BIT(1D_ARRAY) | BIT(3D) | GATHERED)

struct access
{
    const struct texture_form *form;
    const struct sm4_operand *sources, *operand; /* The latter names the resource. */
    const struct resource *resource; /* NULL for the render target. */
    enum abi_dimension dimension;
    gen_value srcs[GEN_TEX_OPERAND_COUNT];
    uint32_t channel;
};

static unsigned int allowed_dimensions(const struct texture_form *form)
{
    switch (form->op)
    {
        case GEN_OP_FETCH: return form->operands[2] ? MULTISAMPLED : BIT(BUFFER) | (WITH_LEVELS & ~CUBES);
        case GEN_OP_SIZE: return form->operands[1] ? WITH_LEVELS | MULTISAMPLED : BIT(NO_DIMENSION) | BIT(BUFFER);
        case GEN_OP_SAMPLE_COUNT:
        case GEN_OP_SAMPLE_POSITION: return MULTISAMPLED;
        case GEN_OP_GATHER:
        case GEN_OP_GATHER_COMPARE: return form->operands[1] == 'o' ? GATHERED & ~CUBES : GATHERED;
        case GEN_OP_COMPARE:
        case GEN_OP_COMPARE_LEVEL0: return WITH_LEVELS & ~BIT(3D);
        default: return WITH_LEVELS;
    }
}

/* How many coordinates are not the layer. */
static unsigned int axis_count(enum abi_dimension dimension)
{
    return abi_coordinate_count(dimension) - abi_is_layered(dimension);
}

static void find_texture(struct lifter *l, struct access *access)
{
    const struct sm4_operand *operand = access->operand;
    enum gen_op op = access->form->op;

    if (operand->file == SM4_RASTERIZER && op >= GEN_OP_SAMPLE_COUNT)
    {
        require_stages(l, 1 << SM4_PIXEL);
        return;
    }
    if (operand->file != SM4_RESOURCE && (operand->file != SM4_UAV || op != GEN_OP_SIZE))
        refuse(l, "the operand is not a resource");
    access->resource = find_resource(l, operand);
    access->dimension = access->resource->rows ? ABI_BUFFER : access->resource->type->dimension;
    if (!(allowed_dimensions(access->form) >> access->dimension & 1) || (access->resource->rows && op != GEN_OP_FETCH))
        refuse(l, "the resource is of the wrong kind");
    if (!access->resource->rows)
        access->srcs[GEN_TEX_RESOURCE] = resource_path(l, access->resource, operand);
}

static gen_value read_coordinate(struct lifter *l, const struct access *access, const struct sm4_operand *source)
{
    unsigned int mask = gen_all_lanes(abi_coordinate_count(access->dimension));

    if (access->form->op == GEN_OP_FETCH)
        return read_value(l, source, mask | (WITH_LEVELS >> access->dimension & 1) << 3, GEN_INT);
    return read_value(l, source, access->form->op == GEN_OP_LEVEL ? gen_all_lanes(axis_count(access->dimension)) : mask,
            GEN_FLOAT);
}

static void read_operand(struct lifter *l, struct access *access, char letter, const struct sm4_operand *source)
{
    enum gen_op op = access->form->op;
    gen_value *srcs = access->srcs;

    switch (letter)
    {
        case 'c': srcs[GEN_TEX_COORDINATE] = read_coordinate(l, access, source); break;
        case 'o': srcs[GEN_TEX_OFFSET] = read_value(l, source, 3, GEN_INT); break;
        case 'a': srcs[GEN_TEX_ARGUMENT] = read_value(l, source, 1, op >= GEN_OP_FETCH ? GEN_INT : GEN_FLOAT); break;
        case 'x':
        case 'y':
            srcs[GEN_TEX_ARGUMENT + letter - 'x'] =
                    read_value(l, source, gen_all_lanes(axis_count(access->dimension)), GEN_FLOAT);
            break;
        case 'l':
            if (source->file != SM4_IMMEDIATE || source->values[source_lane(source, 0)])
                srcs[GEN_TEX_CLAMP] = read_value(l, source, 1, GEN_FLOAT);
            break;
        case 's':
            if (source->file != SM4_SAMPLER)
                refuse(l, "the operand is not a sampler");
            srcs[GEN_TEX_SAMPLER] = resource_path(l, find_resource(l, source), source);
            access->channel = op == GEN_OP_GATHER || op == GEN_OP_GATHER_COMPARE ? source_lane(source, 0) : 0;
            break;
        default: break;
    }
}

static gen_value build_access(struct lifter *l, const struct access *access, enum gen_type type, unsigned int lanes)
{
    return gen_build(&l->builder, access->form->op, type, lanes, access->channel, access->srcs, GEN_TEX_OPERAND_COUNT);
}

/* The extent along each axis, the layers, zeros, and last the levels. */
static void query_size(struct lifter *l, const struct access *access, gen_value *scalars)
{
    bool is_buffer = l->instr->op == SM4_OP_BUFINFO;
    unsigned int axes = CUBES >> access->dimension & 1 ? 2 : axis_count(access->dimension);
    gen_value size =
            build_access(l, access, is_buffer || l->instr->controls & SM4_RESINFO_UINT ? GEN_INT : GEN_FLOAT, 4);

    for (unsigned int i = 0; i < 4; ++i)
    {
        if (is_buffer || i == 3 || i < axes + abi_is_layered(access->dimension))
            scalars[i] = lane_of(size, is_buffer ? 0 : i);
        if (!is_buffer && i < axes && (l->instr->controls & 3) == SM4_RESINFO_RECIPROCAL)
            scalars[i] = binary(l, GEN_OP_FDIV, gen_number(&l->builder, scalars[i], 1), scalars[i]);
    }
}

void write_status(struct lifter *l, gen_value access)
{
    if (sm4_op_has_any(l->instr->op, SM4_TILED) && destination_mask(&l->instr->operands[1]))
        write_result(l, &l->instr->operands[1], gen_build(&l->builder, GEN_OP_STATUS, GEN_INT, 1, 0, &access, 1));
}

/* Returns the instruction that has a status. */
static gen_value read_texture(struct lifter *l, struct access *access, gen_value *scalars)
{
    enum gen_op op = access->form->op;
    const struct abi_type *texel;
    gen_value value;

    switch (op)
    {
        case GEN_OP_SIZE: query_size(l, access, scalars); return GEN_NONE;
        case GEN_OP_SAMPLE_POSITION: split(l, build_access(l, access, GEN_FLOAT, 2), scalars); return GEN_NONE;
        case GEN_OP_SAMPLE_COUNT:
            scalars[0] = build_access(l, access, l->instr->controls & SM4_SAMPLE_INFO_UINT ? GEN_INT : GEN_FLOAT, 1);
            return GEN_NONE;
        case GEN_OP_LEVEL:
            for (; access->channel < 2; ++access->channel)
                scalars[access->channel] = build_access(l, access, GEN_FLOAT, 1);
            return GEN_NONE;
        default: break;
    }
    if (access->resource->rows)
    {
        split(l, value = load_row(l, access->resource, access->operand, access->srcs[GEN_TEX_COORDINATE]), scalars);
        return value;
    }
    texel = access->resource->type->element;
    if (texel->scalar != ABI_FLOAT && op != GEN_OP_FETCH && op != GEN_OP_GATHER)
        refuse(l, "the resource does not hold floats");
    value = build_access(l, access, texel->scalar == ABI_FLOAT ? GEN_FLOAT : GEN_INT,
            op == GEN_OP_COMPARE || op == GEN_OP_COMPARE_LEVEL0 ? 1 : 4);
    for (unsigned int i = 0; i < 4; ++i)
        scalars[i] = lane_of(value, i % gen_lanes(value));
    return value;
}

static void lift_evaluation(struct lifter *l, enum gen_op op, unsigned int argument_mask)
{
    const struct sm4_operand *operands = l->instr->operands;
    struct evaluation evaluation = {op, argument_mask ? read_value(l, &operands[2], argument_mask, GEN_INT) : GEN_NONE};
    unsigned int mask = max_u32(destination_mask(operands), 1);
    gen_value scalars[4] = {0};

    require_stages(l, 1 << SM4_PIXEL);
    if (operands[1].file != SM4_INPUT)
        refuse(l, "the operand is not an input");
    read_signal(l, &operands[1], mask, &evaluation, scalars);
    write_result(l, operands, apply_modifiers(l, &operands[1], join(l, scalars, gen_lane_count(mask), GEN_FLOAT)));
}

bool lift_texture(struct lifter *l)
{
    const struct sm4_instr *instr = l->instr;
    struct access access = {.form = &forms[instr->op]};
    const char *letters = access.form->operands;
    gen_value scalars[4] = {0}, value;

    switch (instr->op)
    {
        case SM4_OP_EVAL_CENTROID: lift_evaluation(l, GEN_OP_AT_CENTROID, 0); return true;
        case SM4_OP_EVAL_SAMPLE_INDEX: lift_evaluation(l, GEN_OP_AT_SAMPLE, 1); return true;
        case SM4_OP_EVAL_SNAPPED: lift_evaluation(l, GEN_OP_AT_OFFSET, 3); return true;
        default: break;
    }
    if (!access.form->op)
        return false;
    if (gen_op_is(access.form->op, GEN_GRADIENT))
        require_stages(l, 1 << SM4_PIXEL);
    access.sources = instr->operands + 1 + sm4_op_has_any(instr->op, SM4_TILED);
    access.operand = access.sources + (strchr(letters, 't') - letters);
    find_texture(l, &access);
    if ((instr->offset[0] || instr->offset[1] || instr->offset[2]) && letters[0] == 'c'
            && access.form->op != GEN_OP_LEVEL && !((CUBES | BIT(BUFFER)) >> access.dimension & 1))
        access.srcs[GEN_TEX_OFFSET] = gen_constant(&l->builder, GEN_INT,
                (gen_bits[]){(uint32_t)instr->offset[0], (uint32_t)instr->offset[1], (uint32_t)instr->offset[2]},
                axis_count(access.dimension));
    for (unsigned int i = 0; letters[i]; ++i)
        read_operand(l, &access, letters[i], &access.sources[i]);
    value = read_texture(l, &access, scalars);
    write_swizzled(l, access.operand, scalars);
    write_status(l, value);
    return true;
}
