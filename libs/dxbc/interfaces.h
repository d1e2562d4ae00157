/* The IFCE chunk: the classes that a shader's interface slots can be bound to. */

#ifndef DXBC_INTERFACES_H
#define DXBC_INTERFACES_H

#include "dxbc/container.h"

/* Its ID is its position in the list. */
struct dxbc_class_type
{
    const char *name;
    uint16_t buffer_stride, texture_count, sampler_count;
};

#define DXBC_INSTANCE_NO_SLOT 0xffff

struct dxbc_class_instance
{
    const char *name;
    uint16_t type, count;
    uint16_t buffer, buffer_offset, texture, sampler;
};

/* The slots of one interface variable, and the function table that each class uses there. */
struct dxbc_interface_slots
{
    uint32_t span, class_count;
    uint16_t *types;
    uint32_t *tables;
};

struct dxbc_interfaces
{
    uint32_t type_count, instance_count, range_count;
    struct dxbc_class_type *types;
    struct dxbc_class_instance *instances;
    struct dxbc_interface_slots *ranges;
};

/* Returns false for a malformed chunk; an absent one is empty. The names point into the chunk. */
bool dxbc_read_interfaces(struct arena *arena, struct dxbc_chunk chunk, struct dxbc_interfaces *interfaces);

/* Begins the chunk too. */
void dxbc_write_interfaces(struct dxbc_writer *writer, const struct dxbc_interfaces *interfaces);

uint32_t dxbc_interface_slot_count(const struct dxbc_interfaces *interfaces);

#endif /* DXBC_INTERFACES_H */
