/* The descriptor set, made from the mapping that the compiler reports. What a file leaves unbound is null. */

#include "backend.h"

static VkSampler create_sampler(const struct sampler *sampler)
{
    /* Vulkan has its filters, address modes and comparisons in Direct3D's order. */
    const VkSamplerCreateInfo info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .minFilter = sampler->linear[0],
            .magFilter = sampler->linear[1], .mipmapMode = sampler->linear[2],
            .addressModeU = (VkSamplerAddressMode)sampler->address[0],
            .addressModeV = (VkSamplerAddressMode)sampler->address[1],
            .addressModeW = (VkSamplerAddressMode)sampler->address[2], .compareEnable = sampler->compares,
            .compareOp = (VkCompareOp)sampler->comparison, .maxLod = VK_LOD_CLAMP_NONE};
    VkSampler result;

    REQUIRE(vkCreateSampler(device, &info, NULL, &result));
    return result;
}

static void write_descriptor(
        struct vulkan_bindings *bindings, const struct state *state, const struct decant_descriptor *descriptor)
{
    static const struct sampler direct3d_default = {
            .linear = {true, true, true}, .address = {ADDRESS_CLAMP, ADDRESS_CLAMP, ADDRESS_CLAMP}};
    static const struct vulkan_resource none;
    enum decant_register_class class = descriptor->place.register_class;
    uint32_t slot = descriptor->place.slot;
    const struct resource *resource = slot < MAX_SLOTS
            ? state->resources[class == DECANT_REGISTER_TEXTURE ? RESOURCE_SRV : RESOURCE_UAV][slot]
            : NULL;
    const struct vulkan_resource *native = resource ? resource->native : &none;
    VkDescriptorImageInfo image = {.imageView = native->view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkDescriptorBufferInfo buffer = {native->contents.buffer, 0, VK_WHOLE_SIZE};

    if (class == DECANT_REGISTER_COUNTER)
        buffer.buffer = native->counter.buffer;
    else if (class == DECANT_REGISTER_BUFFER)
        buffer.buffer = slot ? VK_NULL_HANDLE : bindings->uniforms.buffer;
    else if (class == DECANT_REGISTER_SAMPLER)
        image = (VkDescriptorImageInfo){
                .sampler = bindings->samplers[slot] =
                        create_sampler(state->samplers[slot].declared ? &state->samplers[slot] : &direct3d_default)};
    vkUpdateDescriptorSets(device, 1,
            &(VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, bindings->set,
                    descriptor->place.binding, 0, 1, (VkDescriptorType)descriptor->type, &image, &buffer,
                    &native->texels},
            0, NULL);
}

void create_bindings(
        struct vulkan_bindings *bindings, const struct state *state, const struct bytes *modules, size_t count)
{
    const struct decant_descriptor *descriptors[STAGE_COUNT * MAX_DESCRIPTORS];
    VkDescriptorSetLayoutBinding entries[COUNT_OF(descriptors)];
    VkDescriptorPoolSize sizes[COUNT_OF(descriptors) + 1] = {{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};
    uint32_t total = 0;

    for (const struct bytes *module = modules; module != modules + count; ++module)
    {
        const struct module_header *header = (const struct module_header *)module->data;

        for (uint32_t i = 0; header && i < header->descriptor_count; ++i)
        {
            const struct decant_descriptor *descriptor = &header->descriptors[i];
            uint32_t at = 0;

            while (at < total && entries[at].binding != descriptor->place.binding)
                ++at;
            total += at == total;
            descriptors[at] = descriptor;
            entries[at] = (VkDescriptorSetLayoutBinding){
                    descriptor->place.binding, (VkDescriptorType)descriptor->type, 1, VK_SHADER_STAGE_ALL, NULL};
            sizes[at + 1] = (VkDescriptorPoolSize){entries[at].descriptorType, 1};
        }
    }

    *bindings = (struct vulkan_bindings){0};
    if (state->uniform_count)
        bindings->uniforms = create_buffer(state->uniforms, state->uniform_count * sizeof(uint32_t));
    REQUIRE(vkCreateDescriptorSetLayout(device,
            (&(VkDescriptorSetLayoutCreateInfo){
                    VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, total, entries}),
            NULL, &bindings->set_layout));
    REQUIRE(vkCreatePipelineLayout(device,
            (&(VkPipelineLayoutCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                    .pSetLayouts = &bindings->set_layout}),
            NULL, &bindings->layout));
    REQUIRE(vkCreateDescriptorPool(device,
            (&(VkDescriptorPoolCreateInfo){
                    VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, total + 1, sizes}),
            NULL, &bindings->pool));
    REQUIRE(vkAllocateDescriptorSets(device,
            (&(VkDescriptorSetAllocateInfo){
                    VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, bindings->pool, 1, &bindings->set_layout}),
            &bindings->set));
    for (uint32_t i = 0; i < total; ++i)
        write_descriptor(bindings, state, descriptors[i]);
}

void destroy_bindings(const struct vulkan_bindings *bindings)
{
    vkDestroyDescriptorPool(device, bindings->pool, NULL);
    vkDestroyPipelineLayout(device, bindings->layout, NULL);
    vkDestroyDescriptorSetLayout(device, bindings->set_layout, NULL);
    destroy_buffer(&bindings->uniforms);
    for (size_t i = 0; i < MAX_SLOTS; ++i)
        vkDestroySampler(device, bindings->samplers[i], NULL);
}
