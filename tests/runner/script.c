/* One pass over the sections of a file. */

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "script.h"

const struct backend compile_backend = {.name = "compile", .min_model = MODEL_2_0, .max_model = MODEL_5_1};

static bool is_listed(const char *list, const char *item)
{
    for (size_t length; *list; list += length + (list[length] == ','))
    {
        length = strcspn(list, ",");
        if (length == strlen(item) && !strncmp(list, item, length))
            return true;
    }
    return false;
}

void check(struct script *script, bool holds, unsigned int line, int model, const char *format, ...)
{
    va_list arguments;
    char place[32];

    if (holds)
    {
        ++script->tally.passed;
        return;
    }
    snprintf(place, sizeof(place), "%u%s%s", line, model < MODEL_COUNT ? "@" : "",
            model < MODEL_COUNT ? model_names[model] : "");
    if (is_listed(script->excused, place))
    {
        ++script->tally.excused;
        return;
    }
    ++script->tally.failed;
    printf("%s:%s: %s failed: ", script->name, place, script->backend->name);
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

bool requirements_are_met(const struct script *script)
{
    return script->min_model <= script->max_model && !script->lacks_capability;
}

static void reset_requirements(struct script *script)
{
    script->min_model = script->backend->min_model;
    script->max_model = script->backend->max_model;
    script->lacks_capability = false;
    script->flags = 0;
}

/* The format takes the words in this order only. */
static void read_options(struct script *script)
{
    static const struct
    {
        const char *word;
        uint32_t flag;
    } options[] = {{"none", 0}, {"row-major", 0x8}, {"column-major", 0x10}, {"backcompat", 0x1000},
            {"unbounded-descriptor-arrays", 0x100000}};

    script->flags = 0;
    for (size_t i = 0; i < COUNT_OF(options); ++i)
        script->flags |= accept_text(script, options[i].word) ? options[i].flag : 0;
}

static void read_capability(struct script *script)
{
    static const char *const names[] = {"geometry-shader", "tessellation-shader", "float64", "rov", "rt-vp-array-index",
            "uav-load", "clip-planes", "fog", "point-size", "depth-bounds", "int64", "native-16-bit", "wave-ops"};
    enum format format = accept_text(script, "format") ? read_format(script) : FORMAT_UNKNOWN;
    const char *name = names[EXPECT_CHOICE(script, names)];

    if (script->backend->start && !script->backend->has_capability(name, format))
        script->lacks_capability = true;
}

static void read_requirements(struct script *script)
{
    reset_requirements(script);
    while (next_body_line(script))
    {
        int model;

        if (accept_text(script, "shader model >="))
        {
            if ((model = read_model(script)) > script->min_model)
                script->min_model = model;
        }
        else if (accept_text(script, "shader model <"))
        {
            if ((model = read_model(script) - 1) < script->max_model)
                script->max_model = model;
        }
        else if (accept_text(script, "options:"))
        {
            read_options(script);
        }
        else
        {
            read_capability(script);
        }
    }
}

static void read_section(struct script *script)
{
    static const char *const stages[STAGE_COUNT] = {"vertex shader", "pixel shader", "geometry shader", "hull shader",
            "domain shader", "compute shader", "effect"};
    enum resource_kind kind;
    struct resource **place;
    int stage;

    if ((stage = ACCEPT_CHOICE(script, stages)) >= 0)
        read_shader(script, stage);
    else if ((place = accept_resource(script, &kind)))
        read_resource(script, place, kind);
    else if (accept_text(script, "require"))
        read_requirements(script);
    else if (accept_text(script, "preproc"))
        read_preproc(script);
    else if (accept_text(script, "sampler"))
        read_sampler(script);
    else if (accept_text(script, "input layout"))
        read_layout(script);
    else if (accept_text(script, "test"))
        read_test(script);
    else
        fatal(script, "unknown section %s", script->line.data);
}

void run_script(struct script *script, const char *text)
{
    script->next_line = text;
    script->state.sample_mask = UINT32_MAX;
    script->state.depth_test = COMPARE_LESS;
    reset_requirements(script);

    while (next_header(script))
        read_section(script);

    for (size_t kind = 0; kind < RESOURCE_KIND_COUNT; ++kind)
    {
        for (size_t slot = 0; slot < MAX_SLOTS; ++slot)
            set_resource(script, &script->state.resources[kind][slot], NULL);
    }
    for (size_t stage = 0; stage < STAGE_COUNT; ++stage)
        bytes_clear(&script->state.shaders[stage].text);
    bytes_clear(&script->line);
}
