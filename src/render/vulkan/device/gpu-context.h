/* One renderer's memory, command buffers and uploads on a device. Belongs to one thread at a time.
 * No function leaves work running when it returns. */
#pragma once

#include "material.h"
#include "resources.h"

typedef struct {
    LqVulkanDevice *device;
    LqHeap heap;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    VkQueryPool occlusion; /* one query */
    double work;           /* of `commands`, in the units of the device's `work_limit` */
    LqBuffer staging;
    VkDeviceSize staged;
    GHashTable *samplers;
} LqGpuContext;

/* Borrows the device. Must be cleared even if it fails, and must not move. */
gboolean lq_gpu_init(LqGpuContext *gpu, LqVulkanDevice *device, GError **error);
void lq_gpu_clear(LqGpuContext *gpu);

/* Starts recording into `commands`, and forgets whatever was recorded and not finished. */
gboolean lq_gpu_begin(LqGpuContext *gpu, GError **error);
/* Runs what was recorded, and waits. What it copied is then visible to the host and to shaders. */
gboolean lq_gpu_finish(LqGpuContext *gpu, GError **error);
/* Signals it after all that has run, and waits. */
gboolean lq_gpu_signal(LqGpuContext *gpu, VkSemaphore semaphore, GError **error);

/* Uploads are recorded, and pass through a buffer of a fixed size: when that is full, what has been
 * recorded is run and recording starts again. `data` is copied before they return. */
gboolean lq_gpu_upload(LqGpuContext *gpu, const LqBuffer *to, VkDeviceSize offset, const void *data,
                       gsize size, GError **error);
/* Makes an image that is ready to sample. Every level has packed rows of four bytes a texel, or
 * eight in R16G16B16A16_UNORM. */
gboolean lq_gpu_upload_image(LqGpuContext *gpu, LqGpuImage *out, VkFormat format, guint width,
                             guint height, const void *const *levels, guint level_count,
                             GError **error);

/* Borrowed. */
VkSampler lq_gpu_get_sampler(LqGpuContext *gpu, LqSampler sampler, GError **error);
