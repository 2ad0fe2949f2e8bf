/* The custom fields of cuts and gameplay blends. */
#include "edit/additions.h"
#include "edit/shots.h"
#include "edit/timebase.h"
#include "page.h"

/* A choice is a camera's id, or "/" and a sub-sequence's. */
static LqSequence *set_view(LqPageEdit *edit) {
    const char *view = edit->value->name;
    edit->draft.cut.camera = *view == '/' ? NULL : view;
    edit->draft.cut.subsequence = *view == '/' ? view + 1 : NULL;
    return lq_page_edit_put(edit);
}

static LqSequence *set_blend_source(LqPageEdit *edit) {
    const char *view = edit->value->name;
    edit->draft.cut.from_camera = *view && *view != '/' ? view : NULL;
    edit->draft.cut.from_subsequence = *view == '/' ? view + 1 : NULL;
    return lq_page_edit_put(edit);
}

static void add_views(LqPage *page, const LqPartField *field, LqChoices views, const char *camera,
                      const char *instance, LqSetter set) {
    lq_choices_add_targets(&views, page, lq_part_find_reference(LQ_PART_CUT, "camera"), "");
    lq_choices_add_targets(&views, page, lq_part_find_reference(LQ_PART_CUT, "subsequence"), "/");
    lq_page_add_choice(page, _(field->label), views,
                       instance ? lq_page_print(page, "/%s", instance) : camera, set);
}

static void add_view(LqPage *page, const LqPartField *field, const void *item) {
    const LqCut *cut = item;
    add_views(page, field, lq_choices_new(NULL), cut->camera, cut->subsequence, set_view);
}

static void add_blend_source(LqPage *page, const LqPartField *field, const void *item) {
    const LqCut *cut = item;
    if (cut->blend == 0)
        return;
    LqChoices views = lq_choices_new(NULL);
    lq_choices_add(&views, "", _("The Shot Before"));
    add_views(page, field, views, cut->from_camera, cut->from_subsequence, set_blend_source);
}

static LqSequence *set_length(LqPageEdit *edit) {
    g_autoptr(GError) error = NULL;
    LqClock clock = lq_sequence_get_clock(edit->sequence);
    gint64 frames;
    if (!lq_clock_parse_frames(&clock, edit->value->name, edit->timeline->format == LQ_TIME_SECONDS,
                               &frames, &error))
        return lq_page_edit_refuse(edit, error->message);
    return lq_edit_extend_shot(
        edit->sequence, edit->row->item.id, LQ_EDGE_END,
        frames - (gint64)lq_cut_count_frames(edit->sequence, &edit->draft.cut), edit->problems);
}

static void add_length(LqPage *page, const LqPartField *field, const void *item) {
    LqClock clock = {0, page->sequence->ticks_per_second, page->sequence->rate};
    LqTime length = lq_time_from_tick(0);
    lq_clock_get_time(&clock, lq_cut_count_frames(page->sequence, item), &length);
    lq_page_add_time(page, _(field->label), clock, length, set_length);
}

static LqSequence *set_speed(LqPageEdit *edit) {
    LqRatio speed, now = lq_cut_get_speed(&edit->draft.cut);
    if (!lq_speed_parse(edit->value->name, &speed))
        return lq_page_edit_refuse(edit, _("Type a speed such as 80%, 2 or 1/3"));
    if (now.num > 0 && lq_ratio_multiply(speed, lq_ratio_invert(now), &now))
        return lq_edit_speed_up_shot(edit->sequence, edit->row->item.id, now, edit->problems);
    LqCut repaired = edit->draft.cut;
    repaired.speed = &speed;
    return lq_sequence_with(edit->sequence, LQ_PART_CUT, &repaired);
}

static void add_speed(LqPage *page, const LqPartField *field, const void *item) {
    lq_page_add_text(page, _(field->label), lq_speed_show(lq_cut_get_speed(item)).text, set_speed);
}

static LqSequence *set_source_start(LqPageEdit *edit) {
    LqTime time;
    return lq_page_edit_read_time(edit, lq_sequence_get_clock(edit->sequence), &time)
               ? lq_edit_slip_shot(edit->sequence, edit->row->item.id, time, edit->problems)
               : NULL;
}

static void add_source_start(LqPage *page, const LqPartField *field, const void *item) {
    lq_page_add_time(page, _(field->label), lq_sequence_get_clock(page->sequence),
                     lq_time_from_tick(lq_cut_get_source_start(item)), set_source_start);
}

static LqSequence *set_film_speed(LqPageEdit *edit) {
    LqRatio factor;
    return lq_speed_parse(edit->value->name, &factor)
               ? lq_timeline_speed_up_film(edit->sequence, edit->timeline, factor, edit->problems)
               : lq_page_edit_refuse(edit, _("Type a speed such as 80%, 2 or 1/3"));
}

static void add_film_speed(LqPage *page, const LqPartField *field, const void *item) {
    lq_page_add_text(page, _(field->label), lq_speed_show(LQ_RATIO_ONE).text, set_film_speed);
}

static void add_if_blended(LqPage *page, const LqPartField *field, const void *item) {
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
    {LQ_PART_CUT, "end", add_length},
    {LQ_PART_CUT, "speed", add_speed},
    {LQ_PART_CUT, "source_start", add_source_start},
    {LQ_PART_CUT, "from_camera", add_blend_source},
    {LQ_PART_CUT, "transition", add_if_blended},
    {LQ_PART_CUT, "curve", add_if_blended},
    {LQ_ITEM_SEQUENCE, "cuts", add_film_speed},
    {LQ_PART_GAMEPLAY_BLEND, "maintain_control_state", .set = set_maintained},
    {0},
};
