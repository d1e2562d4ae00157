/* Loads and stores. The "imm" of a load is the time from which its memory has been as it is, so that only loads of the
 * same contents are shared. */

#include "genir/passes.h"

/* How many stores to other parts of one item are looked past. */
#define MAX_STORES_PASSED 32

static bool can_change(const struct gen_builder *builder, gen_value path)
{
    const struct gen_instr *step = gen_at(builder, path);
    enum gen_storage storage;

    if (!gen_op_is(step->op, GEN_PATH))
        return true;
    storage = builder->module->variables.items[step->imm].storage;
    if (storage == GEN_UNIFORM && step->flags & GEN_IN_RESOURCE)
        return abi_register_class(gen_at(builder, gen_path_object(builder->function, path))->path.type)
                != ABI_TEXTURE_REGISTER;
    return storage != GEN_TABLE && storage != GEN_UNIFORM && storage != GEN_INPUT && storage != GEN_INSTANCES;
}

/* Until calls are inlined, a path may lead anywhere. As in FXC, resources overlap only if the caller says so. */
static struct gen_variable *sole_variable(const struct gen_builder *builder, gen_value path)
{
    const struct gen_instr *step = gen_at(builder, path);
    struct gen_variable *variable = &builder->module->variables.items[gen_op_is(step->op, GEN_PATH) ? step->imm : 0];

    if (!builder->specialised || !gen_op_is(step->op, GEN_PATH)
            || (variable->uniform && variable->uniform->globally_coherent)
            || (step->flags & GEN_IN_RESOURCE && builder->module->shader->flags & ABI_FLAG_RESOURCES_MAY_ALIAS))
        return NULL;
    return variable;
}

/* The longest start of a path after which every step is constant and leads to whole leaves. */
static gen_value base_of(const struct gen_builder *builder, gen_value path, uint32_t *leaf)
{
    for (*leaf = 0;;)
    {
        const struct gen_instr *step = gen_at(builder, path);
        const struct abi_type *whole = gen_at(builder, step->path.parent)->path.type;
        uint32_t index;

        if (step->op == GEN_OP_FIELD)
            *leaf += whole->fields[step->path.index].first_leaf;
        else if (step->op == GEN_OP_ELEMENT && whole->class >= ABI_MATRIX
                && gen_is_splat(builder->function, step->path.index, &index))
            *leaf += index * step->path.type->leaf_count;
        else
            return path;
        path = step->path.parent;
    }
}

/* The latest store since the last fence that may touch what "path" leads to, or 0. */
static gen_ref latest_store(const struct gen_builder *builder, const struct gen_variable *variable, gen_value path)
{
    gen_ref ref = variable->written_at > builder->fence_at ? variable->last_store : 0;
    uint32_t leaf, other_leaf;
    gen_value base = ref ? base_of(builder, path, &leaf) : GEN_NONE;

    for (unsigned int i = 0; ref && i < MAX_STORES_PASSED; ++i)
    {
        const struct gen_instr *store = &builder->function->instrs.items[ref];

        if (base_of(builder, store->src[0], &other_leaf) != base || other_leaf == leaf)
            break;
        ref = store->store.previous;
    }
    return ref;
}

static uint32_t unchanged_since(const struct gen_builder *builder, gen_ref store)
{
    return store ? builder->function->instrs.items[store].store.time : builder->fence_at;
}

/* Loops over the threads of a group can be unrolled only if it is known how many there are. */
static gen_value load_thread_input(struct gen_builder *builder, gen_value path, unsigned int lanes)
{
    struct gen_instr load = {
            .op = GEN_OP_LOAD, .type = GEN_INT, .lanes = (uint8_t)lanes, .inline_count = 1, .load.path = path};
    enum abi_system_value value = gen_find_element(builder->module, builder->function, path)->system_value;
    const uint32_t *size = builder->module->shader->thread_group;
    gen_value result;

    if (value == ABI_SV_GROUP_THREAD_ID)
        memcpy(load.load.limits, size, sizeof(load.load.limits));
    else if (value == ABI_SV_GROUP_INDEX)
        load.load.limits[0] = size[0] * size[1] * size[2];
    result = gen_share(builder, &load);
    for (unsigned int i = 0; i < min_u32(lanes, 3); ++i)
    {
        if (load.load.limits[i] == 1)
            result = gen_insert(builder, result, 1u << i, gen_int(builder, 0));
    }
    return result;
}

gen_value gen_load(struct gen_builder *builder, gen_value path, enum gen_type type, unsigned int lanes)
{
    const struct gen_instr *step = gen_at(builder, path), *store;
    const struct gen_variable *variable;
    uint32_t leaf;
    gen_ref ref;

    if (gen_op_is(step->op, GEN_PATH) && !(step->flags & GEN_DYNAMIC)
            && (variable = &builder->module->variables.items[step->imm])->table
            && (leaf = gen_path_leaf(builder->function, path)) < variable->type->leaf_count)
    {
        const uint32_t *words = variable->table[leaf];

        return gen_constant(builder, type, (gen_bits[]){words[0], words[1], words[2], words[3]}, lanes);
    }
    if (type == GEN_INT && builder->specialised && builder->module->shader->profile->stage == ABI_COMPUTE
            && gen_op_is(step->op, GEN_PATH) && builder->module->variables.items[step->imm].storage == GEN_INPUT)
        return load_thread_input(builder, path, lanes);
    if (!can_change(builder, path))
        return gen_build(builder, GEN_OP_LOAD, type, lanes, 0, &path, 1);

    ref = (variable = sole_variable(builder, path)) ? latest_store(builder, variable, path) : 0;
    store = &builder->function->instrs.items[ref];
    if (ref && store->src[0] == path && store->imm == gen_all_lanes(lanes)
            && gen_value_type(builder, store->src[1]) == type && gen_in_scope(builder, gen_make_value(ref, 1, 0)))
        return store->src[1];
    return gen_build(builder, GEN_OP_LOAD, type, lanes, unchanged_since(builder, ref), &path, 1);
}

/* A struct that is read, changed in part and written back stores mostly what is there already. */
static bool is_there_already(const struct gen_builder *builder, const struct gen_variable *variable, gen_value path,
        unsigned int mask, gen_value value)
{
    const struct gen_instr *load = gen_at(builder, value);

    return load->op == GEN_OP_LOAD && load->src[0] == path && (value & 0xff) == gen_mask_swizzle(mask)
            && load->imm == unchanged_since(builder, latest_store(builder, variable, path));
}

void gen_store(struct gen_builder *builder, gen_value path, unsigned int mask, gen_value value)
{
    struct gen_instr store = {.op = GEN_OP_STORE, .inline_count = 2, .imm = mask, .src = {path, value}};
    struct gen_variable *variable = sole_variable(builder, path);

    store.store.time = ++builder->module->clock;
    if (!variable)
    {
        builder->fence_at = store.store.time;
        gen_append(builder, &store);
        return;
    }
    if (is_there_already(builder, variable, path, mask, value))
        return;
    store.store.previous = variable->written_at > builder->fence_at ? variable->last_store : 0;
    variable->written_at = store.store.time;
    variable->last_store = gen_append(builder, &store);
}
