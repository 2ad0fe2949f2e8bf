#include "document-private.h"
#include "edit/timebase.h"

/* Milliseconds between readings of the clock: twice a refresh of a common display. */
#define PLAYBACK_INTERVAL 8

struct _LqTransport {
    GObject parent_instance;
    LqFrame *frame; /* which holds the plan */
    LqTime time;
    LqRange range;
    gboolean has_range, looping;
    gboolean must_restart; /* the frames that play have changed */

    LqPlaybackClock clock;
    gpointer clock_data;
    guint timer;         /* 0 unless playing */
    gint64 start_time;   /* by the clock, of the last start, seek or change of loop */
    guint64 start_frame; /* the frame at the playhead then */
};

G_DEFINE_FINAL_TYPE(LqTransport, lq_transport, G_TYPE_OBJECT)

const LqPlan *lq_transport_get_plan(LqTransport *self) {
    return lq_frame_get_plan(self->frame);
}

const LqFrame *lq_transport_get_frame(LqTransport *self) {
    return self->frame;
}

static const LqSequence *get_sequence(LqTransport *self) {
    return lq_plan_get_sequence(lq_transport_get_plan(self));
}

static LqClock get_frame_clock(LqTransport *self) {
    return lq_sequence_get_clock(get_sequence(self));
}

LqTime lq_transport_get_time(LqTransport *self) {
    return self->time;
}

LqTime lq_transport_get_scene_time(LqTransport *self) {
    return lq_sequence_get_scene_time(get_sequence(self), self->time);
}

guint64 lq_transport_get_frame_number(LqTransport *self) {
    LqClock clock = get_frame_clock(self);
    guint64 frame = 0;
    lq_clock_find_frame(&clock, self->time, &frame);
    return frame;
}

static void move_playhead(LqTransport *self, LqTime time) {
    if (lq_time_compare(time, self->time) == 0 || !lq_frame_sample(self->frame, time))
        return;
    self->time = time;
    g_signal_emit_by_name(self, "moved");
    g_signal_emit_by_name(self, "changed");
}

static void move_to_frame(LqTransport *self, guint64 frame) {
    LqClock clock = get_frame_clock(self);
    LqTime time;
    if (lq_clock_get_time(&clock, frame, &time))
        move_playhead(self, time);
}

static gint64 read_clock(LqTransport *self) {
    return self->clock ? self->clock(self->clock_data) : g_get_monotonic_time();
}

static void restart_clock(LqTransport *self) {
    self->must_restart = FALSE;
    self->start_frame = lq_transport_get_frame_number(self);
    g_signal_emit_by_name(self, "restarted");
    self->start_time = read_clock(self);
}

void lq_transport_set_clock(LqTransport *self, LqPlaybackClock clock, gpointer data) {
    self->clock = clock;
    self->clock_data = data;
    restart_clock(self);
}

void lq_transport_set_time(LqTransport *self, LqTime time) {
    move_playhead(self, time);
    restart_clock(self);
}

void lq_transport_set_frame_number(LqTransport *self, guint64 frame) {
    move_to_frame(self, frame);
    restart_clock(self);
}

LqRange lq_transport_get_range(LqTransport *self) {
    return self->has_range ? self->range : get_sequence(self)->range;
}

gboolean lq_transport_has_range(LqTransport *self) {
    return self->has_range;
}

void lq_transport_set_range(LqTransport *self, const LqRange *range) {
    self->has_range = range && range->start < range->end;
    if (self->has_range)
        self->range = *range;
    restart_clock(self);
    g_signal_emit_by_name(self, "changed");
}

/* FALSE where the playback range holds no frame. */
static gboolean get_playback_frames(LqTransport *self, LqFrameRange *out) {
    LqClock clock = get_frame_clock(self);
    LqRange range = lq_transport_get_range(self);
    *out = (LqFrameRange){.step = 1};
    return lq_clock_count_frames_before(&clock, lq_time_from_tick(range.start), &out->first) &&
           lq_clock_count_frames_before(&clock, lq_time_from_tick(range.end), &out->end) &&
           out->first < out->end;
}

gboolean lq_transport_get_playback(LqTransport *self, LqPlayback *out) {
    LqClock clock = get_frame_clock(self);
    LqFrameRange frames;
    out->loops = self->looping;
    return self->timer && get_playback_frames(self, &frames) &&
           lq_clock_get_time(&clock, CLAMP(self->start_frame, frames.first, frames.end - 1),
                             &out->from) &&
           lq_clock_get_time(&clock, frames.first, &out->range.start) &&
           lq_clock_get_time(&clock, frames.end, &out->range.end);
}

void lq_transport_poll_clock(LqTransport *self) {
    if (!self->timer)
        return;
    if (self->must_restart)
        restart_clock(self);
    guint64 microseconds = (guint64)MAX(read_clock(self) - self->start_time, 0);
    LqFrameRange frames;
    LqTime elapsed;
    if (!get_playback_frames(self, &frames) ||
        !lq_time_scale(lq_time_from_tick(microseconds), get_frame_clock(self).rate, &elapsed)) {
        lq_transport_set_playing(self, FALSE);
        return;
    }
    guint64 count = frames.end - frames.first;
    guint64 offset = CLAMP(self->start_frame, frames.first, frames.end - 1) - frames.first +
                     elapsed.whole / G_USEC_PER_SEC;
    move_to_frame(self, frames.first + (self->looping ? offset % count : MIN(offset, count - 1)));
    if (!self->looping && offset >= count)
        lq_transport_set_playing(self, FALSE);
}

static gboolean on_timer(gpointer self) {
    lq_transport_poll_clock(self);
    return G_SOURCE_CONTINUE;
}

gboolean lq_transport_is_playing(LqTransport *self) {
    return self->timer != 0;
}

/* Rewinds first, unless the playhead is within the range and before its last frame. */
static void start_playing(LqTransport *self) {
    LqFrameRange frames;
    guint64 frame = lq_transport_get_frame_number(self);
    if (get_playback_frames(self, &frames) && (frame < frames.first || frame >= frames.end - 1))
        move_to_frame(self, frames.first);
    /* Below the priority of drawing, so a slow viewport skips frames and never blocks
     * input. */
    self->timer =
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, PLAYBACK_INTERVAL, on_timer, self, NULL);
    restart_clock(self);
}

void lq_transport_set_playing(LqTransport *self, gboolean playing) {
    if (lq_transport_is_playing(self) == !!playing)
        return;
    if (playing)
        start_playing(self);
    else
        g_clear_handle_id(&self->timer, g_source_remove);
    g_signal_emit_by_name(self, "changed");
}

gboolean lq_transport_is_looping(LqTransport *self) {
    return self->looping;
}

void lq_transport_set_looping(LqTransport *self, gboolean looping) {
    if (self->looping == !!looping)
        return;
    self->looping = !!looping;
    restart_clock(self);
    g_object_notify(G_OBJECT(self), "looping");
    g_signal_emit_by_name(self, "changed");
}

static void rescale(LqTransport *self, LqRatio factor) {
    lq_time_scale(self->time, factor, &self->time);
    LqTime start, end;
    self->has_range =
        self->has_range && lq_time_scale(lq_time_from_tick(self->range.start), factor, &start) &&
        lq_time_scale(lq_time_from_tick(self->range.end), factor, &end) && start.whole < end.whole;
    if (self->has_range)
        self->range = (LqRange){start.whole, end.whole};
}

gboolean lq_transport_follow(LqTransport *self, const LqPlan *plan) {
    LqRatio factor = lq_get_timebase_factor(get_sequence(self), lq_plan_get_sequence(plan));
    gboolean rescaled = factor.num != factor.den;
    const LqSequence *before = get_sequence(self), *after = lq_plan_get_sequence(plan);
    gboolean is_retimed = rescaled || memcmp(&before->range, &after->range, sizeof(LqRange)) != 0 ||
                          memcmp(&before->rate, &after->rate, sizeof(LqRatio)) != 0;
    if (rescaled)
        rescale(self, factor);
    lq_frame_free(self->frame);
    self->frame = lq_frame_new(plan);
    lq_frame_sample(self->frame, self->time);
    self->must_restart |= is_retimed;
    return rescaled;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
    g_value_set_boolean(value, LQ_TRANSPORT(object)->looping);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
    lq_transport_set_looping(LQ_TRANSPORT(object), g_value_get_boolean(value));
}

static void finalize(GObject *object) {
    LqTransport *self = LQ_TRANSPORT(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    lq_frame_free(self->frame);
    G_OBJECT_CLASS(lq_transport_parent_class)->finalize(object);
}

static void lq_transport_class_init(LqTransportClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;
    lq_install_flag(object_class, 1, "looping");
    LQ_NEW_SIGNAL("moved", 0);
    LQ_NEW_SIGNAL("restarted", 0);
    LQ_NEW_SIGNAL("changed", 0);
}

static void lq_transport_init(LqTransport *self) {
}

LqTransport *lq_transport_new(const LqPlan *plan) {
    LqTransport *self = g_object_new(LQ_TYPE_TRANSPORT, NULL);
    self->time = lq_time_from_tick(lq_plan_get_sequence(plan)->range.start);
    self->frame = lq_frame_new(plan);
    lq_frame_sample(self->frame, self->time);
    return self;
}
