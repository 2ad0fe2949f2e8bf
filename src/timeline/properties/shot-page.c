/* The custom fields of cuts and gameplay blends. */
#include "edit/additions.h"
#include "page.h"

/* A choice is a camera's id, or "/" and a sub-sequence's. */
static LqSequence *set_view(LqPageEdit *edit) {
    const char *view = edit->value->name;
    edit->draft.cut.camera = *view == '/' ? NULL : view;
    edit->draft.cut.subsequence = *view == '/' ? view + 1 : NULL;
    return lq_page_edit_put(edit);
}

static void add_view(LqPage *page, const LqPartField *field, const void *item) {
    const LqCut *cut = item;
    LqChoices views = lq_choices_new(NULL);
    LQ_EACH (reference, lq_part_types[LQ_PART_CUT].references)
        lq_choices_add_targets(&views, page, reference, reference->needs_camera ? "" : "/");
    lq_page_add_choice(
        page, _(field->label), views,
        cut->subsequence ? lq_page_print(page, "/%s", cut->subsequence) : cut->camera, set_view);
}

static void add_curve(LqPage *page, const LqPartField *field, const void *item) {
    if (((const LqCut *)item)->blend > 0)
        lq_page_add_member(page, field);
}

/* Control states must then cover the blend, so a blend with none gets its first. */
static LqSequence *set_maintained(LqPageEdit *edit) {
    g_autoptr(LqSequence) revision = lq_page_set_member(edit);
    LqItem first = {LQ_ITEM_CONTROL_STATE, edit->row->item.id};
    return edit->value->flag && !lq_item_find(revision, first)
               ? lq_edit_add_element(revision, first, edit->problems)
               : g_steal_pointer(&revision);
}

const LqCustomField lq_shot_fields[] = {
    {LQ_PART_CUT, "camera", add_view},
    {LQ_PART_CUT, "curve", add_curve},
    {LQ_PART_GAMEPLAY_BLEND, "maintain_control_state", .set = set_maintained},
    {0},
};
