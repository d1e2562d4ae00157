/* What the grammar calls: the token source and the constructors of the tree. */

#ifndef HLSL_PARSE_PARSER_H
#define HLSL_PARSE_PARSER_H

#include "hlsl/tree.h"

enum keyword_kind
{
    KEYWORD_TOKEN,
    KEYWORD_MODIFIER,
    KEYWORD_SOFT_MODIFIER, /* Also a valid name. */
    KEYWORD_UNSIGNED,
    KEYWORD_TEMPLATE,
    KEYWORD_ASSEMBLY,
    /* These become type symbols, which the source may hide. */
    KEYWORD_VOID,
    KEYWORD_SCALAR,
    KEYWORD_OBJECT,
    KEYWORD_SOFT_OBJECT, /* Also a valid name. */
};

struct keyword
{
    const char *name;
    uint8_t kind;
    uint32_t value; /* A token, modifiers, a scalar or an object. */
    uint8_t detail; /* The token's value, an object's dimension, or the class of a numeric type. */
    uint8_t type_flags;
};

/* A name in the source, and what it means there. */
struct word
{
    struct name *name;
    struct symbol *symbol;
};

struct expr_list
{
    struct expr *first, *last;
};

struct statement_list
{
    struct statement *first, *last;
};

struct specifier
{
    const struct abi_type *type;
    uint32_t modifiers;
};

struct array_size
{
    struct expr *size; /* NULL for "[]". */
    source_span span;
    struct array_size *outer;
};

struct reservation
{
    source_span span;
    struct word words[3];
    uint32_t count, offset;
    bool is_packoffset;
    struct reservation *next;
};

struct declarator
{
    struct word word;
    source_span span;
    struct array_size *sizes; /* The innermost first. */
    const char *semantic;
    struct reservation *reservations;
    bool is_annotated;
};

/* The variables of one declaration. */
struct declaration
{
    struct specifier specifier;
    struct statement_list statements;
    /* The latest. A field or a typedef has no variable; the definition of a static member has no declarator. */
    struct variable *variable;
    const struct declarator *declarator;
};

extern const struct keyword hlsl_keywords[];
extern const struct abi_type null_type, state_block_type;

/* keywords.c */
const struct keyword *find_keyword(const char *name);
const struct abi_type *find_numeric_type(const char *name);

/* tokens.c */
union GRAMMAR_STYPE;
int grammar_lex(union GRAMMAR_STYPE *value, source_span *span, struct hlsl_unit *unit);
/* Takes the tokens of a block, and leaves it empty. */
void take_block(struct hlsl_unit *unit, struct deferred_body *body);
void put_back_tokens(struct hlsl_unit *unit, const struct token *tokens, uint32_t count);
_Noreturn void syntax_error(struct hlsl_unit *unit, const char *expected);
bool is_followed_by_name(const struct hlsl_unit *unit, source_span span);

/* scopes.c */
void open_scope(struct hlsl_unit *unit);
void enter_members(struct hlsl_unit *unit, struct scope *scope);
void close_scope(struct hlsl_unit *unit);
void open_namespace(struct hlsl_unit *unit, struct word word, source_span span);
struct symbol *add_symbol(struct hlsl_unit *unit, enum symbol_kind kind, struct name *name, source_span span);
struct symbol *find_member(const struct scope *scope, const struct name *name);
/* The members that "name::" leads to, or NULL. */
struct scope *members_of(const struct symbol *symbol);

/* types.c */
uint32_t add_modifier(struct hlsl_unit *unit, uint32_t modifiers, uint32_t added, source_span span);
struct specifier named_type(struct hlsl_unit *unit, const struct symbol *symbol, source_span span);
/* A name that follows "struct". */
struct specifier struct_type(struct hlsl_unit *unit, struct word word, source_span span);
struct specifier template_type(struct hlsl_unit *unit, const struct keyword *keyword, const struct specifier *element,
        struct expr *sizes, source_span span);
struct specifier modified_type(
        struct hlsl_unit *unit, struct specifier specifier, uint32_t modifiers, source_span span);
struct array_size *add_array_size(
        struct hlsl_unit *unit, struct array_size *outer, struct expr *size, source_span span);
const struct abi_type *array_type(
        struct hlsl_unit *unit, const struct abi_type *element, const struct array_size *sizes);
const struct abi_type *checked_array_type(
        struct hlsl_unit *unit, const struct abi_type *element, uint32_t count, source_span span);
/* Gives matrices the order that applies where the source names none. */
const struct abi_type *with_default_order(struct hlsl_unit *unit, const struct abi_type *type);
void begin_record(struct hlsl_unit *unit, struct name *name, bool is_interface, source_span span);
void add_base(struct hlsl_unit *unit, const struct symbol *symbol, source_span span);
void add_field(struct hlsl_unit *unit, const struct specifier *specifier, const struct declarator *declarator);
struct specifier end_record(struct hlsl_unit *unit);
/* For a definition that declares no variable. */
void require_record_name(struct hlsl_unit *unit, const struct abi_type *type);

/* conversions.c */
#define CANNOT_CONVERT UINT32_MAX
#define RESHAPING_COST 2 /* Of a struct to its base, and of nothing else. */
/* Lower for a closer match. */
uint32_t conversion_cost(const struct abi_type *from, const struct abi_type *to);
/* "span" is that of what needs the conversion. */
struct expr *convert_for(struct hlsl_unit *unit, struct expr *expr, const struct abi_type *type, source_span span);
void check_conversion(struct hlsl_unit *unit, const struct abi_type *from, const struct abi_type *to, source_span span);
struct expr *make_cast(struct hlsl_unit *unit, struct expr *expr, const struct abi_type *type, source_span span);
gen_bits convert_literal(gen_bits bits, enum abi_scalar from, enum abi_scalar to);
enum abi_scalar common_scalar(enum abi_scalar a, enum abi_scalar b);
/* One of the two. NULL if they have no shape in common. */
const struct abi_type *common_shape(const struct abi_type *a, const struct abi_type *b);

/* expressions.c */
struct expr *new_expr(struct hlsl_unit *unit, enum expr_kind kind, const struct abi_type *type, source_span span);
/* Passes on an operand's depth, constancy and effects. */
struct expr *adopt(struct hlsl_unit *unit, struct expr *parent, struct expr *operand);
struct expr *make_literal(struct hlsl_unit *unit, enum abi_scalar scalar, gen_bits bits, source_span span);
struct expr *make_reference(struct hlsl_unit *unit, struct word word, source_span span);
struct expr *make_unary(struct hlsl_unit *unit, enum operator_kind op, struct expr *operand, source_span span);
struct expr *make_binary(
        struct hlsl_unit *unit, enum operator_kind op, struct expr *a, struct expr *b, source_span span);
struct expr *make_conditional(
        struct hlsl_unit *unit, struct expr *condition, struct expr *a, struct expr *b, source_span span);
struct expr *make_comma(struct hlsl_unit *unit, struct expr *a, struct expr *b, source_span span);
struct expr *make_assignment(
        struct hlsl_unit *unit, enum operator_kind op, struct expr *target, struct expr *value, source_span span);
struct expr *make_increment(
        struct hlsl_unit *unit, enum operator_kind op, struct expr *target, bool is_postfix, source_span span);
struct expr *make_constructor(
        struct hlsl_unit *unit, const struct abi_type *type, struct expr *arguments, source_span span);
/* From a list in braces. An array of unknown length gets it from the list. */
struct expr *make_aggregate(struct hlsl_unit *unit, const struct abi_type *type, struct expr *items, source_span span);

/* access.c */
struct expr *make_field(struct hlsl_unit *unit, struct expr *base, uint32_t field, source_span span);
struct expr *make_member(struct hlsl_unit *unit, struct expr *base, struct name *name, source_span span);
struct expr *make_index(struct hlsl_unit *unit, struct expr *base, struct expr *index, source_span span);
/* Refuses what cannot be assigned to. */
void mark_written(struct hlsl_unit *unit, const struct expr *target);

/* calls.c */
struct expr *make_call(struct hlsl_unit *unit, struct word word, struct expr *arguments, source_span span);
struct expr *make_method_call(
        struct hlsl_unit *unit, struct expr *object, struct name *name, struct expr *arguments, source_span span);
/* Refuses arguments that no function of that name takes for its uniform parameters. */
void check_uniform_arguments(struct hlsl_unit *unit, struct word word, const struct expr *arguments, source_span span);
const char *describe_arguments(struct hlsl_unit *unit, const struct expr *arguments);

/* builtin_calls.c: these return NULL if no builtin of that name takes the arguments. */
struct expr *make_intrinsic_call(struct hlsl_unit *unit, struct name *name, struct expr *arguments, source_span span);
/* "object.Length", or NULL if it has none. */
struct expr *make_object_length(struct hlsl_unit *unit, struct expr *object, source_span span);
struct expr *make_object_call(
        struct hlsl_unit *unit, struct expr *object, struct name *name, struct expr *arguments, source_span span);

/* declarations.c */
struct declarator *new_declarator(struct hlsl_unit *unit, struct word word, struct array_size *sizes, source_span span);
struct declarator *add_semantic(struct hlsl_unit *unit, struct declarator *declarator, const struct name *name);
struct reservation *extend_reservation(struct hlsl_unit *unit, struct reservation *reservation, struct word word,
        struct expr *offset, source_span span);
struct declarator *add_reservation(
        struct hlsl_unit *unit, struct declarator *declarator, struct reservation *reservation, bool is_packoffset);
struct variable *new_variable(struct hlsl_unit *unit, enum variable_kind kind, const struct specifier *specifier,
        const struct declarator *declarator);
struct declaration *begin_declaration(struct hlsl_unit *unit, struct specifier specifier);
struct declaration *declare(
        struct hlsl_unit *unit, struct declaration *declaration, const struct declarator *declarator);
/* Takes one expression, the items of a list in braces, or neither. */
struct expr *checked_initialiser(struct hlsl_unit *unit, struct variable *variable, struct expr *expr, bool is_list);
void require_constant_default(struct hlsl_unit *unit, const struct variable *variable);
struct declaration *initialise(
        struct hlsl_unit *unit, struct declaration *declaration, struct expr *expr, bool is_list);
void begin_buffer(struct hlsl_unit *unit, bool is_texture, const struct declarator *declarator);

/* reservations.c */
void declare_uniform(struct hlsl_unit *unit, struct variable *variable, const char *name, struct abi_buffer *buffer,
        const struct reservation *reservations);
void reserve_buffer(struct hlsl_unit *unit, struct abi_buffer *buffer, const struct reservation *reservations);

/* functions.c */
void begin_function(struct hlsl_unit *unit, struct specifier specifier, struct word word, source_span span);
void add_parameter(struct hlsl_unit *unit, struct specifier specifier, const struct declarator *declarator,
        struct expr *initialiser, bool is_list);
void declare_function(struct hlsl_unit *unit, const struct declarator *suffixes, bool has_body);
void resume_method(struct hlsl_unit *unit, struct record *record);
struct function *end_function(struct hlsl_unit *unit, struct statement *body);
struct attribute *make_attribute(struct hlsl_unit *unit, struct name *name, struct expr *arguments, source_span span);
struct attribute *join_attributes(struct hlsl_unit *unit, struct attribute *earlier, struct attribute *attribute);

/* effects.c */
struct expr *make_null(struct hlsl_unit *unit, source_span span);
/* What a name that is no variable means in a state: an int that only the state can give a value. */
struct expr *make_state_constant(struct hlsl_unit *unit, source_span span);
struct expr *make_state_block(struct hlsl_unit *unit, source_span span);
struct expr *make_assembled_shader(struct hlsl_unit *unit, source_span span);
struct expr *make_compiled_shader(struct hlsl_unit *unit, const struct name *profile, struct word function,
        const struct expr *arguments, source_span span);
void check_compile_flag(struct hlsl_unit *unit, const struct name *name, source_span span);
struct expr *make_stream_output_shader(struct hlsl_unit *unit, const struct expr *arguments, source_span span);
struct expr *make_bound_shader(struct hlsl_unit *unit, const struct expr *arguments, source_span span);
/* These change what words mean, so the grammar must not have read past the brace. */
void begin_states(struct hlsl_unit *unit);
void end_states(struct hlsl_unit *unit);
void check_state_index(struct hlsl_unit *unit, const struct expr *index);
void check_state_call(struct hlsl_unit *unit, const struct name *name, const struct expr *arguments, source_span span);
/* Ends the states that follow a variable, and stands in for initialise(). */
struct declaration *attach_state_blocks(struct hlsl_unit *unit, struct declaration *declaration, uint32_t count);
void declare_technique(struct hlsl_unit *unit, struct name *name, bool has_version, source_span span);
/* close_scope() ends these two. */
void begin_group(struct hlsl_unit *unit, struct name *name, source_span span);
void begin_annotations(struct hlsl_unit *unit);
struct declarator *annotate(struct hlsl_unit *unit, struct declarator *declarator, source_span span);
void check_annotation(struct hlsl_unit *unit, const struct variable *annotation);

/* statements.c */
struct statement *make_statement(struct hlsl_unit *unit, enum statement_kind kind, struct expr *expr, source_span span);
struct statement_list append_statements(struct statement_list list, struct statement_list more);
struct statement *make_block(struct hlsl_unit *unit, struct statement *body, source_span span);
struct statement *make_if(struct hlsl_unit *unit, struct expr *condition, struct statement *body,
        struct statement *other, source_span span);
/* Returns what make_loop() needs to restore. */
bool begin_loop(struct hlsl_unit *unit);
struct statement *make_loop(struct hlsl_unit *unit, bool outer_continue, struct expr *condition, struct statement *body,
        struct expr *step, bool tests_last, source_span span);
struct statement *make_switch(struct hlsl_unit *unit, struct expr *selector, struct statement *body, source_span span);
struct statement *make_case(struct hlsl_unit *unit, struct expr *value, source_span span);
struct statement *make_jump(struct hlsl_unit *unit, enum statement_kind kind, struct expr *result, source_span span);
void apply_attributes(struct hlsl_unit *unit, struct statement *statement, const struct attribute *attributes);

static inline struct expr *convert(struct hlsl_unit *unit, struct expr *expr, const struct abi_type *type)
{
    return convert_for(unit, expr, type, expr->span);
}

static inline bool is_qualified(const struct hlsl_unit *unit, struct word word, source_span span)
{
    return word.symbol && word.symbol == unit->qualified && span == unit->qualified_span;
}

static inline struct expr_list one_expr(struct expr *expr)
{
    return (struct expr_list){expr, expr};
}

static inline struct expr_list append_exprs(struct expr_list list, struct expr_list more)
{
    if (!list.first || !more.first)
        return list.first ? list : more;
    list.last->next = more.first;
    return (struct expr_list){list.first, more.last};
}

static inline struct statement_list one_statement(struct statement *statement)
{
    return (struct statement_list){statement, statement};
}

#endif /* HLSL_PARSE_PARSER_H */
