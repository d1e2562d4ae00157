/* The state that the files of sm4_lift() share.
 *
 * Within a block, each lane of a temporary is a value of whatever type its instruction gave. Between blocks it is in
 * one of three variables, of floats, ints or bools, which gen_specialise() turns into values. */

#ifndef SM4_TO_GENIR_LIFTER_H
#define SM4_TO_GENIR_LIFTER_H

#include "dxbc/rdef.h"
#include "dxbc/signature.h"
#include "genir/builder.h"
#include "sm4-to-genir/lift.h"

/* Direct3D's limits. */
#define MAX_TEMPS 4096
#define MAX_SIGNAL_REGISTERS 32
#define MAX_STREAMS 4
#define MAX_NESTING 64

/* What follows a return or a continue goes into an else. Where there are more than this, the code goes into a loop that
 * runs once, within which they become breaks. */
#define MAX_NESTED_JUMPS 12

/* The main program, a phase of a hull shader, or a subroutine. */
struct routine
{
    uint32_t first, end; /* Its instructions, with the label or phase that starts it. */
    uint32_t entry_block, exit_block;
    uint32_t instance_count, return_count;
    uint32_t first_call; /* Among those of all routines. */
    uint32_t size; /* In instructions, with its calls inlined. */
    uint8_t height; /* Of its calls; see flow.c. */
};

struct edge
{
    uint32_t from, next;
};

/* What the code does with a lane of a temporary at the two ends of a block, as nodes of webs.c. */
struct lane_ends
{
    uint32_t entry, exit;
};

struct temp
{
    gen_value lanes[4]; /* Scalars. They hold only if "block" is the current one. */
    uint32_t block;
    uint32_t variables[3]; /* Of bools, ints and floats. */
    uint8_t written;
};

/* A constant buffer, sampler, resource, UAV or piece of shared memory. */
struct resource
{
    const struct sm4_instr *declaration;
    const char *name;
    uint8_t file, class;
    uint32_t id, slot, count, space; /* "count" is 0 if unbounded. */
    uint32_t variable;
    const struct abi_type *type; /* Of one in the range. */
    const struct abi_type *rows; /* The array of vectors in a constant or texture buffer, or else NULL. */

    /* What the code does with it, which decides its type. */
    bool has_atomics, has_counter, is_loaded, has_vectors, has_dynamic_offset;
    uint32_t word_count; /* Of a structure, or of raw shared memory. */
    bool *joined; /* By word: an instruction takes it together with the one before. */
    const struct abi_type *item;
};

/* The variables of a signature element. An output is held in a static until it is emitted or the shader ends. */
struct port
{
    uint32_t input, held, output;
    uint8_t uncertain; /* The lanes that are written where control may not come. */
};

struct index_range
{
    uint8_t file, mask;
    uint32_t registers;
};

struct lifter
{
    struct gen_builder builder;
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct gen_module *module;
    struct abi_shader *shader;
    const struct dxbc_container *container;
    const struct sm4_program *program;
    const struct sm4_instr *instr; /* The one that an error is about. */

    VECTOR(struct routine) routines; /* Each is the function of the same index. */
    uint32_t *blocks; /* By instruction. */
    uint32_t *targets; /* By instruction: the routine of a call; for a loop, its number of continues. */
    VECTOR(uint32_t) last_edges; /* By block: the list of the edges into it. */
    VECTOR(struct edge) edges;
    struct lane_ends *ends; /* By block and lane. NULL if there is no flow control. */
    struct web_node *nodes;

    uint32_t block;
    struct temp *temps;
    uint32_t temp_count, max_temp_count;
    VECTOR(uint32_t) written_temps;
    bool has_default[MAX_NESTING + 1];
    uint32_t continue_counts[MAX_NESTING + 1];
    uint32_t depth;

    enum abi_phase phase;
    uint32_t phase_number; /* Counts the parts of a hull shader. */
    uint32_t instance_variable, table_variable;
    struct map arrays; /* The variables of indexable temporaries, by phase number and register. */
    uint32_t array_size;

    VECTOR(struct resource) resources;
    struct map resource_map; /* By file and id. */
    struct name *member_name;

    /* An element's index plus one. The outputs of each stream follow the kinds of signature. */
    uint16_t elements[ABI_SYSTEM_INPUTS + MAX_STREAMS - 1][MAX_SIGNAL_REGISTERS][4];
    uint16_t specials[SM4_FILE_COUNT];
    uint32_t declared[SM4_FILE_COUNT]; /* A bit for each register that this phase has declared. */
    struct port *ports[ABI_SIGNATURE_COUNT];
    VECTOR(struct index_range) ranges;
    uint32_t stream, stream_variables[MAX_STREAMS];
};

/* An input that is interpolated again. */
struct evaluation
{
    enum gen_op op;
    gen_value argument;
};

static inline bool has_ranges(const struct lifter *l)
{
    return l->shader->profile->model >= 51;
}

static inline bool has_modifiers(const struct sm4_operand *operand)
{
    return operand->modifiers & (SM4_NEGATE | SM4_ABS);
}

/* The lane of its register that a source gives to position "i". */
static inline unsigned int source_lane(const struct sm4_operand *operand, unsigned int i)
{
    if (operand->shape == SM4_SWIZZLE)
        return operand->lanes >> 2 * i & 3;
    return operand->shape == SM4_SELECT ? operand->lanes & 3 : operand->shape == SM4_MASK ? i : 0;
}

static inline unsigned int destination_mask(const struct sm4_operand *operand)
{
    return operand->file == SM4_NULL ? 0 : operand->shape == SM4_MASK ? operand->lanes & 0xf : 1;
}

/* The lanes of its register that a source gives to the positions "mask". */
static inline unsigned int source_mask(const struct sm4_operand *operand, unsigned int mask)
{
    unsigned int lanes = 0;

    for (; mask; mask &= mask - 1)
        lanes |= 1u << source_lane(operand, lowest_bit(mask));
    return lanes;
}

static inline gen_value lane_of(gen_value value, unsigned int i)
{
    return gen_make_value(gen_def(value), 1, gen_lane(value, i));
}

static inline enum gen_type type_of(const struct lifter *l, gen_value value)
{
    return gen_value_type(&l->builder, value);
}

static inline gen_value int_like(struct lifter *l, gen_value model, uint32_t bits)
{
    return gen_splat(&l->builder, GEN_INT, bits, gen_lanes(model));
}

/* lift.c */
_Noreturn void refuse(const struct lifter *l, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void refuse_chunk(const struct lifter *l, struct dxbc_chunk chunk, const char *problem);
void require_stages(const struct lifter *l, unsigned int stages);

/* declarations.c */
void lift_declaration(struct lifter *l);
void check_settings(struct lifter *l);

/* flow.c */
bool ends_block(const struct sm4_instr *instr);
void find_flow(struct lifter *l);

/* webs.c */
void find_webs(struct lifter *l);
/* The type in which a lane enters the current block, and that in which it leaves, or GEN_VOID if nothing reads it. */
enum gen_type entry_type(const struct lifter *l, uint32_t lane);
enum gen_type exit_type(const struct lifter *l, uint32_t lane);

/* control.c */
void lift_control(struct lifter *l);

/* values.c. These fold nothing, since gen_specialise() builds everything again. */
gen_value ternary(struct lifter *l, enum gen_op op, gen_value a, gen_value b, gen_value c);
gen_value binary(struct lifter *l, enum gen_op op, gen_value a, gen_value b);
gen_value unary(struct lifter *l, enum gen_op op, gen_value a);
gen_value with_int(struct lifter *l, enum gen_op op, gen_value a, uint32_t b);
/* The same bits as another type. As a bool: whether any is set. */
gen_value reinterpret(struct lifter *l, gen_value value, enum gen_type type);
gen_value join(struct lifter *l, const gen_value *scalars, unsigned int count, enum gen_type type);
void split(const struct lifter *l, gen_value value, gen_value *scalars);
/* The type that needs the fewest casts to hold them all. */
enum gen_type common_type(const struct lifter *l, const gen_value *scalars, unsigned int count);
gen_value element_of(struct lifter *l, gen_value array, gen_value index);
gen_value load_leaf(struct lifter *l, gen_value path);

/* operands.c. A mask names positions, and a value or a list of scalars has one lane for each. */
uint32_t temp_number(const struct lifter *l, const struct sm4_operand *operand, uint32_t count);
void require_indices(const struct lifter *l, const struct sm4_operand *operand, unsigned int count);
gen_value read_index(struct lifter *l, const struct sm4_operand *operand, unsigned int which, uint32_t base);
/* Without modifiers. */
void read_lanes(struct lifter *l, const struct sm4_operand *operand, unsigned int mask, gen_value *scalars);
gen_value apply_modifiers(struct lifter *l, const struct sm4_operand *operand, gen_value value);
gen_value read_value(struct lifter *l, const struct sm4_operand *operand, unsigned int mask, enum gen_type type);
gen_value read_condition(struct lifter *l);
void write_lanes(struct lifter *l, const struct sm4_operand *operand, const gen_value *scalars);
/* Saturates floats if the instruction says so. A scalar goes to every lane. */
void write_result(struct lifter *l, const struct sm4_operand *operand, gen_value value);
/* To the first operand, by the swizzle of "resource". Of the four scalars, GEN_NONE stands for zero. */
void write_swizzled(struct lifter *l, const struct sm4_operand *resource, const gen_value *scalars);
void store_live_temps(struct lifter *l);

/* signals.c */
void read_signatures(struct lifter *l);
void declare_signal(struct lifter *l);
void declare_index_range(struct lifter *l);
void pass_control_points(struct lifter *l);
void read_signal(struct lifter *l, const struct sm4_operand *operand, unsigned int mask,
        const struct evaluation *evaluation, gen_value *scalars);
void write_signal(struct lifter *l, const struct sm4_operand *operand, const gen_value *scalars);
void clear_outputs(struct lifter *l, enum abi_signature_kind kind);
void store_outputs(struct lifter *l, enum abi_signature_kind kind, uint32_t stream);

/* resources.c */
void declare_resource(struct lifter *l);
/* Once all are declared. */
void create_resources(struct lifter *l);
struct resource *find_resource(struct lifter *l, const struct sm4_operand *operand);
gen_value resource_path(struct lifter *l, const struct resource *resource, const struct sm4_operand *operand);
/* One vector of a constant or texture buffer. */
gen_value load_row(
        struct lifter *l, const struct resource *resource, const struct sm4_operand *operand, gen_value index);

/* alu.c, doubles.c, memory.c, textures.c. Each returns false for an instruction of another kind. */
bool lift_arithmetic(struct lifter *l);
bool lift_double(struct lifter *l);
bool lift_memory(struct lifter *l);
bool lift_texture(struct lifter *l);
void survey_memory(struct lifter *l);
void write_status(struct lifter *l, gen_value access);

#endif /* SM4_TO_GENIR_LIFTER_H */
