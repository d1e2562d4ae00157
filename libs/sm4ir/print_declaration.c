#include "sm4ir/printer.h"

static void print_number(struct buffer *out, const char *before, uint32_t value)
{
    buffer_text(out, before);
    buffer_signed(out, (int32_t)value);
}

static void print_numbers(struct buffer *out, const char *prefix, const uint32_t *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i)
    {
        if (i)
            buffer_text(out, ", ");
        print_number(out, prefix, values[i]);
    }
}

static void print_register(const struct printer *printer, const struct sm4_instr *instr)
{
    buffer_char(printer->out, ' ');
    sm4_print_operand(printer, &instr->operands[0], SM4_LITERALS_INTEGER, instr->operands[0].precision);
}

static void print_immediate_buffer(const struct printer *printer, const struct sm4_instr *instr)
{
    print_keyword(printer, "dcl_immediateConstantBuffer");
    buffer_text(printer->out, " { ");
    for (uint32_t i = 0; i < instr->word_count / 4 * 4; ++i)
    {
        buffer_text(printer->out, i % 4 ? ", " : i ? ",\n                              { " : "{ ");
        sm4_print_literal(printer, instr->words[i], SM4_LITERALS_UNTYPED);
        if (i % 4 == 3)
            buffer_char(printer->out, '}');
    }
    buffer_text(printer->out, " }");
}

static void print_message(const struct printer *printer, const struct sm4_instr *instr)
{
    const char *text = (const char *)&instr->words[SM4_MESSAGE_HEADER_WORDS];
    uint32_t kind = instr->words[1] == 1 ? instr->words[0] : 0;

    print_markup(printer, SM4_HTML_KEYWORD);
    print_name(printer, kind == SM4_MESSAGE_PRINTF ? "printf " : kind == SM4_MESSAGE_ERRORF ? "errorf " : "<unknown> ");
    print_markup(printer, SM4_HTML_END SM4_HTML_LITERAL);
    buffer_char(printer->out, '"');
    for (uint32_t i = 0; i < instr->words[2]; ++i)
    {
        const char *escaped = text[i] ? strchr(SM4_ESCAPED_CHARACTERS, text[i]) : NULL;

        if (escaped)
        {
            buffer_char(printer->out, '\\');
            buffer_char(printer->out, SM4_ESCAPE_LETTERS[escaped - SM4_ESCAPED_CHARACTERS]);
        }
        else
        {
            sm4_print_text(printer->out, printer->flags, (signed char)text[i] < ' ' ? "." : &text[i], 1);
        }
    }
    buffer_char(printer->out, '"');
    print_markup(printer, SM4_HTML_END);
    for (unsigned int i = 0; i < instr->operand_count; ++i)
    {
        buffer_text(printer->out, ", ");
        sm4_print_operand(printer, &instr->operands[i], SM4_LITERALS_UNTYPED, instr->operands[i].precision);
    }
}

static void print_comment(const struct printer *printer, const struct sm4_instr *instr)
{
    const char *text = (const char *)instr->words;
    size_t length = 0;

    while (length < instr->word_count * sizeof(uint32_t) && text[length])
        ++length;
    buffer_text(printer->out, "// COMMENT: ");
    sm4_print_text(printer->out, printer->flags, text, length);
}

static void print_custom_data(const struct printer *printer, const struct sm4_instr *instr)
{
    print_keyword(printer, "");
    switch (instr->controls)
    {
        case SM4_DATA_IMMEDIATE_BUFFER: print_immediate_buffer(printer, instr); break;
        case SM4_DATA_MESSAGE: print_message(printer, instr); break;
        case SM4_DATA_COMMENT: print_comment(printer, instr); break;
        default: buffer_text(printer->out, "undecipherable custom data");
    }
}

static void print_view_type(const struct printer *printer, const struct sm4_instr *instr)
{
    bool is_typed = instr->op == SM4_OP_DCL_RESOURCE || instr->op == SM4_OP_DCL_UAV_TYPED;
    uint32_t dimension = instr->controls & SM4_DIMENSION_MASK;

    if (is_typed)
    {
        print_markup(printer, SM4_HTML_KEYWORD);
        buffer_char(printer->out, '_');
        print_name(printer, sm4_spell(&sm4_dimension_names, dimension));
        print_markup(printer, SM4_HTML_END);
    }
    if (instr->op == SM4_OP_DCL_RESOURCE && (dimension == SM4_TEXTURE_2D_MS || dimension == SM4_TEXTURE_2D_MS_ARRAY))
    {
        print_number(printer->out, "(", instr->controls >> SM4_SAMPLES_SHIFT & 0x7f);
        buffer_char(printer->out, ')');
    }
    if (sm4_declares_uav(instr->op) && instr->controls & ~(uint32_t)SM4_DIMENSION_MASK)
        print_suffixes(printer, sm4_uav_suffixes, instr->controls);
    if (is_typed)
    {
        buffer_char(printer->out, ' ');
        sm4_print_return_types(printer, instr->words[0]);
    }
}

static void print_binding(const struct printer *printer, const struct sm4_instr *instr)
{
    const struct sm4_operand *operand = &instr->operands[0];
    bool is_constants = instr->op == SM4_OP_DCL_CONSTANT_BUFFER;
    struct buffer *out = printer->out;

    print_view_type(printer, instr);
    buffer_char(out, ' ');
    sm4_print_file(printer, operand->file, sm4_is_binding_file(operand->file) && (printer->has_spaces || is_constants));
    buffer_unsigned(out, operand->index[0]);
    if (printer->has_spaces)
    {
        print_number(out, "[", operand->index[1]);
        if (operand->index[2] == UINT32_MAX)
            buffer_text(out, ":*");
        else
            print_number(out, ":", operand->index[2]);
        buffer_char(out, ']');
    }

    if (is_constants)
    {
        print_number(out, "[", printer->has_spaces ? instr->words[0] : operand->index[1]);
        buffer_text(out, instr->controls & SM4_DYNAMICALLY_INDEXED ? "], dynamicIndexed" : "], immediateIndexed");
    }
    else if (instr->op == SM4_OP_DCL_SAMPLER)
    {
        buffer_text(out, ", ");
        buffer_text(out, sm4_spell(&sm4_sampler_mode_names, instr->controls));
    }
    else if (instr->op == SM4_OP_DCL_RESOURCE_STRUCTURED || instr->op == SM4_OP_DCL_UAV_STRUCTURED)
    {
        print_number(out, ", ", instr->words[0]);
    }
    if (printer->has_spaces)
        print_number(out, ", space=", instr->words[sm4_ops[instr->op].word_count + is_constants]);
}

static void print_global_flags(struct buffer *out, uint32_t flags)
{
    const char *separator = " ";

    for (const struct sm4_flag_name *flag = sm4_global_flag_names; flag->name; ++flag)
    {
        if (flags & flag->flag)
        {
            buffer_text(out, separator);
            buffer_text(out, flag->name);
            separator = " | ";
        }
    }
    if (!separator[1])
        buffer_text(out, "none");
}

static void print_setting(struct buffer *out, const struct sm4_instr *instr, const struct sm4_spelling *spelling)
{
    if (instr->op == SM4_OP_DCL_INPUT_PRIMITIVE && instr->controls - SM4_PRIMITIVE_PATCH < SM4_MAX_CONTROL_POINTS)
    {
        print_number(out, " patch", instr->controls - SM4_PRIMITIVE_PATCH + 1);
    }
    else
    {
        buffer_char(out, ' ');
        buffer_text(out, sm4_spell(spelling, instr->controls));
    }
    if (instr->op == SM4_OP_DCL_INPUT_PRIMITIVE || instr->op == SM4_OP_DCL_OUTPUT_TOPOLOGY)
        buffer_char(out, ' ');
}

static void print_interface(const struct printer *printer, const struct sm4_instr *instr)
{
    if (instr->controls & SM4_DYNAMICALLY_INDEXED)
        print_keyword(printer, "_dynamicindexed");
    print_number(printer->out, " fp", instr->words[0]);
    print_number(printer->out, "[", instr->words[2] >> 16);
    print_number(printer->out, "][", instr->words[1]);
    buffer_text(printer->out, "] = {");
    print_numbers(printer->out, "ft", &instr->words[3], instr->words[2] & 0xffff);
    buffer_char(printer->out, '}');
}

/* The common form: a setting, a register, then a system value or numbers, each only where the op has it. */
static void print_plain(const struct printer *printer, const struct sm4_instr *instr)
{
    const struct sm4_spelling *setting = sm4_control_spelling(instr->op);
    uint32_t word_count = sm4_ops[instr->op].word_count;

    if (setting)
        print_setting(printer->out, instr, setting);
    if (instr->operand_count)
        print_register(printer, instr);
    if (!word_count)
        return;
    buffer_text(printer->out, instr->operand_count && instr->op != SM4_OP_DCL_INDEX_RANGE ? ", " : " ");
    if (sm4_ops[instr->op].op_class == SM4_CLASS_PORT)
        buffer_text(printer->out, sm4_spell(&sm4_system_value_names, instr->words[0]));
    else
        print_numbers(printer->out, "", instr->words, word_count);
}

void sm4_print_declaration(const struct printer *printer, const struct sm4_instr *instr)
{
    struct buffer *out = printer->out;

    if (instr->op == SM4_OP_CUSTOM_DATA)
    {
        print_custom_data(printer, instr);
        return;
    }
    print_keyword(printer, sm4_ops[instr->op].mnemonic);
    if (sm4_op_has_any(instr->op, SM4_BINDS))
    {
        print_binding(printer, instr);
        return;
    }
    switch (instr->op)
    {
        case SM4_OP_DCL_GLOBAL_FLAGS: print_global_flags(out, instr->controls); break;
        case SM4_OP_DCL_INPUT_CONTROL_POINTS:
        case SM4_OP_DCL_OUTPUT_CONTROL_POINTS: print_number(out, " ", instr->controls); break;
        case SM4_OP_DCL_FUNCTION_BODY: print_number(out, " fb", instr->words[0]); break;
        case SM4_OP_DCL_INTERFACE: print_interface(printer, instr); break;
        case SM4_OP_DCL_FUNCTION_TABLE:
            print_number(out, " ft", instr->words[0]);
            buffer_text(out, " = {");
            print_numbers(out, "fb", &instr->words[2], instr->words[1]);
            buffer_char(out, '}');
            break;
        case SM4_OP_DCL_INDEXABLE_TEMP:
            print_number(out, " x", instr->words[0]);
            print_number(out, "[", instr->words[1]);
            print_number(out, "], ", instr->words[2]);
            break;
        case SM4_OP_DCL_MAX_TESS_FACTOR:
            buffer_text(out, " l(");
            buffer_float_bits(out, instr->words[0]);
            buffer_char(out, ')');
            break;
        default: print_plain(printer, instr);
    }
}
