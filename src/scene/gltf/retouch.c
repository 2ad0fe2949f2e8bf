/* Mends what assimp writes. */
#include "base/srgb.h"
#include "gltf.h"

#define GLOSSY "KHR_materials_pbrSpecularGlossiness"
#define VOLUME "KHR_materials_volume"
#define COMPONENT_FLOAT 5126

/* A Phong material comes twice: as metallic-roughness, and as specular-glossiness with the
 * highlight's colour for a reflectance. The second wins in a viewer, and turns plaster to chrome.
 */
static void retouch_material(const LqJson *material) {
    LqJson holder, glossy = lq_gltf_get_extension(material, GLOSSY, &holder);
    LqJson plain = lq_gltf_get_object(material, "pbrMetallicRoughness");
    if (!glossy.node || !plain.node)
        return;
    if (!lq_json_get_member(&plain, "roughnessFactor").node)
        json_object_set_double_member(json_node_get_object(plain.node), "roughnessFactor",
                                      1 - lq_gltf_get_factor(&glossy, "glossinessFactor", 0, 1));
    json_object_remove_member(json_node_get_object(holder.node), GLOSSY);
}

/* It is declared for every COLLADA file, and no material has it. */
static void drop_volume(const LqGltf *gltf) {
    LqJson used = lq_gltf_get_array(&gltf->root, "extensionsUsed");
    for (guint i = lq_json_count(&used); i-- > 0;)
        if (g_strcmp0(json_node_get_string(lq_json_get_element(&used, i).node), VOLUME) == 0)
            json_array_remove_element(json_node_get_array(used.node), i);
}

/* Writes into the binary chunk. The reader keeps the colours as they were, so twice is as once. */
static void linearize_colors(LqGltf *gltf, const LqJson *primitive) {
    LqJson attributes = lq_gltf_get_object(primitive, "attributes");
    LqJson reference = lq_json_get_member(&attributes, "COLOR_0");
    const LqGltfArray *colors = reference.node ? lq_gltf_get_floats(gltf, &reference) : NULL;
    if (!colors || colors->width < 3)
        return;
    LqJson accessor = lq_gltf_follow(&reference, &gltf->lists[LQ_GLTF_ACCESSORS]);
    const LqGltfView *view = lq_gltf_get_view(gltf, &accessor);
    if (!view || lq_gltf_get_whole(&accessor, "componentType", 0) != COMPONENT_FLOAT)
        return;
    guint8 *first = (guint8 *)g_bytes_get_data(view->bytes, NULL) +
                    lq_gltf_get_whole(&accessor, "byteOffset", 0);
    gsize stride = view->stride ? view->stride : colors->width * sizeof(float);
    for (gsize i = 0; i < colors->count; i++)
        for (gsize part = 0; part < 3; part++) {
            float light = (float)lq_srgb_decode(colors->values[i * colors->width + part]);
            memcpy(first + i * stride + part * sizeof light, &light, sizeof light);
        }
}

static void linearize_meshes(LqGltf *gltf) {
    g_autoptr(GBytes) shared = gltf->binary_chunk;
    gltf->binary_chunk = g_bytes_new(g_bytes_get_data(shared, NULL), g_bytes_get_size(shared));
    const LqJson *meshes = &gltf->lists[LQ_GLTF_MESHES];
    for (guint i = 0; i < lq_json_count(meshes); i++) {
        LqJson mesh = lq_json_get_element(meshes, i);
        LqJson primitives = lq_gltf_get_array(&mesh, "primitives");
        for (guint k = 0; k < lq_json_count(&primitives); k++) {
            LqJson primitive = lq_json_get_element(&primitives, k);
            linearize_colors(gltf, &primitive);
        }
    }
}

/* An image that was not found is left as a URI, in silence, as is one with a Windows path. */
static gboolean embed_image(LqGltf *gltf, const LqJson *image, GError **error) {
    LqJson uri = lq_json_get_member(image, "uri");
    if (!uri.node)
        return TRUE;
    g_autofree char *path = NULL;
    g_autoptr(GBytes) bytes = lq_gltf_read_uri(gltf, &uri, &path);
    if (!bytes)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("%s needs the texture \"%s\". Put that file beside it"), gltf->path,
                       json_node_get_string(uri.node));
    g_autofree char *digits =
        g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *data = g_strconcat("data:application/octet-stream;base64,", digits, NULL);
    json_node_set_string(uri.node, data);
    return TRUE;
}

static gboolean check_image_type(const LqGltf *gltf, const LqJson *image, GError **error) {
    static const char *const foreign[] = {"bmp", "dds", "exr", "gif",  "hdr",
                                          "psd", "tga", "tif", "tiff", NULL};
    const char *type = json_object_get_string_member_with_default(json_node_get_object(image->node),
                                                                  "mimeType", "");
    g_autofree char *ending =
        g_ascii_strdown(g_str_has_prefix(type, "image/") ? strchr(type, '/') + 1 : type, -1);
    return !g_strv_contains(foreign, ending) ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("%s has a .%s texture. Save that as PNG, JPEG or WebP"), gltf->path, ending);
}

static gboolean check_images(LqGltf *gltf, GError **error) {
    const LqJson *images = &gltf->lists[LQ_GLTF_IMAGES];
    for (guint i = 0; i < lq_json_count(images); i++) {
        LqJson image = lq_json_get_element(images, i);
        if (!check_image_type(gltf, &image, error) || !embed_image(gltf, &image, error))
            return FALSE;
    }
    return TRUE;
}

/* Of the space that convert-input.c adds. */
static void trim_animation_names(const LqGltf *gltf) {
    LqJson animations = lq_gltf_get_array(&gltf->root, "animations");
    for (guint i = 0; i < lq_json_count(&animations); i++) {
        LqJson animation = lq_json_get_element(&animations, i);
        JsonNode *name = lq_json_get_member(&animation, "name").node;
        g_autofree char *text = name ? json_node_dup_string(name) : NULL;
        if (text)
            json_node_set_string(name, g_strchomp(text));
    }
}

GBytes *lq_gltf_retouch(LqGltf *gltf, gboolean has_srgb_colors, GError **error) {
    if (!check_images(gltf, error))
        return NULL;
    const LqJson *materials = &gltf->lists[LQ_GLTF_MATERIALS];
    for (guint i = 0; i < lq_json_count(materials); i++) {
        LqJson material = lq_json_get_element(materials, i);
        retouch_material(&material);
    }
    drop_volume(gltf);
    trim_animation_names(gltf);
    if (has_srgb_colors && gltf->binary_chunk)
        linearize_meshes(gltf);
    return lq_gltf_write_glb(gltf);
}
