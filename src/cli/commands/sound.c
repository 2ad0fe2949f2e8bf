/* luseq sound: puts an audio file on the timeline. */
#include "cli.h"

#include "edit-file.h"
#include "edit/additions.h"
#include "edit/draft.h"
#include "media.h"
#include "options/parse.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *path, *at, *from, *length, *gain, *fade_in, *fade_out;
} SoundFlags;

/* The new sound is as long as its file. Without --length, it lasts to that file's end. */
static LqSequence *finish(const LqSequence *sequence, LqItem item, const SoundFlags *flags,
                          LqProblems *problems) {
    LqSound sound = *(const LqSound *)lq_item_find(sequence, item);
    if (flags->gain && !lq_gain_parse(flags->gain, &sound.gain))
        lq_cli_usage_error(
            _("--gain takes a factor such as 0.5, or decibels such as -6dB, not \"%s\""),
            flags->gain);
    if (sound.source_start >= sound.duration)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL,
                              _("--from is past the end of the file"));
    sound.duration -= sound.source_start;
    g_autoptr(LqSequence) finished = lq_sequence_with(sequence, LQ_PART_SOUND, &sound);
    return lq_cli_set_duration(&finished, item, "duration", flags->length, problems)
               ? g_steal_pointer(&finished)
               : NULL;
}

static LqSequence *add(const LqProject *project, gpointer data, LqProblems *problems) {
    const SoundFlags *flags = data;
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqMedia) media = lq_media_new(source);
    g_autoptr(GError) error = NULL;
    LqAudio *audio = lq_media_open_audio(media, flags->path, &error);
    LqTime time;
    if (!audio || !lq_audio_decode(audio, &error))
        return lq_edit_refuse(problems, LQ_PROBLEM_UNREADABLE, NULL, NULL,
                              _("Cannot play the file: %s"), error->message);
    g_autoptr(LqSequence) sequence =
        lq_cli_read_time(project->sequence, flags->at, &time, problems)
            ? lq_edit_add_sound(project->sequence, flags->path, lq_audio_get_seconds(audio), time,
                                problems)
            : NULL;
    if (!sequence)
        return NULL;
    LqItem item = lq_cli_get_newest(sequence, LQ_PART_SOUND);
    return lq_cli_set_duration(&sequence, item, "source_start", flags->from, problems) &&
                   lq_cli_set_duration(&sequence, item, "fade_in", flags->fade_in, problems) &&
                   lq_cli_set_duration(&sequence, item, "fade_out", flags->fade_out, problems)
               ? finish(sequence, item, flags, problems)
               : NULL;
}

static int run(char **argv) {
    SoundFlags flags = {0};
    const GOptionEntry entries[] = {
        LQ_AT_OPTION(&flags.at),
        LQ_TEXT_OPTION("from", &flags.from, N_("How far into the file it starts (0)"), N_("TIME")),
        LQ_TEXT_OPTION("length", &flags.length, N_("How long it lasts"), N_("TIME")),
        LQ_TEXT_OPTION("gain", &flags.gain, N_("A factor such as 0.5, or decibels such as -6dB"),
                       N_("GAIN")),
        LQ_FADE_OPTIONS(&flags.fade_in, &flags.fade_out),
        {0},
    };
    char **operands = lq_cli_parse(argv, entries, 2);
    flags.path = lq_cli_get_path(operands[1]);
    return lq_cli_edit(operands[0], NULL, add, &flags);
}

const LqCommand lq_command_sound = {
    "sound",
    N_("SEQ FILE"),
    N_("Add a WAV, FLAC, Ogg or MP3 file to the soundtrack"),
    N_("luseq sound tour.luseq.json music.flac --fade-out 2s\n"
       "luseq sound tour.luseq.json door.wav --at 48 --gain=-6dB"),
    run,
};
