/* Filters a texture for a vector of points, as its sampler asks, in linear light. */
#pragma once

#include "interpolation.h"

/* What one texture's levels share. */
typedef struct {
    LqFloats u, v; /* wrapped, so from 0 to 1 */
    LqMask is_nearest;
    gboolean has_nearest;
    const LqSampler *sampler;
    const float *srgb;
} Lookup;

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
    return lq_floats_clamp(x, 0, 1);
}

LQ_INLINE TexelPair find_pair(const Lookup *lookup, LqFloats x, int size, LqWrap mode) {
    LqFloats position = x * (float)size + 0.5F;
    LqInts second = lq_floats_to_ints(position);
    LqFloats fraction = position - lq_ints_to_floats(second);
    if (lookup->has_nearest)
        fraction = lq_floats_select(lookup->is_nearest,
                                    lq_floats_keep(fraction >= 0.5F, LQ_FLOATS(1.0F)), fraction);
    int step = mode == LQ_WRAP_REPEAT ? size : 1;
    return (TexelPair){second - 1 + ((second == 0) & step), second - ((second == size) & step),
                       fraction};
}

/* `codes` are those of one texel. Data and alpha stay codes until the end. */
LQ_INLINE void add_texel(LqFloats4 *sum, const LqInts codes[4], LqFloats weight, const float *srgb,
                         gboolean has_alpha) {
    LqFloats values[3];
    LQ_UNROLL
    for (int i = 0; i < 3; i++)
        values[i] = srgb ? (LqFloats)lq_ints_gather(srgb, codes[i]) : lq_ints_to_floats(codes[i]);
    sum->x += values[0] * weight;
    sum->y += values[1] * weight;
    sum->z += values[2] * weight;
    if (has_alpha)
        sum->w += lq_ints_to_floats(codes[3]) * weight;
}

LQ_INLINE void fetch_codes(const LqImage *image, guint bits, LqInts texel, LqInts codes[4]) {
    if (bits == 8) {
        LqInts word = lq_ints_gather(image->pixels, texel);
        LQ_UNROLL
        for (int i = 0; i < 4; i++)
            codes[i] = word >> 8 * i & 0xff;
        return;
    }
    const LqInts words[] = {lq_ints_gather(image->pixels, 2 * texel),
                            lq_ints_gather(image->pixels, 2 * texel + 1)};
    LQ_UNROLL
    for (int i = 0; i < 4; i++)
        codes[i] = words[i / 2] >> 16 * (i % 2) & 0xffff;
}

LQ_INLINE void add_level(LqFloats4 *sum, const Lookup *lookup, const LqImage *image,
                         LqFloats weight, guint bits, const float *srgb, gboolean has_alpha) {
    int width = (int)image->width;
    TexelPair x = find_pair(lookup, lookup->u, width, lookup->sampler->wrap_u);
    TexelPair y = find_pair(lookup, lookup->v, (int)image->height, lookup->sampler->wrap_v);
    const LqInts rows[] = {y.first * width, y.second * width};
    const LqFloats row_weights[] = {weight - weight * y.fraction, weight * y.fraction};
    LQ_UNROLL
    for (int i = 0; i < 2; i++) {
        LqInts left[4], right[4];
        fetch_codes(image, bits, rows[i] + x.first, left);
        fetch_codes(image, bits, rows[i] + x.second, right);
        LqFloats right_weight = row_weights[i] * x.fraction;
        add_texel(sum, left, row_weights[i] - right_weight, srgb, has_alpha);
        add_texel(sum, right, right_weight, srgb, has_alpha);
    }
}

/* Reads each level that some lane needs. The other lanes give it a weight of 0. */
LQ_INLINE LqFloats4 add_levels(const Lookup *lookup, const LqMipChain *mips, LqFloats level,
                               guint bits, const float *srgb, gboolean has_alpha) {
    LqFloats4 sum = {0};
    int first = (int)level[0];
    while (lq_mask_any(level < (float)first))
        first--;
    for (int i = first; lq_mask_any(level > (float)(i - 1)); i++) {
        LqFloats weight = lq_floats_max(1 - lq_floats_abs(level - (float)i), (LqFloats){0});
        add_level(&sum, lookup, mips->levels[i], weight, bits, srgb, has_alpha);
    }
    float unit = 1 / (float)((1U << bits) - 1), color_unit = srgb ? 1 : unit;
    return (LqFloats4){sum.x * color_unit, sum.y * color_unit, sum.z * color_unit,
                       has_alpha ? sum.w * unit : LQ_FLOATS(1.0F)};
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
    return lq_floats_log2(lq_floats_max(ux * ux + vx * vx, uy * uy + vy * vy)) * 0.5F + bias;
}

/* Linear RGBA. The material has such a texture. */
static LqFloats4 sample_texture(const Points *points, LqTextureRole role, float bias) {
    const LqBoundTexture *texture = &points->ray_item->textures[role];
    const LqMipChain *mips = texture->mips;
    const LqImage *image = mips->levels[0];
    const LqSampler *sampler = &texture->source->sampler;
    guint set = texture->source->uv_set;
    Uv uv = points->ray_item->item->primitive->uvs[set] ? points->uvs[set] : (Uv){0};
    uv = transform_uv(texture->source, &uv);
    LqFloats level = find_level(&uv, image, bias);
    Lookup lookup = {wrap(uv.u, sampler->wrap_u), wrap(uv.v, sampler->wrap_v),
                     lq_ints_select(level > 0, LQ_INTS(-(sampler->minify == LQ_FILTER_NEAREST)),
                                    LQ_INTS(-(sampler->magnify == LQ_FILTER_NEAREST))),
                     .sampler = sampler};
    lookup.has_nearest = lq_mask_any(lookup.is_nearest);
    level =
        lq_floats_clamp(level, 0, sampler->mipmap == LQ_FILTER_NONE ? 0 : (float)mips->count - 1);
    if (sampler->mipmap == LQ_FILTER_NEAREST)
        level = lq_floats_floor(level + 0.5F);
    /* The usual formats each get a loop of their own. */
    if (image->bits == 8 && !image->has_alpha)
        return mips->srgb ? add_levels(&lookup, mips, level, 8, mips->srgb, FALSE)
                          : add_levels(&lookup, mips, level, 8, NULL, FALSE);
    return add_levels(&lookup, mips, level, image->bits, mips->srgb, TRUE);
}

/* White where the material has no such texture. */
LQ_INLINE LqFloats4 read_texel(const Points *points, LqTextureRole role, float bias) {
    LqFloats one = LQ_FLOATS(1.0F);
    return points->ray_item->textures[role].mips ? sample_texture(points, role, bias)
                                                 : (LqFloats4){one, one, one, one};
}

/* The base colour's texel times the vertex colour: what the material's factors multiply. */
LQ_INLINE LqFloats4 read_color(const Points *points, float bias) {
    LqFloats4 texel = read_texel(points, LQ_TEXTURE_BASE_COLOR, bias);
    if (!points->ray_item->item->primitive->colors)
        return texel;
    LqFloats4 color = INTERPOLATE(points, colors);
    return (LqFloats4){texel.x * color.x, texel.y * color.y, texel.z * color.z, texel.w * color.w};
}
