/* Root signatures in HLSL: the attribute of an entry point, and the rootsig targets. */

#ifndef DECANT_ROOT_SIGNATURE_H
#define DECANT_ROOT_SIGNATURE_H

#include "abi/shader.h"
#include "decant/job.h"
#include "dxbc/root_signature.h"

/* NULL if the entry point has none. */
const struct dxbc_root_signature *read_root_attribute(struct job *job, const struct abi_shader *shader);

/* Ends the job unless the root signature gives the shader all its bindings. */
void check_root_coverage(struct job *job, const struct abi_shader *shader, const struct dxbc_root_signature *root,
        const struct dxbc_rdef *rdef);

/* Writes a container from the macro that the entry point names. The source must have been read to its end. */
void write_root_container(struct job *job, const struct abi_profile *profile, struct buffer *out);

#endif /* DECANT_ROOT_SIGNATURE_H */
