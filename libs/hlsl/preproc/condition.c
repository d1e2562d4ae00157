/* The expressions of #if and #elif. FXC evaluates every operand, as unsigned 32 bits, and has no '%', '~' or shifts. */

#include "hlsl/preproc/preproc_private.h"

enum precedence
{
    PRECEDENCE_NONE,
    PRECEDENCE_OPEN, /* A '(' or '?' that awaits its ')' or ':'. */
    PRECEDENCE_CHOICE,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_ORDER,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_PREFIX,
};

/* An operator that awaits its last operand. */
struct operation
{
    uint8_t kind, precedence;
    source_span span;
    uint32_t left, middle;
};

struct evaluator
{
    struct preproc *preproc;
    struct token token;
    uint32_t value;
    VECTOR(struct operation) operations;
};

static enum precedence binary_precedence(uint8_t kind)
{
    switch (kind)
    {
        case '*':
        case '/': return PRECEDENCE_PRODUCT;
        case '+':
        case '-': return PRECEDENCE_SUM;
        case '<':
        case '>':
        case TOKEN_LESS_EQUAL:
        case TOKEN_GREATER_EQUAL: return PRECEDENCE_ORDER;
        case TOKEN_EQUAL:
        case TOKEN_NOT_EQUAL: return PRECEDENCE_EQUALITY;
        case '&': return PRECEDENCE_BIT_AND;
        case '^': return PRECEDENCE_BIT_XOR;
        case '|': return PRECEDENCE_BIT_OR;
        case TOKEN_AND: return PRECEDENCE_AND;
        case TOKEN_OR: return PRECEDENCE_OR;
        default: return PRECEDENCE_NONE;
    }
}

/* A prefix operator has 0 on its left. */
static uint32_t apply(struct preproc *preproc, const struct operation *operation, uint32_t right)
{
    uint32_t left = operation->left;

    switch (operation->kind)
    {
        case '*': return left * right;
        case '+': return left + right;
        case '-': return left - right;
        case '<': return left < right;
        case '>': return left > right;
        case TOKEN_LESS_EQUAL: return left <= right;
        case TOKEN_GREATER_EQUAL: return left >= right;
        case '!':
        case TOKEN_EQUAL: return left == right;
        case TOKEN_NOT_EQUAL: return left != right;
        case '&': return left & right;
        case '^': return left ^ right;
        case '|': return left | right;
        case TOKEN_AND: return left && right;
        case TOKEN_OR: return left || right;
        case ':': return left ? operation->middle : right;
        default: break;
    }
    if (right)
        return left / right;
    preproc_error(preproc, operation->span, X_CONDITION_DIVIDES_BY_ZERO, "the condition divides by zero");
    return 1;
}

/* Applies the waiting operators that bind at least this tightly. Returns the one that then waits, or NULL. */
static struct operation *reduce(struct evaluator *evaluator, enum precedence precedence)
{
    for (; evaluator->operations.count; --evaluator->operations.count)
    {
        struct operation *operation = &VECTOR_LAST(evaluator->operations);

        if (operation->precedence < precedence)
            return operation;
        evaluator->value = apply(evaluator->preproc, operation, evaluator->value);
    }
    return NULL;
}

static void push_operation(struct evaluator *evaluator, enum precedence precedence, uint32_t left)
{
    VECTOR_PUSH(evaluator->preproc->arena, evaluator->operations,
            {evaluator->token.kind, precedence, evaluator->token.span, left, 0});
}

static bool fail(struct evaluator *evaluator, const char *expected)
{
    preproc_unexpected(evaluator->preproc, &evaluator->token, expected);
    return false;
}

static bool read_defined(struct evaluator *evaluator)
{
    struct token *token = &evaluator->token;
    bool enclosed;

    next_unexpanded(evaluator->preproc, token);
    if ((enclosed = token->kind == '('))
        next_unexpanded(evaluator->preproc, token);
    if (!token_is_name(token))
        return fail(evaluator, "the name of a macro");
    evaluator->value = macro_is_defined(evaluator->preproc, token);
    if (enclosed)
        next_unexpanded(evaluator->preproc, token);
    return !enclosed || token->kind == ')' || fail(evaluator, "')'");
}

static bool read_integer(struct evaluator *evaluator)
{
    const struct token *token = &evaluator->token;
    unsigned int suffix;
    diag_code error = integer_value(token, &evaluator->value, &suffix);

    if (error == X_INTEGER_SYNTAX)
        return fail(evaluator, "an integer of 32 bits");
    if (error)
        preproc_error(evaluator->preproc, token->span, error, "expected an integer of 32 bits, but found '%.*s'",
                (int)token->length, token->text);
    return true;
}

/* Moves to the next token. A macro must leave one on the line. */
static void advance(struct evaluator *evaluator)
{
    struct preproc *preproc = evaluator->preproc;
    struct token *token = &evaluator->token, first;
    struct macro *macro;

    next_unexpanded(preproc, token);
    if (!token_is_name(token) || !token->name->macro)
        return;
    first = *token;
    VECTOR_PUSH(preproc->arena, preproc->pending, first);
    next_expanded(preproc, token);

    if (token->kind == TOKEN_LINE_END)
        diag_error(preproc->diagnostics, first.span, X_MACRO_WITHOUT_VALUE,
                "expected a value in the condition, but macro '%s' is empty", first.name->text);
    if (token_is_name(token) && (macro = token->name->macro) && macro_prepare(preproc, macro, token->span))
        diag_error(preproc->diagnostics, token->span, X_MACRO_WITHOUT_VALUE,
                "expected a value in the condition, but macro '%s' lacks its arguments", token->name->text);
}

static bool read_operand(struct evaluator *evaluator)
{
    const struct token *token = &evaluator->token;

    for (;;)
    {
        advance(evaluator);
        if (token->kind == '(')
            push_operation(evaluator, PRECEDENCE_OPEN, 0);
        else if (token->kind == '!' || token->kind == '-' || token->kind == '+')
            push_operation(evaluator, PRECEDENCE_PREFIX, 0);
        else
            break;
    }
    if (token->kind == TOKEN_INTEGER)
        return read_integer(evaluator);
    if (token_spells(token, "defined"))
        return read_defined(evaluator);
    evaluator->value = 0;
    return token_is_name(token) || fail(evaluator, "an integer, a name or '('");
}

/* Reads what follows an operand, up to the next operator that needs another or to the line's end. */
static bool read_operator(struct evaluator *evaluator)
{
    for (;; --evaluator->operations.count)
    {
        enum precedence precedence;
        struct operation *open;
        uint8_t kind;

        advance(evaluator);
        kind = evaluator->token.kind;
        if ((precedence = binary_precedence(kind)) || kind == '?')
        {
            open = reduce(evaluator, precedence ? precedence : PRECEDENCE_OR);
            if (kind == '?' && open && open->kind == '?')
                return fail(evaluator, "':', or brackets around the inner choice");
            push_operation(evaluator, precedence ? precedence : PRECEDENCE_OPEN, evaluator->value);
            return true;
        }

        if (!(open = reduce(evaluator, PRECEDENCE_CHOICE)))
            return kind == TOKEN_LINE_END || fail(evaluator, "the end of the line or an operator that #if knows");
        if (open->kind == '?')
        {
            *open = (struct operation){':', PRECEDENCE_CHOICE, open->span, open->left, evaluator->value};
            return kind == ':' || fail(evaluator, "':' or an operator that #if knows");
        }
        if (kind != ')')
            return fail(evaluator, "')' or an operator that #if knows");
    }
}

bool evaluate_condition(struct preproc *preproc)
{
    struct operation usual_room[16];
    struct evaluator evaluator = {.preproc = preproc, .operations = {usual_room, 0, COUNT_OF(usual_room)}};

    do
    {
        if (!read_operand(&evaluator) || !read_operator(&evaluator))
            return true;
    } while (evaluator.token.kind != TOKEN_LINE_END);
    return evaluator.value;
}
