/* Whole files. A function that returns false leaves the reason in errno. */

#ifndef PROGRAMS_DECANT_FILES_H
#define PROGRAMS_DECANT_FILES_H

#include "decant.h"

/* Ends the program if "memory" is NULL. */
void *require_memory(void *memory);

/* NULL names the standard input. The data is never NULL, and is for release_file(). */
bool read_file(const char *path, struct decant_bytes *contents);
void release_file(struct decant_bytes *contents);

/* NULL names the standard output. A regular file is replaced whole or not at all. */
bool write_file(const char *path, const void *data, size_t size);

bool is_same_regular_file(const char *first, const char *second);

#endif /* PROGRAMS_DECANT_FILES_H */
