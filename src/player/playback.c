/* Moving a player's playhead. */
#include "player-private.h"

/* Where a move ends, and how often it wrapped on the way: negative for backward. */
typedef struct {
    LqTime time;
    gint64 laps;
} Arrival;

static const LqSequence *get_sequence(const LuseqPlayer *player) {
    return lq_plan_get_sequence(lq_frame_get_plan(player->frame));
}

static void conclude(LuseqPlayer *player, LqEvents events, LqDiscontinuities discontinuities) {
    player->events = events;
    lq_player_publish_shot(player, discontinuities | player->unsaid);
    player->unsaid = LQ_DISCONTINUITY_NONE;
}

void luseq_player_set_looping(LuseqPlayer *player, bool is_looping) {
    player->is_looping = is_looping;
}

bool luseq_player_seek(LuseqPlayer *player, LuseqTime time) {
    LqTime exact;
    if (!lq_time_from_host(time, &exact) || !lq_frame_sample(player->frame, exact))
        return false;
    conclude(player, lq_plan_find_events_at(lq_frame_get_plan(player->frame), exact),
             LQ_DISCONTINUITY_NONE);
    return true;
}

/* Stops at the end that it heads for, and stays put if it is already past that. */
static gboolean travel_once(LqRange range, LqTime from, LqTime step, gboolean is_backward,
                            Arrival *out) {
    LqTime stop = lq_time_from_tick(is_backward ? range.start : range.end), room;
    *out = (Arrival){from};
    if (!(is_backward ? lq_time_subtract(from, stop, &room) : lq_time_subtract(stop, from, &room)))
        return TRUE;
    out->time = stop;
    return lq_time_compare(step, room) >= 0 ||
           (is_backward ? lq_time_subtract(from, step, &out->time)
                        : lq_time_add(from, step, &out->time));
}

static gboolean travel_loop(LqRange range, LqTime from, LqTime step, gboolean is_backward,
                            Arrival *out) {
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
    Arrival arrival;
    if (denominator == 0 ||
        !lq_time_scale(lq_time_from_tick(size),
                       lq_ratio_new(get_sequence(player)->ticks_per_second, denominator), &step) ||
        !(loops ? travel_loop : travel_once)(range, from, step, numerator < 0, &arrival) ||
        !lq_frame_sample_after(player->frame, from, arrival.time))
        return false;
    if (arrival.laps != 0)
        conclude(player, lq_plan_find_events_in_loop(plan, from, arrival.time, range, arrival.laps),
                 LQ_DISCONTINUITY_LOOP);
    else
        conclude(player, lq_plan_find_events(plan, from, arrival.time), LQ_DISCONTINUITY_NONE);
    return true;
}

LuseqTime luseq_player_get_time(const LuseqPlayer *player) {
    return lq_time_to_host(lq_frame_get_time(player->frame));
}

bool luseq_player_has_ended(const LuseqPlayer *player) {
    return lq_frame_get_time(player->frame).whole >= get_sequence(player)->range.end;
}
