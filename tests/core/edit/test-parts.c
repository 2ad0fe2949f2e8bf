#include "edit/additions.h"
#include "edit/attach.h"
#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/keys.h"
#include "edit/rails.h"
#include "edit/references.h"
#include "edit/spans.h"
#include "eval/messages.h"
#include "test-edit.h"

static LqSequence *move(Editing *e, LqItemKind kind, const char *id, LqEdge edge, double frame) {
    return lq_edit_move_edge(e->now, (LqItem){kind, id}, edge, AT_FRAME(frame), e->problems);
}

static void test_cuts(Editing *e) {
    accept_edit(e, move(e, LQ_PART_CUT, "two", LQ_EDGE_START, 60));
    assert_frames(e->now, LQ_PART_CUT, "one", 0, 60);
    accept_edit(e, move(e, LQ_PART_CUT, "two", LQ_EDGE_WHOLE, 70));
    assert_frames(e->now, LQ_PART_CUT, "one", 0, 70);
    assert_frames(e->now, LQ_PART_CUT, "three", 154, 192);
    assert_refused(e, move(e, LQ_PART_CUT, "two", LQ_EDGE_END, 192), LQ_PROBLEM_BAD_VALUE, "three");
    assert_refused(e, move(e, LQ_PART_CUT, "two", LQ_EDGE_BLEND_IN, 160), LQ_PROBLEM_BAD_VALUE,
                   "contain its blend");

    accept_edit(e, lq_edit_add_cut(e->now, "player", NULL, AT_FRAME(75), e->problems));
    assert_frames(e->now, LQ_PART_CUT, "shot-4", 75, 154);
    g_assert_cmpuint(((const LqCut *)get_part(e->now, LQ_PART_CUT, "two"))->blend, ==, FRAME(5));
    accept_edit(e, lq_edit_remove(e->now, LQ_PART_CUT, "one", e->problems));
    assert_frames(e->now, LQ_PART_CUT, "two", 0, 75);
    accept_edit(e, move(e, LQ_ITEM_SEQUENCE, NULL, LQ_EDGE_END, 240));
    assert_frames(e->now, LQ_PART_CUT, "three", 154, 240);
}

static void move_range(Editing *e, LqEdge edge, double frame) {
    accept_edit(e, move(e, LQ_ITEM_SEQUENCE, NULL, edge, frame));
}

/* The cuts meet at frames 72 and 144, and the range ends at 192. */
static void test_range_regains_cuts(Editing *e) {
    move_range(e, LQ_EDGE_END, 144);
    move_range(e, LQ_EDGE_END, 160);
    assert_frames(e->now, LQ_PART_CUT, "two", 72, 144);
    move_range(e, LQ_EDGE_END, 144);
    move_range(e, LQ_EDGE_END, 100);
    move_range(e, LQ_EDGE_END, 240);
    assert_frames(e->now, LQ_PART_CUT, "two", 72, 144);
    assert_frames(e->now, LQ_PART_CUT, "three", 144, 240);

    move_range(e, LQ_EDGE_START, 24);
    move_range(e, LQ_EDGE_START, 72);
    move_range(e, LQ_EDGE_START, 0);
    assert_frames(e->now, LQ_PART_CUT, "one", 0, 72);
    assert_frames(e->now, LQ_PART_CUT, "two", 72, 144);
}

static void test_second_camera(Editing *e) {
    const LqWorld *world = e->film.scene->world;
    g_autoptr(LqSequence) empty = lq_sequence_new_empty("yard.world.json");
    LqView view = {.rotation = LQ_QUAT_IDENTITY, .lens = lq_default_lens};
    accept_edit(e, lq_edit_add_camera(empty, world, "a", &view, lq_time_from_tick(0), e->problems));
    g_assert_cmpuint(e->now->cuts.count, ==, 0);
    accept_edit(e, lq_edit_add_camera(e->now, world, "b", &view,
                                      lq_time_from_tick(LQ_DEFAULT_TICKS_PER_SECOND), e->problems));
    assert_frames(e->now, LQ_PART_CUT, "shot-1", 0, 24);
    assert_frames(e->now, LQ_PART_CUT, "shot-2", 24, 96);
}

static void test_rail(Editing *e) {
    accept_edit(e, move(e, LQ_PART_RAIL, "crane", LQ_EDGE_WHOLE, 0));
    assert_key_frames(e->now, "crane/roll", "0 36");
    accept_edit(e, move(e, LQ_PART_RAIL, "crane", LQ_EDGE_END, 144));
    assert_key_frames(e->now, "crane/roll", "0 72");

    static const LqVec3 line[] = {{0, 1, 0}, {0, 1, -10}};
    accept_edit(
        e, lq_edit_add_rail(e->now, "player", line, 2, (LqRange){0, FRAME(100)}, 0, e->problems));
    lq_assert_vec3(sample(e, e->now, "player", "translation", 30).vec3, (LqVec3){0, 1, -3}, 1e-6);
}

static double get_gate_height(Editing *e, double frame) {
    return sample(e, e->now, "gate", "translation", frame).vec3.y;
}

/* The gate rises by four metres over the 48 frames of the sub-sequence. */
static void test_instance(Editing *e) {
    accept_edit(e, move(e, LQ_PART_SUBSEQUENCE, "opening", LQ_EDGE_START, 60));
    assert_frames(e->now, LQ_PART_SUBSEQUENCE, "opening", 60, 96);
    g_assert_cmpfloat(get_gate_height(e, 72), ==, 2);
    assert_refused(e, move(e, LQ_PART_SUBSEQUENCE, "opening", LQ_EDGE_START, 40),
                   LQ_PROBLEM_BAD_VALUE, "nothing earlier");
    accept_edit(e, move(e, LQ_PART_SUBSEQUENCE, "opening", LQ_EDGE_STRETCH, 132));
    g_assert_cmpfloat(get_gate_height(e, 84), ==, 2);
    accept_edit(e, move(e, LQ_PART_SUBSEQUENCE, "opening", LQ_EDGE_WHOLE, 0));
    g_assert_cmpfloat(get_gate_height(e, 24), ==, 2);

    const LqSequence *child = e->now->instances.items[0]->child;
    accept_edit(e, lq_edit_add_subsequence(e->now, child->file, child, AT_FRAME(100), e->problems));
    assert_frames(e->now, LQ_PART_SUBSEQUENCE, "door", 100, 148);
    g_assert_cmpstr(e->now->instances.items[1]->path, ==, "door.luseq.json");
    assert_refused(e,
                   lq_edit_add_subsequence(e->now, e->now->file, e->now, AT_FRAME(0), e->problems),
                   LQ_PROBLEM_CYCLE, "itself");
}

static void test_gameplay(Editing *e) {
    accept_edit(e, move(e, LQ_PART_GAMEPLAY_BLEND, "intro", LQ_EDGE_WHOLE, 20));
    accept_edit(e, move(e, LQ_PART_GAMEPLAY_BLEND, "intro", LQ_EDGE_BLEND_OUT, 80));
    accept_edit(e, move(e, LQ_PART_GAMEPLAY_BLEND, "intro", LQ_EDGE_END, 100));
    accept_edit(e,
                lq_edit_add_element(e->now, (LqItem){LQ_ITEM_CONTROL_STATE, "intro"}, e->problems));
    const LqGameplayBlend *blend = get_part(e->now, LQ_PART_GAMEPLAY_BLEND, "intro");
    static const LqRange expected[] = {{200, 800}, {800, 900}, {900, 1000}};
    g_assert_cmpuint(blend->control_states.count, ==, 3);
    for (guint i = 0; i < 3; i++)
        g_assert_cmpmem(&blend->control_states.items[i].range, sizeof(LqRange), &expected[i],
                        sizeof(LqRange));
    assert_refused(e, move(e, LQ_PART_GAMEPLAY_BLEND, "intro", LQ_EDGE_BLEND_IN, 90),
                   LQ_PROBLEM_BAD_VALUE, "in that order");
}

/* A file may list control states in any order. */
static void test_split_earlier_state(Editing *e) {
    LqGameplayBlend draft = *e->now->gameplay_blends.items[0];
    LqControlState reversed[] = {draft.control_states.items[1], draft.control_states.items[0]};
    draft.control_states.items = reversed;
    accept_edit(e, lq_sequence_with(e->now, LQ_PART_GAMEPLAY_BLEND, &draft));
    accept_edit(e,
                lq_edit_add_element(e->now, (LqItem){LQ_ITEM_CONTROL_STATE, "intro"}, e->problems));
    const LqControlState *states = e->now->gameplay_blends.items[0]->control_states.items;
    static const LqRange expected[] = {{1680, 1920}, {1200, 1440}, {1440, 1680}};
    for (guint i = 0; i < 3; i++)
        g_assert_cmpmem(&states[i].range, sizeof(LqRange), &expected[i], sizeof(LqRange));
}

static void test_remove(Editing *e) {
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(e->film.scene->world, e->now, e->problems);
    g_autofree char *losses = lq_edit_list_dependants(plan, LQ_PART_BINDING, "cart");
    g_assert_cmpstr(losses, ==,
                    "the track “Cart › Position”, with 2 keys\n"
                    "the track “Cart › cart.gear”, with 2 keys\n"
                    "the track “Cart › Visible”, with 2 keys\nthe track “Wide › Rotation”");
    g_assert_null(lq_edit_list_dependants(plan, LQ_PART_MARKER, "bell"));
    for (LqPartKind part = 0; part < LQ_PART_COUNT; part++) {
        LqParts parts = lq_sequence_get_parts(e->film.sequence, part);
        LQ_EACH (each, parts) {
            accept_edit(e,
                        lq_edit_remove(e->film.sequence, part, lq_part_get_id(*each), e->problems));
            g_assert_null(lq_sequence_find(e->now, part, lq_part_get_id(*each)));
        }
    }
}

/* Whatever referred to a part must follow it, or the revision would not prepare. */
static void test_rename(Editing *e) {
    for (LqPartKind part = 0; part < LQ_PART_COUNT; part++) {
        LqParts parts = lq_sequence_get_parts(e->film.sequence, part);
        LQ_EACH (each, parts) {
            const char *id = lq_part_get_id(*each);
            accept_edit(e, lq_edit_rename(e->now, part, id, "other", e->problems));
            g_assert_null(lq_sequence_find(e->now, part, id));
            accept_edit(e, lq_edit_rename(e->now, part, "other", id, e->problems));
        }
    }
    assert_same_bytes(e->now, e->film.sequence);
    assert_refused(e, lq_edit_rename(e->now, LQ_PART_CUT, "one", "two", e->problems),
                   LQ_PROBLEM_REPEATED, "already");
    assert_refused(e, lq_edit_rename(e->now, LQ_PART_CUT, "one", "a/b", e->problems),
                   LQ_PROBLEM_BAD_VALUE, "/");
}

static void test_parameters(Editing *e) {
    LqKeyRefs users =
        KEYS({"shine", FRAME(120)}, {"follow/aim-roll", FRAME(132)}, {"crane/roll", FRAME(108)});
    accept_edit(e, lq_edit_rename_parameter(e->now, 0, "gleam", e->problems));
    LQ_EACH (key, users)
        g_assert_cmpstr(get_key(e->now, key->track, key->tick)->parameter, ==, "gleam");
    accept_edit(e, lq_edit_remove_parameter(e->now, 0, e->problems));
    LQ_EACH (key, users)
        g_assert_cmpfloat(get_key(e->now, key->track, key->tick)->value.number, ==, 0.25);
}

static void test_aim(Editing *e) {
    g_autoptr(LqPlan) plan =
        lq_plan_prepare(e->film.scene->world, e->now, &lq_default_limits, e->problems);
    accept_edit(e, lq_edit_add_aim(plan, e->now, "hero", "rotation", "gate", NULL, e->problems));
    g_assert_true(((const LqTrack *)get_part(e->now, LQ_PART_TRACK, "look"))->muted);
    assert_key_frames(e->now, "look", "0 48");
    LqVec3 forward =
        lq_quat_rotate(sample(e, e->now, "hero", "rotation", 0).quat, (LqVec3){0, 0, -1});
    lq_assert_vec3(forward, lq_vec3_normalize((LqVec3){3, -1, -10}), 1e-12);
}

/* The editor shows `labels`, and the command line `ids`. */
static void assert_wordings(Editing *e, LqSequence *revision, const char *labels, const char *ids) {
    const LqProblem *problem = lq_problems_get(e->problems, 0);
    g_autoptr(LqProblems) none = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(e->film.scene->world, e->now, none);
    g_autofree char *shown = lq_problem_get_summary(problem, plan);
    g_assert_cmpstr(shown, ==, labels);
    assert_refused(e, revision, problem->kind, ids);
}

static LqSequence *move_key(Editing *e, const char *lane, double from, double to) {
    return lq_edit_move_keys(e->now, KEYS({lane, FRAME(from)}), FRAME(from), AT_FRAME(to), NULL,
                             e->problems);
}

/* "Cart" is the name of a World's object, which a command never sees. */
static void test_messages_use_labels(Editing *e) {
    assert_wordings(e, move_key(e, "drive", 36, 40), "The track “Cart › Position” is locked",
                    "“drive”");
    assert_wordings(e, move_key(e, "walk", 24, 48),
                    "Two keys of “Hero › Position” would be at frame 48", "“walk”");
    assert_wordings(e, move_key(e, "crane/roll", 72, 108),
                    "Two keys of “crane › Roll” would be at frame 108", "“crane › roll”");
    assert_wordings(e,
                    lq_edit_set_lane_key(e->now, "follow", AT_FRAME(0),
                                         lq_value_from_quat(LQ_QUAT_IDENTITY), e->problems),
                    "The track “Wide › Rotation” aims at “Cart”, so it has no keys",
                    "“follow” aims at “cart”");
    assert_wordings(e, move(e, LQ_PART_CUT, "one", LQ_EDGE_END, 150),
                    "The cut “Wide” would end before it starts", "“two”");
    assert_wordings(e, move(e, LQ_PART_GAMEPLAY_BLEND, "intro", LQ_EDGE_BLEND_OUT, 192),
                    "The control state “resume” would end before it starts", "“resume”");
    assert_wordings(e, move(e, LQ_ITEM_SEQUENCE, NULL, LQ_EDGE_END, 0),
                    "The sequence would end before it starts", "sequence");
}

/* The gate stands at (3, 0, 0). The cart's keys would have to change, but its track is locked. */
static void test_detach_children(Editing *e) {
    const LqWorld *world = e->film.scene->world;
    LqBinding cart = *(const LqBinding *)get_part(e->now, LQ_PART_BINDING, "cart");
    cart.parent = "gate";
    lq_edit_put(&e->now, LQ_PART_BINDING, &cart);
    assert_refused(e, lq_edit_detach_children(e->now, world, "gate", AT_FRAME(0), e->problems),
                   LQ_PROBLEM_CONFLICT, "locked");
    accept_edit(e, lq_edit_set_locked(e->now, "drive", FALSE, e->problems));
    accept_edit(e, lq_edit_detach_children(e->now, world, "gate", AT_FRAME(0), e->problems));
    g_assert_null(((const LqBinding *)get_part(e->now, LQ_PART_BINDING, "cart"))->parent);
    lq_assert_vec3(sample(e, e->now, "cart", "translation", 168).vec3, (LqVec3){3, 0, -11}, 1e-12);
}

void add_part_tests(void) {
    add_test("/parts/detach-children", test_detach_children);
    add_test("/parts/messages-use-labels", test_messages_use_labels);
    add_test("/parts/cuts", test_cuts);
    add_test("/parts/second-camera", test_second_camera);
    add_test("/parts/range-regains-cuts", test_range_regains_cuts);
    add_test("/parts/split-earlier-state", test_split_earlier_state);
    add_test("/parts/rail", test_rail);
    add_test("/parts/instance", test_instance);
    add_test("/parts/gameplay", test_gameplay);
    add_test("/parts/remove", test_remove);
    add_test("/parts/rename", test_rename);
    add_test("/parts/parameters", test_parameters);
    add_test("/parts/aim", test_aim);
}
