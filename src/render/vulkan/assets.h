/* All that the device holds of one scene, and that no frame changes. It belongs to its LqGpu's
 * thread, and keeps the scene alive. */
#pragma once

#include "materials.h"
#include "meshes.h"
#include "sky.h"

typedef struct {
    LqScene *scene;
    GPtrArray *meshes; /* of LqGpuMesh */
    LqTextures *textures;
    LqMaterials materials;
    LqSky *sky;            /* or NULL */
    LqPicture sheen_table; /* also fills each binding that has nothing to show, unread */
    gboolean has_transmission;
} LqAssets;

/* Returns when all is on the device. Shares what it can with `before`, which may be NULL. */
LqAssets *lq_assets_upload(LqGpu *gpu, const LqScene *scene, const LqAssets *before,
                           const LqMonitor *monitor, GError **error);
void lq_assets_free(LqAssets *assets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqAssets, lq_assets_free)

gboolean lq_scene_has_transmission(const LqScene *scene);
