/* luseq import: another tool's poses into a sequence as a camera, or a glTF animation as tracks. */
#include "base/file-type.h"
#include "cli.h"
#include "edit-file.h"
#include "model/sequence-file.h"
#include "options/exchange-options.h"

#define DEFAULT_SIMPLIFY_DEGREES 0.1

typedef struct {
    LqExchangeOptions shared;
    const char *out, *start, *intrinsics, *metres, *degrees;
    LqTextureOptions textures;
    LqFileImportOptions import;
    LqOpenCvLens lens;
} ImportFlags;

static char **parse(char **argv, ImportFlags *options) {
    LqImportOptions *animation = &options->import.animation;
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("format", &options->shared.format,
                       N_("nerfstudio, camera-path, colmap, splat-cameras, tum, kitti, euroc, "
                          "chan, csv or gltf (detected)"),
                       N_("FORMAT")),
        LQ_OUT_OPTION(&options->out, N_("Write this new file instead of SEQ"), N_("FILE")),
        LQ_TEXT_OPTION("camera", &options->shared.camera,
                       N_("The camera to key, existing or new (a new one, named after the file)"),
                       "ID"),
        LQ_TEXT_OPTION("start", &options->start, N_("The frame at which the animation begins"),
                       N_("FRAME")),
        LQ_SWITCH_OPTION("replace", &animation->replace,
                         N_("Replace existing tracks of the same channels")),
        LQ_TEXT_OPTION("simplify", &options->metres,
                       N_("Fit fewer keys, with at most this position error"), N_("METRES")),
        LQ_TEXT_OPTION("simplify-angle", &options->degrees,
                       N_("With --simplify: the largest rotation error (0.1)"), N_("DEGREES")),
        LQ_TEXT_OPTION("rate", &options->shared.rate,
                       N_("Frames per second, for a file that numbers its frames (the sequence's)"),
                       N_("RATE")),
        LQ_EXCHANGE_OPTIONS(&options->shared),
        LQ_TEXT_OPTION("intrinsics", &options->intrinsics,
                       N_("The camera's intrinsics in pixels, in OpenCV's convention"),
                       "FX,FY,CX,CY,W,H"),
        LQ_SWITCH_OPTION("pinhole", &options->import.approximates_lens,
                         N_("Drop distortion and non-square pixels, instead of refusing them")),
        LQ_ANIMATION_OPTIONS(animation),
        LQ_TEXTURE_OPTIONS(&options->textures),
        {0},
    };
    return lq_cli_parse(argv, entries, 2);
}

static void read_flags(ImportFlags *options) {
    const LqExchangeOptions *shared = &options->shared;
    LqFileImportOptions *import = &options->import;
    LqImportOptions *keys = &import->animation;
    if (options->out && g_file_test(options->out, G_FILE_TEST_EXISTS))
        lq_cli_usage_error(_("%s exists"), options->out);
    import->camera = shared->camera;
    import->rate = lq_cli_get_rate(shared->rate, NULL);
    import->up = lq_cli_get_choice("--up", shared->up, lq_up_axis_names);
    import->dataparser = lq_cli_get_path(shared->dataparser);
    import->order = lq_cli_get_choice("--order", shared->order, lq_rotation_order_names);
    const double *k = lq_cli_get_numbers("--intrinsics", options->intrinsics, 6);
    if (k) {
        options->lens = (LqOpenCvLens){k[0], k[1], k[2], k[3], k[4], k[5]};
        import->lens = &options->lens;
    }
    keys->start_frame = lq_cli_get_whole("--start", options->start, G_MAXUINT64);
    keys->simplify_metres = lq_cli_get_number("--simplify", options->metres, 0);
    keys->simplify_radians = lq_radians(
        lq_cli_get_number("--simplify-angle", options->degrees, DEFAULT_SIMPLIFY_DEGREES));
    if ((options->metres || options->degrees) &&
        MIN(keys->simplify_metres, keys->simplify_radians) <= 0)
        lq_cli_usage_error(_("--simplify and its --simplify-angle must be above 0"));
}

static void check_flags(const LqFileImportOptions *import, const LqExchangeOptions *shared) {
    LqFormatId id = import->format;
    gboolean is_poses = id != LQ_FORMAT_GLTF;
    lq_cli_check_applies(id, "--animation", import->animation.animation != NULL, !is_poses);
    lq_cli_check_applies(id, "--object", import->animation.object != NULL, !is_poses);
    lq_cli_check_applies(id, "--camera", shared->camera != NULL, is_poses);
    lq_cli_check_applies(id, "--up", shared->up != NULL, is_poses);
    lq_cli_check_applies(id, "--intrinsics", import->lens != NULL, is_poses);
    lq_cli_check_applies(id, "--rate", shared->rate != NULL, is_poses && id != LQ_FORMAT_EUROC);
    lq_cli_check_applies(id, "--order", shared->order != NULL,
                         id == LQ_FORMAT_CHAN || id == LQ_FORMAT_CSV);
    lq_cli_check_applies(id, "--dataparser", shared->dataparser != NULL,
                         id == LQ_FORMAT_CAMERA_PATH || id == LQ_FORMAT_NERFSTUDIO);
}

static void choose_format(LqSource *source, const char *file, ImportFlags *options) {
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        lq_cli_usage_error(_("%s does not exist"), file);
    if (options->shared.format)
        options->import.format = lq_exchange_options_get_format(&options->shared);
    else if (!lq_format_guess_for_import(source, file, &options->import.format))
        lq_cli_usage_error(_("the format of %s was not recognised; give --format"), file);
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
                  const ImportFlags *options) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = lq_path_from_user(sequence);
    g_autofree char *readable = options->import.format == LQ_FORMAT_GLTF
                                    ? lq_cli_find_model(file, options->textures, path, &error)
                                    : lq_path_from_user(file);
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
    if (options->import.format != LQ_FORMAT_GLTF)
        lq_cli_print_conventions(options->import.format, options->import.order);
    return LQ_EXIT_OK;
}

static int run(char **argv) {
    ImportFlags options = {0};
    char **operands = parse(argv, &options);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (!options.shared.format &&
        !lq_file_type_check_path(lq_cli_get_path(operands[1]), LQ_EXPECT_POSES, problems))
        return lq_cli_report_problems(problems);
    choose_format(source, lq_cli_get_path(operands[1]), &options);
    read_flags(&options);
    check_flags(&options.import, &options.shared);
    lq_cli_check_applies(options.import.format, "--textures", options.textures.folder != NULL,
                         options.import.format == LQ_FORMAT_GLTF);
    lq_cli_check_applies(options.import.format, "--optional-textures",
                         options.textures.are_optional, options.import.format == LQ_FORMAT_GLTF);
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
