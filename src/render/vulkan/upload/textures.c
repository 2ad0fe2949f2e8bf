#include "textures.h"

#include "texture/texture-decoder.h"

/* An image is uploaded once for colour and once for data, if it is used as both. */
typedef struct {
    guint id; /* the image's */
    gboolean is_srgb;
    LqGpuImage image;
} Texture;

struct LqTextures {
    GPtrArray *slots; /* of Texture or NULL, as find_slot numbers them */
};

static guint find_slot(const LqMaterial *material, LqTextureRole role) {
    guint image = material->textures[role].image;
    return image == LQ_NONE ? LQ_NONE
                            : 2 * image + (lq_texture_holds_color(material, role) ? 1 : 0);
}

/* Whether each slot is used. The caller frees it. */
static gboolean *mark_slots(const LqScene *scene) {
    gboolean *used = g_new0(gboolean, (gsize)2 * scene->images.count + 1);
    LQ_EACH (material, scene->materials)
        for (LqTextureRole role = 0; role < LQ_TEXTURE_COUNT; role++)
            if (find_slot(material, role) != LQ_NONE)
                used[find_slot(material, role)] = TRUE;
    return used;
}

static guint hash_texture(gconstpointer key) {
    return g_int_hash(&((const Texture *)key)->id);
}

static gboolean textures_equal(gconstpointer first, gconstpointer second) {
    const Texture *a = first, *b = second;
    return a->id == b->id && a->is_srgb == b->is_srgb;
}

static void clear_texture(gpointer texture) {
    lq_gpu_image_clear(&((Texture *)texture)->image);
}

static void unref_texture(gpointer texture) {
    if (texture)
        g_rc_box_release_full(texture, clear_texture);
}

/* Fills the slots, and returns the LqDecodeJob of each texture that is new. */
static GArray *fill_slots(GPtrArray *slots, const LqScene *scene, const LqTextures *before) {
    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(LqDecodeJob));
    g_autoptr(GHashTable) known = g_hash_table_new(hash_texture, textures_equal);
    for (guint i = 0; before && i < before->slots->len; i++)
        if (before->slots->pdata[i])
            g_hash_table_add(known, before->slots->pdata[i]);
    g_autofree gboolean *used = mark_slots(scene);
    for (guint slot = 0; slot < 2 * scene->images.count; slot++) {
        const LqTextureImage *image = &scene->images.items[slot / 2];
        Texture wanted = {image->id, slot % 2 == 1};
        Texture *texture = used[slot] ? g_hash_table_lookup(known, &wanted) : NULL;
        if (texture) {
            g_rc_box_acquire(texture);
        } else if (used[slot]) {
            texture = g_rc_box_dup(sizeof wanted, &wanted);
            g_hash_table_add(known, texture);
            LqDecodeJob job = {image, texture->is_srgb, texture};
            g_array_append_val(jobs, job);
        }
        g_ptr_array_add(slots, texture);
    }
    return jobs;
}

typedef struct {
    LqGpuContext *gpu;
    const LqMonitor *monitor;
    guint done, total;
} Upload;

static gboolean upload_texture(gpointer data, const LqDecodeJob *job, const GPtrArray *levels,
                               GError **error) {
    Upload *upload = data;
    Texture *texture = job->target;
    const LqImage *image = levels->pdata[0];
    g_autofree const void **texels = g_new(const void *, levels->len);
    for (guint i = 0; i < levels->len; i++)
        texels[i] = ((const LqImage *)levels->pdata[i])->pixels;
    VkFormat format = job->is_srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
    if (!lq_gpu_upload_image(upload->gpu, &texture->image, format, image->width, image->height,
                             texels, levels->len, error))
        return FALSE;
    if (upload->monitor->progress)
        upload->monitor->progress(upload->monitor->data, ++upload->done, upload->total);
    return TRUE;
}

LqTextures *lq_textures_upload(LqGpuContext *gpu, const LqScene *scene, const LqTextures *before,
                               const LqMonitor *monitor, GError **error) {
    g_autoptr(LqTextures) textures = g_new0(LqTextures, 1);
    textures->slots = g_ptr_array_new_with_free_func(unref_texture);
    g_autoptr(GArray) jobs = fill_slots(textures->slots, scene, before);
    Upload upload = {gpu, monitor, 0, jobs->len};
    if (!lq_decode_textures((const LqDecodeJob *)jobs->data, jobs->len, upload_texture, &upload,
                            monitor->cancellable, error))
        return NULL;
    return g_steal_pointer(&textures);
}

void lq_textures_free(LqTextures *textures) {
    g_ptr_array_unref(textures->slots);
    g_free(textures);
}

const LqGpuImage *lq_textures_find(const LqTextures *textures, const LqMaterial *material,
                                   LqTextureRole role) {
    guint slot = find_slot(material, role);
    return slot == LQ_NONE ? NULL : &((const Texture *)textures->slots->pdata[slot])->image;
}

guint64 lq_textures_measure(const LqScene *scene) {
    g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(unref_texture);
    g_autoptr(GArray) jobs = fill_slots(slots, scene, NULL);
    guint64 texels = 0;
    for (guint i = 0; i < jobs->len; i++) {
        const LqTextureImage *image = g_array_index(jobs, LqDecodeJob, i).image;
        texels += (guint64)image->width * image->height;
    }
    return 4 * (texels + texels / 3); /* mipmaps add a third */
}
