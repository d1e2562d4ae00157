/* The SPIR-V formats. The DLL is built without them, and without DECANT_SPIRV. */

#ifndef DECANT_PRIVATE_SPIRV_H
#define DECANT_PRIVATE_SPIRV_H

#include "decant/job.h"
#include "genir/genir.h"

void spirv_write(struct job *job, struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT],
        const struct decant_target *target, struct buffer *output);

/* The pipeline from SPIR-V to its text. */
void spirv_list(struct job *job, struct decant_source *source, const struct decant_target *target);

#endif /* DECANT_PRIVATE_SPIRV_H */
