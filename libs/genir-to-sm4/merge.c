/* Merges like instructions of one region into one with more lanes.
 *
 * Two can merge if each pair of operands is in one register, or can be: groups that hold at most four cells between
 * them are joined on the spot. The later one moves up to the earlier, with what it depends on, or the earlier moves
 * down. Each looks back at a bounded number of candidates. */

#include "genir-to-sm4/machine.h"

#define MAX_CANDIDATES 16
#define MAX_HOISTED 8
#define OP_BUCKETS 64

struct merger
{
    struct phase *phase;
    bool may_join, wants_joins; /* The groups of operands. */
    struct node *latest[OP_BUCKETS];
    uint32_t last_write; /* The position of the latest node that may change memory. */
    struct node *last_store; /* If nothing has touched memory since. */

    /* While two nodes are compared: the groups to join, and what must move. */
    struct
    {
        cell_id group;
        uint8_t set, size;
    } groups[12];
    unsigned int group_count;
    struct node *hoisted[MAX_HOISTED];
    unsigned int hoisted_count;
    const struct node *target;
    bool is_blocked;
};

static void resolve_read(void *context, struct node *node, cell_id *cell)
{
    struct phase *phase = context;

    (void)node;
    while (cell_at(phase, *cell)->alias)
        *cell = cell_at(phase, *cell)->alias;
}

static void mark_read(void *context, struct node *node, cell_id *cell)
{
    (void)node;
    cell_at(context, *cell)->def->flags |= NODE_IS_READ;
}

static void join_groups(struct phase *phase, cell_id a, cell_id b)
{
    if ((a = group_of(phase, a)) == (b = group_of(phase, b)))
        return;
    cell_at(phase, b)->group = a;
    cell_at(phase, a)->size += cell_at(phase, b)->size;
    cell_at(phase, a)->has_phi |= cell_at(phase, b)->has_phi;
}

static unsigned int planned_set(struct merger *merger, cell_id group)
{
    unsigned int i = 0;

    while (i < merger->group_count && merger->groups[i].group != group)
        ++i;
    if (i == merger->group_count)
    {
        merger->groups[merger->group_count].group = group;
        merger->groups[merger->group_count].set = (uint8_t)i;
        merger->groups[merger->group_count++].size = cell_at(merger->phase, group)->size;
    }
    while (merger->groups[i].set != i)
        i = merger->groups[i].set;
    return i;
}

/* "dropped" cells of the two will not be needed. */
static bool plan_join(struct merger *merger, cell_id a, cell_id b, unsigned int dropped, bool may_have_phi)
{
    const struct cell *first = cell_at(merger->phase, a = group_of(merger->phase, a)),
                      *second = cell_at(merger->phase, b = group_of(merger->phase, b));
    unsigned int kept, gone;

    if (a == b)
        return true;
    if (first->is_double || second->is_double || (!may_have_phi && (first->has_phi || second->has_phi)))
        return false;
    kept = planned_set(merger, a);
    if ((gone = planned_set(merger, b)) == kept)
        return true;
    merger->groups[gone].set = (uint8_t)kept;
    merger->groups[kept].size += merger->groups[gone].size - dropped;
    return merger->groups[kept].size <= 4;
}

static void join_planned(struct merger *merger)
{
    for (unsigned int i = 0; i < merger->group_count; ++i)
        join_groups(merger->phase, merger->groups[merger->groups[i].set].group, merger->groups[i].group);
}

static void replace_cell(struct phase *phase, cell_id cell, cell_id replacement)
{
    cell_at(phase, cell)->alias = replacement;
    --cell_at(phase, group_of(phase, cell))->size;
}

/* A vector whose parts fit in one register is just those parts. */
static void absorb_copy(struct merger *merger, struct node *copy)
{
    struct phase *phase = merger->phase;
    unsigned int plain = 0;

    for (uint32_t i = 0; i < copy->move_count; ++i)
        plain |= (unsigned int)(copy->moves[i].target && !copy->moves[i].source.place
                         && !copy->moves[i].source.modifiers)
                << i;
    if (!plain)
        return;
    merger->group_count = 0;
    merger->groups[planned_set(merger, group_of(phase, copy->moves[lowest_bit(plain)].target))].size -=
            gen_lane_count(plain);
    for (unsigned int rest = plain; rest; rest &= rest - 1)
    {
        if (!plan_join(
                    merger, copy->moves[lowest_bit(rest)].target, copy->moves[lowest_bit(rest)].source.lane, 0, true))
            return;
    }
    for (; plain; plain &= plain - 1)
    {
        struct move *move = &copy->moves[lowest_bit(plain)];

        replace_cell(phase, move->target, move->source.lane);
        move->target = 0;
    }
    join_planned(merger);
}

static bool same_operand(const struct operand *a, const struct operand *b)
{
    return a->count == b->count && !memcmp(a->lanes, b->lanes, a->count * sizeof(*a->lanes));
}

static bool is_commutative(const struct node *node)
{
    switch (node->op)
    {
        case SM4_OP_ADD:
        case SM4_OP_MUL:
        case SM4_OP_MAD:
        case SM4_OP_MIN:
        case SM4_OP_MAX:
        case SM4_OP_EQ:
        case SM4_OP_NE:
        case SM4_OP_IADD:
        case SM4_OP_IMUL:
        case SM4_OP_IMAD:
        case SM4_OP_IMIN:
        case SM4_OP_IMAX:
        case SM4_OP_UMIN:
        case SM4_OP_UMAX:
        case SM4_OP_IEQ:
        case SM4_OP_INE:
        case SM4_OP_AND:
        case SM4_OP_OR:
        case SM4_OP_XOR: return true;
        default: return false;
    }
}

static void swap_operands(struct node *node)
{
    struct operand first = node->src[0];

    node->src[0] = node->src[1];
    node->src[1] = first;
}

/* The lane of "a" that computes what a lane of "b" does, or -1. */
static int find_twin(const struct node *a, const struct node *b, unsigned int lane)
{
    for (unsigned int twin = 0; !a->result.place && twin < a->result.count; ++twin)
    {
        unsigned int i = 0;

        while (i < a->src_count && (a->src[i].form != FORM_PER_LANE || a->src[i].lanes[twin] == b->src[i].lanes[lane]))
            ++i;
        if (i == a->src_count)
            return (int)twin;
    }
    return -1;
}

static bool plan_merge(struct merger *merger, const struct node *a, const struct node *b)
{
    unsigned int twins = 0;

    for (unsigned int i = 0; i < a->src_count; ++i)
    {
        if (a->src[i].modifiers != b->src[i].modifiers || !same_place(a->src[i].place, b->src[i].place)
                || (a->src[i].form != FORM_PER_LANE && !same_operand(&a->src[i], &b->src[i])))
            return false;
    }
    for (unsigned int lane = 0; lane < b->result.count; ++lane)
        twins += find_twin(a, b, lane) >= 0;
    if (a->result.count + b->result.count - twins > 4)
        return false;

    merger->group_count = 0;
    if (!a->result.place && !plan_join(merger, a->result.lanes[0], b->result.lanes[0], twins, true))
        return false;
    for (unsigned int i = 0; i < a->src_count; ++i)
    {
        if (a->src[i].place
                || group_of(merger->phase, a->src[i].lanes[0]) == group_of(merger->phase, b->src[i].lanes[0]))
            continue;
        merger->wants_joins = true;
        if (!merger->may_join || !plan_join(merger, a->src[i].lanes[0], b->src[i].lanes[0], 0, false))
            return false;
    }
    return true;
}

static void plan_hoisting(void *context, struct node *node, cell_id *cell)
{
    struct merger *merger = context;
    struct node *def = cell_at(merger->phase, *cell)->def;

    (void)node;
    if (merger->is_blocked || def->position < merger->target->position)
        return;
    for (unsigned int i = 0; i < merger->hoisted_count; ++i)
    {
        if (merger->hoisted[i] == def)
            return;
    }
    if (def == merger->target || !(def->flags & NODE_PURE) || merger->hoisted_count == MAX_HOISTED)
    {
        merger->is_blocked = true;
        return;
    }
    merger->hoisted[merger->hoisted_count++] = def;
    visit_reads(def, plan_hoisting, merger);
}

static void hoist_planned(struct merger *merger, struct node *target)
{
    uint32_t position = target->previous->position, step = (target->position - position) / (merger->hoisted_count + 1);

    while (merger->hoisted_count)
    {
        struct node **first = merger->hoisted;

        for (unsigned int i = 1; i < merger->hoisted_count; ++i)
            first = merger->hoisted[i]->position < (*first)->position ? &merger->hoisted[i] : first;
        unlink_node(*first);
        insert_before(*first, target);
        (*first)->position = position += step;
        (*first)->block = target->block;
        *first = merger->hoisted[--merger->hoisted_count];
    }
}

static void note_dependence(void *context, struct node *node, cell_id *cell)
{
    struct merger *merger = context;

    (void)node;
    merger->is_blocked |= cell_at(merger->phase, *cell)->def == merger->target;
}

/* Brings "a" to where both can run. */
static bool bring_together(struct merger *merger, struct node *a, struct node *b)
{
    bool can_sink;

    merger->target = a;
    merger->is_blocked = false;
    merger->hoisted_count = 0;
    visit_reads(b, note_dependence, merger);
    if (merger->is_blocked)
        return false;
    can_sink = !(a->flags & NODE_IS_READ);
    visit_reads(b, plan_hoisting, merger);
    if (!merger->is_blocked && (!merger->hoisted_count || !can_sink)
            && a->position - a->previous->position > merger->hoisted_count)
    {
        hoist_planned(merger, a);
        return true;
    }
    if (!can_sink)
        return false;
    unlink_node(a);
    insert_before(a, b);
    a->position = b->position;
    a->block = b->block;
    return true;
}

static void add_lanes(struct merger *merger, struct node *a, struct node *b)
{
    struct phase *phase = merger->phase;

    for (unsigned int lane = 0; lane < b->result.count; ++lane)
    {
        int twin = find_twin(a, b, lane);

        if (twin >= 0)
        {
            replace_cell(phase, b->result.lanes[lane], a->result.lanes[twin]);
            continue;
        }
        for (unsigned int i = 0; i < a->src_count; ++i)
        {
            if (a->src[i].form == FORM_PER_LANE)
                a->src[i].lanes[a->src[i].count++] = b->src[i].lanes[lane];
        }
        if (!a->result.place)
            cell_at(phase, b->result.lanes[lane])->def = a;
        a->result.lanes[a->result.count++] = b->result.lanes[lane];
    }
    join_planned(merger);
    unlink_node(b);
}

/* Loads from one structure at nearby offsets are lanes of one load. Gives both the lower offset. */
static void align_loads(struct node *a, struct node *b)
{
    unsigned int at = a->src_count - 2u;
    struct node *higher = a->src[at].lanes[0] > b->src[at].lanes[0] ? a : b, *lower = higher == a ? b : a;
    uint32_t distance = higher->src[at].lanes[0] - lower->src[at].lanes[0];
    struct operand *lanes = &higher->src[at + 1];

    if (a->src[at].place != &immediate_place || b->src[at].place != &immediate_place || distance % 4 || distance > 12)
        return;
    for (unsigned int i = 0; i < lanes->count; ++i)
    {
        if (lanes->lanes[i] + distance / 4 > 3)
            return;
    }
    for (unsigned int i = 0; i < lanes->count; ++i)
        lanes->lanes[i] += distance / 4;
    higher->src[at].lanes[0] -= distance;
}

/* A scalar sine and cosine, or quotient and remainder, are the two results of one instruction. */
static bool pair_results(struct merger *merger, struct node *a, struct node *b)
{
    if (a->result.count != 1 || b->result.count != 1 || b->result.place)
        return false;
    for (unsigned int i = 0; i < a->src_count; ++i)
    {
        if (a->src[i].modifiers != b->src[i].modifiers || !same_place(a->src[i].place, b->src[i].place)
                || !same_operand(&a->src[i], &b->src[i]))
            return false;
    }
    for (unsigned int i = 0; i < a->src_count; ++i)
        a->src[i].form = FORM_VECTOR;
    a->flags &= ~NODE_PER_LANE;
    cell_at(merger->phase, a->other_result = b->result.lanes[0])->def = a;
    unlink_node(b);
    return true;
}

static bool is_mad_like(const struct node *node)
{
    return node->op == SM4_OP_ADD || node->op == SM4_OP_MUL || node->op == SM4_OP_MAD;
}

static unsigned int bucket_of(const struct node *node)
{
    return (is_mad_like(node) ? SM4_OP_MAD : node->op) % OP_BUCKETS;
}

/* Only what computes a temporary from other values may pass a branch, a loop or a vertex. */
static bool is_candidate(const struct merger *merger, const struct node *a, const struct node *b)
{
    if (a->controls != b->controls || a->region != b->region || !(a->flags & NODE_PER_LANE)
            || !same_place(a->result.place, b->result.place))
        return false;
    if (a->flags & b->flags & NODE_PURE)
        return a->block == b->block || !a->result.place;
    return a->op == b->op && a->block == b->block && a->position > merger->last_write;
}

static bool try_merge(struct merger *merger, struct node *a, struct node *b)
{
    for (unsigned int order = 0; order < 1u + is_commutative(b); ++order)
    {
        if (order)
            swap_operands(b);
        if (!plan_merge(merger, a, b) || !bring_together(merger, a, b))
            continue;
        add_lanes(merger, a, b);
        visit_reads(a, mark_read, merger->phase);
        return true;
    }
    return false;
}

static struct operand splat(float value, unsigned int count)
{
    uint32_t bits = (uint32_t)gen_from_real(GEN_FLOAT, value);

    return (struct operand){&immediate_place, {bits, bits, bits, bits}, (uint8_t)count, 0, FORM_PER_LANE};
}

static void make_mad(struct node *node)
{
    if (node->src[0].place == &immediate_place)
        swap_operands(node);
    if (node->op == SM4_OP_ADD)
    {
        node->src[2] = node->src[1];
        node->src[1] = splat(1, node->result.count);
    }
    else if (node->op == SM4_OP_MUL)
    {
        node->src[2] = splat(-0.0f, node->result.count);
    }
    node->op = SM4_OP_MAD;
    node->src_count = 3;
    if (node->src[1].place != &immediate_place || !(node->src[0].modifiers & SM4_NEGATE))
        return;
    node->src[0].modifiers ^= SM4_NEGATE;
    for (unsigned int i = 0; i < node->src[1].count; ++i)
        node->src[1].lanes[i] ^= 0x80000000;
}

static bool has_immediate(const struct node *node)
{
    return node->src[0].place == &immediate_place || node->src[1].place == &immediate_place
            || node->src[node->src_count - 1].place == &immediate_place;
}

/* A sum is a product with one, and a product a sum with zero. */
static bool try_merge_as_mad(struct merger *merger, struct node *a, struct node *b)
{
    struct node *nodes[2] = {a, b};
    struct operand srcs[2][3];
    uint16_t ops[2] = {a->op, b->op};

    if (!is_mad_like(a) || !is_mad_like(b) || a->result.count + b->result.count > 4 || !has_immediate(a)
            || !has_immediate(b) || gen_keeps_floats(merger->phase->converter->module))
        return false;
    merger->wants_joins = true;
    if (!merger->may_join)
        return false;
    for (unsigned int i = 0; i < 2; ++i)
    {
        memcpy(srcs[i], nodes[i]->src, sizeof(srcs[i]));
        make_mad(nodes[i]);
    }
    if (try_merge(merger, a, b))
        return true;
    for (unsigned int i = 0; i < 2; ++i)
    {
        memcpy(nodes[i]->src, srcs[i], sizeof(srcs[i]));
        nodes[i]->op = ops[i];
        nodes[i]->src_count = ops[i] == SM4_OP_MAD ? 3 : 2;
    }
    return false;
}

static bool read_same_element(const struct node *a, const struct node *b)
{
    return (b->op == SM4_OP_LD_STRUCTURED || b->op == SM4_OP_LD_RAW)
            && same_place(a->src[a->src_count - 1].place, b->src[a->src_count - 1].place)
            && (b->op == SM4_OP_LD_RAW
                    || (same_place(a->src[0].place, b->src[0].place) && same_operand(&a->src[0], &b->src[0])));
}

static bool merge_with_earlier(struct merger *merger, struct node *b)
{
    unsigned int tried = 0;

    for (struct node *a = merger->latest[bucket_of(b)]; a && tried++ < MAX_CANDIDATES; a = a->link)
    {
        if (!is_candidate(merger, a, b))
            continue;
        if (a->op != b->op)
        {
            if (try_merge_as_mad(merger, a, b))
                return true;
            continue;
        }
        if (read_same_element(a, b))
            align_loads(a, b);
        if (a->result_position == b->result_position ? try_merge(merger, a, b) : pair_results(merger, a, b))
            return true;
        if (is_mad_like(b) && (a->src[0].modifiers | a->src[1].modifiers) != (b->src[0].modifiers | b->src[1].modifiers)
                && try_merge_as_mad(merger, a, b))
            return true;
    }
    return false;
}

/* A store that continues the one before takes over its lanes. */
static void merge_stores(struct merger *merger, struct node *a, struct node *b)
{
    struct operand *offset = &b->src[b->src_count - 2], *value = offset + 1;
    const struct operand *earlier_offset = &a->src[a->src_count - 2], *earlier = earlier_offset + 1;

    merger->group_count = 0;
    if (a->op != b->op || a->block != b->block || !same_place(a->src[0].place, b->src[0].place)
            || earlier->count + value->count > 4 || offset->place != &immediate_place
            || earlier_offset->place != &immediate_place
            || offset->lanes[0] != earlier_offset->lanes[0] + 4 * earlier->count
            || !same_place(earlier->place, value->place)
            || (b->op == SM4_OP_STORE_STRUCTURED
                    && (!same_place(a->src[1].place, b->src[1].place) || !same_operand(&a->src[1], &b->src[1])))
            || (!value->place && !plan_join(merger, earlier->lanes[0], value->lanes[0], 0, false)))
        return;
    join_planned(merger);
    memmove(value->lanes + earlier->count, value->lanes, value->count * sizeof(*value->lanes));
    memcpy(value->lanes, earlier->lanes, earlier->count * sizeof(*value->lanes));
    b->src[0].count = value->count += earlier->count;
    *offset = *earlier_offset;
    unlink_node(a);
}

static void count_group_sizes(struct phase *phase)
{
    for (cell_id cell = 1; cell < phase->cells.count; ++cell)
    {
        if (cell_at(phase, cell)->def && cell_at(phase, cell)->use_count)
            ++cell_at(phase, cell_at(phase, cell)->group)->size;
    }
}

/* Returns whether joining operands might have merged more. */
static bool sweep(struct phase *phase, bool may_join)
{
    struct merger merger = {.phase = phase, .may_join = may_join};

    for (struct node *node = phase->list->next, *next; node != phase->list; node = next)
    {
        bool is_store = node->op == SM4_OP_STORE_RAW || node->op == SM4_OP_STORE_STRUCTURED;
        bool can_merge = node->flags & NODE_PER_LANE && (node->flags & NODE_PURE || !node->result.place);

        next = node->next;
        node->flags &= ~NODE_IS_READ;
        visit_reads(node, resolve_read, phase);
        if (node->op == OP_COPY && node->flags & NODE_PURE)
            absorb_copy(&merger, node);
        if (is_store && merger.last_store)
            merge_stores(&merger, merger.last_store, node);
        if (!(node->flags & NODE_PURE))
        {
            merger.last_store = is_store ? node : NULL;
            merger.last_write = can_merge ? merger.last_write : node->position;
        }
        if (can_merge && merge_with_earlier(&merger, node))
            continue;
        visit_reads(node, mark_read, phase);
        if (can_merge)
        {
            node->link = merger.latest[bucket_of(node)];
            merger.latest[bucket_of(node)] = node;
        }
    }
    return merger.wants_joins;
}

/* Lanes that come from one register belong together, so they merge before others can fill their instructions. */
void merge_instructions(struct phase *phase)
{
    count_group_sizes(phase);
    if (!sweep(phase, false))
        return;
    number_nodes(phase);
    sweep(phase, true);
}
