#include "value-labels.h"

static const struct {
    const char *word, *title;
} titles[] = {
    {"perspective", N_("Perspective")},
    {"orthographic", N_("Orthographic")},
    {"full-frame-16:9", N_("Full Frame, 16:9")},
    {"full-frame", N_("Full Frame")},
    {"super-35-16:9", N_("Super 35, 16:9")},
    {"super-35", N_("Super 35")},
    {"aps-c", N_("APS-C")},
    {"micro-four-thirds", N_("Micro Four Thirds")},
    {"super-16", N_("Super 16")},
    {"65mm", N_("65 mm")},
    {"step", N_("Step")},
    {"linear", N_("Linear")},
    {"cubic", N_("Smooth")},
    {"ease-in", N_("Ease In")},
    {"ease-out", N_("Ease Out")},
    {"ease-in-out", N_("Ease In and Out")},
    {"path", N_("Along the Path")},
    {"ahead", N_("Ahead")},
    {"aim", N_("At a Target")},
    {"keyed", N_("As Keyed")},
    {"sphere", N_("Sphere")},
    {"none", N_("None")},
    {"box", N_("Box")},
    {"cylinder", N_("Cylinder")},
    {"plane", N_("Plane")},
    {"directional", N_("Sun")},
    {"point", N_("Point")},
    {"spot", N_("Spot")},
    {"dome", N_("Dome")},
    {"centripetal", N_("Smooth")},
    {"polyline", N_("Straight")},
    {"constant", N_("Constant")},
    {"authored", N_("By Times")},
    {"level", N_("Level")},
    {"transported", N_("Follows the Path")},
};

const char *lq_word_get_label(const char *word) {
    for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
        if (g_str_equal(titles[i].word, word))
            return _(titles[i].title);
    return word;
}

const char *lq_property_get_value_label(const LqProperty *property, const char *value) {
    return property->label ? lq_word_get_label(value) : value;
}
