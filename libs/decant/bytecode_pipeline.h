#ifndef DECANT_BYTECODE_PIPELINE_H
#define DECANT_BYTECODE_PIPELINE_H

#include "decant/job.h"

/* Takes DXBC through genir, and appends the target's format to the job's output. */
void bytecode_pipeline_run(struct job *job, struct decant_source *source, const struct decant_target *target);

#endif /* DECANT_BYTECODE_PIPELINE_H */
