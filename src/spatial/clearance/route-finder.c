/* Each leg is searched and relaxed into a band of many points. The path starts with only the stops,
 * and takes up points of the band until it has nearly the band's room. */
#include "eval/path/spline.h"
#include "route-leg.h"

/* Each of the clearance. The path is checked at steps so short that it cannot dip from the first to
 * the clearance between them; the band has more, for the path to stray into. */
#define PATH_ROOM 1.001
#define BAND_ROOM 1.02
#define CHECK_STEP 0.0625
#define COMFORT 3
#define MAX_ROUNDS 40

typedef struct {
    LqRoutePoint spot;
    gboolean is_taken;
} Bead;

static Bead *get_bead(const GArray *beads, guint index) {
    return &g_array_index(beads, Bead, index);
}

/* The floor that both ends stand over is no reason to rise, so comfort is no more than theirs. */
static LqRouteLeg make_leg(const LqObstacles *obstacles, LqRoutePoint from, LqRoutePoint to,
                           double clearance) {
    double need = fmin(clearance * BAND_ROOM, fmin(from.room, to.room));
    double wish = fmax(clearance * COMFORT, lq_vec3_distance(from.position, to.position) / 20);
    return (LqRouteLeg){obstacles, from, to, need,
                        fmax(fmin(wish, fmax(from.room, to.room)), need * 1.25)};
}

static LqRouteStatus add_leg(const LqRouteLeg *leg, GArray *beads) {
    g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(LqRoutePoint));
    LqRouteStatus verdict = lq_route_leg_search(leg, way);
    if (verdict != LQ_ROUTE_FOUND)
        return verdict;
    g_autoptr(GArray) band = lq_route_leg_relax(leg, way);
    for (guint i = 1; i < band->len; i++) {
        Bead bead = {g_array_index(band, LqRoutePoint, i), i + 1 == band->len};
        bead.spot.room = fmin(bead.spot.room, leg->comfort);
        g_array_append_val(beads, bead);
    }
    return verdict;
}

static GArray *list_taken(const GArray *beads) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(LqVec3));
    for (guint i = 0; i < beads->len; i++)
        if (get_bead(beads, i)->is_taken)
            g_array_append_val(points, get_bead(beads, i)->spot.position);
    return points;
}

static gboolean has_room(const LqObstacles *obstacles, const LqSegment *segment, double room) {
    /* The speed of a centripetal segment is under three times its chord. */
    double fastest = 3 * lq_vec3_length(lq_segment_get_offset(segment, 1)), u = 0;
    while (TRUE) {
        LqVec3 position = lq_vec3_add(segment->start, lq_segment_get_offset(segment, fmin(u, 1)));
        double spare =
            lq_obstacles_find_nearest(obstacles, position, room + fastest).distance - room;
        if (spare < 0 || u >= 1)
            return spare >= 0;
        u += fmax(spare, room * CHECK_STEP) / fastest;
    }
}

/* The bead between the two that is furthest from the line that joins them; or a new one there. */
static void take_between(GArray *beads, guint from, guint to, const LqObstacles *obstacles) {
    LqVec3 a = get_bead(beads, from)->spot.position, b = get_bead(beads, to)->spot.position;
    if (to == from + 1) {
        LqVec3 middle = lq_vec3_lerp(a, b, 0.5);
        double reach = get_bead(beads, to)->spot.room;
        Bead bead = {{middle, lq_obstacles_find_nearest(obstacles, middle, reach).distance}, TRUE};
        g_array_insert_val(beads, to, bead);
        return;
    }
    guint chosen = (from + to) / 2;
    double furthest = lq_vec3_distance(a, b) / 50;
    for (guint i = from + 1; i < to; i++) {
        LqVec3 offset = lq_vec3_sub(get_bead(beads, i)->spot.position, a);
        double away = lq_vec3_length(lq_vec3_cross(offset, lq_vec3_normalize(lq_vec3_sub(b, a))));
        if (away > furthest) {
            furthest = away;
            chosen = i;
        }
    }
    get_bead(beads, chosen)->is_taken = TRUE;
}

/* FALSE once every segment has its room. They are gone through from the last, so that a new bead
 * moves none that is still to come. */
static gboolean take_more_beads(GArray *beads, const LqObstacles *obstacles, double clearance) {
    g_autoptr(GArray) points = list_taken(beads);
    LqSpline spline = lq_spline_new(&(LqPath){.points = {(LqVec3 *)points->data, points->len}});
    g_autofree LqSegment *segments = spline.segments;
    gboolean has_taken = FALSE;
    for (guint to = beads->len - 1, from = to, segment = spline.count; segment-- > 0; to = from) {
        double room = get_bead(beads, to)->spot.room;
        do
            room = fmin(room, get_bead(beads, --from)->spot.room);
        while (!get_bead(beads, from)->is_taken);
        double least = clearance * PATH_ROOM;
        if (has_room(obstacles, &segments[segment],
                     to == from + 1 ? least : fmax(least, lq_lerp(least, room, 0.6))))
            continue;
        take_between(beads, from, to, obstacles);
        has_taken = TRUE;
    }
    return has_taken;
}

static LqRoutePoint probe_stop(const LqObstacles *obstacles, const LqRouteRequest *request,
                               guint stop) {
    LqVec3 position = request->stops.items[stop];
    return (LqRoutePoint){
        position, lq_obstacles_find_nearest(obstacles, position, LQ_MAX_MAGNITUDE).distance};
}

LqFoundRoute lq_find_route(const LqObstacles *obstacles, const LqRouteRequest *request,
                           GCancellable *cancellable) {
    for (guint i = 0; i < request->stops.count; i++)
        if (probe_stop(obstacles, request, i).room < request->clearance * PATH_ROOM)
            return (LqFoundRoute){LQ_ROUTE_STOP_TOO_CLOSE, i};
    g_autoptr(GArray) beads = g_array_new(FALSE, FALSE, sizeof(Bead));
    g_array_append_vals(beads, &(Bead){probe_stop(obstacles, request, 0), TRUE}, 1);
    for (guint i = 1; i < request->stops.count; i++) {
        LqRouteLeg leg = make_leg(obstacles, probe_stop(obstacles, request, i - 1),
                                  probe_stop(obstacles, request, i), request->clearance);
        leg.cancellable = cancellable;
        gboolean moves =
            lq_vec3_distance(leg.from.position, leg.to.position) > 1000 * LQ_SAME_POINT;
        LqRouteStatus verdict = moves ? add_leg(&leg, beads) : LQ_ROUTE_FOUND;
        if (verdict != LQ_ROUTE_FOUND)
            return (LqFoundRoute){verdict, i};
    }
    for (guint round = 0; round < MAX_ROUNDS; round++)
        if (!take_more_beads(beads, obstacles, request->clearance))
            return (LqFoundRoute){LQ_ROUTE_FOUND, 0, list_taken(beads)};
    return (LqFoundRoute){LQ_ROUTE_GAVE_UP, request->stops.count - 1};
}

void lq_found_route_clear(LqFoundRoute *route) {
    g_clear_pointer(&route->points, g_array_unref);
}
