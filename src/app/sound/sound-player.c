#include "sound-player.h"

#include "background.h"
#include "sound-output.h"
#include "widgets.h"

#define GRAIN_FRAMES (LQ_USUAL_SAMPLE_RATE * 8 / 100)
/* A frame takes about 30 ms from the playhead to the screen, so the sound follows by as much. */
#define DELAY_FRAMES (LQ_USUAL_SAMPLE_RATE * 3 / 100)
#define REST_MILLISECONDS 3000
#define WATCH_MILLISECONDS 250

struct LqSoundPlayer {
    LqDocument *document;
    GtkWidget *widget;
    LqSoundtrack *soundtrack; /* NULL while there is nothing to hear */
    LqSoundOutput *output;    /* NULL until it is open, and with no device */
    GCancellable *opening;    /* NULL until the first sound */
    gboolean drives_clock, is_playing;
    guint watch;      /* while the output is in use */
    gint64 last_used; /* monotonic */
};

static gint64 read_clock(gpointer self) {
    return lq_sound_output_get_microseconds(((LqSoundPlayer *)self)->output);
}

static void choose_clock(LqSoundPlayer *self) {
    gboolean drives_clock = self->output && self->soundtrack;
    if (drives_clock == self->drives_clock)
        return;
    self->drives_clock = drives_clock;
    if (self->output)
        lq_sound_output_play(self->output, (LqProgramme){0});
    lq_transport_set_clock(self->document->transport, drives_clock ? read_clock : NULL, self);
}

static void report_silence(LqSoundPlayer *self) {
    static gboolean has_reported;
    if (!has_reported)
        lq_toast(self->widget,
                 _("There is no audio device, so playback is silent. Videos still get their sound"),
                 NULL, NULL);
    has_reported = TRUE;
}

static gboolean watch_output(gpointer data) {
    LqSoundPlayer *self = data;
    gint64 now = g_get_monotonic_time();
    if (self->is_playing)
        self->last_used = now;
    if (lq_sound_output_has_failed(self->output)) {
        g_clear_pointer(&self->output, lq_sound_output_free);
        choose_clock(self);
        report_silence(self);
    } else if (now - self->last_used > REST_MILLISECONDS * G_TIME_SPAN_MILLISECOND) {
        lq_sound_output_rest(self->output);
    } else {
        return G_SOURCE_CONTINUE;
    }
    self->watch = 0;
    return G_SOURCE_REMOVE;
}

static void play(LqSoundPlayer *self, LqProgramme programme) {
    lq_sound_output_play(self->output, programme);
    self->last_used = g_get_monotonic_time();
    if (!self->watch)
        self->watch = g_timeout_add(WATCH_MILLISECONDS, watch_output, self);
}

static void on_restarted(LqSoundPlayer *self) {
    LqPlayback playback;
    self->is_playing =
        self->drives_clock && lq_transport_get_playback(self->document->transport, &playback);
    if (!self->is_playing)
        return;
    LqTick origin = playback.range.start.whole;
    double seconds =
        (lq_time_since(playback.range.end, origin) - lq_time_since(playback.range.start, origin)) /
        (double)lq_document_get_sequence(self->document)->ticks_per_second;
    play(self,
         (LqProgramme){lq_soundtrack_find_sample(self->soundtrack, playback.from) - DELAY_FRAMES,
                       lq_soundtrack_find_sample(self->soundtrack, playback.range.end),
                       playback.loops ? seconds * LQ_USUAL_SAMPLE_RATE : 0});
}

static void on_moved(LqSoundPlayer *self) {
    LqTransport *transport = self->document->transport;
    if (!self->drives_clock || lq_transport_is_playing(transport))
        return;
    gint64 first = lq_soundtrack_find_sample(self->soundtrack, lq_transport_get_time(transport));
    play(self, (LqProgramme){first, first + GRAIN_FRAMES, .is_grain = TRUE});
}

static void on_transport_changed(LqSoundPlayer *self) {
    if (!self->is_playing || lq_transport_is_playing(self->document->transport))
        return;
    self->is_playing = FALSE;
    play(self, (LqProgramme){0});
}

/* Opening */

typedef struct {
    LqSoundPlayer *player;
    LqSoundOutput *output;
} Opening;

static void open_in_thread(gpointer opening, GCancellable *cancellable) {
    ((Opening *)opening)->output = lq_sound_output_new();
}

static void share_soundtrack(LqSoundPlayer *self) {
    if (self->output && self->soundtrack)
        lq_sound_output_set_soundtrack(self->output, self->soundtrack);
    choose_clock(self);
}

static void on_opened(gpointer data) {
    Opening *opening = data;
    LqSoundPlayer *self = opening->player;
    self->output = g_steal_pointer(&opening->output);
    if (!self->output)
        report_silence(self);
    share_soundtrack(self);
}

static void free_opening(gpointer data) {
    g_autofree Opening *opening = data;
    g_clear_pointer(&opening->output, lq_sound_output_free);
}

static void on_document_changed(LqSoundPlayer *self) {
    static const LqBackgroundSteps steps = {open_in_thread, on_opened, free_opening};
    const LqPlan *plan = lq_document_get_plan(self->document);
    g_clear_pointer(&self->soundtrack, lq_soundtrack_unref);
    if (lq_plan_get_cues(plan).count > 0)
        self->soundtrack =
            lq_soundtrack_new(plan, lq_document_get_media(self->document), LQ_USUAL_SAMPLE_RATE);
    if (self->soundtrack && !self->opening) {
        self->opening = g_cancellable_new();
        lq_run_in_background(&steps, g_memdup2(&(Opening){self}, sizeof(Opening)), self->opening);
    }
    share_soundtrack(self);
}

LqSoundPlayer *lq_sound_player_new(LqDocument *document, GtkWidget *widget) {
    LqSoundPlayer *self = g_memdup2(&(LqSoundPlayer){document, widget}, sizeof(LqSoundPlayer));
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_document_changed), self);
    g_signal_connect_swapped(document->transport, "restarted", G_CALLBACK(on_restarted), self);
    g_signal_connect_swapped(document->transport, "moved", G_CALLBACK(on_moved), self);
    g_signal_connect_swapped(document->transport, "changed", G_CALLBACK(on_transport_changed),
                             self);
    on_document_changed(self);
    return self;
}

void lq_sound_player_free(LqSoundPlayer *self) {
    lq_document_disconnect(self->document, self);
    lq_transport_set_clock(self->document->transport, NULL, NULL);
    g_cancellable_cancel(self->opening);
    g_clear_object(&self->opening);
    g_clear_handle_id(&self->watch, g_source_remove);
    g_clear_pointer(&self->output, lq_sound_output_free);
    g_clear_pointer(&self->soundtrack, lq_soundtrack_unref);
    g_free(self);
}
