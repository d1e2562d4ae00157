#include <math.h>

#include "base/decimal.h"
#include "sm4ir/parser.h"
#include "sm4ir/tokens.h"

#define DIGITS "0123456789"

static bool is_hexadecimal(const char *text)
{
    return text[0] == '0' && ascii_lower(text[1]) == 'x';
}

static double parse_real(struct sm4_scanner *scanner)
{
    bool negative = scan_accept(scanner, "-");
    const char *start = scanner->next, *end = start + strspn(start, DIGITS);
    double value;

    if (scan_adjacent(scanner, "1.#INF00"))
        return negative ? -INFINITY : INFINITY;
    if (scan_adjacent(scanner, "1.#QNAN0") || scan_adjacent(scanner, "1.#IND00"))
        return negative ? -NAN : NAN;
    if (!scan_is_digit(start[*start == '.']))
        SCAN_ERROR(scanner, start, "expected a number");
    if (*end == '.')
        end += 1 + strspn(end + 1, DIGITS);
    if (ascii_lower(*end) == 'e')
    {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');

        if (scan_is_digit(*exponent))
            end = exponent + strspn(exponent, DIGITS);
    }
    value = decimal_to_double(start, (size_t)(end - start));
    scanner->next = end;
    return negative ? -value : value;
}

/* Hexadecimal gives the bits. A whole number is an integer unless the instruction's literals are all floats. */
uint32_t sm4_parse_literal(struct sm4_scanner *scanner, enum sm4_literal_style style)
{
    const char *digits = scan_spaces(scanner) + (*scanner->next == '-');
    char after = ascii_lower(digits[strspn(digits, DIGITS)]);
    uint32_t bits;
    float value;

    if (is_hexadecimal(digits) || (style != SM4_LITERALS_FLOAT && after != '.' && after != 'e'))
        return scan_integer(scanner);
    value = (float)parse_real(scanner);
    memcpy(&bits, &value, sizeof(bits));
    return bits;
}

static void parse_immediate(struct sm4_scanner *scanner, struct sm4_operand *operand, enum sm4_literal_style style)
{
    const char *start = scan_spaces(scanner);
    unsigned int count = 0;

    scan_expect(scanner, "(");
    do
    {
        if (operand->file == SM4_IMMEDIATE64 && count % 2 == 0 && !is_hexadecimal(scan_spaces(scanner)))
        {
            double value = parse_real(scanner);

            scan_adjacent(scanner, "l");
            memcpy(&operand->values[count], &value, sizeof(value));
            count += 2;
        }
        else
        {
            operand->values[count++] = sm4_parse_literal(scanner, style);
        }
    } while (count < COUNT_OF(operand->values) && scan_accept(scanner, ","));
    scan_expect(scanner, ")");
    operand->shape = count == COUNT_OF(operand->values) ? SM4_MASK : SM4_SCALAR;
    if (count != immediate_word_count(operand))
        SCAN_ERROR(scanner, start, "a literal has one value or %s", operand->file == SM4_IMMEDIATE ? "four" : "two");
}

static int scan_lane(struct sm4_scanner *scanner)
{
    char c = *scanner->next;

    if (c < 'w' || c > 'z')
        return -1;
    ++scanner->next;
    return (c - 'x') & 3;
}

uint32_t sm4_parse_mask(struct sm4_scanner *scanner)
{
    const char *start = scanner->next;
    uint32_t mask = 0;

    for (int lane; (lane = scan_lane(scanner)) >= 0; mask |= 1u << lane)
    {
        if (mask >> lane)
            SCAN_ERROR(scanner, start, "a mask names each lane once, in the order xyzw");
    }
    return mask;
}

/* A short swizzle repeats its last lane. */
static void parse_swizzle(struct sm4_scanner *scanner, struct sm4_operand *operand)
{
    unsigned int count = 0, last = 0;

    for (int lane; count < 4 && (lane = scan_lane(scanner)) >= 0; ++count)
        operand->lanes |= (uint8_t)((last = (unsigned int)lane) << 2 * count);
    if (!count)
        SCAN_ERROR(scanner, scanner->next, "expected a swizzle of x, y, z and w");
    operand->shape = count == 1 ? SM4_SELECT : SM4_SWIZZLE;
    for (; count > 1 && count < 4; ++count)
        operand->lanes |= (uint8_t)(last << 2 * count);
}

/* The shape of a register that is written without lanes, as FXC encodes it. */
static enum sm4_shape implied_shape(unsigned int file, enum operand_role role)
{
    switch (file)
    {
        case SM4_DEPTH:
        case SM4_DEPTH_GREATER_EQUAL:
        case SM4_DEPTH_LESS_EQUAL:
        case SM4_STENCIL_REF:
        case SM4_INPUT_COVERAGE:
        case SM4_INNER_COVERAGE: return SM4_SCALAR;
        case SM4_PRIMITIVE_ID:
        case SM4_OUTPUT_COVERAGE:
        case SM4_OUTPUT_CONTROL_POINT_ID:
        case SM4_FORK_INSTANCE_ID:
        case SM4_JOIN_INSTANCE_ID:
        case SM4_THREAD_INDEX_IN_GROUP:
        case SM4_GS_INSTANCE_ID: return role == ROLE_DECLARED ? SM4_NO_LANES : SM4_SCALAR;
        case SM4_NULL:
        case SM4_SAMPLER:
        case SM4_LABEL:
        case SM4_STREAM:
        case SM4_FUNCTION_BODY:
        case SM4_FUNCTION_TABLE:
        case SM4_INTERFACE: return SM4_NO_LANES;
        case SM4_UAV:
        case SM4_SHARED: return role == ROLE_SOURCE ? SM4_SWIZZLE : SM4_NO_LANES;
        default: return role == ROLE_SOURCE ? SM4_SWIZZLE : SM4_MASK;
    }
}

static void parse_lanes(struct sm4_scanner *scanner, struct sm4_operand *operand, enum operand_role role)
{
    if (!scan_adjacent(scanner, "."))
    {
        operand->shape = implied_shape(operand->file, role);
        operand->lanes = operand->shape == SM4_SWIZZLE ? SM4_XYZW : operand->shape == SM4_MASK ? 0xf : 0;
    }
    else if (role == ROLE_SOURCE)
    {
        parse_swizzle(scanner, operand);
    }
    else
    {
        operand->shape = SM4_MASK;
        operand->lanes = (uint8_t)sm4_parse_mask(scanner);
    }
}

static struct sm4_operand parse_operand(
        struct parser *parser, enum operand_role role, enum sm4_literal_style style, unsigned int depth);

static void parse_bracketed_index(struct parser *parser, struct sm4_operand *operand, unsigned int depth)
{
    struct sm4_scanner *scanner = parser->scanner;
    unsigned int position = operand->index_count++;
    const char *start = scan_spaces(scanner);

    if (scan_is_letter(*start))
    {
        if (depth == MAX_INDEX_DEPTH)
            SCAN_ERROR(scanner, start, "indices are nested too deeply");
        sm4_set_relative(parser->program->arena, operand, position,
                parse_operand(parser, ROLE_SOURCE, SM4_LITERALS_INTEGER, depth + 1));
        if (operand->relative[position].shape != SM4_SELECT && operand->relative[position].shape != SM4_SCALAR)
            SCAN_ERROR(scanner, start, "an index is one lane of a register");
    }
    if (!scan_is_letter(*start) || scan_accept(scanner, "+") || *scanner->next == '-')
        operand->index[position] = scan_integer(scanner);
    scan_expect(scanner, "]");
}

/* The fewest and the most indices that a register has. */
static const uint8_t index_counts[SM4_FILE_COUNT][2] = {
        [SM4_TEMP] = {1, 1},
        [SM4_INPUT] = {1, 2},
        [SM4_OUTPUT] = {1, 2},
        [SM4_INDEXABLE_TEMP] = {2, 2},
        [SM4_SAMPLER] = {1, 1},
        [SM4_RESOURCE] = {1, 1},
        [SM4_CONSTANT_BUFFER] = {2, 2},
        [SM4_IMMEDIATE_BUFFER] = {1, 1},
        [SM4_LABEL] = {1, 1},
        [SM4_STREAM] = {1, 1},
        [SM4_FUNCTION_BODY] = {1, 1},
        [SM4_FUNCTION_TABLE] = {1, 1},
        [SM4_INTERFACE] = {2, 2},
        [SM4_FUNCTION_INPUT] = {1, 2},
        [SM4_FUNCTION_OUTPUT] = {1, 2},
        [SM4_INPUT_CONTROL_POINT] = {2, 2},
        [SM4_OUTPUT_CONTROL_POINT] = {2, 2},
        [SM4_PATCH_CONSTANT] = {1, 1},
        [SM4_THIS] = {1, 1},
        [SM4_UAV] = {1, 1},
        [SM4_SHARED] = {1, 1},
};

static void parse_indices(struct parser *parser, struct sm4_operand *operand, const char *start, unsigned int depth)
{
    unsigned int range = sm4_has_spaces(parser->program) && sm4_is_binding_file(operand->file);
    unsigned int fewest = index_counts[operand->file][0] + range, most = index_counts[operand->file][1] + range;
    struct sm4_scanner *scanner = parser->scanner;

    if (scan_is_digit(*scanner->next))
        operand->index[operand->index_count++] = scan_unsigned(scanner, UINT32_MAX);
    while (operand->index_count < most && scan_adjacent(scanner, "["))
        parse_bracketed_index(parser, operand, depth);
    if (operand->index_count < fewest || operand->index_count > most)
        SCAN_ERROR(scanner, start, "this register takes %u %s", fewest, fewest == 1 ? "index" : "indices");
    if (operand->file == SM4_TEMP && (operand->relative_mask || operand->index[0] >= parser->temp_count))
        SCAN_ERROR(scanner, start, "this is not one of the %u registers that dcl_temps declares", parser->temp_count);
}

/* The precision after "as" follows from the instruction. */
static void parse_annotations(struct sm4_scanner *scanner, struct sm4_operand *operand)
{
    while (scan_accept(scanner, "{"))
    {
        if (scan_accept(scanner, "nonuniform"))
        {
            operand->modifiers |= SM4_NON_UNIFORM;
        }
        else
        {
            operand->precision = (uint8_t)scan_name(scanner, &sm4_precision_names, "a precision or 'nonuniform'");
            if (scan_accept(scanner, "as"))
                scan_name(scanner, &sm4_precision_names, "a precision");
        }
        scan_expect(scanner, "}");
    }
}

unsigned int sm4_parse_file(struct sm4_scanner *scanner)
{
    const char *start = scan_spaces(scanner);

    for (unsigned int file = 0; file < SM4_FILE_COUNT; ++file)
    {
        const char *name = sm4_file_names.names[file], *next = start;

        while (*name && ascii_lower(*name) == ascii_lower(*next))
            ++name, ++next;
        if (!*name && !scan_is_letter(*next))
        {
            scanner->next = next;
            return file;
        }
    }
    SCAN_ERROR(scanner, start, "expected a register or a literal such as l(1.0)");
}

static struct sm4_operand parse_operand(
        struct parser *parser, enum operand_role role, enum sm4_literal_style style, unsigned int depth)
{
    struct sm4_scanner *scanner = parser->scanner;
    const char *start = scan_spaces(scanner);
    struct sm4_operand operand = {0};

    if (role == ROLE_SOURCE && scan_accept(scanner, "-"))
        operand.modifiers |= SM4_NEGATE;
    if (role == ROLE_SOURCE && scan_accept(scanner, "|"))
        operand.modifiers |= SM4_ABS;
    operand.file = (uint8_t)sm4_parse_file(scanner);
    if (is_immediate(&operand))
    {
        if (role != ROLE_SOURCE)
            SCAN_ERROR(scanner, start, "expected a register");
        parse_immediate(scanner, &operand, style);
    }
    else
    {
        parse_indices(parser, &operand, start, depth);
        parse_lanes(scanner, &operand, role);
    }
    parse_annotations(scanner, &operand);
    if (operand.modifiers & SM4_ABS)
        scan_expect(scanner, "|");
    return operand;
}

struct sm4_operand sm4_parse_operand(struct parser *parser, enum operand_role role, enum sm4_literal_style style)
{
    return parse_operand(parser, role, style, 0);
}

uint16_t sm4_parse_return_types(struct sm4_scanner *scanner)
{
    uint32_t types = 0;

    for (unsigned int i = 0; i < 4; ++i)
    {
        scan_expect(scanner, i ? "," : "(");
        types |= scan_name(scanner, &sm4_return_type_names, "a return type") << 4 * i;
    }
    scan_expect(scanner, ")");
    return (uint16_t)types;
}
