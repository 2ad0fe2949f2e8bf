/* The generator panel, the clearance marks, and import and export. */
#include "editor.h"
#include "keying.h"

static LqGeneratorPanel *get_panel(Editor *editor) {
    return editor->tab->generator_panel;
}

static void set(Editor *editor, const char *name, const char *text) {
    lq_generator_fields_set(lq_generator_panel_get_fields(get_panel(editor)), name, text);
    LQ_UI_WAIT_FOR(lq_generator_panel_is_up_to_date(get_panel(editor)));
}

static void press(Editor *editor, const char *label) {
    lq_ui_flush();
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(get_panel(editor)), label));
}

static void open_panel(Editor *editor, const char *generator) {
    editor_open(editor, "walk.luseq.json");
    lq_ui_present(GTK_WINDOW(editor->window));
    editor_do(editor, "generate", generator);
    lq_ui_flush();
    LQ_UI_WAIT_FOR(lq_generator_panel_is_up_to_date(get_panel(editor)));
}

static void test_preview_and_apply(Editor *editor) {
    open_panel(editor, "orbit");
    const LqSequence *before = lq_document_get_accepted(editor->document);
    set(editor, "radius", "2,5");
    editor_wait_for_label(editor, "Adds the track “hero › Position”");
    lq_assert_vec3(editor_get_view(editor).translation, (LqVec3){0, 0, 2.5}, 1e-9);
    g_assert_true(lq_document_get_accepted(editor->document) == before);
    lq_ui_screenshot(GTK_WIDGET(editor->window), "generator");

    set(editor, "radius", "wide");
    editor_wait_for_label(editor, "is not a number");
    g_assert_true(lq_document_get_sequence(editor->document) == before);

    set(editor, "radius", "4");
    press(editor, "Apply");
    g_assert_cmpstr(lq_document_get_undo_name(editor->document), ==, "Orbit");
    lq_transport_set_frame_number(editor->document->transport, 1);
    lq_assert_vec3(editor_get_view(editor).translation, (LqVec3){4, 0, 0}, 1e-9);
    editor_do(editor, "undo", NULL);
    g_assert_true(lq_document_get_sequence(editor->document) == before);
}

static void test_escape(Editor *editor) {
    open_panel(editor, "orbit");
    g_assert_cmpuint(lq_document_get_sequence(editor->document)->tracks.count, ==, 2);
    lq_tab_focus_view(editor->tab);
    lq_ui_key("Escape");
    g_assert_cmpuint(lq_document_get_sequence(editor->document)->tracks.count, ==, 0);
    g_assert_null(lq_generator_panel_get_fields(get_panel(editor)));
}

static void test_moves_the_shot_while_detached(Editor *editor) {
    open_panel(editor, "");
    g_object_set(editor->document->posing, "detached", TRUE, NULL);
    lq_selection_set_node(editor->document->selection, LQ_NONE);
    editor_do(editor, "generate", "orbit");
    LqGeneratorFields *fields = lq_generator_panel_get_fields(get_panel(editor));
    g_assert_cmpstr(lq_invocation_get(lq_generator_fields_get_invocation(fields), "camera"), ==,
                    "hero");
}

static void test_every_generator_has_a_panel(Editor *editor) {
    open_panel(editor, "");
    for (const LqGenerator *const *generator = lq_generators; *generator; generator++) {
        editor_do(editor, "generate", (*generator)->name);
        LQ_UI_WAIT_FOR(lq_generator_panel_is_up_to_date(get_panel(editor)));
        editor_wait_for_label(editor, (*generator)->summary);
        g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(get_panel(editor))), <=, 320);
    }
}

static void test_edits_need_consent(Editor *editor) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    open_panel(editor, "orbit");
    press(editor, "Apply");
    lq_selection_set_binding(editor->document->selection, "hero");
    g_assert_true(lq_keying_key_value(editor->document, "translation",
                                      lq_value_from_vec3((LqVec3){1, 1, 1}), problems));
    const LqSequence *edited = lq_document_get_accepted(editor->document);
    editor_do(editor, "generate", "");
    GtkDropDown *moves =
        GTK_DROP_DOWN(lq_ui_find_type(GTK_WIDGET(get_panel(editor)), GTK_TYPE_DROP_DOWN));
    /* Earlier moves are listed last. */
    gtk_drop_down_set_selected(moves, g_list_model_get_n_items(gtk_drop_down_get_model(moves)) - 1);
    set(editor, "radius", "3");
    gtk_widget_activate_action(GTK_WIDGET(get_panel(editor)), "generator.apply", NULL);
    answer("hero › Position", "cancel");
    g_assert_true(lq_document_get_accepted(editor->document) == edited);
    gtk_widget_activate_action(GTK_WIDGET(get_panel(editor)), "generator.apply", NULL);
    answer("hero › Position", "destroy");
    LQ_UI_WAIT_FOR(lq_document_get_accepted(editor->document) != edited);
    lq_assert_vec3(editor_get_view(editor).translation, (LqVec3){0, 0, 3}, 1e-9);
}

static void test_record_a_flight(Editor *editor) {
    g_autofree char *text = lq_test_folder_read(&editor->folder, "walk.luseq.json");
    g_autoptr(GString) longer = g_string_new(text);
    g_assert_cmpuint(g_string_replace(longer, "[0, 4]", "[0, 2400]", 1), ==, 1);
    g_free(lq_test_folder_write(&editor->folder, "walk.luseq.json", longer->str));
    open_panel(editor, "flight");
    press(editor, "Start Recording");
    g_assert_false(lq_transport_is_playing(editor->document->transport));
    lq_ui_move(GTK_WIDGET(editor->tab->viewport), 200, 200);
    lq_ui_press(GDK_BUTTON_SECONDARY);
    lq_ui_key_down("w");
    LQ_UI_WAIT_FOR(lq_transport_get_frame_number(editor->document->transport) >= 18);
    lq_ui_key_up("w");
    lq_ui_release(GDK_BUTTON_SECONDARY);
    LqVec3 reached = lq_viewport_get_view(editor->tab->viewport).translation;
    guint64 rested = lq_transport_get_frame_number(editor->document->transport) + 24;
    LQ_UI_WAIT_FOR(lq_transport_get_frame_number(editor->document->transport) >= rested);
    lq_ui_key("space");
    editor_wait_for_label(editor, "Largest error in position");
    press(editor, "Apply");
    g_assert_false(lq_posing_is_detached(editor->document->posing));
    g_assert_cmpfloat(reached.z, <, 5.9);
    g_assert_cmpfloat(lq_vec3_distance(editor_get_view(editor).translation, reached), <,
                      (6 - reached.z) / 4);
    g_assert_cmpuint(lq_sequence_find_track_for(lq_document_get_accepted(editor->document), "hero",
                                                "translation")
                         ->keys.count,
                     <, 12);
}

static void test_clearance_marks(Editor *editor) {
    open_panel(editor, "travel");
    LqClearanceMonitor *monitor = editor->tab->clearance_monitor;
    editor_do(editor, "check-clearance", NULL);
    answer("Check Clearance", "accept");
    editor_wait_for_label(editor, "stays at least 0.1 m");
    set(editor, "point", "1,0,4\n1,0,-4");
    LQ_UI_WAIT_FOR(lq_clearance_monitor_count(monitor) >= 0);
    g_assert_cmpint(lq_clearance_monitor_count(monitor), ==, 2); /* into the cart, and out of it */
    lq_ui_screenshot(GTK_WIDGET(editor->window), "clearance");
    editor_do(editor, "set-clearance", "0");
    g_assert_cmpint(lq_clearance_monitor_count(monitor), ==, 0);
}

static void test_export_then_import(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    editor_do(editor, "export", NULL);
    GtkWidget *question = wait_for_window("for another tool");
    gtk_drop_down_set_selected(GTK_DROP_DOWN(lq_ui_find_type(question, GTK_TYPE_DROP_DOWN)), 3);
    lq_ui_screenshot(question, "export");
    editor_choose(editor, "poses.tum");
    answer("for another tool", "accept");
    editor_wait_for_label(editor, "Exported to");

    editor_choose(editor, "poses.tum");
    editor_do(editor, "import", NULL);
    answer("imported as tracks", "accept");
    LQ_UI_WAIT_FOR(lq_document_get_undo_name(editor->document));
    const LqTrack *track = lq_sequence_find_track_for(lq_document_get_accepted(editor->document),
                                                      "poses", "translation");
    lq_assert_vec3(track->keys.items->value.vec3, (LqVec3){0, 0, 6}, 1e-9);
}

static void test_bad_import(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    g_free(lq_test_folder_write(&editor->folder, "bad.tum", "0 0 0 0 0 0 0 1\n1 0 x 0 0 0 0 1\n"));
    editor_choose(editor, "bad.tum");
    editor_do(editor, "import", NULL);
    answer("imported as tracks", "accept");
    answer("line 2", "cancel");
    g_assert_null(lq_document_get_undo_name(editor->document));
}

/* The camera is 5 km from the scene, which is past the default far plane. */
static void test_import_as_pinhole(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    g_free(lq_test_folder_write(&editor->folder, "cameras.txt",
                                "1 SIMPLE_RADIAL 1280 720 500 640 360 0.1\n"));
    g_free(lq_test_folder_write(&editor->folder, "images.txt", "1 0 1 0 0 0 0 5000 1 a.png\n"));
    editor_choose(editor, "images.txt");
    editor_do(editor, "import", NULL);
    answer("imported as tracks", "accept");
    answer("Pinhole Lens ignores", "cancel");
    editor_choose(editor, "images.txt");
    editor_do(editor, "import", NULL);
    GtkWidget *question = wait_for_window("imported as tracks");
    gtk_check_button_set_active(GTK_CHECK_BUTTON(lq_ui_find_type(question, GTK_TYPE_CHECK_BUTTON)),
                                TRUE);
    lq_ui_screenshot(question, "import");
    answer("imported as tracks", "accept");
    LQ_UI_WAIT_FOR(lq_document_get_undo_name(editor->document));
    const LqBinding *camera =
        lq_sequence_find(lq_document_get_accepted(editor->document), LQ_PART_BINDING, "colmap");
    double far = 0;
    LQ_EACH (base, camera->base)
        if (g_str_equal(base->channel, "lens.far"))
            far = base->value.number;
    g_assert_cmpfloat(far, >, 5000);
}

void add_generator_tests(void) {
    editor_add_test("/generators/preview-and-apply", test_preview_and_apply);
    editor_add_test("/generators/escape", test_escape);
    editor_add_test("/generators/detached", test_moves_the_shot_while_detached);
    editor_add_test("/generators/every-one-has-a-panel", test_every_generator_has_a_panel);
    editor_add_test("/generators/edits-need-consent", test_edits_need_consent);
    editor_add_test("/generators/record-a-flight", test_record_a_flight);
    editor_add_test("/generators/clearance-marks", test_clearance_marks);
    editor_add_test("/files/export-then-import", test_export_then_import);
    editor_add_test("/files/bad-import", test_bad_import);
    editor_add_test("/files/import-as-pinhole", test_import_as_pinhole);
}
