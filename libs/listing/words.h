/* The words of a listing's comment header, which is both printed and read back. Private to the library. */

#ifndef LISTING_WORDS_H
#define LISTING_WORDS_H

#include "dxbc/metadata.h"
#include "sm4ir/spelling.h"

extern const char *const listing_signature_titles[DXBC_SIGNATURE_KINDS];

extern const struct sm4_spelling listing_system_values, listing_component_types, listing_base_types,
        listing_buffer_types, listing_dimensions;

/* By the bit of sm4_shown_features(). */
extern const struct sm4_spelling listing_feature_names;

#define LISTING_BINDING_TYPES (DXBC_BIND_UAV_COUNTED + 1)

/* A NULL format or dimension comes from the binding. The last entry is for unknown types. */
extern const struct binding_words
{
    const char *type, *format, *dimension;
} listing_binding_words[LISTING_BINDING_TYPES + 1];

#endif /* LISTING_WORDS_H */
