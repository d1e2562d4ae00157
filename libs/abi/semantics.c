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
    PATCH_OUT,
    PATCH_IN,
    DS_OUT,
    GS_IN,
    GS_OUT,
    PS_IN,
    PS_OUT,
    CS_IN,
    HS_SYSTEM,
    GS_SYSTEM,
};

static const struct system_value
{
    const char *name;
    /* One letter per boundary: '-' refused, 'p' as a semantic of the user's, 'i' interpreted, 'g' generated,
     * 's' special, 'u' unlisted. */
    char uses[15];
    /* For float, int, uint, bool and too many lanes: 'y' accepted, 't' X_SEMANTIC_TYPE, 's' X_BAD_SIGNATURE. */
    char types[6];
    uint8_t signature_name, model, max_lanes, max_index, content;
} system_values[ABI_SV_COUNT] = {
/* clang-format off */
#define ROW(id, name, uses, types, number, model, lanes, index, content) \
        [ABI_SV_##id] = {name, uses, types, number, model, lanes, index, ABI_CONTENT_##content}
        ROW(NONE,                "",                       "pppppppppp----", "yyyyy",  0, 40, 4, 0, PLAIN),
        ROW(POSITION,            "Position",               "piiippiiii----", "yssss",  1, 40, 4, 0, NAMED),
        ROW(CLIP_DISTANCE,       "ClipDistance",           "piiippiiii----", "yssss",  2, 40, 4, 1, DISTANCE),
        ROW(CULL_DISTANCE,       "CullDistance",           "piiippiiii----", "yssss",  3, 40, 4, 1, DISTANCE),
        ROW(RENDER_TARGET_INDEX, "RenderTargetArrayIndex", "piiippiiii----", "tsyts",  4, 40, 1, 0, NAMED),
        ROW(VIEWPORT_INDEX,      "ViewportArrayIndex",     "piiippiiii----", "tsyts",  5, 40, 1, 0, NAMED),
        ROW(VERTEX_ID,           "VertexID",               "g-------------", "tsyys",  6, 40, 1, 0, NAMED),
        ROW(PRIMITIVE_ID,        "PrimitiveID",            "-----u--gg--us", "ssyys",  7, 40, 1, 0, NAMED),
        ROW(INSTANCE_ID,         "InstanceID",             "gppp--pppp----", "tsyys",  8, 40, 1, 0, NAMED),
        ROW(IS_FRONT_FACE,       "IsFrontFace",            "--------gg----", "ssyys",  9, 40, 1, 0, GENERATED),
        ROW(SAMPLE_INDEX,        "SampleIndex",            "---------g----", "tsyts", 10, 41, 1, 0, GENERATED),
        ROW(TESS_FACTOR,         "TessFactor",             "----ii--------", "ytttt",  0, 50, 1, 3, FACTOR),
        ROW(INSIDE_TESS_FACTOR,  "InsideTessFactor",       "----ii--------", "ytttt",  0, 50, 1, 1, FACTOR),
        ROW(TARGET,              "Target",                 "----------i---", "yyyyy",  0, 40, 4, 7, NAMED),
        ROW(DEPTH,               "Depth",                  "----------s---", "yssst",  0, 40, 1, 0, NAMED),
        ROW(COVERAGE,            "Coverage",               "---------us---", "ssyyt",  0, 41, 1, 0, NAMED),
        ROW(DEPTH_GREATER_EQUAL, "DepthGreaterEqual",      "----------s---", "yssst",  0, 50, 1, 0, NAMED),
        ROW(DEPTH_LESS_EQUAL,    "DepthLessEqual",         "----------s---", "yssst",  0, 50, 1, 0, NAMED),
        ROW(STENCIL_REF,         "StencilRef",             "----------s---", "ssyyt",  0, 50, 1, 0, NAMED),
        ROW(INNER_COVERAGE,      "InnerCoverage",          "---------u----", "yyyyt",  0, 50, 1, 0, NAMED),
        ROW(DISPATCH_THREAD_ID,  "DispatchThreadID",       "-----------u--", "tyytt",  0, 40, 3, 0, NAMED),
        ROW(GROUP_ID,            "GroupID",                "-----------u--", "tyytt",  0, 40, 3, 0, NAMED),
        ROW(GROUP_THREAD_ID,     "GroupThreadID",          "-----------u--", "tyytt",  0, 40, 3, 0, NAMED),
        ROW(GROUP_INDEX,         "GroupIndex",             "-----------u--", "tyytt",  0, 40, 1, 0, NAMED),
        ROW(GS_INSTANCE_ID,      "GSInstanceID",           "-------------u", "tyytt",  0, 50, 1, 0, NAMED),
        ROW(CONTROL_POINT_ID,    "OutputControlPointID",   "------------u-", "tyyty",  0, 50, 1, 0, NAMED),
        ROW(DOMAIN_LOCATION,     "DomainLocation",         "-----u--------", "ytttt",  0, 50, 3, 0, NAMED),
#undef ROW
        /* clang-format on */
};

#define RASTERIZER_BOUNDARIES \
    (1 << VS_OUT | 1 << POINT_IN | 1 << POINT_OUT | 1 << DS_OUT | 1 << GS_IN | 1 << GS_OUT | 1 << PS_IN)

/* Direct3D 9's names, under the compatibility flag. */
static const struct
{
    const char *old_name, *name;
    uint32_t boundaries;
} old_semantics[] = {
        {"POSITION", "SV_Position", RASTERIZER_BOUNDARIES},
        {"VPOS", "SV_Position", 1 << PS_IN},
        {"VFACE", "SV_IsFrontFace", 1 << PS_IN},
        {"COLOR", "SV_Target", 1 << PS_OUT},
        {"DEPTH", "SV_Depth", 1 << PS_OUT},
};

struct flattener
{
    struct abi_shader *shader;
    struct abi_signature *signature;
    enum boundary boundary;
    bool is_output;
    const struct abi_varying *parameter;
};

/* The name and index that the next leaf gets. */
struct semantic
{
    const char *name;
    uint32_t index;
    enum abi_system_value system_value;
    uint16_t group;
    bool opens_register, has_centroid_suffix;
};

static enum boundary find_boundary(enum abi_stage stage, enum abi_signature_kind kind)
{
    static const uint8_t boundaries[ABI_STAGE_COUNT][ABI_SIGNATURE_COUNT] = {
            [ABI_PIXEL] = {PS_IN, PS_OUT},
            [ABI_VERTEX] = {VS_IN, VS_OUT},
            [ABI_GEOMETRY] = {GS_IN, GS_OUT, GS_OUT, GS_SYSTEM},
            [ABI_HULL] = {POINT_IN, POINT_OUT, PATCH_OUT, HS_SYSTEM},
            [ABI_DOMAIN] = {POINT_IN, DS_OUT, PATCH_IN},
            [ABI_COMPUTE] = {CS_IN, CS_IN},
    };

    return boundaries[stage][kind];
}

static bool has_system_prefix(const char *semantic)
{
    return ascii_lower(semantic[0]) == 's' && ascii_lower(semantic[1]) == 'v' && semantic[2] == '_' && semantic[3];
}

static enum abi_system_value find_system_value(const char *semantic)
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
    static const char suffix[] = "_centroid";
    struct semantic semantic = {text, .group = (uint16_t)flattener->signature->elements.count};
    size_t full = strlen(text), length;

    if (full >= sizeof(suffix) && ascii_equal_nocase(text + full - strlen(suffix), suffix))
    {
        full -= strlen(suffix);
        semantic.has_centroid_suffix = true;
    }
    length = full;
    while (length && text[length - 1] >= '0' && text[length - 1] <= '9')
        --length;
    for (size_t i = length; i < full; ++i)
        semantic.index = semantic.index * 10 + (uint32_t)(text[i] - '0');
    if (text[length])
        semantic.name = arena_string(flattener->shader->arena, text, length);

    for (size_t i = 0; flattener->shader->flags & ABI_FLAG_COMPATIBLE && i < COUNT_OF(old_semantics); ++i)
    {
        if (old_semantics[i].boundaries & 1u << flattener->boundary
                && ascii_equal_nocase(semantic.name, old_semantics[i].old_name)
                && (!semantic.index || flattener->boundary == PS_OUT))
            semantic.name = old_semantics[i].name;
    }
    semantic.system_value = find_system_value(semantic.name);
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

static void check_type(const struct flattener *flattener, const struct abi_element *element)
{
    const struct system_value *info = &system_values[element->system_value];
    enum abi_scalar scalar = element->scalar;
    char verdict = info->types[abi_is_float(scalar) ? 0 : scalar == ABI_BOOL ? 3 : 1 + abi_is_unsigned(scalar)];
    diag_code code;

    /* What has a register of its own kind is not checked for its sign. */
    if (flattener->boundary != PS_OUT && element->passing >= ABI_PASS_SPECIAL && info->types[2] == 'y'
            && (!abi_is_float(scalar) || flattener->boundary == PS_IN) && scalar != ABI_BOOL)
        verdict = 'y';
    if (element->lanes > info->max_lanes && verdict != 't')
        verdict = info->types[4];
    code = verdict == 't' ? X_SEMANTIC_TYPE : X_BAD_SIGNATURE;
    if (element->system_value == ABI_SV_POSITION && element->lanes != 4)
        code = flattener->is_output ? X_POSITION_INCOMPLETE : X_BAD_SIGNATURE;
    else if (verdict == 'y')
        return;
    diag_error(flattener->shader->diagnostics, code == X_SEMANTIC_TYPE ? element->span : element->parameter_span, code,
            "'%s' is %s, but must be %s", element->semantic,
            abi_type_name(flattener->shader->arena, &abi_vector_types[scalar][element->lanes > 1 ? element->lanes : 0]),
            abi_type_name(flattener->shader->arena,
                    &abi_vector_types[info->types[0] == 'y' ? ABI_FLOAT : ABI_UINT]
                                     [info->max_lanes > 1 ? info->max_lanes : 0]));
}

static void set_passing(enum boundary boundary, struct abi_element *element)
{
    const struct system_value *info = &system_values[element->system_value];
    char use = info->uses[boundary];

    if (use == 'p')
    {
        element->content = element->system_value == ABI_SV_INSTANCE_ID ? ABI_CONTENT_NAMED : ABI_CONTENT_PLAIN;
        element->system_value = ABI_SV_NONE;
        return;
    }
    element->passing = (uint8_t)(strchr("pigsu", use) - "pigsu");
    element->content = boundary == GS_OUT && use == 'g' ? ABI_CONTENT_GENERATED : info->content;
}

bool abi_classify_element(const struct abi_shader *shader, enum abi_signature_kind kind, struct abi_element *element)
{
    enum boundary boundary = find_boundary(shader->profile->stage, kind);
    const struct system_value *info = &system_values[element->system_value];

    if (info->uses[boundary] == '-')
        return false;
    set_passing(boundary, element);
    return !element->system_value
            || (element->lanes <= info->max_lanes && element->index <= info->max_index
                    && info->types[abi_is_float(element->scalar) ? 0 : 2] == 'y');
}

static void classify(const struct flattener *flattener, struct abi_element *element)
{
    const struct system_value *info = &system_values[element->system_value];
    struct abi_shader *shader = flattener->shader;
    char use = info->uses[flattener->boundary];
    /* An input in a register of its own kind is refused only when it is read. */
    bool is_too_new = shader->profile->model < info->model && use != 'u';

    if (use == '-' || is_too_new || (!element->system_value && has_system_prefix(element->semantic)))
    {
        bool is_coverage = use == 's' && element->system_value == ABI_SV_COVERAGE;

        diag_error(shader->diagnostics, is_coverage ? element->parameter_span : element->span,
                is_coverage                                ? X_DUPLICATE_SEMANTIC
                        : flattener->boundary == GS_SYSTEM ? X_GEOMETRY_DECLARATION
                                                           : X_BAD_SEMANTIC,
                "'%s' is not an %s semantic of %s", element->semantic, flattener->is_output ? "output" : "input",
                shader->profile->name);
    }

    if (element->system_value && element->index > info->max_index)
        diag_error(shader->diagnostics, element->span, X_BAD_SEMANTIC, "'%s' has the index %u, but the highest is %u",
                element->semantic, element->index, info->max_index);
    set_passing(flattener->boundary, element);
    if (use != 'p')
        check_type(flattener, element);
}

static void add_leaf(const struct flattener *flattener, const struct abi_varying *varying, const struct abi_type *type,
        struct semantic *semantic, uint8_t rows)
{
    struct abi_shader *shader = flattener->shader;
    struct abi_element element = {
            .semantic = semantic->name,
            .index = semantic->index++,
            .span = varying->span,
            .parameter_span = flattener->parameter->span,
            .system_value = semantic->system_value,
            .scalar = type->scalar,
            .lanes = type->columns,
            .stream = (uint8_t)flattener->parameter->stream,
            .opens_register = semantic->opens_register,
            .has_centroid_suffix = semantic->has_centroid_suffix,
            .group = semantic->group,
            .is_row_major = varying->type->order == ABI_ROW_MAJOR,
            .rows = rows,
    };

    if (!abi_is_numeric(type) || type->scalar == ABI_DOUBLE)
        diag_error(shader->diagnostics, varying->span, abi_is_numeric(type) ? X_DOUBLE_VARYING : X_BAD_SEMANTIC,
                "'%s': %s cannot pass between stages", varying->name, abi_type_name(shader->arena, type));
    if (flattener->signature->elements.count >= MAX_ELEMENTS)
        diag_error(shader->diagnostics, varying->span, flattener->is_output ? X_TOO_MANY_OUTPUTS : X_TOO_MANY_INPUTS,
                "'%s' takes too many registers", varying->name);
    if (element.system_value == ABI_SV_IS_FRONT_FACE && shader->flags & ABI_FLAG_COMPATIBLE
            && abi_is_float(element.scalar))
        element.scalar = ABI_BOOL;
    if (varying->modifiers & ABI_SAMPLE && flattener->boundary == PS_IN && shader->profile->model < 41)
        diag_error(shader->diagnostics, element.parameter_span, X_SAMPLE_INTERPOLATION,
                "'%s' is interpolated per sample, which needs shader model 4.1", varying->name);
    semantic->opens_register = false;
    shader->uses_minimum_precision |= abi_is_minimum_precision(element.scalar);
    classify(flattener, &element);
    element.interpolation = choose_interpolation(&element, varying->modifiers);
    VECTOR_PUSH(shader->arena, flattener->signature->elements, element);
}

/* An outer semantic overrides those of the fields. Under a semantic, each array element and each struct starts a
 * register. */
static void flatten(const struct flattener *flattener, const struct abi_varying *varying, struct semantic *semantic)
{
    const struct abi_type *type = varying->type, *base = abi_without_arrays(type);
    struct semantic own;

    if (!semantic && varying->semantic)
    {
        own = split_semantic(flattener, varying->semantic);
        semantic = &own;
    }
    /* The objects in an input are uniforms, but keep their places among the leaves. */
    for (uint32_t i = 0; base->class == ABI_OBJECT && !flattener->is_output && i < type->leaf_count; ++i)
        VECTOR_PUSH(flattener->shader->arena, flattener->signature->elements,
                {.semantic = "", .passing = ABI_PASS_UNLISTED, .group = UINT16_MAX});
    if (base->class == ABI_OBJECT && !flattener->is_output)
        return;
    if (base->class != ABI_STRUCT)
    {
        if (!semantic)
            diag_error(flattener->shader->diagnostics, varying->span,
                    flattener->is_output ? X_OUTPUT_WITHOUT_SEMANTIC : X_INPUT_WITHOUT_SEMANTIC,
                    "the %s '%s' has no semantic", flattener->is_output ? "output" : "input", varying->name);
        for (uint32_t i = 0; i < type->leaf_count; ++i)
        {
            semantic->opens_register |= base != type;
            add_leaf(flattener, varying, abi_leaf_type(base, 0), semantic, base != type ? 1 : i ? 0 : type->leaf_count);
        }
        return;
    }

    for (uint32_t leaf = 0; leaf < type->leaf_count; leaf += base->leaf_count)
    {
        if (semantic)
            semantic->opens_register = true;
        for (const struct abi_field *field = base->fields; field != base->fields + base->count; ++field)
        {
            const struct abi_varying inner = {field->name->text, field->type, field->semantic,
                    (field->modifiers ? field->modifiers : varying->modifiers)
                            | (varying->modifiers & ABI_NOINTERPOLATION),
                    field->span, 0};

            flatten(flattener, &inner, semantic);
        }
    }
}

uint32_t abi_add_varying(struct abi_shader *shader, enum abi_signature_kind kind, const struct abi_varying *varying)
{
    const struct flattener flattener = {shader, &shader->signatures[kind], find_boundary(shader->profile->stage, kind),
            kind == ABI_OUTPUTS || (kind == ABI_PATCH_CONSTANTS && shader->profile->stage == ABI_HULL), varying};
    uint32_t first = flattener.signature->elements.count;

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
