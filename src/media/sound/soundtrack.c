#include "sound/soundtrack.h"

/* The resampling filter: a sinc with this many zero crossings on each side, under a Blackman-Harris
 * window, in a table with this many entries between two of them. */
#define CROSSINGS 32
#define RESOLUTION 1024
/* Past this, a faster sound aliases instead of taking ever longer to mix. */
#define WIDEST_FILTER 16.0

typedef struct {
    const LqSoundCue *cue;
    LqAudio *audio;
    const LqSamples *samples;
    gint64 start, end; /* in the mix */
    double first;      /* the frame of the file at `start` */
    double step;       /* its frames in one of the mix */
} Voice;

struct LqSoundtrack {
    LqPlan *plan;
    guint rate;
    GArray *voices;
};

static const float *get_filter(void) {
    static float filter[CROSSINGS * RESOLUTION + 2];
    static gsize is_filled;
    if (g_once_init_enter(&is_filled)) {
        filter[0] = 1;
        for (int i = 1; i < CROSSINGS * RESOLUTION; i++) {
            double x = G_PI * i / RESOLUTION, turn = x / CROSSINGS;
            filter[i] = (float)(sin(x) / x *
                                (0.35875 + 0.48829 * cos(turn) + 0.14128 * cos(2 * turn) +
                                 0.01168 * cos(3 * turn)));
        }
        g_once_init_leave(&is_filled, 1);
    }
    return filter;
}

gint64 lq_soundtrack_find_sample(const LqSoundtrack *soundtrack, LqTime film) {
    const LqSequence *sequence = lq_plan_get_sequence(soundtrack->plan);
    LqTime origin = lq_time_from_tick(sequence->range.start), gap = origin;
    gboolean is_before = !lq_time_subtract(film, origin, &gap);
    if (is_before)
        lq_time_subtract(origin, film, &gap);
    gint64 samples =
        lq_time_scale(gap, lq_ratio_new(soundtrack->rate, sequence->ticks_per_second), &gap)
            ? (gint64)MIN(lq_time_round(gap), LQ_MAX_EXACT_TICK)
            : (gint64)LQ_MAX_EXACT_TICK;
    return is_before ? -samples : samples;
}

static guint choose_rate(const GArray *voices) {
    guint rate = voices->len > 0 ? g_array_index(voices, Voice, 0).samples->rate : 0;
    LQ_EACH_IN_ARRAY (const Voice, voice, voices)
        if (voice->samples->rate != rate)
            return LQ_USUAL_SAMPLE_RATE;
    return rate == 44100 || rate == 88200 || rate == 96000 ? rate : LQ_USUAL_SAMPLE_RATE;
}

static void clear_voice(gpointer voice) {
    lq_audio_unref(((Voice *)voice)->audio);
}

LqSoundtrack *lq_soundtrack_new(const LqPlan *plan, LqMedia *media, guint rate) {
    GArray *voices = g_array_new(FALSE, FALSE, sizeof(Voice));
    g_array_set_clear_func(voices, clear_voice);
    LqSoundCues cues = lq_plan_get_cues(plan);
    LQ_EACH (cue, cues) {
        LqAudio *audio = lq_media_get_audio(media, cue->sequence, cue->sound, NULL);
        const LqSamples *samples =
            audio && lq_audio_is_decoded(audio) ? lq_audio_decode(audio, NULL) : NULL;
        if (samples)
            g_array_append_vals(voices, &(Voice){cue, lq_audio_ref(audio), samples}, 1);
    }
    LqSoundtrack *soundtrack = g_atomic_rc_box_new(LqSoundtrack);
    *soundtrack = (LqSoundtrack){lq_plan_ref(plan), rate ? rate : choose_rate(voices), voices};
    LQ_EACH_IN_ARRAY (Voice, voice, voices) {
        voice->start = lq_soundtrack_find_sample(soundtrack, voice->cue->film.start);
        voice->end = lq_soundtrack_find_sample(soundtrack, voice->cue->film.end);
        voice->first = round(lq_cue_get_position(voice->cue, 0) * voice->samples->rate);
        voice->step = voice->cue->speed * voice->samples->rate / soundtrack->rate;
    }
    return soundtrack;
}

LqSoundtrack *lq_soundtrack_ref(LqSoundtrack *soundtrack) {
    return g_atomic_rc_box_acquire(soundtrack);
}

static void clear_soundtrack(gpointer data) {
    LqSoundtrack *soundtrack = data;
    g_array_unref(soundtrack->voices);
    lq_plan_unref(soundtrack->plan);
}

void lq_soundtrack_unref(LqSoundtrack *soundtrack) {
    g_atomic_rc_box_release_full(soundtrack, clear_soundtrack);
}

guint lq_soundtrack_get_rate(const LqSoundtrack *soundtrack) {
    return soundtrack->rate;
}

/* A mono frame goes to both sides. */
static inline void add_frame(const LqSamples *samples, gsize frame, float weight, float out[2]) {
    const float *values = samples->values + frame * samples->channels;
    out[0] += weight * values[0];
    out[1] += weight * values[samples->channels - 1];
}

static void add_resampled(const Voice *voice, double position, float gain, float out[2]) {
    const float *filter = get_filter();
    double width = CLAMP(voice->step, 1, WIDEST_FILTER), reach = CROSSINGS * width,
           scale = RESOLUTION / width;
    gint64 end = (gint64)fmin(floor(position + reach) + 1, (double)voice->samples->frames);
    float sum[2] = {0};
    for (gint64 frame = (gint64)fmax(ceil(position - reach), 0); frame < end; frame++) {
        double place = fabs((double)frame - position) * scale;
        int entry = (int)place;
        add_frame(voice->samples, (gsize)frame,
                  filter[entry] + (filter[entry + 1] - filter[entry]) * (float)(place - entry),
                  sum);
    }
    out[0] += sum[0] * gain / (float)width;
    out[1] += sum[1] * gain / (float)width;
}

static void add_voice(const Voice *voice, guint rate, gint64 first, guint count, float *out) {
    double frames = (double)voice->samples->frames;
    for (gint64 sample = MAX(first, voice->start); sample < MIN(first + count, voice->end);
         sample++) {
        double played = (double)(sample - voice->start),
               position = voice->first + played * voice->step;
        if (position >= frames)
            return;
        float gain = (float)lq_cue_get_gain(voice->cue, played / rate),
              *pair = out + 2 * (sample - first);
        if (voice->step == 1)
            add_frame(voice->samples, (gsize)position, gain, pair);
        else
            add_resampled(voice, position, gain, pair);
    }
}

void lq_soundtrack_mix(const LqSoundtrack *soundtrack, gint64 first, guint count, float *out) {
    memset(out, 0, sizeof *out * 2 * count);
    LQ_EACH_IN_ARRAY (const Voice, voice, soundtrack->voices)
        add_voice(voice, soundtrack->rate, first, count, out);
}
