#ifndef DECANT_HLSL_PIPELINE_H
#define DECANT_HLSL_PIPELINE_H

#include "decant/job.h"

/* Compiles the tokens of job->preproc, which is started, and appends DXBC, its listing or genir text to "output".
 * Whatever can be checked without the profile has been. The source's name and profile are not NULL; its entry point
 * may be. A failure is a diag_error(), after setting job->status if DECANT_FAILED is not the right one. */
void hlsl_pipeline_run(
        struct job *job, const struct decant_source *source, const struct decant_target *target, struct buffer *output);

#endif /* DECANT_HLSL_PIPELINE_H */
