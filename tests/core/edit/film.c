#include "film.h"

#include "edit/spans.h"
#include "edit/timebase.h"
#include "model/sequence-file.h"

#define UUID(digit) "'00000000-0000-4000-8000-00000000000" #digit "'"

// clang-format off
static const char world[] =
    "{'format': 'luseq.world', 'version': 1, 'id': " UUID(0) ", 'objects': ["
    " {'id': " UUID(1) ", 'name': 'Cart', 'shape': 'box', 'properties': {'cart.gear':"
    "   {'type': 'enum', 'enum': 'Gear', 'values': ['park', 'drive'], 'value': 'park'}}},"
    " {'id': " UUID(2) ", 'name': 'Lamp', 'light': {'type': 'point', 'intensity': 20}},"
    " {'id': " UUID(3) ", 'name': 'Door', 'shape': 'box', 'translation': [3, 0, 0]}]}";

static const char child[] =
    "{'format': 'luseq.sequence', 'version': 1, 'id': " UUID(4) ","
    " 'world': {'path': 'yard.world.json'}, 'ticks_per_second': 24, 'rate': 24, 'range': [0, 48],"
    " 'parameters': {'height': {'type': 'vector', 'default': [3, 2, 0]}},"
    " 'bindings': [{'id': 'door', 'kind': 'object', 'object': " UUID(3) "}],"
    " 'tracks': [{'id': 'lift', 'binding': 'door', 'channel': 'translation', 'keys':"
    "   [{'tick': 0, 'value': [3, 0, 0]}, {'tick': 48, 'parameter': 'height'}]}]}";

static const char tracks[] =
    "{'id': 'walk', 'binding': 'hero', 'channel': 'translation', 'keys': ["
    "  {'tick': 0, 'value': [0, 1, 10], 'interpolation': 'cubic'},"
    "  {'tick': 240, 'value': [2, 1, 8], 'interpolation': 'cubic'},"
    "  {'tick': 480, 'value': [4, 2, 6], 'interpolation': 'cubic'},"
    "  {'tick': 720, 'value': [3, 1, 2]}]},"
    "{'id': 'look', 'binding': 'hero', 'channel': 'rotation', 'keys': ["
    "  {'tick': 0, 'value': [0, 0, 0, 1], 'interpolation': 'ease-in-out'},"
    "  {'tick': 480, 'value': [0, 0.28, 0, 0.96]}]},"
    "{'id': 'zoom', 'binding': 'hero', 'channel': 'lens.fov_y', 'keys': ["
    "  {'tick': 105, 'value': 0.8}, {'tick': 600, 'value': 0.4}]},"
    "{'id': 'rise', 'binding': 'wide', 'channel': 'translation', 'rails': ['crane']},"
    "{'id': 'follow', 'binding': 'wide', 'channel': 'rotation', 'aim': {'target': 'cart',"
    "  'roll_keys': [{'tick': 720, 'value': 0}, {'tick': 1320, 'parameter': 'glow'}]}},"
    "{'id': 'drive', 'binding': 'cart', 'channel': 'translation', 'locked': true, 'keys': ["
    "  {'tick': 360, 'value': [0, 0, 0]}, {'tick': 1680, 'value': [0, 0, -11]}]},"
    "{'id': 'gear', 'binding': 'cart', 'channel': 'cart.gear', 'keys': ["
    "  {'tick': 0, 'value': 'park'}, {'tick': 360, 'value': 'drive'}]},"
    "{'id': 'blink', 'binding': 'cart', 'channel': 'visible', 'muted': true, 'keys': ["
    "  {'tick': 0, 'value': true}, {'tick': 960, 'value': false}]},"
    "{'id': 'shine', 'binding': 'lamp', 'channel': 'light.intensity', 'keys': ["
    "  {'tick': 0, 'value': 20}, {'tick': 1200, 'parameter': 'glow'}]}";

static const char others[] =
    "'parameters': {'glow': {'type': 'float', 'default': 0.25}},"
    "'bindings': [{'id': 'hero', 'name': 'Hero', 'kind': 'camera'},"
    "  {'id': 'wide', 'name': 'Wide', 'kind': 'camera'},"
    "  {'id': 'player', 'name': 'Player', 'kind': 'camera', 'base': {'translation': [0, 2, 5]}},"
    "  {'id': 'cart', 'kind': 'object', 'object': " UUID(1) "},"
    "  {'id': 'lamp', 'kind': 'object', 'object': " UUID(2) "},"
    "  {'id': 'gate', 'kind': 'object', 'object': " UUID(3) "}],"
    "'cuts': [{'id': 'one', 'camera': 'hero', 'start': 0, 'end': 720},"
    "  {'id': 'two', 'camera': 'wide', 'start': 720, 'end': 1440, 'blend': 120},"
    "  {'id': 'three', 'camera': 'hero', 'start': 1440, 'end': 1920}],"
    "'paths': [{'id': 'arc', 'points': [[8, 1, 8], [8, 3, 2], [5, 6, -4]]}],"
    "'rails': [{'id': 'crane', 'path': 'arc', 'start': 720, 'end': 1440,"
    "  'roll_keys': [{'tick': 720, 'value': 0}, {'tick': 1080, 'parameter': 'glow'}]}],"
    "'subsequences': [{'id': 'opening', 'path': 'door.luseq.json', 'start': 480, 'duration': 480,"
    "  'binding_overrides': {'door': 'gate'},"
    "  'parameters': [{'name': 'height', 'type': 'vector', 'value': [3, 4, 0], 'track': 'lift'}]}],"
    "'gameplay_blends': [{'id': 'intro', 'gameplay_camera': 'player', 'cinematic_camera': 'hero',"
    "  'blend_in': [1200, 1320], 'blend_out': [1680, 1920], 'maintain_control_state': true,"
    "  'control_states': [{'id': 'watch', 'start': 1200, 'end': 1680},"
    "    {'id': 'resume', 'start': 1680, 'end': 1920, 'player': true, 'camera': true}]}],"
    "'markers': [{'id': 'knock', 'name': 'Knock', 'tick': 300},"
    "  {'id': 'bell', 'name': 'Bell', 'tick': 1000, 'payload': {'sound': 'bell'}}]";
// clang-format on

static char *write_json(Film *film, const char *name, char *text) {
    g_autofree char *owned = text;
    return lq_test_folder_write(&film->folder, name, owned);
}

Film film_new(void) {
    Film film = {lq_test_folder_new()};
    g_autofree char *world_path = write_json(&film, "yard.world.json", lq_test_json("%s", world));
    g_free(write_json(&film, "door.luseq.json", lq_test_json("%s", child)));
    g_autofree char *path = write_json(
        &film, "film.luseq.json",
        lq_test_json("{'format': 'luseq.sequence', 'version': 1, 'id': " UUID(
                         5) ", 'world':"
                            " {'path': 'yard.world.json'}, 'ticks_per_second': 240, 'rate': 24,"
                            " 'range': [0, 1920], 'tracks': [%s], %s}",
                     tracks, others));
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqSource) source = lq_source_new_for_files();
    film.scene = lq_scene_load(source, world_path, NULL, problems);
    film.sequence = lq_sequence_load(source, path, problems);
    lq_assert_no_problems(problems);
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(film.scene->world, film.sequence, problems);
    lq_assert_no_problems(problems);
    return film;
}

void film_clear(Film *film) {
    g_clear_pointer(&film->sequence, lq_sequence_unref);
    g_clear_pointer(&film->scene, lq_scene_unref);
    lq_test_folder_clear(&film->folder);
}

static double to_frames(const LqSequence *sequence, LqTick tick) {
    LqClock clock = lq_sequence_get_clock(sequence);
    return lq_clock_time_to_frames(&clock, lq_time_from_tick(tick));
}

void assert_key_frames(const LqSequence *sequence, const char *lane, const char *frames) {
    LqLane found;
    g_assert_true(lq_lane_find(sequence, lane, &found));
    g_autoptr(GString) text = g_string_new(NULL);
    LQ_EACH (key, found.keys)
        g_string_append_printf(text, "%s%g", text->len > 0 ? " " : "",
                               to_frames(sequence, key->tick));
    g_assert_cmpstr(text->str, ==, frames);
}

void assert_frames(const LqSequence *sequence, LqPartKind part, const char *id, double start,
                   double end) {
    LqItem item = {part, id};
    LqRange range = {0};
    g_assert_true(lq_item_get_edge(sequence, item, LQ_EDGE_START, &range.start));
    g_assert_true(lq_item_get_edge(sequence, item, LQ_EDGE_END, &range.end));
    g_assert_cmpfloat(to_frames(sequence, range.start), ==, start);
    g_assert_cmpfloat(to_frames(sequence, range.end), ==, end);
}

void assert_same_bytes(const LqSequence *a, const LqSequence *b) {
    g_autoptr(GBytes) first = lq_sequence_serialize(a);
    g_autoptr(GBytes) second = lq_sequence_serialize(b);
    g_assert_true(g_bytes_equal(first, second));
}

const LqKey *get_key(const LqSequence *sequence, const char *lane, LqTick tick) {
    const LqKey *key = lq_sequence_find_key(sequence, (LqKeyRef){lane, tick});
    if (!key)
        g_error("No key of %s at tick %" PRIu64, lane, tick);
    return key;
}

const void *get_part(const LqSequence *sequence, LqPartKind part, const char *id) {
    const void *found = lq_sequence_find(sequence, part, id);
    if (!found)
        g_error("No part %s in %s", id, lq_part_get_member(part));
    return found;
}
