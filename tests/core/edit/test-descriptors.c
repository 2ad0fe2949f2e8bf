/* Every row of lq_part_types, against the form of its kind. */
#include "edit/additions.h"
#include "edit/draft.h"
#include "edit/references.h"
#include "edit/spans.h"
#include "edit/timebase.h"
#include "model/choice-labels.h"
#include "test-edit.h"

/* The form of the member that covers `offset`. */
static const LqForm *get_form_at(LqItemKind kind, gsize offset) {
    for (const LqField *field = lq_part_get_form(kind)->fields; field->name; field++)
        if (field->offset <= offset && offset < field->offset + field->form->size)
            return field->form;
    g_error("A %s stores nothing at offset %zu", lq_part_types[kind].noun, offset);
}

static void check_span(LqItemKind kind) {
    const LqSpanLayout *span = &lq_part_types[kind].span;
    for (LqEdge edge = 0; edge <= LQ_EDGE_END; edge++) {
        if (!lq_part_has_edge(kind, edge))
            continue;
        const LqForm *form = get_form_at(kind, span->edges[edge].offset);
        g_assert_true(form == &lq_form_tick || form == &lq_form_range);
        g_assert_true(lq_part_has_edge(kind, LQ_EDGE_START));
    }
    g_assert_false(span->edges[LQ_EDGE_START].is_length);
    if (span->curve)
        g_assert_cmpstr(get_form_at(kind, span->curve)->choices[LQ_EASING_IN], ==, "ease-in");
    if (span->speed)
        g_assert_true(get_form_at(kind, span->speed) == &lq_form_ratio);
    if (span->is_contiguous || span->speed)
        g_assert_true(lq_part_has_edge(kind, LQ_EDGE_END));
}

static void check_reference(LqItemKind kind, const LqReference *reference) {
    const LqForm *form = lq_part_find_member(kind, reference->member)->form;
    form = form->element ? form->element : form;
    if (reference->inner) {
        const LqField *field = form->fields;
        while (field->name && !g_str_equal(field->name, reference->inner))
            field++;
        form = field->form;
    }
    g_assert_true(form == &lq_form_text);
    g_assert_cmpuint(reference->target, <, LQ_PART_COUNT);
    g_assert_true(!reference->needs_camera || reference->target == LQ_PART_BINDING);
}

static void check_field(LqItemKind kind, const LqPartField *field) {
    LqItemDraft zeros = {0};
    LqTick tick;
    if (field->control >= LQ_CONTROL_LIST) {
        g_assert_cmpuint(lq_part_types[field->elements].owner, ==, kind);
        g_assert_nonnull(field->tooltip);
    } else if (field->control != LQ_CONTROL_MEMBER) {
        g_assert_true(lq_part_get_edge(kind, &zeros, field->edge, &tick));
    } else {
        const LqForm *form = lq_part_find_member(kind, field->member)->form;
        for (const char *const *name = form->choices; name && *name; name++)
            g_assert_cmpstr(lq_choice_get_label(*name), !=, *name);
        g_assert_nonnull(field->label);
    }
}

static void test_rows_match_forms(Editing *e) {
    for (LqItemKind kind = 0; kind < LQ_ITEM_NONE; kind++) {
        const LqPartType *type = &lq_part_types[kind];
        g_test_message("%s", type->noun);
        g_assert_true(type->noun && type->title);
        g_assert_cmpuint(lq_part_get_form(kind)->size, <=, sizeof(LqItemDraft));
        check_span(kind);
        LQ_EACH (reference, type->references)
            check_reference(kind, reference);
        LQ_EACH (field, type->fields)
            check_field(kind, field);
        if (type->file)
            g_assert_true(get_form_at(kind, type->file) == &lq_form_text);
        if (kind < LQ_PART_COUNT || type->row_label) {
            g_assert_cmpuint(lq_part_find_member(kind, "id")->offset, ==, 0);
            g_assert_nonnull(lq_part_find_member(kind, "name"));
        }
    }
}

/* A list of parts that has no descriptor would be left out of every edit. */
static void test_every_list_has_one_row(Editing *e) {
    for (const LqField *field = lq_form_sequence.fields; field->name; field++) {
        const LqForm *element = field->form->element;
        guint rows = 0;
        for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++)
            rows += lq_part_types[kind].list == field->offset;
        g_assert_cmpuint(rows, ==, element && element->kind == LQ_FORM_SHARED ? 1 : 0);
    }
}

/* With these, the film has one of each kind with a time span. */
static void add_media(LqSequence **sequence) {
    lq_edit_put(sequence, LQ_PART_CLIP,
                &(LqClip){"walk", "cart", lq_value_from_number(0), 100, 300, .speed = {1, 1}});
    lq_edit_put(sequence, LQ_PART_SOUND,
                &(LqSound){"bang", "bang.wav", 100, 300, .fade_in = 20, .fade_out = 30});
    lq_edit_put(sequence, LQ_PART_TITLE,
                &(LqTitle){"end", "The End", .range = {100, 400}, .fade_in = 20, .fade_out = 30});
}

/* Three times the ticks a second triples every edge, and moving the whole shifts every edge alike.
 */
static void test_every_span_moves(Editing *e) {
    add_media(&e->now);
    g_autoptr(LqSequence) tripled = lq_edit_multiply_timebase(e->now, 3, e->problems);
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++) {
        LqItem item = {kind};
        LqTick start, before, after;
        if (!lq_part_has_edge(kind, LQ_EDGE_START))
            continue;
        guint last = lq_sequence_get_parts(e->now, kind).count - 1;
        g_assert_nonnull(lq_item_find_nth(e->now, &item, last));
        g_assert_true(lq_item_get_edge(e->now, item, LQ_EDGE_WHOLE, &start));
        g_autoptr(LqSequence) moved = lq_edit_move_edge(e->now, item, LQ_EDGE_WHOLE,
                                                        lq_time_from_tick(start + 7), e->problems);
        for (LqEdge edge = 0; edge <= LQ_EDGE_STRETCH; edge++) {
            if (!lq_item_get_edge(e->now, item, edge, &before))
                continue;
            g_assert_true(lq_item_get_edge(tripled, item, edge, &after));
            g_assert_cmpuint(after, ==, 3 * before);
            g_assert_true(lq_item_get_edge(moved, item, edge, &after));
            g_assert_cmpuint(after, ==, before + 7);
        }
    }
}

static void test_source_start_keeps_its_ticks(Editing *e) {
    accept_edit(e, lq_edit_move_edge(e->now, (LqItem){LQ_PART_SUBSEQUENCE, "opening"},
                                     LQ_EDGE_START, AT_FRAME(60), e->problems));
    accept_edit(e, lq_edit_multiply_timebase(e->now, 3, e->problems));
    const LqSubsequence *instance = e->now->instances.items[0];
    g_assert_cmpuint(*instance->source_start, ==, 12);
    g_assert_cmpuint(instance->child->ticks_per_second, ==, 24);
}

static void test_add(Editing *e) {
    accept_edit(e, lq_edit_add_part(e->now, LQ_PART_GAMEPLAY_BLEND, AT_FRAME(10), FRAME(52),
                                    (const char *[]){"player", "wide"}, e->problems));
    const LqGameplayBlend *blend = get_part(e->now, LQ_PART_GAMEPLAY_BLEND, "blend-2");
    g_assert_cmpstr(blend->cinematic_camera, ==, "wide");
    g_assert_true(blend->restore_gameplay_camera);
    g_assert_true(blend->blend_in.end == FRAME(20) && blend->blend_out.start == FRAME(42));
    assert_frames(e->now, LQ_PART_GAMEPLAY_BLEND, "blend-2", 10, 52);
}

void add_descriptor_tests(void) {
    add_test("/descriptors/rows-match-forms", test_rows_match_forms);
    add_test("/descriptors/every-list-has-one-row", test_every_list_has_one_row);
    add_test("/descriptors/every-span-moves", test_every_span_moves);
    add_test("/descriptors/source-start-keeps-its-ticks", test_source_start_keeps_its_ticks);
    add_test("/descriptors/add", test_add);
}
