#include "controls.h"
#include "editor.h"
#include "render/option-list.h"
#include "render/render-options.h"
#include "run-viewer/false-color.h"
#include "run-viewer/frame-view.h"
#include "run-viewer/run-viewer.h"
#include "run.h"

static GtkWidget *open_dialog(Editor *editor) {
    editor_do(editor, "render", NULL);
    return editor_prepare_render(editor);
}

static gpointer get_option(GtkWidget *dialog, const char *id) {
    return gtk_widget_get_template_child(lq_ui_find_type(dialog, LQ_TYPE_RENDER_OPTIONS),
                                         LQ_TYPE_RENDER_OPTIONS, id);
}

static void set_option(GtkWidget *dialog, const char *flag, const char *value) {
    lq_control_set_text(lq_option_list_find(get_option(dialog, "list"), flag), value);
}

static void press_render(Editor *editor) {
    gtk_widget_activate_action(editor_prepare_render(editor), "dialog.render", NULL);
}

static void wait_for_state(LqRenderJob *job, LqRenderJobState state) {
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
    set_option(dialog, "exposure", "-1,5");
    set_option(dialog, "rate", "48");
    set_option(dialog, "seed", "7");
    set_option(dialog, "shadows", "off");
    set_option(dialog, "bits", "16");
    set_option(dialog, "profile", "pathtraced");
    set_option(dialog, "samples", "2");
    set_option(dialog, "shutter", "0,25");
    set_option(dialog, "bounces", "3");
    set_option(dialog, "passes", "id,flow");
    set_option(dialog, "boxes", "on");
    gtk_drop_down_set_selected(get_option(dialog, "frames"), 2);
    gtk_spin_button_set_value(get_option(dialog, "first"), 500);
    g_assert_cmpint(gtk_spin_button_get_value_as_int(get_option(dialog, "last")), ==, 500);
    gtk_spin_button_set_value(get_option(dialog, "first"), 1);
    gtk_spin_button_set_value(get_option(dialog, "last"), 7);
    gtk_spin_button_set_value(get_option(dialog, "step"), 3);

    gtk_widget_activate_action(get_option(dialog, "preset"), "options.save-preset", NULL);
    gtk_editable_set_text(
        GTK_EDITABLE(lq_ui_find_type(wait_for_window("Save Preset"), GTK_TYPE_ENTRY)),
        "Tiny & dim");
    answer("Save Preset", "accept");
    LQ_UI_WAIT_FOR(lq_ui_find_label(dialog, "Tiny & dim"));
    press_render(editor);
    wait_for_state(editor_get_job(editor, 0), LQ_JOB_COMPLETE);

    g_autoptr(LqManifest) manifest =
        lq_manifest_load(lq_render_job_get_status(editor_get_job(editor, 0))->run, NULL);
    g_assert_cmpfloat(manifest->settings.exposure, ==, -1.5);
    g_assert_cmpuint(manifest->settings.bits, ==, 16);
    g_assert_cmpuint(manifest->settings.seed, ==, 7);
    g_assert_false(manifest->settings.shadows);
    g_assert_cmpint(manifest->settings.profile, ==, LQ_PROFILE_PATHTRACED);
    g_assert_cmpuint(manifest->settings.samples, ==, 2);
    g_assert_cmpstr(lq_ratio_format(manifest->settings.shutter).text, ==, "1/4");
    g_assert_cmpuint(manifest->settings.bounces, ==, 3);
    g_assert_cmpuint(manifest->settings.passes.count, ==, 2);
    g_assert_true(manifest->settings.boxes);
    g_assert_cmpstr(manifest->preset, ==, "Tiny & dim");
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

    lq_transport_set_range(editor->document->transport, &(LqRange){0, 2});
    gtk_drop_down_set_selected(get_option(dialog, "frames"), 1);
    editor_prepare_render(editor);
    g_assert_nonnull(lq_ui_find_label(dialog, "frame 1"));
}

static void test_unkeyed_pose_warns(Editor *editor) {
    editor_write_sequence(editor, "walk.luseq.json", "'bindings': [" HERO "]");
    editor_open(editor, "walk.luseq.json");
    editor_do(editor, "render", NULL);
    GtkWidget *dialog = editor_prepare_render(editor);
    g_assert_null(lq_ui_find_label(dialog, "not keyed"));
    gtk_window_close(GTK_WINDOW(dialog));

    LqView view = editor_get_view(editor);
    view.translation.x += 1;
    lq_posing_set_pose(editor->document->posing, &view);
    editor_do(editor, "render", NULL);
    LQ_UI_WAIT_FOR(lq_ui_find_label(dialog, "not keyed"));
    lq_ui_screenshot(dialog, "unkeyed");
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

static void assert_only_frozen(LqRenderJob *job) {
    const LqRenderJobStatus *status = lq_render_job_get_status(job);
    g_assert_cmpint(status->state, ==, LQ_JOB_WAITING);
    g_autoptr(LqRun) run = lq_run_open(status->run, NULL);
    g_assert_cmpuint(lq_run_count_frames(run), ==, 0);
    g_assert_cmpint(lq_run_get_manifest(run)->state, ==, LQ_RUN_RUNNING);
    g_assert_null(lq_run_get_manifest(run)->failure);
    g_autofree char *image = g_build_filename(status->run, "frames/000000.png", NULL);
    g_assert_false(g_file_test(image, G_FILE_TEST_EXISTS));
    g_autofree char *inputs = g_build_filename(status->run, "inputs", NULL);
    g_autoptr(GDir) copies = g_dir_open(inputs, 0, NULL);
    g_assert_nonnull(g_dir_read_name(copies));
}

/* The first job is too long to end by itself, so the second has to wait. */
static void test_queue_keeps_later_edits_out(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    lq_assert_call(&editor->folder, 0, "run-0001",
                   "render walk.luseq.json --out by-command --size 64x36");
    set_option(open_dialog(editor), "rate", "600000");
    press_render(editor);
    const LqRenderJobStatus *endless = lq_render_job_get_status(editor_get_job(editor, 0));
    LQ_UI_WAIT_FOR(endless->done > 0);
    lq_ui_screenshot(wait_for_window("Manifest"), "progress");

    GtkWidget *dialog = open_dialog(editor);
    set_option(dialog, "rate", "");
    set_option(dialog, "video", "gif");
    press_render(editor);
    LqRenderJob *second = editor_get_job(editor, 1);
    LQ_UI_WAIT_FOR(lq_render_job_get_status(second)->state != LQ_JOB_FREEZING);
    assert_only_frozen(second);
    lq_selection_set_binding(editor->document->selection, "hero");
    editor_enter(editor, "Position", 2, "3");
    editor_do(editor, "save", NULL);

    gtk_window_close(GTK_WINDOW(editor->window));
    answer("Stop Rendering?", "cancel");
    lq_render_job_cancel(editor_get_job(editor, 0));
    wait_for_state(editor_get_job(editor, 0), LQ_JOB_CANCELLED);
    LQ_UI_WAIT_FOR(!lq_render_job_is_pending(second));
    g_assert_cmpint(lq_render_job_get_status(second)->state, ==, LQ_JOB_COMPLETE);
    assert_same_frames(editor, "renders/walk/run-0002", "by-command/run-0001", 4);
    /* Resuming asked for the video, and the job shows why there is none. */
    g_assert_nonnull(strstr(lq_render_job_get_status(second)->message, "No encoder here"));
}

static void test_cancel_and_resume(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    set_option(open_dialog(editor), "rate", "600000");
    press_render(editor);
    LqRenderJob *job = editor_get_job(editor, 0);
    const LqRenderJobStatus *status = lq_render_job_get_status(job);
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
    lq_assert_call(&editor->folder, 0, "run-0001", "render walk.luseq.json --out old --size 64x36");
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

static void test_has_every_flag(Editor *editor) {
    static const char *const elsewhere[] = {"out",         "frames",  "preset", "size",
                                            "help",        "dry-run", "json",   "progress",
                                            "freeze-only", "output",  "sound",  NULL};
    g_autoptr(LqOptionList) list = g_object_ref_sink(g_object_new(LQ_TYPE_OPTION_LIST, NULL));
    g_auto(LqCall) help = lq_call(&editor->folder, "render --help");
    g_autoptr(GRegex) flags = g_regex_new("^  (?:-., )?--([a-z-]+)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    guint count = 0;
    for (g_regex_match(flags, help.out, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), count++) {
        g_autofree char *flag = g_match_info_fetch(match, 1);
        if (!g_strv_contains(elsewhere, flag) && !lq_option_list_find(list, flag))
            g_error("The render dialog has no row for --%s", flag);
    }
    g_assert_cmpuint(count, >, 20);
}

static void test_unsound_preset_is_not_saved(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    GtkWidget *dialog = open_dialog(editor);
    set_option(dialog, "exposure", "bright");
    gtk_widget_activate_action(get_option(dialog, "preset"), "options.save-preset", NULL);
    gtk_editable_set_text(
        GTK_EDITABLE(lq_ui_find_type(wait_for_window("Save Preset"), GTK_TYPE_ENTRY)), "Unsound");
    answer("Save Preset", "accept");
    g_assert_nonnull(lq_ui_find_label(wait_for_window("Could Not Save"), "bright"));
    answer("Could Not Save", "cancel");
    g_assert_null(lq_ui_find_label(dialog, "Unsound"));
}

static void test_shards(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    set_option(open_dialog(editor), "shards", "2");
    press_render(editor);
    LqRenderJob *job = editor_get_job(editor, 0);
    wait_for_state(job, LQ_JOB_SHARDED);
    wait_for_window("0 of 4 images");
    lq_assert_call(&editor->folder, 0, "", "shard renders/walk/run-0001 1");
    do_in_viewer("run.refresh");
    wait_for_window("2 of 4 images");
    do_in_viewer("run.resume");
    wait_for_state(job, LQ_JOB_COMPLETE);
    g_assert_cmpuint(lq_render_job_get_status(job)->frames->len, ==, 4);
}

static void test_farm_job_does_not_wait(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    set_option(open_dialog(editor), "rate", "600000");
    press_render(editor);
    GtkWidget *dialog = open_dialog(editor);
    set_option(dialog, "rate", "");
    set_option(dialog, "shards", "2");
    press_render(editor);
    wait_for_state(editor_get_job(editor, 1), LQ_JOB_SHARDED);
    lq_render_job_cancel(editor_get_job(editor, 0));
    wait_for_state(editor_get_job(editor, 0), LQ_JOB_CANCELLED);
}

static gboolean is_shown(GtkWidget *dialog, const char *flag) {
    return gtk_widget_get_mapped(lq_option_list_find(get_option(dialog, "list"), flag));
}

static void test_settings_come_from_the_table(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    GtkWidget *dialog = open_dialog(editor);
    LqOptionList *list = get_option(dialog, "list");
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(list)); child;
         child = gtk_widget_get_next_sibling(child))
        if (GTK_IS_EXPANDER(child))
            gtk_expander_set_expanded(GTK_EXPANDER(child), TRUE);
    LQ_EACH (setting, lq_settings) {
        if (setting->is_size)
            continue;
        g_autofree char *shown = lq_option_list_dup_value(list, setting->flag);
        g_autofree char *expected = lq_setting_format(setting, &lq_default_render_settings);
        g_assert_cmpstr(shown, ==, expected);
        g_assert_cmpstr(gtk_widget_get_tooltip_text(lq_option_list_find(list, setting->flag)), ==,
                        setting->hint);
        g_assert_cmpint(is_shown(dialog, setting->flag), ==,
                        lq_setting_applies(setting, &lq_default_render_settings));
    }
    set_option(dialog, "profile", "converged");
    g_assert_true(is_shown(dialog, "samples") && !is_shown(dialog, "bounces"));
    set_option(dialog, "device", "0");
    g_autofree char *device = lq_option_list_dup_value(list, "device");
    g_assert_cmpstr(device, ==, "0");
    set_option(dialog, "device", "");
    set_option(dialog, "profile", "pathtraced");
    g_assert_true(is_shown(dialog, "bounces") && !is_shown(dialog, "device"));
    set_option(dialog, "video", "gif");
    set_option(dialog, "timecode", "on");
    g_assert_true(is_shown(dialog, "drop-frame"));
    set_option(dialog, "video", "none");
    g_assert_false(is_shown(dialog, "drop-frame"));
    editor_prepare_render(editor);
    gtk_window_set_default_size(GTK_WINDOW(dialog), 860, 1150);
    lq_ui_flush();
    lq_ui_screenshot(dialog, "all-options");
}

/* Points at the middle of the Cart's front, which is at (1, 0, 0.5) and 5.5 m from the camera. */
static void read_layer(GtkWidget *view, guint row, const char *legend, const char *reading) {
    gtk_drop_down_set_selected(GTK_DROP_DOWN(lq_ui_find_type(view, GTK_TYPE_DROP_DOWN)), row);
    LQ_UI_WAIT_FOR(lq_ui_find_label(view, legend));
    lq_ui_flush();
    GtkWidget *picture = lq_ui_find_type(view, GTK_TYPE_PICTURE);
    double width = gtk_widget_get_width(picture), height = gtk_widget_get_height(picture);
    double focal = fmin(height, width * 9 / 16) / 2 / tan(0.4);
    lq_ui_move(picture, width / 2 + focal / 5.5, height / 2 + row);
    LQ_UI_WAIT_FOR(lq_ui_find_label(view, reading));
}

static void test_passes(Editor *editor) {
    lq_assert_call(&editor->folder, 0, "run-0001",
                   "render walk.luseq.json --out old --size 64x36 --passes depth,normal,id,flow");
    editor_choose(editor, "old/run-0001/run.json");
    editor_do(editor, "open", NULL);
    GtkWidget *window = wait_for_window("Complete, 4 images");
    lq_ui_present(GTK_WINDOW(window));
    GtkWidget *view = lq_ui_find_type(window, LQ_TYPE_FRAME_VIEW);
    read_layer(view, 1, "Pale is 5.5 m", "Z 5.5");
    read_layer(view, 2, "Red faces +X", "Z 1");
    read_layer(view, 3, "Each object", "id 1, Cart");
    read_layer(view, 4, "Red goes right", "valid 0");

    g_autofree char *depth = editor_locate(editor, "old/run-0001/depth/000003.exr");
    g_assert_true(g_file_set_contents(depth, "torn", -1, NULL));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(lq_ui_find_type(view, GTK_TYPE_DROP_DOWN)), 1);
    LQ_UI_WAIT_FOR(lq_ui_find_label(view, "EXR"));
}

static void assert_painted(LqLayerKind kind, const void *values, const guint32 rgb[3]) {
    gsize size = 3 * sizeof(float) * lq_layer_get_info(kind)->channel_count;
    g_autoptr(LqLayer) layer = lq_layer_new(kind, 3, 1, g_memdup2(values, size));
    g_autofree char *legend = NULL;
    g_autoptr(LqImage) image = lq_layer_paint(layer, &legend);
    const guint8(*pixels)[4] = image->pixels;
    for (guint i = 0; i < 3; i++)
        g_assert_cmphex(pixels[i][0] << 16 | pixels[i][1] << 8 | pixels[i][2], ==, rgb[i]);
}

static void test_false_colors(void) {
    assert_painted(LQ_LAYER_DEPTH, (float[]){2, 50, INFINITY}, (guint32[]){0xfffac7, 0x291a6b, 0});
    assert_painted(LQ_LAYER_NORMAL, (float[]){0, 1, 0, -1, 0, 0, 0, 0, 0},
                   (guint32[]){0x80ff80, 0x008080, 0});
    assert_painted(LQ_LAYER_FLOW, (float[]){4, 0, 1, -4, 0, 1, NAN, 0, 0},
                   (guint32[]){0xff0000, 0x00ffff, 0x737373});
}

void add_render_tests(void) {
    g_test_add_func("/renders/false-colors", test_false_colors);
    editor_add_test("/renders/every-flag", test_has_every_flag);
    editor_add_test("/renders/unsound-preset", test_unsound_preset_is_not_saved);
    editor_add_test("/renders/settings-table", test_settings_come_from_the_table);
    editor_add_test("/renders/farm-job", test_farm_job_does_not_wait);
    editor_add_test("/renders/shards", test_shards);
    editor_add_test("/renders/passes", test_passes);
    editor_add_test("/renders/options-and-presets", test_options_and_presets);
    editor_add_test("/renders/unkeyed-pose-warns", test_unkeyed_pose_warns);
    editor_add_test("/renders/findings-block-it", test_findings_block_it);
    editor_add_test("/renders/failed-save", test_failed_save_starts_nothing);
    editor_add_test("/renders/queue", test_queue_keeps_later_edits_out);
    editor_add_test("/renders/cancel-and-resume", test_cancel_and_resume);
    editor_add_test("/renders/open-run", test_open_run);
}
