#include "base/names.h"
#include "sm4ir/parser.h"
#include "sm4ir/tokens.h"

#define X_ASSEMBLY_VERSION 2001
#define MAX_STRIDE 0xfff

struct open_block
{
    enum sm4_op op;
    const char *start;
};

struct assembler
{
    struct parser parser;
    struct name_table mnemonics; /* The tag is the opcode plus one. */
    VECTOR(struct open_block) blocks;
    uint32_t loop_depth, switch_depth;
};

void sm4_skip_blank(struct sm4_scanner *scanner)
{
    for (;;)
    {
        if (scan_accept(scanner, "//"))
            scan_next_line(scanner);
        else if (!scan_adjacent(scanner, "\n"))
            return;
    }
}

/* Goes to the next statement, past its number and offset. Returns NULL at the end of the text. */
static const char *begin_statement(struct sm4_scanner *scanner)
{
    sm4_skip_blank(scanner);
    while (scan_is_digit(*scan_spaces(scanner)))
    {
        scan_unsigned(scanner, UINT32_MAX);
        scan_adjacent(scanner, ":");
        sm4_skip_blank(scanner);
    }
    return *scanner->next ? scanner->next : NULL;
}

static void end_statement(struct sm4_scanner *scanner)
{
    const char *rest = scan_spaces(scanner);

    if (*rest && *rest != '\n' && strncmp(rest, "//", 2) != 0)
        SCAN_ERROR(scanner, rest, "expected the end of the line");
}

static void parse_profile(struct sm4_scanner *scanner, struct sm4_program *program)
{
    const char *version, *start;
    uint32_t stage = 0;

    begin_statement(scanner);
    start = scanner->next;
    version = scan_accept_name(scanner, &sm4_stage_names, &stage) ? scanner->next : "";
    if (!scan_adjacent(scanner, "_4_0") && !scan_adjacent(scanner, "_4_1") && !scan_adjacent(scanner, "_5_0")
            && !scan_adjacent(scanner, "_5_1"))
        version = "";
    if (!*version || scan_is_word(*scanner->next))
        diag_error(scanner->diagnostics, sm4_scanner_span(scanner, start), X_ASSEMBLY_VERSION,
                "expected a profile of shader model 4.0 to 5.1, such as ps_5_0");
    program->stage = (uint16_t)stage;
    program->major = (uint8_t)(version[1] - '0');
    program->minor = (uint8_t)(version[3] - '0');
    end_statement(scanner);
}

/* The mnemonic is the longest start of the word that ends before an underscore. Suffixes are the rest. */
static enum sm4_op parse_mnemonic(struct assembler *assembler)
{
    struct sm4_scanner *scanner = assembler->parser.scanner;
    const char *start = scanner->next;
    uint32_t length = span_length(sm4_scanner_span(scanner, start));

    /* FXC puts no space before "none". */
    if (scan_adjacent(scanner, sm4_ops[SM4_OP_DCL_GLOBAL_FLAGS].mnemonic))
        return SM4_OP_DCL_GLOBAL_FLAGS;
    for (uint32_t end = length; end; --end)
    {
        uint32_t tag = end == length || start[end] == '_' ? name_intern(&assembler->mnemonics, start, end)->tag : 0;

        if (tag)
        {
            scanner->next += end;
            return tag - 1;
        }
    }
    SCAN_ERROR(scanner, start, "unknown instruction '%.*s'", (int)length, start);
}

static void parse_offset(struct sm4_scanner *scanner, struct sm4_instr *instr)
{
    for (unsigned int i = 0; i < 3; ++i)
    {
        scan_expect(scanner, i ? "," : "(");
        instr->offset[i] =
                (int8_t)(scan_accept(scanner, "-") ? 0 - scan_unsigned(scanner, 8) : scan_unsigned(scanner, 7));
    }
    scan_expect(scanner, ")");
    instr->extensions |= SM4_HAS_OFFSET;
}

static void parse_resource_type(struct sm4_scanner *scanner, struct sm4_instr *instr)
{
    const char *start = scanner->next;
    uint32_t dimension;

    scan_expect(scanner, "(");
    if (scan_accept_name(scanner, &sm4_dimension_names, &dimension))
    {
        instr->extensions |= SM4_HAS_DIMENSION;
        instr->dimension = (uint8_t)dimension;
        if (scan_accept(scanner, ","))
        {
            scan_expect(scanner, "stride=");
            instr->stride = (uint16_t)scan_unsigned(scanner, MAX_STRIDE);
        }
        scan_expect(scanner, ")");
    }
    else
    {
        scanner->next = start;
    }
    if (*scanner->next == '(')
    {
        instr->extensions |= SM4_HAS_RETURN_TYPE;
        instr->return_type = sm4_parse_return_types(scanner);
    }
}

static uint32_t parse_precise(struct sm4_scanner *scanner)
{
    const char *start = scanner->next;
    uint32_t mask = 0xf;

    if (!scan_accept(scanner, "[precise"))
    {
        scanner->next = start;
        return 0;
    }
    if (scan_adjacent(scanner, "("))
    {
        mask = sm4_parse_mask(scanner);
        scan_expect(scanner, ")");
    }
    scan_expect(scanner, "]");
    return SM4_PRECISE(mask);
}

static uint32_t parse_variant(struct sm4_scanner *scanner, unsigned int op)
{
    uint32_t controls = 0;

    if (sm4_op_has_any(op, SM4_TESTS) && !scan_adjacent(scanner, "_z"))
    {
        if (!scan_adjacent(scanner, "_nz"))
            SCAN_ERROR(scanner, scanner->next, "expected '_z' or '_nz'");
        return SM4_NONZERO;
    }
    if (op == SM4_OP_RESINFO && scan_adjacent(scanner, "_rcpfloat"))
        return SM4_RESINFO_RECIPROCAL;
    if ((op == SM4_OP_RESINFO || op == SM4_OP_SAMPLE_INFO) && scan_adjacent(scanner, "_uint"))
        return op == SM4_OP_RESINFO ? SM4_RESINFO_UINT : SM4_SAMPLE_INFO_UINT;
    for (uint32_t flag; op == SM4_OP_SYNC && (flag = scan_adjacent_flag(scanner, sm4_sync_suffixes));)
        controls |= flag;
    return controls;
}

static void parse_suffixes(struct sm4_scanner *scanner, struct sm4_instr *instr)
{
    bool has_offset = scan_adjacent(scanner, "_aoffimmi"), has_type = scan_adjacent(scanner, "_indexable");

    if (scan_adjacent(scanner, "_sat"))
        instr->controls |= SM4_SATURATE;
    instr->controls |= parse_precise(scanner);
    if (has_offset)
        parse_offset(scanner, instr);
    if (has_type)
        parse_resource_type(scanner, instr);
    instr->controls |= parse_variant(scanner, instr->op);
    if (scan_is_word(*scanner->next))
        SCAN_ERROR(scanner, scanner->next, "'%s' has no such suffix", sm4_ops[instr->op].mnemonic);
}

/* FXC ends a few instructions with a token that means nothing and that no listing shows. Among the samples with a
 * status, they are those that could have an offset and do not. */
static void add_padding(struct parser *parser, const struct sm4_instr *instr)
{
    if (instr->op == SM4_OP_SAMPLE_POS && instr->operands[1].file == SM4_RESOURCE)
        add_word(parser, 0);
    if (instr->op < SM4_OP_SAMPLE_L_S || instr->op > SM4_OP_SAMPLE_C_CL_S || instr->extensions & SM4_HAS_OFFSET)
        return;
    if (!map_get(&parser->cube_textures, instr->operands[3].index[0]))
        add_word(parser, instr->op == SM4_OP_SAMPLE_D_CL_S && !sm4_has_spaces(parser->program) ? 0x2000 : 0);
}

static void parse_instr(struct parser *parser, struct sm4_instr *instr)
{
    enum sm4_literal_style style = sm4_literal_style(instr->op);
    struct sm4_scanner *scanner = parser->scanner;

    parse_suffixes(scanner, instr);
    for (unsigned int i = 0; i < instr->operand_count; ++i)
    {
        if (i && !scan_accept(scanner, ","))
            SCAN_ERROR(scanner, scanner->next, "expected ',': '%s' takes %u operands", sm4_ops[instr->op].mnemonic,
                    instr->operand_count);
        instr->operands[i] = sm4_parse_operand(
                parser, sm4_operand_is_destination(instr->op, i) ? ROLE_DESTINATION : ROLE_SOURCE, style);
    }
    if (instr->op == SM4_OP_FCALL)
    {
        scan_expect(scanner, "[");
        add_word(parser, scan_unsigned(scanner, UINT32_MAX));
        scan_expect(scanner, "]");
    }
    add_padding(parser, instr);
}

static struct sm4_instr *parse_statement(struct assembler *assembler)
{
    struct parser *parser = &assembler->parser;
    struct sm4_program *program = parser->program;
    struct sm4_instr *instr;

    parser->words.count = 0;
    if (scan_adjacent(parser->scanner, "dcl_immediateConstantBuffer"))
    {
        instr = sm4_add(program, SM4_OP_CUSTOM_DATA, SM4_DATA_IMMEDIATE_BUFFER, 0);
        sm4_parse_immediate_buffer(parser);
    }
    else if (scan_adjacent(parser->scanner, "printf") || scan_adjacent(parser->scanner, "errorf"))
    {
        instr = sm4_add(program, SM4_OP_CUSTOM_DATA, SM4_DATA_MESSAGE, 0);
        sm4_parse_message(parser, instr, parser->scanner->next[-2] == 't' ? SM4_MESSAGE_PRINTF : SM4_MESSAGE_ERRORF);
    }
    else
    {
        instr = sm4_add(program, parse_mnemonic(assembler), 0, 0);
        if (sm4_op_has_any(instr->op, SM4_DECLARES))
            sm4_parse_declaration(parser, instr);
        else
            parse_instr(parser, instr);
    }
    if ((instr->word_count = parser->words.count))
        instr->words = arena_copy(program->arena, parser->words.items, instr->word_count * sizeof(uint32_t));
    end_statement(parser->scanner);
    return instr;
}

static bool may_stand_here(const struct assembler *assembler, enum sm4_op op)
{
    enum sm4_op block = assembler->blocks.count ? VECTOR_LAST(assembler->blocks).op : SM4_OP_NOP;

    switch (op)
    {
        case SM4_OP_ELSE: return block == SM4_OP_IF;
        case SM4_OP_ENDIF: return block == SM4_OP_IF || block == SM4_OP_ELSE;
        case SM4_OP_ENDLOOP: return block == SM4_OP_LOOP;
        case SM4_OP_CASE:
        case SM4_OP_DEFAULT:
        case SM4_OP_ENDSWITCH: return block == SM4_OP_SWITCH;
        case SM4_OP_BREAK:
        case SM4_OP_BREAKC: return assembler->loop_depth || assembler->switch_depth;
        case SM4_OP_CONTINUE:
        case SM4_OP_CONTINUEC: return assembler->loop_depth;
        default: return block == SM4_OP_NOP || (op != SM4_OP_LABEL && !sm4_op_has_any(op, SM4_PHASE));
    }
}

static void check_statement(struct assembler *assembler, const struct sm4_instr *instr, const char *start)
{
    struct parser *parser = &assembler->parser;
    enum sm4_op op = instr->op;

    if (!may_stand_here(assembler, op))
        SCAN_ERROR(parser->scanner, start, "'%s' does not belong in this block", sm4_ops[op].mnemonic);
    if (op != SM4_OP_CUSTOM_DATA && !op_may_be_long(op) && sm4_instr_length(instr) > LENGTH_MAX)
        SCAN_ERROR(parser->scanner, start, "the instruction is longer than %u tokens", LENGTH_MAX);
    if (sm4_op_has_any(op, SM4_CLOSES))
        --assembler->blocks.count;
    if (sm4_op_has_any(op, SM4_OPENS))
        VECTOR_PUSH(parser->program->arena, assembler->blocks, (struct open_block){op, start});
    assembler->loop_depth += (op == SM4_OP_LOOP) - (op == SM4_OP_ENDLOOP);
    assembler->switch_depth += (op == SM4_OP_SWITCH) - (op == SM4_OP_ENDSWITCH);
    if (op == SM4_OP_DCL_TEMPS || sm4_op_has_any(op, SM4_PHASE))
        parser->temp_count = op == SM4_OP_DCL_TEMPS ? instr->words[0] : 0;
}

void sm4_assemble(struct sm4_scanner *scanner, struct sm4_program *program)
{
    struct assembler assembler = {
            .parser = {.scanner = scanner, .program = program, .cube_textures.arena = program->arena},
            .mnemonics.arena = program->arena};

    for (uint32_t op = 0; op < SM4_OP_COUNT; ++op)
    {
        if (sm4_ops[op].mnemonic && op != SM4_OP_CUSTOM_DATA)
            name_intern(&assembler.mnemonics, sm4_ops[op].mnemonic, strlen(sm4_ops[op].mnemonic))->tag = op + 1;
    }
    parse_profile(scanner, program);
    for (const char *start; (start = begin_statement(scanner));)
        check_statement(&assembler, parse_statement(&assembler), start);
    if (assembler.blocks.count)
        SCAN_ERROR(scanner, VECTOR_LAST(assembler.blocks).start, "this block is never closed");
}
