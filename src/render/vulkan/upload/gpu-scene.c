#include "gpu-scene.h"

#include "image/srgb.h"
#include "lights/sky-prefilter.h"

LqTranslucency lq_scene_get_translucency(const LqScene *scene) {
    LqTranslucency translucency = LQ_TRANSLUCENCY_NONE;
    LQ_EACH (material, scene->materials) {
        if (lq_material_may_use(material, &material->transmission))
            return LQ_TRANSLUCENCY_GLASS;
        if (material->alpha_mode == LQ_ALPHA_BLEND)
            translucency = LQ_TRANSLUCENCY_BLENDED;
    }
    return translucency;
}

static gboolean upload_sky(LqGpuScene *gpu_scene, LqGpuContext *gpu, const LqGpuScene *before,
                           GError **error) {
    const LqPanorama *panorama = gpu_scene->scene->environment.panorama;
    if (!panorama)
        return TRUE;
    if (before && before->scene->environment.panorama == panorama)
        gpu_scene->sky = lq_sky_ref(before->sky);
    else
        gpu_scene->sky = lq_sky_upload(gpu, panorama, error);
    return gpu_scene->sky != NULL;
}

static gboolean upload_sheen_table(LqGpuScene *gpu_scene, LqGpuContext *gpu, GError **error) {
    g_autoptr(LqImage) table = lq_sheen_tabulate_albedo();
    const void *texels = table->pixels;
    return lq_gpu_upload_image(gpu, &gpu_scene->sheen_table, VK_FORMAT_R8G8B8A8_UNORM, table->width,
                               table->height, &texels, 1, error);
}

/* Vulkan has no sRGB format of 16 bits. */
static LqImage *decode_srgb_16(const LqImage *image) {
    const float *light = lq_srgb_get_table(16);
    LqImage *linear = lq_image_new(image->width, image->height, 16, image->has_alpha);
    const guint16 *from = image->pixels;
    guint16 *to = linear->pixels;
    for (gsize i = 0; i < (gsize)4 * image->width * image->height; i++)
        to[i] = i % 4 == 3 ? from[i] : (guint16)lroundf(light[from[i]] * G_MAXUINT16);
    return linear;
}

static gboolean upload_texture(gpointer entry, const GPtrArray *levels, gboolean is_srgb,
                               gpointer gpu, GError **error) {
    const LqImage *image = levels->pdata[0];
    g_autofree const void **texels = g_new(const void *, levels->len);
    g_autoptr(GPtrArray) stored = g_ptr_array_new_with_free_func((GDestroyNotify)lq_image_unref);
    for (guint i = 0; i < levels->len; i++) {
        LqImage *level = image->bits == 16 && is_srgb ? decode_srgb_16(levels->pdata[i])
                                                      : lq_image_ref(levels->pdata[i]);
        g_ptr_array_add(stored, level);
        texels[i] = level->pixels;
    }
    VkFormat format = image->bits == 16 ? VK_FORMAT_R16G16B16A16_UNORM
                      : is_srgb         ? VK_FORMAT_R8G8B8A8_SRGB
                                        : VK_FORMAT_R8G8B8A8_UNORM;
    return lq_gpu_upload_image(gpu, entry, format, image->width, image->height, texels, levels->len,
                               error);
}

static const LqTextureEntryType texture_type = {sizeof(LqGpuImage), upload_texture,
                                                (GDestroyNotify)lq_gpu_image_clear};

LqGpuScene *lq_gpu_scene_upload(LqGpuContext *gpu, const LqScene *scene, const LqGpuScene *before,
                                const LqMonitor *monitor, GError **error) {
    g_autoptr(LqGpuScene) gpu_scene = g_new0(LqGpuScene, 1);
    gpu_scene->scene = lq_scene_ref(scene);
    if (g_cancellable_set_error_if_cancelled(monitor->cancellable, error) ||
        !lq_gpu_begin(gpu, error))
        return NULL;
    gpu_scene->meshes = lq_meshes_upload(gpu, scene, before ? before->meshes : NULL, error);
    if (!gpu_scene->meshes)
        return NULL;
    gpu_scene->textures = lq_texture_cache_load(scene, LQ_TEXTURES_ALL, &texture_type, gpu,
                                                before ? before->textures : NULL, monitor, error);
    if (!gpu_scene->textures || !upload_sky(gpu_scene, gpu, before, error) ||
        !upload_sheen_table(gpu_scene, gpu, error) ||
        !lq_materials_upload(&gpu_scene->materials, gpu, scene, gpu_scene->textures,
                             &gpu_scene->sheen_table, error) ||
        !lq_gpu_finish(gpu, error))
        return NULL;
    return g_steal_pointer(&gpu_scene);
}

void lq_gpu_scene_free(LqGpuScene *gpu_scene) {
    lq_materials_clear(&gpu_scene->materials);
    lq_gpu_image_clear(&gpu_scene->sheen_table);
    g_clear_pointer(&gpu_scene->sky, lq_sky_unref);
    g_clear_pointer(&gpu_scene->textures, lq_texture_cache_free);
    g_clear_pointer(&gpu_scene->meshes, g_ptr_array_unref);
    lq_scene_unref(gpu_scene->scene);
    g_free(gpu_scene);
}
