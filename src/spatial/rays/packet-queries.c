/* Camera queries, eight rays at a time. */
#include "ray-scene-private.h"

typedef struct {
    LqEmbreeContext context;
    const LqRayScene *rays;
    const LqRayPacket *packet;
    LqElement *last;                /* NULL for a camera's rays */
    const LqBlasInstance *instance; /* that the rays were put into; NULL for the top level */
} PacketQuery;

static LqF4 get_vector(const float components[3][LQ_PACKET_SIZE], guint ray) {
    return (LqF4){components[0][ray], components[1][ray], components[2][ray]};
}

/* Embree's own barycentrics come from an approximate reciprocal, which differs between makes of
 * processor. These are by Cramer's rule. */
static LqSurfacePoint locate_hit(const LqRayPacket *packet, guint ray, LqElement hit) {
    LqSurfacePoint point = lq_surface_point_make(hit.ray_item, hit.number, 0, 0);
    LqF4 corner = lq_ray_item_get_vertex(hit.ray_item, point.corners[0]);
    LqF4 first = lq_ray_item_get_vertex(hit.ray_item, point.corners[1]) - corner;
    LqF4 second = lq_ray_item_get_vertex(hit.ray_item, point.corners[2]) - corner;
    LqF4 direction = get_vector(packet->direction, ray);
    LqF4 across = lq_f4_cross(get_vector(packet->origin, ray) - corner, direction);
    float determinant = lq_f4_dot(first, lq_f4_cross(direction, second));
    float u = lq_saturate(lq_f4_dot(second, across) / determinant);
    float v = lq_saturate(-lq_f4_dot(first, across) / determinant);
    point.weights = (LqF4){1 - u - v, u, v};
    return point;
}

/* A filter's rays and hits hold each member of the single struct N times over. */
#define GET_MEMBER(Type, arguments, records, Single, member, i)                                    \
    ((const Type *)(arguments)->records)[offsetof(Single, member) / 4 * (arguments)->N + (i)]

/* The ray and the hit are in the mesh's own axes, so a mirroring matrix changes nothing. */
static gboolean hits_back(const struct RTCFilterFunctionNArguments *arguments, guint i) {
    float along = 0;
    for (guint axis = 0; axis < 3; axis++)
        along += GET_MEMBER(float, arguments, ray, struct RTCRay, dir_x, i + axis * arguments->N) *
                 GET_MEMBER(float, arguments, hit, struct RTCHit, Ng_x, i + axis * arguments->N);
    return along > 0;
}

static gboolean stops_ray(const struct RTCFilterFunctionNArguments *arguments, guint i) {
    const PacketQuery *query = (const PacketQuery *)arguments->context;
    const LqBlasInstance *instance =
        query->instance
            ? query->instance
            : lq_ray_scene_get_instance(
                  query->rays, GET_MEMBER(guint, arguments, hit, struct RTCHit, instID, i));
    guint geometry = GET_MEMBER(guint, arguments, hit, struct RTCHit, geomID, i);
    LqElement hit = {lq_blas_instance_get_item(instance, geometry),
                     GET_MEMBER(guint, arguments, hit, struct RTCHit, primID, i)};
    const LqSceneItem *item = hit.ray_item->item;
    gboolean passes = query->last ? !item->casts_shadow
                                  : !item->material->double_sided && hits_back(arguments, i);
    if (passes || !item->visible || !lq_blas_instance_holds(instance, hit.ray_item))
        return FALSE;
    if (hit.ray_item->is_opaque) {
        if (query->last)
            *query->last = hit;
        return TRUE;
    }
    guint ray = GET_MEMBER(guint, arguments, ray, struct RTCRay, id, i);
    LqSurfacePoint point = locate_hit(query->packet, ray, hit);
    return query->packet->any_hit(query->packet->data, ray, &point);
}

static void filter_packet(const struct RTCFilterFunctionNArguments *arguments) {
    for (guint i = 0; i < arguments->N; i++)
        if (arguments->valid[i] && !stops_ray(arguments, i))
            arguments->valid[i] = 0;
}

void lq_ray_packet_set(LqRayPacket *packet, guint number, LqRayF ray) {
    if (!lq_ray_is_valid(&ray))
        return;
    for (int i = 0; i < 3; i++) {
        packet->origin[i][number] = ray.origin[i];
        packet->direction[i][number] = ray.direction[i];
    }
    packet->start[number] = ray.start;
    packet->end[number] = ray.end;
    packet->active |= 1U << number;
}

static void convert_packet(const LqRayPacket *packet, struct RTCRay8 *restrict embree,
                           int *restrict valid) {
    for (guint i = 0; i < LQ_PACKET_SIZE; i++) {
        embree->org_x[i] = packet->origin[0][i];
        embree->org_y[i] = packet->origin[1][i];
        embree->org_z[i] = packet->origin[2][i];
        embree->dir_x[i] = packet->direction[0][i];
        embree->dir_y[i] = packet->direction[1][i];
        embree->dir_z[i] = packet->direction[2][i];
        embree->tnear[i] = packet->start[i];
        embree->tfar[i] = packet->end[i];
        embree->time[i] = 0;
        embree->mask[i] = G_MAXUINT;
        embree->id[i] = i;
        embree->flags[i] = 0;
    }
    for (guint i = 0; i < LQ_PACKET_SIZE; i++)
        valid[i] = -(int)(packet->active >> i & 1);
}

gboolean lq_ray_scene_intersect_packet(const LqRayScene *rays, const LqRayPacket *packet,
                                       guint count, LqElement *seen) {
    if (rays->line_bvh)
        return FALSE;
    _Alignas(32) int valid[LQ_PACKET_SIZE];
    struct RTCRayHit8 embree;
    convert_packet(packet, &embree.ray, valid);
    for (guint i = 0; i < LQ_PACKET_SIZE; i++)
        embree.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    PacketQuery query = {.rays = rays, .packet = packet};
    lq_embree_intersect8(valid, rays->camera_bvh, &query.context, filter_packet, &embree);
    for (guint i = 0; i < count; i++) {
        seen[i] = (LqElement){0};
        if (embree.hit.geomID[i] == RTC_INVALID_GEOMETRY_ID)
            continue;
        const LqBlasInstance *instance = lq_ray_scene_get_instance(rays, embree.hit.instID[0][i]);
        seen[i] = (LqElement){lq_blas_instance_get_item(instance, embree.hit.geomID[i]),
                              embree.hit.primID[i]};
    }
    return TRUE;
}

/* Into the instance's own axes. */
static void transform_packet(const LqRayPacket *packet, const LqDirectInstance *direct,
                             struct RTCRay8 *restrict embree) {
    float *origins[] = {embree->org_x, embree->org_y, embree->org_z};
    float *directions[] = {embree->dir_x, embree->dir_y, embree->dir_z};
    const LqF4 shift = direct->instance->placed->translation;
    for (guint i = 0; i < LQ_PACKET_SIZE; i += 4) {
        LqF4 from[3], to[3];
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = lq_f4_load(&packet->origin[axis][i], 0, 4) - shift[axis];
            to[axis] = lq_f4_load(&packet->direction[axis][i], 0, 4);
        }
        for (int axis = 0; axis < 3; axis++) {
            *(LqF4 *)&origins[axis][i] = lq_f4_combine(from, direct->inverse_rows[axis]);
            *(LqF4 *)&directions[axis][i] = lq_f4_combine(to, direct->inverse_rows[axis]);
        }
    }
}

static gboolean is_parallel(const LqRayPacket *packet) {
    guint first = (guint)g_bit_nth_lsf(packet->active, -1), differing = 0;
    for (int axis = 0; axis < 3; axis++)
        for (guint i = 0; i < LQ_PACKET_SIZE; i++)
            differing |= (packet->direction[axis][i] != packet->direction[axis][first] ? 1U : 0U)
                         << i;
    return (differing & packet->active) == 0;
}

guint lq_ray_scene_occlude_packet(const LqRayScene *rays, const LqRayPacket *packet,
                                  LqElement *last) {
    _Alignas(32) int valid[LQ_PACKET_SIZE];
    struct RTCRay8 embree;
    convert_packet(packet, &embree, valid);
    PacketQuery query = {.rays = rays, .packet = packet, .last = last};
    /* Embree's coherent traversal reports a hit again for each octant that the packet points into,
     * which would apply a tint twice. */
    gboolean is_coherent =
        packet->is_coherent && (!rays->has_translucent_casters || is_parallel(packet));
    if (rays->placed_count > LQ_MAX_DIRECT_INSTANCES)
        lq_embree_occlude8(valid, rays->camera_bvh, &query.context, filter_packet, is_coherent,
                           &embree);
    else
        for (guint i = 0; i < rays->placed_count; i++) {
            query.instance = rays->direct[i].instance;
            transform_packet(packet, &rays->direct[i], &embree);
            lq_embree_occlude8(valid, query.instance->blas->bvh, &query.context, filter_packet,
                               is_coherent, &embree);
        }
    guint occluded = 0;
    for (guint i = 0; i < LQ_PACKET_SIZE; i++)
        occluded |= (embree.tfar[i] < 0 ? 1U : 0U) << i;
    return occluded & packet->active;
}
