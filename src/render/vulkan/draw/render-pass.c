#include "render-pass.h"

#include "item-draw.h"

#define URGENCY 6
#define TRIANGLE_COST 1.0
/* What decides a surface's coverage and depth. */
#define COVERAGE_FEATURES                                                                          \
    (LQ_FEATURE_SAMPLED | LQ_FEATURE_SUPERSAMPLED | LQ_FEATURE_PARALLEL | LQ_FEATURE_BEHIND_GLASS)

/* A pass while it is recorded. */
typedef struct {
    const LqRenderPass *pass;
    LqGpuContext *gpu;
    VkPipeline pipeline; /* that is bound */
} Recording;

static guint count_colors(const LqRenderPass *pass) {
    guint count = 0;
    while (count < LQ_MAX_COLOR_ATTACHMENTS && pass->colors[count].image)
        count++;
    return count;
}

/* Passes that write the same image need a barrier between them, even in different areas. */
static void transition_attachments(const LqRenderPass *pass, VkCommandBuffer commands) {
    for (guint i = 0; i < count_colors(pass); i++)
        if (i == 0 || pass->colors[i].image != pass->colors[i - 1].image)
            lq_gpu_image_transition(pass->colors[i].image, commands, LQ_IMAGE_USE_COLOR);
    if (pass->depth.image)
        lq_gpu_image_transition(pass->depth.image, commands,
                                pass->depth_test == VK_COMPARE_OP_EQUAL ? LQ_IMAGE_USE_SAMPLE
                                                                        : LQ_IMAGE_USE_DEPTH);
}

static VkRenderingAttachmentInfo describe_attachment(const LqAttachment *attachment,
                                                     gboolean clears) {
    gboolean writes = attachment->image->use != LQ_IMAGE_USE_SAMPLE;
    LqGlslVec4 value = attachment->clear_value;
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = attachment->image->layer_views[attachment->layer],
        .imageLayout = lq_gpu_image_get_layout(attachment->image),
        .loadOp = clears && writes ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = writes ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_NONE,
        .clearValue.color.float32 = {value.x, value.y, value.z, value.w},
    };
}

static void begin_rendering(const LqRenderPass *pass, VkCommandBuffer commands, gboolean clears) {
    VkRenderingAttachmentInfo colors[LQ_MAX_COLOR_ATTACHMENTS], depth;
    for (guint i = 0; i < count_colors(pass); i++)
        colors[i] = describe_attachment(&pass->colors[i], clears);
    if (pass->depth.image)
        depth = describe_attachment(&pass->depth, clears);
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = pass->area,
        .layerCount = 1,
        .colorAttachmentCount = count_colors(pass),
        .pColorAttachments = colors,
        .pDepthAttachment = pass->depth.image ? &depth : NULL,
    };
    vkCmdBeginRendering(commands, &info);
}

static Recording begin(const LqRenderPass *pass, gboolean clears) {
    LqGpuContext *gpu = pass->context->gpu;
    VkRect2D area = pass->area;
    VkViewport viewport = {(float)area.offset.x, (float)area.offset.y, (float)area.extent.width,
                           (float)area.extent.height, .maxDepth = 1};
    transition_attachments(pass, gpu->commands);
    if (pass->is_covered) {
        vkCmdResetQueryPool(gpu->commands, gpu->occlusion, 0, 1);
        vkCmdBeginQuery(gpu->commands, gpu->occlusion, 0, 0);
    }
    begin_rendering(pass, gpu->commands, clears);
    lq_descriptor_sets_bind(pass->context->frame_set, gpu, 0);
    vkCmdSetViewport(gpu->commands, 0, 1, &viewport);
    vkCmdSetLineWidth(gpu->commands, MAX(pass->line_width, 1));
    vkCmdSetCullMode(gpu->commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(gpu->commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
    return (Recording){pass, gpu};
}

static gboolean read_query(const Recording *recording, GError **error) {
    const LqGpuContext *gpu = recording->gpu;
    guint64 samples = 0;
    if (!LQ_VK(gpu->device, error, vkGetQueryPoolResults, gpu->device->vk, gpu->occlusion, 0, 1,
               sizeof samples, &samples, sizeof samples,
               VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT))
        return FALSE;
    *recording->pass->is_covered |= samples > 0;
    return TRUE;
}

/* Ends the rendering, runs all that has been recorded, and starts recording again. */
static gboolean end_and_run(const Recording *recording, GError **error) {
    const LqRenderPass *pass = recording->pass;
    LqGpuContext *gpu = recording->gpu;
    vkCmdEndRendering(gpu->commands);
    if (pass->is_covered)
        vkCmdEndQuery(gpu->commands, gpu->occlusion, 0);
    return lq_gpu_finish(gpu, error) && (!pass->is_covered || read_query(recording, error)) &&
           !g_cancellable_set_error_if_cancelled(pass->context->cancellable, error) &&
           lq_gpu_begin(gpu, error);
}

static gboolean end(const Recording *recording, GError **error) {
    if (recording->pass->is_covered)
        return end_and_run(recording, error);
    vkCmdEndRendering(recording->gpu->commands);
    return TRUE;
}

static double get_work_limit(const LqDrawContext *context) {
    return context->gpu->device->work_limit / (context->is_urgent ? URGENCY : 1);
}

/* First runs what has been recorded, if `work` would overfill the submission. */
static gboolean reserve_work(Recording *recording, double work, GError **error) {
    LqGpuContext *gpu = recording->gpu;
    if (gpu->work > 0 && gpu->work + work > get_work_limit(recording->pass->context)) {
        if (!end_and_run(recording, error))
            return FALSE;
        *recording = begin(recording->pass, FALSE);
    }
    gpu->work += work;
    return TRUE;
}

static const LqGpuMesh *get_mesh(const LqRenderPass *pass, const LqSceneItem *item) {
    return pass->context->gpu_scene->meshes->pdata[item->primitive_number];
}

/* `item` is NULL for the screen. */
static LqPipelineKey describe_pipeline(const LqRenderPass *pass, const LqSceneItem *item) {
    LqPipelineKey key = {pass->program, count_colors(pass), .depth_test = pass->depth_test};
    for (guint i = 0; i < key.color_count; i++)
        key.color_formats[i] = pass->colors[i].image->shape.format;
    key.depth_format = pass->depth.image ? pass->depth.image->shape.format : VK_FORMAT_UNDEFINED;
    memcpy(key.constants, pass->constants, sizeof key.constants);
    if (!item)
        return key;
    key.clamps_depth = pass->frustum->has_no_near != 0;
    if (key.program == LQ_PROGRAM_SOLID_DEPTH && lq_scene_item_get_layer(item) == LQ_DRAW_OPAQUE)
        key.program = LQ_PROGRAM_OPAQUE_DEPTH;
    if (!lq_program_is_surface(key.program) || !lq_scene_item_is_lit(item)) {
        key.constants[LQ_CONSTANT_FEATURES] &= COVERAGE_FEATURES;
        key.constants[LQ_CONSTANT_SUNS] = 0;
    }
    lq_material_specialize(item, get_mesh(pass, item)->streams, &key);
    return key;
}

static gboolean bind_pipeline(Recording *recording, const LqSceneItem *item, GError **error) {
    const LqGpuContext *gpu = recording->gpu;
    LqPipelineKey key = describe_pipeline(recording->pass, item);
    VkPipeline pipeline = lq_pipelines_get(gpu->device->pipelines, &key, error);
    if (pipeline && pipeline != recording->pipeline)
        vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    recording->pipeline = pipeline;
    return pipeline != VK_NULL_HANDLE;
}

/* Where on the screen a draw's samples are, and what it costs. */
typedef struct {
    LqBox footprint;
    double overdraw, triangles;
} Workload;

/* Band `index` of `count`, which share the footprint evenly. The outer ones reach the area's edges,
 * since points and lines are wider than their bounds. */
static VkRect2D get_band(VkRect2D area, LqBox footprint, guint index, guint count) {
    guint rows[2];
    for (guint i = 0; i < 2; i++) {
        guint edge = index + i;
        double y = lq_lerp(footprint.min.y, footprint.max.y, (double)edge / count);
        y = edge == 0 ? -1 : edge == count ? 1 : y;
        rows[i] = (guint)((y + 1) / 2 * area.extent.height);
    }
    return (VkRect2D){{area.offset.x, area.offset.y + (int32_t)rows[0]},
                      {area.extent.width, rows[1] - rows[0]}};
}

/* What would overfill a submission by itself is drawn in bands. */
static gboolean draw_in_bands(Recording *recording, const LqSceneItem *item, Workload load,
                              GError **error) {
    const LqRenderPass *pass = recording->pass;
    LqVec3 extent = lq_vec3_sub(load.footprint.max, load.footprint.min);
    double rows = extent.y / 2 * pass->area.extent.height;
    double shading = pass->cost * load.overdraw * rows * extent.x / 2 * pass->area.extent.width;
    guint bands = 1 + (guint)fmin(shading / get_work_limit(pass->context), rows);
    for (guint i = 0; i < bands; i++) {
        VkRect2D band = get_band(pass->area, load.footprint, i, bands);
        if (!reserve_work(recording, TRIANGLE_COST * load.triangles + shading / bands, error) ||
            !bind_pipeline(recording, item, error))
            return FALSE;
        vkCmdSetScissor(recording->gpu->commands, 0, 1, &band);
        if (item)
            lq_item_draw_record(pass, item, get_mesh(pass, item));
        else
            vkCmdDraw(recording->gpu->commands, 3, 1, 0, 0);
    }
    return TRUE;
}

gboolean lq_render_pass_draw_items(const LqRenderPass *pass, const GArray *draws,
                                   LqItemFilter filter, GError **error) {
    Recording recording = begin(pass, pass->clears);
    LQ_EACH_IN_ARRAY (const LqDraw, draw, draws) {
        const LqSceneItem *item = draw->item;
        Workload load = {draw->footprint, get_mesh(pass, item)->overdraw,
                         item->primitive->indices.count / 3.0};
        if (load.triangles > 0 && filter(item) && !draw_in_bands(&recording, item, load, error))
            return FALSE;
    }
    return end(&recording, error);
}

gboolean lq_render_pass_draw_screen(const LqRenderPass *pass, GError **error) {
    Recording recording = begin(pass, pass->clears);
    return draw_in_bands(&recording, NULL, (Workload){{{-1, -1, 0}, {1, 1, 0}}, 1, 1}, error) &&
           end(&recording, error);
}
