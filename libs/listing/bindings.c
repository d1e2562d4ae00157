#include "listing/sections.h"

/* A word, with a number after it unless that is 0. */
static void list_counted(const struct lister *lister, const char *word, uint32_t count, uint32_t width)
{
    uint32_t start = lister->out->count;

    list_word(lister, word, 0);
    if (count)
        buffer_unsigned(lister->out, count);
    buffer_align_right(lister->out, start, width + 1);
}

static void list_register(const struct lister *lister, const char *file, uint32_t index, uint32_t space, uint32_t width)
{
    uint32_t start = lister->out->count;

    list_word(lister, file, 0);
    buffer_unsigned(lister->out, index);
    if (space)
    {
        buffer_text(lister->out, ",space");
        buffer_unsigned(lister->out, space);
    }
    buffer_align_right(lister->out, start, width + 1);
}

static void list_binding(const struct lister *lister, const struct dxbc_binding *binding, bool has_spaces)
{
    const struct binding_words *words = &listing_binding_words[min_u32(binding->type, LISTING_BINDING_TYPES)];
    bool is_comparison = binding->type == DXBC_BIND_SAMPLER && binding->flags & DXBC_BINDING_COMPARISON;
    char letter[2] = {dxbc_register_letter(binding->type)}, capital[2] = {(char)(letter[0] - 'a' + 'A')};

    list_row(lister, binding->name, 30);
    list_word(lister, is_comparison ? "sampler_c" : words->type, 10);
    if (words->format)
    {
        list_word(lister, words->format, 7);
        list_word(lister, words->dimension, 11);
    }
    else
    {
        uint32_t components = (binding->flags >> DXBC_BINDING_COMPONENTS_SHIFT & 3) + 1;
        bool has_samples =
                binding->dimension == DXBC_DIMENSION_2D_MS || binding->dimension == DXBC_DIMENSION_2D_MS_ARRAY;

        list_counted(
                lister, sm4_spell(&sm4_return_type_names, binding->return_type), components > 1 ? components : 0, 7);
        list_counted(
                lister, sm4_spell(&listing_dimensions, binding->dimension), has_samples ? binding->samples : 0, 11);
    }
    if (has_spaces)
        list_register(lister, letter[0] == 'b' ? "CB" : capital, binding->range_id, 0, 7);
    list_register(lister, letter[0] == 'b' ? "cb" : letter, binding->slot, binding->space, 14);
    if (binding->count)
        list_number(lister, binding->count, 6);
    else
        list_word(lister, "unbounded", 6);
    buffer_text(lister->out, binding->flags & DXBC_BINDING_UNUSED ? "  [unused]\n" : " \n");
}

void list_bindings(const struct lister *lister, const struct dxbc_rdef *rdef, bool has_spaces)
{
    if (!rdef->binding_count)
        return;
    buffer_text(lister->out, "//\n// Resource Bindings:\n//\n");
    buffer_text(lister->out,
            has_spaces
                    ? "// Name                                 Type  Format         Dim      ID      HLSL Bind  Count\n"
                      "// ------------------------------ ---------- ------- ----------- ------- -------------- ------\n"
                    : "// Name                                 Type  Format         Dim      HLSL Bind  Count\n"
                      "// ------------------------------ ---------- ------- ----------- -------------- ------\n");
    for (uint32_t i = 0; i < rdef->binding_count; ++i)
        list_binding(lister, &rdef->bindings[i], has_spaces);
    buffer_text(lister->out, "//\n");
}
