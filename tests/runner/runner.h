/* Runs .shader_test files, whose format docs/shader-tests.md describes. */

#ifndef TESTS_RUNNER_RUNNER_H
#define TESTS_RUNNER_RUNNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MAX_SLOTS 16
#define MAX_LAYOUT_ELEMENTS 32
#define MAX_VIEWPORTS 4
#define MAX_UNIFORM_WORDS 16384

enum model
{
    MODEL_2_0,
    MODEL_3_0,
    MODEL_4_0,
    MODEL_4_1,
    MODEL_5_0,
    MODEL_5_1,
    MODEL_COUNT,
};

enum stage
{
    STAGE_VERTEX,
    STAGE_PIXEL,
    STAGE_GEOMETRY,
    STAGE_HULL,
    STAGE_DOMAIN,
    STAGE_COMPUTE,
    STAGE_EFFECT,
    STAGE_COUNT,
};

enum outcome
{
    OUTCOME_SUCCESS,
    OUTCOME_FAILURE,
    OUTCOME_NOT_IMPLEMENTED,
    OUTCOME_OTHER, /* Another HRESULT, or blobs that do not go with it. */
};

/* On the heap, and followed by a NUL. */
struct bytes
{
    char *data;
    size_t size;
};

struct shader
{
    struct bytes text; /* No data: the stage has no shader. */
    bool is_bytecode;
    enum outcome expected[MODEL_COUNT];
};

enum format
{
    FORMAT_RGBA32_FLOAT,
    FORMAT_RGBA32_SINT,
    FORMAT_RGBA32_UINT,
    FORMAT_RG32_FLOAT,
    FORMAT_RG32_SINT,
    FORMAT_RG32_UINT,
    FORMAT_R32_FLOAT,
    FORMAT_R32_SINT,
    FORMAT_R32_UINT,
    FORMAT_R32_TYPELESS,
    FORMAT_UNKNOWN,
};

enum resource_kind
{
    RESOURCE_SRV,
    RESOURCE_UAV,
    RESOURCE_RTV,
    RESOURCE_DSV,
    RESOURCE_VB,
    RESOURCE_KIND_COUNT,
};

enum shape
{
    SHAPE_2D,
    SHAPE_2D_ARRAY,
    SHAPE_3D,
    SHAPE_CUBE,
    SHAPE_BUFFER, /* And all that follow. */
    SHAPE_RAW_BUFFER,
    SHAPE_COUNTER_BUFFER,
};

struct resource
{
    enum resource_kind kind;
    enum shape shape;
    enum format format;
    bool is_shadow; /* It is sampled with a comparison. */
    uint32_t stride; /* Of a structured buffer, else 0. */
    uint32_t width, height, depth, layers, levels, samples; /* A buffer's width is in bytes. */
    struct bytes contents;
    void *native; /* The back end's. NULL if it could not create the resource. */
};

/* In Direct3D's order. */
enum comparison
{
    COMPARE_NEVER,
    COMPARE_LESS,
    COMPARE_EQUAL,
    COMPARE_LESS_EQUAL,
    COMPARE_GREATER,
    COMPARE_NOT_EQUAL,
    COMPARE_GREATER_EQUAL,
    COMPARE_ALWAYS,
};

/* In Direct3D's order. */
enum address_mode
{
    ADDRESS_WRAP,
    ADDRESS_MIRROR,
    ADDRESS_CLAMP,
    ADDRESS_BORDER,
    ADDRESS_MIRROR_ONCE,
};

struct sampler
{
    bool declared, compares;
    bool linear[3]; /* Minification, magnification, mip levels. */
    enum address_mode address[3];
    enum comparison comparison;
};

struct layout_element
{
    uint32_t slot, index;
    enum format format;
    char semantic[64];
};

/* What the sections and directives so far have set. */
struct state
{
    struct shader shaders[STAGE_COUNT];
    struct resource *resources[RESOURCE_KIND_COUNT][MAX_SLOTS];
    struct sampler samplers[MAX_SLOTS];
    struct layout_element layout[MAX_LAYOUT_ELEMENTS];
    uint32_t uniforms[MAX_UNIFORM_WORDS];
    float viewports[MAX_VIEWPORTS][4];
    uint32_t layout_count, uniform_count, viewport_count, sample_mask;
    enum comparison depth_test;
};

enum topology
{
    TOPOLOGY_TRIANGLE_LIST,
    TOPOLOGY_TRIANGLE_STRIP,
    TOPOLOGY_POINT_LIST,
    TOPOLOGY_PATCH_LIST,
};

struct draw
{
    enum topology topology;
    uint32_t control_points, vertices, instances;
    float viewport[4]; /* For when the state has none. */
};

/* One pass over a file. A back end without "start" only compiles, and has every capability. */
struct backend
{
    const char *name;
    enum model min_model, max_model;

    /* Called once, before all files. */
    bool (*start)(void);
    /* "format" goes with "uav-load". */
    bool (*has_capability)(const char *name, enum format format);
    void *(*create_resource)(const struct resource *resource);
    void (*destroy_resource)(void *native);
    /* A depth buffer takes the first value. */
    void (*clear)(const struct resource *target, const float values[4]);
    void (*copy)(const struct resource *from, const struct resource *to);
    /* "code" is by stage, without data for a stage that takes no part. A dispatch has only its own. */
    bool (*draw)(const struct state *state, const struct bytes *code, const struct draw *draw);
    bool (*dispatch)(const struct state *state, const struct bytes *code, const uint32_t groups[3]);
    /* Gives rows of a texture's first level and slice, without padding. A buffer is one row. */
    bool (*read)(const struct resource *resource, uint32_t layer, uint32_t top, uint32_t count, struct bytes *rows);
};

extern const struct backend compile_backend, d3d11_backend;

uint32_t format_size(enum format format);
uint32_t level_extent(uint32_t extent, uint32_t level);
/* Zeroed. Exits if there is no memory. */
void *allocate(size_t size);
void bytes_append(struct bytes *bytes, const void *data, size_t size);
void bytes_clear(struct bytes *bytes);

#endif /* TESTS_RUNNER_RUNNER_H */
