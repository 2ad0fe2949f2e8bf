#include "false-color.h"

#include <gtk/gtk.h>

/* Radiance darker than this many stops below the brightest is all one colour. */
#define STOPS_SHOWN 12
/* Hues this far apart never come close to repeating. */
#define GOLDEN_RATIO_TURNS 0.6180339887498949
#define INVALID_FLOW_BRIGHTNESS 0.45

typedef struct {
    double min, max;
} Range;

/* A colour ramp that rises in lightness, so that it works without colour vision. Its dark end
 * differs from the black of an empty pixel. */
static const LqVec3 ramp[] = {
    {0.16, 0.1, 0.42}, {0.16, 0.42, 0.62}, {0.18, 0.68, 0.52}, {0.7, 0.84, 0.26}, {1, 0.98, 0.78},
};

static LqVec3 sample_ramp(double fraction) {
    guint last = G_N_ELEMENTS(ramp) - 1;
    double position = fmin(fmax(fraction, 0), 1) * last;
    guint below = MIN((guint)position, last - 1);
    return lq_vec3_lerp(ramp[below], ramp[below + 1], position - below);
}

static LqVec3 from_hue(double turns, double saturation, double brightness) {
    float red, green, blue;
    gtk_hsv_to_rgb((float)(turns - floor(turns)), (float)saturation, (float)brightness, &red,
                   &green, &blue);
    return (LqVec3){red, green, blue};
}

static const float *get_values(const LqLayer *layer, gsize pixel) {
    return layer->values + pixel * lq_layer_get_info(layer->kind)->channel_count;
}

/* The one number that a pixel's colour is scaled by. */
static double get_magnitude(const LqLayer *layer, gsize pixel) {
    const float *values = get_values(layer, pixel);
    switch (layer->kind) {
    case LQ_LAYER_DEPTH:
        return values[0];
    case LQ_LAYER_FLOW:
        return hypotf(values[0], values[1]);
    case LQ_LAYER_LINEAR:
        return 0.2126 * values[0] + 0.7152 * values[1] + 0.0722 * values[2];
    default:
        return 0;
    }
}

static gboolean has_magnitude(double value) {
    return value > 0 && isfinite(value);
}

/* {0, 0} if no pixel has a magnitude. */
static Range find_range(const LqLayer *layer) {
    Range range = {INFINITY, 0};
    for (gsize i = 0; i < (gsize)layer->width * layer->height; i++) {
        double value = get_magnitude(layer, i);
        if (has_magnitude(value))
            range = (Range){fmin(range.min, value), fmax(range.max, value)};
    }
    if (layer->kind == LQ_LAYER_LINEAR)
        range.min = fmax(range.min, ldexp(range.max, -STOPS_SHOWN));
    return (Range){fmin(range.min, range.max), range.max};
}

/* Logarithmic, so that near surfaces keep their detail beside a far horizon. */
static double log_fraction(Range range, double value) {
    return range.max > range.min ? log(value / range.min) / log(range.max / range.min) : 0.5;
}

static LqVec3 paint_flow(const float *flow, double length, Range range) {
    double brightness = flow[2] > 0 ? 1 : INVALID_FLOW_BRIGHTNESS;
    return has_magnitude(length) ? from_hue(atan2f(flow[1], flow[0]) / (2 * G_PI),
                                            sqrt(length / range.max), brightness)
                                 : from_hue(0, 0, brightness);
}

static LqVec3 paint_pixel(const LqLayer *layer, gsize pixel, Range range) {
    const float *values = get_values(layer, pixel);
    double value = get_magnitude(layer, pixel);
    if (layer->kind == LQ_LAYER_ID) {
        guint32 id = layer->ids[pixel];
        return from_hue(id * GOLDEN_RATIO_TURNS, id % 2 ? 0.7 : 0.5,
                        id == 0 ? 0 : 1 - 0.15 * (id % 3));
    }
    if (layer->kind == LQ_LAYER_NORMAL) {
        LqVec3 normal = {values[0], values[1], values[2]};
        return lq_vec3_length(normal) > 0 ? lq_vec3_lerp(normal, (LqVec3){1, 1, 1}, 0.5) : normal;
    }
    if (layer->kind == LQ_LAYER_FLOW)
        return paint_flow(values, value, range);
    if (!has_magnitude(value))
        return (LqVec3){0};
    double position = log_fraction(range, value);
    return sample_ramp(layer->kind == LQ_LAYER_DEPTH ? 1 - position : position);
}

static char *make_legend(LqLayerKind kind, Range range) {
    switch (kind) {
    case LQ_LAYER_DEPTH:
        return g_strdup_printf(_("Pale is %.3g m and violet %.3g m. Black is the background."),
                               range.min, range.max);
    case LQ_LAYER_NORMAL:
        return g_strdup(_("Red faces +X, green +Y and blue +Z, in the World’s axes."));
    case LQ_LAYER_ID:
        return g_strdup(_("Each object has a colour. Point at one for its name."));
    case LQ_LAYER_FLOW:
        return g_strdup_printf(_("Red goes right, lime down, cyan left and violet up, by up to "
                                 "%.3g px. Dim is not valid."),
                               range.max);
    default:
        return g_strdup_printf(_("Luminance, in stops from violet at %.3g to pale at %.3g."),
                               range.min, range.max);
    }
}

static guint8 to_byte(double level) {
    return (guint8)lround(255 * fmin(fmax(level, 0), 1));
}

LqImage *lq_layer_paint(const LqLayer *layer, char **legend) {
    LqImage *image = lq_image_new(layer->width, layer->height, 8, FALSE);
    guint8(*pixels)[4] = image->pixels;
    Range range = find_range(layer);
    for (gsize i = 0; i < (gsize)layer->width * layer->height; i++) {
        LqVec3 color = paint_pixel(layer, i, range);
        memcpy(pixels[i], (guint8[]){to_byte(color.x), to_byte(color.y), to_byte(color.z), 255}, 4);
    }
    *legend = make_legend(layer->kind, range);
    return image;
}

static char *describe_object(guint32 id, const char *objects) {
    g_autoptr(JsonNode) table = objects ? json_from_string(objects, NULL) : NULL;
    JsonArray *rows = table && JSON_NODE_HOLDS_ARRAY(table) ? json_node_get_array(table) : NULL;
    for (guint i = 0; rows && i < json_array_get_length(rows); i++) {
        JsonNode *node = json_array_get_element(rows, i);
        JsonObject *row = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
        const char *name = row && json_object_get_int_member_with_default(row, "id", 0) == id
                               ? json_object_get_string_member_with_default(row, "name", NULL)
                               : NULL;
        if (name)
            return g_strdup_printf("id %u, %s", id, name);
    }
    return g_strdup_printf("id %u", id);
}

char *lq_layer_describe_pixel(const LqLayer *layer, guint x, guint y, const char *objects) {
    gsize pixel = (gsize)y * layer->width + x;
    if (layer->kind == LQ_LAYER_ID)
        return describe_object(layer->ids[pixel], objects);
    const LqLayerInfo *info = lq_layer_get_info(layer->kind);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < info->channel_count; i++)
        g_string_append_printf(text, "%s%s %.5g", i > 0 ? "   " : "", info->channels[i],
                               get_values(layer, pixel)[i]);
    return g_string_free(text, FALSE);
}
