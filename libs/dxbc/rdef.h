/* The RDEF chunk: a shader's bindings, and the variables and types of its buffers. The enumerations have the values
 * of their counterparts in d3dcommon.h. */

#ifndef DXBC_RDEF_H
#define DXBC_RDEF_H

#include "dxbc/container.h"

#define DXBC_CREATOR "Decant " DECANT_VERSION

enum dxbc_class
{
    DXBC_CLASS_SCALAR,
    DXBC_CLASS_VECTOR,
    DXBC_CLASS_ROW_MAJOR,
    DXBC_CLASS_COLUMN_MAJOR,
    DXBC_CLASS_OBJECT,
    DXBC_CLASS_STRUCT,
    DXBC_CLASS_INTERFACE,
    DXBC_CLASS_INTERFACE_POINTER,
};

enum dxbc_base_type
{
    DXBC_VOID = 0,
    DXBC_BOOL = 1,
    DXBC_INT = 2,
    DXBC_FLOAT = 3,
    DXBC_UINT = 19,
    DXBC_UINT8 = 20,
    DXBC_INTERFACE_POINTER = 37,
    DXBC_DOUBLE = 39,
    DXBC_MIN8_FLOAT = 52,
    DXBC_MIN10_FLOAT,
    DXBC_MIN16_FLOAT,
    DXBC_MIN12_INT,
    DXBC_MIN16_INT,
    DXBC_MIN16_UINT,
};

struct dxbc_member
{
    const char *name;
    const struct dxbc_type *type;
    uint32_t offset;
};

/* A struct has one row, and a column for each number that it holds. */
struct dxbc_type
{
    uint16_t type_class, base_type, rows, columns, elements, member_count;
    const struct dxbc_member *members;

    /* From shader model 5. */
    const char *name;
    const struct dxbc_type *pointee, *base_class;
    uint32_t interface_count;
    const struct dxbc_type *const *interfaces;
};

enum dxbc_variable_flag
{
    DXBC_VARIABLE_USER_PACKED = 1 << 0,
    DXBC_VARIABLE_USED = 1 << 1,
    DXBC_VARIABLE_INTERFACE_POINTER = 1 << 2,
    DXBC_VARIABLE_INTERFACE_PARAMETER = 1 << 3,
};

#define DXBC_NO_SLOT UINT32_MAX

struct dxbc_variable
{
    const char *name;
    uint32_t offset, size, flags;
    const struct dxbc_type *type;
    const void *default_value; /* NULL, or "size" bytes. */

    /* From shader model 5: the objects inside a struct. Without any, the first slot is DXBC_NO_SLOT. */
    uint32_t first_texture, texture_count, first_sampler, sampler_count;
};

enum dxbc_buffer_type
{
    DXBC_CBUFFER,
    DXBC_TBUFFER,
    DXBC_INTERFACE_POINTERS,
    DXBC_STRUCTURED_ELEMENT,
};

#define DXBC_BUFFER_USER_PACKED 1

struct dxbc_buffer
{
    const char *name;
    uint32_t type, size, flags;
    uint32_t variable_count;
    struct dxbc_variable *variables;
};

enum dxbc_binding_type
{
    DXBC_BIND_CBUFFER,
    DXBC_BIND_TBUFFER,
    DXBC_BIND_TEXTURE,
    DXBC_BIND_SAMPLER,
    DXBC_BIND_UAV_TYPED,
    DXBC_BIND_STRUCTURED,
    DXBC_BIND_UAV_STRUCTURED,
    DXBC_BIND_RAW,
    DXBC_BIND_UAV_RAW,
    DXBC_BIND_UAV_APPEND,
    DXBC_BIND_UAV_CONSUME,
    DXBC_BIND_UAV_COUNTED,
};

enum dxbc_dimension
{
    DXBC_DIMENSION_UNKNOWN,
    DXBC_DIMENSION_BUFFER,
    DXBC_DIMENSION_1D,
    DXBC_DIMENSION_1D_ARRAY,
    DXBC_DIMENSION_2D,
    DXBC_DIMENSION_2D_ARRAY,
    DXBC_DIMENSION_2D_MS,
    DXBC_DIMENSION_2D_MS_ARRAY,
    DXBC_DIMENSION_3D,
    DXBC_DIMENSION_CUBE,
    DXBC_DIMENSION_CUBE_ARRAY,
    DXBC_DIMENSION_BUFFER_EX,
};

enum dxbc_binding_flag
{
    DXBC_BINDING_USER_PACKED = 1 << 0,
    DXBC_BINDING_COMPARISON = 1 << 1,
    DXBC_BINDING_UNUSED = 1 << 4,
};

/* Bits 2 and 3 of the flags are a typed resource's number of components, less one. */
#define DXBC_BINDING_COMPONENTS_SHIFT 2

struct dxbc_binding
{
    const char *name;
    uint32_t type;
    uint32_t return_type; /* A D3D_RESOURCE_RETURN_TYPE. */
    uint32_t dimension;
    uint32_t samples; /* A structured buffer's stride; UINT32_MAX for a typed resource that is not multisampled. */
    uint32_t slot, count, flags;
    uint32_t space, range_id; /* From 5.1. Before, reading gives 0 and the slot. */
};

enum dxbc_program_type
{
    DXBC_PIXEL_PROGRAM = 0xffff,
    DXBC_VERTEX_PROGRAM = 0xfffe,
    DXBC_GEOMETRY_PROGRAM = 0x4753,
    DXBC_HULL_PROGRAM = 0x4853,
    DXBC_DOMAIN_PROGRAM = 0x4453,
    DXBC_COMPUTE_PROGRAM = 0x4353,
};

struct dxbc_rdef
{
    uint16_t program_type;
    uint8_t major, minor;
    uint32_t compile_flags;
    const char *creator;
    uint32_t interface_slots;
    uint32_t binding_count, buffer_count;
    struct dxbc_binding *bindings;
    struct dxbc_buffer *buffers;
};

/* Returns false for a malformed chunk; an absent one is empty. Names and default values point into the chunk. Types
 * stored once are read once, and form no cycle. */
bool dxbc_read_rdef(struct arena *arena, struct dxbc_chunk chunk, struct dxbc_rdef *rdef);

/* Begins the chunk too. Equal strings and values are stored once, and so are types and member tables that have one
 * address. */
void dxbc_write_rdef(struct dxbc_writer *writer, const struct dxbc_rdef *rdef);

/* The letter of a binding's registers: b, s, t or u. */
char dxbc_register_letter(uint32_t binding_type);

#endif /* DXBC_RDEF_H */
