#include "conversion.h"

/* Blender names an animation as its object, and assimp cannot write two things of one name. The
 * space that parts them comes off again in retouch.c. */
gboolean lq_collada_prepare(LqConversion *conversion, GBytes *bytes, GString *copy,
                            GError **error) {
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (size == 0 || !memmem(text, size, "<animation", strlen("<animation")))
        return TRUE;
    g_autoptr(GRegex) regex =
        g_regex_new("<animation(_clip)?\\s[^>]*?\\bname=\"[^\"]*", G_REGEX_RAW, 0, NULL);
    g_autofree char *mended = g_regex_replace(regex, text, (gssize)size, 0, "\\0 ", 0, NULL);
    g_string_append(copy, mended ? mended : "");
    return TRUE;
}
