/* The nearest surface to a point. Embree only offers the triangles that may be in reach; each is
 * measured in binary64, in the World's axes, so that a stretched mesh is measured truly. */
#include "ray-scene-private.h"

/* Metres: a part of a triangle this small counts as solid unless it is surely clear. */
#define SMALLEST_PART 0.001
/* Only a triangle of many kilometres is halved this often. */
#define MAX_HALVINGS 48

typedef struct {
    const LqRayScene *rays;
    LqVec3 point;
    LqRayHit *hit;
} NearestSearch;

typedef struct {
    const NearestSearch *search;
    const LqBlasInstance *instance;
    double stretch, margin; /* turn a distance in the World into a radius in the mesh */
} MeshSearch;

/* A triangle or a part of one, relative to the search's point. */
typedef struct {
    LqVec3 corners[3];
    LqVec3 nearest;
    double distance;
} Part;

typedef struct {
    const NearestSearch *search;
    LqSurfacePoint surface;
    LqVec3 corner, to_u, to_v; /* u is the dot product of `to_u` and the step from `corner` */
} TriangleSearch;

static LqVec3 find_on_edge(LqVec3 a, LqVec3 b) {
    LqVec3 edge = lq_vec3_sub(b, a);
    double along = -lq_vec3_dot(a, edge), squared = lq_vec3_dot(edge, edge);
    return along <= 0 ? a : along >= squared ? b : lq_vec3_lerp(a, b, along / squared);
}

static Part make_part(LqVec3 first, LqVec3 second, LqVec3 third) {
    Part part = {{first, second, third}, first};
    LqVec3 normal = lq_vec3_cross(lq_vec3_sub(second, first), lq_vec3_sub(third, first));
    gboolean is_over_face = TRUE;
    for (int i = 0; i < 3; i++) {
        LqVec3 a = part.corners[i], b = part.corners[(i + 1) % 3];
        if (lq_vec3_dot(lq_vec3_cross(a, b), normal) > 0)
            continue;
        is_over_face = FALSE;
        LqVec3 on_edge = find_on_edge(a, b);
        if (lq_vec3_dot(on_edge, on_edge) < lq_vec3_dot(part.nearest, part.nearest))
            part.nearest = on_edge;
    }
    if (is_over_face)
        part.nearest =
            lq_vec3_scale(normal, lq_vec3_dot(first, normal) / lq_vec3_dot(normal, normal));
    part.distance = lq_vec3_length(part.nearest);
    return part;
}

static TriangleSearch start_triangle(const NearestSearch *search, const LqSurfacePoint *surface,
                                     const LqVec3 corners[3]) {
    LqVec3 first = lq_vec3_sub(corners[1], corners[0]),
           second = lq_vec3_sub(corners[2], corners[0]);
    LqVec3 normal = lq_vec3_cross(first, second);
    normal = lq_vec3_scale(normal, 1 / fmax(lq_vec3_dot(normal, normal), G_MINDOUBLE));
    return (TriangleSearch){search, *surface, corners[0], lq_vec3_cross(second, normal),
                            lq_vec3_cross(normal, first)};
}

static LqSurfacePoint locate(const TriangleSearch *triangle, LqVec3 position) {
    LqVec3 step = lq_vec3_sub(position, triangle->corner);
    float u = (float)lq_vec3_dot(step, triangle->to_u),
          v = (float)lq_vec3_dot(step, triangle->to_v);
    LqSurfacePoint point = triangle->surface;
    point.weights = (LqF4){1 - u - v, u, v};
    return point;
}

static gboolean is_surely_clear(const TriangleSearch *triangle, const Part *part) {
    const LqSurfacePoint corners[] = {locate(triangle, part->corners[0]),
                                      locate(triangle, part->corners[1]),
                                      locate(triangle, part->corners[2])};
    return lq_surface_points_bound_coverage(corners) <= 0;
}

/* Across its longest edge. FALSE if the part is too small for that. */
static gboolean halve(const Part *part, Part halves[2]) {
    const LqVec3 *corners = part->corners;
    int longest = 0;
    double length = 0;
    for (int i = 0; i < 3; i++) {
        double own = lq_vec3_distance(corners[i], corners[(i + 1) % 3]);
        longest = own > length ? i : longest;
        length = fmax(length, own);
    }
    if (length <= SMALLEST_PART)
        return FALSE;
    LqVec3 a = corners[longest], b = corners[(longest + 1) % 3], apex = corners[(longest + 2) % 3];
    LqVec3 middle = lq_vec3_lerp(a, b, 0.5);
    halves[0] = make_part(a, middle, apex);
    halves[1] = make_part(middle, b, apex);
    return TRUE;
}

/* Branch and bound: where a part's nearest point is in a hole, its halves are searched, the nearer
 * one first. */
static void search_part(const TriangleSearch *triangle, const Part *part, guint halvings) {
    const NearestSearch *search = triangle->search;
    if (!(part->distance < search->hit->distance))
        return;
    LqSurfacePoint point = locate(triangle, part->nearest);
    gboolean is_hole = !point.ray_item->is_opaque && lq_surface_point_get_coverage(&point, 0) <= 0;
    if (is_hole && is_surely_clear(triangle, part))
        return;
    Part halves[2];
    if (is_hole && halvings < MAX_HALVINGS && halve(part, halves)) {
        int nearer = halves[1].distance < halves[0].distance;
        search_part(triangle, &halves[nearer], halvings + 1);
        search_part(triangle, &halves[1 - nearer], halvings + 1);
    } else {
        *search->hit = (LqRayHit){point.ray_item->item->drawable, part->distance,
                                  lq_vec3_add(search->point, part->nearest), point};
    }
}

static float get_mesh_radius(const MeshSearch *mesh) {
    return (float)(mesh->search->hit->distance * mesh->stretch + mesh->margin);
}

/* Embree offers every triangle of a leaf that is in reach. Their boxes rule most out. */
static gboolean is_in_reach(const MeshSearch *mesh, const LqSurfacePoint *triangle,
                            const struct RTCPointQuery *query) {
    const float *positions = lq_scene_item_get_positions(triangle->ray_item->item);
    LqF4 low = lq_f4_splat(INFINITY), high = -low, point = {query->x, query->y, query->z};
    for (int i = 0; i < 3; i++) {
        LqF4 corner = lq_f4_load(positions, triangle->corners[i], 3) - mesh->instance->blas->center;
        low = lq_f4_min(low, corner);
        high = lq_f4_max(high, corner);
    }
    LqF4 gap = lq_f4_max(lq_f4_max(low - point, point - high), (LqF4){0});
    return lq_f4_length(gap) <= query->radius;
}

static bool search_triangle(struct RTCPointQueryFunctionArguments *arguments) {
    const MeshSearch *mesh = arguments->userPtr;
    const NearestSearch *search = mesh->search;
    const LqRayItem *ray_item = lq_blas_instance_get_item(mesh->instance, arguments->geomID);
    const LqSceneItem *item = ray_item->item;
    LqSurfacePoint surface = lq_surface_point_make(ray_item, arguments->primID, 0, 0);
    if (!item->visible || !lq_blas_instance_holds(mesh->instance, ray_item) ||
        !is_in_reach(mesh, &surface, arguments->query))
        return false;
    LqVec3 corners[3];
    for (int i = 0; i < 3; i++) {
        LqVec3 local = lq_scene_item_get_vertex(item, surface.corners[i]);
        corners[i] = lq_vec3_sub(lq_mat4_transform_point(&item->world, local), search->point);
    }
    Part whole = make_part(corners[0], corners[1], corners[2]);
    if (!(whole.distance < search->hit->distance))
        return false;
    TriangleSearch triangle = start_triangle(search, &surface, corners);
    search_part(&triangle, &whole, 0);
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

static void query_sphere(RTCScene bvh, LqVec3 center, float radius, RTCPointQueryFunction visit,
                         void *data) {
    struct RTCPointQuery query = {(float)center.x, (float)center.y, (float)center.z, 0, radius};
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(bvh, &query, &context, visit, data);
}

static float get_top_radius(const NearestSearch *search) {
    LqVec3 center = lq_box_get_center(search->rays->world_box);
    return (float)(search->hit->distance + LQ_BOX_MARGIN * lq_vec3_distance(search->point, center));
}

static bool search_instance(struct RTCPointQueryFunctionArguments *arguments) {
    const NearestSearch *search = arguments->userPtr;
    const LqWorldInstance *placed =
        &g_array_index(search->rays->world_instances, LqWorldInstance, arguments->primID);
    LqVec3 local = lq_mat4_transform_point(&placed->from_world, search->point);
    MeshSearch mesh = {search, placed->instance, bound_stretch(&placed->from_world),
                       LQ_BOX_MARGIN * lq_vec3_length(local)};
    query_sphere(mesh.instance->blas->bvh, local, get_mesh_radius(&mesh), search_triangle, &mesh);
    arguments->query->radius = get_top_radius(search);
    return true;
}

void lq_ray_scene_find_nearer(const LqRayScene *rays, LqVec3 point, LqRayHit *hit) {
    if (lq_box_is_empty(rays->world_box))
        return;
    NearestSearch search = {rays, point, hit};
    query_sphere(rays->world_bvh, lq_vec3_sub(point, lq_box_get_center(rays->world_box)),
                 get_top_radius(&search), search_instance, &search);
}
