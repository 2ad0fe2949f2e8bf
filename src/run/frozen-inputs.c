#include "frozen-inputs.h"

#include "storage/hash.h"

typedef struct {
    LqRun *run;
    gboolean accept_changes;
    GHashTable *inputs; /* source path to LqRunInput */
    LqSource *files;
} FrozenInputs;

static GBytes *read_frozen(gpointer data, const char *path, gsize limit, GError **error) {
    const FrozenInputs *frozen = data;
    const LqRunInput *input = g_hash_table_lookup(frozen->inputs, path);
    if (!input) {
        lq_fail(error, LQ_ERROR_UNSUPPORTED, _("the run has no frozen copy of this file"));
        return NULL;
    }
    g_autofree char *copy = lq_run_locate(frozen->run, input->path);
    g_autoptr(GBytes) bytes = lq_source_read(frozen->files, copy, limit, error);
    if (bytes && (frozen->accept_changes || g_str_equal(lq_hash_bytes(bytes).text, input->sha256)))
        return g_steal_pointer(&bytes);
    if (bytes)
        lq_fail(error, LQ_ERROR_INVALID, _("changed since it was frozen"));
    g_prefix_error(error, "%s: ", input->path);
    return NULL;
}

static void free_frozen_inputs(gpointer data) {
    FrozenInputs *frozen = data;
    g_hash_table_unref(frozen->inputs);
    lq_source_unref(frozen->files);
    lq_run_unref(frozen->run);
    g_free(frozen);
}

LqSource *lq_source_new_for_run(LqRun *run, gboolean accept_changes) {
    FrozenInputs *frozen = g_new(FrozenInputs, 1);
    *frozen = (FrozenInputs){lq_run_ref(run), accept_changes,
                             g_hash_table_new(g_str_hash, g_str_equal), lq_source_new_for_files()};
    LQ_EACH (input, lq_run_get_manifest(run)->inputs)
        g_hash_table_insert(frozen->inputs, (gpointer)input->source, (gpointer)input);
    return lq_source_new(read_frozen, frozen, free_frozen_inputs);
}
