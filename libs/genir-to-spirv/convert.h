/* genir to SPIR-V 1.3 for Vulkan 1.1. docs/spirv.md describes the result. */

#ifndef GENIR_TO_SPIRV_CONVERT_H
#define GENIR_TO_SPIRV_CONVERT_H

#include "genir/genir.h"
#include "spirvir/module.h"

/* Numbered as VkDescriptorType. */
enum spv_descriptor_type
{
    SPV_SAMPLER = 0,
    SPV_SAMPLED_IMAGE = 2,
    SPV_STORAGE_IMAGE,
    SPV_UNIFORM_TEXEL_BUFFER,
    SPV_STORAGE_TEXEL_BUFFER,
    SPV_UNIFORM_BUFFER,
    SPV_STORAGE_BUFFER,
};

struct spv_location
{
    uint32_t set, binding;
};

/* Where one of the shader's bindings goes, and its counter if it has one. */
struct spv_placement
{
    struct spv_location object, counter;
};

enum spv_descriptor_type spv_descriptor_type_of(const struct abi_binding *binding);

/* The entry points are specialised, and the slots assigned. "placements" goes with module->shader->bindings. */
void spv_from_genir(struct gen_module *module, uint8_t *const live[ABI_PHASE_COUNT],
        const struct spv_placement *placements, const char *entry_name, struct spv_module *result);

#endif /* GENIR_TO_SPIRV_CONVERT_H */
