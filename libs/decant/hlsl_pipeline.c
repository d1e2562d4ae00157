#include "decant/hlsl_pipeline.h"

void hlsl_pipeline_run(
        struct job *job, const struct decant_source *source, enum decant_format target, struct buffer *output)
{
    (void)target, (void)output;
    JOB_ERROR(job, DECANT_NOT_IMPLEMENTED, 0, "compiling HLSL for '%s' is not implemented", source->profile);
}
