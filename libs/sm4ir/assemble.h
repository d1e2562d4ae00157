/* The text of a listing back into a program. */

#ifndef SM4IR_ASSEMBLE_H
#define SM4IR_ASSEMBLE_H

#include "sm4ir/scanner.h"

/* Reads the rest of the scanner's text into a program that has only its arena set. Comments, instruction numbers and
 * offsets are skipped. Checks the syntax, the nesting of blocks and the number of temporaries, not Direct3D's other
 * rules. */
void sm4_assemble(struct sm4_scanner *scanner, struct sm4_program *program);

#endif /* SM4IR_ASSEMBLE_H */
