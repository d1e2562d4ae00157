#include "sm4ir/scanner.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

void sm4_scanner_init(
        struct sm4_scanner *scanner, struct diagnostics *diagnostics, const char *name, const char *text, size_t length)
{
    const char *copy = arena_string(diagnostics->arena, text, length), *nul = copy + strlen(copy);

    *scanner = (struct sm4_scanner){diagnostics, copy, copy, source_map_add(&diagnostics->sources, name, copy, length)};
    if (!scanner->source_offset)
        diag_error(diagnostics, 0, X_ASSEMBLY_SYNTAX, "the listing is larger than %u MB", SOURCE_LIMIT >> 20);
    /* A listing that was saved with its terminator is fine. */
    for (const char *c = nul; c < copy + length; ++c)
    {
        if (*c)
            SCAN_ERROR(scanner, nul, "the text holds a NUL byte: save it as UTF-8, not UTF-16");
    }
    scan_adjacent(scanner, BYTE_ORDER_MARK);
}

source_span sm4_scanner_span(const struct sm4_scanner *scanner, const char *at)
{
    uint32_t length = 0;

    while (scan_is_word(at[length]))
        ++length;
    return span_make(scanner->source_offset + (uint32_t)(at - scanner->start), max_u32(length, 1));
}

void scan_expect(struct sm4_scanner *scanner, const char *text)
{
    if (!scan_accept(scanner, text))
        SCAN_ERROR(scanner, scanner->next, "expected '%s'", text);
}

static unsigned int digit_value(char c)
{
    return scan_is_digit(c) ? (unsigned int)(c - '0') : (unsigned int)(uint8_t)(ascii_lower(c) - 'a') + 10;
}

uint32_t scan_unsigned(struct sm4_scanner *scanner, uint32_t limit)
{
    const char *start = scan_spaces(scanner);
    unsigned int base = scan_adjacent(scanner, "0x") || scan_adjacent(scanner, "0X") ? 16 : 10;
    uint64_t value = 0;

    if (digit_value(*scanner->next) >= base)
        SCAN_ERROR(scanner, start, "expected a number");
    for (; digit_value(*scanner->next) < base; ++scanner->next)
    {
        if ((value = value * base + digit_value(*scanner->next)) > limit)
            SCAN_ERROR(scanner, start, "the number is larger than %u", limit);
    }
    return (uint32_t)value;
}

uint32_t scan_integer(struct sm4_scanner *scanner)
{
    return scan_accept(scanner, "-") ? 0 - scan_unsigned(scanner, 0x80000000) : scan_unsigned(scanner, UINT32_MAX);
}

bool scan_accept_name(struct sm4_scanner *scanner, const struct sm4_spelling *spelling, uint32_t *value)
{
    const char *start = scan_spaces(scanner), *end = start;

    for (uint32_t i = 0; i < spelling->count; ++i)
    {
        scanner->next = start;
        if (spelling->names[i] && scan_adjacent(scanner, spelling->names[i]) && scanner->next > end)
        {
            end = scanner->next;
            *value = i;
        }
    }
    scanner->next = end;
    return end != start;
}

uint32_t scan_name(struct sm4_scanner *scanner, const struct sm4_spelling *spelling, const char *what)
{
    const char *start = scan_spaces(scanner);
    uint32_t value = 0;

    if (!scan_accept_name(scanner, spelling, &value) || scan_is_letter(*scanner->next))
        SCAN_ERROR(scanner, start, "expected %s", what);
    return value;
}

uint32_t scan_adjacent_flag(struct sm4_scanner *scanner, const struct sm4_flag_name *names)
{
    while (names->name && !scan_adjacent(scanner, names->name))
        ++names;
    return names->flag;
}

bool scan_next_line(struct sm4_scanner *scanner)
{
    scanner->next += strcspn(scanner->next, "\n");
    return scan_adjacent(scanner, "\n");
}
