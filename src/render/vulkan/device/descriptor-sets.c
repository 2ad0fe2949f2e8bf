#include "descriptor-sets.h"

#define MAX_IMAGES MAX(LQ_FRAME_IMAGES, LQ_MATERIAL_IMAGES)

gboolean lq_descriptor_sets_make(LqDescriptorSets *sets, const LqVulkanDevice *device, guint set,
                                 guint count, GError **error) {
    *sets = (LqDescriptorSets){
        .device = device->vk, .set = set, .items = g_new0(VkDescriptorSet, count)};
    if (count == 0)
        return TRUE;
    VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count * lq_set_count_images(set)},
    };
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = count, .poolSizeCount = G_N_ELEMENTS(sizes),
                                       .pPoolSizes = sizes};
    if (!LQ_VK(device, error, vkCreateDescriptorPool, device->vk, &pool, NULL, &sets->pool))
        return FALSE;
    g_autofree VkDescriptorSetLayout *layouts = g_new(VkDescriptorSetLayout, count);
    for (guint i = 0; i < count; i++)
        layouts[i] = device->pipelines->set_layouts[set];
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        sets->pool, count, layouts};
    return LQ_VK(device, error, vkAllocateDescriptorSets, device->vk, &info, sets->items);
}

void lq_descriptor_sets_clear(LqDescriptorSets *sets) {
    if (sets->pool)
        vkDestroyDescriptorPool(sets->device, sets->pool, NULL);
    g_free(sets->items);
    *sets = (LqDescriptorSets){0};
}

gboolean lq_descriptor_sets_fill(const LqDescriptorSets *sets, LqGpuContext *gpu, guint index,
                                 VkDescriptorBufferInfo block, const LqBoundImage *images,
                                 GError **error) {
    guint count = lq_set_count_images(sets->set);
    VkDescriptorImageInfo infos[MAX_IMAGES];
    for (guint i = 0; i < count; i++) {
        infos[i] =
            (VkDescriptorImageInfo){lq_gpu_get_sampler(gpu, images[i].sampler, error),
                                    images[i].image->view, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL};
        if (!infos[i].sampler)
            return FALSE;
    }
    /* The second write runs on through the bindings after its first. */
    const VkWriteDescriptorSet writes[] = {
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, sets->items[index], .descriptorCount = 1,
         .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, .pBufferInfo = &block},
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, sets->items[index], .dstBinding = 1,
         .descriptorCount = count, .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
         .pImageInfo = infos},
    };
    vkUpdateDescriptorSets(sets->device, G_N_ELEMENTS(writes), writes, 0, NULL);
    return TRUE;
}

void lq_descriptor_sets_bind(const LqDescriptorSets *sets, const LqGpuContext *gpu, guint index) {
    vkCmdBindDescriptorSets(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            gpu->device->pipelines->layout, sets->set, 1, &sets->items[index], 0,
                            NULL);
}
