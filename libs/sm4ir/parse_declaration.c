#include "sm4ir/parser.h"

#define MAX_SAMPLES 127
#define MAX_IMMEDIATE_BUFFER_ROWS 4096

static uint32_t parse_number(struct sm4_scanner *scanner, const char *before)
{
    scan_expect(scanner, before);
    return scan_unsigned(scanner, UINT32_MAX);
}

void sm4_parse_immediate_buffer(struct parser *parser)
{
    struct sm4_scanner *scanner = parser->scanner;

    sm4_skip_blank(scanner);
    scan_expect(scanner, "{");
    for (sm4_skip_blank(scanner); !scan_accept(scanner, "}"); sm4_skip_blank(scanner))
    {
        if (parser->words.count == MAX_IMMEDIATE_BUFFER_ROWS * 4)
            SCAN_ERROR(scanner, scanner->next, "the buffer has more than %u rows", MAX_IMMEDIATE_BUFFER_ROWS);
        for (unsigned int i = 0; i < 4; ++i)
        {
            scan_expect(scanner, i ? "," : "{");
            add_word(parser, sm4_parse_literal(scanner, SM4_LITERALS_UNTYPED));
        }
        scan_expect(scanner, "}");
        scan_accept(scanner, ",");
    }
}

/* Quotes in the text are not escaped, so it runs to the last one on the line. */
static void parse_message_text(struct sm4_scanner *scanner, struct buffer *text)
{
    const char *end;

    scan_expect(scanner, "\"");
    for (end = scanner->next + strcspn(scanner->next, "\n") - 1; *end != '"';)
        --end;
    if (end < scanner->next)
        SCAN_ERROR(scanner, end, "the text has no closing quote");
    for (const char *c = scanner->next; c < end; ++c)
    {
        const char *letter = *c == '\\' ? strchr(SM4_ESCAPE_LETTERS, c[1]) : NULL;

        buffer_char(text, letter ? SM4_ESCAPED_CHARACTERS[letter - SM4_ESCAPE_LETTERS] : *c);
        c += letter != NULL;
    }
    scanner->next = end + 1;
}

void sm4_parse_message(struct parser *parser, struct sm4_instr *instr, uint32_t kind)
{
    struct arena *arena = parser->program->arena;
    VECTOR(struct sm4_operand) operands = {0};
    struct buffer text = {.arena = arena};

    parse_message_text(parser->scanner, &text);
    add_word(parser, kind);
    add_word(parser, 1);
    add_word(parser, text.count);
    for (uint32_t i = 0; i <= text.count; i += sizeof(uint32_t))
    {
        uint32_t word = 0;

        if (i < text.count)
            memcpy(&word, text.items + i, min_u32(text.count - i, sizeof(word)));
        add_word(parser, word);
    }
    while (operands.count < UINT16_MAX && scan_accept(parser->scanner, ","))
        VECTOR_PUSH(arena, operands, sm4_parse_operand(parser, ROLE_SOURCE, SM4_LITERALS_UNTYPED));
    instr->operands = operands.items;
    instr->operand_count = (uint16_t)operands.count;
}

static void parse_view_type(struct parser *parser, struct sm4_instr *instr)
{
    bool is_typed = instr->op == SM4_OP_DCL_RESOURCE || instr->op == SM4_OP_DCL_UAV_TYPED;
    struct sm4_scanner *scanner = parser->scanner;

    if (is_typed)
    {
        scan_expect(scanner, "_");
        instr->controls = scan_name(scanner, &sm4_dimension_names, "a dimension such as texture2d");
    }
    if (instr->op == SM4_OP_DCL_RESOURCE && *scanner->next == '(' && scan_is_digit(scanner->next[1]))
    {
        scan_expect(scanner, "(");
        instr->controls |= SM4_SAMPLES(scan_unsigned(scanner, MAX_SAMPLES));
        scan_expect(scanner, ")");
    }
    for (uint32_t flag; sm4_declares_uav(instr->op) && (flag = scan_adjacent_flag(scanner, sm4_uav_suffixes));)
        instr->controls |= flag;
    if (is_typed)
        add_word(parser, sm4_parse_return_types(scanner));
}

static enum sm4_file declared_file(unsigned int op)
{
    if (op == SM4_OP_DCL_CONSTANT_BUFFER)
        return SM4_CONSTANT_BUFFER;
    return op == SM4_OP_DCL_SAMPLER ? SM4_SAMPLER : sm4_declares_uav(op) ? SM4_UAV : SM4_RESOURCE;
}

static struct sm4_operand parse_range(struct parser *parser, enum sm4_file file)
{
    struct sm4_scanner *scanner = parser->scanner;
    const char *start = scan_spaces(scanner);
    struct sm4_operand operand;

    if (sm4_parse_file(scanner) != file)
        SCAN_ERROR(scanner, start, "expected a register that starts with '%s'", sm4_file_names.names[file]);
    operand = sm4_register(file, scan_unsigned(scanner, UINT32_MAX), SM4_SWIZZLE, SM4_XYZW);
    if (sm4_has_spaces(parser->program))
    {
        operand.index[operand.index_count++] = parse_number(scanner, "[");
        scan_expect(scanner, ":");
        operand.index[operand.index_count++] = scan_accept(scanner, "*") ? UINT32_MAX : scan_integer(scanner);
        scan_expect(scanner, "]");
    }
    else if (file != SM4_CONSTANT_BUFFER)
    {
        operand.shape = SM4_NO_LANES;
        operand.lanes = 0;
    }
    return operand;
}

static void parse_binding(struct parser *parser, struct sm4_instr *instr)
{
    struct sm4_scanner *scanner = parser->scanner;
    bool has_spaces = sm4_has_spaces(parser->program);
    struct sm4_operand *operand = &instr->operands[0];

    parse_view_type(parser, instr);
    *operand = parse_range(parser, declared_file(instr->op));
    if (instr->op == SM4_OP_DCL_RESOURCE
            && (instr->controls == SM4_TEXTURE_CUBE || instr->controls == SM4_TEXTURE_CUBE_ARRAY))
        *map_slot(&parser->cube_textures, operand->index[0]) = 1;
    if (instr->op == SM4_OP_DCL_CONSTANT_BUFFER)
    {
        if (has_spaces)
            add_word(parser, parse_number(scanner, "["));
        else
            operand->index[operand->index_count++] = parse_number(scanner, "[");
        scan_expect(scanner, "]");
        scan_expect(scanner, ",");
        if (scan_accept(scanner, "dynamicIndexed"))
            instr->controls = SM4_DYNAMICALLY_INDEXED;
        else
            scan_expect(scanner, "immediateIndexed");
    }
    else if (instr->op == SM4_OP_DCL_SAMPLER)
    {
        scan_expect(scanner, ",");
        instr->controls = scan_name(scanner, &sm4_sampler_mode_names, "mode_default or mode_comparison");
    }
    else if (instr->op == SM4_OP_DCL_RESOURCE_STRUCTURED || instr->op == SM4_OP_DCL_UAV_STRUCTURED)
    {
        add_word(parser, parse_number(scanner, ","));
    }
    if (has_spaces)
    {
        scan_expect(scanner, ",");
        add_word(parser, parse_number(scanner, "space="));
    }
}

static uint32_t parse_global_flags(struct sm4_scanner *scanner)
{
    uint32_t flags = 0;

    if (scan_accept(scanner, "none"))
        return 0;
    do
    {
        const char *start = scan_spaces(scanner);
        uint32_t flag = scan_adjacent_flag(scanner, sm4_global_flag_names);

        if (!flag)
            SCAN_ERROR(scanner, start, "expected a flag such as refactoringAllowed");
        flags |= flag;
    } while (scan_accept(scanner, "|"));
    return flags;
}

/* Adds a word for the count, and one for each item. */
static void parse_list(struct parser *parser, const char *prefix)
{
    struct sm4_scanner *scanner = parser->scanner;
    uint32_t count_at = parser->words.count, count = 0;

    add_word(parser, 0);
    scan_expect(scanner, "=");
    scan_expect(scanner, "{");
    for (; count < UINT16_MAX && !scan_accept(scanner, "}"); ++count)
    {
        add_word(parser, parse_number(scanner, prefix));
        scan_accept(scanner, ",");
    }
    parser->words.items[count_at] = count;
}

static void parse_interface(struct parser *parser, struct sm4_instr *instr)
{
    struct sm4_scanner *scanner = parser->scanner;
    uint32_t length;

    if (scan_adjacent(scanner, "_dynamicindexed"))
        instr->controls = SM4_DYNAMICALLY_INDEXED;
    add_word(parser, parse_number(scanner, "fp"));
    scan_expect(scanner, "[");
    length = scan_unsigned(scanner, UINT16_MAX);
    add_word(parser, parse_number(scanner, "]["));
    scan_expect(scanner, "]");
    parse_list(parser, "ft");
    parser->words.items[2] |= length << 16;
}

static void parse_plain(struct parser *parser, struct sm4_instr *instr)
{
    const struct sm4_spelling *setting = sm4_control_spelling(instr->op);
    struct sm4_scanner *scanner = parser->scanner;

    if (instr->op == SM4_OP_DCL_INPUT_PRIMITIVE && scan_accept(scanner, "patch"))
        instr->controls = SM4_PRIMITIVE_PATCH - 1 + scan_unsigned(scanner, SM4_MAX_CONTROL_POINTS);
    else if (setting)
        instr->controls = scan_name(scanner, setting, "one of this declaration's settings");
    if (instr->operand_count)
        instr->operands[0] = sm4_parse_operand(parser, ROLE_DECLARED, SM4_LITERALS_INTEGER);
    for (unsigned int i = 0; i < sm4_ops[instr->op].word_count; ++i)
    {
        scan_accept(scanner, ",");
        if (sm4_ops[instr->op].op_class == SM4_CLASS_PORT)
            add_word(parser, scan_name(scanner, &sm4_system_value_names, "a system value such as position"));
        else
            add_word(parser, scan_unsigned(scanner, UINT32_MAX));
    }
}

void sm4_parse_declaration(struct parser *parser, struct sm4_instr *instr)
{
    struct sm4_scanner *scanner = parser->scanner;

    if (sm4_op_has_any(instr->op, SM4_BINDS))
    {
        parse_binding(parser, instr);
        return;
    }
    switch (instr->op)
    {
        case SM4_OP_DCL_GLOBAL_FLAGS: instr->controls = parse_global_flags(scanner); break;
        case SM4_OP_DCL_INPUT_CONTROL_POINTS:
        case SM4_OP_DCL_OUTPUT_CONTROL_POINTS: instr->controls = scan_unsigned(scanner, SM4_MAX_CONTROL_POINTS); break;
        case SM4_OP_DCL_FUNCTION_BODY: add_word(parser, parse_number(scanner, "fb")); break;
        case SM4_OP_DCL_INTERFACE: parse_interface(parser, instr); break;
        case SM4_OP_DCL_FUNCTION_TABLE:
            add_word(parser, parse_number(scanner, "ft"));
            parse_list(parser, "fb");
            break;
        case SM4_OP_DCL_INDEXABLE_TEMP:
            add_word(parser, parse_number(scanner, "x"));
            add_word(parser, parse_number(scanner, "["));
            scan_expect(scanner, "]");
            add_word(parser, parse_number(scanner, ","));
            break;
        case SM4_OP_DCL_MAX_TESS_FACTOR:
            scan_expect(scanner, "l(");
            add_word(parser, sm4_parse_literal(scanner, SM4_LITERALS_FLOAT));
            scan_expect(scanner, ")");
            break;
        default: parse_plain(parser, instr);
    }
}
