/* What the files that wrap an entry point share. */

#ifndef HLSL_LOWER_ENTRY_H
#define HLSL_LOWER_ENTRY_H

#include "hlsl/lower/lowerer.h"

/* The entry point writes "temporary", which is copied to "target" when it returns. */
struct output
{
    gen_value target, temporary;
};

/* Returns the path of a new input or output. "first_element" is UINT32_MAX unless the signature has it already. */
gen_value add_varying(struct lowerer *l, enum gen_storage storage, enum abi_signature_kind kind,
        const struct abi_type *type, const struct abi_varying *varying, uint32_t first_element);

/* Obeys the [clipplanes] of an entry point that has just been called, if it has one. */
void add_clip_distances(
        struct lowerer *l, const struct function *entry, const struct output *outputs, uint32_t output_count);

#endif /* HLSL_LOWER_ENTRY_H */
