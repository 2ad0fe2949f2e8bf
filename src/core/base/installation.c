#include "base/installation.h"

#include "base/source.h"

#include <locale.h>

char *lq_find_installed_file(const char *installed, const char *built) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    const char *places[] = {installed, built, NULL};
    for (const char **place = places; program && *place; place++) {
        g_autofree char *path = lq_path_resolve(program, *place);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

void lq_init_locale(void) {
    g_autofree char *translations = lq_find_installed_file("../share/locale", "../../po");
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
