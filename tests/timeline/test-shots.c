/* Editing shots with real events. The film's are "one", "two" and "three", which start at frames 0,
 * 72 and 144. */
#include "dope-sheet/dope-sheet.h"
#include "edit/shots.h"
#include "timeline-fixture.h"

/* `nudge` is in pixels, and decides which of two shots gives its edge. */
static void drag_shot(Fixture *d, const char *modifier, double frame, double to_frame,
                      double nudge) {
    double y = y_of(d, "cuts:") + 8;
    if (modifier)
        lq_ui_key_down(modifier);
    lq_ui_drag(d->timeline->dope_sheet, x_of(d, frame) + nudge, y, x_of(d, to_frame) + nudge, y,
               GDK_BUTTON_PRIMARY);
    if (modifier)
        lq_ui_key_up(modifier);
}

static void assert_shot(Fixture *d, const char *id, double start, double end, double scene_start) {
    assert_frames(now(d), LQ_PART_CUT, id, start, end);
    g_assert_cmpfloat((double)lq_cut_get_source_start(get_part(now(d), LQ_PART_CUT, id)) * 24 /
                          (double)now(d)->ticks_per_second,
                      ==, scene_start);
}

static const char *get_speed(Fixture *d, const char *id) {
    return g_intern_string(
        lq_ratio_format(lq_cut_get_speed(get_part(now(d), LQ_PART_CUT, id))).text);
}

static void test_reorder(Fixture *d) {
    drag_shot(d, NULL, 170, 30, 0);
    assert_shot(d, "three", 0, 48, 144);
    assert_shot(d, "one", 48, 120, 0);
    assert_shot(d, "two", 120, 192, 72);
    assert_one_step(d, "Move Shot");
    drag_shot(d, "shift", 30, 170, 0);
    assert_shot(d, "three", 0, 48, 144);
    assert_shot(d, "two", 48, 120, 72);
    assert_shot(d, "one", 120, 192, 0);
    assert_one_step(d, "Move Shot");
}

static void test_edges(Fixture *d) {
    drag_shot(d, NULL, 144, 168, -3);
    assert_shot(d, "two", 72, 168, 72);
    assert_shot(d, "three", 168, 216, 144);
    g_assert_cmpuint(now(d)->range.end, ==, FRAME(216));
    assert_one_step(d, "Trim End");
    drag_shot(d, NULL, 144, 154, 3);
    assert_shot(d, "three", 144, 182, 154);
    assert_one_step(d, "Trim Start");
    drag_shot(d, "shift", 72, 90, -3);
    assert_shot(d, "one", 0, 90, 0);
    assert_shot(d, "two", 90, 162, 72);
    g_assert_cmpstr(get_speed(d, "one"), ==, "4/5");
    assert_one_step(d, "Change Speed");
}

static void test_film_speed(Fixture *d) {
    lq_ui_key_down("shift");
    lq_ui_drag(d->timeline->ruler, x_of(d, 192), 4, x_of(d, 96), 4, GDK_BUTTON_PRIMARY);
    lq_ui_key_up("shift");
    assert_shot(d, "two", 36, 72, 72);
    g_assert_cmpstr(get_speed(d, "three"), ==, "2/1");
    assert_one_step(d, "Change the Film’s Speed");
    act(d, "film-speed(uint32 80)");
    assert_shot(d, "three", 180, 240, 144);
    assert_one_step(d, "Change the Film’s Speed");
}

static void test_split_duplicate_remove(Fixture *d) {
    lq_ui_click_at(d->timeline->dope_sheet, x_of(d, 30), y_of(d, "cuts:"), GDK_BUTTON_PRIMARY);
    lq_ui_key("ctrl+d");
    assert_shot(d, lq_sequence_find_cut_at(now(d), AT_FRAME(72))->id, 72, 144, 0);
    assert_shot(d, "two", 144, 216, 72);
    assert_one_step(d, "Duplicate Shot");
    seek(d, 78);
    lq_ui_key("ctrl+k");
    assert_shot(d, "two", 72, 78, 72);
    assert_shot(d, lq_sequence_find_cut_at(now(d), AT_FRAME(78))->id, 78, 144, 78);
    assert_one_step(d, "Split Shot");
    lq_ui_click_at(d->timeline->dope_sheet, x_of(d, 110), y_of(d, "cuts:"), GDK_BUTTON_PRIMARY);
    lq_ui_key("Delete");
    assert_shot(d, "three", 72, 120, 144);
    assert_one_step(d, "Delete Wide");
}

/* With "one" played last, its scene frame 24 is the film's frame 144. */
static void test_keys_follow_their_shot(Fixture *d) {
    drag_shot(d, "shift", 30, 170, 0);
    double y = y_of(d, "lane:walk");
    lq_ui_click_at(d->timeline->dope_sheet, x_of(d, 24), y, GDK_BUTTON_PRIMARY);
    g_assert_cmpuint(count_selected(d), ==, 0);
    lq_ui_drag(d->timeline->dope_sheet, x_of(d, 144), y, x_of(d, 150), y, GDK_BUTTON_PRIMARY);
    assert_key_frames(now(d), "walk", "0 30 48 72");
    lq_ui_move(d->timeline->dope_sheet, x_of(d, 180), y);
    lq_ui_double_click();
    assert_key_frames(now(d), "walk", "0 30 48 60 72");
    lq_ui_screenshot(GTK_WIDGET(d->window), "swapped-shots");
}

/* Swapped, "three" plays frames 144 to 192 first, and "two" frames 72 to 144 next. */
static void test_keys_across_a_jump(Fixture *d) {
    drag_shot(d, "shift", 30, 170, 0);
    select_keys(d, KEYS({"walk", FRAME(24)}, {"walk", FRAME(48)}));
    act(d, "copy");
    seek(d, 36);
    act(d, "paste");
    g_assert_cmpstr(d->refusal, ==, NULL);
    assert_key_frames(now(d), "walk", "0 24 48 72 84 180");
    lq_document_undo(d->document);
    select_keys(d, KEYS({"walk", FRAME(24)}, {"walk", FRAME(48)}));
    double y = y_of(d, "lane:walk");
    lq_ui_drag(d->timeline->dope_sheet, x_of(d, 144), y, x_of(d, 136), y, GDK_BUTTON_PRIMARY);
    assert_key_frames(now(d), "walk", "0 16 40 72");
    select_keys(d, KEYS({"walk", 0}));
    act(d, "nudge(-1)");
    g_assert_nonnull(strstr(d->refusal, "before the first tick"));
}

/* The gameplay blend runs from frame 120 to 132, and out from 168 to 192. */
static void test_running_on_keeps_a_gameplay_blend(Fixture *d) {
    drag_shot(d, NULL, 144, 168, -3);
    const LqGameplayBlend *blend = get_part(now(d), LQ_PART_GAMEPLAY_BLEND, "intro");
    g_assert_true(blend->blend_in.start == FRAME(120) && blend->blend_in.end == FRAME(132));
    g_assert_true(blend->blend_out.start == FRAME(192) && blend->blend_out.end == FRAME(216));
}

static void drag_box(Fixture *d, const char *row, double frame, const char *to_row,
                     double to_frame) {
    double y = y_of(d, row);
    lq_ui_move(d->timeline->dope_sheet, x_of(d, frame), y);
    lq_ui_press(GDK_BUTTON_PRIMARY);
    lq_ui_move(d->timeline->dope_sheet, x_of(d, to_frame), y);
    lq_ui_move(d->timeline->dope_sheet, x_of(d, to_frame), y_of(d, to_row));
    lq_ui_release(GDK_BUTTON_PRIMARY);
}

static LqTick get_marker(Fixture *d, const char *id) {
    return ((const LqMarker *)get_part(now(d), LQ_PART_MARKER, id))->tick;
}

/* The box takes the shot "two", its rail, the clip, a marker, and the keys from frame 65 on. */
static void test_box_takes_everything(Fixture *d) {
    drag_box(d, "subsequences:opening", 113, "cuts:", 65);
    lq_ui_screenshot(GTK_WIDGET(d->window), "box-selection");
    double y = y_of(d, "cuts:");
    lq_ui_drag(d->timeline->dope_sheet, x_of(d, 110), y, x_of(d, 116), y, GDK_BUTTON_PRIMARY);
    assert_shot(d, "two", 78, 150, 78);
    assert_shot(d, "one", 0, 78, 0);
    assert_frames(now(d), LQ_PART_RAIL, "crane", 78, 150);
    assert_frames(now(d), LQ_PART_SUBSEQUENCE, "opening", 54, 102);
    assert_key_frames(now(d), "walk", "0 24 48 78");
    g_assert_cmpuint(get_marker(d, "bell"), ==, FRAME(106));
    g_assert_cmpuint(get_marker(d, "knock"), ==, FRAME(30));
    assert_one_step(d, "Move in Time");
}

static void test_box_scales_everything(Fixture *d) {
    drag_box(d, "subsequences:opening", 113, "cuts:", 65);
    LqArea area;
    g_assert_true(lq_dope_sheet_get_selection_area(d->timeline, &area));
    double y = y_of(d, "lane:look");
    lq_ui_drag(d->timeline->dope_sheet, x_of(d, 144) + LQ_SCALE_HANDLE_GAP, y,
               x_of(d, 168) + LQ_SCALE_HANDLE_GAP, y, GDK_BUTTON_PRIMARY);
    assert_frames(now(d), LQ_PART_CUT, "two", 78, 168);
    assert_frames(now(d), LQ_PART_RAIL, "crane", 78, 168);
    assert_frames(now(d), LQ_PART_SUBSEQUENCE, "opening", 48, 108);
    g_assert_cmpuint(get_marker(d, "bell"), ==, FRAME(113));
    assert_one_step(d, "Scale in Time");
}

static void test_cuts_stay_in_sight(Fixture *d) {
    double y = y_of(d, "cuts:");
    gtk_adjustment_set_value(d->timeline->vscroll, gtk_adjustment_get_upper(d->timeline->vscroll));
    lq_ui_flush();
    g_assert_cmpfloat(gtk_adjustment_get_value(d->timeline->vscroll), >, y);
    lq_ui_click_at(d->timeline->dope_sheet, x_of(d, 110), y, GDK_BUTTON_PRIMARY);
    g_assert_true(lq_timeline_is_item_selected(d->timeline, (LqItem){LQ_PART_CUT, "two"}));
}

void add_shot_tests(void) {
    fixture_add_test("/shots/reorder", test_reorder);
    fixture_add_test("/shots/edges", test_edges);
    fixture_add_test("/shots/film-speed", test_film_speed);
    fixture_add_test("/shots/split-duplicate-remove", test_split_duplicate_remove);
    fixture_add_test("/shots/keys-follow", test_keys_follow_their_shot);
    fixture_add_test("/shots/keys-across-a-jump", test_keys_across_a_jump);
    fixture_add_test("/shots/gameplay-blend", test_running_on_keeps_a_gameplay_blend);
    fixture_add_test("/shots/box-takes-everything", test_box_takes_everything);
    fixture_add_test("/shots/box-scales-everything", test_box_scales_everything);
    fixture_add_test("/shots/cuts-stay-in-sight", test_cuts_stay_in_sight);
}
