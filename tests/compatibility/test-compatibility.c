/* What a release stored and exported still works. The folder "1" is as version 1 wrote it: its
 * values are a record of that release, which other tests hold against mathematics. */
#include "call.h"
#include "luseq/luseq.h"
#include "json/json-reader.h"

#include <dlfcn.h>
#include <stdio.h>

/* Systems round sines differently. */
#define TOLERANCE 1e-12

static LqTestFolder copy_frozen_files(void) {
    LqTestFolder folder = lq_test_folder_new();
    const char *frozen = g_test_get_filename(G_TEST_DIST, "tests", "compatibility", "1", NULL);
    const char *copy[] = {"cp", "-rT", frozen, folder.path, NULL};
    int status = -1;
    g_spawn_sync(NULL, (char **)copy, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                 NULL);
    g_assert_cmpint(status, ==, 0);
    return folder;
}

/* Objects may have gained members. */
static void assert_holds(JsonNode *now, JsonNode *then) {
    g_assert_nonnull(now);
    g_assert_cmpint(json_node_get_node_type(now), ==, json_node_get_node_type(then));
    if (JSON_NODE_HOLDS_OBJECT(then)) {
        g_autoptr(GList) names = json_object_get_members(json_node_get_object(then));
        for (GList *name = names; name; name = name->next)
            assert_holds(json_object_get_member(json_node_get_object(now), name->data),
                         json_object_get_member(json_node_get_object(then), name->data));
    } else if (JSON_NODE_HOLDS_ARRAY(then)) {
        JsonArray *a = json_node_get_array(now), *b = json_node_get_array(then);
        g_assert_cmpuint(json_array_get_length(a), ==, json_array_get_length(b));
        for (guint i = 0; i < json_array_get_length(b); i++)
            assert_holds(json_array_get_element(a, i), json_array_get_element(b, i));
    } else if (json_node_get_value_type(then) == G_TYPE_DOUBLE ||
               json_node_get_value_type(now) == G_TYPE_DOUBLE) {
        g_assert_cmpfloat_with_epsilon(json_node_get_double(now), json_node_get_double(then),
                                       TOLERANCE);
    } else {
        g_assert_true(json_node_equal(now, then));
    }
}

static JsonNode *parse_lines(const char *lines) {
    g_autofree char *trimmed = g_strchomp(g_strdup(lines));
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "[%s]", trimmed);
    g_string_replace(text, "\n", ",", 0);
    return json_from_string(text->str, NULL);
}

static void assert_evaluates_as_it_did(const LqTestFolder *folder) {
    g_auto(LqCall) call = lq_call(folder, "eval curves.luseq.json");
    g_autofree char *record = lq_test_folder_read(folder, "curves.jsonl");
    lq_assert_ended(&call, 0, "frame");
    g_autoptr(JsonNode) now = parse_lines(call.out);
    g_autoptr(JsonNode) then = parse_lines(record);
    assert_holds(now, then);
}

static void test_sequence_and_world(void) {
    g_auto(LqTestFolder) folder = copy_frozen_files();
    assert_evaluates_as_it_did(&folder);
    /* Saving loses nothing either. */
    lq_assert_call(&folder, 0, "", "key curves.luseq.json player translation --value 0,2,8");
    assert_evaluates_as_it_did(&folder);
}

static void test_preset(void) {
    g_auto(LqTestFolder) folder = copy_frozen_files();
    g_auto(LqCall) call = lq_call(&folder, "presets --preset labels.lupreset.json");
    g_autofree char *stored = lq_test_folder_read(&folder, "labels.lupreset.json");
    g_autoptr(JsonNode) now = json_from_string(call.out, NULL);
    g_autoptr(JsonNode) then = json_from_string(stored, NULL);
    assert_holds(now, json_object_get_member(json_node_get_object(then), "settings"));
}

/* The digests in these runs were computed in Python, from the manual's definition. */
static void test_runs(void) {
    g_auto(LqTestFolder) folder = copy_frozen_files();
    lq_assert_call(&folder, 0, "", "verify finished");
    lq_assert_call(&folder, 0, "", "export finished --format colmap -o model");
    lq_assert_call(&folder, 1, "", "verify unfinished");
    g_autofree char *first = lq_test_folder_read(&folder, "unfinished/frames.jsonl");
    /* It was begun by another build. */
    lq_assert_call(&folder, 0, "", "resume unfinished --force");
    lq_assert_call(&folder, 0, "", "verify unfinished");
    g_autofree char *all = lq_test_folder_read(&folder, "unfinished/frames.jsonl");
    g_assert_true(g_str_has_prefix(all, first));
}

static void test_run_stays_on_vulkan(void) {
    g_auto(LqTestFolder) folder = copy_frozen_files();
    g_autofree char *frame = g_build_filename(folder.path, "finished/frames/000012.png", NULL);
    g_assert_cmpint(remove(frame), ==, 0);
    lq_assert_call(&folder, 0, "llvmpipe", "resume finished --force");
    lq_assert_call(&folder, 0, "", "verify finished");
}

static char *read_first_scene_hash(const LqTestFolder *folder, const char *journal) {
    g_autofree char *lines = lq_test_folder_read(folder, journal);
    g_autoptr(JsonNode) json = parse_lines(lines);
    JsonObject *first = json_array_get_object_element(json_node_get_array(json), 0);
    return g_strdup(json_object_get_string_member(first, "scene"));
}

/* `compare` takes a changed hash for a changed World. Frame 0 has a keyed material and a light. */
static void test_scene_hash(void) {
    g_auto(LqTestFolder) folder = copy_frozen_files();
    lq_assert_call(&folder, 0, "", "render curves.luseq.json --frames 0:1 --size 16x9 --out new");
    g_autofree char *now = read_first_scene_hash(&folder, "new/run-0001/frames.jsonl");
    g_autofree char *then = read_first_scene_hash(&folder, "finished/frames.jsonl");
    g_assert_nonnull(then);
    g_assert_cmpstr(now, ==, then);
}

static void test_cooked_asset(void) {
    g_auto(LqTestFolder) folder = copy_frozen_files();
    g_autofree char *path = g_build_filename(folder.path, "curves.luseqc", NULL);
    g_autofree char *record = lq_test_folder_read(&folder, "curves.jsonl");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(record), "\n", -1);
    LuseqAsset *asset = luseq_asset_load_file(path, NULL, NULL);
    LuseqPlayer *player = luseq_player_new();
    g_assert_true(luseq_player_load(player, asset, NULL, NULL, NULL));
    for (guint frame = 0; lines[frame]; frame++) {
        LuseqTime time;
        g_assert_true(luseq_asset_get_frame_time(asset, frame, &time));
        g_assert_true(luseq_player_seek(player, time));
        const double *place = luseq_player_get_shot(player)->view.translation;
        for (guint axis = 0; axis < 3; axis++) {
            g_autofree char *query = g_strdup_printf("$.camera.translation[%u]", axis);
            g_assert_cmpfloat_with_epsilon(place[axis], lq_test_query_number(lines[frame], query),
                                           TOLERANCE);
        }
    }
    luseq_player_free(player);
    luseq_asset_free(asset);
}

static void test_symbols(void) {
    g_auto(LqTestFolder) folder = copy_frozen_files();
    g_autofree char *list = lq_test_folder_read(&folder, "symbols.txt");
    g_auto(GStrv) names = g_strsplit(g_strchomp(list), "\n", -1);
    for (char **name = names; *name; name++)
        if (!dlsym(RTLD_DEFAULT, *name))
            g_test_fail_printf("libluseq has lost %s", *name);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/compatibility/run-stays-on-vulkan", test_run_stays_on_vulkan);
    g_test_add_func("/compatibility/sequence-and-world", test_sequence_and_world);
    g_test_add_func("/compatibility/preset", test_preset);
    g_test_add_func("/compatibility/runs", test_runs);
    g_test_add_func("/compatibility/scene-hash", test_scene_hash);
    g_test_add_func("/compatibility/cooked-asset", test_cooked_asset);
    g_test_add_func("/compatibility/symbols", test_symbols);
    return g_test_run();
}
