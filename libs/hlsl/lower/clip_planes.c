/* [clipplanes]: each plane adds a clip distance, its product with the position. */

#include "hlsl/lower/entry.h"

#define MAX_CLIP_PLANES 6

/* NULL unless the attribute is there and applies. */
static const struct attribute *find_clip_planes(struct hlsl_unit *unit, const struct function *entry)
{
    const struct attribute *attribute = find_attribute(entry, "clipplanes");
    unsigned int count = 0;

    if (!attribute || unit->shader->profile->stage != ABI_VERTEX)
        return NULL;
    for (const struct expr *plane = attribute->arguments; plane; plane = plane->next)
    {
        const struct expr *whole = plane;

        if (++count > MAX_CLIP_PLANES || !abi_types_match(plane->type, abi_vector_type(ABI_FLOAT, 4), false))
        {
            hlsl_warning(unit, attribute->span, X_BAD_ATTRIBUTE,
                    "[clipplanes] takes up to %u of float4, so this one is ignored", MAX_CLIP_PLANES);
            return NULL;
        }
        while (whole->kind == EXPR_FIELD || whole->kind == EXPR_INDEX || whole->kind == EXPR_CELLS)
            whole = whole->a;
        if (whole->kind != EXPR_VARIABLE || whole->variable->kind != VARIABLE_UNIFORM)
            hlsl_error(unit, plane->span, X_MISSING_ATTRIBUTE, "a clip plane must be a uniform or a part of one");
    }
    return count ? attribute : NULL;
}

/* The value of SV_Position within an output, or GEN_NONE. */
static gen_value load_position(struct lowerer *l, struct output output)
{
    const struct gen_variable *variable =
            &l->unit->module->variables.items[gen_instr_of(l->builder.function, output.target)->imm];
    const struct abi_element *elements = l->unit->shader->signatures[ABI_OUTPUTS].elements.items;
    const struct abi_type *type = path_type(l, output.temporary);

    for (uint32_t leaf = 0; leaf < type->leaf_count; ++leaf)
    {
        if (elements[variable->first_element + leaf].system_value == ABI_SV_POSITION)
            return gen_load(&l->builder, gen_leaf(&l->builder, output.temporary, type, leaf), GEN_FLOAT, 4);
    }
    return GEN_NONE;
}

void add_clip_distances(
        struct lowerer *l, const struct function *entry, const struct output *outputs, uint32_t output_count)
{
    const struct attribute *planes = find_clip_planes(l->unit, entry);
    const struct abi_signature *signature = &l->unit->shader->signatures[ABI_OUTPUTS];
    gen_value position = GEN_NONE, distances[MAX_CLIP_PLANES];
    uint32_t count = 0;

    if (!planes)
        return;
    for (uint32_t i = 0; i < signature->elements.count; ++i)
    {
        if (signature->elements.items[i].system_value == ABI_SV_CLIP_DISTANCE)
            hlsl_error(l->unit, signature->elements.items[i].span, X_INPUT_REDECLARED,
                    "a shader with [clipplanes] cannot have clip distances of its own");
    }
    for (uint32_t i = 0; !position && i < output_count; ++i)
        position = load_position(l, outputs[i]);
    if (!position)
        hlsl_error(l->unit, l->unit->shader->entry_span, X_OUTPUT_WITHOUT_SEMANTIC,
                "a shader with [clipplanes] needs the output SV_Position");

    for (const struct expr *plane = planes->arguments; plane; plane = plane->next)
        distances[count++] = gen_dot(&l->builder, position, lower_row(l, plane));
    for (uint32_t first = 0; first < count; first += 4)
    {
        const struct abi_type *type = abi_vector_type(ABI_FLOAT, min_u32(count - first, 4));
        const struct abi_varying varying = {
                "clipplanes", type, first ? "SV_ClipDistance1" : "SV_ClipDistance", 0, planes->span, 0};

        store_value(l, add_varying(l, GEN_OUTPUT, ABI_OUTPUTS, type, &varying, UINT32_MAX), type,
                one_row(gen_vector(&l->builder, distances + first, type->columns)));
    }
}
