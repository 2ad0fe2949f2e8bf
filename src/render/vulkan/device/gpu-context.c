#include "gpu-context.h"

#define STAGING_SIZE ((VkDeviceSize)8 << 20)
#define STAGING_ALIGNMENT 256

gboolean lq_gpu_init(LqGpuContext *gpu, LqVulkanDevice *device, GError **error) {
    *gpu = (LqGpuContext){.device = device,
                          .heap = {device},
                          .samplers = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = device->queue_family};
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkQueryPoolCreateInfo queries = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_OCCLUSION, .queryCount = 1};
    if (!LQ_VK(device, error, vkCreateCommandPool, device->vk, &pool, NULL, &gpu->pool))
        return FALSE;
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = gpu->pool, .commandBufferCount = 1};
    return LQ_VK(device, error, vkAllocateCommandBuffers, device->vk, &commands, &gpu->commands) &&
           LQ_VK(device, error, vkCreateFence, device->vk, &fence, NULL, &gpu->fence) &&
           LQ_VK(device, error, vkCreateQueryPool, device->vk, &queries, NULL, &gpu->occlusion);
}

static void destroy_sampler(gpointer key, gpointer sampler, gpointer device) {
    vkDestroySampler(device, *(VkSampler *)sampler, NULL);
}

void lq_gpu_clear(LqGpuContext *gpu) {
    VkDevice device = gpu->device->vk;
    vkDestroyCommandPool(device, gpu->pool, NULL);
    vkDestroyFence(device, gpu->fence, NULL);
    vkDestroyQueryPool(device, gpu->occlusion, NULL);
    lq_buffer_clear(&gpu->staging);
    g_hash_table_foreach(gpu->samplers, destroy_sampler, device);
    g_hash_table_unref(gpu->samplers);
}

gboolean lq_gpu_begin(LqGpuContext *gpu, GError **error) {
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    gpu->staged = 0;
    gpu->work = 0;
    return LQ_VK(gpu->device, error, vkResetCommandPool, gpu->device->vk, gpu->pool, 0) &&
           LQ_VK(gpu->device, error, vkBeginCommandBuffer, gpu->commands, &info);
}

static void publish_writes(VkCommandBuffer commands) {
    VkMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT | VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask =
            VK_ACCESS_2_HOST_READ_BIT | VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
    };
    VkDependencyInfo dependency = {VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1,
                                   .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

static gboolean run(LqGpuContext *gpu, const VkSubmitInfo *info, GError **error) {
    LqVulkanDevice *device = gpu->device;
    if (!LQ_VK(device, error, vkResetFences, device->vk, 1, &gpu->fence))
        return FALSE;
    g_mutex_lock(&device->queue_lock);
    gboolean is_running = LQ_VK(device, error, vkQueueSubmit, device->queue, 1, info, gpu->fence);
    g_mutex_unlock(&device->queue_lock);
    return is_running &&
           LQ_VK(device, error, vkWaitForFences, device->vk, 1, &gpu->fence, VK_TRUE, UINT64_MAX);
}

gboolean lq_gpu_finish(LqGpuContext *gpu, GError **error) {
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                         .pCommandBuffers = &gpu->commands};
    publish_writes(gpu->commands);
    return LQ_VK(gpu->device, error, vkEndCommandBuffer, gpu->commands) && run(gpu, &info, error);
}

gboolean lq_gpu_signal(LqGpuContext *gpu, VkSemaphore semaphore, GError **error) {
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .signalSemaphoreCount = 1,
                         .pSignalSemaphores = &semaphore};
    return run(gpu, &info, error);
}

/* Copies at most STAGING_SIZE bytes into the staging buffer, and says where they are. */
static gboolean stage(LqGpuContext *gpu, const void *data, gsize size, VkDeviceSize *offset,
                      GError **error) {
    if (!lq_buffer_reserve(&gpu->staging, &gpu->heap, STAGING_SIZE,
                           VK_BUFFER_USAGE_TRANSFER_SRC_BIT, LQ_MEMORY_UPLOAD, error))
        return FALSE;
    if (gpu->staged + size > STAGING_SIZE &&
        !(lq_gpu_finish(gpu, error) && lq_gpu_begin(gpu, error)))
        return FALSE;
    *offset = gpu->staged;
    memcpy((guint8 *)gpu->staging.allocation.mapped + gpu->staged, data, size);
    gpu->staged += (size + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
    return TRUE;
}

gboolean lq_gpu_upload(LqGpuContext *gpu, const LqBuffer *to, VkDeviceSize offset, const void *data,
                       gsize size, GError **error) {
    for (gsize done = 0; done < size; done += STAGING_SIZE) {
        VkBufferCopy copy = {.dstOffset = offset + done, .size = MIN(size - done, STAGING_SIZE)};
        if (!stage(gpu, (const guint8 *)data + done, copy.size, &copy.srcOffset, error))
            return FALSE;
        vkCmdCopyBuffer(gpu->commands, gpu->staging.vk, to->vk, 1, &copy);
    }
    return TRUE;
}

static gboolean upload_level(LqGpuContext *gpu, const LqGpuImage *to, guint level,
                             const guint8 *texels, GError **error) {
    guint width = MAX(to->shape.width >> level, 1), height = MAX(to->shape.height >> level, 1);
    gsize stride = (gsize)width * (to->shape.format == VK_FORMAT_R16G16B16A16_UNORM ? 8 : 4);
    guint band = (guint)(STAGING_SIZE / stride);
    for (guint row = 0; row < height; row += band) {
        VkBufferImageCopy copy = {.imageSubresource = lq_color_level(level),
                                  .imageOffset = {0, (int32_t)row, 0},
                                  .imageExtent = {width, MIN(band, height - row), 1}};
        if (!stage(gpu, texels + row * stride, copy.imageExtent.height * stride, &copy.bufferOffset,
                   error))
            return FALSE;
        vkCmdCopyBufferToImage(gpu->commands, gpu->staging.vk, to->vk,
                               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    }
    return TRUE;
}

gboolean lq_gpu_upload_image(LqGpuContext *gpu, LqGpuImage *out, VkFormat format, guint width,
                             guint height, const void *const *levels, guint level_count,
                             GError **error) {
    LqGpuImageShape shape = {format, width, height, level_count,
                             .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (!lq_gpu_image_make(out, &gpu->heap, shape, error))
        return FALSE;
    lq_gpu_image_discard(out, gpu->commands, LQ_IMAGE_USE_COPY_TO);
    for (guint level = 0; level < level_count; level++)
        if (!upload_level(gpu, out, level, levels[level], error))
            return FALSE;
    lq_gpu_image_transition(out, gpu->commands, LQ_IMAGE_USE_SAMPLE);
    return TRUE;
}

static VkFilter to_filter(LqFilter filter) {
    return filter == LQ_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

/* None is anisotropic: Vulkan leaves that filter to the device, so pictures would differ. */
static VkSamplerCreateInfo describe_sampler(LqSampler sampler) {
    static const VkSamplerAddressMode wraps[] = {
        [LQ_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [LQ_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [LQ_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };
    /* At 0 a device need not find the level at all, but then takes every look-up to magnify. */
    float first_level = sampler.magnify == sampler.minify ? 0 : 0.25F;
    return (VkSamplerCreateInfo){
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = to_filter(sampler.magnify),
        .minFilter = to_filter(sampler.minify),
        .mipmapMode = sampler.mipmap == LQ_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                         : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[sampler.wrap_u],
        .addressModeV = wraps[sampler.wrap_v],
        .maxLod = sampler.mipmap == LQ_FILTER_NONE ? first_level : VK_LOD_CLAMP_NONE,
    };
}

VkSampler lq_gpu_get_sampler(LqGpuContext *gpu, LqSampler sampler, GError **error) {
    gpointer key = GUINT_TO_POINTER(sampler.wrap_u | sampler.wrap_v << 2 | sampler.magnify << 4 |
                                    sampler.minify << 6 | sampler.mipmap << 8);
    const VkSampler *known = g_hash_table_lookup(gpu->samplers, key);
    if (known)
        return *known;
    VkSamplerCreateInfo info = describe_sampler(sampler);
    VkSampler made = VK_NULL_HANDLE;
    if (!LQ_VK(gpu->device, error, vkCreateSampler, gpu->device->vk, &info, NULL, &made))
        return VK_NULL_HANDLE;
    g_hash_table_insert(gpu->samplers, key, g_memdup2(&made, sizeof made));
    return made;
}
