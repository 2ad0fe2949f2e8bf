/* The cooked asset's layout, and what its reader does with damage. */
#include "cooked/cooked.h"
#include "fixture.h"

#define HASH_SIZE 32
#define KEY_SIZE (sizeof key_bytes - 1)

static GByteArray *cook(const Fixture *fixture) {
    return g_bytes_unref_to_array(
        lq_cooked_write(fixture->project.sequence, fixture->project.scene->world));
}

/* So that damage gets past the hash, as it would from a faulty tool. */
static void seal(GByteArray *asset) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, asset->data, asset->len - HASH_SIZE);
    g_checksum_get_digest(checksum, asset->data + asset->len - HASH_SIZE, &(gsize){HASH_SIZE});
}

static LqPlan *load(const GByteArray *asset, gsize size, LqProblems *problems) {
    g_autoptr(GBytes) bytes = g_bytes_new(asset->data, size);
    g_autoptr(LqWorld) world = NULL;
    g_autoptr(LqSequence) sequence = lq_cooked_read(bytes, "asset", &world, problems);
    return sequence ? lq_plan_prepare(world, sequence, NULL, problems) : NULL;
}

static void assert_refused(const GByteArray *asset, gsize size, LqProblemKind kind,
                           const char *words) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_assert_null(load(asset, size, problems));
    lq_assert_problem(problems, kind, words);
}

/* The fields "tick", 0x0102, and "value", one number: 1.5 as a binary64. Least bytes come first. */
static const guint8 key_bytes[] = "\4\0\0\0tick\2\1\0\0\0\0\0\0"
                                  "\5\0\0\0value\1\0\0\0\0\0\0\0\0\0\xf8\x3f";

static guint8 *find(const GByteArray *asset, const void *wanted, gsize size) {
    guint8 *found = memmem(asset->data, asset->len, wanted, size);
    g_assert_nonnull(found);
    return found;
}

static void test_layout(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.near", "{'tick': 258, 'value': 1.5}"));
    g_autoptr(GByteArray) asset = cook(&fixture);
    g_assert_cmpmem(asset->data, 12, "LUSEQCK\n\2\0\0\0", 12);
    find(asset, key_bytes, KEY_SIZE);
    g_assert_true(fixture_load(&fixture));
    g_autoptr(GByteArray) again = cook(&fixture);
    seal(again);
    g_assert_cmpmem(again->data, again->len, asset->data, asset->len);
}

static void test_envelope(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.near", ""));
    g_autoptr(GByteArray) asset = cook(&fixture);
    assert_refused(asset, 0, LQ_PROBLEM_VERSION, "not a cooked");
    assert_refused(asset, asset->len - 1, LQ_PROBLEM_SYNTAX, "cut short");
    asset->data[100] ^= 1;
    assert_refused(asset, asset->len, LQ_PROBLEM_SYNTAX, "damaged");
    asset->data[8] = 3;
    assert_refused(asset, asset->len, LQ_PROBLEM_VERSION, "version 3");
}

static void test_checked_as_the_source_is(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.near", "{'tick': 258, 'value': 1.5}"));
    g_autoptr(GByteArray) asset = cook(&fixture);
    guint8 *highest = find(asset, key_bytes, KEY_SIZE) + KEY_SIZE - 1;
    *highest = 0xbf; /* -1.5 */
    seal(asset);
    assert_refused(asset, asset->len, LQ_PROBLEM_BAD_VALUE, "tick 258");
    *highest = 0x7f; /* not a number */
    seal(asset);
    assert_refused(asset, asset->len, LQ_PROBLEM_SYNTAX, "malformed");
}

static void test_no_member_twice(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'parameters': {'name-1': {'type': 'bool', 'default': true},"
                           "'name-2': {'type': 'bool', 'default': true}}");
    g_autoptr(GByteArray) asset = cook(&fixture);
    find(asset, "name-2", 6)[5] = '1';
    seal(asset);
    assert_refused(asset, asset->len, LQ_PROBLEM_SYNTAX, "malformed");
}

static void test_no_field_twice(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'markers': [{'id': 'm', 'tick': 1, 'name': 'long'}]");
    g_autoptr(GByteArray) asset = cook(&fixture);
    memcpy(find(asset, "name\4\0\0\0long", 12), "tick", 4);
    seal(asset);
    assert_refused(asset, asset->len, LQ_PROBLEM_SYNTAX, "malformed");
}

static void test_newer_field_or_choice(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.near", "{'tick': 0, 'value': 1, 'tangents': 'flat'}"));
    g_autoptr(GByteArray) asset = cook(&fixture);
    guint8 *field = find(asset, "tangents", 8);
    field[8] = 99;
    seal(asset);
    assert_refused(asset, asset->len, LQ_PROBLEM_VERSION, "\"tangents\"");
    field[0] = 'p';
    seal(asset);
    assert_refused(asset, asset->len, LQ_PROBLEM_VERSION, "\"pangents\"");
}

/* A form, and the same form in a later release. */
typedef struct {
    double width, height, depth;
} Box;

#define SIDE(name, flags) LQ_FIELD(Box, name, #name, &lq_form_number, flags)
static const Box default_box = {.depth = 7};
static const LqForm old_form =
    LQ_RECORD_FORM(Box, 0, NULL, SIDE(width, LQ_FIELD_REQUIRED), SIDE(height, 0));
static const LqForm new_form =
    LQ_RECORD_FORM(Box, 0, &default_box, SIDE(height, 0), SIDE(depth, 0), SIDE(width, 0));

/* The box as it arrives, or all -1 if it is refused. */
static LqVec3 pass_box(const LqForm *from, const LqForm *to, Box box) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    lq_record_pack(from, &box, bytes);
    Box *read = lq_record_unpack(to, NULL, &(LqByteReader){bytes->data, bytes->data + bytes->len});
    if (!read)
        return (LqVec3){-1, -1, -1};
    LqVec3 sides = {read->width, read->height, read->depth};
    lq_record_unref(to, read);
    return sides;
}

static void test_a_form_can_grow(void) {
    LqVec3 refused = {-1, -1, -1};
    lq_assert_vec3(pass_box(&old_form, &new_form, (Box){1, 2}), (LqVec3){1, 2, 7}, 0);
    lq_assert_vec3(pass_box(&new_form, &old_form, (Box){1, 2, 7}), (LqVec3){1, 2, 0}, 0);
    lq_assert_vec3(pass_box(&new_form, &old_form, (Box){1, 2, 3}), refused, 0);
    lq_assert_vec3(pass_box(&new_form, &old_form, (Box){0, 2, 7}), refused, 0);

    static const guint8 untagged[] = "\0\0\0\0\0\0\xf0\x3f\0\0\0\0\0\0\0\x40";
    static const LqLayout layout[] = {{"width"}, {"height"}, {0}};
    Box *read = lq_record_unpack(&new_form, layout, &(LqByteReader){untagged, untagged + 16});
    lq_assert_vec3((LqVec3){read->width, read->height, read->depth}, (LqVec3){1, 2, 7}, 0);
    lq_record_unref(&new_form, read);
}

/* The reader's bound on a list's memory must not refuse the smallest elements that are written. */
static void test_many_empty_nodes(void) {
    g_autofree LqNode *nodes = g_new(LqNode, 1000);
    for (guint i = 0; i < 1000; i++)
        nodes[i] = lq_default_node;
    g_autoptr(LqSequence) sequence = lq_sequence_new_empty("");
    g_autoptr(GByteArray) asset =
        g_bytes_unref_to_array(lq_cooked_write(sequence, &(LqWorld){.nodes = {nodes, 1000}}));
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqPlan) plan = load(asset, asset->len, problems);
    g_assert_cmpuint(lq_plan_get_world(plan)->nodes.count, ==, 1000);
    memset(find(asset, "nodes", 5) + 5, 0x7f, 4);
    seal(asset);
    assert_refused(asset, asset->len, LQ_PROBLEM_SYNTAX, "malformed");
}

static GBytes *read_stored(const char *name) {
    g_autoptr(GFile) file =
        g_file_new_for_path(g_test_get_filename(G_TEST_DIST, "tests", "compatibility", name, NULL));
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

/* Each stored asset holds all that its source does. members-1 was cooked by the first release. */
static void test_stored_assets_open_whole(void) {
    static const char *const pairs[][2] = {{"1/curves.luseqc", "1/curves.luseq.json"},
                                           {"2/members-1.luseqc", "2/members.luseq.json"},
                                           {"2/members-2.luseqc", "2/members.luseq.json"}};
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    for (guint i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_auto(LqProject) project = {0};
        g_assert_true(lq_project_load(
            &project, source,
            g_test_get_filename(G_TEST_DIST, "tests", "compatibility", pairs[i][1], NULL), NULL,
            NULL, problems));
        g_autoptr(GBytes) stored = read_stored(pairs[i][0]);
        g_autoptr(LqWorld) world = NULL;
        g_autoptr(LqSequence) sequence = lq_cooked_read(stored, pairs[i][0], &world, problems);
        lq_assert_no_problems(problems);
        g_autoptr(GBytes) from_asset = lq_cooked_write(sequence, world);
        g_autoptr(GBytes) from_source = lq_cooked_write(project.sequence, project.scene->world);
        g_assert_true(g_bytes_equal(from_asset, from_source));
    }
}

/* Whatever one byte becomes, the asset is refused with a reason or plays finite poses. */
static void test_any_byte_changed(gconstpointer name) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(GByteArray) asset = g_bytes_unref_to_array(read_stored(name));
    for (guint i = 0; i < asset->len - HASH_SIZE; i += 3) {
        guint8 before = asset->data[i];
        asset->data[i] ^= g_rand_boolean(random) ? 1 : g_rand_int_range(random, 1, 256);
        seal(asset);
        g_autoptr(LqProblems) problems = lq_problems_new();
        g_autoptr(LqPlan) plan = load(asset, asset->len, problems);
        g_assert_cmpint(plan == NULL, ==, lq_problems_count_errors(problems) > 0);
        g_autoptr(LqFrame) frame = plan ? lq_frame_new(plan) : NULL;
        for (LqTick tick = 0; frame && tick < 96; tick += 19)
            if (lq_frame_sample(frame, lq_time_from_tick(tick)) && lq_frame_get_shot(frame)) {
                LqView view = lq_frame_get_shot(frame)->view;
                g_assert_true(isfinite(lq_vec3_length(view.translation)));
                assert_near(lq_quat_dot(view.rotation, view.rotation), 1, 1e-9);
            }
        asset->data[i] = before;
    }
}

void add_cooked_tests(void) {
    g_test_add_func("/cooked/layout", test_layout);
    g_test_add_func("/cooked/envelope", test_envelope);
    g_test_add_func("/cooked/checked-as-source", test_checked_as_the_source_is);
    g_test_add_func("/cooked/no-member-twice", test_no_member_twice);
    g_test_add_func("/cooked/no-field-twice", test_no_field_twice);
    g_test_add_func("/cooked/newer-field-or-choice", test_newer_field_or_choice);
    g_test_add_func("/cooked/a-form-can-grow", test_a_form_can_grow);
    g_test_add_func("/cooked/many-empty-nodes", test_many_empty_nodes);
    g_test_add_func("/cooked/stored-assets-open-whole", test_stored_assets_open_whole);
    g_test_add_data_func("/cooked/any-byte-changed/1", "2/members-1.luseqc", test_any_byte_changed);
    g_test_add_data_func("/cooked/any-byte-changed/2", "2/members-2.luseqc", test_any_byte_changed);
}
