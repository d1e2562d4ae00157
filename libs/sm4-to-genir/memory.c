/* Loads, stores and atomics on UAVs, raw and structured buffers, and shared memory. */

#include "sm4-to-genir/lifter.h"

enum layout
{
    TYPED,
    RAW,
    STRUCTURED,
};

enum action
{
    NO_ACTION,
    LOADS,
    STORES,
    IS_ATOMIC,
    COUNTS,
};

struct access
{
    enum action action;
    struct resource *resource;
    enum layout layout;
    const struct sm4_operand *operand; /* Names the resource. */
    /* The positions that hold the index and the byte offset are those of masks in these sources. */
    const struct sm4_operand *index, *offset;
    unsigned int offset_position;
    const struct sm4_operand *data;
    unsigned int words; /* A bit for each that is touched, from the offset on. */
};

static enum layout layout_of(const struct resource *resource)
{
    switch (resource->declaration->op)
    {
        case SM4_OP_DCL_UAV_RAW:
        case SM4_OP_DCL_RESOURCE_RAW:
        case SM4_OP_DCL_TGSM_RAW: return RAW;
        case SM4_OP_DCL_UAV_STRUCTURED:
        case SM4_OP_DCL_RESOURCE_STRUCTURED:
        case SM4_OP_DCL_TGSM_STRUCTURED: return STRUCTURED;
        default: return TYPED;
    }
}

static enum action action_of(enum sm4_op op)
{
    if (op >= SM4_OP_LD_UAV_TYPED && op <= SM4_OP_STORE_STRUCTURED)
        return sm4_ops[op].op_class == SM4_CLASS_LOAD ? LOADS : STORES;
    if (op >= SM4_OP_LD_UAV_TYPED_S && op <= SM4_OP_LD_STRUCTURED_S)
        return LOADS;
    if (op == SM4_OP_IMM_ATOMIC_ALLOC || op == SM4_OP_IMM_ATOMIC_CONSUME)
        return COUNTS;
    return sm4_ops[op].op_class == SM4_CLASS_ATOMIC ? IS_ATOMIC : NO_ACTION;
}

static bool suits(const struct sm4_instr *instr, const struct access *access)
{
    enum sm4_file file = access->operand->file;

    if (file != SM4_UAV && file != SM4_SHARED && (file != SM4_RESOURCE || access->action != LOADS || !access->layout))
        return false;
    if (access->action == COUNTS)
        return file == SM4_UAV && access->layout == STRUCTURED;
    if (access->action == IS_ATOMIC)
        return true;
    if (sm4_op_has_any(instr->op, SM4_TILED))
        return file != SM4_SHARED && instr->op == SM4_OP_LD_UAV_TYPED_S + access->layout;
    return (instr->op - SM4_OP_LD_UAV_TYPED) / 2 == (int)access->layout;
}

static struct access find_access(struct lifter *l, enum action action)
{
    const struct sm4_instr *instr = l->instr;
    const struct sm4_operand *operands = instr->operands;
    struct access access = {.action = action, .words = 1};

    if (action == LOADS)
    {
        access.operand = &operands[instr->operand_count - 1];
        access.index = operands + 1 + sm4_op_has_any(instr->op, SM4_TILED);
        access.words = source_mask(access.operand, max_u32(destination_mask(operands), 1));
    }
    else
    {
        access.operand = &operands[sm4_ops[instr->op].operands[0] != 'R'];
        access.index = access.operand + 1;
        access.words = action == STORES ? max_u32(destination_mask(operands), 1) : 1;
    }
    access.resource = find_resource(l, access.operand);
    access.layout = layout_of(access.resource);
    if (!suits(instr, &access))
        refuse(l, "the resource is of the wrong kind");
    access.offset = access.index + (access.layout == STRUCTURED && action != IS_ATOMIC);
    access.offset_position = access.layout == STRUCTURED && action == IS_ATOMIC;
    access.data = access.offset + 1;
    return access;
}

static bool has_constant_offset(const struct access *access, uint32_t *word)
{
    const struct sm4_operand *offset = access->offset;
    bool is_immediate = offset->file == SM4_IMMEDIATE && !has_modifiers(offset);

    /* In a structure of one word, any other offset is undefined. */
    *word = is_immediate ? offset->values[source_lane(offset, access->offset_position)] / 4 : 0;
    return is_immediate || access->resource->word_count == 1;
}

static bool repeats_one_lane(const struct sm4_operand *operand)
{
    for (unsigned int i = 1; i < 4; ++i)
    {
        unsigned int lane = source_lane(operand, i), first = source_lane(operand, 0);

        if (operand->file == SM4_IMMEDIATE ? operand->values[lane] != operand->values[first] : lane != first)
            return false;
    }
    return true;
}

void survey_memory(struct lifter *l)
{
    for (l->instr = l->program->instrs.items; l->instr <= &VECTOR_LAST(l->program->instrs); ++l->instr)
    {
        enum action action = action_of(l->instr->op);
        struct resource *resource;
        struct access access;
        uint32_t word;

        if (!action)
            continue;
        access = find_access(l, action);
        resource = access.resource;
        resource->has_atomics |= action == IS_ATOMIC;
        resource->has_counter |= action == COUNTS;
        resource->is_loaded |= action == LOADS;
        resource->has_vectors |= action == STORES ? !repeats_one_lane(access.data) : access.words != 1;
        if (action == COUNTS || !resource->word_count)
            continue;
        resource->has_dynamic_offset |= !has_constant_offset(&access, &word);
        for (unsigned int i = lowest_bit(access.words) + 1; i <= highest_bit(access.words); ++i)
        {
            if (word + i < resource->word_count)
                resource->joined[word + i] = true;
        }
    }
}

/* Some of the words of an access, side by side in one leaf. */
struct piece
{
    gen_value path;
    unsigned int words; /* Of the access. */
    int lane; /* Of the leaf, for word 0 of the access. */
};

static const struct abi_field *field_of_word(const struct abi_type *type, uint32_t word)
{
    uint32_t low = word / 4, high = type->count;

    while (high - low > 1)
    {
        uint32_t middle = (low + high) / 2;

        if (type->fields[middle].packed_offset <= 4 * word)
            low = middle;
        else
            high = middle;
    }
    return &type->fields[low];
}

/* Words past the end of the structure are in no piece. */
static unsigned int divide_item(struct lifter *l, const struct access *access, gen_value item, struct piece *pieces)
{
    const struct abi_type *type = access->resource->item;
    gen_value first = GEN_NONE;
    unsigned int count = 0;
    uint32_t word;

    if (!has_constant_offset(access, &word))
        first = with_int(l, GEN_OP_USHR, read_value(l, access->offset, 1u << access->offset_position, GEN_INT), 2);
    for (unsigned int rest = access->words; rest; rest &= ~pieces[count++].words)
    {
        unsigned int i = lowest_bit(rest);
        uint32_t start = 0;
        gen_value path = item;

        if (word + i >= access->resource->word_count)
            break;
        if (type->class == ABI_ARRAY)
        {
            path = element_of(l, item, first ? with_int(l, GEN_OP_IADD, first, i) : gen_int(&l->builder, word + i));
            start = word + i;
        }
        else if (type->class == ABI_STRUCT)
        {
            const struct abi_field *field = field_of_word(type, word + i);

            path = gen_field(&l->builder, item, type, (uint32_t)(field - type->fields));
            start = field->packed_offset / 4;
        }
        pieces[count] =
                (struct piece){path, rest & gen_all_lanes(start + gen_at(&l->builder, path)->path.type->columns - word),
                        (int)(word - start)};
    }
    return count;
}

static unsigned int find_pieces(struct lifter *l, const struct access *access, struct piece *pieces)
{
    const struct resource *resource = access->resource;
    gen_value path = resource_path(l, resource, access->operand), index;
    const struct abi_type *type = resource->item;

    if (resource->file == SM4_SHARED)
        return divide_item(l, access,
                access->layout == RAW ? path : element_of(l, path, read_value(l, access->index, 1, GEN_INT)), pieces);
    index = read_value(l, access->index, gen_all_lanes(abi_coordinate_count(resource->type->dimension)), GEN_INT);
    if (access->layout == RAW)
        type = abi_vector_type(ABI_UINT, access->words == 1 ? 0 : highest_bit(access->words) + 1);
    path = gen_step(&l->builder, GEN_OP_ITEM, path, index, type, 0);
    if (access->layout == STRUCTURED)
        return divide_item(l, access, path, pieces);
    *pieces = (struct piece){path,
            (access->action == LOADS || access->layout == RAW ? access->words : 0xf) & gen_all_lanes(type->columns), 0};
    return 1;
}

static void lift_load(struct lifter *l, const struct access *access, const struct piece *pieces, unsigned int count)
{
    gen_value scalars[4] = {0}, value = GEN_NONE;

    for (const struct piece *piece = pieces; piece != pieces + count; ++piece)
    {
        value = load_leaf(l, piece->path);
        for (unsigned int rest = piece->words; rest; rest &= rest - 1)
            scalars[lowest_bit(rest)] = lane_of(value, (unsigned int)(piece->lane + (int)lowest_bit(rest)));
    }
    /* A format of one component reads as (x, 0, 0, 1). */
    if (access->layout == TYPED && access->words & 8 && !scalars[3])
        scalars[3] = gen_number(&l->builder, value, 1);
    write_swizzled(l, access->operand, scalars);
    if (value)
        write_status(l, value);
}

static void lift_store(struct lifter *l, const struct access *access, const struct piece *pieces, unsigned int count)
{
    for (const struct piece *piece = pieces; piece != pieces + count; ++piece)
        gen_store(&l->builder, piece->path,
                piece->lane < 0 ? piece->words >> -piece->lane : piece->words << piece->lane,
                read_value(l, access->data, piece->words, gen_type_of(gen_at(&l->builder, piece->path)->path.type)));
}

static void lift_atomic(struct lifter *l, const struct access *access, const struct piece *piece)
{
    static const uint8_t kinds[] = {
#define KIND(name, kind) [SM4_OP_##name - SM4_OP_ATOMIC_AND] = GEN_ATOMIC_##kind
#define BOTH(name, kind) KIND(ATOMIC_##name, kind), KIND(IMM_ATOMIC_##name, kind)
            BOTH(AND, AND),
            BOTH(OR, OR),
            BOTH(XOR, XOR),
            BOTH(IADD, ADD),
            BOTH(IMIN, IMIN),
            BOTH(IMAX, IMAX),
            BOTH(UMIN, UMIN),
            BOTH(UMAX, UMAX),
            KIND(IMM_ATOMIC_EXCH, EXCHANGE),
            KIND(ATOMIC_CMP_STORE, COMPARE_EXCHANGE),
            KIND(IMM_ATOMIC_CMP_EXCH, COMPARE_EXCHANGE),
#undef BOTH
#undef KIND
    };
    enum gen_atomic kind = kinds[l->instr->op - SM4_OP_ATOMIC_AND];
    bool compares = kind == GEN_ATOMIC_COMPARE_EXCHANGE;
    gen_value srcs[3] = {piece->path}, old;

    if (gen_at(&l->builder, piece->path)->path.type->class == ABI_VECTOR)
        srcs[0] = element_of(l, piece->path, gen_int(&l->builder, (uint32_t)piece->lane));
    srcs[1] = read_value(l, access->data + compares, 1, GEN_INT);
    srcs[2] = compares ? read_value(l, access->data, 1, GEN_INT) : GEN_NONE;
    old = gen_build(&l->builder, GEN_OP_ATOMIC, GEN_INT, 1, kind, srcs, 3);
    if (access->operand != l->instr->operands)
        write_result(l, l->instr->operands, old);
}

bool lift_memory(struct lifter *l)
{
    enum action action = action_of(l->instr->op);
    struct piece pieces[4];
    struct access access;
    unsigned int count;

    if (!action)
        return false;
    access = find_access(l, action);
    if (action == COUNTS)
    {
        gen_value path = resource_path(l, access.resource, access.operand);

        write_result(l, l->instr->operands,
                gen_build(
                        &l->builder, GEN_OP_COUNTER, GEN_INT, 1, l->instr->op == SM4_OP_IMM_ATOMIC_CONSUME, &path, 1));
        return true;
    }
    count = find_pieces(l, &access, pieces);
    if (action == LOADS)
        lift_load(l, &access, pieces, count);
    else if (action == STORES)
        lift_store(l, &access, pieces, count);
    else if (count)
        lift_atomic(l, &access, pieces);
    return true;
}
