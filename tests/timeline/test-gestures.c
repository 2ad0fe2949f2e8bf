/* The pointer in the rows and on the ruler, with real events. */
#include "dope-sheet/dope-sheet.h"
#include "timeline-fixture.h"

static void drag_in_row(Fixture *d, const char *row, double x, double to_x) {
    double y = y_of(d, row);
    lq_ui_drag(d->timeline->dope_sheet, x, y, to_x, y, GDK_BUTTON_PRIMARY);
}

static void drag_frames(Fixture *d, const char *row, double frame, double to_frame) {
    drag_in_row(d, row, x_of(d, frame), x_of(d, to_frame));
}

/* The button stays down. */
static void start_drag(Fixture *d, const char *row, double frame, double to_frame) {
    lq_ui_move(d->timeline->dope_sheet, x_of(d, frame), y_of(d, row));
    lq_ui_press(GDK_BUTTON_PRIMARY);
    lq_ui_move(d->timeline->dope_sheet, x_of(d, to_frame), y_of(d, row));
}

static void click(Fixture *d, const char *row, double frame) {
    lq_ui_click_at(d->timeline->dope_sheet, x_of(d, frame), y_of(d, row), GDK_BUTTON_PRIMARY);
}

static void test_drag_key(Fixture *d) {
    drag_frames(d, "lane:walk", 24, 16);
    assert_key_frames(now(d), "walk", "0 16 48 72");
    g_assert_true(lq_timeline_is_key_selected(d->timeline, "walk", FRAME(16)));
    assert_one_step(d, "Move Keys");
    drag_frames(d, "bindings:hero", 48, 55);
    assert_key_frames(now(d), "walk", "0 24 55 72");
    assert_key_frames(now(d), "look", "0 55");
    assert_one_step(d, "Move Keys");
}

static void test_snapping(Fixture *d) {
    drag_frames(d, "lane:walk", 24, 11);
    assert_key_frames(now(d), "walk", "0 10.5 48 72");
    lq_document_undo(d->document);
    act(d, "snap");
    drag_in_row(d, "lane:walk", x_of(d, 24), x_of(d, 40.5));
    LqTick tick = ((const LqTrack *)get_part(now(d), LQ_PART_TRACK, "walk"))->keys.items[1].tick;
    g_assert_cmpuint(tick, >, FRAME(40));
    g_assert_cmpuint(tick, <, FRAME(41));
}

static void test_cancel(Fixture *d) {
    start_drag(d, "lane:walk", 24, 40);
    assert_key_frames(now(d), "walk", "0 40 48 72");
    g_assert_true(lq_document_get_accepted(d->document) == d->film.sequence);
    lq_ui_key("Escape");
    lq_ui_move(d->timeline->dope_sheet, x_of(d, 42), y_of(d, "lane:walk"));
    lq_ui_release(GDK_BUTTON_PRIMARY);
    g_assert_true(now(d) == d->film.sequence);
    g_assert_true(lq_timeline_is_key_selected(d->timeline, "walk", FRAME(24)));

    start_drag(d, "lane:walk", 48, 40);
    GtkWindow *other = GTK_WINDOW(gtk_window_new());
    lq_ui_present(other);
    g_assert_true(now(d) == d->film.sequence);
    lq_ui_release(GDK_BUTTON_PRIMARY);
    gtk_window_destroy(other);
    g_assert_null(lq_document_get_undo_name(d->document));
}

/* The desk then checks that the document is released. */
static void test_hidden_in_a_drag(Fixture *d) {
    start_drag(d, "lane:walk", 24, 40);
    gtk_widget_set_visible(GTK_WIDGET(d->timeline), FALSE);
    g_assert_true(now(d) == d->film.sequence);
    lq_ui_release(GDK_BUTTON_PRIMARY);
    g_assert_null(lq_document_get_undo_name(d->document));
}

static void test_refusals(Fixture *d) {
    drag_frames(d, "lane:walk", 24, 48);
    g_assert_true(now(d) == d->film.sequence);
    g_assert_true(d->timeline->hint.is_refusal);
    g_assert_nonnull(strstr(d->timeline->hint.text, "frame 48. Choose another time"));
    lq_ui_screenshot(GTK_WIDGET(d->window), "refused-drag");
    drag_frames(d, "lane:drive", 36, 50);
    g_assert_true(now(d) == d->film.sequence);
    g_assert_nonnull(strstr(d->timeline->hint.text, "“Cart › Position” is locked"));
}

static void test_select(Fixture *d) {
    click(d, "lane:walk", 24);
    g_assert_cmpstr(lq_selection_get_binding(d->document->selection), ==, "hero");
    lq_ui_key_down("shift");
    click(d, "lane:look", 48);
    g_assert_cmpuint(count_selected(d), ==, 2);
    click(d, "lane:walk", 24);
    lq_ui_key_up("shift");
    g_assert_cmpuint(count_selected(d), ==, 1);
    g_assert_true(lq_timeline_is_key_selected(d->timeline, "look", FRAME(48)));
    click(d, "lane:walk", 150);
    g_assert_cmpuint(count_selected(d), ==, 0);
}

static void test_box_and_scale(Fixture *d) {
    lq_ui_drag(d->timeline->dope_sheet, x_of(d, 90), y_of(d, "lane:look"), x_of(d, 18),
               y_of(d, "lane:walk"), GDK_BUTTON_PRIMARY);
    g_assert_cmpuint(count_selected(d), ==, 4);
    g_assert_null(lq_document_get_undo_name(d->document));
    drag_in_row(d, "lane:walk", x_of(d, 72) + LQ_SCALE_HANDLE_GAP,
                x_of(d, 120) + LQ_SCALE_HANDLE_GAP);
    assert_key_frames(now(d), "walk", "0 24 72 120");
    assert_key_frames(now(d), "look", "0 72");
    assert_one_step(d, "Scale Keys");
}

static void test_duplicate_and_add(Fixture *d) {
    lq_ui_key_down("alt");
    drag_frames(d, "lane:walk", 24, 85);
    lq_ui_key_up("alt");
    assert_key_frames(now(d), "walk", "0 24 48 72 85");
    assert_one_step(d, "Duplicate Keys");
    lq_ui_move(d->timeline->dope_sheet, x_of(d, 60), y_of(d, "lane:shine"));
    lq_ui_double_click();
    g_assert_cmpfloat(get_key(now(d), "shine", FRAME(60))->value.number, ==, 10.125);
    assert_one_step(d, "Set Key");
}

static void test_cuts(Fixture *d) {
    double low = y_of(d, "cuts:") + 8, high = y_of(d, "cuts:") - 13;
    lq_ui_key_down("ctrl");
    lq_ui_drag(d->timeline->dope_sheet, x_of(d, 72) - 3, low, x_of(d, 65) - 3, low,
               GDK_BUTTON_PRIMARY);
    lq_ui_key_up("ctrl");
    assert_frames(now(d), LQ_PART_CUT, "one", 0, 65);
    assert_frames(now(d), LQ_PART_CUT, "two", 65, 144);
    assert_one_step(d, "Roll Cut");
    lq_ui_drag(d->timeline->dope_sheet, x_of(d, 84), high, x_of(d, 90), high, GDK_BUTTON_PRIMARY);
    g_assert_cmpuint(((const LqCut *)get_part(now(d), LQ_PART_CUT, "two"))->blend, ==, FRAME(18));
    assert_one_step(d, "Change Blend");
    drag_frames(d, "markers:", 30, 42);
    g_assert_cmpuint(((const LqMarker *)get_part(now(d), LQ_PART_MARKER, "knock"))->tick, ==, 420);
}

static void test_clip(Fixture *d) {
    const char *row = "subsequences:opening";
    drag_frames(d, row, 70, 76);
    assert_frames(now(d), LQ_PART_SUBSEQUENCE, "opening", 54, 102);
    assert_one_step(d, "Move in Time");
    drag_in_row(d, row, x_of(d, 48) + 3, x_of(d, 54) + 3);
    g_assert_cmpuint(*now(d)->instances.items[0]->source_start, ==, 6);
    assert_one_step(d, "Trim Start");
    lq_ui_key_down("shift");
    drag_in_row(d, row, x_of(d, 96) - 3, x_of(d, 144) - 3);
    lq_ui_key_up("shift");
    g_assert_cmpstr(lq_ratio_format(now(d)->instances.items[0]->speed).text, ==, "1/2");
    assert_one_step(d, "Change Speed");
    lq_ui_move(d->timeline->dope_sheet, x_of(d, 70), y_of(d, row));
    lq_ui_double_click();
    g_assert_true(d->entered && g_str_has_suffix(d->entered, "/door.luseq.json"));
}

static void test_bars(Fixture *d) {
    drag_frames(d, "rails:crane", 100, 106);
    assert_frames(now(d), LQ_PART_RAIL, "crane", 78, 150);
    assert_one_step(d, "Move in Time");
    double high = y_of(d, "gameplay_blends:intro") - 6;
    lq_ui_drag(d->timeline->dope_sheet, x_of(d, 132), high, x_of(d, 138), high, GDK_BUTTON_PRIMARY);
    g_assert_cmpuint(now(d)->gameplay_blends.items[0]->blend_in.end, ==, FRAME(138));
    assert_one_step(d, "Change Blend");
    drag_in_row(d, "control_states:intro", x_of(d, 168) - 3, x_of(d, 155) - 3);
    g_assert_cmpuint(now(d)->gameplay_blends.items[0]->control_states.items[1].range.start, ==,
                     1550);
}

static void test_ruler(Fixture *d) {
    GtkWidget *ruler = d->timeline->ruler;
    lq_ui_drag(ruler, x_of(d, 10), 20, x_of(d, 50), 20, GDK_BUTTON_PRIMARY);
    g_assert_cmpfloat(get_playhead(d), ==, 50);
    lq_ui_drag(ruler, x_of(d, 20), 4, x_of(d, 80), 4, GDK_BUTTON_PRIMARY);
    LqRange range = lq_transport_get_range(d->document->transport);
    g_assert_true(range.start == FRAME(20) && range.end == FRAME(80));
    lq_ui_key_down("ctrl");
    lq_ui_drag(ruler, x_of(d, 40), 20, x_of(d, 65), 20, GDK_BUTTON_PRIMARY);
    lq_ui_key_up("ctrl");
    g_assert_cmpuint(count_selected(d), ==, 3);
    g_assert_null(lq_document_get_undo_name(d->document));
    lq_ui_drag(ruler, x_of(d, 192), 4, x_of(d, 180), 4, GDK_BUTTON_PRIMARY);
    g_assert_cmpuint(now(d)->range.end, ==, FRAME(180));
    assert_one_step(d, "Change Range");
}

static void test_zoom_and_pan(Fixture *d) {
    GtkWidget *sheet = d->timeline->dope_sheet;
    double fitted = x_of(d, 100), held = lq_axis_get_seconds(&d->timeline->axis, 200);
    double scale = d->timeline->axis.scale;
    lq_ui_move(sheet, 200, 100);
    lq_ui_key_down("ctrl");
    lq_ui_scroll(2);
    lq_ui_key_up("ctrl");
    g_assert_cmpfloat_with_epsilon(d->timeline->axis.scale / scale, 1.25 * 1.25, 1e-9);
    g_assert_cmpfloat_with_epsilon(lq_axis_get_seconds(&d->timeline->axis, 200), held, 1e-9);
    double before = x_of(d, 100);
    lq_ui_drag(sheet, 300, 100, 240, 100, GDK_BUTTON_MIDDLE);
    g_assert_cmpfloat_with_epsilon(x_of(d, 100), before - 60, 0.01);
    lq_ui_scroll(-1);
    g_assert_cmpfloat(gtk_adjustment_get_value(d->timeline->vscroll), >, 0);
    lq_ui_key("f");
    g_assert_cmpfloat(x_of(d, 100), ==, fitted);
}

static void test_headers(Fixture *d) {
    GtkWidget *headers = d->timeline->headers;
    GtkWidget *hero = gtk_widget_get_parent(lq_ui_find_label(headers, "Hero"));
    lq_ui_click(lq_ui_find_tooltip(hero, "Mute"));
    g_assert_true(((const LqTrack *)get_part(now(d), LQ_PART_TRACK, "look"))->muted);
    assert_one_step(d, "Mute");
    lq_ui_click(lq_ui_find_tooltip(hero, "Collapse"));
    g_assert_null(lq_rows_find(d->timeline->rows, "lane:walk"));
    lq_ui_click_at(headers, 120, y_of(d, "lane:gear"), GDK_BUTTON_SECONDARY);
    g_assert_cmpstr(lq_selection_get_binding(d->document->selection), ==, "cart");
    g_assert_nonnull(find_line(d, "Muted", 0));
}

void add_gesture_tests(void) {
    fixture_add_test("/gestures/drag-key", test_drag_key);
    fixture_add_test("/gestures/snapping", test_snapping);
    fixture_add_test("/gestures/cancel", test_cancel);
    fixture_add_test("/gestures/hidden", test_hidden_in_a_drag);
    fixture_add_test("/gestures/refusals", test_refusals);
    fixture_add_test("/gestures/select", test_select);
    fixture_add_test("/gestures/box-and-scale", test_box_and_scale);
    fixture_add_test("/gestures/duplicate-and-add", test_duplicate_and_add);
    fixture_add_test("/gestures/cuts", test_cuts);
    fixture_add_test("/gestures/clip", test_clip);
    fixture_add_test("/gestures/bars", test_bars);
    fixture_add_test("/gestures/ruler", test_ruler);
    fixture_add_test("/gestures/zoom-and-pan", test_zoom_and_pan);
    fixture_add_test("/gestures/headers", test_headers);
}
