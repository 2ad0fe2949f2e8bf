/* The back end of the raster and converged profiles on the processor. */
#include "backend.h"
#include "lights/environment-light.h"
#include "lights/panorama.h"
#include "sample-views.h"
#include "shading-job.h"

#define SKY_ROWS 128

/* Without anti-aliasing, speed comes first. With it, one read stands for a whole pixel, and these
 * figures came closest to a larger render (bench/quality.c). */
static const LqMipmapping quick_mipmapping = {.steepness = 4};
static const LqMipmapping sharp_mipmapping = {.bias = -0.6F, .anisotropy = 0.75F, .steepness = 1};

typedef struct {
    LqRenderer base;
    LqRayScene *rays;
    LqCpuRasterizer *rasterizer;
    LqPosedLights *lights;
    GArray *sources;       /* of LqPunctualSource */
    GPtrArray *sky_texels; /* from lq_sky_prefilter, or NULL */
    LqPanorama sky_levels[LQ_SKY_LEVELS];
} LqCpuRenderer;

static gboolean init_device(LqDevice *device, const char *wanted, GError **error) {
    device->name = g_strdup("CPU");
    device->driver = lq_ray_scene_describe_library();
    device->api_version = g_strdup("Luseq");
    device->is_software = TRUE;
    return TRUE;
}

static gboolean may_be_rough_glass(const LqMaterial *material) {
    return material->transmission > 0 && lq_material_get_transmission_roughness(material) > 0;
}

static gboolean check_job(const LqDevice *device, const LqScene *scene,
                          const LqRenderSettings *settings, guint64 *bytes, GError **error) {
    guint64 pixels = (guint64)settings->width * settings->height, pixel_size = settings->bits / 2;
    LQ_EACH (material, scene->materials)
        if (may_be_rough_glass(material))
            pixel_size = settings->bits / 2 + sizeof(LqGlassPixel) + sizeof(LqGlassLight) / 3;
    *bytes = lq_ray_scene_estimate_memory(scene, LQ_TEXTURES_ALL) +
             lq_cpu_rasterizer_estimate_memory(scene) + pixels * pixel_size +
             (settings->profile == LQ_PROFILE_RASTER ? 0 : lq_film_estimate_memory(settings));
    return lq_machine_check_memory(*bytes, error);
}

static void clear_renderer(LqRenderer *renderer) {
    LqCpuRenderer *self = (LqCpuRenderer *)renderer;
    g_clear_pointer(&self->sky_texels, g_ptr_array_unref);
    g_clear_pointer(&self->sources, g_array_unref);
    g_clear_pointer(&self->lights, lq_posed_lights_free);
    g_clear_pointer(&self->rasterizer, lq_cpu_rasterizer_free);
    g_clear_pointer(&self->rays, lq_ray_scene_free);
}

static GPtrArray *prefilter_sky(const LqCpuRenderer *self, const LqPanorama *panorama) {
    if (!panorama)
        return NULL;
    return self->base.scene && self->base.scene->environment.panorama == panorama
               ? g_ptr_array_ref(self->sky_texels)
               : lq_sky_prefilter(panorama);
}

static gboolean set_scene(LqRenderer *renderer, const LqScene *scene, const LqMonitor *monitor,
                          GError **error) {
    LqCpuRenderer *self = (LqCpuRenderer *)renderer;
    LqRaySceneOptions options = {LQ_TEXTURES_ALL, .previous = self->rays, .monitor = *monitor};
    LqRayScene *rays = lq_ray_scene_new_full(scene, &options, error);
    if (!rays)
        return FALSE;
    LqCpuRasterizer *rasterizer = lq_cpu_rasterizer_new(rays, self->rasterizer);
    GPtrArray *sky_texels = prefilter_sky(self, scene->environment.panorama);
    clear_renderer(renderer);
    self->rays = rays;
    self->rasterizer = rasterizer;
    self->lights = lq_posed_lights_new(scene->world);
    self->sources = g_array_new(FALSE, FALSE, sizeof(LqPunctualSource));
    self->sky_texels = sky_texels;
    for (guint i = 0; sky_texels && i < LQ_SKY_LEVELS; i++)
        self->sky_levels[i] =
            (LqPanorama){LQ_SKY_WIDTH >> i, LQ_SKY_WIDTH / 2 >> i, sky_texels->pdata[i]};
    return TRUE;
}

static LqShadingJob start_job(const LqCpuRenderer *self, const LqRenderSettings *settings) {
    const LqEnvironment *environment = &self->base.scene->environment;
    float bias = lq_render_settings_get_mask_bias(settings);
    return (LqShadingJob){
        .settings = settings,
        .rays = self->rays,
        .mipmapping = {bias, .steepness = 1},
        .mask_bias = bias,
        .environment = environment,
        .panorama_right = lq_panorama_get_right(environment),
        .sky_levels = self->sky_texels ? self->sky_levels : NULL,
    };
}

static gboolean pose(LqCpuRenderer *self, const LqFrame *frame, LqVec3 origin, LqShadingJob *job,
                     GCancellable *cancellable, GError **error) {
    lq_posed_lights_pose(self->lights, frame);
    lq_punctuals_list(self->lights, origin, self->sources);
    job->origin = origin;
    job->lights.items = (const LqPunctualSource *)(const void *)self->sources->data;
    job->lights.count = self->sources->len;
    if (job->settings->shadows && (job->lights.count > 0 || job->sky_candidates))
        return lq_ray_scene_pose_for_shadows(self->rays, frame, origin, cancellable, error);
    lq_ray_scene_pose_items(self->rays, frame, origin);
    return TRUE;
}

static gboolean sees_rough_glass(const LqCpuRenderer *self, const LqCamera *camera) {
    LqFrustum frustum = lq_camera_get_frustum(camera);
    LQ_EACH (item, lq_ray_scene_get_posed(self->rays)->list)
        if (item->visible && may_be_rough_glass(item->material) && item->factors.roughness > 0 &&
            lq_frustum_sees(&frustum, item->bounds))
            return TRUE;
    return FALSE;
}

static void put_glass_pixel(gconstpointer data, gsize pixel, const LqFilmPixel *value) {
    const LqShadingJob *job = data;
    if (job->film)
        lq_film_pixel_add(&job->film->pixels[pixel], value);
    else
        lq_film_pixel_display(value, 1, job->settings, job->gain, job->image, pixel);
}

static gboolean shade(LqCpuRenderer *self, const LqView *view, LqShadingJob job,
                      GCancellable *cancellable, GError **error) {
    guint width = job.settings->width, height = job.settings->height;
    LqCamera camera = lq_camera_make(view, width, height);
    g_autoptr(LqRoughGlass) glass = NULL;
    if (sees_rough_glass(self, &camera) && !(glass = lq_rough_glass_new(width, height, error)))
        return FALSE;
    job.rough_glass = glass;
    if (!lq_cpu_rasterizer_shade(self->rasterizer, &camera, &job, cancellable, error))
        return FALSE;
    if (glass)
        lq_rough_glass_resolve(glass, put_glass_pixel, &job);
    return TRUE;
}

static LqImage *draw(LqRenderer *renderer, const LqRenderRequest *request,
                     const LqRenderSettings *settings, GError **error) {
    LqCpuRenderer *self = (LqCpuRenderer *)renderer;
    const LqView *view = lq_render_request_get_view(request);
    GCancellable *cancellable = request->monitor.cancellable;
    g_autoptr(LqImage) image =
        lq_image_new(settings->width, settings->height, settings->bits, settings->transparent);
    LqShadingJob job = start_job(self, settings);
    job.is_multisampled = settings->antialias;
    job.mipmapping = settings->antialias ? sharp_mipmapping : quick_mipmapping;
    job.gain = (float)lq_render_request_get_gain(request, renderer->scene, settings);
    job.image = image;
    return pose(self, request->frame, view->translation, &job, cancellable, error) &&
                   shade(self, view, job, cancellable, error)
               ? g_steal_pointer(&image)
               : NULL;
}

/* ---- The converged profile ---- */

/* A Fibonacci lattice, shifted anew for each sample. */
static void choose_sky_candidates(const LqShadingJob *job, LqSkySampler *sampler,
                                  LqSkyCandidate candidates[LQ_SKY_CANDIDATES]) {
    const double golden_ratio = 0.6180339887498949;
    LqEnvironmentLight sky = {job->environment, job->panorama_right,
                              job->environment->panorama ? sampler : NULL};
    LqSample2D shift = lq_sample_get(job->key, job->index, LQ_DIMENSION_SKY);
    for (int i = 0; i < LQ_SKY_CANDIDATES; i++) {
        LqSample2D at = {fminf((float)fmod(shift.u + i * golden_ratio, 1), 1 - FLT_EPSILON),
                         fminf(((float)i + shift.v) / LQ_SKY_CANDIDATES, 1 - FLT_EPSILON)};
        LqSkySample sample = lq_sky_sampler_sample(sampler, at);
        LqF4 direction = lq_f4_from_vec3(sample.direction);
        LqF4 radiance = lq_environment_light_evaluate(&sky, direction).radiance;
        candidates[i] = (LqSkyCandidate){direction, radiance / (float)sample.pdf};
    }
}

static void choose_light_offsets(const LqShadingJob *job, LqF4 *offsets) {
    guint32 key = lq_hash_combine(job->key, LQ_DIMENSION_LIGHTS);
    for (guint i = 0; i < job->lights.count; i++) {
        LqSample2D disc = lq_sample_to_disc(lq_sample_get(key, job->index, i));
        offsets[i] = (LqF4){disc.u, disc.v} * job->lights.items[i].size;
    }
}

static gboolean accumulate(LqRenderer *renderer, const LqRenderRequest *request,
                           const LqRenderSettings *settings, LqFilm *film, GError **error) {
    LqCpuRenderer *self = (LqCpuRenderer *)renderer;
    GCancellable *cancellable = request->monitor.cancellable;
    g_auto(LqSampleViews) views = {0};
    if (!lq_sample_views_init(&views, request, settings, error))
        return FALSE;
    LqShadingJob job = start_job(self, settings);
    g_autoptr(LqSkySampler) sky =
        settings->shadows ? lq_sky_sampler_new(job.environment, SKY_ROWS) : NULL;
    g_autofree LqF4 *offsets =
        g_new(LqF4, self->lights->suns.count + self->lights->punctuals.count);
    LqSkyCandidate candidates[LQ_SKY_CANDIDATES];
    job.key = views.key;
    job.light_offsets = offsets;
    job.sky_candidates = sky ? candidates : NULL;
    job.film = film;
    for (const LqShutter *shutter = &views.shutter; job.index < settings->samples; job.index++) {
        LqView view;
        if (!lq_sample_views_seek(&views, job.index, &view, error) ||
            ((job.index == 0 || lq_shutter_moves(shutter)) &&
             !pose(self, shutter->frame, shutter->view.translation, &job, cancellable, error)))
            return FALSE;
        choose_light_offsets(&job, offsets);
        if (sky)
            choose_sky_candidates(&job, sky, candidates);
        if (!shade(self, &view, job, cancellable, error) ||
            !lq_monitor_report(&request->monitor, job.index + 1, settings->samples, error))
            return FALSE;
    }
    return TRUE;
}

const LqBackend lq_cpu_backend = {
    .profiles = 1U << LQ_PROFILE_RASTER | 1U << LQ_PROFILE_CONVERGED,
    .device_size = sizeof(LqDevice),
    .init_device = init_device,
    .check_job = check_job,
    .renderer_size = sizeof(LqCpuRenderer),
    .clear_renderer = clear_renderer,
    .set_scene = set_scene,
    .draw = draw,
    .accumulate = accumulate,
};
