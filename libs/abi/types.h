/* The types of declarations, with their layouts. Types never change once made.
 *
 * A value is made of leaves: scalars, vectors, objects, and the vectors in which a matrix is stored. */

#ifndef ABI_TYPES_H
#define ABI_TYPES_H

#include "base/buffer.h"
#include "base/names.h"
#include "base/source_map.h"

/* SCALAR(id, spelling, size in bytes), in ascending order of rank in arithmetic. The literal kinds belong to
 * expressions only. */
#define ABI_SCALARS(SCALAR) \
    SCALAR(BOOL, "bool", 4) \
    SCALAR(LITERAL_INT, "int", 4) \
    SCALAR(MIN12INT, "min12int", 4) \
    SCALAR(MIN16INT, "min16int", 4) \
    SCALAR(MIN16UINT, "min16uint", 4) \
    SCALAR(INT, "int", 4) \
    SCALAR(UINT, "uint", 4) \
    SCALAR(LITERAL_FLOAT, "float", 4) \
    SCALAR(MIN10FLOAT, "min10float", 4) \
    SCALAR(MIN16FLOAT, "min16float", 4) \
    SCALAR(HALF, "half", 4) \
    SCALAR(FLOAT, "float", 4) \
    SCALAR(DOUBLE, "double", 8)

enum abi_scalar
{
#define SCALAR(id, ...) ABI_##id,
    ABI_SCALARS(SCALAR)
#undef SCALAR
    ABI_SCALAR_COUNT,
};

enum abi_class
{
    ABI_SCALAR,
    ABI_VECTOR,
    ABI_MATRIX,
    ABI_STRUCT,
    ABI_ARRAY,
    ABI_OBJECT,
    ABI_VOID,
};

enum abi_order
{
    ABI_ORDER_DEFAULT, /* Not chosen by the source. Stored in rows. */
    ABI_ROW_MAJOR,
    ABI_COLUMN_MAJOR,
};

enum abi_register_class
{
    ABI_SAMPLER_REGISTER,
    ABI_TEXTURE_REGISTER,
    ABI_UAV_REGISTER,
    ABI_BUFFER_REGISTER,
    ABI_REGISTER_CLASS_COUNT,
    ABI_NO_REGISTER = ABI_REGISTER_CLASS_COUNT,
};

enum abi_object
{
    ABI_NOT_OBJECT,
    ABI_SAMPLER, /* With a dimension, it is Direct3D 9's, which stands for its texture too. */
    ABI_COMPARISON_SAMPLER,
    ABI_TEXTURE,
    ABI_STRUCTURED,
    ABI_RAW,
    ABI_RW_TEXTURE,
    ABI_RW_STRUCTURED,
    ABI_RW_RAW,
    ABI_APPEND,
    ABI_CONSUME,
    ABI_POINT_STREAM,
    ABI_LINE_STREAM,
    ABI_TRIANGLE_STREAM,
    ABI_STRING,
    ABI_EFFECT_OBJECT, /* State blocks, shaders, views and untyped textures, which no shader can use. */
    ABI_INTERFACE,
    /* These mark an array or a struct, which is otherwise used like any other. */
    ABI_INPUT_PATCH,
    ABI_OUTPUT_PATCH,
    ABI_CONSTANT_BUFFER,
    ABI_TEXTURE_BUFFER,
};

/* Numbered as D3D_SRV_DIMENSION. */
enum abi_dimension
{
    ABI_NO_DIMENSION,
    ABI_BUFFER,
    ABI_1D,
    ABI_1D_ARRAY,
    ABI_2D,
    ABI_2D_ARRAY,
    ABI_2DMS,
    ABI_2DMS_ARRAY,
    ABI_3D,
    ABI_CUBE,
    ABI_CUBE_ARRAY,
};

enum abi_type_flag
{
    ABI_UNORM = 1,
    ABI_SNORM = 2,
    ABI_RASTERIZER_ORDERED = 4,
    ABI_HAS_NUMBERS = 8,
    ABI_HAS_OBJECTS = 16,
    ABI_HAS_DOUBLES = 32,
    ABI_HAS_MINIMUM_PRECISION = 64,
    ABI_COHERENT = 128, /* Of a UAV that is a field. A variable has a flag of its own. */
};

enum abi_modifier
{
    ABI_LINEAR = 1,
    ABI_CENTROID = 2,
    ABI_NOINTERPOLATION = 4,
    ABI_NOPERSPECTIVE = 8,
    ABI_SAMPLE = 16,
};

struct abi_field
{
    struct name *name;
    const struct abi_type *type;
    const char *semantic;
    source_span span;
    uint32_t modifiers;
    /* Filled by abi_struct_type(). */
    uint32_t first_leaf, buffer_offset, packed_offset;
};

struct abi_types
{
    const struct abi_type **items;
    uint32_t count, capacity;
};

struct abi_type
{
    uint8_t class, scalar, rows, columns;
    uint8_t order, object, dimension, flags;
    uint32_t count; /* Of elements (0 if unbounded), fields or samples. */
    uint32_t leaf_count, component_count;
    uint32_t buffer_size; /* In a constant buffer, without padding after the last register. */
    uint32_t packed_size; /* In a structured buffer or shared memory. */
    uint16_t depth;
    const struct abi_type *element; /* Of an array or an object. */
    const struct abi_field *fields;
    const struct abi_type *base; /* Of a derived struct, whose fields begin with those of the base. */
    struct abi_types interfaces; /* Those that a struct names itself. */
    const char *name; /* Of a struct, an object or an alias. */
    void *owner; /* The front end's record of a struct. */
};

#define ABI_MAX_COMPONENTS (1u << 20)
#define ABI_MAX_TYPE_DEPTH 64

extern const struct abi_type abi_void_type;
/* Per scalar: itself, then vectors of 1 to 4. */
extern const struct abi_type abi_vector_types[ABI_SCALAR_COUNT][5];
extern const struct abi_type abi_matrix_types[ABI_SCALAR_COUNT][3][4][4];

static inline const struct abi_type *abi_scalar_type(enum abi_scalar scalar)
{
    return &abi_vector_types[scalar][0];
}

static inline const struct abi_type *abi_vector_type(enum abi_scalar scalar, unsigned int count)
{
    return &abi_vector_types[scalar][count];
}

static inline const struct abi_type *abi_matrix_type(
        enum abi_scalar scalar, unsigned int rows, unsigned int columns, enum abi_order order)
{
    return &abi_matrix_types[scalar][order][rows - 1][columns - 1];
}

static inline bool abi_is_numeric(const struct abi_type *type)
{
    return type->class <= ABI_MATRIX;
}

static inline bool abi_is_aggregate(const struct abi_type *type)
{
    return type->class == ABI_STRUCT || type->class == ABI_ARRAY;
}

static inline bool abi_is_float(enum abi_scalar scalar)
{
    return scalar >= ABI_LITERAL_FLOAT;
}

static inline bool abi_is_unsigned(enum abi_scalar scalar)
{
    return scalar == ABI_UINT || scalar == ABI_MIN16UINT;
}

#define ABI_MINIMUM_PRECISIONS \
    (1 << ABI_MIN12INT | 1 << ABI_MIN16INT | 1 << ABI_MIN16UINT | 1 << ABI_MIN10FLOAT | 1 << ABI_MIN16FLOAT)

static inline bool abi_is_minimum_precision(enum abi_scalar scalar)
{
    return ABI_MINIMUM_PRECISIONS >> scalar & 1;
}

static inline bool abi_is_structured(const struct abi_type *type)
{
    return type->object == ABI_STRUCTURED || type->object == ABI_RW_STRUCTURED || type->object == ABI_APPEND
            || type->object == ABI_CONSUME;
}

static inline bool abi_is_raw(const struct abi_type *type)
{
    return type->object == ABI_RAW || type->object == ABI_RW_RAW;
}

static inline bool abi_is_stream(const struct abi_type *type)
{
    return type->object >= ABI_POINT_STREAM && type->object <= ABI_TRIANGLE_STREAM;
}

/* The same shape with other scalars. */
static inline const struct abi_type *abi_with_scalar(const struct abi_type *type, enum abi_scalar scalar)
{
    if (type->class == ABI_MATRIX)
        return abi_matrix_type(scalar, type->rows, type->columns, ABI_ORDER_DEFAULT);
    return &abi_vector_types[scalar][type->class == ABI_VECTOR ? type->columns : 0];
}

/* The caller keeps the result within ABI_MAX_COMPONENTS. */
struct abi_type *abi_array_type(struct arena *arena, const struct abi_type *element, uint32_t count);
void abi_struct_type(struct abi_type *type, struct abi_field *fields, uint32_t count);
struct abi_type *abi_object_type(struct arena *arena, enum abi_object object, enum abi_dimension dimension,
        const struct abi_type *element, const char *name);

/* What one step into an array, a matrix as it is stored, or a vector leads to. */
const struct abi_type *abi_element_type(const struct abi_type *type);
const struct abi_type *abi_without_arrays(const struct abi_type *type);

/* The field of a struct that holds a leaf. */
const struct abi_field *abi_field_of_leaf(const struct abi_type *type, uint32_t leaf);
const struct abi_type *abi_leaf_type(const struct abi_type *type, uint32_t leaf);

/* Whether values of both are stored alike and mean the same. */
bool abi_types_match(const struct abi_type *a, const struct abi_type *b, bool compare_order);

enum abi_register_class abi_register_class(const struct abi_type *object);
/* How many coordinates address a texel, the array layer included. */
unsigned int abi_coordinate_count(enum abi_dimension dimension);
bool abi_is_layered(enum abi_dimension dimension);

/* The first place at or after "offset" where a constant buffer can hold the type. */
uint32_t abi_place_in_buffer(const struct abi_type *type, uint32_t offset);
/* The same behind a value of type "previous", which may be NULL. */
uint32_t abi_place_behind(const struct abi_type *previous, const struct abi_type *type, uint32_t offset);
/* The distance between the elements of an array, a matrix or a vector. */
uint32_t abi_buffer_stride(const struct abi_type *type);

const char *abi_scalar_name(enum abi_scalar scalar);
const char *abi_type_name(struct arena *arena, const struct abi_type *type);

#endif /* ABI_TYPES_H */
