/* The editor's main job, with real key and pointer events. */
#include "editor.h"

static GtkWidget *get_viewport(Editor *editor) {
    return GTK_WIDGET(editor->tab->viewport);
}

static LqView get_flown_view(Editor *editor) {
    return lq_viewport_get_view(editor->tab->viewport);
}

/* Looks a little to the right, and flies on until the camera has moved. */
static void fly(Editor *editor, const char *key) {
    LqVec3 start = get_flown_view(editor).translation;
    lq_ui_move(get_viewport(editor), 300, 200);
    lq_ui_press(GDK_BUTTON_SECONDARY);
    lq_ui_move(get_viewport(editor), 310, 200);
    lq_ui_key_down(key);
    LQ_UI_WAIT_FOR(lq_vec3_distance(get_flown_view(editor).translation, start) > 0.05);
    lq_ui_key_up(key);
    lq_ui_release(GDK_BUTTON_SECONDARY);
    g_assert_nonnull(lq_posing_get_pose(editor->document->posing));
}

static void open_and_settle(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    LQ_UI_WAIT_FOR(lq_viewport_is_idle(editor->tab->viewport));
}

static void render_from_dialog(Editor *editor) {
    lq_ui_key("ctrl+r");
    GtkWidget *dialog = editor_prepare_render(editor);
    g_assert_nonnull(lq_ui_find_label(dialog, "hero"));
    g_assert_nonnull(lq_ui_find_label(dialog, "0.125 s, frame 3"));
    lq_ui_present(GTK_WINDOW(dialog));
    lq_ui_screenshot(dialog, "render-dialog");
    lq_ui_click(gtk_window_get_default_widget(GTK_WINDOW(dialog)));
    GtkWidget *renders = wait_for_window("Complete, 4 images");
    GtkPicture *picture = GTK_PICTURE(lq_ui_find_type(renders, GTK_TYPE_PICTURE));
    LQ_UI_WAIT_FOR(gtk_picture_get_paintable(picture));
    g_assert_cmpint(gdk_paintable_get_intrinsic_width(gtk_picture_get_paintable(picture)), ==, 64);
    lq_ui_screenshot(renders, "renders-window");
}

static void test_fly_key_save_render(Editor *editor) {
    open_and_settle(editor);
    fly(editor, "s");
    LqView first = get_flown_view(editor);
    lq_ui_key("i");
    lq_ui_key("End");
    g_assert_cmpuint(lq_transport_get_frame_number(editor->document->transport), ==, 3);
    fly(editor, "e");
    LqView last = get_flown_view(editor);
    lq_ui_key("i");
    lq_ui_key("Left");
    /* The keys are smooth: 3t² - 2t³ at t = 2/3. */
    lq_assert_vec3(editor_get_view(editor).translation,
                   lq_vec3_lerp(first.translation, last.translation, 20.0 / 27), 1e-9);
    g_assert_cmpfloat(lq_quat_angle_between(first.rotation, last.rotation), >, 1e-3);

    lq_ui_key("ctrl+s");
    g_assert_false(lq_storage_has_unsaved_changes(editor->storage));
    render_from_dialog(editor);

    lq_assert_call(&editor->folder, 0, "run-0001",
                   "render walk.luseq.json --out by-command --size 64x36");
    assert_same_frames(editor, "renders/walk/run-0001", "by-command/run-0001", 4);
    g_autofree char *journal_path = editor_locate(editor, "by-command/run-0001/frames.jsonl");
    g_autofree char *journal = read_text(journal_path);
    g_assert_nonnull(strstr(journal, lq_number_format(last.translation.y).text));
}

static void test_keys(Editor *editor) {
    open_and_settle(editor);
    fly(editor, "w");
    lq_ui_key("Escape");
    lq_assert_vec3(get_flown_view(editor).translation, (LqVec3){0, 0, 6}, 0);

    lq_ui_key("Right");
    lq_ui_key("i");
    lq_ui_key("Home");
    lq_ui_key("ctrl+z");
    g_assert_cmpuint(lq_document_get_sequence(editor->document)->tracks.count, ==, 0);
    lq_ui_key("ctrl+shift+z");
    g_assert_cmpuint(lq_document_get_sequence(editor->document)->tracks.count, ==, 2);
    g_assert_nonnull(lq_ui_find_tooltip(GTK_WIDGET(editor->window), "Undo Set Key"));
    lq_ui_key("space");
    LQ_UI_WAIT_FOR(lq_transport_get_frame_number(editor->document->transport) == 3);
}

static void test_typing_is_not_taken(Editor *editor) {
    open_and_settle(editor);
    lq_ui_click(editor_find_entry(editor, "Name", 0));
    lq_ui_type("i f 0 m");
    lq_ui_key("Home");
    lq_ui_key("Right");
    lq_ui_type("t");
    lq_ui_key("Return");
    const LqSequence *sequence = lq_document_get_sequence(editor->document);
    g_assert_cmpstr(sequence->notes.name, ==, "it f 0 m");
    g_assert_cmpuint(sequence->tracks.count, ==, 0);
    g_assert_false(lq_posing_is_detached(editor->document->posing));
    g_assert_cmpuint(lq_transport_get_frame_number(editor->document->transport), ==, 0);

    lq_ui_key("Escape");
    lq_ui_key("i");
    g_assert_cmpuint(lq_document_get_sequence(editor->document)->tracks.count, ==, 2);
}

static void test_outliner(Editor *editor) {
    open_and_settle(editor);
    GtkWidget *outliner = GTK_WIDGET(editor->tab->outliner);
    lq_ui_click(lq_ui_find_label(outliner, "Lamp"));
    g_assert_cmpuint(lq_selection_get_node(editor->document->selection), ==, 1);
    lq_ui_key("ctrl+f");
    lq_ui_type("car");
    LQ_UI_WAIT_FOR(!lq_ui_find_label(outliner, "Lamp"));
    g_assert_nonnull(lq_ui_find_label(outliner, "Cart"));
    lq_ui_key("Escape");
    LQ_UI_WAIT_FOR(lq_ui_find_label(outliner, "Lamp"));

    lq_ui_key("F9");
    g_assert_false(gtk_widget_get_mapped(outliner));
    lq_ui_key("ctrl+question");
    GtkWidget *shortcuts = wait_for_window("Look around");
    lq_ui_screenshot(shortcuts, "shortcuts");
    g_assert_nonnull(lq_ui_find_label(shortcuts, "Play or pause"));
    g_assert_cmpint(gtk_widget_get_height(shortcuts), <=, 680);
}

/* With both panels, and the camera's many fields. */
static void test_fits_a_small_screen(Editor *editor) {
    open_and_settle(editor);
    lq_selection_set_binding(editor->document->selection, "hero");
    editor_find_entry(editor, "Position", 2);
    int width = 0, height = 0;
    gtk_widget_measure(GTK_WIDGET(editor->window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL,
                       NULL, NULL);
    gtk_widget_measure(GTK_WIDGET(editor->window), GTK_ORIENTATION_VERTICAL, -1, &height, NULL,
                       NULL, NULL);
    g_assert_cmpint(width, <=, 1280);
    g_assert_cmpint(height, <=, 680);

    GActionGroup *application =
        G_ACTION_GROUP(gtk_window_get_application(GTK_WINDOW(editor->window)));
    g_assert_true(adw_style_manager_get_dark(adw_style_manager_get_default()));
    g_action_group_activate_action(application, "style", g_variant_new_string("light"));
    g_assert_false(adw_style_manager_get_dark(adw_style_manager_get_default()));
    lq_ui_flush();
}

static void test_controls_have_names(Editor *editor) {
    lq_ui_assert_names(editor->window);
    editor_open(editor, "walk.luseq.json");
    lq_ui_assert_names(editor->window);
    lq_selection_set_binding(editor->document->selection, "hero");
    lq_ui_assert_names(editor->window);
    lq_selection_set_node(editor->document->selection, 0);
    lq_ui_assert_names(editor->window);
    lq_ui_click(lq_ui_find_label(
        lq_ui_find_type(GTK_WIDGET(editor->window), GTK_TYPE_STACK_SWITCHER), "World"));
    lq_ui_assert_names(editor->window);
    editor_do(editor, "generate", "orbit");
    lq_ui_assert_names(editor->window);
    editor_do(editor, "generate", "");
    editor_do(editor, "render", NULL);
    lq_ui_assert_names(editor_prepare_render(editor));
}

void add_workflow_tests(void) {
    editor_add_test("/workflows/fly-key-save-render", test_fly_key_save_render);
    editor_add_test("/workflows/keys", test_keys);
    editor_add_test("/workflows/typing", test_typing_is_not_taken);
    editor_add_test("/workflows/outliner", test_outliner);
    editor_add_test("/workflows/controls-have-names", test_controls_have_names);
    editor_add_test("/workflows/small-screen", test_fits_a_small_screen);
}
