#include "eval/slots.h"

#define FIRST_SLOT(name, ...) LQ_SLOT_##name,
static const guint slots[] = {LQ_ALL_CHANNELS(FIRST_SLOT) LQ_SLOT_DECLARED};

guint lq_property_count_numbers(const LqProperty *property) {
    return MAX(1, lq_shape_count_parts(lq_type_get_shape(property->type)));
}

guint lq_target_get_slot(const LqPlanTarget *target, const LqProperty *property) {
    LqChannel channel = lq_property_get_channel(property);
    guint slot = target->block + slots[channel];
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
    const double *q = block + LQ_SLOT_ROTATION;
    return (LqTransform){lq_block_get_vec3(block, LQ_SLOT_TRANSLATION),
                         {q[0], q[1], q[2], q[3]},
                         lq_block_get_vec3(block, LQ_SLOT_SCALE)};
}

void lq_block_load_lens(const double *block, LqLens *out) {
    LQ_LENS_ROWS(LQ_LOAD_CHANNEL, LQ_SKIP_CHANNEL)
}
