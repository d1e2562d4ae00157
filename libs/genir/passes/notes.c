/* The messages that wait until the entry point has been specialised. */

#include "genir/passes.h"

/* FXC knows more about ranges than genir does, so only what comes straight from unbounded data qualifies. */
static bool is_unbounded(
        const struct gen_module *module, const struct gen_function *function, gen_value scalar, unsigned int depth)
{
    const struct gen_instr *instr = gen_instr_of(function, scalar), *path;
    const struct gen_variable *variable;
    gen_value a, b;

    if (depth && (instr->op == GEN_OP_FADD || instr->op == GEN_OP_FMUL || instr->op == GEN_OP_FDOT))
    {
        a = gen_scalar(function, instr->src[0], gen_lane(scalar, 0));
        b = gen_scalar(function, instr->src[1], gen_lane(scalar, 0));
        /* A product of two such values may be a square. */
        if (instr->op == GEN_OP_FADD)
            return is_unbounded(module, function, a, depth - 1) || is_unbounded(module, function, b, depth - 1);
        return is_unbounded(module, function, a, depth - 1) != is_unbounded(module, function, b, depth - 1)
                && (gen_instr_of(function, a)->op == GEN_OP_CONST || gen_instr_of(function, b)->op == GEN_OP_CONST);
    }
    if (instr->op != GEN_OP_LOAD && instr->op != GEN_OP_FETCH
            && (instr->op < GEN_OP_SAMPLE || instr->op > GEN_OP_SAMPLE_GRAD))
        return false;
    path = gen_instr_of(function, gen_srcs(instr)[0]);
    variable = &module->variables.items[gen_op_is(path->op, GEN_PATH) ? path->imm : 0];
    if (variable->storage == GEN_INPUT)
        return gen_find_element(module, function, instr->src[0])->system_value == ABI_SV_NONE;
    return variable->storage == GEN_UNIFORM && !(abi_without_arrays(variable->type)->flags & ABI_UNORM);
}

/* FXC multiplies out small whole powers, and takes roots as they are. */
static bool is_risky_power(const struct gen_module *module, const struct gen_function *function, gen_value operands)
{
    gen_bits bits;
    double power = gen_lane_bits(function, operands, 1, &bits) ? gen_to_real(GEN_FLOAT, bits) : 1.5;

    return power > 0 && power < INT32_MAX && power != (int32_t)power && power != 0.5
            && is_unbounded(module, function, gen_scalar(function, operands, 0), 4);
}

bool gen_note_counts(
        const struct gen_module *module, const struct gen_function *function, uint32_t note, gen_value operand)
{
    enum gen_note_condition condition = module->notes.items[note - 1].condition;
    bool counts = condition == GEN_ALWAYS;

    if (condition == GEN_IF_RISKY_POWER)
        return is_risky_power(module, function, operand);
    for (unsigned int i = 0; !counts && i < gen_lanes(operand); ++i)
    {
        const struct gen_instr *def = gen_instr_of(function, gen_scalar(function, operand, i));
        gen_bits bits;

        switch (condition)
        {
            case GEN_IF_ZERO: counts = gen_lane_bits(function, operand, i, &bits) && !bits; break;
            case GEN_IF_NOT_ZERO: counts = gen_lane_bits(function, operand, i, &bits) && bits; break;
            case GEN_IF_NOT_CONSTANT: counts = def->op != GEN_OP_CONST; break;
            default: counts = def->op == GEN_OP_UNDEF && def->imm;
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
