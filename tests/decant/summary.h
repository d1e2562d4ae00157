/* Compiles a source and sums up one side of its interface in a line, or else gives the codes of its errors. */

#ifndef TESTS_DECANT_SUMMARY_H
#define TESTS_DECANT_SUMMARY_H

#include <stdarg.h>

#include "../unit.h"
#include "base/util.h"
#include "decant_bytecode.h"
#include "decant_reflection.h"

struct summary
{
    char text[512];
};

typedef void summariser(struct summary *summary, struct decant_bytes code, const struct decant_reflection *shader);

static inline PRINTF_LIKE(2) void add_words(struct summary *summary, const char *format, ...)
{
    size_t length = strlen(summary->text);
    va_list arguments;

    /* A blank at the start of the format parts two entries. */
    va_start(arguments, format);
    vsnprintf(summary->text + length, sizeof(summary->text) - length, format + (!length && *format == ' '), arguments);
    va_end(arguments);
}

/* Such as "list=u2+fixed+unused", with a count and a space where they are not 1 and 0. */
static inline void sum_up_bindings(
        struct summary *summary, struct decant_bytes code, const struct decant_reflection *shader)
{
    (void)code;
    for (const struct decant_binding *binding = shader->bindings; binding != shader->bindings + shader->binding_count;
            ++binding)
    {
        add_words(summary, " %s=%c%u", binding->name, "bttsututuuuu"[binding->type], binding -> slot);
        if (binding->count != 1)
            add_words(summary, "*%u", binding->count);
        if (binding->space)
            add_words(summary, "@%u", binding->space);
        add_words(summary, "%s%s", binding->flags & 1 ? "+fixed" : "", binding->flags & 0x10 ? "+unused" : "");
    }
}

static inline struct decant_source describe(const char *profile, uint32_t flags, const char *text)
{
    return (struct decant_source){sizeof(struct decant_source), DECANT_FORMAT_HLSL, .code = {text, strlen(text)},
            .entry_point = "main", .profile = profile, .flags = flags};
}

static inline enum decant_status compile(struct decant_source source, struct decant_result *result)
{
    return decant_compile(&source,
            &(struct decant_target){.struct_size = sizeof(struct decant_target), .format = DECANT_FORMAT_DXBC}, result);
}

static inline struct summary sum_up(struct decant_source source, summariser *summarise)
{
    struct decant_reflection *shader = NULL;
    struct summary summary = {""};
    struct decant_result result;

    if (compile(source, &result) == DECANT_OK)
    {
        struct decant_bytes code = {result.data, result.size};

        decant_reflect(code, &shader);
        summarise(&summary, code, shader);
        decant_free(shader);
    }
    for (const char *at = result.messages; at && (at = strstr(at, "error X")); ++at)
        add_words(&summary, " %.5s", at + strlen("error "));
    decant_result_release(&result);
    return summary;
}

struct example
{
    const char *profile;
    uint32_t flags;
    const char *source, *expected;
};

#define CHECK_EXAMPLES(examples, summarise) check_examples(examples, COUNT_OF(examples), summarise)
static inline void check_examples(const struct example *examples, size_t count, summariser *summarise)
{
    for (const struct example *example = examples; example != examples + count; ++example)
    {
        struct summary summary = sum_up(describe(example->profile, example->flags, example->source), summarise);

        if (!CHECK(!strcmp(summary.text, example->expected)))
            printf("%s\n--- expected\n%s\n--- found\n%s\n", example->source, example->expected, summary.text);
    }
}

#endif /* TESTS_DECANT_SUMMARY_H */
