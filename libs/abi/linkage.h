/* Dynamic linkage: the slots of the interfaces that a shader calls, and the classes that can be bound to them. */

#ifndef ABI_LINKAGE_H
#define ABI_LINKAGE_H

#include "abi/shader.h"

bool abi_implements(const struct abi_type *class, const struct abi_type *interface);

/* The classes that implement it, in the order of their function tables: the last declared first. */
struct abi_types abi_find_classes(const struct abi_shader *shader, const struct abi_type *interface);

/* Gives the uniform its slots, from its "offset" on. Every instance of its classes counts as used. */
void abi_use_interface(struct abi_shader *shader, struct abi_uniform *uniform);

/* The type's place in shader->linked_classes, or their count. */
uint32_t abi_linked_class_id(const struct abi_shader *shader, const struct abi_type *type);

static inline bool abi_is_instance(const struct abi_shader *shader, const struct abi_uniform *uniform)
{
    return uniform->type->leaf_count
            && abi_linked_class_id(shader, abi_without_arrays(uniform->type)) < shader->linked_classes.count;
}

/* A binding without a slot, for an object that is a member of whatever instance is bound. "*element" receives its
 * place among the instance's objects of that register class. */
struct abi_binding *abi_member_binding(struct abi_shader *shader, const struct abi_type *class_type, uint32_t leaf,
        enum abi_register_class class, uint32_t *element);

#endif /* ABI_LINKAGE_H */
