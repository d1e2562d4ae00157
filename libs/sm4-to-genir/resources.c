/* Declared buffers, samplers, resources, UAVs and shared memory, as uniforms with their bindings. */

#include <stdlib.h>

#include "sm4-to-genir/lifter.h"

#define MAX_STRIDE 2048
#define MAX_SHARED_BYTES 32768
/* A texture buffer declares no length. */
#define TEXTURE_BUFFER_ROWS (ABI_MAX_COMPONENTS / 4)

/* By class, and then for shared memory. */
static const uint8_t files[] = {SM4_SAMPLER, SM4_RESOURCE, SM4_UAV, SM4_CONSTANT_BUFFER, SM4_SHARED};
static const char letters[] = "stubg";

static uint64_t key_of(enum sm4_file file, uint32_t id)
{
    return (uint64_t)file << 32 | id;
}

static enum abi_register_class class_of(enum sm4_op op)
{
    if (op == SM4_OP_DCL_CONSTANT_BUFFER)
        return ABI_BUFFER_REGISTER;
    if (op == SM4_OP_DCL_SAMPLER)
        return ABI_SAMPLER_REGISTER;
    if (op == SM4_OP_DCL_TGSM_RAW || op == SM4_OP_DCL_TGSM_STRUCTURED)
        return ABI_NO_REGISTER;
    return sm4_declares_uav(op) ? ABI_UAV_REGISTER : ABI_TEXTURE_REGISTER;
}

static bool is_range(const struct lifter *l, const struct resource *resource)
{
    return has_ranges(l) && resource->file != SM4_SHARED;
}

static unsigned int index_count_of(const struct lifter *l, const struct resource *resource)
{
    return 1 + is_range(l, resource) + (resource->file == SM4_CONSTANT_BUFFER);
}

void declare_resource(struct lifter *l)
{
    static const uint8_t slot_counts[] = {16, 128, 64, 15};
    const struct sm4_instr *instr = l->instr;
    const struct sm4_operand *operand = instr->operands;
    enum abi_register_class class = class_of(instr->op);
    struct resource resource = {instr, .file = files[class], .class = class, .id = operand->index[0],
            .slot = operand->index[0], .count = 1};

    if (operand->file != resource.file || operand->relative_mask)
        refuse(l, "the register is of the wrong kind");
    require_indices(l, operand, is_range(l, &resource) ? 3 : index_count_of(l, &resource));
    if (is_range(l, &resource))
    {
        resource.slot = operand->index[1];
        resource.count = operand->index[2] == UINT32_MAX ? 0 : operand->index[2] - resource.slot + 1;
        resource.space = instr->words[sm4_ops[instr->op].word_count + (class == ABI_BUFFER_REGISTER)];
        if (operand->index[2] < resource.slot)
            refuse(l, "the range ends before it starts");
    }
    else if (class == ABI_NO_REGISTER)
    {
        require_stages(l, 1 << SM4_COMPUTE);
    }
    else if (resource.slot >= slot_counts[class])
    {
        refuse(l, "%s has no register %c%u", l->shader->profile->name, letters[class], resource.slot);
    }

    if (class == ABI_NO_REGISTER || instr->op == SM4_OP_DCL_UAV_STRUCTURED
            || instr->op == SM4_OP_DCL_RESOURCE_STRUCTURED)
    {
        if (!instr->words[0] || instr->words[0] % 4
                || instr->words[0] > (class == ABI_NO_REGISTER ? MAX_SHARED_BYTES : MAX_STRIDE))
            refuse(l, "%u bytes is not a valid size", instr->words[0]);
        resource.word_count = instr->words[0] / 4;
        resource.joined = ARENA_ZEROED(l->arena, bool, resource.word_count + 1);
    }
    VECTOR_PUSH(l->arena, l->resources, resource);
}

struct resource *find_resource(struct lifter *l, const struct sm4_operand *operand)
{
    uint32_t index = map_get(&l->resource_map, key_of(operand->file, operand->index[0]));

    if (!index || operand->relative_mask & 1)
        refuse(l, "the resource, sampler or buffer %u is not declared", operand->index[0]);
    require_indices(l, operand, index_count_of(l, &l->resources.items[index - 1]));
    return &l->resources.items[index - 1];
}

gen_value resource_path(struct lifter *l, const struct resource *resource, const struct sm4_operand *operand)
{
    gen_value path = gen_variable(&l->builder, resource->variable);

    if (resource->count == 1)
        return path;
    l->module->has_non_uniform_index |= (operand->modifiers & SM4_NON_UNIFORM) != 0;
    return element_of(l, path, read_index(l, operand, 1, resource->slot));
}

gen_value load_row(
        struct lifter *l, const struct resource *resource, const struct sm4_operand *operand, gen_value index)
{
    gen_value path = resource_path(l, resource, operand);

    if (resource->count != 1)
        path = gen_field(&l->builder, path, resource->type, 0);
    return load_leaf(l, element_of(l, path, index));
}

static struct abi_type *make_struct(struct lifter *l, struct abi_field *fields, uint32_t count)
{
    struct abi_type *type = ARENA_NEW(l->arena, struct abi_type);

    if (!l->member_name)
        l->member_name = name_intern(&(struct name_table){.arena = l->arena}, "data", strlen("data"));
    for (uint32_t i = 0; i < count; ++i)
        fields[i].name = l->member_name;
    abi_struct_type(type, fields, count);
    return type;
}

/* Vectors, cut where that parts the fewest accesses; or single words if the code computes offsets. */
static const struct abi_type *structure_type(struct lifter *l, const struct resource *resource)
{
    struct abi_field *fields;
    uint32_t count = 0;

    if (resource->has_dynamic_offset)
        return abi_array_type(l->arena, abi_scalar_type(ABI_UINT), resource->word_count);
    fields = ARENA_ZEROED(l->arena, struct abi_field, resource->word_count);
    for (uint32_t word = 0, size; word < resource->word_count; word += size)
    {
        uint32_t most = min_u32(resource->word_count - word, 4);

        for (size = most; size && resource->joined[word + size];)
            --size;
        size = size ? size : most;
        fields[count++].type = abi_vector_type(ABI_UINT, size == 1 ? 0 : size);
    }
    return count == 1 ? fields->type : make_struct(l, fields, count);
}

static enum abi_dimension typed_dimension(const struct lifter *l, const struct resource *resource)
{
    static const uint8_t dimensions[] = {ABI_NO_DIMENSION, ABI_BUFFER, ABI_1D, ABI_2D, ABI_2DMS, ABI_3D, ABI_CUBE,
            ABI_1D_ARRAY, ABI_2D_ARRAY, ABI_2DMS_ARRAY, ABI_CUBE_ARRAY};
    uint32_t number = resource->declaration->controls & SM4_DIMENSION_MASK;
    enum abi_dimension dimension = number < COUNT_OF(dimensions) ? dimensions[number] : ABI_NO_DIMENSION;

    if (!dimension || (dimension == ABI_CUBE_ARRAY && l->shader->profile->model < 41)
            || (resource->file == SM4_UAV && dimension > ABI_2D_ARRAY && dimension != ABI_3D))
        refuse(l, "the dimension is not valid");
    return dimension;
}

/* A UAV that is read, and only ever as a scalar, has one component, which needs no optional feature. */
static struct abi_type *typed_view(struct lifter *l, struct resource *resource)
{
    const struct sm4_instr *instr = resource->declaration;
    enum sm4_return_type returns = instr->words[0] & 0xf;
    bool is_uav = resource->file == SM4_UAV;
    enum abi_scalar scalar = returns == SM4_RETURN_SINT                 ? ABI_INT
            : returns == SM4_RETURN_UINT || returns >= SM4_RETURN_MIXED ? ABI_UINT
                                                                        : ABI_FLOAT;
    struct abi_type *type;

    if (!returns || returns > SM4_RETURN_DOUBLE)
        refuse(l, "the return type is not valid");
    resource->item =
            abi_vector_type(scalar, resource->has_atomics || (resource->is_loaded && !resource->has_vectors) ? 0 : 4);
    if (returns == SM4_RETURN_DOUBLE && !is_uav)
        resource->item = abi_vector_type(ABI_DOUBLE, (instr->words[0] >> 8 & 0xf) == SM4_RETURN_DOUBLE ? 2 : 1);
    type = abi_object_type(
            l->arena, is_uav ? ABI_RW_TEXTURE : ABI_TEXTURE, typed_dimension(l, resource), resource->item, "texture");
    type->flags |= returns == SM4_RETURN_UNORM ? ABI_UNORM : returns == SM4_RETURN_SNORM ? ABI_SNORM : 0;
    if (type->dimension == ABI_2DMS || type->dimension == ABI_2DMS_ARRAY)
        type->count = instr->controls >> SM4_SAMPLES_SHIFT & 0x7f;
    if ((is_uav && l->shader->profile->model < 50)
            || (l->shader->profile->model < 41 && !type->count
                    && (type->dimension == ABI_2DMS || type->dimension == ABI_2DMS_ARRAY)))
        refuse(l, "%s has no such resource", l->shader->profile->name);
    return type;
}

static struct abi_type *object_type(struct lifter *l, struct resource *resource)
{
    uint32_t controls = resource->declaration->controls;
    enum abi_object object;

    switch (resource->declaration->op)
    {
        case SM4_OP_DCL_SAMPLER:
            object = (controls & 0xf) == SM4_SAMPLER_COMPARISON ? ABI_COMPARISON_SAMPLER : ABI_SAMPLER;
            return abi_object_type(l->arena, object, ABI_NO_DIMENSION, NULL, "sampler");
        case SM4_OP_DCL_RESOURCE_RAW: object = ABI_RAW; break;
        case SM4_OP_DCL_UAV_RAW: object = ABI_RW_RAW; break;
        case SM4_OP_DCL_RESOURCE_STRUCTURED: object = ABI_STRUCTURED; break;
        case SM4_OP_DCL_UAV_STRUCTURED:
            object = resource->has_counter && !(controls & SM4_UAV_COUNTER) ? ABI_APPEND : ABI_RW_STRUCTURED;
            resource->has_counter |= (controls & SM4_UAV_COUNTER) != 0;
            break;
        default: return typed_view(l, resource);
    }
    return abi_object_type(l->arena, object, ABI_NO_DIMENSION, resource->item, "buffer");
}

static struct abi_uniform *add_uniform(struct lifter *l, struct resource *resource, struct abi_buffer *buffer)
{
    const struct abi_type *type = resource->type;
    struct abi_uniform *uniform;

    if ((uint64_t)resource->count * type->leaf_count > UINT32_MAX)
        refuse(l, "the range is too long");
    if (resource->count != 1)
        type = abi_array_type(l->arena, type, resource->count);
    uniform = abi_add_uniform(l->shader, resource->name, type, 0, buffer);
    uniform->requests[resource->class] = (struct abi_request){true, resource->slot, resource->space};
    resource->variable = gen_add_variable(l->module, GEN_UNIFORM, type, resource->name, 0);
    return l->module->variables.items[resource->variable].uniform = uniform;
}

/* An array of vectors. A range of them is an array of ConstantBuffer<T> or TextureBuffer<T>. */
static struct abi_binding *create_buffer(struct lifter *l, struct resource *resource)
{
    const struct sm4_instr *instr = resource->declaration;
    struct abi_buffer *buffer = abi_add_buffer(l->shader, resource->name, 0);
    uint32_t size = TEXTURE_BUFFER_ROWS, element;
    struct abi_binding *binding;
    struct abi_uniform *uniform;

    if (!(buffer->is_texture = resource->file == SM4_RESOURCE))
    {
        size = has_ranges(l) ? instr->words[0] : instr->operands->index[1];
        if (size > ABI_MAX_BUFFER_REGISTERS)
            refuse(l, "%u vectors are more than the limit of %u", size, ABI_MAX_BUFFER_REGISTERS);
        size = size ? size : ABI_MAX_BUFFER_REGISTERS;
    }
    resource->type = resource->rows =
            abi_array_type(l->arena, abi_vector_type(buffer->is_texture ? ABI_UINT : ABI_FLOAT, 4), size);
    if ((buffer->is_template = resource->count != 1))
    {
        struct abi_type *type = make_struct(
                l, arena_copy(l->arena, &(struct abi_field){.type = resource->rows}, sizeof(struct abi_field)), 1);

        type->object = buffer->is_texture ? ABI_TEXTURE_BUFFER : ABI_CONSTANT_BUFFER;
        resource->type = type;
    }
    buffer->size = 16 * size;
    buffer->request = (struct abi_request){true, resource->slot, resource->space};
    uniform = add_uniform(l, resource, buffer);
    binding = buffer->is_template ? abi_use_object(l->shader, uniform, 0, resource->class, &element)
                                  : abi_use_buffer(l->shader, buffer);
    binding->used_size = size;
    binding->is_indexed = !buffer->is_texture && instr->controls & SM4_DYNAMICALLY_INDEXED;
    return binding;
}

static struct abi_binding *create_object(struct lifter *l, struct resource *resource)
{
    uint32_t controls = resource->file == SM4_UAV ? resource->declaration->controls : 0, element;
    struct abi_type *type = object_type(l, resource);
    struct abi_binding *binding;

    type->flags |= controls & SM4_UAV_RASTERIZER_ORDERED ? ABI_RASTERIZER_ORDERED : 0;
    resource->type = type;
    binding = abi_use_object(l->shader, add_uniform(l, resource, NULL), 0, resource->class, &element);
    binding->uniform->globally_coherent = controls & SM4_UAV_COHERENT;
    binding->has_counter = resource->has_counter;
    return binding;
}

/* Returns its size in bytes. */
static uint64_t create_shared(struct lifter *l, struct resource *resource)
{
    const struct sm4_instr *instr = resource->declaration;
    uint32_t count = instr->op == SM4_OP_DCL_TGSM_RAW ? 1 : instr->words[1];

    if (!count)
        refuse(l, "the memory is empty");
    resource->type =
            instr->op == SM4_OP_DCL_TGSM_RAW ? resource->item : abi_array_type(l->arena, resource->item, count);
    resource->variable = gen_add_variable(l->module, GEN_SHARED, resource->type, resource->name, 0);
    return (uint64_t)count * instr->words[0];
}

static bool is_buffer_of_rows(const struct sm4_instr *instr)
{
    return instr->op == SM4_OP_DCL_CONSTANT_BUFFER
            || (instr->op == SM4_OP_DCL_RESOURCE && (instr->controls & SM4_DIMENSION_MASK) == SM4_BUFFER
                    && (instr->words[0] & 0xf) == SM4_RETURN_MIXED);
}

static void read_names(struct lifter *l)
{
    struct dxbc_chunk chunk = dxbc_find(l->container, DXBC_RDEF);
    struct dxbc_rdef rdef;

    if (!dxbc_read_rdef(l->arena, chunk, &rdef))
        refuse_chunk(l, chunk, "the reflection data is malformed");
    for (uint32_t i = 0; i < rdef.binding_count; ++i)
    {
        const struct dxbc_binding *binding = &rdef.bindings[i];
        enum sm4_file file = files[strchr(letters, dxbc_register_letter(binding->type)) - letters];
        uint32_t count = has_ranges(l) ? 1 : min_u32(binding->count, 128);

        for (uint32_t element = 0; element < count; ++element)
        {
            uint32_t index = map_get(&l->resource_map, key_of(file, binding->range_id + element));

            if (index && !l->resources.items[index - 1].name)
                l->resources.items[index - 1].name =
                        count == 1 ? binding->name : arena_printf(l->arena, "%s[%u]", binding->name, element);
        }
    }
}

static int compare_resources(const void *a, const void *b)
{
    const struct resource *first = a, *second = b;

    if (first->class != second->class)
        return first->class - second->class;
    if (first->space != second->space)
        return first->space < second->space ? -1 : 1;
    if (first->slot != second->slot)
        return first->slot < second->slot ? -1 : 1;
    return first->declaration < second->declaration ? -1 : 1;
}

/* In the order that abi has for bindings. Returns whether any has a type that depends on its use. */
static bool index_resources(struct lifter *l)
{
    bool has_memory = false;

    qsort(l->resources.items, l->resources.count, sizeof(struct resource), compare_resources);
    for (uint32_t i = 0; i < l->resources.count; ++i)
    {
        const struct resource *resource = &l->resources.items[i], *before = i ? resource - 1 : NULL;
        uint32_t *index = map_slot(&l->resource_map, key_of(resource->file, resource->id));

        l->instr = resource->declaration;
        if (*index
                || (before && before->class == resource->class && before->space == resource->space
                        && (!before->count || resource->slot - before->slot < before->count)))
            refuse(l, "%c%u is declared twice", letters[resource->class], resource->slot);
        *index = i + 1;
        has_memory |= resource->word_count || resource->file == SM4_UAV;
    }
    return has_memory;
}

void create_resources(struct lifter *l)
{
    uint32_t counts[ABI_REGISTER_CLASS_COUNT] = {0};
    uint64_t shared_size = 0;

    if (!l->resources.count)
        return;
    if (index_resources(l))
        survey_memory(l);
    read_names(l);
    for (struct resource *resource = l->resources.items; resource <= &VECTOR_LAST(l->resources); ++resource)
    {
        struct abi_binding *binding;

        l->instr = resource->declaration;
        if (!resource->name)
            resource->name = arena_printf(l->arena, "%c%u", letters[resource->class], resource->id);
        if (resource->word_count)
            resource->item = structure_type(l, resource);
        if (resource->file == SM4_SHARED)
        {
            if ((shared_size += create_shared(l, resource)) > MAX_SHARED_BYTES)
                refuse(l, "shared memory exceeds %u bytes", MAX_SHARED_BYTES);
            continue;
        }
        binding = is_buffer_of_rows(l->instr) ? create_buffer(l, resource) : create_object(l, resource);
        binding->slot = resource->slot;
        binding->space = resource->space;
        binding->id = has_ranges(l) ? resource->id : counts[resource->class]++;
        binding->user_placed = true;
    }
}
