/* Mends the text of a COLLADA file where assimp would misread it. */
#include "conversion.h"

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
}

/* Each name of a UV set, to its number. The caller frees the table. */
static GHashTable *list_uv_sets(const char *text) {
    GHashTable *sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GRegex) regex = compile("<bind_vertex_input(?=[^>]*\\ssemantic=\"([^\"]*)\")"
                                      "(?=[^>]*\\sinput_set=\"(\\d+)\")");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_insert(sets, g_match_info_fetch(match, 1), g_match_info_fetch(match, 2));
    return sets;
}

/* assimp ignores what a set's name is bound to, and takes the first number in it. */
static gboolean number_uv_set(const GMatchInfo *match, GString *result, gpointer sets) {
    g_autofree char *name = g_match_info_fetch(match, 0);
    const char *number = g_hash_table_lookup(sets, name);
    g_string_append(result, number ? number : name);
    return FALSE;
}

/* Takes over `text`. */
static char *substitute(char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = compile(pattern);
    char *result = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    g_free(text);
    return result;
}

gboolean lq_collada_prepare(LqConversion *conversion, GBytes *bytes, GString *copy,
                            GError **error) {
    if (g_bytes_get_size(bytes) == 0)
        return TRUE;
    conversion->has_morphs = lq_bytes_contain(bytes, "<morph ");
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    /* Blender names an animation as its object, and assimp cannot write two things of one name. The
     * space that parts them comes off again in retouch.c. */
    text = substitute(text, "<animation(_clip)?\\s[^>]*?\\bname=\"[^\"]*", "\\0 ");
    /* assimp would take its width for an angle. With no lens, the camera is left out. */
    text = text ? substitute(text, "(?s)<orthographic>.{0,1000}?</orthographic>", "") : NULL;
    if (!text)
        return TRUE;
    g_autoptr(GHashTable) sets = list_uv_sets(text);
    g_autoptr(GRegex) use = compile("(?<=\\stexcoord=\")[^\"]+");
    g_autofree char *numbered =
        g_regex_replace_eval(use, text, -1, 0, 0, number_uv_set, sets, NULL);
    g_string_append(copy, numbered ? numbered : text);
    return TRUE;
}
