#include "status.h"

#include "frame-ranges.h"

static const struct {
    const char *name, *title;
} activities[] = {
    {"waiting", N_("Waiting")},         {"running", N_("Running")},
    {"interrupted", N_("Interrupted")}, {"complete", N_("Complete")},
    {"cancelled", N_("Cancelled")},     {"failed", N_("Failed")},
};

const char *lq_activity_get_name(LqActivity activity) {
    return activities[activity].name;
}

const char *lq_activity_get_title(LqActivity activity) {
    return _(activities[activity].title);
}

static LqActivity find_activity(const LqManifest *manifest, gboolean has_writer) {
    if (manifest && manifest->state == LQ_RUN_COMPLETE)
        return LQ_ACTIVITY_COMPLETE;
    if (has_writer)
        return LQ_ACTIVITY_RUNNING;
    if (!manifest)
        return LQ_ACTIVITY_WAITING;
    if (manifest->state != LQ_RUN_RUNNING)
        return manifest->state == LQ_RUN_CANCELLED ? LQ_ACTIVITY_CANCELLED : LQ_ACTIVITY_FAILED;
    return manifest->device.name ? LQ_ACTIVITY_INTERRUPTED : LQ_ACTIVITY_WAITING;
}

LqActivity lq_run_get_activity(const LqRun *run) {
    LqActivity activity = find_activity(lq_run_get_manifest(run), lq_run_has_writer(run));
    /* A merge failed for missing frames, and shards have rendered more since. */
    return activity == LQ_ACTIVITY_FAILED && lq_run_awaits_merge(run) ? LQ_ACTIVITY_WAITING
                                                                      : activity;
}

static double estimate_seconds_left(const LqRunProgress *progress, GDateTime *now) {
    const LqManifest *manifest = progress->manifest;
    if (progress->activity != LQ_ACTIVITY_RUNNING || !manifest || manifest->state != LQ_RUN_RUNNING)
        return NAN;
    LqRunResume attempt = {.time = manifest->created};
    if (manifest->resumes.count > 0)
        attempt = manifest->resumes.items[manifest->resumes.count - 1];
    g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(attempt.time, NULL);
    if (!start || progress->done <= attempt.kept || g_date_time_compare(start, now) >= 0)
        return NAN;
    double seconds = (double)g_date_time_difference(now, start) / G_TIME_SPAN_SECOND;
    return seconds / (double)(progress->done - attempt.kept) *
           (double)(progress->total - progress->done);
}

static void clear_progress(gpointer progress) {
    g_clear_pointer(&((LqRunProgress *)progress)->manifest, lq_manifest_unref);
}

static void list_shards(const LqRun *run, GArray *shards) {
    const char *path = lq_run_get_path(run);
    const LqManifest *manifest = lq_run_get_manifest(run);
    for (guint shard = 0; shard < manifest->shards; shard++) {
        gboolean has_writer = lq_shard_is_locked(path, shard);
        LqManifest *own = lq_shard_load_manifest(path, shard);
        LqRunProgress progress = {
            .activity = find_activity(own, has_writer),
            .total = lq_frame_range_count(lq_shard_get_frames(manifest, shard)),
            .manifest = own,
        };
        g_array_append_val(shards, progress);
    }
}

static void count_frames(const LqRun *run, LqRunStatus *status) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    for (guint i = 0; i < lq_run_count_frames(run); i++) {
        guint64 frame = lq_run_get_frame(run, i)->frame;
        if (!lq_frame_range_contains(manifest->frames, frame))
            continue;
        status->whole.done++;
        if (status->shards->len > 0)
            g_array_index(status->shards, LqRunProgress, lq_shard_find(manifest, frame)).done++;
    }
}

/* The slowest shard decides, and one that is not running leaves the end unknown. */
static double estimate_for_shards(GArray *shards, GDateTime *now) {
    double longest = 0;
    LQ_EACH_IN_ARRAY (LqRunProgress, shard, shards) {
        if (!shard->manifest && shard->done == shard->total)
            shard->activity = LQ_ACTIVITY_COMPLETE; /* before an earlier merge */
        shard->seconds_left = estimate_seconds_left(shard, now);
        if (shard->done < shard->total && !isnan(longest) && !(shard->seconds_left <= longest))
            longest = shard->seconds_left;
    }
    return longest;
}

LqRunStatus lq_run_get_status(const LqRun *run, GDateTime *now) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    LqRunStatus status = {
        .whole = {lq_run_get_activity(run), .total = lq_frame_range_count(manifest->frames),
                  .manifest = lq_manifest_ref(manifest)},
        .shards = g_array_new(FALSE, FALSE, sizeof(LqRunProgress)),
    };
    g_array_set_clear_func(status.shards, clear_progress);
    if (status.whole.activity == LQ_ACTIVITY_WAITING || lq_run_awaits_merge(run))
        list_shards(run, status.shards);
    count_frames(run, &status);
    double left = status.shards->len > 0 ? estimate_for_shards(status.shards, now)
                                         : estimate_seconds_left(&status.whole, now);
    status.whole.seconds_left = status.whole.activity == LQ_ACTIVITY_RUNNING ? left : NAN;
    return status;
}

void lq_run_status_clear(LqRunStatus *status) {
    clear_progress(&status->whole);
    g_clear_pointer(&status->shards, g_array_unref);
}
