/* The tool bar and the messages around the canvas. */
#include "viewport.h"

#include "canvas/canvas-private.h"
#include "eval/labels.h"
#include "viewport-resources.h"

#define RESOURCES "/local/luseq/viewport"

struct _LqViewport {
    GtkWidget parent_instance;
    LqCanvas *canvas;
    GtkOverlay *overlay;
    GtkToggleButton *camera_button;
    GtkLabel *camera_label, *failure_label, *refinement;
    GtkProgressBar *progress_bar;
    GtkWidget *point_tools, *loading, *failure, *unkeyed, *apply_button, *plain_world, *no_camera;
};

G_DEFINE_FINAL_TYPE(LqViewport, lq_viewport, GTK_TYPE_WIDGET)

/* Setting the same text would lay the widgets out again for every image. */
static void set_text(GtkLabel *label, const char *text) {
    if (!g_str_equal(text, gtk_label_get_text(label)))
        gtk_label_set_text(label, text);
}

static void show_worker(LqViewport *self) {
    LqWorkerStatus status = lq_render_worker_get_status(self->canvas->worker);
    gboolean has_image = lq_render_worker_get_result(self->canvas->worker) != NULL;
    gtk_widget_set_visible(self->loading, status.is_loading || (!has_image && !status.failure));
    gtk_widget_set_valign(self->loading, has_image ? GTK_ALIGN_END : GTK_ALIGN_CENTER);
    gtk_progress_bar_set_fraction(self->progress_bar,
                                  status.total > 0 ? (double)status.done / status.total : 0);
    gtk_widget_set_visible(self->failure, status.failure != NULL);
    if (status.failure)
        gtk_label_set_text(self->failure_label, status.failure);

    LqProfile profile = self->canvas->options.profile;
    const char *name = profile == LQ_PROFILE_CONVERGED ? _("Converged") : _("Path traced");
    g_autofree char *text =
        status.samples == 0
            ? g_strdup_printf(_("%s at rest…"), name)
            : g_strdup_printf(_("%s, %u of %u samples"), name, status.samples, LQ_REFINED_SAMPLES);
    gtk_widget_set_visible(GTK_WIDGET(self->refinement),
                           profile != LQ_PROFILE_RASTER && !status.failure);
    set_text(self->refinement, text);
}

static void show_document(LqViewport *self) {
    LqDocument *document = self->canvas->document;
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(document->transport));
    gboolean is_detached = lq_posing_is_detached(document->posing);
    gboolean is_previewing = lq_posing_get_preview(document->posing);
    const char *camera =
        shot ? lq_plan_get_label(lq_document_get_plan(document), LQ_PART_BINDING, shot->camera->id)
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
    gtk_widget_set_visible(self->point_tools, lq_canvas_get_insertion_anchor(self->canvas) != NULL);
    show_worker(self);
    show_document(self);
}

/* The button stays down when it is clicked again. */
static void look_through_camera(LqViewport *self) {
    lq_posing_set_detached(self->canvas->posing, FALSE);
    show_document(self);
}

static void drop_unkeyed(LqViewport *self) {
    lq_posing_drop_unkeyed(self->canvas->posing);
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
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_widget_unparent(child);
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
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, LqViewport, child)
    BIND(overlay);
    BIND(camera_button);
    BIND(camera_label);
    BIND(point_tools);
    BIND(loading);
    BIND(progress_bar);
    BIND(failure);
    BIND(failure_label);
    BIND(refinement);
    BIND(unkeyed);
    BIND(apply_button);
    BIND(plain_world);
    BIND(no_camera);
    gtk_widget_class_bind_template_callback(widget_class, look_through_camera);
    gtk_widget_class_bind_template_callback(widget_class, drop_unkeyed);
    lq_canvas_bind_keys(widget_class);
}

/* A click on a button leaves the keyboard with the canvas. */
static void keep_focus_off(GtkWidget *widget) {
    gtk_widget_set_focus_on_click(widget, FALSE);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (!GTK_IS_POPOVER(child))
            keep_focus_off(child);
}

static void lq_viewport_init(LqViewport *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    keep_focus_off(GTK_WIDGET(self));
    gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_layout_manager(GTK_WIDGET(self))),
                                   GTK_ORIENTATION_VERTICAL);
}

GtkWidget *lq_viewport_new(LqDocument *document) {
    LqViewport *self = g_object_new(LQ_TYPE_VIEWPORT, NULL);
    self->canvas = lq_canvas_new(document);
    gtk_overlay_set_child(self->overlay, GTK_WIDGET(self->canvas));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "viewport", self->canvas->actions);
    g_signal_connect_swapped(self->canvas, "changed", G_CALLBACK(show_status), self);
    show_status(self);
    return GTK_WIDGET(self);
}

GActionGroup *lq_viewport_get_actions(LqViewport *self) {
    return self->canvas->actions;
}

void lq_viewport_detach_at(LqViewport *self, const LqView *view) {
    self->canvas->controller.free_view = *view;
    self->canvas->controller.has_free_view = TRUE;
    lq_posing_set_detached(self->canvas->posing, TRUE);
    lq_canvas_update(self->canvas);
}

LqView lq_viewport_get_view(LqViewport *self) {
    return lq_controller_get_view(self->canvas);
}

LqVec3 lq_viewport_get_focus_point(LqViewport *self) {
    return lq_controller_get_focus_point(self->canvas);
}

gboolean lq_viewport_is_settled(LqViewport *self) {
    return lq_render_worker_get_status(self->canvas->worker).is_idle && self->canvas->picks == 0;
}

void lq_viewport_draw_thumbnail_async(LqViewport *self, LqTime time, guint height,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      gpointer data) {
    LqCanvas *canvas = self->canvas;
    LqViewRequest request = {
        {lq_document_get_scene(canvas->document), lq_document_get_plan(canvas->document), time},
        {.width = (guint)fmax(round(height * lq_posing_get_aspect(canvas->posing)), 1), height},
    };
    lq_render_worker_draw_thumbnail(canvas->worker, &request,
                                    g_task_new(self, cancellable, callback, data));
}

GdkTexture *lq_viewport_draw_thumbnail_finish(LqViewport *self, GAsyncResult *result,
                                              GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}
