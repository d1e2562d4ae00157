#ifndef PROGRAMS_DECANT_OPTIONS_H
#define PROGRAMS_DECANT_OPTIONS_H

#include "includes.h"

#define EXIT_USAGE 2

struct options
{
    const char *input, *output; /* NULL for the standard streams. */
    const char *secondary_path;
    bool preprocess, has_source_format, has_target_format;
    struct decant_source source; /* Without its code. */
    struct decant_target target;
    struct decant_placement *bindings;
    uint32_t shifts[DECANT_REGISTER_CLASS_COUNT];
    struct includes includes;
};

/* Ends the program after --help, --version or a mistake. "source" points into "options", which must not move. */
void options_parse(struct options *options, int argc, char **argv);
void options_release(struct options *options);

_Noreturn void usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif /* PROGRAMS_DECANT_OPTIONS_H */
