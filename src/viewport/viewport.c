/* The tool bar and the messages around the canvas. */
#include "viewport.h"

#include "overlays/icons.h"
#include "viewport-actions.h"
#include "viewport-resources.h"

#define RESOURCES "/local/luseq/viewport"

struct _LqViewport {
    GtkWidget parent_instance;
    LqDocument *document;
    LqCanvas *canvas;
    GActionGroup *actions;
    GtkOverlay *overlay;
    GtkToggleButton *camera_button;
    GtkLabel *camera_label, *failure_label, *refinement;
    GtkProgressBar *progress_bar;
    GtkWidget *point_tools, *loading, *failure, *unkeyed, *apply_button, *plain_world, *no_camera;
};

G_DEFINE_FINAL_TYPE(LqViewport, lq_viewport, GTK_TYPE_WIDGET)

/* Setting the same text would lay the widgets out again for every picture. */
static void set_text(GtkLabel *label, const char *text) {
    if (!g_str_equal(text, gtk_label_get_text(label)))
        gtk_label_set_text(label, text);
}

static void show_feed(LqViewport *self, const LqViewStatus *status) {
    const LqWorkerStatus *worker = &status->worker;
    gtk_widget_set_visible(self->loading,
                           worker->is_loading || (!status->has_picture && !worker->failure));
    gtk_widget_set_valign(self->loading, status->has_picture ? GTK_ALIGN_END : GTK_ALIGN_CENTER);
    gtk_progress_bar_set_fraction(self->progress_bar,
                                  worker->total > 0 ? (double)worker->done / worker->total : 0);
    gtk_widget_set_visible(self->failure, worker->failure != NULL);
    if (worker->failure)
        gtk_label_set_text(self->failure_label, worker->failure);
}

static void show_refinement(LqViewport *self, const LqViewStatus *status) {
    const char *profile =
        status->profile == LQ_PROFILE_CONVERGED ? _("Converged") : _("Path traced");
    guint samples = status->worker.samples;
    g_autofree char *text = samples == 0 ? g_strdup_printf(_("%s at rest…"), profile)
                                         : g_strdup_printf(_("%s, %u of %u samples"), profile,
                                                           samples, LQ_REFINED_SAMPLES);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->refinement)),
                           status->profile != LQ_PROFILE_RASTER && !status->worker.failure);
    set_text(self->refinement, text);
}

static void show_document(LqViewport *self) {
    LqDocument *document = self->document;
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(document->transport));
    gboolean is_detached = lq_posing_is_detached(document->posing);
    gboolean is_previewing = lq_posing_get_preview(document->posing);
    const char *camera =
        shot ? lq_sequence_get_binding_name(lq_document_get_sequence(document), shot->camera->id)
             : _("No camera");
    set_text(self->camera_label, camera);
    gtk_toggle_button_set_active(self->camera_button, !is_detached);
    gtk_widget_set_visible(self->no_camera, !shot && !is_detached);
    gtk_widget_set_visible(self->plain_world, !is_previewing);
    gtk_widget_set_visible(self->unkeyed, lq_posing_has_unkeyed(document->posing));
    gtk_widget_set_visible(self->apply_button,
                           lq_selection_get_node(document->selection) != LQ_NONE &&
                               !lq_posing_get_pose(document->posing));
}

static void show_status(LqViewport *self) {
    LqViewStatus status = lq_canvas_get_status(self->canvas);
    lq_viewport_actions_update(self->actions, &status);
    gtk_widget_set_visible(self->point_tools, status.can_add_point);
    show_feed(self, &status);
    show_refinement(self, &status);
    show_document(self);
}

/* The button stays down when it is clicked again. */
static void look_through_camera(LqViewport *self) {
    lq_posing_set_detached(self->document->posing, FALSE);
    show_document(self);
}

static void drop_unkeyed(LqViewport *self) {
    lq_posing_drop_unkeyed(self->document->posing);
}

static gboolean grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(LQ_VIEWPORT(widget)->canvas));
}

static void dispose(GObject *object) {
    LqViewport *self = LQ_VIEWPORT(object);
    if (self->canvas)
        g_signal_handlers_disconnect_by_data(self->canvas, self);
    self->canvas = NULL;
    gtk_widget_insert_action_group(GTK_WIDGET(self), "viewport", NULL);
    g_clear_object(&self->actions);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_widget_unparent(child);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(lq_viewport_parent_class)->dispose(object);
}

static void install_style(void) {
    GdkDisplay *display = gdk_display_get_default();
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, RESOURCES "/viewport.css");
    gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(display), RESOURCES "/icons");
}

static void lq_viewport_class_init(LqViewportClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->grab_focus = grab_focus;
    lq_viewport_register_resource();
    install_style();
    gtk_widget_class_set_css_name(widget_class, "lqviewport");
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BOX_LAYOUT);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/viewport.ui");
    gtk_widget_class_bind_template_child(widget_class, LqViewport, overlay);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, camera_button);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, camera_label);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, point_tools);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, loading);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, progress_bar);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, failure);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, failure_label);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, refinement);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, unkeyed);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, apply_button);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, plain_world);
    gtk_widget_class_bind_template_child(widget_class, LqViewport, no_camera);
    gtk_widget_class_bind_template_callback(widget_class, look_through_camera);
    gtk_widget_class_bind_template_callback(widget_class, drop_unkeyed);
    lq_viewport_actions_bind_keys(widget_class);
}

static void lq_viewport_init(LqViewport *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_layout_manager(GTK_WIDGET(self))),
                                   GTK_ORIENTATION_VERTICAL);
}

GtkWidget *lq_viewport_new(LqDocument *document) {
    LqViewport *self = g_object_new(LQ_TYPE_VIEWPORT, NULL);
    self->document = g_object_ref(document);
    self->canvas = LQ_CANVAS(lq_canvas_new(document));
    self->actions = lq_viewport_actions_new(self->canvas, document);
    gtk_overlay_set_child(self->overlay, GTK_WIDGET(self->canvas));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "viewport", self->actions);
    g_signal_connect_swapped(self->canvas, "status-changed", G_CALLBACK(show_status), self);
    show_status(self);
    return GTK_WIDGET(self);
}

GActionGroup *lq_viewport_get_actions(LqViewport *self) {
    return self->actions;
}

void lq_viewport_detach_at(LqViewport *self, const LqView *view) {
    lq_canvas_detach_at(self->canvas, view);
}

LqView lq_viewport_get_view(LqViewport *self) {
    return lq_canvas_get_screen(self->canvas).view;
}

LqVec3 lq_viewport_get_focus_point(LqViewport *self) {
    return lq_canvas_get_focus_point(self->canvas);
}

gboolean lq_viewport_is_settled(LqViewport *self) {
    LqViewStatus status = lq_canvas_get_status(self->canvas);
    return status.worker.is_settled && !status.is_picking;
}

void lq_viewport_draw_thumbnail_async(LqViewport *self, LqTime time, guint height,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      gpointer data) {
    lq_canvas_draw_thumbnail(self->canvas, time, height,
                             g_task_new(self, cancellable, callback, data));
}

GdkTexture *lq_viewport_draw_thumbnail_finish(LqViewport *self, GAsyncResult *result,
                                              GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}
