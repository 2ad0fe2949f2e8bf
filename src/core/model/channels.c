#include "model/world.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, not expressions.
#define MUST_BE(name) .constraint = LQ_CONSTRAINT_##name
#define UNIT(name) .unit = LQ_UNIT_##name
#define IF_PERSPECTIVE .used_if = {LQ_CHANNEL_PROJECTION, LQ_PROJECTION_PERSPECTIVE}
#define IF_ORTHOGRAPHIC .used_if = {LQ_CHANNEL_PROJECTION, LQ_PROJECTION_ORTHOGRAPHIC}
#define IF_DEPTH_OF_FIELD .used_if = {LQ_CHANNEL_DEPTH_OF_FIELD, TRUE}

#define VALUE_FLOAT(value) {LQ_SHAPE_NUMBER, .number = value}
#define VALUE_BOOL(value) {LQ_SHAPE_FLAG, .flag = value}
#define VALUE_ENUM(first, names) {LQ_SHAPE_NAME, .name = first}, .values = {names, G_N_ELEMENTS(names) - 1}
#define VALUE_COLOR(...) {LQ_SHAPE_TRIPLE, .vec3 = {__VA_ARGS__}}
#define VALUE_VECTOR VALUE_COLOR
#define VALUE_QUATERNION(...) {LQ_SHAPE_QUAD, .quat = {__VA_ARGS__}}

#define PROPERTY(group_, Holder, name, member, type_, value_, path_, label_, ...) \
    {.path = path_, .type = LQ_TYPE_##type_, .value = VALUE_##type_ value_, .writable = TRUE, \
     .animatable = LQ_CHANNEL_##name != LQ_CHANNEL_SENSOR, .label = label_, \
     .group = LQ_GROUP_##group_, .offset = offsetof(Holder, member), __VA_ARGS__},
#define POSE_ROW(...) PROPERTY(POSE, LqNode, __VA_ARGS__)
#define OBJECT_ROW(...) PROPERTY(OBJECT, LqNode, __VA_ARGS__)
#define LENS_ROW(...) PROPERTY(LENS, LqLens, __VA_ARGS__)
#define MATERIAL_ROW(...) PROPERTY(MATERIAL, LqMaterialFactors, __VA_ARGS__)
#define LIGHT_ROW(...) PROPERTY(LIGHT, LqLight, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

const LqProperty lq_channels[LQ_CHANNEL_COUNT] = {
    LQ_POSE_ROWS(POSE_ROW, POSE_ROW)
    LQ_OBJECT_ROWS(OBJECT_ROW, OBJECT_ROW)
    LQ_LENS_ROWS(LENS_ROW, LENS_ROW)
    LQ_MATERIAL_ROWS(MATERIAL_ROW, MATERIAL_ROW)
    LQ_LIGHT_ROWS(LIGHT_ROW, LIGHT_ROW)
};
// clang-format on

const LqLens lq_default_lens = {LQ_DEFAULTS_OF(LENS)};
const LqMaterialFactors lq_default_factors = {LQ_DEFAULTS_OF(MATERIAL)};

LqValue lq_property_load(const LqProperty *property, const void *member) {
    if (property->type == LQ_TYPE_ENUM)
        return lq_value_from_name(property->values.items[*(const guint *)member]);
    if (property->type == LQ_TYPE_BOOL)
        return lq_value_from_flag(*(const gboolean *)member);
    LqValue value = {lq_type_get_shape(property->type)};
    memcpy(value.parts, member, lq_shape_count_parts(value.shape) * sizeof(double));
    return value;
}

void lq_property_store(const LqProperty *property, void *member, const LqValue *value) {
    if (property->type == LQ_TYPE_ENUM)
        *(guint *)member = lq_property_find_value(property, value->name);
    else if (property->type == LQ_TYPE_BOOL)
        *(gboolean *)member = value->flag;
    else
        memcpy(member, value->parts, lq_shape_count_parts(value->shape) * sizeof(double));
}

LqValue lq_channel_get(LqChannel channel, const void *holder) {
    const LqProperty *row = &lq_channels[channel];
    return channel == LQ_CHANNEL_FOCAL_LENGTH
               ? lq_value_from_number(lq_lens_get_focal_length(holder))
               : lq_property_load(row, (const char *)holder + row->offset);
}

void lq_channel_set(LqChannel channel, void *holder, const LqValue *value) {
    LqLens *lens = holder;
    if (channel == LQ_CHANNEL_FOCAL_LENGTH)
        lens->fov_y = lq_sensor_get_fov_y(lens->sensor, value->number);
    else
        lq_property_store(&lq_channels[channel], (char *)holder + lq_channels[channel].offset,
                          value);
}

gboolean lq_channel_is_relevant(LqChannel channel, const LqLens *lens) {
    if (channel == LQ_CHANNEL_COUNT)
        return TRUE;
    const LqProperty *selector = &lq_channels[lq_channels[channel].used_if.channel];
    return selector->group != LQ_GROUP_LENS ||
           G_STRUCT_MEMBER(guint, lens, selector->offset) == lq_channels[channel].used_if.value;
}

gboolean lq_channel_paths_overlap(const char *a, const char *b) {
    LqChannel first = lq_channel_find(a), second = lq_channel_find(b);
    if (first == LQ_CHANNEL_COUNT || second == LQ_CHANNEL_COUNT)
        return g_str_equal(a, b);
    return lq_channels[first].group == lq_channels[second].group &&
           lq_channels[first].offset == lq_channels[second].offset;
}

gboolean lq_lens_equal(const LqLens *a, const LqLens *b) {
#define AND_SAME(name, member, ...) &&a->member == b->member
    return TRUE LQ_LENS_ROWS(AND_SAME, LQ_SKIP_CHANNEL);
}

LqLens lq_lens_mix(const LqLens *a, const LqLens *b, double alpha) {
    LqLens mixed = alpha < 0.5 ? *a : *b;
    for (const LqProperty *row = lq_channels; row < lq_channels + LQ_CHANNEL_COUNT; row++)
        if (row->group == LQ_GROUP_LENS && row->type == LQ_TYPE_FLOAT)
            G_STRUCT_MEMBER(double, &mixed, row->offset) =
                lq_lerp(G_STRUCT_MEMBER(double, a, row->offset),
                        G_STRUCT_MEMBER(double, b, row->offset), alpha);
    return mixed;
}

LqLens lq_lens_reframe(LqLens lens, LqFraming framing) {
    if (framing.zoom != 1)
        lens.fov_y = 2 * atan(tan(lens.fov_y / 2) / framing.zoom);
    lens.ortho_height /= framing.zoom;
    lens.f_stop *= framing.zoom; /* the aperture keeps its size as the focal length grows */
    lens.shift_x = (lens.shift_x - framing.pan_x) * framing.zoom;
    lens.shift_y = (lens.shift_y - framing.pan_y) * framing.zoom;
    return lens;
}
