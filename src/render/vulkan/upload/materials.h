/* A scene's materials on the device: a block and a descriptor set each. They belong to their
 * LqGpuContext's thread. */
#pragma once

#include "draw-list.h"
#include "texture/texture-cache.h"
#include "vulkan/device/descriptor-sets.h"

/* Starts zeroed, and must be cleared even if the upload failed. */
typedef struct {
    LqBuffer blocks;
    LqDescriptorSets sets; /* numbered as the scene's materials */
} LqMaterials;

/* Records the upload. `blank` stands in for a texture that a material lacks, and is never read. */
gboolean lq_materials_upload(LqMaterials *materials, LqGpuContext *gpu, const LqScene *scene,
                             const LqTextureCache *textures, const LqGpuImage *blank,
                             GError **error);
/* Uploads the animated materials as they are posed, and waits. Nothing may be recording. */
gboolean lq_materials_update(const LqMaterials *materials, LqGpuContext *gpu,
                             const LqPosedScene *posed, GError **error);
void lq_materials_clear(LqMaterials *materials);

/* Adds what the item needs to the pipeline's constants, given the streams that its mesh has. The
 * pipeline's program says how much of the material counts. */
void lq_material_specialize(const LqSceneItem *item, guint streams, LqPipelineKey *key);
