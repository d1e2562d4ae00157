#include "sm4ir/printer.h"

/* FXC stops indenting here, which also keeps the size of a listing linear. */
#define MAX_INDENT 80

void sm4_print_text(struct buffer *out, uint32_t flags, const char *text, size_t length)
{
    if (!(flags & SM4_TEXT_HTML))
    {
        buffer_append(out, text, length);
        return;
    }
    for (size_t i = 0; i < length; ++i)
    {
        if (text[i] == '<' || text[i] == '>' || text[i] == '&')
            buffer_text(out, text[i] == '<' ? "&lt;" : text[i] == '>' ? "&gt;" : "&amp;");
        else
            buffer_char(out, text[i]);
    }
}

static void print_precise(const struct printer *printer, uint32_t mask)
{
    struct buffer *out = printer->out;

    buffer_text(out, " [");
    print_keyword(printer, "precise");
    if (mask != 0xf)
    {
        buffer_char(out, '(');
        for (; mask; mask &= mask - 1)
            buffer_char(out, "xyzw"[lowest_bit(mask)]);
        buffer_char(out, ')');
    }
    buffer_char(out, ']');
    print_keyword(printer, "");
}

static void print_extensions(const struct printer *printer, const struct sm4_instr *instr)
{
    struct buffer *out = printer->out;

    if (instr->extensions & SM4_HAS_OFFSET)
    {
        for (unsigned int i = 0; i < 3; ++i)
        {
            buffer_char(out, i ? ',' : '(');
            buffer_signed(out, instr->offset[i]);
        }
        buffer_char(out, ')');
    }
    if (instr->extensions & SM4_HAS_DIMENSION)
    {
        buffer_char(out, '(');
        print_name(printer, sm4_spell(&sm4_dimension_names, instr->dimension));
        if (instr->stride)
        {
            buffer_text(out, ", stride=");
            buffer_unsigned(out, instr->stride);
        }
        buffer_char(out, ')');
    }
    if (instr->extensions & SM4_HAS_RETURN_TYPE)
        sm4_print_return_types(printer, instr->return_type);
}

/* What follows the mnemonic's last parenthesis, up to and including the space before the operands. */
static void print_variant(const struct printer *printer, const struct sm4_instr *instr)
{
    uint32_t controls = instr->controls;

    if (sm4_op_has_any(instr->op, SM4_TESTS))
    {
        print_keyword(printer, controls & SM4_NONZERO ? "_nz " : "_z ");
        return;
    }
    if (instr->op == SM4_OP_SYNC)
    {
        if (controls & SM4_SYNC_UAV_GLOBAL)
            controls &= ~(uint32_t)SM4_SYNC_UAV_GROUP;
        print_suffixes(printer, sm4_sync_suffixes, controls);
        return;
    }
    controls &= 3;
    if (instr->op == SM4_OP_RESINFO && controls == SM4_RESINFO_RECIPROCAL)
        buffer_text(printer->out, "_rcpfloat");
    else if ((instr->op == SM4_OP_RESINFO && controls == SM4_RESINFO_UINT)
            || (instr->op == SM4_OP_SAMPLE_INFO && controls == SM4_SAMPLE_INFO_UINT))
        buffer_text(printer->out, "_uint");
    buffer_char(printer->out, ' ');
}

static void print_mnemonic(const struct printer *printer, const struct sm4_instr *instr)
{
    uint32_t precise = instr->controls >> SM4_PRECISE_SHIFT & 0xf;
    struct buffer *out = printer->out;

    print_markup(printer, SM4_HTML_KEYWORD);
    buffer_text(out, sm4_ops[instr->op].mnemonic);
    if (instr->extensions & SM4_HAS_OFFSET)
        buffer_text(out, "_aoffimmi");
    if (instr->extensions & (SM4_HAS_DIMENSION | SM4_HAS_RETURN_TYPE))
        buffer_text(out, "_indexable");
    /* On sync this bit is the group's UAV barrier, and FXC lists it under both names. */
    if (instr->controls & SM4_SATURATE)
        buffer_text(out, "_sat");
    print_markup(printer, SM4_HTML_END);
    if (precise)
        print_precise(printer, precise);
    print_extensions(printer, instr);
    print_variant(printer, instr);
}

static void print_instr(const struct printer *printer, const struct sm4_instr *instr)
{
    enum sm4_literal_style style = sm4_literal_style(instr->op);
    unsigned int converted = SM4_CONVERTS_FIRST;

    print_mnemonic(printer, instr);
    for (unsigned int i = 0; i < instr->operand_count; ++i)
    {
        uint8_t used_as = instr->operands[i].precision;

        if (!sm4_operand_is_destination(instr->op, i))
        {
            if (sm4_op_has_any(instr->op, converted))
                used_as = instr->operands[0].precision;
            converted = SM4_CONVERTS_OTHERS;
        }
        if (i)
            buffer_text(printer->out, ", ");
        sm4_print_operand(printer, &instr->operands[i], style, used_as);
    }
    if (instr->op == SM4_OP_FCALL)
    {
        buffer_char(printer->out, '[');
        buffer_unsigned(printer->out, instr->words[0]);
        buffer_char(printer->out, ']');
    }
}

/* "number" is NULL for a line that has none. */
static void print_margin(const struct printer *printer, const uint32_t *number, size_t offset)
{
    struct buffer *out = printer->out;

    if (number && printer->flags & SM4_TEXT_HTML)
    {
        buffer_text(out, "<!-- id=");
        buffer_unsigned(out, *number);
        buffer_text(out, " -->");
    }
    if (number && printer->flags & SM4_TEXT_NUMBERS)
    {
        print_markup(printer, SM4_HTML_CODE);
        buffer_digits(out, *number, 4, ' ');
        buffer_text(out, printer->flags & SM4_TEXT_OFFSETS ? "  " : ": ");
        print_markup(printer, SM4_HTML_END);
    }
    if (!number && printer->flags & SM4_TEXT_NUMBERS)
        buffer_text(out, "      ");
    if (printer->flags & SM4_TEXT_OFFSETS)
    {
        print_markup(printer, SM4_HTML_CODE);
        buffer_hex(out, (uint32_t)offset, true);
        buffer_text(out, ": ");
        print_markup(printer, SM4_HTML_END);
    }
}

static void print_profile(const struct printer *printer, const struct sm4_program *program)
{
    print_margin(printer, NULL, 0);
    buffer_text(printer->out, sm4_spell(&sm4_stage_names, program->stage));
    buffer_char(printer->out, '_');
    buffer_unsigned(printer->out, program->major);
    buffer_char(printer->out, '_');
    buffer_unsigned(printer->out, program->minor);
    buffer_char(printer->out, '\n');
}

void sm4_disassemble(const struct sm4_program *program, uint32_t flags, struct sm4_region *region, struct buffer *out)
{
    struct printer printer = {out, flags, sm4_has_spaces(program)};
    size_t start = region ? region->start : 0, left = region ? region->count : SIZE_MAX;
    size_t offset = SM4_FIRST_INSTR_OFFSET, end = 0;
    bool needs_offsets = region || flags & SM4_TEXT_OFFSETS;
    uint32_t number = 0, depth = 0;

    if (start < SM4_FIRST_INSTR_OFFSET && left)
    {
        print_profile(&printer, program);
        --left;
    }
    for (uint32_t i = 0; i < program->instrs.count && left; ++i)
    {
        const struct sm4_instr *instr = &program->instrs.items[i];

        depth -= depth && sm4_op_has_any(instr->op, SM4_CLOSES);
        if (offset >= start)
        {
            print_margin(&printer, sm4_is_numbered(instr) ? &number : NULL, offset);
            buffer_repeat(out, ' ', min_u32(2 * depth, MAX_INDENT));
            if (sm4_op_has_any(instr->op, SM4_DECLARES) && !sm4_op_has_any(instr->op, SM4_PHASE))
                sm4_print_declaration(&printer, instr);
            else
                print_instr(&printer, instr);
            buffer_char(out, '\n');
            --left;
        }
        depth += sm4_op_has_any(instr->op, SM4_OPENS);
        number += sm4_is_numbered(instr);
        if (needs_offsets)
            end = offset += sm4_instr_length(instr) * sizeof(uint32_t);
    }
    if (region)
        region->end = end;
}
