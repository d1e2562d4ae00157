/* RDEF as it is stored. Each record's later fields came with a later shader model. Private to the library. */

#ifndef DXBC_RDEF_RECORDS_H
#define DXBC_RDEF_RECORDS_H

#include "dxbc/chunk_io.h"
#include "dxbc/rdef.h"

#define RDEF_MAGIC_5_0 DXBC_TAG('R', 'D', '1', '1')
#define RDEF_MAGIC_5_1 0x25441313

struct record_sizes
{
    uint32_t header, buffer, binding, variable, type, member;
};

struct header_record
{
    uint32_t buffer_count, buffers, binding_count, bindings;
    uint8_t minor, major;
    uint16_t program_type;
    uint32_t compile_flags, creator;
    uint32_t magic;
    struct record_sizes sizes;
    uint32_t interface_slots;
};

struct binding_record
{
    uint32_t name, type, return_type, dimension, samples, slot, count, flags;
    uint32_t space, range_id;
};

struct buffer_record
{
    uint32_t name, variable_count, variables, size, flags, type;
};

struct variable_record
{
    uint32_t name, offset, size, flags, type, default_value;
    uint32_t first_texture, texture_count, first_sampler, sampler_count;
};

struct type_record
{
    uint16_t type_class, base_type, rows, columns, elements, member_count;
    uint32_t members;
    uint32_t pointee, base_class, interface_count, interfaces, name;
};

struct member_record
{
    uint32_t name, type, offset;
};

static inline struct record_sizes rdef_record_sizes(unsigned int major, unsigned int minor)
{
    struct record_sizes sizes = {sizeof(struct header_record), sizeof(struct buffer_record),
            sizeof(struct binding_record), sizeof(struct variable_record), sizeof(struct type_record),
            sizeof(struct member_record)};

    if (major < 5 || (major == 5 && !minor))
        sizes.binding = offsetof(struct binding_record, space);
    if (major < 5)
    {
        sizes.header = offsetof(struct header_record, magic);
        sizes.variable = offsetof(struct variable_record, first_texture);
        sizes.type = offsetof(struct type_record, pointee);
    }
    return sizes;
}

#endif /* DXBC_RDEF_RECORDS_H */
