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
                              const LqBoundTexture *texture, float bias) {
    const LqSampler *sampler = &texture->source->sampler;
    guint set = texture->source->uv_set;
    Uv uv = points->ray_item->item->primitive->uvs[set] ? points->uvs[set] : (Uv){0};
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

static gboolean have_same_footprints(const LqBoundTexture *a, const LqBoundTexture *b) {
    const LqTexture *p = a->source, *q = b->source;
    LqI4 differs = ((LqF4){p->transform[0][0], p->transform[0][1], p->transform[0][2]} !=
                    (LqF4){q->transform[0][0], q->transform[0][1], q->transform[0][2]}) |
                   ((LqF4){p->transform[1][0], p->transform[1][1], p->transform[1][2]} !=
                    (LqF4){q->transform[1][0], q->transform[1][1], q->transform[1][2]});
    return !(differs[0] | differs[1] | differs[2]) && p->uv_set == q->uv_set &&
           memcmp(&p->sampler, &q->sampler, sizeof p->sampler) == 0 &&
           a->mips->levels[0]->width == b->mips->levels[0]->width &&
           a->mips->levels[0]->height == b->mips->levels[0]->height;
}

/* ---- Texels ---- */

/* A texture's format, and the texels of each level. */
typedef struct {
    gssize bits;
    const float *srgb;
    gboolean has_alpha;
    const guint8 *const *levels;
} Texels;

typedef guint8 Bytes __attribute__((vector_size(16)));

/* Colours in linear light. Data and alpha stay codes. */
LQ_INLINE LqF4 decode_texel(Texels texels, const guint8 *texel) {
    const guint16 *wide = (const guint16 *)(const void *)texel;
    const float *srgb = texels.srgb;
    if (texels.bits == 16)
        return srgb ? (LqF4){srgb[wide[0]], srgb[wide[1]], srgb[wide[2]], wide[3]}
                    : (LqF4){wide[0], wide[1], wide[2], wide[3]};
    if (srgb)
        return (LqF4){srgb[texel[0]], srgb[texel[1]], srgb[texel[2]],
                      texels.has_alpha ? texel[3] : 0};
    gint32 word;
    memcpy(&word, texel, sizeof word);
    Bytes codes = __builtin_shufflevector((Bytes)(LqI4){word}, (Bytes){0}, 0, 17, 18, 19, 1, 21, 22,
                                          23, 2, 25, 26, 27, 3, 29, 30, 31);
    return __builtin_convertvector((LqI4)codes, LqF4);
}

/* A lane at a time: decoding sRGB is a table lookup, at which vectors are no faster. */
LQ_INLINE LqFloats4 filter_tap(Texels texels, const Tap *tap) {
    const gssize size = texels.bits / 2;
    LqF4 sums[LQ_LANES];
    LQ_UNROLL
    for (int i = 0; i < LQ_LANES; i++) {
        const guint8 *level = texels.levels[tap->level[i]];
        const guint8 *above = level + tap->above[i] * size, *below = level + tap->below[i] * size;
        gssize step = tap->step[i] * size;
        sums[i] = (decode_texel(texels, above) * tap->weights[0][i] +
                   decode_texel(texels, above + step) * tap->weights[1][i]) +
                  (decode_texel(texels, below) * tap->weights[2][i] +
                   decode_texel(texels, below + step) * tap->weights[3][i]);
    }
    return lq_floats4_from_quads(sums);
}

LQ_INLINE void filter_footprints(Texels texels, const Footprint *footprints, Points *points,
                                 guint count, LqTextureRole role) {
    float unit = 1 / (float)((1 << texels.bits) - 1), color_unit = texels.srgb ? 1 : unit;
    for (guint i = 0; i < count; i++) {
        LqFloats4 sum = {0};
        for (guint tap = 0; tap < footprints[i].count; tap++) {
            LqFloats4 more = filter_tap(texels, &footprints[i].taps[tap]);
            sum = (LqFloats4){sum.x + more.x, sum.y + more.y, sum.z + more.z, sum.w + more.w};
        }
        points[i].texels[role] =
            (LqFloats4){sum.x * color_unit, sum.y * color_unit, sum.z * color_unit,
                        texels.has_alpha ? sum.w * unit : LQ_FLOATS(1.0F)};
    }
}

/* Most texels come from main memory. Asking for all of a batch's first overlaps the waits. */
LQ_INLINE void prefetch_texels(Texels texels, const Footprint *footprint) {
    for (guint i = 0; i < footprint->count; i++) {
        const Tap *tap = &footprint->taps[i];
        LQ_UNROLL
        for (int lane = 0; lane < LQ_LANES; lane++)
            __builtin_prefetch(texels.levels[tap->level[lane]] +
                               (lane % 2 ? tap->below : tap->above)[lane] * (texels.bits / 2));
    }
}

static void filter_texture(Points *points, guint count, LqTextureRole role,
                           const Footprint *footprints) {
    const LqMipChain *mips = points->ray_item->textures[role].mips;
    const guint8 *levels[G_N_ELEMENTS(mips->levels)];
    for (guint i = 0; i < mips->count; i++)
        levels[i] = mips->levels[i]->pixels;
    Texels texels = {mips->levels[0]->bits, mips->srgb, mips->levels[0]->has_alpha, levels};
    for (guint i = 0; count > 1 && i < count; i++)
        prefetch_texels(texels, &footprints[i]);
    /* Each format gets code of its own. */
    if (texels.bits == 16)
        filter_footprints(texels, footprints, points, count, role);
    else if (!texels.srgb)
        filter_footprints((Texels){8, NULL, TRUE, levels}, footprints, points, count, role);
    else if (texels.has_alpha)
        filter_footprints((Texels){8, texels.srgb, TRUE, levels}, footprints, points, count, role);
    else
        filter_footprints((Texels){8, texels.srgb, FALSE, levels}, footprints, points, count, role);
}

/* Sets the `texels` of `count` vectors, for those of `roles`, as bits, that the material has. */
static void read_textures(Points *points, guint count, guint roles, float bias) {
    const LqBoundTexture *textures = points->ray_item->textures, *last = NULL;
    Footprint footprints[BATCH_VECTORS];
    LQ_EACH_BIT (role, roles) {
        if (!textures[role].mips)
            continue;
        if (!last || !have_same_footprints(last, &textures[role]))
            for (guint i = 0; i < count; i++)
                find_footprint(&footprints[i], &points[i], &textures[role], bias);
        last = &textures[role];
        filter_texture(points, count, role, footprints);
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
