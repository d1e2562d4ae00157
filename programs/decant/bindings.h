#ifndef PROGRAMS_DECANT_BINDINGS_H
#define PROGRAMS_DECANT_BINDINGS_H

#include "decant.h"

/* "b=0,t=16": a class that is not named keeps its shift. Both end the program after a mistake. */
void parse_shifts(const char *text, uint32_t shifts[DECANT_REGISTER_CLASS_COUNT]);
/* "t3=0:7", or with a space "t3:1=0:7". */
struct decant_placement parse_binding(const char *text);

#endif /* PROGRAMS_DECANT_BINDINGS_H */
