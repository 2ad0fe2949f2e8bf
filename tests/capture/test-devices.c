/* Which device a command draws on, as the run records it. */
#include "fixture.h"

#define JOB "render " SHOT " --frames 0:4 --out out"
#define NO_DRIVER "VK_DRIVER_FILES=none "

static void assert_device(const LqTestFolder *fixture, const char *prefix) {
    g_autofree char *manifest = lq_test_folder_read(fixture, RUN "/run.json");
    g_autofree char *name = lq_test_query(manifest, "$.device.name");
    g_assert_true(g_str_has_prefix(name + 1, prefix)); /* after the quote */
}

static void test_choices(void) {
    static const struct {
        const char *environment, *flags, *device;
    } choices[] = {
        {"", "", "CPU"},
        {NO_DRIVER, "", "CPU"},
        {NO_DRIVER, "--profile converged --samples 2", "CPU"},
        {"", "--device llvmpipe", "llvmpipe"},
        {"", "--device llvmpipe --profile converged --samples 2", "llvmpipe"},
        {"LUSEQ_DEVICE=llvmpipe", "", "llvmpipe"},
        {"LUSEQ_DEVICE=llvmpipe", "--device CPU", "CPU"},
        {"LUSEQ_DEVICE=cpu", "", "CPU"},
        {"LUSEQ_DEVICE=gpu", "--profile pathtraced --samples 1", "CPU"},
        {"", "--device cpu --profile pathtraced --samples 1", "CPU"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_auto(LqTestFolder) fixture = fixture_new();
        lq_assert_call(&fixture, 0, "Complete", "%s " JOB " %s", choices[i].environment,
                       choices[i].flags);
        assert_device(&fixture, choices[i].device);
    }
}

static void test_no_fallback(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 3, "Vulkan", NO_DRIVER "LUSEQ_DEVICE=gpu " JOB);
    g_assert_false(lq_test_folder_has(&fixture, "out"));
    lq_assert_call(&fixture, 0, "Complete", JOB " --device llvmpipe");
    shell(&fixture, "rm " RUN "/frames/000002.png");
    lq_assert_call(&fixture, 2, "device.name", NO_DRIVER "resume " RUN);
    g_assert_false(lq_test_folder_has(&fixture, RUN "/frames/000002.png"));
}

static void test_resumes_on_its_own(void) {
    const char *const devices[] = {"llvmpipe", "CPU"};
    for (guint i = 0; i < 2; i++) {
        g_auto(LqTestFolder) fixture = fixture_new();
        lq_assert_call(&fixture, 0, "Complete", JOB " --device %s", devices[i]);
        shell(&fixture, "cp -r out clean && rm " RUN "/frames/000002.png");
        lq_assert_call(&fixture, 0, devices[i], "LUSEQ_DEVICE=%s resume " RUN, devices[1 - i]);
        assert_same_runs(&fixture, RUN);
    }
}

static void test_shards_follow_the_first(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", JOB " --shards 2");
    lq_assert_call(&fixture, 0, "llvmpipe", "shard " RUN " 1 --device llvmpipe");
    lq_assert_call(&fixture, 0, "llvmpipe", "shard " RUN " 0");
    lq_assert_call(&fixture, 0, "Complete", "merge " RUN);
    assert_device(&fixture, "llvmpipe");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/devices/choices", test_choices);
    g_test_add_func("/devices/no-fallback", test_no_fallback);
    g_test_add_func("/devices/resumes-on-its-own", test_resumes_on_its_own);
    g_test_add_func("/devices/shards-follow-the-first", test_shards_follow_the_first);
    return g_test_run();
}
