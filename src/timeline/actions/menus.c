/* Menus are made as they open, from the revision and the selection of that moment. */
#include "model/choice-labels.h"
#include "subject.h"
#include "timeline-private.h"
#include "widgets.h"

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
            lq_menu_add_named(menu, lq_plan_get_label(plan, reference->target, id), action,
                              g_variant_new_printf("%s%s", prefix, id));
    }
    return menu;
}

GMenuModel *lq_timeline_make_cut_menu(LqTimeline *self) {
    GMenu *menu = g_menu_new();
    add_targets(menu, self, lq_part_find_reference(LQ_PART_CUT, "camera"), "timeline.cut-to", "",
                NULL);
    add_targets(menu, self, lq_part_find_reference(LQ_PART_CUT, "subsequence"), "timeline.cut-to",
                "/", NULL);
    if (g_menu_model_get_n_items(G_MENU_MODEL(menu)) == 0)
        g_menu_append(menu, _("Add a camera first"), "timeline.none");
    return G_MENU_MODEL(menu);
}

/* `binding` is NULL for a node that has none yet. */
static void add_channels(LqTimeline *self, GMenu *menu, const char *binding) {
    g_autoptr(GPtrArray) properties = lq_node_list_properties(lq_subject_get_node(self->document));
    GMenu *lens = g_menu_new();
    LQ_EACH_POINTER (const LqProperty, property, properties) {
        gboolean is_rare = property->group == LQ_GROUP_LENS &&
                           lq_property_get_channel(property) != LQ_CHANNEL_FOV_Y &&
                           lq_property_get_channel(property) != LQ_CHANNEL_FOCAL_LENGTH;
        if (property->animatable && property->writable &&
            !(binding &&
              lq_sequence_find_track_for(lq_timeline_get_sequence(self), binding, property->path)))
            lq_menu_add_named(is_rare ? lens : menu, lq_property_get_label(property),
                              "timeline.add-track", g_variant_new_string(property->path));
    }
    add_submenu(menu, _("More of the Lens"), lens);
}

static GMenu *list_other_bindings(LqTimeline *self, const char *action, const char *binding) {
    return add_targets(g_menu_new(), self, &(LqReference){.target = LQ_PART_BINDING}, action, "",
                       binding);
}

GMenuModel *lq_timeline_make_track_menu(LqTimeline *self) {
    GMenu *menu = g_menu_new();
    const char *binding = lq_subject_get_binding(self->document);
    if (!lq_subject_exists(self->document))
        return G_MENU_MODEL(menu);
    add_channels(self, lq_menu_add_section(menu, NULL), binding);
    GMenu *drivers = lq_menu_add_section(menu, NULL);
    add_item(drivers, _("_Rail"), "timeline.add-rail");
    add_submenu(drivers, _("_Aim At"), list_other_bindings(self, "timeline.add-aim", binding));
    add_submenu(drivers, _("A_ttach To"), list_other_bindings(self, "timeline.attach", binding));
    if (lq_plan_is_camera(self->rows->plan, binding))
        add_submenu(drivers, _("Keep in _Focus"),
                    list_other_bindings(self, "timeline.keep-focus", binding));
    return G_MENU_MODEL(menu);
}

static GMenu *list_speeds(const char *action, const guint *percentages) {
    GMenu *menu = g_menu_new();
    for (; *percentages; percentages++)
        lq_menu_add_named(menu, lq_speed_show(lq_ratio_new(*percentages, 100)).text, action,
                          g_variant_new_uint32(*percentages));
    return menu;
}

static void add_film_speeds(GMenu *menu) {
    add_submenu(menu, _("Speed of the Whole _Film"),
                list_speeds("timeline.film-speed", (const guint[]){50, 80, 90, 110, 125, 200, 0}));
}

static GMenu *add_transitions(GMenu *menu, LqTimeline *self) {
    const LqCut *cut = lq_timeline_get_shot(self);
    add_item(menu, cut && cut->fade_in > 0 ? _("No Fade _In") : _("Fade _In"), "timeline.fade-in");
    add_item(menu, cut && cut->fade_out > 0 ? _("No Fade _Out") : _("Fade _Out"),
             "timeline.fade-out");
    add_item(menu,
             cut && cut->blend > 0 && cut->transition == LQ_TRANSITION_DISSOLVE
                 ? _("No Dissol_ve")
                 : _("Dissol_ve From the Shot Before"),
             "timeline.dissolve");
    return menu;
}

GMenuModel *lq_timeline_make_shot_menu(LqTimeline *self) {
    GMenu *menu = g_menu_new();
    GMenu *shot = lq_menu_add_section(menu, NULL);
    add_item(shot, _("_Edit…"), "timeline.edit");
    add_submenu(
        shot, _("S_peed"),
        list_speeds("timeline.shot-speed", (const guint[]){25, 50, 80, 100, 125, 200, 400, 0}));
    add_item(shot, _("_Split at the Playhead"), "timeline.split-shot");
    add_item(shot, _("D_uplicate"), "timeline.duplicate-shot");
    add_transitions(lq_menu_add_section(menu, NULL), self);
    GMenu *removal = lq_menu_add_section(menu, NULL);
    add_item(removal, _("_Remove the Shot"), "timeline.remove-shot");
    add_item(removal, _("_Give Its Time to the Shot Before"), "timeline.remove-cut");
    add_film_speeds(lq_menu_add_section(menu, NULL));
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
    add_item(parts, _("S_plit the Shot"), "timeline.split-shot");
    add_submenu(parts, _("_Fade"), add_transitions(g_menu_new(), self));
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++) {
        if (lq_part_types[kind].menu_label)
            add_part_item(parts, self, kind);
        if (kind == LQ_PART_TITLE)
            add_item(parts, _("Title From an Imag_e…"), "timeline.add-image");
    }
    return G_MENU_MODEL(menu);
}

static GMenu *list_choices(const LqForm *form, guint first, const char *action) {
    GMenu *menu = g_menu_new();
    for (guint i = first; form->choices[i]; i++)
        lq_menu_add_named(menu, lq_choice_get_label(form->choices[i]), action,
                          g_variant_new_uint32(i));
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
    add_film_speeds(rows);
    add_item(rows, _("_Range, Rate and Parameters…"), "timeline.edit-sequence");
    return G_MENU_MODEL(menu);
}
