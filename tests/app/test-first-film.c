/* From a model to a delivered film, and the stumbles that a newcomer could meet on the way. */
#include "editor.h"
#include "render/render-options.h"
#include "run.h"

/* A closed room of 8 by 3 by 20 metres, whose faces look inwards, with its near corner at 0. */
#define ROOM                                                                                       \
    "o Room\nv 0 0 0\nv 8 0 0\nv 8 0 20\nv 0 0 20\nv 0 3 0\nv 8 3 0\nv 8 3 20\nv 0 3 20\n"         \
    "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"

static const LqSequence *get_sequence(Editor *editor) {
    return lq_document_get_sequence(editor->document);
}

static void click_tooltip(Editor *editor, const char *words) {
    LQ_UI_WAIT_FOR(lq_ui_find_tooltip(GTK_WIDGET(editor->window), words));
    lq_ui_flush();
    lq_ui_click(lq_ui_find_tooltip(GTK_WIDGET(editor->window), words));
}

static const LqRenderJobStatus *wait_for_job(Editor *editor, guint index) {
    LqRenderJob *job = editor_get_job(editor, index);
    LQ_UI_WAIT_FOR(!lq_render_job_is_pending(job));
    g_assert_cmpint(lq_render_job_get_status(job)->state, ==, LQ_JOB_COMPLETE);
    return lq_render_job_get_status(job);
}

static void test_model_to_video(Editor *editor) {
    g_free(lq_test_folder_write(&editor->folder, "models/room.obj", ROOM));
    g_free(lq_test_folder_write(&editor->folder, "films/notes.txt", ""));
    editor_open(editor, "models/room.obj");
    click_tooltip(editor, "Add viewpoint 1");
    click_tooltip(editor, "Add viewpoint 2");
    click_tooltip(editor, "Add viewpoint 3");
    const LqTrack *track =
        lq_sequence_find_track_for(get_sequence(editor), "camera", "translation");
    g_assert_nonnull(track);
    g_assert_cmpuint(track->keys.count, ==, 3);
    LQ_EACH (key, track->keys) {
        LqVec3 at = key->value.vec3;
        g_assert_cmpint(key->interpolation, ==, LQ_INTERPOLATION_CUBIC);
        g_assert_true(at.x > 0.4 && at.x < 7.6 && at.y > 1 && at.y < 2.6 && at.z > 0.4 &&
                      at.z < 19.6);
    }

    /* The sequence is saved somewhere else, and the run still goes where the dialog said. */
    editor_do(editor, "render", NULL);
    GtkWidget *dialog = editor_prepare_render(editor);
    g_assert_nonnull(lq_ui_find_label(dialog, "models/renders/room"));
    editor_choose(editor, "films/tour");
    gtk_widget_activate_action(dialog, "dialog.render", NULL);
    const LqRenderJobStatus *status = wait_for_job(editor, 0);
    g_assert_true(g_str_has_suffix(status->run, "models/renders/room/run-0001"));
    wait_for_window("Open the Video");
    g_assert_true(g_file_test(status->video, G_FILE_TEST_IS_REGULAR));
}

static void test_two_shapes(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    editor_do(editor, "render", NULL);
    GtkWidget *dialog = editor_prepare_render(editor);
    gtk_widget_activate_action(lq_ui_find_tooltip(dialog, "Add an Output"), "outputs.add", "s",
                               "tall");
    LQ_UI_WAIT_FOR(lq_ui_find_label(dialog, "tall, 36 × 64"));
    g_assert_cmpfloat(lq_posing_get_aspect(editor->document->posing), ==, 36.0 / 64);
    gtk_window_close(GTK_WINDOW(dialog));
    editor_do(editor, "save", NULL);
    editor_do(editor, "close-tab", NULL);

    editor_open(editor, "walk.luseq.json");
    editor_do(editor, "render-all", NULL);
    for (guint i = 0; i < 2; i++) {
        g_autoptr(LqManifest) manifest = lq_manifest_load(wait_for_job(editor, i)->run, NULL);
        g_assert_cmpuint(manifest->settings.width, ==, i == 0 ? 64 : 36);
        g_assert_cmpuint(manifest->settings.height, ==, i == 0 ? 36 : 64);
    }
}

static void test_size_is_not_clamped(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    editor_do(editor, "render", NULL);
    GtkWidget *dialog = editor_prepare_render(editor);
    GObject *width = gtk_widget_get_template_child(lq_ui_find_type(dialog, LQ_TYPE_RENDER_OPTIONS),
                                                   LQ_TYPE_RENDER_OPTIONS, "width");
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(width), 50000);
    LQ_UI_WAIT_FOR(lq_ui_find_label(dialog, "16384"));
    g_assert_cmpint(gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(width)), ==, 50000);
    g_assert_false(gtk_widget_is_sensitive(gtk_window_get_default_widget(GTK_WINDOW(dialog))));
}

static void add_rail(Editor *editor) {
    g_assert_true(
        gtk_widget_activate_action(GTK_WIDGET(editor->tab->timeline), "timeline.add-rail", NULL));
}

/* A giant in centimetres: 150 long, with its nose at +z. */
static void test_placed_model_on_a_rail(Editor *editor) {
    g_free(lq_test_folder_write(&editor->folder, "giant.obj",
                                "o Nose\nv -20 0 0\nv 20 0 0\nv 0 0 150\nf 1 2 3\n"));
    editor_open(editor, "walk.luseq.json");
    editor_choose(editor, "giant.obj");
    editor_do(editor, "place-model", NULL);
    editor_wait_for_label(editor, "100 times too large");
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(editor->window), "Scale by 0.01"));
    LQ_UI_WAIT_FOR(g_strcmp0(lq_document_get_undo_name(editor->document), "Scale to Fit") == 0);
    add_rail(editor);
    g_assert_null(lq_sequence_find_track_for(get_sequence(editor), "hero", "translation"));
    LqVec3 start = editor_get_position(editor, "Nose");
    lq_transport_set_frame_number(editor->document->transport, 1);
    const LqMat4 *world = &lq_frame_get_nodes(lq_transport_get_frame(
        editor->document->transport))[editor_find_node(editor, "Nose")]
                               .world;
    LqVec3 nose = lq_mat4_get_column(world, 2),
           travel = lq_vec3_sub(editor_get_position(editor, "Nose"), start);
    g_assert_cmpfloat_with_epsilon(lq_vec3_length(nose), 0.01, 1e-12);
    g_assert_cmpfloat(lq_vec3_dot(lq_vec3_normalize(nose), lq_vec3_normalize(travel)), >, 0.99);
}

/* The Cart has one key, at the origin, and then gets a rail over frames 1 and 2. */
static void test_rail_leaves_no_jump(Editor *editor) {
    editor_write_sequence(editor, "walk.luseq.json",
                          "'bindings': [" HERO ", " CART_BINDING
                          "], 'tracks': [{'id': 't', 'binding': 'cart', 'channel': 'translation', "
                          "'keys': [{'tick': 0, 'value': [0, 0, 0]}]}]");
    editor_open(editor, "walk.luseq.json");
    lq_selection_set_binding(editor->document->selection, "cart");
    lq_transport_set_range(editor->document->transport, &(LqRange){1, 3});
    add_rail(editor);
    lq_transport_set_range(editor->document->transport, NULL);
    const LqPath *path = get_sequence(editor)->paths.items[0];
    lq_assert_vec3(path->points.items[0], (LqVec3){0}, 0);
    for (guint frame = 3; frame <= 5; frame++) {
        lq_transport_set_time(editor->document->transport, lq_time_from_tick(frame));
        lq_assert_vec3(editor_get_position(editor, "Cart"),
                       path->points.items[path->points.count - 1], 1e-9);
    }
}

static void test_closing_keeps_a_pose(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    lq_posing_set_pose(editor->document->posing,
                       &(LqView){{1, 2, 3}, LQ_QUAT_IDENTITY, lq_default_lens});
    editor_do(editor, "close-tab", NULL);
    answer("has no key yet", "accept");
    answer("unsaved changes", "cancel");
    lq_assert_vec3(lq_sequence_find_track_for(get_sequence(editor), "hero", "translation")
                       ->keys.items->value.vec3,
                   (LqVec3){1, 2, 3}, 0);
}

static void test_outliner_counts(Editor *editor) {
    editor_write_world(editor, "{'id': '" CART "', 'name': 'Pillar 10'}, {'id': '" LAMP
                               "', 'name': 'Pillar 2'}");
    editor_open(editor, "walk.luseq.json");
    GtkWidget *outliner = GTK_WIDGET(editor->tab->outliner);
    graphene_rect_t two, ten;
    lq_ui_flush();
    g_assert_true(
        gtk_widget_compute_bounds(lq_ui_find_label(outliner, "Pillar 2"), outliner, &two));
    g_assert_true(
        gtk_widget_compute_bounds(lq_ui_find_label(outliner, "Pillar 10"), outliner, &ten));
    g_assert_cmpfloat(two.origin.y, <, ten.origin.y);
}

void add_first_film_tests(void) {
    editor_add_test("/first-film/model-to-video", test_model_to_video);
    editor_add_test("/first-film/two-shapes", test_two_shapes);
    editor_add_test("/first-film/size-is-not-clamped", test_size_is_not_clamped);
    editor_add_test("/first-film/placed-model-on-a-rail", test_placed_model_on_a_rail);
    editor_add_test("/first-film/rail-leaves-no-jump", test_rail_leaves_no_jump);
    editor_add_test("/first-film/closing-keeps-a-pose", test_closing_keeps_a_pose);
    editor_add_test("/first-film/outliner-counts", test_outliner_counts);
}
