#include "motion-paths.h"

/* These bound the time that laying out takes, however long the sequence. */
#define MAX_STEPS 200
#define MAX_KEYS 150
#define MAX_PATH_WAYPOINTS 2048

/* In the widget's units. */
#define MARK_REACH 8
#define PATH_REACH 6

LqMat4 lq_frame_get_parent_matrix(const LqFrame *frame, guint node) {
    const LqWorld *world = lq_plan_get_world(lq_frame_get_plan(frame));
    guint parent = node == LQ_NONE ? LQ_NONE : world->nodes.items[node].parent;
    return parent == LQ_NONE ? LQ_MAT4_IDENTITY : lq_frame_get_nodes(frame)[parent].world;
}

static LqMotionPath *get_trail(const LqMotionPaths *trails, guint index) {
    return &g_array_index(trails->trails, LqMotionPath, index);
}

static LqVec3 get_waypoint(const LqMotionPath *trail, guint index) {
    return g_array_index(trail->waypoints, LqPathVertex, index).position;
}

static LqMotionPath *add_trail(LqMotionPaths *trails, LqMotionPath trail) {
    trail.waypoints = g_array_new(FALSE, FALSE, sizeof(LqPathVertex));
    g_array_append_val(trails->trails, trail);
    return get_trail(trails, trails->trails->len - 1);
}

static void add_mark(LqMotionPaths *trails, LqControlPoint mark) {
    mark.position = lq_mat4_transform_point(&mark.parent, mark.local);
    g_array_append_val(trails->marks, mark);
}

/* Bindings */

/* A time at which every trail is sampled. */
typedef struct {
    LqTick tick;
    const LqTrack *track; /* whose key is there; NULL for an even step */
    const LqKey *key;
} Stop;

static int compare_stops(gconstpointer a, gconstpointer b) {
    LqTick first = ((const Stop *)a)->tick, second = ((const Stop *)b)->tick;
    return (first > second) - (first < second);
}

static void add_even_stops(GArray *stops, const LqSequence *sequence) {
    LqRange range = sequence->range;
    if (range.end <= range.start)
        return;
    LqClock clock = lq_sequence_get_clock(sequence);
    guint64 frames = MAX_STEPS;
    lq_clock_count_frames_before(&clock, lq_time_from_tick(range.end), &frames);
    guint64 steps = CLAMP(frames, 1, MAX_STEPS), length = range.end - range.start;
    for (guint64 i = 0; i <= steps; i++) {
        Stop stop = {range.start + length / steps * i + length % steps * i / steps};
        g_array_append_val(stops, stop);
    }
}

/* Of a track too dense to tell its keys apart, only some are shown. */
static void add_key_stops(GArray *stops, const LqTrack *track) {
    for (guint i = 0; i < track->keys.count; i += (track->keys.count + MAX_KEYS - 1) / MAX_KEYS) {
        Stop stop = {track->keys.items[i].tick, track, &track->keys.items[i]};
        if (stop.key->value.shape == LQ_SHAPE_TRIPLE)
            g_array_append_val(stops, stop);
    }
}

static void visit_stop(LqMotionPaths *trails, const LqFrame *frame, const Stop *stop) {
    for (guint i = 0; i < trails->trails->len; i++) {
        LqMotionPath *trail = get_trail(trails, i);
        const LqPlanBinding *binding = lq_plan_find_binding(trails->plan, trail->binding);
        LqMat4 world = lq_frame_get_world_matrix(frame, binding);
        LqPathVertex waypoint = {lq_mat4_get_column(&world, 3), !stop->track};
        g_array_append_val(trail->waypoints, waypoint);
        if (stop->track && g_str_equal(stop->track->binding, binding->id))
            add_mark(trails, (LqControlPoint){stop->track->id, binding->id, stop->tick,
                                              lq_frame_get_parent_matrix(frame, binding->node),
                                              stop->key->value.vec3});
    }
}

static gboolean stands_still(const LqMotionPath *trail) {
    for (guint i = 1; i < trail->waypoints->len; i++)
        if (lq_vec3_distance(get_waypoint(trail, i), get_waypoint(trail, 0)) > 0)
            return FALSE;
    return TRUE;
}

static void lay_out_bindings(LqMotionPaths *trails, LqFrame *frame) {
    const LqSequence *sequence = lq_plan_get_sequence(trails->plan);
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    add_even_stops(stops, sequence);
    for (guint i = 0; i < lq_plan_count_bindings(trails->plan); i++) {
        const LqPlanBinding *binding = lq_plan_get_binding(trails->plan, i);
        if (!binding->is_camera && g_strcmp0(binding->id, trails->selected) != 0)
            continue;
        add_trail(trails, (LqMotionPath){binding->id});
        const LqTrack *track = lq_sequence_find_track_for(sequence, binding->id, "translation");
        if (track && !track->muted)
            add_key_stops(stops, track);
    }
    g_array_sort(stops, compare_stops);
    for (guint i = 0; i < stops->len && trails->trails->len > 0; i++) {
        const Stop *stop = &g_array_index(stops, Stop, i);
        if (lq_frame_sample(frame, lq_time_from_tick(stop->tick)))
            visit_stop(trails, frame, stop);
    }
    for (guint i = trails->trails->len; i-- > 0;)
        if (stands_still(get_trail(trails, i)))
            g_array_remove_index(trails->trails, i);
}

/* Paths */

/* A path is local to the parent of what rides it: here, as that stands when the ride starts. */
static LqMat4 find_path_parent(const LqPlan *plan, LqFrame *frame, const LqPath *path) {
    const LqSequence *sequence = lq_plan_get_sequence(plan);
    LQ_EACH (track, sequence->tracks)
        LQ_EACH (id, (*track)->rails) {
            const LqRail *rail = lq_sequence_find(sequence, LQ_PART_RAIL, *id);
            const LqPlanBinding *rider = lq_plan_find_binding(plan, (*track)->binding);
            if (rail && rider && g_str_equal(rail->path, path->id) &&
                lq_frame_sample(frame, lq_time_from_tick(rail->range.start)))
                return lq_frame_get_parent_matrix(frame, rider->node);
        }
    return LQ_MAT4_IDENTITY;
}

/* The first distance from `start` on at which the route passes the point. No way there is shorter
 * than the straight one, so a step of that length never passes it. */
static double find_station(const LqMeasuredPath *route, double start, LqVec3 point) {
    double gap = lq_vec3_distance(lq_measured_path_get_position(route, start), point);
    double close_enough = gap / 1000 + lq_measured_path_get_error(route);
    for (int i = 0; i < 32 && gap > close_enough; i++) {
        start += gap;
        gap = lq_vec3_distance(lq_measured_path_get_position(route, start), point);
    }
    return start;
}

static void add_path_waypoint(LqMotionPath *trail, LqVec3 local) {
    LqPathVertex waypoint = {lq_mat4_transform_point(&trail->parent, local)};
    g_array_append_val(trail->waypoints, waypoint);
}

static void lay_out_path(LqMotionPaths *trails, LqFrame *frame, const LqPath *path) {
    const LqMeasuredPath *route = lq_plan_find_path(trails->plan, path->id);
    guint count = path->points.count;
    LqMotionPath *trail =
        add_trail(trails, (LqMotionPath){
                              .path = path->id,
                              .per_span = CLAMP(MAX_PATH_WAYPOINTS / count, 1, 16),
                              .parent = find_path_parent(trails->plan, frame, path),
                          });
    double station = 0;
    add_path_waypoint(trail, path->points.items[0]);
    for (guint i = 1; i < count + (path->closed ? 1 : 0); i++) {
        LqVec3 from = path->points.items[i - 1], to = path->points.items[i % count];
        double next = route ? find_station(route, station, to) : 0;
        /* A path that is unsound is drawn straight, so that it can be dragged back to health. */
        for (guint step = 1; step < trail->per_span; step++) {
            double t = (double)step / trail->per_span;
            add_path_waypoint(
                trail, route ? lq_measured_path_get_position(route, lq_lerp(station, next, t))
                             : lq_vec3_lerp(from, to, t));
        }
        add_path_waypoint(trail, to);
        station = next;
    }
    for (guint i = 0; i < count; i++)
        add_mark(trails, (LqControlPoint){path->id, NULL, i, trail->parent, path->points.items[i]});
}

static void clear_trail(gpointer trail) {
    g_array_unref(((LqMotionPath *)trail)->waypoints);
}

LqMotionPaths *lq_motion_paths_new(const LqPlan *plan, const char *selected) {
    LqMotionPaths *trails = g_new(LqMotionPaths, 1);
    *trails = (LqMotionPaths){lq_plan_ref(plan), g_strdup(selected),
                              g_array_new(FALSE, FALSE, sizeof(LqMotionPath)),
                              g_array_new(FALSE, FALSE, sizeof(LqControlPoint))};
    g_array_set_clear_func(trails->trails, clear_trail);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    lay_out_bindings(trails, frame);
    LQ_EACH (path, lq_plan_get_sequence(plan)->paths)
        if ((*path)->points.count > 0)
            lay_out_path(trails, frame, *path);
    return trails;
}

void lq_motion_paths_free(LqMotionPaths *trails) {
    g_array_unref(trails->trails);
    g_array_unref(trails->marks);
    g_free(trails->selected);
    lq_plan_unref(trails->plan);
    g_free(trails);
}

/* Looking up */

const LqControlPoint *lq_motion_paths_get_point(const LqMotionPaths *trails, gboolean is_key,
                                                const char *owner, LqTick place) {
    for (guint i = 0; i < trails->marks->len; i++) {
        const LqControlPoint *mark = &g_array_index(trails->marks, LqControlPoint, i);
        if (mark->place == place && !mark->binding == !is_key && g_strcmp0(mark->owner, owner) == 0)
            return mark;
    }
    return NULL;
}

const LqMotionPath *lq_motion_paths_get_path(const LqMotionPaths *trails, const char *path) {
    for (guint i = 0; path && i < trails->trails->len; i++)
        if (g_strcmp0(get_trail(trails, i)->path, path) == 0)
            return get_trail(trails, i);
    return NULL;
}

const LqControlPoint *lq_motion_paths_find_point(const LqMotionPaths *trails,
                                                 const LqScreen *screen, LqPoint point) {
    const LqControlPoint *found = NULL;
    double nearest = MARK_REACH;
    for (guint i = 0; i < trails->marks->len; i++) {
        const LqControlPoint *mark = &g_array_index(trails->marks, LqControlPoint, i);
        LqPoint at;
        if (lq_screen_project(screen, mark->position, &at) &&
            lq_point_distance(at, point) <= nearest) {
            nearest = lq_point_distance(at, point);
            found = mark;
        }
    }
    return found;
}

static LqPointInsertion make_opening(const LqMotionPath *trail, guint index, LqVec3 position) {
    LqMat4 from_world = LQ_MAT4_IDENTITY;
    lq_mat4_invert(&trail->parent, &from_world);
    return (LqPointInsertion){trail->path, index, lq_mat4_transform_point(&from_world, position)};
}

static void search_path(const LqMotionPath *trail, const LqScreen *screen, LqPoint point,
                        double *nearest, LqPointInsertion *out) {
    for (guint i = 0; i + 1 < trail->waypoints->len; i++) {
        LqVec3 a = get_waypoint(trail, i), b = get_waypoint(trail, i + 1);
        LqPoint ends[2];
        if (!lq_screen_project_segment(screen, a, b, ends) ||
            lq_point_distance_to_segment(point, ends[0], ends[1]) > *nearest)
            continue;
        *nearest = lq_point_distance_to_segment(point, ends[0], ends[1]);
        double t = 0.5;
        lq_ray_approach_line(lq_screen_get_ray(screen, point), a, lq_vec3_sub(b, a), &t);
        *out = make_opening(trail, i / trail->per_span + 1, lq_vec3_lerp(a, b, CLAMP(t, 0, 1)));
    }
}

gboolean lq_motion_paths_find_insertion(const LqMotionPaths *trails, const LqScreen *screen,
                                        LqPoint point, LqPointInsertion *out) {
    double nearest = PATH_REACH;
    *out = (LqPointInsertion){0};
    for (guint i = 0; i < trails->trails->len; i++)
        if (get_trail(trails, i)->path)
            search_path(get_trail(trails, i), screen, point, &nearest, out);
    return out->path != NULL;
}

LqPointInsertion lq_motion_paths_get_insertion_after(const LqMotionPaths *trails,
                                                     const LqControlPoint *point) {
    const LqMotionPath *trail = lq_motion_paths_get_path(trails, point->owner);
    guint index = (guint)point->place, first = index * trail->per_span;
    LqVec3 position = lq_vec3_add(point->position, (LqVec3){0, 0, -1});
    if (first + 1 < trail->waypoints->len)
        position = lq_vec3_lerp(get_waypoint(trail, first + trail->per_span / 2),
                                get_waypoint(trail, first + (trail->per_span + 1) / 2), 0.5);
    else if (index > 0)
        position = lq_vec3_lerp(get_waypoint(trail, first - trail->per_span), point->position, 2);
    return make_opening(trail, index + 1, position);
}
