/* Opening a document, on another thread. */
#include "actions/world-edit.h"
#include "convert.h"
#include "storage-private.h"

typedef struct {
    LqOpenedFunc done;
    gpointer data;
    LqOpenKind kind;
    char *path;
    LqTextureOptions textures;
    LqStorage *storage;
    LqProblems *problems;
    LqDocumentOrigin origin;
    LqProject project;
    gboolean is_loaded;
} Opening;

static void opening_free(gpointer data) {
    g_autofree Opening *opening = data;
    g_free(opening->path);
    g_free(opening->origin.sequence);
    g_free(opening->origin.world);
    lq_project_clear(&opening->project);
    g_object_unref(opening->storage);
    lq_problems_free(opening->problems);
}

gboolean lq_path_is_sequence(const char *path) {
    g_autofree char *name = g_ascii_strdown(path, -1);
    return g_str_has_suffix(name, ".json") && !g_str_has_suffix(name, ".world.json");
}

char *lq_path_to_gltf(const char *path, LqTextureOptions textures, GCancellable *cancellable,
                      LqProblems *problems) {
    if (!lq_model_needs_conversion(path))
        return g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    char *gltf = lq_model_convert(path, textures, folder, cancellable, problems, &error);
    if (error)
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, path, NULL, "%s", error->message)->offers =
            g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)
                ? LQ_REPAIR_FIND_TEXTURES | LQ_REPAIR_SKIP_TEXTURES
            : lq_error_is_of_texture(error) ? LQ_REPAIR_SKIP_TEXTURES
                                            : 0;
    return gltf;
}

/* Errors in the sequence do not stop it: the document finds them again and lists them. */
static gboolean load_project(Opening *opening, const char *path, GCancellable *cancellable,
                             LqProblems *problems) {
    LqSource *source = lq_storage_get_source(opening->storage);
    LqProject *project = &opening->project;
    lq_project_load(project, source, path, opening->origin.world, cancellable, problems);
    return project->sequence && project->scene;
}

static gboolean start_project(Opening *opening, GCancellable *cancellable, LqProblems *problems) {
    LqSource *source = lq_storage_get_source(opening->storage);
    g_autofree char *world =
        lq_path_to_gltf(opening->path, opening->textures, cancellable, problems);
    return world && lq_project_start(&opening->project, source, world, cancellable, problems);
}

static gboolean open_file(Opening *opening, GCancellable *cancellable, LqProblems *problems) {
    LqStorage *storage = opening->storage;
    gboolean is_sequence = lq_path_is_sequence(opening->path);
    storage->title = lq_path_get_title(opening->path);
    storage->uses_parents_world = opening->kind == LQ_OPEN_SUB_SEQUENCE;
    opening->origin.modified[LQ_FILE_SEQUENCE] = opening->kind == LQ_OPEN_IN_OTHER_WORLD;
    lq_file_stamp_set(&storage->files[LQ_FILE_SEQUENCE], is_sequence ? opening->path : NULL);
    if (!(is_sequence ? load_project(opening, opening->path, cancellable, problems)
                      : start_project(opening, cancellable, problems)))
        return FALSE;
    const LqScene *scene = opening->project.scene;
    lq_file_stamp_set(&storage->files[LQ_FILE_WORLD], scene->file ? scene->path : NULL);
    return TRUE;
}

static gboolean open_empty(Opening *opening, GCancellable *cancellable, LqProblems *problems) {
    LqSource *source = lq_storage_get_source(opening->storage);
    g_autoptr(LqWorldFile) file = lq_world_file_new_default();
    /* Saving puts the World's real path here. */
    g_autoptr(LqSequence) empty = lq_sequence_new_empty("/untitled.world.json");
    LqVec3 eye = {3, 2, 6};
    LqView view = {eye, lq_quat_look(lq_vec3_sub((LqVec3){0, 0.5, 0}, eye), (LqVec3){0, 1, 0}),
                   lq_default_lens};
    LqProject *project = &opening->project;
    opening->storage->title = g_strdup(_("Untitled"));
    project->scene = lq_scene_new_from_file(file, NULL, source, cancellable, problems);
    if (project->scene)
        project->sequence = lq_edit_add_camera(empty, project->scene->world, "camera", &view,
                                               lq_time_from_tick(0), problems);
    return project->sequence != NULL;
}

static gboolean open_recovery(Opening *opening, GCancellable *cancellable, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    if (lq_storage_recover(opening->storage, opening->path, &opening->origin, &error))
        return load_project(opening, opening->origin.sequence, cancellable, problems);
    lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, opening->path, NULL, "%s", error->message);
    return FALSE;
}

static void open_in_thread(gpointer data, GCancellable *cancellable) {
    Opening *opening = data;
    opening->is_loaded =
        (opening->kind == LQ_OPEN_EMPTY      ? open_empty
         : opening->kind == LQ_OPEN_RECOVERY ? open_recovery
                                             : open_file)(opening, cancellable, opening->problems);
}

static void on_opened(gpointer data) {
    Opening *opening = data;
    if (opening->is_loaded)
        lq_storage_start(opening->storage, &opening->project, &opening->origin);
    opening->done(opening->is_loaded ? g_object_ref(opening->storage) : NULL, opening->problems,
                  opening->data);
}

void lq_storage_open(const LqOpenRequest *request, GCancellable *cancellable, LqOpenedFunc done,
                     gpointer data) {
    static const LqBackgroundSteps steps = {open_in_thread, on_opened, opening_free};
    Opening opening = {done,
                       data,
                       request->kind,
                       g_strdup(request->path),
                       request->textures,
                       g_object_new(LQ_TYPE_STORAGE, NULL),
                       lq_problems_new(),
                       {.world = g_strdup(request->world)}};
    lq_run_in_background(&steps, g_memdup2(&opening, sizeof opening), cancellable);
}
