#include "canvas-private.h"

/* In the widget's units. */
#define FRAME_MARGIN 10
#define INSET_MARGIN 12
/* The part of the width, and of the height, that the inset may take. */
#define INSET_SHARE 0.3

G_DEFINE_FINAL_TYPE(LqCanvas, lq_canvas, GTK_TYPE_WIDGET)

static guint changed_signal;

const LqShot *lq_canvas_get_shot(LqCanvas *self) {
    return lq_frame_get_shot(lq_posing_get_frame(self->posing));
}

gboolean lq_canvas_is_camera_view(LqCanvas *self) {
    return !lq_posing_is_detached(self->posing) &&
           (lq_canvas_get_shot(self) || lq_posing_get_pinned(self->posing));
}

/* A fade would hide what the user is composing. */
gboolean lq_canvas_shows_film(LqCanvas *self) {
    return self->options.titles && lq_posing_get_preview(self->posing) &&
           !lq_posing_get_pinned(self->posing) && !lq_posing_get_pose(self->posing);
}

static LqRect get_rect(LqCanvas *self, gboolean is_camera_view) {
    GtkWidget *widget = GTK_WIDGET(self);
    LqRect whole = {0, 0, MAX(gtk_widget_get_width(widget), 1),
                    MAX(gtk_widget_get_height(widget), 1)};
    return is_camera_view ? lq_rect_fit(lq_rect_inset(whole, FRAME_MARGIN, FRAME_MARGIN),
                                        lq_posing_get_aspect(self->posing))
                          : whole;
}

LqScreen lq_canvas_get_screen(LqCanvas *self) {
    return (LqScreen){lq_controller_get_view(self), get_rect(self, lq_canvas_is_camera_view(self))};
}

LqScreen lq_canvas_get_shown_screen(LqCanvas *self) {
    const LqViewResult *result = lq_render_worker_get_result(self->worker);
    return result ? (LqScreen){result->request.main.view,
                               get_rect(self, result->request.is_camera_view)}
                  : lq_canvas_get_screen(self);
}

LqRect lq_canvas_get_inset_rect(LqCanvas *self) {
    if (lq_canvas_is_camera_view(self) || !self->options.inset || !lq_canvas_get_shot(self) ||
        !lq_posing_get_preview(self->posing))
        return (LqRect){0};
    LqRect whole = get_rect(self, FALSE);
    LqRect rect = lq_rect_fit((LqRect){0, 0, whole.width * INSET_SHARE, whole.height * INSET_SHARE},
                              lq_posing_get_aspect(self->posing));
    rect.x = whole.width - INSET_MARGIN - rect.width;
    rect.y = whole.height - INSET_MARGIN - rect.height;
    return rect;
}

/* The camera view shows no icons or paths, since a render would not. */
static gboolean shows_helpers(LqCanvas *self) {
    const LqViewResult *result = lq_render_worker_get_result(self->worker);
    return result && !result->request.is_camera_view && !lq_canvas_is_camera_view(self);
}

const LqMotionPaths *lq_canvas_get_motion_paths(LqCanvas *self) {
    if (!shows_helpers(self) || !self->options.paths || !lq_posing_get_preview(self->posing))
        return NULL;
    const LqPlan *plan = lq_document_get_plan(self->document);
    const char *selected = lq_selection_get_binding(self->selection);
    if (!self->paths || self->paths->plan != plan ||
        g_strcmp0(self->paths->selected, selected) != 0) {
        g_clear_pointer(&self->paths, lq_motion_paths_free);
        self->paths = lq_motion_paths_new(plan, selected);
    }
    lq_motion_paths_follow_parents(self->paths, lq_posing_get_frame(self->posing));
    return self->paths;
}

GArray *lq_canvas_list_icons(LqCanvas *self) {
    if (!shows_helpers(self) || !self->options.icons)
        return g_array_new(FALSE, FALSE, sizeof(LqIcon));
    return lq_icons_list(lq_document_get_scene(self->document), lq_posing_get_frame(self->posing));
}

static LqPane make_pane(LqCanvas *self, LqView view, LqRect rect) {
    double scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    return (LqPane){view, (guint)(rect.width * scale), (guint)(rect.height * scale),
                    .is_film = lq_canvas_shows_film(self), lq_posing_get_framing(self->posing)};
}

static double get_playback_period(LqCanvas *self) {
    LqRatio rate = lq_document_get_sequence(self->document)->rate;
    return lq_transport_is_playing(self->transport) ? (double)rate.den / (double)rate.num : 0;
}

static void request_image(LqCanvas *self) {
    LqScreen screen = lq_canvas_get_screen(self);
    gboolean is_camera_view = lq_canvas_is_camera_view(self);
    LqViewRequest request = {
        .snapshot = {self->scene, lq_posing_get_plan(self->posing),
                     lq_transport_get_time(self->transport)},
        .main = make_pane(self, screen.view, screen.rect),
        .is_camera_view = is_camera_view,
        .scale = (guint)gtk_widget_get_scale_factor(GTK_WIDGET(self)),
        .has_grid = self->options.grid && !is_camera_view,
        .outlined = is_camera_view && lq_transport_is_playing(self->transport)
                        ? LQ_NONE
                        : lq_selection_get_node(self->selection),
        .period = get_playback_period(self),
    };
    request.main.profile = self->options.profile;
    request.main.is_film &= is_camera_view;
    LqRect inset = lq_canvas_get_inset_rect(self);
    if (inset.width > 0) {
        request.inset = make_pane(self, lq_canvas_get_shot(self)->view, inset);
        request.inset.view.lens =
            lq_lens_reframe(request.inset.view.lens, lq_posing_get_framing(self->posing));
    }
    lq_render_worker_request(self->worker, &request);
}

void lq_canvas_draw_thumbnail(LqCanvas *self, LqTime time, const LqView *view, guint height,
                              GTask *task) {
    LqViewRequest request = {
        {lq_document_get_scene(self->document), lq_document_get_plan(self->document), time},
        {*view, (guint)fmax(round(height * lq_posing_get_aspect(self->posing)), 1), height},
    };
    request.main.view.lens = lq_lens_reframe(view->lens, lq_posing_get_framing(self->posing));
    lq_render_worker_draw_thumbnail(self->worker, &request, task);
}

static void follow_scene(LqCanvas *self) {
    const LqScene *scene = lq_document_get_scene(self->document);
    if (scene == self->scene)
        return;
    g_clear_pointer(&self->scene, lq_scene_unref);
    self->scene = lq_scene_ref(scene);
    self->bounds = lq_scene_get_bounds(scene, lq_transport_get_frame(self->transport), LQ_NONE);
}

static void emit_changed(LqCanvas *self) {
    gtk_widget_queue_draw(GTK_WIDGET(self));
    lq_canvas_enable_actions(self);
    g_signal_emit(self, changed_signal, 0);
}

void lq_canvas_update(LqCanvas *self) {
    follow_scene(self);
    if (gtk_widget_get_width(GTK_WIDGET(self)) > 0)
        request_image(self);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(self));
    if (clock)
        gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
    emit_changed(self);
}

static void on_worker_changed(gpointer self, gpointer unused) {
    lq_controller_read_depths(self);
    emit_changed(self);
}

static void on_selection_changed(LqCanvas *self) {
    lq_tools_cancel(self);
    self->tools.selected = (LqControlPointId){0};
    lq_canvas_update(self);
}

/* A drag that began at another time would be of another pose. */
static void on_transport_changed(LqCanvas *self) {
    if (!self->tools.selected.owner)
        lq_tools_cancel(self);
    lq_canvas_update(self);
}

static void on_posing_changed(LqCanvas *self) {
    /* Where the free view starts is decided once, as it is first seen. */
    if (!self->controller.has_free_view && lq_posing_is_detached(self->posing)) {
        self->controller.free_view = lq_controller_get_view(self);
        self->controller.has_free_view = TRUE;
    }
    lq_canvas_update(self);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    if (width > 0)
        request_image(LQ_CANVAS(widget));
}

/* An inactive window gets no key or button releases. */
static void cancel_if_inactive(LqCanvas *self, GParamSpec *property, GtkWindow *window) {
    if (!gtk_window_is_active(window))
        lq_canvas_cancel(self);
}

static void root(GtkWidget *widget) {
    GTK_WIDGET_CLASS(lq_canvas_parent_class)->root(widget);
    g_signal_connect_swapped(gtk_widget_get_root(widget), "notify::is-active",
                             G_CALLBACK(cancel_if_inactive), widget);
}

/* A queued thumbnail keeps the viewport alive, and outside a window might never be drawn. */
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
    g_clear_pointer(&self->rays, lq_ray_scene_cache_unref);
    g_clear_pointer(&self->title_textures, g_hash_table_unref);
    g_clear_pointer(&self->paths, lq_motion_paths_free);
    g_clear_pointer(&self->scene, lq_scene_unref);
    g_clear_object(&self->actions);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(lq_canvas_parent_class)->dispose(object);
}

/* Layout comes after a frame's input and animation, and before its painting. */
static void await_draft(LqCanvas *self) {
    lq_render_worker_await_draft(self->worker);
}

static void realize(GtkWidget *widget) {
    GTK_WIDGET_CLASS(lq_canvas_parent_class)->realize(widget);
    lq_render_worker_set_importer(LQ_CANVAS(widget)->worker, lq_gl_importer_new(widget));
    g_signal_connect_swapped(gtk_widget_get_frame_clock(widget), "layout", G_CALLBACK(await_draft),
                             widget);
}

static void unrealize(GtkWidget *widget) {
    g_signal_handlers_disconnect_by_func(gtk_widget_get_frame_clock(widget), await_draft, widget);
    GTK_WIDGET_CLASS(lq_canvas_parent_class)->unrealize(widget);
}

static void lq_canvas_class_init(LqCanvasClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->size_allocate = size_allocate;
    widget_class->root = root;
    widget_class->unroot = unroot;
    widget_class->snapshot = lq_canvas_snapshot;
    widget_class->realize = realize;
    widget_class->unrealize = unrealize;
    gtk_widget_class_set_css_name(widget_class, "lqcanvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    changed_signal = LQ_NEW_SIGNAL("changed", 0);
}

static void lq_canvas_init(LqCanvas *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    self->rays = lq_ray_scene_cache_new();
    self->worker = lq_render_worker_new(self->rays, on_worker_changed, self);
    self->title_textures = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    self->controller.speed_factor = 1;
    self->tools.handle = LQ_HANDLE_NONE;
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

LqCanvas *lq_canvas_new(LqDocument *document) {
    LqCanvas *self = g_object_new(LQ_TYPE_CANVAS, NULL);
    self->document = g_object_ref(document);
    self->transport = document->transport;
    self->selection = document->selection;
    self->posing = document->posing;
    g_signal_connect_swapped(document, "changed", G_CALLBACK(lq_canvas_update), self);
    g_signal_connect_swapped(document->transport, "changed", G_CALLBACK(on_transport_changed),
                             self);
    g_signal_connect_swapped(document->selection, "changed", G_CALLBACK(on_selection_changed),
                             self);
    g_signal_connect_swapped(document->posing, "changed", G_CALLBACK(on_posing_changed), self);
    lq_canvas_add_actions(self);
    return self;
}
