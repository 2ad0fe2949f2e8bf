/* Buffers and images with their memory. Each starts zeroed, belongs to its heap's thread, and must
 * be cleared, once the device has finished with it, even if making it failed. */
#pragma once

#include "memory.h"

typedef struct {
    VkDevice device;
    VkBuffer vk;
    VkDeviceSize size;
    LqAllocation allocation;
} LqBuffer;

/* Leaves a buffer that is large enough alone; else replaces it, and its contents are lost. */
gboolean lq_buffer_reserve(LqBuffer *buffer, LqHeap *heap, VkDeviceSize size,
                           VkBufferUsageFlags usage, LqMemoryUsage memory_usage, GError **error);
void lq_buffer_clear(LqBuffer *buffer);

/* What an image is about to be used for. Each has its layout, stages and accesses. */
typedef enum {
    LQ_IMAGE_USE_NONE,
    LQ_IMAGE_USE_COPY_FROM,
    LQ_IMAGE_USE_COPY_TO,
    LQ_IMAGE_USE_SAMPLE, /* or test depths against it */
    LQ_IMAGE_USE_COLOR,
    LQ_IMAGE_USE_DEPTH,
} LqImageUse;

typedef struct {
    VkFormat format;
    guint width, height;
    guint levels;
    guint layers; /* 0 for an image that is not an array */
    VkImageUsageFlags usage;
} LqGpuImageShape;

typedef struct {
    VkDevice device;
    LqGpuImageShape shape;
    VkImage vk;
    VkImageView view;         /* of all of it */
    VkImageView *layer_views; /* one for each layer, if it can be drawn into */
    LqImageUse use;           /* as of the last command recorded */
    LqAllocation allocation;
} LqGpuImage;

VkImageCreateInfo lq_gpu_image_describe(LqGpuImageShape shape);
/* Replaces what the image held. */
gboolean lq_gpu_image_make(LqGpuImage *image, LqHeap *heap, LqGpuImageShape shape, GError **error);
void lq_gpu_image_clear(LqGpuImage *image);

/* Records the barrier between the image's last use and its next, keeping its contents or not. */
void lq_gpu_image_transition(LqGpuImage *image, VkCommandBuffer commands, LqImageUse use);
void lq_gpu_image_discard(LqGpuImage *image, VkCommandBuffer commands, LqImageUse use);
/* The last barrier: it passes from that family of queues to another API. */
void lq_gpu_image_release(const LqGpuImage *image, VkCommandBuffer commands, uint32_t family);
/* As lq_gpu_image_transition for one level, whose uses the caller keeps track of. */
void lq_gpu_image_transition_level(const LqGpuImage *image, VkCommandBuffer commands, guint level,
                                   LqImageUse from, LqImageUse to);

VkImageLayout lq_gpu_image_get_layout(const LqGpuImage *image);
VkImageSubresourceLayers lq_color_level(guint level);
