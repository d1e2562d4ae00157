#ifndef DXBC_SECONDARY_H
#define DXBC_SECONDARY_H

#include "abi/secondary.h"
#include "dxbc/container.h"

/* Fills in the UAVs of "secondary". Returns false if the bindings are damaged; a container without any gives none. */
bool dxbc_read_template(struct arena *arena, const struct dxbc_container *container, struct abi_template *secondary);

#endif /* DXBC_SECONDARY_H */
