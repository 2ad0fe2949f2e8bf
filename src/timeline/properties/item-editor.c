/* The widgets of a property page. They are kept while the page's shape stays the same, so typed
 * text, the focus and a refusal survive new revisions. */
#include "fields/value-field.h"
#include "page.h"
#include "style.h"

#define LABEL_WIDTH 116
#define NARROW_LABEL_WIDTH 86
#define NUMBER_WIDTH 22
/* A popover takes the height of its notes at their minimum width, so give them one. */
#define NOTE_CHARACTERS 32

#define LQ_TYPE_ITEM_EDITOR (lq_item_editor_get_type())
G_DECLARE_FINAL_TYPE(LqItemEditor, lq_item_editor, LQ, ITEM_EDITOR, GtkBox)

struct _LqItemEditor {
    GtkBox parent;
    LqTimeline *timeline; /* a reference, for an inspector's; the popover's is inside it */
    gboolean is_for_inspector;
    LqPage *page;
    LqItem subject;
    GPtrArray *widgets; /* one for each row: its field, label or button */
    gboolean is_applying, is_stopped;
    guint rebuild_source;
};

G_DEFINE_FINAL_TYPE(LqItemEditor, lq_item_editor, GTK_TYPE_BOX)

static void refresh(LqItemEditor *self);

static void follow_change(LqTimeline *timeline, const LqPageEdit *edit) {
    if (edit->placed->len > 0)
        lq_timeline_follow_retime(timeline, edit->placed, timeline->near);
    else if (edit->renamed.kind != LQ_ITEM_NONE)
        lq_timeline_select_item(timeline, edit->renamed);
}

static void apply(LqValueField *field, const LqValue *value, LqProblems *problems, gpointer data) {
    LqItemEditor *self = data;
    LqTimeline *timeline = self->timeline;
    guint index;
    if (self->rebuild_source || !g_ptr_array_find(self->widgets, field, &index))
        return;
    const LqPageRow *row = self->page->rows->pdata[index];
    g_autoptr(GArray) placed = lq_key_array_new();
    g_autofree char *name = g_strdup_printf(_("Change %s"), row->title);
    LqPageEdit edit = {timeline,
                       lq_timeline_get_sequence(timeline),
                       row,
                       value,
                       problems,
                       .placed = placed,
                       .renamed = LQ_NO_ITEM};
    if (!lq_item_copy(edit.sequence, row->item, &edit.draft, problems))
        return;
    self->is_applying = TRUE;
    if (lq_document_try_commit(timeline->document, name, row->set(&edit), problems))
        follow_change(timeline, &edit);
    self->subject = lq_timeline_get_subject(timeline);
    self->is_applying = FALSE;
    refresh(self);
}

static GtkWidget *new_label(const char *text, const char *style) {
    GtkWidget *label = lq_label_new(text, style);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    return label;
}

static GtkWidget *new_field(LqItemEditor *self, const LqPageRow *row) {
    LqValueField *field = LQ_VALUE_FIELD(lq_value_field_new(&row->property, apply, self));
    lq_value_field_set_document(field, self->timeline->document);
    if (row->labels)
        lq_value_field_set_labels(field, row->labels);
    return GTK_WIDGET(field);
}

static GtkWidget *new_widget(LqItemEditor *self, const LqPageRow *row) {
    GtkWidget *widget;
    switch (row->kind) {
    case LQ_PAGE_HEADING:
        return new_label(row->title, "heading");
    case LQ_PAGE_NOTE:
        widget = new_label(row->title, "dim-label");
        g_object_set(widget, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "width-chars",
                     NOTE_CHARACTERS, NULL);
        gtk_widget_add_css_class(widget, "caption");
        return widget;
    case LQ_PAGE_LINK:
        return g_object_new(GTK_TYPE_BUTTON, "label", row->title, "action-name", row->button.action,
                            "halign", GTK_ALIGN_END, "css-classes",
                            (const char *[]){"flat", "caption", "dim-label", NULL}, NULL);
    case LQ_PAGE_BUTTON:
        widget = gtk_button_new_with_label(row->title);
        gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(widget))),
                                PANGO_ELLIPSIZE_MIDDLE);
        gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(widget), row->button.action);
        return widget;
    default:
        return new_field(self, row);
    }
}

static GtkWidget *new_small_button(const LqPageRow *row) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", row->button.icon, "has-frame",
                                     FALSE, "valign", GTK_ALIGN_START, NULL);
    lq_widget_set_tooltip(button, row->button.title);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), row->button.action);
    return button;
}

/* A point's label is its number, which leaves room for its three fields. */
static int get_label_width(LqItemEditor *self, const LqPageRow *row) {
    if (row->item.kind == LQ_ITEM_POINT && row->button.icon)
        return NUMBER_WIDTH;
    return self->is_for_inspector ? NARROW_LABEL_WIDTH : LABEL_WIDTH;
}

static void add_line(LqItemEditor *self, const LqPageRow *row) {
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 6, "tooltip-text", row->tooltip, NULL);
    if (row->set) {
        GtkWidget *label = new_label(row->title, "dim-label");
        g_object_set(label, "width-request", get_label_width(self, row), "height-request", 28,
                     "valign", GTK_ALIGN_START, "wrap", TRUE, "lines", 2, NULL);
        gtk_box_append(GTK_BOX(line), label);
    }
    GtkWidget *widget = new_widget(self, row);
    gtk_widget_set_hexpand(widget, TRUE);
    if (row->property.type == LQ_TYPE_BOOL)
        gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(line), widget);
    if (row->button.icon)
        gtk_box_append(GTK_BOX(line), new_small_button(row));
    if (row->kind == LQ_PAGE_HEADING && self->widgets->len > 0)
        gtk_widget_set_margin_top(line, 8);
    g_ptr_array_add(self->widgets, widget);
    gtk_box_append(GTK_BOX(self), line);
}

static LqItem get_subject(LqItemEditor *self) {
    LqItem subject = lq_timeline_get_subject(self->timeline);
    gboolean is_inspected = subject.kind == LQ_PART_BINDING || subject.kind == LQ_ITEM_SEQUENCE;
    return self->is_for_inspector && is_inspected ? LQ_NO_ITEM : subject;
}

/* The line that holds the focus, counted from the top; or -1. */
static int find_focus(LqItemEditor *self) {
    GtkWidget *line = gtk_widget_get_focus_child(GTK_WIDGET(self));
    int index = -1;
    for (; line; line = gtk_widget_get_prev_sibling(line))
        index++;
    return index;
}

static void rebuild(LqItemEditor *self) {
    int focus = find_focus(self);
    g_clear_handle_id(&self->rebuild_source, g_source_remove);
    g_ptr_array_set_size(self->widgets, 0);
    lq_box_clear(GTK_BOX(self));
    g_clear_pointer(&self->page, lq_page_free);
    self->subject = get_subject(self);
    self->page = lq_page_new(self->timeline, self->subject);
    for (guint i = 0; i < self->page->rows->len; i++)
        add_line(self, self->page->rows->pdata[i]);

    guint count = self->widgets->len;
    if (self->is_for_inspector)
        gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
    else if (count == 0)
        gtk_popover_popdown(GTK_POPOVER(self->timeline->popover));
    if (focus >= 0 && count > 0)
        gtk_widget_child_focus(
            gtk_widget_get_parent(self->widgets->pdata[MIN((guint)focus, count - 1)]),
            GTK_DIR_TAB_FORWARD);
}

static gboolean rebuild_when_idle(gpointer data) {
    LqItemEditor *self = data;
    self->rebuild_source = 0;
    rebuild(self);
    return G_SOURCE_REMOVE;
}

static void show_values(LqItemEditor *self) {
    for (guint i = 0; i < self->widgets->len; i++) {
        const LqPageRow *row = self->page->rows->pdata[i];
        if (row->set)
            lq_value_field_set_value(self->widgets->pdata[i], &row->property.value);
        else if (row->kind == LQ_PAGE_NOTE)
            gtk_label_set_text(self->widgets->pdata[i], row->title);
    }
}

/* Widgets are replaced only when idle, as the edit may have come from inside one of them. */
static void refresh(LqItemEditor *self) {
    if (self->is_stopped || self->is_applying || self->rebuild_source ||
        (!self->is_for_inspector && !gtk_widget_get_visible(self->timeline->popover)))
        return;
    LqItem subject = get_subject(self);
    g_autoptr(LqPage) page = lq_page_new(self->timeline, subject);
    gboolean is_same = self->timeline->drag.base || lq_item_equal(subject, self->subject);
    if (!is_same || !self->page || !lq_page_has_same_shape(page, self->page)) {
        self->rebuild_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, rebuild_when_idle, self, NULL);
        return;
    }
    lq_page_free(self->page);
    self->page = g_steal_pointer(&page);
    self->subject = subject;
    show_values(self);
}

static void on_time_changed(LqItemEditor *self) {
    if (self->subject.kind == LQ_PART_BINDING || self->subject.kind == LQ_PART_TRACK)
        refresh(self);
}

void lq_item_editor_restart(GtkWidget *editor) {
    rebuild(LQ_ITEM_EDITOR(editor));
}

void lq_item_editor_focus(GtkWidget *editor) {
    GPtrArray *widgets = LQ_ITEM_EDITOR(editor)->widgets;
    for (guint i = 0; i < widgets->len; i++)
        if (LQ_IS_VALUE_FIELD(widgets->pdata[i]) && gtk_widget_grab_focus(widgets->pdata[i]))
            return;
}

GtkWidget *lq_item_editor_new(LqTimeline *timeline, gboolean is_for_inspector) {
    LqItemEditor *self = g_object_new(LQ_TYPE_ITEM_EDITOR, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 4, NULL);
    self->timeline = is_for_inspector ? g_object_ref(timeline) : timeline;
    self->is_for_inspector = is_for_inspector;
    gtk_widget_insert_action_group(GTK_WIDGET(self), "timeline", G_ACTION_GROUP(timeline->actions));
    LQ_CONNECT(timeline, "updated", refresh, self);
    LQ_CONNECT(timeline->transport, "changed", on_time_changed, self);
    if (is_for_inspector)
        rebuild(self);
    return GTK_WIDGET(self);
}

void lq_item_editor_stop(GtkWidget *editor) {
    LqItemEditor *self = LQ_ITEM_EDITOR(editor);
    g_clear_handle_id(&self->rebuild_source, g_source_remove);
    g_ptr_array_set_size(self->widgets, 0);
    self->is_stopped = TRUE;
}

static void lq_item_editor_dispose(GObject *object) {
    lq_item_editor_stop(GTK_WIDGET(object));
    G_OBJECT_CLASS(lq_item_editor_parent_class)->dispose(object);
}

static void lq_item_editor_finalize(GObject *object) {
    LqItemEditor *self = LQ_ITEM_EDITOR(object);
    g_clear_pointer(&self->page, lq_page_free);
    g_ptr_array_unref(self->widgets);
    if (self->is_for_inspector)
        g_object_unref(self->timeline);
    G_OBJECT_CLASS(lq_item_editor_parent_class)->finalize(object);
}

static void lq_item_editor_class_init(LqItemEditorClass *class) {
    G_OBJECT_CLASS(class)->dispose = lq_item_editor_dispose;
    G_OBJECT_CLASS(class)->finalize = lq_item_editor_finalize;
}

static void lq_item_editor_init(LqItemEditor *self) {
    self->subject = LQ_NO_ITEM;
    self->widgets = g_ptr_array_new();
    gtk_widget_add_css_class(GTK_WIDGET(self), "item-editor");
}
