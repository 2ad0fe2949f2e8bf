/* Descriptor sets of one layout, made and freed together. They belong to their LqGpuContext's
 * thread. */
#pragma once

#include "gpu-context.h"
#include "pipelines.h"

/* Starts zeroed, and must be cleared even if making it failed. */
typedef struct {
    VkDevice device;
    guint set; /* LQ_SET_FRAME or LQ_SET_MATERIAL */
    VkDescriptorPool pool;
    VkDescriptorSet *items;
} LqDescriptorSets;

/* An image that is ready to sample by the time that a shader reads it. */
typedef struct {
    const LqGpuImage *image;
    LqSampler sampler;
} LqBoundImage;

gboolean lq_descriptor_sets_make(LqDescriptorSets *sets, const LqVulkanDevice *device, guint set,
                                 guint count, GError **error);
void lq_descriptor_sets_clear(LqDescriptorSets *sets);

/* `images` has one for each binding after the block. */
gboolean lq_descriptor_sets_fill(const LqDescriptorSets *sets, LqGpuContext *gpu, guint index,
                                 VkDescriptorBufferInfo block, const LqBoundImage *images,
                                 GError **error);
void lq_descriptor_sets_bind(const LqDescriptorSets *sets, const LqGpuContext *gpu, guint index);
