/* Messages in FXC's format, "file(line,column): error X3004: text". The first error abandons the job. */

#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include "base/buffer.h"
#include "base/map.h"
#include "base/source_map.h"

/* Each library names the codes that it gives. A message with code 0 shows none. */
typedef uint32_t diag_code;

enum diag_treatment
{
    DIAG_DEFAULT,
    DIAG_DISABLED,
    DIAG_PROMOTED,
    DIAG_ONCE,
};

struct diagnostics
{
    struct arena *arena;
    struct source_map sources;
    struct buffer text;
    struct map treatments; /* By code. */
    struct map given; /* The warnings so far, by span and code: unrolling and inlining would repeat them. */
    bool warnings_are_errors;
    diag_code error_code; /* Of the last error. */
    bool promoted; /* That error was a warning. */
    bool is_unsupported; /* The source is valid, but the target cannot express it. */

    /* If set, gives the name to show for a source text. Only a message pays for making a path absolute. */
    const char *(*display_name)(struct diagnostics *diagnostics, const char *name);
};

void diag_init(struct diagnostics *diagnostics, struct arena *arena);
void diag_treat(struct diagnostics *diagnostics, diag_code code, enum diag_treatment treatment);

_Noreturn void diag_error(struct diagnostics *diagnostics, source_span span, diag_code code, const char *format, ...)
        PRINTF_LIKE(4);

/* For an error after which the job can still deliver its result. */
void diag_error_and_continue(struct diagnostics *diagnostics, source_span span, diag_code code, const char *text);

/* Does not return if the warning is treated as an error. */
void diag_warning(struct diagnostics *diagnostics, source_span span, diag_code code, const char *format, ...)
        PRINTF_LIKE(4);

#endif /* BASE_DIAGNOSTICS_H */
