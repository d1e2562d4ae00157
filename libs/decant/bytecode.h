/* What the functions that take bytecode share. */

#ifndef DECANT_PRIVATE_BYTECODE_H
#define DECANT_PRIVATE_BYTECODE_H

#include "decant/job.h"
#include "decant_bytecode.h"
#include "dxbc/container.h"

/* Ends the job unless "code" is exactly one intact container. */
struct dxbc_container bytecode_open(struct job *job, struct decant_bytes code);

_Noreturn void bytecode_damaged(struct job *job);

/* Appends the listing to the job's output. */
void bytecode_list(
        struct job *job, struct decant_bytes code, uint32_t flags, const char *comment, struct decant_region *region);

#endif /* DECANT_PRIVATE_BYTECODE_H */
