/* Replaces many files at one instant, in a folder that may hold others. A rename changes only one
 * name, so for a moment each entry is a symbolic link through that one name:
 *
 *   1. The old file is kept as old/ENTRY, and ENTRY becomes a link to current/ENTRY.
 *   2. `current`, a link to old/, is replaced by a link to new/.
 *   3. The real file takes the place of each link.
 *
 * After each step, every entry reads as the old set or every entry as the new one. Where the file
 * system has no links, the entries are absent in between: the first goes first and returns last. */
#include "base/list.h"
#include "base/source.h"
#include "staging.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#define OLD "old"
#define NEW "new"
#define CURRENT "current"
/* The entries, each ended by a zero byte. It exists while any of them may be a link. */
#define PLAN "plan"
#define SCRATCH "scratch"

static char *locate(const LqStaging *staging, const char *part, const char *entry) {
    return g_build_filename(staging->path, part, entry, NULL);
}

char *lq_staging_locate(const LqStaging *staging, const char *entry) {
    return locate(staging, NEW, entry);
}

static gboolean exists(const char *path) {
    GStatBuf status;
    return g_lstat(path, &status) == 0;
}

static gboolean move(const char *from, const char *to) {
    return renameat(AT_FDCWD, from, AT_FDCWD, to) == 0;
}

static gboolean put_link(const LqStaging *staging, const char *target, const char *path) {
    g_autofree char *scratch = locate(staging, SCRATCH, NULL);
    g_unlink(scratch);
    return symlinkat(target, AT_FDCWD, scratch) == 0 && move(scratch, path);
}

/* Relative, so that the folder can be moved after a kill. */
static char *make_link_target(const LqStaging *staging, const char *entry) {
    g_autofree char *named = g_build_filename(staging->folder, entry, NULL);
    g_autofree char *real = lq_path_resolve_folder(named),
                    *target = locate(staging, CURRENT, entry);
    return lq_path_make_relative(real, target);
}

static gboolean is_own_link(const LqStaging *staging, const char *path) {
    g_autofree char *target = g_file_read_link(path, NULL);
    return target && strstr(target, strrchr(staging->path, '/') + 1);
}

static gboolean keep_old(const LqStaging *staging, const char *entry, const char *path) {
    g_autofree char *old = locate(staging, OLD, entry), *folder = g_path_get_dirname(old);
    return g_mkdir_with_parents(folder, 0777) == 0 && (link(path, old) == 0 || move(path, old));
}

static gboolean redirect(const LqStaging *staging, const char *entry, gboolean has_links,
                         GError **error) {
    g_autofree char *path = g_build_filename(staging->folder, entry, NULL);
    g_autofree char *target = make_link_target(staging, entry);
    return ((!exists(path) || keep_old(staging, entry, path)) &&
            (has_links ? put_link(staging, target, path)
                       : g_unlink(path) == 0 || errno == ENOENT)) ||
           lq_fail_to_write(path, error);
}

static void remove_empty_parents(const LqStaging *staging, const char *entry) {
    g_autofree char *path = g_build_filename(staging->folder, entry, NULL);
    for (char *slash; (slash = strrchr(path + strlen(staging->folder) + 1, '/'));) {
        *slash = '\0';
        g_rmdir(path);
    }
}

/* A folder cannot be renamed over a link, but most file systems can exchange the two. */
static gboolean put_in_place(const char *from, const char *to) {
    return move(from, to) ||
           (errno == ENOTDIR && (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE) == 0 ||
                                 (g_unlink(to) == 0 && move(from, to))));
}

static gboolean settle_entry(const LqStaging *staging, const char *entry, gboolean is_new,
                             GError **error) {
    g_autofree char *path = g_build_filename(staging->folder, entry, NULL);
    g_autofree char *kept = locate(staging, is_new ? NEW : OLD, entry);
    /* The plan may have come with a downloaded folder. */
    if (!lq_path_is_plain(entry) || !lq_staging_contains(staging, path) ||
        !lq_staging_contains(staging, kept) || (exists(path) && !is_own_link(staging, path)))
        return TRUE;
    if (exists(kept))
        return put_in_place(kept, path) || lq_fail_to_write(path, error);
    if (g_unlink(path) != 0 && errno != ENOENT)
        return lq_fail_to_write(path, error);
    if (is_new)
        remove_empty_parents(staging, entry);
    return TRUE;
}

gboolean lq_staging_settle(const LqStaging *staging, GError **error) {
    g_autofree char *plan = locate(staging, PLAN, NULL), *current = locate(staging, CURRENT, NULL);
    g_autofree char *side = g_file_read_link(current, NULL), *text = NULL;
    gboolean is_new = exists(current) && g_strcmp0(side, OLD) != 0;
    gsize end = 0;
    if (!exists(plan))
        return TRUE;
    if (!g_file_get_contents(plan, &text, &end, error))
        return FALSE;
    while (end-- > 0)
        if ((end == 0 || !text[end - 1]) && !settle_entry(staging, text + end, is_new, error))
            return FALSE;
    return g_unlink(plan) == 0 || lq_fail_to_write(plan, error);
}

static gboolean write_plan(const LqStaging *staging, const GPtrArray *entries, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    LQ_EACH_POINTER (const char, entry, entries)
        g_string_append_c(g_string_append(text, entry), '\0');
    g_autofree char *plan = locate(staging, PLAN, NULL);
    return g_file_set_contents_full(plan, text->str, (gssize)text->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0666, error);
}

gboolean lq_staging_publish(const LqStaging *staging, const GPtrArray *entries,
                            GCancellable *cancellable, GError **error) {
    if (entries->len == 1) {
        g_autofree char *path = g_build_filename(staging->folder, entries->pdata[0], NULL);
        g_autofree char *staged = lq_staging_locate(staging, entries->pdata[0]);
        return move(staged, path) || lq_fail_to_write(path, error);
    }
    if (!write_plan(staging, entries, error))
        return FALSE;
    g_autofree char *current = locate(staging, CURRENT, NULL);
    gboolean has_links = symlinkat(OLD, AT_FDCWD, current) == 0;
    LQ_EACH_POINTER (const char, entry, entries)
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !redirect(staging, entry, has_links, error))
            return FALSE;
    if (has_links ? !put_link(staging, NEW, current) : g_mkdir(current, 0777) != 0)
        return lq_fail_to_write(staging->folder, error);
    return lq_staging_settle(staging, error);
}
