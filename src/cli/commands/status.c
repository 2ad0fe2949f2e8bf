/* luseq status: prints a run's progress. */
#include "status.h"

#include "cli.h"
#include "output/progress.h"

static const LqFailure *get_failure(const LqRunProgress *progress) {
    return progress->activity == LQ_ACTIVITY_FAILED ? progress->manifest->failure : NULL;
}

static void print_progress(const char *label, const LqRunProgress *progress) {
    g_autofree char *frames =
        lq_progress_describe(progress->done, progress->total, progress->seconds_left);
    const LqFailure *failure = get_failure(progress);
    lq_cli_print("%s%s: %s", label, lq_activity_get_title(progress->activity), frames);
    if (failure)
        lq_cli_print(_("  At frame %" PRIu64 ": %s"), failure->frame, failure->message);
}

static void print_text(const LqRunStatus *status) {
    for (guint i = 0; i < status->shards->len; i++) {
        g_autofree char *label = g_strdup_printf(_("Shard %-3u "), i);
        print_progress(label, &g_array_index(status->shards, LqRunProgress, i));
    }
    print_progress("", &status->whole);
    if (status->whole.activity == LQ_ACTIVITY_WAITING && status->whole.done == status->whole.total)
        lq_cli_print(_("Only the merge is left."));
}

static void write_progress(const LqRunProgress *progress, LqJsonWriter *writer) {
    lq_json_put_text(writer, "activity", lq_activity_get_name(progress->activity));
    lq_json_put_whole(writer, "done", progress->done);
    lq_json_put_whole(writer, "total", progress->total);
    lq_json_put_number(writer, "seconds_left", round(progress->seconds_left));
    if (get_failure(progress))
        lq_record_write(&lq_form_failure, get_failure(progress), writer, "failure");
}

static void print_json(const LqRunStatus *status) {
    LqJsonWriter writer = lq_cli_begin_json(LQ_JSON_BLOCK);
    lq_json_put_text(&writer, "state", lq_run_state_get_name(status->whole.manifest->state));
    write_progress(&status->whole, &writer);
    lq_json_begin_array(&writer, "shards", LQ_JSON_BLOCK);
    LQ_EACH_IN_ARRAY (LqRunProgress, shard, status->shards) {
        lq_json_begin_object(&writer, NULL, LQ_JSON_INLINE);
        write_progress(shard, &writer);
        lq_json_end_object(&writer);
    }
    lq_json_end_array(&writer);
    lq_cli_end_json(&writer);
}

static int run_status(char **argv) {
    gboolean is_json = FALSE;
    const GOptionEntry entries[] = {
        LQ_SWITCH_OPTION("json", &is_json, N_("Print the status as JSON")),
        {0},
    };
    g_autoptr(LqRun) run = lq_cli_open_run(*lq_cli_parse(argv, entries, 1));
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_auto(LqRunStatus) status = lq_run_get_status(run, now);
    if (is_json)
        print_json(&status);
    else
        print_text(&status);
    return LQ_EXIT_OK;
}

const LqCommand lq_command_status = {
    "status",
    N_("RUN"),
    N_("Show the progress of a run and its shards"),
    N_("luseq status renders/run-0001\n"
       "watch luseq status renders/run-0001"),
    run_status,
};
