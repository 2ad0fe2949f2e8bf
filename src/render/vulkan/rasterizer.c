#include "rasterizer.h"

#include "device-limits.h"
#include "vulkan/draw/camera-pass.h"
#include "vulkan/draw/frame-uniforms.h"
#include "vulkan/upload/deformed-meshes.h"

static void drop_scene(LqRasterizer *rasterizer) {
    g_clear_pointer(&rasterizer->shadows, lq_shadow_maps_free);
    g_clear_pointer(&rasterizer->lights, lq_posed_lights_free);
    g_clear_pointer(&rasterizer->posed, lq_posed_scene_free);
    g_clear_pointer(&rasterizer->gpu_scene, lq_gpu_scene_free);
}

static gboolean set_scene(LqRenderer *renderer, const LqScene *scene, const LqMonitor *monitor,
                          GError **error) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    if (!lq_device_check_scene(rasterizer->gpu.device, scene, error))
        return FALSE;
    LqGpuScene *gpu_scene =
        lq_gpu_scene_upload(&rasterizer->gpu, scene, rasterizer->gpu_scene, monitor, error);
    if (!gpu_scene)
        return FALSE;
    drop_scene(rasterizer);
    rasterizer->gpu_scene = gpu_scene;
    rasterizer->posed = lq_posed_scene_new(scene);
    rasterizer->lights = lq_posed_lights_new(scene->world);
    lq_buffer_clear(&rasterizer->gpu.staging);
    return TRUE;
}

static gboolean init_renderer(LqRenderer *renderer, GError **error) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    LqGpuContext *gpu = &rasterizer->gpu;
    return lq_gpu_init(gpu, (LqVulkanDevice *)renderer->device, error) &&
           lq_buffer_reserve(&rasterizer->frame_block, &gpu->heap, sizeof(LqFrameBlock),
                             VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, LQ_MEMORY_UPLOAD, error) &&
           lq_descriptor_sets_make(&rasterizer->frame_sets, gpu->device, LQ_SET_FRAME,
                                   LQ_READS_COUNT, error);
}

static void clear_renderer(LqRenderer *renderer) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    drop_scene(rasterizer);
    lq_descriptor_sets_clear(&rasterizer->frame_sets);
    lq_buffer_clear(&rasterizer->frame_block);
    lq_buffer_clear(&rasterizer->deformed_meshes);
    lq_render_targets_clear(&rasterizer->targets);
    lq_gpu_clear(&rasterizer->gpu);
}

gboolean lq_rasterizer_prepare(LqRasterizer *rasterizer, const LqRenderSettings *settings,
                               GError **error) {
    if (!lq_device_check_settings(rasterizer->gpu.device, settings, error) ||
        !lq_render_targets_fit(&rasterizer->targets, &rasterizer->gpu, settings,
                               rasterizer->gpu_scene->has_transmission, error))
        return FALSE;
    LqShadowing wanted = lq_settings_get_shadowing(settings);
    if (rasterizer->shadows && lq_shadow_maps_get_shadowing(rasterizer->shadows) < wanted)
        g_clear_pointer(&rasterizer->shadows, lq_shadow_maps_free);
    if (!rasterizer->shadows)
        rasterizer->shadows = lq_shadow_maps_new(&rasterizer->gpu, rasterizer->posed,
                                                 rasterizer->lights, wanted, error);
    return rasterizer->shadows != NULL;
}

static gboolean fill_frame_sets(LqRasterizer *rasterizer, GError **error) {
    const LqSampler exact = {LQ_WRAP_CLAMP, LQ_WRAP_CLAMP, LQ_FILTER_NEAREST, LQ_FILTER_NEAREST,
                             LQ_FILTER_NONE};
    const LqSampler clamped = {LQ_WRAP_CLAMP, LQ_WRAP_CLAMP},
                    around = {LQ_WRAP_REPEAT, LQ_WRAP_CLAMP};
    const LqGpuScene *gpu_scene = rasterizer->gpu_scene;
    const LqRenderTargets *targets = &rasterizer->targets;
    const LqShadowMaps *maps = rasterizer->shadows;
    const LqGpuImage *blank = &gpu_scene->sheen_table;
    const struct {
        LqReads from;
        LqBoundImage bound;
    } bindings[1 + LQ_FRAME_IMAGES] = {
        [LQ_FRAME_SUN_MAPS] = {LQ_READS_LIGHT,
                               {lq_shadow_maps_get_image(maps, LQ_ATLAS_SUNS), exact}},
        [LQ_FRAME_PUNCTUAL_MAPS] = {LQ_READS_LIGHT,
                                    {lq_shadow_maps_get_image(maps, LQ_ATLAS_PUNCTUALS), exact}},
        [LQ_FRAME_SKY_MAPS] = {LQ_READS_LIGHT,
                               {lq_shadow_maps_get_image(maps, LQ_ATLAS_SKY), exact}},
        [LQ_FRAME_SKY_LIGHT] = {LQ_READS_LIGHT,
                                {gpu_scene->sky ? &gpu_scene->sky->light : blank, around}},
        [LQ_FRAME_SKY] = {LQ_READS_LIGHT,
                          {gpu_scene->sky ? &gpu_scene->sky->shown : blank, around}},
        [LQ_FRAME_SHEEN_TABLE] = {LQ_READS_NOTHING, {&gpu_scene->sheen_table, clamped}},
        [LQ_FRAME_BACKDROP] = {LQ_READS_LIGHT, {&targets->backdrop, clamped}},
        [LQ_FRAME_DEPTHS] = {LQ_READS_LIGHT, {&targets->opaque_depth, exact}},
        [LQ_FRAME_SAMPLES] = {LQ_READS_TARGETS, {&targets->color, exact}},
        [LQ_FRAME_SWATCHES] = {LQ_READS_TARGETS, {&targets->swatches, exact}},
    };
    VkDescriptorBufferInfo block = {rasterizer->frame_block.vk, 0, sizeof(LqFrameBlock)};
    for (LqReads reads = 0; reads < LQ_READS_COUNT; reads++) {
        LqBoundImage images[LQ_FRAME_IMAGES];
        for (guint i = 1; i <= LQ_FRAME_IMAGES; i++)
            images[i - 1] = reads >= bindings[i].from ? bindings[i].bound : (LqBoundImage){blank};
        if (!lq_descriptor_sets_fill(&rasterizer->frame_sets, &rasterizer->gpu, reads, block,
                                     images, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean run_passes(LqRasterizer *rasterizer, const LqCameraPass *camera,
                           LqImageExport *export, GError **error) {
    LqGpuContext *gpu = &rasterizer->gpu;
    lq_frame_uniforms_fill(rasterizer->frame_block.allocation.mapped, camera);
    if (!lq_deformed_meshes_write(&rasterizer->deformed_meshes, gpu, rasterizer->posed, error) ||
        !lq_gpu_begin(gpu, error) || !fill_frame_sets(rasterizer, error) ||
        !lq_camera_pass_record(camera, error))
        return FALSE;
    if (export)
        lq_image_export_record(export, &rasterizer->targets.output, gpu->commands);
    else
        lq_render_targets_read_back(&rasterizer->targets, gpu);
    return lq_gpu_finish(gpu, error);
}

gboolean lq_rasterizer_run(LqRasterizer *rasterizer, const LqRenderRequest *request,
                           const LqRenderSettings *settings, double gain, LqImageExport *export,
                           GError **error) {
    const LqView *view = lq_render_request_get_view(request);
    LqCamera eye = lq_camera_make(view, settings->width, settings->height);
    LqFrustum frustum = lq_camera_get_frustum(&eye);
    g_autoptr(GArray) draws = lq_draw_list_new(rasterizer->posed, &frustum);
    LqShadowView shadow_view = {&eye, &frustum, draws, request->is_draft};
    lq_posed_lights_cull(rasterizer->lights, &shadow_view);
    if (settings->shadows)
        lq_posed_lights_place_cascades(rasterizer->lights, rasterizer->posed, &shadow_view);

    LqDrawContext context = {&rasterizer->gpu,        rasterizer->gpu_scene,
                             rasterizer->posed,       &rasterizer->deformed_meshes,
                             &rasterizer->frame_sets, request->monitor.cancellable,
                             request->is_urgent};
    LqCameraPass camera = {
        .context = &context,
        .targets = &rasterizer->targets,
        .settings = settings,
        .gain = gain,
        .lights = rasterizer->lights,
        .shadows = rasterizer->shadows,
        .view = view,
        .frustum = &frustum,
        .draws = draws,
        .shadow_view = &shadow_view,
    };
    GError *failure = NULL;
    if (run_passes(rasterizer, &camera, export, &failure))
        return TRUE;
    lq_gpu_wait(&rasterizer->gpu, NULL);
    /* They remember commands, which have all run only where the drawing was cancelled. */
    if (!g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_clear_pointer(&rasterizer->shadows, lq_shadow_maps_free);
        lq_render_targets_clear(&rasterizer->targets);
    }
    g_propagate_error(error, failure);
    return FALSE;
}

static gboolean draw_request(LqRasterizer *rasterizer, const LqRenderRequest *request,
                             const LqRenderSettings *settings, LqImageExport *export,
                             GError **error) {
    if (!lq_rasterizer_prepare(rasterizer, settings, error))
        return FALSE;
    lq_posed_scene_pose(rasterizer->posed, request->frame);
    lq_posed_lights_pose(rasterizer->lights, request->frame);
    double gain = lq_render_request_get_gain(request, rasterizer->base.scene, settings);
    return lq_rasterizer_run(rasterizer, request, settings, gain, export, error);
}

static LqImage *draw(LqRenderer *renderer, const LqRenderRequest *request,
                     const LqRenderSettings *settings, GError **error) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    if (!draw_request(rasterizer, request, settings, NULL, error))
        return NULL;
    return lq_render_targets_dup_image(&rasterizer->targets, settings);
}

static LqSharedImage *draw_shared(LqRenderer *renderer, const LqRenderRequest *request,
                                  const LqRenderSettings *settings, GError **error) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    g_auto(LqImageExport) export = {0};
    VkExtent2D size = {settings->width, settings->height};
    if (!lq_device_check_settings(rasterizer->gpu.device, settings, error) ||
        !lq_image_export_make(&export, rasterizer->gpu.device, size, error) ||
        !draw_request(rasterizer, request, settings, &export, error))
        return NULL;
    return lq_image_export_finish(&export, error);
}

const LqBackend lq_vulkan_backend = {
    .profiles = 1U << LQ_PROFILE_RASTER | 1U << LQ_PROFILE_CONVERGED,
    .device_size = sizeof(LqVulkanDevice),
    .init_device = lq_vulkan_device_init,
    .clear_device = lq_vulkan_device_clear,
    .check_job = lq_rasterizer_check_job,
    .renderer_size = sizeof(LqRasterizer),
    .init_renderer = init_renderer,
    .clear_renderer = clear_renderer,
    .set_scene = set_scene,
    .draw = draw,
    .accumulate = lq_rasterizer_converge,
    .shares_with = lq_vulkan_device_shares_with,
    .draw_shared = draw_shared,
};
