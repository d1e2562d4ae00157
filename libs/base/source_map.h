/* Positions in source text. Every text that is read gets a range of one shared space of offsets, so that a position
 * is one word and lines are counted only when somebody asks. */

#ifndef BASE_SOURCE_MAP_H
#define BASE_SOURCE_MAP_H

#include "base/vector.h"

/* An offset and a length, which is cut at SPAN_MAX_LENGTH. 0 is no position. */
typedef uint32_t source_span;

#define SPAN_LENGTH_BITS 6
#define SPAN_MAX_LENGTH ((1u << SPAN_LENGTH_BITS) - 1)
/* The most text that one job may read, counting a file each time that it is included. */
#define SOURCE_LIMIT (1u << (32 - SPAN_LENGTH_BITS))

static inline source_span span_make(uint32_t offset, uint32_t length)
{
    return offset << SPAN_LENGTH_BITS | min_u32(length, SPAN_MAX_LENGTH);
}

static inline uint32_t span_offset(source_span span)
{
    return span >> SPAN_LENGTH_BITS;
}

static inline uint32_t span_length(source_span span)
{
    return span & SPAN_MAX_LENGTH;
}

/* From the start of "first" to the end of "last". */
static inline source_span span_join(source_span first, source_span last)
{
    return span_make(span_offset(first), span_offset(last) + span_length(last) - span_offset(first));
}

/* From "offset" on, lines count from "line" and belong to "name". */
struct source_marker
{
    uint32_t offset, line;
    const char *name;
};

struct source_text
{
    const char *text;
    uint32_t offset, length;
    VECTOR(struct source_marker) markers;
    /* The last answer, from which a later position is counted. */
    uint32_t known_offset, known_line, known_line_start;
};

/* Set "arena" and zero the rest. */
struct source_map
{
    struct arena *arena;
    VECTOR(struct source_text) texts;
};

struct source_position
{
    const char *name;
    uint32_t line, column, last_column;
};

/* Returns the offset of the first character, or 0 past SOURCE_LIMIT. Both strings must outlive the map. */
uint32_t source_map_add(struct source_map *map, const char *name, const char *text, size_t length);

/* Records a #line directive: the line that starts at "offset" is "line" of "name", or of the same file if that is
 * NULL. Within one text, offsets must ascend. */
void source_map_renumber(struct source_map *map, uint32_t offset, uint32_t line, const char *name);

struct source_position source_map_locate(struct source_map *map, source_span span);

#endif /* BASE_SOURCE_MAP_H */
