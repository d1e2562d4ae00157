/* The entry point, its execution modes, and the walk over each phase. */

#include "genir-to-spirv/converter.h"

#define LAST_VERTEX_PRIMITIVE 7

static void add_geometry_modes(struct converter *c)
{
    /* Both by the numbers of the bytecode. */
    static const uint8_t inputs[] = {0, SpvExecutionModeInputPoints, SpvExecutionModeInputLines,
            SpvExecutionModeTriangles, 0, 0, SpvExecutionModeInputLinesAdjacency,
            SpvExecutionModeInputTrianglesAdjacency};
    static const uint8_t outputs[] = {SpvExecutionModeOutputPoints, SpvExecutionModeOutputPoints,
            SpvExecutionModeOutputLineStrip, SpvExecutionModeOutputLineStrip, SpvExecutionModeOutputTriangleStrip,
            SpvExecutionModeOutputTriangleStrip};
    struct abi_shader *shader = c->shader;
    uint32_t primitive = shader->input_primitive,
             topology = shader->streams.count ? shader->streams.items->topology : 0;

    /* A patch with the size of a primitive is drawn as that primitive. */
    if (primitive > LAST_VERTEX_PRIMITIVE)
    {
        uint32_t size = primitive - LAST_VERTEX_PRIMITIVE;

        primitive = size <= 3 ? size : size == 4 ? 6 : size == 6 ? 7 : 0;
    }
    if (!inputs[primitive])
        CONVERSION_ERROR(c, 0, "a geometry shader in Vulkan takes 1, 2, 3, 4 or 6 vertices, and no other patch");
    c->input_primitive = primitive;
    spv_require(&c->builder, SpvCapabilityGeometry);
    ADD_MODE(c, inputs[primitive]);
    ADD_MODE(c, outputs[topology % COUNT_OF(outputs)]);
    ADD_MODE(c, SpvExecutionModeInvocations, max_u32(shader->instance_count, 1));
    ADD_MODE(c, SpvExecutionModeOutputVertices, max_u32(shader->max_vertex_count, 1));
}

static void add_tessellation_modes(struct converter *c)
{
    const struct abi_shader *shader = c->shader;
    enum
    {
        FRACTIONAL_ODD = 3,
        FRACTIONAL_EVEN,
        POINTS = 1,
        COUNTER_CLOCKWISE = 4,
    };

    spv_require(&c->builder, SpvCapabilityTessellation);
    ADD_MODE(c,
            shader->domain == ABI_DOMAIN_ISOLINE        ? SpvExecutionModeIsolines
                    : shader->domain == ABI_DOMAIN_QUAD ? SpvExecutionModeQuads
                                                        : SpvExecutionModeTriangles);
    if (stage_of(c) == ABI_DOMAIN)
        return;
    ADD_MODE(c, SpvExecutionModeOutputVertices, max_u32(shader->output_vertex_count, 1));
    ADD_MODE(c,
            shader->partitioning == FRACTIONAL_ODD            ? SpvExecutionModeSpacingFractionalOdd
                    : shader->partitioning == FRACTIONAL_EVEN ? SpvExecutionModeSpacingFractionalEven
                                                              : SpvExecutionModeSpacingEqual);
    ADD_MODE(c,
            shader->output_primitive == COUNTER_CLOCKWISE ? SpvExecutionModeVertexOrderCcw
                                                          : SpvExecutionModeVertexOrderCw);
    if (shader->output_primitive == POINTS)
        ADD_MODE(c, SpvExecutionModePointMode);
}

static void add_modes(struct converter *c)
{
    const uint32_t *group = c->shader->thread_group;

    switch (stage_of(c))
    {
        case ABI_PIXEL:
            ADD_MODE(c, SpvExecutionModeOriginUpperLeft);
            if (c->shader->early_depth_stencil)
                ADD_MODE(c, SpvExecutionModeEarlyFragmentTests);
            if (!c->has_interlock)
                break;
            spv_require(&c->builder, SpvCapabilityFragmentShaderPixelInterlockEXT);
            ADD_MODE(c, SpvExecutionModePixelInterlockOrderedEXT);
            break;
        case ABI_GEOMETRY: add_geometry_modes(c); break;
        case ABI_HULL:
        case ABI_DOMAIN: add_tessellation_modes(c); break;
        case ABI_COMPUTE: ADD_MODE(c, SpvExecutionModeLocalSize, group[0], group[1], group[2]); break;
        default: break;
    }
}

/* Without an optional feature, neither API reads a typed UAV unless it has one 32-bit component. */
static void survey_read(struct converter *c, const struct gen_function *function, gen_value path)
{
    const struct abi_type *type;
    uint32_t element;

    if (!(gen_instr_of(function, path)->flags & GEN_IN_RESOURCE))
        return;
    type = gen_instr_of(function, path = gen_path_object(function, path))->path.type;
    if (type->object == ABI_RW_TEXTURE && type->element->packed_size == 4 && !(type->flags & (ABI_UNORM | ABI_SNORM)))
        resource_of(c, gen_find_binding(c->module, function, path, ABI_UAV_REGISTER, &element))->has_format = true;
}

/* Finds what must be known before the instruction that shows it is reached. */
static void survey(struct converter *c, const struct gen_function *function, const uint8_t *live)
{
    for (gen_ref ref = 1; ref < function->instrs.count; ++ref)
    {
        const struct gen_instr *instr = &function->instrs.items[ref];

        if (!live[ref] || instr->op < GEN_OP_DDX)
            continue;
        c->span = instr->span;
        if (gen_op_is(instr->op, GEN_GRADIENT))
            c->last_gradient = ref;
        else if (instr->op == GEN_OP_BARRIER)
            c->has_device_barrier |= (instr->imm & GEN_BARRIER_DEVICE) != 0;
        else if (instr->op == GEN_OP_ATOMIC || instr->op == GEN_OP_LOAD)
            survey_read(c, function, instr->src[0]);
        else if (instr->op == GEN_OP_STATUS)
            *map_slot(&c->statuses, status_key(function, gen_def(instr->src[0]))) = STATUS_WANTED;
        else if (instr->op == GEN_OP_CLASS_OF || instr->op == GEN_OP_INSTANCE)
            CONVERSION_ERROR(c, 0, "Vulkan has no class linkage, so this call needs an object of a known class");
    }
}

static void emit_instruction(struct converter *c, gen_ref ref)
{
    enum gen_op op = c->function->instrs.items[ref].op;

    if (op <= GEN_OP_FDOT)
        emit_arithmetic(c, ref);
    else if (op == GEN_OP_LOAD)
        emit_load(c, ref);
    else if (gen_op_is(op, GEN_EFFECT))
        emit_effect(c, ref);
    else if (gen_op_is(op, GEN_TEXTURE))
        emit_texture(c, ref);
    else if (op == GEN_OP_STATUS || op == GEN_OP_IS_MAPPED)
        emit_status(c, ref);
    else
        emit_interpolation(c, ref);
}

static void emit_phase(struct converter *c, const struct gen_function *function, const uint8_t *live)
{
    c->function = function;
    c->live = live;
    c->values = (struct lane(*)[4])ARENA_ZEROED(c->arena, struct lane, (size_t)4 * function->instrs.count);
    for (gen_ref ref = 1; ref < function->instrs.count; ref = c->label ? ref + 1 : end_of_region(c))
    {
        const struct gen_instr *instr = &function->instrs.items[ref];

        if (!live[ref] || !gives_code(instr))
            continue;
        c->span = instr->span;
        if (gen_op_is(instr->op, GEN_CONTROL))
            ref = emit_control(c, ref);
        else
            emit_instruction(c, ref);
    }
}

/* Vulkan has one program for both phases. The first invocation runs the second, once all control points are there. */
static void emit_patch_phase(struct converter *c, const uint8_t *live)
{
    spv_id merge;

    if (c->shader->output_vertex_count > 1)
        EMIT_VOID(c, SpvOpControlBarrier, number(c, SpvScopeWorkgroup), number(c, SpvScopeInvocation),
                number(c, SpvMemorySemanticsMaskNone));
    merge = begin_guard(c,
            EMIT(c, SpvOpIEqual, vector_type(c, AS_BOOL, 1), load_built_in(c, SpvBuiltInInvocationId), number(c, 0)));
    emit_phase(c, c->module->entry_points[ABI_PATCH_PHASE], live);
    flush_outputs(c);
    end_guard(c, merge);
}

static void emit_function(struct converter *c, uint8_t *const live[ABI_PHASE_COUNT])
{
    spv_id result = void_type(c);

    EMIT_VOID(c, SpvOpFunction, result, c->entry, SpvFunctionControlMaskNone, GLOBAL(c, SpvOpTypeFunction, 0, result));
    begin_block(c, spv_new_id(&c->builder));
    if (c->has_interlock)
        spv_append(&c->builder, SPV_CODE, SpvOpBeginInvocationInterlockEXT, 0);
    if (stage_of(c) == ABI_VERTEX)
        write_point_size(c);
    if (c->shader->passes_control_points)
        pass_control_point(c);
    if (c->module->entry_points[ABI_MAIN_PHASE])
        emit_phase(c, c->module->entry_points[ABI_MAIN_PHASE], live[ABI_MAIN_PHASE]);
    flush_outputs(c);
    if (c->label && c->module->entry_points[ABI_PATCH_PHASE])
        emit_patch_phase(c, live[ABI_PATCH_PHASE]);
    if (c->label && c->has_interlock)
        spv_append(&c->builder, SPV_CODE, SpvOpEndInvocationInterlockEXT, 0);
    if (c->label)
        spv_append(&c->builder, SPV_CODE, SpvOpReturn, 0);
    spv_append(&c->builder, SPV_CODE, SpvOpFunctionEnd, 0);
}

static void add_entry_point(struct converter *c, const char *name)
{
    static const uint8_t models[ABI_STAGE_COUNT] = {SpvExecutionModelFragment, SpvExecutionModelVertex,
            SpvExecutionModelGeometry, SpvExecutionModelTessellationControl, SpvExecutionModelTessellationEvaluation,
            SpvExecutionModelGLCompute};

    spv_add_text(&c->builder, SPV_ENTRY_POINTS, SpvOpEntryPoint, name, SPV_WORDS(models[stage_of(c)], c->entry));
    for (uint32_t i = 0; i < c->signals.count; ++i)
        spv_extend(&c->builder, SPV_ENTRY_POINTS, 0, &c->signals.items[i]->variable, 1);
    add_name(c, c->entry, name);
}

void spv_from_genir(struct gen_module *module, uint8_t *const live[ABI_PHASE_COUNT],
        const struct spv_placement *placements, const char *entry_name, struct spv_module *result)
{
    struct arena *arena = module->arena;
    struct converter c = {.arena = arena, .module = module, .shader = module->shader};
    uint32_t size = 0;

    c.array_types.arena = c.resource_numbers.arena = c.signal_numbers.arena = c.statuses.arena = arena;
    c.variables = ARENA_ZEROED(arena, spv_id, module->variables.count);
    list_resources(&c, placements);
    for (unsigned int phase = 0; phase < ABI_PHASE_COUNT; ++phase)
    {
        if (!module->entry_points[phase])
            continue;
        survey(&c, module->entry_points[phase], live[phase]);
        size += module->entry_points[phase]->instrs.count;
    }

    spv_init_builder(&c.builder, arena, 6 * size);
    c.entry = spv_new_id(&c.builder);
    c.span = c.shader->entry_span;
    spv_require(&c.builder, SpvCapabilityShader);
    spv_add(&c.builder, SPV_MEMORY_MODEL, SpvOpMemoryModel,
            SPV_WORDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
    add_modes(&c);
    declare_outputs(&c);
    emit_function(&c, live);
    decorate_resources(&c);
    add_entry_point(&c, entry_name);
    *result = c.builder.module;
}
