/* Wraps an entry point in a function without parameters, which initialises the statics, reads the inputs, makes the
 * call and writes the outputs. */

#include "hlsl/lower/entry.h"

/* In the bytecode, a patch of one control point is primitive 8. */
#define FIRST_PATCH_PRIMITIVE 8

struct wrapper
{
    struct lowerer *l;
    enum abi_phase phase;
    VECTOR(gen_value) operands;
    VECTOR(struct output) outputs;
};

gen_value add_varying(struct lowerer *l, enum gen_storage storage, enum abi_signature_kind kind,
        const struct abi_type *type, const struct abi_varying *varying, uint32_t first_element)
{
    uint32_t index = gen_add_variable(l->unit->module, storage, type, varying->name, varying->span);
    struct gen_variable *variable = &l->unit->module->variables.items[index];

    variable->signature = kind;
    variable->stream = (uint8_t)varying->stream;
    variable->per_vertex = storage == GEN_INPUT && type != varying->type;
    variable->first_element =
            first_element == UINT32_MAX ? abi_add_varying(l->unit->shader, kind, varying) : first_element;
    return gen_variable(&l->builder, index);
}

static struct abi_varying varying_of(const struct variable *parameter)
{
    return (struct abi_varying){parameter->name->text, parameter->type, parameter->semantic,
            parameter->modifiers & MODIFIER_INTERPOLATION, parameter->span, 0};
}

static gen_value add_stream(struct lowerer *l, const struct variable *parameter)
{
    /* The bytecode's point list, line strip and triangle strip. */
    static const uint8_t topologies[] = {1, 3, 5};
    struct abi_shader *shader = l->unit->shader;
    struct abi_varying varying = varying_of(parameter);

    if (shader->profile->stage != ABI_GEOMETRY || !(parameter->modifiers & MODIFIER_IN)
            || !(parameter->modifiers & MODIFIER_OUT))
        hlsl_error(l->unit, parameter->span, X_GEOMETRY_DECLARATION,
                "the stream '%s' must be an inout parameter of a geometry shader", varying.name);
    if (shader->streams.count > UINT8_MAX)
        hlsl_error(l->unit, parameter->span, X_TOO_MANY_STREAMS, "'%s' is one stream too many", varying.name);
    varying.semantic = NULL;
    varying.type = parameter->type->element;
    varying.stream = shader->streams.count;
    VECTOR_PUSH(shader->arena, shader->streams,
            {.span = parameter->span, .topology = topologies[parameter->type->object - ABI_POINT_STREAM]});
    return add_varying(l, GEN_OUTPUT, ABI_OUTPUTS, varying.type, &varying, UINT32_MAX);
}

static void set_input_primitive(struct hlsl_unit *unit, const struct variable *parameter)
{
    static const uint8_t vertex_counts[] = {0, 1, 2, 3, 0, 0, 4, 6};
    uint32_t primitive = (parameter->modifiers & MODIFIER_PRIMITIVE) >> MODIFIER_PRIMITIVE_SHIFT,
             count = parameter->type->class == ABI_ARRAY ? parameter->type->count : 0;
    const char *name = parameter->name->text;

    if (!primitive && parameter->type->object != ABI_INPUT_PATCH && !(primitive = unit->shader->input_primitive))
        hlsl_error(
                unit, parameter->span, X_GEOMETRY_DECLARATION, "'%s' must name its primitive, such as triangle", name);
    if (primitive >= FIRST_PATCH_PRIMITIVE)
        primitive = FIRST_PATCH_PRIMITIVE + count - 1;
    else if (primitive && count != vertex_counts[primitive])
        hlsl_error(unit, parameter->span, X_VERTEX_COUNT, "'%s' must be an array of the %u vertices of its primitive",
                name, vertex_counts[primitive]);
    if (parameter->type->object == ABI_INPUT_PATCH)
        primitive = FIRST_PATCH_PRIMITIVE + count - 1;
    if (unit->shader->input_primitive && unit->shader->input_primitive != primitive)
        hlsl_error(unit, parameter->span, X_GEOMETRY_DECLARATION, "'%s' names another primitive than the input before",
                name);
    unit->shader->input_primitive = primitive;
}

static gen_value add_vertices(struct wrapper *wrapper, const struct variable *parameter)
{
    struct lowerer *l = wrapper->l;
    struct abi_shader *shader = l->unit->shader;
    const struct abi_type *type = parameter->type;
    struct abi_varying varying = varying_of(parameter);
    bool reads_outputs = shader->profile->stage == ABI_HULL && type->object == ABI_OUTPUT_PATCH;
    bool is_known = reads_outputs || (wrapper->phase == ABI_PATCH_PHASE && shader->input_vertex_count);
    enum abi_signature_kind kind = reads_outputs ? ABI_OUTPUTS : ABI_INPUTS;

    if (shader->profile->stage == ABI_GEOMETRY)
        set_input_primitive(l->unit, parameter);
    if (type->object == ABI_INPUT_PATCH && (shader->profile->stage == ABI_DOMAIN || shader->profile->model < 50))
        hlsl_error(l->unit, parameter->span, X_MISPLACED_PATCH, "'%s' is an InputPatch, which %s does not take",
                varying.name, shader->profile->name);
    varying.type = type->element;
    if (varying.type->class == ABI_STRUCT && varying.type->count && varying.type->fields->semantic)
        varying.semantic = NULL;
    if (is_known
            && (type->element->leaf_count != shader->signatures[kind].elements.count
                    || type->count != (reads_outputs ? shader->output_vertex_count : shader->input_vertex_count)))
        hlsl_error(l->unit, parameter->span, X_PATCH_MISMATCH, "the patch '%s' differs from that of the hull shader",
                varying.name);
    if (!reads_outputs)
        shader->input_vertex_count = type->count;
    return add_varying(l, GEN_INPUT, kind, type, &varying, is_known ? 0 : UINT32_MAX);
}

static gen_value add_input(struct wrapper *wrapper, const struct variable *parameter)
{
    enum abi_stage stage = wrapper->l->unit->shader->profile->stage;
    const struct abi_type *type = parameter->type;
    struct abi_varying varying = varying_of(parameter);
    enum abi_signature_kind kind = ABI_SYSTEM_INPUTS;

    if (stage != ABI_GEOMETRY && parameter->modifiers & MODIFIER_PRIMITIVE)
        hlsl_error(wrapper->l->unit, parameter->span, X_GEOMETRY_DECLARATION,
                "'%s' names a primitive, which only a geometry shader takes", varying.name);
    if ((stage == ABI_VERTEX || stage == ABI_PIXEL || stage == ABI_COMPUTE)
            && (type->object == ABI_INPUT_PATCH || type->object == ABI_OUTPUT_PATCH))
        hlsl_error(wrapper->l->unit, parameter->span, X_MISPLACED_PATCH, "'%s' is a patch, which %s does not take",
                varying.name, wrapper->l->unit->shader->profile->name);
    if (stage == ABI_VERTEX || stage == ABI_PIXEL || stage == ABI_COMPUTE)
        kind = ABI_INPUTS;
    else if (stage == ABI_GEOMETRY ? type->class == ABI_ARRAY || parameter->modifiers & MODIFIER_PRIMITIVE
                                   : type->object != ABI_NOT_OBJECT)
        return add_vertices(wrapper, parameter);
    else if (stage == ABI_DOMAIN)
        kind = ABI_PATCH_CONSTANTS;
    return add_varying(wrapper->l, GEN_INPUT, kind, type, &varying, UINT32_MAX);
}

static gen_value add_output(
        struct wrapper *wrapper, const struct abi_varying *varying, const struct variable *parameter)
{
    struct lowerer *l = wrapper->l;
    enum abi_stage stage = l->unit->shader->profile->stage;
    struct output output;

    if (stage == ABI_GEOMETRY || stage == ABI_COMPUTE)
        hlsl_error(l->unit, varying->span, X_PATH_WITHOUT_RETURN, "%s has no outputs other than %s",
                l->unit->shader->profile->name, stage == ABI_GEOMETRY ? "streams" : "UAVs");
    if (stage == ABI_HULL && parameter && wrapper->phase == ABI_MAIN_PHASE)
        hlsl_error(l->unit, varying->span, X_RECURSION,
                "a hull shader must return its control point, so '%s' cannot be an output", varying->name);
    output.target = add_varying(l, GEN_OUTPUT, wrapper->phase == ABI_PATCH_PHASE ? ABI_PATCH_CONSTANTS : ABI_OUTPUTS,
            varying->type, varying, UINT32_MAX);
    output.temporary = new_temporary(l, passed_type(varying->type), parameter);
    VECTOR_PUSH(l->unit->arena, wrapper->outputs, output);
    return output.temporary;
}

static gen_value add_uniform(struct lowerer *l, const struct variable *parameter, struct abi_buffer *buffer)
{
    struct hlsl_unit *unit = l->unit;
    struct variable *global = ARENA_NEW(unit->arena, struct variable);

    *global = (struct variable){.name = parameter->name,
            .type = parameter->type,
            .span = parameter->span,
            .kind = VARIABLE_UNIFORM,
            .initialiser = parameter->initialiser,
            .next = unit->globals};
    unit->globals = global;
    declare_uniform(unit, global,
            global->type->flags & ABI_HAS_NUMBERS || abi_without_arrays(global->type)->object == ABI_INTERFACE
                    ? global->name->text
                    : arena_printf(unit->arena, "$%s", global->name->text),
            buffer, parameter->reservations);
    return variable_path(l, global);
}

/* Of an input that holds objects as well as numbers, the objects are uniforms. */
static struct value add_mixed_input(struct wrapper *wrapper, const struct variable *parameter)
{
    struct lowerer *l = wrapper->l;
    const struct abi_type *type = parameter->type;
    struct component *inputs = ARENA_ARRAY(l->unit->arena, struct component, (size_t)2 * type->component_count);
    struct component *uniforms = split_value(l, one_row(add_input(wrapper, parameter)), type, inputs);
    struct abi_buffer *unread = abi_add_buffer(l->unit->shader, "", 0);

    unread->is_implicit = true;
    split_value(l, one_row(add_uniform(l, parameter, unread)), type, uniforms);
    for (uint32_t i = 0; i < type->component_count; ++i)
    {
        if (inputs[i].type->class == ABI_OBJECT)
            inputs[i] = uniforms[i];
    }
    return assemble(l, type, inputs, GEN_NONE);
}

static bool holds_only_objects(const struct abi_type *type)
{
    return (type->flags & (ABI_HAS_NUMBERS | ABI_HAS_OBJECTS)) == ABI_HAS_OBJECTS;
}

static struct value read_parameter(struct wrapper *wrapper, const struct variable *parameter)
{
    struct lowerer *l = wrapper->l;
    const struct abi_type *type = parameter->type;

    if (parameter->modifiers & MODIFIER_UNIFORM && wrapper->phase == ABI_PATCH_PHASE)
        hlsl_error(l->unit, parameter->span, X_BAD_SEMANTIC,
                "'%s' is uniform, which no parameter of a patch constant function can be", parameter->name->text);
    if (parameter->modifiers & MODIFIER_UNIFORM || holds_only_objects(type))
        return load_value(l, add_uniform(l, parameter, l->unit->parameters_buffer), type);
    return type->flags & ABI_HAS_OBJECTS ? add_mixed_input(wrapper, parameter)
                                         : load_value(l, add_input(wrapper, parameter), type);
}

static void pass_parameter(struct wrapper *wrapper, const struct variable *parameter)
{
    struct lowerer *l = wrapper->l;
    const struct abi_type *type = parameter->type;
    bool is_output = parameter->modifiers & MODIFIER_OUT;
    struct value value = {{0}};
    gen_value path;

    l->builder.span = parameter->span;
    if (abi_is_stream(type))
    {
        value = one_row(add_stream(l, parameter));
    }
    else if (is_output && holds_only_objects(type))
    {
        /* FXC takes a lone stream within an array or, in model 5, a struct. */
        if (type->leaf_count != 1 || !abi_is_stream(abi_leaf_type(type, 0))
                || (l->unit->shader->profile->model < 50 && abi_without_arrays(type)->class == ABI_STRUCT))
            hlsl_error(l->unit, parameter->span, X_BAD_SEMANTIC, "'%s' holds objects, so it cannot be an output",
                    parameter->name->text);
        value = one_row(new_temporary(l, type, parameter));
    }
    else if (parameter->modifiers & MODIFIER_IN)
    {
        value = read_parameter(wrapper, parameter);
    }
    if (is_output && !holds_only_objects(type))
    {
        struct abi_varying varying = varying_of(parameter);

        path = add_output(wrapper, &varying, parameter);
        if (parameter->modifiers & MODIFIER_IN)
            store_value(l, path, passed_type(type), value);
        value = one_row(path);
    }
    for (unsigned int row = 0; row < (is_passed_by_path(parameter) ? 1 : row_count(type)); ++row)
        VECTOR_PUSH(l->unit->arena, wrapper->operands, value.rows[row]);
}

/* A hull shader that returns nothing hands on its input patch, or with a count of 0 drops it. */
static void pass_control_points_through(struct hlsl_unit *unit, const struct function *entry)
{
    struct abi_shader *shader = unit->shader;
    struct abi_signature *inputs = &shader->signatures[ABI_INPUTS];

    if (!shader->input_vertex_count)
        hlsl_error(unit, entry->span, X_PASS_THROUGH, "'%s' returns nothing, so it needs an InputPatch to hand on",
                entry->name->text);
    if (shader->output_vertex_count && shader->output_vertex_count != shader->input_vertex_count)
        hlsl_error(unit, entry->span, X_PASS_THROUGH,
                "'%s' returns nothing, so [outputcontrolpoints] must be 0 or the %u of its InputPatch",
                entry->name->text, shader->input_vertex_count);
    shader->drops_control_points = !shader->output_vertex_count;
    shader->passes_control_points = !shader->drops_control_points;
    shader->output_vertex_count = shader->input_vertex_count;
    for (uint32_t i = 0; shader->passes_control_points && i < inputs->elements.count; ++i)
        VECTOR_PUSH(unit->arena, shader->signatures[ABI_OUTPUTS].elements, inputs->elements.items[i]);
}

/* The declaration of the limit is only a hint: the shader must keep to it. */
static void limit_tess_factors(struct lowerer *l, struct output output)
{
    const struct abi_shader *shader = l->unit->shader;
    const struct abi_type *type = path_type(l, output.target);
    uint32_t first = l->unit->module->variables.items[gen_at(&l->builder, output.target)->imm].first_element;

    for (uint32_t leaf = 0; leaf < type->leaf_count; ++leaf)
    {
        enum abi_system_value value = shader->signatures[ABI_PATCH_CONSTANTS].elements.items[first + leaf].system_value;
        gen_value path = gen_leaf(&l->builder, output.temporary, path_type(l, output.temporary), leaf);

        if (value == ABI_SV_TESS_FACTOR || value == ABI_SV_INSIDE_TESS_FACTOR)
            gen_store(&l->builder, path, 1,
                    gen_with(&l->builder, GEN_OP_FMIN, gen_load(&l->builder, path, GEN_FLOAT, 1),
                            shader->max_tess_factor));
    }
}

static void wrap(struct lowerer *l, struct function *function, enum abi_phase phase)
{
    struct wrapper wrapper = {.l = l, .phase = phase};
    struct gen_module *module = l->unit->module;

    begin_lowering(l, gen_add_function(module, function->name->text), 31);
    module->entry_points[phase] = l->builder.function;
    for (const struct variable *variable = l->unit->globals; variable; variable = variable->next)
    {
        if (variable->initialiser_index)
            gen_build(&l->builder, GEN_OP_CALL, GEN_VOID, 0, variable->initialiser_index - 1, NULL, 0);
    }

    l->builder.span = function->span;
    if (function->return_type->class != ABI_VOID)
    {
        const struct abi_varying result = {function->name->text, function->return_type, function->semantic,
                function->modifiers & MODIFIER_INTERPOLATION, function->span, 0};

        VECTOR_PUSH(module->arena, wrapper.operands, add_output(&wrapper, &result, NULL));
    }
    for (const struct variable *parameter = function->parameters; parameter; parameter = parameter->next)
        pass_parameter(&wrapper, parameter);
    l->builder.span = function->span;
    gen_build(
            &l->builder, GEN_OP_CALL, GEN_VOID, 0, function->index - 1, wrapper.operands.items, wrapper.operands.count);
    for (uint32_t i = 0; i < wrapper.outputs.count; ++i)
    {
        struct output output = wrapper.outputs.items[i];

        if (phase == ABI_PATCH_PHASE && module->shader->max_tess_factor != 0)
            limit_tess_factors(l, output);
        store_value(l, output.target, path_type(l, output.target),
                load_value(l, output.temporary, path_type(l, output.temporary)));
    }
    add_clip_distances(l, function, wrapper.outputs.items, wrapper.outputs.count);
}

void hlsl_lower(struct hlsl_unit *unit, const char *entry_point)
{
    struct function *entry = find_global_function(unit, entry_point), *patch;
    struct lowerer l = {.unit = unit};

    if (!entry)
        hlsl_error(unit, 0, X_NO_ENTRY_POINT, "the entry point '%s' is not defined", entry_point);
    unit->shader->entry_span = entry->span;
    request_function(&l, entry, 0);
    if ((patch = apply_entry_attributes(unit, entry)))
        request_function(&l, patch, 0);
    if (patch == entry)
        hlsl_error(unit, entry->span, X_NOT_IN_PROFILE, "'%s' cannot be its own patch constant function", entry_point);
    /* A static that nothing reads may still change another as it is initialised. */
    for (struct variable *variable = unit->globals; variable; variable = variable->next)
    {
        if (variable->kind == VARIABLE_STATIC && variable->initialiser
                && variable->initialiser->flags & EXPR_HAS_EFFECT)
            add_global(&l, variable);
    }
    lower_tasks(&l);

    wrap(&l, entry, ABI_MAIN_PHASE);
    if (patch && entry->return_type->class == ABI_VOID && !unit->shader->signatures[ABI_OUTPUTS].elements.count)
        pass_control_points_through(unit, entry);
    if (patch)
        wrap(&l, patch, ABI_PATCH_PHASE);
    if (unit->shader->profile->stage == ABI_GEOMETRY && !unit->shader->input_primitive)
        hlsl_error(unit, entry->span, X_GEOMETRY_DECLARATION, "'%s' needs a parameter that takes its primitive",
                entry_point);
    abi_pack_signatures(unit->shader);
}
