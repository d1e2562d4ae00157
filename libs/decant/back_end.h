/* The steps from genir on, whatever the source was. The caller assigns slots between the two. */

#ifndef DECANT_BACK_END_H
#define DECANT_BACK_END_H

#include "decant/job.h"
#include "genir/genir.h"
#include "sm4ir/program.h"

/* Specialises each entry point, records what it uses, and sets "live" to its live lanes. */
void back_end_optimise(struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT]);
/* The code alone, for a caller that has the rest of the container. */
void back_end_select(struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT], struct sm4_program *program);
void back_end_write(struct job *job, struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT],
        const struct decant_target *target, struct buffer *output);

#endif /* DECANT_BACK_END_H */
