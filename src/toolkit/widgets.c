#include "widgets.h"

#include "compat.h"

GtkWidget *lq_label_new(const char *text, const char *css_class) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);
    if (css_class)
        gtk_widget_add_css_class(label, css_class);
    return label;
}

GtkWidget *lq_paragraph_new(const char *text, const char *css_class) {
    GtkWidget *label = lq_label_new(text, css_class);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
                 PANGO_WRAP_WORD_CHAR, "max-width-chars", 12, NULL);
    return label;
}

GtkWidget *lq_message_new(const char *text, gboolean is_warning) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *icon = gtk_image_new_from_icon_name(is_warning ? "dialog-warning-symbolic"
                                                              : "dialog-error-symbolic");
    GtkWidget *paragraph = lq_paragraph_new(text, NULL);
    gtk_widget_add_css_class(icon, is_warning ? "warning" : "error");
    gtk_widget_set_valign(icon, GTK_ALIGN_START);
    lq_widget_set_accessible_name(icon, is_warning ? _("Warning") : _("Error"));
    gtk_widget_set_hexpand(paragraph, TRUE);
    gtk_box_append(GTK_BOX(box), icon);
    gtk_box_append(GTK_BOX(box), paragraph);
    return box;
}

GtkWidget *lq_action_button_new(const char *label, const char *action, const char *target) {
    GtkWidget *button = label ? gtk_button_new_with_label(label) : gtk_button_new();
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    if (target)
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

GtkWidget *lq_icon_button_new(const char *icon, const char *tooltip, const char *action,
                              const char *target) {
    GtkWidget *button = lq_action_button_new(NULL, action, target);
    g_object_set(button, "has-frame", FALSE, "valign", GTK_ALIGN_START, "icon-name", icon, NULL);
    lq_widget_set_tooltip(button, tooltip);
    return button;
}

GtkWidget *lq_labelled_row_new(const char *title, int title_width, GtkWidget *control) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = lq_label_new("", "dim-label");
    gtk_label_set_width_chars(GTK_LABEL(label), title_width);
    gtk_label_set_max_width_chars(GTK_LABEL(label), title_width);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_NONE);
    gtk_label_set_wrap(GTK_LABEL(label), TRUE);
    if (title) {
        gtk_label_set_text_with_mnemonic(GTK_LABEL(label), title);
        gtk_label_set_mnemonic_widget(GTK_LABEL(label), control);
        lq_widget_set_accessible_name(control, gtk_label_get_text(GTK_LABEL(label)));
    }
    gtk_widget_set_hexpand(control, TRUE);
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(row), control);
    return row;
}

void lq_widget_set_accessible_name(gpointer widget, const char *name) {
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void lq_widget_set_tooltip(GtkWidget *widget, const char *name) {
    gtk_widget_set_tooltip_text(widget, name);
    lq_widget_set_accessible_name(widget, name);
}

void lq_widget_toggle_css_class(GtkWidget *widget, const char *css_class, gboolean is_set) {
    (is_set ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, css_class);
}

void lq_box_clear(GtkBox *box) {
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}

/* A new toast replaces the last one, instead of queueing behind it. */
void lq_toast(GtkWidget *widget, const char *text, const char *action_label, const char *action) {
    GtkWidget *overlay = gtk_widget_get_ancestor(widget, ADW_TYPE_TOAST_OVERLAY);
    if (!overlay)
        return;
    AdwToast *before = g_object_get_data(G_OBJECT(overlay), "toast");
    if (before)
        adw_toast_dismiss(before);
    AdwToast *toast = adw_toast_new("");
    GtkWidget *title = lq_paragraph_new(text, "heading");
    gtk_label_set_max_width_chars(GTK_LABEL(title), 80);
    adw_toast_set_custom_title(toast, title);
    adw_toast_set_button_label(toast, action_label);
    adw_toast_set_detailed_action_name(toast, action);
    if (action)
        adw_toast_set_timeout(toast, 20); /* seconds, so that there is time to decide */
    g_object_set_data_full(G_OBJECT(overlay), "toast", g_object_ref(toast), g_object_unref);
    adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay), toast);
}

void lq_install_style(const char *resources) {
    lq_icons_guard_cache();
    GdkDisplay *display = gdk_display_get_default();
    g_autofree char *icons = g_strconcat(resources, "/icons", NULL);
    g_autofree char *sheet = g_strconcat(resources, "/style.css", NULL);
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(display), icons);
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(provider, sheet);
    gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

GMenu *lq_menu_add_section(GMenu *menu, const char *title) {
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, title, G_MENU_MODEL(section));
    return section;
}

void lq_menu_add_named(GMenu *menu, const char *name, const char *action, GVariant *target) {
    g_autoptr(GString) label = g_string_new(name);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

void lq_action_set_enabled(gpointer action_map, const char *name, gboolean is_enabled) {
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(action_map, name)),
                                is_enabled);
}

void lq_shortcut_add(gpointer controller, const char *accelerator, const char *action) {
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(action, &name, &target, NULL);
    GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(accelerator),
                                             gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(controller, shortcut);
}

char *lq_path_describe(const char *path) {
    const char *home = g_get_home_dir();
    gsize length = strlen(home);
    gboolean at_home = g_str_has_prefix(path, home) && (path[length] == '/' || !path[length]);
    g_autofree char *shortened = at_home ? g_strconcat("~", path + length, NULL) : g_strdup(path);
    return g_filename_display_name(shortened);
}
