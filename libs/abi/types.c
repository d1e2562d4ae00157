#include "abi/types.h"

#define REGISTER_SIZE 16

/* clang-format off */
#define NUMERIC(class_, scalar_, size, rows_, columns_, order_, leaves, lanes) \
    { \
        .class = (class_), .scalar = (scalar_), .rows = (rows_), .columns = (columns_), .order = (order_), \
        .flags = ABI_HAS_NUMBERS | ((size) == 8 ? ABI_HAS_DOUBLES : 0) \
                | (ABI_MINIMUM_PRECISIONS >> (scalar_) & 1 ? ABI_HAS_MINIMUM_PRECISION : 0), \
        .leaf_count = (leaves), .component_count = (rows_) * (columns_), \
        .buffer_size = ((leaves) - 1) * ((lanes) * (size) > 16 ? 32 : 16) + (lanes) * (size), \
        .packed_size = (rows_) * (columns_) * (size), \
    }
#define VECTOR_OF(scalar, size, n) NUMERIC(ABI_VECTOR, scalar, size, 1, n, 0, 1, n)
#define VECTORS(id, spelling, size) \
    { \
        NUMERIC(ABI_SCALAR, ABI_##id, size, 1, 1, 0, 1, 1), VECTOR_OF(ABI_##id, size, 1), \
        VECTOR_OF(ABI_##id, size, 2), VECTOR_OF(ABI_##id, size, 3), VECTOR_OF(ABI_##id, size, 4), \
    },
#define MATRIX(scalar, size, order, r, c) \
    NUMERIC(ABI_MATRIX, scalar, size, r, c, order, \
            (r) + ((order) == ABI_COLUMN_MAJOR) * ((c) - (r)), (c) + ((order) == ABI_COLUMN_MAJOR) * ((r) - (c)))
#define MATRIX_ROW(...) \
    {MATRIX(__VA_ARGS__, 1), MATRIX(__VA_ARGS__, 2), MATRIX(__VA_ARGS__, 3), MATRIX(__VA_ARGS__, 4)}
#define MATRIX_ORDER(...) \
    {MATRIX_ROW(__VA_ARGS__, 1), MATRIX_ROW(__VA_ARGS__, 2), MATRIX_ROW(__VA_ARGS__, 3), MATRIX_ROW(__VA_ARGS__, 4)}
#define MATRICES(id, spelling, size) \
    { \
        MATRIX_ORDER(ABI_##id, size, ABI_ORDER_DEFAULT), MATRIX_ORDER(ABI_##id, size, ABI_ROW_MAJOR), \
        MATRIX_ORDER(ABI_##id, size, ABI_COLUMN_MAJOR), \
    },
#define SPELLING(id, spelling, size) spelling,
/* clang-format on */

const struct abi_type abi_void_type = {.class = ABI_VOID, .name = "void"};
const struct abi_type abi_vector_types[ABI_SCALAR_COUNT][5] = {ABI_SCALARS(VECTORS)};
const struct abi_type abi_matrix_types[ABI_SCALAR_COUNT][3][4][4] = {ABI_SCALARS(MATRICES)};

#define CONTENT_FLAGS (ABI_HAS_NUMBERS | ABI_HAS_OBJECTS | ABI_HAS_DOUBLES | ABI_HAS_MINIMUM_PRECISION)

static uint32_t scalar_alignment(const struct abi_type *type)
{
    return type->flags & ABI_HAS_DOUBLES ? 8 : 4;
}

uint32_t abi_place_in_buffer(const struct abi_type *type, uint32_t offset)
{
    if (type->class == ABI_OBJECT)
        return offset;
    offset = align_up(offset, scalar_alignment(type));
    if (abi_is_aggregate(type) || offset % REGISTER_SIZE + type->buffer_size > REGISTER_SIZE)
        return align_up(offset, REGISTER_SIZE);
    return offset;
}

static unsigned int least_bits(enum abi_scalar scalar)
{
    return scalar == ABI_MIN10FLOAT ? 10 : scalar == ABI_MIN12INT ? 12 : abi_is_minimum_precision(scalar) ? 16 : 32;
}

/* Only numbers of one precision share a register. */
uint32_t abi_place_behind(const struct abi_type *previous, const struct abi_type *type, uint32_t offset)
{
    if (previous && previous->leaf_count && type->buffer_size
            && (previous->flags | type->flags) & ABI_HAS_MINIMUM_PRECISION
            && least_bits(abi_leaf_type(previous, previous->leaf_count - 1)->scalar) != least_bits(type->scalar))
        offset = align_up(offset, REGISTER_SIZE);
    return abi_place_in_buffer(type, offset);
}

uint32_t abi_buffer_stride(const struct abi_type *type)
{
    uint32_t size = abi_element_type(type)->buffer_size;

    return type->class <= ABI_VECTOR ? size : align_up(size, REGISTER_SIZE);
}

struct abi_type *abi_array_type(struct arena *arena, const struct abi_type *element, uint32_t count)
{
    struct abi_type *type = ARENA_ARRAY(arena, struct abi_type, 1);
    uint32_t stored = max_u32(count, 1);

    *type = (struct abi_type){
            .class = ABI_ARRAY,
            .flags = element->flags & CONTENT_FLAGS,
            .count = count,
            .leaf_count = element->leaf_count * stored,
            .component_count = element->component_count * stored,
            .buffer_size = align_up(element->buffer_size, REGISTER_SIZE) * (stored - 1) + element->buffer_size,
            .packed_size = element->packed_size * stored,
            .depth = element->depth + 1,
            .element = element,
    };
    return type;
}

void abi_struct_type(struct abi_type *type, struct abi_field *fields, uint32_t count)
{
    *type = (struct abi_type){.class = ABI_STRUCT,
            .count = count,
            .fields = fields,
            .name = type->name,
            .interfaces = type->interfaces,
            .owner = type->owner};
    for (struct abi_field *field = fields; field != fields + count; ++field)
    {
        field->first_leaf = type->leaf_count;
        field->buffer_offset =
                abi_place_behind(field == fields ? NULL : field[-1].type, field->type, type->buffer_size);
        field->packed_offset = align_up(type->packed_size, scalar_alignment(field->type));
        type->flags |= field->type->flags & CONTENT_FLAGS;
        type->leaf_count += field->type->leaf_count;
        type->component_count += field->type->component_count;
        type->buffer_size = field->buffer_offset + field->type->buffer_size;
        type->packed_size = field->packed_offset + field->type->packed_size;
        type->depth = (uint16_t)max_u32(type->depth, field->type->depth + 1u);
    }
    type->packed_size = align_up(type->packed_size, scalar_alignment(type));
}

struct abi_type *abi_object_type(struct arena *arena, enum abi_object object, enum abi_dimension dimension,
        const struct abi_type *element, const char *name)
{
    struct abi_type *type = ARENA_ARRAY(arena, struct abi_type, 1);

    *type = (struct abi_type){
            .class = ABI_OBJECT,
            .object = object,
            .dimension = dimension,
            .flags = ABI_HAS_OBJECTS,
            .leaf_count = 1,
            .component_count = 1,
            .depth = element ? element->depth + 1 : 0,
            .element = element,
            .name = name,
    };
    return type;
}

const struct abi_type *abi_element_type(const struct abi_type *type)
{
    if (type->class == ABI_MATRIX)
        return abi_vector_type(type->scalar, type->order == ABI_COLUMN_MAJOR ? type->rows : type->columns);
    return type->class <= ABI_VECTOR ? abi_scalar_type(type->scalar) : type->element;
}

const struct abi_type *abi_without_arrays(const struct abi_type *type)
{
    while (type->class == ABI_ARRAY)
        type = type->element;
    return type;
}

const struct abi_field *abi_field_of_leaf(const struct abi_type *type, uint32_t leaf)
{
    uint32_t low = 0, high = type->count;

    while (high - low > 1)
    {
        uint32_t middle = (low + high) / 2;

        if (type->fields[middle].first_leaf <= leaf)
            low = middle;
        else
            high = middle;
    }
    return &type->fields[low];
}

const struct abi_type *abi_leaf_type(const struct abi_type *type, uint32_t leaf)
{
    for (;;)
    {
        if (type->class == ABI_ARRAY)
        {
            type = type->element;
            leaf %= type->leaf_count;
        }
        else if (type->class == ABI_STRUCT)
        {
            const struct abi_field *field = abi_field_of_leaf(type, leaf);

            type = field->type;
            leaf -= field->first_leaf;
        }
        else
        {
            return type->class == ABI_MATRIX ? abi_element_type(type) : type;
        }
    }
}

bool abi_types_match(const struct abi_type *a, const struct abi_type *b, bool compare_order)
{
    if (a == b)
        return true;
    if (a->class != b->class)
        return false;
    switch (a->class)
    {
        case ABI_STRUCT: return a->owner == b->owner;
        case ABI_ARRAY: return a->count == b->count && abi_types_match(a->element, b->element, compare_order);
        case ABI_OBJECT:
            return a->object == b->object && a->dimension == b->dimension && a->owner == b->owner
                    && !((a->flags ^ b->flags) & (ABI_UNORM | ABI_SNORM | ABI_RASTERIZER_ORDERED))
                    && !a->element == !b->element
                    && (!a->element || abi_types_match(a->element, b->element, compare_order));
        default:
            return a->scalar == b->scalar && a->rows == b->rows && a->columns == b->columns
                    && (!compare_order || (a->order == ABI_COLUMN_MAJOR) == (b->order == ABI_COLUMN_MAJOR));
    }
}

enum abi_register_class abi_register_class(const struct abi_type *object)
{
    if (object->class != ABI_OBJECT || object->object > ABI_CONSUME)
        return ABI_NO_REGISTER;
    if (object->object <= ABI_COMPARISON_SAMPLER)
        return ABI_SAMPLER_REGISTER;
    return object->object <= ABI_RAW ? ABI_TEXTURE_REGISTER : ABI_UAV_REGISTER;
}

unsigned int abi_coordinate_count(enum abi_dimension dimension)
{
    static const uint8_t counts[] = {
            [ABI_NO_DIMENSION] = 1,
            [ABI_BUFFER] = 1,
            [ABI_1D] = 1,
            [ABI_1D_ARRAY] = 2,
            [ABI_2D] = 2,
            [ABI_2D_ARRAY] = 3,
            [ABI_2DMS] = 2,
            [ABI_2DMS_ARRAY] = 3,
            [ABI_3D] = 3,
            [ABI_CUBE] = 3,
            [ABI_CUBE_ARRAY] = 4,
    };

    return counts[dimension];
}

bool abi_is_layered(enum abi_dimension dimension)
{
    return dimension == ABI_1D_ARRAY || dimension == ABI_2D_ARRAY || dimension == ABI_2DMS_ARRAY
            || dimension == ABI_CUBE_ARRAY;
}

const char *abi_scalar_name(enum abi_scalar scalar)
{
    static const char *const names[] = {ABI_SCALARS(SPELLING)};

    return names[scalar];
}

const char *abi_type_name(struct arena *arena, const struct abi_type *type)
{
    struct buffer text = {.arena = arena};
    const struct abi_type *base = abi_without_arrays(type);

    if (!abi_is_numeric(base))
    {
        buffer_text(&text, base->name ? base->name : "<unnamed>");
        if (base->element)
            buffer_printf(&text, "<%s>", abi_type_name(arena, base->element));
    }
    else
    {
        buffer_text(&text, abi_scalar_name(base->scalar));
        if (base->class == ABI_MATRIX)
        {
            buffer_char(&text, (char)('0' + base->rows));
            buffer_char(&text, 'x');
        }
        if (base->class != ABI_SCALAR)
            buffer_char(&text, (char)('0' + base->columns));
    }
    for (; type != base; type = type->element)
        buffer_printf(&text, "[%u]", type->count);
    return buffer_string(&text);
}
