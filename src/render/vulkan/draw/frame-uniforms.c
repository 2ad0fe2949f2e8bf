#include "frame-uniforms.h"

#include "shadow-atlas.h"
#include "vulkan/glsl-vec4.h"

/* Many devices bind no larger block. */
G_STATIC_ASSERT(sizeof(LqFrameBlock) <= 1 << 16);

static LqGlslVec4 to_camera_axes(const LqCameraPass *camera, LqVec3 direction, double w) {
    LqAxes axes = lq_axes_from_rotation(camera->view->rotation);
    return lq_glsl_vec4_from_vec3(lq_axes_measure(&axes, direction), w);
}

static LqGlslVec4 to_exposed(const LqCameraPass *camera, LqVec3 light, double w) {
    return lq_glsl_vec4_from_vec3(lq_vec3_scale(light, camera->gain), w);
}

static void describe_sun_cascades(LqSunBlock *block, const LqSun *sun, guint number, LqVec3 eye) {
    const LqSunCascades *cascades = &sun->cascades;
    guint finer = 0;
    for (guint i = 0; i < cascades->count; i++) {
        const LqSunCascade *cascade = &cascades->items[i];
        LqVec3 center = lq_vec3_sub(cascade->center, lq_axes_measure(&sun->axes, eye));
        block->cascades[i > cascades->nested_count ? LQ_SUN_MAX_NESTED + 1 : i] =
            (LqSunCascadeBlock){
                lq_glsl_vec4_from_vec3(center, cascade->size),
                lq_glsl_vec4(1 / cascade->depth, lq_shadow_atlas_get_sun_layer(number, cascade), 0,
                             0),
            };
        finer += cascade->size < cascades->items[cascades->count - 1].size;
    }
    block->nested = lq_glsl_vec4(1 / lq_sun_cascades_get_reach(cascades, 0), cascades->nested_count,
                                 cascades->has_subject ? finer : LQ_SUN_SLOTS, 0);
}

static LqSunBlock describe_sun(const LqCameraPass *camera, const LqSun *sun, guint number) {
    LqSunBlock block = {
        .axes = {to_camera_axes(camera, sun->axes.right, 0),
                 to_camera_axes(camera, sun->axes.up, 0),
                 to_camera_axes(camera, sun->axes.back, 0)},
        .toward = to_camera_axes(camera, sun->toward, 0),
        .illuminance = to_exposed(camera, sun->illuminance, 0),
    };
    describe_sun_cascades(&block, sun, number, camera->view->translation);
    return block;
}

static guint get_cascades_number(const LqPunctualLight *punctual) {
    return punctual->cascades.count > 0 ? 1 + punctual->first_cascade / LQ_PUNCTUAL_MAX_CASCADES
                                        : 0;
}

static LqPunctualCascadesBlock describe_punctual_cascades(const LqPosedLights *lights,
                                                          const LqPunctualLight *punctual) {
    const LqPunctualCascades *cascades = &punctual->cascades;
    guint layer = lq_shadow_atlas_get_cascade_layer(lights, punctual);
    return (LqPunctualCascadesBlock){
        .focus = lq_glsl_vec4(cascades->focus_x, cascades->focus_y, cascades->steps_x,
                              cascades->steps_y),
        .places =
            lq_glsl_vec4(punctual->cascaded_face, cascades->finest, layer, punctual->cascade_share),
    };
}

static LqPunctualBlock describe_punctual(const LqCameraPass *camera,
                                         const LqPunctualLight *punctual) {
    const LqLight *light = punctual->light;
    LqCone cone = lq_light_get_cone(light);
    LqVec3 position = lq_vec3_sub(punctual->position, camera->view->translation);
    LqVec3 origin = lq_vec3_sub(punctual->origin, camera->view->translation);
    double spread = lq_posed_lights_get_face_spread(camera->lights, punctual);
    return (LqPunctualBlock){
        .position = to_camera_axes(camera, position, light->range > 0 ? 1 / light->range : 0),
        .origin = to_camera_axes(camera, origin, get_cascades_number(punctual)),
        .intensity = to_exposed(camera, punctual->intensity, punctual->first_face),
        .back = to_camera_axes(camera, punctual->axes.back, punctual->face_count),
        .right = to_camera_axes(camera, punctual->axes.right, spread),
        .cone = lq_glsl_vec4(cone.scale, cone.offset, LQ_PUNCTUAL_SHADOW_NEAR,
                             camera->lights->face_size),
    };
}

static void fill_image_plane(LqFrameBlock *block, const LqCameraPass *camera) {
    const LqLens *lens = &camera->view->lens;
    gboolean is_parallel = lq_frustum_is_parallel(camera->frustum);
    VkExtent2D samples = camera->targets->samples;
    LqCamera sampled = lq_camera_make(camera->view, samples.width, samples.height);
    LqVec3 corner = lq_ray_get_point(lq_camera_get_local_ray(&sampled, 0, 0), is_parallel ? 0 : 1);
    block->image_plane = lq_glsl_vec4_from_vec3(corner, lq_camera_get_pixel_size(&sampled, 1));
    block->depth = is_parallel ? lq_glsl_vec4(lens->far - lens->near, lens->near, 0, 0)
                               : lq_glsl_vec4(1 / lens->near - 1 / lens->far, 1 / lens->far, 0, 0);
}

static void fill_environment(LqFrameBlock *block, const LqCameraPass *camera) {
    const LqGpuScene *gpu_scene = camera->context->gpu_scene;
    const LqEnvironment *environment = &gpu_scene->scene->environment;
    double unit = gpu_scene->sky ? gpu_scene->sky->unit * environment->panorama_intensity : 0;
    double turn = environment->panorama_rotation;
    block->ambient = to_exposed(camera, environment->ambient, unit * camera->gain);
    block->panorama[0] = to_camera_axes(camera, (LqVec3){cos(turn), 0, -sin(turn)}, 0);
    block->panorama[1] = to_camera_axes(camera, (LqVec3){0, 1, 0}, 0);
}

/* Returns how many there are. */
static guint fill_punctuals(LqFrameBlock *block, const LqCameraPass *camera) {
    guint count = 0;
    block->cascades[0] = (LqPunctualCascadesBlock){0};
    LQ_EACH (punctual, camera->lights->punctuals) {
        if (punctual->is_in_view)
            block->punctuals[count++] = describe_punctual(camera, punctual);
        if (punctual->cascades.count > 0)
            block->cascades[get_cascades_number(punctual)] =
                describe_punctual_cascades(camera->lights, punctual);
    }
    return count;
}

void lq_frame_uniforms_fill(LqFrameBlock *block, const LqCameraPass *camera) {
    fill_image_plane(block, camera);
    fill_environment(block, camera);
    for (guint i = 0; i < camera->lights->suns.count; i++)
        block->suns[i] = describe_sun(camera, &camera->lights->suns.items[i], i);
    block->suns[LQ_SKY_SUN] = describe_sun(camera, &camera->lights->sky, 0);
    guint punctuals = fill_punctuals(block, camera);
    gboolean has_large_points = camera->context->gpu->device->features.largePoints != 0;
    guint point_size = has_large_points ? lq_settings_get_supersampling(camera->settings) : 1;
    VkExtent2D samples = camera->targets->samples;
    block->raster = lq_glsl_vec4(samples.width, samples.height, point_size, punctuals);
}
