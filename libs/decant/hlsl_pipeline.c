#include "abi/codes.h"
#include "decant/back_end.h"
#include "decant/bytecode.h"
#include "decant/hlsl_pipeline.h"
#include "decant/root_signature.h"
#include "dxbc/secondary.h"
#include "hlsl/hlsl.h"

static const struct abi_profile *checked_profile(
        struct job *job, const struct decant_source *source, enum decant_format target)
{
    const struct abi_profile *profile = abi_find_profile(source->profile);

    if (!profile)
        JOB_ERROR(job, DECANT_INVALID_CALL, X_UNKNOWN_PROFILE, "'%s' is not a profile; one example is ps_5_0",
                source->profile);
    if (profile->kind == ABI_PROFILE_UNSUPPORTED)
        JOB_ERROR(job, DECANT_NOT_IMPLEMENTED, 0, "the profile '%s' is not supported; shader models 4.0 to 5.1 are",
                source->profile);
    if (profile->kind == ABI_PROFILE_ROOT_SIGNATURE && target != DECANT_FORMAT_DXBC)
        JOB_ERROR(job, DECANT_NOT_IMPLEMENTED, 0, "a root signature has no code, so its only target is dxbc");
    if (!source->entry_point)
        JOB_ERROR(job, DECANT_INVALID_CALL, 0, "the profile '%s' needs an entry point", source->profile);
    if (source->flags & DECANT_RESOURCES_MAY_ALIAS && (profile->stage != ABI_COMPUTE || profile->model < 50))
        JOB_ERROR(job, DECANT_INVALID_CALL, X_MAY_ALIAS_PROFILE,
                "only compute shaders of model 5 take the flag for aliased resources");
    if (profile->model >= 51 && source->flags & DECANT_AVOID_FLOW_CONTROL
            && !(source->flags & DECANT_ALL_RESOURCES_BOUND))
        JOB_ERROR(job, DECANT_INVALID_CALL, X_AVOID_FLOW_CONTROL_IN_5_1,
                "in model 5.1, the flag to avoid flow control needs the flag that all resources are bound");
    if (profile->model >= 51 && source->flags & DECANT_ENABLE_BACKWARDS_COMPATIBILITY)
        JOB_ERROR(job, DECANT_FAILED, X_COMPATIBILITY_IN_5_1, "model 5.1 does not take the compatibility flag");
    return profile;
}

/* The code is checked even where the flags make no use of it. */
static struct abi_template read_secondary_code(struct job *job, const struct decant_source *source)
{
    struct abi_template secondary = {.flags = source->secondary_flags};
    struct dxbc_container container;

    if (!source->secondary_code.data)
        return secondary;
    container = bytecode_open(job, source->secondary_code);
    if (!dxbc_read_template(&job->arena, &container, &secondary))
        bytecode_damaged(job);
    return secondary;
}

static void assign_slots(struct hlsl_unit *unit, struct abi_shader *shader, struct abi_template *secondary)
{
    bool merges = secondary->flags & ABI_MERGE_UAVS;

    if (merges)
        abi_merge_template(shader, secondary, hlsl_has_static, unit);
    abi_assign_slots(shader);
    if (merges)
        abi_check_template(shader, secondary);
}

void hlsl_pipeline_run(
        struct job *job, const struct decant_source *source, const struct decant_target *target, struct buffer *output)
{
    const struct abi_profile *profile = checked_profile(job, source, target->format);
    struct abi_template secondary = read_secondary_code(job, source);
    bool is_shader = profile->kind == ABI_PROFILE_SHADER;
    uint8_t *live[ABI_PHASE_COUNT];
    struct abi_shader shader;
    struct gen_module module;
    struct hlsl_unit *unit;

    abi_init_shader(&shader, &job->diagnostics, is_shader ? profile : abi_find_profile("ps_5_1"),
            source->flags | (is_shader ? 0 : ABI_FLAG_UNBOUNDED_TABLES));
    gen_init_module(&module, &shader);
    unit = hlsl_parse(job->preproc, &job->names, &module);
    if (!is_shader)
    {
        write_root_container(job, profile, output);
        return;
    }
    hlsl_lower(unit, source->entry_point);
    back_end_optimise(&module, live);
    abi_check_signatures(&shader);
    assign_slots(unit, &shader, &secondary);
    hlsl_set_default_values(unit);
    back_end_write(job, &module, live, target, output);
}
