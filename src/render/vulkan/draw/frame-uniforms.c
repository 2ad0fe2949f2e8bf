#include "frame-uniforms.h"

#include "shadow-maps.h"
#include "vulkan/narrow.h"

G_STATIC_ASSERT(LQ_GLSL_RINGS == LQ_SUN_MAX_RINGS);
G_STATIC_ASSERT(LQ_GLSL_LAMP_RINGS == LQ_LAMP_MAX_RINGS);
G_STATIC_ASSERT(LQ_GLSL_RINGED_LAMPS == LQ_MAX_RINGED_LAMPS);
G_STATIC_ASSERT(LQ_GLSL_RING_STEPS == LQ_RING_STEPS);
G_STATIC_ASSERT(LQ_GLSL_RING_RATIO == LQ_RING_RATIO);
/* Many devices bind no larger block. */
G_STATIC_ASSERT(sizeof(LqFrameBlock) <= 1 << 16);

static LqFloat4 narrow_direction(const LqCameraPass *camera, LqVec3 direction, double w) {
    LqAxes axes = lq_posed_lights_get_axes(camera->lights);
    return lq_narrow_vec3(lq_axes_measure(&axes, direction), w);
}

static LqFloat4 narrow_light(const LqCameraPass *camera, LqVec3 light, double w) {
    return lq_narrow_vec3(lq_vec3_scale(light, camera->gain), w);
}

static void describe_windows(LqSunBlock *block, const LqSun *sun, guint number, LqVec3 eye) {
    const LqSunCascades *windows = &sun->windows;
    /* A sun with no windows reads the first, and then counts for nothing. */
    block->windows[0].center.w = 1;
    guint finer = 0;
    for (guint i = 0; i < windows->count; i++) {
        const LqSunCascade *window = &windows->items[i];
        LqVec3 center = lq_vec3_sub(window->center, lq_axes_measure(&sun->axes, eye));
        block->windows[i > windows->ring_count ? LQ_GLSL_RINGS + 1 : i] = (LqWindowBlock){
            lq_narrow_vec3(center, window->size),
            lq_narrow(1 / window->depth, lq_shadow_maps_get_layer(number, window), 0, 0),
        };
        finer += window->size < windows->items[windows->count - 1].size;
    }
    block->rings = lq_narrow(1 / lq_sun_cascades_get_reach(windows, 0), windows->ring_count,
                             windows->has_subject ? finer : LQ_SUN_SLOTS, 0);
}

static LqSunBlock describe_sun(const LqCameraPass *camera, const LqSun *sun, guint number) {
    LqSunBlock block = {
        .axes = {narrow_direction(camera, sun->axes.right, 0),
                 narrow_direction(camera, sun->axes.up, 0),
                 narrow_direction(camera, sun->axes.back, 0)},
        .toward = narrow_direction(camera, sun->toward, 0),
        .illuminance = narrow_light(camera, sun->illuminance, 0),
    };
    describe_windows(&block, sun, number, camera->view->translation);
    return block;
}

static guint get_rings_number(const LqPunctualLight *lamp) {
    return lamp->rings.count > 0 ? 1 + lamp->first_ring / LQ_LAMP_MAX_RINGS : 0;
}

static LqRingsBlock describe_rings(const LqPosedLights *lights, const LqPunctualLight *lamp) {
    const LqPunctualCascades *rings = &lamp->rings;
    guint layer = lq_shadow_maps_get_ring_layer(lights, lamp);
    return (LqRingsBlock){
        .focus = lq_narrow(rings->focus_x, rings->focus_y, rings->steps_x, rings->steps_y),
        .places = lq_narrow(lamp->ringed_face, rings->finest, layer, lamp->ring_share),
    };
}

static LqPunctualBlock describe_lamp(const LqCameraPass *camera, const LqPunctualLight *lamp) {
    const LqLight *light = lamp->light;
    LqCone cone = lq_light_get_cone(light);
    LqVec3 position = lq_vec3_sub(lamp->position, camera->view->translation);
    LqVec3 origin = lq_vec3_sub(lamp->origin, camera->view->translation);
    double spread = lq_posed_lights_get_face_spread(camera->lights, lamp);
    return (LqPunctualBlock){
        .position = narrow_direction(camera, position, light->range > 0 ? 1 / light->range : 0),
        .origin = narrow_direction(camera, origin, get_rings_number(lamp)),
        .intensity = narrow_light(camera, lamp->intensity, lamp->first_face),
        .back = narrow_direction(camera, lamp->axes.back, lamp->face_count),
        .right = narrow_direction(camera, lamp->axes.right, spread),
        .cone =
            lq_narrow(cone.scale, cone.offset, LQ_PUNCTUAL_SHADOW_NEAR, camera->lights->face_size),
    };
}

static void fill_clip(LqFrameBlock *block, const LqCameraPass *camera) {
    const LqFrustum *frustum = camera->frustum;
    const LqPlane rows[] = {frustum->x, frustum->y, frustum->z, frustum->w};
    for (guint i = 0; i < 4; i++)
        block->clip[i] = narrow_direction(camera, rows[i].axis, rows[i].offset);
}

static void fill_film(LqFrameBlock *block, const LqCameraPass *camera) {
    const LqLens *lens = &camera->view->lens;
    gboolean is_parallel = lq_frustum_is_parallel(camera->frustum);
    VkExtent2D samples = camera->targets->samples;
    LqAxes axes = lq_axes_from_rotation(camera->view->rotation);
    LqCamera sampled = lq_camera_make(camera->view, samples.width, samples.height);
    double step = lq_camera_get_pixel_size(&sampled, 1);
    double near = is_parallel ? lens->near : 1 / lens->near;
    double far = is_parallel ? lens->far : 1 / lens->far;
    LqVec3 corner = lq_ray_get_point(lq_camera_get_local_ray(&sampled, 0, 0), is_parallel ? 0 : 1);
    block->back = narrow_direction(camera, axes.back, 0);
    block->film[0] = narrow_direction(camera, lq_vec3_scale(axes.right, step), near - far);
    block->film[1] = narrow_direction(camera, lq_vec3_scale(axes.up, -step), far);
    block->film[2] = narrow_direction(camera, lq_axes_combine(&axes, corner), step);
}

static void fill_environment(LqFrameBlock *block, const LqCameraPass *camera) {
    const LqGpuScene *assets = camera->props->assets;
    const LqEnvironment *environment = &assets->scene->environment;
    double unit = assets->sky ? assets->sky->unit * environment->panorama_intensity : 0;
    double turn = environment->panorama_rotation;
    block->ambient = narrow_light(camera, environment->ambient, unit * camera->gain);
    block->panorama[0] = narrow_direction(camera, (LqVec3){cos(turn), 0, -sin(turn)}, 0);
    block->panorama[1] = narrow_direction(camera, (LqVec3){0, 1, 0}, 0);
}

/* Returns how many there are. */
static guint fill_lamps(LqFrameBlock *block, const LqCameraPass *camera) {
    guint count = 0;
    block->rings[0] = (LqRingsBlock){0};
    LQ_EACH (lamp, camera->lights->lamps) {
        if (lamp->in_sight)
            block->lamps[count++] = describe_lamp(camera, lamp);
        if (lamp->rings.count > 0)
            block->rings[get_rings_number(lamp)] = describe_rings(camera->lights, lamp);
    }
    return count;
}

void lq_frame_uniforms_fill(LqFrameBlock *block, const LqCameraPass *camera) {
    fill_clip(block, camera);
    fill_film(block, camera);
    fill_environment(block, camera);
    for (guint i = 0; i < camera->lights->suns.count; i++)
        block->suns[i] = describe_sun(camera, &camera->lights->suns.items[i], i);
    block->suns[LQ_SKY_SUN] = describe_sun(camera, &camera->lights->sky, 0);
    guint lamps = fill_lamps(block, camera);
    gboolean has_large_points = camera->props->gpu->device->features.largePoints != 0;
    guint point_size = has_large_points ? lq_settings_get_supersampling(camera->settings) : 1;
    VkExtent2D samples = camera->targets->samples;
    block->raster = lq_narrow(samples.width, samples.height, point_size, lamps);
}
