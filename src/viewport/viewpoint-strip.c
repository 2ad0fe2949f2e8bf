#include "viewpoint-strip.h"

#include "framing.h"
#include "keying.h"
#include "viewpoints.h"
#include "widgets.h"

#include <glib/gi18n.h>

#define MOST_INSIDE 5
#define OUTSIDE 3
#define PICTURE_HEIGHT 64

#define LQ_TYPE_VIEWPOINT_STRIP (lq_viewpoint_strip_get_type())
G_DECLARE_FINAL_TYPE(LqViewpointStrip, lq_viewpoint_strip, LQ, VIEWPOINT_STRIP, GtkBox)

struct _LqViewpointStrip {
    GtkBox parent_instance;
    LqCanvas *canvas;
    GtkWidget *cards;
    GCancellable *search; /* of the last one, and of its pictures */
    gboolean is_searching, is_offering;
    LqView views[MOST_INSIDE + OUTSIDE];
};

G_DEFINE_FINAL_TYPE(LqViewpointStrip, lq_viewpoint_strip, GTK_TYPE_BOX)

typedef struct {
    LqRaySceneCache *rays;
    LqSceneSnapshot snapshot;
    LqTransform poses[MOST_INSIDE];
    guint count;
} Search;

static void free_search(gpointer data) {
    g_autofree Search *search = data;
    lq_ray_scene_cache_unref(search->rays);
    lq_scene_snapshot_clear(&search->snapshot);
}

static void run_search(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Search *search = data;
    const LqRayScene *rays = lq_ray_scene_cache_lock(search->rays, &search->snapshot, NULL);
    if (rays) {
        search->count = lq_find_inside_viewpoints(rays, search->poses, MOST_INSIDE);
        lq_ray_scene_cache_unlock(search->rays);
    }
    g_task_return_boolean(task, TRUE);
}

static LqView get_view(LqViewpointStrip *self, GtkWidget *button) {
    return self->views[GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "viewpoint"))];
}

static void look(LqViewpointStrip *self, GtkWidget *button) {
    lq_controller_look_from(self->canvas, get_view(self, button));
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void add_to_move(LqViewpointStrip *self, GtkWidget *button) {
    LqView view = get_view(self, button);
    lq_transport_set_playing(self->canvas->transport, FALSE);
    lq_posing_set_detached(self->canvas->posing, FALSE);
    lq_posing_set_pose(self->canvas->posing, &view);
    lq_keying_add_to_move(self->canvas->document);
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static GtkWidget *set_up_button(LqViewpointStrip *self, GtkWidget *button, guint index,
                                const char *name, GCallback clicked) {
    lq_widget_set_tooltip(button, name);
    gtk_widget_set_focus_on_click(button, FALSE);
    g_object_set_data(G_OBJECT(button), "viewpoint", GUINT_TO_POINTER(index));
    g_signal_connect_swapped(button, "clicked", clicked, self);
    return button;
}

static void on_drawn(GObject *picture, GAsyncResult *result, gpointer data) {
    g_autoptr(GdkTexture) texture = g_task_propagate_pointer(G_TASK(result), NULL);
    gtk_picture_set_paintable(GTK_PICTURE(picture), GDK_PAINTABLE(texture));
}

static void add_card(LqViewpointStrip *self, guint index) {
    LqCanvas *canvas = self->canvas;
    GtkWidget *picture =
        g_object_new(GTK_TYPE_PICTURE, "width-request",
                     (int)round(PICTURE_HEIGHT * lq_posing_get_aspect(canvas->posing)),
                     "height-request", PICTURE_HEIGHT, NULL);
    GtkWidget *view =
        g_object_new(GTK_TYPE_BUTTON, "child", picture, "overflow", GTK_OVERFLOW_HIDDEN,
                     "css-classes", (const char *[]){"viewpoint", NULL}, NULL);
    /* At the top, since the scroll bar lies over the bottom. */
    GtkWidget *add = g_object_new(GTK_TYPE_BUTTON, "icon-name", "list-add-symbolic", "halign",
                                  GTK_ALIGN_END, "valign", GTK_ALIGN_START, "css-classes",
                                  (const char *[]){"circular", "add", NULL}, NULL);
    g_autofree char *looks = g_strdup_printf(_("Look from viewpoint %u"), index + 1);
    g_autofree char *adds = g_strdup_printf(_("Add viewpoint %u to the move"), index + 1);
    GtkWidget *card = g_object_new(GTK_TYPE_OVERLAY, "child",
                                   set_up_button(self, view, index, looks, G_CALLBACK(look)), NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(card),
                            set_up_button(self, add, index, adds, G_CALLBACK(add_to_move)));
    gtk_box_append(GTK_BOX(self->cards), card);
    lq_canvas_draw_thumbnail(canvas, lq_transport_get_time(canvas->transport), &self->views[index],
                             PICTURE_HEIGHT, g_task_new(picture, self->search, on_drawn, NULL));
}

/* The view of a new sequence, and the same from other sides. */
static LqView look_from_outside(LqBox bounds, guint index) {
    LqVec3 center = lq_box_is_empty(bounds) ? (LqVec3){0} : lq_box_get_center(bounds);
    LqView view = lq_view_frame_bounds(bounds);
    LqQuat turn = lq_quat_from_axis_angle((LqVec3){0, 1, 0}, -2 * G_PI * index / OUTSIDE);
    view.translation =
        lq_vec3_add(center, lq_quat_rotate(turn, lq_vec3_sub(view.translation, center)));
    view.rotation = lq_quat_multiply(turn, view.rotation);
    return view;
}

static void show_viewpoints(LqViewpointStrip *self, const Search *search) {
    LqView viewed = {.lens = lq_default_lens};
    const LqPlanBinding *camera = lq_posing_get_piloted(self->canvas->posing);
    if (camera)
        viewed = lq_frame_get_camera_view(lq_transport_get_frame(self->canvas->transport), camera);
    lq_box_clear(GTK_BOX(self->cards));
    for (guint i = 0; i < search->count + OUTSIDE; i++) {
        self->views[i] = i < search->count
                             ? (LqView){search->poses[i].translation, search->poses[i].rotation}
                             : look_from_outside(self->canvas->bounds, i - search->count);
        self->views[i].lens = viewed.lens;
        add_card(self, i);
    }
}

static void on_searched(GObject *source, GAsyncResult *result, gpointer data) {
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return; /* cancelled, so `data` may be gone */
    LqViewpointStrip *self = data;
    const Search *search = g_task_get_task_data(G_TASK(result));
    if (self->is_offering && search->count > 0)
        g_action_group_change_action_state(self->canvas->actions, "viewpoints",
                                           g_variant_new_boolean(TRUE));
    self->is_searching = self->is_offering = FALSE;
    if (gtk_widget_get_visible(GTK_WIDGET(self)))
        show_viewpoints(self, search);
}

static void stop_searching(LqViewpointStrip *self) {
    g_cancellable_cancel(self->search);
    g_clear_object(&self->search);
    self->is_searching = FALSE;
}

static void start_searching(LqViewpointStrip *self) {
    LqCanvas *canvas = self->canvas;
    stop_searching(self);
    self->search = g_cancellable_new();
    self->is_searching = TRUE;
    g_autoptr(GTask) task = g_task_new(NULL, self->search, on_searched, self);
    Search search = {
        lq_ray_scene_cache_ref(canvas->rays),
        lq_scene_snapshot_ref((LqSceneSnapshot){lq_document_get_scene(canvas->document),
                                                lq_document_get_plan(canvas->document),
                                                lq_transport_get_time(canvas->transport)})};
    g_task_set_task_data(task, g_memdup2(&search, sizeof search), free_search);
    g_task_run_in_thread(task, run_search);
}

static void on_switched(LqViewpointStrip *self, const char *action, GVariant *state) {
    gtk_widget_set_visible(GTK_WIDGET(self), g_variant_get_boolean(state));
    if (g_variant_get_boolean(state) && !self->is_searching)
        start_searching(self);
}

void lq_viewpoint_strip_offer(GtkWidget *strip) {
    LQ_VIEWPOINT_STRIP(strip)->is_offering = TRUE;
    start_searching(LQ_VIEWPOINT_STRIP(strip));
}

gboolean lq_viewpoint_strip_is_searching(GtkWidget *strip) {
    return LQ_VIEWPOINT_STRIP(strip)->is_searching;
}

/* The canvas goes when the viewport leaves its window. */
static void unroot(GtkWidget *widget) {
    stop_searching(LQ_VIEWPOINT_STRIP(widget));
    GTK_WIDGET_CLASS(lq_viewpoint_strip_parent_class)->unroot(widget);
}

static void dispose(GObject *object) {
    stop_searching(LQ_VIEWPOINT_STRIP(object));
    G_OBJECT_CLASS(lq_viewpoint_strip_parent_class)->dispose(object);
}

static void lq_viewpoint_strip_class_init(LqViewpointStripClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->unroot = unroot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "viewpoints");
}

static void lq_viewpoint_strip_init(LqViewpointStrip *self) {
    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *hint = lq_label_new(
        _("Click one to look from there, or + to add it to the camera’s move"), "dim-label");
    gtk_widget_set_hexpand(hint, TRUE);
    gtk_box_append(GTK_BOX(heading),
                   g_object_new(GTK_TYPE_LABEL, "label", _("Viewpoints"), "css-classes",
                                (const char *[]){"heading", NULL}, NULL));
    gtk_box_append(GTK_BOX(heading), hint);
    gtk_box_append(GTK_BOX(heading),
                   lq_icon_button_new("window-close-symbolic", _("Hide the Viewpoints"),
                                      "viewport.viewpoints", NULL));
    self->cards = g_object_new(GTK_TYPE_BOX, "spacing", 6, "height-request", PICTURE_HEIGHT,
                               "halign", GTK_ALIGN_START, NULL);
    gtk_box_append(GTK_BOX(self), heading);
    gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->cards,
                                               "vscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

GtkWidget *lq_viewpoint_strip_new(LqCanvas *canvas) {
    LqViewpointStrip *self = g_object_new(LQ_TYPE_VIEWPOINT_STRIP, "orientation",
                                          GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
    self->canvas = canvas;
    LQ_CONNECT(canvas->actions, "action-state-changed::viewpoints", on_switched, self);
    return GTK_WIDGET(self);
}
