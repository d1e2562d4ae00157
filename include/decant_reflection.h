/* What a compiled shader says about itself. docs/reflection.md is the manual.
 *
 * A member whose comment names a D3D_* enumeration has the values of that one in d3dcommon.h. */

#ifndef DECANT_REFLECTION_H
#define DECANT_REFLECTION_H

#include "decant.h"

/* For a register, slot or offset that something does not have. */
#define DECANT_NONE UINT32_MAX

enum decant_stage
{
    DECANT_STAGE_PIXEL,
    DECANT_STAGE_VERTEX,
    DECANT_STAGE_GEOMETRY,
    DECANT_STAGE_HULL,
    DECANT_STAGE_DOMAIN,
    DECANT_STAGE_COMPUTE,
};

struct decant_element
{
    const char *semantic;
    uint32_t semantic_index, register_index, stream;
    uint32_t system_value; /* D3D_NAME */
    uint32_t component_type; /* D3D_REGISTER_COMPONENT_TYPE */
    uint32_t precision; /* D3D_MIN_PRECISION */
    uint8_t mask;
    uint8_t usage; /* Of an input, the lanes that are read. Of an output, those that are never written. */
};

struct decant_signature
{
    const struct decant_element *elements;
    uint32_t count;
};

struct decant_member
{
    const char *name;
    const struct decant_type *type;
    uint32_t offset; /* In bytes from the start of its struct. */
};

struct decant_type
{
    const char *name; /* NULL before shader model 5. */
    uint32_t type_class; /* D3D_SHADER_VARIABLE_CLASS */
    uint32_t base_type; /* D3D_SHADER_VARIABLE_TYPE */
    uint32_t rows, columns;
    uint32_t elements; /* 0 if it is no array. */
    uint32_t member_count, interface_count;
    const struct decant_member *members;
    const struct decant_type *const *interfaces; /* Those that a class implements itself. */
    const struct decant_type *base_class, *pointee; /* NULL but for a derived class, or an interface pointer. */
};

struct decant_variable
{
    const char *name;
    const struct decant_type *type;
    uint32_t offset, size; /* In bytes, or for an interface pointer in slots. */
    uint32_t flags; /* D3D_SHADER_VARIABLE_FLAGS */
    uint32_t first_texture, texture_count, first_sampler, sampler_count; /* The objects inside a struct. */
    const void *default_value; /* NULL, or "size" bytes. */
};

struct decant_buffer
{
    const char *name;
    uint32_t type; /* D3D_CBUFFER_TYPE */
    uint32_t flags; /* D3D_SHADER_CBUFFER_FLAGS */
    uint32_t size, variable_count;
    const struct decant_variable *variables;
};

struct decant_binding
{
    const char *name;
    uint32_t type; /* D3D_SHADER_INPUT_TYPE */
    uint32_t flags; /* D3D_SHADER_INPUT_FLAGS */
    uint32_t return_type; /* D3D_RESOURCE_RETURN_TYPE */
    uint32_t dimension; /* D3D_SRV_DIMENSION */
    uint32_t samples; /* Or the stride of a structured buffer. */
    uint32_t slot, space, range_id;
    uint32_t count; /* 0 for an unbounded array. */
};

/* As the compiler recorded them. All are 0 once the reflection data is stripped. */
struct decant_statistics
{
    uint32_t instructions, temps, definitions, declarations;
    uint32_t float_instructions, int_instructions, uint_instructions;
    uint32_t static_flow, dynamic_flow, macro_instructions;
    uint32_t temp_array_size, array_instructions;
    uint32_t cuts, emits;
    uint32_t samples, loads, compare_samples, bias_samples, gradient_samples;
    uint32_t movs, movcs, conversions, bitwise_instructions;
    uint32_t input_primitive; /* D3D_PRIMITIVE */
    uint32_t output_topology; /* D3D_PRIMITIVE_TOPOLOGY */
    uint32_t max_output_vertices;
    uint32_t gathers, lods;
    uint32_t per_sample; /* Not 0 if the pixel shader runs once for each sample. */
    uint32_t gs_instances, control_points;
    uint32_t tess_output; /* D3D_TESSELLATOR_OUTPUT_PRIMITIVE */
    uint32_t tess_partitioning; /* D3D_TESSELLATOR_PARTITIONING */
    uint32_t tess_domain; /* D3D_TESSELLATOR_DOMAIN */
    uint32_t barriers, atomics, stores;
};

/* Later releases add members at the end of this structure, and leave the others as they are. */
struct decant_reflection
{
    enum decant_stage stage;
    uint32_t major_version, minor_version;
    const char *creator; /* NULL once the reflection data is stripped. */
    uint32_t compile_flags; /* enum decant_compile_flag */
    uint32_t feature_level; /* The lowest D3D_FEATURE_LEVEL that runs it. */
    uint64_t required_features; /* D3D_SHADER_REQUIRES_* */
    uint32_t thread_group[3];
    uint32_t interface_slots;
    struct decant_signature inputs, outputs, patch_constants;
    struct decant_statistics statistics;

    const struct decant_binding *bindings;
    const struct decant_buffer *buffers;
    /* Every variable, type and member that the buffers lead to is in these arrays, so a caller can index tables of its
     * own with them. Two types are the same if they have the same address. */
    const struct decant_variable *variables;
    const struct decant_type *types;
    const struct decant_member *members;
    uint32_t binding_count, buffer_count, variable_count, type_count, member_count;
};

/* The reflection is one block that needs nothing of "code", and is freed with decant_free(). It is NULL after a
 * failure. A container without a shader, such as a library or a bare signature, gives DECANT_INVALID_ARGUMENT. */
DECANT_API enum decant_status decant_reflect(struct decant_bytes code, struct decant_reflection **reflection);

#endif /* DECANT_REFLECTION_H */
