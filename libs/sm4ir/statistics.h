/* What a container says about its program, computed from the program. */

#ifndef SM4IR_STATISTICS_H
#define SM4IR_STATISTICS_H

#include "sm4ir/program.h"

/* The contents of a STAT chunk. */
struct sm4_statistics
{
    uint32_t instructions, temps, definitions, declarations;
    uint32_t float_instructions, int_instructions, uint_instructions;
    uint32_t static_flow, dynamic_flow, macro_instructions;
    uint32_t temp_array_size, array_instructions;
    uint32_t cuts, emits;
    uint32_t samples, loads, compare_samples, bias_samples, gradient_samples;
    uint32_t movs, movcs, conversions, bitwise_instructions;
    uint32_t input_primitive, output_topology, max_output_vertices;
    uint32_t gathers, lods, per_sample;

    /* From shader model 5. */
    uint32_t gs_instances;
    uint32_t control_points, tess_output, tess_partitioning, tess_domain;
    uint32_t barriers, atomics, stores;
};

/* Returns how many bytes of the structure the program's STAT chunk holds. */
size_t sm4_count_statistics(const struct sm4_program *program, struct sm4_statistics *statistics);

/* The flags of an SFI0 chunk. */
enum sm4_feature
{
    SM4_FEATURE_DOUBLES = 1 << 0,
    SM4_FEATURE_RAW_AND_STRUCTURED = 1 << 1,
    SM4_FEATURE_UAVS_AT_EVERY_STAGE = 1 << 2,
    SM4_FEATURE_64_UAVS = 1 << 3,
    SM4_FEATURE_MINIMUM_PRECISION = 1 << 4,
    SM4_FEATURE_DOUBLE_EXTENSIONS = 1 << 5,
    SM4_FEATURE_SHADER_EXTENSIONS = 1 << 6,
    SM4_FEATURE_LEVEL_9_COMPARISON = 1 << 7,
    SM4_FEATURE_TILED_RESOURCES = 1 << 8,
    SM4_FEATURE_STENCIL_REF = 1 << 9,
    SM4_FEATURE_INNER_COVERAGE = 1 << 10,
    SM4_FEATURE_TYPED_UAV_LOADS = 1 << 11,
    SM4_FEATURE_RASTERIZER_ORDERED = 1 << 12,
    SM4_FEATURE_EARLY_ARRAY_INDEX = 1 << 13,
};

/* Leaves out what the code does not show: SM4_FEATURE_TYPED_UAV_LOADS, which depends on a UAV's number of
 * components; SM4_FEATURE_LEVEL_9_COMPARISON; and SM4_FEATURE_EARLY_ARRAY_INDEX where the array index is in the
 * input signature of a hull, domain or geometry shader. */
uint64_t sm4_required_features(const struct sm4_program *program);

uint32_t sm4_global_flags(const struct sm4_program *program);

/* The features as reflection and listings show them: with those that the global flags imply, and with early depth in
 * the place of SM4_FEATURE_RAW_AND_STRUCTURED. */
uint64_t sm4_shown_features(uint64_t features, uint32_t global_flags);

/* Whether the program holds a message or an abort, which only the debug layer runs. */
bool sm4_needs_debug_layer(const struct sm4_program *program);

#endif /* SM4IR_STATISTICS_H */
