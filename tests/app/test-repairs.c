#include "editor.h"

static guint count_errors(Editor *editor) {
    return lq_problems_count_errors(lq_document_get_problems(editor->document));
}

static void test_rebind(Editor *editor) {
    editor_write_world(editor, LAMP_OBJECT);
    editor_write_sequence(editor, "walk.luseq.json",
                          "'bindings': [" HERO "," CART_BINDING
                          "], 'tracks': [" CART_TRACK("roll") "]");
    editor_open(editor, "walk.luseq.json");
    editor_wait_for_label(editor, "1 Problem");
    lq_ui_screenshot(GTK_WIDGET(editor->window), "problems");
    editor_click_repair(editor, "Rebind “cart”");
    answer("Its tracks stay", "accept");
    lq_transport_set_frame_number(editor->document->transport, 3);
    lq_assert_vec3(editor_get_position(editor, "Lamp"), (LqVec3){3, 0, 0}, 0);
    g_assert_null(lq_ui_find_label(GTK_WIDGET(editor->window), "Problem"));
}

static void open_with_two_writers(Editor *editor) {
    editor_write_sequence(editor, "walk.luseq.json",
                          "'bindings': [" HERO "," CART_BINDING
                          "], 'tracks': [" CART_TRACK("roll") "," CART_TRACK("slide") "]");
    editor_open(editor, "walk.luseq.json");
    g_assert_cmpuint(count_errors(editor), ==, 1);
}

static void test_mute(Editor *editor) {
    open_with_two_writers(editor);
    editor_click_repair(editor, "Mute Second Track");
    LQ_UI_WAIT_FOR(count_errors(editor) == 0);
    g_assert_true(lq_document_get_sequence(editor->document)->tracks.items[1]->muted);
}

static void test_mute_one(Editor *editor) {
    editor_write_sequence(
        editor, "walk.luseq.json",
        "'bindings': [" HERO "," CART_BINDING "], 'tracks': [{'id': 't',"
        " 'binding': 'cart', 'channel': 'light.intensity', 'keys': [{'tick': 0, 'value': 1}]}]");
    editor_open(editor, "walk.luseq.json");
    editor_click_repair(editor, "Mute “Cart › Intensity”");
    LQ_UI_WAIT_FOR(count_errors(editor) == 0);
}

static void test_replace(Editor *editor) {
    open_with_two_writers(editor);
    editor_click_repair(editor, "Replace First Track");
    GtkWidget *dialog = wait_for_window("the track “Cart › Position” and its 2 keys");
    g_assert_cmpstr(lq_ui_get_default_answer(dialog), ==, "cancel");
    answer("Replace the Track?", "cancel");
    g_assert_cmpuint(count_errors(editor), ==, 1);

    editor_do(editor, "replace-track", "roll");
    answer("Replace the Track?", "destroy");
    g_assert_cmpuint(count_errors(editor), ==, 0);
    g_assert_cmpstr(lq_document_get_sequence(editor->document)->tracks.items[0]->id, ==, "slide");
    editor_do(editor, "undo", NULL);
    g_assert_false(lq_document_is_modified(editor->document));
}

static void test_missing_world(Editor *editor) {
    g_autofree char *moved = editor_locate(editor, "moved.world.json");
    g_assert_no_errno(rename(editor->world_path, moved));
    editor_open(editor, "walk.luseq.json");
    g_assert_null(editor->storage);
    editor_wait_for_label(editor, "yard.world.json");
    lq_ui_screenshot(GTK_WIDGET(editor->window), "failed");

    editor_choose(editor, "moved.world.json");
    editor_do(editor, "change-world", NULL);
    LQ_UI_WAIT_FOR(lq_window_get_tab(editor->window)->storage);
    editor_do(editor, "save", NULL);
    g_autofree char *text = read_text(editor->sequence_path);
    g_assert_nonnull(strstr(text, "\"moved.world.json\""));
}

void add_repair_tests(void) {
    editor_add_test("/repairs/rebind", test_rebind);
    editor_add_test("/repairs/mute", test_mute);
    editor_add_test("/repairs/mute-one", test_mute_one);
    editor_add_test("/repairs/replace", test_replace);
    editor_add_test("/repairs/missing-world", test_missing_world);
}
