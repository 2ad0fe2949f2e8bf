#include "sound/audio.h"

#include <math.h>
#include <sndfile.h>

#define FRAMES_PER_PEAK 256
#define BLOCK_VALUES 8192
#define MAX_RATE 768000
#define WAV_HEADER_BYTES 44
/* A WAV that was written to a pipe claims at least this many bytes. */
#define WAV_PIPE_LENGTH 0x7fff0000U
/* Far beyond any recording, and small enough that no mix overflows. */
#define MAX_MAGNITUDE 1e6F

struct LqAudio {
    GBytes *bytes; /* until it is decoded */
    SF_INFO info;
    gsize is_decoded; /* for g_once_init_enter */
    LqSamples samples;
    GError *error;
};

typedef struct {
    const guint8 *data;
    sf_count_t size, position;
    gboolean hides_end;
} Stream;

static sf_count_t get_size(void *stream) {
    return ((Stream *)stream)->size;
}

static sf_count_t get_position(void *stream) {
    return ((Stream *)stream)->position;
}

static sf_count_t seek(sf_count_t offset, int whence, void *data) {
    Stream *stream = data;
    if (whence == SEEK_END && stream->hides_end)
        return -1;
    sf_count_t origin = whence == SEEK_SET   ? 0
                        : whence == SEEK_CUR ? stream->position
                                             : stream->size;
    return stream->position = origin + CLAMP(offset, -origin, stream->size - origin);
}

static sf_count_t read_bytes(void *out, sf_count_t count, void *data) {
    Stream *stream = data;
    count = CLAMP(count, 0, stream->size - stream->position);
    if (count > 0)
        memcpy(out, stream->data + stream->position, (gsize)count);
    stream->position += count;
    return count;
}

static int get_container(const SF_INFO *info) {
    return info->format & SF_FORMAT_TYPEMASK;
}

/* libsndfile keeps the error of a failed open in a global. */
static SNDFILE *open_stream(GBytes *bytes, Stream *stream, SF_INFO *info, GError **error) {
    static GMutex mutex;
    static SF_VIRTUAL_IO io = {get_size, seek, read_bytes, NULL, get_position};
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    *stream = (Stream){g_bytes_get_data(bytes, NULL), (sf_count_t)g_bytes_get_size(bytes)};
    SNDFILE *file = sf_open_virtual(&io, SFM_READ, info, stream);
    /* If an MP3 does not state its length, the decoder guesses one from the file's size, and stops
     * there. With no size, it says that the length is unknown. */
    if (file && get_container(info) == SF_FORMAT_MPEG) {
        sf_close(file);
        *stream = (Stream){stream->data, stream->size, .hides_end = TRUE};
        *info = (SF_INFO){0};
        file = sf_open_virtual(&io, SFM_READ, info, stream);
    }
    if (!file && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT)
        lq_fail(error, LQ_ERROR_INVALID, _("it is not a WAV, FLAC, Ogg or MP3 file"));
    else if (!file)
        lq_fail(error, LQ_ERROR_INVALID, _("it is damaged (%s)"), sf_strerror(NULL));
    return file;
}

/* Stops once past the limit. */
static sf_count_t count_frames(SNDFILE *file, int channels) {
    float block[BLOCK_VALUES];
    sf_count_t total = 0, count = 1;
    for (; count > 0 && total <= LQ_MAX_AUDIO_FRAMES; total += count)
        count = sf_readf_float(file, block, BLOCK_VALUES / channels);
    return total;
}

/* libsndfile plays what there is of such a file. */
static gboolean is_short_wav(SNDFILE *file, const Stream *stream) {
    SF_CHUNK_INFO chunk = {"data", 4};
    SF_CHUNK_ITERATOR *found = sf_get_chunk_iterator(file, &chunk);
    return found && sf_get_chunk_size(found, &chunk) == SF_ERR_NO_ERROR &&
           chunk.datalen < WAV_PIPE_LENGTH && chunk.datalen > stream->size - WAV_HEADER_BYTES;
}

static gboolean check_info(const SF_INFO *info, GError **error) {
    if (info->channels > 2)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("it has %d channels, and a sound must be mono or stereo"), info->channels);
    if (info->frames == SF_COUNT_MAX)
        return lq_fail(error, LQ_ERROR_INVALID, _("it is cut short, or does not state its length"));
    if (info->frames > LQ_MAX_AUDIO_FRAMES || info->samplerate > MAX_RATE)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("it is past the limit of %d samples, or of %d a second"),
                       LQ_MAX_AUDIO_FRAMES, MAX_RATE);
    return info->frames > 0 || lq_fail(error, LQ_ERROR_INVALID, _("it has no samples"));
}

LqAudio *lq_audio_open(GBytes *bytes, GError **error) {
    Stream stream;
    SF_INFO info = {0};
    SNDFILE *file = open_stream(bytes, &stream, &info, error);
    if (!file)
        return NULL;
    /* An encoder that writes to a pipe cannot state the length. A whole Ogg always ends with it. */
    if (info.frames == SF_COUNT_MAX && get_container(&info) != SF_FORMAT_OGG)
        info.frames = count_frames(file, info.channels);
    else if ((get_container(&info) == SF_FORMAT_WAV || get_container(&info) == SF_FORMAT_WAVEX) &&
             is_short_wav(file, &stream))
        info.frames = SF_COUNT_MAX;
    sf_close(file);
    if (!check_info(&info, error))
        return NULL;
    LqAudio *audio = g_atomic_rc_box_new0(LqAudio);
    audio->bytes = g_bytes_ref(bytes);
    audio->info = info;
    return audio;
}

LqAudio *lq_audio_ref(LqAudio *audio) {
    return g_atomic_rc_box_acquire(audio);
}

static void clear_audio(gpointer data) {
    LqAudio *audio = data;
    g_clear_pointer(&audio->bytes, g_bytes_unref);
    g_clear_error(&audio->error);
    g_free(audio->samples.values);
    g_free(audio->samples.peaks);
}

void lq_audio_unref(LqAudio *audio) {
    g_atomic_rc_box_release_full(audio, clear_audio);
}

LqRatio lq_audio_get_seconds(const LqAudio *audio) {
    return lq_ratio_new((guint64)audio->info.frames, (guint64)audio->info.samplerate);
}

static gboolean find_peaks(LqSamples *samples, GError **error) {
    gsize block = (gsize)FRAMES_PER_PEAK * samples->channels,
          count = samples->frames * samples->channels;
    samples->peaks = g_new0(float, count / block + 1);
    for (gsize first = 0; first < count; first += block) {
        float peak = 0;
        for (gsize i = first; i < MIN(first + block, count); i++) {
            float magnitude = fabsf(samples->values[i]);
            if (!(magnitude <= MAX_MAGNITUDE))
                return lq_fail(error, LQ_ERROR_INVALID,
                               _("it is damaged: sample %zu is out of range"),
                               i / samples->channels);
            peak = MAX(peak, magnitude);
        }
        samples->peaks[first / block] = peak;
    }
    return TRUE;
}

static gboolean decode(LqAudio *audio, GError **error) {
    Stream stream;
    SF_INFO info = {0};
    SNDFILE *file = open_stream(audio->bytes, &stream, &info, error);
    if (!file)
        return FALSE;
    info.frames = audio->info.frames;
    float *values = g_new(float, (gsize)info.frames *(gsize)info.channels);
    /* In blocks, since a read that meets damage may return nothing. */
    sf_count_t frames = 0;
    for (sf_count_t count = 1; count > 0 && frames < info.frames; frames += count)
        count = sf_readf_float(file, values + frames * info.channels,
                               MIN(info.frames - frames, BLOCK_VALUES / info.channels));
    sf_close(file);
    audio->samples =
        (LqSamples){(guint)info.samplerate, (guint)info.channels, (gsize)frames, values};
    if (frames < info.frames)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("it is damaged or cut short, after %.1f of %.1f seconds"),
                       (double)frames / info.samplerate, (double)info.frames / info.samplerate);
    return find_peaks(&audio->samples, error);
}

const LqSamples *lq_audio_decode(LqAudio *audio, GError **error) {
    if (g_once_init_enter(&audio->is_decoded)) {
        decode(audio, &audio->error);
        g_clear_pointer(&audio->bytes, g_bytes_unref);
        g_once_init_leave(&audio->is_decoded, 1);
    }
    if (audio->error)
        g_propagate_error(error, g_error_copy(audio->error));
    return audio->error ? NULL : &audio->samples;
}

gboolean lq_audio_is_decoded(LqAudio *audio) {
    return g_atomic_pointer_get(&audio->is_decoded) != 0;
}

float lq_samples_find_peak(const LqSamples *samples, double from, double to) {
    gsize first = (gsize)CLAMP(from * samples->rate, 0, (double)samples->frames);
    gsize end = (gsize)CLAMP(ceil(to * samples->rate), 0, (double)samples->frames);
    float peak = 0;
    if (end > first + FRAMES_PER_PEAK)
        for (gsize i = first / FRAMES_PER_PEAK; i <= (end - 1) / FRAMES_PER_PEAK; i++)
            peak = MAX(peak, samples->peaks[i]);
    else
        for (gsize i = first * samples->channels; i < end * samples->channels; i++)
            peak = MAX(peak, fabsf(samples->values[i]));
    return peak;
}
