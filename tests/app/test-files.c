#include "actions/world-edit.h"
#include "editor.h"
#include "locations.h"

#include "keying.h"
#include <signal.h>

static gboolean holds(const char *path, const char *words) {
    g_autofree char *text = read_text(path);
    return strstr(text, words) != NULL;
}

static void test_example_is_never_written(Editor *editor) {
    g_autofree char *example = lq_locate_example();
    g_autofree char *before = read_text(example);
    lq_ui_screenshot(GTK_WIDGET(editor->window), "welcome");
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(editor->window), "Try the Example"));
    editor_wait_for_tab(editor);
    editor_do(editor, "add-camera", NULL);

    lq_choose_file_answer(example);
    editor_do(editor, "save", NULL);
    answer("holds the built-in example", "cancel");
    editor_choose(editor, "mine.luseq.json");
    editor_do(editor, "save", NULL);
    LQ_UI_WAIT_FOR(!lq_storage_has_unsaved_changes(editor->storage));

    g_autofree char *after = read_text(example);
    g_autofree char *copy = editor_locate(editor, "mine.luseq.json");
    g_assert_cmpstr(before, ==, after);
    lq_assert_call(&editor->folder, 0, "", "check '%s'", copy);
}

static void drop_file(Editor *editor, const char *path) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_auto(GValue) files = G_VALUE_INIT;
    g_value_take_boxed(g_value_init(&files, GDK_TYPE_FILE_LIST),
                       gdk_file_list_new_from_array(&file, 1));
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(editor->window));
    gboolean accepted = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &files, 0.0, 0.0, &accepted);
    }
    g_assert_true(accepted);
    editor_wait_for_tab(editor);
}

static void test_tabs_and_recent_files(Editor *editor) {
    editor_write_sequence(editor, "a <b> & c_d.luseq.json", "'bindings': [" HERO "]");
    editor_open(editor, "a <b> & c_d.luseq.json");
    LqDocument *first = editor->document;
    drop_file(editor, editor->sequence_path);
    editor_do(editor, "set-key", NULL);
    editor_open(editor, "a <b> & c_d.luseq.json");
    g_assert_true(editor->document == first);
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(editor->window), "undo"));

    editor_do(editor, "close-tab", NULL);
    editor_do(editor, "undo", NULL);
    editor_do(editor, "close-tab", NULL);
    editor_wait_for_label(editor, "Recent Files");
    lq_ui_screenshot(GTK_WIDGET(editor->window), "recent");
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(editor->window), "a <b> & c_d.luseq.json"));
    editor_wait_for_tab(editor);
    g_assert_cmpstr(lq_tab_get_title(editor->tab), ==, "a <b> & c_d");
}

/* A document that outlived its tab would keep its World in memory. Each closes in a drag. */
static void test_closed_tabs_let_go(Editor *editor) {
    const char *const names[] = {"walk.luseq.json", "run.luseq.json"};
    LqDocument *documents[2];
    editor_write_sequence(editor, names[1], "'bindings': [" HERO "]");
    for (guint turn = 0; turn < 6; turn++) {
        editor_open(editor, names[turn % 2]);
        documents[turn % 2] = editor->document;
        lq_ui_click(turn / 2 == 1 ? GTK_WIDGET(editor->tab->timeline)
                                  : GTK_WIDGET(editor->tab->viewport));
    }
    for (guint i = 2; i-- > 0;) {
        g_object_add_weak_pointer(G_OBJECT(documents[i]), (gpointer *)&documents[i]);
        lq_ui_move(GTK_WIDGET(lq_window_get_tab(editor->window)->viewport), 100, 100);
        lq_ui_press(GDK_BUTTON_MIDDLE);
        editor_do(editor, "close-tab", NULL);
        lq_ui_release(GDK_BUTTON_MIDDLE);
        LQ_UI_WAIT_FOR(!documents[i]);
    }
}

static void test_closing_asks(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    editor_do(editor, "set-key", NULL);
    gtk_window_close(GTK_WINDOW(editor->window));
    answer("“walk” has unsaved changes", "cancel");
    g_assert_true(gtk_widget_get_visible(GTK_WIDGET(editor->window)));
    editor_do(editor, "close-tab", NULL);
    answer("Save Changes?", "destroy");
    g_assert_null(lq_window_get_tab(editor->window));
    g_assert_false(holds(editor->sequence_path, "keys"));

    editor_open(editor, "walk.luseq.json");
    editor_do(editor, "set-key", NULL);
    editor_do(editor, "close-tab", NULL);
    answer("Save Changes?", "accept");
    g_assert_null(lq_window_get_tab(editor->window));
    g_assert_true(holds(editor->sequence_path, "keys"));
}

static void test_changed_elsewhere(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    editor_do(editor, "set-key", NULL);
    editor_write_sequence(editor, "walk.luseq.json", "'name': 'theirs'");
    editor_do(editor, "save", NULL);
    answer("Overwrite the Changed File?", "cancel");
    g_assert_true(holds(editor->sequence_path, "theirs"));
    editor_do(editor, "save", NULL);
    answer("Overwrite the Changed File?", "destroy");
    g_assert_true(holds(editor->sequence_path, "keys"));
    g_assert_false(lq_storage_is_changed_elsewhere(editor->storage, LQ_FILE_SEQUENCE));
}

static void test_sub_sequence(Editor *editor) {
    editor_write_sequence(editor, "child.luseq.json", "'bindings': [" CART_BINDING "]");
    editor_write_sequence(editor, "walk.luseq.json",
                          "'bindings': [" HERO "], 'subsequences': [{'id': 'inner', "
                          "'path': 'child.luseq.json', 'start': 0, 'duration': 4}]");
    editor_open(editor, "walk.luseq.json");
    Editor parent = *editor;
    g_autofree char *child = editor_locate(editor, "child.luseq.json");
    g_signal_emit_by_name(editor->tab->timeline, "enter-sequence", child);
    editor_wait_for_tab(editor);
    g_assert_cmpstr(lq_tab_get_title(editor->tab), ==, "child");

    lq_selection_set_binding(editor->document->selection, "cart");
    editor_do(editor, "auto-key", NULL);
    editor_enter(editor, "Position", 1, "5");
    editor_do(editor, "save", NULL);
    LQ_UI_WAIT_FOR(editor_get_position(&parent, "Cart").y == 5);
    g_assert_false(lq_storage_has_unsaved_changes(parent.storage));
}

static void on_opened(LqStorage *storage, const LqProblems *problems, gpointer out) {
    *(LqStorage **)out = storage;
}

static gboolean has_autosaved(void) {
    g_autofree char *root = lq_locate_state("recovery");
    g_autoptr(GDir) entries = g_dir_open(root, 0, NULL);
    const char *name = entries ? g_dir_read_name(entries) : NULL;
    g_autofree char *note = name ? g_build_filename(root, name, "origin.ini", NULL) : NULL;
    return note && g_file_test(note, G_FILE_TEST_EXISTS);
}

void edit_and_die(const char *path) {
    LqStorage *storage = NULL;
    g_autoptr(LqProblems) problems = lq_problems_new();
    lq_storage_open(&(LqOpenRequest){LQ_OPEN_FILE, path}, NULL, on_opened, &storage);
    LQ_UI_WAIT_FOR(storage);
    lq_world_add_shape(lq_storage_get_document(storage), LQ_BASIC_SHAPE_BOX, (LqVec3){7, 0, 0},
                       problems);
    lq_keying_set_key(lq_storage_get_document(storage));
    LQ_UI_WAIT_FOR(has_autosaved());
    raise(SIGKILL);
}

static guint count_recoveries(void) {
    g_autoptr(GPtrArray) folders = lq_list_recoveries();
    return folders->len;
}

static void test_recovery_after_a_kill(Editor *editor) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(GSubprocess) victim = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, program,
                                                     "--edit-and-die", editor->sequence_path, NULL);
    g_assert_true(g_subprocess_wait(victim, NULL, NULL));
    g_assert_cmpint(g_subprocess_get_term_sig(victim), ==, SIGKILL);

    editor_open(editor, "walk.luseq.json");
    lq_window_offer_recovery(editor->window);
    answer("Recover Unsaved Work?", "cancel");
    lq_window_offer_recovery(editor->window);
    answer("walk", "accept");
    editor_wait_for_tab(editor);
    lq_assert_vec3(editor_get_position(editor, "Box"), (LqVec3){7, 0.5, 0}, 0);
    /* A live editor's copy is not on offer. */
    g_assert_cmpuint(count_recoveries(), ==, 0);

    editor_do(editor, "close-tab", NULL);
    answer("and its World have unsaved changes", "accept");
    g_assert_null(lq_window_get_tab(editor->window)); /* it took the first tab's place */
    g_assert_true(holds(editor->sequence_path, "\"yard.world.json\""));
    g_assert_true(holds(editor->sequence_path, "keys"));
    g_assert_true(holds(editor->world_path, "Box"));
    lq_assert_call(&editor->folder, 0, "", "check '%s'", editor->sequence_path);
    g_assert_false(has_autosaved());
}

void add_file_tests(void) {
    editor_add_test("/files/example", test_example_is_never_written);
    editor_add_test("/files/tabs", test_tabs_and_recent_files);
    editor_add_test("/files/closed-tabs", test_closed_tabs_let_go);
    editor_add_test("/files/closing", test_closing_asks);
    editor_add_test("/files/changed-elsewhere", test_changed_elsewhere);
    editor_add_test("/files/sub-sequence", test_sub_sequence);
    editor_add_test("/files/recovery", test_recovery_after_a_kill);
}
