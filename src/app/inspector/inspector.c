#include "inspector.h"

#include "labels.h"
#include "property-grid.h"
#include "widgets.h"

struct _LqInspector {
    AdwBin parent_instance;
    GtkStack *pages;
    GtkBox *sequence_page, *world_page;
    GtkLabel *sequence_title, *world_title;
    LqDocument *document;
    LqPropertyGrid *sequence_panel, *world_panel;
    guint refresh_source;
};

G_DEFINE_FINAL_TYPE(LqInspector, lq_inspector, ADW_TYPE_BIN)

static gboolean refresh(gpointer data) {
    LqInspector *self = data;
    self->refresh_source = 0;
    g_autofree char *name = lq_describe_selection(self->document);
    gtk_label_set_text(self->sequence_title, name ? name : _("Sequence Settings"));
    gtk_label_set_text(self->world_title, name ? name : _("Environment"));
    if (g_str_equal(gtk_stack_get_visible_child_name(self->pages), "world"))
        lq_property_grid_show_world(self->world_panel, self->document);
    else
        lq_property_grid_show_sequence(self->sequence_panel, self->document);
    return G_SOURCE_REMOVE;
}

/* Deferred, since refreshing may destroy the field that made the change. */
static void queue_refresh(LqInspector *self) {
    if (!self->refresh_source && self->document && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->refresh_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

void lq_inspector_show_page(LqInspector *self, const char *page) {
    gtk_stack_set_visible_child_name(self->pages, page);
}

static void dispose(GObject *object) {
    LqInspector *self = LQ_INSPECTOR(object);
    g_autoptr(LqDocument) document = g_steal_pointer(&self->document);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    G_OBJECT_CLASS(lq_inspector_parent_class)->dispose(object);
}

static void lq_inspector_class_init(LqInspectorClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    LQ_SET_TEMPLATE("inspector.ui");
    LQ_BIND_CHILD(LqInspector, pages);
    LQ_BIND_CHILD(LqInspector, sequence_page);
    LQ_BIND_CHILD(LqInspector, world_page);
    LQ_BIND_CHILD(LqInspector, sequence_title);
    LQ_BIND_CHILD(LqInspector, world_title);
    LQ_BIND_CALLBACK(queue_refresh);
}

static void lq_inspector_init(LqInspector *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_after(self, "map", G_CALLBACK(queue_refresh), NULL);
}

GtkWidget *lq_inspector_new(LqDocument *document, GtkWidget *item_editor, GtkWidget *generators) {
    LqInspector *self = g_object_new(LQ_TYPE_INSPECTOR, NULL);
    self->document = g_object_ref(document);
    self->sequence_panel = lq_property_grid_new(document);
    self->world_panel = lq_property_grid_new(document);
    if (item_editor) {
        gtk_widget_add_css_class(item_editor, "selected-item");
        gtk_box_prepend(self->sequence_page, item_editor);
    }
    gtk_box_append(self->sequence_page, GTK_WIDGET(self->sequence_panel));
    gtk_box_append(self->world_page, GTK_WIDGET(self->world_panel));
    gtk_stack_add_titled(self->pages, generators, "generate", _("Generate"));
    gpointer sources[] = {document, document->transport, document->selection, document->posing};
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++)
        LQ_CONNECT(sources[i], "changed", queue_refresh, self);
    return GTK_WIDGET(self);
}
