#include "deformed-meshes.h"

#include "meshes.h"
#include "vulkan/device/pipelines.h"

G_STATIC_ASSERT(LQ_STREAM_POSITION == 0 && LQ_STREAM_NORMAL == 1 && LQ_STREAM_TANGENT == 2);

/* Bytes a vertex, of all streams before `end`. */
static VkDeviceSize sum_strides(guint end) {
    VkDeviceSize sum = 0;
    for (guint stream = 0; stream < end; stream++)
        sum += lq_stream_strides[stream];
    return sum;
}

guint lq_deformed_mesh_count_streams(const LqDeformedMesh *deformed) {
    return deformed->surface_storage ? LQ_STREAM_COUNT : LQ_STREAM_TANGENT + 1;
}

VkDeviceSize lq_deformed_mesh_get_offset(const LqDeformedMesh *deformed, guint stream) {
    return deformed->first_vertex * sum_strides(LQ_STREAM_COUNT) +
           lq_primitive_count_shaded_vertices(deformed->primitive) * sum_strides(stream);
}

gboolean lq_deformed_meshes_write(LqBuffer *buffer, LqGpuContext *gpu, const LqPosedScene *posed,
                                  GError **error) {
    VkDeviceSize size = posed->deformed_vertex_count * sum_strides(LQ_STREAM_COUNT);
    if (!lq_buffer_reserve(buffer, &gpu->heap, size, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                           LQ_MEMORY_UPLOAD, error))
        return FALSE;
    LQ_EACH_POINTER (const LqDeformedMesh, deformed, posed->deformed_meshes) {
        LqStreams streams = lq_primitive_get_streams(&deformed->surface);
        streams.items[LQ_STREAM_POSITION] = deformed->pose.positions;
        streams.items[LQ_STREAM_NORMAL] = deformed->pose.normals;
        streams.items[LQ_STREAM_TANGENT] = deformed->pose.tangents;
        for (guint stream = 0; stream < lq_deformed_mesh_count_streams(deformed); stream++)
            lq_streams_write(&streams, stream, deformed->primitive,
                             (float *)buffer->allocation.mapped +
                                 lq_deformed_mesh_get_offset(deformed, stream) / sizeof(float));
    }
    return TRUE;
}
