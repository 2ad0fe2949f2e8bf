/* Follows a path found around the scene's obstacles. Collisions with moving objects depend on the
 * timing, so the search first avoids only static ones. The result is then swept against the
 * animated scene. Whatever it hits is frozen there as an obstacle, and the search runs again. */
#include "clearance/clearance.h"
#include "clearance/route-finder.h"
#include "follow-path.h"

#define MAX_ATTEMPTS 12
#define MAX_STOPS 256
/* Moving objects are frozen at a contact's start, nearest approach and end. */
#define FROZEN_MOMENTS 3

static const LqGenParam from = LQ_POINT_PARAM("from", N_("From"), N_("Where the route starts"),
                                              .automatic = N_("the current position"));
static const LqGenParam to = LQ_POINT_PARAM("to", N_("To"), N_("Where the route ends"));
static const LqGenParam stop =
    LQ_POINT_PARAM("stop", N_("Stops"), N_("Points to pass on the way, in order"),
                   .automatic = N_("none"), .is_list = TRUE);
static const LqGenParam clearance =
    LQ_NUMBER_PARAM("clearance", N_("Clearance"), N_("The least distance from any surface"), "m",
                    LQ_MIN_CLEARANCE, LQ_MAX_CLEARANCE, "0.25");
static const LqGenParam orientation = LQ_ORIENTATION_PARAM("ahead");

static LqRouteRequest make_request(LqGenContext *ctx) {
    LqGenArguments stops = lq_gen_get_args(ctx, &stop);
    LqVec3 *positions = lq_scratch_keep(ctx->scratch, g_new(LqVec3, stops.count + 2));
    positions[0] =
        lq_gen_resolve_triple(ctx, &from, lq_gen_get_view(ctx, ctx->range.start).translation);
    for (guint i = 0; i < stops.count; i++)
        positions[i + 1] = stops.items[i].triple;
    positions[stops.count + 1] = lq_gen_get_arg(ctx, &to)->triple;
    return (LqRouteRequest){{positions, stops.count + 2}, lq_gen_get_arg(ctx, &clearance)->number};
}

static gboolean report_failure(LqGenContext *ctx, const LqObstacles *obstacles,
                               const LqRouteRequest *request, const LqFoundRoute *found) {
    const LqGenParam *blamed = found->stop == 0                          ? &from
                               : found->stop + 1 == request->stops.count ? &to
                                                                         : &stop;
    LqVec3 position = request->stops.items[found->stop];
    LqShortText text = lq_triple_format(position);
    if (g_cancellable_is_cancelled(ctx->cancellable))
        return FALSE;
    if (found->status == LQ_ROUTE_BLOCKED)
        return lq_gen_fail(ctx, blamed, _("there is no route to %s that keeps %g m clear"),
                           text.text, request->clearance);
    if (found->status == LQ_ROUTE_GAVE_UP)
        return lq_gen_fail(
            ctx, blamed,
            _("no route to %s was found within the search's limit; add a stop on the way"),
            text.text);
    LqRayHit hit = lq_obstacles_find_nearest(obstacles, position, INFINITY);
    /* Shown to the millimetre, it must not read as the clearance itself. */
    double distance = fmin(hit.distance, request->clearance - 0.001);
    return lq_gen_fail(
        ctx, blamed, _("%s is only %.3f m from “%s”, and the clearance is %g m"), text.text,
        distance, lq_obstacles_get_name(ctx->scene->world, hit.drawable->node), request->clearance);
}

static gboolean find_and_follow(LqGenContext *ctx, const LqObstacles *obstacles,
                                const LqRouteRequest *request) {
    LqFoundRoute found = lq_find_route(obstacles, request, ctx->cancellable);
    if (found.status != LQ_ROUTE_FOUND)
        return report_failure(ctx, obstacles, request, &found);
    guint count = found.points->len;
    LqVec3 *points = lq_scratch_keep(ctx->scratch, g_array_free(found.points, FALSE));
    for (guint i = 0; i < count; i++)
        points[i] = lq_gen_local_position(ctx, points[i]).vec3;
    ctx->output_count = 0;
    return lq_gen_follow_path(ctx, &(LqPath){.points = {points, count}}, (LqGenArguments){0},
                              &orientation);
}

/* A plan in which the binding only follows the new rail. */
static LqPlan *prepare_trial(LqGenContext *ctx) {
    g_autoptr(LqSequence) sequence = lq_sequence_without_cuts(ctx->sequence);
    g_autoptr(LqProblems) ignored = lq_problems_new();
    const LqTrack *track = lq_sequence_find_track_for(sequence, ctx->binding->id, "translation");
    g_autofree char *id =
        track ? g_strdup(track->id) : lq_sequence_make_id(sequence, LQ_PART_TRACK, "route");
    g_autofree char *path_id = lq_sequence_make_id(sequence, LQ_PART_PATH, "route");
    g_autofree char *rail_id = lq_sequence_make_id(sequence, LQ_PART_RAIL, "route");
    LqPath path = ctx->path;
    LqRail rail = ctx->rail;
    rail.path = path.id = path_id;
    rail.id = rail_id;
    rail.range = ctx->range;
    lq_edit_put(&sequence, LQ_PART_PATH, &path);
    lq_edit_put(&sequence, LQ_PART_RAIL, &rail);
    lq_edit_put(&sequence, LQ_PART_TRACK,
                &(LqTrack){id, ctx->binding->id, "translation", .rails = {&rail.id, 1}});
    return lq_plan_prepare_preview(ctx->scene->world, sequence, ignored);
}

/* Freezes moving objects wherever the route hits them. FALSE if it hits none, or on an error. */
static gboolean freeze_contacts(LqGenContext *ctx, LqObstacles *obstacles, double radius,
                                GError **error) {
    g_autoptr(LqPlan) plan = prepare_trial(ctx);
    LqSweep sweep = {radius, ctx->clock, .binding = ctx->binding->id};
    sweep.clock.origin = ctx->range.start;
    sweep.last = (ctx->range.end - ctx->range.start + ctx->period - 1) / ctx->period;
    g_autoptr(GArray) contacts =
        lq_clearance_sweep(obstacles, plan, &sweep, ctx->cancellable, error);
    for (guint i = 0; contacts && i < contacts->len; i++) {
        const LqContact *contact = &g_array_index(contacts, LqContact, i);
        LqTick moments[FROZEN_MOMENTS] = {contact->start.whole, contact->time.whole,
                                          contact->end.whole + 1};
        for (guint moment = 0; moment < FROZEN_MOMENTS; moment++)
            if (!lq_obstacles_freeze(obstacles, lq_gen_sample(ctx, moments[moment]), error))
                return FALSE;
    }
    return contacts && contacts->len > 0;
}

static gboolean search(LqGenContext *ctx, LqObstacles *obstacles, GError **error) {
    LqRouteRequest request = make_request(ctx);
    guint notes = ctx->result->notes->len;
    for (guint attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        g_ptr_array_set_size(ctx->result->notes, (int)notes);
        if (!find_and_follow(ctx, obstacles, &request))
            return FALSE;
        if (ctx->path.points.count == 0 ||
            !freeze_contacts(ctx, obstacles, request.clearance, error))
            return !*error;
    }
    return lq_gen_fail(
        ctx, &to,
        _("no route was found that avoids the moving objects; add a stop, or change the timing"));
}

static gboolean route(LqGenContext *ctx) {
    if (lq_gen_get_args(ctx, &stop).count > MAX_STOPS)
        return lq_gen_fail(ctx, &stop, _("the most values that this takes is %u"), MAX_STOPS);
    g_autoptr(GError) error = NULL;
    g_autoptr(LqObstacles) obstacles = lq_obstacles_new(ctx->scene, &error);
    gboolean is_found = obstacles &&
                        lq_obstacles_partition(obstacles, ctx->plan, ctx->binding->node, &error) &&
                        search(ctx, obstacles, &error);
    if (error && !g_cancellable_is_cancelled(ctx->cancellable))
        lq_problems_add_error(ctx->problems, error);
    return is_found;
}

const LqGenerator lq_generator_route = {
    "route",
    N_("Route"),
    N_("Find a smooth, level path through the scene's free space"),
    "--from 0,1.6,8 --to 0,1.6,-9 --clearance 0.3",
    1,
    LQ_PARAMS(&lq_param_start, &lq_param_end, &lq_param_speed, &from, &stop, &to, &clearance,
              &lq_param_easing, &orientation, &lq_param_look_at, &lq_param_target,
              &lq_param_angle_tolerance),
    .run = route,
};
