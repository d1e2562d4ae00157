/* A cell is live from its definition to its last read, or to the end of a loop that reads it without defining it. It is
 * not live in the arms that control skips on the way to a read in a later arm. */

#include "genir-to-sm4/intervals.h"

struct read
{
    struct read *earlier;
    const struct node *node;
};

struct finder
{
    struct phase *phase;
    struct web *webs;
    struct read **reads; /* By cell: those outside the region that defines it, the latest first. */
    uint32_t *last_read; /* By cell: the position of its last read within that region. */
};

static const struct node *defining_region(const struct cell *cell)
{
    return cell->def->op == SM4_OP_LOOP ? cell->def : cell->def->region;
}

static void add_read(void *context, struct node *node, cell_id *id)
{
    struct finder *finder = context;
    const struct node *home = defining_region(cell_at(finder->phase, *id)), *at = node;
    struct read *read;

    for (const struct node *region = node->region; region != home; region = region->region)
        at = region->op == SM4_OP_LOOP ? region->link : at;
    if (at->region == home)
    {
        finder->last_read[*id] = max_u32(finder->last_read[*id], at->position);
    }
    else if (!finder->reads[*id] || finder->reads[*id]->node != at)
    {
        read = ARENA_ARRAY(finder->phase->arena, struct read, 1);
        *read = (struct read){finder->reads[*id], at};
        finder->reads[*id] = read;
    }
}

static struct interval **append(
        struct finder *finder, struct interval **link, uint32_t start, uint32_t end, cell_id value)
{
    *link = ARENA_ARRAY(finder->phase->arena, struct interval, 1);
    **link = (struct interval){NULL, start, max_u32(start, end), value};
    return &(*link)->earlier;
}

static void build_intervals(struct finder *finder, cell_id id, cell_id value)
{
    struct cell *cell = cell_at(finder->phase, id), *group = cell_at(finder->phase, group_of(finder->phase, id));
    struct interval **link = &finder->webs[id].intervals;
    const struct read *read = finder->reads[id];
    uint32_t end = finder->last_read[id];

    if (*link)
        return;
    finder->webs[group_of(finder->phase, id)].members[group->size++] = id;
    if (read && read->node->position > end)
    {
        const struct node *region = read->node->region, *home = defining_region(cell);

        for (end = read->node->position; region != home;)
        {
            if (region->op == SM4_OP_IF)
            {
                region = region->region;
                continue;
            }
            link = append(finder, link, region->position, end, value);
            while (read && read->node->position > region->position)
                read = read->earlier;
            end = read && read->node->position > region->opener->position ? read->node->position
                                                                          : region->opener->position;
            region = end == region->opener->position ? region->region : read->node->region;
        }
    }
    append(finder, link, cell->def->position + 1, end, value);
}

static void define_copy(struct finder *finder, const struct node *copy)
{
    for (const struct move *move = copy->moves; move != copy->moves + copy->move_count; ++move)
    {
        bool is_same_value = !(copy->flags & NODE_IS_EDGE) && !move->source.place && !move->source.modifiers;

        if (!move->target)
            continue;
        if (is_same_value)
            build_intervals(finder, move->source.lane, move->source.lane);
        build_intervals(
                finder, move->target, is_same_value ? finder->webs[move->source.lane].intervals->value : move->target);
    }
}

struct web *find_intervals(struct phase *phase)
{
    struct finder finder = {phase, ARENA_ZEROED(phase->arena, struct web, phase->cells.count),
            ARENA_ZEROED(phase->arena, struct read *, phase->cells.count),
            ARENA_ZEROED(phase->arena, uint32_t, phase->cells.count)};
    uint32_t position = 0;

    for (struct node *node = phase->list->next; node != phase->list; node = node->next)
        node->position = position += 2;
    phase->list->position = position + 2;
    for (cell_id cell = 1; cell < phase->cells.count; ++cell)
        cell_at(phase, cell)->size = 0;
    for (struct node *node = phase->list->next; node != phase->list; node = node->next)
        visit_reads(node, add_read, &finder);

    for (struct node *node = phase->list->next; node != phase->list; node = node->next)
    {
        if (node->op == OP_COPY)
            define_copy(&finder, node);
        for (unsigned int i = 0; writes_cells(node) && i < node->result.count; ++i)
            build_intervals(&finder, node->result.lanes[i], node->result.lanes[i]);
        if (node->other_result)
            build_intervals(&finder, node->other_result, node->other_result);
    }
    for (cell_id cell = 1; cell < phase->cells.count; ++cell)
    {
        if (finder.reads[cell] || finder.last_read[cell])
            build_intervals(&finder, cell, cell);
    }
    return finder.webs;
}
