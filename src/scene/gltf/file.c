/* The container, the version and the extensions of a glTF file, and the reader's own state. */
#include "builder/asset.h"
#include "gltf.h"

#define CHUNK_JSON 0x4e4f534a
#define CHUNK_BINARY 0x004e4942

static const char *const list_names[LQ_GLTF_LIGHTS] = {
    "accessors", "animations", "buffers",  "bufferViews", "cameras", "images",   "materials",
    "meshes",    "nodes",      "samplers", "scenes",      "skins",   "textures",
};

// clang-format off
static const char *const supported_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    NULL,
};

/* These hold metadata, or what only an engine uses, and change no picture. */
static const char *const ignored_extensions[] = {
    "AGI_articulations",
    "AGI_stk_metadata",
    "EXT_feature_metadata",
    "EXT_instance_features",
    "EXT_mesh_features",
    "EXT_mesh_manifold",
    "EXT_structural_metadata",
    "FB_geometry_metadata",
    "FB_ngon_encoding",
    "GODOT_single_root",
    "KHR_implicit_shapes",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_physics_rigid_bodies",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "OMI_physics_body",
    "OMI_physics_shape",
    NULL,
};
// clang-format on

static gboolean is_known_extension(const char *name) {
    return g_strv_contains(supported_extensions, name) ||
           g_strv_contains(ignored_extensions, name) ||
           g_strv_contains(lq_gltf_unread_image_extensions, name);
}

static void report_version_1(const LqGltf *gltf) {
    lq_problem_set_repair(lq_problems_add(gltf->problems, LQ_PROBLEM_VERSION, gltf->path, NULL,
                                          _("this is glTF %s; only 2.0 can be read"), "1.0"),
                          _("Convert it with `gltf-pipeline -i FILE -o model.glb`."));
}

static gboolean is_glb(GBytes *bytes) {
    return g_bytes_get_size(bytes) >= 4 && memcmp(g_bytes_get_data(bytes, NULL), "glTF", 4) == 0;
}

gboolean lq_asset_is_gltf(const char *path, GBytes *bytes) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return is_glb(bytes) || g_str_has_suffix(lower, ".gltf") || g_str_has_suffix(lower, ".glb");
}

static guint32 get_word(GBytes *bytes, gsize offset) {
    guint32 word;
    memcpy(&word, (const guint8 *)g_bytes_get_data(bytes, NULL) + offset, sizeof word);
    return GUINT32_FROM_LE(word);
}

/* The chunk at `*offset`, if it is whole and of that type. Moves past it. */
static GBytes *take_chunk(GBytes *file, gsize length, gsize *offset, guint32 type) {
    if (length < *offset + 8 || get_word(file, *offset + 4) != type)
        return NULL;
    gsize start = *offset + 8, size = get_word(file, *offset);
    if (size > length - start)
        return NULL;
    *offset = start + size;
    return g_bytes_new_from_bytes(file, start, size);
}

/* Returns the JSON chunk. */
static GBytes *split_glb(LqGltf *gltf, GBytes *file) {
    gsize size = g_bytes_get_size(file), offset = 12;
    if (size >= offset && get_word(file, 4) == 1) {
        report_version_1(gltf);
        return NULL;
    }
    if (size >= offset && get_word(file, 4) != 2) {
        lq_problems_add(gltf->problems, LQ_PROBLEM_VERSION, gltf->path, NULL,
                        _("this is a version %u .glb; only version 2 can be read"),
                        get_word(file, 4));
        return NULL;
    }
    if (size < offset || size < get_word(file, 8)) {
        lq_problems_add(gltf->problems, LQ_PROBLEM_SYNTAX, gltf->path, NULL,
                        _("the file is cut short, after %zu bytes"), size);
        return NULL;
    }
    gsize length = get_word(file, 8);
    g_autoptr(GBytes) json = take_chunk(file, length, &offset, CHUNK_JSON);
    if (!json) {
        lq_problems_add(gltf->problems, LQ_PROBLEM_SYNTAX, gltf->path, NULL,
                        _("the file does not start with a complete JSON chunk"));
        return NULL;
    }
    gltf->binary_chunk = take_chunk(file, length, &offset, CHUNK_BINARY);
    /* Some exporters pad it with zeros in place of spaces. */
    const char *text = g_bytes_get_data(json, &size);
    while (size > 0 && text[size - 1] == '\0')
        size--;
    return g_bytes_new_from_bytes(json, 0, size);
}

/* Its files may state no version, but their lists are objects. */
static gboolean is_version_1(const LqGltf *gltf, const LqJson *version) {
    if (lq_json_get_type_held(version) == G_TYPE_STRING)
        return g_str_has_prefix(json_node_get_string(version->node), "1.");
    LqJson meshes = lq_json_get_member(&gltf->root, "meshes");
    return meshes.node && JSON_NODE_HOLDS_OBJECT(meshes.node);
}

static gboolean check_version(const LqGltf *gltf) {
    LqJson asset = lq_json_get_member(&gltf->root, "asset");
    LqJson version = lq_json_get_member(&asset, "version");
    LqJson least = lq_json_get_member(&asset, "minVersion");
    const char *text = NULL;
    if (is_version_1(gltf, &version)) {
        report_version_1(gltf);
        return FALSE;
    }
    if (!lq_json_expect_object(&gltf->root) || !lq_json_expect_object(&asset) ||
        !lq_json_read_text(least.node ? &least : &version, &text))
        return FALSE;
    if (least.node ? g_str_equal(text, "2.0") : g_str_has_prefix(text, "2."))
        return TRUE;
    lq_json_report(least.node ? &least : &version, LQ_PROBLEM_VERSION,
                   _("this is glTF %s; only 2.0 can be read"), text);
    return FALSE;
}

void lq_gltf_report_extensions(const LqGltf *gltf, gboolean required) {
    LqJson names =
        lq_gltf_get_array(&gltf->root, required ? "extensionsRequired" : "extensionsUsed");
    LQ_EACH_JSON (entry, &names) {
        const char *name = NULL;
        if (!lq_json_read_text(&entry, &name) || is_known_extension(name))
            continue;
        if (required)
            lq_problem_set_repair(lq_json_report(&entry, LQ_PROBLEM_UNSUPPORTED,
                                                 _("the file requires %s, which is not supported"),
                                                 name),
                                  _("Export it without that extension."));
        else
            lq_gltf_warn(&entry, LQ_PROBLEM_UNSUPPORTED,
                         _("%s is not supported, so the model is shown without it"), name);
    }
}

LqGltf *lq_gltf_open(GBytes *bytes, const char *path, LqSource *source, GCancellable *cancellable,
                     LqProblems *problems) {
    g_autoptr(LqGltf) gltf = g_new(LqGltf, 1);
    *gltf = (LqGltf){path, source, cancellable, problems, lq_problems_count_errors(problems)};
    gltf->default_material = gltf->variant = LQ_NONE;
    g_autoptr(GBytes) text = is_glb(bytes) ? split_glb(gltf, bytes) : g_bytes_ref(bytes);
    gltf->document = text ? lq_json_parse(text, path, problems) : NULL;
    if (!gltf->document)
        return NULL;
    gltf->root = lq_json_get_root(gltf->document);
    if (!check_version(gltf))
        return NULL;
    lq_gltf_report_extensions(gltf, TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(list_names); i++)
        gltf->lists[i] = lq_gltf_get_array(&gltf->root, list_names[i]);
    gltf->punctual = lq_gltf_get_extension(&gltf->root, "KHR_lights_punctual", &gltf->extensions);
    gltf->lists[LQ_GLTF_LIGHTS] = lq_gltf_get_array(&gltf->punctual, "lights");
    return lq_gltf_is_valid(gltf) ? g_steal_pointer(&gltf) : NULL;
}

void lq_gltf_free(LqGltf *gltf) {
    g_clear_pointer(&gltf->material_pointers, g_hash_table_unref);
    for (guint i = 0; i < LQ_GLTF_LIST_COUNT; i++)
        g_clear_pointer(&gltf->made[i], g_hash_table_unref);
    g_clear_pointer(&gltf->binary_chunk, g_bytes_unref);
    g_clear_pointer(&gltf->document, lq_json_document_free);
    g_free(gltf);
}

gboolean lq_gltf_is_valid(const LqGltf *gltf) {
    return lq_problems_count_errors(gltf->problems) == gltf->errors_before &&
           !g_cancellable_is_cancelled(gltf->cancellable);
}

gboolean lq_gltf_reserve(LqGltf *gltf, const LqJson *place, guint64 bytes) {
    if (gltf->unpacked > LQ_GLTF_MAX_UNPACKED)
        return FALSE;
    gltf->unpacked += MIN(bytes, LQ_GLTF_MAX_UNPACKED + 1);
    if (gltf->unpacked <= LQ_GLTF_MAX_UNPACKED)
        return TRUE;
    lq_json_report(place, LQ_PROBLEM_LIMIT, _("the model would unpack to more than %u GiB"),
                   (guint)(LQ_GLTF_MAX_UNPACKED >> 30));
    return FALSE;
}

gpointer lq_gltf_load_once(LqGltf *gltf, const LqJson *reference, LqGltfList list,
                           LqGltfLoadFunc make, gpointer data, GDestroyNotify release) {
    LqJson entry = lq_gltf_resolve(reference, &gltf->lists[list]);
    if (!entry.node || g_cancellable_is_cancelled(gltf->cancellable))
        return NULL;
    if (!gltf->made[list])
        gltf->made[list] = g_hash_table_new_full(NULL, NULL, NULL, release);
    gpointer key = GUINT_TO_POINTER(entry.index), made = NULL;
    if (!g_hash_table_lookup_extended(gltf->made[list], key, NULL, &made)) {
        made = make(gltf, &entry, data);
        g_hash_table_insert(gltf->made[list], key, made);
    }
    return made;
}
