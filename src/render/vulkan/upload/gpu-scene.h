/* A scene's meshes, textures, materials and sky on the device. No frame changes them. It belongs to
 * its LqGpuContext's thread, and keeps the scene alive. */
#pragma once

#include "materials.h"
#include "meshes.h"
#include "sky.h"

typedef struct {
    LqScene *scene;
    GPtrArray *meshes;        /* of LqGpuMesh */
    LqTextureCache *textures; /* of LqGpuImage */
    LqMaterials materials;
    LqSky *sky;             /* or NULL */
    LqGpuImage sheen_table; /* also fills each binding that has nothing to show, unread */
    gboolean has_transmission;
} LqGpuScene;

/* Returns when all is on the device. Shares what it can with `before`, which may be NULL. */
LqGpuScene *lq_gpu_scene_upload(LqGpuContext *gpu, const LqScene *scene, const LqGpuScene *before,
                                const LqMonitor *monitor, GError **error);
void lq_gpu_scene_free(LqGpuScene *gpu_scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqGpuScene, lq_gpu_scene_free)

gboolean lq_scene_has_transmission(const LqScene *scene);
