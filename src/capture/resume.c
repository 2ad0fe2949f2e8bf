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
    LqVerification verification;
    LqManifest *device_manifest; /* names the device of the first frames; NULL if there are none */
    LqDevice *device;            /* NULL if no frame needs one */
    LqRunDevice identity;        /* of `device` */
    GPtrArray *differences;      /* of char * */
};

static gboolean verify(LqResume *resume, GCancellable *cancellable, GError **error) {
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    if (!lq_run_verify_shard(resume->run, resume->request.shard, &resume->verification, cancellable,
                             error))
        return FALSE;
    LQ_EACH_IN_ARRAY (const LqFault, fault, resume->verification.faults)
        if (fault->kind == LQ_FAULT_INPUT)
            g_ptr_array_add(resume->differences,
                            g_strdup_printf("%s: %s", fault->path, fault->message));
    return TRUE;
}

static gboolean will_render(const LqResume *resume) {
    return resume->verification.pending->len > 0 && !resume->request.only_merges;
}

static LqManifest *find_device_manifest(const LqRun *run) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    return manifest->device.name ? lq_manifest_ref(manifest)
                                 : lq_shard_load_first_manifest(lq_run_get_path(run));
}

/* If the run's own device is gone, the default one is opened, to report the difference. */
static gboolean open_device(LqResume *resume, GError **error) {
    const LqRenderSettings *settings = &lq_run_get_manifest(resume->run)->settings;
    const char *wanted = resume->request.device;
    if (!wanted && resume->device_manifest)
        resume->device =
            lq_device_open(settings->profile, resume->device_manifest->device.name, NULL);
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

/* The machine that froze a run may have another device than those that render it, so the first
 * shard to start sets the run's device. */
static gboolean claim_device(LqResume *resume, GError **error) {
    if (resume->device_manifest || resume->request.shard == LQ_WHOLE_RUN)
        return TRUE;
    LqManifest own = describe_shard(resume);
    if (!lq_run_writer_claim(resume->writer, &own, error))
        return FALSE;
    resume->device_manifest = find_device_manifest(resume->run);
    return TRUE;
}

static gboolean prepare_to_render(LqResume *resume, GError **error) {
    if (!open_device(resume, error) || !claim_device(resume, error))
        return FALSE;
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    LqRunBuild build = lq_fingerprint_build();
    lq_manifest_diff(&lq_form_run_build, "build", &lq_run_get_manifest(resume->run)->build, &build,
                     resume->differences);
    if (resume->device_manifest)
        lq_manifest_diff(&lq_form_run_device, "device", &resume->device_manifest->device,
                         &resume->identity, resume->differences);
    return TRUE;
}

static gboolean check_shard(const LqResumeRequest *request, guint count, GError **error) {
    if (count == 0 && (request->shard != LQ_WHOLE_RUN || request->only_merges))
        return lq_fail(
            error, LQ_ERROR_INVALID,
            _("%s has no shards. Use `luseq render --shards N` to make a run with shards."),
            request->run);
    return request->shard == LQ_WHOLE_RUN || request->shard < count ||
           lq_fail(error, LQ_ERROR_INVALID, _("%s has shards 0 to %u, so there is no shard %u."),
                   request->run, count - 1, request->shard);
}

/* Locking creates a file, so first check that the folder is a run. */
static LqRunWriter *open_and_lock(const LqResumeRequest *request, GError **error) {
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
    resume->writer = open_and_lock(request, error);
    resume->run = resume->writer ? lq_run_open(request->run, error) : NULL;
    if (!resume->run || !verify(resume, cancellable, error))
        return NULL;
    resume->device_manifest = find_device_manifest(resume->run);
    if (will_render(resume) && !prepare_to_render(resume, error))
        return NULL;
    return g_steal_pointer(&resume);
}

void lq_resume_free(LqResume *resume) {
    g_ptr_array_unref(resume->differences);
    g_clear_pointer(&resume->device, lq_device_unref);
    g_clear_pointer(&resume->device_manifest, lq_manifest_unref);
    lq_verification_clear(&resume->verification);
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
        .frozen = source,
        .open_device = resume->device,
        .fonts = manifest->fonts,
    };
    g_autoptr(LqJob) job = lq_job_new(&request, cancellable, problems);
    if (!job || (job->clock.origin == manifest->clock.origin &&
                 job->clock.ticks_per_second == manifest->clock.ticks_per_second))
        return g_steal_pointer(&job);
    lq_problem_set_repair(
        lq_problems_add(problems, LQ_PROBLEM_CONFLICT, NULL, NULL,
                        _("the frozen sequence's timebase no longer matches the run's")),
        _("Render a new run."));
    return NULL;
}

/* `resumes` holds the history, and gains this attempt. */
static LqManifest *begin_manifest(const LqResume *resume, LqManifest draft, GArray *resumes) {
    g_autofree char *now = lq_format_now();
    LqRunResume entry = {now, resume->verification.good->len, lq_resume_get_differences(resume)};
    if (!resume->request.only_merges || entry.differences.count > 0)
        g_array_append_val(resumes, entry);
    g_autoptr(GArray) done =
        lq_frame_ranges_find_done(draft.frames, resume->verification.pending, 0);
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
    draft.device = resume->device_manifest ? resume->device_manifest->device : resume->identity;
    return begin_manifest(resume, draft, resumes);
}

/* A finished run is left untouched. */
static gboolean is_finished(const LqResume *resume) {
    return lq_run_get_manifest(resume->run)->state == LQ_RUN_COMPLETE &&
           lq_verification_is_intact(&resume->verification) && !lq_run_awaits_merge(resume->run);
}

static void run_attempt(const LqResume *resume, const LqAttempt *attempt, LqCaptureResult *result) {
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    g_autoptr(LqManifest) manifest = resume->request.shard == LQ_WHOLE_RUN
                                         ? make_run_manifest(resume)
                                         : make_shard_manifest(resume);
    guint64 first = lq_frame_ranges_get_first(attempt->frames, manifest->frames.end);
    /* This reads the shards' manifests, which lq_run_writer_begin removes. */
    LqFailure *failure = attempt->frames->len > 0 && !will_render(resume)
                             ? lq_merge_explain_missing_frame(resume->run, first)
                             : NULL;
    g_autoptr(GError) error = NULL;
    if (!lq_run_writer_begin(resume->writer, manifest, resume->verification.good, &error) &&
        !failure)
        failure = lq_failure_new(error, first, NULL);
    if (failure)
        lq_attempt_fail(attempt, manifest, failure, result);
    else
        lq_attempt_run(attempt, manifest, result);
}

gboolean lq_resume_finish(LqResume *resume, const LqCaptureObserver *observer,
                          GCancellable *cancellable, LqCaptureResult *result,
                          LqProblems *problems) {
    if (is_finished(resume)) {
        guint count = resume->verification.good->len;
        *result = (LqCaptureResult){g_strdup(lq_run_get_path(resume->run)), LQ_RUN_COMPLETE,
                                    .done = count, .total = count};
        return TRUE;
    }
    LqMonitor monitor = {observer->loading, observer->data, cancellable};
    g_autoptr(LqJob) job = will_render(resume) ? make_job(resume, cancellable, problems) : NULL;
    g_autoptr(LqFrameRenderer) renderer =
        job ? lq_frame_renderer_new(job, &monitor, problems) : NULL;
    if (will_render(resume) && !renderer)
        return FALSE;
    if (job)
        lq_job_drop_inputs(job);
    LqAttempt attempt = {
        .job = job,
        .renderer = renderer,
        .writer = resume->writer,
        .frames = resume->verification.pending,
        .is_forced = resume->differences->len > 0,
        .observer = observer,
        .cancellable = cancellable,
    };
    run_attempt(resume, &attempt, result);
    return TRUE;
}
