#include "locations.h"

#include "base/installation.h"
#include "base/source.h"

#define EXAMPLE "fixtures/entrance/entrance.luseq.json"

char *lq_locate_command(void) {
    char *path = lq_find_installed_file("luseq", LQ_BUILD_ROOT "/src/cli/luseq");
    return path ? path : g_strdup("luseq");
}

char *lq_locate_example(void) {
    char *installed = lq_find_installed_file("../share/luseq/" EXAMPLE, NULL);
    return installed ? installed : lq_path_from_user(LQ_SOURCE_ROOT "/" EXAMPLE);
}

gboolean lq_is_example_file(const char *path) {
    g_autofree char *example = lq_locate_example();
    g_autofree char *example_folder = g_path_get_dirname(example);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_str_equal(folder, example_folder);
}

char *lq_locate_state(const char *name) {
    return g_build_filename(g_get_user_state_dir(), "luseq", name, NULL);
}

char *lq_locate_folder_beside(const char *path) {
    if (path && !lq_is_example_file(path))
        return g_path_get_dirname(path);
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    return g_strdup(documents && g_file_test(documents, G_FILE_TEST_IS_DIR) ? documents
                                                                            : g_get_home_dir());
}
