/* What lies on an FBX mesh: normals, colours, texture coordinates and materials. */
#include "fbx.h"

gboolean lq_fbx_layer_read(LqFbxLayer *layer, const LqFbxRecord *element, const char *values,
                           const char *indices, guint width) {
    static const char *const mappings[] = {[LQ_FBX_BY_CORNER] = "ByPolygonVertex",
                                           [LQ_FBX_BY_POINT] = "ByVert",
                                           [LQ_FBX_BY_FACE] = "ByPolygon",
                                           [LQ_FBX_ALL_SAME] = "AllSame"};
    g_autofree char *mapping =
        lq_text_dup(lq_fbx_get_text(lq_fbx_find(element, "MappingInformationType"), 0));
    gboolean is_direct =
        lq_text_is(lq_fbx_get_text(lq_fbx_find(element, "ReferenceInformationType"), 0), "Direct");
    *layer =
        (LqFbxLayer){lq_fbx_read_array(element, values),
                     lq_fbx_read_array(is_direct || !indices ? NULL : element, indices), width};
    for (guint i = G_N_ELEMENTS(mappings); i-- > 0;)
        if (g_str_has_prefix(mapping, mappings[i]))
            layer->mapping = i;
    return layer->values && layer->indices;
}

void lq_fbx_layer_clear(LqFbxLayer *layer) {
    g_clear_pointer(&layer->values, g_array_unref);
    g_clear_pointer(&layer->indices, g_array_unref);
}

/* Maya gives a corner with no texture the index -1. */
void lq_fbx_layer_get(const LqFbxLayer *layer, const guint places[LQ_FBX_MAPPING_COUNT],
                      float *out) {
    guint index = places[layer->mapping];
    if (layer->indices->len > 0)
        index = index < layer->indices->len
                    ? lq_fbx_to_index(g_array_index(layer->indices, double, index), G_MAXINT)
                    : LQ_NONE;
    for (guint i = 0; index < layer->values->len / layer->width && i < layer->width; i++)
        out[i] = (float)g_array_index(layer->values, double, index * layer->width + i);
}
