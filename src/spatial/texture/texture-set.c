#include "texture-set.h"

#include "image/srgb.h"
#include "texture-decoder.h"

struct LqTextureSet {
    GHashTable *mip_chains; /* by make_key: an image used as colour and as data is decoded twice */
    LqBoundTexture *items;  /* by material, then by role */
};

static gpointer tabulate_srgb(gpointer data) {
    float *values = data;
    for (int code = 0; code < 256; code++)
        values[code] = (float)lq_srgb_decode(code / 255.0);
    return values;
}

static const float *get_srgb_values(void) {
    static float values[256];
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, tabulate_srgb, values);
}

static void clear_mips(gpointer data) {
    LqMipChain *mips = data;
    for (guint i = 0; i < mips->count; i++)
        lq_image_unref(mips->levels[i]);
    g_free(mips->max_alpha);
}

static void unref_mips(gpointer mips) {
    g_atomic_rc_box_release_full(mips, clear_mips);
}

static gpointer make_key(const LqDecodeJob *job) {
    return GSIZE_TO_POINTER((gsize)2 * job->image->id + (job->is_srgb ? 1 : 0));
}

/* Adds the job to `jobs` unless its image is decoded or queued already. */
static LqMipChain *find_or_queue(LqTextureSet *set, const LqTextureSet *previous, LqDecodeJob job,
                                 GArray *jobs) {
    LqMipChain *mips = g_hash_table_lookup(set->mip_chains, make_key(&job));
    if (mips)
        return mips;
    mips = previous ? g_hash_table_lookup(previous->mip_chains, make_key(&job)) : NULL;
    if (mips) {
        g_atomic_rc_box_acquire(mips);
    } else {
        job.target = mips = g_atomic_rc_box_new0(LqMipChain);
        g_array_append_val(jobs, job);
    }
    g_hash_table_insert(set->mip_chains, make_key(&job), mips);
    return mips;
}

static gboolean is_chosen(const LqMaterial *material, LqTextureRole role, LqTextureChoice choice) {
    return material->textures[role].image != LQ_NONE &&
           (choice == LQ_TEXTURES_ALL ||
            (role == LQ_TEXTURE_BASE_COLOR &&
             (choice == LQ_TEXTURES_BASE_COLOR || material->alpha_mode != LQ_ALPHA_OPAQUE)));
}

/* Its mip chains are empty until `jobs` have been decoded. */
static LqTextureSet *new_set(const LqScene *scene, LqTextureChoice choice,
                             const LqTextureSet *previous, GArray *jobs) {
    LqTextureSet *set = g_new(LqTextureSet, 1);
    *set = (LqTextureSet){g_hash_table_new_full(NULL, NULL, NULL, unref_mips),
                          g_new0(LqBoundTexture, (gsize)scene->materials.count * LQ_TEXTURE_COUNT)};
    LqBoundTexture *bound = set->items;
    LQ_EACH (material, scene->materials)
        for (LqTextureRole role = 0; role < LQ_TEXTURE_COUNT; role++, bound++) {
            if (!is_chosen(material, role, choice))
                continue;
            const LqTexture *texture = &material->textures[role];
            const LqTextureImage *image = &scene->images.items[texture->image];
            const float(*rows)[3] = texture->transform;
            float stretch = fabsf(rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0]);
            LqDecodeJob job = {image, lq_texture_holds_color(material, role)};
            *bound = (LqBoundTexture){find_or_queue(set, previous, job, jobs), texture,
                                      stretch * (float)image->width * (float)image->height};
        }
    return set;
}

typedef struct {
    const LqMonitor *monitor;
    guint done, total;
} Loading;

static gboolean keep_levels(gpointer data, const LqDecodeJob *job, const GPtrArray *levels,
                            GError **error) {
    Loading *loading = data;
    LqMipChain *mips = job->target;
    mips->srgb = job->is_srgb ? get_srgb_values() : NULL;
    mips->count = MIN(levels->len, G_N_ELEMENTS(mips->levels));
    for (guint i = 0; i < mips->count; i++)
        mips->levels[i] = lq_image_ref(levels->pdata[i]);
    return lq_monitor_report(loading->monitor, ++loading->done, loading->total, error);
}

LqTextureSet *lq_texture_set_load(const LqScene *scene, LqTextureChoice choice,
                                  const LqTextureSet *previous, const LqMonitor *monitor,
                                  GError **error) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(LqDecodeJob));
    g_autoptr(LqTextureSet) set = new_set(scene, choice, previous, jobs);
    Loading loading = {monitor, 0, jobs->len};
    if (!lq_decode_textures((const LqDecodeJob *)jobs->data, jobs->len, keep_levels, &loading,
                            monitor->cancellable, error))
        return NULL;
    return g_steal_pointer(&set);
}

void lq_texture_set_free(LqTextureSet *set) {
    g_hash_table_unref(set->mip_chains);
    g_free(set->items);
    g_free(set);
}

guint64 lq_texture_set_estimate_memory(const LqScene *scene, LqTextureChoice choice) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(LqDecodeJob));
    lq_texture_set_free(new_set(scene, choice, NULL, jobs));
    guint64 texels = 0;
    for (guint i = 0; i < jobs->len; i++) {
        const LqTextureImage *image = g_array_index(jobs, LqDecodeJob, i).image;
        texels += (guint64)image->width * image->height;
    }
    return 4 * (texels + texels / 3); /* mipmaps add a third */
}

const LqBoundTexture *lq_texture_set_get(const LqTextureSet *set, guint material) {
    return &set->items[(gsize)material * LQ_TEXTURE_COUNT];
}
