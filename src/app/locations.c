#include "locations.h"

#include "base/source.h"

/* NULL if there is no such file. */
static char *find_near_program(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path = program ? lq_path_resolve(program, relative) : NULL;
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

char *lq_locate_command(void) {
    char *path = find_near_program("luseq");
    if (!path)
        path = find_near_program("../../src/cli/luseq");
    return path ? path : g_strdup("luseq");
}

char *lq_locate_example(void) {
    char *installed = find_near_program("../share/luseq/fixtures/entrance/entrance.luseq.json");
    return installed ? installed
                     : lq_path_from_user(LQ_SOURCE_ROOT "/fixtures/entrance/entrance.luseq.json");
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

char *lq_locate_documents(void) {
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    return g_strdup(documents && g_file_test(documents, G_FILE_TEST_IS_DIR) ? documents
                                                                            : g_get_home_dir());
}
