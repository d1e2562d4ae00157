/* What the parts of the Vulkan back end share. Every image stays in the general layout, and every command is waited
 * for. */

#ifndef TESTS_RUNNER_VULKAN_BACKEND_H
#define TESTS_RUNNER_VULKAN_BACKEND_H

#include <vulkan/vulkan.h>

#include "../script.h"
#include "decant.h"

#define MAX_DESCRIPTORS (DECANT_REGISTER_CLASS_COUNT * MAX_SLOTS)
#define REQUIRE(call) ((call) == VK_SUCCESS ? (void)0 : fatal(NULL, "cannot go on after %s", #call))

/* What compile() gives: this, and then the module. */
struct module_header
{
    uint32_t descriptor_count;
    struct decant_descriptor descriptors[MAX_DESCRIPTORS];
};

struct vulkan_buffer
{
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *data;
};

struct vulkan_resource
{
    struct vulkan_buffer contents, counter;
    VkBufferView texels;
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkFormat format;
    VkImageAspectFlags aspect;
};

/* The objects that one draw or dispatch binds. */
struct vulkan_bindings
{
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    struct vulkan_buffer uniforms;
    VkSampler samplers[MAX_SLOTS];
};

extern const struct backend vulkan_backend;

/* compiler.c */

/* Replaces bytecode with what compile() gives, and leaves that as it is. */
bool translate_bytecode(struct bytes *code, struct bytes *messages);

/* device.c */

extern VkPhysicalDevice physical_device;
extern VkDevice device;
extern unsigned int validation_errors;

bool vulkan_start(void);
bool vulkan_has_capability(const char *name, enum format format);
VkCommandBuffer begin_commands(void);
void run_commands(void);
VkDeviceMemory allocate_memory(const VkMemoryRequirements *requirements);

/* resources.c */

VkFormat vulkan_format(enum format format);
/* "data" may be NULL for zeros. */
struct vulkan_buffer create_buffer(const void *data, size_t size);
void destroy_buffer(const struct vulkan_buffer *buffer);
void *vulkan_create_resource(const struct resource *resource);
void vulkan_destroy_resource(void *native);
void vulkan_clear(const struct resource *target, const float values[4]);
void vulkan_copy(const struct resource *from, const struct resource *to);
bool vulkan_read(const struct resource *resource, uint32_t layer, uint32_t top, uint32_t count, struct bytes *rows);

/* bindings.c */

void create_bindings(
        struct vulkan_bindings *bindings, const struct state *state, const struct bytes *modules, size_t count);
void destroy_bindings(const struct vulkan_bindings *bindings);

#endif /* TESTS_RUNNER_VULKAN_BACKEND_H */
