/* luseq new: starts a sequence for a World or a model. */
#include "cli.h"
#include "model/sequence-file.h"
#include "project.h"

static void describe(const char *out, const LqSequence *sequence) {
    LqClock clock = lq_sequence_get_clock(sequence);
    guint64 frames = 0;
    lq_clock_count_frames_before(&clock, lq_time_from_tick(sequence->range.end), &frames);
    lq_cli_printerr(_("Wrote %s: frames 0 to %" PRIu64 "; tracks: %u."), out, frames - 1,
                    sequence->tracks.count);
    if (sequence->exposure != 0)
        lq_cli_printerr(_("The sequence's \"exposure\" is %s stops, to suit the World's lights."),
                        lq_number_format(sequence->exposure).text);
}

static int write_sequence(const char *world, const char *out, const LqNewProjectOptions *options) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = lq_path_from_user(out);
    g_autofree char *world_path = lq_cli_find_model(world, path, &error);
    if (!world_path)
        return lq_cli_report_error(error);
    if (g_str_equal(path, world_path))
        return lq_cli_usage_error(&lq_command_new, _("%s is the World itself"), out);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_auto(LqProject) project = {0};
    gboolean started = lq_project_start_with(&project, source, world_path, options,
                                             lq_cli_get_cancellable(), problems);
    int status = lq_cli_report_problems(problems);
    if (!started || status != LQ_EXIT_OK)
        return status;
    if (!lq_sequence_save(project.sequence, path, &error))
        return lq_cli_report_error(error);
    describe(out, project.sequence);
    return LQ_EXIT_OK;
}

static int run(const LqCommand *command, int argc, char **argv) {
    const char *out = NULL, *animation = NULL, *object = NULL, *rate = NULL;
    gboolean trim = FALSE, force = FALSE;
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, N_("The sequence to write"), N_("SEQ")},
        LQ_ANIMATION_OPTIONS(&animation, &object, &trim),
        {"rate", 0, 0, G_OPTION_ARG_STRING, &rate, N_("Frames per second (24)"), N_("R")},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, N_("Replace SEQ if it exists"), NULL},
        {0},
    };
    const char *world = NULL;
    if (!lq_cli_parse(command, entries, argc, argv, 1, &world))
        return LQ_ERROR_INVALID;
    if (!out)
        return lq_cli_usage_error(command, _("-o SEQ is missing"));
    if ((object || trim) && !animation)
        return lq_cli_usage_error(command, _("--object and --trim go with --animation"));
    if (!force && g_file_test(out, G_FILE_TEST_EXISTS))
        return lq_cli_usage_error(command, _("%s exists; --force replaces it"), out);
    LqNewProjectOptions options = {.import = {animation, object, .trim = trim}};
    g_autoptr(GError) error = NULL;
    if (!lq_cli_read_rate(rate, &options.rate, &error))
        return lq_cli_report_error(error);
    return write_sequence(world, out, &options);
}

const LqCommand lq_command_new = {
    "new",
    N_("WORLD -o SEQ"),
    N_("Start a sequence for a World or a model"),
    N_("luseq new house.glb -o tour.luseq.json\n"
       "luseq new fox.glb -o walk.luseq.json --animation Walk\n"
       "luseq new scan.obj -o scan.luseq.json --rate 30"),
    run,
};
