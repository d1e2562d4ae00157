/* The chunks that list a shader's inputs, outputs and patch constants. */

#ifndef DXBC_SIGNATURE_H
#define DXBC_SIGNATURE_H

#include "dxbc/container.h"

enum dxbc_signature_kind
{
    DXBC_INPUTS,
    DXBC_OUTPUTS,
    DXBC_PATCH_CONSTANTS,
    DXBC_SIGNATURE_KINDS,
};

/* A pixel shader's outputs are stored as DXBC_SV_NONE, and told apart by name. */
enum dxbc_system_value
{
    DXBC_SV_NONE,
    DXBC_SV_POSITION,
    DXBC_SV_CLIP_DISTANCE,
    DXBC_SV_CULL_DISTANCE,
    DXBC_SV_RENDER_TARGET_INDEX,
    DXBC_SV_VIEWPORT_INDEX,
    DXBC_SV_VERTEX_ID,
    DXBC_SV_PRIMITIVE_ID,
    DXBC_SV_INSTANCE_ID,
    DXBC_SV_IS_FRONT_FACE,
    DXBC_SV_SAMPLE_INDEX,
    DXBC_SV_QUAD_EDGE,
    DXBC_SV_QUAD_INSIDE,
    DXBC_SV_TRIANGLE_EDGE,
    DXBC_SV_TRIANGLE_INSIDE,
    DXBC_SV_LINE_DETAIL,
    DXBC_SV_LINE_DENSITY,

    DXBC_SV_TARGET = 64,
    DXBC_SV_DEPTH,
    DXBC_SV_COVERAGE,
    DXBC_SV_DEPTH_GREATER_EQUAL,
    DXBC_SV_DEPTH_LESS_EQUAL,
    DXBC_SV_STENCIL_REF,
    DXBC_SV_INNER_COVERAGE,
};

enum dxbc_component_type
{
    DXBC_COMPONENT_UNKNOWN,
    DXBC_COMPONENT_UINT,
    DXBC_COMPONENT_INT,
    DXBC_COMPONENT_FLOAT,
};

#define DXBC_NO_REGISTER UINT32_MAX

struct dxbc_element
{
    const char *name;
    uint32_t semantic_index, system_value, component_type, register_index;
    uint8_t mask;
    uint8_t usage; /* Of an input, the lanes that are read. Of an output, those that are never written. */
    uint32_t stream;
    uint32_t precision; /* A D3D_MIN_PRECISION. */
};

struct dxbc_signature
{
    uint32_t tag; /* Decides which fields are stored. 0 for an absent signature. */
    uint32_t count;
    struct dxbc_element *elements;
};

/* The chunk that holds a kind of signature, under any of its tags. */
struct dxbc_chunk dxbc_find_signature(const struct dxbc_container *container, enum dxbc_signature_kind kind);

/* Returns false for a malformed chunk; an absent one is empty. The names point into the chunk. */
bool dxbc_read_signature(struct arena *arena, struct dxbc_chunk chunk, struct dxbc_signature *signature);

/* Begins the chunk too. */
void dxbc_write_signature(struct dxbc_writer *writer, const struct dxbc_signature *signature);

#endif /* DXBC_SIGNATURE_H */
