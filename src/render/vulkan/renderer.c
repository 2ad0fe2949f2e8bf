#include "renderer.h"

#include "camera-pass.h"
#include "figures.h"
#include "frame-block.h"
#include "job.h"
#include "shadow-maps.h"

#include <malloc.h>

/* Stops; more would overflow a float, and is all white or all black anyway. */
#define MAX_EXPOSURE 60

struct LqRenderer {
    LqGpu gpu;
    LqTargets targets;
    LqBuffer frame_block, figures;
    LqSets frame_set;
    /* Of the scene. */
    LqAssets *assets;
    LqStage *stage;
    LqLights *lights;
    LqShadowMaps *shadows; /* made by the first frame that needs them */
};

static void drop_scene(LqRenderer *renderer) {
    g_clear_pointer(&renderer->shadows, lq_shadow_maps_free);
    g_clear_pointer(&renderer->lights, lq_lights_free);
    g_clear_pointer(&renderer->stage, lq_stage_free);
    g_clear_pointer(&renderer->assets, lq_assets_free);
}

gboolean lq_renderer_set_scene(LqRenderer *renderer, const LqScene *scene, LqProgressFunc progress,
                               gpointer data, GCancellable *cancellable, GError **error) {
    if (!lq_device_check_scene(renderer->gpu.device, scene, error))
        return FALSE;
    LqWatcher watcher = {progress, data, cancellable};
    LqAssets *assets = lq_assets_upload(&renderer->gpu, scene, renderer->assets, &watcher, error);
    if (!assets)
        return FALSE;
    drop_scene(renderer);
    renderer->assets = assets;
    renderer->stage = lq_stage_new(scene);
    renderer->lights = lq_lights_new(scene->world);
    /* The tuned allocator would keep what decoding and staging used. */
    lq_buffer_clear(&renderer->gpu.staging);
    malloc_trim(0);
    return TRUE;
}

LqRenderer *lq_renderer_new(LqDevice *device, const LqScene *scene, LqProgressFunc progress,
                            gpointer data, GCancellable *cancellable, GError **error) {
    g_autoptr(LqRenderer) renderer = g_new0(LqRenderer, 1);
    if (!lq_gpu_init(&renderer->gpu, device, error) ||
        !lq_buffer_reserve(&renderer->frame_block, &renderer->gpu.heap, sizeof(LqFrameBlock),
                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, LQ_PLACE_UPLOAD, error) ||
        !lq_sets_make(&renderer->frame_set, device, LQ_SET_FRAME, 1, error) ||
        !lq_renderer_set_scene(renderer, scene, progress, data, cancellable, error))
        return NULL;
    return g_steal_pointer(&renderer);
}

void lq_renderer_free(LqRenderer *renderer) {
    drop_scene(renderer);
    lq_sets_clear(&renderer->frame_set);
    lq_buffer_clear(&renderer->frame_block);
    lq_buffer_clear(&renderer->figures);
    lq_targets_clear(&renderer->targets);
    lq_gpu_clear(&renderer->gpu);
    g_free(renderer);
}

static gboolean provide_shadow_maps(LqRenderer *renderer, const LqProps *props, gboolean wanted,
                                    GError **error) {
    if (renderer->shadows && wanted && !lq_shadow_maps_are_real(renderer->shadows))
        g_clear_pointer(&renderer->shadows, lq_shadow_maps_free);
    if (!renderer->shadows)
        renderer->shadows = lq_shadow_maps_new(props, renderer->lights, wanted, error);
    return renderer->shadows != NULL;
}

static gboolean bind_frame_set(LqRenderer *renderer, GError **error) {
    const LqSampler exact = {LQ_WRAP_CLAMP, LQ_WRAP_CLAMP, LQ_FILTER_NEAREST, LQ_FILTER_NEAREST,
                             LQ_FILTER_NONE};
    const LqSampler clamped = {LQ_WRAP_CLAMP, LQ_WRAP_CLAMP},
                    around = {LQ_WRAP_REPEAT, LQ_WRAP_CLAMP};
    const LqAssets *assets = renderer->assets;
    const LqTargets *targets = &renderer->targets;
    const LqPicture *blank = &assets->sheen_table;
    const LqBoundPicture pictures[1 + LQ_FRAME_IMAGES] = {
        [LQ_FRAME_SUN_MAPS] = {lq_shadow_maps_get_suns(renderer->shadows), exact},
        [LQ_FRAME_LAMP_MAPS] = {lq_shadow_maps_get_lamps(renderer->shadows), exact},
        [LQ_FRAME_SKY_LIGHT] = {assets->sky ? &assets->sky->light : blank, around},
        [LQ_FRAME_SKY] = {assets->sky ? &assets->sky->shown : blank, around},
        [LQ_FRAME_SHEEN_TABLE] = {&assets->sheen_table, clamped},
        [LQ_FRAME_BACKDROP] = {assets->has_transmission ? &targets->backdrop : blank, clamped},
        [LQ_FRAME_SAMPLES] = {&targets->color, exact},
    };
    VkDescriptorBufferInfo block = {renderer->frame_block.vk, 0, sizeof(LqFrameBlock)};
    if (!lq_sets_fill(&renderer->frame_set, &renderer->gpu, 0, block, pictures + 1, error))
        return FALSE;
    lq_sets_bind(&renderer->frame_set, &renderer->gpu, 0);
    return TRUE;
}

static double get_gain(const LqScene *scene, const LqFrame *frame,
                       const LqRenderSettings *settings) {
    const LqSequence *sequence = lq_plan_get_sequence(lq_frame_get_plan(frame));
    double stops = scene->environment.exposure + sequence->exposure + settings->exposure;
    return exp2(CLAMP(stops, -MAX_EXPOSURE, MAX_EXPOSURE));
}

static gboolean run_passes(LqRenderer *renderer, const LqCameraPass *camera, const LqSight *sight,
                           GError **error) {
    LqGpu *gpu = &renderer->gpu;
    gboolean has_shadows = camera->settings->shadows;
    lq_frame_block_fill(renderer->frame_block.allocation.mapped, camera);
    if (!provide_shadow_maps(renderer, camera->props, has_shadows, error) ||
        !lq_figures_write(&renderer->figures, gpu, renderer->stage, error) ||
        !lq_gpu_begin(gpu, error) || !bind_frame_set(renderer, error) ||
        !lq_shadow_maps_update(renderer->shadows, camera->props, renderer->lights,
                               has_shadows ? sight : NULL, error) ||
        !lq_camera_pass_record(camera, error))
        return FALSE;
    lq_targets_read_back(&renderer->targets, gpu);
    return lq_gpu_finish(gpu, error);
}

LqImage *lq_renderer_draw(LqRenderer *renderer, const LqFrame *frame, const LqView *view,
                          const LqRenderSettings *settings, GError **error) {
    const LqWorld *world = lq_plan_get_world(lq_frame_get_plan(frame));
    g_return_val_if_fail(world->nodes.count == renderer->assets->scene->world->nodes.count, NULL);
    if (!lq_device_check_settings(renderer->gpu.device, settings, error) ||
        !lq_targets_fit(&renderer->targets, &renderer->gpu, settings,
                        renderer->assets->has_transmission, error))
        return NULL;
    lq_stage_pose(renderer->stage, frame);
    LqFrustum frustum = lq_frustum_from_view(view, settings->width, settings->height);
    g_autoptr(GArray) draws = lq_stage_list_draws(renderer->stage, &frustum);
    LqSight sight = {view, settings->width, settings->height, draws};
    lq_lights_pose(renderer->lights, frame, &sight);
    if (settings->shadows)
        lq_lights_place_windows(renderer->lights, renderer->stage, &sight);

    LqProps props = {&renderer->gpu, renderer->assets, renderer->stage, &renderer->figures};
    LqCameraPass camera = {
        .props = &props,
        .targets = &renderer->targets,
        .settings = settings,
        .gain = get_gain(renderer->assets->scene, frame, settings),
        .lights = renderer->lights,
        .view = view,
        .frustum = &frustum,
        .draws = draws,
    };
    if (run_passes(renderer, &camera, &sight, error))
        return lq_targets_dup_image(&renderer->targets, settings);
    g_clear_pointer(&renderer->shadows, lq_shadow_maps_free);
    return NULL;
}
