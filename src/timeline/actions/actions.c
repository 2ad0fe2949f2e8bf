/* How actions are registered, enabled and bound to keys. */
#include "timeline-private.h"
#include "widgets.h"

// clang-format off
const LqTimelineShortcut lq_timeline_shortcuts[] = {
    {"timeline.play",           "space",            N_("Play or pause"), TRUE},
    {"timeline.step(-1)",       "Left",             N_("Previous frame"), TRUE},
    {"timeline.step(1)",        "Right",            N_("Next frame"), TRUE},
    {"timeline.step(-10)",      "<Shift>Left",      N_("Ten frames back"), TRUE},
    {"timeline.step(10)",       "<Shift>Right",     N_("Ten frames on"), TRUE},
    {"timeline.previous-key",   "Up",               N_("Previous key"), TRUE},
    {"timeline.next-key",       "Down",             N_("Next key"), TRUE},
    {"timeline.seek-marker(-1)", "<Shift>Up",       N_("Previous marker"), TRUE},
    {"timeline.seek-marker(1)", "<Shift>Down",      N_("Next marker"), TRUE},
    {"timeline.first-frame",    "Home",             N_("First frame"), TRUE},
    {"timeline.last-frame",     "End",              N_("Last frame"), TRUE},
    {"timeline.go-to",          "<Control>g",       N_("Type a time"), TRUE},
    {"timeline.loop",           "l",                N_("Loop"), TRUE},
    {"timeline.add-part::markers", "m",                N_("Add a marker"), TRUE},
    {"timeline.curves",         "c",                N_("Curves or keys"), TRUE},
    {"timeline.split-shot",     "<Control>k",       N_("Split the shot at the playhead"), TRUE},
    {"timeline.set-in",         "bracketleft",      N_("Play from here")},
    {"timeline.set-out",        "bracketright",     N_("Play up to here")},
    {"timeline.fit",            "f",                N_("Fit")},
    {"timeline.zoom(1)",        "equal",            N_("Zoom in")},
    {"timeline.zoom(-1)",       "minus",            N_("Zoom out")},
    {"timeline.snap",           "n",                N_("Snap")},
    {"timeline.select-row(-1)", "<Control>Up",      N_("Previous row")},
    {"timeline.select-row(1)",  "<Control>Down",    N_("Next row")},
    {"timeline.fold",           "<Control>space",   N_("Collapse or expand the row")},
    {"timeline.select-here",    "k",                N_("Select what is at the playhead")},
    {"timeline.select-all",     "<Control>a",       N_("Select all keys")},
    {"timeline.select-none",    "<Control><Shift>a", N_("Select nothing")},
    {"timeline.edit",           "Return",           N_("Edit the selection")},
    {"timeline.nudge(-1)",      "<Alt>Left",        N_("Move the selection a frame back")},
    {"timeline.nudge(1)",       "<Alt>Right",       N_("Move the selection a frame on")},
    {"timeline.cut",            "<Control>x",       N_("Cut keys")},
    {"timeline.copy",           "<Control>c",       N_("Copy keys")},
    {"timeline.paste",          "<Control>v",       N_("Paste keys at the playhead")},
    {"timeline.duplicate",      "<Control>d",       N_("Duplicate keys at the playhead, or a shot")},
    {"timeline.delete",         "Delete",           N_("Delete the selection")},
    {"timeline.mute",           "h",                N_("Mute or unmute the row")},
    {"timeline.lock",           "<Shift>l",         N_("Lock or unlock the row")},
    {0},
};

/* Extra keys for the same actions, which the shortcuts window leaves out. */
static const LqTimelineShortcut aliases[] = {
    {"timeline.zoom(1)", "plus"}, {"timeline.zoom(1)", "KP_Add"}, {"timeline.zoom(-1)", "KP_Subtract"},
    {"timeline.edit", "Menu"}, {"timeline.edit", "<Shift>F10"}, {"timeline.delete", "BackSpace"},
    {0},
};
// clang-format on

const char *lq_timeline_find_accelerator(const char *action) {
    const LqTimelineShortcut *shortcut = lq_timeline_shortcuts;
    while (shortcut->action && !g_str_equal(shortcut->action, action))
        shortcut++;
    return shortcut->accelerator;
}

static void add_shortcuts(GtkShortcutController *controller, const LqTimelineShortcut *shortcuts) {
    for (const LqTimelineShortcut *each = shortcuts; each->action; each++)
        lq_shortcut_add(controller, each->accelerator, each->action);
}

/* Only canvases get these, so that fields and popovers keep their own keys. */
void lq_timeline_add_shortcuts(GtkWidget *widget) {
    GtkEventController *controller = gtk_shortcut_controller_new();
    add_shortcuts(GTK_SHORTCUT_CONTROLLER(controller), lq_timeline_shortcuts);
    add_shortcuts(GTK_SHORTCUT_CONTROLLER(controller), aliases);
    gtk_widget_add_controller(widget, controller);
}

static void on_activate(GAction *action, GVariant *parameter, LqTimeline *self) {
    const LqTimelineAction *entry = g_object_get_data(G_OBJECT(action), "entry");
    lq_drag_cancel(self);
    entry->run(self, parameter);
}

/* Takes over `action`. */
static gpointer add_action(LqTimeline *self, gpointer action) {
    g_action_map_add_action(G_ACTION_MAP(self->actions), action);
    g_object_unref(action);
    return action;
}

static void add_entries(LqTimeline *self, const LqTimelineAction *actions) {
    for (const LqTimelineAction *entry = actions; entry->name; entry++) {
        GObject *action = add_action(
            self, g_simple_action_new(entry->name, (const GVariantType *)entry->parameter_type));
        g_object_set_data(action, "entry", (gpointer)entry);
        g_signal_connect_object(action, "activate", G_CALLBACK(on_activate), self, 0);
    }
}

static void on_toggled(GSimpleAction *action, GVariant *state, LqTimeline *self) {
    *(gboolean *)g_object_get_data(G_OBJECT(action), "flag") = g_variant_get_boolean(state);
    g_simple_action_set_state(action, state);
    lq_timeline_update(self);
}

/* A check item over one of the timeline's own flags. */
static void add_toggle(LqTimeline *self, const char *name, gboolean *flag) {
    GObject *action =
        add_action(self, g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(*flag)));
    g_object_set_data(action, "flag", flag);
    g_signal_connect_object(action, "change-state", G_CALLBACK(on_toggled), self, 0);
}

static const char *const format_names[] = {"frames", "seconds", "timecode", "drop-frame"};

static void on_format(GSimpleAction *action, GVariant *state, LqTimeline *self) {
    for (LqTimeFormat format = 0; format < G_N_ELEMENTS(format_names); format++)
        if (g_str_equal(format_names[format], g_variant_get_string(state, NULL))) {
            self->format = format;
            g_simple_action_set_state(action, state);
        }
    lq_timeline_update(self);
}

void lq_timeline_add_actions(LqTimeline *self) {
    add_entries(self, lq_transport_actions);
    add_entries(self, lq_view_actions);
    add_entries(self, lq_key_actions);
    add_entries(self, lq_part_actions);
    add_entries(self, lq_media_actions);
    add_entries(self, lq_shot_actions);
    add_entries(self, lq_subject_actions);
    add_toggle(self, "snap", &self->snaps);
    add_toggle(self, "curves", &self->shows_curves);
    add_toggle(self, "details", &self->shows_details);
    add_toggle(self, "speed", &self->shows_speed);
    add_action(self, g_property_action_new("loop", self->transport, "looping"));
    GSimpleAction *format = g_simple_action_new_stateful(
        "format", G_VARIANT_TYPE_STRING, g_variant_new_string(format_names[self->format]));
    g_signal_connect_object(add_action(self, format), "change-state", G_CALLBACK(on_format), self,
                            0);
}

void lq_timeline_enable_actions(LqTimeline *self) {
    g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(self->actions));
    for (char **name = names; *name; name++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->actions), *name);
        const LqTimelineAction *entry = g_object_get_data(G_OBJECT(action), "entry");
        if (entry && entry->is_enabled)
            g_simple_action_set_enabled(G_SIMPLE_ACTION(action), entry->is_enabled(self));
    }
}

void lq_timeline_activate(LqTimeline *self, const char *action) {
    g_action_group_activate_action(G_ACTION_GROUP(self->actions), action, NULL);
}
