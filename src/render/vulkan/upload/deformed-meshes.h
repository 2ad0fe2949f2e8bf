/* The vertices of morphed and skinned primitives, which the host poses for every frame and the
 * device reads from the host's memory. */
#pragma once

#include "draw-list.h"
#include "vulkan/device/gpu-context.h"

/* How many streams posing replaces, from the first: positions, normals and tangents, or all. */
guint lq_deformed_mesh_count_streams(const LqDeformedMesh *deformed);

/* Copies the posed scene's deformed_meshes into `buffer`, which it makes large enough. */
gboolean lq_deformed_meshes_write(LqBuffer *buffer, LqGpuContext *gpu, const LqPosedScene *posed,
                                  GError **error);
/* Where in that buffer one of a deformed's posed streams is. */
VkDeviceSize lq_deformed_mesh_get_offset(const LqDeformedMesh *deformed, guint stream);
