/* The bar above the rows. Every control is an action. */
#include "fields/value-field.h"
#include "style.h"
#include "timeline-private.h"

static GtkWidget *add_control(GtkWidget *box, GtkWidget *control, const char *icon,
                              const char *name) {
    g_object_set(control, "icon-name", icon, "has-frame", FALSE, "focus-on-click", FALSE, "valign",
                 GTK_ALIGN_START, NULL);
    lq_widget_set_tooltip(control, name);
    gtk_box_append(GTK_BOX(box), control);
    return control;
}

static GtkWidget *add_button(GtkWidget *box, GType type, const char *action, const char *icon,
                             const char *name) {
    GtkWidget *button = add_control(box, g_object_new(type, NULL), icon, name);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    const char *accelerator = lq_timeline_find_accelerator(action);
    guint key;
    GdkModifierType modifiers;
    if (accelerator && gtk_accelerator_parse(accelerator, &key, &modifiers)) {
        g_autofree char *keys = gtk_accelerator_get_label(key, modifiers);
        g_autofree char *tooltip = g_strdup_printf("%s (%s)", name, keys);
        gtk_widget_set_tooltip_text(button, tooltip);
    }
    return button;
}

static void fill_menu(GtkMenuButton *button, gpointer data) {
    LqTimeline *timeline =
        LQ_TIMELINE(gtk_widget_get_ancestor(GTK_WIDGET(button), LQ_TYPE_TIMELINE));
    g_autoptr(GMenuModel) menu = ((LqMenuMaker)data)(timeline);
    gtk_menu_button_set_menu_model(button, menu);
}

static GtkWidget *add_menu(GtkWidget *box, LqMenuMaker make, const char *icon, const char *name) {
    GtkWidget *button = add_control(box, gtk_menu_button_new(), icon, name);
    gtk_menu_button_set_direction(GTK_MENU_BUTTON(button), GTK_ARROW_UP);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_menu, make, NULL);
    return button;
}

static void go_to_typed_time(LqValueField *field, const LqValue *text, LqProblems *problems,
                             gpointer data) {
    LqTimeline *timeline = data;
    g_autoptr(GError) error = NULL;
    LqTime time;
    if (!lq_time_read(&timeline->axis.clock, text->name, timeline->format, &time, &error)) {
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL, "%s", error->message);
        return;
    }
    lq_timeline_seek(timeline, time);
}

/* Gives Space and the arrow keys back to the timeline. */
static void on_time_entered(LqTimeline *timeline) {
    gtk_widget_grab_focus(lq_timeline_get_canvas(timeline));
}

static void show_time(LqTimeline *timeline) {
    LqShortText now = lq_timeline_show_time(timeline, lq_timeline_get_time(timeline));
    LqValue value = lq_value_from_name(now.text);
    lq_value_field_set_value(LQ_VALUE_FIELD(timeline->time_field), &value);
}

static void show_playing(LqTransport *transport, GtkButton *play) {
    gtk_button_set_icon_name(play, lq_transport_is_playing(transport)
                                       ? "media-playback-pause-symbolic"
                                       : "media-playback-start-symbolic");
}

static void show_readouts(LqTimeline *timeline, GtkLabel *label) {
    const LqSequence *sequence = lq_timeline_get_sequence(timeline);
    g_autofree char *length = g_strdup_printf(
        _("of %s at %.5g fps"),
        lq_timeline_show_time(timeline, lq_time_from_tick(sequence->range.end)).text,
        (double)sequence->rate.num / (double)sequence->rate.den);
    if (!g_str_equal(gtk_label_get_text(label), length))
        gtk_label_set_text(label, length);
    lq_value_field_set_compact(LQ_VALUE_FIELD(timeline->time_field),
                               timeline->format >= LQ_TIME_TIMECODE ? 112 : 72);
    show_time(timeline);
}

static void add_playback(LqTimeline *timeline, GtkWidget *box) {
    GType plain = GTK_TYPE_BUTTON;
    add_button(box, plain, "timeline.first-frame", "media-skip-backward-symbolic",
               _("First Frame"));
    add_button(box, plain, "timeline.previous-key", "timeline-key-previous-symbolic",
               _("Previous Key"));
    add_button(box, plain, "timeline.step(-1)", "timeline-frame-previous-symbolic",
               _("Previous Frame"));
    GtkWidget *play = add_button(box, plain, "timeline.play", "media-playback-start-symbolic",
                                 _("Play or Pause"));
    g_signal_connect_object(timeline->transport, "changed", G_CALLBACK(show_playing), play, 0);
    show_playing(timeline->transport, GTK_BUTTON(play));
    add_button(box, plain, "timeline.step(1)", "timeline-frame-next-symbolic", _("Next Frame"));
    add_button(box, plain, "timeline.next-key", "timeline-key-next-symbolic", _("Next Key"));
    add_button(box, plain, "timeline.last-frame", "media-skip-forward-symbolic", _("Last Frame"));
    add_button(box, GTK_TYPE_TOGGLE_BUTTON, "timeline.loop", "media-playlist-repeat-symbolic",
               _("Loop"));
}

static GtkWidget *add_text_button(GtkWidget *box, GType type, const char *action, const char *label,
                                  const char *tooltip) {
    GtkWidget *button =
        g_object_new(type, "label", label, "action-name", action, "tooltip-text", tooltip,
                     "focus-on-click", FALSE, "valign", GTK_ALIGN_START, NULL);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static void add_readouts(LqTimeline *timeline, GtkWidget *box) {
    timeline->time_field = lq_value_field_new_text(_("Playhead"), go_to_typed_time, timeline);
    g_object_set(timeline->time_field, "hexpand", FALSE, "margin-start", 6, "tooltip-text",
                 _("Type a frame, seconds such as 2.5 s, or a timecode"), NULL);
    gtk_box_append(GTK_BOX(box), timeline->time_field);
    g_signal_connect_swapped(timeline->time_field, "entered", G_CALLBACK(on_time_entered),
                             timeline);

    GtkWidget *length = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(length, "dim-label");
    g_signal_connect_object(timeline, "updated", G_CALLBACK(show_readouts), length, 0);
    LQ_CONNECT(timeline->transport, "changed", show_time, timeline);
    GtkWidget *settings =
        g_object_new(GTK_TYPE_BUTTON, "child", length, "has-frame", FALSE, "focus-on-click", FALSE,
                     "valign", GTK_ALIGN_START, "action-name", "timeline.edit-sequence",
                     "tooltip-text", _("Range, Rate and Parameters"), NULL);
    gtk_widget_add_css_class(settings, "reading");
    gtk_box_append(GTK_BOX(box), settings);

    GtkWidget *extend =
        add_text_button(box, GTK_TYPE_BUTTON, "timeline.extend-range", _("Extend Range"),
                        _("Something lies past the end of the sequence. Make room for it"));
    gtk_widget_add_css_class(extend, "accent");
    g_object_bind_property(
        g_action_map_lookup_action(G_ACTION_MAP(timeline->actions), "extend-range"), "enabled",
        extend, "visible", G_BINDING_SYNC_CREATE);
}

static void add_tools(GtkWidget *box) {
    GType toggle = GTK_TYPE_TOGGLE_BUTTON;
    GtkWidget *speed = add_text_button(box, toggle, "timeline.speed", _("Speed"),
                                       _("Show How Fast the Camera Moves"));
    gtk_button_set_has_frame(GTK_BUTTON(speed), FALSE);
    GtkWidget *curves =
        add_button(box, toggle, "timeline.curves", "timeline-curve-symbolic", _("Curves"));
    g_object_bind_property(curves, "active", speed, "visible", G_BINDING_SYNC_CREATE);
    add_button(box, toggle, "timeline.snap", "timeline-snap-symbolic", _("Snap"));
    add_button(box, GTK_TYPE_BUTTON, "timeline.fit", "zoom-fit-best-symbolic", _("Fit"));
    add_menu(box, lq_timeline_make_key_menu, "timeline-key-symbolic", _("Keys"));
    add_menu(box, lq_timeline_make_view_menu, "view-more-symbolic", _("Timeline Options"));
}

static GtkWidget *add_group(GtkWidget *bar, gboolean expands) {
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 2, "hexpand", expands, NULL);
    gtk_box_append(GTK_BOX(bar), box);
    return box;
}

GtkWidget *lq_transport_bar_new(LqTimeline *timeline) {
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(bar, "transport");

    GtkWidget *start = add_group(bar, TRUE);
    add_menu(start, lq_timeline_make_add_menu, "list-add-symbolic", _("Add to the Timeline"));
    gtk_box_append(GTK_BOX(start), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    add_playback(timeline, start);
    add_readouts(timeline, start);
    add_tools(add_group(bar, FALSE));
    return bar;
}
