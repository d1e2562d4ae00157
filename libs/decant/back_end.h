/* The steps from genir on, whatever the source was. The caller assigns slots between the two. */

#ifndef DECANT_BACK_END_H
#define DECANT_BACK_END_H

#include "decant/job.h"
#include "genir/genir.h"

/* Specialises each entry point, records what it uses, and sets "live" to its live lanes. */
void back_end_optimise(struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT]);
void back_end_write(struct job *job, struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT],
        const struct decant_target *target, struct buffer *output);

#endif /* DECANT_BACK_END_H */
