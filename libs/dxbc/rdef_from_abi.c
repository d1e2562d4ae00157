#include "dxbc/from_abi.h"

#define NO_PRESHADER 0x100

struct describer
{
    struct abi_shader *shader;
    struct dxbc_rdef *rdef;
    struct map known; /* Of types, by address and layout. */
    VECTOR(const struct dxbc_type *) types;
};

static uint16_t base_type(enum abi_scalar scalar)
{
    static const uint8_t types[ABI_SCALAR_COUNT] = {[ABI_BOOL] = DXBC_BOOL,
            [ABI_MIN12INT] = DXBC_MIN12_INT,
            [ABI_MIN16INT] = DXBC_MIN16_INT,
            [ABI_MIN16UINT] = DXBC_MIN16_UINT,
            [ABI_INT] = DXBC_INT,
            [ABI_UINT] = DXBC_UINT,
            [ABI_MIN10FLOAT] = DXBC_MIN10_FLOAT,
            [ABI_MIN16FLOAT] = DXBC_MIN16_FLOAT,
            [ABI_HALF] = DXBC_FLOAT,
            [ABI_FLOAT] = DXBC_FLOAT,
            [ABI_DOUBLE] = DXBC_DOUBLE};

    return types[scalar];
}

static const struct dxbc_type *describe_type(struct describer *describer, const struct abi_type *type, bool is_packed);

static void describe_members(
        struct describer *describer, const struct abi_type *type, bool is_packed, struct dxbc_type *described)
{
    struct dxbc_member *members = ARENA_ARRAY(describer->shader->arena, struct dxbc_member, type->count + 1);
    const struct abi_field *field = type->fields;

    described->type_class = DXBC_CLASS_STRUCT;
    described->rows = 1;
    described->columns = (uint16_t)type->component_count;
    described->members = members;
    if (type->base && type->base->leaf_count)
    {
        members[described->member_count++] =
                (struct dxbc_member){"$super", describe_type(describer, type->base, is_packed), 0};
        field += type->base->count;
    }
    for (; field != type->fields + type->count; ++field)
    {
        const struct dxbc_type *member;

        if (!(field->type->flags & ABI_HAS_NUMBERS) && field->type->leaf_count)
            continue;
        member = describe_type(describer, field->type, is_packed);
        members[described->member_count++] = (struct dxbc_member){
                field->name->text, member, is_packed ? field->packed_offset : field->buffer_offset};
    }
}

static void describe_ancestry(
        struct describer *describer, const struct abi_type *type, bool is_packed, struct dxbc_type *described)
{
    const struct dxbc_type **interfaces =
            ARENA_ARRAY(describer->shader->arena, const struct dxbc_type *, type->interfaces.count);

    if (type->base)
        described->base_class = describe_type(describer, type->base, is_packed);
    for (uint32_t i = 0; i < type->interfaces.count; ++i)
        interfaces[i] = describe_type(describer, type->interfaces.items[i], false)->pointee;
    described->interfaces = interfaces;
    described->interface_count = type->interfaces.count;
}

static void describe_pointer(struct describer *describer, const struct abi_type *interface, struct dxbc_type *described)
{
    struct dxbc_type *pointee = ARENA_NEW(describer->shader->arena, struct dxbc_type);

    *pointee = (struct dxbc_type){DXBC_CLASS_INTERFACE, .rows = 1, .name = interface->name};
    *described = (struct dxbc_type){DXBC_CLASS_INTERFACE_POINTER, DXBC_INTERFACE_POINTER, 1, 4, described->elements,
            .pointee = described->elements ? describe_type(describer, interface, false)->pointee : pointee};
}

static const struct dxbc_type *describe_type(struct describer *describer, const struct abi_type *type, bool is_packed)
{
    const struct abi_type *base = abi_without_arrays(type);
    uint64_t key = (uint64_t)(uintptr_t)type + (is_packed && base->class == ABI_STRUCT);
    uint32_t known = map_get(&describer->known, key);
    struct dxbc_type *described;

    if (known)
        return describer->types.items[known - 1];
    described = ARENA_NEW(describer->shader->arena, struct dxbc_type);
    for (const struct abi_type *array = type; array != base; array = array->element)
        described->elements = (uint16_t)(max_u32(described->elements, 1) * array->count);
    if (base->class == ABI_STRUCT)
    {
        describe_members(describer, base, is_packed, described);
        if (describer->shader->profile->model >= 50)
            describe_ancestry(describer, base, is_packed, described);
    }
    else if (base->object == ABI_INTERFACE)
    {
        describe_pointer(describer, base, described);
    }
    else
    {
        described->type_class =
                base->class == ABI_MATRIX ? DXBC_CLASS_ROW_MAJOR + (base->order == ABI_COLUMN_MAJOR) : base->class;
        described->base_type = base_type(base->scalar);
        described->rows = base->rows;
        described->columns = base->columns;
    }
    if (describer->shader->profile->model >= 50)
        described->name = base->name                                    ? base->name
                : base->scalar == ABI_UINT && base->class == ABI_SCALAR ? "dword"
                                                                        : abi_type_name(describer->shader->arena, base);
    VECTOR_PUSH(describer->shader->arena, describer->types, described);
    *map_slot(&describer->known, key) = describer->types.count;
    return described;
}

static struct dxbc_variable *add_variable(
        struct dxbc_buffer *buffer, const char *name, const struct abi_uniform *uniform)
{
    struct dxbc_variable *variable = &buffer->variables[buffer->variable_count++];

    *variable = (struct dxbc_variable){.name = name, .flags = !uniform || uniform->used ? DXBC_VARIABLE_USED : 0};
    abi_find_slots(uniform, ABI_TEXTURE_REGISTER, &variable->first_texture, &variable->texture_count);
    abi_find_slots(uniform, ABI_SAMPLER_REGISTER, &variable->first_sampler, &variable->sampler_count);
    return variable;
}

static struct dxbc_buffer *add_buffer(
        struct describer *describer, const char *name, uint32_t type, uint32_t size, uint32_t count)
{
    struct dxbc_buffer *buffer = &describer->rdef->buffers[describer->rdef->buffer_count++];

    *buffer = (struct dxbc_buffer){
            name, type, size, .variables = ARENA_ARRAY(describer->shader->arena, struct dxbc_variable, count)};
    return buffer;
}

/* An array of objects at the end of a struct fills its last register, which reflection does not count. */
static uint32_t size_of_numbers(const struct abi_type *type)
{
    const struct abi_field *field;

    if (!(type->flags & ABI_HAS_OBJECTS))
        return type->buffer_size;
    if (type->class == ABI_ARRAY)
        return type->buffer_size - type->element->buffer_size + size_of_numbers(type->element);
    for (field = &type->fields[type->count - 1]; !(field->type->flags & ABI_HAS_NUMBERS);)
        --field;
    return field->buffer_offset + size_of_numbers(field->type);
}

static void describe_buffer(struct describer *describer, const struct abi_buffer *source)
{
    struct arena *arena = describer->shader->arena;
    const char *name =
            source->is_template && source->is_texture ? arena_printf(arena, "$$%s", source->name) : source->name;
    struct dxbc_buffer *buffer = add_buffer(
            describer, name, source->is_texture ? DXBC_TBUFFER : DXBC_CBUFFER, source->size, source->variables.count);

    for (uint32_t i = 0; i < source->variables.count; ++i)
    {
        const struct abi_uniform *uniform = source->variables.items[i];
        const struct abi_type *type = source->is_template && uniform->type->class == ABI_ARRAY
                ? abi_array_type(arena, abi_without_arrays(uniform->type), 1)
                : uniform->type;
        struct dxbc_variable *variable = add_variable(buffer, uniform->name, uniform);

        variable->offset = uniform->offset;
        variable->size = size_of_numbers(type);
        variable->type = describe_type(describer, type, false);
        variable->default_value = uniform->default_value;
    }
}

static bool is_interface(const struct abi_uniform *uniform)
{
    return abi_without_arrays(uniform->type)->object == ABI_INTERFACE;
}

static void describe_interfaces(struct describer *describer)
{
    const struct abi_shader *shader = describer->shader;
    struct dxbc_buffer *buffer = add_buffer(describer, "$ThisPointer", DXBC_INTERFACE_POINTERS,
            (shader->interface_slot_count + 15) & ~15u, shader->uniforms.count);

    describer->rdef->interface_slots = shader->interface_slot_count;
    for (uint32_t i = 0; i < shader->uniforms.count; ++i)
    {
        const struct abi_uniform *uniform = shader->uniforms.items[i];
        struct dxbc_variable *variable;

        if (!is_interface(uniform))
            continue;
        variable = add_variable(buffer, uniform->name, uniform);
        variable->offset = uniform->used ? uniform->offset : DXBC_NO_SLOT;
        variable->size = uniform->used ? uniform->type->leaf_count : 0;
        buffer->size = uniform->used ? buffer->size : 0; /* As in FXC, where its end wraps around. */
        variable->type = describe_type(describer, uniform->type, false);
        variable->flags |=
                DXBC_VARIABLE_INTERFACE_POINTER | (uniform->is_parameter ? DXBC_VARIABLE_INTERFACE_PARAMETER : 0);
    }
}

static void describe_element(struct describer *describer, const struct abi_type *element, const char *name)
{
    struct dxbc_variable *variable = add_variable(
            add_buffer(describer, name, DXBC_STRUCTURED_ELEMENT, element->packed_size, 1), "$Element", NULL);

    variable->size = element->packed_size;
    variable->type = describe_type(describer, element, true);
}

static uint32_t binding_type(const struct abi_binding *binding)
{
    static const uint8_t types[] = {[ABI_SAMPLER] = DXBC_BIND_TEXTURE,
            [ABI_TEXTURE] = DXBC_BIND_TEXTURE,
            [ABI_STRUCTURED] = DXBC_BIND_STRUCTURED,
            [ABI_RAW] = DXBC_BIND_RAW,
            [ABI_RW_TEXTURE] = DXBC_BIND_UAV_TYPED,
            [ABI_RW_STRUCTURED] = DXBC_BIND_UAV_STRUCTURED,
            [ABI_RW_RAW] = DXBC_BIND_UAV_RAW,
            [ABI_APPEND] = DXBC_BIND_UAV_APPEND,
            [ABI_CONSUME] = DXBC_BIND_UAV_CONSUME};

    if (binding->buffer)
        return binding->buffer->is_texture ? DXBC_BIND_TBUFFER : DXBC_BIND_CBUFFER;
    if (binding->class == ABI_SAMPLER_REGISTER)
        return DXBC_BIND_SAMPLER;
    return binding->has_counter && binding->type->object == ABI_RW_STRUCTURED ? DXBC_BIND_UAV_COUNTED
                                                                              : types[binding->type->object];
}

static void describe_binding(struct describer *describer, const struct abi_binding *binding)
{
    struct dxbc_binding *described = &describer->rdef->bindings[describer->rdef->binding_count];
    const struct abi_type *type = binding->type;

    *described = (struct dxbc_binding){abi_binding_name(describer->shader, binding), binding_type(binding),
            .slot = binding->slot, .count = binding->count, .space = binding->space, .range_id = binding->id};
    described->flags =
            (binding->user_placed ? DXBC_BINDING_USER_PACKED : 0) | (binding->unused ? DXBC_BINDING_UNUSED : 0);

    /* Before model 5 an array is one entry, which reaches to its last used element. */
    if (describer->shader->profile->model < 50 && binding->uniform && binding->uniform->type != type)
    {
        described->slot -= binding->array_index;
        described->count += binding->array_index;
        if (describer->rdef->binding_count && described[-1].type == described->type
                && !strcmp(described[-1].name, described->name))
        {
            described[-1].count = described->count;
            return;
        }
    }
    ++describer->rdef->binding_count;

    if (binding->buffer && !binding->count)
        described->count = UINT32_MAX;
    if (binding->buffer)
        return;
    if (binding->class == ABI_SAMPLER_REGISTER)
    {
        described->flags |= type->object == ABI_COMPARISON_SAMPLER ? DXBC_BINDING_COMPARISON : 0;
        return;
    }
    described->return_type = abi_return_type(binding);
    described->dimension = binding->dimension ? binding->dimension : DXBC_DIMENSION_BUFFER;
    if (abi_is_structured(type))
    {
        described->samples = type->element->packed_size;
    }
    else if (binding->dimension)
    {
        described->samples =
                binding->dimension == ABI_2DMS || binding->dimension == ABI_2DMS_ARRAY ? type->count : UINT32_MAX;
        described->flags |= (type->element ? max_u32(type->element->component_count, 1) - 1 : 3)
                << DXBC_BINDING_COMPONENTS_SHIFT;
    }
}

static uint32_t recorded_flags(const struct abi_shader *shader)
{
    bool prefers_flow_control = shader->profile->model >= 51 && !(shader->flags & ABI_FLAG_ALL_RESOURCES_BOUND);

    return shader->flags | NO_PRESHADER | (prefers_flow_control ? ABI_FLAG_PREFER_FLOW_CONTROL : 0);
}

void dxbc_rdef_from_abi(struct abi_shader *shader, struct dxbc_rdef *rdef)
{
    static const uint16_t programs[] = {DXBC_PIXEL_PROGRAM, DXBC_VERTEX_PROGRAM, DXBC_GEOMETRY_PROGRAM,
            DXBC_HULL_PROGRAM, DXBC_DOMAIN_PROGRAM, DXBC_COMPUTE_PROGRAM};
    struct describer describer = {shader, rdef, {.arena = shader->arena}, {0}};

    *rdef = (struct dxbc_rdef){programs[shader->profile->stage], shader->profile->model / 10,
            shader->profile->model % 10, recorded_flags(shader), DXBC_CREATOR,
            .bindings = ARENA_ARRAY(shader->arena, struct dxbc_binding, shader->bindings.count),
            .buffers = ARENA_ARRAY(shader->arena, struct dxbc_buffer, shader->bindings.count + 1)};
    for (uint32_t i = 0; i < shader->bindings.count; ++i)
        describe_binding(&describer, shader->bindings.items[i]);

    for (uint32_t i = 0; i < shader->buffers.count; ++i)
    {
        const struct abi_buffer *buffer = shader->buffers.items[i];

        if (abi_buffer_binding(buffer))
            describe_buffer(&describer, buffer);
        /* The interfaces follow the implicit buffers. */
        if (shader->interface_slot_count && !rdef->interface_slots
                && (i + 1 == shader->buffers.count || !shader->buffers.items[i + 1]->is_implicit))
            describe_interfaces(&describer);
    }
    for (uint32_t i = 0; i < shader->bindings.count; ++i)
    {
        const struct abi_binding *binding = shader->bindings.items[i];

        if (binding->buffer || !abi_is_structured(binding->type) || binding->uniform->is_placeholder)
            continue;
        if (shader->profile->model >= 50 || !i || shader->bindings.items[i - 1]->uniform != binding->uniform)
            describe_element(&describer, binding->type->element, abi_object_name(shader, binding));
    }
}
