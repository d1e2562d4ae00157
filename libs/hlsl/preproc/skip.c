/* Passing over text that yields no tokens, a block of characters at a time. */

#include "hlsl/preproc/block.h"
#include "hlsl/preproc/preproc_private.h"

/* A line feed makes the first line start as every other does, and a look back at it stays inside the copy. */
#define LEADING_MARGIN "  \n"

/* The next of three characters, or NUL. */
static inline char *find_any(char *at, char a, char b, char c)
{
    for (;; at += BLOCK_SIZE)
    {
        block text = load_block(at);
        uint32_t found = block_mask((block)((text == a) | (text == b) | (text == c) | (text == 0)));

        if (found)
            return at + lowest_bit(found);
    }
}

static inline char *find(char *at, char c)
{
    return find_any(at, c, c, c);
}

struct cursor scan_copy_text(struct arena *arena, const void *text, size_t length)
{
    const size_t margin = sizeof(LEADING_MARGIN) - 1;
    char *copy = (char *)arena_alloc(arena, margin + length + BLOCK_SIZE) + margin;

    memcpy(copy - margin, LEADING_MARGIN, margin);
    if (length)
        memcpy(copy, text, length);
    memset(copy + length, 0, BLOCK_SIZE);
    return (struct cursor){.at = copy, .end = copy + length};
}

static bool is_continued(const char *line_feed)
{
    return line_feed[-1] == '\\' || (line_feed[-1] == '\r' && line_feed[-2] == '\\');
}

/* A NUL ends the text, except inside a comment. */
static inline char *find_line_end(const struct cursor *cursor, char *at)
{
    for (;; ++at)
    {
        at = find(at, '\n');
        if (*at ? !is_continued(at) : at == cursor->end)
            return at;
    }
}

static char *pass_block_comment(struct preproc *preproc, const struct cursor *cursor, char *start)
{
    for (char *at = start + 2;; ++at)
    {
        at = find(at, '/');
        if (*at && at[-1] == '*' && at > start + 2)
            return at + 1;
        if (at == cursor->end)
        {
            preproc_error(preproc, cursor_span(cursor, at, 1), X_OPEN_COMMENT,
                    "expected '*/' to close the comment from line %u, but found the end of the file",
                    source_map_locate(&preproc->diagnostics->sources, cursor_span(cursor, start, 1)).line);
            return at;
        }
    }
}

bool skip_blanks(struct preproc *preproc, struct cursor *cursor)
{
    uint32_t stop_at_line_feeds = -(uint32_t)cursor->one_line, passed_line_feeds = 0;
    char *at = cursor->at;

    for (;;)
    {
        block text = load_block(at);
        uint32_t line_feeds = block_mask((block)(text == '\n'));
        uint32_t blanks = block_mask((block)((text == ' ') | ((unsigned_block)text - '\t' <= '\r' - '\t')));
        uint32_t count = lowest_bit(~blanks | (line_feeds & stop_at_line_feeds));

        passed_line_feeds |= line_feeds & ((1u << count) - 1);
        at += count;
        if (count == BLOCK_SIZE)
            continue;

        if (*at == '/' && at[1] == '/')
            at = find_line_end(cursor, at);
        else if (*at == '/' && at[1] == '*')
            at = pass_block_comment(preproc, cursor, at);
        else if (*at == '\\' && at[1 + (at[1] == '\r')] == '\n')
            at += 2 + (at[1] == '\r');
        else
            break;
    }
    cursor->at = at;
    return passed_line_feeds;
}

static bool is_character_constant(const char *quote)
{
    return quote[1] == '\'' && (quote[-1] == '\'' || (quote[-1] == '\\' && quote[-2] == '\''));
}

void skip_line(struct preproc *preproc, struct cursor *cursor)
{
    for (;;)
    {
        char *at = cursor->at = find_any(cursor->at, '\n', '/', '"');
        struct token string;

        if (*at == '\n' ? !is_continued(at) : !*at)
            return;
        if (*at == '/' && at[1] == '/')
            cursor->at = find_line_end(cursor, at);
        else if (*at == '/' && at[1] == '*')
            cursor->at = pass_block_comment(preproc, cursor, at);
        else if (*at == '"' && !is_character_constant(at))
            scan_token(preproc, cursor, &string);
        else
            ++cursor->at;
    }
}

void skip_plain_line(struct cursor *cursor)
{
    cursor->at = find_line_end(cursor, cursor->at);
}
