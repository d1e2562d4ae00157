/* What the files that turn the tree into genir share. */

#ifndef HLSL_LOWER_LOWERER_H
#define HLSL_LOWER_LOWERER_H

#include "genir/builder.h"
#include "hlsl/builtins.h"
#include "hlsl/parse/parser.h"

/* A function, or a static variable's initialiser, that is called but not lowered yet. */
struct task
{
    struct function *function;
    struct variable *variable;
    uint32_t index;
};

struct lowerer
{
    struct gen_builder builder;
    struct hlsl_unit *unit;
    uint8_t jumps; /* Those that the statement being lowered allows. */
    uint8_t loop_depth;
    bool is_evaluating; /* Only constants matter. */
    gen_value result; /* The path that receives the function's result. */
    VECTOR(struct task) tasks;
};

/* One number or object of a flattened value. A literal waits for its final type, to keep its precision. */
struct component
{
    const struct expr *literal;
    const struct abi_type *type;
    gen_value value;
};

/* Something that can be assigned to: memory, or a view of another place. */
struct place
{
    const struct abi_type *type;
    const struct expr *view; /* Cells, a cast or a dynamic index. NULL for memory. */
    const struct place *whole;
    gen_value path; /* Or, for a dynamic index, that index. */
};

static inline struct value one_row(gen_value row)
{
    return (struct value){{row}};
}

static inline unsigned int row_count(const struct abi_type *type)
{
    return type->class == ABI_MATRIX ? type->rows : 1;
}

/* Between functions a matrix travels in rows. */
static inline const struct abi_type *passed_type(const struct abi_type *type)
{
    return type->class == ABI_MATRIX ? abi_with_scalar(type, type->scalar) : type;
}

/* values.c */
gen_bits literal_bits(const struct expr *literal, enum abi_scalar scalar);
gen_value lower_literal(struct lowerer *l, const struct expr *literal, enum abi_scalar scalar, unsigned int lanes);
gen_value convert_scalars(struct lowerer *l, gen_value value, enum abi_scalar from, enum abi_scalar to);
struct value convert_value(
        struct lowerer *l, struct value value, const struct abi_type *from, const struct abi_type *to);
struct value transpose(struct lowerer *l, struct value value, unsigned int rows);
gen_value new_temporary(struct lowerer *l, const struct abi_type *type, const struct variable *variable);
struct value load_value(struct lowerer *l, gen_value path, const struct abi_type *type);
void store_value(struct lowerer *l, gen_value path, const struct abi_type *type, struct value value);
/* Of the type that the path leads to, which may order its matrices otherwise than an expression's. */
const struct abi_type *path_type(const struct lowerer *l, gen_value path);

/* Gives the message, if the code is reached and the condition holds of the operand. */
void add_note(struct lowerer *l, struct gen_note note, gen_value operand);

static inline void refuse_if_reached(struct lowerer *l, diag_code code, const char *text)
{
    add_note(l, (struct gen_note){GEN_ALWAYS, false, code, text}, GEN_NONE);
}

/* components.c */
struct component *lower_components(struct lowerer *l, const struct expr *expr);
/* For a struct or an array: stores to "path", or to a new temporary if that is GEN_NONE. */
struct value assemble(
        struct lowerer *l, const struct abi_type *type, const struct component *components, gen_value path);
struct component *split_value(
        struct lowerer *l, struct value value, const struct abi_type *type, struct component *out);
void store_zeros(struct lowerer *l, gen_value path, const struct abi_type *type);

/* constants.c */
/* NULL unless the variable always holds its constant initial value. */
const gen_bits *constant_of(struct hlsl_unit *unit, struct variable *variable);
uint32_t add_table(struct lowerer *l, const struct variable *variable);

/* places.c */
void lower_place(struct lowerer *l, const struct expr *expr, struct place *place);
struct value load_place(struct lowerer *l, const struct place *place);
void store_place(struct lowerer *l, const struct place *place, struct value value);
/* Converts the value first. */
void assign(struct lowerer *l, const struct expr *target, struct value value, const struct abi_type *type);
gen_value scalar_path(struct lowerer *l, const struct place *place);
struct value pick_cells(struct lowerer *l, struct value value, const struct expr *cells);
struct value pick_dynamic(struct lowerer *l, struct value value, const struct abi_type *type, gen_value index);

/* variables.c */
void add_global(struct lowerer *l, struct variable *variable);
struct value read_variable(struct lowerer *l, struct variable *variable);
gen_value variable_path(struct lowerer *l, struct variable *variable);
void lower_declaration(struct lowerer *l, struct variable *variable);
void lower_static_initialiser(struct lowerer *l, struct variable *variable);
/* Whether nothing can change what the struct or array that the expression gives holds. */
bool is_stable(const struct expr *expr);

/* expressions.c */
struct value lower_expr(struct lowerer *l, const struct expr *expr);
/* The index of an EXPR_INDEX. */
gen_value lower_subscript(struct lowerer *l, const struct expr *expr);
void lower_into(struct lowerer *l, gen_value path, const struct abi_type *type, const struct expr *expr);

static inline gen_value lower_row(struct lowerer *l, const struct expr *expr)
{
    return expr ? lower_expr(l, expr).rows[0] : GEN_NONE;
}

/* functions.c */
uint32_t request_function(struct lowerer *l, struct function *function, source_span call);
void begin_lowering(struct lowerer *l, uint32_t index, uint32_t size_hint);
void lower_tasks(struct lowerer *l);
struct value lower_call(struct lowerer *l, const struct expr *call);
/* Whether a call gives the parameter a path rather than its rows. */
bool is_passed_by_path(const struct variable *parameter);

/* dispatch.c */
gen_value refer_to_object(struct lowerer *l, gen_value path, const struct abi_type *class);
/* "operands" are those of a plain call, with the interface as its object. */
void lower_dispatch(struct lowerer *l, const struct expr *call, gen_value *operands, uint32_t count);

/* statements.c */
void lower_statements(struct lowerer *l, const struct statement *list);
bool may_complete(struct hlsl_unit *unit, const struct statement *list);

/* intrinsics.c, objects.c, tessellation.c */
struct value lower_builtin(struct lowerer *l, const struct expr *call);
struct value lower_impure_builtin(struct lowerer *l, const struct expr *call);
struct value lower_texel(struct lowerer *l, const struct expr *index);
void lower_tess_factors(struct lowerer *l, const struct expr *call, const struct value *arguments);
/* Does nothing for an absent output. */
void put_output(struct lowerer *l, const struct expr *output, struct value value);
void require_model(struct lowerer *l, unsigned int model, const char *what);

/* attributes.c: returns the patch constant function, if the stage has one. */
struct function *apply_entry_attributes(struct hlsl_unit *unit, const struct function *entry);
struct function *find_global_function(struct hlsl_unit *unit, const char *name);
const struct attribute *find_attribute(const struct function *function, const char *name);

#endif /* HLSL_LOWER_LOWERER_H */
