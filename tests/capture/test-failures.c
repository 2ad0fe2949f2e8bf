/* What happens to a render from outside: signals, a disk that fills, rivals, and meddling. */
#include "fixture.h"

#include <sched.h>
#include <sys/mount.h>

#define JOB "render " SHOT " --frames 0:12"

static LqTestFolder prepare(void) {
    LqTestFolder fixture = fixture_new();
    lq_assert_call(&fixture, 0, "Complete", JOB " --out clean");
    return fixture;
}

/* The render is held as it commits frame 2. */
static LqCall hold(const LqTestFolder *fixture, const char *job) {
    LqCall call =
        lq_call_start(fixture, INJECT("stop sync frames.jsonl 3;" NO_DEADLINE) "%s --out out",
                      get_injector(), job);
    g_assert_true(lq_call_wait(&call));
    return call;
}

static void release(LqCall *call) {
    g_assert_no_errno(kill(call->pid, SIGCONT));
    g_assert_false(lq_call_wait(call));
}

static void test_cancel(gconstpointer number) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_auto(LqCall) call = hold(&fixture, "render " SHOT " --frames 0:900000");
    g_assert_no_errno(kill(call.pid, GPOINTER_TO_INT(number)));
    release(&call);
    lq_assert_ended(&call, 130, "Resume the run");
    assert_manifest(&fixture, RUN, "$.state", "'Cancelled'");
    g_autoptr(LqRun) run = open_run(&fixture, RUN);
    guint kept = lq_run_count_frames(run);
    g_assert_cmpuint(kept, >=, 3);
    g_assert_cmpuint(lq_run_get_manifest(run)->failure->frame, ==, kept);
    g_autofree char *count = g_strdup_printf("test $(ls -A " RUN "/frames | wc -l) = %u", kept);
    shell(&fixture, count);
    g_auto(LqCall) verify = lq_call(&fixture, "verify " RUN " --json");
    lq_assert_ended(&verify, 1, "Cancelled");
    lq_assert_json(verify.out, "$.faults", "[]");
}

/* A filesystem of this test's own, which no other process sees and which ends with it. */
static gboolean mount_small_disk(const char *path) {
    return unshare(CLONE_NEWNS) == 0 && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
           mount("tmpfs", path, "tmpfs", 0, "size=256k") == 0;
}

static void test_real_full_disk(void) {
    g_auto(LqTestFolder) fixture = prepare();
    g_autofree char *out = g_build_filename(fixture.path, "out", NULL);
    shell(&fixture, "mkdir out");
    if (!mount_small_disk(out)) {
        g_test_skip("No filesystem can be mounted here");
        return;
    }
    lq_assert_call(&fixture, 0, "may take", "render " SHOT " --size 1920x1080 --out out --dry-run");
    g_auto(LqCall) call = hold(&fixture, JOB);
    shell(&fixture, "! cat /dev/zero >out/ballast 2>/dev/null");
    release(&call);
    lq_assert_ended(&call, 1, "No space left on device");
    lq_assert_ended(&call, 1, "Free some space");
    assert_manifest(&fixture, RUN, "$.state", "'Failed'");
    assert_manifest(&fixture, RUN, "$.failure.cause", "'disk-full'");

    shell(&fixture, "! cat /dev/zero >>out/ballast 2>/dev/null");
    lq_assert_call(&fixture, 1, "No space left on device", "resume " RUN);
    lq_assert_call(&fixture, 1, "No run was made", JOB " --out out");
    g_assert_false(lq_test_folder_has(&fixture, "out/run-0002"));
    shell(&fixture, "rm out/ballast");
    g_assert_cmpuint(assert_recovers(&fixture), >=, 3);
    g_assert_no_errno(umount(out));
}

static void test_folder_loses_permissions(void) {
    g_auto(LqTestFolder) fixture = prepare();
    g_auto(LqCall) call = hold(&fixture, JOB);
    shell(&fixture, "chmod a-w " RUN " " RUN "/frames");
    release(&call);
    lq_assert_ended(&call, 1, "Make the folder writable");
    assert_manifest(&fixture, RUN, "$.state", "'Failed'");
    assert_manifest(&fixture, RUN, "$.failure.cause", "'unwritable'");
    assert_manifest(&fixture, RUN, "$.failure.frame", "3");
    lq_assert_call(&fixture, 1, "Permission denied", "resume " RUN);
    shell(&fixture, "chmod u+w " RUN " " RUN "/frames");
    g_assert_cmpuint(assert_recovers(&fixture), ==, 3);
}

/* The write of frame 2 fails while frame 1 is still on its way to failing. */
static void test_first_cause_wins(void) {
    g_auto(LqTestFolder) fixture = prepare();
    lq_assert_call(&fixture, 1, "Input/output error",
                   INJECT("delay write .000001.png.part 1; 5 rename 000001.png 1;"
                          "28 write .000002.png.part 1") JOB " --out out",
                   get_injector());
    assert_manifest(&fixture, RUN, "$.failure.frame", "1");
    assert_manifest(&fixture, RUN, "$.failure.cause", "'other'");
}

static void test_one_writer(void) {
    g_auto(LqTestFolder) fixture = prepare();
    g_auto(LqCall) call = hold(&fixture, JOB);
    lq_assert_call(&fixture, 1, "Another process", "resume " RUN);
    lq_assert_call(&fixture, 1, "\"has_writer\": true", "verify " RUN " --json");
    release(&call);
    lq_assert_ended(&call, 0, "Complete");
    assert_same_runs(&fixture, RUN);
}

static void test_renders_share_a_folder(void) {
    g_auto(LqTestFolder) fixture = prepare();
    LqCall calls[3];
    for (guint i = 0; i < G_N_ELEMENTS(calls); i++)
        calls[i] = lq_call_start(&fixture, JOB " --out out");
    for (guint i = 0; i < G_N_ELEMENTS(calls); i++) {
        g_assert_false(lq_call_wait(&calls[i]));
        lq_assert_ended(&calls[i], 0, "Complete");
        lq_call_clear(&calls[i]);
    }
    assert_same_runs(&fixture, "out/run-0001");
    assert_same_runs(&fixture, "out/run-0002");
    assert_same_runs(&fixture, "out/run-0003");
    shell(&fixture, "rm -r out/run-0001");
    lq_assert_call(&fixture, 0, "/out/run-0004\n", JOB " --out out");
}

static void test_sources_change_meanwhile(void) {
    g_auto(LqTestFolder) fixture = prepare();
    g_auto(LqCall) call = hold(&fixture, JOB);
    edit_file(&fixture, "sets/stage.world.json", "[1, 1, 1]", "[1, 0, 0]");
    shell(&fixture, "rm shot.luseq.json");
    release(&call);
    assert_same_runs(&fixture, RUN);
}

static void test_frame_is_damaged_meanwhile(void) {
    g_auto(LqTestFolder) fixture = prepare();
    g_auto(LqCall) call = hold(&fixture, JOB);
    shell(&fixture, "truncate -s 20 " RUN "/frames/000001.png");
    release(&call);
    lq_assert_ended(&call, 1, "frames/000001.png");
    assert_manifest(&fixture, RUN, "$.state", "'Failed'");
    lq_assert_call(&fixture, 0, "Rendering 1 of 12", "resume " RUN);
    assert_same_runs(&fixture, RUN);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/failures/interrupt", GINT_TO_POINTER(SIGINT), test_cancel);
    g_test_add_data_func("/failures/terminate", GINT_TO_POINTER(SIGTERM), test_cancel);
    g_test_add_func("/failures/real-full-disk", test_real_full_disk);
    g_test_add_func("/failures/folder-loses-permissions", test_folder_loses_permissions);
    g_test_add_func("/failures/first-cause-wins", test_first_cause_wins);
    g_test_add_func("/failures/one-writer", test_one_writer);
    g_test_add_func("/failures/renders-share-a-folder", test_renders_share_a_folder);
    g_test_add_func("/failures/sources-change-meanwhile", test_sources_change_meanwhile);
    g_test_add_func("/failures/frame-is-damaged-meanwhile", test_frame_is_damaged_meanwhile);
    return g_test_run();
}
