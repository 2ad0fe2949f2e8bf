/* Tracks animate nodes, so each member of a material that the file animates becomes a property of
 * the nodes that show it, such as "materials.2.base_color_texture.offset_u". */
#include "gltf.h"

typedef struct {
    LqGltf *gltf;
    LqSceneData *contents;
    gboolean has_one_material;
    GArray *properties; /* of the node */
    guint slot;         /* the next free one */
} NodeMaterials;

void lq_gltf_find_drivers(LqGltf *gltf, const LqJson *json, LqMaterial *material,
                          LqSceneData *contents) {
    GArray *drivers = g_array_new(FALSE, FALSE, sizeof(LqMaterialDriver));
    LQ_EACH (member, lq_material_members)
        if (lq_gltf_animates(gltf, json->index, member))
            g_array_append_vals(drivers, &(LqMaterialDriver){member}, 1);
    material->index = json->index;
    material->drivers.count = drivers->len;
    material->drivers.items = lq_scene_data_keep(contents, g_array_free(drivers, FALSE));
}

gboolean lq_gltf_has_one_material(const LqJson *mesh) {
    LqJson primitives = lq_gltf_get_array(mesh, "primitives");
    guint64 first = LQ_NONE;
    LQ_EACH_JSON (primitive, &primitives) {
        LqJson holders[2], mappings = lq_gltf_get_mappings(&primitive, holders);
        guint64 material = lq_gltf_get_whole(&primitive, "material", LQ_NONE);
        first = primitive.index == 0 ? material : first;
        if (material != first || lq_json_count(&mappings) > 0)
            return FALSE;
    }
    return TRUE;
}

char *lq_gltf_name_material_channel(guint material, const LqMaterialMember *member,
                                    gboolean is_only_material) {
    return is_only_material && member->channel
               ? g_strdup(member->channel)
               : g_strdup_printf("materials.%u.%s", material, member->name);
}

/* Such as "Offset u, base color texture (Brick)". A narrow column shows only its start. */
static char *make_label(const char *member, const char *material) {
    const char *dot = strchr(member, '.');
    GString *label = g_string_new(dot ? dot + 1 : member);
    if (dot)
        g_string_append_printf(label, ", %.*s", (int)(dot - member), member);
    g_strdelimit(label->str, "_", ' ');
    label->str[0] = g_ascii_toupper(label->str[0]);
    if (material)
        g_string_append_printf(label, " (%s)", material);
    return g_string_free(label, FALSE);
}

static LqProperty make_property(const NodeMaterials *self, const LqMaterial *material,
                                const LqMaterialMember *member) {
    LqJson json = lq_json_get_element(&self->gltf->lists[LQ_GLTF_MATERIALS], material->index);
    LqProperty property = {
        .path = lq_scene_data_keep(self->contents,
                                   lq_gltf_name_material_channel(material->index, member, FALSE)),
        .type = member->type,
        .writable = TRUE,
        .animatable = TRUE,
        .notes.name =
            lq_scene_data_keep(self->contents, make_label(member->name, lq_gltf_get_name(&json))),
    };
    property.value = lq_property_load(&property, G_STRUCT_MEMBER_P(material, member->offset));
    return property;
}

/* Returns the node's own copy of the material, or `index` if it needs none. */
static guint drive_material(NodeMaterials *self, guint index) {
    LqMaterial material = g_array_index(self->contents->materials, LqMaterial, index);
    g_autoptr(GArray) drivers = g_array_new(FALSE, FALSE, sizeof(LqMaterialDriver));
    LQ_EACH (driver, material.drivers) {
        if (self->has_one_material && driver->member->channel)
            continue;
        LqProperty property = make_property(self, &material, driver->member);
        g_array_append_vals(drivers, &(LqMaterialDriver){driver->member, self->slot}, 1);
        g_array_append_val(self->properties, property);
        self->slot += lq_shape_count_parts(property.value.shape);
    }
    if (drivers->len == 0)
        return index;
    material.node = self->contents->nodes->len;
    material.drivers.count = drivers->len;
    material.drivers.items =
        lq_scene_data_copy(self->contents, drivers->data, drivers->len * sizeof(LqMaterialDriver));
    return lq_scene_data_add(self->contents->materials, &material);
}

static guint copy_mesh(NodeMaterials *self, LqMesh mesh) {
    guint count = mesh.primitives.count;
    LqPrimitive *primitives =
        lq_scene_data_copy(self->contents, mesh.primitives.items, count * sizeof(LqPrimitive));
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++) {
        gpointer key = GUINT_TO_POINTER(primitives[i].material);
        if (!g_hash_table_contains(copies, key))
            g_hash_table_insert(copies, key,
                                GUINT_TO_POINTER(drive_material(self, primitives[i].material)));
        primitives[i].material = GPOINTER_TO_UINT(g_hash_table_lookup(copies, key));
    }
    return lq_scene_data_add(self->contents->meshes, &(LqMesh){{primitives, count}});
}

static guint64 count_drivers(const LqMesh *mesh, const LqSceneData *contents) {
    guint64 count = 0;
    LQ_EACH (primitive, mesh->primitives)
        count += g_array_index(contents->materials, LqMaterial, primitive->material).drivers.count;
    return count;
}

guint lq_gltf_drive_materials(LqGltf *gltf, const LqJson *json, guint mesh, LqNode *node,
                              LqSceneData *contents) {
    LqMesh shared = g_array_index(contents->meshes, LqMesh, mesh);
    guint64 count = count_drivers(&shared, contents);
    if (count == 0 ||
        !lq_gltf_reserve(gltf, json,
                         count * sizeof(LqProperty) +
                             shared.primitives.count * (sizeof(LqPrimitive) + sizeof(LqMaterial))))
        return mesh;
    NodeMaterials self = {gltf, contents, lq_gltf_has_one_material(json),
                          g_array_new(FALSE, FALSE, sizeof(LqProperty)), node->morph_count};
    g_array_append_vals(self.properties, node->properties.items, node->properties.count);
    guint own = copy_mesh(&self, shared);
    node->properties.count = self.properties->len;
    node->properties.items = lq_scene_data_keep(contents, g_array_free(self.properties, FALSE));
    return own;
}
