/* Runs passes on genir text and compares what they print. */

#ifndef TESTS_GENIR_HARNESS_H
#define TESTS_GENIR_HARNESS_H

#include "../unit.h"
#include "genir/passes.h"
#include "genir/text.h"

#define VARIABLES \
    "@1 = uniform float4\n" \
    "@2 = output float4\n" \
    "@3 = uniform int4\n" \
    "@4 = output int4\n"

/* These start a function in which %2 is a uniform and %3 the path to an output. */
#define FLOATS \
    "function main\n" \
    "%1 = variable @1\n" \
    "%2 = load float4 %1\n" \
    "%3 = variable @2\n"
#define INTS \
    "function main\n" \
    "%1 = variable @3\n" \
    "%2 = load int4 %1\n" \
    "%3 = variable @4\n"

enum step
{
    SPECIALISE = 1,
    FLATTEN = 2,
    EXACT = 4,
};

static struct arena arena;

/* Returns the last function without its variables and first line, or what went wrong. */
static inline const char *run_passes(unsigned int steps, const char *text)
{
    static struct diagnostics diagnostics;
    struct buffer out = {.arena = &arena};
    uint8_t *live[ABI_PHASE_COUNT] = {NULL};
    struct gen_function **function;
    struct abi_shader shader;
    struct gen_module module;
    const char *problem;

    arena_release(&arena);
    diag_init(&diagnostics, &arena);
    if (setjmp(arena.abandon))
        return buffer_string(&diagnostics.text);
    abi_init_shader(&shader, &diagnostics, abi_find_profile("cs_5_0"), steps & EXACT ? ABI_FLAG_IEEE : 0);
    gen_init_module(&module, &shader);
    gen_parse(&module, "test", text);
    function = &module.entry_points[ABI_MAIN_PHASE];
    if ((problem = gen_validate(&module, *function, !(steps & SPECIALISE))))
        return problem;
    if (steps & SPECIALISE)
        *function = gen_specialise(&module, *function);
    if (steps & FLATTEN)
        gen_flatten(&module, *function, gen_find_live_lanes(&module, *function));
    if ((problem = gen_validate(&module, *function, true)))
        return problem;
    live[ABI_MAIN_PHASE] = gen_find_live_lanes(&module, *function);
    gen_print_entry_points(&module, live, &out);
    return strchr(strstr(buffer_string(&out), "function "), '\n') + 1;
}

static inline int finish(void)
{
    arena_release(&arena);
    return unit_report();
}

#endif /* TESTS_GENIR_HARNESS_H */
