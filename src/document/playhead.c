/* The playhead, and the clock that moves it. */
#include "document-private.h"

/* Milliseconds between looks at the wall clock: twice a refresh of a common display. */
#define PLAYBACK_INTERVAL 8

static LqClock get_clock(LqDocument *self) {
    return lq_sequence_get_clock(lq_document_get_sequence(self));
}

LqTime lq_document_get_time(LqDocument *self) {
    return self->time;
}

guint64 lq_document_get_frame_number(LqDocument *self) {
    LqClock clock = get_clock(self);
    guint64 frame = 0;
    lq_clock_find_frame(&clock, self->time, &frame);
    return frame;
}

static void move_playhead(LqDocument *self, LqTime time) {
    if (lq_time_compare(time, self->time) == 0 || !lq_frame_sample(self->stage.frame, time))
        return;
    self->time = time;
    gboolean had_unkeyed = lq_document_forget_unkeyed(self);
    if (had_unkeyed)
        lq_document_restage_shown(self);
    else if (self->shown.frame)
        lq_frame_sample(self->shown.frame, time);
    lq_document_emit(self, LQ_SIGNAL_TIME_CHANGED);
    if (had_unkeyed)
        lq_document_emit(self, LQ_SIGNAL_VIEW_CHANGED);
}

static void move_to_frame(LqDocument *self, guint64 frame) {
    LqClock clock = get_clock(self);
    LqTime time;
    if (lq_clock_get_time(&clock, frame, &time))
        move_playhead(self, time);
}

static void restart_clock(LqDocument *self) {
    self->playback_began = g_get_monotonic_time();
    self->playback_frame = lq_document_get_frame_number(self);
}

void lq_document_set_time(LqDocument *self, LqTime time) {
    move_playhead(self, time);
    restart_clock(self);
}

void lq_document_set_frame_number(LqDocument *self, guint64 frame) {
    move_to_frame(self, frame);
    restart_clock(self);
}

LqRange lq_document_get_playback_range(LqDocument *self) {
    return self->has_playback_range ? self->playback_range : lq_document_get_sequence(self)->range;
}

gboolean lq_document_has_playback_range(LqDocument *self) {
    return self->has_playback_range;
}

void lq_document_set_playback_range(LqDocument *self, const LqRange *range) {
    self->has_playback_range = range && range->start < range->end;
    if (self->has_playback_range)
        self->playback_range = *range;
    restart_clock(self);
    lq_document_emit(self, LQ_SIGNAL_TIME_CHANGED);
}

/* FALSE where the playback range holds no frame. */
static gboolean get_playback_frames(LqDocument *self, LqFrameRange *out) {
    LqClock clock = get_clock(self);
    LqRange range = lq_document_get_playback_range(self);
    *out = (LqFrameRange){.step = 1};
    return lq_clock_count_frames_before(&clock, lq_time_from_tick(range.start), &out->first) &&
           lq_clock_count_frames_before(&clock, lq_time_from_tick(range.end), &out->end) &&
           out->first < out->end;
}

void lq_document_play_to(LqDocument *self, guint64 microseconds) {
    LqFrameRange frames;
    LqTime elapsed;
    if (!get_playback_frames(self, &frames) ||
        !lq_time_scale(lq_time_from_tick(microseconds), get_clock(self).rate, &elapsed)) {
        lq_document_set_playing(self, FALSE);
        return;
    }
    guint64 count = frames.end - frames.first;
    guint64 offset = CLAMP(self->playback_frame, frames.first, frames.end - 1) - frames.first +
                     elapsed.whole / G_USEC_PER_SEC;
    move_to_frame(self, frames.first + (self->looping ? offset % count : MIN(offset, count - 1)));
    if (!self->looping && offset >= count)
        lq_document_set_playing(self, FALSE);
}

static gboolean follow_wall_clock(gpointer data) {
    LqDocument *self = data;
    lq_document_play_to(self, (guint64)(g_get_monotonic_time() - self->playback_began));
    return G_SOURCE_CONTINUE;
}

gboolean lq_document_is_playing(LqDocument *self) {
    return self->playback_source != 0;
}

/* From the start of the range, where there is nothing left of it to play. */
static void start_playing(LqDocument *self) {
    LqFrameRange frames;
    guint64 frame = lq_document_get_frame_number(self);
    if (get_playback_frames(self, &frames) && (frame < frames.first || frame >= frames.end - 1))
        move_to_frame(self, frames.first);
    restart_clock(self);
    /* Below the priority of drawing, so that a slow picture skips frames and never blocks input. */
    self->playback_source = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, PLAYBACK_INTERVAL,
                                               follow_wall_clock, self, NULL);
}

void lq_document_set_playing(LqDocument *self, gboolean playing) {
    if (lq_document_is_playing(self) == !!playing)
        return;
    if (playing)
        start_playing(self);
    else
        g_clear_handle_id(&self->playback_source, g_source_remove);
    g_object_notify(G_OBJECT(self), "playing");
    lq_document_emit(self, LQ_SIGNAL_TIME_CHANGED);
}

gboolean lq_document_is_looping(LqDocument *self) {
    return self->looping;
}

void lq_document_set_looping(LqDocument *self, gboolean looping) {
    if (self->looping == !!looping)
        return;
    self->looping = !!looping;
    restart_clock(self);
    g_object_notify(G_OBJECT(self), "looping");
    lq_document_emit(self, LQ_SIGNAL_TIME_CHANGED);
}

void lq_document_rescale_playhead(LqDocument *self, LqRatio factor) {
    lq_time_scale(self->time, factor, &self->time);
    LqTime start, end;
    self->has_playback_range =
        self->has_playback_range &&
        lq_time_scale(lq_time_from_tick(self->playback_range.start), factor, &start) &&
        lq_time_scale(lq_time_from_tick(self->playback_range.end), factor, &end) &&
        start.whole < end.whole;
    if (self->has_playback_range)
        self->playback_range = (LqRange){start.whole, end.whole};
}
