#include "codecs.h"

#include <draco/compression/decode.h>

struct LqDracoMesh {
    std::unique_ptr<draco::Mesh> mesh;
};

LqDracoMesh *lq_draco_mesh_decode(const guint8 *data, gsize size, GError **error) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (result.ok())
            return new LqDracoMesh{std::move(result).value()};
        lq_fail(error, LQ_ERROR_INVALID, "%s", result.status().error_msg());
    } catch (const std::exception &exception) {
        lq_fail(error, LQ_ERROR_INVALID, "%s", exception.what());
    }
    return nullptr;
}

void lq_draco_mesh_free(LqDracoMesh *mesh) {
    delete mesh;
}

guint lq_draco_mesh_count_vertices(const LqDracoMesh *mesh) {
    return mesh->mesh->num_points();
}

guint lq_draco_mesh_count_triangles(const LqDracoMesh *mesh) {
    return mesh->mesh->num_faces();
}

void lq_draco_mesh_get_indices(const LqDracoMesh *mesh, guint32 *out) {
    for (draco::FaceIndex face(0); face < mesh->mesh->num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->mesh->face(face))
            *out++ = corner.value();
}

gboolean lq_draco_mesh_get_attribute(LqDracoMesh *mesh, guint id, guint width, float *out,
                                     gboolean *is_integer) {
    int index = mesh->mesh->GetAttributeIdByUniqueId(id);
    draco::PointAttribute *attribute = index < 0 ? nullptr : mesh->mesh->attribute(index);
    if (!attribute || static_cast<guint>(attribute->num_components()) != width ||
        (!attribute->is_mapping_identity() &&
         attribute->indices_map_size() < mesh->mesh->num_points()))
        return FALSE;
    /* Encoders disagree about this flag, so the glTF accessor decides. */
    attribute->set_normalized(false);
    *is_integer = draco::IsDataTypeIntegral(attribute->data_type());
    for (draco::PointIndex point(0); point < mesh->mesh->num_points(); ++point, out += width) {
        draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() || !attribute->ConvertValue(value, out))
            return FALSE;
    }
    return TRUE;
}
