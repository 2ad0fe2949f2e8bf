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
                           VkBufferUsageFlags usage, LqPlace place, GError **error);
void lq_buffer_clear(LqBuffer *buffer);

/* What a picture is about to be used for. Each has its layout, stages and accesses. */
typedef enum {
    LQ_USE_NONE,
    LQ_USE_COPY_FROM,
    LQ_USE_COPY_TO,
    LQ_USE_SAMPLE,
    LQ_USE_COLOR,
    LQ_USE_DEPTH,
} LqUse;

typedef struct {
    VkFormat format;
    guint width, height;
    guint levels;
    guint layers; /* 0 for a picture that is not an array */
    VkImageUsageFlags usage;
} LqPictureShape;

/* A Vulkan image, called a picture because LqImage is one in the host's memory. */
typedef struct {
    VkDevice device;
    LqPictureShape shape;
    VkImage vk;
    VkImageView view; /* of all of it */
    LqUse use;        /* as of the last command recorded */
    LqAllocation allocation;
} LqPicture;

VkImageCreateInfo lq_picture_describe(LqPictureShape shape);
/* Replaces what the picture held. */
gboolean lq_picture_make(LqPicture *picture, LqHeap *heap, LqPictureShape shape, GError **error);
void lq_picture_clear(LqPicture *picture);
/* The caller destroys the view. */
gboolean lq_picture_view_layer(const LqPicture *picture, const LqVulkanDevice *device, guint layer,
                               VkImageView *out, GError **error);

/* Records the barrier between the picture's last use and its next, keeping its contents or not. */
void lq_picture_prepare(LqPicture *picture, VkCommandBuffer commands, LqUse use);
void lq_picture_discard(LqPicture *picture, VkCommandBuffer commands, LqUse use);
/* The last barrier: it passes from that family of queues to another API. */
void lq_picture_release(const LqPicture *picture, VkCommandBuffer commands, uint32_t family);
/* As lq_picture_prepare for one level, whose uses the caller keeps track of. */
void lq_picture_prepare_level(const LqPicture *picture, VkCommandBuffer commands, guint level,
                              LqUse from, LqUse to);

VkImageSubresourceLayers lq_color_level(guint level);
