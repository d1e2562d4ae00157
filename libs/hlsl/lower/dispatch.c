/* A call through an interface is a switch on the class of what it refers to, with a plain call in each case. Where that
 * class is known, specialising leaves only its case. */

#include "abi/linkage.h"
#include "hlsl/lower/lowerer.h"

static gen_value class_number(struct lowerer *l, const struct abi_type *class)
{
    return gen_int(&l->builder, ((const struct record *)class->owner)->class_number);
}

gen_value refer_to_object(struct lowerer *l, gen_value path, const struct abi_type *class)
{
    return gen_build(&l->builder, GEN_OP_REFERENCE, GEN_POINTER, 1, 0, (gen_value[]){path, class_number(l, class)}, 2);
}

static bool overrides(const struct function *method, const struct function *declared)
{
    const struct variable *a = method->parameters, *b = declared->parameters;

    if (!method->owner || method->parameter_count != declared->parameter_count
            || !abi_types_match(method->return_type, declared->return_type, false))
        return false;
    while ((a = a->next) && (b = b->next))
    {
        if (!abi_types_match(a->type, b->type, false) || (a->modifiers ^ b->modifiers) & (MODIFIER_IN | MODIFIER_OUT))
            return false;
    }
    return true;
}

static struct function *find_override(struct lowerer *l, const struct abi_type *class, const struct expr *call)
{
    const struct function *declared = call->call.function;

    for (const struct record *record = class->owner; record; record = record->base)
    {
        const struct symbol *symbol = find_member(&record->scope, declared->name);

        for (struct function *method = symbol && symbol->kind == SYMBOL_FUNCTION ? symbol->function : NULL; method;
                method = method->next_overload)
        {
            if (overrides(method, declared))
                return method;
        }
    }
    hlsl_error(l->unit, call->span, X_MISSING_OVERRIDE, "'%s' has no method that matches '%s::%s'",
            type_name(l->unit, class), declared->owner->type.name, declared->name->text);
}

static gen_value instance_path(struct lowerer *l, gen_value reference, const struct abi_type *class)
{
    struct record *record = class->owner;

    if (!record->instances)
        record->instances = gen_add_variable(
                l->unit->module, GEN_INSTANCES, abi_array_type(l->unit->arena, class, 0), class->name, l->builder.span);
    return gen_step(&l->builder, GEN_OP_ELEMENT, gen_variable(&l->builder, record->instances),
            gen_build(&l->builder, GEN_OP_INSTANCE, GEN_INT, 4, 0, &reference, 1), class, 0);
}

static void call_override(struct lowerer *l, const struct abi_type *class, const struct expr *call,
        const gen_value *operands, uint32_t count)
{
    struct function *method = find_override(l, class, call);

    if (method->body && method->parameters->is_written)
        hlsl_error(l->unit, call->span, X_INSTANCE_CHANGED,
                "'%s::%s' changes its object, so it cannot be called through an interface", type_name(l->unit, class),
                method->name->text);
    gen_build(&l->builder, GEN_OP_CALL, GEN_VOID, 0, request_function(l, method, call->span), operands, count);
}

void lower_dispatch(struct lowerer *l, const struct expr *call, gen_value *operands, uint32_t count)
{
    const struct function *declared = call->call.function;
    struct abi_types classes = abi_find_classes(l->unit->shader, call->call.arguments[0]->type);
    gen_value *object = &operands[declared->return_type->class != ABI_VOID], reference = *object;

    if (!classes.count)
        hlsl_error(l->unit, call->span, X_NO_CLASSES, "no class implements '%s::%s'", declared->owner->type.name,
                declared->name->text);
    /* With nothing to choose and nothing to read, the interface stays unused. */
    if (classes.count == 1 && !classes.items[0]->leaf_count)
    {
        *object = new_temporary(l, classes.items[0], NULL);
        call_override(l, classes.items[0], call, operands, count);
        return;
    }

    gen_open(&l->builder, GEN_OP_SWITCH, gen_build(&l->builder, GEN_OP_CLASS_OF, GEN_INT, 1, 0, &reference, 1), 0);
    for (uint32_t i = 0; i < classes.count; ++i)
    {
        gen_case(&l->builder, i + 1 < classes.count ? class_number(l, classes.items[i]) : GEN_NONE);
        *object = instance_path(l, reference, classes.items[i]);
        call_override(l, classes.items[i], call, operands, count);
        gen_jump(&l->builder, GEN_OP_BREAK);
    }
    gen_close(&l->builder);
}
