#include "abi/linkage.h"
#include "abi/bindings.h"
#include "abi/codes.h"

#define MAX_INTERFACE_SLOTS 253

bool abi_implements(const struct abi_type *class, const struct abi_type *interface)
{
    for (; class; class = class->base)
    {
        for (uint32_t i = 0; i < class->interfaces.count; ++i)
        {
            if (class->interfaces.items[i]->owner == interface->owner)
                return true;
        }
    }
    return false;
}

struct abi_types abi_find_classes(const struct abi_shader *shader, const struct abi_type *interface)
{
    struct abi_types found = {0};

    for (uint32_t i = shader->classes.count; i--;)
    {
        if (abi_implements(shader->classes.items[i], interface))
            VECTOR_PUSH(shader->arena, found, shader->classes.items[i]);
    }
    return found;
}

uint32_t abi_linked_class_id(const struct abi_shader *shader, const struct abi_type *type)
{
    uint32_t id = 0;

    while (id < shader->linked_classes.count && shader->linked_classes.items[id] != type)
        ++id;
    return id;
}

static void use_instance(struct abi_shader *shader, struct abi_uniform *uniform)
{
    uint32_t element;

    if ((uniform->used = uniform->buffer != NULL))
        abi_use_buffer(shader, uniform->buffer);
    for (uint32_t leaf = 0; uniform->type->flags & ABI_HAS_OBJECTS && leaf < uniform->type->leaf_count; ++leaf)
    {
        enum abi_register_class class = abi_register_class(abi_leaf_type(uniform->type, leaf));

        if (class != ABI_NO_REGISTER)
            abi_use_object(shader, uniform, leaf, class, &element);
    }
}

static void link_class(struct abi_shader *shader, const struct abi_type *class, source_span span)
{
    if (abi_count_objects(class, ABI_UAV_REGISTER))
        diag_error(shader->diagnostics, span, X_OBJECT_IN_STRUCT,
                "'%s' holds a UAV, so it cannot be bound to an interface", abi_type_name(shader->arena, class));
    VECTOR_PUSH(shader->arena, shader->linked_classes, class);
    for (uint32_t i = 0; i < shader->uniforms.count; ++i)
    {
        if (abi_without_arrays(shader->uniforms.items[i]->type) == class)
            use_instance(shader, shader->uniforms.items[i]);
    }
}

void abi_use_interface(struct abi_shader *shader, struct abi_uniform *uniform)
{
    struct abi_types classes;

    if (uniform->used)
        return;
    if (abi_without_arrays(uniform->type)->object != ABI_INTERFACE)
        diag_error(shader->diagnostics, uniform->span, X_INTERFACE_MEMBER,
                "'%s' holds an interface, which a struct cannot", uniform->name);
    if (uniform->type->class == ABI_ARRAY && uniform->type->element->class == ABI_ARRAY)
        diag_error(shader->diagnostics, uniform->span, X_INTERFACE_ARRAY,
                "'%s' has several dimensions, but an array of interfaces may have only one", uniform->name);
    uniform->used = true;
    uniform->offset = shader->interface_slot_count;
    if ((shader->interface_slot_count += uniform->type->leaf_count) > MAX_INTERFACE_SLOTS)
        diag_error(shader->diagnostics, uniform->span, X_TOO_MANY_REGISTERS,
                "with '%s', the shader needs more than %u interface slots", uniform->name, MAX_INTERFACE_SLOTS);
    VECTOR_PUSH(shader->arena, shader->called_interfaces, uniform);

    classes = abi_find_classes(shader, abi_without_arrays(uniform->type));
    for (uint32_t i = 0; i < classes.count; ++i)
    {
        if (abi_linked_class_id(shader, classes.items[i]) == shader->linked_classes.count)
            link_class(shader, classes.items[i], uniform->span);
    }
}

struct abi_binding *abi_member_binding(struct abi_shader *shader, const struct abi_type *class_type, uint32_t leaf,
        enum abi_register_class class, uint32_t *element)
{
    struct abi_binding *binding = ARENA_NEW(shader->arena, struct abi_binding);

    binding->type = abi_leaf_type(class_type, leaf);
    binding->class = class;
    binding->dimension = binding->type->dimension;
    *element = abi_count_objects_before(class_type, leaf, class);
    return binding;
}
