/* The general IR: structured SSA in flat arrays. See docs/genir.md. */

#ifndef GENIR_GENIR_H
#define GENIR_GENIR_H

#include "abi/shader.h"
#include "genir/ops.h"

/* The index of an instruction in its function. Instruction 0 is a nop that stands for the function's own region. */
typedef uint32_t gen_ref;

/* One to four lanes of an instruction's result: the reference, the lane count less one, and the swizzle. The unused
 * part of the swizzle is zero, so equal values are equal words. */
typedef uint32_t gen_value;

#define GEN_NONE 0
#define GEN_MAX_INSTRUCTIONS (1u << 21)
#define GEN_IDENTITY 0xe4

enum gen_flag
{
    /* On an if, a loop or a switch. */
    GEN_KEEP = 1, /* [branch], [loop] */
    GEN_DISSOLVE = 2, /* [flatten], [unroll] */
    /* On a path. */
    GEN_DYNAMIC = 1, /* Some index in it is not constant. */
    GEN_IN_RESOURCE = 2, /* It passes through an item. */
    GEN_SCALED = 4, /* A target has folded strides, and the earlier dynamic indices, into this index. */
};

struct gen_instr
{
    uint8_t op, type, lanes;
    uint8_t inline_count; /* Of operands; GEN_VARIADIC if they are in "many". */
    uint32_t region : 24; /* The if, else, loop, case or block that directly holds it. */
    uint32_t flags : 8;
    source_span span;
    /* What opens a region: the instruction that closes it, 0 until then. A path: its variable, if known. A store: the
     * lanes written. A break: its number among those of its target. A phi: the loop or end that it belongs to. */
    uint32_t imm;
    union
    {
        gen_value src[4];
        uint32_t bits[4];
        struct
        {
            gen_value path;
            uint32_t limits[3]; /* Each lane is below its limit, unless that is 0. */
        } load;
        struct
        {
            gen_value *src;
            uint32_t count;
        } many;
        struct
        {
            gen_value parent, index; /* For a field, "index" is a plain number. */
            const struct abi_type *type;
        } path;
        struct
        {
            gen_value path, value;
            /* The builder's: the store to the same variable before it since the last fence, and when it was built. */
            gen_ref previous;
            uint32_t time;
        } store;
        struct
        {
            gen_value src;
            uint32_t break_count;
            /* In an if, loop, switch or block: its end, when it has one. In what continues, closes or leaves one of
             * those: that instruction. */
            gen_ref partner;
            gen_ref next_phi; /* Heads the list of a loop or an end, and links it in a phi. */
        } control;
    };
};

enum gen_storage
{
    /* These two become values when the entry point is specialised. */
    GEN_LOCAL,
    GEN_STATIC,
    GEN_ARRAY, /* What remains of them: an array that may be indexed at run time. */
    GEN_TABLE,
    GEN_UNIFORM,
    GEN_INPUT,
    GEN_OUTPUT,
    GEN_SHARED,
    GEN_INSTANCES, /* Of one class: an array of all that may be bound, whose index is an "instance" instruction. */
};

struct gen_variable
{
    const char *name;
    const struct abi_type *type;
    source_span span;
    uint8_t storage;
    /* An input or output: its leaves are the elements from "first_element" on. If "per_vertex", it is an array of
     * those. */
    uint8_t signature, stream;
    bool per_vertex;
    uint32_t first_element;
    struct abi_uniform *uniform;
    const uint32_t (*table)[4]; /* By leaf. */
    /* The builder's: when it was last written, and by which store, if by one. */
    uint32_t written_at;
    gen_ref last_store;
};

struct gen_function
{
    const char *name;
    source_span span;
    VECTOR(struct gen_instr) instrs;
    VECTOR(uint32_t) locals; /* The variables whose values end with a call. */
};

/* What makes a note count, once specialising has reached it. */
enum gen_note_condition
{
    GEN_ALWAYS,
    /* These look at the lanes of its operand. */
    GEN_IF_ZERO,
    GEN_IF_NOT_CONSTANT,
    GEN_IF_UNDEFINED,
    GEN_IF_NOT_ZERO, /* Without a message: an index is out of bounds. */
    GEN_IF_RISKY_POWER, /* The lanes are a base and an exponent. */
};

/* A message that FXC gives only for code that constant conditions do not skip. The "imm" of a note is an index among
 * these, plus one. A note that counts becomes a nop with that "imm". */
struct gen_note
{
    uint8_t condition;
    bool is_warning;
    diag_code code;
    const char *text;
};

struct gen_module
{
    struct arena *arena;
    struct abi_shader *shader;
    VECTOR(struct gen_variable) variables; /* Variable 0 is none. */
    VECTOR(struct gen_function *) functions;
    VECTOR(const char *) messages;
    VECTOR(struct gen_note) notes;
    struct gen_function *entry_points[ABI_PHASE_COUNT];
    uint32_t clock; /* Counts the writes to memory that have been built. */
    bool keeps_terms; /* No rule may drop an operand of a sum, a product or a mask. */
    bool exact; /* No rule may change a floating-point result. */
    bool has_non_uniform_index; /* Then any index into an array of objects may be one. */
    /* It comes from bytecode, which its compiler has checked and whose branches and rounding that has chosen. A
     * constant index outside an array of numbers reads zero and writes nothing. */
    bool is_lifted;
};

/* Unlike "exact", this leaves drivers their freedom. */
static inline bool gen_keeps_floats(const struct gen_module *module)
{
    return module->exact || module->is_lifted;
}

void gen_init_module(struct gen_module *module, struct abi_shader *shader);
uint32_t gen_add_variable(struct gen_module *module, enum gen_storage storage, const struct abi_type *type,
        const char *name, source_span span);
/* Returns its index in module->functions. */
uint32_t gen_add_function(struct gen_module *module, const char *name);

static inline gen_value gen_make_value(gen_ref ref, unsigned int lanes, unsigned int swizzle)
{
    return ref << 10 | (lanes - 1) << 8 | (swizzle & ((1u << 2 * lanes) - 1));
}

static inline gen_ref gen_def(gen_value value)
{
    return value >> 10;
}

static inline unsigned int gen_lanes(gen_value value)
{
    return (value >> 8 & 3) + 1;
}

/* Which lane of the instruction lane "i" of the value is. */
static inline unsigned int gen_lane(gen_value value, unsigned int i)
{
    return value >> 2 * i & 3;
}

static inline unsigned int gen_all_lanes(unsigned int lanes)
{
    return (1u << lanes) - 1;
}

static inline unsigned int gen_lane_count(unsigned int mask)
{
    return (unsigned int)(0x4332322132212110ull >> 4 * mask & 7);
}

/* The swizzle that lists the lanes of a mask in order. */
static inline unsigned int gen_mask_swizzle(unsigned int mask)
{
    static const uint8_t swizzles[16] = {0, 0, 1, 4, 2, 8, 9, 0x24, 3, 0xc, 0xd, 0x34, 0xe, 0x38, 0x39, 0xe4};

    return swizzles[mask];
}

/* The lanes of the instruction that the lanes "mask" of the value read. */
static inline unsigned int gen_read_mask(gen_value value, unsigned int mask)
{
    mask &= gen_all_lanes(gen_lanes(value));
    return (mask & 1) << gen_lane(value, 0) | (mask >> 1 & 1) << gen_lane(value, 1)
            | (mask >> 2 & 1) << gen_lane(value, 2) | (mask >> 3 & 1) << gen_lane(value, 3);
}

/* Other lanes of the same instruction. Unlike gen_swizzle(), it looks through nothing. */
static inline gen_value gen_reswizzle(gen_value value, unsigned int swizzle, unsigned int lanes)
{
    return gen_make_value(gen_def(value), lanes,
            gen_lane(value, swizzle & 3) | gen_lane(value, swizzle >> 2 & 3) << 2
                    | gen_lane(value, swizzle >> 4 & 3) << 4 | gen_lane(value, swizzle >> 6 & 3) << 6);
}

static inline struct gen_instr *gen_instr_of(const struct gen_function *function, gen_value value)
{
    return &function->instrs.items[gen_def(value)];
}

static inline uint32_t gen_src_count(const struct gen_instr *instr)
{
    return instr->inline_count == GEN_VARIADIC ? instr->many.count : instr->inline_count;
}

static inline const gen_value *gen_srcs(const struct gen_instr *instr)
{
    return instr->inline_count == GEN_VARIADIC ? instr->many.src : instr->src;
}

/* One lane of a value, from the instruction that really makes it. */
static inline gen_value gen_scalar(const struct gen_function *function, gen_value value, unsigned int i)
{
    const struct gen_instr *instr = gen_instr_of(function, value);

    return instr->op == GEN_OP_VEC ? instr->src[gen_lane(value, i)]
                                   : gen_make_value(gen_def(value), 1, gen_lane(value, i));
}

static inline bool gen_lane_bits(const struct gen_function *function, gen_value value, unsigned int i, gen_bits *bits)
{
    gen_value scalar = gen_scalar(function, value, i);
    const struct gen_instr *instr = gen_instr_of(function, scalar);

    if (instr->op != GEN_OP_CONST)
        return false;
    *bits = instr->type == GEN_DOUBLE ? (gen_bits)instr->bits[1] << 32 | instr->bits[0]
                                      : instr->bits[gen_lane(scalar, 0)];
    return true;
}

/* Whether every lane is one 32-bit constant. */
static inline bool gen_is_splat(const struct gen_function *function, gen_value value, uint32_t *bits)
{
    const struct gen_instr *instr = gen_instr_of(function, value);

    if (instr->op != GEN_OP_CONST || instr->type == GEN_DOUBLE
            || value != gen_make_value(gen_def(value), gen_lanes(value), gen_lane(value, 0) * 0x55))
        return false;
    *bits = instr->bits[gen_lane(value, 0)];
    return true;
}

enum gen_type gen_type_of(const struct abi_type *leaf);

/* The first leaf that a path reaches in its variable or item, taking 0 for each dynamic index. */
uint32_t gen_path_leaf(const struct gen_function *function, gen_value path);

/* The path to the object or ConstantBuffer<T> that a path passes through, or GEN_NONE. */
gen_value gen_path_object(const struct gen_function *function, gen_value path);

/* The lanes of its target to which a store gives a defined value. */
unsigned int gen_defined_lanes(const struct gen_function *function, const struct gen_instr *store);

/* What is known of every lane of a value. */
struct gen_real_range
{
    float low, high;
};

struct gen_int_range
{
    int32_t low, high;
    uint32_t possible_bits;
};

struct gen_real_range gen_real_range(const struct gen_function *function, gen_value value);
struct gen_int_range gen_int_range(const struct gen_function *function, gen_value value);

#endif /* GENIR_GENIR_H */
