#ifndef GENIR_PASSES_H
#define GENIR_PASSES_H

#include "genir/builder.h"

/* Makes one function of "source" and all that it calls: calls are inlined, variables become values, dead arms are
 * skipped and loops unrolled. */
struct gen_function *gen_specialise(struct gen_module *module, const struct gen_function *source);

/* For each instruction of a specialised function, the lanes that some effect depends on. A live instruction without
 * lanes has 1. */
uint8_t *gen_find_live_lanes(const struct gen_module *module, const struct gen_function *function);

/* Marks the instructions from "first" on whose results may differ between threads, and the regions that only some of
 * them enter. "varying" holds the answers for earlier instructions. */
void gen_find_varying(
        const struct gen_module *module, const struct gen_function *function, gen_ref first, bool *varying);

/* Turns cheap ifs into selects. Returns false if it left the function, and so "live", as they were. */
bool gen_flatten(struct gen_module *module, struct gen_function *function, const uint8_t *live);

/* Whether a note counts with this operand. */
bool gen_note_counts(
        const struct gen_module *module, const struct gen_function *function, uint32_t note, gen_value operand);
/* Gives the messages of the notes in a function that has just been specialised. */
void gen_report_notes(const struct gen_module *module, const struct gen_function *function);

/* Reports the errors that count only in live code. */
void gen_check_live_code(const struct gen_module *module, const struct gen_function *function, const uint8_t *live);

/* Tells abi which uniforms, objects and inputs are used. */
void gen_record_usage(struct gen_module *module, enum abi_phase phase, const uint8_t *live);

/* The binding behind a path to an object or a ConstantBuffer<T>. */
struct abi_binding *gen_find_binding(const struct gen_module *module, const struct gen_function *function,
        gen_value path, enum abi_register_class class, uint32_t *element);

/* The signature element behind a path into an input or output, taking 0 for each dynamic index. */
struct abi_element *gen_find_element(
        const struct gen_module *module, const struct gen_function *function, gen_value path);

/* Returns what is wrong with the function, or NULL. */
const char *gen_validate(const struct gen_module *module, const struct gen_function *function, bool specialised);

/* Copies the live part of a specialised function through the builder, in order. A pass gives it the instructions that
 * it does not replace itself. */
struct gen_rewriter
{
    struct gen_builder builder;
    struct gen_function old;
    const uint8_t *live;
    gen_value *map; /* By old reference, with each live lane where it was. */
    gen_value **incoming; /* By old phi: its operands so far. */
};

void gen_rewrite_begin(
        struct gen_rewriter *rewriter, struct gen_module *module, struct gen_function *function, const uint8_t *live);
void gen_rewrite(struct gen_rewriter *rewriter, gen_ref ref);
/* The lanes "mask" of an old value. */
gen_value gen_rewritten(struct gen_rewriter *rewriter, gen_value value, unsigned int mask);
/* "value" has the live lanes of the old instruction. */
void gen_replace(struct gen_rewriter *rewriter, gen_ref ref, gen_value value);
/* Collects the operands that the phis of the old instruction "owner" take on one edge. */
void gen_rewrite_edge(struct gen_rewriter *rewriter, gen_ref owner, uint32_t edge);

#endif /* GENIR_PASSES_H */
