/* The settings of cuts, markers, gameplay blends and control states. */
#include "edit/additions.h"
#include "page.h"

static const char *const easing_labels[] = {N_("Linear"), N_("Ease In"), N_("Ease Out"),
                                            N_("Ease In and Out"), NULL};

/* A choice is a camera's id, or "/" and a sub-sequence's. */
static LqSequence *set_view(LqPageEdit *change) {
    const char *view = change->value->name;
    change->draft.cut.camera = *view == '/' ? NULL : view;
    change->draft.cut.subsequence = *view == '/' ? view + 1 : NULL;
    return lq_page_edit_put(change);
}

static LqChoices list_cameras(LqPage *sheet) {
    LqChoices cameras = lq_choices_new();
    lq_choices_add_parts(&cameras, sheet, LQ_PART_BINDING, TRUE, "");
    return cameras;
}

void lq_page_fill_cut(LqPage *sheet, const LqCut *cut) {
    lq_page_add_identity(sheet, _("Cut"), offsetof(LqCut, notes.name));
    LqChoices views = list_cameras(sheet);
    lq_choices_add_parts(&views, sheet, LQ_PART_INSTANCE, FALSE, "/");
    const char *view = cut->subsequence ? lq_page_print(sheet, "/%s", cut->subsequence)
                       : cut->camera    ? cut->camera
                                        : "";
    lq_page_add_choice(sheet, _("Shows"), views, view, set_view);
    lq_page_add_edge(sheet, _("Start"), LQ_EDGE_START);
    lq_page_add_edge(sheet, _("End"), LQ_EDGE_END);
    lq_page_add_length(sheet, _("Blend"), LQ_EDGE_BLEND_IN)->tooltip =
        _("How long the view takes to come over from the cut before; 0 is a hard cut");
    if (cut->blend > 0)
        lq_page_add_enum(sheet, _("Blend Curve"), offsetof(LqCut, curve), easing_labels);
}

void lq_page_fill_marker(LqPage *sheet, const LqMarker *marker) {
    lq_page_add_identity(sheet, _("Marker"), offsetof(LqMarker, notes.name));
    lq_page_add_edge(sheet, _("Time"), LQ_EDGE_WHOLE);
    lq_page_add_json(sheet, _("Payload"), offsetof(LqMarker, payload))->tooltip =
        _("JSON that goes with the event, such as {\"sound\": \"door\"}");
}

/* Control must then be stated throughout, so a blend with no state gets its first. */
static LqSequence *set_maintained(LqPageEdit *change) {
    LqGameplayBlend *blend = &change->draft.gameplay_blend;
    blend->maintain_control_state = change->value->flag;
    g_autoptr(LqSequence) revision = lq_page_edit_put(change);
    if (!blend->maintain_control_state || blend->control_states.count > 0)
        return g_steal_pointer(&revision);
    return lq_edit_add_element(revision, (LqItem){LQ_ITEM_CONTROL_STATE, blend->id},
                               change->problems);
}

void lq_page_fill_gameplay_blend(LqPage *sheet, const LqGameplayBlend *blend) {
    lq_page_add_identity(sheet, _("Gameplay Blend"), offsetof(LqGameplayBlend, notes.name));
    lq_page_add_reference(sheet, _("Game Camera"), offsetof(LqGameplayBlend, gameplay_camera),
                          list_cameras(sheet));
    lq_page_add_reference(sheet, _("Cinematic"), offsetof(LqGameplayBlend, cinematic_camera),
                          list_cameras(sheet))
        ->tooltip = _("The camera to blend to, in a sequence with no cuts");
    lq_page_add_edge(sheet, _("Start"), LQ_EDGE_START);
    lq_page_add_edge(sheet, _("Blended In"), LQ_EDGE_BLEND_IN);
    lq_page_add_edge(sheet, _("Blends Out"), LQ_EDGE_BLEND_OUT);
    lq_page_add_edge(sheet, _("End"), LQ_EDGE_END);
    lq_page_add_enum(sheet, _("Curve"), offsetof(LqGameplayBlend, curve), easing_labels);
    lq_page_add_flag(sheet, _("Restore Camera"), offsetof(LqGameplayBlend, restore_gameplay_camera))
        ->tooltip = _("Asks the game to put its camera back afterwards");
    lq_page_offer_addition(sheet, lq_page_add(sheet, LQ_PAGE_HEADING, _("Control States")),
                           (LqItem){LQ_ITEM_CONTROL_STATE, sheet->item.id},
                           _("Add a Control State"));
    lq_page_add_value(sheet, _("Throughout"), &(LqProperty){.type = LQ_TYPE_BOOL},
                      lq_value_from_flag(blend->maintain_control_state), set_maintained)
        ->tooltip = _("Control states must cover the whole blend");
}

void lq_page_fill_control_state(LqPage *sheet, const LqControlState *state) {
    lq_page_add(sheet, LQ_PAGE_HEADING, _("Control State"));
    lq_page_add_name(sheet, offsetof(LqControlState, notes.name));
    lq_page_add_edge(sheet, _("Start"), LQ_EDGE_START);
    lq_page_add_edge(sheet, _("End"), LQ_EDGE_END);
    lq_page_add_flag(sheet, _("Player Input"), offsetof(LqControlState, player));
    lq_page_add_flag(sheet, _("Camera Input"), offsetof(LqControlState, camera));
    lq_page_add_flag(sheet, _("Movement"), offsetof(LqControlState, movement));
    lq_page_add_flag(sheet, _("Game Paused"), offsetof(LqControlState, paused));
}
