/* Two levels: a hull for each mesh, and above them a tree of their copies, which is all that a
 * moving camera or a moving rigid object renews. */
#include "scenery.h"

#include "blas-instances.h"
#include "line-quads.h"
#include "threads/thread-pool.h"

/* Measured with Embree 3.13, during a build. */
#define BYTES_PER_ELEMENT 160
#define BYTES_PER_COPY 1024

struct LqScenery {
    LqScene *scene;
    LqTextureSet *maps;
    LqPosedScene *stage;
    LqRayItem *pieces; /* one for each item of the stage */
    RTCDevice device;
    GHashTable *hulls;
    GArray *bodies; /* by their ids in `tree` */
    RTCScene tree;
    LqLineQuads strokes;
    guint64 builds;
};

static gboolean check_device(RTCDevice device, GError **error) {
    enum RTCError code = rtcGetDeviceError(device);
    if (code == RTC_ERROR_OUT_OF_MEMORY)
        return lq_fail(error, LQ_ERROR_FAILED, _("Embree ran out of memory (error %d)"), (int)code);
    return code == RTC_ERROR_NONE ||
           lq_fail(error, LQ_ERROR_FAILED, _("Embree failed with error %d"), (int)code);
}

static LqBlasInstance *get_body(const LqScenery *scenery, guint id) {
    return &g_array_index(scenery->bodies, LqBlasInstance, id);
}

static void arrange(LqScenery *scenery) {
    const LqSceneItem *items = scenery->stage->list.items;
    scenery->pieces = g_new0(LqRayItem, scenery->stage->list.count);
    for (guint i = 0; i < scenery->stage->list.count; i++)
        scenery->pieces[i] =
            (LqRayItem){&items[i], lq_texture_set_get(scenery->maps, items[i].primitive->material)};
    scenery->bodies = lq_bodies_arrange(scenery->stage, scenery->pieces, scenery->hulls);
    for (guint i = 0; i < scenery->bodies->len; i++) {
        RTCGeometry instance = rtcNewGeometry(scenery->device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcAttachGeometryByID(scenery->tree, instance, i);
        rtcReleaseGeometry(instance);
        get_body(scenery, i)->instance = instance;
    }
}

LqScenery *lq_scenery_new(const LqScene *scene, LqTextureChoice choice, const LqScenery *before,
                          const LqMonitor *monitor, GError **error) {
    g_autofree char *options = g_strdup_printf("threads=%u", lq_thread_pool_get_size());
    g_autoptr(LqScenery) scenery = g_new(LqScenery, 1);
    *scenery = (LqScenery){
        .scene = lq_scene_ref(scene),
        .maps = lq_texture_set_load(scene, choice, before ? before->maps : NULL, monitor, error),
        .stage = lq_posed_scene_new(scene),
        .device = rtcNewDevice(options),
        .hulls = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)lq_blas_free),
    };
    if (!scenery->maps || !check_device(scenery->device, error))
        return NULL;
    scenery->tree = lq_tree_new(scenery->device);
    arrange(scenery);
    return check_device(scenery->device, error) ? g_steal_pointer(&scenery) : NULL;
}

void lq_scenery_free(LqScenery *scenery) {
    lq_line_quads_clear(&scenery->strokes);
    g_clear_pointer(&scenery->tree, rtcReleaseScene);
    g_clear_pointer(&scenery->bodies, g_array_unref);
    g_hash_table_unref(scenery->hulls);
    g_clear_pointer(&scenery->device, rtcReleaseDevice);
    g_free(scenery->pieces);
    lq_posed_scene_free(scenery->stage);
    g_clear_pointer(&scenery->maps, lq_texture_set_free);
    lq_scene_unref(scenery->scene);
    g_free(scenery);
}

guint64 lq_scenery_measure(const LqScene *scene, LqTextureChoice choice) {
    guint64 elements = 0, copies = 0;
    g_autofree gboolean *is_counted = g_new0(gboolean, scene->meshes.count);
    LQ_EACH (drawable, scene->drawables) {
        guint64 count = MAX(drawable->instances.count, 1);
        LQ_EACH (primitive, scene->meshes.items[drawable->mesh].primitives) {
            guint64 own = primitive->indices.count / (primitive->topology + 1);
            if (primitive->topology != LQ_TOPOLOGY_TRIANGLES)
                elements += 2 * own * count;
            else if (!is_counted[drawable->mesh] || lq_primitive_deforms(primitive, drawable))
                elements += own;
            copies += count;
        }
        is_counted[drawable->mesh] = TRUE;
    }
    return lq_texture_set_measure(scene, choice) + elements * BYTES_PER_ELEMENT +
           copies * BYTES_PER_COPY;
}

/* ---- Posing ---- */

static void place_instance(const LqBlasInstance *body, const LqRayItem *piece) {
    const LqF4 *axes = piece->axes;
    /* A matrix that binary32 cannot invert leaves nothing to see. */
    if (!isnormal(lq_f4_dot(axes[0], lq_f4_cross(axes[1], axes[2]))))
        return;
    const LqF4 columns[] = {axes[0], axes[1], axes[2], piece->place};
    rtcSetGeometryInstancedScene(body->instance, body->hull->tree);
    rtcSetGeometryTransform(body->instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, columns);
    rtcEnableGeometry(body->instance);
    rtcCommitGeometry(body->instance);
}

static gboolean build_hull(LqScenery *scenery, LqBlas *hull, GCancellable *cancellable,
                           GError **error) {
    scenery->builds++;
    lq_blas_build(hull, scenery->device, cancellable);
    if (check_device(scenery->device, error))
        return TRUE;
    g_clear_pointer(&hull->tree, rtcReleaseScene);
    return FALSE;
}

static gboolean pose_body(LqScenery *scenery, const LqBlasInstance *body, LqVec3 origin,
                          GCancellable *cancellable, GError **error) {
    const LqRayItem *shown = NULL;
    rtcDisableGeometry(body->instance);
    if (body->kind == LQ_BODY_WELD)
        lq_weld_find_strays(body);
    for (gsize i = 0; i < body->hull->items.count; i++) {
        LqRayItem *piece = &body->pieces[i * body->stride];
        if (!lq_body_holds(body, piece))
            continue;
        if (piece->item->visible && !lq_blas_is_current(body->hull) &&
            !build_hull(scenery, body->hull, cancellable, error))
            return FALSE;
        lq_ray_item_pose(piece, origin, body->hull->center);
        shown = piece->item->visible ? piece : shown;
    }
    if (shown)
        place_instance(body, shown);
    return TRUE;
}

static gboolean build(LqScenery *scenery, LqVec3 origin, const LqCameraRays *eye,
                      GCancellable *cancellable, GError **error) {
    for (guint i = 0; i < scenery->bodies->len; i++)
        if (g_cancellable_is_cancelled(cancellable) ||
            !pose_body(scenery, get_body(scenery, i), origin, cancellable, error))
            return FALSE;
    lq_tree_commit(scenery->tree, cancellable);
    lq_line_quads_build(&scenery->strokes, scenery->device, scenery->pieces,
                        scenery->stage->list.count, eye, cancellable);
    return check_device(scenery->device, error);
}

gboolean lq_scenery_pose(LqScenery *scenery, const LqFrame *frame, LqVec3 origin,
                         const LqCameraRays *eye, GCancellable *cancellable, GError **error) {
    g_autoptr(GError) failure = NULL;
    lq_posed_scene_pose(scenery->stage, frame);
    if (build(scenery, origin, eye, cancellable, &failure))
        return TRUE;
    if (!g_cancellable_set_error_if_cancelled(cancellable, error))
        g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

guint64 lq_scenery_count_builds(const LqScenery *scenery) {
    return scenery->builds;
}

LqRayItems lq_scenery_get_pieces(const LqScenery *scenery) {
    return (LqRayItems){scenery->pieces, scenery->stage->list.count};
}

/* ---- Casting ---- */

/* Embree hands its context to every callback, so a query extends it. */
typedef struct {
    struct RTCIntersectContext context;
    const LqScenery *scenery;
    const LqRayQuery *probe;
} Query;

static const LqRayItem *get_piece(const LqScenery *scenery, const struct RTCHit *hit) {
    const LqBlasInstance *body = get_body(scenery, hit->instID[0]);
    return &body->pieces[(gsize)hit->geomID * body->stride];
}

/* The ray and the hit are in the mesh's own axes, so a mirroring matrix changes nothing. */
static gboolean is_culled(const LqRayItem *piece, const struct RTCRay *ray,
                          const struct RTCHit *hit) {
    return !piece->item->material->double_sided &&
           ray->dir_x * hit->Ng_x + ray->dir_y * hit->Ng_y + ray->dir_z * hit->Ng_z > 0;
}

static void filter_triangle(const struct RTCFilterFunctionNArguments *arguments) {
    const Query *query = (const Query *)arguments->context;
    const struct RTCRay *ray = (const struct RTCRay *)arguments->ray;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    const LqRayItem *piece = get_piece(query->scenery, hit);
    if (!lq_body_holds(get_body(query->scenery, hit->instID[0]), piece) ||
        (query->probe->is_sight && is_culled(piece, ray, hit))) {
        arguments->valid[0] = 0;
    } else if (piece->is_sheer) {
        LqSurfacePoint spot = lq_surface_point_make(piece, hit->primID, hit->u, hit->v);
        if (!piece->item->visible || !query->probe->stops(query->probe->data, &spot))
            arguments->valid[0] = 0;
    }
}

static void filter_stroke(const struct RTCFilterFunctionNArguments *arguments) {
    const Query *query = (const Query *)arguments->context;
    LqSurfacePoint spot =
        lq_line_quads_get_spot(&query->scenery->strokes, (const struct RTCHit *)arguments->hit);
    if (spot.piece->is_sheer && !query->probe->stops(query->probe->data, &spot))
        arguments->valid[0] = 0;
}

static void start_query(Query *query, RTCFilterFunctionN filter) {
    rtcInitIntersectContext(&query->context);
    query->context.filter = filter;
}

/* FALSE for a beam that Embree must not be given. */
static gboolean make_ray(const LqRayF *beam, struct RTCRay *ray) {
    LqF4 from = beam->origin, to = beam->direction;
    *ray = (struct RTCRay){from[0], from[1], from[2], beam->start, to[0],
                           to[1],   to[2],   0,       beam->end,   G_MAXUINT};
    return lq_f4_sum(lq_f4_abs(from) + lq_f4_abs(to)) < 1e18F && beam->start <= beam->end;
}

static gboolean intersect(RTCScene tree, Query *query, RTCFilterFunctionN filter,
                          struct RTCRayHit *found) {
    start_query(query, filter);
    found->hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(tree, &query->context, found);
    return found->hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

gboolean lq_scenery_cast(const LqScenery *scenery, const LqRayQuery *probe, LqSurfacePoint *spot,
                         float *distance) {
    Query query = {.scenery = scenery, .probe = probe};
    struct RTCRayHit found;
    if (!make_ray(&probe->beam, &found.ray))
        return FALSE;
    const struct RTCHit *hit = &found.hit;
    gboolean has_hit = intersect(scenery->tree, &query, filter_triangle, &found);
    if (has_hit)
        *spot = lq_surface_point_make(get_piece(scenery, hit), hit->primID, hit->u, hit->v);
    if (probe->is_sight && scenery->strokes.tree &&
        intersect(scenery->strokes.tree, &query, filter_stroke, &found)) {
        *spot = lq_line_quads_get_spot(&scenery->strokes, hit);
        has_hit = TRUE;
    }
    *distance = found.ray.tfar;
    return has_hit;
}

gboolean lq_scenery_blocks(const LqScenery *scenery, const LqRayQuery *probe) {
    Query query = {.scenery = scenery, .probe = probe};
    struct RTCRay ray;
    if (!make_ray(&probe->beam, &ray))
        return FALSE;
    start_query(&query, filter_triangle);
    rtcOccluded1(scenery->tree, &query.context, &ray);
    return ray.tfar < 0;
}
