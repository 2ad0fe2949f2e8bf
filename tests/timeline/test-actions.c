/* The actions, and the keys that are bound to them. */
#include "edit/commands.h"
#include "fields/value-field.h"
#include "keying.h"
#include "timeline-fixture.h"

static void assert_playhead(Fixture *d, double frame) {
    g_assert_cmpfloat(get_playhead(d), ==, frame);
}

static void test_transport(Fixture *d) {
    lq_ui_key("Down");
    assert_playhead(d, 10.5);
    lq_ui_key("Right");
    assert_playhead(d, 11);
    lq_ui_key("Up");
    assert_playhead(d, 10.5);
    act(d, "step(-1)");
    assert_playhead(d, 10);
    act(d, "next-key");
    act(d, "next-key");
    assert_playhead(d, 24);
    lq_ui_key("End");
    assert_playhead(d, 191);
    lq_ui_click(lq_ui_find_tooltip(GTK_WIDGET(d->timeline), "First Frame"));
    assert_playhead(d, 0);
    act(d, "loop");
    lq_ui_key("space");
    g_assert_true(lq_transport_is_playing(d->document->transport) &&
                  lq_transport_is_looping(d->document->transport));
    act(d, "step(1)");
    g_assert_false(lq_transport_is_playing(d->document->transport));
    g_assert_false(lq_document_is_modified(d->document));
}

static void test_playback_range(Fixture *d) {
    seek(d, 24);
    lq_ui_key("bracketleft");
    seek(d, 47);
    lq_ui_key("bracketright");
    LqRange range = lq_transport_get_range(d->document->transport);
    g_assert_true(range.start == FRAME(24) && range.end == FRAME(48));
    act(d, "first-frame");
    assert_playhead(d, 24);
    act(d, "select-playing");
    /* The walk's at 24 and the gear's at 36; the drive's is locked. */
    g_assert_cmpuint(count_selected(d), ==, 2);
    act(d, "clear-playback-range");
    g_assert_false(lq_transport_has_range(d->document->transport));
}

static void type_time(Fixture *d, const char *text) {
    GtkWidget *entry = lq_ui_find_type(d->timeline->time_field, GTK_TYPE_ENTRY);
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
    g_signal_emit_by_name(entry, "activate");
}

static const char *get_shown_time(Fixture *d) {
    return gtk_editable_get_text(
        GTK_EDITABLE(lq_ui_find_type(d->timeline->time_field, GTK_TYPE_ENTRY)));
}

static void test_typed_time(Fixture *d) {
    lq_ui_key("ctrl+g");
    lq_ui_type("2,5 s");
    lq_ui_key("Return");
    assert_playhead(d, 60);
    g_assert_true(gtk_widget_is_focus(d->timeline->dope_sheet));
    act(d, "format::seconds");
    g_assert_cmpstr(get_shown_time(d), ==, "2.5 s");
    type_time(d, "10.5f");
    assert_playhead(d, 10.5);
    type_time(d, "00:00:03:12");
    assert_playhead(d, 84);
    type_time(d, "soon");
    assert_playhead(d, 84);
    g_assert_cmpstr(get_shown_time(d), ==, "soon");
    g_assert_nonnull(lq_ui_find_label(d->timeline->time_field, "is not a time"));
    lq_ui_screenshot(GTK_WIDGET(d->window), "refused-time");
}

static void test_timecode(Fixture *d) {
    open_editor(d, (LqItem){LQ_ITEM_SEQUENCE});
    enter(d, "Frame Rate", 0, "29,97");
    gtk_popover_popdown(GTK_POPOVER(d->timeline->popover));
    act(d, "format::drop-frame");
    static const struct {
        guint64 frame;
        const char *label;
    } labels[] = {{1799, "00:00:59;29"},
                  {1800, "00:01:00;02"},
                  {17982, "00:10:00;00"},
                  {107892, "01:00:00;00"}};
    for (guint i = 0; i < G_N_ELEMENTS(labels); i++) {
        lq_transport_set_frame_number(d->document->transport, labels[i].frame);
        g_assert_cmpstr(get_shown_time(d), ==, labels[i].label);
    }
    type_time(d, "00:01:00;00");
    g_assert_cmpuint(lq_transport_get_frame_number(d->document->transport), ==, 107892);
    /* What is typed is a label of the ruler, whichever mark is before its frames. */
    type_time(d, "00:01:00:02");
    g_assert_cmpuint(lq_transport_get_frame_number(d->document->transport), ==, 1800);
    act(d, "format::timecode");
    g_assert_cmpstr(get_shown_time(d), ==, "00:01:00:00");
    g_assert_cmpuint(lq_transport_get_frame_number(d->document->transport), ==, 1800);
}

static void test_key_past_end(Fixture *d) {
    GtkWidget *root = GTK_WIDGET(d->timeline);
    g_assert_null(lq_ui_find_label(root, "Extend Range"));
    lq_selection_set_binding(d->document->selection, "player");
    seek(d, 240);
    g_assert_true(lq_keying_set_key(d->document));
    g_assert_cmpuint(now(d)->range.end, ==, FRAME(192));
    lq_ui_flush();
    lq_ui_click(lq_ui_find_label(root, "Extend Range"));
    g_assert_cmpuint(now(d)->range.end, ==, FRAME(240));
    assert_frames(now(d), LQ_PART_CUT, "three", 144, 240);
    g_assert_null(lq_ui_find_label(root, "Extend Range"));
}

static void test_clipboard(Fixture *d) {
    act(d, "paste");
    g_assert_cmpstr(d->refusal, ==, "No keys have been copied.");
    select_keys(d, KEYS({"walk", FRAME(24)}, {"walk", FRAME(48)}));
    lq_ui_key("ctrl+x");
    assert_key_frames(now(d), "walk", "0 72");
    seek(d, 100);
    lq_ui_key("ctrl+v");
    assert_key_frames(now(d), "walk", "0 72 100 124");
    lq_ui_key("ctrl+d");
    assert_key_frames(now(d), "walk", "0 72 100 124 125 149");
    lq_ui_key("alt+Right");
    assert_key_frames(now(d), "walk", "0 72 100 124 126 150");
    lq_ui_key("Delete");
    assert_key_frames(now(d), "walk", "0 72 100 124");

    lq_selection_set_binding(d->document->selection, "player");
    act(d, "add-track::translation");
    act(d, "paste");
    assert_key_frames(now(d), "player-translation", "100 124");
    act(d, "interpolation(uint32 1)");
    g_assert_cmpint(get_key(now(d), "player-translation", FRAME(124))->interpolation, ==,
                    LQ_INTERPOLATION_STEP);
}

static const LqTrack *get_track(Fixture *d, const char *id) {
    return get_part(now(d), LQ_PART_TRACK, id);
}

static void test_keyboard_alone(Fixture *d) {
    lq_ui_key("ctrl+Down");
    act(d, "select-row(2)");
    g_assert_cmpstr(lq_selection_get_binding(d->document->selection), ==, "hero");
    lq_ui_key("ctrl+space");
    g_assert_null(lq_rows_find(d->timeline->rows, "lane:walk"));
    lq_ui_key("h");
    g_assert_true(get_track(d, "walk")->muted && get_track(d, "zoom")->muted);
    assert_one_step(d, "Mute");
    lq_ui_key("ctrl+space");
    lq_ui_key("ctrl+Down");
    lq_ui_key("shift+l");
    g_assert_true(get_track(d, "walk")->locked && !get_track(d, "zoom")->locked);
    assert_one_step(d, "Lock");

    seek(d, 24);
    lq_ui_key("k");
    lq_ui_key("Return");
    g_assert_true(gtk_widget_get_focus_child(find_entry(d, "Time", 0)) != NULL);
    lq_ui_type("30\t\t7");
    lq_ui_key("Return");
    assert_key_frames(now(d), "walk", "0 30 48 72");
    lq_assert_vec3(get_key(now(d), "walk", FRAME(30))->value.vec3, (LqVec3){7, 1, 8}, 0);
    lq_ui_key("Escape");
    g_assert_false(gtk_widget_get_visible(d->timeline->popover));
    g_assert_true(gtk_widget_is_focus(d->timeline->dope_sheet));
}

static void test_filter(Fixture *d) {
    gtk_editable_set_text(GTK_EDITABLE(d->timeline->search), "rot");
    g_assert_nonnull(lq_rows_find(d->timeline->rows, "lane:look"));
    g_assert_null(lq_rows_find(d->timeline->rows, "lane:walk"));
    g_assert_null(lq_rows_find(d->timeline->rows, "bindings:lamp"));
    act(d, "select-all");
    act(d, "delete");
    assert_key_frames(now(d), "look", "");
    assert_key_frames(now(d), "walk", "0 24 48 72");
}

static void test_add(Fixture *d) {
    seek(d, 12);
    lq_ui_key("m");
    g_assert_cmpuint(((const LqMarker *)get_part(now(d), LQ_PART_MARKER, "marker-3"))->tick, ==,
                     120);
    assert_one_step(d, "Add Marker");
    act(d, "cut-to::player");
    assert_frames(now(d), LQ_PART_CUT, "shot-4", 12, 72);
    g_assert_cmpstr(lq_selection_get_part(d->document->selection, NULL), ==, "shot-4");
    assert_one_step(d, "Add Cut");

    lq_selection_set_binding(d->document->selection, "player");
    act(d, "add-rail");
    assert_frames(now(d), LQ_PART_RAIL, "rail-2", 12, 72);
    assert_one_step(d, "Add Rail");
    act(d, "add-aim::cart");
    g_assert_cmpstr(get_track(d, "player-rotation")->aim->target, ==, "cart");
    assert_one_step(d, "Aim");
    lq_transport_set_range(d->document->transport, &(LqRange){0, FRAME(48)});
    act(d, "add-part::gameplay_blends/player");
    assert_frames(now(d), LQ_PART_GAMEPLAY_BLEND, "blend-2", 0, 48);
    assert_one_step(d, "Add Gameplay Blend");

    seek(d, 100);
    const char *child = now(d)->instances.items[0]->child->file;
    lq_timeline_place_sequence(d->timeline, child);
    assert_frames(now(d), LQ_PART_SUBSEQUENCE, "door", 100, 148);
    act(d, "enter");
    g_assert_cmpstr(d->entered, ==, child);
    assert_one_step(d, "Add Sub-Sequence");
    seek(d, 50);
    lq_timeline_place_sequence(d->timeline, d->film.scene->path);
    g_assert_nonnull(d->refusal);
    g_assert_true(now(d) == d->film.sequence);
}

static GtkWidget *find_question(void) {
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GObject) window = g_list_model_get_item(windows, i);
        if (ADW_IS_MESSAGE_DIALOG(window) && gtk_widget_get_visible(GTK_WIDGET(window)))
            return GTK_WIDGET(window);
    }
    return NULL;
}

static void answer(const char *words, const char *response) {
    GtkWidget *question = find_question();
    g_assert_nonnull(strstr(lq_ui_get_question_body(question), words));
    g_assert_cmpstr(lq_ui_get_default_answer(question), ==, "cancel");
    lq_ui_answer(question, response);
}

static void test_delete_asks(Fixture *d) {
    lq_timeline_select_item(d->timeline, (LqItem){LQ_PART_BINDING, "lamp"});
    act(d, "delete");
    answer("the track “Lamp › Intensity”, with 2 keys", "cancel");
    g_assert_true(now(d) == d->film.sequence);
    act(d, "delete");
    answer("Intensity", "destroy");
    g_assert_null(lq_sequence_find(now(d), LQ_PART_TRACK, "shine"));
    assert_one_step(d, "Delete Lamp");

    lq_timeline_select_item(d->timeline, (LqItem){LQ_PART_TRACK, "drive"});
    act(d, "delete");
    g_assert_nonnull(strstr(d->refusal, "“Cart › Position” is locked"));
}

static void assert_actions_exist(Fixture *d, GMenuModel *menu) {
    for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
        g_autofree char *action = NULL;
        if (g_menu_model_get_item_attribute(menu, i, "action", "s", &action))
            g_assert_true(g_action_group_has_action(lq_timeline_get_actions(d->timeline),
                                                    action + strlen("timeline.")));
        g_autoptr(GMenuLinkIter) links = g_menu_model_iterate_item_links(menu, i);
        for (GMenuModel *linked; g_menu_link_iter_get_next(links, NULL, &linked);) {
            assert_actions_exist(d, linked);
            g_object_unref(linked);
        }
    }
}

static void test_menus(Fixture *d) {
    GMenuModel *(*const makers[])(LqTimeline *) = {
        lq_timeline_make_context_menu, lq_timeline_make_key_menu, lq_timeline_make_view_menu};
    for (guint i = 0; i < G_N_ELEMENTS(makers); i++) {
        g_autoptr(GMenuModel) menu = makers[i](d->timeline);
        assert_actions_exist(d, menu);
    }
    lq_ui_click_at(d->timeline->dope_sheet, x_of(d, 150), y_of(d, "lane:walk"),
                   GDK_BUTTON_SECONDARY);
    lq_ui_click(lq_ui_find_label(d->timeline->menu, "Marker"));
    LQ_UI_WAIT_FOR(now(d)->markers.count == 3);
}

void add_action_tests(void) {
    fixture_add_test("/actions/transport", test_transport);
    fixture_add_test("/actions/playback-range", test_playback_range);
    fixture_add_test("/actions/typed-time", test_typed_time);
    fixture_add_test("/actions/timecode", test_timecode);
    fixture_add_test("/actions/key-past-end", test_key_past_end);
    fixture_add_test("/actions/clipboard", test_clipboard);
    fixture_add_test("/actions/keyboard-alone", test_keyboard_alone);
    fixture_add_test("/actions/filter", test_filter);
    fixture_add_test("/actions/add", test_add);
    fixture_add_test("/actions/delete-asks", test_delete_asks);
    fixture_add_test("/actions/menus", test_menus);
}
