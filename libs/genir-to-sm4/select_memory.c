/* Loads, stores and atomics, in every kind of storage. */

#include "genir-to-sm4/addresses.h"

static struct operand lanes_of(const struct place *place, const struct targets *targets, unsigned int first)
{
    struct operand operand = {.place = place, .count = (uint8_t)targets->count};

    for (unsigned int i = 0; i < targets->count; ++i)
        operand.lanes[i] = first + (targets->swizzle >> 2 * i & 3);
    return operand;
}

/* It is not pure, since it must stay in the body of its call. */
void select_instance(struct selector *s, const struct gen_instr *instr, const struct targets *targets)
{
    struct node *node = prepend(s, SM4_OP_MOV, 1);

    set_result(s, node, targets);
    node->src[0] = lanes_of(interface_place(s, instr->src[0], SM4_THIS), targets, 0);
}

/* Memory that loads and stores reach by byte offsets or coordinates. */
struct access
{
    const struct place *place;
    struct abi_binding *binding;
    enum
    {
        TYPED,
        RAW,
        STRUCTURED,
    } kind;
    struct index index, offset;
};

static struct access find_access(struct selector *s, const struct address *address)
{
    struct access access = {.index = address->outer, .offset = address->inner};
    struct place *place;

    if (address->item)
    {
        const struct abi_type *type = def_of(s, address->item)->path.type;

        access.place = object_place(s, address->item, ABI_NO_REGISTER, &access.binding);
        access.kind = abi_is_structured(type) ? STRUCTURED : abi_is_raw(type) ? RAW : TYPED;
        if (access.kind == RAW)
            access.offset.dynamic = access.index.dynamic;
        return access;
    }
    access.place = place = ARENA_NEW(s->phase->arena, struct place);
    *place = (struct place){SM4_SHARED, 1, .index = {number_variable(s, address)}};
    access.kind = address->variable->type->class == ABI_ARRAY ? STRUCTURED : RAW;
    return access;
}

/* The node that reads it must be in place already. */
static struct operand read_index(struct selector *s, struct index index, enum form form)
{
    struct targets sum = {.count = 1};
    struct node *node;
    uint32_t bits;

    if (!index.dynamic || gen_is_splat(s->function, index.dynamic, &bits))
        return immediate(index.constant + (index.dynamic ? bits : 0), form);
    if (!index.constant)
        return read_operand(s, index.dynamic, NO_MODIFIERS, form);
    sum.cells[0] = add_cells(s->phase, 1);
    cell_at(s->phase, sum.cells[0])->use_count = 1;
    set_result(s, node = prepend(s, SM4_OP_IADD, 2), &sum);
    node->flags = NODE_PURE | NODE_PER_LANE;
    node->src[0] = read_operand(s, index.dynamic, INT_MODIFIERS, FORM_PER_LANE);
    node->src[1] = immediate(index.constant, FORM_PER_LANE);
    return (struct operand){NULL, {sum.cells[0]}, 1, 0, form};
}

/* Returns the operand after those of the address. */
static struct operand *read_address(struct selector *s, const struct access *access, struct operand *operand)
{
    if (access->kind != RAW)
        *operand++ = read_index(s, access->index, access->kind == TYPED ? FORM_VECTOR : FORM_SCALAR);
    if (access->kind != TYPED)
        *operand++ = read_index(s, access->offset, FORM_SCALAR);
    return operand;
}

static void load_from_texture_buffer(
        struct selector *s, gen_value path, struct address *address, const struct targets *targets)
{
    struct place *place = ARENA_NEW(s->phase->arena, struct place);
    struct node *node = prepend(s, SM4_OP_LD, 2);

    set_result(s, node, targets);
    node->flags = NODE_PURE | NODE_PER_LANE;
    node->resource = set_buffer(s, place, path, address);
    node->src[1] = lanes_of(place, targets, address->inner.constant % 16 / 4);
    node->src[0] = read_index(s, (struct index){address->inner.dynamic, address->inner.constant / 16}, FORM_VECTOR);
}

void select_load(struct selector *s, gen_ref ref, const struct targets *targets, uint32_t byte_offset)
{
    static const uint8_t ops[] = {
            [TYPED] = SM4_OP_LD_UAV_TYPED, [RAW] = SM4_OP_LD_RAW, [STRUCTURED] = SM4_OP_LD_STRUCTURED};
    gen_value path = s->function->instrs.items[ref].src[0];
    const struct place *place = place_of_load(s, ref);
    struct address address = find_address(s, path);
    struct access access;
    struct node *node;

    if (place || address.variable->storage == GEN_ARRAY)
    {
        set_result(s, node = prepend(s, SM4_OP_MOV, 1), targets);
        node->flags = NODE_PER_LANE | (place ? NODE_PURE : 0);
        node->src[0] = lanes_of(place ? place : array_place(s, &address, byte_offset), targets,
                s->selections[ref].first_lane + byte_offset % 16 / 4);
        return;
    }
    if (address.variable->storage == GEN_UNIFORM && !address.item)
    {
        address.inner.constant += byte_offset;
        load_from_texture_buffer(s, path, &address, targets);
        return;
    }

    access = find_access(s, &address);
    access.offset.constant += byte_offset;
    set_result(s, node = prepend(s, ops[access.kind], access.kind == STRUCTURED ? 3 : 2), targets);
    node->flags = NODE_PER_LANE | (access.place->file == SM4_RESOURCE ? NODE_PURE : 0);
    node->resource = access.binding;
    *read_address(s, &access, node->src) =
            lanes_of(access.place, targets, access.kind == TYPED ? access.offset.constant / 4 : 0);
    if (access.kind == TYPED && access.binding->type->element->packed_size > 4)
        s->shader->loads_typed_uav_vectors = true;
    add_status(s, node, ref, false);
}

/* Returns the number of 32-bit words, each with its lane in the target. */
static unsigned int read_stored_words(
        struct selector *s, const struct gen_instr *store, unsigned int mask, uint32_t *lanes, struct source *sources)
{
    unsigned int count = 0;

    for (unsigned int rest = store->imm, i = 0; rest; rest &= rest - 1, ++i)
    {
        gen_value scalar = gen_reswizzle(store->src[1], i, 1);
        struct operand pair;

        if (!(mask >> lowest_bit(rest) & 1))
            continue;
        if (def_of(s, scalar)->type != GEN_DOUBLE)
        {
            lanes[count] = lowest_bit(rest);
            sources[count++] = read_source(s, scalar, modifiers_for_copy(s, scalar));
            continue;
        }
        pair = read_double(s, scalar, NO_MODIFIERS);
        for (unsigned int half = 0; half < 2; ++half)
        {
            lanes[count] = (2 * lowest_bit(rest) + half) % 4;
            sources[count++] = (struct source){pair.place, pair.lanes[half], 0};
        }
    }
    return count;
}

static void store_to_registers(struct selector *s, const struct gen_instr *store, const struct address *address)
{
    unsigned int defined = gen_defined_lanes(s->function, store), count;
    bool is_double = def_of(s, store->src[1])->type == GEN_DOUBLE;
    struct source sources[4];
    uint32_t lanes[4];

    for (unsigned int half = 0; half <= is_double; ++half)
    {
        uint8_t first = 0;
        const struct place *place;

        if (!(count = read_stored_words(s, store, defined & (is_double ? 3u << 2 * half : 0xf), lanes, sources)))
            continue;
        place = address->variable->storage == GEN_ARRAY ? array_place(s, address, 16 * half)
                                                        : place_of_signal(s, store->src[0], address, true, &first);
        for (unsigned int i = 0; i < count; ++i)
            lanes[i] += first;
        s->first = insert_moves(s->phase, s->first, place, lanes, sources, count);
    }
}

static bool is_group_index(const struct selector *s, gen_value index)
{
    const struct gen_instr *load = def_of(s, index);

    return load->op == GEN_OP_LOAD && s->module->variables.items[def_of(s, load->src[0])->imm].storage == GEN_INPUT
            && gen_find_element(s->module, s->function, load->src[0])->system_value == ABI_SV_GROUP_INDEX;
}

void select_store(struct selector *s, const struct gen_instr *store)
{
    static const uint8_t ops[] = {
            [TYPED] = SM4_OP_STORE_UAV_TYPED, [RAW] = SM4_OP_STORE_RAW, [STRUCTURED] = SM4_OP_STORE_STRUCTURED};
    bool is_double = def_of(s, store->src[1])->type == GEN_DOUBLE;
    struct address address = find_address(s, store->src[0]);
    struct access whole;

    if (address.variable->storage == GEN_ARRAY || address.variable->storage == GEN_OUTPUT)
    {
        store_to_registers(s, store, &address);
        return;
    }
    if (address.variable->storage == GEN_SHARED && s->shader->profile->model < 50 && !s->module->is_lifted
            && address.variable->type->count > 1)
        require_stage(s, !address.outer.constant && is_group_index(s, address.outer.dynamic),
                "way to write groupshared memory at another index than SV_GroupIndex");
    whole = find_access(s, &address);
    if (whole.kind == TYPED && gen_lane_count(store->imm) != whole.binding->type->element->component_count)
        diag_error(s->shader->diagnostics, s->span, X_PARTIAL_UAV_STORE,
                "a store to a typed UAV must write all the components of its element");

    /* One store for each run of lanes, the last first. */
    for (unsigned int mask = store->imm; mask;)
    {
        unsigned int last = highest_bit(mask), first = last;
        struct access access = whole;
        struct node *node = prepend(s, ops[access.kind], access.kind == STRUCTURED ? 4 : 3);
        struct operand *value;
        gen_value part;

        while (!is_double && first && mask >> (first - 1) & 1)
            --first;
        mask &= gen_all_lanes(first);
        part = gen_reswizzle(store->src[1], GEN_IDENTITY >> 2 * gen_lane_count(mask), last - first + 1);
        access.offset.constant += first * (is_double ? 8 : 4);
        value = read_address(s, &access, node->src + 1);
        *value = is_double ? read_double(s, part, NO_MODIFIERS) : read_operand(s, part, NO_MODIFIERS, FORM_VECTOR);
        value->form = FORM_VECTOR;
        node->src[0] = (struct operand){
                .place = access.place, .count = access.kind == TYPED ? 4 : value->count, .form = FORM_MASK};
    }
}

/* A structured atomic takes its index and offset as one vector. */
static struct operand read_pair(struct selector *s, const struct access *access)
{
    struct operand pair = {.count = 2, .form = FORM_VECTOR}, parts[2];
    struct node *copy;
    uint32_t bits = access->index.constant;

    if (!access->offset.dynamic && (!access->index.dynamic || gen_is_splat(s->function, access->index.dynamic, &bits)))
        return (struct operand){&immediate_place, {bits, access->offset.constant}, 2, 0, FORM_VECTOR};
    copy = prepend(s, OP_COPY, 0);
    copy->flags = NODE_PURE;
    copy->moves = ARENA_ARRAY(s->phase->arena, struct move, copy->move_count = 2);
    read_address(s, access, parts);
    pair.lanes[1] = (pair.lanes[0] = add_cells(s->phase, 2)) + 1;
    for (unsigned int i = 0; i < 2; ++i)
    {
        copy->moves[i] = (struct move){pair.lanes[i], {parts[i].place, parts[i].lanes[0], 0}};
        cell_at(s->phase, pair.lanes[i])->def = copy;
        cell_at(s->phase, pair.lanes[i])->use_count = 1;
    }
    return pair;
}

void select_atomic(struct selector *s, gen_ref ref, const struct targets *targets)
{
    /* Without and with a result. */
    static const uint8_t ops[][2] = {
#define OPS(kind, name) [GEN_ATOMIC_##kind] = {SM4_OP_ATOMIC_##name, SM4_OP_IMM_ATOMIC_##name}
            OPS(AND, AND),
            OPS(OR, OR),
            OPS(XOR, XOR),
            OPS(ADD, IADD),
            OPS(IMIN, IMIN),
            OPS(IMAX, IMAX),
            OPS(UMIN, UMIN),
            OPS(UMAX, UMAX),
            [GEN_ATOMIC_EXCHANGE] = {0, SM4_OP_IMM_ATOMIC_EXCH},
            [GEN_ATOMIC_COMPARE_EXCHANGE] = {SM4_OP_ATOMIC_CMP_STORE, SM4_OP_IMM_ATOMIC_CMP_EXCH},
#undef OPS
    };
    const struct gen_instr *instr = &s->function->instrs.items[ref];
    bool is_counter = instr->op == GEN_OP_COUNTER, has_result = targets->count || is_counter || !ops[instr->imm][0];
    const struct targets result = {.cells = {cell_of(s, ref, 0)}, .count = 1};
    struct node *node = prepend(s, is_counter ? SM4_OP_IMM_ATOMIC_ALLOC + instr->imm : ops[instr->imm][has_result],
            is_counter              ? 1
                    : instr->src[2] ? 4
                                    : 3);
    struct abi_binding *binding;
    struct address address;
    struct access access;

    if (has_result)
        set_result(s, node, &result);
    if (is_counter)
    {
        node->src[0] =
                (struct operand){.place = object_place(s, instr->src[0], ABI_NO_REGISTER, &binding), .form = FORM_BARE};
        return;
    }
    address = find_address(s, instr->src[0]);
    access = find_access(s, &address);
    if (access.kind == TYPED && access.binding->type->element->component_count != 1)
        diag_error(s->shader->diagnostics, s->span, X_ATOMIC_TYPE,
                "an atomic operation needs a typed UAV of one int or uint");
    node->src[0] = (struct operand){.place = access.place, .form = FORM_BARE};
    for (unsigned int i = 2; i < node->src_count; ++i)
        node->src[i] = read_operand(s, instr->src[node->src_count - i], NO_MODIFIERS, FORM_SCALAR);
    if (access.kind == STRUCTURED)
        node->src[1] = read_pair(s, &access);
    else
        read_address(s, &access, &node->src[1]);
}
