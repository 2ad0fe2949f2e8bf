#include "meshes.h"

#include "float4.h"
#include "overdraw.h"
#include "vulkan/device/pipelines.h"

/* A mesh this many radii from its own origin is moved onto it, or the floats of its vertices and of
 * its place before the camera would cancel and leave their rounding errors. */
#define FAR_FROM_ORIGIN 64

G_STATIC_ASSERT(LQ_STREAM_UV0 + LQ_UV_SETS == LQ_STREAM_COUNT);

LqStreams lq_primitive_get_streams(const LqPrimitive *primitive) {
    LqStreams streams = {{
        [LQ_STREAM_POSITION] = primitive->positions,
        [LQ_STREAM_NORMAL] = primitive->normals,
        [LQ_STREAM_TANGENT] = primitive->tangents,
        [LQ_STREAM_COLOR] = primitive->colors,
    }};
    for (guint set = 0; set < LQ_UV_SETS; set++)
        streams.items[LQ_STREAM_UV0 + set] = primitive->uvs[set];
    return streams;
}

void lq_streams_write(const LqStreams *streams, guint stream, const LqPrimitive *primitive,
                      float *out) {
    const float *values = streams->items[stream];
    const guint32 *indices = primitive->indices.items;
    gsize stride = lq_stream_strides[stream], width = stride / sizeof(float);
    if (!lq_primitive_is_flat(primitive)) {
        if (values)
            memcpy(out, values, primitive->vertex_count * stride);
    } else if (stream == LQ_STREAM_NORMAL) {
        for (gsize i = 0; i < primitive->indices.count; i += 3) {
            LqF4 normal = lq_f4_from_vec3(
                lq_triangle_get_normal(streams->items[LQ_STREAM_POSITION], &indices[i]));
            for (gsize corner = i; corner < i + 3; corner++)
                memcpy(out + corner * width, &normal, stride);
        }
    } else {
        for (gsize i = 0; values && i < primitive->indices.count; i++)
            memcpy(out + i * width, values + indices[i] * width, stride);
    }
}

/* Fills in `streams` and the offsets, and returns the size of the buffer. */
static VkDeviceSize lay_out(LqGpuMesh *mesh, const LqPrimitive *source) {
    LqStreams streams = lq_primitive_get_streams(source);
    VkDeviceSize size = 0;
    for (guint i = 0; i < LQ_STREAM_COUNT; i++) {
        if (!streams.items[i] && !(i == LQ_STREAM_NORMAL && lq_primitive_is_flat(source)))
            continue;
        mesh->streams |= 1U << i;
        mesh->offsets[i] = size;
        size += (VkDeviceSize)lq_primitive_count_shaded_vertices(source) * lq_stream_strides[i];
    }
    mesh->index_offset = size;
    return lq_primitive_is_flat(source) ? size : size + source->indices.count * sizeof(guint32);
}

/* The positions less `center`, which it sets; NULL where they are fine as they are. */
static float *recenter(LqGpuMesh *mesh, const LqPrimitive *source) {
    LqVec3 center = lq_box_get_center(source->bounds);
    if (lq_vec3_length(center) <= FAR_FROM_ORIGIN * lq_box_get_radius(source->bounds))
        return NULL;
    mesh->center = center;
    const double offset[] = {center.x, center.y, center.z};
    float *positions = g_new(float, (gsize)3 * source->vertex_count);
    for (gsize i = 0; i < (gsize)3 * source->vertex_count; i++)
        positions[i] = (float)(source->positions[i] - offset[i % 3]);
    return positions;
}

static gboolean upload_mesh(LqGpuContext *gpu, LqGpuMesh *mesh, const LqPrimitive *source,
                            GError **error) {
    if (source->indices.count == 0)
        return TRUE;
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                               VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if (!lq_buffer_reserve(&mesh->buffer, &gpu->heap, lay_out(mesh, source), usage,
                           LQ_MEMORY_DEVICE, error))
        return FALSE;
    LqStreams streams = lq_primitive_get_streams(source);
    g_autofree float *recentered = recenter(mesh, source);
    if (recentered)
        streams.items[LQ_STREAM_POSITION] = recentered;
    for (guint i = 0; i < LQ_STREAM_COUNT; i++) {
        if (!(mesh->streams & 1U << i))
            continue;
        gsize size = (gsize)lq_primitive_count_shaded_vertices(source) * lq_stream_strides[i];
        g_autofree float *unwelded = lq_primitive_is_flat(source) ? g_malloc(size) : NULL;
        if (unwelded)
            lq_streams_write(&streams, i, source, unwelded);
        if (!lq_gpu_upload(gpu, &mesh->buffer, mesh->offsets[i],
                           unwelded ? unwelded : streams.items[i], size, error))
            return FALSE;
    }
    return lq_primitive_is_flat(source) ||
           lq_gpu_upload(gpu, &mesh->buffer, mesh->index_offset, source->indices.items,
                         source->indices.count * sizeof(guint32), error);
}

static void clear_mesh(gpointer mesh) {
    lq_buffer_clear(&((LqGpuMesh *)mesh)->buffer);
}

static void unref_mesh(gpointer mesh) {
    g_rc_box_release_full(mesh, clear_mesh);
}

static gboolean add_mesh(LqGpuContext *gpu, GPtrArray *meshes, GHashTable *known,
                         const LqPrimitive *primitive, GError **error) {
    LqGpuMesh *mesh = g_hash_table_lookup(known, &primitive->id);
    if (mesh) {
        g_ptr_array_add(meshes, g_rc_box_acquire(mesh));
        return TRUE;
    }
    mesh = g_rc_box_new0(LqGpuMesh);
    mesh->id = primitive->id;
    mesh->overdraw = lq_primitive_estimate_overdraw(primitive);
    g_ptr_array_add(meshes, mesh);
    g_hash_table_insert(known, &mesh->id, mesh);
    return upload_mesh(gpu, mesh, primitive, error);
}

GPtrArray *lq_meshes_upload(LqGpuContext *gpu, const LqScene *scene, const GPtrArray *before,
                            GError **error) {
    g_autoptr(GPtrArray) meshes = g_ptr_array_new_with_free_func(unref_mesh);
    g_autoptr(GHashTable) known = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint i = 0; before && i < before->len; i++) {
        LqGpuMesh *mesh = before->pdata[i];
        g_hash_table_insert(known, &mesh->id, mesh);
    }
    LQ_EACH (mesh, scene->meshes)
        LQ_EACH (primitive, mesh->primitives)
            if (!add_mesh(gpu, meshes, known, primitive, error))
                return NULL;
    return g_steal_pointer(&meshes);
}

guint64 lq_meshes_measure(const LqScene *scene) {
    guint64 bytes = 0;
    g_autoptr(GHashTable) known = g_hash_table_new(g_int_hash, g_int_equal);
    LQ_EACH (mesh, scene->meshes)
        LQ_EACH (primitive, mesh->primitives)
            if (g_hash_table_add(known, (gpointer)&primitive->id))
                bytes += lay_out(&(LqGpuMesh){0}, primitive);
    return bytes;
}

guint64 lq_meshes_measure_largest(const LqScene *scene) {
    guint64 largest = 0;
    LQ_EACH (mesh, scene->meshes)
        LQ_EACH (primitive, mesh->primitives) {
            guint64 bytes = lay_out(&(LqGpuMesh){0}, primitive);
            largest = MAX(largest, bytes);
        }
    return largest;
}
