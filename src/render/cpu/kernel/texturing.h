/* Filters textures for a batch of points, as their samplers ask, in linear light. */
#pragma once

#include "interpolation.h"

/* The four texels that each lane reads of one mipmap level. */
typedef struct {
    LqInts level;
    LqInts above, below; /* the left texel of each row */
    LqInts step;         /* to the right one: 1, except at the image's side */
    LqFloats weights[4];
} Tap;

/* Where a vector of points falls in a texture. The second tap is of the next coarser level. */
typedef struct {
    Tap taps[2];
    guint count;
} Footprint;

/* ---- Addresses ---- */

/* Two neighbouring texels along one side, and how much of the second to take. */
typedef struct {
    LqInts first, second;
    LqFloats fraction;
} TexelPair;

LQ_INLINE LqFloats wrap(LqFloats x, LqWrap mode) {
    if (mode == LQ_WRAP_REPEAT)
        x -= lq_floats_floor(x);
    else if (mode == LQ_WRAP_MIRROR)
        x = lq_floats_abs(x - 2 * lq_floats_floor(x * 0.5F + 0.5F));
    return lq_real_saturate(x);
}

LQ_INLINE TexelPair find_pair(LqFloats x, LqInts size, LqWrap mode, const LqMask *is_nearest) {
    LqFloats position = x * lq_ints_to_floats(size) + 0.5F;
    LqInts second = lq_floats_to_ints(position);
    LqFloats fraction = position - lq_ints_to_floats(second);
    if (is_nearest)
        fraction = lq_floats_select(*is_nearest, lq_floats_keep(fraction >= 0.5F, LQ_FLOATS(1.0F)),
                                    fraction);
    LqInts back = mode == LQ_WRAP_REPEAT ? size : LQ_INTS(1);
    return (TexelPair){second - 1 + ((second == 0) & back), second - ((second == size) & back),
                       fraction};
}

LQ_INLINE LqInts get_level_size(guint size, LqInts level) {
    LqInts halved = LQ_INTS((gint32)size) >> level;
    return halved - (halved == 0);
}

/* `at` is wrapped. `is_nearest` is NULL for a sampler that always filters linearly. */
LQ_INLINE void find_tap(Tap *tap, const LqBoundTexture *texture, const LqFloats at[2], LqInts level,
                        LqFloats weight, const LqMask *is_nearest) {
    const LqImage *image = texture->mips->levels[0];
    const LqSampler *sampler = &texture->source->sampler;
    LqInts width = get_level_size(image->width, level);
    TexelPair x = find_pair(at[0], width, sampler->wrap_u, is_nearest);
    TexelPair y =
        find_pair(at[1], get_level_size(image->height, level), sampler->wrap_v, is_nearest);
    LqFloats lower = weight * y.fraction, upper = weight - lower;
    *tap = (Tap){level,
                 y.first * width + x.first,
                 y.second * width + x.first,
                 x.second - x.first,
                 {upper - upper * x.fraction, upper * x.fraction, lower - lower * x.fraction,
                  lower * x.fraction}};
}

LQ_INLINE Uv transform_uv(const LqTexture *texture, const Uv *uv) {
    const float *to_u = texture->transform[0], *to_v = texture->transform[1];
    return (Uv){
        uv->u * to_u[0] + uv->v * to_u[1] + to_u[2], uv->u * to_v[0] + uv->v * to_v[1] + to_v[2],
        uv->du_dx * to_u[0] + uv->dv_dx * to_u[1],   uv->du_dx * to_v[0] + uv->dv_dx * to_v[1],
        uv->du_dy * to_u[0] + uv->dv_dy * to_u[1],   uv->du_dy * to_v[0] + uv->dv_dy * to_v[1]};
}

/* By the longer side of a pixel's footprint. Not clamped. */
LQ_INLINE LqFloats find_level(const Uv *uv, const LqImage *image, float bias) {
    float width = (float)image->width, height = (float)image->height;
    LqFloats ux = uv->du_dx * width, vx = uv->dv_dx * height;
    LqFloats uy = uv->du_dy * width, vy = uv->dv_dy * height;
    /* A float's bits are its logarithm, to within a twentieth of a level here. */
    LqInts bits = (LqInts)lq_floats_max(ux * ux + vx * vx, uy * uy + vy * vy) & G_MAXINT32;
    return lq_ints_to_floats(bits - (LqInts)LQ_FLOATS(1.0F)) * 0x1p-24F + bias;
}

/* As GPUs do, this blends only in the middle half of the way between two levels. Each level is then
 * as much used as before, and half of all points read just one. */
LQ_INLINE LqFloats shape_level(LqFloats level, const LqBoundTexture *texture) {
    LqFilter filter = texture->source->sampler.mipmap;
    level =
        lq_floats_clamp(level, 0, filter == LQ_FILTER_NONE ? 0 : (float)texture->mips->count - 1);
    if (filter == LQ_FILTER_NEAREST)
        return lq_floats_floor(level + 0.5F);
    LqFloats whole = lq_floats_floor(level);
    return whole + lq_real_saturate((level - whole) * 2 - 0.5F);
}

LQ_INLINE void find_footprint(Footprint *footprint, const Points *points,
                              const LqBoundTexture *texture, gboolean is_transformed, float bias) {
    const LqSampler *sampler = &texture->source->sampler;
    guint set = texture->source->uv_set;
    Uv uv = points->ray_item->item->primitive->uvs[set] ? points->uvs[set] : (Uv){0};
    if (is_transformed)
        uv = transform_uv(texture->source, &uv);
    LqFloats level = find_level(&uv, texture->mips->levels[0], bias);
    LqMask is_nearest = lq_ints_select(level > 0, LQ_INTS(-(sampler->minify == LQ_FILTER_NEAREST)),
                                       LQ_INTS(-(sampler->magnify == LQ_FILTER_NEAREST)));
    const LqMask *nearest =
        sampler->minify == LQ_FILTER_NEAREST || sampler->magnify == LQ_FILTER_NEAREST ? &is_nearest
                                                                                      : NULL;
    const LqFloats at[] = {wrap(uv.u, sampler->wrap_u), wrap(uv.v, sampler->wrap_v)};
    level = shape_level(level, texture);
    LqInts finer = lq_floats_to_ints(level);
    LqFloats coarser = level - lq_ints_to_floats(finer);
    footprint->count = lq_mask_any(coarser > 0) ? 2 : 1;
    find_tap(&footprint->taps[0], texture, at, finer, 1 - coarser, nearest);
    if (footprint->count == 2)
        find_tap(&footprint->taps[1], texture, at, finer - (coarser > 0), coarser, nearest);
}

LQ_INLINE gboolean have_same_transform(const LqTexture *a, const LqTexture *b) {
    LqI4 differs = (lq_f4_load(a->transform[0], 0, 3) != lq_f4_load(b->transform[0], 0, 3)) |
                   (lq_f4_load(a->transform[1], 0, 3) != lq_f4_load(b->transform[1], 0, 3));
    return !(differs[0] | differs[1] | differs[2]);
}

static gboolean have_same_footprints(const LqBoundTexture *a, const LqBoundTexture *b) {
    const LqTexture *p = a->source, *q = b->source;
    return have_same_transform(p, q) && p->uv_set == q->uv_set &&
           memcmp(&p->sampler, &q->sampler, sizeof p->sampler) == 0 &&
           a->mips->levels[0]->width == b->mips->levels[0]->width &&
           a->mips->levels[0]->height == b->mips->levels[0]->height;
}

/* ---- Texels ---- */

/* How a texture's codes become values. */
typedef enum {
    DECODE_DATA,
    DECODE_ALPHA_ONLY,
    DECODE_SRGB_BY_TABLE,
    /* Within 3e-5, which no 8-bit image shows, and in half the time. */
    DECODE_SRGB_BY_POLYNOMIAL,
} Decoding;

typedef struct {
    gssize bits;
    Decoding decoding;
    gboolean has_alpha;
    const float *srgb;
    const guint8 *const *levels;
} Texels;

typedef guint64 WordPairs __attribute__((vector_size(16)));

/* The word that lies `offset` bytes into each of the tap's texels, in the order of its weights. */
LQ_INLINE LqFloats4 fetch_words(Texels texels, const Tap *tap, gssize offset) {
    const gssize size = texels.bits / 2;
    LqF4 quads[LQ_LANES];
    if (texels.bits == 8 && !lq_mask_any(tap->step != 1)) {
        LQ_UNROLL
        for (int i = 0; i < LQ_LANES; i++) {
            const guint8 *level = texels.levels[tap->level[i]];
            guint64 above, below;
            memcpy(&above, level + tap->above[i] * size, sizeof above);
            memcpy(&below, level + tap->below[i] * size, sizeof below);
            quads[i] = (LqF4)(WordPairs){above, below};
        }
        return lq_floats4_from_quads(quads);
    }
    for (int i = 0; i < LQ_LANES; i++) {
        const gint32 starts[] = {tap->above[i], tap->below[i]};
        gint32 words[4];
        for (int j = 0; j < 4; j++)
            memcpy(&words[j],
                   texels.levels[tap->level[i]] + (starts[j / 2] + j % 2 * tap->step[i]) * size +
                       offset,
                   sizeof *words);
        quads[i] = (LqF4)(LqI4){words[0], words[1], words[2], words[3]};
    }
    return lq_floats4_from_quads(quads);
}

LQ_INLINE LqFloats decode_srgb_codes(LqFloats code) {
    LqFloats square = code * code;
    LqFloats high = 3.6351935e-8F + code * -5.485425e-11F + square * 5.2162593e-14F;
    LqFloats curve = 1.0332019e-3F + code * 1.1613672e-4F + square * (8.339839e-6F + code * high);
    return lq_floats_select(code < 11, code * (1 / (255 * 12.92F)), curve);
}

/* One channel, which lies `shift` bits into each word. The sum of data is still a code. */
LQ_INLINE LqFloats filter_channel(Texels texels, LqFloats4 words, const Tap *tap, int shift) {
    const LqFloats corners[] = {words.x, words.y, words.z, words.w};
    LqFloats terms[4];
    LQ_UNROLL
    for (int i = 0; i < 4; i++) {
        LqInts code = (LqInts)corners[i] >> shift & ((1 << texels.bits) - 1);
        LqFloats value = lq_ints_to_floats(code);
        if (texels.decoding == DECODE_SRGB_BY_POLYNOMIAL)
            value = decode_srgb_codes(value);
        for (int lane = 0; texels.decoding == DECODE_SRGB_BY_TABLE && lane < LQ_LANES; lane++)
            value[lane] = texels.srgb[code[lane]];
        terms[i] = value * tap->weights[i];
    }
    return (terms[0] + terms[1]) + (terms[2] + terms[3]);
}

LQ_INLINE LqFloats4 filter_footprint(Texels texels, const Footprint *footprint) {
    const int bits = (int)texels.bits;
    LqFloats4 sum = {0};
    for (guint i = 0; i < footprint->count; i++) {
        const Tap *tap = &footprint->taps[i];
        LqFloats4 low = fetch_words(texels, tap, 0);
        LqFloats4 high = bits == 8 ? low : fetch_words(texels, tap, 4);
        if (texels.decoding != DECODE_ALPHA_ONLY) {
            sum.x += filter_channel(texels, low, tap, 0);
            sum.y += filter_channel(texels, low, tap, bits);
            sum.z += filter_channel(texels, high, tap, bits == 8 ? 16 : 0);
        }
        if (texels.has_alpha)
            sum.w += filter_channel((Texels){bits, DECODE_DATA}, high, tap, 32 - bits);
    }
    float unit = 1 / (float)((1 << bits) - 1), scale = texels.decoding == DECODE_DATA ? unit : 1;
    return (LqFloats4){sum.x * scale, sum.y * scale, sum.z * scale,
                       texels.has_alpha ? sum.w * unit : LQ_FLOATS(1.0F)};
}

/* Most texels come from main memory. Asking for a batch's first overlaps the waits. */
LQ_INLINE void prefetch_texels(Texels texels, const Footprint *footprint) {
    for (guint i = 0; i < footprint->count; i++) {
        const Tap *tap = &footprint->taps[i];
        LQ_UNROLL
        for (int lane = 0; lane < LQ_LANES; lane++)
            __builtin_prefetch(texels.levels[tap->level[lane]] +
                               (lane % 2 ? tap->below : tap->above)[lane] * (texels.bits / 2));
    }
}

/* `colors` is how to decode a texture that holds colour. */
static void filter_texture(Points *points, guint count, LqTextureRole role,
                           const Footprint *footprints, Decoding colors) {
    const LqMipChain *mips = points->ray_item->textures[role].mips;
    const guint8 *levels[G_N_ELEMENTS(mips->levels)];
    for (guint i = 0; i < mips->count; i++)
        levels[i] = mips->levels[i]->pixels;
    Texels texels = {mips->levels[0]->bits, mips->srgb ? colors : DECODE_DATA,
                     mips->levels[0]->has_alpha, mips->srgb, levels};
    if (texels.bits == 16 && texels.decoding == DECODE_SRGB_BY_POLYNOMIAL)
        texels.decoding = DECODE_SRGB_BY_TABLE;
    for (guint i = 0; count > 1 && i < count; i++)
        prefetch_texels(texels, &footprints[i]);
        /* The usual formats each get code of their own. */
#define FILTER_AS(decoding)                                                                        \
    filter_footprint((Texels){8, decoding, texels.has_alpha, NULL, levels}, &footprints[i])
    for (guint i = 0; i < count; i++)
        if (texels.bits == 16 || texels.decoding == DECODE_SRGB_BY_TABLE)
            points[i].texels[role] = filter_footprint(texels, &footprints[i]);
        else if (texels.decoding == DECODE_DATA)
            points[i].texels[role] = FILTER_AS(DECODE_DATA);
        else if (texels.decoding == DECODE_ALPHA_ONLY)
            points[i].texels[role] = FILTER_AS(DECODE_ALPHA_ONLY);
        else
            points[i].texels[role] = FILTER_AS(DECODE_SRGB_BY_POLYNOMIAL);
#undef FILTER_AS
}

/* Sets the `texels` of `count` vectors, for those of `roles`, as bits, that the material has. */
static void read_textures(Points *points, guint count, guint roles, float bias, Decoding colors) {
    const LqBoundTexture *textures = points->ray_item->textures, *last = NULL;
    static const LqTexture identity = {.transform = {{1, 0, 0}, {0, 1, 0}}};
    Footprint footprints[BATCH_VECTORS];
    LQ_EACH_BIT (role, roles) {
        if (!textures[role].mips)
            continue;
        gboolean is_transformed = !have_same_transform(textures[role].source, &identity);
        if (!last || !have_same_footprints(last, &textures[role]))
            for (guint i = 0; i < count; i++)
                find_footprint(&footprints[i], &points[i], &textures[role], is_transformed, bias);
        last = &textures[role];
        filter_texture(points, count, role, footprints, colors);
    }
}

/* White where the material has no such texture. */
LQ_INLINE LqFloats4 get_texel(const Points *points, LqTextureRole role) {
    LqFloats one = LQ_FLOATS(1.0F);
    return points->ray_item->textures[role].mips ? points->texels[role]
                                                 : (LqFloats4){one, one, one, one};
}

/* The base colour's texel times the vertex colour: what the material's factors multiply. */
LQ_INLINE LqFloats4 get_color(const Points *points) {
    LqFloats4 texel = get_texel(points, LQ_TEXTURE_BASE_COLOR);
    if (!points->ray_item->item->primitive->colors)
        return texel;
    LqFloats4 color = INTERPOLATE(points, colors);
    return (LqFloats4){texel.x * color.x, texel.y * color.y, texel.z * color.z, texel.w * color.w};
}
