/* Drawing and dispatching with Vulkan. A run that draws a validation error fails. */

#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "backend.h"

#define SPIRV_HEADER_WORDS 5
#define MAX_TARGETS 8

struct run
{
    struct bytes modules[STAGE_COMPUTE];
    VkPipelineShaderStageCreateInfo stages[STAGE_COMPUTE];
    uint32_t stage_count;
    struct vulkan_bindings bindings;
    VkPipeline pipeline;
};

struct targets
{
    VkRenderingAttachmentInfo colours[MAX_TARGETS], depth;
    VkFormat formats[MAX_TARGETS];
    VkRenderingInfo info;
    uint32_t samples;
};

static bool add_stage(struct run *run, enum stage stage, const struct bytes *code)
{
    static const VkShaderStageFlagBits bits[] = {VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT,
            VK_SHADER_STAGE_GEOMETRY_BIT, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
            VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, VK_SHADER_STAGE_COMPUTE_BIT};
    VkPipelineShaderStageCreateInfo *info = &run->stages[run->stage_count];
    struct bytes *module = &run->modules[run->stage_count++], messages = {0};
    bool is_translated;

    bytes_append(module, code->data, code->size);
    if (!(is_translated = translate_bytecode(module, &messages)) && messages.data)
        fputs(messages.data, stdout);
    bytes_clear(&messages);
    *info = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = bits[stage], .pName = "main"};
    return is_translated
            && !vkCreateShaderModule(device,
                    &(VkShaderModuleCreateInfo){VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                            .codeSize = module->size - sizeof(struct module_header),
                            .pCode = (const uint32_t *)(module->data + sizeof(struct module_header))},
                    NULL, &info->module)
            && !validation_errors;
}

static VkCommandBuffer begin_run(const struct run *run, VkPipelineBindPoint point)
{
    VkCommandBuffer commands = begin_commands();

    vkCmdBindPipeline(commands, point, run->pipeline);
    vkCmdBindDescriptorSets(commands, point, run->bindings.layout, 0, 1, &run->bindings.set, 0, NULL);
    return commands;
}

static bool finish_run(struct run *run)
{
    bool has_run = run->pipeline && !validation_errors;

    vkDestroyPipeline(device, run->pipeline, NULL);
    destroy_bindings(&run->bindings);
    for (uint32_t i = 0; i < run->stage_count; ++i)
    {
        vkDestroyShaderModule(device, run->stages[i].module, NULL);
        bytes_clear(&run->modules[i]);
    }
    validation_errors = 0;
    return has_run;
}

/* An input is named after its semantic. Returns UINT32_MAX if the shader does not read it. */
static uint32_t find_location(const struct bytes *module, const struct layout_element *element)
{
    const uint32_t *words = (const uint32_t *)(module->data + sizeof(struct module_header)) + SPIRV_HEADER_WORDS;
    uint32_t id = 0;
    char name[96];

    snprintf(name, sizeof(name), "in.%s%u", element->semantic, element->index);
    for (; (*words & SpvOpCodeMask) != SpvOpFunction; words += *words >> SpvWordCountShift)
    {
        if ((*words & SpvOpCodeMask) == SpvOpName && !strcasecmp((const char *)(words + 2), name))
            id = words[1];
        else if ((*words & SpvOpCodeMask) == SpvOpDecorate && words[1] == id && words[2] == SpvDecorationLocation)
            return words[3];
    }
    return UINT32_MAX;
}

static VkPipelineVertexInputStateCreateInfo describe_vertices(const struct state *state, const struct bytes *module,
        VkVertexInputBindingDescription *buffers, VkVertexInputAttributeDescription *attributes)
{
    uint32_t strides[MAX_SLOTS] = {0}, buffer_count = 0, count = 0;

    for (uint32_t i = 0; i < state->layout_count; ++i)
    {
        const struct layout_element *element = &state->layout[i];

        attributes[count] = (VkVertexInputAttributeDescription){
                find_location(module, element), element->slot, vulkan_format(element->format), strides[element->slot]};
        count += attributes[count].location != UINT32_MAX;
        strides[element->slot] += format_size(element->format);
    }
    for (uint32_t slot = 0; slot < MAX_SLOTS; ++slot)
    {
        if (strides[slot])
            buffers[buffer_count++] =
                    (VkVertexInputBindingDescription){slot, strides[slot], VK_VERTEX_INPUT_RATE_VERTEX};
    }
    return (VkPipelineVertexInputStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, NULL, 0,
            buffer_count, buffers, count, attributes};
}

static VkRenderingAttachmentInfo attach(struct targets *targets, const struct resource *target)
{
    if (target)
    {
        targets->samples = target->samples;
        targets->info.layerCount = target->layers;
    }
    return (VkRenderingAttachmentInfo){VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = target ? ((const struct vulkan_resource *)target->native)->view : VK_NULL_HANDLE,
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
}

static void list_targets(const struct state *state, const struct draw *draw, struct targets *targets)
{
    *targets = (struct targets){.samples = 1,
            .info = {VK_STRUCTURE_TYPE_RENDERING_INFO, .layerCount = 1,
                    .renderArea.extent = {(uint32_t)draw->viewport[2], (uint32_t)draw->viewport[3]},
                    .pColorAttachments = targets->colours, .pDepthAttachment = &targets->depth}};
    for (uint32_t slot = 0; slot < MAX_TARGETS; ++slot)
    {
        const struct resource *target = state->resources[RESOURCE_RTV][slot];

        targets->colours[slot] = attach(targets, target);
        targets->formats[slot] = target ? vulkan_format(target->format) : VK_FORMAT_UNDEFINED;
        targets->info.colorAttachmentCount = target ? slot + 1 : targets->info.colorAttachmentCount;
    }
    targets->depth = attach(targets, state->resources[RESOURCE_DSV][0]);
}

static void create_pipeline(
        struct run *run, const struct state *state, const struct draw *draw, const struct targets *targets)
{
    static const VkPrimitiveTopology topologies[] = {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
            VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, VK_PRIMITIVE_TOPOLOGY_POINT_LIST, VK_PRIMITIVE_TOPOLOGY_PATCH_LIST};
    uint32_t target_count = targets->info.colorAttachmentCount,
             view_count = state->viewport_count ? state->viewport_count : 1;
    VkVertexInputBindingDescription buffers[MAX_SLOTS];
    VkVertexInputAttributeDescription attributes[MAX_LAYOUT_ELEMENTS];
    VkPipelineVertexInputStateCreateInfo vertices = describe_vertices(state, run->modules, buffers, attributes);
    VkPipelineColorBlendAttachmentState blends[MAX_TARGETS];
    VkViewport viewports[MAX_VIEWPORTS];
    VkRect2D scissors[MAX_VIEWPORTS];
    const VkSpecializationInfo sample_count = {
            1, &(VkSpecializationMapEntry){0, 0, sizeof(uint32_t)}, sizeof(uint32_t), &targets->samples};
    bool has_depth = targets->depth.imageView;
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
            &(VkPipelineRenderingCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                    .colorAttachmentCount = target_count, .pColorAttachmentFormats = targets->formats,
                    .depthAttachmentFormat = has_depth ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED},
            0, run->stage_count, run->stages, &vertices,
            &(VkPipelineInputAssemblyStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                    .topology = topologies[draw->topology]},
            draw->control_points ? &(
                    VkPipelineTessellationStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
                    NULL, 0, draw->control_points}
                                 : NULL,
            &(VkPipelineViewportStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0,
                    view_count, viewports, view_count, scissors},
            &(VkPipelineRasterizationStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                    .frontFace = VK_FRONT_FACE_CLOCKWISE, .lineWidth = 1},
            &(VkPipelineMultisampleStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                    .rasterizationSamples = targets->samples, .pSampleMask = &state->sample_mask},
            &(VkPipelineDepthStencilStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                    .depthTestEnable = has_depth, .depthWriteEnable = has_depth,
                    .depthCompareOp = (VkCompareOp)state->depth_test},
            &(VkPipelineColorBlendStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                    .attachmentCount = target_count, .pAttachments = blends},
            .layout = run->bindings.layout};

    for (uint32_t i = 0; i < run->stage_count; ++i)
        run->stages[i].pSpecializationInfo = &sample_count;
    for (size_t i = 0; i < MAX_TARGETS; ++i)
        blends[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf};
    for (uint32_t i = 0; i < view_count; ++i)
    {
        const float *box = state->viewport_count ? state->viewports[i] : draw->viewport;

        /* A negative height turns y upwards. */
        viewports[i] = (VkViewport){box[0], box[1] + box[3], box[2], -box[3], 0, 1};
        scissors[i] = targets->info.renderArea;
    }
    vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &run->pipeline);
}

static bool run_draw(const struct state *state, const struct bytes *code, const struct draw *draw)
{
    struct targets targets;
    struct run run = {0};
    VkCommandBuffer commands;

    for (enum stage stage = 0; stage < STAGE_COMPUTE; ++stage)
    {
        if (code[stage].data ? !add_stage(&run, stage, &code[stage]) : stage == STAGE_VERTEX)
            return finish_run(&run);
    }
    create_bindings(&run.bindings, state, run.modules, run.stage_count);
    list_targets(state, draw, &targets);
    create_pipeline(&run, state, draw, &targets);
    if (!run.pipeline || validation_errors)
        return finish_run(&run);

    commands = begin_run(&run, VK_PIPELINE_BIND_POINT_GRAPHICS);
    for (uint32_t slot = 0; slot < MAX_SLOTS; ++slot)
    {
        const struct resource *vertices = state->resources[RESOURCE_VB][slot];

        if (vertices)
            vkCmdBindVertexBuffers(commands, slot, 1,
                    &((const struct vulkan_resource *)vertices->native)->contents.buffer, &(VkDeviceSize){0});
    }
    vkCmdBeginRendering(commands, &targets.info);
    vkCmdDraw(commands, draw->vertices, draw->instances, 0, 0);
    vkCmdEndRendering(commands);
    run_commands();
    return finish_run(&run);
}

static bool run_dispatch(const struct state *state, const struct bytes *code, const uint32_t groups[3])
{
    struct run run = {0};

    if (!code->data || !add_stage(&run, STAGE_COMPUTE, code))
        return finish_run(&run);
    create_bindings(&run.bindings, state, run.modules, 1);
    vkCreateComputePipelines(device, VK_NULL_HANDLE, 1,
            &(VkComputePipelineCreateInfo){VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = run.stages[0],
                    .layout = run.bindings.layout},
            NULL, &run.pipeline);
    if (!run.pipeline || validation_errors)
        return finish_run(&run);
    vkCmdDispatch(begin_run(&run, VK_PIPELINE_BIND_POINT_COMPUTE), groups[0], groups[1], groups[2]);
    run_commands();
    return finish_run(&run);
}

const struct backend vulkan_backend = {
        .name = "vulkan",
        .min_model = MODEL_4_0,
        .max_model = MODEL_5_0,
        .start = vulkan_start,
        .has_capability = vulkan_has_capability,
        .create_resource = vulkan_create_resource,
        .destroy_resource = vulkan_destroy_resource,
        .clear = vulkan_clear,
        .copy = vulkan_copy,
        .draw = run_draw,
        .dispatch = run_dispatch,
        .read = vulkan_read,
};
