#include "titles/fonts.h"

#include "base/fd.h"

#include <pango/pangofc-font.h>
#include <pango/pangofc-fontmap.h>
#include <sys/mman.h>

#define DEFAULT_FAMILY "Sans"
#define MAX_FONT_BYTES ((gsize)256 << 20)

static void clear_face(gpointer data) {
    LqFontFace *face = data;
    g_free(face->family);
    g_free(face->path);
}

GArray *lq_font_faces_new(void) {
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(LqFontFace));
    g_array_set_clear_func(faces, clear_face);
    return faces;
}

void lq_font_faces_add(GArray *faces, const char *family, const char *path) {
    LQ_EACH_IN_ARRAY (const LqFontFace, face, faces)
        if (g_str_equal(face->family, family) && g_str_equal(face->path, path))
            return;
    g_array_append_vals(faces, &(LqFontFace){g_strdup(family), g_strdup(path)}, 1);
}

PangoFontMap *lq_font_map_new_for_system(void) {
    return pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
}

/* Neither the locale nor the desktop's settings have a say. */
static PangoLayout *lay_out(PangoFontMap *map, const char *families, const LqTitle *title) {
    PangoContext *context = pango_font_map_create_context(map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_language(context, pango_language_from_string("en"));
    pango_context_set_round_glyph_positions(context, FALSE);

    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family(font, families);
    pango_font_description_set_weight(font, title->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_style(font, title->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_absolute_size(font, LQ_LAYOUT_EM * PANGO_SCALE);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, title->text, -1);
    return layout;
}

static void add_font(GArray *faces, PangoFont *font) {
    FcChar8 *family, *path;
    FcPattern *pattern = font ? pango_fc_font_get_pattern(PANGO_FC_FONT(font)) : NULL;
    if (pattern && FcPatternGetString(pattern, FC_FAMILY, 0, &family) == FcResultMatch &&
        FcPatternGetString(pattern, FC_FILE, 0, &path) == FcResultMatch) {
        g_autofree char *absolute = g_canonicalize_filename((const char *)path, NULL);
        lq_font_faces_add(faces, (const char *)family, absolute);
    }
}

/* Returns the first character that no font has, or 0. */
static gunichar add_used_fonts(PangoLayout *layout, GArray *faces) {
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout);
    gunichar missing = 0;
    do {
        const PangoLayoutRun *run = pango_layout_iter_get_run_readonly(iter);
        for (int i = 0; run && !missing && i < run->glyphs->num_glyphs; i++)
            if (run->glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                missing = run->glyphs->glyphs[i].glyph & ~(PangoGlyph)PANGO_GLYPH_UNKNOWN_FLAG;
        if (run)
            add_font(faces, run->item->analysis.font);
    } while (pango_layout_iter_next_run(iter));
    return missing;
}

static gboolean has_family(PangoFontMap *system, const char *name) {
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    pango_font_map_list_families(system, &families, &count);
    for (int i = 0; i < count; i++)
        if (g_ascii_strcasecmp(pango_font_family_get_name(families[i]), name) == 0)
            return TRUE;
    return FALSE;
}

gboolean lq_fonts_choose(PangoFontMap *system, const LqTitle *title, GArray *faces,
                         GError **error) {
    g_autofree char *family = g_strstrip(g_strdup(title->font ? title->font : DEFAULT_FAMILY));
    const FcFontSet *installed = FcConfigGetFonts(NULL, FcSetSystem);
    if (!installed || installed->nfont == 0)
        return lq_fail(error, LQ_ERROR_INVALID, _("this machine has no fonts"));
    g_autoptr(PangoLayout) layout = lay_out(system, family, title);
    g_autoptr(PangoFont) own = pango_font_map_load_font(system, pango_layout_get_context(layout),
                                                        pango_layout_get_font_description(layout));
    add_font(faces, own);
    gunichar missing = add_used_fonts(layout, faces);
    if (title->font && !has_family(system, family))
        return lq_fail(error, LQ_ERROR_INVALID, _("the font “%s” is not installed"), family);
    return !missing || lq_fail(error, LQ_ERROR_INVALID,
                               _("no installed font has the character U+%04X"), missing);
}

/* Fontconfig reads only files, so this gives the bytes a path. Cairo caches faces by their paths,
 * so one is never closed or used for other bytes. */
static const char *publish(GBytes *bytes, GError **error) {
    static GMutex mutex;
    static GHashTable *paths; /* a checksum to its path */
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    if (!paths)
        paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    char *path = g_hash_table_lookup(paths, checksum);
    if (path)
        return path;
    g_auto(LqFd) fd = memfd_create("font", MFD_CLOEXEC);
    if (fd < 0 || !lq_fd_write(fd, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0)) {
        lq_fail(error, LQ_ERROR_FAILED, "%s", g_strerror(errno));
        return NULL;
    }
    path = g_strdup_printf("/proc/self/fd/%d", g_steal_fd(&fd));
    g_hash_table_insert(paths, g_steal_pointer(&checksum), path);
    return path;
}

static gboolean add_file(FcConfig *config, const char *path, LqSource *source, GError **error) {
    g_autoptr(GBytes) bytes = lq_source_read(source, path, MAX_FONT_BYTES, error);
    const char *published = bytes ? publish(bytes, error) : NULL;
    if (published && (FcConfigAppFontAddFile(config, (const FcChar8 *)published) ||
                      lq_fail(error, LQ_ERROR_INVALID, _("the font is damaged"))))
        return TRUE;
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

/* A family with no bold or italic face gets one made from what it has. */
static const char synthetic_styles[] =
    "<fontconfig><match target='font'>"
    "<test name='slant'><const>roman</const></test>"
    "<test target='pattern' name='slant' compare='not_eq'><const>roman</const></test>"
    "<edit "
    "name='matrix'><matrix><double>1</double><double>0.2</double><double>0</double><double>1</"
    "double></matrix></edit>"
    "</match><match target='font'>"
    "<test name='weight' compare='less_eq'><const>medium</const></test>"
    "<test target='pattern' name='weight' compare='more_eq'><const>bold</const></test>"
    "<edit name='embolden'><bool>true</bool></edit>"
    "</match></fontconfig>";

PangoFontMap *lq_font_map_new(const GArray *faces, LqSource *source, GError **error) {
    FcConfig *config = FcConfigCreate();
    gboolean is_read = TRUE;
    FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)synthetic_styles, FcTrue);
    LQ_EACH_IN_ARRAY (const LqFontFace, face, faces)
        is_read = is_read && add_file(config, face->path, source, error);
    PangoFontMap *map = is_read ? lq_font_map_new_for_system() : NULL;
    if (map)
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    return map;
}

PangoLayout *lq_fonts_lay_out(PangoFontMap *map, const GArray *faces, const LqTitle *title) {
    g_autoptr(GString) families = g_string_new(NULL);
    LQ_EACH_IN_ARRAY (const LqFontFace, face, faces)
        g_string_append_printf(families, "%s%s", face_at > 0 ? "," : "", face->family);
    return lay_out(map, families->str, title);
}
