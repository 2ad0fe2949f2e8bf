/* A scene's primitives on the device. They belong to their LqGpuContext's thread. */
#pragma once

#include "scene.h"
#include "vulkan/device/gpu-context.h"
#include "vulkan/shaders/interface.h"

typedef struct {
    guint id; /* the primitive's */
    LqBuffer buffer;
    guint streams; /* a bit for each that it has */
    VkDeviceSize offsets[LQ_STREAM_COUNT], index_offset;
    LqVec3 center;   /* has been subtracted from the positions */
    double overdraw; /* as lq_primitive_estimate_overdraw gives it */
} LqGpuMesh;

/* A primitive's arrays, by stream. */
typedef struct {
    const float *items[LQ_STREAM_COUNT];
} LqStreams;

LqStreams lq_primitive_get_streams(const LqPrimitive *primitive);

/* Writes one stream of the primitive's shaded vertices, and nothing if it lacks that stream. A
 * shader cannot find a face's normal exactly, so a flat mesh is given it at each corner. */
void lq_streams_write(const LqStreams *streams, guint stream, const LqPrimitive *primitive,
                      float *out);

/* Of LqGpuMesh, numbered as LqSceneItem.primitive_number. It records uploads, except of what
 * `before` holds, which is the same array for an earlier scene, or NULL. */
GPtrArray *lq_meshes_upload(LqGpuContext *gpu, const LqScene *scene, const GPtrArray *before,
                            GError **error);

/* Bytes of them all, and of the largest. */
guint64 lq_meshes_measure(const LqScene *scene);
guint64 lq_meshes_measure_largest(const LqScene *scene);
