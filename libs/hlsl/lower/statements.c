#include "hlsl/lower/lowerer.h"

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

/* FXC decides this after folding, so a loop that returns gets the benefit of the doubt. */
bool may_complete(struct hlsl_unit *unit, const struct statement *list)
{
    for (; list; list = list->next)
    {
        bool completes = true;
        double constant;

        switch (list->kind)
        {
            case STATEMENT_RETURN: return false;
            case STATEMENT_BLOCK: completes = may_complete(unit, list->body); break;
            case STATEMENT_LOOP: completes = !holds_jump(list->body, STATEMENT_RETURN); break;
            case STATEMENT_SWITCH:
                completes = !has_default(list->body) || holds_jump(list->body, STATEMENT_BREAK);
                break;
            case STATEMENT_IF:
                if (evaluate_number(unit, list->expr, &constant))
                    completes = may_complete(unit, constant != 0 ? list->body : list->other);
                else
                    completes = !list->other || may_complete(unit, list->body) || may_complete(unit, list->other);
                break;
            default: break;
        }
        if (!completes)
            return false;
    }
    return true;
}

static void break_unless(struct lowerer *l, const struct expr *condition)
{
    if (!condition)
        return;
    gen_open(&l->builder, GEN_OP_IF, gen_unary(&l->builder, GEN_OP_NOT, lower_row(l, condition)), 0);
    gen_jump(&l->builder, GEN_OP_BREAK);
    gen_close(&l->builder);
}

static NOINLINE void lower_loop(struct lowerer *l, const struct statement *loop)
{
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
}

static NOINLINE void lower_branch(struct lowerer *l, const struct statement *statement)
{
    gen_value operand = lower_row(l, statement->expr);

    l->builder.span = statement->span;
    gen_open(&l->builder, statement->kind == STATEMENT_IF ? GEN_OP_IF : GEN_OP_SWITCH, operand, statement->flags);
    lower_statements(l, statement->body);
    if (statement->other)
    {
        gen_else(&l->builder);
        lower_statements(l, statement->other);
    }
    if (statement->kind == STATEMENT_SWITCH && !has_default(statement->body))
    {
        gen_case(&l->builder, GEN_NONE);
        gen_jump(&l->builder, GEN_OP_BREAK);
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
        case STATEMENT_BREAK: gen_jump(builder, GEN_OP_BREAK); break;
        case STATEMENT_CONTINUE: gen_jump(builder, GEN_OP_LEAVE); break;
        case STATEMENT_DISCARD:
            gen_build(builder, GEN_OP_DISCARD, GEN_VOID, 0, 0, &(gen_value){gen_bool(builder, true)}, 1);
            break;
        default:
            if (l->result)
                lower_into(l, l->result, path_type(l, l->result), statement->expr);
            else if (statement->expr)
                lower_expr(l, statement->expr);
            gen_jump(builder, GEN_OP_RETURN);
    }
}

void lower_statements(struct lowerer *l, const struct statement *list)
{
    for (; list; list = list->next)
    {
        l->builder.span = list->span;
        if (list->kind == STATEMENT_BLOCK)
            lower_statements(l, list->body);
        else if (list->kind == STATEMENT_LOOP)
            lower_loop(l, list);
        else if (list->kind == STATEMENT_IF || list->kind == STATEMENT_SWITCH)
            lower_branch(l, list);
        else
            lower_simple(l, list);
    }
}
