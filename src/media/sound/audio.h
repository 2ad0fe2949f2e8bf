/* An audio file: WAV, FLAC, Ogg, MP3, or another that libsndfile reads. It is counted, and safe on
 * any thread. An error gives the cause; the caller names the file. */
#pragma once

#include "base/error.h"
#include "time/ticks.h"

/* A frame is one sample of each channel. */
#define LQ_MAX_AUDIO_FRAMES (1 << 28)
#define LQ_MAX_AUDIO_BYTES ((gsize)2 << 30)

typedef struct LqAudio LqAudio;

typedef struct {
    guint rate, channels; /* 1 or 2 of those */
    gsize frames;
    float *values; /* interleaved */
    float *peaks;  /* private */
} LqSamples;

/* Reads only the header. */
LqAudio *lq_audio_open(GBytes *bytes, GError **error);
LqAudio *lq_audio_ref(LqAudio *audio);
void lq_audio_unref(LqAudio *audio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqAudio, lq_audio_unref)

/* As its header has it. */
LqRatio lq_audio_get_seconds(const LqAudio *audio);

/* Decodes all of it, the first time. The samples last as long as the audio. */
const LqSamples *lq_audio_decode(LqAudio *audio, GError **error);
/* Whether lq_audio_decode would return at once. */
gboolean lq_audio_is_decoded(LqAudio *audio);

/* The greatest magnitude between two times, in seconds, for a waveform. */
float lq_samples_find_peak(const LqSamples *samples, double from, double to);
