/* One renderer's share of a device: its memory, its command buffer and its uploads. Belongs to one
 * thread at a time. The device is idle, as far as this share goes, whenever a call has returned. */
#pragma once

#include "material.h"
#include "resources.h"

typedef struct {
    LqDevice *device;
    LqHeap heap;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    LqBuffer staging;
    VkDeviceSize staged;
    LqBuffer sifted; /* indices for the commands being recorded, up to `sifted_size` */
    VkDeviceSize sifted_size;
    double work; /* recorded and not yet run, as pass.c counts it */
    GHashTable *samplers;
} LqGpu;

/* Keeps the device alive. Must be cleared even if it fails, and must not move. */
gboolean lq_gpu_init(LqGpu *gpu, LqDevice *device, GError **error);
void lq_gpu_clear(LqGpu *gpu);

/* Starts recording into `commands`, and forgets whatever was recorded and not finished. */
gboolean lq_gpu_begin(LqGpu *gpu, GError **error);
/* Runs what was recorded, and waits. What it copied is then visible to the host and to shaders. */
gboolean lq_gpu_finish(LqGpu *gpu, GError **error);

/* Uploads are recorded, and pass through a buffer of a fixed size: when that is full, what has been
 * recorded is run and recording starts again. `data` is copied before they return. */
gboolean lq_gpu_upload(LqGpu *gpu, const LqBuffer *to, VkDeviceSize offset, const void *data,
                       gsize size, GError **error);
/* Makes a picture that is ready to sample. Every level has packed rows of four bytes a texel. */
gboolean lq_gpu_upload_picture(LqGpu *gpu, LqPicture *out, VkFormat format, guint width,
                               guint height, const void *const *levels, guint level_count,
                               GError **error);

/* Borrowed. */
VkSampler lq_gpu_get_sampler(LqGpu *gpu, LqSampler sampler, GError **error);
