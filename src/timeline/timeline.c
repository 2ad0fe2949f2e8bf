#include "edit/timebase.h"
#include "style.h"
#include "timeline-private.h"

/* Pixels that one step of a scroll bar, or of the wheel, moves. */
#define SCROLL_STEP 48

G_DEFINE_FINAL_TYPE(LqTimeline, lq_timeline, ADW_TYPE_BIN)

static guint updated_signal;

const LqSequence *lq_timeline_get_sequence(LqTimeline *self) {
    return lq_document_get_sequence(self->document);
}

LqTime lq_timeline_get_time(LqTimeline *self) {
    return lq_transport_get_time(self->transport);
}

const LqTimeMap *lq_timeline_get_map(LqTimeline *self) {
    return lq_plan_get_time_map(self->rows->plan);
}

LqTime lq_timeline_to_film(LqTimeline *self, LqTick scene) {
    return lq_time_map_to_film(lq_timeline_get_map(self), lq_time_from_tick(scene),
                               lq_timeline_get_timed_selection(self).near);
}

LqTime lq_timeline_to_scene(LqTimeline *self, LqTime film) {
    return lq_sequence_get_scene_time(lq_timeline_get_sequence(self), film);
}

LqShortText lq_timeline_show_time(LqTimeline *self, LqTime time) {
    return lq_time_show(&self->axis.clock, time, self->format);
}

static LqRange get_content(LqTimeline *self) {
    const LqSequence *sequence = lq_plan_get_sequence(self->rows->plan);
    return (LqRange){sequence->range.start, lq_sequence_get_content_end(sequence)};
}

GtkWidget *lq_timeline_get_canvas(LqTimeline *self) {
    return self->shows_curves ? self->curves : self->dope_sheet;
}

static double get_rows_height(LqTimeline *self) {
    return MAX(gtk_widget_get_height(lq_timeline_get_canvas(self)), 1);
}

/* The scroll bar covers the whole content, and wherever the view has been panned to. */
static void configure_scroll_bars(LqTimeline *self) {
    LqTimeAxis fitted = self->axis;
    lq_axis_fit(&fitted, get_content(self));
    double first = self->axis.first, span = self->axis.width / self->axis.scale;
    gtk_adjustment_configure(self->hscroll, first, MIN(fitted.first, first),
                             MAX(lq_axis_get_seconds(&fitted, fitted.width), first + span),
                             SCROLL_STEP / self->axis.scale, span, span);
    double height = get_rows_height(self);
    gtk_adjustment_configure(self->vscroll, gtk_adjustment_get_value(self->vscroll), 0,
                             MAX(self->rows->height, height), SCROLL_STEP, height, height);
}

static void show_canvas(LqTimeline *self) {
    GtkWidget *shown = lq_timeline_get_canvas(self);
    GtkWidget *hidden = self->shows_curves ? self->dope_sheet : self->curves;
    gtk_widget_set_visible(shown, TRUE);
    if (gtk_widget_is_focus(hidden))
        gtk_widget_grab_focus(shown);
    gtk_widget_set_visible(hidden, FALSE);
}

void lq_timeline_update(LqTimeline *self) {
    if (self->is_updating || !self->popover)
        return;
    self->is_updating = TRUE;
    configure_scroll_bars(self);
    show_canvas(self);
    lq_timeline_enable_actions(self);
    g_signal_emit(self, updated_signal, 0);
    self->is_updating = FALSE;
}

static void keep_fitted(LqTimeline *self) {
    if (self->stays_fitted && !self->drag.base)
        lq_axis_fit(&self->axis, get_content(self));
}

void lq_timeline_rebuild_rows(LqTimeline *self) {
    g_autoptr(LqRows) before = self->rows;
    self->rows = lq_rows_new(lq_document_get_plan(self->document), self->folded,
                             gtk_editable_get_text(GTK_EDITABLE(self->search)));
    self->axis.clock = lq_sequence_get_clock(lq_timeline_get_sequence(self));
    keep_fitted(self);
    lq_timeline_follow_selection(self);
    lq_timeline_update(self);
}

void lq_timeline_axis_moved(LqTimeline *self) {
    self->stays_fitted = FALSE;
    lq_timeline_set_hint(self, NULL, FALSE);
    lq_timeline_update(self);
}

static gboolean finish_resize(gpointer data) {
    LqTimeline *self = data;
    self->resize_source = 0;
    lq_timeline_update(self);
    return G_SOURCE_REMOVE;
}

void lq_timeline_resized(LqTimeline *self) {
    double width = MAX(gtk_widget_get_width(self->ruler), 1);
    double height = get_rows_height(self);
    if (width == self->axis.width && height == gtk_adjustment_get_page_size(self->vscroll))
        return;
    self->axis.width = width;
    keep_fitted(self);
    if (!self->resize_source)
        self->resize_source = g_idle_add(finish_resize, self);
}

void lq_timeline_reveal_row(LqTimeline *self, const LqRow *row) {
    if (row && get_rows_height(self) > 1) {
        gtk_adjustment_set_upper(
            self->vscroll, MAX(self->rows->height, gtk_adjustment_get_page_size(self->vscroll)));
        double pinned = self->rows->list.items->height; /* the cuts stay at the top */
        if (row->y > 0)
            gtk_adjustment_clamp_page(self->vscroll, row->y - pinned, row->y + row->height);
    }
}

/* GTK would leave the keyboard with the first button of the transport. */
static void focus_canvas(LqTimeline *self) {
    if (self->popover)
        gtk_widget_grab_focus(lq_timeline_get_canvas(self));
}

static void adopt_popover(LqTimeline *self, GtkWidget *popover) {
    gtk_popover_set_position(GTK_POPOVER(popover), GTK_POS_TOP);
    gtk_widget_set_parent(popover, GTK_WIDGET(self));
    LQ_CONNECT(popover, "closed", focus_canvas, self);
}

static void pop_up(LqTimeline *self, GtkWidget *popover, GtkWidget *widget, double x, double y) {
    graphene_point_t point;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) ||
        !gtk_widget_compute_point(widget, GTK_WIDGET(self),
                                  &GRAPHENE_POINT_INIT((float)x, (float)y), &point))
        return;
    gtk_popover_set_pointing_to(GTK_POPOVER(popover),
                                &(GdkRectangle){(int)point.x, (int)point.y - 4, 1, 8});
    gtk_popover_popup(GTK_POPOVER(popover));
}

void lq_timeline_open_editor(LqTimeline *self, GtkWidget *widget, double x, double y) {
    if (lq_timeline_get_subject(self).kind == LQ_ITEM_NONE) {
        lq_timeline_open_menu(self, lq_timeline_make_context_menu, widget, x, y);
        return;
    }
    lq_item_editor_restart(self->editor);
    pop_up(self, self->popover, widget, x, y);
    lq_item_editor_focus(self->editor);
}

void lq_timeline_open_menu(LqTimeline *self, LqMenuMaker make, GtkWidget *widget, double x,
                           double y) {
    g_autoptr(GMenuModel) menu = make(self);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    self->menu = gtk_popover_menu_new_from_model(menu);
    adopt_popover(self, self->menu);
    pop_up(self, self->menu, widget, x, y);
}

static void on_changed(LqTimeline *self) {
    gboolean has_lost_candidate =
        self->drag.candidate && lq_timeline_get_sequence(self) != self->drag.candidate;
    if (!self->drag.base)
        g_clear_pointer(&self->hint.text, g_free);
    lq_timeline_rebuild_rows(self);
    if (has_lost_candidate)
        lq_drag_cancel(self);
}

static void on_selection_changed(LqTimeline *self) {
    lq_timeline_follow_selection(self);
    if (!self->is_selecting)
        lq_timeline_update(self);
}

/* Scrolls when the playhead leaves the view. */
static void on_time_changed(LqTimeline *self) {
    LqTime time = lq_timeline_get_time(self);
    LqRange range = lq_transport_get_range(self->transport);
    double x = lq_axis_get_x(&self->axis, time), width = self->axis.width;
    gboolean has_left = lq_time_compare(time, self->seen_time) != 0 && (x < -1 || x > width + 1);
    gboolean has_new_range = memcmp(&range, &self->seen_range, sizeof range) != 0;
    self->seen_time = time;
    self->seen_range = range;
    if (has_left && !self->drag.base) {
        gboolean goes_back = x < 0 && !lq_transport_is_playing(self->transport);
        double from_start = x - lq_axis_get_tick_x(&self->axis, self->axis.clock.origin);
        lq_axis_pan(&self->axis, x - (goes_back ? CLAMP(from_start + 20, 20, width - 20) : 20));
        lq_timeline_axis_moved(self);
    } else if (has_new_range) {
        lq_timeline_update(self);
    }
}

static void on_hscroll(LqTimeline *self) {
    if (self->is_updating)
        return;
    self->axis.first = gtk_adjustment_get_value(self->hscroll);
    lq_timeline_axis_moved(self);
}

static GtkWidget *new_corner(LqTimeline *self) {
    self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Filter tracks"),
                                "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    lq_widget_set_accessible_name(self->search, _("Filter tracks"));
    LQ_CONNECT(self->search, "changed", lq_timeline_rebuild_rows, self);
    GtkWidget *corner = g_object_new(ADW_TYPE_BIN, "child", self->search, "hexpand", FALSE, NULL);
    gtk_widget_add_css_class(corner, "corner");
    return corner;
}

static GtkWidget *new_grid(LqTimeline *self) {
    GtkGrid *grid = GTK_GRID(gtk_grid_new());
    gtk_widget_add_css_class(GTK_WIDGET(grid), "sheet");
    /* Time runs from left to right in every language. */
    gtk_widget_set_direction(GTK_WIDGET(grid), GTK_TEXT_DIR_LTR);
    gtk_grid_attach(grid, new_corner(self), 0, 0, 1, 1);
    gtk_grid_attach(grid, self->ruler = lq_ruler_new(self), 1, 0, 1, 1);
    gtk_grid_attach(grid, self->headers = lq_row_headers_new(self), 0, 1, 1, 2);
    gtk_grid_attach(grid, self->dope_sheet = lq_dope_sheet_new(self), 1, 1, 1, 1);
    gtk_grid_attach(grid, self->curves = lq_curve_editor_new(self), 1, 1, 1, 1);
    gtk_grid_attach(grid, lq_playhead_new(self), 1, 0, 1, 2);
    gtk_grid_attach(grid, gtk_scrollbar_new(GTK_ORIENTATION_HORIZONTAL, self->hscroll), 1, 2, 1, 1);
    gtk_grid_attach(grid, gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, self->vscroll), 2, 0, 1, 3);
    gtk_widget_set_vexpand(self->dope_sheet, TRUE);
    gtk_widget_set_vexpand(self->curves, TRUE);
    return GTK_WIDGET(grid);
}

static void add_popover(LqTimeline *self) {
    self->editor = lq_item_editor_new(self, FALSE);
    GtkWidget *scroller = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "child", self->editor, "hscrollbar-policy", GTK_POLICY_NEVER,
        "propagate-natural-height", TRUE, "max-content-height", 400, NULL);
    gtk_widget_set_size_request(self->editor, 380, -1);
    self->popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
    adopt_popover(self, self->popover);
}

GtkWidget *lq_timeline_new(LqDocument *document) {
    LqTimeline *self = g_object_new(LQ_TYPE_TIMELINE, NULL);
    self->document = g_object_ref(document);
    self->transport = document->transport;
    self->selection = document->selection;
    /* Connected first, so that the state is up to date before the widgets' handlers run. */
    LQ_CONNECT(document, "changed", on_changed, self);
    LQ_CONNECT(document->selection, "changed", on_selection_changed, self);
    LQ_CONNECT(document->transport, "changed", on_time_changed, self);
    LQ_CONNECT(adw_style_manager_get_default(), "notify::dark", lq_timeline_update, self);
    LQ_CONNECT(self->hscroll, "value-changed", on_hscroll, self);
    LQ_CONNECT(self->vscroll, "value-changed", lq_timeline_update, self);

    lq_timeline_add_actions(self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "timeline", G_ACTION_GROUP(self->actions));

    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(column), lq_transport_bar_new(self));
    gtk_box_append(GTK_BOX(column), new_grid(self));
    adw_bin_set_child(ADW_BIN(self), column);
    add_popover(self);
    lq_timeline_rebuild_rows(self);
    return GTK_WIDGET(self);
}

GActionGroup *lq_timeline_get_actions(LqTimeline *self) {
    return G_ACTION_GROUP(self->actions);
}

GtkWidget *lq_timeline_new_item_editor(LqTimeline *self) {
    return lq_item_editor_new(self, TRUE);
}

void lq_timeline_set_thumbnail(LqTimeline *self, const char *cut, GdkPaintable *picture) {
    if (picture)
        g_hash_table_insert(self->thumbnails, (gpointer)g_intern_string(cut),
                            g_object_ref(picture));
    else
        g_hash_table_remove(self->thumbnails, cut);
    gtk_widget_queue_draw(self->dope_sheet);
}

void lq_timeline_set_warnings(LqTimeline *self, const LqTimelineWarning *warnings, guint count) {
    g_array_set_size(self->warnings, 0);
    for (guint i = 0; i < count; i++)
        g_array_append_vals(self->warnings,
                            &(LqTimelineWarning){warnings[i].range, g_strdup(warnings[i].message)},
                            1);
    gtk_widget_queue_draw(self->ruler);
}

static void clear_warning(gpointer warning) {
    g_free((char *)((LqTimelineWarning *)warning)->message);
}

static void lq_timeline_unmap(GtkWidget *widget) {
    LqTimeline *self = LQ_TIMELINE(widget);
    gtk_widget_set_visible(self->popover, FALSE);
    if (self->menu)
        gtk_widget_set_visible(self->menu, FALSE);
    GTK_WIDGET_CLASS(lq_timeline_parent_class)->unmap(widget);
}

static void lq_timeline_dispose(GObject *object) {
    LqTimeline *self = LQ_TIMELINE(object);
    /* The window may hold on to the popover, whose editor must not outlive this. */
    if (self->popover)
        lq_item_editor_stop(self->editor);
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    lq_document_disconnect(self->document, self);
    lq_drag_cancel(self);
    g_clear_handle_id(&self->resize_source, g_source_remove);
    G_OBJECT_CLASS(lq_timeline_parent_class)->dispose(object);
}

static void lq_timeline_finalize(GObject *object) {
    LqTimeline *self = LQ_TIMELINE(object);
    g_object_unref(self->actions);
    g_object_unref(self->document);
    g_object_unref(self->hscroll);
    g_object_unref(self->vscroll);
    lq_rows_free(self->rows);
    g_hash_table_unref(self->folded);
    g_hash_table_unref(self->selected_ticks);
    g_hash_table_unref(self->thumbnails);
    g_array_unref(self->warnings);
    g_array_unref(self->boxed);
    g_free(self->hint.text);
    G_OBJECT_CLASS(lq_timeline_parent_class)->finalize(object);
}

static void lq_timeline_class_init(LqTimelineClass *class) {
    lq_style_install();
    G_OBJECT_CLASS(class)->dispose = lq_timeline_dispose;
    G_OBJECT_CLASS(class)->finalize = lq_timeline_finalize;
    GTK_WIDGET_CLASS(class)->unmap = lq_timeline_unmap;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "timeline");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
    updated_signal = LQ_NEW_SIGNAL("updated", 0);
    LQ_NEW_SIGNAL("enter-sequence", 1, G_TYPE_STRING);
    LQ_NEW_SIGNAL("choose-target", 1, G_TYPE_STRING);
    LQ_NEW_SIGNAL("choose-sequence", 0);
    LQ_NEW_SIGNAL("choose-media", 1, G_TYPE_UINT);
}

static void lq_timeline_init(LqTimeline *self) {
    self->actions = g_simple_action_group_new();
    self->axis = (LqTimeAxis){.scale = 100, .width = 1000};
    self->stays_fitted = self->snaps = TRUE;
    self->item = LQ_NO_ITEM;
    self->boxed = g_array_new(FALSE, FALSE, sizeof(LqItem));
    self->seen_time = lq_time_from_tick(0);
    self->hscroll = g_object_ref_sink(gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    self->vscroll = g_object_ref_sink(gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    self->folded = g_hash_table_new(g_str_hash, g_str_equal);
    self->selected_ticks =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    self->thumbnails = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
    self->warnings = g_array_new(FALSE, FALSE, sizeof(LqTimelineWarning));
    g_array_set_clear_func(self->warnings, clear_warning);
    lq_widget_set_accessible_name(self, _("Timeline"));
}
