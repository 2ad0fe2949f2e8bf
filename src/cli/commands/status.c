/* luseq status: how far a run has come. */
#include "status.h"

#include "cli.h"
#include "output/progress.h"

static const LqFailure *get_failure(const LqRunProgress *standing) {
    return standing->activity == LQ_ACTIVITY_FAILED ? standing->manifest->failure : NULL;
}

static void print_standing(const char *label, const LqRunProgress *standing) {
    g_autofree char *frames =
        lq_progress_describe(standing->done, standing->total, standing->seconds_left);
    const LqFailure *failure = get_failure(standing);
    lq_cli_print("%s%s: %s", label, lq_activity_get_title(standing->activity), frames);
    if (failure)
        lq_cli_print(_("  At frame %" PRIu64 ": %s"), failure->frame, failure->message);
}

static void print_text(const LqRunStatus *status) {
    for (guint i = 0; i < status->shards->len; i++) {
        g_autofree char *label = g_strdup_printf(_("Shard %-3u "), i);
        print_standing(label, &g_array_index(status->shards, LqRunProgress, i));
    }
    print_standing("", &status->whole);
    if (status->whole.activity == LQ_ACTIVITY_WAITING && status->whole.done == status->whole.total)
        lq_cli_print(_("Only the merge is left."));
}

static void write_standing(const LqRunProgress *standing, LqJsonWriter *writer) {
    lq_json_put_text(writer, "activity", lq_activity_get_name(standing->activity));
    lq_json_put_whole(writer, "done", standing->done);
    lq_json_put_whole(writer, "total", standing->total);
    lq_json_put_number(writer, "seconds_left", round(standing->seconds_left));
    if (get_failure(standing))
        lq_record_write(&lq_form_failure, get_failure(standing), writer, "failure");
}

static void print_json(const LqRunStatus *status) {
    LqJsonWriter writer = lq_cli_begin_json(LQ_JSON_BLOCK);
    lq_json_put_text(&writer, "state", lq_run_state_get_name(status->whole.manifest->state));
    write_standing(&status->whole, &writer);
    lq_json_begin_array(&writer, "shards", LQ_JSON_BLOCK);
    for (guint i = 0; i < status->shards->len; i++) {
        lq_json_begin_object(&writer, NULL, LQ_JSON_INLINE);
        write_standing(&g_array_index(status->shards, LqRunProgress, i), &writer);
        lq_json_end_object(&writer);
    }
    lq_json_end_array(&writer);
    lq_cli_end_json(&writer);
}

static int run_status(const LqCommand *command, int argc, char **argv) {
    gboolean is_json = FALSE;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &is_json, N_("Print it as JSON"), NULL},
        {0},
    };
    const char *path = NULL;
    if (!lq_cli_parse(command, entries, argc, argv, 1, &path))
        return LQ_ERROR_INVALID;
    g_autoptr(GError) error = NULL;
    g_autoptr(LqRun) run = lq_run_open(path, &error);
    if (!run)
        return lq_cli_report_error(error);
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
    N_("Show how far a run and its shards have come"),
    N_("luseq status renders/run-0001\n"
       "watch luseq status renders/run-0001"),
    run_status,
};
