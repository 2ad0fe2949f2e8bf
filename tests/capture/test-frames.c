/* Which frames a run has, what is in each, and what it says of them. */
#include "fixture.h"

#include <stdio.h>

static void assert_marker(const LqRun *run, guint frame) {
    g_autoptr(LqImage) image = lq_run_load_image(run, lq_run_find_frame(run, frame), NULL);
    const guint8 *pixels = image->pixels;
    g_assert_cmpuint(image->width, ==, 112);
    g_assert_cmpuint(image->height, ==, 8);
    for (gsize i = 0; i < (gsize)112 * 8; i++)
        g_assert_cmpuint(pixels[4 * i], ==, i == 3 * 112 + frame + 2 ? 255 : 0);
}

static void test_each_image_is_its_own_frame(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "Complete",
                   INJECT("delay wait gpu 2; delay wait gpu 20; delay write .000000.png.part 1;"
                          "delay sync .000050.png.part 1") "render " SHOT " --out out",
                   get_injector());
    g_autoptr(LqRun) run = open_run(&fixture, RUN);
    g_assert_cmpuint(lq_run_count_frames(run), ==, 96);
    for (guint frame = 0; frame < 96; frame++)
        assert_marker(run, frame);
}

static void test_folders_may_end_in_a_slash(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    shell(&fixture, "mkdir out");
    lq_assert_call(&fixture, 0, "Complete", "render " SHOT " --out out/ --frames 0:1");
    shell(&fixture, "test -f " RUN "/run.json");
    lq_assert_call(&fixture, 0, "", "verify " RUN "//");
}

static void check_files(const char *range, const char *flags, const char *numbers) {
    g_auto(LqTestFolder) fixture = fixture_new();
    edit_file(&fixture, "shot.luseq.json", "'ticks_per_second': 24", "'ticks_per_second': 10");
    edit_file(&fixture, "shot.luseq.json", "[0, 96]", range);
    lq_assert_call(&fixture, 0, "Complete", "render " SHOT " --out out %s", flags);
    g_autofree char *line =
        g_strdup_printf("seq -f %%06g.png %s >wanted && ls -A " RUN "/frames | diff wanted - &&"
                        "test $(wc -l <" RUN "/frames.jsonl) = $(wc -l <wanted)",
                        numbers);
    shell(&fixture, line);
}

static void test_counts(void) {
    check_files("[0, 40]", "", "0 95");
    check_files("[0, 40]", "--frames 0:10:3", "0 3 9");
    check_files("[0, 500]", "--frames 1001:1076", "1001 1075");
    check_files("[0, 41]", "--rate 30", "0 122");
    check_files("[0, 46]", "--rate 25", "0 114");
}

/* With light, shadows and anti-aliasing, which all keep caches. */
static void test_subset_equals_the_whole(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    const char *fixture =
        g_test_get_filename(G_TEST_DIST, "fixtures", "entrance", "entrance.luseq.json", NULL);
    lq_assert_call(&folder, 0, "Complete", "render '%s' -o out --size 96x54 --frames 30:70",
                   fixture);
    lq_assert_call(&folder, 0, "Complete", "render '%s' -o out --size 96x54 --frames 36:70:14",
                   fixture);
    shell(&folder, "cd out && for n in 36 50 64; do"
                   " cmp run-0001/frames/0000$n.png run-0002/frames/0000$n.png || exit; done &&"
                   "test $(grep -cFxf run-0002/frames.jsonl run-0001/frames.jsonl) = 3");
}

static void test_records(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    edit_file(&fixture, "shot.luseq.json", "'orthographic'",
              "'perspective', 'lens.fov_y': 1.0471975511965976, 'lens.shift_x': 0.25");
    lq_assert_call(&fixture, 0, "",
                   "render " SHOT " --size 40x108 --frames 0:1 --rate 29.97 -o out");
    g_autofree char *line = lq_test_folder_read(&fixture, RUN "/frames.jsonl");
    g_assert_cmpfloat_with_epsilon(lq_test_query_number(line, "$.intrinsics.fy"), 93.53074, 1e-5);
    g_assert_cmpfloat(lq_test_query_number(line, "$.intrinsics.cx"), ==, 20 + 27);
    g_assert_cmpfloat(lq_test_query_number(line, "$.intrinsics.cy"), ==, 54);
    /* The first output of SplitMix64 from 0, which is 0xe220a8397b1dcdaf. */
    lq_assert_json(line, "$.seed", "'16294208416658607535'");
    g_auto(LqCall) eval = lq_call(&fixture, "eval shot.luseq.json --frames 0:1 --rate 29.97");
    g_autofree char *camera = lq_test_query(eval.out, "$.camera");
    lq_assert_json(line, "$.camera", camera);
    shell(&fixture, "cd " RUN " && grep -q $(sha256sum <frames/000000.png | cut -c-64) frames.jsonl"
                    " && ! grep -qaE 'tIME|tEXt|iTXt|zTXt' frames/000000.png");

    assert_manifest(&fixture, RUN, "$.clock.rate", "'30000/1001'");
    assert_manifest(&fixture, RUN, "$.sequence.id", "'shot'");
    assert_manifest(&fixture, RUN, "$.world.id", "'stage'");
    assert_manifest(&fixture, RUN, "$.bindings", "['eye','dot']");
    assert_manifest(&fixture, RUN, "$.tracks", "['walk']");
    assert_manifest(&fixture, RUN, "$.committed", "[{'first':0,'end':1,'step':1}]");
    assert_manifest(&fixture, RUN, "$.failure", "null");
}

static void test_progress_events(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_auto(LqCall) call = lq_call(&fixture, "render " SHOT " --frames 4:7 -o out --progress json");
    g_autofree char *events =
        g_strdup_printf("[%s]", g_strdelimit(g_strchomp(call.out), "\n", ','));
    lq_assert_json(events, "$[*].frame", "4,5,6");
    lq_assert_json(events, "$[*].state", "'Complete'");
}

static double measure_megabytes(GPid pid) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", pid), *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_ascii_strtod(strchr(text, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

static guint count_descriptors(GPid pid) {
    g_autofree char *path = g_strdup_printf("/proc/%d/fd", pid);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    guint count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

static void test_nothing_grows(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_auto(LqCall) call = lq_call_start(
        &fixture,
        INJECT("stop sync frames.jsonl 500; stop sync frames.jsonl 5000") "render " SHOT
                                                                          " --rate 1250 --out out",
        get_injector());
    g_assert_true(lq_call_wait(&call));
    double megabytes = measure_megabytes(call.pid);
    guint descriptors = count_descriptors(call.pid);
    kill(call.pid, SIGCONT);
    g_assert_true(lq_call_wait(&call));
    g_assert_cmpfloat(measure_megabytes(call.pid), <, megabytes + 10);
    g_assert_cmpuint(count_descriptors(call.pid), <=, descriptors);
    kill(call.pid, SIGCONT);
    g_assert_false(lq_call_wait(&call));
    lq_assert_ended(&call, 0, "5000 of 5000");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/frames/each-image-is-its-own-frame", test_each_image_is_its_own_frame);
    g_test_add_func("/frames/counts", test_counts);
    g_test_add_func("/frames/subset-equals-the-whole", test_subset_equals_the_whole);
    g_test_add_func("/frames/records", test_records);
    g_test_add_func("/frames/progress-events", test_progress_events);
    g_test_add_func("/frames/nothing-grows", test_nothing_grows);
    g_test_add_func("/frames/folders-may-end-in-a-slash", test_folders_may_end_in_a_slash);
    return g_test_run();
}
