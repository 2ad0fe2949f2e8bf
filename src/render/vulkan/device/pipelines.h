/* The shaders, and a cache of their pipelines. They belong to a device, so that its renderers share
 * what was compiled. Safe on any thread. */
#pragma once

#include "vulkan-device.h"
#include "vulkan/shaders/interface.h"

typedef enum {
    LQ_PROGRAM_SURFACE,
    LQ_PROGRAM_TINT,         /* the light that a translucent caster lets through */
    LQ_PROGRAM_SPAN,         /* the range of depths that such casters take */
    LQ_PROGRAM_SOLID_DEPTH,  /* of the parts that let nothing through */
    LQ_PROGRAM_OPAQUE_DEPTH, /* the same with no fragment shader, where all parts are such */
    LQ_PROGRAM_PEEL,         /* the depth of the next translucent layer */
    /* These cover the screen. */
    LQ_PROGRAM_SKY,
    LQ_PROGRAM_RESOLVE,
    LQ_PROGRAM_ACCUMULATE,
    LQ_PROGRAM_COUNT,
} LqProgram;

/* Whether it needs all of a material, and not only its coverage. */
static inline gboolean lq_program_is_surface(LqProgram program) {
    return program == LQ_PROGRAM_SURFACE || program == LQ_PROGRAM_TINT;
}

#define LQ_MAX_COLOR_ATTACHMENTS LQ_GLSL_SAMPLE_LAYERS

/* The viewport, scissor, line width, cull mode and front face are set while recording. */
typedef struct {
    LqProgram program;
    guint color_count;
    VkFormat color_formats[LQ_MAX_COLOR_ATTACHMENTS];
    VkFormat depth_format; /* VK_FORMAT_UNDEFINED for none */
    VkCompareOp depth_test;
    VkBool32 clamps_depth;
    guint32 constants[LQ_CONSTANT_COUNT];
} LqPipelineKey;

/* Bytes a vertex. */
extern const guint lq_stream_strides[LQ_STREAM_COUNT];

#define LQ_SHADER_STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

#define LQ_STAGE_COUNT 2
#define LQ_SET_COUNT 2

struct LqPipelines {
    VkDescriptorSetLayout set_layouts[LQ_SET_COUNT];
    VkPipelineLayout layout; /* of every pipeline */
    /* The rest is private. */
    const LqVulkanDevice *device;
    VkShaderModule modules[LQ_PROGRAM_COUNT][LQ_STAGE_COUNT];
    GMutex lock;
    GHashTable *entries;
};

LqPipelines *lq_pipelines_new(const LqVulkanDevice *device, GError **error);
void lq_pipelines_free(LqPipelines *pipelines);

/* Borrowed. */
VkPipeline lq_pipelines_get(LqPipelines *pipelines, const LqPipelineKey *key, GError **error);
/* `set` is LQ_SET_FRAME or LQ_SET_MATERIAL. */
guint lq_set_count_images(guint set);
