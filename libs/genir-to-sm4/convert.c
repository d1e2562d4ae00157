#include "genir-to-sm4/machine.h"

/* Whether the node copies the lanes of a register from the input control point with the output's own number. */
static bool passes_through(const struct phase *phase, const struct node *node)
{
    const struct place *from = node->src[0].place, *to = node->result.place;
    const struct node *index;

    if (node->op != SM4_OP_MOV || node->controls || node->src[0].modifiers || !from)
        return false;
    if (!to)
        return from->file == SM4_OUTPUT_CONTROL_POINT_ID;
    if (from->file != SM4_INPUT || !from->relative[0] || from->index[0] || from->index[1] != to->index[0])
        return false;
    index = cell_at(phase, from->relative[0])->def;
    return index->op == SM4_OP_MOV && passes_through(phase, index)
            && !memcmp(node->src[0].lanes, node->result.lanes, node->result.count * sizeof(uint32_t));
}

/* A hull shader without a control point phase hands on its input. */
static bool can_omit_control_points(const struct phase *phase)
{
    const struct abi_shader *shader = phase->converter->shader;
    const struct abi_signature *inputs = &shader->signatures[ABI_INPUTS], *outputs = &shader->signatures[ABI_OUTPUTS];

    if (shader->drops_control_points)
        return false;
    if (shader->input_vertex_count != shader->output_vertex_count || inputs->elements.count != outputs->elements.count)
        return false;
    for (uint32_t i = 0; i < inputs->elements.count; ++i)
    {
        const struct abi_element *input = &inputs->elements.items[i], *output = &outputs->elements.items[i];

        if (input->reg != output->reg || abi_element_mask(input) != abi_element_mask(output))
            return false;
    }
    for (const struct node *node = phase->list->next; node != phase->list; node = node->next)
    {
        if (!node->src_count || !passes_through(phase, node))
            return false;
    }
    return true;
}

static void build_phase(struct phase *phase)
{
    select_instructions(phase);
    number_nodes(phase);
    tidy_branches(phase);
    number_nodes(phase);
    write_outputs_directly(phase);
    number_nodes(phase);
    merge_instructions(phase);
    allocate_registers(phase);
}

void sm4_from_genir(struct gen_module *module, uint8_t *const live[ABI_PHASE_COUNT], struct sm4_program *program)
{
    const struct abi_profile *profile = module->shader->profile;
    struct converter converter = {.module = module, .shader = module->shader, .program = program};
    unsigned int count = profile->stage == ABI_HULL ? ABI_PHASE_COUNT : 1;
    uint32_t size = 16 + module->shader->bindings.count;

    *program = (struct sm4_program){module->arena, profile->stage, profile->model / 10, profile->model % 10, {0}};
    converter.numbers = ARENA_ZEROED(module->arena, uint32_t, module->variables.count);
    for (unsigned int kind = 0; kind < count; ++kind)
    {
        converter.phases[kind] =
                (struct phase){&converter, module->arena, kind, module->entry_points[kind], .live = live[kind]};
        build_phase(&converter.phases[kind]);
        size += converter.phases[kind].node_count;
    }

    VECTOR_RESERVE(module->arena, program->instrs, size);
    emit_declarations(&converter);
    for (unsigned int kind = count > 1 && can_omit_control_points(converter.phases); kind < count; ++kind)
    {
        struct phase *phase = &converter.phases[kind];
        uint32_t temps = emit_phase_declarations(phase);

        emit_code(phase);
        if (phase->temp_count)
            program->instrs.items[temps].words[0] = phase->temp_count;
    }
}
