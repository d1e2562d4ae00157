/* The sections that hold source text, and what the compiler must make of them. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script.h"

#define FLAG_BACKWARDS_COMPATIBILITY 0x1000u

static const char *const outcome_names[] = {"success", "failure", "E_NOTIMPL", "a malformed result"};

static const struct
{
    const char *prefix;
    uint32_t models;
} stages[STAGE_COUNT] = {
        {"vs", UINT32_MAX},
        {"ps", UINT32_MAX},
        {"gs", UINT32_MAX << MODEL_4_0},
        {"hs", UINT32_MAX << MODEL_5_0},
        {"ds", UINT32_MAX << MODEL_5_0},
        {"cs", UINT32_MAX << MODEL_4_0},
        {"fx", ~(1u << MODEL_3_0 | 1u << MODEL_5_1)},
};

static enum outcome compile_stage(
        const struct script *script, enum stage stage, int model, struct bytes *code, struct bytes *messages)
{
    uint32_t flags = script->flags | script->options->extra_flags;
    char profile[16];

    snprintf(profile, sizeof(profile), "%s_%c_%c", stages[stage].prefix, model_names[model][0], model_names[model][2]);
    if (model >= MODEL_5_1)
        flags &= ~FLAG_BACKWARDS_COMPATIBILITY;
    return compile(&script->state.shaders[stage].text, profile, flags, code, messages);
}

/* Keeps a failure to one line. */
static const char *first_error(struct bytes *messages)
{
    char *error = messages->data ? strstr(messages->data, "error") : NULL;

    if (!error)
        return "";
    error[strcspn(error, "\n")] = 0;
    while (error > messages->data && !strchr("\n(", *error))
        --error;
    return error + (*error == '\n');
}

static uint32_t models_to_check(const struct script *script, const struct shader *shader)
{
    const uint32_t old_models = (1u << MODEL_4_0) - 1;
    int min = script->min_model, first_new = min > MODEL_4_0 ? min : MODEL_4_0;
    uint32_t models = shader->expected[min] == OUTCOME_SUCCESS ? 1u << min : 0;

    for (int model = min; model < script->max_model; ++model)
    {
        if (shader->expected[model] != shader->expected[model + 1])
            models |= 3u << model;
    }
    if (!(models & old_models) && min < MODEL_4_0)
        models |= 1u << min;
    if (!(models & ~old_models) && first_new <= script->max_model)
        models |= 1u << first_new;
    return models;
}

static void check_shader(struct script *script, enum stage stage, unsigned int line)
{
    const struct shader *shader = &script->state.shaders[stage];
    uint32_t models = models_to_check(script, shader) & stages[stage].models;

    for (int model = script->options->lowest_model; model < MODEL_COUNT; ++model)
    {
        struct bytes code = {0}, messages = {0};
        enum outcome outcome;

        if (!(models >> model & 1))
            continue;
        outcome = compile_stage(script, stage, model, &code, &messages);
        check(script, outcome == shader->expected[model], line, model, "expected %s, but got %s %s",
                outcome_names[shader->expected[model]], outcome_names[outcome], first_error(&messages));
        bytes_clear(&code);
        bytes_clear(&messages);
    }
}

static void read_qualifiers(struct script *script, struct shader *shader)
{
    static const char *const expectations[] = {
            "todo", [OUTCOME_FAILURE] = "fail", [OUTCOME_NOT_IMPLEMENTED] = "notimpl"};
    static const char *const encodings[] = {"d3dbc-hex", "dxbc-tpf-hex", "dxbc-dxil-hex"};

    while (!accept_text(script, "]"))
    {
        enum outcome outcome;
        uint32_t models;

        if (ACCEPT_CHOICE(script, encodings) >= 0)
        {
            shader->is_bytecode = true;
            continue;
        }
        outcome = EXPECT_CHOICE(script, expectations);
        models = read_condition(script);
        for (int model = 0; outcome != OUTCOME_SUCCESS && model < MODEL_COUNT; ++model)
        {
            if (models >> model & 1)
                shader->expected[model] = outcome;
        }
    }
}

static void read_source(struct script *script, struct bytes *source)
{
    bytes_append(source, "", 0);
    while (next_body_line(script))
    {
        bytes_append(source, script->line.data, script->line.size);
        bytes_append(source, "\n", 1);
    }
}

static void read_bytecode(struct script *script, struct bytes *code)
{
    while (next_body_line(script))
    {
        for (char *end;; script->at = end)
        {
            uint32_t word = (uint32_t)strtoul(script->at, &end, 16);

            if (end == script->at)
                break;
            bytes_append(code, &word, sizeof(word));
        }
    }
}

void read_shader(struct script *script, enum stage stage)
{
    struct shader *shader = &script->state.shaders[stage];
    unsigned int line = script->line_number;

    bytes_clear(&shader->text);
    *shader = (struct shader){0};
    script->last_shader = shader;
    read_qualifiers(script, shader);
    if (shader->is_bytecode)
    {
        read_bytecode(script, &shader->text);
        return;
    }
    read_source(script, &shader->text);
    if (!script->backend->start && requirements_are_met(script)
            && !(stage == STAGE_EFFECT && script->options->without_effects))
        check_shader(script, stage, line);
}

void read_preproc(struct script *script)
{
    enum outcome expected = accept_text(script, "fail") ? OUTCOME_FAILURE : OUTCOME_SUCCESS, outcome;
    struct bytes source = {0}, text = {0}, messages = {0};
    unsigned int line = script->line_number;

    if (script->backend->start || !requirements_are_met(script))
        return;
    read_source(script, &source);
    outcome = preprocess(&source, &text, &messages);
    if (outcome == OUTCOME_SUCCESS && expected == OUTCOME_SUCCESS)
        check(script, strstr(text.data, "pass") && !strstr(text.data, "fail"), line, MODEL_COUNT,
                "expected text with 'pass' and without 'fail'");
    else
        check(script, outcome == expected, line, MODEL_COUNT, "expected %s, but got %s %s", outcome_names[expected],
                outcome_names[outcome], first_error(&messages));
    bytes_clear(&source);
    bytes_clear(&text);
    bytes_clear(&messages);
}

bool build_shader(struct script *script, enum stage stage, struct bytes *code)
{
    const struct shader *shader = &script->state.shaders[stage];
    struct bytes messages = {0};
    bool built = true;

    if (!shader->text.data)
        return true;
    if (shader->is_bytecode)
        bytes_append(code, shader->text.data, shader->text.size);
    else if (!(built = compile_stage(script, stage, script->min_model, code, &messages) == OUTCOME_SUCCESS))
        check(script, false, script->line_number, MODEL_COUNT, "the %s does not compile %s", stages[stage].prefix,
                first_error(&messages));
    bytes_clear(&messages);
    return built;
}
