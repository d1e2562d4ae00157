/* Loads, stores and atomics. Memory holds 32-bit words, so a leaf is up to eight of them. */

#include "genir-to-spirv/converter.h"

#define MAX_TABLE_SIZE 4096
#define MAX_WORDS 8

/* The words of a leaf that are read or written. */
struct words
{
    unsigned int mask;
    struct lane lanes[MAX_WORDS];
};

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* A leaf of an array with doubles takes two vectors. */
static uint32_t pitch_of(const struct gen_variable *variable)
{
    return variable->storage == GEN_ARRAY && variable->type->flags & ABI_HAS_DOUBLES ? 2 : 1;
}

static void add_step(struct converter *c, struct address *address, const struct gen_instr *step)
{
    const struct abi_type *whole = instr_of(c, step->path.parent)->path.type, *part = step->path.type;
    const struct abi_field *field = step->op == GEN_OP_FIELD ? &whole->fields[step->path.index] : NULL;
    struct sum index = field ? (struct sum){0, 1} : sum_of(c, step->path.index);
    uint32_t size, scale;

    if (step->flags & GEN_IN_RESOURCE || address->variable->storage == GEN_SHARED)
        scale = size = (field ? field->packed_offset : part->packed_size) / 4;
    else if (address->variable->storage == GEN_UNIFORM)
        scale = (size = (field ? field->buffer_offset : abi_buffer_stride(whole)) / 4) / 4;
    else
        scale = size = (field ? field->first_leaf : part->leaf_count) * pitch_of(address->variable);

    address->offset.constant += index.constant * size;
    if (!index.dynamic)
        return;
    if (scale != 1)
        index.dynamic = EMIT_SHARED(c, SpvOpIMul, vector_type(c, AS_UINT, 1), index.dynamic, number(c, scale));
    if (address->offset.dynamic)
        index.dynamic = EMIT_SHARED(c, SpvOpIAdd, vector_type(c, AS_UINT, 1), index.dynamic, address->offset.dynamic);
    address->offset.dynamic = index.dynamic;
    address->step = common_divisor(address->step, scale);
    address->reach += whole->leaf_count - part->leaf_count;
}

struct address add_up_path(struct converter *c, gen_value path)
{
    const struct gen_instr *step = instr_of(c, path), *parent;
    struct address address = {.variable = &c->module->variables.items[step->imm]};

    for (;; step = parent)
    {
        if (address.variable->storage == GEN_UNIFORM && step->path.type->object >= ABI_CONSTANT_BUFFER)
        {
            address.object = path;
            return address;
        }
        if (step->op == GEN_OP_VARIABLE)
            return address;
        parent = instr_of(c, path = step->path.parent);
        if (step->op == GEN_OP_ITEM
                || (parent->op == GEN_OP_VARIABLE && parent->path.type->class == ABI_ARRAY
                        && (address.variable->per_vertex || address.variable->storage == GEN_SHARED)))
        {
            address.object = step->op == GEN_OP_ITEM ? path : GEN_NONE;
            address.item = step->path.index;
            return address;
        }
        add_step(c, &address, step);
    }
}

static struct lane component(spv_id vector, enum scalar scalar, unsigned int width, unsigned int index)
{
    return index < width ? (struct lane){vector, (uint8_t)scalar, (uint8_t)width, (uint8_t)index} : constant_lane(0);
}

static const struct block_member *find_member(const struct resource *resource, uint32_t offset)
{
    uint32_t low = 0, high = resource->members.count;

    while (high - low > 1)
    {
        uint32_t middle = (low + high) / 2;

        if (resource->members.items[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return &resource->members.items[low];
}

/* Gives the vector that holds a word of a constant or texture buffer, as the lane of that word. */
static struct lane load_register(struct converter *c, struct object object, spv_id dynamic, uint32_t word)
{
    const struct block_member *member;
    uint32_t indices[2];
    spv_id type;

    if (object.resource->descriptor != SPV_UNIFORM_BUFFER)
    {
        spv_id image = load_object(c, object);

        return component(EMIT_SHARED(c, SpvOpImageFetch, vector_type(c, AS_UINT, 4), image,
                                 emit_sum(c, (struct sum){dynamic, word / 4})),
                AS_UINT, 4, word % 4);
    }
    member = find_member(object.resource, 4 * word);
    word -= member->offset / 4;
    type = vector_type(c, member->scalar, member->width);
    indices[0] = number(c, (uint32_t)(member - object.resource->members.items));
    indices[1] = member->registers ? emit_sum(c, (struct sum){dynamic, word / 4}) : 0;
    return component(EMIT_SHARED(c, SpvOpLoad, type, object_pointer(c, object, type, indices, indices[1] ? 2 : 1)),
            member->scalar, member->width, word % 4);
}

static void load_constants(struct converter *c, const struct address *address, struct words *words)
{
    const struct abi_uniform *uniform = address->variable->uniform;
    struct object object = address->object
            ? find_object(c, address->object, uniform->buffer->is_texture ? ABI_TEXTURE_REGISTER : ABI_BUFFER_REGISTER)
            : buffer_object(c, uniform->buffer);
    uint32_t first = address->offset.constant + uniform->offset / 4;

    for (unsigned int mask = words->mask; mask;)
    {
        unsigned int i = lowest_bit(mask);
        struct lane lane = load_register(c, object, address->offset.dynamic, first + i);

        do
        {
            words->lanes[i] = lane;
            mask &= ~(1u << i++);
        } while (++lane.component < lane.width && mask >> i);
    }
}

/* A local array or a table is an array of vectors, with one more at its end for the indices that stray. */
struct vector_array
{
    spv_id variable, type;
    enum scalar scalar;
    unsigned int width;
    uint32_t count;
};

static spv_id table_contents(struct converter *c, const struct gen_variable *table, const struct vector_array *array)
{
    spv_id *items = ARENA_ARRAY(c->arena, spv_id, array->count + 1);

    if (array->count > MAX_TABLE_SIZE)
        diag_error(c->shader->diagnostics, table->span, X_TOO_MANY_REGISTERS,
                "'%s' is indexed at run time, and exceeds %u vectors", table->name, MAX_TABLE_SIZE);
    for (uint32_t i = 0; i < array->count; ++i)
        items[i] = constant_vector(c, array->scalar, table->table[i], array->width);
    items[array->count] = constant_splat(c, array->scalar, 0, array->width);
    return spv_share(&c->builder, SPV_GLOBALS, SpvOpConstantComposite, array_of(c, array->type, array->count + 1, 0),
            items, array->count + 1);
}

static struct vector_array find_array(struct converter *c, const struct gen_variable *variable)
{
    const struct abi_type *base = abi_without_arrays(variable->type);
    struct vector_array array = {0, 0, AS_UINT, 4, variable->type->leaf_count * pitch_of(variable)};
    spv_id *id = &c->variables[variable - c->module->variables.items];

    if (abi_is_numeric(base) && base->scalar != ABI_DOUBLE)
    {
        array.scalar = abi_is_float(base->scalar) ? AS_FLOAT : AS_UINT;
        array.width = abi_leaf_type(base, 0)->columns;
    }
    array.type = vector_type(c, array.scalar, array.width);
    if (!*id)
        *id = add_variable(c, SpvStorageClassPrivate, array_of(c, array.type, array.count + 1, 0), variable->name,
                variable->table ? table_contents(c, variable, &array) : 0);
    array.variable = *id;
    return array;
}

static spv_id array_index(struct converter *c, const struct vector_array *array, struct sum index, uint32_t extra)
{
    index.constant += extra;
    if (!index.dynamic)
        return number(c, min_u32(index.constant, array->count));
    return EMIT_SHARED(c, SpvOpExtInst, vector_type(c, AS_UINT, 1), glsl_import(c), GLSLstd450UMin, emit_sum(c, index),
            number(c, array->count));
}

static void access_array(struct converter *c, const struct address *address, struct words *words, bool stores)
{
    struct vector_array array = find_array(c, address->variable);

    for (unsigned int half = 0, mask; half < 2; ++half)
    {
        struct lane *lanes = words->lanes + 4 * half;
        spv_id index, pointer;

        if (!(mask = words->mask >> 4 * half & gen_all_lanes(array.width)))
            continue;
        index = array_index(c, &array, address->offset, half);
        if (!stores || mask == gen_all_lanes(array.width))
        {
            pointer = EMIT_SHARED(
                    c, SpvOpAccessChain, pointer_type(c, SpvStorageClassPrivate, array.type), array.variable, index);
            if (stores)
                EMIT_VOID(c, SpvOpStore, pointer, join_lanes(c, array.scalar, lanes, array.width));
            else
                spread(lanes, gen_all_lanes(array.width), EMIT(c, SpvOpLoad, array.type, pointer), array.scalar);
            continue;
        }
        for (; mask; mask &= mask - 1)
        {
            pointer = EMIT_SHARED(c, SpvOpAccessChain,
                    pointer_type(c, SpvStorageClassPrivate, vector_type(c, array.scalar, 1)), array.variable, index,
                    number(c, lowest_bit(mask)));
            EMIT_VOID(c, SpvOpStore, pointer, join_lanes(c, array.scalar, &lanes[lowest_bit(mask)], 1));
        }
    }
}

static spv_id shared_pointer(struct converter *c, const struct address *address, struct sum word)
{
    const struct gen_variable *variable = address->variable;
    bool is_array = variable->type->class == ABI_ARRAY;
    uint32_t size = (is_array ? variable->type->element : variable->type)->packed_size / 4;
    uint32_t limit = c->shader->profile->model < 50 ? 16384 : 32768, operands[3], count = 0;
    spv_id *id = &c->variables[variable - c->module->variables.items];

    if (!*id)
    {
        spv_id type = words_type(c, size, 0);

        if ((c->shared_size += variable->type->packed_size) > limit)
            diag_error(c->shader->diagnostics, variable->span, X_SHARED_MEMORY_SIZE,
                    "with '%s', groupshared memory takes %u bytes, but %s has %u", variable->name, c->shared_size,
                    c->shader->profile->name, limit);
        *id = add_variable(c, SpvStorageClassWorkgroup, is_array ? array_of(c, type, variable->type->count, 0) : type,
                variable->name, 0);
    }
    operands[count++] = *id;
    if (is_array)
        operands[count++] = read_first(c, address->item, 1, AS_UINT);
    if (size > 1)
        operands[count++] = emit_sum(c, word);
    return count == 1 ? *id
                      : spv_share(&c->builder, SPV_CODE, SpvOpAccessChain,
                              pointer_type(c, SpvStorageClassWorkgroup, vector_type(c, AS_UINT, 1)), operands, count);
}

/* Into a storage buffer, or without a resource into groupshared memory. */
static spv_id word_pointer(struct converter *c, const struct address *address, struct object object, uint32_t extra)
{
    struct sum word = {address->offset.dynamic, address->offset.constant + extra}, item;
    spv_id type = vector_type(c, AS_UINT, 1);
    const struct abi_type *buffer;
    uint32_t indices[3];

    if (!object.resource)
        return shared_pointer(c, address, word);
    buffer = object.resource->binding->type;
    item = sum_of(c, address->item);
    if (abi_is_raw(buffer))
    {
        item.constant = item.constant / 4 + word.constant;
        if (item.dynamic)
            item.dynamic = EMIT_SHARED(c, SpvOpShiftRightLogical, type, item.dynamic, number(c, 2));
        if (word.dynamic)
            item.dynamic = item.dynamic ? EMIT_SHARED(c, SpvOpIAdd, type, item.dynamic, word.dynamic) : word.dynamic;
    }
    indices[0] = number(c, 0);
    indices[1] = emit_sum(c, item);
    indices[2] = !abi_is_raw(buffer) && buffer->element->packed_size > 4 ? emit_sum(c, word) : 0;
    return object_pointer(c, object, type, indices, indices[2] ? 3 : 2);
}

static spv_id texel_coordinate(struct converter *c, const struct address *address, struct object object)
{
    return read_first(c, address->item, abi_coordinate_count(object.resource->binding->dimension), AS_UINT);
}

static struct object object_of(struct converter *c, const struct address *address)
{
    if (address->variable->storage == GEN_SHARED)
        require_in_profile(c, stage_of(c) == ABI_COMPUTE, "groupshared memory");
    return address->item && address->object ? find_object(c, address->object, ABI_NO_REGISTER) : (struct object){0};
}

static bool is_typed(struct object object)
{
    return object.resource && object.resource->descriptor != SPV_STORAGE_BUFFER;
}

static void load_item(struct converter *c, gen_ref ref, const struct address *address, struct words *words)
{
    struct object object = object_of(c, address);
    spv_id texel = 0;

    if (is_typed(object))
    {
        spv_id image = load_object(c, object);

        object.resource->is_read = true;
        texel = emit_image_read(c, ref, object.resource,
                object.resource->binding->class == ABI_UAV_REGISTER ? SpvOpImageRead : SpvOpImageFetch, 4,
                SPV_WORDS(image, texel_coordinate(c, address, object)));
    }
    for (unsigned int mask = words->mask; mask; mask &= mask - 1)
    {
        unsigned int i = lowest_bit(mask);

        words->lanes[i] = texel
                ? component(texel, object.resource->scalar, 4, address->offset.constant + i)
                : scalar_lane(
                        EMIT(c, SpvOpLoad, vector_type(c, AS_UINT, 1), word_pointer(c, address, object, i)), AS_UINT);
    }
}

void emit_load(struct converter *c, gen_ref ref)
{
    const struct gen_instr *load = &c->function->instrs.items[ref];
    struct address address = add_up_path(c, load->src[0]);
    struct words words = {.mask = load->type == GEN_DOUBLE ? 0 : c->live[ref]};

    for (unsigned int mask = load->type == GEN_DOUBLE ? c->live[ref] : 0; mask; mask &= mask - 1)
        words.mask |= 3u << 2 * lowest_bit(mask);
    if (address.variable->storage == GEN_INPUT || address.variable->storage == GEN_OUTPUT)
        load_varying(c, &address, words.mask, words.lanes);
    else if (address.variable->storage == GEN_ARRAY || address.variable->storage == GEN_TABLE)
        access_array(c, &address, &words, false);
    else if (address.variable->storage == GEN_UNIFORM && !address.item)
        load_constants(c, &address, &words);
    else
        load_item(c, ref, &address, &words);

    for (unsigned int mask = c->live[ref]; mask; mask &= mask - 1)
    {
        unsigned int i = lowest_bit(mask);

        c->values[ref][i] = load->type == GEN_DOUBLE ? pack_double(c, words.lanes + 2 * i) : words.lanes[i];
    }
}

static void store_texel(struct converter *c, const struct address *address, struct object object, struct words *words)
{
    unsigned int count = object.resource->binding->type->element->packed_size / 4;
    spv_id image, coordinate;

    if (address->offset.constant || words->mask != gen_all_lanes(count) || count > 4)
        CONVERSION_ERROR(c, X_PARTIAL_UAV_STORE, "a store to a typed UAV must write all the components of its element");
    /* The format may have more components than the element. */
    for (unsigned int i = count; i < 4; ++i)
        words->lanes[i] = words->lanes[0];
    object.resource->is_written = true;
    image = load_object(c, object);
    coordinate = texel_coordinate(c, address, object);
    EMIT_VOID(c, SpvOpImageWrite, image, coordinate, join_lanes(c, object.resource->scalar, words->lanes, 4));
}

void emit_store(struct converter *c, const struct gen_instr *store)
{
    struct address address = add_up_path(c, store->src[0]);
    struct object object = object_of(c, &address);
    unsigned int defined = is_typed(object) ? store->imm : gen_defined_lanes(c->function, store);
    bool is_double = instr_of(c, store->src[1])->type == GEN_DOUBLE;
    struct words words = {0};

    for (unsigned int mask = store->imm, i = 0; mask; mask &= mask - 1, ++i)
    {
        unsigned int lane = lowest_bit(mask);

        if (!(defined >> lane & 1))
            continue;
        words.mask |= is_double ? 3u << 2 * lane : 1u << lane;
        if (is_double)
            unpack_double(c, lane_of(c, store->src[1], i), words.lanes + 2 * lane);
        else
            words.lanes[lane] = lane_of(c, store->src[1], i);
    }

    if (address.variable->storage == GEN_OUTPUT)
        store_varying(c, &address, words.mask, words.lanes);
    else if (address.variable->storage == GEN_ARRAY)
        access_array(c, &address, &words, true);
    else if (is_typed(object))
        store_texel(c, &address, object, &words);
    else
    {
        for (unsigned int mask = words.mask; mask; mask &= mask - 1)
        {
            struct lane lane = words.lanes[lowest_bit(mask)];
            spv_id pointer = word_pointer(c, &address, object, lowest_bit(mask));

            /* One cast serves all the components of a vector. */
            if (lane.width > 1 && lane.scalar != AS_UINT && lane.scalar != AS_BOOL)
                lane = component(EMIT_SHARED(c, SpvOpBitcast, vector_type(c, AS_UINT, lane.width), lane.id), AS_UINT,
                        lane.width, lane.component);
            EMIT_VOID(c, SpvOpStore, pointer, join_lanes(c, AS_UINT, &lane, 1));
        }
    }
}

static spv_id texel_pointer(
        struct converter *c, const struct address *address, struct object object, enum gen_atomic kind)
{
    const struct resource *resource = object.resource;
    spv_id image = object_pointer(c, object, resource->type, NULL, 0), pointer;

    if (!resource->has_format)
        CONVERSION_ERROR(c, X_ATOMIC_TYPE, "an atomic operation needs a typed UAV of one int or uint");
    if (resource->scalar == AS_FLOAT && kind != GEN_ATOMIC_EXCHANGE)
        CONVERSION_ERROR(c, X_ATOMIC_TYPE, "a typed UAV of floats has no atomic operation but the exchange");
    pointer =
            EMIT(c, SpvOpImageTexelPointer, pointer_type(c, SpvStorageClassImage, vector_type(c, resource->scalar, 1)),
                    image, texel_coordinate(c, address, object), number(c, 0));
    if (object.is_non_uniform)
        DECORATE(c, pointer, SpvDecorationNonUniform);
    return pointer;
}

void emit_atomic(struct converter *c, gen_ref ref)
{
    static const uint16_t ops[] = {SpvOpAtomicAnd, SpvOpAtomicOr, SpvOpAtomicXor, SpvOpAtomicIAdd, SpvOpAtomicSMin,
            SpvOpAtomicSMax, SpvOpAtomicUMin, SpvOpAtomicUMax, SpvOpAtomicExchange, SpvOpAtomicCompareExchange};
    const struct gen_instr *instr = &c->function->instrs.items[ref];
    struct address address = add_up_path(c, instr->src[0]);
    struct object object = object_of(c, &address);
    enum scalar scalar = is_typed(object) ? object.resource->scalar : AS_UINT;
    bool compares = instr->imm == GEN_ATOMIC_COMPARE_EXCHANGE;
    uint32_t operands[6], count = 0;

    operands[count++] =
            is_typed(object) ? texel_pointer(c, &address, object, instr->imm) : word_pointer(c, &address, object, 0);
    operands[count++] = number(c, object.resource ? SpvScopeDevice : SpvScopeWorkgroup);
    for (unsigned int i = 0; i <= compares; ++i)
        operands[count++] = number(c, SpvMemorySemanticsMaskNone);
    for (unsigned int i = 0; i <= compares; ++i)
        operands[count++] = read_first(c, instr->src[1 + i], 1, scalar);
    c->values[ref][0] = scalar_lane(
            spv_define(&c->builder, SPV_CODE, ops[instr->imm], vector_type(c, scalar, 1), operands, count), scalar);
}

/* An increment gives the count before it, and a decrement the count after it. */
void emit_counter(struct converter *c, gen_ref ref)
{
    const struct gen_instr *instr = &c->function->instrs.items[ref];
    spv_id pointer = counter_pointer(c, find_object(c, instr->src[0], ABI_NO_REGISTER));
    spv_id before = EMIT(c, instr->imm ? SpvOpAtomicIDecrement : SpvOpAtomicIIncrement, vector_type(c, AS_UINT, 1),
            pointer, number(c, SpvScopeDevice), number(c, SpvMemorySemanticsMaskNone));

    c->values[ref][0] = scalar_lane(emit_sum(c, (struct sum){before, instr->imm ? UINT32_MAX : 0}), AS_UINT);
}
