/* The lines of a [test] section. */

#include <string.h>

#include "script.h"

#define UNSET_UNIFORM 0x7f7f7f7f
#define DEFAULT_WIDTH 640
#define DEFAULT_HEIGHT 480

static void set_uniform(struct script *script)
{
    static const char *const types[] = {
            "float", "int", "uint", "float4", "int4", "uint4", "double2", "int64_t2", "uint64_t2"};
    struct state *state = &script->state;
    uint32_t offset = read_below(script, MAX_UNIFORM_WORDS - 4);
    const char *type = types[EXPECT_CHOICE(script, types)];
    char last = type[strlen(type) - 1];
    uint32_t end = offset + (last == 't' ? 1 : 4), words = last == '2' ? 2 : 1;

    while (state->uniform_count < end || state->uniform_count % 4)
        state->uniforms[state->uniform_count++] = UNSET_UNIFORM;
    for (; offset < end; offset += words)
    {
        union
        {
            float single;
            double wide;
            uint64_t integer;
        } value;

        if (*type == 'f')
            value.single = read_float(script);
        else if (*type == 'd')
            value.wide = read_double(script);
        else
            value.integer = read_integer(script);
        memcpy(&state->uniforms[offset], &value, words * sizeof(uint32_t));
    }
}

static void ensure_target(struct script *script)
{
    struct resource *target;

    if (script->state.resources[RESOURCE_RTV][0] || script->state.resources[RESOURCE_DSV][0])
        return;
    target = new_resource(RESOURCE_RTV);
    target->width = DEFAULT_WIDTH;
    target->height = DEFAULT_HEIGHT;
    set_resource(script, &script->state.resources[RESOURCE_RTV][0], target);
}

static void set_up_quad(struct script *script)
{
    static const char source[] = "float4 main(float4 corner : position) : sv_position { return corner; }";
    static const float corners[] = {-2, -2, -2, 4, 4, -2};
    struct resource *vertices = new_resource(RESOURCE_VB);
    struct state *state = &script->state;

    bytes_append(&vertices->contents, corners, sizeof(corners));
    vertices->width = sizeof(corners);
    set_resource(script, &state->resources[RESOURCE_VB][0], vertices);
    state->layout[0] = (struct layout_element){.format = FORMAT_RG32_FLOAT, .semantic = "position"};
    state->layout_count = 1;
    if (!state->shaders[STAGE_VERTEX].text.data)
        bytes_append(&state->shaders[STAGE_VERTEX].text, source, strlen(source));
}

static void fit_viewport(const struct state *state, float viewport[4])
{
    for (size_t i = 0; i <= MAX_SLOTS; ++i)
    {
        const struct resource *target =
                i < MAX_SLOTS ? state->resources[RESOURCE_RTV][i] : state->resources[RESOURCE_DSV][0];

        if (target && (!viewport[2] || viewport[2] > (float)target->width))
            viewport[2] = (float)target->width;
        if (target && (!viewport[3] || viewport[3] > (float)target->height))
            viewport[3] = (float)target->height;
    }
}

static struct draw read_draw(struct script *script)
{
    static const char *const topologies[] = {
            "triangle list", "triangle strip", "point list", "control point patch list"};
    struct draw draw = {.topology = TOPOLOGY_TRIANGLE_LIST, .vertices = 3, .instances = 1};

    if (accept_text(script, "quad"))
    {
        set_up_quad(script);
        return draw;
    }
    draw.control_points = at_number(script) ? read_below(script, 33) : 0;
    draw.topology = EXPECT_CHOICE(script, topologies);
    draw.vertices = (uint32_t)read_integer(script);
    if (at_number(script))
        draw.instances = (uint32_t)read_integer(script);
    return draw;
}

static void note_run(struct script *script, bool built, bool ran)
{
    script->last_run_failed = !ran;
    if (built && !ran)
        check(script, false, script->line_number, MODEL_COUNT, "the device refuses the shaders");
}

static void run_draw(struct script *script)
{
    struct bytes code[STAGE_COMPUTE] = {0};
    struct draw draw = read_draw(script);
    bool built = true;

    ensure_target(script);
    fit_viewport(&script->state, draw.viewport);
    for (enum stage stage = 0; built && stage < STAGE_COMPUTE; ++stage)
        built = build_shader(script, stage, &code[stage]);
    note_run(script, built, built && script->backend->draw(&script->state, code, &draw));
    for (enum stage stage = 0; stage < STAGE_COMPUTE; ++stage)
        bytes_clear(&code[stage]);
}

static void run_dispatch(struct script *script)
{
    struct bytes code = {0};
    uint32_t groups[3];
    bool built = build_shader(script, STAGE_COMPUTE, &code);

    for (size_t i = 0; i < COUNT_OF(groups); ++i)
        groups[i] = (uint32_t)read_integer(script);
    note_run(script, built, built && script->backend->dispatch(&script->state, &code, groups));
    bytes_clear(&code);
}

const struct resource *expect_declared(struct script *script, struct resource *const *place)
{
    if (!place || !*place)
        fatal(script, "expected a resource that is declared");
    return *place;
}

static void run_clear(struct script *script)
{
    enum resource_kind kind = RESOURCE_RTV;
    struct resource **place = accept_resource(script, &kind);
    float values[4] = {0};

    ensure_target(script);
    for (size_t i = 0; i < (kind == RESOURCE_DSV ? 1 : COUNT_OF(values)); ++i)
        values[i] = read_float(script);
    script->backend->clear(expect_declared(script, place), values);
}

static void run_copy(struct script *script)
{
    enum resource_kind kind;
    const struct resource *from = expect_declared(script, accept_resource(script, &kind));

    script->backend->copy(from, expect_declared(script, accept_resource(script, &kind)));
}

static void set_viewport(struct script *script)
{
    uint32_t index = read_below(script, MAX_VIEWPORTS);

    expect_text(script, "(");
    for (size_t i = 0; i < 4; ++i)
        script->state.viewports[index][i] = read_float(script);
    if (script->state.viewport_count <= index)
        script->state.viewport_count = index + 1;
}

/* Returns whether the directive after them is to run. */
static bool read_qualifiers(struct script *script)
{
    static const char *const qualifiers[] = {"if", "todo", "bug"};
    bool runs = true;

    for (int qualifier; (qualifier = ACCEPT_CHOICE(script, qualifiers)) >= 0;)
        runs &= (read_condition(script) >> script->min_model & 1) || qualifier;
    return runs;
}

static void run_directive(struct script *script)
{
    static const char *const direct3d9_only[] = {
            "alpha test", "shade mode", "clip-plane", "point-size", "point-sprite", "fog", "fog-colour"};

    if (accept_text(script, "uniform"))
        set_uniform(script);
    else if (accept_text(script, "draw"))
        run_draw(script);
    else if (accept_text(script, "dispatch"))
        run_dispatch(script);
    else if (accept_text(script, "probe"))
        run_probe(script);
    else if (accept_text(script, "clear"))
        run_clear(script);
    else if (accept_text(script, "copy"))
        run_copy(script);
    else if (accept_text(script, "depth"))
        script->state.depth_test = read_comparison(script);
    else if (accept_text(script, "sample mask"))
        script->state.sample_mask = (uint32_t)read_integer(script);
    else if (accept_text(script, "viewport"))
        set_viewport(script);
    else if (ACCEPT_CHOICE(script, direct3d9_only) < 0)
        fatal(script, "unknown directive '%s'", script->at);
}

static bool lacks_resource(const struct state *state)
{
    for (size_t kind = 0; kind < RESOURCE_KIND_COUNT; ++kind)
    {
        for (size_t slot = 0; slot < MAX_SLOTS; ++slot)
        {
            if (state->resources[kind][slot] && !state->resources[kind][slot]->native)
                return true;
        }
    }
    return false;
}

void read_test(struct script *script)
{
    if (!script->backend->start || script->min_model > script->max_model)
        return;
    if (script->lacks_capability || lacks_resource(&script->state))
    {
        ++script->tally.skipped;
        return;
    }
    if (script->last_shader && script->last_shader->expected[script->min_model] != OUTCOME_SUCCESS)
        return;
    while (next_body_line(script))
    {
        if (script->line.data[strspn(script->line.data, " \t")] && read_qualifiers(script))
            run_directive(script);
    }
}
