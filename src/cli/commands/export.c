/* luseq export: the cameras of a run or a sequence, in another tool's format. */
#include "cli.h"
#include "options/exchange-options.h"

typedef struct {
    LqExchangeOptions shared;
    const char *out, *frames_text, *origin_text, *points_text, *size, *world;
    LqExportOptions export;
    LqFrameRange frames;
    LqValue origin;
    guint points;
} Options;

static gboolean parse(const LqCommand *command, int argc, char **argv, Options *options,
                      const char **operand) {
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &options->out,
         N_("The file to write; for nerfstudio and colmap, the folder"), N_("PATH")},
        {"format", 0, 0, G_OPTION_ARG_STRING, &options->shared.format_text,
         N_("nerfstudio, camera-path, colmap, tum, chan, csv, gltf or otio (from the file's name)"),
         N_("FORMAT")},
        LQ_FRAMES_OPTION(&options->frames_text),
        {"force", 0, 0, G_OPTION_ARG_NONE, &options->export.replace, N_("Replace files that exist"),
         NULL},
        LQ_EXCHANGE_OPTIONS(&options->shared),
        {"origin", 0, 0, G_OPTION_ARG_STRING, &options->origin_text,
         N_("The point of the World that becomes 0,0,0"), "X,Y,Z"},
        {"points", 0, 0, G_OPTION_ARG_STRING, &options->points_text,
         N_("nerfstudio and colmap: at most this many scene points (20000)"), "N"},
        {"copy-images", 0, 0, G_OPTION_ARG_NONE, &options->export.copies_images,
         N_("nerfstudio and colmap: copy a run's images, as trainers expect them"), NULL},
        {"size", 0, 0, G_OPTION_ARG_STRING, &options->size,
         N_("For a sequence: the image size (1280x720)"), "WxH"},
        {"camera", 0, 0, G_OPTION_ARG_STRING, &options->shared.camera,
         N_("For a sequence: export this camera, ignoring the cuts"), "ID"},
        LQ_RATE_OPTION(&options->shared.rate_text),
        LQ_WORLD_OPTION(&options->world),
        {0},
    };
    return lq_cli_parse(command, entries, argc, argv, 1, operand);
}

/* A flag that the format would ignore is an error. */
static gboolean check_flags(const Options *options, gboolean is_run, GError **error) {
    const LqExchangeOptions *shared = &options->shared;
    const LqFormat *format = &lq_formats[shared->format];
    const LqFlagUse uses[] = {
        {"--up", shared->up_text != NULL, (format->options & LQ_TAKES_WORLD_TRANSFORM) != 0},
        {"--origin", options->origin_text != NULL,
         (format->options & LQ_TAKES_WORLD_TRANSFORM) != 0},
        {"--dataparser", shared->dataparser != NULL, (format->options & LQ_TAKES_DATAPARSER) != 0},
        {"--order", shared->order_text != NULL, (format->options & LQ_TAKES_ROTATION_ORDER) != 0},
        {"--points", options->points_text != NULL, (format->options & LQ_TAKES_DATASET) != 0},
        {"--copy-images", options->export.copies_images, (format->options & LQ_TAKES_DATASET) != 0},
        {0},
    };
    if (is_run && (options->size || shared->camera || shared->rate_text || options->world))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("--size, --camera, --rate and --world apply to a sequence, not to a run"));
    if (shared->dataparser && (shared->up_text || options->origin_text))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("--dataparser takes the place of --up and --origin"));
    return lq_exchange_options_check(shared, uses, error);
}

static gboolean read_size(const char *text, LqExportOptions *export, GError **error) {
    return lq_flag_read_size("--size", text, &export->width, &export->height, error) &&
           (!text ||
            (export->width - 1 < LQ_MAX_IMAGE_SIZE && export->height - 1 < LQ_MAX_IMAGE_SIZE) ||
            lq_fail(error, LQ_ERROR_INVALID, _("--size must be from 1 to %d pixels a side"),
                    LQ_MAX_IMAGE_SIZE));
}

static gboolean read_flags(Options *options, GError **error) {
    const LqExchangeOptions *shared = &options->shared;
    LqExportOptions *export = &options->export;
    guint64 points = 0;
    if (!options->out || !*options->out)
        return lq_fail(error, LQ_ERROR_INVALID, _("-o PATH is missing"));
    if (!shared->format_text && !lq_format_guess_for_export(options->out, &options->shared.format))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("the format cannot be told from the name %s; give --format"),
                       options->out);
    if (!lq_exchange_options_read(&options->shared, error) ||
        !lq_cli_read_frames(options->frames_text, &options->frames, error) ||
        !lq_cli_read_numbers("--origin", options->origin_text, 3, options->origin.parts, error) ||
        !lq_flag_read_whole("--points", options->points_text, LQ_MAX_POINTS, &points, error))
        return FALSE;
    options->points = (guint)points;
    export->format = shared->format;
    export->frames = options->frames_text ? &options->frames : NULL;
    export->up = shared->up;
    export->origin = options->origin_text ? &options->origin.vec3 : NULL;
    export->dataparser = shared->dataparser;
    export->order = shared->order;
    export->points = options->points_text ? &options->points : NULL;
    export->rate = shared->rate_text ? &shared->rate : NULL;
    export->camera = shared->camera;
    return read_size(options->size, export, error);
}

static int export_run(const char *from, const char *to, const Options *options) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(LqRun) run = lq_run_open(from, &error);
    if (!run)
        return lq_cli_report_error(error);
    lq_export_run(run, to, &options->export, lq_cli_get_cancellable(), problems);
    return lq_cli_report_problems(problems);
}

static int export_sequence(const char *from, const char *to, const Options *options) {
    g_autoptr(LqProblems) problems = lq_problems_new();

    g_auto(LqProject) project = {0};
    GCancellable *cancellable = lq_cli_get_cancellable();
    if (lq_cli_load_project(&project, from, options->world, cancellable, problems))
        lq_export_project(&project, to, &options->export, cancellable, problems);
    return lq_cli_report_problems(problems);
}

static int run(const LqCommand *command, int argc, char **argv) {
    Options options = {0};
    g_autoptr(GError) error = NULL;
    const char *operand = NULL;
    if (!parse(command, argc, argv, &options, &operand))
        return LQ_ERROR_INVALID;
    g_autofree char *from = lq_run_find_folder(operand);
    gboolean is_run = g_file_test(from, G_FILE_TEST_IS_DIR);
    if (!read_flags(&options, &error) || !check_flags(&options, is_run, &error))
        return lq_cli_usage_error(command, "%s", error->message);
    g_autofree char *to = lq_path_from_user(options.out);
    int status = is_run ? export_run(from, to, &options) : export_sequence(from, to, &options);
    if (status == LQ_EXIT_OK) {
        lq_cli_printerr(_("Wrote %s."), options.out);
        lq_exchange_options_explain(&options.shared);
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
