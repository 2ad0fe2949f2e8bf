/* Device memory. Drivers allow few allocations, so small resources share large blocks. A heap
 * belongs to one thread at a time. */
#pragma once

#include "vulkan-device.h"

typedef enum {
    LQ_MEMORY_DEVICE,   /* written seldom, through a staging buffer */
    LQ_MEMORY_TARGET,   /* on the device too, in a block of its own, since it is resized */
    LQ_MEMORY_UPLOAD,   /* mapped; the host writes it */
    LQ_MEMORY_READBACK, /* mapped; the host reads it */
} LqMemoryUsage;

typedef struct LqMemoryBlock LqMemoryBlock;

/* Starts from {device}. Everything in it is freed before it goes. */
typedef struct {
    LqVulkanDevice *device;
    LqMemoryBlock *open[VK_MAX_MEMORY_TYPES]; /* the block that is being filled, of each type */
} LqHeap;

typedef struct {
    LqMemoryBlock *block;
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped; /* coherent, or NULL */
} LqAllocation;

/* The best of the `allowed` memory types, a bit each. */
guint lq_memory_find_type(const LqVulkanDevice *device, uint32_t allowed, LqMemoryUsage usage);

/* Refuses more than the device takes in one image or buffer. */
gboolean lq_memory_check_size(const LqVulkanDevice *device, guint64 size, GError **error);

gboolean lq_heap_allocate(LqHeap *heap, VkMemoryRequirements needs, LqMemoryUsage usage,
                          LqAllocation *out, GError **error);
/* Allows a zeroed one. */
void lq_allocation_clear(LqAllocation *allocation);
