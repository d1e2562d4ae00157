#include "sm4ir/spelling.h"

SM4_SPELLING(sm4_stage_names, "lib", "ps", "vs", "gs", "hs", "ds", "cs");

SM4_SPELLING(sm4_file_names, "???", "r", "v", "o", "x", "l", "d", "s", "t", "cb", "icb", "label", "vPrim", "oDepth",
        "null", "rasterizer", "oMask", "m", "fb", "ft", "fp", "iv", "ov", "vOutputControlPointID", "vForkInstanceID",
        "vJoinInstanceID", "vicp", "vocp", "vpc", "vDomain", "this", "u", "g", "vThreadID", "vThreadGroupID",
        "vThreadIDInGroup", "vCoverage", "vThreadIDInGroupFlattened", "vGSInstanceID", "oDepthGE", "oDepthLE",
        "vCycleCounter", "oStencilRef", "vInnerCoverage");

SM4_SPELLING(sm4_precision_names, "def32", "def32", "min16f", "min2_8f", NULL, "min16i", "min16u");

SM4_SPELLING(sm4_dimension_names, "<unknown dimension>", NULL, "buffer", "texture1d", "texture2d", "texture2dms",
        "texture3d", "texturecube", "texture1darray", "texture2darray", "texture2dmsarray", "texturecubearray",
        "raw_buffer", "structured_buffer");

SM4_SPELLING(sm4_return_type_names, "<unknown resource return type>", NULL, "unorm", "snorm", "sint", "uint", "float",
        "mixed", "double", "<continued>", "<unused>");

SM4_SPELLING(sm4_interpolation_names, "???", "undefined", "constant", "linear", "linear centroid",
        "linear noperspective", "linear noperspective centroid", "linear sample", "linear noperspective sample");

SM4_SPELLING(sm4_system_value_names, "", "undefined", "position", "clip_distance", "cull_distance",
        "rendertarget_array_index", "viewport_array_index", "vertex_id", "primitive_id", "instance_id", "is_front_face",
        "sampleIndex", "finalQuadUeq0EdgeTessFactor", "finalQuadVeq0EdgeTessFactor", "finalQuadUeq1EdgeTessFactor",
        "finalQuadVeq1EdgeTessFactor", "finalQuadUInsideTessFactor", "finalQuadVInsideTessFactor",
        "finalTriUeq0EdgeTessFactor", "finalTriVeq0EdgeTessFactor", "finalTriWeq0EdgeTessFactor",
        "finalTriInsideTessFactor", "finalLineDetailTessFactor", "finalLineDensityTessFactor");

SM4_SPELLING(sm4_sampler_mode_names, "???", "mode_default", "mode_comparison", "mode_mono");
SM4_SPELLING(sm4_topology_names, "???", "undefined", "pointlist", NULL, "linestrip", NULL, "trianglestrip");
SM4_SPELLING(
        sm4_primitive_names, "???", "undefined", "point", "line", "triangle", NULL, NULL, "lineadj", "triangleadj");
SM4_SPELLING(sm4_domain_names, "???", NULL, "domain_isoline", "domain_tri", "domain_quad");

SM4_SPELLING(sm4_partitioning_names, "???", NULL, "partitioning_integer", "partitioning_pow2",
        "partitioning_fractional_odd", "partitioning_fractional_even");

SM4_SPELLING(
        sm4_tess_output_names, "???", NULL, "output_point", "output_line", "output_triangle_cw", "output_triangle_ccw");

const struct sm4_flag_name sm4_global_flag_names[] = {
        {"refactoringAllowed", SM4_REFACTORING_ALLOWED},
        {"enableDoublePrecisionFloatOps", SM4_ENABLE_DOUBLES},
        {"enableRawAndStructuredBuffers", SM4_ENABLE_RAW_AND_STRUCTURED},
        {"forceEarlyDepthStencil", SM4_EARLY_DEPTH_STENCIL},
        {"skipOptimization", SM4_SKIP_OPTIMIZATION},
        {"enableMinimumPrecision", SM4_ENABLE_MINIMUM_PRECISION},
        {"enable11_1DoubleExtensions", SM4_ENABLE_DOUBLE_EXTENSIONS},
        {"enable11_1ShaderExtensions", SM4_ENABLE_SHADER_EXTENSIONS},
        {"allResourcesBound", SM4_ALL_RESOURCES_BOUND},
        {NULL, 0},
};

const struct sm4_flag_name sm4_sync_suffixes[] = {
        {"_uglobal", SM4_SYNC_UAV_GLOBAL},
        {"_ugroup", SM4_SYNC_UAV_GROUP},
        {"_g", SM4_SYNC_SHARED},
        {"_t", SM4_SYNC_THREADS},
        {NULL, 0},
};

const struct sm4_flag_name sm4_uav_suffixes[] = {
        {"_glc", SM4_UAV_COHERENT},
        {"_opc", SM4_UAV_COUNTER},
        {"_rov", SM4_UAV_RASTERIZER_ORDERED},
        {NULL, 0},
};

const struct sm4_spelling *sm4_control_spelling(unsigned int op)
{
    switch (op)
    {
        case SM4_OP_DCL_OUTPUT_TOPOLOGY: return &sm4_topology_names;
        case SM4_OP_DCL_INPUT_PRIMITIVE: return &sm4_primitive_names;
        case SM4_OP_DCL_TESS_DOMAIN: return &sm4_domain_names;
        case SM4_OP_DCL_TESS_PARTITIONING: return &sm4_partitioning_names;
        case SM4_OP_DCL_TESS_OUTPUT: return &sm4_tess_output_names;
        case SM4_OP_DCL_INPUT_PS:
        case SM4_OP_DCL_INPUT_PS_SGV:
        case SM4_OP_DCL_INPUT_PS_SIV: return &sm4_interpolation_names;
        default: return NULL;
    }
}

enum sm4_literal_style sm4_literal_style(unsigned int op)
{
    for (const char *letter = sm4_ops[op].operands; *letter; ++letter)
    {
        if (*letter == 'x')
            return SM4_LITERALS_UNTYPED;
        if (*letter == 'f' || *letter == 'd')
            return sm4_op_has_any(op, SM4_LISTS_INTEGERS) ? SM4_LITERALS_INTEGER : SM4_LITERALS_FLOAT;
    }
    return SM4_LITERALS_INTEGER;
}
