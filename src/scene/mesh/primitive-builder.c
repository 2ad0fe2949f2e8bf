#include "primitive-builder.h"

#include "float-arrays.h"

static void clear_stream(LqStream *stream) {
    if (stream->is_owned)
        g_free(stream->values);
    *stream = (LqStream){0};
}

void lq_primitive_builder_clear(LqPrimitiveBuilder *builder) {
    for (guint i = 0; i < builder->stream_count; i++)
        clear_stream(&builder->streams[i]);
    g_free(builder->streams);
    g_free(builder->indices);
    *builder = (LqPrimitiveBuilder){0};
}

gsize lq_primitive_builder_get_vertex_size(const LqPrimitiveBuilder *builder) {
    gsize size = 0;
    for (guint i = 0; i < builder->stream_count; i++)
        size += builder->streams[i].width * sizeof(float);
    return size;
}

void lq_primitive_builder_gather(LqPrimitiveBuilder *builder, const guint32 *sources, guint count) {
    for (guint i = 0; i < builder->stream_count; i++) {
        LqStream *stream = &builder->streams[i];
        gsize width = stream->width;
        if (!stream->values)
            continue;
        float *values = g_new(float, width *count + 1);
        values[width * count] = 0; /* the spare one that LqPrimitive promises */
        for (gsize vertex = 0; vertex < count; vertex++)
            for (gsize part = 0; part < width; part++)
                values[vertex * width + part] = stream->values[sources[vertex] * width + part];
        clear_stream(stream);
        *stream = (LqStream){values, (guint)width, TRUE};
    }
    builder->vertex_count = count;
}

void lq_primitive_builder_drop_unused(LqPrimitiveBuilder *builder) {
    g_autofree guint32 *new_indices = g_new0(guint32, builder->vertex_count);
    g_autofree guint32 *sources = g_new(guint32, builder->vertex_count);
    for (guint i = 0; i < builder->index_count; i++)
        new_indices[builder->indices[i]] = TRUE;
    guint count = 0;
    for (guint vertex = 0; vertex < builder->vertex_count; vertex++)
        if (new_indices[vertex]) {
            new_indices[vertex] = count;
            sources[count++] = vertex;
        }
    for (guint i = 0; i < builder->index_count; i++)
        builder->indices[i] = new_indices[builder->indices[i]];
    lq_primitive_builder_gather(builder, sources, count);
}

/* Tangents and morphed normals are relative to normals that are not there. */
static void drop_directions(LqPrimitiveBuilder *builder) {
    clear_stream(&builder->streams[LQ_STREAM_TANGENTS]);
    for (guint i = LQ_STREAM_TARGETS; i < builder->stream_count; i += LQ_STREAMS_PER_TARGET) {
        clear_stream(&builder->streams[i + LQ_STREAM_NORMALS]);
        clear_stream(&builder->streams[i + LQ_STREAM_TANGENTS]);
    }
}

static gboolean lacks_normal(const LqPrimitiveBuilder *builder, guint corner) {
    const float *normals = builder->streams[LQ_STREAM_NORMALS].values;
    LqVec3 normal = normals ? lq_floats_get(normals, builder->indices[corner], 3) : (LqVec3){0};
    return lq_vec3_dot(normal, normal) == 0;
}

/* The usual case, and there are fewer vertices to look at than corners. */
static gboolean has_every_normal(const LqPrimitiveBuilder *builder) {
    const float *normals = builder->streams[LQ_STREAM_NORMALS].values;
    for (gsize i = 0; normals && i < builder->vertex_count; i++)
        if (normals[3 * i] == 0 && normals[3 * i + 1] == 0 && normals[3 * i + 2] == 0)
            return FALSE;
    return normals != NULL;
}

guint lq_primitive_builder_count_missing_normals(const LqPrimitiveBuilder *builder) {
    guint count = 0;
    if (has_every_normal(builder))
        return 0;
    for (guint i = 0; builder->topology == LQ_TOPOLOGY_TRIANGLES && i < builder->index_count; i++)
        count += lacks_normal(builder, i) ? 1 : 0;
    return count;
}

/* Each such corner gets its own vertex, for the normal of its own face. */
static void split_corners_without_normals(LqPrimitiveBuilder *builder) {
    guint count = builder->vertex_count,
          missing = lq_primitive_builder_count_missing_normals(builder);
    if (missing == 0)
        return;
    g_autofree guint32 *sources = g_new(guint32, (gsize)count + missing);
    for (guint i = 0; i < count; i++)
        sources[i] = i;
    for (guint i = 0; i < builder->index_count; i++)
        if (lacks_normal(builder, i)) {
            sources[count] = builder->indices[i];
            builder->indices[i] = count++;
        }
    lq_primitive_builder_gather(builder, sources, count);
    lq_primitive_builder_drop_unused(builder);
}

static void fill_from_faces(LqPrimitiveBuilder *builder, float *normals) {
    const float *positions = builder->streams[LQ_STREAM_POSITIONS].values;
    for (guint i = 0; i < builder->index_count; i++) {
        LqVec3 normal = lq_floats_get(normals, builder->indices[i], 3);
        if (lq_vec3_dot(normal, normal) == 0)
            lq_floats_set(normals, builder->indices[i], 3,
                          builder->topology == LQ_TOPOLOGY_TRIANGLES
                              ? lq_triangle_get_normal(positions, &builder->indices[i - i % 3])
                              : (LqVec3){0, 1, 0});
    }
}

void lq_primitive_builder_complete_normals(LqPrimitiveBuilder *builder, gboolean needs_tangents) {
    LqStream *stream = &builder->streams[LQ_STREAM_NORMALS];
    builder->is_flat = !stream->values && builder->topology == LQ_TOPOLOGY_TRIANGLES;
    if (builder->is_flat)
        drop_directions(builder);
    if (builder->is_flat && needs_tangents)
        *stream = (LqStream){g_new0(float, (gsize)builder->vertex_count * 3), 3, TRUE};
    if (!stream->values)
        return;
    split_corners_without_normals(builder);
    for (guint i = 0; i < builder->vertex_count; i++)
        lq_floats_set(stream->values, i, 3, lq_vec3_normalize(lq_floats_get(stream->values, i, 3)));
    if (!has_every_normal(builder))
        fill_from_faces(builder, stream->values);
}
