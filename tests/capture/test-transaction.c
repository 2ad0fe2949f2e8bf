/* A delay, an error and a kill at every step of making a run. */
#include "fixture.h"

#include <errno.h>

#define JOB "render " SHOT " --frames 0:3 --passes depth"
#define DEVICE_LOST (-4)

/* All that the disk is asked to do for frame 1, in order, as the injector names it. */
static const char *const frame_steps[] = {
    "create .000001.png.part 1", "write .000001.png.part 1",
    "sync .000001.png.part 1",   "create .000001.exr.part 1",
    "write .000001.exr.part 1",  "sync .000001.exr.part 1",
    "rename 000001.png 1",       "sync frames 2",
    "rename 000001.exr 1",       "sync depth 2",
    "write frames.jsonl 2",      "sync frames.jsonl 2",
};

/* What follows the last frame. The spare run.json was written twice at the beginning. */
static const char *const last_steps[] = {"write .run.json.part 3", "sync .run.json.part 3",
                                         "rename run.json 2"};

static LqTestFolder fixture;
static GStrv trace; /* the calls of an undisturbed run, such as "sync frames" */

static void make_clean_run(void) {
    fixture = fixture_new();
    g_auto(LqCall) call =
        lq_call(&fixture, INJECT("trace * * 0; trace * gpu 0") JOB " --out clean", get_injector());
    lq_assert_ended(&call, 0, "Complete");
    g_auto(GStrv) lines = g_strsplit(call.err, "\n", -1);
    g_autoptr(GStrvBuilder) calls = g_strv_builder_new();
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "@ "))
            g_strv_builder_add(calls, *line + 2);
    trace = g_strv_builder_end(calls);
}

/* Where a step is in the trace. */
static guint find_step(const char *step) {
    const char *space = strrchr(step, ' ');
    g_autofree char *call = g_strndup(step, space - step);
    guint64 left = g_ascii_strtoull(space, NULL, 10);
    for (guint i = 0; trace[i]; i++)
        if (g_str_equal(trace[i], call) && --left == 0)
            return i;
    g_error("No call is \"%s\"", step);
}

static guint count_calls(const char *part, guint end) {
    guint count = 0;
    for (guint i = 0; i < end && trace[i]; i++)
        count += strstr(trace[i], part) != NULL;
    return count;
}

/* The order is what makes a power cut safe, and no kill can show that. */
static void test_order(void) {
    for (guint i = 1; i < G_N_ELEMENTS(frame_steps); i++)
        g_assert_cmpuint(find_step(frame_steps[i - 1]), <, find_step(frame_steps[i]));
    g_assert_cmpuint(count_calls("000001", G_MAXUINT), ==, 8);
    g_assert_cmpuint(count_calls(" frames.jsonl", G_MAXUINT), ==, 1 + 2 * 3);
    g_assert_cmpuint(find_step("sync frames.jsonl 3") + 1, ==, find_step(last_steps[0]));
    /* A frame's cost is constant, since run.json is not written between the first and the last. */
    g_assert_cmpuint(count_calls("run.json", find_step("create .000000.png.part 1")), ==,
                     count_calls("run.json", find_step("sync frames.jsonl 3")));
}

static LqCall disturb(const char *action, const char *step) {
    shell(&fixture, "rm -rf out");
    LqCall call = lq_call(&fixture, INJECT("%s %s") JOB " --out out", action, step, get_injector());
    lq_assert_ended(&call, call.status, "injector");
    return call;
}

static void check_delay(const char *step) {
    g_auto(LqCall) call = disturb("delay", step);
    lq_assert_ended(&call, 0, "Complete");
    assert_same_runs(&fixture, RUN);
}

static void check_error(const char *step, int code, const char *cause, const char *words) {
    g_autofree char *action = g_strdup_printf("%d", code);
    g_auto(LqCall) call = disturb(action, step);
    lq_assert_ended(&call, 1, words);
    lq_assert_ended(&call, 1, "Stopped at frame 1");
    lq_assert_ended(&call, 1, "luseq resume");
    assert_manifest(&fixture, RUN, "$.state", "'Failed'");
    assert_manifest(&fixture, RUN, "$.failure.frame", "1");
    assert_manifest(&fixture, RUN, "$.failure.cause", cause);
    shell(&fixture, "test -z \"$(find out -name '*.part' -o -name '00000[12]*')\"");
    g_assert_cmpuint(assert_recovers(&fixture), ==, 1);
}

/* Returns the frames that were committed. */
static guint check_death(const char *action, const char *step) {
    g_auto(LqCall) call = disturb(action, step);
    g_assert_cmpint(call.status, ==, -SIGKILL);
    if (lq_test_folder_has(&fixture, RUN "/run.json"))
        return assert_recovers(&fixture);
    shell(&fixture, "test -z \"$(ls out)\"");
    lq_assert_call(&fixture, 0, "Complete", JOB " --out out");
    shell(&fixture, "test \"$(ls -A out)\" = run-0001");
    return 0;
}

static void test_frame_step(gconstpointer data) {
    const char *step = data;
    check_delay(step);
    check_error(step, ENOSPC, "'disk-full'", "No space left on device");
    g_assert_cmpuint(check_death("kill", step), <=, 2);
    if (g_str_has_prefix(step, "write"))
        g_assert_cmpuint(check_death("tear", step), <=, 1);
}

/* Each frame has two submissions and two waits: for its occluders' depths, and for its picture. */
static void test_device_step(gconstpointer data) {
    const char *call = data;
    for (guint back = 2; back <= 3; back++) {
        g_autofree char *step = g_strdup_printf("%s %u", call, count_calls(call, G_MAXUINT) - back);
        check_delay(step);
        check_error(step, DEVICE_LOST, "'device'", "llvmpipe");
        g_assert_cmpuint(check_death("kill", step), <=, 1);
    }
}

/* Freezing and the first run.json. An error there leaves no run at all. */
static void test_beginning(void) {
    guint end = find_step("rename frames.jsonl 1") + 2;
    guint steps = end - count_calls(" gpu", end);
    g_assert_cmpuint(steps, >, 15);
    for (guint n = 1; n <= steps; n++) {
        g_autofree char *step = g_strdup_printf("* * %u", n);
        g_assert_cmpuint(check_death("kill", step), ==, 0);
        g_auto(LqCall) call = disturb(G_STRINGIFY(EIO), step);
        if (call.status == 0) { /* only a clone failed, and the file was copied */
            assert_same_runs(&fixture, RUN);
        } else {
            lq_assert_ended(&call, 1, "No run was made");
            shell(&fixture, "test -z \"$(ls -A out)\"");
        }
    }
}

/* A render that is still freezing must not be taken for a killed one. */
static void test_rival_while_beginning(void) {
    shell(&fixture, "rm -rf out");
    g_auto(LqCall) slow =
        lq_call_start(&fixture, INJECT("stop sync run.json 1") JOB " --out out", get_injector());
    g_assert_true(lq_call_wait(&slow));
    lq_assert_call(&fixture, 0, "run-0001\n", JOB " --out out");
    g_assert_no_errno(kill(slow.pid, SIGCONT));
    g_assert_false(lq_call_wait(&slow));
    lq_assert_ended(&slow, 0, "run-0002\n");
    assert_same_runs(&fixture, "out/run-0002");
    shell(&fixture, "test $(ls -A out | wc -l) = 2");
}

static void test_ending(void) {
    for (guint i = 0; i < G_N_ELEMENTS(last_steps); i++) {
        g_assert_cmpuint(check_death("kill", last_steps[i]), ==, 3);
        g_auto(LqCall) call = disturb(G_STRINGIFY(EIO), last_steps[i]);
        assert_manifest(&fixture, RUN, "$.state", call.status == 0 ? "'Complete'" : "'Failed'");
        g_assert_cmpuint(assert_recovers(&fixture), ==, 3);
    }
}

/* A resumption rewrites the journal, which is the riskiest thing that it does. */
static void test_killed_while_resuming(void) {
    g_auto(LqCall) first = disturb("tear", "write frames.jsonl 2");
    shell(&fixture, "rm -rf torn && mv out torn");
    for (guint n = 1;; n++) {
        shell(&fixture, "rm -rf out && cp -r torn out");
        g_auto(LqCall) call =
            lq_call(&fixture, INJECT("kill * * %u") "resume " RUN, n, get_injector());
        g_assert_cmpint(call.status, ==, -SIGKILL);
        g_assert_cmpuint(assert_recovers(&fixture), >=, 1);
        if (strstr(call.err, "Rendering"))
            break;
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    make_clean_run();
    g_test_add_func("/transaction/order", test_order);
    for (guint i = 0; i < G_N_ELEMENTS(frame_steps); i++) {
        g_autofree char *name = g_strconcat("/transaction/", frame_steps[i], NULL);
        g_test_add_data_func(g_strdelimit(name, " ", '-'), frame_steps[i], test_frame_step);
    }
    g_test_add_data_func("/transaction/device/draw", "submit gpu", test_device_step);
    g_test_add_data_func("/transaction/device/read-back", "wait gpu", test_device_step);
    g_test_add_func("/transaction/beginning", test_beginning);
    g_test_add_func("/transaction/rival-while-beginning", test_rival_while_beginning);
    g_test_add_func("/transaction/ending", test_ending);
    g_test_add_func("/transaction/killed-while-resuming", test_killed_while_resuming);
    int status = g_test_run();
    g_strfreev(trace);
    lq_test_folder_clear(&fixture);
    return status;
}
