/* Inputs and outputs. Each element of a signature is a variable of its own. */

#include "sm4-to-genir/lifter.h"

/* The registers of a kind of their own. */
static const struct special
{
    const char *semantic;
    uint8_t system_value, scalar, lanes;
    bool is_output;
} specials[SM4_FILE_COUNT] = {
        [SM4_PRIMITIVE_ID] = {"SV_PrimitiveID", ABI_SV_PRIMITIVE_ID, ABI_UINT, 1, false},
        [SM4_INPUT_COVERAGE] = {"SV_Coverage", ABI_SV_COVERAGE, ABI_UINT, 1, false},
        [SM4_INNER_COVERAGE] = {"SV_InnerCoverage", ABI_SV_INNER_COVERAGE, ABI_UINT, 1, false},
        [SM4_THREAD_ID] = {"SV_DispatchThreadID", ABI_SV_DISPATCH_THREAD_ID, ABI_UINT, 3, false},
        [SM4_GROUP_ID] = {"SV_GroupID", ABI_SV_GROUP_ID, ABI_UINT, 3, false},
        [SM4_THREAD_ID_IN_GROUP] = {"SV_GroupThreadID", ABI_SV_GROUP_THREAD_ID, ABI_UINT, 3, false},
        [SM4_THREAD_INDEX_IN_GROUP] = {"SV_GroupIndex", ABI_SV_GROUP_INDEX, ABI_UINT, 1, false},
        [SM4_GS_INSTANCE_ID] = {"SV_GSInstanceID", ABI_SV_GS_INSTANCE_ID, ABI_UINT, 1, false},
        [SM4_OUTPUT_CONTROL_POINT_ID] = {"SV_OutputControlPointID", ABI_SV_CONTROL_POINT_ID, ABI_UINT, 1, false},
        [SM4_DOMAIN_POINT] = {"SV_DomainLocation", ABI_SV_DOMAIN_LOCATION, ABI_FLOAT, 3, false},
        [SM4_DEPTH] = {"SV_Depth", ABI_SV_DEPTH, ABI_FLOAT, 1, true},
        [SM4_DEPTH_GREATER_EQUAL] = {"SV_DepthGreaterEqual", ABI_SV_DEPTH_GREATER_EQUAL, ABI_FLOAT, 1, true},
        [SM4_DEPTH_LESS_EQUAL] = {"SV_DepthLessEqual", ABI_SV_DEPTH_LESS_EQUAL, ABI_FLOAT, 1, true},
        [SM4_OUTPUT_COVERAGE] = {"SV_Coverage", ABI_SV_COVERAGE, ABI_UINT, 1, true},
        [SM4_STENCIL_REF] = {"SV_StencilRef", ABI_SV_STENCIL_REF, ABI_UINT, 1, true},
};

/* The most that one signature gets. */
#define MAX_SPECIALS 5

static struct abi_element *element_at(const struct lifter *l, enum abi_signature_kind kind, uint32_t index)
{
    return &l->shader->signatures[kind].elements.items[index];
}

static uint16_t *elements_of(struct lifter *l, enum abi_signature_kind kind, uint32_t stream, uint32_t reg)
{
    return l->elements[stream ? ABI_PATCH_CONSTANTS + stream : kind][reg];
}

static enum abi_scalar with_precision(enum abi_scalar scalar, uint32_t precision)
{
    if (scalar == ABI_FLOAT)
        return precision == SM4_MIN16_FLOAT ? ABI_MIN16FLOAT : precision == SM4_MIN10_FLOAT ? ABI_MIN10FLOAT : scalar;
    return precision == SM4_MIN16_INT ? ABI_MIN16INT : precision == SM4_MIN16_UINT ? ABI_MIN16UINT : scalar;
}

static void set_system_value(
        const struct lifter *l, enum abi_signature_kind kind, uint32_t name, struct abi_element *element)
{
    if (kind == ABI_OUTPUTS && l->program->stage == SM4_PIXEL)
    {
        element->system_value = ABI_SV_TARGET;
        element->index = element->reg;
    }
    else if (name <= DXBC_SV_SAMPLE_INDEX)
    {
        element->system_value = (uint8_t)name;
    }
    else if (name <= DXBC_SV_LINE_DENSITY)
    {
        element->system_value = name == DXBC_SV_QUAD_INSIDE || name == DXBC_SV_TRIANGLE_INSIDE
                ? ABI_SV_INSIDE_TESS_FACTOR
                : ABI_SV_TESS_FACTOR;
        if (name >= DXBC_SV_LINE_DETAIL)
            element->index = name == DXBC_SV_LINE_DETAIL;
    }
}

/* Returns false if it is not valid. */
static bool add_listed(struct lifter *l, enum abi_signature_kind kind, const struct dxbc_element *listed)
{
    struct abi_signature *signature = &l->shader->signatures[kind];
    enum abi_scalar scalar = listed->component_type == DXBC_COMPONENT_UINT ? ABI_UINT
            : listed->component_type == DXBC_COMPONENT_INT                 ? ABI_INT
                                                                           : ABI_FLOAT;
    struct abi_element element = {.semantic = listed->name,
            .index = listed->semantic_index,
            .scalar = with_precision(scalar, listed->precision),
            .lanes = (uint8_t)gen_lane_count(listed->mask & 0xf),
            .interpolation = scalar == ABI_FLOAT ? ABI_INTERPOLATE_LINEAR : ABI_INTERPOLATE_CONSTANT,
            .stream = (uint8_t)listed->stream,
            .first_lane = (uint8_t)lowest_bit(listed->mask | 8),
            .group = (uint16_t)signature->elements.count,
            .rows = 1,
            .reg = listed->register_index};

    set_system_value(l, kind, listed->system_value, &element);
    if (element.reg >= MAX_SIGNAL_REGISTERS || !element.lanes || abi_element_mask(&element) != listed->mask
            || listed->stream >= (kind == ABI_OUTPUTS && l->program->stage == SM4_GEOMETRY ? MAX_STREAMS : 1)
            || !abi_classify_element(l->shader, kind, &element) || element.passing >= ABI_PASS_SPECIAL)
        return false;
    VECTOR_PUSH(l->arena, signature->elements, element);
    for (unsigned int i = 0; i < element.lanes; ++i)
    {
        uint16_t *owner = elements_of(l, kind, element.stream, element.reg) + element.first_lane + i;

        if (*owner)
            return false;
        *owner = (uint16_t)signature->elements.count;
    }
    return true;
}

void read_signatures(struct lifter *l)
{
    enum sm4_stage stage = l->program->stage;
    unsigned int count = stage == SM4_COMPUTE ? 0 : stage == SM4_HULL || stage == SM4_DOMAIN ? 3 : 2;

    for (unsigned int kind = 0; kind < ABI_SIGNATURE_COUNT; ++kind)
    {
        struct dxbc_chunk chunk = kind < count ? dxbc_find_signature(l->container, kind) : (struct dxbc_chunk){0};
        struct dxbc_signature signature = {0};

        if (chunk.data && !dxbc_read_signature(l->arena, chunk, &signature))
            refuse_chunk(l, chunk, "the signature is malformed");
        for (uint32_t i = 0; i < signature.count; ++i)
        {
            if (signature.elements[i].register_index != DXBC_NO_REGISTER
                    && !add_listed(l, kind, &signature.elements[i]))
                refuse_chunk(l, chunk, arena_printf(l->arena, "element %u of the signature is not valid", i));
        }
        l->ports[kind] = ARENA_ZEROED(l->arena, struct port, l->shader->signatures[kind].elements.count + MAX_SPECIALS);
    }
}

void pass_control_points(struct lifter *l)
{
    struct abi_shader *shader = l->shader;
    const struct abi_signature *inputs = &shader->signatures[ABI_INPUTS];
    struct abi_signature *outputs = &shader->signatures[ABI_OUTPUTS];

    shader->passes_control_points = shader->output_vertex_count == shader->input_vertex_count;
    outputs->elements.count = 0;
    memset(l->elements[ABI_OUTPUTS], 0, sizeof(l->elements[ABI_OUTPUTS]));
    if (!shader->passes_control_points)
        return;
    for (uint32_t i = 0; i < inputs->elements.count; ++i)
        VECTOR_PUSH(l->arena, outputs->elements, inputs->elements.items[i]);
    memcpy(l->elements[ABI_OUTPUTS], l->elements[ABI_INPUTS], sizeof(l->elements[ABI_OUTPUTS]));
    l->ports[ABI_OUTPUTS] = ARENA_ZEROED(l->arena, struct port, outputs->elements.count);
}

/* Where the registers of a file are, for the current stage and phase. */
struct signal_file
{
    enum abi_signature_kind kind;
    uint32_t vertex_count; /* 0 unless they are per vertex. */
    bool is_output, is_held;
};

static struct signal_file find_special_file(const struct lifter *l, const struct special *special)
{
    enum sm4_stage stage = l->program->stage;

    if (special->is_output)
        return (struct signal_file){ABI_OUTPUTS, 0, true, true};
    return (struct signal_file){stage == SM4_DOMAIN              ? ABI_PATCH_CONSTANTS
                    : stage == SM4_HULL || stage == SM4_GEOMETRY ? ABI_SYSTEM_INPUTS
                                                                 : ABI_INPUTS,
            0, false, false};
}

static struct signal_file find_file(const struct lifter *l, const struct sm4_operand *operand)
{
    bool has_vertices = l->program->stage >= SM4_GEOMETRY, is_patch_phase = l->phase == ABI_PATCH_PHASE;
    struct signal_file file = {ABI_INPUTS, 0, false, false};

    if (specials[operand->file].semantic)
    {
        require_indices(l, operand, 0);
        return find_special_file(l, &specials[operand->file]);
    }
    if (operand->file == SM4_INPUT || operand->file == SM4_INPUT_CONTROL_POINT)
        file.vertex_count = has_vertices ? max_u32(l->shader->input_vertex_count, 1) : 0;
    else if (operand->file == SM4_OUTPUT)
        file = (struct signal_file){is_patch_phase ? ABI_PATCH_CONSTANTS : ABI_OUTPUTS, 0, true, true};
    else if (operand->file == SM4_OUTPUT_CONTROL_POINT && is_patch_phase)
        file = (struct signal_file){ABI_OUTPUTS, max_u32(l->shader->output_vertex_count, 1), false, false};
    else if (operand->file == SM4_PATCH_CONSTANT && (is_patch_phase || l->program->stage == SM4_DOMAIN))
        file = (struct signal_file){ABI_PATCH_CONSTANTS, 0, false, is_patch_phase};
    else
        refuse(l, "a register is of the wrong kind");
    require_indices(l, operand, 1 + (file.vertex_count != 0));
    return file;
}

static uint32_t add_variable(struct lifter *l, enum gen_storage storage, const struct signal_file *file, uint32_t index)
{
    const struct abi_element *element = element_at(l, file->kind, index);
    const struct abi_type *type = abi_vector_type(element->scalar, element->lanes > 1 ? element->lanes : 0);
    uint32_t number = gen_add_variable(l->module, storage,
            file->vertex_count ? abi_array_type(l->arena, type, file->vertex_count) : type, element->semantic, 0);
    struct gen_variable *variable = &l->module->variables.items[number];

    variable->signature = file->kind;
    variable->stream = element->stream;
    variable->per_vertex = file->vertex_count;
    variable->first_element = index;
    return number;
}

static gen_value port_path(struct lifter *l, const struct signal_file *file, uint32_t index)
{
    struct port *port = &l->ports[file->kind][index];
    uint32_t *variable = file->is_held ? &port->held : &port->input;

    if (!*variable)
        *variable = add_variable(l, file->is_held ? GEN_STATIC : GEN_INPUT, file, index);
    return gen_variable(&l->builder, *variable);
}

/* What is declared counts as used, so that the interface stays as it was. */
static void declare_element(struct lifter *l, const struct signal_file *file, uint32_t index, unsigned int mask)
{
    struct abi_element *element = element_at(l, file->kind, index);
    struct port *port = &l->ports[file->kind][index];

    if (file->is_output || !file->is_held)
        element->used[l->phase] |= mask & abi_element_mask(element);
    if (file->is_output && !port->output)
        port->output = add_variable(l, GEN_OUTPUT, file, index);
    if (l->instr->op >= SM4_OP_DCL_INPUT_PS && l->instr->op <= SM4_OP_DCL_INPUT_PS_SIV)
    {
        if ((l->instr->controls & 0xf) > SM4_NOPERSPECTIVE_SAMPLE)
            refuse(l, "the interpolation mode is not valid");
        element->interpolation =
                (uint8_t)(abi_is_float(element->scalar) ? max_u32(l->instr->controls & 0xf, SM4_CONSTANT)
                                                        : SM4_CONSTANT);
    }
}

static void declare_special(struct lifter *l, const struct sm4_operand *operand, const struct signal_file *file)
{
    const struct special *special = &specials[operand->file];
    struct abi_signature *signature = &l->shader->signatures[file->kind];
    struct abi_element element = {.semantic = special->semantic,
            .system_value = special->system_value,
            .scalar = with_precision(special->scalar, operand->precision),
            .lanes = special->lanes,
            .interpolation = ABI_INTERPOLATE_CONSTANT,
            .group = (uint16_t)signature->elements.count,
            .rows = 1,
            .reg = UINT32_MAX};

    if (!abi_classify_element(l->shader, file->kind, &element) || element.passing < ABI_PASS_SPECIAL
            || (l->program->stage == SM4_COMPUTE && file->is_output))
        refuse(l, "%s has no such register", l->shader->profile->name);
    if (!l->specials[operand->file])
    {
        VECTOR_PUSH(l->arena, signature->elements, element);
        l->specials[operand->file] = (uint16_t)signature->elements.count;
    }
    declare_element(l, file, l->specials[operand->file] - 1u, special->lanes > 1 ? destination_mask(operand) : 1);
    l->declared[operand->file] = 1;
}

void declare_signal(struct lifter *l)
{
    const struct sm4_operand *operand = l->instr->operands;
    struct signal_file file;
    bool is_listed = false;
    uint32_t reg;

    if (l->program->stage == SM4_HULL && !l->phase_number)
        refuse(l, "this belongs in a phase");
    if ((operand->file == SM4_FORK_INSTANCE_ID || operand->file == SM4_JOIN_INSTANCE_ID) && l->phase == ABI_PATCH_PHASE)
    {
        if (!l->instance_variable)
            l->instance_variable = gen_add_variable(l->module, GEN_STATIC, abi_scalar_type(ABI_UINT), "instance", 0);
        l->declared[operand->file] = 1;
        return;
    }
    file = find_file(l, operand);
    if (file.is_output != (l->instr->op >= SM4_OP_DCL_OUTPUT))
        refuse(l, "a register is of the wrong kind");
    if (!operand->index_count)
    {
        declare_special(l, operand, &file);
        return;
    }
    reg = operand->index[operand->index_count - 1];
    for (unsigned int rest = reg < MAX_SIGNAL_REGISTERS ? destination_mask(operand) : 0; rest; rest &= rest - 1)
    {
        uint32_t index = elements_of(l, file.kind, file.is_output ? l->stream : 0, reg)[lowest_bit(rest)];

        if (index)
            declare_element(l, &file, index - 1, rest & -rest);
        is_listed |= index != 0;
    }
    if (!is_listed)
        refuse(l, "register %u is not in the signature", reg);
    l->declared[operand->file] |= 1u << reg;
}

void declare_index_range(struct lifter *l)
{
    const struct sm4_operand *operand = l->instr->operands;
    uint32_t first = operand->index[operand->index_count == 2], count = l->instr->words[0];

    if (first >= MAX_SIGNAL_REGISTERS || !count || count > MAX_SIGNAL_REGISTERS - first
            || l->ranges.count == 4 * 4 * MAX_SIGNAL_REGISTERS)
        refuse(l, "the range is not within the %u registers", MAX_SIGNAL_REGISTERS);
    VECTOR_PUSH(l->arena, l->ranges,
            {operand->file, (uint8_t)destination_mask(operand), UINT32_MAX >> (32 - count) << first});
}

/* The registers that an operand may mean. "*index" is set if that is decided at run time. */
static uint32_t find_registers(
        struct lifter *l, const struct sm4_operand *operand, unsigned int lanes, gen_value *index)
{
    unsigned int which = operand->index_count == 2;
    uint32_t base = operand->index_count ? operand->index[which] : 0,
             bit = base < MAX_SIGNAL_REGISTERS ? 1u << base : 0;
    uint32_t around = 0, all = 0;

    if (!(operand->relative_mask >> which & 1))
    {
        if (!(l->declared[operand->file] & bit))
            refuse(l, "an input or output is not declared");
        return bit;
    }
    for (uint32_t i = 0; i < l->ranges.count; ++i)
    {
        const struct index_range *range = &l->ranges.items[i];

        all |= range->file == operand->file ? range->registers : 0;
        around |= range->file == operand->file && range->mask & lanes && range->registers & bit ? range->registers : 0;
    }
    if (!all)
        refuse(l, "an input or output is indexed without a range");
    *index = read_index(l, operand, which, 0);
    return around ? around : all;
}

static uint32_t element_in_lane(struct lifter *l, const struct sm4_operand *operand, const struct signal_file *file,
        uint32_t stream, uint32_t reg, unsigned int lane)
{
    if (operand->index_count)
        return elements_of(l, file->kind, stream, reg)[lane];
    return lane < specials[operand->file].lanes ? l->specials[operand->file] : 0;
}

struct signal_read
{
    const struct sm4_operand *operand;
    struct signal_file file;
    unsigned int mask;
    gen_value vertex;
    const struct evaluation *evaluation;
};

/* A lane that the signature lacks is zero. */
static void read_register(struct lifter *l, const struct signal_read *read, uint32_t reg, gen_value *scalars)
{
    gen_value value = GEN_NONE;
    uint32_t loaded = 0;

    for (unsigned int rest = read->mask; rest; rest &= rest - 1, ++scalars)
    {
        unsigned int lane = specials[read->operand->file].lanes == 1 ? 0 : source_lane(read->operand, lowest_bit(rest));
        uint32_t index = element_in_lane(l, read->operand, &read->file, 0, reg, lane);

        if (index && index != loaded)
        {
            gen_value path = port_path(l, &read->file, index - 1);

            value = load_leaf(l, read->vertex ? element_of(l, path, read->vertex) : path);
            loaded = index;
        }
        *scalars = index ? lane_of(value, lane - element_at(l, read->file.kind, index - 1)->first_lane)
                         : gen_int(&l->builder, 0);
        if (read->evaluation && type_of(l, *scalars) == GEN_FLOAT)
            *scalars = gen_build(&l->builder, read->evaluation->op, GEN_FLOAT, 1, 0,
                    (gen_value[]){*scalars, read->evaluation->argument}, gen_ops[read->evaluation->op].src_count);
    }
}

static gen_value if_index_is(struct lifter *l, gen_value index, uint32_t reg, gen_value then, gen_value otherwise)
{
    return ternary(
            l, GEN_OP_SELECT, gen_reswizzle(with_int(l, GEN_OP_IEQ, index, reg), 0, gen_lanes(then)), then, otherwise);
}

void read_signal(struct lifter *l, const struct sm4_operand *operand, unsigned int mask,
        const struct evaluation *evaluation, gen_value *scalars)
{
    struct signal_read read = {operand, find_file(l, operand), mask, GEN_NONE, evaluation};
    unsigned int count = gen_lane_count(mask);
    gen_value index = GEN_NONE, value;
    uint32_t registers = find_registers(l, operand, source_mask(operand, mask), &index);

    if (read.file.is_output)
        refuse(l, "an output cannot be read");
    if (read.file.vertex_count)
        read.vertex = read_index(l, operand, 0, 0);
    read_register(l, &read, lowest_bit(registers), scalars);
    if (!index)
        return;
    value = join(l, scalars, count, common_type(l, scalars, count));
    while (registers &= registers - 1)
    {
        read_register(l, &read, lowest_bit(registers), scalars);
        value = if_index_is(l, index, lowest_bit(registers), join(l, scalars, count, type_of(l, value)), value);
    }
    split(l, value, scalars);
}

struct signal_write
{
    const struct sm4_operand *operand;
    struct signal_file file;
    const gen_value *scalars;
    gen_value index;
};

static void write_register(struct lifter *l, const struct signal_write *write, uint32_t stream, uint32_t reg)
{
    unsigned int mask = destination_mask(write->operand);

    for (unsigned int rest = mask, part; rest; rest &= ~part)
    {
        uint32_t index = element_in_lane(l, write->operand, &write->file, stream, reg, lowest_bit(rest));
        const struct abi_element *element = index ? element_at(l, write->file.kind, index - 1) : NULL;
        gen_value path, value;

        part = element ? rest & abi_element_mask(element) : rest & -rest;
        if (!element)
            continue;
        path = port_path(l, &write->file, index - 1);
        value = join(l, write->scalars + gen_lane_count(mask & ~rest), gen_lane_count(part),
                abi_is_float(element->scalar) ? GEN_FLOAT : GEN_INT);
        if (write->index)
            value = if_index_is(l, write->index, reg, value,
                    gen_pick(&l->builder, load_leaf(l, path), part >> element->first_lane));
        if (write->index || l->block != l->routines.items[0].entry_block)
            l->ports[write->file.kind][index - 1].uncertain |= part >> element->first_lane;
        gen_store(&l->builder, path, part >> element->first_lane, value);
    }
}

/* The streams share their registers. */
void write_signal(struct lifter *l, const struct sm4_operand *operand, const gen_value *scalars)
{
    struct signal_write write = {operand, find_file(l, operand), scalars, GEN_NONE};

    if (!write.file.is_output)
        refuse(l, "an input cannot be written");
    for (uint32_t rest = find_registers(l, operand, destination_mask(operand), &write.index); rest; rest &= rest - 1)
    {
        for (uint32_t stream = 0; stream < max_u32(l->shader->streams.count, 1); ++stream)
            write_register(l, &write, stream, lowest_bit(rest));
    }
}

/* An output that some path leaves alone is undefined, but zero on common drivers, and shaders come to rely on that. */
void clear_outputs(struct lifter *l, enum abi_signature_kind kind)
{
    for (uint32_t i = 0; i < l->shader->signatures[kind].elements.count; ++i)
    {
        const struct port *port = &l->ports[kind][i];
        enum gen_type type = abi_is_float(element_at(l, kind, i)->scalar) ? GEN_FLOAT : GEN_INT;
        gen_value zero = port->uncertain ? gen_splat(&l->builder, type, 0, gen_lane_count(port->uncertain)) : GEN_NONE;

        if (zero)
            gen_store(&l->builder, gen_variable(&l->builder, port->held), port->uncertain, zero);
    }
}

void store_outputs(struct lifter *l, enum abi_signature_kind kind, uint32_t stream)
{
    const struct signal_file file = {kind, 0, true, true};

    for (uint32_t i = 0; i < l->shader->signatures[kind].elements.count; ++i)
    {
        gen_value value;

        if (!l->ports[kind][i].output || element_at(l, kind, i)->stream != stream)
            continue;
        value = load_leaf(l, port_path(l, &file, i));
        gen_store(&l->builder, gen_variable(&l->builder, l->ports[kind][i].output), gen_all_lanes(gen_lanes(value)),
                value);
    }
}
