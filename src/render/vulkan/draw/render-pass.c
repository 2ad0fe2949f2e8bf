#include "render-pass.h"

#include "sieve.h"
#include "vulkan/glsl-vec4.h"
#include "vulkan/upload/deformed-meshes.h"

/* Work is counted in shaded samples, of which a software device on two cores takes about four
 * million a second. What is counted is an upper bound. */
#define SOFTWARE_BATCH 1e6
#define HARDWARE_BATCH 2e8
#define URGENCY 6
#define TRIANGLE_COST 1.0
#define SCREEN_COST 0.3
#define DEPTH_COST 0.03

/* Of indices in a batch. A software device keeps some thirty times as much for them. */
#define SIFTED_BYTES (96U << 10)
/* A software device is not helped by sifting so few. */
#define FEW_TRIANGLES 16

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

static VkRect2D place_area(const LqRenderPass *pass, VkRect2D area) {
    return (VkRect2D){{pass->corner.x + area.offset.x, pass->corner.y + area.offset.y},
                      area.extent};
}

void lq_render_pass_begin(LqRenderPass *pass, const LqGlslVec4 *background) {
    VkCommandBuffer commands = pass->context->gpu->commands;
    VkRenderingAttachmentInfo colors[LQ_GLSL_SAMPLE_LAYERS];
    for (guint i = 0; i < pass->key.color_count; i++) {
        colors[i] = describe_attachment(pass->colors[i], VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                        background != NULL);
        if (background)
            memcpy(colors[i].clearValue.color.float32, &background[i], sizeof *background);
    }
    VkRenderingAttachmentInfo depth =
        describe_attachment(pass->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                            background && !pass->keeps_depth);
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = place_area(pass, pass->area),
        .layerCount = 1,
        .colorAttachmentCount = pass->key.color_count,
        .pColorAttachments = colors,
        .pDepthAttachment = pass->depth ? &depth : NULL,
    };
    VkViewport viewport = {(float)pass->corner.x,
                           (float)pass->corner.y,
                           (float)pass->size.width,
                           (float)pass->size.height,
                           0,
                           1};
    lq_descriptor_sets_bind(pass->context->frame_sets, pass->context->gpu, pass->reads);
    vkCmdBeginRendering(commands, &info);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetLineWidth(commands, MAX(pass->line_width, 1));
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
    pass->is_open = TRUE;
    pass->pipeline = VK_NULL_HANDLE;
    pass->material = NULL;
}

void lq_render_pass_end(LqRenderPass *pass) {
    if (pass->is_open)
        vkCmdEndRendering(pass->context->gpu->commands);
    pass->is_open = FALSE;
}

static double get_batch(const LqRenderPass *pass) {
    double batch = pass->context->gpu->device->base.is_software ? SOFTWARE_BATCH : HARDWARE_BATCH;
    return pass->context->is_urgent ? batch / URGENCY : batch;
}

gboolean lq_draw_context_flush(const LqDrawContext *context, GError **error) {
    return lq_gpu_finish(context->gpu, error) && lq_gpu_begin(context->gpu, error) &&
           !g_cancellable_set_error_if_cancelled(context->cancellable, error);
}

/* Sends what has been recorded if `work`, or so many bytes of indices, would overfill the batch. */
static gboolean reserve_batch(LqRenderPass *pass, double work, gsize bytes, GError **error) {
    LqGpuContext *gpu = pass->context->gpu;
    const LqCommandBatch *batch = gpu->batch;
    if ((batch->work > 0 && batch->work + work > get_batch(pass)) ||
        (batch->sifted_size > 0 && batch->sifted_size + bytes > SIFTED_BYTES)) {
        lq_render_pass_end(pass);
        if (!lq_gpu_submit(gpu, error) ||
            g_cancellable_set_error_if_cancelled(pass->context->cancellable, error))
            return FALSE;
        lq_render_pass_begin(pass, NULL);
    }
    gpu->batch->work += work;
    return bytes == 0 ||
           lq_buffer_reserve(&gpu->batch->sifted, &gpu->heap, MAX(bytes, SIFTED_BYTES),
                             VK_BUFFER_USAGE_INDEX_BUFFER_BIT, LQ_MEMORY_UPLOAD, error);
}

static gboolean bind_pipeline(LqRenderPass *pass, const LqPipelineKey *key, GError **error) {
    const LqGpuContext *gpu = pass->context->gpu;
    VkPipeline pipeline = lq_pipelines_get(gpu->device->pipelines, key, error);
    if (pipeline && pipeline != pass->pipeline)
        vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    pass->pipeline = pipeline;
    return pipeline != VK_NULL_HANDLE;
}

static const LqGpuMesh *get_mesh(const LqRenderPass *pass, const LqSceneItem *item) {
    return pass->context->gpu_scene->meshes->pdata[item->primitive_number];
}

static void bind_mesh(const LqRenderPass *pass, const LqSceneItem *item) {
    VkCommandBuffer commands = pass->context->gpu->commands;
    const LqGpuMesh *mesh = get_mesh(pass, item);
    VkBuffer buffers[LQ_STREAM_COUNT];
    VkDeviceSize offsets[LQ_STREAM_COUNT];
    for (guint i = 0; i < LQ_STREAM_COUNT; i++) {
        gboolean is_posed = item->deformed && i < LQ_POSED_STREAMS;
        buffers[i] = is_posed ? pass->context->deformed_meshes->vk : mesh->buffer.vk;
        offsets[i] = is_posed ? lq_deformed_mesh_get_offset(item->deformed, i) : mesh->offsets[i];
    }
    vkCmdBindVertexBuffers(commands, 0, LQ_STREAM_COUNT, buffers, offsets);
}

/* Only lit surfaces take the pass's constants, so that the others need fewer pipelines. */
static gboolean bind_item(LqRenderPass *pass, const LqSceneItem *item, LqProgram program,
                          GError **error) {
    LqPipelineKey key = pass->key;
    key.program = program;
    if (!lq_program_is_surface(program) || !lq_scene_item_is_lit(item))
        memset(key.constants, 0, sizeof key.constants);
    if (program == LQ_PROGRAM_SURFACE_CONVERGED)
        key.constants[LQ_CONSTANT_FEATURES] |= pass->key.constants[LQ_CONSTANT_FEATURES] &
                                               (LQ_FEATURE_SAMPLED | LQ_FEATURE_SUPERSAMPLED);
    lq_material_specialize(item, get_mesh(pass, item)->streams, &key);
    if (!bind_pipeline(pass, &key, error))
        return FALSE;
    if (lq_program_shades(program) && item->material != pass->material) {
        lq_descriptor_sets_bind(&pass->context->gpu_scene->materials.sets, pass->context->gpu,
                                item->primitive->material);
        pass->material = item->material;
    }
    bind_mesh(pass, item);
    return TRUE;
}

static void push_item(const LqRenderPass *pass, const LqSceneItem *item, const LqPlane rows[4]) {
    const LqGpuContext *gpu = pass->context->gpu;
    const LqMaterial *material = item->material;
    const LqMaterialFactors *factors = &item->factors;
    double emission = material->emissive_strength * (lq_scene_item_is_lit(item) ? pass->gain : 1);
    /* Fading keeps the shape that a mask cuts out. */
    double mask_opacity = item->faded ? material->factors.opacity : factors->opacity;
    LqItemBlock block = {
        .base_color = lq_glsl_vec4_from_vec3(factors->base_color, factors->opacity),
        .emissive = lq_glsl_vec4_from_vec3(lq_vec3_scale(factors->emissive, emission), 0),
        .factors = lq_glsl_vec4(factors->metallic, factors->roughness, mask_opacity,
                                item->mirrored ? -1 : 1),
    };
    for (guint i = 0; i < 4; i++) {
        LqPlane row = lq_frustum_localize(pass->frustum, rows[i], &item->world);
        if (!item->deformed)
            row.offset += lq_vec3_dot(row.axis, get_mesh(pass, item)->center);
        block.rows[i] = lq_glsl_vec4_from_plane(row);
    }
    vkCmdPushConstants(gpu->commands, gpu->device->pipelines->layout, LQ_SHADER_STAGES, 0,
                       sizeof block, &block);
}

/* What one program draws. */
typedef struct {
    LqProgram program;
    const LqSceneItem *item; /* NULL for the whole screen */
    guint index_count;
    const guint32 *sifted; /* in place of the item's indices; or NULL */
    LqBox footprint;
    double cost; /* of a sample */
} DrawCall;

static gsize measure_sifted(const DrawCall *call) {
    return call->sifted ? call->index_count * sizeof(guint32) : 0;
}

static void bind_indices(const LqRenderPass *pass, const DrawCall *call) {
    LqGpuContext *gpu = pass->context->gpu;
    const LqGpuMesh *mesh = get_mesh(pass, call->item);
    if (!call->sifted) {
        vkCmdBindIndexBuffer(gpu->commands, mesh->buffer.vk, mesh->index_offset,
                             VK_INDEX_TYPE_UINT32);
        return;
    }
    LqCommandBatch *batch = gpu->batch;
    memcpy((guint8 *)batch->sifted.allocation.mapped + batch->sifted_size, call->sifted,
           measure_sifted(call));
    vkCmdBindIndexBuffer(gpu->commands, batch->sifted.vk, batch->sifted_size, VK_INDEX_TYPE_UINT32);
    batch->sifted_size += measure_sifted(call);
}

static void draw_faces(const LqRenderPass *pass, const DrawCall *call, VkCullModeFlags culled) {
    VkCommandBuffer commands = pass->context->gpu->commands;
    vkCmdSetCullMode(commands, culled);
    vkCmdDrawIndexed(commands, call->index_count, 1, 0, 0, 0);
}

static void draw_shown_faces(const LqRenderPass *pass, const DrawCall *call) {
    const LqSceneItem *item = call->item;
    vkCmdSetFrontFace(pass->context->gpu->commands,
                      item->mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    gboolean has_back =
        item->material->double_sided && item->primitive->topology == LQ_TOPOLOGY_TRIANGLES;
    /* The inside of a translucent thing lies behind its outside. */
    gboolean is_sorted = has_back && lq_scene_item_is_blended(item);
    if (is_sorted)
        draw_faces(pass, call, VK_CULL_MODE_FRONT_BIT);
    draw_faces(pass, call, has_back && !is_sorted ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
}

static gboolean draw_visible(LqRenderPass *pass, const DrawCall *call, GError **error) {
    const LqSceneItem *item = call->item;
    if (!bind_item(pass, item, call->program, error))
        return FALSE;
    push_item(pass, item,
              (const LqPlane[4]){{pass->axes.right}, {pass->axes.up}, {pass->axes.back}});
    draw_shown_faces(pass, call);
    return TRUE;
}

static gboolean draw_caster(LqRenderPass *pass, const DrawCall *call, GError **error) {
    const LqSceneItem *item = call->item;
    if (!bind_item(pass, item, call->program, error))
        return FALSE;
    const LqFrustum *frustum = pass->frustum;
    push_item(pass, item, (const LqPlane[4]){frustum->x, frustum->y, frustum->z, frustum->w});
    if (pass->culls_casters)
        draw_shown_faces(pass, call);
    else
        draw_faces(pass, call, VK_CULL_MODE_NONE);
    return TRUE;
}

static gboolean draw_screen(LqRenderPass *pass, const DrawCall *call, GError **error) {
    VkCommandBuffer commands = pass->context->gpu->commands;
    LqPipelineKey key = pass->key;
    key.program = call->program;
    if (!bind_pipeline(pass, &key, error))
        return FALSE;
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdDraw(commands, 3, 1, 0, 0);
    return TRUE;
}

typedef gboolean (*DrawFunc)(LqRenderPass *pass, const DrawCall *call, GError **error);

/* What would overfill a batch by itself is drawn in bands. */
static gboolean draw_in_bands(LqRenderPass *pass, const DrawCall *call, DrawFunc func,
                              GError **error) {
    LqVec3 extent = lq_vec3_sub(call->footprint.max, call->footprint.min);
    VkRect2D area = place_area(pass, pass->area);
    double shading = call->cost * fmin(extent.x / 2 * pass->size.width, area.extent.width) *
                     fmin(extent.y / 2 * pass->size.height, area.extent.height);
    double geometry = TRIANGLE_COST * call->index_count / 3;
    guint bands = (guint)fmin(1 + shading / get_batch(pass), area.extent.height);
    for (guint i = 0; i < bands; i++) {
        guint top = area.extent.height * i / bands, bottom = area.extent.height * (i + 1) / bands;
        VkRect2D band = {{area.offset.x, area.offset.y + (int32_t)top},
                         {area.extent.width, bottom - top}};
        if (!reserve_batch(pass, geometry + shading / bands, measure_sifted(call), error))
            return FALSE;
        if (call->item)
            bind_indices(pass, call);
        vkCmdSetScissor(pass->context->gpu->commands, 0, 1, &band);
        if (!func(pass, call, error))
            return FALSE;
    }
    return TRUE;
}

static GArray *sift(const LqRenderPass *pass, const LqSceneItem *item) {
    const LqPrimitive *primitive = item->primitive;
    if (!pass->context->gpu->device->base.is_software ||
        primitive->topology != LQ_TOPOLOGY_TRIANGLES ||
        primitive->indices.count <= 3 * FEW_TRIANGLES)
        return NULL;
    guint left = (guint)pass->area.offset.x, top = (guint)pass->area.offset.y;
    LqSieve sieve = {pass->frustum,
                     pass->size.width,
                     pass->size.height,
                     left,
                     top,
                     left + pass->area.extent.width,
                     top + pass->area.extent.height,
                     pass->depths,
                     pass->least_area};
    return lq_sieve_sift(&sieve, item);
}

static gboolean draw_item(LqRenderPass *pass, const LqDraw *draw, DrawFunc func, LqProgram program,
                          double cost, GError **error) {
    g_autoptr(GArray) sifted = sift(pass, draw->item);
    DrawCall call = {program,
                     draw->item,
                     sifted ? sifted->len : draw->item->primitive->indices.count,
                     sifted ? (const guint32 *)sifted->data : NULL,
                     draw->footprint,
                     cost};
    return call.index_count == 0 || draw_in_bands(pass, &call, func, error);
}

gboolean lq_render_pass_draw_surface(LqRenderPass *pass, const LqDraw *draw, GError **error) {
    LqProgram program =
        pass->key.color_count > 1 ? LQ_PROGRAM_SURFACE_CONVERGED : LQ_PROGRAM_SURFACE;
    return draw_item(pass, draw, draw_visible, program, pass->cost, error);
}

gboolean lq_render_pass_draw_swatch(LqRenderPass *pass, const LqDraw *draw, GError **error) {
    return draw_item(pass, draw, draw_visible, LQ_PROGRAM_SWATCH, SCREEN_COST, error);
}

gboolean lq_render_pass_draw_occluder(LqRenderPass *pass, const LqDraw *draw, GError **error) {
    return draw_item(pass, draw, draw_visible, LQ_PROGRAM_OCCLUDER, DEPTH_COST, error);
}

gboolean lq_render_pass_draw_caster(LqRenderPass *pass, const LqDraw *draw, GError **error) {
    LqProgram program =
        draw->layer == LQ_DRAW_OPAQUE ? LQ_PROGRAM_SOLID_CASTER : LQ_PROGRAM_CUTOUT_CASTER;
    return draw_item(pass, draw, draw_caster, program, DEPTH_COST, error);
}

gboolean lq_render_pass_draw_screen(LqRenderPass *pass, LqProgram program, GError **error) {
    DrawCall call = {program, .footprint = {{-1, -1, 0}, {1, 1, 0}},
                     .cost = program == LQ_PROGRAM_SWATCH_LIGHT ? pass->cost : SCREEN_COST};
    return draw_in_bands(pass, &call, draw_screen, error);
}
