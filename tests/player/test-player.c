/* libluseq, through its public header. The core only cooks the assets. */
#include "allocations.h"
#include "cooked/cooked.h"
#include "fixture.h"

#include <luseq/luseq.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LuseqAsset, luseq_asset_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LuseqWorld, luseq_world_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LuseqPlayer, luseq_player_free)

// clang-format off
#define SLIDE(binding) TRACK(binding, binding, "translation", \
    "'keys': [{'tick': 0, 'value': [0, 0, 0]}, {'tick': 96, 'value': [96, 0, 0]}]")
#define WALK "'bindings': [" CAMERA("cam") "," CRATE "], 'tracks': [" SLIDE("cam") "," SLIDE("crate") "]," \
    "'markers': [{'id': 'a', 'tick': 0}, {'id': 'b', 'tick': 48, 'name': 'bang', 'payload': [1]}]"
// clang-format on

static void note_problem(void *text, const LuseqProblem *problem) {
    g_string_append_printf(text, "%s %s;", problem->kind, problem->id_count ? problem->ids[0] : "");
}

static LuseqAsset *cook_rig(const Fixture *fixture) {
    g_autoptr(GBytes) bytes =
        lq_cooked_write(fixture->project.sequence, fixture->project.scene->world);
    LuseqAsset *asset =
        luseq_asset_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, NULL);
    g_assert_nonnull(asset);
    return asset;
}

static LuseqAsset *cook(const char *members) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "%s", members);
    return cook_rig(&fixture);
}

static LuseqPlayer *play(const char *members, const LuseqWorld *world) {
    g_autoptr(LuseqAsset) asset = cook(members);
    LuseqPlayer *player = luseq_player_new();
    g_assert_true(luseq_player_load(player, asset, world, NULL, NULL));
    return player;
}

static double get_camera_x(const LuseqPlayer *player) {
    return luseq_player_get_shot(player)->view.translation[0];
}

static double get_node_x(const LuseqPlayer *player, uint32_t node) {
    double matrix[16];
    g_assert_true(luseq_player_get_world_matrix(player, node, matrix));
    return matrix[12];
}

static void assert_events(LuseqPlayer *player, const char *expected) {
    g_autoptr(GString) ids = g_string_new(NULL);
    for (const LuseqEvent *event; (event = luseq_player_next_event(player));)
        g_string_append(ids, event->id);
    g_assert_cmpstr(ids->str, ==, expected);
}

static void test_time_does_not_drift(void) {
    g_autoptr(LuseqPlayer) player = play(WALK, NULL);
    for (int i = 0; i < 200; i++) {
        g_assert_false(luseq_player_has_ended(player));
        g_assert_true(luseq_player_advance(player, 1, 50));
    }
    g_assert_true(luseq_player_has_ended(player));
    g_assert_cmpfloat(get_camera_x(player), ==, 96);
    g_assert_true(luseq_player_advance(player, -1001, 30000));
    LuseqTime time = luseq_player_get_time(player);
    g_assert_true(time.ticks == 95 && time.numerator == 249 && time.denominator == 1250);
    g_assert_true(luseq_player_advance(player, -100, 1));
    g_assert_cmpfloat(get_camera_x(player), ==, 0);
    g_assert_false(luseq_player_advance(player, 1, 0));
}

static void test_frame_times(void) {
    g_autoptr(LuseqAsset) asset = cook("'rate': 29.97, 'range': [10, 20]");
    g_assert_cmpuint(luseq_asset_get_timing(asset)->rate_denominator, ==, 1001);
    LuseqTime time;
    g_assert_true(luseq_asset_get_frame_time(asset, 1, &time));
    g_assert_true(time.ticks == 10 && time.numerator == 1001 && time.denominator == 1250);
}

static void test_events_and_loops(void) {
    g_autoptr(LuseqPlayer) player = play(WALK, NULL);
    luseq_player_set_looping(player, true);
    assert_events(player, "a");
    luseq_player_advance(player, 2, 1);
    const LuseqEvent *event = luseq_player_next_event(player);
    g_assert_cmpstr(event->name, ==, "bang");
    g_assert_cmpstr(event->payload, ==, "[1]");
    luseq_player_advance(player, 7, 1);
    assert_events(player, "aba");
    g_assert_cmpfloat(get_camera_x(player), ==, 24);
    g_assert_cmpuint(luseq_player_get_shot(player)->discontinuities, ==, LUSEQ_DISCONTINUITY_LOOP);
    luseq_player_advance(player, -1, 1);
    assert_events(player, "a");
    g_assert_cmpuint(luseq_player_get_shot(player)->discontinuities, ==, 0);
    luseq_player_advance(player, -5, 2);
    assert_events(player, "b");
    g_assert_cmpfloat(get_camera_x(player), ==, 36);
}

static void test_hosts_own_world(void) {
    g_autoptr(LuseqWorld) world = luseq_world_new();
    uint32_t ship = luseq_world_add_object(world, LUSEQ_NONE, UUID(8));
    uint32_t crate = luseq_world_add_object(world, ship, UUID(2));
    g_assert_cmpuint(luseq_world_add_object(world, 7, UUID(5)), ==, LUSEQ_NONE);
    g_assert_true(luseq_world_set(world, ship, "scale", &(LuseqValue){LUSEQ_TYPE_VECTOR, {2, 2, 2}},
                                  NULL, NULL));
    g_assert_false(
        luseq_world_set(world, ship, "scale", &(LuseqValue){LUSEQ_TYPE_FLOAT, {2}}, NULL, NULL));
    g_assert_true(
        luseq_world_set(world, ship, "visible", &(LuseqValue){LUSEQ_TYPE_BOOL}, NULL, NULL));
    g_autoptr(LuseqPlayer) player = play(WALK, world);
    luseq_player_seek(player, (LuseqTime){10, 1, 2});
    g_assert_cmpuint(luseq_player_get_node(player, "crate"), ==, crate);
    g_assert_cmpfloat(get_node_x(player, crate), ==, 21);
    g_assert_false(luseq_player_is_visible(player, crate));
}

static void test_hosts_own_properties(void) {
    g_autoptr(LuseqWorld) world = luseq_world_new();
    uint32_t hero = luseq_world_add_object(world, LUSEQ_NONE, UUID(3));
    const char *stances[] = {"guard", "crouch", "idle"};
    LuseqValue value = {LUSEQ_TYPE_ENUM, .name = "crouch"};
    g_assert_false(
        luseq_world_declare(world, hero, "lens.stance", &value, "S", stances, 3, NULL, NULL));
    g_assert_false(
        luseq_world_declare(world, hero, "pose.stance", &value, NULL, stances, 3, NULL, NULL));
    g_assert_true(
        luseq_world_declare(world, hero, "pose.stance", &value, "S", stances, 3, NULL, NULL));
    g_autoptr(LuseqPlayer) player =
        play("'bindings': [" HERO "], 'tracks': [" TRACK(
                 "t", "hero", "pose.stance", "'keys': [{'tick': 0, 'value': 'guard'}]") "]",
             world);
    g_assert_true(luseq_player_get_value(player, "hero", "pose.stance", &value));
    g_assert_cmpstr(value.name, ==, "guard");
    g_assert_false(luseq_player_get_value(player, "hero", "mood.glow", &value));
    g_assert_null(luseq_player_get_shot(player));
}

static void test_source_file_and_model_nodes(void) {
    g_auto(Fixture) fixture = {0};
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    fixture_put(&fixture, "main.json",
                "'bindings': [{'id': 'door', 'kind': 'node', 'node': ['House', 'Door']}],"
                "'tracks': [" SLIDE("door") "]");
    g_autofree char *path =
        lq_test_folder_write(&folder, "a.json", g_hash_table_lookup(fixture.files, "main.json"));
    g_autoptr(GString) said = g_string_new(NULL);
    g_assert_null(luseq_asset_load_file(path, note_problem, said));
    g_assert_cmpstr(said->str, ==, "version ;");
    g_autoptr(LuseqAsset) asset = luseq_asset_load_source(path, NULL, NULL);
    g_autoptr(LuseqWorld) world = luseq_world_new();
    uint32_t house = luseq_world_add_node(world, LUSEQ_NONE, "House", 0, NULL);
    uint32_t door = luseq_world_add_node(world, house, "Door", 1, NULL);
    g_autoptr(LuseqPlayer) player = luseq_player_new();
    g_assert_true(luseq_player_load(player, asset, world, NULL, NULL));
    luseq_player_advance(player, 1, 1);
    g_assert_cmpfloat(get_node_x(player, door), ==, 24);
}

static void test_a_refused_load_changes_nothing(void) {
    g_autoptr(LuseqPlayer) player = play(WALK, NULL);
    luseq_player_advance(player, 1, 1);
    g_autoptr(LuseqAsset) other = cook("'bindings': [" HERO "," LAMP "]");
    g_autoptr(LuseqWorld) empty = luseq_world_new();
    g_autoptr(GString) said = g_string_new(NULL);
    g_assert_false(luseq_player_load(player, other, empty, note_problem, said));
    g_assert_cmpstr(said->str, ==, "missing-target hero;missing-target lamp;");
    luseq_player_advance(player, 1, 1);
    g_assert_cmpfloat(get_camera_x(player), ==, 48);
    g_assert_cmpuint(luseq_player_get_shot(player)->discontinuities, ==, 0);
}

static void test_discontinuities(void) {
    g_autoptr(LuseqPlayer) player = play(WALK, NULL);
    const LuseqShot *shot = luseq_player_get_shot(player);
    luseq_player_advance(player, 0, 1);
    luseq_player_seek(player, (LuseqTime){24});
    g_assert_cmpuint(shot->discontinuities, ==, LUSEQ_DISCONTINUITY_SEEK);

    g_assert_true(luseq_player_rebind(player, "crate", 2, NULL, NULL));
    luseq_player_advance(player, 1, 1);
    g_assert_cmpuint(shot->discontinuities, ==, LUSEQ_DISCONTINUITY_REBIND);
    g_assert_cmpfloat(get_node_x(player, 2), ==, 48);
    g_assert_cmpfloat(get_node_x(player, 1), ==, 1);

    /* The time is kept in seconds. */
    g_autoptr(LuseqAsset) finer = cook("'ticks_per_second': 30, " WALK);
    g_assert_true(luseq_player_load(player, finer, NULL, NULL, NULL));
    luseq_player_advance(player, 0, 1);
    g_assert_cmpuint(shot->discontinuities, ==, LUSEQ_DISCONTINUITY_LOAD);
    g_assert_cmpfloat(get_camera_x(player), ==, 60);
    luseq_player_advance(player, 1, 60);
    g_assert_cmpuint(shot->discontinuities, ==, 0);
}

static void test_live_gameplay_camera(void) {
    // clang-format off
    g_autoptr(LuseqPlayer) player = play(
        "'bindings': [" CAMERA("game") "," CAMERA("film") "], 'tracks': [" SLIDE("film") "],"
        "'gameplay_blends': [{'id': 'g', 'gameplay_camera': 'game', 'cinematic_camera': 'film',"
        "'blend_in': [0, 24], 'blend_out': [72, 96],"
        "'control_states': [{'id': 's', 'start': 0, 'end': 96, 'movement': true}]}]", NULL);
    // clang-format on
    LuseqView live;
    luseq_view_init(&live);
    live.translation[0] = 100;
    g_assert_true(luseq_player_set_gameplay_camera(player, &live));
    live.fov_y = 60;
    g_assert_false(luseq_player_set_gameplay_camera(player, &live));
    luseq_player_advance(player, 1, 2);
    const LuseqShot *shot = luseq_player_get_shot(player);
    g_assert_cmpfloat(shot->view.translation[0], ==, (100 + 12) / 2.0);
    g_assert_cmpfloat(shot->gameplay_alpha, ==, 0.5);
    g_assert_true(shot->movement_input && !shot->camera_input && shot->restore_gameplay_camera);
}

static void test_exact_allowance_and_one_byte_less(void) {
    g_autoptr(LuseqPlayer) player = play(WALK, NULL);
    g_autoptr(LuseqAsset) asset = cook(WALK);
    g_assert_cmpuint(luseq_player_get_usage(player, LUSEQ_LIMIT_KEYS), ==, 4);
    uint64_t bytes = luseq_player_get_usage(player, LUSEQ_LIMIT_BYTES);
    luseq_player_set_limit(player, LUSEQ_LIMIT_BYTES, bytes);
    g_assert_true(luseq_player_load(player, asset, NULL, NULL, NULL));
    luseq_player_set_limit(player, LUSEQ_LIMIT_BYTES, bytes - 1);
    g_autoptr(GString) said = g_string_new(NULL);
    g_assert_false(luseq_player_load(player, asset, NULL, note_problem, said));
    g_assert_cmpstr(said->str, ==, "limit ;");
}

/* Returns how many things it was told of. */
static size_t ask_everything(LuseqPlayer *player) {
    size_t answers = luseq_player_get_shot(player) != NULL;
    answers += luseq_player_get_value(player, "hero", "mood.glow", &(LuseqValue){0});
    answers += luseq_player_get_world_matrix(player, 1, (double[16]){0});
    while (luseq_player_next_event(player))
        answers++;
    for (uint32_t cursor = 0; luseq_player_next_track(player, &cursor);)
        answers++;
    for (uint32_t cursor = 0; luseq_player_next_rail(player, &cursor);)
        answers++;
    for (uint32_t cursor = 0; luseq_player_next_instance(player, &cursor);)
        answers++;
    for (uint32_t cursor = 0; luseq_player_next_clip(player, &cursor);)
        answers++;
    for (uint32_t cursor = 0; luseq_player_next_sound(player, &cursor);)
        answers++;
    return answers;
}

static void test_sampling_allocates_nothing(void) {
    for (guint seed = 0; seed < 10; seed++) {
        g_auto(Fixture) fixture = {0};
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        fixture_put_random(&fixture, random);
        g_assert_true(fixture_load(&fixture));
        g_autoptr(LuseqAsset) asset = cook_rig(&fixture);
        g_autoptr(LuseqPlayer) player = luseq_player_new();
        size_t before_load = count_allocations();
        g_assert_true(luseq_player_load(player, asset, NULL, NULL, NULL));
        size_t after_load = count_allocations();
        g_assert_cmpuint(after_load, >, before_load);

        luseq_player_set_looping(player, true);
        for (int i = 0; i < 1000; i++) {
            g_assert_true(
                i % 4 ? luseq_player_advance(player, g_rand_int_range(random, -9, 20), 60)
                      : luseq_player_seek(player, (LuseqTime){g_rand_int(random) % 96, 1, 7}));
            g_assert_cmpuint(ask_everything(player), >, 4);
        }
        g_assert_cmpuint(count_allocations(), ==, after_load);
    }
}

static void test_progress(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json",
                "'bindings': [" CAMERA("own") "], 'tracks': [" SLIDE("own") "]");
    fixture_play(&fixture,
                 "'paths': [{'id': 'p', 'type': 'polyline', 'points': [[0, 0, 0], [8, 0, 0]]}],"
                 "'rails': [{'id': 'r', 'path': 'p', 'start': 0, 'end': 96}], 'subsequences': ["
                 "{'id': 'i', 'path': 'child.json', 'start': 0, 'duration': 96, 'speed': 2}]");
    g_autoptr(LuseqAsset) asset = cook_rig(&fixture);
    g_autoptr(LuseqPlayer) player = luseq_player_new();
    g_assert_true(luseq_player_load(player, asset, NULL, NULL, NULL));
    luseq_player_advance(player, 1, 1);
    g_assert_cmpuint(luseq_player_count_bindings(player), ==, 1);
    g_assert_cmpstr(luseq_player_get_binding_id(player, 0), ==, "i/own");
    g_assert_cmpfloat(luseq_player_next_track(player, &(uint32_t){0})->alpha, ==, 0.5);
    g_assert_cmpstr(luseq_player_next_rail(player, &(uint32_t){0})->path, ==, "p");
    g_assert_cmpfloat(luseq_player_next_rail(player, &(uint32_t){0})->distance, ==, 2);
    g_assert_cmpuint(luseq_player_next_instance(player, &(uint32_t){0})->time.ticks, ==, 48);
}

/* The second half plays first, and then the first half at double speed. */
static void test_edited_shots(void) {
    g_autoptr(LuseqPlayer) player =
        play("'range': [0, 72], 'bindings': [" CAMERA("cam") "], 'tracks': [" SLIDE(
                 "cam") "], 'markers': [{'id': 'm', 'tick': 24}], 'cuts': [{'id': 'x', 'camera': "
                        "'cam', 'start': 0, 'end': 48, 'source_start': 48}, {'id': 'y', 'camera': "
                        "'cam', 'start': 48, 'end': 72, 'source_start': 0, 'speed': 2}]",
             NULL);
    g_assert_true(luseq_player_advance(player, 3, 2));
    g_assert_cmpfloat(get_camera_x(player), ==, 84);
    assert_events(player, "");
    g_assert_true(luseq_player_advance(player, 1, 1));
    g_assert_cmpfloat(get_camera_x(player), ==, 24);
    assert_events(player, "m");
}

// clang-format off
#define PERFORMANCE "'bindings': [" FIGURE "], 'clips': [" CLIP("a", "Reach", 0, 48, "") "," \
    CLIP("b", "Point", 16, 60, "") "," CLIP("c", "Walk", 60, 36, ", 'loop': true, 'pace': 'distance'") "]," \
    "'sounds': [{'id': 'music', 'path': 'a.flac', 'start': 12, 'duration': 72, 'source_start': 48," \
    "  'gain': 0.5, 'fade_in': 24}, {'id': 'bang', 'path': 'b.wav', 'start': 30, 'duration': 3}]," \
    FIGURE_ON_RAIL
// clang-format on

static LuseqPlayer *perform(const LuseqWorld *world) {
    g_auto(Fixture) fixture = {0};
    fixture_put_figure(&fixture);
    fixture_play(&fixture, PERFORMANCE);
    g_autoptr(LuseqAsset) asset = cook_rig(&fixture);
    LuseqPlayer *player = luseq_player_new();
    g_assert_true(luseq_player_load(player, asset, world, NULL, NULL));
    return player;
}

static void test_crossfade(void) {
    g_autoptr(LuseqPlayer) player = perform(NULL);
    luseq_player_advance(player, 1, 1);
    assert_near(get_node_x(player, NODE_ARM), 8 * 0.25, 1e-9);
    uint32_t cursor = 0;
    const LuseqClip *clip = luseq_player_next_clip(player, &cursor);
    g_assert_cmpstr(clip->animation, ==, "Reach");
    g_assert_true(clip->seconds == 1 && clip->weight == 0.75);
    clip = luseq_player_next_clip(player, &cursor);
    g_assert_cmpstr(clip->id, ==, "b");
    g_assert_cmpfloat(clip->weight, ==, 0.25);
    g_assert_null(luseq_player_next_clip(player, &cursor));
}

/* The asset's animations find the host's nodes by their numbers in the file. */
static void test_clips_on_hosts_nodes(void) {
    g_autoptr(LuseqWorld) world = luseq_world_new();
    luseq_world_add_object(world, LUSEQ_NONE, UUID(8));
    uint32_t node = luseq_world_add_object(world, LUSEQ_NONE, UUID(1));
    for (uint32_t index = 0; index < 3; index++)
        node = luseq_world_add_node(world, node, NULL, index, NULL);
    g_autoptr(LuseqPlayer) player = perform(world);
    luseq_player_advance(player, 1, 1);
    assert_near(get_node_x(player, node), 8 * 0.25, 1e-9);
}

/* Each is its path, whether it starts, its seconds, the seconds left, and its gain. */
static void assert_sounds(LuseqPlayer *player, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    uint32_t cursor = 0;
    for (const LuseqSound *sound; (sound = luseq_player_next_sound(player, &cursor));)
        g_string_append_printf(text, "%s %s %g %g %g;", sound->path,
                               sound->starts ? "starts" : "plays", sound->seconds,
                               sound->seconds_left, sound->gain);
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_sounds(void) {
    g_autoptr(LuseqPlayer) player = perform(NULL);
    luseq_player_set_looping(player, true);
    assert_sounds(player, "");
    luseq_player_advance(player, 1, 1);
    assert_sounds(player, "a.flac starts 2.5 2.5 0.25;");
    luseq_player_advance(player, 1, 1);
    assert_sounds(player, "a.flac plays 3.5 1.5 0.5;b.wav starts 0 0.125 1;");
    luseq_player_seek(player, (LuseqTime){72});
    assert_sounds(player, "a.flac starts 4.5 0.5 0.5;");
    luseq_player_advance(player, 1, 2);
    assert_sounds(player, "");
    luseq_player_advance(player, 1, 1);
    assert_sounds(player, "a.flac starts 2 3 0;");
}

static void test_clips_allocate_nothing(void) {
    g_autoptr(LuseqPlayer) player = perform(NULL);
    luseq_player_set_looping(player, true);
    size_t after_load = count_allocations();
    for (int i = 0; i < 1000; i++) {
        g_assert_true(luseq_player_advance(player, 1, 61));
        g_assert_cmpuint(ask_everything(player), >=, 3);
    }
    g_assert_cmpuint(count_allocations(), ==, after_load);
}

static void test_fade_and_dissolve(void) {
    g_autoptr(LuseqPlayer) player =
        play("'bindings': [" CAMERA("a") "," CAMERA(
                 "b") "], 'cuts': ["
                      "{'id': 'x', 'camera': 'a', 'start': 0, 'end': 48, 'fade_in': 32},"
                      "{'id': 'y', 'camera': 'b', 'start': 48, 'end': 96, 'blend': 48, "
                      "'transition': 'dissolve'}]",
             NULL);
    const LuseqShot *shot = luseq_player_get_shot(player);
    luseq_player_advance(player, 1, 1);
    g_assert_true(shot->fade == 0.75 && shot->dissolve_alpha == 1 && !shot->dissolve_from);
    luseq_player_advance(player, 2, 1);
    g_assert_true(shot->fade == 1 && shot->dissolve_alpha == 0.5);
    g_assert_cmpstr(shot->dissolve_from, ==, "a");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/player/time", test_time_does_not_drift);
    g_test_add_func("/player/frame-times", test_frame_times);
    g_test_add_func("/player/events", test_events_and_loops);
    g_test_add_func("/player/host-world", test_hosts_own_world);
    g_test_add_func("/player/host-properties", test_hosts_own_properties);
    g_test_add_func("/player/source-file", test_source_file_and_model_nodes);
    g_test_add_func("/player/refused-load", test_a_refused_load_changes_nothing);
    g_test_add_func("/player/discontinuities", test_discontinuities);
    g_test_add_func("/player/gameplay-camera", test_live_gameplay_camera);
    g_test_add_func("/player/allowance", test_exact_allowance_and_one_byte_less);
    g_test_add_func("/player/no-allocation", test_sampling_allocates_nothing);
    g_test_add_func("/player/edited-shots", test_edited_shots);
    g_test_add_func("/player/progress", test_progress);
    g_test_add_func("/player/crossfade", test_crossfade);
    g_test_add_func("/player/clips-on-host-nodes", test_clips_on_hosts_nodes);
    g_test_add_func("/player/sounds", test_sounds);
    g_test_add_func("/player/clips-allocate-nothing", test_clips_allocate_nothing);
    g_test_add_func("/player/fade-and-dissolve", test_fade_and_dissolve);
    return g_test_run();
}
