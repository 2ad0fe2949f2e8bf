/* luseq verify: whether a run is complete and every file is as it was committed. */
#include "verify.h"

#include "cli.h"
#include "frame-ranges.h"
#include "status.h"

static gboolean passes(const LqRun *run, const LqVerification *verification) {
    return lq_run_get_manifest(run)->state == LQ_RUN_COMPLETE &&
           lq_verification_is_intact(verification);
}

static gboolean has_bad_input(const LqVerification *verification) {
    LQ_EACH_IN_ARRAY (const LqFault, fault, verification->faults)
        if (fault->kind == LQ_FAULT_INPUT)
            return TRUE;
    return FALSE;
}

static void print_text(const LqRun *run, const LqVerification *verification) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    g_autofree char *pending = lq_frame_ranges_format(verification->pending);
    LQ_EACH_IN_ARRAY (const LqFault, fault, verification->faults)
        lq_cli_printerr("%s: %s", fault->path, fault->message);
    LQ_EACH (resume, manifest->resumes)
        LQ_EACH (difference, resume->differences)
            lq_cli_printerr(_("Resumed with --force at %s: %s"), resume->time, *difference);
    if (manifest->state == LQ_RUN_FAILED && manifest->failure)
        lq_cli_printerr(_("At frame %" PRIu64 ": %s"), manifest->failure->frame,
                        manifest->failure->message);
    LqActivity activity = lq_run_get_activity(run);
    gboolean is_damaged =
        activity == LQ_ACTIVITY_COMPLETE && !lq_verification_is_intact(verification);
    lq_cli_printerr(_("%s: %u of %" PRIu64 " frames are intact."),
                    is_damaged ? _("Damaged") : lq_activity_get_title(activity),
                    verification->good->len, lq_frame_range_count(manifest->frames));
    if (*pending)
        lq_cli_printerr(_("Frames still to render: %s"), pending);
    if (has_bad_input(verification)) {
        lq_cli_printerr(_("Restore the frozen inputs, or render a new run."));
    } else if (!passes(run, verification) && !lq_run_has_writer(run)) {
        lq_cli_printerr(_("Resume the run to render the missing or damaged frames."));
        lq_cli_suggest("resume", lq_run_get_path(run), NULL);
    }
}

static gboolean was_forced(const LqManifest *manifest) {
    LQ_EACH (resume, manifest->resumes)
        if (resume->differences.count > 0)
            return TRUE;
    return FALSE;
}

static void print_json(const LqRun *run, const LqVerification *verification) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    LqJsonWriter writer = lq_cli_begin_json(LQ_JSON_BLOCK);
    lq_json_put_flag(&writer, "ok", passes(run, verification));
    lq_json_put_text(&writer, "state", lq_run_state_get_name(manifest->state));
    lq_json_put_flag(&writer, "has_writer", lq_run_has_writer(run));
    lq_json_put_flag(&writer, "forced", was_forced(manifest));
    lq_json_put_whole(&writer, "done", verification->good->len);
    lq_json_put_whole(&writer, "total", lq_frame_range_count(manifest->frames));
    lq_json_begin_array(&writer, "pending", LQ_JSON_BLOCK);
    for (guint i = 0; i < verification->pending->len; i++)
        lq_record_write(&lq_form_frame_range,
                        &g_array_index(verification->pending, LqFrameRange, i), &writer, NULL);
    lq_json_end_array(&writer);
    lq_json_begin_array(&writer, "faults", LQ_JSON_BLOCK);
    LQ_EACH_IN_ARRAY (const LqFault, fault, verification->faults) {
        lq_json_begin_object(&writer, NULL, LQ_JSON_INLINE);
        lq_json_put_text(&writer, "kind", lq_fault_kind_get_name(fault->kind));
        lq_json_put_text(&writer, "path", fault->path);
        lq_json_put_text(&writer, "message", fault->message);
        lq_json_end_object(&writer);
    }
    lq_json_end_array(&writer);
    lq_cli_end_json(&writer);
}

static int verify(char **argv) {
    gboolean is_json = FALSE;
    const GOptionEntry entries[] = {
        LQ_SWITCH_OPTION("json", &is_json, N_("Also print the result as JSON")),
        {0},
    };
    g_autoptr(LqRun) run = lq_cli_open_run(*lq_cli_parse(argv, entries, 1));
    g_auto(LqVerification) verification = {0};
    lq_run_verify(run, &verification, NULL, NULL);
    print_text(run, &verification);
    if (is_json)
        print_json(run, &verification);
    return passes(run, &verification) ? LQ_EXIT_OK : LQ_ERROR_FAILED;
}

const LqCommand lq_command_verify = {
    "verify",
    N_("RUN"),
    N_("Check that a run is complete, and list each missing or changed file"),
    N_("luseq verify renders/run-0001\n"
       "luseq verify renders/run-0001 --json"),
    verify,
};
