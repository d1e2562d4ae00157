/* The container's checksum: MD5 with an ending of its own. */

#ifndef DXBC_CHECKSUM_H
#define DXBC_CHECKSUM_H

#include "dxbc/container.h"

#define DXBC_CHECKSUM_SIZE 16

/* The state after the whole 64-byte blocks, which both kinds of checksum share. */
struct dxbc_checksum
{
    uint32_t state[4];
    const char *tail;
    uint32_t size;
};

void dxbc_checksum_begin(struct dxbc_checksum *checksum, const void *data, uint32_t size);
void dxbc_checksum_end(const struct dxbc_checksum *checksum, enum dxbc_checksum_kind kind, void *digest);

#endif /* DXBC_CHECKSUM_H */
