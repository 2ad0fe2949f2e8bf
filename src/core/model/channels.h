/* The table of built-in channels. A new channel is one row, at the end of its group. The row gives
 * it its LqChannel, its struct member and default, its slot in a frame, its checks, its place in
 * blends, cooked assets and `luseq eval`, and its rows in the inspector and the timeline.
 *
 *     ROW(name, member, type, (default), path, label, attributes of LqProperty...)
 *
 * An enum defaults to its first value, and gives (that value, the array of all). An ALIAS row is a
 * channel of a member that is declared elsewhere. Static data and pure functions. */
#pragma once

#include "record/value.h"

// clang-format off
#define LQ_POSE_ROWS(ROW, ALIAS) \
    ALIAS(TRANSLATION,   local.translation, VECTOR,     (0, 0, 0),    "translation", N_("Position"), UNIT(METRE)) \
    ALIAS(ROTATION,      local.rotation,    QUATERNION, (0, 0, 0, 1), "rotation",    N_("Rotation"))

#define LQ_OBJECT_ROWS(ROW, ALIAS) \
    ALIAS(SCALE,         local.scale,    VECTOR, (1, 1, 1), "scale",   N_("Scale"), MUST_BE(NOT_ZERO)) \
    ROW(VISIBLE,         visible,        BOOL,   (TRUE),    "visible", N_("Visible"))

/* fov_y and ortho_height span the image's full height, and the shifts of the principal point are in
 * image heights. The sensor converts between a focal length and fov_y, so it cannot be animated. */
#define LQ_LENS_ROWS(ROW, ALIAS) \
    ROW(PROJECTION,      projection,     ENUM,  ("perspective", lq_projection_names), "lens.projection", N_("Projection")) \
    ROW(FOV_Y,           fov_y,          FLOAT, (0.8),   "lens.fov_y",          N_("Field of View"),  MUST_BE(FIELD_OF_VIEW), UNIT(RADIAN), IF_PERSPECTIVE) \
    ALIAS(FOCAL_LENGTH,  fov_y,          FLOAT, (0),     "lens.focal_length",   N_("Focal Length"),   MUST_BE(POSITIVE), UNIT(MILLIMETRE), IF_PERSPECTIVE) \
    ROW(SENSOR,          sensor,         ENUM,  ("full-frame-16:9", lq_sensor_names), "lens.sensor", N_("Sensor"), IF_PERSPECTIVE) \
    ROW(ORTHO_HEIGHT,    ortho_height,   FLOAT, (10),    "lens.ortho_height",   N_("View Height"),    MUST_BE(POSITIVE), UNIT(METRE), IF_ORTHOGRAPHIC) \
    ROW(NEAR,            near,           FLOAT, (0.1),   "lens.near",           N_("Near"),           MUST_BE(POSITIVE), UNIT(METRE)) \
    ROW(FAR,             far,            FLOAT, (1000),  "lens.far",            N_("Far"),            MUST_BE(POSITIVE), UNIT(METRE)) \
    ROW(SHIFT_X,         shift_x,        FLOAT, (0),     "lens.shift_x",        N_("Shift Right")) \
    ROW(SHIFT_Y,         shift_y,        FLOAT, (0),     "lens.shift_y",        N_("Shift Down")) \
    ROW(DEPTH_OF_FIELD,  depth_of_field, BOOL,  (FALSE), "lens.depth_of_field", N_("Depth of Field")) \
    ROW(FOCUS_DISTANCE,  focus_distance, FLOAT, (10),    "lens.focus_distance", N_("Focus Distance"), MUST_BE(POSITIVE), UNIT(METRE), IF_DEPTH_OF_FIELD) \
    ROW(F_STOP,          f_stop,         FLOAT, (2.8),   "lens.f_stop",         N_("F-Stop"),         MUST_BE(POSITIVE), IF_DEPTH_OF_FIELD)

#define LQ_MATERIAL_ROWS(ROW, ALIAS) \
    ROW(BASE_COLOR,      base_color,     COLOR, (1, 1, 1), "material.base_color", N_("Base Colour"), MUST_BE(NOT_NEGATIVE)) \
    ROW(EMISSIVE,        emissive,       COLOR, (0, 0, 0), "material.emissive",   N_("Emissive"),    MUST_BE(NOT_NEGATIVE)) \
    ROW(OPACITY,         opacity,        FLOAT, (1),       "material.opacity",    N_("Opacity"),     MUST_BE(FRACTION)) \
    ROW(METALLIC,        metallic,       FLOAT, (0),       "material.metallic",   N_("Metallic"),    MUST_BE(FRACTION)) \
    ROW(ROUGHNESS,       roughness,      FLOAT, (0.5),     "material.roughness",  N_("Roughness"),   MUST_BE(FRACTION))

#define LQ_LIGHT_ROWS(ROW, ALIAS) \
    ROW(LIGHT_COLOR,     color,          COLOR, (1, 1, 1), "light.color",     N_("Light Colour"), MUST_BE(NOT_NEGATIVE)) \
    ROW(LIGHT_INTENSITY, intensity,      FLOAT, (1),       "light.intensity", N_("Intensity"),    MUST_BE(NOT_NEGATIVE)) \
    ALIAS(LIGHT_RANGE,   range,          FLOAT, (0),       "light.range",      N_("Range"),       MUST_BE(NOT_NEGATIVE), UNIT(METRE)) \
    ALIAS(INNER_CONE,    inner_cone,     FLOAT, (0),       "light.inner_cone", N_("Inner Cone"),  MUST_BE(NOT_NEGATIVE), UNIT(RADIAN)) \
    ALIAS(OUTER_CONE,    outer_cone,     FLOAT, (G_PI_4),  "light.outer_cone", N_("Outer Cone"),  MUST_BE(POSITIVE), UNIT(RADIAN))

/* What the rows expand to. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, not expressions.
#define LQ_ALL_CHANNELS(X) \
    LQ_POSE_ROWS(X, X) LQ_OBJECT_ROWS(X, X) LQ_LENS_ROWS(X, X) \
    LQ_MATERIAL_ROWS(X, X) LQ_LIGHT_ROWS(X, X)
#define LQ_SKIP_CHANNEL(...)
#define LQ_CHANNEL_ENUMERATOR(name, ...) LQ_CHANNEL_##name,
#define LQ_CHANNEL_MEMBER(name, member, type, ...) LQ_CTYPE_##type member;
#define LQ_CHANNEL_DEFAULT(name, member, type, value, ...) .member = LQ_INIT_##type value,
/* For a struct's declaration and its initialiser, as in LQ_MEMBERS_OF(LENS). */
#define LQ_MEMBERS_OF(group) LQ_##group##_ROWS(LQ_CHANNEL_MEMBER, LQ_SKIP_CHANNEL)
#define LQ_DEFAULTS_OF(group) LQ_##group##_ROWS(LQ_CHANNEL_DEFAULT, LQ_SKIP_CHANNEL)

#define LQ_CTYPE_FLOAT double
#define LQ_CTYPE_BOOL gboolean
#define LQ_CTYPE_ENUM guint
#define LQ_CTYPE_COLOR LqVec3
#define LQ_CTYPE_VECTOR LqVec3
#define LQ_CTYPE_QUATERNION LqQuat
#define LQ_INIT_FLOAT(number) number
#define LQ_INIT_BOOL(flag) flag
#define LQ_INIT_ENUM(first, names) 0
#define LQ_INIT_COLOR(...) {__VA_ARGS__}
#define LQ_INIT_VECTOR(...) {__VA_ARGS__}
// NOLINTEND(bugprone-macro-parentheses)

/* Indexes lq_channels. LQ_CHANNEL_COUNT also stands for a property that is not built in. */
typedef enum { LQ_ALL_CHANNELS(LQ_CHANNEL_ENUMERATOR) LQ_CHANNEL_COUNT } LqChannel;

typedef struct { LQ_MEMBERS_OF(LENS) } LqLens;
typedef struct { LQ_MEMBERS_OF(MATERIAL) } LqMaterialFactors;
// clang-format on

extern const LqLens lq_default_lens;
extern const LqMaterialFactors lq_default_factors;

/* `holder` is the struct of the channel's group: an LqLens, LqMaterialFactors or LqLight, or else
 * an LqNode. A value that is set must be one that the channel allows. */
LqValue lq_channel_get(LqChannel channel, const void *holder);
void lq_channel_set(LqChannel channel, void *holder, const LqValue *value);
/* FALSE where the lens makes no use of the channel, such as an f-stop without depth of field. */
gboolean lq_channel_is_relevant(LqChannel channel, const LqLens *lens);

/* Whether the two set the same member, as a field of view and a focal length do. */
gboolean lq_channel_paths_overlap(const char *a, const char *b);

gboolean lq_lens_equal(const LqLens *a, const LqLens *b);
/* Numbers are mixed linearly. Flags and enums are b's from an alpha of 0.5 on. */
LqLens lq_lens_mix(const LqLens *a, const LqLens *b, double alpha);

/* A crop of a camera's picture: its centre moves right and down by so many heights of that picture,
 * and it is then magnified by `zoom`. */
typedef struct {
    double zoom, pan_x, pan_y;
} LqFraming;

#define LQ_NO_FRAMING ((LqFraming){1, 0, 0})

/* The lens that shows just that crop, with the same depth of field. */
LqLens lq_lens_reframe(LqLens lens, LqFraming framing);

/* Zeroed, it is empty. */
typedef struct {
    guint64 bits[LQ_CHANNEL_COUNT / 64 + 1];
} LqChannelSet;

static inline gboolean lq_channels_have(const LqChannelSet *set, LqChannel channel) {
    return (set->bits[channel / 64] >> channel % 64 & 1) != 0;
}

static inline void lq_channels_add(LqChannelSet *set, LqChannel channel) {
    set->bits[channel / 64] |= (guint64)1 << channel % 64;
}

static inline void lq_channels_remove(LqChannelSet *set, LqChannel channel) {
    set->bits[channel / 64] &= ~((guint64)1 << channel % 64);
}
