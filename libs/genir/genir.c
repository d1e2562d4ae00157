#include "genir/genir.h"

const struct gen_op_info gen_ops[GEN_OP_COUNT] = {
#define OP(name, mnemonic, count, src, result, properties) {properties, count, GEN_##src, GEN_##result},
        GEN_OPS(OP)
#undef OP
};

const char *gen_op_name(enum gen_op op)
{
    static const char *const names[] = {
#define OP(name, mnemonic, ...) mnemonic,
            GEN_OPS(OP)
#undef OP
    };

    return names[op];
}

void gen_init_module(struct gen_module *module, struct abi_shader *shader)
{
    *module = (struct gen_module){.arena = shader->arena, .shader = shader, .exact = shader->flags & ABI_FLAG_IEEE};
    VECTOR_RESERVE(module->arena, module->variables, 32);
    gen_add_variable(module, GEN_LOCAL, &abi_void_type, "", 0);
    module->keeps_terms = shader->flags & ABI_FLAG_SKIP_OPTIMIZATION;
}

uint32_t gen_add_variable(struct gen_module *module, enum gen_storage storage, const struct abi_type *type,
        const char *name, source_span span)
{
    *VECTOR_ADD(module->arena, module->variables) =
            (struct gen_variable){.name = name, .type = type, .span = span, .storage = storage};
    return module->variables.count - 1;
}

uint32_t gen_add_function(struct gen_module *module, const char *name)
{
    struct gen_function *function = ARENA_NEW(module->arena, struct gen_function);

    function->name = name;
    VECTOR_PUSH(module->arena, module->functions, function);
    return module->functions.count - 1;
}

enum gen_type gen_type_of(const struct abi_type *leaf)
{
    if (!abi_is_numeric(leaf))
        return GEN_POINTER;
    if (leaf->scalar == ABI_BOOL)
        return GEN_BOOL;
    if (leaf->scalar == ABI_DOUBLE)
        return GEN_DOUBLE;
    return abi_is_float(leaf->scalar) ? GEN_FLOAT : GEN_INT;
}

uint32_t gen_path_leaf(const struct gen_function *function, gen_value path)
{
    uint32_t leaf = 0, index;

    for (const struct gen_instr *step = gen_instr_of(function, path);;)
    {
        const struct gen_instr *parent;

        if (step->op != GEN_OP_FIELD && step->op != GEN_OP_ELEMENT)
            return leaf;
        parent = gen_instr_of(function, step->path.parent);
        if (step->op == GEN_OP_FIELD)
            leaf += parent->path.type->fields[step->path.index].first_leaf;
        else if (parent->path.type->class >= ABI_MATRIX && gen_is_splat(function, step->path.index, &index))
            leaf += index * step->path.type->leaf_count;
        step = parent;
    }
}

gen_value gen_path_object(const struct gen_function *function, gen_value path)
{
    for (const struct gen_instr *step; gen_op_is((step = gen_instr_of(function, path))->op, GEN_PATH);)
    {
        if (step->op == GEN_OP_ITEM)
            return step->path.parent;
        if (step->path.type->object >= ABI_CONSTANT_BUFFER)
            return path;
        path = step->path.parent;
    }
    return GEN_NONE;
}

unsigned int gen_defined_lanes(const struct gen_function *function, const struct gen_instr *store)
{
    unsigned int defined = 0;

    for (unsigned int mask = store->imm, i = 0; mask; mask &= mask - 1, ++i)
    {
        if (gen_instr_of(function, gen_scalar(function, store->src[1], i))->op != GEN_OP_UNDEF)
            defined |= mask & -mask;
    }
    return defined;
}
