#include "sm4ir/tokens.h"

/* The token, a modifier and four values or three indices. */
#define PLAIN_OPERAND_MAX_LENGTH 6

static bool has_modifier_token(const struct sm4_operand *operand)
{
    return operand->modifiers | operand->precision;
}

static enum index_form index_form(const struct sm4_operand *operand, unsigned int position)
{
    if (!(operand->relative_mask >> position & 1))
        return INDEX_CONSTANT;
    return operand->index[position] || operand->zero_offset_mask >> position & 1 ? INDEX_SUM : INDEX_RELATIVE;
}

static uint32_t operand_length(const struct sm4_operand *operand)
{
    uint32_t length = 1 + has_modifier_token(operand);

    if (is_immediate(operand))
        return length + immediate_word_count(operand);
    for (unsigned int i = 0; i < operand->index_count; ++i)
    {
        enum index_form form = index_form(operand, i);

        length += (form != INDEX_RELATIVE) + (form == INDEX_CONSTANT ? 0 : operand_length(&operand->relative[i]));
    }
    return length;
}

static bool has_long_length(const struct sm4_instr *instr)
{
    return op_may_be_long(instr->op) && (instr->word_count >= LENGTH_MAX || instr->extensions & SM4_HAS_LONG_LENGTH);
}

uint32_t sm4_instr_length(const struct sm4_instr *instr)
{
    uint32_t length = 1 + instr->word_count;

    for (unsigned int i = 0; i < instr->operand_count; ++i)
        length += operand_length(&instr->operands[i]);
    if (instr->op == SM4_OP_CUSTOM_DATA)
        return length + (sm4_is_message(instr) ? 3 : 1);
    if (op_may_be_long(instr->op))
        return length + has_long_length(instr);
    return length + (uint32_t)__builtin_popcount(instr->extensions);
}

static uint32_t *write_relative_indices(uint32_t *out, uint32_t *token, const struct sm4_operand *operand);

/* May write up to PLAIN_OPERAND_MAX_LENGTH tokens even where the operand is shorter. */
static inline uint32_t *write_operand(uint32_t *out, const struct sm4_operand *operand)
{
    uint32_t *token = out++;

    *token = operand->shape | (uint32_t)operand->lanes << OPERAND_LANES_SHIFT
            | (uint32_t)operand->file << OPERAND_FILE_SHIFT
            | (uint32_t)operand->index_count << OPERAND_INDEX_COUNT_SHIFT;
    if (has_modifier_token(operand))
    {
        *token |= TOKEN_EXTENDED;
        *out++ = MODIFIER_TOKEN | (uint32_t)(operand->modifiers & (SM4_NEGATE | SM4_ABS)) << EXTENSION_SHIFT
                | (uint32_t)operand->precision << MODIFIER_PRECISION_SHIFT
                | (operand->modifiers & SM4_NON_UNIFORM ? MODIFIER_NON_UNIFORM : 0);
    }
    if (UNLIKELY(operand->relative_mask))
        return write_relative_indices(out, token, operand);
    memcpy(out, operand->values, sizeof(operand->values));
    return out + (is_immediate(operand) ? immediate_word_count(operand) : operand->index_count);
}

static uint32_t *write_relative_indices(uint32_t *out, uint32_t *token, const struct sm4_operand *operand)
{
    for (unsigned int i = 0; i < operand->index_count; ++i)
    {
        enum index_form form = index_form(operand, i);

        *token |= (uint32_t)form << OPERAND_INDEX_FORM_SHIFT(i);
        if (form != INDEX_RELATIVE)
            *out++ = operand->index[i];
        if (form != INDEX_CONSTANT)
            out = write_operand(out, &operand->relative[i]);
    }
    return out;
}

static inline uint32_t *write_operands(uint32_t *out, const struct sm4_instr *instr)
{
    for (unsigned int i = 0; i < instr->operand_count; ++i)
        out = write_operand(out, &instr->operands[i]);
    return out;
}

static inline uint32_t *write_words(uint32_t *out, const struct sm4_instr *instr, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; ++i)
        *out++ = instr->words[i];
    return out;
}

static uint32_t *write_custom_data(uint32_t *start, const struct sm4_instr *instr)
{
    uint32_t leading = sm4_is_message(instr) ? SM4_MESSAGE_HEADER_WORDS : 0;
    uint32_t *out = write_words(start + 2, instr, 0, leading);

    if (leading)
    {
        uint32_t *operands = out + 2;

        out = write_operands(operands, instr);
        operands[-2] = instr->operand_count;
        operands[-1] = (uint32_t)(out - operands);
    }
    out = write_words(out, instr, leading, instr->word_count);
    start[1] = (uint32_t)(out - start);
    return out;
}

/* "out" follows the opcode token. Each extension marks the token before it. */
static uint32_t *write_extensions(uint32_t *out, const struct sm4_instr *instr)
{
    uint32_t *first = out;

    if (instr->extensions & SM4_HAS_OFFSET)
    {
        *out = EXTENSION_OFFSET;
        for (unsigned int i = 0; i < 3; ++i)
            *out |= ((uint8_t)instr->offset[i] & 0xfu) << EXTENSION_OFFSET_SHIFT(i);
        ++out;
    }
    if (instr->extensions & SM4_HAS_DIMENSION)
        *out++ = EXTENSION_DIMENSION | (uint32_t)instr->dimension << EXTENSION_SHIFT
                | (uint32_t)instr->stride << EXTENSION_STRIDE_SHIFT;
    if (instr->extensions & SM4_HAS_RETURN_TYPE)
        *out++ = EXTENSION_RETURN_TYPE | (uint32_t)instr->return_type << EXTENSION_SHIFT;
    for (; first < out; ++first)
        first[-1] |= TOKEN_EXTENDED;
    return out;
}

static inline uint32_t *write_instr(uint32_t *start, const struct sm4_instr *instr)
{
    uint32_t *out = start + 1, leading = 0;

    *start = instr->op | instr->controls << CONTROLS_SHIFT;
    if (UNLIKELY(instr->op == SM4_OP_CUSTOM_DATA))
        return write_custom_data(start, instr);
    if (UNLIKELY(has_long_length(instr)))
    {
        *start |= TOKEN_EXTENDED;
        *out++ = instr->word_count + 2;
        return write_words(out, instr, 0, instr->word_count);
    }
    if (instr->extensions)
        out = write_extensions(out, instr);
    if (UNLIKELY(instr->op == SM4_OP_FCALL))
        *out++ = instr->words[leading++];
    out = write_words(write_operands(out, instr), instr, leading, instr->word_count);
    assert(out - start <= LENGTH_MAX);
    *start |= (uint32_t)(out - start) << LENGTH_SHIFT;
    return out;
}

void sm4_write(const struct sm4_program *program, struct buffer *out)
{
    uint32_t start = out->count, length;

    assert(start % sizeof(uint32_t) == 0);
    buffer_u32(out, (uint32_t)program->stage << 16 | (uint32_t)program->major << 4 | program->minor);
    buffer_u32(out, 0);
    for (uint32_t i = 0; i < program->instrs.count; ++i)
    {
        const struct sm4_instr *instr = &program->instrs.items[i];
        size_t room = PLAIN_OPERAND_MAX_LENGTH + (instr->word_count ? sm4_instr_length(instr) : LENGTH_MAX);
        const uint32_t *end = write_instr(buffer_extend(out, room * sizeof(uint32_t)), instr);

        out->count = (uint32_t)((const char *)end - out->items);
    }
    length = (out->count - start) / sizeof(uint32_t);
    memcpy(out->items + start + sizeof(uint32_t), &length, sizeof(length));
}
