#include "canvas-private.h"
#include "navigation.h"

/* In the widget's units. */
#define FRAME_MARGIN 10
#define INSET_MARGIN 12
/* The part of the width, and of the height, that the inset may take. */
#define INSET_SHARE 0.3

G_DEFINE_FINAL_TYPE(LqCanvas, lq_canvas, GTK_TYPE_WIDGET)

static guint status_changed;

static const LqShot *get_shot(LqCanvas *self) {
    return lq_frame_get_shot(lq_posing_get_frame(self->document->posing));
}

gboolean lq_canvas_is_framed(LqCanvas *self) {
    return !lq_posing_is_detached(self->document->posing) && get_shot(self);
}

static LqRect get_rect(LqCanvas *self, gboolean is_framed) {
    GtkWidget *widget = GTK_WIDGET(self);
    LqRect whole = {0, 0, MAX(gtk_widget_get_width(widget), 1),
                    MAX(gtk_widget_get_height(widget), 1)};
    return is_framed ? lq_rect_fit(lq_rect_inset(whole, FRAME_MARGIN, FRAME_MARGIN),
                                   lq_posing_get_aspect(self->document->posing))
                     : whole;
}

LqScreen lq_canvas_get_screen(LqCanvas *self) {
    return (LqScreen){lq_controller_get_view(self), get_rect(self, lq_canvas_is_framed(self))};
}

LqScreen lq_canvas_get_shown_screen(LqCanvas *self) {
    const LqViewResult *showing = lq_render_worker_get_result(self->worker);
    return showing ? (LqScreen){showing->order.main.view, get_rect(self, showing->order.is_framed)}
                   : lq_canvas_get_screen(self);
}

LqRect lq_canvas_get_inset_rect(LqCanvas *self) {
    if (lq_canvas_is_framed(self) || !self->options.inset || !get_shot(self) ||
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
static gboolean shows_helpers(LqCanvas *self) {
    const LqViewResult *showing = lq_render_worker_get_result(self->worker);
    return showing && !showing->order.is_framed && !lq_canvas_is_framed(self);
}

const LqMotionPaths *lq_canvas_get_motion_paths(LqCanvas *self) {
    if (!shows_helpers(self) || !self->options.paths ||
        !lq_posing_get_preview(self->document->posing))
        return NULL;
    const LqPlan *plan = lq_document_get_plan(self->document);
    const char *selected = lq_selection_get_binding(self->document->selection);
    if (!self->trails || self->trails->plan != plan ||
        g_strcmp0(self->trails->selected, selected) != 0) {
        g_clear_pointer(&self->trails, lq_motion_paths_free);
        self->trails = lq_motion_paths_new(plan, selected);
    }
    return self->trails;
}

GArray *lq_canvas_list_icons(LqCanvas *self) {
    if (!shows_helpers(self) || !self->options.icons)
        return g_array_new(FALSE, FALSE, sizeof(LqIcon));
    return lq_icons_list(lq_document_get_scene(self->document),
                         lq_posing_get_frame(self->document->posing));
}

gboolean lq_canvas_has_icon_at(LqCanvas *self, LqPoint point) {
    LqScreen screen = lq_canvas_get_shown_screen(self);
    g_autoptr(GArray) icons = lq_canvas_list_icons(self);
    return lq_icons_find(icons, &screen, point) != NULL;
}

static LqPane make_pane(LqCanvas *self, LqView view, LqRect rect) {
    double scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    return (LqPane){view, (guint)(rect.width * scale), (guint)(rect.height * scale)};
}

static void order_picture(LqCanvas *self) {
    LqDocument *document = self->document;
    LqScreen screen = lq_canvas_get_screen(self);
    gboolean is_framed = lq_canvas_is_framed(self);
    LqViewRequest order = {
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
    LqRect inset = lq_canvas_get_inset_rect(self);
    if (inset.width > 0)
        order.inset = make_pane(self, get_shot(self)->view, inset);
    lq_render_worker_request(self->worker, &order);
}

static void follow_scene(LqCanvas *self) {
    const LqScene *scene = lq_document_get_scene(self->document);
    if (scene == self->scene)
        return;
    g_clear_pointer(&self->scene, lq_scene_unref);
    self->scene = lq_scene_ref(scene);
    self->bounds =
        lq_scene_get_bounds(scene, lq_transport_get_frame(self->document->transport), LQ_NONE);
}

void lq_canvas_update(LqCanvas *self) {
    follow_scene(self);
    if (gtk_widget_get_width(GTK_WIDGET(self)) > 0)
        order_picture(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, status_changed, 0);
}

static void show_feed(gpointer data, gpointer unused) {
    LqCanvas *self = data;
    lq_controller_read_depths(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, status_changed, 0);
}

static void follow_selection(LqCanvas *self) {
    lq_tools_cancel(self);
    self->tools.selected = (LqControlPointId){0};
    lq_canvas_update(self);
}

/* A drag that began at another time would be of another pose. */
static void follow_time(LqCanvas *self) {
    if (!self->tools.selected.owner)
        lq_tools_cancel(self);
    lq_canvas_update(self);
}

static void follow_view(LqCanvas *self) {
    /* Where the free view starts is decided once, as it is first seen. */
    if (!self->pilot.has_editor && lq_posing_is_detached(self->document->posing)) {
        self->pilot.editor = lq_controller_get_view(self);
        self->pilot.has_editor = TRUE;
    }
    lq_canvas_update(self);
}

void lq_canvas_detach_at(LqCanvas *self, const LqView *view) {
    self->pilot.editor = *view;
    self->pilot.has_editor = TRUE;
    lq_posing_set_detached(self->document->posing, TRUE);
    lq_canvas_update(self);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    if (width > 0)
        order_picture(LQ_CANVAS(widget));
}

/* A window that has lost the keyboard hears of no more releases. */
static void cancel_if_inactive(LqCanvas *self, GParamSpec *property, GtkWindow *window) {
    if (!gtk_window_is_active(window))
        lq_canvas_cancel(self);
}

static void root(GtkWidget *widget) {
    GTK_WIDGET_CLASS(lq_canvas_parent_class)->root(widget);
    g_signal_connect_swapped(gtk_widget_get_root(widget), "notify::is-active",
                             G_CALLBACK(cancel_if_inactive), widget);
}

/* A waiting thumbnail holds the viewport, which outside a window might never come to draw it. */
static void unroot(GtkWidget *widget) {
    g_signal_handlers_disconnect_by_func(gtk_widget_get_root(widget), cancel_if_inactive, widget);
    lq_render_worker_drop_thumbnails(LQ_CANVAS(widget)->worker);
    GTK_WIDGET_CLASS(lq_canvas_parent_class)->unroot(widget);
}

static void dispose(GObject *object) {
    LqCanvas *self = LQ_CANVAS(object);
    if (self->document) {
        lq_document_disconnect(self->document, self);
        lq_canvas_cancel(self);
    }
    g_clear_pointer(&self->worker, lq_render_worker_free);
    g_clear_pointer(&self->ray_cache, lq_ray_scene_cache_unref);
    g_clear_pointer(&self->trails, lq_motion_paths_free);
    g_clear_pointer(&self->scene, lq_scene_unref);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(lq_canvas_parent_class)->dispose(object);
}

static void realize(GtkWidget *widget) {
    GTK_WIDGET_CLASS(lq_canvas_parent_class)->realize(widget);
    lq_render_worker_set_importer(LQ_CANVAS(widget)->worker, lq_gl_importer_new(widget));
}

static void lq_canvas_class_init(LqCanvasClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->size_allocate = size_allocate;
    widget_class->root = root;
    widget_class->unroot = unroot;
    widget_class->snapshot = lq_canvas_snapshot;
    widget_class->realize = realize;
    gtk_widget_class_set_css_name(widget_class, "lqcanvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    status_changed = g_signal_new("status-changed", LQ_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void lq_canvas_init(LqCanvas *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    self->ray_cache = lq_ray_scene_cache_new();
    self->worker = lq_render_worker_new(self->ray_cache, show_feed, self);
    self->pilot.speed_factor = 1;
    self->tools.grip = LQ_HANDLE_NONE;
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_size_request(widget, 240, 140);
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Viewport"),
        GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
        _("W, A, S, D, Q and E fly. Alt with the arrows looks around. F frames the selection."),
        -1);
    lq_canvas_add_controllers(self);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(gtk_widget_queue_allocate), NULL);
}

GtkWidget *lq_canvas_new(LqDocument *document) {
    LqCanvas *self = g_object_new(LQ_TYPE_CANVAS, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(lq_canvas_update), self);
    g_signal_connect_swapped(document->transport, "changed", G_CALLBACK(follow_time), self);
    g_signal_connect_swapped(document->selection, "changed", G_CALLBACK(follow_selection), self);
    g_signal_connect_swapped(document->posing, "changed", G_CALLBACK(follow_view), self);
    follow_scene(self);
    return GTK_WIDGET(self);
}

void lq_canvas_set_options(LqCanvas *self, const LqViewOptions *options) {
    lq_tools_cancel(self);
    self->options = *options;
    lq_canvas_update(self);
}

LqViewStatus lq_canvas_get_status(LqCanvas *self) {
    const LqControlPoint *mark = lq_tools_get_point(self, self->tools.selected);
    return (LqViewStatus){
        .worker = lq_render_worker_get_status(self->worker),
        .is_picking = self->picks > 0,
        .has_picture = lq_render_worker_get_result(self->worker) != NULL,
        .profile = self->options.profile,
        .has_point = mark && !mark->binding,
        .can_add_point = lq_canvas_get_insertion_anchor(self) != NULL,
    };
}

void lq_canvas_reload(LqCanvas *self) {
    lq_render_worker_reload(self->worker);
    lq_canvas_update(self);
}

void lq_canvas_draw_thumbnail(LqCanvas *self, LqTime time, guint height, GTask *task) {
    LqSceneSnapshot moment = {lq_document_get_scene(self->document),
                              lq_document_get_plan(self->document), time};
    guint width = (guint)fmax(round(height * lq_posing_get_aspect(self->document->posing)), 1);
    lq_render_worker_draw_thumbnail(self->worker, &moment, width, height, task);
}
