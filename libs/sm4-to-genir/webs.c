/* Chooses the type in which each lane of a temporary crosses from one block to another.
 *
 * A node is a write of one lane, or that lane on entry to a block that needs it. A web joins each read with all the
 * writes that reach it, and has one type. Only a bool is a matter of meaning: its web must hold nothing but 0 and all
 * ones. Between float and int, a poor choice costs a cast. */

#include "sm4-to-genir/lifter.h"

/* Blocks times lanes. */
#define MAX_ENDS (1u << 24)

enum content
{
    HOLDS_BOOL = 1,
    HOLDS_INT = 2,
    HOLDS_FLOAT = 4,
    HOLDS_BITS = 8, /* Of a type that only their readers show. */
};

struct web_node
{
    uint32_t parent;
    uint32_t last_copy;
    uint8_t holds, read_as, type;
    bool is_needed; /* By another block. */
};

/* What one node holds, another may. */
struct copy
{
    uint32_t from, to, next;
};

struct weaver
{
    struct lifter *l;
    uint32_t lane_count;
    struct lane_ends *ends; /* Of the current block. */
    VECTOR(struct web_node) nodes;
    VECTOR(struct copy) copies;
    VECTOR(uint32_t) pending;
};

static uint32_t add_node(struct weaver *w, unsigned int holds)
{
    VECTOR_PUSH(w->l->arena, w->nodes, {.parent = w->nodes.count, .holds = (uint8_t)holds});
    return w->nodes.count - 1;
}

static uint32_t root_of(struct web_node *nodes, uint32_t node)
{
    while (nodes[node].parent != node)
        node = nodes[node].parent = nodes[nodes[node].parent].parent;
    return node;
}

/* The node that the lane holds after what has been seen of its block. */
static uint32_t latest_node(struct weaver *w, struct lane_ends *ends)
{
    if (ends->exit)
        return ends->exit;
    if (!ends->entry)
    {
        ends->entry = add_node(w, 0);
        VECTOR_PUSH(w->l->arena, w->pending, (uint32_t)(ends - w->l->ends));
    }
    return ends->entry;
}

static struct lane_ends *ends_of(const struct weaver *w, const struct sm4_operand *operand)
{
    return &w->ends[(size_t)4 * temp_number(w->l, operand, w->l->max_temp_count)];
}

static void note_read(struct weaver *w, const struct sm4_operand *operand, unsigned int as, bool is_source)
{
    for (unsigned int rest = operand->relative_mask; rest; rest &= rest - 1)
        note_read(w, &operand->relative[lowest_bit(rest)], HOLDS_INT, true);
    if (operand->file != SM4_TEMP || !is_source)
        return;
    for (unsigned int lanes = source_mask(operand, 0xf); lanes; lanes &= lanes - 1)
    {
        uint32_t node = latest_node(w, ends_of(w, operand) + lowest_bit(lanes));

        w->nodes.items[node].read_as |= as;
    }
}

static unsigned int content_of_letter(char letter)
{
    switch (ascii_lower(letter))
    {
        case 'f': return HOLDS_FLOAT;
        case 'b':
        case 'x': return 0;
        default: return HOLDS_INT;
    }
}

/* The first of the sources whose bits the result may hold, or 0. */
static unsigned int first_copied(const struct sm4_instr *instr)
{
    switch (instr->op)
    {
        case SM4_OP_MOV:
        case SM4_OP_AND:
        case SM4_OP_OR:
        case SM4_OP_XOR:
        case SM4_OP_NOT: return 1;
        case SM4_OP_MOVC: return 2;
        case SM4_OP_SWAPC: return 3;
        default: return 0;
    }
}

static unsigned int content_of_result(const struct sm4_instr *instr, unsigned int position)
{
    const char *letters = sm4_ops[instr->op].operands;

    if (first_copied(instr))
        return instr->controls & SM4_SATURATE ? HOLDS_FLOAT : 0;
    if (letters[position] == 'B')
        return letters[1] == 'b' || letters[1] == 'R' ? HOLDS_INT : HOLDS_BOOL;
    return letters[position] == 'X' ? HOLDS_BITS : content_of_letter(letters[position]);
}

static uint32_t add_result(struct weaver *w, const struct sm4_instr *instr, unsigned int position, unsigned int lane)
{
    uint32_t node = add_node(w, content_of_result(instr, position));

    for (unsigned int i = first_copied(instr); i && i < instr->operand_count; ++i)
    {
        const struct sm4_operand *source = &instr->operands[i];
        unsigned int from = source_lane(source, lane);

        if (has_modifiers(source))
            w->nodes.items[node].holds |= HOLDS_FLOAT;
        else if (source->file == SM4_TEMP)
            VECTOR_PUSH(w->l->arena, w->copies, {latest_node(w, ends_of(w, source) + from), node, 0});
        else if (source->file != SM4_IMMEDIATE || (source->values[from] && source->values[from] != UINT32_MAX))
            w->nodes.items[node].holds |= HOLDS_BITS;
    }
    return node;
}

static void note_instr(struct weaver *w, const struct sm4_instr *instr)
{
    const char *letters = sm4_ops[instr->op].operands;
    unsigned int result_count = 0;
    uint32_t results[2][4];

    for (unsigned int i = 0; i < instr->operand_count; ++i)
    {
        char letter = (char)(sm4_is_message(instr) ? 'x' : letters[i]);

        note_read(w, &instr->operands[i], content_of_letter(letter), letter >= 'a');
        result_count += letter < 'a';
    }
    /* All results are made before any is written. */
    for (unsigned int step = 0; step < 2 * result_count; ++step)
    {
        unsigned int i = step < result_count ? step : step - result_count;
        const struct sm4_operand *result = &instr->operands[i];

        for (unsigned int mask = result->file == SM4_TEMP ? destination_mask(result) : 0; mask; mask &= mask - 1)
        {
            if (step < result_count)
                results[i][lowest_bit(mask)] = add_result(w, instr, i, lowest_bit(mask));
            else
                ends_of(w, result)[lowest_bit(mask)].exit = results[i][lowest_bit(mask)];
        }
    }
}

static void join_entries(struct weaver *w)
{
    const struct lifter *l = w->l;

    while (w->pending.count)
    {
        uint32_t at = w->pending.items[--w->pending.count], lane = at % w->lane_count;

        for (uint32_t edge = l->last_edges.items[at / w->lane_count]; edge; edge = l->edges.items[edge].next)
        {
            uint32_t before = latest_node(w, &l->ends[l->edges.items[edge].from * w->lane_count + lane]);
            struct web_node *nodes = w->nodes.items;
            uint32_t a = root_of(nodes, before), b = root_of(nodes, l->ends[at].entry), root = min_u32(a, b);

            nodes[before].is_needed = true;
            nodes[root].holds = nodes[a].holds | nodes[b].holds;
            nodes[root].read_as = nodes[a].read_as | nodes[b].read_as;
            nodes[a].parent = nodes[b].parent = root;
        }
    }
}

/* A web gains content at most four times. */
static void follow_copies(struct weaver *w)
{
    struct web_node *nodes = w->nodes.items;

    for (uint32_t i = w->copies.count; i--;)
    {
        struct copy *copy = &w->copies.items[i];

        copy->from = root_of(nodes, copy->from);
        copy->to = root_of(nodes, copy->to);
        copy->next = nodes[copy->from].last_copy;
        nodes[copy->from].last_copy = i + 1;
        nodes[copy->from].read_as |= nodes[copy->to].read_as;
        if (!copy->next)
            VECTOR_PUSH(w->l->arena, w->pending, copy->from);
    }
    while (w->pending.count)
    {
        const struct web_node *from = &nodes[w->pending.items[--w->pending.count]];

        for (uint32_t i = from->last_copy; i; i = w->copies.items[i - 1].next)
        {
            uint32_t to = w->copies.items[i - 1].to;

            if (from->holds & ~nodes[to].holds)
                VECTOR_PUSH(w->l->arena, w->pending, to);
            nodes[to].holds |= from->holds;
        }
    }
}

static enum gen_type choose_type(const struct web_node *web)
{
    unsigned int numbers = web->holds & (HOLDS_INT | HOLDS_FLOAT);

    if (web->holds == HOLDS_BOOL || (!web->holds && !web->read_as))
        return GEN_BOOL;
    if (numbers != HOLDS_INT && numbers != HOLDS_FLOAT)
        numbers = web->read_as;
    return numbers & HOLDS_FLOAT ? GEN_FLOAT : GEN_INT;
}

static bool has_flow_control(const struct lifter *l)
{
    for (uint32_t i = 0; i < l->routines.count; ++i)
    {
        const struct routine *routine = &l->routines.items[i];

        if (routine->first < routine->end
                && (l->blocks[routine->end - 1] != routine->entry_block || l->last_edges.items[routine->entry_block]
                        || l->program->instrs.items[routine->end - 1].op != SM4_OP_RET))
            return true;
    }
    return false;
}

void find_webs(struct lifter *l)
{
    struct weaver w = {.l = l, .lane_count = 4 * l->max_temp_count};

    if (!w.lane_count || !has_flow_control(l))
        return;
    if ((uint64_t)l->last_edges.count * w.lane_count > MAX_ENDS)
        refuse_chunk(l, dxbc_find_code(l->container), "the code has too many branches for its number of registers");
    l->ends = ARENA_ZEROED(l->arena, struct lane_ends, (size_t)l->last_edges.count * w.lane_count);
    VECTOR_RESERVE(l->arena, w.nodes, 3 * l->program->instrs.count);
    add_node(&w, 0);
    for (uint32_t i = l->routines.items[0].first; i < l->program->instrs.count; ++i)
    {
        l->instr = &l->program->instrs.items[i];
        w.ends = &l->ends[(size_t)l->blocks[i] * w.lane_count];
        if (!sm4_op_has_any(l->instr->op, SM4_DECLARES) || sm4_is_message(l->instr))
            note_instr(&w, l->instr);
    }
    join_entries(&w);
    follow_copies(&w);

    /* A parent comes before its children. */
    l->nodes = w.nodes.items;
    for (uint32_t i = 1; i < w.nodes.count; ++i)
        l->nodes[i].type = l->nodes[i].parent == i ? choose_type(&l->nodes[i]) : l->nodes[l->nodes[i].parent].type;
}

enum gen_type entry_type(const struct lifter *l, uint32_t lane)
{
    return l->ends ? l->nodes[l->ends[l->block * 4 * l->max_temp_count + lane].entry].type : GEN_VOID;
}

enum gen_type exit_type(const struct lifter *l, uint32_t lane)
{
    const struct web_node *node = &l->nodes[l->ends[l->block * 4 * l->max_temp_count + lane].exit];

    return node->is_needed ? node->type : GEN_VOID;
}
