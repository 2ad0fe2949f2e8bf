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

/* The sequence, with a timebase in which the lag is whole. */
static LqSequence *read_lag(const LqSequence *sequence, const char *text, LqTick *lag,
                            LqProblems *problems) {
    LqTime time;
    return lq_cli_read_duration(sequence, text, &time, problems)
               ? lq_edit_fit_time(sequence, time, lag, problems)
               : NULL;
}

static LqSequence *attach(const LqProject *project, gpointer data, LqProblems *problems) {
    const AttachFlags *flags = data;
    const char *binding = lq_cli_find_part(project, LQ_PART_BINDING, flags->binding, problems);
    const char *parent =
        flags->parent ? lq_cli_find_part(project, LQ_PART_BINDING, flags->parent, problems) : NULL;
    if (!binding || (flags->parent && !parent))
        return NULL;
    LqTick lag = 0;
    LqTime time;
    g_autoptr(LqSequence) sequence = flags->lag
                                         ? read_lag(project->sequence, flags->lag, &lag, problems)
                                         : lq_sequence_ref(project->sequence);
    if (!sequence || !lq_cli_read_time(sequence, flags->at, &time, problems))
        return NULL;
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(project->scene->world, sequence, ignored);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    return lq_frame_sample(frame, time)
               ? lq_edit_attach(frame, binding, parent, flags->lag ? &lag : NULL, problems)
               : lq_edit_refuse_time(problems);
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
