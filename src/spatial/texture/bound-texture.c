#include "bound-texture.h"

/* `weight` is 1 for a position and 0 for a step. */
static LqF4 transform(const LqTexture *texture, LqF4 uv, float weight) {
    const float(*rows)[3] = texture->transform;
    return (LqF4){rows[0][0] * uv[0] + rows[0][1] * uv[1] + rows[0][2] * weight,
                  rows[1][0] * uv[0] + rows[1][1] * uv[1] + rows[1][2] * weight};
}

float lq_bound_texture_measure_step(const LqBoundTexture *texture, LqF4 step) {
    const LqImage *image = texture->mips->levels[0];
    return lq_f4_length(transform(texture->source, step, 0) *
                        (LqF4){(float)image->width, (float)image->height});
}

float lq_bound_texture_find_level(const LqBoundTexture *texture, float area) {
    const LqImage *image = texture->mips->levels[0];
    const float(*rows)[3] = texture->source->transform;
    float stretch = fabsf(rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0]);
    float texels = area * (stretch * (float)image->width * (float)image->height);
    guint level = texels > 1 ? (g_bit_storage((gulong)MIN(texels, 1e9F)) - 1) / 2 : 0;
    return (float)level;
}

/* The result is from 0 to 1. */
static float wrap(float x, LqWrap mode) {
    if (mode == LQ_WRAP_REPEAT)
        x -= floorf(x);
    else if (mode == LQ_WRAP_MIRROR)
        x = fabsf(x - 2 * floorf(x / 2 + 0.5F));
    return lq_saturate(x);
}

/* Two neighbouring texels along one side, and how much of the second to take. */
typedef struct {
    gsize first, second;
    float fraction;
} TexelPair;

static inline TexelPair find_pair(float x, guint size, LqWrap mode, LqFilter filter) {
    guint last = size - 1;
    if (filter == LQ_FILTER_NEAREST) {
        guint texel = MIN((guint)(x * (float)size), last);
        return (TexelPair){texel, texel, 0};
    }
    float position = x * (float)size + 0.5F;
    guint second = (guint)position;
    gboolean repeats = mode == LQ_WRAP_REPEAT;
    return (TexelPair){second > 0 ? second - 1 : (repeats ? last : 0),
                       second <= last ? second : (repeats ? 0 : last), position - (float)second};
}

static inline LqF4 get_texel(const LqImage *image, gsize texel, const float *srgb) {
    LqI4 codes;
    for (int i = 0; i < 4; i++)
        codes[i] = (gint32)lq_image_get_code(image, 4 * texel + (gsize)i);
    if (srgb)
        return (LqF4){srgb[codes[0]], srgb[codes[1]], srgb[codes[2]], (float)codes[3]};
    return __builtin_convertvector(codes, LqF4);
}

static inline LqF4 mix_in_row(const LqImage *image, gsize y, TexelPair x, const float *srgb) {
    return lq_f4_mix(get_texel(image, y * image->width + x.first, srgb),
                     get_texel(image, y * image->width + x.second, srgb), x.fraction);
}

static LqF4 read_level(const LqBoundTexture *texture, guint level, float u, float v,
                       LqFilter filter) {
    const LqImage *image = texture->mips->levels[level];
    const LqSampler *sampler = &texture->source->sampler;
    const float *srgb = texture->mips->srgb;
    TexelPair x = find_pair(u, image->width, sampler->wrap_u, filter);
    TexelPair y = find_pair(v, image->height, sampler->wrap_v, filter);
    LqF4 mixed = lq_f4_mix(mix_in_row(image, y.first, x, srgb),
                           mix_in_row(image, y.second, x, srgb), y.fraction);
    float full = (float)lq_image_get_max_code(image);
    return mixed / (srgb ? (LqF4){1, 1, 1, full} : lq_f4_splat(full));
}

LqF4 lq_bound_texture_read(const LqBoundTexture *texture, LqF4 uv, float level) {
    const LqSampler *sampler = &texture->source->sampler;
    LqF4 position = transform(texture->source, uv, 1);
    float u = wrap(position[0], sampler->wrap_u), v = wrap(position[1], sampler->wrap_v);
    if (!(level > 0) || sampler->mipmap == LQ_FILTER_NONE)
        return read_level(texture, 0, u, v, level > 0 ? sampler->minify : sampler->magnify);
    level = MIN(level, (float)(texture->mips->count - 1));
    guint finer = (guint)(sampler->mipmap == LQ_FILTER_NEAREST ? level + 0.5F : level);
    LqF4 texel = read_level(texture, finer, u, v, sampler->minify);
    if (sampler->mipmap == LQ_FILTER_NEAREST || level == (float)finer)
        return texel;
    return lq_f4_mix(texel, read_level(texture, finer + 1, u, v, sampler->minify),
                     level - (float)finer);
}

/* Bilinear alpha is largest at a corner of the rectangle or on a line through texel centres. At
 * most one such line crosses it each way. */
static float find_max_alpha_within_texel(const LqBoundTexture *texture, LqF4 low, LqF4 high,
                                         LqF4 size) {
    const LqSampler *sampler = &texture->source->sampler;
    LqF4 first = low * size + 0.5F;
    LqF4 center = ((LqF4){floorf(first[0]), floorf(first[1])} + 0.5F) / size;
    const LqF4 stops[] = {low, high, center};
    float most = 0;
    for (int y = 0; y < (center[1] < high[1] ? 3 : 2); y++)
        for (int x = 0; x < (center[0] < high[0] ? 3 : 2); x++)
            most = fmaxf(most, read_level(texture, 0, wrap(stops[x][0], sampler->wrap_u),
                                          wrap(stops[y][1], sampler->wrap_v), sampler->magnify)[3]);
    return most;
}

float lq_bound_texture_bound_alpha(const LqBoundTexture *texture, const LqF4 uvs[3]) {
    const LqImage *image = texture->mips->levels[0];
    const LqSampler *sampler = &texture->source->sampler;
    LqF4 low = lq_f4_splat(INFINITY), high = -low;
    for (int i = 0; i < 3; i++) {
        LqF4 position = transform(texture->source, uvs[i], 1);
        low = lq_f4_min(low, position);
        high = lq_f4_max(high, position);
    }
    LqF4 size = {(float)image->width, (float)image->height, 1, 1};
    if (lq_f4_max_component((high - low) * size) <= 1)
        return find_max_alpha_within_texel(texture, low, high, size);
    LqMipChain *mips = texture->mips;
    if (g_once_init_enter(&mips->max_alpha))
        g_once_init_leave(&mips->max_alpha, lq_max_alpha_new(image));
    return lq_max_alpha_read(
        mips->max_alpha, lq_f4_max_component(high - low),
        (float[]){wrap(low[0], sampler->wrap_u), wrap(high[0], sampler->wrap_u)},
        (float[]){wrap(low[1], sampler->wrap_v), wrap(high[1], sampler->wrap_v)});
}
