/* Sounds, titles and markers of the film, while its shots are edited. The shots meet at frames 72
 * and 144, and end at 192. */
#include "edit/draft.h"
#include "edit/shots.h"
#include "edit/spans.h"
#include "test-edit.h"

static void add_sound(Editing *e, const char *id, int start, int end) {
    lq_edit_put(&e->now, LQ_PART_SOUND,
                &(LqSound){id, "a.wav", FRAME(start), FRAME(end - start), .gain = 1});
}

static void add_title(Editing *e, const char *id, int start, int end) {
    LqTitle title = lq_default_title;
    title.id = title.text = id;
    title.range = (LqRange){FRAME(start), FRAME(end)};
    title.fade_in = title.fade_out = FRAME(4);
    lq_edit_put(&e->now, LQ_PART_TITLE, &title);
}

static void add_parts(Editing *e) {
    add_sound(e, "music", 10, 180);
    add_sound(e, "step", 20, 30);
    add_sound(e, "bang", 150, 160);
    add_title(e, "opening", 0, 72);
    add_title(e, "end", 144, 192);
    lq_edit_put(&e->now, LQ_PART_MARKER, &(LqMarker){"beat", FRAME(100), .film_time = TRUE});
}

static void accept_keeping_music(Editing *e, LqSequence *revision) {
    accept_edit(e, revision);
    assert_frames(e->now, LQ_PART_SOUND, "music", 10, 180);
    const LqMarker *beat = get_part(e->now, LQ_PART_MARKER, "beat");
    g_assert_cmpuint(beat->tick * 24, ==, 100 * e->now->ticks_per_second);
}

static void test_reorder(Editing *e) {
    add_parts(e);
    accept_keeping_music(e, lq_edit_swap_shots(e->now, "one", "three", e->problems));
    assert_frames(e->now, LQ_PART_SOUND, "bang", 6, 16);
    assert_frames(e->now, LQ_PART_TITLE, "end", 0, 48);
    assert_frames(e->now, LQ_PART_SOUND, "step", 140, 150);
    assert_frames(e->now, LQ_PART_TITLE, "opening", 120, 192);
}

static void test_remove(Editing *e) {
    add_parts(e);
    accept_keeping_music(e, lq_edit_remove_shot(e->now, "two", e->problems));
    assert_frames(e->now, LQ_PART_SOUND, "bang", 78, 88);
    assert_frames(e->now, LQ_PART_TITLE, "end", 72, 120);
    accept_keeping_music(e, lq_edit_remove_shot(e->now, "one", e->problems));
    g_assert_null(lq_sequence_find(e->now, LQ_PART_SOUND, "step"));
    g_assert_null(lq_sequence_find(e->now, LQ_PART_TITLE, "opening"));
}

/* A title is squeezed with its shot, and a sound keeps its length. */
static void test_speed_up(Editing *e) {
    add_parts(e);
    accept_keeping_music(e, lq_edit_speed_up_shot(e->now, "one", (LqRatio){12, 1}, e->problems));
    assert_frames(e->now, LQ_PART_TITLE, "opening", 0, 6);
    const LqTitle *title = get_part(e->now, LQ_PART_TITLE, "opening");
    g_assert_cmpuint(title->fade_in * 24, ==, 3 * e->now->ticks_per_second);
    g_assert_cmpuint(title->fade_out, ==, title->fade_in);
    assert_frames(e->now, LQ_PART_SOUND, "step", 20 / 12.0, 140 / 12.0);
    assert_frames(e->now, LQ_PART_SOUND, "bang", 84, 94);
}

/* Frames that are put in after a title's shot do not lengthen the title. */
static void test_insert_after(Editing *e) {
    add_parts(e);
    accept_keeping_music(e, lq_edit_extend_shot(e->now, "two", LQ_EDGE_START, 10, e->problems));
    assert_frames(e->now, LQ_PART_TITLE, "opening", 0, 72);
    assert_frames(e->now, LQ_PART_TITLE, "end", 154, 202);
    accept_keeping_music(e, lq_edit_duplicate_shot(e->now, "one", e->problems));
    assert_frames(e->now, LQ_PART_TITLE, "opening", 0, 72);
    assert_frames(e->now, LQ_PART_SOUND, "bang", 232, 242);
}

/* What is left of a sound stays in step with the picture. */
static void test_trim_into_a_sound(Editing *e) {
    add_parts(e);
    accept_keeping_music(e, lq_edit_extend_shot(e->now, "one", LQ_EDGE_START, -24, e->problems));
    assert_frames(e->now, LQ_PART_SOUND, "step", 0, 6);
    g_assert_cmpuint(((const LqSound *)get_part(e->now, LQ_PART_SOUND, "step"))->source_start, ==,
                     FRAME(4));
    assert_frames(e->now, LQ_PART_TITLE, "opening", 0, 48);
    accept_keeping_music(e, lq_edit_extend_shot(e->now, "three", LQ_EDGE_END, -35, e->problems));
    assert_frames(e->now, LQ_PART_SOUND, "bang", 126, 133);
}

static void test_dissolve_with_no_shot_before(Editing *e) {
    accept_edit(e, lq_edit_dissolve(e->now, "two", AT_FRAME(12), e->problems));
    accept_edit(e, lq_edit_remove_shot(e->now, "one", e->problems));
    const LqCut *cut = get_part(e->now, LQ_PART_CUT, "two");
    g_assert_true(cut->blend == 0 && !cut->from_camera);
}

static void test_split_in_a_fade(Editing *e) {
    accept_edit(e, lq_edit_set_duration(e->now, (LqItem){LQ_PART_CUT, "one"}, "fade_in",
                                        AT_FRAME(12), e->problems));
    accept_edit(e, lq_edit_split_shot(e->now, "one", AT_FRAME(12), e->problems));
    g_assert_null(lq_edit_split_shot(e->now, "one", AT_FRAME(11), e->problems));
    lq_assert_problem(e->problems, LQ_PROBLEM_BAD_VALUE, "while it fades");
}

void add_film_part_tests(void) {
    add_test("/film-parts/dissolve-with-no-shot-before", test_dissolve_with_no_shot_before);
    add_test("/film-parts/split-in-a-fade", test_split_in_a_fade);
    add_test("/film-parts/reorder", test_reorder);
    add_test("/film-parts/remove", test_remove);
    add_test("/film-parts/speed-up", test_speed_up);
    add_test("/film-parts/insert-after", test_insert_after);
    add_test("/film-parts/trim-into-a-sound", test_trim_into_a_sound);
}
