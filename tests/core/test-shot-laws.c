/* Random edits of shots, on seeded random films. Each edit is also made to a plain list of frames,
 * which says what every frame of the result must show. */
#include "cooked/cooked.h"
#include "edit/history.h"
#include "edit/shots.h"
#include "eval/events.h"
#include "fixture.h"
#include "model/sequence-file.h"

#define FILMS 60
#define EDITS 12
/* Each change of speed can refine the timebase, and past 2^40 ticks a second times are rounded. */
#define FINEST_TIMEBASE (1 << 26)

/* A frame of the edited film shows what the film showed at `time` before the edit. */
typedef struct {
    LqTime time;
    gboolean is_known;    /* FALSE where the edit uncovers more of the scene */
    gboolean keeps_blend; /* FALSE where the shot's start moved against its action */

} Origin;

typedef struct {
    GRand *random;
    const LqSequence *before;
    LqClock clock;
    const LqCut *cut;   /* the one to edit */
    guint first, count; /* its frames */
    GArray *origins;
    LqProblems *problems;
} Edit;

static int pick(const Edit *edit, int low, int end) {
    return g_rand_int_range(edit->random, low, end);
}

static const LqCut *pick_cut(const Edit *edit) {
    return edit->before->cuts.items[pick(edit, 0, (int)edit->before->cuts.count)];
}

static guint count_frames_before(const LqClock *clock, LqTime time) {
    guint64 frames = 0;
    g_assert_true(lq_clock_count_frames_before(clock, time, &frames));
    return (guint)frames;
}

static guint to_frame(const Edit *edit, LqTick tick) {
    return count_frames_before(&edit->clock, lq_time_from_tick(tick));
}

static LqTime get_time(const LqClock *clock, guint frame) {
    LqTime time;
    g_assert_true(lq_clock_get_time(clock, frame, &time));
    return time;
}

static Origin *get_origin(const Edit *edit, guint frame) {
    return &g_array_index(edit->origins, Origin, frame);
}

static void insert_copy(const Edit *edit, guint frame) {
    g_autofree Origin *copy =
        g_memdup2(get_origin(edit, edit->first), edit->count * sizeof(Origin));
    g_array_insert_vals(edit->origins, frame, copy, edit->count);
}

static void resize(const Edit *edit, guint frame, int frames) {
    if (frames < 0)
        g_array_remove_range(edit->origins, frame, (guint)-frames);
    for (int i = 0; i < frames; i++)
        g_array_insert_vals(edit->origins, frame, &(Origin){0}, 1);
}

static LqSequence *move_shot(const Edit *edit) {
    const LqCut *other = pick_cut(edit);
    gboolean is_after = pick(edit, 0, 2);
    guint place = to_frame(edit, is_after ? other->range.end : other->range.start);
    if (other == edit->cut)
        return NULL;
    insert_copy(edit, place);
    resize(edit, edit->first + (place <= edit->first ? edit->count : 0), -(int)edit->count);
    return lq_edit_move_shot(edit->before, edit->cut->id, other->id, is_after, edit->problems);
}

static LqSequence *swap_shots(const Edit *edit) {
    const LqCut *other = pick_cut(edit);
    if (other->range.start <= edit->cut->range.start)
        return NULL;
    Edit later = *edit;
    later.first = to_frame(edit, other->range.start);
    later.count = to_frame(edit, other->range.end) - later.first;
    insert_copy(edit, later.first + later.count);
    insert_copy(&later, edit->first);
    resize(edit, later.first + later.count, -(int)later.count);
    resize(edit, edit->first + later.count, -(int)edit->count);
    return lq_edit_swap_shots(edit->before, other->id, edit->cut->id, edit->problems);
}

static LqSequence *extend_end(const Edit *edit) {
    int frames = pick(edit, 1 - (int)edit->count, 20);

    resize(edit, edit->first + edit->count - (guint)MAX(-frames, 0), frames);
    return lq_edit_extend_shot(edit->before, edit->cut->id, LQ_EDGE_END, frames, edit->problems);
}

static LqSequence *extend_start(const Edit *edit) {
    /* A sub-sequence has nothing to show before it starts. */
    int frames = pick(edit, 1 - (int)edit->count, edit->cut->subsequence ? 1 : 8);
    for (guint i = 0; i < edit->count; i++)
        get_origin(edit, edit->first + i)->keeps_blend = FALSE;
    resize(edit, edit->first, frames);
    return lq_edit_extend_shot(edit->before, edit->cut->id, LQ_EDGE_START, frames, edit->problems);
}

/* The frames from the tick `start` to `end` play `factor` times as fast, in as many as that needs.
 */
static void speed_up(const Edit *edit, LqRange range, LqRatio factor) {
    LqTime start = lq_time_from_tick(range.start), end = lq_time_from_tick(range.end);
    guint first = to_frame(edit, range.start);
    resize(edit, first, (int)first - (int)to_frame(edit, range.end));
    for (guint frame = first;; frame++) {
        Origin origin = {.keeps_blend = TRUE};
        g_assert_true(
            lq_time_map(get_time(&edit->clock, frame), start, start, factor, &origin.time));
        origin.is_known = lq_time_compare(origin.time, end) < 0;
        if (origin.is_known || frame == first)
            g_array_insert_val(edit->origins, frame, origin);
        if (!origin.is_known)
            return;
    }
}

static LqRatio pick_speed(const Edit *edit) {
    static const LqRatio speeds[] = {{4, 5}, {5, 4}, {1, 2}, {2, 1}, {2, 3}};
    return speeds[pick(edit, 0, G_N_ELEMENTS(speeds))];
}

static LqSequence *speed_up_shot(const Edit *edit) {
    LqRatio factor = pick_speed(edit);
    speed_up(edit, edit->cut->range, factor);
    return lq_edit_speed_up_shot(edit->before, edit->cut->id, factor, edit->problems);
}

static LqSequence *speed_up_film(const Edit *edit) {
    LqRatio factor = pick_speed(edit);
    speed_up(edit, edit->before->range, factor);
    return lq_edit_speed_up_film(edit->before, factor, edit->problems);
}

static LqSequence *split_shot(const Edit *edit) {
    LqTime time = get_time(&edit->clock, edit->first + (guint)pick(edit, 0, (int)edit->count));
    return lq_edit_split_shot(edit->before, edit->cut->id, time, edit->problems);
}

static LqSequence *duplicate_shot(const Edit *edit) {
    insert_copy(edit, edit->first + edit->count);
    return lq_edit_duplicate_shot(edit->before, edit->cut->id, edit->problems);
}

static LqSequence *remove_shot(const Edit *edit) {
    resize(edit, edit->first, -(int)edit->count);
    return edit->before->cuts.count > 2
               ? lq_edit_remove_shot(edit->before, edit->cut->id, edit->problems)
               : NULL;
}

static LqSequence *(*const commands[])(const Edit *edit) = {
    move_shot,     swap_shots, extend_end,     extend_start, speed_up_shot,
    speed_up_film, split_shot, duplicate_shot, remove_shot};

static void assert_same_view(LqView view, LqView expected) {
    g_assert_cmpmem(&view.translation, sizeof(LqVec3), &expected.translation, sizeof(LqVec3));
    g_assert_cmpmem(&view.rotation, sizeof(LqQuat), &expected.rotation, sizeof(LqQuat));
    g_assert_cmpfloat(view.lens.fov_y, ==, expected.lens.fov_y);
    g_assert_cmpfloat(view.lens.focus_distance, ==, expected.lens.focus_distance);
}

static void assert_same_poses(const LqFrame *frame, const LqFrame *expected, const Origin *origin) {
    const LqNodeState *nodes = lq_frame_get_nodes(frame), *wanted = lq_frame_get_nodes(expected);
    for (guint i = 0; i < lq_plan_get_world(lq_frame_get_plan(frame))->nodes.count; i++) {
        g_assert_cmpmem(&nodes[i].world, sizeof(LqMat4), &wanted[i].world, sizeof(LqMat4));
        g_assert_cmpint(nodes[i].visible, ==, wanted[i].visible);
    }
    const LqShot *shot = lq_frame_get_shot(frame), *old = lq_frame_get_shot(expected);
    /* A gameplay blend belongs to the film, not to a shot. */
    if (shot->gameplay || old->gameplay)
        return;
    g_assert_cmpstr(shot->camera->id, ==, old->camera->id);
    assert_same_view(lq_frame_get_camera_view(frame, shot->camera),
                     lq_frame_get_camera_view(expected, old->camera));
    if (origin->keeps_blend)
        assert_same_view(shot->view, old->view);
}

static void assert_same_events(const LqPlan *plan, LqTimeSpan span, const LqPlan *old,
                               LqTimeSpan old_span) {
    LqEvents events = lq_plan_find_events(plan, span.start, span.end),
             expected = lq_plan_find_events(old, old_span.start, old_span.end);
    g_assert_cmpuint(events.left, ==, expected.left);
    for (const LqEvent *event; (event = lq_events_next(&events));)
        g_assert_cmpstr(event->id, ==, lq_events_next(&expected)->id);
}

/* The edited film is played from its cooked asset, as a game would. */
static LqPlan *cook(const LqWorld *world, const LqSequence *sequence) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GBytes) asset = lq_cooked_write(sequence, world);
    g_autoptr(LqWorld) cooked_world = NULL;
    g_autoptr(LqSequence) cooked = lq_cooked_read(asset, "asset", &cooked_world, problems);
    LqPlan *plan = lq_plan_prepare(cooked_world, cooked, NULL, problems);
    lq_assert_no_problems(problems);
    return plan;
}

static void assert_plays_origins(const Edit *edit, const LqWorld *world, const LqSequence *after) {
    g_autoptr(LqPlan) old = lq_plan_prepare(world, edit->before, NULL, edit->problems);
    g_autoptr(LqPlan) plan = cook(world, after);
    g_autoptr(LqFrame) frame = lq_frame_new(plan), expected = lq_frame_new(old);
    LqClock clock = lq_sequence_get_clock(after);
    g_assert_cmpuint(count_frames_before(&clock, lq_time_from_tick(after->range.end)), ==,
                     edit->origins->len);
    const LqCut *cuts[2] = {NULL};
    for (guint i = 0; i < edit->origins->len; i++) {
        const Origin *origin = get_origin(edit, i);
        if (!origin->is_known) {
            cuts[0] = NULL;
            continue;
        }
        g_assert_true(lq_frame_sample(frame, get_time(&clock, i)));
        g_assert_true(lq_frame_sample(expected, origin->time));
        assert_same_poses(frame, expected, origin);
        if (cuts[0] == lq_frame_get_shot(frame)->cut && cuts[1] == lq_frame_get_shot(expected)->cut)
            assert_same_events(plan, (LqTimeSpan){get_time(&clock, i - 1), get_time(&clock, i)},
                               old, (LqTimeSpan){origin[-1].time, origin->time});
        cuts[0] = lq_frame_get_shot(frame)->cut;
        cuts[1] = lq_frame_get_shot(expected)->cut;
    }
}

/* NULL where the command refuses, as it does a split at a first frame. */
static LqSequence *try_edit(GRand *random, const LqWorld *world, const LqSequence *before,
                            guint command) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    Edit edit = {random, before, lq_sequence_get_clock(before), .origins = origins,
                 .problems = problems};
    edit.cut = pick_cut(&edit);
    edit.first = to_frame(&edit, edit.cut->range.start);
    edit.count = to_frame(&edit, edit.cut->range.end) - edit.first;
    for (guint i = 0; i < to_frame(&edit, before->range.end); i++)
        g_array_append_vals(origins, &(Origin){get_time(&edit.clock, i), TRUE, TRUE}, 1);
    LqSequence *after = edit.count > 0 ? commands[command](&edit) : NULL;
    if (after)
        assert_plays_origins(&edit, world, after);
    return after;
}

static void assert_undoes(LqHistory *history, const GPtrArray *bytes) {
    for (guint step = bytes->len; step-- > 0;) {
        g_assert_true(lq_history_undo(history));
        g_autoptr(GBytes) undone = lq_sequence_serialize(lq_history_get_current(history));
        g_assert_true(g_bytes_equal(undone, bytes->pdata[step]));
    }
}

static void test_edits_keep_poses(void) {
    guint taken[G_N_ELEMENTS(commands)] = {0};
    for (guint seed = 0; seed < FILMS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Fixture) fixture = {0};
        g_test_message("Seed %u", seed);
        fixture_put_random(&fixture, random);
        g_assert_true(fixture_load(&fixture));
        g_autoptr(LqHistory) history = lq_history_new(lq_sequence_ref(fixture.project.sequence),
                                                      (GDestroyNotify)lq_sequence_unref);
        g_autoptr(GPtrArray) bytes = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
        while (bytes->len < EDITS) {
            const LqSequence *before = lq_history_get_current(history);
            if (before->ticks_per_second > FINEST_TIMEBASE)
                break;
            g_autoptr(GBytes) saved = lq_sequence_serialize(before);
            guint command = (guint)g_rand_int_range(random, 0, G_N_ELEMENTS(commands));

            LqSequence *after = try_edit(random, fixture.project.scene->world, before, command);
            if (!after)
                continue;
            taken[command]++;
            g_ptr_array_add(bytes, g_steal_pointer(&saved));
            lq_history_push(history, "Edit", after);
        }
        assert_undoes(history, bytes);
    }
    for (guint i = 0; i < G_N_ELEMENTS(taken); i++)
        g_assert_cmpuint(taken[i], >, FILMS / 4);
}

void add_shot_law_tests(void) {
    g_test_add_func("/shot-laws/edits-keep-poses", test_edits_keep_poses);
}
