/* Completes a primitive with the normals and tangents that its file left out. Private to this
 * library. */
#pragma once

#include "material.h"
#include "mesh.h"

typedef enum {
    LQ_STREAM_POSITIONS,
    LQ_STREAM_NORMALS,
    LQ_STREAM_TANGENTS,
    LQ_STREAM_UV_0,
    LQ_STREAM_COLORS = LQ_STREAM_UV_0 + LQ_UV_SETS,
    LQ_STREAM_JOINTS_0,
    LQ_STREAM_WEIGHTS_0 = LQ_STREAM_JOINTS_0 + LQ_MAX_INFLUENCES / 4,
    LQ_STREAM_DUAL_SHARES = LQ_STREAM_WEIGHTS_0 + LQ_MAX_INFLUENCES / 4,
    LQ_STREAM_TARGETS, /* from here on, each morph target's streams up to the colours */
} LqStreamRole;

#define LQ_STREAMS_PER_TARGET (LQ_STREAM_COLORS + 1)

typedef struct {
    float *values; /* NULL where there is no such stream */
    guint width;
    gboolean is_owned;
} LqStream;

/* Owns its indices, which are all in range, and its list of streams. */
typedef struct {
    LqTopology topology;
    guint vertex_count, index_count, stream_count;
    guint32 *indices;
    LqStream *streams;
    gboolean is_flat; /* any normals that it has are only there to make tangents */
} LqPrimitiveBuilder;

void lq_primitive_builder_clear(LqPrimitiveBuilder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqPrimitiveBuilder, lq_primitive_builder_clear)

/* Bytes a vertex. */
gsize lq_primitive_builder_get_vertex_size(const LqPrimitiveBuilder *builder);

/* Makes vertex i a copy of what was vertex sources[i], in streams that the builder owns. The
 * caller updates the indices. */
void lq_primitive_builder_gather(LqPrimitiveBuilder *builder, const guint32 *sources, guint count);

/* Keeps the vertices that an index names. Call this first: the rest need streams that are owned. */
void lq_primitive_builder_drop_unused(LqPrimitiveBuilder *builder);
/* Corners of triangles that have no normal, or one of zeros. Each may get a vertex of its own. */
guint lq_primitive_builder_count_missing_normals(const LqPrimitiveBuilder *builder);
/* Makes normals of unit length. Triangles with none are flat, as glTF asks. */
void lq_primitive_builder_complete_normals(LqPrimitiveBuilder *builder, gboolean needs_tangents);
/* For triangles with normals. Keeps the tangents that there are, or else follows MikkTSpace over
 * the coordinates of `normal_map`. */
void lq_primitive_builder_complete_tangents(LqPrimitiveBuilder *builder,
                                            const LqTexture *normal_map);
