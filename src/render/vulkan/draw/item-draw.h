/* Records one item's draw call in a render pass, with its vertices, material and push constants. */
#pragma once

#include "render-pass.h"

/* The pass must have begun, and have bound the item's pipeline. */
void lq_item_draw_record(const LqRenderPass *pass, const LqSceneItem *item, const LqGpuMesh *mesh);
