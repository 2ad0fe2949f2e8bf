#include "eval/slots.h"

const guint8 lq_channel_slots[LQ_CHANNEL_COUNT + 1] = {
    [LQ_CHANNEL_TRANSLATION] = 0,
    [LQ_CHANNEL_ROTATION] = 3,
    [LQ_CHANNEL_SCALE] = 7,
    [LQ_CHANNEL_VISIBLE] = 10,
    [LQ_CHANNEL_PROJECTION] = 11,
    [LQ_CHANNEL_FOV_Y] = 12,
    [LQ_CHANNEL_FOCAL_LENGTH] = 13,
    [LQ_CHANNEL_SENSOR] = 14,
    [LQ_CHANNEL_ORTHO_HEIGHT] = 15,
    [LQ_CHANNEL_NEAR] = 16,
    [LQ_CHANNEL_FAR] = 17,
    [LQ_CHANNEL_SHIFT_X] = 18,
    [LQ_CHANNEL_SHIFT_Y] = 19,
    [LQ_CHANNEL_DEPTH_OF_FIELD] = 20,
    [LQ_CHANNEL_FOCUS_DISTANCE] = 21,
    [LQ_CHANNEL_F_STOP] = 22,
    [LQ_CHANNEL_BASE_COLOR] = 23,
    [LQ_CHANNEL_EMISSIVE] = 26,
    [LQ_CHANNEL_OPACITY] = 29,
    [LQ_CHANNEL_METALLIC] = 30,
    [LQ_CHANNEL_ROUGHNESS] = 31,
    [LQ_CHANNEL_LIGHT_COLOR] = 32,
    [LQ_CHANNEL_LIGHT_INTENSITY] = 35,
    [LQ_CHANNEL_COUNT] = 36,
};

guint lq_property_count_numbers(const LqProperty *property) {
    return MAX(1, lq_shape_count_parts(lq_type_get_shape(property->type)));
}

guint lq_target_get_slot(const LqPlanTarget *target, const LqProperty *property) {
    LqChannel channel = lq_property_get_channel(property);
    guint slot = target->block + lq_channel_slots[channel];
    if (channel == LQ_CHANNEL_COUNT)
        for (const LqProperty *before = target->node->properties.items; before < property; before++)
            slot += lq_property_count_numbers(before);
    return slot;
}

void lq_value_to_numbers(const LqProperty *property, const LqValue *value, double *out) {
    if (value->shape == LQ_SHAPE_FLAG) {
        *out = value->flag ? 1 : 0;
    } else if (value->shape == LQ_SHAPE_NAME) {
        *out = lq_property_find_value(property, value->name);
    } else if (value->shape == LQ_SHAPE_QUAD) {
        LqQuat unit = lq_quat_normalize(value->quat);
        memcpy(out, &unit, sizeof unit);
    } else {
        memcpy(out, value->parts, lq_shape_count_parts(value->shape) * sizeof *out);
    }
}

LqValue lq_value_from_numbers(const LqProperty *property, const double *numbers) {
    if (property->type == LQ_TYPE_BOOL)
        return lq_value_from_flag(*numbers != 0);
    if (property->type == LQ_TYPE_ENUM)
        return lq_value_from_name(property->values.items[(guint)*numbers]);
    LqValue value = {lq_type_get_shape(property->type)};
    memcpy(value.parts, numbers, lq_shape_count_parts(value.shape) * sizeof *numbers);
    return value;
}

LqTransform lq_block_get_transform(const double *block) {
    const double *q = block + lq_channel_slots[LQ_CHANNEL_ROTATION];
    return (LqTransform){lq_block_get_vec3(block, LQ_CHANNEL_TRANSLATION),
                         {q[0], q[1], q[2], q[3]},
                         lq_block_get_vec3(block, LQ_CHANNEL_SCALE)};
}

LqLens lq_block_get_lens(const double *block) {
    return (LqLens){
        .projection = lq_block_get_number(block, LQ_CHANNEL_PROJECTION) != 0
                          ? LQ_PROJECTION_ORTHOGRAPHIC
                          : LQ_PROJECTION_PERSPECTIVE,
        .fov_y = lq_block_get_number(block, LQ_CHANNEL_FOV_Y),
        .ortho_height = lq_block_get_number(block, LQ_CHANNEL_ORTHO_HEIGHT),
        .near = lq_block_get_number(block, LQ_CHANNEL_NEAR),
        .far = lq_block_get_number(block, LQ_CHANNEL_FAR),
        .shift_x = lq_block_get_number(block, LQ_CHANNEL_SHIFT_X),
        .shift_y = lq_block_get_number(block, LQ_CHANNEL_SHIFT_Y),
        .sensor = (guint)block[lq_channel_slots[LQ_CHANNEL_SENSOR]],
        .depth_of_field = lq_block_get_number(block, LQ_CHANNEL_DEPTH_OF_FIELD) != 0,
        .focus_distance = lq_block_get_number(block, LQ_CHANNEL_FOCUS_DISTANCE),
        .f_stop = lq_block_get_number(block, LQ_CHANNEL_F_STOP),
    };
}
