#include "input-freezer.h"

#include "base/source.h"
#include "hash.h"
#include "threads/thread-pool.h"
#include "json/json-reader.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>

/* Inputs that are written before any is synced, so that the disk takes them in one go. */
#define BATCH 64U
/* Smaller files are the ones that people edit by hand, and sharing them would save little. */
#define MIN_SHARED_BYTES (16 << 10)
#define WRITE_BITS (S_IWUSR | S_IWGRP | S_IWOTH)

struct LqInputFreezer {
    const LqFolder *run;
    const LqManifest *manifest;
    gboolean *is_linked; /* for each input */
    GHashTable *wanted;  /* the hashes that are still to be looked for */
};

static void want_unlinked(LqInputFreezer *freezer) {
    for (guint i = 0; i < freezer->manifest->inputs.count; i++) {
        const LqRunInput *input = &freezer->manifest->inputs.items[i];
        if (input->bytes >= MIN_SHARED_BYTES && !freezer->is_linked[i])
            g_hash_table_add(freezer->wanted, (char *)input->sha256);
    }
}

LqInputFreezer *lq_input_freezer_new(const LqFolder *run, const LqManifest *manifest) {
    LqInputFreezer *freezer = g_new(LqInputFreezer, 1);
    *freezer = (LqInputFreezer){run, manifest, g_new0(gboolean, manifest->inputs.count),
                                g_hash_table_new(g_str_hash, g_str_equal)};
    want_unlinked(freezer);
    return freezer;
}

void lq_input_freezer_free(LqInputFreezer *freezer) {
    g_hash_table_unref(freezer->wanted);
    g_free(freezer->is_linked);
    g_free(freezer);
}

static gboolean has_hash(const LqFolder *run, const char *name, const char *sha256) {
    g_autofree char *path = g_build_filename(run->path, name, NULL);
    LqHash hash;
    return lq_hash_file(path, &hash, NULL) && g_str_equal(hash.text, sha256);
}

/* ---- Sharing ---- */

/* Searching a manifest's text is much faster than parsing it, and most have nothing to offer. */
static gboolean mentions_any(const char *run, GHashTable *hashes) {
    g_autofree char *path = g_build_filename(run, LQ_MANIFEST_NAME, NULL);
    g_autoptr(LqSource) files = lq_source_new_for_files();
    g_autoptr(GBytes) bytes = lq_source_read(files, path, LQ_JSON_MAX_BYTES, NULL);
    if (!bytes)
        return FALSE;
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    for (char *rest = text; rest;)
        if (g_hash_table_contains(hashes, strsep(&rest, "\"")))
            return TRUE;
    return FALSE;
}

/* A file that is writable, another user's, or the source itself may be about to change. */
static gboolean is_safe_to_share(const LqFolder *run, const char *name, const LqRunInput *input) {
    struct stat file, folder, source;
    if (fstatat(run->fd, name, &file, AT_SYMLINK_NOFOLLOW) != 0 || fstat(run->fd, &folder) != 0)
        return FALSE;
    gboolean is_source = stat(input->source, &source) == 0 && source.st_dev == file.st_dev &&
                         source.st_ino == file.st_ino;
    return S_ISREG(file.st_mode) && !(file.st_mode & WRITE_BITS) && file.st_uid == folder.st_uid &&
           !is_source && has_hash(run, name, input->sha256);
}

typedef struct {
    LqInputFreezer *freezer;
    GHashTable *copies; /* a wanted hash to the path of the other run's file */
} Sharing;

/* The link is checked after it is made, so the file that was checked is the one that stays. */
static void link_input(gpointer data, guint index) {
    const Sharing *sharing = data;
    const LqFolder *run = sharing->freezer->run;
    const LqRunInput *input = &sharing->freezer->manifest->inputs.items[index];
    const char *copy = g_hash_table_lookup(sharing->copies, input->sha256);
    if (!copy)
        return;
    g_autofree char *staged = g_strdup_printf(".input-%u.part", index);
    sharing->freezer->is_linked[index] = lq_folder_link_in(run, copy, staged) &&
                                         is_safe_to_share(run, staged, input) &&
                                         lq_folder_move_down(run, staged, input->path);
    lq_folder_remove(run, staged);
}

void lq_input_freezer_share(LqInputFreezer *freezer, const char *other) {
    if (g_hash_table_size(freezer->wanted) == 0 || !mentions_any(other, freezer->wanted))
        return;
    g_autoptr(LqManifest) manifest = lq_manifest_load(other, NULL);
    if (!manifest)
        return;
    g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    LQ_EACH (input, manifest->inputs)
        if (g_hash_table_remove(freezer->wanted, input->sha256))
            g_hash_table_insert(copies, (char *)input->sha256,
                                g_build_filename(other, input->path, NULL));
    lq_parallel_for(freezer->manifest->inputs.count, 0, link_input, &(Sharing){freezer, copies},
                    NULL, NULL);
}

/* ---- Copying ---- */

static gboolean clone_input(const LqFolder *run, const LqRunInput *input, LqFd copy) {
    g_auto(LqFd) source = open(input->source, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return source >= 0 && ioctl(copy, FICLONE, source) == 0 &&
           has_hash(run, input->path, input->sha256);
}

/* So that no run's input is changed through another run. */
static void make_read_only(LqFd file) {
    struct stat status;
    if (fstat(file, &status) == 0)
        fchmod(file, status.st_mode & ~(mode_t)WRITE_BITS);
}

/* The open copy, which the disk has begun to store; or -1. A reflink stays writable, and so is
 * never linked: it shares its bytes already, and a write to it changes no other file. */
static LqFd start_copy(const LqFolder *run, const LqRunInput *input, GBytes *bytes,
                       GError **error) {
    g_auto(LqFd) copy = lq_folder_create(run, input->path, error);
    if (copy < 0 || clone_input(run, input, copy))
        return g_steal_fd(&copy);
    gsize size = g_bytes_get_size(bytes);
    /* A clone of a source that has changed may be longer. */
    if (!lq_fd_write(copy, g_bytes_get_data(bytes, NULL), size, 0) ||
        ftruncate(copy, (goffset)size) != 0) {
        lq_folder_fail(run, input->path, error);
        return -1;
    }
    if (size >= MIN_SHARED_BYTES)
        make_read_only(copy);
    sync_file_range(copy, 0, 0, SYNC_FILE_RANGE_WRITE);
    return g_steal_fd(&copy);
}

static gboolean copy_batch(const LqInputFreezer *freezer, const LqRunContents *source, guint first,
                           GError **error) {
    const LqFolder *run = freezer->run;
    const LqRunInput *inputs = freezer->manifest->inputs.items + first;
    gpointer *contents = source->contents->pdata + first;
    const gboolean *is_linked = freezer->is_linked + first;
    guint left = freezer->manifest->inputs.count - first, count = MIN(left, BATCH), started = 0;
    LqFd copies[BATCH];
    for (; started < count; started++) {
        copies[started] =
            is_linked[started] ? -1 : start_copy(run, &inputs[started], contents[started], error);
        if (copies[started] < 0 && !is_linked[started])
            break;
    }
    if (started == left && source->copied)
        source->copied(source->data);
    gboolean is_stored = started == count;
    for (guint i = 0; i < started; i++) {
        g_auto(LqFd) copy = copies[i];
        if (is_stored && copy >= 0 && fsync(copy) != 0)
            is_stored = lq_folder_fail(run, inputs[i].path, error);
    }
    return is_stored;
}

gboolean lq_input_freezer_copy(LqInputFreezer *freezer, const LqRunContents *source,
                               GError **error) {
    for (guint i = 0; i < freezer->manifest->inputs.count; i += BATCH)
        if (!copy_batch(freezer, source, i, error))
            return FALSE;
    want_unlinked(freezer);
    return TRUE;
}

gboolean lq_input_freezer_sync(LqInputFreezer *freezer, GError **error) {
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LQ_EACH (input, freezer->manifest->inputs)
        if (g_hash_table_add(folders, g_path_get_dirname(input->path)) &&
            !lq_folder_sync_name(freezer->run, input->path, error))
            return FALSE;
    return TRUE;
}
