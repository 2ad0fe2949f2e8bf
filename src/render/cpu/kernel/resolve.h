/* From a tile's shaded samples to the image's codes, or to the film. */
#pragma once

#include "blocks.h"
#include "cpu/shading-job.h"
#include "shading/tone-map.h"

/* The linear light of a display, multiplied by alpha. Samples are tone-mapped before they are
 * averaged, so that the edge of a very bright surface is smooth too. */
LQ_INLINE LqFloats4 display_samples(const LqTile *tile, const LqShadingJob *job,
                                    const guint32 *shown) {
    guint32 offsets[LQ_LANES];
    lq_ints_to_offsets(offsets, lq_ints_load(shown), sizeof(LqFragment));
    LqFloats4 lit = lq_floats4_gather(&tile->fragments.items->lit, offsets);
    LqReal3 flat = lq_real3_from_floats4(lq_floats4_gather(&tile->fragments.items->flat, offsets));
    gboolean is_neutral = job->settings->tone_map == LQ_TONE_MAP_NEUTRAL;
    if (!job->settings->transparent)
        return lq_real3_to_floats4(
            lq_display(lq_real3_from_floats4(lit), flat, LQ_FLOATS(job->gain), is_neutral),
            LQ_FLOATS(1.0F));
    LqFloats scale = 1 / lq_real_max(lit.w, 1e-9F), alpha = lq_real_saturate(lit.w);
    LqReal3 straight = lq_display(lq_real3_from_floats4(lit), lq_real3_scale(flat, scale),
                                  scale * job->gain, is_neutral);
    return lq_real3_to_floats4(lq_real3_scale(straight, alpha), alpha);
}

LQ_INLINE LqFloats4 average_samples(const LqTile *tile, const LqShadingJob *job, gsize block) {
    LqFloats4 sample = display_samples(tile, job, &tile->shown[0][block]), sum = sample;
    if (tile->samples == 1)
        return sum;
    for (guint i = 1; i < LQ_TILE_SAMPLES; i++) {
        const guint32 *shown = &tile->shown[i][block];
        if (lq_mask_any(lq_ints_load(shown) != lq_ints_load(&tile->shown[i - 1][block])))
            sample = display_samples(tile, job, shown);
        sum = (LqFloats4){sum.x + sample.x, sum.y + sample.y, sum.z + sample.z, sum.w + sample.w};
    }
    const float weight = 1.0F / LQ_TILE_SAMPLES;
    return (LqFloats4){sum.x * weight, sum.y * weight, sum.z * weight, sum.w * weight};
}

LQ_INLINE void encode(LqFloats4 mean, const LqImage *image, LqInts codes[4]) {
    float greatest = (float)lq_image_get_max_code(image);
    LqReal3 light = lq_real3_from_floats4(mean);
    if (image->has_alpha)
        light = lq_real3_clamp(lq_real3_scale(light, 1 / lq_real_max(mean.w, 1e-9F)), 0, 1);
    LQ_UNROLL
    for (int i = 0; i < 3; i++)
        codes[i] =
            lq_floats_to_ints(lq_floats_encode_srgb(lq_real3_get(light, i)) * greatest + 0.5F);
    codes[3] = lq_floats_to_ints(mean.w * greatest + 0.5F);
}

LQ_INLINE gsize find_image_pixel(const LqTile *tile, int x, int y) {
    return (gsize)(tile->top + y) * tile->stride + (gsize)(tile->left + x);
}

LQ_INLINE void store_block(const LqTile *tile, LqImage *image, int x, int y,
                           const LqInts codes[4]) {
    guint lanes = lq_mask_get_bits(get_lanes_within(tile, x, y, tile->bins->border));
    if (image->bits == 16) {
        LQ_EACH_BIT (lane, lanes)
            for (gsize i = 0; i < 4; i++)
                ((guint16 *)image
                     ->pixels)[4 * find_image_pixel(tile, x + LANE_X[lane], y + LANE_Y[lane]) + i] =
                    (guint16)codes[i][lane];
        return;
    }
    guint32 *pixels = image->pixels, words[LQ_LANES];
    lq_ints_store(words, codes[0] | codes[1] << 8 | codes[2] << 16 | codes[3] << 24);
    if (lanes != ALL_LANES) {
        LQ_EACH_BIT (lane, lanes)
            pixels[find_image_pixel(tile, x + LANE_X[lane], y + LANE_Y[lane])] = words[lane];
        return;
    }
    LQ_UNROLL
    for (int row = 0; row < BLOCK_HEIGHT; row++)
        memcpy(&pixels[find_image_pixel(tile, x, y + row)], &words[(gssize)row * BLOCK_WIDTH],
               sizeof(guint32[BLOCK_WIDTH]));
}

/* A row of blocks in two loops, each short enough for the processor to overlap its turns. */
static void resolve_to_image(const LqTile *tile, const LqShadingJob *job) {
    for (int y = 0; y < tile->height; y += BLOCK_HEIGHT) {
        LqFloats4 means[LQ_TILE_SIZE / BLOCK_WIDTH];
        for (int x = 0; x < tile->width; x += BLOCK_WIDTH)
            means[x / BLOCK_WIDTH] = average_samples(tile, job, find_block(x, y));
        for (int x = 0; x < tile->width; x += BLOCK_WIDTH) {
            LqInts codes[4];
            encode(means[x / BLOCK_WIDTH], job->image, codes);
            store_block(tile, job->image, x, y, codes);
        }
    }
}

static void add_to_film(const LqTile *tile, LqFilm *film) {
    EACH_BLOCK (x, y, tile)
        LQ_EACH_BIT (lane, lq_mask_get_bits(get_lanes_within(tile, x, y, 0))) {
            const LqFragment *fragment =
                &tile->fragments.items[tile->shown[0][find_block(x, y) + lane]];
            LqF4 lit = fragment->lit, flat = fragment->flat;
            lq_film_pixel_add(
                &film->pixels[find_image_pixel(tile, x + LANE_X[lane], y + LANE_Y[lane])],
                &(LqFilmPixel){{lit[0], lit[1], lit[2]}, lit[3], {flat[0], flat[1], flat[2]}});
        }
}
