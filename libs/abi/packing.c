/* Places signature elements in registers as FXC does, since applications pair our shaders with its. */

#include "abi/codes.h"
#include "abi/shader.h"

#define MAX_REGISTERS 32

struct reg
{
    uint8_t taken, interpolation, content;
    bool has_factor;
};

struct packer
{
    struct abi_shader *shader;
    enum abi_signature_kind kind;
    struct reg regs[MAX_REGISTERS];
    uint32_t count, limit;
};

static bool can_share(const struct packer *packer, const struct reg *reg, const struct abi_element *element)
{
    if (reg->taken + element->lanes > 4)
        return false;
    if (packer->kind == ABI_PATCH_CONSTANTS)
        return element->content != ABI_CONTENT_FACTOR || !reg->has_factor;
    if (reg->interpolation != element->interpolation)
        return false;
    if (element->content == ABI_CONTENT_NAMED)
        return reg->content != ABI_CONTENT_DISTANCE;
    return reg->content == element->content;
}

static uint32_t open_registers(struct packer *packer, const struct abi_element *element)
{
    bool is_input = packer->kind == ABI_INPUTS;

    if (packer->count + element->rows > packer->limit)
        diag_error(packer->shader->diagnostics, 0, is_input ? X_TOO_MANY_INPUTS : X_TOO_MANY_OUTPUTS,
                "'%s%u' does not fit in the %u %s registers of %s", element->semantic, element->index, packer->limit,
                is_input ? "input" : "output", packer->shader->profile->name);
    for (unsigned int row = 0; row < element->rows; ++row)
        packer->regs[packer->count++] = (struct reg){.interpolation = element->interpolation};
    return packer->count - element->rows;
}

/* The first lane that is free in all the registers from "first" on that the element needs, or 4. */
static uint8_t free_lane(const struct packer *packer, uint32_t first, const struct abi_element *element)
{
    uint32_t lane = 0;

    for (const struct reg *reg = packer->regs + first; reg != packer->regs + first + element->rows; ++reg)
        lane = max_u32(lane, can_share(packer, reg, element) ? reg->taken : 4);
    return (uint8_t)lane;
}

/* Takes the emptiest registers that have room. The vectors of a matrix go into the same lanes of successive ones. */
static void place(struct packer *packer, struct abi_element *element, bool shares)
{
    uint32_t first = 0;
    uint8_t lane = 4;

    for (uint32_t i = 0; shares && i + element->rows <= packer->count; ++i)
    {
        uint8_t found = free_lane(packer, i, element);

        if (found < lane)
            lane = found, first = i;
    }
    if (lane == 4)
        lane = 0, first = open_registers(packer, element);
    for (unsigned int row = 0; row < element->rows; ++row)
    {
        struct reg *reg = &packer->regs[first + row];

        element[row].reg = first + row;
        element[row].first_lane = lane;
        reg->taken = lane + element->lanes;
        reg->content = element->content;
        reg->has_factor |= element->content == ABI_CONTENT_FACTOR;
    }
}

static const struct abi_element *find_twin(const struct abi_element *first, const struct abi_element *element)
{
    for (; first != element; ++first)
    {
        if (first->index == element->index && first->stream == element->stream
                && ascii_equal_nocase(first->semantic, element->semantic))
            return first;
    }
    return NULL;
}

static uint32_t register_limit(const struct abi_profile *profile, enum abi_signature_kind kind)
{
    bool is_narrow = profile->stage == ABI_VERTEX || (profile->stage == ABI_GEOMETRY && kind == ABI_INPUTS);

    return profile->model == 40 && is_narrow ? 16 : MAX_REGISTERS;
}

static bool is_output(const struct packer *packer)
{
    return packer->kind == ABI_OUTPUTS
            || (packer->kind == ABI_PATCH_CONSTANTS && packer->shader->profile->stage == ABI_HULL);
}

/* Two outputs with one semantic become one signal, if they are spelt alike in two places and lie side by side. */
static void join_outputs(struct packer *packer, const struct abi_element *twin, struct abi_element *element)
{
    if (!element->system_value && element->rows == 1)
        place(packer, element, !element->opens_register);
    if (element->system_value || element->rows != 1 || element->reg != twin->reg || element->span == twin->span
            || strcmp(element->semantic, twin->semantic) != 0 || element->first_lane != twin->first_lane + twin->lanes)
        diag_error(packer->shader->diagnostics, element->span,
                element->system_value ? X_DUPLICATE_SYSTEM_VALUE : X_DUPLICATE_SEMANTIC,
                "two outputs have the semantic '%s%u'", element->semantic, element->index);
    diag_warning(packer->shader->diagnostics, element->span, X_SEMANTIC_REPEATED,
            "two outputs have the semantic '%s%u', and become one", element->semantic, element->index);
    element->group = twin->group;
}

/* Two inputs may name one signal, which is listed once. */
static void join_twins(const struct packer *packer, const struct abi_element *twin, struct abi_element *element)
{
    struct abi_shader *shader = packer->shader;

    if (element->passing < ABI_PASS_SPECIAL
            && (element->lanes != twin->lanes || element->rows != twin->rows
                    || element->is_row_major != twin->is_row_major || element->interpolation != twin->interpolation
                    || abi_is_float(element->scalar) != abi_is_float(twin->scalar)))
        diag_error(shader->diagnostics, element->span,
                element->system_value ? X_DUPLICATE_SYSTEM_VALUE : X_INPUT_REDECLARED,
                "two inputs with the semantic '%s%u' differ in type or interpolation", element->semantic,
                element->index);
    element->reg = twin->reg;
    element->first_lane = twin->first_lane;
    element->group = twin->group;
}

static void pack(struct abi_shader *shader, enum abi_signature_kind kind)
{
    struct abi_element *elements = shader->signatures[kind].elements.items;
    bool packs = shader->profile->stage != ABI_VERTEX || kind != ABI_INPUTS;
    struct packer packer = {.shader = shader, .kind = kind, .limit = register_limit(shader->profile, kind)};
    uint32_t first_generated = MAX_REGISTERS;

    for (uint32_t i = 0; i < shader->signatures[kind].elements.count; ++i)
    {
        struct abi_element *element = &elements[i];
        const struct abi_element *twin = element->lanes ? find_twin(elements, element) : NULL;

        if (i && element->stream != element[-1].stream)
            packer.count = 0;
        if (twin && is_output(&packer))
        {
            join_outputs(&packer, twin, element);
        }
        else if (twin)
        {
            join_twins(&packer, twin, element);
        }
        else if (element->passing >= ABI_PASS_SPECIAL)
        {
            element->reg = UINT32_MAX;
        }
        else if (element->system_value == ABI_SV_TARGET)
        {
            element->reg = element->index;
        }
        else if (element->rows)
        {
            place(&packer, element, packs && !element->opens_register);
            if (element->content == ABI_CONTENT_GENERATED)
                first_generated = min_u32(first_generated, element->reg);
            else if (element->reg >= first_generated && shader->profile->stage == ABI_PIXEL)
                diag_error(shader->diagnostics, element->parameter_span, X_BAD_SIGNATURE,
                        "the input '%s' must come before the values that the pipeline generates", element->semantic);
        }
    }
}

/* The order of the values that have registers of their own kinds. */
static const uint8_t special_ranks[ABI_SV_COUNT] = {[ABI_SV_COVERAGE] = 1,
        [ABI_SV_DEPTH] = 2,
        [ABI_SV_DEPTH_GREATER_EQUAL] = 3,
        [ABI_SV_DEPTH_LESS_EQUAL] = 4,
        [ABI_SV_STENCIL_REF] = 5,
        [ABI_SV_INNER_COVERAGE] = 6,
        [ABI_SV_GROUP_INDEX] = 7,
        [ABI_SV_GROUP_ID] = 8,
        [ABI_SV_GROUP_THREAD_ID] = 9,
        [ABI_SV_DISPATCH_THREAD_ID] = 10,
        [ABI_SV_CONTROL_POINT_ID] = 11,
        [ABI_SV_GS_INSTANCE_ID] = 12,
        [ABI_SV_DOMAIN_LOCATION] = 13,
        [ABI_SV_PRIMITIVE_ID] = 14};

static bool comes_after(const struct abi_element *a, const struct abi_element *b)
{
    if (a->stream != b->stream)
        return a->stream > b->stream;
    if (a->reg != b->reg)
        return a->reg > b->reg;
    return a->reg == UINT32_MAX ? special_ranks[a->system_value] > special_ranks[b->system_value]
                                : a->first_lane > b->first_lane;
}

const struct abi_element **abi_elements_in_order(struct abi_shader *shader, enum abi_signature_kind kind)
{
    struct abi_signature *signature = &shader->signatures[kind];
    const struct abi_element **order = signature->in_order;

    if (order || !signature->elements.count)
        return order;
    order = signature->in_order = ARENA_ARRAY(shader->arena, const struct abi_element *, signature->elements.count);
    for (uint32_t i = 0; i < signature->elements.count; ++i)
    {
        const struct abi_element *element = &signature->elements.items[i];
        uint32_t at = i;

        for (; at && comes_after(order[at - 1], element); --at)
            order[at] = order[at - 1];
        order[at] = element;
    }
    return order;
}

/* The suffix _centroid plays no part in packing, and a register has only one mode. */
static void apply_centroid_suffixes(struct abi_signature *inputs)
{
    struct abi_element *end = inputs->elements.items + inputs->elements.count;
    uint32_t registers = 0;

    for (const struct abi_element *element = inputs->elements.items; element != end; ++element)
        registers |= element->has_centroid_suffix && element->reg < MAX_REGISTERS ? 1u << element->reg : 0;
    for (struct abi_element *element = inputs->elements.items; registers && element != end; ++element)
    {
        if (element->reg >= MAX_REGISTERS || !(registers >> element->reg & 1))
            continue;
        if (element->interpolation == ABI_INTERPOLATE_LINEAR)
            element->interpolation = ABI_INTERPOLATE_CENTROID;
        if (element->interpolation == ABI_INTERPOLATE_NOPERSPECTIVE)
            element->interpolation = ABI_INTERPOLATE_NOPERSPECTIVE_CENTROID;
    }
}

void abi_pack_signatures(struct abi_shader *shader)
{
    for (unsigned int kind = 0; kind < ABI_SIGNATURE_COUNT; ++kind)
    {
        if (shader->signatures[kind].elements.count)
            pack(shader, kind);
    }
    if (shader->profile->stage == ABI_PIXEL && shader->signatures[ABI_INPUTS].elements.count)
        apply_centroid_suffixes(&shader->signatures[ABI_INPUTS]);
}
