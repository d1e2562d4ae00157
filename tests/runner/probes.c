/* Comparing what a resource holds with expected values. */

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "script.h"

struct probe
{
    uint32_t left, top, right, bottom, layer;
    char type; /* 'f', 'i' or 'u'. */
    uint32_t value_size, count;
    uint64_t values[4], ulps;
};

union value
{
    float single;
    double wide;
    uint64_t bits;
};

static void read_place(struct script *script, struct probe *probe)
{
    uint32_t numbers[4] = {0}, count = 0;

    expect_text(script, "(");
    while (count < COUNT_OF(numbers) && at_number(script))
        numbers[count++] = (uint32_t)read_integer(script);
    expect_text(script, ")");
    probe->left = numbers[0];
    probe->top = numbers[1];
    probe->right = count == 4 ? numbers[2] : numbers[0] + 1;
    probe->bottom = count == 4 ? numbers[3] : numbers[1] + 1;
    probe->layer = count == 3 ? numbers[2] : 0;
    if (!count || probe->right <= probe->left || probe->bottom <= probe->top)
        fatal(script, "the probe covers nothing");
}

static void read_values(struct script *script, struct probe *probe)
{
    static const char *const types[] = {"f32", "i32", "u32", "f64", "i64", "u64"};
    const char *type = accept_text(script, "rgba") ? "f32" : types[EXPECT_CHOICE(script, types)];

    probe->type = type[0];
    probe->value_size = type[1] == '3' ? 4 : 8;
    expect_text(script, "(");
    do
    {
        union value value = {.bits = 0};

        if (probe->type != 'f')
            value.bits = read_integer(script) & UINT64_MAX >> (64 - 8 * probe->value_size);
        else if (probe->value_size == 4)
            value.single = read_float(script);
        else
            value.wide = read_double(script);
        probe->values[probe->count++] = value.bits;
    } while (probe->count * probe->value_size < 16 && *script->at != ')');
    expect_text(script, ")");
    probe->ulps = probe->type == 'f' && at_number(script) ? read_integer(script) : 0;
}

/* The place of a value in the order of its type, with both zeros of floating point at one place. */
static uint64_t rank(const struct probe *probe, uint64_t bits)
{
    uint64_t sign = (uint64_t)1 << (8 * probe->value_size - 1);

    if (probe->type != 'f')
        return bits;
    return bits & sign ? sign - (bits ^ sign) : sign + bits;
}

static bool read_and_compare(const struct probe *probe, const char *element, uint64_t *found)
{
    bool matches = true;

    for (uint32_t i = 0; i < probe->count; ++i)
    {
        uint64_t a, b = rank(probe, probe->values[i]);

        found[i] = 0;
        memcpy(&found[i], element + i * probe->value_size, probe->value_size);
        a = rank(probe, found[i]);
        matches &= (a > b ? a - b : b - a) <= probe->ulps;
    }
    return matches;
}

static void describe(const struct probe *probe, const uint64_t *values, char *text, size_t size)
{
    for (size_t i = 0, length = 0; i < probe->count; ++i, length = strlen(text))
    {
        union value value = {.bits = values[i]};
        const char *comma = i ? ", " : "";
        bool wide = probe->value_size == 8;

        if (probe->type == 'f')
            snprintf(text + length, size - length, "%s%.*g", comma, wide ? 17 : 9, wide ? value.wide : value.single);
        else if (probe->type == 'i')
            snprintf(text + length, size - length, "%s%" PRId64, comma,
                    wide ? (int64_t)value.bits : (int32_t)value.bits);
        else
            snprintf(text + length, size - length, "%s%#" PRIx64, comma, value.bits);
    }
}

static void compare(struct script *script, const struct probe *probe, const struct bytes *contents, size_t row_size)
{
    size_t element_size = probe->count == 1 ? probe->value_size : 16;
    char expected_text[128], found_text[128];
    uint64_t found[4];

    for (uint32_t y = probe->top; y < probe->bottom; ++y)
    {
        for (uint32_t x = probe->left; x < probe->right; ++x)
        {
            uint64_t offset = (uint64_t)(y - probe->top) * row_size + (uint64_t)x * element_size;

            if (offset + probe->count * probe->value_size > contents->size)
                fatal(script, "the probe lies outside the resource");
            if (read_and_compare(probe, contents->data + offset, found))
                continue;
            describe(probe, probe->values, expected_text, sizeof(expected_text));
            describe(probe, found, found_text, sizeof(found_text));
            check(script, false, script->line_number, MODEL_COUNT, "expected (%s) at (%u, %u), but found (%s)",
                    expected_text, x, y, found_text);
            return;
        }
    }
    ++script->tally.passed;
}

void run_probe(struct script *script)
{
    enum resource_kind kind;
    struct resource **place = accept_resource(script, &kind);
    const struct resource *resource;
    struct bytes contents = {0};
    struct probe probe = {0};

    read_place(script, &probe);
    read_values(script, &probe);
    if (script->last_run_failed)
        return;
    resource = expect_declared(script, place ? place : &script->state.resources[RESOURCE_RTV][0]);
    if (probe.layer >= resource->layers || probe.bottom > resource->height)
        fatal(script, "the probe lies outside the resource");
    if (!script->backend->read(resource, probe.layer, probe.top, probe.bottom - probe.top, &contents))
        fatal(script, "cannot read the resource");
    compare(script, &probe, &contents, contents.size / (probe.bottom - probe.top));
    bytes_clear(&contents);
}
