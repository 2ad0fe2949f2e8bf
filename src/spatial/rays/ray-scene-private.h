/* What a ray scene is made of, for the files that pose and query it. It has two levels: a BLAS for
 * each mesh, and a top level over their instances, which is all that a moving camera or a moving
 * rigid object renews. Each kind of query has its own top level. */
#pragma once

#include "blas-instances.h"
#include "line-quads.h"
#include "ray-scene.h"

/* Of a box's distance from its origin: well over what rounding to binary32 can move it. */
#define LQ_BOX_MARGIN 1e-5

/* An instance as world queries see it. */
typedef struct {
    const LqBlasInstance *instance;
    LqMat4 from_world; /* to the vertices of its BLAS */
    LqBox local_box, world_box;
} LqWorldInstance;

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
    RTCScene camera_bvh; /* an id in it indexes `bottom` */
    LqLineQuads line_quads;
};

static inline LqBlasInstance *lq_ray_scene_get_instance(const LqRayScene *rays, guint id) {
    return &g_array_index(rays->bottom.instances, LqBlasInstance, id);
}

/* Poses the items, builds each BLAS that they need, and sets every instance's `placed`. */
gboolean lq_ray_scene_pose_bottom_level(LqRayScene *rays, const LqFrame *frame,
                                        LqBlasQuality quality, GCancellable *cancellable,
                                        GError **error);

/* The one test of a triangle that Embree found in the instance's BLAS. The ray and the hit are in
 * the mesh's own axes, so a mirroring matrix changes nothing. */
static inline gboolean lq_ray_filter_accepts(const LqRayFilter *filter,
                                             const LqBlasInstance *instance,
                                             const struct RTCFilterFunctionNArguments *arguments) {
    const struct RTCRay *ray = (const struct RTCRay *)arguments->ray;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    const LqRayItem *ray_item = lq_blas_instance_get_item(instance, hit->geomID);
    if (!lq_blas_instance_holds(instance, ray_item) ||
        (filter->is_camera_ray && !ray_item->item->material->double_sided &&
         ray->dir_x * hit->Ng_x + ray->dir_y * hit->Ng_y + ray->dir_z * hit->Ng_z > 0))
        return FALSE;
    if (ray_item->is_opaque)
        return TRUE;
    LqSurfacePoint point = lq_blas_instance_get_point(instance, hit);
    return ray_item->item->visible && filter->any_hit(filter->data, &point);
}

static inline struct RTCRay lq_ray_to_embree(const LqRayF *ray) {
    LqF4 from = ray->origin, to = ray->direction;
    return (struct RTCRay){from[0], from[1], from[2], ray->start, to[0],
                           to[1],   to[2],   0,       ray->end,   G_MAXUINT};
}
