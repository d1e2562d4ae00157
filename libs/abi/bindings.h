/* What the files that place bindings share. */

#ifndef ABI_BINDINGS_H
#define ABI_BINDINGS_H

#include "abi/shader.h"

/* A sampler counts among the textures when "samplers_too", for Direct3D 9's intrinsics. */
uint32_t abi_count_objects(const struct abi_type *type, enum abi_register_class class, bool samplers_too);
uint32_t abi_count_objects_before(
        const struct abi_type *type, uint32_t leaf, enum abi_register_class class, bool samplers_too);

/* One past the last slot, or UINT32_MAX. A count of 0 is unbounded. */
static inline uint32_t abi_range_end(uint32_t first, uint32_t count)
{
    return !count || count > UINT32_MAX - first ? UINT32_MAX : first + count;
}

#endif /* ABI_BINDINGS_H */
