#include "save-dialogs.h"

#include "compat.h"
#include "keying.h"
#include "locations.h"
#include "preferences.h"

typedef struct {
    GtkWidget *parent;
    LqStorage *storage;
    LqSaveFlags flags; /* what is left to do */
    LqFileRole file;
    LqSavedFunc done;
    gpointer data;
} Saving;

static const char *const suffixes[LQ_FILE_ROLE_COUNT] = {".luseq.json", ".world.json"};

LqSaveFlags lq_storage_get_unsaved(LqStorage *storage) {
    gboolean moves_world = lq_storage_is_modified(storage, LQ_FILE_WORLD) &&
                           lq_storage_needs_path(storage, LQ_FILE_WORLD);
    LqSaveFlags flags = lq_storage_is_modified(storage, LQ_FILE_WORLD) ? LQ_SAVE_WORLD : 0;
    if (lq_storage_is_modified(storage, LQ_FILE_SEQUENCE) || moves_world ||
        !lq_storage_get_path(storage, LQ_FILE_SEQUENCE) ||
        lq_storage_is_changed_elsewhere(storage, LQ_FILE_SEQUENCE))
        flags |= LQ_SAVE_SEQUENCE;
    return flags;
}

static Saving *saving_new(GtkWidget *parent, LqStorage *storage, LqSavedFunc done, gpointer data) {
    Saving saving = {g_object_ref(parent), g_object_ref(storage), .done = done, .data = data};
    return g_memdup2(&saving, sizeof saving);
}

static void finish(Saving *saving, gboolean saved) {
    g_object_unref(saving->storage);
    if (saving->done)
        saving->done(saved, saving->data);
    g_object_unref(saving->parent);
    g_free(saving);
}

static void save_next(Saving *saving);

static void write_file(Saving *saving, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autofree char *own_path = g_strdup(path);
    if (!lq_storage_save(saving->storage, saving->file, own_path, &error)) {
        g_autofree char *body =
            g_strdup_printf(_("%s\n\nYour changes are still here."), error->message);
        lq_alert(saving->parent, _("Could Not Save"), body);
        finish(saving, FALSE);
        return;
    }
    if (saving->file == LQ_FILE_SEQUENCE)
        lq_preferences_add_recent(own_path);
    saving->flags &= ~(1U << saving->file);
    save_next(saving);
}

static void ask_for_path(Saving *saving, const char *similar);

static void on_path_chosen(const char *path, gpointer data) {
    Saving *saving = data;
    if (!path) {
        finish(saving, FALSE);
        return;
    }
    /* Opening tells a sequence from a World by its suffix. */
    const char *suffix = suffixes[saving->file];
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *title = g_str_has_suffix(path, ".json") || g_str_has_suffix(path, ".luseq")
                                 ? lq_path_get_title(path)
                                 : g_path_get_basename(path);
    g_autofree char *full_path = g_strconcat(folder, G_DIR_SEPARATOR_S, title, suffix, NULL);
    if (g_str_has_suffix(path, suffix))
        write_file(saving, path);
    else if (g_file_test(full_path, G_FILE_TEST_EXISTS))
        ask_for_path(saving, full_path); /* the chooser has not asked about replacing this one */
    else
        write_file(saving, full_path);
}

/* A path to suggest saving beside: the document's other file, or else a model of its World. */
static const char *find_neighbour(const Saving *saving) {
    LqFileRole other = saving->file == LQ_FILE_WORLD ? LQ_FILE_SEQUENCE : LQ_FILE_WORLD;
    const char *path = lq_storage_get_path(saving->storage, other);
    const LqWorldFile *file = lq_document_get_scene(lq_storage_get_document(saving->storage))->file;
    for (guint i = 0; file && !path && i < file->objects.count; i++)
        path = file->objects.items[i].model;
    return path;
}

/* Suggests a name and folder like those of `similar`, which may be NULL. */
static void ask_for_path(Saving *saving, const char *similar) {
    g_autofree char *title =
        similar ? lq_path_get_title(similar) : g_strdup(lq_storage_get_title(saving->storage));
    g_autofree char *name = g_strconcat(title, suffixes[saving->file], NULL);
    g_autofree char *folder = lq_locate_folder_beside(similar);
    const char *heading = saving->file == LQ_FILE_WORLD ? _("Save World") : _("Save Sequence");
    lq_choose_file(saving->parent, &(LqFileRequest){LQ_CHOOSE_SAVE, heading, folder, name},
                   on_path_chosen, saving);
}

static void on_overwrite_answered(LqAnswer answer, gpointer data) {
    Saving *saving = data;
    if (answer == LQ_ANSWER_DESTROY)
        write_file(saving, lq_storage_get_path(saving->storage, saving->file));
    else
        finish(saving, FALSE);
}

static void warn_of_overwriting(Saving *saving, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body = g_strdup_printf(
        _("“%s” was changed by another program. Overwriting it loses those changes; Save As "
          "keeps both."),
        name);
    lq_ask(saving->parent,
           &(LqQuestion){_("Overwrite the Changed File?"), body, .destroy = _("_Overwrite")},
           on_overwrite_answered, saving);
}

static void save_next(Saving *saving) {
    if (!(saving->flags & (LQ_SAVE_SEQUENCE | LQ_SAVE_WORLD))) {
        finish(saving, TRUE);
        return;
    }
    saving->file = saving->flags & LQ_SAVE_WORLD ? LQ_FILE_WORLD : LQ_FILE_SEQUENCE;
    const char *path = lq_storage_get_path(saving->storage, saving->file);
    if (saving->flags & LQ_SAVE_AS || lq_storage_needs_path(saving->storage, saving->file))
        ask_for_path(saving, path && !lq_is_example_file(path) ? path : find_neighbour(saving));
    else if (lq_storage_is_changed_elsewhere(saving->storage, saving->file))
        warn_of_overwriting(saving, path);
    else
        write_file(saving, path);
}

static void start(Saving *saving, LqSaveFlags flags) {
    saving->flags = flags;
    if (flags & LQ_SAVE_SEQUENCE && !lq_storage_get_path(saving->storage, LQ_FILE_WORLD))
        saving->flags |= LQ_SAVE_WORLD;
    save_next(saving);
}

void lq_save(GtkWidget *parent, LqStorage *storage, LqSaveFlags flags, LqSavedFunc done,
             gpointer data) {
    start(saving_new(parent, storage, done, data), flags);
}

static void on_closing_answered(LqAnswer answer, gpointer data) {
    Saving *saving = data;
    if (answer == LQ_ANSWER_ACCEPT)
        start(saving, lq_storage_get_unsaved(saving->storage));
    else
        finish(saving, answer == LQ_ANSWER_DESTROY);
}

static void confirm_saving(GtkWidget *parent, LqStorage *storage, LqSavedFunc done, gpointer data) {
    if (!lq_storage_has_unsaved_changes(storage)) {
        done(TRUE, data);
        return;
    }
    const char *title = lq_storage_get_title(storage);
    g_autofree char *body =
        !lq_storage_is_modified(storage, LQ_FILE_WORLD)
            ? g_strdup_printf(_("The sequence “%s” has unsaved changes."), title)
        : !lq_storage_is_modified(storage, LQ_FILE_SEQUENCE)
            ? g_strdup_printf(_("The World of “%s” has unsaved changes."), title)
            : g_strdup_printf(_("The sequence “%s” and its World have unsaved changes."), title);
    lq_ask(parent,
           &(LqQuestion){_("Save Changes?"), body, .destroy = _("_Discard"), .accept = _("_Save")},
           on_closing_answered, saving_new(parent, storage, done, data));
}

gboolean lq_closing_loses_work(LqStorage *storage) {
    return lq_storage_has_unsaved_changes(storage) ||
           lq_posing_has_unkeyed(lq_storage_get_document(storage)->posing);
}

static void on_keying_answered(LqAnswer answer, gpointer data) {
    Saving *saving = data;
    LqDocument *document = lq_storage_get_document(saving->storage);
    if (answer == LQ_ANSWER_DESTROY)
        lq_posing_drop_unkeyed(document->posing);
    if (answer == LQ_ANSWER_DESTROY ||
        (answer == LQ_ANSWER_ACCEPT && lq_keying_set_key(document))) {
        confirm_saving(saving->parent, saving->storage, saving->done, saving->data);
        saving->done = NULL;
    }
    finish(saving, FALSE);
}

void lq_confirm_closing(GtkWidget *parent, LqStorage *storage, LqSavedFunc done, gpointer data) {
    if (lq_posing_has_unkeyed(lq_storage_get_document(storage)->posing))
        lq_ask(parent,
               &(LqQuestion){_("Key the Change?"),
                             _("The viewport shows a pose or a value that has no key yet."),
                             .destroy = _("_Discard"), .accept = _("Set _Key")},
               on_keying_answered, saving_new(parent, storage, done, data));
    else
        confirm_saving(parent, storage, done, data);
}
