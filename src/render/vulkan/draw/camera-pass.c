#include "camera-pass.h"

#include "shadows/receivers.h"
#include "vulkan/glsl-vec4.h"

/* Each costs a copy of the image and its mipmaps. */
#define MAX_BACKDROPS 4
/* An occluding item has this much of a footprint for each triangle; an occluding triangle, this
 * area. */
#define ITEM_SAMPLES 8
#define TRIANGLE_SAMPLES 8
/* Reading back the depths of this many costs what sifting by them saves on a triangle. */
#define READ_SAMPLES 100

G_STATIC_ASSERT(LQ_GLSL_SAMPLE_LAYERS == LQ_SAMPLE_LAYER_COUNT);

static gboolean is_sample(const LqCameraPass *camera) {
    return camera->settings->profile == LQ_PROFILE_CONVERGED;
}

static guint get_profile_features(const LqCameraPass *camera) {
    const LqRenderSettings *settings = camera->settings;
    if (!is_sample(camera))
        return settings->tone_map == LQ_TONE_MAP_NEUTRAL ? LQ_FEATURE_TONE_MAP : 0;
    return LQ_FEATURE_SAMPLED | (settings->antialias ? LQ_FEATURE_SUPERSAMPLED : 0) |
           (camera->lights->has_sky ? LQ_FEATURE_SKY_TEST : 0);
}

static double estimate_shading_cost(const LqCameraPass *camera) {
    guint lights = camera->lights->suns.count;
    LQ_EACH (punctual, camera->lights->punctuals)
        lights += punctual->is_in_view ? 1 : 0;
    return (is_sample(camera) ? 1 : 0.6) + 0.4 * lights;
}

static guint get_lighting_features(const LqCameraPass *camera) {
    const LqRenderSettings *settings = camera->settings;
    return (camera->lights->punctuals.count > 0 ? LQ_FEATURE_PUNCTUALS : 0) |
           (lq_frustum_is_parallel(camera->frustum) ? LQ_FEATURE_PARALLEL : 0) |
           (lq_posed_lights_have_subject(camera->lights) ? LQ_FEATURE_SUBJECT : 0) |
           (settings->shadows ? LQ_FEATURE_SHADOWS : 0) |
           (camera->context->gpu_scene->sky ? LQ_FEATURE_PANORAMA : 0) |
           get_profile_features(camera);
}

static LqRenderPass describe_surface_pass(const LqCameraPass *camera) {
    const LqRenderTargets *targets = camera->targets;
    gboolean has_wide_lines = camera->context->gpu->device->features.wideLines != 0;
    return (LqRenderPass){
        .context = camera->context,
        .reads = LQ_READS_LIGHT,
        .colors = targets->layer_views,
        .depth = targets->depth.view,
        .size = targets->samples,
        .area = {.extent = targets->samples},
        .line_width = has_wide_lines ? (float)lq_settings_get_supersampling(camera->settings) : 1,
        .cost = estimate_shading_cost(camera),
        .frustum = camera->frustum,
        .axes = lq_posed_lights_get_axes(camera->lights),
        .gain = camera->gain,
        .key = {.color_count = targets->layers,
                .color_format = targets->color.shape.format,
                .depth_format = targets->depth.shape.format,
                .constants = {[LQ_CONSTANT_FEATURES] = get_lighting_features(camera),
                              [LQ_CONSTANT_SUNS] = camera->lights->suns.count}},
    };
}

static LqGlslVec4 get_background(const LqCameraPass *camera) {
    LqVec3 color = camera->context->gpu_scene->scene->environment.background;
    if (camera->settings->transparent)
        return (LqGlslVec4){0};
    return lq_glsl_vec4(CLAMP(color.x, 0, 1), CLAMP(color.y, 0, 1), CLAMP(color.z, 0, 1), 1);
}

static const LqDraw *get_draw(const LqCameraPass *camera, guint index) {
    return &g_array_index(camera->draws, LqDraw, index);
}

static void capture_backdrop(const LqCameraPass *camera, LqRenderPass *pass) {
    const LqGpuContext *gpu = camera->context->gpu;
    lq_render_pass_end(pass);
    lq_render_targets_capture_backdrop(camera->targets, gpu);
    lq_gpu_image_transition(&camera->targets->color, gpu->commands, LQ_IMAGE_USE_COLOR);
    lq_gpu_image_transition(&camera->targets->depth, gpu->commands, LQ_IMAGE_USE_DEPTH);
    lq_render_pass_begin(pass, NULL);
}

static gboolean footprints_overlap(LqBox a, LqBox b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

/* Glass shows a copy of what was drawn before it. The copy is renewed when the next glass lies
 * over something that it lacks. */
static gboolean draw_translucent(const LqCameraPass *camera, LqRenderPass *pass, guint first,
                                 GError **error) {
    LqBox lacking = LQ_BOX_EMPTY;
    guint backdrops = 0;
    for (guint i = first; i < camera->draws->len; i++) {
        const LqSceneItem *item = get_draw(camera, i)->item;
        LqBox footprint = get_draw(camera, i)->footprint;
        if (lq_scene_item_transmits(item) && backdrops < MAX_BACKDROPS &&
            (backdrops == 0 || footprints_overlap(footprint, lacking))) {
            capture_backdrop(camera, pass);
            lacking = LQ_BOX_EMPTY;
            backdrops++;
        }
        lacking = lq_box_union(lacking, footprint);
        if (!lq_render_pass_draw_surface(pass, get_draw(camera, i), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_worth_reading_depths(const LqCameraPass *camera) {
    double triangles = 0;
    for (guint i = 0; i < camera->draws->len; i++)
        triangles += get_draw(camera, i)->item->primitive->indices.count / 3.0;
    VkExtent2D size = camera->targets->samples;
    return camera->context->gpu->device->base.is_software &&
           triangles * READ_SAMPLES > (double)size.width * size.height;
}

static gboolean may_occlude(const LqRenderPass *pass, const LqDraw *draw) {
    const LqPrimitive *primitive = draw->item->primitive;
    LqVec3 extent = lq_vec3_sub(draw->footprint.max, draw->footprint.min);
    double covered = (double)pass->size.width * pass->size.height * extent.x * extent.y / 4;
    return draw->layer == LQ_DRAW_OPAQUE && primitive->topology == LQ_TOPOLOGY_TRIANGLES &&
           covered > primitive->indices.count / 3.0 * ITEM_SAMPLES;
}

/* Shading a sample costs far more than placing a triangle, so large triangles first leave their
 * depth. What they hide is then not shaded, whatever the order. */
static gboolean draw_occluders(const LqCameraPass *camera, GError **error) {
    LqRenderPass pass = describe_surface_pass(camera);
    pass.key = (LqPipelineKey){.depth_format = pass.key.depth_format};
    pass.reads = LQ_READS_NOTHING;
    pass.least_area = TRIANGLE_SAMPLES;
    gboolean ok = TRUE;
    lq_render_pass_begin(&pass, &(LqGlslVec4){0});
    for (guint i = 0; ok && i < camera->draws->len; i++)
        if (may_occlude(&pass, get_draw(camera, i)))
            ok = lq_render_pass_draw_occluder(&pass, get_draw(camera, i), error);
    lq_render_pass_end(&pass);
    return ok;
}

static gboolean read_depths(const LqCameraPass *camera, LqRenderPass *pass, GError **error) {
    pass->depths = lq_render_targets_read_back_depths(camera->targets, camera->context->gpu, error);
    return pass->depths && lq_draw_context_flush(camera->context, error);
}

/* Has `pass` start from the occluders' depths, and sift by them where that pays. */
static gboolean occlude(const LqCameraPass *camera, LqRenderPass *pass, GError **error) {
    if (!draw_occluders(camera, error) ||
        (is_worth_reading_depths(camera) && !read_depths(camera, pass, error)))
        return FALSE;
    lq_gpu_image_transition(&camera->targets->depth, camera->context->gpu->commands,
                            LQ_IMAGE_USE_DEPTH);
    pass->keeps_depth = TRUE;
    return TRUE;
}

static gboolean is_swatch(const LqCameraPass *camera, const LqDraw *draw) {
    return lq_settings_allow_swatches(camera->settings) &&
           !lq_frustum_is_parallel(camera->frustum) && lq_item_fits_swatch(draw->item);
}

static gboolean has_swatches(const LqCameraPass *camera) {
    for (guint i = 0; i < camera->draws->len; i++)
        if (is_swatch(camera, get_draw(camera, i)))
            return TRUE;
    return FALSE;
}

/* A device shades whole blocks of samples, which small triangles mostly waste. So plain surfaces
 * leave only swatches, and each sample is then lit once. */
static gboolean draw_swatches(const LqCameraPass *camera, LqRenderPass pass, GError **error) {
    const LqGpuImage *swatches = &camera->targets->swatches;
    pass.reads = LQ_READS_NOTHING;
    pass.colors = &swatches->view;
    pass.key = (LqPipelineKey){.color_count = 1,
                               .color_format = swatches->shape.format,
                               .depth_format = pass.key.depth_format};
    lq_gpu_image_discard(&camera->targets->swatches, camera->context->gpu->commands,
                         LQ_IMAGE_USE_COLOR);
    lq_render_pass_begin(&pass, &(LqGlslVec4){0});
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < camera->draws->len; i++)
        if (is_swatch(camera, get_draw(camera, i)))
            ok = lq_render_pass_draw_swatch(&pass, get_draw(camera, i), error);
    lq_render_pass_end(&pass);
    return ok;
}

/* The swatches are drawn by now, and their depths tell where they are far better than their
 * bounds. */
static gboolean list_receivers(const LqCameraPass *camera, LqRenderPass *pass, GArray *boxes,
                               GError **error) {
    gboolean uses_depths = pass->depths && has_swatches(camera);
    for (guint i = 0; i < camera->draws->len; i++) {
        const LqDraw *draw = get_draw(camera, i);
        if (lq_scene_item_is_lit(draw->item) && !(uses_depths && is_swatch(camera, draw)))
            g_array_append_val(boxes, draw->item->bounds);
    }
    if (uses_depths && !read_depths(camera, pass, error))
        return FALSE;
    if (uses_depths)
        lq_receivers_add_samples(boxes, camera->view, pass->depths, pass->size.width,
                                 pass->size.height);
    return TRUE;
}

/* Exporters mark many a solid wall as blended. */
static gboolean awaits_depth(const LqCameraPass *camera, const LqDraw *draw) {
    const LqSceneItem *item = draw->item;
    gboolean may_be_solid = draw->layer != LQ_DRAW_TRANSLUCENT ||
                            (item->factors.opacity >= 1 && !lq_scene_item_transmits(item));
    return may_be_solid && !is_swatch(camera, draw) &&
           item->primitive->topology == LQ_TOPOLOGY_TRIANGLES;
}

/* Shadows look for walls in the depths of the whole image, so those of the surfaces that are not
 * drawn yet are added to a copy. */
static gboolean draw_opaque_depth(const LqCameraPass *camera, LqRenderPass pass, GError **error) {
    const LqGpuContext *gpu = camera->context->gpu;
    LqGpuImage *image = &camera->targets->opaque_depth;
    pass.key = (LqPipelineKey){.depth_format = pass.key.depth_format};
    pass.reads = LQ_READS_NOTHING;
    pass.depth = image->view;
    pass.culls_casters = TRUE;
    lq_render_targets_capture_depth(camera->targets, gpu);
    lq_render_pass_begin(&pass, NULL);
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < camera->draws->len; i++)
        if (awaits_depth(camera, get_draw(camera, i)))
            ok = lq_render_pass_draw_caster(&pass, get_draw(camera, i), error);
    lq_render_pass_end(&pass);
    if (ok)
        lq_gpu_image_transition(image, gpu->commands, LQ_IMAGE_USE_SAMPLE);
    return ok;
}

static gboolean cast_shadows(const LqCameraPass *camera, LqRenderPass *pass, GError **error) {
    g_autoptr(GArray) receivers = g_array_new(FALSE, FALSE, sizeof(LqBox));
    return (!camera->settings->shadows || (list_receivers(camera, pass, receivers, error) &&
                                           draw_opaque_depth(camera, *pass, error))) &&
           lq_shadow_maps_update(camera->shadows, camera->context, camera->lights,
                                 camera->shadow_view, receivers, error);
}

static gboolean light_swatches(const LqCameraPass *camera, GError **error) {
    const LqGpuContext *gpu = camera->context->gpu;
    LqRenderPass pass = describe_surface_pass(camera);
    pass.reads = LQ_READS_TARGETS;
    pass.depth = VK_NULL_HANDLE;
    pass.key.depth_format = VK_FORMAT_UNDEFINED;
    LqGlslVec4 background = get_background(camera);
    lq_gpu_image_transition(&camera->targets->swatches, gpu->commands, LQ_IMAGE_USE_SAMPLE);
    lq_render_pass_begin(&pass, &background);
    gboolean ok = lq_render_pass_draw_screen(&pass, LQ_PROGRAM_SWATCH_LIGHT, error);
    lq_render_pass_end(&pass);
    lq_gpu_image_transition(&camera->targets->color, gpu->commands, LQ_IMAGE_USE_COLOR);
    lq_gpu_image_transition(&camera->targets->depth, gpu->commands, LQ_IMAGE_USE_DEPTH);
    return ok;
}

static gboolean draw_layers(const LqCameraPass *camera, LqRenderPass *pass, GError **error) {
    const LqGpuScene *gpu_scene = camera->context->gpu_scene;
    guint i = 0;
    for (; i < camera->draws->len && get_draw(camera, i)->layer != LQ_DRAW_TRANSLUCENT; i++)
        if (!is_swatch(camera, get_draw(camera, i)) &&
            !lq_render_pass_draw_surface(pass, get_draw(camera, i), error))
            return FALSE;
    gboolean shows_sky = gpu_scene->sky && gpu_scene->scene->environment.show_panorama &&
                         !camera->settings->transparent;
    return (!shows_sky ||
            lq_render_pass_draw_screen(
                pass, is_sample(camera) ? LQ_PROGRAM_SKY_CONVERGED : LQ_PROGRAM_SKY, error)) &&
           draw_translucent(camera, pass, i, error);
}

static gboolean draw_samples(const LqCameraPass *camera, GError **error) {
    const LqGpuContext *gpu = camera->context->gpu;
    LqRenderTargets *targets = camera->targets;
    LqRenderPass pass = describe_surface_pass(camera);
    LqGlslVec4 background[LQ_SAMPLE_LAYER_COUNT] = {{.w = get_background(camera).w}};
    background[is_sample(camera) ? LQ_SAMPLE_LAYER_FLAT : 0] = get_background(camera);
    lq_gpu_image_discard(&targets->color, gpu->commands, LQ_IMAGE_USE_COLOR);
    lq_gpu_image_discard(&targets->depth, gpu->commands, LQ_IMAGE_USE_DEPTH);
    lq_gpu_image_discard(&targets->opaque_depth, gpu->commands, LQ_IMAGE_USE_SAMPLE);
    lq_gpu_image_discard(&targets->backdrop, gpu->commands, LQ_IMAGE_USE_SAMPLE);
    if (!occlude(camera, &pass, error))
        return FALSE;
    gboolean defers = has_swatches(camera);
    if ((defers && !draw_swatches(camera, pass, error)) || !cast_shadows(camera, &pass, error) ||
        (defers && !light_swatches(camera, error)))
        return FALSE;
    lq_render_pass_begin(&pass, defers ? NULL : background);
    gboolean ok = draw_layers(camera, &pass, error);
    lq_render_pass_end(&pass);
    return ok;
}

static gboolean resolve(const LqCameraPass *camera, GError **error) {
    const LqGpuContext *gpu = camera->context->gpu;
    const LqRenderSettings *settings = camera->settings;
    LqRenderTargets *targets = camera->targets;
    guint features = (settings->antialias ? LQ_FEATURE_SUPERSAMPLED : 0) |
                     (settings->transparent ? LQ_FEATURE_TRANSPARENT : 0) |
                     (settings->bits == 16 ? LQ_FEATURE_SIXTEEN_BITS : 0);
    LqRenderPass pass = {
        .context = camera->context,
        .reads = LQ_READS_TARGETS,
        .colors = &targets->output.view,
        .size = targets->pixels,
        .area = {.extent = targets->pixels},
        .key = {.color_count = 1,
                .color_format = targets->output.shape.format,
                .constants = {[LQ_CONSTANT_FEATURES] = features}},
    };
    lq_gpu_image_transition(&targets->color, gpu->commands, LQ_IMAGE_USE_SAMPLE);
    lq_gpu_image_discard(&targets->output, gpu->commands, LQ_IMAGE_USE_COLOR);
    lq_render_pass_begin(&pass, NULL);
    gboolean ok = lq_render_pass_draw_screen(&pass, LQ_PROGRAM_RESOLVE, error);
    lq_render_pass_end(&pass);
    return ok;
}

gboolean lq_camera_pass_record(const LqCameraPass *camera, GError **error) {
    return draw_samples(camera, error) && (is_sample(camera) || resolve(camera, error));
}
