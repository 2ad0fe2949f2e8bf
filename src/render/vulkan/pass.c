#include "pass.h"

#include "figures.h"
#include "narrow.h"

static VkRenderingAttachmentInfo describe_attachment(VkImageView view, VkImageLayout layout,
                                                     gboolean clears) {
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = view,
        .imageLayout = layout,
        .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
    };
}

void lq_pass_begin(LqPass *pass, const LqFloat4 *background) {
    VkCommandBuffer commands = pass->props->gpu->commands;
    VkRenderingAttachmentInfo color = describe_attachment(
        pass->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, background != NULL);
    VkRenderingAttachmentInfo depth = describe_attachment(
        pass->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, background != NULL);
    if (background)
        color.clearValue.color =
            (VkClearColorValue){{background->x, background->y, background->z, background->w}};
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = pass->area,
        .layerCount = 1,
        .colorAttachmentCount = pass->color ? 1 : 0,
        .pColorAttachments = &color,
        .pDepthAttachment = pass->depth ? &depth : NULL,
    };
    VkViewport viewport = {0, 0, (float)pass->size.width, (float)pass->size.height, 0, 1};
    vkCmdBeginRendering(commands, &info);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &pass->area);
    vkCmdSetLineWidth(commands, MAX(pass->line_width, 1));
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
    pass->pipeline = VK_NULL_HANDLE;
    pass->material = NULL;
}

void lq_pass_end(LqPass *pass) {
    vkCmdEndRendering(pass->props->gpu->commands);
}

static gboolean bind_variant(LqPass *pass, const LqVariant *variant, GError **error) {
    const LqGpu *gpu = pass->props->gpu;
    VkPipeline pipeline = lq_pipelines_get(gpu->device->pipelines, variant, error);
    if (pipeline && pipeline != pass->pipeline)
        vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    pass->pipeline = pipeline;
    return pipeline != VK_NULL_HANDLE;
}

static const LqGpuMesh *get_mesh(const LqPass *pass, const LqItem *item) {
    return pass->props->assets->meshes->pdata[item->primitive_number];
}

static void bind_mesh(const LqPass *pass, const LqItem *item) {
    VkCommandBuffer commands = pass->props->gpu->commands;
    const LqGpuMesh *mesh = get_mesh(pass, item);
    VkBuffer buffers[LQ_STREAM_COUNT];
    VkDeviceSize offsets[LQ_STREAM_COUNT];
    for (guint i = 0; i < LQ_STREAM_COUNT; i++) {
        gboolean is_posed = item->figure && i < LQ_POSED_STREAMS;
        buffers[i] = is_posed ? pass->props->figures->vk : mesh->buffer.vk;
        offsets[i] = is_posed ? lq_figure_get_offset(item->figure, i) : mesh->offsets[i];
    }
    vkCmdBindVertexBuffers(commands, 0, LQ_STREAM_COUNT, buffers, offsets);
    vkCmdBindIndexBuffer(commands, mesh->buffer.vk, mesh->index_offset, VK_INDEX_TYPE_UINT32);
}

/* Only lit surfaces take the pass's constants, so that the others need fewer variants. */
static gboolean bind_item(LqPass *pass, const LqItem *item, LqProgram program, GError **error) {
    LqVariant variant = pass->variant;
    variant.program = program;
    if (program != LQ_PROGRAM_SURFACE || !lq_item_is_lit(item))
        memset(variant.constants, 0, sizeof variant.constants);
    lq_material_specialize(item, get_mesh(pass, item)->streams, &variant);
    if (!bind_variant(pass, &variant, error))
        return FALSE;
    if (lq_program_shades(program) && item->material != pass->material) {
        lq_sets_bind(&pass->props->assets->materials.sets, pass->props->gpu,
                     item->primitive->material);
        pass->material = item->material;
    }
    bind_mesh(pass, item);
    return TRUE;
}

static void push_item(const LqPass *pass, const LqItem *item, const LqRow rows[4]) {
    const LqGpu *gpu = pass->props->gpu;
    const LqMaterial *material = item->material;
    const LqFactors *factors = &item->factors;
    double glow = material->emissive_strength * (lq_item_is_lit(item) ? pass->gain : 1);
    /* Fading keeps the shape that a mask cuts out. */
    double mask_opacity = item->faded ? material->factors.opacity : factors->opacity;
    LqItemBlock block = {
        .base_color = lq_narrow_vec3(factors->base_color, factors->opacity),
        .emissive = lq_narrow_vec3(lq_vec3_scale(factors->emissive, glow), 0),
        .factors =
            lq_narrow(factors->metallic, factors->roughness, mask_opacity, item->mirrored ? -1 : 1),
    };
    for (guint i = 0; i < 4; i++) {
        LqRow row = lq_frustum_localize(pass->frustum, rows[i], &item->world);
        if (!item->figure)
            row.offset += lq_vec3_dot(row.axis, get_mesh(pass, item)->center);
        block.rows[i] = lq_narrow_row(row);
    }
    vkCmdPushConstants(gpu->commands, lq_pipelines_get_layout(gpu->device->pipelines),
                       LQ_SHADER_STAGES, 0, sizeof block, &block);
}

static void draw_faces(const LqPass *pass, const LqItem *item, VkCullModeFlags culled) {
    VkCommandBuffer commands = pass->props->gpu->commands;
    vkCmdSetCullMode(commands, culled);
    vkCmdDrawIndexed(commands, item->primitive->indices.count, 1, 0, 0, 0);
}

static gboolean draw_seen(LqPass *pass, const LqItem *item, LqProgram program, GError **error) {
    if (!bind_item(pass, item, program, error))
        return FALSE;
    push_item(pass, item, (const LqRow[4]){{pass->axes.right}, {pass->axes.up}, {pass->axes.back}});
    vkCmdSetFrontFace(pass->props->gpu->commands,
                      item->mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    gboolean has_back =
        item->material->double_sided && item->primitive->topology == LQ_TOPOLOGY_TRIANGLES;
    /* The inside of a translucent thing lies behind its outside. */
    gboolean is_sorted = has_back && lq_item_is_blended(item);
    if (is_sorted)
        draw_faces(pass, item, VK_CULL_MODE_FRONT_BIT);
    draw_faces(pass, item, has_back && !is_sorted ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
    return TRUE;
}

gboolean lq_pass_draw_surface(LqPass *pass, const LqItem *item, GError **error) {
    return draw_seen(pass, item, LQ_PROGRAM_SURFACE, error);
}

gboolean lq_pass_draw_occluder(LqPass *pass, const LqItem *item, GError **error) {
    return draw_seen(pass, item, LQ_PROGRAM_OCCLUDER, error);
}

gboolean lq_pass_draw_caster(LqPass *pass, const LqItem *item, GError **error) {
    gboolean is_solid = lq_item_get_layer(item) == LQ_LAYER_OPAQUE;
    if (!bind_item(pass, item, is_solid ? LQ_PROGRAM_SOLID_CASTER : LQ_PROGRAM_HOLED_CASTER, error))
        return FALSE;
    const LqFrustum *frustum = pass->frustum;
    push_item(pass, item, (const LqRow[4]){frustum->x, frustum->y, frustum->z, frustum->w});
    /* A wall with one side stops light from either. */
    draw_faces(pass, item, VK_CULL_MODE_NONE);
    return TRUE;
}

gboolean lq_pass_draw_screen(LqPass *pass, LqProgram program, GError **error) {
    VkCommandBuffer commands = pass->props->gpu->commands;
    LqVariant variant = pass->variant;
    variant.program = program;
    if (!bind_variant(pass, &variant, error))
        return FALSE;
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdDraw(commands, 3, 1, 0, 0);
    return TRUE;
}
