/* Menus are made as they open, from the revision and the selection of that moment. */
#include "model/choice-labels.h"
#include "timeline-private.h"
#include "widgets.h"

/* A name from a file is text: an underscore in it marks no mnemonic. */
static void add_named(GMenu *menu, const char *name, const char *action, GVariant *target) {
    g_autoptr(GString) label = g_string_new(name);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

static void add_item(GMenu *menu, const char *label, const char *action) {
    g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
    const char *accelerator = lq_timeline_find_accelerator(action);
    if (accelerator)
        g_menu_item_set_attribute(item, "accel", "s", accelerator);
    g_menu_append_item(menu, item);
}

/* Takes over `submenu`, and leaves it out if it is empty. */
static void add_submenu(GMenu *menu, const char *label, gpointer submenu) {
    if (g_menu_model_get_n_items(submenu) > 0)
        g_menu_append_submenu(menu, label, submenu);
    g_object_unref(submenu);
}

/* Adds an item for each part that the reference can name. Its target is `prefix` and the id. */
static GMenu *add_targets(GMenu *menu, LqTimeline *self, const LqReference *reference,
                          const char *action, const char *prefix, const char *except) {
    const LqPlan *plan = self->rows->plan;
    LqParts parts = lq_sequence_get_parts(lq_timeline_get_sequence(self), reference->target);
    LQ_EACH (part, parts) {
        const char *id = lq_part_get_id(*part);
        const LqPlanBinding *binding = lq_plan_find_binding(plan, id);
        if (reference->target != LQ_PART_BINDING ||
            (binding && (binding->is_camera || !reference->needs_camera) &&
             g_strcmp0(id, except) != 0))
            add_named(menu, lq_plan_get_label(plan, reference->target, id), action,
                      g_variant_new_printf("%s%s", prefix, id));
    }
    return menu;
}

GMenuModel *lq_timeline_make_cut_menu(LqTimeline *self) {
    GMenu *menu = g_menu_new();
    LQ_EACH (reference, lq_part_types[LQ_PART_CUT].references)
        add_targets(menu, self, reference, "timeline.cut-to", reference->needs_camera ? "" : "/",
                    NULL);
    if (g_menu_model_get_n_items(G_MENU_MODEL(menu)) == 0)
        g_menu_append(menu, _("Add a camera first"), "timeline.none");
    return G_MENU_MODEL(menu);
}

static void add_channels(LqTimeline *self, GMenu *menu, const LqPlanBinding *binding) {
    g_autoptr(GPtrArray) properties =
        lq_node_list_properties(lq_plan_find_node(self->rows->plan, binding->id));
    GMenu *lens = g_menu_new();
    LQ_EACH_POINTER (const LqProperty, property, properties) {
        gboolean is_rare = property->group == LQ_GROUP_LENS &&
                           lq_property_get_channel(property) != LQ_CHANNEL_FOV_Y &&
                           lq_property_get_channel(property) != LQ_CHANNEL_FOCAL_LENGTH;
        if (property->animatable && property->writable &&
            !lq_sequence_find_track_for(lq_timeline_get_sequence(self), binding->id,
                                        property->path))
            add_named(is_rare ? lens : menu, lq_property_get_label(property), "timeline.add-track",
                      g_variant_new_string(property->path));
    }
    add_submenu(menu, _("More of the Lens"), lens);
}

GMenuModel *lq_timeline_make_track_menu(LqTimeline *self) {
    GMenu *menu = g_menu_new();
    const char *id = lq_timeline_get_binding(self);
    const LqPlanBinding *binding = id ? lq_plan_find_binding(self->rows->plan, id) : NULL;
    if (!binding)
        return G_MENU_MODEL(menu);
    add_channels(self, lq_menu_add_section(menu, NULL), binding);
    GMenu *drivers = lq_menu_add_section(menu, NULL);
    add_item(drivers, _("_Rail"), "timeline.add-rail");
    add_submenu(drivers, _("_Aim At"),
                add_targets(g_menu_new(), self, &(LqReference){.target = LQ_PART_BINDING},
                            "timeline.add-aim", "", id));
    return G_MENU_MODEL(menu);
}

/* A kind with references gets a submenu, of what its first one can name. */
static void add_part_item(GMenu *menu, LqTimeline *self, LqPartKind kind) {
    const LqPartType *type = &lq_part_types[kind];
    g_autofree char *prefix = g_strconcat(lq_part_get_member(kind), "/", NULL);
    g_autofree char *action = g_strconcat("timeline.add-part::", lq_part_get_member(kind), NULL);
    if (type->file || type->references.count == 0)
        add_item(menu, _(type->menu_label), action);
    else
        add_submenu(menu, _(type->menu_label),
                    add_targets(g_menu_new(), self, type->references.items, "timeline.add-part",
                                prefix, NULL));
}

GMenuModel *lq_timeline_make_add_menu(LqTimeline *self) {
    GMenu *menu = g_menu_new();
    GMenu *moves = lq_menu_add_section(menu, NULL);
    add_submenu(moves, _("_Track"), lq_timeline_make_track_menu(self));
    add_item(moves, _("_Rail"), "timeline.add-rail");
    GMenu *parts = lq_menu_add_section(menu, NULL);
    add_submenu(parts, _("_Cut To"), lq_timeline_make_cut_menu(self));
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++)
        if (lq_part_types[kind].menu_label)
            add_part_item(parts, self, kind);
    return G_MENU_MODEL(menu);
}

static GMenu *list_choices(const LqForm *form, guint first, const char *action) {
    GMenu *menu = g_menu_new();
    for (guint i = first; form->choices[i]; i++)
        add_named(menu, lq_choice_get_label(form->choices[i]), action, g_variant_new_uint32(i));
    return menu;
}

GMenuModel *lq_timeline_make_key_menu(LqTimeline *self) {
    GMenu *menu = g_menu_new();
    GMenu *shape = lq_menu_add_section(menu, NULL);
    add_item(shape, _("_Edit…"), "timeline.edit");
    add_submenu(
        shape, _("_Interpolation"),
        list_choices(&lq_form_interpolation, LQ_INTERPOLATION_STEP, "timeline.interpolation"));
    add_submenu(shape, _("Ta_ngents"), list_choices(&lq_form_tangents, 0, "timeline.tangents"));
    add_item(shape, _("Snap to _Frames"), "timeline.snap-keys");
    GMenu *clipboard = lq_menu_add_section(menu, NULL);
    add_item(clipboard, _("Cu_t"), "timeline.cut");
    add_item(clipboard, _("_Copy"), "timeline.copy");
    add_item(clipboard, _("_Paste"), "timeline.paste");
    add_item(clipboard, _("D_uplicate"), "timeline.duplicate");
    add_item(clipboard, _("_Delete"), "timeline.delete");
    GMenu *selection = lq_menu_add_section(menu, NULL);
    add_item(selection, _("Select _All"), "timeline.select-all");
    add_item(selection, _("Select in the Playback _Range"), "timeline.select-playing");
    return G_MENU_MODEL(menu);
}

GMenuModel *lq_timeline_make_context_menu(LqTimeline *self) {
    GMenu *menu = G_MENU(lq_timeline_make_add_menu(self));
    GMenu *row = lq_menu_add_section(menu, NULL);
    if (lq_timeline_get_subject(self).kind != LQ_ITEM_NONE)
        add_item(row, _("_Edit…"), "timeline.edit");
    add_item(row, _("Set a _Key at the Playhead"), "timeline.key-row");
    add_item(row, _("_Paste"), "timeline.paste");
    add_item(row, _("Select _All"), "timeline.select-all");
    return G_MENU_MODEL(menu);
}

GMenuModel *lq_timeline_make_view_menu(LqTimeline *self) {
    GMenu *menu = g_menu_new();
    GMenu *formats = lq_menu_add_section(menu, NULL);
    add_item(formats, _("_Frames"), "timeline.format::frames");
    add_item(formats, _("_Seconds"), "timeline.format::seconds");
    add_item(formats, _("_Timecode"), "timeline.format::timecode");
    if (lq_rate_can_drop_frames(self->axis.clock.rate))
        add_item(formats, _("_Drop-Frame Timecode"), "timeline.format::drop-frame");
    GMenu *playback = lq_menu_add_section(menu, NULL);
    add_item(playback, _("Play From _Here"), "timeline.set-in");
    add_item(playback, _("Play _Up to Here"), "timeline.set-out");
    add_item(playback, _("Play _Everything"), "timeline.clear-playback-range");
    GMenu *rows = lq_menu_add_section(menu, NULL);
    add_item(rows, _("_Collapse All"), "timeline.fold-all(true)");
    add_item(rows, _("E_xpand All"), "timeline.fold-all(false)");
    add_item(rows, _("_Range, Rate and Parameters…"), "timeline.edit-sequence");
    return G_MENU_MODEL(menu);
}
