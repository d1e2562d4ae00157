#include <math.h>
#include <stdio.h>

#include "base/integer_text.h"
#include "base/map.h"
#include "spirvir/grammar.h"
#include "spirvir/module.h"

#define RESULT_COLUMNS 6

enum meaning
{
    SIGNED_TYPE = 1,
    FLOAT_TYPE,
    DOUBLE_TYPE,
    GLSL_IMPORT,
};

struct printer
{
    struct buffer *text;
    struct map meanings; /* By id. */
    const uint32_t *instruction, *next, *end;
};

static void print_id(struct printer *printer)
{
    buffer_char(printer->text, '%');
    buffer_unsigned(printer->text, *printer->next++);
}

static void print_raw(struct printer *printer)
{
    buffer_char(printer->text, '!');
    buffer_unsigned(printer->text, *printer->next++);
}

static void print_string(struct printer *printer)
{
    const char *start = (const char *)printer->next;
    const char *end = memchr(start, 0, (size_t)((const char *)printer->end - start));

    if (!end)
    {
        print_raw(printer);
        return;
    }
    buffer_char(printer->text, '"');
    for (const char *at = start; at != end; ++at)
    {
        if (*at == '"' || *at == '\\')
            buffer_char(printer->text, '\\');
        buffer_char(printer->text, *at);
    }
    buffer_char(printer->text, '"');
    printer->next += (end - start) / 4 + 1;
}

/* With the digits that tell all values apart. Whatever the locale puts among them is the point. */
static void print_real(struct buffer *text, double value, int digits)
{
    char number[48];

    snprintf(number, sizeof(number), "%.*g", digits, value);
    for (const char *at = number; *at; ++at)
    {
        if (strchr("0123456789e+-", *at))
            buffer_char(text, *at);
        else if (text->items[text->count - 1] != '.')
            buffer_char(text, '.');
    }
}

static void print_number(struct printer *printer)
{
    enum meaning type = map_get(&printer->meanings, printer->instruction[1]);
    const uint32_t *words = printer->next;
    const char *sign = printer->end[-1] >> 31 ? "-" : "";
    double wide;
    float narrow;

    if (printer->end - words != (type == DOUBLE_TYPE ? 2 : 1))
    {
        print_raw(printer);
        return;
    }
    printer->next = printer->end;
    memcpy(&narrow, words, sizeof(narrow));
    if (type == DOUBLE_TYPE)
    {
        memcpy(&wide, words, sizeof(wide));
        if (isfinite(wide))
            print_real(printer->text, wide, 17);
        else
            buffer_printf(printer->text, "%s0x1.%05x%08xp+1024", sign, words[1] & 0xfffff, words[0]);
    }
    else if (type == FLOAT_TYPE && isfinite(narrow))
    {
        print_real(printer->text, narrow, 9);
    }
    else if (type == FLOAT_TYPE)
    {
        buffer_printf(printer->text, "%s0x1.%06xp+128", sign, (*words & 0x7fffff) << 1);
    }
    else
    {
        buffer_printf(printer->text, type == SIGNED_TYPE ? "%d" : "%u", *words);
    }
}

static void print_operands(struct printer *printer, const uint8_t *kinds);

/* A value is like a mask with one part. The operands of the parts follow it. */
static void print_enumerants(struct printer *printer, unsigned int kind)
{
    bool is_mask = spv_form_of(kind) == SPV_FORM_MASK;
    uint32_t rest = *printer->next, count = 0;
    struct spv_term parts[32];

    do
    {
        uint32_t part = is_mask ? rest & -rest : rest;

        if (!(parts[count++] = spv_find_enumerant(kind, part)).name)
        {
            print_raw(printer);
            return;
        }
        rest -= part;
    } while (rest);

    ++printer->next;
    for (uint32_t i = 0; i < count; ++i)
    {
        buffer_text(printer->text, i ? "|" : "");
        buffer_text(printer->text, parts[i].name);
    }
    for (uint32_t i = 0; i < count; ++i)
        print_operands(printer, parts[i].operands);
}

static void print_operand(struct printer *printer, unsigned int kind)
{
    enum spv_form form = spv_form_of(kind);
    const char *name;

    buffer_char(printer->text, ' ');
    /* Pairs run to the end of their instruction. */
    if (form == SPV_FORM_LITERAL_AND_ID || form == SPV_FORM_ID_AND_LITERAL)
        form = (printer->end - printer->next) % 2 == (form == SPV_FORM_LITERAL_AND_ID) ? SPV_FORM_ID : SPV_FORM_LITERAL;
    switch (form)
    {
        case SPV_FORM_RESULT_TYPE:
        case SPV_FORM_ID: print_id(printer); return;
        case SPV_FORM_STRING: print_string(printer); return;
        case SPV_FORM_NUMBER: print_number(printer); return;
        case SPV_FORM_VALUE:
        case SPV_FORM_MASK: print_enumerants(printer, kind); return;
        default: break;
    }
    if (form == SPV_FORM_EXTENDED_OP && map_get(&printer->meanings, printer->next[-1]) == GLSL_IMPORT
            && (name = spv_find_glsl_instruction(*printer->next).name))
        buffer_text(printer->text, name);
    else
        buffer_unsigned(printer->text, *printer->next);
    ++printer->next;
}

static void print_operands(struct printer *printer, const uint8_t *kinds)
{
    for (; *kinds && printer->next != printer->end; kinds += !(*kinds & SPV_REPEATED))
    {
        if (spv_form_of(*kinds & ~SPV_REPEATED) == SPV_FORM_RESULT)
            ++printer->next;
        else
            print_operand(printer, *kinds & ~SPV_REPEATED);
    }
}

static void note_meaning(struct printer *printer)
{
    static const char glsl[] = "GLSL.std.450";
    const uint32_t *words = printer->instruction;
    uint32_t length = spv_length(words);

    if (spv_opcode(words) == SpvOpTypeInt && length == 4 && words[3])
        *map_slot(&printer->meanings, words[1]) = SIGNED_TYPE;
    else if (spv_opcode(words) == SpvOpTypeFloat && length == 3 && (words[2] == 32 || words[2] == 64))
        *map_slot(&printer->meanings, words[1]) = words[2] == 32 ? FLOAT_TYPE : DOUBLE_TYPE;
    else if (spv_opcode(words) == SpvOpExtInstImport && length == 6 && !memcmp(words + 2, glsl, sizeof(glsl)))
        *map_slot(&printer->meanings, words[1]) = GLSL_IMPORT;
}

static void print_result(struct printer *printer, const uint8_t *kinds)
{
    uint32_t start = printer->text->count;

    for (uint32_t i = 0; kinds && i < 2 && kinds[i] && i + 1 < spv_length(printer->instruction); ++i)
    {
        if (spv_form_of(kinds[i] & ~SPV_REPEATED) != SPV_FORM_RESULT)
            continue;
        printer->next = printer->instruction + i + 1;
        print_id(printer);
        buffer_text(printer->text, " = ");
    }
    buffer_align_right(printer->text, start, RESULT_COLUMNS + 3);
}

static void print_instruction(struct printer *printer)
{
    struct spv_term term = spv_find_instruction(spv_opcode(printer->instruction));

    note_meaning(printer);
    print_result(printer, term.operands);
    printer->next = printer->instruction;
    printer->end = printer->instruction + spv_length(printer->instruction);
    if (term.name)
    {
        buffer_text(printer->text, term.name);
        ++printer->next;
        print_operands(printer, term.operands);
    }
    while (printer->next != printer->end)
    {
        buffer_text(printer->text, printer->next == printer->instruction ? "" : " ");
        print_raw(printer);
    }
    buffer_char(printer->text, '\n');
}

void spv_print(const struct spv_module *module, struct buffer *text)
{
    struct printer printer = {.text = text, .meanings.arena = module->arena};

    buffer_printf(text, "; SPIR-V\n; Version: %u.%u\n; Bound: %u\n", module->version >> 16 & 0xff,
            module->version >> 8 & 0xff, module->bound);
    for (unsigned int i = 0; i < SPV_SECTION_COUNT; ++i)
    {
        for (uint32_t at = 0; at < module->sections[i].count; at += spv_length(printer.instruction))
        {
            printer.instruction = module->sections[i].items + at;
            print_instruction(&printer);
        }
    }
}
