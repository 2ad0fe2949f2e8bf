/* The playhead, the frame sampled there, and playback. Main thread only.
 *
 * Signals:
 *   moved     the playhead went to another time; "changed" follows
 *   restarted the clock counts from the playhead again, after a seek or a change of the loop
 *   changed   the playhead, the loop or its range, or whether it is playing
 *
 * The boolean property "looping" mirrors the functions of that name. */
#pragma once

#include <glib-object.h>

#include "eval/frame.h"

#define LQ_TYPE_TRANSPORT (lq_transport_get_type())
G_DECLARE_FINAL_TYPE(LqTransport, lq_transport, LQ, TRANSPORT, GObject)

LqTime lq_transport_get_time(LqTransport *self);
void lq_transport_set_time(LqTransport *self, LqTime time);
/* The scene time that the playhead shows, as lq_sequence_get_scene_time gives it. */
LqTime lq_transport_get_scene_time(LqTransport *self);
/* The last frame at or before the playhead. */
guint64 lq_transport_get_frame_number(LqTransport *self);
void lq_transport_set_frame_number(LqTransport *self, guint64 frame);
/* The document's plan, sampled at the playhead. Borrowed until the plan changes. */
const LqFrame *lq_transport_get_frame(LqTransport *self);

/* Playback follows a clock, skipping frames to keep up, and lands only on exact frames. */
gboolean lq_transport_is_playing(LqTransport *self);
void lq_transport_set_playing(LqTransport *self, gboolean playing);
gboolean lq_transport_is_looping(LqTransport *self);
void lq_transport_set_looping(LqTransport *self, gboolean looping);
/* The ticks that play: the sequence's range, unless another has been set. NULL goes back to it. */
LqRange lq_transport_get_range(LqTransport *self);
gboolean lq_transport_has_range(LqTransport *self);
void lq_transport_set_range(LqTransport *self, const LqRange *range);

/* What plays after "restarted": the frames from `from` to the end of `range`, and then perhaps all
 * of `range` again and again. */
typedef struct {
    LqTime from;
    LqTimeSpan range;
    gboolean loops;
} LqPlayback;

/* FALSE unless it is playing. */
gboolean lq_transport_get_playback(LqTransport *self, LqPlayback *out);

/* Microseconds since any fixed instant. It may stand still, as a sound card's does when starved. */
typedef gint64 (*LqPlaybackClock)(gpointer data);
/* NULL goes back to the system's monotonic clock. Playback goes on from the current frame. `data`
 * is borrowed until the clock is replaced. */
void lq_transport_set_clock(LqTransport *self, LqPlaybackClock clock, gpointer data);
/* While playing, reads the clock and moves to the frame that is due. A timer calls this. */
void lq_transport_poll_clock(LqTransport *self);
