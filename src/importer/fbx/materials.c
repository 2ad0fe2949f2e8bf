/* An FBX's materials: Phong and Lambert, and the physical ones of Maya and 3ds Max. */
#include "fbx.h"

#define MOST_SHININESS 100
#define MAX_PHYSICAL "3dsMax|Parameters|"
#define MAX_PBR "3dsMax|main|"

/* The properties that a texture can be connected to. */
static const struct {
    LqMapRole role;
    const char *names[10];
} slots[] = {
    {LQ_MAP_COLOR,
     {"DiffuseColor", "Maya|baseColor", "Maya|TEX_color_map", MAX_PHYSICAL "base_color_map",
      MAX_PBR "base_color_map", MAX_PBR "baseColorMap"}},
    {LQ_MAP_OPACITY,
     {"TransparentColor", "TransparencyFactor", "Maya|opacity", MAX_PHYSICAL "cutout_map",
      MAX_PBR "opacity_map", MAX_PBR "AlphaMap"}},
    {LQ_MAP_BUMP,
     {"NormalMap", "Bump", "Maya|normalCamera", "Maya|TEX_normal_map", MAX_PHYSICAL "bump_map",
      MAX_PBR "norm_map", MAX_PBR "normalMap"}},
    {LQ_MAP_EMISSIVE,
     {"EmissiveColor", "EmissiveFactor", "Maya|emissionColor", "Maya|TEX_emissive_map",
      MAX_PHYSICAL "emit_color_map", MAX_PBR "emit_color_map", MAX_PBR "emissionMap"}},
    {LQ_MAP_OCCLUSION, {"Maya|TEX_ao_map", MAX_PBR "ao_map", MAX_PBR "ambientOcclusionMap"}},
    {LQ_MAP_SPECULAR,
     {"SpecularColor", "SpecularFactor", "Maya|specularColor", MAX_PHYSICAL "refl_color_map"}},
    {LQ_MAP_ROUGHNESS,
     {"ShininessExponent", "Shininess", "Maya|specularRoughness", "Maya|TEX_roughness_map",
      MAX_PHYSICAL "roughness_map", MAX_PBR "roughness_map", MAX_PBR "roughnessMap",
      MAX_PBR "glossiness_map"}},
    {LQ_MAP_METALLIC,
     {"Maya|metalness", "Maya|TEX_metallic_map", MAX_PHYSICAL "metalness_map",
      MAX_PBR "metalness_map", MAX_PBR "metalnessMap"}},
    {LQ_MAP_AMBIENT, {"AmbientColor", "AmbientFactor"}},
};

/* Each colour is multiplied by the weight after it. The first kind that the material has holds. */
static const struct {
    const char *color, *weight, *emissive, *emission, *roughness, *metallic;
} kinds[] = {
    {"Maya|baseColor", "Maya|base", "Maya|emissionColor", "Maya|emission", "Maya|specularRoughness",
     "Maya|metalness"},
    {"Maya|base_color", "", "Maya|emissive", "Maya|emissive_intensity", "Maya|roughness",
     "Maya|metallic"},
    {MAX_PHYSICAL "base_color", MAX_PHYSICAL "base_weight", MAX_PHYSICAL "emit_color",
     MAX_PHYSICAL "emission", MAX_PHYSICAL "roughness", MAX_PHYSICAL "metalness"},
    {MAX_PBR "basecolor", "", MAX_PBR "emit_color", "", MAX_PBR "roughness", MAX_PBR "metalness"},
    {MAX_PBR "baseColor", "", MAX_PBR "emissionColor", "", MAX_PBR "roughness",
     MAX_PBR "metalness"},
    {"DiffuseColor", "DiffuseFactor", "EmissiveColor", "EmissiveFactor", "", ""},
};

static LqVec3 get_color(const LqFbxObject *object, const char *name, const char *weight,
                        double fallback, const LqInstant *at) {
    return lq_vec3_scale(lq_fbx_get_vec3(object, name, (LqVec3){fallback, fallback, fallback}, at),
                         lq_fbx_get(object, weight, 1, at));
}

static gsize find_kind(const LqFbxObject *object) {
    gsize kind = 0;
    while (kind + 1 < G_N_ELEMENTS(kinds) && !lq_fbx_find_property(object, kinds[kind].color))
        kind++;
    return kind;
}

/* Exporters disagree on the two transparency properties, so a stated opacity wins. Unless it
 * has keys of its own, it changes as they do. */
static double get_opacity(const LqFbxObject *object, const LqInstant *at) {
    double opacities[2];
    for (gsize i = 0; i < G_N_ELEMENTS(opacities); i++) {
        const LqInstant *when = i == 0 ? LQ_AT_REST : at;
        LqVec3 clear = lq_fbx_get_vec3(object, "TransparentColor", (LqVec3){0}, when);
        opacities[i] = 1 - (clear.x + clear.y + clear.z) / 3 *
                               lq_fbx_get(object, "TransparencyFactor", 0, when);
    }
    gboolean is_keyed = object->drivers && g_hash_table_contains(object->drivers, "Opacity");
    return lq_fbx_get(object, "Opacity", opacities[0], at) +
           (is_keyed ? 0 : opacities[1] - opacities[0]);
}

static LqMaterialFactors get_factors(const LqFbx *fbx, const LqFbxObject *object,
                                     const LqInstant *at) {
    gsize kind = find_kind(object);
    double shininess = lq_fbx_get(object, "ShininessExponent", 20, at);
    return (LqMaterialFactors){
        .base_color = get_color(object, kinds[kind].color, kinds[kind].weight, 0.8, at),
        .emissive = get_color(object, kinds[kind].emissive, kinds[kind].emission, 0, at),
        .roughness = lq_fbx_get(object, kinds[kind].roughness,
                                lq_roughness_from_shininess(shininess, MOST_SHININESS), at),
        .metallic = lq_fbx_get(
            object, fbx->is_from_blender ? "ReflectionFactor" : kinds[kind].metallic, 0, at),
        .opacity = get_opacity(object, at),
    };
}

static gboolean is_matte(const LqFbx *fbx, const LqFbxObject *object) {
    return !*kinds[find_kind(object)].roughness && !fbx->is_from_blender &&
           (lq_text_is(lq_fbx_get_text(lq_fbx_find(object->record, "ShadingModel"), 0),
                       "lambert") ||
            lq_vec3_length(get_color(object, "SpecularColor", "SpecularFactor", 1, LQ_AT_REST)) ==
                0);
}

/* Blender keeps roughness and metallic in Phong's properties. */
static LqMapRole find_role(const LqFbx *fbx, const char *property) {
    for (gsize i = 0; i < G_N_ELEMENTS(slots); i++)
        if (g_strv_contains(slots[i].names, property))
            return slots[i].role;
    return fbx->is_from_blender && g_str_equal(property, "ReflectionFactor") ? LQ_MAP_METALLIC
                                                                             : LQ_MAP_OTHER;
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

static void read_placement(const LqFbx *fbx, const LqFbxObject *texture, LqModelMaterial *material,
                           LqModelMap *map) {
    LqVec3 offset = lq_fbx_get_vec3(texture, "Translation", (LqVec3){0}, LQ_AT_REST);
    LqVec3 scale = lq_fbx_get_vec3(texture, "Scaling", (LqVec3){1, 1, 1}, LQ_AT_REST);
    double angle = lq_fbx_get_vec3(texture, "Rotation", (LqVec3){0}, LQ_AT_REST).z;
    g_autofree char *set =
        lq_text_dup(lq_fbx_get_text(lq_fbx_find_property(texture, "UVSet"), LQ_FBX_FIRST_VALUE));
    /* Blender writes the inverses, and the angle in radians. */
    if (fbx->is_from_blender && scale.x * scale.y != 0)
        scale = (LqVec3){1 / scale.x, 1 / scale.y};
    map->transform = (LqMapTransform){{offset.x, offset.y},
                                      {scale.x, scale.y},
                                      fbx->is_from_blender ? -angle : lq_radians(angle),
                                      lq_model_find_uv_set(material, set)};
    map->wrap[0] =
        lq_fbx_get_setting(texture, "WrapModeU", 0) == 0 ? LQ_WRAP_REPEAT : LQ_WRAP_CLAMP;
    map->wrap[1] =
        lq_fbx_get_setting(texture, "WrapModeV", 0) == 0 ? LQ_WRAP_REPEAT : LQ_WRAP_CLAMP;
}

/* A texture takes the place of its property's value. */
static void add_map(const LqFbx *fbx, const LqFbxObject *object, const char *property,
                    const LqFbxObject *texture, LqModelMaterial *material) {
    g_autofree char *file = dup_file_name(texture);
    /* Stingray materials name the viewport's own lighting. */
    if (!*file || g_str_has_prefix(property, "Maya|TEX_global") ||
        g_str_has_suffix(property, "brdf_lut"))
        return;
    double glow = lq_fbx_get_setting(object, "EmissiveFactor", 1);
    if (g_str_equal(property, "EmissiveColor") && glow == 0 && fbx->is_from_blender)
        return;
    LqModelMap *map = lq_model_add_map(material, find_role(fbx, property), property, file);
    map->embedded = find_embedded(fbx, texture);
    map->is_inverted = (g_str_has_prefix(property, "Shininess") && !fbx->is_from_blender) ||
                       strstr(property, "glossiness");
    map->strength = lq_fbx_get_setting(object, "BumpFactor", 1);
    read_placement(fbx, texture, material, map);
    if (map->role == LQ_MAP_COLOR)
        material->has_color = FALSE;
    if (map->role == LQ_MAP_OPACITY)
        material->factors.opacity = 1;
    if (map->role == LQ_MAP_EMISSIVE)
        material->factors.emissive =
            g_str_equal(property, "EmissiveColor") ? (LqVec3){glow, glow, glow} : (LqVec3){0};
}

/* A layered texture, or one that stands for a shader, has its pictures among its sources. */
static void add_maps(const LqFbx *fbx, const LqFbxObject *object, const char *property,
                     const LqFbxObject *texture, LqModelMaterial *material, guint depth) {
    if (!lq_fbx_is(texture, "Texture", NULL) && !lq_fbx_is(texture, "LayeredTexture", NULL))
        return;
    add_map(fbx, object, property, texture, material);
    LQ_EACH_IN_ARRAY (const LqFbxLink, link, texture->sources)
        if (depth > 0 && material->maps->len < 64)
            add_maps(fbx, object, property, link->object, material, depth - 1);
}

typedef struct {
    const LqFbx *fbx;
    const LqFbxObject *object;
    const LqModelMaterial *material;
} AnimatedMaterial;

static gboolean has_map(const LqModelMaterial *material, LqMapRole role) {
    LQ_EACH_POINTER (const LqModelMap, map, material->maps)
        if (map->role == role)
            return TRUE;
    return FALSE;
}

static void signal_factor(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const AnimatedMaterial *self = signal->data;
    LqMaterialFactors factors = get_factors(self->fbx, self->object, at);
    if (signal->property == LQ_MODEL_BASE_COLOR) {
        lq_put_vec3(value,
                    has_map(self->material, LQ_MAP_COLOR) ? (LqVec3){1, 1, 1} : factors.base_color);
        value[3] = has_map(self->material, LQ_MAP_OPACITY) ? 1 : factors.opacity;
    } else if (signal->property == LQ_MODEL_EMISSIVE) {
        double glow = lq_fbx_get(self->object, kinds[find_kind(self->object)].emission, 1, at);
        lq_put_vec3(value, lq_vec3_scale(has_map(self->material, LQ_MAP_EMISSIVE)
                                             ? (LqVec3){glow, glow, glow}
                                             : factors.emissive,
                                         1 / lq_model_get_emissive_strength(self->material)));
    } else {
        value[0] = signal->property == LQ_MODEL_METALLIC ? factors.metallic : factors.roughness;
    }
    for (int i = 0; i < 4; i++)
        value[i] = fmin(fmax(value[i], 0), signal->property == LQ_MODEL_EMISSIVE ? 1e9 : 1);
}

static gboolean is_translucent(const double color[4]) {
    return color[3] < 1;
}

static void add_signals(LqFbx *fbx, const LqFbxObject *object, LqModelMaterial *material) {
    LqSignal signal = {
        object->index, LQ_MODEL_BASE_COLOR, signal_factor,
        lq_fbx_keep(fbx, &(AnimatedMaterial){fbx, object, material}, sizeof(AnimatedMaterial))};
    lq_signals_add(&fbx->signals, signal);
    if (lq_signals_ever(&fbx->signals, &signal, is_translucent))
        material->alpha_mode = LQ_ALPHA_BLEND;
    for (signal.property = LQ_MODEL_EMISSIVE; signal.property <= LQ_MODEL_ROUGHNESS;
         signal.property++)
        if (signal.property == LQ_MODEL_EMISSIVE ||
            !has_map(material,
                     signal.property == LQ_MODEL_METALLIC ? LQ_MAP_METALLIC : LQ_MAP_ROUGHNESS))
            lq_signals_add(&fbx->signals, signal);
}

guint lq_fbx_add_material(LqFbx *fbx, LqFbxObject *object) {
    if (object->index != LQ_NONE)
        return object->index;
    object->index = lq_model_add_material(&fbx->conversion->model, object->name);
    LqModelMaterial *material = fbx->conversion->model.materials->pdata[object->index];
    if (!object->record)
        return object->index;
    material->has_color = TRUE;
    material->factors = get_factors(fbx, object, LQ_AT_REST);
    material->is_matte = is_matte(fbx, object);
    LQ_EACH_IN_ARRAY (const LqFbxLink, link, object->sources)
        add_maps(fbx, object, link->property, link->object, material, 2);
    if (object->drivers)
        add_signals(fbx, object, material);
    return object->index;
}
