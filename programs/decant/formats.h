#ifndef PROGRAMS_DECANT_FORMATS_H
#define PROGRAMS_DECANT_FORMATS_H

#include "decant.h"

/* Bytecode and SPIR-V by their first bytes, a listing by its profile line, and otherwise HLSL. */
enum decant_format recognise_format(struct decant_bytes contents);

#endif /* PROGRAMS_DECANT_FORMATS_H */
