/* The targets of KHR_animation_pointer. */
#include "gltf.h"

const char *lq_gltf_split_pointer(const char *pointer, LqGltfList *list, guint *index) {
    static const char *const prefixes[LQ_GLTF_LIST_COUNT] = {
        [LQ_GLTF_NODES] = "/nodes/",
        [LQ_GLTF_MESHES] = "/meshes/",
        [LQ_GLTF_CAMERAS] = "/cameras/",
        [LQ_GLTF_MATERIALS] = "/materials/",
        [LQ_GLTF_LIGHTS] = "/extensions/KHR_lights_punctual/lights/",
    };
    for (*list = 0; *list < LQ_GLTF_LIST_COUNT; ++*list) {
        if (!prefixes[*list] || !g_str_has_prefix(pointer, prefixes[*list]))
            continue;
        const char *digits = pointer + strlen(prefixes[*list]);
        const char *end = digits + strspn(digits, "0123456789");
        *index = (guint)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXUINT32);
        return end > digits && *end == '/' ? end + 1 : NULL;
    }
    return NULL;
}

static char *make_key(guint material, const char *member) {
    return g_strdup_printf("%u/%s", material, member);
}

/* A model loads whatever is wrong with its animations, so this reports nothing. */
static void add_pointer(GHashTable *pointers, LqJson json) {
    static const char *const path[] = {"target", "extensions", "KHR_animation_pointer", "pointer"};
    for (gsize i = 0; i < G_N_ELEMENTS(path); i++)
        json.node = lq_json_get_member(&json, path[i]).node;
    const char *pointer =
        json.node && JSON_NODE_HOLDS_VALUE(json.node) ? json_node_get_string(json.node) : NULL;
    LqGltfList list = 0;
    guint index = 0;
    const char *member = pointer ? lq_gltf_split_pointer(pointer, &list, &index) : NULL;
    if (member && list == LQ_GLTF_MATERIALS)
        g_hash_table_add(pointers, make_key(index, member));
}

static GHashTable *list_material_pointers(const LqGltf *gltf) {
    GHashTable *pointers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LQ_EACH_JSON (animation, &gltf->lists[LQ_GLTF_ANIMATIONS]) {
        LqJson channels = lq_json_get_member(&animation, "channels");
        LQ_EACH_JSON (channel, &channels)
            add_pointer(pointers, channel);
    }
    return pointers;
}

gboolean lq_gltf_animates(LqGltf *gltf, guint material, const LqMaterialMember *member) {
    if (!gltf->material_pointers)
        gltf->material_pointers = list_material_pointers(gltf);
    if (g_hash_table_size(gltf->material_pointers) == 0)
        return FALSE;
    g_autofree char *key = make_key(material, member->pointer);
    return g_hash_table_contains(gltf->material_pointers, key);
}
