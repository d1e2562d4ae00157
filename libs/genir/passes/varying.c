/* Which values may differ between the threads that run together. On an end_loop, "varying" means that they may leave
 * that loop at different times. */

#include "genir/passes.h"

static bool is_source_of_variation(
        const struct gen_module *module, const struct gen_function *function, const struct gen_instr *instr)
{
    const struct gen_instr *path;

    if (instr->op != GEN_OP_LOAD)
        return gen_op_is(instr->op, GEN_EFFECT);
    path = gen_instr_of(function, instr->src[0]);
    if (!gen_op_is(path->op, GEN_PATH))
        return true;
    switch (module->variables.items[path->imm].storage)
    {
        case GEN_INPUT: return gen_find_element(module, function, instr->src[0])->system_value != ABI_SV_GROUP_ID;
        case GEN_ARRAY: return module->shader->profile->stage == ABI_PIXEL;
        default: return false;
    }
}

/* Whether some test between an instruction and an enclosing region varies. */
static bool is_under_varying_test(const struct gen_instr *instrs, gen_ref ref, gen_ref outer, const bool *varying)
{
    for (gen_ref region = instrs[ref].region; region > outer; region = instrs[region].region)
    {
        if (varying[region])
            return true;
    }
    return false;
}

static bool varies(const struct gen_module *module, const struct gen_function *function, gen_ref ref, bool *varying)
{
    const struct gen_instr *instrs = function->instrs.items, *instr = &instrs[ref];
    const gen_value *srcs = gen_srcs(instr);

    switch (instr->op)
    {
        case GEN_OP_ELSE:
        case GEN_OP_END_IF:
        case GEN_OP_CASE: return varying[instr->control.partner];
        case GEN_OP_END_SWITCH: return varying[ref] || varying[instr->control.partner];
        case GEN_OP_END_LOOP: return varying[ref];
        case GEN_OP_BREAK:
            if (instrs[instr->control.partner].imm
                    && is_under_varying_test(instrs, ref, instr->control.partner, varying))
                varying[instrs[instr->control.partner].control.partner] = true;
            return false;
        case GEN_OP_PHI:
            if (instrs[instr->imm].op != GEN_OP_LOOP && varying[instr->imm])
                return true;
            break;
        default: break;
    }
    for (uint32_t i = 0; i < gen_src_count(instr); ++i)
    {
        if (varying[gen_def(srcs[i])])
            return true;
    }
    return is_source_of_variation(module, function, instr);
}

void gen_find_varying(
        const struct gen_module *module, const struct gen_function *function, gen_ref first, bool *varying)
{
    const struct gen_instr *instrs = function->instrs.items;

    memset(varying + first, 0, function->instrs.count - first);
    /* Each round carries variation once around the loops. Real shaders need two. */
    for (unsigned int round = 0; round < 8; ++round)
    {
        bool again = false;

        for (gen_ref ref = max_u32(first, 1); ref < function->instrs.count; ++ref)
        {
            varying[ref] = varies(module, function, ref, varying);
            if (instrs[ref].op != GEN_OP_END_LOOP)
                continue;
            for (gen_ref phi = instrs[instrs[ref].control.partner].control.next_phi; phi;
                    phi = instrs[phi].control.next_phi)
                again |= !varying[phi] && varying[gen_def(instrs[phi].src[1])];
        }
        if (!again)
            break;
    }
}
