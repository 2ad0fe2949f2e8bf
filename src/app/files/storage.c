/* The LqStorage object, and saving. */
#include "locations.h"
#include "model/sequence-file.h"
#include "storage-private.h"

G_DEFINE_FINAL_TYPE(LqStorage, lq_storage, G_TYPE_OBJECT)

static guint changed_signal, notice_signal;

char *lq_path_get_title(const char *path) {
    char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    if (g_str_has_suffix(name, ".luseq") || g_str_has_suffix(name, ".world"))
        *strrchr(name, '.') = '\0';
    return name;
}

void lq_file_stamp_set(LqFileStamp *stamp, const char *path) {
    g_autofree char *before = stamp->path;
    *stamp = (LqFileStamp){g_strdup(path)};
    if (path)
        lq_hash_file(path, &stamp->hash, NULL);
}

void lq_storage_emit_notice(LqStorage *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, notice_signal, 0, text);
}

LqDocument *lq_storage_get_document(LqStorage *self) {
    return self->document;
}

LqSource *lq_storage_get_source(LqStorage *self) {
    return self->dependencies->source;
}

const char *lq_storage_get_title(LqStorage *self) {
    return self->title;
}

const char *lq_storage_get_path(LqStorage *self, LqFileRole file) {
    const LqScene *scene = lq_document_get_scene(self->document);
    return file == LQ_FILE_WORLD && !scene->file ? scene->path : self->files[file].path;
}

gboolean lq_storage_is_modified(LqStorage *self, LqFileRole file) {
    if (file == LQ_FILE_SEQUENCE)
        return lq_document_is_modified(self->document);
    return lq_document_get_scene(self->document)->file &&
           lq_document_is_world_modified(self->document);
}

gboolean lq_storage_has_unsaved_changes(LqStorage *self) {
    return lq_storage_is_modified(self, LQ_FILE_SEQUENCE) ||
           lq_storage_is_modified(self, LQ_FILE_WORLD);
}

gboolean lq_storage_needs_path(LqStorage *self, LqFileRole file) {
    return !self->files[file].path || lq_is_example_file(self->files[file].path);
}

gboolean lq_storage_is_changed_elsewhere(LqStorage *self, LqFileRole file) {
    const LqFileStamp *stamp = &self->files[file];
    LqHash now;
    return stamp->path && lq_hash_file(stamp->path, &now, NULL) &&
           !g_str_equal(now.text, stamp->hash.text);
}

LqSequence *lq_storage_prepare_sequence(LqStorage *self, const char *world_path) {
    const LqSequence *sequence = lq_document_get_accepted(self->document);
    g_autofree char *named = lq_path_resolve(sequence->file, sequence->world.path);
    if (self->uses_parents_world || g_str_equal(named, world_path))
        return lq_sequence_ref(sequence);
    g_autofree char *reference = lq_path_make_reference(sequence->file, world_path);
    LqSequence draft = *sequence;
    draft.world.path = reference;
    draft.world.id = lq_document_get_scene(self->document)->world->id;
    return lq_sequence_new(&draft);
}

static gboolean save_sequence(LqStorage *self, const char *path, GError **error) {
    const char *world_path = lq_storage_get_path(self, LQ_FILE_WORLD);
    g_return_val_if_fail(world_path != NULL, FALSE);
    g_autoptr(LqSequence) sequence = lq_storage_prepare_sequence(self, world_path);
    if (!lq_sequence_save(sequence, path, error))
        return FALSE;
    lq_file_stamp_set(&self->files[LQ_FILE_SEQUENCE], path);
    g_free(self->title);
    self->title = lq_path_get_title(path);
    lq_document_set_modified(self->document, FALSE);
    return TRUE;
}

static gboolean save_world(LqStorage *self, const char *path, GError **error) {
    const LqWorldFile *file = lq_document_get_scene(self->document)->file;
    g_return_val_if_fail(file != NULL, FALSE);
    if (!lq_world_file_save(file, path, error))
        return FALSE;
    gboolean moved = g_strcmp0(path, self->files[LQ_FILE_WORLD].path) != 0;
    lq_file_stamp_set(&self->files[LQ_FILE_WORLD], path);
    lq_document_set_world_modified(self->document, FALSE);
    /* The saved sequence still has the World's old path. */
    if (moved && !self->uses_parents_world)
        lq_document_set_modified(self->document, TRUE);
    return TRUE;
}

gboolean lq_storage_save(LqStorage *self, LqFileRole file, const char *path, GError **error) {
    if (lq_is_example_file(path))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("That folder holds the built-in example. Choose another one."));
    return file == LQ_FILE_WORLD ? save_world(self, path, error) : save_sequence(self, path, error);
}

static void on_document_changed(LqStorage *self) {
    if (lq_document_get_sequence(self->document) != lq_document_get_accepted(self->document))
        return;
    lq_storage_schedule_autosave(self);
    lq_storage_update_watches(self);
    g_signal_emit(self, changed_signal, 0);
}

static void finalize(GObject *object) {
    LqStorage *self = LQ_STORAGE(object);
    lq_storage_stop_watching(self);
    g_clear_handle_id(&self->autosave_timer, g_source_remove);
    lq_recovery_release(&self->recovery, !self->document); /* work that did not load is kept */
    if (self->document)
        lq_transport_set_playing(self->document->transport, FALSE);
    g_clear_object(&self->document);
    lq_source_unref(self->dependencies->source);
    g_free(self->title);
    for (guint i = 0; i < LQ_FILE_ROLE_COUNT; i++)
        g_free(self->files[i].path);
    G_OBJECT_CLASS(lq_storage_parent_class)->finalize(object);
}

static void lq_storage_class_init(LqStorageClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = LQ_NEW_SIGNAL("changed", 0);
    notice_signal = LQ_NEW_SIGNAL("notice", 1, G_TYPE_STRING);
}

static void lq_storage_init(LqStorage *self) {
    self->dependencies = lq_dependency_tracker_new();
}

void lq_storage_start(LqStorage *self, const LqProject *project, const LqDocumentOrigin *origin) {
    self->document = lq_document_new(project->sequence, project->scene);
    lq_document_set_modified(self->document, origin->modified[LQ_FILE_SEQUENCE]);
    lq_document_set_world_modified(self->document, origin->modified[LQ_FILE_WORLD]);
    lq_storage_start_watching(self);
    LQ_CONNECT(self->document, "changed", on_document_changed, self);
}
