#include "genir-to-sm4/addresses.h"

#define MAX_TABLE_SIZE 4096

struct address find_address(struct selector *s, gen_value path)
{
    const struct gen_instr *step = def_of(s, path);
    struct address address = {.variable = &s->module->variables.items[step->imm], .variable_index = step->imm};

    for (; step->op != GEN_OP_VARIABLE; step = def_of(s, step->path.parent))
    {
        struct step_layout layout = lay_out_step(s->module, s->function, step);
        struct index *index = layout.is_outer ? &address.outer : &address.inner;
        uint32_t position = 1;

        if (step->op == GEN_OP_ITEM)
        {
            address.outer.dynamic = step->path.index;
            address.item = step->path.parent;
            break;
        }
        if (step->op == GEN_OP_FIELD || gen_is_splat(s->function, step->path.index, &position))
            index->constant += position * layout.size;
        else if (!index->dynamic)
            index->dynamic = step->path.index;
    }
    return address;
}

/* Hardware differs on a negative register plus an offset, so an addition moves into the offset only where the rest is
 * known not to be negative, or where bytecode had it already. */
static void set_index(struct selector *s, struct place *place, struct index index)
{
    const struct gen_instr *def = def_of(s, index.dynamic);
    uint32_t addend;

    if (def->op == GEN_OP_IADD && gen_is_splat(s->function, source_of(s, index.dynamic, 1), &addend)
            && (int32_t)addend > 0 && (def->imm || gen_int_range(s->function, source_of(s, index.dynamic, 0)).low >= 0))
    {
        index.constant += addend;
        index.dynamic = source_of(s, index.dynamic, 0);
    }
    /* Any index will do for an undefined one, which has no cell. */
    if (index.dynamic && trace(s, index.dynamic, NO_MODIFIERS).place == &immediate_place)
    {
        index.constant += trace(s, index.dynamic, NO_MODIFIERS).lane;
        index.dynamic = GEN_NONE;
    }
    place->relative[place->index_count] = index.dynamic ? read_as_cell(s, index.dynamic) : 0;
    place->index[place->index_count++] = index.constant;
}

static void set_binding(
        struct selector *s, struct place *place, const struct abi_binding *binding, struct index element)
{
    static const uint8_t files[] = {SM4_SAMPLER, SM4_RESOURCE, SM4_UAV, SM4_CONSTANT_BUFFER};

    place->file = files[binding->class];
    if (s->shader->profile->model >= 51)
        place->index[place->index_count++] = binding->id;
    element.constant += binding->slot;
    set_index(s, place, element);
    place->is_non_uniform = element.dynamic && s->module->has_non_uniform_index && s->shader->profile->model >= 51;
}

static struct abi_binding *set_object(
        struct selector *s, struct place *place, gen_value path, enum abi_register_class class)
{
    struct index element = {0};
    struct abi_binding *binding = gen_find_binding(s->module, s->function, path, class, &element.constant);

    if (s->module->variables.items[def_of(s, path)->imm].storage == GEN_INSTANCES)
    {
        element.dynamic = gen_reswizzle(find_address(s, path).outer.dynamic,
                class == ABI_SAMPLER_REGISTER ? INSTANCE_SAMPLER : INSTANCE_TEXTURE, 1);
    }
    else if (def_of(s, path)->flags & GEN_DYNAMIC)
    {
        struct address address = find_address(s, path);

        require_stage(s, !address.inner.dynamic, "way to index structs that hold objects at run time");
        element.dynamic = address.outer.dynamic;
    }
    set_binding(s, place, binding, element);
    return binding;
}

const struct place *object_place(
        struct selector *s, gen_value path, enum abi_register_class class, struct abi_binding **binding)
{
    struct place *place = ARENA_NEW(s->phase->arena, struct place);

    *binding = set_object(
            s, place, path, class == ABI_NO_REGISTER ? abi_register_class(def_of(s, path)->path.type) : class);
    return place;
}

/* Makes the address count from the start of the buffer. */
struct abi_binding *set_buffer(struct selector *s, struct place *place, gen_value path, struct address *address)
{
    const struct abi_uniform *uniform = address->variable->uniform;

    address->inner.constant += uniform->offset;
    if (uniform->buffer->is_template)
        return set_object(s, place, gen_path_object(s->function, path),
                uniform->buffer->is_texture ? ABI_TEXTURE_REGISTER : ABI_BUFFER_REGISTER);
    set_binding(s, place, uniform->buffer->binding, (struct index){0});
    return uniform->buffer->binding;
}

uint32_t number_variable(struct selector *s, const struct address *address)
{
    struct converter *converter = s->phase->converter;
    uint32_t *number = &converter->numbers[address->variable_index];

    if (*number)
        return *number - 1;
    if (address->variable->storage == GEN_TABLE)
    {
        *number = converter->table_size + 1;
        VECTOR_PUSH(s->phase->arena, converter->tables, address->variable_index);
        if ((converter->table_size += address->variable->type->leaf_count) > MAX_TABLE_SIZE)
            diag_error(s->shader->diagnostics, address->variable->span, X_TOO_MANY_REGISTERS,
                    "with '%s', the constant arrays that are indexed at run time exceed %u vectors",
                    address->variable->name, MAX_TABLE_SIZE);
    }
    else if (address->variable->storage == GEN_SHARED)
    {
        VECTOR_PUSH(s->phase->arena, converter->shared, address->variable_index);
        *number = converter->shared.count;
    }
    else
    {
        VECTOR_PUSH(s->phase->arena, s->phase->arrays, address->variable_index);
        *number = s->phase->arrays.count;
    }
    return *number - 1;
}

/* Legalising has added the instance's offset to any dynamic index. */
static void set_instance_buffer(struct selector *s, struct place *place, struct address *address)
{
    place->file = SM4_CONSTANT_BUFFER;
    set_index(s, place, (struct index){gen_reswizzle(address->outer.dynamic, INSTANCE_BUFFER, 1), 0});
    if (!address->inner.dynamic)
        address->inner.dynamic = gen_reswizzle(address->outer.dynamic, INSTANCE_OFFSET, 1);
}

static const struct place *uniform_place(struct selector *s, gen_ref ref, struct address *address)
{
    const struct gen_instr *load = &s->function->instrs.items[ref];
    const struct abi_type *type = def_of(s, load->src[0])->path.type;
    struct place *place = ARENA_ZEROED(s->phase->arena, struct place, load->type == GEN_DOUBLE ? 2 : 1);

    if (address->variable->storage == GEN_INSTANCES)
    {
        set_instance_buffer(s, place, address);
    }
    else
    {
        struct abi_binding *binding = set_buffer(s, place, load->src[0], address);
        uint32_t end = address->inner.dynamic ? abi_end_in_buffer(address->variable->uniform)
                                              : address->inner.constant + type->buffer_size;

        binding->is_indexed |= address->inner.dynamic != 0;
        binding->used_size = max_u32(binding->used_size, (end + 15) / 16);
    }
    s->selections[ref].first_lane = address->inner.constant % 16 / 4;
    place->precision = precision_of(type->scalar);
    set_index(s, place, (struct index){address->inner.dynamic, address->inner.constant / 16});
    if (load->type == GEN_DOUBLE)
    {
        place[1] = place[0];
        ++place[1].index[place->index_count - 1];
    }
    return place;
}

const struct place *interface_place(struct selector *s, gen_value path, enum sm4_file file)
{
    const struct gen_instr *step = def_of(s, path);
    uint32_t first = s->module->variables.items[step->imm].uniform->offset;
    struct place *place = ARENA_NEW(s->phase->arena, struct place);
    struct index slot = {step->flags & GEN_DYNAMIC ? step->path.index : GEN_NONE, gen_path_leaf(s->function, path)};

    place->file = file;
    if (file == SM4_INTERFACE)
        place->index[place->index_count++] = first;
    else
        slot.constant += first;
    set_index(s, place, slot);
    return place;
}

const struct place *place_of_signal(
        struct selector *s, gen_value path, const struct address *address, bool is_written, uint8_t *first_lane)
{
    const struct abi_element *element = gen_find_element(s->module, s->function, path);
    struct place *place = ARENA_ARRAY(s->phase->arena, struct place, 1);

    *place = signal_place(s->phase, address->variable->signature, element, is_written);
    *first_lane = element->first_lane;
    if (address->variable->per_vertex)
    {
        place->index_count = 0;
        set_index(s, place, address->outer);
        place->index_count = 2;
    }
    return place;
}

const struct place *place_of_load(struct selector *s, gen_ref ref)
{
    struct selection *selection = &s->selections[ref];
    gen_value path = s->function->instrs.items[ref].src[0];
    struct address address;
    struct place *place;

    if (selection->was_examined)
        return selection->place;
    selection->was_examined = true;
    address = find_address(s, path);
    if (address.variable->storage == GEN_INPUT)
        return selection->place = place_of_signal(s, path, &address, false, &selection->first_lane);
    if (!address.item
            && (address.variable->storage == GEN_INSTANCES
                    || (address.variable->storage == GEN_UNIFORM && !address.variable->uniform->buffer->is_texture)))
        return selection->place = uniform_place(s, ref, &address);
    if (address.variable->storage != GEN_TABLE)
        return NULL;
    selection->place = place = ARENA_NEW(s->phase->arena, struct place);
    place->file = SM4_IMMEDIATE_BUFFER;
    address.inner.constant += number_variable(s, &address);
    set_index(s, place, address.inner);
    return place;
}

const struct place *array_place(struct selector *s, const struct address *address, uint32_t byte_offset)
{
    struct place *place = ARENA_NEW(s->phase->arena, struct place);

    *place = (struct place){SM4_INDEXABLE_TEMP, 1, .index = {number_variable(s, address)}};
    set_index(s, place, (struct index){address->inner.dynamic, address->inner.constant + byte_offset / 16});
    return place;
}
