#include "editor.h"
#include "keying.h"

#define DEGREE (G_PI / 180)

static double read_entry(Editor *editor, const char *title) {
    return g_ascii_strtod(gtk_editable_get_text(GTK_EDITABLE(editor_find_entry(editor, title, 0))),
                          NULL);
}

static void open_with_camera_selected(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    lq_selection_set_binding(editor->document->selection, "hero");
}

/* 50 mm on a sensor 36 mm wide, at 16:9. */
static void test_lens(Editor *editor) {
    open_with_camera_selected(editor);
    editor_enter(editor, "Focal Length", 0, "50,0");
    g_assert_cmpfloat_with_epsilon(editor_get_view(editor).lens.fov_y, 0.399596, 1e-6);
    g_assert_cmpfloat_with_epsilon(read_entry(editor, "Vertical FOV"), 22.8952, 0.01);
    g_assert_cmpfloat_with_epsilon(read_entry(editor, "Horizontal FOV"), 39.5978, 0.01);
    g_assert_cmpstr(lq_document_get_undo_name(editor->document), ==, "Set Focal Length");

    editor_enter(editor, "Horizontal FOV", 0, "91,4928");
    g_assert_cmpfloat_with_epsilon(editor_get_view(editor).lens.fov_y, 60 * DEGREE, 1e-5);
    g_assert_cmpuint(lq_document_get_sequence(editor->document)->tracks.count, ==, 0);
}

static gboolean has_row(Editor *editor, LqChannel channel) {
    lq_ui_flush();
    return editor_find_row(editor, channel == LQ_CHANNEL_FOV_Y
                                       ? "Vertical FOV"
                                       : lq_channels[channel].label) != NULL;
}

static void assert_rows_of_group(Editor *editor, LqChannelGroup group) {
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++)
        if (lq_channels[channel].group == group)
            g_assert_cmpint(has_row(editor, channel), ==,
                            lq_channel_is_relevant(channel, &lq_default_lens));
}

static void test_rows_follow_the_channel_table(Editor *editor) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    open_with_camera_selected(editor);
    assert_rows_of_group(editor, LQ_GROUP_POSE);
    assert_rows_of_group(editor, LQ_GROUP_LENS);
    g_assert_false(has_row(editor, LQ_CHANNEL_ORTHO_HEIGHT) || has_row(editor, LQ_CHANNEL_F_STOP));
    lq_posing_set_value(editor->document->posing, "lens.projection",
                        lq_value_from_name("orthographic"), problems);
    lq_posing_set_value(editor->document->posing, "lens.depth_of_field", lq_value_from_flag(TRUE),
                        problems);
    g_assert_true(has_row(editor, LQ_CHANNEL_ORTHO_HEIGHT) && has_row(editor, LQ_CHANNEL_F_STOP));
    g_assert_false(has_row(editor, LQ_CHANNEL_FOV_Y) || has_row(editor, LQ_CHANNEL_FOCAL_LENGTH));

    const char *const additions[][2] = {{"add-shape", "box"}, {"add-light", "spot"}};
    for (guint i = 0; i < G_N_ELEMENTS(additions); i++) {
        LqChannelGroup group = i == 0 ? LQ_GROUP_MATERIAL : LQ_GROUP_LIGHT;
        editor_do(editor, additions[i][0], additions[i][1]);
        assert_rows_of_group(editor, group);
        lq_ui_screenshot(GTK_WIDGET(editor->window), additions[i][0]);
        lq_inspector_show_page(editor->tab->inspector, "sequence");
        assert_rows_of_group(editor, group);
    }
}

static void test_refusal_stays_at_the_field(Editor *editor) {
    open_with_camera_selected(editor);
    editor_enter(editor, "Near", 0, "2000");
    g_assert_false(lq_document_is_modified(editor->document));
    g_assert_cmpfloat(read_entry(editor, "Near"), ==, 2000);
    g_assert_nonnull(lq_ui_find_label(GTK_WIDGET(editor->tab->inspector), "far"));
}

static void test_keying(Editor *editor) {
    open_with_camera_selected(editor);
    editor_do(editor, "key-channel", "translation");
    lq_transport_set_frame_number(editor->document->transport, 2);
    editor_enter(editor, "Position", 0, "3");
    g_assert_true(lq_posing_has_unkeyed(editor->document->posing));
    lq_ui_click(lq_ui_find_tooltip(GTK_WIDGET(editor->window), "Set a Key on Position"));
    g_assert_false(lq_posing_has_unkeyed(editor->document->posing));
    lq_transport_set_frame_number(editor->document->transport, 1);
    lq_assert_vec3(editor_get_view(editor).translation, (LqVec3){1.5, 0, 6}, 1e-12);

    g_assert_false(lq_posing_get_auto_key(editor->document->posing));
    editor_do(editor, "auto-key", NULL);
    editor_enter(editor, "Position", 1, "2");
    g_assert_true(lq_keying_has_key(editor->document, "translation"));
}

static void test_base_value_leaves_the_world(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    lq_selection_set_node(editor->document->selection, editor_find_node(editor, "Cart"));
    editor_enter(editor, "Position", 1, "2");
    lq_assert_vec3(editor_get_position(editor, "Cart"), (LqVec3){1, 2, 0}, 0);
    g_assert_false(lq_storage_is_modified(editor->storage, LQ_FILE_WORLD));
    lq_selection_set_node(editor->document->selection, editor_find_node(editor, "Lamp"));
    lq_ui_flush();
    g_assert_null(lq_ui_find_label(GTK_WIDGET(editor->window), "Use the World"));
    lq_selection_set_node(editor->document->selection, editor_find_node(editor, "Cart"));
    editor_wait_for_label(editor, "Use the World");
    editor_do(editor, "clear-base", NULL);
    lq_assert_vec3(editor_get_position(editor, "Cart"), (LqVec3){1, 0, 0}, 0);
}

static void test_renaming_keeps_the_place(Editor *editor) {
    open_with_camera_selected(editor);
    GtkWidget *outliner = lq_ui_find_type(GTK_WIDGET(editor->window), GTK_TYPE_LIST_VIEW);
    GtkWidget *next = editor_find_entry(editor, "Position", 0);
    GtkWidget *row = lq_ui_find_label(outliner, "hero");
    lq_ui_click(editor_find_entry(editor, "Name", 0));
    lq_ui_key("ctrl+a");
    lq_ui_type("crane");
    lq_ui_click(next);
    g_assert_cmpstr(lq_selection_get_binding(editor->document->selection), ==, "crane");
    g_assert_true(gtk_widget_has_focus(editor_find_entry(editor, "Position", 0)));
    g_assert_true(lq_ui_find_label(outliner, "crane") == row);
}

static void test_name_that_is_no_id(Editor *editor) {
    open_with_camera_selected(editor);
    editor_enter(editor, "Name", 0, "Wide/Left");
    const LqBinding *camera =
        lq_sequence_find(lq_document_get_sequence(editor->document), LQ_PART_BINDING, "hero");
    g_assert_cmpstr(camera->notes.name, ==, "Wide/Left");
}

static void test_closing_takes_typed_text(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    lq_ui_click(editor_find_entry(editor, "Name", 0));
    lq_ui_type("Stroll");
    lq_ui_key("ctrl+w");
    answer("Save Changes?", "cancel");
    g_assert_cmpstr(lq_document_get_sequence(editor->document)->notes.name, ==, "Stroll");
}

static void test_settings(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    editor_enter(editor, "Length in Frames", 0, "48");
    g_assert_cmpuint(lq_document_get_sequence(editor->document)->range.end, ==, 48);
    editor_enter(editor, "Frame Rate", 0, "fast");
    editor_wait_for_label(editor, "“fast” is not a frame rate");
    editor_enter(editor, "Frame Rate", 0, " 29,97");
    g_assert_cmpstr(lq_ratio_format(lq_document_get_sequence(editor->document)->rate).text, ==,
                    "30000/1001");
}

static void test_second_camera_gets_a_cut(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    lq_transport_set_frame_number(editor->document->transport, 2);
    editor_do(editor, "add-camera", NULL);
    editor_enter(editor, "Name", 0, "close");
    const LqSequence *sequence = lq_document_get_sequence(editor->document);
    g_assert_cmpuint(sequence->cuts.count, ==, 2);
    g_assert_cmpstr(lq_posing_get_piloted(editor->document->posing)->id, ==, "close");
    lq_transport_set_frame_number(editor->document->transport, 1);
    g_assert_cmpstr(lq_posing_get_piloted(editor->document->posing)->id, ==, "hero");
}

void add_inspector_tests(void) {
    editor_add_test("/inspector/lens", test_lens);
    editor_add_test("/inspector/channel-table", test_rows_follow_the_channel_table);
    editor_add_test("/inspector/refusal", test_refusal_stays_at_the_field);
    editor_add_test("/inspector/keying", test_keying);
    editor_add_test("/inspector/base-value", test_base_value_leaves_the_world);
    editor_add_test("/inspector/settings", test_settings);
    editor_add_test("/inspector/closing", test_closing_takes_typed_text);
    editor_add_test("/inspector/renaming", test_renaming_keeps_the_place);
    editor_add_test("/inspector/name-that-is-no-id", test_name_that_is_no_id);
    editor_add_test("/inspector/second-camera", test_second_camera_gets_a_cut);
}
