/* Actions that declare and remove the properties of a World's object. */
#include "model/choice-labels.h"
#include "tab-actions.h"
#include "widgets.h"
#include "world-edit.h"

typedef struct {
    LqTab *tab;
    GtkWidget *box; /* holds the rest */
    GtkEditable *path, *values;
    GtkDropDown *type; /* in the order of LqType */
    GtkLabel *refusal;
} Form;

static gboolean declare(const Form *form, LqProblems *problems) {
    LqDocument *document = form->tab->document;
    const LqObject *selected = document ? lq_world_get_selected(document) : NULL;
    if (!selected)
        return TRUE;
    g_autofree char *path = g_strstrip(g_strdup(gtk_editable_get_text(form->path)));
    g_auto(GStrv) values = g_strsplit_set(gtk_editable_get_text(form->values), ",;", -1);
    LqProperty property = {path, gtk_drop_down_get_selected(form->type), .writable = TRUE,
                           .animatable = TRUE};
    property.value.shape = lq_type_get_shape(property.type);
    if (property.type == LQ_TYPE_ENUM) {
        for (char **value = values; *value; value++)
            g_strstrip(*value);
        property.enum_name = path;
        property.values = (LqTexts){(const char *const *)values, g_strv_length(values)};
        property.value.name = values[0] ? values[0] : "";
    }
    return lq_world_add_property(document, selected, &property, problems);
}

static void ask(Form *form);

/* If the property is refused, the dialog opens again with the reason and the typed text. */
static void on_answered(LqAnswer answer, gpointer data) {
    Form *form = data;
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (answer == LQ_ANSWER_ACCEPT && !declare(form, problems)) {
        g_autofree char *reason = lq_explain_refusal(problems, NULL);
        gtk_label_set_text(form->refusal, reason);
        gtk_widget_set_visible(GTK_WIDGET(form->refusal), TRUE);
        ask(form);
        return;
    }
    g_object_unref(form->box);
    g_object_unref(form->tab);
    g_free(form);
}

static void ask(Form *form) {
    GtkWidget *before = gtk_widget_get_parent(form->box), *holder = adw_bin_new();
    if (before)
        adw_bin_set_child(ADW_BIN(before), NULL);
    adw_bin_set_child(ADW_BIN(holder), form->box);
    lq_ask(GTK_WIDGET(form->tab),
           &(LqQuestion){_("Add Property"), _("Sequences can animate it, and a game can read it."),
                         .accept = _("_Add"), .extra = holder},
           on_answered, form);
    gtk_widget_grab_focus(GTK_WIDGET(form->path));
}

static GtkEditable *add_entry(Form *form, const char *hint) {
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", hint, "activates-default", TRUE, NULL);
    lq_widget_set_accessible_name(entry, hint);
    gtk_box_append(GTK_BOX(form->box), entry);
    return GTK_EDITABLE(entry);
}

static void follow_type(Form *form) {
    gtk_widget_set_visible(GTK_WIDGET(form->values),
                           gtk_drop_down_get_selected(form->type) == LQ_TYPE_ENUM);
}

static void add_property(LqTab *tab, const char *target, LqProblems *problems) {
    Form *form = g_new(Form, 1);
    form->tab = g_object_ref(tab);
    form->box = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    form->path = add_entry(form, _("Path, such as door.open"));
    GtkStringList *types = gtk_string_list_new(NULL);
    for (LqType type = LQ_TYPE_FLOAT; type <= LQ_TYPE_ENUM; type++)
        gtk_string_list_append(types, lq_choice_get_label(lq_type_get_name(type)));
    form->type = GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(types), NULL));
    lq_widget_set_accessible_name(form->type, _("Type"));
    gtk_box_append(GTK_BOX(form->box), GTK_WIDGET(form->type));
    form->values = add_entry(form, _("Choices, such as idle, guard"));
    form->refusal = GTK_LABEL(lq_paragraph_new("", "error"));
    gtk_widget_set_visible(GTK_WIDGET(form->refusal), FALSE);
    gtk_box_append(GTK_BOX(form->box), GTK_WIDGET(form->refusal));
    g_signal_connect_swapped(form->type, "notify::selected", G_CALLBACK(follow_type), form);
    follow_type(form);
    ask(form);
}

static void drop_property(LqDocument *document, const char *path, guint choice,
                          LqProblems *problems) {
    if (lq_world_get_selected(document))
        lq_world_remove_property(document, path, problems);
}

static void remove_property(LqTab *tab, const char *path, LqProblems *problems) {
    const LqProperty *property =
        lq_node_find_property(lq_selection_get_world_node(tab->document->selection), path);
    g_autofree char *also = lq_world_describe_tracks_of(tab->document, path);
    g_autofree char *heading =
        g_strdup_printf(_("Remove “%s”?"), property ? lq_property_get_label(property) : path);
    lq_tab_confirm_removal(tab, heading, also, path, drop_property, problems);
}

const LqTabAction lq_property_actions[] = {
    {"add-property", add_property, lq_world_has_selected},
    {"remove-property", remove_property, lq_world_has_selected, .takes_target = TRUE},
    {0},
};
