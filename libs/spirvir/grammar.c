#include "spirvir/grammar.h"

struct term
{
    uint32_t value, name, extension, operands;
};

struct kind
{
    uint16_t form, first_enumerant, enumerant_count;
};

/* The grammar's names for the kinds that are not enumerations, and for the two categories that are. */
enum
{
    FORM_IdResultType = SPV_FORM_RESULT_TYPE,
    FORM_IdResult = SPV_FORM_RESULT,
    FORM_IdRef = SPV_FORM_ID,
    FORM_IdScope = SPV_FORM_ID,
    FORM_IdMemorySemantics = SPV_FORM_ID,
    FORM_PairIdRefIdRef = SPV_FORM_ID,
    FORM_LiteralInteger = SPV_FORM_LITERAL,
    FORM_LiteralFloat = SPV_FORM_LITERAL,
    FORM_LiteralSpecConstantOpInteger = SPV_FORM_LITERAL,
    FORM_LiteralString = SPV_FORM_STRING,
    FORM_LiteralContextDependentNumber = SPV_FORM_NUMBER,
    FORM_LiteralExtInstInteger = SPV_FORM_EXTENDED_OP,
    FORM_PairLiteralIntegerIdRef = SPV_FORM_LITERAL_AND_ID,
    FORM_PairIdRefLiteralInteger = SPV_FORM_ID_AND_LITERAL,
    FORM_ValueEnum = SPV_FORM_VALUE,
    FORM_BitEnum = SPV_FORM_MASK,
};

#include "spirvir/grammar_tables.h"

_Static_assert(COUNT_OF(kinds) <= SPV_REPEATED, "a kind leaves room for the flag");

static struct spv_term find(const struct term *terms, size_t count, uint32_t value)
{
    for (const struct term *term = terms; term != terms + count; ++term)
    {
        if (term->value == value)
            return (struct spv_term){texts + term->name, operand_lists + term->operands};
    }
    return (struct spv_term){0};
}

struct spv_term spv_find_instruction(uint32_t opcode)
{
    return find(core_instructions, COUNT_OF(core_instructions), opcode);
}

struct spv_term spv_find_glsl_instruction(uint32_t opcode)
{
    return find(glsl_instructions, COUNT_OF(glsl_instructions), opcode);
}

struct spv_term spv_find_enumerant(unsigned int kind, uint32_t value)
{
    return find(enumerants + kinds[kind].first_enumerant, kinds[kind].enumerant_count, value);
}

enum spv_form spv_form_of(unsigned int kind)
{
    return kinds[kind].form;
}

/* Of the names of one capability, only some may have the extension. */
const char *spv_extension_of(uint32_t capability)
{
    const struct term *terms = enumerants + kinds[KIND_Capability].first_enumerant;

    for (const struct term *term = terms; term != terms + kinds[KIND_Capability].enumerant_count; ++term)
    {
        if (term->value == capability && texts[term->extension])
            return texts + term->extension;
    }
    return NULL;
}
