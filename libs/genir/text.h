/* The text form of genir, for debugging and for tests. docs/genir.md describes it. */

#ifndef GENIR_TEXT_H
#define GENIR_TEXT_H

#include "genir/genir.h"

/* Prints the live instructions of the module's entry points, after the variables that they name. */
void gen_print_entry_points(const struct gen_module *module, uint8_t *const live[ABI_PHASE_COUNT], struct buffer *out);

/* Adds the text's variables and functions to the module, without folding. The last function becomes the entry point. */
void gen_parse(struct gen_module *module, const char *name, const char *text);

const char *gen_type_name(enum gen_type type);
const char *gen_storage_name(enum gen_storage storage);

#endif /* GENIR_TEXT_H */
