/* The way of one picture out of Vulkan, without passing through the host. It starts zeroed, belongs
 * to its gpu's thread, and must be cleared even if making it failed. */
#pragma once

#include "gpu.h"
#include "shared-image.h"

typedef struct {
    const LqVulkanDevice *device;
    LqPicture picture;
    VkDeviceMemory memory;
    VkDeviceSize size;
} LqHandover;

gboolean lq_handover_make(LqHandover *handover, const LqVulkanDevice *device, VkExtent2D size,
                          GError **error);
/* What was exported outlives this. */
void lq_handover_clear(LqHandover *handover);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqHandover, lq_handover_clear)

/* Records the copy from `codes`, and the release to another API. */
void lq_handover_record(LqHandover *handover, LqPicture *codes, VkCommandBuffer commands);
/* Once those commands have run. The caller frees it. */
LqSharedImage *lq_handover_export(const LqHandover *handover, GError **error);
