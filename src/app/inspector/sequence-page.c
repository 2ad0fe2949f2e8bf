/* The inspector's Sequence page. */
#include "edit/draft.h"
#include "edit/references.h"
#include "edit/spans.h"
#include "eval/labels.h"
#include "keying.h"
#include "labels.h"
#include "property-grid.h"
#include "widgets.h"

/* Hides what the lens does not use, such as the f-stop while depth of field is off. */
static gboolean is_relevant(LqDocument *document, const char *path) {
    LqChannel channel = lq_channel_find(path);
    LqChannel other = channel < LQ_CHANNEL_COUNT ? lq_channels[channel].used_if.channel : 0;
    LqLens lens = lq_default_lens;
    LqValue value;
    if (!other || !lq_posing_get_value(document->posing, lq_channels[other].path, &value))
        return TRUE;
    lq_channel_set(other, &lens, &value);
    return lq_channel_is_relevant(channel, &lens);
}

static gboolean get_channel(LqDocument *document, gconstpointer path, LqValue *out) {
    return is_relevant(document, path) && lq_posing_get_value(document->posing, path, out);
}

/* On an animated channel the value stays unkeyed until Set Key. Otherwise it is the base value. */
static void set_channel(LqDocument *document, gconstpointer path, const LqValue *value,
                        LqProblems *problems) {
    const LqProperty *property =
        lq_node_find_property(lq_selection_get_world_node(document->selection), path);
    if (!property)
        return;
    g_autofree char *name = g_strdup_printf(_("Set %s"), lq_property_get_label(property));
    if (property->animatable && lq_posing_get_auto_key(document->posing))
        lq_keying_key_value(document, path, *value, problems);
    else if (lq_keying_is_animated(document, path) ||
             lq_posing_has_unkeyed_value(document->posing, path))
        lq_posing_set_value(document->posing, path, *value, problems);
    else
        lq_keying_set_base(document, name, path, value, problems);
}

static void show_key_button(LqDocument *document, gconstpointer path, GtkWidget *button) {
    gboolean is_unkeyed = lq_posing_has_unkeyed_value(document->posing, path);
    const char *icon = !is_unkeyed && lq_keying_has_key(document, path) ? "luseq-key-symbolic"
                                                                        : "luseq-no-key-symbolic";
    if (g_strcmp0(icon, gtk_button_get_icon_name(GTK_BUTTON(button))) != 0)
        gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    lq_widget_toggle_css_class(button, "animated", lq_keying_is_animated(document, path));
    lq_widget_toggle_css_class(button, "unkeyed", is_unkeyed);
}

static gboolean get_fov_x(LqDocument *document, gconstpointer path, LqValue *out) {
    if (!get_channel(document, path, out))
        return FALSE;
    out->number = lq_fov_convert(out->number, lq_posing_get_aspect(document->posing));
    return TRUE;
}

/* An angle that is out of range is passed on unconverted, to be refused. */
static void set_fov_x(LqDocument *document, gconstpointer path, const LqValue *value,
                      LqProblems *problems) {
    LqValue fov_y = *value;
    if (lq_constraint_allows(LQ_CONSTRAINT_FIELD_OF_VIEW, value->number))
        fov_y.number = lq_fov_convert(value->number, 1 / lq_posing_get_aspect(document->posing));
    set_channel(document, path, &fov_y, problems);
}

static GtkWidget *make_key_button(const LqProperty *property, const char *title) {
    g_autofree char *hint = g_strdup_printf(_("Set a Key on %s"), title);
    return property->animatable && property->writable
               ? lq_icon_button_new("luseq-no-key-symbolic", hint, "win.key-channel",
                                    property->path)
               : NULL;
}

static void add_channel(LqPropertyGrid *grid, const LqProperty *property) {
    static const LqRowAccessors plain = {get_channel, set_channel, show_key_button};
    static const LqRowAccessors horizontal = {get_fov_x, set_fov_x, show_key_button};
    const char *path = g_intern_string(property->path);
    gboolean is_fov = lq_property_get_channel(property) == LQ_CHANNEL_FOV_Y;
    const char *title = is_fov ? _("Vertical FOV") : lq_property_get_label(property);
    lq_property_grid_add_value(grid, title, property, &plain, path,
                               make_key_button(property, title));
    if (is_fov)
        lq_property_grid_add_value(grid, _("Horizontal FOV"), property, &horizontal, path,
                                   make_key_button(property, _("Horizontal FOV")));
}

/* The selected camera, unless it is a node, whose name belongs to the World. */
static const LqBinding *get_own_camera(LqDocument *document) {
    const char *id = lq_selection_get_binding(document->selection);
    const LqBinding *binding =
        id ? lq_sequence_find(lq_document_get_accepted(document), LQ_PART_BINDING, id) : NULL;
    return binding && binding->kind == LQ_BINDING_CAMERA ? binding : NULL;
}

static gboolean get_camera_name(LqDocument *document, gconstpointer key, LqValue *out) {
    const LqBinding *camera = get_own_camera(document);
    if (camera)
        *out = lq_value_from_name(camera->notes.name ? camera->notes.name : camera->id);
    return camera != NULL;
}

/* A camera with no name is shown by its id, so renaming it changes the id where an id can be
 * that. */
static void set_camera_name(LqDocument *document, gconstpointer key, const LqValue *value,
                            LqProblems *problems) {
    const LqSequence *sequence = lq_document_get_accepted(document);
    if (!get_own_camera(document))
        return;
    LqBinding draft = *get_own_camera(document);
    if (draft.notes.name || !*value->name || strchr(value->name, '/')) {
        draft.notes.name = *value->name ? value->name : NULL;
        lq_document_try_commit(document, _("Rename Camera"),
                               lq_sequence_with(sequence, LQ_PART_BINDING, &draft), problems);
    } else if (lq_document_try_commit(
                   document, _("Rename Camera"),
                   lq_edit_rename(sequence, LQ_PART_BINDING, draft.id, value->name, problems),
                   problems)) {
        lq_selection_set_binding(document->selection, value->name);
    }
}

/* The label of what the selection is attached to, or NULL. */
static const char *name_parent(LqDocument *document) {
    const LqBinding *binding = lq_sequence_find(lq_document_get_sequence(document), LQ_PART_BINDING,
                                                lq_selection_get_binding(document->selection));
    return binding && binding->parent
               ? lq_plan_get_label(lq_document_get_plan(document), LQ_PART_BINDING, binding->parent)
               : NULL;
}

static void add_channels(LqPropertyGrid *grid, const GPtrArray *properties, const char *parent) {
    static const LqRowAccessors name = {get_camera_name, set_camera_name};
    lq_property_grid_add_text(grid, _("Name"), &name, NULL);
    const char *heading = NULL;
    LQ_EACH_POINTER (const LqProperty, property, properties) {
        if (g_strcmp0(heading, lq_group_get_label(property->group)) != 0)
            lq_property_grid_add_heading(grid, heading = lq_group_get_label(property->group));
        add_channel(grid, property);
        if (parent && lq_channel_find(property->path) == LQ_CHANNEL_ROTATION) {
            g_autofree char *note =
                g_strdup_printf(_("Both are relative to “%s”, which it is attached to."), parent);
            gtk_box_append(GTK_BOX(grid), lq_paragraph_new(note, "dim-label"));
        }
    }
    GtkWidget *reset = lq_action_button_new(_("Use the World’s Values"), "win.clear-base", NULL);
    gtk_widget_set_tooltip_text(reset,
                                _("Remove the base values that this sequence gives the object"));
    lq_property_grid_add_optional_button(grid, reset);
}

typedef enum { SETTING_NAME, SETTING_RATE, SETTING_LENGTH, SETTING_EXPOSURE } Setting;

static gboolean get_setting(LqDocument *document, gconstpointer key, LqValue *out) {
    const LqSequence *sequence = lq_document_get_sequence(document);
    LqClock clock = lq_sequence_get_clock(sequence);
    guint64 frames = 0;
    lq_clock_count_frames_before(&clock, lq_time_from_tick(sequence->range.end), &frames);
    const LqValue values[] = {
        [SETTING_NAME] = lq_value_from_name(sequence->notes.name),
        [SETTING_RATE] = lq_value_from_name(g_intern_string(lq_ratio_show(sequence->rate).text)),
        [SETTING_LENGTH] = lq_value_from_number((double)frames),
        [SETTING_EXPOSURE] = lq_value_from_number(sequence->exposure),
    };
    *out = values[GPOINTER_TO_UINT(key)];
    return TRUE;
}

static LqSequence *with_rate(const LqSequence *sequence, const char *typed, LqProblems *problems) {
    g_autofree char *text = g_strdelimit(g_strdup(typed), ",", '.');
    LqSequence draft = *sequence;
    if (lq_rate_parse(text, &draft.rate))
        return lq_sequence_new(&draft);
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL,
                          _("Type one such as 24, 29.97 or 30000/1001"),
                          _("“%s” is not a frame rate"), typed);
}

static LqSequence *with_length(const LqSequence *sequence, double frames, LqProblems *problems) {
    LqClock clock = lq_sequence_get_clock(sequence);
    LqTime end;
    if (frames >= 1 && frames == floor(frames) && frames <= (double)LQ_MAX_EXACT_TICK &&
        lq_clock_get_time(&clock, (guint64)frames, &end))
        return lq_edit_move_edge(sequence, (LqItem){LQ_ITEM_SEQUENCE}, LQ_EDGE_END, end, problems);
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL, _("Type a whole number, 1 or more"),
                          _("A sequence cannot be %g frames long"), frames);
}

static void set_setting(LqDocument *document, gconstpointer key, const LqValue *value,
                        LqProblems *problems) {
    const char *const names[] = {_("Rename Sequence"), _("Set Frame Rate"), _("Set Length"),
                                 _("Set Exposure")};
    const LqSequence *sequence = lq_document_get_accepted(document);
    Setting setting = GPOINTER_TO_UINT(key);
    LqSequence draft = *sequence;
    if (setting == SETTING_NAME)
        draft.notes.name = *value->name ? value->name : NULL;
    else if (setting == SETTING_EXPOSURE)
        draft.exposure = value->number;
    lq_document_try_commit(document, names[setting],
                           setting == SETTING_RATE ? with_rate(sequence, value->name, problems)
                           : setting == SETTING_LENGTH
                               ? with_length(sequence, value->number, problems)
                               : lq_sequence_new(&draft),
                           problems);
}

static void add_settings(LqPropertyGrid *grid) {
    static const LqRowAccessors accessors = {get_setting, set_setting};
    static const LqProperty number = {"number", LQ_TYPE_FLOAT, .writable = TRUE};
    lq_property_grid_add_text(grid, _("Name"), &accessors, GUINT_TO_POINTER(SETTING_NAME));
    lq_property_grid_add_text(grid, _("Frame Rate"), &accessors, GUINT_TO_POINTER(SETTING_RATE));
    lq_property_grid_add_value(grid, _("Length in Frames"), &number, &accessors,
                               GUINT_TO_POINTER(SETTING_LENGTH), NULL);
    lq_property_grid_add_value(grid, _("Exposure"), &number, &accessors,
                               GUINT_TO_POINTER(SETTING_EXPOSURE), NULL);
    GtkWidget *hint =
        lq_paragraph_new(_("Hold the right mouse button in the viewport and fly with W, A, S, D, Q "
                           "and E. Press I to set a key, move the playhead, and repeat.\n\nSelect "
                           "a camera or an object to see its values here."),
                         "dim-label");
    gtk_widget_set_margin_top(hint, 14);
    gtk_box_append(GTK_BOX(grid), hint);
}

/* Includes the properties, which a reloaded World may have changed. */
static char *identify(LqDocument *document, const GPtrArray *properties) {
    g_autofree char *thing = lq_identify_selection(document);
    GString *content_id = g_string_new(thing);
    g_string_append(content_id, name_parent(document) ? name_parent(document) : "");
    for (guint i = 0; i < properties->len; i++)
        lq_property_identify(properties->pdata[i], content_id);
    return g_string_free(content_id, FALSE);
}

void lq_property_grid_show_sequence(LqPropertyGrid *grid, LqDocument *document) {
    LqValue value;
    gboolean has_channels =
        lq_posing_get_value(document->posing, lq_channels[LQ_CHANNEL_TRANSLATION].path, &value);
    lq_widget_toggle_css_class(GTK_WIDGET(grid), "keyed", has_channels);
    if (has_channels) {
        g_autoptr(GPtrArray) properties =
            lq_node_list_properties(lq_selection_get_world_node(document->selection));
        g_autofree char *content_id = identify(document, properties);
        if (lq_property_grid_begin(grid, content_id))
            add_channels(grid, properties, name_parent(document));
    } else if (lq_selection_get_binding(document->selection)) {
        if (lq_property_grid_begin(grid, "unresolved"))
            gtk_box_append(
                GTK_BOX(grid),
                lq_message_new(_("This object is missing from the World. Rebind or remove it "
                                 "in the list of problems."),
                               FALSE));
    } else if (lq_property_grid_begin(grid, "settings")) {
        add_settings(grid);
    }
    lq_property_grid_update(grid);
}
