/* Gives each material the maps that glTF has a plain meaning for, and reports the others. */
#include "album.h"
#include "bitmap.h"

typedef struct {
    guint image; /* or LQ_NONE */
    LqAlphaMode alpha_mode;
} Made;

typedef struct {
    LqConversion *conversion;
    LqAlbum *album;
    GHashTable *made; /* Made, by the maps that it came from */
} Dresser;

/* Exporters write paths of their own machine, so the bare name is tried too. */
static GBytes *read_map(const Dresser *dresser, const LqModelMap *map) {
    GBytes *embedded =
        map->embedded ? map->embedded : g_hash_table_lookup(dresser->album->embedded, map->file);
    if (embedded)
        return g_bytes_ref(embedded);
    const LqConversion *conversion = dresser->conversion;
    g_autofree char *whole = lq_path_resolve(conversion->path, map->file);
    g_autofree char *bare = g_path_get_basename(whole);
    g_autofree char *decoded = g_uri_unescape_string(map->file, NULL);
    const char *names[] = {map->file, decoded ? decoded : map->file, bare};
    const char *holders[] = {map->holder ? map->holder : conversion->path, conversion->path};
    GBytes *bytes = NULL;
    for (gsize i = 0; !bytes && i < 2 * G_N_ELEMENTS(names); i++) {
        g_autofree char *path = lq_path_resolve(holders[i % 2], names[i / 2]);
        bytes = lq_conversion_read(conversion, path, NULL);
    }
    return bytes;
}

static void leave_out(const Dresser *dresser, const LqModelMap *map, LqProblemKind kind,
                      const char *why) {
    lq_conversion_warn(dresser->conversion, kind, _("the texture \"%s\" (%s) is left out: %s"),
                       map->file, map->kind, why);
}

static gboolean load_color(const Dresser *dresser, const LqModelMap *map, LqBitmap *picture,
                           GError **error) {
    g_autoptr(GBytes) bytes = read_map(dresser, map);
    g_autofree char *shown = g_utf8_make_valid(map->file, -1);
    if (!bytes)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("%s needs the texture \"%s\". Put that file beside it"),
                       dresser->conversion->path, shown);
    g_autoptr(GError) cause = NULL;
    return lq_bitmap_load(picture, bytes, map->file, &cause) ||
           lq_conversion_refuse(dresser->conversion, 0, error, _("the texture \"%s\": %s"), shown,
                                cause->message);
}

/* The model is still of use without any map but its colours. */
static gboolean load_or_warn(const Dresser *dresser, const LqModelMap *map, LqBitmap *picture) {
    g_autoptr(GBytes) bytes = read_map(dresser, map);
    g_autoptr(GError) cause = NULL;
    if (bytes && lq_bitmap_load(picture, bytes, map->file, &cause))
        return TRUE;
    leave_out(dresser, map, LQ_PROBLEM_UNREADABLE,
              cause ? cause->message : _("the file was not found"));
    return FALSE;
}

static gboolean is_same_file(const LqModelMap *a, const LqModelMap *b) {
    return a && b && g_str_equal(a->file, b->file);
}

/* `color` may be NULL. */
static gboolean cut_out(const Dresser *dresser, const LqModelMap *color, const LqModelMap *opacity,
                        LqBitmap *picture) {
    if (is_same_file(color, opacity))
        return TRUE;
    g_auto(LqBitmap) mask = {0};
    if (!load_or_warn(dresser, opacity, &mask))
        return FALSE;
    /* COLLADA has modes in which black is solid, and assimp does not say which one holds. */
    if (lq_path_ends_in(dresser->conversion->path, ".dae") &&
        lq_bitmap_choose_alpha_mode(&mask) == LQ_ALPHA_OPAQUE) {
        leave_out(dresser, opacity, LQ_PROBLEM_UNSUPPORTED, _("it has no alpha"));
        return FALSE;
    }
    if (!color)
        lq_bitmap_make_white(picture);
    lq_bitmap_apply_mask(picture, &mask);
    return TRUE;
}

static gboolean fits_its_role(const Dresser *dresser, const LqModelMap *map,
                              const LqBitmap *picture) {
    gboolean holds_heights = map->role == LQ_MAP_BUMP     ? !lq_bitmap_holds_normals(picture)
                             : map->role == LQ_MAP_NORMAL ? lq_bitmap_is_grey(picture)
                                                          : FALSE;
    if (holds_heights)
        leave_out(dresser, map, LQ_PROBLEM_UNSUPPORTED,
                  _("it holds heights, and glTF takes only normals"));
    return !holds_heights;
}

/* One of `map` and `opacity` may be NULL; with both, the first is the colours. */
static gboolean make_image(const Dresser *dresser, const LqModelMap *map, const LqModelMap *opacity,
                           Made *made, GError **error) {
    g_auto(LqBitmap) picture = {0};
    if (map && map->role == LQ_MAP_COLOR) {
        if (!load_color(dresser, map, &picture, error))
            return FALSE;
    } else if (map &&
               !(load_or_warn(dresser, map, &picture) && fits_its_role(dresser, map, &picture))) {
        return TRUE;
    }
    if (opacity && cut_out(dresser, map, opacity, &picture))
        made->alpha_mode = lq_bitmap_choose_alpha_mode(&picture);
    if (!picture.pixels)
        return TRUE;
    if (!lq_bitmap_encode(&picture, error))
        return FALSE;
    made->image = lq_album_add_image(dresser->album, picture.file, (map ? map : opacity)->file);
    return TRUE;
}

static void describe(const LqModelMap *map, GString *key) {
    if (map)
        g_string_append_printf(key, "%u\n%s\n%s\n", map->role, map->holder ? map->holder : "",
                               map->file);
}

/* Borrowed; NULL with an error. */
static const Made *find_image(const Dresser *dresser, const LqModelMap *map,
                              const LqModelMap *opacity, GError **error) {
    g_autoptr(GString) key = g_string_new(NULL);
    describe(map, key);
    describe(opacity, key);
    Made *made = g_hash_table_lookup(dresser->made, key->str);
    if (made)
        return made;
    made = g_memdup2(&(Made){LQ_NONE, LQ_ALPHA_OPAQUE}, sizeof(Made));
    g_hash_table_insert(dresser->made, g_strdup(key->str), made);
    return !g_cancellable_set_error_if_cancelled(dresser->conversion->cancellable, error) &&
                   make_image(dresser, map, opacity, made, error)
               ? made
               : NULL;
}

static JsonObject *attach(const Dresser *dresser, JsonObject *object, const char *slot,
                          const Made *made, const LqModelMap *map) {
    if (map->place.is_turned)
        lq_conversion_warn(dresser->conversion, LQ_PROBLEM_UNSUPPORTED,
                           _("the texture \"%s\" (%s) is shown without its rotation"), map->file,
                           map->kind);
    return lq_album_attach(dresser->album, object, slot, made->image, &map->place);
}

static gboolean lie_alike(const LqMapPlace *a, const LqMapPlace *b) {
    return a->uv_set == b->uv_set && a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1] &&
           a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1];
}

/* Only an MTL's colour multiplies its texture. Elsewhere the texture takes its place. */
static void whiten(const LqJson *material) {
    LqJson plain = lq_gltf_get_object(material, "pbrMetallicRoughness");
    double factor[4] = {1, 1, 1, 1};
    lq_gltf_get_numbers(&plain, "baseColorFactor", 4, factor);
    lq_retouch_set_numbers(json_node_get_object(plain.node), "baseColorFactor",
                           (double[]){1, 1, 1, factor[3]}, 4);
}

static gboolean dress_color(const Dresser *dresser, const LqJson *material, const LqModelMap *color,
                            const LqModelMap *opacity, GError **error) {
    if (color && opacity && !is_same_file(color, opacity) &&
        !lie_alike(&color->place, &opacity->place)) {
        leave_out(dresser, opacity, LQ_PROBLEM_UNSUPPORTED,
                  _("it is not placed as the colour texture is"));
        opacity = NULL;
    }
    if (!color && !opacity)
        return TRUE;
    const Made *made = find_image(dresser, color, opacity, error);
    if (!made || made->image == LQ_NONE)
        return made != NULL;
    JsonObject *object = json_node_get_object(material->node);
    attach(dresser, lq_retouch_enter(object, "pbrMetallicRoughness"), "baseColorTexture", made,
           color ? color : opacity);
    if (color && !dresser->conversion->material_names)
        whiten(material);
    if (made->alpha_mode > lq_gltf_get_choice(material, "alphaMode", lq_gltf_alpha_modes, 0))
        json_object_set_string_member(object, "alphaMode", lq_gltf_alpha_modes[made->alpha_mode]);
    return TRUE;
}

static gboolean dress_slot(const Dresser *dresser, JsonObject *material, const char *slot,
                           const LqModelMap *map, GError **error) {
    if (!map)
        return TRUE;
    const Made *made = find_image(dresser, map, NULL, error);
    if (!made || made->image == LQ_NONE)
        return made != NULL;
    JsonObject *info = attach(dresser, material, slot, made, map);
    if (map->strength != 1 && isfinite(map->strength) && g_str_equal(slot, "normalTexture"))
        json_object_set_double_member(info, "scale", map->strength);
    /* Exporters leave the colour of a glow black when a texture gives it. */
    if (map->role == LQ_MAP_EMISSIVE && !json_object_has_member(material, "emissiveFactor"))
        lq_retouch_set_numbers(material, "emissiveFactor", (double[]){1, 1, 1}, 3);
    return TRUE;
}

/* The first map of each role. Exporters repeat the colours as an ambient map, which says
 * nothing. */
static void choose(const Dresser *dresser, const GPtrArray *maps,
                   const LqModelMap *chosen[LQ_MAP_OTHER + 1]) {
    for (guint i = maps->len; i-- > 0;) {
        const LqModelMap *map = maps->pdata[i];
        chosen[map->role] = map;
    }
    if (chosen[LQ_MAP_NORMAL])
        chosen[LQ_MAP_BUMP] = chosen[LQ_MAP_NORMAL];
    if (is_same_file(chosen[LQ_MAP_OCCLUSION], chosen[LQ_MAP_COLOR]))
        chosen[LQ_MAP_OCCLUSION] = NULL;
    chosen[LQ_MAP_AMBIENT] = chosen[LQ_MAP_COLOR];
    chosen[LQ_MAP_OTHER] = NULL;
    for (guint i = 0; i < maps->len; i++) {
        const LqModelMap *map = maps->pdata[i];
        gboolean is_repeat =
            map->role == LQ_MAP_OCCLUSION && is_same_file(map, chosen[LQ_MAP_COLOR]);
        if (!is_repeat && !is_same_file(map, chosen[map->role]))
            leave_out(dresser, map, LQ_PROBLEM_UNSUPPORTED, _("the material has no place for it"));
    }
}

static gboolean dress(const Dresser *dresser, const LqJson *material, const GPtrArray *maps,
                      GError **error) {
    const LqModelMap *chosen[LQ_MAP_OTHER + 1] = {0};
    choose(dresser, maps, chosen);
    JsonObject *object = json_node_get_object(material->node);
    return dress_color(dresser, material, chosen[LQ_MAP_COLOR], chosen[LQ_MAP_OPACITY], error) &&
           dress_slot(dresser, object, "normalTexture", chosen[LQ_MAP_BUMP], error) &&
           dress_slot(dresser, object, "emissiveTexture", chosen[LQ_MAP_EMISSIVE], error) &&
           dress_slot(dresser, object, "occlusionTexture", chosen[LQ_MAP_OCCLUSION], error);
}

/* At any depth, since extensions have textures too. */
static void undress(JsonObject *object) {
    g_autoptr(GList) names = json_object_get_members(object);
    for (const GList *name = names; name; name = name->next) {
        JsonNode *member = json_object_get_member(object, name->data);
        if (g_str_has_suffix(name->data, "Texture"))
            json_object_remove_member(object, name->data);
        else if (JSON_NODE_HOLDS_OBJECT(member))
            undress(json_node_get_object(member));
    }
}

static guint count_uv_sets(const LqJson *primitive) {
    LqJson attributes = lq_gltf_get_object(primitive, "attributes");
    for (guint count = 0;; count++) {
        g_autofree char *name = g_strdup_printf("TEXCOORD_%u", count);
        if (!lq_json_get_member(&attributes, name).node)
            return count;
    }
}

/* `used` takes each material that is used to the UV sets of a primitive that has it. */
static void note_material(LqGltf *gltf, const LqJson *primitive, gpointer used) {
    g_hash_table_insert(used, GUINT_TO_POINTER(lq_gltf_get_whole(primitive, "material", LQ_NONE)),
                        GUINT_TO_POINTER(count_uv_sets(primitive)));
}

static GPtrArray *gather_maps(const LqConversion *conversion, const LqJson *material,
                              guint uv_sets) {
    GPtrArray *maps = g_ptr_array_new();
    guint number = lq_conversion_identify(conversion, material);
    for (guint i = 0; i < conversion->maps->len; i++) {
        LqModelMap *map = conversion->maps->pdata[i];
        if (map->material != number || !*map->file)
            continue;
        /* 3ds Max numbers a mesh's only set 1. */
        if (map->place.uv_set >= uv_sets)
            map->place.uv_set = 0;
        g_ptr_array_add(maps, map);
    }
    return maps;
}

gboolean lq_maps_apply(LqConversion *conversion, LqGltf *gltf, GError **error) {
    g_auto(LqAlbum) album = lq_album_begin(gltf);
    g_autoptr(GHashTable) made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    lq_retouch_visit_primitives(gltf, note_material, used);
    const Dresser dresser = {conversion, &album, made};
    for (guint i = 0; i < lq_json_count(&gltf->lists[LQ_GLTF_MATERIALS]); i++) {
        LqJson material = lq_json_get_element(&gltf->lists[LQ_GLTF_MATERIALS], i);
        undress(json_node_get_object(material.node));
        gpointer uv_sets = NULL;
        if (!g_hash_table_lookup_extended(used, GUINT_TO_POINTER(i), NULL, &uv_sets))
            continue;
        g_autoptr(GPtrArray) maps = gather_maps(conversion, &material, GPOINTER_TO_UINT(uv_sets));
        if (!dress(&dresser, &material, maps, error))
            return FALSE;
    }
    return TRUE;
}
