#include "hlsl/parse/parser.h"

struct statement *make_statement(struct hlsl_unit *unit, enum statement_kind kind, struct expr *expr, source_span span)
{
    struct statement *statement = ARENA_ARRAY(unit->arena, struct statement, 1);

    *statement = (struct statement){.kind = kind, .span = span, .expr = expr};
    return statement;
}

struct statement_list append_statements(struct statement_list list, struct statement_list more)
{
    if (!list.first || !more.first)
        return list.first ? list : more;
    list.last->next = more.first;
    return (struct statement_list){list.first, more.last};
}

/* A variable declared where control may pass it by must live in memory: its value would not reach all its uses. */
static struct statement *nest(struct hlsl_unit *unit, struct statement *parent, struct statement *list)
{
    for (struct statement *child = list; child; child = child->next)
    {
        parent->depth = max_u32(parent->depth, child->depth + 1);
        if (child->kind == STATEMENT_DECLARATION && parent->kind != STATEMENT_BLOCK)
            child->variable->is_written = true;
        if (child->kind == STATEMENT_CASE && parent->kind != STATEMENT_SWITCH)
            hlsl_error(unit, child->span, X_SYNTAX, "a case must stand directly in a switch");
    }
    if (parent->depth > HLSL_MAX_DEPTH)
        hlsl_error(unit, parent->span, X_SYNTAX, "statements are nested more than %u deep", HLSL_MAX_DEPTH);
    return list;
}

struct statement *make_block(struct hlsl_unit *unit, struct statement *body, source_span span)
{
    struct statement *statement = make_statement(unit, STATEMENT_BLOCK, NULL, span);

    statement->body = nest(unit, statement, body);
    return statement;
}

static struct expr *make_condition(struct hlsl_unit *unit, struct expr *condition)
{
    if (!abi_is_numeric(condition->type) || condition->type->component_count != 1)
        hlsl_error(unit, condition->span, X_NOT_SCALAR,
                "a condition must be a scalar, not %s; any() or all() makes one", type_name(unit, condition->type));
    return convert(unit, condition, abi_scalar_type(ABI_BOOL));
}

struct statement *make_if(struct hlsl_unit *unit, struct expr *condition, struct statement *body,
        struct statement *other, source_span span)
{
    struct statement *statement = make_statement(unit, STATEMENT_IF, make_condition(unit, condition), span);

    statement->body = nest(unit, statement, body);
    statement->other = nest(unit, statement, other);
    return statement;
}

bool begin_loop(struct hlsl_unit *unit)
{
    bool outer_continue = unit->saw_continue;

    unit->saw_continue = false;
    unit->is_in_loop_head = false;
    return outer_continue;
}

struct statement *make_loop(struct hlsl_unit *unit, bool outer_continue, struct expr *condition, struct statement *body,
        struct expr *step, bool tests_last, source_span span)
{
    struct statement *statement =
            make_statement(unit, STATEMENT_LOOP, condition ? make_condition(unit, condition) : NULL, span);

    statement->body = nest(unit, statement, body);
    statement->other = step ? make_statement(unit, STATEMENT_EXPRESSION, step, step->span) : NULL;
    statement->tests_last = tests_last;
    statement->has_continue = unit->saw_continue;
    unit->saw_continue = outer_continue;
    return statement;
}

struct statement *make_switch(struct hlsl_unit *unit, struct expr *selector, struct statement *body, source_span span)
{
    struct statement *statement = make_statement(unit, STATEMENT_SWITCH, NULL, span);
    struct map seen = {.arena = unit->arena};

    if (!abi_is_numeric(selector->type) || selector->type->component_count != 1)
        hlsl_error(
                unit, selector->span, X_NOT_SCALAR, "a switch needs a scalar, not %s", type_name(unit, selector->type));
    if (!body)
        syntax_error(unit, "a case");
    if (body->kind != STATEMENT_CASE)
        hlsl_error(unit, body->span, X_SYNTAX, "a switch must start with a case");
    statement->expr =
            convert(unit, selector, abi_scalar_type(abi_is_unsigned(selector->type->scalar) ? ABI_UINT : ABI_INT));
    statement->body = nest(unit, statement, body);

    for (const struct statement *label = body; label; label = label->next)
    {
        uint32_t *earlier;

        if (label->kind != STATEMENT_CASE)
            continue;
        if (*(earlier = map_slot(&seen, label->expr ? label->number : UINT64_MAX)))
            hlsl_error(unit, *earlier, X_DUPLICATE_CASE, "the switch has this case again further on");
        *earlier = label->span;
        if (!label->next)
            syntax_error(unit, "a statement");
    }
    return statement;
}

struct statement *make_case(struct hlsl_unit *unit, struct expr *value, source_span span)
{
    struct statement *statement = make_statement(unit, STATEMENT_CASE, value, span);
    double number;

    if (!value)
        return statement;
    if (!evaluate_number(unit, value, &number) || !(number >= INT32_MIN && number <= UINT32_MAX))
        hlsl_error(unit, span, X_TYPE_MISMATCH, "a case needs a constant integer");
    statement->number = (uint32_t)(int64_t)number;
    return statement;
}

struct statement *make_jump(struct hlsl_unit *unit, enum statement_kind kind, struct expr *result, source_span span)
{
    const struct function *function = unit->function;
    bool returns_nothing = function->return_type->class == ABI_VOID;

    unit->saw_continue |= kind == STATEMENT_CONTINUE;
    if (kind == STATEMENT_RETURN && !result && !returns_nothing)
        hlsl_error(unit, span, X_MISSING_RETURN_VALUE, "'%s' must return %s", function->name->text,
                type_name(unit, function->return_type));
    if (result && returns_nothing)
        hlsl_error(unit, span, X_VOID_RETURNS_VALUE, "'%s' is void, but this returns a value", function->name->text);
    return make_statement(unit, kind, result ? convert_for(unit, result, function->return_type, span) : NULL, span);
}

void apply_attributes(struct hlsl_unit *unit, struct statement *statement, const struct attribute *attribute)
{
    static const struct
    {
        const char *name;
        uint8_t statement, flag;
    } known[] = {{"unroll", STATEMENT_LOOP, GEN_DISSOLVE}, {"loop", STATEMENT_LOOP, GEN_KEEP},
            {"fastopt", STATEMENT_LOOP, GEN_KEEP}, {"allow_uav_condition", STATEMENT_LOOP, 0},
            {"branch", STATEMENT_IF, GEN_KEEP}, {"flatten", STATEMENT_IF, GEN_DISSOLVE},
            {"branch", STATEMENT_SWITCH, 0}, {"flatten", STATEMENT_SWITCH, 0}, {"forcecase", STATEMENT_SWITCH, 0},
            {"call", STATEMENT_SWITCH, 0}};

    for (; attribute && statement; attribute = attribute->next)
    {
        size_t i = 0;
        double limit;

        while (i < COUNT_OF(known)
                && (known[i].statement != statement->kind || !ascii_equal_nocase(known[i].name, attribute->name->text)))
            ++i;
        if (i == COUNT_OF(known))
        {
            hlsl_warning(unit, attribute->span, X_BAD_ATTRIBUTE, "[%s] means nothing on this statement",
                    attribute->name->text);
            continue;
        }
        if ((statement->flags |= known[i].flag) == (GEN_KEEP | GEN_DISSOLVE))
            hlsl_error(unit, attribute->span, X_CONFLICTING_ATTRIBUTES, "[%s] contradicts another attribute",
                    attribute->name->text);
        if (attribute->arguments && evaluate_number(unit, attribute->arguments, &limit) && limit >= 1
                && limit <= INT32_MAX)
            statement->number = (uint32_t)limit;
    }
}
