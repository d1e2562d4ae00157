/* Runs the preprocessor on a text and describes the outcome in one line. */

#ifndef TESTS_HLSL_PREPROC_JOB_H
#define TESTS_HLSL_PREPROC_JOB_H

#include "../unit.h"
#include "hlsl/preproc/preproc.h"

static struct
{
    struct arena arena;
    struct diagnostics diagnostics;
    struct name_table names;
    struct preproc *preproc;
    struct buffer outcome;
} job;

/* What this returns holds until the next job. The outcome is what "work" wrote, then "file(line):code" for each
 * message. */
static const char *run_job(const struct preproc_input *input, void (*work)(void))
{
    arena_release(&job.arena);
    diag_init(&job.diagnostics, &job.arena);
    job.names = (struct name_table){.arena = &job.arena};
    job.outcome = (struct buffer){.arena = &job.arena};
    if (!setjmp(job.arena.abandon))
    {
        job.preproc = preproc_create(&job.diagnostics, &job.names);
        preproc_start(job.preproc, input);
        work();
    }
    preproc_close(job.preproc);

    for (const char *at = buffer_string(&job.diagnostics.text); *at; at = strchr(at, '\n') + 1)
    {
        const char *code = at + strcspn(at, "X\n");

        buffer_printf(&job.outcome, "%.*s):%.5s ", (int)strcspn(at, ",\n"), at, *code == 'X' ? code : "");
    }
    job.outcome.count -= job.outcome.count && VECTOR_LAST(job.outcome) == ' ';
    return buffer_string(&job.outcome);
}

static void list_tokens(void)
{
    struct token token;

    for (preproc_next(job.preproc, &token); token.kind != TOKEN_END; preproc_next(job.preproc, &token))
        buffer_printf(
                &job.outcome, "%.*s ", (int)token.length, token.kind == TOKEN_NAME ? token.name->text : token.text);
}

static struct preproc_input input_of(const char *source)
{
    return (struct preproc_input){.name = "f", .file = {source, strlen(source)}};
}

static const char *run_source(const char *source, void (*work)(void))
{
    struct preproc_input input = input_of(source);

    return run_job(&input, work);
}

#define CHECK_TOKENS(source, expected) CHECK_TEXT(run_source(source, list_tokens), expected)

#endif /* TESTS_HLSL_PREPROC_JOB_H */
