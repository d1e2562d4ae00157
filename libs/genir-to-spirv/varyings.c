/* Reads and writes a stage's inputs and outputs. */

#include "genir-to-spirv/converter.h"

#define FLOAT_HALF 0x3f000000
#define FLOAT_SIXTEENTH 0x3d800000
#define SNAPPED_OFFSET_BITS 4
#define POINT_LIST 1

/* How an input is read: by a load, or interpolated again. */
struct reading
{
    enum GLSLstd450 op;
    spv_id argument;
};

/* To the whole signal of one vertex, or with "component" to a scalar. */
static spv_id signal_pointer(struct converter *c, const struct signal *signal, spv_id vertex, spv_id component)
{
    uint32_t operands[3] = {signal->variable}, count = 1;

    if (signal->is_per_vertex)
        operands[count++] = vertex ? vertex : load_built_in(c, SpvBuiltInInvocationId);
    if (component)
        operands[count++] = component;
    if (count == 1)
        return signal->variable;
    return spv_share(&c->builder, SPV_CODE, SpvOpAccessChain,
            pointer_type(c, signal->storage, vector_type(c, signal->scalar, component ? 1 : signal->width)), operands,
            count);
}

static spv_id read_signal(
        struct converter *c, const struct signal *signal, spv_id vertex, const struct reading *reading)
{
    spv_id pointer = signal_pointer(c, signal, vertex, signal->is_array ? number(c, 0) : 0);
    spv_id type = vector_type(c, signal->scalar, signal->width);

    if (signal->storage == SpvStorageClassOutput)
        return EMIT(c, SpvOpLoad, type, pointer);
    if (!reading || signal->scalar != AS_FLOAT)
        return EMIT_SHARED(c, SpvOpLoad, type, pointer);
    spv_require(&c->builder, SpvCapabilityInterpolationFunction);
    return spv_share(&c->builder, SPV_CODE, SpvOpExtInst, type,
            (const uint32_t[]){glsl_import(c), reading->op, pointer, reading->argument}, reading->argument ? 4 : 3);
}

spv_id load_built_in(struct converter *c, SpvBuiltIn name)
{
    return read_signal(c, built_in(c, name, false), 0, NULL);
}

static void read_built_in(struct converter *c, SpvBuiltIn name, spv_id vertex, unsigned int mask, struct lane *lanes)
{
    const struct signal *signal = built_in(c, name, false);
    spv_id value = read_signal(c, signal, vertex, NULL), type;

    spread(lanes, gen_all_lanes(signal->width), value, signal->scalar);
    if (name == SpvBuiltInFragCoord && mask & 8)
    {
        /* Vulkan gives the reciprocal of w. */
        value = join_lanes(c, AS_FLOAT, &lanes[3], 1);
        type = vector_type(c, AS_FLOAT, 1);
        lanes[3] = scalar_lane(
                EMIT_SHARED(c, SpvOpFDiv, type, constant_splat(c, AS_FLOAT, FLOAT_ONE, 1), value), AS_FLOAT);
    }
    else if (name == SpvBuiltInVertexIndex || name == SpvBuiltInInstanceIndex)
    {
        /* Direct3D counts from the start of the draw. */
        lanes->id = EMIT_SHARED(c, SpvOpISub, vector_type(c, AS_UINT, 1), value,
                load_built_in(c, name == SpvBuiltInVertexIndex ? SpvBuiltInBaseVertex : SpvBuiltInBaseInstance));
    }
    else if (name == SpvBuiltInFullyCoveredEXT)
    {
        *lanes = scalar_lane(
                EMIT_SHARED(c, SpvOpSelect, vector_type(c, AS_UINT, 1), value, number(c, 1), number(c, 0)), AS_UINT);
    }
}

/* When a shader runs per sample, Vulkan's position is always the sample's, and Direct3D's only on request. */
static void place_position(struct converter *c, const struct abi_element *position, struct lane *lanes)
{
    const struct abi_signature *inputs = &c->shader->signatures[ABI_INPUTS];
    bool runs_per_sample = false;
    spv_id type, corner;

    if (position->interpolation >= ABI_INTERPOLATE_SAMPLE)
    {
        load_built_in(c, SpvBuiltInSampleId);
        return;
    }
    for (const struct abi_element *input = inputs->elements.items;
            input != inputs->elements.items + inputs->elements.count; ++input)
        runs_per_sample |= input->used[ABI_MAIN_PHASE]
                && (input->system_value == ABI_SV_SAMPLE_INDEX || input->interpolation >= ABI_INTERPOLATE_SAMPLE);
    if (!runs_per_sample)
        return;
    type = vector_type(c, AS_FLOAT, 2);
    corner = EMIT_GLSL(c, GLSLstd450Floor, type, join_lanes(c, AS_FLOAT, lanes, 2));
    spread(lanes, 3, EMIT(c, SpvOpFAdd, type, corner, constant_splat(c, AS_FLOAT, FLOAT_HALF, 2)), AS_FLOAT);
}

static bool is_output_kind(const struct converter *c, enum abi_signature_kind kind)
{
    return kind == ABI_OUTPUTS || (kind == ABI_PATCH_CONSTANTS && stage_of(c) == ABI_HULL);
}

/* Fills at least the lanes "mask" of four. */
static void read_element(struct converter *c, enum abi_signature_kind kind, const struct abi_element *element,
        spv_id vertex, const struct reading *reading, unsigned int mask, struct lane *lanes)
{
    bool is_output = is_output_kind(c, kind);
    SpvBuiltIn name = built_in_of(c, element, is_output);
    struct lane all[4] = {{0}};
    const struct signal *signal;

    if (name != SpvBuiltInMax && !is_output)
    {
        read_built_in(c, name, vertex, mask, lanes);
        if (name == SpvBuiltInFragCoord)
            place_position(c, element, lanes);
        return;
    }
    if (is_output)
        flush_outputs(c);
    signal = name == SpvBuiltInPosition || element->passing >= ABI_PASS_SPECIAL
            ? built_in(c, name, true)
            : register_signal(c, kind, element, is_output);
    spread(all, gen_all_lanes(signal->width), read_signal(c, signal, vertex, reading), signal->scalar);
    for (unsigned int i = 0; i + element->first_lane < 4; ++i)
        lanes[i] = all[i + element->first_lane];
}

/* The elements of an array may lie in any registers, so a dynamic index chooses among them one by one. */
struct choice
{
    const struct abi_element *element;
    uint32_t offset;
    spv_id vertex;
};

static struct choice first_choice(struct converter *c, const struct address *address)
{
    const struct gen_variable *variable = address->variable;

    return (struct choice){&c->shader->signatures[variable->signature]
                                    .elements.items[variable->first_element + address->offset.constant],
            0, address->item ? read_first(c, address->item, 1, AS_UINT) : 0};
}

static bool next_choice(const struct address *address, struct choice *choice)
{
    if (!address->step || choice->offset + address->step > address->reach)
        return false;
    choice->offset += address->step;
    choice->element += address->step;
    return true;
}

static void choose(struct converter *c, const struct address *address, const struct choice *choice, unsigned int mask,
        const struct lane *chosen, struct lane *lanes)
{
    enum scalar scalar = abi_is_float(choice->element->scalar) ? AS_FLOAT : AS_UINT;
    unsigned int width = highest_bit(mask) + 1;
    struct lane matches[4];
    spv_id condition, first;

    condition =
            EMIT_SHARED(c, SpvOpIEqual, vector_type(c, AS_BOOL, 1), address->offset.dynamic, number(c, choice->offset));
    for (unsigned int i = 0; i < width; ++i)
        matches[i] = scalar_lane(condition, AS_BOOL);
    condition = join_lanes(c, AS_BOOL, matches, width);
    first = join_lanes(c, scalar, chosen, width);
    spread(lanes, gen_all_lanes(width),
            EMIT(c, SpvOpSelect, vector_type(c, scalar, width), condition, first, join_lanes(c, scalar, lanes, width)),
            scalar);
}

static void read_varying(struct converter *c, const struct address *address, const struct reading *reading,
        unsigned int mask, struct lane *lanes)
{
    enum abi_signature_kind kind = address->variable->signature;
    struct choice choice = first_choice(c, address);

    read_element(c, kind, choice.element, choice.vertex, reading, mask, lanes);
    while (next_choice(address, &choice))
    {
        struct lane other[4] = {{0}};

        if (!choice.element->lanes)
            continue;
        read_element(c, kind, choice.element, choice.vertex, reading, mask, other);
        choose(c, address, &choice, mask, other, lanes);
    }
}

void load_varying(struct converter *c, const struct address *address, unsigned int mask, struct lane *lanes)
{
    read_varying(c, address, NULL, mask, lanes);
}

void emit_interpolation(struct converter *c, gen_ref ref)
{
    const struct gen_instr *instr = &c->function->instrs.items[ref];
    struct reading reading = {GLSLstd450InterpolateAtCentroid, 0};

    require_in_profile(c, stage_of(c) == ABI_PIXEL, "interpolation");
    if (instr->op == GEN_OP_AT_SAMPLE)
    {
        reading = (struct reading){GLSLstd450InterpolateAtSample, read_first(c, instr->src[1], 1, AS_UINT)};
    }
    else if (instr->op == GEN_OP_AT_OFFSET)
    {
        spv_id type = vector_type(c, AS_FLOAT, 2);
        spv_id offset = extend_sign(c, read_first(c, instr->src[1], 2, AS_SINT), 2, SNAPPED_OFFSET_BITS);

        offset = EMIT(c, SpvOpConvertSToF, type, offset);
        reading = (struct reading){GLSLstd450InterpolateAtOffset,
                EMIT(c, SpvOpFMul, type, offset, constant_splat(c, AS_FLOAT, FLOAT_SIXTEENTH, 2))};
    }
    for (unsigned int mask = c->live[ref]; mask; mask &= mask - 1)
    {
        gen_value scalar = gen_scalar(c->function, instr->src[0], lowest_bit(mask));
        const struct gen_instr *load = instr_of(c, scalar);
        struct lane lanes[4] = {{0}};
        struct address address;

        if (load->op != GEN_OP_LOAD || (address = add_up_path(c, load->src[0])).variable->storage != GEN_INPUT)
            CONVERSION_ERROR(c, X_NOT_IN_PROFILE, "only an input of the shader, unchanged, can be interpolated again");
        read_varying(c, &address, &reading, 1u << gen_lane(scalar, 0), lanes);
        c->values[ref][lowest_bit(mask)] = lanes[gen_lane(scalar, 0)];
    }
}

static void set_lanes(
        struct converter *c, struct signal *signal, unsigned int first, unsigned int mask, const struct lane *lanes)
{
    for (; mask && first + lowest_bit(mask) < signal->width; mask &= mask - 1)
    {
        unsigned int i = first + lowest_bit(mask);

        if (signal->is_array)
        {
            spv_id pointer = signal_pointer(c, signal, 0, number(c, i));

            EMIT_VOID(c, SpvOpStore, pointer, join_lanes(c, signal->scalar, &lanes[i - first], 1));
            continue;
        }
        if (!signal->waiting)
            VECTOR_PUSH(c->arena, c->waiting_signals, signal);
        signal->waiting |= 1u << i;
        signal->lanes[i] = lanes[i - first];
    }
}

/* What the next stage may read as any other input goes to its register too. */
static void write_element(struct converter *c, enum abi_signature_kind kind, const struct abi_element *element,
        unsigned int mask, const struct lane *lanes)
{
    SpvBuiltIn name = built_in_of(c, element, true);
    struct signal *signal;
    struct lane clamped;

    if (element->passing < ABI_PASS_SPECIAL && name != SpvBuiltInPosition)
        set_lanes(c, register_signal(c, kind, element, true), element->first_lane, mask, lanes);
    if (name == SpvBuiltInMax || !mask)
        return;
    if (kind == ABI_PATCH_CONSTANTS && c->shader->max_tess_factor)
    {
        spv_id factor = join_lanes(c, AS_FLOAT, lanes, 1);
        spv_id limit = constant_splat(c, AS_FLOAT, (uint32_t)gen_from_real(GEN_FLOAT, c->shader->max_tess_factor), 1);
        spv_id exceeds = EMIT(c, SpvOpFOrdGreaterThan, vector_type(c, AS_BOOL, 1), factor, limit);

        /* A NaN must stay, since it culls the patch. */
        clamped = scalar_lane(EMIT(c, SpvOpSelect, vector_type(c, AS_FLOAT, 1), exceeds, limit, factor), AS_FLOAT);
        lanes = &clamped;
        mask &= 1;
    }
    if (name == SpvBuiltInFragDepth && element->system_value != ABI_SV_DEPTH && !c->has_depth_mode)
        ADD_MODE(c,
                element->system_value == ABI_SV_DEPTH_LESS_EQUAL ? SpvExecutionModeDepthLess
                                                                 : SpvExecutionModeDepthGreater);
    c->has_depth_mode |= name == SpvBuiltInFragDepth;
    signal = built_in(c, name, true);
    signal->written = (uint8_t)gen_all_lanes(signal->width);
    set_lanes(c, signal, place_in_built_in(c, element), mask, lanes);
}

void store_varying(struct converter *c, const struct address *address, unsigned int mask, const struct lane *lanes)
{
    enum abi_signature_kind kind = address->variable->signature;
    struct choice choice = first_choice(c, address);

    do
    {
        unsigned int held = mask & gen_all_lanes(choice.element->lanes);
        spv_id merge = 0;

        if (address->offset.dynamic)
        {
            flush_outputs(c);
            merge = begin_guard(c,
                    EMIT_SHARED(c, SpvOpIEqual, vector_type(c, AS_BOOL, 1), address->offset.dynamic,
                            number(c, choice.offset)));
        }
        write_element(c, kind, choice.element, held, lanes);
        if (!merge)
            return;
        flush_outputs(c);
        end_guard(c, merge);
    } while (next_choice(address, &choice));
}

static void flush_signal(struct converter *c, struct signal *signal)
{
    const struct lane *any = &signal->lanes[lowest_bit(signal->waiting)];
    spv_id pointer;

    if (signal->written & ~signal->waiting)
    {
        for (unsigned int mask = signal->waiting; mask; mask &= mask - 1)
        {
            pointer = signal_pointer(c, signal, 0, number(c, lowest_bit(mask)));
            EMIT_VOID(c, SpvOpStore, pointer, join_lanes(c, signal->scalar, &signal->lanes[lowest_bit(mask)], 1));
        }
        return;
    }
    /* The lanes that nothing writes get what is cheapest. */
    for (unsigned int i = 0; i < signal->width; ++i)
    {
        if (signal->waiting >> i & 1)
            continue;
        signal->lanes[i] = any->width > 1 ? *any : constant_lane(0);
        if (any->width == 4)
            signal->lanes[i].component = (uint8_t)i;
    }
    pointer = signal_pointer(c, signal, 0, 0);
    EMIT_VOID(c, SpvOpStore, pointer, join_lanes(c, signal->scalar, signal->lanes, signal->width));
}

void flush_outputs(struct converter *c)
{
    for (uint32_t i = 0; i < c->waiting_signals.count; ++i)
    {
        flush_signal(c, c->waiting_signals.items[i]);
        c->waiting_signals.items[i]->waiting = 0;
    }
    c->waiting_signals.count = 0;
}

/* Direct3D's points are one pixel wide, and Vulkan's have no size unless it is written. */
void write_point_size(struct converter *c)
{
    if (stage_of(c) == ABI_VERTEX
            || (stage_of(c) == ABI_GEOMETRY && c->shader->streams.items[0].topology == POINT_LIST))
        set_lanes(c, built_in(c, SpvBuiltInPointSize, true), 0, 1, (struct lane[]){constant_lane(FLOAT_ONE)});
}

void pass_control_point(struct converter *c)
{
    const struct abi_signature *inputs = &c->shader->signatures[ABI_INPUTS];
    const struct abi_signature *outputs = &c->shader->signatures[ABI_OUTPUTS];

    for (uint32_t i = 0; i < inputs->elements.count && i < outputs->elements.count; ++i)
    {
        unsigned int mask = gen_all_lanes(inputs->elements.items[i].lanes);
        struct lane lanes[4] = {{0}};

        if (!mask)
            continue;
        read_element(c, ABI_INPUTS, &inputs->elements.items[i], 0, NULL, mask, lanes);
        write_element(c, ABI_OUTPUTS, &outputs->elements.items[i], mask, lanes);
    }
}
