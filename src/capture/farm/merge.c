#include "merge.h"

GPtrArray *lq_merge_forced_resumes(const LqRun *run, GArray *resumes) {
    GPtrArray *owners = g_ptr_array_new_with_free_func((GDestroyNotify)lq_manifest_unref);
    for (guint shard = 0; shard < lq_run_get_manifest(run)->shards; shard++) {
        LqManifest *manifest = lq_shard_load_manifest(lq_run_get_path(run), shard);
        if (!manifest)
            continue;
        g_ptr_array_add(owners, manifest);
        LQ_EACH (resume, manifest->resumes)
            if (resume->differences.count > 0)
                g_array_append_vals(resumes, resume, 1);
    }
    return owners;
}

LqFailure *lq_merge_explain_missing_frame(const LqRun *run, guint64 frame) {
    guint shard = lq_shard_find(lq_run_get_manifest(run), frame);
    g_autoptr(LqManifest) manifest = lq_shard_load_manifest(lq_run_get_path(run), shard);
    const LqFailure *own = manifest ? manifest->failure : NULL;
    g_autofree char *message = own ? g_strdup_printf(_("Shard %u: %s"), shard, own->message)
                                   : g_strdup_printf(_("Shard %u is not finished"), shard);
    LqFailure draft = {LQ_CAUSE_OTHER, frame, message,
                       N_("Run the unfinished shards and merge again, or resume the run.")};
    if (own)
        draft = (LqFailure){own->cause, frame, message, own->advice};
    return lq_record_new(&lq_form_failure, &draft);
}
