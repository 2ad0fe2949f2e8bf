/* Reloads the World, its models, the sub-sequences, sounds and images when other programs or tabs
 * change them. */
#include "messages.h"
#include "model/sequence-file.h"
#include "storage-private.h"

typedef struct {
    LqStorage *storage; /* not owned: finalising it cancels the reload */
    char *path;
    LqSource *source;
    LqScene *before, *scene;
    LqFileStamp stamp;
    LqProblems *problems;
} Reload;

static void reload_free(gpointer data) {
    g_autofree Reload *reload = data;
    g_free(reload->path);
    g_free(reload->stamp.path);
    lq_source_unref(reload->source);
    lq_scene_unref(reload->before);
    g_clear_pointer(&reload->scene, lq_scene_unref);
    lq_problems_free(reload->problems);
}

static void reload_in_thread(gpointer data, GCancellable *cancellable) {
    Reload *reload = data;
    lq_file_stamp_set(&reload->stamp, reload->before->file ? reload->path : NULL);
    reload->scene = lq_scene_load(reload->source, reload->path, cancellable, reload->problems);
}

static void report_failure(LqStorage *self, const char *heading, const LqProblems *problems) {
    g_autofree char *reason = lq_explain_refusal(problems, self->document);
    lq_storage_emit_notice(self, "%s %s", heading, reason ? reason : "");
}

static void on_reloaded(gpointer data) {
    Reload *reload = data;
    LqStorage *self = reload->storage;
    const LqScene *scene = reload->scene;
    if (lq_document_get_scene(self->document) != reload->before)
        return;
    if (!scene) {
        lq_storage_update_watches(self); /* it may name a new file that is missing */
        report_failure(self, _("The World changed on disk, but does not load."), reload->problems);
        return;
    }
    if (scene->file)
        self->files[LQ_FILE_WORLD].hash = reload->stamp.hash;
    lq_document_reload_scene(self->document, scene);
    lq_storage_emit_notice(self, _("The World changed on disk, and was reloaded"));
}

static void reload_world(gpointer data) {
    static const LqBackgroundSteps steps = {reload_in_thread, on_reloaded, reload_free};
    LqStorage *self = data;
    const char *path = lq_storage_get_path(self, LQ_FILE_WORLD);
    if (!path || lq_storage_is_modified(self, LQ_FILE_WORLD)) {
        lq_storage_emit_notice(self, _("The World changed on disk. It was not reloaded, because it "
                                       "has unsaved changes here."));
        return;
    }
    g_cancellable_cancel(self->reload);
    g_clear_object(&self->reload);
    self->reload = g_cancellable_new();
    Reload reload = {self, g_strdup(path), lq_source_ref(lq_storage_get_source(self)),
                     lq_scene_ref(lq_document_get_scene(self->document)),
                     .problems = lq_problems_new()};
    lq_run_in_background(&steps, g_memdup2(&reload, sizeof reload), self->reload);
}

/* The editor's own saves trigger this too. */
static void on_world_file_touched(gpointer data) {
    if (lq_storage_is_changed_elsewhere(data, LQ_FILE_WORLD))
        reload_world(data);
}

static void reload_sub_sequences(gpointer data) {
    LqStorage *self = data;
    const LqSequence *accepted = lq_document_get_accepted(self->document);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqSequence) revision = lq_sequence_ref(accepted);
    LQ_EACH (instance, accepted->instances) {
        g_autofree char *path = lq_path_resolve(accepted->file, (*instance)->path);
        g_autoptr(LqSequence) child = lq_sequence_load(source, path, problems);
        g_autoptr(LqSequence) before = revision;
        LqSubsequence draft = **instance;
        draft.child = child;
        revision = lq_sequence_with(before, LQ_PART_SUBSEQUENCE, &draft);
    }
    gboolean was_modified = lq_document_is_modified(self->document);
    if (lq_problems_count_errors(problems) == 0 &&
        lq_document_try_commit(self->document, _("Reload Sub-sequences"),
                               g_steal_pointer(&revision), problems))
        lq_document_set_modified(self->document, was_modified);
    else
        report_failure(self, _("A sub-sequence changed on disk, but was not reloaded."), problems);
}

static void list_sub_sequences(const LqSequence *sequence, GPtrArray *paths) {
    LQ_EACH (instance, sequence->instances) {
        g_autofree char *path = lq_path_resolve(sequence->file, (*instance)->path);
        if (g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
            continue;
        g_ptr_array_add(paths, g_steal_pointer(&path));
        if ((*instance)->child)
            list_sub_sequences((*instance)->child, paths);
    }
}

static void reload_media(gpointer self) {
    lq_document_reload_media(((LqStorage *)self)->document);
}

static void add_path(GPtrArray *paths, const LqSequence *holder, const char *reference) {
    g_autofree char *path = reference ? lq_path_resolve(holder->file, reference) : NULL;
    if (path && !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, g_steal_pointer(&path));
}

static void list_media(const LqPlan *plan, GPtrArray *paths) {
    LqSoundCues cues = lq_plan_get_cues(plan);
    LqShownTitle shown;
    LQ_EACH (cue, cues)
        add_path(paths, cue->sequence, cue->sound->path);
    for (guint cursor = 0; lq_plan_next_title(plan, &cursor, &shown);)
        add_path(paths, shown.sequence, shown.title->image);
}

void lq_storage_update_watches(LqStorage *self) {
    const LqScene *scene = lq_document_get_scene(self->document);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (scene->file && self->files[LQ_FILE_WORLD].path)
        g_ptr_array_add(paths, g_strdup(self->files[LQ_FILE_WORLD].path));
    lq_file_watcher_set_paths(self->world_watcher, paths);

    g_ptr_array_set_size(paths, 0);
    lq_dependency_tracker_list(self->dependencies, paths);
    lq_file_watcher_set_paths(self->model_watcher, paths);

    g_ptr_array_set_size(paths, 0);
    list_sub_sequences(lq_document_get_accepted(self->document), paths);
    lq_file_watcher_set_paths(self->sub_sequence_watcher, paths);

    g_ptr_array_set_size(paths, 0);
    list_media(lq_document_get_plan(self->document), paths);
    lq_file_watcher_set_paths(self->media_watcher, paths);
}

void lq_storage_start_watching(LqStorage *self) {
    self->world_watcher = lq_file_watcher_new(on_world_file_touched, self);
    self->model_watcher = lq_file_watcher_new(reload_world, self);
    self->sub_sequence_watcher = lq_file_watcher_new(reload_sub_sequences, self);
    self->media_watcher = lq_file_watcher_new(reload_media, self);
    lq_storage_update_watches(self);
}

void lq_storage_stop_watching(LqStorage *self) {
    g_cancellable_cancel(self->reload);
    g_clear_object(&self->reload);
    g_clear_pointer(&self->world_watcher, lq_file_watcher_free);
    g_clear_pointer(&self->model_watcher, lq_file_watcher_free);
    g_clear_pointer(&self->media_watcher, lq_file_watcher_free);
    g_clear_pointer(&self->sub_sequence_watcher, lq_file_watcher_free);
}
