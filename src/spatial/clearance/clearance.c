/* A probe measures the distance from the camera to the scene at one time. A distance changes no
 * faster than the two things move, so two probes need a third between them only if things have
 * moved far enough, for how near they are, to hide a contact. */
#include "clearance.h"

#include "edit/timebase.h"
#include "eval/messages.h"

/* Time is counted in these parts of a frame. What still moves far within one is a jump, such as a
 * cut or a step key, and nothing lies between its two sides. */
#define PARTS (1 << 20)
#define FIRST_STEP (PARTS / 2)
/* How much longer than its chord the way between two probes may be. */
#define DETOUR 1.25
/* Of the radius. Probes this close together miss a graze only if it is under 0.2% deep. */
#define FINEST_TRAVEL 0.125

/* One moving item, and the points that show how it moves. */
typedef struct {
    const LqSceneItem *item;
    double distance;  /* of its box */
    guint first, end; /* of the probe's markers */
} Mover;

typedef struct {
    gint64 at;
    LqContact contact;        /* of this one moment; with no view, it has no camera */
    double still, moving;     /* distances, or bounds below them */
    GArray *movers, *markers; /* markers are LqVec3, from the camera */
} Probe;

static void probe_clear(Probe *probe) {
    g_clear_pointer(&probe->movers, g_array_unref);
    g_clear_pointer(&probe->markers, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Probe, probe_clear)

typedef struct {
    LqObstacles *obstacles;
    const LqSweep *sweep;
    LqFrame *frame;
    const LqPlanBinding *binding;
    GCancellable *cancellable;
    GError *error;
    GArray *contacts;
    /* The contact under way, if it has a camera, and when it begins, ends and is nearest. */
    LqContact open;
    gint64 open_start, open_end, open_at;
} Sweeper;

/* Its markers are the corners of its box or, if it deforms, all its vertices. */
static void add_mover(Probe *probe, const LqSceneItem *item) {
    Mover mover = {item, .first = probe->markers->len};
    LqBox own = item->primitive->bounds, box = LQ_BOX_EMPTY;
    for (gsize i = 0; i < (item->deformed ? item->primitive->vertex_count : 8); i++) {
        LqVec3 local =
            item->deformed ? lq_scene_item_get_vertex(item, i) : lq_box_get_corner(own, (int)i);
        LqVec3 marker =
            lq_vec3_sub(lq_mat4_transform_point(&item->world, local), probe->contact.position);
        g_array_append_val(probe->markers, marker);
        box = lq_box_include(box, marker);
    }
    mover.end = probe->markers->len;
    mover.distance = lq_box_get_nearest_distance(box, (LqVec3){0});
    probe->moving = fmin(probe->moving, mover.distance);
    g_array_append_val(probe->movers, mover);
}

static double measure(const LqRayScene *rays, LqContact *contact) {
    LqRayHit hit = {.distance = INFINITY};
    lq_ray_scene_find_nearer(rays, contact->position, &hit);
    if (hit.drawable && hit.distance < contact->distance) {
        contact->distance = hit.distance;
        contact->node = hit.drawable->node;
    }
    return hit.distance;
}

static gboolean locate_camera(Sweeper *sweeper, gint64 at, LqContact *contact) {
    if (sweeper->error ||
        g_cancellable_set_error_if_cancelled(sweeper->cancellable, &sweeper->error))
        return FALSE;
    if (!lq_clock_frames_to_time(&sweeper->sweep->clock, at, PARTS, &contact->time) ||
        !lq_frame_sample(sweeper->frame, contact->time))
        return lq_fail(&sweeper->error, LQ_ERROR_UNSUPPORTED,
                       _("The clearance cannot be swept: the times between these frames do not fit "
                         "in 64 bits"));
    const LqShot *shot = lq_frame_get_shot(sweeper->frame);
    if (sweeper->binding) {
        LqMat4 world = lq_frame_get_world_matrix(sweeper->frame, sweeper->binding);
        contact->position = lq_mat4_get_column(&world, 3);
        contact->camera = sweeper->binding->id;
    } else if (shot) {
        contact->position = shot->view.translation;
        contact->camera = shot->camera->id;
    }
    return contact->camera != NULL;
}

/* The ray scene of what moves is posed only when one of its boxes is near. */
static Probe take_probe(Sweeper *sweeper, gint64 at) {
    LqObstacles *obstacles = sweeper->obstacles;
    Probe probe = {at,
                   {.distance = INFINITY},
                   INFINITY,
                   INFINITY,
                   g_array_new(FALSE, FALSE, sizeof(Mover)),
                   g_array_new(FALSE, FALSE, sizeof(LqVec3))};
    if (!locate_camera(sweeper, at, &probe.contact))
        return probe;
    probe.still = measure(obstacles->still, &probe.contact);
    lq_posed_scene_pose(obstacles->movers, sweeper->frame);
    LQ_EACH (item, obstacles->movers->list)
        if (lq_scene_item_shows_triangles(item))
            add_mover(&probe, item);
    if (probe.moving < 2 * sweeper->sweep->radius &&
        lq_ray_scene_pose(obstacles->moving, sweeper->frame, &sweeper->error))
        probe.moving = measure(obstacles->moving, &probe.contact);
    return probe;
}

static gboolean may_hide_change(double radius, double a, double b, double chord) {
    double travel = chord * DETOUR;
    return travel > FINEST_TRAVEL * radius && a + b - travel < 2 * radius;
}

static gboolean may_hide_mover(double radius, const Probe *a, const Probe *b) {
    if (a->movers->len != b->movers->len)
        return TRUE;
    for (guint i = 0; i < a->movers->len; i++) {
        const Mover *from = &g_array_index(a->movers, Mover, i);
        const Mover *to = &g_array_index(b->movers, Mover, i);
        if (from->item != to->item)
            return TRUE;
        double chord = 0;
        for (guint marker = from->first; marker < from->end; marker++)
            chord = fmax(chord, lq_vec3_distance(g_array_index(a->markers, LqVec3, marker),
                                                 g_array_index(b->markers, LqVec3, marker)));
        if (may_hide_change(radius, fmax(from->distance, a->moving), fmax(to->distance, b->moving),
                            chord))
            return TRUE;
    }
    return FALSE;
}

static gboolean needs_probe_between(double radius, const Probe *a, const Probe *b) {
    return a->contact.camera != b->contact.camera ||
           (a->contact.distance < radius) != (b->contact.distance < radius) ||
           may_hide_change(radius, a->still, b->still,
                           lq_vec3_distance(a->contact.position, b->contact.position)) ||
           may_hide_mover(radius, a, b);
}

static void keep_if_nearest(Sweeper *sweeper, const Probe *probe) {
    if (probe->contact.distance < sweeper->open.distance) {
        sweeper->open = probe->contact;
        sweeper->open_at = probe->at;
    }
}

static void close_contact(Sweeper *sweeper) {
    if (!sweeper->open.camera)
        return;
    for (gint64 step = FIRST_STEP / 2; step > 0; step /= 2)
        for (gint64 side = -1, middle = sweeper->open_at; side <= 1; side += 2) {
            g_auto(Probe) probe = take_probe(
                sweeper, CLAMP(middle + side * step, sweeper->open_start, sweeper->open_end));
            keep_if_nearest(sweeper, &probe);
        }
    lq_clock_frames_to_time(&sweeper->sweep->clock, sweeper->open_start, PARTS,
                            &sweeper->open.start);
    lq_clock_frames_to_time(&sweeper->sweep->clock, sweeper->open_end, PARTS, &sweeper->open.end);
    g_array_append_val(sweeper->contacts, sweeper->open);
    sweeper->open = (LqContact){.distance = INFINITY};
}

/* Probes come here in order of time. */
static void record(Sweeper *sweeper, const Probe *probe) {
    gboolean touches = probe->contact.distance < sweeper->sweep->radius;
    if (!touches || probe->contact.camera != sweeper->open.camera)
        close_contact(sweeper);
    if (!touches)
        return;
    if (!sweeper->open.camera)
        sweeper->open_start = probe->at;
    sweeper->open_end = probe->at;
    keep_if_nearest(sweeper, probe);
}

static void sweep_between(Sweeper *sweeper, const Probe *a, const Probe *b) {
    if (sweeper->error || b->at - a->at < 2 || !needs_probe_between(sweeper->sweep->radius, a, b))
        return;
    g_auto(Probe) middle = take_probe(sweeper, a->at + (b->at - a->at) / 2);
    sweep_between(sweeper, a, &middle);
    record(sweeper, &middle);
    sweep_between(sweeper, &middle, b);
}

static gboolean check_sweep(const LqSweep *sweep, GError **error) {
    if (!(sweep->radius >= LQ_MIN_CLEARANCE && sweep->radius <= LQ_MAX_CLEARANCE))
        return lq_fail(error, LQ_ERROR_INVALID, _("The clearance must be from %g to %.0f metres"),
                       LQ_MIN_CLEARANCE, LQ_MAX_CLEARANCE);
    return (sweep->last - sweep->first < LQ_MAX_SWEPT_FRAMES && sweep->last < G_MAXINT64 / PARTS) ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("The clearance is swept over at most %d frames, with numbers below 2^43"),
                   LQ_MAX_SWEPT_FRAMES);
}

GArray *lq_clearance_sweep(LqObstacles *obstacles, const LqPlan *plan, const LqSweep *sweep,
                           GCancellable *cancellable, GError **error) {
    if (!check_sweep(sweep, error))
        return NULL;
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    g_autoptr(GArray) contacts = g_array_new(FALSE, FALSE, sizeof(LqContact));
    Sweeper sweeper = {obstacles,   sweep, frame,    lq_plan_find_binding(plan, sweep->binding),
                       cancellable, NULL,  contacts, {.distance = INFINITY}};
    g_auto(Probe) before = take_probe(&sweeper, (gint64)sweep->first * PARTS);
    record(&sweeper, &before);
    while (before.at < (gint64)sweep->last * PARTS && !sweeper.error) {
        Probe next = take_probe(&sweeper, before.at + FIRST_STEP);
        sweep_between(&sweeper, &before, &next);
        record(&sweeper, &next);
        probe_clear(&before);
        before = next;
    }
    close_contact(&sweeper);
    if (!sweeper.error)
        return g_steal_pointer(&contacts);
    g_propagate_error(error, sweeper.error);
    return NULL;
}

static LqProblem *add_problem(const LqContact *contact, const LqPlan *plan, const LqClock *clock,
                              LqProblems *problems) {
    const char *camera = lq_name_part_in(problems, plan, lq_plan_get_sequence(plan),
                                         LQ_PART_BINDING, contact->camera);
    const char *name = lq_obstacles_get_name(lq_plan_get_world(plan), contact->node);
    const char *what = contact->distance < LQ_MIN_CLEARANCE / 2
                           ? lq_phrase(problems, _("\"%s\" passes through \"%s\""), camera, name)
                           : lq_phrase(problems, _("\"%s\" comes within %.3f m of \"%s\""), camera,
                                       contact->distance, name);
    LqProblem *problem = lq_problems_add(
        problems, LQ_PROBLEM_CLEARANCE, lq_plan_get_sequence(plan)->file, NULL,
        _("Frames %.1f to %.1f: %s at frame %.1f"), lq_clock_time_to_frames(clock, contact->start),
        lq_clock_time_to_frames(clock, contact->end), what,
        lq_clock_time_to_frames(clock, contact->time));
    return lq_problem_add_id(problem, contact->camera);
}

char *lq_contact_describe(const LqContact *contact, const LqPlan *plan, const LqClock *clock) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    return lq_problem_get_summary(add_problem(contact, plan, clock, problems), plan);
}

void lq_clearance_check(const LqScene *scene, const LqPlan *plan, const LqSweep *sweep,
                        gboolean are_errors, GCancellable *cancellable, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqObstacles) obstacles = lq_obstacles_new(scene, &error);
    g_autoptr(GArray) contacts =
        obstacles && lq_obstacles_partition(obstacles, plan, LQ_NONE, &error)
            ? lq_clearance_sweep(obstacles, plan, sweep, cancellable, &error)
            : NULL;
    if (!contacts) {
        lq_problems_add_error(problems, error);
        return;
    }
    LQ_EACH_IN_ARRAY (LqContact, contact, contacts) {
        LqProblem *problem = add_problem(contact, plan, &sweep->clock, problems);
        if (!are_errors)
            lq_problem_make_warning(problem);
    }
}
