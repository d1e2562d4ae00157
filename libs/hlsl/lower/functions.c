/* Functions and calls. A call passes the path that receives the result, then for each parameter its rows or, for an
 * output, a struct or an array, a path. The caller copies in and out, unless no one could tell. */

#include "hlsl/lower/lowerer.h"

bool is_passed_by_path(const struct variable *parameter)
{
    return abi_is_aggregate(parameter->type)
            || (parameter->modifiers & MODIFIER_OUT && !abi_is_stream(parameter->type));
}

uint32_t request_function(struct lowerer *l, struct function *function, source_span call)
{
    if (!function->body)
        hlsl_error(l->unit, call, X_MISSING_BODY, "'%s' is declared but never defined", function->name->text);
    if (!function->index)
    {
        function->index = gen_add_function(l->unit->module, function->name->text) + 1;
        VECTOR_PUSH(l->unit->arena, l->tasks, {function, NULL, function->index - 1});
        if (function->owner && function->parameters->is_written)
            function->parameters->modifiers |= MODIFIER_OUT;
    }
    return function->index - 1;
}

void begin_lowering(struct lowerer *l, uint32_t index, uint32_t size_hint)
{
    gen_builder_init(&l->builder, l->unit->module, l->unit->module->functions.items[index], size_hint);
}

static gen_value add_parameter_instr(struct lowerer *l, const struct abi_type *type, bool is_path)
{
    struct gen_instr instr = {.op = GEN_OP_PARAMETER, .type = is_path ? GEN_POINTER : gen_type_of(type)};

    instr.lanes = instr.type == GEN_POINTER ? 1 : type->columns;
    instr.path.type = type;
    return gen_make_value(gen_append(&l->builder, &instr), instr.lanes, GEN_IDENTITY);
}

static void lower_function(struct lowerer *l, const struct function *function)
{
    bool has_result = function->return_type->class != ABI_VOID;

    l->builder.span = l->builder.function->span = function->span;
    l->result = has_result ? add_parameter_instr(l, passed_type(function->return_type), true) : GEN_NONE;
    for (struct variable *parameter = function->parameters; parameter; parameter = parameter->next)
    {
        parameter->is_path = is_passed_by_path(parameter);
        for (unsigned int row = 0; row < (parameter->is_path ? 1 : row_count(parameter->type)); ++row)
            parameter->value.rows[row] = add_parameter_instr(l, passed_type(parameter->type), parameter->is_path);
    }
    for (struct variable *parameter = function->parameters; parameter; parameter = parameter->next)
    {
        gen_value copy;

        if (!parameter->is_written || parameter->modifiers & MODIFIER_OUT)
            continue;
        copy = new_temporary(l, passed_type(parameter->type), parameter);
        store_value(l, copy, passed_type(parameter->type), parameter->value);
        parameter->value = one_row(copy);
        parameter->is_path = true;
    }
    lower_statements(l, function->body);
    l->builder.span = function->span;
    if (has_result && may_complete(l->unit, function->body))
        refuse_if_reached(l, X_PATH_WITHOUT_RETURN,
                arena_printf(l->unit->arena, "'%s' can reach its end without returning a value", function->name->text));
}

void lower_tasks(struct lowerer *l)
{
    while (l->tasks.count)
    {
        struct task task = l->tasks.items[--l->tasks.count];

        begin_lowering(l, task.index, task.function ? task.function->size_hint : 7);
        if (task.function)
            lower_function(l, task.function);
        else
            lower_static_initialiser(l, task.variable);
    }
}

/* Whether the callee can reach the variable behind an argument only through its parameter. */
static bool is_private_to_argument(const struct expr *call, uint32_t position, bool only_reads)
{
    const struct variable *root = root_variable(call->call.arguments[position]),
                          *parameter = call->call.function->parameters;

    if (!root || (root->kind != VARIABLE_LOCAL && root->kind != VARIABLE_PARAMETER))
        return false;
    for (uint32_t i = 0; i < call->call.count; ++i, parameter = parameter->next)
    {
        const struct expr *other = call->call.arguments[i];

        if (i == position)
            continue;
        if ((i > position && other->flags & EXPR_HAS_EFFECT)
                || (root_variable(other) == root && is_passed_by_path(parameter)
                        && (!only_reads || parameter->modifiers & MODIFIER_OUT)))
            return false;
    }
    return true;
}

/* The callee knows the struct by its own type, of which the argument's may be an extension. */
static bool is_stored_as(const struct abi_type *found, const struct abi_type *wanted)
{
    return abi_types_match(found, wanted, true)
            || (found->class == ABI_STRUCT && conversion_cost(found, wanted) == RESHAPING_COST);
}

/* Sets "*copies_back" if the path is a temporary that holds a result. */
static gen_value pass_path(struct lowerer *l, const struct expr *call, uint32_t position,
        const struct variable *parameter, bool *copies_back)
{
    const struct abi_type *type = passed_type(parameter->type);
    const struct expr *argument = call->call.arguments[position];
    const struct variable *root = root_variable(argument);
    bool is_output = parameter->modifiers & MODIFIER_OUT, is_this = !position && call->call.function->owner;
    struct value value;
    gen_value path;

    /* A method may change a copy of an object that is not writable itself. */
    *copies_back =
            is_output && (!is_this || (root ? root->is_written : argument->kind == EXPR_INDEX && !is_stable(argument)));
    if (*copies_back && abi_is_aggregate(type) && argument->kind != EXPR_CAST && !(argument->flags & EXPR_HAS_EFFECT)
            && is_private_to_argument(call, position, false)
            && is_stored_as(path_type(l, path = lower_row(l, argument)), type))
    {
        *copies_back = false;
        return path;
    }
    if (!(parameter->modifiers & MODIFIER_IN))
        return new_temporary(l, type, parameter);

    value = lower_expr(l, argument);
    if (!is_output && is_stored_as(path_type(l, value.rows[0]), type)
            && (is_stable(argument) || is_private_to_argument(call, position, true)))
        return value.rows[0];
    store_value(l, path = new_temporary(l, type, parameter), type,
            is_this ? value : convert_value(l, value, argument->type, type));
    return path;
}

static void check_output(struct lowerer *l, const struct variable *parameter, gen_value path)
{
    source_span call = l->builder.span;

    if (parameter->type->class > ABI_VECTOR)
        return;
    l->builder.span = parameter->span;
    add_note(l,
            (struct gen_note){GEN_IF_UNDEFINED, false, X_OUTPUT_NEVER_WRITTEN,
                    "the function does not write all of this output parameter"},
            load_value(l, path, parameter->type).rows[0]);
    l->builder.span = call;
}

/* As in FXC, the argument is evaluated again, after the call. */
static void copy_back(struct lowerer *l, const struct expr *argument, gen_value path, bool is_this)
{
    const struct abi_type *type = path_type(l, path);
    struct place place;

    lower_place(l, argument, &place);
    if (is_this)
        place.type = type;
    store_place(l, &place, convert_value(l, load_value(l, path, type), type, place.type));
}

struct value lower_call(struct lowerer *l, const struct expr *call)
{
    struct function *function = call->call.function;
    const struct abi_type *result = passed_type(function->return_type);
    gen_value *operands = ARENA_ARRAY(l->unit->arena, gen_value, 5 * call->call.count + 1),
              *paths = operands + 4 * (size_t)call->call.count + 1;
    const struct variable *parameter = function->parameters;
    bool is_dispatched = function->owner && function->owner->is_interface;
    uint32_t count = 0, index = is_dispatched || !function->body ? 0 : request_function(l, function, call->span);

    if (result->class != ABI_VOID)
        operands[count++] = new_temporary(l, result, NULL);
    for (uint32_t i = 0; i < call->call.count; ++i, parameter = parameter->next)
    {
        bool copies_back = false;
        struct value value;

        paths[i] = GEN_NONE;
        if (is_passed_by_path(parameter))
        {
            operands[count++] = pass_path(l, call, i, parameter, &copies_back);
            paths[i] = copies_back ? operands[count - 1] : GEN_NONE;
            continue;
        }
        value = lower_expr(l, call->call.arguments[i]);
        for (unsigned int row = 0; row < row_count(parameter->type); ++row)
            operands[count++] = value.rows[row];
    }

    l->builder.span = call->span;
    if (is_dispatched)
        lower_dispatch(l, call, operands, count);
    else if (!function->body)
        refuse_if_reached(l, X_MISSING_BODY,
                arena_printf(l->unit->arena, "'%s' is declared but never defined", function->name->text));
    else
        gen_build(&l->builder, GEN_OP_CALL, GEN_VOID, 0, index, operands, count);
    parameter = function->parameters;
    for (uint32_t i = 0; i < call->call.count; ++i, parameter = parameter->next)
    {
        if (paths[i] && !(parameter->modifiers & MODIFIER_IN))
            check_output(l, parameter, paths[i]);
        if (paths[i])
            copy_back(l, call->call.arguments[i], paths[i], !i && function->owner);
    }
    return result->class == ABI_VOID ? one_row(GEN_NONE) : load_value(l, operands[0], result);
}
