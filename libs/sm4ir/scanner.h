/* A cursor over the text of a listing. Whatever is not as expected is an error that abandons the job. */

#ifndef SM4IR_SCANNER_H
#define SM4IR_SCANNER_H

#include "base/diagnostics.h"
#include "sm4ir/spelling.h"

#define X_ASSEMBLY_SYNTAX 2000

struct sm4_scanner
{
    struct diagnostics *diagnostics;
    const char *start, *next; /* The text ends with a NUL. */
    uint32_t source_offset;
};

/* Copies the text, and adds it to the sources of the diagnostics. */
void sm4_scanner_init(struct sm4_scanner *scanner, struct diagnostics *diagnostics, const char *name, const char *text,
        size_t length);

/* The span of the word that starts at "at". */
source_span sm4_scanner_span(const struct sm4_scanner *scanner, const char *at);

#define SCAN_ERROR(scanner, at, ...) \
    diag_error((scanner)->diagnostics, sm4_scanner_span(scanner, at), X_ASSEMBLY_SYNTAX, __VA_ARGS__)

static inline bool scan_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool scan_is_letter(char c)
{
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool scan_is_word(char c)
{
    return scan_is_letter(c) || scan_is_digit(c) || c == '_';
}

/* Skips the spaces within a line, and returns where they end. */
static inline const char *scan_spaces(struct sm4_scanner *scanner)
{
    while (*scanner->next == ' ' || *scanner->next == '\t' || *scanner->next == '\r')
        ++scanner->next;
    return scanner->next;
}

/* Steps over "text" if it comes right now. */
static inline bool scan_adjacent(struct sm4_scanner *scanner, const char *text)
{
    const char *next = scanner->next;

    while (*text && *next == *text)
        ++next, ++text;
    if (!*text)
        scanner->next = next;
    return !*text;
}

/* All that follow skip spaces first. */
static inline bool scan_accept(struct sm4_scanner *scanner, const char *text)
{
    scan_spaces(scanner);
    return scan_adjacent(scanner, text);
}

void scan_expect(struct sm4_scanner *scanner, const char *text);

/* Decimal or hexadecimal, from 0 to "limit". */
uint32_t scan_unsigned(struct sm4_scanner *scanner, uint32_t limit);

/* The same with an optional sign, as 32 bits. */
uint32_t scan_integer(struct sm4_scanner *scanner);

/* Steps over the longest of the names that comes next, and gives its value. */
bool scan_accept_name(struct sm4_scanner *scanner, const struct sm4_spelling *spelling, uint32_t *value);
uint32_t scan_name(struct sm4_scanner *scanner, const struct sm4_spelling *spelling, const char *what);

/* Returns the flag of the name that comes right now, or 0. */
uint32_t scan_adjacent_flag(struct sm4_scanner *scanner, const struct sm4_flag_name *names);

/* Goes to the start of the next line. Returns false if there is none. */
bool scan_next_line(struct sm4_scanner *scanner);

#endif /* SM4IR_SCANNER_H */
