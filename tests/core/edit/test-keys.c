#include "edit/commands.h"
#include "edit/history.h"
#include "edit/keys.h"
#include "edit/retime.h"
#include "edit/timebase.h"
#include "test-edit.h"

#define WALK KEYS({"walk", 0}, {"walk", FRAME(24)}, {"walk", FRAME(48)}, {"walk", FRAME(72)})

static void test_set(Editing *e) {
    LqValue place = lq_value_from_vec3((LqVec3){7, 8, 9});
    accept_edit(e,
                lq_edit_set_key(e->now, "hero", "translation", AT_FRAME(12), place, e->problems));
    assert_key_frames(e->now, "walk", "0 12 24 48 72");
    g_assert_cmpint(get_key(e->now, "walk", FRAME(12))->interpolation, ==, LQ_INTERPOLATION_CUBIC);
    g_assert_true(get_part(e->now, LQ_PART_TRACK, "look") ==
                  get_part(e->film.sequence, LQ_PART_TRACK, "look"));

    accept_edit(e, lq_edit_set_lane_key(e->now, "shine", AT_FRAME(120), lq_value_from_number(3),
                                        e->problems));
    g_assert_null(get_key(e->now, "shine", FRAME(120))->parameter);
    g_assert_cmpfloat(sample(e, e->now, "lamp", "light.intensity", 60).number, ==, 11.5);
}

static void test_between_ticks(Editing *e) {
    accept_edit(e, lq_edit_set_lane_key(e->now, "shine", (LqTime){1300, 1, 3},
                                        lq_value_from_number(0.25), e->problems));
    g_assert_cmpuint(e->now->ticks_per_second, ==, 720);
    get_key(e->now, "shine", 3901);
    assert_key_frames(e->now, "follow/aim-roll", "72 132");
    assert_key_frames(e->now, "crane/roll", "72 108");
    assert_frames(e->now, LQ_PART_GAMEPLAY_BLEND, "intro", 120, 192);
    static const char *const movers[] = {"hero", "wide", "cart", "gate"};
    for (int frame = 0; frame < 192; frame += 17)
        for (guint i = 0; i < G_N_ELEMENTS(movers); i++)
            lq_assert_vec3(sample(e, e->now, movers[i], "translation", frame).vec3,
                           sample(e, e->film.sequence, movers[i], "translation", frame).vec3,
                           1e-12);
    assert_refused(e, lq_edit_multiply_timebase(e->now, G_MAXUINT64 / 1000, e->problems),
                   LQ_PROBLEM_LIMIT, "64 bits");
}

static void test_move(Editing *e) {
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(LqKeyRef));
    LqKeyRefs keys = KEYS({"walk", FRAME(24)}, {"look", FRAME(48)}, {"walk", FRAME(24)});
    accept_edit(e, lq_edit_move_keys(e->now, keys, FRAME(24), AT_FRAME(60), placed, e->problems));
    assert_key_frames(e->now, "walk", "0 48 60 72");
    assert_key_frames(e->now, "look", "0 84");
    g_assert_cmpuint(placed->len, ==, 2);
    lq_assert_vec3(get_key(e->now, "walk", FRAME(60))->value.vec3, (LqVec3){2, 1, 8}, 0);

    keys = KEYS({"walk", FRAME(48)}, {"walk", FRAME(60)});
    assert_refused(e, lq_edit_move_keys(e->now, keys, FRAME(60), AT_FRAME(72), NULL, e->problems),
                   LQ_PROBLEM_REPEATED, "frame 72");
    assert_refused(e, lq_edit_move_keys(e->now, keys, FRAME(60), AT_FRAME(1), NULL, e->problems),
                   LQ_PROBLEM_BAD_VALUE, "before the first tick");
    /* A key may take the place of one that moves too. */
    accept_edit(e, lq_edit_move_keys(e->now, keys, FRAME(60), AT_FRAME(48), NULL, e->problems));
    assert_key_frames(e->now, "walk", "0 36 48 72");
}

static void tilt(LqKey *key, const LqLane *lane, gconstpointer data) {
    lq_key_set_tangents(key, LQ_TANGENTS_BROKEN, lq_value_from_vec3((LqVec3){1, 2, 3}),
                        lq_value_from_vec3((LqVec3){-4, 0, 5}));
}

static void test_scale(Editing *e) {
    accept_edit(e, lq_edit_change_keys(e->now, KEYS({"walk", FRAME(24)}), tilt, NULL, e->problems));
    g_autoptr(LqSequence) before = lq_sequence_ref(e->now);
    assert_refused(e,
                   lq_edit_scale_keys(e->now, WALK, 0, FRAME(72), AT_FRAME(0), NULL, e->problems),
                   LQ_PROBLEM_BAD_VALUE, "to nothing");
    accept_edit(e,
                lq_edit_scale_keys(e->now, WALK, 0, FRAME(72), AT_FRAME(144), NULL, e->problems));
    assert_key_frames(e->now, "walk", "0 48 96 144");
    for (int frame = 0; frame < 72; frame += 5)
        lq_assert_vec3(sample(e, e->now, "hero", "translation", 2 * frame).vec3,
                       sample(e, before, "hero", "translation", frame).vec3, 1e-12);
}

static void test_snap(Editing *e) {
    accept_edit(e, lq_edit_move_keys(e->now, KEYS({"zoom", 600}), 600, lq_time_from_tick(604), NULL,
                                     e->problems));
    accept_edit(e,
                lq_edit_snap_keys(e->now, &(LqTimedSelection){KEYS({"zoom", 105}, {"zoom", 604})},
                                  NULL, e->problems));
    assert_key_frames(e->now, "zoom", "11 60");
}

static void test_paste(Editing *e) {
    LqKeyCopy clip = {e->film.sequence, KEYS({"walk", 0}, {"walk", FRAME(24)}), 0};
    accept_edit(e, lq_edit_multiply_timebase(e->now, 7, e->problems));
    accept_edit(e, lq_edit_paste_keys(e->now, &clip, lq_time_from_tick(7 * FRAME(72)), NULL, NULL,
                                      e->problems));
    assert_key_frames(e->now, "walk", "0 24 48 72 96");
    lq_assert_vec3(sample(e, e->now, "hero", "translation", 72).vec3, (LqVec3){0, 1, 10}, 0);

    /* From a finer timebase, into a sequence that has lost the track. */
    g_autoptr(LqSequence) finer = lq_sequence_ref(e->now);
    g_autoptr(LqSequence) bare = lq_sequence_without(e->film.sequence, LQ_PART_TRACK, "zoom");
    clip = (LqKeyCopy){finer, KEYS({"zoom", 735}, {"zoom", 4200}), 735};
    accept_edit(e, lq_edit_paste_keys(bare, &clip, AT_FRAME(1), NULL, NULL, e->problems));
    assert_key_frames(e->now, "hero-lens.fov_y", "1 50.5");
    assert_refused(e, lq_edit_paste_keys(e->now, &clip, AT_FRAME(1), "follow", NULL, e->problems),
                   LQ_PROBLEM_CONFLICT, "aims at");
}

static void test_interpolation(Editing *e) {
    LqKeyRefs keys = KEYS({"walk", 0}, {"gear", 0}, {"blink", 0});
    accept_edit(e, lq_edit_set_interpolation(e->now, keys, LQ_INTERPOLATION_LINEAR, e->problems));
    lq_assert_vec3(sample(e, e->now, "hero", "translation", 6).vec3, (LqVec3){0.5, 1, 9.5}, 1e-12);
    g_assert_cmpint(get_key(e->now, "gear", 0)->interpolation, ==, LQ_INTERPOLATION_DEFAULT);
    accept_edit(e, lq_edit_set_interpolation(e->now, keys, LQ_INTERPOLATION_STEP, e->problems));
    lq_assert_vec3(sample(e, e->now, "hero", "translation", 23).vec3, (LqVec3){0, 1, 10}, 0);
}

static void test_locked(Editing *e) {
    LqKeyRefs keys = KEYS({"walk", 0}, {"drive", FRAME(36)});
    assert_refused(e, lq_edit_delete_keys(e->now, keys, e->problems), LQ_PROBLEM_CONFLICT,
                   "locked");
    assert_refused(e, lq_edit_move_keys(e->now, keys, 0, AT_FRAME(1), NULL, e->problems),
                   LQ_PROBLEM_CONFLICT, "Unlock");
    accept_edit(e, lq_edit_set_locked(e->now, "drive", FALSE, e->problems));
    accept_edit(e, lq_edit_delete_keys(e->now, keys, e->problems));
    assert_key_frames(e->now, "walk", "24 48 72");
    assert_key_frames(e->now, "drive", "168");
}

static void test_offset_hundred(Editing *e) {
    LqKeyRef keys[100];
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        keys[i] = (LqKeyRef){"player-translation", FRAME(i)};
        accept_edit(e, lq_edit_set_key(e->now, "player", "translation", AT_FRAME(i),
                                       lq_value_from_vec3((LqVec3){i, 2, 5}), e->problems));
    }
    g_autoptr(LqSequence) saved = lq_sequence_new(e->now);
    g_autoptr(LqHistory) history =
        lq_history_new(lq_sequence_ref(e->now), (GDestroyNotify)lq_sequence_unref);
    accept_edit(e, lq_edit_offset_keys(e->now, (LqKeyRefs){keys, G_N_ELEMENTS(keys)},
                                       lq_value_from_vec3((LqVec3){1, 0, 0}), e->problems));
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        lq_assert_vec3(get_key(e->now, keys[i].track, keys[i].tick)->value.vec3,
                       (LqVec3){i + 1, 2, 5}, 0);
    lq_history_push(history, "Offset", lq_sequence_ref(e->now));
    g_assert_true(lq_history_undo(history));
    assert_same_bytes(lq_history_get_current(history), saved);
}

static void test_turn(Editing *e) {
    LqQuat quarter = lq_quat_from_axis_angle((LqVec3){1, 0, 0}, G_PI / 2);
    accept_edit(e, lq_edit_offset_keys(e->now, KEYS({"look", 0}, {"look", FRAME(48)}),
                                       lq_value_from_quat(quarter), e->problems));
    LqQuat before = sample(e, e->film.sequence, "hero", "rotation", 20).quat;
    lq_assert_rotation(sample(e, e->now, "hero", "rotation", 20).quat,
                       lq_quat_multiply(quarter, before), 1e-7);
}

void add_key_tests(void) {
    add_test("/keys/set", test_set);
    add_test("/keys/between-ticks", test_between_ticks);
    add_test("/keys/move", test_move);
    add_test("/keys/scale", test_scale);
    add_test("/keys/snap", test_snap);
    add_test("/keys/paste", test_paste);
    add_test("/keys/interpolation", test_interpolation);
    add_test("/keys/locked", test_locked);
    add_test("/keys/offset-hundred", test_offset_hundred);
    add_test("/keys/turn", test_turn);
}
