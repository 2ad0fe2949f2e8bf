/* Gives each material its glTF textures, each made of one or more of its maps. */
#include "maps.h"

/* Which texture a role goes into, and into which of its channels. 0 stands for all. */
static const struct {
    LqTextureRole texture;
    guint channel;
} places[] = {
    [LQ_MAP_COLOR] = {LQ_TEXTURE_BASE_COLOR},
    [LQ_MAP_OPACITY] = {LQ_TEXTURE_BASE_COLOR, 3},
    [LQ_MAP_NORMAL] = {LQ_TEXTURE_NORMAL},
    [LQ_MAP_BUMP] = {LQ_TEXTURE_NORMAL},
    [LQ_MAP_EMISSIVE] = {LQ_TEXTURE_EMISSIVE},
    [LQ_MAP_OCCLUSION] = {LQ_TEXTURE_OCCLUSION},
    [LQ_MAP_SPECULAR] = {LQ_TEXTURE_SPECULAR_COLOR},
    [LQ_MAP_ROUGHNESS] = {LQ_TEXTURE_METALLIC_ROUGHNESS, 1},
    [LQ_MAP_METALLIC] = {LQ_TEXTURE_METALLIC_ROUGHNESS, 2},
};

/* A texture in the making. */
typedef struct {
    LqConversion *conversion;
    const LqModelMaterial *material;
    GArray *layers;     /* LqMapLayer */
    gboolean has_alpha; /* its colours' file is its opacity map too */
    GError **error;
} Recipe;

typedef struct {
    guint image; /* or LQ_NONE */
    gboolean has_source[4];
    LqAlphaMode alpha_mode;
    LqCanvas canvas;
} MadeImage;

static LqModelMap *get_first(const Recipe *recipe) {
    return recipe->layers->len > 0 ? g_array_index(recipe->layers, LqMapLayer, 0).map : NULL;
}

static gboolean move_alike(const LqModelMap *a, const LqModelMap *b) {
    if (a->motion->len != b->motion->len)
        return FALSE;
    LQ_EACH_POINTER (const GArray, keys, a->motion) {
        const GArray *others = b->motion->pdata[keys_at];
        if (keys->len != others->len ||
            memcmp(keys->data, others->data, keys->len * sizeof(LqModelKey)) != 0)
            return FALSE;
    }
    return a->motion->len == 0 || lq_maps_lie_alike(a, b);
}

/* Why `map` cannot go into the texture that begins with `first`, which may be NULL. NULL if it can.
 */
static const char *find_obstacle(const LqModelMap *first, const LqModelMap *map) {
    if (map->transform.uv_set == LQ_NONE)
        return _("a material can use only two UV sets");
    if (!first)
        return NULL;
    if (map->blend == LQ_BLEND_UNKNOWN && map->role == first->role)
        return _("it is blended with another texture in a way that Luseq does not know");
    if (map->transform.uv_set != first->transform.uv_set)
        return _("it must be joined with a texture that uses another UV set");
    return move_alike(first, map) ? NULL
                                  : _("it must be joined with a texture that moves differently");
}

static gboolean add_layer(Recipe *recipe, LqModelMap *map) {
    const LqModelMap *first = get_first(recipe);
    gboolean is_alpha = first && first->role == LQ_MAP_COLOR && map->role == LQ_MAP_OPACITY &&
                        lq_maps_share_file(first, map);
    const char *obstacle = find_obstacle(first, map);
    if (obstacle)
        return lq_map_refuse(recipe->conversion, map, obstacle, recipe->error);
    g_array_append_vals(recipe->layers, &(LqMapLayer){map, places[map->role].channel, is_alpha}, 1);
    return TRUE;
}

/* Colours that are their own opacity map already have the right alpha, so their file stays as it
 * is. */
static void keep_own_alpha(Recipe *recipe) {
    const LqMapLayer *layers = &g_array_index(recipe->layers, LqMapLayer, 0);
    recipe->has_alpha = recipe->layers->len == 2 && layers[1].is_alpha &&
                        lq_maps_lie_alike(layers[0].map, layers[1].map);
    if (recipe->has_alpha)
        g_array_set_size(recipe->layers, 1);
}

static gboolean list_layers(Recipe *recipe, LqTextureRole texture) {
    for (LqMapRole role = 0; role < G_N_ELEMENTS(places); role++)
        LQ_EACH_POINTER (LqModelMap, map, recipe->material->maps)
            if (map->role == role && places[role].texture == texture && !add_layer(recipe, map))
                return FALSE;
    if (recipe->layers->len > 0)
        keep_own_alpha(recipe);
    return TRUE;
}

static gboolean holds_heights(const LqModelMap *map, const LqBitmap *picture) {
    return map->role == LQ_MAP_BUMP ? !lq_bitmap_holds_normals(picture)
                                    : map->role == LQ_MAP_NORMAL && lq_bitmap_is_grey(picture);
}

/* Drops those that are left out. */
static gboolean load_layers(const Recipe *recipe) {
    for (guint i = 0; i < recipe->layers->len;) {
        LqMapLayer *layer = &g_array_index(recipe->layers, LqMapLayer, i);
        if (g_cancellable_set_error_if_cancelled(recipe->conversion->cancellable, recipe->error) ||
            !lq_map_load(recipe->conversion, layer->map, &layer->picture, recipe->error))
            return FALSE;
        if (layer->picture.pixels && holds_heights(layer->map, &layer->picture))
            lq_bitmap_turn_heights_to_normals(&layer->picture);
        if (layer->picture.pixels)
            i++;
        else
            g_array_remove_index(recipe->layers, i);
    }
    return TRUE;
}

static LqBox get_uv_bounds(const Recipe *recipe) {
    return recipe->material->uv_bounds[get_first(recipe)->transform.uv_set];
}

static gboolean fit_canvas(const Recipe *recipe, LqCanvas *canvas) {
    for (;;) {
        *canvas = lq_canvas_fit(recipe->layers, get_uv_bounds(recipe));
        if (canvas->is_shared || fmax(canvas->width, canvas->height) <= LQ_MAX_BAKED_SIZE)
            return TRUE;
        guint last = recipe->layers->len - 1;
        while (lq_maps_lie_alike(get_first(recipe),
                                 g_array_index(recipe->layers, LqMapLayer, last).map))
            last--;
        g_autofree char *why = g_strdup_printf(_("joined with a texture that is placed "
                                                 "differently, it would be over %d pixels across"),
                                               LQ_MAX_BAKED_SIZE);
        if (!lq_map_refuse(recipe->conversion, g_array_index(recipe->layers, LqMapLayer, last).map,
                           why, recipe->error))
            return FALSE;
        g_array_remove_index(recipe->layers, last);
    }
}

static gboolean make_image(const Recipe *recipe, MadeImage *made) {
    if (!load_layers(recipe))
        return FALSE;
    if (recipe->layers->len == 0)
        return TRUE;
    if (!fit_canvas(recipe, &made->canvas))
        return FALSE;
    LQ_EACH_IN_ARRAY (const LqMapLayer, layer, recipe->layers)
        made->has_source[layer->channel] = TRUE;
    g_auto(LqBitmap) picture = lq_canvas_paint(&made->canvas, recipe->layers);
    if (made->has_source[3] || recipe->has_alpha)
        made->alpha_mode = lq_bitmap_choose_alpha_mode(&picture);
    if (!lq_bitmap_encode(&picture, recipe->error))
        return FALSE;
    GArray *images = recipe->conversion->model.images;
    made->image = images->len;
    LqModelImage image = {lq_name_make_valid(get_first(recipe)->file), g_bytes_ref(picture.file)};
    g_array_append_val(images, image);
    return TRUE;
}

/* Materials share an image, unless its layers lie differently: it then depends on their meshes. */
static char *make_key(const Recipe *recipe) {
    GString *key = g_string_new(recipe->has_alpha ? "alpha\n" : "");
    LQ_EACH_IN_ARRAY (const LqMapLayer, layer, recipe->layers) {
        const LqModelMap *map = layer->map;
        g_string_append_printf(key, "%p %u %a %d\n%s\n%s\n", (void *)map->embedded, map->role,
                               map->weight, map->is_inverted, map->holder ? map->holder : "",
                               map->file);
        if (layer_at > 0)
            g_string_append_printf(
                key, "%u %a %p\n", map->blend, map->strength / get_first(recipe)->strength,
                lq_maps_lie_alike(get_first(recipe), map) ? NULL : (const void *)map);
    }
    return g_string_free(key, FALSE);
}

/* Borrowed from `images`; NULL with an error. */
static const MadeImage *find_image(const Recipe *recipe, GHashTable *images) {
    g_autofree char *key = make_key(recipe);
    MadeImage *made = g_hash_table_lookup(images, key);
    if (made)
        return made;
    made = g_memdup2(&(MadeImage){LQ_NONE}, sizeof(MadeImage));
    g_hash_table_insert(images, g_steal_pointer(&key), made);
    return make_image(recipe, made) ? made : NULL;
}

/* A map takes the place of a factor. Exporters leave a colour black when a texture gives it. */
static void adapt_factors(LqModelMaterial *material, LqTextureRole texture, const MadeImage *made) {
    LqMaterialFactors *factors = &material->factors;
    const LqVec3 white = {1, 1, 1};
    material->alpha_mode = MAX(material->alpha_mode, made->alpha_mode);
    if (made->has_source[1])
        factors->roughness = 1;
    LQ_EACH_POINTER (const LqModelMap, map, material->maps)
        if (made->has_source[2] && map->role == LQ_MAP_METALLIC)
            factors->metallic = map->strength;
    if (texture == LQ_TEXTURE_BASE_COLOR && made->has_source[0] &&
        (!material->has_color || lq_vec3_length(factors->base_color) == 0))
        factors->base_color = white;
    if (texture == LQ_TEXTURE_EMISSIVE && !material->has_emission &&
        lq_vec3_length(factors->emissive) == 0)
        factors->emissive = white;
    if (texture == LQ_TEXTURE_SPECULAR_COLOR)
        material->specular = 1;
}

static void clear_layer(gpointer layer) {
    lq_bitmap_clear(&((LqMapLayer *)layer)->picture);
}

static gboolean make_texture(LqConversion *conversion, GHashTable *images,
                             LqModelMaterial *material, LqTextureRole texture, GError **error) {
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(LqMapLayer));
    g_array_set_clear_func(layers, clear_layer);
    Recipe recipe = {conversion, material, layers, .error = error};
    const MadeImage *made = list_layers(&recipe, texture) ? find_image(&recipe, images) : NULL;
    if (made && made->image == LQ_NONE && texture == LQ_TEXTURE_EMISSIVE && material->has_emission)
        material->factors.emissive = (LqVec3){0};
    if (!made || made->image == LQ_NONE)
        return made != NULL;
    LqModelMap *first = get_first(&recipe);
    if (!made->canvas.is_shared) {
        first->transform = made->canvas.transform;
        memcpy(first->wrap, made->canvas.wrap, sizeof first->wrap);
    }
    material->textures[texture].map = first;
    material->textures[texture].image = made->image;
    adapt_factors(material, texture, made);
    return TRUE;
}

static void measure_use(LqModelMaterial *material, const LqModelSurface *surface) {
    material->is_used = TRUE;
    if (material->maps->len < 2)
        return;
    LQ_EACH_IN_ARRAY (const LqModelVertex, vertex, surface->vertices) {
        const float(*uvs)[2] = vertex->uvs;
        material->has_two_uv_sets |= uvs[0][0] != uvs[1][0] || uvs[0][1] != uvs[1][1];
        for (guint set = 0; set < 2; set++)
            material->uv_bounds[set] = lq_box_include(
                material->uv_bounds[set], (LqVec3){(double)uvs[set][0], (double)uvs[set][1], 0});
    }
}

/* Maps often give one UV set different names. */
static void merge_equal_uv_sets(const LqModelMaterial *material) {
    LQ_EACH_POINTER (LqModelMap, map, material->maps)
        if (map->transform.uv_set == 1 && !material->has_two_uv_sets)
            map->transform.uv_set = 0;
}

static void list_motion(const LqModelData *model) {
    LQ_EACH_IN_ARRAY (const LqModelAnimation, animation, model->animations)
        LQ_EACH_IN_ARRAY (const LqModelChannel, channel, animation->channels) {
            if (channel->property < LQ_MODEL_MAP_OFFSET)
                continue;
            const LqModelMaterial *material = model->materials->pdata[channel->node];
            g_ptr_array_add(((LqModelMap *)material->maps->pdata[channel->target])->motion,
                            channel->keys);
        }
}

gboolean lq_conversion_make_textures(LqConversion *conversion, GError **error) {
    const LqModelData *model = &conversion->model;
    LQ_EACH_POINTER (LqModelMesh, mesh, model->meshes)
        LQ_EACH_POINTER (LqModelSurface, surface, mesh->surfaces)
            measure_use(model->materials->pdata[surface->material], surface);
    list_motion(model);
    g_autoptr(GHashTable) images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    LQ_EACH_POINTER (LqModelMaterial, material, model->materials) {
        if (!material->is_used || material->maps->len == 0)
            continue;
        merge_equal_uv_sets(material);
        gboolean is_made = lq_material_settle_roles(conversion, material, error);
        for (LqTextureRole texture = 0; is_made && texture < LQ_TEXTURE_COUNT; texture++)
            is_made = make_texture(conversion, images, material, texture, error);
        if (!is_made)
            return FALSE;
    }
    return TRUE;
}
