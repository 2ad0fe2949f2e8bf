#include "animation-list.h"

#include "animation-preview.h"
#include "edit/clips.h"
#include "widgets.h"

/* Rows are plain widgets, so a file with a huge library of moves lists only its first. */
#define MAX_ROWS 1000
#define MAX_HEIGHT 170

#define LQ_TYPE_ANIMATION_LIST (lq_animation_list_get_type())
G_DECLARE_FINAL_TYPE(LqAnimationList, lq_animation_list, LQ, ANIMATION_LIST, GtkBox)

struct _LqAnimationList {
    GtkBox parent;
    LqDocument *document;
    LqViewport *viewport;
    LqWorld *world; /* that the rows are of */
    guint model;
    GtkWidget *heading, *list;
    GtkListBoxRow *previewed; /* or NULL */
    LqAnimationPreview *preview;
};

G_DEFINE_FINAL_TYPE(LqAnimationList, lq_animation_list, GTK_TYPE_BOX)

static const LqAnimation *get_animation(LqAnimationList *self, guint index) {
    return self->world->animations
        .items[self->world->models.items[self->model].animations.items[index]];
}

static void preview(LqAnimationList *self, GtkListBoxRow *row) {
    if (row == self->previewed)
        return;
    self->previewed = row;
    if (row)
        lq_animation_preview_show(self->preview, GTK_WIDGET(row), self->model,
                                  get_animation(self, (guint)gtk_list_box_row_get_index(row)));
    else
        lq_animation_preview_hide(self->preview);
}

static void stop_preview(LqAnimationList *self) {
    preview(self, NULL);
}

static void on_motion(LqAnimationList *self, double x, double y) {
    preview(self, gtk_list_box_get_row_at_y(GTK_LIST_BOX(self->list), (int)y));
}

static void on_row_focused(LqAnimationList *self, GtkEventController *focus) {
    preview(self, GTK_LIST_BOX_ROW(gtk_event_controller_get_widget(focus)));
}

static void on_row_activated(LqAnimationList *self, GtkListBoxRow *row) {
    gtk_widget_activate_action(GTK_WIDGET(self), "timeline.add-clip", "(uu)", self->model,
                               (guint)gtk_list_box_row_get_index(row));
}

static void add_controllers(LqAnimationList *self, GtkWidget *row, guint index) {
    GtkDragSource *drag = gtk_drag_source_new();
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_typed(G_TYPE_VARIANT, g_variant_new("(uu)", self->model, index));
    g_autoptr(GdkPaintable) icon = gtk_widget_paintable_new(row);
    gtk_drag_source_set_content(drag, content);
    gtk_drag_source_set_icon(drag, icon, 0, 0);
    LQ_CONNECT(drag, "drag-begin", stop_preview, self);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *focus = gtk_event_controller_focus_new();
    LQ_CONNECT(focus, "enter", on_row_focused, self);
    LQ_CONNECT(focus, "leave", stop_preview, self);
    gtk_widget_add_controller(row, focus);
}

static GtkWidget *new_row(LqAnimationList *self, guint index) {
    const LqAnimation *animation = get_animation(self, index);
    g_autofree char *name = lq_animation_get_label(animation);
    g_autofree char *length = g_strdup_printf(_("%.1f s"), lq_animation_get_seconds(animation));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4), *label = lq_label_new(name, NULL);
    GtkWidget *add = lq_icon_button_new("list-add-symbolic", _("Add at the Playhead"), NULL, NULL);
    GtkWidget *detail = gtk_label_new(animation->fault ? _("damaged") : length);
    gtk_widget_add_css_class(detail, "dim-label");
    gtk_widget_set_hexpand(label, TRUE);
    /* Names in one file often differ only at their ends. */
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_MIDDLE);
    gtk_widget_set_focusable(add, FALSE);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(add), "(uu)", self->model, index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(add), "timeline.add-clip");
    gtk_box_append(GTK_BOX(box), label);
    gtk_box_append(GTK_BOX(box), detail);
    gtk_box_append(GTK_BOX(box), add);
    GtkWidget *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "focus-on-click", FALSE, NULL);
    lq_widget_set_accessible_name(row, name);
    add_controllers(self, row, index);
    return row;
}

static gboolean is_animated(const LqWorld *world, guint model) {
    return model < world->models.count && world->models.items[model].animations.count > 0;
}

static guint choose_model(LqAnimationList *self, const LqWorld *world) {
    guint model = lq_world_find_model(world, lq_selection_get_node(self->document->selection));
    if (!is_animated(world, model))
        model = self->model;
    for (guint other = world->models.count; !is_animated(world, model) && other-- > 0;)
        model = other;
    return is_animated(world, model) ? model : LQ_NONE;
}

static void show_heading(LqAnimationList *self) {
    guint object = self->world->models.items[self->model].object;
    const char *name = object == LQ_NONE ? NULL : self->world->nodes.items[object].name;
    g_autofree char *text =
        name ? g_strdup_printf(_("Animations of %s"), name) : g_strdup(_("Animations"));
    gtk_label_set_text(GTK_LABEL(self->heading), text);
}

static void refresh(LqAnimationList *self) {
    const LqWorld *world = lq_document_get_scene(self->document)->world;
    guint model = choose_model(self, world);
    if (world == self->world && model == self->model)
        return;
    stop_preview(self);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->list), 0));)
        gtk_list_box_remove(GTK_LIST_BOX(self->list), GTK_WIDGET(row));
    g_clear_pointer(&self->world, lq_world_unref);
    self->world = lq_world_ref(world);
    self->model = model;
    gtk_widget_set_visible(GTK_WIDGET(self), model != LQ_NONE);
    if (model == LQ_NONE)
        return;
    show_heading(self);
    for (guint i = 0; i < MIN(world->models.items[model].animations.count, MAX_ROWS); i++)
        gtk_list_box_append(GTK_LIST_BOX(self->list), new_row(self, i));
}

static void dispose(GObject *object) {
    LqAnimationList *self = LQ_ANIMATION_LIST(object);
    self->previewed = NULL;
    g_clear_pointer(&self->preview, lq_animation_preview_free);
    if (self->document)
        lq_document_disconnect(self->document, self);
    g_clear_pointer(&self->world, lq_world_unref);
    g_clear_object(&self->viewport);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(lq_animation_list_parent_class)->dispose(object);
}

static void lq_animation_list_class_init(LqAnimationListClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void lq_animation_list_init(LqAnimationList *self) {
    self->model = LQ_NONE;
    self->heading = lq_label_new("", "heading");
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                              "activate-on-single-click", FALSE, NULL);
    gtk_widget_set_tooltip_text(self->heading, _("Drag one onto the timeline, or double-click it"));
    lq_widget_set_accessible_name(self->list, _("Animations"));
    gtk_widget_add_css_class(GTK_WIDGET(self), "animations");
    gtk_box_append(GTK_BOX(self), self->heading);
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                "max-content-height", MAX_HEIGHT, "overlay-scrolling", FALSE,
                                NULL));
    GtkEventController *motion = gtk_event_controller_motion_new();
    LQ_CONNECT(motion, "motion", on_motion, self);
    LQ_CONNECT(motion, "leave", stop_preview, self);
    gtk_widget_add_controller(self->list, motion);
    LQ_CONNECT(self->list, "row-activated", on_row_activated, self);
    LQ_CONNECT(self->list, "unmap", stop_preview, self);
}

GtkWidget *lq_animation_list_new(LqDocument *document, LqViewport *viewport) {
    LqAnimationList *self =
        g_object_new(LQ_TYPE_ANIMATION_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->document = g_object_ref(document);
    self->viewport = g_object_ref(viewport);
    self->preview = lq_animation_preview_new(GTK_WIDGET(self), document, viewport);
    LQ_CONNECT(document, "changed", refresh, self);
    LQ_CONNECT(document->selection, "changed", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}
