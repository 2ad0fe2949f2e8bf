/* luseq cut: adds a cut to a camera. */
#include "edit-file.h"
#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/spans.h"
#include "edit/timebase.h"

typedef struct {
    const char *camera, *at, *blend;
} CutFlags;

static LqSequence *blend_in(const LqSequence *sequence, LqTick start, const char *text,
                            LqProblems *problems) {
    LqTime end;
    if (!lq_cli_read_time(sequence, text, &end, problems))
        return NULL;
    if (!lq_time_subtract(end, lq_time_from_tick(sequence->range.start), &end) ||
        !lq_time_add_ticks(end, start, &end))
        return lq_edit_refuse_time(problems);
    LQ_EACH (cut, sequence->cuts)
        if ((*cut)->range.start == start)
            return lq_edit_move_edge(sequence, (LqItem){LQ_PART_CUT, (*cut)->id}, LQ_EDGE_BLEND_IN,
                                     end, problems);
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL,
                          _("There is no other camera to blend from"));
}

static LqSequence *add_cut(const LqProject *project, gpointer data, LqProblems *problems) {
    const CutFlags *options = data;
    const char *camera = lq_cli_find_part(project, LQ_PART_BINDING, options->camera, problems);
    LqTime time;
    if (!camera || !lq_cli_read_time(project->sequence, options->at, &time, problems))
        return NULL;
    g_autoptr(LqSequence) result = lq_edit_add_cut(project->sequence, camera, NULL, time, problems);
    if (!result || !options->blend)
        return g_steal_pointer(&result);
    /* The timebase may be finer now. */
    return lq_cli_read_time(result, options->at, &time, problems)
               ? blend_in(result, time.whole, options->blend, problems)
               : NULL;
}

static int run(char **argv) {
    const char *at = NULL, *blend = NULL;
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("at", &at, N_("A frame, or seconds such as 2s (0)"), N_("TIME")),
        LQ_TEXT_OPTION("blend", &blend,
                       N_("Blend from the previous camera over this length of time (0)"),
                       N_("TIME")),
        {0},
    };
    char **operands = lq_cli_parse(argv, entries, 2);
    return lq_cli_edit(operands[0], NULL, add_cut, &(CutFlags){operands[1], at, blend});
}

const LqCommand lq_command_cut = {
    "cut",
    N_("SEQ CAMERA --at TIME"),
    N_("Cut to a camera at a given time"),
    N_("luseq cut tour.luseq.json close --at 48\n"
       "luseq cut tour.luseq.json camera --at 3s --blend 12"),
    run,
};
