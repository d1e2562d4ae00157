/* The rules that concern a signature as a whole, and what the code does with it. */

#include "abi/codes.h"
#include "abi/shader.h"

#define MAX_DISTANCE_REGISTERS 2
#define MAX_STREAMS 4
#define POINT_LIST 1
#define MAX_STREAM_COMPONENTS 1024

static void check_tess_factors(struct abi_shader *shader)
{
    static const uint8_t counts[][2] = {
            [ABI_DOMAIN_ISOLINE] = {2, 0}, [ABI_DOMAIN_TRIANGLE] = {3, 1}, [ABI_DOMAIN_QUAD] = {4, 2}};
    const struct abi_signature *signature = &shader->signatures[ABI_PATCH_CONSTANTS];
    const uint8_t *wanted = counts[shader->domain];
    unsigned int found[2] = {0};

    for (uint32_t i = 0; i < signature->elements.count; ++i)
    {
        const struct abi_element *element = &signature->elements.items[i];
        bool is_inside = element->system_value == ABI_SV_INSIDE_TESS_FACTOR;

        if (element->content != ABI_CONTENT_FACTOR)
            continue;
        if (element->index >= wanted[is_inside])
            diag_error(shader->diagnostics, element->span, X_BAD_SEMANTIC, "this domain has only %u of '%s'",
                    wanted[is_inside], element->semantic);
        found[is_inside] |= 1u << element->index;
    }
    if (found[0] + 1 != 1u << wanted[0] || found[1] + 1 != 1u << wanted[1])
        diag_error(shader->diagnostics, 0, X_INPUT_WITHOUT_SEMANTIC,
                "the patch constants of this domain need %u of SV_TessFactor and %u of SV_InsideTessFactor", wanted[0],
                wanted[1]);
}

static void check_combinations(struct abi_shader *shader, const struct abi_signature *signature)
{
    const struct abi_element *depth = NULL, *coverage = NULL;
    uint32_t distances = 0;

    for (uint32_t i = 0; i < signature->elements.count; ++i)
    {
        const struct abi_element *element = &signature->elements.items[i], **rival = &depth;

        if (i && element->stream != element[-1].stream)
            distances = 0;
        if (element->content == ABI_CONTENT_DISTANCE
                && __builtin_popcount(distances |= 1u << element->reg) > MAX_DISTANCE_REGISTERS)
            diag_error(shader->diagnostics, element->parameter_span, X_BAD_SIGNATURE,
                    "with '%s%u', the clip and cull distances take more than %u registers", element->semantic,
                    element->index, MAX_DISTANCE_REGISTERS);
        if (element->passing < ABI_PASS_SPECIAL || !element->system_value || shader->profile->stage != ABI_PIXEL)
            continue;
        if (element->system_value == ABI_SV_COVERAGE || element->system_value == ABI_SV_INNER_COVERAGE)
            rival = &coverage;
        else if (element->system_value == ABI_SV_STENCIL_REF)
            continue;
        if (*rival && (*rival)->system_value != element->system_value)
            diag_error(shader->diagnostics, element->parameter_span, rival == &depth ? X_TWO_DEPTHS : X_TWO_COVERAGES,
                    "a shader cannot have both '%s' and '%s'", (*rival)->semantic, element->semantic);
        *rival = element;
    }
}

static void check_stream_size(struct abi_shader *shader)
{
    const struct abi_signature *outputs = &shader->signatures[ABI_OUTPUTS];
    uint32_t size = 0, largest = 0;

    for (uint32_t i = 0; i < outputs->elements.count; ++i)
    {
        const struct abi_element *element = &outputs->elements.items[i];

        size = (i && element->stream == element[-1].stream ? size : 0)
                + (uint32_t)__builtin_popcount(element->used[ABI_MAIN_PHASE]);
        largest = max_u32(largest, size);
    }
    if (largest * shader->max_vertex_count > MAX_STREAM_COMPONENTS)
        diag_error(shader->diagnostics, 0, X_SIGNATURE_INVALID,
                "%u vertices of %u components are more than the %u components that a geometry shader may emit",
                shader->max_vertex_count, largest, MAX_STREAM_COMPONENTS);
}

static void check_streams(struct abi_shader *shader)
{
    uint32_t limit = shader->profile->model < 50 ? 1 : MAX_STREAMS, used = 0;
    bool all_points = true;

    for (uint32_t i = 0; i < shader->streams.count; ++i)
    {
        const struct abi_stream *stream = &shader->streams.items[i];

        if (!stream->is_used)
            continue;
        if (i >= limit)
            diag_error(shader->diagnostics, stream->span, X_TOO_MANY_STREAMS,
                    "this is stream %u, but %s can use only the first %u", i + 1, shader->profile->name, limit);
        all_points &= stream->topology == POINT_LIST;
        ++used;
    }
    if (used > 1 && !all_points)
        diag_error(shader->diagnostics, 0, X_STREAM_TOPOLOGY,
                "a shader that uses %u streams may have only PointStreams", used);
    check_stream_size(shader);
}

static void check_written(struct abi_shader *shader, enum abi_signature_kind kind, enum abi_phase phase)
{
    const struct abi_signature *signature = &shader->signatures[kind];

    for (uint32_t i = 0; i < signature->elements.count; ++i)
    {
        const struct abi_element *element = &signature->elements.items[i];

        if (element->system_value && element->system_value != ABI_SV_TARGET
                && element->used[phase] != abi_element_mask(element))
            diag_error(shader->diagnostics, element->parameter_span, X_SYSTEM_VALUE_UNWRITTEN,
                    "the pipeline reads all of '%s', but the shader does not write all of it", element->semantic);
    }
}

static void check_coverage_input(struct abi_shader *shader)
{
    const struct abi_signature *inputs = &shader->signatures[ABI_INPUTS];

    for (uint32_t i = 0; i < inputs->elements.count; ++i)
    {
        const struct abi_element *element = &inputs->elements.items[i];

        if (element->passing == ABI_PASS_UNLISTED && element->used[ABI_MAIN_PHASE])
            diag_error(shader->diagnostics, element->parameter_span, X_BAD_SEMANTIC, "%s cannot read '%s'",
                    shader->profile->name, element->semantic);
    }
}

void abi_check_signatures(struct abi_shader *shader)
{
    enum abi_stage stage = shader->profile->stage;

    if (shader->domain)
        check_tess_factors(shader);
    check_combinations(shader, &shader->signatures[ABI_INPUTS]);
    check_combinations(shader, &shader->signatures[ABI_OUTPUTS]);
    if (stage == ABI_PIXEL && shader->profile->model < 50)
        check_coverage_input(shader);
    if (stage == ABI_GEOMETRY)
        check_streams(shader);
    else if (stage == ABI_HULL)
        check_written(shader, ABI_PATCH_CONSTANTS, ABI_PATCH_PHASE);
    else
        check_written(shader, ABI_OUTPUTS, ABI_MAIN_PHASE);
}
