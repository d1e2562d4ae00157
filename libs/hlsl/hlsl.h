#ifndef HLSL_HLSL_H
#define HLSL_HLSL_H

#include "genir/genir.h"
#include "hlsl/preproc/preproc.h"

struct hlsl_unit;

/* Reads and checks the whole source, and declares its uniforms in module->shader. */
struct hlsl_unit *hlsl_parse(struct preproc *preproc, struct name_table *names, struct gen_module *module);

/* Lowers the entry point and what it reaches, sets module->entry_points, and completes the shader's signatures and
 * stage settings. */
void hlsl_lower(struct hlsl_unit *unit, const char *entry_point);

/* An abi_is_static for a unit. */
bool hlsl_has_static(void *unit, const char *name);

/* Evaluates the initial values of the uniforms in the buffers that are used. */
void hlsl_set_default_values(struct hlsl_unit *unit);

#endif /* HLSL_HLSL_H */
