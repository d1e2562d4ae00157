#include "abi/bindings.h"
#include "abi/linkage.h"
#include "dxbc/from_abi.h"

static uint16_t first_slot(const struct abi_uniform *uniform, enum abi_register_class class)
{
    uint32_t first, count;

    abi_find_slots(uniform, class, &first, &count);
    return count ? (uint16_t)first : DXBC_INSTANCE_NO_SLOT;
}

static struct dxbc_class_instance describe_instance(const struct abi_shader *shader, const struct abi_uniform *uniform)
{
    return (struct dxbc_class_instance){
            .name = uniform->name,
            .type = (uint16_t)abi_linked_class_id(shader, abi_without_arrays(uniform->type)),
            .count = (uint16_t)(uniform->type->leaf_count / abi_without_arrays(uniform->type)->leaf_count),
            .buffer = (uint16_t)(uniform->buffer ? uniform->buffer->binding->slot : 0),
            .buffer_offset = (uint16_t)(uniform->offset / 16),
            .texture = first_slot(uniform, ABI_TEXTURE_REGISTER),
            .sampler = first_slot(uniform, ABI_SAMPLER_REGISTER),
    };
}

void dxbc_interfaces_from_abi(struct abi_shader *shader, struct dxbc_interfaces *interfaces)
{
    *interfaces = (struct dxbc_interfaces){
            .type_count = shader->linked_classes.count,
            .range_count = shader->called_interfaces.count,
            .types = ARENA_ARRAY(shader->arena, struct dxbc_class_type, shader->linked_classes.count),
            .instances = ARENA_ARRAY(shader->arena, struct dxbc_class_instance, shader->uniforms.count),
            .ranges = ARENA_ARRAY(shader->arena, struct dxbc_interface_slots, shader->called_interfaces.count),
    };
    for (uint32_t i = 0; i < interfaces->type_count; ++i)
    {
        const struct abi_type *class = shader->linked_classes.items[i];

        interfaces->types[i] = (struct dxbc_class_type){abi_type_name(shader->arena, class),
                (uint16_t)((class->buffer_size + 15) / 16), (uint16_t)abi_count_objects(class, ABI_TEXTURE_REGISTER),
                (uint16_t)abi_count_objects(class, ABI_SAMPLER_REGISTER)};
    }
    for (uint32_t i = 0; i < shader->uniforms.count; ++i)
    {
        if (abi_is_instance(shader, shader->uniforms.items[i]))
            interfaces->instances[interfaces->instance_count++] = describe_instance(shader, shader->uniforms.items[i]);
    }
    for (uint32_t i = 0, table = 0; i < interfaces->range_count; ++i)
    {
        const struct abi_type *type = shader->called_interfaces.items[i]->type;
        struct abi_types classes = abi_find_classes(shader, abi_without_arrays(type));
        struct dxbc_interface_slots *range = &interfaces->ranges[i];

        *range = (struct dxbc_interface_slots){type->leaf_count, classes.count,
                ARENA_ARRAY(shader->arena, uint16_t, classes.count),
                ARENA_ARRAY(shader->arena, uint32_t, classes.count)};
        for (uint32_t class = 0; class < classes.count; ++class)
        {
            range->types[class] = (uint16_t)abi_linked_class_id(shader, classes.items[class]);
            range->tables[class] = table++;
        }
    }
}
