/* Along a path that is found through the scene's free space. What moves is not known to be anywhere
 * until the path has a timing, so a route goes round what stands still, and is then swept against
 * all; whatever it meets counts as standing there, and it is found again. */
#include "clearance/clearance.h"
#include "clearance/route-finder.h"
#include "follow-path.h"

#define MAX_ATTEMPTS 12
#define MAX_STOPS 256
/* Moments of a contact at which what moves is frozen. */
#define FROZEN_MOMENTS 3

static const LqParam from = LQ_POINT_PARAM("from", N_("From"), N_("Where the route starts"),
                                           .automatic = N_("where it stands"));
static const LqParam to = LQ_POINT_PARAM("to", N_("To"), N_("Where the route ends"));
static const LqParam stop =
    LQ_POINT_PARAM("stop", N_("Stops"), N_("Places to pass on the way, in order"),
                   .automatic = N_("none"), .is_list = TRUE);
static const LqParam clearance = {"clearance",
                                  N_("Clearance"),
                                  LQ_PARAM_NUMBER,
                                  "m",
                                  N_("The least distance from any surface"),
                                  "0.25",
                                  .min = LQ_MIN_CLEARANCE,
                                  .max = LQ_MAX_CLEARANCE};
static const LqParam orientation = LQ_ORIENTATION_PARAM("ahead");

static LqRouteRequest make_request(LqGenContext *work) {
    LqGenArguments stops = lq_gen_get_args(work, &stop);
    LqVec3 *places = lq_scratch_keep(work->scratch, g_new(LqVec3, stops.count + 2));
    places[0] =
        lq_gen_resolve_triple(work, &from, lq_gen_get_view(work, work->range.start).translation);
    for (guint i = 0; i < stops.count; i++)
        places[i + 1] = stops.items[i].triple;
    places[stops.count + 1] = lq_gen_get_arg(work, &to)->triple;
    return (LqRouteRequest){{places, stops.count + 2}, lq_gen_get_arg(work, &clearance)->number};
}

static gboolean explain(LqGenContext *work, const LqObstacles *obstacles,
                        const LqRouteRequest *request, const LqFoundRoute *found) {
    const LqParam *blamed = found->stop == 0                          ? &from
                            : found->stop + 1 == request->stops.count ? &to
                                                                      : &stop;
    LqVec3 place = request->stops.items[found->stop];
    LqShortText text = lq_triple_format(place);
    if (g_cancellable_is_cancelled(work->cancellable))
        return FALSE;
    if (found->verdict == LQ_ROUTE_BLOCKED)
        return lq_gen_fail(work, blamed, _("there is no route to %s that keeps %g m clear"),
                           text.text, request->clearance);
    if (found->verdict == LQ_ROUTE_GAVE_UP)
        return lq_gen_fail(
            work, blamed,
            _("no route to %s was found within the search's limit; add a stop on the way"),
            text.text);
    LqRayHit hit = lq_obstacles_find_nearest(obstacles, place, INFINITY);
    return lq_gen_fail(work, blamed, _("%s is only %.3f m from “%s”, and the clearance is %g m"),
                       text.text, hit.distance,
                       lq_obstacles_get_name(work->scene->world, hit.drawable->node),
                       request->clearance);
}

static gboolean lay_route(LqGenContext *work, const LqObstacles *obstacles,
                          const LqRouteRequest *request) {
    g_auto(LqFoundRoute) found = lq_find_route(obstacles, request, work->cancellable);
    if (found.verdict != LQ_ROUTE_FOUND)
        return explain(work, obstacles, request, &found);
    LqVec3 *points = lq_scratch_keep(work->scratch, g_new(LqVec3, found.points->len));
    for (guint i = 0; i < found.points->len; i++)
        points[i] = lq_gen_local_position(work, g_array_index(found.points, LqVec3, i)).vec3;
    work->output_count = 0;
    return lq_gen_follow_path(work, &(LqPath){.points = {points, found.points->len}},
                              (LqGenArguments){0}, &orientation);
}

/* The plan in which the binding does nothing but follow the rail. */
static LqPlan *rehearse(LqGenContext *work) {
    g_autoptr(LqSequence) sequence = lq_sequence_ref(work->sequence);
    g_autoptr(LqProblems) ignored = lq_problems_new();
    const LqTrack *track = lq_sequence_find_track_for(sequence, work->binding->id, "translation");
    g_autofree char *id =
        track ? g_strdup(track->id) : lq_sequence_make_id(sequence, LQ_PART_TRACK, "route");
    g_autofree char *path_id = lq_sequence_make_id(sequence, LQ_PART_PATH, "route");
    g_autofree char *rail_id = lq_sequence_make_id(sequence, LQ_PART_RAIL, "route");
    LqPath path = work->path;
    LqRail rail = work->rail;
    rail.path = path.id = path_id;
    rail.id = rail_id;
    rail.range = work->range;
    lq_edit_put(&sequence, LQ_PART_PATH, &path);
    lq_edit_put(&sequence, LQ_PART_RAIL, &rail);
    lq_edit_put(&sequence, LQ_PART_TRACK,
                &(LqTrack){id, work->binding->id, "translation", .rails = {&rail.id, 1}});
    return lq_plan_prepare_preview(work->scene->world, sequence, ignored);
}

/* Freezes what moves wherever the route meets it. FALSE if it meets nothing, or on an error. */
static gboolean freeze_contacts(LqGenContext *work, LqObstacles *obstacles, double radius,
                                GError **error) {
    g_autoptr(LqPlan) plan = rehearse(work);
    LqSweep sweep = {radius, work->clock, .binding = work->binding->id};
    sweep.clock.origin = work->range.start;
    sweep.last = (work->range.end - work->range.start + work->period - 1) / work->period;
    g_autoptr(GArray) contacts =
        lq_clearance_sweep(obstacles, plan, &sweep, work->cancellable, error);
    for (guint i = 0; contacts && i < contacts->len; i++) {
        const LqContact *contact = &g_array_index(contacts, LqContact, i);
        LqTick moments[FROZEN_MOMENTS] = {contact->start.whole, contact->time.whole,
                                          contact->end.whole + 1};
        for (guint moment = 0; moment < FROZEN_MOMENTS; moment++)
            if (!lq_obstacles_freeze(obstacles, lq_gen_sample(work, moments[moment]), error))
                return FALSE;
    }
    return contacts && contacts->len > 0;
}

static gboolean search(LqGenContext *work, LqObstacles *obstacles, GError **error) {
    LqRouteRequest request = make_request(work);
    guint notes = work->result->notes->len;
    for (guint attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        g_ptr_array_set_size(work->result->notes, (int)notes);
        if (!lay_route(work, obstacles, &request))
            return FALSE;
        if (work->path.points.count == 0 ||
            !freeze_contacts(work, obstacles, request.clearance, error))
            return !*error;
    }
    return lq_gen_fail(
        work, &to,
        _("no route was found that keeps clear of what moves; add a stop, or change the timing"));
}

static gboolean route(LqGenContext *work) {
    if (lq_gen_get_args(work, &stop).count > MAX_STOPS)
        return lq_gen_fail(work, &stop, _("this takes no more values than %u"), MAX_STOPS);
    g_autoptr(GError) error = NULL;
    g_autoptr(LqObstacles) obstacles = lq_obstacles_new(work->scene, &error);
    gboolean is_found =
        obstacles && lq_obstacles_partition(obstacles, work->plan, work->binding->node, &error) &&
        search(work, obstacles, &error);
    if (error && !g_cancellable_is_cancelled(work->cancellable))
        lq_problems_add_error(work->problems, error);
    return is_found;
}

const LqGenerator lq_generator_route = {
    "route",
    N_("Route"),
    N_("Find a smooth, level way through the scene's free space"),
    "--from 0,1.6,8 --to 0,1.6,-9 --clearance 0.3",
    1,
    LQ_PARAMS(&lq_param_start, &lq_param_end, &lq_param_speed, &from, &stop, &to, &clearance,
              &lq_param_easing, &orientation, &lq_param_look_at, &lq_param_target,
              &lq_param_angle_tolerance),
    .run = route,
};
