/* A dataset's list of its files, in the format of sha256sum. A later export takes from it which
 * files are left over from this one, and which are the user's. */
#include "exporter.h"
#include "storage/folder.h"
#include "storage/hash.h"
#include "json/json-reader.h"

#define PREFIX "luseq-"
#define SUFFIX ".sha256"
#define HASH_LENGTH (sizeof(LqHash) - 1)
#define SEPARATOR "  "

static GHashTable *new_list(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* From each file's absolute path to its hash. */
static GHashTable *read_list(const LqExporter *exporter, const char *path) {
    GHashTable *list = new_list();
    g_autoptr(LqSource) files = lq_source_new_for_files();
    g_autoptr(GBytes) bytes = lq_source_read(files, path, LQ_JSON_MAX_BYTES, NULL);
    gsize size = 0;
    const char *line = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    for (const char *end; size > 0 && (end = memchr(line, '\n', size)); line = end + 1) {
        gsize length = (gsize)(end - line), start = HASH_LENGTH + strlen(SEPARATOR);
        g_autofree char *name = length > start ? g_strndup(line + start, length - start) : NULL;
        if (name && lq_path_is_plain(name))
            g_hash_table_insert(list, g_build_filename(exporter->folder, name, NULL),
                                g_strndup(line, HASH_LENGTH));
        size -= length + 1;
    }
    return list;
}

static gboolean is_overwritten(const LqExporter *exporter, GHashTable *list) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, list);
    for (gpointer path, hash; g_hash_table_iter_next(&each, &path, &hash);) {
        const char *written = g_hash_table_lookup(exporter->hashes, path);
        if (written && !g_str_equal(written, hash))
            return TRUE;
    }
    return FALSE;
}

static void add_all(GHashTable *to, GHashTable *from) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, from);
    for (gpointer path, hash; g_hash_table_iter_next(&each, &path, &hash);)
        g_hash_table_insert(to, g_strdup(path), g_strdup(hash));
}

/* A file that was edited is the user's now. So is one behind a link, which may lead into a run. */
static gboolean is_as_written(const char *path, const char *hash) {
    g_autofree char *real = realpath(path, NULL);
    LqHash found;
    return g_strcmp0(real, path) == 0 && lq_hash_file(path, &found, NULL) &&
           g_str_equal(found.text, hash);
}

/* Besides the one that is replaced, an export is outdated if it shares a file that changes, since
 * its poses would then describe other images. `others` gets the paths of such exports' lists. */
static void sort_exports(const LqExporter *exporter, const char *own, LqListedFiles *listed,
                         GPtrArray *others) {
    g_autoptr(GDir) listing = g_dir_open(exporter->folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_pattern_match_simple(PREFIX "*" SUFFIX, name))
            continue;
        g_autofree char *path = g_build_filename(exporter->folder, name, NULL);
        g_autoptr(GHashTable) list = read_list(exporter, path);
        gboolean is_own = g_str_equal(path, own), is_outdated = is_overwritten(exporter, list);
        add_all(is_own || is_outdated ? listed->outdated : listed->kept, list);
        if (is_outdated && !is_own)
            g_ptr_array_add(others, g_steal_pointer(&path));
    }
}

/* An edited image can stay alone, but an edited part of a model is of no use without the rest. */
static gboolean find_removed(const LqExporter *exporter, LqListedFiles *listed) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, listed->outdated);
    for (gpointer path, hash; g_hash_table_iter_next(&each, &path, &hash);) {
        if (lq_exporter_is_cancelled(exporter))
            return FALSE;
        if (g_hash_table_contains(exporter->hashes, path) ||
            g_hash_table_contains(listed->kept, path) || !g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        if (is_as_written(path, hash)) {
            g_hash_table_insert(listed->removed, g_strdup(path), NULL);
        } else if (!g_str_has_suffix(path, ".png") && !g_str_has_suffix(path, ".ply")) {
            lq_problem_set_repair(
                lq_problems_add(exporter->problems, LQ_PROBLEM_CONFLICT, path, NULL,
                                _("this file was edited, and belongs to an older export that the "
                                  "new one would remove")),
                _("Move or delete it, or export to another folder."));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean remove_outdated(LqExporter *exporter, const char *own) {
    g_autoptr(GHashTable) outdated = new_list(), removed = new_list(), kept = new_list();
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    LqListedFiles listed = {outdated, removed, kept};
    sort_exports(exporter, own, &listed, others);
    if (!find_removed(exporter, &listed) || !lq_exporter_check_older_datasets(exporter, &listed))
        return FALSE;
    GHashTableIter each;
    g_hash_table_iter_init(&each, removed);
    for (gpointer path; g_hash_table_iter_next(&each, &path, NULL);)
        if (!g_hash_table_contains(kept, path) && !lq_exporter_remove(exporter, path))
            return FALSE;
    LQ_EACH_POINTER (const char, path, others) {
        lq_atomic_files_permit(exporter->files, path);
        if (!lq_exporter_remove(exporter, path))
            return FALSE;
        lq_problem_make_warning(
            lq_problems_add(exporter->problems, LQ_PROBLEM_CONFLICT, path, NULL,
                            _("this older export was removed, since its images were replaced")));
    }
    return TRUE;
}

gboolean lq_exporter_write_checksums(LqExporter *exporter) {
    g_autofree char *name = g_strconcat(PREFIX, strrchr(exporter->path, '/') + 1, SUFFIX, NULL);
    g_autofree char *own = g_build_filename(exporter->folder, name, NULL);
    g_autoptr(GList) paths =
        g_list_sort(g_hash_table_get_keys(exporter->hashes), (GCompareFunc)strcmp);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const GList *path = paths; path; path = path->next) {
        g_autofree char *relative = lq_path_make_relative(own, path->data);
        g_string_append_printf(text, "%s" SEPARATOR "%s\n",
                               (char *)g_hash_table_lookup(exporter->hashes, path->data), relative);
    }
    lq_atomic_files_permit(exporter->files, own);
    return remove_outdated(exporter, own) && lq_exporter_write(exporter, own, text->str, text->len);
}
