/* The tool bar and the messages around the canvas. */
#include "viewport.h"

#include "canvas/canvas-private.h"
#include "edit/timebase.h"
#include "outputs.h"
#include "viewpoint-strip.h"
#include "viewport-resources.h"
#include "widgets.h"

#define RESOURCES "/local/luseq/viewport"

struct _LqViewport {
    GtkBox parent_instance;
    LqCanvas *canvas;
    GtkWidget *camera_button, *camera_label, *failure_label, *progress_bar, *apply_button;
    GtkWidget *device_button, *device_label, *output_label, *viewpoints;
    GtkWidget *pinned_label, *dropped_label, *picking_label, *move_button;
    /* The notes over the image. */
    GtkWidget *failure, *unkeyed, *plain_world, *no_camera, *point_tools, *refinement, *loading;
};

G_DEFINE_FINAL_TYPE(LqViewport, lq_viewport, GTK_TYPE_BOX)

/* Setting the same text would lay the widgets out again for every image. */
static void set_text(GtkWidget *label, const char *text) {
    if (!g_str_equal(text, gtk_label_get_text(GTK_LABEL(label))))
        gtk_label_set_text(GTK_LABEL(label), text);
}

static void show_device(LqViewport *self, const LqDevice *device) {
    const char *kind = !device                    ? _("Device")
                       : lq_device_is_cpu(device) ? "CPU"
                       : device->is_software      ? "Vulkan"
                                                  : "GPU";
    if (g_str_equal(kind, gtk_label_get_text(GTK_LABEL(self->device_label))))
        return;
    g_autofree char *tooltip =
        device ? g_strdup_printf(_("The viewport is drawn on: %s"), device->name) : NULL;
    gtk_label_set_text(GTK_LABEL(self->device_label), kind);
    gtk_widget_set_tooltip_text(self->device_button, tooltip);
}

static void show_worker(LqViewport *self) {
    LqWorkerStatus status = lq_render_worker_get_status(self->canvas->worker);
    show_device(self, status.device);
    gboolean has_image = lq_render_worker_get_result(self->canvas->worker) != NULL;
    gtk_widget_set_visible(self->loading, status.is_loading || (!has_image && !status.failure));
    gtk_widget_set_valign(self->loading, has_image ? GTK_ALIGN_END : GTK_ALIGN_CENTER);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress_bar),
                                  status.total > 0 ? (double)status.done / status.total : 0);
    gtk_widget_set_visible(self->failure, status.failure != NULL);
    if (status.failure)
        set_text(self->failure_label, status.failure);

    LqProfile profile = self->canvas->options.profile;
    const char *name = profile == LQ_PROFILE_CONVERGED ? _("Converged") : _("Path traced");
    g_autofree char *text =
        status.samples == 0
            ? g_strdup_printf(_("%s at rest…"), name)
            : g_strdup_printf(_("%s, %u of %u samples"), name, status.samples, LQ_REFINED_SAMPLES);
    gtk_widget_set_visible(self->refinement, profile != LQ_PROFILE_RASTER && !status.failure);
    set_text(self->refinement, text);
}

/* A note is the parent of its label. NULL hides it. */
static void show_note(GtkWidget *label, const char *text) {
    gtk_widget_set_visible(gtk_widget_get_parent(label), text != NULL);
    if (text)
        set_text(label, text);
}

static void show_cameras(LqViewport *self, const LqShot *shot) {
    LqDocument *document = self->canvas->document;
    const LqPlan *plan = lq_document_get_plan(document);
    const LqPlanBinding *pinned = lq_posing_get_pinned(document->posing);
    const char *in_film =
        shot ? lq_plan_get_label(plan, LQ_PART_BINDING, shot->camera->id) : _("No camera");
    const char *viewed = pinned ? lq_plan_get_label(plan, LQ_PART_BINDING, pinned->id) : in_film;
    g_autofree char *note =
        pinned && !lq_posing_is_detached(document->posing)
            ? g_strdup_printf(_("Flying “%s”, which the film does not show here"), viewed)
            : NULL;
    set_text(self->camera_label, viewed);
    show_note(self->pinned_label, note);
}

static void show_dropped(LqViewport *self) {
    LqClock clock = lq_sequence_get_clock(lq_document_get_sequence(self->canvas->document));
    LqTime time;
    g_autofree char *note = lq_posing_offers_restore(self->canvas->posing, &time) &&
                                    !lq_transport_is_playing(self->canvas->transport)
                                ? g_strdup_printf(_("The change at frame %g was not keyed"),
                                                  lq_clock_time_to_frames(&clock, time))
                                : NULL;
    show_note(self->dropped_label, note);
}

static void show_output(LqViewport *self) {
    const LqOutput *output = lq_posing_get_output(self->canvas->posing);
    set_text(self->output_label,
             output ? lq_part_get_label(NULL, NULL, LQ_PART_OUTPUT, output) : "16:9");
}

static void show_status(LqViewport *self) {
    show_worker(self);
    LqDocument *document = self->canvas->document;
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(document->transport));
    gboolean is_detached = lq_posing_is_detached(document->posing);
    gboolean is_previewing = lq_posing_get_preview(document->posing);
    show_cameras(self, shot);
    show_dropped(self);
    show_output(self);
    show_note(self->picking_label, lq_pick_get_prompt(self->canvas->options.pick));
    gtk_widget_set_visible(self->move_button, lq_posing_get_pose(document->posing) != NULL);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->camera_button), !is_detached);
    gtk_widget_set_visible(self->point_tools, lq_canvas_get_insertion_anchor(self->canvas) != NULL);
    gtk_widget_set_visible(self->no_camera,
                           !is_detached && !lq_canvas_is_camera_view(self->canvas));
    gtk_widget_set_visible(self->plain_world, !is_previewing);
    gtk_widget_set_visible(self->unkeyed, lq_posing_has_unkeyed(document->posing));
    gtk_widget_set_visible(self->apply_button,
                           lq_selection_get_node(document->selection) != LQ_NONE &&
                               !lq_posing_get_pose(document->posing));
}

/* The button stays down when it is clicked again. */
static void look_through_camera(LqViewport *self) {
    lq_posing_set_detached(self->canvas->posing, FALSE);
    show_status(self);
}

/* Building the widgets */

static GtkWidget *add(GtkWidget *box, GtkWidget *child, const char *css_class) {
    gtk_box_append(GTK_BOX(box), child);
    if (css_class)
        gtk_widget_add_css_class(child, css_class);
    return child;
}

static GtkWidget *new_row(int spacing) {
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing);
}

static GtkWidget *new_label(const char *text) {
    return g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

/* `name` is for screen readers. A click leaves the keyboard with the canvas. */
static GtkWidget *describe(GtkWidget *button, const char *name, const char *tooltip) {
    lq_widget_set_accessible_name(button, name);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_widget_set_focus_on_click(button, FALSE);
    return button;
}

/* It shows the icon, or without one its name. `action` and `tooltip` may be NULL. */
static GtkWidget *new_button(GType type, const char *action, const char *icon, const char *name,
                             const char *tooltip) {
    GtkWidget *button = g_object_new(type, icon ? "icon-name" : "label", icon ? icon : name,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    if (action)
        gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    return describe(button, name, tooltip);
}

static GtkWidget *add_icon_and_label(GtkWidget *button, GtkWidget *icon, const char *text) {
    GtkWidget *row = new_row(6);
    gtk_button_set_child(GTK_BUTTON(button), row);
    add(row, icon, NULL);
    return add(row, new_label(text), NULL);
}

static void add_view_switch(LqViewport *self, GtkWidget *bar) {
    GtkWidget *views = add(bar, new_row(0), "linked");
    self->camera_button = add(views,
                              describe(gtk_toggle_button_new(), _("Camera view"),
                                       _("Look through the sequence’s camera, and pilot it (0)")),
                              NULL);
    self->camera_label = add_icon_and_label(
        self->camera_button, gtk_image_new_from_icon_name("camera-video-symbolic"), "");
    gtk_label_set_max_width_chars(GTK_LABEL(self->camera_label), 14);
    g_signal_connect_swapped(self->camera_button, "clicked", G_CALLBACK(look_through_camera), self);
    GtkWidget *free_view = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Free"), "action-name",
                                        "viewport.detached", NULL);
    add(views,
        describe(free_view, _("Free view"), _("Look around freely, without changing any key (0)")),
        NULL);
}

static void add_device_menu(LqViewport *self, GtkWidget *bar) {
    g_autoptr(GMenu) devices = lq_canvas_new_device_menu();
    self->device_label = gtk_label_new("");
    self->device_button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->device_label,
                                       "menu-model", devices, "has-frame", FALSE, NULL);
    add(bar, describe(self->device_button, _("Device"), NULL), "device");
}

static void fill_output_menu(GtkMenuButton *button, gpointer canvas) {
    g_autoptr(GMenu) menu = lq_canvas_new_output_menu(canvas);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void add_camera_tools(LqViewport *self, GtkWidget *bar) {
    self->output_label = new_label("");
    gtk_label_set_max_width_chars(GTK_LABEL(self->output_label), 8);
    GtkWidget *outputs = g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->output_label,
                                      "has-frame", FALSE, "always-show-arrow", TRUE, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(outputs), fill_output_menu, self->canvas,
                                          NULL);
    add(bar,
        describe(outputs, _("Output"), _("The output whose shape and framing the viewport shows")),
        NULL);
    const char *title = _("Focus, aim and attach");
    g_autoptr(GMenu) targets = lq_canvas_new_camera_menu();
    g_object_set(
        add(bar, new_button(GTK_TYPE_MENU_BUTTON, NULL, "lq-target-symbolic", title, title), NULL),
        "menu-model", targets, "has-frame", FALSE, NULL);
    add(bar,
        new_button(GTK_TYPE_TOGGLE_BUTTON, "viewport.viewpoints", "lq-viewpoints-symbolic",
                   _("Viewpoints"), _("Suggest viewpoints")),
        "flat");
}

static void add_tool_bar(LqViewport *self) {
    static const struct {
        const char *action, *icon, *name, *tooltip;
    } tools[] = {
        {"viewport.tool::move", "lq-move-symbolic", N_("Move"), N_("Move (1). Ctrl snaps a drag.")},
        {"viewport.tool::rotate", "lq-rotate-symbolic", N_("Rotate"),
         N_("Rotate (2). Ctrl snaps a drag.")},
        {"viewport.tool::scale", "lq-scale-symbolic", N_("Scale"),
         N_("Scale (3). Ctrl snaps a drag.")},
        {"viewport.local-axes", "lq-local-axes-symbolic", N_("Own axes"),
         N_("Use the selection’s own axes")},
    };
    GtkWidget *bar = add(GTK_WIDGET(self), new_row(2), "bar");
    add_view_switch(self, bar);
    add_camera_tools(self, bar);
    add(bar, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), "spacer");
    for (guint i = 0; i < G_N_ELEMENTS(tools); i++)
        add(bar,
            new_button(GTK_TYPE_TOGGLE_BUTTON, tools[i].action, tools[i].icon, _(tools[i].name),
                       _(tools[i].tooltip)),
            "flat");
    add(bar, g_object_new(GTK_TYPE_SEPARATOR, "hexpand", TRUE, NULL), "spacer");
    add(bar,
        new_button(GTK_TYPE_BUTTON, "viewport.frame-selection", "lq-frame-symbolic",
                   _("Frame selection"), _("Frame the selection (F)")),
        "flat");

    const char *title = _("Quality, guides and overlays");
    g_autoptr(GMenu) options = lq_canvas_new_options_menu();
    GtkWidget *menu = add(
        bar, new_button(GTK_TYPE_MENU_BUTTON, NULL, "lq-overlays-symbolic", title, title), NULL);
    g_object_set(menu, "menu-model", options, "has-frame", FALSE, NULL);
    add_device_menu(self, bar);

    GtkWidget *preview = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "action-name", "viewport.preview",
                                      "has-frame", FALSE, NULL);
    GtkWidget *indicator =
        g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, "css-name", "indicator", NULL);
    add_icon_and_label(preview, indicator, _("Sequence preview"));
    add(bar,
        describe(preview, _("Sequence preview"),
                 _("Pose the World by the sequence. Switch it off to see the plain World.")),
        "preview");
}

static GtkWidget *add_note(GtkWidget *notes, GtkWidget *note) {
    gtk_widget_set_halign(note, GTK_ALIGN_CENTER);
    return add(notes, note, "note");
}

static GtkWidget *add_command(GtkWidget *note, const char *action, const char *name,
                              const char *tooltip) {
    return add(note, new_button(GTK_TYPE_BUTTON, action, NULL, name, tooltip), NULL);
}

/* Returns the note's label. */
static GtkWidget *add_text_note(GtkWidget *notes, const char *action, const char *command) {
    GtkWidget *note = add_note(notes, new_row(6)), *label = add(note, new_label(""), NULL);
    add_command(note, action, command, NULL);
    return label;
}

static void add_close_button(GtkWidget *note, const char *name, const char *tooltip,
                             GCallback close, gpointer data) {
    g_signal_connect_swapped(
        add(note, new_button(GTK_TYPE_BUTTON, NULL, "window-close-symbolic", name, tooltip),
            "flat"),
        "clicked", close, data);
}

static GtkWidget *new_notes(LqViewport *self) {
    GtkWidget *notes = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    self->failure = add_note(notes, new_row(6));
    gtk_widget_add_css_class(self->failure, "failure");
    add(self->failure, gtk_image_new_from_icon_name("dialog-error-symbolic"), NULL);
    self->failure_label = add(self->failure, new_label(""), NULL);
    g_object_set(self->failure_label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 4,
                 "max-width-chars", 60, "xalign", 0.0, NULL);
    add_command(self->failure, "viewport.reload", _("Try Again"), NULL);

    self->picking_label = add_text_note(notes, "viewport.pick::none", _("Cancel"));
    self->pinned_label = add_text_note(notes, "viewport.show-film", _("Show the Film"));
    self->dropped_label = add_text_note(notes, "viewport.restore", _("Bring It Back"));
    add_close_button(gtk_widget_get_parent(self->dropped_label), _("Dismiss"), NULL,
                     G_CALLBACK(lq_posing_dismiss_offer), self->canvas->posing);

    self->unkeyed = add_note(notes, new_row(6));
    add(self->unkeyed, new_label(_("Not keyed: I sets a key, Esc drops it")), NULL);
    gtk_widget_add_css_class(add_command(self->unkeyed, "win.set-key", _("Set Key"), NULL), "key");
    self->move_button = add_command(self->unkeyed, "viewport.add-to-move", _("Add to the Move"),
                                    _("Key it two seconds after the camera’s last key (Shift+I)"));
    self->apply_button = add_command(self->unkeyed, "win.apply-pose", _("Apply to World"),
                                     _("Make this the object’s own pose, in every sequence"));
    add_close_button(self->unkeyed, _("Drop it"), _("Drop it (Esc)"),
                     G_CALLBACK(lq_posing_drop_unkeyed), self->canvas->posing);

    self->plain_world = add_note(notes, new_label(_("Plain World: the sequence is not applied")));
    self->no_camera = add_note(notes, new_label(_("No camera covers this frame")));

    self->point_tools = add_note(notes, new_row(6));
    add_command(self->point_tools, "viewport.add-point", _("Add Point"),
                _("Add a point after the selected one (Insert), or double-click the path"));
    add_command(self->point_tools, "viewport.remove-point", _("Remove Point"),
                _("Remove the selected point (Delete)"));
    return notes;
}

static GtkWidget *add_overlay(GtkWidget *overlay, GtkWidget *child, GtkAlign halign,
                              const char *css_classes) {
    g_auto(GStrv) classes = g_strsplit(css_classes, " ", -1);
    g_object_set(child, "halign", halign, "valign", GTK_ALIGN_START, "css-classes", classes, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), child);
    return child;
}

static void add_canvas(LqViewport *self) {
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->canvas, "hexpand", TRUE,
                                      "vexpand", TRUE, NULL);
    add(GTK_WIDGET(self), overlay, NULL);
    add_overlay(overlay, new_notes(self), GTK_ALIGN_CENTER, "notes");
    self->refinement = add_overlay(overlay, gtk_label_new(""), GTK_ALIGN_END, "note refinement");
    self->loading = add_overlay(overlay, gtk_box_new(GTK_ORIENTATION_VERTICAL, 8), GTK_ALIGN_CENTER,
                                "note loading");
    gtk_widget_set_can_target(self->refinement, FALSE);
    gtk_widget_set_can_target(self->loading, FALSE);
    add(self->loading, gtk_label_new(_("Preparing the scene…")), NULL);
    self->progress_bar =
        add(self->loading, describe(gtk_progress_bar_new(), _("Preparing the scene"), NULL), NULL);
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
    G_OBJECT_CLASS(lq_viewport_parent_class)->dispose(object);
}

static void lq_viewport_class_init(LqViewportClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->grab_focus = grab_focus;
    lq_viewport_register_resource();
    lq_install_style(RESOURCES);
    gtk_widget_class_set_css_name(widget_class, "lqviewport");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    lq_canvas_bind_keys(widget_class);
}

static void lq_viewport_init(LqViewport *self) {
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}

GtkWidget *lq_viewport_new(LqDocument *document) {
    LqViewport *self = g_object_new(LQ_TYPE_VIEWPORT, NULL);
    self->canvas = lq_canvas_new(document);
    add_tool_bar(self);
    add_canvas(self);
    self->viewpoints = add(GTK_WIDGET(self), lq_viewpoint_strip_new(self->canvas), NULL);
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

gboolean lq_viewport_is_idle(LqViewport *self) {
    return lq_render_worker_get_status(self->canvas->worker).is_idle && self->canvas->picks == 0 &&
           !lq_viewpoint_strip_is_searching(self->viewpoints);
}

void lq_viewport_draw_thumbnail_async(LqViewport *self, LqTime time, guint height,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      gpointer data) {
    g_autoptr(LqFrame) frame = lq_frame_new(lq_document_get_plan(self->canvas->document));
    const LqShot *shot = lq_frame_sample(frame, time) ? lq_frame_get_shot(frame) : NULL;
    g_autoptr(GTask) task = g_task_new(self, cancellable, callback, data);
    if (shot)
        lq_canvas_draw_thumbnail(self->canvas, time, &shot->view, height, g_steal_pointer(&task));
    else
        g_task_return_new_error(task, LQ_ERROR, LQ_ERROR_INVALID, _("No camera covers this frame"));
}

void lq_viewport_offer_viewpoints(LqViewport *self) {
    lq_viewpoint_strip_offer(self->viewpoints);
}

void lq_viewport_draw_plan_async(LqViewport *self, const LqPlan *plan, LqTime time,
                                 const LqView *view, guint side, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer data) {
    LqViewRequest request = {{lq_document_get_scene(self->canvas->document), plan, time},
                             {*view, side, side}};
    lq_render_worker_draw_thumbnail(self->canvas->worker, &request,
                                    g_task_new(self, cancellable, callback, data));
}

GdkTexture *lq_viewport_draw_thumbnail_finish(LqViewport *self, GAsyncResult *result,
                                              GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}
