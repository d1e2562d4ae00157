/* Freezes the interface: what is still live here gets a slot and counts as used. */

#include "abi/codes.h"
#include "abi/linkage.h"
#include "genir/passes.h"

struct abi_binding *gen_find_binding(const struct gen_module *module, const struct gen_function *function,
        gen_value path, enum abi_register_class class, uint32_t *element)
{
    const struct gen_instr *step = gen_instr_of(function, path);
    const struct gen_variable *variable = &module->variables.items[step->imm];
    uint32_t leaf = gen_path_leaf(function, path);
    struct abi_binding *binding = variable->storage == GEN_INSTANCES
            ? abi_member_binding(module->shader, variable->type->element, leaf, class, element)
            : abi_use_object(module->shader, variable->uniform, leaf, class, element);

    binding->is_indexed |= (step->flags & GEN_DYNAMIC) != 0;
    return binding;
}

struct abi_element *gen_find_element(
        const struct gen_module *module, const struct gen_function *function, gen_value path)
{
    const struct gen_variable *variable = &module->variables.items[gen_instr_of(function, path)->imm];
    const struct abi_type *type = variable->per_vertex ? variable->type->element : variable->type;

    return &module->shader->signatures[variable->signature]
                    .elements.items[variable->first_element + gen_path_leaf(function, path) % type->leaf_count];
}

struct recorder
{
    struct gen_module *module;
    const struct gen_function *function;
    enum abi_phase phase;
};

static struct abi_binding *use_object(const struct recorder *recorder, gen_value path, enum abi_register_class class)
{
    const struct abi_type *type = gen_instr_of(recorder->function, path)->path.type;
    uint32_t element;

    if (class == ABI_NO_REGISTER)
        class = abi_register_class(type);
    if (type->element)
        recorder->module->shader->uses_minimum_precision |= abi_is_minimum_precision(type->element->scalar);
    return gen_find_binding(recorder->module, recorder->function, path, class, &element);
}

/* Direct3D 9's intrinsics give the texture behind a sampler its dimension. */
static void use_sampler_texture(
        const struct recorder *recorder, const struct gen_instr *instr, enum abi_dimension dimension)
{
    struct abi_binding *binding = use_object(recorder, instr->many.src[GEN_TEX_RESOURCE], ABI_TEXTURE_REGISTER);

    for (const struct abi_binding *other = binding->uniform ? binding->uniform->bindings : NULL; other;
            other = other->next)
    {
        if (other->class == ABI_TEXTURE_REGISTER && other->is_sampled && other->dimension != dimension
                && other->leaf - other->array_index == binding->leaf - binding->array_index)
            diag_error(recorder->module->shader->diagnostics, binding->uniform->span, X_TEXTURE_PROFILE,
                    "'%s' is sampled as two kinds of texture", binding->uniform->name);
    }
    binding->dimension = dimension;
    binding->is_sampled = true;
}

static void use_texture(const struct recorder *recorder, const struct gen_instr *instr)
{
    gen_value resource = instr->many.src[GEN_TEX_RESOURCE], sampler = instr->many.src[GEN_TEX_SAMPLER];
    enum abi_dimension dimension = instr->imm >> GEN_TEX_DIMENSION_SHIFT;

    if (sampler)
        use_object(recorder, sampler, ABI_SAMPLER_REGISTER);
    if (dimension)
        use_sampler_texture(recorder, instr, dimension);
    else if (resource)
        use_object(recorder, resource, ABI_NO_REGISTER);
}

/* A dynamic index within a vertex may reach any element of its array. */
static void use_elements(
        const struct recorder *recorder, gen_value path, struct abi_element *element, unsigned int mask)
{
    const struct gen_function *function = recorder->function;
    const struct gen_instr *step = gen_instr_of(function, path), *parent;

    for (; step->op != GEN_OP_VARIABLE && step->flags & GEN_DYNAMIC; step = parent)
    {
        parent = gen_instr_of(function, step->path.parent);
        if (step->op != GEN_OP_ELEMENT || gen_instr_of(function, step->path.index)->op == GEN_OP_CONST
                || (parent->op == GEN_OP_VARIABLE && recorder->module->variables.items[parent->imm].per_vertex))
            continue;
        for (uint32_t leaf = 0; leaf < parent->path.type->leaf_count; leaf += step->path.type->leaf_count)
            use_elements(recorder, step->path.parent, element + leaf, mask);
        return;
    }
    element->used[recorder->phase] |= mask << element->first_lane;
}

static void use_memory(const struct recorder *recorder, gen_value path, unsigned int mask)
{
    const struct gen_instr *step = gen_instr_of(recorder->function, path);
    const struct gen_variable *variable = &recorder->module->variables.items[step->imm];
    struct abi_buffer *buffer;

    if (variable->storage == GEN_INPUT || variable->storage == GEN_OUTPUT)
        use_elements(recorder, path, gen_find_element(recorder->module, recorder->function, path), mask);
    if (variable->storage != GEN_UNIFORM)
        return;
    recorder->module->shader->uses_minimum_precision |= abi_is_minimum_precision(step->path.type->scalar);
    if (step->flags & GEN_IN_RESOURCE)
        return;
    variable->uniform->used = true;
    variable->uniform->is_indexed |= (step->flags & GEN_DYNAMIC) != 0;
    if ((buffer = variable->uniform->buffer)->is_template)
        use_object(recorder, gen_path_object(recorder->function, path),
                buffer->is_texture ? ABI_TEXTURE_REGISTER : ABI_BUFFER_REGISTER);
    else
        abi_use_buffer(recorder->module->shader, buffer);
}

static void use_stream(const struct recorder *recorder, const struct gen_instr *instr)
{
    const struct gen_variable *variable =
            &recorder->module->variables.items[gen_instr_of(recorder->function, instr->src[0])->imm];
    struct abi_stream *stream;

    if (variable->storage != GEN_OUTPUT)
        diag_error(recorder->module->shader->diagnostics, instr->span, X_GEOMETRY_DECLARATION,
                "'%s' is not a stream that the entry point was given", variable->name);
    stream = &recorder->module->shader->streams.items[variable->stream];
    stream->is_used = true;
    stream->is_emitted |= instr->op == GEN_OP_EMIT;
}

static void use_interface(const struct recorder *recorder, gen_value path)
{
    const struct gen_instr *step = gen_instr_of(recorder->function, path);
    struct abi_uniform *uniform = recorder->module->variables.items[step->imm].uniform;

    abi_use_interface(recorder->module->shader, uniform);
    uniform->is_indexed |= (step->flags & GEN_DYNAMIC) != 0;
}

void gen_record_usage(struct gen_module *module, enum abi_phase phase, const uint8_t *live)
{
    const struct recorder recorder = {module, module->entry_points[phase], phase};

    for (gen_ref ref = 1; ref < recorder.function->instrs.count; ++ref)
    {
        const struct gen_instr *instr = &recorder.function->instrs.items[ref];

        if (!live[ref] || instr->op < GEN_OP_ITEM)
            continue;
        if (gen_op_is(instr->op, GEN_TEXTURE))
            use_texture(&recorder, instr);
        else if (instr->op == GEN_OP_ITEM)
            use_object(&recorder, instr->path.parent, ABI_NO_REGISTER);
        else if (instr->op == GEN_OP_COUNTER)
            use_object(&recorder, instr->src[0], ABI_NO_REGISTER)->has_counter = true;
        else if (instr->op == GEN_OP_EMIT || instr->op == GEN_OP_CUT)
            use_stream(&recorder, instr);
        else if (instr->op == GEN_OP_CLASS_OF)
            use_interface(&recorder, instr->src[0]);
        else if (instr->op == GEN_OP_LOAD)
            use_memory(&recorder, instr->src[0], live[ref]);
        else if (instr->op == GEN_OP_STORE)
            use_memory(&recorder, instr->src[0], gen_defined_lanes(recorder.function, instr));
    }
}
