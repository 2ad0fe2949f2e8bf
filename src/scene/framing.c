#include "framing.h"

#include "mesh/float-arrays.h"
#include "mesh/skinning.h"

#define MARGIN 1.2
/* About how many triangles light is measured at. */
#define SAMPLES 2048
/* An animation's bounds are measured at this many times. */
#define SWEEP_STEPS 16

LqBox lq_scene_find_swept_bounds(const LqScene *scene, const LqSequence *sequence) {
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(scene->world, sequence, ignored);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    LqTick start = sequence->range.start, step = (sequence->range.end - start) / SWEEP_STEPS;
    LqBox bounds = LQ_BOX_EMPTY;
    for (guint i = 0; i <= (sequence->tracks.count ? SWEEP_STEPS : 0); i++)
        if (lq_frame_sample(frame, lq_time_from_tick(start + step * i)))
            bounds = lq_box_union(bounds, lq_scene_get_bounds(scene, frame, LQ_NONE));
    return bounds;
}

void lq_lens_fit_clip_planes(LqLens *lens, double radius, double farthest) {
    if (radius >= 1e-12)
        lens->near = fmin(lens->near, pow(10, floor(log10(radius)) - 1));
    lens->far = fmax(lens->far, pow(10, ceil(log10(farthest)) + 1));
}

/* In the view's own axes, from the box's centre. Each side of the frustum is pushed in until it
 * touches a corner, and the camera is where opposite sides meet. */
static LqVec3 fit_frustum(LqBox bounds, const LqView *view) {
    double slope = tan(view->lens.fov_y / 2) / MARGIN;
    LqVec3 center = lq_box_get_center(bounds);
    LqBox sides = LQ_BOX_EMPTY;
    for (int i = 0; i < 8; i++) {
        LqVec3 corner = lq_box_get_corner(bounds, i);
        LqVec3 seen =
            lq_quat_rotate(lq_quat_conjugate(view->rotation), lq_vec3_sub(corner, center));
        LqVec3 reach = {seen.z * slope, seen.z * slope, 0};
        sides.max = lq_box_include(sides, lq_vec3_add(seen, reach)).max;
        sides.min = lq_box_include(sides, lq_vec3_sub(seen, reach)).min;
    }
    LqVec3 middle = lq_box_get_center(sides), size = lq_vec3_sub(sides.max, sides.min);
    return (LqVec3){middle.x, middle.y, fmax(size.x, size.y) / 2 / slope};
}

LqView lq_view_frame_bounds(LqBox bounds) {
    double radius = lq_box_get_radius(bounds);
    if (lq_box_is_empty(bounds) || !(radius + lq_vec3_length(bounds.min) < LQ_MAX_MAGNITUDE / 1000))
        return lq_view_frame_bounds((LqBox){{-1, 0, -1}, {1, 2, 1}});
    if (radius < 1e-12)
        radius = 1;
    LqView view = {.rotation = lq_quat_look((LqVec3){-0.6, -0.55, -1}, (LqVec3){0, 1, 0}),
                   .lens = lq_default_lens};
    LqVec3 offset = fit_frustum(bounds, &view);
    offset.z = fmax(offset.z, radius * 1.2);
    view.translation =
        lq_vec3_add(lq_box_get_center(bounds), lq_quat_rotate(view.rotation, offset));
    lq_lens_fit_clip_planes(&view.lens, radius, offset.z + radius);
    return view;
}

static double luminance(LqVec3 color) {
    return lq_vec3_dot(color, (LqVec3){0.2126, 0.7152, 0.0722});
}

/* On a surface that faces the light, with nothing between them. */
static double illuminate(const LqLight *light, const LqNodeState *state, LqVec3 point) {
    double intensity = state->light.intensity * luminance(state->light.color);
    if (light->type == LQ_LIGHT_DIRECTIONAL)
        return intensity;
    LqVec3 ray = lq_vec3_sub(point, lq_mat4_get_column(&state->world, 3));
    double distance = lq_vec3_length(ray);
    LqVec3 axis = lq_vec3_normalize(lq_mat4_get_column(&state->world, 2));
    if (distance == 0 || (light->range > 0 && distance > light->range) ||
        (light->type == LQ_LIGHT_SPOT &&
         -lq_vec3_dot(ray, axis) < distance * cos(light->outer_cone)))
        return 0;
    return intensity / (distance * distance);
}

typedef struct {
    LqVec3 point;
    double area; /* of the surface that it stands for */
    double illuminance;
} SurfaceSample;

static void sample_triangles(const LqPrimitive *primitive, const LqPosedVertices *pose, guint step,
                             GArray *samples) {
    for (guint64 i = 0; i + 2 < primitive->indices.count; i += (guint64)step * 3) {
        LqVec3 corners[3];
        for (guint corner = 0; corner < 3; corner++)
            corners[corner] = lq_mat4_transform_point(
                &pose->placement,
                lq_floats_get(pose->positions, primitive->indices.items[i + corner], 3));
        LqVec3 sides[2] = {lq_vec3_sub(corners[1], corners[0]),
                           lq_vec3_sub(corners[2], corners[0])};
        SurfaceSample sample = {
            lq_vec3_add(corners[0], lq_vec3_scale(lq_vec3_add(sides[0], sides[1]), 1.0 / 3)),
            lq_vec3_length(lq_vec3_cross(sides[0], sides[1])) * step};
        g_array_append_val(samples, sample);
    }
}

static GArray *sample_surfaces(const LqScene *scene, const LqFrame *frame) {
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(SurfaceSample));
    guint each = MAX(SAMPLES / MAX(scene->drawables.count, 1), 2);
    g_auto(LqPosedVertices) pose = {0};
    LQ_EACH (drawable, scene->drawables)
        LQ_EACH (primitive, scene->meshes.items[drawable->mesh].primitives)
            if (primitive->topology == LQ_TOPOLOGY_TRIANGLES &&
                lq_frame_get_nodes(frame)[drawable->node].visible) {
                lq_primitive_pose(primitive, drawable, scene, frame, &pose);
                sample_triangles(primitive, &pose, primitive->indices.count / 3 / each + 1,
                                 samples);
            }
    return samples;
}

static int compare_samples(gconstpointer a, gconstpointer b) {
    double first = ((const SurfaceSample *)a)->illuminance,
           second = ((const SurfaceSample *)b)->illuminance;
    return (first > second) - (first < second);
}

/* The median over the lit area. A mean would be dominated by the few surfaces next to a light. */
static double find_median(GArray *samples) {
    g_array_sort(samples, compare_samples);
    const SurfaceSample *all = (const SurfaceSample *)samples->data;
    double lit = 0, passed = 0;
    for (guint i = 0; i < samples->len; i++)
        lit += all[i].illuminance > 0 ? all[i].area : 0;
    for (guint i = samples->len; i-- > 0;) {
        passed += all[i].area;
        if (passed >= lit / 2)
            return all[i].illuminance;
    }
    return 0;
}

double lq_scene_estimate_exposure(const LqScene *scene, const LqFrame *frame) {
    if (scene->has_studio_light || (scene->file && scene->file->environment))
        return 0;
    const LqNodeState *states = lq_frame_get_nodes(frame);
    g_autoptr(GArray) samples = sample_surfaces(scene, frame);
    for (guint node = 0; node < scene->world->nodes.count; node++) {
        const LqLight *light = scene->world->nodes.items[node].light;
        for (guint i = 0; light && states[node].visible && i < samples->len; i++) {
            SurfaceSample *sample = &g_array_index(samples, SurfaceSample, i);
            sample->illuminance += illuminate(light, &states[node], sample->point);
        }
    }
    /* Under pi lux, white paper has a radiance of 1. */
    double stops = log2(G_PI / find_median(samples));
    /* The studio's fill is already right at 0. */
    if (scene->environment.panorama)
        stops = fmin(stops, 0);
    return isfinite(stops) && fabs(stops) > 1 ? CLAMP(round(stops * 2) / 2, -32, 32) : 0;
}
