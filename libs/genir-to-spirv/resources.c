/* Declares descriptors, each when it is first used, and makes pointers into them. */

#include "genir-to-spirv/converter.h"

#define MAX_MEMBERS 16383

enum spv_descriptor_type spv_descriptor_type_of(const struct abi_binding *binding)
{
    bool is_uav = binding->class == ABI_UAV_REGISTER;

    if (binding->class == ABI_SAMPLER_REGISTER)
        return SPV_SAMPLER;
    if (binding->buffer)
        return binding->class == ABI_BUFFER_REGISTER ? SPV_UNIFORM_BUFFER : SPV_UNIFORM_TEXEL_BUFFER;
    if (abi_is_structured(binding->type) || abi_is_raw(binding->type))
        return SPV_STORAGE_BUFFER;
    if (binding->dimension == ABI_BUFFER)
        return is_uav ? SPV_STORAGE_TEXEL_BUFFER : SPV_UNIFORM_TEXEL_BUFFER;
    return is_uav ? SPV_STORAGE_IMAGE : SPV_SAMPLED_IMAGE;
}

void list_resources(struct converter *c, const struct spv_placement *placements)
{
    c->resources = ARENA_ARRAY(c->arena, struct resource, c->shader->bindings.count);
    for (uint32_t i = 0; i < c->shader->bindings.count; ++i)
    {
        const struct abi_binding *binding = c->shader->bindings.items[i];

        c->resources[i] = (struct resource){
                .binding = binding, .placement = &placements[i], .descriptor = spv_descriptor_type_of(binding)};
        *map_slot(&c->resource_numbers, (uintptr_t)binding) = i + 1;
        c->has_interlock |= stage_of(c) == ABI_PIXEL && binding->class == ABI_UAV_REGISTER && !binding->unused
                && binding->type->flags & ABI_RASTERIZER_ORDERED;
    }
}

struct resource *resource_of(struct converter *c, const struct abi_binding *binding)
{
    return &c->resources[map_get(&c->resource_numbers, (uintptr_t)binding) - 1];
}

static spv_id image_type(struct converter *c, struct resource *resource)
{
    static const uint8_t dims[] = {SpvDimBuffer, SpvDimBuffer, SpvDim1D, SpvDim1D, SpvDim2D, SpvDim2D, SpvDim2D,
            SpvDim2D, SpvDim3D, SpvDimCube, SpvDimCube};
    static const uint8_t formats[SCALAR_END] = {
            [AS_UINT] = SpvImageFormatR32ui, [AS_SINT] = SpvImageFormatR32i, [AS_FLOAT] = SpvImageFormatR32f};
    const struct abi_binding *binding = resource->binding;
    enum abi_dimension dimension = binding->buffer ? ABI_BUFFER : binding->dimension;
    bool is_uav = binding->class == ABI_UAV_REGISTER;

    resource->scalar = binding->buffer ? AS_UINT
            : binding->type->element   ? scalar_of_abi(abi_leaf_type(binding->type->element, 0)->scalar)
                                       : AS_FLOAT;
    if (dims[dimension] == SpvDimBuffer)
        spv_require(&c->builder, is_uav ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
    else if (dims[dimension] == SpvDim1D)
        spv_require(&c->builder, is_uav ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    else if (dimension == ABI_CUBE_ARRAY)
        spv_require(&c->builder, SpvCapabilitySampledCubeArray);
    return GLOBAL(c, SpvOpTypeImage, 0, vector_type(c, resource->scalar, 1), dims[dimension], 0,
            abi_is_layered(dimension), dimension == ABI_2DMS || dimension == ABI_2DMS_ARRAY, is_uav ? 2 : 1,
            resource->has_format ? formats[resource->scalar] : SpvImageFormatUnknown);
}

static uint32_t end_of_member(const struct block_member *member)
{
    return member->offset + (member->registers ? 16 * member->registers : 4 * member->width);
}

/* Returns false if Vulkan's rules of layout have no place for it. */
static bool add_member(
        struct converter *c, struct resource *resource, const char *name, const struct abi_type *type, uint32_t offset)
{
    struct block_member member = {name, offset, (type->buffer_size + 15) / 16, AS_FLOAT, 4};
    const struct abi_type *leaf;

    if (!type->buffer_size)
        return true;
    if (abi_is_numeric(leaf = abi_leaf_type(type, 0)))
        member.scalar = abi_is_float(leaf->scalar) && leaf->scalar != ABI_DOUBLE ? AS_FLOAT : AS_UINT;
    if (abi_is_numeric(type) && type->leaf_count == 1 && type->scalar != ABI_DOUBLE)
        member = (struct block_member){name, offset, 0, scalar_of_abi(type->scalar), leaf->columns};
    if ((member.registers ? offset % 16 : offset % 16 + 4 * member.width > 16)
            || resource->members.count == MAX_MEMBERS)
        return false;
    /* What is packed into the last register of an array is read from there. */
    if (resource->members.count && offset < end_of_member(&VECTOR_LAST(resource->members)))
        return VECTOR_LAST(resource->members).registers && offset >= VECTOR_LAST(resource->members).offset
                && end_of_member(&member) <= end_of_member(&VECTOR_LAST(resource->members));
    VECTOR_PUSH(c->arena, resource->members, member);
    return true;
}

static void list_members(struct converter *c, struct resource *resource)
{
    const struct abi_buffer *buffer = resource->binding->buffer;
    const struct abi_type *whole = resource->binding->type;
    bool fits = !buffer->is_template || whole->class == ABI_STRUCT;

    for (uint32_t i = 0; fits && buffer->is_template && i < whole->count; ++i)
        fits = add_member(c, resource, whole->fields[i].name ? whole->fields[i].name->text : NULL,
                whole->fields[i].type, whole->fields[i].buffer_offset);
    for (uint32_t i = 0; fits && !buffer->is_template && i < buffer->variables.count; ++i)
    {
        const struct abi_uniform *uniform = buffer->variables.items[i];

        fits = !uniform->used || add_member(c, resource, uniform->name, uniform->type, uniform->offset);
    }
    if (fits && resource->members.count)
        return;
    resource->members.count = 0;
    VECTOR_PUSH(c->arena, resource->members,
            {"registers", 0, max_u32(((buffer->is_template ? whole->buffer_size : buffer->size) + 15) / 16, 1),
                    AS_FLOAT, 4});
}

static spv_id add_block(struct converter *c, const spv_id *types, uint32_t count)
{
    spv_id block = spv_define(&c->builder, SPV_GLOBALS, SpvOpTypeStruct, 0, types, count);

    DECORATE(c, block, SpvDecorationBlock);
    return block;
}

static void place_member(struct converter *c, spv_id block, uint32_t member, uint32_t offset)
{
    spv_add(&c->builder, SPV_ANNOTATIONS, SpvOpMemberDecorate, SPV_WORDS(block, member, SpvDecorationOffset, offset));
}

static spv_id constant_block(struct converter *c, struct resource *resource)
{
    spv_id *types, block;

    list_members(c, resource);
    types = ARENA_ARRAY(c->arena, spv_id, resource->members.count);
    for (uint32_t i = 0; i < resource->members.count; ++i)
    {
        const struct block_member *member = &resource->members.items[i];

        types[i] = vector_type(c, member->scalar, member->width);
        if (member->registers)
            types[i] = array_of(c, types[i], member->registers, 16);
    }
    block = add_block(c, types, resource->members.count);
    add_name(c, block, resource->binding->buffer->name);
    for (uint32_t i = 0; i < resource->members.count; ++i)
    {
        const struct block_member *member = &resource->members.items[i];

        place_member(c, block, i, member->offset);
        if (member->name && *member->name)
            spv_add_text(&c->builder, SPV_NAMES, SpvOpMemberName, member->name, SPV_WORDS(block, i));
    }
    return block;
}

spv_id words_type(struct converter *c, uint32_t count, uint32_t stride)
{
    return count > 1 ? array_of(c, vector_type(c, AS_UINT, 1), count, stride) : vector_type(c, AS_UINT, 1);
}

static spv_id storage_block(struct converter *c, spv_id member, bool is_read_only)
{
    spv_id block = add_block(c, &member, 1);

    place_member(c, block, 0, 0);
    if (is_read_only)
        spv_add(&c->builder, SPV_ANNOTATIONS, SpvOpMemberDecorate, SPV_WORDS(block, 0, SpvDecorationNonWritable));
    return block;
}

static spv_id add_descriptor(struct converter *c, const struct resource *resource, spv_id type, const char *name,
        struct spv_location location)
{
    spv_id variable;

    if (!resource->binding->count)
        spv_require(&c->builder, SpvCapabilityRuntimeDescriptorArray);
    if (resource->binding->count != 1)
        type = array_of(c, type, resource->binding->count, 0);
    variable = add_variable(c, resource->storage, type, name, 0);
    DECORATE(c, variable, SpvDecorationDescriptorSet, location.set);
    DECORATE(c, variable, SpvDecorationBinding, location.binding);
    return variable;
}

static void declare(struct converter *c, struct resource *resource)
{
    const struct abi_binding *binding = resource->binding;
    uint32_t words;

    resource->storage = SpvStorageClassUniformConstant;
    switch (resource->descriptor)
    {
        case SPV_SAMPLER: resource->type = spv_share(&c->builder, SPV_GLOBALS, SpvOpTypeSampler, 0, NULL, 0); break;
        case SPV_UNIFORM_BUFFER:
            resource->storage = SpvStorageClassUniform;
            resource->type = constant_block(c, resource);
            break;
        case SPV_STORAGE_BUFFER:
            words = abi_is_raw(binding->type) ? 1 : max_u32(binding->type->element->packed_size / 4, 1);
            resource->storage = SpvStorageClassStorageBuffer;
            resource->type = storage_block(
                    c, array_of(c, words_type(c, words, 4), 0, 4 * words), binding->class != ABI_UAV_REGISTER);
            break;
        default: resource->type = image_type(c, resource);
    }
    resource->variable = add_descriptor(
            c, resource, resource->type, abi_binding_name(c->shader, binding), resource->placement->object);
}

static void require_indexing(struct converter *c, const struct object *object)
{
    /* For any index, and for one that is not uniform. */
    static const uint16_t capabilities[][2] = {
#define ROW(descriptor, name) \
    [descriptor] = {SpvCapability##name##ArrayDynamicIndexing, SpvCapability##name##ArrayNonUniformIndexing}
            ROW(SPV_SAMPLER, SampledImage),
            ROW(SPV_SAMPLED_IMAGE, SampledImage),
            ROW(SPV_STORAGE_IMAGE, StorageImage),
            ROW(SPV_UNIFORM_TEXEL_BUFFER, UniformTexelBuffer),
            ROW(SPV_STORAGE_TEXEL_BUFFER, StorageTexelBuffer),
            ROW(SPV_UNIFORM_BUFFER, UniformBuffer),
            ROW(SPV_STORAGE_BUFFER, StorageBuffer),
#undef ROW
    };

    spv_require(&c->builder, capabilities[object->resource->descriptor][0]);
    if (!object->is_non_uniform)
        return;
    spv_require(&c->builder, SpvCapabilityShaderNonUniform);
    spv_require(&c->builder, capabilities[object->resource->descriptor][1]);
}

static struct object use_binding(struct converter *c, const struct abi_binding *binding)
{
    struct object object = {.resource = resource_of(c, binding)};

    if (!object.resource->variable)
        declare(c, object.resource);
    return object;
}

struct object buffer_object(struct converter *c, const struct abi_buffer *buffer)
{
    return use_binding(c, buffer->binding);
}

struct object find_object(struct converter *c, gen_value path, enum abi_register_class class)
{
    const struct gen_instr *step = instr_of(c, path);
    uint32_t leaves = step->path.type->leaf_count;
    struct sum index = {0};
    struct object object = use_binding(c,
            gen_find_binding(c->module, c->function, path,
                    class == ABI_NO_REGISTER ? abi_register_class(step->path.type) : class, &index.constant));

    if (object.resource->binding->count == 1 && !(step->flags & GEN_DYNAMIC))
        return object;
    for (; step->flags & GEN_DYNAMIC; step = instr_of(c, step->path.parent))
    {
        spv_id type = vector_type(c, AS_UINT, 1), part;
        uint32_t scale = step->path.type->leaf_count / leaves, position;

        require_in_profile(c, step->op == GEN_OP_ELEMENT, "way to index structs that hold objects at run time");
        if (gen_is_splat(c->function, step->path.index, &position))
            continue;
        part = read_first(c, step->path.index, 1, AS_UINT);
        if (scale != 1)
            part = EMIT_SHARED(c, SpvOpIMul, type, part, number(c, scale));
        index.dynamic = index.dynamic ? EMIT_SHARED(c, SpvOpIAdd, type, index.dynamic, part) : part;
    }
    if (object.resource->binding->count == 1)
        return object;
    object.index = emit_sum(c, index);
    object.is_non_uniform = index.dynamic && c->module->has_non_uniform_index;
    if (index.dynamic)
        require_indexing(c, &object);
    return object;
}

/* A result that is decorated is not shared, so that it is decorated once. */
static spv_id emit_for_object(
        struct converter *c, struct object object, SpvOp op, spv_id type, const uint32_t *operands, uint32_t count)
{
    spv_id result = (object.is_non_uniform ? spv_define : spv_share)(&c->builder, SPV_CODE, op, type, operands, count);

    if (object.is_non_uniform)
        DECORATE(c, result, SpvDecorationNonUniform);
    return result;
}

static spv_id chain(struct converter *c, struct object object, spv_id variable, spv_id type, const uint32_t *indices,
        uint32_t count)
{
    uint32_t operands[5] = {variable, object.index}, length = object.index ? 2 : 1;

    for (uint32_t i = 0; i < count; ++i)
        operands[length++] = indices[i];
    if (length == 1)
        return variable;
    return emit_for_object(
            c, object, SpvOpAccessChain, pointer_type(c, object.resource->storage, type), operands, length);
}

spv_id object_pointer(struct converter *c, struct object object, spv_id type, const uint32_t *indices, uint32_t count)
{
    return chain(c, object, object.resource->variable, type, indices, count);
}

spv_id counter_pointer(struct converter *c, struct object object)
{
    struct resource *resource = object.resource;
    spv_id type = vector_type(c, AS_UINT, 1);

    if (resource->descriptor != SPV_STORAGE_BUFFER)
        CONVERSION_ERROR(c, 0, "only a structured buffer has a counter");
    if (!resource->counter)
    {
        const char *name = abi_binding_name(c->shader, resource->binding);

        resource->counter = add_descriptor(c, resource, storage_block(c, type, false),
                arena_printf(c->arena, "%s.counter", name ? name : ""), resource->placement->counter);
    }
    return chain(c, object, resource->counter, type, SPV_WORDS(number(c, 0)));
}

spv_id load_object(struct converter *c, struct object object)
{
    spv_id type = object.resource->type;

    return emit_for_object(c, object, SpvOpLoad, type, SPV_WORDS(object_pointer(c, object, type, NULL, 0)));
}

/* Direct3D's barriers order the accesses to any UAV, and Vulkan's only those to a coherent one. */
void decorate_resources(struct converter *c)
{
    for (const struct resource *resource = c->resources; resource != c->resources + c->shader->bindings.count;
            ++resource)
    {
        const struct abi_binding *binding = resource->binding;
        bool is_image = resource->descriptor != SPV_STORAGE_BUFFER;

        if (binding->class != ABI_UAV_REGISTER || !resource->variable)
            continue;
        if (binding->uniform->globally_coherent || c->has_device_barrier
                || binding->type->flags & (ABI_COHERENT | ABI_RASTERIZER_ORDERED))
            DECORATE(c, resource->variable, SpvDecorationCoherent);
        if (c->shader->flags & ABI_FLAG_RESOURCES_MAY_ALIAS)
            DECORATE(c, resource->variable, SpvDecorationAliased);
        if (!is_image || resource->has_format)
            continue;
        if (resource->is_read)
            spv_require(&c->builder, SpvCapabilityStorageImageReadWithoutFormat);
        else
            DECORATE(c, resource->variable, SpvDecorationNonReadable);
        if (resource->is_written)
            spv_require(&c->builder, SpvCapabilityStorageImageWriteWithoutFormat);
        else
            DECORATE(c, resource->variable, SpvDecorationNonWritable);
    }
}
