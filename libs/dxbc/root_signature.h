/* Direct3D 12 root signatures: their text, their rules and the RTS0 chunk. Values are those of d3d12.h. */

#ifndef DXBC_ROOT_SIGNATURE_H
#define DXBC_ROOT_SIGNATURE_H

#include "base/diagnostics.h"
#include "dxbc/rdef.h"

#define X_ROOT_SIGNATURE_INVALID 4614

enum dxbc_root_version
{
    DXBC_ROOT_1_0 = 1,
    DXBC_ROOT_1_1 = 2,
};

struct dxbc_root_signature;

/* Parses and validates "text", the contents of the string literal. An error has FXC's code and abandons the job.
 * It is reported at "syntax_span" if the text cannot be read, and at "span" if it breaks a rule. */
const struct dxbc_root_signature *dxbc_parse_root_signature(struct diagnostics *diagnostics, source_span syntax_span,
        source_span span, const char *text, enum dxbc_root_version version);

/* Begins the chunk too. */
void dxbc_write_root_signature(struct dxbc_writer *writer, const struct dxbc_root_signature *signature);

/* Returns NULL if the root signature gives the shader all its bindings, and otherwise the message for
 * X_ROOT_SIGNATURE_INVALID. FXC reports that as invalid data, unlike the errors of the text. */
const char *dxbc_check_root_coverage(
        struct arena *arena, const struct dxbc_root_signature *signature, const struct dxbc_rdef *rdef);

#endif /* DXBC_ROOT_SIGNATURE_H */
