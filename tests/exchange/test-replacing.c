/* An export over an older one: killed at every step, raced, and among the user's own files. */
#include "exchange-fixture.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#define COLMAP " --format colmap --copy-images --points 0 -o "
#define NERFSTUDIO " --format nerfstudio --copy-images --points 0 -o "
#define EXPORT_OLD "export old/run-0001" COLMAP
#define EXPORT_NEW "export new/run-0001" COLMAP

/* The runs share frames 1 and 2, with other images. */
static LqTestFolder new_runs(void) {
    LqTestFolder folder = fixture_new();
    lq_assert_call(&folder, 0, "", "render tour.json --out old --size 8x8 --frames 0:3");
    lq_assert_call(&folder, 0, "", "render tour.json --out new --size 9x9 --frames 1:4");
    return folder;
}

static void add_files(GPtrArray *lines, const char *root, const char *path, gboolean is_exact) {
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL), *bytes = NULL;
        gsize size = 0;
        if (!is_exact && *name == '.')
            continue;
        gboolean is_file = g_file_get_contents(child, &bytes, &size, NULL);
        g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)bytes, size);
        if (is_file || is_exact)
            g_ptr_array_add(
                lines, g_strdup_printf("%s %s %d", child + strlen(root), hash,
                                       is_exact && g_file_test(child, G_FILE_TEST_IS_SYMLINK)));
        add_files(lines, root, child, is_exact);
    }
}

static int compare_lines(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The files that a program can read there. `is_exact` adds folders, links and what is hidden. */
static char *describe(const LqTestFolder *folder, const char *name, gboolean is_exact) {
    g_autofree char *root = g_build_filename(folder->path, name, NULL);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    add_files(lines, root, root, is_exact);
    g_ptr_array_sort(lines, compare_lines);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static gboolean reads_as(const LqTestFolder *folder, const char *a, const char *b) {
    g_autofree char *first = describe(folder, a, FALSE), *second = describe(folder, b, FALSE);
    return g_str_equal(first, second);
}

static void assert_identical(const LqTestFolder *folder, const char *a, const char *b) {
    g_autofree char *first = describe(folder, a, TRUE), *second = describe(folder, b, TRUE);
    g_assert_cmpstr(first, ==, second);
}

/* `orders` are the fault injector's. */
static LqCall start_with(const LqTestFolder *folder, const char *orders, const char *line) {
    g_autofree char *injector =
        g_test_build_filename(G_TEST_BUILT, "tests/capture/libfault-injector.so", NULL);
    const char *others = g_getenv("LD_PRELOAD");
    return lq_call_start(folder, "LD_PRELOAD='%s %s' INJECT='%s' %s", injector,
                         others ? others : "", orders, line);
}

typedef struct {
    const char *action; /* on the Nth rename */
    gboolean has_old, has_links;
} Fault;

static void make_folder(const LqTestFolder *folder, const char *name, const char *export) {
    g_autofree char *mine = g_build_filename(name, export ? "images/mine.png" : "mine.png", NULL);
    fixture_write(folder, mine, "mine");
    if (export)
        lq_assert_call(folder, 0, "", "%s%s", export, name);
}

static void test_fault_at_every_step(gconstpointer data) {
    const Fault *fault = data;
    g_auto(LqTestFolder) folder = new_runs();
    make_folder(&folder, "before", fault->has_old ? EXPORT_OLD : NULL);
    make_folder(&folder, "after", fault->has_old ? EXPORT_NEW : NULL);
    if (!fault->has_old)
        lq_assert_call(&folder, 0, "", EXPORT_NEW "after");
    guint olds = 0, news = 0;
    for (guint step = 1;; step++) {
        g_autofree char *name = g_strdup_printf("d%u", step);
        g_autofree char *line = g_strconcat(EXPORT_NEW, name, " --force", NULL);
        g_autofree char *main_file = g_build_filename(name, "sparse/0/images.txt", NULL);
        g_autofree char *orders = g_strdup_printf("%s rename * %u%s", fault->action, step,
                                                  fault->has_links ? "" : ";1 symlink * 1");
        make_folder(&folder, name, fault->has_old ? EXPORT_OLD : NULL);
        g_auto(LqCall) call = start_with(&folder, orders, line);
        lq_call_wait(&call);
        gboolean is_old = reads_as(&folder, name, "before");
        gboolean is_new = reads_as(&folder, name, "after");
        g_assert_true(is_old || is_new ||
                      (!fault->has_links && !lq_test_folder_has(&folder, main_file)));
        if (call.status == 0)
            break;
        olds += is_old;
        news += !is_old;
        /* Even an export that fails tidies up, and changes nothing else. */
        lq_assert_call(&folder, 2, "", "%s --frames 90:91", line);
        assert_identical(&folder, name, is_old ? "before" : "after");
    }
    g_assert_true(news > 0 && (olds > 0 || !fault->has_links));
}

static void test_two_writers(void) {
    g_auto(LqTestFolder) folder = new_runs();
    lq_assert_call(&folder, 0, "", EXPORT_OLD "wanted");
    g_auto(LqCall) first = start_with(&folder, "stop rename * 1", EXPORT_OLD "d");
    g_assert_true(lq_call_wait(&first));
    g_auto(LqCall) second = start_with(&folder, "stop lock * 3", EXPORT_NEW "d");
    g_auto(LqCall) third = start_with(&folder, "stop lock * 3", EXPORT_NEW "d --force");
    g_assert_true(lq_call_wait(&second) && lq_call_wait(&third));
    kill(third.pid, SIGTERM);
    kill(third.pid, SIGCONT);
    g_assert_false(lq_call_wait(&third));
    lq_assert_ended(&third, 130, "");
    kill(second.pid, SIGCONT);
    kill(first.pid, SIGCONT);
    g_assert_false(lq_call_wait(&first) || lq_call_wait(&second));
    lq_assert_ended(&first, 0, "");
    lq_assert_ended(&second, 2, "already exists");
    assert_identical(&folder, "d", "wanted");
}

static void test_killed_single_files(void) {
    g_auto(LqTestFolder) folder = new_runs();
    static const char *const lines[] = {"export old/run-0001 -o d/a.tum",
                                        "encode old/run-0001 -o d/a.gif"};
    lq_assert_call(&folder, 0, "", "export old/run-0001 -o wanted/b.tum");
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_auto(LqCall) call = start_with(&folder, "kill rename * 1", lines[i]);
        lq_call_wait(&call);
        g_assert_cmpint(call.status, ==, -SIGKILL);
        lq_assert_call(&folder, 0, "", "export old/run-0001 -o d/b.tum --force");
        assert_identical(&folder, "d", "wanted");
    }
}

static void test_rigs_and_frames_go(void) {
    g_auto(LqTestFolder) folder = new_runs();
    lq_assert_call(&folder, 0, "", EXPORT_NEW "wanted");
    lq_assert_call(&folder, 0, "", EXPORT_OLD "d");
    fixture_write(&folder, "d/sparse/0/rigs.txt", "# Rigs\n1 1 CAMERA 1\n");
    static const char *const notes[] = {"Frames to look at again: 4, 9\n", "4 9\n12 15\n",
                                        "# Look at frame 4 again\n"};
    for (guint i = 0; i < G_N_ELEMENTS(notes); i++) {
        fixture_write(&folder, "d/sparse/0/frames.txt", notes[i]);
        lq_assert_call(&folder, 2, "frames.txt", EXPORT_NEW "d --force");
    }
    g_assert_true(lq_test_folder_has(&folder, "d/sparse/0/rigs.txt"));
    fixture_write(&folder, "d/sparse/0/frames.txt", "1 1 1 0 0 0 0 0 0 1 CAMERA 1 1\n");
    lq_assert_call(&folder, 0, "", EXPORT_NEW "d --force");
    assert_identical(&folder, "d", "wanted");
}

static void test_nothing_stale_stays(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    lq_assert_call(&folder, 0, "", "render golden.json --out r --size 64x48 --passes depth");
    static const char *const formats[] = {"nerfstudio", "colmap"};
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        lq_assert_call(&folder, 0, "", "export r/run-0001 --format %s --copy-images -o d%u",
                       formats[i], i);
        for (const char *name = "dw"; *name; name++)
            lq_assert_call(&folder, 0, "",
                           "export tour.json --format %s --points 0 -o %c%u --force", formats[i],
                           *name, i);
    }
    assert_identical(&folder, "d0", "w0");
    assert_identical(&folder, "d1", "w1");
}

static void test_users_files_stay(void) {
    g_auto(LqTestFolder) folder = new_runs();
    lq_assert_call(&folder, 0, "", EXPORT_OLD "d");
    fixture_write(&folder, "d/images/000000.png", "retouched");
    fixture_write(&folder, "d/images/000009.png", "mine");
    lq_assert_call(&folder, 0, "", EXPORT_NEW "d --force");
    g_assert_true(lq_test_folder_has(&folder, "d/images/000000.png"));
    g_assert_true(lq_test_folder_has(&folder, "d/images/000009.png"));

    lq_assert_call(&folder, 0, "", EXPORT_OLD "e");
    g_autofree char *images = g_build_filename(folder.path, "e/images", NULL);
    g_autofree char *moved = g_build_filename(folder.path, "moved", NULL);
    g_assert_true(g_rename(images, moved) == 0 && symlink("../old/run-0001/frames", images) == 0);
    lq_assert_call(&folder, 2, "behind a link", EXPORT_NEW "e --force");
    lq_assert_call(&folder, 0, "", "export tour.json --format colmap -o e --force");
    lq_assert_call(&folder, 0, "", "verify old/run-0001");
}

static void test_exports_that_share_images(void) {
    g_auto(LqTestFolder) folder = new_runs();
    lq_assert_call(&folder, 0, "", EXPORT_OLD "d");
    lq_assert_call(&folder, 0, "", "export old/run-0001" NERFSTUDIO "d --force");
    lq_assert_call(&folder, 0, "", EXPORT_OLD "d --force --frames 1:2");
    g_assert_true(lq_test_folder_has(&folder, "d/transforms.json"));
    g_assert_true(lq_test_folder_has(&folder, "d/images/000000.png"));
    lq_assert_call(&folder, 0, "older export was removed", EXPORT_NEW "d --force");
    lq_assert_call(&folder, 0, "", EXPORT_NEW "wanted");
    assert_identical(&folder, "d", "wanted");
}

/* As the first release wrote it. */
static void export_without_list(const LqTestFolder *folder, const char *line, const char *name) {
    lq_assert_call(folder, 0, "", "%s%s --force", line, name);
    static const char *const lists[] = {"luseq-images.txt.sha256", "luseq-transforms.json.sha256"};
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *path = g_build_filename(folder->path, name, lists[i], NULL);
        g_unlink(path);
    }
}

static void assert_refused(const LqTestFolder *folder, const char *line, const char *name,
                           const char *words) {
    g_autofree char *before = describe(folder, name, TRUE);
    lq_assert_call(folder, 2, words, "%s%s --force", line, name);
    g_autofree char *after = describe(folder, name, TRUE);
    g_assert_cmpstr(before, ==, after);
}

static void test_exports_without_lists(void) {
    static const char *const cases[][3] = {
        {EXPORT_OLD, "export new/run-0001" NERFSTUDIO, "images.txt: this older dataset would stay"},
        {"export old/run-0001" NERFSTUDIO, EXPORT_NEW, "transforms.json: this older dataset"},
        {"export old/run-0001" NERFSTUDIO, "export new/run-0001" NERFSTUDIO, "images/000000.png"},
        {EXPORT_OLD, EXPORT_NEW, "images/000000.png"},
        {"export old/run-0001 --format colmap -o ", EXPORT_NEW, "images.txt: this older model"},
        {EXPORT_OLD, "export new/run-0001 --format colmap -o ", "images.txt: this older model"},
    };
    g_auto(LqTestFolder) folder = new_runs();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strdup_printf("d%u", i);
        export_without_list(&folder, cases[i][0], name);
        assert_refused(&folder, cases[i][1], name, cases[i][2]);
    }
    export_without_list(&folder, "export new/run-0001 --frames 1:3" COLMAP, "whole");
    lq_assert_call(&folder, 0, "", EXPORT_NEW "whole --force");
    lq_assert_call(&folder, 0, "", EXPORT_NEW "wanted");
    assert_identical(&folder, "whole", "wanted");

    export_without_list(&folder, EXPORT_OLD, "shared");
    lq_assert_call(&folder, 0, "", "export old/run-0001" NERFSTUDIO "shared --force");
    lq_assert_call(&folder, 0, "", "export old/run-0001" NERFSTUDIO "shared --force --frames 1:2");
    g_assert_true(lq_test_folder_has(&folder, "shared/images/000000.png"));
}

static void test_edited_model_is_not_broken(void) {
    static const char *const parts[] = {"images.txt", "cameras.txt"};
    g_auto(LqTestFolder) folder = new_runs();
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *name = g_strdup_printf("d%u", i);
        g_autofree char *path = g_build_filename(name, "sparse/0", parts[i], NULL);
        g_autofree char *words = g_strconcat(parts[i], ": this file was edited", NULL);
        lq_assert_call(&folder, 0, "", EXPORT_OLD "%s", name);
        fixture_write(&folder, path, "# refined\n");
        assert_refused(&folder, "export new/run-0001" NERFSTUDIO, name, words);
    }
}

void add_replacing_tests(void) {
    static const Fault faults[] = {
        {"kill", TRUE, TRUE}, {"kill", FALSE, TRUE}, {"kill", TRUE, FALSE}, {"5", TRUE, TRUE}};
    g_test_add_data_func("/replacing/killed", &faults[0], test_fault_at_every_step);
    g_test_add_data_func("/replacing/killed-first-export", &faults[1], test_fault_at_every_step);
    g_test_add_data_func("/replacing/killed-without-links", &faults[2], test_fault_at_every_step);
    g_test_add_data_func("/replacing/disk-fails", &faults[3], test_fault_at_every_step);
    g_test_add_func("/replacing/two-writers", test_two_writers);
    g_test_add_func("/replacing/killed-single-files", test_killed_single_files);
    g_test_add_func("/replacing/rigs-and-frames-go", test_rigs_and_frames_go);
    g_test_add_func("/replacing/nothing-stale-stays", test_nothing_stale_stays);
    g_test_add_func("/replacing/exports-without-lists", test_exports_without_lists);
    g_test_add_func("/replacing/edited-model-is-not-broken", test_edited_model_is_not_broken);
    g_test_add_func("/replacing/users-files-stay", test_users_files_stay);
    g_test_add_func("/replacing/exports-that-share-images", test_exports_that_share_images);
}
