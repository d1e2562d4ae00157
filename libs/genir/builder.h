/* Appends instructions to a function. A pure operation is folded and shared, so its result may be a constant or lanes
 * of an earlier value. Appending may move the instruction array; the old copy of a pure instruction stays readable. */

#ifndef GENIR_BUILDER_H
#define GENIR_BUILDER_H

#include "genir/genir.h"

struct gen_builder
{
    struct gen_module *module;
    struct gen_function *function;
    source_span span; /* For what is built next. */
    bool specialised; /* Expand the operations that only unspecialised functions may hold. */

    gen_ref region;
    uint32_t fence_at; /* When any memory may last have changed, by the module's clock. */
    gen_ref *numbering;
    uint32_t numbered, numbering_mask;
    unsigned int fold_depth;
};

/* Empties the function. "size_hint" is the number of instructions to expect. */
void gen_builder_init(
        struct gen_builder *builder, struct gen_module *module, struct gen_function *function, uint32_t size_hint);

/* Drops the instructions from "count" on. The region that was open then must not have been closed. */
void gen_roll_back(struct gen_builder *builder, uint32_t count, gen_ref region);

static inline struct gen_instr *gen_at(const struct gen_builder *builder, gen_value value)
{
    return gen_instr_of(builder->function, value);
}

static inline enum gen_type gen_value_type(const struct gen_builder *builder, gen_value value)
{
    return gen_at(builder, value)->type;
}

/* Whether the value's region is still open, so that it may be used here. */
static inline bool gen_in_scope(const struct gen_builder *builder, gen_value value)
{
    return !builder->function->instrs.items[gen_at(builder, value)->region].imm;
}

/* These fold nothing. gen_build() shares the instruction if it is pure. */
gen_value gen_build(struct gen_builder *builder, enum gen_op op, enum gen_type type, unsigned int lanes, uint32_t imm,
        const gen_value *srcs, uint32_t count);
gen_value gen_share(struct gen_builder *builder, const struct gen_instr *instr);
gen_ref gen_append(struct gen_builder *builder, const struct gen_instr *instr);
void gen_set_srcs(struct gen_builder *builder, struct gen_instr *instr, const gen_value *srcs, uint32_t count);

gen_value gen_constant(struct gen_builder *builder, enum gen_type type, const gen_bits *bits, unsigned int lanes);
gen_value gen_splat(struct gen_builder *builder, enum gen_type type, gen_bits bits, unsigned int lanes);
/* "variable" is the one that was read too early, or 0. */
gen_value gen_undefined(struct gen_builder *builder, enum gen_type type, unsigned int lanes, uint32_t variable);

static inline gen_value gen_int(struct gen_builder *builder, uint32_t value)
{
    return gen_splat(builder, GEN_INT, value, 1);
}

static inline gen_value gen_bool(struct gen_builder *builder, bool value)
{
    return gen_splat(builder, GEN_BOOL, value ? UINT32_MAX : 0, 1);
}

/* A constant with the type and lane count of "model". */
gen_value gen_number(struct gen_builder *builder, gen_value model, double value);

/* Each of "scalars" has one lane. */
gen_value gen_vector(struct gen_builder *builder, const gen_value *scalars, unsigned int lanes);
gen_value gen_swizzle_composite(struct gen_builder *builder, gen_value value);

static inline gen_value gen_swizzle(
        struct gen_builder *builder, gen_value value, unsigned int swizzle, unsigned int lanes)
{
    const struct gen_instr *instr = gen_at(builder, value);

    value = gen_reswizzle(value, swizzle, lanes);
    if (instr->op <= GEN_OP_VEC && instr->op != GEN_OP_UNDEF && instr->lanes > 1
            && value != gen_make_value(gen_def(value), instr->lanes, GEN_IDENTITY))
        return gen_swizzle_composite(builder, value);
    return value;
}

static inline gen_value gen_extract(struct gen_builder *builder, gen_value value, unsigned int lane)
{
    return gen_swizzle(builder, value, lane, 1);
}

static inline gen_value gen_pick(struct gen_builder *builder, gen_value value, unsigned int mask)
{
    return gen_swizzle(builder, value, gen_mask_swizzle(mask), gen_lane_count(mask));
}

/* "value" with its lanes "mask" replaced by those of "part", in order. */
gen_value gen_insert(struct gen_builder *builder, gen_value value, unsigned int mask, gen_value part);

/* A per-lane operation. Its operands have equal lane counts; those that it does not take are GEN_NONE. */
gen_value gen_alu(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b, gen_value c);

static inline gen_value gen_unary(struct gen_builder *builder, enum gen_op op, gen_value a)
{
    return gen_alu(builder, op, a, GEN_NONE, GEN_NONE);
}

static inline gen_value gen_binary(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    return gen_alu(builder, op, a, b, GEN_NONE);
}

/* With a constant as the second operand. */
static inline gen_value gen_with(struct gen_builder *builder, enum gen_op op, gen_value a, double b)
{
    return gen_binary(builder, op, a, gen_number(builder, a, b));
}

/* "condition" may be a scalar. */
gen_value gen_select(struct gen_builder *builder, gen_value condition, gen_value if_true, gen_value if_false);
/* These three take any numbers. */
gen_value gen_add(struct gen_builder *builder, gen_value a, gen_value b);
gen_value gen_subtract(struct gen_builder *builder, gen_value a, gen_value b);
gen_value gen_multiply(struct gen_builder *builder, gen_value a, gen_value b);
gen_value gen_dot(struct gen_builder *builder, gen_value a, gen_value b);
/* Combines the lanes of a value by a commutative operation. */
gen_value gen_reduce(struct gen_builder *builder, enum gen_op op, gen_value value);

#define GEN_PRODUCT_COLUMN 4

/* One row of a matrix product, or with GEN_PRODUCT_COLUMN its only column. "rows" holds the "left_count" rows of the
 * left matrix and then those of the right. */
gen_value gen_product(struct gen_builder *builder, const gen_value *rows, unsigned int left_count, unsigned int which);

/* One row of a per-lane operation on two matrices of floats, of which "rows" holds "count" rows each. FNEG stands for
 * subtraction. */
gen_value gen_elementwise(
        struct gen_builder *builder, enum gen_op op, const gen_value *rows, unsigned int count, unsigned int which);

gen_value gen_variable(struct gen_builder *builder, uint32_t variable);
/* "op" is FIELD, ELEMENT or ITEM, and "type" what the step leads to. */
gen_value gen_step(struct gen_builder *builder, enum gen_op op, gen_value parent, gen_value index,
        const struct abi_type *type, unsigned int flags);
gen_value gen_field(struct gen_builder *builder, gen_value parent, const struct abi_type *type, uint32_t field);
/* Extends a path to a value of "type" by constant steps, down to one of its leaves. */
gen_value gen_leaf(struct gen_builder *builder, gen_value path, const struct abi_type *type, uint32_t leaf);
gen_value gen_load(struct gen_builder *builder, gen_value path, enum gen_type type, unsigned int lanes);
/* "value" has one lane for each that "mask" names. */
void gen_store(struct gen_builder *builder, gen_value path, unsigned int mask, gen_value value);

/* Opens an if, a loop, a switch or a block. A loop's operand limits its unrolling. */
gen_ref gen_open(struct gen_builder *builder, enum gen_op op, gen_value operand, unsigned int flags);
void gen_else(struct gen_builder *builder);
/* GEN_NONE starts the default case. An empty case falls into the next; any other must end by leaving. */
void gen_case(struct gen_builder *builder, gen_value constant);
/* Closes the innermost construct and returns its end. An if gets an empty else if it has none. */
gen_ref gen_close(struct gen_builder *builder);
/* BREAK, LEAVE or RETURN. */
void gen_jump(struct gen_builder *builder, enum gen_op op);

/* The value that reaches "end" by whichever edge is taken. "values" has one per edge, or GEN_NONE where it does not
 * matter. Lanes that are the same on every edge need no phi. */
gen_value gen_merge(struct gen_builder *builder, gen_ref end, gen_value *values, uint32_t count);
gen_value gen_phi(struct gen_builder *builder, gen_ref owner, enum gen_type type, unsigned int lanes,
        const gen_value *values, uint32_t count);

#endif /* GENIR_BUILDER_H */
