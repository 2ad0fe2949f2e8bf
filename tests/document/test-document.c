#include "document.h"
#include "eval/messages.h"
#include "keying.h"
#include "model/sequence-file.h"
#include "support.h"

#define CART "00000000-0000-4000-8000-000000000001"
#define LAMP "00000000-0000-4000-8000-000000000002"
#define WORLD_HEAD "{'format': 'luseq.world', 'version': 1, 'id': '" CART "', 'objects': ["
#define CART_OBJECT "{'id': '" CART "', 'name': 'Cart', 'shape': 'box', 'translation': [1, 0, 0]}"
#define LAMP_OBJECT "{'id': '" LAMP "', 'name': 'Lamp', 'shape': 'sphere'}"

typedef struct {
    LqTestFolder folder;
    LqDocument *document;
    LqProblems *problems;
    guint refusals;
    gint64 now; /* of the fake clock */
} Fixture;

static LqScene *load_world(Fixture *f, const char *objects) {
    g_autofree char *text = lq_test_json(WORLD_HEAD "%s]}", objects);
    g_autofree char *path = lq_test_folder_write(&f->folder, "yard.world.json", text);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqScene *scene = lq_scene_load(source, path, NULL, problems);
    g_assert_nonnull(scene);
    lq_assert_no_problems(problems);
    return scene;
}

static gint64 read_fake_clock(gpointer now) {
    return *(gint64 *)now;
}

static void count_refusal(Fixture *f) {
    f->refusals++;
}

/* Ten ticks a second, with a camera that goes from z = 10 to z = 0 in four seconds. */
static void set_up(Fixture *f, gconstpointer rate) {
    *f = (Fixture){lq_test_folder_new(), .problems = lq_problems_new()};
    g_autoptr(LqScene) scene = load_world(f, CART_OBJECT "," LAMP_OBJECT);
    g_autofree char *text = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': '" LAMP "', 'ticks_per_second': 10,"
        " 'rate': '%s', 'range': [0, 40], 'world': {'path': 'yard.world.json'},"
        " 'bindings': [{'id': 'hero', 'kind': 'camera'}],"
        " 'tracks': [{'id': 'walk', 'binding': 'hero', 'channel': 'translation', 'keys':"
        " [{'tick': 0, 'value': [0, 0, 10]}, {'tick': 40, 'value': [0, 0, 0]}]}]}",
        (const char *)rate);
    g_autofree char *path = lq_test_folder_write(&f->folder, "walk.luseq.json", text);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqSequence) sequence = lq_sequence_load(source, path, f->problems);
    lq_assert_no_problems(f->problems);
    f->document = lq_document_new(sequence, scene);
    lq_transport_set_clock(f->document->transport, read_fake_clock, &f->now);
    g_signal_connect_swapped(f->document, "refused", G_CALLBACK(count_refusal), f);
}

static void tear_down(Fixture *f, gconstpointer data) {
    g_assert_finalize_object(f->document);
    lq_problems_free(f->problems);
    lq_test_folder_clear(&f->folder);
}

static LqView get_view(Fixture *f) {
    return lq_frame_get_shot(lq_transport_get_frame(f->document->transport))->view;
}

static void fly_to(Fixture *f, LqVec3 place) {
    LqView view = get_view(f);
    view.translation = place;
    lq_posing_set_pose(f->document->posing, &view);
}

static LqVec3 get_cart_place(const LqFrame *frame) {
    return lq_mat4_get_column(&lq_frame_get_nodes(frame)[0].world, 3);
}

static void move_cart(Fixture *f, LqVec3 place) {
    LqTransform local;
    lq_selection_set_node(f->document->selection, 0);
    g_assert_true(lq_posing_get_transform(f->document->posing, &local));
    local.translation = place;
    lq_posing_set_transform(f->document->posing, &local);
}

static void test_pose_is_keyed_and_undone(Fixture *f, gconstpointer data) {
    LqDocument *document = f->document;
    g_autoptr(GBytes) before = lq_sequence_serialize(lq_document_get_accepted(document));
    lq_transport_set_frame_number(document->transport, 20);
    fly_to(f, (LqVec3){4, 0, 5});
    g_assert_false(lq_document_is_modified(document));
    g_assert_true(lq_keying_set_key(document));
    g_assert_false(lq_posing_has_unkeyed(document->posing));
    g_assert_true(lq_document_is_modified(document));
    g_assert_cmpstr(lq_document_get_undo_name(document), ==, "Set Key");

    lq_transport_set_frame_number(document->transport, 10);
    lq_assert_vec3(get_view(f).translation, (LqVec3){2, 0, 7.5}, 1e-12);

    g_assert_true(lq_document_undo(document));
    g_assert_false(lq_document_undo(document));
    g_assert_false(lq_document_is_modified(document));
    g_autoptr(GBytes) after = lq_sequence_serialize(lq_document_get_accepted(document));
    g_assert_true(g_bytes_equal(before, after));
    g_assert_true(lq_document_redo(document));
    lq_assert_vec3(get_view(f).translation, (LqVec3){2, 0, 7.5}, 1e-12);
}

static void test_pose_is_dropped(Fixture *f, gconstpointer data) {
    fly_to(f, (LqVec3){4, 0, 5});
    g_assert_true(lq_document_drop_candidate(f->document));
    g_assert_false(lq_document_drop_candidate(f->document));
    fly_to(f, (LqVec3){4, 0, 5});
    lq_transport_set_frame_number(f->document->transport, 1);
    g_assert_null(lq_posing_get_pose(f->document->posing));
    g_assert_null(lq_document_get_undo_name(f->document));
}

static void test_detached_view_keys_nothing(Fixture *f, gconstpointer data) {
    lq_posing_set_detached(f->document->posing, TRUE);
    g_assert_false(lq_keying_set_key(f->document));
    g_assert_cmpuint(f->refusals, ==, 1);
    g_assert_false(lq_document_is_modified(f->document));
}

/* Frame 1 at 24 a second is 5/12 of a tick. */
static void test_playhead_follows_timebase(Fixture *f, gconstpointer data) {
    lq_transport_set_frame_number(f->document->transport, 1);
    lq_selection_set_keys(f->document->selection, (LqKeyRefs){&(LqKeyRef){"walk", 40}, 1});
    lq_transport_set_range(f->document->transport, &(LqRange){10, 20});
    fly_to(f, (LqVec3){4, 0, 5});
    g_assert_true(lq_keying_set_key(f->document));
    g_assert_cmpuint(lq_document_get_sequence(f->document)->ticks_per_second, ==, 120);
    g_assert_cmpstr(lq_time_format(lq_transport_get_time(f->document->transport)).text, ==, "5/1");
    g_assert_cmpuint(lq_selection_get_keys(f->document->selection).items[0].tick, ==, 480);
    g_assert_cmpuint(lq_transport_get_range(f->document->transport).end, ==, 240);
    lq_assert_vec3(get_view(f).translation, (LqVec3){4, 0, 5}, 0);

    lq_document_undo(f->document);
    g_assert_cmpstr(lq_time_format(lq_transport_get_time(f->document->transport)).text, ==, "5/12");
    g_assert_cmpuint(lq_selection_get_keys(f->document->selection).items[0].tick, ==, 40);
}

static void test_new_error_is_refused(Fixture *f, gconstpointer data) {
    const LqSequence *accepted = lq_document_get_accepted(f->document);
    LqTrack rival = *accepted->tracks.items[0];
    rival.id = "rival";
    g_assert_false(lq_document_commit(
        f->document, "Add", lq_sequence_with(accepted, LQ_PART_TRACK, &rival), f->problems));
    lq_assert_problem(f->problems, LQ_PROBLEM_CONFLICT, "rival");
    g_assert_cmpuint(f->refusals, ==, 1);
    g_assert_true(lq_document_get_sequence(f->document) == accepted);
}

static void test_candidate_revision(Fixture *f, gconstpointer data) {
    const LqSequence *accepted = lq_document_get_accepted(f->document);
    lq_document_propose(f->document, lq_sequence_without(accepted, LQ_PART_TRACK, "walk"));
    lq_assert_vec3(get_view(f).translation, (LqVec3){0, 0, 0}, 0);
    g_assert_true(lq_document_drop_candidate(f->document));
    lq_assert_vec3(get_view(f).translation, (LqVec3){0, 0, 10}, 0);
    g_assert_null(lq_document_get_undo_name(f->document));
}

static void test_unbound_node_is_posed_then_keyed(Fixture *f, gconstpointer data) {
    LqDocument *document = f->document;
    move_cart(f, (LqVec3){3, 0, 0});
    lq_assert_vec3(get_cart_place(lq_posing_get_frame(document->posing)), (LqVec3){3, 0, 0}, 0);
    lq_assert_vec3(get_cart_place(lq_transport_get_frame(document->transport)), (LqVec3){1, 0, 0},
                   0);
    lq_keying_end_gesture(document);
    g_assert_false(lq_document_is_modified(document));

    lq_posing_set_auto_key(document->posing, TRUE);
    lq_keying_end_gesture(document);
    g_assert_nonnull(lq_selection_get_binding(document->selection));
    g_assert_cmpuint(lq_document_get_sequence(document)->tracks.count, ==, 2);
    lq_assert_vec3(get_cart_place(lq_transport_get_frame(document->transport)), (LqVec3){3, 0, 0},
                   0);

    lq_posing_set_preview(document->posing, FALSE);
    lq_assert_vec3(get_cart_place(lq_posing_get_frame(document->posing)), (LqVec3){1, 0, 0}, 0);
    g_assert_false(lq_document_is_world_modified(document));

    lq_document_undo(document);
    g_assert_null(lq_selection_get_binding(document->selection));
    g_assert_cmpuint(lq_selection_get_node(document->selection), ==, 0);
}

static void test_bad_value_is_no_candidate(Fixture *f, gconstpointer data) {
    lq_selection_set_binding(f->document->selection, "hero");
    g_assert_false(lq_posing_set_value(f->document->posing, "lens.fov_y", lq_value_from_number(4),
                                       f->problems));
    g_assert_cmpuint(lq_problems_count_errors(f->problems), ==, 1);
    g_assert_false(lq_posing_has_unkeyed(f->document->posing));
}

/* The default sensor is 36 mm at 16:9, so 20.25 mm high: half that sees a right angle. */
static void test_zoom_has_one_track(Fixture *f, gconstpointer data) {
    const char *length = lq_channels[LQ_CHANNEL_FOCAL_LENGTH].path;
    lq_selection_set_binding(f->document->selection, "hero");
    g_assert_true(lq_keying_key_channel(f->document, "lens.fov_y", f->problems));
    lq_transport_set_frame_number(f->document->transport, 20);
    double half_sensor = 20.25 / 2;
    g_assert_true(
        lq_keying_key_value(f->document, length, lq_value_from_number(half_sensor), f->problems));
    g_assert_cmpuint(lq_document_get_sequence(f->document)->tracks.count, ==, 2);
    g_assert_cmpfloat_with_epsilon(get_view(f).lens.fov_y, G_PI / 2, 1e-12);
}

static void let_pass(Fixture *f, gint64 microseconds) {
    f->now += microseconds;
    lq_transport_poll_clock(f->document->transport);
}

static void test_playback(Fixture *f, gconstpointer data) {
    LqDocument *document = f->document;
    lq_transport_set_playing(document->transport, TRUE);
    let_pass(f, 1250000);
    g_assert_cmpuint(lq_transport_get_frame_number(document->transport), ==, 12);
    let_pass(f, 9000000);
    g_assert_cmpuint(lq_transport_get_frame_number(document->transport), ==, 39);
    g_assert_false(lq_transport_is_playing(document->transport));

    lq_transport_set_range(document->transport, &(LqRange){10, 20});
    lq_transport_set_looping(document->transport, TRUE);
    lq_transport_set_playing(document->transport, TRUE);
    g_assert_cmpuint(lq_transport_get_frame_number(document->transport), ==, 10);
    let_pass(f, 2300000);
    g_assert_cmpuint(lq_transport_get_frame_number(document->transport), ==, 13);
    g_assert_true(lq_transport_is_playing(document->transport));
}

static guint64 get_frame_number(const Fixture *f) {
    return lq_transport_get_frame_number(f->document->transport);
}

/* At 30000/1001 frames a second, frame 100 is due after 3.336667 s, however often it is polled. */
static void test_playback_does_not_drift(Fixture *f, gconstpointer data) {
    lq_transport_set_playing(f->document->transport, TRUE);
    for (int i = 0; i < 3336; i++)
        let_pass(f, 1000);
    let_pass(f, 666);
    g_assert_cmpuint(get_frame_number(f), ==, 99);
    let_pass(f, 1);
    g_assert_cmpuint(get_frame_number(f), ==, 100);
}

static void test_playback_follows_only_its_clock(Fixture *f, gconstpointer data) {
    LqTransport *transport = f->document->transport;
    let_pass(f, 1000000);
    g_assert_cmpuint(get_frame_number(f), ==, 0);
    lq_transport_set_playing(transport, TRUE);
    f->now += 500000;
    while (get_frame_number(f) == 0)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpuint(get_frame_number(f), ==, 5);

    /* A seek goes on from there, and a clock that runs back holds the playhead. */
    lq_transport_set_frame_number(transport, 20);
    let_pass(f, -300000);
    g_assert_cmpuint(get_frame_number(f), ==, 20);
    let_pass(f, 500000);
    g_assert_cmpuint(get_frame_number(f), ==, 22);

    gint64 other = -7000000;
    lq_transport_set_clock(transport, read_fake_clock, &other);
    other += 100000;
    let_pass(f, 1000000);
    g_assert_cmpuint(get_frame_number(f), ==, 23);
    lq_transport_set_playing(transport, FALSE);
}

typedef struct {
    LqDocument *document;
    GString *names;
} Log;

static void log_change(gpointer source, Log *log) {
    g_string_append(log->names, G_OBJECT_TYPE_NAME(source) + strlen("Lq"));
    /* Whoever hears first finds the others up to date. */
    g_assert_true(lq_frame_get_plan(lq_transport_get_frame(log->document->transport)) ==
                  lq_document_get_plan(log->document));
    LQ_EACH (key, lq_selection_get_keys(log->document->selection))
        g_assert_nonnull(lq_sequence_find_key(lq_document_get_accepted(log->document), *key));
}

static void assert_heard(const Log *log, const char *names) {
    g_assert_cmpstr(log->names->str, ==, names);
    g_string_truncate(log->names, 0);
}

static void test_each_object_has_its_signal(Fixture *f, gconstpointer data) {
    LqDocument *document = f->document;
    g_autoptr(GString) names = g_string_new(NULL);
    Log log = {document, names};
    gpointer sources[] = {document, document->transport, document->selection, document->posing};
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++)
        g_signal_connect(sources[i], "changed", G_CALLBACK(log_change), &log);

    lq_transport_set_frame_number(document->transport, 3);
    assert_heard(&log, "Transport");
    lq_selection_set_keys(document->selection, (LqKeyRefs){&(LqKeyRef){"walk", 40}, 1});
    assert_heard(&log, "Selection");
    move_cart(f, (LqVec3){3, 0, 0});
    assert_heard(&log, "SelectionPosing");
    lq_selection_set_node(document->selection, 1);
    assert_heard(&log, "PosingSelection");
    g_assert_false(lq_posing_has_unkeyed(document->posing));
    lq_document_commit(
        document, "Delete",
        lq_sequence_without(lq_document_get_accepted(document), LQ_PART_TRACK, "walk"),
        f->problems);
    assert_heard(&log, "DocumentSelectionPosing");

    lq_document_disconnect(document, &log);
    lq_document_undo(document);
    lq_transport_set_frame_number(document->transport, 4);
    assert_heard(&log, "");
}

/* The lens of a flown pose is only a copy, and may hold a value that has since been dropped. */
static void test_flying_keys_no_lens(Fixture *f, gconstpointer data) {
    LqView view = get_view(f);
    view.lens.projection = LQ_PROJECTION_ORTHOGRAPHIC;
    view.lens.ortho_height = 3;
    lq_posing_set_pose(f->document->posing, &view);
    g_assert_true(lq_keying_set_key(f->document));
    g_assert_null(lq_sequence_find_track_for(lq_document_get_sequence(f->document), "hero",
                                             "lens.ortho_height"));
}

static void assert_last_message(const Fixture *f, const char *expected) {
    const LqProblem *problem = lq_problems_get(f->problems, lq_problems_count(f->problems) - 1);
    g_autofree char *text = lq_problem_get_summary(problem, lq_document_get_plan(f->document));
    g_assert_cmpstr(text, ==, expected);
}

static void keep_refusal(Fixture *f, const LqProblems *problems) {
    lq_problems_add_copy(f->problems, lq_problems_get(problems, 0));
}

static void test_messages_use_labels(Fixture *f, gconstpointer data) {
    LqDocument *document = f->document;
    lq_selection_set_binding(document->selection, "hero");
    g_assert_false(
        lq_posing_set_value(document->posing, "lens.near", lq_value_from_number(-1), f->problems));
    assert_last_message(f, "Near must be above 0, not -1");
    g_assert_false(lq_keying_key_channel(document, "light.color", f->problems));
    assert_last_message(f, "The selection has no “Light Colour” that a sequence can animate");

    move_cart(f, (LqVec3){3, 0, 0});
    g_assert_true(lq_keying_set_key(document));
    LqBinding named =
        *(const LqBinding *)lq_sequence_find(lq_document_get_accepted(document), LQ_PART_BINDING,
                                             lq_selection_get_binding(document->selection));
    named.notes.name = "Tea Trolley";
    g_autoptr(LqScene) scene = load_world(f, LAMP_OBJECT);
    lq_document_commit_world(
        document, "Delete Cart",
        lq_sequence_with(lq_document_get_accepted(document), LQ_PART_BINDING, &named), scene);
    g_signal_connect_swapped(document, "refused", G_CALLBACK(keep_refusal), f);
    g_assert_false(lq_keying_set_key(document));
    assert_last_message(f, "“Tea Trolley” has no target to key");
}

static void test_world_edit_is_an_undo_step(Fixture *f, gconstpointer data) {
    LqDocument *document = f->document;
    move_cart(f, (LqVec3){3, 0, 0});
    lq_keying_set_key(document);
    lq_selection_set_node(document->selection, 1);

    g_autoptr(LqScene) scene = load_world(f, LAMP_OBJECT);
    lq_document_commit_world(document, "Delete Cart",
                             lq_sequence_ref(lq_document_get_accepted(document)), scene);
    g_assert_true(lq_document_is_world_modified(document));
    g_assert_cmpuint(lq_selection_get_node(document->selection), ==, 0);
    lq_assert_problem(lq_document_get_problems(document), LQ_PROBLEM_MISSING_TARGET, CART);
    /* What is broken already does not block other edits. */
    g_assert_true(lq_keying_set_key(document));

    lq_document_undo(document);
    lq_document_undo(document);
    g_assert_false(lq_document_is_world_modified(document));
    g_assert_cmpuint(lq_selection_get_node(document->selection), ==, 1);
    lq_assert_no_problems(lq_document_get_problems(document));
}

static void test_reload_is_no_undo_step(Fixture *f, gconstpointer data) {
    lq_keying_set_key(f->document);
    g_autoptr(LqScene) scene = load_world(f, LAMP_OBJECT);
    lq_document_reload_scene(f->document, scene);
    lq_document_undo(f->document);
    g_assert_true(lq_document_get_scene(f->document) == scene);
    g_assert_false(lq_document_is_world_modified(f->document));
    g_assert_null(lq_document_get_undo_name(f->document));
}

static void add(const char *name, const char *rate, void (*test)(Fixture *, gconstpointer)) {
    g_test_add(name, Fixture, rate, set_up, test, tear_down);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add("/document/pose/keyed-and-undone", "10", test_pose_is_keyed_and_undone);
    add("/document/pose/dropped", "10", test_pose_is_dropped);
    add("/document/pose/detached", "10", test_detached_view_keys_nothing);
    add("/document/timebase", "24", test_playhead_follows_timebase);
    add("/document/refusal", "10", test_new_error_is_refused);
    add("/document/candidate-revision", "10", test_candidate_revision);
    add("/document/values/unbound-node", "10", test_unbound_node_is_posed_then_keyed);
    add("/document/values/bad", "10", test_bad_value_is_no_candidate);
    add("/document/values/zoom", "10", test_zoom_has_one_track);
    add("/document/playback/range-and-loop", "10", test_playback);
    add("/document/playback/no-drift", "30000/1001", test_playback_does_not_drift);
    add("/document/playback/clock", "10", test_playback_follows_only_its_clock);
    add("/document/signals", "10", test_each_object_has_its_signal);
    add("/document/pose/no-lens", "10", test_flying_keys_no_lens);
    add("/document/messages", "10", test_messages_use_labels);
    add("/document/world/edit", "10", test_world_edit_is_an_undo_step);
    add("/document/world/reload", "10", test_reload_is_no_undo_step);
    return g_test_run();
}
