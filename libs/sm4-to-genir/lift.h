/* Turns shader model 4 and 5 code into genir. See docs/bytecode.md. */

#ifndef SM4_TO_GENIR_LIFT_H
#define SM4_TO_GENIR_LIFT_H

#include "dxbc/container.h"
#include "genir/genir.h"
#include "sm4ir/program.h"

/* Fills in "module" and "shader", whose bindings get their slots, and "program" with the code as it was. Bytecode that
 * is damaged or inconsistent is an error that gives its offset in the container. */
void sm4_lift(struct diagnostics *diagnostics, const struct dxbc_container *container, struct sm4_program *program,
        struct abi_shader *shader, struct gen_module *module);

#endif /* SM4_TO_GENIR_LIFT_H */
