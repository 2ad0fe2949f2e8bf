#include "model/choice-labels.h"

// clang-format off
static const struct { const char *name, *label; } labels[] = {
    {"perspective", N_("Perspective")}, {"orthographic", N_("Orthographic")},
    {"full-frame-16:9", N_("Full Frame, 16:9")}, {"full-frame", N_("Full Frame")},
    {"super-35-16:9", N_("Super 35, 16:9")}, {"super-35", N_("Super 35")}, {"super-16", N_("Super 16")},
    {"aps-c", N_("APS-C")}, {"micro-four-thirds", N_("Micro Four Thirds")}, {"65mm", N_("65 mm")},
    {"step", N_("Step")}, {"linear", N_("Linear")}, {"cubic", N_("Smooth")},
    {"ease-in", N_("Ease In")}, {"ease-out", N_("Ease Out")}, {"ease-in-out", N_("Ease In and Out")},
    {"auto", N_("Automatic")}, {"flat", N_("Flat")}, {"joined", N_("Joined")}, {"broken", N_("Broken")},
    {"float", N_("Number")}, {"bool", N_("On or Off")}, {"color", N_("Colour")},
    {"vector", N_("Vector")}, {"enum", N_("Choice")}, {"quaternion", N_("Rotation")},
    {"centripetal", N_("Smooth")}, {"polyline", N_("Straight Lines")},
    {"level", N_("Level")}, {"transported", N_("Follows the Path")},
    {"constant", N_("Constant")}, {"authored", N_("By Times")},
    {"target", N_("The Target’s Units")},
    {"metres", N_("Metres")}, {"own", N_("Its Own Axes")}, {"model", N_("Its Model")},
    {"move", N_("Moving the Camera")}, {"dissolve", N_("Dissolving")},
    {"repeat", N_("Repeats")}, {"carry", N_("Carries On")}, {"pinned", N_("Pinned")},
    {"time", N_("By Time")}, {"distance", N_("By Distance")},
    {"center", N_("Centre")}, {"left", N_("Left")}, {"right", N_("Right")},
    {"path", N_("Along the Path")}, {"ahead", N_("Ahead")}, {"aim", N_("At a Target")}, {"keyed", N_("As Keyed")},
    {"none", N_("None")}, {"box", N_("Box")}, {"sphere", N_("Sphere")}, {"dome", N_("Dome")},
    {"cylinder", N_("Cylinder")}, {"plane", N_("Plane")},
    {"directional", N_("Sun")}, {"point", N_("Point")}, {"spot", N_("Spot")},
};
// clang-format on

const char *lq_choice_get_label(const char *name) {
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_str_equal(labels[i].name, name))
            return _(labels[i].label);
    return name;
}

const char *lq_property_get_value_label(const LqProperty *property, const char *value) {
    return property->label ? lq_choice_get_label(value) : value;
}
