#include "new-run.h"

#include "base/exit-hooks.h"
#include "input-freezer.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define RUN_PREFIX "run-"
#define STAGING_PREFIX ".new-run."
/* How far back to look for equal inputs, so that a render's cost does not grow with the folder. */
#define MAX_RUNS_SEARCHED 1000

/* A hidden folder that holds a lock and the run that is being made. The lock is outside the run,
 * since Windows shares cannot rename a folder that holds an open file. */
typedef struct {
    char *path, *lock_path, *run_path;
    LqFd lock; /* -1 unless this process holds it */
} Staging;

/* On FALSE, errno is EWOULDBLOCK if another process holds the lock, and ENOENT if one has removed
 * the folder meanwhile. */
static gboolean lock_staging(Staging *staging, const char *path) {
    *staging = (Staging){g_strdup(path), g_build_filename(path, "lock", NULL),
                         g_build_filename(path, "run", NULL), -1};
    g_auto(LqFd) fd = open(staging->lock_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) != 0)
        return FALSE;
    if (!lq_fd_is_at(fd, staging->lock_path)) {
        errno = ENOENT;
        return FALSE;
    }
    staging->lock = g_steal_fd(&fd);
    return TRUE;
}

/* Once the lock file is gone, another process may take the folder, so only an empty one goes. */
static void remove_staging(gpointer data) {
    Staging *staging = data;
    if (staging->lock < 0)
        return;
    lq_remove_tree(staging->run_path);
    unlink(staging->lock_path);
    close(g_steal_fd(&staging->lock));
    g_rmdir(staging->path);
}

static void clear_staging(Staging *staging) {
    if (staging->path)
        remove_staging(staging);
    g_clear_pointer(&staging->path, g_free);
    g_clear_pointer(&staging->lock_path, g_free);
    g_clear_pointer(&staging->run_path, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Staging, clear_staging)

static void remove_if_abandoned(const char *parent, const char *name) {
    g_autofree char *path = g_build_filename(parent, name, NULL);
    g_auto(Staging) staging = {0};
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        lock_staging(&staging, path);
}

/* Until it is locked, another render may take the new folder for an abandoned one. Then try again.
 * On FALSE, errno says why. */
static gboolean make_staging(Staging *staging, const char *parent, LqExitHook *hook) {
    LQ_DELAY_EXIT;
    for (;;) {
        g_autofree char *path = g_build_filename(parent, STAGING_PREFIX "XXXXXX", NULL);
        if (!g_mkdtemp_full(path, 0777))
            return FALSE;
        if (lock_staging(staging, path))
            break;
        int cause = errno;
        unlink(staging->lock_path);
        g_rmdir(path);
        clear_staging(staging);
        errno = cause;
        if (cause != ENOENT && cause != EWOULDBLOCK)
            return FALSE;
    }
    lq_exit_hook_add(hook, remove_staging, staging);
    return g_mkdir(staging->run_path, 0777) == 0;
}

static int compare_descending(gconstpointer a, gconstpointer b) {
    guint64 first = *(const guint64 *)a, second = *(const guint64 *)b;
    return (first < second) - (first > second);
}

/* Removes abandoned staging folders, and returns the runs' numbers, highest first. */
static GArray *scan_parent(const char *parent) {
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint64));
    guint64 number;
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_pattern_match_simple(STAGING_PREFIX "??????", name))
            remove_if_abandoned(parent, name);
        else if (g_str_has_prefix(name, RUN_PREFIX) &&
                 g_ascii_string_to_unsigned(name + strlen(RUN_PREFIX), 10, 0, G_MAXUINT, &number,
                                            NULL))
            g_array_append_val(numbers, number);
    g_array_sort(numbers, compare_descending);
    return numbers;
}

static char *name_run(const char *parent, guint64 number) {
    g_autofree char *name = g_strdup_printf(RUN_PREFIX "%04" PRIu64, number);
    return g_build_filename(parent, name, NULL);
}

static char *fail_to_make(const char *parent, GError **error) {
    lq_fail_with_errno(error);
    g_prefix_error(error, _("Cannot make a run in %s: "), parent);
    return NULL;
}

static gboolean rename_run(const LqFolder *run, const char *path) {
    LQ_DELAY_EXIT;
    return renameat(AT_FDCWD, run->path, AT_FDCWD, path) == 0;
}

/* After a failed rename, whose errno it keeps. Filesystems differ in the one that they give. */
static gboolean is_taken(const char *path) {
    int cause = errno;
    gboolean exists = g_lstat(path, &(GStatBuf){0}) == 0;
    errno = cause;
    return exists || cause == EEXIST || cause == ENOTEMPTY;
}

/* Of two processes that want one number, one moves on to the next. It then has the other's inputs
 * to share, which were not there when it began. */
static char *publish(const LqFolder *run, LqInputFreezer *freezer, const char *parent,
                     guint64 highest, GError **error) {
    for (guint64 number = highest + 1; lq_input_freezer_sync(freezer, error); number++) {
        g_autofree char *path = name_run(parent, number);
        if (rename_run(run, path)) {
            lq_sync_folder(parent);
            return g_steal_pointer(&path);
        }
        if (!is_taken(path))
            return fail_to_make(parent, error);
        lq_input_freezer_share(freezer, path);
    }
    return NULL;
}

static char *fill_and_publish(const LqFolder *run, const char *parent, const GArray *numbers,
                              const LqManifest *manifest, const LqRunContents *inputs,
                              GError **error) {
    g_autoptr(LqInputFreezer) freezer = lq_input_freezer_new(run, manifest);
    for (guint i = 0; i < MIN(numbers->len, MAX_RUNS_SEARCHED); i++) {
        g_autofree char *earlier = name_run(parent, g_array_index(numbers, guint64, i));
        lq_input_freezer_share(freezer, earlier);
    }
    g_autoptr(GBytes) text = lq_manifest_serialize(manifest);
    if (!lq_input_freezer_copy(freezer, inputs, error) ||
        !lq_folder_write(run, LQ_MANIFEST_NAME, text, error) ||
        !lq_folder_sync_name(run, LQ_MANIFEST_NAME, error))
        return NULL;
    return publish(run, freezer, parent, numbers->len ? g_array_index(numbers, guint64, 0) : 0,
                   error);
}

char *lq_new_run_make(const char *parent, const LqManifest *manifest, const LqRunContents *inputs,
                      GError **error) {
    g_autoptr(GArray) numbers = scan_parent(parent);
    g_auto(Staging) staging = {0};
    g_auto(LqExitHook) hook = {0};
    if (g_mkdir_with_parents(parent, 0777) != 0 || !make_staging(&staging, parent, &hook))
        return fail_to_make(parent, error);
    LqFolder run = {0};
    char *path = lq_folder_open(&run, staging.run_path, error)
                     ? fill_and_publish(&run, parent, numbers, manifest, inputs, error)
                     : NULL;
    lq_folder_clear(&run);
    LQ_DELAY_EXIT;
    remove_staging(&staging);
    return path;
}
