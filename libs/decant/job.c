#include <stdlib.h>

#include "abi/codes.h"
#include "abi/interface_codes.h"
#include "decant/job.h"
#include "hlsl/preproc/preproc.h"

/* An open comment, or a directive that is malformed or out of place. X1505 to X1507 are failed includes. */
static bool is_malformed_text(diag_code code)
{
    return code == 1001 || (code >= 1500 && code <= 1504) || (code >= 1508 && code <= 1514);
}

static enum decant_status status_of_error(const struct job *job)
{
    if (job->status != DECANT_OK)
        return job->status;
    if (job->diagnostics.promoted || is_malformed_text(job->diagnostics.error_code))
        return DECANT_INVALID_DATA;
    if (job->diagnostics.is_unsupported || job->diagnostics.error_code == X_NOT_IN_PROFILE)
        return DECANT_NOT_IMPLEMENTED;
    return job->diagnostics.error_code == X_TEMPLATE_CONFLICT ? DECANT_INVALID_ARGUMENT : DECANT_FAILED;
}

/* The job belongs to the calling function, since a local that changes after setjmp() is lost in the jump. */
static NOINLINE enum decant_status run_until_abandoned(struct job *job, job_function *function, const void *arguments)
{
    switch (setjmp(job->arena.abandon))
    {
        case 0: break;
        case ABANDON_ERROR: return status_of_error(job);
        default: return DECANT_OUT_OF_MEMORY;
    }
    function(job, arguments);
    return DECANT_OK;
}

static char *copy_out(const struct buffer *buffer)
{
    char *copy = malloc((size_t)buffer->count + 1);

    if (!copy)
        return NULL;
    if (buffer->count)
        memcpy(copy, buffer->items, buffer->count);
    copy[buffer->count] = 0;
    return copy;
}

static enum decant_status fill_result(const struct job *job, enum decant_status status, struct decant_result *result)
{
    *result = (struct decant_result){0};
    /* Memory may have run out in the middle of a message. */
    if (status == DECANT_OUT_OF_MEMORY)
        return status;
    if (job->diagnostics.text.count && !(result->messages = copy_out(&job->diagnostics.text)))
        return DECANT_OUT_OF_MEMORY;
    if (status != DECANT_OK)
        return status;
    if (!(result->data = copy_out(&job->output)))
        return DECANT_OUT_OF_MEMORY;
    result->size = job->output.count;
    return DECANT_OK;
}

enum decant_status job_run(job_function *function, const void *arguments, struct decant_result *result)
{
    struct job job = {.names.arena = &job.arena, .output.arena = &job.arena};
    enum decant_status status;

    diag_init(&job.diagnostics, &job.arena);
    float_state_enter(&job.caller_float_state);
    status = run_until_abandoned(&job, function, arguments);
    if (job.preproc)
        preproc_close(job.preproc);
    float_state_leave(&job.caller_float_state);

    if (result)
        status = fill_result(&job, status, result);
    arena_release(&job.arena);
    return status;
}

void job_fail(struct job *job, enum decant_status status)
{
    job->status = status;
    arena_abandon(&job->arena, ABANDON_ERROR);
}

void *job_read_description(struct job *job, const void *description, size_t full_size)
{
    size_t size = description ? *(const size_t *)description : 0;

    if (size <= sizeof(size) || size > full_size)
        JOB_ERROR(
                job, DECANT_INVALID_ARGUMENT, 0, "a description is NULL, or its struct_size is not one that is known");
    return memcpy(arena_zeroed(&job->arena, 1, full_size), description, size);
}
