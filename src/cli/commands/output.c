/* luseq output: adds, changes or removes one of a sequence's named render settings. */
#include "cli.h"

#include "edit-file.h"
#include "edit/references.h"
#include "options/parse.h"
#include "options/settings-options.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *id, *video;
    gboolean removes;
    LqSettingsOptions settings;
} OutputFlags;

static LqSequence *edit_output(const LqProject *project, gpointer data, LqProblems *problems) {
    OutputFlags *flags = data;
    if (flags->removes) {
        const char *id = lq_cli_find_part(project, LQ_PART_OUTPUT, flags->id, problems);
        return id ? lq_edit_remove(project->sequence, LQ_PART_OUTPUT, id, problems) : NULL;
    }
    const LqOutput *old = lq_sequence_find(project->sequence, LQ_PART_OUTPUT, flags->id);
    LqOutput draft = old ? *old : lq_default_output;
    draft.id = flags->id;
    if (flags->video)
        draft.video = lq_cli_get_choice("--video", flags->video, lq_form_output_video.choices);
    return lq_settings_options_resolve(&flags->settings, old, &draft.settings, problems) &&
                   lq_render_settings_check(&draft.settings, NULL, problems)
               ? lq_sequence_with(project->sequence, LQ_PART_OUTPUT, &draft)
               : NULL;
}

static int run(char **argv) {
    OutputFlags flags = {0};
    const GOptionEntry own[] = {
        LQ_TEXT_OPTION("video", &flags.video,
                       N_("Also encode a video: none, mp4, webm, mov or gif"), N_("FORMAT")),
        LQ_SWITCH_OPTION("remove", &flags.removes, N_("Remove the output")),
        {0},
    };
    char **operands = lq_cli_parse(argv, lq_settings_options_extend(&flags.settings, own), 2);
    flags.id = operands[1];
    if (!g_utf8_validate(flags.id, -1, NULL))
        lq_cli_usage_error(_("an id must be UTF-8"));
    return lq_cli_edit(operands[0], NULL, edit_output, &flags);
}

const LqCommand lq_command_output = {
    "output",
    N_("SEQ ID"),
    N_("Keep named render settings in a sequence"),
    N_("luseq output tour.luseq.json wide --size 1920x1080 --video mp4\n"
       "luseq output tour.luseq.json tall --size 1080x1920 --zoom 0.8"),
    run,
};
