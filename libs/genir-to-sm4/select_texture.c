/* Sampling, fetches, queries and attribute evaluation. */

#include "genir-to-sm4/selector.h"

static const struct place rasterizer = {.file = SM4_RASTERIZER};

void add_status(struct selector *s, struct node *node, gen_ref ref, bool is_needed)
{
    static const uint8_t pairs[][2] = {
#define PAIR(plain, with_status) {SM4_OP_##plain, SM4_OP_##with_status}
            PAIR(SAMPLE, SAMPLE_CL_S),
            PAIR(SAMPLE_B, SAMPLE_B_CL_S),
            PAIR(SAMPLE_D, SAMPLE_D_CL_S),
            PAIR(SAMPLE_C, SAMPLE_C_CL_S),
            PAIR(SAMPLE_L, SAMPLE_L_S),
            PAIR(SAMPLE_C_LZ, SAMPLE_C_LZ_S),
            PAIR(GATHER4, GATHER4_S),
            PAIR(GATHER4_C, GATHER4_C_S),
            PAIR(GATHER4_PO, GATHER4_PO_S),
            PAIR(GATHER4_PO_C, GATHER4_PO_C_S),
            PAIR(LD, LD_S),
            PAIR(LD_MS, LD_MS_S),
            PAIR(LD_UAV_TYPED, LD_UAV_TYPED_S),
            PAIR(LD_RAW, LD_RAW_S),
            PAIR(LD_STRUCTURED, LD_STRUCTURED_S),
#undef PAIR
    };

    if (!(node->other_result = map_get(&s->status_cells, ref)) && !is_needed)
        return;
    for (size_t i = 0; i < COUNT_OF(pairs); ++i)
        node->op = node->op == pairs[i][0] ? pairs[i][1] : node->op;
    node->result_count = 2;
    node->flags = 0;
    cell_at(s->phase, node->other_result)->def = node;
}

/* Returns false if the offset must be an operand. */
static bool set_offset(struct selector *s, struct node *node, const struct gen_instr *instr)
{
    gen_value offset = instr->many.src[GEN_TEX_OFFSET];
    gen_bits bits;

    for (unsigned int i = 0; offset && i < gen_lanes(offset); ++i)
    {
        if (gen_lane_bits(s->function, offset, i, &bits) && (int32_t)bits >= -8 && (int32_t)bits <= 7)
        {
            node->offset[i] = (int8_t)bits;
            continue;
        }
        if ((instr->op != GEN_OP_GATHER && instr->op != GEN_OP_GATHER_COMPARE) || s->shader->profile->model < 50)
            diag_error(s->shader->diagnostics, s->span, X_OFFSET_NOT_CONSTANT,
                    "a texel offset must be a constant from -8 to 7");
        memset(node->offset, 0, sizeof(node->offset));
        return false;
    }
    return true;
}

static enum sm4_op choose_op(const struct gen_instr *instr, const struct abi_binding *binding)
{
    static const uint8_t ops[] = {SM4_OP_SAMPLE, SM4_OP_SAMPLE_B, SM4_OP_SAMPLE_L, SM4_OP_SAMPLE_D, SM4_OP_SAMPLE_C,
            SM4_OP_SAMPLE_C_LZ, SM4_OP_GATHER4, SM4_OP_GATHER4_C, SM4_OP_LOD, SM4_OP_LD, SM4_OP_RESINFO,
            SM4_OP_SAMPLE_INFO, SM4_OP_SAMPLE_POS};

    _Static_assert(COUNT_OF(ops) == GEN_OP_SAMPLE_POSITION - GEN_OP_SAMPLE + 1, "one for each texture operation");
    if (instr->op == GEN_OP_FETCH && instr->many.src[GEN_TEX_ARGUMENT])
        return SM4_OP_LD_MS;
    return instr->op == GEN_OP_SIZE && binding && binding->dimension <= ABI_BUFFER ? SM4_OP_BUFINFO
                                                                                   : ops[instr->op - GEN_OP_SAMPLE];
}

static struct operand read_resource(
        struct selector *s, const struct gen_instr *instr, const struct targets *targets, struct abi_binding **binding)
{
    gen_value resource = instr->many.src[GEN_TEX_RESOURCE];
    struct operand operand = {.place = &rasterizer, .count = (uint8_t)targets->count};

    *binding = NULL;
    if (resource)
        operand.place = object_place(
                s, resource, instr->imm >> GEN_TEX_DIMENSION_SHIFT ? ABI_TEXTURE_REGISTER : ABI_NO_REGISTER, binding);
    for (unsigned int i = 0; i < targets->count; ++i)
        operand.lanes[i] = instr->op == GEN_OP_LEVEL ? instr->imm : targets->swizzle >> 2 * i & 3;
    /* These give one number, in every lane. */
    if (instr->op == GEN_OP_LEVEL || instr->op == GEN_OP_SAMPLE_COUNT)
        operand.form = FORM_SCALAR;
    return operand;
}

static void select_sampling(struct selector *s, gen_ref ref, const struct targets *targets)
{
    const struct gen_instr *instr = &s->function->instrs.items[ref];
    const gen_value *src = instr->many.src;
    enum modifiers modifiers = instr->op >= GEN_OP_FETCH ? NO_MODIFIERS : FLOAT_MODIFIERS;
    struct abi_binding *binding, *sampler;
    struct operand resource = read_resource(s, instr, targets, &binding), *next;
    struct node *node = prepend(s, choose_op(instr, binding), GEN_TEX_OPERAND_COUNT);
    bool is_gather = instr->op == GEN_OP_GATHER || instr->op == GEN_OP_GATHER_COMPARE;

    require_stage(s, !gen_op_is(instr->op, GEN_GRADIENT) || s->shader->profile->stage == ABI_PIXEL,
            "gradients, which this way of sampling needs");
    require_stage(s,
            s->shader->profile->model >= (node->op == SM4_OP_BUFINFO ? 50
                            : node->op == SM4_OP_SAMPLE_INFO         ? 41
                                                                     : 40),
            "such query");
    set_result(s, node, targets);
    node->flags = NODE_PURE;
    node->resource = instr->op == GEN_OP_LEVEL || instr->op > GEN_OP_SIZE ? NULL : binding;
    if (instr->type == GEN_INT && (node->op == SM4_OP_RESINFO || node->op == SM4_OP_SAMPLE_INFO))
        node->controls |= node->op == SM4_OP_RESINFO ? SM4_RESINFO_UINT : SM4_SAMPLE_INFO_UINT;

    next = node->src;
    if (src[GEN_TEX_COORDINATE])
        *next++ = read_operand(s, src[GEN_TEX_COORDINATE], modifiers, FORM_VECTOR);
    if (!set_offset(s, node, instr))
    {
        node->op = instr->op == GEN_OP_GATHER ? SM4_OP_GATHER4_PO : SM4_OP_GATHER4_PO_C;
        *next++ = read_operand(s, src[GEN_TEX_OFFSET], NO_MODIFIERS, FORM_VECTOR);
    }
    if (node->op == SM4_OP_RESINFO)
        *next++ = read_operand(s, src[GEN_TEX_ARGUMENT], NO_MODIFIERS, FORM_SCALAR);
    *next++ = resource;
    if (src[GEN_TEX_SAMPLER])
        *next++ = (struct operand){object_place(s, src[GEN_TEX_SAMPLER], ABI_SAMPLER_REGISTER, &sampler),
                {GEN_TEX_CHANNEL(instr->imm)}, 1, 0,
                is_gather && s->shader->profile->model >= 50 ? FORM_SCALAR : FORM_BARE};
    for (unsigned int i = GEN_TEX_ARGUMENT; node->op != SM4_OP_RESINFO && i <= GEN_TEX_CLAMP; ++i)
    {
        if (src[i])
            *next++ = read_operand(s, src[i], modifiers,
                    instr->op == GEN_OP_SAMPLE_GRAD && i != GEN_TEX_CLAMP ? FORM_VECTOR : FORM_SCALAR);
    }
    add_status(s, node, ref, src[GEN_TEX_CLAMP]);
    if (next - node->src + node->result_count < sm4_ops[node->op].operand_count)
        *next++ = immediate(0, FORM_SCALAR);
    node->src_count = (uint8_t)(next - node->src);
}

static void select_evaluation(struct selector *s, const struct gen_instr *instr, const struct targets *targets)
{
    enum sm4_op op = instr->op == GEN_OP_AT_CENTROID ? SM4_OP_EVAL_CENTROID
            : instr->op == GEN_OP_AT_SAMPLE          ? SM4_OP_EVAL_SAMPLE_INDEX
                                                     : SM4_OP_EVAL_SNAPPED;

    require_stage(s, s->shader->profile->stage == ABI_PIXEL, "interpolation");
    for (unsigned int i = targets->count; i--;)
    {
        struct node *node = prepend(s, op, instr->inline_count);

        set_result(s, node, &(struct targets){.cells = {targets->cells[i]}, .count = 1});
        node->flags = NODE_PURE | NODE_PER_LANE;
        node->src[0] = read_operand(
                s, gen_reswizzle(instr->src[0], targets->swizzle >> 2 * i, 1), NO_MODIFIERS, FORM_PER_LANE);
        if (!node->src[0].place || node->src[0].place->file != SM4_INPUT)
            diag_error(s->shader->diagnostics, s->span, X_NOT_IN_PROFILE,
                    "only an input of the shader, unchanged, can be interpolated again");
        if (node->src_count > 1)
            node->src[1] =
                    read_operand(s, instr->src[1], NO_MODIFIERS, op == SM4_OP_EVAL_SNAPPED ? FORM_VECTOR : FORM_SCALAR);
    }
}

void select_texture(struct selector *s, gen_ref ref, const struct targets *targets)
{
    const struct gen_instr *instr = &s->function->instrs.items[ref];
    struct node *node;

    if (gen_op_is(instr->op, GEN_TEXTURE))
    {
        select_sampling(s, ref, targets);
    }
    else if (instr->op == GEN_OP_IS_MAPPED || instr->op == GEN_OP_STATUS)
    {
        set_result(s, node = prepend(s, instr->op == GEN_OP_STATUS ? SM4_OP_MOV : SM4_OP_CHECK_ACCESS, 1), targets);
        node->src[0] = read_operand(
                s, instr->op == GEN_OP_STATUS ? gen_make_value(ref, 1, 0) : instr->src[0], NO_MODIFIERS, FORM_SCALAR);
    }
    else
    {
        select_evaluation(s, instr, targets);
    }
}
