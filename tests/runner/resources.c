/* The sections that declare resources, samplers and the vertex layout. */

#include <stdlib.h>
#include <string.h>

#include "script.h"

#define MAX_EXTENT 16385

uint32_t format_size(enum format format)
{
    return format <= FORMAT_RGBA32_UINT ? 16 : format <= FORMAT_RG32_UINT ? 8 : 4;
}

enum format read_format(struct script *script)
{
    static const char *const names[] = {"r32g32b32a32-float", "r32g32b32a32-sint", "r32g32b32a32-uint", "r32g32-float",
            "r32g32-sint", "r32g32-uint", "r32-float", "r32-sint", "r32-uint", "r32-typeless", "unknown"};

    return accept_text(script, "r32-float-shadow") ? FORMAT_R32_FLOAT : (enum format)EXPECT_CHOICE(script, names);
}

enum comparison read_comparison(struct script *script)
{
    static const char *const names[] = {
            "never", "less", "equal", "less equal", "greater", "not equal", "greater equal", "always"};

    return EXPECT_CHOICE(script, names);
}

struct resource **accept_resource(struct script *script, enum resource_kind *kind)
{
    static const char *const names[RESOURCE_KIND_COUNT] = {"srv", "uav", "rtv", "dsv", "vb"};
    int found = ACCEPT_CHOICE(script, names);

    if (found < 0)
        return NULL;
    *kind = found;
    return &script->state.resources[found][found == RESOURCE_DSV ? 0 : read_below(script, MAX_SLOTS)];
}

struct resource *new_resource(enum resource_kind kind)
{
    struct resource *resource = allocate(sizeof(*resource));

    resource->kind = kind;
    resource->shape = kind == RESOURCE_VB ? SHAPE_BUFFER : SHAPE_2D;
    resource->format = kind == RESOURCE_DSV ? FORMAT_R32_FLOAT : FORMAT_RGBA32_FLOAT;
    resource->width = resource->height = resource->depth = resource->layers = resource->levels = resource->samples = 1;
    return resource;
}

void set_resource(struct script *script, struct resource **place, struct resource *resource)
{
    if (*place)
    {
        if ((*place)->native)
            script->backend->destroy_resource((*place)->native);
        bytes_clear(&(*place)->contents);
        free(*place);
    }
    if (!(*place = resource))
        return;
    /* A device may lack a sample count. Any other refusal must not pass for a skipped test. */
    if (!(resource->native = script->backend->create_resource(resource)) && resource->samples == 1)
        fatal(script, "the device cannot create this resource");
}

static void read_size(struct script *script, struct resource *resource)
{
    static const char *const shapes[] = {"2d", "2darray", "3d", "cube", "buffer", "raw_buffer", "counter_buffer"};
    bool multisampled;

    expect_text(script, "(");
    multisampled = accept_text(script, "2dms");
    resource->shape = multisampled ? SHAPE_2D : (enum shape)EXPECT_CHOICE(script, shapes);
    expect_text(script, ",");
    if (multisampled)
        resource->samples = read_below(script, MAX_EXTENT);
    resource->width = read_below(script, MAX_EXTENT);
    if (resource->shape <= SHAPE_CUBE)
        resource->height = resource->shape == SHAPE_CUBE ? resource->width : read_below(script, MAX_EXTENT);
    if (resource->shape == SHAPE_2D_ARRAY || resource->shape == SHAPE_CUBE)
        resource->layers = resource->shape == SHAPE_CUBE ? 6 : read_below(script, MAX_EXTENT);
    if (resource->shape == SHAPE_3D)
        resource->depth = read_below(script, MAX_EXTENT);
    if (resource->shape == SHAPE_COUNTER_BUFFER)
        resource->stride = sizeof(uint32_t);
}

static void read_data(struct script *script, struct bytes *contents)
{
    while (at_number(script))
    {
        union
        {
            float real;
            uint32_t integer;
        } value;

        if (memchr(script->at, '.', strcspn(script->at, " \t")))
            value.real = read_float(script);
        else
            value.integer = (uint32_t)read_integer(script);
        bytes_append(contents, &value, sizeof(value));
    }
}

uint32_t level_extent(uint32_t extent, uint32_t level)
{
    return extent >> level ? extent >> level : 1;
}

static void settle_size(struct script *script, struct resource *resource)
{
    uint64_t size = 0;

    if (resource->shape >= SHAPE_BUFFER)
    {
        resource->width *= resource->stride ? resource->stride : format_size(resource->format);
        if (resource->contents.size)
            resource->width = (uint32_t)resource->contents.size;
        return;
    }
    for (uint32_t level = 0; level < resource->levels; ++level)
        size += (uint64_t)level_extent(resource->width, level) * level_extent(resource->height, level)
                * level_extent(resource->depth, level) * resource->layers * format_size(resource->format);
    if (resource->contents.size && resource->contents.size < size)
        fatal(script, "the texture has less data than texels");
}

void read_resource(struct script *script, struct resource **place, enum resource_kind kind)
{
    struct resource *resource;

    if (!script->backend->start || !requirements_are_met(script))
        return;
    for (resource = new_resource(kind); next_body_line(script);)
    {
        if (accept_text(script, "format"))
        {
            resource->is_shadow = strstr(script->at, "shadow");
            resource->format = read_format(script);
        }
        else if (accept_text(script, "stride"))
            resource->stride = read_below(script, MAX_EXTENT);
        else if (accept_text(script, "size"))
            read_size(script, resource);
        else if (accept_text(script, "levels"))
            resource->levels = read_below(script, 16);
        else
            read_data(script, &resource->contents);
    }
    settle_size(script, resource);
    set_resource(script, place, resource);
}

void read_sampler(struct script *script)
{
    static const char *const filters[] = {"point", "linear"};
    static const char *const modes[] = {"wrap", "mirror", "clamp", "border", "mirror_once"};
    struct sampler *sampler = &script->state.samplers[read_below(script, MAX_SLOTS)];

    *sampler = (struct sampler){.declared = true, .address = {ADDRESS_CLAMP, ADDRESS_CLAMP, ADDRESS_CLAMP}};
    while (next_body_line(script))
    {
        if (accept_text(script, "filter"))
        {
            for (size_t i = 0; i < COUNT_OF(sampler->linear); ++i)
                sampler->linear[i] = EXPECT_CHOICE(script, filters);
        }
        else if (accept_text(script, "address"))
        {
            for (size_t i = 0; i < COUNT_OF(sampler->address); ++i)
                sampler->address[i] = EXPECT_CHOICE(script, modes);
        }
        else
        {
            expect_text(script, "comparison");
            sampler->compares = true;
            sampler->comparison = read_comparison(script);
        }
    }
}

void read_layout(struct script *script)
{
    struct state *state = &script->state;

    for (state->layout_count = 0; next_body_line(script); ++state->layout_count)
    {
        struct layout_element *element = &state->layout[state->layout_count];

        if (state->layout_count == MAX_LAYOUT_ELEMENTS)
            fatal(script, "the layout has more than %u elements", MAX_LAYOUT_ELEMENTS);
        element->slot = read_below(script, MAX_SLOTS);
        element->format = read_format(script);
        read_word(script, element->semantic, sizeof(element->semantic));
        element->index = at_number(script) ? (uint32_t)read_integer(script) : 0;
    }
}
