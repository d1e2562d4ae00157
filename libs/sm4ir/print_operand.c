#include "sm4ir/printer.h"
#include "sm4ir/tokens.h"

/* Larger integers are listed in hexadecimal. */
#define DECIMAL_LIMIT 10000

static bool looks_like_float(uint32_t bits)
{
    uint32_t exponent = bits >> 23 & 0xff;

    return (exponent && exponent != 0xff) || bits == 0x80000000;
}

void sm4_print_literal(const struct printer *printer, uint32_t bits, enum sm4_literal_style style)
{
    bool hex = printer->flags & SM4_TEXT_HEX_LITERALS;

    if (!hex && (style == SM4_LITERALS_FLOAT || (style == SM4_LITERALS_UNTYPED && looks_like_float(bits))))
        buffer_float_bits(printer->out, bits);
    else if (!hex && bits + DECIMAL_LIMIT <= 2 * DECIMAL_LIMIT)
        buffer_signed(printer->out, (int32_t)bits);
    else
        buffer_hex(printer->out, bits, false);
}

static void print_immediate(
        const struct printer *printer, const struct sm4_operand *operand, enum sm4_literal_style style)
{
    bool is_double = operand->file == SM4_IMMEDIATE64;
    unsigned int step = is_double && !(printer->flags & SM4_TEXT_HEX_LITERALS) ? 2 : 1;

    print_markup(printer, SM4_HTML_LITERAL);
    buffer_char(printer->out, '(');
    for (unsigned int i = 0; i < immediate_word_count(operand); i += step)
    {
        if (i)
            buffer_append(printer->out, ", ", style == SM4_LITERALS_UNTYPED && !is_double ? 1 : 2);
        if (step == 2)
        {
            buffer_double_bits(printer->out, (uint64_t)operand->values[i + 1] << 32 | operand->values[i]);
            buffer_char(printer->out, 'l');
        }
        else
        {
            sm4_print_literal(printer, operand->values[i], style);
        }
    }
    buffer_char(printer->out, ')');
    print_markup(printer, SM4_HTML_END);
}

/* Whether even a constant first index is in brackets. */
static bool brackets_first_index(const struct sm4_operand *operand)
{
    switch (operand->file)
    {
        case SM4_INPUT:
        case SM4_OUTPUT:
        case SM4_INPUT_CONTROL_POINT:
        case SM4_OUTPUT_CONTROL_POINT: return operand->index_count > 1;
        default: return operand->file == SM4_THIS;
    }
}

static void print_indices(const struct printer *printer, const struct sm4_operand *operand)
{
    for (unsigned int i = 0; i < operand->index_count; ++i)
    {
        bool relative = operand->relative_mask >> i & 1, brackets = i || relative || brackets_first_index(operand);

        if (brackets)
            buffer_char(printer->out, '[');
        if (relative)
        {
            sm4_print_operand(printer, &operand->relative[i], SM4_LITERALS_INTEGER, operand->relative[i].precision);
            buffer_text(printer->out, " + ");
        }
        buffer_signed(printer->out, (int32_t)operand->index[i]);
        if (brackets)
            buffer_char(printer->out, ']');
    }
}

static void print_lanes(struct buffer *out, const struct sm4_operand *operand)
{
    char *start = buffer_extend(out, 5), *next = start;

    *next++ = '.';
    for (unsigned int i = 0; i < 4; ++i)
    {
        if (operand->shape == SM4_MASK)
        {
            *next = "xyzw"[i];
            next += operand->lanes >> i & 1;
        }
        else if (operand->shape == SM4_SWIZZLE || !i)
        {
            *next++ = "xyzw"[operand->lanes >> 2 * i & 3];
        }
    }
    out->count -= (uint32_t)(start + 5 - next);
}

static void print_precision(const struct printer *printer, uint8_t precision, uint8_t used_as)
{
    print_markup(printer, SM4_HTML_COMMENT);
    buffer_text(printer->out, " {");
    buffer_text(printer->out, sm4_spell(&sm4_precision_names, precision));
    if (used_as != precision)
    {
        buffer_text(printer->out, " as ");
        buffer_text(printer->out, sm4_spell(&sm4_precision_names, used_as));
    }
    buffer_char(printer->out, '}');
    print_markup(printer, SM4_HTML_END);
}

void sm4_print_file(const struct printer *printer, unsigned int file, bool capitals)
{
    for (const char *c = sm4_file_names.names[file]; *c; ++c)
        buffer_char(printer->out, (char)(capitals ? *c - 'a' + 'A' : *c));
}

void sm4_print_operand(
        const struct printer *printer, const struct sm4_operand *operand, enum sm4_literal_style style, uint8_t used_as)
{
    struct buffer *out = printer->out;

    if (operand->modifiers & SM4_NEGATE)
        buffer_char(out, '-');
    if (operand->modifiers & SM4_ABS)
        buffer_char(out, '|');
    sm4_print_file(printer, operand->file, printer->has_spaces && sm4_is_binding_file(operand->file));
    if (is_immediate(operand))
    {
        print_immediate(printer, operand, style);
    }
    else
    {
        print_indices(printer, operand);
        if (operand->shape >= SM4_MASK)
            print_lanes(out, operand);
    }
    if (operand->precision || used_as)
        print_precision(printer, operand->precision, used_as);
    if (operand->modifiers & SM4_NON_UNIFORM)
    {
        print_markup(printer, SM4_HTML_COMMENT);
        buffer_text(out, " { nonuniform }");
        print_markup(printer, SM4_HTML_END);
    }
    if (operand->modifiers & SM4_ABS)
        buffer_char(out, '|');
}

void sm4_print_return_types(const struct printer *printer, uint32_t types)
{
    for (unsigned int i = 0; i < 4; ++i)
    {
        buffer_char(printer->out, i ? ',' : '(');
        print_name(printer, sm4_spell(&sm4_return_type_names, types >> 4 * i & 0xf));
    }
    buffer_char(printer->out, ')');
}
