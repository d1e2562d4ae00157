/* Intrinsics and the methods of objects. */

#ifndef HLSL_BUILTINS_H
#define HLSL_BUILTINS_H

#include "hlsl/tree.h"

/* How a builtin is lowered. "op" in its row is an operation of genir, unless noted here. */
enum builtin_kind
{
    BUILTIN_OP,
    BUILTIN_SCALED_RESULT, /* With "factor". */
    BUILTIN_SCALED_ARGUMENT,
    BUILTIN_ABS,
    BUILTIN_REDUCE,
    BUILTIN_REINTERPRET,
    BUILTIN_SPLIT_DOUBLE,
    BUILTIN_ATAN,
    BUILTIN_CLAMP,
    BUILTIN_CLIP,
    BUILTIN_COLOR_TO_BYTES,
    BUILTIN_CROSS,
    BUILTIN_DETERMINANT,
    BUILTIN_DISTANCE,
    BUILTIN_DOT,
    BUILTIN_DST,
    BUILTIN_EXTREME,
    BUILTIN_FACE_FORWARD,
    BUILTIN_FIRST_BIT_HIGH,
    BUILTIN_FREXP,
    BUILTIN_FWIDTH,
    BUILTIN_HYPERBOLIC, /* FSIN, FCOS, or FDIV for their ratio. */
    BUILTIN_CLASSIFY, /* The comparison of a magnitude's bits with infinity's. */
    BUILTIN_LDEXP,
    BUILTIN_LENGTH,
    BUILTIN_LERP,
    BUILTIN_LIT,
    BUILTIN_MAD,
    BUILTIN_MODF,
    BUILTIN_MSAD,
    BUILTIN_MUL,
    BUILTIN_NOISE,
    BUILTIN_NON_UNIFORM,
    BUILTIN_NORMALIZE,
    BUILTIN_REFLECT,
    BUILTIN_REFRACT,
    BUILTIN_SIGN,
    BUILTIN_SINCOS,
    BUILTIN_SMOOTHSTEP,
    BUILTIN_STEP,
    BUILTIN_TAN,
    BUILTIN_TRANSPOSE,
    BUILTIN_TESS_FACTORS, /* The reduction: FADD for the average, FMIN or FMAX. */
    /* The rest are never constant. */
    BUILTIN_DIRECT, /* The operation itself, with "imm". */
    BUILTIN_MESSAGE,
    BUILTIN_SOURCE_MARK,
    BUILTIN_ATOMIC, /* "imm" is an enum gen_atomic. */
    BUILTIN_OLD_SAMPLE, /* "imm" is an enum abi_dimension. */
    BUILTIN_OLD_PROJECT,
    BUILTIN_SAMPLE,
    BUILTIN_GATHER_FOUR,
    BUILTIN_LOAD,
    BUILTIN_STORE,
    BUILTIN_DIMENSIONS,
    BUILTIN_OBJECT_LENGTH,
    BUILTIN_SAMPLE_QUERY,
    BUILTIN_APPEND,
    BUILTIN_CONSUME,
};

/* A signature lists the result and then the parameters, each as a kind and a shape, separated by spaces.
 *
 * Kinds: f, r, n, i: the single-precision, floating-point, numeric or integer kind common to the arguments. b, F, I, U,
 * D: bool, float, int, uint, double. a: the argument as it is. e: the object's element. &: the target of an atomic. S,
 * C: a sampler, a comparison sampler. s: a string. -: none.
 *
 * Shapes: *: the one that the arguments have in common. v: the same, but no matrix. 0: only a scalar. 1 to 4: a scalar
 * or a vector.
 * c, l, g, o: the object's coordinates, coordinates and level, gradient, offset (left out where it has none).
 * -: that of the kind.
 *
 * Before them, > marks an output and ? makes the rest optional. */
struct builtin
{
    const char *name, *signature;
    uint8_t kind, op, imm;
    uint8_t model; /* The lowest that has it. */
    uint32_t objects; /* Of a method: a bit for each enum abi_object, then from bit 20 each enum abi_dimension. */
    float factor;
};

#define BUILTIN_DIMENSION_SHIFT 20
#define BUILTIN_MAX_ARGUMENTS 12

/* The rows with a name stand together. Returns the first, and how many there are. */
const struct builtin *find_intrinsic(const char *name, uint32_t *count);
const struct builtin *find_method(const char *name, uint32_t *count);

struct parameter
{
    char kind, shape;
    bool is_output, is_optional;
};

/* Reads one item of a signature. Returns false at its end. */
static inline bool next_parameter(const char **signature, struct parameter *parameter)
{
    const char *at = *signature;

    if (!*at)
        return false;
    parameter->is_optional |= *at == '?';
    at += *at == '?';
    at += parameter->is_output = *at == '>';
    parameter->kind = at[0];
    parameter->shape = at[1];
    *signature = at + 2 + (at[2] == ' ');
    return true;
}

/* The lanes of the size that GetDimensions() reports. */
static inline unsigned int size_lane_count(enum abi_dimension dimension)
{
    return abi_coordinate_count(dimension) - (dimension >= ABI_CUBE);
}

static inline bool is_multisampled(const struct abi_type *texture)
{
    return texture->dimension == ABI_2DMS || texture->dimension == ABI_2DMS_ARRAY;
}

static inline bool is_indexable_object(const struct abi_type *type)
{
    return type->dimension < ABI_CUBE
            && (type->object == ABI_TEXTURE || type->object == ABI_RW_TEXTURE || type->object == ABI_STRUCTURED
                    || type->object == ABI_RW_STRUCTURED);
}

static inline bool has_levels(const struct abi_type *texture)
{
    return texture->object == ABI_TEXTURE && texture->dimension != ABI_BUFFER && !is_multisampled(texture);
}

#endif /* HLSL_BUILTINS_H */
