/* The back end of the pathtraced profile. */
#include "backend.h"
#include "integrator.h"
#include "lights/punctual-source.h"
#include "shutter.h"
#include "threads/thread-pool.h"

/* Samples go in rounds, and progress is reported after each. A round is summed apart from the film,
 * so that binary32 loses little over many samples. */
#define PATHS_PER_ROUND 2000000U
#define MAX_ROUND 32U

typedef struct {
    LqRenderer base;
    LqRayScene *rays;
    LqEmitterTree *emitters;
    LqEnvironmentLight sky;
    LqPosedLights *lights;
    GArray *punctuals;
} LqPathTracer;

static gboolean init_device(LqDevice *device, const char *wanted, GError **error) {
    device->name = g_strdup("CPU");
    device->driver = lq_ray_scene_describe_library();
    device->api_version = g_strdup("Embree");
    device->is_software = TRUE;
    return TRUE;
}

static gboolean check_job(const LqDevice *device, const LqScene *scene,
                          const LqRenderSettings *settings, guint64 *bytes, GError **error) {
    *bytes =
        lq_ray_scene_estimate_memory(scene, LQ_TEXTURES_ALL) + lq_film_estimate_memory(settings);
    return lq_machine_check_memory(*bytes, error);
}

static void clear_renderer(LqRenderer *renderer) {
    LqPathTracer *tracer = (LqPathTracer *)renderer;
    g_clear_pointer(&tracer->punctuals, g_array_unref);
    g_clear_pointer(&tracer->lights, lq_posed_lights_free);
    g_clear_pointer(&tracer->sky.picker, lq_sky_sampler_free);
    g_clear_pointer(&tracer->emitters, lq_emitter_tree_free);
    g_clear_pointer(&tracer->rays, lq_ray_scene_free);
}

static gboolean set_scene(LqRenderer *renderer, const LqScene *scene, const LqMonitor *monitor,
                          GError **error) {
    LqPathTracer *tracer = (LqPathTracer *)renderer;
    LqRaySceneOptions options = {LQ_TEXTURES_ALL, .previous = tracer->rays, .monitor = *monitor};
    LqRayScene *rays = lq_ray_scene_new_full(scene, &options, error);
    if (!rays)
        return FALSE;
    clear_renderer(renderer);
    tracer->rays = rays;
    tracer->emitters = lq_emitter_tree_new(lq_ray_scene_get_items(rays));
    tracer->sky = lq_environment_light_new(&scene->environment);
    tracer->lights = lq_posed_lights_new(scene->world);
    tracer->punctuals = g_array_new(FALSE, FALSE, sizeof(LqPunctualSource));
    return TRUE;
}

typedef struct {
    LqPathContext context;
    LqFilm *film;
    guint32 key;
    guint first, end; /* samples */
    GCancellable *cancellable;
} Round;

static void trace_pixel(const Round *round, guint x, guint y) {
    gsize index = (gsize)y * round->film->width + x;
    guint32 key = lq_hash_combine(round->key, (guint32)index);
    LqFilmPixel sum = {0};
    for (guint i = round->first; i < round->end; i++)
        lq_path_trace_sample(&round->context, x, y, key, i, &sum);
    lq_film_pixel_add(&round->film->pixels[index], &sum);
}

static void trace_tile(gconstpointer data, LqPixelRect tile) {
    const Round *round = data;
    for (guint y = tile.top; y < tile.bottom; y++)
        for (guint x = tile.left; x < tile.right; x++)
            if (!g_cancellable_is_cancelled(round->cancellable))
                trace_pixel(round, x, y);
}

static gboolean pose(LqPathTracer *tracer, LqShutter *shutter, Round *round, GError **error) {
    LqSample2D time = lq_sample_get(round->key, round->first, LQ_DIMENSION_TIME);
    if (!lq_shutter_seek(shutter, time.u, error))
        return FALSE;
    LqVec3 origin = shutter->view.translation;
    round->context.source =
        lq_camera_rays_from_view(&shutter->view, round->film->width, round->film->height);
    if (!lq_ray_scene_pose_for_camera(tracer->rays, shutter->frame, &round->context.source,
                                      round->cancellable, error))
        return FALSE;
    lq_emitter_tree_pose(tracer->emitters, origin);
    lq_posed_lights_pose(tracer->lights, shutter->frame);
    lq_punctuals_list(tracer->lights, origin, tracer->punctuals);
    return TRUE;
}

static gboolean accumulate(LqRenderer *renderer, const LqRenderRequest *request,
                           const LqRenderSettings *settings, LqFilm *film, GError **error) {
    LqPathTracer *tracer = (LqPathTracer *)renderer;
    g_auto(LqShutter) shutter = {0};
    if (!lq_shutter_open(&shutter, request, settings, error))
        return FALSE;
    gboolean moves = lq_shutter_moves(&shutter);
    guint size = moves ? 1 : CLAMP(PATHS_PER_ROUND / film->width / film->height, 1, MAX_ROUND);
    Round round = {
        .context = {settings, tracer->rays, tracer->emitters, &tracer->sky, tracer->punctuals},
        .film = film,
        .key = lq_sample_key(settings->seed, request->number),
        .cancellable = request->monitor.cancellable,
    };
    for (; round.first < settings->samples; round.first = round.end) {
        round.end = MIN(round.first + size, settings->samples);
        if (((round.first == 0 || moves) && !pose(tracer, &shutter, &round, error)) ||
            !lq_parallel_for_tiles(film->width, film->height, trace_tile, &round, round.cancellable,
                                   error) ||
            !lq_monitor_report(&request->monitor, round.end, settings->samples, error))
            return FALSE;
    }
    return TRUE;
}

const LqBackend lq_path_tracer_backend = {
    .profiles = 1U << LQ_PROFILE_PATHTRACED,
    .device_size = sizeof(LqDevice),
    .init_device = init_device,
    .check_job = check_job,
    .renderer_size = sizeof(LqPathTracer),
    .clear_renderer = clear_renderer,
    .set_scene = set_scene,
    .accumulate = accumulate,
};
