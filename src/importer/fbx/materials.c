/* An FBX's materials: Phong and Lambert, and the physical ones of Maya and 3ds Max. */
#include "fbx.h"

#define MOST_SHININESS 100

/* Each colour is multiplied by the weight after it. The first kind that the material has holds. */
static const struct {
    const char *color, *weight, *emissive, *emission, *roughness, *metallic;
} kinds[] = {
    {"Maya|baseColor", "Maya|base", "Maya|emissionColor", "Maya|emission", "Maya|specularRoughness",
     "Maya|metalness"},
    {"Maya|base_color", "", "Maya|emissive", "Maya|emissive_intensity", "Maya|roughness",
     "Maya|metallic"},
    {LQ_FBX_PHYSICAL "base_color", LQ_FBX_PHYSICAL "base_weight", LQ_FBX_PHYSICAL "emit_color",
     LQ_FBX_PHYSICAL "emission", LQ_FBX_PHYSICAL "roughness", LQ_FBX_PHYSICAL "metalness"},
    {LQ_FBX_PBR "basecolor", "", LQ_FBX_PBR "emit_color", "", LQ_FBX_PBR "roughness",
     LQ_FBX_PBR "metalness"},
    {LQ_FBX_PBR "baseColor", "", LQ_FBX_PBR "emissionColor", "", LQ_FBX_PBR "roughness",
     LQ_FBX_PBR "metalness"},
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

static gboolean is_keyed(const LqFbxObject *object, const char *property) {
    return object->drivers && g_hash_table_contains(object->drivers, property);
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
    return lq_fbx_get(object, "Opacity", opacities[0], at) +
           (is_keyed(object, "Opacity") ? 0 : opacities[1] - opacities[0]);
}

static double get_specular(const LqFbx *fbx, const LqFbxObject *object, const LqInstant *at) {
    if (*kinds[find_kind(object)].roughness || fbx->is_from_blender)
        return 1;
    return lq_text_is(lq_fbx_get_text(lq_fbx_find(object->record, "ShadingModel"), 0), "lambert")
               ? 0
               : lq_specular_from_color(
                     get_color(object, "SpecularColor", "SpecularFactor", 1, at));
}

gboolean lq_fbx_uses_glossiness(const LqFbxObject *material) {
    double fallback = lq_fbx_find_property(material, LQ_FBX_PBR "glossiness") ? 1 : 0;
    return lq_fbx_get_setting(material, LQ_FBX_PBR "useGlossiness", fallback) == 1 ||
           lq_fbx_get_setting(material, LQ_FBX_PHYSICAL "roughness_inv", 0) != 0;
}

static double get_roughness(const LqFbxObject *object, const LqInstant *at) {
    const char *name = lq_fbx_find_property(object, LQ_FBX_PBR "glossiness")
                           ? LQ_FBX_PBR "glossiness"
                           : kinds[find_kind(object)].roughness;
    if (!lq_fbx_find_property(object, name))
        return lq_roughness_from_shininess(lq_fbx_get(object, "ShininessExponent", 20, at),
                                           MOST_SHININESS);
    double stated = lq_fbx_get(object, name, 0, at);
    return lq_fbx_uses_glossiness(object) ? 1 - stated : stated;
}

/* A texture takes the place of the one property that it is connected to. 3ds Max leaves the factor
 * at 0 where a map glows. */
static LqVec3 get_mapped_color(const LqFbxMaterial *self, LqMapRole role, const char *name,
                               const char *weight, double fallback, const LqInstant *at) {
    const gboolean *is_mapped = self->is_mapped[role];
    gboolean is_unset =
        is_mapped[0] && !self->fbx->is_from_blender && g_str_equal(weight, "EmissiveFactor") &&
        lq_fbx_get_setting(self->object, weight, 1) == 0 && !is_keyed(self->object, weight);
    return get_color(self->object, is_mapped[0] ? "" : name, is_mapped[1] || is_unset ? "" : weight,
                     is_mapped[0] ? 1 : fallback, at);
}

/* Exporters derive the stated opacity from the values that a map replaces, so only its keys count.
 */
static double get_mapped_opacity(const LqFbxMaterial *self, const LqInstant *at) {
    const gboolean *is_mapped = self->is_mapped[LQ_MAP_OPACITY];
    double opacity = get_opacity(self->object, at);
    return (is_mapped[0] || is_mapped[1]) && !is_keyed(self->object, "Opacity")
               ? 1 + (opacity - get_opacity(self->object, LQ_AT_REST))
               : opacity;
}

static LqMaterialValues get_values(gconstpointer data, const LqInstant *at) {
    const LqFbxMaterial *self = data;
    const LqFbxObject *object = self->object;
    gsize kind = find_kind(object);
    LqMaterialFactors factors = {
        .base_color =
            get_mapped_color(self, LQ_MAP_COLOR, kinds[kind].color, kinds[kind].weight, 0.8, at),
        .emissive = get_mapped_color(self, LQ_MAP_EMISSIVE, kinds[kind].emissive,
                                     kinds[kind].emission, 0, at),
        .roughness = get_roughness(object, at),
        .metallic = lq_fbx_get(
            object, self->fbx->is_from_blender ? "ReflectionFactor" : kinds[kind].metallic, 0, at),
        .opacity = get_mapped_opacity(self, at),
    };
    return (LqMaterialValues){factors, get_specular(self->fbx, object, at)};
}

guint lq_fbx_add_material(LqFbx *fbx, LqFbxObject *object) {
    if (object->index != LQ_NONE)
        return object->index;
    object->index = lq_model_add_material(&fbx->conversion->model, object->name);
    LqFbxMaterial self = {fbx, object, fbx->conversion->model.materials->pdata[object->index]};
    if (!object->record)
        return object->index;
    self.material->has_color = TRUE;
    lq_fbx_add_maps(&self);
    self.material->has_emission = self.is_mapped[LQ_MAP_EMISSIVE][0];
    lq_signals_add_material(&fbx->signals, object->index,
                            (LqMaterialSource){get_values, lq_fbx_place_map,
                                               lq_signals_keep(&fbx->signals, &self, sizeof self)});
    return object->index;
}
