/* The attributes of an entry point, which set up its stage. */

#include "hlsl/lower/lowerer.h"

/* Numbered as in the bytecode. */
enum
{
    OUTPUT_POINTS = 1,
    OUTPUT_LINES,
};

struct reader
{
    struct hlsl_unit *unit;
    const struct function *entry;
};

static const struct symbol *find_global(struct hlsl_unit *unit, const char *name)
{
    const struct scope *scope = &unit->global_scope;
    const struct symbol *symbol;

    for (const char *end; (end = strstr(name, "::")); name = end + 2)
    {
        if (!(symbol = find_member(scope, name_intern(unit->names, name, (size_t)(end - name))))
                || !(scope = members_of(symbol)))
            return NULL;
    }
    return find_member(scope, name_intern(unit->names, name, strlen(name)));
}

struct function *find_global_function(struct hlsl_unit *unit, const char *name)
{
    const struct symbol *symbol = find_global(unit, name);
    struct function *function;

    for (function = symbol && symbol->kind == SYMBOL_FUNCTION ? symbol->function : NULL; function && !function->body;)
        function = function->next_overload;
    return function;
}

bool hlsl_has_static(void *unit, const char *name)
{
    const struct symbol *symbol = find_global(unit, name);

    return symbol && symbol->kind == SYMBOL_VARIABLE;
}

const struct attribute *find_attribute(const struct function *function, const char *name)
{
    const struct attribute *attribute = function->attributes;

    while (attribute && strcmp(attribute->name->text, name) != 0)
        attribute = attribute->next;
    return attribute;
}

/* FXC ignores an attribute whose arguments are not of the right number and kind. */
static bool has_integers(const struct attribute *attribute, unsigned int count)
{
    const struct expr *argument = attribute->arguments;

    for (; argument && count && argument->type->class == ABI_SCALAR && !abi_is_float(argument->type->scalar); --count)
        argument = argument->next;
    return !argument && !count;
}

/* "count" is that of its integer arguments, or 0 if it takes a string. */
static const struct attribute *require(const struct reader *reader, const char *name, unsigned int count)
{
    const struct attribute *attribute = find_attribute(reader->entry, name);
    const struct abi_profile *profile = reader->unit->shader->profile;
    diag_code code = profile->stage == ABI_GEOMETRY ? X_GEOMETRY_DECLARATION : X_MISSING_ATTRIBUTE;

    if (!attribute && profile->stage == ABI_GEOMETRY)
        attribute = find_attribute(reader->entry, "MaxVertexCount");
    if (!attribute)
        hlsl_error(reader->unit, profile->stage == ABI_GEOMETRY || reader->entry->attributes ? reader->entry->span : 0,
                code, "'%s' needs the attribute [%s] to be compiled for %s", reader->entry->name->text, name,
                profile->name);
    if (count && !has_integers(attribute, count))
        hlsl_error(reader->unit, attribute->span, code, "[%s] takes %u integer argument(s)", name, count);
    return attribute;
}

static double read_number(const struct reader *reader, const struct attribute *attribute, unsigned int position,
        uint32_t low, uint32_t high, diag_code code)
{
    const struct expr *argument = attribute->arguments;
    double number;

    for (unsigned int i = 0; argument && i < position; ++i)
        argument = argument->next;
    if (argument && argument->kind == EXPR_VARIABLE && argument->variable->kind == VARIABLE_STATIC)
        argument = argument->variable->initialiser;
    if (!argument || !evaluate_number(reader->unit, argument, &number))
        hlsl_error(reader->unit, attribute->span, X_MISSING_ATTRIBUTE, "argument %u of [%s] must be a constant number",
                position + 1, attribute->name->text);
    if (!(number >= low && number <= high))
        hlsl_error(reader->unit, attribute->span, code, "argument %u of [%s] must be from %u to %u in %s", position + 1,
                attribute->name->text, low, high, reader->unit->shader->profile->name);
    return number;
}

static const char *read_string(const struct reader *reader, const struct attribute *attribute)
{
    if (!attribute->arguments || attribute->arguments->kind != EXPR_STRING)
        hlsl_error(reader->unit, attribute->span, X_MISSING_ATTRIBUTE, "[%s] takes a string", attribute->name->text);
    return attribute->arguments->text;
}

/* "choices" ends in NULL. The first is number 1. */
static uint32_t read_choice(const struct reader *reader, const char *name, const char *const *choices)
{
    const struct attribute *attribute = require(reader, name, 0);
    struct buffer list = {.arena = reader->unit->arena};

    for (uint32_t i = 0; choices[i]; ++i)
    {
        if (!strcmp(choices[i], read_string(reader, attribute)))
            return i + 1;
    }
    for (uint32_t i = 0; choices[i]; ++i)
        buffer_printf(&list, "%s\"%s\"", i ? ", " : "", choices[i]);
    hlsl_error(
            reader->unit, attribute->span, X_TESSELLATOR_SETTING, "[%s] takes one of %s", name, buffer_string(&list));
}

static void read_thread_group(const struct reader *reader)
{
    struct abi_shader *shader = reader->unit->shader;
    const struct attribute *attribute = require(reader, "numthreads", 3);
    uint32_t *size = shader->thread_group, limit = shader->profile->model < 50 ? 768 : 1024;

    for (unsigned int i = 0; i < 3; ++i)
        size[i] = (uint32_t)read_number(reader, attribute, i, 1,
                i < 2                                 ? limit
                        : shader->profile->model < 50 ? 1
                                                      : 64,
                X_THREAD_COUNT);
    if (size[0] * size[1] * size[2] > limit)
        hlsl_error(reader->unit, attribute->span, X_THREAD_COUNT, "the group has %u threads, but %s allows %u",
                size[0] * size[1] * size[2], shader->profile->name, limit);
}

static struct function *read_hull_attributes(const struct reader *reader)
{
    struct abi_shader *shader = reader->unit->shader;
    const struct attribute *attribute = find_attribute(reader->entry, "maxtessfactor");
    struct function *function;

    if (attribute && attribute->arguments && abi_is_float(attribute->arguments->type->scalar))
        shader->max_tess_factor = (float)read_number(reader, attribute, 0, 1, 64, X_TESSELLATOR_SETTING);
    shader->partitioning = read_choice(
            reader, "partitioning", (const char *[]){"integer", "pow2", "fractional_odd", "fractional_even", NULL});
    shader->output_primitive = read_choice(
            reader, "outputtopology", (const char *[]){"point", "line", "triangle_cw", "triangle_ccw", NULL});
    if (shader->output_primitive != OUTPUT_POINTS
            && (shader->output_primitive == OUTPUT_LINES) != (shader->domain == ABI_DOMAIN_ISOLINE))
        hlsl_error(reader->unit, reader->entry->span, X_TESSELLATOR_SETTING,
                "the domain \"isoline\" gives points or lines, and the others give points or triangles");
    shader->output_vertex_count =
            (uint32_t)read_number(reader, require(reader, "outputcontrolpoints", 1), 0, 0, 32, X_MISSING_ATTRIBUTE);
    attribute = require(reader, "patchconstantfunc", 0);
    if (!(function = find_global_function(reader->unit, read_string(reader, attribute))))
        hlsl_error(reader->unit, attribute->span, X_NO_ENTRY_POINT, "the patch constant function '%s' is not defined",
                read_string(reader, attribute));
    return function;
}

struct function *apply_entry_attributes(struct hlsl_unit *unit, const struct function *entry)
{
    const struct reader reader = {unit, entry};
    struct abi_shader *shader = unit->shader;
    enum abi_stage stage = shader->profile->stage;
    const struct attribute *attribute;

    if ((attribute = find_attribute(entry, "RootSignature")))
    {
        shader->root_signature = read_string(&reader, attribute);
        shader->root_signature_span = attribute->span;
    }
    shader->early_depth_stencil =
            stage == ABI_PIXEL && shader->profile->model >= 50 && find_attribute(entry, "earlydepthstencil");
    if (stage == ABI_COMPUTE)
        read_thread_group(&reader);
    if (stage == ABI_GEOMETRY)
    {
        shader->max_vertex_count = (uint32_t)read_number(
                &reader, require(&reader, "maxvertexcount", 1), 0, 1, 1024, X_GEOMETRY_DECLARATION);
        if ((attribute = find_attribute(entry, "instance")) && shader->profile->model < 50)
            hlsl_error(unit, entry->span, X_GEOMETRY_DECLARATION, "[instance] needs shader model 5.0, but this is %s",
                    shader->profile->name);
        if (attribute)
            shader->instance_count = (uint32_t)read_number(&reader, attribute, 0, 1, 32, X_GEOMETRY_DECLARATION);
    }
    if (stage == ABI_HULL || stage == ABI_DOMAIN)
        shader->domain = read_choice(&reader, "domain", (const char *[]){"isoline", "tri", "quad", NULL});
    return stage == ABI_HULL ? read_hull_attributes(&reader) : NULL;
}
