/* The vertices of morphed and skinned primitives, which the host poses for every frame and the
 * device reads from the host's memory. */
#pragma once

#include "draw-list.h"
#include "gpu.h"

/* The streams that posing replaces come first: positions, normals and tangents. */
#define LQ_POSED_STREAMS 3

/* Copies the posed stage's figures into `buffer`, which it makes large enough. */
gboolean lq_figures_write(LqBuffer *buffer, LqGpu *gpu, const LqStage *stage, GError **error);
/* Where in that buffer one of a figure's posed streams is. */
VkDeviceSize lq_figure_get_offset(const LqFigure *figure, guint stream);
