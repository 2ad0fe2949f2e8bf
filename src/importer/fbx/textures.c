/* The textures of an FBX's materials: their roles, files, placement and layers. */
#include "fbx.h"

/* The properties that a texture can be connected to. */
static const struct {
    LqMapRole role;
    const char *names[12];
} slots[] = {
    {LQ_MAP_COLOR,
     {"DiffuseColor", "DiffuseFactor", "Maya|base", LQ_FBX_PHYSICAL "base_weight_map",
      "Maya|baseColor", "Maya|TEX_color_map", LQ_FBX_PHYSICAL "base_color_map",
      LQ_FBX_PBR "base_color_map", LQ_FBX_PBR "baseColorMap"}},
    {LQ_MAP_OPACITY,
     {"TransparentColor", "TransparencyFactor", "Maya|opacity", LQ_FBX_PHYSICAL "cutout_map",
      LQ_FBX_PBR "opacity_map", LQ_FBX_PBR "AlphaMap"}},
    {LQ_MAP_NORMAL, {"NormalMap"}},
    {LQ_MAP_BUMP,
     {"Bump", "Maya|normalCamera", "Maya|TEX_normal_map", LQ_FBX_PHYSICAL "bump_map",
      LQ_FBX_PBR "norm_map", LQ_FBX_PBR "normalMap"}},
    {LQ_MAP_EMISSIVE,
     {"EmissiveColor", "EmissiveFactor", "Maya|emission", "Maya|emissionColor",
      LQ_FBX_PHYSICAL "emission_map", "Maya|TEX_emissive_map", LQ_FBX_PHYSICAL "emit_color_map",
      LQ_FBX_PBR "emit_color_map", LQ_FBX_PBR "emissionMap"}},
    {LQ_MAP_OCCLUSION, {"Maya|TEX_ao_map", LQ_FBX_PBR "ao_map", LQ_FBX_PBR "ambientOcclusionMap"}},
    {LQ_MAP_SPECULAR,
     {"SpecularColor", "SpecularFactor", "Maya|specular", "Maya|specularColor",
      LQ_FBX_PHYSICAL "refl_color_map", LQ_FBX_PHYSICAL "reflectivity_map",
      LQ_FBX_PBR "specular_map", "3dsMax|extension|specularColorMap"}},
    {LQ_MAP_ROUGHNESS,
     {"ShininessExponent", "Shininess", "Maya|specularRoughness", "Maya|TEX_roughness_map",
      LQ_FBX_PHYSICAL "roughness_map", LQ_FBX_PBR "roughness_map", LQ_FBX_PBR "roughnessMap",
      LQ_FBX_PBR "glossiness_map", LQ_FBX_PBR "Roughness_Map"}},
    {LQ_MAP_METALLIC,
     {"Maya|metalness", "Maya|TEX_metallic_map", LQ_FBX_PHYSICAL "metalness_map",
      LQ_FBX_PBR "metalness_map", LQ_FBX_PBR "metalnessMap"}},
    {LQ_MAP_DISPLACEMENT,
     {"DisplacementColor", LQ_FBX_PHYSICAL "displacement_map", LQ_FBX_PBR "displacement_map"}},
    {LQ_MAP_REFLECTION, {"ReflectionColor", "ReflectionFactor"}},
    {LQ_MAP_AMBIENT, {"AmbientColor", "AmbientFactor"}},
};

/* How one texture joins a material. */
typedef struct {
    const char *property;
    LqMapBlend blend;
    double weight;
} Layer;

/* Blender keeps roughness and metallic in Phong's properties. */
static LqMapRole find_role(const LqFbx *fbx, const char *property) {
    if (fbx->is_from_blender && g_str_equal(property, "ReflectionFactor"))
        return LQ_MAP_METALLIC;
    for (gsize i = 0; i < G_N_ELEMENTS(slots); i++)
        if (g_strv_contains(slots[i].names, property))
            return slots[i].role;
    return LQ_MAP_OTHER;
}

/* Whether the property multiplies a colour. */
static gboolean is_factor(const char *property) {
    const char *const weights[] = {"Maya|base",
                                   "Maya|emission",
                                   "Maya|specular",
                                   LQ_FBX_PHYSICAL "base_weight_map",
                                   LQ_FBX_PHYSICAL "emission_map",
                                   LQ_FBX_PHYSICAL "reflectivity_map",
                                   NULL};
    return g_str_has_suffix(property, "Factor") || g_strv_contains(weights, property);
}

/* For the caller to free. */
static char *dup_file_name(const LqFbxObject *object) {
    LqText relative = lq_fbx_get_text(lq_fbx_find(object->record, "RelativeFilename"), 0);
    return lq_text_dup(lq_text_is_blank(relative)
                           ? lq_fbx_get_text(lq_fbx_find(object->record, "FileName"), 0)
                           : relative);
}

/* Text has it in base 64, in one or more strings. Borrowed; NULL if the video holds no file. */
static GBytes *get_content(LqFbxObject *video) {
    const LqFbxRecord *content = lq_fbx_find(video->record, "Content");
    if (video->content || !content)
        return video->content;
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < content->count; i++) {
        LqText part = lq_fbx_get_text(content, i);
        g_string_append_len(joined, part.at, part.end - part.at);
    }
    gsize size = joined->len;
    if (size > 1 && content->values[0].type != 'R')
        g_base64_decode_inplace(joined->str, &size);
    return video->content = size > 1 ? g_bytes_new(joined->str, size) : NULL;
}

/* Of several videos of one file, only the first holds it. The caller frees the bytes. */
static GBytes *find_embedded(const LqFbx *fbx, const LqFbxObject *texture) {
    LqFbxObject *own = lq_fbx_find_source(texture, "Video", NULL);
    GBytes *bytes = own ? get_content(own) : NULL;
    g_autofree char *wanted = dup_file_name(own ? own : texture);
    LQ_EACH_POINTER (LqFbxObject, video, fbx->videos) {
        g_autofree char *name = bytes ? NULL : dup_file_name(video);
        if (name && g_str_equal(name, wanted))
            bytes = get_content(video);
    }
    return bytes ? g_bytes_ref(bytes) : NULL;
}

LqMapTransform lq_fbx_place_map(gconstpointer data, guint map, const LqInstant *at) {
    const LqFbxMaterial *self = data;
    const LqFbxObject *texture = self->textures[map];
    LqVec3 offset = lq_fbx_get_vec3(texture, "Translation", (LqVec3){0}, at);
    LqVec3 scale = lq_fbx_get_vec3(texture, "Scaling", (LqVec3){1, 1, 1}, at);
    double angle = lq_fbx_get_vec3(texture, "Rotation", (LqVec3){0}, at).z;
    /* Blender writes the inverses, and the angle in radians. */
    if (self->fbx->is_from_blender && scale.x * scale.y != 0)
        scale = (LqVec3){1 / scale.x, 1 / scale.y};
    return (LqMapTransform){{offset.x, offset.y},
                            {scale.x, scale.y},
                            self->fbx->is_from_blender ? -angle : lq_radians(angle)};
}

/* Stingray materials name the viewport's own lighting. */
static gboolean has_no_effect(const char *property) {
    return !*property || g_str_has_prefix(property, "Maya|TEX_global") ||
           g_str_has_suffix(property, "brdf_lut");
}

static double get_strength(const LqFbxObject *material, const LqModelMap *map) {
    if (map->role == LQ_MAP_NORMAL || map->role == LQ_MAP_BUMP)
        return lq_fbx_get_setting(material, "BumpFactor", 1);
    return g_str_equal(map->kind, "ReflectionColor")
               ? lq_fbx_get_setting(material, "ReflectionFactor", 1)
               : 1;
}

static void add_map(LqFbxMaterial *self, const LqFbxObject *texture, Layer layer) {
    LqModelMaterial *material = self->material;
    const char *property = layer.property;
    guint index = material->maps->len;
    g_autofree char *file = dup_file_name(texture);
    if (!*file || index >= LQ_MAX_MAPS)
        return;
    self->textures[index] = texture;
    LqModelMap *map = lq_model_add_map(material, find_role(self->fbx, property), property, file);
    map->embedded = find_embedded(self->fbx, texture);
    map->is_inverted =
        map->role == LQ_MAP_ROUGHNESS &&
        (g_str_has_prefix(property, "Shininess") ? !self->fbx->is_from_blender
                                                 : lq_fbx_uses_glossiness(self->object));
    map->strength = get_strength(self->object, map);
    map->blend = layer.blend;
    map->weight = layer.weight;
    map->transform = lq_fbx_place_map(self, index, LQ_AT_REST);
    map->uv_name =
        lq_text_dup(lq_fbx_get_text(lq_fbx_find_property(texture, "UVSet"), LQ_FBX_FIRST_VALUE));
    for (int axis = 0; axis < 2; axis++)
        if (lq_fbx_get_setting(texture, axis ? "WrapModeV" : "WrapModeU", 0) != 0)
            map->wrap[axis] = LQ_WRAP_CLAMP;
    if (lq_conversion_finds_map(self->fbx->conversion, map))
        self->is_mapped[map->role][is_factor(property)] = TRUE;
}

/* A layered texture has a mode and an alpha for each layer. Other textures that hold several stand
 * for shaders. */
static Layer read_layer(const LqFbxObject *texture, guint number, const char *property) {
    static const LqMapBlend blends[] = {
        [0] = LQ_BLEND_OVER,        [1] = LQ_BLEND_ADD,         [2] = LQ_BLEND_MULTIPLY,
        [3] = LQ_BLEND_MULTIPLY_2X, [4] = LQ_BLEND_OVER,        [5] = LQ_BLEND_OVER,
        [7] = LQ_BLEND_DARKEN,      [11] = LQ_BLEND_LIGHTEN,    [12] = LQ_BLEND_SCREEN,
        [14] = LQ_BLEND_ADD,        [22] = LQ_BLEND_DIFFERENCE, [24] = LQ_BLEND_SUBTRACT,
    };
    guint mode =
        lq_fbx_to_index(lq_fbx_get_number(lq_fbx_find(texture->record, "BlendModes"), number, -1),
                        G_N_ELEMENTS(blends));
    double alpha = lq_fbx_get_number(lq_fbx_find(texture->record, "Alphas"), number, 1);
    return (Layer){property, mode != LQ_NONE && blends[mode] ? blends[mode] : LQ_BLEND_UNKNOWN,
                   fmin(fmax(alpha, 0), 1)};
}

static gboolean is_texture(const LqFbxObject *object) {
    return lq_fbx_is(object, "Texture", NULL) || lq_fbx_is(object, "LayeredTexture", NULL);
}

/* Layers run from the bottom up. */
static void add_layers(LqFbxMaterial *self, const LqFbxObject *texture, Layer layer, guint depth) {
    guint first = self->material->maps->len, number = 0;
    add_map(self, texture, layer);
    LQ_EACH_IN_ARRAY (const LqFbxLink, link, texture->sources) {
        if (!is_texture(link->object) || depth == 0 || number >= LQ_MAX_MAPS)
            continue;
        Layer own = read_layer(texture, number++, layer.property);
        own.weight *= layer.weight;
        if (self->material->maps->len == first)
            own.blend = layer.blend;
        add_layers(self, link->object, own, depth - 1);
    }
}

void lq_fbx_add_maps(LqFbxMaterial *self) {
    for (gboolean are_factors = FALSE; are_factors <= TRUE; are_factors++)
        LQ_EACH_IN_ARRAY (const LqFbxLink, link, self->object->sources)
            if (is_texture(link->object) && is_factor(link->property) == are_factors &&
                !has_no_effect(link->property))
                add_layers(
                    self, link->object,
                    (Layer){link->property, are_factors ? LQ_BLEND_MULTIPLY : LQ_BLEND_REPLACE, 1},
                    2);
}
