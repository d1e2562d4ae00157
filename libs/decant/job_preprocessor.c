/* Joins the preprocessor to a source description. Its callbacks are the caller's code, and so run in the caller's
 * floating-point environment. */

#include "decant/job.h"
#include "hlsl/preproc/preproc.h"

_Static_assert(sizeof(struct decant_define) == sizeof(struct preproc_define), "macros are passed on as they are");

static bool open_include(void *context, const char *name, bool system, const void *parent, struct preproc_file *file)
{
    struct decant_bytes bytes = {0};
    struct job *job = context;
    bool opened;

    float_state_leave(&job->caller_float_state);
    opened = job->source->open_include(job->source->context, name, system, parent, &bytes);
    float_state_enter(&job->caller_float_state);
    *file = (struct preproc_file){bytes.data, bytes.size};
    return opened;
}

static void close_include(void *context, const struct preproc_file *file)
{
    struct job *job = context;

    if (!job->source->close_include)
        return;
    float_state_leave(&job->caller_float_state);
    job->source->close_include(job->source->context, file->data);
    float_state_enter(&job->caller_float_state);
}

static const char *display_name(struct diagnostics *diagnostics, const char *name)
{
    struct job *job = (struct job *)((char *)diagnostics - offsetof(struct job, diagnostics));

    /* By address: a name from a directive is shown as it was written, even if it is spelled like the source's. */
    if (name != job->source->name)
        return name;
    if (!job->display_name)
    {
        float_state_leave(&job->caller_float_state);
        job->display_name = job->source->display_name(job->source->context);
        float_state_enter(&job->caller_float_state);
        if (!job->display_name)
            job->display_name = name;
    }
    return job->display_name;
}

void job_start_preprocessor(struct job *job, const struct decant_source *source)
{
    struct preproc_input input = {
            .name = source->name,
            .file = {source->code.data, source->code.size},
            .defines = (const struct preproc_define *)source->defines,
            .define_count = source->define_count,
    };

    job->source = source;
    if (source->display_name)
        job->diagnostics.display_name = display_name;
    if (source->open_include)
    {
        const struct preproc_includer includer = {open_include, close_include, job};

        input.includer = arena_copy(&job->arena, &includer, sizeof(includer));
    }
    job->preproc = preproc_create(&job->diagnostics, &job->names);
    preproc_start(job->preproc, &input);
}
