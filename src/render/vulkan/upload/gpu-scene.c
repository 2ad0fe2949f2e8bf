#include "gpu-scene.h"

#include "lights/sky-prefilter.h"

gboolean lq_scene_has_transmission(const LqScene *scene) {
    LQ_EACH (material, scene->materials)
        if (material->transmission > 0)
            return TRUE;
    return FALSE;
}

static gboolean upload_sky(LqGpuScene *assets, LqGpuContext *gpu, const LqGpuScene *before,
                           GError **error) {
    const LqPanorama *panorama = assets->scene->environment.panorama;
    if (!panorama)
        return TRUE;
    if (before && before->scene->environment.panorama == panorama)
        assets->sky = lq_sky_ref(before->sky);
    else
        assets->sky = lq_sky_upload(gpu, panorama, error);
    return assets->sky != NULL;
}

static gboolean upload_sheen_table(LqGpuScene *assets, LqGpuContext *gpu, GError **error) {
    g_autoptr(LqImage) table = lq_sheen_tabulate_albedo();
    const void *texels = table->pixels;
    return lq_gpu_upload_image(gpu, &assets->sheen_table, VK_FORMAT_R8G8B8A8_UNORM, table->width,
                               table->height, &texels, 1, error);
}

LqGpuScene *lq_gpu_scene_upload(LqGpuContext *gpu, const LqScene *scene, const LqGpuScene *before,
                                const LqMonitor *monitor, GError **error) {
    g_autoptr(LqGpuScene) assets = g_new0(LqGpuScene, 1);
    assets->scene = lq_scene_ref(scene);
    assets->has_transmission = lq_scene_has_transmission(scene);
    if (g_cancellable_set_error_if_cancelled(monitor->cancellable, error) ||
        !lq_gpu_begin(gpu, error))
        return NULL;
    assets->meshes = lq_meshes_upload(gpu, scene, before ? before->meshes : NULL, error);
    if (!assets->meshes)
        return NULL;
    assets->textures =
        lq_textures_upload(gpu, scene, before ? before->textures : NULL, monitor, error);
    if (!assets->textures || !upload_sky(assets, gpu, before, error) ||
        !upload_sheen_table(assets, gpu, error) ||
        !lq_materials_upload(&assets->materials, gpu, scene, assets->textures, &assets->sheen_table,
                             error) ||
        !lq_gpu_finish(gpu, error))
        return NULL;
    return g_steal_pointer(&assets);
}

void lq_gpu_scene_free(LqGpuScene *assets) {
    lq_materials_clear(&assets->materials);
    lq_gpu_image_clear(&assets->sheen_table);
    g_clear_pointer(&assets->sky, lq_sky_unref);
    g_clear_pointer(&assets->textures, lq_textures_free);
    g_clear_pointer(&assets->meshes, g_ptr_array_unref);
    lq_scene_unref(assets->scene);
    g_free(assets);
}
