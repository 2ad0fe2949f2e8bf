/* Builds ffmpeg's command line; docs/video.md gives the reasons. */
#include "video/ffmpeg.h"

/* ffmpeg rounds a rate whose terms are larger. */
#define MAX_RATE_TERM 1001000

/* By default, ffmpeg uses the BT.601 matrix and writes no colour tags. */
#define TO_YUV                                                                                     \
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int"
#define TAGS "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
#define TAG_OPTIONS                                                                                \
    "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
/* One palette per frame, since a shared one would keep every frame in memory. */
#define TO_PALETTE                                                                                 \
    "format=rgb24,split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[palette];"     \
    "[b][palette]paletteuse=new=1:dither=bayer"

static const struct {
    const char *opaque, *with_alpha; /* pixel formats; NULL for a palette */
    const char *video, *sound;       /* options */
} codecs[LQ_VIDEO_COUNT] = {
    {"yuv420p", "yuv420p", "-c:v libx264 -crf 16 -movflags +faststart+write_colr " TAG_OPTIONS,
     "-c:a aac -b:a 192k"},
    {"yuv420p", "yuva420p", "-c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -cpu-used 2 " TAG_OPTIONS,
     "-c:a libopus -b:a 160k"},
    /* The encoder picks 422 HQ or 4444 by the pixel format. */
    {"yuv422p10le", "yuva444p10le", "-c:v prores_ks -movflags +write_colr " TAG_OPTIONS,
     "-c:a pcm_s24le"},
    {NULL, NULL, "-loop 0"},
};

gboolean lq_video_source_get_image_rate(const LqVideoSource *video, LqRatio *out) {
    return lq_ratio_multiply(video->rate, lq_ratio_new(1, video->frames.step), out) &&
           out->num <= MAX_RATE_TERM && out->den <= MAX_RATE_TERM;
}

/* Splits at spaces, so never pass it the user's text. */
static void add_words(GStrvBuilder *line, const char *words) {
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    g_strv_builder_addv(line, (const char **)each);
}

G_GNUC_PRINTF(3, 4)
static void add_option(GStrvBuilder *line, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_strv_builder_add_many(line, name, value, NULL);
}

static char *describe_filters(const LqRenderSettings *settings, LqVideoFormatId format) {
    GString *graph = g_string_new("[0:v]");
    guint right = settings->width % 2, bottom = settings->height % 2;
    const char *pixels = settings->transparent ? codecs[format].with_alpha : codecs[format].opaque;
    if (settings->transparent && !lq_video_formats[format].has_alpha)
        g_string_append(graph, "premultiply=inplace=1,");
    if (lq_video_formats[format].needs_even_size && right + bottom > 0)
        g_string_append_printf(graph, "pad=iw+%u:ih+%u,fillborders=right=%u:bottom=%u:mode=smear,",
                               right, bottom, right, bottom);
    g_string_append(graph, "setsar=1,");
    if (pixels)
        g_string_append_printf(graph, TO_YUV ",format=%s," TAGS "[video]", pixels);
    else
        g_string_append(graph, TO_PALETTE "[video]");
    return g_string_free(graph, FALSE);
}

/* ffmpeg reads no exponent in a time. */
static LqShortText format_seconds(guint64 frames, LqRatio rate) {
    LqShortText seconds;
    g_ascii_formatd(seconds.text, sizeof seconds.text, "%.6f",
                    (double)frames * (double)rate.den / (double)rate.num);
    return seconds;
}

/* The sound is trimmed to the frames, or padded with silence. */
static void add_sound(GStrvBuilder *line, const LqVideoSource *video, LqVideoFormatId format) {
    LqFrameRange frames = video->frames;
    LqShortText start = format_seconds(frames.first, video->rate);
    LqShortText length = format_seconds(lq_frame_range_count(frames) * frames.step, video->rate);
    add_words(line, "-map 1:a:0");
    add_option(line, "-af", "apad,atrim=start=%s:duration=%s,asetpts=N/SR/TB", start.text,
               length.text);
    add_words(line, codecs[format].sound);
}

GStrv lq_ffmpeg_list_arguments(const LqVideoSource *video, const LqVideoOptions *options,
                               const LqSoundFile *sound, const char *path) {
    const LqRenderSettings *settings = video->settings;
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autofree char *filters = describe_filters(settings, options->format);
    g_autofree char *url = g_strconcat("file:", path, NULL);
    LqRatio rate = {1, 1};
    lq_video_source_get_image_rate(video, &rate);
    add_words(line, LQ_FFMPEG " -hide_banner -loglevel error -nostdin -y -f rawvideo");
    add_option(line, "-pixel_format", settings->bits == 16 ? "rgba64" : "rgba");
    add_option(line, "-video_size", "%ux%u", settings->width, settings->height);
    add_option(line, "-framerate", "%s", lq_ratio_format(rate).text);
    add_words(line, "-i pipe:0");
    if (options->sound) {
        /* A playlist may name other files, but nothing on a network. */
        add_words(line, "-protocol_whitelist file");
        add_option(line, "-i", "file:%s", options->sound);
        add_sound(line, video, options->format);
    } else if (sound->rate > 0) {
        add_words(line, G_BYTE_ORDER == G_LITTLE_ENDIAN ? "-f f32le -ac 2" : "-f f32be -ac 2");
        add_option(line, "-ar", "%u", sound->rate);
        add_words(line, "-i pipe:" G_STRINGIFY(LQ_FFMPEG_SOUND_FD) " -map 1:a:0");
        add_words(line, codecs[options->format].sound);
    }
    g_strv_builder_add_many(line, "-filter_complex", filters, "-map", "[video]", NULL);
    add_option(line, "-r", "%s", lq_ratio_format(rate).text);
    add_words(line, "-map_metadata -1 -map_chapters -1");
    add_words(line, codecs[options->format].video);
    g_strv_builder_add_many(line, "-f", lq_video_formats[options->format].name, url, NULL);
    return g_strv_builder_end(line);
}
