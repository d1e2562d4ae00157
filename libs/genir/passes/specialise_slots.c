/* Turns variables into values.
 *
 * Whether an array is ever indexed at run time is not known at its first store, so its elements are both kept in slots
 * and stored to a variable that mirrors it. If nothing loads from that, the stores are dead. */

#include "abi/codes.h"
#include "genir/passes/specialiser.h"

void create_slots(struct specialiser *s)
{
    const struct gen_module *module = s->module;
    uint32_t count = 1;

    s->source_variable_count = module->variables.count;
    s->first_slots = ARENA_ZEROED(s->arena, uint32_t, module->variables.count);
    for (uint32_t i = 1; i < module->variables.count; ++i)
    {
        if (module->variables.items[i].storage > GEN_STATIC)
            continue;
        s->first_slots[i] = count;
        if ((count += module->variables.items[i].type->leaf_count) > ABI_MAX_COMPONENTS)
            diag_error(module->shader->diagnostics, module->variables.items[i].span, X_TOO_MANY_REGISTERS,
                    "the variables of the shader hold more than %u vectors", ABI_MAX_COMPONENTS);
    }

    VECTOR_RESERVE(s->arena, s->slots, count + 8);
    s->slots.items[0] = (struct slot){0};
    for (uint32_t i = 1; i < module->variables.count; ++i)
    {
        for (uint32_t leaf = 0; s->first_slots[i] && leaf < module->variables.items[i].type->leaf_count; ++leaf)
            s->slots.items[s->first_slots[i] + leaf] = (struct slot){.variable = i};
    }
    s->slots.count = s->variable_slot_count = count;
    VECTOR_RESERVE(s->arena, s->log, 64);
}

void set_slot(struct specialiser *s, uint32_t slot, gen_value value)
{
    if (s->slots.items[slot].value == value)
        return;
    VECTOR_PUSH(s->arena, s->log, {slot, s->slots.items[slot].value});
    s->slots.items[slot].value = value;
}

void undo_slots(struct specialiser *s, uint32_t log_mark)
{
    while (s->log.count > log_mark)
    {
        struct change change = s->log.items[--s->log.count];

        s->slots.items[change.slot].value = change.value;
    }
}

gen_value read_slot(struct specialiser *s, uint32_t slot)
{
    const struct slot *state = &s->slots.items[slot];
    const struct abi_type *type;
    gen_value path;

    if (state->value > IN_MEMORY)
        return state->value;
    type = abi_leaf_type(s->module->variables.items[state->variable].type, slot - s->first_slots[state->variable]);
    if (!state->value || type->class == ABI_OBJECT)
        return gen_undefined(&s->builder, gen_type_of(type), max_u32(type->columns, 1), state->variable);
    path = gen_leaf(&s->builder, gen_variable(&s->builder, state->array), s->module->variables.items[state->array].type,
            slot - s->array_slots.items[state->array - s->source_variable_count]);
    return gen_load(&s->builder, path, gen_type_of(type), type->columns);
}

static gen_value mirror_array(struct specialiser *s, uint32_t slot, const struct abi_type *type)
{
    if (!s->slots.items[slot].array)
    {
        const struct gen_variable *whole = &s->module->variables.items[s->slots.items[slot].variable];
        uint32_t array = gen_add_variable(s->module, GEN_ARRAY, type, whole->name, whole->span);

        VECTOR_PUSH(s->arena, s->array_slots, slot);
        for (uint32_t i = 0; i < type->leaf_count; ++i)
            s->slots.items[slot + i].array = array;
    }
    return gen_variable(&s->builder, s->slots.items[slot].array);
}

struct entry replay_step(struct specialiser *s, const struct frame *frame, const struct gen_instr *step)
{
    const struct abi_type *above = gen_instr_of(frame->function, step->path.parent)->path.type;
    struct entry path = frame->map[gen_def(step->path.parent)];
    gen_value index = step->op == GEN_OP_FIELD ? step->path.index : replayed(s, frame, step->path.index);
    const struct gen_instr *instance = step->op == GEN_OP_ELEMENT ? gen_at(&s->builder, index) : NULL;
    uint32_t position;

    if (instance && instance->op == GEN_OP_INSTANCE && gen_at(&s->builder, instance->src[0])->op == GEN_OP_REFERENCE)
        return s->referents.items[gen_at(&s->builder, instance->src[0])->imm];
    if (step->op == GEN_OP_ELEMENT && above->class == ABI_ARRAY && above->count == 1
            && gen_at(&s->builder, index)->op != GEN_OP_CONST)
        index = gen_int(&s->builder, 0);
    if (step->op == GEN_OP_ELEMENT && above->class == ABI_ARRAY && above->count
            && gen_is_splat(s->builder.function, index, &position) && position >= above->count)
    {
        ++s->stray_indices;
        if (s->module->is_lifted && !step->path.type->object)
            return (struct entry){GEN_NONE, 0, 0};
    }
    if (path.slot && !path.value && above->class == ABI_ARRAY && above->leaf_count)
        path.value = mirror_array(s, path.slot, above);
    if (path.slot && !path.spread)
    {
        if (step->op == GEN_OP_FIELD)
            path.slot += above->fields[index].first_leaf;
        else if (gen_is_splat(s->builder.function, index, &position)
                && (uint64_t)position * step->path.type->leaf_count < above->leaf_count)
            path.slot += position * step->path.type->leaf_count;
        else
            path.spread = above->leaf_count;
    }
    /* The item of a stream is its variable. */
    if (path.value && (index || step->op != GEN_OP_ITEM))
        path.value = gen_step(&s->builder, step->op, path.value, index, step->path.type, 0);
    return path;
}

/* An array that holds only constants when it is indexed is read from a table instead. */
static gen_value redirect_to_table(struct specialiser *s, gen_value path)
{
    const struct gen_instr *step = gen_at(&s->builder, path);
    const struct gen_variable array = s->module->variables.items[step->imm];
    const struct slot *slots = &s->slots.items[s->array_slots.items[step->imm - s->source_variable_count]];
    uint32_t(*table)[4], variable;
    gen_value parent;

    if (step->op != GEN_OP_VARIABLE)
    {
        parent = redirect_to_table(s, step->path.parent);
        return parent ? gen_step(&s->builder, step->op, parent, step->path.index, step->path.type, 0) : GEN_NONE;
    }
    for (uint32_t i = 0; i < array.type->leaf_count; ++i)
    {
        if (gen_at(&s->builder, slots[i].value)->op != GEN_OP_CONST || array.type->flags & ABI_HAS_DOUBLES)
            return GEN_NONE;
    }

    table = (uint32_t(*)[4])ARENA_ZEROED(s->arena, uint32_t, (size_t)4 * array.type->leaf_count);
    for (uint32_t i = 0; i < array.type->leaf_count; ++i)
    {
        for (unsigned int lane = 0; lane < gen_lanes(slots[i].value); ++lane)
            table[i][lane] = gen_at(&s->builder, slots[i].value)->bits[gen_lane(slots[i].value, lane)];
    }
    for (variable = s->module->variables.count - 1; variable >= s->source_variable_count; --variable)
    {
        const struct gen_variable *known = &s->module->variables.items[variable];

        if (known->table && known->type == array.type
                && !memcmp(known->table, table, array.type->leaf_count * sizeof(*table)))
            return gen_variable(&s->builder, variable);
    }
    variable = gen_add_variable(s->module, GEN_TABLE, array.type, array.name, array.span);
    s->module->variables.items[variable].table = (const uint32_t(*)[4])table;
    VECTOR_PUSH(s->arena, s->array_slots, 0);
    return gen_variable(&s->builder, variable);
}

static bool holds_one_value(const struct specialiser *s, const struct entry *path)
{
    const struct slot *slots = &s->slots.items[path->slot];
    uint32_t count = 1;

    while (count < path->spread && slots[count].value == slots->value)
        ++count;
    return count == path->spread && slots->value > IN_MEMORY;
}

gen_value replay_load(struct specialiser *s, const struct entry *path, const struct gen_instr *load)
{
    struct gen_builder *builder = &s->builder;
    gen_value table;

    if (path->slot && (!path->spread || holds_one_value(s, path)))
        return read_slot(s, path->slot);
    if (path->slot)
    {
        table = load->type == GEN_POINTER ? GEN_NONE : redirect_to_table(s, path->value);
        return gen_load(builder, table ? table : path->value, load->type, load->lanes);
    }

    if (!path->value && s->module->is_lifted)
        return gen_splat(builder, load->type, 0, load->lanes);
    /* An object that the application binds is known by its path. */
    if (load->type == GEN_POINTER)
        return path->value;
    /* Direct3D 9's VFACE is a sign. */
    if (s->module->shader->flags & ABI_FLAG_COMPATIBLE && load->type == GEN_FLOAT
            && s->module->variables.items[gen_at(builder, path->value)->imm].storage == GEN_INPUT
            && gen_find_element(s->module, builder->function, path->value)->system_value == ABI_SV_IS_FRONT_FACE)
        return gen_select(builder, gen_with(builder, GEN_OP_INE, gen_load(builder, path->value, GEN_INT, 1), 0),
                gen_splat(builder, GEN_FLOAT, gen_from_real(GEN_FLOAT, 1), 1),
                gen_splat(builder, GEN_FLOAT, gen_from_real(GEN_FLOAT, -1), 1));
    /* From outside, any bits may stand for true. */
    if (load->type == GEN_BOOL && s->module->variables.items[gen_at(builder, path->value)->imm].storage != GEN_TABLE)
        return gen_with(builder, GEN_OP_INE, gen_load(builder, path->value, GEN_INT, load->lanes), 0);
    return gen_load(builder, path->value, load->type, load->lanes);
}

void replay_store(struct specialiser *s, const struct entry *path, const struct abi_type *type, unsigned int mask,
        gen_value value)
{
    if (path->value && gen_value_type(&s->builder, value) != GEN_POINTER)
        gen_store(&s->builder, path->value, mask, value);
    if (!path->slot)
        return;

    s->dynamic_stores += path->spread != 0;
    for (uint32_t i = 0; i < path->spread; ++i)
        set_slot(s, path->slot + i, IN_MEMORY);
    if (path->spread)
        return;
    if (type->class == ABI_OBJECT || mask == gen_all_lanes(type->columns))
        set_slot(s, path->slot, value);
    else if (s->slots.items[path->slot].value != IN_MEMORY)
        set_slot(s, path->slot, gen_insert(&s->builder, read_slot(s, path->slot), mask, value));
}
