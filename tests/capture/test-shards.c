/* Runs that several processes render, and the layers that go beside the images. */
#include "fixture.h"

#define JOB SHOT " --frames 0:10 --passes depth,id --boxes on"

static LqTestFolder share_out(void) {
    LqTestFolder fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", "render " JOB " --out clean");
    lq_assert_call(&fixture, 0, "luseq shard", "render " JOB " --out out --shards 3");
    return fixture;
}

static void test_at_once(void) {
    g_auto(LqTestFolder) fixture = share_out();
    LqCall shards[3];
    shell(&fixture, "rm -r sets shot.luseq.json");
    for (int i = 0; i < 3; i++)
        shards[i] = lq_call_start(&fixture, "shard " RUN " %d", 2 - i);
    for (int i = 0; i < 3; i++) {
        lq_call_wait(&shards[i]);
        lq_assert_ended(&shards[i], 0, "");
        lq_call_clear(&shards[i]);
    }
    lq_assert_call(&fixture, 1, "", "verify " RUN);
    lq_assert_call(&fixture, 0, "Complete", "merge " RUN);
    lq_assert_call(&fixture, 0, "", "verify " RUN);
    assert_same_runs(&fixture, RUN);
}

static void test_a_shard_is_missing(void) {
    g_auto(LqTestFolder) fixture = share_out();
    lq_assert_call(&fixture, 0, "", "shard " RUN " 0");
    lq_assert_call(&fixture, 0, "", "shard " RUN " 2");
    g_auto(LqCall) status = lq_call(&fixture, "status " RUN " --json");
    lq_assert_json(status.out, "$.done", "7");
    lq_assert_json(status.out, "$.total", "10");
    lq_assert_call(&fixture, 1, "resume", "merge " RUN);
    lq_assert_call(&fixture, 0, "Complete", "resume " RUN);
    assert_same_runs(&fixture, RUN);
}

static void test_a_merge_too_early(void) {
    g_auto(LqTestFolder) fixture = share_out();
    lq_assert_call(&fixture, 0, "", "shard " RUN " 0");
    lq_assert_call(&fixture, 1, "Shard 1 is not finished", "merge " RUN);
    lq_assert_call(&fixture, 0, "", "shard " RUN " 1");
    lq_assert_call(&fixture, 0, "", "shard " RUN " 2");
    lq_assert_call(&fixture, 0, "Only the merge is left", "status " RUN);
    lq_assert_call(&fixture, 0, "Complete", "merge " RUN);
    assert_same_runs(&fixture, RUN);
}

static void test_a_shard_is_run_again(void) {
    g_auto(LqTestFolder) fixture = share_out();
    for (int i = 0; i < 3; i++)
        lq_assert_call(&fixture, 0, "", "shard " RUN " %d", i);
    shell(&fixture,
          "for image in " RUN "/frames/*4.png " RUN "/depth/*8.exr; do echo >$image; done");
    for (int i = 0; i < 3; i++)
        lq_assert_call(&fixture, 0, "", "shard " RUN " %d", i);
    lq_assert_call(&fixture, 0, "Complete", "merge " RUN);
    assert_same_runs(&fixture, RUN);
}

static void test_refusals(void) {
    g_auto(LqTestFolder) fixture = share_out();
    lq_assert_call(&fixture, 2, "shard", "shard " RUN " 3");
    lq_assert_call(&fixture, 2, "shard", "shard " CLEAN " 0");
    lq_assert_call(&fixture, 3, "sbatch", "PATH=/none render " JOB " --out farm --slurm 2");
    lq_assert_call(&fixture, 3, "ffmpeg", "PATH=/none render " JOB " --out farm --video mp4");
    g_assert_false(lq_test_folder_has(&fixture, "farm"));
}

static void test_without_links(void) {
    g_auto(LqTestFolder) fixture = share_out();
    for (int i = 0; i < 3; i++)
        lq_assert_call(&fixture, 0, "", INJECT("1 link * 1") "shard " RUN " %d", get_injector(), i);
    assert_manifest(&fixture, RUN "/shards", "$.device.name", "'CPU'");
    lq_assert_call(&fixture, 0, "Complete", "merge " RUN);
    assert_same_runs(&fixture, RUN);
}

/* The stand-in for sbatch notes its options, a job a line. tests/heavy/slurm has the real one. */
static void test_throttle(void) {
    const char *const accepted[] = {"--array=%2", "--array 0-2%2", "-a %2", "-a%2", "--arr=%2"};
    const char *const refused[] = {"--array=0-1%2", "--array=0-22", "-a %0", "-a %x", "--array"};
    g_auto(LqTestFolder) fixture = fixture_new();
    g_free(lq_test_folder_write(&fixture, "bin/sbatch",
                                "#!/bin/sh\n/bin/cat >script; echo \"$*\" >>jobs; echo 7\n"));
    shell(&fixture, "chmod +x bin/sbatch");
    for (guint i = 0; i < G_N_ELEMENTS(accepted); i++) {
        lq_assert_call(&fixture, 0, "Submitted",
                       "PATH=%s/bin render " JOB " --out farm --slurm 3 --sbatch='%s -c 4'",
                       fixture.path, accepted[i]);
        shell(&fixture,
              "grep -q -e '--requeue -c 4 --parsable --array=0-2%2$' jobs &&"
              "grep -q -e '--requeue -c 4 --parsable --dependency' jobs && rm -r jobs farm");
        lq_assert_call(&fixture, 2, "give --array=%4",
                       "PATH=%s/bin render " JOB " --out farm --slurm 3 --sbatch='%s'",
                       fixture.path, refused[i]);
        g_assert_false(lq_test_folder_has(&fixture, "farm"));
    }
}

static void test_sampled_runs(gconstpointer profile) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_autofree char *render = g_strdup_printf(
        "render shot.luseq.json --size 112x8 --out out --profile %s --shutter 0.5 --passes flow",
        (const char *)profile);
    lq_assert_call(&fixture, 0, "", "%s --frames 0:4 --samples 32", render);
    lq_assert_call(&fixture, 0, "", "%s --frames 2:3 --samples 32", render);
    lq_assert_call(&fixture, 0, "", "%s --frames 0:4 --samples 256 --seed 9", render);
    lq_assert_call(&fixture, 0, "", "%s --frames 0:4 --samples 32 --seed 9 --rate 12", render);
    shell(&fixture, "for file in frames/000002.png linear/000002.exr flow/000002.exr; do cmp " RUN
                    "/$file out/run-0002/$file || exit; done");
    assert_manifest(&fixture, RUN, "$.layers.linear.channels", "['R','G','B','A']");
    assert_manifest(&fixture, RUN, "$.layers.flow.channels", "['U','V','valid']");
    shell(&fixture, "test $(grep -c '\"samples\": *32' " RUN "/frames.jsonl) = 4");
    lq_assert_call(&fixture, 0, "", "compare " RUN " out/run-0003");
    lq_assert_call(&fixture, 1, "", "compare " RUN " out/run-0003 --exact");
    lq_assert_call(&fixture, 1, "", "compare " RUN " out/run-0004");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shards/at-once", test_at_once);
    g_test_add_func("/shards/one-is-missing", test_a_shard_is_missing);
    g_test_add_func("/shards/a-merge-too-early", test_a_merge_too_early);
    g_test_add_func("/shards/one-is-run-again", test_a_shard_is_run_again);
    g_test_add_func("/shards/refusals", test_refusals);
    g_test_add_data_func("/layers/converged", "converged", test_sampled_runs);
    g_test_add_data_func("/layers/pathtraced", "pathtraced", test_sampled_runs);
    g_test_add_func("/shards/throttle", test_throttle);
    g_test_add_func("/shards/without-links", test_without_links);
    return g_test_run();
}
