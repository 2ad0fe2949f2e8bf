/* Loading the runs, sequences and models that the command line names. */
#include "base/source.h"
#include "cli.h"
#include "convert.h"

LqRun *lq_cli_open_run(const char *path) {
    GError *error = NULL;
    LqRun *run = lq_run_open(path, &error);
    if (!run)
        _exit(lq_cli_report_error(error));
    return run;
}

gboolean lq_cli_load_project(LqProject *project, const char *file, const char *world,
                             GCancellable *cancellable, LqProblems *problems) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    return lq_project_load(project, source, lq_cli_get_path(file), lq_cli_get_path(world),
                           cancellable, problems);
}

char *lq_cli_find_model(const char *given, LqTextureOptions textures, const char *sequence_path,
                        GError **error) {
    g_autofree char *path = lq_path_from_user(given);
    if ((textures.folder || textures.are_optional) && !lq_model_needs_conversion(path))
        lq_cli_usage_error(_("%s goes with an OBJ, FBX, PLY or COLLADA model"),
                           textures.folder ? "--textures" : "--optional-textures");
    if (textures.folder && !g_file_test(textures.folder, G_FILE_TEST_IS_DIR))
        lq_cli_usage_error(_("--textures: %s is not a folder"), textures.folder);
    textures.folder = lq_cli_get_path(textures.folder);
    if (!lq_model_needs_conversion(path))
        return g_steal_pointer(&path);
    g_autofree char *folder = g_path_get_dirname(sequence_path);
    g_autoptr(LqProblems) warnings = lq_problems_new();
    g_autoptr(GError) cause = NULL;
    char *converted =
        lq_model_convert(path, textures, folder, lq_cli_get_cancellable(), warnings, &cause);
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        lq_fail(error, LQ_ERROR_INVALID,
                _("%s. Name a folder that holds it with --textures, or go on without it with "
                  "--optional-textures"),
                cause->message);
    else if (lq_error_is_of_texture(cause))
        lq_fail(error,
                cause->code == G_IO_ERROR_NOT_SUPPORTED ? LQ_ERROR_UNSUPPORTED : LQ_ERROR_INVALID,
                _("%s. To go on without that texture, pass --optional-textures"), cause->message);
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    if (!converted)
        return NULL;
    lq_cli_printerr(_("Converted %s to %s."), given, converted);
    lq_cli_report_problems(warnings);
    return converted;
}
