/* Calls through interfaces. Until they are emitted, each is a switch with one case for each class. */

#include "abi/linkage.h"
#include "genir-to-sm4/emit.h"

/* The numbers of its bodies follow each other, in the order of the classes. */
struct call_site
{
    uint32_t slot, first_body;
};

static uint32_t count_cases(const struct node *call)
{
    uint32_t count = 0;

    for (const struct node *arm = call->link; arm->op != SM4_OP_ENDSWITCH; arm = arm->link)
        ++count;
    return count;
}

static void declare_interface(struct converter *converter, const struct abi_uniform *interface,
        const struct call_site *sites, uint32_t site_count, uint32_t first_table, uint32_t class_count)
{
    uint32_t own_count = 0, *words;

    for (uint32_t i = 0; i < site_count; ++i)
        own_count += sites[i].slot == interface->offset;
    words = sm4_add(converter->program, SM4_OP_DCL_INTERFACE, interface->is_indexed ? SM4_DYNAMICALLY_INDEXED : 0,
            3 + class_count)
                    ->words;
    words[0] = interface->offset;
    words[1] = own_count;
    words[2] = interface->type->leaf_count << 16 | class_count;
    for (uint32_t i = 0; i < class_count; ++i)
        words[3 + i] = first_table + i;
}

static void declare_table(struct converter *converter, const struct abi_uniform *interface,
        const struct call_site *sites, uint32_t site_count, uint32_t table, uint32_t class)
{
    struct sm4_instr *instr = sm4_add(converter->program, SM4_OP_DCL_FUNCTION_TABLE, 0, 2 + site_count);

    instr->word_count = 2;
    for (uint32_t i = 0; i < site_count; ++i)
    {
        if (sites[i].slot == interface->offset)
            instr->words[instr->word_count++] = sites[i].first_body + class;
    }
    instr->words[0] = table;
    instr->words[1] = instr->word_count - 2;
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

void declare_linkage(struct converter *converter)
{
    const struct abi_shader *shader = converter->shader;
    uint32_t body_count = 0, *call_counts;
    VECTOR(struct call_site) sites = {0};

    if (!shader->interface_slot_count)
        return;
    call_counts = ARENA_ZEROED(shader->arena, uint32_t, shader->interface_slot_count);
    for (const struct phase *phase = converter->phases; phase < converter->phases + ABI_PHASE_COUNT && phase->list;
            ++phase)
    {
        for (struct node *node = phase->list->next; node != phase->list; node = node->next)
        {
            if (!is_interface_call(node))
                continue;
            VECTOR_PUSH(shader->arena, sites, {node->src[0].place->index[0], body_count});
            node->controls = call_counts[VECTOR_LAST(sites).slot]++;
            node->first_body = body_count;
            body_count += count_cases(node);
        }
    }

    for (uint32_t body = 0; body < body_count; ++body)
        sm4_add(converter->program, SM4_OP_DCL_FUNCTION_BODY, 0, 1)->words[0] = body;
    for (unsigned int is_last_round = 0; is_last_round < 2; ++is_last_round)
    {
        for (uint32_t i = 0, table = 0; i < shader->called_interfaces.count; ++i)
        {
            const struct abi_uniform *interface = shader->called_interfaces.items[i];
            uint32_t class_count = abi_find_classes(shader, abi_without_arrays(interface->type)).count;

            if (is_last_round)
                declare_interface(converter, interface, sites.items, sites.count, table, class_count);
            for (uint32_t class = 0; !is_last_round && class < class_count; ++class)
                declare_table(converter, interface, sites.items, sites.count, table + class, class);
            table += class_count;
        }
    }
}
