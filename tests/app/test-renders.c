#include "editor.h"
#include "render-options.h"
#include "run-viewer.h"
#include "run.h"

static GtkWidget *open_dialog(Editor *editor) {
    editor_do(editor, "render", NULL);
    return editor_prepare_render(editor);
}

static gpointer get_option(GtkWidget *dialog, const char *id) {
    return gtk_widget_get_template_child(lq_ui_find_type(dialog, LQ_TYPE_RENDER_OPTIONS),
                                         LQ_TYPE_RENDER_OPTIONS, id);
}

static void press_render(Editor *editor) {
    gtk_widget_activate_action(editor_prepare_render(editor), "dialog.render", NULL);
}

static void wait_for_state(LqRenderJob *job, LqJobState state) {
    LQ_UI_WAIT_FOR(!lq_render_job_is_pending(job));
    g_assert_cmpstr(lq_render_job_get_status(job)->message, ==, NULL);
    g_assert_cmpint(lq_render_job_get_status(job)->state, ==, state);
}

static void do_in_viewer(const char *action) {
    gtk_widget_activate_action(lq_ui_find_type(wait_for_window("Manifest"), LQ_TYPE_RUN_VIEWER),
                               action, NULL);
}

static void test_options_and_presets(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    GtkWidget *dialog = open_dialog(editor);
    gtk_editable_set_text(get_option(dialog, "exposure"), "-1,5");
    gtk_editable_set_text(get_option(dialog, "rate"), "48");
    gtk_editable_set_text(get_option(dialog, "seed"), "7");
    gtk_check_button_set_active(get_option(dialog, "shadows"), FALSE);
    gtk_drop_down_set_selected(get_option(dialog, "bits"), 1);
    gtk_drop_down_set_selected(get_option(dialog, "frames"), 2);
    gtk_spin_button_set_value(get_option(dialog, "first"), 1);
    gtk_spin_button_set_value(get_option(dialog, "last"), 7);
    gtk_spin_button_set_value(get_option(dialog, "step"), 3);

    gtk_widget_activate_action(get_option(dialog, "preset"), "options.save-preset", NULL);
    gtk_editable_set_text(
        GTK_EDITABLE(lq_ui_find_type(wait_for_window("Save Preset"), GTK_TYPE_ENTRY)),
        "Tiny & dim");
    answer("Save Preset", "accept");
    g_assert_nonnull(lq_ui_find_label(dialog, "Tiny & dim"));
    press_render(editor);
    wait_for_state(editor_get_job(editor, 0), LQ_JOB_COMPLETE);

    g_autoptr(LqManifest) manifest =
        lq_manifest_load(lq_render_job_get_status(editor_get_job(editor, 0))->run, NULL);
    g_assert_cmpfloat(manifest->settings.exposure, ==, -1.5);
    g_assert_cmpuint(manifest->settings.bits, ==, 16);
    g_assert_cmpuint(manifest->settings.seed, ==, 7);
    g_assert_false(manifest->settings.shadows);
    g_assert_cmpuint(manifest->clock.rate.num, ==, 48);
    g_assert_cmpuint(lq_frame_range_count(manifest->frames), ==, 3);
    wait_for_window("Frame 7");
    do_in_viewer("run.previous");
    wait_for_window("Frame 4");
}

static void test_findings_block_it(Editor *editor) {
    editor_write_sequence(editor, "walk.luseq.json",
                          "'bindings': [" HERO "], 'cuts': [{'id': 'a', 'camera': 'hero', "
                          "'start': 0, 'end': 2}]");
    editor_open(editor, "walk.luseq.json");
    editor_do(editor, "render", NULL);
    GtkWidget *dialog = wait_for_window("This Run");
    LQ_UI_WAIT_FOR(lq_ui_find_label(dialog, "cut"));
    lq_ui_screenshot(dialog, "findings");
    g_assert_false(gtk_widget_is_sensitive(gtk_window_get_default_widget(GTK_WINDOW(dialog))));

    lq_document_set_playback_range(editor->document, &(LqRange){0, 2});
    gtk_drop_down_set_selected(get_option(dialog, "frames"), 1);
    editor_prepare_render(editor);
    g_assert_nonnull(lq_ui_find_label(dialog, "frame 1"));
}

static void test_failed_save_starts_nothing(Editor *editor) {
    editor_open(editor, "yard.world.json");
    editor_do(editor, "set-key", NULL);
    open_dialog(editor);
    editor_choose(editor, "yard.world.json/under-a-file.luseq.json");
    press_render(editor);
    answer("Could Not Save", "cancel");
    g_assert_true(lq_document_is_modified(editor->document));
    g_assert_cmpuint(
        g_list_model_get_n_items(lq_render_queue_get_jobs(lq_window_get_queue(editor->window))), ==,
        0);
}

/* The first job is too long to end by itself, so the second has to wait. */
static void test_queue_keeps_later_edits_out(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    g_autofree char *out = editor_locate(editor, "by-command");
    run_luseq((const char *const[]){"render", editor->sequence_path, "--out", out, "--size",
                                    "64x36", NULL});
    gtk_editable_set_text(get_option(open_dialog(editor), "rate"), "600000");
    press_render(editor);
    const LqJobStatus *endless = lq_render_job_get_status(editor_get_job(editor, 0));
    LQ_UI_WAIT_FOR(endless->done > 0);
    lq_ui_screenshot(wait_for_window("Manifest"), "progress");

    gtk_editable_set_text(get_option(open_dialog(editor), "rate"), "");
    press_render(editor);
    LqRenderJob *second = editor_get_job(editor, 1);
    LQ_UI_WAIT_FOR(lq_render_job_get_status(second)->state != LQ_JOB_FREEZING);
    lq_document_select_binding(editor->document, "hero");
    editor_enter(editor, "Position", 2, "3");
    editor_do(editor, "save", NULL);

    gtk_window_close(GTK_WINDOW(editor->window));
    answer("Stop Rendering?", "cancel");
    lq_render_job_cancel(editor_get_job(editor, 0));
    wait_for_state(editor_get_job(editor, 0), LQ_JOB_CANCELLED);
    wait_for_state(second, LQ_JOB_COMPLETE);
    assert_same_frames(editor, "renders/walk/run-0002", "by-command/run-0001", 4);
}

static void test_cancel_and_resume(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    gtk_editable_set_text(get_option(open_dialog(editor), "rate"), "600000");
    press_render(editor);
    LqRenderJob *job = editor_get_job(editor, 0);
    const LqJobStatus *status = lq_render_job_get_status(job);
    LQ_UI_WAIT_FOR(status->done > 0);
    do_in_viewer("run.cancel");
    wait_for_state(job, LQ_JOB_CANCELLED);
    guint64 kept = status->done;
    g_assert_cmpuint(status->frames->len, ==, kept);

    do_in_viewer("run.resume");
    LQ_UI_WAIT_FOR(status->done > kept);
    do_in_viewer("run.cancel");
    wait_for_state(job, LQ_JOB_CANCELLED);
    g_autoptr(LqRun) run = lq_run_open(status->run, NULL);
    g_assert_cmpuint(lq_run_get_manifest(run)->resumes.count, ==, 1);
    g_assert_cmpuint(lq_run_count_frames(run), ==, status->frames->len);
}

static void test_open_run(Editor *editor) {
    g_autofree char *out = editor_locate(editor, "old");
    run_luseq((const char *const[]){"render", editor->sequence_path, "--out", out, "--size",
                                    "64x36", NULL});
    editor_choose(editor, "old/run-0001/run.json");
    editor_do(editor, "open", NULL);
    GtkWidget *window = wait_for_window("Complete, 4 images");
    lq_ui_present(GTK_WINDOW(window));
    do_in_viewer("run.play");
    wait_for_window("Frame 1");
    lq_ui_click(lq_ui_find_label(window, "Manifest"));
    GtkTextBuffer *buffer =
        gtk_text_view_get_buffer(GTK_TEXT_VIEW(lq_ui_find_type(window, GTK_TYPE_TEXT_VIEW)));
    g_autofree char *manifest = NULL;
    g_object_get(buffer, "text", &manifest, NULL);
    g_assert_nonnull(strstr(manifest, "luseq.run"));
}

void add_render_tests(void) {
    editor_add_test("/renders/options-and-presets", test_options_and_presets);
    editor_add_test("/renders/findings-block-it", test_findings_block_it);
    editor_add_test("/renders/failed-save", test_failed_save_starts_nothing);
    editor_add_test("/renders/queue", test_queue_keeps_later_edits_out);
    editor_add_test("/renders/cancel-and-resume", test_cancel_and_resume);
    editor_add_test("/renders/open-run", test_open_run);
}
