/* What an application sees of a shader: its uniforms, bindings, signatures and stage settings. */

#ifndef ABI_SHADER_H
#define ABI_SHADER_H

#include "abi/profile.h"
#include "abi/types.h"
#include "base/diagnostics.h"

/* The D3DCOMPILE flags that the compiler acts on. */
enum abi_flag
{
    ABI_FLAG_SKIP_OPTIMIZATION = 0x4,
    ABI_FLAG_ROW_MAJOR = 0x8,
    ABI_FLAG_AVOID_FLOW_CONTROL = 0x200,
    ABI_FLAG_PREFER_FLOW_CONTROL = 0x400,
    ABI_FLAG_STRICT = 0x800,
    ABI_FLAG_COMPATIBLE = 0x1000,
    ABI_FLAG_IEEE = 0x2000,
    ABI_FLAG_RESOURCES_MAY_ALIAS = 0x80000,
    ABI_FLAG_UNBOUNDED_TABLES = 0x100000,
    ABI_FLAG_ALL_RESOURCES_BOUND = 0x200000,
};

/* A register() clause. */
struct abi_request
{
    bool has_slot;
    uint32_t slot, space;
};

#define ABI_MAX_BUFFER_REGISTERS 4096

struct abi_buffer
{
    const char *name;
    source_span span;
    bool is_texture;
    bool is_implicit; /* $Globals or $Params. */
    bool is_template; /* ConstantBuffer<T>: one variable, whose arrays are arrays of buffers. */
    struct abi_request request;
    VECTOR(struct abi_uniform *) variables;
    struct abi_buffer *outer; /* The one within whose braces it is declared. */
    bool has_gap; /* An array or a struct without numbers was the last thing declared in it. */
    bool has_placed; /* A variable in it has a place of its own, and then all must. */
    const struct abi_uniform *first_unplaced;
    uint32_t size;
    struct abi_binding *binding; /* NULL while unused. That of a template is its variable's. */
    uint32_t order; /* Of declaration, among uniforms and buffers. */
};

struct abi_uniform
{
    const char *name;
    const struct abi_type *type;
    source_span span;
    uint32_t order;
    struct abi_request requests[ABI_REGISTER_CLASS_COUNT];
    bool globally_coherent;
    bool is_parameter; /* Of the entry point. */
    bool is_indexed; /* At run time. */
    bool is_placeholder; /* For a UAV that only the secondary code has. */
    bool is_kept; /* The secondary code names it, so all its objects have bindings. */
    bool is_pinned; /* Its UAV request comes from the secondary code. */

    /* The numbers in it, if any. */
    struct abi_buffer *buffer;
    bool has_offset, used, follows_gap;
    uint32_t offset;
    const uint32_t *default_value; /* Laid out as in the buffer. */

    struct abi_binding *bindings; /* Of the objects that are used. */
};

/* One used object or buffer; from model 5.1 on, a whole array of them. */
struct abi_binding
{
    struct abi_binding *next; /* Of the same uniform. */
    struct abi_uniform *uniform; /* NULL for a cbuffer or tbuffer. */
    struct abi_buffer *buffer;
    const struct abi_type *type; /* Of one object. */
    uint32_t leaf; /* Within the uniform. */
    uint32_t array_index; /* Among the objects of the arrays directly around it. */
    uint8_t class, dimension;
    bool has_counter, is_indexed, user_placed, unused;
    bool is_sampled; /* By one of Direct3D 9's intrinsics. */
    bool starts_used; /* The first element of a range is used. */
    uint32_t used_size; /* The registers of a buffer that are read. */
    uint32_t slot, space, count; /* "count" is 0 if unbounded. */
    uint32_t id; /* Within its class. Until slots are assigned, the order of first use. */
};

enum abi_system_value
{
    ABI_SV_NONE,
    ABI_SV_POSITION,
    ABI_SV_CLIP_DISTANCE,
    ABI_SV_CULL_DISTANCE,
    ABI_SV_RENDER_TARGET_INDEX,
    ABI_SV_VIEWPORT_INDEX,
    ABI_SV_VERTEX_ID,
    ABI_SV_PRIMITIVE_ID,
    ABI_SV_INSTANCE_ID,
    ABI_SV_IS_FRONT_FACE,
    ABI_SV_SAMPLE_INDEX,
    ABI_SV_TESS_FACTOR,
    ABI_SV_INSIDE_TESS_FACTOR,
    ABI_SV_TARGET,
    ABI_SV_DEPTH,
    ABI_SV_COVERAGE,
    ABI_SV_DEPTH_GREATER_EQUAL,
    ABI_SV_DEPTH_LESS_EQUAL,
    ABI_SV_STENCIL_REF,
    ABI_SV_INNER_COVERAGE,
    ABI_SV_DISPATCH_THREAD_ID,
    ABI_SV_GROUP_ID,
    ABI_SV_GROUP_THREAD_ID,
    ABI_SV_GROUP_INDEX,
    ABI_SV_GS_INSTANCE_ID,
    ABI_SV_CONTROL_POINT_ID,
    ABI_SV_DOMAIN_LOCATION,
    ABI_SV_COUNT,
};

/* How a value gets between a shader and the pipeline. */
enum abi_passing
{
    ABI_PASS_PLAIN,
    ABI_PASS_INTERPRETED, /* In a register, and the pipeline gives it a meaning. */
    ABI_PASS_GENERATED, /* In a register, and made by the pipeline. */
    ABI_PASS_SPECIAL, /* In a register of its own kind, and listed in the signature. */
    ABI_PASS_UNLISTED, /* The same, but not listed. */
};

/* Numbered as in the bytecode. */
enum abi_interpolation
{
    ABI_INTERPOLATE_CONSTANT = 1,
    ABI_INTERPOLATE_LINEAR,
    ABI_INTERPOLATE_CENTROID,
    ABI_INTERPOLATE_NOPERSPECTIVE,
    ABI_INTERPOLATE_NOPERSPECTIVE_CENTROID,
    ABI_INTERPOLATE_SAMPLE,
    ABI_INTERPOLATE_NOPERSPECTIVE_SAMPLE,
};

/* A hull shader has two programs; any other stage has only the first. */
enum abi_phase
{
    ABI_MAIN_PHASE,
    ABI_PATCH_PHASE,
    ABI_PHASE_COUNT,
};

/* Decides what may share a register. */
enum abi_content
{
    ABI_CONTENT_PLAIN,
    ABI_CONTENT_NAMED, /* A system value without rules of its own. */
    ABI_CONTENT_DISTANCE,
    ABI_CONTENT_GENERATED,
    ABI_CONTENT_FACTOR,
};

/* One leaf of an input or output. */
struct abi_element
{
    const char *semantic; /* Without the index. */
    uint32_t index;
    source_span span, parameter_span; /* Of the field or parameter with the leaf, and of the whole parameter. */
    uint8_t system_value, passing, content, scalar, lanes, interpolation, stream;
    uint8_t first_lane;
    uint8_t used[ABI_PHASE_COUNT]; /* The lanes of the register that are read, or for an output written. */
    bool opens_register, is_row_major, has_centroid_suffix;
    uint16_t group; /* Equal for the leaves that take their semantic from one declaration. */
    uint8_t rows; /* Of the matrix that starts here; 0 for its later leaves, and otherwise 1. */
    uint32_t reg;
};

enum abi_signature_kind
{
    ABI_INPUTS,
    ABI_OUTPUTS,
    ABI_PATCH_CONSTANTS,
    ABI_SYSTEM_INPUTS, /* Of hull and geometry shaders: the inputs that belong to no vertex. */
    ABI_SIGNATURE_COUNT,
};

struct abi_signature
{
    VECTOR(struct abi_element) elements;
    const struct abi_element **in_order;
};

/* Numbered as in the bytecode. */
enum abi_domain
{
    ABI_DOMAIN_ISOLINE = 1,
    ABI_DOMAIN_TRIANGLE,
    ABI_DOMAIN_QUAD,
};

struct abi_stream
{
    source_span span;
    uint8_t topology; /* Numbered as in the bytecode. */
    bool is_used, is_emitted; /* The outputs of a stream exist only if a vertex is emitted to it. */
};

struct abi_shader
{
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct abi_profile *profile;
    uint32_t flags;
    source_span entry_span;

    VECTOR(struct abi_uniform *) uniforms; /* In order of declaration. */
    VECTOR(struct abi_buffer *) buffers;
    uint32_t declaration_count;
    VECTOR(struct abi_binding *) bindings; /* After abi_assign_slots(), by class, space and slot. */
    struct abi_binding **unsorted_bindings;
    struct map binding_map; /* Into those. */
    bool has_slot_clash; /* With a pinned UAV. Reported, but abi_check_template() ends the job. */
    struct abi_signature signatures[ABI_SIGNATURE_COUNT];
    /* The structs that derive from something, in order of declaration; and those of the called interfaces. */
    struct abi_types classes, linked_classes;
    VECTOR(struct abi_uniform *) called_interfaces; /* By slot. */
    uint32_t interface_slot_count;

    bool early_depth_stencil, loads_typed_uav_vectors, uses_minimum_precision;
    uint32_t thread_group[3];
    /* The enumerations among these are numbered as in the bytecode. */
    uint32_t input_primitive, max_vertex_count, instance_count;
    VECTOR(struct abi_stream) streams;
    uint32_t input_vertex_count, output_vertex_count;
    bool passes_control_points, drops_control_points; /* One holds for a hull shader that returns nothing. */
    uint32_t domain, partitioning, output_primitive;
    float max_tess_factor; /* 0 if not given. */
    const char *root_signature;
    source_span root_signature_span;
};

void abi_init_shader(
        struct abi_shader *shader, struct diagnostics *diagnostics, const struct abi_profile *profile, uint32_t flags);

struct abi_buffer *abi_add_buffer(struct abi_shader *shader, const char *name, source_span span);
/* "buffer" receives the uniform if that holds numbers. */
struct abi_uniform *abi_add_uniform(struct abi_shader *shader, const char *name, const struct abi_type *type,
        source_span span, struct abi_buffer *buffer);
/* Gives the variables their offsets. */
void abi_lay_out_buffer(struct abi_shader *shader, struct abi_buffer *buffer);

static inline uint32_t abi_end_in_buffer(const struct abi_uniform *uniform)
{
    return uniform->offset
            + (uniform->buffer->is_template ? abi_without_arrays(uniform->type) : uniform->type)->buffer_size;
}

/* These mark something as used, and return the same record each time. "leaf" is that of the object, or for a
 * ConstantBuffer<T> the first of the T. "*element" receives its place in the binding. */
struct abi_binding *abi_use_object(struct abi_shader *shader, struct abi_uniform *uniform, uint32_t leaf,
        enum abi_register_class class, uint32_t *element);
struct abi_binding *abi_use_buffer(struct abi_shader *shader, struct abi_buffer *buffer);

/* NULL while the buffer is unused. */
static inline const struct abi_binding *abi_buffer_binding(const struct abi_buffer *buffer)
{
    return buffer->is_template && buffer->variables.count ? buffer->variables.items[0]->bindings : buffer->binding;
}

void abi_assign_slots(struct abi_shader *shader);
/* The slots that a uniform's used objects of one class span. Without any, or for NULL, "*first" is UINT32_MAX. */
void abi_find_slots(const struct abi_uniform *uniform, enum abi_register_class class, uint32_t *first, uint32_t *count);
/* As reflection names it, such as "lights[2].shadow". Only in model 5.0 has each element of an array a name. */
const char *abi_binding_name(struct abi_shader *shader, const struct abi_binding *binding);
/* Of the binding's first object, with all its indices. */
const char *abi_object_name(struct abi_shader *shader, const struct abi_binding *binding);

/* Numbered as in the bytecode and in reflection. */
enum abi_return_type
{
    ABI_RETURN_UNORM = 1,
    ABI_RETURN_SNORM,
    ABI_RETURN_INT,
    ABI_RETURN_UINT,
    ABI_RETURN_FLOAT,
    ABI_RETURN_MIXED,
    ABI_RETURN_DOUBLE,
};

/* Of a texture or a UAV. */
enum abi_return_type abi_return_type(const struct abi_binding *binding);

struct abi_varying
{
    const char *name;
    const struct abi_type *type;
    const char *semantic;
    uint32_t modifiers;
    source_span span;
    uint32_t stream;
};

/* Adds one element per leaf, and returns the index of the first. */
uint32_t abi_add_varying(struct abi_shader *shader, enum abi_signature_kind kind, const struct abi_varying *varying);
/* Sets how an element that has its system value, type and lanes passes. Returns false if the signature cannot hold it.
 */
bool abi_classify_element(const struct abi_shader *shader, enum abi_signature_kind kind, struct abi_element *element);
/* Gives every element its register. */
void abi_pack_signatures(struct abi_shader *shader);

/* Call it once the lanes that the code uses are known. */
void abi_check_signatures(struct abi_shader *shader);

/* By stream, register and lane, so that the elements of one signal stand together. */
const struct abi_element **abi_elements_in_order(struct abi_shader *shader, enum abi_signature_kind kind);

/* Two inputs with one semantic are one entry of a signature, and so are the fields of a struct that share both its
 * semantic and a register. */
static inline bool abi_is_same_signal(const struct abi_element *a, const struct abi_element *b)
{
    return a->reg == b->reg && a->group == b->group;
}

static inline uint8_t abi_element_mask(const struct abi_element *element)
{
    return (uint8_t)(((1u << element->lanes) - 1) << element->first_lane);
}

/* The number by which signatures name the system value. */
uint32_t abi_signature_name(const struct abi_shader *shader, const struct abi_element *element);

#endif /* ABI_SHADER_H */
