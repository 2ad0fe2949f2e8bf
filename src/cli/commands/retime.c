/* luseq retime: changes the speed of the whole film. */
#include "cli.h"

#include "edit-file.h"
#include "edit/commands.h"
#include "edit/shots.h"
#include "options/parse.h"

#include <glib/gi18n-lib.h>

static LqSequence *retime(const LqProject *project, gpointer speed, LqProblems *problems) {
    g_autoptr(LqSequence) cut =
        lq_edit_ensure_cuts(project->sequence, project->scene->world, problems);
    return cut ? lq_edit_speed_up_film(cut, *(const LqRatio *)speed, problems) : NULL;
}

static int run(char **argv) {
    const char *text = NULL;
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("speed", &text, N_("Play the same action this many times as fast"),
                       N_("RATIO")),
        {0},
    };
    char **operands = lq_cli_parse(argv, entries, 1);
    if (!text)
        lq_cli_usage_error(_("--speed is missing"));
    LqRatio speed = lq_cli_get_speed(text);
    return lq_cli_edit(operands[0], NULL, retime, &speed);
}

const LqCommand lq_command_retime = {
    "retime",
    N_("SEQ --speed RATIO"),
    N_("Make the whole film faster or slower"),
    N_("luseq retime tour.luseq.json --speed 0.8"),
    run,
};
