/* The device, with all its features and the validation layer, and its one command buffer. */

#include <stdio.h>
#include <string.h>

#include "backend.h"

VkPhysicalDevice physical_device;
VkDevice device;
unsigned int validation_errors;

static VkQueue queue;
static VkCommandBuffer commands;

static VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
        VkDebugUtilsMessageTypeFlagsEXT types, const VkDebugUtilsMessengerCallbackDataEXT *data, void *context)
{
    (void)severity, (void)types, (void)context;
    printf("%s\n", data->pMessage);
    ++validation_errors;
    return VK_FALSE;
}

static bool find_device(void)
{
    const VkDebugUtilsMessengerCreateInfoEXT listener = {VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, .pfnUserCallback = report};
    const VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
            .pApplicationInfo =
                    &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3},
            .enabledLayerCount = 1, .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
            .enabledExtensionCount = 1, .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME}};
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice devices[16];
    uint32_t count = COUNT_OF(devices);
    VkInstance instance;

    if (vkCreateInstance(&info, NULL, &instance) || vkEnumeratePhysicalDevices(instance, &count, devices) < 0)
        return false;
    REQUIRE(((PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"))(
            instance, &listener, NULL, &messenger));
    while (count--)
    {
        VkPhysicalDeviceProperties properties;

        vkGetPhysicalDeviceProperties(physical_device = devices[count], &properties);
        if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
            return true;
    }
    return false;
}

bool vulkan_start(void)
{
    static const char *const extensions[] = {VK_EXT_ROBUSTNESS_2_EXTENSION_NAME,
            VK_EXT_SHADER_STENCIL_EXPORT_EXTENSION_NAME, VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME,
            VK_EXT_DEPTH_RANGE_UNRESTRICTED_EXTENSION_NAME};
    VkPhysicalDeviceRobustness2FeaturesEXT robustness = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT};
    VkPhysicalDeviceVulkan13Features v13 = {
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = &robustness};
    VkPhysicalDeviceVulkan12Features v12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
    VkPhysicalDeviceVulkan11Features v11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11};
    const VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, .queueCreateInfoCount = 1,
            .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                    .pQueuePriorities = &(float){1}},
            .enabledExtensionCount = COUNT_OF(extensions), .ppEnabledExtensionNames = extensions};
    const VkCommandPoolCreateInfo pool = {
            VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};

    if (!find_device())
        return false;
    vkGetPhysicalDeviceFeatures2(physical_device, &features);
    /* These would accept modules that Vulkan 1.1 does not. */
    v12.scalarBlockLayout = v12.uniformBufferStandardLayout = v13.maintenance4 = VK_FALSE;
    if (vkCreateDevice(physical_device, &info, NULL, &device))
        return false;
    vkGetDeviceQueue(device, 0, 0, &queue);
    REQUIRE(vkCreateCommandPool(device, &pool, NULL, &buffer.commandPool));
    REQUIRE(vkAllocateCommandBuffers(device, &buffer, &commands));
    return true;
}

bool vulkan_has_capability(const char *name, enum format format)
{
    VkFormatProperties3 more = {.sType = VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3};
    VkFormatProperties2 properties = {VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_2, .pNext = &more};

    if (strcmp(name, "uav-load") != 0)
        return !strcmp(name, "geometry-shader") || !strcmp(name, "tessellation-shader") || !strcmp(name, "float64")
                || !strcmp(name, "rt-vp-array-index");
    if (format_size(format) == sizeof(uint32_t))
        return true;
    vkGetPhysicalDeviceFormatProperties2(physical_device, vulkan_format(format), &properties);
    return more.optimalTilingFeatures & VK_FORMAT_FEATURE_2_STORAGE_READ_WITHOUT_FORMAT_BIT;
}

VkCommandBuffer begin_commands(void)
{
    REQUIRE(vkBeginCommandBuffer(
            commands, &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    return commands;
}

void run_commands(void)
{
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    const VkSubmitInfo submission = {
            VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};

    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
    REQUIRE(vkEndCommandBuffer(commands));
    REQUIRE(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
    REQUIRE(vkQueueWaitIdle(queue));
}

/* A device that is the processor has one kind of memory, which the host sees. */
VkDeviceMemory allocate_memory(const VkMemoryRequirements *requirements)
{
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = requirements->size};
    VkDeviceMemory memory;

    REQUIRE(vkAllocateMemory(device, &info, NULL, &memory));
    return memory;
}
