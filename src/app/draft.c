/* The object, and saving. */
#include "draft-private.h"
#include "locations.h"
#include "model/sequence-file.h"

G_DEFINE_FINAL_TYPE(LqDraft, lq_draft, G_TYPE_OBJECT)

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

void lq_known_file_set(LqKnownFile *known, const char *path) {
    g_autofree char *before = known->path;
    *known = (LqKnownFile){g_strdup(path)};
    if (path)
        lq_hash_file(path, &known->hash, NULL);
}

void lq_draft_give_notice(LqDraft *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, notice_signal, 0, text);
}

LqDocument *lq_draft_get_document(LqDraft *self) {
    return self->document;
}

LqSource *lq_draft_get_source(LqDraft *self) {
    return lq_inputs_get_source(self->inputs);
}

const char *lq_draft_get_title(LqDraft *self) {
    return self->title;
}

const char *lq_draft_get_path(LqDraft *self, LqDraftFile file) {
    const LqScene *scene = lq_document_get_scene(self->document);
    return file == LQ_DRAFT_WORLD && !scene->file ? scene->path : self->files[file].path;
}

gboolean lq_draft_is_modified(LqDraft *self, LqDraftFile file) {
    if (file == LQ_DRAFT_SEQUENCE)
        return lq_document_is_modified(self->document);
    return lq_document_get_scene(self->document)->file &&
           lq_document_is_world_modified(self->document);
}

gboolean lq_draft_has_unsaved_changes(LqDraft *self) {
    return lq_draft_is_modified(self, LQ_DRAFT_SEQUENCE) ||
           lq_draft_is_modified(self, LQ_DRAFT_WORLD);
}

gboolean lq_draft_needs_path(LqDraft *self, LqDraftFile file) {
    return !self->files[file].path || lq_is_example_file(self->files[file].path);
}

gboolean lq_draft_is_changed_elsewhere(LqDraft *self, LqDraftFile file) {
    const LqKnownFile *known = &self->files[file];
    LqHash now;
    return known->path && lq_hash_file(known->path, &now, NULL) &&
           !g_str_equal(now.text, known->hash.text);
}

LqSequence *lq_draft_compose(LqDraft *self, const char *world_path) {
    const LqSequence *sequence = lq_document_get_accepted(self->document);
    g_autofree char *named = sequence->file ? lq_path_resolve(sequence->file, sequence->world.path)
                                            : g_strdup(sequence->world.path);
    if (self->borrows_world || g_str_equal(named, world_path))
        return lq_sequence_ref(sequence);
    g_autofree char *reference =
        sequence->file ? lq_path_make_relative(sequence->file, world_path) : g_strdup(world_path);
    LqSequence draft = *sequence;
    draft.world.path = reference;
    draft.world.id = lq_document_get_scene(self->document)->world->id;
    return lq_sequence_new(&draft);
}

static gboolean save_sequence(LqDraft *self, const char *path, GError **error) {
    const char *world_path = lq_draft_get_path(self, LQ_DRAFT_WORLD);
    g_return_val_if_fail(world_path != NULL, FALSE);
    g_autoptr(LqSequence) sequence = lq_draft_compose(self, world_path);
    if (!lq_sequence_save(sequence, path, error))
        return FALSE;
    lq_known_file_set(&self->files[LQ_DRAFT_SEQUENCE], path);
    g_free(self->title);
    self->title = lq_path_get_title(path);
    lq_document_set_modified(self->document, FALSE);
    return TRUE;
}

static gboolean save_world(LqDraft *self, const char *path, GError **error) {
    const LqWorldFile *file = lq_document_get_scene(self->document)->file;
    g_return_val_if_fail(file != NULL, FALSE);
    if (!lq_world_file_save(file, path, error))
        return FALSE;
    gboolean moved = g_strcmp0(path, self->files[LQ_DRAFT_WORLD].path) != 0;
    lq_known_file_set(&self->files[LQ_DRAFT_WORLD], path);
    lq_document_set_world_modified(self->document, FALSE);
    /* The sequence on disk still names the World's old place. */
    if (moved && !self->borrows_world)
        lq_document_set_modified(self->document, TRUE);
    return TRUE;
}

gboolean lq_draft_save(LqDraft *self, LqDraftFile file, const char *path, GError **error) {
    if (lq_is_example_file(path))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("That folder holds the built-in example. Choose another one."));
    return file == LQ_DRAFT_WORLD ? save_world(self, path, error)
                                  : save_sequence(self, path, error);
}

static void on_document_changed(LqDraft *self) {
    if (lq_document_get_sequence(self->document) != lq_document_get_accepted(self->document))
        return;
    lq_draft_schedule_autosave(self);
    lq_draft_update_watches(self);
    g_signal_emit(self, changed_signal, 0);
}

static void finalize(GObject *object) {
    LqDraft *self = LQ_DRAFT(object);
    lq_draft_stop_watching(self);
    g_clear_handle_id(&self->autosave_timer, g_source_remove);
    lq_recovery_release(&self->recovery, FALSE);
    lq_transport_set_playing(self->document->transport, FALSE);
    g_object_unref(self->document);
    lq_inputs_free(self->inputs);
    g_free(self->title);
    for (guint i = 0; i < LQ_DRAFT_FILE_COUNT; i++)
        g_free(self->files[i].path);
    G_OBJECT_CLASS(lq_draft_parent_class)->finalize(object);
}

static void lq_draft_class_init(LqDraftClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = g_signal_new("changed", LQ_TYPE_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    notice_signal = g_signal_new("notice", LQ_TYPE_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void lq_draft_init(LqDraft *self) {
}

LqDraft *lq_draft_new(LqDocument *document, const char *title, LqKnownFile *files, LqInputs *inputs,
                      LqRecovery *recovery, gboolean borrows_world) {
    LqDraft *self = g_object_new(LQ_TYPE_DRAFT, NULL);
    self->document = g_object_ref(document);
    self->title = g_strdup(title);
    self->inputs = inputs;
    self->borrows_world = borrows_world;
    self->recovery = (LqRecovery){g_steal_pointer(&recovery->folder), recovery->lock};
    for (guint i = 0; i < LQ_DRAFT_FILE_COUNT; i++)
        self->files[i] = (LqKnownFile){g_steal_pointer(&files[i].path), files[i].hash};
    lq_draft_start_watching(self);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    return self;
}
