/* luseq export: the cameras of a run or a sequence, in another tool's format. */
#include "cli.h"
#include "options/exchange-options.h"
#include "options/settings-options.h"
#include "settings/flag-values.h"

typedef struct {
    LqExchangeOptions shared;
    const char *out, *frames, *origin, *points_text, *size, *world, *output;
    LqExportOptions export;
    guint points;
} ExportFlags;

static const char *parse(char **argv, ExportFlags *options) {
    const GOptionEntry entries[] = {
        LQ_OUT_OPTION(&options->out, N_("The file to write; for nerfstudio and colmap, the folder"),
                      N_("PATH")),
        LQ_TEXT_OPTION("format", &options->shared.format,
                       N_("nerfstudio, camera-path, colmap, tum, chan, csv, gltf or otio (from the "
                          "file's name)"),
                       N_("FORMAT")),
        LQ_FRAMES_OPTION(&options->frames),
        LQ_SWITCH_OPTION("force", &options->export.replace, N_("Replace files that exist")),
        LQ_EXCHANGE_OPTIONS(&options->shared),
        LQ_TEXT_OPTION("origin", &options->origin, N_("The point of the World that becomes 0,0,0"),
                       "X,Y,Z"),
        LQ_TEXT_OPTION("points", &options->points_text,
                       N_("nerfstudio and colmap: at most this many scene points (20000)"), "N"),
        LQ_SWITCH_OPTION("copy-images", &options->export.copies_images,
                         N_("nerfstudio and colmap: copy a run's images, as trainers expect them")),
        LQ_OUTPUT_OPTION(&options->output,
                         N_("For a sequence: use this output's size and framing (its first)")),
        LQ_TEXT_OPTION("size", &options->size, N_("For a sequence: the image size (1280x720)"),
                       "WxH"),
        LQ_TEXT_OPTION("camera", &options->shared.camera,
                       N_("For a sequence: export this camera, ignoring the cuts"), "ID"),
        LQ_RATE_OPTION(&options->shared.rate),
        LQ_WORLD_OPTION(&options->world),
        {0},
    };
    return *lq_cli_parse(argv, entries, 1);
}

static void check_flags(const ExportFlags *options, gboolean is_run) {
    const LqExchangeOptions *shared = &options->shared;
    LqFormatId id = options->export.format;
    gboolean transforms = (lq_formats[id].options & LQ_TAKES_WORLD_TRANSFORM) != 0;
    gboolean is_dataset = (lq_formats[id].options & LQ_TAKES_DATASET) != 0;
    if (is_run &&
        (options->output || options->size || shared->camera || shared->rate || options->world))
        lq_cli_usage_error(
            _("--output, --size, --camera, --rate and --world apply to a sequence, not to a run"));
    if (shared->dataparser && options->origin)
        lq_cli_usage_error(_("--dataparser takes the place of --origin"));
    lq_cli_check_applies(id, "--up", shared->up != NULL, transforms);
    lq_cli_check_applies(id, "--origin", options->origin != NULL, transforms);
    lq_cli_check_applies(id, "--dataparser", shared->dataparser != NULL,
                         (lq_formats[id].options & LQ_TAKES_DATAPARSER) != 0);
    lq_cli_check_applies(id, "--order", shared->order != NULL,
                         (lq_formats[id].options & LQ_TAKES_ROTATION_ORDER) != 0);
    lq_cli_check_applies(id, "--points", options->points_text != NULL, is_dataset);
    lq_cli_check_applies(id, "--copy-images", options->export.copies_images, is_dataset);
}

static void read_flags(ExportFlags *options) {
    const LqExchangeOptions *shared = &options->shared;
    LqExportOptions *export = &options->export;
    GError *error = NULL;
    if (!options->out || !*options->out)
        lq_cli_usage_error(_("-o PATH is missing"));
    if (shared->format)
        export->format = lq_exchange_options_get_format(shared);
    else if (!lq_format_guess_for_export(options->out, &export->format))
        lq_cli_usage_error(_("the format cannot be told from the name %s; give --format"),
                           options->out);
    options->points = (guint)lq_cli_get_whole("--points", options->points_text, LQ_MAX_POINTS);
    export->points = options->points_text ? &options->points : NULL;
    export->frames = lq_cli_get_frames(options->frames, NULL);
    export->up = lq_cli_get_choice("--up", shared->up, lq_up_axis_names);
    export->origin = lq_cli_get_numbers("--origin", options->origin, 3);
    export->dataparser = lq_cli_get_path(shared->dataparser);
    export->order = lq_cli_get_choice("--order", shared->order, lq_rotation_order_names);
    export->rate = lq_cli_get_rate(shared->rate, NULL);
    export->camera = shared->camera;
    lq_flag_read_size("--size", options->size, &export->width, &export->height, &error);
    lq_cli_check_usage(error);
    if (options->size && MAX(export->width - 1, export->height - 1) >= LQ_MAX_IMAGE_SIZE)
        lq_cli_usage_error(_("--size must be from 1 to %d pixels a side"), LQ_MAX_IMAGE_SIZE);
}

/* The cameras are those that `luseq render` would use with the same output. */
static void export_sequence(LqProject *project, const char *to, const ExportFlags *options,
                            LqProblems *problems) {
    const LqOutput *output = lq_cli_find_output(project->sequence, options->output, problems);
    LqExportOptions export = options->export;
    if (output && !options->size) {
        export.width = output->settings.width;
        export.height = output->settings.height;
    }
    if (output)
        lq_plan_set_framing(project->plan, lq_render_settings_get_framing(&output->settings));
    if (output || !options->output)
        lq_export_project(project, to, &export, lq_cli_get_cancellable(), problems);
}

static void export_cameras(const char *from, gboolean is_run, const ExportFlags *options,
                           LqProblems *problems) {
    const char *to = lq_cli_get_path(options->out);
    GCancellable *cancellable = lq_cli_get_cancellable();
    g_autoptr(LqRun) run = is_run ? lq_cli_open_run(from) : NULL;
    g_auto(LqProject) project = {0};
    if (run)
        lq_export_run(run, to, &options->export, cancellable, problems);
    else if (lq_cli_load_project(&project, from, options->world, cancellable, problems))
        export_sequence(&project, to, options, problems);
}

static int run(char **argv) {
    ExportFlags options = {0};
    g_autofree char *from = lq_run_find_folder(parse(argv, &options));
    gboolean is_run = g_file_test(from, G_FILE_TEST_IS_DIR);
    read_flags(&options);
    check_flags(&options, is_run);
    g_autoptr(LqProblems) problems = lq_problems_new();
    export_cameras(from, is_run, &options, problems);
    int status = lq_cli_report_problems(problems);
    if (status == LQ_EXIT_OK) {
        lq_cli_printerr(_("Wrote %s."), options.out);
        lq_cli_print_conventions(options.export.format, options.export.order);
    }
    return status;
}

const LqCommand lq_command_export = {
    "export",
    N_("RUN|SEQ -o PATH"),
    N_("Write the cameras of a run or a sequence for another tool"),
    N_("luseq export renders/run-0001 --format colmap -o dataset --copy-images\n"
       "luseq export renders/run-0001 --format nerfstudio -o dataset\n"
       "luseq export walk.luseq.json -o walk.chan --order xyz\n"
       "luseq export walk.luseq.json -o walk.glb"),
    run,
};
