/* Shades a queue of fragments, which are all of one item, into the tile's `fragments`. */
#pragma once

#include "direct-light.h"
#include "sky-light.h"

/* Of the image's height: the width of the blur behind glass whose roughness is 1. */
#define ROUGH_GLASS_BLUR 0.15F

/* A ray's origin or its direction, for a point (x, y) of the tile. */
typedef struct {
    LqF4 at_corner, per_x, per_y;
} RayPlane;

typedef struct {
    LqTile *tile;
    const LqShadingJob *job;
    RayPlane origin, direction;     /* a ray's t is depth */
    float pixel_size, pixel_spread; /* in metres: at a depth of 0, and for each metre */
} Shader;

static RayPlane make_ray_plane(const LqAxes *axes, LqVec3 offset, LqVec3 corner, LqVec3 right,
                               LqVec3 below) {
    return (RayPlane){lq_f4_from_vec3(lq_vec3_add(lq_axes_combine(axes, corner), offset)),
                      lq_f4_from_vec3(lq_axes_combine(axes, lq_vec3_sub(right, corner))),
                      lq_f4_from_vec3(lq_axes_combine(axes, lq_vec3_sub(below, corner)))};
}

static Shader make_shader(LqTile *tile, const LqShadingJob *job) {
    const LqCamera *camera = &tile->bins->camera;
    LqAxes axes = lq_axes_from_rotation(camera->view.rotation);
    LqRay corner = lq_camera_get_local_ray(camera, tile->left, tile->top);
    LqRay right = lq_camera_get_local_ray(camera, tile->left + 1, tile->top);
    LqRay below = lq_camera_get_local_ray(camera, tile->left, tile->top + 1);
    double size = lq_camera_get_pixel_size(camera, 0);
    return (Shader){
        tile,
        job,
        make_ray_plane(&axes, lq_vec3_sub(camera->view.translation, job->origin), corner.origin,
                       right.origin, below.origin),
        make_ray_plane(&axes, (LqVec3){0}, corner.direction, right.direction, below.direction),
        (float)size,
        (float)(lq_camera_get_pixel_size(camera, 1) - size),
    };
}

LQ_INLINE LqReal3 evaluate_ray_plane(const RayPlane *plane, LqFloats x, LqFloats y) {
    LqReal3 across =
        lq_real3_add_scaled(lq_real3_from_f4(plane->at_corner), lq_real3_from_f4(plane->per_x), x);
    return lq_real3_add_scaled(across, lq_real3_from_f4(plane->per_y), y);
}

/* LqFragment's first two members. One value that is not finite would spoil its pixel for good. */
LQ_INLINE void store_light(void *const fragments[LQ_LANES], LqReal3 lit, LqReal3 flat,
                           LqFloats unshadowed) {
    lq_floats4_scatter(fragments, offsetof(LqFragment, lit),
                       lq_real3_to_floats4(lq_real3_clamp(lit, 0, 1e30F), LQ_FLOATS(1.0F)));
    lq_floats4_scatter(fragments, offsetof(LqFragment, flat),
                       lq_real3_to_floats4(flat, unshadowed));
}

LQ_INLINE LqReal3 light_by_sky(const Shader *shader, const Surface *surface,
                               const RayOrigins *origins, const LqSkyWeights *weights) {
    const LqShadingJob *job = shader->job;
    const Points *points = surface->points;
    SkyLight light = reflect_sky(job, surface, weights);
    LqReal3 sum = lq_real3_add(lq_real3_add(light.diffuse, light.specular), light.clearcoat);
    /* An occlusion map would darken the same corners a second time. */
    if (job->sky_candidates)
        return lq_real3_mul(sum, find_sky_visibility(shader->tile, job, surface, origins, &light));
    if (!points->ray_item->textures[LQ_TEXTURE_OCCLUSION].mips)
        return sum;
    LqFloats open = sample_texture(points, LQ_TEXTURE_OCCLUSION, job->texture_bias).x;
    return lq_real3_scale(sum, 1 + (open - 1) *
                                       (float)points->ray_item->item->material->occlusion_strength);
}

LQ_INLINE void shade_lit(const Shader *shader, const Points *points, LqMask active,
                         void *const fragments[LQ_LANES]) {
    const LqShadingJob *job = shader->job;
    LqVec3 emissive = points->ray_item->item->factors.emissive;
    LqReal3 direction = evaluate_ray_plane(&shader->direction, points->x, points->y);
    Surface surface;
    surface.points = points;
    surface.active = active;
    surface.position = lq_real3_add_scaled(
        evaluate_ray_plane(&shader->origin, points->x, points->y), direction, points->depth);
    surface.shading.view = lq_real3_scale(lq_real3_normalize(direction), LQ_FLOATS(-1.0F));
    read_surface(&surface, job->texture_bias);
    RayOrigins origins =
        find_ray_origins(&surface, shader->pixel_size + shader->pixel_spread * points->depth);
    LqSkyWeights weights = lq_weigh_sky(surface.shading, surface.layers);
    LqReal3 lit = light_by_sky(shader, &surface, &origins, &weights);
    DirectLight direct = light_directly(shader->tile, job, &surface, &origins);
    lit = lq_real3_add(lit, direct.radiance);
    if (emissive.x + emissive.y + emissive.z > 0)
        lit = lq_real3_add(lit, read_emission(&surface, job->texture_bias));
    store_light(fragments, lit, (LqReal3){0},
                lq_floats_select(direct.unblocked > 0, direct.arriving / direct.unblocked,
                                 LQ_FLOATS(-1.0F)));
    if (surface.layers & LQ_HAS_TRANSMISSION) {
        LqFloats roughness = surface.shading.transmission_roughness;
        LqFloats blur = roughness * roughness * (ROUGH_GLASS_BLUR * (float)job->settings->height);
        lq_floats4_scatter(fragments, offsetof(LqFragment, passed),
                           lq_real3_to_floats4(weights.passed, blur));
    }
}

/* Empties the queue. */
static void shade_queue(const Shader *shader, LqShadingQueue *queue) {
    LqTile *tile = shader->tile;
    for (guint i = queue->count; i < LQ_LANES; i++) {
        queue->x[i] = queue->x[0];
        queue->y[i] = queue->y[0];
        queue->interpolants[i] = queue->interpolants[0];
        queue->fragments[i] = LQ_DROPPED_FRAGMENT;
    }
    LqMask active = LQ_LANE_NUMBERS < (gint32)queue->count;
    void *fragments[LQ_LANES];
    Points points;
    points.x = lq_floats_load(queue->x);
    points.y = lq_floats_load(queue->y);
    queue->count = 0;
    LQ_UNROLL
    for (int i = 0; i < LQ_LANES; i++)
        fragments[i] = &tile->fragments.items[queue->fragments[i]];
    if (queue->item == LQ_NONE) {
        LqReal3 direction = evaluate_ray_plane(&shader->direction, points.x, points.y);
        store_light(fragments, read_background(shader->job, direction), (LqReal3){0},
                    LQ_FLOATS(-1.0F));
        return;
    }
    points.ray_item = get_ray_item(tile, queue->item);
    LQ_UNROLL
    for (int i = 0; i < LQ_LANES; i++)
        points.interpolants[i] = &tile->interpolants.items[queue->interpolants[i]];
    locate_points(&points, tile->bins->is_parallel);
    if (lq_scene_item_is_lit(points.ray_item->item))
        shade_lit(shader, &points, active, fragments);
    else
        store_light(fragments, (LqReal3){0}, read_flat_color(&points, shader->job->texture_bias),
                    LQ_FLOATS(-1.0F));
}
