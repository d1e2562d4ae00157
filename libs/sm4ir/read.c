#include "sm4ir/tokens.h"

/* Reading past the end gives zeros and marks the input as malformed. */
struct reader
{
    struct arena *arena;
    const char *next, *end;
    bool malformed;
};

static inline size_t tokens_left(const struct reader *reader)
{
    return (size_t)(reader->end - reader->next) / sizeof(uint32_t);
}

static inline uint32_t read_token(struct reader *reader)
{
    uint32_t token;

    if (UNLIKELY(reader->next == reader->end))
    {
        reader->malformed = true;
        return 0;
    }
    memcpy(&token, reader->next, sizeof(token));
    reader->next += sizeof(token);
    return token;
}

static void read_modifier(struct reader *reader, struct sm4_operand *operand)
{
    uint32_t token = read_token(reader);

    reader->malformed |= (token & (EXTENSION_TYPE_MASK | TOKEN_EXTENDED)) != MODIFIER_TOKEN;
    operand->precision = token >> MODIFIER_PRECISION_SHIFT & 7;
    operand->modifiers = (uint8_t)((token >> EXTENSION_SHIFT & (SM4_NEGATE | SM4_ABS))
            | (token & MODIFIER_NON_UNIFORM ? SM4_NON_UNIFORM : 0));
    if (!operand->modifiers && !operand->precision)
        operand->modifiers = SM4_EMPTY_MODIFIER;
}

static struct sm4_operand read_operand(struct reader *reader, unsigned int depth)
{
    uint32_t token = read_token(reader);
    struct sm4_operand operand = {.file = (uint8_t)(token >> OPERAND_FILE_SHIFT), .shape = token & 3};

    if (operand.shape == SM4_MASK)
    {
        operand.shape = token & 0xf;
        operand.lanes = (uint8_t)(token >> OPERAND_LANES_SHIFT);
    }
    if (operand.file >= SM4_FILE_COUNT || operand.shape == 3 || operand.shape > SM4_SELECT || depth > MAX_INDEX_DEPTH)
    {
        reader->malformed = true;
        return operand;
    }
    if (token & TOKEN_EXTENDED)
        read_modifier(reader, &operand);
    if (is_immediate(&operand))
    {
        reader->malformed |= operand.shape == SM4_NO_LANES;
        for (unsigned int i = 0; i < immediate_word_count(&operand); ++i)
            operand.values[i] = read_token(reader);
        return operand;
    }

    operand.index_count = token >> OPERAND_INDEX_COUNT_SHIFT & 3;
    for (unsigned int i = 0; i < operand.index_count; ++i)
    {
        unsigned int form = token >> OPERAND_INDEX_FORM_SHIFT(i) & 7;

        if (form != INDEX_RELATIVE)
            operand.index[i] = read_token(reader);
        if (LIKELY(form == INDEX_CONSTANT))
            continue;
        reader->malformed |= form != INDEX_RELATIVE && form != INDEX_SUM;
        if (form == INDEX_SUM && !operand.index[i])
            operand.zero_offset_mask |= (uint8_t)(1u << i);
        sm4_set_relative(reader->arena, &operand, i, read_operand(reader, depth + 1));
    }
    return operand;
}

static void read_operands(struct reader *reader, struct sm4_instr *instr, uint32_t count)
{
    instr->operand_count = (uint16_t)count;
    instr->operands = ARENA_ARRAY(reader->arena, struct sm4_operand, count);
    for (uint32_t i = 0; i < count; ++i)
        instr->operands[i] = read_operand(reader, 0);
}

/* The words are those already read, then whatever is left of the instruction. */
static void read_words(struct reader *reader, struct sm4_instr *instr, const uint32_t *leading, uint32_t leading_count)
{
    if (!(instr->word_count = leading_count + (uint32_t)tokens_left(reader)))
        return;
    instr->words = ARENA_ARRAY(reader->arena, uint32_t, instr->word_count);
    for (uint32_t i = 0; i < instr->word_count; ++i)
        instr->words[i] = i < leading_count ? leading[i] : read_token(reader);
}

static void read_message(struct reader *reader, struct sm4_instr *instr)
{
    uint32_t header[SM4_MESSAGE_HEADER_WORDS], operand_count;

    for (unsigned int i = 0; i < COUNT_OF(header); ++i)
        header[i] = read_token(reader);
    operand_count = read_token(reader);
    read_token(reader);
    if (operand_count > tokens_left(reader) || operand_count > UINT16_MAX)
    {
        reader->malformed = true;
        return;
    }
    read_operands(reader, instr, operand_count);
    reader->malformed |= header[2] / sizeof(uint32_t) >= tokens_left(reader);
    read_words(reader, instr, header, COUNT_OF(header));
}

static void read_extensions(struct reader *reader, struct sm4_instr *instr, uint32_t token)
{
    while (token & TOKEN_EXTENDED)
    {
        token = read_token(reader);
        switch (token & EXTENSION_TYPE_MASK)
        {
            case EXTENSION_OFFSET:
                instr->extensions |= SM4_HAS_OFFSET;
                for (unsigned int i = 0; i < 3; ++i)
                    instr->offset[i] = (int8_t)((int)((token >> EXTENSION_OFFSET_SHIFT(i) & 0xf) ^ 8) - 8);
                break;
            case EXTENSION_DIMENSION:
                instr->extensions |= SM4_HAS_DIMENSION;
                instr->dimension = token >> EXTENSION_SHIFT & SM4_DIMENSION_MASK;
                instr->stride = token >> EXTENSION_STRIDE_SHIFT & 0xfff;
                break;
            case EXTENSION_RETURN_TYPE:
                instr->extensions |= SM4_HAS_RETURN_TYPE;
                instr->return_type = (uint16_t)(token >> EXTENSION_SHIFT);
                break;
            default: reader->malformed = true;
        }
    }
}

/* The fewest words that the users of an instruction may count on. */
static uint64_t required_words(const struct sm4_program *program, const struct sm4_instr *instr)
{
    uint32_t count = sm4_ops[instr->op].word_count;

    if (instr->word_count < count)
        return count;
    if (instr->op == SM4_OP_DCL_FUNCTION_TABLE)
        return (uint64_t)count + instr->words[1];
    if (instr->op == SM4_OP_DCL_INTERFACE)
        return count + (instr->words[2] & 0xffff);
    if (sm4_has_spaces(program) && sm4_op_has_any(instr->op, SM4_BINDS))
        return count + 1 + (instr->op == SM4_OP_DCL_CONSTANT_BUFFER);
    return count;
}

static void read_instr(struct reader *reader, const struct sm4_program *program, struct sm4_instr *instr)
{
    const char *start = reader->next, *end = reader->end;
    uint32_t token = read_token(reader), op = token & OPCODE_MASK, length = token >> LENGTH_SHIFT & LENGTH_MAX;
    bool is_long = op == SM4_OP_CUSTOM_DATA || (op_may_be_long(op) && token & TOKEN_EXTENDED);

    *instr = (struct sm4_instr){.op = (uint16_t)op, .controls = token >> CONTROLS_SHIFT};
    if (is_long)
        length = read_token(reader);
    if (op >= SM4_OP_COUNT || !sm4_ops[op].mnemonic || length < 1u + is_long
            || length - 1 - is_long > tokens_left(reader))
    {
        reader->malformed = true;
        return;
    }
    reader->end = start + length * sizeof(uint32_t);

    if (sm4_is_message(instr))
    {
        read_message(reader, instr);
    }
    else if (op == SM4_OP_CUSTOM_DATA)
    {
        read_words(reader, instr, NULL, 0);
    }
    else
    {
        uint32_t call_site = 0;

        instr->controls &= CONTROLS_MASK;
        if (is_long)
            instr->extensions = SM4_HAS_LONG_LENGTH;
        else
            read_extensions(reader, instr, token);
        if (op == SM4_OP_FCALL)
            call_site = read_token(reader);
        read_operands(reader, instr, sm4_ops[op].operand_count);
        read_words(reader, instr, &call_site, op == SM4_OP_FCALL);
        reader->malformed |= instr->word_count < required_words(program, instr);
    }
    reader->end = end;
}

static bool is_at_declaration(const struct reader *reader)
{
    struct reader ahead = *reader;
    uint32_t op = read_token(&ahead) & OPCODE_MASK;

    return op < SM4_OP_COUNT && sm4_op_has_any(op, SM4_DECLARES);
}

static bool read_program(struct sm4_program *program, const void *data, size_t size, bool whole)
{
    struct reader reader = {program->arena, data, (const char *)data + (size & ~(sizeof(uint32_t) - 1)), false};
    uint32_t version = read_token(&reader), length = read_token(&reader);

    if (reader.malformed || length < 2 || length - 2 > tokens_left(&reader))
        return false;
    reader.end = (const char *)data + (size_t)length * sizeof(uint32_t);
    program->stage = (uint16_t)(version >> 16);
    program->major = version >> 4 & 0xf;
    program->minor = version & 0xf;

    /* Instructions average about seven tokens. */
    VECTOR_RESERVE(program->arena, program->instrs, whole ? length / 6 + 4 : 32);
    while (reader.next < reader.end && !reader.malformed && (whole || is_at_declaration(&reader)))
        read_instr(&reader, program, VECTOR_ADD(program->arena, program->instrs));
    return !reader.malformed;
}

bool sm4_read(struct sm4_program *program, const void *data, size_t size)
{
    return read_program(program, data, size, true);
}

bool sm4_read_declarations(struct sm4_program *program, const void *data, size_t size)
{
    return read_program(program, data, size, false);
}
