#include "convert-input.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static GBytes *replace(const char *text, gsize size, const char *pattern, const char *with) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    char *result = g_regex_replace(regex, text, (gssize)size, 0, with, 0, NULL);
    return result ? g_bytes_new_take(result, strlen(result)) : NULL;
}

/* Blender names an animation as its object, and assimp cannot write two things of one name. The
 * space that parts them comes off again in gltf/retouch.c. */
GBytes *lq_collada_mend(const char *text, gsize size) {
    if (size == 0 || !memmem(text, size, "<animation", strlen("<animation")))
        return NULL;
    return replace(text, size, "<animation(_clip)?\\s[^>]*?\\bname=\"[^\"]*", "\\0 ");
}

/* After a mark, it would skip the first line, which may be a vertex. */
GBytes *lq_obj_mend(const char *text, gsize size) {
    gsize mark = strlen(BYTE_ORDER_MARK);
    if (size < mark || memcmp(text, BYTE_ORDER_MARK, mark) != 0)
        return NULL;
    return replace(text + mark, size - mark, "^mtllib[ \\t]++(?!/)", "mtllib " LQ_HOME_LINK "/");
}
