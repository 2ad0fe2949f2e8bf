#include "new-run.h"

#include "base/exit-hooks.h"
#include "input-freezer.h"
#include "staging.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#define RUN_PREFIX "run-"
/* How far back to look for equal inputs, so that a render's cost does not grow with the folder. */
#define MAX_RUNS_SEARCHED 1000

static void remove_staging(gpointer staging) {
    lq_staging_remove(staging);
}

/* The run is made in a folder of its own within the hidden one, since Windows shares cannot rename
 * a folder that holds an open lock. The caller frees its path. */
static char *stage_run(LqStaging *staging, const char *parent, LqExitHook *hook, GError **error) {
    g_autofree char *key = g_uuid_string_random();
    LQ_DELAY_EXIT;
    if (!lq_staging_open(staging, parent, key, NULL, error))
        return NULL;
    lq_exit_hook_add(hook, remove_staging, staging);
    g_autofree char *path = lq_staging_locate(staging, NULL);
    return g_mkdir(path, 0777) == 0 || lq_fail_to_write(parent, error) ? g_steal_pointer(&path)
                                                                       : NULL;
}

static int compare_descending(gconstpointer a, gconstpointer b) {
    guint64 first = *(const guint64 *)a, second = *(const guint64 *)b;
    return (first < second) - (first > second);
}

/* The runs' numbers, highest first. */
static GArray *scan_parent(const char *parent) {
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint64));
    guint64 number;
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_prefix(name, RUN_PREFIX) &&
            g_ascii_string_to_unsigned(name + strlen(RUN_PREFIX), 10, 0, G_MAXUINT, &number, NULL))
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
    if (g_mkdir_with_parents(parent, 0777) != 0)
        return fail_to_make(parent, error);
    lq_staging_clear_abandoned(parent);
    g_autoptr(GArray) numbers = scan_parent(parent);
    LqStaging staging = {0};
    LqExitHook hook = {0};
    LqFolder run = {0};
    g_autofree char *staged = stage_run(&staging, parent, &hook, error);
    char *path = staged && lq_folder_open(&run, staged, error)
                     ? fill_and_publish(&run, parent, numbers, manifest, inputs, error)
                     : NULL;
    lq_folder_clear(&run);
    LQ_DELAY_EXIT;
    lq_exit_hook_remove(&hook);
    lq_staging_remove(&staging);
    lq_staging_release(&staging);
    return path;
}
