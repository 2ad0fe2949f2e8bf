/* Mends what assimp writes. */
#include "conversion.h"
#include "image/srgb.h"

#define GLOSSY "KHR_materials_pbrSpecularGlossiness"
#define VOLUME "KHR_materials_volume"
#define COMPONENT_FLOAT 5126

void lq_retouch_set_numbers(JsonObject *object, const char *name, const double *numbers,
                            guint count) {
    JsonArray *array = json_array_sized_new(count);
    for (guint i = 0; i < count; i++)
        json_array_add_double_element(array, numbers[i]);
    json_object_set_array_member(object, name, array);
}

JsonObject *lq_retouch_enter(JsonObject *object, const char *name) {
    if (!json_object_has_member(object, name))
        json_object_set_object_member(object, name, json_object_new());
    return json_object_get_object_member(object, name);
}

JsonArray *lq_retouch_enter_list(JsonObject *object, const char *name) {
    if (!json_object_has_member(object, name))
        json_object_set_array_member(object, name, json_array_new());
    return json_object_get_array_member(object, name);
}

JsonObject *lq_retouch_add_entry(const LqGltf *gltf, const char *list, guint *number) {
    JsonArray *entries = lq_retouch_enter_list(json_node_get_object(gltf->root.node), list);
    JsonObject *entry = json_object_new();
    *number = json_array_get_length(entries);
    json_array_add_object_element(entries, entry);
    return entry;
}

void lq_retouch_visit_primitives(LqGltf *gltf, LqPrimitiveFunc visit, gpointer data) {
    const LqJson *meshes = &gltf->lists[LQ_GLTF_MESHES];
    for (guint i = 0; i < lq_json_count(meshes); i++) {
        LqJson mesh = lq_json_get_element(meshes, i);
        LqJson primitives = lq_gltf_get_array(&mesh, "primitives");
        for (guint k = 0; k < lq_json_count(&primitives); k++) {
            LqJson primitive = lq_json_get_element(&primitives, k);
            visit(gltf, &primitive, data);
        }
    }
}

LqMat4 lq_retouch_read_transform(const LqJson *node) {
    double q[4] = {0, 0, 0, 1};
    lq_gltf_get_numbers(node, "rotation", 4, q);
    LqMat4 local = lq_mat4_from_transform(&(LqTransform){
        lq_gltf_get_vec3(node, "translation", (LqVec3){0}),
        {q[0], q[1], q[2], q[3]},
        lq_gltf_get_vec3(node, "scale", (LqVec3){1, 1, 1}),
    });
    lq_gltf_get_numbers(node, "matrix", 16, local.m);
    return local;
}

/* A Phong material comes twice: as metallic-roughness, and as specular-glossiness with the
 * highlight's colour for a reflectance. The second wins in a viewer, and turns plaster to chrome.
 * From 5.4 the second is the specular and ior extensions, whose defaults leave no highlight. */
static void retouch_material(const LqJson *material) {
    LqJson holder, glossy = lq_gltf_get_extension(material, GLOSSY, &holder);
    LqJson plain = lq_gltf_get_object(material, "pbrMetallicRoughness");
    if (!holder.node || !plain.node)
        return;
    if (glossy.node && !lq_json_get_member(&plain, "roughnessFactor").node)
        json_object_set_double_member(json_node_get_object(plain.node), "roughnessFactor",
                                      1 - lq_gltf_get_factor(&glossy, "glossinessFactor", 0, 1));
    JsonObject *extensions = json_node_get_object(holder.node);
    json_object_remove_member(extensions, GLOSSY);
    json_object_remove_member(extensions, "KHR_materials_specular");
    json_object_remove_member(extensions, "KHR_materials_ior");
}

/* From 5.4, assimp does not multiply the colour's alpha by the material's opacity. */
static void restore_opacity(const LqConversion *conversion, const LqJson *material) {
    guint number = lq_conversion_identify(conversion, material);
    const float *opacity = g_hash_table_lookup(conversion->opacities, GUINT_TO_POINTER(number));
    LqJson plain = lq_gltf_get_object(material, "pbrMetallicRoughness");
    double color[4] = {1, 1, 1, 1};
    lq_gltf_get_numbers(&plain, "baseColorFactor", 4, color);
    if (!opacity || !(color[3] > (double)*opacity + 1e-6))
        return;
    color[3] *= (double)*opacity;
    lq_retouch_set_numbers(
        lq_retouch_enter(json_node_get_object(material->node), "pbrMetallicRoughness"),
        "baseColorFactor", color, 4);
}

/* It is declared for every COLLADA file, and no material has it. */
static void drop_volume(const LqGltf *gltf) {
    LqJson used = lq_gltf_get_array(&gltf->root, "extensionsUsed");
    for (guint i = lq_json_count(&used); i-- > 0;)
        if (g_strcmp0(json_node_get_string(lq_json_get_element(&used, i).node), VOLUME) == 0)
            json_array_remove_element(json_node_get_array(used.node), i);
}

/* Writes into the binary chunk. The reader keeps the colours as they were, so twice is as once. */
static void linearize_colors(LqGltf *gltf, const LqJson *primitive, gpointer data) {
    LqJson attributes = lq_gltf_get_object(primitive, "attributes");
    LqJson reference = lq_json_get_member(&attributes, "COLOR_0");
    const LqGltfArray *colors = reference.node ? lq_gltf_get_floats(gltf, &reference) : NULL;
    if (!colors || colors->width < 3)
        return;
    LqJson accessor = lq_gltf_resolve(&reference, &gltf->lists[LQ_GLTF_ACCESSORS]);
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
    lq_retouch_visit_primitives(gltf, linearize_colors, NULL);
}

static void restore_name(const LqConversion *conversion, const LqJson *material) {
    guint number = lq_conversion_identify(conversion, material);
    if (!conversion->material_names || number == LQ_NONE)
        return;
    g_autofree char *name = g_utf8_make_valid(conversion->material_names->pdata[number], -1);
    json_object_set_string_member(json_node_get_object(material->node), "name", name);
}

/* The formats that are moved have no transforms, and assimp's first node is its root. */
static void restore_origin(const LqConversion *conversion, const LqGltf *gltf) {
    const double *origin = conversion->origin;
    LqJson root = lq_json_get_element(&gltf->lists[LQ_GLTF_NODES], 0);
    if (root.node && (origin[0] != 0 || origin[1] != 0 || origin[2] != 0))
        lq_retouch_set_numbers(json_node_get_object(root.node), "translation", origin, 3);
}

static void place_root(const LqConversion *conversion, const LqGltf *gltf) {
    LqJson root = lq_json_get_element(&gltf->lists[LQ_GLTF_NODES], 0);
    if (!root.node || !conversion->placement)
        return;
    JsonObject *object = json_node_get_object(root.node);
    json_object_remove_member(object, "translation");
    json_object_remove_member(object, "rotation");
    json_object_remove_member(object, "scale");
    lq_retouch_set_numbers(object, "matrix", conversion->placement->m, 16);
}

/* Of the space that collada.c adds. */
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

GBytes *lq_retouch(LqConversion *conversion, LqGltf *gltf, GError **error) {
    /* Scanners write the codes of their photographs, and Blender those that its user painted. */
    if (gltf->binary_chunk)
        linearize_meshes(gltf);
    lq_sides_apply(gltf);
    if (!lq_maps_apply(conversion, gltf, error))
        return NULL;
    const LqJson *materials = &gltf->lists[LQ_GLTF_MATERIALS];
    for (guint i = 0; i < lq_json_count(materials); i++) {
        LqJson material = lq_json_get_element(materials, i);
        retouch_material(&material);
        restore_opacity(conversion, &material);
        restore_name(conversion, &material);
    }
    drop_volume(gltf);
    trim_animation_names(gltf);
    place_root(conversion, gltf);
    lq_cameras_apply(conversion, gltf);
    if (conversion->has_morphs)
        lq_conversion_warn(conversion, LQ_PROBLEM_UNSUPPORTED,
                           _("the weights of shape keys, and their animation, are left out"));
    lq_precision_check(conversion, gltf);
    restore_origin(conversion, gltf);
    return lq_gltf_write_glb(gltf);
}
