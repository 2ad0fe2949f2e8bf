/* Where a channel's numbers are in a target's block, and how a value turns into them and back. */
#pragma once

#include "eval/plan-private.h"

/* LQ_SLOT_ROTATION and so on: where a channel starts. A node's declared properties follow. */
#define LQ_CHANNEL_SLOTS(name, member, type, ...)                                                  \
    LQ_SLOT_##name,                                                                                \
        LQ_SLOT_##name##_LAST = LQ_SLOT_##name + (sizeof(LQ_CTYPE_##type) - 1) / sizeof(double),
enum { LQ_ALL_CHANNELS(LQ_CHANNEL_SLOTS) LQ_SLOT_DECLARED };

guint lq_property_count_numbers(const LqProperty *property);
/* Within a frame's numbers. The property is one that the target has. */
guint lq_target_get_slot(const LqPlanTarget *target, const LqProperty *property);

/* The value is one that the property allows. A rotation is normalised on the way. */
void lq_value_to_numbers(const LqProperty *property, const LqValue *value, double *out);
/* An enum's name is borrowed from the property. */
LqValue lq_value_from_numbers(const LqProperty *property, const double *numbers);

static inline LqVec3 lq_block_get_vec3(const double *block, guint slot) {
    return (LqVec3){block[slot], block[slot + 1], block[slot + 2]};
}

/* Sets a channel's struct member from its numbers. */
static inline void lq_load_member(void *member, gsize size, LqType type, const double *numbers) {
    if (type == LQ_TYPE_BOOL || type == LQ_TYPE_ENUM)
        *(guint *)member = (guint)*numbers;
    else
        memcpy(member, numbers, size);
}

/* For a group's rows, in a function that has `block`, and `out` pointing at the group's struct. */
#define LQ_LOAD_CHANNEL(name, member, type, ...)                                                   \
    lq_load_member(&out->member, sizeof out->member, LQ_TYPE_##type, block + LQ_SLOT_##name);

LqTransform lq_block_get_transform(const double *block);
void lq_block_load_lens(const double *block, LqLens *out);
