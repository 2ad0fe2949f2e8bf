/* The polyline that a search finds follows its lattice. Here it becomes an elastic band: each point
 * is drawn towards its neighbours and pushed from what is too near, and never to where the band
 * would lose its clearance. */
#include "route-leg.h"

#define MAX_POINTS 160
#define ROUNDS 60
/* Of the way to the middle of its neighbours, and of the clearance that it lacks, in one round. */
#define PULL 0.5
#define PUSH 0.2

static LqRoutePoint *get_point(const GArray *points, guint index) {
    return &g_array_index(points, LqRoutePoint, index);
}

/* A short cut may not be tighter than the stretch that it replaces. */
static GArray *cut_corners(const LqRouteLeg *leg, const GArray *polyline) {
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(LqRoutePoint));
    g_array_append_vals(kept, get_point(polyline, 0), 1);
    for (guint from = 0; from + 1 < polyline->len;) {
        double clearance = fmin(leg->preferred, get_point(polyline, from)->clearance);
        guint furthest = from + 1;
        for (guint to = from + 1; to < polyline->len && to <= furthest + 16; to++) {
            clearance = fmin(clearance, get_point(polyline, to)->clearance);
            if (lq_route_leg_is_clear(leg, *get_point(polyline, from), *get_point(polyline, to),
                                      lq_lerp(leg->required, clearance, 0.5)))
                furthest = to;
        }
        g_array_append_vals(kept, get_point(polyline, furthest), 1);
        from = furthest;
    }
    return kept;
}

static GArray *divide(const LqRouteLeg *leg, const GArray *corners) {
    double length = 0;
    for (guint i = 1; i < corners->len; i++)
        length +=
            lq_vec3_distance(get_point(corners, i - 1)->position, get_point(corners, i)->position);
    double spacing = fmax(leg->preferred / 2, length / MAX_POINTS);
    GArray *band = g_array_new(FALSE, FALSE, sizeof(LqRoutePoint));
    for (guint i = 1; i < corners->len; i++) {
        LqVec3 from = get_point(corners, i - 1)->position, to = get_point(corners, i)->position;
        guint count = (guint)ceil(lq_vec3_distance(from, to) / spacing);
        for (guint part = 0; part < MAX(count, 1); part++) {
            LqVec3 position = lq_vec3_lerp(from, to, (double)part / MAX(count, 1));
            LqRoutePoint point = lq_route_probe(leg->obstacles, position, leg->preferred);
            g_array_append_val(band, point);
        }
    }
    g_array_append_val(band, leg->to);
    return band;
}

/* Whether the route has to go above both of its ends, or below them. */
static gboolean must_climb(const LqRouteLeg *leg, const GArray *corners) {
    double low = fmin(leg->from.position.y, leg->to.position.y) - leg->required / 2;
    double high = fmax(leg->from.position.y, leg->to.position.y) + leg->required / 2;
    for (guint i = 0; i < corners->len; i++)
        if (get_point(corners, i)->position.y < low || get_point(corners, i)->position.y > high)
            return TRUE;
    return FALSE;
}

static void relax_point(const LqRouteLeg *leg, LqRoutePoint *point, double push, gboolean climbs) {
    LqVec3 before = point[-1].position, after = point[1].position;
    LqVec3 position = lq_vec3_lerp(point->position, lq_vec3_lerp(before, after, 0.5), PULL);
    LqRayHit near = lq_obstacles_find_nearest(leg->obstacles, position, leg->preferred);
    LqRoutePoint moved = {position, near.distance};
    if (near.drawable) {
        LqVec3 away = lq_vec3_normalize(lq_vec3_sub(position, near.position));
        LqVec3 along = lq_vec3_normalize(lq_vec3_sub(after, before));
        away = lq_vec3_sub(away, lq_vec3_scale(along, lq_vec3_dot(away, along)));
        away.y = climbs ? away.y : 0;
        position =
            lq_vec3_add(position, lq_vec3_scale(away, push * (leg->preferred - near.distance)));
        moved = lq_route_probe(leg->obstacles, position, leg->preferred);
    }
    if (lq_route_leg_is_clear(leg, point[-1], moved, leg->required) &&
        lq_route_leg_is_clear(leg, moved, point[1], leg->required))
        *point = moved;
}

GArray *lq_route_leg_relax(const LqRouteLeg *leg, const GArray *polyline) {
    g_autoptr(GArray) corners = cut_corners(leg, polyline);
    GArray *band = divide(leg, corners);
    gboolean climbs = must_climb(leg, corners);
    /* Between two walls the pushes alternate, so the last rounds let that die away. */
    for (guint left = ROUNDS; left-- > 0;)
        for (guint i = 1; i + 1 < band->len; i++)
            relax_point(leg, get_point(band, i), PUSH * MIN(left, 4) / 4, climbs);
    return band;
}
