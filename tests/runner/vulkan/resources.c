/* Creating, copying and reading resources with Vulkan. */

#include <stdlib.h>
#include <string.h>

#include "backend.h"

#define GENERAL VK_IMAGE_LAYOUT_GENERAL

VkFormat vulkan_format(enum format format)
{
    static const VkFormat formats[] = {VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R32G32B32A32_SINT,
            VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32_SINT, VK_FORMAT_R32G32_UINT,
            VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32_SINT, VK_FORMAT_R32_UINT, VK_FORMAT_R32_UINT, VK_FORMAT_R32_UINT};

    return formats[format];
}

struct vulkan_buffer create_buffer(const void *data, size_t size)
{
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT
                    | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT
                    | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
                    | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    VkMemoryRequirements requirements;
    struct vulkan_buffer buffer;

    REQUIRE(vkCreateBuffer(device, &info, NULL, &buffer.buffer));
    vkGetBufferMemoryRequirements(device, buffer.buffer, &requirements);
    REQUIRE(vkBindBufferMemory(device, buffer.buffer, buffer.memory = allocate_memory(&requirements), 0));
    REQUIRE(vkMapMemory(device, buffer.memory, 0, size, 0, &buffer.data));
    if (data)
        memcpy(buffer.data, data, size);
    else
        memset(buffer.data, 0, size);
    return buffer;
}

void destroy_buffer(const struct vulkan_buffer *buffer)
{
    vkDestroyBuffer(device, buffer->buffer, NULL);
    vkFreeMemory(device, buffer->memory, NULL);
}

static VkImageSubresourceRange whole_image(const struct vulkan_resource *native)
{
    return (VkImageSubresourceRange){native->aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

static VkExtent3D extent_of(const struct resource *resource, uint32_t level)
{
    return (VkExtent3D){level_extent(resource->width, level), level_extent(resource->height, level),
            level_extent(resource->depth, level)};
}

static void fill_image(const struct resource *resource, const struct vulkan_resource *native)
{
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT, .newLayout = GENERAL, .image = native->image,
            .subresourceRange = whole_image(native)};
    struct vulkan_buffer data = {0};
    VkCommandBuffer commands = begin_commands();
    VkDeviceSize offset = 0;

    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL,
            0, NULL, 1, &barrier);
    if (resource->contents.size && resource->samples == 1)
        data = create_buffer(resource->contents.data, resource->contents.size);
    else if (native->aspect == VK_IMAGE_ASPECT_COLOR_BIT)
        vkCmdClearColorImage(commands, native->image, GENERAL, &(VkClearColorValue){{0}}, 1, &barrier.subresourceRange);
    for (uint32_t level = 0; data.buffer && level < resource->levels; ++level)
    {
        VkExtent3D extent = extent_of(resource, level);

        vkCmdCopyBufferToImage(commands, data.buffer, native->image, GENERAL, 1,
                &(VkBufferImageCopy){offset, .imageSubresource = {native->aspect, level, 0, resource->layers},
                        .imageExtent = extent});
        offset += (VkDeviceSize)extent.width * extent.height * extent.depth * resource->layers
                * format_size(resource->format);
    }
    run_commands();
    destroy_buffer(&data);
}

static bool create_image(const struct resource *resource, struct vulkan_resource *native)
{
    static const VkImageUsageFlags usages[RESOURCE_KIND_COUNT] = {VK_IMAGE_USAGE_SAMPLED_BIT,
            VK_IMAGE_USAGE_STORAGE_BIT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
            VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    static const VkImageViewType views[] = {
            VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_CUBE};
    bool is_depth = resource->kind == RESOURCE_DSV || resource->is_shadow;
    const VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .flags = resource->shape == SHAPE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
            .imageType = resource->shape == SHAPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
            .format = is_depth ? VK_FORMAT_D32_SFLOAT : native->format, .extent = extent_of(resource, 0),
            .mipLevels = resource->levels, .arrayLayers = resource->layers, .samples = resource->samples,
            .usage = usages[resource->kind] | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkImageViewCreateInfo view = {
            VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .viewType = views[resource->shape], .format = info.format};
    VkMemoryRequirements requirements;
    VkImageFormatProperties limits;

    if (vkGetPhysicalDeviceImageFormatProperties(
                physical_device, info.format, info.imageType, info.tiling, info.usage, info.flags, &limits)
            || !(limits.sampleCounts & info.samples) || info.samples & (info.samples - 1))
        return false;
    native->format = info.format;
    native->aspect = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    REQUIRE(vkCreateImage(device, &info, NULL, &native->image));
    vkGetImageMemoryRequirements(device, native->image, &requirements);
    REQUIRE(vkBindImageMemory(device, native->image, native->memory = allocate_memory(&requirements), 0));
    view.image = native->image;
    view.subresourceRange = whole_image(native);
    REQUIRE(vkCreateImageView(device, &view, NULL, &native->view));
    fill_image(resource, native);
    return true;
}

void *vulkan_create_resource(const struct resource *resource)
{
    struct vulkan_resource *native = allocate(sizeof(*native));
    VkBufferViewCreateInfo view = {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, .format = vulkan_format(resource->format),
            .range = VK_WHOLE_SIZE};

    native->format = view.format;
    if (resource->shape < SHAPE_BUFFER)
    {
        if (create_image(resource, native))
            return native;
        free(native);
        return NULL;
    }
    native->contents = create_buffer(resource->contents.size ? resource->contents.data : NULL, resource->width);
    native->counter = create_buffer(NULL, sizeof(uint32_t));
    view.buffer = native->contents.buffer;
    view.format = resource->stride ? VK_FORMAT_R32_SFLOAT : view.format;
    if (resource->kind != RESOURCE_VB && resource->shape == SHAPE_BUFFER)
        REQUIRE(vkCreateBufferView(device, &view, NULL, &native->texels));
    return native;
}

void vulkan_destroy_resource(void *native)
{
    struct vulkan_resource *resource = native;

    vkDestroyBufferView(device, resource->texels, NULL);
    destroy_buffer(&resource->contents);
    destroy_buffer(&resource->counter);
    vkDestroyImageView(device, resource->view, NULL);
    vkDestroyImage(device, resource->image, NULL);
    vkFreeMemory(device, resource->memory, NULL);
    free(resource);
}

void vulkan_clear(const struct resource *target, const float values[4])
{
    const struct vulkan_resource *native = target->native;
    const VkImageSubresourceRange range = whole_image(native);
    bool is_float = target->format % 3 == FORMAT_RGBA32_FLOAT;
    VkClearColorValue colour;

    for (size_t i = 0; i < 4; ++i)
    {
        if (is_float)
            colour.float32[i] = values[i];
        else
            colour.uint32[i] = (uint32_t)(int64_t)values[i];
    }
    if (target->kind == RESOURCE_DSV)
        vkCmdClearDepthStencilImage(
                begin_commands(), native->image, GENERAL, &(VkClearDepthStencilValue){values[0], 0}, 1, &range);
    else
        vkCmdClearColorImage(begin_commands(), native->image, GENERAL, &colour, 1, &range);
    run_commands();
}

void vulkan_copy(const struct resource *from, const struct resource *to)
{
    const struct vulkan_resource *source = from->native, *destination = to->native;
    VkCommandBuffer commands;

    if (from->shape >= SHAPE_BUFFER)
    {
        memcpy(destination->contents.data, source->contents.data, from->width < to->width ? from->width : to->width);
        return;
    }
    commands = begin_commands();
    for (uint32_t level = 0; level < from->levels; ++level)
        vkCmdCopyImage(commands, source->image, GENERAL, destination->image, GENERAL, 1,
                &(VkImageCopy){.srcSubresource = {source->aspect, level, 0, from->layers},
                        .dstSubresource = {destination->aspect, level, 0, from->layers},
                        .extent = extent_of(from, level)});
    run_commands();
}

static struct vulkan_resource *resolve(const struct resource *resource)
{
    const struct vulkan_resource *source = resource->native;
    const VkImageSubresourceLayers layers = {source->aspect, 0, 0, resource->layers};
    struct resource single = *resource;
    struct vulkan_resource *resolved;

    single.samples = 1;
    resolved = vulkan_create_resource(&single);
    vkCmdResolveImage(begin_commands(), source->image, GENERAL, resolved->image, GENERAL, 1,
            &(VkImageResolve){.srcSubresource = layers, .dstSubresource = layers, .extent = extent_of(resource, 0)});
    run_commands();
    return resolved;
}

bool vulkan_read(const struct resource *resource, uint32_t layer, uint32_t top, uint32_t count, struct bytes *rows)
{
    struct vulkan_resource *native = resource->samples > 1 ? resolve(resource) : resource->native;
    size_t size = (size_t)resource->width * count * format_size(resource->format);
    struct vulkan_buffer copy;

    if (resource->shape >= SHAPE_BUFFER)
    {
        bytes_append(rows, native->contents.data, resource->width);
        if (resource->shape == SHAPE_COUNTER_BUFFER)
            memcpy(rows->data, native->counter.data, sizeof(uint32_t));
        return true;
    }
    copy = create_buffer(NULL, size);
    vkCmdCopyImageToBuffer(begin_commands(), native->image, GENERAL, copy.buffer, 1,
            &(VkBufferImageCopy){.imageSubresource = {native->aspect, 0, layer, 1},
                    .imageOffset.y = (int32_t)top,
                    .imageExtent = {resource->width, count, 1}});
    run_commands();
    bytes_append(rows, copy.data, size);
    destroy_buffer(&copy);
    if (native != resource->native)
        vulkan_destroy_resource(native);
    return true;
}
