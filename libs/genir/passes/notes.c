/* The messages that wait until the entry point has been specialised. */

#include "genir/passes.h"

/* FXC knows more about ranges than genir does, so only values that nothing bounds qualify. */
static bool may_be_negative(
        const struct gen_module *module, const struct gen_function *function, const struct gen_instr *instr)
{
    const struct gen_instr *path;

    if (instr->op != GEN_OP_LOAD && (instr->op < GEN_OP_SAMPLE || instr->op > GEN_OP_SAMPLE_GRAD))
        return false;
    path = gen_instr_of(function, gen_srcs(instr)[0]);
    if (!gen_op_is(path->op, GEN_PATH) || module->variables.items[path->imm].storage != GEN_UNIFORM)
        return false;
    return !(abi_without_arrays(module->variables.items[path->imm].type)->flags & ABI_UNORM);
}

bool gen_note_counts(
        const struct gen_module *module, const struct gen_function *function, uint32_t note, gen_value operand)
{
    enum gen_note_condition condition = module->notes.items[note - 1].condition;
    bool counts = condition == GEN_ALWAYS;

    for (unsigned int i = 0; !counts && i < gen_lanes(operand); ++i)
    {
        const struct gen_instr *def = gen_instr_of(function, gen_scalar(function, operand, i));
        gen_bits bits;

        switch (condition)
        {
            case GEN_IF_ZERO: counts = gen_lane_bits(function, operand, i, &bits) && !bits; break;
            case GEN_IF_NOT_ZERO: counts = gen_lane_bits(function, operand, i, &bits) && bits; break;
            case GEN_IF_NOT_CONSTANT: counts = def->op != GEN_OP_CONST; break;
            case GEN_IF_UNDEFINED: counts = def->op == GEN_OP_UNDEF && def->imm; break;
            default: counts = may_be_negative(module, function, def);
        }
    }
    return counts;
}

void gen_report_notes(const struct gen_module *module, const struct gen_function *function)
{
    for (gen_ref ref = 1; module->notes.count && ref < function->instrs.count; ++ref)
    {
        const struct gen_instr *instr = &function->instrs.items[ref];
        const struct gen_note *note;

        if (instr->op != GEN_OP_NOP || !instr->imm)
            continue;
        note = &module->notes.items[instr->imm - 1];
        if (!note->is_warning)
            diag_error(module->shader->diagnostics, instr->span, note->code, "%s", note->text);
        diag_warning(module->shader->diagnostics, instr->span, note->code, "%s", note->text);
    }
}
