/* The cooked asset's layout, and what its reader does with damage. */
#include "cooked/cooked.h"
#include "fixture.h"

#define HASH_SIZE 32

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

/* Tick 0x0102, a value of one number, and 1.5 as a binary64, all least byte first. */
static const guint8 key_bytes[] = {2, 1, 0, 0, 0, 0, 0, 0, 1,    0,
                                   0, 0, 0, 0, 0, 0, 0, 0, 0xf8, 0x3f};

static guint8 *find(const GByteArray *asset, const void *wanted, gsize size) {
    guint8 *found = memmem(asset->data, asset->len, wanted, size);
    g_assert_nonnull(found);
    return found;
}

static void test_layout(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.near", "{'tick': 258, 'value': 1.5}"));
    g_autoptr(GByteArray) asset = cook(&fixture);
    g_assert_cmpmem(asset->data, 12, "LUSEQCK\n\1\0\0\0", 12);
    find(asset, key_bytes, sizeof key_bytes);
    g_assert_true(fixture_load(&fixture));
    g_autoptr(GByteArray) again = cook(&fixture);
    seal(again);
    g_assert_cmpmem(again->data, again->len, asset->data, asset->len);
}

static void test_envelope(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.near", ""));
    g_autoptr(GByteArray) asset = cook(&fixture);
    assert_refused(asset, 0, LQ_PROBLEM_VERSION, "no cooked");
    assert_refused(asset, asset->len - 1, LQ_PROBLEM_SYNTAX, "cut short");
    asset->data[100] ^= 1;
    assert_refused(asset, asset->len, LQ_PROBLEM_SYNTAX, "damaged");
    asset->data[8] = 2;
    assert_refused(asset, asset->len, LQ_PROBLEM_VERSION, "version 2");
}

static void test_checked_as_the_source_is(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.near", "{'tick': 258, 'value': 1.5}"));
    g_autoptr(GByteArray) asset = cook(&fixture);
    guint8 *highest = find(asset, key_bytes, sizeof key_bytes) + sizeof key_bytes - 1;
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

/* Whatever one byte becomes, the asset is refused with a reason or plays finite poses. */
static void test_any_byte_changed(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    fixture_put_random(&fixture, random);
    g_assert_true(fixture_load(&fixture));
    g_autoptr(GByteArray) asset = cook(&fixture);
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
    g_test_add_func("/cooked/any-byte-changed", test_any_byte_changed);
}
