/* Regions become blocks. Code that no control reaches is left out, and so are the edges from it. */

#include "genir-to-spirv/converter.h"

#define MAX_CASES 16383

/* An open if, loop or switch. */
struct construct
{
    gen_ref opener, region;
    spv_id merge; /* 0 for an if that became a conditional break. */
    spv_id next; /* The else arm, or the loop's continue block. */
    spv_id header;
    uint32_t first_phi; /* A loop's, as an offset in the code. */
    uint32_t breakable; /* One more than the index of the innermost loop or switch, which may be this. */
    const spv_id *next_case;
    /* For each edge to the merge block: its block, and then a value for each live phi. */
    VECTOR(spv_id) edges;
    uint32_t edge_count;
};

static const struct gen_instr *at(const struct converter *c, gen_ref ref)
{
    return &c->function->instrs.items[ref];
}

static gen_ref live_phi(const struct converter *c, gen_ref before)
{
    do
        before = at(c, before)->control.next_phi;
    while (before && !c->live[before]);
    return before;
}

static spv_id phi_type(struct converter *c, gen_ref phi)
{
    return vector_type(c, at(c, phi)->type, gen_lane_count(c->live[phi]));
}

/* An edge that genir does not have, or that no control reaches, carries zeros. */
static spv_id phi_operand(struct converter *c, gen_ref phi, uint32_t edge)
{
    const struct gen_instr *instr = at(c, phi);

    if (edge >= gen_src_count(instr) || !c->label)
        return constant_splat(c, instr->type, 0, gen_lane_count(c->live[phi]));
    return read_masked(c, gen_srcs(instr)[edge], c->live[phi], instr->type);
}

/* The caller branches to the merge block next. */
static void add_edge(struct converter *c, struct construct *construct, uint32_t edge)
{
    gen_ref phi = live_phi(c, at(c, construct->opener)->control.partner);

    ++construct->edge_count;
    if (phi)
        VECTOR_PUSH(c->arena, construct->edges, c->label);
    for (; phi; phi = live_phi(c, phi))
        VECTOR_PUSH(c->arena, construct->edges, phi_operand(c, phi, edge));
}

void begin_block(struct converter *c, spv_id label)
{
    EMIT_VOID(c, SpvOpLabel, c->label = label);
}

static void branch(struct converter *c, spv_id target)
{
    if (c->label)
        EMIT_VOID(c, SpvOpBranch, target);
    c->label = 0;
}

static void leave(struct converter *c, struct construct *construct, uint32_t edge)
{
    if (c->label)
        add_edge(c, construct, edge);
    branch(c, construct->merge);
}

static struct construct *open_construct(struct converter *c, gen_ref opener)
{
    uint32_t count = c->constructs.count;
    uint32_t breakable = at(c, opener)->op != GEN_OP_IF ? count + 1 : count ? VECTOR_LAST(c->constructs).breakable : 0;

    VECTOR_PUSH(c->arena, c->constructs, {.opener = opener, .region = opener, .breakable = breakable});
    return &VECTOR_LAST(c->constructs);
}

static void next_region(struct converter *c, gen_ref ref)
{
    VECTOR_LAST(c->constructs).region = ref;
    spv_close_scope(&c->builder);
    spv_open_scope(&c->builder);
}

static void close_construct(struct converter *c, gen_ref end)
{
    const struct construct *construct = &c->constructs.items[--c->constructs.count];
    uint32_t count = construct->edge_count, stride = count ? construct->edges.count / count : 0, column = 0;

    spv_close_scope(&c->builder);
    if (construct->merge)
        begin_block(c, construct->merge);
    if (construct->merge && !count)
    {
        spv_append(&c->builder, SPV_CODE, SpvOpUnreachable, 0);
        c->label = 0;
    }
    if (count > MAX_CASES)
        CONVERSION_ERROR(c, 0, "SPIR-V cannot join more than %u ways out of a loop or a switch", MAX_CASES);
    for (gen_ref phi = live_phi(c, end); phi && c->label; phi = live_phi(c, phi))
    {
        spv_id result, type;
        uint32_t *words;

        if (!construct->merge)
        {
            for (unsigned int i = 0; i < at(c, phi)->lanes; ++i)
                c->values[phi][i] = lane_of(c, gen_srcs(at(c, phi))[1], i);
            continue;
        }
        result = construct->edges.items[++column];
        if (count > 1)
        {
            type = phi_type(c, phi);
            words = spv_append(&c->builder, SPV_CODE, SpvOpPhi, 2 + 2 * count);
            *words++ = type;
            *words++ = result = spv_new_id(&c->builder);
            for (const spv_id *edge = construct->edges.items; edge != construct->edges.items + count * stride;
                    edge += stride)
                *words++ = edge[column], *words++ = edge[0];
        }
        spread(c->values[phi], c->live[phi], result, at(c, phi)->type);
    }
}

/* The first instruction after "ref" that gives code. */
static gen_ref next_with_code(const struct converter *c, gen_ref ref)
{
    do
        ++ref;
    while (!c->live[ref] || !gives_code(at(c, ref)));
    return ref;
}

/* An empty arm gets no block. An arm that only breaks from a loop needs no selection either. */
static gen_ref emit_if(struct converter *c, gen_ref ref)
{
    const struct gen_instr *instr = at(c, ref), *first = at(c, next_with_code(c, ref));
    gen_ref otherwise = instr->imm, end = instr->control.partner;
    bool has_else = next_with_code(c, otherwise) != end, has_then = first->op != GEN_OP_ELSE || !has_else;
    spv_id condition = read_first(c, instr->control.src, 1, AS_BOOL), then;
    struct construct *construct = open_construct(c, ref);

    if (first->op == GEN_OP_BREAK && at(c, first->control.partner)->op == GEN_OP_LOOP)
    {
        struct construct *loop = &c->constructs.items[construct->breakable - 1];

        add_edge(c, loop, first->imm);
        EMIT_VOID(c, SpvOpBranchConditional, condition, loop->merge, then = spv_new_id(&c->builder));
        begin_block(c, then);
        spv_open_scope(&c->builder);
        return construct->region = otherwise;
    }

    construct->merge = spv_new_id(&c->builder);
    then = has_then ? spv_new_id(&c->builder) : construct->merge;
    construct->next = has_else ? spv_new_id(&c->builder) : construct->merge;
    if (!has_then || !has_else)
        add_edge(c, construct, has_then);
    EMIT_VOID(c, SpvOpSelectionMerge, construct->merge,
            instr->flags & GEN_KEEP ? SpvSelectionControlDontFlattenMask : SpvSelectionControlMaskNone);
    EMIT_VOID(c, SpvOpBranchConditional, condition, then, construct->next);
    spv_open_scope(&c->builder);
    c->label = 0;
    if (has_then)
        begin_block(c, then);
    return ref;
}

static void emit_loop(struct converter *c, gen_ref ref)
{
    struct construct *loop = open_construct(c, ref);
    spv_id entry = c->label, body;
    const spv_id *initial;

    loop->header = spv_new_id(&c->builder);
    loop->merge = spv_new_id(&c->builder);
    loop->next = spv_new_id(&c->builder);
    for (gen_ref phi = live_phi(c, ref); phi; phi = live_phi(c, phi))
        VECTOR_PUSH(c->arena, loop->edges, phi_operand(c, phi, 0));
    initial = loop->edges.items;
    loop->edges.count = 0;

    branch(c, loop->header);
    begin_block(c, loop->header);
    loop->first_phi = c->builder.module.sections[SPV_CODE].count;
    for (gen_ref phi = live_phi(c, ref); phi; phi = live_phi(c, phi))
        spread(c->values[phi], c->live[phi], EMIT(c, SpvOpPhi, phi_type(c, phi), *initial++, entry, 0, loop->next),
                at(c, phi)->type);
    EMIT_VOID(c, SpvOpLoopMerge, loop->merge, loop->next,
            at(c, ref)->flags & GEN_KEEP ? SpvLoopControlDontUnrollMask : SpvLoopControlMaskNone);
    branch(c, body = spv_new_id(&c->builder));
    begin_block(c, body);
    spv_open_scope(&c->builder);
}

static void emit_back_edge(struct converter *c, const struct construct *loop)
{
    uint32_t offset = loop->first_phi;

    for (gen_ref phi = live_phi(c, loop->opener); phi; phi = live_phi(c, phi))
    {
        spv_id value = phi_operand(c, phi, 1);
        uint32_t *words = c->builder.module.sections[SPV_CODE].items + offset;

        words[spv_length(words) - 2] = value;
        offset += spv_length(words);
    }
    branch(c, loop->next);
    begin_block(c, loop->next);
    branch(c, loop->header);
}

static void emit_switch(struct converter *c, gen_ref ref)
{
    struct construct *construct = open_construct(c, ref);
    VECTOR(uint32_t) operands = {0};
    VECTOR(spv_id) labels = {0};
    spv_id label = 0;

    VECTOR_PUSH(c->arena, operands, read_first(c, at(c, ref)->control.src, 1, AS_UINT));
    VECTOR_PUSH(c->arena, operands, construct->merge = spv_new_id(&c->builder));
    for (gen_ref arm = at(c, ref)->imm; at(c, arm)->op == GEN_OP_CASE; arm = at(c, arm)->imm)
    {
        /* An empty case has the block of the next. */
        bool is_empty = at(c, next_with_code(c, arm))->op == GEN_OP_CASE;

        label = label ? label : spv_new_id(&c->builder);
        VECTOR_PUSH(c->arena, labels, is_empty ? 0 : label);
        if (at(c, arm)->control.src)
        {
            VECTOR_PUSH(c->arena, operands, lane_of(c, at(c, arm)->control.src, 0).id);
            VECTOR_PUSH(c->arena, operands, label);
        }
        else
        {
            operands.items[1] = label;
        }
        label = is_empty ? label : 0;
    }
    if (labels.count > MAX_CASES)
        CONVERSION_ERROR(c, 0, "a switch in SPIR-V has at most %u cases", MAX_CASES);
    if (operands.items[1] == construct->merge)
        add_edge(c, construct, UINT32_MAX);
    construct->next_case = labels.items;
    EMIT_VOID(c, SpvOpSelectionMerge, construct->merge, SpvSelectionControlMaskNone);
    spv_add(&c->builder, SPV_CODE, SpvOpSwitch, operands.items, operands.count);
    spv_open_scope(&c->builder);
    c->label = 0;
}

static void continue_construct(struct converter *c, struct construct *construct, gen_ref ref)
{
    const struct gen_instr *instr = at(c, ref);
    spv_id label;

    switch (instr->op)
    {
        case GEN_OP_BREAK: leave(c, &c->constructs.items[construct->breakable - 1], instr->imm); return;
        case GEN_OP_ELSE:
            leave(c, construct, 0);
            next_region(c, ref);
            if (construct->next != construct->merge)
                begin_block(c, construct->next);
            return;
        case GEN_OP_CASE:
            next_region(c, ref);
            if (!(label = *construct->next_case++))
                return;
            branch(c, label);
            begin_block(c, label);
            return;
        case GEN_OP_END_LOOP: emit_back_edge(c, construct); break;
        default:
            if (construct->merge)
                leave(c, construct, instr->op == GEN_OP_END_IF ? 1 : UINT32_MAX);
    }
    close_construct(c, ref);
}

gen_ref emit_control(struct converter *c, gen_ref ref)
{
    flush_outputs(c);
    switch (at(c, ref)->op)
    {
        case GEN_OP_IF: return emit_if(c, ref);
        case GEN_OP_LOOP: emit_loop(c, ref); break;
        case GEN_OP_SWITCH: emit_switch(c, ref); break;
        default: continue_construct(c, &VECTOR_LAST(c->constructs), ref);
    }
    return ref;
}

gen_ref end_of_region(const struct converter *c)
{
    return c->constructs.count ? at(c, VECTOR_LAST(c->constructs).region)->imm : c->function->instrs.count;
}

spv_id begin_guard(struct converter *c, spv_id condition)
{
    spv_id then = spv_new_id(&c->builder), merge = spv_new_id(&c->builder);

    EMIT_VOID(c, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    EMIT_VOID(c, SpvOpBranchConditional, condition, then, merge);
    begin_block(c, then);
    spv_open_scope(&c->builder);
    return merge;
}

void end_guard(struct converter *c, spv_id merge)
{
    spv_close_scope(&c->builder);
    branch(c, merge);
    begin_block(c, merge);
}
