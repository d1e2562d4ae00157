/* Hands the preprocessor's tokens to the grammar, with names resolved. */

#include "hlsl/parse/parser.h"
#include "hlsl/parse/grammar.h"

/* A name's tag: 0 until it is first seen. */
#define TAG_PLAIN 1
#define TAG_FIRST_KEYWORD 2

static void advance(struct hlsl_unit *unit)
{
    if (UNLIKELY(unit->has_next_token))
    {
        unit->token = unit->next_token;
        if ((unit->has_next_token = unit->later_tokens.count))
            unit->next_token = unit->later_tokens.items[--unit->later_tokens.count];
        return;
    }
    preproc_next(unit->preproc, &unit->token);
}

static enum token_kind peek(struct hlsl_unit *unit)
{
    if (!unit->has_next_token)
        preproc_next(unit->preproc, &unit->next_token);
    unit->has_next_token = true;
    return unit->next_token.kind;
}

void syntax_error(struct hlsl_unit *unit, const char *expected)
{
    const struct token *token = &unit->token;
    const char *found = "end of the source";

    if (token->kind == TOKEN_INVALID && (unsigned char)token->text[0] - 32u > 94)
        found = arena_printf(
                unit->arena, "byte 0x%02x (outside comments, the source must be ASCII)", (unsigned char)token->text[0]);
    else if (token->kind == TOKEN_NAME)
        found = arena_printf(unit->arena, "%s'%s'", token->name->tag == TAG_PLAIN ? "" : "keyword ", token->name->text);
    else if (token->kind != TOKEN_END)
        found = arena_printf(unit->arena, "'%.*s'", (int)min_u32(token->length, 40), token->text);
    hlsl_error(unit, token->span, X_SYNTAX, "syntax error: unexpected %s%s%s", found, expected ? "; expected " : "",
            expected ? expected : "");
}

bool is_followed_by_name(const struct hlsl_unit *unit, source_span span)
{
    return unit->token.kind == TOKEN_NAME && unit->token.span != span;
}

void put_back_tokens(struct hlsl_unit *unit, const struct token *tokens, uint32_t count)
{
    while (count--)
    {
        if (unit->has_next_token)
            VECTOR_PUSH(unit->arena, unit->later_tokens, unit->next_token);
        unit->next_token = tokens[count];
        unit->has_next_token = true;
    }
}

void take_block(struct hlsl_unit *unit, struct deferred_body *body)
{
    struct token *token = &unit->token;

    for (uint32_t depth = 0;; advance(unit))
    {
        if (token->kind == TOKEN_END)
            syntax_error(unit, "'}'");
        /* The file that holds the text may be closed by then. */
        if (token->kind != TOKEN_NAME)
            token->text = arena_copy(unit->arena, token->text, token->length);
        VECTOR_PUSH(unit->arena, body->tokens, *token);
        if (!(depth += (token->kind == '{') - (token->kind == '}')))
            break;
    }
    put_back_tokens(unit, token, 1);
}

/* Assembly is another language, and no part of a shader. */
static void skip_assembly(struct hlsl_unit *unit)
{
    uint32_t depth = 0;

    do
    {
        advance(unit);
        if (unit->token.kind == TOKEN_END || (!depth && unit->token.kind != '{'))
            syntax_error(unit, depth ? "'}'" : "'{'");
    } while ((depth += (unit->token.kind == '{') - (unit->token.kind == '}')));
}

static NOINLINE void classify(struct hlsl_unit *unit, struct name *name)
{
    const struct abi_type *type = find_numeric_type(name->text);
    const struct keyword *keyword = type ? NULL : find_keyword(name->text);
    struct abi_type *object;
    struct symbol *symbol;

    name->tag = keyword && keyword->kind < KEYWORD_VOID ? TAG_FIRST_KEYWORD + (uint32_t)(keyword - hlsl_keywords)
                                                        : TAG_PLAIN;
    if (keyword && keyword->kind >= KEYWORD_OBJECT)
    {
        type = object = abi_object_type(unit->arena, keyword->value, keyword->detail, NULL, keyword->name);
        object->flags |= keyword->type_flags;
    }
    else if (keyword && keyword->kind == KEYWORD_VOID)
    {
        type = &abi_void_type;
    }
    else if (keyword && keyword->kind == KEYWORD_SCALAR)
    {
        type = keyword->detail == ABI_MATRIX ? abi_matrix_type(keyword->value, 4, 4, ABI_ORDER_DEFAULT)
                                             : abi_vector_type(keyword->value, keyword->detail == ABI_VECTOR ? 4 : 0);
    }
    if (!type)
        return;
    name->symbol = symbol = ARENA_ARRAY(unit->arena, struct symbol, 1);
    *symbol = (struct symbol){.kind = SYMBOL_TYPE, .name = name, .type = type};
}

static struct name *current_name(struct hlsl_unit *unit)
{
    if (UNLIKELY(!unit->token.name->tag))
        classify(unit, unit->token.name);
    return unit->token.name;
}

/* Follows "::name" as far as it goes. */
static NOINLINE int read_qualified(struct hlsl_unit *unit, struct scope *scope, struct word *word, source_span *span)
{
    for (;; advance(unit))
    {
        advance(unit);
        if (unit->token.kind != TOKEN_NAME)
            syntax_error(unit, "a name");
        word->name = current_name(unit);
        *span = span_join(*span, unit->token.span);
        if (!(word->symbol = find_member(scope, word->name)))
            hlsl_error(unit, *span, X_UNDECLARED, "'%s%s' is not declared", scope->prefix, word->name->text);
        if (!(scope = members_of(word->symbol)) || peek(unit) != TOKEN_SCOPE)
            break;
    }
    unit->qualified = word->symbol;
    unit->qualified_span = *span;
    return word->symbol->kind == SYMBOL_TYPE ? YY_TYPE_NAME : YY_NAME;
}

/* Before "::", a name means the innermost namespace or struct that has the member, whatever else hides it. */
static NOINLINE int read_after_scope(struct hlsl_unit *unit, struct word *word, source_span *span)
{
    struct scope *chosen = NULL, *members;
    const struct name *member;

    advance(unit);
    member = peek(unit) == TOKEN_NAME ? unit->next_token.name : NULL;
    for (const struct symbol *symbol = word->symbol; symbol; symbol = symbol->shadowed)
    {
        if ((members = members_of(symbol))
                && (!chosen || (!find_member(chosen, member) && find_member(members, member))))
            chosen = members;
    }
    if (!chosen)
        hlsl_error(unit, *span, X_UNDECLARED, "'%s' is not a namespace or a struct", word->name->text);
    return read_qualified(unit, chosen, word, span);
}

static bool may_have_members(const struct symbol *symbol)
{
    return symbol->kind == SYMBOL_NAMESPACE || (symbol->kind == SYMBOL_TYPE && symbol->type->owner);
}

/* Some types of objects are also states, or their values. */
static NOINLINE int read_type_in_state(struct word *word)
{
    const struct abi_type *type = word->symbol->type;

    return !word->symbol->scope && (type->object == ABI_EFFECT_OBJECT || !strcmp(word->name->text, "sampler"))
            ? YY_NAME
            : YY_TYPE_NAME;
}

static int read_word(struct hlsl_unit *unit, struct word *word, source_span *span)
{
    const struct symbol *symbol = word->symbol = (word->name = unit->token.name)->symbol;

    if (!symbol)
        return YY_NAME;
    if ((may_have_members(symbol) || (symbol->shadowed && symbol->shadowed->kind == SYMBOL_NAMESPACE))
            && peek(unit) == TOKEN_SCOPE)
        return read_after_scope(unit, word, span);
    if (symbol->kind != SYMBOL_TYPE)
        return YY_NAME;
    return UNLIKELY(unit->state_depth) ? read_type_in_state(word) : YY_TYPE_NAME;
}

static int read_unsigned(struct hlsl_unit *unit, struct word *word)
{
    const struct symbol *symbol;
    const struct abi_type *type;

    advance(unit);
    if (unit->token.kind != TOKEN_NAME || !(symbol = current_name(unit)->symbol) || symbol->kind != SYMBOL_TYPE)
        syntax_error(unit, "a type");
    type = symbol->type;
    if (!abi_is_numeric(type) || (type->scalar != ABI_INT && type->scalar != ABI_MIN16INT))
        hlsl_error(unit, unit->token.span, X_BAD_NORM, "%s cannot be made unsigned", type_name(unit, type));
    word->name = unit->token.name;
    word->symbol = ARENA_NEW(unit->arena, struct symbol);
    word->symbol->kind = SYMBOL_TYPE;
    word->symbol->type = abi_with_scalar(type, type->scalar == ABI_INT ? ABI_UINT : ABI_MIN16UINT);
    return YY_TYPE_NAME;
}

static bool names_a_type(const struct name *name)
{
    return name->symbol && ((const struct symbol *)name->symbol)->kind == SYMBOL_TYPE;
}

static bool is_name_in_state(const struct keyword *keyword)
{
    if (keyword->kind == KEYWORD_TEMPLATE)
        return keyword->value != ABI_NOT_OBJECT;
    return !strcmp(keyword->name, "linear") || !strcmp(keyword->name, "point");
}

static int read_keyword(struct hlsl_unit *unit, const struct keyword *keyword, GRAMMAR_STYPE *value, source_span *span)
{
    if (UNLIKELY(unit->state_depth) && is_name_in_state(keyword))
        return read_word(unit, &value->word, span);
    switch (keyword->kind)
    {
        case KEYWORD_TOKEN: value->number = keyword->detail; return (int)keyword->value;
        case KEYWORD_SOFT_MODIFIER:
            if (names_a_type(unit->token.name) || peek(unit) != TOKEN_NAME)
                break;
            /* fall through */
        case KEYWORD_MODIFIER: value->number = keyword->value; return YY_MODIFIER;
        case KEYWORD_UNSIGNED: return read_unsigned(unit, &value->word);
        case KEYWORD_TEMPLATE:
            /* The newest templates are not reserved before model 5.1. */
            if (unit->token.name->symbol
                    || (keyword->value >= ABI_CONSTANT_BUFFER && unit->shader->profile->model < 51
                            && peek(unit) != '<'))
                break;
            value->keyword = keyword;
            return YY_TEMPLATE;
        default:
            if (peek(unit) != '{')
                break;
            skip_assembly(unit);
            /* A "decl" block may come before it. */
            if (peek(unit) == TOKEN_NAME && ascii_equal_nocase(unit->next_token.name->text, "asm"))
            {
                advance(unit);
                skip_assembly(unit);
            }
            return YY_ASSEMBLY;
    }
    return read_word(unit, &value->word, span);
}

/* Hexadecimal and octal literals are unsigned. A decimal one wraps around from 2147483648 on. */
static struct expr *read_integer(struct hlsl_unit *unit)
{
    const struct token *token = &unit->token;
    unsigned int suffix;
    uint32_t value = (uint32_t)token_integer(unit->diagnostics, token, &suffix);

    if (suffix & SUFFIX_UNSIGNED || (!suffix && token->text[0] == '0' && token->length > 1))
        return make_literal(unit, ABI_UINT, value, token->span);
    return make_literal(unit, suffix ? ABI_INT : ABI_LITERAL_INT, value, token->span);
}

static struct expr *read_float(struct hlsl_unit *unit)
{
    unsigned int suffix;
    double value = token_float(unit->diagnostics, &unit->token, &suffix);
    enum abi_scalar scalar = suffix & SUFFIX_FLOAT ? ABI_FLOAT
            : suffix & SUFFIX_HALF                 ? ABI_HALF
            : suffix & SUFFIX_LONG                 ? ABI_DOUBLE
                                                   : ABI_LITERAL_FLOAT;

    return make_literal(unit, scalar,
            gen_from_real(GEN_DOUBLE, suffix & (SUFFIX_FLOAT | SUFFIX_HALF) ? (float)value : value), unit->token.span);
}

static NOINLINE struct expr *read_strings(struct hlsl_unit *unit)
{
    struct expr *expr =
            new_expr(unit, EXPR_STRING, abi_object_type(unit->arena, ABI_STRING, 0, NULL, "string"), unit->token.span);
    struct buffer text = {.arena = unit->arena};

    for (token_string(&unit->token, &text); peek(unit) == TOKEN_STRING; token_string(&unit->token, &text))
        advance(unit);
    expr->text = buffer_string(&text);
    return expr;
}

int grammar_lex(GRAMMAR_STYPE *value, source_span *span, struct hlsl_unit *unit)
{
    static const struct
    {
        uint16_t token;
        uint8_t op;
    } operators[TOKEN_KIND_COUNT - TOKEN_INCREMENT] = {
#define OPERATOR(name) [TOKEN_##name - TOKEN_INCREMENT] = {YY_##name, 0}
#define ASSIGNMENT(name, op) [TOKEN_##name##_ASSIGN - TOKEN_INCREMENT] = {YY_ASSIGN_WITH, OPERATOR_##op}
            OPERATOR(INCREMENT),
            OPERATOR(DECREMENT),
            OPERATOR(AND),
            OPERATOR(OR),
            OPERATOR(EQUAL),
            OPERATOR(NOT_EQUAL),
            OPERATOR(LESS_EQUAL),
            OPERATOR(GREATER_EQUAL),
            OPERATOR(SHIFT_LEFT),
            OPERATOR(SHIFT_RIGHT),
            ASSIGNMENT(ADD, ADD),
            ASSIGNMENT(SUBTRACT, SUBTRACT),
            ASSIGNMENT(MULTIPLY, MULTIPLY),
            ASSIGNMENT(DIVIDE, DIVIDE),
            ASSIGNMENT(MODULO, MODULO),
            ASSIGNMENT(AND, BIT_AND),
            ASSIGNMENT(OR, BIT_OR),
            ASSIGNMENT(XOR, BIT_XOR),
            ASSIGNMENT(SHIFT_LEFT, SHIFT_LEFT),
            ASSIGNMENT(SHIFT_RIGHT, SHIFT_RIGHT),
#undef OPERATOR
#undef ASSIGNMENT
    };
    enum token_kind kind;

    advance(unit);
    *span = unit->token.span;
    if ((kind = unit->token.kind) < TOKEN_NAME)
        return (int)kind;
    switch (kind)
    {
        case TOKEN_NAME:
            if (current_name(unit)->tag == TAG_PLAIN)
                return read_word(unit, &value->word, span);
            return read_keyword(unit, &hlsl_keywords[unit->token.name->tag - TAG_FIRST_KEYWORD], value, span);
        case TOKEN_INTEGER: value->expr = read_integer(unit); return YY_LITERAL;
        case TOKEN_FLOAT: value->expr = read_float(unit); return YY_LITERAL;
        case TOKEN_STRING: value->expr = read_strings(unit); return YY_LITERAL;
        case TOKEN_SCOPE: return read_qualified(unit, &unit->global_scope, &value->word, span);
        case TOKEN_INVALID: syntax_error(unit, NULL);
        default: value->number = operators[kind - TOKEN_INCREMENT].op; return operators[kind - TOKEN_INCREMENT].token;
    }
}

struct hlsl_unit *hlsl_parse(struct preproc *preproc, struct name_table *names, struct gen_module *module)
{
    struct hlsl_unit *unit = ARENA_NEW(module->arena, struct hlsl_unit);

    unit->arena = module->arena;
    unit->module = module;
    unit->shader = module->shader;
    unit->diagnostics = module->shader->diagnostics;
    unit->names = names;
    unit->preproc = preproc;
    unit->globals_end = &unit->globals;
    unit->scope = &unit->global_scope;
    unit->global_scope.prefix = "";
    unit->globals_buffer = abi_add_buffer(unit->shader, "$Globals", 0);
    unit->parameters_buffer = abi_add_buffer(unit->shader, "$Params", 0);
    unit->globals_buffer->is_implicit = unit->parameters_buffer->is_implicit = true;
    grammar_parse(unit);
    return unit;
}
