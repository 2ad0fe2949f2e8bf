/* Embree works in binary32, so there are two levels. The upper one only finds the boxes that a
 * ray may touch. For each, the ray goes into the mesh's own axes in binary64, and is narrowed once
 * it has reached the mesh. */
#include "node-hierarchy.h"
#include "ray-scene-private.h"

/* Embree hands its context to every callback, so a query extends it. */
typedef struct {
    struct RTCIntersectContext context;
    LqRay ray;    /* ends at the nearest hit so far */
    double start; /* where the upper level's ray begins on it */
    LqFaces faces;
    const LqDrawable *drawable;
} Query;

static gboolean check_device(RTCDevice device, GError **error) {
    enum RTCError code = rtcGetDeviceError(device);
    return code == RTC_ERROR_NONE ||
           lq_fail(error, LQ_ERROR_FAILED,
                   code == RTC_ERROR_OUT_OF_MEMORY ? _("Embree ran out of memory (error %d)")
                                                   : _("Embree failed with error %d"),
                   (int)code);
}

static void release_scene(gpointer scene) {
    rtcReleaseScene(scene);
}

LqRayScene *lq_ray_scene_new(const LqScene *scene, GError **error) {
    RTCDevice device = rtcNewDevice(NULL);
    if (!device) {
        check_device(NULL, error);
        return NULL;
    }
    LqRayScene *geometry = g_new(LqRayScene, 1);
    *geometry = (LqRayScene){
        .scene = lq_scene_ref(scene),
        .device = device,
        .rigid = g_hash_table_new_full(NULL, NULL, NULL, release_scene),
        .deformed = g_ptr_array_new_with_free_func(release_scene),
        .bodies = g_array_new(FALSE, FALSE, sizeof(LqBody)),
        .box = LQ_BOX_EMPTY,
    };
    return geometry;
}

void lq_ray_scene_free(LqRayScene *geometry) {
    g_clear_pointer(&geometry->upper, release_scene);
    g_hash_table_unref(geometry->rigid);
    g_ptr_array_unref(geometry->deformed);
    g_array_unref(geometry->bodies);
    rtcReleaseDevice(geometry->device);
    lq_scene_unref(geometry->scene);
    g_free(geometry);
}

static void skip_back_face(const struct RTCFilterFunctionNArguments *arguments) {
    const struct RTCRay *ray = (const struct RTCRay *)arguments->ray;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    if (((const Query *)arguments->context)->faces == LQ_FACES_DRAWN &&
        ray->dir_x * hit->Ng_x + ray->dir_y * hit->Ng_y + ray->dir_z * hit->Ng_z > 0)
        arguments->valid[0] = 0;
}

static void attach(RTCScene scene, RTCGeometry part) {
    rtcCommitGeometry(part);
    rtcAttachGeometry(scene, part);
    rtcReleaseGeometry(part);
}

static void copy_buffer(RTCGeometry part, enum RTCBufferType type, enum RTCFormat format,
                        const void *triples, gsize triple_size, guint count) {
    /* Embree reads past the end of a buffer, so it must make its own. */
    void *buffer = rtcSetNewGeometryBuffer(part, type, 0, format, triple_size, count);
    if (buffer)
        memcpy(buffer, triples, triple_size * count);
}

static RTCScene new_mesh(const LqRayScene *geometry, const LqPlacement *placement) {
    const LqPrimitive *primitive = placement->primitive;
    RTCGeometry part = rtcNewGeometry(geometry->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    copy_buffer(part, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, placement->positions,
                3 * sizeof(float), primitive->vertex_count);
    copy_buffer(part, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, primitive->indices.items,
                3 * sizeof(guint32), primitive->indices.count / 3);
    if (!geometry->scene->materials.items[primitive->material].double_sided)
        rtcSetGeometryIntersectFilterFunction(part, skip_back_face);
    RTCScene mesh = rtcNewScene(geometry->device);
    rtcSetSceneFlags(mesh, RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_COMPACT);
    if (placement->is_deformed)
        rtcSetSceneBuildQuality(mesh, RTC_BUILD_QUALITY_LOW);
    attach(mesh, part);
    rtcCommitScene(mesh);
    return mesh;
}

static RTCScene get_mesh(LqRayScene *geometry, const LqPlacement *placement) {
    RTCScene mesh =
        placement->is_deformed ? NULL : g_hash_table_lookup(geometry->rigid, placement->primitive);
    if (mesh)
        return mesh;
    mesh = new_mesh(geometry, placement);
    if (placement->is_deformed)
        g_ptr_array_add(geometry->deformed, mesh);
    else
        g_hash_table_insert(geometry->rigid, (gpointer)placement->primitive, mesh);
    return mesh;
}

static LqBox widen(LqBox box, double margin) {
    LqVec3 step = {margin, margin, margin};
    return (LqBox){lq_vec3_sub(box.min, step), lq_vec3_add(box.max, step)};
}

static void add_body(const LqPlacement *placement, gpointer data) {
    LqRayScene *geometry = data;
    LqBody body = {placement->drawable, get_mesh(geometry, placement), placement->matrix};
    struct RTCBounds bounds = {.lower_x = 1};
    rtcGetSceneBounds(body.mesh, &bounds);
    LqBox box = {{bounds.lower_x, bounds.lower_y, bounds.lower_z},
                 {bounds.upper_x, bounds.upper_y, bounds.upper_z}};
    if (lq_box_is_empty(box) || !lq_mat4_invert(&placement->matrix, &body.from_world))
        return;
    body.local_box =
        widen(box, LQ_BOX_MARGIN * fmax(lq_vec3_length(box.min), lq_vec3_length(box.max)));
    body.world_box = lq_box_transform(body.local_box, &placement->matrix);
    geometry->box = lq_box_union(geometry->box, body.world_box);
    g_array_append_val(geometry->bodies, body);
}

static void bound_body(const struct RTCBoundsFunctionArguments *arguments) {
    const LqRayScene *geometry = arguments->geometryUserPtr;
    LqBox box = widen(g_array_index(geometry->bodies, LqBody, arguments->primID).world_box,
                      LQ_BOX_MARGIN * lq_box_get_radius(geometry->box));
    LqVec3 center = lq_box_get_center(geometry->box);
    LqVec3 min = lq_vec3_sub(box.min, center), max = lq_vec3_sub(box.max, center);
    *arguments->bounds_o = (struct RTCBounds){(float)min.x, (float)min.y, (float)min.z, 0,
                                              (float)max.x, (float)max.y, (float)max.z, 0};
}

/* The ray from `start` on. */
static struct RTCRayHit narrow(LqRay ray, double start) {
    LqVec3 origin = lq_ray_get_point(ray, start);
    return (struct RTCRayHit){
        .ray = {.org_x = (float)origin.x,
                .org_y = (float)origin.y,
                .org_z = (float)origin.z,
                .dir_x = (float)ray.direction.x,
                .dir_y = (float)ray.direction.y,
                .dir_z = (float)ray.direction.z,
                .tfar = (float)(ray.length - start),
                .mask = G_MAXUINT},
        .hit.geomID = RTC_INVALID_GEOMETRY_ID,
    };
}

static void cast_at_body(const struct RTCIntersectFunctionNArguments *arguments) {
    const LqRayScene *geometry = arguments->geometryUserPtr;
    const LqBody *body = &g_array_index(geometry->bodies, LqBody, arguments->primID);
    Query *query = (Query *)arguments->context;
    LqRay ray = {lq_mat4_transform_point(&body->from_world, query->ray.origin),
                 lq_mat4_transform_direction(&body->from_world, query->ray.direction),
                 query->ray.length};
    double start = 0;
    if (!lq_ray_enter_box(ray, body->local_box, &start))
        return;
    struct RTCRayHit narrowed = narrow(ray, start);
    rtcIntersect1(body->mesh, &query->context, &narrowed);
    if (narrowed.hit.geomID != RTC_INVALID_GEOMETRY_ID) {
        query->ray.length = start + narrowed.ray.tfar;
        query->drawable = body->drawable;
        ((struct RTCRayHit *)arguments->rayhit)->ray.tfar =
            (float)fmax(query->ray.length - query->start, 0);
    }
}

static RTCScene new_upper_level(LqRayScene *geometry) {
    RTCGeometry bodies = rtcNewGeometry(geometry->device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(bodies, geometry->bodies->len);
    rtcSetGeometryUserData(bodies, geometry);
    rtcSetGeometryBoundsFunction(bodies, bound_body, NULL);
    rtcSetGeometryIntersectFunction(bodies, cast_at_body);
    RTCScene upper = rtcNewScene(geometry->device);
    attach(upper, bodies);
    rtcCommitScene(upper);
    return upper;
}

gboolean lq_ray_scene_pose(LqRayScene *geometry, const LqFrame *frame, GError **error) {
    return lq_ray_scene_pose_chosen(geometry, frame, NULL, error);
}

gboolean lq_ray_scene_pose_chosen(LqRayScene *geometry, const LqFrame *frame,
                                  const gboolean *chosen, GError **error) {
    g_clear_pointer(&geometry->upper, release_scene);
    g_ptr_array_set_size(geometry->deformed, 0);
    g_array_set_size(geometry->bodies, 0);
    geometry->box = LQ_BOX_EMPTY;
    lq_placements_visit_chosen(geometry->scene, frame, chosen, add_body, geometry);
    geometry->upper = new_upper_level(geometry);
    if (check_device(geometry->device, error))
        return TRUE;
    geometry->box = LQ_BOX_EMPTY;
    return FALSE;
}

gboolean lq_ray_scene_cast(const LqRayScene *geometry, LqRay ray, LqFaces faces, LqRayHit *hit) {
    double start = 0;
    if (!lq_ray_enter_box(ray, geometry->box, &start))
        return FALSE;
    Query query = {.ray = ray, .start = start, .faces = faces};
    rtcInitIntersectContext(&query.context);
    LqRay centered = ray;
    centered.origin = lq_vec3_sub(ray.origin, lq_box_get_center(geometry->box));
    struct RTCRayHit narrowed = narrow(centered, start);
    rtcIntersect1(geometry->upper, &query.context, &narrowed);
    if (!query.drawable)
        return FALSE;
    *hit = (LqRayHit){query.drawable, query.ray.length, lq_ray_get_point(ray, query.ray.length)};
    return TRUE;
}
