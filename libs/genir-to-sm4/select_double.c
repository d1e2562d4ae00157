/* Operations that take or give doubles, one double to an instruction. */

#include "genir-to-sm4/selector.h"

static enum sm4_op double_op(const struct gen_instr *instr)
{
    static const uint8_t ops[GEN_OP_FDOT] = {
#define OP(from, to) [GEN_OP_##from] = SM4_OP_##to
            OP(FADD, DADD),
            OP(FMUL, DMUL),
            OP(FMAD, DFMA),
            OP(FDIV, DDIV),
            OP(FRCP, DRCP),
            OP(FMIN, DMIN),
            OP(FMAX, DMAX),
            OP(FNEG, DMOV),
            OP(FABS, DMOV),
            OP(FSAT, DMOV),
            OP(SELECT, DMOVC),
            OP(FEQ, DEQ),
            OP(FNE, DNE),
            OP(FLT, DLT),
            OP(FGE, DGE),
            OP(F2I, DTOI),
            OP(F2U, DTOU),
            OP(D2F, DTOF),
            OP(F2D, FTOD),
            OP(I2D, ITOD),
            OP(U2D, UTOD),
            OP(LOW_WORD, MOV),
            OP(HIGH_WORD, MOV),
#undef OP
    };

    return ops[instr->op];
}

static void join_words(struct selector *s, gen_value value, const struct targets *targets)
{
    struct node *copy = prepend(s, OP_COPY, 0);

    copy->moves = ARENA_ARRAY(s->phase->arena, struct move, 2);
    for (; copy->move_count < 2; ++copy->move_count)
    {
        cell_id target = targets->cells[copy->move_count];

        copy->moves[copy->move_count] =
                (struct move){target, read_source(s, source_of(s, value, copy->move_count), NO_MODIFIERS)};
        cell_at(s->phase, target)->def = copy;
    }
}

static void select_lane(struct selector *s, gen_value value, const struct targets *targets)
{
    const struct gen_instr *instr = def_of(s, value);
    enum sm4_op op = double_op(instr);
    struct node *node = prepend(s, op, instr->inline_count);

    require_stage(s, op && s->shader->profile->model >= 50, "such operation on doubles");
    if (op != SM4_OP_MOV)
        s->phase->converter->global_flags |=
                SM4_ENABLE_DOUBLES | (op >= SM4_OP_DDIV ? SM4_ENABLE_DOUBLE_EXTENSIONS : 0);
    set_result(s, node, targets);
    for (unsigned int i = 0; i < node->src_count; ++i)
    {
        gen_value operand = instr->op == GEN_OP_FNEG || instr->op == GEN_OP_FABS ? value : source_of(s, value, i);

        if (def_of(s, operand)->type == GEN_DOUBLE)
            node->src[i] = read_double(s, operand, op == SM4_OP_MOV ? NO_MODIFIERS : FLOAT_MODIFIERS);
        else
            node->src[i] = read_operand(s, operand, NO_MODIFIERS, FORM_VECTOR);
    }
    if (op == SM4_OP_MOV)
    {
        node->src[0].lanes[0] = node->src[0].lanes[instr->op == GEN_OP_HIGH_WORD];
        node->src[0].count = 1;
        node->src[0].form = FORM_PER_LANE;
    }
}

void select_double(struct selector *s, gen_ref ref)
{
    const struct gen_instr *instr = &s->function->instrs.items[ref];
    unsigned int width = instr->type == GEN_DOUBLE ? 2 : 1;

    for (unsigned int lane = instr->lanes; lane--;)
    {
        cell_id cell = cell_of(s, ref, lane);
        const struct targets targets = {{cell, cell + 1}, GEN_IDENTITY & 0xf, width, instr->op == GEN_OP_FSAT};

        if (!cell_at(s->phase, cell)->use_count)
            continue;
        if (instr->op == GEN_OP_LOAD)
            select_load(s, ref, &targets, 8 * lane);
        else if (instr->op == GEN_OP_AS_DOUBLE)
            join_words(s, gen_make_value(ref, 1, lane), &targets);
        else
            select_lane(s, gen_make_value(ref, 1, lane), &targets);
    }
}
