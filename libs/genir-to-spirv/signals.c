/* Declares the variables of a stage's interface. Each register of a signature is one vector of four at the location of
 * its number, so two stages fit in Vulkan whenever they do in Direct3D. */

#include "base/integer_text.h"
#include "genir-to-spirv/converter.h"

/* Vulkan promises 120 components for each patch. */
#define PATCH_LOCATIONS 30
#define BUILT_IN_KEY ((uint64_t)1 << 32)

/* ROW(name, type, width, whether an array) */
static const struct built_in_info
{
    uint16_t name;
    uint8_t scalar, width;
    bool is_array;
} built_ins[] = {
#define ROW(name, scalar, width, is_array) \
    { \
        SpvBuiltIn##name, AS_##scalar, width, is_array \
    }
        ROW(Position, FLOAT, 4, false), ROW(PointSize, FLOAT, 1, false), ROW(FragCoord, FLOAT, 4, false),
        ROW(GlobalInvocationId, UINT, 3, false), ROW(WorkgroupId, UINT, 3, false),
        ROW(LocalInvocationId, UINT, 3, false), ROW(FragDepth, FLOAT, 1, false), ROW(FrontFacing, BOOL, 1, false),
        ROW(FullyCoveredEXT, BOOL, 1, false), ROW(TessCoord, FLOAT, 3, false), ROW(TessLevelOuter, FLOAT, 4, true),
        ROW(TessLevelInner, FLOAT, 2, true), ROW(ClipDistance, FLOAT, 0, true), ROW(CullDistance, FLOAT, 0, true),
        ROW(SampleMask, UINT, 1, true),
#undef ROW
        {0, AS_UINT, 1, false}, /* All the others. */
};

SpvBuiltIn built_in_of(const struct converter *c, const struct abi_element *element, bool is_output)
{
    enum abi_stage stage = stage_of(c);
    bool feeds_rasterizer = is_output && stage != ABI_HULL && !element->stream, is_pixel = stage == ABI_PIXEL;

#define ONLY_IF(condition, name) ((condition) ? SpvBuiltIn##name : SpvBuiltInMax)
    switch (element->system_value)
    {
        case ABI_SV_POSITION:
            if (is_pixel)
                return SpvBuiltInFragCoord;
            return ONLY_IF(feeds_rasterizer || (!is_output && (stage == ABI_HULL || stage == ABI_GEOMETRY)), Position);
        case ABI_SV_CLIP_DISTANCE: return ONLY_IF(feeds_rasterizer, ClipDistance);
        case ABI_SV_CULL_DISTANCE: return ONLY_IF(feeds_rasterizer, CullDistance);
        case ABI_SV_RENDER_TARGET_INDEX: return ONLY_IF(feeds_rasterizer || is_pixel, Layer);
        case ABI_SV_VIEWPORT_INDEX: return ONLY_IF(feeds_rasterizer || is_pixel, ViewportIndex);
        case ABI_SV_VERTEX_ID: return ONLY_IF(stage == ABI_VERTEX && !is_output, VertexIndex);
        case ABI_SV_INSTANCE_ID: return ONLY_IF(stage == ABI_VERTEX && !is_output, InstanceIndex);
        case ABI_SV_PRIMITIVE_ID: return ONLY_IF(!element->stream, PrimitiveId);
        case ABI_SV_IS_FRONT_FACE: return ONLY_IF(is_pixel, FrontFacing);
        case ABI_SV_SAMPLE_INDEX: return SpvBuiltInSampleId;
        case ABI_SV_TESS_FACTOR: return ONLY_IF(is_output, TessLevelOuter);
        case ABI_SV_INSIDE_TESS_FACTOR: return ONLY_IF(is_output, TessLevelInner);
        case ABI_SV_DEPTH:
        case ABI_SV_DEPTH_GREATER_EQUAL:
        case ABI_SV_DEPTH_LESS_EQUAL: return SpvBuiltInFragDepth;
        case ABI_SV_COVERAGE: return SpvBuiltInSampleMask;
        case ABI_SV_STENCIL_REF: return SpvBuiltInFragStencilRefEXT;
        case ABI_SV_INNER_COVERAGE: return SpvBuiltInFullyCoveredEXT;
        case ABI_SV_DISPATCH_THREAD_ID: return SpvBuiltInGlobalInvocationId;
        case ABI_SV_GROUP_ID: return SpvBuiltInWorkgroupId;
        case ABI_SV_GROUP_THREAD_ID: return SpvBuiltInLocalInvocationId;
        case ABI_SV_GROUP_INDEX: return SpvBuiltInLocalInvocationIndex;
        case ABI_SV_GS_INSTANCE_ID:
        case ABI_SV_CONTROL_POINT_ID: return SpvBuiltInInvocationId;
        case ABI_SV_DOMAIN_LOCATION: return SpvBuiltInTessCoord;
        default: return SpvBuiltInMax;
    }
#undef ONLY_IF
}

/* Of the distances of one kind, those that come before "limit", or all if that is NULL. */
static uint32_t count_distances(const struct converter *c, enum abi_system_value kind, const struct abi_element *limit)
{
    const struct abi_signature *outputs = &c->shader->signatures[ABI_OUTPUTS];
    uint32_t count = 0;

    for (const struct abi_element *element = outputs->elements.items;
            element != limit && element != outputs->elements.items + outputs->elements.count; ++element)
        count += element->system_value == kind && !element->stream ? element->lanes : 0;
    return count;
}

uint32_t place_in_built_in(const struct converter *c, const struct abi_element *element)
{
    if (element->system_value == ABI_SV_CLIP_DISTANCE || element->system_value == ABI_SV_CULL_DISTANCE)
        return count_distances(c, element->system_value, element);
    return element->system_value == ABI_SV_TESS_FACTOR || element->system_value == ABI_SV_INSIDE_TESS_FACTOR
            ? element->index
            : 0;
}

/* Returns NULL for a new key, which is then that of the next signal. */
static struct signal *known_signal(struct converter *c, uint64_t key)
{
    uint32_t *number = map_slot(&c->signal_numbers, key);

    if (*number)
        return c->signals.items[*number - 1];
    *number = c->signals.count + 1;
    return NULL;
}

static struct signal *add_signal(struct converter *c, const struct signal *description, const char *name)
{
    struct signal *signal = arena_copy(c->arena, description, sizeof(*signal));
    spv_id type = signal->is_array ? array_of(c, vector_type(c, signal->scalar, 1), signal->width, 0)
                                   : vector_type(c, signal->scalar, signal->width);
    static const uint8_t primitive_sizes[] = {1, 1, 2, 3, 1, 1, 4, 6};
    uint32_t vertices = c->shader->output_vertex_count;

    if (signal->storage == SpvStorageClassInput)
        vertices = stage_of(c) == ABI_GEOMETRY ? primitive_sizes[c->input_primitive] : c->shader->input_vertex_count;
    if (signal->is_per_vertex)
        type = array_of(c, type, max_u32(vertices, 1), 0);
    signal->variable = add_variable(c, signal->storage, type, name, 0);
    VECTOR_PUSH(c->arena, c->signals, signal);
    return signal;
}

static void require_built_in(struct converter *c, SpvBuiltIn name)
{
    bool before_geometry = stage_of(c) == ABI_VERTEX || stage_of(c) == ABI_DOMAIN;
    SpvCapability capability;

    switch (name)
    {
        case SpvBuiltInClipDistance: capability = SpvCapabilityClipDistance; break;
        case SpvBuiltInCullDistance: capability = SpvCapabilityCullDistance; break;
        case SpvBuiltInLayer:
            capability = before_geometry ? SpvCapabilityShaderViewportIndexLayerEXT : SpvCapabilityGeometry;
            break;
        case SpvBuiltInViewportIndex:
            capability = before_geometry ? SpvCapabilityShaderViewportIndexLayerEXT : SpvCapabilityMultiViewport;
            break;
        case SpvBuiltInPrimitiveId: capability = stage_of(c) == ABI_PIXEL ? SpvCapabilityGeometry : 0; break;
        case SpvBuiltInPointSize: capability = stage_of(c) == ABI_GEOMETRY ? SpvCapabilityGeometryPointSize : 0; break;
        case SpvBuiltInBaseVertex:
        case SpvBuiltInBaseInstance: capability = SpvCapabilityDrawParameters; break;
        case SpvBuiltInSampleId: capability = SpvCapabilitySampleRateShading; break;
        case SpvBuiltInFullyCoveredEXT: capability = SpvCapabilityFragmentFullyCoveredEXT; break;
        case SpvBuiltInFragStencilRefEXT:
            ADD_MODE(c, SpvExecutionModeStencilRefReplacingEXT);
            capability = SpvCapabilityStencilExportEXT;
            break;
        case SpvBuiltInFragDepth: ADD_MODE(c, SpvExecutionModeDepthReplacing); return;
        default: return;
    }
    if (capability)
        spv_require(&c->builder, capability);
}

struct signal *built_in(struct converter *c, SpvBuiltIn name, bool is_output)
{
    struct signal *signal = known_signal(c, BUILT_IN_KEY | name << 1 | is_output);
    const struct built_in_info *info = built_ins;
    uint32_t width;

    if (signal)
        return signal;
    while (info->name != name && info != &built_ins[COUNT_OF(built_ins) - 1])
        ++info;
    if (!(width = info->width))
        width = count_distances(c, name == SpvBuiltInClipDistance ? ABI_SV_CLIP_DISTANCE : ABI_SV_CULL_DISTANCE, NULL);
    signal = add_signal(c,
            &(struct signal){.storage = is_output ? SpvStorageClassOutput : SpvStorageClassInput,
                    .scalar = info->scalar,
                    .width = (uint8_t)width,
                    .is_array = info->is_array,
                    .is_per_vertex = name == SpvBuiltInPosition && !is_output},
            NULL);
    DECORATE(c, signal->variable, SpvDecorationBuiltIn, name);
    if (name == SpvBuiltInTessLevelOuter || name == SpvBuiltInTessLevelInner)
        DECORATE(c, signal->variable, SpvDecorationPatch);
    if (stage_of(c) == ABI_PIXEL && !is_output && signal->scalar == AS_UINT)
        DECORATE(c, signal->variable, SpvDecorationFlat);
    require_built_in(c, name);
    return signal;
}

/* The registers of the streams before "stream". */
static uint32_t count_registers(const struct abi_signature *signature, uint32_t stream)
{
    uint32_t ends[SIGNAL_STREAMS] = {0}, total = 0;

    for (uint32_t i = 0; stream && i < signature->elements.count; ++i)
    {
        const struct abi_element *element = &signature->elements.items[i];

        if (element->passing < ABI_PASS_SPECIAL && element->stream < min_u32(stream, SIGNAL_STREAMS))
            ends[element->stream] = max_u32(ends[element->stream], element->reg + 1);
    }
    for (unsigned int i = 0; i < SIGNAL_STREAMS; ++i)
        total += ends[i];
    return total;
}

/* Patch constants count down, since a domain shader need not know how many registers the control points have. */
static uint32_t location_of(struct converter *c, enum abi_signature_kind kind, const struct abi_element *element)
{
    const struct abi_signature *signatures = c->shader->signatures;

    if (kind != ABI_PATCH_CONSTANTS)
        return element->reg + count_registers(&signatures[kind], element->stream);
    if (element->reg + count_registers(&signatures[stage_of(c) == ABI_HULL ? ABI_OUTPUTS : ABI_INPUTS], 1)
            >= PATCH_LOCATIONS)
        diag_error(c->shader->diagnostics, element->span, 0,
                "in Vulkan, a control point and the patch constants have %u registers together", PATCH_LOCATIONS);
    return PATCH_LOCATIONS - 1 - element->reg;
}

static void decorate_interpolation(struct converter *c, const struct signal *signal, enum abi_interpolation mode)
{
    if (mode == ABI_INTERPOLATE_CONSTANT || signal->scalar != AS_FLOAT)
    {
        DECORATE(c, signal->variable, SpvDecorationFlat);
        return;
    }
    if (mode == ABI_INTERPOLATE_NOPERSPECTIVE || mode == ABI_INTERPOLATE_NOPERSPECTIVE_CENTROID
            || mode == ABI_INTERPOLATE_NOPERSPECTIVE_SAMPLE)
        DECORATE(c, signal->variable, SpvDecorationNoPerspective);
    if (mode == ABI_INTERPOLATE_CENTROID || mode == ABI_INTERPOLATE_NOPERSPECTIVE_CENTROID)
        DECORATE(c, signal->variable, SpvDecorationCentroid);
    if (mode >= ABI_INTERPOLATE_SAMPLE)
    {
        spv_require(&c->builder, SpvCapabilitySampleRateShading);
        DECORATE(c, signal->variable, SpvDecorationSample);
    }
}

/* The register has the type of what starts it, and the semantics of all that it holds as its name. */
struct signal *register_signal(
        struct converter *c, enum abi_signature_kind kind, const struct abi_element *element, bool is_output)
{
    struct signal *signal = known_signal(c, element->reg << 16 | element->stream << 8 | kind), description = {0};
    const struct abi_signature *signature = &c->shader->signatures[kind];
    const struct abi_element *first = element;
    enum abi_stage stage = stage_of(c);
    struct buffer name = {.arena = c->arena};

    if (signal)
        return signal;
    for (const struct abi_element *other = signature->elements.items;
            other != signature->elements.items + signature->elements.count; ++other)
    {
        if (other->reg != element->reg || other->stream != element->stream || other->passing >= ABI_PASS_SPECIAL)
            continue;
        first = other->first_lane < first->first_lane ? other : first;
        description.written |= other->used[ABI_MAIN_PHASE] | other->used[ABI_PATCH_PHASE];
        buffer_text(&name, name.count ? "_" : is_output ? "out." : "in.");
        buffer_text(&name, other->semantic);
        buffer_unsigned(&name, other->index);
    }
    description.storage = is_output ? SpvStorageClassOutput : SpvStorageClassInput;
    description.scalar = scalar_of_abi(first->scalar);
    if (description.scalar == AS_SINT && stage != (is_output ? ABI_PIXEL : ABI_VERTEX))
        description.scalar = AS_UINT;
    description.width = 4;
    description.is_per_vertex = kind != ABI_PATCH_CONSTANTS
            && (stage == ABI_HULL || (!is_output && (stage == ABI_DOMAIN || stage == ABI_GEOMETRY)));

    signal = add_signal(c, &description, buffer_string(&name));
    DECORATE(c, signal->variable, SpvDecorationLocation, location_of(c, kind, element));
    if (kind == ABI_PATCH_CONSTANTS)
        DECORATE(c, signal->variable, SpvDecorationPatch);
    if (element->stream)
    {
        spv_require(&c->builder, SpvCapabilityGeometryStreams);
        DECORATE(c, signal->variable, SpvDecorationStream, element->stream);
    }
    if (stage == ABI_PIXEL && !is_output)
        decorate_interpolation(c, signal, element->interpolation);
    return signal;
}

/* The next stage may declare an input that this one never writes. */
void declare_outputs(struct converter *c)
{
    for (unsigned int kind = ABI_OUTPUTS; kind <= (stage_of(c) == ABI_HULL ? ABI_PATCH_CONSTANTS : ABI_OUTPUTS); ++kind)
    {
        for (uint32_t i = 0; stage_of(c) != ABI_PIXEL && i < c->shader->signatures[kind].elements.count; ++i)
        {
            const struct abi_element *element = &c->shader->signatures[kind].elements.items[i];

            if (element->passing < ABI_PASS_SPECIAL && built_in_of(c, element, true) != SpvBuiltInPosition
                    && (stage_of(c) != ABI_GEOMETRY || c->shader->streams.items[element->stream].is_emitted))
                register_signal(c, kind, element, true);
        }
    }
}
