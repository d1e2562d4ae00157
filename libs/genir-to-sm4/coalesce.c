/* Removes copies by giving their two sides one lane. The groups on both sides become one, and if that leaves more than
 * four lanes, those that are never live together share. A mov copies any number of lanes, so a join that would leave
 * some of them is not made.
 *
 * Copies are taken in order, so the intervals compared are near the heads of their lists. */

#include "genir-to-sm4/intervals.h"

struct join
{
    struct phase *phase;
    struct web *webs;
    cell_id members[8];
    uint8_t sets[8]; /* For each member, a bit for each that will share its lane. */
    unsigned int count, set_count;
};

static bool interfere(const struct interval *a, const struct interval *b)
{
    while (a && b)
    {
        if (a->start <= b->end && b->start <= a->end && a->value != b->value)
            return true;
        if (a->start > b->start)
            a = a->earlier;
        else
            b = b->earlier;
    }
    return false;
}

static struct interval *merge_intervals(struct interval *a, struct interval *b)
{
    struct interval *head = NULL, **link = &head;

    while (a && b)
    {
        struct interval *later = a->start > b->start ? a : b, *other = later == a ? b : a;

        if (later->start <= other->end)
        {
            other->end = max_u32(other->end, later->end);
        }
        else
        {
            *link = later;
            link = &later->earlier;
        }
        a = later->earlier;
        b = other;
    }
    *link = a ? a : b;
    return head;
}

static bool share_lane(struct join *join, unsigned int a, unsigned int b)
{
    unsigned int first = join->sets[a], second = join->sets[b];

    if (first == second)
        return true;
    for (unsigned int i = first; i; i &= i - 1)
    {
        for (unsigned int j = second; j; j &= j - 1)
        {
            if (interfere(join->webs[join->members[lowest_bit(i)]].intervals,
                        join->webs[join->members[lowest_bit(j)]].intervals))
                return false;
        }
    }
    for (unsigned int i = first | second; i; i &= i - 1)
        join->sets[lowest_bit(i)] = (uint8_t)(first | second);
    --join->set_count;
    return true;
}

static void add_group(struct join *join, cell_id group)
{
    for (unsigned int i = 0; i < cell_at(join->phase, group)->size; ++i)
    {
        join->members[join->count] = join->webs[group].members[i];
        join->sets[join->count] = (uint8_t)(1u << join->count);
        join->set_count = ++join->count;
    }
}

static unsigned int find_member(struct join *join, cell_id cell)
{
    unsigned int i = 0;

    for (cell = web_of(join->webs, cell); i + 1 < join->count && join->members[i] != cell;)
        ++i;
    return i;
}

static void commit(struct join *join, cell_id kept, cell_id gone)
{
    struct cell *group = cell_at(join->phase, kept);
    struct web *webs = join->webs;

    cell_at(join->phase, gone)->group = kept;
    group->size = 0;
    for (unsigned int i = 0; i < join->count; ++i)
    {
        cell_id first = join->members[lowest_bit(join->sets[i])], member = join->members[i];

        if (member == first)
        {
            webs[kept].members[group->size++] = member;
            continue;
        }
        webs[first].intervals = merge_intervals(webs[first].intervals, webs[member].intervals);
        webs[member].parent = first;
    }
}

static bool is_plain(const struct move *move)
{
    return move->target && !move->source.place && !move->source.modifiers;
}

/* The moves into one group stand together, from "first" on. */
static void try_join(struct phase *phase, struct web *webs, const struct move *first, const struct move *end)
{
    cell_id target = group_of(phase, first->target), source = group_of(phase, first->source.lane);
    struct join join = {.phase = phase, .webs = webs};

    if (cell_at(phase, target)->is_double || cell_at(phase, source)->is_double)
        return;
    add_group(&join, source);
    if (target != source)
        add_group(&join, target);
    for (const struct move *move = first; move != end && move != first + 4; ++move)
    {
        if (is_plain(move) && group_of(phase, move->target) == target && group_of(phase, move->source.lane) == source
                && !share_lane(&join, find_member(&join, move->target), find_member(&join, move->source.lane)))
            return;
    }
    for (unsigned int i = 0; i < join.count && join.set_count > 4; ++i)
    {
        for (unsigned int j = i + 1; j < join.count && join.set_count > 4; ++j)
            share_lane(&join, i, j);
    }
    if (join.set_count <= 4)
        commit(&join, source, target);
}

static void coalesce_copy(struct phase *phase, struct web *webs, const struct node *copy)
{
    const struct move *end = copy->moves + copy->move_count;

    for (const struct move *move = copy->moves; move != end; ++move)
    {
        bool was_tried = false;

        if (!is_plain(move) || web_of(webs, move->target) == web_of(webs, move->source.lane))
            continue;
        for (const struct move *other = move; other != copy->moves && other + 3 > move && is_plain(--other);)
            was_tried |= group_of(phase, other->target) == group_of(phase, move->target)
                    && group_of(phase, other->source.lane) == group_of(phase, move->source.lane)
                    && web_of(webs, other->target) != web_of(webs, other->source.lane);
        if (!was_tried)
            try_join(phase, webs, move, end);
    }
}

void coalesce(struct phase *phase, struct web *webs)
{
    for (const struct node *node = phase->list->next; node != phase->list; node = node->next)
    {
        if (node->op != OP_COPY || node->flags & NODE_IS_HOISTED)
            continue;
        coalesce_copy(phase, webs, node);
        /* Hoisting is for nothing unless the edge goes, so that has first pick. */
        if (node->hoisted)
            coalesce_copy(phase, webs, node->hoisted);
    }
}
