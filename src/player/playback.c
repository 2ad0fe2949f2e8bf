/* Moving a player's playhead. */
#include "player-private.h"

/* Where a move ends, and how often it wrapped on the way: negative for backward. */
typedef struct {
    LqTime time;
    gint64 laps;
} Destination;

static const LqSequence *get_sequence(const LuseqPlayer *player) {
    return lq_plan_get_sequence(lq_frame_get_plan(player->frame));
}

static void finish_move(LuseqPlayer *player, LqEvents events, LqDiscontinuities discontinuities) {
    player->events = events;
    lq_player_publish_shot(player, discontinuities | player->pending);
    player->pending = LQ_DISCONTINUITY_NONE;
}

void luseq_player_set_looping(LuseqPlayer *player, bool is_looping) {
    player->is_looping = is_looping;
}

bool luseq_player_seek(LuseqPlayer *player, LuseqTime time) {
    LqTime exact;
    if (!lq_time_from_host(time, &exact) || !lq_frame_sample(player->frame, exact))
        return false;
    player->moved_from = exact;
    player->laps = 0;
    player->has_jumped = TRUE;
    finish_move(player, lq_plan_find_events_at(lq_frame_get_plan(player->frame), exact),
                LQ_DISCONTINUITY_NONE);
    return true;
}

/* Stops at the end that it heads for, and stays put if it is already past that. */
static gboolean advance_once(LqRange range, LqTime from, LqTime step, gboolean is_backward,
                             Destination *out) {
    LqTime stop = lq_time_from_tick(is_backward ? range.start : range.end), remaining;
    *out = (Destination){from};
    if (!(is_backward ? lq_time_subtract(from, stop, &remaining)
                      : lq_time_subtract(stop, from, &remaining)))
        return TRUE;
    out->time = stop;
    return lq_time_compare(step, remaining) >= 0 ||
           (is_backward ? lq_time_subtract(from, step, &out->time)
                        : lq_time_add(from, step, &out->time));
}

static gboolean advance_looping(LqRange range, LqTime from, LqTime step, gboolean is_backward,
                                Destination *out) {
    LqTick length = range.end - range.start;
    guint64 laps = step.whole / length;
    step.whole %= length;
    from.whole -= range.start;
    /* A step backward is the rest of a lap forward, from one lap earlier. */
    if ((is_backward && !lq_time_subtract(lq_time_from_tick(length), step, &step)) ||
        !lq_time_add(from, step, &out->time) || laps >= G_MAXINT64)
        return FALSE;
    gint64 wraps = (gint64)(out->time.whole / length);
    out->laps = is_backward ? wraps - 1 - (gint64)laps : wraps + (gint64)laps;
    out->time.whole = range.start + out->time.whole % length;
    return TRUE;
}

bool luseq_player_advance(LuseqPlayer *player, int64_t numerator, uint64_t denominator) {
    const LqPlan *plan = lq_frame_get_plan(player->frame);
    LqRange range = get_sequence(player)->range;
    LqTime from = lq_frame_get_time(player->frame), step;
    guint64 size = numerator < 0 ? -(guint64)numerator : (guint64)numerator;
    gboolean loops = player->is_looping && lq_range_contains(range, from);
    Destination destination;
    if (denominator == 0 ||
        !lq_time_scale(lq_time_from_tick(size),
                       lq_ratio_new(get_sequence(player)->ticks_per_second, denominator), &step) ||
        !(loops ? advance_looping : advance_once)(range, from, step, numerator < 0, &destination) ||
        !lq_frame_sample_after(player->frame, from, destination.time))
        return false;
    player->moved_from = from;
    player->laps = destination.laps;
    player->has_jumped = numerator < 0 || destination.laps != 0;
    if (destination.laps != 0)
        finish_move(
            player,
            lq_plan_find_events_in_loop(plan, from, destination.time, range, destination.laps),
            LQ_DISCONTINUITY_LOOP);
    else
        finish_move(player, lq_plan_find_events(plan, from, destination.time),
                    LQ_DISCONTINUITY_NONE);
    return true;
}

LuseqTime luseq_player_get_time(const LuseqPlayer *player) {
    return lq_time_to_host(lq_frame_get_time(player->frame));
}

bool luseq_player_has_ended(const LuseqPlayer *player) {
    return lq_frame_get_time(player->frame).whole >= get_sequence(player)->range.end;
}
