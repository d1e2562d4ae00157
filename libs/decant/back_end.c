#include "decant/back_end.h"
#include "decant/shader_container.h"
#include "decant/spirv.h"
#include "genir-to-sm4/convert.h"
#include "genir/passes.h"
#include "genir/text.h"

static void validate(struct gen_module *module, const struct gen_function *function, bool specialised)
{
#ifdef DECANT_CHECKED
    const char *problem = gen_validate(module, function, specialised);

    if (problem)
        diag_error(module->shader->diagnostics, 0, 0, "internal error: %s", problem);
#endif
    (void)module, (void)function, (void)specialised;
}

static uint8_t *after_change(struct gen_module *module, const struct gen_function *function)
{
    validate(module, function, true);
    return gen_find_live_lanes(module, function);
}

/* Returns the live lanes. */
static uint8_t *optimise(struct gen_module *module, enum abi_phase phase)
{
    struct gen_function *function = module->entry_points[phase] = gen_specialise(module, module->entry_points[phase]);
    uint8_t *live = after_change(module, function);

    if (gen_flatten(module, function, live))
        live = after_change(module, function);
    gen_check_live_code(module, function, live);
    gen_record_usage(module, phase, live);
    return live;
}

void back_end_select(struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT], struct sm4_program *program)
{
    for (unsigned int phase = 0; phase < ABI_PHASE_COUNT && module->entry_points[phase]; ++phase)
    {
        if (sm4_legalise(module, module->entry_points[phase], live[phase]))
            live[phase] = after_change(module, module->entry_points[phase]);
    }
    sm4_from_genir(module, live, program);
}

static void convert_to_dxbc(struct job *job, struct gen_module *module, uint8_t **live, struct buffer *output)
{
    struct sm4_program program;

    back_end_select(module, live, &program);
    write_shader_container(job, module->shader, &program, output);
}

void back_end_optimise(struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT])
{
    for (uint32_t i = 0; i < module->functions.count; ++i)
        validate(module, module->functions.items[i], false);
    for (unsigned int phase = 0; phase < ABI_PHASE_COUNT; ++phase)
        live[phase] = module->entry_points[phase] ? optimise(module, phase) : NULL;
}

void back_end_write(struct job *job, struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT],
        const struct decant_target *target, struct buffer *output)
{
    if (target->format == DECANT_FORMAT_GENIR)
        gen_print_entry_points(module, live, output);
#ifdef DECANT_SPIRV
    else if (target->format == DECANT_FORMAT_SPIRV || target->format == DECANT_FORMAT_SPIRV_TEXT)
        spirv_write(job, module, live, target, output);
#endif
    else
        convert_to_dxbc(job, module, live, output);
}
