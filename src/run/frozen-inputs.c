#include "frozen-inputs.h"

#include "storage/hash.h"

typedef struct {
    LqRun *run;
    gboolean accept_changes;
    GHashTable *inputs; /* source path to LqRunInput */
    LqSource *files;
} Thawer;

static GBytes *read_frozen(gpointer data, const char *path, gsize limit, GError **error) {
    const Thawer *thawer = data;
    const LqRunInput *input = g_hash_table_lookup(thawer->inputs, path);
    if (!input) {
        lq_fail(error, LQ_ERROR_INVALID, _("the run holds no frozen copy of this file"));
        return NULL;
    }
    g_autofree char *copy = lq_run_locate(thawer->run, input->path);
    g_autoptr(GBytes) bytes = lq_source_read(thawer->files, copy, limit, error);
    if (bytes && (thawer->accept_changes || g_str_equal(lq_hash_bytes(bytes).text, input->sha256)))
        return g_steal_pointer(&bytes);
    if (bytes)
        lq_fail(error, LQ_ERROR_INVALID, _("changed since it was frozen"));
    g_prefix_error(error, "%s: ", input->path);
    return NULL;
}

static void free_thawer(gpointer data) {
    Thawer *thawer = data;
    g_hash_table_unref(thawer->inputs);
    lq_source_unref(thawer->files);
    lq_run_unref(thawer->run);
    g_free(thawer);
}

LqSource *lq_source_new_for_run(LqRun *run, gboolean accept_changes) {
    Thawer *thawer = g_new(Thawer, 1);
    *thawer = (Thawer){lq_run_ref(run), accept_changes, g_hash_table_new(g_str_hash, g_str_equal),
                       lq_source_new_for_files()};
    LQ_EACH (input, lq_run_get_manifest(run)->inputs)
        g_hash_table_insert(thawer->inputs, (gpointer)input->source, (gpointer)input);
    return lq_source_new(read_frozen, thawer, free_thawer);
}
