/* Has an instruction write an output itself, where only the mov to that output reads its result. A mov from a phi goes
 * back into the arms, to meet the instructions there. */

#include "genir-to-sm4/machine.h"

static unsigned int count_reads(const struct operand *operand, cell_id cell)
{
    unsigned int count = 0;

    for (unsigned int i = 0; i < operand->count; ++i)
        count += operand->lanes[i] == cell;
    return count;
}

static void remove_lanes(struct node *node, unsigned int mask)
{
    unsigned int kept = 0;

    for (unsigned int i = 0; i < node->result.count; ++i)
    {
        if (mask >> i & 1)
            continue;
        node->result.lanes[kept] = node->result.lanes[i];
        for (struct operand *operand = node->src; operand != node->src + node->src_count; ++operand)
        {
            if (operand->form == FORM_PER_LANE)
                operand->lanes[kept] = operand->lanes[i];
        }
        ++kept;
    }
    node->result.count = (uint8_t)kept;
    for (struct operand *operand = node->src; operand != node->src + node->src_count; ++operand)
        operand->count = operand->form == FORM_PER_LANE ? (uint8_t)kept : operand->count;
    if (!kept)
        unlink_node(node);
}

static void count_use(void *context, struct node *node, cell_id *cell)
{
    (void)node;
    ++cell_at(context, *cell)->use_count;
}

static void discount_use(void *context, struct node *node, cell_id *cell)
{
    (void)node;
    --cell_at(context, *cell)->use_count;
}

/* Splitting the instruction costs what removing the mov saves, and its other lanes may yet go to other outputs. */
static void redirect(struct phase *phase, struct node *mov, struct node *def, unsigned int mov_lanes)
{
    struct node *direct = new_node(phase, def->op, def->src_count);
    unsigned int taken = 0;

    memcpy(direct, def, sizeof(*def) + def->src_count * sizeof(struct operand));
    direct->result = (struct operand){.place = mov->result.place};
    for (unsigned int rest = mov_lanes; rest; rest &= rest - 1)
    {
        unsigned int from = 0, to = direct->result.count++;

        while (def->result.lanes[from] != mov->src[0].lanes[lowest_bit(rest)])
            ++from;
        taken |= 1u << from;
        direct->result.lanes[to] = mov->result.lanes[lowest_bit(rest)];
        for (unsigned int i = 0; i < def->src_count; ++i)
        {
            if (def->src[i].form != FORM_PER_LANE)
                continue;
            direct->src[i].lanes[to] = def->src[i].lanes[from];
            direct->src[i].count = direct->result.count;
        }
    }
    if (taken != gen_all_lanes(def->result.count) && (def->resource || !(def->flags & NODE_PURE)))
        return;

    insert_before(direct, def);
    visit_reads(direct, count_use, phase);
    visit_reads(def, discount_use, phase);
    remove_lanes(def, taken);
    if (def->result.count)
        visit_reads(def, count_use, phase);
    remove_lanes(mov, mov_lanes);
}

static void move_into_copy(struct phase *phase, const struct node *mov, struct node *copy, unsigned int mov_lanes)
{
    struct source sources[4];
    unsigned int count = 0;
    uint32_t lanes[4];

    for (struct move *move = copy->moves; move != copy->moves + copy->move_count; ++move)
    {
        unsigned int reads = 0;

        for (unsigned int i = 0; i < mov->result.count; ++i)
        {
            if (!(mov_lanes >> i & 1) || mov->src[0].lanes[i] != move->target)
                continue;
            lanes[count] = mov->result.lanes[i];
            sources[count++] = move->source;
            ++reads;
        }
        if (reads && !move->source.place)
            cell_at(phase, move->source.lane)->use_count += reads - 1;
        if (reads)
            move->target = 0;
    }
    insert_moves(phase, copy, mov->result.place, lanes, sources, count);
}

/* Whether the edges have the result in few enough pieces that the movs there do not outnumber the one here. */
static bool is_worth_moving(const struct phase *phase, const struct node *mov, const struct node *marker)
{
    unsigned int extra = 0;

    for (const struct node *edge = marker->edges; edge; edge = edge->link)
    {
        cell_id seen = 0;

        for (const struct move *move = edge->moves; move != edge->moves + edge->move_count; ++move)
        {
            const struct cell *cell;

            if (!move->target || move->source.place || move->source.modifiers
                    || !count_reads(&mov->src[0], move->target))
                continue;
            cell = cell_at(phase, move->source.lane);
            if (cell->def == edge->hoisted)
                continue;
            extra += cell->group != seen && (cell->use_count > 1 || cell->def->region != edge->region);
            seen = cell->group;
        }
    }
    return extra <= 1;
}

/* Every path from "def" must reach "mov" without emitting a vertex, or else write the output itself. The other arm of
 * the if before which a copy was hoisted does. */
static bool can_write_early(const struct phase *phase, const struct node *def, const struct node *mov)
{
    if (def->flags & NODE_IS_HOISTED)
        return true;
    return def->region == mov->region
            && (phase->converter->shader->profile->stage != ABI_GEOMETRY || def->block + is_control(def) == mov->block);
}

static void improve(struct phase *phase, struct node *mov)
{
    for (unsigned int left = gen_all_lanes(mov->result.count); left;)
    {
        struct node *def = cell_at(phase, mov->src[0].lanes[highest_bit(left)])->def;
        unsigned int lanes = 0, count = mov->result.count;
        bool is_only_reader = true;

        for (unsigned int i = 0; i < count; ++i)
        {
            const struct cell *cell = cell_at(phase, mov->src[0].lanes[i]);

            lanes |= (unsigned int)(cell->def == def) << i;
            is_only_reader &= cell->use_count == count_reads(&mov->src[0], mov->src[0].lanes[i]);
        }
        left &= ~lanes;
        if (!is_only_reader || cell_at(phase, cell_at(phase, mov->src[0].lanes[0])->group)->is_double)
            return;
        if (!can_write_early(phase, def, mov))
            continue;

        if (def->op == OP_COPY)
        {
            move_into_copy(phase, mov, def, lanes);
            remove_lanes(mov, lanes);
        }
        else if (def->op == SM4_OP_ENDIF || def->op == SM4_OP_ENDSWITCH)
        {
            if (!is_worth_moving(phase, mov, def))
                return;
            for (struct node *edge = def->edges; edge; edge = edge->link)
                move_into_copy(phase, mov, edge, lanes);
            remove_lanes(mov, lanes);
        }
        else if (!is_control(def) && !def->other_result && (def->flags & (NODE_PURE | NODE_PER_LANE)))
        {
            redirect(phase, mov, def, lanes);
        }
        if (mov->result.count != count)
            left = gen_all_lanes(mov->result.count);
    }
}

void write_outputs_directly(struct phase *phase)
{
    for (struct node *node = phase->list->previous; node != phase->list; node = node->previous)
    {
        /* A node that leaves the list keeps its links, which may then lead to another that has left. */
        struct node *after = node->next;

        if (node->op != SM4_OP_MOV || !node->result.place || node->result.place->file == SM4_INDEXABLE_TEMP
                || node->src[0].place || node->src[0].modifiers || node->controls || node->result.place->precision)
            continue;
        improve(phase, node);
        if (!node->result.count)
            node = after;
    }
}
