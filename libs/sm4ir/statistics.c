#include "sm4ir/statistics.h"

#define UAV_SLOTS_BEFORE_11_1 8

static bool is_uniform(const struct sm4_operand *operand)
{
    return operand->file == SM4_IMMEDIATE || (operand->file == SM4_CONSTANT_BUFFER && !operand->relative_mask);
}

static enum sm4_op_class move_class(const struct sm4_program *program, const struct sm4_instr *instr)
{
    const struct sm4_operand *to = &instr->operands[0], *from = &instr->operands[1];

    if (to->file == SM4_INDEXABLE_TEMP || from->file == SM4_INDEXABLE_TEMP)
        return SM4_CLASS_ARRAY;
    if (instr->op == SM4_OP_DMOV || (to->file == SM4_OUTPUT && program->stage == SM4_GEOMETRY))
        return SM4_CLASS_NONE;
    if (from->modifiers & SM4_NEGATE)
        return SM4_CLASS_FLOAT;
    return from->modifiers & SM4_ABS ? SM4_CLASS_NONE : SM4_CLASS_MOV;
}

static bool has_two_results(const struct sm4_instr *instr)
{
    return sm4_operand_is_destination(instr->op, 1) && instr->operands[0].file != SM4_NULL
            && instr->operands[1].file != SM4_NULL;
}

/* FXC counts the operations from which it makes the instructions, so a few count as something else. */
static enum sm4_op_class instr_class(const struct sm4_program *program, const struct sm4_instr *instr)
{
    enum sm4_op_class op_class = sm4_ops[instr->op].op_class;

    switch (op_class)
    {
        case SM4_CLASS_FLOAT:
        case SM4_CLASS_UINT: return has_two_results(instr) ? SM4_CLASS_NONE : op_class;
        case SM4_CLASS_MOV: return move_class(program, instr);
        case SM4_CLASS_DYNAMIC_FLOW: return is_uniform(&instr->operands[0]) ? SM4_CLASS_STATIC_FLOW : op_class;
        case SM4_CLASS_LOAD:
            return instr->operands[instr->operand_count - 1].file == SM4_SHARED ? SM4_CLASS_NONE : op_class;
        case SM4_CLASS_STORE: return instr->operands[0].file == SM4_SHARED ? SM4_CLASS_NONE : op_class;
        default: return op_class;
    }
}

static bool takes_slot(const struct sm4_instr *instr)
{
    if (sm4_op_has_any(instr->op, SM4_DECLARES))
        return sm4_is_message(instr);
    return instr->op != SM4_OP_LABEL && instr->op != SM4_OP_ABORT;
}

static void count_declaration(
        const struct sm4_program *program, const struct sm4_instr *instr, struct sm4_statistics *statistics)
{
    switch (instr->op)
    {
        case SM4_OP_CUSTOM_DATA:
            if (instr->controls == SM4_DATA_IMMEDIATE_BUFFER)
                statistics->definitions += instr->word_count / 4;
            break;
        case SM4_OP_DCL_TEMPS: statistics->temps = max_u32(statistics->temps, instr->words[0]); break;
        case SM4_OP_DCL_INDEXABLE_TEMP: statistics->temp_array_size += instr->words[1]; break;
        case SM4_OP_DCL_INPUT_PRIMITIVE: statistics->input_primitive = instr->controls; break;
        case SM4_OP_DCL_OUTPUT_TOPOLOGY: statistics->output_topology = instr->controls; break;
        case SM4_OP_DCL_MAX_OUTPUT_VERTICES: statistics->max_output_vertices = instr->words[0]; break;
        case SM4_OP_DCL_GS_INSTANCES: statistics->gs_instances = instr->words[0]; break;
        case SM4_OP_DCL_INPUT_CONTROL_POINTS:
            statistics->control_points = instr->controls;
            if (program->stage == SM4_HULL)
                statistics->input_primitive = SM4_PRIMITIVE_PATCH - 1 + instr->controls;
            break;
        case SM4_OP_DCL_OUTPUT_CONTROL_POINTS: statistics->control_points = instr->controls; break;
        case SM4_OP_DCL_TESS_OUTPUT: statistics->tess_output = instr->controls; break;
        case SM4_OP_DCL_TESS_PARTITIONING: statistics->tess_partitioning = instr->controls; break;
        case SM4_OP_DCL_TESS_DOMAIN: statistics->tess_domain = instr->controls; break;
        case SM4_OP_DCL_INPUT_PS:
        case SM4_OP_DCL_INPUT_PS_SIV:
        case SM4_OP_DCL_INPUT_PS_SGV:
            statistics->per_sample |= instr->controls == SM4_LINEAR_SAMPLE
                    || instr->controls == SM4_NOPERSPECTIVE_SAMPLE
                    || (instr->word_count && instr->words[0] == SM4_SV_SAMPLE_INDEX);
            break;
        default: break;
    }
}

size_t sm4_count_statistics(const struct sm4_program *program, struct sm4_statistics *statistics)
{
    uint32_t counts[SM4_CLASS_COUNT] = {0};

    *statistics = (struct sm4_statistics){0};
    for (uint32_t i = 0; i < program->instrs.count; ++i)
    {
        const struct sm4_instr *instr = &program->instrs.items[i];

        if (sm4_op_has_any(instr->op, SM4_DECLARES))
            count_declaration(program, instr, statistics);
        if (sm4_op_has_any(instr->op, SM4_PHASE))
        {
            /* A hull shader reports the phase that has the most. */
            statistics->declarations = max_u32(statistics->declarations, counts[SM4_CLASS_PORT]);
            counts[SM4_CLASS_PORT] = 0;
        }
        statistics->instructions += takes_slot(instr);
        ++counts[instr_class(program, instr)];
    }

    statistics->declarations = max_u32(statistics->declarations, counts[SM4_CLASS_PORT]);
    statistics->float_instructions = counts[SM4_CLASS_FLOAT] + counts[SM4_CLASS_ROUNDING];
    statistics->int_instructions = counts[SM4_CLASS_INT];
    statistics->uint_instructions = counts[SM4_CLASS_UINT];
    statistics->static_flow = counts[SM4_CLASS_STATIC_FLOW];
    statistics->dynamic_flow = counts[SM4_CLASS_DYNAMIC_FLOW];
    statistics->array_instructions = counts[SM4_CLASS_ARRAY];
    statistics->cuts = counts[SM4_CLASS_CUT];
    statistics->emits = counts[SM4_CLASS_EMIT];
    statistics->samples = counts[SM4_CLASS_SAMPLE];
    statistics->loads = counts[SM4_CLASS_LOAD];
    statistics->compare_samples = counts[SM4_CLASS_SAMPLE_COMPARE];
    statistics->bias_samples = counts[SM4_CLASS_SAMPLE_BIAS];
    statistics->gradient_samples = counts[SM4_CLASS_SAMPLE_GRADIENT];
    statistics->movs = counts[SM4_CLASS_MOV];
    statistics->movcs = counts[SM4_CLASS_MOVC];
    statistics->conversions = counts[SM4_CLASS_CONVERSION] + counts[SM4_CLASS_ROUNDING];
    statistics->gathers = counts[SM4_CLASS_GATHER];
    statistics->lods = counts[SM4_CLASS_LOD];
    statistics->barriers = counts[SM4_CLASS_BARRIER];
    statistics->atomics = counts[SM4_CLASS_ATOMIC];
    statistics->stores = counts[SM4_CLASS_STORE];
    return program->major >= 5 ? sizeof(*statistics) : offsetof(struct sm4_statistics, gs_instances);
}

uint32_t sm4_global_flags(const struct sm4_program *program)
{
    for (uint32_t i = 0; i < program->instrs.count && sm4_op_has_any(program->instrs.items[i].op, SM4_DECLARES); ++i)
    {
        if (program->instrs.items[i].op == SM4_OP_DCL_GLOBAL_FLAGS)
            return program->instrs.items[i].controls;
    }
    return 0;
}

static uint32_t global_flag_features(uint32_t flags)
{
    return (flags & SM4_ENABLE_DOUBLES ? SM4_FEATURE_DOUBLES : 0)
            | (flags & SM4_ENABLE_RAW_AND_STRUCTURED ? SM4_FEATURE_RAW_AND_STRUCTURED : 0)
            | (flags & SM4_ENABLE_MINIMUM_PRECISION ? SM4_FEATURE_MINIMUM_PRECISION : 0)
            | (flags & SM4_ENABLE_DOUBLE_EXTENSIONS ? SM4_FEATURE_DOUBLE_EXTENSIONS : 0)
            | (flags & SM4_ENABLE_SHADER_EXTENSIONS ? SM4_FEATURE_SHADER_EXTENSIONS : 0);
}

uint64_t sm4_shown_features(uint64_t features, uint32_t global_flags)
{
    features = (features | global_flag_features(global_flags)) & ~(uint64_t)SM4_FEATURE_RAW_AND_STRUCTURED;
    return features | (global_flags & SM4_EARLY_DEPTH_STENCIL ? SM4_FEATURE_RAW_AND_STRUCTURED : 0);
}

static uint32_t uav_features(const struct sm4_program *program, const struct sm4_instr *instr)
{
    bool is_usual_stage = program->stage == SM4_PIXEL || program->stage == SM4_COMPUTE;

    return (is_usual_stage ? 0 : SM4_FEATURE_UAVS_AT_EVERY_STAGE)
            | (instr->operands[0].index[0] >= UAV_SLOTS_BEFORE_11_1 ? SM4_FEATURE_64_UAVS : 0)
            | (instr->controls & SM4_UAV_RASTERIZER_ORDERED ? SM4_FEATURE_RASTERIZER_ORDERED : 0);
}

static uint32_t instr_features(const struct sm4_program *program, const struct sm4_instr *instr)
{
    switch (instr->op)
    {
        case SM4_OP_DCL_GLOBAL_FLAGS: return global_flag_features(instr->controls);
        case SM4_OP_DCL_UAV_TYPED:
        case SM4_OP_DCL_UAV_RAW:
        case SM4_OP_DCL_UAV_STRUCTURED: return uav_features(program, instr);
        case SM4_OP_DCL_INPUT: return instr->operands[0].file == SM4_INNER_COVERAGE ? SM4_FEATURE_INNER_COVERAGE : 0;
        case SM4_OP_DCL_OUTPUT: return instr->operands[0].file == SM4_STENCIL_REF ? SM4_FEATURE_STENCIL_REF : 0;
        case SM4_OP_DCL_OUTPUT_SIV:
            if (instr->words[0] != SM4_SV_RENDER_TARGET_INDEX && instr->words[0] != SM4_SV_VIEWPORT_INDEX)
                return 0;
            return program->stage == SM4_GEOMETRY ? 0 : SM4_FEATURE_EARLY_ARRAY_INDEX;
        default: return sm4_op_has_any(instr->op, SM4_TILED) ? SM4_FEATURE_TILED_RESOURCES : 0;
    }
}

uint64_t sm4_required_features(const struct sm4_program *program)
{
    uint32_t features = 0;

    for (uint32_t i = 0; i < program->instrs.count; ++i)
    {
        if (sm4_op_has_any(program->instrs.items[i].op, SM4_DECLARES | SM4_TILED))
            features |= instr_features(program, &program->instrs.items[i]);
    }
    return features;
}

bool sm4_needs_debug_layer(const struct sm4_program *program)
{
    for (uint32_t i = 0; i < program->instrs.count; ++i)
    {
        if (program->instrs.items[i].op == SM4_OP_ABORT || sm4_is_message(&program->instrs.items[i]))
            return true;
    }
    return false;
}
