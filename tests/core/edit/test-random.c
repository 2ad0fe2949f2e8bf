/* Thousands of commands on whatever the ones before left, taken as an editor takes them. */
#include "edit/additions.h"
#include "edit/commands.h"
#include "edit/history.h"
#include "edit/keys.h"
#include "edit/rails.h"
#include "edit/references.h"
#include "edit/retime.h"
#include "edit/spans.h"
#include "model/sequence-file.h"
#include "test-edit.h"

#define SEED 6
#define STEPS 3000
/* Past this many of a part, the next addition is a removal, so that revisions stay small. */
#define MAX_PARTS 12

typedef struct {
    GRand *random;
    const Film *film;
    const LqSequence *now;
    LqProblems *problems;
    LqKeyRef keys[4];
} Dice;

static guint roll(Dice *d, guint sides) {
    return (guint)g_rand_int_range(d->random, 0, (gint32)MAX(sides, 1));
}

/* Mostly on a frame; now and then between two ticks, which multiplies the timebase. */
static LqTime pick_time(Dice *d) {
    LqTick tick = roll(d, 200) * (d->now->ticks_per_second / 24);
    gboolean is_between = d->now->ticks_per_second < 1000000 && roll(d, 200) == 0;
    return is_between ? (LqTime){tick, 1, 3} : lq_time_from_tick(tick);
}

static const char *pick_id(Dice *d, LqPartKind part) {
    LqParts parts = lq_sequence_get_parts(d->now, part);
    return parts.count > 0 ? lq_part_get_id(parts.items[roll(d, parts.count)]) : "absent";
}

static LqVec3 pick_point(Dice *d) {
    LqValue point = {0};
    for (guint i = 0; i < 3; i++)
        point.parts[i] = g_rand_double_range(d->random, -9, 9);
    return point.vec3;
}

static LqKeyRefs pick_keys(Dice *d) {
    guint count = 1 + roll(d, G_N_ELEMENTS(d->keys));
    for (guint i = 0; i < count; i++) {
        const char *id = pick_id(d, LQ_PART_TRACK);
        const LqTrack *track = lq_sequence_find(d->now, LQ_PART_TRACK, id);
        gboolean has_keys = track && track->keys.count > 0;
        d->keys[i] =
            (LqKeyRef){id, has_keys ? track->keys.items[roll(d, track->keys.count)].tick : 0};
    }
    return (LqKeyRefs){d->keys, count};
}

static LqSequence *edit_keys(Dice *d) {
    LqKeyRefs keys = pick_keys(d);
    LqTick tick = keys.items->tick;
    LqTime time = pick_time(d);
    switch (roll(d, 8)) {
    case 0:
        return lq_edit_move_keys(d->now, keys, tick, time, NULL, d->problems);
    case 1:
        return lq_edit_scale_keys(d->now, keys, 0, tick, time, NULL, d->problems);
    case 2:
        return lq_edit_snap_keys(d->now, &(LqTimedSelection){keys}, NULL, d->problems);
    case 3:
        return lq_edit_paste_keys(d->now, &(LqKeyCopy){d->now, keys, tick}, time, NULL, NULL,
                                  d->problems);
    case 4:
        return lq_edit_set_interpolation(d->now, keys, roll(d, LQ_INTERPOLATION_EASE_IN_OUT + 1),
                                         d->problems);
    case 5:
        return lq_edit_offset_keys(d->now, keys, lq_value_from_vec3(pick_point(d)), d->problems);
    default:
        return lq_edit_delete_keys(d->now, keys, d->problems);
    }
}

static LqSequence *edit_track(Dice *d) {
    const char *binding = pick_id(d, LQ_PART_BINDING), *track = pick_id(d, LQ_PART_TRACK);
    LqVec3 point = pick_point(d);
    switch (roll(d, 7)) {
    case 0:
        return lq_edit_set_muted(d->now, track, roll(d, 3) == 0, d->problems);
    case 1:
        return lq_edit_set_locked(d->now, track, roll(d, 5) == 0, d->problems);
    case 2:
        return lq_edit_set_base(d->now, binding, "translation",
                                (LqValue[]){lq_value_from_vec3(point)}, d->problems);
    case 3:
        return lq_edit_set_track_rail(d->now, track, pick_id(d, LQ_PART_RAIL), roll(d, 2) == 0,
                                      d->problems);
    default:
        return lq_edit_set_key(d->now, binding, "rotation", pick_time(d),
                               lq_value_from_quat(lq_quat_from_euler(point)), d->problems);
    }
}

static LqSequence *move_edge(Dice *d) {
    LqItem item = {LQ_PART_CUT + roll(d, LQ_ITEM_SEQUENCE - LQ_PART_CUT + 2)};
    if (item.kind > LQ_ITEM_SEQUENCE)
        item = (LqItem){LQ_ITEM_CONTROL_STATE, pick_id(d, LQ_PART_GAMEPLAY_BLEND)};
    else if (lq_item_is_part(item))
        item.id = pick_id(d, item.kind);
    LqEdge edge = roll(d, LQ_EDGE_STRETCH + 1);
    return lq_edit_move_edge(d->now, item, edge, pick_time(d), d->problems);
}

static LqSequence *add_aim(Dice *d, const char *binding, const char *target) {
    g_autoptr(LqPlan) plan =
        lq_plan_prepare(d->film->scene->world, d->now, &lq_default_limits, d->problems);
    return lq_edit_add_aim(plan, d->now, binding, "rotation", target, NULL, d->problems);
}

static LqSequence *add_part(Dice *d, LqPartKind part, const char *id) {
    const char *binding = pick_id(d, LQ_PART_BINDING), *other = pick_id(d, LQ_PART_BINDING);
    const LqSequence *child = d->film->sequence->instances.items[0]->child;
    const LqWorld *world = d->film->scene->world;
    LqTime time = pick_time(d);
    LqRange range = {time.whole, time.whole + d->now->ticks_per_second};
    LqVec3 points[2];
    points[0] = pick_point(d);
    points[1] = pick_point(d);
    LqView view = {points[0], LQ_QUAT_IDENTITY, lq_default_lens};
    switch (part) {
    case LQ_PART_BINDING:
        return roll(d, 2) ? lq_edit_add_camera(d->now, world, id, &view, time, d->problems)
                          : lq_edit_bind(d->now, world, roll(d, 4), id, d->problems);
    case LQ_PART_TRACK:
        return add_aim(d, binding, other);
    case LQ_PART_CUT:
        return lq_edit_add_cut(d->now, binding, NULL, time, d->problems);
    case LQ_PART_PATH:
    case LQ_PART_RAIL:
        return lq_edit_add_rail(d->now, binding, points, 2, range, roll(d, 2) * G_PI, d->problems);
    case LQ_PART_SUBSEQUENCE:
        return lq_edit_add_subsequence(d->now, child->file, child, time, d->problems);
    case LQ_PART_SOUND:
        return lq_edit_add_sound(d->now, "/bell.wav", (LqRatio){7, 5}, time, d->problems);
    case LQ_PART_TITLE:
        return lq_edit_add_title(d->now, id, NULL, time, d->problems);
    case LQ_PART_PROVENANCE:
    case LQ_PART_OUTPUT:
        return lq_edit_add_part(d->now, LQ_PART_MARKER, time, 0, NULL, d->problems);
    default:
        return lq_edit_add_part(d->now, part, time, range.end, (const char *[]){binding, other},
                                d->problems);
    }
}

static LqSequence *edit_part(Dice *d) {
    LqPartKind part = roll(d, LQ_PART_COUNT);
    g_autofree char *id = g_strdup_printf("id-%u", roll(d, 50));
    guint choice = roll(d, 5);
    if (choice == 0)
        return lq_edit_rename(d->now, part, pick_id(d, part), id, d->problems);
    if (choice == 1 || lq_sequence_get_parts(d->now, part).count > MAX_PARTS)
        return lq_edit_remove(d->now, part, pick_id(d, part), d->problems);
    return add_part(d, part, id);
}

static LqSequence *edit_element(Dice *d) {
    static const LqPartKind owners[] = {LQ_PART_PATH, LQ_PART_PATH, LQ_PART_SUBSEQUENCE,
                                        LQ_PART_SUBSEQUENCE, LQ_PART_GAMEPLAY_BLEND};
    guint list = roll(d, G_N_ELEMENTS(owners));
    LqItem item = {LQ_ITEM_PARAMETER + list, pick_id(d, owners[list])};
    if (roll(d, 2))
        return lq_edit_add_element(d->now, item, d->problems);
    return list == 0 ? lq_edit_remove_parameter(d->now, 0, d->problems)
                     : lq_edit_put_item(d->now, item, NULL, d->problems);
}

static LqSequence *(*const commands[])(Dice *d) = {edit_keys, edit_track, move_edge, edit_part,
                                                   edit_element};

/* NULL unless the command gave a revision, and that prepares. */
static LqSequence *try_command(Dice *d, guint command) {
    g_autoptr(LqProblems) problems = d->problems = lq_problems_new();
    g_autoptr(LqSequence) revision = commands[command](d);
    g_assert_true((revision == NULL) == (lq_problems_count_errors(problems) > 0));
    g_autoptr(LqPlan) plan =
        revision ? lq_plan_prepare(d->film->scene->world, revision, &lq_default_limits, problems)
                 : NULL;
    return plan ? g_steal_pointer(&revision) : NULL;
}

static void assert_bytes(const LqSequence *sequence, GBytes *expected) {
    g_autoptr(GBytes) bytes = lq_sequence_serialize(sequence);
    g_assert_true(g_bytes_equal(bytes, expected));
}

static void assert_reads_back(Editing *e, const LqSequence *sequence) {
    g_assert_true(lq_sequence_save(sequence, sequence->file, NULL));
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqSequence) loaded = lq_sequence_load(source, sequence->file, e->problems);
    lq_assert_no_problems(e->problems);
    assert_same_bytes(loaded, sequence);
}

/* The bytes of each step are taken before any later command runs, so one that changed what an
 * earlier revision shares with it would show. */
static void test_undo_and_redo(Editing *e) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(LqHistory) history =
        lq_history_new(lq_sequence_ref(e->now), (GDestroyNotify)lq_sequence_unref);
    g_autoptr(GPtrArray) bytes = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_add(bytes, lq_sequence_serialize(e->now));
    Dice d = {random, &e->film};
    guint taken[G_N_ELEMENTS(commands)] = {0};
    while (bytes->len <= STEPS) {
        d.now = lq_history_get_current(history);
        guint command = roll(&d, G_N_ELEMENTS(commands));
        LqSequence *revision = try_command(&d, command);
        if (revision) {
            taken[command]++;
            lq_history_push(history, "Edit", revision);
            g_ptr_array_add(bytes, lq_sequence_serialize(revision));
            if (bytes->len % 300 == 0)
                assert_reads_back(e, revision);
        } else if (roll(&d, 20) == 0 && lq_history_undo(history)) {
            g_ptr_array_set_size(bytes, (int)bytes->len - 1);
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(taken); i++)
        g_assert_cmpuint(taken[i], >, STEPS / 20);
    for (guint step = STEPS; step-- > 0;) {
        g_assert_true(lq_history_undo(history));
        assert_bytes(lq_history_get_current(history), bytes->pdata[step]);
    }
    g_assert_false(lq_history_undo(history));
    for (guint step = 0; step < STEPS; step++)
        g_assert_true(lq_history_redo(history));
    g_assert_false(lq_history_redo(history));
    assert_bytes(lq_history_get_current(history), bytes->pdata[STEPS]);
}

void add_random_tests(void) {
    add_test("/random/undo-and-redo", test_undo_and_redo);
}
