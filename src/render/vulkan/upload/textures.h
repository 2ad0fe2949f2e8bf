/* The images that a scene's materials use, on the device. They belong to their LqGpuContext's
 * thread. */
#pragma once

#include "render-request.h"
#include "vulkan/device/gpu-context.h"

typedef struct LqTextures LqTextures;

/* Records uploads, except of what `before`, which may be NULL, holds already. */
LqTextures *lq_textures_upload(LqGpuContext *gpu, const LqScene *scene, const LqTextures *before,
                               const LqMonitor *monitor, GError **error);
void lq_textures_free(LqTextures *textures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqTextures, lq_textures_free)

/* NULL where the material has no texture in that role. */
const LqGpuImage *lq_textures_find(const LqTextures *textures, const LqMaterial *material,
                                   LqTextureRole role);

guint64 lq_textures_measure(const LqScene *scene);
