/* The texts that a job reads: its defines, its source and the files that this includes. */

#include "hlsl/preproc/preproc_private.h"

#define UTF8_MARK "\xef\xbb\xbf"

void preproc_error(struct preproc *preproc, source_span span, diag_code code, const char *format, ...)
{
    struct buffer text = {.arena = preproc->arena};
    va_list arguments;

    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (!preproc->printer || ++preproc->error_count == MAX_PRINT_ERRORS)
        diag_error(preproc->diagnostics, span, code, "%s", buffer_string(&text));
    diag_error_and_continue(preproc->diagnostics, span, code, buffer_string(&text));
}

void preproc_unexpected(struct preproc *preproc, const struct token *found, const char *expected)
{
    if (found->kind == TOKEN_LINE_END)
        preproc_error(preproc, found->span, X_DIRECTIVE_SYNTAX, "expected %s, but found the end of the line", expected);
    else
        preproc_error(preproc, found->span, X_DIRECTIVE_SYNTAX, "expected %s, but found '%.*s'", expected,
                (int)found->length, token_spelling(found));
}

struct preproc *preproc_create(struct diagnostics *diagnostics, struct name_table *names)
{
    struct preproc *preproc = ARENA_NEW(diagnostics->arena, struct preproc);

    preproc->arena = preproc->spelling.arena = diagnostics->arena;
    preproc->diagnostics = diagnostics;
    preproc->names = names;
    preproc->flex = scan_create_flex(preproc->arena);
    return preproc;
}

/* The copy outlives the file, which tokens, macros and messages need. */
static struct cursor add_text(
        struct preproc *preproc, const char *name, const char *text, size_t size, source_span span)
{
    struct cursor cursor;
    uint32_t offset;

    if (size >= strlen(UTF8_MARK) && !memcmp(text, UTF8_MARK, strlen(UTF8_MARK)))
    {
        text += strlen(UTF8_MARK);
        size -= strlen(UTF8_MARK);
    }
    cursor = scan_copy_text(preproc->arena, text, size < SOURCE_LIMIT ? size : 0);
    if (!(offset = source_map_add(&preproc->diagnostics->sources, name, cursor.at, size)))
        diag_error(preproc->diagnostics, span, 0, "the source and its included files exceed the limit of %u MiB",
                SOURCE_LIMIT >> 20);
    cursor.bias = offset - (uint32_t)(uintptr_t)cursor.at;
    return cursor;
}

static void start_file(struct preproc *preproc, const char *name, const struct preproc_file *file, source_span span)
{
    preproc->cursor = add_text(preproc, name, file->data, file->data ? file->size : 0, span);
    /* The margin's line feed lets the first line be a directive. */
    --preproc->cursor.at;
}

void preproc_start(struct preproc *preproc, const struct preproc_input *input)
{
    preproc->includer = input->includer;
    macros_predefine(preproc);
    start_file(preproc, input->name, &input->file, 0);

    for (size_t i = 0; i < input->define_count; ++i)
    {
        const char *name = input->defines[i].name, *value = input->defines[i].value;
        struct cursor body;

        if (!*name)
            continue;
        body = scan_copy_text(preproc->arena, value, value ? strlen(value) : 0);
        body.origin = cursor_span(&preproc->cursor, preproc->cursor.at + 1, 1);
        body.one_line = true;
        macro_define(preproc, name_intern(preproc->names, name, strlen(name)), NULL, 0, &body);
    }
}

void preproc_include(struct preproc *preproc, const char *name, bool system, source_span span)
{
    const struct preproc_includer *includer = preproc->includer;
    struct inclusion *parent = preproc->inclusion, *inclusion = ARENA_NEW(preproc->arena, struct inclusion);

    inclusion->parent = parent;
    inclusion->resume = preproc->cursor;
    inclusion->depth = parent ? parent->depth + 1 : 1;
    inclusion->outer_conditionals = preproc->conditionals.count;

    if (!includer)
        diag_error(preproc->diagnostics, span, X_NO_INCLUDER, "cannot include '%s' without an include handler", name);
    if (inclusion->depth > MAX_INCLUDE_DEPTH)
        diag_error(preproc->diagnostics, span, X_INCLUDES_TOO_DEEP,
                "cannot include '%s': includes nest deeper than the limit of %u", name, MAX_INCLUDE_DEPTH);
    if (++preproc->include_count > MAX_INCLUDE_COUNT)
        diag_error(preproc->diagnostics, span, X_INCLUDES_TOO_DEEP,
                "cannot include '%s': there are more includes than the limit of %u", name, MAX_INCLUDE_COUNT);
    if (!includer->open(includer->context, name, system, parent ? parent->file.data : NULL, &inclusion->file))
        diag_error(preproc->diagnostics, span, X_INCLUDE_FAILED, "cannot open the included file '%s'", name);

    preproc->inclusion = inclusion;
    start_file(preproc, name, &inclusion->file, span);
}

static void close_file(struct preproc *preproc)
{
    const struct inclusion *inclusion = preproc->inclusion;

    preproc->inclusion = inclusion->parent;
    preproc->cursor = inclusion->resume;
    if (inclusion->file.data)
        preproc->includer->close(preproc->includer->context, &inclusion->file);
}

bool preproc_end_file(struct preproc *preproc)
{
    uint32_t outer_conditionals = preproc->inclusion ? preproc->inclusion->outer_conditionals : 0;

    if (preproc->conditionals.count > outer_conditionals)
    {
        preproc_error(preproc, cursor_span(&preproc->cursor, preproc->cursor.at, 1), X_OPEN_CONDITIONAL,
                "expected #endif for the #if on line %u, but found the end of the file",
                source_map_locate(&preproc->diagnostics->sources, VECTOR_LAST(preproc->conditionals).span).line);
        preproc->conditionals.count = outer_conditionals;
    }
    if (!preproc->inclusion)
        return false;
    close_file(preproc);
    return true;
}

void preproc_close(struct preproc *preproc)
{
    while (preproc->inclusion)
        close_file(preproc);
}
