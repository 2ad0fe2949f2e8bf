#include "texture-set.h"

#include "image/srgb.h"

struct LqTextureSet {
    LqTextureCache *cache; /* of LqMipChain */
    LqBoundTexture *items; /* by material, then by role */
};

static void clear_mips(gpointer data) {
    LqMipChain *mips = data;
    for (guint i = 0; i < mips->count; i++)
        lq_image_unref(mips->levels[i]);
    g_free(mips->max_alpha);
}

static gboolean keep_levels(gpointer entry, const GPtrArray *levels, gboolean is_srgb,
                            gpointer data, GError **error) {
    LqMipChain *mips = entry;
    const LqImage *image = levels->pdata[0];
    mips->srgb = is_srgb ? lq_srgb_get_table(image->bits) : NULL;
    mips->count = MIN(levels->len, G_N_ELEMENTS(mips->levels));
    for (guint i = 0; i < mips->count; i++) {
        mips->levels[i] = lq_image_ref(levels->pdata[i]);
        mips->texels[i] = mips->levels[i]->pixels;
    }
    return TRUE;
}

LqTextureSet *lq_texture_set_load(const LqScene *scene, LqTextureChoice choice,
                                  const LqTextureSet *previous, const LqMonitor *monitor,
                                  GError **error) {
    static const LqTextureEntryType type = {sizeof(LqMipChain), keep_levels, clear_mips};
    LqTextureCache *cache = lq_texture_cache_load(
        scene, choice, &type, NULL, previous ? previous->cache : NULL, monitor, error);
    if (!cache)
        return NULL;
    LqTextureSet set = {cache,
                        g_new(LqBoundTexture, (gsize)scene->materials.count * LQ_TEXTURE_COUNT)};
    return g_memdup2(&set, sizeof set);
}

void lq_texture_set_free(LqTextureSet *set) {
    lq_texture_cache_free(set->cache);
    g_free(set->items);
    g_free(set);
}

const LqBoundTexture *lq_texture_set_bind(LqTextureSet *set, guint index,
                                          const LqMaterial *material) {
    LqBoundTexture *bound = &set->items[(gsize)index * LQ_TEXTURE_COUNT];
    for (LqTextureRole role = 0; role < LQ_TEXTURE_COUNT; role++)
        bound[role] = (LqBoundTexture){lq_texture_cache_find(set->cache, index, role),
                                       &material->textures[role]};
    return bound;
}
