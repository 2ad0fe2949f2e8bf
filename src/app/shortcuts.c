#include "shortcuts.h"

#include "timeline.h"

typedef struct {
    const char *title;       /* untranslated */
    const char *accelerator; /* NULL starts a group */
    const char *action;      /* NULL where another widget binds the key */
} Shortcut;

static const Shortcut shortcuts[] = {
    {N_("Files")},
    {N_("New"), "<Control>n", "win.new"},
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Save"), "<Control>s", "win.save"},
    {N_("Save As"), "<Control><Shift>s", "win.save-as"},
    {N_("Save World"), "<Control><Alt>s", "win.save-world"},
    {N_("Render Image Sequence"), "<Control>r", "win.render"},
    {N_("Show Renders"), "<Control><Shift>r", "win.show-renders"},
    {N_("Close Tab"), "<Control>w", "win.close-tab"},
    {N_("Quit"), "<Control>q", "window.close"},

    {N_("Editing")},
    {N_("Set Key"), "i", "win.set-key"},
    {N_("Auto-Key"), "<Control>i", "win.auto-key"},
    {N_("Cancel, or Deselect"), "Escape", "win.cancel"},
    {N_("Undo"), "<Control>z", "win.undo"},
    {N_("Redo"), "<Control><Shift>z", "win.redo"},
    {N_("Add Camera"), "<Control><Shift>c", "win.add-camera"},
    {N_("Apply Pose to World"), "<Control><Shift>p", "win.apply-pose"},
    {N_("Duplicate Object"), "<Control><Shift>d", "win.duplicate"},
    {N_("Delete Object or Camera"), "<Shift>Delete", "win.delete"},

    {N_("View")},
    {N_("Fly, with the Right Button Held"), "w a s d q e"},
    {N_("Frame the Selection"), "f", "viewport.frame-selection"},
    {N_("Camera or Free View"), "0", "viewport.detached"},
    {N_("Move, Rotate, Scale"), "1 2 3"},
    {N_("Nudge the Selection"), "<Control>Left <Control>Right"},
    {N_("Previous or Next Point or Key"), "bracketleft bracketright"},
    {N_("Add or Remove a Rail’s Point"), "Insert Delete"},

    {N_("Window")},
    {N_("Search the Outliner"), "<Control>f", "win.find"},
    {N_("Outliner"), "F9", "win.show-outliner"},
    {N_("Inspector"), "<Shift>F9", "win.show-inspector"},
    {N_("Next Panel"), "F6"},
    {N_("Main Menu"), "F10"},
    {N_("Keyboard Shortcuts"), "<Control>question", "win.show-shortcuts"},
    {0},
};

static void add_shortcut(GtkEventController *controller, const char *accelerator,
                         const char *detailed_action) {
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(detailed_action, &name, &target, NULL);
    GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(accelerator),
                                             gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
}

void lq_shortcuts_install(GtkWidget *window) {
    GtkEventController *first = gtk_shortcut_controller_new();
    GtkEventController *last = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(first, GTK_PHASE_CAPTURE);
    for (const Shortcut *row = shortcuts; row->title; row++)
        if (row->action)
            add_shortcut(g_str_has_prefix(row->accelerator, "<Control>") ? first : last,
                         row->accelerator, row->action);
    for (const LqTimelineShortcut *row = lq_timeline_shortcuts; row->action; row++)
        if (row->is_global)
            add_shortcut(last, row->accelerator, row->action);
    gtk_widget_add_controller(window, first);
    gtk_widget_add_controller(window, last);
}

static void open_group(GString *markup, const char *title) {
    g_autofree char *text = g_markup_printf_escaped(
        "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>", title);
    g_string_append(markup, text);
}

static void close_group(GString *markup) {
    g_string_append(markup, "</object></child>");
}

static void describe_shortcut(GString *markup, const char *title, const char *accelerator) {
    g_autofree char *text = g_markup_printf_escaped(
        "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
        "<property name='accelerator'>%s</property></object></child>",
        _(title), accelerator);
    g_string_append(markup, text);
}

static void describe_timeline(GString *markup, const char *title, gboolean is_global) {
    open_group(markup, title);
    for (const LqTimelineShortcut *row = lq_timeline_shortcuts; row->action; row++)
        if (row->is_global == is_global)
            describe_shortcut(markup, row->title, row->accelerator);
    close_group(markup);
}

/* GTK 4.8 can fill this window only from markup. */
GtkShortcutsWindow *lq_shortcuts_window_new(void) {
    g_autoptr(GString) markup =
        g_string_new("<interface><object class='GtkShortcutsWindow' id='window'><child>"
                     "<object class='GtkShortcutsSection'><property name='max-height'>13</property>"
                     "<property name='section-name'>shortcuts</property>");
    describe_timeline(markup, _("Time"), TRUE);
    for (const Shortcut *row = shortcuts; row->title; row++) {
        if (!row->accelerator)
            open_group(markup, _(row->title));
        else
            describe_shortcut(markup, row->title, row->accelerator);
        if (!row[1].accelerator)
            close_group(markup);
    }
    describe_timeline(markup, _("In the Timeline"), FALSE);
    g_string_append(markup, "</object></child></object></interface>");
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(markup->str, -1);
    return GTK_SHORTCUTS_WINDOW(gtk_builder_get_object(builder, "window"));
}
