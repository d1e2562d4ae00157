/* The typed tree. Its constructors hold the rules of the language, so every conversion in it is explicit. */

#ifndef HLSL_TREE_H
#define HLSL_TREE_H

#include "abi/codes.h"
#include "hlsl/hlsl.h"

/* Expressions and statements within each other. This bounds the stack that lowering needs. */
#define HLSL_MAX_DEPTH 1000
/* Loops within each other, and the steps of an assignment's target. These take more stack, and loops more time. */
#define HLSL_MAX_COSTLY_DEPTH 128

/* The low bits are those of enum abi_modifier. */
enum modifier
{
    MODIFIER_INTERPOLATION = 0x1f,
    MODIFIER_CONST = 1 << 5,
    MODIFIER_STATIC = 1 << 6,
    MODIFIER_EXTERN = 1 << 7,
    MODIFIER_UNIFORM = 1 << 8,
    MODIFIER_SHARED = 1 << 9,
    MODIFIER_GROUPSHARED = 1 << 10,
    MODIFIER_VOLATILE = 1 << 11,
    MODIFIER_PRECISE = 1 << 12,
    MODIFIER_ROW_MAJOR = 1 << 13,
    MODIFIER_COLUMN_MAJOR = 1 << 14,
    MODIFIER_IN = 1 << 15,
    MODIFIER_OUT = 1 << 16,
    MODIFIER_INLINE = 1 << 17,
    MODIFIER_EXPORT = 1 << 18,
    MODIFIER_UNORM = 1 << 19,
    MODIFIER_SNORM = 1 << 20,
    MODIFIER_COHERENT = 1 << 21,
    MODIFIER_TYPEDEF = 1 << 22,
    /* A geometry shader's input primitive, numbered as in the bytecode. */
    MODIFIER_PRIMITIVE_SHIFT = 23,
    MODIFIER_PRIMITIVE = 7 << MODIFIER_PRIMITIVE_SHIFT,
};

enum variable_kind
{
    VARIABLE_LOCAL,
    VARIABLE_PARAMETER,
    VARIABLE_STATIC,
    VARIABLE_UNIFORM,
    VARIABLE_SHARED,
    VARIABLE_ANNOTATION,
};

/* A scalar, a vector or an object in the first row, or the rows of a matrix. A struct or an array is a path. */
struct value
{
    gen_value rows[4];
};

struct variable
{
    struct name *name;
    const struct abi_type *type;
    source_span span;
    uint32_t modifiers;
    uint32_t frame; /* Of the function that it is local to, or 0. */
    uint8_t kind;
    bool is_written; /* Other than by its initialiser. */
    bool is_initialising, is_loop_variable;
    struct expr *initialiser;
    const char *semantic;
    struct abi_uniform *uniform;
    struct variable *next; /* Of a function's parameters, or of the globals. */
    const struct reservation *reservations; /* Of a parameter, in case it turns out to be a uniform. */

    /* Lowering's. A variable is a constant, a value, a path, or a variable of genir. */
    const gen_bits *constant;
    bool was_evaluated, is_path;
    struct value value;
    uint32_t index;
    uint32_t initialiser_index; /* Of the function that initialises a static, plus one. */
};

struct attribute
{
    struct name *name;
    source_span span;
    struct expr *arguments;
    struct attribute *next;
};

struct function
{
    struct name *name;
    source_span span;
    const struct abi_type *return_type;
    const char *semantic;
    uint32_t modifiers;
    struct variable *parameters; /* A method's start with "this". */
    uint32_t parameter_count;
    struct record *owner; /* If it has "this". */
    struct attribute *attributes;
    struct statement *body;
    struct function *next_overload;
    uint32_t size_hint; /* Roughly how many instructions it takes. */
    uint32_t index; /* In the module, plus one, once something calls it. */

    /* While parsing. A method of a local struct lies within another function. */
    uint32_t frame;
    bool is_deferred;
    bool is_redeclared; /* Only the attributes of the first declaration count. */
    struct function *outer;
    const struct scope *scope_around;
    uint32_t outer_expr_count;
};

enum operator_kind
{
    OPERATOR_NONE,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_MODULO,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_LESS,
    OPERATOR_GREATER,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_NEGATE,
    OPERATOR_NOT,
    OPERATOR_BIT_NOT,
    OPERATOR_PLUS,
};

enum expr_kind
{
    EXPR_LITERAL,
    EXPR_STRING,
    EXPR_EFFECT_VALUE, /* A state block, a compiled shader, NULL, or a name such as LINEAR in a state. */
    EXPR_VARIABLE,
    EXPR_UNARY,
    EXPR_BINARY,
    EXPR_CONDITIONAL,
    EXPR_COMMA,
    EXPR_ASSIGN, /* With an operator, "b" has the type in which that works. */
    EXPR_POSTFIX,
    EXPR_CAST,
    EXPR_CONSTRUCT, /* From the components of a list. */
    EXPR_CELLS, /* A swizzle or a constant index. */
    EXPR_FIELD,
    EXPR_INDEX,
    EXPR_LEVELS, /* "t.mips" or "t.sample", with "b" once it has its first index. */
    EXPR_CALL,
    EXPR_BUILTIN,
    EXPR_OUTPUT, /* Where a builtin puts a result of this type. */
};

enum expr_flag
{
    EXPR_IS_CONSTANT = 1,
    EXPR_HAS_EFFECT = 2,
};

struct expr
{
    uint8_t kind, op;
    uint16_t depth : 12, flags : 4;
    source_span span;
    const struct abi_type *type;
    struct expr *next; /* In a list. */
    union
    {
        gen_bits bits; /* Of a double if the type is floating point. */
        const char *text;
        struct variable *variable;
        struct
        {
            struct expr *a, *b, *c;
        };
        struct
        {
            struct expr *base;
            uint32_t field;
            uint8_t cells[4]; /* The row times four, plus the column. */
        } part;
        struct
        {
            struct expr **arguments; /* A method's start with its object. Absent ones are NULL. */
            uint32_t count;
            union
            {
                struct function *function;
                const struct builtin *builtin;
            };
        } call;
    };
};

enum statement_kind
{
    STATEMENT_EXPRESSION,
    STATEMENT_DECLARATION,
    STATEMENT_BLOCK,
    STATEMENT_IF,
    STATEMENT_LOOP,
    STATEMENT_SWITCH,
    STATEMENT_CASE,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_DISCARD,
};

struct statement
{
    uint8_t kind;
    uint8_t flags; /* GEN_KEEP or GEN_DISSOLVE. */
    bool tests_last, has_continue;
    source_span span;
    uint32_t number; /* A case's value, or a loop's limit on unrolling. */
    uint32_t depth;
    struct statement *next;
    union
    {
        struct expr *expr; /* A condition, a selector or a result. A default case has none. */
        struct variable *variable;
    };
    struct statement *body, *other; /* An else arm, or a loop's step. */
};

enum symbol_kind
{
    SYMBOL_VARIABLE,
    SYMBOL_TYPE,
    SYMBOL_FUNCTION,
    SYMBOL_NAMESPACE,
    SYMBOL_FIELD,
    SYMBOL_TECHNIQUE, /* A group of them too. */
};

struct symbol
{
    uint8_t kind;
    uint32_t modifiers; /* Those that a typedef carries. */
    struct name *name;
    struct scope *scope;
    struct symbol *shadowed, *next; /* "next" is the scope's previous one. */
    union
    {
        struct variable *variable;
        const struct abi_type *type;
        struct function *function;
        struct scope *members;
        uint32_t field;
    };
};

enum scope_kind
{
    SCOPE_GLOBAL, /* A namespace too. */
    SCOPE_RECORD,
    SCOPE_LOCAL,
    SCOPE_GROUP, /* Of techniques. */
    SCOPE_ANNOTATIONS,
};

struct scope
{
    uint8_t kind;
    struct scope *parent;
    struct scope *outer; /* The one that was current when this was entered. */
    struct symbol *symbols;
    const char *prefix; /* For the names of its uniforms. */
    struct record *record;
};

/* A method may use members that follow it, so its body waits for the end of its struct. */
struct deferred_body
{
    struct function *function;
    struct scope *parameters;
    VECTOR(struct token) tokens;
};

/* A struct, a class or an interface. */
struct record
{
    struct abi_type type;
    struct scope scope;
    VECTOR(struct abi_field) fields;
    struct record *base;
    uint32_t class_number; /* Its place among the shader's classes. */
    uint32_t instances; /* The variable of genir that stands for those bound at run time, once one is needed. */
    VECTOR(struct deferred_body) bodies;
    uint32_t parsed_body_count;
    bool is_complete, is_interface, is_named;
};

struct hlsl_unit
{
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct name_table *names;
    struct gen_module *module;
    struct abi_shader *shader;
    struct abi_buffer *globals_buffer, *parameters_buffer;
    struct variable *globals, **globals_end; /* Static locals too. */
    struct lowerer *evaluator;
    uint32_t identity_table; /* A variable of genir, once something needs it. */

    /* While parsing. */
    struct preproc *preproc;
    struct token token, next_token;
    bool has_next_token;
    VECTOR(struct token) later_tokens; /* Those that were put back behind next_token, the last first. */
    const struct symbol *qualified; /* What the latest name with "::" led to. */
    source_span qualified_span;
    struct scope global_scope;
    struct scope *scope;
    struct abi_buffer *buffer;
    struct function *function;
    struct variable **parameters_end;
    uint32_t frame, frame_count; /* Each function has a number. A static's initialiser is outside it. */
    uint32_t expr_count; /* In the function so far. */
    uint32_t state_depth; /* How many state blocks and passes are open. */
    bool saw_continue, is_in_loop_head;
};

#define hlsl_error(unit, ...) diag_error((unit)->diagnostics, __VA_ARGS__)
#define hlsl_warning(unit, ...) diag_warning((unit)->diagnostics, __VA_ARGS__)

static inline const char *type_name(const struct hlsl_unit *unit, const struct abi_type *type)
{
    return abi_type_name(unit->arena, type);
}

/* strcmp() for sorted tables. Most comparisons end at the first letter, sooner than a call would. */
static inline int compare_names(const char *a, const char *b)
{
    while (*a && *a == *b)
        ++a, ++b;
    return (unsigned char)*a - (unsigned char)*b;
}

static inline bool is_patch(const struct abi_type *type)
{
    return type->object == ABI_INPUT_PATCH || type->object == ABI_OUTPUT_PATCH;
}

static inline bool is_compatible_mode(const struct hlsl_unit *unit)
{
    return unit->shader->flags & ABI_FLAG_COMPATIBLE;
}

/* How many elements, rows or components an index chooses from, or 0 if that is not known. */
static inline uint32_t subscript_count(const struct abi_type *type)
{
    return type->class == ABI_ARRAY     ? type->count
            : type->class == ABI_MATRIX ? type->rows
            : type->class == ABI_VECTOR ? type->columns
                                        : 0;
}

/* The variable that an expression names or is part of, or NULL. What a buffer holds is not part of it. */
struct variable *root_variable(const struct expr *expr);

/* One per component, or NULL if the expression is not constant. */
const gen_bits *evaluate_components(struct hlsl_unit *unit, const struct expr *expr);
/* A constant scalar as a number. */
bool evaluate_number(struct hlsl_unit *unit, const struct expr *expr, double *number);

/* The per-lane operation behind an operator, and whether it takes its operands in the other order. */
enum gen_op operator_op(enum operator_kind kind, enum abi_scalar scalar, bool *swap);

#endif /* HLSL_TREE_H */
