/* luseq attach: makes a camera or an object move with another, or stop doing so. */
#include "cli.h"

#include "edit-file.h"
#include "edit/attach.h"
#include "edit/draft.h"
#include "edit/timebase.h"
#include "options/parse.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *binding, *parent, *lag, *at;
} AttachFlags;

static LqSequence *set_lag(const LqSequence *sequence, const char *binding, const char *text,
                           LqProblems *problems) {
    LqTime time;
    LqTick tick;
    g_autoptr(LqSequence) fitted = lq_cli_read_time(sequence, text, &time, problems)
                                       ? lq_edit_fit_time(sequence, time, &tick, problems)
                                       : NULL;
    if (!fitted)
        return NULL;
    LqBinding draft = *(const LqBinding *)lq_sequence_find(fitted, LQ_PART_BINDING, binding);
    return lq_tick_shift(tick, fitted->range.start, 0, &draft.lag)
               ? lq_sequence_with(fitted, LQ_PART_BINDING, &draft)
               : lq_edit_refuse_time(problems);
}

static LqSequence *attach(const LqProject *project, gpointer data, LqProblems *problems) {
    const AttachFlags *flags = data;
    const char *binding = lq_cli_find_part(project, LQ_PART_BINDING, flags->binding, problems);
    const char *parent =
        flags->parent ? lq_cli_find_part(project, LQ_PART_BINDING, flags->parent, problems) : NULL;
    LqTime time;
    if (!binding || (flags->parent && !parent) ||
        !lq_cli_read_time(project->sequence, flags->at, &time, problems))
        return NULL;
    g_autoptr(LqFrame) frame = lq_frame_new(project->plan);
    if (!lq_frame_sample(frame, time))
        return lq_edit_refuse_time(problems);
    g_autoptr(LqSequence) result = lq_edit_attach(frame, binding, parent, problems);
    return result && flags->lag ? set_lag(result, binding, flags->lag, problems)
                                : g_steal_pointer(&result);
}

static int run(char **argv) {
    AttachFlags flags = {0};
    gboolean detaches = FALSE;
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("to", &flags.parent, N_("The binding to move with"), N_("BINDING")),
        LQ_TEXT_OPTION("lag", &flags.lag, N_("Follow smoothly, this far behind"), N_("TIME")),
        LQ_SWITCH_OPTION("detach", &detaches, N_("Stop moving with it")),
        LQ_TEXT_OPTION("at", &flags.at, N_("The time at which it stays where it is now (0)"),
                       N_("TIME")),
        {0},
    };
    char **operands = lq_cli_parse(argv, entries, 2);
    flags.binding = operands[1];
    if (!flags.parent == !detaches)
        lq_cli_usage_error(_("give one of --to and --detach"));
    return lq_cli_edit(operands[0], NULL, attach, &flags);
}

const LqCommand lq_command_attach = {
    "attach",
    N_("SEQ BINDING --to BINDING"),
    N_("Make a camera or an object move with another"),
    N_("luseq attach tour.luseq.json camera --to fox --lag 0.4s\n"
       "luseq attach tour.luseq.json camera --detach"),
    run,
};
