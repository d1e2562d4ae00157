/* Checks the invariants of docs/genir.md. Test builds run it after every pass. */

#include "genir/passes.h"

struct validator
{
    const struct gen_function *function;
    const struct gen_instr *instrs;
    gen_ref region;
    bool *is_open;
};

static bool has_type(enum gen_type found, enum gen_type expected)
{
    if (expected == GEN_REAL)
        return found == GEN_FLOAT || found == GEN_DOUBLE;
    if (expected == GEN_BITS)
        return found == GEN_BOOL || found == GEN_INT;
    return expected == GEN_ANY || found == expected;
}

static const char *check_use(const struct validator *validator, gen_ref user, gen_value value)
{
    const struct gen_instr *def;

    if (gen_def(value) >= validator->function->instrs.count || !gen_def(value))
        return "an operand refers to no instruction";
    def = &validator->instrs[gen_def(value)];
    if (gen_read_mask(value, 0xf) & ~gen_all_lanes(def->lanes))
        return "an operand reads a lane that its instruction lacks";
    if (def->op > GEN_OP_UNDEF && (gen_def(value) >= user || !validator->is_open[def->region]))
        return "an operand is out of scope";
    return NULL;
}

static const char *check_edge(
        const struct validator *validator, gen_ref at, gen_ref owner, uint32_t edge, uint32_t edge_count)
{
    for (gen_ref ref = validator->instrs[owner].control.next_phi; ref; ref = validator->instrs[ref].control.next_phi)
    {
        const struct gen_instr *phi = &validator->instrs[ref];
        const char *problem;

        if (phi->op != GEN_OP_PHI || phi->imm != owner || gen_src_count(phi) != edge_count)
            return "a phi does not match its edges";
        if ((problem = check_use(validator, at, gen_srcs(phi)[edge])))
            return problem;
        if (gen_lanes(gen_srcs(phi)[edge]) != phi->lanes
                || validator->instrs[gen_def(gen_srcs(phi)[edge])].type != phi->type)
            return "an operand of a phi has another type";
    }
    return NULL;
}

static const char *check_control(struct validator *validator, gen_ref ref)
{
    const struct gen_instr *instr = &validator->instrs[ref], *partner = &validator->instrs[instr->control.partner];
    const char *problem = NULL;
    bool opens = false, closes = false;

    switch (instr->op)
    {
        case GEN_OP_LOOP: problem = check_edge(validator, ref, ref, 0, 2); /* fall through */
        case GEN_OP_IF:
        case GEN_OP_SWITCH:
        case GEN_OP_BLOCK: opens = true; break;
        case GEN_OP_ELSE: problem = check_edge(validator, ref, instr->imm, 0, 2); /* fall through */
        case GEN_OP_CASE: opens = closes = true; break;
        case GEN_OP_END_IF: problem = check_edge(validator, ref, ref, 1, 2), closes = true; break;
        case GEN_OP_END_LOOP: problem = check_edge(validator, ref, instr->control.partner, 1, 2), closes = true; break;
        case GEN_OP_END_SWITCH:
        case GEN_OP_END_BLOCK: closes = true; break;
        case GEN_OP_BREAK:
            if (!instr->control.partner)
                return "a break has no loop or switch";
            problem = check_edge(validator, ref, partner->control.partner, instr->imm, partner->control.break_count);
            break;
        default: break;
    }
    if (closes)
    {
        if (validator->instrs[validator->region].imm != ref)
            return "a region is closed by the wrong instruction";
        validator->is_open[validator->region] = false;
        validator->region = validator->instrs[validator->region].region;
    }
    if (opens)
        validator->is_open[validator->region = ref] = true;
    return problem;
}

static const char *check_operands(const struct validator *validator, gen_ref ref)
{
    const struct gen_instr *instr = &validator->instrs[ref];
    const struct gen_op_info *info = &gen_ops[instr->op];
    const char *problem;

    if (info->src_count != GEN_VARIADIC && gen_src_count(instr) != info->src_count)
        return "wrong number of operands";
    for (uint32_t i = 0; instr->op != GEN_OP_PHI && i < gen_src_count(instr); ++i)
    {
        gen_value src = gen_srcs(instr)[i];
        const struct gen_instr *def = gen_instr_of(validator->function, src);
        bool is_condition = instr->op == GEN_OP_SELECT && !i;

        if (!src && info->src_type == GEN_ANY && !(info->properties & GEN_PER_LANE))
            continue;
        if ((problem = check_use(validator, ref, src)))
            return problem;
        if (!has_type(def->type, is_condition ? GEN_BOOL : info->src_type)
                || ((info->properties & GEN_PER_LANE || instr->op == GEN_OP_VEC) && !is_condition
                        && def->type != gen_instr_of(validator->function, instr->src[instr->inline_count - 1])->type))
            return "an operand has the wrong type";
        if (info->properties & GEN_PER_LANE && gen_lanes(src) != instr->lanes)
            return "an operand has the wrong number of lanes";
        if (instr->op == GEN_OP_VEC && (gen_lanes(src) != 1 || def->op == GEN_OP_VEC))
            return "a vector is not made of plain scalars";
    }
    if (instr->op == GEN_OP_STORE && gen_lanes(instr->src[1]) != gen_lane_count(instr->imm))
        return "a stored value does not match its mask";
    return has_type(instr->type, info->result_type) ? NULL : "the result has the wrong type";
}

const char *gen_validate(const struct gen_module *module, const struct gen_function *function, bool specialised)
{
    struct validator validator = {
            function, function->instrs.items, 0, ARENA_ZEROED(module->arena, bool, function->instrs.count)};

    validator.is_open[0] = true;
    for (gen_ref ref = 1; ref < function->instrs.count; ++ref)
    {
        const struct gen_instr *instr = &validator.instrs[ref];
        const char *problem = check_operands(&validator, ref);

        if (specialised ? gen_op_is(instr->op, GEN_UNSPECIALISED) : instr->op == GEN_OP_PHI)
            problem = "not allowed at this stage";
        if (!problem && gen_op_is(instr->op, GEN_CONTROL))
            problem = check_control(&validator, ref);
        else if (!problem && instr->op > GEN_OP_UNDEF && instr->region != validator.region)
            problem = "wrong region";
        if (problem)
            return arena_printf(
                    module->arena, "%s: instruction %u, %s: %s", function->name, ref, gen_op_name(instr->op), problem);
    }
    return validator.region ? arena_printf(module->arena, "%s: a region is not closed", function->name) : NULL;
}
