#include "controls.h"

#include "widgets.h"

#define TEXT_AREA_HEIGHT 84

GtkWidget *lq_control_new_text_area(const char *name) {
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "accepts-tab", FALSE, NULL);
    lq_widget_set_accessible_name(view, name);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height",
                        TEXT_AREA_HEIGHT, "has-frame", TRUE, NULL);
}

GtkWidget *lq_control_new_choice(gboolean takes_several) {
    return takes_several ? gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6)
                         : gtk_drop_down_new_from_strings((const char *[]){NULL});
}

/* A check button of a box or an item of a drop-down, borrowed; NULL past the last. */
static gpointer get_choice(gpointer control, guint index) {
    g_autoptr(GListModel) choices = GTK_IS_BOX(control)
                                        ? gtk_widget_observe_children(control)
                                        : g_object_ref(gtk_drop_down_get_model(control));
    g_autoptr(GObject) choice = g_list_model_get_item(choices, index);
    return choice;
}

static const char *get_word(gpointer choice) {
    return choice ? g_object_get_data(choice, "word") : NULL;
}

void lq_control_add_choice(GtkWidget *control, const char *word, const char *label) {
    gpointer choice;
    if (GTK_IS_BOX(control)) {
        gtk_box_append(GTK_BOX(control), choice = gtk_check_button_new_with_label(label));
    } else {
        GListModel *labels = gtk_drop_down_get_model(GTK_DROP_DOWN(control));
        gtk_string_list_append(GTK_STRING_LIST(labels), label);
        choice = get_choice(control, g_list_model_get_n_items(labels) - 1);
    }
    g_object_set_data_full(choice, "word", g_strdup(word), g_free);
}

/* An entry and a text buffer both have a property "text" and a signal "changed". */
static gpointer get_text_holder(gpointer control) {
    return GTK_IS_SCROLLED_WINDOW(control) ? (gpointer)gtk_text_view_get_buffer(GTK_TEXT_VIEW(
                                                 gtk_scrolled_window_get_child(control)))
                                           : control;
}

static char *join_checked(GtkWidget *box) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; get_choice(box, i); i++)
        if (gtk_check_button_get_active(get_choice(box, i)))
            g_string_append_printf(text, "%s%s", text->len ? "," : "",
                                   get_word(get_choice(box, i)));
    return g_string_free(text->len ? text : g_string_append(text, "none"), FALSE);
}

char *lq_control_dup_text(GtkWidget *control) {
    if (GTK_IS_CHECK_BUTTON(control))
        return g_strdup(gtk_check_button_get_active(GTK_CHECK_BUTTON(control)) ? "on" : "off");
    if (GTK_IS_DROP_DOWN(control))
        return g_strdup(get_word(gtk_drop_down_get_selected_item(GTK_DROP_DOWN(control))));
    if (GTK_IS_BOX(control))
        return join_checked(control);
    char *text = NULL;
    g_object_get(get_text_holder(control), "text", &text, NULL);
    return g_strstrip(text);
}

void lq_control_set_text(GtkWidget *control, const char *text) {
    if (GTK_IS_CHECK_BUTTON(control)) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(control), g_str_equal(text, "on"));
    } else if (GTK_IS_DROP_DOWN(control)) {
        for (guint i = 0; get_choice(control, i); i++)
            if (g_str_equal(get_word(get_choice(control, i)), text))
                gtk_drop_down_set_selected(GTK_DROP_DOWN(control), i);
    } else if (GTK_IS_BOX(control)) {
        g_auto(GStrv) words = g_strsplit(text, ",", -1);
        for (guint i = 0; get_choice(control, i); i++)
            gtk_check_button_set_active(
                get_choice(control, i),
                g_strv_contains((const char *const *)words, get_word(get_choice(control, i))));
    } else {
        g_object_set(get_text_holder(control), "text", text, NULL);
    }
}

void lq_control_connect(GtkWidget *control, GCallback changed, gpointer data) {
    const char *signal = GTK_IS_CHECK_BUTTON(control) ? "toggled"
                         : GTK_IS_DROP_DOWN(control)  ? "notify::selected"
                                                      : "changed";
    if (GTK_IS_BOX(control))
        for (guint i = 0; get_choice(control, i); i++)
            lq_control_connect(get_choice(control, i), changed, data);
    else
        g_signal_connect_swapped(get_text_holder(control), signal, changed, data);
}
