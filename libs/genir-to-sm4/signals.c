/* The bytecode's names for what abi describes. */

#include "genir-to-sm4/machine.h"

enum sm4_precision precision_of(enum abi_scalar scalar)
{
    switch (scalar)
    {
        case ABI_MIN16FLOAT: return SM4_MIN16_FLOAT;
        case ABI_MIN10FLOAT: return SM4_MIN10_FLOAT;
        case ABI_MIN12INT:
        case ABI_MIN16INT: return SM4_MIN16_INT;
        case ABI_MIN16UINT: return SM4_MIN16_UINT;
        default: return SM4_FULL_PRECISION;
    }
}

/* 0 for resources, which have four lanes but take only swizzles. */
unsigned int file_lane_count(enum sm4_file file)
{
    switch (file)
    {
        case SM4_PRIMITIVE_ID:
        case SM4_DEPTH:
        case SM4_DEPTH_GREATER_EQUAL:
        case SM4_DEPTH_LESS_EQUAL:
        case SM4_OUTPUT_COVERAGE:
        case SM4_STENCIL_REF:
        case SM4_OUTPUT_CONTROL_POINT_ID: return 1;
        case SM4_RESOURCE:
        case SM4_UAV:
        case SM4_SHARED:
        case SM4_RASTERIZER: return 0;
        default: return 4;
    }
}

static enum sm4_file special_file(const struct abi_element *element, bool is_written)
{
    static const uint8_t files[ABI_SV_COUNT] = {
            [ABI_SV_PRIMITIVE_ID] = SM4_PRIMITIVE_ID,
            [ABI_SV_DEPTH] = SM4_DEPTH,
            [ABI_SV_COVERAGE] = SM4_INPUT_COVERAGE,
            [ABI_SV_DEPTH_GREATER_EQUAL] = SM4_DEPTH_GREATER_EQUAL,
            [ABI_SV_DEPTH_LESS_EQUAL] = SM4_DEPTH_LESS_EQUAL,
            [ABI_SV_STENCIL_REF] = SM4_STENCIL_REF,
            [ABI_SV_INNER_COVERAGE] = SM4_INNER_COVERAGE,
            [ABI_SV_DISPATCH_THREAD_ID] = SM4_THREAD_ID,
            [ABI_SV_GROUP_ID] = SM4_GROUP_ID,
            [ABI_SV_GROUP_THREAD_ID] = SM4_THREAD_ID_IN_GROUP,
            [ABI_SV_GROUP_INDEX] = SM4_THREAD_INDEX_IN_GROUP,
            [ABI_SV_GS_INSTANCE_ID] = SM4_GS_INSTANCE_ID,
            [ABI_SV_CONTROL_POINT_ID] = SM4_OUTPUT_CONTROL_POINT_ID,
            [ABI_SV_DOMAIN_LOCATION] = SM4_DOMAIN_POINT,
    };

    return is_written && element->system_value == ABI_SV_COVERAGE ? SM4_OUTPUT_COVERAGE : files[element->system_value];
}

/* The first index of a per-vertex register is the number of vertices, as in its declaration. */
struct place signal_place(
        const struct phase *phase, enum abi_signature_kind kind, const struct abi_element *element, bool is_written)
{
    const struct abi_shader *shader = phase->converter->shader;
    enum abi_stage stage = shader->profile->stage;
    struct place place = {
            is_written ? SM4_OUTPUT : SM4_INPUT, 1, precision_of(element->scalar), .index = {element->reg}};

    if (element->passing >= ABI_PASS_SPECIAL)
        return (struct place){.file = special_file(element, is_written), .precision = place.precision};
    if (is_written || stage == ABI_VERTEX || stage == ABI_PIXEL)
        return place;
    if (kind == ABI_PATCH_CONSTANTS)
    {
        place.file = SM4_PATCH_CONSTANT;
        return place;
    }
    if (stage == ABI_DOMAIN || phase->kind == ABI_PATCH_PHASE)
        place.file = kind == ABI_OUTPUTS ? SM4_OUTPUT_CONTROL_POINT : SM4_INPUT_CONTROL_POINT;
    place.index_count = 2;
    place.index[0] = kind == ABI_OUTPUTS ? shader->output_vertex_count : shader->input_vertex_count;
    place.index[1] = element->reg;
    return place;
}

enum sm4_dimension dimension_of(const struct abi_binding *binding)
{
    static const uint8_t dimensions[] = {SM4_RAW_BUFFER, SM4_BUFFER, SM4_TEXTURE_1D, SM4_TEXTURE_1D_ARRAY,
            SM4_TEXTURE_2D, SM4_TEXTURE_2D_ARRAY, SM4_TEXTURE_2D_MS, SM4_TEXTURE_2D_MS_ARRAY, SM4_TEXTURE_3D,
            SM4_TEXTURE_CUBE, SM4_TEXTURE_CUBE_ARRAY};

    if (binding->buffer)
        return SM4_BUFFER;
    return abi_is_structured(binding->type) ? SM4_STRUCTURED_BUFFER : dimensions[binding->dimension];
}

uint32_t return_type_of(const struct abi_binding *binding)
{
    enum abi_return_type type = abi_return_type(binding);
    uint32_t pair = SM4_RETURN_CONTINUED << 4 | SM4_RETURN_DOUBLE;

    if (type != ABI_RETURN_DOUBLE)
        return SM4_RETURN_ALL(type);
    return pair | (binding->type->element->component_count > 1 ? pair : SM4_RETURN_UNUSED * 0x11) << 8;
}
