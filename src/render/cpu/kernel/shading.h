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

/* Up to LQ_BATCH_SIZE fragments of one queue. */
typedef struct {
    guint size, count; /* fragments, and vectors */
    Points points[BATCH_VECTORS];
    guint32 fragments[BATCH_VECTORS][LQ_LANES]; /* offsets in the tile's */
} Batch;

/* LqFragment's first two members. One value that is not finite would spoil its pixel for good. */
LQ_INLINE void store_light(const Shader *shader, const guint32 fragments[LQ_LANES], LqReal3 lit,
                           LqReal3 flat, LqFloats unshadowed) {
    lq_floats4_scatter(&shader->tile->fragments.items->lit, fragments,
                       lq_real3_to_floats4(lq_real3_clamp(lit, 0, 1e30F), LQ_FLOATS(1.0F)));
    lq_floats4_scatter(&shader->tile->fragments.items->flat, fragments,
                       lq_real3_to_floats4(flat, unshadowed));
}

LQ_INLINE void locate_surface(const Shader *shader, const Points *points, Surface *surface) {
    LqReal3 direction = evaluate_ray_plane(&shader->direction, points->inner_x, points->inner_y);
    surface->points = points;
    surface->pixel_size = shader->pixel_size + shader->pixel_spread * points->depth;
    surface->has_ray_origins = FALSE;
    surface->position =
        lq_real3_add_scaled(evaluate_ray_plane(&shader->origin, points->inner_x, points->inner_y),
                            direction, points->depth);
    surface->shading.view = lq_real3_scale(direction, LQ_FLOATS(-1.0F));
    surface->smooth_normal = lq_real3_from_floats4(INTERPOLATE(points, normals));
}

static __attribute__((noinline)) LqSkyWeights weigh_sky_for_layers(const Surface *surface) {
    return lq_weigh_sky(surface->shading, surface->layers);
}

/* Starts the surface's radiance, and stores what glass passes. */
LQ_INLINE void light_by_sky(const Shader *shader, Surface *surface,
                            const guint32 fragments[LQ_LANES]) {
    const LqShadingJob *job = shader->job;
    const LqRayItem *ray_item = surface->points->ray_item;
    LqSkyWeights weights = is_plain(surface->layers)
                               ? lq_weigh_sky(surface->shading, surface->layers & LQ_HAS_METAL)
                               : weigh_sky_for_layers(surface);
    SkyLight light = reflect_sky(job, surface, &weights);
    LqReal3 sum = lq_real3_add(lq_real3_add(light.diffuse, light.specular), light.clearcoat);
    /* An occlusion map would darken the same corners a second time. */
    if (job->sky_candidates)
        sum = lq_real3_mul(sum, find_sky_visibility(shader->tile, job, surface, light));
    else if (ray_item->textures[LQ_TEXTURE_OCCLUSION].mips)
        sum = lq_real3_scale(sum, 1 + (surface->points->texels[LQ_TEXTURE_OCCLUSION].x - 1) *
                                          (float)ray_item->item->material->occlusion_strength);
    surface->radiance = sum;
    if (surface->layers & LQ_HAS_TRANSMISSION) {
        LqFloats roughness = surface->shading.transmission_roughness;
        LqFloats blur = roughness * roughness * (ROUGH_GLASS_BLUR * (float)job->settings->height);
        lq_floats4_scatter(&shader->tile->fragments.items->passed, fragments,
                           lq_real3_to_floats4(weights.passed, blur));
    }
}

static void shade_lit(const Shader *shader, Batch *batch) {
    const LqShadingJob *job = shader->job;
    const guint count = batch->count;
    LqVec3 emissive = batch->points->ray_item->item->factors.emissive;
    Surface surfaces[BATCH_VECTORS];
    Shadowing shadowings[BATCH_VECTORS];
    read_textures(batch->points, count, (1U << LQ_TEXTURE_COUNT) - 1, (Filtering){job->mipmapping});
    for (guint i = 0; i < count; i++) {
        locate_surface(shader, &batch->points[i], &surfaces[i]);
        surfaces[i].active = LQ_LANE_NUMBERS < (gint32)(batch->size - i * LQ_LANES);
        shadowings[i] = (Shadowing){0};
    }
    for (guint i = 0; i < count; i++) {
        surfaces[i].shading.view = lq_real3_normalize(surfaces[i].shading.view);
        surfaces[i].smooth_normal = lq_real3_normalize(surfaces[i].smooth_normal);
    }
    read_surfaces(surfaces, count);
    for (guint i = 0; i < count; i++)
        light_by_sky(shader, &surfaces[i], batch->fragments[i]);
    for (guint light = 0; light < job->lights.count; light++)
        add_light(shader->tile, job, light, surfaces, count, shadowings);
    for (guint i = 0; i < count; i++) {
        LqReal3 lit = surfaces[i].radiance;
        Shadowing shadowing = shadowings[i];
        if (emissive.x + emissive.y + emissive.z > 0)
            lit = lq_real3_add(lit, read_emission(&surfaces[i]));
        store_light(shader, batch->fragments[i], lit, (LqReal3){0},
                    lq_floats_select(shadowing.unblocked > 0,
                                     shadowing.arriving / shadowing.unblocked, LQ_FLOATS(-1.0F)));
    }
}

static void shade_unlit(const Shader *shader, Batch *batch) {
    read_textures(batch->points, batch->count, 1U << LQ_TEXTURE_BASE_COLOR,
                  (Filtering){shader->job->mipmapping});
    for (guint i = 0; i < batch->count; i++)
        store_light(shader, batch->fragments[i], (LqReal3){0}, read_flat_color(&batch->points[i]),
                    LQ_FLOATS(-1.0F));
}

static void shade_panorama(const Shader *shader, const Batch *batch) {
    for (guint i = 0; i < batch->count; i++) {
        const Points *points = &batch->points[i];
        LqReal3 direction = evaluate_ray_plane(&shader->direction, points->x, points->y);
        store_light(shader, batch->fragments[i], read_background(shader->job, direction),
                    (LqReal3){0}, LQ_FLOATS(-1.0F));
    }
}

/* The last vector is filled up with copies of a fragment. */
LQ_INLINE void load_batch(const LqTile *tile, LqShadingQueue *queue, Batch *batch) {
    batch->size = MIN(queue->count, LQ_BATCH_SIZE);
    batch->count = (batch->size + LQ_LANES - 1) / LQ_LANES;
    for (guint i = batch->size; i % LQ_LANES != 0; i++) {
        queue->x[i] = queue->x[i - 1];
        queue->y[i] = queue->y[i - 1];
        queue->inner_x[i] = queue->inner_x[i - 1];
        queue->inner_y[i] = queue->inner_y[i - 1];
        queue->interpolants[i] = queue->interpolants[i - 1];
        queue->fragments[i] = LQ_DROPPED_FRAGMENT;
    }
    const float *inner_x = tile->samples > 1 ? queue->inner_x : queue->x;
    const float *inner_y = tile->samples > 1 ? queue->inner_y : queue->y;
    for (gsize i = 0; i < batch->count; i++) {
        Points *points = &batch->points[i];
        points->x = lq_floats_load(&queue->x[i * LQ_LANES]);
        points->y = lq_floats_load(&queue->y[i * LQ_LANES]);
        points->inner_x = lq_floats_load(&inner_x[i * LQ_LANES]);
        points->inner_y = lq_floats_load(&inner_y[i * LQ_LANES]);
        LqInts numbers = lq_ints_load(&queue->interpolants[i * LQ_LANES]);
        points->is_one_triangle = !lq_mask_any(numbers != numbers[0]);
        points->interpolants =
            tile->interpolants.items + (points->is_one_triangle ? numbers[0] : 0);
        lq_ints_to_offsets(points->offsets, numbers, sizeof(LqInterpolants));
        lq_ints_to_offsets(batch->fragments[i], lq_ints_load(&queue->fragments[i * LQ_LANES]),
                           sizeof(LqFragment));
    }
}

/* Takes a batch from the queue's front, or all that it has. */
static void shade_queue(const Shader *shader, LqShadingQueue *queue) {
    const LqTile *tile = shader->tile;
    Batch batch;
    load_batch(tile, queue, &batch);
    queue->count -= batch.size;
    lq_floats_store(queue->x, lq_floats_load(&queue->x[LQ_BATCH_SIZE]));
    lq_floats_store(queue->y, lq_floats_load(&queue->y[LQ_BATCH_SIZE]));
    lq_floats_store(queue->inner_x, lq_floats_load(&queue->inner_x[LQ_BATCH_SIZE]));
    lq_floats_store(queue->inner_y, lq_floats_load(&queue->inner_y[LQ_BATCH_SIZE]));
    lq_ints_store(queue->interpolants, lq_ints_load(&queue->interpolants[LQ_BATCH_SIZE]));
    lq_ints_store(queue->fragments, lq_ints_load(&queue->fragments[LQ_BATCH_SIZE]));
    if (queue->item == LQ_NONE) {
        shade_panorama(shader, &batch);
        return;
    }
    const LqRayItem *ray_item = get_ray_item(tile, queue->item);
    for (guint i = 0; i < batch.count; i++) {
        batch.points[i].ray_item = ray_item;
        locate_points(&batch.points[i], tile->bins->is_parallel);
    }
    if (lq_scene_item_is_lit(ray_item->item))
        shade_lit(shader, &batch);
    else
        shade_unlit(shader, &batch);
}
