#include "easel-private.h"
#include "navigation.h"

/* In the widget's units. */
#define FRAME_MARGIN 10
#define INSET_MARGIN 12
/* The part of the width, and of the height, that the inset may take. */
#define INSET_SHARE 0.3

G_DEFINE_FINAL_TYPE(LqEasel, lq_easel, GTK_TYPE_WIDGET)

static guint status_changed;

static const LqShot *get_shot(LqEasel *self) {
    return lq_frame_get_shot(lq_posing_get_frame(self->document->posing));
}

gboolean lq_easel_is_framed(LqEasel *self) {
    return !lq_posing_is_detached(self->document->posing) && get_shot(self);
}

static LqRect get_rect(LqEasel *self, gboolean is_framed) {
    GtkWidget *widget = GTK_WIDGET(self);
    LqRect whole = {0, 0, MAX(gtk_widget_get_width(widget), 1),
                    MAX(gtk_widget_get_height(widget), 1)};
    return is_framed ? lq_rect_fit(lq_rect_inset(whole, FRAME_MARGIN, FRAME_MARGIN),
                                   lq_posing_get_aspect(self->document->posing))
                     : whole;
}

LqScreen lq_easel_get_screen(LqEasel *self) {
    return (LqScreen){lq_pilot_get_view(self), get_rect(self, lq_easel_is_framed(self))};
}

LqScreen lq_easel_get_shown_screen(LqEasel *self) {
    const LqShowing *showing = lq_feed_get_showing(self->feed);
    return showing ? (LqScreen){showing->order.main.view, get_rect(self, showing->order.is_framed)}
                   : lq_easel_get_screen(self);
}

LqRect lq_easel_get_inset_rect(LqEasel *self) {
    if (lq_easel_is_framed(self) || !self->options.inset || !get_shot(self) ||
        !lq_posing_get_preview(self->document->posing))
        return (LqRect){0};
    LqRect whole = get_rect(self, FALSE);
    LqRect rect = lq_rect_fit((LqRect){0, 0, whole.width * INSET_SHARE, whole.height * INSET_SHARE},
                              lq_posing_get_aspect(self->document->posing));
    rect.x = whole.width - INSET_MARGIN - rect.width;
    rect.y = whole.height - INSET_MARGIN - rect.height;
    return rect;
}

/* The camera's view is kept clear of everything that is not in the film. */
static gboolean shows_helpers(LqEasel *self) {
    const LqShowing *showing = lq_feed_get_showing(self->feed);
    return showing && !showing->order.is_framed && !lq_easel_is_framed(self);
}

const LqTrails *lq_easel_get_trails(LqEasel *self) {
    if (!shows_helpers(self) || !self->options.paths ||
        !lq_posing_get_preview(self->document->posing))
        return NULL;
    const LqPlan *plan = lq_document_get_plan(self->document);
    const char *selected = lq_selection_get_binding(self->document->selection);
    if (!self->trails || self->trails->plan != plan ||
        g_strcmp0(self->trails->selected, selected) != 0) {
        g_clear_pointer(&self->trails, lq_trails_free);
        self->trails = lq_trails_new(plan, selected);
    }
    return self->trails;
}

GArray *lq_easel_list_icons(LqEasel *self) {
    if (!shows_helpers(self) || !self->options.icons)
        return g_array_new(FALSE, FALSE, sizeof(LqIcon));
    return lq_icons_list(lq_document_get_scene(self->document),
                         lq_posing_get_frame(self->document->posing));
}

gboolean lq_easel_has_icon_at(LqEasel *self, LqPoint point) {
    LqScreen screen = lq_easel_get_shown_screen(self);
    g_autoptr(GArray) icons = lq_easel_list_icons(self);
    return lq_icons_find(icons, &screen, point) != NULL;
}

static LqPane make_pane(LqEasel *self, LqView view, LqRect rect) {
    double scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    return (LqPane){view, (guint)(rect.width * scale), (guint)(rect.height * scale)};
}

static void order_picture(LqEasel *self) {
    LqDocument *document = self->document;
    LqScreen screen = lq_easel_get_screen(self);
    gboolean is_framed = lq_easel_is_framed(self);
    LqOrder order = {
        .moment = {self->scene, lq_posing_get_plan(document->posing),
                   lq_transport_get_time(document->transport)},
        .main = make_pane(self, screen.view, screen.rect),
        .is_framed = is_framed,
        .scale = (guint)gtk_widget_get_scale_factor(GTK_WIDGET(self)),
        .has_grid = self->options.grid && !is_framed,
        .outlined = is_framed && lq_transport_is_playing(document->transport)
                        ? LQ_NONE
                        : lq_selection_get_node(document->selection),
    };
    order.main.profile = self->options.profile;
    LqRect inset = lq_easel_get_inset_rect(self);
    if (inset.width > 0)
        order.inset = make_pane(self, get_shot(self)->view, inset);
    lq_feed_order(self->feed, &order);
}

static void follow_scene(LqEasel *self) {
    const LqScene *scene = lq_document_get_scene(self->document);
    if (scene == self->scene)
        return;
    g_clear_pointer(&self->scene, lq_scene_unref);
    self->scene = lq_scene_ref(scene);
    self->bounds =
        lq_scene_get_bounds(scene, lq_transport_get_frame(self->document->transport), LQ_NONE);
}

void lq_easel_update(LqEasel *self) {
    follow_scene(self);
    if (gtk_widget_get_width(GTK_WIDGET(self)) > 0)
        order_picture(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, status_changed, 0);
}

static void show_feed(gpointer data, gpointer unused) {
    LqEasel *self = data;
    lq_pilot_take_bearings(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, status_changed, 0);
}

static void follow_selection(LqEasel *self) {
    lq_tools_cancel(self);
    self->tools.selected = (LqMarkName){0};
    lq_easel_update(self);
}

/* A drag that began at another time would be of another pose. */
static void follow_time(LqEasel *self) {
    if (!self->tools.selected.owner)
        lq_tools_cancel(self);
    lq_easel_update(self);
}

static void follow_view(LqEasel *self) {
    /* Where the free view starts is decided once, as it is first seen. */
    if (!self->pilot.has_editor && lq_posing_is_detached(self->document->posing)) {
        self->pilot.editor = lq_pilot_get_view(self);
        self->pilot.has_editor = TRUE;
    }
    lq_easel_update(self);
}

void lq_easel_detach_at(LqEasel *self, const LqView *view) {
    self->pilot.editor = *view;
    self->pilot.has_editor = TRUE;
    lq_posing_set_detached(self->document->posing, TRUE);
    lq_easel_update(self);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    if (width > 0)
        order_picture(LQ_EASEL(widget));
}

/* A window that has lost the keyboard hears of no more releases. */
static void cancel_if_inactive(LqEasel *self, GParamSpec *property, GtkWindow *window) {
    if (!gtk_window_is_active(window))
        lq_easel_cancel(self);
}

static void root(GtkWidget *widget) {
    GTK_WIDGET_CLASS(lq_easel_parent_class)->root(widget);
    g_signal_connect_swapped(gtk_widget_get_root(widget), "notify::is-active",
                             G_CALLBACK(cancel_if_inactive), widget);
}

/* A waiting thumbnail holds the viewport, which outside a window might never come to draw it. */
static void unroot(GtkWidget *widget) {
    g_signal_handlers_disconnect_by_func(gtk_widget_get_root(widget), cancel_if_inactive, widget);
    lq_feed_drop_shots(LQ_EASEL(widget)->feed);
    GTK_WIDGET_CLASS(lq_easel_parent_class)->unroot(widget);
}

static void dispose(GObject *object) {
    LqEasel *self = LQ_EASEL(object);
    if (self->document) {
        lq_document_disconnect(self->document, self);
        lq_easel_cancel(self);
    }
    g_clear_pointer(&self->feed, lq_feed_free);
    g_clear_pointer(&self->lender, lq_lender_unref);
    g_clear_pointer(&self->trails, lq_trails_free);
    g_clear_pointer(&self->scene, lq_scene_unref);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(lq_easel_parent_class)->dispose(object);
}

static void realize(GtkWidget *widget) {
    GTK_WIDGET_CLASS(lq_easel_parent_class)->realize(widget);
    lq_feed_set_importer(LQ_EASEL(widget)->feed, lq_gl_importer_new(widget));
}

static void lq_easel_class_init(LqEaselClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->size_allocate = size_allocate;
    widget_class->root = root;
    widget_class->unroot = unroot;
    widget_class->snapshot = lq_easel_snapshot;
    widget_class->realize = realize;
    gtk_widget_class_set_css_name(widget_class, "lqeasel");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    status_changed = g_signal_new("status-changed", LQ_TYPE_EASEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void lq_easel_init(LqEasel *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    self->lender = lq_lender_new();
    self->feed = lq_feed_new(self->lender, show_feed, self);
    self->pilot.speed_factor = 1;
    self->tools.grip = LQ_GRIP_NONE;
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_size_request(widget, 240, 140);
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Viewport"),
        GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
        _("W, A, S, D, Q and E fly. Alt with the arrows looks around. F frames the selection."),
        -1);
    lq_easel_add_controllers(self);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(gtk_widget_queue_allocate), NULL);
}

GtkWidget *lq_easel_new(LqDocument *document) {
    LqEasel *self = g_object_new(LQ_TYPE_EASEL, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(lq_easel_update), self);
    g_signal_connect_swapped(document->transport, "changed", G_CALLBACK(follow_time), self);
    g_signal_connect_swapped(document->selection, "changed", G_CALLBACK(follow_selection), self);
    g_signal_connect_swapped(document->posing, "changed", G_CALLBACK(follow_view), self);
    follow_scene(self);
    return GTK_WIDGET(self);
}

void lq_easel_set_options(LqEasel *self, const LqEaselOptions *options) {
    lq_tools_cancel(self);
    self->options = *options;
    lq_easel_update(self);
}

LqEaselStatus lq_easel_get_status(LqEasel *self) {
    const LqMark *mark = lq_tools_get_mark(self, self->tools.selected);
    return (LqEaselStatus){
        .feed = lq_feed_get_status(self->feed),
        .is_picking = self->picks > 0,
        .has_picture = lq_feed_get_showing(self->feed) != NULL,
        .profile = self->options.profile,
        .has_point = mark && !mark->binding,
        .can_add_point = lq_easel_get_growing_point(self) != NULL,
    };
}

void lq_easel_reload(LqEasel *self) {
    lq_feed_reload(self->feed);
    lq_easel_update(self);
}

void lq_easel_draw_thumbnail(LqEasel *self, LqTime time, guint height, GTask *task) {
    LqMoment moment = {lq_document_get_scene(self->document), lq_document_get_plan(self->document),
                       time};
    guint width = (guint)fmax(round(height * lq_posing_get_aspect(self->document->posing)), 1);
    lq_feed_draw_shot(self->feed, &moment, width, height, task);
}
