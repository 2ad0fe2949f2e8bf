#include "timeline-fixture.h"

#include "dope-sheet/dope-sheet.h"
#include "edit/timebase.h"
#include "fields/value-field.h"

static void on_refused(Fixture *d, const LqProblems *problems) {
    g_free(d->refusal);
    d->refusal = lq_explain_refusal(problems, d->document);
}

static void on_entered(Fixture *d, const char *path) {
    g_free(d->entered);
    d->entered = g_strdup(path);
}

static void run_case(gconstpointer data) {
    Fixture d = {film_new()};
    d.document = lq_document_new(d.film.sequence, d.film.scene);
    d.timeline = LQ_TIMELINE(lq_timeline_new(d.document));
    d.window = g_object_new(GTK_TYPE_WINDOW, "child", d.timeline, "decorated", FALSE,
                            "default-width", 960, "default-height", 590, NULL);
    g_signal_connect_swapped(d.document, "refused", G_CALLBACK(on_refused), &d);
    g_signal_connect_swapped(d.timeline, "enter-sequence", G_CALLBACK(on_entered), &d);
    lq_ui_present(d.window);
    gtk_widget_grab_focus(d.timeline->dope_sheet);
    ((void (*)(Fixture *))data)(&d);

    g_object_add_weak_pointer(G_OBJECT(d.document), (gpointer *)&d.document);
    g_object_unref(d.document);
    gtk_window_destroy(d.window);
    LQ_UI_WAIT_FOR(d.document == NULL);
    g_free(d.refusal);
    g_free(d.entered);
    film_clear(&d.film);
}

void fixture_add_test(const char *path, void (*test)(Fixture *d)) {
    g_test_add_data_func(path, (gconstpointer)test, run_case);
}

const LqSequence *now(Fixture *d) {
    return lq_document_get_sequence(d->document);
}

double get_playhead(Fixture *d) {
    return lq_clock_time_to_frames(&d->timeline->axis.clock,
                                   lq_transport_get_time(d->document->transport));
}

static LqTime locate(Fixture *d, double frame) {
    LqTime time;
    g_assert_true(
        lq_clock_frames_to_time(&d->timeline->axis.clock, llround(frame * 10), 10, &time));
    return time;
}

void seek(Fixture *d, double frame) {
    lq_transport_set_time(d->document->transport, locate(d, frame));
}

gboolean can(Fixture *d, const char *action) {
    return g_action_group_get_action_enabled(lq_timeline_get_actions(d->timeline), action);
}

void act(Fixture *d, const char *action) {
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_assert_true(g_action_parse_detailed_name(action, &name, &target, NULL));
    if (!can(d, name))
        g_error("The action %s is not enabled", name);
    g_action_group_activate_action(lq_timeline_get_actions(d->timeline), name, target);
}

void select_keys(Fixture *d, LqKeyRefs keys) {
    g_autoptr(GArray) array = lq_key_array_copy(keys);
    lq_timeline_select_keys(d->timeline, array);
}

guint count_selected(Fixture *d) {
    return lq_selection_get_keys(d->document->selection).count;
}

void assert_one_step(Fixture *d, const char *name) {
    g_assert_cmpstr(lq_document_get_undo_name(d->document), ==, name);
    lq_document_undo(d->document);
    g_assert_true(now(d) == d->film.sequence);
}

double x_of(Fixture *d, double frame) {
    return lq_axis_get_x(&d->timeline->axis, locate(d, frame));
}

double y_of(Fixture *d, const char *row) {
    const LqRow *found = lq_rows_find(d->timeline->rows, row);
    if (!found)
        g_error("There is no row %s", row);
    lq_timeline_reveal_row(d->timeline, found);
    return lq_row_get_top(d->timeline, found) + found->height / 2;
}

static void flush_events(void) {
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

void open_editor(Fixture *d, LqItem item) {
    if (item.kind == LQ_ITEM_KEY)
        select_keys(d, KEYS({item.id, item.at}));
    else if (item.kind != LQ_ITEM_NONE)
        lq_timeline_select_item(d->timeline, item);
    act(d, "edit");
    LQ_UI_WAIT_FOR(gtk_widget_get_mapped(d->timeline->editor));
}

GtkWidget *find_line(Fixture *d, const char *title, guint skip) {
    flush_events();
    for (GtkWidget *line = gtk_widget_get_first_child(d->timeline->editor); line;
         line = gtk_widget_get_next_sibling(line)) {
        GtkWidget *label = gtk_widget_get_first_child(line);
        if (GTK_IS_LABEL(label) && g_str_equal(gtk_label_get_text(GTK_LABEL(label)), title) &&
            LQ_IS_VALUE_FIELD(gtk_widget_get_next_sibling(label)) && skip-- == 0)
            return line;
    }
    return NULL;
}

static GtkWidget *find_control(Fixture *d, const char *title, GType type) {
    GtkWidget *line = find_line(d, title, 0);
    GtkWidget *control = line ? lq_ui_find_type(line, type) : NULL;
    if (!control)
        g_error("The popover has no %s for %s", g_type_name(type), title);
    return control;
}

GtkWidget *find_entry(Fixture *d, const char *title, guint part) {
    GtkWidget *entry = find_control(d, title, GTK_TYPE_ENTRY);
    while (part-- > 0)
        entry = gtk_widget_get_next_sibling(entry);
    return entry;
}

void enter(Fixture *d, const char *title, guint part, const char *text) {
    GtkWidget *entry = find_entry(d, title, part);
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
    g_signal_emit_by_name(entry, "activate");
}

void choose(Fixture *d, const char *title, const char *label) {
    GtkDropDown *list = GTK_DROP_DOWN(find_control(d, title, GTK_TYPE_DROP_DOWN));
    GtkStringList *labels = GTK_STRING_LIST(gtk_drop_down_get_model(list));
    for (guint i = 0; gtk_string_list_get_string(labels, i); i++)
        if (g_str_equal(gtk_string_list_get_string(labels, i), label)) {
            gtk_drop_down_set_selected(list, i);
            return;
        }
    g_error("%s does not offer %s", title, label);
}

void flip(Fixture *d, const char *title) {
    GtkSwitch *control = GTK_SWITCH(find_control(d, title, GTK_TYPE_SWITCH));
    gtk_switch_set_active(control, !gtk_switch_get_active(control));
}

void push(Fixture *d, const char *tooltip) {
    flush_events();
    GtkWidget *button = lq_ui_find_tooltip(d->timeline->editor, tooltip);
    if (!button || !gtk_widget_is_sensitive(button))
        g_error("The popover has no button to %s", tooltip);
    g_signal_emit_by_name(button, "clicked");
}

int main(int argc, char **argv) {
    lq_ui_init(&argc, &argv);
    add_action_tests();
    add_curve_tests();
    add_editor_tests();
    add_gesture_tests();
    add_shot_tests();
    add_appearance_tests();
    return g_test_run();
}
