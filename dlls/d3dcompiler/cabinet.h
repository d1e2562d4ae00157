/* Cabinet archives in memory, through the system's cabinet.dll. */

#ifndef D3DCOMPILER_CABINET_H
#define D3DCOMPILER_CABINET_H

#include "d3dcompiler_private.h"

#define CABINET_MAX_FILES 0xffff

struct cabinet_file
{
    char name[16];
    struct decant_bytes contents;
};

/* The archive is for free(), and starts after "header_size" zeroed bytes. */
HRESULT cabinet_create(const struct cabinet_file *files, UINT count, SIZE_T header_size, struct decant_bytes *archive);

/* Returns where to put the "size" bytes of a file, or NULL to skip it. */
typedef void *cabinet_receiver(void *context, const char *name, SIZE_T size);

HRESULT cabinet_extract(struct decant_bytes archive, cabinet_receiver *receive, void *context);

#endif /* D3DCOMPILER_CABINET_H */
