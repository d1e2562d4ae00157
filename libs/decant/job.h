/* What every function of the API runs in: one arena, the diagnostics, and the place to which an error jumps. */

#ifndef DECANT_JOB_H
#define DECANT_JOB_H

#include "base/diagnostics.h"
#include "base/names.h"
#include "decant.h"
#include "decant/float_state.h"

struct job
{
    struct diagnostics diagnostics;
    struct arena arena;
    struct name_table names;
    struct buffer output; /* Becomes the result's data. */
    /* Set it before diag_error() to choose the status. Left at DECANT_OK, the error decides. */
    enum decant_status status;

    /* Both are NULL until job_start_preprocessor(). */
    struct preproc *preproc;
    const struct decant_source *source;

    const char *display_name;
    struct float_state caller_float_state;
};

typedef void job_function(struct job *job, const void *arguments);

/* Calls "function" in a new job, whose output and messages go to "result" unless that is NULL. */
enum decant_status job_run(job_function *function, const void *arguments, struct decant_result *result);

/* Ends the job without a message. */
_Noreturn void job_fail(struct job *job, enum decant_status status);

/* Ends the job with a message that has no position. Takes a code, a format and its arguments. */
#define JOB_ERROR(job, failure, ...) ((job)->status = (failure), diag_error(&(job)->diagnostics, 0, __VA_ARGS__))

/* A copy of a structure that starts with "struct_size", with the members that its caller does not know zeroed. */
void *job_read_description(struct job *job, const void *description, size_t full_size);

/* "source" must outlive the job's function: job_read_description() gives such a one. */
void job_start_preprocessor(struct job *job, const struct decant_source *source);

#endif /* DECANT_JOB_H */
