/* Each leg is searched and relaxed into a band of many points. The path starts with only the stops,
 * and takes up points of the band until it has nearly the band's clearance. */
#include "eval/path/spline.h"
#include "route-leg.h"

/* Multiples of the requested clearance. The path is checked at steps so short that its extra 0.1%
 * covers any dip between them. The band has more, since the path strays from it. */
#define PATH_CLEARANCE 1.001
#define BAND_CLEARANCE 1.02
#define CHECK_STEP 0.0625
#define PREFERRED_CLEARANCE 3
#define MAX_ROUNDS 40

typedef struct {
    LqRoutePoint point;
    gboolean is_taken;
} Candidate;

static Candidate *get_candidate(const GArray *candidates, guint index) {
    return &g_array_index(candidates, Candidate, index);
}

/* The floor that both ends stand over is no reason to rise, so the preferred clearance is no more
 * than theirs. */
static LqRouteLeg make_leg(const LqObstacles *obstacles, LqRoutePoint from, LqRoutePoint to,
                           double radius) {
    double required = fmin(radius * BAND_CLEARANCE, fmin(from.clearance, to.clearance));
    double wanted =
        fmax(radius * PREFERRED_CLEARANCE, lq_vec3_distance(from.position, to.position) / 20);
    return (LqRouteLeg){obstacles, from, to, required,
                        fmax(fmin(wanted, fmax(from.clearance, to.clearance)), required * 1.25)};
}

static LqRouteStatus add_leg(const LqRouteLeg *leg, GArray *candidates) {
    g_autoptr(GArray) polyline = g_array_new(FALSE, FALSE, sizeof(LqRoutePoint));
    LqRouteStatus status = lq_route_leg_search(leg, polyline);
    if (status != LQ_ROUTE_FOUND)
        return status;
    g_autoptr(GArray) band = lq_route_leg_relax(leg, polyline);
    for (guint i = 1; i < band->len; i++) {
        Candidate candidate = {g_array_index(band, LqRoutePoint, i), i + 1 == band->len};
        candidate.point.clearance = fmin(candidate.point.clearance, leg->preferred);
        g_array_append_val(candidates, candidate);
    }
    return status;
}

static GArray *list_taken(const GArray *candidates) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(LqVec3));
    for (guint i = 0; i < candidates->len; i++)
        if (get_candidate(candidates, i)->is_taken)
            g_array_append_val(points, get_candidate(candidates, i)->point.position);
    return points;
}

static gboolean has_clearance(const LqObstacles *obstacles, const LqSegment *segment,
                              double clearance) {
    /* The speed of a centripetal segment is under three times its chord. */
    double fastest = 3 * lq_vec3_length(lq_segment_get_offset(segment, 1)), u = 0;
    while (TRUE) {
        LqVec3 position = lq_vec3_add(segment->start, lq_segment_get_offset(segment, fmin(u, 1)));
        double spare =
            lq_route_probe(obstacles, position, clearance + fastest).clearance - clearance;
        if (spare < 0 || u >= 1)
            return spare >= 0;
        u += fmax(spare, clearance * CHECK_STEP) / fastest;
    }
}

/* Takes the candidate that is furthest from the line between the two, or else adds one on it. */
static void take_between(GArray *candidates, guint from, guint to, const LqObstacles *obstacles) {
    LqVec3 a = get_candidate(candidates, from)->point.position,
           b = get_candidate(candidates, to)->point.position;
    if (to == from + 1) {
        double reach = get_candidate(candidates, to)->point.clearance;
        Candidate candidate = {lq_route_probe(obstacles, lq_vec3_lerp(a, b, 0.5), reach), TRUE};
        g_array_insert_val(candidates, to, candidate);
        return;
    }
    guint chosen = (from + to) / 2;
    double furthest = lq_vec3_distance(a, b) / 50;
    for (guint i = from + 1; i < to; i++) {
        LqVec3 offset = lq_vec3_sub(get_candidate(candidates, i)->point.position, a);
        double away = lq_vec3_length(lq_vec3_cross(offset, lq_vec3_normalize(lq_vec3_sub(b, a))));
        if (away > furthest) {
            furthest = away;
            chosen = i;
        }
    }
    get_candidate(candidates, chosen)->is_taken = TRUE;
}

/* FALSE once every segment has its clearance. It goes from the last segment to the first, so that a
 * new candidate moves none that is still to come. */
static gboolean take_more_candidates(GArray *candidates, const LqObstacles *obstacles,
                                     double radius) {
    g_autoptr(GArray) points = list_taken(candidates);
    LqSpline spline = lq_spline_new(&(LqPath){.points = {(LqVec3 *)points->data, points->len}});
    g_autofree LqSegment *segments = spline.segments;
    gboolean has_taken = FALSE;
    for (guint to = candidates->len - 1, from = to, segment = spline.count; segment-- > 0;
         to = from) {
        double clearance = get_candidate(candidates, to)->point.clearance;
        do
            clearance = fmin(clearance, get_candidate(candidates, --from)->point.clearance);
        while (!get_candidate(candidates, from)->is_taken);
        double least = radius * PATH_CLEARANCE;
        if (has_clearance(obstacles, &segments[segment],
                          to == from + 1 ? least : fmax(least, lq_lerp(least, clearance, 0.6))))
            continue;
        take_between(candidates, from, to, obstacles);
        has_taken = TRUE;
    }
    return has_taken;
}

LqFoundRoute lq_find_route(const LqObstacles *obstacles, const LqRouteRequest *request,
                           GCancellable *cancellable) {
    g_autofree LqRoutePoint *stops = g_new(LqRoutePoint, request->stops.count);
    for (guint i = 0; i < request->stops.count; i++) {
        stops[i] = lq_route_probe(obstacles, request->stops.items[i], LQ_MAX_MAGNITUDE);
        if (stops[i].clearance < request->clearance * PATH_CLEARANCE)
            return (LqFoundRoute){LQ_ROUTE_STOP_TOO_CLOSE, i};
    }
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_append_vals(candidates, &(Candidate){stops[0], TRUE}, 1);
    for (guint i = 1; i < request->stops.count; i++) {
        LqRouteLeg leg = make_leg(obstacles, stops[i - 1], stops[i], request->clearance);
        leg.cancellable = cancellable;
        gboolean moves =
            lq_vec3_distance(leg.from.position, leg.to.position) > 1000 * LQ_SAME_POINT;
        LqRouteStatus status = moves ? add_leg(&leg, candidates) : LQ_ROUTE_FOUND;
        if (status != LQ_ROUTE_FOUND)
            return (LqFoundRoute){status, i};
    }
    for (guint round = 0; round < MAX_ROUNDS; round++)
        if (!take_more_candidates(candidates, obstacles, request->clearance))
            return (LqFoundRoute){LQ_ROUTE_FOUND, 0, list_taken(candidates)};
    return (LqFoundRoute){LQ_ROUTE_GAVE_UP, request->stops.count - 1};
}
