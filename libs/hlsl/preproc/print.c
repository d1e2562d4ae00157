/* The output as text: each token followed by a space, on the line that it came from. */

#include "hlsl/preproc/preproc_private.h"

/* A longer gap takes a #line directive. */
#define MAX_EMPTY_LINES 1
#define INDENT_WIDTH 4
#define MAX_INDENT_LEVEL 32

struct printer
{
    struct buffer *top, body;
    const char *file;
    uint32_t line, open_braces;
    bool line_is_empty;
};

void append_file_name(struct preproc *preproc, struct buffer *text, const char *name)
{
    struct diagnostics *diagnostics = preproc->diagnostics;

    if (diagnostics->display_name)
        name = diagnostics->display_name(diagnostics, name);
    buffer_char(text, '"');
    append_escaped(text, name, strlen(name));
    buffer_char(text, '"');
}

static void end_line(struct printer *printer)
{
    buffer_char(&printer->body, '\n');
    printer->line_is_empty = true;
    ++printer->line;
}

static void move_to(struct preproc *preproc, source_span span)
{
    struct source_position position = source_map_locate(&preproc->diagnostics->sources, span);
    struct printer *printer = preproc->printer;

    if (position.name == printer->file && position.line - printer->line <= MAX_EMPTY_LINES + 1)
    {
        while (printer->line != position.line)
            end_line(printer);
        return;
    }

    if (!printer->line_is_empty)
        end_line(printer);
    if (printer->file)
        end_line(printer);
    buffer_printf(&printer->body, "#line %u", position.line);
    if (position.name != printer->file)
    {
        buffer_char(&printer->body, ' ');
        append_file_name(preproc, &printer->body, position.name);
    }
    end_line(printer);
    printer->file = position.name;
    printer->line = position.line;
}

static void print_token(struct preproc *preproc, const struct token *token)
{
    struct printer *printer = preproc->printer;

    move_to(preproc, token->span);
    printer->open_braces -= token->kind == '}' && printer->open_braces;
    if (printer->line_is_empty)
    {
        size_t indent = (size_t)min_u32(printer->open_braces, MAX_INDENT_LEVEL) * INDENT_WIDTH;

        memset(buffer_extend(&printer->body, indent), ' ', indent);
    }
    printer->open_braces += token->kind == '{';
    printer->line_is_empty = false;

    buffer_append(&printer->body, token_spelling(token), token->length);
    buffer_char(&printer->body, ' ');
    for (uint32_t i = 0; token->kind == TOKEN_STRING && i < token->length; ++i)
        printer->line += token->text[i] == '\n';
}

void print_pragma(struct preproc *preproc, char *start, bool at_top)
{
    struct printer *printer = preproc->printer;
    struct cursor cursor = preproc->cursor;
    struct buffer *text;
    struct token token;

    if (!printer)
        return;
    if (!at_top)
    {
        move_to(preproc, cursor_span(&cursor, start, 1));
        if (!printer->line_is_empty)
            end_line(printer);
    }

    text = at_top ? printer->top : &printer->body;
    buffer_text(text, "#pragma");
    for (cursor.at = start; scan_token(preproc, &cursor, &token), token.kind != TOKEN_LINE_END;)
    {
        if (at_top ? token.flags & TOKEN_SPACED : token_spells(&token, "pack_matrix"))
            buffer_char(text, ' ');
        buffer_append(text, token_spelling(&token), token.length);
    }
    if (at_top)
        buffer_char(text, '\n');
    else
        end_line(printer);
}

void preproc_print(struct preproc *preproc, struct buffer *text)
{
    struct printer *printer = ARENA_NEW(preproc->arena, struct printer);
    struct token token;

    *printer = (struct printer){.top = text, .body.arena = preproc->arena, .line_is_empty = true};
    preproc->printer = printer;
    if (*preproc->cursor.at && preproc->cursor.at + 1 < preproc->cursor.end)
        move_to(preproc, cursor_span(&preproc->cursor, preproc->cursor.at + 1, 1));
    for (next_expanded(preproc, &token); token.kind != TOKEN_TEXT_END; next_expanded(preproc, &token))
        print_token(preproc, &token);
    if (!printer->line_is_empty)
        end_line(printer);
    buffer_append(text, printer->body.items, printer->body.count);
    preproc->printer = NULL;
}
