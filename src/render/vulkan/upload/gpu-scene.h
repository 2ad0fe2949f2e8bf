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
} LqGpuScene;

/* Returns when all is on the device. Shares what it can with `before`, which may be NULL. */
LqGpuScene *lq_gpu_scene_upload(LqGpuContext *gpu, const LqScene *scene, const LqGpuScene *before,
                                const LqMonitor *monitor, GError **error);
void lq_gpu_scene_free(LqGpuScene *gpu_scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqGpuScene, lq_gpu_scene_free)

/* What lets light through. Each value needs the resources of those before it. */
typedef enum {
    LQ_TRANSLUCENCY_NONE,
    LQ_TRANSLUCENCY_BLENDED,
    LQ_TRANSLUCENCY_GLASS
} LqTranslucency;

/* Of its materials. A track that fades an object can raise it. */
LqTranslucency lq_scene_get_translucency(const LqScene *scene);
