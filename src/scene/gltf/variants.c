/* KHR_materials_variants: named sets of materials for one model. */
#include "gltf.h"

#define EXTENSION "KHR_materials_variants"

LqTexts lq_gltf_choose_variant(LqGltf *gltf, const char *wanted, LqSceneData *contents) {
    LqJson holder, extension = lq_gltf_get_extension(&gltf->root, EXTENSION, &holder);
    LqJson variants = lq_gltf_get_array(&extension, "variants");
    guint count = lq_json_count(&variants);
    const char **names = lq_scene_data_keep(contents, g_new(const char *, count));
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    LQ_EACH_JSON (variant, &variants) {
        /* glTF lets two variants share a name, and each must be choosable. */
        const char *given = lq_gltf_get_name(&variant);
        char *name = given && !g_hash_table_contains(taken, given)
                         ? g_strdup(given)
                         : g_strdup_printf("%s#%u", given ? given : "", variant.index);
        names[variant.index] = lq_scene_data_keep(contents, name);
        g_hash_table_add(taken, name);
        if (gltf->variant == LQ_NONE && g_strcmp0(name, wanted) == 0)
            gltf->variant = variant.index;
    }
    return (LqTexts){names, count};
}

static gboolean maps_variant(const LqJson *mapping, guint variant) {
    LqJson variants = lq_gltf_get_array(mapping, "variants");
    LQ_EACH_JSON (entry, &variants) {
        guint64 index = 0;
        if (lq_json_read_whole(&entry, G_MAXUINT32, &index) && index == variant)
            return TRUE;
    }
    return FALSE;
}

LqJson lq_gltf_get_mappings(const LqJson *primitive, LqJson holders[2]) {
    holders[1] = lq_gltf_get_extension(primitive, EXTENSION, &holders[0]);
    return lq_gltf_get_array(&holders[1], "mappings");
}

LqGltfMaterial lq_gltf_add_material_of(LqGltf *gltf, const LqJson *primitive,
                                       LqSceneData *contents) {
    LqJson holders[2], mappings = lq_gltf_get_mappings(primitive, holders);
    LQ_EACH_JSON (mapping, &mappings) {
        if (gltf->variant == LQ_NONE || !maps_variant(&mapping, gltf->variant))
            continue;
        LqJson reference = lq_json_get_member(&mapping, "material");
        return lq_gltf_add_material(gltf, &reference, contents);
    }
    LqJson reference = lq_json_get_member(primitive, "material");
    return lq_gltf_add_material(gltf, &reference, contents);
}
