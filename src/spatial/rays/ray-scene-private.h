/* What a ray scene is made of, for the files that pose and query it. It has two levels: a BLAS for
 * each mesh, and a top level over their instances, which is all that a moving camera or a moving
 * rigid object renews. Each kind of query has its own top level. */
#pragma once

#include "blas-instances.h"
#include "ray-scene.h"

/* Of a box's distance from its origin: well over what rounding to binary32 can move it. */
#define LQ_BOX_MARGIN 1e-5

/* An instance as world queries see it. */
typedef struct {
    const LqBlasInstance *instance;
    LqMat4 from_world; /* to the vertices of its BLAS */
    LqBox local_box, world_box;
} LqWorldInstance;

/* With at most this many instances, packets skip the top level, which costs more than it culls. */
#define LQ_MAX_DIRECT_INSTANCES 2

/* An instance that packets enter directly. */
typedef struct {
    const LqBlasInstance *instance;
    LqF4 inverse_rows[3]; /* of its axes */
} LqDirectInstance;

struct LqRayScene {
    LqScene *scene;
    LqTextureSet *textures;
    LqPosedScene *posed;
    LqRayItem *items; /* one for each item of `posed` */
    RTCDevice device;
    LqBlasInstances bottom;
    guint64 builds;
    /* For world queries. */
    RTCScene world_bvh;      /* over the instances' boxes, relative to the centre of `world_box` */
    GArray *world_instances; /* of LqWorldInstance, by their ids in it */
    LqBox world_box;
    /* For camera queries. */
    RTCScene camera_bvh;                              /* an id in it indexes `bottom` */
    guint placed_count;                               /* of its instances */
    LqDirectInstance direct[LQ_MAX_DIRECT_INSTANCES]; /* the first of them */
    RTCScene line_bvh; /* of points and lines; NULL where there are none */
    GArray *line_quads;
    gboolean has_translucent_casters;
};

static inline LqBlasInstance *lq_ray_scene_get_instance(const LqRayScene *rays, guint id) {
    return &g_array_index(rays->bottom.instances, LqBlasInstance, id);
}

/* Poses the items, builds each BLAS that they need, and sets every instance's `placed`. */
gboolean lq_ray_scene_pose_bottom_level(LqRayScene *rays, const LqFrame *frame,
                                        LqBlasQuality quality, GCancellable *cancellable,
                                        GError **error);

/* line-quads.c: builds `line_bvh`. Errors stay with the device. */
void lq_ray_scene_build_line_quads(LqRayScene *rays, const LqCameraRays *source,
                                   GCancellable *cancellable);
/* For a hit in it. */
LqSurfacePoint lq_ray_scene_get_line_point(const LqRayScene *rays, const struct RTCHit *hit);

typedef struct {
    LqEmbreeContext context;
    const LqRayFilter *filter;
    const LqRayScene *rays;         /* for a ray in `camera_bvh`, */
    const LqBlasInstance *instance; /* or else the one in whose BLAS it is */
} LqRayQuery;

/* The one test of a triangle that Embree found for an LqRayQuery. */
void lq_ray_query_filter(const struct RTCFilterFunctionNArguments *arguments);

static inline struct RTCRay lq_ray_to_embree(const LqRayF *ray) {
    LqF4 from = ray->origin, to = ray->direction;
    return (struct RTCRay){from[0], from[1], from[2], ray->start, to[0],
                           to[1],   to[2],   0,       ray->end,   G_MAXUINT};
}

/* Embree must not be given a ray that is huge, not a number, or ends before it starts. */
static inline gboolean lq_ray_is_valid(const LqRayF *ray) {
    return lq_f4_sum(lq_f4_abs(ray->origin) + lq_f4_abs(ray->direction)) < 1e18F &&
           ray->start <= ray->end;
}
