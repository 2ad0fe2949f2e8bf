/* Loading, on a thread of its own. */
#include "actions/world-edit.h"
#include "convert.h"
#include "project.h"
#include "storage-private.h"

typedef struct {
    LqOpenKind kind;
    char *path;
    LqDocumentOrigin origin;
    LqRecovery recovery;
    LqProject project;
    LqDependencyTracker *inputs;
    LqProblems *problems;
} Opening;

static void opening_free(gpointer data) {
    g_autofree Opening *opening = data;
    g_free(opening->path);
    lq_document_origin_clear(&opening->origin);
    lq_recovery_release(&opening->recovery, TRUE);
    lq_project_clear(&opening->project);
    g_clear_pointer(&opening->inputs, lq_dependency_tracker_free);
    g_clear_pointer(&opening->problems, lq_problems_free);
}

gboolean lq_path_is_sequence(const char *path) {
    g_autofree char *name = g_ascii_strdown(path, -1);
    return g_str_has_suffix(name, ".json") && !g_str_has_suffix(name, ".world.json");
}

char *lq_path_to_gltf(const char *path, GCancellable *cancellable, LqProblems *warnings,
                      GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    return lq_model_needs_conversion(path)
               ? lq_model_convert(path, folder, cancellable, warnings, error)
               : g_strdup(path);
}

/* What is wrong with a sequence that was read, the document finds again and shows. */
static gboolean load_project(Opening *opening, const char *path, GCancellable *cancellable,
                             LqProblems *problems) {
    LqSource *source = lq_dependency_tracker_get_source(opening->inputs);
    LqProject *project = &opening->project;
    lq_project_load(project, source, path, opening->origin.world, cancellable, problems);
    return project->sequence && project->scene;
}

static gboolean start_project(Opening *opening, GCancellable *cancellable, LqProblems *problems) {
    LqSource *source = lq_dependency_tracker_get_source(opening->inputs);
    g_autoptr(GError) error = NULL;
    g_autofree char *world = lq_path_to_gltf(opening->path, cancellable, problems, &error);
    if (error)
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, opening->path, NULL, "%s", error->message);
    return world && lq_project_start(&opening->project, source, world, cancellable, problems);
}

static gboolean open_file(Opening *opening, GCancellable *cancellable, LqProblems *problems) {
    LqDocumentOrigin *origin = &opening->origin;
    gboolean is_sequence = lq_path_is_sequence(opening->path);
    origin->title = lq_path_get_title(opening->path);
    origin->borrows_world = opening->kind == LQ_OPEN_SUB_SEQUENCE;
    origin->modified[LQ_FILE_SEQUENCE] = opening->kind == LQ_OPEN_IN_OTHER_WORLD;
    lq_file_stamp_set(&origin->files[LQ_FILE_SEQUENCE], is_sequence ? opening->path : NULL);
    if (!(is_sequence ? load_project(opening, opening->path, cancellable, problems)
                      : start_project(opening, cancellable, problems)))
        return FALSE;
    const LqScene *scene = opening->project.scene;
    lq_file_stamp_set(&origin->files[LQ_FILE_WORLD], scene->file ? scene->path : NULL);
    return TRUE;
}

static gboolean open_empty(Opening *opening, GCancellable *cancellable, LqProblems *problems) {
    LqSource *source = lq_dependency_tracker_get_source(opening->inputs);
    g_autoptr(LqWorldFile) file = lq_world_file_new_default();
    /* Saving puts the World's real path here. */
    g_autoptr(LqSequence) empty = lq_sequence_new_empty("/untitled.world.json");
    LqVec3 eye = {3, 2, 6};
    LqView view = {eye, lq_quat_look(lq_vec3_sub((LqVec3){0, 0.5, 0}, eye), (LqVec3){0, 1, 0}),
                   lq_default_lens};
    LqProject *project = &opening->project;
    opening->origin.title = g_strdup(_("Untitled"));
    project->scene = lq_scene_new_from_file(file, NULL, source, cancellable, problems);
    project->sequence = lq_edit_add_camera(empty, "camera", &view, lq_time_from_tick(0), problems);
    return project->scene && project->sequence;
}

static gboolean open_recovery(Opening *opening, GCancellable *cancellable, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    if (lq_recovery_claim(&opening->recovery, opening->path, &opening->origin, &error))
        return load_project(opening, opening->origin.sequence, cancellable, problems);
    lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, opening->path, NULL, "%s", error->message);
    return FALSE;
}

static void open_in_thread(GTask *task, gpointer object, gpointer data, GCancellable *cancellable) {
    Opening *opening = data;
    LqProblems *problems = opening->problems;
    if (opening->kind == LQ_OPEN_EMPTY      ? open_empty(opening, cancellable, problems)
        : opening->kind == LQ_OPEN_RECOVERY ? open_recovery(opening, cancellable, problems)
                                            : open_file(opening, cancellable, problems)) {
        g_task_return_boolean(task, TRUE);
        return;
    }
    g_autofree char *text = lq_problems_format(problems);
    g_autofree char *valid = g_utf8_make_valid(g_strchomp(text), -1);
    g_task_return_new_error(task, LQ_ERROR, LQ_ERROR_INVALID, "%s", valid);
}

void lq_storage_open_async(const LqOpenRequest *request, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data) {
    Opening opening = {request->kind, g_strdup(request->path),
                       .origin.world = g_strdup(request->world),
                       .inputs = lq_dependency_tracker_new(), .problems = lq_problems_new()};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_memdup2(&opening, sizeof opening), opening_free);
    g_task_run_in_thread(task, open_in_thread);
}

LqStorage *lq_storage_open_finish(GAsyncResult *result, LqProblems **warnings, GError **error) {
    if (!g_task_propagate_boolean(G_TASK(result), error))
        return NULL;
    Opening *opening = g_task_get_task_data(G_TASK(result));
    *warnings = g_steal_pointer(&opening->problems);
    LqDocumentOrigin *origin = &opening->origin;
    g_autoptr(LqDocument) document =
        lq_document_new(opening->project.sequence, opening->project.scene);
    lq_document_set_modified(document, origin->modified[LQ_FILE_SEQUENCE]);
    lq_document_set_world_modified(document, origin->modified[LQ_FILE_WORLD]);
    return lq_storage_new(document, origin->title, origin->files, g_steal_pointer(&opening->inputs),
                          &opening->recovery, origin->borrows_world);
}
