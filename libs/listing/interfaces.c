#include "listing/sections.h"

#define SLOT_RULE "// +----------+---------+---------------------------------------\n"

static void list_types(const struct lister *lister, const struct dxbc_interfaces *interfaces)
{
    buffer_text(lister->out,
            "//\n// Available Class Types:\n//\n"
            "// Name                             ID CB Stride Texture Sampler\n"
            "// ------------------------------ ---- --------- ------- -------\n");
    for (uint32_t i = 0; i < interfaces->type_count; ++i)
    {
        const struct dxbc_class_type *type = &interfaces->types[i];

        list_row(lister, type->name, 30);
        buffer_printf(
                lister->out, " %4u %9u %7u %7u\n", i, type->buffer_stride, type->texture_count, type->sampler_count);
    }
}

static void list_slot(const struct lister *lister, uint16_t slot)
{
    if (slot == DXBC_INSTANCE_NO_SLOT)
        list_word(lister, "-", 7);
    else
        list_number(lister, slot, 7);
}

static void list_instances(const struct lister *lister, const struct dxbc_interfaces *interfaces)
{
    buffer_text(lister->out,
            "//\n// Available Class Instances:\n//\n"
            "// Name                        Type CB CB Offset Texture Sampler\n"
            "// --------------------------- ---- -- --------- ------- -------\n");
    for (uint32_t i = 0; i < interfaces->instance_count; ++i)
    {
        const struct dxbc_class_instance *instance = &interfaces->instances[i];

        list_row(lister,
                instance->count > 1 ? arena_printf(lister->out->arena, "%s[%u]", instance->name, instance->count)
                                    : instance->name,
                27);
        buffer_printf(lister->out, " %4u %2u %9u", instance->type, instance->buffer, instance->buffer_offset);
        list_slot(lister, instance->texture);
        list_slot(lister, instance->sampler);
        buffer_char(lister->out, '\n');
    }
}

static void list_range(struct buffer *out, const struct dxbc_interface_slots *range, uint32_t first)
{
    if (range->span > 1)
        buffer_printf(out, "// | Type ID  |%4u-%-4u|", first, first + range->span - 1);
    else
        buffer_printf(out, "// | Type ID  |%4u     |", first);
    for (uint32_t i = 0; i < range->class_count; ++i)
        buffer_printf(out, "%-4u ", range->types[i]);
    buffer_text(out, "\n// | Table ID |         |");
    for (uint32_t i = 0; i < range->class_count; ++i)
        buffer_printf(out, "%-4u ", range->tables[i]);
    buffer_text(out, "\n" SLOT_RULE);
}

void list_interfaces(const struct lister *lister, const struct dxbc_interfaces *interfaces)
{
    if (interfaces->range_count)
        list_markup(lister, SM4_HTML_END SM4_HTML_COMMENT);
    if (interfaces->type_count)
        list_types(lister, interfaces);
    if (interfaces->instance_count)
        list_instances(lister, interfaces);
    if (!interfaces->range_count)
        return;
    buffer_printf(lister->out, "//\n// Interface slots, %u total:\n//\n//             Slots\n" SLOT_RULE,
            dxbc_interface_slot_count(interfaces));
    for (uint32_t i = 0, first = 0; i < interfaces->range_count; first += interfaces->ranges[i++].span)
        list_range(lister->out, &interfaces->ranges[i], first);
}
