/* Techniques, states, annotations and the values that only effects use. A shader gets nothing from them, but they must
 * be valid. */

#include "hlsl/parse/parser.h"

#define EFFECT_TYPE(text) \
    { \
        .class = ABI_OBJECT, .object = ABI_EFFECT_OBJECT, .flags = ABI_HAS_OBJECTS, .leaf_count = 1, \
        .component_count = 1, .name = (text) \
    }

const struct abi_type null_type = EFFECT_TYPE("NULL"), state_block_type = EFFECT_TYPE("a state block");
static const struct abi_type shader_type = EFFECT_TYPE("a compiled shader");

static struct expr *make_object_literal(struct hlsl_unit *unit, const struct abi_type *type, source_span span)
{
    if (unit->function && !unit->state_depth)
        hlsl_error(unit, span, X_OBJECT_LITERAL, "%s belongs outside functions", type->name);
    return new_expr(unit, EXPR_EFFECT_VALUE, type, span);
}

struct expr *make_null(struct hlsl_unit *unit, source_span span)
{
    return new_expr(unit, EXPR_EFFECT_VALUE, &null_type, span);
}

struct expr *make_state_constant(struct hlsl_unit *unit, source_span span)
{
    struct expr *expr = new_expr(unit, EXPR_EFFECT_VALUE, abi_scalar_type(ABI_INT), span);

    expr->flags = 0;
    return expr;
}

struct expr *make_state_block(struct hlsl_unit *unit, source_span span)
{
    return make_object_literal(unit, &state_block_type, span);
}

struct expr *make_assembled_shader(struct hlsl_unit *unit, source_span span)
{
    return make_object_literal(unit, &shader_type, span);
}

struct expr *make_compiled_shader(struct hlsl_unit *unit, const struct name *profile, struct word function,
        const struct expr *arguments, source_span span)
{
    if (!abi_find_profile(profile->text) || profile->text[1] != 's')
        hlsl_error(unit, span, X_UNKNOWN_TARGET, "'%s' is not a shader profile, such as ps_5_0", profile->text);
    check_uniform_arguments(unit, function, arguments, span);
    return make_object_literal(unit, &shader_type, span);
}

void check_compile_flag(struct hlsl_unit *unit, const struct name *name, source_span span)
{
    if (strncmp(name->text, "D3D10_SHADER_", strlen("D3D10_SHADER_")) != 0)
        hlsl_error(unit, span, X_SYNTAX, "'%s' is not a flag, such as D3D10_SHADER_IEEE_STRICTNESS", name->text);
}

static uint32_t count_exprs(const struct expr *expr)
{
    uint32_t count = 0;

    for (; expr; expr = expr->next)
        ++count;
    return count;
}

struct expr *make_stream_output_shader(struct hlsl_unit *unit, const struct expr *arguments, source_span span)
{
    uint32_t count = count_exprs(arguments);

    if (count != 2 && count != 6)
        hlsl_error(unit, span, X_SYNTAX, "ConstructGSWithSO takes 2 or 6 arguments, not %u", count);
    return make_object_literal(unit, &shader_type, span);
}

struct expr *make_bound_shader(struct hlsl_unit *unit, const struct expr *arguments, source_span span)
{
    if (count_exprs(arguments) < 2)
        hlsl_error(unit, span, X_SYNTAX, "BindInterfaces takes a shader and at least one instance");
    return make_object_literal(unit, &shader_type, span);
}

void begin_states(struct hlsl_unit *unit)
{
    ++unit->state_depth;
}

void end_states(struct hlsl_unit *unit)
{
    --unit->state_depth;
}

void check_state_index(struct hlsl_unit *unit, const struct expr *index)
{
    if (index->kind != EXPR_LITERAL || abi_is_float(index->type->scalar))
        hlsl_error(unit, index->span, X_SYNTAX, "the index of a state must be an integer");
}

void check_state_call(struct hlsl_unit *unit, const struct name *name, const struct expr *arguments, source_span span)
{
    static const struct
    {
        const char *name;
        uint8_t fewest, most;
    } functions[] = {{"OMSetRenderTargets", 2, 9}, {"SetBlendState", 3, 3}, {"SetComputeShader", 1, 1},
            {"SetDepthStencilState", 2, 2}, {"SetDomainShader", 1, 1}, {"SetGeometryShader", 1, 1},
            {"SetHullShader", 1, 1}, {"SetPixelShader", 1, 1}, {"SetRasterizerState", 1, 1}, {"SetVertexShader", 1, 1}};
    uint32_t count = count_exprs(arguments);

    for (size_t i = 0; i < COUNT_OF(functions); ++i)
    {
        if (strcmp(name->text, functions[i].name) != 0)
            continue;
        if (count < functions[i].fewest || count > functions[i].most)
            hlsl_error(unit, span, X_SYNTAX, "%s takes %s %u argument(s), not %u", name->text,
                    count < functions[i].fewest ? "at least" : "at most",
                    count < functions[i].fewest ? functions[i].fewest : functions[i].most, count);
        return;
    }
    hlsl_error(unit, span, X_SYNTAX, "'%s' is not a function that sets a state, such as SetPixelShader", name->text);
}

struct declaration *attach_state_blocks(struct hlsl_unit *unit, struct declaration *declaration, uint32_t count)
{
    struct variable *variable = declaration->variable;
    const struct abi_type *type;

    end_states(unit);
    if (!variable)
        hlsl_error(unit, declaration->declarator->span, X_BAD_INITIALIZER, "'%s' cannot have a state block",
                declaration->declarator->word.name->text);
    type = variable->type;
    if (type->class == ABI_ARRAY && !type->count && type->component_count)
        type = variable->type =
                checked_array_type(unit, type->element, max_u32(count / type->component_count, 1), variable->span);
    /* From model 5.1 on, an array of resources counts as one. */
    if (count != type->component_count
            && !(count == 1 && unit->shader->profile->model >= 51 && abi_without_arrays(type)->class == ABI_OBJECT))
        hlsl_error(unit, variable->span, X_CANNOT_CONVERT, "%s needs %u state block(s), but '%s' has %u",
                type_name(unit, type), type->component_count, variable->name->text, count);
    return initialise(unit, declaration, NULL, false);
}

void declare_technique(struct hlsl_unit *unit, struct name *name, bool has_version, source_span span)
{
    if (unit->scope->kind == SCOPE_GROUP && !has_version)
        hlsl_error(unit, span, X_SYNTAX, "a technique in a group must be a technique10 or a technique11");
    if (name)
        add_symbol(unit, SYMBOL_TECHNIQUE, name, span);
}

void begin_group(struct hlsl_unit *unit, struct name *name, source_span span)
{
    add_symbol(unit, SYMBOL_TECHNIQUE, name, span);
    open_scope(unit);
    unit->scope->kind = SCOPE_GROUP;
}

void begin_annotations(struct hlsl_unit *unit)
{
    open_scope(unit);
    unit->scope->kind = SCOPE_ANNOTATIONS;
}

struct declarator *annotate(struct hlsl_unit *unit, struct declarator *declarator, source_span span)
{
    if (declarator->is_annotated)
        hlsl_error(unit, span, X_SYNTAX, "all annotations belong in one pair of angle brackets");
    declarator->is_annotated = true;
    return declarator;
}

void check_annotation(struct hlsl_unit *unit, const struct variable *annotation)
{
    const char *name = annotation->name->text;

    if (annotation->modifiers & (MODIFIER_STATIC | MODIFIER_UNIFORM))
        hlsl_error(unit, annotation->span, annotation->modifiers & MODIFIER_STATIC ? X_BAD_STATIC : X_BAD_UNIFORM,
                "the annotation '%s' cannot be static or uniform", name);
    if (annotation->semantic)
        hlsl_error(unit, annotation->span, X_LOCAL_SEMANTIC, "the annotation '%s' cannot have a semantic", name);
    if (!annotation->initialiser)
        hlsl_error(unit, annotation->span, X_MISSING_INITIALIZER, "the annotation '%s' needs a value", name);
    if (!(annotation->initialiser->flags & EXPR_IS_CONSTANT))
        hlsl_error(unit, annotation->span, X_INITIALIZER_NOT_CONSTANT, "the annotation '%s' must be a constant", name);
}
