/* Instruction selection runs backwards. An instruction is selected only for the cells that something after it reads, so
 * whatever was folded into all its users disappears. Nodes are prepended: a user first, then what it needs. */

#ifndef GENIR_TO_SM4_SELECTOR_H
#define GENIR_TO_SM4_SELECTOR_H

#include "genir-to-sm4/machine.h"

/* The source modifiers that an operand can take. */
enum modifiers
{
    NO_MODIFIERS,
    FLOAT_MODIFIERS,
    INT_MODIFIERS,
};

struct selection
{
    cell_id cells; /* The first of its result, once something reads one. A double has two per lane. */
    uint32_t use_count; /* By instructions of genir. */
    union
    {
        const struct place *place; /* Of a load that is an operand. */
        struct node *marker; /* Of what owns phis. */
    };
    uint8_t first_lane; /* In that place. */
    bool was_examined;
};

struct selector
{
    struct phase *phase;
    struct gen_module *module;
    struct abi_shader *shader;
    const struct gen_function *function;
    struct selection *selections; /* By reference. */
    struct map status_cells;
    struct node *first;
    source_span span;
};

/* Where some lanes of an instruction's result go. */
struct targets
{
    cell_id cells[4];
    unsigned int swizzle, count;
    bool saturate;
};

static inline const struct gen_instr *def_of(const struct selector *s, gen_value value)
{
    return gen_instr_of(s->function, value);
}

/* An operand of the per-lane operation that makes "value", in the lanes of "value". */
static inline gen_value source_of(const struct selector *s, gen_value value, unsigned int i)
{
    return gen_reswizzle(def_of(s, value)->src[i], value & 0xff, gen_lanes(value));
}

static inline enum modifiers modifiers_for_copy(const struct selector *s, gen_value value)
{
    return def_of(s, value)->type == GEN_FLOAT ? FLOAT_MODIFIERS : NO_MODIFIERS;
}

static inline struct operand immediate(uint32_t bits, enum form form)
{
    return (struct operand){&immediate_place, {bits, bits, bits, bits}, 1, 0, form};
}

/* select.c */
struct node *prepend(struct selector *s, unsigned int op, unsigned int src_count);
void set_result(struct selector *s, struct node *node, const struct targets *targets);
void require_stage(const struct selector *s, bool is_allowed, const char *what);

/* operands.c: these count what they return as read, apart from trace(). */
cell_id cell_of(struct selector *s, gen_ref ref, unsigned int lane);
struct source trace(struct selector *s, gen_value scalar, enum modifiers accepted);
struct source read_source(struct selector *s, gen_value scalar, enum modifiers accepted);
struct operand read_operand(struct selector *s, gen_value value, enum modifiers accepted, enum form form);
struct operand read_double(struct selector *s, gen_value scalar, enum modifiers accepted);
/* "*is_inverted" is set if the operand is zero where the condition holds. */
gen_value strip_condition(const struct selector *s, gen_value condition, bool *is_inverted);
cell_id read_as_cell(struct selector *s, gen_value scalar);
/* Looks through modifiers and reinterpretations. */
gen_value peel(const struct selector *s, gen_value value, enum modifiers *accepted, uint8_t *modifiers);

/* select_alu.c, select_double.c */
void select_alu(struct selector *s, gen_ref ref, const struct targets *targets);
void select_double(struct selector *s, gen_ref ref);

/* addresses.c */
/* NULL unless the load can stand as an operand. */
const struct place *place_of_load(struct selector *s, gen_ref ref);
const struct place *object_place(
        struct selector *s, gen_value path, enum abi_register_class class, struct abi_binding **binding);
/* "file" is that of interfaces or of "this". */
const struct place *interface_place(struct selector *s, gen_value path, enum sm4_file file);

/* select_memory.c */
void select_load(struct selector *s, gen_ref ref, const struct targets *targets, uint32_t byte_offset);
void select_store(struct selector *s, const struct gen_instr *store);
void select_atomic(struct selector *s, gen_ref ref, const struct targets *targets);
void select_instance(struct selector *s, const struct gen_instr *instr, const struct targets *targets);

/* select_texture.c */
void select_texture(struct selector *s, gen_ref ref, const struct targets *targets);
/* Switches to the form with a status, if that is read or "is_needed" for a clamp. */
void add_status(struct selector *s, struct node *node, gen_ref ref, bool is_needed);

#endif /* GENIR_TO_SM4_SELECTOR_H */
