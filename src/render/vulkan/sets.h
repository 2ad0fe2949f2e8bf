/* Descriptor sets of one layout, made and freed together. They belong to their LqGpu's thread. */
#pragma once

#include "gpu.h"
#include "pipelines.h"

/* Starts zeroed, and must be cleared even if making it failed. */
typedef struct {
    VkDevice device;
    guint set; /* LQ_SET_FRAME or LQ_SET_MATERIAL */
    VkDescriptorPool pool;
    VkDescriptorSet *items;
} LqSets;

/* A picture that is ready to sample by the time that a shader reads it. */
typedef struct {
    const LqPicture *picture;
    LqSampler sampler;
} LqBoundPicture;

gboolean lq_sets_make(LqSets *sets, const LqVulkanDevice *device, guint set, guint count,
                      GError **error);
void lq_sets_clear(LqSets *sets);

/* `pictures` has one for each binding after the block. */
gboolean lq_sets_fill(const LqSets *sets, LqGpu *gpu, guint index, VkDescriptorBufferInfo block,
                      const LqBoundPicture *pictures, GError **error);
void lq_sets_bind(const LqSets *sets, const LqGpu *gpu, guint index);
