/* A .glb's materials, textures and images. Each use of an image has its own texture and sampler. */
#include "writer.h"

typedef struct {
    LqGlbWriter *writer;
    const LqModelMaterial *material;
    GArray *textures; /* GlbTexture */
} MaterialWriter;

typedef struct {
    guint image;
    const LqWrap *wrap;
} GlbTexture;

static void put_transform(LqGlbWriter *writer, const LqModelMap *map) {
    const double *scale = map->transform.scale, angle = map->transform.rotation;
    double offset[2];
    lq_map_transform_get_gltf_offset(&map->transform, offset);
    gboolean is_plain =
        offset[0] == 0 && offset[1] == 0 && scale[0] == 1 && scale[1] == 1 && angle == 0;
    if ((is_plain && map->motion->len == 0) || !isfinite(offset[0] + offset[1] + scale[0]))
        return;
    lq_json_begin_object(&writer->json, "extensions", LQ_JSON_INLINE);
    lq_glb_begin_extension(writer, "KHR_texture_transform");
    lq_json_put_numbers(&writer->json, "offset", offset, 2);
    lq_json_put_number(&writer->json, "rotation", angle);
    lq_json_put_numbers(&writer->json, "scale", scale, 2);
    lq_json_end_object(&writer->json);
    lq_json_end_object(&writer->json);
}

static void put_texture(const MaterialWriter *self, const char *name, LqTextureRole role) {
    const LqModelMap *map = self->material->textures[role].map;
    LqJsonWriter *json = &self->writer->json;
    if (!map)
        return;
    lq_json_begin_object(json, name, LQ_JSON_INLINE);
    lq_json_put_whole(json, "index", self->textures->len);
    lq_json_put_whole(json, "texCoord", map->transform.uv_set);
    if (role == LQ_TEXTURE_NORMAL && isfinite(map->strength))
        lq_json_put_number(json, "scale", map->strength);
    put_transform(self->writer, map);
    lq_json_end_object(json);
    GlbTexture texture = {self->material->textures[role].image, map->wrap};
    g_array_append_val(self->textures, texture);
}

static double to_fraction(double value) {
    return fmin(fmax(value, 0), 1);
}

static void put_base(const MaterialWriter *self) {
    const LqMaterialFactors *factors = &self->material->factors;
    const double color[] = {to_fraction(factors->base_color.x), to_fraction(factors->base_color.y),
                            to_fraction(factors->base_color.z), to_fraction(factors->opacity)};
    LqJsonWriter *json = &self->writer->json;
    lq_json_begin_object(json, "pbrMetallicRoughness", LQ_JSON_INLINE);
    lq_json_put_numbers(json, "baseColorFactor", color, 4);
    lq_json_put_number(json, "metallicFactor", to_fraction(factors->metallic));
    lq_json_put_number(json, "roughnessFactor", to_fraction(factors->roughness));
    put_texture(self, "baseColorTexture", LQ_TEXTURE_BASE_COLOR);
    put_texture(self, "metallicRoughnessTexture", LQ_TEXTURE_METALLIC_ROUGHNESS);
    lq_json_end_object(json);
}

static void put_extensions(const MaterialWriter *self, double strength) {
    LqGlbWriter *writer = self->writer;
    LqGlbScope extensions = lq_glb_begin(writer, "extensions", '{');
    if (strength > 1) {
        lq_glb_begin_extension(writer, "KHR_materials_emissive_strength");
        lq_json_put_number(&writer->json, "emissiveStrength", strength);
        lq_json_end_object(&writer->json);
    }
    if (self->material->is_unlit) {
        lq_glb_begin_extension(writer, "KHR_materials_unlit");
        lq_json_end_object(&writer->json);
    } else {
        lq_glb_begin_extension(writer, "KHR_materials_specular");
        lq_json_put_number(&writer->json, "specularFactor", self->material->specular);
        put_texture(self, "specularColorTexture", LQ_TEXTURE_SPECULAR_COLOR);
        lq_json_end_object(&writer->json);
    }
    lq_glb_end(writer, extensions, '}');
}

static void put_material(const MaterialWriter *self) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
    const LqModelMaterial *material = self->material;
    LqJsonWriter *json = &self->writer->json;
    LqVec3 glow = material->factors.emissive;
    double strength = lq_model_get_emissive_strength(material);
    const double emissive[] = {to_fraction(glow.x / strength), to_fraction(glow.y / strength),
                               to_fraction(glow.z / strength)};
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    lq_json_put_text(json, "name", material->name);
    put_base(self);
    lq_json_put_numbers(json, "emissiveFactor", emissive, 3);
    put_texture(self, "emissiveTexture", LQ_TEXTURE_EMISSIVE);
    put_texture(self, "normalTexture", LQ_TEXTURE_NORMAL);
    put_texture(self, "occlusionTexture", LQ_TEXTURE_OCCLUSION);
    lq_json_put_text(
        json, "alphaMode",
        alpha_modes[material->factors.opacity < 1 ? LQ_ALPHA_BLEND : material->alpha_mode]);
    lq_json_put_flag(json, "doubleSided", material->is_double_sided);
    put_extensions(self, strength);
    lq_json_end_object(json);
}

static const char *get_media_type(const LqModelData *model, guint image) {
    GBytes *file = g_array_index(model->images, LqModelImage, image).file;
    char first = *(const char *)g_bytes_get_data(file, NULL);
    return first == '\x89' ? "image/png" : first == '\xff' ? "image/jpeg" : "image/webp";
}

static void put_textures(LqGlbWriter *writer, const GArray *textures) {
    static const guint codes[] = {
        [LQ_WRAP_REPEAT] = 10497, [LQ_WRAP_CLAMP] = 33071, [LQ_WRAP_MIRROR] = 33648};
    LqJsonWriter *json = &writer->json;
    LqGlbScope list = lq_glb_begin(writer, "textures", '[');
    LQ_EACH_IN_ARRAY (GlbTexture, texture, textures) {
        lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
        lq_json_put_whole(json, "sampler", texture_at);
        lq_json_put_whole(json, "source", texture->image);
        lq_json_end_object(json);
    }
    lq_glb_end(writer, list, ']');
    list = lq_glb_begin(writer, "samplers", '[');
    LQ_EACH_IN_ARRAY (GlbTexture, texture, textures) {
        lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
        lq_json_put_whole(json, "wrapS", codes[texture->wrap[0]]);
        lq_json_put_whole(json, "wrapT", codes[texture->wrap[1]]);
        lq_json_end_object(json);
    }
    lq_glb_end(writer, list, ']');
}

void lq_glb_put_materials(LqGlbWriter *writer) {
    g_autoptr(GArray) textures = g_array_new(FALSE, FALSE, sizeof(GlbTexture));
    LqGlbScope list = lq_glb_begin(writer, "materials", '[');
    LQ_EACH_POINTER (LqModelMaterial, material, writer->model->materials)
        put_material(&(MaterialWriter){writer, material, textures});
    lq_glb_end(writer, list, ']');
    put_textures(writer, textures);
    list = lq_glb_begin(writer, "images", '[');
    LQ_EACH_IN_ARRAY (LqModelImage, image, writer->model->images) {
        guint view = lq_glb_add_view(writer, g_bytes_get_data(image->file, NULL),
                                     g_bytes_get_size(image->file));
        lq_json_begin_object(&writer->json, NULL, LQ_JSON_INLINE);
        lq_json_put_text(&writer->json, "name", image->name);
        lq_json_put_text(&writer->json, "mimeType", get_media_type(writer->model, image_at));
        lq_json_put_whole(&writer->json, "bufferView", view);
        lq_json_end_object(&writer->json);
    }
    lq_glb_end(writer, list, ']');
}
