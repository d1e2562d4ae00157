/* What the parts of the disassembler share. Private to the library. */

#ifndef SM4IR_PRINTER_H
#define SM4IR_PRINTER_H

#include "base/float_text.h"
#include "base/integer_text.h"
#include "sm4ir/disassemble.h"
#include "sm4ir/spelling.h"

struct printer
{
    struct buffer *out;
    uint32_t flags;
    bool has_spaces;
};

static inline void print_markup(const struct printer *printer, const char *tag)
{
    if (UNLIKELY(printer->flags & SM4_TEXT_HTML))
        buffer_text(printer->out, tag);
}

/* For a name from a table, some of which are in angle brackets. */
static inline void print_name(const struct printer *printer, const char *name)
{
    sm4_print_text(printer->out, printer->flags, name, strlen(name));
}

static inline void print_keyword(const struct printer *printer, const char *keyword)
{
    print_markup(printer, SM4_HTML_KEYWORD);
    buffer_text(printer->out, keyword);
    print_markup(printer, SM4_HTML_END);
}

static inline void print_suffixes(const struct printer *printer, const struct sm4_flag_name *suffix, uint32_t controls)
{
    print_markup(printer, SM4_HTML_KEYWORD);
    for (; suffix->name; ++suffix)
    {
        if (controls & suffix->flag)
            buffer_text(printer->out, suffix->name);
    }
    print_markup(printer, SM4_HTML_END);
}

void sm4_print_literal(const struct printer *printer, uint32_t bits, enum sm4_literal_style style);

/* "used_as" is the precision at which the instruction reads the operand. */
void sm4_print_operand(const struct printer *printer, const struct sm4_operand *operand, enum sm4_literal_style style,
        uint8_t used_as);
void sm4_print_file(const struct printer *printer, unsigned int file, bool capitals);
void sm4_print_return_types(const struct printer *printer, uint32_t types);
void sm4_print_declaration(const struct printer *printer, const struct sm4_instr *instr);

#endif /* SM4IR_PRINTER_H */
