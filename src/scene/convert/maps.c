/* Gives each material the maps that glTF has a meaning for, and reports the others. */
#include "bitmap.h"
#include "convert.h"

/* Which map fills all channels of a glTF texture, and which fill one each. */
static const struct {
    LqTextureRole texture;
    LqMapRole whole, green, blue, alpha;
} recipes[] = {
#define NO LQ_MAP_OTHER
    {LQ_TEXTURE_BASE_COLOR, LQ_MAP_COLOR, NO, NO, LQ_MAP_OPACITY},
    {LQ_TEXTURE_METALLIC_ROUGHNESS, NO, LQ_MAP_ROUGHNESS, LQ_MAP_METALLIC, NO},
    {LQ_TEXTURE_NORMAL, LQ_MAP_BUMP, NO, NO, NO},
    {LQ_TEXTURE_OCCLUSION, LQ_MAP_OCCLUSION, NO, NO, NO},
    {LQ_TEXTURE_EMISSIVE, LQ_MAP_EMISSIVE, NO, NO, NO},
    {LQ_TEXTURE_SPECULAR_COLOR, LQ_MAP_SPECULAR, NO, NO, NO},
#undef NO
};

/* The maps of one texture: [0] fills the whole, and each other one that channel. Each may be NULL.
 */
typedef const LqModelMap *Sources[4];

typedef struct {
    guint image; /* or LQ_NONE */
    gboolean has_source[4];
    LqAlphaMode alpha_mode;
} MadeImage;

static void leave_out(LqConversion *conversion, const LqModelMap *map, LqProblemKind kind,
                      const char *why) {
    lq_conversion_warn(conversion, kind, _("the texture \"%s\" (%s) is left out: %s"), map->file,
                       map->kind, why);
}

/* A model is still of use without any map but its colours, so only those give an error. */
static gboolean load(LqConversion *conversion, const LqModelMap *map, LqBitmap *picture,
                     GError **error) {
    g_autoptr(GBytes) bytes = lq_conversion_read_map(conversion, map);
    g_autoptr(GError) cause = NULL;
    g_autofree char *shown = g_utf8_make_valid(map->file, -1);
    gboolean is_needed = map->role == LQ_MAP_COLOR &&
                         g_strcmp0(conversion->texture_folder, LQ_TEXTURES_OPTIONAL) != 0;
    if (bytes && lq_bitmap_load(picture, bytes, map->file, &cause))
        return TRUE;
    const char *why = cause ? cause->message : _("the file was not found");
    if (is_needed)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("%s needs the texture \"%s\": %s"),
                    conversion->path, shown, why);
    else
        leave_out(conversion, map, LQ_PROBLEM_UNREADABLE, why);
    return !is_needed;
}

static gboolean is_same_file(const LqModelMap *a, const LqModelMap *b) {
    return a && b && g_str_equal(a->file, b->file) &&
           (!a->embedded || !b->embedded || g_bytes_equal(a->embedded, b->embedded));
}

static gboolean holds_heights(const LqModelMap *map, const LqBitmap *picture) {
    return map->role == LQ_MAP_BUMP ? !lq_bitmap_holds_normals(picture)
                                    : map->role == LQ_MAP_NORMAL && lq_bitmap_is_grey(picture);
}

static gboolean add_channel(LqConversion *conversion, const Sources sources, guint channel,
                            LqBitmap *picture) {
    if (is_same_file(sources[0], sources[channel]))
        return TRUE;
    g_auto(LqBitmap) source = {0};
    if (!load(conversion, sources[channel], &source, NULL) || !source.pixels)
        return FALSE;
    if (!picture->pixels)
        lq_bitmap_make_white(picture);
    lq_bitmap_set_channel(picture, channel, &source, sources[channel]->is_inverted);
    return TRUE;
}

static gboolean make_image(LqConversion *conversion, const Sources sources, const char *name,
                           MadeImage *made, GError **error) {
    g_auto(LqBitmap) picture = {0};
    if (g_cancellable_set_error_if_cancelled(conversion->cancellable, error) ||
        (sources[0] && !load(conversion, sources[0], &picture, error)))
        return FALSE;
    made->has_source[0] = picture.pixels != NULL;
    if (sources[0] && picture.pixels && holds_heights(sources[0], &picture))
        lq_bitmap_turn_heights_to_normals(&picture);
    for (guint i = 1; i < 4; i++)
        made->has_source[i] = sources[i] && add_channel(conversion, sources, i, &picture);
    if (!picture.pixels)
        return TRUE;
    if (made->has_source[3])
        made->alpha_mode = lq_bitmap_choose_alpha_mode(&picture);
    if (!lq_bitmap_encode(&picture, error))
        return FALSE;
    made->image = conversion->model.images->len;
    LqModelImage image = {lq_name_make_valid(name), g_bytes_ref(picture.file)};
    g_array_append_val(conversion->model.images, image);
    return TRUE;
}

/* Borrowed from `images`, which has one for each set of sources; NULL with an error. */
static const MadeImage *find_image(LqConversion *conversion, GHashTable *images,
                                   const Sources sources, const char *name, GError **error) {
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint i = 0; i < 4; i++)
        if (sources[i])
            g_string_append_printf(key, "%p %u %d\n%s\n%s\n", (void *)sources[i]->embedded,
                                   sources[i]->role, sources[i]->is_inverted,
                                   sources[i]->holder ? sources[i]->holder : "", sources[i]->file);
    MadeImage *made = g_hash_table_lookup(images, key->str);
    if (made)
        return made;
    made = g_memdup2(&(MadeImage){LQ_NONE}, sizeof(MadeImage));
    g_hash_table_insert(images, g_strdup(key->str), made);
    return make_image(conversion, sources, name, made, error) ? made : NULL;
}

static gboolean lie_alike(const LqMapTransform *a, const LqMapTransform *b) {
    return a->uv_set == b->uv_set && a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1] &&
           a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1] && a->rotation == b->rotation;
}

/* The first map, whose place the texture takes, or NULL. Drops those that lie elsewhere. */
static const LqModelMap *align_sources(LqConversion *conversion, Sources sources) {
    const LqModelMap *first = NULL;
    for (guint i = 0; i < 4; i++) {
        first = first ? first : sources[i];
        if (sources[i] && !is_same_file(first, sources[i]) &&
            !lie_alike(&first->transform, &sources[i]->transform))
            leave_out(conversion, g_steal_pointer(&sources[i]), LQ_PROBLEM_UNSUPPORTED,
                      _("glTF packs it with another texture, which is placed differently"));
    }
    return first;
}

/* A map takes the place of a factor. Exporters leave a colour black when a texture gives it. */
static void adapt_factors(LqModelMaterial *material, LqTextureRole texture, const MadeImage *made) {
    LqMaterialFactors *factors = &material->factors;
    const LqVec3 white = {1, 1, 1};
    material->alpha_mode = MAX(material->alpha_mode, made->alpha_mode);
    if (made->has_source[1])
        factors->roughness = 1;
    if (made->has_source[2])
        factors->metallic = 1;
    if (texture == LQ_TEXTURE_BASE_COLOR && made->has_source[0] &&
        (!material->has_color || lq_vec3_length(factors->base_color) == 0))
        factors->base_color = white;
    if (texture == LQ_TEXTURE_EMISSIVE && lq_vec3_length(factors->emissive) == 0)
        factors->emissive = white;
    if (texture == LQ_TEXTURE_SPECULAR_COLOR)
        material->is_matte = FALSE;
}

/* The first map of each role. Exporters repeat the colours as an ambient map, which says
 * nothing. */
static void choose_maps(LqConversion *conversion, const GPtrArray *maps,
                        const LqModelMap *chosen[LQ_MAP_OTHER + 1]) {
    LQ_EACH_POINTER (const LqModelMap, map, maps)
        if (!chosen[map->role] && map->role != LQ_MAP_OTHER)
            chosen[map->role] = map;
    if (chosen[LQ_MAP_NORMAL])
        chosen[LQ_MAP_BUMP] = chosen[LQ_MAP_NORMAL];
    chosen[LQ_MAP_AMBIENT] = chosen[LQ_MAP_COLOR];
    LQ_EACH_POINTER (const LqModelMap, map, maps)
        if (!is_same_file(map, chosen[map->role]))
            leave_out(conversion, map, LQ_PROBLEM_UNSUPPORTED,
                      _("the material has no place for it"));
    if (is_same_file(chosen[LQ_MAP_OCCLUSION], chosen[LQ_MAP_COLOR]))
        chosen[LQ_MAP_OCCLUSION] = NULL;
}

static gboolean make_textures(LqConversion *conversion, GHashTable *images,
                              LqModelMaterial *material, GError **error) {
    const LqModelMap *chosen[LQ_MAP_OTHER + 1] = {0};
    choose_maps(conversion, material->maps, chosen);
    for (gsize i = 0; i < G_N_ELEMENTS(recipes); i++) {
        Sources sources = {chosen[recipes[i].whole], chosen[recipes[i].green],
                           chosen[recipes[i].blue], chosen[recipes[i].alpha]};
        const LqModelMap *first = align_sources(conversion, sources);
        const MadeImage *made =
            first ? find_image(conversion, images, sources, first->file, error) : NULL;
        if (first && !made)
            return FALSE;
        if (!made || made->image == LQ_NONE)
            continue;
        material->textures[recipes[i].texture].map = first;
        material->textures[recipes[i].texture].image = made->image;
        adapt_factors(material, recipes[i].texture, made);
    }
    return TRUE;
}

gboolean lq_conversion_make_textures(LqConversion *conversion, GError **error) {
    const LqModelData *model = &conversion->model;
    LQ_EACH_POINTER (LqModelMesh, mesh, model->meshes)
        LQ_EACH_POINTER (LqModelSurface, surface, mesh->surfaces)
            ((LqModelMaterial *)model->materials->pdata[surface->material])->is_used = TRUE;
    g_autoptr(GHashTable) images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    LQ_EACH_POINTER (LqModelMaterial, material, model->materials)
        if (material->is_used && !make_textures(conversion, images, material, error))
            return FALSE;
    return TRUE;
}
