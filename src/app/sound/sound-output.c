#include "sound-output.h"

#include <gst/app/gstappsrc.h>

#define RATE LQ_USUAL_SAMPLE_RATE
#define BLOCK_FRAMES 480
#define GRAIN_RAMP_FRAMES 240
/* Short enough for scrubbing to feel direct, and long enough to outlast a busy processor. */
#define BUFFER_MICROSECONDS 80000

struct LqSoundOutput {
    GstElement *pipeline;
    gboolean is_streaming, has_failed;
    GMutex mutex; /* for the rest, which the streaming thread reads */
    LqSoundtrack *soundtrack;
    LqProgramme programme;
    gint64 written, programme_start; /* frames of the stream */
};

static void soften(const LqProgramme *programme, gint64 offset, guint count, float *out) {
    for (guint i = 0; i < 2 * count; i++) {
        gint64 at = offset + i / 2;
        out[i] *= (float)lq_fade_at((double)at, (LqTick)(programme->end - programme->first),
                                    GRAIN_RAMP_FRAMES, GRAIN_RAMP_FRAMES);
    }
}

/* A loop's length is no whole number of samples, so each lap is placed from the first. */
void lq_programme_mix(const LqProgramme *programme, const LqSoundtrack *soundtrack, gint64 offset,
                      guint count, float *out) {
    memset(out, 0, sizeof *out * 2 * count);
    for (guint done = 0; soundtrack && done < count;) {
        gint64 unwrapped = programme->first + offset + done;
        double laps = programme->loop >= 1 && unwrapped >= programme->end
                          ? floor((double)(unwrapped - programme->end) / programme->loop) + 1
                          : 0;
        gint64 sample = unwrapped - (gint64)ceil(laps * programme->loop);
        guint length = (guint)CLAMP(programme->end - sample, 0, (gint64)(count - done));
        if (length == 0)
            break;
        lq_soundtrack_mix(soundtrack, sample, length, out + (gsize)2 * done);
        done += length;
    }
    if (programme->is_grain)
        soften(programme, offset, count, out);
}

static GstClockTime to_clock_time(gint64 frames) {
    return gst_util_uint64_scale_int((guint64)frames, GST_SECOND, RATE);
}

static void feed(GstAppSrc *source, guint wanted, gpointer data) {
    LqSoundOutput *self = data;
    g_mutex_lock(&self->mutex);
    g_autoptr(LqSoundtrack) soundtrack =
        self->soundtrack ? lq_soundtrack_ref(self->soundtrack) : NULL;
    LqProgramme programme = self->programme;
    gint64 first = self->written, offset = first - self->programme_start;
    self->written += BLOCK_FRAMES;
    g_mutex_unlock(&self->mutex);

    float *block = g_new(float, (gsize)2 * BLOCK_FRAMES);
    lq_programme_mix(&programme, soundtrack, offset, BLOCK_FRAMES, block);
    GstBuffer *buffer = gst_buffer_new_wrapped(block, sizeof(float[BLOCK_FRAMES][2]));
    GST_BUFFER_PTS(buffer) = to_clock_time(first);
    GST_BUFFER_DURATION(buffer) = to_clock_time(BLOCK_FRAMES);
    gst_app_src_push_buffer(source, buffer);
}

/* With no device, autoaudiosink makes do with a sink that has no ring buffer. */
static gboolean set_up_device(GstElement *pipeline) {
    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(pipeline), "sink");
    g_autoptr(GObject) device = gst_child_proxy_get_child_by_index(GST_CHILD_PROXY(sink), 0);
    if (!device || !g_object_class_find_property(G_OBJECT_GET_CLASS(device), "buffer-time"))
        return FALSE;
    g_object_set(device, "buffer-time", (gint64)BUFFER_MICROSECONDS, NULL);
    return TRUE;
}

static void connect_source(LqSoundOutput *self) {
    g_autoptr(GstElement) source = gst_bin_get_by_name(GST_BIN(self->pipeline), "source");
    g_autoptr(GstCaps) caps = gst_caps_new_simple(
        "audio/x-raw", "format", G_TYPE_STRING, G_BYTE_ORDER == G_LITTLE_ENDIAN ? "F32LE" : "F32BE",
        "layout", G_TYPE_STRING, "interleaved", "rate", G_TYPE_INT, RATE, "channels", G_TYPE_INT, 2,
        NULL);
    gst_app_src_set_caps(GST_APP_SRC(source), caps);
    gst_app_src_set_callbacks(GST_APP_SRC(source), &(GstAppSrcCallbacks){feed}, self, NULL);
}

LqSoundOutput *lq_sound_output_new(void) {
    g_autoptr(GError) error = NULL;
    GstElement *pipeline =
        !gst_init_check(NULL, NULL, NULL)
            ? NULL
            : gst_parse_launch_full("appsrc name=source format=time ! audioconvert ! audioresample "
                                    "! autoaudiosink name=sink",
                                    NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);
    if (!pipeline)
        return NULL;
    LqSoundOutput *self = g_new0(LqSoundOutput, 1);
    self->pipeline = gst_object_ref_sink(pipeline);
    g_mutex_init(&self->mutex);
    connect_source(self);
    if (gst_element_set_state(pipeline, GST_STATE_READY) != GST_STATE_CHANGE_FAILURE &&
        set_up_device(pipeline))
        return self;
    lq_sound_output_free(self);
    return NULL;
}

void lq_sound_output_free(LqSoundOutput *self) {
    gst_element_set_state(self->pipeline, GST_STATE_NULL);
    gst_object_unref(self->pipeline);
    g_clear_pointer(&self->soundtrack, lq_soundtrack_unref);
    g_mutex_clear(&self->mutex);
    g_free(self);
}

void lq_sound_output_set_soundtrack(LqSoundOutput *self, LqSoundtrack *soundtrack) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
    g_clear_pointer(&self->soundtrack, lq_soundtrack_unref);
    self->soundtrack = lq_soundtrack_ref(soundtrack);
}

void lq_sound_output_play(LqSoundOutput *self, LqProgramme programme) {
    g_mutex_lock(&self->mutex);
    self->programme = programme;
    self->programme_start = self->written;
    g_mutex_unlock(&self->mutex);
    if (self->is_streaming || programme.first == programme.end)
        return;
    self->is_streaming = TRUE;
    self->has_failed |=
        gst_element_set_state(self->pipeline, GST_STATE_PLAYING) == GST_STATE_CHANGE_FAILURE;
}

void lq_sound_output_rest(LqSoundOutput *self) {
    gst_element_set_state(self->pipeline, GST_STATE_READY);
    self->is_streaming = FALSE;
    self->written = self->programme_start = 0;
}

gint64 lq_sound_output_get_microseconds(LqSoundOutput *self) {
    gint64 position = 0;
    if (!gst_element_query_position(self->pipeline, GST_FORMAT_TIME, &position))
        return 0;
    return MAX(position - (gint64)to_clock_time(self->programme_start), 0) / (gint64)GST_USECOND;
}

gboolean lq_sound_output_has_failed(LqSoundOutput *self) {
    g_autoptr(GstBus) bus = gst_element_get_bus(self->pipeline);
    g_autoptr(GstMessage) failure = gst_bus_pop_filtered(bus, GST_MESSAGE_ERROR);
    return self->has_failed |= failure != NULL;
}
