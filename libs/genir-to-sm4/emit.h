#ifndef GENIR_TO_SM4_EMIT_H
#define GENIR_TO_SM4_EMIT_H

#include "genir-to-sm4/machine.h"

/* Its lanes are left to set_lanes(), which knows the registers that have only one. */
struct sm4_operand place_operand(const struct phase *phase, const struct place *place);
void set_lanes(struct sm4_operand *operand, enum sm4_shape shape, unsigned int lanes);

/* Breaks cycles with the temporaries from "scratch" on, and raises the phase's count to match. */
void emit_copy(struct phase *phase, const struct node *copy, uint32_t scratch);

#endif /* GENIR_TO_SM4_EMIT_H */
