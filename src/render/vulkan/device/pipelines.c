#include "pipelines.h"

#include <stdint.h>

#include "accumulate.frag.inc"
#include "peel.frag.inc"
#include "resolve.frag.inc"
#include "screen.vert.inc"
#include "sky.frag.inc"
#include "solid.frag.inc"
#include "span.frag.inc"
#include "surface.frag.inc"
#include "surface.vert.inc"
#include "tint.frag.inc"

#define ALL_CHANNELS 0xF

typedef struct {
    const uint32_t *words;
    gsize size;
} Code;

#define CODE(words)                                                                                \
    { words, sizeof(words) }

/* The vertex shader, and the fragment shader if there is one. */
static const Code programs[LQ_PROGRAM_COUNT][LQ_STAGE_COUNT] = {
    [LQ_PROGRAM_SURFACE] = {CODE(surface_vert), CODE(surface_frag)},
    [LQ_PROGRAM_TINT] = {CODE(surface_vert), CODE(tint_frag)},
    [LQ_PROGRAM_SPAN] = {CODE(surface_vert), CODE(span_frag)},
    [LQ_PROGRAM_SOLID_DEPTH] = {CODE(surface_vert), CODE(solid_frag)},
    [LQ_PROGRAM_OPAQUE_DEPTH] = {CODE(surface_vert)},
    [LQ_PROGRAM_PEEL] = {CODE(surface_vert), CODE(peel_frag)},
    [LQ_PROGRAM_SKY] = {CODE(screen_vert), CODE(sky_frag)},
    [LQ_PROGRAM_RESOLVE] = {CODE(screen_vert), CODE(resolve_frag)},
    [LQ_PROGRAM_ACCUMULATE] = {CODE(screen_vert), CODE(accumulate_frag)},
};

const guint lq_stream_strides[LQ_STREAM_COUNT] = {
    [LQ_STREAM_POSITION] = 12, [LQ_STREAM_NORMAL] = 12, [LQ_STREAM_TANGENT] = 16,
    [LQ_STREAM_COLOR] = 16,    [LQ_STREAM_UV0] = 8,     [LQ_STREAM_UV0 + 1] = 8,
    [LQ_STREAM_UV0 + 2] = 8,   [LQ_STREAM_UV0 + 3] = 8,
};

typedef struct {
    LqPipelineKey key; /* first, so that an entry is its own key */
    VkPipeline pipeline;
} Entry;

static guint hash_key(gconstpointer data) {
    const LqPipelineKey *key = data;
    guint hash = key->program;
    for (guint i = 0; i < LQ_CONSTANT_COUNT; i++)
        hash = hash * 31 + key->constants[i];
    return hash;
}

static gboolean keys_equal(gconstpointer a, gconstpointer b) {
    return memcmp(a, b, sizeof(LqPipelineKey)) == 0;
}

guint lq_set_count_images(guint set) {
    return set == LQ_SET_FRAME ? LQ_FRAME_IMAGES : LQ_MATERIAL_IMAGES;
}

static gboolean create_set_layout(LqPipelines *pipelines, guint set, GError **error) {
    VkDescriptorSetLayoutBinding bindings[1 + MAX(LQ_FRAME_IMAGES, LQ_MATERIAL_IMAGES)] = {
        {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, LQ_SHADER_STAGES}};
    for (guint i = 1; i <= lq_set_count_images(set); i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                                     1, VK_SHADER_STAGE_FRAGMENT_BIT};
    VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = 1 + lq_set_count_images(set),
                                            .pBindings = bindings};
    return LQ_VK(pipelines->device, error, vkCreateDescriptorSetLayout, pipelines->device->vk,
                 &info, NULL, &pipelines->set_layouts[set]);
}

static gboolean create_layout(LqPipelines *pipelines, GError **error) {
    VkPushConstantRange pushed = {LQ_SHADER_STAGES, 0, sizeof(LqItemBlock)};
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = LQ_SET_COUNT,
        .pSetLayouts = pipelines->set_layouts,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &pushed,
    };
    return create_set_layout(pipelines, LQ_SET_FRAME, error) &&
           create_set_layout(pipelines, LQ_SET_MATERIAL, error) &&
           LQ_VK(pipelines->device, error, vkCreatePipelineLayout, pipelines->device->vk, &info,
                 NULL, &pipelines->layout);
}

LqPipelines *lq_pipelines_new(const LqVulkanDevice *device, GError **error) {
    LqPipelines *pipelines = g_new0(LqPipelines, 1);
    pipelines->device = device;
    pipelines->entries = g_hash_table_new_full(hash_key, keys_equal, g_free, NULL);
    g_mutex_init(&pipelines->lock);
    if (!create_layout(pipelines, error))
        g_clear_pointer(&pipelines, lq_pipelines_free);
    return pipelines;
}

static void destroy_entry(gpointer key, gpointer entry, gpointer device) {
    vkDestroyPipeline(device, ((Entry *)entry)->pipeline, NULL);
}

void lq_pipelines_free(LqPipelines *pipelines) {
    VkDevice device = pipelines->device->vk;
    g_hash_table_foreach(pipelines->entries, destroy_entry, device);
    g_hash_table_unref(pipelines->entries);
    for (guint program = 0; program < LQ_PROGRAM_COUNT; program++)
        for (guint stage = 0; stage < LQ_STAGE_COUNT; stage++)
            vkDestroyShaderModule(device, pipelines->modules[program][stage], NULL);
    vkDestroyPipelineLayout(device, pipelines->layout, NULL);
    for (guint set = 0; set < LQ_SET_COUNT; set++)
        vkDestroyDescriptorSetLayout(device, pipelines->set_layouts[set], NULL);
    g_mutex_clear(&pipelines->lock);
    g_free(pipelines);
}

/* The parts of one pipeline's description, which point at each other. */
typedef struct {
    VkSpecializationMapEntry constants[LQ_CONSTANT_COUNT];
    VkSpecializationInfo specialization;
    VkPipelineShaderStageCreateInfo stages[LQ_STAGE_COUNT];
    guint stage_count;
    VkVertexInputBindingDescription bindings[LQ_STREAM_COUNT];
    VkVertexInputAttributeDescription attributes[LQ_STREAM_COUNT];
    VkPipelineVertexInputStateCreateInfo input;
    VkPipelineInputAssemblyStateCreateInfo assembly;
    VkPipelineRasterizationStateCreateInfo raster;
    VkPipelineDepthStencilStateCreateInfo depth;
    VkPipelineColorBlendAttachmentState attachments[LQ_MAX_COLOR_ATTACHMENTS];
    VkPipelineColorBlendStateCreateInfo blend;
    VkPipelineRenderingCreateInfo formats;
} Parts;

static gboolean describe_stages(Parts *parts, LqPipelines *pipelines, const LqPipelineKey *key,
                                GError **error) {
    for (guint i = 0; i < LQ_CONSTANT_COUNT; i++)
        parts->constants[i] = (VkSpecializationMapEntry){i, i * 4, 4};
    parts->specialization = (VkSpecializationInfo){LQ_CONSTANT_COUNT, parts->constants,
                                                   sizeof key->constants, key->constants};
    const Code *code = programs[key->program];
    for (guint i = 0; i < LQ_STAGE_COUNT && code[i].words; i++) {
        VkShaderModule *module = &pipelines->modules[key->program][i];
        VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = code[i].size, .pCode = code[i].words};
        if (!*module && !LQ_VK(pipelines->device, error, vkCreateShaderModule,
                               pipelines->device->vk, &info, NULL, module))
            return FALSE;
        parts->stages[parts->stage_count++] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
            .module = *module,
            .pName = "main",
            .pSpecializationInfo = &parts->specialization,
        };
    }
    return TRUE;
}

/* A stream that is declared but not read stays on one float, which every mesh has. */
static void describe_input(Parts *parts, const LqPipelineKey *key) {
    static const VkFormat formats[] = {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32_SFLOAT,
                                       VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT,
                                       VK_FORMAT_R32G32B32A32_SFLOAT};
    guint features = key->constants[LQ_CONSTANT_FEATURES];
    guint count = programs[key->program][0].words == surface_vert ? LQ_STREAM_COUNT : 0;
    for (guint stream = 0; stream < count; stream++) {
        guint stride =
            key->constants[LQ_CONSTANT_STREAMS] & 1U << stream ? lq_stream_strides[stream] : 0;
        parts->bindings[stream] = (VkVertexInputBindingDescription){stream, stride};
        parts->attributes[stream] =
            (VkVertexInputAttributeDescription){stream, stream, formats[stride / sizeof(float)]};
    }
    parts->input = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = count,
        .pVertexBindingDescriptions = parts->bindings,
        .vertexAttributeDescriptionCount = count,
        .pVertexAttributeDescriptions = parts->attributes,
    };
    parts->assembly = (VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = features & LQ_FEATURE_POINTS  ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                    : features & LQ_FEATURE_LINES ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                                                  : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    };
}

/* The fragment is combined with the attachment, each times its factor. */
typedef struct {
    VkBlendFactor source, destination;
    VkBlendOp operation;
} Equation;

static VkPipelineColorBlendAttachmentState blend_by(Equation color, Equation alpha) {
    return (VkPipelineColorBlendAttachmentState){VK_TRUE,         color.source, color.destination,
                                                 color.operation, alpha.source, alpha.destination,
                                                 alpha.operation, ALL_CHANNELS};
}

static VkPipelineColorBlendAttachmentState describe_blending(const LqPipelineKey *key) {
    const Equation over = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA};
    const Equation sum = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE};
    const Equation product = {VK_BLEND_FACTOR_ZERO, VK_BLEND_FACTOR_SRC_COLOR};
    const Equation maximum = {.operation = VK_BLEND_OP_MAX};
    if (key->program == LQ_PROGRAM_ACCUMULATE)
        return blend_by(sum, sum);
    if (key->program == LQ_PROGRAM_TINT)
        return blend_by(product, sum);
    if (key->program == LQ_PROGRAM_SPAN)
        return blend_by(maximum, maximum);
    if (key->constants[LQ_CONSTANT_FEATURES] & LQ_FEATURE_BLEND)
        return blend_by(over, over);
    return (VkPipelineColorBlendAttachmentState){.colorWriteMask = ALL_CHANNELS};
}

static void describe_output(Parts *parts, const LqPipelineKey *key) {
    gboolean has_depth = key->depth_format != VK_FORMAT_UNDEFINED;
    parts->raster = (VkPipelineRasterizationStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = key->clamps_depth};
    parts->depth = (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = has_depth != 0,
        .depthWriteEnable = has_depth && key->depth_test != VK_COMPARE_OP_EQUAL,
        .depthCompareOp = key->depth_test,
    };
    for (guint i = 0; i < key->color_count; i++)
        parts->attachments[i] = describe_blending(key);
    parts->blend = (VkPipelineColorBlendStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = key->color_count, .pAttachments = parts->attachments};
    parts->formats = (VkPipelineRenderingCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = parts->blend.attachmentCount,
        .pColorAttachmentFormats = key->color_formats,
        .depthAttachmentFormat = key->depth_format,
    };
}

static gboolean create_pipeline(LqPipelines *pipelines, Entry *entry, GError **error) {
    static const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                            VK_DYNAMIC_STATE_LINE_WIDTH, VK_DYNAMIC_STATE_CULL_MODE,
                                            VK_DYNAMIC_STATE_FRONT_FACE};
    static const VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = G_N_ELEMENTS(states), .pDynamicStates = states};
    static const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    static const VkPipelineMultisampleStateCreateInfo multisample = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    Parts parts = {0};
    if (!describe_stages(&parts, pipelines, &entry->key, error))
        return FALSE;
    describe_input(&parts, &entry->key);
    describe_output(&parts, &entry->key);
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &parts.formats,
        .stageCount = parts.stage_count,
        .pStages = parts.stages,
        .pVertexInputState = &parts.input,
        .pInputAssemblyState = &parts.assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &parts.raster,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &parts.depth,
        .pColorBlendState = &parts.blend,
        .pDynamicState = &dynamic,
        .layout = pipelines->layout,
    };
    return LQ_VK(pipelines->device, error, vkCreateGraphicsPipelines, pipelines->device->vk,
                 VK_NULL_HANDLE, 1, &info, NULL, &entry->pipeline);
}

VkPipeline lq_pipelines_get(LqPipelines *pipelines, const LqPipelineKey *key, GError **error) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&pipelines->lock);
    const Entry *known = g_hash_table_lookup(pipelines->entries, key);
    if (known)
        return known->pipeline;
    Entry entry = {*key};
    if (!create_pipeline(pipelines, &entry, error))
        return VK_NULL_HANDLE;
    g_hash_table_add(pipelines->entries, g_memdup2(&entry, sizeof entry));
    return entry.pipeline;
}
