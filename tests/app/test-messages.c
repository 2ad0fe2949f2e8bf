/* Messages name things by their labels. Every id here starts with "id_" and no label does. */
#include "controls.h"
#include "editor.h"
#include "eval/messages.h"
#include "render/option-list.h"

#define CRANE                                                                                      \
    "{'id': 'id_a', 'name': 'Crane', 'kind': 'camera', 'base': {'translation': [0, 0, 6]}}"
#define BINDINGS "'bindings': [" CRANE ", {'id': 'id_b', 'kind': 'object', 'object': '" CART "'}]"
#define KEY(tick, value) "{'tick': " #tick ", 'value': " value "}"
#define TRACK(id, binding, channel, rest)                                                          \
    "{'id': '" id "', 'binding': '" binding "', 'channel': '" channel "', " rest "}"
#define TRACKS(list) BINDINGS ", 'tracks': [" list "]"
#define CUT(id, name, camera, rest)                                                                \
    "{'id': '" id "', 'name': '" name "', 'camera': '" camera "', " rest "}"
#define CUTS(list) BINDINGS ", 'cuts': [" list "]"
#define RAIL(points, rest)                                                                         \
    TRACKS(TRACK("id_t", "id_a", "rotation", "'rails': ['id_r']"))                                 \
    ", 'paths': [{'id': 'id_p', 'name': 'Aisle', 'points': " points "}],"                          \
    " 'rails': [{'id': 'id_r', 'name': 'Dolly', 'path': 'id_p', 'start': 0, 'end': 4" rest "}]"
#define AT_ORIGIN "'keys': [" KEY(0, "[0, 0, 0]") "]"

static guint count_file_terms(const char *text) {
    static const char *const pattern =
        "id_|[0-9a-f]{8}-[0-9a-f]{4}|\\b(lens|material|light)\\.\\w|translation|\\bticks?\\b|(^| "
        ")--\\w|radians|[a-z]_(cone|color|intensity)";
    if (!text || !g_regex_match_simple(pattern, text, 0, 0))
        return 0;
    g_test_message("Not in the editor's words: %s", text);
    return 1;
}

static guint count_in_widgets(GtkWidget *widget) {
    if (!gtk_widget_get_mapped(widget))
        return 0;
    guint count = count_file_terms(gtk_widget_get_tooltip_text(widget));
    if (GTK_IS_LABEL(widget))
        count += count_file_terms(gtk_label_get_text(GTK_LABEL(widget)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += count_in_widgets(child);
    return count;
}

/* Waits for a window that shows `words`, and checks all its text. A failure does not abort, so that
 * one run lists every bad message. */
static void expect(const char *words) {
    GtkWidget *window = wait_for_window(words);
    g_test_message("%s", gtk_label_get_text(GTK_LABEL(lq_ui_find_label(window, words))));
    if (count_in_widgets(window) > 0)
        g_test_fail();
}

static void open_with(Editor *editor, const char *members) {
    editor_write_sequence(editor, "walk.luseq.json", members);
    editor_open(editor, "walk.luseq.json");
}

// clang-format off
static const struct { const char *members, *label; } faults[] = {
    {"'bindings': [" CRANE ", {'id': 'id_b', 'name': 'Ghost', 'kind': 'object', 'object': '00000000-0000-4000-8000-000000000009'}]", "Ghost"},
    {TRACKS(TRACK("id_t", "id_b", "translation", AT_ORIGIN) "," TRACK("id_u", "id_b", "translation", AT_ORIGIN)), "Position"},
    {TRACKS(TRACK("id_t", "id_b", "lens.near", "'keys': [" KEY(0, "1") "]")), "Cart"},
    {TRACKS(TRACK("id_t", "id_a", "lens.near", "'keys': [" KEY(0, "1") "," KEY(4, "2000") "]")), "Far"},
    {TRACKS(TRACK("id_t", "id_a", "lens.fov_y", "'keys': [" KEY(2, "4") "]")), "Field of View"},
    {TRACKS(TRACK("id_t", "id_a", "lens.sensor", "'keys': [" KEY(0, "'aps-c'") "]")), "Sensor"},
    {TRACKS(TRACK("id_t", "id_b", "scale", "'keys': [" KEY(0, "[1, 1, 1]") "," KEY(4, "[-1, 1, 1]") "]")), "Cart"},
    {TRACKS(TRACK("id_t", "id_b", "material.opacity", "'keys': [{'tick': 0, 'value': 1, 'interpolation': 'cubic', 'tangents': 'joined', 'out': 90}," KEY(4, "1") "]")), "Opacity"},
    {TRACKS(TRACK("id_t", "id_a", "rotation", "'aim': {'target': 'id_a'}")), "Crane"},
    {CUTS(CUT("id_c", "Wide", "id_a", "'start': 0, 'end': 2")), "Wide"},
    {CUTS(CUT("id_c", "Wide", "id_b", "'start': 0, 'end': 4")), "Cart"},
    {CUTS(CUT("id_c", "Wide", "id_a", "'start': 0, 'end': 4, 'blend': 1")), "Wide"},
    {CUTS(CUT("id_c", "Wide", "id_a", "'start': 0, 'end': 3") "," CUT("id_d", "Close", "id_a", "'start': 2, 'end': 4")), "Close"},
    {RAIL("[[0, 0, 0], [0, 0, 0], [1, 0, 0]]", ""), "Aisle"},
    {RAIL("[[0, 0, 0], [0, 5, 0]]", ""), "Dolly"},
    {RAIL("[[0, 0, 0], [1, 0, 0], [0, 0, 0]]", ""), "Dolly"},
    {RAIL("[[0, 0, 0], [1, 0, 0]]", ", 'distance': [0, 9]"), "Aisle"},
};
// clang-format on

static void test_problem_list(Editor *editor) {
    for (guint i = 0; i < G_N_ELEMENTS(faults); i++) {
        open_with(editor, faults[i].members);
        expect(" Problem");
        const LqProblems *problems = lq_document_get_problems(editor->document);
        g_autofree char *text = lq_problem_explain(lq_problems_get(problems, 0),
                                                   lq_document_get_plan(editor->document));
        g_test_message("%s", text);
        g_assert_nonnull(lq_ui_find_label(GTK_WIDGET(editor->window), text));
        if (!strstr(text, faults[i].label))
            g_test_fail_printf("No \"%s\" in: %s", faults[i].label, text);
        editor_do(editor, "close-tab", NULL);
    }
}

static void test_repair_questions(Editor *editor) {
    open_with(editor, faults[0].members);
    editor_do(editor, "rebind", "id_b");
    expect("Its tracks stay");
    answer("Its tracks stay", "cancel");
    editor_do(editor, "close-tab", NULL);

    open_with(editor, faults[1].members);
    lq_ui_screenshot(GTK_WIDGET(editor->window), "two-writers");
    editor_do(editor, "replace-track", "id_t");
    expect("The other track");
    answer("The other track", "cancel");
    editor_do(editor, "remove-binding", "id_b");
    expect("Remove “Cart” from the Sequence?");
    answer("This also removes", "cancel");
    lq_selection_set_binding(editor->document->selection, "id_b");
    editor_do(editor, "delete", NULL);
    expect("Remove “Cart” from the World?");
    answer("This also removes", "cancel");
}

static void test_refused_values(Editor *editor) {
    open_with(editor, BINDINGS);
    lq_selection_set_binding(editor->document->selection, "id_a");
    editor_enter(editor, "Near", 0, "2000");
    editor_enter(editor, "Vertical FOV", 0, "200");
    editor_enter(editor, "Focal Length", 0, "-1");
    expect("Focal Length must be");
    lq_ui_screenshot(GTK_WIDGET(editor->window), "refused-lens");

    lq_selection_set_binding(editor->document->selection, "id_b");
    editor_do(editor, "key-channel", "scale");
    editor_enter(editor, "Scale", 0, "0");
    expect("Scale must be");
    editor_do(editor, "add-track", "lens.focal_length");
    expect("Focal Length");

    lq_inspector_show_page(editor->tab->inspector, "world");
    editor_enter(editor, "Roughness", 0, "2");
    expect("Roughness must be");
    editor_do(editor, "add-light", "spot");
    editor_enter(editor, "Range", 0, "-1");
    editor_enter(editor, "Inner Cone", 0, "80");
    expect("Range must be");
    lq_ui_screenshot(GTK_WIDGET(editor->window), "refused-light");
}

static void test_parent_cycle(Editor *editor) {
    editor_write_world(editor,
                       CART_OBJECT ", {'id': '" LAMP "', 'name': 'Lamp', 'parent': '" CART "'}");
    open_with(editor, BINDINGS);
    lq_selection_set_binding(editor->document->selection, "id_b");
    editor_do(editor, "set-parent", NULL);
    GtkWidget *question = wait_for_window("follows its parent");
    gtk_drop_down_set_selected(GTK_DROP_DOWN(lq_ui_find_type(question, GTK_TYPE_DROP_DOWN)), 2);
    answer("follows its parent", "accept");
    expect("closes a cycle");
}

static void test_generators(Editor *editor) {
    open_with(editor, BINDINGS);
    for (const LqGenerator *const *generator = lq_generators; *generator; generator++) {
        editor_do(editor, "generate", (*generator)->name);
        LQ_UI_WAIT_FOR(lq_generator_panel_is_up_to_date(editor->tab->generator_panel));
        expect((*generator)->summary);
    }
}

static void set_option(GtkWidget *dialog, const char *flag, const char *value) {
    lq_control_set_text(
        lq_option_list_find(LQ_OPTION_LIST(lq_ui_find_type(dialog, LQ_TYPE_OPTION_LIST)), flag),
        value);
}

static void test_render_checks(Editor *editor) {
    open_with(editor, BINDINGS);
    editor_do(editor, "render", NULL);
    GtkWidget *dialog = editor_prepare_render(editor);
    expect("Crane");
    set_option(dialog, "exposure", "bright");
    expect("“Exposure”");
    set_option(dialog, "exposure", "0");
    set_option(dialog, "shards", "0");
    expect("“Shards” must be");
    set_option(dialog, "shards", "");
    set_option(dialog, "clearance-policy", "prevent");
    set_option(dialog, "clearance", "7");
    expect("comes within");
    lq_ui_screenshot(dialog, "clearance-finding");
    gtk_window_close(GTK_WINDOW(dialog));
    editor_do(editor, "save", NULL);
    editor_do(editor, "close-tab", NULL);

    open_with(editor, faults[1].members);
    editor_do(editor, "render", NULL);
    dialog = wait_for_window("This Run");
    LQ_UI_WAIT_FOR(lq_ui_find_label(dialog, "Position"));
    expect("This Run");
}

static void test_failed_run(Editor *editor) {
    editor_write_sequence(editor, "walk.luseq.json", faults[1].members);
    g_autofree char *out = editor_locate(editor, "renders");
    g_autoptr(LqRenderJob) job =
        lq_render_job_new("walk", g_strdupv((char *[]){editor->sequence_path, "--out", out, NULL}));
    lq_render_job_start(job);
    LQ_UI_WAIT_FOR(!lq_render_job_is_pending(job));
    const LqRenderJobStatus *status = lq_render_job_get_status(job);
    g_assert_cmpint(status->state, ==, LQ_JOB_FAILED);
    g_assert_nonnull(strstr(status->message, "Position"));
    g_assert_cmpuint(count_file_terms(status->message), ==, 0);
}

void add_message_tests(void) {
    editor_add_test("/messages/problem-list", test_problem_list);
    editor_add_test("/messages/repair-questions", test_repair_questions);
    editor_add_test("/messages/refused-values", test_refused_values);
    editor_add_test("/messages/parent-cycle", test_parent_cycle);
    editor_add_test("/messages/generators", test_generators);
    editor_add_test("/messages/render-checks", test_render_checks);
    editor_add_test("/messages/failed-run", test_failed_run);
}
