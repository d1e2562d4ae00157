/* Types as the source writes them: modifiers, templates, arrays and records. */

#include "hlsl/builtins.h"
#include "hlsl/parse/parser.h"

#define MAX_ARRAY_LENGTH 65536
#define ORDER_MODIFIERS (MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR)

uint32_t add_modifier(struct hlsl_unit *unit, uint32_t modifiers, uint32_t added, source_span span)
{
    if (modifiers & added & ~MODIFIER_INTERPOLATION || ((modifiers | added) & ORDER_MODIFIERS) == ORDER_MODIFIERS
            || (modifiers & MODIFIER_PRIMITIVE && added & MODIFIER_PRIMITIVE))
        hlsl_error(unit, span, X_CONFLICTING_MODIFIERS, "this modifier repeats or contradicts an earlier one");
    modifiers |= added;
    if (modifiers & ABI_NOINTERPOLATION && modifiers & (ABI_LINEAR | ABI_CENTROID | ABI_NOPERSPECTIVE))
        hlsl_error(
                unit, span, X_CONFLICTING_MODIFIERS, "nointerpolation contradicts linear, centroid and noperspective");
    return modifiers;
}

/* Reflection has no name for a vector or a matrix that is not spelled as one word. */
static const struct abi_type *without_name(struct hlsl_unit *unit, const struct abi_type *type)
{
    struct abi_type *copy = arena_copy(unit->arena, type, sizeof(*type));

    copy->name = "<anonymous>";
    return copy;
}

static const struct abi_type *with_order(struct hlsl_unit *unit, const struct abi_type *type, enum abi_order order)
{
    struct abi_type *copy;

    if (type->class == ABI_MATRIX && !type->name)
        return abi_matrix_type(type->scalar, type->rows, type->columns, order);
    if (type->class == ABI_ARRAY)
    {
        copy = abi_array_type(unit->arena, with_order(unit, type->element, order), type->count);
        copy->object = type->object;
    }
    else
    {
        copy = arena_copy(unit->arena, abi_matrix_type(type->scalar, type->rows, type->columns, order), sizeof(*copy));
    }
    copy->name = type->name;
    return copy;
}

static bool lacks_order(const struct abi_type *type)
{
    type = abi_without_arrays(type);
    return type->class == ABI_MATRIX && type->order == ABI_ORDER_DEFAULT;
}

const struct abi_type *with_default_order(struct hlsl_unit *unit, const struct abi_type *type)
{
    enum preproc_matrix_order pragma;

    if (!lacks_order(type))
        return type;
    pragma = preproc_matrix_order(unit->preproc);
    return with_order(unit, type,
            (pragma ? pragma == PREPROC_ORDER_ROW_MAJOR : unit->shader->flags & ABI_FLAG_ROW_MAJOR) ? ABI_ROW_MAJOR
                                                                                                    : ABI_COLUMN_MAJOR);
}

struct specifier named_type(struct hlsl_unit *unit, const struct symbol *symbol, source_span span)
{
    const struct abi_type *type = symbol->type;

    if (UNLIKELY(type->object == ABI_SAMPLER && type->dimension && unit->shader->flags & ABI_FLAG_STRICT))
        hlsl_error(unit, span, X_STRICT_MODE, "'%s' belongs to Direct3D 9, and strict mode is on", type->name);
    return (struct specifier){type, symbol->modifiers};
}

struct specifier struct_type(struct hlsl_unit *unit, struct word word, source_span span)
{
    const struct record *record = word.symbol->type->owner;

    if (!record || word.symbol->type != &record->type)
        hlsl_error(unit, span, X_REDEFINITION, "'%s' is a type, but not the name of a struct", word.name->text);
    return named_type(unit, word.symbol, span);
}

struct specifier modified_type(struct hlsl_unit *unit, struct specifier specifier, uint32_t modifiers, source_span span)
{
    if (modifiers & ORDER_MODIFIERS)
    {
        if (specifier.type->class != ABI_MATRIX)
            hlsl_error(unit, span, X_ORDER_WITHOUT_MATRIX,
                    "%s is not a matrix, so it cannot be row_major or column_major", type_name(unit, specifier.type));
        if (specifier.type->order && (specifier.type->order == ABI_ROW_MAJOR) != !!(modifiers & MODIFIER_ROW_MAJOR))
            hlsl_error(unit, span, X_CONFLICTING_MODIFIERS, "%s already has the other order",
                    type_name(unit, specifier.type));
        specifier.type =
                with_order(unit, specifier.type, modifiers & MODIFIER_ROW_MAJOR ? ABI_ROW_MAJOR : ABI_COLUMN_MAJOR);
    }
    if (modifiers & (MODIFIER_UNORM | MODIFIER_SNORM) && !abi_is_float(abi_without_arrays(specifier.type)->scalar))
        hlsl_error(unit, span, X_BAD_NORM, "%s cannot be unorm or snorm", type_name(unit, specifier.type));
    if (modifiers & (MODIFIER_UNORM | MODIFIER_SNORM) && specifier.type->class == ABI_VECTOR)
        specifier.type = without_name(unit, specifier.type);
    specifier.modifiers |= modifiers;
    return specifier;
}

static uint32_t checked_size(
        struct hlsl_unit *unit, const struct expr *expr, uint32_t lowest, uint32_t highest, diag_code code)
{
    double size;

    if (!evaluate_number(unit, expr, &size))
        hlsl_error(unit, expr->span, X_SIZE_NOT_CONSTANT, "a size must be a constant scalar");
    if (!(size >= lowest && size <= highest))
        hlsl_error(unit, expr->span, code, "this size must be from %u to %u", lowest, highest);
    return (uint32_t)size;
}

static const struct abi_type *numeric_template(struct hlsl_unit *unit, enum abi_class class,
        const struct abi_type *element, const struct expr *sizes, source_span span)
{
    if (!element)
        return class == ABI_VECTOR ? abi_vector_type(ABI_FLOAT, 4)
                                   : abi_matrix_type(ABI_FLOAT, 4, 4, ABI_ORDER_DEFAULT);
    if (element->class != ABI_SCALAR)
        hlsl_error(unit, span, X_BAD_TEMPLATE_ARGUMENT, "the components must be scalars, not %s",
                type_name(unit, element));
    if (!sizes || !sizes->next != (class == ABI_VECTOR) || (sizes->next && sizes->next->next))
        syntax_error(unit, class == ABI_VECTOR ? "one size" : "two sizes");
    if (class == ABI_VECTOR)
        return without_name(unit, abi_vector_type(element->scalar, checked_size(unit, sizes, 1, 4, X_VECTOR_SIZE)));
    return without_name(unit,
            abi_matrix_type(element->scalar, checked_size(unit, sizes, 1, 4, X_MATRIX_SIZE),
                    checked_size(unit, sizes->next, 1, 4, X_MATRIX_SIZE), ABI_ORDER_DEFAULT));
}

static void check_element(
        struct hlsl_unit *unit, const struct keyword *keyword, const struct abi_type *element, source_span span)
{
    bool is_typed = keyword->value == ABI_TEXTURE || keyword->value == ABI_RW_TEXTURE;

    if (element->class == ABI_VOID || element->flags & ABI_HAS_OBJECTS
            || (is_typed && (element->packed_size > 16 || element->class == ABI_ARRAY))
            || (keyword->value >= ABI_CONSTANT_BUFFER && element->class != ABI_STRUCT)
            || (element->owner && !((struct record *)element->owner)->is_complete))
        hlsl_error(unit, span, X_CONSTRUCTOR_TYPE, "%s cannot hold %s", keyword->name, type_name(unit, element));
}

struct specifier template_type(struct hlsl_unit *unit, const struct keyword *keyword, const struct specifier *argument,
        struct expr *sizes, source_span span)
{
    const struct abi_type *element = argument ? argument->type : NULL;
    struct abi_type *type;

    if (keyword->value == ABI_NOT_OBJECT)
        return (struct specifier){numeric_template(unit, keyword->detail, element, sizes, span),
                argument ? argument->modifiers & (MODIFIER_UNORM | MODIFIER_SNORM) : 0};
    if (!element && (keyword->value != ABI_TEXTURE || keyword->detail == ABI_2DMS || keyword->detail == ABI_2DMS_ARRAY))
        syntax_error(unit, "'<'");
    element = element ? with_default_order(unit, element) : abi_vector_type(ABI_FLOAT, 4);
    check_element(unit, keyword, element, span);

    if (keyword->value >= ABI_CONSTANT_BUFFER)
    {
        type = arena_copy(unit->arena, element, sizeof(*type));
    }
    else if (keyword->value >= ABI_INPUT_PATCH)
    {
        if (!sizes)
            syntax_error(unit, "a count of control points");
        type = arena_copy(unit->arena,
                checked_array_type(unit, element, checked_size(unit, sizes, 1, MAX_ARRAY_LENGTH, X_ARRAY_SIZE), span),
                sizeof(*type));
    }
    else
    {
        type = abi_object_type(unit->arena, keyword->value, keyword->detail, element, keyword->name);
        if (sizes && !is_multisampled(type))
            syntax_error(unit, "one argument");
        type->count = sizes ? checked_size(unit, sizes, 0, 128, X_ARRAY_SIZE) : 0;
        if (argument)
            type->flags |= (argument->modifiers & MODIFIER_UNORM ? ABI_UNORM : 0)
                    | (argument->modifiers & MODIFIER_SNORM ? ABI_SNORM : 0);
    }
    type->object = (uint8_t)keyword->value;
    type->flags |= keyword->type_flags;
    return (struct specifier){type, 0};
}

struct array_size *add_array_size(struct hlsl_unit *unit, struct array_size *outer, struct expr *size, source_span span)
{
    struct array_size *added = ARENA_ARRAY(unit->arena, struct array_size, 1);

    *added = (struct array_size){size, span, outer};
    return added;
}

static void check_extent(struct hlsl_unit *unit, const struct abi_type *part, uint64_t components, source_span span)
{
    if (components > ABI_MAX_COMPONENTS || part->depth >= ABI_MAX_TYPE_DEPTH)
        hlsl_error(unit, span, X_ARRAY_SIZE, "a type may have at most %u components, nested at most %u deep",
                ABI_MAX_COMPONENTS, ABI_MAX_TYPE_DEPTH);
    if (part->class == ABI_VOID || (part->class == ABI_STRUCT && !((struct record *)part->owner)->is_complete))
        hlsl_error(unit, span, part->class == ABI_VOID ? X_VOID_VARIABLE : X_SELF_CONTAINING, "%s has no size here",
                type_name(unit, part));
    if (part->class == ABI_ARRAY && !part->count)
        hlsl_error(unit, span, X_IMPLICIT_SIZE_INNER, "only the first size of a variable may be left out");
}

const struct abi_type *checked_array_type(
        struct hlsl_unit *unit, const struct abi_type *element, uint32_t count, source_span span)
{
    check_extent(unit, element, (uint64_t)element->component_count * count, span);
    return abi_array_type(unit->arena, element, count);
}

const struct abi_type *array_type(
        struct hlsl_unit *unit, const struct abi_type *element, const struct array_size *sizes)
{
    for (; sizes; sizes = sizes->outer)
    {
        /* From model 5.1 on, [0] is another way to write an unbounded array of objects. */
        uint32_t lowest = !(element->class == ABI_OBJECT && unit->shader->profile->model >= 51);

        element = checked_array_type(unit, element,
                sizes->size ? checked_size(unit, sizes->size, lowest, MAX_ARRAY_LENGTH, X_ARRAY_SIZE) : 0, sizes->span);
    }
    return element;
}

void begin_record(struct hlsl_unit *unit, struct name *name, bool is_interface, source_span span)
{
    struct record *record = ARENA_NEW(unit->arena, struct record);

    record->type = (struct abi_type){.class = ABI_STRUCT, .owner = record};
    record->is_interface = is_interface;
    record->is_named = name != NULL;
    record->scope = (struct scope){
            .kind = SCOPE_RECORD, .parent = unit->scope, .prefix = unit->scope->prefix, .record = record};
    if (name)
    {
        record->type.name =
                *unit->scope->prefix ? arena_printf(unit->arena, "%s%s", unit->scope->prefix, name->text) : name->text;
        add_symbol(unit, SYMBOL_TYPE, name, span)->type = &record->type;
    }
    else if (unit->scope->record || *unit->scope->prefix)
    {
        record->type.name = unit->scope->record
                ? arena_printf(unit->arena, "%s::<unnamed>", abi_type_name(unit->arena, &unit->scope->record->type))
                : arena_printf(unit->arena, "%s<unnamed>", unit->scope->prefix);
    }
    enter_members(unit, &record->scope);
}

void add_base(struct hlsl_unit *unit, const struct symbol *symbol, source_span span)
{
    struct record *record = unit->scope->record, *base = symbol->type->owner;

    if (!base || !base->is_complete || (!base->is_interface && record->base))
        hlsl_error(unit, span, X_SYNTAX,
                "a struct may derive from one other struct and from interfaces, but not from %s",
                type_name(unit, symbol->type));
    if (base->is_interface)
    {
        VECTOR_PUSH(unit->arena, record->type.interfaces, &base->type);
        return;
    }

    /* The inherited symbols keep their scope, so that the struct may hide them. */
    record->base = base;
    for (uint32_t i = 0; i < base->fields.count; ++i)
        VECTOR_PUSH(unit->arena, record->fields, base->fields.items[i]);
    record->type.component_count = base->type.component_count;
    for (const struct symbol *member = base->scope.symbols; member; member = member->next)
    {
        const struct symbol *visible = member->name->symbol;
        struct symbol *copy;

        if (visible && find_member(&record->scope, member->name))
            continue;
        copy = add_symbol(unit, member->kind, member->name, span);
        *copy = (struct symbol){
                member->kind, member->modifiers, member->name, member->scope, copy->shadowed, copy->next, {0}};
        memcpy(&copy->variable, &member->variable, sizeof(struct variable *));
    }
}

static const struct abi_type *field_type(struct hlsl_unit *unit, const struct specifier *specifier)
{
    struct abi_type *copy;

    if (!(specifier->modifiers & MODIFIER_COHERENT) || specifier->type->class != ABI_OBJECT)
        return specifier->type;
    copy = arena_copy(unit->arena, specifier->type, sizeof(*copy));
    copy->flags |= ABI_COHERENT;
    return copy;
}

void add_field(struct hlsl_unit *unit, const struct specifier *specifier, const struct declarator *declarator)
{
    const struct abi_type *type =
            with_default_order(unit, array_type(unit, field_type(unit, specifier), declarator->sizes));
    struct record *record = unit->scope->record;

    if (specifier->modifiers
            & (MODIFIER_EXTERN | MODIFIER_UNIFORM | MODIFIER_SHARED | MODIFIER_GROUPSHARED | MODIFIER_IN
                    | MODIFIER_OUT))
        hlsl_error(unit, declarator->span, X_BAD_UNIFORM, "the field '%s' cannot have a storage class",
                declarator->word.name->text);
    if (specifier->modifiers & MODIFIER_PRIMITIVE)
        hlsl_error(unit, declarator->span, X_SYNTAX, "the field '%s' cannot name a primitive",
                declarator->word.name->text);
    if (specifier->modifiers & MODIFIER_CONST)
        hlsl_error(unit, declarator->span, X_CONST_MEMBER, "the field '%s' cannot be const unless it is static",
                declarator->word.name->text);
    check_extent(unit, type, (uint64_t)record->type.component_count + type->component_count, declarator->span);
    record->type.component_count += type->component_count;
    unit->module->exact |= (specifier->modifiers & MODIFIER_PRECISE) != 0;
    add_symbol(unit, SYMBOL_FIELD, declarator->word.name, declarator->span)->field = record->fields.count;
    VECTOR_PUSH(unit->arena, record->fields,
            {.name = declarator->word.name,
                    .type = type,
                    .semantic = declarator->semantic,
                    .span = declarator->span,
                    .modifiers = specifier->modifiers & MODIFIER_INTERPOLATION});
}

struct specifier end_record(struct hlsl_unit *unit)
{
    struct record *record = unit->scope->record;

    close_scope(unit);
    record->is_complete = true;
    for (uint32_t i = record->bodies.count; i--;)
        put_back_tokens(unit, record->bodies.items[i].tokens.items, record->bodies.items[i].tokens.count);
    if (record->is_interface)
    {
        record->type = *abi_object_type(unit->arena, ABI_INTERFACE, 0, NULL, record->type.name);
        record->type.owner = record;
    }
    else
    {
        abi_struct_type(&record->type, record->fields.items, record->fields.count);
        record->type.base = record->base ? &record->base->type : NULL;
        record->class_number = unit->shader->classes.count;
        if (record->base || record->type.interfaces.count)
            VECTOR_PUSH(unit->arena, unit->shader->classes, &record->type);
    }
    return (struct specifier){&record->type, 0};
}

void require_record_name(struct hlsl_unit *unit, const struct abi_type *type)
{
    if (!((const struct record *)type->owner)->is_named)
        syntax_error(unit, "a variable, since the struct has no name");
}
