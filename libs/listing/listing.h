/* A whole listing: the container's metadata as comments around the disassembly. */

#ifndef LISTING_LISTING_H
#define LISTING_LISTING_H

#include "base/diagnostics.h"
#include "dxbc/container.h"
#include "sm4ir/disassemble.h"

/* Leaves the comments out. The other flags are the sm4_text_flag values. */
#define LISTING_CODE_ONLY 0x40

/* Zero it for the plain listing. */
struct listing_options
{
    uint32_t flags;
    const char *comment; /* Goes in as it is, after the first lines. */
    struct sm4_region *region;
};

/* Appends the text. Returns false, with nothing appended, if the container has no code or a malformed chunk. */
bool listing_print(const struct dxbc_container *container, const struct listing_options *options, struct buffer *out);

/* The reverse: appends a container whose signatures, reflection data and interface tables are those of the comments
 * before the profile, and whose statistics are those of the code. An error abandons the job. */
void listing_assemble(
        struct diagnostics *diagnostics, const char *name, const char *text, size_t length, struct buffer *out);

#endif /* LISTING_LISTING_H */
