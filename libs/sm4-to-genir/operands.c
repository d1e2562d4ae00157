/* Reading sources and writing destinations. */

#include "sm4-to-genir/lifter.h"

void require_indices(const struct lifter *l, const struct sm4_operand *operand, unsigned int count)
{
    if (operand->index_count != count)
        refuse(l, "a register has %u indices where it needs %u", operand->index_count, count);
}

uint32_t temp_number(const struct lifter *l, const struct sm4_operand *operand, uint32_t count)
{
    if (UNLIKELY(operand->index[0] >= count || operand->index_count != 1 || operand->relative_mask))
        refuse(l, "r%u is not declared, or is indexed", operand->index[0]);
    return operand->index[0];
}

static struct temp *find_temp(struct lifter *l, const struct sm4_operand *operand)
{
    struct temp *temp = &l->temps[temp_number(l, operand, l->temp_count)];

    if (temp->block != l->block)
    {
        memset(temp->lanes, 0, sizeof(temp->lanes));
        temp->block = l->block;
    }
    return temp;
}

static gen_value temp_variable(struct lifter *l, struct temp *temp, enum gen_type type)
{
    static const uint8_t scalars[] = {[GEN_BOOL] = ABI_BOOL, [GEN_INT] = ABI_UINT, [GEN_FLOAT] = ABI_FLOAT};
    uint32_t *variable = &temp->variables[type - GEN_BOOL];

    if (!*variable)
        *variable = gen_add_variable(l->module, GEN_STATIC, abi_vector_type(scalars[type], 4), "r", 0);
    return gen_variable(&l->builder, *variable);
}

/* Brings in all the lanes that come into the block in the same variable as "lane". */
static NOINLINE void load_temp(struct lifter *l, struct temp *temp, unsigned int lane)
{
    uint32_t first = 4 * (uint32_t)(temp - l->temps);
    enum gen_type type = entry_type(l, first + lane);
    gen_value value = type ? load_leaf(l, temp_variable(l, temp, type)) : gen_splat(&l->builder, GEN_INT, 0, 4);

    for (unsigned int i = 0; i < 4; ++i)
    {
        if (!temp->lanes[i] && entry_type(l, first + i) == type)
            temp->lanes[i] = lane_of(value, i);
    }
}

void store_live_temps(struct lifter *l)
{
    for (uint32_t i = 0; i < l->written_temps.count; ++i)
    {
        uint32_t number = l->written_temps.items[i];
        struct temp *temp = &l->temps[number];
        unsigned int masks[GEN_FLOAT + 1] = {0};
        gen_value scalars[GEN_FLOAT + 1][4];

        for (unsigned int rest = temp->written; rest; rest &= rest - 1)
        {
            enum gen_type type = exit_type(l, 4 * number + lowest_bit(rest));

            scalars[type][gen_lane_count(masks[type])] = temp->lanes[lowest_bit(rest)];
            masks[type] |= rest & -rest;
        }
        for (enum gen_type type = GEN_BOOL; type <= GEN_FLOAT; ++type)
        {
            gen_value value = masks[type] ? join(l, scalars[type], gen_lane_count(masks[type]), type) : GEN_NONE;

            if (value)
                gen_store(&l->builder, temp_variable(l, temp, type), masks[type], value);
        }
        temp->written = 0;
    }
    l->written_temps.count = 0;
}

gen_value read_index(struct lifter *l, const struct sm4_operand *operand, unsigned int which, uint32_t base)
{
    uint32_t offset = operand->index[which] - base;
    gen_value index;

    if (!(operand->relative_mask >> which & 1))
        return gen_int(&l->builder, offset);
    index = read_value(l, &operand->relative[which], 1, GEN_INT);
    if (!offset)
        return index;
    index = with_int(l, GEN_OP_IADD, index, offset);
    gen_at(&l->builder, index)->imm = 1;
    return index;
}

static gen_value array_element(struct lifter *l, const struct sm4_operand *operand)
{
    uint32_t variable = map_get(&l->arrays, (uint64_t)l->phase_number << 32 | operand->index[0]);
    gen_value index;

    require_indices(l, operand, 2);
    if (!variable || operand->relative_mask & 1)
        refuse(l, "x%u is not declared", operand->index[0]);
    index = read_index(l, operand, 1, 0);
    return element_of(l, gen_variable(&l->builder, variable), index);
}

static gen_value read_immediate(
        struct lifter *l, const struct sm4_operand *operand, unsigned int mask, enum gen_type type)
{
    bool is_one_double = operand->file == SM4_IMMEDIATE64 && operand->shape == SM4_SCALAR;
    unsigned int count = 0;
    gen_bits bits[4];

    for (; mask; mask &= mask - 1)
        bits[count++] = operand->values[is_one_double ? lowest_bit(mask) % 2 : source_lane(operand, lowest_bit(mask))];
    return gen_constant(&l->builder, type, bits, count);
}

/* The whole register. */
static gen_value load_register(struct lifter *l, const struct sm4_operand *operand)
{
    const struct resource *buffer;
    gen_value index;

    switch (operand->file)
    {
        case SM4_INDEXABLE_TEMP: return load_leaf(l, array_element(l, operand));
        case SM4_CONSTANT_BUFFER:
            buffer = find_resource(l, operand);
            return load_row(l, buffer, operand, read_index(l, operand, operand->index_count - 1, 0));
        case SM4_IMMEDIATE_BUFFER:
            require_indices(l, operand, 1);
            if (!l->table_variable)
                refuse(l, "there is no immediate constant buffer");
            index = read_index(l, operand, 0, 0);
            return load_leaf(l, element_of(l, gen_variable(&l->builder, l->table_variable), index));
        case SM4_FORK_INSTANCE_ID:
        case SM4_JOIN_INSTANCE_ID:
            if (!l->declared[operand->file])
                refuse(l, "the instance id is not declared");
            return load_leaf(l, gen_variable(&l->builder, l->instance_variable));
        default: return GEN_NONE;
    }
}

void read_lanes(struct lifter *l, const struct sm4_operand *operand, unsigned int mask, gen_value *scalars)
{
    gen_value value;

    if (operand->file == SM4_TEMP)
    {
        for (struct temp *temp = find_temp(l, operand); mask; mask &= mask - 1)
        {
            unsigned int lane = source_lane(operand, lowest_bit(mask));

            if (!temp->lanes[lane])
                load_temp(l, temp, lane);
            *scalars++ = temp->lanes[lane];
        }
    }
    else if (operand->file == SM4_IMMEDIATE || operand->file == SM4_IMMEDIATE64)
    {
        split(l, read_immediate(l, operand, mask, GEN_INT), scalars);
    }
    else if ((value = load_register(l, operand)))
    {
        for (; mask; mask &= mask - 1)
            *scalars++ = lane_of(value, min_u32(source_lane(operand, lowest_bit(mask)), gen_lanes(value) - 1));
    }
    else
    {
        read_signal(l, operand, mask, NULL, scalars);
    }
}

gen_value apply_modifiers(struct lifter *l, const struct sm4_operand *operand, gen_value value)
{
    bool is_int;

    if (LIKELY(!has_modifiers(operand)))
        return value;
    is_int = type_of(l, value) == GEN_INT;
    if (operand->modifiers & SM4_ABS)
        value = is_int ? binary(l, GEN_OP_IMAX, value, unary(l, GEN_OP_INEG, value)) : unary(l, GEN_OP_FABS, value);
    return operand->modifiers & SM4_NEGATE ? unary(l, is_int ? GEN_OP_INEG : GEN_OP_FNEG, value) : value;
}

gen_value read_value(struct lifter *l, const struct sm4_operand *operand, unsigned int mask, enum gen_type type)
{
    gen_value scalars[4] = {0};

    if (type == GEN_BOOL && (has_modifiers(operand) || operand->file == SM4_IMMEDIATE))
        return reinterpret(l, read_value(l, operand, mask, GEN_INT), type);
    if (operand->file == SM4_IMMEDIATE)
        return apply_modifiers(l, operand, read_immediate(l, operand, mask, type));
    read_lanes(l, operand, mask, scalars);
    return apply_modifiers(l, operand, join(l, scalars, gen_lane_count(mask), type));
}

gen_value read_condition(struct lifter *l)
{
    gen_value condition = read_value(l, l->instr->operands, 1, GEN_BOOL);

    return l->instr->controls & SM4_NONZERO ? condition : unary(l, GEN_OP_NOT, condition);
}

void write_lanes(struct lifter *l, const struct sm4_operand *operand, const gen_value *scalars)
{
    unsigned int mask = destination_mask(operand);

    if (!mask)
        return;
    if (operand->file == SM4_TEMP)
    {
        struct temp *temp = find_temp(l, operand);

        if (l->ends && !temp->written)
            VECTOR_PUSH(l->arena, l->written_temps, operand->index[0]);
        for (temp->written |= mask; mask; mask &= mask - 1)
            temp->lanes[lowest_bit(mask)] = *scalars++;
    }
    else if (operand->file == SM4_INDEXABLE_TEMP)
    {
        gen_value path = array_element(l, operand);

        if ((mask &= gen_all_lanes(gen_at(&l->builder, path)->path.type->columns)))
            gen_store(&l->builder, path, mask, join(l, scalars, gen_lane_count(mask), GEN_FLOAT));
    }
    else
    {
        write_signal(l, operand, scalars);
    }
}

void write_result(struct lifter *l, const struct sm4_operand *operand, gen_value value)
{
    gen_value scalars[4];

    if (l->instr->controls & SM4_SATURATE && type_of(l, value) == GEN_FLOAT)
        value = unary(l, GEN_OP_FSAT, value);
    split(l, value, scalars);
    for (unsigned int i = gen_lanes(value); i < 4; ++i)
        scalars[i] = scalars[0];
    write_lanes(l, operand, scalars);
}

void write_swizzled(struct lifter *l, const struct sm4_operand *resource, const gen_value *scalars)
{
    gen_value picked[4] = {0};
    unsigned int count = 0;

    for (unsigned int mask = destination_mask(l->instr->operands); mask; mask &= mask - 1)
    {
        gen_value scalar = scalars[source_lane(resource, lowest_bit(mask))];

        picked[count++] = scalar ? scalar : gen_int(&l->builder, 0);
    }
    if (count && l->instr->controls & SM4_SATURATE)
        write_result(l, l->instr->operands, join(l, picked, count, GEN_FLOAT));
    else
        write_lanes(l, l->instr->operands, picked);
}
