/* What the parts of the conversion share. It is one forward walk. Constants, swizzles, vectors, casts and paths give no
 * code where they stand: each is made where it is first needed, and shared from there on. */

#ifndef GENIR_TO_SPIRV_CONVERTER_H
#define GENIR_TO_SPIRV_CONVERTER_H

#include "abi/codes.h"
#include "genir-to-spirv/convert.h"
#include "genir/passes.h"
#include "spirvir/builder.h"

#define SIGNAL_STREAMS 4
#define FLOAT_ONE 0x3f800000

/* Integers are unsigned, except where Vulkan matches them with a format. */
enum scalar
{
    AS_BOOL = GEN_BOOL,
    AS_UINT = GEN_INT,
    AS_FLOAT = GEN_FLOAT,
    AS_DOUBLE = GEN_DOUBLE,
    AS_SINT,
    SCALAR_END,
};

/* Where one lane of a genir value is. Its type may differ from genir's: join_lanes() casts it. */
struct lane
{
    uint32_t id; /* The bits of a constant, if "width" is 0. */
    uint8_t scalar, width, component;
};

/* A sum that is not yet emitted. */
struct sum
{
    spv_id dynamic;
    uint32_t constant;
};

/* A variable of the stage's interface: a register, or a built-in. */
struct signal
{
    spv_id variable;
    uint8_t storage, scalar, width;
    bool is_array; /* Of "width" scalars, instead of a vector. */
    bool is_per_vertex;
    /* An output's stores wait until control flow or a reader needs them, so that a register is written whole. */
    uint8_t written, waiting;
    struct lane lanes[4];
};

struct block_member
{
    const char *name;
    uint32_t offset, registers; /* "registers" is 0 for a scalar or a vector. */
    uint8_t scalar, width;
};

struct resource
{
    const struct abi_binding *binding;
    const struct spv_placement *placement;
    spv_id variable, counter;
    spv_id type; /* Of one descriptor. */
    uint8_t descriptor, storage;
    uint8_t scalar; /* Of a texel. */
    bool has_format, is_read, is_written;
    VECTOR(struct block_member) members; /* Of a constant buffer, by offset. */
};

/* One descriptor of a resource. */
struct object
{
    struct resource *resource;
    spv_id index; /* 0 unless the resource is an array. */
    bool is_non_uniform;
};

/* A path, with its steps added up. */
struct address
{
    const struct gen_variable *variable;
    gen_value object; /* The resource or ConstantBuffer<T> that it passes through. */
    gen_value item; /* The index of a resource's item, of a vertex, or into a groupshared array. */
    /* In words for resources and groupshared memory, and otherwise in leaves. In a constant buffer, the dynamic part is
     * in registers and the constant one in words. */
    struct sum offset;
    uint32_t step, reach; /* The dynamic part is a multiple of the first, and should not exceed the second. */
};

struct converter
{
    struct spv_builder builder;
    struct arena *arena;
    struct gen_module *module;
    struct abi_shader *shader;
    spv_id entry, glsl, debug_printf, sample_count, sample_positions;
    spv_id types[SCALAR_END][5], small_numbers[16];
    struct map array_types;
    spv_id *variables; /* By genir variable: arrays, tables and groupshared memory. */
    uint32_t shared_size;

    struct resource *resources;
    struct map resource_numbers; /* By binding. */
    bool has_device_barrier, has_interlock;

    struct map signal_numbers;
    VECTOR(struct signal *) signals;
    VECTOR(struct signal *) waiting_signals;
    bool has_depth_mode;
    uint32_t input_primitive; /* Of a geometry shader, and never a patch. */

    struct map statuses; /* By status_key() of an access: STATUS_WANTED, and then its id. */
    gen_ref last_gradient;

    /* Of the phase that is being converted. */
    const struct gen_function *function;
    const uint8_t *live;
    struct lane (*values)[4]; /* By reference. */
    VECTOR(struct construct) constructs;
    spv_id label; /* Of the open block, or 0 where no control reaches. */
    source_span span;
};

#define STATUS_WANTED UINT32_MAX

#define CONVERSION_ERROR(c, ...) diag_error((c)->shader->diagnostics, (c)->span, __VA_ARGS__)

#define EMIT(c, op, type, ...) spv_define(&(c)->builder, SPV_CODE, op, type, SPV_WORDS(__VA_ARGS__))
#define EMIT_SHARED(c, op, type, ...) spv_share(&(c)->builder, SPV_CODE, op, type, SPV_WORDS(__VA_ARGS__))
#define EMIT_GLSL(c, op, type, ...) EMIT(c, SpvOpExtInst, type, glsl_import(c), op, __VA_ARGS__)
#define EMIT_VOID(c, op, ...) spv_add(&(c)->builder, SPV_CODE, op, SPV_WORDS(__VA_ARGS__))
#define GLOBAL(c, op, type, ...) spv_share(&(c)->builder, SPV_GLOBALS, op, type, SPV_WORDS(__VA_ARGS__))
#define DECORATE(c, ...) spv_add(&(c)->builder, SPV_ANNOTATIONS, SpvOpDecorate, SPV_WORDS(__VA_ARGS__))
#define ADD_MODE(c, ...) spv_add(&(c)->builder, SPV_MODES, SpvOpExecutionMode, SPV_WORDS((c)->entry, __VA_ARGS__))

static inline const struct gen_instr *instr_of(const struct converter *c, gen_value value)
{
    return gen_instr_of(c->function, value);
}

static inline enum abi_stage stage_of(const struct converter *c)
{
    return c->shader->profile->stage;
}

static inline struct lane scalar_lane(spv_id id, enum scalar scalar)
{
    return (struct lane){id, (uint8_t)scalar, 1, 0};
}

static inline struct lane constant_lane(uint32_t bits)
{
    return (struct lane){.id = bits};
}

static inline uint64_t status_key(const struct gen_function *function, gen_ref access)
{
    return (uintptr_t)&function->instrs.items[access];
}

/* Phis are made with the block that they start. */
static inline bool gives_code(const struct gen_instr *instr)
{
    return instr->op > GEN_OP_PHI && instr->op != GEN_OP_AS_INT && instr->op != GEN_OP_AS_FLOAT
            && instr->type != GEN_POINTER;
}

/* types.c */

spv_id add_vector_type(struct converter *c, enum scalar scalar, unsigned int width);

static inline spv_id vector_type(struct converter *c, enum scalar scalar, unsigned int width)
{
    return c->types[scalar][width] ? c->types[scalar][width] : add_vector_type(c, scalar, width);
}

spv_id void_type(struct converter *c);
spv_id pointer_type(struct converter *c, SpvStorageClass storage, spv_id type);
/* A count of 0 is unbounded, and a stride of 0 is none. */
spv_id array_of(struct converter *c, spv_id element, uint32_t count, uint32_t stride);
enum scalar scalar_of_abi(enum abi_scalar scalar);
/* A double's bits are those of a float with its value. */
spv_id constant_vector(struct converter *c, enum scalar scalar, const uint32_t *bits, unsigned int width);
spv_id constant_splat(struct converter *c, enum scalar scalar, uint32_t bits, unsigned int width);
spv_id constant_double(struct converter *c, uint64_t bits);
spv_id number(struct converter *c, uint32_t value);
/* The name may be NULL, and the initial value 0. */
spv_id add_variable(struct converter *c, SpvStorageClass storage, spv_id type, const char *name, spv_id initial);
void add_name(struct converter *c, spv_id id, const char *name);
spv_id glsl_import(struct converter *c);

/* values.c */

struct lane lane_of(struct converter *c, gen_value value, unsigned int i);
spv_id join_lanes(struct converter *c, enum scalar scalar, const struct lane *lanes, unsigned int count);
spv_id read_masked(struct converter *c, gen_value value, unsigned int mask, enum scalar scalar);
/* The first "count" lanes, with zeros for those that the value lacks. */
spv_id read_first(struct converter *c, gen_value value, unsigned int count, enum scalar scalar);
/* The components of "id" become the lanes "mask" of "lanes". */
void spread(struct lane *lanes, unsigned int mask, spv_id id, enum scalar scalar);
struct sum sum_of(struct converter *c, gen_value index);
spv_id emit_sum(struct converter *c, struct sum sum);
struct lane pack_double(struct converter *c, const struct lane words[2]);
void unpack_double(struct converter *c, struct lane value, struct lane words[2]);

/* arithmetic.c */

void emit_arithmetic(struct converter *c, gen_ref ref);
/* The low bits of each lane, as a signed number. */
spv_id extend_sign(struct converter *c, spv_id value, unsigned int width, unsigned int bits);

/* control.c */

void begin_block(struct converter *c, spv_id label);
/* Returns the last reference that it has dealt with. */
gen_ref emit_control(struct converter *c, gen_ref ref);
/* What closes the innermost region, or the end of the function. */
gen_ref end_of_region(const struct converter *c);
/* Code between these runs if the condition holds. The first returns the argument of the second. */
spv_id begin_guard(struct converter *c, spv_id condition);
void end_guard(struct converter *c, spv_id merge);

/* effects.c */

void require_in_profile(struct converter *c, bool is_allowed, const char *what);
void emit_effect(struct converter *c, gen_ref ref);

/* resources.c */

void list_resources(struct converter *c, const struct spv_placement *placements);
struct resource *resource_of(struct converter *c, const struct abi_binding *binding);
/* ABI_NO_REGISTER stands for the class of the path's type. */
struct object find_object(struct converter *c, gen_value path, enum abi_register_class class);
struct object buffer_object(struct converter *c, const struct abi_buffer *buffer);
/* A pointer to a "type" within the object's descriptor, or to its counter. */
spv_id object_pointer(struct converter *c, struct object object, spv_id type, const uint32_t *indices, uint32_t count);
spv_id counter_pointer(struct converter *c, struct object object);
spv_id load_object(struct converter *c, struct object object);
/* Of an element of a structured buffer or a groupshared array. */
spv_id words_type(struct converter *c, uint32_t count, uint32_t stride);
void decorate_resources(struct converter *c);

/* memory.c */

struct address add_up_path(struct converter *c, gen_value path);
void emit_load(struct converter *c, gen_ref ref);
void emit_store(struct converter *c, const struct gen_instr *store);
void emit_atomic(struct converter *c, gen_ref ref);
void emit_counter(struct converter *c, gen_ref ref);

/* textures.c */

/* Emits an image instruction that gives texels, in its sparse form if the status of "ref" is wanted. */
spv_id emit_image_read(struct converter *c, gen_ref ref, const struct resource *resource, SpvOp op, unsigned int width,
        const uint32_t *operands, uint32_t count);
void emit_texture(struct converter *c, gen_ref ref);
void emit_status(struct converter *c, gen_ref ref);

/* signals.c */

struct signal *register_signal(
        struct converter *c, enum abi_signature_kind kind, const struct abi_element *element, bool is_output);
struct signal *built_in(struct converter *c, SpvBuiltIn name, bool is_output);
/* SpvBuiltInMax if the element has only its register. */
SpvBuiltIn built_in_of(const struct converter *c, const struct abi_element *element, bool is_output);
/* Where the element starts in the built-in array that it is part of. */
uint32_t place_in_built_in(const struct converter *c, const struct abi_element *element);
void declare_outputs(struct converter *c);

/* varyings.c */

spv_id load_built_in(struct converter *c, SpvBuiltIn name);
void load_varying(struct converter *c, const struct address *address, unsigned int mask, struct lane *lanes);
void store_varying(struct converter *c, const struct address *address, unsigned int mask, const struct lane *lanes);
void emit_interpolation(struct converter *c, gen_ref ref);
void flush_outputs(struct converter *c);
void write_point_size(struct converter *c);
void pass_control_point(struct converter *c);

#endif /* GENIR_TO_SPIRV_CONVERTER_H */
