/* Wraps an entry point in a function without parameters, which initialises the statics, reads the inputs, makes the
 * call and writes the outputs. */

#include "hlsl/lower/lowerer.h"

/* In the bytecode, a patch of one control point is primitive 8. */
#define FIRST_PATCH_PRIMITIVE 8

struct output
{
    gen_value target, temporary;
};

struct wrapper
{
    struct lowerer *l;
    enum abi_phase phase;
    VECTOR(gen_value) operands;
    VECTOR(struct output) outputs;
};

static gen_value add_varying(struct lowerer *l, enum gen_storage storage, enum abi_signature_kind kind,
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

    if (shader->profile->stage != ABI_GEOMETRY
            || shader->stream_count == (shader->profile->model < 50 ? 1 : ABI_MAX_STREAMS))
        hlsl_error(l->unit, parameter->span, X_GEOMETRY_DECLARATION, "'%s' is one stream more than %s allows",
                varying.name, shader->profile->name);
    varying.type = parameter->type->element;
    varying.stream = shader->stream_count++;
    shader->stream_topologies[varying.stream] = topologies[parameter->type->object - ABI_POINT_STREAM];
    return add_varying(l, GEN_OUTPUT, ABI_OUTPUTS, varying.type, &varying, UINT32_MAX);
}

static void set_input_primitive(struct hlsl_unit *unit, const struct variable *parameter)
{
    static const uint8_t vertex_counts[] = {0, 1, 2, 3, 0, 0, 4, 6};
    uint32_t primitive = (parameter->modifiers & MODIFIER_PRIMITIVE) >> MODIFIER_PRIMITIVE_SHIFT,
             count = parameter->type->count;

    if (parameter->type->object == ABI_INPUT_PATCH)
        primitive = FIRST_PATCH_PRIMITIVE + count - 1;
    else if (!primitive)
        primitive = unit->shader->input_primitive;
    if (parameter->type->class != ABI_ARRAY || !primitive
            || (primitive < FIRST_PATCH_PRIMITIVE && count != vertex_counts[primitive]))
        hlsl_error(unit, parameter->span, X_GEOMETRY_DECLARATION,
                "'%s' must name its primitive, such as triangle, and be an array of that many vertices",
                parameter->name->text);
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
    varying.type = type->element;
    if (is_known
            && (type->element->leaf_count != shader->signatures[kind].elements.count
                    || type->count != (reads_outputs ? shader->output_vertex_count : shader->input_vertex_count)))
        hlsl_error(l->unit, parameter->span, X_BAD_SEMANTIC, "the patch '%s' differs from that of the hull shader",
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
    enum abi_system_value value;

    if (stage == ABI_VERTEX || stage == ABI_PIXEL || stage == ABI_COMPUTE)
        kind = ABI_INPUTS;
    else if (stage == ABI_GEOMETRY ? type->class == ABI_ARRAY || parameter->modifiers & MODIFIER_PRIMITIVE
                                   : type->object != ABI_NOT_OBJECT)
        return add_vertices(wrapper, parameter);
    else if (stage == ABI_DOMAIN
            && (value = varying.semantic ? abi_find_system_value(varying.semantic) : ABI_SV_NONE)
                    != ABI_SV_DOMAIN_LOCATION
            && value != ABI_SV_PRIMITIVE_ID)
        kind = ABI_PATCH_CONSTANTS;
    return add_varying(wrapper->l, GEN_INPUT, kind, type, &varying, UINT32_MAX);
}

static gen_value add_output(
        struct wrapper *wrapper, const struct abi_varying *varying, const struct variable *parameter)
{
    struct lowerer *l = wrapper->l;
    struct output output;

    output.target = add_varying(l, GEN_OUTPUT, wrapper->phase == ABI_PATCH_PHASE ? ABI_PATCH_CONSTANTS : ABI_OUTPUTS,
            varying->type, varying, UINT32_MAX);
    output.temporary = new_temporary(l, passed_type(varying->type), parameter);
    VECTOR_PUSH(l->unit->arena, wrapper->outputs, output);
    return output.temporary;
}

static gen_value add_uniform(struct lowerer *l, const struct variable *parameter)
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
            global->type->flags & ABI_HAS_NUMBERS ? global->name->text
                                                  : arena_printf(unit->arena, "$%s", global->name->text),
            unit->parameters_buffer, parameter->reservations);
    return variable_path(l, global);
}

static void pass_parameter(struct wrapper *wrapper, const struct variable *parameter)
{
    struct lowerer *l = wrapper->l;
    const struct abi_type *type = parameter->type;
    struct value value = {{0}};
    gen_value path;

    l->builder.span = parameter->span;
    if (abi_is_stream(type))
    {
        value = one_row(add_stream(l, parameter));
    }
    else if (parameter->modifiers & MODIFIER_IN)
    {
        path = parameter->modifiers & MODIFIER_UNIFORM || !(type->flags & ABI_HAS_NUMBERS)
                ? add_uniform(l, parameter)
                : add_input(wrapper, parameter);
        value = load_value(l, path, type);
    }
    if (parameter->modifiers & MODIFIER_OUT && !abi_is_stream(type))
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

        store_value(l, output.target, path_type(l, output.target),
                load_value(l, output.temporary, path_type(l, output.temporary)));
    }
}

void hlsl_lower(struct hlsl_unit *unit, const char *entry_point)
{
    struct function *entry = find_global_function(unit, entry_point), *patch;
    struct lowerer l = {.unit = unit};

    if (!entry)
        hlsl_error(unit, 0, X_NO_ENTRY_POINT, "the entry point '%s' is not defined", entry_point);
    request_function(&l, entry, 0);
    if ((patch = apply_entry_attributes(unit, entry)))
        request_function(&l, patch, 0);
    /* A static that nothing reads may still change another as it is initialised. */
    for (struct variable *variable = unit->globals; variable; variable = variable->next)
    {
        if (variable->kind == VARIABLE_STATIC && variable->initialiser
                && variable->initialiser->flags & EXPR_HAS_EFFECT)
            add_global(&l, variable);
    }
    lower_tasks(&l);

    wrap(&l, entry, ABI_MAIN_PHASE);
    if (patch)
        wrap(&l, patch, ABI_PATCH_PHASE);
    if (unit->shader->profile->stage == ABI_GEOMETRY && !unit->shader->input_primitive)
        hlsl_error(unit, entry->span, X_GEOMETRY_DECLARATION, "'%s' needs a parameter that takes its primitive",
                entry_point);
    abi_pack_signatures(unit->shader);
}
