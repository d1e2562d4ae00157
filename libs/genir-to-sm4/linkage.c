/* Calls through interfaces. Until they are emitted, each is a switch with one case for each class. */

#include "abi/linkage.h"
#include "genir-to-sm4/emit.h"

/* An interface has a table for each of its classes, and each call a body for each. Their numbers follow the first. */
struct callee
{
    uint32_t class_count, first_table;
    VECTOR(uint32_t) first_bodies; /* By call. */
};

static void declare_tables(struct converter *converter, const struct callee *callee)
{
    for (uint32_t class = 0; class < callee->class_count; ++class)
    {
        uint32_t *words =
                sm4_add(converter->program, SM4_OP_DCL_FUNCTION_TABLE, 0, 2 + callee->first_bodies.count)->words;

        words[0] = callee->first_table + class;
        words[1] = callee->first_bodies.count;
        for (uint32_t i = 0; i < callee->first_bodies.count; ++i)
            words[2 + i] = callee->first_bodies.items[i] + class;
    }
}

static void declare_interface(
        struct converter *converter, const struct abi_uniform *interface, const struct callee *callee)
{
    uint32_t controls = interface->is_indexed ? SM4_DYNAMICALLY_INDEXED : 0;
    uint32_t *words = sm4_add(converter->program, SM4_OP_DCL_INTERFACE, controls, 3 + callee->class_count)->words;

    words[0] = interface->offset;
    words[1] = callee->first_bodies.count;
    words[2] = interface->type->leaf_count << 16 | callee->class_count;
    for (uint32_t i = 0; i < callee->class_count; ++i)
        words[3 + i] = callee->first_table + i;
}

void reserve_instances(const struct converter *converter)
{
    const struct abi_shader *shader = converter->shader;

    for (uint32_t i = 0; shader->linked_classes.count && i < shader->uniforms.count; ++i)
    {
        const struct abi_uniform *uniform = shader->uniforms.items[i];
        struct abi_binding *binding = uniform->buffer ? uniform->buffer->binding : NULL;

        if (binding && abi_is_instance(shader, uniform))
            binding->used_size = max_u32(binding->used_size, (abi_end_in_buffer(uniform) + 15) / 16);
    }
}

/* Returns the number of bodies. */
static uint32_t number_calls(struct converter *converter, struct callee *callees)
{
    uint32_t body_count = 0;

    for (const struct phase *phase = converter->phases; phase < converter->phases + ABI_PHASE_COUNT && phase->list;
            ++phase)
    {
        for (struct node *node = phase->list->next; node != phase->list; node = node->next)
        {
            struct callee *callee;

            if (!is_interface_call(node))
                continue;
            callee = &callees[node->src[0].place->index[0]];
            node->controls = callee->first_bodies.count;
            node->first_body = body_count;
            VECTOR_PUSH(phase->arena, callee->first_bodies, body_count);
            body_count += callee->class_count;
        }
    }
    return body_count;
}

void declare_linkage(struct converter *converter)
{
    const struct abi_shader *shader = converter->shader;
    struct abi_uniform *const *interfaces = shader->called_interfaces.items;
    uint32_t count = shader->called_interfaces.count;
    struct callee *callees; /* By first slot. */

    if (!count)
        return;
    callees = ARENA_ZEROED(shader->arena, struct callee, shader->interface_slot_count);
    for (uint32_t i = 0, table = 0; i < count; ++i)
    {
        struct callee *callee = &callees[interfaces[i]->offset];

        callee->class_count = abi_find_classes(shader, abi_without_arrays(interfaces[i]->type)).count;
        callee->first_table = table;
        table += callee->class_count;
    }

    for (uint32_t body = 0, body_count = number_calls(converter, callees); body < body_count; ++body)
        sm4_add(converter->program, SM4_OP_DCL_FUNCTION_BODY, 0, 1)->words[0] = body;
    for (uint32_t i = 0; i < count; ++i)
        declare_tables(converter, &callees[interfaces[i]->offset]);
    for (uint32_t i = 0; i < count; ++i)
        declare_interface(converter, interfaces[i], &callees[interfaces[i]->offset]);
}
