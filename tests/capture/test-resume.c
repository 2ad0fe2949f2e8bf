/* verify and resume, on runs that were cut short, moved, damaged or forged. */
#include "fixture.h"

#define JOB "render " SHOT " --frames 0:6"

/* RUN starts as a copy of CLEAN. */
static LqTestFolder prepare(void) {
    LqTestFolder fixture = fixture_new();
    lq_assert_call(&fixture, 0, "Complete", JOB " --out clean");
    shell(&fixture, "cp -r clean out");
    return fixture;
}

static void test_forty_of_ninety_six(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "Complete", "render " SHOT " --out clean");
    lq_assert_call(&fixture, -SIGKILL, "",
                   INJECT("kill write frames.jsonl 41") "render " SHOT " --out out",
                   get_injector());
    lq_assert_call(&fixture, 1, "Interrupted: 40 of 96", "verify " RUN);
    lq_assert_call(&fixture, 1, "frames/000040.png: not committed", "verify " RUN);
    shell(&fixture, "cp -r out again");
    lq_assert_call(&fixture, 0, "Rendering 56 of 96", "resume again/run-0001");
    g_assert_cmpuint(assert_recovers(&fixture), ==, 40);
    assert_manifest(&fixture, RUN, "$.resumes[*].kept", "40");
}

static void test_freeze_only(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "Complete", JOB " --out clean");
    lq_assert_call(&fixture, 2, "--shards", JOB " --out out --freeze-only --shards 2");
    g_auto(LqCall) freeze = lq_call(&fixture, "VK_DRIVER_FILES=none " JOB " --out out --freeze-only"
                                              " --device llvmpipe --progress json");
    lq_assert_ended(&freeze, 0, RUN " --device llvmpipe\n");
    lq_assert_json(freeze.out, "$.state", "'Running'");
    lq_assert_json(freeze.out, "$.total", "6");
    g_assert_false(lq_test_folder_has(&fixture, RUN "/frames"));
    lq_assert_call(&fixture, 0, "Waiting: 0 of 6", "status " RUN);
    shell(&fixture, "rm -r sets shot.luseq.json");
    lq_assert_call(&fixture, 0, "Rendering 6 of 6", "resume " RUN);
    assert_same_runs(&fixture, RUN);
    assert_manifest(&fixture, RUN, "$.resumes[0].differences", "[]");
}

static void test_moved_without_sources(void) {
    g_auto(LqTestFolder) fixture = prepare();
    shell(&fixture, "rm -r sets shot.luseq.json " RUN "/frames/000004.png && mv " RUN " elsewhere");
    lq_assert_call(&fixture, 0, "Rendering 1 of 6", "resume elsewhere");
    assert_same_runs(&fixture, "elsewhere");
    lq_assert_call(&fixture, 0, "", "check elsewhere/inputs/shot.luseq.json");
}

static void test_damage_is_named_and_redone(void) {
    g_auto(LqTestFolder) fixture = prepare();
    shell(&fixture,
          "cd " RUN "/frames && rm 000000.png && : >000001.png && cp 000005.png 000002.png"
          " && printf x | dd of=000004.png bs=1 seek=60 conv=notrunc 2>/dev/null");
    g_auto(LqCall) verify = lq_call(&fixture, "verify " RUN " --json");
    lq_assert_ended(&verify, 1, "Damaged: 2 of 6");
    lq_assert_json(verify.out, "$.faults[*].path",
                   "'frames/000000.png','frames/000001.png','frames/000002.png',"
                   "'frames/000004.png'");
    lq_assert_call(&fixture, 0, "Rendering 4 of 6", "resume " RUN);
    assert_same_runs(&fixture, RUN);
}

static void test_journal_in_any_order(void) {
    g_auto(LqTestFolder) fixture = prepare();
    shell(&fixture, "sed 's/\"sha256\": \"./\"sha256\": \"x/' " CLEAN "/frames.jsonl >" RUN
                    "/frames.jsonl && tac " CLEAN "/frames.jsonl >>" RUN "/frames.jsonl &&"
                    "printf '{\"frame\": 3' >>" RUN "/frames.jsonl");
    lq_assert_call(&fixture, 0, "6 of 6", "verify " RUN);
}

static void test_damaged_journal(void) {
    g_auto(LqTestFolder) fixture = prepare();
    shell(&fixture, "sed -i '2s/:/;/' " RUN "/frames.jsonl");
    edit_file(&fixture, RUN "/frames.jsonl", "'seconds': '1/6'", "'seconds': '1/8'");
    lq_assert_call(&fixture, 1, "line 2 is damaged", "verify " RUN);
    lq_assert_call(&fixture, 1, "frame 4 does not belong", "verify " RUN);
    lq_assert_call(&fixture, 0, "Rendering 2 of 6", "resume " RUN);
    assert_same_runs(&fixture, RUN);
    shell(&fixture, "rm " RUN "/frames.jsonl");
    lq_assert_call(&fixture, 1, "0 of 6", "verify " RUN);
}

static void test_altered_pose(void) {
    g_auto(LqTestFolder) fixture = prepare();
    edit_file(&fixture, RUN "/frames.jsonl", "[56, 0, 5]", "[56.00000000000001, 0, 5]");
    lq_assert_call(&fixture, 1, "frame 0 has changed", "verify " RUN);
    lq_assert_call(&fixture, 2, "frame 0 has changed", "export " RUN " --format tum -o poses.txt");
    lq_assert_call(&fixture, 1, "frame 0 has changed", "compare " CLEAN " " RUN);
    edit_file(&fixture, RUN "/frames.jsonl", "'digest': ", "'digest': null, 'old': ");
    lq_assert_call(&fixture, 0, "Rendering 1 of 6", "resume " RUN);
    assert_same_runs(&fixture, RUN);
}

static void test_altered_job(void) {
    const char *const edits[][2] = {
        {"'exposure': 0", "'exposure': 2"}, {"'end': 6", "'end': 5"}, {"'24/1'", "'30/1'"}};
    g_auto(LqTestFolder) fixture = prepare();
    for (guint i = 0; i < G_N_ELEMENTS(edits); i++) {
        shell(&fixture, "cp " CLEAN "/run.json " RUN);
        edit_file(&fixture, RUN "/run.json", edits[i][0], edits[i][1]);
        lq_assert_call(&fixture, 2, "have changed since", "verify " RUN);
        lq_assert_call(&fixture, 2, "have changed since", "resume " RUN " --force");
    }
    shell(&fixture, "grep -v '\"width\"' " CLEAN "/run.json >" RUN "/run.json");
    lq_assert_call(&fixture, 2, "\"width\" is missing", "verify " RUN);
    shell(&fixture, "python3 -m json.tool --sort-keys " CLEAN "/run.json " RUN "/run.json");
    lq_assert_call(&fixture, 0, "6 of 6", "verify " RUN);
}

static void test_rewritten_journal(void) {
    g_auto(LqTestFolder) fixture = prepare();
    edit_file(&fixture, RUN "/frames.jsonl", "[56, 0, 5]", "[5.6e1,-0.0,5.0]");
    shell(&fixture, "python3 -m json.tool --json-lines --sort-keys --compact " RUN "/frames.jsonl |"
                    "sed 's/$/\\r/' >lines && mv lines " RUN "/frames.jsonl");
    lq_assert_call(&fixture, 0, "6 of 6", "verify " RUN);
}

static void test_missing_digests(void) {
    g_auto(LqTestFolder) fixture = prepare();
    shell(&fixture, "sed -i '3s/\"digest\": \"[0-9a-f]*\", //' " RUN "/frames.jsonl");
    lq_assert_call(&fixture, 1, "frame 2 has changed", "verify " RUN);
    lq_assert_call(&fixture, 2, "frame 2 has changed", "export " RUN " --format tum -o poses.txt");
    lq_assert_call(&fixture, 1, "frame 2 has changed", "compare " CLEAN " " RUN);
    lq_assert_call(&fixture, 0, "Rendering 1 of 6", "resume " RUN);
    assert_same_runs(&fixture, RUN);
    shell(&fixture, "sed -i '/\"digest\"/d' " RUN "/run.json");
    lq_assert_call(&fixture, 2, "\"digest\" is missing", "verify " RUN);
    lq_assert_call(&fixture, 2, "\"digest\" is missing", "resume " RUN " --force");
}

static void test_finished_run_is_left_alone(void) {
    g_auto(LqTestFolder) fixture = prepare();
    lq_assert_call(&fixture, 0, "Complete", "resume " RUN "/run.json");
    shell(&fixture, "diff -r clean out");
}

static void check_refused_until_forced(const LqTestFolder *fixture, const char *difference) {
    shell(fixture, "rm " RUN "/frames/000003.png && cp -r out before");
    lq_assert_call(fixture, 2, difference, "resume " RUN);
    shell(fixture, "diff -r before out");
    lq_assert_call(fixture, 0, "Complete", "resume " RUN " --force");
    g_autofree char *manifest = lq_test_folder_read(fixture, RUN "/run.json");
    g_autofree char *recorded = lq_test_query(manifest, "$.resumes[0].differences");
    g_assert_nonnull(strstr(recorded, difference));
    shell(fixture, "test $(grep -c '\"forced\": true' " RUN "/frames.jsonl) = 1");
    g_auto(LqCall) verify = lq_call(fixture, "verify " RUN " --json");
    lq_assert_json(verify.out, "$.forced", "true");
}

static void test_changed_input(void) {
    g_auto(LqTestFolder) fixture = prepare();
    edit_file(&fixture, RUN "/inputs/sets/stage.world.json", "[1, 1, 1]", "[1, 0, 0]");
    lq_assert_call(&fixture, 1, "inputs/sets/stage.world.json: changed", "verify " RUN);
    check_refused_until_forced(&fixture, "inputs/sets/stage.world.json");
}

static void test_other_build(void) {
    g_auto(LqTestFolder) fixture = prepare();
    edit_file(&fixture, RUN "/run.json", "'version': '" LQ_VERSION, "'version': '0.0.1");
    check_refused_until_forced(&fixture, "build.version");
}

static void test_other_device(void) {
    g_auto(LqTestFolder) fixture = prepare();
    edit_file(&fixture, RUN "/run.json", "'name': 'CPU", "'name': 'Another");
    check_refused_until_forced(&fixture, "device.name");
}

static void test_newer_run(void) {
    g_auto(LqTestFolder) fixture = prepare();
    edit_file(&fixture, RUN "/run.json", "'version': 1", "'version': 2");
    lq_assert_call(&fixture, 2, "version", "verify " RUN);
}

static void test_paths_stay_inside(void) {
    g_auto(LqTestFolder) fixture = prepare();
    shell(&fixture, "echo mine >precious");
    edit_file(&fixture, RUN "/frames.jsonl", "frames/000001.png", "../../precious");
    shell(&fixture, "ln -sf ../../../precious " RUN "/frames/000002.png &&"
                    "ln -s ../../../precious " RUN "/frames/.000001.png.part");
    lq_assert_call(&fixture, 0, "Rendering 2 of 6", "resume " RUN);
    assert_same_runs(&fixture, RUN);

    shell(&fixture, "mkdir beside && rm -r " RUN "/frames && ln -s ../../beside " RUN "/frames");
    lq_assert_call(&fixture, 1, "Cannot write", "resume " RUN);
    edit_file(&fixture, RUN "/run.json", "inputs/shot.luseq.json", "inputs/../../../precious");
    lq_assert_call(&fixture, 2, "not a path within", "resume " RUN " --force");
    shell(&fixture, "test \"$(cat precious)\" = mine && rmdir beside");
}

/* A World above the sequence is frozen below inputs/ all the same. */
static void test_inputs_from_above(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    edit_file(&fixture, "shot.luseq.json", "sets/", "../../sets/");
    shell(&fixture, "mkdir -p a/b && mv shot.luseq.json a/b");
    lq_assert_call(&fixture, 0, "Complete", "render a/b/" SHOT " --frames 0:1 --out out");
    assert_manifest(&fixture, RUN, "$.inputs[*].path",
                    "'inputs/a/b/shot.luseq.json','inputs/sets/stage.world.json'");
    shell(&fixture, "cd " RUN " && for file in $(find inputs -type f); do"
                    " cmp $file ../../${file#inputs/} &&"
                    " grep -q $(sha256sum <$file | cut -c-64) run.json || exit; done");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/resume/forty-of-ninety-six", test_forty_of_ninety_six);
    g_test_add_func("/resume/freeze-only", test_freeze_only);
    g_test_add_func("/resume/moved-without-sources", test_moved_without_sources);
    g_test_add_func("/resume/damage-is-named-and-redone", test_damage_is_named_and_redone);
    g_test_add_func("/resume/journal-in-any-order", test_journal_in_any_order);
    g_test_add_func("/resume/damaged-journal", test_damaged_journal);
    g_test_add_func("/resume/altered-pose", test_altered_pose);
    g_test_add_func("/resume/altered-job", test_altered_job);
    g_test_add_func("/resume/rewritten-journal", test_rewritten_journal);
    g_test_add_func("/resume/finished-run-is-left-alone", test_finished_run_is_left_alone);
    g_test_add_func("/resume/changed-input", test_changed_input);
    g_test_add_func("/resume/other-build", test_other_build);
    g_test_add_func("/resume/other-device", test_other_device);
    g_test_add_func("/resume/newer-run", test_newer_run);
    g_test_add_func("/resume/paths-stay-inside", test_paths_stay_inside);
    g_test_add_func("/resume/inputs-from-above", test_inputs_from_above);
    g_test_add_func("/resume/missing-digests", test_missing_digests);
    return g_test_run();
}
