/* A posed scene, arranged to answer rays: for picking, clearance, routes, exported points, shadows,
 * passes and paths. Skins, morphs and alpha masks count. It is posed for one of two kinds of query,
 * which share its textures and each mesh's BVH:
 *
 * - World queries are in binary64, and as exact far from the World's origin as near it.
 * - Camera queries are in binary32 and relative to one camera, which is faster.
 *
 * One thread poses a ray scene; between poses any number may query it. Answers depend on the last
 * pose alone. After a pose that fails, query nothing until one succeeds. */
#pragma once

#include "camera-rays.h"
#include "ray-item.h"
#include "texture/texture-set.h"

typedef struct LqRayScene LqRayScene;

/* Any member may be zero. */
typedef struct {
    LqTextureChoice textures;
    const gboolean *drawables;  /* takes only those whose flag is set */
    const LqRayScene *previous; /* lends the textures and the BVHs that it has, of any scene */
    LqMonitor monitor;          /* is told of each decoded texture */
} LqRaySceneOptions;

/* Keeps the scene alive. A mesh's BVH is built when it is first visible, and again only when its
 * vertices move. */
LqRayScene *lq_ray_scene_new_full(const LqScene *scene, const LqRaySceneOptions *options,
                                  GError **error);
/* Of the whole scene. It decodes only the textures that cut holes. */
LqRayScene *lq_ray_scene_new(const LqScene *scene, GError **error);
void lq_ray_scene_free(LqRayScene *rays);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRayScene, lq_ray_scene_free)

/* Such as "Embree 4.4.1": the library that is loaded, not the one built against. Free it. */
char *lq_ray_scene_describe_library(void);
/* Bytes. */
guint64 lq_ray_scene_estimate_memory(const LqScene *scene, LqTextureChoice textures);
/* How many BVHs of meshes it has built. */
guint64 lq_ray_scene_count_builds(const LqRayScene *rays);

typedef LQ_LIST_OF(LqRayItem) LqRayItems;

/* Both are borrowed, and keep their addresses in every pose. */
const LqPosedScene *lq_ray_scene_get_posed(const LqRayScene *rays);
LqRayItems lq_ray_scene_get_items(const LqRayScene *rays);

/* Whether a ray ends at this point of an item that is not opaque. Points come in no order along the
 * ray. */
typedef gboolean (*LqAnyHitFunc)(gpointer data, const LqSurfacePoint *point);

/* Which surfaces a ray hits. */
typedef struct {
    /* A camera's ray passes through the back of a one-sided surface and, in a camera query, hits
     * points and lines. A light's ray does neither, as in the raster profile's shadows. */
    gboolean is_camera_ray;
    LqAnyHitFunc any_hit;
    gpointer data;
    gboolean refracts; /* so it must hit the back of a volume, even as a camera's ray */
} LqRayFilter;

/* ---- World queries, which see triangles only ---- */

gboolean lq_ray_scene_pose(LqRayScene *rays, const LqFrame *frame, GError **error);

typedef enum {
    LQ_FACES_DRAWN, /* not the back of a one-sided surface */
    LQ_FACES_ALL,
} LqFaces;

typedef struct {
    const LqDrawable *drawable;
    double distance; /* the ray's t */
    LqVec3 position;
    LqSurfacePoint surface; /* holds until the next pose */
} LqRayHit;

/* The nearest hit that the filter accepts. */
gboolean lq_ray_scene_cast_filtered(const LqRayScene *rays, LqRay ray, const LqRayFilter *filter,
                                    LqRayHit *hit);
/* The nearest hit on what is not fully clear: a ray passes a fence's holes, but not glass. */
gboolean lq_ray_scene_cast(const LqRayScene *rays, LqRay ray, LqFaces faces, LqRayHit *hit);
/* Replaces `hit` if such a surface is nearer to the point than its distance, which may be infinite.
 * The edge of a hole may be found up to a millimetre too near, but never too far. */
void lq_ray_scene_find_nearer(const LqRayScene *rays, LqVec3 point, LqRayHit *hit);

/* ---- Camera queries, in the World's axes ---- */

/* Each of these three does more than the one before. `origin` is the camera's position. The first
 * builds no BVH, so it allows no query, and the second leaves out points and lines. */
void lq_ray_scene_pose_items(LqRayScene *rays, const LqFrame *frame, LqVec3 origin);
gboolean lq_ray_scene_pose_for_shadows(LqRayScene *rays, const LqFrame *frame, LqVec3 origin,
                                       GCancellable *cancellable, GError **error);
gboolean lq_ray_scene_pose_for_camera(LqRayScene *rays, const LqFrame *frame,
                                      const LqCameraRays *source, GCancellable *cancellable,
                                      GError **error);

/* The nearest point that the filter accepts, and the ray's t there. */
gboolean lq_ray_scene_intersect(const LqRayScene *rays, const LqRayF *ray,
                                const LqRayFilter *filter, LqSurfacePoint *point, float *distance);
/* Whether the filter accepts any point of a triangle that casts a shadow. */
gboolean lq_ray_scene_is_occluded(const LqRayScene *rays, const LqRayF *ray,
                                  const LqRayFilter *filter);

#define LQ_PACKET_SIZE 8

/* Rays that are traced together, as in LqRayF. The active ones must be finite. */
typedef struct {
    float origin[3][LQ_PACKET_SIZE], direction[3][LQ_PACKET_SIZE];
    float start[LQ_PACKET_SIZE], end[LQ_PACKET_SIZE];
    guint active;         /* a bit for each ray */
    gboolean is_coherent; /* they run side by side */
    /* As LqRayFilter's, for ray number `ray`. */
    gboolean (*any_hit)(gpointer data, guint ray, const LqSurfacePoint *point);
    gpointer data;
} LqRayPacket;

/* Makes the ray active, if Embree can take it. */
void lq_ray_packet_set(LqRayPacket *packet, guint number, LqRayF ray);

/* What each of the first `count` rays of a camera sees. FALSE, with nothing done, if the scene
 * shows points or lines. */
gboolean lq_ray_scene_intersect_packet(const LqRayScene *rays, const LqRayPacket *packet,
                                       guint count, LqElement *seen);
/* A bit for each ray that a shadow caster stops. If an opaque one stops any, sets `last` to it. */
guint lq_ray_scene_occlude_packet(const LqRayScene *rays, const LqRayPacket *packet,
                                  LqElement *last);
