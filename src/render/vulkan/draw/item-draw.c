#include "item-draw.h"

#include "vulkan/glsl-vec4.h"
#include "vulkan/upload/deformed-meshes.h"

/* The most that every device takes. */
G_STATIC_ASSERT(sizeof(LqItemBlock) <= 128);

static void bind_mesh(const LqDrawContext *context, const LqSceneItem *item,
                      const LqGpuMesh *mesh) {
    VkCommandBuffer commands = context->gpu->commands;
    VkBuffer buffers[LQ_STREAM_COUNT];
    VkDeviceSize offsets[LQ_STREAM_COUNT];
    for (guint i = 0; i < LQ_STREAM_COUNT; i++) {
        gboolean is_posed = item->deformed && i < lq_deformed_mesh_count_streams(item->deformed);
        buffers[i] = is_posed ? context->deformed_meshes->vk : mesh->buffer.vk;
        offsets[i] = is_posed ? lq_deformed_mesh_get_offset(item->deformed, i) : mesh->offsets[i];
    }
    vkCmdBindVertexBuffers(commands, 0, LQ_STREAM_COUNT, buffers, offsets);
}

static void describe_projection(LqItemBlock *block, const LqFrustum *frustum, const LqAxes *axes) {
    block->projection[0] = lq_glsl_vec4(
        lq_vec3_dot(frustum->x.axis, axes->right), lq_vec3_dot(frustum->y.axis, axes->up),
        frustum->x.offset + lq_vec3_dot(frustum->x.axis, frustum->w.axis),
        frustum->y.offset + lq_vec3_dot(frustum->y.axis, frustum->w.axis));
    block->projection[1] =
        lq_glsl_vec4(lq_vec3_dot(frustum->z.axis, axes->back), frustum->z.offset,
                     lq_vec3_dot(frustum->w.axis, axes->back), frustum->w.offset);
}

static LqItemBlock describe_item(const LqRenderPass *pass, const LqSceneItem *item,
                                 const LqGpuMesh *mesh) {
    const LqMaterial *material = item->material;
    const LqMaterialFactors *factors = &item->factors;
    double emission = material->emissive_strength * (lq_scene_item_is_lit(item) ? pass->gain : 1);
    /* Fading keeps the shape that a mask cuts out. */
    double mask_opacity = item->faded ? material->factors.opacity : factors->opacity;
    LqItemBlock block = {
        .base_color = lq_glsl_vec4_from_vec3(factors->base_color, factors->opacity),
        .emissive = pass->shadow_cell
                        ? *pass->shadow_cell
                        : lq_glsl_vec4_from_vec3(lq_vec3_scale(factors->emissive, emission), 0),
        .factors = lq_glsl_vec4(factors->metallic, factors->roughness, mask_opacity,
                                item->mirrored ? -1 : 1),
    };
    const LqPlane rows[] = {{pass->axes.right}, {pass->axes.up}, {pass->axes.back}};
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        LqPlane row = lq_frustum_localize(pass->frustum, rows[i], &item->world);
        if (!item->deformed)
            row.offset += lq_vec3_dot(row.axis, mesh->center);
        block.rows[i] = lq_glsl_vec4_from_plane(row);
    }
    describe_projection(&block, pass->frustum, &pass->axes);
    return block;
}

void lq_item_draw_record(const LqRenderPass *pass, const LqSceneItem *item, const LqGpuMesh *mesh) {
    const LqGpuContext *gpu = pass->context->gpu;
    LqItemBlock block = describe_item(pass, item, mesh);
    gboolean has_two_sides = pass->shadow_cell || item->material->double_sided;
    bind_mesh(pass->context, item, mesh);
    lq_descriptor_sets_bind(&pass->context->gpu_scene->materials.sets, gpu,
                            item->primitive->material);
    vkCmdPushConstants(gpu->commands, gpu->device->pipelines->layout, LQ_SHADER_STAGES, 0,
                       sizeof block, &block);
    vkCmdSetFrontFace(gpu->commands,
                      item->mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    vkCmdSetCullMode(gpu->commands, has_two_sides ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
    if (lq_primitive_is_flat(item->primitive)) {
        vkCmdDraw(gpu->commands, item->primitive->indices.count, 1, 0, 0);
        return;
    }
    vkCmdBindIndexBuffer(gpu->commands, mesh->buffer.vk, mesh->index_offset, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(gpu->commands, item->primitive->indices.count, 1, 0, 0, 0);
}
