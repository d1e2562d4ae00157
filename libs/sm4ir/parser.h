/* What the parts of the assembler share. Private to the library. */

#ifndef SM4IR_PARSER_H
#define SM4IR_PARSER_H

#include "sm4ir/assemble.h"

struct parser
{
    struct sm4_scanner *scanner;
    struct sm4_program *program;
    uint32_t temp_count; /* As declared so far in this phase. */
    struct map cube_textures; /* By register or range. */
    VECTOR(uint32_t) words; /* Of the instruction being read. */
};

enum operand_role
{
    ROLE_SOURCE,
    ROLE_DESTINATION,
    ROLE_DECLARED,
};

static inline void add_word(struct parser *parser, uint32_t word)
{
    VECTOR_PUSH(parser->program->arena, parser->words, word);
}

uint32_t sm4_parse_literal(struct sm4_scanner *scanner, enum sm4_literal_style style);
uint32_t sm4_parse_mask(struct sm4_scanner *scanner);
uint16_t sm4_parse_return_types(struct sm4_scanner *scanner);
unsigned int sm4_parse_file(struct sm4_scanner *scanner);
struct sm4_operand sm4_parse_operand(struct parser *parser, enum operand_role role, enum sm4_literal_style style);

/* These start after the mnemonic. */
void sm4_parse_declaration(struct parser *parser, struct sm4_instr *instr);
void sm4_parse_immediate_buffer(struct parser *parser);
void sm4_parse_message(struct parser *parser, struct sm4_instr *instr, uint32_t kind);

/* Skips spaces, line ends and comments. */
void sm4_skip_blank(struct sm4_scanner *scanner);

#endif /* SM4IR_PARSER_H */
