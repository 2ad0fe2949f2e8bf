/* Queries about the time that a player is at. */
#include "player-private.h"

#include "eval/playback-state.h"
#include "eval/sounds.h"

G_STATIC_ASSERT((int)LUSEQ_DISCONTINUITY_CUT == (int)LQ_DISCONTINUITY_CUT &&
                (int)LUSEQ_DISCONTINUITY_PROJECTION == (int)LQ_DISCONTINUITY_PROJECTION &&
                (int)LUSEQ_DISCONTINUITY_LOOP == (int)LQ_DISCONTINUITY_LOOP &&
                (int)LUSEQ_DISCONTINUITY_SEEK == (int)LQ_DISCONTINUITY_SEEK &&
                (int)LUSEQ_DISCONTINUITY_LOAD == (int)LQ_DISCONTINUITY_PLAN &&
                (int)LUSEQ_DISCONTINUITY_REBIND == (int)LQ_DISCONTINUITY_BINDING);

static const LqPlan *get_plan(const LuseqPlayer *player) {
    return lq_frame_get_plan(player->frame);
}

void lq_player_publish_shot(LuseqPlayer *player, LqDiscontinuities discontinuities) {
    const LqShot *shot = lq_frame_get_shot(player->frame);
    if (!shot)
        return;
    LqControlState control = shot->control ? *shot->control : (LqControlState){0};
    player->shot = (LuseqShot){
        .view = lq_view_to_host(&shot->view),
        .camera = shot->camera->id,
        .cut = shot->cut ? shot->cut->id : NULL,
        .cut_fired = shot->cut_fired,
        .discontinuities = shot->discontinuities | discontinuities,
        .blend_from = shot->blend_from ? shot->blend_from->id : NULL,
        .blend_alpha = shot->blend_alpha,
        .gameplay_blend = shot->gameplay ? shot->gameplay->id : NULL,
        .gameplay_alpha = shot->gameplay_alpha,
        .restore_gameplay_camera = shot->gameplay && shot->gameplay->restore_gameplay_camera,
        .control_state = control.id,
        .player_input = control.player,
        .camera_input = control.camera,
        .movement_input = control.movement,
        .is_paused = control.paused,
        .fade = shot->fade,
        .dissolve_from = shot->dissolve_from,
        .dissolve_alpha = shot->dissolve_alpha,
    };
}

const LuseqShot *luseq_player_get_shot(const LuseqPlayer *player) {
    return lq_frame_get_shot(player->frame) ? &player->shot : NULL;
}

uint32_t luseq_player_count_bindings(const LuseqPlayer *player) {
    return lq_plan_count_bindings(get_plan(player));
}

const char *luseq_player_get_binding_id(const LuseqPlayer *player, uint32_t binding) {
    return binding < luseq_player_count_bindings(player)
               ? lq_plan_get_binding(get_plan(player), binding)->id
               : NULL;
}

uint32_t luseq_player_get_node(const LuseqPlayer *player, const char *binding) {
    const LqPlanBinding *found = lq_plan_find_binding(get_plan(player), binding);
    return found ? found->node : LUSEQ_NONE;
}

bool luseq_player_get_value(const LuseqPlayer *player, const char *binding, const char *channel,
                            LuseqValue *value) {
    const LqPlanBinding *found = lq_plan_find_binding(get_plan(player), binding);
    LqValue sampled;
    if (!found || !lq_frame_get_value(player->frame, found, channel, &sampled))
        return false;
    const LqNode *node = found->node == LQ_NONE
                             ? NULL
                             : &lq_plan_get_world(get_plan(player))->nodes.items[found->node];
    *value = lq_value_to_host(lq_node_find_property(node, channel)->type, &sampled);
    return true;
}

static const LqNodeState *find_state(const LuseqPlayer *player, uint32_t node) {
    return node < lq_plan_get_world(get_plan(player))->nodes.count
               ? &lq_frame_get_nodes(player->frame)[node]
               : NULL;
}

bool luseq_player_get_world_matrix(const LuseqPlayer *player, uint32_t node, double matrix[16]) {
    const LqNodeState *state = find_state(player, node);
    if (state)
        memcpy(matrix, state->world.m, sizeof state->world.m);
    return state != NULL;
}

bool luseq_player_is_visible(const LuseqPlayer *player, uint32_t node) {
    const LqNodeState *state = find_state(player, node);
    return state && state->visible;
}

const LuseqEvent *luseq_player_next_event(LuseqPlayer *player) {
    const LqEvent *event = lq_events_next(&player->events);
    if (!event)
        return NULL;
    player->event = (LuseqEvent){event->id, lq_marker_get_name(event->marker),
                                 event->marker->payload, lq_time_to_host(event->time)};
    return &player->event;
}

const LuseqTrack *luseq_player_next_track(LuseqPlayer *player, uint32_t *cursor) {
    LqTrackProgress track;
    if (!lq_frame_next_track(player->frame, cursor, &track))
        return NULL;
    player->track = (LuseqTrack){track.id, track.key, track.alpha,
                                 lq_form_interpolation.choices[track.interpolation]};
    return &player->track;
}

const LuseqClip *luseq_player_next_clip(LuseqPlayer *player, uint32_t *cursor) {
    LqClipProgress clip;
    if (!lq_frame_next_clip(player->frame, cursor, &clip))
        return NULL;
    player->clip = (LuseqClip){clip.id, clip.animation->name, clip.seconds, clip.weight};
    return &player->clip;
}

/* Whether the latest move went forward over that time. */
static gboolean has_passed(const LuseqPlayer *player, LqTime time) {
    gboolean is_later = lq_time_compare(time, player->moved_from) > 0;
    gboolean is_reached = lq_time_compare(time, lq_frame_get_time(player->frame)) <= 0;
    if (player->laps <= 0)
        return player->laps == 0 && is_later && is_reached;
    return lq_range_contains(lq_plan_get_sequence(get_plan(player))->range, time) &&
           (is_later || is_reached || player->laps > 1);
}

const LuseqSound *luseq_player_next_sound(LuseqPlayer *player, uint32_t *cursor) {
    LqSoundCues cues = lq_plan_get_cues(get_plan(player));
    LqTime now = lq_frame_get_time(player->frame);
    double ticks_per_second = (double)lq_plan_get_sequence(get_plan(player))->ticks_per_second;
    while (*cursor < cues.count) {
        const LqSoundCue *cue = &cues.items[(*cursor)++];
        gboolean is_heard =
            lq_time_compare(cue->film.start, now) <= 0 && lq_time_compare(now, cue->film.end) < 0;
        gboolean is_new = has_passed(player, cue->film.start);
        if (!is_heard && !is_new)
            continue;
        LqTick origin = cue->film.start.whole;
        double start = lq_time_since(cue->film.start, origin) / ticks_per_second;
        double at = is_heard ? lq_time_since(now, origin) / ticks_per_second : start;
        player->sound = (LuseqSound){cue->id,
                                     cue->sound->path,
                                     is_new || player->has_jumped,
                                     lq_cue_get_position(cue, at - start),
                                     lq_time_since(cue->film.end, origin) / ticks_per_second - at,
                                     lq_cue_get_gain(cue, at - start),
                                     cue->speed};
        return &player->sound;
    }
    return NULL;
}

const LuseqRail *luseq_player_next_rail(LuseqPlayer *player, uint32_t *cursor) {
    LqRailProgress rail;
    if (!lq_frame_next_rail(player->frame, cursor, &rail))
        return NULL;
    player->rail =
        (LuseqRail){rail.id, rail.path, rail.alpha, rail.distance, rail.length, rail.error};
    return &player->rail;
}

const LuseqInstance *luseq_player_next_instance(LuseqPlayer *player, uint32_t *cursor) {
    LqSubsequenceProgress each;
    if (!lq_frame_next_subsequence(player->frame, cursor, &each))
        return NULL;
    player->instance = (LuseqInstance){each.id,
                                       each.instance->path,
                                       each.sequence_id,
                                       each.instance->start,
                                       each.instance->duration,
                                       each.is_active,
                                       lq_time_to_host(each.time)};
    return &player->instance;
}
