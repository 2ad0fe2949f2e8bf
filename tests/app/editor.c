#include "editor.h"

#include "application.h"

#include <sys/stat.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib abandons its first table of quarks on purpose, once GTK and GStreamer have filled it. That
 * allocation has no symbol to suppress, so what libraries allocate as they load is not counted. */
__attribute__((used,
               section(".preinit_array"))) static void (*before_libraries)(void) = __lsan_disable;

__attribute__((constructor)) static void after_libraries(void) {
    __lsan_enable();
}
#endif

static AdwApplication *application;

char *editor_locate(Editor *editor, const char *name) {
    g_autofree char *path = g_build_filename(editor->folder.path, name, NULL);
    return lq_path_from_user(path);
}

char *read_text(const char *path) {
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return text;
}

void editor_write_world(Editor *editor, const char *objects) {
    g_autofree char *text =
        lq_test_json("{'format': 'luseq.world', 'version': 1, 'id': '" CART "', 'objects': [%s],"
                     " 'environment': {'background': [0.1, 0.2, 0.3], 'ambient': [1, 1, 1]}}",
                     objects);
    g_free(lq_test_folder_write(&editor->folder, "yard.world.json", text));
}

void editor_write_sequence(Editor *editor, const char *name, const char *members) {
    g_autofree char *text = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': '" LAMP "', 'ticks_per_second': 24,"
        " 'rate': 24, 'range': [0, 4], 'world': {'path': 'yard.world.json'}, %s}",
        members);
    g_free(lq_test_folder_write(&editor->folder, name, text));
}

void editor_wait_for_tab(Editor *editor) {
    LQ_UI_WAIT_FOR(lq_window_get_tab(editor->window) &&
                   !lq_tab_is_loading(lq_window_get_tab(editor->window)));
    editor->tab = lq_window_get_tab(editor->window);
    editor->storage = editor->tab->storage;
    editor->document = editor->tab->document;
    lq_ui_flush();
}

void editor_do(Editor *editor, const char *action, const char *target) {
    GActionGroup *actions = G_ACTION_GROUP(editor->window);
    g_assert_true(g_action_group_get_action_enabled(actions, action));
    g_action_group_activate_action(actions, action, target ? g_variant_new_string(target) : NULL);
    lq_ui_flush();
}

void editor_choose(Editor *editor, const char *name) {
    g_autofree char *path = editor_locate(editor, name);
    lq_choose_file_answer(path);
}

void editor_open(Editor *editor, const char *name) {
    LqTab *before = lq_window_get_tab(editor->window);
    editor_choose(editor, name);
    editor_do(editor, "open", NULL);
    LQ_UI_WAIT_FOR(lq_window_get_tab(editor->window) != before);
    editor_wait_for_tab(editor);
}

static GtkWidget *find_window(const char *words) {
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (lq_ui_find_label(window, words))
            return window;
    }
    return NULL;
}

GtkWidget *wait_for_window(const char *words) {
    LQ_UI_WAIT_FOR(find_window(words));
    return find_window(words);
}

void answer(const char *words, const char *response) {
    lq_ui_answer(wait_for_window(words), response);
    lq_ui_flush();
}

void editor_wait_for_label(Editor *editor, const char *words) {
    LQ_UI_WAIT_FOR(lq_ui_find_label(GTK_WIDGET(editor->window), words));
}

void editor_click_repair(Editor *editor, const char *words) {
    editor_wait_for_label(editor, words);
    gtk_widget_activate(gtk_widget_get_parent(lq_ui_find_label(GTK_WIDGET(editor->window), words)));
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found) {
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type) && gtk_widget_get_mapped(widget))
        g_ptr_array_add(found, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        collect(child, type, found);
}

GtkWidget *editor_find_row(Editor *editor, const char *title) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    collect(GTK_WIDGET(editor->tab->inspector), GTK_TYPE_LABEL, labels);
    for (guint i = 0; i < labels->len; i++)
        if (gtk_widget_has_css_class(labels->pdata[i], "row-title") &&
            g_str_equal(gtk_label_get_text(labels->pdata[i]), title))
            return gtk_widget_get_parent(labels->pdata[i]);
    return NULL;
}

GtkWidget *editor_find_entry(Editor *editor, const char *title, guint part) {
    lq_ui_flush();
    LQ_UI_WAIT_FOR(editor_find_row(editor, title));
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    collect(editor_find_row(editor, title), GTK_TYPE_TEXT, entries);
    g_assert_cmpuint(part, <, entries->len);
    return entries->pdata[part];
}

void editor_enter(Editor *editor, const char *title, guint part, const char *text) {
    GtkWidget *entry = editor_find_entry(editor, title, part);
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
    g_signal_emit_by_name(entry, "activate");
    lq_ui_flush();
}

guint editor_find_node(Editor *editor, const char *name) {
    const LqWorld *world = lq_document_get_scene(editor->document)->world;
    for (guint i = 0; i < world->nodes.count; i++)
        if (g_strcmp0(world->nodes.items[i].name, name) == 0)
            return i;
    return LQ_NONE;
}

LqVec3 editor_get_position(Editor *editor, const char *name) {
    guint node = editor_find_node(editor, name);
    g_assert_cmpuint(node, !=, LQ_NONE);
    return lq_mat4_get_column(
        &lq_frame_get_nodes(lq_posing_get_frame(editor->document->posing))[node].world, 3);
}

LqView editor_get_view(Editor *editor) {
    return lq_frame_get_shot(lq_posing_get_frame(editor->document->posing))->view;
}

static void set_size(GtkWidget *dialog, const char *name, double pixels) {
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(lq_ui_find_tooltip(dialog, name)), pixels);
}

GtkWidget *editor_prepare_render(Editor *editor) {
    GtkWidget *dialog = wait_for_window("This Run");
    set_size(dialog, "Width", 64);
    set_size(dialog, "Height", 36);
    LQ_UI_WAIT_FOR(lq_ui_find_label(dialog, "64 × 36") &&
                   gtk_widget_is_sensitive(gtk_window_get_default_widget(GTK_WINDOW(dialog))));
    return dialog;
}

LqRenderJob *editor_get_job(Editor *editor, guint index) {
    GListModel *jobs = lq_render_queue_get_jobs(lq_window_get_queue(editor->window));
    LQ_UI_WAIT_FOR(g_list_model_get_n_items(jobs) > index);
    g_autoptr(LqRenderJob) job = g_list_model_get_item(jobs, index);
    return job;
}

static GBytes *read_frame(Editor *editor, const char *run, guint number) {
    g_autofree char *path =
        g_strdup_printf("%s/%s/frames/%06u.png", editor->folder.path, run, number);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    GBytes *bytes = g_file_load_bytes(file, NULL, NULL, &error);
    g_assert_no_error(error);
    return bytes;
}

void assert_same_frames(Editor *editor, const char *run, const char *other, guint count) {
    for (guint i = 0; i < count; i++) {
        g_autoptr(GBytes) a = read_frame(editor, run, i);
        g_autoptr(GBytes) b = read_frame(editor, other, i);
        g_assert_true(g_bytes_equal(a, b));
    }
}

static void run_test(gconstpointer test) {
    Editor editor = {lq_test_folder_new()};
    editor.world_path = editor_locate(&editor, "yard.world.json");
    editor.sequence_path = editor_locate(&editor, "walk.luseq.json");
    editor_write_world(&editor, CART_OBJECT "," LAMP_OBJECT);
    editor_write_sequence(&editor, "walk.luseq.json", "'bindings': [" HERO "]");
    editor.window = lq_window_new(GTK_APPLICATION(application));
    gtk_window_set_default_size(GTK_WINDOW(editor.window), 1280, 720);
    lq_ui_present(GTK_WINDOW(editor.window));

    ((void (*)(Editor *))test)(&editor);

    lq_ui_screenshot(GTK_WIDGET(editor.window), strrchr(g_test_get_path(), '/') + 1);
    /* An LqStorage that outlived its window would leave its autosaved copy behind. */
    LqStorage *storage =
        lq_window_get_tab(editor.window) ? lq_window_get_tab(editor.window)->storage : NULL;
    if (storage)
        g_object_add_weak_pointer(G_OBJECT(storage), (gpointer *)&storage);
    gtk_window_destroy(GTK_WINDOW(editor.window));
    LQ_UI_WAIT_FOR(!storage);
    g_free(editor.world_path);
    g_free(editor.sequence_path);
    lq_test_folder_clear(&editor.folder);
}

void editor_add_test(const char *path, void (*test)(Editor *editor)) {
    g_test_add_data_func(path, (gconstpointer)test, run_test);
}

/* It passes the trial in a render's preflight. It fails on the video of a run of "walk", and writes
 * a stand-in for any other. */
static void install_mock_ffmpeg(LqTestFolder *folder) {
    g_autofree char *program = lq_test_folder_write(
        folder, "ffmpeg",
        "#!/bin/sh\ncat >/dev/null\n"
        "case \"$*\" in *walk/run-0*) echo 'No encoder here' >&2; exit 1;;\n"
        "*run-0*) for last; do :; done; echo video >\"${last#file:}\";; esac\n");
    g_autofree char *path = g_strconcat(folder->path, ":", g_getenv("PATH"), NULL);
    g_assert_no_errno(chmod(program, 0700));
    g_setenv("PATH", path, TRUE);
}

int main(int argc, char **argv) {
    if (argc == 3 && g_str_equal(argv[1], "--edit-and-die"))
        edit_and_die(argv[2]);
    g_auto(LqTestFolder) home = lq_test_folder_new();
    g_setenv("XDG_STATE_HOME", home.path, TRUE);
    g_setenv("XDG_CONFIG_HOME", home.path, TRUE);
    g_setenv("XDG_DATA_HOME", home.path, TRUE);
    /* With no plugins, there is no audio device. */
    g_setenv("GST_REGISTRY_DISABLE", "yes", TRUE);
    install_mock_ffmpeg(&home);
    lq_ui_init(&argc, &argv);
    g_autoptr(AdwApplication) owned = application = lq_application_new();
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    add_file_tests();
    add_first_film_tests();
    add_generator_tests();
    add_inspector_tests();
    add_workflow_tests();
    add_media_tests();
    add_message_tests();
    add_render_tests();
    add_repair_tests();
    add_world_tests();
    return g_test_run();
}
