/* Filters textures for a batch of points, as their samplers ask, in linear light. */
#pragma once

#include "cpu/shading-job.h"
#include "interpolation.h"

/* The four texels that each lane reads of one mipmap level. */
typedef struct {
    LqInts level;
    LqInts above, below; /* the left texel of each row */
    LqInts step;         /* to the right one: 1, except at the image's side */
    LqFloats weights[4];
} Tap;

/* Where a batch falls in a texture. Tap n is of vector n. Then come those of the next coarser
 * level, for the vectors that need one. */
typedef struct {
    Tap taps[2 * BATCH_VECTORS];
    guint count;
    guint blended; /* a bit for each vector that has a second tap */
} Footprints;

/* How a texture's codes become values. */
typedef enum { DECODE_DATA, DECODE_ALPHA_ONLY, DECODE_SRGB } Decoding;

typedef struct {
    LqMipmapping mipmapping;
    gboolean is_alpha_only;
} Filtering;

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

LQ_INLINE TexelPair find_pair(LqFloats x, LqInts size, LqWrap mode) {
    LqFloats position = x * lq_ints_to_floats(size) + 0.5F;
    LqInts second = lq_floats_to_ints(position);
    LqFloats fraction = position - lq_ints_to_floats(second);
    LqInts back = ((size - 1) & -(mode == LQ_WRAP_REPEAT)) + 1;
    return (TexelPair){second - 1 + ((second == 0) & back), second - ((second == size) & back),
                       fraction};
}

LQ_INLINE LqInts get_level_size(guint size, LqInts level) {
    LqInts halved = LQ_INTS((gint32)size) >> level;
    return halved - (halved == 0);
}

/* Of a texture's finest level, and its sampler. */
typedef struct {
    guint width, height;
    LqWrap wrap_u, wrap_v;
    gboolean has_nearest;
} Grid;

/* `at` is wrapped. */
LQ_INLINE void find_tap(Tap *tap, Grid grid, const LqFloats at[2], LqMask is_nearest, LqInts level,
                        LqFloats weight) {
    LqInts width = get_level_size(grid.width, level);
    TexelPair x = find_pair(at[0], width, grid.wrap_u);
    TexelPair y = find_pair(at[1], get_level_size(grid.height, level), grid.wrap_v);
    if (grid.has_nearest) {
        x.fraction = lq_floats_select(is_nearest, lq_floats_floor(x.fraction + 0.5F), x.fraction);
        y.fraction = lq_floats_select(is_nearest, lq_floats_floor(y.fraction + 0.5F), y.fraction);
    }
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

/* A float's bits are its logarithm, to within a twentieth of a level here. */
LQ_INLINE LqFloats get_level_of_area(LqFloats texels) {
    return lq_ints_to_floats((LqInts)lq_floats_abs(texels) - (LqInts)LQ_FLOATS(1.0F)) * 0x1p-24F;
}

/* Not clamped. */
LQ_INLINE LqFloats find_level(const Uv *uv, const LqImage *image, LqMipmapping mipmapping) {
    float width = (float)image->width, height = (float)image->height;
    LqFloats ux = uv->du_dx * width, vx = uv->dv_dx * height;
    LqFloats uy = uv->du_dy * width, vy = uv->dv_dy * height;
    LqFloats level = get_level_of_area(lq_floats_max(ux * ux + vx * vx, uy * uy + vy * vy));
    if (mipmapping.anisotropy > 0)
        level += lq_real_max((get_level_of_area(ux * vy - uy * vx) - level) * mipmapping.anisotropy,
                             -1.0F);
    return level + mipmapping.bias;
}

LQ_INLINE LqFloats shape_level(LqFloats level, const LqBoundTexture *texture, float steepness) {
    LqFilter filter = texture->source->sampler.mipmap;
    level =
        lq_floats_clamp(level, 0, filter == LQ_FILTER_NONE ? 0 : (float)texture->mips->count - 1);
    if (filter == LQ_FILTER_NEAREST)
        return lq_floats_floor(level + 0.5F);
    LqFloats whole = lq_floats_floor(level);
    return whole + lq_real_saturate((level - whole - 0.5F) * steepness + 0.5F);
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

/* Most texels come from main memory, so they are asked for while there is other work to do. */
LQ_INLINE void prefetch_tap(const LqMipChain *mips, const Tap *tap) {
    const gssize size = mips->levels[0]->bits / 2;
    LQ_UNROLL
    for (int lane = 0; lane < LQ_LANES; lane++)
        __builtin_prefetch(mips->texels[tap->level[lane]] +
                           (lane % 2 ? tap->below : tap->above)[lane] * size);
}

/* A vector's place in a texture. */
typedef struct {
    LqFloats at[2]; /* wrapped */
    LqFloats level;
    LqMask is_nearest;
} Lookup;

LQ_INLINE Lookup look_up(const Points *points, const LqBoundTexture *texture,
                         gboolean is_transformed, LqMipmapping mipmapping) {
    const LqSampler *sampler = &texture->source->sampler;
    guint set = texture->source->uv_set;
    Uv uv = points->ray_item->item->primitive->uvs[set] ? points->uvs[set] : (Uv){0};
    if (is_transformed)
        uv = transform_uv(texture->source, &uv);
    LqFloats level = find_level(&uv, texture->mips->levels[0], mipmapping);
    return (Lookup){{wrap(uv.u, sampler->wrap_u), wrap(uv.v, sampler->wrap_v)},
                    shape_level(level, texture, mipmapping.steepness),
                    lq_ints_select(level > 0, LQ_INTS(-(sampler->minify == LQ_FILTER_NEAREST)),
                                   LQ_INTS(-(sampler->magnify == LQ_FILTER_NEAREST)))};
}

static void find_footprints(Footprints *restrict footprints, const Points *points, guint count,
                            const LqBoundTexture *texture, LqMipmapping mipmapping) {
    static const LqTexture identity = {.transform = {{1, 0, 0}, {0, 1, 0}}};
    const LqSampler sampler = texture->source->sampler;
    const Grid grid = {texture->mips->levels[0]->width, texture->mips->levels[0]->height,
                       sampler.wrap_u, sampler.wrap_v,
                       sampler.minify == LQ_FILTER_NEAREST || sampler.magnify == LQ_FILTER_NEAREST};
    gboolean is_transformed = !have_same_transform(texture->source, &identity);
    Lookup lookups[BATCH_VECTORS];
    guint blended = 0;
    for (guint i = 0; i < count; i++)
        lookups[i] = look_up(&points[i], texture, is_transformed, mipmapping);
    for (guint i = 0; i < count; i++) {
        LqFloats finer = lq_floats_floor(lookups[i].level), coarser = lookups[i].level - finer;
        find_tap(&footprints->taps[i], grid, lookups[i].at, lookups[i].is_nearest,
                 lq_floats_to_ints(finer), 1 - coarser);
        if (i > 0)
            prefetch_tap(texture->mips, &footprints->taps[i - 1]);
        blended |= (lq_mask_any(coarser > 0) ? 1U : 0U) << i;
    }
    LQ_EACH_BIT (i, blended) {
        LqFloats finer = lq_floats_floor(lookups[i].level), coarser = lookups[i].level - finer;
        prefetch_tap(texture->mips, &footprints->taps[count - 1]);
        find_tap(&footprints->taps[count++], grid, lookups[i].at, lookups[i].is_nearest,
                 lq_floats_to_ints(finer) - (coarser > 0), coarser);
    }
    footprints->count = count;
    footprints->blended = blended;
}

/* ---- Texels ---- */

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

/* One channel, which lies `shift` bits into each word. */
LQ_INLINE LqFloats filter_channel(Texels texels, const LqFloats4 *words, const Tap *tap,
                                  int shift) {
    const gint32 greatest = (1 << texels.bits) - 1;
    const LqFloats corners[] = {words->x, words->y, words->z, words->w};
    /* Data is scaled in the end anyway, so it need not be shifted down. */
    int kept = texels.decoding == DECODE_DATA && shift + texels.bits < 32 ? shift : 0;
    LqFloats terms[4];
    LQ_UNROLL
    for (int i = 0; i < 4; i++) {
        LqInts code = (LqInts)corners[i] >> (shift - kept) & greatest << kept;
        LqFloats value = lq_ints_to_floats(code);
        if (texels.decoding == DECODE_SRGB && texels.bits == 8)
            value = lq_floats_decode_srgb(value);
        for (int lane = 0; texels.decoding == DECODE_SRGB && texels.bits == 16 && lane < LQ_LANES;
             lane++)
            value[lane] = texels.srgb[code[lane]];
        terms[i] = value * tap->weights[i];
    }
    LqFloats sum = (terms[0] + terms[1]) + (terms[2] + terms[3]);
    return texels.decoding == DECODE_DATA ? sum * (1 / (float)(greatest << kept)) : sum;
}

/* `next` is of a texture that the same taps will read, or NULL. */
LQ_INLINE void filter_taps(Texels texels, const Footprints *footprints, const LqMipChain *next,
                           LqFloats4 *sums) {
    const int bits = (int)texels.bits;
    const guint count = footprints->count;
    const Tap *taps = footprints->taps;
    LqFloats4 words[2 * BATCH_VECTORS];
    for (guint i = 0; i < count; i++)
        words[i] = fetch_words(texels, &taps[i], 0);
    for (guint i = 0; texels.decoding != DECODE_ALPHA_ONLY && i < count; i++) {
        if (next)
            prefetch_tap(next, &taps[i]);
        sums[i].x = filter_channel(texels, &words[i], &taps[i], 0);
        sums[i].y = filter_channel(texels, &words[i], &taps[i], bits);
        if (bits == 16)
            words[i] = fetch_words(texels, &taps[i], 4);
        sums[i].z = filter_channel(texels, &words[i], &taps[i], bits == 8 ? 16 : 0);
    }
    for (guint i = 0; texels.has_alpha && i < count; i++)
        sums[i].w = filter_channel((Texels){bits, DECODE_DATA}, &words[i], &taps[i], 32 - bits);
}

static void filter_texture(Points *points, guint count, LqTextureRole role,
                           const Footprints *footprints, const LqMipChain *next,
                           gboolean is_alpha_only) {
    const LqMipChain *mips = points->ray_item->textures[role].mips;
    gboolean has_alpha = mips->levels[0]->has_alpha;
    LqFloats4 sums[2 * BATCH_VECTORS];
    /* Each format gets code of its own. */
#define FILTER_AS(bits, decoding)                                                                  \
    filter_taps((Texels){bits, decoding, has_alpha, mips->srgb, mips->texels}, footprints, next,   \
                sums)
    if (mips->levels[0]->bits == 16)
        mips->srgb ? FILTER_AS(16, DECODE_SRGB) : FILTER_AS(16, DECODE_DATA);
    else if (!mips->srgb)
        FILTER_AS(8, DECODE_DATA);
    else if (is_alpha_only)
        FILTER_AS(8, DECODE_ALPHA_ONLY);
    else
        FILTER_AS(8, DECODE_SRGB);
#undef FILTER_AS
    LqFloats4 *second = sums + count;
    LQ_EACH_BIT (i, footprints->blended) {
        if (!is_alpha_only) {
            sums[i].x += second->x;
            sums[i].y += second->y;
            sums[i].z += second->z;
        }
        if (has_alpha)
            sums[i].w += second->w;
        second++;
    }
    for (guint i = 0; i < count; i++) {
        LqFloats4 *texel = &points[i].texels[role];
        texel->x = is_alpha_only ? (LqFloats){0} : sums[i].x;
        texel->y = is_alpha_only ? (LqFloats){0} : sums[i].y;
        texel->z = is_alpha_only ? (LqFloats){0} : sums[i].z;
        texel->w = has_alpha ? sums[i].w : LQ_FLOATS(1.0F);
    }
}

/* Sets the `texels` of `count` vectors, for those of `roles`, as bits, that the material has. */
static void read_textures(Points *points, guint count, guint roles, Filtering filtering) {
    const LqBoundTexture *textures = points->ray_item->textures;
    Footprints footprints;
    gboolean has_footprints = FALSE;
    for (roles &= points->ray_item->texture_roles; roles != 0;) {
        LqTextureRole role = (LqTextureRole)__builtin_ctz(roles);
        roles &= roles - 1;
        if (!has_footprints)
            find_footprints(&footprints, points, count, &textures[role], filtering.mipmapping);
        const LqBoundTexture *next = roles ? &textures[__builtin_ctz(roles)] : NULL;
        has_footprints = next && have_same_footprints(&textures[role], next);
        filter_texture(points, count, role, &footprints, has_footprints ? next->mips : NULL,
                       filtering.is_alpha_only);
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
    return (LqFloats4){texel.x * lq_real_max(color.x, 0.0F), texel.y * lq_real_max(color.y, 0.0F),
                       texel.z * lq_real_max(color.z, 0.0F), texel.w * color.w};
}
