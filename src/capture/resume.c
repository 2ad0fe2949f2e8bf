#include "attempt.h"
#include "capture.h"
#include "differences.h"
#include "frame-ranges.h"
#include "identity.h"
#include "verify.h"

struct LqResume {
    LqRunWriter *writer;
    LqRun *run;
    LqVerdict verdict;
    LqDevice *device;       /* NULL with no frame to draw */
    GPtrArray *differences; /* of char * */
};

static void list_changed_inputs(LqResume *resume) {
    for (guint i = 0; i < resume->verdict.faults->len; i++) {
        const LqFault *fault = &g_array_index(resume->verdict.faults, LqFault, i);
        if (fault->kind == LQ_FAULT_INPUT)
            g_ptr_array_add(resume->differences,
                            g_strdup_printf("%s: %s", fault->path, fault->message));
    }
}

/* Where the run's own device is gone, the best one is opened to say how it differs. */
static gboolean open_device(LqResume *resume, const char *wanted, GError **error) {
    const LqManifest *manifest = lq_run_get_manifest(resume->run);
    if (!wanted)
        resume->device = lq_device_open(manifest->device.name, NULL);
    if (!resume->device)
        resume->device = lq_device_open(wanted, error);
    if (!resume->device)
        return FALSE;
    LqRunBuild build = lq_identify_build();
    LqRunDevice device = lq_identify_device(resume->device);
    lq_list_differences(&lq_form_run_build, "build", &manifest->build, &build, resume->differences);
    lq_list_differences(&lq_form_run_device, "device", &manifest->device, &device,
                        resume->differences);
    return TRUE;
}

/* Taking the lock makes a file, which a folder that is no run must not get. */
static LqRunWriter *take_over(const char *path, GError **error) {
    g_autofree char *folder = lq_run_find_folder(path);
    g_autoptr(LqManifest) manifest = lq_manifest_load(folder, error);
    return manifest ? lq_run_writer_open(folder, error) : NULL;
}

LqResume *lq_resume_new(const char *path, const char *device, GCancellable *cancellable,
                        GError **error) {
    g_autoptr(LqResume) resume = g_new0(LqResume, 1);
    resume->differences = g_ptr_array_new_with_free_func(g_free);
    resume->writer = take_over(path, error);
    resume->run = resume->writer ? lq_run_open(path, error) : NULL;
    if (!resume->run || !lq_run_verify(resume->run, &resume->verdict, cancellable, error))
        return NULL;
    list_changed_inputs(resume);
    if (resume->verdict.pending->len > 0 && !open_device(resume, device, error))
        return NULL;
    return g_steal_pointer(&resume);
}

void lq_resume_free(LqResume *resume) {
    g_ptr_array_unref(resume->differences);
    g_clear_pointer(&resume->device, lq_device_unref);
    lq_verdict_clear(&resume->verdict);
    g_clear_pointer(&resume->run, lq_run_unref);
    g_clear_pointer(&resume->writer, lq_run_writer_free);
    g_free(resume);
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

static LqManifest *make_manifest(const LqResume *resume) {
    LqManifest draft = *lq_run_get_manifest(resume->run);
    g_autofree char *now = lq_format_now();
    LqRunResume entry = {now, resume->verdict.good->len, lq_resume_get_differences(resume)};
    g_autoptr(GArray) resumes = g_array_new(FALSE, FALSE, sizeof(LqRunResume));
    g_array_append_vals(resumes, draft.resumes.items, draft.resumes.count);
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

static gboolean is_finished(const LqResume *resume, LqOutcome *outcome) {
    if (lq_run_get_manifest(resume->run)->state != LQ_RUN_COMPLETE ||
        !lq_verdict_is_whole(&resume->verdict))
        return FALSE;
    guint count = resume->verdict.good->len;
    *outcome = (LqOutcome){g_strdup(lq_run_get_path(resume->run)), LQ_RUN_COMPLETE, .done = count,
                           .total = count};
    return TRUE;
}

gboolean lq_resume_finish(LqResume *resume, const LqObserver *observer, GCancellable *cancellable,
                          LqOutcome *outcome, LqProblems *problems) {
    if (is_finished(resume, outcome))
        return TRUE;
    g_autoptr(LqJob) job = resume->device ? make_job(resume, cancellable, problems) : NULL;
    g_autoptr(LqRenderer) renderer =
        job ? lq_attempt_load(job, observer, cancellable, problems) : NULL;
    if (resume->device && !renderer)
        return FALSE;

    LqWork work = {
        .job = job,
        .renderer = renderer,
        .writer = resume->writer,
        .frames = resume->verdict.pending,
        .is_forced = resume->differences->len > 0,
        .observer = observer,
        .cancellable = cancellable,
    };
    g_autoptr(LqManifest) manifest = make_manifest(resume);
    g_autoptr(GError) error = NULL;
    if (lq_run_writer_begin(resume->writer, manifest, resume->verdict.good, &error))
        lq_attempt_run(&work, manifest, outcome);
    else
        lq_attempt_abandon(&work, manifest, error, outcome);
    return TRUE;
}
