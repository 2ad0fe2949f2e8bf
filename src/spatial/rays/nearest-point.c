/* The nearest surface to a point. Embree only offers the triangles that may be in reach; each is
 * measured in binary64, in the World's axes, so that a stretched mesh is measured truly. */
#include "ray-scene-private.h"

typedef struct {
    const LqRayScene *geometry;
    LqVec3 point;
    LqRayHit *hit;
} Search;

typedef struct {
    const Search *search;
    const LqBody *body;
    const float *positions;
    const guint32 *indices;
    double stretch, margin; /* turn a distance in the World into a radius in the mesh */
} MeshSearch;

/* In these two, the point is the origin. */

static LqVec3 find_on_edge(LqVec3 a, LqVec3 b) {
    LqVec3 edge = lq_vec3_sub(b, a);
    double along = -lq_vec3_dot(a, edge), squared = lq_vec3_dot(edge, edge);
    return along <= 0 ? a : along >= squared ? b : lq_vec3_lerp(a, b, along / squared);
}

static LqVec3 find_on_triangle(const LqVec3 corners[3]) {
    LqVec3 normal =
        lq_vec3_cross(lq_vec3_sub(corners[1], corners[0]), lq_vec3_sub(corners[2], corners[0]));
    LqVec3 nearest = corners[0];
    gboolean is_over_face = TRUE;
    for (int i = 0; i < 3; i++) {
        LqVec3 a = corners[i], b = corners[(i + 1) % 3];
        if (lq_vec3_dot(lq_vec3_cross(a, b), normal) > 0)
            continue;
        is_over_face = FALSE;
        LqVec3 on_edge = find_on_edge(a, b);
        if (lq_vec3_dot(on_edge, on_edge) < lq_vec3_dot(nearest, nearest))
            nearest = on_edge;
    }
    return is_over_face ? lq_vec3_scale(normal, lq_vec3_dot(corners[0], normal) /
                                                    lq_vec3_dot(normal, normal))
                        : nearest;
}

static float get_mesh_radius(const MeshSearch *mesh) {
    return (float)(mesh->search->hit->distance * mesh->stretch + mesh->margin);
}

static bool measure_triangle(struct RTCPointQueryFunctionArguments *arguments) {
    const MeshSearch *mesh = arguments->userPtr;
    const Search *search = mesh->search;
    LqVec3 corners[3];
    for (gsize i = 0; i < 3; i++) {
        const float *at =
            mesh->positions + (gsize)mesh->indices[arguments->primID * (gsize)3 + i] * 3;
        corners[i] = lq_vec3_sub(
            lq_mat4_transform_point(&mesh->body->to_world, (LqVec3){at[0], at[1], at[2]}),
            search->point);
    }
    LqVec3 offset = find_on_triangle(corners);
    double distance = lq_vec3_length(offset);
    if (!(distance < search->hit->distance))
        return false;
    *search->hit = (LqRayHit){mesh->body->drawable, distance, lq_vec3_add(search->point, offset)};
    arguments->query->radius = get_mesh_radius(mesh);
    return true;
}

/* At least the most that the matrix lengthens anything; just that for a rotation and a scale. */
static double bound_stretch(const LqMat4 *matrix) {
    const double *m = matrix->m;
    double most = 0;
    for (int row = 0; row < 3; row++) {
        double sum = 0;
        for (int other = 0; other < 3; other++)
            sum += fabs(m[row] * m[other] + m[row + 4] * m[other + 4] + m[row + 8] * m[other + 8]);
        most = fmax(most, sum);
    }
    return sqrt(most) * (1 + LQ_BOX_MARGIN);
}

static void query_near(RTCScene scene, LqVec3 point, float radius, RTCPointQueryFunction measure,
                       void *data) {
    struct RTCPointQuery query = {(float)point.x, (float)point.y, (float)point.z, 0, radius};
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(scene, &query, &context, measure, data);
}

static float get_upper_radius(const Search *search) {
    return (float)(search->hit->distance +
                   LQ_BOX_MARGIN *
                       lq_vec3_distance(search->point, lq_box_get_center(search->geometry->box)));
}

static bool measure_body(struct RTCPointQueryFunctionArguments *arguments) {
    const Search *search = arguments->userPtr;
    const LqBody *body = &g_array_index(search->geometry->bodies, LqBody, arguments->primID);
    RTCGeometry part = rtcGetGeometry(body->mesh, 0);
    LqVec3 local = lq_mat4_transform_point(&body->from_world, search->point);
    MeshSearch mesh = {search,
                       body,
                       rtcGetGeometryBufferData(part, RTC_BUFFER_TYPE_VERTEX, 0),
                       rtcGetGeometryBufferData(part, RTC_BUFFER_TYPE_INDEX, 0),
                       bound_stretch(&body->from_world),
                       LQ_BOX_MARGIN * lq_vec3_length(local)};
    query_near(body->mesh, local, get_mesh_radius(&mesh), measure_triangle, &mesh);
    arguments->query->radius = get_upper_radius(search);
    return true;
}

void lq_ray_scene_find_nearer(const LqRayScene *geometry, LqVec3 point, LqRayHit *hit) {
    if (lq_box_is_empty(geometry->box))
        return;
    Search search = {geometry, point, hit};
    query_near(geometry->upper, lq_vec3_sub(point, lq_box_get_center(geometry->box)),
               get_upper_radius(&search), measure_body, &search);
}
