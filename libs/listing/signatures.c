#include "listing/sections.h"

static const char *format_name(const struct dxbc_element *element)
{
    uint32_t precision = element->precision, type = element->component_type;

    if ((type == DXBC_COMPONENT_FLOAT && (precision == SM4_MIN16_FLOAT || precision == SM4_MIN10_FLOAT))
            || (type == DXBC_COMPONENT_INT && precision == SM4_MIN16_INT)
            || (type == DXBC_COMPONENT_UINT && precision == SM4_MIN16_UINT))
        return sm4_spell(&sm4_precision_names, precision);
    return sm4_spell(&listing_component_types, type);
}

static const char *special_register(const struct dxbc_element *element)
{
    static const char *const by_name[][2] = {{"SV_Depth", "oDepth"}, {"SV_Coverage", "oMask"},
            {"SV_DepthGreaterEqual", "oDepthGE"}, {"SV_DepthLessEqual", "oDepthLE"},
            {"SV_StencilRef", "   oStencilRef"}};

    for (unsigned int i = 0; i < COUNT_OF(by_name); ++i)
    {
        if (ascii_equal_nocase(element->name, by_name[i][0]))
            return by_name[i][1];
    }
    return element->system_value == DXBC_SV_PRIMITIVE_ID ? "primID" : "special";
}

static void list_mask(const struct lister *lister, unsigned int mask)
{
    char *text = buffer_extend(lister->out, 7);

    memset(text, ' ', 7);
    for (unsigned int i = 0; i < 4; ++i)
    {
        if (mask >> i & 1)
            text[3 + i] = "xyzw"[i];
    }
}

static void list_element(
        const struct lister *lister, const struct dxbc_element *element, bool has_streams, bool is_input)
{
    unsigned int used = (is_input ? element->usage : ~element->usage) & 0xf;
    bool has_register = element->register_index != DXBC_NO_REGISTER;
    struct buffer *out = lister->out;

    list_row(lister, has_streams ? arena_printf(out->arena, "m%u:%s", element->stream, element->name) : element->name,
            20);
    list_number(lister, element->semantic_index, 5);
    if (has_register)
    {
        list_mask(lister, element->mask);
        list_number(lister, element->register_index, 8);
    }
    else
    {
        list_word(lister, "N/A", 6);
        list_word(lister, special_register(element), 8);
    }
    list_word(lister, sm4_spell(&listing_system_values, element->system_value), 8);
    list_word(lister, format_name(element), 7);
    if (has_register)
        list_mask(lister, used);
    else
        list_word(lister, used ? "YES" : "NO", 6);
    buffer_char(out, '\n');
}

void list_signature(const struct lister *lister, const struct dxbc_signature *signature, enum dxbc_signature_kind kind,
        bool is_input)
{
    struct buffer *out = lister->out;
    bool has_streams = false;

    buffer_text(out, "//\n// ");
    buffer_text(out, listing_signature_titles[kind]);
    buffer_text(out,
            " signature:\n//\n"
            "// Name                 Index   Mask Register SysValue  Format   Used\n"
            "// -------------------- ----- ------ -------- -------- ------- ------\n");
    if (!signature->count)
    {
        buffer_text(out, "// no ");
        buffer_text(out, listing_signature_titles[kind]);
        buffer_char(out, '\n');
        return;
    }
    for (uint32_t i = 0; i < signature->count; ++i)
        has_streams |= signature->elements[i].stream != 0;
    for (uint32_t i = 0; i < signature->count; ++i)
        list_element(lister, &signature->elements[i], has_streams, is_input);
    buffer_text(out, "//\n");
}
