#include "memory.h"

#include "base/size-text.h"

#define BLOCK_SIZE ((VkDeviceSize)64 << 20)

/* A linear allocator, freed with its last allocation. A scene's resources come and go together, so
 * holes are not worth filling. */
struct LqMemoryBlock {
    LqHeap *heap;
    guint type;
    VkDeviceMemory memory;
    VkDeviceSize used;
    guint allocations;
};

static guint find_type_with(const LqVulkanDevice *device, uint32_t allowed,
                            VkMemoryPropertyFlags flags) {
    for (guint i = 0; i < device->memory.memoryTypeCount; i++)
        if (allowed & 1U << i && (device->memory.memoryTypes[i].propertyFlags & flags) == flags)
            return i;
    return LQ_NONE;
}

static gboolean is_mapped(LqMemoryUsage usage) {
    return usage == LQ_MEMORY_UPLOAD || usage == LQ_MEMORY_READBACK;
}

/* Vulkan promises a type with what is needed here, but not one with what is preferred. */
guint lq_memory_find_type(const LqVulkanDevice *device, uint32_t allowed, LqMemoryUsage usage) {
    const VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryPropertyFlags needed = is_mapped(usage) ? mappable : 0;
    VkMemoryPropertyFlags preferred =
        usage == LQ_MEMORY_READBACK ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
        : usage == LQ_MEMORY_UPLOAD ? 0
                                    : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    guint type = find_type_with(device, allowed, needed | preferred);
    return type != LQ_NONE ? type : find_type_with(device, allowed, needed);
}

gboolean lq_memory_check_size(const LqVulkanDevice *device, guint64 size, GError **error) {
    if (size <= device->max_allocation_size)
        return TRUE;
    g_auto(LqSizeTexts) sizes =
        lq_size_texts_make(size, device->max_allocation_size, G_FORMAT_SIZE_DEFAULT);
    return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                   _("It needs %s in one piece, but %s gives at most %s. Make it smaller, or use "
                     "--device cpu"),
                   sizes.size, device->base.name, sizes.limit);
}

static LqMemoryBlock *add_block(LqHeap *heap, guint type, VkDeviceSize size, GError **error) {
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, size, type};
    LqMemoryBlock block = {heap, type};
    if (!LQ_VK(heap->device, error, vkAllocateMemory, heap->device->vk, &info, NULL, &block.memory))
        return NULL;
    return g_memdup2(&block, sizeof block);
}

static VkDeviceSize align_up(VkDeviceSize offset, VkDeviceSize alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

static LqMemoryBlock *find_shared_block(LqHeap *heap, guint type, VkMemoryRequirements needs,
                                        GError **error) {
    /* Buffers and images are neighbours, and must not share a page of this size. */
    VkDeviceSize alignment = MAX(needs.alignment, heap->device->limits.bufferImageGranularity);
    LqMemoryBlock *block = heap->open[type];
    if (block && align_up(block->used, alignment) + needs.size <= BLOCK_SIZE)
        block->used = align_up(block->used, alignment);
    else
        heap->open[type] = add_block(heap, type, BLOCK_SIZE, error);
    return heap->open[type];
}

gboolean lq_heap_allocate(LqHeap *heap, VkMemoryRequirements needs, LqMemoryUsage usage,
                          LqAllocation *out, GError **error) {
    guint type = lq_memory_find_type(heap->device, needs.memoryTypeBits, usage);
    g_assert(type != LQ_NONE);
    if (!lq_memory_check_size(heap->device, needs.size, error))
        return FALSE;
    LqMemoryBlock *block = usage == LQ_MEMORY_DEVICE && needs.size <= BLOCK_SIZE / 4
                               ? find_shared_block(heap, type, needs, error)
                               : add_block(heap, type, needs.size, error);
    if (!block)
        return FALSE;
    *out = (LqAllocation){block, block->memory, block->used};
    block->used += needs.size;
    block->allocations++;
    return !is_mapped(usage) || LQ_VK(heap->device, error, vkMapMemory, heap->device->vk,
                                      block->memory, 0, VK_WHOLE_SIZE, 0, &out->mapped);
}

void lq_allocation_clear(LqAllocation *allocation) {
    LqMemoryBlock *block = allocation->block;
    *allocation = (LqAllocation){0};
    if (!block || --block->allocations > 0)
        return;
    if (block->heap->open[block->type] == block)
        block->heap->open[block->type] = NULL;
    vkFreeMemory(block->heap->device->vk, block->memory, NULL);
    g_free(block);
}
