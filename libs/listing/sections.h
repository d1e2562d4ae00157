/* The sections of a listing's comment header. Private to the library. */

#ifndef LISTING_SECTIONS_H
#define LISTING_SECTIONS_H

#include "base/integer_text.h"
#include "listing/listing.h"
#include "listing/words.h"

struct lister
{
    struct buffer *out;
    uint32_t flags;
};

/* For any text that may hold markup characters, as a name from the container may. */
static inline void list_name(const struct lister *lister, const char *name)
{
    sm4_print_text(lister->out, lister->flags, name, strlen(name));
}

static inline void list_markup(const struct lister *lister, const char *tag)
{
    if (lister->flags & SM4_TEXT_HTML)
        buffer_text(lister->out, tag);
}

/* Starts a row of a table. */
static inline void list_row(const struct lister *lister, const char *name, uint32_t width)
{
    uint32_t start = lister->out->count;

    buffer_text(lister->out, "// ");
    list_name(lister, name);
    buffer_align_left(lister->out, start + 3, width);
}

/* These add a space and a right-aligned column. */
static inline void list_word(const struct lister *lister, const char *word, uint32_t width)
{
    buffer_repeat(lister->out, ' ', 1 + width - min_u32((uint32_t)strlen(word), width));
    list_name(lister, word);
}

static inline void list_number(const struct lister *lister, uint32_t value, uint32_t width)
{
    buffer_char(lister->out, ' ');
    buffer_digits(lister->out, value, width, ' ');
}

void list_buffers(const struct lister *lister, const struct dxbc_rdef *rdef);
void list_bindings(const struct lister *lister, const struct dxbc_rdef *rdef, bool has_spaces);
void list_signature(const struct lister *lister, const struct dxbc_signature *signature, enum dxbc_signature_kind kind,
        bool is_input);
void list_interfaces(const struct lister *lister, const struct dxbc_interfaces *interfaces);

#endif /* LISTING_SECTIONS_H */
