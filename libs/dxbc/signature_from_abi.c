#include "dxbc/from_abi.h"

static uint32_t precision_of(enum abi_scalar scalar)
{
    static const uint8_t precisions[ABI_SCALAR_COUNT] = {
            [ABI_MIN16FLOAT] = 1, [ABI_MIN10FLOAT] = 2, [ABI_MIN12INT] = 4, [ABI_MIN16INT] = 4, [ABI_MIN16UINT] = 5};

    return precisions[scalar];
}

static uint32_t component_type(enum abi_scalar scalar)
{
    if (abi_is_float(scalar))
        return DXBC_COMPONENT_FLOAT;
    return abi_is_unsigned(scalar) || scalar == ABI_BOOL ? DXBC_COMPONENT_UINT : DXBC_COMPONENT_INT;
}

static void add_elements(
        struct abi_shader *shader, enum abi_signature_kind kind, bool is_output, struct dxbc_signature *signature)
{
    const struct abi_element **order = abi_elements_in_order(shader, kind);

    for (uint32_t i = 0; i < shader->signatures[kind].elements.count; ++i)
    {
        const struct abi_element *element = order[i];
        struct dxbc_element *listed = &signature->elements[signature->count];
        uint8_t used = kind == ABI_OUTPUTS ? element->used[ABI_MAIN_PHASE]
                                           : element->used[ABI_MAIN_PHASE] | element->used[ABI_PATCH_PHASE];

        if (shader->passes_control_points && kind <= ABI_OUTPUTS)
            used = abi_element_mask(element);
        if (element->passing == ABI_PASS_UNLISTED
                || (is_output && shader->streams.count && !shader->streams.items[element->stream].is_emitted))
            continue;
        if (i && abi_is_same_signal(order[i - 1], element))
        {
            listed[-1].mask |= abi_element_mask(element);
            listed[-1].usage = is_output ? listed[-1].usage & ~used : listed[-1].usage | used;
            continue;
        }
        *listed = (struct dxbc_element){element->semantic, element->index, abi_signature_name(shader, element),
                component_type(element->scalar), element->reg, abi_element_mask(element),
                is_output ? 0xf & ~used : used, element->stream, precision_of(element->scalar)};
        ++signature->count;
    }
}

void dxbc_signature_from_abi(struct abi_shader *shader, enum dxbc_signature_kind kind, struct dxbc_signature *signature)
{
    static const uint32_t tags[][2] = {{DXBC_ISGN, DXBC_ISG1}, {DXBC_OSGN, DXBC_OSG1}, {DXBC_PCSG, DXBC_PSG1}};
    enum abi_signature_kind source = kind == DXBC_INPUTS ? ABI_INPUTS
            : kind == DXBC_OUTPUTS                       ? ABI_OUTPUTS
                                                         : ABI_PATCH_CONSTANTS;
    enum abi_stage stage = shader->profile->stage;

    signature->count = 0;
    signature->elements = ARENA_ARRAY(shader->arena, struct dxbc_element,
            shader->signatures[source].elements.count + shader->signatures[ABI_SYSTEM_INPUTS].elements.count);
    add_elements(
            shader, source, kind == DXBC_OUTPUTS || (kind == DXBC_PATCH_CONSTANTS && stage == ABI_HULL), signature);
    if (kind == DXBC_INPUTS)
        add_elements(shader, ABI_SYSTEM_INPUTS, false, signature);

    signature->tag = tags[kind][shader->uses_minimum_precision];
    if (signature->tag == DXBC_OSGN && stage == ABI_GEOMETRY && shader->profile->model >= 50)
        signature->tag = DXBC_OSG5;
}
