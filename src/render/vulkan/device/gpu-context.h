/* One renderer's memory, command buffers and uploads on a device. Belongs to one thread at a time.
 * Only lq_gpu_submit leaves work running when it returns. */
#pragma once

#include "material.h"
#include "resources.h"

/* One is recorded while a software device places the triangles of another, and shades a third. */
#define LQ_BATCHES 3

/* Commands that are submitted together. */
typedef struct {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    gboolean is_running;
    LqBuffer sifted; /* indices for the commands, up to `sifted_size` */
    VkDeviceSize sifted_size;
    double work; /* as pass.c counts it */
} LqCommandBatch;

typedef struct {
    LqVulkanDevice *device;
    LqHeap heap;
    LqCommandBatch batches[LQ_BATCHES];
    LqCommandBatch *batch;    /* the one being recorded */
    VkCommandBuffer commands; /* its; drawing can change them, so keep no copy */
    LqBuffer staging;
    VkDeviceSize staged;
    GHashTable *samplers;
} LqGpuContext;

/* Borrows the device. Must be cleared even if it fails, and must not move. */
gboolean lq_gpu_init(LqGpuContext *gpu, LqVulkanDevice *device, GError **error);
void lq_gpu_clear(LqGpuContext *gpu);

/* Starts recording into `commands`, and forgets whatever was recorded and not finished. */
gboolean lq_gpu_begin(LqGpuContext *gpu, GError **error);
/* Sets what was recorded running, and starts recording what follows it. */
gboolean lq_gpu_submit(LqGpuContext *gpu, GError **error);
/* Runs what was recorded, and waits. What it copied is then visible to the host and to shaders. */
gboolean lq_gpu_finish(LqGpuContext *gpu, GError **error);
/* Waits for all that was sent, even past a failure. */
gboolean lq_gpu_wait(LqGpuContext *gpu, GError **error);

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
