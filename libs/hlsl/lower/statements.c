#include "hlsl/lower/lowerer.h"

enum
{
    MAY_BREAK = 1,
    MAY_CONTINUE = 2,
};

static bool holds_jump(const struct statement *list, enum statement_kind kind)
{
    for (; list; list = list->next)
    {
        bool owns_breaks = list->kind == STATEMENT_LOOP || list->kind == STATEMENT_SWITCH;

        if (list->kind == kind
                || ((kind != STATEMENT_BREAK || !owns_breaks)
                        && (holds_jump(list->body, kind) || holds_jump(list->other, kind))))
            return true;
    }
    return false;
}

static bool has_default(const struct statement *list)
{
    while (list && (list->kind != STATEMENT_CASE || list->expr))
        list = list->next;
    return list;
}

/* FXC sees that "x < 2" and "x >= 2" leave no third way, if they are about integers. */
static bool may_be_opposites(const struct expr *a, const struct expr *b)
{
    return a && a->kind == EXPR_BINARY && b->kind == EXPR_BINARY && a->op != b->op && a->op >= OPERATOR_LESS
            && a->op <= OPERATOR_NOT_EQUAL && b->op >= OPERATOR_LESS && b->op <= OPERATOR_NOT_EQUAL
            && !abi_is_float(a->a->type->scalar) && root_variable(a->a) == root_variable(b->a);
}

/* FXC also knows when a selector has too few bits to miss every case. */
static bool may_cover_all(const struct statement *statement)
{
    uint32_t count = 0, bits = 0;

    for (const struct statement *label = statement->body; label; label = label->next)
    {
        count += label->kind == STATEMENT_CASE;
        bits |= label->kind == STATEMENT_CASE ? label->number : 0;
    }
    return has_default(statement->body) || (bits && count == bits + 1 && !(count & bits));
}

/* FXC follows the iterations of a loop, so one that returns gets the benefit of the doubt. "excluded" is a condition
 * that cannot hold here. */
static bool may_complete_unless(struct hlsl_unit *unit, const struct statement *list, const struct expr *excluded)
{
    for (; list; list = list->next)
    {
        bool completes = true;
        double constant;

        switch (list->kind)
        {
            case STATEMENT_RETURN: return false;
            case STATEMENT_BLOCK: completes = may_complete_unless(unit, list->body, excluded); break;
            case STATEMENT_LOOP: completes = !holds_jump(list->body, STATEMENT_RETURN); break;
            case STATEMENT_SWITCH: completes = !may_cover_all(list) || holds_jump(list->body, STATEMENT_BREAK); break;
            case STATEMENT_IF:
                if (evaluate_number(unit, list->expr, &constant))
                    completes = may_complete(unit, constant != 0 ? list->body : list->other);
                else if (!may_complete(unit, list->body))
                {
                    completes = !may_be_opposites(excluded, list->expr)
                            && may_complete_unless(unit, list->other, list->expr);
                    excluded = list->expr;
                }
                break;
            default: break;
        }
        if (!completes)
            return false;
    }
    return true;
}

bool may_complete(struct hlsl_unit *unit, const struct statement *list)
{
    return may_complete_unless(unit, list, NULL);
}

static void break_unless(struct lowerer *l, const struct expr *condition)
{
    gen_value holds = lower_row(l, condition);

    if (!condition)
        return;
    /* Unfolded, so that a NaN ends the loop. */
    gen_open(&l->builder, GEN_OP_IF, gen_build(&l->builder, GEN_OP_NOT, GEN_BOOL, 1, 0, &holds, 1), 0);
    gen_jump(&l->builder, GEN_OP_BREAK);
    gen_close(&l->builder);
}

static NOINLINE void lower_loop(struct lowerer *l, const struct statement *loop)
{
    uint8_t jumps = l->jumps;

    if (++l->loop_depth > HLSL_MAX_COSTLY_DEPTH)
        hlsl_error(l->unit, loop->span, X_SYNTAX, "loops are nested more than %u deep", HLSL_MAX_COSTLY_DEPTH);
    l->jumps = MAY_BREAK | MAY_CONTINUE;
    gen_open(&l->builder, GEN_OP_LOOP, loop->number ? gen_int(&l->builder, loop->number) : GEN_NONE, loop->flags);
    if (!loop->tests_last)
        break_unless(l, loop->expr);
    if (loop->has_continue)
        gen_open(&l->builder, GEN_OP_BLOCK, GEN_NONE, 0);
    lower_statements(l, loop->body);
    if (loop->has_continue)
        gen_close(&l->builder);
    lower_statements(l, loop->other);
    if (loop->tests_last)
        break_unless(l, loop->expr);
    gen_close(&l->builder);
    l->jumps = jumps;
    --l->loop_depth;
}

static bool leaves(const struct statement *list)
{
    for (; list && list->kind != STATEMENT_CASE; list = list->next)
    {
        if ((list->kind >= STATEMENT_BREAK && list->kind <= STATEMENT_RETURN)
                || (list->kind == STATEMENT_BLOCK && leaves(list->body))
                || (list->kind == STATEMENT_IF && leaves(list->body) && leaves(list->other)))
            return true;
    }
    return false;
}

static void lower_statement(struct lowerer *l, const struct statement *statement);

static NOINLINE void lower_switch(struct lowerer *l, const struct statement *statement)
{
    gen_value selector = lower_row(l, statement->expr);
    uint8_t jumps = l->jumps;

    l->jumps = MAY_BREAK;
    l->builder.span = statement->span;
    gen_open(&l->builder, GEN_OP_SWITCH, selector, statement->flags);
    for (const struct statement *label = NULL, *child = statement->body; child; child = child->next)
    {
        lower_statement(l, child);
        if (child->kind == STATEMENT_CASE)
        {
            label = child;
        }
        else if (label && (!child->next || child->next->kind == STATEMENT_CASE) && !leaves(label->next))
        {
            l->builder.span = label->span;
            refuse_if_reached(l, X_FALL_THROUGH, "a case with statements must end in break or return");
            gen_jump(&l->builder, GEN_OP_BREAK);
        }
    }
    if (!has_default(statement->body))
    {
        gen_case(&l->builder, GEN_NONE);
        gen_jump(&l->builder, GEN_OP_BREAK);
    }
    gen_close(&l->builder);
    l->jumps = jumps;
}

static NOINLINE void lower_branch(struct lowerer *l, const struct statement *statement)
{
    gen_value operand = lower_row(l, statement->expr);

    l->builder.span = statement->span;
    gen_open(&l->builder, GEN_OP_IF, operand, statement->flags);
    lower_statements(l, statement->body);
    if (statement->other)
    {
        gen_else(&l->builder);
        lower_statements(l, statement->other);
    }
    gen_close(&l->builder);
}

static NOINLINE void lower_simple(struct lowerer *l, const struct statement *statement)
{
    struct gen_builder *builder = &l->builder;

    switch (statement->kind)
    {
        case STATEMENT_EXPRESSION: lower_expr(l, statement->expr); break;
        case STATEMENT_DECLARATION: lower_declaration(l, statement->variable); break;
        case STATEMENT_CASE: gen_case(builder, statement->expr ? gen_int(builder, statement->number) : GEN_NONE); break;
        case STATEMENT_BREAK:
            if (l->jumps & MAY_BREAK)
                gen_jump(builder, GEN_OP_BREAK);
            else
                refuse_if_reached(l, X_BREAK_OUTSIDE_LOOP, "break must be within a loop or a switch");
            break;
        case STATEMENT_CONTINUE:
            if (l->jumps & MAY_CONTINUE)
                gen_jump(builder, GEN_OP_LEAVE);
            else if (l->loop_depth)
            {
                refuse_if_reached(l, X_CONTINUE_IN_SWITCH, "continue cannot leave a switch");
                gen_jump(builder, GEN_OP_BREAK);
            }
            else
                refuse_if_reached(l, X_CONTINUE_OUTSIDE_LOOP, "continue must be within a loop");
            break;
        case STATEMENT_DISCARD:
            gen_build(builder, GEN_OP_DISCARD, GEN_VOID, 0, 0, &(gen_value){gen_bool(builder, true)}, 1);
            break;
        default:
            if (l->result)
                lower_into(l, l->result, path_type(l, l->result), statement->expr);
            gen_jump(builder, GEN_OP_RETURN);
    }
}

static void lower_statement(struct lowerer *l, const struct statement *statement)
{
    l->builder.span = statement->span;
    switch (statement->kind)
    {
        case STATEMENT_BLOCK: lower_statements(l, statement->body); break;
        case STATEMENT_LOOP: lower_loop(l, statement); break;
        case STATEMENT_IF: lower_branch(l, statement); break;
        case STATEMENT_SWITCH: lower_switch(l, statement); break;
        default: lower_simple(l, statement);
    }
}

void lower_statements(struct lowerer *l, const struct statement *list)
{
    for (; list; list = list->next)
        lower_statement(l, list);
}
