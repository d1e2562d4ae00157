/* A shader model 4 or 5 program, token for token. The enumerations have the values of the bytecode. */

#ifndef SM4IR_PROGRAM_H
#define SM4IR_PROGRAM_H

#include "base/buffer.h"
#include "sm4ir/ops.h"

enum sm4_stage
{
    SM4_PIXEL,
    SM4_VERTEX,
    SM4_GEOMETRY,
    SM4_HULL,
    SM4_DOMAIN,
    SM4_COMPUTE,
    SM4_STAGE_COUNT,
};

enum sm4_file
{
    SM4_TEMP,
    SM4_INPUT,
    SM4_OUTPUT,
    SM4_INDEXABLE_TEMP,
    SM4_IMMEDIATE,
    SM4_IMMEDIATE64,
    SM4_SAMPLER,
    SM4_RESOURCE,
    SM4_CONSTANT_BUFFER,
    SM4_IMMEDIATE_BUFFER,
    SM4_LABEL,
    SM4_PRIMITIVE_ID,
    SM4_DEPTH,
    SM4_NULL,
    SM4_RASTERIZER,
    SM4_OUTPUT_COVERAGE,
    SM4_STREAM,
    SM4_FUNCTION_BODY,
    SM4_FUNCTION_TABLE,
    SM4_INTERFACE,
    SM4_FUNCTION_INPUT,
    SM4_FUNCTION_OUTPUT,
    SM4_OUTPUT_CONTROL_POINT_ID,
    SM4_FORK_INSTANCE_ID,
    SM4_JOIN_INSTANCE_ID,
    SM4_INPUT_CONTROL_POINT,
    SM4_OUTPUT_CONTROL_POINT,
    SM4_PATCH_CONSTANT,
    SM4_DOMAIN_POINT,
    SM4_THIS,
    SM4_UAV,
    SM4_SHARED,
    SM4_THREAD_ID,
    SM4_GROUP_ID,
    SM4_THREAD_ID_IN_GROUP,
    SM4_INPUT_COVERAGE,
    SM4_THREAD_INDEX_IN_GROUP,
    SM4_GS_INSTANCE_ID,
    SM4_DEPTH_GREATER_EQUAL,
    SM4_DEPTH_LESS_EQUAL,
    SM4_CYCLE_COUNTER,
    SM4_STENCIL_REF,
    SM4_INNER_COVERAGE,
    SM4_FILE_COUNT,
};

/* How many lanes an operand has, and what its "lanes" field means. */
enum sm4_shape
{
    SM4_NO_LANES = 0,
    SM4_SCALAR = 1,
    SM4_MASK = 2, /* A bit per lane. A four-lane immediate has this shape and an empty mask. */
    SM4_SWIZZLE = 6, /* Two bits per lane. */
    SM4_SELECT = 10, /* The number of one lane. */
};

#define SM4_XYZW 0xe4

enum sm4_modifier
{
    SM4_NEGATE = 1 << 0,
    SM4_ABS = 1 << 1,
    SM4_NON_UNIFORM = 1 << 2,
    SM4_EMPTY_MODIFIER = 1 << 3, /* The modifier token is there although it says nothing. */
};

enum sm4_precision
{
    SM4_FULL_PRECISION = 0,
    SM4_MIN16_FLOAT = 1,
    SM4_MIN10_FLOAT = 2,
    SM4_MIN16_INT = 4,
    SM4_MIN16_UINT = 5,
};

#define SM4_MAX_INDICES 3

struct sm4_operand
{
    uint8_t file, shape, lanes, modifiers, precision;
    uint8_t index_count;
    uint8_t relative_mask; /* Bit i: index i is index[i] + relative[i]. */
    uint8_t zero_offset_mask; /* Bit i: that sum is written out although index[i] is 0. */
    union
    {
        uint32_t index[SM4_MAX_INDICES];
        uint32_t values[4]; /* Of an immediate. A double takes two, the low half first. */
    };
    struct sm4_operand *relative;
};

enum sm4_dimension
{
    SM4_DIMENSION_UNKNOWN,
    SM4_BUFFER,
    SM4_TEXTURE_1D,
    SM4_TEXTURE_2D,
    SM4_TEXTURE_2D_MS,
    SM4_TEXTURE_3D,
    SM4_TEXTURE_CUBE,
    SM4_TEXTURE_1D_ARRAY,
    SM4_TEXTURE_2D_ARRAY,
    SM4_TEXTURE_2D_MS_ARRAY,
    SM4_TEXTURE_CUBE_ARRAY,
    SM4_RAW_BUFFER,
    SM4_STRUCTURED_BUFFER,
};

enum sm4_return_type
{
    SM4_RETURN_UNORM = 1,
    SM4_RETURN_SNORM,
    SM4_RETURN_SINT,
    SM4_RETURN_UINT,
    SM4_RETURN_FLOAT,
    SM4_RETURN_MIXED,
    SM4_RETURN_DOUBLE,
    SM4_RETURN_CONTINUED,
    SM4_RETURN_UNUSED,
};

/* Return types go four bits to a lane. */
#define SM4_RETURN_ALL(type) ((type)*0x1111u)

enum sm4_interpolation
{
    SM4_INTERPOLATION_UNDEFINED,
    SM4_CONSTANT,
    SM4_LINEAR,
    SM4_LINEAR_CENTROID,
    SM4_NOPERSPECTIVE,
    SM4_NOPERSPECTIVE_CENTROID,
    SM4_LINEAR_SAMPLE,
    SM4_NOPERSPECTIVE_SAMPLE,
};

enum sm4_system_value
{
    SM4_SV_UNDEFINED,
    SM4_SV_POSITION,
    SM4_SV_CLIP_DISTANCE,
    SM4_SV_CULL_DISTANCE,
    SM4_SV_RENDER_TARGET_INDEX,
    SM4_SV_VIEWPORT_INDEX,
    SM4_SV_VERTEX_ID,
    SM4_SV_PRIMITIVE_ID,
    SM4_SV_INSTANCE_ID,
    SM4_SV_IS_FRONT_FACE,
    SM4_SV_SAMPLE_INDEX,
    SM4_SV_QUAD_EDGE = 11, /* Four of them. */
    SM4_SV_QUAD_INSIDE = 15, /* Two. */
    SM4_SV_TRIANGLE_EDGE = 17, /* Three. */
    SM4_SV_TRIANGLE_INSIDE = 20,
    SM4_SV_LINE_DETAIL,
    SM4_SV_LINE_DENSITY,
};

/* The controls are the opcode token's bits 11 to 23, shifted down. Where a declaration holds one number or
 * enumeration (a dimension, interpolation, sampler mode, primitive, domain, count), that is its controls. */
enum sm4_control
{
    SM4_SATURATE = 1 << 2,
    SM4_NONZERO = 1 << 7,

    SM4_RESINFO_RECIPROCAL = 1,
    SM4_RESINFO_UINT = 2,
    SM4_SAMPLE_INFO_UINT = 1,

    SM4_SYNC_THREADS = 1 << 0,
    SM4_SYNC_SHARED = 1 << 1,
    SM4_SYNC_UAV_GROUP = 1 << 2,
    SM4_SYNC_UAV_GLOBAL = 1 << 3,

    SM4_DYNAMICALLY_INDEXED = 1, /* A constant buffer or interface. */
    SM4_SAMPLER_COMPARISON = 1,

    SM4_DIMENSION_MASK = 0x1f,
    SM4_UAV_COHERENT = 1 << 5,
    SM4_UAV_RASTERIZER_ORDERED = 1 << 6,
    SM4_UAV_COUNTER = 1 << 12,
};

#define SM4_PRECISE_SHIFT 8
#define SM4_PRECISE(lane_mask) ((lane_mask) << SM4_PRECISE_SHIFT)
#define SM4_SAMPLES_SHIFT 5
#define SM4_SAMPLES(count) ((count) << SM4_SAMPLES_SHIFT)

/* The input primitive of a patch with one control point. The larger patches follow. */
#define SM4_PRIMITIVE_PATCH 8
#define SM4_MAX_CONTROL_POINTS 32

enum sm4_global_flag
{
    SM4_REFACTORING_ALLOWED = 1 << 0,
    SM4_ENABLE_DOUBLES = 1 << 1,
    SM4_EARLY_DEPTH_STENCIL = 1 << 2,
    SM4_ENABLE_RAW_AND_STRUCTURED = 1 << 3,
    SM4_SKIP_OPTIMIZATION = 1 << 4,
    SM4_ENABLE_MINIMUM_PRECISION = 1 << 5,
    SM4_ENABLE_DOUBLE_EXTENSIONS = 1 << 6,
    SM4_ENABLE_SHADER_EXTENSIONS = 1 << 7,
    SM4_ALL_RESOURCES_BOUND = 1 << 8,
};

/* The controls of SM4_OP_CUSTOM_DATA. */
enum sm4_custom_data
{
    SM4_DATA_COMMENT,
    SM4_DATA_DEBUG_INFO,
    SM4_DATA_OPAQUE,
    SM4_DATA_IMMEDIATE_BUFFER,
    SM4_DATA_MESSAGE,
    SM4_DATA_CLIP_PLANES,
};

/* The words of a message: one of these, 1 if the text is a format, its length, then the text and a terminator. */
#define SM4_MESSAGE_PRINTF 0x00200102
#define SM4_MESSAGE_ERRORF 0x00200103
#define SM4_MESSAGE_HEADER_WORDS 3

/* Which of an instruction's optional fields are present. */
enum sm4_extension
{
    SM4_HAS_OFFSET = 1 << 0,
    SM4_HAS_DIMENSION = 1 << 1, /* With the stride. */
    SM4_HAS_RETURN_TYPE = 1 << 2,
    SM4_HAS_LONG_LENGTH = 1 << 3, /* The length has a token of its own although it would fit without. */
};

/* "words" are the plain numbers after the operands:
 *
 *   dcl_resource, dcl_uav_typed     return types      dcl_temps and other counts   count
 *   dcl_*_structured                stride            dcl_indexableTemp            number, length, lanes
 *   dcl_tgsm_raw                    bytes             dcl_thread_group             x, y, z
 *   dcl_tgsm_structured             stride, count     dcl_hs_max_tessfactor        a float
 *   dcl_*_siv, dcl_*_sgv            system value      dcl_function_body            number
 *   dcl_indexrange                  count             dcl_function_table           number, count, bodies
 *   custom data                     its contents      fcall                        call site
 *   dcl_interface                   number, call sites, array length << 16 | count, tables
 *
 * In 5.1 a binding's operand is [range id][first slot][last slot] with an xyzw swizzle, and its words end with the
 * register space, which for a constant buffer follows its size. */
struct sm4_instr
{
    uint16_t op, operand_count;
    uint32_t controls;
    uint8_t extensions;
    int8_t offset[3];
    uint8_t dimension;
    uint16_t stride, return_type;
    uint32_t word_count;
    struct sm4_operand *operands;
    uint32_t *words;
};

/* Set "arena", the stage and the version, and zero the rest. Declarations are instructions too. */
struct sm4_program
{
    struct arena *arena;
    uint16_t stage;
    uint8_t major, minor;
    VECTOR(struct sm4_instr) instrs;
};

static inline bool sm4_has_spaces(const struct sm4_program *program)
{
    return program->major > 5 || (program->major == 5 && program->minor);
}

static inline bool sm4_is_message(const struct sm4_instr *instr)
{
    return instr->op == SM4_OP_CUSTOM_DATA && instr->controls == SM4_DATA_MESSAGE;
}

/* Appends an instruction with room for the operands that "op" takes and "word_count" words, all for the caller to
 * fill. The address holds until the next call. */
static inline struct sm4_instr *sm4_add(
        struct sm4_program *program, enum sm4_op op, uint32_t controls, uint32_t word_count)
{
    struct sm4_instr *instr = VECTOR_ADD(program->arena, program->instrs);
    uint16_t count = sm4_ops[op].operand_count;
    struct sm4_operand *operands =
            arena_alloc(program->arena, count * sizeof(*operands) + (size_t)word_count * sizeof(uint32_t));

    *instr = (struct sm4_instr){.op = (uint16_t)op,
            .operand_count = count,
            .controls = controls,
            .word_count = word_count,
            .operands = operands,
            .words = (uint32_t *)(operands + count)};
    return instr;
}

/* A register with no index, such as null or vThreadID. */
static inline struct sm4_operand sm4_special(enum sm4_file file, enum sm4_shape shape, unsigned int lanes)
{
    return (struct sm4_operand){.file = (uint8_t)file, .shape = (uint8_t)shape, .lanes = (uint8_t)lanes};
}

static inline struct sm4_operand sm4_register(
        enum sm4_file file, uint32_t index, enum sm4_shape shape, unsigned int lanes)
{
    struct sm4_operand operand = sm4_special(file, shape, lanes);

    operand.index[operand.index_count++] = index;
    return operand;
}

static inline struct sm4_operand sm4_register_2d(
        enum sm4_file file, uint32_t first, uint32_t second, enum sm4_shape shape, unsigned int lanes)
{
    struct sm4_operand operand = sm4_register(file, first, shape, lanes);

    operand.index[operand.index_count++] = second;
    return operand;
}

static inline struct sm4_operand sm4_scalar_immediate(uint32_t value)
{
    return (struct sm4_operand){.file = SM4_IMMEDIATE, .shape = SM4_SCALAR, .values = {value}};
}

static inline struct sm4_operand sm4_vector_immediate(uint32_t x, uint32_t y, uint32_t z, uint32_t w)
{
    return (struct sm4_operand){.file = SM4_IMMEDIATE, .shape = SM4_MASK, .values = {x, y, z, w}};
}

/* Adds the value of "address", one lane of a register, to one of the operand's indices. */
static inline void sm4_set_relative(
        struct arena *arena, struct sm4_operand *operand, unsigned int position, struct sm4_operand address)
{
    if (!operand->relative_mask)
        operand->relative = ARENA_ARRAY(arena, struct sm4_operand, SM4_MAX_INDICES);
    operand->relative[position] = address;
    operand->relative_mask |= (uint8_t)(1u << position);
}

/* Appends the contents of a SHDR or SHEX chunk. */
void sm4_write(const struct sm4_program *program, struct buffer *out);

/* How many tokens sm4_write() gives the instruction. */
uint32_t sm4_instr_length(const struct sm4_instr *instr);

/* Reads such contents into a program that has only its arena set. Returns false if they are malformed. Writing the
 * program gives the same bytes, apart from bits that the format tells readers to ignore. */
bool sm4_read(struct sm4_program *program, const void *data, size_t size);

/* The same, but stops before the first instruction that is executed. */
bool sm4_read_declarations(struct sm4_program *program, const void *data, size_t size);

#endif /* SM4IR_PROGRAM_H */
