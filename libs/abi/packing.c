/* Places signature elements in registers as FXC does, since applications pair our shaders with its. */

#include "abi/codes.h"
#include "abi/shader.h"

#define MAX_REGISTERS 32

/* Only elements of one kind share a register, with the exceptions in can_share(). */
enum content
{
    PLAIN,
    DISTANCE,
    INDEX,
    PRIMITIVE,
    GENERATED,
    FACTOR,
};

struct reg
{
    uint8_t taken, interpolation, content;
    bool is_array;
};

struct packer
{
    struct abi_shader *shader;
    enum abi_signature_kind kind;
    struct reg regs[MAX_REGISTERS];
    uint32_t count, limit;
};

static enum content content_of(const struct abi_element *element)
{
    switch (element->system_value)
    {
        case ABI_SV_CLIP_DISTANCE:
        case ABI_SV_CULL_DISTANCE: return DISTANCE;
        case ABI_SV_RENDER_TARGET_INDEX:
        case ABI_SV_VIEWPORT_INDEX: return INDEX;
        case ABI_SV_PRIMITIVE_ID: return PRIMITIVE;
        case ABI_SV_IS_FRONT_FACE:
        case ABI_SV_SAMPLE_INDEX: return GENERATED;
        case ABI_SV_TESS_FACTOR:
        case ABI_SV_INSIDE_TESS_FACTOR: return FACTOR;
        default: return PLAIN;
    }
}

static bool can_share(const struct packer *packer, const struct reg *reg, const struct abi_element *element)
{
    enum content content = content_of(element);

    if (reg->taken + element->lanes > 4 || content == FACTOR)
        return false;
    if (packer->kind == ABI_PATCH_CONSTANTS)
        return true;
    if (reg->interpolation != element->interpolation)
        return false;
    if (reg->content == PLAIN && (content == INDEX || content == PRIMITIVE))
        return !reg->is_array;
    return reg->content == content;
}

static uint32_t open_register(struct packer *packer, const struct abi_element *element)
{
    if (packer->count == packer->limit)
        diag_error(packer->shader->diagnostics, element->span, X_TOO_MANY_VARYINGS,
                "'%s%u' does not fit in the %u %s registers of %s", element->semantic, element->index, packer->limit,
                packer->kind == ABI_INPUTS ? "input" : "output", packer->shader->profile->name);
    packer->regs[packer->count] = (struct reg){.interpolation = element->interpolation, .is_array = element->rows != 1};
    return packer->count++;
}

static void place(struct packer *packer, struct abi_element *element, bool shares)
{
    uint32_t best = MAX_REGISTERS;
    struct reg *reg;

    for (uint32_t i = 0; shares && i < packer->count; ++i)
    {
        if (can_share(packer, &packer->regs[i], element)
                && (best == MAX_REGISTERS || packer->regs[i].taken < packer->regs[best].taken))
            best = i;
    }
    element->reg = best == MAX_REGISTERS ? open_register(packer, element) : best;
    reg = &packer->regs[element->reg];
    element->first_lane = reg->taken;
    reg->taken += element->lanes;
    reg->content = content_of(element);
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

static void pack(struct abi_shader *shader, enum abi_signature_kind kind)
{
    struct packer packer = {.shader = shader, .kind = kind, .limit = register_limit(shader->profile, kind)};
    struct abi_element *elements = shader->signatures[kind].elements.items;
    bool packs = shader->profile->stage != ABI_VERTEX || kind != ABI_INPUTS;
    bool after_generated = false;

    for (uint32_t i = 0; i < shader->signatures[kind].elements.count; ++i)
    {
        struct abi_element *element = &elements[i];
        const struct abi_element *twin = find_twin(elements, element);

        if (twin && (kind == ABI_OUTPUTS || (kind == ABI_PATCH_CONSTANTS && shader->profile->stage == ABI_HULL)))
            diag_error(shader->diagnostics, element->span, X_DUPLICATE_SEMANTIC, "two outputs have the semantic '%s%u'",
                    element->semantic, element->index);
        if (i && element->stream != element[-1].stream)
            packer.count = 0;

        if (element->passing >= ABI_PASS_SPECIAL)
        {
            element->reg = UINT32_MAX;
        }
        else if (twin)
        {
            /* Both name the same input, which is listed once. */
            if (element->lanes > twin->lanes || abi_is_float(element->scalar) != abi_is_float(twin->scalar))
                diag_error(shader->diagnostics, element->span, X_DUPLICATE_SEMANTIC,
                        "two inputs of different types have the semantic '%s%u'", element->semantic, element->index);
            element->reg = twin->reg;
            element->first_lane = twin->first_lane;
        }
        else if (element->system_value == ABI_SV_TARGET)
        {
            element->reg = element->index;
        }
        else
        {
            if (after_generated && element->passing == ABI_PASS_PLAIN && shader->profile->stage == ABI_PIXEL)
                diag_error(shader->diagnostics, element->span, X_BAD_SIGNATURE,
                        "the input '%s' must come before the values that the pipeline generates", element->semantic);
            after_generated |= content_of(element) == GENERATED;
            place(&packer, element, packs && (element->rows == 1 || content_of(element) == DISTANCE));
        }
    }
}

static bool comes_after(const struct abi_element *a, const struct abi_element *b)
{
    if (a->stream != b->stream)
        return a->stream > b->stream;
    return a->reg != b->reg ? a->reg > b->reg : a->first_lane > b->first_lane;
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
        uint32_t at = i, twin = 0;

        while (element->reg == UINT32_MAX && twin < i && !abi_is_same_signal(order[twin], element))
            ++twin;
        for (; at && (comes_after(order[at - 1], element) || (element->reg == UINT32_MAX && at > twin + 1)); --at)
            order[at] = order[at - 1];
        order[at] = element;
    }
    return order;
}

void abi_pack_signatures(struct abi_shader *shader)
{
    for (unsigned int kind = 0; kind < ABI_SIGNATURE_COUNT; ++kind)
        pack(shader, kind);
}
