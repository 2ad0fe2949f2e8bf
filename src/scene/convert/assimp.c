/* The command, and what its log says. */
#include "conversion.h"

static GStrv split_lines(GBytes *output) {
    gsize size = 0;
    const char *data = g_bytes_get_data(output, &size);
    g_autofree char *text = g_utf8_make_valid(size ? data : "", (gssize)size);
    return g_strsplit(g_strchomp(text), "\n", 0);
}

/* It prints its progress too, and ends with the cause. */
static const char *find_cause(GStrv lines) {
    const char *line = lines[0] ? lines[g_strv_length(lines) - 1] : "";
    return *line && !g_str_equal(line, "ERROR:") ? line : _("it stopped without a message");
}

/* Nothing is lost by these, or mtl.c has said it better. */
static gboolean is_harmless(const char *said) {
    return g_str_has_prefix(said, "OBJ") ||
           strstr(said, "failed to resolve vertex layer element") ||
           strstr(said, "no material assigned to mesh") ||
           strstr(said, "additional binormal layer") || strstr(said, "additional tangent layer");
}

/* It logs an error for each part that it cannot read, and succeeds without that part. */
static gboolean check_log(LqConversion *conversion, GStrv lines, GError **error) {
    for (; *lines; lines++) {
        const char *colon = g_str_has_prefix(*lines, "Error,") ? strstr(*lines, ": ") : NULL;
        if (!colon)
            continue;
        const char *said = colon + strlen(": ");
        if (strstr(said, "out of range"))
            return lq_conversion_fail(conversion, said, error);
        if (!is_harmless(said))
            lq_conversion_warn(conversion, LQ_PROBLEM_UNSUPPORTED,
                               _("a part may be missing, since assimp says: %s"), said);
    }
    return TRUE;
}

static gboolean run(LqConversion *conversion, const char *input, const char *result,
                    const char *format, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autofree char *choice = g_strconcat("-f", format, NULL);
    /* No -jiv: it would join a mesh's vertices but not its morph targets', and pad point clouds. */
    g_autoptr(GSubprocess) child =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, &cause,
                         "assimp", "export", input, result, choice, "-l", "-tri", "-sbpt", NULL);
    if (!child)
        return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                       _("%s needs the assimp command (Debian's assimp-utils): %s"),
                       conversion->path, cause->message);
    g_autoptr(GBytes) output = NULL;
    if (!g_subprocess_communicate(child, NULL, conversion->cancellable, &output, NULL, error)) {
        g_subprocess_force_exit(child);
        g_subprocess_wait(child, NULL, NULL);
        return FALSE;
    }
    if (g_subprocess_get_if_signaled(child))
        return lq_conversion_fail(conversion, g_strsignal(g_subprocess_get_term_sig(child)), error);
    g_auto(GStrv) lines = split_lines(output);
    return g_subprocess_get_successful(child)
               ? check_log(conversion, lines, error)
               : lq_conversion_fail(conversion, find_cause(lines), error);
}

static gpointer ask_version(gpointer unused) {
    g_autofree char *text = NULL;
    g_spawn_command_line_sync("assimp version", &text, NULL, NULL, NULL);
    char *at = text ? strstr(text, "\nVersion ") : NULL;
    guint64 major = at ? g_ascii_strtoull(at + strlen("\nVersion "), &at, 10) : 0;
    return GUINT_TO_POINTER(major && *at == '.' ? 100 * major + g_ascii_strtoull(at + 1, NULL, 10)
                                                : 0);
}

guint lq_assimp_get_version(void) {
    static GOnce version = G_ONCE_INIT;
    return GPOINTER_TO_UINT(g_once(&version, ask_version, NULL));
}

GBytes *lq_assimp_export(LqConversion *conversion, const char *input, const char *format,
                         GError **error) {
    g_autofree char *result = g_strdup_printf("%s/result.%s", conversion->scratch, format);
    if (!run(conversion, input, result, format, error))
        return NULL;
    g_autoptr(GError) cause = NULL;
    GBytes *bytes = lq_source_read(conversion->files, result, LQ_MAX_FILE_BYTES, &cause);
    if (!bytes)
        lq_conversion_fail(conversion, cause->message, error);
    return bytes;
}
