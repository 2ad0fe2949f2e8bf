/* A signal ends every command, even while its work never looks up. Here that work hangs for ever,
 * so a command that waited for it would not end. */
#include "fixture.h"

#include <sys/stat.h>

#define SEQ "shot.luseq.json"
#define JOB "render " SHOT " --frames 0:6"

static const struct {
    const char *hangs_at, *line;
} commands[] = {
    {"read stage.world.json", "new sets/stage.world.json -o new.luseq.json"},
    {"sync .new.luseq.json.part", "new sets/stage.world.json -o new.luseq.json"},
    {"read " SEQ, "generate " SEQ " orbit --radius 5"},
    {"write ." SEQ ".part", "bind " SEQ " other --at 4"},
    {"sync ." SEQ ".part", "key " SEQ " eye lens.near --value 0.25"},
    {"read " SEQ, "cut " SEQ " eye --at 0"},
    {"read poses.txt", "import " SEQ " poses.txt --format tum"},
    {"read " SEQ, "check " SEQ},
    {"read " SEQ, "eval " SEQ},
    {"read " SEQ, JOB " --out clean"},
    {"sync stage.world.json", JOB " --out clean"},
    {"sync run.json", JOB " --out clean --freeze-only"},
    {"sync .my.lupreset.json.part", "presets --save my.lupreset.json"},
    {"read run.json", "status " CLEAN},
    {"read run.json", "verify " CLEAN},
    {"read run.json", "resume " CLEAN},
    {"sync .report.html.part", "compare " CLEAN " " CLEAN " --html report.html"},
    {"read run.json", "encode " CLEAN " -o film.mp4"},
    {"read run.json", "export " CLEAN " --format tum -o out.txt"},
    {"sync out.txt", "export " CLEAN " --format tum -o new/out.txt"},
    {"sync .shot.luseqc.part", "cook " SEQ " -o shot.luseqc"},
    {"read run.json", "shard " CLEAN " 0"},
    {"read run.json", "merge " CLEAN},
};

static void test_nothing_changes(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "Complete", JOB " --out clean");
    shell(&fixture, "echo 0 0 0 0 0 0 0 1 >poses.txt && mkdir before && cp -r clean p* s* before");
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        lq_assert_call(&fixture, 130, "Cancelled.", INJECT("term %s 1;" NO_DEADLINE) "%s",
                       commands[i].hangs_at, get_injector(), commands[i].line);
        shell(&fixture, "diff -r -x before . before");
    }
}

static void test_render_is_recorded(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "Complete", JOB ":2 --out clean");
    g_auto(LqCall) call = lq_call(&fixture,
                                  INJECT("term sync .000002.png.part 1;" NO_DEADLINE) JOB
                                  ":2 --out out --progress json",
                                  get_injector());
    lq_assert_ended(&call, 130, "luseq resume");
    const char *end = g_strrstr(call.out, "{\"event\"");
    lq_assert_json(end, "$.event", "'end'");
    lq_assert_json(end, "$.state", "'Cancelled'");
    assert_manifest(&fixture, RUN, "$.failure.cause", "'cancelled'");
    shell(&fixture, "test -z \"$(find out -name '*.part')\"");

    /* A slow machine may not have committed frame 0 either. */
    g_autoptr(LqRun) run = open_run(&fixture, RUN);
    guint kept = assert_recovers(&fixture);
    g_assert_cmpuint(kept, <=, 1);
    g_assert_cmpuint(lq_run_get_manifest(run)->failure->frame, ==, 2 * (guint64)kept);
    g_assert_cmpfloat(lq_test_query_number(end, "$.done"), ==, kept);
}

/* The hooks wait for a commit, so only the deadline ends this one. */
static void test_stalled_disk(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "Complete", JOB " --out clean");
    lq_assert_call(&fixture, 130, "", INJECT("term sync frames.jsonl 2") JOB " --out out",
                   get_injector());
    g_assert_cmpuint(assert_recovers(&fixture), ==, 2);
}

static void test_output_ends_with_a_whole_line(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_auto(LqCall) call = lq_call_start(
        &fixture, INJECT(NO_DEADLINE) "eval " SEQ " --frames 0:1000000", get_injector());
    for (struct stat output = {0}; fstat(call.out_fd, &output) == 0 && output.st_size == 0;)
        g_usleep(1000);
    g_assert_no_errno(kill(call.pid, SIGINT));
    g_assert_false(lq_call_wait(&call));
    lq_assert_ended(&call, 130, "Cancelled.");
    g_assert_true(g_str_has_suffix(call.out, "}\n"));
}

/* The stand-in for sbatch signals its parent, and then waits as it does for a Slurm that is down.
 */
static void test_waiting_for_sbatch(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_free(lq_test_folder_write(&fixture, "bin/sbatch",
                                "#!/bin/sh\necho $$ >pid; kill $PPID; exec /bin/sleep 1000\n"));
    shell(&fixture, "chmod +x bin/sbatch");
    lq_assert_call(&fixture, 130, "", "PATH=%s/bin " INJECT(NO_DEADLINE) JOB " --out out --slurm 2",
                   fixture.path, get_injector());
    shell(&fixture, "while grep -qs 'State:.[^Z]' /proc/$(cat pid)/status; do sleep 0.01; done");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/signals/nothing-changes", test_nothing_changes);
    g_test_add_func("/signals/render-is-recorded", test_render_is_recorded);
    g_test_add_func("/signals/stalled-disk", test_stalled_disk);
    g_test_add_func("/signals/whole-lines", test_output_ends_with_a_whole_line);
    g_test_add_func("/signals/waiting-for-sbatch", test_waiting_for_sbatch);
    return g_test_run();
}
