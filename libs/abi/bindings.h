/* What the files that place bindings share. */

#ifndef ABI_BINDINGS_H
#define ABI_BINDINGS_H

#include "abi/shader.h"

uint32_t abi_count_objects(const struct abi_type *type, enum abi_register_class class);
uint32_t abi_count_objects_before(const struct abi_type *type, uint32_t leaf, enum abi_register_class class);

/* One past the last slot, or UINT32_MAX. A count of 0 is unbounded. */
static inline uint32_t abi_range_end(uint32_t first, uint32_t count)
{
    return !count || count > UINT32_MAX - first ? UINT32_MAX : first + count;
}

#endif /* ABI_BINDINGS_H */
