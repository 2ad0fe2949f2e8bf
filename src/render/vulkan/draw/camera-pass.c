#include "camera-pass.h"

#include "vulkan/glsl-vec4.h"

G_STATIC_ASSERT(LQ_GLSL_RASTER_LAYERS == LQ_RASTER_LAYER_COUNT);
G_STATIC_ASSERT(LQ_GLSL_SAMPLE_LAYERS == LQ_SAMPLE_LAYER_COUNT);

static gboolean is_sample(const LqCameraPass *camera) {
    return camera->settings->profile == LQ_PROFILE_CONVERGED;
}

static guint get_profile_features(const LqCameraPass *camera) {
    if (!is_sample(camera))
        return 0;
    return LQ_FEATURE_SAMPLED | (camera->settings->antialias ? LQ_FEATURE_SUPERSAMPLED : 0) |
           (camera->lights->has_sky ? LQ_FEATURE_SKY_TEST : 0);
}

static guint get_features(const LqCameraPass *camera) {
    return (camera->lights->punctuals.count > 0 ? LQ_FEATURE_PUNCTUALS : 0) |
           (lq_frustum_is_parallel(camera->frustum) ? LQ_FEATURE_PARALLEL : 0) |
           (camera->settings->shadows ? LQ_FEATURE_SHADOWS : 0) |
           (camera->has_tints ? LQ_FEATURE_TINTS : 0) |
           (camera->context->gpu_scene->sky ? LQ_FEATURE_PANORAMA : 0) |
           get_profile_features(camera);
}

static double estimate_shading_cost(const LqCameraPass *camera) {
    guint lights = camera->lights->suns.count;
    LQ_EACH (punctual, camera->lights->punctuals)
        lights += punctual->is_in_view ? 1 : 0;
    return (is_sample(camera) ? 1 : 0.6) + 0.4 * lights;
}

static LqGlslVec4 get_background(const LqCameraPass *camera) {
    LqVec3 color = camera->context->gpu_scene->scene->environment.background;
    if (camera->settings->transparent)
        return (LqGlslVec4){0};
    return lq_glsl_vec4(CLAMP(color.x, 0, 1), CLAMP(color.y, 0, 1), CLAMP(color.z, 0, 1), 1);
}

static LqRenderPass describe_pass(const LqCameraPass *camera, LqProgram program,
                                  LqGpuImage *depth) {
    gboolean has_wide_lines = camera->context->gpu->device->features.wideLines != 0;
    return (LqRenderPass){
        .context = camera->context,
        .program = program,
        .constants = {[LQ_CONSTANT_FEATURES] = get_features(camera),
                      [LQ_CONSTANT_SUNS] = camera->lights->suns.count},
        .cost = LQ_UNLIT_COST,
        .depth = {depth},
        .area = {.extent = camera->targets->samples},
        .frustum = camera->frustum,
        .axes = lq_axes_from_rotation(camera->view->rotation),
        .line_width = has_wide_lines ? (float)lq_settings_get_supersampling(camera->settings) : 1,
        .gain = camera->gain,
    };
}

/* Leaves in `depth` the nearest of what it draws, or the farthest. */
static LqRenderPass describe_depth_pass(const LqCameraPass *camera, LqProgram program,
                                        LqGpuImage *depth, gboolean keeps_nearest) {
    LqRenderPass pass = describe_pass(camera, program, depth);
    gboolean keeps_least = keeps_nearest == lq_frustum_is_parallel(camera->frustum);
    pass.depth_test = keeps_least ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_GREATER;
    pass.depth.clear_value.x = keeps_least ? 1 : 0;
    pass.clears = TRUE;
    return pass;
}

/* Shades what lies exactly at `depth`. */
static LqRenderPass describe_shading_pass(const LqCameraPass *camera, LqGpuImage *depth) {
    LqRenderPass pass = describe_pass(camera, LQ_PROGRAM_SURFACE, depth);
    LqGlslVec4 background = get_background(camera);
    pass.cost = estimate_shading_cost(camera);
    pass.depth_test = VK_COMPARE_OP_EQUAL;
    for (guint i = 0; i < camera->targets->layers; i++)
        pass.colors[i] = (LqAttachment){&camera->targets->color, i, {.w = background.w}};
    pass.colors[LQ_SAMPLE_LAYER_FLAT].clear_value = background;
    return pass;
}

static gboolean may_be_solid(const LqSceneItem *item) {
    return !lq_scene_item_transmits(item);
}

static gboolean is_opaque(const LqSceneItem *item) {
    return !lq_scene_item_is_translucent(item);
}

static gboolean draw_opaque(const LqCameraPass *camera, GError **error) {
    LqGpuImage *depth = &camera->targets->solid_depth;
    LqRenderPass solid = describe_depth_pass(camera, LQ_PROGRAM_SOLID_DEPTH, depth, TRUE);
    LqRenderPass shading = describe_shading_pass(camera, depth);
    shading.clears = TRUE;
    return lq_render_pass_draw_items(&solid, camera->draws, may_be_solid, error) &&
           lq_render_pass_draw_items(&shading, camera->draws, is_opaque, error);
}

static gboolean draw_sky(const LqCameraPass *camera, GError **error) {
    const LqGpuScene *gpu_scene = camera->context->gpu_scene;
    if (!gpu_scene->sky || !gpu_scene->scene->environment.show_panorama ||
        camera->settings->transparent)
        return TRUE;
    LqRenderPass pass = describe_shading_pass(camera, &camera->targets->solid_depth);
    pass.program = LQ_PROGRAM_SKY;
    pass.cost = LQ_UNLIT_COST;
    return lq_render_pass_draw_screen(&pass, error);
}

static gboolean shade_layer(const LqCameraPass *camera, LqGpuImage *layer, GError **error) {
    LqRenderPass pass = describe_shading_pass(camera, layer);
    if (lq_draw_list_has(camera->draws, lq_scene_item_transmits))
        lq_render_targets_capture_backdrop(camera->targets, camera->context->gpu);
    return lq_render_pass_draw_items(&pass, camera->draws, lq_scene_item_is_translucent, error);
}

static gboolean blurs(const LqSceneItem *item) {
    return lq_scene_item_transmits(item) && item->factors.roughness > 0;
}

static gboolean is_sharp_translucent(const LqSceneItem *item) {
    return lq_scene_item_is_translucent(item) && !blurs(item);
}

/* Leaves in `layer_depth` the next of the filter's surfaces before `peeled_depth`. */
static gboolean peel(const LqCameraPass *camera, LqItemFilter filter, guint features,
                     gboolean *is_found, GError **error) {
    LqRenderPass pass =
        describe_depth_pass(camera, LQ_PROGRAM_PEEL, &camera->targets->layer_depth, FALSE);
    pass.constants[LQ_CONSTANT_FEATURES] |= features;
    pass.is_covered = is_found;
    *is_found = FALSE;
    return !lq_draw_list_has(camera->draws, filter) ||
           lq_render_pass_draw_items(&pass, camera->draws, filter, error);
}

static void copy_depth(const LqCameraPass *camera, LqGpuImage *from, LqGpuImage *to) {
    lq_render_targets_copy_depth(camera->targets, camera->context->gpu, from, to);
}

static gboolean draw_sharp_layers(const LqCameraPass *camera, gboolean stops_at_glass,
                                  GError **error) {
    LqRenderTargets *targets = camera->targets;
    guint features = stops_at_glass ? LQ_FEATURE_BEHIND_GLASS : 0;
    gboolean is_found = FALSE;
    while (peel(camera, is_sharp_translucent, features, &is_found, error)) {
        if (!is_found)
            return TRUE;
        if (!shade_layer(camera, &targets->layer_depth, error))
            return FALSE;
        copy_depth(camera, &targets->layer_depth, &targets->peeled_depth);
    }
    return FALSE;
}

/* The first layer holds the solid parts of blended surfaces, and decals on solid ones. Rough glass
 * reads the samples around it too, so it waits until all have been drawn up to it. */
static gboolean draw_translucent(const LqCameraPass *camera, GError **error) {
    LqRenderTargets *targets = camera->targets;
    LqGpuImage *layer = &targets->solid_depth;
    gboolean has_layer = lq_draw_list_has(camera->draws, lq_scene_item_is_translucent);
    while (has_layer) {
        copy_depth(camera, layer, &targets->peeled_depth);
        if (!shade_layer(camera, layer, error) || !peel(camera, blurs, 0, &has_layer, error))
            return FALSE;
        layer = &targets->glass_depth;
        if (has_layer)
            copy_depth(camera, &targets->layer_depth, layer);
        if (!draw_sharp_layers(camera, has_layer, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean resolve(const LqCameraPass *camera, GError **error) {
    const LqRenderSettings *settings = camera->settings;
    guint features = (settings->antialias ? LQ_FEATURE_SUPERSAMPLED : 0) |
                     (settings->tone_map == LQ_TONE_MAP_NEUTRAL ? LQ_FEATURE_TONE_MAP : 0) |
                     (settings->transparent ? LQ_FEATURE_TRANSPARENT : 0) |
                     (settings->bits == 16 ? LQ_FEATURE_SIXTEEN_BITS : 0);
    LqRenderPass pass = {
        .context = camera->context,
        .program = LQ_PROGRAM_RESOLVE,
        .constants = {[LQ_CONSTANT_FEATURES] = features},
        .cost = LQ_UNLIT_COST,
        .colors = {{&camera->targets->output}},
        .area = {.extent = camera->targets->pixels},
    };
    return lq_render_pass_draw_screen(&pass, error);
}

static gboolean accumulate(const LqCameraPass *camera, GError **error) {
    LqRenderPass pass = {
        .context = camera->context,
        .program = LQ_PROGRAM_ACCUMULATE,
        .cost = LQ_UNLIT_COST,
        .clears = camera->sample == 0,
        .area = {.extent = camera->targets->pixels},
    };
    for (guint i = 0; i < LQ_SAMPLE_LAYER_COUNT; i++)
        pass.colors[i] = (LqAttachment){&camera->targets->output, i};
    return lq_render_pass_draw_screen(&pass, error);
}

gboolean lq_camera_pass_record(const LqCameraPass *camera, GError **error) {
    VkCommandBuffer commands = camera->context->gpu->commands;
    /* Shaders name these even where they do not read them. */
    lq_gpu_image_transition(&camera->targets->glass_depth, commands, LQ_IMAGE_USE_SAMPLE);
    lq_gpu_image_transition(&camera->targets->backdrop, commands, LQ_IMAGE_USE_SAMPLE);
    if (!draw_opaque(camera, error) || !draw_sky(camera, error) || !draw_translucent(camera, error))
        return FALSE;
    lq_gpu_image_transition(&camera->targets->color, commands, LQ_IMAGE_USE_SAMPLE);
    return is_sample(camera) ? accumulate(camera, error) : resolve(camera, error);
}
