/* Turns the parameters of an entry point into signature elements, and knows what each system value may be. */

#include "abi/codes.h"
#include "abi/shader.h"

#define MAX_ELEMENTS 1024

/* The columns of a system value's "uses". */
enum boundary
{
    VS_IN,
    VS_OUT,
    POINT_IN, /* Of a hull or domain shader. */
    POINT_OUT,
    PATCH,
    DS_OUT,
    GS_IN,
    GS_OUT,
    PS_IN,
    PS_OUT,
    CS_IN,
    HS_SYSTEM,
    DS_SYSTEM,
    GS_SYSTEM,
};

/* One letter per boundary: '-' refused, 'p' as a semantic of the user's, 'i' interpreted, 'g' generated,
 * 's' special, 'u' unlisted. */
static const struct system_value
{
    const char *name;
    char uses[15];
    uint8_t signature_name, model, max_lanes;
    enum
    {
        ANY,
        FLOATS,
        INTEGERS,
    } kind;
} system_values[ABI_SV_COUNT] = {
        /* clang-format off */
        [ABI_SV_NONE] =                {"",                       "ppppppppp-----",  0, 40, 4, ANY},
        [ABI_SV_POSITION] =            {"Position",               "piiipiiii-----",  1, 40, 4, FLOATS},
        [ABI_SV_CLIP_DISTANCE] =       {"ClipDistance",           "piiipiiii-----",  2, 40, 4, FLOATS},
        [ABI_SV_CULL_DISTANCE] =       {"CullDistance",           "piiipiiii-----",  3, 40, 4, FLOATS},
        [ABI_SV_RENDER_TARGET_INDEX] = {"RenderTargetArrayIndex", "piiipiiii-----",  4, 40, 1, INTEGERS},
        [ABI_SV_VIEWPORT_INDEX] =      {"ViewportArrayIndex",     "piiipiiii-----",  5, 40, 1, INTEGERS},
        [ABI_SV_VERTEX_ID] =           {"VertexID",               "g-------------",  6, 40, 1, INTEGERS},
        [ABI_SV_PRIMITIVE_ID] =        {"PrimitiveID",            "-------gg--uus",  7, 40, 1, INTEGERS},
        [ABI_SV_INSTANCE_ID] =         {"InstanceID",             "gppp-pppp-----",  8, 40, 1, INTEGERS},
        [ABI_SV_IS_FRONT_FACE] =       {"IsFrontFace",            "-------gg-----",  9, 40, 1, INTEGERS},
        [ABI_SV_SAMPLE_INDEX] =        {"SampleIndex",            "--------g-----", 10, 41, 1, INTEGERS},
        [ABI_SV_TESS_FACTOR] =         {"TessFactor",             "----i---------",  0, 50, 1, FLOATS},
        [ABI_SV_INSIDE_TESS_FACTOR] =  {"InsideTessFactor",       "----i---------",  0, 50, 1, FLOATS},
        [ABI_SV_TARGET] =              {"Target",                 "---------i----",  0, 40, 4, ANY},
        [ABI_SV_DEPTH] =               {"Depth",                  "---------s----",  0, 40, 1, FLOATS},
        [ABI_SV_COVERAGE] =            {"Coverage",               "--------us----",  0, 41, 1, INTEGERS},
        [ABI_SV_DEPTH_GREATER_EQUAL] = {"DepthGreaterEqual",      "---------s----",  0, 50, 1, FLOATS},
        [ABI_SV_DEPTH_LESS_EQUAL] =    {"DepthLessEqual",         "---------s----",  0, 50, 1, FLOATS},
        [ABI_SV_STENCIL_REF] =         {"StencilRef",             "---------s----",  0, 50, 1, INTEGERS},
        [ABI_SV_INNER_COVERAGE] =      {"InnerCoverage",          "--------u-----",  0, 50, 1, INTEGERS},
        [ABI_SV_DISPATCH_THREAD_ID] =  {"DispatchThreadID",       "----------u---",  0, 40, 3, INTEGERS},
        [ABI_SV_GROUP_ID] =            {"GroupID",                "----------u---",  0, 40, 3, INTEGERS},
        [ABI_SV_GROUP_THREAD_ID] =     {"GroupThreadID",          "----------u---",  0, 40, 3, INTEGERS},
        [ABI_SV_GROUP_INDEX] =         {"GroupIndex",             "----------u---",  0, 40, 1, INTEGERS},
        [ABI_SV_GS_INSTANCE_ID] =      {"GSInstanceID",           "-------------u",  0, 50, 1, INTEGERS},
        [ABI_SV_CONTROL_POINT_ID] =    {"OutputControlPointID",   "-----------u--",  0, 50, 1, INTEGERS},
        [ABI_SV_DOMAIN_LOCATION] =     {"DomainLocation",         "------------u-",  0, 50, 3, FLOATS},
        /* clang-format on */
};

/* Direct3D 9's names, under the compatibility flag. */
static const struct
{
    const char *old_name, *name;
    enum boundary boundary;
} old_semantics[] = {
        {"POSITION", "SV_Position", VS_OUT},
        {"POSITION", "SV_Position", PS_IN},
        {"VPOS", "SV_Position", PS_IN},
        {"VFACE", "SV_IsFrontFace", PS_IN},
        {"COLOR", "SV_Target", PS_OUT},
        {"DEPTH", "SV_Depth", PS_OUT},
};

struct flattener
{
    struct abi_shader *shader;
    struct abi_signature *signature;
    enum boundary boundary;
    bool is_output;
    uint32_t stream;
};

/* The name and index that the next leaf gets. */
struct semantic
{
    const char *name;
    uint32_t index;
    enum abi_system_value system_value;
};

static enum boundary find_boundary(enum abi_stage stage, enum abi_signature_kind kind)
{
    static const uint8_t boundaries[ABI_STAGE_COUNT][ABI_SIGNATURE_COUNT] = {
            [ABI_PIXEL] = {PS_IN, PS_OUT},
            [ABI_VERTEX] = {VS_IN, VS_OUT},
            [ABI_GEOMETRY] = {GS_IN, GS_OUT, PATCH, GS_SYSTEM},
            [ABI_HULL] = {POINT_IN, POINT_OUT, PATCH, HS_SYSTEM},
            [ABI_DOMAIN] = {POINT_IN, DS_OUT, PATCH, DS_SYSTEM},
            [ABI_COMPUTE] = {CS_IN, CS_IN},
    };

    return boundaries[stage][kind];
}

static bool has_system_prefix(const char *semantic)
{
    return ascii_lower(semantic[0]) == 's' && ascii_lower(semantic[1]) == 'v' && semantic[2] == '_';
}

enum abi_system_value abi_find_system_value(const char *semantic)
{
    for (unsigned int i = 1; has_system_prefix(semantic) && i < ABI_SV_COUNT; ++i)
    {
        if (ascii_equal_nocase(semantic + 3, system_values[i].name))
            return i;
    }
    return ABI_SV_NONE;
}

static struct semantic split_semantic(const struct flattener *flattener, const char *text)
{
    size_t full = strlen(text), length = full;
    struct semantic semantic = {text, 0, ABI_SV_NONE};

    while (length && text[length - 1] >= '0' && text[length - 1] <= '9')
        --length;
    for (size_t i = length; i < full; ++i)
        semantic.index = semantic.index * 10 + (uint32_t)(text[i] - '0');
    if (length != full)
        semantic.name = arena_string(flattener->shader->arena, text, length);

    for (size_t i = 0; flattener->shader->flags & ABI_FLAG_COMPATIBLE && i < COUNT_OF(old_semantics); ++i)
    {
        if (old_semantics[i].boundary == flattener->boundary
                && ascii_equal_nocase(semantic.name, old_semantics[i].old_name)
                && (!semantic.index || flattener->boundary == PS_OUT))
            semantic.name = old_semantics[i].name;
    }
    semantic.system_value = abi_find_system_value(semantic.name);
    return semantic;
}

static enum abi_interpolation choose_interpolation(const struct abi_element *element, uint32_t modifiers)
{
    bool perspective = !(modifiers & ABI_NOPERSPECTIVE) && element->system_value != ABI_SV_POSITION;

    if (modifiers & ABI_NOINTERPOLATION || !abi_is_float(element->scalar))
        return ABI_INTERPOLATE_CONSTANT;
    if (modifiers & ABI_SAMPLE)
        return perspective ? ABI_INTERPOLATE_SAMPLE : ABI_INTERPOLATE_NOPERSPECTIVE_SAMPLE;
    if (modifiers & ABI_CENTROID)
        return perspective ? ABI_INTERPOLATE_CENTROID : ABI_INTERPOLATE_NOPERSPECTIVE_CENTROID;
    return perspective ? ABI_INTERPOLATE_LINEAR : ABI_INTERPOLATE_NOPERSPECTIVE;
}

static void classify(const struct flattener *flattener, struct abi_element *element)
{
    const struct system_value *info = &system_values[element->system_value];
    struct abi_shader *shader = flattener->shader;
    char use = info->uses[flattener->boundary];

    if (use == '-' || shader->profile->model < info->model
            || (!element->system_value && has_system_prefix(element->semantic) && flattener->boundary != VS_IN)
            || (element->system_value == ABI_SV_TARGET && element->index >= 8))
        diag_error(shader->diagnostics, element->span, X_BAD_SEMANTIC, "'%s' is not an %s semantic of %s",
                element->semantic, flattener->is_output ? "output" : "input", shader->profile->name);

    element->passing = (uint8_t)(strchr("pigsu", use) - "pigsu");
    if (use == 'p')
    {
        element->system_value = ABI_SV_NONE;
        return;
    }
    if (element->lanes > info->max_lanes
            || (info->kind != ANY && abi_is_float(element->scalar) != (info->kind == FLOATS)))
        diag_error(shader->diagnostics, element->span, X_BAD_SIGNATURE, "'%s' must be %s of at most %u component(s)",
                element->semantic, info->kind == FLOATS ? "floating point," : "an integer", info->max_lanes);
    if (element->system_value == ABI_SV_POSITION && element->lanes != 4)
        diag_error(shader->diagnostics, element->span, X_BAD_SIGNATURE, "'%s' must have 4 components, not %u",
                element->semantic, element->lanes);
}

static void add_leaf(const struct flattener *flattener, const struct abi_varying *varying, const struct abi_type *type,
        struct semantic *semantic, uint32_t rows)
{
    struct abi_shader *shader = flattener->shader;
    struct abi_element element = {
            .semantic = semantic->name,
            .index = semantic->index++,
            .span = varying->span,
            .system_value = semantic->system_value,
            .scalar = type->scalar,
            .lanes = type->columns,
            .stream = (uint8_t)flattener->stream,
            .rows = rows,
    };

    if (!abi_is_numeric(type) || type->scalar == ABI_DOUBLE)
        diag_error(shader->diagnostics, varying->span, X_BAD_SEMANTIC, "'%s': %s cannot pass between stages",
                varying->name, abi_type_name(shader->arena, type));
    if (flattener->signature->elements.count >= MAX_ELEMENTS)
        diag_error(shader->diagnostics, varying->span, X_TOO_MANY_VARYINGS, "'%s' takes too many registers",
                varying->name);
    if (element.system_value == ABI_SV_IS_FRONT_FACE && shader->flags & ABI_FLAG_COMPATIBLE)
        element.scalar = ABI_BOOL;
    classify(flattener, &element);
    element.interpolation = choose_interpolation(&element, varying->modifiers);
    VECTOR_PUSH(shader->arena, flattener->signature->elements, element);
}

/* An outer semantic overrides those of the fields. */
static void flatten(const struct flattener *flattener, const struct abi_varying *varying, struct semantic *semantic)
{
    const struct abi_type *base = abi_without_arrays(varying->type);
    struct semantic own, *numbering = NULL;

    if (!semantic && varying->semantic)
    {
        own = split_semantic(flattener, varying->semantic);
        semantic = &own;
    }
    if (base->class != ABI_STRUCT)
    {
        if (!semantic)
            diag_error(flattener->shader->diagnostics, varying->span,
                    flattener->is_output ? X_OUTPUT_WITHOUT_SEMANTIC : X_INPUT_WITHOUT_SEMANTIC,
                    "the %s '%s' has no semantic", flattener->is_output ? "output" : "input", varying->name);
        for (uint32_t i = 0; i < varying->type->leaf_count; ++i)
            add_leaf(flattener, varying, abi_leaf_type(base, 0), semantic, i ? 0 : varying->type->leaf_count);
        return;
    }

    /* In an array of structs, each field goes on counting where it stopped in the element before. */
    if (!semantic && base != varying->type)
        numbering = ARENA_ZEROED(flattener->shader->arena, struct semantic, base->count);
    for (uint32_t leaf = 0; leaf < varying->type->leaf_count; leaf += base->leaf_count)
    {
        for (uint32_t i = 0; i < base->count; ++i)
        {
            const struct abi_field *field = &base->fields[i];
            struct abi_varying inner = {field->name->text, field->type, field->semantic,
                    field->modifiers ? field->modifiers : varying->modifiers, field->span, 0};

            if (numbering && field->semantic && !leaf)
                numbering[i] = split_semantic(flattener, field->semantic);
            flatten(flattener, &inner, numbering && field->semantic ? &numbering[i] : semantic);
        }
    }
}

uint32_t abi_add_varying(struct abi_shader *shader, enum abi_signature_kind kind, const struct abi_varying *varying)
{
    const struct flattener flattener = {shader, &shader->signatures[kind], find_boundary(shader->profile->stage, kind),
            kind == ABI_OUTPUTS || (kind == ABI_PATCH_CONSTANTS && shader->profile->stage == ABI_HULL),
            varying->stream};
    uint32_t first = flattener.signature->elements.count;

    if (flattener.is_output && shader->profile->stage == ABI_COMPUTE)
        diag_error(shader->diagnostics, varying->span, X_BAD_SEMANTIC, "a compute shader has no outputs");
    flatten(&flattener, varying, NULL);
    return first;
}

uint32_t abi_signature_name(const struct abi_shader *shader, const struct abi_element *element)
{
    /* By domain: edge factors, inside factors. A line's density comes before its detail. */
    static const uint8_t factors[][2] = {[ABI_DOMAIN_TRIANGLE] = {13, 14}, [ABI_DOMAIN_QUAD] = {11, 12}};

    if (element->system_value != ABI_SV_TESS_FACTOR && element->system_value != ABI_SV_INSIDE_TESS_FACTOR)
        return system_values[element->system_value].signature_name;
    if (shader->domain == ABI_DOMAIN_ISOLINE)
        return element->index ? 15 : 16;
    return factors[shader->domain][element->system_value == ABI_SV_INSIDE_TESS_FACTOR];
}
