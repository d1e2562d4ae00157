/* Finds included files: beside the including file, beside the source, in the given folders, in the current one. */

#ifndef PROGRAMS_DECANT_INCLUDES_H
#define PROGRAMS_DECANT_INCLUDES_H

#include "decant.h"

/* Set the first three members and zero the rest. */
struct includes
{
    const char *source_path;
    const char **folders;
    size_t folder_count;

    struct included_file *files; /* Kept until includes_release(), so that a repeated directive reads nothing. */
};

/* A decant_source's open_include, whose context is a struct includes. */
bool includes_open(void *context, const char *name, bool system, const void *parent, struct decant_bytes *contents);

void includes_release(struct includes *includes);

#endif /* PROGRAMS_DECANT_INCLUDES_H */
