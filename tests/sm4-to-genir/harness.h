/* Assembles a listing into a container without signatures or reflection, lifts it and specialises it. */

#ifndef TESTS_SM4_TO_GENIR_HARNESS_H
#define TESTS_SM4_TO_GENIR_HARNESS_H

#include <stdlib.h>

#include "../unit.h"
#include "genir/passes.h"
#include "genir/text.h"
#include "sm4-to-genir/lift.h"
#include "sm4ir/assemble.h"

/* What follows this starts at byte 104. */
#define COMPUTE \
    "cs_5_0\n" \
    "dcl_constantbuffer CB0[2], dynamicIndexed\n" \
    "dcl_uav_raw u0\n" \
    "dcl_temps 4\n" \
    "dcl_thread_group 1, 1, 1\n"

static struct arena arena;
static struct diagnostics diagnostics;
static struct abi_shader shader;
static struct gen_module module;
static uint8_t *live[ABI_PHASE_COUNT];

static inline struct dxbc_container assemble(const char *text)
{
    static struct buffer out;
    static struct sm4_program program;
    struct dxbc_container container;
    struct sm4_scanner scanner;
    struct dxbc_writer writer;

    arena_release(&arena);
    diag_init(&diagnostics, &arena);
    if (setjmp(arena.abandon))
    {
        printf("%s", buffer_string(&diagnostics.text));
        exit(1);
    }
    out = (struct buffer){.arena = &arena};
    program = (struct sm4_program){.arena = &arena};
    sm4_scanner_init(&scanner, &diagnostics, "test", text, strlen(text));
    sm4_assemble(&scanner, &program);
    dxbc_begin(&writer, &out, 1);
    dxbc_begin_chunk(&writer, DXBC_SHEX);
    sm4_write(&program, &out);
    dxbc_end(&writer, DXBC_CHECKSUM_RETAIL);
    dxbc_read(&container, out.items, out.count);
    return container;
}

/* Returns NULL, or what is wrong. */
static inline const char *lift(const struct dxbc_container *container)
{
    struct gen_function **entry = &module.entry_points[ABI_MAIN_PHASE];
    struct sm4_program program;
    const char *problem;

    if (setjmp(arena.abandon))
        return buffer_string(&diagnostics.text);
    sm4_lift(&diagnostics, container, &program, &shader, &module);
    for (uint32_t i = 0; i < module.functions.count; ++i)
    {
        if ((problem = gen_validate(&module, module.functions.items[i], false)))
            return problem;
    }
    *entry = gen_specialise(&module, *entry);
    if ((problem = gen_validate(&module, *entry, true)))
        return problem;
    live[ABI_MAIN_PHASE] = gen_find_live_lanes(&module, *entry);
    gen_check_live_code(&module, *entry, live[ABI_MAIN_PHASE]);
    gen_record_usage(&module, ABI_MAIN_PHASE, live[ABI_MAIN_PHASE]);
    return NULL;
}

/* The genir text, or what is wrong. */
static inline const char *lifted(const char *text)
{
    const struct dxbc_container container = assemble(text);
    const char *problem = lift(&container);
    struct buffer out = {.arena = &arena};

    if (problem)
        return problem;
    gen_print_entry_points(&module, live, &out);
    return buffer_string(&out);
}

static inline int finish(void)
{
    arena_release(&arena);
    return unit_report();
}

#endif /* TESTS_SM4_TO_GENIR_HARNESS_H */
