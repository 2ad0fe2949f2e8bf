/* assimp writes a Phong material twice: as metallic-roughness, and as specular-glossiness with the
 * highlight's colour for a reflectance. The second wins in a viewer, and turns plaster to chrome.
 */
#include "gltf.h"

#define GLOSSY "KHR_materials_pbrSpecularGlossiness"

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

GBytes *lq_gltf_retouch(LqGltf *gltf) {
    const LqJson *materials = &gltf->lists[LQ_GLTF_MATERIALS];
    for (guint i = 0; i < lq_json_count(materials); i++) {
        LqJson material = lq_json_get_element(materials, i);
        retouch_material(&material);
    }
    return lq_gltf_write_glb(gltf);
}
