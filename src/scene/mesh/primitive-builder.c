#include "primitive-builder.h"

#include "float-arrays.h"

static void clear_stream(LqStream *stream) {
    if (stream->is_owned)
        g_free(stream->values);
    *stream = (LqStream){0};
}

void lq_primitive_builder_clear(LqPrimitiveBuilder *surface) {
    for (guint i = 0; i < surface->stream_count; i++)
        clear_stream(&surface->streams[i]);
    g_free(surface->streams);
    g_free(surface->indices);
    *surface = (LqPrimitiveBuilder){0};
}

gsize lq_primitive_builder_get_vertex_size(const LqPrimitiveBuilder *surface) {
    gsize size = 0;
    for (guint i = 0; i < surface->stream_count; i++)
        size += surface->streams[i].width * sizeof(float);
    return size;
}

void lq_primitive_builder_gather(LqPrimitiveBuilder *surface, const guint32 *sources, guint count) {
    for (guint i = 0; i < surface->stream_count; i++) {
        LqStream *stream = &surface->streams[i];
        gsize width = stream->width;
        if (!stream->values)
            continue;
        float *values = g_new(float, width *count);
        for (gsize vertex = 0; vertex < count; vertex++)
            for (gsize part = 0; part < width; part++)
                values[vertex * width + part] = stream->values[sources[vertex] * width + part];
        clear_stream(stream);
        *stream = (LqStream){values, (guint)width, TRUE};
    }
    surface->vertex_count = count;
}

void lq_primitive_builder_drop_unused(LqPrimitiveBuilder *surface) {
    g_autofree guint32 *places = g_new0(guint32, surface->vertex_count);
    g_autofree guint32 *sources = g_new(guint32, surface->vertex_count);
    for (guint i = 0; i < surface->index_count; i++)
        places[surface->indices[i]] = TRUE;
    guint count = 0;
    for (guint vertex = 0; vertex < surface->vertex_count; vertex++)
        if (places[vertex]) {
            places[vertex] = count;
            sources[count++] = vertex;
        }
    for (guint i = 0; i < surface->index_count; i++)
        surface->indices[i] = places[surface->indices[i]];
    lq_primitive_builder_gather(surface, sources, count);
}

/* Tangents and morphed normals go too: they were relative to normals that are not there. */
static void make_faceted(LqPrimitiveBuilder *surface) {
    clear_stream(&surface->streams[LQ_STREAM_TANGENTS]);
    for (guint i = LQ_STREAM_TARGETS; i < surface->stream_count; i += LQ_STREAMS_PER_TARGET) {
        clear_stream(&surface->streams[i + LQ_STREAM_NORMALS]);
        clear_stream(&surface->streams[i + LQ_STREAM_TANGENTS]);
    }
    lq_primitive_builder_gather(surface, surface->indices, surface->index_count);
    for (guint i = 0; i < surface->index_count; i++)
        surface->indices[i] = i;
    surface->streams[LQ_STREAM_NORMALS] =
        (LqStream){g_new0(float, (gsize)surface->vertex_count * 3), 3, TRUE};
    surface->is_faceted = TRUE;
}

static gboolean lacks_normal(const LqPrimitiveBuilder *surface, guint corner) {
    const float *normals = surface->streams[LQ_STREAM_NORMALS].values;
    LqVec3 normal = normals ? lq_floats_get(normals, surface->indices[corner], 3) : (LqVec3){0};
    return lq_vec3_dot(normal, normal) == 0;
}

guint lq_primitive_builder_count_missing_normals(const LqPrimitiveBuilder *surface) {
    guint count = 0;
    for (guint i = 0; surface->topology == LQ_TOPOLOGY_TRIANGLES && i < surface->index_count; i++)
        count += lacks_normal(surface, i) ? 1 : 0;
    return count;
}

/* Each will take the normal of its own face. */
static void split_bare_corners(LqPrimitiveBuilder *surface) {
    guint count = surface->vertex_count, bare = lq_primitive_builder_count_missing_normals(surface);
    if (bare == 0)
        return;
    g_autofree guint32 *sources = g_new(guint32, (gsize)count + bare);
    for (guint i = 0; i < count; i++)
        sources[i] = i;
    for (guint i = 0; i < surface->index_count; i++)
        if (lacks_normal(surface, i)) {
            sources[count] = surface->indices[i];
            surface->indices[i] = count++;
        }
    lq_primitive_builder_gather(surface, sources, count);
    lq_primitive_builder_drop_unused(surface);
}

static void fill_from_faces(LqPrimitiveBuilder *surface, float *normals) {
    const float *positions = surface->streams[LQ_STREAM_POSITIONS].values;
    for (guint i = 0; i < surface->index_count; i++) {
        LqVec3 normal = lq_floats_get(normals, surface->indices[i], 3);
        if (lq_vec3_dot(normal, normal) == 0)
            lq_floats_set(normals, surface->indices[i], 3,
                          surface->topology == LQ_TOPOLOGY_TRIANGLES
                              ? lq_floats_get_face_normal(positions, &surface->indices[i - i % 3])
                              : (LqVec3){0, 1, 0});
    }
}

void lq_primitive_builder_complete_normals(LqPrimitiveBuilder *surface) {
    if (!surface->streams[LQ_STREAM_NORMALS].values && surface->topology == LQ_TOPOLOGY_TRIANGLES)
        make_faceted(surface);
    else
        split_bare_corners(surface);
    float *normals = surface->streams[LQ_STREAM_NORMALS].values;
    if (!normals)
        return;
    for (guint i = 0; i < surface->vertex_count; i++)
        lq_floats_set(normals, i, 3, lq_vec3_normalize(lq_floats_get(normals, i, 3)));
    fill_from_faces(surface, normals);
}
