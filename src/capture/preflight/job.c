#include "job.h"

#include "clearance/clearance.h"
#include "fingerprint.h"
#include "model/sequence-file.h"
#include "threads/thread-pool.h"

#include <malloc.h>

static gboolean check_frame_count(LqFrameRange frames, LqProblems *problems) {
    if (lq_frame_range_count(frames) <= LQ_MAX_RUN_FRAMES)
        return TRUE;
    lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_LIMIT, NULL, NULL,
                                          _("%" PRIu64 " frames are past the limit of %d a run"),
                                          lq_frame_range_count(frames), LQ_MAX_RUN_FRAMES),
                          _("Render them as several runs, with --frames."));
    return FALSE;
}

/* These come before the World is loaded, so that a bad request fails at once. */
static gboolean check_request(const LqJobRequest *request, LqProblems *problems) {
    guint errors = lq_problems_count_errors(problems);
    lq_render_settings_check(&request->settings, NULL, problems);
    g_autoptr(GError) error = NULL;
    if (!lq_device_check_choice(request->settings.profile, request->device, &error))
        lq_problems_add(problems, LQ_PROBLEM_CONFLICT, NULL, NULL, "%s", error->message);
    if (request->frames)
        check_frame_count(*request->frames, problems);
    return lq_problems_count_errors(problems) == errors;
}

static void resolve_frames(LqJob *job, LqProblems *problems) {
    const LqPlan *plan = job->project.plan;
    job->clock = lq_sequence_get_clock(job->project.sequence);
    if (job->request.rate)
        job->clock.rate = *job->request.rate;
    if (job->request.frames)
        job->frames = *job->request.frames;
    else if (!lq_plan_get_default_frames(plan, &job->clock, &job->frames, problems))
        return;
    if (check_frame_count(job->frames, problems))
        lq_plan_check_frames(plan, &job->clock, job->frames, problems);
}

static LqPassRequest make_pass_request(const LqRenderSettings *settings) {
    return (LqPassRequest){
        .width = settings->width,
        .height = settings->height,
        .depth = lq_render_settings_have_layer(settings, LQ_LAYER_DEPTH),
        .normal = lq_render_settings_have_layer(settings, LQ_LAYER_NORMAL),
        .id = lq_render_settings_have_layer(settings, LQ_LAYER_ID),
        .flow = lq_render_settings_have_layer(settings, LQ_LAYER_FLOW),
        .objects = settings->boxes,
        .mask_bias = lq_render_settings_get_mask_bias(settings),
        .is_traced = settings->profile == LQ_PROFILE_PATHTRACED,
    };
}

static void check_device(LqJob *job, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    guint64 device_bytes = 0;
    if (!job->device)
        job->device = lq_device_open(job->request.settings.profile, job->request.device, &error);
    if (error || !lq_device_check_job(job->device, job->project.scene, &job->request.settings,
                                      &device_bytes, &error)) {
        lq_problems_add_error(problems, error);
        return;
    }
    job->identity = lq_fingerprint_device(job->device, &job->request.settings);
    job->resources = lq_job_check_resources(job, device_bytes, problems);
}

void lq_preflight_check_clearance(const LqProject *project, const LqRenderSettings *settings,
                                  LqClock clock, LqFrameRange frames, GCancellable *cancellable,
                                  LqProblems *problems) {
    LqSweep sweep = {settings->clearance, clock, frames.first, lq_frame_range_get_last(frames)};
    if (settings->clearance_policy != LQ_POLICY_IGNORE)
        lq_clearance_check(project->scene, project->plan, &sweep,
                           settings->clearance_policy == LQ_POLICY_PREVENT, cancellable, problems);
}

static gboolean settle_request(LqJob *job, const LqSequence *sequence, LqProblems *problems) {
    LqJobRequest *request = &job->request;
    guint errors = lq_problems_count_errors(problems);
    if (request->choose_settings)
        request->choose_settings(sequence, &request->settings, request->data, problems);
    if (lq_problems_count_errors(problems) > errors)
        return FALSE;
    request->settings.samples = lq_render_settings_count_samples(&request->settings);
    job->pass_request = make_pass_request(&request->settings);
    return check_request(request, problems);
}

/* Sounds are read so that they are frozen, and decoded so that a later `encode` cannot fail on
 * them. */
static void load_media(LqJob *job, LqSource *source, LqProblems *problems) {
    g_autoptr(LqMedia) sounds = lq_media_new(source);
    if (!job->request.frozen)
        lq_media_check_sounds(sounds, job->project.plan, TRUE, problems);
    job->media = lq_media_new(source);
    LQ_EACH (font, job->request.fonts)
        lq_media_pin_face(job->media, font->title, font->family, font->source);
    lq_media_check_titles(job->media, job->project.plan, problems);
}

static gboolean load_and_check(LqJob *job, LqSource *source, GCancellable *cancellable,
                               LqProblems *problems) {
    const LqJobRequest *request = &job->request;
    g_autoptr(LqSequence) sequence = lq_sequence_load(source, request->sequence, problems);
    gboolean was_read = lq_problems_count_errors(problems) == 0;
    if (!settle_request(job, was_read ? sequence : NULL, problems) || !sequence ||
        !lq_project_load_world(&job->project, source, sequence, was_read, request->world,
                               cancellable, problems))
        return FALSE;
    lq_plan_set_framing(job->project.plan, lq_render_settings_get_framing(&request->settings));
    resolve_frames(job, problems);
    load_media(job, source, problems);
    if (lq_problems_count_errors(problems) == 0)
        lq_preflight_check_clearance(&job->project, &request->settings, job->clock, job->frames,
                                     cancellable, problems);
    return lq_problems_count_errors(problems) == 0;
}

static gboolean preflight(LqJob *job, LqSource *source, GCancellable *cancellable,
                          LqProblems *problems) {
    const LqJobRequest *request = &job->request;
    job->warnings = g_ptr_array_new_with_free_func(g_free);
    if (!load_and_check(job, source, cancellable, problems))
        return FALSE;
    for (guint i = 0; i < lq_problems_count(problems); i++)
        g_ptr_array_add(job->warnings, lq_problem_format_english(lq_problems_get(problems, i)));
    job->request.shards = (guint)MIN(request->shards, lq_frame_range_count(job->frames));
    if (request->only_freezes)
        job->resources = lq_job_check_resources(job, 0, problems);
    else
        check_device(job, problems);
    return lq_problems_count_errors(problems) == 0 && !g_cancellable_is_cancelled(cancellable);
}

static void hash_program(gpointer unused) {
    lq_fingerprint_build();
}

LqJob *lq_job_new(const LqJobRequest *request, GCancellable *cancellable, LqProblems *problems) {
    g_autoptr(LqJob) job = g_new0(LqJob, 1);
    job->request = *request;
    job->device = request->open_device ? lq_device_ref(request->open_device) : NULL;
    job->recorder = request->frozen ? NULL : lq_input_recorder_new();
    LqSource *source =
        job->recorder ? lq_input_recorder_get_source(job->recorder) : request->frozen;
    LqTask *hashing = lq_task_start(hash_program, NULL); /* loading leaves a processor free */
    gboolean has_passed = preflight(job, source, cancellable, problems);
    lq_task_wait(hashing);
    return has_passed ? g_steal_pointer(&job) : NULL;
}

void lq_job_drop_inputs(LqJob *job) {
    g_clear_pointer(&job->recorder, lq_input_recorder_free);
    lq_scene_drop_images(job->project.scene);
    malloc_trim(0); /* the threads that draw do not allocate from where those were */
}

void lq_job_free(LqJob *job) {
    lq_project_clear(&job->project);
    g_clear_pointer(&job->media, lq_media_free);
    g_clear_pointer(&job->device, lq_device_unref);
    g_clear_pointer(&job->recorder, lq_input_recorder_free);
    g_ptr_array_unref(job->warnings);
    g_free(job);
}
