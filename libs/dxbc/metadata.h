/* Everything that a container says about its shader, apart from the code and its statistics. */

#ifndef DXBC_METADATA_H
#define DXBC_METADATA_H

#include "dxbc/interfaces.h"
#include "dxbc/rdef.h"
#include "dxbc/signature.h"

struct dxbc_metadata
{
    struct dxbc_signature signatures[DXBC_SIGNATURE_KINDS];
    struct dxbc_rdef rdef; /* Its creator is NULL if the chunk was stripped. */
    struct dxbc_interfaces interfaces;
    uint64_t features;
};

/* Returns false if a chunk is malformed. The names point into the container. The elements of a pixel shader's
 * signatures get the system values that their names imply, as in reflection and listings. */
bool dxbc_read_metadata(
        struct arena *arena, const struct dxbc_container *container, bool is_pixel, struct dxbc_metadata *metadata);

#endif /* DXBC_METADATA_H */
