/* Assembles text for the tests, in one arena that the program releases at its end. */

#ifndef TESTS_SM4IR_ASSEMBLY_H
#define TESTS_SM4IR_ASSEMBLY_H

#include "../unit.h"
#include "sm4ir/assemble.h"

static struct arena arena;
static struct diagnostics diagnostics;

/* Returns NULL after an error, which is in the diagnostics. */
static inline struct sm4_program *assemble(const char *text)
{
    static struct sm4_program program;
    struct sm4_scanner scanner;

    if (setjmp(arena.abandon))
        return NULL;
    diag_init(&diagnostics, &arena);
    program = (struct sm4_program){.arena = &arena};
    sm4_scanner_init(&scanner, &diagnostics, "a", text, strlen(text));
    sm4_assemble(&scanner, &program);
    return &program;
}

#endif /* TESTS_SM4IR_ASSEMBLY_H */
