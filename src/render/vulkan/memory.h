/* Device memory. Drivers allow few allocations, so small resources share large blocks. A heap
 * belongs to one thread at a time. */
#pragma once

#include "device-private.h"

typedef enum {
    LQ_PLACE_DEVICE,   /* written seldom, through a staging buffer */
    LQ_PLACE_TARGET,   /* on the device too, in a block of its own, since it is resized */
    LQ_PLACE_UPLOAD,   /* mapped; the host writes it */
    LQ_PLACE_READBACK, /* mapped; the host reads it */
} LqPlace;

typedef struct LqBlock LqBlock;

/* Starts from {device}. Everything in it is freed before it goes. */
typedef struct {
    LqVulkanDevice *device;
    LqBlock *open[VK_MAX_MEMORY_TYPES]; /* the block that is being filled, of each type */
} LqHeap;

typedef struct {
    LqBlock *block;
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped; /* coherent, or NULL */
} LqAllocation;

/* The best of the `allowed` memory types, a bit each. */
guint lq_memory_find_type(const LqVulkanDevice *device, uint32_t allowed, LqPlace place);

gboolean lq_heap_allocate(LqHeap *heap, VkMemoryRequirements needs, LqPlace place,
                          LqAllocation *out, GError **error);
/* Allows a zeroed one. */
void lq_allocation_clear(LqAllocation *allocation);
