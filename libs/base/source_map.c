#include "base/source_map.h"

uint32_t source_map_add(struct source_map *map, const char *name, const char *text, size_t length)
{
    /* The gap after each text is the position of its end. */
    uint32_t offset = map->texts.count ? VECTOR_LAST(map->texts).offset + VECTOR_LAST(map->texts).length + 1 : 1;
    struct source_text *added;

    if (length >= SOURCE_LIMIT - offset)
        return 0;
    added = VECTOR_ADD(map->arena, map->texts);
    *added = (struct source_text){.text = text, .offset = offset, .length = (uint32_t)length};
    added->markers.items = ARENA_NEW(map->arena, struct source_marker);
    added->markers.items[0] = (struct source_marker){offset, 1, name};
    added->markers.count = added->markers.capacity = 1;
    return offset;
}

/* The index of the last item that starts at or before "offset". "first" is the first item's start. */
static uint32_t find_start(const uint32_t *first, size_t stride, uint32_t count, uint32_t offset)
{
    uint32_t low = 0, high = count;

    while (high - low > 1)
    {
        uint32_t middle = low + (high - low) / 2;

        if (*(const uint32_t *)((const char *)first + middle * stride) <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static struct source_text *find_text(const struct source_map *map, uint32_t offset)
{
    struct source_text *texts = map->texts.items;

    return &texts[find_start(&texts->offset, sizeof(*texts), map->texts.count, offset)];
}

void source_map_renumber(struct source_map *map, uint32_t offset, uint32_t line, const char *name)
{
    struct source_text *text = find_text(map, offset);

    VECTOR_PUSH(map->arena, text->markers, {offset, line, name ? name : VECTOR_LAST(text->markers).name});
}

struct source_position source_map_locate(struct source_map *map, source_span span)
{
    uint32_t offset = span_offset(span), length = 1, column;
    struct source_text *text = find_text(map, offset);
    const struct source_marker *marker = text->markers.items;

    offset = min_u32(offset, text->offset + text->length);
    marker += find_start(&marker->offset, sizeof(*marker), text->markers.count, offset);
    if (text->known_offset <= marker->offset || text->known_offset > offset)
    {
        text->known_offset = text->known_line_start = marker->offset;
        text->known_line = marker->line;
    }
    for (; text->known_offset < offset; ++text->known_offset)
    {
        if (text->text[text->known_offset - text->offset] == '\n')
        {
            ++text->known_line;
            text->known_line_start = text->known_offset + 1;
        }
    }

    for (uint32_t at = offset - text->offset + 1; length < span_length(span) && at < text->length; ++at, ++length)
    {
        if (text->text[at] == '\n' || text->text[at] == '\r')
            break;
    }
    column = offset - text->known_line_start + 1;
    return (struct source_position){marker->name, text->known_line, column, column + length - 1};
}
