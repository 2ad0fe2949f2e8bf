#include "support.h"

#include <ftw.h>
#include <glib/gstdio.h>

LqTestFolder lq_test_folder_new(void) {
    g_autoptr(GError) error = NULL;
    LqTestFolder folder = {g_dir_make_tmp("luseq-test-XXXXXX", &error)};
    g_assert_no_error(error);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    return g_remove(path);
}

void lq_test_folder_clear(LqTestFolder *folder) {
    if (folder->path)
        g_assert_no_errno(nftw(folder->path, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
    g_clear_pointer(&folder->path, g_free);
}

char *lq_test_folder_write(const LqTestFolder *folder, const char *name, const char *text) {
    char *path = g_build_filename(folder->path, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_assert_no_errno(g_mkdir_with_parents(parent, 0755));
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, &error);
    g_assert_no_error(error);
    return path;
}

char *lq_test_folder_read(const LqTestFolder *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

gboolean lq_test_folder_has(const LqTestFolder *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *lq_test_json(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_strdelimit(text, "'", '"');
}

void lq_assert_vec3(LqVec3 actual, LqVec3 expected, double tolerance) {
    if (!(lq_vec3_distance(actual, expected) <= tolerance))
        g_error("(%.17g, %.17g, %.17g) is not within %g of (%.17g, %.17g, %.17g)", actual.x,
                actual.y, actual.z, tolerance, expected.x, expected.y, expected.z);
}

void lq_assert_rotation(LqQuat actual, LqQuat expected, double radians) {
    g_assert_cmpfloat_with_epsilon(lq_quat_dot(actual, actual), 1, 1e-9);
    if (!(lq_quat_angle_between(actual, expected) <= radians))
        g_error("(%.17g, %.17g, %.17g, %.17g) is not within %g rad of (%.17g, %.17g, %.17g, %.17g)",
                actual.x, actual.y, actual.z, actual.w, radians, expected.x, expected.y, expected.z,
                expected.w);
}

void lq_assert_no_problems(const LqProblems *problems) {
    g_autofree char *text = lq_problems_format(problems);
    g_assert_cmpstr(text, ==, "");
}

void lq_assert_problem(const LqProblems *problems, LqProblemKind kind, const char *words) {
    for (guint i = 0; i < lq_problems_count(problems); i++) {
        const LqProblem *problem = lq_problems_get(problems, i);
        g_autofree char *text = lq_problem_format(problem);
        if (problem->kind == kind && strstr(text, words))
            return;
    }
    g_error("No %s problem mentions \"%s\" in:\n%s", lq_problem_kind_get_name(kind), words,
            lq_problems_format(problems));
}

const char *lq_test_get_vulkan_device(void) {
    const char *device = g_getenv("LUSEQ_TEST_VULKAN");
    return device ? device : "llvmpipe";
}
