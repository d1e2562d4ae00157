/* What each variable becomes. One that is never assigned after its declaration needs no memory: it is a constant, the
 * value of its initialiser, or another name for a path. */

#include "hlsl/lower/lowerer.h"

static uint32_t add_uniform_variable(struct lowerer *l, const struct variable *variable)
{
    uint32_t index =
            gen_add_variable(l->unit->module, GEN_UNIFORM, variable->type, variable->uniform->name, variable->span);

    l->unit->module->variables.items[index].uniform = variable->uniform;
    return index;
}

void add_global(struct lowerer *l, struct variable *variable)
{
    struct gen_module *module = l->unit->module;

    if (variable->kind == VARIABLE_UNIFORM && !variable->is_written)
    {
        variable->index = add_uniform_variable(l, variable);
        return;
    }
    if (variable->modifiers & MODIFIER_GROUPSHARED && variable->kind != VARIABLE_SHARED)
        hlsl_warning(l->unit, variable->span, X_GROUPSHARED_IGNORED, "%s has no shared memory, so '%s' is only static",
                module->shader->profile->name, variable->name->text);
    variable->index = gen_add_variable(module, variable->kind == VARIABLE_SHARED ? GEN_SHARED : GEN_STATIC,
            variable->kind == VARIABLE_UNIFORM ? passed_type(variable->type) : variable->type, variable->name->text,
            variable->span);
    if (variable->kind == VARIABLE_SHARED)
        return;
    variable->initialiser_index = gen_add_function(module, variable->name->text) + 1;
    VECTOR_PUSH(module->arena, l->tasks, {NULL, variable, variable->initialiser_index - 1});
}

gen_value variable_path(struct lowerer *l, struct variable *variable)
{
    if (variable->is_path)
        return variable->value.rows[0];
    if (!variable->index)
        add_global(l, variable);
    return gen_variable(&l->builder, variable->index);
}

struct value read_variable(struct lowerer *l, struct variable *variable)
{
    const struct abi_type *type = variable->type;
    const gen_bits *constant = variable->initialiser && variable->initialiser->flags & EXPR_IS_CONSTANT
            ? constant_of(l->unit, variable)
            : NULL;
    struct value value = {{0}};
    gen_value path;

    if (constant && abi_is_aggregate(type))
    {
        if (!variable->index)
            variable->index = add_table(l, variable);
        return one_row(gen_variable(&l->builder, variable->index));
    }
    if (constant)
    {
        for (unsigned int row = 0; row < type->rows; ++row)
            value.rows[row] =
                    gen_constant(&l->builder, gen_type_of(type), constant + (size_t)row * type->columns, type->columns);
        return value;
    }
    if (l->is_evaluating)
        return load_value(l, new_temporary(l, type, variable), type);
    if (variable->value.rows[0] && !variable->is_path)
        return variable->value;
    path = variable_path(l, variable);
    return load_value(l, path, path_type(l, path));
}

bool is_stable(const struct expr *expr)
{
    const struct variable *root = root_variable(expr);

    if (root)
        return !root->is_written && root->kind != VARIABLE_SHARED && !(root->modifiers & MODIFIER_OUT);
    while (expr->kind == EXPR_FIELD || (expr->kind == EXPR_INDEX && expr->a->type->class == ABI_ARRAY))
        expr = expr->kind == EXPR_FIELD ? expr->part.base : expr->a;
    if (expr->kind == EXPR_INDEX)
        return abi_register_class(expr->a->type) == ABI_TEXTURE_REGISTER;
    /* These make a temporary of their own. */
    return expr->kind == EXPR_CALL || expr->kind == EXPR_CONSTRUCT;
}

void lower_declaration(struct lowerer *l, struct variable *variable)
{
    const struct expr *initialiser = variable->initialiser;

    variable->is_written |= variable->is_loop_variable;
    if (constant_of(l->unit, variable))
        return;
    if (initialiser && !variable->is_written && (!abi_is_aggregate(variable->type) || is_stable(initialiser)))
    {
        variable->value = lower_expr(l, initialiser);
        variable->is_path = abi_is_aggregate(variable->type);
        return;
    }
    variable->index = gen_at(&l->builder, new_temporary(l, variable->type, variable))->imm;
    if (initialiser)
        lower_into(l, variable_path(l, variable), variable->type, initialiser);
}

void lower_static_initialiser(struct lowerer *l, struct variable *variable)
{
    gen_value path = variable_path(l, variable);

    l->builder.span = variable->span;
    if (variable->kind == VARIABLE_UNIFORM)
        store_value(l, path, path_type(l, path),
                load_value(l, gen_variable(&l->builder, add_uniform_variable(l, variable)), variable->type));
    else if (variable->initialiser)
        lower_into(l, path, variable->type, variable->initialiser);
    else
        store_zeros(l, path, variable->type);
}
