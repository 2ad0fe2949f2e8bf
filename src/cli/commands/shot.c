/* luseq shot: moves, lengthens, speeds up, splits, copies or removes one shot. */
#include "cli.h"

#include "edit-file.h"
#include "edit/commands.h"
#include "edit/shots.h"
#include "edit/spans.h"
#include "edit/timebase.h"
#include "eval/labels.h"
#include "options/parse.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *cut, *before, *after, *swap, *extend, *extend_start, *speed, *split;
    const char *fade_in, *fade_out, *dissolve;
    gboolean duplicates, removes;
} ShotFlags;

static LqSequence *extend(const LqSequence *sequence, const char *cut, LqEdge edge,
                          const char *text, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    LqClock clock = lq_sequence_get_clock(sequence);
    gint64 frames;
    if (lq_clock_parse_frames(&clock, text, FALSE, &frames, &error))
        return lq_edit_extend_shot(sequence, cut, edge, frames, problems);
    lq_problems_add_error(problems, error);
    return NULL;
}

static LqSequence *edit_shot(const LqProject *project, gpointer data, LqProblems *problems) {
    const ShotFlags *flags = data;
    g_autoptr(LqSequence) sequence =
        lq_edit_ensure_cuts(project->sequence, project->scene->world, problems);
    const char *cut =
        sequence ? lq_part_resolve(project->plan, sequence, LQ_PART_CUT, flags->cut, problems)
                 : NULL;
    LqTime time;
    if (!cut)
        return NULL;
    if (flags->before || flags->after) {
        const char *other = lq_part_resolve(project->plan, sequence, LQ_PART_CUT,
                                            flags->after ? flags->after : flags->before, problems);
        return other ? lq_edit_move_shot(sequence, cut, other, flags->after != NULL, problems)
                     : NULL;
    }
    if (flags->swap) {
        const char *other =
            lq_part_resolve(project->plan, sequence, LQ_PART_CUT, flags->swap, problems);
        return other ? lq_edit_swap_shots(sequence, cut, other, problems) : NULL;
    }
    if (flags->extend)
        return extend(sequence, cut, LQ_EDGE_END, flags->extend, problems);
    if (flags->extend_start)
        return extend(sequence, cut, LQ_EDGE_START, flags->extend_start, problems);
    if (flags->speed)
        return lq_edit_speed_up_shot(sequence, cut, lq_cli_get_speed(flags->speed), problems);
    if (flags->split)
        return lq_cli_read_time(sequence, flags->split, &time, problems)
                   ? lq_edit_split_shot(sequence, cut, time, problems)
                   : NULL;
    if (flags->dissolve)
        return lq_cli_read_duration(sequence, flags->dissolve, &time, problems)
                   ? lq_edit_dissolve(sequence, cut, time, problems)
                   : NULL;
    if (flags->fade_in || flags->fade_out) {
        lq_cli_set_duration(&sequence, (LqItem){LQ_PART_CUT, g_intern_string(cut)},
                            flags->fade_in ? "fade_in" : "fade_out",
                            flags->fade_in ? flags->fade_in : flags->fade_out, problems);
        return g_steal_pointer(&sequence);
    }
    return (flags->duplicates ? lq_edit_duplicate_shot : lq_edit_remove_shot)(sequence, cut,
                                                                              problems);
}

static int run(char **argv) {
    ShotFlags flags = {0};
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("before", &flags.before, N_("Move it to just before this shot"), N_("CUT")),
        LQ_TEXT_OPTION("after", &flags.after, N_("Move it to just after this shot"), N_("CUT")),
        LQ_TEXT_OPTION("swap", &flags.swap, N_("Let it change places with this shot"), N_("CUT")),
        LQ_TEXT_OPTION("extend", &flags.extend,
                       N_("Let it run on for this long, or trim its end if that is negative"),
                       N_("TIME")),
        LQ_TEXT_OPTION("extend-start", &flags.extend_start, N_("The same at its start"),
                       N_("TIME")),
        LQ_TEXT_OPTION("speed", &flags.speed, N_("Play the same action this many times as fast"),
                       N_("RATIO")),
        LQ_TEXT_OPTION("split", &flags.split, N_("Make two shots of it, at this time of the film"),
                       N_("TIME")),
        LQ_FADE_OPTIONS(&flags.fade_in, &flags.fade_out),
        LQ_TEXT_OPTION("dissolve", &flags.dissolve,
                       N_("Dissolve from the shot before, for this long"), N_("TIME")),
        LQ_SWITCH_OPTION("duplicate", &flags.duplicates, N_("Play it again right afterwards")),
        LQ_SWITCH_OPTION("remove", &flags.removes, N_("Remove it, and close the gap")),
        {0},
    };
    char **operands = lq_cli_parse(argv, entries, 2);
    flags.cut = operands[1];
    if (!!flags.before + !!flags.after + !!flags.swap + !!flags.extend + !!flags.extend_start +
            !!flags.speed + !!flags.split + !!flags.fade_in + !!flags.fade_out + !!flags.dissolve +
            flags.duplicates + flags.removes !=
        1)
        lq_cli_usage_error(
            _("give exactly one change, such as --after, --extend, --speed or --remove"));
    return lq_cli_edit(operands[0], NULL, edit_shot, &flags);
}

const LqCommand lq_command_shot = {
    "shot",
    N_("SEQ CUT CHANGE"),
    N_("Move, lengthen, speed up, fade, split, duplicate or remove a shot"),
    N_("luseq shot tour.luseq.json shot-3 --before shot-1\n"
       "luseq shot tour.luseq.json shot-2 --extend=1s\n"
       "luseq shot tour.luseq.json shot-2 --speed 0.8"),
    run,
};
