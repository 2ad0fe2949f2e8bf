#include "frame-block.h"

#include "narrow.h"
#include "shadow-maps.h"

G_STATIC_ASSERT(LQ_GLSL_WINDOWS == LQ_SUN_MAX_WINDOWS);

/* Stops; more would overflow a float, and is all white or all black anyway. */
#define MAX_EXPOSURE 60

static LqSunBlock describe_sun(const LqSun *sun, guint number, LqVec3 camera) {
    LqSunBlock block = {
        .axes = {lq_narrow_vec3(sun->axes.right, 0), lq_narrow_vec3(sun->axes.up, 0),
                 lq_narrow_vec3(sun->axes.back, 0)},
        .illuminance = lq_narrow_vec3(sun->illuminance, 0),
    };
    LqVec3 origin = lq_axes_measure(&sun->axes, camera);
    for (guint i = 0; i < sun->windows.count; i++) {
        const LqSunWindow *window = &sun->windows.items[i];
        block.windows[i] = (LqWindowBlock){
            lq_narrow_vec3(lq_vec3_sub(window->center, origin), fmin(window->reach, G_MAXFLOAT)),
            lq_narrow(1 / window->size, 1 / window->depth, window->size / LQ_SUN_MAP_SIZE,
                      lq_shadow_maps_get_layer(number, window)),
        };
    }
    return block;
}

static LqLampBlock describe_lamp(const LqLights *lights, const LqLamp *lamp, LqVec3 camera) {
    const LqLight *light = lamp->light;
    double scale = 0, offset = 1;
    if (light->type == LQ_LIGHT_SPOT) {
        scale = 1 / fmax(cos(light->inner_cone) - cos(light->outer_cone), 0.001);
        offset = -cos(light->outer_cone) * scale;
    }
    return (LqLampBlock){
        .position = lq_narrow_vec3(lq_vec3_sub(lamp->position, camera),
                                   light->range > 0 ? 1 / light->range : 0),
        .intensity = lq_narrow_vec3(lamp->intensity, lamp->face_count > 0 ? lamp->first_face : 0),
        .back = lq_narrow_vec3(lamp->axes.back, lamp->face_count),
        .right = lq_narrow_vec3(lamp->axes.right, lq_lights_get_face_spread(lights, lamp)),
        .cone = lq_narrow(scale, offset, LQ_LAMP_NEAR, 0),
    };
}

static void fill_camera(LqFrameBlock *block, const LqFrameFacts *facts) {
    const LqFrustum *frustum = facts->frustum;
    const LqRow rows[] = {frustum->x, frustum->y, frustum->z, frustum->w};
    for (guint i = 0; i < 4; i++)
        block->clip[i] = lq_narrow_row(rows[i]);

    const LqLens *lens = &facts->view->lens;
    gboolean is_parallel = lens->projection == LQ_PROJECTION_ORTHOGRAPHIC;
    LqAxes axes = lq_axes_from_rotation(facts->view->rotation);
    LqIntrinsics optics = lq_lens_get_intrinsics(lens, facts->samples.width, facts->samples.height);
    double step = is_parallel ? 0 : 1 / optics.focal;
    LqVec3 corner = {-optics.center_x * step, optics.center_y * step, -1};
    block->eye = is_parallel ? lq_narrow_vec3(axes.back, 0) : (LqFloat4){.w = 1};
    block->rays[0] = lq_narrow_vec3(lq_vec3_scale(axes.right, step), 0);
    block->rays[1] = lq_narrow_vec3(lq_vec3_scale(axes.up, -step), 0);
    block->rays[2] = lq_narrow_vec3(lq_axes_combine(&axes, corner), 0);
}

static void fill_environment(LqFrameBlock *block, const LqFrameFacts *facts) {
    const LqEnvironment *environment = &facts->assets->scene->environment;
    const LqSky *sky = facts->assets->sky;
    double stops = CLAMP(environment->exposure + facts->exposure, -MAX_EXPOSURE, MAX_EXPOSURE);
    block->ambient = lq_narrow_vec3(environment->ambient, exp2(stops));
    block->panorama =
        lq_narrow(cos(environment->panorama_rotation), sin(environment->panorama_rotation),
                  sky ? sky->unit * environment->panorama_intensity : 0, 0);
}

void lq_frame_block_fill(LqFrameBlock *block, const LqFrameFacts *facts) {
    const LqLights *lights = facts->lights;
    LqVec3 camera = facts->view->translation;
    fill_camera(block, facts);
    fill_environment(block, facts);
    for (guint i = 0; i < lights->suns.count; i++)
        block->suns[i] = describe_sun(&lights->suns.items[i], i, camera);
    guint lamps = 0;
    LQ_EACH (lamp, lights->lamps)
        if (lamp->in_sight)
            block->lamps[lamps++] = describe_lamp(lights, lamp, camera);
    block->raster =
        lq_narrow(facts->samples.width, facts->samples.height, facts->point_size, lamps);
}
