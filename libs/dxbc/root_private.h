/* The contents of a root signature. Private to the library. */

#ifndef DXBC_ROOT_PRIVATE_H
#define DXBC_ROOT_PRIVATE_H

#include "dxbc/root_signature.h"

#define ROOT_UNBOUNDED UINT32_MAX
#define ROOT_APPEND UINT32_MAX

/* The root parameters first, then what only the text has. */
enum root_clause_kind
{
    ROOT_TABLE,
    ROOT_CONSTANTS,
    ROOT_CBV,
    ROOT_SRV,
    ROOT_UAV,
    ROOT_RANGE,
    ROOT_STATIC_SAMPLER,
};

/* By range type. */
#define ROOT_REGISTER_LETTERS "tubs"

enum root_range_type
{
    RANGE_SRV,
    RANGE_UAV,
    RANGE_CBV,
    RANGE_SAMPLER,
};

enum root_visibility
{
    VISIBLE_TO_ALL,
    VISIBLE_TO_VERTEX,
    VISIBLE_TO_HULL,
    VISIBLE_TO_DOMAIN,
    VISIBLE_TO_GEOMETRY,
    VISIBLE_TO_PIXEL,
    VISIBILITY_COUNT,
};

enum root_descriptor_flag
{
    DESCRIPTORS_VOLATILE = 1 << 0,
    DATA_VOLATILE = 1 << 1,
    DATA_STATIC_WHILE_SET = 1 << 2,
    DATA_STATIC = 1 << 3,
};

/* A static sampler is stored as its fields from the filter to the visibility. */
enum root_field
{
    FIELD_FILTER,
    FIELD_ADDRESS_U,
    FIELD_ADDRESS_V,
    FIELD_ADDRESS_W,
    FIELD_LOD_BIAS,
    FIELD_MAX_ANISOTROPY,
    FIELD_COMPARISON,
    FIELD_BORDER_COLOR,
    FIELD_MIN_LOD,
    FIELD_MAX_LOD,
    FIELD_REGISTER,
    FIELD_SPACE,
    FIELD_VISIBILITY,
    FIELD_FLAGS,
    FIELD_CONSTANT_COUNT,
    FIELD_DESCRIPTOR_COUNT,
    FIELD_OFFSET,
    FIELD_COUNT,
};

/* A name and its arguments in parentheses. A table's ranges follow it, and have its visibility. */
struct root_clause
{
    enum root_clause_kind kind;
    enum root_range_type type;
    uint32_t range_count;
    uint32_t fields[FIELD_COUNT];
};

struct dxbc_root_signature
{
    enum dxbc_root_version version;
    uint32_t flags;
    VECTOR(struct root_clause) clauses;
    VECTOR(const struct root_clause *) by_register; /* All but the tables, by type, space and register. */
};

/* Fills in "by_register". Returns NULL, or what is wrong. */
const char *dxbc_validate_root_signature(struct arena *arena, struct dxbc_root_signature *signature);

#endif /* DXBC_ROOT_PRIVATE_H */
