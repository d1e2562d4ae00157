#include "listing/header_parser.h"

#define MAX_STRUCT_DEPTH 60
#define REGISTER_SIZE 16

/* Goes to the next comment with some text, which must come before the comments end. */
static void next_line(struct sm4_scanner *scanner)
{
    while (!header_next_row(scanner))
    {
        if (!scan_next_line(scanner) || !scan_accept(scanner, "//"))
            SCAN_ERROR(scanner, scanner->next, "the buffer definition is not closed");
    }
}

static const char *type_name(struct arena *arena, const struct dxbc_type *type)
{
    const char *base = sm4_spell(&listing_base_types, type->base_type);

    if (type->type_class == DXBC_CLASS_SCALAR)
        return type->base_type == DXBC_UINT ? "dword" : base;
    if (type->type_class == DXBC_CLASS_VECTOR)
        return arena_printf(arena, "%s%u", base, type->columns);
    return arena_printf(arena, "%s%ux%u", base, type->rows, type->columns);
}

static void parse_simple_type(struct sm4_scanner *scanner, struct dxbc_type *type)
{
    struct arena *arena = scanner->diagnostics->arena;
    bool row_major = scan_accept(scanner, "row_major ");

    type->base_type = (uint16_t)scan_name(scanner, &listing_base_types, "a type");
    type->columns = 1;
    if (type->base_type == DXBC_INTERFACE_POINTER)
    {
        struct dxbc_type *pointee = ARENA_NEW(arena, struct dxbc_type);

        *pointee = (struct dxbc_type){.type_class = DXBC_CLASS_INTERFACE, .rows = 1, .name = header_word(scanner, "")};
        *type = (struct dxbc_type){
                DXBC_CLASS_INTERFACE_POINTER, DXBC_INTERFACE_POINTER, 1, 4, .name = pointee->name, .pointee = pointee};
        return;
    }
    if (scan_is_digit(*scanner->next))
    {
        type->type_class = DXBC_CLASS_VECTOR;
        type->columns = (uint16_t)scan_unsigned(scanner, 4);
    }
    if (scan_adjacent(scanner, "x"))
    {
        type->type_class = row_major ? DXBC_CLASS_ROW_MAJOR : DXBC_CLASS_COLUMN_MAJOR;
        type->rows = type->columns;
        type->columns = (uint16_t)scan_unsigned(scanner, 4);
    }
    type->name = type_name(arena, type);
}

static struct dxbc_member parse_declaration(struct sm4_scanner *scanner, unsigned int depth);

/* The members' offsets are left as listed: from the start of the buffer. */
static struct dxbc_member *parse_struct(struct sm4_scanner *scanner, struct dxbc_type *type, unsigned int depth)
{
    VECTOR(struct dxbc_member) members = {0};

    if (depth == MAX_STRUCT_DEPTH)
        SCAN_ERROR(scanner, scanner->next, "structs are nested too deeply");
    type->type_class = DXBC_CLASS_STRUCT;
    if ((uint8_t)*scan_spaces(scanner) > ' ')
        type->name = header_word(scanner, "");
    next_line(scanner);
    scan_expect(scanner, "{");
    for (next_line(scanner); members.count < UINT16_MAX && !scan_adjacent(scanner, "}"); next_line(scanner))
    {
        struct dxbc_member member = parse_declaration(scanner, depth + 1);

        type->columns +=
                (uint16_t)((uint32_t)member.type->rows * member.type->columns * max_u32(member.type->elements, 1));
        if (!strcmp(member.name, "$super"))
            type->base_class = member.type;
        VECTOR_PUSH(scanner->diagnostics->arena, members, member);
    }
    type->member_count = (uint16_t)members.count;
    type->members = members.items;
    return members.items;
}

static uint32_t parse_quantity(struct sm4_scanner *scanner, const char *label, uint32_t absent)
{
    scan_expect(scanner, label);
    return scan_accept(scanner, "N/A") ? absent : scan_unsigned(scanner, UINT32_MAX);
}

static struct dxbc_member parse_declaration(struct sm4_scanner *scanner, unsigned int depth)
{
    struct dxbc_type *type = ARENA_NEW(scanner->diagnostics->arena, struct dxbc_type);
    struct dxbc_member declaration = {.type = type}, *members = NULL;

    type->rows = 1;
    if (scan_adjacent(scanner, "struct"))
        members = parse_struct(scanner, type, depth);
    else
        parse_simple_type(scanner, type);
    declaration.name = header_word(scanner, "[;");
    if (scan_adjacent(scanner, "["))
    {
        type->elements = (uint16_t)scan_unsigned(scanner, UINT16_MAX);
        scan_expect(scanner, "]");
    }
    scan_expect(scanner, ";");
    declaration.offset = parse_quantity(scanner, "// Offset:", DXBC_NO_SLOT);
    for (uint32_t i = 0; i < type->member_count; ++i)
        members[i].offset -= declaration.offset;
    return declaration;
}

static const void *parse_default_value(struct sm4_scanner *scanner, uint32_t size)
{
    struct buffer value = {.arena = scanner->diagnostics->arena};

    while (value.count < size)
    {
        if (*scan_spaces(scanner) == '\n')
            next_line(scanner);
        buffer_u32(&value, scan_unsigned(scanner, UINT32_MAX));
    }
    next_line(scanner);
    return value.items;
}

static bool parse_objects(
        struct sm4_scanner *scanner, const char *title, const char *letter, uint32_t *first, uint32_t *count)
{
    const char *start = scanner->next;

    if (!scan_accept(scanner, title) || !(scan_adjacent(scanner, ":") || scan_adjacent(scanner, "s:")))
    {
        scanner->next = start;
        return false;
    }
    *first = parse_quantity(scanner, letter, DXBC_NO_SLOT);
    *count = 1 + (scan_adjacent(scanner, "-") ? parse_quantity(scanner, letter, *first) - *first : 0);
    scan_adjacent(scanner, ",");
    return true;
}

/* Ends at the next line with some text. */
static struct dxbc_variable parse_variable(struct sm4_scanner *scanner)
{
    struct dxbc_member declaration = parse_declaration(scanner, 0);
    struct dxbc_variable variable = {declaration.name, declaration.offset, parse_quantity(scanner, "Size:", 0),
            .type = declaration.type, .first_texture = DXBC_NO_SLOT, .first_sampler = DXBC_NO_SLOT};
    bool has_textures;

    variable.flags = (scan_accept(scanner, "[unused]") ? 0 : DXBC_VARIABLE_USED)
            | (variable.type->pointee ? DXBC_VARIABLE_INTERFACE_POINTER : 0);
    next_line(scanner);
    if (scan_adjacent(scanner, "="))
        variable.default_value = parse_default_value(scanner, variable.size);
    has_textures = parse_objects(scanner, "Texture", "t", &variable.first_texture, &variable.texture_count);
    if (parse_objects(scanner, "Sampler", "s", &variable.first_sampler, &variable.sampler_count) || has_textures)
        next_line(scanner);
    return variable;
}

static struct dxbc_buffer parse_buffer(struct sm4_scanner *scanner, uint32_t type)
{
    struct dxbc_buffer buffer = {.name = header_word(scanner, ""), .type = type};
    VECTOR(struct dxbc_variable) variables = {0};

    next_line(scanner);
    scan_expect(scanner, "{");
    for (next_line(scanner); !scan_adjacent(scanner, "}");)
    {
        struct dxbc_variable variable = parse_variable(scanner);

        if (variable.offset != DXBC_NO_SLOT)
            buffer.size = max_u32(buffer.size, variable.offset + variable.size);
        VECTOR_PUSH(scanner->diagnostics->arena, variables, variable);
    }
    if (type != DXBC_STRUCTURED_ELEMENT)
        buffer.size = align_up(buffer.size, REGISTER_SIZE);
    buffer.variable_count = variables.count;
    buffer.variables = variables.items;
    return buffer;
}

void header_parse_buffers(struct sm4_scanner *scanner, struct dxbc_rdef *rdef)
{
    VECTOR(struct dxbc_buffer) buffers = {0};
    const char *end = scanner->next;
    uint32_t type;

    /* An empty comment comes before each. */
    while (scan_next_line(scanner) && header_next_row(scanner)
            && scan_accept_name(scanner, &listing_buffer_types, &type))
    {
        VECTOR_PUSH(scanner->diagnostics->arena, buffers, parse_buffer(scanner, type));
        end = scanner->next;
    }
    scanner->next = end;
    rdef->buffer_count = buffers.count;
    rdef->buffers = buffers.items;
}
