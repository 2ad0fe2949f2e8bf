/* Shadow rays, eight at a time. */
#include "ray-scene-private.h"

typedef struct {
    LqEmbreeContext context;
    const LqRayScene *rays;
    const LqRayPacket *packet;
    LqOccluder *last;
} PacketQuery;

static LqF4 get_vector(const float components[3][LQ_PACKET_SIZE], guint ray) {
    return (LqF4){components[0][ray], components[1][ray], components[2][ray]};
}

/* Embree's own barycentrics come from an approximate reciprocal, which differs between makes of
 * processor. These are by Cramer's rule. */
static LqSurfacePoint locate_hit(const LqRayPacket *packet, guint ray, LqOccluder hit) {
    LqSurfacePoint point = lq_surface_point_make(hit.ray_item, hit.element, 0, 0);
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

static gboolean stops_ray(const PacketQuery *query, guint ray, const LqBlasInstance *instance,
                          LqOccluder hit) {
    const LqSceneItem *item = hit.ray_item->item;
    if (!item->visible || !item->casts_shadow || !lq_blas_instance_holds(instance, hit.ray_item))
        return FALSE;
    if (hit.ray_item->is_opaque) {
        *query->last = hit;
        return TRUE;
    }
    LqSurfacePoint point = locate_hit(query->packet, ray, hit);
    return query->packet->any_hit(query->packet->data, ray, &point);
}

/* A filter's rays and hits hold each member of the single struct N times over. */
#define GET_MEMBER(arguments, records, Single, member, i)                                          \
    ((const guint *)(arguments)->records)[offsetof(Single, member) / 4 * (arguments)->N + (i)]

static void filter_packet(const struct RTCFilterFunctionNArguments *arguments) {
    const PacketQuery *query = (const PacketQuery *)arguments->context;
    for (guint i = 0; i < arguments->N; i++) {
        if (!arguments->valid[i])
            continue;
        const LqBlasInstance *instance = lq_ray_scene_get_instance(
            query->rays, GET_MEMBER(arguments, hit, struct RTCHit, instID, i));
        guint geometry = GET_MEMBER(arguments, hit, struct RTCHit, geomID, i);
        LqOccluder hit = {lq_blas_instance_get_item(instance, geometry),
                          GET_MEMBER(arguments, hit, struct RTCHit, primID, i)};
        if (!stops_ray(query, GET_MEMBER(arguments, ray, struct RTCRay, id, i), instance, hit))
            arguments->valid[i] = 0;
    }
}

guint lq_ray_scene_occlude_packet(const LqRayScene *rays, const LqRayPacket *packet,
                                  LqOccluder *last) {
    _Alignas(32) int valid[LQ_PACKET_SIZE];
    struct RTCRay8 embree;
    for (guint i = 0; i < LQ_PACKET_SIZE; i++) {
        embree.org_x[i] = packet->origin[0][i];
        embree.org_y[i] = packet->origin[1][i];
        embree.org_z[i] = packet->origin[2][i];
        embree.dir_x[i] = packet->direction[0][i];
        embree.dir_y[i] = packet->direction[1][i];
        embree.dir_z[i] = packet->direction[2][i];
        embree.tfar[i] = packet->end[i];
        embree.tnear[i] = embree.time[i] = 0;
        embree.mask[i] = G_MAXUINT;
        embree.id[i] = i;
        embree.flags[i] = 0;
    }
    for (guint i = 0; i < LQ_PACKET_SIZE; i++)
        valid[i] = -(int)(packet->active >> i & 1);
    PacketQuery query = {.rays = rays, .packet = packet, .last = last};
    lq_embree_occlude8(valid, rays->camera_bvh, &query.context, filter_packet, packet->is_coherent,
                       &embree);
    guint occluded = 0;
    for (guint i = 0; i < LQ_PACKET_SIZE; i++)
        occluded |= (embree.tfar[i] < 0 ? 1U : 0U) << i;
    return occluded & packet->active;
}
