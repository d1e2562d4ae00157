/* Checks a request and hands it to the pipeline for its pair of formats. */

#include "decant/bytecode.h"
#include "decant/bytecode_pipeline.h"
#include "decant/hlsl_pipeline.h"
#include "decant/spirv.h"
#include "hlsl/preproc/preproc.h"
#include "listing/listing.h"

#define X_STRICT_AND_COMPATIBLE 3116

/* The two FORCE_*_SOFTWARE_NO_OPT flags, which FXC no longer takes, and the bits that were never assigned. */
#define REFUSED_FLAGS 0xff0300c0u
#define SECONDARY_FLAGS (DECANT_MERGE_UAV_SLOTS | DECANT_PRESERVE_TEMPLATE_SLOTS | DECANT_REQUIRE_TEMPLATE_MATCH)

struct request
{
    const struct decant_source *source;
    const struct decant_target *target;
};

static bool has_both(uint32_t flags, uint32_t first, uint32_t second)
{
    return flags & first && flags & second;
}

static void check_flags(struct job *job, uint32_t flags)
{
    if (flags & REFUSED_FLAGS)
        JOB_ERROR(job, DECANT_INVALID_CALL, 0, "the flags 0x%x are reserved or obsolete", flags & REFUSED_FLAGS);
    if (has_both(flags, DECANT_DEBUG_NAME_FOR_SOURCE, DECANT_DEBUG_NAME_FOR_BINARY))
        JOB_ERROR(job, DECANT_INVALID_CALL, 0, "the debug name cannot come from both the source and the binary");
    if (has_both(flags, DECANT_ENABLE_STRICTNESS, DECANT_ENABLE_BACKWARDS_COMPATIBILITY))
    {
        JOB_ERROR(job, DECANT_INVALID_CALL, X_STRICT_AND_COMPATIBLE,
                "strictness and backwards compatibility cannot both be enabled");
    }
}

static struct decant_source *read_source(struct job *job, const struct decant_source *given)
{
    struct decant_source *source = job_read_description(job, given, sizeof(*source));

    if (!source->code.data && source->code.size)
        job_fail(job, DECANT_INVALID_CALL);
    if (!source->defines && source->define_count)
        job_fail(job, DECANT_INVALID_ARGUMENT);
    if (!source->code.data)
        source->code.data = "";
    if (!source->name)
        source->name = "<memory>";
    return source;
}

static void compile_hlsl(struct job *job, struct decant_source *source, const struct decant_target *target)
{
    if (source->secondary_flags & ~(uint32_t)SECONDARY_FLAGS)
        job_fail(job, DECANT_INVALID_ARGUMENT);
    if (!source->secondary_flags || !source->secondary_code.data)
        source->secondary_code = (struct decant_bytes){0};
    if (!source->profile)
        source->profile = "";
    check_flags(job, source->flags);

    job->diagnostics.warnings_are_errors = source->flags & DECANT_WARNINGS_ARE_ERRORS;
    job_start_preprocessor(job, source);
    hlsl_pipeline_run(job, source, target, &job->output);
}

static void list_bytecode(struct job *job, struct decant_source *source, const struct decant_target *target)
{
    bytecode_list(job, source->code, target->listing_flags, NULL, NULL);
}

static void list_hlsl(struct job *job, struct decant_source *source, const struct decant_target *target)
{
    struct decant_bytes code;

    compile_hlsl(job, source, &(struct decant_target){.format = DECANT_FORMAT_DXBC});
    code = (struct decant_bytes){job->output.items, job->output.count};
    job->output = (struct buffer){.arena = &job->arena};
    bytecode_list(job, code, target->listing_flags, NULL, NULL);
}

static void assemble(struct job *job, struct decant_source *source, const struct decant_target *target)
{
    (void)target;
    job->status = DECANT_INVALID_DATA;
    listing_assemble(&job->diagnostics, source->name, source->code.data, source->code.size, &job->output);
}

static const struct pipeline
{
    enum decant_format source, target;
    void (*run)(struct job *job, struct decant_source *source, const struct decant_target *target);
} pipelines[] = {
        {DECANT_FORMAT_HLSL, DECANT_FORMAT_DXBC, compile_hlsl},
        {DECANT_FORMAT_HLSL, DECANT_FORMAT_D3D_ASM, list_hlsl},
        {DECANT_FORMAT_HLSL, DECANT_FORMAT_GENIR, compile_hlsl},
        {DECANT_FORMAT_DXBC, DECANT_FORMAT_D3D_ASM, list_bytecode},
        {DECANT_FORMAT_DXBC, DECANT_FORMAT_DXBC, bytecode_pipeline_run},
        {DECANT_FORMAT_DXBC, DECANT_FORMAT_GENIR, bytecode_pipeline_run},
        {DECANT_FORMAT_D3D_ASM, DECANT_FORMAT_DXBC, assemble},
#ifdef DECANT_SPIRV
        {DECANT_FORMAT_HLSL, DECANT_FORMAT_SPIRV, compile_hlsl},
        {DECANT_FORMAT_HLSL, DECANT_FORMAT_SPIRV_TEXT, compile_hlsl},
        {DECANT_FORMAT_DXBC, DECANT_FORMAT_SPIRV, bytecode_pipeline_run},
        {DECANT_FORMAT_DXBC, DECANT_FORMAT_SPIRV_TEXT, bytecode_pipeline_run},
        {DECANT_FORMAT_SPIRV, DECANT_FORMAT_SPIRV_TEXT, spirv_list},
#endif
};

static void compile(struct job *job, const void *arguments)
{
    const struct request *request = arguments;
    struct decant_source *source = read_source(job, request->source);
    const struct decant_target *target = job_read_description(job, request->target, sizeof(*target));

    for (size_t i = 0; i < COUNT_OF(pipelines); ++i)
    {
        if (pipelines[i].source == source->format && pipelines[i].target == target->format)
        {
            pipelines[i].run(job, source, target);
            return;
        }
    }
    JOB_ERROR(job, DECANT_NOT_IMPLEMENTED, 0, "there is no translation from this source type to this target type");
}

enum decant_status decant_compile(
        const struct decant_source *source, const struct decant_target *target, struct decant_result *result)
{
    return job_run(compile, &(struct request){source, target}, result);
}

static void preprocess(struct job *job, const void *given)
{
    const struct decant_source *source = read_source(job, given);

    job_start_preprocessor(job, source);
    preproc_print(job->preproc, &job->output);
    if (job->diagnostics.error_code && !source->tolerate_bad_directives)
        arena_abandon(&job->arena, ABANDON_ERROR);
}

enum decant_status decant_preprocess(const struct decant_source *source, struct decant_result *result)
{
    return job_run(preprocess, source, result);
}
