#include "base/parse-number.h"

#include <math.h>

gboolean lq_parse_number(const char *text, double *out) {
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "−", "-", 0);
    g_string_replace(plain, "\u00a0", " ", 0);
    char *start = g_strstrip(g_strdelimit(plain->str, ",", '.')), *end;
    double number = g_ascii_strtod(start, &end);
    if (end == start || *end || !isfinite(number) || strpbrk(start, "xX"))
        return FALSE;
    *out = number;
    return TRUE;
}

guint lq_parse_numbers(const char *text, guint most, double *out) {
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(text), "()[]", ' '));
    g_auto(GStrv) parts =
        g_regex_split_simple(strchr(bare, ';') ? ";" : "\\s*,\\s*|\\s+", bare, G_REGEX_RAW, 0);
    guint count = g_strv_length(parts);
    for (guint i = 0; i < count; i++)
        if (i == most || !lq_parse_number(parts[i], &out[i]))
            return 0;
    return count;
}
