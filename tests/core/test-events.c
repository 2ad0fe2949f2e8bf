/* Markers, and the queries that pass each exactly once. */
#include "eval/events.h"
#include "fixture.h"

#define MARKERS                                                                                    \
    "'bindings': [" CAMERA(                                                                        \
        "cam") "], 'markers': [{'id': 'c', 'tick': 95}, {'id': 'a', 'tick': 0},"                   \
               "{'id': 'b', 'tick': 10, 'name': 'bang', 'payload': {'loud': [1, true]}}]"

static void append_ids(GString *ids, LqEvents events) {
    for (const LqEvent *event; (event = lq_events_next(&events));)
        g_string_append(ids, event->marker->id);
}

static void assert_ids(LqEvents events, const char *expected) {
    g_autoptr(GString) ids = g_string_new(NULL);
    append_ids(ids, events);
    g_assert_cmpstr(ids->str, ==, expected);
}

static LqEvents between(Fixture *fixture, LqTick from, LqTick to) {
    return lq_plan_find_events(fixture->project.plan, lq_time_from_tick(from),
                               lq_time_from_tick(to));
}

static LqEvents around(Fixture *fixture, LqTick from, LqTick to, gint64 laps) {
    return lq_plan_find_events_in_loop(fixture->project.plan, lq_time_from_tick(from),
                                       lq_time_from_tick(to), (LqRange){0, 96}, laps);
}

static void test_ends_of_a_query(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, MARKERS);
    assert_ids(between(&fixture, 0, 10), "b");
    assert_ids(between(&fixture, 10, 94), "");
    assert_ids(between(&fixture, 10, 10), "");
    assert_ids(between(&fixture, 95, 0), "ba");
    assert_ids(lq_plan_find_events_at(fixture.project.plan, lq_time_from_tick(0)), "a");
}

static void test_across_a_loop(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, MARKERS);
    assert_ids(around(&fixture, 90, 0, 1), "ca");
    assert_ids(around(&fixture, 10, 10, 2), "cabcab");
    assert_ids(around(&fixture, 5, 95, -1), "ac");
    assert_ids(around(&fixture, 0, 50, -1), "c");
}

/* However ten laps are cut into steps. */
static void test_each_passing_counts_once(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    fixture_play(&fixture, MARKERS);
    for (int round = 0; round < 200; round++) {
        gboolean is_backward = round % 2;
        g_autoptr(GString) ids = g_string_new(NULL);
        for (int done = 0, next; done < 960; done = next) {
            next = done + g_rand_int_range(random, 0, 2 + round);
            next = MIN(next, 960);
            int from = is_backward ? 960 - done : done, to = is_backward ? 960 - next : next;
            append_ids(ids, around(&fixture, from % 96, to % 96, to / 96 - from / 96));
        }
        g_assert_cmpstr(ids->str, ==,
                        is_backward ? "cbacbacbacbacbacbacbacbacbacba"
                                    : "bcabcabcabcabcabcabcabcabcabca");
    }
}

static void test_a_looping_childs_markers(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json", "'range': [0, 10], 'markers': [{'id': 'step', 'tick': 4}]");
    fixture_play(&fixture, "'subsequences': [{'id': 'walk', 'path': 'child.json', 'start': 20,"
                           "'duration': 8, 'speed': 3, 'loop': true}]");
    LqEvents events = between(&fixture, 0, 96);
    /* The third passing would be at tick 28, when the instance has ended. */
    const char *ticks[] = {"64/3", "74/3"};
    for (guint i = 0; i < G_N_ELEMENTS(ticks); i++) {
        const LqEvent *event = lq_events_next(&events);
        g_assert_cmpstr(event->id, ==, "walk/step");
        g_assert_cmpstr(lq_time_format(event->time).text, ==, ticks[i]);
    }
    g_assert_null(lq_events_next(&events));
}

static void test_eval_prints_them(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'rate': 6, " MARKERS);
    for (guint frame = 0; frame < 24; frame++) {
        g_autofree char *line = fixture_print(&fixture, frame);
        g_assert_cmpint(strstr(line, "\"events\"") != NULL, ==, frame == 0 || frame == 3);
        if (frame == 3)
            assert_contains(line, "'events': [{'id': 'b', 'name': 'bang', 'tick': '10/1', "
                                  "'payload': {'loud': [1, true]}}]");
    }
}

void add_event_tests(void) {
    g_test_add_func("/events/ends", test_ends_of_a_query);
    g_test_add_func("/events/loop", test_across_a_loop);
    g_test_add_func("/events/exactly-once", test_each_passing_counts_once);
    g_test_add_func("/events/child", test_a_looping_childs_markers);
    g_test_add_func("/events/eval", test_eval_prints_them);
}
