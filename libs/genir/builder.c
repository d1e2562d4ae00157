/* Appending, scoped value numbering, and the canonical forms of constants, vectors and paths. */

#include "abi/codes.h"
#include "genir/builder.h"

void gen_builder_init(
        struct gen_builder *builder, struct gen_module *module, struct gen_function *function, uint32_t size_hint)
{
    uint32_t capacity = 4u << highest_bit(size_hint | 8);

    *builder = (struct gen_builder){.module = module, .function = function, .numbering_mask = capacity - 1};
    builder->fence_at = ++module->clock;
    builder->numbering = ARENA_ZEROED(module->arena, gen_ref, capacity);
    function->instrs.count = function->instrs.capacity = 0;
    VECTOR_RESERVE(module->arena, function->instrs, size_hint + 1);
    function->instrs.items[function->instrs.count++] = (struct gen_instr){0};
}

void gen_roll_back(struct gen_builder *builder, uint32_t count, gen_ref region)
{
    struct gen_instr *instrs = builder->function->instrs.items;

    for (gen_ref ref = count; ref < builder->function->instrs.count; ++ref)
    {
        if (instrs[ref].op == GEN_OP_BREAK)
            --instrs[instrs[ref].control.partner].control.break_count;
    }
    /* The numbering keeps stale entries: a look-up checks the instruction that is there now. */
    builder->function->instrs.count = count;
    builder->region = region;
    builder->fence_at = ++builder->module->clock;
}

static NOINLINE void make_room(struct gen_builder *builder)
{
    if (builder->function->instrs.count >= GEN_MAX_INSTRUCTIONS / 2)
        diag_error(builder->module->shader->diagnostics, builder->span, X_TOO_MANY_REGISTERS,
                "the shader needs over a million operations once its calls are inlined and its loops unrolled");
    VECTOR_RESERVE(builder->module->arena, builder->function->instrs, 1);
}

gen_ref gen_append(struct gen_builder *builder, const struct gen_instr *instr)
{
    struct gen_function *function = builder->function;
    struct gen_instr *added;

    if (UNLIKELY(function->instrs.count == function->instrs.capacity))
        make_room(builder);
    added = &function->instrs.items[function->instrs.count];
    *added = *instr;
    added->span = builder->span;
    /* What has no operands is valid everywhere. */
    added->region = instr->op == GEN_OP_CONST || instr->op == GEN_OP_UNDEF ? 0 : builder->region;
    return function->instrs.count++;
}

static uint32_t hash_instr(const struct gen_instr *instr)
{
    const uint32_t *words = gen_srcs(instr);
    uint32_t hash =
            instr->op * 0x85ebca6bu + instr->imm * 0xc2b2ae35u + words[0] * 0x27d4eb2fu + words[1] * 0x165667b1u;

    /* The rest of a path is an address, which would make the table's order vary for nothing. */
    if (!gen_op_is(instr->op, GEN_PATH))
        hash += words[2] * 0x2545f491u + words[3] * 0x9e3779b1u;
    return hash_mix(hash >> 16, hash);
}

static bool same_instr(const struct gen_instr *a, const struct gen_instr *b)
{
    if (a->op != b->op || a->type != b->type || a->lanes != b->lanes || a->inline_count != b->inline_count
            || a->imm != b->imm || a->flags != b->flags)
        return false;
    if (a->inline_count == GEN_VARIADIC)
        return a->many.count == b->many.count && !memcmp(a->many.src, b->many.src, a->many.count * sizeof(gen_value));
    return a->src[0] == b->src[0] && a->src[1] == b->src[1] && a->src[2] == b->src[2] && a->src[3] == b->src[3];
}

static NOINLINE void renumber(struct gen_builder *builder)
{
    const struct gen_function *function = builder->function;
    uint32_t capacity = max_u32(8u << highest_bit(function->instrs.count), builder->numbering_mask + 1);

    if (capacity > builder->numbering_mask + 1)
        builder->numbering = ARENA_ARRAY(builder->module->arena, gen_ref, capacity);
    memset(builder->numbering, 0, capacity * sizeof(gen_ref));
    builder->numbering_mask = capacity - 1;
    builder->numbered = 0;
    for (gen_ref ref = 1; ref < function->instrs.count; ++ref)
    {
        const struct gen_instr *instr = &function->instrs.items[ref];
        uint32_t at;

        if (!gen_op_is(instr->op, GEN_PURE) || function->instrs.items[instr->region].imm)
            continue;
        for (at = hash_instr(instr); builder->numbering[at & builder->numbering_mask];)
            ++at;
        builder->numbering[at & builder->numbering_mask] = ref;
        ++builder->numbered;
    }
}

gen_value gen_share(struct gen_builder *builder, const struct gen_instr *instr)
{
    const struct gen_function *function = builder->function;
    gen_ref *slot;

    if (UNLIKELY(builder->numbered * 2 > builder->numbering_mask))
        renumber(builder);
    for (uint32_t at = hash_instr(instr); *(slot = &builder->numbering[at & builder->numbering_mask]); ++at)
    {
        const struct gen_instr *known = &function->instrs.items[*slot];

        if (*slot >= function->instrs.count || !same_instr(known, instr))
            continue;
        if (!function->instrs.items[known->region].imm)
            return gen_make_value(*slot, instr->lanes, GEN_IDENTITY);
        break;
    }
    builder->numbered += !*slot;
    *slot = gen_append(builder, instr);
    return gen_make_value(*slot, instr->lanes, GEN_IDENTITY);
}

void gen_set_srcs(struct gen_builder *builder, struct gen_instr *instr, const gen_value *srcs, uint32_t count)
{
    /* A phi keeps its link where a fourth operand would be. */
    if (count > (instr->op == GEN_OP_PHI ? 3 : 4))
    {
        instr->inline_count = GEN_VARIADIC;
        instr->many.src = arena_copy(builder->module->arena, srcs, count * sizeof(*srcs));
        instr->many.count = count;
        return;
    }
    instr->inline_count = (uint8_t)count;
    for (uint32_t i = 0; i < count; ++i)
        instr->src[i] = srcs[i];
}

gen_value gen_build(struct gen_builder *builder, enum gen_op op, enum gen_type type, unsigned int lanes, uint32_t imm,
        const gen_value *srcs, uint32_t count)
{
    struct gen_instr instr = {.op = op, .type = type, .lanes = (uint8_t)lanes, .imm = imm};

    gen_set_srcs(builder, &instr, srcs, count);
    if (gen_op_is(op, GEN_PURE))
        return gen_share(builder, &instr);
    if (gen_op_is(op, GEN_EFFECT) && op != GEN_OP_DISCARD)
        builder->fence_at = ++builder->module->clock;
    return gen_make_value(gen_append(builder, &instr), lanes ? lanes : 1, GEN_IDENTITY);
}

gen_value gen_splat(struct gen_builder *builder, enum gen_type type, gen_bits bits, unsigned int lanes)
{
    const struct gen_instr instr = {
            .op = GEN_OP_CONST, .type = type, .lanes = 1, .bits = {(uint32_t)bits, (uint32_t)(bits >> 32)}};

    return gen_share(builder, &instr) | (lanes - 1) << 8;
}

/* A constant holds its distinct lanes in order of first use; a double holds one. */
gen_value gen_constant(struct gen_builder *builder, enum gen_type type, const gen_bits *bits, unsigned int lanes)
{
    struct gen_instr instr = {.op = GEN_OP_CONST, .type = type};
    unsigned int swizzle = 0;

    if (type == GEN_DOUBLE)
    {
        gen_value scalars[4] = {0};

        for (unsigned int i = 0; i < lanes; ++i)
            scalars[i] = gen_splat(builder, type, bits[i], 1);
        return gen_vector(builder, scalars, lanes);
    }
    for (unsigned int i = 0; i < lanes; ++i)
    {
        unsigned int at = 0;

        while (at < instr.lanes && instr.bits[at] != (uint32_t)bits[i])
            ++at;
        if (at == instr.lanes)
            instr.bits[instr.lanes++] = (uint32_t)bits[i];
        swizzle |= at << 2 * i;
    }
    return gen_make_value(gen_def(gen_share(builder, &instr)), lanes, swizzle);
}

gen_value gen_number(struct gen_builder *builder, gen_value model, double value)
{
    enum gen_type type = gen_value_type(builder, model);

    return gen_splat(
            builder, type, type >= GEN_FLOAT ? gen_from_real(type, value) : (uint32_t)(int64_t)value, gen_lanes(model));
}

gen_value gen_undefined(struct gen_builder *builder, enum gen_type type, unsigned int lanes, uint32_t variable)
{
    return gen_build(builder, GEN_OP_UNDEF, type, 1, variable, NULL, 0) | (lanes - 1) << 8;
}

gen_value gen_vector(struct gen_builder *builder, const gen_value *scalars, unsigned int lanes)
{
    struct gen_instr instr = {.op = GEN_OP_VEC, .type = gen_value_type(builder, scalars[0])};
    bool one_def = true, constant = instr.type != GEN_DOUBLE;
    unsigned int swizzle = 0, distinct_swizzle = 0;
    gen_value first = gen_scalar(builder->function, scalars[0], 0);
    gen_bits bits[4] = {0};

    for (unsigned int i = 0; i < lanes; ++i)
    {
        gen_value scalar = gen_scalar(builder->function, scalars[i], 0);
        unsigned int at = 0;

        one_def &= gen_def(scalar) == gen_def(first);
        constant = constant && gen_lane_bits(builder->function, scalar, 0, &bits[i]);
        swizzle |= gen_lane(scalar, 0) << 2 * i;
        while (at < instr.lanes && instr.src[at] != scalar)
            ++at;
        if (at == instr.lanes)
            instr.src[instr.lanes++] = scalar;
        distinct_swizzle |= at << 2 * i;
    }
    if (constant)
        return gen_constant(builder, instr.type, bits, lanes);
    if (one_def)
        return gen_make_value(gen_def(first), lanes, swizzle);
    instr.inline_count = instr.lanes;
    return gen_make_value(gen_def(gen_share(builder, &instr)), lanes, distinct_swizzle);
}

gen_value gen_swizzle_composite(struct gen_builder *builder, gen_value value)
{
    gen_value scalars[4] = {0};

    for (unsigned int i = 0; i < gen_lanes(value); ++i)
        scalars[i] = gen_scalar(builder->function, value, i);
    return gen_vector(builder, scalars, gen_lanes(value));
}

gen_value gen_insert(struct gen_builder *builder, gen_value value, unsigned int mask, gen_value part)
{
    gen_value scalars[4] = {0};

    if (mask == gen_all_lanes(gen_lanes(value)))
        return part;
    for (unsigned int i = 0, taken = 0; i < gen_lanes(value); ++i)
        scalars[i] = mask >> i & 1 ? gen_reswizzle(part, taken++, 1) : gen_reswizzle(value, i, 1);
    return gen_vector(builder, scalars, gen_lanes(value));
}

gen_value gen_variable(struct gen_builder *builder, uint32_t variable)
{
    struct gen_instr instr = {.op = GEN_OP_VARIABLE, .type = GEN_POINTER, .lanes = 1, .imm = variable};

    instr.path.type = builder->module->variables.items[variable].type;
    return gen_share(builder, &instr);
}

gen_value gen_step(struct gen_builder *builder, enum gen_op op, gen_value parent, gen_value index,
        const struct abi_type *type, unsigned int flags)
{
    struct gen_instr instr = {.op = op, .type = GEN_POINTER, .lanes = 1, .inline_count = gen_ops[op].src_count};
    const struct gen_instr *above = gen_at(builder, parent);

    if (gen_op_is(above->op, GEN_PATH))
    {
        instr.imm = above->imm;
        flags |= above->flags & ~GEN_SCALED;
    }
    if (op == GEN_OP_ITEM)
        flags |= GEN_IN_RESOURCE;
    else if (op == GEN_OP_ELEMENT && gen_at(builder, index)->op != GEN_OP_CONST
            && gen_at(builder, index)->op != GEN_OP_INSTANCE)
        flags |= GEN_DYNAMIC;
    instr.flags = flags;
    instr.path.parent = parent;
    instr.path.index = index;
    instr.path.type = type;
    return gen_share(builder, &instr);
}

gen_value gen_field(struct gen_builder *builder, gen_value parent, const struct abi_type *type, uint32_t field)
{
    return gen_step(builder, GEN_OP_FIELD, parent, field, type->fields[field].type, 0);
}

gen_value gen_leaf(struct gen_builder *builder, gen_value path, const struct abi_type *type, uint32_t leaf)
{
    while (type->class >= ABI_MATRIX && type->class <= ABI_ARRAY)
    {
        if (type->class == ABI_STRUCT)
        {
            const struct abi_field *field = abi_field_of_leaf(type, leaf);

            path = gen_field(builder, path, type, (uint32_t)(field - type->fields));
            leaf -= field->first_leaf;
            type = field->type;
        }
        else
        {
            type = abi_element_type(type);
            path = gen_step(builder, GEN_OP_ELEMENT, path, gen_int(builder, leaf / type->leaf_count), type, 0);
            leaf %= type->leaf_count;
        }
    }
    return path;
}
