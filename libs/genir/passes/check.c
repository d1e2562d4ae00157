/* The errors that FXC gives only for code that survives inlining, unrolling and folding. */

#include "abi/codes.h"
#include "genir/passes.h"

struct checker
{
    const struct gen_module *module;
    const struct gen_function *function;
    struct diagnostics *diagnostics;
    bool *varying;
};

static void check_defined(
        const struct checker *checker, const struct gen_instr *user, gen_value value, unsigned int mask)
{
    if (gen_instr_of(checker->function, value)->op > GEN_OP_VEC)
        return;
    for (unsigned int i = 0; i < gen_lanes(value); ++i)
    {
        const struct gen_instr *def = gen_instr_of(checker->function, gen_scalar(checker->function, value, i));

        if (mask >> i & 1 && def->op == GEN_OP_UNDEF && def->imm)
            diag_error(checker->diagnostics, user->span, X_UNINITIALIZED,
                    "'%s' is read before all of it has been given a value",
                    checker->module->variables.items[def->imm].name);
    }
}

static void check_object(const struct checker *checker, const struct gen_instr *user, gen_value object)
{
    const struct gen_instr *path = gen_instr_of(checker->function, object);

    if (!object)
        return;
    if (path->op == GEN_OP_LOAD
            || (gen_op_is(path->op, GEN_PATH) && path->flags & GEN_DYNAMIC
                    && checker->module->shader->profile->model < 51))
        diag_error(checker->diagnostics, user->span, X_DYNAMIC_RESOURCE_INDEX,
                "an index into an array of objects must be known when %s is compiled",
                checker->module->shader->profile->name);
    if (!gen_op_is(path->op, GEN_PATH))
        diag_error(checker->diagnostics, user->span, X_RESOURCE_NOT_KNOWN,
                "which object this uses must be known when the shader is compiled");
}

static void check_interface(const struct checker *checker, const struct gen_instr *user)
{
    if (!gen_op_is(gen_instr_of(checker->function, user->src[0])->op, GEN_PATH))
        diag_error(checker->diagnostics, user->span, X_RESOURCE_NOT_KNOWN,
                "which interface or object this call goes through must be known when the shader is compiled");
    if (checker->module->shader->profile->model != 50)
        diag_error(checker->diagnostics, user->span, X_NO_DYNAMIC_LINKAGE,
                "only model 5.0 binds interfaces at run time; in %s this call needs an object of a known class",
                checker->module->shader->profile->name);
}

static void check_index(const struct checker *checker, const struct gen_instr *step)
{
    const struct gen_instr *parent = gen_instr_of(checker->function, step->path.parent);
    const struct abi_type *array = parent->path.type;
    uint32_t index;

    /* As in FXC, what lies past a range of descriptors is the application's business. */
    if (checker->module->shader->profile->model >= 51 && parent->op == GEN_OP_VARIABLE
            && checker->module->variables.items[step->imm].storage == GEN_UNIFORM
            && (step->path.type->class == ABI_OBJECT || step->path.type->object >= ABI_CONSTANT_BUFFER))
        return;
    if (array->class == ABI_ARRAY && array->count && gen_is_splat(checker->function, step->path.index, &index)
            && index >= array->count)
        diag_error(checker->diagnostics, step->span, X_INDEX_OUT_OF_BOUNDS, "index %d is outside an array of %u",
                (int32_t)index, array->count);
}

static void check_barrier(struct checker *checker, const struct gen_instr *barrier)
{
    const struct gen_instr *instrs = checker->function->instrs.items;

    if (!(barrier->imm & GEN_BARRIER_THREADS) || !barrier->region)
        return;
    if (!checker->varying)
    {
        checker->varying = ARENA_ARRAY(checker->module->arena, bool, checker->function->instrs.count);
        gen_find_varying(checker->module, checker->function, 0, checker->varying);
    }
    for (gen_ref region = barrier->region; region; region = instrs[region].region)
    {
        if (checker->varying[instrs[region].op == GEN_OP_LOOP ? instrs[region].imm : region])
            diag_error(checker->diagnostics, barrier->span, X_VARYING_BARRIER,
                    "all threads of a group must reach this barrier, but the flow around it depends on the thread");
    }
}

static void check_output(
        const struct checker *checker, const struct gen_instr *store, const struct gen_variable *output)
{
    enum abi_stage stage = checker->module->shader->profile->stage;
    const struct abi_element *element;

    if (gen_defined_lanes(checker->function, store) == store->imm || stage == ABI_HULL)
        return;
    if (stage == ABI_GEOMETRY)
    {
        check_defined(checker, store, store->src[1], 0xf);
        return;
    }
    diag_warning(checker->diagnostics, output->span, X_OUTPUT_INCOMPLETE,
            "part of the output '%s' is never given a value", output->name);
    element = gen_find_element(checker->module, checker->function, store->src[0]);
    if (element->system_value != ABI_SV_NONE && element->system_value != ABI_SV_TARGET)
        diag_error(checker->diagnostics, output->span, X_UNWRITTEN_SYSTEM_VALUE,
                "all of %s in the output '%s' needs a value", element->semantic, output->name);
}

static void check_store(const struct checker *checker, const struct gen_instr *store)
{
    const struct gen_instr *path = gen_instr_of(checker->function, store->src[0]),
                           *region = &checker->function->instrs.items[store->region];
    const struct gen_variable *variable =
            &checker->module->variables.items[gen_op_is(path->op, GEN_PATH) ? path->imm : 0];

    if (variable->storage == GEN_OUTPUT)
        check_output(checker, store, variable);
    else if (region->op == GEN_OP_IF && region->flags & GEN_DISSOLVE
            && (variable->storage == GEN_UNIFORM || variable->storage == GEN_SHARED))
        diag_error(checker->diagnostics, region->span, X_CANNOT_FLATTEN,
                "[flatten] cannot apply here, since the if writes to '%s'", variable->name);
}

static void check_instr(struct checker *checker, const struct gen_instr *instr, unsigned int live)
{
    /* FXC lets an undefined value be copied and converted. */
    bool copies = instr->op == GEN_OP_VEC || instr->op == GEN_OP_PHI || instr->op == GEN_OP_STORE
            || (instr->op >= GEN_OP_I2F && instr->op <= GEN_OP_AS_FLOAT);

    for (uint32_t i = 0, count = copies ? 0 : instr->op == GEN_OP_SELECT ? 1 : gen_src_count(instr); i < count; ++i)
        check_defined(checker, instr, gen_srcs(instr)[i], gen_op_is(instr->op, GEN_PER_LANE) ? live : 0xf);

    if (gen_op_is(instr->op, GEN_TEXTURE))
    {
        check_object(checker, instr, instr->many.src[GEN_TEX_RESOURCE]);
        check_object(checker, instr, instr->many.src[GEN_TEX_SAMPLER]);
    }
    switch (instr->op)
    {
        case GEN_OP_ITEM:
        case GEN_OP_COUNTER:
        case GEN_OP_EMIT:
        case GEN_OP_CUT: check_object(checker, instr, instr->src[0]); break;
        case GEN_OP_STORE: check_store(checker, instr); break;
        case GEN_OP_ELEMENT: check_index(checker, instr); break;
        case GEN_OP_CLASS_OF: check_interface(checker, instr); break;
        case GEN_OP_BARRIER: check_barrier(checker, instr); break;
        case GEN_OP_LOOP:
            if (instr->flags & GEN_DISSOLVE)
                diag_error(checker->diagnostics, instr->span, X_CANNOT_UNROLL,
                        "this loop cannot be unrolled: it does not end within 1023 iterations; give [unroll(n)] a "
                        "limit");
            break;
        default: break;
    }
}

void gen_check_live_code(const struct gen_module *module, const struct gen_function *function, const uint8_t *live)
{
    struct checker checker = {module, function, module->shader->diagnostics, NULL};

    for (gen_ref ref = 1; !module->is_lifted && ref < function->instrs.count; ++ref)
    {
        if (live[ref])
            check_instr(&checker, &function->instrs.items[ref], live[ref]);
    }
}
