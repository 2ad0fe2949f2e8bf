#include "shortcuts.h"

#include "timeline.h"
#include "widgets.h"

typedef struct {
    const char *title;       /* untranslated */
    const char *accelerator; /* with neither this nor a gesture, the row starts a group */
    const char *action;      /* NULL where another widget binds the key */
    const char *gesture;     /* untranslated */
} Shortcut;

static const Shortcut shortcuts[] = {
    {N_("View")},
    {N_("Look around"), .gesture = N_("Right button, or Alt + arrows")},
    {N_("Fly"), "w a s d q e"},
    {N_("Fly faster or slower"), .gesture = N_("Shift, or the wheel while flying")},
    {N_("Orbit"), .gesture = N_("Middle button, or Alt + left button")},
    {N_("Pan"), .gesture = N_("Shift + middle button")},
    {N_("Frame the selection"), "f", "viewport.frame-selection"},
    {N_("Camera or free view"), "0", "viewport.detached"},
    {N_("Move, rotate, scale"), "1 2 3"},
    {N_("Nudge the selection"), "<Control>Left <Control>Right"},
    {N_("Previous or next point or key"), "bracketleft bracketright"},
    {N_("Add or remove a rail’s point"), "Insert Delete"},

    {N_("Editing")},
    {N_("Set key"), "i", "win.set-key"},
    {N_("Add the view to the camera’s move"), "<Shift>i", "viewport.add-to-move"},
    {N_("Auto-key"), "<Control>i", "win.auto-key"},
    {N_("Cancel or deselect"), "Escape", "win.cancel"},
    {N_("Undo"), "<Control>z", "win.undo"},
    {N_("Redo"), "<Control><Shift>z", "win.redo"},
    {N_("Add camera"), "<Control><Shift>c", "win.add-camera"},
    {N_("Apply pose to World"), "<Control><Shift>p", "win.apply-pose"},
    {N_("Duplicate object"), "<Control><Shift>d", "win.duplicate"},
    {N_("Delete object or camera"), "<Shift>Delete", "win.delete"},

    {N_("Files")},
    {N_("New World"), "<Control>n", "win.new"},
    {N_("New sequence in this World"), "<Control><Shift>n", "win.new-sequence"},
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Save"), "<Control>s", "win.save"},
    {N_("Save as"), "<Control><Shift>s", "win.save-as"},
    {N_("Save World"), "<Control><Alt>s", "win.save-world"},
    {N_("Render image sequence"), "<Control>r", "win.render"},
    {N_("Render all outputs"), "<Control><Alt>r", "win.render-all"},
    {N_("Show renders"), "<Control><Shift>r", "win.show-renders"},
    {N_("Close tab"), "<Control>w", "win.close-tab"},
    {N_("Quit"), "<Control>q", "window.close"},

    {N_("Window")},
    {N_("Search the outliner"), "<Control>f", "win.find"},
    {N_("Outliner"), "F9", "win.show-outliner"},
    {N_("Inspector"), "<Shift>F9", "win.show-inspector"},
    {N_("Next panel"), "F6", "win.next-panel"},
    {N_("Previous panel"), "<Shift>F6", "win.previous-panel"},
    {N_("Next tab"), "<Control>Tab"},
    {N_("Main menu"), "F10"},
    {N_("Keyboard shortcuts"), "<Control>question", "win.show-shortcuts"},
    {0},
};

void lq_shortcuts_install(GtkWidget *window) {
    GtkEventController *before_focus = gtk_shortcut_controller_new();
    GtkEventController *after_focus = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(before_focus, GTK_PHASE_CAPTURE);
    for (const Shortcut *row = shortcuts; row->title; row++)
        if (row->action)
            lq_shortcut_add(g_str_has_prefix(row->accelerator, "<Control>") ||
                                    g_str_has_suffix(row->accelerator, "F6")
                                ? before_focus
                                : after_focus,
                            row->accelerator, row->action);
    for (const LqTimelineShortcut *row = lq_timeline_shortcuts; row->action; row++)
        if (row->is_global)
            lq_shortcut_add(after_focus, row->accelerator, row->action);
    gtk_widget_add_controller(window, before_focus);
    gtk_widget_add_controller(window, after_focus);
}

static GtkWidget *add_group(GtkWidget *column, const char *title) {
    GtkWidget *group = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_box_append(GTK_BOX(group), lq_label_new(title, "heading"));
    gtk_box_append(GTK_BOX(column), group);
    return group;
}

static void describe(GtkWidget *group, const char *title, const char *keys, const char *gesture) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *name = lq_paragraph_new(_(title), NULL);
    GtkWidget *label =
        gesture ? lq_label_new(_(gesture), "dim-label") : gtk_shortcut_label_new(keys);
    gtk_widget_set_hexpand(name, TRUE);
    gtk_widget_set_valign(label, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(row), name);
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(group), row);
}

static void describe_timeline(GtkWidget *column, const char *title, gboolean is_global) {
    GtkWidget *group = add_group(column, title);
    for (const LqTimelineShortcut *row = lq_timeline_shortcuts; row->action; row++)
        if (row->is_global == is_global)
            describe(group, row->title, row->accelerator, NULL);
}

/* GtkShortcutsWindow does not scroll, so on a small screen it would lose its longest group. */
GtkWindow *lq_shortcuts_window_new(void) {
    GtkWidget *columns = g_object_new(GTK_TYPE_BOX, "spacing", 36, "homogeneous", TRUE, NULL);
    GtkWidget *left = gtk_box_new(GTK_ORIENTATION_VERTICAL, 20), *group = NULL;
    GtkWidget *right = gtk_box_new(GTK_ORIENTATION_VERTICAL, 20);
    for (const Shortcut *row = shortcuts; row->title; row++) {
        if (row->accelerator || row->gesture)
            describe(group, row->title, row->accelerator, row->gesture);
        else
            group = add_group(left, _(row->title));
    }
    describe_timeline(right, _("Time"), TRUE);
    describe_timeline(right, _("In the Timeline"), FALSE);
    gtk_box_append(GTK_BOX(columns), left);
    gtk_box_append(GTK_BOX(columns), right);
    gtk_widget_add_css_class(columns, "keys");

    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", columns,
                                       "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    GtkWidget *window = g_object_new(GTK_TYPE_WINDOW, "title", _("Keyboard Shortcuts"), "titlebar",
                                     adw_header_bar_new(), "child", scroller, "default-width", 900,
                                     "default-height", 640, "focus-widget", scroller, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();
    lq_shortcut_add(keys, "Escape", "window.close");
    gtk_widget_add_controller(window, keys);
    return GTK_WINDOW(window);
}
