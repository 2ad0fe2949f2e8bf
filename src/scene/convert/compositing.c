/* Paints several maps into one texture: as its layers, or into its channels. */
#include "image/srgb.h"
#include "maps.h"

static LqMat4 get_matrix(const LqMapTransform *transform) {
    return lq_mat4_from_transform(&(LqTransform){
        {transform->offset[0], transform->offset[1], 0},
        lq_quat_from_axis_angle((LqVec3){0, 0, 1}, transform->rotation),
        {transform->scale[0], transform->scale[1], 1},
    });
}

/* From the canvas's coordinates to the map's own. */
static LqMat4 relate(const LqCanvas *canvas, const LqModelMap *map) {
    LqMat4 to_canvas = get_matrix(&canvas->transform), to_map = get_matrix(&map->transform), back;
    return !canvas->is_shared && lq_mat4_invert(&to_canvas, &back)
               ? lq_mat4_multiply(&to_map, &back)
               : LQ_MAT4_IDENTITY;
}

static gboolean repeats_with(const LqCanvas *canvas, const LqModelMap *map) {
    LqMat4 matrix = relate(canvas, map);
    double excess = 0;
    for (int i = 0; i < 8; i++)
        excess = fmax(excess, fabs(matrix.m[i] - round(matrix.m[i])));
    return excess < 1e-6 && map->wrap[0] == LQ_WRAP_REPEAT && map->wrap[1] == LQ_WRAP_REPEAT &&
           canvas->transform.scale[0] * canvas->transform.scale[1] != 0;
}

static LqCanvas cover(LqBox uvs, guint uv_set) {
    double width = fmax(uvs.max.x - uvs.min.x, 1e-6), height = fmax(uvs.max.y - uvs.min.y, 1e-6);
    return (LqCanvas){
        {{-uvs.min.x / width, -uvs.min.y / height}, {1 / width, 1 / height}, 0, uv_set},
        {LQ_WRAP_CLAMP, LQ_WRAP_CLAMP}};
}

/* One tile of a layer will do if all repeat with it. Otherwise the canvas covers the whole mesh. */
static LqCanvas place(const GArray *layers, LqBox uv_bounds) {
    const LqModelMap *first = g_array_index(layers, LqMapLayer, 0).map;
    gboolean is_shared = TRUE;
    LQ_EACH_IN_ARRAY (const LqMapLayer, layer, layers)
        is_shared &= layer_at == 0 || lq_maps_lie_alike(first, layer->map);
    if (is_shared)
        return (LqCanvas){first->transform, {first->wrap[0], first->wrap[1]}, TRUE};
    LQ_EACH_IN_ARRAY (const LqMapLayer, tile, layers) {
        LqCanvas canvas = {tile->map->transform, {LQ_WRAP_REPEAT, LQ_WRAP_REPEAT}};
        gboolean all_repeat = TRUE;
        LQ_EACH_IN_ARRAY (const LqMapLayer, layer, layers)
            all_repeat &= repeats_with(&canvas, layer->map);
        if (all_repeat)
            return canvas;
    }
    return cover(uv_bounds, first->transform.uv_set);
}

LqCanvas lq_canvas_fit(const GArray *layers, LqBox uv_bounds) {
    LqCanvas canvas = place(layers, uv_bounds);
    canvas.width = canvas.height = 1;
    LQ_EACH_IN_ARRAY (const LqMapLayer, layer, layers) {
        LqMat4 matrix = relate(&canvas, layer->map);
        double width = gdk_pixbuf_get_width(layer->picture.pixels);
        double height = gdk_pixbuf_get_height(layer->picture.pixels);
        canvas.width =
            fmax(canvas.width, ceil(hypot(matrix.m[0] * width, matrix.m[1] * height) - 1e-3));
        canvas.height =
            fmax(canvas.height, ceil(hypot(matrix.m[4] * width, matrix.m[5] * height) - 1e-3));
    }
    return canvas;
}

static gsize wrap(double texel, double size, LqWrap mode) {
    double period = mode == LQ_WRAP_MIRROR ? 2 * size : size;
    if (mode != LQ_WRAP_CLAMP)
        texel -= period * floor(texel / period);
    if (mode == LQ_WRAP_MIRROR && texel >= size)
        texel = period - 1 - texel;
    return texel > 0 ? (gsize)fmin(texel, size - 1) : 0;
}

/* Bilinear. `at` has v upwards, and rows run downwards. */
static void sample(const guint8 *texels, const double size[2], const LqWrap *modes, LqVec3 at,
                   guint8 *out) {
    double x = at.x * size[0] - 0.5, y = (1 - at.y) * size[1] - 0.5;
    double across = isfinite(x) ? x - floor(x) : 0, down = isfinite(y) ? y - floor(y) : 0;
    gsize left = 4 * wrap(floor(x), size[0], modes[0]),
          right = 4 * wrap(floor(x) + 1, size[0], modes[0]);
    const guint8 *above = texels + 4 * (gsize)size[0] * wrap(floor(y), size[1], modes[1]);
    const guint8 *below = texels + 4 * (gsize)size[0] * wrap(floor(y) + 1, size[1], modes[1]);
    for (gsize i = 0; i < 4; i++)
        out[i] = (guint8)lround(lq_lerp(lq_lerp(above[left + i], above[right + i], across),
                                        lq_lerp(below[left + i], below[right + i], across), down));
}

/* A normal map's red and green follow the axes of its texture. */
static void turn_normal(guint8 *texel, const LqMat4 *matrix) {
    LqVec3 normal = lq_normal_from_texel(texel);
    lq_normal_to_texel(
        (LqVec3){lq_vec3_dot(normal, lq_vec3_normalize(lq_mat4_get_column(matrix, 0))),
                 lq_vec3_dot(normal, lq_vec3_normalize(lq_mat4_get_column(matrix, 1))), normal.z},
        texel);
}

static void resample(const LqCanvas *canvas, LqMapLayer *layer) {
    const GdkPixbuf *from = layer->picture.pixels;
    const double size[] = {gdk_pixbuf_get_width(from), gdk_pixbuf_get_height(from)};
    LqMat4 matrix = relate(canvas, layer->map);
    if (lq_mat4_equal(&matrix, &LQ_MAT4_IDENTITY) && size[0] == canvas->width &&
        size[1] == canvas->height)
        return;
    int width = (int)canvas->width, height = (int)canvas->height;
    GdkPixbuf *pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height);
    const guint8 *texels = gdk_pixbuf_read_pixels(from);
    guint8 *to = gdk_pixbuf_get_pixels(pixels);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, to += 4) {
            LqVec3 at = {(x + 0.5) / width, 1 - (y + 0.5) / height, 0};
            sample(texels, size, layer->map->wrap, lq_mat4_transform_point(&matrix, at), to);
            if (layer->map->blend == LQ_BLEND_SLOPES)
                turn_normal(to, &matrix);
        }
    lq_bitmap_clear(&layer->picture);
    layer->picture.pixels = pixels;
}

static double blend(LqMapBlend mode, double below, double above) {
    switch (mode) {
    case LQ_BLEND_ADD:
        return below + above;
    case LQ_BLEND_SUBTRACT:
        return below - above;
    case LQ_BLEND_DIFFERENCE:
        return fabs(below - above);
    case LQ_BLEND_MULTIPLY:
        return below * above;
    case LQ_BLEND_MULTIPLY_2X:
        return 2 * below * above;
    case LQ_BLEND_SCREEN:
        return below + above - below * above;
    case LQ_BLEND_DARKEN:
        return fmin(below, above);
    case LQ_BLEND_LIGHTEN:
        return fmax(below, above);
    default:
        return above;
    }
}

/* Colours blend as light, and not as their codes. NULL for a map of other values. */
static const float *get_light_table(const LqModelMap *map) {
    return map->role == LQ_MAP_COLOR || map->role == LQ_MAP_EMISSIVE || map->role == LQ_MAP_SPECULAR
               ? lq_srgb_get_table(8)
               : NULL;
}

static double decode(guint8 code, const float *light) {
    return light ? (double)light[code] : code / 255.0;
}

static guint8 encode(double value, const float *light) {
    value = fmin(fmax(value, 0), 1);
    return (guint8)lround(255 * (light ? lq_srgb_encode(value) : value));
}

static void blend_texel(guint8 *below, const guint8 *above, const LqModelMap *map,
                        const float *light) {
    double share = map->weight * above[3] / 255;
    for (int i = 0; i < 3; i++) {
        double a = decode(below[i], light), b = decode(above[i], light);
        below[i] = encode(lq_lerp(a, blend(map->blend, a, b), share), light);
    }
    if (map->blend == LQ_BLEND_OVER)
        below[3] = (guint8)lround(lq_lerp(below[3], 255, share));
}

static void add_slopes(guint8 *below, const guint8 *above, double weight) {
    LqVec3 a = lq_normal_from_texel(below), b = lq_normal_from_texel(above);
    lq_normal_to_texel(
        (LqVec3){a.x * b.z + weight * b.x * a.z, a.y * b.z + weight * b.y * a.z, a.z * b.z}, below);
}

/* The texture takes the strength of its first normal map. */
static void add_layer(LqMapLayer *first, const LqMapLayer *layer) {
    const LqModelMap *map = layer->map;
    const float *light = get_light_table(map);
    double weight = map->weight * map->strength / first->map->strength;
    guint8 *below = lq_bitmap_edit(&first->picture);
    const guint8 *above = gdk_pixbuf_read_pixels(layer->picture.pixels);
    for (gsize i = lq_bitmap_count_texels(&layer->picture); i > 0; i--, below += 4, above += 4)
        if (map->blend == LQ_BLEND_SLOPES)
            add_slopes(below, above, fabs(weight) < 1e6 ? weight : 0);
        else
            blend_texel(below, above, map, light);
}

static gboolean takes_alpha(const LqMapLayer *layer) {
    return layer->is_alpha ||
           (layer->channel == 3 && lq_bitmap_choose_alpha_mode(&layer->picture) != LQ_ALPHA_OPAQUE);
}

/* Below the bottom layer is black. */
static void fade_bottom(LqMapLayer *layer) {
    const LqModelMap *map = layer->map;
    const float *light = get_light_table(map);
    if (map->weight == 1 || map->blend == LQ_BLEND_SLOPES)
        return;
    guint8 *texel = lq_bitmap_edit(&layer->picture);
    for (gsize i = lq_bitmap_count_texels(&layer->picture); i > 0; i--, texel += 4)
        for (int part = 0; part < 3; part++)
            texel[part] = encode(map->weight * decode(texel[part], light), light);
}

LqBitmap lq_canvas_paint(const LqCanvas *canvas, GArray *layers) {
    LqMapLayer *firsts[4] = {0};
    LQ_EACH_IN_ARRAY (LqMapLayer, layer, layers) {
        resample(canvas, layer);
        if (!firsts[layer->channel]) {
            firsts[layer->channel] = layer;
            fade_bottom(layer);
            continue;
        }
        add_layer(firsts[layer->channel], layer);
        lq_bitmap_clear(&layer->picture);
    }
    LqBitmap texture = firsts[0] ? firsts[0]->picture
                                 : lq_bitmap_make_white((int)canvas->width, (int)canvas->height);
    if (firsts[0])
        firsts[0]->picture = (LqBitmap){0};
    for (guint channel = 1; channel < 4; channel++) {
        const LqMapLayer *layer = firsts[channel];
        if (layer)
            lq_bitmap_set_channel(&texture, channel, &layer->picture, takes_alpha(layer),
                                  layer->map->is_inverted);
    }
    return texture;
}
