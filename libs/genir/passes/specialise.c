/* Replays source instructions through the builder, and inlines calls. */

#include "abi/codes.h"
#include "genir/passes/specialiser.h"

/* Calls and statements within each other. This bounds the stack that the pass needs. */
#define MAX_DEPTH 1024
#define MAX_STEPS (1u << 25)

gen_value replayed(struct specialiser *s, const struct frame *frame, gen_value value)
{
    const struct gen_instr *def = gen_instr_of(frame->function, value);

    if (!value)
        return GEN_NONE;
    /* A constant may stand in code that was skipped, so it is built where it is used. */
    if (def->op <= GEN_OP_UNDEF)
        return gen_swizzle(&s->builder, gen_share(&s->builder, def), value & 0xff, gen_lanes(value));
    return gen_swizzle(&s->builder, frame->map[gen_def(value)].value, value & 0xff, gen_lanes(value));
}

static enum flow replay_function(struct specialiser *s, struct frame *frame)
{
    const struct gen_function *function = frame->function;
    enum flow flow;

    frame->is_active = true;
    enter_scope(s, GEN_OP_RETURN, NULL);
    flow = leave_scope(s, replay(s, frame, 1, function->instrs.count));
    frame->is_active = false;
    return flow;
}

static struct frame *prepare_frame(struct specialiser *s, struct frame *frame, const struct gen_function *function)
{
    if (!frame->map)
    {
        frame->function = function;
        frame->map = ARENA_ARRAY(s->arena, struct entry, function->instrs.count);
    }
    return frame;
}

static NOINLINE void replay_call(struct specialiser *s, const struct frame *caller, const struct gen_instr *call)
{
    const struct gen_function *function = s->module->functions.items[call->imm];
    struct frame *frame = prepare_frame(s, &s->frames[call->imm], function);
    const gen_value *arguments = gen_srcs(call);

    if (frame->is_active)
    {
        s->module->shader->diagnostics->is_unsupported = true;
        diag_error(s->module->shader->diagnostics, function->span, X_RECURSION,
                "'%s' calls itself, directly or through other functions", function->name);
    }
    /* The parameters are a function's first instructions. */
    for (uint32_t i = 0; i < gen_src_count(call); ++i)
    {
        if (function->instrs.items[1 + i].type == GEN_POINTER)
            frame->map[1 + i] = caller->map[gen_def(arguments[i])];
        else
            frame->map[1 + i] = (struct entry){replayed(s, caller, arguments[i]), 0, 0};
    }
    replay_function(s, frame);

    /* Forgetting the locals spares the enclosing branches their phis. */
    for (uint32_t i = 0; i < function->locals.count; ++i)
    {
        uint32_t variable = function->locals.items[i], first = s->first_slots[variable];

        for (uint32_t leaf = 0; leaf < s->module->variables.items[variable].type->leaf_count; ++leaf)
            set_slot(s, first + leaf, GEN_NONE);
    }
}

static bool is_known_object(const struct specialiser *s, gen_value object)
{
    const struct gen_instr *instr = gen_at(&s->builder, object);

    return !object
            || (gen_op_is(instr->op, GEN_PATH)
                    && (!(instr->flags & GEN_DYNAMIC) || s->module->shader->profile->model >= 51));
}

static void replay_note(struct specialiser *s, uint32_t index, gen_value operand)
{
    const struct gen_note *note = &s->module->notes.items[index - 1];

    if (!gen_note_counts(s->module, s->builder.function, index, operand))
        return;
    s->missing_constants += note->condition == GEN_IF_NOT_CONSTANT && !note->is_warning;
    if (note->condition == GEN_IF_NOT_ZERO)
        ++s->stray_indices;
    else
        gen_append(&s->builder, &(struct gen_instr){.op = GEN_OP_NOP, .imm = index});
}

static NOINLINE gen_value replay_generic(
        struct specialiser *s, const struct frame *frame, const struct gen_instr *instr)
{
    uint32_t count = gen_src_count(instr), imm = instr->imm;
    gen_value few[8] = {0}, *srcs = count > COUNT_OF(few) ? ARENA_ARRAY(s->arena, gen_value, count) : few;
    struct gen_builder *builder = &s->builder;

    for (uint32_t i = instr->op == GEN_OP_REFERENCE; i < count; ++i)
        srcs[i] = replayed(s, frame, gen_srcs(instr)[i]);
    switch (instr->op)
    {
        case GEN_OP_REFERENCE:
            imm = s->referents.count;
            VECTOR_PUSH(s->arena, s->referents, frame->map[gen_def(instr->src[0])]);
            break;
        case GEN_OP_CLASS_OF:
            if (gen_at(builder, srcs[0])->op == GEN_OP_REFERENCE)
                return gen_at(builder, srcs[0])->src[1];
            s->missing_constants += !gen_op_is(gen_at(builder, srcs[0])->op, GEN_PATH);
            break;
        case GEN_OP_VEC: return gen_vector(builder, srcs, count);
        case GEN_OP_FDOT: return gen_dot(builder, srcs[0], srcs[1]);
        case GEN_OP_PRODUCT: return gen_product(builder, srcs, imm & 0xf, imm >> 4);
        case GEN_OP_ELEMENTWISE: return gen_elementwise(builder, imm & 0xff, srcs, count / 2, imm >> 8);
        case GEN_OP_NOTE: replay_note(s, imm, srcs[0]); return GEN_NONE;
        case GEN_OP_ATOMIC:
            if (!srcs[0] && s->module->is_lifted)
                return gen_int(builder, 0);
            break;
        case GEN_OP_COUNTER: s->missing_constants += !is_known_object(s, srcs[0]); break;
        case GEN_OP_DISCARD:
            if (gen_is_splat(builder->function, srcs[0], &imm) && !imm)
                return GEN_NONE;
            imm = 0;
            break;
        default: break;
    }
    if (gen_op_is(instr->op, GEN_TEXTURE))
    {
        bool takes_any_offset = (instr->op == GEN_OP_GATHER || instr->op == GEN_OP_GATHER_COMPARE)
                && s->module->shader->profile->model >= 50;
        gen_value offset = srcs[GEN_TEX_OFFSET];

        if (gen_at(builder, srcs[GEN_TEX_SAMPLER])->op == GEN_OP_UNDEF)
            diag_error(s->module->shader->diagnostics, instr->span, X_RESOURCE_NOT_KNOWN,
                    "this sampler has not been set to one that the application binds");
        s->missing_constants += !is_known_object(s, srcs[GEN_TEX_RESOURCE])
                || !is_known_object(s, srcs[GEN_TEX_SAMPLER])
                || (offset && !takes_any_offset && gen_at(builder, offset)->op != GEN_OP_CONST);
    }
    return gen_build(builder, instr->op, instr->type, instr->lanes, imm, srcs, count);
}

static gen_value add_offset(struct gen_builder *builder, gen_value index, gen_value offset)
{
    if (gen_at(builder, index)->op == GEN_OP_CONST)
        return gen_add(builder, index, offset);
    return gen_build(builder, GEN_OP_IADD, GEN_INT, 1, 1, (gen_value[]){index, offset}, 2);
}

static NOINLINE void replay_instr(struct specialiser *s, struct frame *frame, gen_ref ref)
{
    const struct gen_instr *instr = &frame->function->instrs.items[ref];
    struct gen_builder *builder = &s->builder;
    struct entry *entry = &frame->map[ref];
    gen_value value;

    switch (instr->op)
    {
        case GEN_OP_CONST:
        case GEN_OP_UNDEF:
        case GEN_OP_PARAMETER: return;
        case GEN_OP_VARIABLE:
            *entry = (struct entry){GEN_NONE, s->first_slots[instr->imm], 0};
            if (!entry->slot)
                entry->value = gen_variable(builder, instr->imm);
            return;
        case GEN_OP_ITEM:
            s->missing_constants += !is_known_object(s, frame->map[gen_def(instr->path.parent)].value);
            /* fall through */
        case GEN_OP_FIELD:
        case GEN_OP_ELEMENT: *entry = replay_step(s, frame, instr); return;
        case GEN_OP_LOAD: value = replay_load(s, &frame->map[gen_def(instr->src[0])], instr); break;
        case GEN_OP_STORE:
            replay_store(s, &frame->map[gen_def(instr->src[0])],
                    gen_instr_of(frame->function, instr->src[0])->path.type, instr->imm,
                    replayed(s, frame, instr->src[1]));
            return;
        default:
            if (UNLIKELY(instr->imm) && instr->op == GEN_OP_IADD)
                value = add_offset(builder, replayed(s, frame, instr->src[0]), replayed(s, frame, instr->src[1]));
            else if (gen_op_is(instr->op, GEN_PER_LANE))
                value = gen_alu(builder, instr->op, replayed(s, frame, instr->src[0]),
                        replayed(s, frame, instr->src[1]), replayed(s, frame, instr->src[2]));
            else
                value = replay_generic(s, frame, instr);
    }
    *entry = (struct entry){value, 0, 0};
}

void descend(struct specialiser *s)
{
    if (++s->depth > MAX_DEPTH)
        diag_error(s->module->shader->diagnostics, s->builder.span, X_TOO_MANY_REGISTERS,
                "calls and statements are nested more than %u deep", MAX_DEPTH);
}

enum flow replay(struct specialiser *s, struct frame *frame, gen_ref first, gen_ref end)
{
    const struct gen_instr *instrs = frame->function->instrs.items;
    enum flow flow = FLOWS;

    descend(s);
    for (gen_ref ref = first; ref < end && flow == FLOWS; ++ref)
    {
        const struct gen_instr *instr = &instrs[ref];

        s->builder.span = instr->span;
        if (UNLIKELY(++s->steps > MAX_STEPS))
            diag_error(s->module->shader->diagnostics, instr->span, X_TOO_MANY_REGISTERS,
                    "inlining and unrolling take more than %u steps", MAX_STEPS);
        if (LIKELY(instr->op < GEN_OP_CALL))
        {
            replay_instr(s, frame, ref);
            continue;
        }
        switch (instr->op)
        {
            case GEN_OP_CALL: replay_call(s, frame, instr); continue;
            case GEN_OP_IF: flow = replay_if(s, frame, ref); break;
            case GEN_OP_LOOP: flow = replay_loop(s, frame, ref); break;
            case GEN_OP_SWITCH: flow = replay_switch(s, frame, ref); break;
            case GEN_OP_BLOCK:
                enter_scope(s, GEN_OP_LEAVE, NULL);
                flow = follow_exits(s, leave_scope(s, replay(s, frame, ref + 1, instr->imm)));
                break;
            default: flow = replay_jump(s, instr->op); continue;
        }
        ref = instr->control.partner;
    }
    --s->depth;
    return flow;
}

struct gen_function *gen_specialise(struct gen_module *module, const struct gen_function *source)
{
    struct specialiser s = {.module = module, .arena = module->arena, .rolled_loops.arena = module->arena};
    struct gen_function *function = ARENA_NEW(module->arena, struct gen_function);
    struct frame frame = {0};
    uint32_t size = 0;

    for (uint32_t i = 0; i < module->functions.count; ++i)
        size += module->functions.items[i]->instrs.count;
    function->name = source->name;
    gen_builder_init(&s.builder, module, function, size + 16);
    s.builder.specialised = true;
    s.frames = ARENA_ZEROED(s.arena, struct frame, module->functions.count);
    create_slots(&s);
    replay_function(&s, prepare_frame(&s, &frame, source));
    gen_report_notes(module, function);
    return function;
}
