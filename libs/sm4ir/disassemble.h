/* A program as the text that D3DDisassemble gives. */

#ifndef SM4IR_DISASSEMBLE_H
#define SM4IR_DISASSEMBLE_H

#include "sm4ir/program.h"

/* The values of the D3D_DISASM flags. */
enum sm4_text_flag
{
    SM4_TEXT_HTML = 0x01,
    SM4_TEXT_NUMBERS = 0x04,
    SM4_TEXT_OFFSETS = 0x20,
    SM4_TEXT_HEX_LITERALS = 0x80,
};

/* Offsets are in bytes from the version token. The profile line, at offset 0, counts as an instruction. */
struct sm4_region
{
    size_t start, count;
    size_t end; /* Set to the offset that follows the last instruction listed. */
};

#define SM4_FIRST_INSTR_OFFSET 8

/* Lists the whole program if "region" is NULL. */
void sm4_disassemble(const struct sm4_program *program, uint32_t flags, struct sm4_region *region, struct buffer *out);

/* Whether a debugger steps through the instruction, and a listing gives it a number. */
static inline bool sm4_is_numbered(const struct sm4_instr *instr)
{
    if (sm4_op_has_any(instr->op, SM4_PHASE))
        return instr->op != SM4_OP_HS_DECLS;
    return !sm4_op_has_any(instr->op, SM4_DECLARES) || sm4_is_message(instr);
}

/* The colours of an HTML listing. */
#define SM4_HTML_COMMENT "<font color = \"#a0a0a0\">"
#define SM4_HTML_CODE "<font color = \"#e0e0e0\">"
#define SM4_HTML_KEYWORD "<font color = \"#ffff40\">"
#define SM4_HTML_LITERAL "<font color = \"#00ffff\">"
#define SM4_HTML_END "</font>"

/* Appends text, with its markup characters escaped if "flags" ask for HTML. */
void sm4_print_text(struct buffer *out, uint32_t flags, const char *text, size_t length);

#endif /* SM4IR_DISASSEMBLE_H */
