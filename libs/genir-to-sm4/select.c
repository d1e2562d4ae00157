/* The backward walk, flow control, and the copies into vectors and phis. */

#include "genir-to-sm4/selector.h"

struct node *prepend(struct selector *s, unsigned int op, unsigned int src_count)
{
    struct node *node = new_node(s->phase, op, src_count);

    insert_before(node, s->first);
    return s->first = node;
}

void set_result(struct selector *s, struct node *node, const struct targets *targets)
{
    node->result_count = 1;
    node->result.count = (uint8_t)targets->count;
    node->controls |= targets->saturate ? SM4_SATURATE : 0;
    for (unsigned int i = 0; i < targets->count; ++i)
        cell_at(s->phase, node->result.lanes[i] = targets->cells[i])->def = node;
}

void require_stage(const struct selector *s, bool is_allowed, const char *what)
{
    if (!is_allowed)
        diag_error(s->shader->diagnostics, s->span, X_NOT_IN_PROFILE, "%s has no %s", s->shader->profile->name, what);
}

static void add_move(struct selector *s, struct node *copy, struct node *def, cell_id target, struct source source)
{
    copy->moves[copy->move_count++] = (struct move){target, source};
    cell_at(s->phase, target)->def = def;
}

static void select_vector(struct selector *s, const struct gen_instr *instr, const struct targets *targets)
{
    struct node *copy = prepend(s, OP_COPY, 0);

    copy->flags = NODE_PURE;
    copy->moves = ARENA_ARRAY(s->phase->arena, struct move, targets->count);
    for (unsigned int i = 0; i < targets->count; ++i)
    {
        gen_value scalar = instr->src[targets->swizzle >> 2 * i & 3];

        add_move(s, copy, copy, targets->cells[i], read_source(s, scalar, modifiers_for_copy(s, scalar)));
    }
}

static struct node *marker_of(struct selector *s, gen_ref ref)
{
    enum gen_op op = s->function->instrs.items[ref].op;

    if (!s->selections[ref].marker)
        s->selections[ref].marker = new_node(s->phase,
                op == GEN_OP_LOOP               ? SM4_OP_LOOP
                        : op == GEN_OP_END_LOOP ? SM4_OP_ENDLOOP
                        : op == GEN_OP_END_IF   ? SM4_OP_ENDIF
                                                : SM4_OP_ENDSWITCH,
                0);
    return s->selections[ref].marker;
}

static void add_phi_moves(struct selector *s, struct node *copy, struct node *marker, gen_ref phi, gen_value value)
{
    bool is_double = def_of(s, value)->type == GEN_DOUBLE;

    for (unsigned int lanes = s->phase->live[phi]; lanes; lanes &= lanes - 1)
    {
        gen_value scalar = gen_scalar(s->function, value, lowest_bit(lanes));
        cell_id cell = cell_of(s, phi, lowest_bit(lanes));
        struct operand pair;

        /* What reads a loop's phi may come before this edge. */
        if (marker->op != SM4_OP_LOOP && !cell_at(s->phase, cell)->use_count
                && !cell_at(s->phase, cell + is_double)->use_count)
            continue;
        cell_at(s->phase, cell_at(s->phase, cell)->group)->has_phi = true;
        cell_at(s->phase, cell)->def = cell_at(s->phase, cell + is_double)->def = marker;
        if (def_of(s, scalar)->op == GEN_OP_UNDEF)
            continue;
        if (!is_double)
        {
            add_move(s, copy, marker, cell, read_source(s, scalar, modifiers_for_copy(s, scalar)));
            continue;
        }
        pair = read_double(s, scalar, NO_MODIFIERS);
        for (unsigned int half = 0; half < 2; ++half)
            add_move(s, copy, marker, cell + half, (struct source){pair.place, pair.lanes[half], 0});
    }
}

static void select_edge(struct selector *s, gen_ref owner, uint32_t edge)
{
    const struct gen_instr *instrs = s->function->instrs.items;
    struct node *marker = marker_of(s, owner), *copy;
    uint32_t count = 0;

    for (gen_ref phi = instrs[owner].control.next_phi; phi; phi = instrs[phi].control.next_phi)
        count += gen_lane_count(s->phase->live[phi]) << (instrs[phi].type == GEN_DOUBLE);
    if (!count)
        return;
    copy = prepend(s, OP_COPY, 0);
    copy->flags = NODE_IS_EDGE;
    copy->moves = ARENA_ARRAY(s->phase->arena, struct move, count);
    copy->link = marker->edges;
    marker->edges = copy;
    for (gen_ref phi = instrs[owner].control.next_phi; phi; phi = instrs[phi].control.next_phi)
    {
        if (s->phase->live[phi])
            add_phi_moves(s, copy, marker, phi, gen_srcs(&instrs[phi])[edge]);
    }
}

static void select_test(struct selector *s, enum sm4_op op, gen_value condition)
{
    struct node *node = prepend(s, op, 1);
    bool is_inverted = false;

    node->src[0] = read_operand(s, strip_condition(s, condition, &is_inverted), NO_MODIFIERS, FORM_SCALAR);
    node->controls = is_inverted ? 0 : SM4_NONZERO;
}

static void select_control(struct selector *s, gen_ref ref)
{
    const struct gen_instr *instrs = s->function->instrs.items, *instr = &instrs[ref];
    struct node *node;

    switch (instr->op)
    {
        case GEN_OP_IF: select_test(s, SM4_OP_IF, instr->control.src); return;
        case GEN_OP_SWITCH:
        case GEN_OP_CASE:
            node = prepend(s,
                    instr->op == GEN_OP_SWITCH   ? SM4_OP_SWITCH
                            : instr->control.src ? SM4_OP_CASE
                                                 : SM4_OP_DEFAULT,
                    instr->control.src != 0);
            if (def_of(s, instr->control.src)->op == GEN_OP_CLASS_OF)
                node->src[0] = (struct operand){
                        interface_place(s, def_of(s, instr->control.src)->src[0], SM4_INTERFACE), .form = FORM_BARE};
            else if (instr->control.src)
                node->src[0] = read_operand(s, instr->control.src, NO_MODIFIERS, FORM_SCALAR);
            return;
        case GEN_OP_ELSE:
            prepend(s, SM4_OP_ELSE, 0);
            select_edge(s, instr->imm, 0);
            return;
        case GEN_OP_BREAK:
            prepend(s, SM4_OP_BREAK, 0);
            select_edge(s, instrs[instr->control.partner].control.partner, instr->imm);
            return;
        default: break;
    }
    insert_before(node = marker_of(s, ref), s->first);
    s->first = node;
    if (instr->op != GEN_OP_END_SWITCH)
        select_edge(s, instr->op == GEN_OP_END_LOOP ? instr->control.partner : ref, instr->op != GEN_OP_LOOP);
}

static void select_stream_op(struct selector *s, const struct gen_instr *instr)
{
    bool names_stream = s->shader->profile->model >= 50;
    struct place *stream = ARENA_NEW(s->phase->arena, struct place);

    *stream =
            (struct place){SM4_STREAM, 1, .index = {s->module->variables.items[def_of(s, instr->src[0])->imm].stream}};
    if (names_stream)
        prepend(s, instr->op == GEN_OP_EMIT ? SM4_OP_EMIT_STREAM : SM4_OP_CUT_STREAM, 1)->src[0] =
                (struct operand){stream, .form = FORM_BARE};
    else
        prepend(s, instr->op == GEN_OP_EMIT ? SM4_OP_EMIT : SM4_OP_CUT, 0);
}

static void select_barrier(struct selector *s, uint32_t kinds)
{
    bool has_memory = s->shader->profile->stage == ABI_COMPUTE;

    require_stage(s, has_memory || kinds == GEN_BARRIER_DEVICE, "such barrier");
    for (uint32_t i = 0; !has_memory && i < s->shader->bindings.count; ++i)
        has_memory = s->shader->bindings.items[i]->class == ABI_UAV_REGISTER;
    if (!has_memory)
        return;
    prepend(s, SM4_OP_SYNC, 0)->controls = (kinds & GEN_BARRIER_THREADS ? SM4_SYNC_THREADS : 0)
            | (kinds & GEN_BARRIER_SHARED ? SM4_SYNC_SHARED : 0)
            | (kinds & GEN_BARRIER_DEVICE ? SM4_SYNC_UAV_GLOBAL : 0);
}

static void select_message(struct selector *s, const struct gen_instr *instr)
{
    struct node *node;

    require_stage(s, gen_src_count(instr) <= UINT8_MAX, "message with that many values");
    node = prepend(s, SM4_OP_CUSTOM_DATA, gen_src_count(instr));
    node->controls = instr->imm;
    for (uint32_t i = 0; i < node->src_count; ++i)
        node->src[i] = read_operand(s, gen_srcs(instr)[i], NO_MODIFIERS, FORM_SCALAR);
}

static void select_effect(struct selector *s, gen_ref ref, const struct targets *targets)
{
    const struct gen_instr *instr = &s->function->instrs.items[ref];

    switch (instr->op)
    {
        case GEN_OP_STORE: select_store(s, instr); break;
        case GEN_OP_DISCARD:
            require_stage(s, s->shader->profile->stage == ABI_PIXEL, "discard");
            select_test(s, SM4_OP_DISCARD, instr->src[0]);
            break;
        case GEN_OP_BARRIER: select_barrier(s, instr->imm); break;
        case GEN_OP_EMIT:
        case GEN_OP_CUT: select_stream_op(s, instr); break;
        case GEN_OP_MESSAGE: select_message(s, instr); break;
        case GEN_OP_ABORT: prepend(s, SM4_OP_ABORT, 0); break;
        default: select_atomic(s, ref, targets);
    }
}

static void select_instr(struct selector *s, gen_ref ref)
{
    const struct gen_instr *instr = &s->function->instrs.items[ref];
    cell_id first = s->selections[ref].cells;
    struct targets targets = {0};

    s->span = instr->span;
    if (instr->op == GEN_OP_PHI)
        return;
    if (first && instr->type == GEN_DOUBLE)
    {
        select_double(s, ref);
        return;
    }
    for (unsigned int lane = 0; first && lane < instr->lanes; ++lane)
    {
        if (!cell_at(s->phase, first + lane)->use_count)
            continue;
        targets.swizzle |= lane << 2 * targets.count;
        targets.cells[targets.count++] = first + lane;
    }

    if (gen_op_is(instr->op, GEN_CONTROL))
        select_control(s, ref);
    else if (gen_op_is(instr->op, GEN_EFFECT))
        select_effect(s, ref, &targets);
    else if (!targets.count && !map_get(&s->status_cells, ref))
        return;
    else if (instr->op == GEN_OP_VEC)
        select_vector(s, instr, &targets);
    else if (instr->op == GEN_OP_LOAD)
        select_load(s, ref, &targets, 0);
    else if (instr->op == GEN_OP_INSTANCE)
        select_instance(s, instr, &targets);
    else if (instr->op >= GEN_OP_SAMPLE)
        select_texture(s, ref, &targets);
    else
        select_alu(s, ref, &targets);
}

void select_instructions(struct phase *phase)
{
    const struct gen_function *function = phase->function;
    struct selector s = {phase, phase->converter->module, phase->converter->shader, function,
            ARENA_ZEROED(phase->arena, struct selection, function->instrs.count), {.arena = phase->arena}, NULL, 0};
    uint32_t live_count = 0;

    for (gen_ref ref = 1; ref < function->instrs.count; ++ref)
    {
        const struct gen_instr *instr = &function->instrs.items[ref];

        live_count += phase->live[ref] != 0;
        for (uint32_t i = 0, count = phase->live[ref] ? gen_src_count(instr) : 0; i < count; ++i)
        {
            if (instr->op != GEN_OP_VEC || phase->live[ref] >> i & 1)
                ++s.selections[gen_def(gen_srcs(instr)[i])].use_count;
        }
    }

    VECTOR_RESERVE(phase->arena, phase->cells, 2 * live_count + 8);
    add_cells(phase, 1);
    s.first = phase->list = new_node(phase, SM4_OP_NOP, 0);
    phase->list->next = phase->list->previous = phase->list;
    for (gen_ref ref = function->instrs.count - 1; ref; --ref)
    {
        if (phase->live[ref] && (s.selections[ref].cells || function->instrs.items[ref].op >= GEN_OP_LOAD))
            select_instr(&s, ref);
    }
}
