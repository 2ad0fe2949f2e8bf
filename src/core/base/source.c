#include "base/source.h"

#include "base/size-text.h"

#include <errno.h>
#include <stdlib.h>

struct LqSource {
    LqSourceFunc read;
    gpointer data;
    GDestroyNotify free_data;
};

LqSource *lq_source_new(LqSourceFunc read, gpointer data, GDestroyNotify free_data) {
    LqSource *source = g_atomic_rc_box_new(LqSource);
    *source = (LqSource){read, data, free_data};
    return source;
}

gboolean lq_check_size(guint64 size, gsize limit, GError **error) {
    if (size <= limit)
        return TRUE;
    g_auto(LqSizeTexts) sizes = lq_size_texts_make(size, limit, G_FORMAT_SIZE_IEC_UNITS);
    return lq_fail(error, LQ_ERROR_INVALID, _("It is %s, and the limit is %s"), sizes.size,
                   sizes.limit);
}

gboolean lq_check_regular_file(const struct stat *status, gsize limit, GError **error) {
    return S_ISREG(status->st_mode)
               ? lq_check_size((guint64)status->st_size, limit, error)
               : lq_fail(error, LQ_ERROR_INVALID, _("It is not a regular file"));
}

/* Read, not mapped: a file that changes later must not change bytes that were handed out. */
static GBytes *read_file(gpointer data, const char *path, gsize limit, GError **error) {
    char *contents;
    gsize size;
    struct stat status;
    gboolean is_usable = stat(path, &status) == 0
                             ? lq_check_regular_file(&status, limit, error)
                             : lq_fail(error, LQ_ERROR_INVALID, "%s", g_strerror(errno));
    if (!is_usable || !g_file_get_contents(path, &contents, &size, error))
        return NULL;
    return g_bytes_new_take(contents, size);
}

LqSource *lq_source_new_for_files(void) {
    return lq_source_new(read_file, NULL, NULL);
}

LqSource *lq_source_ref(LqSource *source) {
    return g_atomic_rc_box_acquire(source);
}

static void source_clear(gpointer data) {
    LqSource *source = data;
    if (source->free_data)
        source->free_data(source->data);
}

void lq_source_unref(LqSource *source) {
    g_atomic_rc_box_release_full(source, source_clear);
}

GBytes *lq_source_read(LqSource *source, const char *path, gsize limit, GError **error) {
    return source->read(source->data, path, limit, error);
}

/* Other links are not followed: in a store such as git-annex, a model's links share a folder but
 * their targets do not. */
static char *follow_link_to_document(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    return real && (g_str_has_suffix(real, ".luseq.json") || g_str_has_suffix(real, ".world.json"))
               ? g_steal_pointer(&real)
               : NULL;
}

char *lq_path_from_user(const char *path) {
    char *document = follow_link_to_document(path);
    if (document)
        return document;
    /* A shell completes a folder's name with a slash, and the dirname of that is the folder itself.
     */
    g_autofree char *trimmed = g_strdup(path);
    for (gsize length = strlen(trimmed); length > 1 && trimmed[length - 1] == '/';)
        trimmed[--length] = '\0';
    g_autofree char *folder = g_path_get_dirname(trimmed);
    g_autofree char *name = g_path_get_basename(trimmed);
    g_autofree char *real = realpath(folder, NULL);
    return real ? g_canonicalize_filename(name, real) : g_canonicalize_filename(path, NULL);
}

/* A reference that starts with one of these keeps its backslashes. To the system, both mean nothing
 * more than "./" and "/". */
#define LITERAL_RELATIVE ".//"
#define LITERAL_ABSOLUTE "/.//"

char *lq_path_resolve(const char *holder, const char *reference) {
    g_autofree char *absolute = g_canonicalize_filename(holder ? holder : "/", NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *path = g_strdup(reference);
    /* A path typed on Windows names the same file here. */
    if (!g_str_has_prefix(path, LITERAL_RELATIVE) && !g_str_has_prefix(path, LITERAL_ABSOLUTE))
        g_strdelimit(path, "\\", '/');
    return g_canonicalize_filename(path, folder);
}

char *lq_path_make_relative(const char *holder, const char *target) {
    gsize shared = 0;
    for (gsize i = 0; holder[i] && holder[i] == target[i]; i++)
        if (holder[i] == '/')
            shared = i + 1;
    GString *relative = g_string_new(NULL);
    for (const char *rest = holder + shared; *rest; rest++)
        if (*rest == '/')
            g_string_append(relative, "../");
    return g_string_free(g_string_append(relative, target + shared), FALSE);
}

char *lq_path_make_reference(const char *holder, const char *target) {
    g_autofree char *path = holder ? lq_path_make_relative(holder, target) : g_strdup(target);
    if (!strchr(path, '\\'))
        return g_steal_pointer(&path);
    return g_path_is_absolute(path) ? g_strconcat(LITERAL_ABSOLUTE, path + 1, NULL)
                                    : g_strconcat(LITERAL_RELATIVE, path, NULL);
}

char *lq_path_move(const char *reference, const char *old_holder, const char *holder) {
    g_autofree char *target = lq_path_resolve(old_holder ? old_holder : holder, reference);
    g_autofree char *unmoved = lq_path_resolve(holder, reference);
    return g_str_equal(target, unmoved) && !g_path_is_absolute(reference)
               ? g_strdup(reference)
               : lq_path_make_reference(holder, target);
}
