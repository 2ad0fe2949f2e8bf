/* Autosave and crash recovery. Each document has a folder with a copy of its sequence, a copy of
 * its World if that is unsaved too, and origin.ini, which names the original files. origin.ini
 * exists only while there are unsaved changes. The folder is locked while its editor is running. */
#include "locations.h"
#include "model/sequence-file.h"
#include "storage-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define AUTOSAVE_MILLISECONDS 2000
#define INFO_NAME "origin.ini"
#define SEQUENCE_NAME "draft.luseq.json"
#define WORLD_NAME "draft.world.json"

static const char *const info_groups[LQ_FILE_ROLE_COUNT] = {"sequence", "world"};

/* The folder's descriptor; -1 if it is gone, or locked by another document. */
static int lock_folder(const char *folder) {
    int descriptor = g_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        return descriptor;
    g_close(descriptor, NULL);
    return -1;
}

static void remove_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_remove(path);
}

void lq_recovery_discard(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        remove_file(folder, name);
    g_rmdir(folder);
}

void lq_recovery_release(LqRecovery *recovery, gboolean keep) {
    if (!recovery->folder)
        return;
    if (!keep)
        lq_recovery_discard(recovery->folder);
    g_close(recovery->lock, NULL);
    g_clear_pointer(&recovery->folder, g_free);
}

static gboolean make_folder(LqRecovery *recovery, GError **error) {
    g_autofree char *root = lq_locate_state("recovery");
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *folder = g_build_filename(root, name, NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0 || (recovery->lock = lock_folder(folder)) < 0)
        return lq_fail(error, LQ_ERROR_FAILED, "%s: %s", root, g_strerror(errno));
    recovery->folder = lq_path_from_user(folder);
    return TRUE;
}

static void set_path(GKeyFile *info, const char *group, const char *key, const char *path) {
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    if (uri)
        g_key_file_set_string(info, group, key, uri);
}

static char *get_path(GKeyFile *info, const char *group, const char *key) {
    g_autofree char *uri = g_key_file_get_string(info, group, key, NULL);
    return uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
}

static gboolean write_info(LqStorage *self, const char *world_path, GError **error) {
    g_autoptr(GKeyFile) info = g_key_file_new();
    g_key_file_set_string(info, "draft", "title", self->title);
    set_path(info, "draft", "borrowed-world", self->uses_parents_world ? world_path : NULL);
    for (LqFileRole file = 0; file < LQ_FILE_ROLE_COUNT; file++) {
        set_path(info, info_groups[file], "path", self->files[file].path);
        g_key_file_set_string(info, info_groups[file], "sha256", self->files[file].hash.text);
        g_key_file_set_boolean(info, info_groups[file], "modified",
                               lq_storage_is_modified(self, file));
    }
    g_autofree char *path = g_build_filename(self->recovery.folder, INFO_NAME, NULL);
    return g_key_file_save_to_file(info, path, error);
}

/* The path of the World's own file or, if it has unsaved changes, of a new copy. The caller frees
 * it. */
static char *write_world(LqStorage *self, GError **error) {
    const char *own = lq_storage_get_path(self, LQ_FILE_WORLD);
    if (own && !lq_storage_is_modified(self, LQ_FILE_WORLD))
        return g_strdup(own);
    g_autofree char *copy = g_build_filename(self->recovery.folder, WORLD_NAME, NULL);
    return lq_world_file_save(lq_document_get_scene(self->document)->file, copy, error)
               ? g_steal_pointer(&copy)
               : NULL;
}

char *lq_storage_write_snapshot(LqStorage *self, GError **error) {
    if (!self->recovery.folder && !make_folder(&self->recovery, error))
        return NULL;
    g_autofree char *world_path = write_world(self, error);
    if (!world_path)
        return NULL;
    g_autoptr(LqSequence) sequence = lq_storage_prepare_sequence(self, world_path);
    g_autofree char *path = g_build_filename(self->recovery.folder, SEQUENCE_NAME, NULL);
    if (!lq_sequence_save(sequence, path, error) ||
        (lq_storage_has_unsaved_changes(self) && !write_info(self, world_path, error)))
        return NULL;
    return g_steal_pointer(&path);
}

static void autosave(gpointer data) {
    LqStorage *self = data;
    self->autosave_timer = 0;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = lq_storage_write_snapshot(self, &error);
    if (error && !self->autosave_failed)
        lq_storage_emit_notice(self, _("Autosave failed: %s"), error->message);
    self->autosave_failed = !path;
}

void lq_storage_schedule_autosave(LqStorage *self) {
    if (!lq_storage_has_unsaved_changes(self)) {
        g_clear_handle_id(&self->autosave_timer, g_source_remove);
        if (self->recovery.folder)
            remove_file(self->recovery.folder, INFO_NAME);
    } else if (!self->autosave_timer) {
        self->autosave_timer = g_timeout_add_once(AUTOSAVE_MILLISECONDS, autosave, self);
    }
}

static GKeyFile *load_info(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, INFO_NAME, NULL);
    g_autoptr(GKeyFile) info = g_key_file_new();
    return g_key_file_load_from_file(info, path, G_KEY_FILE_NONE, error) ? g_steal_pointer(&info)
                                                                         : NULL;
}

char *lq_recovery_get_title(const char *folder) {
    g_autoptr(GKeyFile) info = load_info(folder, NULL);
    char *title = info ? g_key_file_get_string(info, "draft", "title", NULL) : NULL;
    return title ? title : g_strdup(_("Untitled"));
}

GPtrArray *lq_list_recoveries(void) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *root = lq_locate_state("recovery");
    g_autoptr(GDir) entries = g_dir_open(root, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *folder = g_build_filename(root, name, NULL);
        g_autofree char *info = g_build_filename(folder, INFO_NAME, NULL);
        int lock = lock_folder(folder);
        if (lock < 0)
            continue;
        if (g_file_test(info, G_FILE_TEST_EXISTS))
            g_ptr_array_add(folders, lq_path_from_user(folder));
        else
            lq_recovery_discard(folder);
        g_close(lock, NULL);
    }
    return folders;
}

gboolean lq_storage_recover(LqStorage *self, const char *folder, LqDocumentOrigin *origin,
                            GError **error) {
    if ((self->recovery.lock = lock_folder(folder)) < 0)
        return lq_fail(error, LQ_ERROR_FAILED,
                       _("Another Luseq window has already recovered this work"));
    self->recovery.folder = g_strdup(folder);
    g_autoptr(GKeyFile) info = load_info(folder, error);
    if (!info)
        return FALSE;
    self->title = lq_recovery_get_title(folder);
    origin->sequence = g_build_filename(folder, SEQUENCE_NAME, NULL);
    origin->world = get_path(info, "draft", "borrowed-world");
    self->uses_parents_world = origin->world != NULL;
    for (guint i = 0; i < LQ_FILE_ROLE_COUNT; i++) {
        g_autofree char *hash = g_key_file_get_string(info, info_groups[i], "sha256", NULL);
        g_strlcpy(self->files[i].hash.text, hash ? hash : "", sizeof(LqHash));
        self->files[i].path = get_path(info, info_groups[i], "path");
        origin->modified[i] = g_key_file_get_boolean(info, info_groups[i], "modified", NULL);
    }
    return TRUE;
}
