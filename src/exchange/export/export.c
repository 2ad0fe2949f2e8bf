/* The steps that all exports share, around the format's writer. */
#include "formats/formats.h"
#include "formats/pose-json.h"
#include "frozen-inputs.h"
#include "storage/hash.h"
#include "storage/staging.h"

static void clear_exporter(LqExporter *exporter) {
    g_clear_pointer(&exporter->files, lq_atomic_files_free);
    g_hash_table_unref(exporter->hashes);
    g_array_unref(exporter->storage);
    lq_project_clear(&exporter->loaded);
    g_free(exporter->path);
    g_free(exporter->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqExporter, clear_exporter)

const LqProject *lq_exporter_get_project(LqExporter *exporter) {
    if (exporter->project)
        return exporter->project;
    const LqManifest *manifest = lq_run_get_manifest(exporter->run);
    g_autoptr(LqSource) source = lq_source_new_for_run(exporter->run, FALSE);
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (lq_project_load(&exporter->loaded, source, manifest->sequence.source,
                        manifest->world.source, exporter->cancellable, problems)) {
        lq_plan_set_framing(exporter->loaded.plan,
                            lq_render_settings_get_framing(&manifest->settings));
        exporter->project = &exporter->loaded;
    }
    /* Warnings were already reported when the run was rendered. */
    for (guint i = 0; i < lq_problems_count(problems); i++)
        if (!lq_problems_get(problems, i)->is_warning)
            lq_problems_add_copy(exporter->problems, lq_problems_get(problems, i));
    return exporter->project;
}

double lq_exporter_get_seconds(const LqExporter *exporter, guint64 frame) {
    return (double)frame * (double)exporter->clock.rate.den / (double)exporter->clock.rate.num;
}

LqIntrinsics lq_exporter_get_intrinsics(const LqExporter *exporter, const LqExportPose *pose) {
    return lq_lens_get_intrinsics(&pose->view.lens, exporter->width, exporter->height);
}

LqView lq_exporter_get_view(const LqExporter *exporter, const LqExportPose *pose) {
    return lq_similarity_apply(&exporter->applied, &pose->view);
}

static char *list_formats_with(LqLensFeatures kind) {
    GString *names = g_string_new(NULL);
    for (LqFormatId id = 0; id < LQ_FORMAT_COUNT; id++)
        if (lq_formats[id].write && lq_formats[id].lenses & kind)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", lq_formats[id].name);
    return g_string_free(names, FALSE);
}

gboolean lq_exporter_check_lens(const LqExporter *exporter, const LqLens *lens, const char *camera,
                                guint64 frame) {
    /* A format needs the feature wherever the channel is not at its default. */
    static const struct {
        LqChannel channel;
        LqLensFeatures feature;
        const char *text;
    } needs[] = {
        {LQ_CHANNEL_PROJECTION, LQ_LENS_ORTHOGRAPHIC, N_("an orthographic lens")},
        {LQ_CHANNEL_SHIFT_X, LQ_LENS_SHIFTED, N_("a lens shift")},
        {LQ_CHANNEL_SHIFT_Y, LQ_LENS_SHIFTED, N_("a lens shift")},
    };
    LqFormatId id = exporter->options->format;
    for (guint i = 0; i < G_N_ELEMENTS(needs); i++) {
        const LqProperty *property = &lq_channels[needs[i].channel];
        LqValue value = lq_channel_get(needs[i].channel, lens);
        if (lq_formats[id].lenses & (needs[i].feature | LQ_LENS_NOT_STORED) ||
            lq_value_equal(&value, &property->value))
            continue;
        g_autofree char *others = list_formats_with(needs[i].feature);
        LqProblem *problem = lq_problems_add(
            exporter->problems, LQ_PROBLEM_UNSUPPORTED, NULL, NULL,
            _("%s cannot store %s (%s), which the camera \"%s\" has at frame %" PRIu64),
            lq_formats[id].name, _(needs[i].text), lq_name_property(exporter->problems, property),
            lq_name_part(exporter->problems, LQ_PART_BINDING, camera), frame);
        lq_problem_set_repair(lq_problem_add_id(problem, camera),
                              needs[i].feature == LQ_LENS_SHIFTED
                                  ? _("These formats can: %s. An output's pan is a lens shift too, "
                                      "and --output chooses another.")
                                  : _("These formats can: %s."),
                              others);
        return FALSE;
    }
    return TRUE;
}

gboolean lq_exporter_fail(const LqExporter *exporter, const GError *error) {
    if (lq_error_get_code(error) == LQ_ERROR_CANCELLED)
        return FALSE;
    gboolean is_invalid = lq_error_get_code(error) == LQ_ERROR_INVALID;
    return lq_exporter_refuse(exporter, is_invalid ? LQ_PROBLEM_BAD_VALUE : LQ_PROBLEM_UNREADABLE,
                              NULL, "%s", error->message);
}

gboolean lq_exporter_write(LqExporter *exporter, const char *path, const void *data, gsize size) {
    g_autoptr(GError) error = NULL;
    if (lq_exporter_is_cancelled(exporter))
        return FALSE;
    if (lq_formats[exporter->options->format].is_folder)
        g_hash_table_insert(exporter->hashes, g_strdup(path),
                            g_strdup(lq_hash_data(data, size).text));
    return lq_atomic_files_write(exporter->files, path, data, size, &error) ||
           lq_exporter_fail(exporter, error);
}

gboolean lq_exporter_remove(LqExporter *exporter, const char *path) {
    g_autoptr(GError) error = NULL;
    return lq_atomic_files_remove(exporter->files, path, &error) ||
           lq_exporter_fail(exporter, error);
}

gboolean lq_exporter_write_main(LqExporter *exporter, const GString *text) {
    return lq_exporter_write(exporter, exporter->path, text->str, text->len);
}

static gboolean choose_transform(LqExporter *exporter) {
    const LqExportOptions *options = exporter->options;
    LqFormatOptions takes = lq_formats[options->format].options;
    exporter->applied = LQ_SIMILARITY_IDENTITY;
    if (takes & LQ_TAKES_DATAPARSER && options->dataparser) {
        g_autoptr(LqSource) files = lq_source_new_for_files();
        return lq_dataparser_load(files, options->dataparser, options->up, &exporter->applied,
                                  exporter->problems);
    }
    if (takes & LQ_TAKES_WORLD_TRANSFORM)
        exporter->applied = lq_similarity_new(
            options->up == LQ_AXIS_DEFAULT ? lq_formats[options->format].up : options->up,
            options->origin ? *options->origin : (LqVec3){0});
    return TRUE;
}

/* For a folder format, `path` may be the folder or its main file. */
static gboolean choose_paths(LqExporter *exporter, const char *path) {
    const LqExportOptions *options = exporter->options;
    const LqFormat *format = &lq_formats[options->format];
    gboolean names_folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) ||
        (format->is_folder && !g_str_has_suffix(path, strrchr(format->file_name, '.')));
    g_autofree char *folder = names_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(names_folder ? format->file_name : path);
    const char *subfolder =
        options->copies_images ? lq_formats[options->format].dataset_folder : NULL;
    /* Resolve links, so that ".." in relative image paths leads to the right folder. */
    g_autofree char *inside = g_build_filename(folder, name, NULL);
    g_autofree char *real = lq_path_resolve_folder(inside);
    exporter->folder = g_path_get_dirname(real);
    exporter->path = g_build_filename(exporter->folder, subfolder ? subfolder : "", name, NULL);
    g_autoptr(GError) error = NULL;
    /* The datasets in one folder share its images, so they share a lock. */
    exporter->files = lq_atomic_files_new(exporter->folder, format->is_folder ? "" : name,
                                          options->replace, exporter->cancellable, &error);
    return (exporter->files && lq_atomic_files_reserve(exporter->files, exporter->path, &error)) ||
           lq_exporter_fail(exporter, error);
}

/* Even --force must not overwrite the export's own sources. */
static gboolean check_not_source(const LqExporter *exporter) {
    const LqProject *project = exporter->project;
    if (!project || (g_strcmp0(project->sequence->file, exporter->path) != 0 &&
                     g_strcmp0(project->scene->path, exporter->path) != 0))
        return TRUE;
    lq_problems_add(exporter->problems, LQ_PROBLEM_BAD_VALUE, exporter->path, NULL,
                    _("this is the sequence or its World, which an export cannot replace"));
    return FALSE;
}

static gboolean check_options(const LqExporter *exporter) {
    const LqExportOptions *options = exporter->options;
    if (!lq_formats[options->format].write)
        return lq_exporter_refuse(exporter, LQ_PROBLEM_UNSUPPORTED, NULL,
                                  _("%s can only be imported"), lq_formats[options->format].name);
    if (!(lq_formats[options->format].options & LQ_TAKES_DATASET))
        return TRUE;
    if (options->points && *options->points > LQ_MAX_POINTS)
        return lq_exporter_refuse(exporter, LQ_PROBLEM_LIMIT, NULL,
                                  _("%u points exceed the limit of %d"), *options->points,
                                  LQ_MAX_POINTS);
    return !options->copies_images || exporter->run ||
           lq_exporter_refuse(exporter, LQ_PROBLEM_BAD_VALUE, _("Render it, and export the run."),
                              _("a sequence has no images to copy"));
}

static gboolean export(LqRun *run, const LqProject *project, const char *path,
                       const LqExportOptions *options, GCancellable *cancellable,
                       LqProblems *problems) {
    g_auto(LqExporter) exporter = {
        .options = options,
        .run = run,
        .project = project,
        .cancellable = cancellable,
        .problems = problems,
        .hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .storage = g_array_new(FALSE, FALSE, sizeof(LqExportPose)),
    };
    if (!check_options(&exporter) || !choose_transform(&exporter) ||
        !choose_paths(&exporter, path) || !check_not_source(&exporter) ||
        !(run ? lq_exporter_read_run(&exporter) : lq_exporter_sample_project(&exporter)))
        return FALSE;
    exporter.poses.items = (const LqExportPose *)(void *)exporter.storage->data;
    exporter.poses.count = exporter.storage->len;
    LQ_EACH_POSE (pose, &exporter)
        if (!lq_exporter_check_lens(&exporter, &pose->view.lens, pose->camera, pose->frame))
            return FALSE;
    g_autoptr(GError) error = NULL;
    return lq_formats[options->format].write(&exporter) &&
           (!lq_formats[options->format].is_folder || lq_exporter_write_checksums(&exporter)) &&
           (lq_atomic_files_commit(exporter.files, &error) || lq_exporter_fail(&exporter, error));
}

gboolean lq_export_run(LqRun *run, const char *path, const LqExportOptions *options,
                       GCancellable *cancellable, LqProblems *problems) {
    return export(run, NULL, path, options, cancellable, problems);
}

gboolean lq_export_project(const LqProject *project, const char *path,
                           const LqExportOptions *options, GCancellable *cancellable,
                           LqProblems *problems) {
    g_return_val_if_fail(project->plan != NULL, FALSE);
    return export(NULL, project, path, options, cancellable, problems);
}
