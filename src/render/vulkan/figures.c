#include "figures.h"

#include "pipelines.h"

G_STATIC_ASSERT(LQ_STREAM_POSITION == 0 && LQ_STREAM_NORMAL == 1 && LQ_STREAM_TANGENT == 2);

/* Bytes a vertex, of all streams before `end`. */
static VkDeviceSize sum_strides(guint end) {
    VkDeviceSize sum = 0;
    for (guint stream = 0; stream < end; stream++)
        sum += lq_stream_strides[stream];
    return sum;
}

VkDeviceSize lq_figure_get_offset(const LqFigure *figure, guint stream) {
    return figure->first_vertex * sum_strides(LQ_POSED_STREAMS) +
           figure->primitive->vertex_count * sum_strides(stream);
}

gboolean lq_figures_write(LqBuffer *buffer, LqGpu *gpu, const LqStage *stage, GError **error) {
    VkDeviceSize size = stage->figure_vertex_count * sum_strides(LQ_POSED_STREAMS);
    if (!lq_buffer_reserve(buffer, &gpu->heap, size, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                           LQ_PLACE_UPLOAD, error))
        return FALSE;
    for (guint i = 0; i < stage->figures->len; i++) {
        const LqFigure *figure = stage->figures->pdata[i];
        const float *streams[] = {figure->pose.positions, figure->pose.normals,
                                  figure->pose.tangents};
        for (guint stream = 0; stream < LQ_POSED_STREAMS; stream++)
            if (streams[stream])
                memcpy((guint8 *)buffer->allocation.mapped + lq_figure_get_offset(figure, stream),
                       streams[stream],
                       (gsize)figure->primitive->vertex_count * lq_stream_strides[stream]);
    }
    return TRUE;
}
