#include "base/diagnostics.h"

#define X_WARNING_TREATED_AS_ERROR 3129

void diag_init(struct diagnostics *diagnostics, struct arena *arena)
{
    *diagnostics = (struct diagnostics){.arena = arena};
    diagnostics->sources.arena = diagnostics->text.arena = arena;
    diagnostics->treatments.arena = diagnostics->given.arena = arena;
}

void diag_treat(struct diagnostics *diagnostics, diag_code code, enum diag_treatment treatment)
{
    /* A map holds no zero. */
    *map_slot(&diagnostics->treatments, code) = treatment + 1;
}

static void begin_message(struct diagnostics *diagnostics, source_span span, const char *severity, diag_code code)
{
    struct buffer *text = &diagnostics->text;

    if (span)
    {
        struct source_position at = source_map_locate(&diagnostics->sources, span);

        buffer_text(text, diagnostics->display_name ? diagnostics->display_name(diagnostics, at.name) : at.name);
        buffer_printf(text, "(%u,%u", at.line, at.column);
        if (at.last_column > at.column)
            buffer_printf(text, "-%u", at.last_column);
        buffer_text(text, "): ");
    }
    buffer_text(text, severity);
    if (code)
        buffer_printf(text, " X%u", code);
    buffer_text(text, ": ");
}

static _Noreturn void abandon(struct diagnostics *diagnostics, diag_code code)
{
    diagnostics->error_code = code;
    arena_abandon(diagnostics->arena, ABANDON_ERROR);
}

void diag_error(struct diagnostics *diagnostics, source_span span, diag_code code, const char *format, ...)
{
    va_list arguments;

    begin_message(diagnostics, span, "error", code);
    va_start(arguments, format);
    buffer_vprintf(&diagnostics->text, format, arguments);
    va_end(arguments);
    buffer_char(&diagnostics->text, '\n');
    abandon(diagnostics, code);
}

void diag_error_and_continue(struct diagnostics *diagnostics, source_span span, diag_code code, const char *text)
{
    begin_message(diagnostics, span, "error", code);
    buffer_printf(&diagnostics->text, "%s\n", text);
    diagnostics->error_code = code;
}

void diag_warning(struct diagnostics *diagnostics, source_span span, diag_code code, const char *format, ...)
{
    uint32_t stored = map_get(&diagnostics->treatments, code), *given;
    enum diag_treatment treatment = stored ? stored - 1 : DIAG_DEFAULT;
    va_list arguments;

    if (treatment == DIAG_DISABLED)
        return;
    given = map_slot(&diagnostics->given, (uint64_t)(treatment == DIAG_ONCE ? 0 : span) << 32 | code);
    if (*given)
        return;
    *given = true;

    diagnostics->promoted = treatment == DIAG_PROMOTED || diagnostics->warnings_are_errors;
    if (diagnostics->warnings_are_errors)
    {
        begin_message(diagnostics, span, "error", X_WARNING_TREATED_AS_ERROR);
        buffer_text(&diagnostics->text, "warnings are treated as errors\n");
    }
    begin_message(diagnostics, span, diagnostics->promoted ? "error" : "warning", code);
    va_start(arguments, format);
    buffer_vprintf(&diagnostics->text, format, arguments);
    va_end(arguments);
    buffer_char(&diagnostics->text, '\n');
    if (diagnostics->promoted)
        abandon(diagnostics, code);
}
