#include "base/language.h"
#include "capture.h"
#include "farm/merge.h"
#include "frame-ranges.h"
#include "frozen-inputs.h"
#include "manifest-diff.h"
#include "pipeline/attempt.h"
#include "preflight/fingerprint.h"
#include "verify.h"

struct LqResume {
    LqResumeRequest request;
    LqRunWriter *writer;
    LqRun *run;
    LqVerification verdict;
    LqManifest *origin;     /* has the device that drew the first frames; NULL if none has */
    LqDevice *device;       /* NULL if no frame needs one */
    LqRunDevice identity;   /* of what is to draw, if anything */
    GPtrArray *differences; /* of char * */
};

static gboolean verify(LqResume *resume, GCancellable *cancellable, GError **error) {
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    if (!lq_run_verify_shard(resume->run, resume->request.shard, &resume->verdict, cancellable,
                             error))
        return FALSE;
    for (guint i = 0; i < resume->verdict.faults->len; i++) {
        const LqFault *fault = &g_array_index(resume->verdict.faults, LqFault, i);
        if (fault->kind == LQ_FAULT_INPUT)
            g_ptr_array_add(resume->differences,
                            g_strdup_printf("%s: %s", fault->path, fault->message));
    }
    return TRUE;
}

static gboolean draws(const LqResume *resume) {
    return resume->verdict.pending->len > 0 && !resume->request.only_merges;
}

static LqManifest *find_origin(const LqRun *run) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    return manifest->device.name ? lq_manifest_ref(manifest)
                                 : lq_shard_load_first_manifest(lq_run_get_path(run));
}

/* Where the run's own device is gone, the best one is opened to say how it differs. */
static gboolean open_device(LqResume *resume, GError **error) {
    const LqRenderSettings *settings = &lq_run_get_manifest(resume->run)->settings;
    const char *wanted = resume->request.device;
    if (!wanted && resume->origin)
        resume->device = lq_device_open(settings->profile, resume->origin->device.name, NULL);
    if (!resume->device)
        resume->device = lq_device_open(settings->profile, wanted, error);
    if (!resume->device)
        return FALSE;
    resume->identity = lq_fingerprint_device(resume->device, settings);
    return TRUE;
}

/* What a shard stores: the run's manifest, cut down to what is the shard's own. */
static LqManifest describe_shard(const LqResume *resume) {
    const LqManifest *run = lq_run_get_manifest(resume->run);
    return (LqManifest){
        .created = run->created,
        .sequence = run->sequence,
        .world = run->world,
        .clock = run->clock,
        .frames = lq_shard_get_frames(run, resume->request.shard),
        .settings = run->settings,
        .build = lq_fingerprint_build(),
        .device = resume->identity,
    };
}

/* The node that froze a run may have no device like those that draw it, so the first shard's is
 * the run's. */
static gboolean claim_device(LqResume *resume, GError **error) {
    if (resume->origin || resume->request.shard == LQ_WHOLE_RUN)
        return TRUE;
    LqManifest own = describe_shard(resume);
    if (!lq_run_writer_claim(resume->writer, &own, error))
        return FALSE;
    resume->origin = find_origin(resume->run);
    return TRUE;
}

static gboolean prepare_to_draw(LqResume *resume, GError **error) {
    if (!open_device(resume, error) || !claim_device(resume, error))
        return FALSE;
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    LqRunBuild build = lq_fingerprint_build();
    lq_manifest_diff(&lq_form_run_build, "build", &lq_run_get_manifest(resume->run)->build, &build,
                     resume->differences);
    if (resume->origin)
        lq_manifest_diff(&lq_form_run_device, "device", &resume->origin->device, &resume->identity,
                         resume->differences);
    return TRUE;
}

static gboolean check_shard(const LqResumeRequest *request, guint count, GError **error) {
    if (count == 0 && (request->shard != LQ_WHOLE_RUN || request->only_merges))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("%s has no shards. `luseq render --shards N` makes a run that has."),
                       request->run);
    return request->shard == LQ_WHOLE_RUN || request->shard < count ||
           lq_fail(error, LQ_ERROR_INVALID, _("%s has shards 0 to %u, so no shard %u."),
                   request->run, count - 1, request->shard);
}

/* Taking the lock makes a file, which a folder that is no run must not get. */
static LqRunWriter *take_over(const LqResumeRequest *request, GError **error) {
    g_autofree char *folder = lq_run_find_folder(request->run);
    g_autoptr(LqManifest) manifest = lq_manifest_load(folder, error);
    if (!manifest || !check_shard(request, manifest->shards, error))
        return NULL;
    return lq_run_writer_open(folder, request->shard, error);
}

LqResume *lq_resume_new(const LqResumeRequest *request, GCancellable *cancellable, GError **error) {
    g_autoptr(LqResume) resume = g_new0(LqResume, 1);
    resume->request = *request;
    resume->differences = g_ptr_array_new_with_free_func(g_free);
    resume->writer = take_over(request, error);
    resume->run = resume->writer ? lq_run_open(request->run, error) : NULL;
    if (!resume->run || !verify(resume, cancellable, error))
        return NULL;
    resume->origin = find_origin(resume->run);
    if (draws(resume) && !prepare_to_draw(resume, error))
        return NULL;
    return g_steal_pointer(&resume);
}

void lq_resume_free(LqResume *resume) {
    g_ptr_array_unref(resume->differences);
    g_clear_pointer(&resume->device, lq_device_unref);
    g_clear_pointer(&resume->origin, lq_manifest_unref);
    lq_verification_clear(&resume->verdict);
    g_clear_pointer(&resume->run, lq_run_unref);
    g_clear_pointer(&resume->writer, lq_run_writer_free);
    g_free(resume);
}

const LqManifest *lq_resume_get_manifest(const LqResume *resume) {
    return lq_run_get_manifest(resume->run);
}

LqTexts lq_resume_get_differences(const LqResume *resume) {
    return (LqTexts){(const char *const *)resume->differences->pdata, resume->differences->len};
}

static LqJob *make_job(LqResume *resume, GCancellable *cancellable, LqProblems *problems) {
    const LqManifest *manifest = lq_run_get_manifest(resume->run);
    g_autoptr(LqSource) source = lq_source_new_for_run(resume->run, resume->differences->len > 0);
    LqJobRequest request = {
        .sequence = manifest->sequence.source,
        .world = manifest->world.source,
        .rate = &manifest->clock.rate,
        .frames = &manifest->frames,
        .settings = manifest->settings,
    };
    g_autoptr(LqJob) job =
        lq_job_new_frozen(&request, source, resume->device, cancellable, problems);
    if (!job || (job->clock.origin == manifest->clock.origin &&
                 job->clock.ticks_per_second == manifest->clock.ticks_per_second))
        return g_steal_pointer(&job);
    lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_CONFLICT, NULL, NULL,
                                          _("the sequence no longer has the timebase of the run")),
                          _("Render it afresh."));
    return NULL;
}

/* `resumes` holds the history, and gains this attempt. */
static LqManifest *begin_manifest(const LqResume *resume, LqManifest draft, GArray *resumes) {
    g_autofree char *now = lq_format_now();
    LqRunResume entry = {now, resume->verdict.good->len, lq_resume_get_differences(resume)};
    if (!resume->request.only_merges || entry.differences.count > 0)
        g_array_append_val(resumes, entry);
    g_autoptr(GArray) done = lq_frame_ranges_find_done(draft.frames, resume->verdict.pending, 0);
    draft.state = LQ_RUN_RUNNING;
    draft.failure = NULL;
    draft.resumes.items = (const LqRunResume *)(void *)resumes->data;
    draft.resumes.count = resumes->len;
    draft.committed.items = (const LqFrameRange *)(void *)done->data;
    draft.committed.count = done->len;
    return lq_manifest_new(&draft);
}

static LqManifest *make_shard_manifest(const LqResume *resume) {
    g_autoptr(GArray) resumes = g_array_new(FALSE, FALSE, sizeof(LqRunResume));
    g_autoptr(LqManifest) before =
        lq_shard_load_manifest(lq_run_get_path(resume->run), resume->request.shard);
    if (before)
        g_array_append_vals(resumes, before->resumes.items, before->resumes.count);
    return begin_manifest(resume, describe_shard(resume), resumes);
}

static LqManifest *make_run_manifest(const LqResume *resume) {
    LqManifest draft = *lq_run_get_manifest(resume->run);
    g_autoptr(GArray) resumes = g_array_new(FALSE, FALSE, sizeof(LqRunResume));
    g_array_append_vals(resumes, draft.resumes.items, draft.resumes.count);
    G_GNUC_UNUSED g_autoptr(GPtrArray) owners = lq_merge_forced_resumes(resume->run, resumes);
    draft.device = resume->origin ? resume->origin->device : resume->identity;
    return begin_manifest(resume, draft, resumes);
}

/* Then nothing is written. */
static gboolean is_finished(const LqResume *resume) {
    return lq_run_get_manifest(resume->run)->state == LQ_RUN_COMPLETE &&
           lq_verification_is_intact(&resume->verdict) && !lq_run_awaits_merge(resume->run);
}

static void attempt(const LqResume *resume, const LqAttempt *work, LqCaptureResult *outcome) {
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    g_autoptr(LqManifest) manifest = resume->request.shard == LQ_WHOLE_RUN
                                         ? make_run_manifest(resume)
                                         : make_shard_manifest(resume);
    guint64 first = lq_frame_ranges_get_first(work->frames, manifest->frames.end);
    /* Before the beginning, which removes the shards' manifests. */
    LqFailure *failure =
        work->frames->len > 0 && !draws(resume) ? lq_merge_explain_gap(resume->run, first) : NULL;
    g_autoptr(GError) error = NULL;
    if (!lq_run_writer_begin(resume->writer, manifest, resume->verdict.good, &error) && !failure)
        failure = lq_failure_new(error, first, NULL);
    if (failure)
        lq_attempt_abandon(work, manifest, failure, outcome);
    else
        lq_attempt_run(work, manifest, outcome);
}

gboolean lq_resume_finish(LqResume *resume, const LqCaptureObserver *observer,
                          GCancellable *cancellable, LqCaptureResult *outcome,
                          LqProblems *problems) {
    if (is_finished(resume)) {
        guint count = resume->verdict.good->len;
        *outcome = (LqCaptureResult){g_strdup(lq_run_get_path(resume->run)), LQ_RUN_COMPLETE,
                                     .done = count, .total = count};
        return TRUE;
    }
    LqMonitor monitor = {observer->loading, observer->data, cancellable};
    g_autoptr(LqJob) job = draws(resume) ? make_job(resume, cancellable, problems) : NULL;
    g_autoptr(LqFrameRenderer) drawer = job ? lq_frame_renderer_new(job, &monitor, problems) : NULL;
    if (draws(resume) && !drawer)
        return FALSE;
    LqAttempt work = {
        .job = job,
        .drawer = drawer,
        .writer = resume->writer,
        .frames = resume->verdict.pending,
        .is_forced = resume->differences->len > 0,
        .observer = observer,
        .cancellable = cancellable,
    };
    attempt(resume, &work, outcome);
    return TRUE;
}
