#include "genir-to-sm4/machine.h"

/* Positions leave room for the nodes that merging moves. */
#define POSITION_GAP 256
#define MAX_NESTING 64

const struct place immediate_place = {.file = SM4_IMMEDIATE};

cell_id add_cells(struct phase *phase, unsigned int count)
{
    cell_id first = phase->cells.count;

    VECTOR_RESERVE(phase->arena, phase->cells, count);
    for (unsigned int i = 0; i < count; ++i)
        phase->cells.items[phase->cells.count++] = (struct cell){.group = first};
    return first;
}

struct node *new_node(struct phase *phase, unsigned int op, unsigned int src_count)
{
    unsigned int room = op == SM4_OP_ADD || op == SM4_OP_MUL ? 3 : src_count;
    struct node *node = arena_alloc(phase->arena, sizeof(*node) + room * sizeof(struct operand));

    *node = (struct node){.op = (uint16_t)op, .src_count = (uint8_t)src_count};
    ++phase->node_count;
    return node;
}

void insert_before(struct node *node, struct node *next)
{
    node->next = next;
    node->previous = next->previous;
    next->previous = node->previous->next = node;
}

void unlink_node(struct node *node)
{
    node->previous->next = node->next;
    node->next->previous = node->previous;
}

bool places_match(const struct place *a, const struct place *b)
{
    if (a->file != b->file || a->precision != b->precision)
        return false;
    for (unsigned int i = 0; i < a->index_count; ++i)
    {
        if (a->index[i] != b->index[i] || a->relative[i] != b->relative[i])
            return false;
    }
    return true;
}

static bool share_register(const struct phase *phase, const struct source *a, const struct source *b)
{
    return a->modifiers == b->modifiers && same_place(a->place, b->place)
            && (a->place || cell_at(phase, a->lane)->group == cell_at(phase, b->lane)->group);
}

struct node *insert_moves(struct phase *phase, struct node *next, const struct place *target, const uint32_t *lanes,
        const struct source *sources, unsigned int count)
{
    for (unsigned int left = gen_all_lanes(count); left;)
    {
        const struct source *first = &sources[lowest_bit(left)];
        struct node *node = new_node(phase, SM4_OP_MOV, 1);

        node->flags = NODE_PER_LANE | (target->file == SM4_INDEXABLE_TEMP ? 0 : NODE_PURE);
        node->result_count = 1;
        node->result.place = target;
        node->src[0] = (struct operand){.place = first->place, .modifiers = first->modifiers};
        for (unsigned int i = 0; i < count; ++i)
        {
            if (!(left >> i & 1) || !share_register(phase, first, &sources[i]))
                continue;
            left &= ~(1u << i);
            node->result.lanes[node->result.count++] = lanes[i];
            node->src[0].lanes[node->src[0].count++] = sources[i].lane;
        }
        node->region = next->region;
        node->block = next->block;
        insert_before(node, next);
        next = node;
    }
    return next;
}

static bool ends_block(const struct node *node)
{
    return node->op == SM4_OP_EMIT || node->op == SM4_OP_EMIT_STREAM;
}

void number_nodes(struct phase *phase)
{
    uint32_t position = 0, block = 1, depth = 0;
    struct node *region = NULL;

    for (struct node *node = phase->list->next; node != phase->list; node = node->next)
    {
        bool is_arm = node->op == SM4_OP_CASE || node->op == SM4_OP_DEFAULT;

        node->position = position += POSITION_GAP;
        node->block = block;
        node->region = region;
        if (!is_control(node))
        {
            block += ends_block(node);
            continue;
        }

        ++block;
        node->opener = node;
        if (region && (is_arm || sm4_op_has_any(node->op, SM4_CLOSES)))
        {
            region->link = node;
            node->opener = region->opener;
            node->region = region = region->region;
            --depth;
        }
        if (is_arm || sm4_op_has_any(node->op, SM4_OPENS))
        {
            region = node;
            if (++depth > MAX_NESTING)
                diag_error(phase->converter->shader->diagnostics, 0, X_TOO_MANY_REGISTERS,
                        "branches and loops are nested more than %u deep", MAX_NESTING);
        }
    }
}
