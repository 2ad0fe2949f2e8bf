/* The names and buttons beside the rows. Only the rows in view have widgets. */
#include "compat.h"
#include "dope-sheet.h"
#include "eval/messages.h"

#define WIDTH 236
#define INDENT 10

#define LQ_TYPE_ROW_HEADERS (lq_row_headers_get_type())
G_DECLARE_FINAL_TYPE(LqRowHeaders, lq_row_headers, LQ, ROW_HEADERS, GtkWidget)

typedef struct {
    LqTimeline *timeline;
    const char *row; /* its name */
    GtkWidget *box, *fold, *icon, *label, *problem, *add, *key, *lock, *mute;
} Header;

struct _LqRowHeaders {
    GtkWidget parent;
    LqTimeline *timeline;
    GPtrArray *headers;
};

G_DEFINE_FINAL_TYPE(LqRowHeaders, lq_row_headers, GTK_TYPE_WIDGET)

/* Each button selects its row, and then does what the same action does from the keyboard. */
static const LqRow *select_row(Header *header) {
    const LqRow *row = lq_rows_find(header->timeline->rows, header->row);
    lq_timeline_select_row(header->timeline, row);
    return row;
}

static void on_button(Header *header, GtkWidget *button) {
    select_row(header);
    lq_timeline_activate(header->timeline, gtk_widget_get_name(button));
}

static void on_add(Header *header, GtkWidget *button) {
    gboolean is_cuts = select_row(header)->bar_kind == LQ_PART_CUT;
    lq_timeline_open_menu(header->timeline,
                          is_cuts ? lq_timeline_make_cut_menu : lq_timeline_make_track_menu, button,
                          10, 10);
}

static void on_released(Header *header, int presses, double x, double y, GtkGesture *gesture) {
    LqTimeline *timeline = header->timeline;
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    select_row(header);
    gtk_widget_grab_focus(lq_timeline_get_canvas(timeline));
    if (button == GDK_BUTTON_SECONDARY || presses == 2)
        lq_timeline_open_editor(timeline, header->box, x, y);
}

static void show_button(GtkWidget *button, const char *icon, const char *name, gboolean is_dim,
                        gboolean is_visible) {
    gtk_widget_set_visible(button, is_visible);
    if (g_strcmp0(gtk_button_get_icon_name(GTK_BUTTON(button)), icon) != 0)
        gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    lq_widget_toggle_css_class(button, "quiet", is_dim);
    if (g_strcmp0(gtk_widget_get_tooltip_text(button), name) != 0)
        lq_widget_set_tooltip(button, name);
}

static GtkWidget *add_child(Header *header, GtkWidget *child) {
    gtk_box_append(GTK_BOX(header->box), child);
    return child;
}

static GtkWidget *add_button(Header *header, const char *action, GCallback clicked) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", action, "has-frame", FALSE,
                                     "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(button, "clicked", clicked, header);
    return add_child(header, button);
}

static Header *add_header(LqRowHeaders *self) {
    Header *header = g_new0(Header, 1);
    header->timeline = self->timeline;
    header->box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    header->fold = add_button(header, "fold", G_CALLBACK(on_button));
    header->icon = add_child(header, gtk_image_new());
    header->label =
        add_child(header, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                       PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL));
    header->problem = add_child(header, gtk_image_new_from_icon_name("dialog-warning-symbolic"));
    header->add = add_button(header, "add", G_CALLBACK(on_add));
    header->key = add_button(header, "key-row", G_CALLBACK(on_button));
    header->lock = add_button(header, "lock", G_CALLBACK(on_button));
    header->mute = add_button(header, "mute", G_CALLBACK(on_button));
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), header);
    gtk_widget_add_controller(header->box, GTK_EVENT_CONTROLLER(click));
    lq_gesture_cancel_on_unmap(click);
    /* The pointer goes to the last child that is under it, so the cuts' header stays last. */
    gtk_widget_insert_before(header->box, GTK_WIDGET(self),
                             self->headers->len > 0 ? ((Header *)self->headers->pdata[0])->box
                                                    : NULL);
    g_ptr_array_add(self->headers, header);
    return header;
}

static gboolean names(const LqProblem *problem, const char *id) {
    return id && g_ptr_array_find_with_equal_func(problem->ids, id, g_str_equal, NULL);
}

static gboolean concerns(const LqProblem *problem, const LqRow *row) {
    if (row->bar_kind == LQ_PART_CUT && problem->kind == LQ_PROBLEM_NO_VIEW)
        return TRUE;
    LQ_EACH (bar, row->bars)
        if (names(problem, bar->item.id))
            return TRUE;
    if (row->is_folded)
        LQ_EACH (lane, row->lanes)
            if (names(problem, lane->name))
                return TRUE;
    return names(problem, row->item.id);
}

static void show_problem(Header *header, const LqRow *row) {
    const LqProblems *problems = lq_document_get_problems(header->timeline->document);
    const LqProblem *worst = NULL;
    for (guint i = 0; i < lq_problems_count(problems) && (!worst || worst->is_warning); i++)
        if (concerns(lq_problems_get(problems, i), row))
            worst = lq_problems_get(problems, i);
    gtk_widget_set_visible(header->problem, worst != NULL);
    if (!worst)
        return;
    gtk_widget_set_css_classes(header->problem,
                               (const char *[]){worst->is_warning ? "warning" : "error", NULL});
    g_autofree char *text = lq_problem_explain(worst, header->timeline->rows->plan);
    lq_widget_set_tooltip(header->problem, text);
}

static void show_buttons(Header *header, const LqRow *row) {
    gboolean has_tracks = row->lanes.count > 0 && row->lanes.items->lane.kind == LQ_LANE_TRACK;
    gboolean is_cuts = row->bar_kind == LQ_PART_CUT;
    show_button(header->fold, row->is_folded ? "pan-end-symbolic" : "pan-down-symbolic",
                row->is_folded ? _("Expand") : _("Collapse"), FALSE, TRUE);
    gtk_widget_set_child_visible(header->fold, row->can_fold);
    show_button(header->add, "list-add-symbolic",
                is_cuts ? _("Cut at the Playhead") : _("Add Track"), !is_cuts,
                is_cuts || row->kind == LQ_ROW_BINDING);
    show_button(header->key, "timeline-key-add-symbolic", _("Set a Key at the Playhead"), TRUE,
                row->kind == LQ_ROW_LANE);
    show_button(header->lock,
                row->is_locked ? "changes-prevent-symbolic" : "changes-allow-symbolic",
                row->is_locked ? _("Unlock") : _("Lock"), !row->is_locked, has_tracks);
    show_button(header->mute,
                row->item.kind == LQ_PART_SOUND
                    ? (row->is_muted ? "audio-volume-muted-symbolic" : "audio-volume-high-symbolic")
                : row->is_muted ? "view-conceal-symbolic"
                                : "view-reveal-symbolic",
                row->is_muted ? _("Unmute") : _("Mute"), !row->is_muted,
                has_tracks || lq_row_can_mute_bars(row));
}

/* In the curve editor, the current row is the one whose curve is shown. */
static gboolean is_current(LqTimeline *timeline, const LqRow *row) {
    if (row->name == timeline->row || !timeline->shows_curves || row->kind != LQ_ROW_LANE)
        return row->name == timeline->row;
    const LqRowLane *shown = lq_timeline_get_lane(timeline);
    return shown && shown->name == row->lanes.items->name;
}

static void show_row(Header *header, const LqRow *row) {
    header->row = row->name;
    lq_widget_toggle_css_class(header->box, "group", row->depth == 0);
    lq_widget_toggle_css_class(header->box, "muted", row->is_muted);
    lq_widget_toggle_css_class(header->box, "selected", is_current(header->timeline, row));
    gtk_widget_set_margin_start(header->fold, (int)row->depth * INDENT);
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(header->icon)), row->icon) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(header->icon), row->icon);
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(header->label)), row->title)) {
        gtk_label_set_text(GTK_LABEL(header->label), row->title);
        lq_widget_set_accessible_name(header->box, row->title);
    }
    show_problem(header, row);
    show_buttons(header, row);
}

static void place_header(Header *header, const LqRow *row, int width) {
    int least_width, least_height;
    gtk_widget_measure(header->box, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
    gtk_widget_measure(header->box, GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL, NULL, NULL);
    GtkAllocation place = {0, (int)lq_row_get_top(header->timeline, row), MAX(width, least_width),
                           MAX((int)row->height, least_height)};
    gtk_widget_size_allocate(header->box, &place, -1);
}

static Header *get_header(LqRowHeaders *self, guint index) {
    return index < self->headers->len ? self->headers->pdata[index] : add_header(self);
}

/* Makes spare headers below, so that a growing window has some before the next update. */
static void show_rows(LqRowHeaders *self) {
    const LqRows *rows = self->timeline->rows;
    double scrolled = gtk_adjustment_get_value(self->timeline->vscroll);
    double bottom = scrolled + MAX(gtk_widget_get_height(GTK_WIDGET(self)), 300) + 100;
    guint used = 1;
    show_row(get_header(self, 0), rows->list.items);
    for (const LqRow *row = lq_rows_find_at(rows, scrolled + rows->list.items->height);
         row && row < rows->list.items + rows->list.count && row->y < bottom; row++)
        show_row(get_header(self, used++), row);

    g_ptr_array_set_size(self->headers, (int)used);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void lq_row_headers_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    LqRowHeaders *self = LQ_ROW_HEADERS(widget);
    LQ_EACH_POINTER (Header, header, self->headers)
        place_header(header, lq_rows_find(self->timeline->rows, header->row), width);
    lq_timeline_resized(self->timeline);
}

/* The first header is of the cuts, which the others scroll under. */
static void lq_row_headers_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    LqRowHeaders *self = LQ_ROW_HEADERS(widget);
    float pinned = (float)self->timeline->rows->list.items->height;
    for (guint i = 0; i < self->headers->len; i++) {
        gtk_snapshot_push_clip(snapshot, &GRAPHENE_RECT_INIT(0, i == 0 ? 0 : pinned,
                                                             (float)gtk_widget_get_width(widget),
                                                             (float)gtk_widget_get_height(widget)));
        gtk_widget_snapshot_child(widget, ((Header *)self->headers->pdata[i])->box, snapshot);
        gtk_snapshot_pop(snapshot);
    }
}

static gboolean on_scroll(LqRowHeaders *self, double dx, double dy,
                          GtkEventControllerScroll *wheel) {
    GtkAdjustment *vscroll = self->timeline->vscroll;
    if (gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL)
        dy *= gtk_adjustment_get_step_increment(vscroll);
    gtk_adjustment_set_value(vscroll, gtk_adjustment_get_value(vscroll) + dy);
    return TRUE;
}

static void free_header(gpointer header) {
    gtk_widget_unparent(((Header *)header)->box);
    g_free(header);
}

static void lq_row_headers_dispose(GObject *object) {
    g_clear_pointer(&LQ_ROW_HEADERS(object)->headers, g_ptr_array_unref);
    G_OBJECT_CLASS(lq_row_headers_parent_class)->dispose(object);
}

static void lq_row_headers_class_init(LqRowHeadersClass *class) {
    G_OBJECT_CLASS(class)->dispose = lq_row_headers_dispose;
    GTK_WIDGET_CLASS(class)->size_allocate = lq_row_headers_size_allocate;
    GTK_WIDGET_CLASS(class)->snapshot = lq_row_headers_snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "headers");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void lq_row_headers_init(LqRowHeaders *self) {
    self->headers = g_ptr_array_new_with_free_func(free_header);
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), self);
    gtk_widget_add_controller(GTK_WIDGET(self), wheel);
    lq_widget_set_accessible_name(self, _("Tracks"));
}

GtkWidget *lq_row_headers_new(LqTimeline *timeline) {
    LqRowHeaders *self =
        g_object_new(LQ_TYPE_ROW_HEADERS, "width-request", WIDTH, "height-request", 64, "hexpand",
                     FALSE, "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    self->timeline = timeline;
    LQ_CONNECT(timeline, "updated", show_rows, self);
    return GTK_WIDGET(self);
}
