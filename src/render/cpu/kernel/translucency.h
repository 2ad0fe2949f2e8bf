/* Blended surfaces and glass. Every sample keeps all of them that lie in front of its opaque
 * surface, and composes them in the order of their depths there. */
#pragma once

#include "coverage.h"
#include "fragments.h"

/* Pixels. Glass that blurs by less is clear. */
#define LEAST_BLUR 0.5F

/* Drops the samples that an opaque surface has covered since, and returns the bits of the rest. */
static guint test_depths(const LqTile *tile, LqTranslucentFragment *layer, gsize pixel) {
    guint seen = 0;
    for (guint sample = 0; sample < tile->samples; sample++) {
        float own = layer->nearness[sample], opaque = tile->nearness[sample][pixel];
        if (own < opaque || (own == opaque && get_rank(tile, layer->triangle) <
                                                  get_rank(tile, tile->visible[sample][pixel])))
            layer->coverage[sample] = 0;
        seen |= (layer->coverage[sample] > 0 ? 1U : 0U) << sample;
    }
    return seen;
}

static void shade_layers(const Shader *shader, gsize pixel, int x, int y) {
    LqTile *tile = shader->tile;
    for (guint32 i = tile->first_translucency[pixel]; i != LQ_NONE;) {
        LqTranslucentFragment *layer = &tile->translucencies.items[i];
        guint seen = test_depths(tile, layer, pixel);
        if (seen)
            layer->fragment = add_fragment_at_samples(shader, layer->triangle, x, y, seen);
        i = layer->next;
    }
}

/* Clusters are drawn from near to far, so the list, newest first, is nearly in order already. */
static void sort_far_to_near(LqTile *tile, gsize pixel, guint sample) {
    tile->layer_order.count = 0;
    for (guint32 i = tile->first_translucency[pixel]; i != LQ_NONE;) {
        const LqTranslucentFragment *layer = &tile->translucencies.items[i];
        i = layer->next;
        if (layer->coverage[sample] <= 0)
            continue;
        const LqTranslucentFragment **at = LQ_VECTOR_ADD(tile->layer_order, 1);
        for (; at > tile->layer_order.items; at--) {
            float own = layer->nearness[sample], other = at[-1]->nearness[sample];
            if (own > other || (own == other &&
                                get_rank(tile, layer->triangle) > get_rank(tile, at[-1]->triangle)))
                break;
            *at = at[-1];
        }
        *at = layer;
    }
}

/* A layer as a function of what is behind it: it shows `own`, plus `passed` times that. */
typedef struct {
    LqGlassLight own;
    LqF4 passed;
    float blur;
} Layer;

LQ_INLINE Layer get_layer(const Shader *shader, const LqTranslucentFragment *found, guint sample) {
    const LqTile *tile = shader->tile;
    const LqFragment *fragment = &tile->fragments.items[found->fragment];
    float coverage = found->coverage[sample];
    Layer layer = {{fragment->lit * coverage, fragment->flat * coverage},
                   lq_f4_splat(1 - coverage)};
    guint32 item = tile->triangles.items[found->triangle].item;
    if (lq_scene_item_transmits(get_ray_item(tile, item)->item)) {
        layer.passed += fragment->passed * coverage;
        layer.blur = fragment->passed[3] * coverage;
    }
    /* Straight alpha can hold a highlight on clear glass only where it is as opaque as it is
     * bright. */
    float brightness =
        shader->job->image ? lq_f4_max_component(layer.own.lit) * shader->job->gain : 0;
    layer.own.lit[3] = fmaxf(1 - lq_f4_sum(layer.passed) / 3, fminf(brightness, coverage));
    layer.passed[3] = 1 - layer.own.lit[3];
    return layer;
}

LQ_INLINE LqGlassLight put_over(const Layer *layer, LqGlassLight behind) {
    return (LqGlassLight){layer->own.lit + layer->passed * behind.lit,
                          layer->own.flat + layer->passed * behind.flat};
}

/* What is behind the nearest rough glass is kept apart, to be blurred. */
static LqGlassPixel compose_sample(const Shader *shader, gsize pixel, guint sample) {
    LqTile *tile = shader->tile;
    const LqFragment *opaque = &tile->fragments.items[tile->shown[sample][pixel]];
    LqGlassPixel sum = {{opaque->lit, opaque->flat}};
    float blur_squared = 0;
    sort_far_to_near(tile, pixel, sample);
    LQ_EACH (found, tile->layer_order) {
        Layer layer = get_layer(shader, *found, sample);
        if (shader->job->rough_glass && layer.blur >= LEAST_BLUR) {
            sum = (LqGlassPixel){.passed = lq_f4_splat(1),
                                 .behind = put_over(&(Layer){sum.front, sum.passed}, sum.behind)};
            blur_squared += layer.blur * layer.blur;
        }
        sum.front = put_over(&layer, sum.front);
        sum.passed *= layer.passed;
    }
    sum.passed[3] = sqrtf(blur_squared);
    sum.behind.flat[3] = blur_squared > 0 ? 1 : 0;
    return sum;
}

static void compose_pixel(const Shader *shader, gsize pixel, int x, int y) {
    LqTile *tile = shader->tile;
    LqRoughGlass *glass = shader->job->rough_glass;
    LqGlassPixel mean = {0};
    float weight = 1 / (float)tile->samples;
    for (guint sample = 0; sample < tile->samples; sample++) {
        LqGlassPixel own = compose_sample(shader, pixel, sample);
        tile->shown[sample][pixel] = (guint32)tile->fragments.count;
        *LQ_VECTOR_ADD(tile->fragments, 1) = (LqFragment){own.front.lit, own.front.flat};
        mean.front.lit += own.front.lit * weight;
        mean.front.flat += own.front.flat * weight;
        mean.passed += own.passed * weight;
        mean.behind.lit += own.behind.lit * weight;
        mean.behind.flat += own.behind.flat * weight;
    }
    if (!glass || mean.behind.flat[3] == 0)
        return;
    glass->pixels[(gsize)(tile->top + y) * glass->width + (gsize)(tile->left + x)] = mean;
    /* Its value comes later, and a film must not get it twice. */
    tile->fragments.items[tile->shown[0][pixel]] = (LqFragment){0};
}

typedef void (*PixelFunc)(const Shader *shader, gsize pixel, int x, int y);

LQ_INLINE void visit_translucent_pixels(const Shader *shader, PixelFunc func) {
    const LqTile *tile = shader->tile;
    EACH_BLOCK (x, y, tile) {
        gsize block = find_block(x, y);
        LqMask has_layers = lq_ints_load(&tile->first_translucency[block]) != (gint32)LQ_NONE;
        LQ_EACH_BIT (
            lane, lq_mask_get_bits(has_layers & get_lanes_within(tile, x, y, tile->bins->border)))
            func(shader, block + lane, x + LANE_X[lane], y + LANE_Y[lane]);
    }
}

static void compose_translucency(const Shader *shader) {
    visit_translucent_pixels(shader, shade_layers);
    flush_queues(shader);
    visit_translucent_pixels(shader, compose_pixel);
}
