/* What SPIRV-Headers' grammar files say of instructions and their operands. */

#ifndef SPIRVIR_GRAMMAR_H
#define SPIRVIR_GRAMMAR_H

#include "base/util.h"

/* On a kind in a list of operands: it stands for all the rest. */
#define SPV_REPEATED 0x80

enum spv_form
{
    SPV_FORM_LITERAL,
    SPV_FORM_RESULT_TYPE,
    SPV_FORM_RESULT,
    SPV_FORM_ID,
    SPV_FORM_STRING,
    SPV_FORM_NUMBER, /* Of the result type. */
    SPV_FORM_EXTENDED_OP,
    SPV_FORM_LITERAL_AND_ID,
    SPV_FORM_ID_AND_LITERAL,
    SPV_FORM_VALUE,
    SPV_FORM_MASK,
};

/* An instruction or an enumerant. */
struct spv_term
{
    const char *name; /* NULL if the grammar does not have it. */
    const uint8_t *operands; /* Their kinds, and then 0. */
};

struct spv_term spv_find_instruction(uint32_t opcode);
struct spv_term spv_find_glsl_instruction(uint32_t opcode);
struct spv_term spv_find_enumerant(unsigned int kind, uint32_t value);
enum spv_form spv_form_of(unsigned int kind);

/* The extension that SPIR-V 1.3 needs for a capability, or NULL. */
const char *spv_extension_of(uint32_t capability);

#endif /* SPIRVIR_GRAMMAR_H */
