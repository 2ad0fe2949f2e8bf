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

/* Beside the sequence and named like it. Never one that exists, which other sequences may use. */
static char *find_free_world_path(const char *sequence) {
    g_autoptr(GRegex) ending = g_regex_new("(\\.luseq)?\\.json$", G_REGEX_RAW, 0, NULL);
    g_autofree char *stem = g_regex_replace_literal(ending, sequence, -1, 0, "", 0, NULL);
    char *path = g_strconcat(stem, ".world.json", NULL);
    for (guint number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s-%u.world.json", stem, number);
    }
    return path;
}

static gboolean save_world(const LqScene *scene, GError **error) {
    const char *model = scene->file->objects.items[0].model;
    if (!g_utf8_validate(model, -1, NULL)) {
        g_autofree char *shown = g_filename_display_name(model);
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The path %s is not UTF-8, so a World cannot hold it. Rename the file"),
                       shown);
    }
    if (!lq_world_file_save(scene->file, scene->path, error))
        return FALSE;
    lq_cli_printerr(_("Wrote %s, which places the model with that variant."), scene->path);
    return TRUE;
}

static int write_sequence(const char *world, LqTextureOptions textures, const char *out,
                          LqNewProjectOptions options) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = lq_path_from_user(out);
    g_autofree char *world_path = lq_cli_find_model(world, textures, path, &error);
    if (!world_path)
        return lq_cli_report_error(error);
    if (g_str_equal(path, world_path))
        lq_cli_usage_error(_("%s is the World itself"), out);
    g_autofree char *new_world = options.variant ? find_free_world_path(path) : NULL;
    options.new_world_path = new_world;
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_auto(LqProject) project = {0};
    gboolean started =
        lq_project_start_with(&project, source, world_path, &options, NULL, problems);
    int status = lq_cli_report_problems(problems);
    if (!started || status != LQ_EXIT_OK)
        return status;
    if ((new_world && !save_world(project.scene, &error)) ||
        !lq_sequence_save(project.sequence, path, &error))
        return lq_cli_report_error(error);
    describe(out, project.sequence);
    return LQ_EXIT_OK;
}

static int run(char **argv) {
    const char *out = NULL, *rate = NULL;
    LqTextureOptions textures = {0};
    LqNewProjectOptions options = {0};
    gboolean force = FALSE;
    const GOptionEntry entries[] = {
        LQ_OUT_OPTION(&out, N_("The sequence to write"), N_("SEQ")),
        LQ_ANIMATION_OPTIONS(&options.import),
        LQ_TEXT_OPTION("variant", &options.variant,
                       N_("The model's material variant; writes a World that places it"),
                       N_("NAME")),
        LQ_TEXT_OPTION("rate", &rate, N_("Frames per second (24)"), N_("R")),
        LQ_TEXTURE_OPTIONS(&textures),
        LQ_SWITCH_OPTION("force", &force, N_("Replace SEQ if it exists")),
        {0},
    };
    const char *world = *lq_cli_parse(argv, entries, 1);
    if (!out)
        lq_cli_usage_error(_("-o SEQ is missing"));
    if ((options.import.object || options.import.trim) && !options.import.animation)
        lq_cli_usage_error(_("--object and --trim go with --animation"));
    if (options.variant && g_str_has_suffix(world, ".json"))
        lq_cli_usage_error(
            _("--variant goes with a model; in a World, give the object a \"variant\""));
    if (!force && g_file_test(out, G_FILE_TEST_EXISTS))
        lq_cli_usage_error(_("%s exists; --force replaces it"), out);
    if (rate)
        options.rate = *lq_cli_get_rate(rate, NULL);
    return write_sequence(world, textures, out, options);
}

const LqCommand lq_command_new = {
    "new",
    N_("WORLD -o SEQ"),
    N_("Start a sequence for a World or a model"),
    N_("luseq new house.glb -o tour.luseq.json\n"
       "luseq new fox.glb -o walk.luseq.json --animation Walk\n"
       "luseq new shoe.glb -o shoe.luseq.json --variant beach\n"
       "luseq new scan.obj -o scan.luseq.json --rate 30"),
    run,
};
