/* The declarations of a program, in FXC's order. */

#include "genir-to-sm4/emit.h"

#define MAX_ARRAY_REGISTERS 4096

static void add_count(struct sm4_program *program, enum sm4_op op, uint32_t count)
{
    sm4_add(program, op, 0, 1)->words[0] = count;
}

static uint32_t find_global_flags(const struct converter *converter)
{
    const struct abi_shader *shader = converter->shader;
    uint32_t flags = converter->global_flags;

    for (uint32_t i = 0; i < shader->bindings.count; ++i)
    {
        if (shader->profile->model < 50 && shader->bindings.items[i]->class != ABI_SAMPLER_REGISTER
                && shader->profile->stage != ABI_COMPUTE && dimension_of(shader->bindings.items[i]) >= SM4_RAW_BUFFER)
            flags |= SM4_ENABLE_RAW_AND_STRUCTURED;
    }
    flags |= shader->uses_minimum_precision ? SM4_ENABLE_MINIMUM_PRECISION : 0;
    flags |= shader->early_depth_stencil ? SM4_EARLY_DEPTH_STENCIL : 0;
    flags |= shader->flags & ABI_FLAG_ALL_RESOURCES_BOUND && shader->profile->model >= 51 ? SM4_ALL_RESOURCES_BOUND : 0;
    if (!flags && shader->profile->model == 40 && shader->profile->stage != ABI_COMPUTE)
        return 0;
    return flags | SM4_REFACTORING_ALLOWED | (shader->flags & ABI_FLAG_SKIP_OPTIMIZATION ? SM4_SKIP_OPTIMIZATION : 0);
}

static void declare_tables(const struct converter *converter)
{
    uint32_t *words =
            sm4_add(converter->program, SM4_OP_CUSTOM_DATA, SM4_DATA_IMMEDIATE_BUFFER, 4 * converter->table_size)
                    ->words;

    for (uint32_t i = 0; i < converter->tables.count; ++i)
    {
        const struct gen_variable *table = &converter->module->variables.items[converter->tables.items[i]];

        memcpy(words, table->table, table->type->leaf_count * sizeof(*table->table));
        words += (size_t)4 * table->type->leaf_count;
    }
}

static uint32_t view_controls(const struct abi_binding *binding)
{
    enum sm4_dimension dimension = dimension_of(binding);
    uint32_t controls = dimension < SM4_RAW_BUFFER ? dimension : 0;

    if (binding->class != ABI_UAV_REGISTER)
        return controls | (binding->buffer ? 0 : SM4_SAMPLES(binding->type->count));
    return controls
            | (binding->uniform->globally_coherent || binding->type->flags & ABI_COHERENT ? SM4_UAV_COHERENT : 0)
            | (binding->type->flags & ABI_RASTERIZER_ORDERED ? SM4_UAV_RASTERIZER_ORDERED : 0)
            | (binding->has_counter && binding->type->object == ABI_RW_STRUCTURED ? SM4_UAV_COUNTER : 0);
}

static void declare_binding(const struct converter *converter, const struct abi_binding *binding)
{
    static const uint8_t files[] = {SM4_SAMPLER, SM4_RESOURCE, SM4_UAV, SM4_CONSTANT_BUFFER};
    bool has_space = converter->shader->profile->model >= 51, is_uav = binding->class == ABI_UAV_REGISTER;
    struct sm4_operand operand = sm4_register(files[binding->class], binding->slot, SM4_NO_LANES, 0);
    uint32_t controls, word = 0;
    struct sm4_instr *instr;
    enum sm4_op op;

    if (binding->class == ABI_BUFFER_REGISTER)
    {
        if (binding->used_size > ABI_MAX_BUFFER_REGISTERS)
            diag_error(converter->shader->diagnostics, 0, X_SIGNATURE_INVALID,
                    "the shader reads %u registers of '%s', but a constant buffer holds %u", binding->used_size,
                    binding->buffer->name, ABI_MAX_BUFFER_REGISTERS);
        op = SM4_OP_DCL_CONSTANT_BUFFER;
        controls = binding->is_indexed ? SM4_DYNAMICALLY_INDEXED : 0;
        operand = sm4_register_2d(
                SM4_CONSTANT_BUFFER, binding->slot, max_u32(binding->used_size, 1), SM4_SWIZZLE, SM4_XYZW);
        word = has_space ? operand.index[1] : 0;
    }
    else if (binding->class == ABI_SAMPLER_REGISTER)
    {
        op = SM4_OP_DCL_SAMPLER;
        controls = binding->type->object == ABI_COMPARISON_SAMPLER ? SM4_SAMPLER_COMPARISON : 0;
    }
    else if (controls = view_controls(binding), dimension_of(binding) == SM4_STRUCTURED_BUFFER)
    {
        op = is_uav ? SM4_OP_DCL_UAV_STRUCTURED : SM4_OP_DCL_RESOURCE_STRUCTURED;
        word = binding->type->element->packed_size;
    }
    else if (dimension_of(binding) == SM4_RAW_BUFFER)
    {
        op = is_uav ? SM4_OP_DCL_UAV_RAW : SM4_OP_DCL_RESOURCE_RAW;
    }
    else
    {
        op = is_uav ? SM4_OP_DCL_UAV_TYPED : SM4_OP_DCL_RESOURCE;
        word = return_type_of(binding);
    }

    instr = sm4_add(converter->program, op, controls, (word != 0) + has_space);
    if (word)
        instr->words[0] = word;
    if (has_space)
    {
        operand = sm4_register_2d(operand.file, binding->id, binding->slot, SM4_SWIZZLE, SM4_XYZW);
        operand.index[operand.index_count++] = binding->count ? binding->slot + binding->count - 1 : UINT32_MAX;
        instr->words[word != 0] = binding->space;
    }
    instr->operands[0] = operand;
}

static void declare_buffers(const struct converter *converter)
{
    const struct abi_shader *shader = converter->shader;
    bool has_ranges = shader->profile->model >= 51;

    /* Ranges go by their numbers, and buffers before model 5.1 by their declarations. */
    for (uint32_t i = 0; i < (has_ranges ? shader->bindings.count : shader->buffers.count); ++i)
    {
        const struct abi_binding *binding =
                has_ranges ? shader->bindings.items[i] : abi_buffer_binding(shader->buffers.items[i]);

        if (binding && binding->class == ABI_BUFFER_REGISTER)
            declare_binding(converter, binding);
    }
}

void emit_declarations(struct converter *converter)
{
    const struct abi_shader *shader = converter->shader;
    struct sm4_program *program = converter->program;
    uint32_t flags = find_global_flags(converter);

    if (shader->profile->stage == ABI_HULL)
        sm4_add(program, SM4_OP_HS_DECLS, 0, 0);
    if (shader->profile->stage == ABI_HULL || shader->profile->stage == ABI_DOMAIN)
        sm4_add(program, SM4_OP_DCL_INPUT_CONTROL_POINTS,
                max_u32(shader->input_vertex_count, shader->profile->stage == ABI_HULL), 0);
    if (shader->profile->stage == ABI_HULL)
        sm4_add(program, SM4_OP_DCL_OUTPUT_CONTROL_POINTS, shader->output_vertex_count, 0);
    if (shader->domain)
        sm4_add(program, SM4_OP_DCL_TESS_DOMAIN, shader->domain, 0);
    if (shader->profile->stage == ABI_HULL)
    {
        sm4_add(program, SM4_OP_DCL_TESS_PARTITIONING, shader->partitioning, 0);
        sm4_add(program, SM4_OP_DCL_TESS_OUTPUT, shader->output_primitive, 0);
        if (shader->max_tess_factor != 0)
            add_count(program, SM4_OP_DCL_MAX_TESS_FACTOR, (uint32_t)gen_from_real(GEN_FLOAT, shader->max_tess_factor));
    }
    if (flags)
        sm4_add(program, SM4_OP_DCL_GLOBAL_FLAGS, flags, 0);
    if (converter->table_size)
        declare_tables(converter);
    reserve_instances(converter);
    declare_buffers(converter);
    for (uint32_t i = 0; i < shader->bindings.count && shader->bindings.items[i]->class != ABI_BUFFER_REGISTER; ++i)
        declare_binding(converter, shader->bindings.items[i]);
    declare_linkage(converter);
}

static uint32_t declared_name(const struct abi_shader *shader, const struct abi_element *element)
{
    bool is_inside = element->system_value == ABI_SV_INSIDE_TESS_FACTOR;

    if (element->system_value != ABI_SV_TESS_FACTOR && !is_inside)
        return abi_signature_name(shader, element);
    if (shader->domain == ABI_DOMAIN_ISOLINE)
        return element->index ? SM4_SV_LINE_DETAIL : SM4_SV_LINE_DENSITY;
    if (shader->domain == ABI_DOMAIN_QUAD)
        return (is_inside ? SM4_SV_QUAD_INSIDE : SM4_SV_QUAD_EDGE) + element->index;
    return (is_inside ? SM4_SV_TRIANGLE_INSIDE : SM4_SV_TRIANGLE_EDGE) + element->index;
}

static void declare_element(const struct phase *phase, enum abi_signature_kind kind, const struct abi_element *element,
        unsigned int mask, bool is_written)
{
    const struct abi_shader *shader = phase->converter->shader;
    struct place place = signal_place(phase, kind, element, is_written);
    bool is_interpolated = !is_written && shader->profile->stage == ABI_PIXEL && place.index_count;
    uint32_t name = place.index_count ? declared_name(shader, element) : 0;
    struct sm4_instr *instr;

    /* Of the values that reach a stage of several vertices, only a geometry shader's position keeps its meaning. */
    if (place.index_count == 2 || (shader->profile->stage == ABI_HULL && kind == ABI_OUTPUTS))
        name = shader->profile->stage == ABI_GEOMETRY && name == SM4_SV_POSITION ? name : 0;
    instr = sm4_add(phase->converter->program,
            (is_written                       ? SM4_OP_DCL_OUTPUT
                            : is_interpolated ? SM4_OP_DCL_INPUT_PS
                                              : SM4_OP_DCL_INPUT)
                    + (!name                                                 ? 0
                                    : element->passing == ABI_PASS_GENERATED ? 1
                                                                             : 2),
            is_interpolated ? element->interpolation : 0, name != 0);
    instr->operands[0] = place_operand(phase, &place);
    set_lanes(instr->operands, SM4_MASK, mask);
    if (name)
        instr->words[0] = name;
    if (place.index_count || place.file == SM4_DOMAIN_POINT
            || (place.file >= SM4_THREAD_ID && place.file <= SM4_THREAD_ID_IN_GROUP))
        return;
    instr->operands[0].lanes = 0;
    instr->operands[0].shape = (is_written && place.file != SM4_OUTPUT_COVERAGE) || place.file == SM4_INPUT_COVERAGE
                    || place.file == SM4_INNER_COVERAGE
            ? SM4_SCALAR
            : SM4_NO_LANES;
}

/* A geometry shader declares its inputs whole, used or not. */
static unsigned int declared_lanes(
        const struct phase *phase, enum abi_signature_kind kind, const struct abi_element *element)
{
    return phase->converter->shader->profile->stage == ABI_GEOMETRY && kind != ABI_OUTPUTS ? abi_element_mask(element)
                                                                                           : element->used[phase->kind];
}

static void declare_signature(const struct phase *phase, enum abi_signature_kind kind, bool is_written, uint32_t stream)
{
    const struct abi_signature *signature = &phase->converter->shader->signatures[kind];
    const struct abi_element **order = abi_elements_in_order(phase->converter->shader, kind);

    for (uint32_t i = 0; i < signature->elements.count; ++i)
    {
        const struct abi_element *element = order[i];
        unsigned int mask = declared_lanes(phase, kind, element);

        for (; i + 1 < signature->elements.count && abi_is_same_signal(element, order[i + 1]); ++i)
            mask |= declared_lanes(phase, kind, order[i + 1]);
        if (mask && (element->stream == stream || !is_written))
            declare_element(phase, kind, element, mask, is_written);
    }
}

static void check_one_element_per_thread(const struct abi_shader *shader, const struct gen_variable *variable)
{
    uint32_t count = shader->thread_group[0] * shader->thread_group[1] * shader->thread_group[2];
    bool is_array = variable->type->class == ABI_ARRAY;

    if (!is_array || variable->type->count != count)
        diag_error(shader->diagnostics, variable->span, is_array ? X_SHARED_COUNT : X_SHARED_NOT_ARRAY,
                "in %s, '%s' must be an array with an element for each of the %u threads", shader->profile->name,
                variable->name, count);
}

static void declare_memory(const struct phase *phase)
{
    const struct converter *converter = phase->converter;
    uint32_t total = 0, limit = converter->shader->profile->model < 50 ? 16384 : 32768;

    for (uint32_t i = 0; i < phase->arrays.count; ++i)
    {
        const struct gen_variable *array = &converter->module->variables.items[phase->arrays.items[i]];
        uint32_t *words = sm4_add(converter->program, SM4_OP_DCL_INDEXABLE_TEMP, 0, 3)->words;

        words[0] = i, words[1] = array->type->leaf_count * array_pitch(array), words[2] = 4;
        if ((total += words[1]) > MAX_ARRAY_REGISTERS)
            diag_error(converter->shader->diagnostics, array->span, X_TOO_MANY_REGISTERS,
                    "with '%s', the arrays that are indexed at run time exceed %u registers", array->name,
                    MAX_ARRAY_REGISTERS);
    }
    total = 0;
    for (uint32_t i = 0; i < converter->shared.count; ++i)
    {
        const struct gen_variable *variable = &converter->module->variables.items[converter->shared.items[i]];
        bool is_array = variable->type->class == ABI_ARRAY;
        struct sm4_instr *instr = sm4_add(
                converter->program, is_array ? SM4_OP_DCL_TGSM_STRUCTURED : SM4_OP_DCL_TGSM_RAW, 0, 1 + is_array);

        if (converter->shader->profile->model < 50 && !converter->module->is_lifted)
            check_one_element_per_thread(converter->shader, variable);
        instr->operands[0] = sm4_register(SM4_SHARED, i, SM4_NO_LANES, 0);
        instr->words[0] = (is_array ? variable->type->element : variable->type)->packed_size;
        if (is_array)
            instr->words[1] = variable->type->count;
        if ((total += variable->type->packed_size) > limit)
            diag_error(converter->shader->diagnostics, variable->span, X_SHARED_MEMORY_SIZE,
                    "with '%s', groupshared memory takes %u bytes, but %s has %u", variable->name, total,
                    converter->shader->profile->name, limit);
    }
}

static void declare_geometry(const struct phase *phase)
{
    const struct abi_shader *shader = phase->converter->shader;
    struct sm4_program *program = phase->converter->program;

    if (shader->instance_count)
        add_count(program, SM4_OP_DCL_GS_INSTANCES, shader->instance_count);
    sm4_add(program, SM4_OP_DCL_INPUT_PRIMITIVE, shader->input_primitive, 0);
    for (uint32_t stream = 0; stream < shader->streams.count; ++stream)
    {
        if (!shader->streams.items[stream].is_used)
            continue;
        if (shader->profile->model >= 50)
            sm4_add(program, SM4_OP_DCL_STREAM, 0, 0)->operands[0] = sm4_register(SM4_STREAM, stream, SM4_NO_LANES, 0);
        sm4_add(program, SM4_OP_DCL_OUTPUT_TOPOLOGY, shader->streams.items[stream].topology, 0);
        declare_signature(phase, ABI_OUTPUTS, true, stream);
    }
    add_count(program, SM4_OP_DCL_MAX_OUTPUT_VERTICES, shader->max_vertex_count);
}

uint32_t emit_phase_declarations(struct phase *phase)
{
    const struct abi_shader *shader = phase->converter->shader;
    struct sm4_program *program = phase->converter->program;
    enum abi_stage stage = shader->profile->stage;
    uint32_t temps;

    if (stage == ABI_HULL)
        sm4_add(program, phase->kind == ABI_PATCH_PHASE ? SM4_OP_HS_FORK_PHASE : SM4_OP_HS_CONTROL_POINT_PHASE, 0, 0);
    if (stage == ABI_DOMAIN)
        declare_signature(phase, ABI_PATCH_CONSTANTS, false, 0);
    if (stage == ABI_HULL)
        declare_signature(phase, ABI_SYSTEM_INPUTS, false, 0);
    declare_signature(phase, ABI_INPUTS, false, 0);
    if (stage == ABI_GEOMETRY)
        declare_signature(phase, ABI_SYSTEM_INPUTS, false, 0);
    if (stage != ABI_GEOMETRY)
        declare_signature(phase, ABI_OUTPUTS, phase->kind == ABI_MAIN_PHASE, 0);
    if (phase->kind == ABI_PATCH_PHASE)
        declare_signature(phase, ABI_PATCH_CONSTANTS, true, 0);

    temps = program->instrs.count;
    if (phase->temp_count)
        add_count(program, SM4_OP_DCL_TEMPS, 0);
    declare_memory(phase);
    if (stage == ABI_GEOMETRY)
        declare_geometry(phase);
    if (stage == ABI_COMPUTE)
        memcpy(sm4_add(program, SM4_OP_DCL_THREAD_GROUP, 0, 3)->words, shader->thread_group,
                sizeof(shader->thread_group));
    return temps;
}
