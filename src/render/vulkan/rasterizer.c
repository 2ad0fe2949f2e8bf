#include "rasterizer.h"

#include "device-limits.h"
#include "vulkan/device/image-export.h"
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
           lq_descriptor_sets_make(&rasterizer->frame_set, gpu->device, LQ_SET_FRAME, 1, error);
}

static void clear_renderer(LqRenderer *renderer) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    drop_scene(rasterizer);
    lq_descriptor_sets_clear(&rasterizer->frame_set);
    lq_buffer_clear(&rasterizer->frame_block);
    lq_buffer_clear(&rasterizer->deformed_meshes);
    lq_render_targets_clear(&rasterizer->targets);
    lq_gpu_clear(&rasterizer->gpu);
}

static gboolean reserve_images(LqRasterizer *rasterizer, const LqCameraPass *camera,
                               GError **error) {
    const LqRenderSettings *settings = camera->settings;
    LqTranslucency translucency = lq_scene_get_translucency(rasterizer->base.scene);
    if (lq_draw_list_has(camera->draws, lq_scene_item_is_translucent))
        translucency = MAX(translucency, LQ_TRANSLUCENCY_BLENDED);
    return lq_device_check_settings(rasterizer->gpu.device, settings, error) &&
           lq_render_targets_fit(&rasterizer->targets, &rasterizer->gpu, settings, translucency,
                                 error) &&
           lq_shadow_maps_reserve(&rasterizer->shadows, &rasterizer->gpu, rasterizer->posed,
                                  rasterizer->lights, lq_settings_get_shadowing(settings),
                                  camera->has_tints, error);
}

static gboolean fill_frame_set(LqRasterizer *rasterizer, GError **error) {
    const LqSampler exact = {LQ_WRAP_CLAMP, LQ_WRAP_CLAMP, LQ_FILTER_NEAREST, LQ_FILTER_NEAREST,
                             LQ_FILTER_NONE};
    const LqSampler clamped = {LQ_WRAP_CLAMP, LQ_WRAP_CLAMP},
                    around = {LQ_WRAP_REPEAT, LQ_WRAP_CLAMP};
    const LqSky *sky = rasterizer->gpu_scene->sky;
    const LqRenderTargets *targets = &rasterizer->targets;
    const LqGpuImage *sheen_table = &rasterizer->gpu_scene->sheen_table;
    LqBoundImage bindings[1 + LQ_FRAME_IMAGES] = {
        [LQ_FRAME_SKY_LIGHT] = {sky ? &sky->light : sheen_table, around},
        [LQ_FRAME_SKY] = {sky ? &sky->shown : sheen_table, around},
        [LQ_FRAME_SHEEN_TABLE] = {sheen_table, clamped},
        [LQ_FRAME_BACKDROP] = {&targets->backdrop, clamped},
        [LQ_FRAME_SAMPLES] = {&targets->color, exact},
        [LQ_FRAME_SOLID_DEPTHS] = {&targets->solid_depth, exact},
        [LQ_FRAME_GLASS_DEPTHS] = {&targets->glass_depth, exact},
        [LQ_FRAME_PEELED_DEPTHS] = {&targets->peeled_depth, exact},
    };
    for (guint kind = 0; kind < LQ_ATLAS_COUNT; kind++) {
        const LqShadowAtlas *atlas = lq_shadow_maps_get_atlas(rasterizer->shadows, kind);
        bindings[LQ_FRAME_SHADOW_DEPTHS + kind] = (LqBoundImage){&atlas->depths, exact};
        bindings[LQ_FRAME_SHADOW_TINTS + kind] = (LqBoundImage){&atlas->tints, exact};
        bindings[LQ_FRAME_SHADOW_SPANS + kind] = (LqBoundImage){&atlas->spans, exact};
    }
    VkDescriptorBufferInfo block = {rasterizer->frame_block.vk, 0, sizeof(LqFrameBlock)};
    return lq_descriptor_sets_fill(&rasterizer->frame_set, &rasterizer->gpu, 0, block, bindings + 1,
                                   error);
}

static gboolean run_passes(LqRasterizer *rasterizer, const LqCameraPass *camera, GError **error) {
    LqGpuContext *gpu = &rasterizer->gpu;
    const GArray *receivers = camera->settings->shadows ? camera->draws : NULL;
    if (!reserve_images(rasterizer, camera, error))
        return FALSE;
    lq_frame_uniforms_fill(rasterizer->frame_block.allocation.mapped, camera);
    return lq_deformed_meshes_write(&rasterizer->deformed_meshes, gpu, rasterizer->posed, error) &&
           lq_materials_update(&rasterizer->gpu_scene->materials, gpu, rasterizer->posed, error) &&
           lq_gpu_begin(gpu, error) && fill_frame_set(rasterizer, error) &&
           lq_shadow_maps_update(rasterizer->shadows, camera->context, rasterizer->lights,
                                 receivers, error) &&
           lq_camera_pass_record(camera, error) && lq_gpu_finish(gpu, error);
}

/* Floats are densest at 0. A parallel view's depth is linear, so it starts from 0 at the near
 * plane, and is then as exact as the distance however far the far plane is. */
static LqFrustum get_frustum(const LqCamera *camera) {
    const LqLens *lens = &camera->view.lens;
    LqFrustum frustum = lq_camera_get_frustum(camera);
    if (lq_frustum_is_parallel(&frustum))
        frustum.z =
            (LqPlane){lq_vec3_scale(frustum.z.axis, -1), -lens->near / (lens->far - lens->near)};
    return frustum;
}

gboolean lq_rasterizer_run(LqRasterizer *rasterizer, const LqRenderRequest *request,
                           const LqRenderSettings *settings, double gain, guint sample,
                           GError **error) {
    const LqView *view = lq_render_request_get_view(request);
    LqCamera eye = lq_camera_make(view, settings->width, settings->height);
    LqFrustum frustum = get_frustum(&eye);
    g_autoptr(GArray) draws = lq_draw_list_new(rasterizer->posed, &frustum);
    LqShadowView shadow_view = {&eye, &frustum, draws, request->is_draft};
    lq_posed_lights_cull(rasterizer->lights, &shadow_view);
    if (settings->shadows)
        lq_posed_lights_place_cascades(rasterizer->lights, rasterizer->posed, &shadow_view);

    LqDrawContext context = {&rasterizer->gpu,       rasterizer->gpu_scene,
                             rasterizer->posed,      &rasterizer->deformed_meshes,
                             &rasterizer->frame_set, request->monitor.cancellable,
                             request->is_urgent};
    LqCameraPass camera = {
        .context = &context,
        .targets = &rasterizer->targets,
        .settings = settings,
        .gain = gain,
        .lights = rasterizer->lights,
        .has_tints = settings->shadows && lq_posed_scene_casts_tints(rasterizer->posed),
        .sample = sample,
        .view = view,
        .frustum = &frustum,
        .draws = draws,
    };
    GError *failure = NULL;
    if (run_passes(rasterizer, &camera, &failure))
        return TRUE;
    /* They remember commands, which have all run only where the drawing was cancelled. */
    if (!g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_clear_pointer(&rasterizer->shadows, lq_shadow_maps_free);
        lq_render_targets_clear(&rasterizer->targets);
    }
    g_propagate_error(error, failure);
    return FALSE;
}

static gboolean draw_request(LqRasterizer *rasterizer, const LqRenderRequest *request,
                             const LqRenderSettings *settings, GError **error) {
    lq_posed_scene_pose(rasterizer->posed, request->frame);
    lq_posed_lights_pose(rasterizer->lights, request->frame);
    double gain = lq_render_request_get_gain(request, rasterizer->base.scene, settings);
    return lq_rasterizer_run(rasterizer, request, settings, gain, 0, error);
}

static LqImage *draw(LqRenderer *renderer, const LqRenderRequest *request,
                     const LqRenderSettings *settings, GError **error) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    if (!draw_request(rasterizer, request, settings, error))
        return NULL;
    const void *pixels = lq_render_targets_read_back(&rasterizer->targets, &rasterizer->gpu, error);
    if (!pixels)
        return NULL;
    LqImage *image =
        lq_image_new(settings->width, settings->height, settings->bits, settings->transparent);
    memcpy(image->pixels, pixels, image->height * lq_image_get_stride(image));
    return image;
}

static LqSharedImage *draw_shared(LqRenderer *renderer, const LqRenderRequest *request,
                                  const LqRenderSettings *settings, GError **error) {
    LqRasterizer *rasterizer = (LqRasterizer *)renderer;
    g_auto(LqImageExport) export = {0};
    VkExtent2D size = {settings->width, settings->height};
    if (!lq_device_check_settings(rasterizer->gpu.device, settings, error) ||
        !lq_image_export_make(&export, rasterizer->gpu.device, size, error) ||
        !draw_request(rasterizer, request, settings, error))
        return NULL;
    return lq_image_export_finish(&export, &rasterizer->gpu, &rasterizer->targets.output, error);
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
