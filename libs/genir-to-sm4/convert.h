#ifndef GENIR_TO_SM4_CONVERT_H
#define GENIR_TO_SM4_CONVERT_H

#include "genir/genir.h"
#include "sm4ir/program.h"

/* Rewrites what the bytecode cannot express as it stands. Returns false if it left the function, and so "live", as
 * they were. */
bool sm4_legalise(struct gen_module *module, struct gen_function *function, const uint8_t *live);

/* Converts the module's entry points, which are specialised and legalised, and whose slots are assigned. "live" holds
 * the live lanes of each. */
void sm4_from_genir(struct gen_module *module, uint8_t *const live[ABI_PHASE_COUNT], struct sm4_program *program);

#endif /* GENIR_TO_SM4_CONVERT_H */
