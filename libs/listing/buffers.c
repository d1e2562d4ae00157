#include "listing/sections.h"

#define OFFSET_COLUMN 40

/* Returns where the line starts. */
static uint32_t begin_line(struct buffer *out, unsigned int depth)
{
    uint32_t start = out->count;

    buffer_text(out, "//");
    buffer_repeat(out, ' ', 3 + 4 * depth);
    return start;
}

static void list_blank_line(struct buffer *out, unsigned int depth)
{
    begin_line(out, depth);
    buffer_char(out, '\n');
}

static void list_declaration(const struct lister *lister, const struct dxbc_type *type, const char *name,
        uint32_t offset, unsigned int depth);

/* Up to the closing brace. Returns where that line starts. */
static uint32_t list_struct(
        const struct lister *lister, const struct dxbc_type *type, uint32_t offset, unsigned int depth)
{
    struct buffer *out = lister->out;
    uint32_t start;

    buffer_text(out, "struct");
    if (type->name)
        list_word(lister, type->name, 0);
    buffer_char(out, '\n');
    begin_line(out, depth);
    buffer_text(out, "{\n");
    for (uint32_t i = 0; i < type->member_count; ++i)
    {
        const struct dxbc_member *member = &type->members[i];

        if (!i || member->type->type_class == DXBC_CLASS_STRUCT)
            list_blank_line(out, depth + 1);
        list_declaration(lister, member->type, member->name, offset + member->offset, depth + 1);
        buffer_digits(out, offset + member->offset, 4, ' ');
        buffer_char(out, '\n');
    }
    buffer_text(out, "//\n");
    start = begin_line(out, depth);
    buffer_char(out, '}');
    return start;
}

static void list_simple_type(const struct lister *lister, const struct dxbc_type *type)
{
    bool is_matrix = type->type_class == DXBC_CLASS_ROW_MAJOR || type->type_class == DXBC_CLASS_COLUMN_MAJOR;
    struct buffer *out = lister->out;

    if (type->type_class == DXBC_CLASS_ROW_MAJOR)
        buffer_text(out, "row_major ");
    buffer_text(out, sm4_spell(&listing_base_types, type->base_type));
    if (is_matrix)
    {
        buffer_unsigned(out, type->rows);
        buffer_char(out, 'x');
    }
    if (is_matrix || type->type_class == DXBC_CLASS_VECTOR)
        buffer_unsigned(out, type->columns);
    if (type->type_class == DXBC_CLASS_INTERFACE_POINTER && type->name)
        list_word(lister, type->name, 0);
}

/* Stops before the offset's digits. */
static void list_declaration(const struct lister *lister, const struct dxbc_type *type, const char *name,
        uint32_t offset, unsigned int depth)
{
    struct buffer *out = lister->out;
    uint32_t start = begin_line(out, depth);

    if (type->type_class == DXBC_CLASS_STRUCT)
        start = list_struct(lister, type, offset, depth);
    else
        list_simple_type(lister, type);
    list_word(lister, name, 0);
    if (type->elements > 1)
    {
        buffer_char(out, '[');
        buffer_unsigned(out, type->elements);
        buffer_char(out, ']');
    }
    buffer_char(out, ';');
    buffer_align_left(out, start, OFFSET_COLUMN);
    buffer_text(out, "// Offset: ");
}

static void list_default_value(const struct lister *lister, const struct dxbc_variable *variable)
{
    uint32_t count = variable->size / sizeof(uint32_t);

    for (uint32_t i = 0; i < count; ++i)
    {
        if (i % 4 == 0)
        {
            buffer_text(lister->out, i ? "//        " : "//      = ");
            list_markup(lister, SM4_HTML_LITERAL);
        }
        buffer_hex(lister->out, dxbc_u32((const char *)variable->default_value + i * sizeof(uint32_t)), false);
        buffer_char(lister->out, ' ');
        if (i % 4 == 3 || i == count - 1)
        {
            list_markup(lister, SM4_HTML_END);
            buffer_char(lister->out, '\n');
        }
    }
}

static void list_objects(struct buffer *out, const struct dxbc_variable *variable)
{
    uint32_t texture = variable->first_texture, sampler = variable->first_sampler;

    if (texture == DXBC_NO_SLOT && sampler == DXBC_NO_SLOT)
        return;
    buffer_repeat(out, ' ', OFFSET_COLUMN);
    buffer_text(out, "// ");
    if (texture != DXBC_NO_SLOT)
    {
        if (variable->texture_count > 1)
            buffer_printf(out, "Textures:  t%u-t%u", texture, texture + variable->texture_count - 1);
        else
            buffer_printf(out, "Texture:   t%u", texture);
        buffer_text(out, sampler == DXBC_NO_SLOT ? "" : ", ");
    }
    if (sampler != DXBC_NO_SLOT && variable->sampler_count > 1)
        buffer_printf(out, "Samplers: s%u-s%u", sampler, sampler + variable->sampler_count - 1);
    else if (sampler != DXBC_NO_SLOT)
        buffer_printf(out, "Sampler: s%u", sampler);
    buffer_char(out, '\n');
}

static void list_variable(const struct lister *lister, const struct dxbc_variable *variable)
{
    struct buffer *out = lister->out;

    list_declaration(lister, variable->type, variable->name, variable->offset, 0);
    if (variable->offset == DXBC_NO_SLOT)
    {
        buffer_text(out, " N/A Size:   N/A");
    }
    else
    {
        buffer_digits(out, variable->offset, 4, ' ');
        buffer_text(out, " Size: ");
        buffer_digits(out, variable->size, 5, ' ');
    }
    buffer_text(out, variable->flags & DXBC_VARIABLE_USED ? "\n" : " [unused]\n");
    if (variable->default_value)
        list_default_value(lister, variable);
    list_objects(out, variable);
}

void list_buffers(const struct lister *lister, const struct dxbc_rdef *rdef)
{
    struct buffer *out = lister->out;

    if (!rdef->buffer_count)
        return;
    buffer_text(out, "//\n// Buffer Definitions: \n//\n");
    for (uint32_t i = 0; i < rdef->buffer_count; ++i)
    {
        const struct dxbc_buffer *buffer = &rdef->buffers[i];

        list_row(lister, sm4_spell(&listing_buffer_types, buffer->type), 0);
        list_word(lister, buffer->name, 0);
        buffer_text(out, "\n// {\n//\n");
        for (uint32_t j = 0; j < buffer->variable_count; ++j)
        {
            if (j && buffer->variables[j].type->type_class == DXBC_CLASS_STRUCT)
                list_blank_line(out, 0);
            list_variable(lister, &buffer->variables[j]);
        }
        buffer_text(out, "//\n// }\n//\n");
    }
}
