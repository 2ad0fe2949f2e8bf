/* Creating a player, and loading a sequence into it. */
#include "player-private.h"

#include "model/world-check.h"
#include "model/world-index.h"

static guint64 *find_limit(LqLimits *limits, LuseqLimit limit) {
    guint64 *const places[] = {&limits->bindings, &limits->keys, &limits->bytes, &limits->instances,
                               &limits->events};
    return (gsize)limit < G_N_ELEMENTS(places) ? places[limit] : NULL;
}

LuseqPlayer *luseq_player_new(void) {
    g_autoptr(LqWorld) world = lq_world_new(&(LqWorld){0});
    g_autoptr(LqSequence) sequence = lq_sequence_new_empty("");
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(world, sequence, problems);
    LuseqPlayer *player = g_new(LuseqPlayer, 1);
    *player = (LuseqPlayer){lq_default_limits, lq_frame_new(plan)};
    return player;
}

void luseq_player_free(LuseqPlayer *player) {
    if (player)
        lq_frame_free(player->frame);
    g_free(player);
}

void luseq_player_set_limit(LuseqPlayer *player, LuseqLimit limit, uint64_t most) {
    guint64 *place = find_limit(&player->limits, limit);
    if (place)
        *place = most;
}

uint64_t luseq_player_get_usage(const LuseqPlayer *player, LuseqLimit limit) {
    LqLimits usage = lq_plan_get_usage(lq_frame_get_plan(player->frame));
    const guint64 *place = find_limit(&usage, limit);
    return place ? *place : 0;
}

/* The playhead in the ticks of the sequence that is being loaded. */
static gboolean convert_playhead(const LuseqPlayer *player, const LqSequence *sequence,
                                 LqTime *out) {
    const LqSequence *before = lq_plan_get_sequence(lq_frame_get_plan(player->frame));
    *out = lq_time_from_tick(sequence->range.start);
    return !player->has_loaded ||
           lq_time_scale(lq_frame_get_time(player->frame),
                         lq_ratio_new(sequence->ticks_per_second, before->ticks_per_second), out);
}

static void activate(LuseqPlayer *player, const LqWorld *world, const LqSequence *sequence,
                     LqDiscontinuities cause, LqProblems *problems) {
    g_autoptr(LqPlan) plan = lq_plan_prepare(world, sequence, &player->limits, problems);
    if (!plan)
        return;
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    lq_frame_set_gameplay_camera(frame,
                                 player->has_gameplay_camera ? &player->gameplay_camera : NULL);
    LqTime time;
    if (!convert_playhead(player, sequence, &time) ||
        !(player->has_loaded ? lq_frame_sample_after(frame, time, time)
                             : lq_frame_sample(frame, time))) {
        lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_LIMIT, NULL, NULL,
                                              _("The playhead has no exact form in this sequence")),
                              _("Seek to a whole tick first"));
        return;
    }
    lq_frame_free(player->frame);
    player->frame = g_steal_pointer(&frame);
    player->events = player->has_loaded ? (LqEvents){0} : lq_plan_find_events_at(plan, time);
    player->moved_from = time;
    player->laps = 0;
    player->has_jumped = TRUE;
    player->has_loaded = TRUE;
    player->pending |= cause;
    lq_player_publish_shot(player, player->pending);
}

bool luseq_player_load(LuseqPlayer *player, const LuseqAsset *asset, const LuseqWorld *world,
                       LuseqReport report, void *user_data) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqWorld) used = world          ? lq_world_from_host(world, asset->world)
                              : asset->world ? lq_world_ref(asset->world)
                                             : lq_world_new(&(LqWorld){0});
    if (lq_world_check(used, NULL, problems))
        activate(player, used, asset->sequence, LQ_DISCONTINUITY_PLAN, problems);
    return lq_report_to_host(problems, report, user_data);
}

bool luseq_player_rebind(LuseqPlayer *player, const char *binding, uint32_t node,
                         LuseqReport report, void *user_data) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_ref(lq_frame_get_plan(player->frame));
    const LqWorld *world = lq_plan_get_world(plan);
    const LqBinding *old = lq_sequence_find(lq_plan_get_sequence(plan), LQ_PART_BINDING, binding);
    if (!old || node >= world->nodes.count) {
        lq_problem_add_id(lq_problems_add(problems, LQ_PROBLEM_BAD_REFERENCE, NULL, NULL,
                                          _("There is no binding \"%s\", or no node %u"), binding,
                                          node),
                          binding);
        return lq_report_to_host(problems, report, user_data);
    }
    g_autoptr(LqWorldIndex) index = lq_world_index_new(world);
    g_autoptr(LqBinding) made = lq_world_index_make_binding(index, node, binding);
    LqBinding draft = *made;
    draft.base = old->base;
    draft.parent = old->parent;
    draft.lag = old->lag;
    g_autoptr(LqSequence) revision =
        lq_sequence_with(lq_plan_get_sequence(plan), LQ_PART_BINDING, &draft);
    activate(player, world, revision, LQ_DISCONTINUITY_BINDING, problems);
    return lq_report_to_host(problems, report, user_data);
}

bool luseq_player_set_gameplay_camera(LuseqPlayer *player, const LuseqView *view) {
    if (view) {
        LqView given = lq_view_from_host(view);
        if (!lq_view_is_valid(&given))
            return false;
        given.rotation = lq_quat_normalize(given.rotation);
        player->gameplay_camera = given;
    }
    player->has_gameplay_camera = view != NULL;
    lq_frame_set_gameplay_camera(player->frame, view ? &player->gameplay_camera : NULL);
    return true;
}
