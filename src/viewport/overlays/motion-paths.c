#include "motion-paths.h"

/* These bound the time that building the lines takes, however long the sequence. */
#define MAX_STEPS 200
#define MAX_KEYS 150
#define MAX_PATH_VERTICES 2048

/* In the widget's units. */
#define POINT_PICK_RADIUS 8
#define PATH_PICK_RADIUS 6

static LqMotionPath *get_line(const LqMotionPaths *paths, guint index) {
    return &g_array_index(paths->paths, LqMotionPath, index);
}

static LqVec3 get_vertex(const LqMotionPath *line, guint index) {
    return g_array_index(line->vertices, LqPathVertex, index).position;
}

static LqMotionPath *add_line(LqMotionPaths *paths, LqMotionPath line) {
    line.vertices = g_array_new(FALSE, FALSE, sizeof(LqPathVertex));
    g_array_append_val(paths->paths, line);
    return get_line(paths, paths->paths->len - 1);
}

static void add_point(LqMotionPaths *paths, LqControlPoint point) {
    point.id.owner = g_intern_string(point.id.owner);
    point.position = lq_mat4_transform_point(&point.parent, point.local);
    g_array_append_val(paths->points, point);
}

/* Bindings */

/* A scene time at which every binding is sampled. */
typedef struct {
    LqTick tick;
    const LqTrack *track; /* whose key is there; NULL for an even step */
    const LqKey *key;
} Sample;

static int compare_samples(gconstpointer a, gconstpointer b) {
    LqTick first = ((const Sample *)a)->tick, second = ((const Sample *)b)->tick;
    return (first > second) - (first < second);
}

static void add_even_samples(GArray *samples, const LqPlan *plan) {
    const LqSequence *sequence = lq_plan_get_sequence(plan);
    LqRange range = lq_time_map_bound_scene(lq_plan_get_time_map(plan), sequence->range);
    if (range.end <= range.start)
        return;
    LqClock clock = {range.start, sequence->ticks_per_second, sequence->rate};
    guint64 frames = MAX_STEPS;
    lq_clock_count_frames_before(&clock, lq_time_from_tick(range.end), &frames);
    guint64 steps = CLAMP(frames, 1, MAX_STEPS), length = range.end - range.start;
    for (guint64 i = 0; i <= steps; i++) {
        Sample sample = {range.start + length / steps * i + length % steps * i / steps};
        g_array_append_val(samples, sample);
    }
}

/* Of a track too dense to tell its keys apart, only some are shown. */
static void add_key_samples(GArray *samples, const LqTrack *track) {
    for (guint i = 0; i < track->keys.count; i += (track->keys.count + MAX_KEYS - 1) / MAX_KEYS) {
        Sample sample = {track->keys.items[i].tick, track, &track->keys.items[i]};
        if (sample.key->value.shape == LQ_SHAPE_TRIPLE)
            g_array_append_val(samples, sample);
    }
}

static void add_sample(LqMotionPaths *paths, const LqFrame *frame, const Sample *sample) {
    for (guint i = 0; i < paths->paths->len; i++) {
        LqMotionPath *line = get_line(paths, i);
        const LqPlanBinding *binding = lq_plan_find_binding(paths->plan, line->binding);
        LqMat4 world = lq_frame_get_world_matrix(frame, binding);
        LqPathVertex vertex = {lq_mat4_get_column(&world, 3), !sample->track};
        g_array_append_val(line->vertices, vertex);
        if (sample->track && g_str_equal(sample->track->binding, binding->id))
            add_point(paths, (LqControlPoint){{TRUE, sample->track->id, sample->tick},
                                              binding->id,
                                              lq_frame_get_parent_matrix(frame, binding, LQ_NONE),
                                              sample->key->value.vec3});
    }
}

static gboolean stands_still(const LqMotionPath *line) {
    for (guint i = 1; i < line->vertices->len; i++)
        if (lq_vec3_distance(get_vertex(line, i), get_vertex(line, 0)) > 0)
            return FALSE;
    return TRUE;
}

static void lay_out_bindings(LqMotionPaths *paths, LqFrame *frame) {
    const LqSequence *sequence = lq_plan_get_sequence(paths->plan);
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    add_even_samples(samples, paths->plan);
    for (guint i = 0; i < lq_plan_count_bindings(paths->plan); i++) {
        const LqPlanBinding *binding = lq_plan_get_binding(paths->plan, i);
        if (!binding->is_camera && g_strcmp0(binding->id, paths->selected) != 0)
            continue;
        add_line(paths, (LqMotionPath){binding->id});
        const LqTrack *track = lq_sequence_find_track_for(sequence, binding->id,
                                                          lq_channels[LQ_CHANNEL_TRANSLATION].path);
        if (track && !track->muted)
            add_key_samples(samples, track);
    }
    g_array_sort(samples, compare_samples);
    for (guint i = 0; i < samples->len && paths->paths->len > 0; i++) {
        const Sample *sample = &g_array_index(samples, Sample, i);
        LqTime scene = lq_time_from_tick(sample->tick);
        if (lq_frame_sample_segment(frame,
                                    lq_time_map_find_scene(lq_plan_get_time_map(paths->plan), scene,
                                                           (LqTimeSpan){scene, scene}),
                                    scene))
            add_sample(paths, frame, sample);
    }
    for (guint i = paths->paths->len; i-- > 0;)
        if (stands_still(get_line(paths, i)))
            g_array_remove_index(paths->paths, i);
}

/* Paths */

/* The binding whose rail runs on the path, or NULL. Of several, the selected one. */
static const char *find_follower(const LqMotionPaths *paths, const LqPath *path) {
    const LqSequence *sequence = lq_plan_get_sequence(paths->plan);
    const char *follower = NULL;
    LQ_EACH (track, sequence->tracks)
        LQ_EACH (id, (*track)->rails) {
            const LqRail *rail = lq_sequence_find(sequence, LQ_PART_RAIL, *id);
            if (rail && g_str_equal(rail->path, path->id) &&
                (!follower || g_strcmp0((*track)->binding, paths->selected) == 0))
                follower = (*track)->binding;
        }
    return follower;
}

static void move_path(LqMotionPaths *paths, LqMotionPath *line, const LqMat4 *parent) {
    line->parent = *parent;
    LQ_EACH_IN_ARRAY (LqPathVertex, vertex, line->vertices)
        vertex->position = lq_mat4_transform_point(parent, vertex->local);
    LQ_EACH_IN_ARRAY (LqControlPoint, point, paths->points)
        if (!point->id.is_key && g_str_equal(point->id.owner, line->path)) {
            point->parent = *parent;
            point->position = lq_mat4_transform_point(parent, point->local);
        }
}

void lq_motion_paths_follow_parents(LqMotionPaths *paths, const LqFrame *frame) {
    LQ_EACH_IN_ARRAY (LqMotionPath, line, paths->paths) {
        LqMat4 parent = lq_frame_get_parent_matrix(
            frame, lq_plan_find_binding(lq_frame_get_plan(frame), line->follower), LQ_NONE);
        if (line->path && !lq_mat4_equal(&parent, &line->parent))
            move_path(paths, line, &parent);
    }
}

/* The first arc length from `start` on at which the curve passes the point. The curve is never
 * shorter than the straight line there, so a step of that length cannot overshoot. */
static double find_arc_length(const LqMeasuredPath *curve, double start, LqVec3 at) {
    double gap = lq_vec3_distance(lq_measured_path_get_position(curve, start), at);
    double close_enough = gap / 1000 + lq_measured_path_get_error(curve);
    for (int i = 0; i < 32 && gap > close_enough; i++) {
        start += gap;
        gap = lq_vec3_distance(lq_measured_path_get_position(curve, start), at);
    }
    return start;
}

static void add_path_vertex(LqMotionPath *line, LqVec3 local) {
    LqPathVertex vertex = {local, .local = local};
    g_array_append_val(line->vertices, vertex);
}

static void lay_out_path(LqMotionPaths *paths, const LqPath *path) {
    const LqMeasuredPath *curve = lq_plan_find_path(paths->plan, path->id);
    guint count = path->points.count;
    LqMotionPath *line = add_line(paths, (LqMotionPath){
                                             .path = path->id,
                                             .per_span = CLAMP(MAX_PATH_VERTICES / count, 1, 16),
                                             .parent = LQ_MAT4_IDENTITY,
                                             .follower = find_follower(paths, path),
                                         });
    double arc_length = 0;
    add_path_vertex(line, path->points.items[0]);
    for (guint i = 1; i < count + (path->closed ? 1 : 0); i++) {
        LqVec3 from = path->points.items[i - 1], to = path->points.items[i % count];
        double next = curve ? find_arc_length(curve, arc_length, to) : 0;
        /* A path with errors is drawn straight, so that dragging its points can repair it. */
        for (guint step = 1; step < line->per_span; step++) {
            double t = (double)step / line->per_span;
            add_path_vertex(
                line, curve ? lq_measured_path_get_position(curve, lq_lerp(arc_length, next, t))
                            : lq_vec3_lerp(from, to, t));
        }
        add_path_vertex(line, to);
        arc_length = next;
    }
    for (guint i = 0; i < count; i++)
        add_point(paths, (LqControlPoint){
                             {FALSE, path->id, i}, NULL, line->parent, path->points.items[i]});
}

static void clear_line(gpointer line) {
    g_array_unref(((LqMotionPath *)line)->vertices);
}

LqMotionPaths *lq_motion_paths_new(const LqPlan *plan, const char *selected) {
    LqMotionPaths *paths = g_new(LqMotionPaths, 1);
    *paths = (LqMotionPaths){lq_plan_ref(plan), g_strdup(selected),
                             g_array_new(FALSE, FALSE, sizeof(LqMotionPath)),
                             g_array_new(FALSE, FALSE, sizeof(LqControlPoint))};
    g_array_set_clear_func(paths->paths, clear_line);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    lay_out_bindings(paths, frame);
    LQ_EACH (path, lq_plan_get_sequence(plan)->paths)
        if ((*path)->points.count > 0)
            lay_out_path(paths, *path);
    return paths;
}

void lq_motion_paths_free(LqMotionPaths *paths) {
    g_array_unref(paths->paths);
    g_array_unref(paths->points);
    g_free(paths->selected);
    lq_plan_unref(paths->plan);
    g_free(paths);
}

/* Looking up */

const LqControlPoint *lq_motion_paths_get_point(const LqMotionPaths *paths, LqControlPointId id) {
    LQ_EACH_IN_ARRAY (const LqControlPoint, point, paths->points)
        if (point->id.place == id.place && point->id.is_key == id.is_key &&
            g_strcmp0(point->id.owner, id.owner) == 0)
            return point;
    return NULL;
}

const LqMotionPath *lq_motion_paths_get_path(const LqMotionPaths *paths, const char *path) {
    for (guint i = 0; path && i < paths->paths->len; i++)
        if (g_strcmp0(get_line(paths, i)->path, path) == 0)
            return get_line(paths, i);
    return NULL;
}

const LqControlPoint *lq_motion_paths_find_point(const LqMotionPaths *paths, const LqScreen *screen,
                                                 LqPoint at) {
    const LqControlPoint *found = NULL;
    double nearest = POINT_PICK_RADIUS;
    LQ_EACH_IN_ARRAY (const LqControlPoint, point, paths->points) {
        double distance = lq_screen_get_distance(screen, point->position, at);
        if (distance <= nearest) {
            nearest = distance;
            found = point;
        }
    }
    return found;
}

static LqControlPoint make_new_point(const LqMotionPath *line, guint index, LqVec3 position) {
    LqMat4 from_world = LQ_MAT4_IDENTITY;
    lq_mat4_invert(&line->parent, &from_world);
    return (LqControlPoint){{FALSE, g_intern_string(line->path), index},
                            .local = lq_mat4_transform_point(&from_world, position)};
}

static void search_path(const LqMotionPath *line, const LqScreen *screen, LqPoint at,
                        double *nearest, LqControlPoint *out) {
    for (guint i = 0; i + 1 < line->vertices->len; i++) {
        LqVec3 a = get_vertex(line, i), b = get_vertex(line, i + 1);
        LqPoint ends[2];
        if (!lq_screen_project_segment(screen, a, b, ends) ||
            lq_point_distance_to_segment(at, ends[0], ends[1]) > *nearest)
            continue;
        *nearest = lq_point_distance_to_segment(at, ends[0], ends[1]);
        double t = 0.5;
        lq_ray_approach_line(lq_screen_get_ray(screen, at), a, lq_vec3_sub(b, a), &t);
        *out = make_new_point(line, i / line->per_span + 1, lq_vec3_lerp(a, b, CLAMP(t, 0, 1)));
    }
}

gboolean lq_motion_paths_find_insertion(const LqMotionPaths *paths, const LqScreen *screen,
                                        LqPoint at, LqControlPoint *out) {
    double nearest = PATH_PICK_RADIUS;
    *out = (LqControlPoint){0};
    for (guint i = 0; i < paths->paths->len; i++)
        if (get_line(paths, i)->path)
            search_path(get_line(paths, i), screen, at, &nearest, out);
    return out->id.owner != NULL;
}

LqControlPoint lq_motion_paths_get_insertion_after(const LqMotionPaths *paths,
                                                   const LqControlPoint *point) {
    const LqMotionPath *line = lq_motion_paths_get_path(paths, point->id.owner);
    guint index = (guint)point->id.place, first = index * line->per_span;
    LqVec3 position = lq_vec3_add(point->position, (LqVec3){0, 0, -1});
    if (first + 1 < line->vertices->len)
        position = lq_vec3_lerp(get_vertex(line, first + line->per_span / 2),
                                get_vertex(line, first + (line->per_span + 1) / 2), 0.5);
    else if (index > 0)
        position = lq_vec3_lerp(get_vertex(line, first - line->per_span), point->position, 2);
    return make_new_point(line, index + 1, position);
}
