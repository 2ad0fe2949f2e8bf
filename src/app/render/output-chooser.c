#include "render/output-chooser.h"

#include "outputs.h"
#include "signals.h"
#include "widgets.h"

#include <glib/gi18n.h>

#define LQ_TYPE_OUTPUT_CHOOSER (lq_output_chooser_get_type())
G_DECLARE_FINAL_TYPE(LqOutputChooser, lq_output_chooser, LQ, OUTPUT_CHOOSER, GtkBox)

struct _LqOutputChooser {
    GtkBox parent_instance;
    LqDocument *document;
    GtkDropDown *choice;
    gboolean is_showing;
    GHookFunc store;
    gpointer data;
};

G_DEFINE_FINAL_TYPE(LqOutputChooser, lq_output_chooser, GTK_TYPE_BOX)

static void show_outputs(LqOutputChooser *self) {
    const LqSequence *sequence = lq_document_get_sequence(self->document);
    LqOutput current = lq_outputs_get_current(self->document);
    GtkStringList *labels = GTK_STRING_LIST(gtk_drop_down_get_model(self->choice));
    guint count = MAX(sequence->outputs.count, 1), selected = 0,
          listed = g_list_model_get_n_items(G_LIST_MODEL(labels));
    g_auto(GStrv) wanted = g_new0(char *, count + 1);
    gboolean is_same = count == listed;
    for (guint i = 0; i < count; i++) {
        const LqOutput *output =
            sequence->outputs.count > 0 ? sequence->outputs.items[i] : &current;
        wanted[i] = lq_output_describe(output);
        is_same &= g_strcmp0(wanted[i], gtk_string_list_get_string(labels, i)) == 0;
        selected = output->id == current.id ? i : selected;
    }
    self->is_showing = TRUE;
    if (!is_same)
        gtk_string_list_splice(labels, 0, listed, (const char *const *)wanted);
    gtk_drop_down_set_selected(self->choice, selected);
    self->is_showing = FALSE;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "outputs.remove", sequence->outputs.count > 0);
}

static void on_chosen(LqOutputChooser *self) {
    const LqSequence *sequence = lq_document_get_sequence(self->document);
    guint index = gtk_drop_down_get_selected(self->choice);
    if (self->is_showing || index >= sequence->outputs.count)
        return;
    g_autofree char *id = g_strdup(sequence->outputs.items[index]->id);
    self->store(self->data);
    lq_posing_set_output(self->document->posing, id);
}

static void add_output(GtkWidget *widget, const char *action, GVariant *shape) {
    LqOutputChooser *self = LQ_OUTPUT_CHOOSER(widget);
    self->store(self->data);
    lq_outputs_add(self->document, g_variant_get_string(shape, NULL));
}

static void remove_output(GtkWidget *widget, const char *action, GVariant *parameter) {
    lq_outputs_remove_current(LQ_OUTPUT_CHOOSER(widget)->document);
}

static void finalize(GObject *object) {
    g_object_unref(LQ_OUTPUT_CHOOSER(object)->document);
    G_OBJECT_CLASS(lq_output_chooser_parent_class)->finalize(object);
}

static void lq_output_chooser_class_init(LqOutputChooserClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_install_action(widget_class, "outputs.add", "s", add_output);
    LQ_ADD_ACTION("outputs.remove", remove_output);
}

static void lq_output_chooser_init(LqOutputChooser *self) {
    g_autoptr(GMenu) shapes = g_menu_new();
    for (const LqOutputShape *shape = lq_output_shapes; shape->id; shape++)
        lq_menu_add_named(shapes, _(shape->label), "outputs.add", g_variant_new_string(shape->id));
    GtkWidget *add = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "list-add-symbolic",
                                  "menu-model", shapes, NULL);
    GtkWidget *remove = g_object_new(GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic",
                                     "action-name", "outputs.remove", NULL);
    self->choice = GTK_DROP_DOWN(gtk_drop_down_new_from_strings((const char *[]){NULL}));
    gtk_widget_set_hexpand(GTK_WIDGET(self->choice), TRUE);
    lq_widget_set_accessible_name(self->choice, _("Output"));
    lq_widget_set_tooltip(add, _("Add an Output"));
    lq_widget_set_tooltip(remove, _("Remove This Output"));
    LQ_CONNECT(self->choice, "notify::selected", on_chosen, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->choice));
    gtk_box_append(GTK_BOX(self), add);
    gtk_box_append(GTK_BOX(self), remove);
}

GtkWidget *lq_output_chooser_new(LqDocument *document, GHookFunc store, gpointer data) {
    LqOutputChooser *self = g_object_new(LQ_TYPE_OUTPUT_CHOOSER, "spacing", 6, NULL);
    self->document = g_object_ref(document);
    self->store = store;
    self->data = data;
    LQ_CONNECT(document->posing, "changed", show_outputs, self);
    show_outputs(self);
    return GTK_WIDGET(self);
}
