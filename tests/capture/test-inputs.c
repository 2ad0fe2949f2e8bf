/* Runs in one folder share the bytes of equal inputs. */
#include "fixture.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>

#define JOB "render " SHOT " --frames 0:2 --out out"
#define WORLD "sets/stage.world.json"
#define COPY(number) "out/run-000" #number "/inputs/" WORLD

static gboolean has_reflinks(const LqTestFolder *fixture) {
    g_autofree char *world = g_build_filename(fixture->path, WORLD, NULL);
    g_autofree char *probe = g_build_filename(fixture->path, "probe", NULL);
    g_auto(LqFd) from = open(world, O_RDONLY), to = open(probe, O_WRONLY | O_CREAT, 0600);
    return ioctl(to, FICLONE, from) == 0;
}

static void render(const LqTestFolder *fixture) {
    lq_assert_call(fixture, 0, "Complete", JOB);
}

/* The World is made large enough to be shared. */
static LqTestFolder prepare(void) {
    LqTestFolder fixture = fixture_new();
    shell(&fixture, "printf %20000s >>" WORLD);
    return fixture;
}

static void test_shared(void) {
    g_auto(LqTestFolder) fixture = prepare();
    render(&fixture);
    render(&fixture);
    shell(&fixture, "mv sets/stage.world.json sets/renamed.world.json");
    lq_assert_call(&fixture, 0, "Complete", JOB " --world sets/renamed.world.json");
    shell(&fixture, "test " COPY(1) " -ef " COPY(2) " && test $(stat -c %h " COPY(1) ") = 3");
    shell(&fixture, "test -z \"$(find " COPY(1) " -perm /222)\"");
    shell(&fixture, "test $(stat -c %h out/run-0002/inputs/shot.luseq.json) = 1");

    shell(&fixture, "mv out/run-0002 moved && rm -rf out sets moved/frames/000001.png");
    lq_assert_call(&fixture, 0, "Rendering 1 of 2", "resume moved");
    lq_assert_call(&fixture, 0, "2 of 2", "verify moved");
}

static void test_original_is_edited(void) {
    g_auto(LqTestFolder) fixture = prepare();
    render(&fixture);
    shell(&fixture, "echo >>" WORLD);
    render(&fixture);
    shell(&fixture, "cmp " WORLD " " COPY(2) " && truncate -s -1 " WORLD);
    render(&fixture);
    shell(&fixture, "test " COPY(1) " -ef " COPY(3));
    lq_assert_call(&fixture, 0, "2 of 2", "verify out/run-0001");
}

/* Each spoils the first run's copy, or leaves it open to change. */
static const char *const mishaps[] = {
    "chmod u+w $f && printf X | dd of=$f bs=1 seek=9000 conv=notrunc 2>&1 && chmod a-w $f",
    "chmod u+w $f",
    "rm -f $f",
    "ln -sf $PWD/" WORLD " $f",
    "chmod a-w " WORLD " && ln -f " WORLD " $f",
    "rm -f $f && mkfifo -m 444 $f",
    "echo damage >>out/run-0001/run.json",
};

static void test_mishaps_do_not_spread(void) {
    for (guint i = 0; i < G_N_ELEMENTS(mishaps); i++) {
        g_auto(LqTestFolder) fixture = prepare();
        render(&fixture);
        g_autofree char *line = g_strconcat("f=" COPY(1) " && ", mishaps[i], NULL);
        shell(&fixture, line);
        render(&fixture);
        shell(&fixture, "cmp " WORLD " " COPY(2) " && test $(stat -c %h " COPY(2) ") = 1");
        shell(&fixture, "test -z \"$(find out -name '*.part')\"");
        render(&fixture);
        shell(&fixture, "test " COPY(2) " -ef " COPY(3));
    }
}

/* Link fails with EPERM on FAT, and with EMLINK once a file has too many names. */
static void test_without_links(void) {
    g_auto(LqTestFolder) fixture = prepare();
    render(&fixture);
    lq_assert_call(&fixture, 0, "injector", INJECT("1 link stage.world.json 1") JOB,
                   get_injector());
    shell(&fixture, "cmp " WORLD " " COPY(2) " && test $(stat -c %h " COPY(2) ") = 1");
}

/* The first render has made its own copy when the second overtakes it. */
static void test_two_at_once(void) {
    g_auto(LqTestFolder) fixture = prepare();
    g_auto(LqCall) slow =
        lq_call_start(&fixture, INJECT("stop sync run.json 1") JOB, get_injector());
    g_assert_true(lq_call_wait(&slow));
    render(&fixture);
    g_assert_no_errno(kill(slow.pid, SIGCONT));
    g_assert_false(lq_call_wait(&slow));
    lq_assert_ended(&slow, 0, "Complete");
    shell(&fixture, "test " COPY(1) " -ef " COPY(2));
}

static void test_with_reflinks(void) {
    g_auto(LqTestFolder) fixture = prepare();
    render(&fixture);
    render(&fixture);
    shell(&fixture, "echo >>" COPY(1) " && cmp " WORLD " " COPY(2));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_auto(LqTestFolder) probe = fixture_new();
    if (has_reflinks(&probe)) {
        g_test_add_func("/inputs/with-reflinks", test_with_reflinks);
        return g_test_run();
    }
    g_test_add_func("/inputs/shared", test_shared);
    g_test_add_func("/inputs/original-is-edited", test_original_is_edited);
    g_test_add_func("/inputs/mishaps-do-not-spread", test_mishaps_do_not_spread);
    g_test_add_func("/inputs/without-links", test_without_links);
    g_test_add_func("/inputs/two-at-once", test_two_at_once);
    return g_test_run();
}
