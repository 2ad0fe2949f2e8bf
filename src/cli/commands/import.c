/* luseq import: another tool's poses into a sequence as a camera, or a glTF animation as tracks. */
#include "cli.h"
#include "edit-file.h"
#include "model/sequence-file.h"
#include "options/exchange-options.h"

#define DEFAULT_SIMPLIFY_DEGREES 0.1

typedef struct {
    LqExchangeOptions shared;
    const char *out, *animation, *object, *start, *intrinsics, *metres, *degrees;
    LqFileImportOptions import;
    LqOpenCvLens lens;
} Options;

static gboolean parse(const LqCommand *command, int argc, char **argv, Options *options,
                      const char **operands) {
    LqImportOptions *animation = &options->import.animation;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &options->shared.format_text,
         N_("nerfstudio, camera-path, colmap, tum, chan, csv or gltf (detected)"), N_("FORMAT")},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &options->out,
         N_("Write this new file instead of SEQ"), N_("FILE")},
        {"camera", 0, 0, G_OPTION_ARG_STRING, &options->shared.camera,
         N_("The camera to key, existing or new (a new one, named after the file)"), "ID"},
        {"start", 0, 0, G_OPTION_ARG_STRING, &options->start,
         N_("The frame at which the animation begins"), N_("FRAME")},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &animation->replace,
         N_("Replace existing tracks of the same channels"), NULL},
        {"simplify", 0, 0, G_OPTION_ARG_STRING, &options->metres,
         N_("Fit fewer keys, with at most this position error"), N_("METRES")},
        {"simplify-angle", 0, 0, G_OPTION_ARG_STRING, &options->degrees,
         N_("With --simplify: the largest rotation error (0.1)"), N_("DEGREES")},
        {"rate", 0, 0, G_OPTION_ARG_STRING, &options->shared.rate_text,
         N_("Frames per second, for a file that numbers its frames (the sequence's)"), N_("RATE")},
        LQ_EXCHANGE_OPTIONS(&options->shared),
        {"intrinsics", 0, 0, G_OPTION_ARG_STRING, &options->intrinsics,
         N_("The camera's intrinsics in pixels, in OpenCV's convention"), "FX,FY,CX,CY,W,H"},
        {"pinhole", 0, 0, G_OPTION_ARG_NONE, &options->import.approximates_lens,
         N_("Drop distortion and non-square pixels, instead of refusing them"), NULL},
        LQ_ANIMATION_OPTIONS(&options->animation, &options->object, &animation->trim),
        {0},
    };
    return lq_cli_parse(command, entries, argc, argv, 2, operands);
}

static gboolean read_simplifying(const Options *options, LqImportOptions *out, GError **error) {
    double degrees = DEFAULT_SIMPLIFY_DEGREES;
    if (!lq_flag_read_number("--simplify", options->metres, &out->simplify_metres, error) ||
        !lq_flag_read_number("--simplify-angle", options->degrees, &degrees, error))
        return FALSE;
    out->simplify_radians = lq_radians(degrees);
    return (!options->metres && !options->degrees) || (out->simplify_metres > 0 && degrees > 0) ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("--simplify and its --simplify-angle must be above 0"));
}

static gboolean read_flags(Options *options, GError **error) {
    const LqExchangeOptions *shared = &options->shared;
    LqFileImportOptions *import = &options->import;
    double k[6] = {0};
    if (options->out && g_file_test(options->out, G_FILE_TEST_EXISTS))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s exists"), options->out);
    if (!lq_exchange_options_read(&options->shared, error) ||
        !lq_flag_read_whole("--start", options->start, G_MAXUINT64, &import->animation.start_frame,
                            error) ||
        !lq_cli_read_numbers("--intrinsics", options->intrinsics, 6, k, error))
        return FALSE;
    options->lens = (LqOpenCvLens){k[0], k[1], k[2], k[3], k[4], k[5]};
    import->format = shared->format;
    import->animation.animation = options->animation;
    import->animation.object = options->object;
    import->camera = shared->camera;
    import->rate = shared->rate_text ? &shared->rate : NULL;
    import->up = shared->up;
    import->dataparser = shared->dataparser;
    import->order = shared->order;
    import->lens = options->intrinsics ? &options->lens : NULL;
    return read_simplifying(options, &import->animation, error);
}

/* A flag that the format would ignore is an error. */
static gboolean check_flags(const Options *options, GError **error) {
    const LqExchangeOptions *shared = &options->shared;
    LqFormatId format = shared->format;
    gboolean is_poses = format != LQ_FORMAT_GLTF;
    const LqFlagUse uses[] = {
        {"--animation", options->animation != NULL, !is_poses},
        {"--object", options->object != NULL, !is_poses},
        {"--camera", shared->camera != NULL, is_poses},
        {"--up", shared->up_text != NULL, is_poses},
        {"--intrinsics", options->intrinsics != NULL, is_poses},
        {"--rate", shared->rate_text != NULL, is_poses && format != LQ_FORMAT_TUM},
        {"--order", shared->order_text != NULL,
         format == LQ_FORMAT_CHAN || format == LQ_FORMAT_CSV},
        {"--dataparser", shared->dataparser != NULL,
         (lq_formats[format].options & LQ_TAKES_DATAPARSER) != 0},
        {0},
    };
    return lq_exchange_options_check(shared, uses, error);
}

static gboolean guess_format(LqSource *source, const char *file, LqExchangeOptions *shared,
                             GError **error) {
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s does not exist"), file);
    return shared->format_text || lq_format_guess_for_import(source, file, &shared->format) ||
           lq_fail(error, LQ_ERROR_INVALID, _("the format of %s was not recognised; give --format"),
                   file);
}

static guint count_keys(const LqSequence *sequence) {
    guint count = 0;
    LQ_EACH (track, sequence->tracks)
        count += (*track)->keys.count;
    return count;
}

static double get_seconds(const LqSequence *sequence) {
    return (double)(sequence->range.end - sequence->range.start) /
           (double)sequence->ticks_per_second;
}

static int import(LqSource *source, const char *sequence, const char *file,
                  const Options *options) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = lq_path_from_user(sequence);
    g_autofree char *readable = lq_cli_find_model(file, path, &error);
    if (!readable)
        return lq_cli_report_error(error);
    g_autoptr(LqProblems) problems = lq_problems_new();
    const char *out = options->out ? options->out : sequence;
    g_autofree char *target = lq_path_from_user(out);
    G_GNUC_UNUSED g_auto(LqFd) lock = lq_cli_lock_for_editing(target);
    g_auto(LqProject) project = {0};
    g_autoptr(LqSequence) result = lq_project_load(&project, source, path, NULL, NULL, problems)
                                       ? lq_import_file(project.sequence, project.scene, source,
                                                        readable, &options->import, NULL, problems)
                                       : NULL;
    int status = lq_cli_report_problems(problems);
    if (!result || status != LQ_EXIT_OK)
        return status;
    if (!lq_sequence_save(result, target, &error))
        return lq_cli_report_error(error);
    lq_cli_printerr(_("Wrote %s; tracks: %u, keys: %u."), out, result->tracks.count,
                    count_keys(result));
    if (get_seconds(result) != get_seconds(project.sequence))
        lq_cli_printerr(_("The sequence now lasts %g s instead of %g s."), get_seconds(result),
                        get_seconds(project.sequence));
    if (options->shared.format != LQ_FORMAT_GLTF)
        lq_exchange_options_explain(&options->shared);
    return LQ_EXIT_OK;
}

static int run(const LqCommand *command, int argc, char **argv) {
    Options options = {0};
    const char *operands[2] = {NULL};
    if (!parse(command, argc, argv, &options, operands))
        return LQ_ERROR_INVALID;
    g_autoptr(GError) error = NULL;
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autofree char *file = lq_path_from_user(operands[1]);
    if (!guess_format(source, file, &options.shared, &error) || !read_flags(&options, &error) ||
        !check_flags(&options, &error))
        return lq_cli_usage_error(command, "%s", error->message);
    return import(source, operands[0], operands[1], &options);
}

const LqCommand lq_command_import = {
    "import",
    N_("SEQ FILE"),
    N_("Add another tool's camera, or a glTF animation, to a sequence"),
    N_("luseq import tour.luseq.json groundtruth.txt --up z --simplify 0.01\n"
       "luseq import tour.luseq.json dataset/transforms.json\n"
       "luseq import tour.luseq.json shot.chan --order xyz --camera hero --replace\n"
       "luseq import walk.luseq.json fox.glb --animation Run --start 48 --replace"),
    run,
};
