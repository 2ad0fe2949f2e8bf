/* The way that a search finds follows its lattice. Here it becomes an elastic band: each point is
 * drawn towards its neighbours and pushed from what is too near, and never to where the band would
 * lose its room. */
#include "route-leg.h"

#define MAX_POINTS 160
#define ROUNDS 60
/* Of the way to the middle of its neighbours, and of the room that it lacks, in one round. */
#define PULL 0.5
#define PUSH 0.2

static LqRoutePoint *get_spot(const GArray *spots, guint index) {
    return &g_array_index(spots, LqRoutePoint, index);
}

/* A short cut may not be more cramped than the stretch that it replaces. */
static GArray *cut_corners(const LqRouteLeg *leg, const GArray *way) {
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(LqRoutePoint));
    g_array_append_vals(kept, get_spot(way, 0), 1);
    for (guint from = 0; from + 1 < way->len;) {
        double room = fmin(leg->comfort, get_spot(way, from)->room);
        guint furthest = from + 1;
        for (guint to = from + 1; to < way->len && to <= furthest + 16; to++) {
            room = fmin(room, get_spot(way, to)->room);
            if (lq_route_leg_is_clear(leg, *get_spot(way, from), *get_spot(way, to),
                                      lq_lerp(leg->need, room, 0.5)))
                furthest = to;
        }
        g_array_append_vals(kept, get_spot(way, furthest), 1);
        from = furthest;
    }
    return kept;
}

static GArray *divide(const LqRouteLeg *leg, const GArray *corners) {
    double length = 0;
    for (guint i = 1; i < corners->len; i++)
        length +=
            lq_vec3_distance(get_spot(corners, i - 1)->position, get_spot(corners, i)->position);
    double spacing = fmax(leg->comfort / 2, length / MAX_POINTS);
    GArray *band = g_array_new(FALSE, FALSE, sizeof(LqRoutePoint));
    for (guint i = 1; i < corners->len; i++) {
        LqVec3 from = get_spot(corners, i - 1)->position, to = get_spot(corners, i)->position;
        guint count = (guint)ceil(lq_vec3_distance(from, to) / spacing);
        for (guint part = 0; part < MAX(count, 1); part++) {
            LqVec3 position = lq_vec3_lerp(from, to, (double)part / MAX(count, 1));
            g_array_append_vals(
                band, (LqRoutePoint[]){lq_route_leg_probe(leg, position, leg->comfort)}, 1);
        }
    }
    g_array_append_val(band, leg->to);
    return band;
}

/* Whether the way has to go above both of its ends, or below them. */
static gboolean must_climb(const LqRouteLeg *leg, const GArray *corners) {
    double low = fmin(leg->from.position.y, leg->to.position.y) - leg->need / 2;
    double high = fmax(leg->from.position.y, leg->to.position.y) + leg->need / 2;
    for (guint i = 0; i < corners->len; i++)
        if (get_spot(corners, i)->position.y < low || get_spot(corners, i)->position.y > high)
            return TRUE;
    return FALSE;
}

static void relax_spot(const LqRouteLeg *leg, LqRoutePoint *spot, double push, gboolean climbs) {
    LqVec3 before = spot[-1].position, after = spot[1].position;
    LqVec3 position = lq_vec3_lerp(spot->position, lq_vec3_lerp(before, after, 0.5), PULL);
    LqRayHit near = lq_obstacles_find_nearest(leg->obstacles, position, leg->comfort);
    LqRoutePoint moved = {position, near.distance};
    if (near.drawable) {
        LqVec3 away = lq_vec3_normalize(lq_vec3_sub(position, near.position));
        LqVec3 along = lq_vec3_normalize(lq_vec3_sub(after, before));
        away = lq_vec3_sub(away, lq_vec3_scale(along, lq_vec3_dot(away, along)));
        away.y = climbs ? away.y : 0;
        position =
            lq_vec3_add(position, lq_vec3_scale(away, push * (leg->comfort - near.distance)));
        moved = lq_route_leg_probe(leg, position, leg->comfort);
    }
    if (lq_route_leg_is_clear(leg, spot[-1], moved, leg->need) &&
        lq_route_leg_is_clear(leg, moved, spot[1], leg->need))
        *spot = moved;
}

GArray *lq_route_leg_relax(const LqRouteLeg *leg, const GArray *way) {
    g_autoptr(GArray) corners = cut_corners(leg, way);
    GArray *band = divide(leg, corners);
    gboolean climbs = must_climb(leg, corners);
    /* Between two walls the pushes alternate, so the last rounds let that die away. */
    for (guint left = ROUNDS; left-- > 0;)
        for (guint i = 1; i + 1 < band->len; i++)
            relax_spot(leg, get_spot(band, i), PUSH * MIN(left, 4) / 4, climbs);
    return band;
}
