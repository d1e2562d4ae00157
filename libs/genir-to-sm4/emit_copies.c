/* Turns what remains of a parallel copy into movs, in an order in which none overwrites what another has yet to read.
 */

#include "genir-to-sm4/emit.h"

struct mov
{
    uint32_t target, reg; /* "reg" is the source, unless there is a place. */
    const struct place *place;
    uint32_t lanes[4]; /* By lane of the target. */
    uint8_t mask, modifiers;
};

static bool reads_from(const struct phase *phase, const struct mov *reader, const struct mov *writer)
{
    for (unsigned int i = 0; reader->place && i < reader->place->index_count; ++i)
    {
        const struct cell *cell = cell_at(phase, reader->place->relative[i]);

        if (reader->place->relative[i] && cell->reg == writer->target && writer->mask >> cell->lane & 1)
            return true;
    }
    for (unsigned int mask = reader->mask; !reader->place && reader->reg == writer->target && mask; mask &= mask - 1)
    {
        if (writer->mask >> reader->lanes[lowest_bit(mask)] & 1)
            return true;
    }
    return false;
}

static void emit_mov(const struct phase *phase, const struct mov *mov)
{
    struct sm4_operand *operands = sm4_add(phase->converter->program, SM4_OP_MOV, 0, 0)->operands;
    uint32_t first = mov->lanes[lowest_bit(mov->mask)], lanes[4];
    bool is_single = gen_lane_count(mov->mask) == 1;

    operands[0] = sm4_register(SM4_TEMP, mov->target, SM4_MASK, mov->mask);
    for (unsigned int i = 0; i < 4; ++i)
        lanes[i] = mov->mask >> i & 1 ? mov->lanes[i] : mov->place == &immediate_place ? 0 : first;
    if (mov->place == &immediate_place)
    {
        operands[1] =
                is_single ? sm4_scalar_immediate(first) : sm4_vector_immediate(lanes[0], lanes[1], lanes[2], lanes[3]);
        return;
    }
    operands[1] = mov->place ? place_operand(phase, mov->place) : sm4_register(SM4_TEMP, mov->reg, SM4_MASK, 0);
    operands[1].modifiers |= mov->modifiers;
    set_lanes(&operands[1], is_single ? SM4_SELECT : SM4_SWIZZLE,
            is_single ? first : lanes[0] | lanes[1] << 2 | lanes[2] << 4 | lanes[3] << 6);
}

static uint32_t gather_movs(const struct phase *phase, const struct node *copy, struct mov *movs)
{
    uint32_t count = 0;

    for (const struct move *move = copy->moves; move != copy->moves + copy->move_count; ++move)
    {
        const struct cell *target = cell_at(phase, move->target),
                          *source = cell_at(phase, move->source.place ? 0 : move->source.lane);
        struct mov *mov = movs + (count > 16 ? count - 16 : 0);

        if (!move->target
                || (!move->source.place && !move->source.modifiers && source->reg == target->reg
                        && source->lane == target->lane))
            continue;
        while (mov != movs + count
                && (mov->target != target->reg || mov->reg != source->reg || mov->modifiers != move->source.modifiers
                        || !same_place(mov->place, move->source.place)))
            ++mov;
        if (mov == movs + count)
            movs[count++] = (struct mov){target->reg, source->reg, move->source.place, {0}, 0, move->source.modifiers};
        mov->mask |= 1u << target->lane;
        mov->lanes[target->lane] = move->source.place ? move->source.lane : source->lane;
    }
    return count;
}

static bool is_read_by_another(const struct phase *phase, const struct mov *movs, uint32_t count, uint32_t which)
{
    for (uint32_t i = 0; i < count; ++i)
    {
        if (i != which && reads_from(phase, &movs[i], &movs[which]))
            return true;
    }
    return false;
}

void emit_copy(struct phase *phase, const struct node *copy, uint32_t scratch)
{
    struct mov few[8],
            *movs = copy->move_count > COUNT_OF(few) ? ARENA_ARRAY(phase->arena, struct mov, copy->move_count) : few;
    uint32_t count = gather_movs(phase, copy, movs);

    while (count)
    {
        uint32_t before = count, reader = 0;
        struct mov saved;

        for (uint32_t i = count; i--;)
        {
            if (is_read_by_another(phase, movs, count, i))
                continue;
            emit_mov(phase, &movs[i]);
            movs[i] = movs[--count];
        }
        if (count != before)
            continue;

        while (reader + 1 < count && (!reader || !reads_from(phase, &movs[reader], &movs[0])))
            ++reader;
        saved = movs[reader];
        saved.target = scratch++;
        emit_mov(phase, &saved);
        movs[reader] = (struct mov){movs[reader].target, saved.target, NULL, {0, 1, 2, 3}, saved.mask, 0};
        phase->temp_count = max_u32(phase->temp_count, scratch);
    }
}
