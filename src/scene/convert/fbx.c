/* What an FBX says of its axes, its unit and its shape keys, none of which assimp passes on. */
#include "conversion.h"

#define BINARY_MARK "Kaydara FBX Binary"
#define LONGEST_SETTING 128

typedef struct {
    const char *data;
    gsize size;
    gboolean is_binary;
} Fbx;

/* A setting is its name, three more strings and a number. In binary, each has a letter for its
 * type, and a string has its length. */
static double read_binary_setting(const char *at, const char *end) {
    while (end - at > 5 && *at == 'S')
        at += MIN(5 + (guint8)at[1], end - at);
    union {
        guint64 bits;
        double number;
    } value = {0};
    if (end - at <= (gssize)sizeof value)
        return NAN;
    memcpy(&value, at + 1, sizeof value);
    value.bits = GUINT64_FROM_LE(value.bits);
    return *at == 'D' ? value.number : *at == 'I' ? (gint32)(guint32)value.bits : (double)NAN;
}

static double read_text_setting(const char *at, const char *end) {
    g_autofree char *line = g_strndup(at, (gsize)(end - at));
    line[strcspn(line, "\r\n")] = '\0';
    const char *comma = strrchr(line, ',');
    return comma ? g_ascii_strtod(comma + 1, NULL) : (double)NAN;
}

/* NaN where there is none. */
static double find_setting(const Fbx *fbx, const char *name) {
    g_autoptr(GString) key = g_string_new(NULL);
    if (fbx->is_binary)
        g_string_printf(key, "S%c%c%c%c%s", (int)strlen(name), 0, 0, 0, name);
    else
        g_string_printf(key, "\"%s\"", name);
    const char *at = memmem(fbx->data, fbx->size, key->str, key->len);
    if (!at)
        return NAN;
    const char *end = at + MIN(fbx->data + fbx->size - at, LONGEST_SETTING);
    return fbx->is_binary ? read_binary_setting(at, end) : read_text_setting(at, end);
}

/* Three settings say which of the file's axes is right, up and towards the viewer. */
static gboolean read_axes(const Fbx *fbx, double metres, LqMat4 *placement) {
    static const char *const names[][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    guint used = 0;
    *placement = (LqMat4){.m[15] = 1};
    for (guint row = 0; row < 3; row++) {
        double axis = find_setting(fbx, names[row][0]);
        if (axis != 0 && axis != 1 && axis != 2)
            return FALSE;
        used |= 1U << (guint)axis;
        placement->m[4 * (guint)axis + row] =
            find_setting(fbx, names[row][1]) < 0 ? -metres : metres;
    }
    return used == 7;
}

gboolean lq_fbx_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error) {
    Fbx fbx = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    if (fbx.size == 0)
        return TRUE;
    fbx.is_binary = memmem(fbx.data, MIN(fbx.size, strlen(BINARY_MARK)), BINARY_MARK,
                           strlen(BINARY_MARK)) != NULL;
    conversion->has_morphs = lq_bytes_contain(bytes, "BlendShapeChannel");
    double metres = find_setting(&fbx, "UnitScaleFactor") / 100;
    LqMat4 placement;
    if (isnormal(metres) && metres > 0 && read_axes(&fbx, metres, &placement))
        conversion->placement = g_memdup2(&placement, sizeof placement);
    return TRUE;
}
