#include "texture-set.h"

#include "texture/texture-decoder.h"

#define MAX_LEVELS 15

/* Counted. An image is decoded once for colour and once for data, if it is used as both. */
struct LqMipChain {
    const float *values; /* of each code of red, green and blue */
    guint count;
    LqImage *levels[MAX_LEVELS];
};

struct LqTextureSet {
    GHashTable *pyramids;  /* by make_key */
    LqBoundTexture *items; /* by material, then by role */
};

static gpointer tabulate_srgb(gpointer data) {
    float *values = data;
    for (int code = 0; code < 256; code++) {
        double x = code / 255.0;
        values[code] = (float)(x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
    }
    return values;
}

static const float *get_srgb_values(void) {
    static float values[256];
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, tabulate_srgb, values);
}

static void clear_pyramid(gpointer data) {
    LqMipChain *pyramid = data;
    for (guint i = 0; i < pyramid->count; i++)
        lq_image_unref(pyramid->levels[i]);
}

static void unref_pyramid(gpointer pyramid) {
    g_rc_box_release_full(pyramid, clear_pyramid);
}

static gpointer make_key(const LqDecodeJob *job) {
    return GSIZE_TO_POINTER((gsize)2 * job->image->id + (job->is_srgb ? 1 : 0));
}

/* Adds the job to `jobs` unless its image is decoded or awaited already. */
static const LqMipChain *claim(LqTextureSet *maps, const LqTextureSet *before, LqDecodeJob job,
                               GArray *jobs) {
    LqMipChain *pyramid = g_hash_table_lookup(maps->pyramids, make_key(&job));
    if (pyramid)
        return pyramid;
    pyramid = before ? g_hash_table_lookup(before->pyramids, make_key(&job)) : NULL;
    if (pyramid) {
        g_rc_box_acquire(pyramid);
    } else {
        job.target = pyramid = g_rc_box_new0(LqMipChain);
        g_array_append_val(jobs, job);
    }
    g_hash_table_insert(maps->pyramids, make_key(&job), pyramid);
    return pyramid;
}

static gboolean is_chosen(const LqMaterial *material, LqTextureRole role, LqTextureChoice choice) {
    return material->textures[role].image != LQ_NONE &&
           (choice == LQ_TEXTURES_ALL ||
            (role == LQ_TEXTURE_BASE_COLOR && material->alpha_mode != LQ_ALPHA_OPAQUE));
}

/* With pyramids that `jobs` have yet to fill. */
static LqTextureSet *lay_out(const LqScene *scene, LqTextureChoice choice,
                             const LqTextureSet *before, GArray *jobs) {
    LqTextureSet *maps = g_new(LqTextureSet, 1);
    *maps =
        (LqTextureSet){g_hash_table_new_full(NULL, NULL, NULL, unref_pyramid),
                       g_new0(LqBoundTexture, (gsize)scene->materials.count * LQ_TEXTURE_COUNT)};
    LqBoundTexture *map = maps->items;
    LQ_EACH (material, scene->materials)
        for (LqTextureRole role = 0; role < LQ_TEXTURE_COUNT; role++, map++) {
            if (!is_chosen(material, role, choice))
                continue;
            const LqTexture *texture = &material->textures[role];
            const LqTextureImage *image = &scene->images.items[texture->image];
            const float(*rows)[3] = texture->transform;
            float stretch = fabsf(rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0]);
            LqDecodeJob job = {image, lq_texture_holds_color(material, role)};
            *map = (LqBoundTexture){claim(maps, before, job, jobs), texture,
                                    stretch * (float)image->width * (float)image->height};
        }
    return maps;
}

typedef struct {
    const LqMonitor *monitor;
    guint done, total;
} Loading;

static gboolean keep_levels(gpointer data, const LqDecodeJob *job, const GPtrArray *levels,
                            GError **error) {
    Loading *loading = data;
    LqMipChain *pyramid = job->target;
    pyramid->values = job->is_srgb ? get_srgb_values() : NULL;
    pyramid->count = MIN(levels->len, MAX_LEVELS);
    for (guint i = 0; i < pyramid->count; i++)
        pyramid->levels[i] = lq_image_ref(levels->pdata[i]);
    return lq_monitor_report(loading->monitor, ++loading->done, loading->total, error);
}

LqTextureSet *lq_texture_set_load(const LqScene *scene, LqTextureChoice choice,
                                  const LqTextureSet *before, const LqMonitor *monitor,
                                  GError **error) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(LqDecodeJob));
    g_autoptr(LqTextureSet) maps = lay_out(scene, choice, before, jobs);
    Loading loading = {monitor, 0, jobs->len};
    if (!lq_decode_textures((const LqDecodeJob *)jobs->data, jobs->len, keep_levels, &loading,
                            monitor->cancellable, error))
        return NULL;
    return g_steal_pointer(&maps);
}

void lq_texture_set_free(LqTextureSet *maps) {
    g_hash_table_unref(maps->pyramids);
    g_free(maps->items);
    g_free(maps);
}

guint64 lq_texture_set_measure(const LqScene *scene, LqTextureChoice choice) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(LqDecodeJob));
    lq_texture_set_free(lay_out(scene, choice, NULL, jobs));
    guint64 texels = 0;
    for (guint i = 0; i < jobs->len; i++) {
        const LqTextureImage *image = g_array_index(jobs, LqDecodeJob, i).image;
        texels += (guint64)image->width * image->height;
    }
    return 4 * (texels + texels / 3); /* mipmaps add a third */
}

const LqBoundTexture *lq_texture_set_get(const LqTextureSet *maps, guint material) {
    return &maps->items[(gsize)material * LQ_TEXTURE_COUNT];
}

/* ---- Filtering ---- */

/* `weight` is 1 for a place and 0 for a step. */
static LqF4 transform(const LqTexture *texture, LqF4 uv, float weight) {
    const float(*rows)[3] = texture->transform;
    return (LqF4){rows[0][0] * uv[0] + rows[0][1] * uv[1] + rows[0][2] * weight,
                  rows[1][0] * uv[0] + rows[1][1] * uv[1] + rows[1][2] * weight};
}

float lq_bound_texture_measure_step(const LqBoundTexture *map, LqF4 step) {
    const LqImage *image = map->pyramid->levels[0];
    return lq_f4_length(transform(map->texture, step, 0) *
                        (LqF4){(float)image->width, (float)image->height});
}

float lq_bound_texture_find_level(const LqBoundTexture *map, float area) {
    float texels = area * map->density;
    guint level = texels > 1 ? (g_bit_storage((gulong)MIN(texels, 1e9F)) - 1) / 2 : 0;
    return (float)level;
}

/* To 0 to 1. */
static float wrap(float x, LqWrap mode) {
    if (mode == LQ_WRAP_REPEAT)
        x -= floorf(x);
    else if (mode == LQ_WRAP_MIRROR)
        x = fabsf(x - 2 * floorf(x / 2 + 0.5F));
    return lq_saturate(x);
}

/* Two neighbouring texels along one side, and how much of the second to request. */
typedef struct {
    gsize first, second;
    float part;
} Pair;

static inline Pair find_pair(float x, guint size, LqWrap mode, LqFilter filter) {
    guint last = size - 1;
    if (filter == LQ_FILTER_NEAREST) {
        guint texel = MIN((guint)(x * (float)size), last);
        return (Pair){texel, texel, 0};
    }
    float place = x * (float)size + 0.5F;
    guint second = (guint)place;
    gboolean repeats = mode == LQ_WRAP_REPEAT;
    return (Pair){second > 0 ? second - 1 : (repeats ? last : 0),
                  second <= last ? second : (repeats ? 0 : last), place - (float)second};
}

static inline LqF4 get_texel(const guint8 *row, gsize x, const float *values) {
    const guint8 *codes = row + 4 * x;
    if (values)
        return (LqF4){values[codes[0]], values[codes[1]], values[codes[2]], (float)codes[3]};
    return __builtin_convertvector((LqI4){codes[0], codes[1], codes[2], codes[3]}, LqF4);
}

static LqF4 read_level(const LqBoundTexture *map, guint level, float u, float v, LqFilter filter) {
    const LqImage *image = map->pyramid->levels[level];
    const LqSampler *sampler = &map->texture->sampler;
    const float *values = map->pyramid->values;
    Pair x = find_pair(u, image->width, sampler->wrap_u, filter);
    Pair y = find_pair(v, image->height, sampler->wrap_v, filter);
    const guint8 *above = (const guint8 *)image->pixels + 4 * y.first * image->width;
    const guint8 *below = (const guint8 *)image->pixels + 4 * y.second * image->width;
    LqF4 mixed = lq_f4_mix(
        lq_f4_mix(get_texel(above, x.first, values), get_texel(above, x.second, values), x.part),
        lq_f4_mix(get_texel(below, x.first, values), get_texel(below, x.second, values), x.part),
        y.part);
    return mixed / (values ? (LqF4){1, 1, 1, 255} : lq_f4_splat(255));
}

LqF4 lq_bound_texture_read(const LqBoundTexture *map, LqF4 uv, float level) {
    const LqSampler *sampler = &map->texture->sampler;
    LqF4 place = transform(map->texture, uv, 1);
    float u = wrap(place[0], sampler->wrap_u), v = wrap(place[1], sampler->wrap_v);
    if (!(level > 0) || sampler->mipmap == LQ_FILTER_NONE)
        return read_level(map, 0, u, v, level > 0 ? sampler->minify : sampler->magnify);
    level = MIN(level, (float)(map->pyramid->count - 1));
    guint finer = (guint)(sampler->mipmap == LQ_FILTER_NEAREST ? level + 0.5F : level);
    LqF4 texel = read_level(map, finer, u, v, sampler->minify);
    if (sampler->mipmap == LQ_FILTER_NEAREST || level == (float)finer)
        return texel;
    return lq_f4_mix(texel, read_level(map, finer + 1, u, v, sampler->minify),
                     level - (float)finer);
}
