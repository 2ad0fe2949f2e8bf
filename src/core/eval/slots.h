/* Where a channel's numbers lie in a target's block, and how a value turns into them and back. */
#pragma once

#include "eval/plan-private.h"

/* Within a block. The last is where the node's own properties start. */
extern const guint8 lq_channel_slots[LQ_CHANNEL_COUNT + 1];

guint lq_property_count_numbers(const LqProperty *property);
/* Within a frame's numbers. The property is one that the target has. */
guint lq_target_get_slot(const LqPlanTarget *target, const LqProperty *property);

/* The value is one that the property allows. A rotation is normalised on the way. */
void lq_value_to_numbers(const LqProperty *property, const LqValue *value, double *out);
/* An enum's name is borrowed from the property. */
LqValue lq_value_from_numbers(const LqProperty *property, const double *numbers);

static inline double lq_block_get_number(const double *block, LqChannel channel) {
    return block[lq_channel_slots[channel]];
}

static inline LqVec3 lq_block_get_vec3(const double *block, LqChannel channel) {
    const double *v = block + lq_channel_slots[channel];
    return (LqVec3){v[0], v[1], v[2]};
}

LqTransform lq_block_get_transform(const double *block);
LqLens lq_block_get_lens(const double *block);
