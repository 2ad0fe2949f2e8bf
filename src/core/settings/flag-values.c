#include "settings/flag-values.h"

#include <math.h>

gboolean lq_flag_read_number(const char *flag, const char *text, double *out, GError **error) {
    if (!text)
        return TRUE;
    char *end;
    double number = g_ascii_strtod(text, &end);
    if (end == text || *end || !isfinite(number))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s: \"%s\" is not a number such as 1.5"), flag,
                       text);
    *out = number;
    return TRUE;
}

gboolean lq_flag_read_whole(const char *flag, const char *text, guint64 max, guint64 *out,
                            GError **error) {
    return !text || g_ascii_string_to_unsigned(text, 10, 0, max, out, NULL) ||
           lq_fail(error, LQ_ERROR_INVALID, _("%s: \"%s\" is not a whole number up to %" PRIu64),
                   flag, text, max);
}

gboolean lq_flag_read_choice(const char *flag, const char *text, const char *const *choices,
                             guint *out, GError **error) {
    if (!text)
        return TRUE;
    for (guint i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(text, choices[i]) == 0) {
            *out = i;
            return TRUE;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return lq_fail(error, LQ_ERROR_INVALID, _("%s: \"%s\" is not one of %s"), flag, text, list);
}

gboolean lq_flag_read_size(const char *flag, const char *text, guint *width, guint *height,
                           GError **error) {
    if (!text)
        return TRUE;
    g_auto(GStrv) sides = g_regex_split_simple("\\s*[xX×]\\s*", text, 0, 0);
    guint64 across = 0, down = 0;
    if (g_strv_length(sides) != 2 || !lq_flag_read_whole("", sides[0], G_MAXUINT, &across, NULL) ||
        !lq_flag_read_whole("", sides[1], G_MAXUINT, &down, NULL))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s: \"%s\" is not a size such as 1920x1080"),
                       flag, text);
    *width = (guint)across;
    *height = (guint)down;
    return TRUE;
}
