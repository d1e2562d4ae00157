/* An else that only copies into phis costs an instruction. Doing those copies before the if lets it go. */

#include "genir-to-sm4/machine.h"

static bool is_edge(const struct node *node)
{
    return node->op == OP_COPY && node->flags & NODE_IS_EDGE;
}

/* Exchanges the arms of an if whose first only copies. */
static void swap_arms(struct node *branch, struct node *middle, struct node *end)
{
    struct node *edge = branch->next;

    unlink_node(edge);
    unlink_node(middle);
    insert_before(middle, end);
    insert_before(edge, end);
    branch->controls ^= SM4_NONZERO;
}

static void hoist_edge(struct phase *phase, struct node *branch, struct node *edge)
{
    struct node *copy = new_node(phase, OP_COPY, 0);
    cell_id phi_group = 0, group = 0;

    copy->flags = NODE_IS_HOISTED;
    copy->moves = ARENA_ARRAY(phase->arena, struct move, edge->move_count);
    for (struct move *move = edge->moves; move != edge->moves + edge->move_count; ++move)
    {
        cell_id cell;

        if (cell_at(phase, cell_at(phase, move->target)->group)->is_double)
            continue;
        cell = add_cells(phase, 1);
        if (cell_at(phase, move->target)->group != phi_group)
            phi_group = cell_at(phase, move->target)->group, group = cell;
        *cell_at(phase, cell) = (struct cell){.def = copy, .use_count = 1, .group = group, .has_phi = true};
        copy->moves[copy->move_count++] = (struct move){cell, move->source};
        move->source = (struct source){NULL, cell, 0};
    }
    insert_before(edge->hoisted = copy, branch);
}

void tidy_branches(struct phase *phase)
{
    for (struct node *node = phase->list->next; node != phase->list; node = node->next)
    {
        struct node *middle = node->link, *end;

        if (node->op != SM4_OP_IF)
            continue;
        end = middle->link;
        if (is_edge(node->next) && node->next->next == middle && middle->next->next != end)
            swap_arms(node, middle, end);
        if (is_edge(middle->next) && middle->next->next == end)
            hoist_edge(phase, node, middle->next);
    }
}
